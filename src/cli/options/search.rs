//! The flags that choose the searches, systematic or local, and how far they run.

use std::num::NonZeroU64;

use anyhow::{Context, Result, bail, ensure};
use clap::Arg;
use clap::builder::ArgPredicate;
use queens::board::{Letters, Placement, Problem, Size};
use queens::local::{LocalStrategy, Puzzle, StartError};
use queens::search::{Algorithm, BacktrackRule, ColumnOrder, RowOrder};

use super::board::ProblemArgs;
use super::strategies::{
    StrategyChoice, local_strategies_help, parse_either_kind, parse_systematic, strategies_help,
};
use super::{ScheduleArgs, parse_budget, parse_limit, rule_parser};
use crate::cli::console;
use crate::environment::draw_seed;
use crate::moment::{Comparison, MomentFlags};
use crate::scene::local::LocalSettings;
use crate::words::counted;

const LOCAL_SEED_HELP: &str =
    "What +random and local searches draw by [default: one is drawn, and shown]";

/// The flags that choose the searches.
#[derive(Debug, clap::Args)]
pub struct SearchArgs {
    /// Strategies, comma-separated, or `all`
    #[arg(short, long, value_name = "LIST", default_value = "backtracking,look-ahead", value_parser = parse_systematic, long_help = strategies_help())]
    algorithms: StrategyChoice,
    /// Which queens taken back count as backtracks [default: failed]
    #[arg(long, value_name = "RULE", value_parser = rule_parser())]
    backtracks: Option<BacktrackRule>,
    /// Stop each search at its K-th solution
    #[arg(long, value_name = "K", value_parser = parse_limit, allow_negative_numbers = true)]
    limit: Option<NonZeroU64>,
    /// What +random shuffles by [default: one is drawn, and shown]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl SearchArgs {
    /// The local searches that `-a` names. Empty if it names systematic ones.
    pub fn local(&self) -> &[LocalStrategy] {
        &self.algorithms.local
    }

    /// The comparison for the visualizer. Every strategy gets the seed, since a key can choose
    /// `+random` later on.
    pub fn comparison_on_screen(&self, problem: Problem, letters: Letters) -> Comparison {
        let mut comparison = self.seeded_comparison(problem, letters);
        if self.algorithms.is_all {
            // For `all`, the screen shows backtracking and look-ahead.
            let is_shown =
                |algorithm| matches!(algorithm, Algorithm::Backtracking | Algorithm::LookAhead);
            comparison
                .strategies
                .retain(|strategy| is_shown(strategy.algorithm));
        }
        if self.algorithms.is_one_repeated {
            comparison.strategies.extend_from_within(..);
        }
        let seed = self.seed();
        for strategy in &mut comparison.strategies {
            strategy.seed = seed;
        }
        comparison
    }

    /// The comparison. If a seed had to be drawn, a note on standard error names it.
    pub fn comparison(&self, problem: Problem, letters: Letters) -> Comparison {
        let comparison = self.comparison_without_seed_note(problem, letters);
        if let Some(sentence) = comparison.seed_sentence().filter(|_| self.seed.is_none()) {
            console::note(&sentence);
        }
        comparison
    }

    /// The comparison, for a report that names the seed itself.
    pub fn comparison_without_seed_note(&self, problem: Problem, letters: Letters) -> Comparison {
        self.note_unused_flags();
        self.seeded_comparison(problem, letters)
    }

    /// The value of `--seed`, or else a new random one at each call.
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(draw_seed)
    }

    fn seeded_comparison(&self, problem: Problem, letters: Letters) -> Comparison {
        let seed = self.seed();
        let mut strategies = self.algorithms.systematic.clone();
        for strategy in &mut strategies {
            if strategy.column_order == ColumnOrder::Random {
                *strategy = strategy.with_seed(seed);
            }
        }
        Comparison {
            problem,
            strategies,
            rule: self.backtracks.unwrap_or(BacktrackRule::Failed),
            limit: self.limit,
            letters,
            since_previous: false,
        }
    }

    fn note_unused_flags(&self) {
        let strategies = &self.algorithms.systematic;
        for strategy in strategies {
            if strategy.row_order == RowOrder::FewestValues && !strategy.algorithm.prunes() {
                console::note(&format!(
                    "+fewest-values does not change {}, which prunes nothing: the textbook's version is `fc+mrv`.",
                    strategy.algorithm
                ));
            }
        }
        let is_random = strategies
            .iter()
            .any(|strategy| strategy.column_order == ColumnOrder::Random);
        if self.seed.is_some() && !is_random {
            console::note(
                "`--seed` changes nothing here: only an order such as `fc+random` uses it.",
            );
        }
    }
}

/// The board and the searches, for the commands that take systematic or else local searches.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("algorithms", allow_local_algorithms),
    mut_arg("seed", |seed| seed.help(LOCAL_SEED_HELP))
)]
pub struct AnySearchArgs {
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub search: SearchArgs,
    /// Start a local search from this board, which has a queen in each row: `"5 6 7 4 5 6 7 6"`
    #[arg(long, value_name = "PLACEMENT")]
    start: Option<String>,
    /// Stop a local search after so many steps [default: 100000]
    #[arg(long, value_name = "STEPS", value_parser = parse_budget, allow_negative_numbers = true)]
    budget: Option<u64>,
    #[command(flatten)]
    pub schedule: ScheduleArgs,
}

