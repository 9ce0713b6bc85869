//! A moment is all that decides a screen of two searches: the problem, the strategies, the step and
//! the view.
//!
//! The command line opens one, quitting prints the command for one, and a lesson's slides show
//! them. `flags` converts between a moment and its command line.

pub mod command;
mod flags;

use std::num::NonZeroU64;

use queens::board::{Letters, Problem};
use queens::local::{LocalAlgorithm, LocalStrategy};
use queens::search::{Algorithm, BacktrackRule, ColumnOrder, Counters, Solver, Strategy};

use crate::scene::InspectTarget;
use crate::scene::local::LocalSettings;
use crate::words::verdict::SearchResult;
use crate::words::{problem_name, rule_meaning};

pub use flags::MomentFlags;

/// A moment of either kind of search.
#[derive(Debug, Clone)]
pub enum Moment {
    Systematic(SearchMoment),
    Local(LocalMoment),
}

impl Moment {
    pub fn problem(&self) -> Problem {
        match self {
            Moment::Systematic(moment) => moment.comparison.problem,
            Moment::Local(moment) => moment.settings.problem,
        }
    }

    pub fn letters(&self) -> Letters {
        match self {
            Moment::Systematic(moment) => moment.comparison.letters,
            Moment::Local(moment) => moment.settings.letters,
        }
    }

    /// The shortest command that opens it.
    pub fn command(&self) -> String {
        match self {
            Moment::Systematic(moment) => moment.command(),
            Moment::Local(moment) => moment.command(),
        }
    }
}

/// How two searches move together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Pairing {
    /// Both keep to one branch, and one waits where only the other goes
    Aligned,
    /// Each step moves both
    Race,
}

impl Pairing {
    /// The pairing of a command that has no `--pairing`.
    pub fn implied_by(steps: Option<Steps>) -> Self {
        match steps {
            Some(Steps::Together(_)) => Pairing::Race,
            _ => Pairing::Aligned,
        }
    }
}

/// The algorithms that are taught first.
pub const USUAL_ALGORITHMS: [Algorithm; 3] = [
    Algorithm::Backtracking,
    Algorithm::ForwardChecking,
    Algorithm::LookAhead,
];

/// What the lower panel shows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum View {
    #[default]
    Chart,
    Tree,
    Solutions,
    #[value(name = "arcs", alias = "pruning")]
    Pruning,
    Log,
    Code,
}

impl View {
    pub fn name(self) -> &'static str {
        match self {
            View::Chart => "Chart",
            View::Tree => "Tree",
            View::Solutions => "Solutions",
            View::Pruning => "Pruning",
            View::Log => "Log",
            View::Code => "Code",
        }
    }
}

/// What fills the window.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Zoom {
    #[default]
    All,
    Pane,
    Panel,
}

/// How far the searches have gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Steps {
    /// This many presses of the step key.
    Together(u64),
    /// Each pane's own step. In a race, a number past the end of a search counts the steps that it
    /// has waited.
    Each([u64; 2]),
}

/// Two systematic searches at some step, and how they are shown.
#[derive(Debug, Clone)]
pub struct SearchMoment {
    /// The panes show its first and its last strategy.
    pub comparison: Comparison,
    /// Ignored if the panes' orders differ, since they then always race.
    pub pairing: Pairing,
    pub steps: Steps,
    /// How many events of the next step are shown.
    pub event: usize,
    /// The left pane is 0.
    pub focus: usize,
    pub view: View,
    pub zoom: Zoom,
    pub inspected: Option<InspectTarget>,
}

impl SearchMoment {
    /// The strategies of the two panes.
    pub fn strategies(&self) -> [Strategy; 2] {
        pair_of(&self.comparison.strategies)
    }

    /// Whether the panes' orders let them keep to one branch.
    pub fn can_align(&self) -> bool {
        let [left, right] = self.strategies();
        left.same_order_as(right)
    }

    /// The screen that a search opens with.
    pub fn start(comparison: Comparison) -> Self {
        Self {
            comparison,
            pairing: Pairing::Aligned,
            steps: Steps::Together(0),
            event: 0,
            focus: 0,
            view: View::default(),
            zoom: Zoom::default(),
            inspected: None,
        }
    }
}

/// The first and the last of `strategies`. One alone is shown against backtracking, and
/// backtracking against look-ahead.
pub fn pair_of(strategies: &[Strategy]) -> [Strategy; 2] {
    match *strategies {
        [first, .., last] => [first, last],
        [only] if only.algorithm == Algorithm::Backtracking => {
            [only, only.with_algorithm(Algorithm::LookAhead)]
        }
        [only] => [only.with_algorithm(Algorithm::Backtracking), only],
        [] => [Algorithm::Backtracking.into(), Algorithm::LookAhead.into()],
    }
}

