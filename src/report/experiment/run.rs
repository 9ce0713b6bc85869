//! Making one run.

use std::ops::ControlFlow;
use std::time::Instant;

use anyhow::Result;
use queens::board::{Problem, Size};
use queens::local::{LocalSearch, LocalStrategy, Puzzle, Queen, Status, Variation};
use queens::search::{Solver, Strategy};

use super::plan::{Board, Contender, Experiment};

/// A systematic search reports after so many steps.
const SLICE: u64 = 1 << 16;
/// A local step may look at every square, and a local search reports after about so many.
const SQUARES_TO_A_SLICE: u64 = 1 << 20;

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Complete,
    Limit,
    Solved,
    Stuck,
    Budget,
}

impl Ending {
    /// The `status` in data.
    pub fn name(self) -> &'static str {
        match self {
            Self::Complete => "complete",
            Self::Limit => "limit",
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Budget => "budget",
        }
    }

    /// Whether the search stopped short of an answer. A proof that there is no solution is one.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Stuck | Self::Budget)
    }
}

/// The figures that only a systematic search has.
#[derive(Debug, Clone, Copy)]
pub struct TreeFigures {
    pub backtracks: u64,
    pub assignments: u64,
    pub tried: u64,
    pub checks: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub ending: Ending,
    pub found: u64,
    pub steps: u64,
    pub tree: Option<TreeFigures>,
    /// Of a strategy that has them.
    pub restarts: Option<u64>,
    pub microseconds: u64,
}

impl Run {
    pub fn is_solved(&self) -> bool {
        self.found > 0 && !self.ending.is_failure()
    }

    pub fn proves_no_solution(&self) -> bool {
        self.found == 0 && self.ending == Ending::Complete
    }
}

/// Hears what share of a run is done, and may call it off.
type Listener<'a> = &'a dyn Fn(f64) -> ControlFlow<()>;

impl Experiment {
    /// Makes the run at `index` of the list. None if it was called off.
    pub fn run(&self, index: usize, listener: Listener<'_>) -> Result<Option<Run>> {
        let trial = self.trial(index);
        let seed = trial.seed.unwrap_or_default();
        let started = Instant::now();
        let run = match trial.contender {
            Contender::Systematic(own) => {
                self.search(trial.board, own.with_seed(seed), listener)?
            }
            Contender::Local(own) => self.search_locally(trial.board, own, seed, listener)?,
        };
        Ok(run.map(|run| Run {
            microseconds: started.elapsed().as_micros() as u64,
            ..run
        }))
    }

    fn search(
        &self,
        board: &Board,
        strategy: Strategy,
        listener: Listener<'_>,
    ) -> Result<Option<Run>> {
        let problem = Problem::with_givens(Size::new(board.side)?, board.givens.iter().copied())?;
        let mut solver = Solver::new(problem, strategy).with_limit(self.limit);
        let budget = self.budgets.systematic;
        let ending = loop {
            solver.run(SLICE.min(budget - solver.counters().steps()));
            let steps = solver.counters().steps();
            if solver.reached_limit() {
                break Ending::Limit;
            } else if solver.is_finished() {
                break Ending::Complete;
            } else if steps == budget {
                break Ending::Budget;
            } else if listener(solver.share_done().max(steps as f64 / budget as f64)).is_break() {
                return Ok(None);
            }
        };
        let counters = solver.counters();
        Ok(Some(Run {
            ending,
            found: counters.solutions(),
            steps: counters.steps(),
            tree: Some(TreeFigures {
                backtracks: counters.backtracks(self.rule),
                assignments: counters.assignments(),
                tried: counters.tried(),
                checks: counters.checks(),
            }),
            restarts: None,
            microseconds: 0,
        }))
    }

    fn search_locally(
        &self,
        board: &Board,
        strategy: LocalStrategy,
        seed: u64,
        listener: Listener<'_>,
    ) -> Result<Option<Run>> {
        let givens = board.givens.iter().copied().map(Queen::from);
        let puzzle = Puzzle::with_givens(board.side, givens)?;
        let budget = self.budgets.local;
        let mut search = LocalSearch::new(puzzle, strategy, seed).with_budget(budget);
        let slice = SQUARES_TO_A_SLICE.div_ceil((board.side as u64).pow(2));
        let ending = loop {
            search.run(slice);
            match search.status() {
                Status::Solved => break Ending::Solved,
                Status::Stuck => break Ending::Stuck,
                Status::Budget => break Ending::Budget,
                Status::Running => {}
            }
            if listener(search.steps() as f64 / budget as f64).is_break() {
                return Ok(None);
            }
        };
        Ok(Some(Run {
            ending,
            found: u64::from(ending == Ending::Solved),
            steps: search.steps(),
            tree: None,
            restarts: strategy.has(Variation::Restarts).then(|| search.restarts()),
            microseconds: 0,
        }))
    }
}