/// Lets `--algorithms` name local searches too, as it does by default with `--start`.
fn allow_local_algorithms(algorithms: Arg) -> Arg {
    algorithms
        .value_parser(parse_either_kind)
        .default_value_if(
            "start",
            ArgPredicate::IsPresent,
            "hill-climbing,min-conflicts",
        )
        .help("Strategies, comma-separated, or `all`; or local searches, such as `min-conflicts`")
        .long_help([strategies_help(), local_strategies_help()].join("\n\n"))
}

impl AnySearchArgs {
    /// The comparison of systematic searches. Fails if a flag is for local searches.
    pub fn comparison(&self) -> Result<Comparison> {
        self.refuse_local_flags()?;
        Ok(self
            .search
            .comparison(self.problem.problem()?, self.problem.letters))
    }

    /// As [`Self::local_settings`], with notes on an unused schedule and on a drawn seed.
    pub fn local_settings_with_notes(
        &self,
        flags: &MomentFlags,
        strategies: &[LocalStrategy],
    ) -> Result<LocalSettings> {
        let settings = self.local_settings(flags, strategies, console::note)?;
        self.schedule.note_if_unused(strategies.iter().copied());
        if self.search.seed.is_none() {
            let seed = settings.seed;
            console::note(&format!(
                "The seed is {seed}: `--seed {seed}` runs this again."
            ));
        }
        Ok(settings)
    }

    /// The settings that `strategies` run under. `note` is called if the givens change the board's
    /// size.
    pub fn local_settings(
        &self,
        flags: &MomentFlags,
        strategies: &[LocalStrategy],
        note: fn(&str),
    ) -> Result<LocalSettings> {
        let (board, search) = (&self.problem, &self.search);
        refuse_systematic_flags(search, flags)?;
        let start = self.start.as_deref().map(|text| read_start(text, board));
        let start = start.transpose().context("--start")?;
        let size = start.map(|start| start.size()).or(board.size);
        let problem = board.read_problem(size, note)?;
        if let Some(start) = &start {
            ensure_valid_start(start, problem, board.letters).context("--start")?;
        }
        let settings = LocalSettings {
            problem,
            letters: board.letters,
            seed: search.seed(),
            budget: self.budget.unwrap_or(LocalSettings::DEFAULT_BUDGET),
            schedule: self.schedule.schedule,
            start,
        };
        Ok(match search.seed {
            Some(_) => settings,
            None => settings.with_unsolved_start(strategies),
        })
    }

    /// Whether the first board is to be read from a file.
    pub fn starts_from_a_file(&self) -> bool {
        self.start
            .as_ref()
            .is_some_and(|text| text.starts_with('@'))
    }

    /// Fails if a flag is there that only a local search takes.
    pub fn refuse_local_flags(&self) -> Result<()> {
        if self.start.is_some() {
            bail!(
                "`--start` is for local searches: use `-a hill-climbing`, or fix queens for a systematic search with `--given`"
            );
        }
        if self.budget.is_some() {
            bail!(
                "`--budget` is for local searches: add `-a min-conflicts`, or stop a systematic search with `--limit`"
            );
        }
        if self.schedule.schedule.is_some() {
            bail!("`--schedule` is for annealing, a local search: add `-a annealing`");
        }
        Ok(())
    }
}

/// The placement of `--start`, on a board with as many rows as it has.
fn read_start(text: &str, board: &ProblemArgs) -> Result<Placement> {
    // The reader is not given `-n`, or it would cut a longer list into several boards.
    let reading = board.with_size(None).read_given(text)?;
    let last_row = reading.queens().iter().map(|queen| queen.row).max();
    let rows = last_row.context("it has no queen")?.index() + 1;
    let size = reading.stated_size.unwrap_or(Size::new(rows)?);
    let has_rows = format!("it has {}", counted(size.get(), "row"));
    let asked = board.size.unwrap_or(size);
    ensure!(
        asked == size,
        "{has_rows}, but `-n` asks for {}: give one queen for each row, or leave `-n` out",
        asked.get()
    );
    reading.on_board(size, board.letters).context(has_rows)
}

fn ensure_valid_start(start: &Placement, problem: Problem, letters: Letters) -> Result<()> {
    const RULE: &str = "a local search needs one queen in each row";
    match Puzzle::from(problem).check_start(start) {
        Err(StartError::SharedRow(one, other)) => bail!(
            "{} and {} are both in row {}: {RULE}",
            letters.square(one),
            letters.square(other),
            letters.row(one.row)
        ),
        Err(StartError::EmptyRow(row)) => bail!("row {} has no queen: {RULE}", letters.row(row)),
        Err(StartError::MissingGiven(given)) => bail!(
            "it has no queen on {}, where `--first` or `--given` fixes one: make them agree",
            letters.square(given)
        ),
        other => Ok(other?),
    }
}

fn refuse_systematic_flags(search: &SearchArgs, flags: &MomentFlags) -> Result<()> {
    let unfit = if search.limit.is_some() {
        Some((
            "--limit",
            "stops at its first solution (`--budget` limits its steps)",
        ))
    } else if search.backtracks.is_some() {
        Some(("--backtracks", "never backtracks"))
    } else {
        flags.unfit_for_local_search()
    };
    match unfit {
        Some((flag, reason)) => {
            bail!("`{flag}` means nothing for a local search, which {reason}: leave it out")
        }
        None => Ok(()),
    }
}
