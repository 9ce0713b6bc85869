//! The values that several options take.

use std::num::{NonZeroU64, NonZeroUsize};

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queens::board::{Letters, Size};
use queens::search::BacktrackRule;

use crate::words::numbers::read_count;
use crate::words::{LARGER_BOARDS, rule_meaning};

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
