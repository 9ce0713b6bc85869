//! The queens on the board, and the domains that each of them left.

use std::ops::BitOrAssign;

use super::event::Observer;
use super::propagation::{Domains, Narrowing, Placed, Propagation, Propagator};
use super::strategy::Strategy;
use crate::board::{ColumnSet, Problem, Row, RowSet, Size, Square};

/// A stack of queens. Pushing one propagates it, and popping it undoes that.
///
/// A queen's *depth* is the number of queens that are older.
#[derive(Debug, Clone)]
pub(super) struct Trail {
    size: Size,
    propagator: Propagator,
    /// Only this many of the oldest queens are propagated. Each new square is tested against the
    /// later queens instead.
    max_propagated: usize,
    depth: usize,
    open: RowSet,
    queens: [Square; Size::MAX],
    /// The domains at the start, and after each propagated queen.
    domains: [Domains; Size::MAX + 1],
}

impl Trail {
    /// An empty board. Not even the givens are on it.
    pub fn new(problem: &Problem, propagation: Propagation) -> Self {
        let size = problem.size();
        Self {
            size,
            propagator: Propagator::row_by_row(propagation),
            max_propagated: propagation.max_propagated(problem.givens().len()),
            depth: 0,
            open: size.rows(),
            queens: [Square::default(); Size::MAX],
            domains: [[size.columns(); Size::MAX]; Size::MAX + 1],
        }
    }

    /// Assigns a queen to an open row, and propagates it if the algorithm does. `propagator`
    /// must be for the [`Propagation`] that the trail was made with.
    #[inline(always)]
    pub fn push(
        &mut self,
        queen: Square,
        propagator: Propagator,
        observer: &mut impl Observer,
    ) -> Narrowing {
        self.queens[self.depth] = queen;
        self.open = self.open.without(queen.row);
        self.depth += 1;
        if self.depth > self.max_propagated {
            return Narrowing::default();
        }
        let placed = Placed {
            queen,
            open: self.open,
        };
        let (older, newer) = self.domains.split_at_mut(self.depth);
        propagator.run(placed, &older[self.depth - 1], &mut newer[0], observer)
    }

    /// As [`Trail::push`], with no observer and no forced inlining, for use outside the hot loop.
    pub fn push_unobserved(&mut self, queen: Square) -> Narrowing {
        self.push(queen, self.propagator, &mut ())
    }

    /// Takes back the newest queen.
    #[inline(always)]
    pub fn pop(&mut self) -> Square {
        self.depth -= 1;
        let queen = self.queens[self.depth];
        self.open = self.open.with(queen.row);
        queen
    }

    /// Takes back queens until those that remain are a prefix of `path`.
    pub fn rewind_to_common_prefix(&mut self, path: &[Square]) {
        let pairs = self.path().zip(path);
        let shared = pairs.take_while(|(old, other)| old == *other).count();
        while self.depth > shared {
            self.pop();
        }
    }

    /// Tells `observer` again how the queen at `depth` was propagated, if it was.
    pub fn propagate_again(&self, depth: usize, observer: &mut impl Observer) {
        if depth < self.max_propagated {
            let filled = self.path().take(depth + 1).map(|queen| queen.row);
            let placed = Placed {
                queen: self.queens[depth],
                open: self.size.rows() - filled.collect(),
            };
            let mut after = Domains::default();
            self.propagator
                .run(placed, &self.domains[depth], &mut after, observer);
        }
    }

    #[inline(always)]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The number of queens on the board.
    #[inline(always)]
    pub const fn depth(&self) -> usize {
        self.depth
    }

    /// The rows with no queen.
    #[inline(always)]
    pub const fn open(&self) -> RowSet {
        self.open
    }

    /// The queens, oldest first.
    #[inline(always)]
    pub fn path(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        self.queens[..self.depth].iter().copied()
    }

