//! Telling large boards by their first bytes, and reading them one after another.

use std::collections::HashSet;
use std::io::Read;

use anyhow::{Result, bail, ensure};
use queens::board::{Letters, Size};
use queens::local::Puzzle;

use super::names::{number, read_queen};
use super::tokens::{Token, Tokens};
use crate::notation::limits::excerpt;
use crate::words::{counted, grouped};

const WORDS_BETWEEN_REPORTS: usize = 1 << 16;
/// The column of a row that no square has named yet.
const UNNAMED: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// The column of each row.
    Columns {
        from: u32,
    },
    Squares,
}

/// What ends a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ending {
    Line,
    Bracket,
    /// There is one board, with a row on each line.
    Text,
}

/// How a text of large boards is laid out.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    has_squares: bool,
    ending: Ending,
}

impl Shape {
    /// That of a text that starts with `head`, unless it is one for the ordinary reader.
    pub fn of(head: &[u8], is_whole: bool, letters: Letters) -> Option<Self> {
        let mut tokens = Tokens::new(head);
        let mut ending = None;
        let mut words: Vec<Vec<u8>> = Vec::new();
        let mut on_line = 0;
        while let Some(token) = tokens.next().ok()? {
            match (token, ending) {
                (Token::Word(word), _) => {
                    words.push(word.to_owned());
                    on_line += 1;
                }
                (Token::Opening, None) if words.is_empty() => ending = Some(Ending::Bracket),
                (Token::Opening, Some(Ending::Bracket)) if words.is_empty() => {}
                (Token::Closing, Some(Ending::Bracket)) => break,
                (Token::LineEnd, Some(Ending::Bracket)) => {}
                (Token::LineEnd, _) if on_line <= 1 => {
                    ending = ending.or((on_line == 1).then_some(Ending::Text));
                    on_line = 0;
                }
                (Token::LineEnd, None) => break,
                _ => return None,
            }
        }
        let ending = ending.unwrap_or(Ending::Line);
        // The last may have been cut in two.
        let words = &words[..words.len().checked_sub(usize::from(!is_whole))?];
        let has_squares = read_queen(words.first()?, letters).is_some();
        let value = |word: &Vec<u8>| match has_squares {
            true => read_queen(word, letters).map(|queen| queen.row),
            false => number(word).map(|column| column as usize),
        };
        let values: HashSet<usize> = words.iter().filter_map(value).collect();
        // Many small boards run together have few different numbers.
        let is_large = values.len() > Size::MAX && 2 * values.len() >= words.len();
        // Lines such as `15863724` are small boards too.
        let is_digits = ending == Ending::Text
            && is_whole
            && values.iter().all(|&value| value > 2 * words.len());
        (is_large && !is_digits).then_some(Self {
            has_squares,
            ending,
        })
    }
}

pub struct Board {
    /// The line that it starts on.
    pub line: usize,
    pub spelling: Spelling,
    /// From 0, and all on the board.
    pub columns: Vec<u32>,
}

pub struct Boards<R> {
    tokens: Tokens<R>,
    shape: Shape,
    letters: Letters,
}

impl<R: Read> Boards<R> {
    pub fn new(source: R, shape: Shape, letters: Letters) -> Self {
        Self {
            tokens: Tokens::new(source),
            shape,
            letters,
        }
    }

