//! Finds the boards in a text.
//!
//! Several small readers (lists, grids, FEN and so on) each add every candidate board that they can
//! see. A candidate has a *form*: its reader, its separators, the words before it and its size.
//! Numbers are hardly ever a solution by chance, so a form that gives one is *believed*, and all
//! its candidates are read, the wrong ones too. A candidate in any other form is read only if it is
//! plainly a board. A text with no candidate is read by `strict`.

mod aligned_grids;
mod belief;
mod cleared;
mod compact;
mod labelled_grids;
mod layout;
mod leftovers;
mod lists;
mod nested_grids;
mod numbering;
mod row_symbols;
mod sequences;
mod steps;
mod strict;
mod strict_line;
mod symbol_grids;
mod unbelieved;
mod unread;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use anyhow::Result;
use queens::board::{Letters, Size, Square};

pub use self::strict_line::read_square;
use self::unread::ReportWhen;
pub use self::unread::{STORE_COPIES, UnreadBoard, UnreadKind};
use super::Hints;
use super::labels::NamedSearch;
use super::reading::{Notation, Reading};
use super::runs::has_words;
use super::text::{TextLine, lines};

/// No smaller board is evidence of how a text is written: 2×2 and 3×3 have no solution.
pub const MIN_BELIEVED_SIDE: usize = 4;
/// Other numbers are quite often a solution of a board up to this size.
const MAX_CHANCE_SIDE: usize = 5;

/// Which boards of a text are read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WantedBoards {
    All,
    /// All but the lines of a log, and those under a label such as `Initial board`.
    Answer,
    /// Only results, without the boards that a program prints while it searches.
    Results,
}

/// How sure it is that a candidate is a board, when its form gives no solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Confidence {
    /// A word or a number among others, such as `264135`.
    Word,
    /// Numbers that could as well be counts.
    Numbers,
    /// Such numbers, under a label such as `Solution:`.
    Labelled,
    /// Numbers that have each column once.
    Permutation,
    /// A grid, FEN or squares.
    Certain,
}

/// Something that a reader takes for a board.
#[derive(Debug, Clone)]
struct BoardCandidate {
    reading: Reading,
    /// A hash of how it is written. Boards that one statement printed have the same.
    form: u32,
    confidence: Confidence,
    is_solution: bool,
}

/// What the readers have found so far.
#[derive(Debug, Default)]
struct Scan {
    candidates: Vec<BoardCandidate>,
    unread_boards: Vec<UnreadBoard>,
}

/// The boards that were found in a text.
#[derive(Debug, Default)]
pub struct FoundBoards {
    pub readings: Vec<Reading>,
    /// For each list of boards, the search that its heading names.
    pub searches: Vec<Option<NamedSearch>>,
    /// Boards that are set aside: they only show one of `readings` again, or are steps on the way
    /// to one.
    pub echoes: Vec<Reading>,
    /// The lines of those steps that are no solution.
    pub step_lines: Vec<usize>,
    /// The first thing that looks like a board, but was not read.
    pub unread_board: Option<UnreadBoard>,
}

impl Scan {
    /// Runs each reader, on the lines that no earlier one has found a solution in.
    fn of(text: &str, hints: Hints) -> Self {
        let mut scan = Self::default();
        compact::add_fen(text, &mut scan);
        if lines_outside(text, &scan.solution_spans()).any(|line| !line.text.is_empty()) {
            sequences::add_candidates(text, hints, &mut scan);
        }
        let solved = scan.solution_spans();
        compact::add_words(text, lines_outside(text, &solved), &mut scan);
        let nested = nested_grids::add_candidates(text, lines_outside(text, &solved), &mut scan);
        let is_touched = |shared: usize, _: usize| shared > 0;
        let rest = blank_where(lines_outside(text, &solved), &nested, is_touched);
        symbol_grids::add_candidates(rest, &mut scan);
        let solved = scan.solution_spans();
        let rest = blank_where(lines_outside(text, &solved), &nested, is_touched);
        aligned_grids::add_candidates(rest, &mut scan);
        let broken_starts: BTreeSet<u32> = (scan.unread_boards.iter())
            .filter(|unread_board| unread_board.report_when == ReportWhen::Always)
            .map(|unread_board| unread_board.start as u32)
            .collect();
        scan.candidates.retain(|candidate| {
            let mut inside = broken_starts.range(candidate.reading.span.clone());
            inside.next().is_none()
        });
        scan
    }

