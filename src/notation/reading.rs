//! A placement as it was read from a text, before the size of its board is settled.

use std::ops::Range;

use anyhow::{Result, bail};
use queens::board::{Column, Letters, Placement, Row, Size, Square};
use smallvec::SmallVec;

use super::boards::{MIN_BELIEVED_SIDE, is_solution};
use crate::words::{a_board, printable};

/// How a placement is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Notation {
    Squares,
    ColumnsFromOne,
    ColumnsFromZero,
    Prolog,
    Grid,
    Fen,
    Csplib,
    ColumnLetters,
    SatModel,
    Pairs(PairConvention),
}

/// How pairs of numbers were turned into squares.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct PairConvention {
    pub is_row_first: bool,
    pub are_rows_from_zero: bool,
    pub are_columns_from_zero: bool,
    /// Whether the strict reader assumed that the pairs count from 1, since none has a 0.
    pub is_base_assumed: bool,
}

impl PairConvention {
    fn meaning(self) -> &'static str {
        let [row_first, column_first] = match [self.are_rows_from_zero, self.are_columns_from_zero]
        {
            [false, false] => [
                "pairs of row and column, counted from 1",
                "pairs of column and row, counted from 1",
            ],
            [true, true] => [
                "pairs of row and column, counted from 0",
                "pairs of column and row, counted from 0",
            ],
            [true, false] => [
                "pairs of row (from 0) and column (from 1)",
                "pairs of column (from 1) and row (from 0)",
            ],
            [false, true] => [
                "pairs of row (from 1) and column (from 0)",
                "pairs of column (from 0) and row (from 1)",
            ],
        };
        if self.is_row_first {
            row_first
        } else {
            column_first
        }
    }
}

impl Notation {
    /// The notation's name, to follow "read as".
    pub fn meaning(self) -> &'static str {
        match self {
            Notation::Squares => "squares",
            Notation::ColumnsFromOne => "the column of each row",
            Notation::ColumnsFromZero => "the column of each row, counted from 0",
            Notation::Prolog => "Prolog pairs of column/row",
            Notation::Grid => "a grid",
            Notation::Fen => "FEN",
            Notation::Csplib => "CSPLib pairs of row and column, counted from 0",
            Notation::ColumnLetters => "the column of each row, as a letter",
            Notation::SatModel => "a SAT model, with a variable for each square",
            Notation::Pairs(convention) => convention.meaning(),
        }
    }

    /// Whether other numbers, such as counts, can look just like it.
    pub fn is_only_numbers(self) -> bool {
        self.is_list() || matches!(self, Notation::Pairs(_))
    }

    /// Whether it gives the column of each row as a number.
    pub(super) fn is_list(self) -> bool {
        matches!(self, Notation::ColumnsFromOne | Notation::ColumnsFromZero)
    }

    pub(super) fn is_from_zero(self) -> bool {
        match self {
            Notation::Pairs(convention) => convention.are_rows_from_zero,
            other => other == Notation::ColumnsFromZero,
        }
    }

    /// A warning, if the way that squares are then named might surprise the user.
    pub fn caution(self, letters: Letters) -> Option<&'static str> {
        (self == Notation::Fen && letters == Letters::Columns).then_some(
            "Its first rank is row 1 here, though chess numbers the ranks from the bottom.",
        )
    }
}

/// The queens of a placement. Up to eight need no allocation.
pub(super) type QueenList = SmallVec<[Square; 8]>;

/// One placement as it was written, before its board is settled.
#[derive(Debug, Clone)]
pub struct Reading {
    /// The line that it starts on, from 1.
    pub line: usize,
    /// Its bytes in the text.
    pub(super) span: Range<u32>,
    /// How many other numbers, such as counts, stand to its right on each of its lines.
    pub(super) numbers_beside: u8,
    /// Which list of the text it is in, from 0. Each search has a list of its own.
    pub list: usize,
    pub notation: Notation,
    queens: QueenList,
    /// The size, if the notation states one.
    pub stated_size: Option<Size>,
}

impl Reading {
    pub(super) fn new(
        line: u32,
        notation: Notation,
        queens: QueenList,
        stated_size: Option<Size>,
    ) -> Self {
        Self {
            line: line as usize,
            span: 0..0,
            numbers_beside: 0,
            list: 0,
            notation,
            queens,
            stated_size,
        }
    }

    /// Sets where it is in the text, and how many other numbers stand beside it.
    pub(super) fn at(self, span: Range<usize>, numbers_beside: usize) -> Self {
        Self {
            span: span.start as u32..span.end as u32,
            numbers_beside: numbers_beside.try_into().unwrap_or(0),
            ..self
        }
    }

    /// The size that it states, or else the one that it fills.
    pub fn own_size(&self) -> Option<Size> {
        self.stated_size.or_else(|| self.filled_size())
    }

