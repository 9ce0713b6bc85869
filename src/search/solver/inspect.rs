//! Looking at a search without changing it.

use super::{Solver, StackFrame};
use crate::board::{ColumnSet, Placement, Problem, Row, Square};
use crate::search::counters::{Counters, Outcome};
use crate::search::event::Step;
use crate::search::order::Ranking;
use crate::search::strategy::Strategy;
use crate::search::trail::Trail;

impl Solver {
    /// What is being solved.
    pub const fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How it is being solved.
    pub const fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The figures so far.
    pub const fn counters(&self) -> &Counters {
        &self.counters
    }

    /// The latest step, if one was taken.
    pub const fn last_step(&self) -> Option<Step> {
        self.last_step
    }

    /// Whether there is no further step, because the tree or the limit is used up.
    #[inline(always)]
    pub fn is_finished(&self) -> bool {
        self.reached_limit()
            || (self.trail.depth() <= self.given_count && self.top().untried.is_empty())
    }

    /// Whether the search was stopped by its limit.
    #[inline(always)]
    pub const fn reached_limit(&self) -> bool {
        self.counters.totals.solutions >= self.limit
    }

    /// Whether every row has a queen.
    pub const fn is_at_solution(&self) -> bool {
        self.trail.open().is_empty()
    }

    /// The outcome that the newest queen would have if it were taken back now, if there is a queen.
    pub fn newest_outcome(&self) -> Option<Outcome> {
        (self.trail.depth() > 0).then(|| self.outcome_if_lifted())
    }

    /// The queens on the board, oldest first.
    #[inline]
    pub fn path(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.trail.path()
    }

    /// The queens on the board.
    pub fn placement(&self) -> Placement {
        Placement::on_board(self.problem.size(), self.path())
    }

    /// What `row` can take: its column if it has a queen, else whatever is not pruned.
    /// A row that is off the board can take nothing.
    pub fn domain(&self, row: Row) -> ColumnSet {
        if self.trail.open().contains(row) {
            return self.trail.domain(row);
        }
        let queen = self.path().find(|queen| queen.row == row);
        queen.map_or(ColumnSet::EMPTY, |queen| ColumnSet::only(queen.column))
    }

    /// The number of assignments made since the queen at `depth` was assigned. `None` if there is
    /// no queen at that depth.
    pub fn placed_below(&self, depth: usize) -> Option<u64> {
        let frame = self.frames[..self.trail.depth()].get(depth)?;
        let standing = (self.trail.depth() - depth - 1) as u64;
        // Each later step assigned or took back one queen, and `standing` of them remain. The
        // exception is a final `Move::End`, which the division rounds away.
        Some((self.counters.steps() - frame.placed_at + standing) / 2)
    }

    /// How many of the oldest queens are given.
    pub(in crate::search) const fn given_count(&self) -> usize {
        self.given_count
    }

    pub(in crate::search) const fn trail(&self) -> &Trail {
        &self.trail
    }

    /// The frame of each queen, oldest first, and then the frame that chooses the next.
    #[inline]
    pub(in crate::search) fn frames(&self) -> &[StackFrame] {
        &self.frames[..=self.trail.depth()]
    }

    /// The ranking of the columns for each of [`Solver::frames`].
    #[inline]
    pub(in crate::search) fn rankings(&self) -> &[Ranking] {
        &self.rankings[..=self.trail.depth()]
    }
}
