//! The flags of `queens compare`, and the experiment that they describe.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use queens::board::{Size, Square};
use queens::local::{LocalAlgorithm, Variation};
use queens::search::BacktrackRule;

use crate::cli::console;
use crate::cli::options::board::{BoardArgs, SizeFlag};
use crate::cli::options::numbers::read_count;
use crate::cli::options::strategies::{MixedStrategies, mixed_strategies_help, parse_mixed};
use crate::cli::options::{ScheduleArgs, ThreadArgs, parse_budget, parse_limit, rule_parser};
use crate::experiment::export::ExperimentExport;
use crate::experiment::{AnyStrategy, Experiment, ExperimentBoard, Metric, StepBudgets};
use crate::graphics::ImageFormat;
use crate::moment::command::{CommandLine, shell_word};
use crate::progress::LARGEST_SIDE_FOR_SLOW_SEARCHES;
use crate::report::ReportFormat;
use crate::words::grouped;

const EACH: &str = "each";
const FIRST_HELP: &str = "The first queen: `3A`, `a3` or just `3`; `any` is the whole board, `each` tries them all [default: any]";
/// Enough steps for backtracking's first solution at N = 30, and few enough to stop a local search
/// that cycles in a fraction of a second.
const DEFAULT_BUDGETS: StepBudgets = StepBudgets {
    systematic: 200_000_000,
    local: 1_000_000,
};
const DEFAULT_SEEDS: usize = 25;
const DEFAULT_FIRST_SEED: u64 = 1;
/// Every run is kept in memory for the medians, so their number is bounded.
const MAX_RUNS: usize = 1_000_000;
const LARGEST_SIDE: u64 = 1_000_000;
const MAX_SIZES: usize = 1000;
/// An alias of `json`, as `trace` spells it.
const JSON_LINES: &str = "jsonl";

/// Run an experiment: sizes, strategies, first queens and seeds
///
/// Prints a table of the steps and checks that each search takes, or every run as CSV or JSON. With
/// --out it also draws charts, and writes a report. Ctrl-C keeps the runs that are finished.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("size", |arg| arg.value_name("SIZES")),
    mut_arg("first", |arg| arg.value_name("SQUARE|any|each").help(FIRST_HELP)),
    after_help = "\
Examples:
  queens compare -n 4..30 -a bt,fc,fc+mrv,min-conflicts --limit 1 --out effort
  queens compare -a bt,look-ahead --first each
  queens compare -n 8..22 -a fc,look-ahead --limit 1 --metric backtracks,checks
  queens compare -a hill-climbing,hill-climbing+sideways --seeds 1000
  queens compare -n 10,100,1000,1e4 -a min-conflicts --format csv"
)]
pub struct CompareArgs {
    /// The sizes, as with -n
    #[arg(value_name = "SIZES", value_parser = parse_sizes, conflicts_with = "size", allow_negative_numbers = true)]
    bare_sizes: Option<SizeList>,
    #[command(flatten)]
    board: BoardArgs<SizeList>,
    /// Systematic and local strategies, comma-separated; `all` is the systematic ones
    #[arg(short, long, value_name = "LIST", default_value = "backtracking,look-ahead", value_parser = parse_mixed, long_help = mixed_strategies_help())]
    algorithms: MixedStrategies,
    /// What the tables and charts compare, comma-separated [default: steps,checks]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    metric: Vec<Metric>,
    /// Which queens taken back count as backtracks
    #[arg(long, value_name = "RULE", default_value = "failed", value_parser = rule_parser())]
    backtracks: BacktrackRule,
    /// Stop each systematic search at its K-th solution
    #[arg(long, value_name = "K", value_parser = parse_limit, allow_negative_numbers = true)]
    limit: Option<NonZeroU64>,
    /// Stop each run after so many steps [default: 2e8, and 1e6 for a local search]
    #[arg(long, value_name = "STEPS", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<u64>,
    /// How many seeds to run each local or +random search with [default: 25]
    #[arg(long, value_name = "K", value_parser = parse_seeds, allow_negative_numbers = true)]
    seeds: Option<usize>,
    /// The first of those seeds [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    schedule: ScheduleArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    /// What is printed, the file format of the charts, or both, as in csv,svg [default: text,png]
    #[arg(long, value_delimiter = ',', value_parser = format_parser())]
    format: Vec<AnyFormat>,
    /// The folder to write the charts, a report and the runs to
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Replace an earlier experiment in the folder, and nothing else there
    #[arg(long, requires = "out")]
    force: bool,
}

