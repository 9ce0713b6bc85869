//! Compares the domains that a log shows with those of a search.

use queens::board::{ColumnSet, Row, RowSet, Square};
use queens::search::{Move, Solver};

use super::divergence::DivergenceCause;
use crate::notation::log::{LoggedDomain, LoggedSquare, MoveLog};

/// A square that the log keeps and the search prunes, or the other way round.
#[derive(Debug, Clone, Copy)]
pub struct DomainDifference {
    pub line: usize,
    pub square: Square,
    pub cause: DivergenceCause,
    /// The search's step at the time.
    pub step: u64,
    /// How many of the log's placements have been made.
    pub moves: usize,
    /// Whether the log so far suggests that it prints its domains right after each pruning.
    pub is_credible: bool,
}

/// After how many placements the log's domains agree with the search's, and after how many not.
#[derive(Debug, Clone, Copy, Default)]
pub struct DomainAgreement {
    pub equal: usize,
    /// How many were printed too early, before the queen's pruning, or too late, with the next
    /// queen.
    pub mistimed: usize,
    /// Whether some domains showed a queen before the line that places it. From then on, domains
    /// that differ count as mistimed.
    prints_ahead: bool,
    unequal: usize,
    /// The first difference that was not put down to timing.
    pub first: Option<DomainDifference>,
}

impl DomainAgreement {
    /// The first difference, if it is surely a fault: the log may show something other than
    /// domains, or show them at another time. So at least three in four must agree, and more agree
    /// than are mistimed. If the moves are wrong too, a credible difference is enough.
    pub fn fault(&self, moves_are_right: bool) -> Option<DomainDifference> {
        let most_agree = self.equal >= 3 * self.unequal && self.equal > self.mistimed;
        let first = self.first?;
        (most_agree || !moves_are_right && first.is_credible).then_some(first)
    }

    /// Compares what the log shows after its first `moves` placements, which `solver` has just
    /// made. `before` has the domains from before the last of them.
    pub fn add(&mut self, solver: &Solver, before: &[ColumnSet], log: &MoveLog, moves: usize) {
        let next = log.placements.get(moves);
        let since = log.placements[..moves].last().map_or(0, |entry| entry.line);
        let until = next.map_or(usize::MAX, |entry| entry.line);
        let [start, end] = [since, until].map(|line| {
            log.snapshots
                .partition_point(|snapshot| snapshot.line() < line)
        });
        if start == end || !solver.strategy().algorithm.prunes() {
            return;
        }
        let Some(state) = AfterPlacement::of(solver, before, next) else {
            return;
        };
        let size = solver.problem().size();
        let snapshots = log.snapshots[start..end].iter();
        let mut shown: Vec<ShownDomains> = snapshots
            .map(|snapshot| snapshot.of_rows(state.open, size))
            .collect();
        shown.retain(|rows| !rows.is_empty());
        // After a wipeout, the domains matter only if the log goes on below that queen.
        if shown.is_empty() || state.is_wipeout && state.next_below.is_none() {
            return;
        }
        self.prints_ahead |= shown.iter().any(|rows| state.is_late(rows));
        if !state.is_wipeout && shown.iter().any(|rows| state.distance(rows) == 0) {
            self.equal += 1;
            return;
        }
        shown.retain(|rows| !self.prints_ahead && !state.is_early(rows));
        let Some(rows) = shown.iter().min_by_key(|rows| state.distance(rows)) else {
            self.mistimed += 1;
            return;
        };
        self.unequal += 1;
        if self.first.is_none() {
            let (kept, pruned) = (state.wrongly_kept(rows), state.wrongly_pruned(rows));
            let errs_one_way = kept.is_none() || pruned.is_none();
            self.first = kept
                .or(pruned)
                .map(|((line, square), cause)| DomainDifference {
                    line,
                    square,
                    cause,
                    step: solver.counters().steps(),
                    moves,
                    is_credible: self.equal + usize::from(errs_one_way) > self.mistimed,
                });
        }
    }
}

/// The domains that a snapshot shows for the rows with no queen.
type ShownDomains = Vec<(Row, LoggedDomain)>;
/// A line, a square on it, and what is wrong with that.
type DomainFault = ((usize, Square), DivergenceCause);

