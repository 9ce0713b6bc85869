//! Finds grids that are drawn in the usual symbols, such as `Q`, `.`, `0` and `1`, square by
//! square. Unlike an aligned grid, such a grid need not have a queen in every row.

use std::collections::BTreeSet;
use std::ops::Range;

use queens::board::Size;

use super::strict_line::without_remark;
use super::{Confidence, ReportWhen, SMALLEST_BELIEVED, Scan, UnreadBoard};
use crate::notation::labels::{CountClaim, Label};
use crate::notation::lexer::tokens;
use crate::notation::reading::{Notation, PAST_THE_LIMIT, Reading};
use crate::notation::runs::word_hash;
use crate::notation::text::{TextLine, after_item_number};

/// The form that all these grids share.
pub const FORM: u32 = 3;

/// A block of grid lines longer than this is cut at its next blank line.
const USUAL_BLOCK: usize = 1 << 12;
/// A block with no blank line is cut here. Most board sizes divide this number.
const LONGEST_BLOCK: usize = 55_440;

/// A line that is, or may be, a row of a grid.
#[derive(Debug, Clone)]
struct SymbolRow {
    line: u32,
    span: Range<usize>,
    squares: RowSymbols,
    /// Whether a blank line is above it.
    is_apart: bool,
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
    for line in lines {
        let is_blank = line.text.trim().is_empty() && !line.text.contains('\t');
        let squares = match is_blank {
            true if block.last().is_none_or(|(_, row)| row.symbols.is_empty()) => continue,
            true => Some(RowSymbols::default()).filter(|_| block.len() < USUAL_BLOCK),
            false => squares_of(line, scan),
        };
        let ends_block = squares.is_none();
        block.extend(squares.map(|row| (line, row)));
        if !block.is_empty() && (ends_block || block.len() >= LONGEST_BLOCK) {
            add_rows(rows_of(std::mem::take(&mut block)), scan);
        }
    }
    add_rows(rows_of(block), scan);
}

/// The squares of a line that may be a row of a grid. None for text, and for a line that holds
/// whole grids, which are added at once.
fn squares_of(line: TextLine<'_>, scan: &mut Scan) -> Option<RowSymbols> {
    let text = after_prompt(line.text);
    let number = text.trim_end();
    let is_text = number.len() < 3 && number.parse::<u8>().is_ok()
        || after_item_number(line.text.trim_end()).is_some_and(str::is_empty);
    let has_remark =
        || line.text.contains(QUEEN) && could_be_a_row(after_prompt(without_remark(line.text)));
    if is_text
        || !(could_be_a_row(text) || has_remark())
        || is_labelled_as_counts(line.text)
        || is_listed_solution(line.text)
        || add_flattened(line, scan).is_some()
    {
        return None;
    }
    let squares = row_symbols(&pieces(text));
    let is_lone_queen = text.trim_matches([' ', '|', '[', ']']) == "Q";
    let is_heading = squares.symbols.len() < 2 && text.contains(char::is_alphanumeric);
    (is_lone_queen || !is_heading).then_some(squares)
}

/// As in `Solution 1: [2, 0, 0, 0]`, which is a whole board and no row.
fn is_listed_solution(line: &str) -> bool {
    line.split_once(": [").is_some_and(|(label, list)| {
        list.starts_with(char::is_numeric)
            && list.len() < 4 * Size::MAX
            && label.ends_with(char::is_numeric)
            && Label::new(label).is_a_result()
    })
}

/// As in `Backtracks [0 0 1 0]`.
fn is_labelled_as_counts(line: &str) -> bool {
    let label = line
        .split(|c: char| !c.is_alphabetic() && c != ' ')
        .next()
        .unwrap_or_default();
    let mut after_queens = line.split('Q').skip(1);
    let has_queen = after_queens.any(|rest| !rest.starts_with(char::is_numeric));
    word_hash(label) != 0 && !has_queen && Label::new(label).claim() == CountClaim::Count
}

