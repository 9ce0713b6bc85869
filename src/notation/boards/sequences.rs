//! Finds boards that are a run of values: the column of each row, pairs of numbers, or squares.
//!
//! A run's *form* is its words, its separators and its length. The solutions of a form show which
//! values are the rows and the columns. Every run of that form is then read in the same way, even
//! one that comes before the first solution.

use std::collections::{HashMap, HashSet};

use queens::board::Size;

use super::layout::{
    MAX_SKIPPED, RunLayout, RunReader, counts_up, is_nearly_a_permutation, leading_distinct,
};
use super::{Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, ReportWhen, Scan, UnreadBoard};
use crate::notation::Hints;
use crate::notation::labels::{CountClaim, Label};
use crate::notation::reading::{Notation, QueenList, Reading};
use crate::notation::runs::{
    ValueRun, each_run, has_words, mix_hash, values, word_hash_beside_search,
};
use crate::notation::text::{after_item_number, around};

/// Further solutions teach nothing new about a form.
const ENOUGH_SOLUTIONS: usize = 1000;

/// The first runs of a form may outvote the layout that its first solution suggests.
const RUNS_TO_VOTE: usize = 32;

/// A first pass gathers evidence from this many bytes. For the rest of a longer text, it is
/// gathered while the boards are read.
const PREVIEW_BYTES: usize = 1 << 20;

/// What has been found out about a form.
#[derive(Debug, Default)]
pub(super) struct FormEvidence {
    layout: Option<RunLayout>,
    pub runs: usize,
    solutions: usize,
    /// Whether the runs are known to hold other numbers beside their board.
    has_other_numbers: bool,
    /// Whether the number before the board is 1, which may number the only solution.
    may_be_numbered: bool,
    /// A hash of its words and separators, which boards of other sizes share.
    style: u32,
    /// Whether any run has a number too large for a board of its length.
    pub has_too_large_numbers: bool,
    /// How many runs are wrong boards with each column once, and not in order.
    pub wrong_permutations: usize,
    /// Whether some run has a number twice.
    has_repeats: bool,
    has_solutions_in_a_row: bool,
    /// Whether the previous run was a solution.
    was_solution: bool,
    /// The first number of the previous run.
    first_number: Option<i64>,
    /// The layouts that solve runs which `layout` does not, each with how many.
    rivals: Vec<(RunLayout, usize)>,
}

/// Adds a candidate for each run of `text` that may be a board.
pub(super) fn add_candidates(text: &str, hints: Hints, scan: &mut Scan) {
    let reader = RunReader { text, hints };
    let mut forms: HashMap<u32, FormEvidence> = HashMap::new();
    let mut learnt_until = 0;
    let preview = &text[..text.floor_char_boundary(PREVIEW_BYTES)];
    each_run(preview, MIN_BELIEVED_SIDE, |run| {
        let run = as_pairs(run);
        learnt_until = run.values[0].start;
        if !could_hold_a_board(run) || forms.is_empty() && is_row_of_a_grid(run) {
            return 0;
        }
        let evidence = forms.entry(reader.form_of(run)).or_default();
        reader.learn(run, evidence);
        evidence.layout.map_or(0, |layout| layout.left_over(run))
    });
    let is_long = preview.len() < text.len();
    if forms.is_empty() && !is_long {
        return;
    }
    // The largest board that is solved in each style.
    let mut solved_sides: HashMap<u32, usize> = HashMap::new();
    for evidence in forms.values().filter(|evidence| evidence.solutions > 0) {
        let side = solved_sides.entry(evidence.style).or_default();
        *side = evidence.layout.map_or(0, |layout| layout.side).max(*side);
    }
    let largest_solved = solved_sides.values().copied().max();
    let mut table_layouts: HashMap<u32, (u32, RunLayout)> = HashMap::new();
    each_run(text, MIN_BELIEVED_SIDE, |run| {
        let run = as_pairs(run);
        if forms.is_empty() && is_row_of_a_grid(run) {
            return 0;
        }
        let form = reader.form_of(run);
        if is_long && run.values[0].start >= learnt_until && could_hold_a_board(run) {
            reader.learn(run, forms.entry(form).or_default());
        }
        let Some(evidence) = forms.get(&form) else {
            return 0;
        };
        // A table with a line for each queen goes on in the same columns under another search.
        let table = table_form(run).and_then(|columns| table_layouts.get(&columns).copied());
        let solved_side = solved_sides.get(&evidence.style).copied();
        // A few small solutions may be the starts of larger boards, or counts.
        let is_chance = |layout: &RunLayout| {
            layout.side <= MAX_CHANCE_SIDE
                && 2 * evidence.solutions < evidence.runs
                && (solved_side > Some(layout.side) || reader.is_called_counts(run))
        };
        if evidence.layout.as_ref().is_some_and(is_chance) {
            return 0;
        }
        match (
            evidence
                .layout
                .filter(|layout| evidence.trusts(layout, run)),
            table,
        ) {
            (Some(layout), _) => {
                table_layouts.extend(table_form(run).map(|columns| (columns, (form, layout))));
                reader.add_believed(run, (form, evidence), layout, scan)
            }
            (None, Some((form, layout))) if let Some(layout) = layout.for_all_of(run) => {
                reader.add_believed(run, (form, evidence), layout, scan)
            }
            _ => {
                reader.add_unbelieved(run, (form, evidence), solved_side.is_some(), scan);
                let is_a_result = |_: &usize| Label::new(reader.label(run)).is_a_result();
                let side = solved_side.or_else(|| largest_solved.filter(is_a_result));
                // Counts in the style of the boards come many times, and repeat some number.
                if let Some(side) = side.filter(|_| evidence.runs <= 2 || !evidence.has_repeats)
                    && reader.is_nearly_a_board(run, side)
                {
                    let first = run.values[0];
                    scan.add_unread(|| {
                        UnreadBoard::misshapen(first.line, first.start as usize, run.len(), side)
                    });
                }
            }
        }
        evidence.layout.map_or(0, |layout| layout.left_over(run))
    });
}

