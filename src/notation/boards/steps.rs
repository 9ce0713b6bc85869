//! Tells a program's results from the boards that it prints while it searches.

use std::collections::HashSet;

use queens::board::{Problem, Size, Square};
use queens::count::{Order, Solutions};

use super::lists::sorted_queens;
use super::{
    BoardCandidate, Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, UnreadBoard, UnreadKind,
    is_solution, most_queens,
};
use crate::notation::labels::{Label, names_a_search};
use crate::notation::reading::{Notation, QueenList, Reading};
use crate::notation::runs::{has_words, values, word_hash};
use crate::notation::text::{around, line_around};

/// A heading is no further above its board than this, in bytes.
const HEADING_REACH: usize = 400;
/// Only this many boards are looked at to see whether a text has a log.
const LOG_REACH: usize = 200;

/// A list of this length is more likely a wrong 8×8 board than a 7×7 one with an unused slot.
const USUAL_SIDE: usize = 8;

/// Whether a board stands under a label such as "initial board" or "trying".
fn is_commentary(text: &str, candidate: &BoardCandidate) -> bool {
    let label = Label::new(label_of(text, &candidate.reading));
    label.is_commentary() || (label.has("domain domains variables") && !label.names_a_board())
}

/// Whether a text shows a board as it grows, queen by queen.
pub(super) fn is_log(text: &str, candidates: &[BoardCandidate]) -> bool {
    let first = candidates.iter().take(LOG_REACH);
    first
        .filter(|candidate| adds_a_queen(text, &candidate.reading))
        .count()
        > 1
}

/// The lines of a text that log domains. Once one line has shown open domains, any line with the
/// same words shows domains too, even if each is down to one square.
pub(super) struct LoggedDomains<'a> {
    text: &'a str,
    word_hashes: HashSet<u32>,
}

impl<'a> LoggedDomains<'a> {
    pub fn of(text: &'a str) -> Self {
        let lines = text.contains("[[").then(|| text.lines());
        let open = (lines.into_iter().flatten()).filter(|it| has_open_domains(it) && has_words(it));
        Self {
            text,
            word_hashes: open.map(word_hash).collect(),
        }
    }

    /// Whether the byte at `offset` is on one of these lines.
    pub fn contains(&self, offset: usize) -> bool {
        !self.word_hashes.is_empty()
            && (self.word_hashes).contains(&word_hash(line_around(self.text, offset)))
    }

    /// Whether a candidate was read from these lines, other than as the solution that they end in.
    pub fn is_source_of(&self, candidate: &BoardCandidate) -> bool {
        let start = candidate.reading.span.start as usize;
        self.contains(start)
            && (!candidate.is_solution || has_open_domains(line_around(self.text, start)))
    }
}

/// Whether a line is like `[[0], [2], [4, 5], [1, 4]]`.
fn has_open_domains(line: &str) -> bool {
    let Some((domains, _)) = line.split_once("[[").and_then(|it| it.1.split_once("]]")) else {
        return false;
    };
    let mut domains = domains.split("], [");
    domains.clone().any(|domain| domain.parse::<u8>().is_ok())
        && domains.any(|domain| domain.contains(','))
}

/// Whether a candidate is some lines of a log. They name a square again as they take its queen
/// back, or they are domains, of which the last is like `x5: [1, 3]`.
pub(super) fn is_logged_lines(text: &str, candidate: &BoardCandidate) -> bool {
    let Reading { span, .. } = &candidate.reading;
    let (lines, after) = text[span.start as usize..].split_at(span.len());
    let ends_in_a_set = || {
        after.starts_with(',')
            && lines
                .trim_end_matches(char::is_numeric)
                .ends_with(['[', '{'])
    };
    !candidate.is_solution
        && (candidate.reading.repeated_square().is_some() || ends_in_a_set())
        && lines.contains('\n')
}

/// Whether a list is only the domains above an empty one, as in `[[0], [2], [4], [1], [3], []]`.
pub(super) fn is_above_a_wipeout(text: &str, reading: &Reading) -> bool {
    let (list, after) = text[reading.span.start as usize..].split_at(reading.span.len());
    after.starts_with("], []") && reading.notation.is_list() && list.contains("], [")
}

/// Whether a text has solutions, and also a log or other boards under commentary.
pub(super) fn has_steps(text: &str, candidates: &[BoardCandidate]) -> bool {
    let mut first = candidates.iter().take(LOG_REACH);
    candidates.iter().any(|candidate| candidate.is_solution)
        && (is_log(text, candidates) || first.any(|candidate| is_commentary(text, candidate)))
}