    /// What propagation has left of `row`.
    #[inline(always)]
    pub fn domain(&self, row: Row) -> ColumnSet {
        self.domain_at(self.depth, row)
    }

    /// What the oldest `depth` queens left of `row`.
    #[inline(always)]
    pub fn domain_at(&self, depth: usize, row: Row) -> ColumnSet {
        self.domains[depth.min(self.max_propagated)][row.index()]
    }

    /// How many queens were not propagated.
    #[inline(always)]
    pub const fn unpropagated(&self) -> usize {
        self.depth.saturating_sub(self.max_propagated)
    }

    /// The queens that were not propagated, oldest first, each with its depth.
    #[inline(always)]
    pub fn queens_to_test(&self) -> impl Iterator<Item = (usize, Square)> {
        (self.max_propagated..self.depth).map(|depth| (depth, self.queens[depth]))
    }

    /// The queens whose propagation removed a square of `row`, which must be open.
    #[inline]
    pub fn pruners_of(&self, row: Row) -> Conflicts {
        let mut pruners = Conflicts::NONE;
        for depth in 0..self.depth.min(self.max_propagated) {
            let before = self.domains[depth][row.index()];
            let after = self.domains[depth + 1][row.index()];
            pruners.insert_if(depth, before != after);
        }
        pruners
    }
}

/// A conflict set for backjumping: the queens that had a part in a row's failures, each known by
/// its depth. The oldest is 0.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Conflicts(u32);

impl Conflicts {
    pub const NONE: Self = Self(0);
    pub const EVERY_QUEEN: Self = Self(u32::MAX);

    #[inline(always)]
    pub const fn contains(self, depth: usize) -> bool {
        (self.0 >> depth) & 1 == 1
    }

    /// Adds `depth` if `is_to_blame`, without a branch, which could not be predicted.
    #[inline(always)]
    pub const fn insert_if(&mut self, depth: usize, is_to_blame: bool) {
        self.0 |= (is_to_blame as u32) << depth;
    }

    #[inline(always)]
    pub const fn older_than(self, depth: usize) -> Self {
        Self(self.0 & ((1 << depth) - 1))
    }
}

impl BitOrAssign for Conflicts {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// Tells whether a strategy's propagation would let its search reach a node, without searching.
/// It ignores backjumps. Querying nodes in depth-first order costs one propagation for each.
///
/// ```
/// use queens::{board::{Problem, Size, Square}, search::{Algorithm, PathProbe}};
/// let mut probe = PathProbe::new(Problem::new(Size::new(4)?), Algorithm::LookAhead.into());
/// assert!(probe.reaches(&[Square::at(0, 0)]));
/// assert!(!probe.reaches(&[Square::at(0, 0), Square::at(1, 2)]));
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug)]
pub struct PathProbe {
    trail: Box<Trail>,
    /// The number of queens on the board at the latest wipeout, until one of them is taken back.
    wiped_out_at: Option<usize>,
}

impl PathProbe {
    /// A probe of `strategy` on `problem`.
    pub fn new(problem: Problem, strategy: Strategy) -> Self {
        Self {
            trail: Box::new(Trail::new(&problem, strategy.algorithm.propagation())),
            wiped_out_at: None,
        }
    }

    /// Whether each queen of `path`, oldest first, is still in its row's domain at its turn,
    /// with no dead end by pruning before the last.
    pub fn reaches(&mut self, path: &[Square]) -> bool {
        let trail = &mut *self.trail;
        trail.rewind_to_common_prefix(path);
        self.wiped_out_at.take_if(|depth| *depth > trail.depth());
        for &queen in &path[trail.depth()..] {
            let is_available =
                trail.open().contains(queen.row) && trail.domain(queen.row).contains(queen.column);
            if self.wiped_out_at.is_some() || !is_available {
                return false;
            }
            let narrowing = trail.push_unobserved(queen);
            self.wiped_out_at = narrowing.wipeout.map(|_| trail.depth());
        }
        true
    }
}