/// Adds the grids that are written on one line, as nested lists are.
fn add_flattened(line: TextLine<'_>, scan: &mut Scan) -> Option<()> {
    if line.text.len() < SMALLEST_BELIEVED.pow(2) && !line.text.contains("\",") {
        return None;
    }
    let text = without_remark(line.text);
    let after_label = text.rfind([':', '=']).map_or(0, |at| at + 1);
    let start = text.find(['[', '{', '(']).unwrap_or(after_label);
    let rest = &text[start..];
    let body = rest
        .rfind([']', '}', ')'])
        .map_or(rest, |last| &rest[..=last]);
    let rows = flattened(body)?;
    // Only the order of the rows within the line matters.
    let (count, side) = (rows.len(), rows[0].len());
    let at =
        |index: usize| line.start + start + body.floor_char_boundary(body.len() * index / count);
    let row = |(index, symbols)| SymbolRow {
        line: line.number,
        span: at(index)..at(index + 1),
        squares: RowSymbols {
            symbols,
            numbers_beside: 0,
        },
        is_apart: false,
    };
    let rows: Vec<SymbolRow> = rows.into_iter().enumerate().map(row).collect();
    rows.chunks(side).for_each(|grid| _ = add_grid(grid, scan));
    Some(())
}

/// The number or the letter that a line starts with, and the text after it.
fn label(line: &str) -> Option<(u64, &str)> {
    let first = tokens(line).next()?;
    let rest = &line[first.end()..];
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
        .filter_map(|(line, _)| Some(label(line.text)?.0))
        .collect();
    let steps = labels
        .windows(2)
        .filter(|two| two[0].abs_diff(two[1]) == 1)
        .count();
    let is_labelled = labels.iter().any(|label| (2..=4).contains(label))
        && steps >= 2
        && 4 * steps >= 3 * (labels.len() - 1);

    let mut rows = Vec::new();
    let mut is_apart = false;
    for (line, mut squares) in block {
        if let Some((_, rest)) = label(line.text).filter(|_| is_labelled) {
            squares = row_symbols(&pieces(rest.strip_prefix([',', ';', '\t']).unwrap_or(rest)));
        }
        match squares.symbols[..] {
            [] | [BLANK] => is_apart = true,
            _ => rows.push(SymbolRow {
                line: line.number,
                span: line.start..line.end(),
                squares,
                is_apart: std::mem::take(&mut is_apart),
            }),
        }
    }
    rows
}

/// Removes horizontal rules, which use symbols that the rows with a queen do not.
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
    rows.retain(|row| {
        let first = row.symbols()[0];
        let fits =
            width.is_none_or(|width| width == row.width()) || !row.is_uniform() || first == '.';
        match used.is_empty() {
            true => !"-=*#_+~".contains(first),
            false => row.has_queen() || (fits && row.symbols().iter().all(|c| used.contains(c))),
        }
    });
}

/// Cuts `rows` into square grids, and adds each.
fn add_rows(mut rows: Vec<SymbolRow>, scan: &mut Scan) {
    drop_rules(&mut rows);
    // A blank line separates two grids, unless there is one between all rows.
    let mut next_rows = rows.iter().take(SMALLEST_BELIEVED).skip(1);
    let is_spread = next_rows.all(|row| row.is_apart && rows[0].width() > 1);
    for mut rest in rows.chunk_by(|_, next| is_spread || !next.is_apart) {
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
    let how_many =
        |is_it: &dyn Fn(&SymbolRow) -> bool| rows.iter().filter(|row| is_it(row)).count();
    let usual = rows
        .iter()
        .map(SymbolRow::width)
        .max_by_key(|&width| how_many(&|row| row.width() == width));
    let usual = usual.unwrap_or(0);
    let is_drawn = how_many(&SymbolRow::has_queen) >= 2;
    let has_one_1 = |row: &SymbolRow| {
        row.symbols().iter().filter(|&&c| c == '1').count() == 1 && row.symbols().contains(&'0')
    };
    if !is_drawn && (usual < 3 || how_many(&has_one_1) < 2) {
        return;
    }
    let odd = rows.iter().find(|row| row.width() != usual);
    let row = odd.unwrap_or(&rows[0]);
    let lacks_one_square = rows.len() == usual
        && row.width() + 1 == usual
        && how_many(&|row| row.width() == usual && !row.symbols().contains(&BLANK)) + 1 == usual;
    let report_when = match is_drawn {
        true if lacks_one_square => ReportWhen::Always,
        true => ReportWhen::BesideBoards,
        false => ReportWhen::Alone,
    };
    let cause = || match odd {
        _ if usual == 1 => "the spaces do not show which column each queen is in".into(),
        Some(_) => format!(
            "the grid is ragged: line {} has {} squares where the others have {usual}",
            row.line,
            row.width()
        ),
        None if usual > Size::MAX => format!("the grid has {usual} columns. {PAST_THE_LIMIT}"),
        None => format!(
            "the grid has {} rows of {usual} squares that can be read, but a board is square",
            rows.len()
        ),
    };
    scan.add_unread(|| UnreadBoard {
        report_when,
        ..UnreadBoard::new(row.line as usize, row.span.start, cause())
    });
}

/// The queen's symbol: `Q` if there is one, else the symbol that each row has once, else `x`, else
/// `1`.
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
    // A few lines of digits are more often something else.
    let is_bare = rows.iter().all(|row| {
        row.squares.numbers_beside == 0
            && (row.span.len() <= 2 * side || row.span.len() == 3 * side)
    });
    let queen = rows[0].symbols().iter().copied().find(is_once_a_row);
    (queen.or(['x', 'X', '1'].into_iter().find(is_few)))
        .filter(|_| side >= SMALLEST_BELIEVED || is_bare)
}