/// Removes the steps of a search: unfinished boards, and boards in a log or in commentary that add
/// no solution. Returns those that are surely boards: the others may be counts.
pub(super) fn take_steps(text: &str, candidates: &mut Vec<BoardCandidate>) -> Vec<Reading> {
    let is_log = is_log(text, candidates);
    let last_moves = drawn_last_moves(candidates);
    let is_logged = |BoardCandidate { reading, .. }: &BoardCandidate| {
        is_log && adds_a_queen(text, reading) || last_moves.contains(&reading.span.start)
    };
    // Over nothing but solutions, a heading such as `Start: 3A` is only a title.
    let has_unsolved = candidates
        .iter()
        .any(|it| !it.is_solution && is_commentary(text, it));
    let is_commentary = |candidate: &BoardCandidate| {
        let is_under_heading =
            || !candidate.is_solution || !follows_numbers(text, &candidate.reading);
        (has_unsolved && is_under_heading() || !label_on_line(text, &candidate.reading).is_empty())
            && is_commentary(text, candidate)
    };
    let largest = most_queens(candidates);
    let has_full = candidates
        .iter()
        .any(|candidate| candidate.reading.is_full());
    let results = candidates.iter().filter(|candidate| {
        candidate.is_solution
            && !is_commentary(candidate)
            && !is_logged(candidate)
            && !is_a_test(text, &candidate.reading)
    });
    let results: HashSet<QueenList> = results
        .map(|candidate| sorted_queens(&candidate.reading))
        .collect();
    // A program that stores one board many times, and then empties it, prints only empty results.
    let are_all_empty = candidates.len() > 1
        && candidates
            .iter()
            .all(|candidate| candidate.reading.queens().is_empty());
    // A search that shows no solution ends with the best that it has.
    let final_board = (candidates.last().map(|last| &last.reading))
        .filter(|last| last.is_full() && candidates.len() > 1)
        .filter(|last| !Label::new(label_of(text, last)).has("initial start starting random"))
        .filter(|_| !candidates.iter().any(|candidate| candidate.is_solution))
        .map(|last| last.span.start);
    let grows = candidates.windows(2).any(|two| {
        let [before, after] = [&two[0], &two[1]].map(|it| it.reading.queens());
        !before.is_empty() && after.split_last().is_some_and(|(_, rest)| rest == before)
    });
    let is_step = |candidate: &mut BoardCandidate| {
        let reading = &candidate.reading;
        if final_board == Some(reading.span.start) {
            false
        } else if !results.is_empty() && (is_named_range(text, reading) || is_a_test(text, reading))
        {
            true
        } else if reading.is_full() {
            let is_shown_again = || results.contains(&sorted_queens(reading));
            match Some(reading.queens().len()) < largest {
                true if candidate.is_solution && is_large_and_bare(text, reading) => is_log,
                true => is_log || is_commentary(candidate),
                false if is_commentary(candidate) => !candidate.is_solution || is_shown_again(),
                false => is_logged(candidate) && is_shown_again(),
            }
        } else {
            let is_drawn = reading.stated_size.is_some() && !reading.queens().is_empty();
            let label = Label::new(match reading.notation {
                // A line that has a board of its own is no heading.
                Notation::Grid => Some(label_of(text, reading))
                    .filter(|label| values(label).nth(MIN_BELIEVED_SIDE - 1).is_none())
                    .filter(|label| !has_full || is_own_label(text, reading, label))
                    .unwrap_or_default(),
                _ => around(text, reading.span.end as usize).0,
            });
            let is_result =
                are_all_empty || (label.is_a_result() && (has_full || reading.queens().is_empty()));
            !is_result && (has_full || grows || !is_drawn || is_commentary(candidate))
        }
    };
    let steps = candidates
        .extract_if(.., is_step)
        .map(|candidate| candidate.reading);
    let is_a_board = |reading: &Reading| {
        !results.is_empty() || reading.own_size().is_some() || reading.notation == Notation::Squares
    };
    steps.filter(is_a_board).collect()
}

/// Whether a board is only the argument of a test, as in `is_valid([1, 3, 0, 2]) = True`.
fn is_a_test(text: &str, reading: &Reading) -> bool {
    let before = around(text, reading.span.start as usize).0;
    before.ends_with("([") && Label::new(before).has("test assert valid safe verify")
}

/// Whether a line of other numbers stands between a list and the words above it.
fn follows_numbers(text: &str, reading: &Reading) -> bool {
    let start = reading.span.start as usize;
    let above = text[..start - around(text, start).0.len()].trim_end();
    let line = around(text, above.len()).0;
    reading.notation.is_list() && line.contains(char::is_numeric) && !has_words(line)
}

