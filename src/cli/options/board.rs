//! The flags for a board and its given queens: `-n`, `--first`, `--given` and `--letters`.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use queens::board::{Letters, Placement, Problem, Row, Size, Square};
use queens::local::{Puzzle, PuzzleError, Queen};

use super::numbers::read_count;
use super::{letters_parser, parse_size};
use crate::cli::{console, input};
use crate::notation::{self, Hints, Notation, Reading, csplib, ensure_on_board, large};
use crate::words::{a_board, grouped, printable};

/// The board's flags. Commands differ only in what `-n` takes, which is `N`.
#[derive(Debug, clap::Args)]
pub struct BoardArgs<N: SizeFlag> {
    #[arg(short = 'n', long, value_name = "N", help = N::HELP, value_parser = N::PARSE, allow_negative_numbers = true)]
    pub size: Option<N>,
    /// The first queen, in the first row: `3A`, `a3` or just `3`; `any` is the whole board
    #[arg(long, value_name = "SQUARE")]
    pub first: Option<String>,
    #[arg(long, value_name = "PLACEMENT", help = N::GIVEN_HELP)]
    pub given: Vec<String>,
    /// Which axis is lettered; the other is numbered
    #[arg(long, value_name = "AXIS", default_value = "rows", value_parser = letters_parser())]
    pub letters: Letters,
}

/// The flags for a board of up to 32×32.
pub type ProblemArgs = BoardArgs<Size>;
/// The flags for a board of any size, for `find` and `check`.
pub type PuzzleArgs = BoardArgs<usize>;

/// A type that `-n` can be read as.
pub trait SizeFlag: Clone + Send + Sync + 'static {
    const PARSE: fn(&str) -> Result<Self>;
    const HELP: &str;
    const GIVEN_HELP: &str =
        "Further given queens, in any notation that `check` reads; `@PATH` reads a file";
}

impl SizeFlag for Size {
    const PARSE: fn(&str) -> Result<Self> = parse_size;
    const HELP: &str =
        "The board's side, 1 to 32 [default: 8, or the size that a placement states]";
}

impl SizeFlag for usize {
    const PARSE: fn(&str) -> Result<Self> = parse_side;
    const HELP: &str = "The board's side, up to 100,000,000 or `1e8` [default: 8, or the size that a placement states]";
    const GIVEN_HELP: &str = "Further given queens, in any notation that `check` reads; `@PATH` reads a file. \
        Past 32×32, write squares (`500AB`, or `R28C500`) or name a CSPLib file";
}

impl<N: SizeFlag> BoardArgs<N> {
    /// These flags with `size` in place of `-n`, for a board of up to 32×32.
    pub fn with_size(&self, size: Option<Size>) -> ProblemArgs {
        ProblemArgs {
            size,
            first: self.first.clone(),
            given: self.given.clone(),
            letters: self.letters,
        }
    }

    /// Whether `--first` or `--given` is there.
    pub fn has_first_or_given(&self) -> bool {
        self.first.is_some() || !self.given.is_empty()
    }
}

impl ProblemArgs {
    /// The problem. Without `--first` or `--given`, its board is empty.
    pub fn problem(&self) -> Result<Problem> {
        self.problem_on(self.size)
    }

    /// The problem on a board of `size`, or on the one that the givens call for.
    pub fn problem_on(&self, size: Option<Size>) -> Result<Problem> {
        self.read_problem(size, console::note)
    }

    /// Whether some of the givens are to be read from a file.
    pub fn names_a_file(&self) -> bool {
        self.given.iter().any(|given| given.starts_with('@'))
    }

    /// As [`Self::problem_on`]. `note` is called if the size is inferred, and is not 8×8.
    pub fn read_problem(&self, size: Option<Size>, note: fn(&str)) -> Result<Problem> {
        let readings = self
            .given
            .iter()
            .map(|given| self.read_given(given))
            .collect::<Result<Vec<_>>>()
            .context("--given")?;
        let size = size
            .or_else(|| readings.iter().find_map(|reading| reading.stated_size))
            .unwrap_or_else(|| {
                let size = readings
                    .iter()
                    .map(Reading::default_size)
                    .max()
                    .unwrap_or(Size::EIGHT);
                if size != Size::EIGHT {
                    note(&format!(
                        "The givens need {}, so that is the size; `-n` sets another.",
                        a_board(size)
                    ));
                }
                size
            });
        let mut queens = Vec::new();
        if let Some(first) = &self.first {
            queens.extend(first_queen(first, size, self.letters)?);
        }
        for reading in &readings {
            queens.extend(reading.on_board(size, self.letters)?.queens());
        }
        if let Some((one, other, line)) = Placement::new(size, queens.iter().copied())?
            .attacks()
            .next()
        {
            let (one, other) = (self.letters.square(one), self.letters.square(other));
            bail!(
                "the given queens {one} and {other} attack each other along a {line}: move one, or leave it out"
            );
        }
        Ok(Problem::with_givens(size, queens)?)
    }

