//! The runs of an experiment, as far as they are finished.

use std::ops::Range;

use queens::board::Letters;

use super::plan::Experiment;
use super::run::Run;
use super::sample::Sample;
use crate::report::json::RunLine;
use crate::words::{grouped, listed};

const MOST_NAMED_GAPS: usize = 6;

pub struct Results<'a> {
    pub(super) experiment: &'a Experiment,
    /// In the experiment's order.
    runs: Vec<Option<Run>>,
    finished: usize,
}

impl<'a> Results<'a> {
    pub fn new(experiment: &'a Experiment) -> Self {
        Self {
            experiment,
            runs: vec![None; experiment.run_count()],
            finished: 0,
        }
    }

    pub fn record(&mut self, index: usize, run: Run) {
        self.runs[index] = Some(run);
        self.finished += 1;
    }

    pub fn finished(&self) -> usize {
        self.finished
    }

    /// The run at `index`, if there is one and it is finished.
    pub fn line(&self, index: usize) -> Option<RunLine> {
        let run = (*self.runs.get(index)?)?;
        let trial = self.experiment.trial(index);
        let givens = trial.board.givens.iter();
        Some(RunLine {
            size: trial.board.side,
            given: givens.map(|&given| Letters::Rows.square(given)).collect(),
            algorithm: trial.contender.to_string(),
            seed: trial.seed,
            status: run.ending.name().into(),
            found: run.found,
            steps: run.steps,
            backtracks: run.tree.map(|tree| tree.backtracks),
            assignments: run.tree.map(|tree| tree.assignments),
            tried: run.tree.map(|tree| tree.tried),
            checks: run.tree.map(|tree| tree.checks),
            seconds: run.microseconds as f64 / 1e6,
            restarts: run.restarts,
        })
    }

    /// The finished runs from `start` on.
    pub fn lines_from(&self, start: usize) -> impl Iterator<Item = RunLine> {
        (start..self.runs.len()).filter_map(|index| self.line(index))
    }

    /// One strategy's finished runs on `boards`.
    pub(super) fn sample(&self, boards: Range<usize>, contender: usize) -> Option<Sample<'_>> {
        Sample::of(boards.flat_map(|board| &self.runs[self.experiment.runs_of(board, contender)]))
    }

    /// The sample of each strategy on `board`.
    pub(super) fn samples_on(&self, board: usize) -> impl Iterator<Item = Sample<'_>> {
        let contenders = 0..self.experiment.contenders.len();
        contenders.filter_map(move |contender| self.sample(board..board + 1, contender))
    }

    /// What is missing, if anything is.
    pub fn shortfall(&self) -> Option<String> {
        let experiment = self.experiment;
        let gap = |(place, contender)| {
            let is_missing = |board: &usize| {
                let runs = &self.runs[experiment.runs_of(*board, place)];
                runs.iter().any(Option::is_none)
            };
            let mut missing = (0..experiment.boards.len()).filter(is_missing);
            let first = experiment.boards[missing.next()?].side;
            let last = missing
                .next_back()
                .map_or(first, |board| experiment.boards[board].side);
            let extent = if first == last { "at" } else { "from" };
            Some(format!(
                "{contender} {extent} size {}",
                grouped(first as u64)
            ))
        };
        let mut gaps = Vec::from_iter(experiment.contenders.iter().enumerate().filter_map(gap));
        if gaps.len() > MOST_NAMED_GAPS {
            let others = gaps.split_off(MOST_NAMED_GAPS - 1);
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
