//! A board of any size, and its given queens.

use std::collections::HashMap;

use crate::board::{Attack, Problem, Square};

/// Where a queen stands on a board of any size.
///
/// ```
/// use queens::{board::Attack, local::Queen};
/// assert_eq!(Queen::at(0, 0).attack_on(Queen::at(999, 999)), Some(Attack::Diagonal));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Queen {
    /// From 0 at the top.
    pub row: usize,
    /// From 0 at the left.
    pub column: usize,
}

impl Queen {
    /// The queen at 0-based indices.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The line along which it attacks `other`, if it does.
    #[inline]
    pub fn attack_on(self, other: Queen) -> Option<Attack> {
        Attack::over(
            self.row.abs_diff(other.row),
            self.column.abs_diff(other.column),
        )
    }
}

impl From<Square> for Queen {
    fn from(square: Square) -> Self {
        Self::at(square.row.index(), square.column.index())
    }
}

/// A board with given queens, like [`Problem`], but with a side of up to [`Puzzle::MAX_SIDE`].
///
/// ```
/// use queens::local::{Puzzle, Queen};
/// assert!(Puzzle::with_givens(1000, [Queen::at(0, 0), Queen::at(500, 7)]).is_ok());
/// assert!(Puzzle::with_givens(1000, [Queen::at(0, 0), Queen::at(500, 500)]).is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Puzzle {
    side: usize,
    /// From the top.
    givens: Vec<Queen>,
}

/// Why a puzzle cannot be made. Its messages number rows and columns from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The side is 0 or over [`Puzzle::MAX_SIDE`].
    #[error("there is no board of size {0}: sizes run from 1 to 100,000,000")]
    Side(usize),
    /// A given lies outside the board.
    #[error("row {}, column {} is off the board", .0.row + 1, .0.column + 1)]
    OffBoard(Queen),
    /// Two given queens attack each other.
    #[error("the queens of rows {} and {} attack each other", .0.row + 1, .1.row + 1)]
    GivensAttack(Queen, Queen),
}

impl Puzzle {
    /// The largest side.
    pub const MAX_SIDE: usize = 100_000_000;

    /// # Errors
    /// If `side` is 0 or over [`Puzzle::MAX_SIDE`].
    pub fn new(side: usize) -> Result<Self, PuzzleError> {
        Self::with_givens(side, [])
    }

    /// # Errors
    /// As [`Puzzle::new`], or if a given is off the board, or two attack each other.
    pub fn with_givens(
        side: usize,
        givens: impl IntoIterator<Item = Queen>,
    ) -> Result<Self, PuzzleError> {
        if !(1..=Self::MAX_SIDE).contains(&side) {
            return Err(PuzzleError::Side(side));
        }
        let mut givens: Vec<Queen> = givens.into_iter().collect();
        givens.sort_unstable();
        givens.dedup();
        let mut holders = HashMap::new();
        for &given in &givens {
            let Queen { row, column } = given;
            if row >= side || column >= side {
                return Err(PuzzleError::OffBoard(given));
            }
            let lines = [row, column, row + column, side + column - row];
            for line in lines.into_iter().enumerate() {
                if let Some(earlier) = holders.insert(line, given) {
                    return Err(PuzzleError::GivensAttack(earlier, given));
                }
            }
        }
        Ok(Self { side, givens })
    }

    /// The board's side.
    #[inline]
    pub const fn side(&self) -> usize {
        self.side
    }

    /// The given queens, from the top.
    pub fn givens(&self) -> &[Queen] {
        &self.givens
    }

    /// Whether the queen of `row` is given.
    #[inline]
    pub fn is_given(&self, row: usize) -> bool {
        self.givens
            .binary_search_by_key(&row, |given| given.row)
            .is_ok()
    }

    /// How many rows have no given queen.
    #[inline]
    pub(super) fn free_count(&self) -> usize {
        self.side - self.givens.len()
    }

    /// The rows with no given queen, from the top.
    pub(super) fn free_rows(&self) -> impl Iterator<Item = usize> {
        let mut givens = self.givens.iter().peekable();
        (0..self.side).filter(move |&row| givens.next_if(|given| given.row == row).is_none())
    }

    /// The `index`-th of [`Puzzle::free_rows`].
    #[inline]
    pub(super) fn free_row(&self, index: usize) -> usize {
        // Binary search for how many givens are above it: those with at most `index` free rows
        // above them.
        let mut above = 0..self.givens.len();
        while !above.is_empty() {
            let middle = above.start.midpoint(above.end);
            if self.givens[middle].row - middle <= index {
                above.start = middle + 1;
            } else {
                above.end = middle;
            }
        }
        index + above.start
    }
}

impl From<Problem> for Puzzle {
    fn from(problem: Problem) -> Self {
        Self {
            side: problem.size().get(),
            givens: problem.givens().queens().map(Queen::from).collect(),
        }
    }
}
