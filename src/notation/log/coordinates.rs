//! Decides whether a log's numbers count from 0 or from 1, and which is the row. It goes by the log
//! itself and the given queens, and knows nothing of any algorithm.

use anyhow::{Result, ensure};
use queens::board::{ColumnSet, Letters, Problem, Square};

use super::line::{SquareSyntax, WrittenSquare};

/// One way to turn the numbers of a log into squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CoordinateSystem {
    syntax: SquareSyntax,
    /// Whether the second coordinate is the row.
    is_swapped: bool,
    row_base: u8,
    pub column_base: u8,
    /// Whether lists leave out the rows of the given queens.
    pub lacks_givens: bool,
}

/// What speaks against a coordinate system, the most serious first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Objections {
    off_the_board: usize,
    /// Rows count from one number and columns from another, and no given queen confirms that.
    mixes_bases: bool,
    /// The log starts neither with a given queen nor in the first open row.
    starts_oddly: bool,
    /// The log is long, yet some column never has a queen.
    misses_a_column: bool,
    opens_without_a_given: bool,
    /// How many queens share a row or a column with a given one. Even a log that leaves out the
    /// given queens avoids those.
    in_line_with_a_given: usize,
}

impl CoordinateSystem {
    /// The systems that `squares` may be in, the likeliest first. There must be at least one
    /// square. They must have one syntax, and be in the order in which they were placed.
    pub fn all(
        squares: &[WrittenSquare],
        problem: &Problem,
        letters: Letters,
    ) -> Result<Vec<Self>> {
        let syntax = squares[0].syntax;
        let is_usually_swapped = syntax == SquareSyntax::Name && letters == Letters::Columns;
        let usual = Self::with_bases(squares, problem, is_usually_swapped);
        if syntax == SquareSyntax::Value {
            return Ok(usual);
        }
        let transposed = Self::with_bases(squares, problem, !is_usually_swapped);
        let both = [usual[0], transposed[0]];
        let opens_with_a_given = both.map(|system| system.is_given(squares[0], problem));
        let [odd_moves, transposed_odd_moves] =
            both.map(|system| system.odd_moves(squares, problem));
        let goes_by_columns = odd_moves >= 2 && 4 * transposed_odd_moves < odd_moves;
        ensure!(
            !goes_by_columns || opens_with_a_given != [true, false],
            "the log fills the board column by column, and the algorithms here fill it row by \
             row: exchange row and column in the given queens, and try again"
        );
        let may_be_transposed =
            syntax == SquareSyntax::Pair && transposed_odd_moves <= 2 * odd_moves;
        let is_transposed =
            goes_by_columns || may_be_transposed && opens_with_a_given == [false, true];
        let (mut systems, others) = if is_transposed {
            (transposed, usual)
        } else {
            (usual, transposed)
        };
        systems.extend(
            others
                .into_iter()
                .filter(|_| syntax == SquareSyntax::Pair && !goes_by_columns),
        );
        Ok(systems)
    }

    /// The systems with these axes, counting from 0 or from 1, the likeliest first.
    fn with_bases(squares: &[WrittenSquare], problem: &Problem, is_swapped: bool) -> Vec<Self> {
        let syntax = squares[0].syntax;
        let bases: &[(u8, u8)] = match syntax {
            SquareSyntax::Name => &[(1, 1)],
            SquareSyntax::Value => &[(0, 1), (0, 0)],
            SquareSyntax::Labelled | SquareSyntax::Pair => &[(1, 1), (0, 0), (1, 0), (0, 1)],
        };
        let systems = |lacks_givens| {
            bases.iter().map(move |&(row_base, column_base)| Self {
                syntax,
                is_swapped,
                row_base,
                column_base,
                lacks_givens,
            })
        };
        let may_lack_givens = |system: &Self| {
            let is_list = syntax == SquareSyntax::Value && !problem.givens().is_empty();
            is_list && system.objections(squares, problem).in_line_with_a_given == 0
        };
        let mut systems: Vec<Self> = systems(false)
            .chain(systems(true).filter(may_lack_givens))
            .collect();
        systems.sort_by_cached_key(|system| system.objections(squares, problem));
        systems
    }

