//! The finished runs of an experiment, and their statistics.

use std::ops::Range;

use queens::board::Letters;
use serde::Serialize;

use super::run::{RunResult, RunStatus};
use super::{Experiment, Metric};
use crate::charts::Measurement;
use crate::report::data::csv_text;
use crate::words::{grouped, listed};

const MAX_NAMED_STRATEGIES: usize = 6;

/// In a sample of at most this many runs, percentages are whole numbers.
const MAX_RUNS_WITHOUT_DECIMAL: usize = 100;

/// The runs of an experiment, as far as they are finished.
pub struct RunResults<'a> {
    pub(super) experiment: &'a Experiment,
    /// In the experiment's order.
    runs: Vec<Option<RunResult>>,
    finished: usize,
}

impl<'a> RunResults<'a> {
    pub fn new(experiment: &'a Experiment) -> Self {
        Self {
            experiment,
            runs: vec![None; experiment.run_count()],
            finished: 0,
        }
    }

    pub fn record(&mut self, index: usize, run: RunResult) {
        self.runs[index] = Some(run);
        self.finished += 1;
    }

    pub fn finished(&self) -> usize {
        self.finished
    }

    /// The run at `index`, if there is one and it is finished.
    pub fn line(&self, index: usize) -> Option<RunLine> {
        let run = (*self.runs.get(index)?)?;
        let planned_run = self.experiment.planned_run(index);
        let givens = planned_run.board.givens.iter();
        Some(RunLine {
            size: planned_run.board.side,
            given: givens.map(|&given| Letters::Rows.square(given)).collect(),
            algorithm: planned_run.strategy.to_string(),
            seed: planned_run.seed,
            status: run.status.name().into(),
            found: run.found,
            steps: run.steps,
            backtracks: run.figure(Metric::Backtracks),
            assignments: run.figure(Metric::Assignments),
            tried: run.figure(Metric::Tried),
            checks: run.figure(Metric::Checks),
            seconds: run.microseconds as f64 / 1e6,
            restarts: run.restarts,
        })
    }

    /// The finished runs from `start` on.
    pub fn lines_from(&self, start: usize) -> impl Iterator<Item = RunLine> {
        (start..self.runs.len()).filter_map(|index| self.line(index))
    }

    /// The finished runs of `strategy` on `boards`, ranked by `metric`.
    pub(super) fn sample(
        &self,
        boards: Range<usize>,
        strategy: usize,
        metric: Metric,
    ) -> Option<RunSample<'_>> {
        let runs = boards.flat_map(|board| &self.runs[self.experiment.runs_of(board, strategy)]);
        RunSample::of(runs, metric)
    }

    /// The sample of each strategy on `board`.
    pub(super) fn samples_on(&self, board: usize) -> impl Iterator<Item = RunSample<'_>> {
        let strategies = 0..self.experiment.strategies.len();
        strategies
            .filter_map(move |strategy| self.sample(board..board + 1, strategy, Metric::Steps))
    }

    /// A sentence that says which runs are missing, if Ctrl-C stopped some.
    pub fn interruption_note(&self) -> Option<String> {
        let experiment = self.experiment;
        let gap = |(index, strategy)| {
            let is_missing = |board: &usize| {
                let runs = &self.runs[experiment.runs_of(*board, index)];
                runs.iter().any(Option::is_none)
            };
            let mut missing = (0..experiment.boards.len()).filter(is_missing);
            let first = experiment.boards[missing.next()?].side;
            let last = missing
                .next_back()
                .map_or(first, |board| experiment.boards[board].side);
            let extent = if first == last { "at" } else { "from" };
            Some(format!(
                "{strategy} {extent} size {}",
                grouped(first as u64)
            ))
        };
        let mut gaps = Vec::from_iter(experiment.strategies.iter().enumerate().filter_map(gap));
        if gaps.len() > MAX_NAMED_STRATEGIES {
            let others = gaps.split_off(MAX_NAMED_STRATEGIES - 1);
            gaps.push(format!("{} more strategies", others.len()));
        }
        (!gaps.is_empty()).then(|| {
            format!(
                "Interrupted with {} of {} runs finished. Runs are missing for {}.",
                grouped(self.finished as u64),
                grouped(self.runs.len() as u64),
                listed(gaps)
            )
        })
    }
}

