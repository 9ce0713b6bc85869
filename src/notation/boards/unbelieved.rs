//! Reads the runs of a form that gives no solution. With no solution to go by, such a run is a board
//! only if it can hardly be anything else.

use std::collections::HashSet;

use queens::board::Size;

use super::layout::{RunLayout, RunReader, counts_up, leading_distinct};
use super::sequences::{FormEvidence, confidence_from_values};
use super::{Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, Scan};
use crate::notation::labels::Label;
use crate::notation::runs::{ValueRun, has_words};

impl RunReader<'_> {
    /// Adds a run whose form has no trusted layout, if it could be nothing but full boards.
    /// `is_like_a_solution` says whether some solution, of any size, has the same style.
    pub(super) fn add_unbelieved(
        &self,
        run: ValueRun<'_>,
        (form, evidence): (u32, &FormEvidence),
        is_like_a_solution: bool,
        scan: &mut Scan,
    ) -> Option<()> {
        let (row_field, field) = coordinate_fields(run)?;
        let rows = row_field
            .map(|row| leading_distinct(run.field(row)).max(leading_distinct(run.field(field))));
        let side = (rows.or_else(|| length_of_lines(run)))
            .filter(|&rows| rows >= MIN_BELIEVED_SIDE && run.len().is_multiple_of(rows))
            .unwrap_or(run.len());
        let boards = (0..run.len())
            .step_by(side)
            .map(|first| run.part(first, side));
        // A list of moves comes back to the same rows and columns.
        let is_moves = |board: ValueRun<'_>| {
            rows.is_some() && (0..run.period).all(|it| leading_distinct(board.field(it)) < side)
        };
        if side > Size::MAX || side < run.len() && boards.clone().any(is_moves) {
            return None;
        }
        for board in boards {
            let layout = self.layout(board, row_field, field)?;
            let queens = layout.queens(board)?;
            let confidence = match confidence_from_values(self.text, board, layout) {
                _ if self.is_labels_or_log(board, evidence) => return None,
                Confidence::Certain => Confidence::Certain,
                _ if self.is_called_counts(run) => return None,
                _ if is_like_a_solution && self.is_whole_result(run) => Confidence::Certain,
                // Among many rows of small numbers, a few have each number once by chance.
                Confidence::Permutation
                    if evidence.runs < 8 * (evidence.wrong_permutations + 1) =>
                {
                    Confidence::Permutation
                }
                _ if evidence.has_too_large_numbers
                    || rows.is_some_and(|rows| rows < side)
                        && !Label::new(self.label(run)).is_a_result() =>
                {
                    return None;
                }
                _ => self.confidence_with_repeats(run, board, layout)?,
            };
            scan.add(self.reading(board, layout, queens), form, confidence);
        }
        Some(())
    }

    /// Whether the run only numbers a menu, logs the tries in one row, or labels columns as `A B C D`
    /// and `Sol1 Sol2 Sol3 Sol4` do.
    fn is_labels_or_log(&self, board: ValueRun<'_>, evidence: &FormEvidence) -> bool {
        let is_one_letter = |field: usize| {
            board.values[field].is_letter && leading_distinct(board.field(field)) == 1
        };
        let is_in_one_row = || {
            board
                .field(0)
                .all(|number| number == board.values[0].number)
        };
        let has_line_each = board.values[0].line < board.values[board.period].line;
        let is_in_order =
            counts_up(board.field(0)) || counts_up(board.field(0).map(|number| -number));
        match board.period {
            1 if board.values[0].is_letter => true,
            1 if has_line_each && (is_in_order || is_in_one_row()) => true,
            1 if is_in_order && has_words(board.gap_before(self.text, 0)) => true,
            1 => {
                self.is_heading(board)
                    && evidence.wrong_permutations == 0
                    && !Label::new(self.label(board)).names_a_board()
            }
            2 => {
                let is_on_both_sides = is_in_order
                    && board.field(0).eq(board.field(1))
                    && board.gap_before(self.text, 1).len() > board.len();
                is_one_letter(0)
                    || is_one_letter(1)
                    || has_line_each && (is_in_one_row() || is_on_both_sides)
            }
            _ => false,
        }
    }

    /// Whether `run` is called a solution, or is one line that names each row in turn.
    fn is_whole_result(&self, run: ValueRun<'_>) -> bool {
        let is_one_line = run.values[0].line == run.values[run.values.len() - 1].line;
        let has_keys = (0..run.period - 1).any(|field| counts_up(run.field(field)));
        let label = Label::new(self.label(run));
        label.is_a_result() || (is_one_line && has_keys && !label.is_commentary())
    }

    /// The confidence in a run with repeated numbers, which is more often counts than a board.
    fn confidence_with_repeats(
        &self,
        run: ValueRun<'_>,
        board: ValueRun<'_>,
        layout: RunLayout,
    ) -> Option<Confidence> {
        let columns = board.field(layout.column);
        let zeros = columns.clone().filter(|&number| number == 0).count();
        let label = Label::new(self.label(run));
        let is_bracketed = run.gap_before(self.text, 0).contains(['(', '[']);
        let is_named =
            Label::new(run.gap_before(self.text, run.period - 1)).has("col column square position");
        let different = HashSet::<i64>::from_iter(columns.clone()).len();
        let has_many_repeats = zeros > 2 || (2..=board.len() / 2).contains(&different);
        let is_row_of_table =
            has_many_repeats && label.search().is_some() && !label.names_a_board();
        if is_row_of_table || (zeros > 0 && columns.max() <= Some(1)) {
            None
        } else if zeros < 2 && label.search().is_some()
            || (zeros < 2 || different + 1 == board.len() || run.period > 1)
                && (label.names_a_board() || self.is_numbered(run))
        {
            Some(Confidence::Labelled)
        } else {
            let has_one_repeat = different + 1 == board.len() && board.len() > MAX_CHANCE_SIDE;
            (run.period == 1 || is_bracketed || is_named || has_one_repeat)
                .then_some(Confidence::Numbers)
        }
    }
}

/// The last two fields that vary, or the only field of a list. A letter that never changes is a
/// name, as in `r = 1, c = 2`.
fn coordinate_fields(run: ValueRun<'_>) -> Option<(Option<usize>, usize)> {
    if run.period < 3 {
        return Some(((run.period == 2).then_some(0), run.period - 1));
    }
    let varies = |&field: &usize| run.field(field).any(|it| it != run.values[field].number);
    let is_name = |field: &usize| run.values[*field].is_letter && !varies(field);
    let mut fields = (0..run.period).rev().filter(varies);
    let (last, before) = (fields.next()?, fields.next()?);
    (run.period - (0..run.period).filter(is_name).count() <= 3).then_some((Some(before), last))
}

/// How many numbers the first line of a list has, if none in the list is larger. Lines that end in
/// a comma make one run, though each may be a board.
fn length_of_lines(run: ValueRun<'_>) -> Option<usize> {
    let length = (run.values).partition_point(|value| value.line == run.values[0].line);
    (length > MAX_CHANCE_SIDE && run.field(0).all(|it| it <= length as i64)).then_some(length)
}
