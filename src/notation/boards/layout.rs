//! Works out which values of a run are the rows and the columns of a board.

use std::cmp::Reverse;

use queens::board::{Letters, Size, Square};

use super::{MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, is_solution};
use crate::notation::Hints;
use crate::notation::labels::Label;
use crate::notation::reading::{Notation, PairConvention, QueenList};
use crate::notation::runs::{ValueRun, has_words};
use crate::notation::text::{after_prompts, around};

/// A list may start with this many other numbers, such as the number of the solution.
pub const MAX_SKIPPED: usize = 2;

/// How to read boards out of a run.
#[derive(Debug, Clone, Copy)]
pub struct RunLayout {
    /// The field that has the row. Without one, the rows go in order.
    pub row: Option<usize>,
    /// The field that has the column.
    pub column: usize,
    /// The numbers of the first row and of the first column: 0 or 1.
    pub bases: [i64; 2],
    pub notation: Notation,
    pub side: usize,
    /// How many records come before the board.
    pub skipped: usize,
    /// Whether further boards follow in the same run.
    pub repeats: bool,
}

/// Reads boards out of the runs of one text.
pub struct RunReader<'a> {
    pub text: &'a str,
    pub hints: Hints,
}

/// How many of `numbers` come before one is repeated, or is off every board.
pub fn leading_distinct(numbers: impl Iterator<Item = i64>) -> usize {
    let mut taken = 0_u64;
    let is_new = |&number: &i64| {
        let bit = if (0..=Size::MAX as i64).contains(&number) {
            1 << number
        } else {
            0
        };
        let is_new = bit & !taken != 0;
        taken |= bit;
        is_new
    };
    numbers.take_while(is_new).count()
}

/// Whether `numbers` are the columns of a board with `side` rows, each once, but for at most one
/// that is missing, added or changed.
pub fn is_nearly_a_permutation(numbers: impl Iterator<Item = i64> + Clone, side: usize) -> bool {
    let numbers = numbers.take(side + 2);
    let columns = numbers
        .clone()
        .filter(|number| (0..=side as i64 + 1).contains(number));
    let taken = columns
        .clone()
        .fold(0_u64, |taken, column| taken | 1 << column);
    let length = numbers.count();
    length <= side + 1
        && columns.count() == length
        && taken.count_ones() as usize + 1 >= side.max(length)
}

/// Whether each number is one more than the one before.
pub fn counts_up(numbers: impl Iterator<Item = i64> + Clone) -> bool {
    numbers
        .clone()
        .zip(numbers.skip(1))
        .all(|(one, next)| one.checked_add(1) == Some(next))
}

impl RunLayout {
    pub fn boards<'a>(self, run: ValueRun<'a>) -> impl Iterator<Item = ValueRun<'a>> {
        let count = if self.repeats {
            (run.len() - self.skipped) / self.side
        } else {
            1
        };
        (0..count).map(move |index| run.part(self.skipped + index * self.side, self.side))
    }

    /// This layout for another run, if that run is nothing but boards with a queen in each row.
    pub fn for_all_of(self, run: ValueRun<'_>) -> Option<Self> {
        let layout = Self {
            skipped: 0,
            repeats: true,
            ..self
        };
        let row = self.row?;
        let is_board = |board: ValueRun<'_>| {
            leading_distinct(board.field(row)) == self.side && layout.queens(board).is_some()
        };
        (run.len().is_multiple_of(self.side) && layout.boards(run).all(is_board)).then_some(layout)
    }

    /// Whether the boards are the whole run, with no other numbers.
    pub fn takes_all(self, run: ValueRun<'_>) -> bool {
        self.repeats || self.side == run.len()
    }

    fn ends_in_zero(self, run: ValueRun<'_>) -> bool {
        run.field(self.column).nth(self.skipped + self.side - 1) == Some(0)
    }

    /// How many records at the end of the run are too few for another board.
    pub fn left_over(self, run: ValueRun<'_>) -> usize {
        if self.repeats {
            (run.len() - self.skipped) % self.side
        } else {
            0
        }
    }

    /// The queens of `board`. None if one is off the board.
    pub fn queens(self, board: ValueRun<'_>) -> Option<QueenList> {
        let index = |number: i64, base: i64| {
            usize::try_from(number.checked_sub(base)?)
                .ok()
                .filter(|&index| index < self.side)
        };
        let mut queens = QueenList::new();
        for (place, record) in board.records().enumerate() {
            let row = self.row.map_or(Some(place), |field| {
                index(record[field].number, self.bases[0])
            })?;
            queens.push(Square::at(
                row,
                index(record[self.column].number, self.bases[1])?,
            ));
        }
        Some(queens)
    }

    /// The queens of a list whose last rows are open: they hold 0 if columns count from 1, or -1 if
    /// they count from 0.
    pub fn unfinished(self, board: ValueRun<'_>) -> Option<QueenList> {
        let is_open = |number: i64| number == self.bases[1] - 1;
        let filled = board.field(self.column).position(is_open)?;
        let is_list = self.row.is_none() && filled > 0;
        (is_list && board.field(self.column).skip(filled).all(is_open))
            .then(|| self.queens(board.part(0, filled)))?
    }

    pub fn solves(self, board: ValueRun<'_>) -> bool {
        self.queens(board)
            .is_some_and(|queens| is_solution(queens.iter().copied(), self.side))
    }
}

