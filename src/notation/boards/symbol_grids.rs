//! Finds grids that are drawn in the usual symbols, such as `Q`, `.`, `0` and `1`, square by
//! square. Unlike an aligned grid, such a grid need not have a queen in every row.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use queens::board::Size;

use super::layout::counts_up;
use super::row_symbols::{
    BLANK, QUEEN, RowSymbols, after_label, could_be_a_row, pieces, row_symbols,
};
use super::{
    Confidence, MIN_BELIEVED_SIDE, ReportWhen, Scan, UnreadBoard, is_solution, nested_grids,
};
use crate::notation::labels::{CountClaim, Label};
use crate::notation::lexer::{Token, tokens};
use crate::notation::reading::{Notation, PAST_THE_LIMIT, QueenList, Reading};
use crate::notation::runs::{has_words, values};
use crate::notation::text::{TextLine, after_item_number};

/// The `form` of every such grid. Any value will do, since forms are only compared.
pub const FORM: u32 = 3;

/// A block of grid lines longer than this is cut at its next blank line.
const USUAL_BLOCK: usize = 1 << 12;
/// A block with no blank line is cut here. Most board sizes divide this number.
pub const LONGEST_BLOCK: usize = 55_440;
const MAX_KNOWN_ROWS: usize = 1 << 10;

/// A line that is, or may be, a row of a grid.
#[derive(Debug, Clone)]
struct SymbolRow {
    line: u32,
    span: Range<usize>,
    squares: RowSymbols,
    follows_blank_line: bool,
}

impl SymbolRow {
    fn symbols(&self) -> &[char] {
        &self.squares.symbols
    }

    fn width(&self) -> usize {
        self.symbols().len()
    }

    fn has_queen(&self) -> bool {
        self.symbols().contains(&QUEEN)
    }

    fn is_uniform(&self) -> bool {
        self.symbols().iter().all(|&c| c == self.symbols()[0])
    }
}

/// Adds a candidate for each grid in `lines`.
pub(super) fn add_candidates<'a>(lines: impl Iterator<Item = TextLine<'a>>, scan: &mut Scan) {
    let mut block: Vec<(TextLine<'_>, RowSymbols)> = Vec::new();
    // A long list of grids has only a few different rows.
    let mut known_rows: HashMap<&str, RowSymbols> = HashMap::new();
    let mut previous = None;
    for line in lines {
        let is_blank = line.text.trim().is_empty() && !line.text.contains('\t');
        let squares = match is_blank {
            true if block.last().is_none_or(|(_, row)| row.symbols.is_empty()) => continue,
            true => Some(RowSymbols::default()).filter(|_| block.len() < USUAL_BLOCK),
            false if let Some(row) = known_rows.get(line.text) => Some(row.clone()),
            false => squares_of(line, scan).inspect(|row| {
                if known_rows.len() < MAX_KNOWN_ROWS {
                    known_rows.insert(line.text, row.clone());
                }
            }),
        };
        let ends_block = squares.is_none();
        let above = previous
            .replace(line)
            .filter(|_| block.is_empty() && !ends_block);
        if let Some(first) = above.and_then(|above| row_after_prompt(above, line.text)) {
            block.extend(squares_of(first, scan).map(|row| (first, row)));
        }
        block.extend(squares.map(|row| (line, row)));
        if !block.is_empty() && (ends_block || block.len() >= LONGEST_BLOCK) {
            add_rows(rows_of(std::mem::take(&mut block)), scan);
        }
    }
    add_rows(rows_of(block), scan);
}

/// The end of `line`, if it has the characters of the `next` row in another order. A prompt may run
/// into a grid with nothing between, as in `Enter the sizeX Q X X`.
fn row_after_prompt<'a>(line: TextLine<'a>, next: &str) -> Option<TextLine<'a>> {
    let (prompt, text) = line
        .text
        .split_at_checked(line.text.len().checked_sub(next.len())?)?;
    let sorted = |row: &str| {
        let mut bytes = row.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    let is_row = next.len() >= MIN_BELIEVED_SIDE
        && text != next
        && has_words(prompt)
        && sorted(text) == sorted(next);
    is_row.then_some(TextLine {
        text,
        start: line.start + prompt.len(),
        ..line
    })
}