    /// Adds what the readers left, but is printed like the boards that they found.
    fn add_leftovers(&mut self, text: &str, hints: Hints) {
        if !self.candidates.is_empty() {
            aligned_grids::add_leftovers(text, self);
            compact::add_misshapen_words(text, self);
            leftovers::add_candidates(text, hints, self);
            (self.candidates).sort_unstable_by_key(|candidate| candidate.reading.span.start);
        }
    }

    /// The unread board to tell the user of, leaving out those that another reader did read.
    fn first_unread_board(
        &self,
        text: &str,
        domains: &steps::LoggedDomains<'_>,
    ) -> Option<UnreadBoard> {
        let is_log = !self.unread_boards.is_empty() && steps::is_log(text, &self.candidates);
        // In a log, a list that is shorter than the boards is the start of one.
        let min_queens = is_log.then(|| most_queens(&self.candidates)).flatten();
        let unread = self.unread_boards.iter().filter(|board| {
            !is_covered(&self.candidates, board.start)
                && !domains.contains(board.start)
                && (board.queens.is_none() || board.queens >= min_queens)
        });
        let first = unread.min_by_key(|board| (board.report_when, board.start));
        first.cloned()
    }

    /// The byte ranges of the solutions of 6×6 or more, in order. Other readers can skip them.
    fn solution_spans(&self) -> Vec<Range<u32>> {
        let solutions = self.candidates.iter().filter(|candidate| {
            candidate.is_solution && candidate.reading.queens().len() > MAX_CHANCE_SIDE
        });
        let mut spans: Vec<Range<u32>> = solutions
            .map(|candidate| candidate.reading.span.clone())
            .collect();
        spans.sort_unstable_by_key(|span| span.start);
        // Adjacent ranges are joined, so that a long list takes little memory.
        spans.dedup_by(|next, one| {
            let follows = next.start <= one.end + 2;
            if follows {
                one.end = one.end.max(next.end);
            }
            follows
        });
        spans.shrink_to_fit();
        spans
    }

    fn add(&mut self, reading: Reading, form: u32, confidence: Confidence) {
        let side = reading
            .stated_size
            .map_or(reading.queens().len(), Size::get);
        self.candidates.push(BoardCandidate {
            is_solution: side >= MIN_BELIEVED_SIDE
                && is_solution(reading.queens().iter().copied(), side),
            reading,
            form,
            confidence,
        });
    }

    fn add_unread(&mut self, unread_board: impl FnOnce() -> UnreadBoard) {
        const MAX_KEPT: usize = 10_000;
        if self.unread_boards.len() < MAX_KEPT {
            self.unread_boards.push(unread_board());
        }
    }
}

/// The same test as `Placement::is_solution`, but fast enough for a million placements.
pub fn is_solution(queens: impl IntoIterator<Item = Square>, side: usize) -> bool {
    let mut taken = [0_u64; 4];
    let mut count = 0;
    for queen in queens {
        let (row, column) = (queen.row.index(), queen.column.index());
        let lines = [row, column, row + column, Size::MAX + row - column];
        for (taken, line) in taken.iter_mut().zip(lines) {
            if *taken & (1 << line) != 0 || row.max(column) >= side {
                return false;
            }
            *taken |= 1 << line;
        }
        count += 1;
    }
    count == side
}

/// Reads the boards of `text`. Fails if it has none, but has something that is nearly one.
pub fn read(text: &str, hints: Hints, wanted: WantedBoards) -> Result<FoundBoards> {
    let mut scan = Scan::of(text, hints);
    // An empty grid is no board to mark, but its 0s are no counts either.
    let readings = scan.candidates.iter().map(|candidate| &candidate.reading);
    let empty_grids =
        readings.filter(|reading| reading.queens().is_empty() && reading.numbers_beside == 0);
    let mut empty_grids = Vec::from_iter(empty_grids.cloned());

    let domains = steps::LoggedDomains::of(text);
    drop_false_candidates(text, &domains, &mut scan.candidates);
    if !text.trim().contains('\n') && is_better_read_strictly(text, hints.letters, &scan)? {
        scan.candidates.clear();
    }
    if wanted == WantedBoards::Results
        && let Some(cleared) = cleared::find_without_boards(text, &scan.candidates)
    {
        return Err(cleared.into());
    }
    scan.add_leftovers(text, hints);

    let mut unread_board = scan.first_unread_board(text, &domains);
    if unread_board.is_some() {
        // A queen alone on its line may be a piece of the drawing that was not read.
        let is_one_square = |reading: &Reading| reading.extent() == 1 && reading.is_full();
        scan.candidates.retain(|it| !is_one_square(&it.reading));
    }
    let mut candidates = match (scan.candidates, &unread_board) {
        (found, _) if !found.is_empty() => found,
        (_, Some(unread_board)) => return Err(unread_board.clone().into()),
        (_, None) => strict_candidates(text, hints.letters)?,
    };
    unread_board.take_if(|board| board.report_when == ReportWhen::Alone);
    share_bases(&mut candidates);
    steps::drop_unused_slots(text, hints.size, &mut candidates);

    if wanted == WantedBoards::Results {
        let mut boards = results(text, candidates, unread_board);
        // Among boards in another notation, 0s after the first board may be a table of counts.
        empty_grids.retain(|empty| {
            let first = boards.readings.first();
            first.is_some_and(|first| first.notation == Notation::Grid || empty.line < first.line)
        });
        boards.echoes.extend(empty_grids);
        return Ok(boards);
    }
    if wanted == WantedBoards::Answer && steps::has_steps(text, &candidates) {
        steps::take_steps(text, &mut candidates);
    }
    Ok(FoundBoards {
        unread_board,
        ..lists::arrange(text, candidates, wanted)
    })
}

