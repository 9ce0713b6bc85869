//! Finds grids by their alignment: some symbol stands once in each line, at evenly spaced offsets.
//! So borders, shading and labels do not matter, and any symbol can be the queen.

use std::collections::{BTreeSet, VecDeque};

use queens::board::{Size, Square};

use super::row_symbols::is_queen;
use super::{
    BoardCandidate, Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, Scan, UnreadBoard, is_covered,
    is_solution, labelled_grids, uncovered_lines,
};
use crate::notation::reading::{Notation, QueenList, Reading};
use crate::notation::runs::{mix_hash, values};
use crate::notation::text::{TextLine, lines};

/// With rules and padding between them, two rows may be this many lines apart.
const MAX_STRIDE: usize = 4;
const MAX_SIDE_BY_SIDE: usize = 16;
const LONGEST_LINE: usize = 2000;
/// A line with more different characters than this is text, unless it has a queen.
const MAX_SYMBOLS: usize = 16;
/// A stand-in symbol that matches any of 1 to 9, for grids that number their queens.
const DIGIT: char = '\u{2}';

/// The next lines of the text: enough of them to hold the largest grid.
pub(super) type Window<'a> = VecDeque<TextLine<'a>>;

/// Which of a line's queens belongs to a grid, where several stand side by side.
#[derive(Debug, Clone, Copy)]
enum QueenInLine {
    FromLeft(usize),
    FromRight(usize),
}

/// A row of a grid, and the offset of its queen in characters.
#[derive(Debug, Clone, Copy)]
struct AlignedRow<'a> {
    line: TextLine<'a>,
    offset: usize,
}

/// A grid with one queen in each row.
struct AlignedGrid<'a> {
    rows: Vec<AlignedRow<'a>>,
    columns: GridColumns,
    symbol: char,
}

/// The offsets in `line`, in characters, at which `symbol` stands.
fn offsets(line: &str, symbol: char) -> impl Iterator<Item = usize> + Clone {
    let is_symbol = move |c: char| c == symbol || (symbol == DIGIT && ('1'..='9').contains(&c));
    let all = line.chars().take(LONGEST_LINE).enumerate();
    all.filter(move |&(_, c)| is_symbol(c))
        .map(|(offset, _)| offset)
}

/// Adds a candidate for each aligned grid in `lines`.
pub(super) fn add_candidates<'a>(mut lines: impl Iterator<Item = TextLine<'a>>, scan: &mut Scan) {
    let mut window = Window::new();
    // The queen symbols of grids already found, each with its grid's last line.
    let mut taken: Vec<(char, u32)> = Vec::new();
    let mut symbols = Vec::new();
    loop {
        window.extend(
            lines
                .by_ref()
                .take(MAX_STRIDE * Size::MAX + 2 - window.len()),
        );
        let Some(&line) = window.front() else { return };
        if !line.text.is_empty() && window.get(1).is_some_and(|next| next.text != line.text) {
            taken.retain(|&(_, last)| last >= line.number);
            find_symbols(line.text, &mut symbols);
            symbols.retain(|symbol| taken.iter().all(|(used, _)| used != symbol));
            for &symbol in &symbols {
                let grids = grids_from(&window, symbol);
                if let [grid, ..] = &grids[..]
                    && is_queen(symbol)
                    && grid.has_unread_neighbour(&grids)
                {
                    let cause = "a grid beside another does not have a queen in each column";
                    // No candidate covers the end of the last row.
                    let end = grid.rows[grid.rows.len() - 1].line.end();
                    scan.add_unread(|| UnreadBoard::new(line.number as usize, end, cause));
                }
                for grid in grids {
                    taken.extend(grid.rows.last().map(|row| (symbol, row.line.number)));
                    grid.add(Confidence::Permutation, scan);
                }
            }
            taken.extend(labelled_grids::add_candidate(&window, scan));
        }
        window.pop_front();
    }
}