/// The squares of a line that may be a row of a grid. None for text, and for a line that holds
/// whole grids, which are added at once.
fn squares_of(line: TextLine<'_>, scan: &mut Scan) -> Option<RowSymbols> {
    let text = after_label(line.text);
    let number = text.trim_end();
    let is_lone_number = number.len() < 3 && number.parse::<i8>().is_ok()
        || after_item_number(line.text.trim_end()).is_some_and(str::is_empty);
    if is_lone_number
        || !could_be_a_row(text)
        || is_labelled_as_counts(line.text)
        || is_listed_solution(line.text)
        || nested_grids::add_line(line, scan).is_some()
    {
        return None;
    }
    let squares = row_symbols(&pieces(text));
    let is_lone_queen = text.trim_matches([' ', '|', '[', ']']) == "Q";
    // The 11 of `Board 11` is no row.
    let is_heading = match squares.symbols.len() {
        ..2 => text.contains(char::is_alphanumeric),
        2..MIN_BELIEVED_SIDE => {
            let label = Label::new(text);
            let is_sentence = label.words().iter().filter(|word| word.len() > 1).count() > 1;
            let labels = values(text).map(|value| value.number);
            let labels_columns = labels.clone().count() >= MIN_BELIEVED_SIDE && counts_up(labels);
            is_sentence || labels_columns || has_words(text) && !squares.symbols.contains(&QUEEN)
        }
        _ => false,
    };
    (is_lone_queen || !is_heading).then_some(squares)
}

/// Whether `line` is like `Solution 1: [2, 0, 0, 0]`, which is a whole board and no row.
fn is_listed_solution(line: &str) -> bool {
    line.split_once(": [").is_some_and(|(label, list)| {
        list.starts_with(char::is_numeric)
            && list.len() < 4 * Size::MAX
            && label.ends_with(char::is_numeric)
            && Label::new(label).is_a_result()
    })
}

/// Whether `line` is like `Backtracks [0 0 1 0]`.
fn is_labelled_as_counts(line: &str) -> bool {
    let label = line
        .split(|c: char| !c.is_alphabetic() && c != ' ')
        .next()
        .unwrap_or_default();
    let mut after_queens = line.split('Q').skip(1);
    let has_queen = after_queens.any(|rest| !rest.starts_with(char::is_numeric));
    has_words(label) && !has_queen && Label::new(label).claim() == CountClaim::Count
}

/// Adds a grid whose rows are known, and need not each have a line.
pub(super) fn add_whole(rows: &[Vec<char>], line: u32, span: Range<usize>, scan: &mut Scan) {
    let row = |symbols: &Vec<char>| SymbolRow {
        line,
        span: span.clone(),
        squares: RowSymbols {
            symbols: symbols.clone(),
            numbers_beside: 0,
        },
        follows_blank_line: false,
    };
    add_grid(&Vec::from_iter(rows.iter().map(row)), scan);
}

/// The number or the letter that a line starts with, and the text after it.
fn row_label(line: &str) -> Option<(u64, &str)> {
    // A wall may come first, and R prints `[1,]`.
    let is_frame =
        |token: &Token<'_>| token.is_any("|") || token.is_any("[") && line.contains(",]");
    let first = tokens(line).find(|token| !is_frame(token))?;
    let rest = line[first.end()..].trim_start_matches(",]");
    let is_whole = rest.starts_with([' ', '\t', ',', ';', '|']);
    Some((
        first.number().or(first.letter()).filter(|_| is_whole)?,
        rest,
    ))
}

/// The rows of a block, without their labels. A label such as `0` or `1` looks like a square, so
/// labels are recognised by counting up or down.
fn rows_of(block: Vec<(TextLine<'_>, RowSymbols)>) -> Vec<SymbolRow> {
    let first_lines = block.iter().take(4 * Size::MAX);
    let labels: Vec<u64> = first_lines
        .filter_map(|(line, _)| Some(row_label(line.text)?.0))
        .collect();
    let steps = labels
        .windows(2)
        .filter(|two| two[0].abs_diff(two[1]) == 1)
        .count();
    let is_labelled = labels.iter().any(|label| (2..=4).contains(label))
        && steps >= 2
        && 4 * steps >= 3 * (labels.len() - 1);
    let has_queens = (block.iter()).any(|(_, row)| row.symbols.contains(&QUEEN));
    // With no outer walls, a blank square at either end passes for a margin.
    let is_open_sided = block.iter().any(|(line, _)| {
        let (first, rest) = line.text.split_once('|').unwrap_or_default();
        first.trim() == "Q" && rest.contains("|  ")
    });

    let mut rows = Vec::new();
    let mut follows_blank_line = false;
    for (line, mut squares) in block {
        if is_open_sided && line.text.contains('|') {
            squares = row_symbols(&Vec::from_iter(line.text.split('|')));
        } else if let Some((_, rest)) = row_label(line.text).filter(|_| is_labelled) {
            squares = row_symbols(&pieces(rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)));
        }
        // In a grid of `Q`s, a 1 beside a row of dots is its label or a count.
        match squares.symbols[..] {
            ['1', .., '.' | '_' | '-'] if has_queens => _ = squares.symbols.remove(0),
            ['.' | '_' | '-', .., '1'] if has_queens => {
                squares.symbols.pop();
                squares.numbers_beside += 1;
            }
            _ => {}
        }
        match squares.symbols[..] {
            [] | [BLANK] => follows_blank_line = true,
            _ => rows.push(SymbolRow {
                line: line.number,
                span: line.start..line.end(),
                squares,
                follows_blank_line: std::mem::take(&mut follows_blank_line),
            }),
        }
    }
    rows
}

