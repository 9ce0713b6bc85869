//! Runs a search beside a log, for as long as they agree.

use queens::board::{ColumnSet, Problem, Square};
use queens::search::{Move, Solver, Strategy};

use super::divergence::{Divergence, DivergenceCause};
use super::domains::{DomainAgreement, DomainDifference};
use crate::marking::strategies::is_common;
use crate::notation::log::MoveLog;

/// Which of its placements a program logs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoggedMoves {
    Every,
    /// Only those that empty no row, since the program prints after it has pruned.
    Survivors,
}

/// Where the moves stop agreeing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogEnding {
    /// The log ends, or starts another search, where the search ends.
    Together,
    /// The log ends, or starts another search, at the solution with this number.
    AtSolution(u64),
    /// They diverge. `expected` is the search's next placement, if it has one.
    Apart { expected: Option<Square> },
}

/// How far a log agrees with one strategy.
#[derive(Debug, Clone, Copy)]
pub struct Agreement {
    pub strategy: Strategy,
    pub logged: LoggedMoves,
    /// How many of the log's placements agree.
    pub agreed: usize,
    /// The search's step at the last of them, or at a solution that the log announces right after
    /// it.
    pub step: u64,
    pub ending: LogEnding,
    pub domains: DomainAgreement,
    /// Whether the search made a dead end by pruning. If not, `logged` makes no difference.
    has_wipeout: bool,
}

impl Agreement {
    /// Compares `log` with each of `strategies`, and returns those that agree best, in the same
    /// order. If none is right, and the one closest to the domains finds a fault in them, only that
    /// one is returned.
    pub fn best(strategies: &[Strategy], log: &MoveLog, problem: &Problem) -> Vec<Self> {
        let mut agreements = Vec::new();
        for &strategy in strategies {
            let every = Self::of(strategy, LoggedMoves::Every, log, problem);
            let survivors = (every.has_wipeout && !every.is_right())
                .then(|| Self::of(strategy, LoggedMoves::Survivors, log, problem));
            // One skipped dead end does not show that a log leaves them out, if it logs the next.
            agreements.push(
                survivors
                    .filter(|agreement| agreement.rank() > every.rank())
                    .filter(|it| it.agreed != every.agreed + 1 || !it.meets_a_wipeout(log, problem))
                    .unwrap_or(every),
            );
        }
        // Once the domains are wrong, later moves say little of which algorithm was meant.
        let with_domains = agreements
            .iter()
            .filter(|agreement| agreement.domains.equal > 0 || agreement.domain_fault().is_some());
        let closest = with_domains.rev().max_by_key(|agreement| {
            let reach = agreement
                .domain_fault()
                .map_or(agreement.agreed + 1, |fault| fault.moves);
            (
                agreement.moves_are_right(),
                reach,
                is_common(agreement.strategy),
            )
        });
        if let Some(&agreement) = closest.filter(|agreement| agreement.domain_fault().is_some())
            && !agreements.iter().any(Self::is_right)
        {
            return vec![agreement];
        }
        let best = agreements.iter().map(Self::rank).max();
        agreements.retain(|agreement| Some(agreement.rank()) == best);
        agreements
    }

    /// Whether the log's next move makes a dead end that this reading would leave out.
    fn meets_a_wipeout(&self, log: &MoveLog, problem: &Problem) -> bool {
        let got = log.placements.get(self.agreed).map(|entry| entry.square);
        let cause = Divergence::of(self, problem, got, None).cause;
        matches!(cause, DivergenceCause::WouldWipeOut(_))
    }

    /// Higher is better. The domains tell apart algorithms that make the same moves.
    fn rank(&self) -> (bool, bool, usize, usize) {
        (
            self.is_right(),
            self.moves_are_right(),
            self.agreed,
            self.domains.equal,
        )
    }

    pub fn is_right(&self) -> bool {
        self.moves_are_right() && self.domain_fault().is_none()
    }

    pub fn moves_are_right(&self) -> bool {
        !matches!(self.ending, LogEnding::Apart { .. })
    }

    /// The first difference in the domains, if it is surely a fault. It comes before any in the
    /// moves.
    pub fn domain_fault(&self) -> Option<DomainDifference> {
        self.domains.fault(self.moves_are_right())
    }

    /// Whether `other` has a wrong move, while this is right or agrees for `lead` more moves.
    pub fn beats(&self, other: &Self, lead: usize) -> bool {
        !other.moves_are_right() && (self.is_right() || self.agreed >= other.agreed + lead)
    }

    fn of(strategy: Strategy, logged: LoggedMoves, log: &MoveLog, problem: &Problem) -> Self {
        let mut solver = Solver::new(*problem, strategy);
        let size = problem.size();
        // With no domains to compare, none need be copied at each step.
        let rows = if log.snapshots.is_empty() {
            0
        } else {
            size.get()
        };
        let mut before = vec![size.columns(); rows];
        let mut domains = DomainAgreement::default();
        solver.run(problem.givens().len() as u64);
        domains.add(&solver, &before, log, 0);
        let (mut agreed, mut has_wipeout) = (0, false);
        let mut step = solver.counters().steps();
        let ending = loop {
            let solution = solver
                .is_at_solution()
                .then(|| solver.counters().solutions());
            let expected = next_placement(&mut solver, logged, &mut before);
            has_wipeout |= solver
                .last_step()
                .is_some_and(|step| is_wipeout(step.change));
            let got = log.placements.get(agreed).map(|entry| entry.square);
            match (got, expected, solution) {
                (None, None, _) => break LogEnding::Together,
                _ if got == expected => {
                    agreed += 1;
                    domains.add(&solver, &before, log, agreed);
                }
                // A program may print a solution in place of the queens that it has no choice of.
                (_, Some(_), None) if announces_solution(log, agreed) && is_settled(&solver) => {}
                (None, _, Some(number)) => break LogEnding::AtSolution(number),
                (_, None, _) if log.starts_again(agreed, true) => break LogEnding::Together,
                (_, _, Some(number)) if log.starts_again(agreed, false) => {
                    break LogEnding::AtSolution(number);
                }
                _ => break LogEnding::Apart { expected },
            }
            step = solver.counters().steps();
        };
        Self {
            strategy,
            logged,
            agreed,
            step,
            ending,
            domains,
            has_wipeout,
        }
    }
}

/// Runs to the next placement that is logged, and fills `before` with the domains just before it.
fn next_placement(
    solver: &mut Solver,
    logged: LoggedMoves,
    before: &mut [ColumnSet],
) -> Option<Square> {
    loop {
        for (domain, row) in before.iter_mut().zip(solver.problem().size().rows()) {
            *domain = solver.domain(row);
        }
        if !solver.step(&mut ()) {
            return None;
        }
        let change = solver.last_step()?.change;
        if let Move::Place { square, .. } = change
            && (logged == LoggedMoves::Every || !is_wipeout(change))
        {
            return Some(square);
        }
    }
}

fn is_wipeout(change: Move) -> bool {
    matches!(change, Move::Place { wipeout, .. } if wipeout.is_some())
}

/// Whether `solver` is at a solution, or has just one square left in each open row.
fn is_settled(solver: &Solver) -> bool {
    let mut rows = solver.problem().size().rows().iter();
    solver.is_at_solution() || rows.all(|row| solver.domain(row).len() == 1)
}

/// Whether a solution is announced right after the first `agreed` placements.
fn announces_solution(log: &MoveLog, agreed: usize) -> bool {
    let last = log.placements[..agreed].last();
    last.is_some_and(|entry| log.before_solutions.binary_search(&entry.line).is_ok())
}
