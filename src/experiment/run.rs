//! Makes one run of an experiment.

use std::time::Instant;

use anyhow::Result;
use queens::local::{LocalSearch, LocalStrategy, Puzzle, Queen, Status, Variation};
use queens::search::{Solver, Strategy};

use super::{AnyStrategy, Experiment, ExperimentBoard, Metric, PlannedRun};
use crate::progress::{ProgressSink, run_local, run_systematic};

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunStatus {
    /// A systematic search explored its whole tree.
    Complete,
    /// A systematic search found as many solutions as were asked for.
    Limit,
    /// A local search found a solution.
    Solved,
    /// A local search could go no further.
    Stuck,
    /// A search of either kind ran out of steps.
    Budget,
}

impl RunStatus {
    /// Its name in CSV and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Limit => "limit",
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Budget => "budget",
        }
    }

    /// Whether the search gave no answer. A proof that there is no solution is an answer.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Stuck | Self::Budget)
    }
}

/// The figures that only a systematic search has.
#[derive(Debug, Clone, Copy)]
pub struct SystematicFigures {
    backtracks: u64,
    assignments: u64,
    tried: u64,
    checks: u64,
}

/// The figures of one finished run.
#[derive(Debug, Clone, Copy)]
pub struct RunResult {
    pub status: RunStatus,
    pub found: u64,
    pub steps: u64,
    pub systematic: Option<SystematicFigures>,
    /// None unless the strategy has `+restarts`.
    pub restarts: Option<u64>,
    pub microseconds: u64,
}

impl RunResult {
    /// None for a metric that a local search does not have.
    pub fn figure(&self, metric: Metric) -> Option<u64> {
        Some(match metric {
            Metric::Steps => self.steps,
            Metric::Backtracks => self.systematic?.backtracks,
            Metric::Assignments => self.systematic?.assignments,
            Metric::Tried => self.systematic?.tried,
            Metric::Checks => self.systematic?.checks,
        })
    }

    pub fn is_solved(&self) -> bool {
        self.found > 0 && !self.status.is_failure()
    }

    pub fn proves_no_solution(&self) -> bool {
        self.found == 0 && self.status == RunStatus::Complete
    }
}

impl Experiment {
    /// Makes the run numbered `index`. It fails if `sink` stops it.
    pub fn run(&self, index: usize, sink: &mut dyn ProgressSink) -> Result<RunResult> {
        let PlannedRun {
            board,
            strategy,
            seed,
        } = self.planned_run(index);
        let seed = seed.unwrap_or_default();
        let started = Instant::now();
        let run = match strategy {
            AnyStrategy::Systematic(strategy) => {
                self.search(board, strategy.with_seed(seed), sink)?
            }
            AnyStrategy::Local(strategy) => self.search_locally(board, strategy, seed, sink)?,
        };
        Ok(RunResult {
            microseconds: started.elapsed().as_micros() as u64,
            ..run
        })
    }

    fn search(
        &self,
        board: &ExperimentBoard,
        strategy: Strategy,
        sink: &mut dyn ProgressSink,
    ) -> Result<RunResult> {
        let mut solver = Solver::new(board.problem()?, strategy).with_limit(self.limit);
        run_systematic(&mut solver, self.budgets.systematic, &mut |share| {
            sink.progress(share)
        })?;
        let counters = solver.counters();
        Ok(RunResult {
            status: if solver.reached_limit() {
                RunStatus::Limit
            } else if solver.is_finished() {
                RunStatus::Complete
            } else {
                RunStatus::Budget
            },
            found: counters.solutions(),
            steps: counters.steps(),
            systematic: Some(SystematicFigures {
                backtracks: counters.backtracks(self.rule),
                assignments: counters.assignments(),
                tried: counters.tried(),
                checks: counters.checks(),
            }),
            restarts: None,
            microseconds: 0,
        })
    }

    fn search_locally(
        &self,
        board: &ExperimentBoard,
        strategy: LocalStrategy,
        seed: u64,
        sink: &mut dyn ProgressSink,
    ) -> Result<RunResult> {
        let givens = board.givens.iter().copied().map(Queen::from);
        let puzzle = Puzzle::with_givens(board.side, givens)?;
        let budget = self.budgets.local;
        let mut search = LocalSearch::new(puzzle, strategy, seed).with_budget(budget);
        run_local(&mut search, budget, &mut |search| {
            sink.progress(search.steps() as f64 / budget as f64)
        })?;
        let status = match search.status() {
            Status::Solved => RunStatus::Solved,
            Status::Stuck => RunStatus::Stuck,
            Status::Budget | Status::Running => RunStatus::Budget,
        };
        Ok(RunResult {
            status,
            found: u64::from(status == RunStatus::Solved),
            steps: search.steps(),
            systematic: None,
            restarts: strategy.has(Variation::Restarts).then(|| search.restarts()),
            microseconds: 0,
        })
    }
}