/// Removes horizontal rules, which use symbols that the rows with a queen do not. A grid that
/// is drawn again in 0s and 1s stays.
fn drop_rules(rows: &mut Vec<SymbolRow>) {
    let symbols_of = |is_row: fn(&SymbolRow) -> bool| -> BTreeSet<char> {
        rows.iter()
            .filter(|row| is_row(row))
            .flat_map(SymbolRow::symbols)
            .copied()
            .collect()
    };
    let width = rows
        .iter()
        .find(|row| row.has_queen())
        .map(SymbolRow::width);
    let used = match width {
        Some(_) => symbols_of(SymbolRow::has_queen),
        None => symbols_of(|row| !row.is_uniform() && !row.symbols().contains(&'+')),
    };
    let is_of_digits = |row: &SymbolRow| row.symbols().iter().all(char::is_ascii_digit);
    let digit_rows = rows.iter().filter(|row| is_of_digits(row)).count();
    let is_drawn_again = width.is_some_and(|width| digit_rows >= width);
    // Where empty squares are dashes too, a rule shows only by being one row too many.
    let with_queen = rows.iter().filter(|row| row.has_queen()).count();
    let has_all_queens = width.is_some_and(|width| {
        let mut blocks = rows.chunk_by(|_, next| !next.follows_blank_line);
        with_queen.is_multiple_of(width) && blocks.any(|block| !block.len().is_multiple_of(width))
    });
    rows.retain(|row| {
        let first = row.symbols()[0];
        let fits =
            width.is_none_or(|width| width == row.width()) || !row.is_uniform() || first == '.';
        // A row may mark one square, such as the one being tried.
        let unused = row.symbols().iter().filter(|c| !used.contains(c)).count();
        let is_as_wide = Some(row.width()) == width && row.width() >= MIN_BELIEVED_SIDE;
        match used.is_empty() {
            _ if is_drawn_again && Some(row.width()) == width && is_of_digits(row) => true,
            _ if has_all_queens && first == '-' && row.is_uniform() => false,
            // All the queens are in one row.
            _ if used.iter().eq(&[QUEEN]) => row.has_queen() || is_as_wide,
            true => !"-=*#_+~".contains(first),
            false => row.has_queen() || fits && unused <= usize::from(is_as_wide),
        }
    });
}

/// Cuts `rows` into square grids, and adds each.
fn add_rows(mut rows: Vec<SymbolRow>, scan: &mut Scan) {
    drop_rules(&mut rows);
    // A blank line separates two grids, unless there is one between all rows.
    let mut next_rows = rows.iter().take(MIN_BELIEVED_SIDE).skip(1);
    let is_double_spaced = next_rows.all(|row| row.follows_blank_line && rows[0].width() > 1);
    for mut rest in rows.chunk_by(|_, next| is_double_spaced || !next.follows_blank_line) {
        while let Some(first) = rest.first() {
            let side = first.width();
            let alike = rest
                .iter()
                .take(side.max(2))
                .take_while(|row| row.width() == side)
                .count();
            if alike != side || side > Size::MAX {
                explain_bad_grid(rest, scan);
                break;
            }
            add_grid(&rest[..side], scan);
            rest = &rest[side..];
        }
    }
}

