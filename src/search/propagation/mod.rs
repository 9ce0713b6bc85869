//! What each algorithm revises after an assignment, and in which order.

#[cfg(target_arch = "x86_64")]
mod all_at_once;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code, reason = "vector instructions")]
mod lanes;
mod reviser;
mod row_by_row;

use self::reviser::{ArcQueue, ArcRun, Reviser, Wipeout};
use self::row_by_row::RowByRow;
use super::event::Observer;
use crate::board::{Row, RowSet, Size, Square};

#[cfg(target_arch = "x86_64")]
pub(super) use lanes::{Avx2, LANES};
pub(super) use reviser::{Domains, Narrowing};

/// How an algorithm narrows the open rows' domains after it assigns a queen.
///
/// ```
/// use queens::search::{Algorithm, Propagation};
/// assert_eq!(Algorithm::FcCbj.propagation(), Propagation::ForwardChecking);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Propagation {
    /// It does not.
    None,
    /// It revises each open row against the queen's.
    ForwardChecking,
    /// Forward checking; then, from the bottom up, it revises the rows above each open row
    /// against that row.
    Directional,
    /// Forward checking; then, from the top down, it revises each open row against those below.
    PartialLookAhead,
    /// Forward checking; then, from the top down, it revises each open row against all others.
    FullLookAhead,
    /// It revises until nothing changes, by AC-3.
    Ac3,
    /// AC-3 for the givens, or for the first queen if there are none. Later, nothing.
    Ac3Once,
}

impl Propagation {
    /// How many of the oldest queens are propagated at most, when `givens` queens are given.
    #[inline(always)]
    pub(super) fn max_propagated(self, givens: usize) -> usize {
        match self {
            Self::None => 0,
            Self::Ac3Once => givens.max(1),
            _ => Size::MAX,
        }
    }
}

/// A propagation and its implementation: row by row, or vectorised with AVX2.
#[derive(Debug, Clone, Copy)]
pub(super) struct Propagator {
    propagation: Propagation,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

impl Propagator {
    /// The scalar implementation, for any board and any observer.
    #[inline(always)]
    pub const fn row_by_row(propagation: Propagation) -> Self {
        Self {
            propagation,
            #[cfg(target_arch = "x86_64")]
            avx2: None,
        }
    }

    /// The vectorised implementation, for boards of at most [`LANES`] rows. It reports no events,
    /// and is fast only within [`Avx2::enable`].
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub const fn all_at_once(propagation: Propagation, avx2: Avx2) -> Self {
        Self {
            propagation,
            avx2: Some(avx2),
        }
    }

    /// Propagates a new queen from the domains `before`, and writes the result to `after`.
    #[inline(always)]
    pub fn run<O: Observer>(
        self,
        placed: Placed,
        before: &Domains,
        after: &mut Domains,
        observer: &mut O,
    ) -> Narrowing {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            let mut reviser = all_at_once::AllAtOnce::new(avx2, placed.queen, before);
            let result = self.revise_with(&mut reviser, placed);
            return reviser.finish(result, after);
        }
        *after = *before;
        let mut reviser = RowByRow::new(placed.queen, after, observer);
        let result = self.revise_with(&mut reviser, placed);
        reviser.finish(result)
    }

    #[inline(always)]
    fn revise_with(self, reviser: &mut impl Reviser, placed: Placed) -> Result<(), Wipeout> {
        let Placed { queen, open } = placed;
        match self.propagation {
            Propagation::None => Ok(()),
            Propagation::ForwardChecking => forward_check(reviser, open),
            Propagation::Directional => directional(reviser, open),
            Propagation::PartialLookAhead => partial_look_ahead(reviser, open),
            Propagation::FullLookAhead => full_look_ahead(reviser, open),
            Propagation::Ac3 | Propagation::Ac3Once => ac3(reviser, open, queen.row),
        }
    }
}

/// A new queen, and the rows that it leaves open.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub queen: Square,
    pub open: RowSet,
}

#[inline(always)]
fn forward_check(reviser: &mut impl Reviser, open: RowSet) -> Result<(), Wipeout> {
    reviser.revise_against_queen(open, None)
}

#[inline(always)]
fn directional(reviser: &mut impl Reviser, open: RowSet) -> Result<(), Wipeout> {
    forward_check(reviser, open)?;
    let mut above = open;
    while let Some(lowest) = above.last() {
        above = above.without(lowest);
        reviser.revise(above, lowest, None)?;
    }
    Ok(())
}

#[inline(always)]
fn partial_look_ahead(reviser: &mut impl Reviser, open: RowSet) -> Result<(), Wipeout> {
    forward_check(reviser, open)?;
    let mut below = open;
    for row in open {
        below = below.without(row);
        for against in below {
            reviser.revise(RowSet::only(row), against, None)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn full_look_ahead(reviser: &mut impl Reviser, open: RowSet) -> Result<(), Wipeout> {
    forward_check(reviser, open)?;
    for row in open {
        for against in open.without(row) {
            reviser.revise(RowSet::only(row), against, None)?;
        }
    }
    Ok(())
}

#[inline(always)]
fn ac3(reviser: &mut impl Reviser, open: RowSet, queen_row: Row) -> Result<(), Wipeout> {
    let mut queue = ArcQueue::new(open);
    // The initial arcs are reported as queued, but revised directly: they would be popped first.
    reviser::report_enqueued(open, queen_row, reviser.observer());
    reviser.revise_against_queen(open, Some(&mut queue))?;
    while let Some(ArcRun { rows, against }) = queue.pop() {
        reviser.revise(rows, against, Some(&mut queue))?;
    }
    Ok(())
}