/// Drops the candidates that only look like boards, and puts the rest in the order of the text.
fn drop_false_candidates(
    text: &str,
    domains: &steps::LoggedDomains<'_>,
    candidates: &mut Vec<BoardCandidate>,
) {
    candidates.retain(|it| !steps::is_above_a_wipeout(text, &it.reading));
    belief::keep_believed(text, candidates);
    aligned_grids::drop_parts_of_drawings(text, candidates);
    candidates.dedup_by(|next, one| {
        let is_heading = labels_columns_of(text, &one.reading, &next.reading);
        if is_heading {
            std::mem::swap(next, one);
        }
        is_heading || labels_columns_of(text, &next.reading, &one.reading)
    });
    if candidates.iter().any(|it| it.is_solution) {
        candidates.retain(|it| !steps::is_logged_lines(text, it) && !domains.is_source_of(it));
    }
}

/// The boards in the documented notations, for a text in which the other readers find none.
fn strict_candidates(text: &str, letters: Letters) -> Result<Vec<BoardCandidate>> {
    let mut scan = Scan::default();
    let is_one_line = !text.trim().contains('\n');
    for reading in strict::read(text, letters)? {
        if is_one_line || !steps::is_named_range(text, &reading) && !heads_a_drawing(text, &reading)
        {
            scan.add(reading, 0, Confidence::Certain);
        }
    }
    Ok(scan.candidates)
}

/// Whether a list is only the `1 2 3 4` above a drawing that was not read.
fn heads_a_drawing(text: &str, reading: &Reading) -> bool {
    let (list, rest) = text[reading.span.start as usize..].split_at(reading.span.len());
    let below = rest.lines().nth(1).unwrap_or_default().trim();
    reading.is_diagonal()
        && list
            .chars()
            .all(|c| c.is_ascii_digit() || " \t|".contains(c))
        && below.contains(|c: char| !c.is_alphanumeric() && !c.is_whitespace())
        && !has_words(below)
}

/// Sorts a program's boards into its results and its steps, and looks for a result that is unread.
fn results(
    text: &str,
    mut candidates: Vec<BoardCandidate>,
    unread_board: Option<UnreadBoard>,
) -> FoundBoards {
    let steps = steps::take_steps(text, &mut candidates);
    let unread_board = steps::take_doubtful_board(text, &mut candidates)
        .or_else(|| steps::take_final_states(text, &mut candidates))
        .or(unread_board)
        .or_else(|| numbering::find_gap(text, &candidates, &steps))
        .or_else(|| find_shorter_column(&candidates));
    let mut boards = lists::arrange(text, candidates, WantedBoards::Results);
    let unsolved = steps.iter().filter(|step| !step.is_solution());
    boards.step_lines = unsolved.map(|step| step.line).collect();
    boards.unread_board = cleared::find_beside_boards(text, &boards).or(unread_board);
    boards.echoes.extend(steps);
    boards
}

/// In a table whose first line has one board twice, once for each search, finds a line that has only
/// one.
fn find_shorter_column(candidates: &[BoardCandidate]) -> Option<UnreadBoard> {
    let mut by_line = candidates.chunk_by(|one, next| one.reading.line == next.reading.line);
    let [left, right] = by_line.next()? else {
        return None;
    };
    let notation = left.reading.notation;
    if left.reading.queens() != right.reading.queens() || right.reading.notation != notation {
        return None;
    }
    let line = by_line.find_map(|boards| match boards {
        [only] if only.reading.notation == notation => Some(only.reading.line),
        _ => None,
    })?;
    let cause = "only one of two columns has a board there";
    Some(UnreadBoard::of_kind(UnreadKind::Doubtful, line, cause))
}