fn add_grid(rows: &[SymbolRow], scan: &mut Scan) -> Option<()> {
    let size = Size::new(rows.len()).ok()?;
    let all = rows.iter().flat_map(SymbolRow::symbols).copied();
    let first = rows[0].symbols()[0];
    let is_empty = rows.len() >= SMALLEST_BELIEVED
        && ".0_-".contains(first)
        && all.clone().all(|c| c == first);
    let queen = if is_empty { QUEEN } else { queen_of(rows)? };
    let queens = size.squares().zip(all).filter(|&(_, c)| c == queen);
    let reading = Reading::new(
        rows[0].line,
        Notation::Grid,
        queens.map(|(square, _)| square).collect(),
        Some(size),
    );
    let span = rows[0].span.start..rows[rows.len() - 1].span.end;
    scan.add(
        reading.at(span, rows[0].squares.numbers_beside),
        FORM,
        Confidence::Plain,
    );
    Some(())
}

/// Every way to draw a queen is turned into this symbol.
pub const QUEEN: char = 'Q';
pub const BLANK: char = ' ';
/// A row may start with this many words, as in `Row 1:`.
const MOST_LABELS: usize = 3;

/// The squares of one row, each as one symbol.
#[derive(Debug, Clone, Default)]
pub struct RowSymbols {
    pub symbols: Vec<char>,
    /// How many numbers, such as counts, stand to the right of the squares.
    pub numbers_beside: usize,
}

pub fn is_queen(symbol: char) -> bool {
    matches!(symbol, 'Q' | 'q' | '♛' | '♕' | '👑' | '👸')
}

/// Whether `symbol` only surrounds a square, as brackets and quotes do.
pub fn is_wrapper(symbol: char) -> bool {
    matches!(
        symbol,
        '[' | ']' | '(' | ')' | '{' | '}' | '\'' | '"' | ' ' | '\t'
    )
}

/// The symbol of a square that is drawn with one character. `1` and `x` may turn out to be queens.
pub fn symbol(drawn: char) -> Option<char> {
    match drawn {
        _ if is_queen(drawn) => Some(QUEEN),
        '.' | '_' | '-' | '0' | '1' | 'o' | 'O' | 'x' | 'X' | BLANK => Some(drawn),
        _ => "*#/+~=@·•□■▢▪▫░▒▓█⬜⬛×△\u{fffd}"
            .contains(drawn)
            .then_some(drawn),
    }
}

/// The symbol of a square that is written as `text`.
pub fn square(text: &str) -> Option<char> {
    let text = text.trim_matches(is_wrapper);
    let is_any = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(text));
    let mut drawn = text.chars();
    match (drawn.next(), drawn.next()) {
        (None, _) => Some(BLANK),
        (Some(only), None) => symbol(only),
        _ if is_any(&["true", "1.", "1.0"]) => Some('1'),
        _ if is_any(&["false", "0.", "0.0", "-1", "none", "null"]) => Some('0'),
        // `###` is shading, and `_Q_` a queen on it.
        (Some(first), _) => {
            let is_shading = text.chars().all(|c| c == first || is_queen(c));
            let is_square = is_shading && !first.is_alphanumeric() && text.chars().count() <= 3;
            symbol(if text.contains(is_queen) {
                QUEEN
            } else {
                first
            })
            .filter(|_| is_square)
        }
    }
}