/// One run, as a line of JSON or CSV. A figure that does not apply to it is null or empty.
#[derive(Serialize)]
pub struct RunLine {
    size: usize,
    given: Vec<String>,
    algorithm: String,
    seed: Option<u64>,
    status: String,
    found: u64,
    steps: u64,
    backtracks: Option<u64>,
    assignments: Option<u64>,
    tried: Option<u64>,
    checks: Option<u64>,
    seconds: f64,
    restarts: Option<u64>,
}

impl RunLine {
    pub const CSV_HEADER: &str = "size,given,algorithm,seed,status,found,steps,backtracks,assignments,tried,checks,seconds,restarts\n";

    pub fn to_csv(&self) -> String {
        let or_empty =
            |figure: Option<u64>| figure.map_or(String::new(), |figure| figure.to_string());
        let fields = [
            self.size.to_string(),
            self.given.join(" "),
            self.algorithm.clone(),
            or_empty(self.seed),
            self.status.clone(),
            self.found.to_string(),
            self.steps.to_string(),
            or_empty(self.backtracks),
            or_empty(self.assignments),
            or_empty(self.tried),
            or_empty(self.checks),
            format!("{:.6}", self.seconds),
            or_empty(self.restarts),
        ];
        csv_text([fields])
    }
}

/// The runs of one strategy on some boards, ranked by one metric.
///
/// A run that failed ranks after all that succeeded, so a median may be a run that was out of
/// budget or stuck.
pub struct RunSample<'a> {
    /// The runs with an answer, then those out of budget, then the stuck ones, each in ascending
    /// order.
    ranked: Vec<&'a RunResult>,
    metric: Metric,
    /// Whether some runs were never finished.
    is_partial: bool,
}

impl<'a> RunSample<'a> {
    /// None if no finished run has `metric`.
    pub fn of(runs: impl Iterator<Item = &'a Option<RunResult>>, metric: Metric) -> Option<Self> {
        let mut is_partial = false;
        let runs = runs.inspect(|run| is_partial |= run.is_none());
        let mut ranked: Vec<&RunResult> = runs
            .flatten()
            .filter(|run| run.figure(metric).is_some())
            .collect();
        ranked.sort_by_key(|run| {
            (
                run.status == RunStatus::Stuck,
                run.status == RunStatus::Budget,
                run.figure(metric),
            )
        });
        (!ranked.is_empty()).then_some(Self {
            ranked,
            metric,
            is_partial,
        })
    }

    pub fn len(&self) -> usize {
        self.ranked.len()
    }