fn parse_seeds(text: &str) -> Result<usize> {
    let seeds = read_count(text).filter(|seeds| (1..=MAX_RUNS as u64).contains(seeds));
    Ok(seeds.context("the number of seeds runs from 1 to 1,000,000")? as usize)
}

impl CompareArgs {
    /// What is printed, and the format of the charts.
    pub fn formats(&self) -> Result<(ReportFormat, ImageFormat)> {
        let mut report = None;
        let mut charts = None;
        for &format in &self.format {
            let is_first = match format {
                AnyFormat::Report(format) => report.replace(format).is_none(),
                AnyFormat::Charts(format) => charts.replace(format).is_none(),
            };
            ensure!(
                is_first,
                "`--format` takes one format to print and one for the charts at most, as in `csv,svg`"
            );
        }
        ensure!(
            self.out.is_some() || charts.is_none(),
            "charts are written to a folder: add `--out DIR`"
        );
        Ok((
            report.unwrap_or(ReportFormat::Text),
            charts.unwrap_or(ImageFormat::Png),
        ))
    }

    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    fn sizes(&self) -> &[usize] {
        let named = self.bare_sizes.as_ref().or(self.board.size.as_ref());
        named.map_or(&[8], |sizes| &sizes.0)
    }

    fn tries_each_first(&self) -> bool {
        let first = self.board.first.as_deref();
        first.is_some_and(|first| first.trim().eq_ignore_ascii_case(EACH))
    }

    pub fn experiment(&self) -> Result<Experiment> {
        for &strategy in &self.algorithms.0 {
            ensure_it_runs(strategy, self.sizes())?;
        }
        let scheduled = |&strategy: &AnyStrategy| match strategy {
            AnyStrategy::Local(strategy) => AnyStrategy::Local(self.schedule.apply_to(strategy)),
            systematic => systematic,
        };
        let experiment = Experiment {
            boards: self.boards()?,
            tries_each_first: self.tries_each_first(),
            strategies: self.algorithms.0.iter().map(scheduled).collect(),
            first_seed: self.seed.unwrap_or(DEFAULT_FIRST_SEED),
            seeds: self.seeds.unwrap_or(DEFAULT_SEEDS),
            limit: self.limit,
            budgets: StepBudgets {
                systematic: self.budget.unwrap_or(DEFAULT_BUDGETS.systematic),
                local: self.budget.unwrap_or(DEFAULT_BUDGETS.local),
            },
            metrics: self.metrics()?,
            rule: self.backtracks,
            letters: self.board.letters,
        };
        ensure!(
            experiment
                .first_seed
                .checked_add(experiment.seeds as u64 - 1)
                .is_some(),
            "the last seed would be past {}: start from a lower `--seed`",
            u64::MAX
        );
        ensure!(
            experiment.run_count() <= MAX_RUNS,
            "that is {} runs, and an experiment has {} at most: ask for fewer sizes, strategies or seeds",
            grouped(experiment.run_count() as u64),
            grouped(MAX_RUNS as u64)
        );
        Ok(experiment)
    }

    /// The metrics that were asked for, each once. Steps alone would hide the work that pruning
    /// does, so the default has checks too.
    fn metrics(&self) -> Result<Vec<Metric>> {
        let strategies = &self.algorithms.0;
        let local_count = strategies
            .iter()
            .filter_map(|strategy| strategy.local())
            .count();
        if local_count == strategies.len() {
            if let Some(other) = self.metric.iter().find(|&&metric| metric != Metric::Steps) {
                bail!(
                    "a local search counts only its steps, not `{}`: leave out `--metric`, or add \
                     a systematic search",
                    other.name()
                );
            }
            return Ok(vec![Metric::Steps]);
        }
        if self.metric.is_empty() {
            return Ok(vec![Metric::Steps, Metric::Checks]);
        }
        // Without steps, the local searches would vanish from the table.
        let metric_for_local = (local_count > 0).then_some(Metric::Steps);
        let mut metrics = Vec::new();
        for metric in self.metric.iter().copied().chain(metric_for_local) {
            if !metrics.contains(&metric) {
                metrics.push(metric);
            }
        }
        Ok(metrics)
    }