/// `line` without a prompt. Piped input is not echoed, so a grid may start on the prompt's line.
pub fn after_prompt(line: &str) -> &str {
    let Some(end) = line.bytes().rposition(|byte| byte == b':' || byte == b'?') else {
        return line;
    };
    let (prompt, row) = (&line[..end], &line[end + 1..]);
    let is_prompt = word_hash(prompt) != 0 && !prompt.contains('|');
    match is_prompt && row.trim().len() >= SMALLEST_BELIEVED {
        true => row,
        false => line,
    }
}

/// A quick test that most of `line` is symbols and separators.
pub fn could_be_a_row(line: &str) -> bool {
    let start = &line.as_bytes()[..line.len().min(64)];
    let is_text =
        |byte: &&u8| byte.is_ascii_alphanumeric() && !b"01QqxXoOFalsefTruNn".contains(byte);
    5 * start.iter().filter(is_text).count() <= start.len() + 3
        || (line.contains(is_queen) && line.contains(['.', '_', '|']))
}

/// Splits a line into the text of each square. Labels and counts are among the pieces.
pub fn pieces(line: &str) -> Vec<&str> {
    let count = |separator: char| {
        line.bytes()
            .filter(|&byte| char::from(byte) == separator)
            .count()
    };
    if let Some(walled) = (count('|') >= 3).then(|| between_walls(line)).flatten() {
        return walled;
    }
    if let Some(closer) = [']', ')']
        .into_iter()
        .find(|&sign| count(sign) >= 3 && count(',') == 0)
    {
        return line.trim_end().split_terminator(closer).collect();
    }
    match [',', ';', '\t'].into_iter().find(|&sign| count(sign) >= 2) {
        Some(separator) => line.split([separator]).collect(),
        None => {
            let pieces = line.split([' ', '\t', '|', '[', ']', ',', '"']);
            pieces.filter(|piece| !piece.is_empty()).collect()
        }
    }
}

/// Splits a line at each `|`. None if those only frame the row.
fn between_walls(line: &str) -> Option<Vec<&str>> {
    let mut pieces: Vec<&str> = line.split('|').collect();
    let is_outside = |piece: &str| square(piece).is_none_or(|symbol| symbol == BLANK);
    let is_row = |piece: &&str| piece.split_whitespace().filter_map(square).count() > 2;
    pieces.pop_if(|last| is_outside(last));
    pieces.drain(..usize::from(is_outside(pieces[0])));
    let has_double_walls =
        (pieces.iter().enumerate()).all(|(at, piece)| piece.is_empty() == (at % 2 == 1));
    pieces.retain(|piece| !has_double_walls || !piece.is_empty());
    (!pieces.iter().any(is_row)).then_some(pieces)
}

fn numbers_in(pieces: &[&str]) -> usize {
    let all = pieces.iter().flat_map(|piece| tokens(piece));
    all.filter(|token| token.number().is_some()).count()
}