/// Two local searches at some step, and how they are shown.
#[derive(Debug, Clone)]
pub struct LocalMoment {
    pub settings: LocalSettings,
    pub strategies: [LocalStrategy; 2],
    /// Each pane's own step. A number past the end of a search counts the steps that it has waited.
    pub steps: [u64; 2],
    /// The left pane is 0.
    pub focus: usize,
    pub zoom: Zoom,
}

/// The first and the last of `strategies`. One alone is shown against min-conflicts, and
/// min-conflicts against hill climbing.
pub fn local_pair_of(strategies: &[LocalStrategy]) -> [LocalStrategy; 2] {
    let min_conflicts = LocalAlgorithm::MinConflicts.into();
    let hill_climbing = LocalAlgorithm::HillClimbing.into();
    match *strategies {
        [first, .., last] => [first, last],
        [only] if only.algorithm() == LocalAlgorithm::MinConflicts => [only, hill_climbing],
        [only] => [only, min_conflicts],
        [] => [min_conflicts, hill_climbing],
    }
}

impl LocalMoment {
    /// The screen that the searches open with.
    pub fn start(settings: LocalSettings, strategies: &[LocalStrategy]) -> Self {
        Self {
            settings,
            strategies: local_pair_of(strategies),
            steps: [0; 2],
            focus: 0,
            zoom: Zoom::default(),
        }
    }
}

/// What is to be compared, and how it is counted and labelled.
#[derive(Debug, Clone)]
pub struct Comparison {
    pub problem: Problem,
    pub strategies: Vec<Strategy>,
    pub rule: BacktrackRule,
    pub limit: Option<NonZeroU64>,
    pub letters: Letters,
    /// Whether each solution's figures count from the solution before.
    pub since_previous: bool,
}

impl Comparison {
    pub fn solver(&self, strategy: Strategy) -> Solver {
        Solver::new(self.problem, strategy).with_limit(self.limit)
    }

    /// The seed of the strategies that are random, if any is.
    pub fn seed(&self) -> Option<u64> {
        let is_random = |strategy: &&Strategy| strategy.column_order == ColumnOrder::Random;
        self.strategies
            .iter()
            .find(is_random)
            .map(|strategy| strategy.seed)
    }

    /// How to get the same random order again, if there is one.
    pub fn seed_sentence(&self) -> Option<String> {
        let seed = self.seed()?;
        Some(format!(
            "The random order has the seed {seed}: `--seed {seed}` repeats it."
        ))
    }

    /// The strategies, grouped so that those of a group meet the solutions in one order.
    pub fn groups(&self) -> Vec<Vec<Strategy>> {
        let mut groups: Vec<Vec<Strategy>> = Vec::new();
        for &strategy in &self.strategies {
            match groups
                .iter_mut()
                .find(|group| group[0].same_order_as(strategy))
            {
                Some(group) => group.push(strategy),
                None => groups.push(vec![strategy]),
            }
        }
        groups
    }

    /// Puts `results` in the order in which their strategies were asked for.
    pub fn sort(&self, results: &mut [SearchResult]) {
        results.sort_by_key(|result| {
            self.strategies
                .iter()
                .position(|&asked| asked == result.strategy)
        });
    }

    pub fn backtracks_by_row(&self, counters: &Counters) -> Vec<u64> {
        self.problem
            .size()
            .rows()
            .iter()
            .map(|row| counters.backtracks_in(row, self.rule))
            .collect()
    }

    pub fn rule_sentence(&self) -> String {
        rule_sentence(self.rule)
    }

    /// `8-queens, first queen 1A`, with the seed if an order is random.
    pub fn name(&self) -> String {
        let seed = self.seed().map(|seed| format!(", seed {seed}"));
        problem_name(&self.problem, self.letters) + &seed.unwrap_or_default()
    }

    /// A phrase for where each solution's figures count from.
    pub fn counted_from(&self) -> &'static str {
        if self.since_previous {
            "since the previous solution"
        } else {
            "from the start"
        }
    }
}

/// Defines a backtrack under `rule`.
pub fn rule_sentence(rule: BacktrackRule) -> String {
    format!(
        "Rule `{}`: a backtrack is {}.",
        rule.name(),
        rule_meaning(rule)
    )
}