/// Fills `symbols` with the characters of `line` that could be the queen.
fn find_symbols(line: &str, symbols: &mut Vec<char>) {
    symbols.clear();
    for symbol in line.chars().take(LONGEST_LINE).filter(|&c| c != ' ') {
        if (symbols.len() <= MAX_SYMBOLS || is_queen(symbol)) && !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    let digits = symbols.iter().filter(|c| c.is_ascii_digit()).count();
    let letters = symbols.iter().filter(|c| c.is_ascii_alphabetic()).count();
    let is_wordy = letters > 4 && 2 * letters > line.split(' ').count();
    let fills_a_row = |empty: char| offsets(line, empty).count() >= MIN_BELIEVED_SIDE - 1;
    if symbols.len() > MAX_SYMBOLS || digits > 5 || is_wordy {
        symbols.retain(|&c| is_queen(c) || c == '1' && digits <= 3);
    } else if (digits == 2 && fills_a_row('0')) || (digits == 1 && "._-*".contains(fills_a_row)) {
        symbols.push(DIGIT);
    }
}

/// The grids that start on the window's first line.
fn grids_from<'a>(window: &Window<'a>, symbol: char) -> Vec<AlignedGrid<'a>> {
    let offsets_in = |down: usize| offsets(window.get(down).map_or("", |line| line.text), symbol);
    let stride = (1..=MAX_STRIDE).find(|&down| offsets_in(down).next().is_some());
    let Some(stride) = stride.filter(|&down| offsets_in(down).ne(offsets_in(0))) else {
        return Vec::new();
    };
    let count = offsets_in(0).count();
    let are_side_by_side = (2..=MAX_SIDE_BY_SIDE).contains(&count)
        && (1..MIN_BELIEVED_SIDE).all(|row| offsets_in(row * stride).count() == count);
    let grid = |which| AlignedGrid::new(collect_rows(window, symbol, stride, which), symbol);
    if are_side_by_side {
        let nth = |index| {
            grid(QueenInLine::FromLeft(index))
                .or_else(|| grid(QueenInLine::FromRight(count - 1 - index)))
        };
        return (0..count).filter_map(nth).collect();
    }
    // A row's label may have the symbol too.
    let past_label = || grid(QueenInLine::FromRight(0)).filter(|_| symbol.is_ascii_alphanumeric());
    Vec::from_iter(
        grid(QueenInLine::FromLeft(0))
            .or_else(past_label)
            .filter(|grid| !grid.is_part_of_wider_grid()),
    )
}

/// Collects rows from the top of `window`, for as long as each has `symbol` at a new offset.
fn collect_rows<'a>(
    window: &Window<'a>,
    symbol: char,
    stride: usize,
    which: QueenInLine,
) -> Vec<AlignedRow<'a>> {
    let mut rows: Vec<AlignedRow<'a>> = Vec::new();
    for &line in window.iter().step_by(stride).take(Size::MAX + 1) {
        let mut all = offsets(line.text, symbol);
        let index = match which {
            QueenInLine::FromLeft(index) => Some(index),
            QueenInLine::FromRight(index) => all.clone().count().checked_sub(index + 1),
        };
        let offset = index.and_then(|index| all.nth(index));
        match offset.filter(|&offset| rows.iter().all(|row| row.offset != offset)) {
            Some(offset) => rows.push(AlignedRow { line, offset }),
            None => break,
        }
    }
    rows
}

impl<'a> AlignedGrid<'a> {
    /// The grid that `rows` make. The last may be left out, as text that happens to have the
    /// symbol.
    fn new(rows: Vec<AlignedRow<'a>>, symbol: char) -> Option<Self> {
        let mut sides = (rows.len().saturating_sub(1).max(MIN_BELIEVED_SIDE)..=rows.len()).rev();
        sides.find_map(|side| {
            let columns = GridColumns::of(rows[..side].iter().map(|row| row.offset))?;
            Some(Self {
                rows: rows[..side].into(),
                columns,
                symbol,
            })
            .filter(Self::is_drawing)
        })
    }

