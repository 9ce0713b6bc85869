//! Writes solutions as text, on a board of any size.

use std::io::{self, Write};
use std::ops::Range;

use arrayvec::ArrayVec;
use queens::board::{Letters, Placement, Size};
use queens::local::Queen;

use super::large::push_name;
use crate::progress::ProgressSink;

/// A large board is written in pieces of this many rows.
const ROWS_AT_A_TIME: usize = 1 << 13;

/// How `list` and `find` write a solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum SolutionFormat {
    /// 2A 4B 1C 3D
    Squares,
    /// 2 4 1 3: the column of each row
    Columns,
    /// [2, 4, 1, 3]: the column of each row
    List,
    /// [2,4,1,3]: the column of each row, as JSON Lines
    #[value(alias = "jsonl")]
    Json,
    /// Rows of `_ Q _ _`, up to 32×32
    Grid,
    /// [1/3, 2/1, 3/4, 4/2]: column/row, by column, up to 32×32
    Prolog,
    /// 1Q2/3Q/Q3/2Q1 w - - 0 1, up to 32×32
    Fen,
}

impl SolutionFormat {
    /// Whether it can be used past 32×32.
    pub fn fits_any_size(self) -> bool {
        !matches!(self, Self::Grid | Self::Prolog | Self::Fen)
    }

    /// The text of `board`, with no final newline. Each row must have a queen.
    pub fn text(self, board: &Placement, letters: Letters) -> String {
        let columns = board.queens().map(|queen| queen.column.index() as u32);
        let columns: ArrayVec<u32, { Size::MAX }> = columns.collect();
        let mut text = Vec::with_capacity(128);
        self.push_items(&columns, 0..columns.len(), letters, &mut text);
        String::from_utf8(text).expect("every format is ASCII")
    }

    /// Writes a solution and a newline, reporting progress. `columns` count from 0.
    pub fn write(
        self,
        columns: &[u32],
        letters: Letters,
        out: &mut (impl Write + ProgressSink),
    ) -> io::Result<()> {
        let mut text = Vec::new();
        for start in (0..columns.len()).step_by(ROWS_AT_A_TIME) {
            if start > 0 {
                out.write_all(&text)?;
                out.progress(start as f64 / columns.len() as f64)?;
                text.clear();
            }
            self.push_items(
                columns,
                start..columns.len().min(start + ROWS_AT_A_TIME),
                letters,
                &mut text,
            );
        }
        text.push(b'\n');
        out.write_all(&text)
    }

    /// Appends the queens of `rows`, with the punctuation around them. Prolog lists the queens by
    /// column, so for it `rows` is a range of columns.
    fn push_items(self, columns: &[u32], rows: Range<usize>, letters: Letters, text: &mut Vec<u8>) {
        let [opening, separator, closing] = match self {
            Self::Squares | Self::Columns => ["", " ", ""],
            Self::List | Self::Prolog => ["[", ", ", "]"],
            Self::Json => ["[", ",", "]"],
            Self::Grid => ["", "\n", ""],
            Self::Fen => ["", "/", " w - - 0 1"],
        };
        for row in rows.clone() {
            for byte in if row == 0 { opening } else { separator }.bytes() {
                text.push(byte);
            }
            let column = columns[row] as usize;
            match self {
                Self::Squares => push_name(Queen::at(row, column), letters, text),
                Self::Columns | Self::List | Self::Json => push_number(column + 1, text),
                Self::Prolog => push_prolog_pair(columns, row, text),
                Self::Grid => push_grid_row(column, columns.len(), text),
                Self::Fen => push_fen_rank(column, columns.len(), text),
            }
        }
        if rows.end == columns.len() {
            text.extend(closing.bytes());
        }
    }
}

fn push_prolog_pair(columns: &[u32], column: usize, text: &mut Vec<u8>) {
    let row = columns.iter().position(|&other| other as usize == column);
    push_number(column + 1, text);
    text.push(b'/');
    push_number(row.unwrap_or_default() + 1, text);
}

fn push_grid_row(column: usize, side: usize, text: &mut Vec<u8>) {
    (0..column).for_each(|_| text.extend(b"_ "));
    text.push(b'Q');
    (column + 1..side).for_each(|_| text.extend(b" _"));
}

fn push_fen_rank(column: usize, side: usize, text: &mut Vec<u8>) {
    if column > 0 {
        push_number(column, text);
    }
    text.push(b'Q');
    if column + 1 < side {
        push_number(side - 1 - column, text);
    }
}

fn push_number(number: usize, text: &mut Vec<u8>) {
    text.extend_from_slice(itoa::Buffer::new().format(number as u32).as_bytes());
}
