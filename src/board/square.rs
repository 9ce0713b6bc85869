//! Board sizes and single squares, and what can be wrong with them.

use std::fmt;

use super::{Column, ColumnSet, Row, RowSet};

/// The side of a board, 1 to 32.
///
/// ```
/// let size = queens::board::Size::new(8)?;
/// assert_eq!(size.to_string(), "8×8");
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// The largest side.
    pub const MAX: usize = 32;
    /// The chessboard.
    pub const EIGHT: Size = Size(8);

    /// # Errors
    /// If `side` is 0 or over [`Size::MAX`].
    pub const fn new(side: usize) -> Result<Self, BoardError> {
        match side {
            1..=Self::MAX => Ok(Self(side as u8)),
            _ => Err(BoardError::Size(side)),
        }
    }

    /// The side as a number.
    #[inline]
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// Every row of the board.
    #[inline]
    pub const fn rows(self) -> RowSet {
        RowSet::from_bits(self.columns().bits())
    }

    /// Every column of the board.
    #[inline]
    pub const fn columns(self) -> ColumnSet {
        ColumnSet::from_bits(u32::MAX >> (32 - self.0))
    }

    /// Every square of the board, row by row.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.rows()
            .iter()
            .flat_map(move |row| Square::all_in(row, self.columns()))
    }

    /// Whether `square` is on the board.
    pub const fn contains(self, square: Square) -> bool {
        square.row.index() < self.get() && square.column.index() < self.get()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}×{0}", self.0)
    }
}

/// A square. Squares sort by row, then by column.
///
/// ```
/// use queens::board::{Attack, Square};
/// assert_eq!(Square::at(0, 0).attack_on(Square::at(2, 2)), Some(Attack::Diagonal));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The square's row.
    pub row: Row,
    /// The square's column.
    pub column: Column,
}

impl Square {
    /// The square at 0-based indices.
    ///
    /// # Panics
    /// If either is 32 or more.
    #[inline]
    pub const fn at(row: usize, column: usize) -> Self {
        Self {
            row: Row::new(row),
            column: Column::new(column),
        }
    }

    /// The squares of `row` on `columns`, from the left.
    #[inline]
    pub fn all_in(row: Row, columns: ColumnSet) -> impl Iterator<Item = Square> + Clone {
        columns.iter().map(move |column| Square { row, column })
    }

    /// The line along which a queen here attacks `other`, if it does.
    #[inline]
    pub fn attack_on(self, other: Square) -> Option<Attack> {
        let down = self.row.index().abs_diff(other.row.index());
        let across = self.column.index().abs_diff(other.column.index());
        Attack::over(down, across)
    }

    /// The columns that a queen here attacks in `row`. For its own row, this is just its column.
    ///
    /// The result is for a 32×32 board. For a smaller board, intersect it with the board's
    /// [`columns`](Size::columns):
    ///
    /// ```
    /// use queens::board::{Row, Size, Square};
    /// let attacked = Square::at(0, 7).attacks_in(Row::new(3));
    /// assert!(attacked.iter().map(|column| column.index()).eq([4, 7, 10]));
    /// assert_eq!((attacked & Size::EIGHT.columns()).len(), 2);
    /// ```
    #[inline]
    pub const fn attacks_in(self, row: Row) -> ColumnSet {
        ColumnSet::only(self.column).attacks_at(self.row.distance(row))
    }

    /// The square mirrored in the main diagonal.
    #[must_use]
    pub const fn transposed(self) -> Self {
        Self::at(self.column.index(), self.row.index())
    }
}

/// The line that two queens share.
///
/// ```
/// assert_eq!(queens::board::Attack::Column.to_string(), "column");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Attack {
    /// The same row.
    Row,
    /// The same column.
    Column,
    /// The same diagonal, in either direction.
    Diagonal,
}

impl Attack {
    /// The line shared by two squares `down` rows and `across` columns apart, if any.
    #[inline]
    pub(crate) fn over(down: usize, across: usize) -> Option<Self> {
        match (down, across) {
            (0, 0) => None,
            (0, _) => Some(Attack::Row),
            (_, 0) => Some(Attack::Column),
            _ => (down == across).then_some(Attack::Diagonal),
        }
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Attack::Row => "row",
            Attack::Column => "column",
            Attack::Diagonal => "diagonal",
        })
    }
}

/// Why a board or a placement cannot be made.
///
/// ```
/// use queens::board::{BoardError, Size};
/// assert_eq!(Size::new(33), Err(BoardError::Size(33)));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The size is 0 or over [`Size::MAX`].
    #[error("there is no board of size {0}: sizes run from 1 to 32")]
    Size(usize),
    /// The square lies outside the board.
    #[error("{0} is off the {1} board")]
    OffBoard(Square, Size),
    /// Two given queens attack each other.
    #[error("{0} and {1} attack each other")]
    GivensAttack(Square, Square),
}