    /// `side` is the size that each must have, if one was asked for. `progress` hears the bytes read.
    pub fn next(
        &mut self,
        side: Option<usize>,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Board>> {
        let mut columns = Vec::new();
        let mut words = 0;
        let mut first_line = 0;
        loop {
            let line = self.tokens.line;
            match (self.tokens.next()?, self.shape.ending) {
                (Some(Token::Word(word)), _) => {
                    let added = match self.shape.has_squares {
                        true => add_square(&mut columns, word, self.letters),
                        false => add_column(&mut columns, word),
                    };
                    added.map_err(|error| error.context(format!("line {line}")))?;
                    first_line = if words == 0 { line } else { first_line };
                    words += 1;
                    if words % WORDS_BETWEEN_REPORTS == 0 {
                        progress(self.tokens.bytes_read);
                    }
                }
                (None, _) if words == 0 => return Ok(None),
                (None, Ending::Bracket) => {
                    bail!("line {first_line}: the list has no closing bracket: is it cut short?")
                }
                (None, _) => break,
                (Some(Token::LineEnd), Ending::Line) | (Some(Token::Closing), Ending::Bracket)
                    if words > 0 =>
                {
                    break;
                }
                _ => {}
            }
        }
        let spelling = match self.shape.has_squares {
            true => Spelling::Squares,
            false => Spelling::Columns {
                from: u32::from(!columns.contains(&0)),
            },
        };
        fit(&mut columns, spelling, side)
            .map_err(|error| error.context(format!("line {first_line}")))?;
        Ok(Some(Board {
            line: first_line,
            spelling,
            columns,
        }))
    }
}

fn unreadable(word: &[u8], wanted: &str) -> anyhow::Error {
    anyhow::anyhow!(
        "`{}` is not {wanted}: over {1}×{1}, a board is a number or a square for each row, and nothing else",
        excerpt(&String::from_utf8_lossy(word)),
        Size::MAX
    )
}

/// Doubling would waste too much at this size.
#[inline]
fn make_room(columns: &mut Vec<u32>, rows: usize) -> Result<()> {
    if rows > columns.capacity() {
        ensure!(
            rows <= Puzzle::MAX_SIDE,
            "the board is over the limit of {} rows",
            grouped(Puzzle::MAX_SIDE as u64)
        );
        let room = (rows + rows / 8).min(Puzzle::MAX_SIDE) - columns.len();
        ensure!(
            columns.try_reserve_exact(room).is_ok(),
            "there is not enough memory for a board of {}",
            counted(rows, "row")
        );
    }
    Ok(())
}

#[inline]
fn add_column(columns: &mut Vec<u32>, word: &[u8]) -> Result<()> {
    let column = number(word).ok_or_else(|| unreadable(word, "a column's number"))?;
    make_room(columns, columns.len() + 1)?;
    columns.push(column);
    Ok(())
}

fn add_square(columns: &mut Vec<u32>, word: &[u8], letters: Letters) -> Result<()> {
    let queen = read_queen(word, letters).ok_or_else(|| unreadable(word, "a square"))?;
    make_room(columns, queen.row + 1)?;
    columns.resize(columns.len().max(queen.row + 1), UNNAMED);
    let earlier = std::mem::replace(&mut columns[queen.row], queen.column as u32);
    ensure!(
        earlier == UNNAMED,
        "row {} has two queens: over {1}×{1}, each row must have exactly one",
        grouped(queen.row as u64 + 1),
        Size::MAX
    );
    Ok(())
}

/// Makes the columns count from 0. Fails unless they fill a square board.
fn fit(columns: &mut [u32], spelling: Spelling, side: Option<usize>) -> Result<()> {
    let rows = columns.len();
    if let Some(side) = side {
        ensure!(
            rows == side,
            "it has {}, but `-n` is {}",
            counted(rows, "row"),
            grouped(side as u64)
        );
    }
    let from = match spelling {
        Spelling::Columns { from } => from,
        Spelling::Squares => 0,
    };
    columns.iter_mut().for_each(|column| *column -= from);
    let Some(row) = columns.iter().position(|&column| column as usize >= rows) else {
        return Ok(());
    };
    let row_number = grouped(row as u64 + 1);
    let column = u64::from(columns[row]);
    match spelling {
        Spelling::Squares if columns[row] == UNNAMED => bail!(
            "row {row_number} has no queen: over {0}×{0}, each row must have exactly one",
            Size::MAX
        ),
        Spelling::Columns { from: 0 } if column == rows as u64 => bail!(
            "it has both a column 0 and a column {}, in {}: does it count from 0 or from 1?",
            grouped(column),
            counted(rows, "row")
        ),
        _ => bail!(
            "row {row_number} has column {}, but there are only {}: is the list cut short?",
            grouped(column + u64::from(spelling != Spelling::Columns { from: 0 })),
            counted(rows, "row")
        ),
    }
}
