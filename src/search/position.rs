//! Where a step lies in the depth-first walk of the tree.

use arrayvec::ArrayVec;

use super::event::Move;
use super::solver::Solver;
use crate::board::{Size, Square};

/// A step's place in depth-first order. It rises with every step of a search. Positions from two
/// searches of one problem can be compared if their strategies have the
/// [same order](super::Strategy::same_order_as).
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::LookAhead.into());
/// let next = solver.next_position();
/// solver.step(&mut ());
/// assert_eq!(next, Some(solver.position()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position([u8; Size::MAX + 1]);

/// Sorts after every column, as leaving a node comes after everything below it.
const LEAVING: u8 = u8::MAX;

impl Solver {
    /// The position of the latest step. Before the first, it is lower than any step's.
    pub fn position(&self) -> Position {
        match self.last_step().map(|step| step.change) {
            None | Some(Move::Place { .. }) => self.position_of(None, false),
            Some(Move::Lift { square, .. }) => self.position_of(Some(square), true),
            Some(Move::End) => self.position_of(None, true),
        }
    }

    /// The position that the next step will have, if there is one.
    pub fn next_position(&self) -> Option<Position> {
        (!self.is_finished()).then(|| {
            let free = self.next_free_square();
            self.position_of(free, free.is_none())
        })
    }

    /// The position of entering or `leaving` the current node, or its child `below` if given.
    fn position_of(&self, below: Option<Square>, leaving: bool) -> Position {
        let rankings = self.rankings();
        let mut position = [0; Size::MAX + 1];
        let mut depth = 0;
        let mut descend = |queen: Square| {
            position[depth] = rankings[depth].rank(queen.column) + 1;
            depth += 1;
        };
        self.path().for_each(&mut descend);
        if let Some(queen) = below {
            descend(queen);
        }
        if leaving {
            position[depth] = LEAVING;
        }
        Position(position)
    }

    /// How far through the tree the search is, 0 to 1. It never falls, and two searches in the
    /// [same order](super::Strategy::same_order_as) have the same figure at the same position.
    ///
    /// It is measured on plain backtracking's tree, giving each child of a node an equal share.
    ///
    /// ```
    /// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
    /// let mut solver = Solver::new(Problem::new(Size::new(2)?), Algorithm::LookAhead.into());
    /// solver.run(2);
    /// assert_eq!(solver.progress(), 0.5);
    /// # Ok::<(), queens::board::BoardError>(())
    /// ```
    pub fn progress(&self) -> f64 {
        if self.is_finished() && !self.reached_limit() {
            return 1.0;
        }
        let lifted = match self.last_step().map(|step| step.change) {
            Some(Move::Lift { square, .. }) => Some(square),
            _ => None,
        };
        // Summed from the deepest queen up, so that rounding cannot make it fall.
        let mut done = if lifted.is_some() { 1.0 } else { 0.0 };
        let queens: ArrayVec<Square, { Size::MAX }> = self.path().chain(lifted).collect();
        for (depth, queen) in queens.iter().enumerate().skip(self.given_count()).rev() {
            let mut free = self.problem().size().columns();
            for older in &queens[..depth] {
                free -= older.attacks_in(queen.row);
            }
            let earlier_siblings = self.rankings()[depth].before(free, queen.column);
            done = (earlier_siblings.len() as f64 + done) / free.len() as f64;
        }
        done
    }

    /// A rough share of the search that is done, 0 to 1, taking sibling subtrees to be equal.
    /// Unlike [`Solver::progress`], it returns to 0 once the whole tree has been searched.
    pub fn share_done(&self) -> f64 {
        let mut done = 0.0;
        let mut subtree = 1.0;
        for (depth, Square { row, .. }) in self.path().enumerate().skip(self.given_count()) {
            let mut free = self.trail().domain_at(depth, row);
            for older in self.path().take(depth) {
                free -= older.attacks_in(row);
            }
            let finished_siblings = (free - self.frames()[depth].untried).len() - 1;
            subtree /= free.len() as f64;
            done += subtree * finished_siblings as f64;
        }
        done
    }
}
