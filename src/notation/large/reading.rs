//! Reading large boards one after another. Labels, and lists too short to be one, are skipped.

use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::board::{Letters, Size};
use queens::local::Puzzle;

use super::names::{number, read_queen};
use super::shape::Shape;
use super::tokens::{Token, Tokens};
use crate::notation::limits::{PAST_THE_LIMIT, excerpt};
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
        let Some(Lead { line, words }) = self.next_lead()? else {
            return Ok(None);
        };
        let Self { shape, letters, .. } = *self;
        let mut columns = Vec::new();
        let mut add = |word: &[u8], line: usize| {
            let added = match shape.has_squares {
                true => add_square(&mut columns, word, letters),
                false => add_column(&mut columns, word),
            };
            added.with_context(|| format!("line {line}"))
        };
        words.iter().try_for_each(|word| add(word, line))?;
        for count in 0_usize.. {
            let word_line = self.tokens.line;
            match self.tokens.next()? {
                Some(Token::Word(word)) => add(word, word_line)?,
                Some(Token::LineEnd) if shape.is_upright => {}
                _ => break,
            }
            if count % WORDS_BETWEEN_REPORTS == 0 {
                progress(self.tokens.bytes_read);
            }
        }
        ensure!(
            !self.tokens.is_in_brackets,
            "line {line}: the list has no closing bracket: is it cut short?"
        );
        let spelling = match shape.has_squares {
            true => Spelling::Squares,
            false => Spelling::Columns {
                from: u32::from(!columns.contains(&0)),
            },
        };
        fit(&mut columns, spelling, side).with_context(|| format!("line {line}"))?;
        Ok(Some(Board {
            line,
            spelling,
            columns,
        }))
    }

    /// Reads on until some list has more rows than a small board.
    fn next_lead(&mut self) -> Result<Option<Lead>> {
        let mut lead = Lead::default();
        let mut rows = 0;
        while rows <= Size::MAX {
            let line = self.tokens.line;
            match self.tokens.next()? {
                None => return Ok(None),
                Some(Token::LineEnd) if self.shape.is_upright => {}
                Some(Token::Word(word)) if !word.ends_with(b":") && !word.ends_with(b"=") => {
                    let is_row = match self.shape.has_squares {
                        true => read_queen(word, self.letters).is_some(),
                        false => number(word).is_some(),
                    };
                    if lead.words.is_empty() {
                        lead.line = line;
                    }
                    // One word that is no row is enough to refuse the list with.
                    if is_row || lead.words.len() == rows {
                        lead.words.push(word.to_owned());
                    }
                    rows += usize::from(is_row);
                }
                Some(_) => {
                    lead.words.clear();
                    rows = 0;
                }
            }
        }
        Ok(Some(lead))
    }
}

/// The start of a list.
#[derive(Default)]
struct Lead {
    line: usize,
    words: Vec<Vec<u8>>,
}

fn unreadable(word: &[u8], wanted: &str) -> anyhow::Error {
    anyhow!(
        "`{}` is not {wanted}. If it is a label, end it with a colon",
        excerpt(&String::from_utf8_lossy(word))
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
    let is_row_of_grid = columns.iter().all(|&cell| cell <= 1) && columns.iter().sum::<u32>() == 1;
    ensure!(
        !is_row_of_grid,
        "it looks like a row of a grid. {PAST_THE_LIMIT}"
    );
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
