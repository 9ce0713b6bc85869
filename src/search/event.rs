//! What a search tells those who watch it.

use super::counters::Outcome;
use crate::board::{ColumnSet, Row, RowSet, Square};

/// One thing that happens within a step.
///
/// ```
/// use queens::{board::{Problem, Size, Square}, search::{Algorithm, Event, Solver}};
/// let mut events = Vec::new();
/// Solver::new(Problem::new(Size::EIGHT), Algorithm::Backtracking.into()).step(&mut events);
/// assert_eq!(events, [Event::Place { square: Square::at(0, 0), checks: 0 }]);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A square was tried, and an assigned queen attacks it.
    Reject {
        /// The square tried.
        square: Square,
        /// The oldest queen that attacks it.
        by: Square,
        /// The checks made, including the one that failed.
        checks: u64,
    },
    /// A queen was assigned.
    Place {
        /// Where it stands.
        square: Square,
        /// The checks made against queens that were not propagated.
        checks: u64,
    },
    /// AC-3 appended the arc `(row, against)` for each of `rows` to its queue.
    Enqueue {
        /// The rows to be revised, from the top.
        rows: RowSet,
        /// The row they are to be revised against.
        against: Row,
    },
    /// One arc was revised, whether or not that removed anything.
    Revise(Revision),
    /// The previous revision emptied this row, and propagation stopped.
    Wipeout(Row),
    /// Every row has a queen: the solution with this number, from 1.
    Solution(u64),
    /// A queen was taken back.
    Retract {
        /// Where it stood.
        square: Square,
        /// What became of it.
        outcome: Outcome,
    },
}

/// What one call of `revise(row, against)` did.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Event, Solver}};
/// let mut events = Vec::new();
/// Solver::new(Problem::new(Size::EIGHT), Algorithm::ForwardChecking.into()).step(&mut events);
/// assert!(matches!(events[1], Event::Revise(revision) if revision.removed.len() == 2));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Revision {
    /// The row that may lose squares.
    pub row: Row,
    /// The row in which they need support.
    pub against: Row,
    /// The domain of `against` at the time.
    pub support: ColumnSet,
    /// Whether `against` holds a queen: removed squares are then *attacked*, not *unsupported*.
    pub against_queen: bool,
    /// The squares that `row` lost.
    pub removed: ColumnSet,
    /// The checks made: tests of two squares for compatibility.
    pub checks: u64,
}

/// Hears a search's events. `()` hears nothing and costs nothing, a `Vec<Event>` keeps them, and
/// a closure `|event: Event| …` is called with each.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Event, Observer, Solver}};
/// struct Wipeouts(u32);
/// impl Observer for Wipeouts {
///     fn hear(&mut self, event: Event) {
///         self.0 += u32::from(matches!(event, Event::Wipeout(_)));
///     }
/// }
/// let mut solver = Solver::new(Problem::new(Size::new(2)?), Algorithm::LookAhead.into());
/// let mut wipeouts = Wipeouts(0);
/// while solver.step(&mut wipeouts) {}
/// assert_eq!(wipeouts.0, 2);
/// # Ok::<(), queens::board::BoardError>(())
/// ```
pub trait Observer {
    /// False lets the solver skip work that only serves events.
    const LISTENS: bool = true;

    /// Called for each event, in order.
    fn hear(&mut self, event: Event);
}

impl Observer for () {
    const LISTENS: bool = false;

    #[inline]
    fn hear(&mut self, _: Event) {}
}

impl<F: FnMut(Event)> Observer for F {
    fn hear(&mut self, event: Event) {
        self(event);
    }
}

impl Observer for Vec<Event> {
    fn hear(&mut self, event: Event) {
        self.push(event);
    }
}

/// The change that a step made to the board.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Move, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::LookAhead.into());
/// solver.step(&mut ());
/// assert!(matches!(solver.last_step().unwrap().change, Move::Place { pruned: 14, .. }));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// A queen was assigned.
    #[non_exhaustive]
    Place {
        /// Where it stands.
        square: Square,
        /// How many squares its propagation removed.
        pruned: u16,
        /// The row that it emptied, if any.
        wipeout: Option<Row>,
    },
    /// A queen was taken back.
    #[non_exhaustive]
    Lift {
        /// Where it stood.
        square: Square,
        /// What became of it.
        outcome: Outcome,
        /// Whether a backjump passed over it, giving up the rest of its row.
        jumped_over: bool,
    },
    /// No queen moved: the remaining squares were rejected, and the search ended.
    End,
}

/// A whole step in brief.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::Backtracking.into());
/// solver.run(2);
/// assert_eq!(solver.last_step().unwrap().rejected.len(), 2);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The row that was being filled, unless the step followed a solution or a dead end by pruning.
    pub row: Option<Row>,
    /// The squares of that row rejected on the way.
    pub rejected: ColumnSet,
    /// What happened to the board.
    pub change: Move,
}
