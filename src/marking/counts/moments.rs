//! Finds the moment in the visualizer that shows what a diagnosis says.

use queens::board::{Letters, Problem, Row, Square};
use queens::search::{Algorithm, BacktrackRule, Move, Outcome, Solver, Strategy};

use super::method::{CountedFigure, CountingMethod};
use crate::moment::{Comparison, Pairing, SearchMoment, Steps};
use crate::scene::InspectTarget;

/// No search is followed further than this to find a moment.
const MAX_STEPS: u64 = 2_000_000;

/// Finds moments in the searches of one problem.
#[derive(Debug, Clone, Copy)]
pub struct MomentFinder {
    pub problem: Problem,
    pub letters: Letters,
}

impl MomentFinder {
    fn moment(self, solvers: &[Solver; 2], rule: BacktrackRule) -> SearchMoment {
        let strategies = solvers.each_ref().map(Solver::strategy);
        let comparison = Comparison {
            problem: self.problem,
            strategies: strategies.into(),
            rule,
            limit: None,
            letters: self.letters,
            since_previous: false,
        };
        SearchMoment {
            pairing: if strategies[0].same_order_as(strategies[1]) {
                Pairing::Aligned
            } else {
                Pairing::Race
            },
            steps: Steps::Each(solvers.each_ref().map(|solver| solver.counters().steps())),
            ..SearchMoment::start(comparison)
        }
    }

    /// The first step at which two strategies differ, and the queens that both had placed by then.
    pub fn first_divergence(
        self,
        strategies: [Strategy; 2],
        rule: BacktrackRule,
    ) -> Option<(SearchMoment, Vec<Square>)> {
        let mut solvers = strategies.map(|strategy| Solver::new(self.problem, strategy));
        for _ in 0..MAX_STEPS {
            let [left, right] = solvers.each_ref().map(Solver::next_position);
            if left != right {
                return Some((self.moment(&solvers, rule), solvers[0].path().collect()));
            }
            left?;
            solvers.iter_mut().for_each(|solver| solver.run(1));
        }
        None
    }

    /// The search of `method` at `step`, with the counter of `row` selected.
    pub fn at_step(self, method: &CountingMethod, step: u64, row: Option<Row>) -> SearchMoment {
        let mut solver = Solver::new(self.problem, method.strategy);
        solver.run(step);
        self.beside_baseline(solver, rule_of(method), row)
    }

    /// The first backtrack: its moment, the row that was a dead end, and the queen taken back.
    pub fn first_dead_end(
        self,
        strategy: Strategy,
        rule: BacktrackRule,
    ) -> Option<(SearchMoment, Row, Square)> {
        let mut solver = Solver::new(self.problem, strategy);
        let mut emptied = None;
        while solver.counters().steps() < MAX_STEPS && solver.step(&mut ()) {
            let step = solver.last_step()?;
            match step.change {
                Move::Place { wipeout, .. } => emptied = wipeout,
                Move::Lift {
                    square,
                    outcome: Outcome::Failed,
                    ..
                } => {
                    let row = step.row.or(emptied)?;
                    return Some((
                        self.beside_baseline(solver, rule, Some(square.row)),
                        row,
                        square,
                    ));
                }
                _ => {}
            }
        }
        None
    }

    /// The moment that shows `solver` beside backtracking, or beside look-ahead if it is
    /// backtracking itself. The counter of `row` is selected.
    fn beside_baseline(
        self,
        solver: Solver,
        rule: BacktrackRule,
        row: Option<Row>,
    ) -> SearchMoment {
        let is_left = solver.strategy().algorithm == Algorithm::Backtracking;
        let algorithm = if is_left {
            Algorithm::LookAhead
        } else {
            Algorithm::Backtracking
        };
        let mut other = Solver::new(self.problem, solver.strategy().with_algorithm(algorithm));
        if other.strategy().same_order_as(solver.strategy()) {
            let is_behind = |other: &Solver| {
                other
                    .next_position()
                    .is_some_and(|next| next <= solver.position())
            };
            while is_behind(&other) && other.counters().steps() < MAX_STEPS {
                other.run(1);
            }
        }
        let is_aligned = other.counters().steps() < MAX_STEPS;
        let solvers = if is_left {
            [solver, other]
        } else {
            [other, solver]
        };
        let moment = self.moment(&solvers, rule);
        SearchMoment {
            pairing: if is_aligned {
                moment.pairing
            } else {
                Pairing::Race
            },
            focus: usize::from(!is_left),
            inspected: row.map(InspectTarget::Counter),
            ..moment
        }
    }
}

/// The rule that the screen should count by, to show the figure of `method`.
pub fn rule_of(method: &CountingMethod) -> BacktrackRule {
    match method.definition.figure {
        CountedFigure::Backtracks(rule) => rule,
        _ => BacktrackRule::default(),
    }
}
