//! The boards that the sizes, `--first` and `--given` describe.

use anyhow::{Context, Result, ensure};

use queens::board::{Letters, Size, Square};

use crate::cli::options::{ProblemArgs, letters_parser};
use crate::report::experiment::Board;

const EACH: &str = "each";

#[derive(Debug, clap::Args)]
pub struct StartArgs {
    /// The first queen: `3A`, `a3` or just `3`; `any` is the whole board, `each` tries them all [default: any]
    #[arg(long, value_name = "SQUARE|any|each")]
    first: Option<String>,
    /// Further given queens, in any notation that `check` reads; `@PATH` reads a file
    #[arg(long, value_name = "PLACEMENT")]
    given: Vec<String>,
    /// Which axis is lettered; the other is numbered
    #[arg(long, value_name = "AXIS", default_value = "rows", value_parser = letters_parser())]
    pub letters: Letters,
}

/// An option, and its value.
pub type Setting = (&'static str, String);

impl StartArgs {
    pub fn is_each(&self) -> bool {
        let first = self.first.as_deref();
        first.is_some_and(|first| first.trim().eq_ignore_ascii_case(EACH))
    }

    /// Those that differ from the defaults.
    pub fn settings(&self) -> Vec<Setting> {
        let first = self.first.iter().map(|first| ("--first", first.clone()));
        let given = self.given.iter().map(|given| ("--given", given.clone()));
        let letters = (self.letters == Letters::Columns).then(|| ("--letters", "columns".into()));
        first.chain(given).chain(letters).collect()
    }

    pub fn boards(&self, sides: &[usize]) -> Result<Vec<Board>> {
        let stated = self.as_for_one_board();
        let mut boards = Vec::new();
        for &side in sides {
            // Squares have names only on the boards that can be shown.
            let problem = stated.problem_on(Some(Size::new(side.min(Size::MAX))?));
            let problem = match side > Size::MAX {
                true => {
                    problem.context("past size 32, given queens are read as on a 32×32 board")?
                }
                false => problem?,
            };
            let board = Board {
                side,
                givens: problem.givens().queens().collect(),
            };
            if self.is_each() {
                boards.extend(with_each_first_queen(&board)?);
            } else {
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// The same options as every other command has them, so that they are read alike.
    fn as_for_one_board(&self) -> ProblemArgs {
        let first = self.first.clone().filter(|_| !self.is_each());
        ProblemArgs::new(None, first, self.given.clone(), self.letters)
    }
}

/// A board for each square of the first row that no given queen attacks.
fn with_each_first_queen(board: &Board) -> Result<Vec<Board>> {
    let Board { side, givens } = board;
    ensure!(
        *side <= Size::MAX,
        "`--first each` is for sizes up to 32: name one first queen, or say `any`"
    );
    let is_free = |first: &Square| {
        givens
            .iter()
            .all(|given| given.row != first.row && given.attack_on(*first).is_none())
    };
    let firsts = (0..*side)
        .map(|column| Square::at(0, column))
        .filter(is_free);
    let with_first = |first| Board {
        side: *side,
        givens: [&[first], givens.as_slice()].concat(),
    };
    let boards: Vec<Board> = firsts.map(with_first).collect();
    ensure!(
        !boards.is_empty(),
        "at N = {side}, the given queens leave no square of the first row for `--first each` to try"
    );
    Ok(boards)
}
