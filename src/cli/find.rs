//! `queens find`

mod method;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use queens::board::{Letters, Placement, Size, Square};
use queens::local::{self, Puzzle};

use self::method::{Conclusion, Method, methods_help};
use super::console::Console;
use super::options::local::{ScheduleArgs, parse_budget};
use super::options::puzzle::{PuzzleArgs, parse_side};
use crate::environment::{self, draw_seed};
use crate::notation::{self, large};
use crate::words::{counted, grouped};

const MEBIBYTE: u64 = 1 << 20;

/// Find one solution, for up to a hundred million queens
///
/// The solution is checked before it is printed, and `queens check` reads it at any size. Exits
/// with 1 if a search gives up.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens find -n 100
  queens find -n 1e8 --quiet
  queens find -n 1e6 -a min-conflicts --seed 7 | queens check
  queens find -n 1000 --given '1A 500AB' --format list")]
pub struct Args {
    /// The board's side, as with -n
    #[arg(value_name = "N", value_parser = parse_side, conflicts_with = "size")]
    side: Option<usize>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// `swap`, `formula` or a local search
    #[arg(short, long = "algorithms", alias = "algorithm", value_name = "METHOD", default_value = "swap", long_help = methods_help())]
    algorithm: Method,
    /// What decides the random choices [default: one is drawn, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop a local search after this many steps [default: 1e6, and 1000 N^2 more for annealing]
    #[arg(long, value_name = "STEPS", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<u64>,
    #[command(flatten)]
    schedule: ScheduleArgs,
    /// How the solution is written
    #[arg(long, default_value = "columns")]
    format: Format,
    /// Print only that a solution was found and checked
    #[arg(short, long, conflicts_with = "format")]
    quiet: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// 2 4 1 3: the column of each row
    Columns,
    /// [2, 4, 1, 3]
    List,
    /// [2,4,1,3], or null if there is no solution
    Json,
    /// 2A 4B 1C 3D
    Squares,
    /// Rows of `_ Q _ _`, up to 32×32
    Grid,
    /// [1/3, 2/1, 3/4, 4/2]: column/row, up to 32×32
    Prolog,
    /// 1Q2/3Q/Q3/2Q1 w - - 0 1, up to 32×32
    Fen,
}

enum Writer {
    AnySize(large::Format),
    Small(notation::Format, Size),
}

impl Format {
    fn writer(self, side: usize) -> Result<Writer> {
        let small = |format| match Size::new(side) {
            Ok(size) => Ok(Writer::Small(format, size)),
            Err(_) => {
                bail!("that format stops at 32×32: `columns`, `list`, `json` and `squares` go on")
            }
        };
        match self {
            Format::Columns => Ok(Writer::AnySize(large::Format::Columns)),
            Format::List => Ok(Writer::AnySize(large::Format::List)),
            Format::Json => Ok(Writer::AnySize(large::Format::Json)),
            Format::Squares => Ok(Writer::AnySize(large::Format::Squares)),
            Format::Grid => small(notation::Format::Grid),
            Format::Prolog => small(notation::Format::Prolog),
            Format::Fen => small(notation::Format::Fen),
        }
    }
}

impl Writer {
    fn write(&self, columns: &[u32], letters: Letters, console: &mut Console) -> Result<()> {
        match *self {
            Writer::AnySize(format) => large::write(columns, format, letters, console)?,
            Writer::Small(format, size) => {
                let queens = (0..)
                    .zip(columns)
                    .map(|(row, &column)| Square::at(row, column as usize));
                let solution = Placement::new(size, queens)?;
                writeln!(console, "{}", notation::write(&solution, format, letters))?;
            }
        }
        Ok(())
    }
}

pub fn run(args: &Args, console: &mut Console) -> Result<ExitCode> {
    let puzzle = args.puzzle.puzzle_on(args.side.or(args.puzzle.size))?;
    let writer = args.format.writer(puzzle.side())?;
    let method = args.method();
    method.ensure_it_suits(&puzzle)?;
    ensure_memory(&puzzle, method)?;

    let seed = args.seed.unwrap_or_else(draw_seed);
    let queens = counted(puzzle.side(), "queen");
    console.begin(None);
    let (columns, how) = match method.run(&puzzle, seed, args.budget, console)? {
        Conclusion::Solution { columns, how } => (columns, how),
        Conclusion::Impossible if args.format == Format::Json => {
            writeln!(console, "null")?;
            return Ok(ExitCode::SUCCESS);
        }
        Conclusion::Impossible => {
            let givens = if puzzle.givens().is_empty() {
                ""
            } else {
                " with these givens"
            };
            writeln!(console, "There is no solution for {queens}{givens}.")?;
            return Ok(ExitCode::SUCCESS);
        }
        Conclusion::GaveUp(why) => {
            console.note(&why)?;
            return Ok(ExitCode::FAILURE);
        }
    };
    ensure!(
        solves(&columns, &puzzle),
        "the board that was found {how} fails the check, which is a bug"
    );

    let news = format!("Found and checked a solution for {queens}, {how}.");
    if args.quiet {
        writeln!(console, "{news}")?;
    } else {
        console.begin(None);
        writer.write(&columns, args.puzzle.letters, console)?;
        console.note(&news)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl Args {
    /// Says which flags it has no use for.
    fn method(&self) -> Method {
        let strategy = self.algorithm.local_strategy();
        self.schedule.note_if_idle(strategy);
        if strategy.is_none() && self.budget.is_some() {
            super::note("`--budget` changes nothing here: only a local search uses it.");
        }
        if self.algorithm == Method::Formula && self.seed.is_some() {
            super::note("`--seed` changes nothing here: the formula makes no choices.");
        }
        strategy.map_or(self.algorithm, |strategy| {
            Method::Local(self.schedule.apply_to(strategy))
        })
    }
}

fn solves(columns: &[u32], puzzle: &Puzzle) -> bool {
    let mut givens = puzzle.givens().iter();
    columns.len() == puzzle.side()
        && givens.all(|given| columns[given.row] as usize == given.column)
        && local::clashes(columns).next().is_none()
}

fn ensure_memory(puzzle: &Puzzle, method: Method) -> Result<()> {
    let needed = puzzle.side() as u64 * method.bytes_a_queen();
    let remedy = match method {
        Method::Local(_) => "`-a swap` needs less",
        _ => "try a smaller board",
    };
    ensure!(
        environment::has_memory_for(needed),
        "{} need {} MiB of memory, and there is not that much: {remedy}",
        counted(puzzle.side(), "queen"),
        grouped(needed.div_ceil(MEBIBYTE))
    );
    Ok(())
}
