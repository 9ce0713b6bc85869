//! Saving a point of a search, and returning to it.

use arrayvec::ArrayVec;

use super::{Solver, StackFrame};
use crate::board::{Size, Square};
use crate::search::counters::{Counters, RunningTotals, TakeBacks};
use crate::search::event::Step;

/// A compact copy of a solver's state. It omits the domains and rankings, which follow from the
/// queens, and the take-back counts of the rows above `first_counted_row`, which are all 0.
#[derive(Debug)]
pub(in crate::search) struct Checkpoint {
    path: ArrayVec<Square, { Size::MAX }>,
    frames: Box<[StackFrame]>,
    take_backs: Box<[TakeBacks]>,
    first_counted_row: usize,
    totals: RunningTotals,
    queens_with_solutions: usize,
    last_step: Option<Step>,
}

impl Checkpoint {
    pub fn of(solver: &Solver) -> Self {
        let rows = &solver.counters.take_backs[..solver.problem.size().get()];
        let is_unused = |row: &&TakeBacks| **row == TakeBacks::default();
        let first_counted_row = rows.iter().take_while(is_unused).count();
        Self {
            path: solver.path().collect(),
            frames: solver.frames().into(),
            take_backs: rows[first_counted_row..].into(),
            first_counted_row,
            totals: solver.counters.totals,
            queens_with_solutions: solver.queens_with_solutions,
            last_step: solver.last_step,
        }
    }

    pub fn steps(&self) -> u64 {
        self.totals.steps
    }

    /// Sets `solver`, which may be anywhere in the same search, to this point of it.
    pub fn restore(&self, solver: &mut Solver) {
        solver.frames[..self.frames.len()].copy_from_slice(&self.frames);
        solver.trail.rewind_to_common_prefix(&self.path);
        for &queen in &self.path[solver.trail.depth()..] {
            solver.trail.push_unobserved(queen);
            if let Some(row) = solver.top().row {
                solver.rank_squares(solver.strategy.column_order, row);
            }
        }
        solver.counters = Counters {
            totals: self.totals,
            ..Counters::default()
        };
        solver.counters.take_backs[self.first_counted_row..][..self.take_backs.len()]
            .copy_from_slice(&self.take_backs);
        solver.queens_with_solutions = self.queens_with_solutions;
        solver.last_step = self.last_step;
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.frames) + size_of_val(&*self.take_backs)
    }
}
