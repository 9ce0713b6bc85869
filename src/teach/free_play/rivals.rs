//! The searches that a student's solution is compared with.

use queens::board::{Problem, Row};
use queens::search::{Algorithm, BacktrackRule, Solver};

use super::game::Game;

/// Few enough for look-ahead on the largest board.
const STEPS_PER_SLICE: u64 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Searching,
    Solved,
    OutOfSteps,
}

/// A search on its way to its first solution.
#[derive(Debug, Clone)]
pub struct Rival {
    solver: Solver,
    budget: u64,
}

impl Rival {
    pub const BUDGET: u64 = 5_000_000;

    /// Backtracking and look-ahead, from the givens of a solved game. If it has none, they are
    /// given the queen of its first row.
    pub fn both(game: &Game, budget: u64) -> Vec<Rival> {
        let start = if game.start().givens().is_empty() {
            game.position_with(game.position().givens().queens().take(1))
        } else {
            *game.start()
        };
        let rival = |algorithm: Algorithm| Rival {
            solver: Solver::new(start, algorithm.into()),
            budget,
        };
        vec![rival(Algorithm::Backtracking), rival(Algorithm::LookAhead)]
    }

    pub fn algorithm(&self) -> Algorithm {
        self.solver.strategy().algorithm
    }

    pub fn start(&self) -> &Problem {
        self.solver.problem()
    }

    /// The student's solution shows that there is one to find.
    pub fn progress(&self) -> Progress {
        if self.solver.is_at_solution() {
            Progress::Solved
        } else if self.steps() < self.budget {
            Progress::Searching
        } else {
            Progress::OutOfSteps
        }
    }

    /// Does a slice of the search. False if there is none to do.
    pub fn work(&mut self) -> bool {
        let is_searching = self.progress() == Progress::Searching;
        if is_searching {
            let steps_left = self.budget - self.steps();
            self.solver.run_to_solution(steps_left.min(STEPS_PER_SLICE));
        }
        is_searching
    }

    pub fn steps(&self) -> u64 {
        self.solver.counters().steps()
    }

    pub fn placed(&self) -> u64 {
        self.solver.counters().assignments()
    }

    pub fn backtracks_in(&self, row: Row) -> u64 {
        self.solver
            .counters()
            .backtracks_in(row, BacktrackRule::Failed)
    }

    pub fn backtracks(&self) -> u64 {
        self.solver.counters().backtracks(BacktrackRule::Failed)
    }
}