    fn boards(&self) -> Result<Vec<ExperimentBoard>> {
        let mut problem_args = self.board.with_size(None);
        if self.tries_each_first() {
            problem_args.first = None;
        }
        let mut boards = Vec::new();
        for &side in self.sizes() {
            // A `Problem` is at most 32×32, so a larger board's givens are read on that size.
            let problem = problem_args.problem_on(Some(Size::new(side.min(Size::MAX))?));
            let problem = match side > Size::MAX {
                true => {
                    problem.context("past size 32, given queens are read as on a 32×32 board")?
                }
                false => problem?,
            };
            let board = ExperimentBoard {
                side,
                givens: problem.givens().queens().collect(),
            };
            if self.tries_each_first() {
                boards.extend(with_each_first_queen(&board)?);
            } else {
                boards.push(board);
            }
        }
        Ok(boards)
    }

    /// How the results are to be exported, or `None` without `--out`.
    pub fn export(
        &self,
        experiment: &Experiment,
        format: ImageFormat,
    ) -> Option<ExperimentExport<'_>> {
        let folder = self.out.as_deref()?;
        let mut command = self.command(experiment);
        command.add_choice(
            "--format",
            Some(format).filter(|&format| format != ImageFormat::Png),
        );
        command.add("--out", quoted(&folder.to_string_lossy()));
        Some(ExperimentExport {
            folder,
            format,
            force: self.force,
            command: command.into(),
        })
    }

    /// The command that repeats the experiment, with only the flags that affect its results.
    fn command(&self, experiment: &Experiment) -> CommandLine {
        let range = |run: &[usize]| match run {
            [first, .., last] => format!("{first}..{last}"),
            _ => run[0].to_string(),
        };
        let mut command = CommandLine::of("compare");
        command.add_list(
            "-n",
            self.sizes()
                .chunk_by(|&one, &next| one + 1 == next)
                .map(range),
        );
        command.add_list(
            "-a",
            experiment.strategies.iter().map(AnyStrategy::to_string),
        );
        command.add_optional("--first", self.board.first.as_deref().map(quoted));
        for given in &self.board.given {
            command.add("--given", quoted(given));
        }
        command.add_letters(self.board.letters);
        command.add_optional("--limit", self.limit);
        command.add_optional("--budget", self.budget);
        command.add_optional(
            "--seeds",
            experiment.is_seeded().then_some(experiment.seeds),
        );
        command.add_optional("--seed", self.seed);
        command.add_optional("--schedule", self.schedule.schedule);
        command.add_rule(self.backtracks);
        command.add_list(
            "--metric",
            self.metric.iter().map(|metric| metric.name().into()),
        );
        command
    }

    /// Says which flags change nothing in `experiment`.
    pub fn note_unused_flags(&self, experiment: &Experiment) {
        self.schedule.note_if_unused(
            experiment
                .strategies
                .iter()
                .filter_map(|strategy| strategy.local()),
        );
        if (self.seeds.is_some() || self.seed.is_some()) && !experiment.is_seeded() {
            console::note("Seeds change nothing here: only local searches and `+random` use them.");
        }
        if self.limit.is_some_and(|limit| limit.get() > 1) && !experiment.has_systematic() {
            console::note("`--limit` changes nothing here: a local search stops at one solution.");
        }
    }
}

fn quoted(text: &str) -> String {
    shell_word(text, "+,-./_")
}