/// The longest stretch of squares among `pieces`.
pub fn row_symbols(pieces: &[&str]) -> RowSymbols {
    let starts = 0..pieces.len().min(MOST_LABELS + 1);
    let (mut symbols, mut end) = (Vec::new(), 0);
    for first in starts.clone() {
        if pieces.len() - first > symbols.len() {
            let stretch: Vec<char> = pieces[first..]
                .iter()
                .map_while(|piece| square(piece))
                .collect();
            if stretch.len() > symbols.len() {
                (end, symbols) = (first + stretch.len(), stretch);
            }
        }
    }
    // With no separators, one piece has them all. But `0.0001` is a time.
    let may_be_row = |&first: &usize| symbols.len() < 3 && !pieces[first].trim().starts_with("0.0");
    for first in starts.filter(may_be_row).collect::<Vec<_>>() {
        let spelled: Option<Vec<char>> = pieces[first]
            .trim_matches(is_wrapper)
            .chars()
            .map(symbol)
            .collect();
        if let Some(symbols) = spelled.filter(|other| other.len() > symbols.len().max(1)) {
            let numbers_beside = numbers_in(&pieces[first + 1..]);
            return RowSymbols {
                symbols,
                numbers_beside,
            };
        }
    }

    // Among other symbols, digits at the ends are labels and counts, and empty cells are padding.
    let is_drawn = symbols
        .iter()
        .any(|c| !matches!(*c, '0' | '1' | QUEEN | BLANK));
    let digits = symbols.iter().filter(|c| c.is_ascii_digit()).count();
    let has_spaces = pieces
        .iter()
        .any(|piece| !piece.is_empty() && piece.trim().is_empty());
    let is_extra = |symbol: char| match symbol {
        BLANK => (is_drawn || digits > 2) && !has_spaces,
        _ => is_drawn && symbol.is_ascii_digit(),
    };
    while symbols.pop_if(|last| is_extra(*last)).is_some() {
        end -= 1;
    }
    symbols.drain(..symbols.iter().take_while(|&&c| is_extra(c)).count());
    let numbers_beside = numbers_in(&pieces[end..]);
    RowSymbols {
        symbols,
        numbers_beside,
    }
}

/// The rows of whole grids on one line: `[[0,1,0,0], …]`, `[".Q..", …]` or `.Q.....QQ.....Q.`.
pub fn flattened(text: &str) -> Option<Vec<Vec<char>>> {
    let has_squares = |piece: &&str| {
        piece.contains(|c: char| !is_wrapper(c) && c != ',')
            || piece.contains("' '")
            || piece.contains("\" \"")
    };
    let rows = |separators: &[char], row: fn(&str) -> Option<Vec<char>>| {
        let rows: Vec<Vec<char>> = text
            .split(separators)
            .filter(has_squares)
            .map(row)
            .collect::<Option<_>>()?;
        let side = rows.first()?.len();
        let is_square = rows.len().is_multiple_of(side) && rows.iter().all(|row| row.len() == side);
        ((side >= SMALLEST_BELIEVED || side > 1 && text.contains(QUEEN)) && is_square)
            .then_some(rows)
    };
    // Without brackets or commas it may be one row of 16 squares, or a rule.
    let has_a_queen_a_row = |rows: &Vec<Vec<char>>| {
        let count = |symbol: &char| rows.iter().flatten().filter(|c| *c == symbol).count();
        rows.len() <= Size::MAX && rows[0].iter().any(|c| count(c) == rows.len())
    };
    let cut = |all: Vec<char>| {
        let side = all.len().isqrt();
        (side >= SMALLEST_BELIEVED && side * side == all.len())
            .then(|| all.chunks(side).map(<[char]>::to_vec).collect())
    };
    rows(&[']', '}', ')'], listed)
        .or_else(|| rows(&[','], joined))
        .or_else(|| {
            rows(&[' ', '/', '|'], joined).filter(|grid| {
                grid.len() == grid[0].len() && grid.concat().contains(&QUEEN)
                    || has_a_queen_a_row(grid)
            })
        })
        .or_else(|| cut(listed(text.trim_end_matches(is_wrapper))?).filter(has_a_queen_a_row))
        .or_else(|| {
            cut(joined(text).filter(|row| !row.contains(&BLANK))?).filter(has_a_queen_a_row)
        })
}

/// The squares of a row that is one string, such as `".Q.."`.
fn joined(text: &str) -> Option<Vec<char>> {
    let quoted = text.trim_matches(['[', ']', '(', ')', '{', '}', ' ']);
    quoted
        .trim_matches(['"', '\''])
        .chars()
        .map(symbol)
        .collect()
}

/// The squares of a row that is a list, such as `[0, 1, 0, 0`.
fn listed(text: &str) -> Option<Vec<char>> {
    let text = text.trim_matches(['[', '(', '{', ',', ' ']);
    let pieces = text.split([if text.contains(',') { ',' } else { ' ' }]);
    pieces
        .filter(|piece| !piece.is_empty())
        .map(square)
        .collect()
}