    /// The median run. Of two in the middle, it is the lower.
    pub fn median(&self) -> &'a RunResult {
        self.quartile(2)
    }

    /// The runs at the first and third quartiles.
    pub fn middle_half(&self) -> [&'a RunResult; 2] {
        [self.quartile(1), self.quartile(3)]
    }

    fn quartile(&self, quarters: usize) -> &'a RunResult {
        self.ranked[(self.len() * quarters).div_ceil(4) - 1]
    }

    pub fn runs(&self) -> &[&'a RunResult] {
        &self.ranked
    }

    /// The runs that found a solution, in ascending order.
    pub fn solved(&self) -> Vec<&'a RunResult> {
        let runs = self.ranked.iter().copied();
        runs.filter(|run| run.is_solved()).collect()
    }

    /// How many runs proved that there is no solution.
    pub fn count_unsolvable(&self) -> usize {
        self.ranked
            .iter()
            .filter(|run| run.proves_no_solution())
            .count()
    }

    /// Whether the median or an end of the middle half is a run with this `status`.
    pub fn shows(&self, status: RunStatus) -> bool {
        (1..=3).any(|quarters| self.quartile(quarters).status == status)
    }

    pub fn ended(&self, status: RunStatus) -> Vec<&'a RunResult> {
        let runs = self.ranked.iter().copied();
        runs.filter(|run| run.status == status).collect()
    }

    /// Whether some runs failed, though the median does not show it.
    pub fn hides_failures(&self) -> bool {
        !self.median().status.is_failure() && self.ranked[self.len() - 1].status.is_failure()
    }

    /// The footnote marks for the median: `*` if some runs failed but the median run did not, and
    /// `?` if some runs are missing.
    pub fn mark(&self) -> &'static str {
        match (self.hides_failures(), self.is_partial) {
            (true, true) => "*?",
            (true, false) => "*",
            (false, _) => self.partial_mark(),
        }
    }

    /// The footnote mark for any other figure.
    pub fn partial_mark(&self) -> &'static str {
        if self.is_partial { "?" } else { "" }
    }

    /// The figure of `run` that this sample is ranked by.
    pub fn measurement(&self, run: &RunResult) -> Measurement {
        let figure = run.figure(self.metric).unwrap_or_default() as f64;
        match run.status {
            RunStatus::Stuck => Measurement::Stuck,
            RunStatus::Budget => Measurement::Above(figure),
            _ => Measurement::Exact(figure),
        }
    }

    /// That figure as text. Out of budget, steps get `>` and other metrics `>=`, since further
    /// steps need not add to them.
    pub fn text(&self, run: &RunResult) -> String {
        let figure = grouped(run.figure(self.metric).unwrap_or_default());
        match run.status {
            RunStatus::Stuck => "stuck".into(),
            RunStatus::Budget if self.metric == Metric::Steps => format!("> {figure}"),
            RunStatus::Budget => format!(">= {figure}"),
            _ => figure,
        }
    }

    /// `42`, `42*`, `> 1,000,000` or `stuck`.
    pub fn median_text(&self) -> String {
        self.text(self.median()) + self.mark()
    }

    pub fn percent(&self, count: usize) -> f64 {
        100.0 * count as f64 / self.len() as f64
    }

    /// `count` of the runs as a percentage. It is never rounded down to `0%` or up to `100%`.
    pub fn percent_text(&self, count: usize) -> String {
        let percent = self.percent(count);
        if self.len() <= MAX_RUNS_WITHOUT_DECIMAL || count == 0 || count == self.len() {
            format!("{percent:.0}%")
        } else {
            format!("{:.1}%", percent.clamp(0.1, 99.9))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RunStatus::{Budget, Solved, Stuck};
    use super::*;

    fn median(runs: &[Option<(RunStatus, u64)>]) -> Option<String> {
        let run = |(status, steps)| RunResult {
            status,
            found: 0,
            steps,
            systematic: None,
            restarts: None,
            microseconds: 0,
        };
        let runs = Vec::from_iter(runs.iter().map(|outcome| outcome.map(run)));
        RunSample::of(runs.iter(), Metric::Steps).map(|sample| sample.median_text())
    }

    #[test]
    fn a_failed_run_ranks_after_every_success_and_is_marked() {
        let [quick, slow, stuck, spent] =
            [(Solved, 5), (Solved, 9), (Stuck, 1), (Budget, 9)].map(Some);
        assert_eq!(median(&[slow, quick]).unwrap(), "5");
        assert_eq!(median(&[stuck, quick, slow]).unwrap(), "9*");
        assert_eq!(median(&[stuck, quick, spent]).unwrap(), "> 9");
        assert_eq!(median(&[stuck, quick, stuck]).unwrap(), "stuck");
        assert_eq!(median(&[quick, None]).unwrap(), "5?");
        assert_eq!(median(&[None]), None);
    }
}
