//! The starting positions of a local search.

use super::layout::QueenLayout;
use super::puzzle::{Puzzle, Queen};
use crate::board::{Placement, Row, Square};
use crate::random::Generator;

/// The number of rows between progress reports.
pub const ROWS_PER_PROGRESS_UPDATE: usize = 1 << 16;

/// Why a local search cannot start from a placement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The placement and the puzzle differ in size.
    #[error("the placement is not of the puzzle's size")]
    Size,
    /// Two queens share a row.
    #[error("{0} and {1} are in the same row")]
    SharedRow(Square, Square),
    /// A row has no queen.
    #[error("row {0} has no queen")]
    EmptyRow(Row),
    /// A given queen is not in the placement.
    #[error("the given queen {0} is missing")]
    MissingGiven(Square),
}

impl Puzzle {
    /// Whether a local search can start from `placement`. Its queens may attack each other.
    ///
    /// # Errors
    /// Unless `placement` has the puzzle's size, one queen in each row, and every given queen.
    pub fn check_start(&self, placement: &Placement) -> Result<(), StartError> {
        if placement.size().get() != self.side() {
            return Err(StartError::Size);
        }
        let mut neighbours = placement.queens().zip(placement.queens().skip(1));
        if let Some((one, other)) = neighbours.find(|(one, other)| one.row == other.row) {
            return Err(StartError::SharedRow(one, other));
        }
        let mut rows = (0..self.side()).map(Row::new);
        if let Some(row) = rows.find(|&row| placement.column_in(row).is_none()) {
            return Err(StartError::EmptyRow(row));
        }
        let givens = self.givens().iter();
        let mut squares = givens.map(|given| Square::at(given.row, given.column));
        match squares.find(|&square| !placement.contains(square)) {
            Some(square) => Err(StartError::MissingGiven(square)),
            None => Ok(()),
        }
    }
}

/// Places the givens, then a queen on a random square of each free row.
pub fn at_random(layout: &mut QueenLayout, puzzle: &Puzzle, generator: &mut Generator) {
    puzzle
        .givens()
        .iter()
        .for_each(|&given| layout.place(given));
    for row in puzzle.free_rows() {
        layout.place(Queen::at(row, generator.below(puzzle.side())));
    }
}

/// Places the givens, then a queen on a random least-attacked square of each free row in turn.
pub fn greedily(
    layout: &mut QueenLayout,
    puzzle: &Puzzle,
    generator: &mut Generator,
    progress: &mut dyn FnMut(f64),
) {
    let side = puzzle.side();
    let mut empty_columns: Vec<u32> = (0..side as u32).collect();
    for &given in puzzle.givens() {
        layout.place(given);
        empty_columns[given.column] = u32::MAX;
    }
    empty_columns.retain(|&column| column != u32::MAX);

    for row in puzzle.free_rows() {
        if row % ROWS_PER_PROGRESS_UPDATE == 0 {
            progress(row as f64 / side as f64);
        }
        let column = match unattacked(layout, row, &empty_columns, generator) {
            Some(index) => empty_columns.swap_remove(index) as usize,
            None => {
                let (column, _) = layout.least_attacked(row, generator);
                empty_columns.retain(|&empty| empty as usize != column);
                column
            }
        };
        layout.place(Queen::at(row, column));
    }
}

/// The index of a random one of `columns` that no queen attacks in `row`.
///
/// It samples first and scans only if that fails. Both are uniform, and sampling keeps the whole
/// start about linear.
fn unattacked(
    layout: &QueenLayout,
    row: usize,
    columns: &[u32],
    generator: &mut Generator,
) -> Option<usize> {
    let is_free =
        |&index: &usize| layout.queens_on_lines(Queen::at(row, columns[index] as usize)) == 0;
    let drawn = (0..columns.len())
        .map(|_| generator.below(columns.len()))
        .find(is_free);
    drawn.or_else(|| generator.choose((0..columns.len()).filter(is_free)))
}
