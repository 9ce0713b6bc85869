//! The board's options for `find` and `check`, which go past 32×32.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use queens::board::{Letters, Size};
use queens::local::{Puzzle, PuzzleError, Queen};

use super::problem::ProblemArgs;
use super::values::letters_parser;
use crate::cli::input;
use crate::notation::large;
use crate::words::numbers::read_count;
use crate::words::{grouped, printable};

#[derive(Debug, clap::Args)]
pub struct PuzzleArgs {
    /// The board's side, up to 100,000,000 or `1e8` [default: 8, or the size that a placement states]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_side, allow_negative_numbers = true)]
    pub size: Option<usize>,
    /// The first queen, in the first row: `3A`, `a3` or just `3`; `any` is the whole board
    #[arg(long, value_name = "SQUARE")]
    first: Option<String>,
    /// Further given queens, in any notation that `check` reads; `@PATH` reads a file. Past 32×32, write squares: `500AB`, or `R28C500`
    #[arg(long, value_name = "PLACEMENT")]
    given: Vec<String>,
    /// Which axis is lettered; the other is numbered
    #[arg(long, value_name = "AXIS", default_value = "rows", value_parser = letters_parser())]
    pub letters: Letters,
}

pub fn parse_side(text: &str) -> Result<usize> {
    let side = read_count(text).and_then(|side| usize::try_from(side).ok());
    side.filter(|side| (1..=Puzzle::MAX_SIDE).contains(side))
        .with_context(|| {
            format!(
                "sizes are whole numbers from 1 to {}",
                grouped(Puzzle::MAX_SIDE as u64)
            )
        })
}

impl PuzzleArgs {
    /// The same options as every other command has them, unless the size is past theirs.
    pub fn for_small_board(&self) -> Option<ProblemArgs> {
        let size = self.size.map(Size::new).transpose().ok()?;
        Some(ProblemArgs::new(
            size,
            self.first.clone(),
            self.given.clone(),
            self.letters,
        ))
    }

    /// The puzzle on a board of `side`, or on the one that the givens call for.
    pub fn puzzle_on(&self, side: Option<usize>) -> Result<Puzzle> {
        let small =
            |size| ProblemArgs::new(size, self.first.clone(), self.given.clone(), self.letters);
        let side = match side.map(|side| (side, Size::new(side))) {
            Some((side, Err(_))) => side,
            Some((_, Ok(size))) => return Ok(small(Some(size)).problem()?.into()),
            None => return Ok(small(None).problem()?.into()),
        };
        let mut queens = Vec::from_iter(self.first_queen()?);
        for given in &self.given {
            queens.extend(self.read_given(given)?);
        }
        let place = |queen: Queen| {
            let name = large::name(queen, self.letters);
            format!("{name} (R{}C{})", queen.row + 1, queen.column + 1)
        };
        Puzzle::with_givens(side, queens).map_err(|error| match error {
            PuzzleError::OffBoard(queen) => {
                anyhow!(
                    "{} is off the board, whose side is {}",
                    place(queen),
                    grouped(side as u64)
                )
            }
            PuzzleError::GivensAttack(one, other) => anyhow!(
                "the given queens {} and {} attack each other: move one, or leave it out",
                place(one),
                place(other)
            ),
            _ => error.into(),
        })
    }

    fn first_queen(&self) -> Result<Option<Queen>> {
        let named = self.first.as_deref().map(str::trim);
        let Some(text) = named.filter(|text| !text.eq_ignore_ascii_case("any")) else {
            return Ok(None);
        };
        let column =
            read_count(text).and_then(|column| usize::try_from(column).ok()?.checked_sub(1));
        let queens = column.map(|column| vec![Queen::at(0, column)]);
        match queens
            .or_else(|| large::read_queens(text, self.letters))
            .as_deref()
        {
            Some(&[queen]) if queen.row == 0 => Ok(Some(queen)),
            _ => bail!(
                "`{}` is not a square of the first row: name its column, such as `3`, or use `--given`",
                printable(text)
            ),
        }
    }

    /// Squares are read at any size, and other notations within the top left 32×32.
    fn read_given(&self, given: &str) -> Result<Vec<Queen>> {
        let text = match given.strip_prefix('@') {
            Some(path) => input::read_text(Path::new(path)).context("--given")?,
            None => given.to_owned(),
        };
        if let Some(queens) = large::read_queens(&text, self.letters) {
            return Ok(queens);
        }
        let small = ProblemArgs::new(None, None, vec![text], self.letters);
        let problem = small
            .problem_unremarked()
            .context("on a board past 32×32, write squares such as `500AB` or `R28C500`")?;
        Ok(problem.givens().queens().map(Queen::from).collect())
    }
}
