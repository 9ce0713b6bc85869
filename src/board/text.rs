//! Labels for rows, columns and squares, and `Display` and `FromStr` for the board's types.

use std::fmt;
use std::str::FromStr;

use super::{Column, Placement, Row, Size, Square};

const QUEEN: char = 'Q';
const NO_QUEEN: char = '.';

/// Why a text could not be parsed.
///
/// ```
/// let error = "B5".parse::<queens::board::Square>().unwrap_err();
/// assert_eq!(error.to_string(), "`B5` is not a square: write its column, then its row, as in 5B");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text is not a [`Size`].
    #[error("`{0}` is not a size: write a number from 1 to 32, as in 8 or 8×8")]
    Size(String),
    /// The text is not a [`Row`].
    #[error("`{0}` is not a row: rows run from A to Z, then from AA to AF")]
    Row(String),
    /// The text is not a [`Column`].
    #[error("`{0}` is not a column: columns run from 1 to 32")]
    Column(String),
    /// The text is not a [`Square`].
    #[error("`{0}` is not a square: write its column, then its row, as in 5B")]
    Square(String),
    /// The text of a [`Placement`] has this many lines, which is not from 1 to 32.
    #[error("a board has from 1 to 32 lines, and this has {0}")]
    Lines(usize),
    /// This line of a [`Placement`] has the wrong length, or a mark other than `Q` and `.`.
    #[error("`{0}` is not a row of the board: write as many of `Q` and `.` as there are lines")]
    Line(String),
}

/// Its letter: `A` is the top row.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Letters::Rows.row(*self))
    }
}

impl FromStr for Row {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        (0..Size::MAX)
            .map(Row::new)
            .find(|&row| Letters::Rows.row(row).eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseError::Row(text.into()))
    }
}

/// Its number: `1` is the leftmost column.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Letters::Rows.column(*self))
    }
}

impl FromStr for Column {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        (0..Size::MAX)
            .map(Column::new)
            .find(|&column| Letters::Rows.column(column) == text)
            .ok_or_else(|| ParseError::Column(text.into()))
    }
}

/// Its column and its row, as in `5B`. [`Letters`] has the other way of naming squares.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Letters::Rows.square(*self))
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let (column, row) = text.split_at(digits);
        match (row.parse(), column.parse()) {
            (Ok(row), Ok(column)) => Ok(Self { row, column }),
            _ => Err(ParseError::Square(text.into())),
        }
    }
}

/// Reads `8`, `8×8` or `8x8`.
impl FromStr for Size {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (height, width) = text.split_once(['×', 'x']).unwrap_or((text, text));
        let side = height.parse().ok().filter(|_| height == width);
        side.and_then(|side| Size::new(side).ok())
            .ok_or_else(|| ParseError::Size(text.into()))
    }
}

/// The board, one line per row, with `Q` for a queen and `.` for an empty square.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in self.size().squares() {
            let separator = match (square.row.index(), square.column.index()) {
                (0, 0) => "",
                (_, 0) => "\n",
                _ => " ",
            };
            let mark = if self.contains(square) {
                QUEEN
            } else {
                NO_QUEEN
            };
            write!(f, "{separator}{mark}")?;
        }
        Ok(())
    }
}

/// Reads a board as it is displayed. The spaces are optional.
impl FromStr for Placement {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines: Vec<&str> = text.trim().lines().collect();
        let size = Size::new(lines.len()).map_err(|_| ParseError::Lines(lines.len()))?;
        let mut queens = Vec::new();
        for (row, line) in size.rows().iter().zip(lines) {
            let marks: Vec<char> = line.chars().filter(|mark| !mark.is_whitespace()).collect();
            let is_known = |mark: &char| [QUEEN, NO_QUEEN].contains(mark);
            if marks.len() != size.get() || !marks.iter().all(is_known) {
                return Err(ParseError::Line(line.into()));
            }
            let squares = Square::all_in(row, size.columns());
            queens.extend(squares.filter(|square| marks[square.column.index()] == QUEEN));
        }
        Ok(Self::on_board(size, queens))
    }
}

#[rustfmt::skip]
const LETTERS: [&str; 32] = [
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M", "N", "O", "P",
    "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z", "AA", "AB", "AC", "AD", "AE", "AF",
];
#[rustfmt::skip]
const NUMBERS: [&str; 32] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16",
    "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29", "30", "31", "32",
];

/// Which axis is lettered. The other is numbered, and a square is written number first.
///
/// ```
/// use queens::board::{Letters, Square};
/// assert_eq!(Letters::Rows.square(Square::at(1, 4)), "5B");
/// assert_eq!(Letters::Columns.square(Square::at(1, 4)), "2E");
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Letters {
    /// Rows are lettered from the top, columns numbered from the left.
    #[default]
    Rows,
    /// Columns are lettered from the left, rows numbered from the top.
    Columns,
}

impl Letters {
    /// The label of `row`.
    pub const fn row(self, row: Row) -> &'static str {
        match self {
            Letters::Rows => LETTERS[row.index()],
            Letters::Columns => NUMBERS[row.index()],
        }
    }

    /// The label of `column`.
    pub const fn column(self, column: Column) -> &'static str {
        match self {
            Letters::Rows => NUMBERS[column.index()],
            Letters::Columns => LETTERS[column.index()],
        }
    }

    /// The name of `square`.
    pub fn square(self, square: Square) -> String {
        self.squares([square])
    }

    /// The names of `squares`, with spaces between.
    pub fn squares(self, squares: impl IntoIterator<Item = Square>) -> String {
        let mut text = String::new();
        for square in squares {
            if !text.is_empty() {
                text.push(' ');
            }
            let Square {
                row: lettered,
                column: numbered,
            } = self.orient(square);
            text.push_str(NUMBERS[numbered.index()]);
            text.push_str(LETTERS[lettered.index()]);
        }
        text
    }

    /// The square with this 1-based number and 1-based letter (A is 1), if a board can have it.
    pub fn square_named(self, number: usize, letter: usize) -> Option<Square> {
        let on_some_board = (1..=32).contains(&number) && (1..=32).contains(&letter);
        on_some_board.then(|| self.orient(Square::at(letter - 1, number - 1)))
    }

    /// Swaps row and column if the columns are lettered, so that `row` is the lettered axis.
    const fn orient(self, square: Square) -> Square {
        match self {
            Letters::Rows => square,
            Letters::Columns => square.transposed(),
        }
    }
}