impl RunReader<'_> {
    /// The text before a run on its line, without a prompt.
    pub fn prefix(&self, run: ValueRun<'_>) -> &str {
        after_prompts(around(self.text, run.values[0].start as usize).0)
    }

    /// The label of a run: the words since the last number on its line, or else the heading above.
    pub fn label(&self, run: ValueRun<'_>) -> &str {
        let prefix = self.prefix(run);
        if has_words(prefix) {
            let mut pieces = prefix.rsplit(|c: char| c.is_ascii_digit());
            return pieces
                .next()
                .filter(|&piece| has_words(piece))
                .unwrap_or(prefix.split([':', '(']).next().unwrap_or_default());
        }
        let mut end = run.values[0].start as usize - prefix.len();
        // A rule may stand between a table's heading and its body.
        for _ in 0..2 {
            let Some(last) = end
                .checked_sub(1)
                .filter(|&last| self.text.as_bytes()[last] == b'\n')
            else {
                break;
            };
            let line = around(self.text, last).0;
            if line.contains(|c: char| c.is_ascii_digit()) {
                break;
            } else if has_words(line) {
                return line;
            }
            end = last - line.len();
        }
        ""
    }

    /// The layouts in which a run starts with a solution, the likeliest first.
    pub fn solution_layouts(&self, run: ValueRun<'_>) -> Vec<RunLayout> {
        let mut found = Vec::new();
        for skipped in 0..=MAX_SKIPPED.min(run.len() - MIN_BELIEVED_SIDE) {
            let rest = run.part(skipped, run.len() - skipped);
            let distinct_lengths =
                Vec::from_iter((0..run.period).map(|field| leading_distinct(rest.field(field))));
            for (key, field) in pairs_of_fields(run) {
                let longest =
                    distinct_lengths[field].min(key.map_or(Size::MAX, |key| distinct_lengths[key]));
                for side in (MIN_BELIEVED_SIDE..=longest.min(Size::MAX)).rev() {
                    let board = rest.part(0, side);
                    let goes_on = |field: usize| {
                        rest.len() >= 2 * side
                            && leading_distinct(rest.part(side, side).field(field)) == side
                    };
                    let is_all_boards = key.is_some()
                        || run.len().is_multiple_of(side)
                        || run.len() > 2 * Size::MAX;
                    let layout = self
                        .layout(board, key, field)
                        .filter(|layout| layout.solves(board));
                    // A wrong 8×8 board may start like a solution of the 4×4.
                    let next_fits = |layout: RunLayout| {
                        side > MAX_CHANCE_SIDE || layout.queens(rest.part(side, side)).is_some()
                    };
                    found.extend(layout.map(|layout| RunLayout {
                        skipped,
                        repeats: (skipped == 0 || key.is_some())
                            && is_all_boards
                            && (goes_on(field) || key.is_some_and(goes_on))
                            && next_fits(layout),
                        ..layout
                    }));
                }
            }
        }
        // A solution followed by a count of 0 is often a larger solution by chance.
        found.sort_by_key(|layout| {
            (
                !layout.takes_all(run),
                layout.ends_in_zero(run),
                Reverse(layout.side),
            )
        });
        found
    }

    /// The layout that reads all of `board`: from `field` alone, or from pairs of `key` and
    /// `field`.
    pub fn layout(
        &self,
        board: ValueRun<'_>,
        key: Option<usize>,
        field: usize,
    ) -> Option<RunLayout> {
        let is_letter = |field: usize| board.values[field].is_letter;

        // A field counts from 0 if it has a 0, or if the other has one and its own numbers all fit.
        let is_from_zero = |field: usize| board.field(field).any(|number| number == 0);
        let has_zero = key.is_some_and(|key| is_from_zero(key) || is_from_zero(field));
        let shares_zero = |field: usize| {
            has_zero
                && !is_letter(field)
                && board.field(field).all(|number| number < board.len() as i64)
        };
        let base = |field: usize| i64::from(!is_from_zero(field) && !shares_zero(field));
        let (row, column, notation) = match key {
            None if is_letter(field) => (None, field, Notation::ColumnLetters),
            None if base(field) == 0 => (None, field, Notation::ColumnsFromZero),
            None => (None, field, Notation::ColumnsFromOne),
            Some(key) if is_letter(key) && is_letter(field) => return None,
            Some(key) if is_letter(key) || is_letter(field) => {
                let is_key_row = is_letter(key) == (self.hints.letters == Letters::Rows);
                let (row, column) = if is_key_row {
                    (key, field)
                } else {
                    (field, key)
                };
                (Some(row), column, Notation::Squares)
            }
            Some(key)
                if board.gap_before(self.text, field).trim() == "/"
                    && base(key) + base(field) == 2 =>
            {
                (Some(field), key, Notation::Prolog)
            }
            Some(key) => {
                let is_row_first = self.is_row_first(board, key, field);
                let (row, column) = if is_row_first {
                    (key, field)
                } else {
                    (field, key)
                };
                (
                    Some(row),
                    column,
                    Notation::Pairs(PairConvention {
                        is_row_first,
                        are_rows_from_zero: base(row) == 0,
                        are_columns_from_zero: base(column) == 0,
                        is_base_assumed: false,
                    }),
                )
            }
        };
        Some(RunLayout {
            row,
            column,
            bases: [row.map_or(0, base), base(column)],
            notation,
            side: board.len(),
            skipped: 0,
            repeats: false,
        })
    }

    /// Whether `key`, and not `field`, is the row. The row is the field that is called so, or the
    /// key of a map, or the one that counts up.
    fn is_row_first(&self, board: ValueRun<'_>, key: usize, field: usize) -> bool {
        let gap = board.gap_before(self.text, field);
        let [before, between] = [board.gap_before(self.text, key), gap].map(Label::new);
        let heading = Label::new(self.label(board));
        let place = |names: &[&str]| {
            heading
                .words()
                .iter()
                .position(|word| names.contains(&word.as_str()))
        };
        const COLUMN: &str = "col column";
        match (place(&["row"]), place(&["col", "column"])) {
            _ if between.ends_with(COLUMN) || before.ends_with("row") => true,
            _ if between.ends_with("row") || before.ends_with(COLUMN) => false,
            (Some(row), Some(column)) => row < column,
            _ => {
                (field == key + 1 && gap.contains([':', '=', '>']) && !gap.contains(','))
                    || counts_up(board.field(key))
                    || !counts_up(board.field(field))
            }
        }
    }
}

/// The fields that may be a board's two coordinates, the likeliest first. A list has only one,
/// though a letter may stand before each number, as in `c2, c4, c6`.
fn pairs_of_fields(run: ValueRun<'_>) -> Vec<(Option<usize>, usize)> {
    let first = run.values[0];
    let has_one_letter = || {
        first.is_letter && run.len() > MAX_CHANCE_SIDE && run.field(0).all(|it| it == first.number)
    };
    match run.period {
        1 => vec![(None, 0)],
        2 if has_one_letter() => vec![(None, 1)],
        period => (1..period)
            .flat_map(|apart| {
                (apart..period)
                    .rev()
                    .map(move |field| (Some(field - apart), field))
            })
            .collect(),
    }
}
