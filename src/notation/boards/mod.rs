//! Finds the boards in a text.
//!
//! Several small readers (lists, grids, FEN and so on) each add every candidate board that they can
//! see. A candidate has a *form*: its reader, its separators, the words before it and its size.
//! Numbers are hardly ever a solution by chance, so a form that gives one is *believed*, and all
//! its candidates are read, the wrong ones too. A candidate in any other form is read only if it is
//! plainly a board. A text with no candidate is read by `strict`.

mod aligned_grids;
mod cleared;
mod compact;
mod layout;
mod leftovers;
mod lists;
mod numbering;
mod row_symbols;
mod sequences;
mod steps;
mod strict;
mod strict_line;
mod symbol_grids;
mod unread;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;
use queens::board::{Letters, Size, Square};

pub use self::strict_line::read_square;
use self::unread::ReportWhen;
pub use self::unread::{STORE_COPIES, UnreadBoard, UnreadKind};
use super::Hints;
use super::labels::NamedSearch;
use super::reading::{Notation, Reading};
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
    let Hints { letters, size } = hints;
    let mut scan = Scan::default();
    compact::add_fen(text, &mut scan);
    if lines_outside(text, &scan.solution_spans()).any(|line| !line.text.is_empty()) {
        sequences::add_candidates(text, hints, &mut scan);
    }
    let solved = scan.solution_spans();
    compact::add_words(text, lines_outside(text, &solved), &mut scan);
    symbol_grids::add_candidates(lines_outside(text, &solved), &mut scan);
    aligned_grids::add_candidates(lines_outside(text, &scan.solution_spans()), &mut scan);
    let broken_starts: BTreeSet<u32> = (scan.unread_boards.iter())
        .filter(|unread_board| unread_board.report_when == ReportWhen::Always)
        .map(|unread_board| unread_board.start as u32)
        .collect();
    scan.candidates.retain(|candidate| {
        broken_starts
            .range(candidate.reading.span.clone())
            .next()
            .is_none()
    });
    // An empty grid is no board to mark, but its 0s are no counts either.
    let readings = scan.candidates.iter().map(|candidate| &candidate.reading);
    let empty_grids = readings.filter(|reading| reading.queens().is_empty());
    let mut empty_grids = Vec::from_iter(empty_grids.cloned());
    keep_believed(text, &mut scan.candidates);
    aligned_grids::drop_parts_of_drawings(text, &mut scan.candidates);
    scan.candidates.dedup_by(|next, one| {
        let is_heading = labels_columns_of(text, &one.reading, &next.reading);
        if is_heading {
            std::mem::swap(next, one);
        }
        is_heading || labels_columns_of(text, &next.reading, &one.reading)
    });
    let domains = steps::LoggedDomains::of(text);
    if scan.candidates.iter().any(|it| it.is_solution) {
        scan.candidates
            .retain(|it| !steps::is_logged_lines(text, it) && !domains.is_source_of(it));
    }
    if !text.trim().contains('\n') && is_better_read_strictly(text, letters, &scan)? {
        scan.candidates.clear();
    }

    if wanted == WantedBoards::Results
        && let Some(cleared) = cleared::find_without_boards(text, &scan.candidates)
    {
        return Err(cleared.into());
    }

    if !scan.candidates.is_empty() {
        aligned_grids::add_leftovers(text, &mut scan);
        compact::add_misshapen_words(text, &mut scan);
        leftovers::add_candidates(text, hints, &mut scan);
    }
    let Scan {
        mut candidates,
        mut unread_boards,
    } = scan;
    candidates.sort_unstable_by_key(|candidate| candidate.reading.span.start);
    unread_boards.retain(|it| !is_covered(&candidates, it.start) && !domains.contains(it.start));
    unread_boards.sort_by_key(|unread_board| (unread_board.report_when, unread_board.start));
    // In a log, a list that is shorter than the boards is the start of one.
    if !unread_boards.is_empty() && steps::is_log(text, &candidates) {
        let largest = most_queens(&candidates);
        unread_boards
            .retain(|unread_board| unread_board.queens.is_none() || unread_board.queens >= largest);
    }
    let mut unread_board = unread_boards.into_iter().next();
    if candidates.is_empty() {
        if let Some(unread_board) = unread_board {
            return Err(unread_board.into());
        }
        let mut strict = Scan::default();
        for reading in strict::read(text, letters)? {
            if !text.trim().contains('\n') || !steps::is_named_range(text, &reading) {
                strict.add(reading, 0, Confidence::Certain);
            }
        }
        candidates = strict.candidates;
    }
    unread_board.take_if(|board| board.report_when == ReportWhen::Alone);
    share_bases(&mut candidates);
    steps::drop_unused_slots(text, size, &mut candidates);
    if wanted == WantedBoards::Answer && steps::has_steps(text, &candidates) {
        steps::take_steps(text, &mut candidates);
    }
    let mut steps = Vec::new();
    if wanted == WantedBoards::Results {
        steps = steps::take_steps(text, &mut candidates);
        unread_board = steps::take_doubtful_board(text, &mut candidates)
            .or_else(|| steps::take_final_state(text, &mut candidates))
            .or(unread_board)
            .or_else(|| numbering::find_gap(text, &candidates, &steps));
    }
    let mut boards = lists::arrange(text, candidates, wanted);
    if wanted == WantedBoards::Results {
        unread_board = cleared::find_beside_boards(text, &boards).or(unread_board);
    }
    let unsolved = steps.iter().filter(|step| !step.is_solution());
    boards.step_lines = unsolved.map(|step| step.line).collect();
    boards.echoes.extend(steps);
    // Among boards in another notation, 0s after the first board may be a table of counts.
    empty_grids.retain(|empty| {
        let is_a_board =
            |first: &Reading| first.notation == Notation::Grid || empty.line < first.line;
        wanted == WantedBoards::Results && boards.readings.first().is_some_and(is_a_board)
    });
    boards.echoes.extend(empty_grids);
    boards.unread_board = unread_board;
    Ok(boards)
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
    if reading.stated_size.is_some()
        || candidate.is_solution && reading.notation != Notation::Squares
    {
        return Ok(false);
    }
    match strict::read(line, letters) {
        Ok(strict) => Ok(strict.first().is_some_and(|other| {
            other.queens().len() > reading.queens().len() || other.stated_size.is_some()
        })),
        Err(error) if error.is::<strict_line::UnexpectedWord>() && !candidate.is_solution => {
            Err(error)
        }
        Err(_) => Ok(false),
    }
}