/// Takes a list such as `1 2 2 4 3 6 4 1 5 3 6 5` in twos, if every other number counts the rows
/// and the rest have each column once. Any other run stays as it is.
fn as_pairs(run: ValueRun<'_>) -> ValueRun<'_> {
    let pairs = ValueRun { period: 2, ..run };
    let are_pairs = run.period == 1
        && (0..=1).contains(&run.values[0].number)
        && run.len() == 2 * pairs.len()
        && pairs.len() > MAX_CHANCE_SIDE
        && leading_distinct(pairs.field(1)) == pairs.len()
        && counts_up(pairs.field(0))
        && pairs.field(1).all(|number| number <= pairs.len() as i64);
    if are_pairs { pairs } else { run }
}

/// A hash of the separators within a record, for a run with three fields or more.
fn table_form(run: ValueRun<'_>) -> Option<u32> {
    let gaps = run.values[1..run.period].iter().map(|value| value.gap);
    (run.period > 2).then(|| gaps.fold(0, mix_hash))
}

/// A quick test, which saves working out the form of most runs that are no board.
fn could_hold_a_board(run: ValueRun<'_>) -> bool {
    let small = run
        .field(0)
        .take(8)
        .filter(|&number| number <= Size::MAX as i64);
    let is_constant =
        run.len() > 2 * Size::MAX && run.field(0).take(4).eq(run.field(0).skip(1).take(4));
    run.period > 1 || (small.count() >= 2 && !is_constant)
}

/// Whether a list is all 0s but for one 1. Until another list has come, those are not worth reading.
fn is_row_of_a_grid(run: ValueRun<'_>) -> bool {
    run.period == 1 && run.field(0).filter(|&number| number != 0).eq([1])
}

impl FormEvidence {
    /// Counts a vote for each of the `layouts` that solve `run`, and takes one that solves most runs.
    /// With its index or its count, a board in a table is now and then a larger solution by chance.
    fn vote(&mut self, run: ValueRun<'_>, layouts: Vec<RunLayout>) {
        // A first number that never changes is a queen, and no index.
        let has_index = self.first_number != Some(run.values[0].number);
        for layout in layouts {
            if layout.side <= MAX_CHANCE_SIDE || layout.skipped > 0 && !has_index {
                continue;
            }
            let place = |it: &RunLayout| (it.skipped, it.side);
            let known = self
                .rivals
                .iter()
                .position(|(it, _)| place(it) == place(&layout));
            let votes = known.map_or(0, |at| self.rivals.swap_remove(at).1) + 1;
            self.rivals.push((layout, votes));
            if votes > self.solutions && 2 * votes > self.runs {
                (self.layout, self.solutions) = (Some(layout), votes - 1);
                self.has_other_numbers = true;
                return self.rivals.clear();
            }
        }
    }

    /// Whether `layout` may be used on `run`. A part of a run is a board only if the rest plainly
    /// is not: `2 4 1 3 5 5` is a wrong 6×6 board, and no 4×4 solution.
    fn trusts(&self, layout: &RunLayout, run: ValueRun<'_>) -> bool {
        let is_whole = layout.takes_all(run);
        let is_numbered = self.may_be_numbered && self.solutions == self.runs;
        // A small solution is often chance, and even more often as a part of a run.
        let is_frequent = match is_whole {
            true => 8 * self.solutions >= self.runs || !self.has_too_large_numbers,
            false => 2 * self.solutions >= self.runs,
        };
        // The first moves of a search may solve a smaller board.
        let may_be_moves =
            layout.row.is_some() && self.solutions < 2 && run.len() > 2 * layout.side + MAX_SKIPPED;
        (is_whole || self.has_other_numbers && !may_be_moves || is_numbered)
            && (layout.side > MAX_CHANCE_SIDE || is_frequent)
    }

    /// Whether solutions take turns with other runs, as when each is followed by its counts. The
    /// first on each line may be in a form of its own, so they need not be quite half.
    fn alternates(&self) -> bool {
        !self.has_solutions_in_a_row
            && self.wrong_permutations == 0
            && 5 * self.solutions + 2 >= 2 * self.runs
            && self.runs >= 2 * self.solutions
    }
}

impl RunReader<'_> {
    /// A hash of how `run` is written: its style and its length.
    fn form_of(&self, run: ValueRun<'_>) -> u32 {
        mix_hash(self.style_of(run), run.len() as u32)
    }

    /// A hash of the words before `run`, and of its separators.
    fn style_of(&self, run: ValueRun<'_>) -> u32 {
        let prefix = self.prefix(run);
        let words = word_hash_beside_search(prefix);
        let is_under_counts = || {
            let heading = self.label(run);
            // A table's heading names each column, and only some may be counts.
            let heads_table = run.len() > MAX_CHANCE_SIDE + 1
                && values(heading).filter(|it| it.is_letter).count() > MAX_CHANCE_SIDE;
            !heading.is_empty() && !heads_table && Label::new(heading).denies_a_board()
        };
        let traits = [
            // A list may follow nothing, its own number, or another list.
            match prefix
                .split(|c: char| !c.is_ascii_digit())
                .filter(|it| !it.is_empty())
                .count()
            {
                0 => 0,
                1..MIN_BELIEVED_SIDE => 1,
                _ => 2,
            },
            (words == 0 && is_under_counts()).into(),
        ];
        let gaps = run.values[run.period..][..run.period]
            .iter()
            .map(|value| value.gap);
        gaps.chain(traits).fold(words, mix_hash)
    }

    /// Adds what `run` shows to the evidence about its form.
    fn learn(&self, run: ValueRun<'_>, evidence: &mut FormEvidence) {
        if evidence.solutions >= ENOUGH_SOLUTIONS {
            return;
        }
        // The start of a wrong board may be a smaller solution. So a layout gives way to one that
        // takes the whole run, or that finds a solution where it finds none and is larger or as well
        // supported.
        let solves = |layout: RunLayout| layout.boards(run).any(|board| layout.solves(board));
        if run.period == 1
            && evidence.runs < RUNS_TO_VOTE
            && evidence.layout.is_some_and(|known| !solves(known))
        {
            evidence.vote(run, self.solution_layouts(run));
        }
        let known = evidence.layout;
        let is_settled = |layout: RunLayout| {
            layout.takes_all(run)
                || evidence.has_other_numbers && evidence.trusts(&layout, run) && solves(layout)
        };
        if !known.is_some_and(is_settled) {
            let beats = |found: &RunLayout, known: RunLayout| {
                let is_longer =
                    found.side > known.side || found.side == known.side && evidence.solutions < 2;
                is_longer && found.side > MAX_CHANCE_SIDE && !solves(known)
            };
            match (self.solution_layouts(run).first().copied(), known) {
                (Some(found), Some(known)) if beats(&found, known) => {
                    (evidence.layout, evidence.solutions) = (Some(found), 0);
                }
                (Some(found), _) if found.takes_all(run) => evidence.layout = Some(found),
                (found, _) => evidence.layout = known.or(found),
            }
        }
        let is_solution = evidence.layout.is_some_and(solves);
        let last = run.period - 1;
        let highest = run.field(last).max().unwrap_or(0);
        let first = run.values[0].number;
        if let Some(layout) = evidence
            .layout
            .filter(|layout| is_solution && !layout.repeats && layout.side < run.len())
        {
            // The numbers before the board are its own number, the size or the end of a label.
            let is_next = evidence.was_solution
                && evidence
                    .first_number
                    .and_then(|number| number.checked_add(1))
                    == Some(first);
            let is_size = first == layout.side as i64 && run.values[0].line < run.values[1].line;
            let ends_label = self.prefix(run).trim_end().ends_with(char::is_alphabetic);
            let ends_run_or_recurs =
                layout.skipped + layout.side == run.len() || evidence.solutions > 0;
            let is_only_line = run.values[0].line == 1 && !self.text.trim_end().contains('\n');
            let is_numbered =
                layout.skipped > 0 && ends_run_or_recurs && (is_next || is_size || ends_label);
            evidence.may_be_numbered = first == 1
                && layout.side > MAX_CHANCE_SIDE
                && layout.side + layout.skipped == run.len()
                && !is_only_line;
            // If the whole run were one board, its highest column would be near its length.
            let length = run.len() as i64;
            let counts_follow = highest < length - 3 && run.len() < 4 * layout.side;
            let is_no_board =
                highest > length + 1 || (layout.side > MAX_CHANCE_SIDE && counts_follow);
            let is_asked_for = self.hints.size.map(Size::get) == Some(layout.side)
                && (layout.skipped == 0 || first > 0 && layout.side > MAX_CHANCE_SIDE);
            evidence.has_other_numbers |=
                is_numbered || (is_no_board || is_asked_for) && !is_only_line;
        }
        evidence.style = self.style_of(run);
        evidence.runs += 1;
        evidence.solutions += usize::from(is_solution);
        let has_repeats = leading_distinct(run.field(last)) < run.len();
        evidence.has_repeats |= has_repeats;
        evidence.has_too_large_numbers |= highest > run.len() as i64;
        let is_permutation = !has_repeats && highest <= run.len() as i64;
        evidence.wrong_permutations +=
            usize::from(!is_solution && is_permutation && !counts_up(run.field(last)));
        evidence.has_solutions_in_a_row |= is_solution && evidence.was_solution;
        (evidence.was_solution, evidence.first_number) = (is_solution, Some(first));
    }

    pub(super) fn reading(
        &self,
        board: ValueRun<'_>,
        layout: RunLayout,
        queens: QueenList,
    ) -> Reading {
        let (first, last) = (board.values[0], board.values[board.values.len() - 1]);
        let numbers_beside = board.period - 1 - layout.column.max(layout.row.unwrap_or(0));
        let reading = Reading::new(first.line, layout.notation, queens, None);
        reading.at(first.start as usize..last.end as usize, numbers_beside)
    }

    fn line_above(&self, run: ValueRun<'_>) -> &str {
        let line_start = run.values[0].start as usize - self.prefix(run).len();
        around(self.text, line_start.saturating_sub(1)).0
    }

    /// Whether `run` comes right after a number such as `3.`, or under a heading such as `Board 3`.
    pub(super) fn is_numbered(&self, run: ValueRun<'_>) -> bool {
        let (prefix, above) = (self.prefix(run), self.line_above(run));
        let is_heading = || {
            let label = Label::new(above);
            let numbers = values(above).filter(|value| !value.is_letter);
            label.has("solution answer board") && !label.denies_a_board() && numbers.count() == 1
        };
        match after_item_number(prefix) {
            Some(rest) => !rest.contains(char::is_alphanumeric),
            None => !prefix.contains(char::is_alphanumeric) && is_heading(),
        }
    }

    /// Whether a run only counts up, as `1 2 3 4` does, and may head a grid or a table.
    pub(super) fn is_heading(&self, board: ValueRun<'_>) -> bool {
        let end = board.values[board.values.len() - 1].end as usize;
        let above = self.line_above(board);
        board.period == 1
            && counts_up(board.field(0))
            && !self.prefix(board).ends_with(['[', '(', '{'])
            && self.text[end..]
                .split_once('\n')
                .is_some_and(|(_, below)| !below.trim_start().is_empty())
            && (above.is_empty()
                || !above.contains(|c: char| c.is_ascii_digit())
                || has_words(above))
    }

    /// Adds the boards of a run whose form has a trusted layout.
    fn add_believed(
        &self,
        run: ValueRun<'_>,
        (form, evidence): (u32, &FormEvidence),
        layout: RunLayout,
        scan: &mut Scan,
    ) {
        for board in layout.boards(run) {
            let numbers = board.field(layout.column);
            let Some(queens) = layout.queens(board) else {
                let first = board.values[0];
                let label = Label::new(self.label(run));
                let is_a_result = label.has("solution answer") && !label.denies_a_board();
                if let Some(queens) = layout.unfinished(board).filter(|_| !is_a_result) {
                    let mut reading = self.reading(board, layout, queens);
                    reading.stated_size = Size::new(layout.side).ok();
                    scan.add(reading, form, Confidence::Certain);
                    continue;
                }
                let is_board = is_a_result
                    || self.is_nearly_a_board(board, layout.side)
                    || numbers.clone().any(|number| number < 0)
                    || !evidence.alternates()
                        && numbers.clone().all(|number| number != 0)
                        && !self.is_called_counts(run);
                // An array that is printed before the search holds one number throughout.
                let is_initial = scan.candidates.is_empty()
                    && !is_a_result
                    && numbers.clone().all(|number| number == first.number);
                let report_when = match is_board && !is_initial && !label.is_commentary() {
                    true => ReportWhen::BesideBoards,
                    false => ReportWhen::Alone,
                };
                scan.add_unread(|| {
                    let (line, start) = (first.line, first.start as usize);
                    let mut unread = UnreadBoard::misshapen(line, start, board.len(), layout.side);
                    if numbers.clone().any(|number| number == -1) {
                        unread.cause = "it has rows with no queen".into();
                    }
                    UnreadBoard {
                        report_when,
                        ..unread
                    }
                });
                continue;
            };
            let follows_a_board =
                || self.prefix(run).matches(char::is_numeric).count() >= layout.side;
            let is_second_of_a_pair = || {
                let opened = self.prefix(run).rsplit_once("([");
                opened.is_some_and(|(_, first)| !first.contains(')') && first.contains(']'))
            };
            // A board with one queen out of place has only one repeat.
            let has_zeros = || {
                numbers.clone().filter(|&number| number == 0).count() > 1
                    && HashSet::<i64>::from_iter(numbers.clone()).len() + 1 < layout.side
            };
            let are_counts = leading_distinct(numbers.clone()) < layout.side
                && (self.is_in_block_of_counts(run, scan)
                    || evidence.alternates()
                        && !self.is_numbered(run)
                        && (is_second_of_a_pair()
                            || has_zeros() && (!has_words(self.label(run)) || follows_a_board())));
            let is_heading = || evidence.wrong_permutations == 0 && self.is_heading(board);
            if !are_counts && !is_heading() {
                scan.add(
                    self.reading(board, layout, queens),
                    form,
                    confidence_from_values(self.text, board, layout).max(Confidence::Permutation),
                );
            }
        }
    }

    /// Whether `run` would be a board of `side` rows, but for one queen, and is not called counts.
    fn is_nearly_a_board(&self, run: ValueRun<'_>, side: usize) -> bool {
        (side > MAX_CHANCE_SIDE || run.period > 1)
            && is_nearly_a_permutation(run.field(run.period - 1), side)
            && !counts_up(run.field(run.period - 1))
            && !self.is_called_counts(run)
    }

    /// Whether `run` is in a block of counts after a block of solutions: the last words above it
    /// name counts, and there are none between the last two solutions.
    fn is_in_block_of_counts(&self, run: ValueRun<'_>, scan: &Scan) -> bool {
        const REACH: usize = 4000;
        let mut solutions = (scan.candidates.iter().rev().take(100))
            .filter(|candidate| candidate.is_solution)
            .map(|solution| &solution.reading.span);
        let (Some(last), Some(before)) = (solutions.next(), solutions.next()) else {
            return false;
        };
        let between = |start: u32, end: u32| {
            let text = self.text.get(start as usize..end as usize);
            text.filter(|text| text.len() < REACH).unwrap_or_default()
        };
        let mut above = between(last.end, run.values[0].start).lines().rev();
        let names_counts = |line: &str| {
            !line.contains(char::is_numeric) && Label::new(line).claim() == CountClaim::Count
        };
        !has_words(between(before.end, last.start))
            && above.find(|line| has_words(line)).is_some_and(names_counts)
    }

    /// Whether the words around `run` say that it holds counts.
    pub(super) fn is_called_counts(&self, run: ValueRun<'_>) -> bool {
        let label = Label::new(self.label(run));
        let mut gaps = (0..run.period).map(|field| Label::new(run.gap_before(self.text, field)));
        label.denies_a_board()
            || (run.period == 1 && label.ends_with("row rows"))
            || gaps.any(|gap| gap.denies_a_board())
    }
}

pub(super) fn confidence_from_values(
    text: &str,
    board: ValueRun<'_>,
    layout: RunLayout,
) -> Confidence {
    let last_field = layout.column.max(layout.row.unwrap_or(0));
    let is_each_once = |field: usize| leading_distinct(board.field(field)) == board.len();
    if layout.notation == Notation::Prolog
        || layout.notation == Notation::Squares && board.gap_before(text, last_field).is_empty()
    {
        Confidence::Certain
    } else if is_each_once(layout.column) && layout.row.is_none_or(is_each_once) {
        Confidence::Permutation
    } else {
        Confidence::Numbers
    }
}