    /// The one placement in `given`, which is a text or `@PATH`.
    pub fn read_given(&self, given: &str) -> Result<Reading> {
        let hints = Hints {
            letters: self.letters,
            size: self.size,
        };
        let mut parsed = match given.strip_prefix('@').map(Path::new) {
            Some(path) => notation::read_with(&input::read_text(path)?, hints)
                .with_context(|| input::name_of(path))?,
            None => notation::read_with(given, hints)?,
        };
        ensure!(
            parsed.readings.len() == 1,
            "it holds {} placements: give one",
            parsed.readings.len()
        );
        let reading = parsed.readings.remove(0);
        ensure!(
            !matches!(reading.notation, Notation::Pairs(pairing) if pairing.is_base_assumed),
            "do its pairs of numbers mean row and column, or column and row, and do they count from 0 or from 1? Write squares such as `3A 8E`"
        );
        Ok(reading)
    }

    /// The problem. Without `--first` or `--given`, it asks the user for the first queen.
    pub fn problem_or_ask(&self) -> Result<Problem> {
        let problem = self.problem()?;
        if self.has_first_or_given() {
            return Ok(problem);
        }
        let (size, is_interactive) = (problem.size(), io::stdin().is_terminal());
        let [left, right] =
            [0, size.get() - 1].map(|column| self.letters.square(Square::at(0, column)));
        loop {
            let _ = write!(
                io::stderr(),
                "Where in the first row does the first queen go? ({left} to {right}, or any) "
            );
            let mut answer = Vec::new();
            io::stdin()
                .lock()
                .take(1024)
                .read_until(b'\n', &mut answer)
                .context("cannot read the answer")?;
            if !is_interactive || answer.is_empty() {
                console::note("");
            }
            ensure!(
                !answer.is_empty(),
                "the input ended before a first queen was named: use `--first {left}`, or `--first any`"
            );
            // A Windows pipe may add a byte-order mark, or send ASCII as UTF-16.
            let answer =
                String::from_utf8_lossy(&answer).replace(['\u{feff}', '\u{fffd}', '\0'], "");
            match first_queen(&answer, size, self.letters) {
                Ok(first) => return Ok(Problem::with_givens(size, first)?),
                Err(error) if is_interactive => console::note(&format!("{error:#}")),
                Err(error) => return Err(error),
            }
        }
    }
}

