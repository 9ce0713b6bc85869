//! `queens find`: one solution for a board of any size, by construction or by local search.

use std::io::Write;
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, ensure};
use queens::board::Size;
use queens::local::{
    self, Found, LocalAlgorithm, LocalSearch, LocalStrategy, LocalStrategyError, Puzzle, Status,
    Variation,
};

use super::console::{self, Console};
use super::options::board::{PuzzleArgs, parse_side};
use super::options::strategies::local_strategies_help;
use super::options::{ScheduleArgs, parse_budget};
use crate::environment::{self, draw_seed};
use crate::notation::SolutionFormat;
use crate::progress::{LARGEST_SIDE_FOR_SLOW_SEARCHES, ProgressSink, run_local};
use crate::words::{counted, grouped};

const MEBIBYTE: u64 = 1 << 20;
const DEFAULT_BUDGET: u64 = 1_000_000;
/// Annealing's default schedule takes 60 N² steps, so this leaves room for restarts.
const ANNEALING_STEPS_PER_SQUARE: u64 = 1_000;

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
pub struct FindArgs {
    /// The board's side, as with -n
    #[arg(value_name = "N", value_parser = parse_side, conflicts_with = "size")]
    side: Option<usize>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// `swap`, `formula` or a local search
    #[arg(short, long = "algorithms", alias = "algorithm", value_name = "METHOD", default_value = "swap", long_help = methods_help())]
    algorithm: FindMethod,
    /// What decides the random choices [default: one is drawn, and shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop a local search after this many steps [default: 1e6, and 1000 N^2 more for annealing]
    #[arg(long, value_name = "STEPS", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<u64>,
    #[command(flatten)]
    schedule: ScheduleArgs,
    /// How the solution is written; `json` is null if there is none
    #[arg(long, default_value = "columns")]
    format: SolutionFormat,
    /// Print only that a solution was found and checked
    #[arg(short, long, conflicts_with = "format")]
    quiet: bool,
}

pub fn run(args: &FindArgs, console: &mut Console) -> Result<ExitCode> {
    let puzzle = args.puzzle.puzzle_on(args.side.or(args.puzzle.size))?;
    ensure!(
        puzzle.side() <= Size::MAX || args.format.fits_any_size(),
        "that format stops at 32×32: `columns`, `list`, `json` and `squares` go on"
    );
    let method = args.method();
    method.ensure_can_solve(&puzzle)?;
    ensure_memory(&puzzle, method)?;

    let seed = args.seed.unwrap_or_else(draw_seed);
    let queens = counted(puzzle.side(), "queen");
    console.start_progress(None);
    let (columns, how) = match method.run(&puzzle, seed, args.budget, console)? {
        FindOutcome::Solution { columns, how } => (columns, how),
        FindOutcome::Impossible if args.format == SolutionFormat::Json => {
            writeln!(console, "null")?;
            return Ok(ExitCode::SUCCESS);
        }
        FindOutcome::Impossible => {
            let givens = if puzzle.givens().is_empty() {
                ""
            } else {
                " with these givens"
            };
            writeln!(console, "There is no solution for {queens}{givens}.")?;
            return Ok(ExitCode::SUCCESS);
        }
        FindOutcome::GaveUp(why) => {
            console.note(&why)?;
            return Ok(ExitCode::FAILURE);
        }
    };
    ensure!(
        solves(&columns, &puzzle),
        "the board that was found {how} fails the check, which is a bug"
    );

    let message = format!("Found and checked a solution for {queens}, {how}.");
    if args.quiet {
        writeln!(console, "{message}")?;
    } else {
        console.start_progress(None);
        args.format.write(&columns, args.puzzle.letters, console)?;
        console.note(&message)?;
    }
    Ok(ExitCode::SUCCESS)
}

impl FindArgs {
    /// The method with its schedule. Prints a note for each flag that it does not use.
    fn method(&self) -> FindMethod {
        let strategy = self.algorithm.local_strategy();
        self.schedule.note_if_unused(strategy);
        if strategy.is_none() && self.budget.is_some() {
            console::note("`--budget` changes nothing here: only a local search uses it.");
        }
        if self.algorithm == FindMethod::Formula && self.seed.is_some() {
            console::note("`--seed` changes nothing here: the formula makes no choices.");
        }
        strategy.map_or(self.algorithm, |strategy| {
            FindMethod::Local(self.schedule.apply_to(strategy))
        })
    }
}

fn solves(columns: &[u32], puzzle: &Puzzle) -> bool {
    let mut givens = puzzle.givens().iter();
    columns.len() == puzzle.side()
        && givens.all(|given| columns[given.row] as usize == given.column)
        && local::clashes(columns).next().is_none()
}

fn ensure_memory(puzzle: &Puzzle, method: FindMethod) -> Result<()> {
    let needed = puzzle.side() as u64 * method.bytes_per_queen();
    let remedy = match method {
        FindMethod::Local(_) => "`-a swap` needs less",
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

/// A way to find one solution.
#[derive(Debug, Clone, Copy, PartialEq)]
enum FindMethod {
    Swap,
    Formula,
    Local(LocalStrategy),
}

/// How the attempt to find a solution ended.
enum FindOutcome {
    /// `how` reads like `by swap with --seed 7`.
    Solution {
        columns: Vec<u32>,
        how: String,
    },
    Impossible,
    /// The search stopped without an answer. This is the message for the user.
    GaveUp(String),
}

fn methods_help() -> String {
    "How to find it\n\n\
     - swap: Places the queens while no diagonal clashes, then swaps the few left over.\n\
     - formula: The closed construction. It takes no givens.\n\n"
        .to_owned()
        + &local_strategies_help()
}

impl FromStr for FindMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        ensure!(
            !text.contains(','),
            "`find` takes one method: `queens compare` runs several"
        );
        match text.trim().to_lowercase().as_str() {
            "swap" => Ok(FindMethod::Swap),
            "formula" => Ok(FindMethod::Formula),
            name => name
                .parse()
                .map(FindMethod::Local)
                .map_err(with_all_method_names),
        }
    }
}

