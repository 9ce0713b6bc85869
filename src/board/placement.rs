//! Queens on a board: any placement of them, and the given ones that make a problem.

use super::{Attack, BoardError, Column, ColumnSet, Row, RowSet, Size, Square};

/// Any queens on a board: a solution, part of one, or a mistake.
///
/// ```
/// use queens::board::{Placement, Size, Square};
/// let queens = [Square::at(0, 1), Square::at(1, 3), Square::at(2, 0), Square::at(3, 2)];
/// assert!(Placement::new(Size::new(4)?, queens)?.is_solution());
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    size: Size,
    rows: [ColumnSet; Size::MAX],
}

impl Placement {
    /// A board with no queen.
    pub const fn empty(size: Size) -> Self {
        Self {
            size,
            rows: [ColumnSet::EMPTY; Size::MAX],
        }
    }

    /// A board with these queens.
    ///
    /// # Errors
    /// If a queen is off the board.
    pub fn new(size: Size, queens: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let mut placement = Self::empty(size);
        for queen in queens {
            if !size.contains(queen) {
                return Err(BoardError::OffBoard(queen, size));
            }
            placement.put(queen);
        }
        Ok(placement)
    }

    /// As [`Placement::new`], without checking that the queens are on the board.
    pub(crate) fn on_board(size: Size, queens: impl IntoIterator<Item = Square>) -> Self {
        let mut placement = Self::empty(size);
        queens.into_iter().for_each(|queen| placement.put(queen));
        placement
    }

    #[inline]
    fn put(&mut self, queen: Square) {
        self.rows[queen.row.index()] |= ColumnSet::only(queen.column);
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number of queens.
    pub fn len(&self) -> usize {
        self.rows.iter().map(|row| row.len()).sum()
    }

    /// Whether the board has no queen.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|row| row.is_empty())
    }

    /// The queens, row by row.
    #[inline]
    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        self.size
            .rows()
            .iter()
            .flat_map(|row| Square::all_in(row, self.rows[row.index()]))
    }

    /// The column of the leftmost queen in `row`.
    #[inline]
    pub fn column_in(&self, row: Row) -> Option<Column> {
        self.rows[row.index()].first()
    }

    /// Whether a queen stands on `square`.
    pub const fn contains(&self, square: Square) -> bool {
        self.rows[square.row.index()].contains(square.column)
    }

    /// Every pair of queens that share a line, each pair once.
    pub fn attacks(&self) -> impl Iterator<Item = (Square, Square, Attack)> {
        self.queens().enumerate().flat_map(move |(index, queen)| {
            let later = self.queens().skip(index + 1);
            later.filter_map(move |other| Some((queen, other, queen.attack_on(other)?)))
        })
    }

    /// Whether every row has a queen and none attacks another.
    pub fn is_solution(&self) -> bool {
        self.len() == self.size.get() && self.attacks().next().is_none()
    }

    /// The placement with rows and columns swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::on_board(self.size, self.queens().map(Square::transposed))
    }

    /// The placement's seven other images under rotation and reflection. Some may be equal.
    pub fn images(&self) -> impl Iterator<Item = Placement> {
        let last = self.size.get() - 1;
        (1..8).map(move |symmetry| {
            let flip = |index: usize, bit: u8| {
                if symmetry & bit == 0 {
                    index
                } else {
                    last - index
                }
            };
            let image = |queen: Square| {
                let queen = if symmetry & 4 == 0 {
                    queen
                } else {
                    queen.transposed()
                };
                Square::at(flip(queen.row.index(), 2), flip(queen.column.index(), 1))
            };
            Self::on_board(self.size, self.queens().map(image))
        })
    }
}

/// A board with given queens, none of which attacks another.
///
/// ```
/// use queens::board::{Problem, Size, Square};
/// assert!(Problem::with_givens(Size::EIGHT, [Square::at(0, 0), Square::at(1, 2)]).is_ok());
/// assert!(Problem::with_givens(Size::EIGHT, [Square::at(0, 0), Square::at(1, 1)]).is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Problem {
    givens: Placement,
}

impl Problem {
    /// The whole board, with no queen given.
    pub const fn new(size: Size) -> Self {
        Self {
            givens: Placement::empty(size),
        }
    }

    /// The problem of completing a board that has these queens.
    ///
    /// # Errors
    /// If a given is off the board, or two attack each other.
    pub fn with_givens(
        size: Size,
        givens: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        let givens = Placement::new(size, givens)?;
        match givens.attacks().next() {
            Some((first, second, _)) => Err(BoardError::GivensAttack(first, second)),
            None => Ok(Self { givens }),
        }
    }

    /// The board's size.
    pub const fn size(&self) -> Size {
        self.givens.size()
    }

    /// The given queens.
    pub const fn givens(&self) -> &Placement {
        &self.givens
    }

    /// The rows with no given queen.
    pub fn free_rows(&self) -> RowSet {
        self.size().rows() - self.givens.queens().map(|queen| queen.row).collect()
    }

    /// Whether `placement` has the problem's size and every given queen.
    pub fn is_kept_by(&self, placement: &Placement) -> bool {
        placement.size() == self.size()
            && self.givens.queens().all(|queen| placement.contains(queen))
    }

    /// The columns of `row` where a solution's queen could stand, going by the givens alone.
    pub(crate) fn allowed_in(&self, row: Row) -> ColumnSet {
        match self.givens.column_in(row) {
            Some(column) => ColumnSet::only(column),
            None => self
                .givens
                .queens()
                .fold(self.size().columns(), |allowed, queen| {
                    allowed - queen.attacks_in(row)
                }),
        }
    }

    /// The problem with rows and columns swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self {
            givens: self.givens.transposed(),
        }
    }
}