    /// Whether it has at least as many queens as rows.
    pub fn is_full(&self) -> bool {
        self.own_size()
            .is_some_and(|size| self.queens.len() >= size.get())
    }

    /// Rereads a list of columns from 1 as one from 0, unless that takes a queen off its board.
    pub(super) fn count_from_zero(&mut self) {
        let side = self.own_size().map_or(Size::MAX, Size::get);
        let has_room = (self.queens.iter()).all(|queen| queen.column.index() + 1 < side);
        if self.notation == Notation::ColumnsFromOne && has_room {
            self.notation = Notation::ColumnsFromZero;
            for queen in &mut self.queens {
                queen.column = Column::new(queen.column.index() + 1);
            }
        }
    }

    /// Whether it only counts up, as `1 2 3 4` does.
    pub(super) fn is_diagonal(&self) -> bool {
        (self.queens.iter()).all(|queen| queen.row.index() == queen.column.index())
    }

    pub fn is_solution(&self) -> bool {
        self.own_size()
            .is_some_and(|size| is_solution(self.queens.iter().copied(), size.get()))
    }

    pub(super) fn repeated_square(&self) -> Option<Square> {
        let mut taken = [0_u32; Size::MAX];
        self.queens.iter().copied().find(|queen| {
            let (row, column) = (&mut taken[queen.row.index()], 1 << queen.column.index());
            std::mem::replace(row, *row | column) & column != 0
        })
    }

    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The side of the smallest board that holds the queens.
    pub fn extent(&self) -> usize {
        self.queens
            .iter()
            .map(|queen| queen.row.index().max(queen.column.index()) + 1)
            .max()
            .unwrap_or(0)
    }

    /// The board that the queens fill, if there are n ≥ 4 of them and all fit on n×n.
    pub fn filled_size(&self) -> Option<Size> {
        Size::new(self.queens.len())
            .ok()
            .filter(|size| size.get() >= MIN_BELIEVED_SIDE && self.extent() <= size.get())
    }

    /// The size for a partial placement: 8×8, or the smallest larger board that holds the queens.
    pub fn default_size(&self) -> Size {
        Size::new(self.extent().max(8)).unwrap_or(Size::EIGHT)
    }

    /// The placement on a board of `size`. Fails if it states another size, or a queen is off the
    /// board.
    pub fn on_board(&self, size: Size, letters: Letters) -> Result<Placement> {
        if let Some(stated) = self.stated_size.filter(|&stated| stated != size) {
            bail!(
                "the placement is on {}, not {}: use `-n {}`, or leave `-n` out",
                a_board(stated),
                a_board(size),
                stated.get()
            );
        }
        for &queen in &self.queens {
            ensure_on_board(queen, size, letters)?;
        }
        Ok(Placement::new(size, self.queens.iter().copied())?)
    }
}

pub fn ensure_on_board(square: Square, size: Size, letters: Letters) -> Result<()> {
    let last = size.get() - 1;
    let range = if square.column.index() > last {
        format!(
            "columns run {} to {}",
            letters.column(Column::new(0)),
            letters.column(Column::new(last))
        )
    } else if square.row.index() > last {
        format!(
            "rows run {} to {}",
            letters.row(Row::new(0)),
            letters.row(Row::new(last))
        )
    } else {
        return Ok(());
    };
    bail!(
        "{} is off {}: {range}",
        letters.square(square),
        a_board(size)
    )
}

/// The advice in every message about a placement that is too large for its notation.
pub const PAST_THE_LIMIT: &str = "Past 32×32, `queens check` reads only a list of columns or of squares, as `queens find` writes it";

/// The 0-based index that `number` stands for when counting starts at `base`.
pub fn index(number: u64, base: u8, axis: &str) -> Result<usize> {
    match number.checked_sub(base.into()) {
        Some(index) if index < Size::MAX as u64 => Ok(index as usize),
        _ => bail!(
            "{axis} {number}{} is off every board: {axis}s run from {base} to {} at most. {PAST_THE_LIMIT}",
            if number == u64::MAX { " or more" } else { "" },
            Size::MAX - 1 + usize::from(base)
        ),
    }
}

/// The size that a text states, or an error that says what the limits are.
pub fn stated_size(side: usize) -> Result<Size> {
    match Size::new(side) {
        Ok(size) => Ok(size),
        Err(_) if side == 0 => bail!(
            "a board of size 0 has no squares: sizes run from 1 to {}",
            Size::MAX
        ),
        Err(_) => bail!(
            "its size, {side}, is over the limit of {}. {PAST_THE_LIMIT}",
            Size::MAX
        ),
    }
}

/// The start of `text`, safe to print in a message.
pub fn excerpt(text: &str) -> String {
    let mut chars = text
        .trim()
        .chars()
        .map(|c| if c.is_whitespace() { ' ' } else { c });
    let start: String = chars.by_ref().take(40).collect();
    let ending = if chars.next().is_some() { "…" } else { "" };
    printable(&start) + ending
}
