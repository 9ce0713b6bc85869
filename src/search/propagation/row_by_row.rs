//! Revising one arc at a time, on any board and for any observer.

use super::reviser::{ArcQueue, Domains, MAX_TESTS, Narrowing, Reviser, Wipeout};
use crate::board::{ColumnSet, Row, RowSet, Square};
use crate::search::event::{Event, Observer, Revision};

/// The plain [`Reviser`]: it revises one arc at a time, and reports each to an observer.
pub struct RowByRow<'a, O> {
    queen: Square,
    domains: &'a mut Domains,
    observer: &'a mut O,
    narrowing: Narrowing,
}

impl<'a, O: Observer> RowByRow<'a, O> {
    #[inline(always)]
    pub fn new(queen: Square, domains: &'a mut Domains, observer: &'a mut O) -> Self {
        Self {
            queen,
            domains,
            observer,
            narrowing: Narrowing::default(),
        }
    }

    #[inline(always)]
    pub fn finish(self, result: Result<(), Wipeout>) -> Narrowing {
        Narrowing {
            wipeout: result.err().map(|Wipeout(row)| row),
            ..self.narrowing
        }
    }

    /// Removes the squares of `row` that no square of `support`, the domain of `against`, is
    /// compatible with. Says whether there were any.
    ///
    /// The textbook takes one square at a time and tests `support` from the left until one is
    /// compatible. This makes the same tests for all squares at once.
    #[inline(always)]
    fn revise_row(&mut self, row: Row, against: Row, support: ColumnSet) -> Result<bool, Wipeout> {
        let domain = &mut self.domains[row.index()];
        let mut unsupported = *domain;
        let mut checks = 0;
        for column in support.singletons().take(MAX_TESTS) {
            checks += unsupported.len() as u64;
            unsupported = unsupported & column.attacks_at(row.distance(against));
        }
        *domain -= unsupported;

        self.narrowing.checks += checks;
        self.narrowing.pruned += unsupported.len() as u16;
        self.observer.hear(Event::Revise(Revision {
            row,
            against,
            support,
            against_queen: against == self.queen.row,
            removed: unsupported,
            checks,
        }));
        if domain.is_empty() {
            self.observer.hear(Event::Wipeout(row));
            return Err(Wipeout(row));
        }
        Ok(!unsupported.is_empty())
    }
}

impl<O: Observer> Reviser for RowByRow<'_, O> {
    type Observer = O;

    #[inline(always)]
    fn observer(&mut self) -> &mut O {
        self.observer
    }

    #[inline(always)]
    fn revise(
        &mut self,
        rows: RowSet,
        against: Row,
        mut queue: Option<&mut ArcQueue>,
    ) -> Result<(), Wipeout> {
        let support = self.domains[against.index()];
        for row in rows {
            if self.revise_row(row, against, support)?
                && let Some(queue) = &mut queue
            {
                queue.enqueue_neighbours(row, against, self.observer);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn revise_against_queen(
        &mut self,
        rows: RowSet,
        mut queue: Option<&mut ArcQueue>,
    ) -> Result<(), Wipeout> {
        let support = ColumnSet::only(self.queen.column);
        for row in rows {
            if self.revise_row(row, self.queen.row, support)?
                && let Some(queue) = &mut queue
            {
                queue.enqueue_neighbours(row, self.queen.row, self.observer);
            }
        }
        Ok(())
    }
}