    /// Whether it looks drawn. Lists of numbers and prose have too many different letters and
    /// digits.
    fn is_drawing(&self) -> bool {
        let mut different = BTreeSet::new();
        for row in &self.rows {
            let own_square = row.offset..row.offset + self.columns.pitch;
            let others = self
                .columns
                .characters(row.line.text)
                .filter(|(at, _)| !own_square.contains(at));
            different.extend(others.map(|(_, c)| c).filter(char::is_ascii_alphanumeric));
        }
        // A second queen in a row must not go unseen.
        let has_twice = |row: &AlignedRow<'a>| {
            let mut all = offsets(row.line.text, self.symbol);
            all.any(|at| at != row.offset && self.columns.at(at).is_some())
        };
        // A short heading is no row of a grid whose empty squares are drawn.
        let characters = |row: &AlignedRow<'a>| self.columns.characters(row.line.text);
        let is_full =
            |row| characters(row).filter(|(_, c)| !c.is_whitespace()).count() >= self.columns.side;
        let is_short = |row| 2 * characters(row).count() <= self.columns.side * self.columns.pitch;
        let has_heading = self.rows.iter().any(is_full) && self.rows.iter().any(is_short);
        different.len() <= 2 && !has_heading && !self.rows.iter().any(has_twice)
    }

    /// Whether each of its lines has more queens than there are `grids` beside one another.
    fn has_unread_neighbour(&self, grids: &[Self]) -> bool {
        let has_more = |row: &AlignedRow<'_>| {
            // A label such as `Q3` is no queen.
            let after_each = row.line.text.split(self.symbol).skip(1);
            let queens = after_each.filter(|rest| !rest.starts_with(char::is_alphanumeric));
            queens.count() > grids.len()
        };
        self.rows.iter().all(has_more)
    }

    /// Whether the symbol only starts each of some indented lines, as in a log of `Q3 = 5`.
    fn is_indented_text(&self) -> bool {
        self.rows.iter().all(|row| {
            let rest = row.line.text.trim_start().strip_prefix(self.symbol);
            rest.is_some_and(|rest| rest.contains(char::is_alphanumeric))
        })
    }

    /// Whether some rows have the symbol more often than others, or all have it right before the
    /// grid. It then marks something else, such as attacks, or some queens have been missed.
    fn is_marked_unevenly(&self) -> bool {
        let count = |row: &AlignedRow<'_>| offsets(row.line.text, self.symbol).count();
        let fills_a_column = |offset: usize| {
            let has_it =
                |row: &AlignedRow<'_>| offsets(row.line.text, self.symbol).any(|at| at == offset);
            self.rows.iter().all(has_it)
        };
        // A digit may also be in the labels and the counts beside the grid.
        (!self.symbol.is_ascii_digit() || self.columns.pitch == 1)
            && ((self.rows.iter()).any(|row| count(row) != count(&self.rows[0]))
                || self
                    .columns
                    .first
                    .checked_sub(1)
                    .is_some_and(fills_a_column))
    }

    /// Whether the rows have more squares to the left or right, so that this is only part of a
    /// grid.
    fn is_part_of_wider_grid(&self) -> bool {
        let GridColumns { first, pitch, side } = self.columns;
        let has_square_at = |row: &AlignedRow<'_>, offset: usize| {
            let at = |offset: usize| row.line.text.chars().nth(offset);
            let mut empty = (0..side)
                .map(|column| first + column * pitch)
                .filter(|&offset| offset != row.offset);
            at(offset).is_some_and(|c| !" ,;\t".contains(c))
                && empty.any(|blank| at(blank) == at(offset))
        };
        // One of the rows may have another queen there.
        let is_column = |offset: usize| {
            let mut others = self.rows.iter().filter(|row| !has_square_at(row, offset));
            let is_queen =
                |row: &AlignedRow<'_>| offsets(row.line.text, self.symbol).any(|at| at == offset);
            others.next().is_none_or(is_queen) && others.next().is_none()
        };
        let mut beside = [first.checked_sub(pitch), Some(first + side * pitch)]
            .into_iter()
            .flatten();
        beside.any(is_column)
    }

    /// Adds the grid as a candidate. `confidence` is used only if the grid is no solution, and its
    /// symbol is not a queen's.
    fn add(&self, confidence: Confidence, scan: &mut Scan) -> Option<()> {
        let queen = |(index, row): (usize, &AlignedRow<'_>)| {
            Some(Square::at(index, self.columns.at(row.offset)?))
        };
        let queens: QueenList = self
            .rows
            .iter()
            .enumerate()
            .map(queen)
            .collect::<Option<_>>()?;
        let is_solved = is_solution(queens.iter().copied(), self.columns.side);
        // Dots or dashes before a digit may also indent a log.
        let may_be_log = self.symbol == DIGIT && !self.rows[0].line.text.contains('0');
        if !is_solved && (may_be_log || self.is_indented_text() || self.is_marked_unevenly()) {
            return None;
        }
        let is_plain = is_solved || is_queen(self.symbol);
        let (first, last) = (self.rows.first()?.line, self.rows.last()?.line);
        let byte_at = |offset: usize| {
            first
                .text
                .char_indices()
                .nth(offset)
                .map_or(first.text.len(), |(at, _)| at)
        };
        let beside = &first.text[byte_at(self.columns.last() + 1)..];
        let numbers_beside = values(beside)
            .filter(|value| !value.is_letter && value.start > 0)
            .count();
        let has_neighbours = offsets(first.text, self.symbol).nth(1).is_some();
        let start = first.start
            + if has_neighbours {
                byte_at(self.columns.first)
            } else {
                0
            };

        let reading = Reading::new(
            first.number,
            Notation::Grid,
            queens,
            Size::new(self.columns.side).ok(),
        );
        let confidence = if is_plain {
            Confidence::Certain
        } else {
            confidence
        };
        scan.add(
            reading.at(start..last.end(), numbers_beside),
            mix_hash(2, self.symbol.into()),
            confidence,
        );
        Some(())
    }
}