/// Whether a board is too large to be a solution by chance, and has no words before it on its line.
fn is_large_and_bare(text: &str, reading: &Reading) -> bool {
    reading.queens().len() > MAX_CHANCE_SIDE
        && !has_words(around(text, reading.span.start as usize).0)
}

/// Whether a list only counts up under some other label, as `Columns: [1, 2, 3, 4]` does.
pub(super) fn is_named_range(text: &str, reading: &Reading) -> bool {
    let label = label_on_line(text, reading);
    reading.queens().len() > 1
        && reading.is_diagonal()
        && has_words(label)
        && (Label::new(label).has("numbers indices ids")
            || !Label::new(label).has("solution solutions sol answer result board found"))
}

/// Reads `[0, 2, 4, 1, 3]` as an array from 1 with an unused slot, if that makes most boards
/// solutions, and more than are as they stand. A small or typed list may just be
/// wrong, so on its own it is reread only if it has one number more than `size`.
pub(super) fn drop_unused_slots(text: &str, size: Option<Size>, candidates: &mut [BoardCandidate]) {
    let without_slot = |candidate: &BoardCandidate| -> Option<QueenList> {
        let reading = &candidate.reading;
        let is_padded = reading.notation == Notation::ColumnsFromZero
            && text[reading.span.start as usize..].starts_with('0');
        let shifted = |queen: &Square| {
            Some(Square::at(
                queen.row.index().checked_sub(1)?,
                queen.column.index().checked_sub(1)?,
            ))
        };
        let queens = reading.queens().get(1..).filter(|_| is_padded)?;
        queens.iter().map(shifted).collect()
    };
    let solves = |queens: &QueenList| {
        queens.len() >= MIN_BELIEVED_SIDE && is_solution(queens.iter().copied(), queens.len())
    };
    let is_plausible = match (size, &*candidates) {
        (Some(size), [first, ..]) => first.reading.queens().len() == size.get() + 1,
        (None, [only]) => only.reading.queens().len() > USUAL_SIDE && has_words(text),
        // Wrong boards that start in the corner may each hold a solution one size smaller. So on a
        // small board, all of its solutions must be there.
        (None, [first, ..]) if first.reading.queens().len() <= USUAL_SIDE => {
            Size::new(first.reading.queens().len().saturating_sub(1)).is_ok_and(|smaller| {
                let all = Solutions::new(Problem::new(smaller), Order::Lexicographic);
                candidates.len() >= all.count()
            })
        }
        _ => true,
    };
    let solved_as_printed = candidates.iter().filter(|it| it.is_solution).count();
    if !is_plausible || solved_as_printed == candidates.len() {
        return;
    }
    let Some(shifted_boards) = candidates
        .iter()
        .map(without_slot)
        .collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let solved = shifted_boards.iter().filter(|it| solves(it)).count();
    if solved <= solved_as_printed.max(candidates.len() / 2) {
        return;
    }
    for (candidate, queens) in candidates.iter_mut().zip(shifted_boards) {
        candidate.is_solution = solves(&queens);
        let Reading {
            line,
            span,
            numbers_beside,
            ..
        } = candidate.reading.clone();
        let reading = Reading::new(line as u32, Notation::ColumnsFromOne, queens, None);
        candidate.reading = reading.at(
            span.start as usize..span.end as usize,
            numbers_beside.into(),
        );
    }
}

/// Whether a board stands under a heading such as `Solution 5`.
pub(super) fn is_numbered_result(text: &str, reading: &Reading) -> bool {
    let label = label_of(text, reading);
    // `4 solutions` is a total.
    label.contains(char::is_numeric)
        && Label::new(label).is_a_result()
        && !label.starts_with(char::is_numeric)
        && is_own_label(text, reading, label)
}

/// Whether `label` is on a board's line or just above it. One further up is that of the board before.
fn is_own_label(text: &str, reading: &Reading, label: &str) -> bool {
    let mut lines = text[..reading.span.start as usize].rsplit('\n').take(5);
    label == label_on_line(text, reading) || lines.any(|line| line == label)
}

/// Where those grids start that show the last move to a solution: the grid before lacks one queen,
/// and the next board is the same again.
fn drawn_last_moves(candidates: &[BoardCandidate]) -> HashSet<u32> {
    let last_moves = candidates.windows(3).filter(|three| {
        let [before, full, next] = [0, 1, 2].map(|at| &three[at].reading);
        full.notation == Notation::Grid
            && before.queens().len() + 1 == full.queens().len()
            && three[1].is_solution
            && sorted_queens(next) == sorted_queens(full)
    });
    last_moves.map(|it| it[1].reading.span.start).collect()
}