/// The square that `text` names in the first row, or none for `any`.
fn first_queen(text: &str, size: Size, letters: Letters) -> Result<Option<Square>> {
    let text = text.trim();
    if text.eq_ignore_ascii_case("any") {
        return Ok(None);
    }
    let first_row = letters.row(Row::new(0));
    let square = match text.parse::<i128>() {
        Ok(column @ 1..=32) => Some(Square::at(0, column as usize - 1)),
        Ok(column) => bail!(
            "column {column} is off {}: columns run 1 to {}",
            a_board(size),
            size.get()
        ),
        Err(_) if letters == Letters::Columns && text.chars().all(char::is_alphabetic) => {
            notation::read_square(&format!("1{text}"), letters)?
        }
        Err(_) => notation::read_square(text, letters)?,
    };
    let example = letters.square(Square::at(0, size.get().min(3) - 1));
    let square = square.with_context(|| {
        format!(
            "`{}` is not a square: name one in the first row, such as `{example}`, or say `any`",
            printable(text)
        )
    })?;
    let name = letters.square(square);
    if square.row.index() != 0 && square.column.index() == 0 && size.contains(square) {
        let other = if letters == Letters::Rows {
            "columns"
        } else {
            "rows"
        };
        bail!(
            "{name} is not in the first row, {first_row}: did you mean `{}`, or `--letters {other}`?",
            letters.square(square.transposed())
        );
    }
    ensure_on_board(square, size, letters)?;
    ensure!(
        square.row.index() == 0,
        "{name} is not in the first row, {first_row}: use `--given {name}` to put a queen elsewhere"
    );
    Ok(Some(square))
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

/// One `--given`, with its file read.
struct GivenArgument {
    /// What to pass on as `--given`. A pipe cannot be read twice, so it is replaced by its text.
    argument: String,
    text: String,
    /// Its contents, if it is a CSPLib file for a board past 32×32.
    large: Option<csplib::Instance>,
}

impl GivenArgument {
    fn read(argument: &str) -> Result<Self> {
        let path = argument.strip_prefix('@').map(Path::new);
        let text = path.map_or(Ok(argument.to_owned()), input::read_text)?;
        let instance = match path {
            Some(path) => csplib::read_instance(&text).with_context(|| input::name_of(path))?,
            None => csplib::read_instance(&text)?,
        };
        let is_file = path.is_some_and(Path::is_file);
        Ok(Self {
            argument: if is_file { argument } else { &text }.to_owned(),
            large: instance.filter(|instance| instance.side > Size::MAX),
            text,
        })
    }
}

impl PuzzleArgs {
    /// These flags for a board of up to 32×32, or `None` if `-n` is larger.
    pub fn for_small_board(&self) -> Option<ProblemArgs> {
        let size = self.size.map(Size::new).transpose().ok()?;
        Some(self.with_size(size))
    }

    /// The puzzle on a board of `side`, or on the one that the givens call for.
    pub fn puzzle_on(&self, side: Option<usize>) -> Result<Puzzle> {
        let givens = self.given.iter().map(|given| GivenArgument::read(given));
        let givens = givens.collect::<Result<Vec<_>>>().context("--given")?;
        let mut stated_sides = givens
            .iter()
            .filter_map(|given| Some(given.large.as_ref()?.side));
        let side = side.or(stated_sides.clone().next());
        if let Some((stated, side)) = stated_sides
            .find(|&stated_side| Some(stated_side) != side)
            .zip(side)
        {
            bail!(
                "--given: the CSPLib file is for a board whose side is {}, not {}",
                grouped(stated as u64),
                grouped(side as u64)
            );
        }
        let Some(side) = side.filter(|&side| side > Size::MAX) else {
            let size = side.map(Size::new).transpose()?;
            let given = givens.into_iter().map(|given| given.argument).collect();
            let small = ProblemArgs {
                given,
                ..self.with_size(size)
            };
            return Ok(small.problem()?.into());
        };
        let mut queens = Vec::from_iter(self.first_queen_on_large_board()?);
        for given in givens {
            queens.extend(self.queens_of(given)?);
        }
        let describe = |queen: Queen| {
            let name = large::name(queen, self.letters);
            format!("{name} (R{}C{})", queen.row + 1, queen.column + 1)
        };
        Puzzle::with_givens(side, queens).map_err(|error| match error {
            PuzzleError::OffBoard(queen) => {
                anyhow!(
                    "{} is off the board, whose side is {}",
                    describe(queen),
                    grouped(side as u64)
                )
            }
            PuzzleError::GivensAttack(one, other) => anyhow!(
                "the given queens {} and {} attack each other: move one, or leave it out",
                describe(one),
                describe(other)
            ),
            _ => error.into(),
        })
    }

    fn first_queen_on_large_board(&self) -> Result<Option<Queen>> {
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

    /// Reads squares and CSPLib files at any size, and other notations within the top left 32×32.
    fn queens_of(&self, GivenArgument { text, large, .. }: GivenArgument) -> Result<Vec<Queen>> {
        if let Some(instance) = large {
            return Ok(instance.queens);
        }
        if let Some(queens) = large::read_queens(&text, self.letters) {
            return Ok(queens);
        }
        let small = ProblemArgs {
            first: None,
            given: vec![text],
            ..self.with_size(None)
        };
        let problem = small
            .read_problem(None, |_| {})
            .context("on a board past 32×32, write squares such as `500AB` or `R28C500`")?;
        Ok(problem.givens().queens().map(Queen::from).collect())
    }
}