/// A search that has just placed a queen.
struct AfterPlacement<'a> {
    solver: &'a Solver,
    /// The domains from before that queen.
    before: &'a [ColumnSet],
    newest: Square,
    open: RowSet,
    is_wipeout: bool,
    /// The log's next move, if it keeps every queen.
    next_below: Option<Square>,
}

impl<'a> AfterPlacement<'a> {
    fn of(
        solver: &'a Solver,
        before: &'a [ColumnSet],
        next: Option<&LoggedSquare>,
    ) -> Option<Self> {
        let Move::Place {
            square, wipeout, ..
        } = solver.last_step()?.change
        else {
            return None;
        };
        let rows = solver.problem().size().rows();
        let open = solver
            .path()
            .fold(rows, |open, queen| open.without(queen.row));
        Some(Self {
            solver,
            before,
            newest: square,
            open,
            is_wipeout: wipeout.is_some(),
            next_below: next
                .map(|entry| entry.square)
                .filter(|square| open.contains(square.row)),
        })
    }

    /// The search's domain. After a wipeout it is taken as empty, since what is left depends on the
    /// order of the work.
    fn domain(&self, row: Row) -> ColumnSet {
        match self.is_wipeout {
            true => ColumnSet::EMPTY,
            false => self.solver.domain(row),
        }
    }

    /// In how many squares the log differs from the search.
    fn distance(&self, rows: &ShownDomains) -> u32 {
        let bits = rows
            .iter()
            .map(|(row, domain)| domain.columns.bits() ^ self.domain(*row).bits());
        bits.map(u32::count_ones).sum()
    }

    /// Whether `rows` were printed before the newest queen's pruning.
    fn is_early(&self, rows: &ShownDomains) -> bool {
        let to_prune = |row: Row| self.before[row.index()] & self.newest.attacks_in(row);
        let mut pruned = squares(rows, |row, columns| to_prune(row) - columns);
        pruned.next().is_none() && self.wrongly_pruned(rows).is_none()
    }

    /// Whether `rows` were printed after the next queen was assigned.
    fn is_late(&self, rows: &ShownDomains) -> bool {
        self.next_below.is_some_and(|next| {
            let shown = rows.iter().find(|(row, _)| *row == next.row);
            let only = ColumnSet::only(next.column);
            shown.is_none_or(|(_, domain)| domain.columns == only)
                && self.domain(next.row).len() > 1
        })
    }

    /// A square that the log keeps but should have pruned. One that a queen attacks is preferred,
    /// and then one with no support in the log's own domains, since the author can see those.
    fn wrongly_kept(&self, rows: &ShownDomains) -> Option<DomainFault> {
        let extra = || squares(rows, |row, columns| columns - self.domain(row));
        let attacked = extra().find_map(|shown| {
            let by = self
                .solver
                .path()
                .find(|queen| queen.attack_on(shown.1).is_some())?;
            Some((shown, DivergenceCause::KeepsAttacked { by }))
        });
        // Pruning stops at an empty domain, so what is left beside one is no mistake.
        if rows.iter().any(|(_, domain)| domain.columns.is_empty()) {
            return attacked;
        }
        let unsupported = extra().find_map(|shown @ (_, square)| {
            let (against, _) = rows.iter().find(|(row, domain)| {
                *row != square.row && (domain.columns - square.attacks_in(*row)).is_empty()
            })?;
            Some((
                shown,
                DivergenceCause::KeepsUnsupported { against: *against },
            ))
        });
        let other = extra().next().filter(|_| !self.is_wipeout);
        attacked
            .or(unsupported)
            .or(other.map(|shown| (shown, DivergenceCause::KeepsPruned)))
    }

    /// A square that the log prunes but should have kept.
    fn wrongly_pruned(&self, rows: &ShownDomains) -> Option<DomainFault> {
        let first = squares(rows, |row, columns| self.domain(row) - columns).next()?;
        Some((first, DivergenceCause::PrunesTooMuch))
    }
}

/// The squares that `select` picks from each row, each with its line.
fn squares(
    rows: &ShownDomains,
    select: impl Fn(Row, ColumnSet) -> ColumnSet,
) -> impl Iterator<Item = (usize, Square)> {
    rows.iter().flat_map(move |&(row, domain)| {
        Square::all_in(row, select(row, domain.columns)).map(move |square| (domain.line, square))
    })
}