/// Refuses a strategy that would run on none of `sizes`, or is too slow on the largest.
fn ensure_it_runs(strategy: AnyStrategy, sizes: &[usize]) -> Result<()> {
    let smallest = sizes[0];
    ensure!(
        strategy.runs_at(smallest),
        "{strategy} is a systematic search, and those stop at size 32: add a smaller size, compare \
         local searches, as with `-a min-conflicts`, or get one solution from `queens find -n {smallest}`"
    );
    // A budget cannot help here, since a single step weighs every square.
    let has_slow_steps = strategy.local().is_some_and(|local| {
        local.algorithm() == LocalAlgorithm::HillClimbing && !local.has(Variation::FirstChoice)
    });
    ensure!(
        !has_slow_steps
            || sizes
                .iter()
                .all(|&side| side <= LARGEST_SIDE_FOR_SLOW_SEARCHES),
        "{strategy} is too slow past {} queens: use smaller sizes, or `-a min-conflicts`",
        grouped(LARGEST_SIDE_FOR_SLOW_SEARCHES as u64)
    );
    Ok(())
}

/// A board for each square of the first row that no given queen attacks.
fn with_each_first_queen(board: &ExperimentBoard) -> Result<Vec<ExperimentBoard>> {
    let ExperimentBoard { side, givens } = board;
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
    let with_first = |first| ExperimentBoard {
        side: *side,
        givens: [&[first], givens.as_slice()].concat(),
    };
    let boards: Vec<ExperimentBoard> = firsts.map(with_first).collect();
    ensure!(
        !boards.is_empty(),
        "at N = {side}, the given queens leave no square of the first row for `--first each` to try"
    );
    Ok(boards)
}

/// Board sizes in ascending order, without repeats. Not empty.
#[derive(Debug, Clone)]
struct SizeList(Vec<usize>);

/// Sizes and inclusive ranges, with commas between.
fn parse_sizes(text: &str) -> Result<SizeList> {
    let mut sizes = BTreeSet::new();
    for item in text.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        let first = parse_one_size(first)?;
        let last = parse_one_size(last.trim_start_matches('='))?;
        ensure!(
            first <= last,
            "a range runs upwards, as in `{last}..{first}`"
        );
        sizes.extend((first..=last).take(MAX_SIZES + 1));
        ensure!(
            sizes.len() <= MAX_SIZES,
            "that is over 1,000 sizes: list a few, as in `10,100,1000`"
        );
    }
    Ok(SizeList(sizes.into_iter().collect()))
}

fn parse_one_size(text: &str) -> Result<usize> {
    let text = text.trim();
    ensure!(
        !(text.len() == 3 && text.starts_with('0')),
        "a comma separates two sizes: write a thousand as `1000` or `1e3`"
    );
    let side = read_count(text)
        .filter(|&side| side > 0)
        .context("sizes are whole numbers from 1, as in `8`, `4..12` or `8,16,100`")?;
    ensure!(
        side <= LARGEST_SIDE,
        "experiments go up to a million queens: `queens find` solves a larger board"
    );
    Ok(side as usize)
}

impl SizeFlag for SizeList {
    const PARSE: fn(&str) -> Result<Self> = parse_sizes;
    const HELP: &str =
        "Sizes and inclusive ranges, as in 4..12,16; over 32, only local searches run [default: 8]";
}

/// A value of `--format`, which names what is printed or the format of the charts.
#[derive(Debug, Clone, Copy)]
enum AnyFormat {
    Report(ReportFormat),
    Charts(ImageFormat),
}

fn format_parser() -> impl TypedValueParser<Value = AnyFormat> {
    let reports = ReportFormat::value_variants()
        .iter()
        .filter_map(ReportFormat::to_possible_value);
    let charts = ImageFormat::value_variants()
        .iter()
        .filter_map(ImageFormat::to_possible_value);
    let alias = PossibleValue::new(JSON_LINES).hide(true);
    PossibleValuesParser::new(reports.chain(charts).chain([alias])).try_map(|name| {
        if name == JSON_LINES {
            return Ok(AnyFormat::Report(ReportFormat::Json));
        }
        let report = ReportFormat::from_str(&name, false).map(AnyFormat::Report);
        report.or_else(|_| ImageFormat::from_str(&name, false).map(AnyFormat::Charts))
    })
}
