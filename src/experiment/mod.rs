//! The experiments of `queens compare`: every strategy, on every board, with every seed.
//!
//! An [`Experiment`] is the plan, and numbers its runs. [`RunResults`] collects them as they
//! finish, and `summary` and `export` turn them into tables and charts.

mod charts;
pub mod export;
mod notes;
mod results;
mod run;
pub mod summary;

use std::fmt;
use std::num::NonZeroU64;
use std::ops::Range;

use anyhow::Result;
use queens::board::{Letters, Problem, Size, Square};
use queens::local::LocalStrategy;
use queens::search::{BacktrackRule, ColumnOrder, Strategy};

pub use notes::too_large_note;
pub use results::{RunLine, RunResults};

/// A figure that runs are compared by. Local searches have only steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Metric {
    Steps,
    Backtracks,
    Assignments,
    Tried,
    Checks,
}

impl Metric {
    pub fn name(self) -> &'static str {
        match self {
            Self::Steps => "steps",
            Self::Backtracks => "backtracks",
            Self::Assignments => "assignments",
            Self::Tried => "tried",
            Self::Checks => "checks",
        }
    }

    /// As a noun in a sentence.
    fn noun(self) -> &'static str {
        if self == Self::Tried {
            "squares tried"
        } else {
            self.name()
        }
    }
}

/// A systematic or a local search strategy.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AnyStrategy {
    Systematic(Strategy),
    Local(LocalStrategy),
}

impl AnyStrategy {
    pub fn is_seeded(self) -> bool {
        match self {
            Self::Systematic(strategy) => strategy.column_order == ColumnOrder::Random,
            Self::Local(_) => true,
        }
    }

    pub fn runs_at(self, side: usize) -> bool {
        side <= Size::MAX || self.local().is_some()
    }

    pub fn local(self) -> Option<LocalStrategy> {
        match self {
            Self::Systematic(_) => None,
            Self::Local(strategy) => Some(strategy),
        }
    }
}

impl fmt::Display for AnyStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Systematic(strategy) => strategy.fmt(f),
            Self::Local(strategy) => strategy.fmt(f),
        }
    }
}

/// A board's size and its given queens. Unlike a `Problem`, it may be larger than 32×32.
#[derive(Debug, Clone)]
pub struct ExperimentBoard {
    pub side: usize,
    /// From the top row down.
    pub givens: Vec<Square>,
}

impl ExperimentBoard {
    /// Fails if the board is too large for a systematic search.
    fn problem(&self) -> Result<Problem> {
        Ok(Problem::with_givens(
            Size::new(self.side)?,
            self.givens.iter().copied(),
        )?)
    }
}

/// The most steps that a run may take, for each kind of search.
#[derive(Debug, Clone, Copy)]
pub struct StepBudgets {
    pub systematic: u64,
    pub local: u64,
}

impl StepBudgets {
    pub fn of(self, strategy: AnyStrategy) -> u64 {
        match strategy {
            AnyStrategy::Systematic(_) => self.systematic,
            AnyStrategy::Local(_) => self.local,
        }
    }
}

/// The plan of an experiment. Its runs are numbered by board, then by strategy, then by seed.
/// A board or a strategy that is passed as a `usize` is an index into `boards` or `strategies`.
#[derive(Debug, Clone)]
pub struct Experiment {
    /// In ascending order of size. Not empty.
    pub boards: Vec<ExperimentBoard>,
    /// Whether each size has a board for each first queen.
    pub tries_each_first: bool,
    pub strategies: Vec<AnyStrategy>,
    pub first_seed: u64,
    /// How many seeds are used, counting up from `first_seed`.
    pub seeds: usize,
    /// A systematic search stops after this many solutions.
    pub limit: Option<NonZeroU64>,
    pub budgets: StepBudgets,
    /// What the tables and charts show. Not empty.
    pub metrics: Vec<Metric>,
    pub rule: BacktrackRule,
    pub letters: Letters,
}