/// Drops each wrong or small grid that is only a part of a drawing: a like row is right above or
/// below it, and in no other board. `candidates` must be in the order of the text.
pub(super) fn drop_parts_of_drawings(text: &str, candidates: &mut Vec<BoardCandidate>) {
    let is_part = |candidate: &BoardCandidate| {
        let reading = &candidate.reading;
        let is_sure = candidate.is_solution && reading.queens().len() > MAX_CHANCE_SIDE;
        let (start, end) = (reading.span.start as usize, reading.span.end as usize);
        if reading.notation != Notation::Grid || is_sure {
            return false;
        }
        let near = |from: usize, to: usize| {
            &text[text.ceil_char_boundary(from)..text.floor_char_boundary(to)]
        };
        let mut above = near(start.saturating_sub(LONGEST_LINE), start).rsplit('\n');
        let start = start - above.next().map_or(0, str::len);
        let first = near(start, start + LONGEST_LINE)
            .lines()
            .next()
            .unwrap_or_default();
        let is_row = |row: &str| {
            let is_alike = match candidate.is_solution {
                true => has_same_cells(row, first),
                false => characters_of(row) == characters_of(first),
            };
            let is_alike = is_alike && row.len().abs_diff(first.len()) <= 2
                || has_a_lone_queen(row) && has_a_lone_queen(first);
            let middle = row.as_ptr().addr() - text.as_ptr().addr() + row.len() / 2;
            is_alike && !is_covered(candidates, middle)
        };
        let side = reading.stated_size.map_or(1, Size::get);
        let stride = (text[start..end].matches('\n').count() / (side - 1).max(1)).max(1);
        let below = near(end, end + LONGEST_LINE).lines().nth(stride);
        let neighbours = [above.nth(stride - 1), below];
        neighbours.into_iter().flatten().any(is_row)
    };
    let mut are_parts = Vec::from_iter(candidates.iter().map(is_part)).into_iter();
    candidates.retain(|_| are_parts.next() == Some(false));
}

/// Whether `line` has a queen that stands apart from any number, and no other letter but a label.
fn has_a_lone_queen(line: &str) -> bool {
    let mut pieces = line.split(|c: char| !c.is_alphanumeric() && !is_queen(c));
    let others = line.matches(|c: char| c.is_alphabetic() && !is_queen(c));
    pieces.any(|piece| piece.parse().is_ok_and(is_queen)) && others.count() <= 1
}

/// The different characters of `line`, after any number that labels it.
fn characters_of(line: &str) -> BTreeSet<char> {
    line.chars().skip_while(char::is_ascii_digit).collect()
}

/// Whether `line` is a list like `row`, as `[ , X,  , ]` is, with as many cells.
fn has_same_cells(line: &str, row: &str) -> bool {
    let commas = |text: &str| text.matches(',').count();
    commas(row) >= MAX_CHANCE_SIDE
        && commas(line) == commas(row)
        && !line.contains(char::is_numeric)
}