    fn objections(self, squares: &[WrittenSquare], problem: &Problem) -> Objections {
        let givens = problem.givens();
        let on_board = squares
            .iter()
            .filter_map(|&written| self.square(written, problem));
        let placed = on_board.clone().filter(|&square| !givens.contains(square));
        let opens_with_a_given = self.is_given(squares[0], problem);
        let opening_row = self.square(squares[0], problem).map(|square| square.row);
        let keeps_to_free_rows = placed
            .clone()
            .all(|square| givens.column_in(square.row).is_none());
        let queens = placed.clone().chain(givens.queens());
        let columns = queens.fold(ColumnSet::EMPTY, |columns, square| {
            columns.with(square.column)
        });
        let is_in_line = |square: &Square| {
            let mut givens = givens.queens();
            givens.any(|given| given.row == square.row || given.column == square.column)
        };
        let side = problem.size().get();
        Objections {
            off_the_board: squares.len() - on_board.count(),
            mixes_bases: self.mixes_bases() && !(opens_with_a_given && keeps_to_free_rows),
            starts_oddly: !opens_with_a_given && opening_row != problem.free_rows().first(),
            misses_a_column: squares.len() >= 3 * side && columns.len() < side,
            opens_without_a_given: !opens_with_a_given,
            in_line_with_a_given: placed.filter(is_in_line).count(),
        }
    }

    /// Whether it has the axes of `other`, but counts from 0 where that counts from 1, or the
    /// reverse.
    pub fn is_shift_of(self, other: Self) -> bool {
        self.column_base != other.column_base
            && self.is_swapped == other.is_swapped
            && !self.mixes_bases()
    }

    fn mixes_bases(self) -> bool {
        self.syntax != SquareSyntax::Value && self.row_base != self.column_base
    }

    fn is_given(self, written: WrittenSquare, problem: &Problem) -> bool {
        self.square(written, problem)
            .is_some_and(|square| problem.givens().contains(square))
    }

    fn row_and_column(self, written: WrittenSquare) -> (usize, usize) {
        let (first, second) = (written.first.into(), written.second.into());
        match self.is_swapped {
            true => (second, first),
            false => (first, second),
        }
    }

    /// How often the log does what a search by rows hardly does: skip a row on its way down, or
    /// go straight down a column.
    fn odd_moves(self, squares: &[WrittenSquare], problem: &Problem) -> usize {
        let longest_stride = problem.givens().len().max(1);
        let is_odd = |pair: &&[WrittenSquare]| {
            let (row, column) = self.row_and_column(pair[0]);
            let (next_row, next_column) = self.row_and_column(pair[1]);
            next_row > row + longest_stride || next_row > row && next_column == column
        };
        squares.windows(2).filter(is_odd).count()
    }

    /// The square that `written` stands for. None if it is off the board.
    pub fn square(self, written: WrittenSquare, problem: &Problem) -> Option<Square> {
        let (row, column) = self.row_and_column(written);
        let row = match self.lacks_givens {
            true => problem.free_rows().iter().nth(row)?.index(),
            false => row.checked_sub(self.row_base.into())?,
        };
        let column = column.checked_sub(self.column_base.into())?;
        let side = problem.size().get();
        (row < side && column < side).then(|| Square::at(row, column))
    }

    /// How the log was read, such as `as (row, column), counted from 0`.
    pub fn description(self) -> String {
        let counted = match (self.row_base, self.column_base) {
            (rows, columns) if rows == columns => format!("counted from {rows}"),
            (rows, columns) => format!("with rows from {rows} and columns from {columns}"),
        };
        match (self.syntax, self.is_swapped) {
            (SquareSyntax::Name, false) => "with the letter as the row".into(),
            (SquareSyntax::Name, true) => "with the number as the row".into(),
            (SquareSyntax::Value, _) => format!("with columns counted from {}", self.column_base),
            (SquareSyntax::Pair, false) => format!("as (row, column), {counted}"),
            (SquareSyntax::Pair, true) => format!("as (column, row), {counted}"),
            (SquareSyntax::Labelled, false) => format!("by row and column, {counted}"),
            (SquareSyntax::Labelled, true) => format!(
                "{counted} (it fills a column at a time, so its columns are called rows here)"
            ),
        }
    }
}