/// A wrong or unfinished list may have no 0. It counts from 0 if another of its form does.
fn share_bases(candidates: &mut [BoardCandidate]) {
    let from_zero: HashSet<u32> = (candidates.iter())
        .filter(|candidate| candidate.reading.notation == Notation::ColumnsFromZero)
        .map(|candidate| candidate.form)
        .collect();
    for candidate in candidates {
        if !candidate.is_solution && from_zero.contains(&candidate.form) {
            candidate.reading.count_from_zero();
        }
    }
}

/// The number of queens on the fullest of `candidates`.
fn most_queens(candidates: &[BoardCandidate]) -> Option<usize> {
    candidates
        .iter()
        .map(|candidate| candidate.reading.queens().len())
        .max()
}

/// Whether `labels` is only the `0 1 2 3` right above or below `grid`. A rule may stand between them.
fn labels_columns_of(text: &str, labels: &Reading, grid: &Reading) -> bool {
    let between = labels.span.end.min(grid.span.end) as usize
        ..labels.span.start.max(grid.span.start) as usize;
    grid.notation == Notation::Grid
        && labels.notation != Notation::Grid
        && labels.is_diagonal()
        && grid.queens() != labels.queens()
        && text
            .get(between)
            .is_none_or(|gap| gap.matches('\n').count() <= 2)
}

/// Whether a one-line text, which may have been typed, has open rows or typing slips that only the
/// strict reader sees.
fn is_better_read_strictly(line: &str, letters: Letters, scan: &Scan) -> Result<bool> {
    let [candidate] = &scan.candidates[..] else {
        return Ok(false);
    };
    let reading = &candidate.reading;
    // The strict reader would take the names in `R1C2 R2C4` for squares.
    let has_names = matches!(reading.notation, Notation::Pairs(_))
        && line[reading.span.start as usize..reading.span.end as usize]
            .contains(char::is_alphabetic);
    if reading.stated_size.is_some()
        || has_names
        || candidate.is_solution && reading.notation != Notation::Squares
    {
        return Ok(false);
    }
    let (before, after) = (
        &line[..reading.span.start as usize],
        &line[reading.span.end as usize..],
    );
    let fills_its_brackets = before.ends_with('[') && after.starts_with(']');
    let may_have_a_slip = !candidate.is_solution && !fills_its_brackets;
    match strict::read(line, letters) {
        Ok(strict) => Ok(strict.first().is_some_and(|other| {
            other.queens().len() > reading.queens().len() || other.stated_size.is_some()
        })),
        Err(error) if error.is::<strict_line::UnexpectedWord>() && may_have_a_slip => Err(error),
        Err(_) => Ok(false),
    }
}

/// The lines of `text`. One that lies mostly within one of `spans` is made blank.
fn lines_outside<'a>(text: &'a str, spans: &[Range<u32>]) -> impl Iterator<Item = TextLine<'a>> {
    blank_where(lines(text), spans, |shared, length| shared > length / 2)
}

/// `lines`, with each made blank that shares enough bytes, for its length, with one of `spans`.
fn blank_where<'a>(
    lines: impl Iterator<Item = TextLine<'a>>,
    spans: &[Range<u32>],
    is_enough: impl Fn(usize, usize) -> bool,
) -> impl Iterator<Item = TextLine<'a>> {
    let mut spans = spans.iter().peekable();
    lines.map(move |line| {
        let has_ended = |span: &&Range<u32>| span.end as usize <= line.start;
        while spans.next_if(has_ended).is_some() {}
        let shared = spans.peek().map_or(0, |span| {
            let end = line.end().min(span.end as usize);
            end.saturating_sub(line.start.max(span.start as usize))
        });
        match is_enough(shared, line.text.len()) {
            true => TextLine { text: "", ..line },
            false => line,
        }
    })
}

/// The lines that hold no part of any of `readings`, which must be in the order of the text.
pub fn uncovered_lines<'a, 'r>(
    text: &'a str,
    readings: impl Iterator<Item = &'r Reading>,
) -> impl Iterator<Item = TextLine<'a>> {
    let mut spans = readings.map(|reading| &reading.span).peekable();
    lines(text).filter(move |line| {
        while spans
            .next_if(|span| span.end as usize <= line.start)
            .is_some()
        {}
        spans
            .peek()
            .is_none_or(|span| span.start as usize >= line.end())
    })
}

/// Whether any of `candidates`, which must be in the order of the text, holds the byte `at`.
fn is_covered(candidates: &[BoardCandidate], at: usize) -> bool {
    let earlier =
        candidates.partition_point(|candidate| candidate.reading.span.start as usize <= at);
    earlier > 0 && candidates[earlier - 1].reading.span.end as usize > at
}
