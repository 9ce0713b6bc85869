//! The flags that subcommands share, so that a flag means the same in each.

pub mod board;
pub mod numbers;
mod search;
pub mod strategies;

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queens::board::{Letters, Size};
use queens::local::{LocalAlgorithm, LocalStrategy, Schedule};
use queens::search::BacktrackRule;

use super::console;
use crate::environment::draw_seed;
use crate::teach::exercise::{ExerciseOptions, Topic};
use crate::words::{LARGER_BOARDS, rule_meaning};
use numbers::read_count;
use strategies::{SystematicStrategies, parse_strategies, strategies_help};

pub use board::ProblemArgs;
pub use search::{AnySearchArgs, SearchArgs};

pub fn parse_size(text: &str) -> Result<Size> {
    ensure!(
        !text.contains(".."),
        "this takes one size, from 1 to 32: `queens count {text}` and `queens compare -n {text}` take a range"
    );
    let side = read_count(text).context("sizes are whole numbers from 1 to 32")?;
    let side = usize::try_from(side).unwrap_or(usize::MAX);
    ensure!(
        side <= Size::MAX,
        "sizes run from 1 to 32 here. {LARGER_BOARDS}"
    );
    Ok(Size::new(side)?)
}

pub fn parse_limit(text: &str) -> Result<NonZeroU64> {
    text.trim()
        .parse()
        .map_err(|_| anyhow!("a limit is a whole number of solutions, 1 or more"))
}

pub fn letters_parser() -> impl TypedValueParser<Value = Letters> {
    PossibleValuesParser::new(["rows", "columns"]).map(|axis| {
        if axis == "rows" {
            Letters::Rows
        } else {
            Letters::Columns
        }
    })
}

pub fn rule_parser() -> impl TypedValueParser<Value = BacktrackRule> {
    let values = BacktrackRule::ALL
        .iter()
        .map(|&rule| PossibleValue::new(rule.name()).help(rule_meaning(rule)));
    PossibleValuesParser::new(values).map(|name| {
        BacktrackRule::ALL
            .iter()
            .copied()
            .find(|rule| rule.name() == name)
            .unwrap_or_default()
    })
}

/// The formats of a subcommand whose results are either for reading or for programs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum TextOrJson {
    Text,
    #[value(alias = "jsonl")]
    Json,
}

/// The `--threads` flag.
#[derive(Debug, clap::Args)]
pub struct ThreadArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        let cores = || std::thread::available_parallelism().ok();
        self.threads.or_else(cores).map_or(1, NonZeroUsize::get)
    }
}

fn parse_threads(text: &str) -> Result<NonZeroUsize> {
    text.parse()
        .ok()
        .filter(|threads: &NonZeroUsize| threads.get() <= 4096)
        .context("the number of threads runs from 1 to 4096")
}

/// The `--schedule` flag of annealing.
#[derive(Debug, clap::Args)]
pub struct ScheduleArgs {
    /// Annealing's first temperature, and what each step multiplies it by [default: 1, and 1 - 1/(20 N^2)]
    #[arg(long, value_name = "T,F")]
    pub schedule: Option<Schedule>,
}

impl ScheduleArgs {
    pub fn apply_to(&self, strategy: LocalStrategy) -> LocalStrategy {
        strategy.with_schedule(self.schedule)
    }

    /// Prints a note if `--schedule` is given, but none of `strategies` is annealing.
    pub fn note_if_unused(&self, strategies: impl IntoIterator<Item = LocalStrategy>) {
        let mut algorithms = strategies.into_iter().map(LocalStrategy::algorithm);
        if self.schedule.is_some()
            && !algorithms.any(|algorithm| algorithm == LocalAlgorithm::Annealing)
        {
            console::note("`--schedule` changes nothing here: only `annealing` uses it.");
        }
    }
}

/// The value of `--budget`.
pub fn parse_budget(text: &str) -> Result<u64> {
    read_count(text)
        .filter(|&steps| steps > 0)
        .context("a budget is a whole number of steps, 1 or more, such as `5000` or `1e6`")
}

/// The flags that `practice` and `worksheet` share.
#[derive(Debug, clap::Args)]
pub struct ExerciseArgs {
    /// What to ask about, comma-separated [default: all, from easy to hard]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    topic: Vec<Topic>,
    /// The board's side, 4 to 12 [default: one that suits each question]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_size, allow_negative_numbers = true)]
    size: Option<Size>,
    /// Strategies, comma-separated, or `all` [default: those that suit each topic]
    #[arg(short, long, value_name = "LIST", value_parser = parse_strategies, long_help = strategies_help() + "\n\n[default: those that suit each topic]")]
    algorithms: Option<SystematicStrategies>,
    /// Which queens taken back count as backtracks
    #[arg(long, value_name = "RULE", default_value = "failed", value_parser = rule_parser())]
    backtracks: BacktrackRule,
    /// Which axis is lettered; the other is numbered
    #[arg(long, value_name = "AXIS", default_value = "rows", value_parser = letters_parser())]
    letters: Letters,
    /// What decides the questions [default: one is drawn, and shown]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl ExerciseArgs {
    pub fn options(&self) -> ExerciseOptions {
        let is_asked = |topic: &Topic| self.topic.contains(topic);
        ExerciseOptions {
            topics: Topic::ALL.into_iter().filter(is_asked).collect(),
            strategies: self
                .algorithms
                .clone()
                .map_or(Vec::new(), |algorithms| algorithms.list),
            size: self.size,
            rule: self.backtracks,
            letters: self.letters,
        }
    }

    /// The value of `--seed`, or else a random one.
    pub fn seed_or_drawn(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }
}
