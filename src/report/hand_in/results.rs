//! Runs the hand-in's searches, and keeps the figures that its files need.

use std::{io, slice};

use anyhow::{Result, ensure};
use queens::search::{Counters, Strategy};

use super::{ExportExtent, HandIn};
use crate::moment::Comparison;
use crate::progress::ProgressSink;
use crate::report::lockstep::{FoundSolution, Lockstep};
use crate::words::verdict::{SearchResult, StopReason};

/// More charts of solutions than this are written only when `--limit` asks for them.
const MAX_CHARTS: usize = 120;
/// How many sets of counters are kept in memory, at about a kilobyte each. With more, the searches
/// run again while their charts are drawn.
const MAX_HELD: usize = 3000;

/// What the overview shows of a search at one moment.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct OverviewTotals {
    pub backtracks: u64,
    pub assignments: u64,
    pub checks: u64,
}

impl OverviewTotals {
    pub fn of(counters: &Counters, comparison: &Comparison) -> Self {
        Self {
            backtracks: counters.backtracks(comparison.rule),
            assignments: counters.assignments(),
            checks: counters.checks(),
        }
    }
}

/// Strategies that find the solutions in the same order, and what they found.
pub struct StrategyGroup {
    pub strategies: Vec<Strategy>,
    most_steps: u64,
    /// For each strategy, its totals at each solution that is shown.
    totals: Vec<Vec<OverviewTotals>>,
    /// The first of those solutions, as many as [`MAX_HELD`] allows: usually all.
    held: Vec<FoundSolution>,
}

impl StrategyGroup {
    fn new(strategies: Vec<Strategy>, most_steps: u64) -> Self {
        Self {
            totals: vec![Vec::new(); strategies.len()],
            strategies,
            most_steps,
            held: Vec::new(),
        }
    }

    /// How many solutions get charts.
    pub fn shown_count(&self) -> usize {
        self.totals.first().map_or(0, Vec::len)
    }

    /// The solutions that are shown.
    pub fn solutions<'a>(&'a self, comparison: &'a Comparison) -> ShownSolutions<'a> {
        if self.held.len() == self.shown_count() {
            ShownSolutions::Held(self.held.iter())
        } else {
            ShownSolutions::FoundAgain {
                searches: self.searches(comparison, 0),
                left: self.shown_count(),
            }
        }
    }

    fn searches<'a>(&self, comparison: &'a Comparison, finished_before: usize) -> Lockstep<'a> {
        Lockstep::new(comparison, &self.strategies, finished_before).up_to_step(self.most_steps)
    }

    fn record(&mut self, found: FoundSolution, comparison: &Comparison) {
        for (totals, (_, counters)) in self.totals.iter_mut().zip(&found.figures) {
            totals.push(OverviewTotals::of(counters, comparison));
        }
        if self.held.len() < MAX_HELD / comparison.strategies.len() {
            self.held.push(found);
        }
    }
}

/// A group's solutions that get charts: from memory, or from running the searches again.
pub enum ShownSolutions<'a> {
    Held(slice::Iter<'a, FoundSolution>),
    FoundAgain { searches: Lockstep<'a>, left: usize },
}

impl ShownSolutions<'_> {
    pub fn next(&mut self, sink: &mut impl ProgressSink) -> io::Result<Option<FoundSolution>> {
        match self {
            Self::Held(solutions) => Ok(solutions.next().cloned()),
            Self::FoundAgain { left: 0, .. } => Ok(None),
            Self::FoundAgain { searches, left } => {
                *left -= 1;
                Ok(searches.advance(sink)?.then(|| searches.found()))
            }
        }
    }
}

/// What the searches found, as far as the files need it.
pub struct HandInResults {
    pub groups: Vec<StrategyGroup>,
    /// In the order that the strategies were asked for.
    pub per_strategy: Vec<SearchResult>,
    /// The most backtracks in one row, at any solution that is shown.
    pub most_row_backtracks: u64,
}

impl HandInResults {
    pub fn search(hand_in: &HandIn, sink: &mut impl ProgressSink) -> Result<Self> {
        let comparison = &hand_in.comparison;
        let most_solutions = most_solutions(hand_in);
        let mut groups = groups(hand_in);
        let mut per_strategy = Vec::new();
        let mut most_row_backtracks = 0;
        for group in &mut groups {
            let mut searches = group.searches(comparison, per_strategy.len());
            while searches.advance(sink)? {
                if group.shown_count() == most_solutions {
                    ensure!(
                        !matches!(hand_in.extent, ExportExtent::Whole),
                        "there are more than {most_solutions} solutions, which would make over \
                         {MAX_CHARTS} charts: say how many solutions you want with `--limit`, \
                         as in `--limit 10`"
                    );
                    continue;
                }
                let found = searches.found();
                for (_, counters) in &found.figures {
                    let by_row = comparison.backtracks_by_row(counters);
                    most_row_backtracks = by_row.into_iter().fold(most_row_backtracks, u64::max);
                }
                group.record(found, comparison);
            }
            per_strategy.extend(searches.results());
        }
        comparison.sort(&mut per_strategy);
        Ok(Self {
            groups,
            per_strategy,
            most_row_backtracks,
        })
    }

    /// Whether any search was cut short, other than by the limit on solutions.
    pub fn is_unfinished(&self) -> bool {
        self.per_strategy
            .iter()
            .any(|result| result.stop_reason == StopReason::Unfinished)
    }

    /// The number of the last solution that gets a chart.
    pub fn shown_count(&self) -> usize {
        self.groups
            .iter()
            .map(StrategyGroup::shown_count)
            .max()
            .unwrap_or(0)
    }

    /// The totals of `strategy` at each of its solutions that is shown.
    pub fn totals(&self, strategy: Strategy) -> &[OverviewTotals] {
        let mut all = self
            .groups
            .iter()
            .flat_map(|group| group.strategies.iter().zip(&group.totals));
        all.find(|(listed, _)| **listed == strategy)
            .map_or(&[], |(_, totals)| totals)
    }
}

/// How many charts to expect, before anything is known of the solutions.
pub fn likely_charts(hand_in: &HandIn) -> usize {
    let charts = most_solutions(hand_in).saturating_mul(charts_per_solution(hand_in));
    charts.min(MAX_CHARTS)
}

fn groups(hand_in: &HandIn) -> Vec<StrategyGroup> {
    let comparison = &hand_in.comparison;
    match &hand_in.extent {
        // Searches that were cut short may have reached different solutions, so each is alone.
        ExportExtent::Reached(steps) if steps.iter().any(Option::is_some) => {
            let alone = |(&strategy, steps): (&Strategy, &Option<u64>)| {
                StrategyGroup::new(vec![strategy], steps.unwrap_or(u64::MAX))
            };
            comparison.strategies.iter().zip(steps).map(alone).collect()
        }
        _ => {
            let whole = |strategies| StrategyGroup::new(strategies, u64::MAX);
            comparison.groups().into_iter().map(whole).collect()
        }
    }
}

fn charts_per_solution(hand_in: &HandIn) -> usize {
    if hand_in.separate {
        hand_in.comparison.strategies.len()
    } else {
        groups(hand_in).len()
    }
}

/// How many solutions of each group may get charts.
fn most_solutions(hand_in: &HandIn) -> usize {
    match (&hand_in.extent, hand_in.comparison.limit) {
        (ExportExtent::Whole, Some(limit)) => limit.get().try_into().unwrap_or(usize::MAX),
        _ => (MAX_CHARTS / charts_per_solution(hand_in)).max(1),
    }
}