/// Records why `rows`, which look like a drawing, do not start with a square grid.
fn explain_bad_grid(rows: &[SymbolRow], scan: &mut Scan) {
    let rows = &rows[..rows.len().min(2 * Size::MAX)];
    let how_many = |test: &dyn Fn(&SymbolRow) -> bool| rows.iter().filter(|row| test(row)).count();
    let usual_width = rows
        .iter()
        .map(SymbolRow::width)
        .max_by_key(|&width| how_many(&|row| row.width() == width));
    let usual_width = usual_width.unwrap_or(0);
    let has_queens = how_many(&SymbolRow::has_queen) >= 2;
    let has_one_mark = |row: &SymbolRow| {
        let marks = row.symbols().iter().filter(|c| "1xX".contains(**c));
        marks.count() == 1 && row.symbols().iter().any(|c| "0._".contains(*c))
    };
    if !has_queens && (usual_width < 3 || how_many(&has_one_mark) < 2) {
        return;
    }
    let odd_row = rows.iter().find(|row| row.width() != usual_width);
    let row = odd_row.unwrap_or(&rows[0]);
    let lacks_one_square = rows.len() == usual_width
        && row.width() + 1 == usual_width
        && how_many(&|row| row.width() == usual_width && !row.symbols().contains(&BLANK)) + 1
            == usual_width;
    let report_when = match has_queens {
        true if lacks_one_square => ReportWhen::Always,
        true => ReportWhen::BesideBoards,
        false => ReportWhen::Alone,
    };
    let cause = || match odd_row {
        _ if usual_width == 1 => "the spaces do not show which column each queen is in".into(),
        Some(_) => format!(
            "the grid is ragged, or has an unknown symbol: line {} has {} squares where the others have {usual_width}",
            row.line,
            row.width()
        ),
        None if usual_width > Size::MAX => {
            format!("the grid has {usual_width} columns. {PAST_THE_LIMIT}")
        }
        None => format!(
            "the grid has {} rows of {usual_width} squares that can be read, but a board is square",
            rows.len()
        ),
    };
    scan.add_unread(|| UnreadBoard {
        report_when,
        ..UnreadBoard::new(row.line as usize, row.span.start, cause())
    });
}

/// The queen's symbol: `Q` if there is one, else the symbol that each row has once. Failing that, it
/// is one that only a few squares have: `x`, `X`, `R`, `1`, or the rarer of just two.
fn queen_of(rows: &[SymbolRow]) -> Option<char> {
    if rows.iter().any(SymbolRow::has_queen) {
        return Some(QUEEN);
    }
    let side = rows.len();
    let count =
        |row: &SymbolRow, symbol: char| row.symbols().iter().filter(|&&c| c == symbol).count();
    let is_once_a_row = |&symbol: &char| side > 2 && rows.iter().all(|row| count(row, symbol) == 1);
    let is_few = |&symbol: &char| {
        let all: usize = rows.iter().map(|row| count(row, symbol)).sum();
        (1..=(2 * side).min(side * side / 2)).contains(&all)
    };
    // A grid under 4×4 must have nothing but squares in its lines, as in `0 1 0` or `[0, 1, 0]`.
    let is_bare = rows.iter().all(|row| {
        row.squares.numbers_beside == 0
            && (row.span.len() <= 2 * side || row.span.len() == 3 * side)
    });
    let rarer_of_two = || {
        let all = BTreeSet::from_iter(rows.iter().flat_map(SymbolRow::symbols).copied());
        let is_on_most_rows =
            |&symbol: &char| rows.iter().filter(|row| count(row, symbol) > 0).count() + 2 >= side;
        let mut likely = all.iter().copied().filter(is_few).filter(is_on_most_rows);
        likely
            .next()
            .filter(|_| all.len() == 2 && side >= MIN_BELIEVED_SIDE)
    };
    let queen = rows[0].symbols().iter().copied().find(is_once_a_row);
    (queen.or(['x', 'X', 'R', '1'].into_iter().find(is_few)))
        .or_else(rarer_of_two)
        .filter(|_| side >= MIN_BELIEVED_SIDE || is_bare)
}

fn add_grid(rows: &[SymbolRow], scan: &mut Scan) {
    if let Some(reading) = read_grid(rows) {
        scan.add(reading, FORM, Confidence::Certain);
    }
}

/// None if no symbol can be the queen.
fn read_grid(rows: &[SymbolRow]) -> Option<Reading> {
    let size = Size::new(rows.len()).ok()?;
    let all = rows.iter().flat_map(SymbolRow::symbols).copied();
    let first = rows[0].symbols()[0];
    let is_empty = rows.len() >= MIN_BELIEVED_SIDE
        && ".0_-".contains(first)
        && all.clone().all(|c| c == first);
    let queen = if is_empty { QUEEN } else { queen_of(rows)? };
    let squares_with = |symbol: char| {
        let squares = size
            .squares()
            .zip(all.clone())
            .filter(move |&(_, c)| c == symbol);
        squares.map(|(square, _)| square)
    };
    let mut queens: QueenList = squares_with(queen).collect();
    // The given queen may have a symbol of its own.
    if queens.len() + 1 == rows.len()
        && let Some(row) = rows.iter().find(|row| !row.symbols().contains(&queen))
        && let Some(&given) = row
            .symbols()
            .iter()
            .find(|&&c| squares_with(c).count() == 1)
        && is_solution(squares_with(queen).chain(squares_with(given)), rows.len())
    {
        queens.extend(squares_with(given));
        queens.sort_unstable();
    }
    let reading = Reading::new(rows[0].line, Notation::Grid, queens, Some(size));
    let span = rows[0].span.start..rows[rows.len() - 1].span.end;
    Some(reading.at(span, rows[0].squares.numbers_beside))
}