/// The lines of `text`. One that lies mostly within one of `spans` is made blank.
fn lines_outside<'a>(text: &'a str, spans: &[Range<u32>]) -> impl Iterator<Item = TextLine<'a>> {
    let mut spans = spans.iter().peekable();
    lines(text).map(move |line| {
        while spans
            .next_if(|span| span.end as usize <= line.start)
            .is_some()
        {}
        let shared = |span: &&Range<u32>| {
            line.end()
                .min(span.end as usize)
                .saturating_sub(line.start.max(span.start as usize))
        };
        match spans.peek().map(shared) > Some(line.text.len() / 2) {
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

/// Keeps only the candidates that are taken for boards, in the order of the text.
fn keep_believed(text: &str, candidates: &mut Vec<BoardCandidate>) {
    let is_empty_or_tiny = |candidate: &BoardCandidate| {
        let reading = &candidate.reading;
        reading.notation == Notation::Grid
            && ((reading.queens().is_empty() && !steps::is_numbered_result(text, reading))
                || reading
                    .stated_size
                    .is_some_and(|size| (2..MIN_BELIEVED_SIDE).contains(&size.get())))
    };
    let has_likely_board = candidates.iter().any(|candidate| {
        !is_empty_or_tiny(candidate) && candidate.confidence > Confidence::Numbers
    });
    candidates.retain(|candidate| !has_likely_board || !is_empty_or_tiny(candidate));
    let mut scores: HashMap<u32, usize> = HashMap::new();
    for candidate in candidates.iter().filter(|candidate| candidate.is_solution) {
        *scores.entry(candidate.form).or_default() += candidate.reading.queens().len().pow(2);
    }
    candidates.sort_unstable_by_key(|candidate| (candidate.reading.span.start, candidate.form));
    settle_overlaps(text, candidates, &scores);

    let solutions = candidates.iter().filter(|candidate| candidate.is_solution);
    let mut believed_forms = HashSet::new();
    let mut solution_kinds = HashSet::new();
    for candidate in solutions {
        if believed_forms.insert(candidate.form) {
            solution_kinds.insert((candidate.reading.notation, candidate.reading.queens().len()));
        }
    }
    let likely_forms: HashSet<u32> = (candidates.iter())
        .filter(|candidate| candidate.confidence > Confidence::Numbers)
        .map(|candidate| candidate.form)
        .collect();
    let is_one_word = |candidate: &BoardCandidate| {
        candidate.reading.span.len() == candidate.reading.queens().len()
    };
    let has_one_word_solution = (candidates.iter()).any(|candidate| {
        candidate.is_solution
            && is_one_word(candidate)
            && candidate.reading.queens().len() > MAX_CHANCE_SIDE
    });
    let largest = solution_kinds
        .iter()
        .map(|&(_, side)| side)
        .max()
        .unwrap_or(0);
    candidates.retain(|candidate| {
        let (notation, side) = (candidate.reading.notation, candidate.reading.queens().len());
        let is_like_largest =
            |&(kind, own_side): &(Notation, usize)| kind == notation && own_side == largest;
        match candidate.confidence {
            // A count such as 1302 reads as a board.
            _ if (MIN_BELIEVED_SIDE..=MAX_CHANCE_SIDE).contains(&side)
                && is_one_word(candidate)
                && side < largest
                && !has_one_word_solution =>
            {
                false
            }
            // A small solution beside large ones may be chance.
            Confidence::Numbers | Confidence::Permutation
                if side <= MAX_CHANCE_SIDE
                    && side < largest
                    && (notation == Notation::Grid
                        || !solution_kinds.iter().any(is_like_largest)) =>
            {
                false
            }
            _ if believed_forms.contains(&candidate.form) => true,
            Confidence::Certain => true,
            Confidence::Word => false,
            Confidence::Numbers => {
                !has_likely_board
                    || believed_forms.is_empty() && likely_forms.contains(&candidate.form)
            }
            _ if believed_forms.is_empty() => true,
            _ if steps::is_named_range(text, &candidate.reading) => false,
            // Marks of attacks line up as a smaller grid.
            Confidence::Permutation => solution_kinds.iter().any(|&(kind, own_side)| {
                own_side == side || kind == notation && kind != Notation::Grid
            }),
            Confidence::Labelled => solution_kinds.iter().any(|&(_, own_side)| own_side == side),
        }
    });
}

/// Where two candidates overlap, keeps the one whose form has more and larger solutions.
fn settle_overlaps(text: &str, candidates: &mut Vec<BoardCandidate>, scores: &HashMap<u32, usize>) {
    let rank = |candidate: &BoardCandidate| {
        (
            scores.get(&candidate.form),
            candidate.is_solution,
            candidate.confidence,
            candidate.reading.queens().len(),
        )
    };
    // A small grid may be only part of a board: the first five rows of a stuck 8×8 board can solve
    // the 5×5. So can, by chance, the places of one character in five lines of lists, or in every
    // other line of several grids.
    let is_whole_of = |whole: &BoardCandidate, part: &BoardCandidate| {
        let (large, small) = (&whole.reading, &part.reading);
        let has_more_queens = large.queens().len() > small.queens().len();
        let is_larger_grid = whole.form == symbol_grids::FORM
            && large.stated_size > small.stated_size
            && (large.line == small.line || has_more_queens);
        let is_spread_out = whole.form == symbol_grids::FORM
            && large.queens().len() == small.queens().len()
            && 2 * large.span.len() <= small.span.len()
            && text[large.span.start as usize..large.span.end as usize].contains('\n');
        let is_chance = small.queens().len() <= MAX_CHANCE_SIDE
            && (whole.confidence == Confidence::Permutation && has_more_queens || is_spread_out);
        small.notation == Notation::Grid && (is_larger_grid || is_chance)
    };
    let beats = |one: &BoardCandidate, other: &BoardCandidate| {
        is_whole_of(one, other) || (!is_whole_of(other, one) && rank(one) > rank(other))
    };
    let mut kept = 0;
    for index in 0..candidates.len() {
        let candidate = &candidates[index];
        // Grids may stand side by side.
        let overlaps = |other: &&BoardCandidate| {
            other.reading.span.end > candidate.reading.span.start && other.form != candidate.form
        };
        let rivals = candidates[..kept].iter().rev().take_while(overlaps);
        if rivals.clone().all(|rival| beats(candidate, rival)) {
            kept -= rivals.count();
            candidates.swap(kept, index);
            kept += 1;
        }
    }
    candidates.truncate(kept);
}