/// The board, strategy and seed of one run.
#[derive(Debug, Clone, Copy)]
struct PlannedRun<'a> {
    board: &'a ExperimentBoard,
    strategy: AnyStrategy,
    seed: Option<u64>,
}

impl Experiment {
    pub fn run_count(&self) -> usize {
        self.runs_before(self.boards.len())
    }

    /// The run numbered `index`.
    fn planned_run(&self, index: usize) -> PlannedRun<'_> {
        let small = self.small_board_count();
        let board = match index.checked_sub(self.runs_before(small)) {
            None => index / self.runs_on(0),
            Some(past_small) => small + past_small / self.runs_on(small),
        };
        let mut rest = index - self.runs_before(board);
        let mut strategy = 0;
        while rest >= self.repeats(board, strategy) {
            rest -= self.repeats(board, strategy);
            strategy += 1;
        }
        let strategy = self.strategies[strategy];
        PlannedRun {
            board: &self.boards[board],
            strategy,
            seed: strategy.is_seeded().then(|| self.first_seed + rest as u64),
        }
    }

    /// The numbers of one strategy's runs on one board.
    fn runs_of(&self, board: usize, strategy: usize) -> Range<usize> {
        let earlier = (0..strategy).map(|earlier| self.repeats(board, earlier));
        let start = self.runs_before(board) + earlier.sum::<usize>();
        start..start + self.repeats(board, strategy)
    }

    /// How many boards are small enough for a systematic search. They come first.
    fn small_board_count(&self) -> usize {
        self.boards.partition_point(|board| board.side <= Size::MAX)
    }

    /// For each size, the indices of its boards.
    fn boards_by_size(&self) -> Vec<Range<usize>> {
        let mut start = 0;
        let range = |same_size: &[ExperimentBoard]| {
            start += same_size.len();
            start - same_size.len()..start
        };
        let sizes = self.boards.chunk_by(|one, other| one.side == other.side);
        sizes.map(range).collect()
    }

    /// The indices of the strategies that draw random numbers.
    fn seeded_strategies(&self) -> Vec<usize> {
        (0..self.strategies.len())
            .filter(|&index| self.strategies[index].is_seeded())
            .collect()
    }

    /// This experiment with only the strategies that draw random numbers.
    fn only_seeded(&self) -> Self {
        let mut seeded = self.clone();
        seeded.strategies.retain(|strategy| strategy.is_seeded());
        seeded
    }

    /// Whether some strategy draws random numbers.
    pub fn is_seeded(&self) -> bool {
        self.strategies.iter().any(|strategy| strategy.is_seeded())
    }

    /// Whether some strategy is run with several seeds.
    fn is_repeated(&self) -> bool {
        self.seeds > 1 && self.is_seeded()
    }

    pub fn has_local(&self) -> bool {
        self.strategies
            .iter()
            .any(|strategy| strategy.local().is_some())
    }

    pub fn has_systematic(&self) -> bool {
        self.strategies
            .iter()
            .any(|strategy| strategy.local().is_none())
    }

    /// `3A`, for a board of an experiment that tries each first queen.
    fn first_queen(&self, board: usize) -> String {
        self.letters
            .squares(self.boards[board].givens.first().copied())
    }

    /// How many runs a strategy makes on a board.
    fn repeats(&self, board: usize, strategy: usize) -> usize {
        match self.strategies[strategy] {
            strategy if !strategy.runs_at(self.boards[board].side) => 0,
            strategy if strategy.is_seeded() => self.seeds,
            _ => 1,
        }
    }

    fn runs_on(&self, board: usize) -> usize {
        let strategies = 0..self.strategies.len();
        strategies
            .map(|strategy| self.repeats(board, strategy))
            .sum()
    }

    /// How many runs there are on all the boards before `board`.
    fn runs_before(&self, board: usize) -> usize {
        let small = self.small_board_count().min(board);
        let on_small = small.saturating_mul(self.runs_on(0));
        let on_large = (board - small).saturating_mul(self.runs_on(self.boards.len() - 1));
        on_small.saturating_add(on_large)
    }
}