/// Adds the other methods to the choices that the error for an unknown name lists.
fn with_all_method_names(error: LocalStrategyError) -> Error {
    if !matches!(error, LocalStrategyError::UnknownAlgorithm(_)) {
        return error.into();
    }
    let locals = LocalAlgorithm::ALL.iter().map(|algorithm| algorithm.name());
    let locals = Vec::from_iter(locals).join(", ");
    anyhow!(
        "choose one of swap, formula, {locals}. For a systematic search, use `queens solve --limit 1`"
    )
}

impl FindMethod {
    fn local_strategy(self) -> Option<LocalStrategy> {
        match self {
            FindMethod::Local(strategy) => Some(strategy),
            _ => None,
        }
    }

    fn bytes_per_queen(self) -> u64 {
        match self {
            FindMethod::Local(_) => LocalSearch::BYTES_A_QUEEN,
            _ => Found::BYTES_A_QUEEN,
        }
    }

    fn ensure_can_solve(self, puzzle: &Puzzle) -> Result<()> {
        match self {
            FindMethod::Formula => ensure!(
                puzzle.givens().is_empty(),
                "the formula gives one fixed solution, so it takes no givens: use `-a swap`"
            ),
            FindMethod::Local(strategy) if strategy.algorithm() != LocalAlgorithm::MinConflicts => {
                ensure!(
                    puzzle.side() <= LARGEST_SIDE_FOR_SLOW_SEARCHES,
                    "{} is too slow past {} queens: use `-a min-conflicts` or `-a swap`",
                    strategy.algorithm().name(),
                    grouped(LARGEST_SIDE_FOR_SLOW_SEARCHES as u64)
                )
            }
            _ => {}
        }
        Ok(())
    }

    fn run(
        self,
        puzzle: &Puzzle,
        seed: u64,
        budget: Option<u64>,
        console: &mut Console,
    ) -> Result<FindOutcome> {
        let solution = |columns, how| FindOutcome::Solution { columns, how };
        Ok(match self {
            FindMethod::Formula => local::formula(puzzle.side() as u32)
                .map_or(FindOutcome::Impossible, |columns| {
                    solution(columns, "by the formula".into())
                }),
            FindMethod::Swap => {
                match local::swap(puzzle, seed, &mut |share| show_progress(share, console)) {
                    Found::Solution(columns) => {
                        solution(columns, format!("by swap with --seed {seed}"))
                    }
                    Found::Impossible => FindOutcome::Impossible,
                    Found::Undecided => FindOutcome::GaveUp(format!(
                        "With --seed {seed}, swap neither found a solution nor proved that there is none. Try another seed, or fewer givens."
                    )),
                }
            }
            FindMethod::Local(strategy) => {
                let search = LocalSearch::watched(puzzle.clone(), strategy, seed, &mut |share| {
                    show_progress(share, console)
                });
                let budget = budget.unwrap_or(default_budget(strategy, puzzle.side()));
                let mut search = search.with_budget(budget);
                // Progress is how far h has come down.
                let first_h = search.h() as f64;
                run_local(&mut search, budget, &mut |search| {
                    console.uneven_progress(1.0 - search.h() as f64 / first_h)
                })?;
                outcome_of(search, seed)
            }
        })
    }
}

/// Drops the result: with nothing written yet and signals not deferred, there can be no error.
fn show_progress(share: f64, console: &mut Console) {
    let _ = console.uneven_progress(share);
}

fn default_budget(strategy: LocalStrategy, side: usize) -> u64 {
    match strategy.algorithm() {
        LocalAlgorithm::Annealing => {
            DEFAULT_BUDGET + ANNEALING_STEPS_PER_SQUARE * (side as u64).pow(2)
        }
        _ => DEFAULT_BUDGET,
    }
}

fn outcome_of(search: LocalSearch, seed: u64) -> FindOutcome {
    let strategy = search.strategy();
    let mut steps = counted(search.steps(), "step");
    if search.restarts() > 0 {
        steps += &format!(" ({})", counted(search.restarts(), "restart"));
    }
    let ending = match search.status() {
        Status::Solved => {
            return FindOutcome::Solution {
                how: format!("by {strategy} in {steps} with --seed {seed}"),
                columns: search.into_columns(),
            };
        }
        Status::Budget => "used up its budget of",
        _ => "got stuck after",
    };
    let remedy = match strategy
        .with(Variation::Restarts)
        .filter(|&varied| varied != strategy)
    {
        Some(restarting) => format!("`-a {restarting}`"),
        None => "a larger `--budget`".into(),
    };
    FindOutcome::GaveUp(format!(
        "With --seed {seed}, {strategy} {ending} {steps}, with {} left. That proves nothing: try {remedy}, or `-a swap`.",
        counted(search.h(), "attacking pair")
    ))
}