/// Looks at the rows that no candidate covers. They become a wrong board if they are drawn like one
/// of the solutions. Otherwise, three or more that start with a queen's row are an unread board.
pub(super) fn add_leftovers(text: &str, scan: &mut Scan) {
    const MAX_LEFTOVERS: usize = 1 << 16;
    let grids = scan
        .candidates
        .iter()
        .filter(|candidate| candidate.is_solution && candidate.reading.notation == Notation::Grid);
    let model = grids
        .take(10)
        .find_map(|candidate| grid_of(text, &candidate.reading));
    let is_row = |line: &TextLine<'_>| match &model {
        Some(AlignedGrid {
            columns, symbol, ..
        }) => {
            let mut drawn = columns.characters(line.text).map(|(_, c)| c);
            offsets(line.text, *symbol).any(|offset| columns.at(offset).is_some())
                && drawn.all(|c| c == *symbol || !c.is_ascii_alphanumeric())
        }
        None => {
            line.text
                .chars()
                .filter(char::is_ascii_alphanumeric)
                .all(is_queen)
                && line.text.contains(is_queen)
        }
    };
    let leftovers = uncovered_lines(
        text,
        scan.candidates.iter().map(|candidate| &candidate.reading),
    )
    .filter(is_row);
    let leftovers: Vec<TextLine<'_>> = leftovers.take(MAX_LEFTOVERS).collect();
    let side = model.as_ref().map_or(Size::MAX, |model| model.columns.side);
    let blocks = leftovers.chunk_by(|one, next| next.number - one.number <= MAX_STRIDE as u32);
    for lines in blocks.flat_map(|block| block.chunks(side)) {
        if let Some(grid) = model.as_ref().and_then(|model| drawn_like(model, lines)) {
            grid.add(Confidence::Certain, scan);
        } else if lines.len() >= MIN_BELIEVED_SIDE - 1 && lines[0].text.contains(is_queen) {
            let cause = "queens are drawn there, but not as a grid that can be read";
            scan.add_unread(|| UnreadBoard::new(lines[0].number as usize, lines[0].start, cause));
        }
    }
    scan.candidates
        .sort_unstable_by_key(|candidate| candidate.reading.span.start);
}

/// Finds again the grid that `reading` came from, to learn its symbol and its columns.
fn grid_of<'a>(text: &'a str, reading: &Reading) -> Option<AlignedGrid<'a>> {
    let window: Window<'a> =
        lines(&text[reading.span.start as usize..reading.span.end as usize]).collect();
    let mut symbols = Vec::new();
    find_symbols(window.front()?.text, &mut symbols);
    symbols
        .into_iter()
        .find_map(|symbol| grids_from(&window, symbol).pop())
}

/// Reads `lines` as a grid with the symbol and the columns of `model`.
fn drawn_like<'a>(model: &AlignedGrid<'_>, lines: &[TextLine<'a>]) -> Option<AlignedGrid<'a>> {
    let row = |&line: &TextLine<'a>| {
        let mut all = offsets(line.text, model.symbol);
        let offset = all.next().filter(|_| all.next().is_none())?;
        Some(AlignedRow { line, offset })
    };
    let rows: Vec<AlignedRow<'a>> = lines.iter().map(row).collect::<Option<_>>()?;
    (rows.len() == model.columns.side).then_some(AlignedGrid {
        rows,
        columns: model.columns,
        symbol: model.symbol,
    })
}

/// Where a drawn grid's columns are: evenly spaced offsets in a line, in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct GridColumns {
    first: usize,
    /// The distance from one column to the next.
    pitch: usize,
    side: usize,
}

impl GridColumns {
    /// As many evenly spaced columns as there are `offsets`, if each offset is on one of them.
    fn of(mut offsets: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let side = Some(offsets.clone().count())
            .filter(|count| (MIN_BELIEVED_SIDE..=Size::MAX).contains(count))?;
        let (first, last) = (offsets.clone().min()?, offsets.clone().max()?);
        let pitch = ((last - first) / (side - 1)).max(1);
        let columns = Self { first, pitch, side };
        offsets
            .all(|offset| columns.at(offset).is_some())
            .then_some(columns)
    }

    fn last(self) -> usize {
        self.first + (self.side - 1) * self.pitch
    }

    /// The column at an offset.
    fn at(self, offset: usize) -> Option<usize> {
        let across = offset.checked_sub(self.first)?;
        (across.is_multiple_of(self.pitch) && offset <= self.last()).then_some(across / self.pitch)
    }

    /// The characters of `line` from the first column to the last, with their offsets.
    fn characters(self, line: &str) -> impl Iterator<Item = (usize, char)> {
        line.chars()
            .enumerate()
            .take(self.last() + 1)
            .skip(self.first)
    }
}