/// Takes out the only board of a text if it could as well be other numbers: it is no solution, is
/// no permutation, and nothing calls it a board.
pub(super) fn take_doubtful_board(
    text: &str,
    candidates: &mut Vec<BoardCandidate>,
) -> Option<UnreadBoard> {
    let [
        BoardCandidate {
            reading,
            confidence,
            ..
        },
    ] = &candidates[..]
    else {
        return None;
    };
    let (start, end) = (reading.span.start as usize, reading.span.end as usize);
    // A lone number such as `1121` is a count.
    let is_count = text[start..end].trim().parse::<u64>().is_ok();
    // Pairs such as `0 0`, `1 1` may only number the lines of a table.
    let is_numbering = reading.is_diagonal() && !reading.notation.is_list();
    let is_doubtful = (*confidence != Confidence::Permutation || is_numbering)
        && !matches!(
            reading.notation,
            Notation::Grid | Notation::Squares | Notation::Fen
        )
        && (has_words(&text[..start])
            || has_words(&text[end..])
            || text[start..end].contains('\n'))
        && !Label::new(label_of(text, reading)).names_a_board();
    if reading.is_solution() || !(is_count || is_doubtful) {
        return None;
    }
    let line = candidates.pop()?.reading.line;
    let cause = "it is no solution, and may be other numbers";
    (!is_count).then(|| UnreadBoard::new(line, start, cause))
}

/// The words before a board on its line. Its span may include them, up to a colon.
fn label_on_line<'a>(text: &'a str, reading: &Reading) -> &'a str {
    let (before, after) = around(text, reading.span.start as usize);
    let included = after.split_once(':').map_or("", |(label, _)| label);
    let label = [before, included]
        .into_iter()
        .find(|label| has_words(label));
    label.unwrap_or_default()
}

/// The words before a board on its line, or else the nearest line of words above it.
pub(super) fn label_of<'a>(text: &'a str, reading: &Reading) -> &'a str {
    let label = label_on_line(text, reading);
    if !label.is_empty() {
        return label;
    }
    let start = reading.span.start as usize;
    let near = text.ceil_char_boundary(start.saturating_sub(HEADING_REACH))..start;
    let is_heading = |line: &&str| {
        let mut words = line.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() > 2) || has_words(line) && names_a_search(line)
    };
    text[near].lines().rfind(is_heading).unwrap_or_default()
}

/// Takes out the wrong boards, if each has a label such as `Final board:` that sets it apart from
/// the solutions. They may be only what a search left in its array.
pub(super) fn take_final_states(
    text: &str,
    candidates: &mut Vec<BoardCandidate>,
) -> Option<UnreadBoard> {
    let solution = candidates.iter().rfind(|candidate| candidate.is_solution)?;
    let is_final_state = |candidate: &BoardCandidate| {
        let label = label_of(text, &candidate.reading);
        let words = Label::new(label);
        words.has("final end after last")
            && !words.has("solution answer")
            && word_hash(label) != word_hash(label_of(text, &solution.reading))
    };
    let mut wrong = candidates.iter().filter(|candidate| !candidate.is_solution);
    let line = wrong.clone().next()?.reading.line;
    if !wrong.all(is_final_state) {
        return None;
    }
    candidates.retain(|candidate| candidate.is_solution);
    let cause = "it is no solution, but may only show the board as the search left it";
    Some(UnreadBoard::of_kind(UnreadKind::Doubtful, line, cause))
}

/// Whether a board is a line of a log: one of the lines just above shows it without its last queen.
fn adds_a_queen(text: &str, reading: &Reading) -> bool {
    let start = reading.span.start as usize;
    let near = text.ceil_char_boundary(start.saturating_sub(HEADING_REACH))..start;
    let own_words = word_hash(around(text, start).0);
    let above = text[near].split('\n').rev().skip(1).take(3);
    let mut alike = above.filter(|line| word_hash(line) == own_words);
    reading.queens().len() >= MIN_BELIEVED_SIDE
        && alike.next().is_some_and(|line| is_cut_short(line, reading))
}

/// Whether `text` ends with the columns of `board`, but has the last row open or leaves it out.
pub(super) fn is_cut_short(text: &str, board: &Reading) -> bool {
    let all_but_last = &board.queens()[..board.queens().len() - 1];
    let numbers = Vec::from_iter(values(text).map(|value| value.number));
    [0, 1].into_iter().any(|base| {
        let columns = all_but_last
            .iter()
            .map(|queen| queen.column.index() as i64 + base);
        let filled = numbers.strip_suffix(&[base - 1]).unwrap_or(&numbers);
        filled.ends_with(&Vec::from_iter(columns))
    })
}
