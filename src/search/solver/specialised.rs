//! Search loops specialised for look-ahead, and for forward checking in the default orders, with
//! the domains in an AVX2 register. They are only for speed: any search can use the general loop.

use super::{Solver, StepPlan};
use crate::search::algorithm::Algorithm;
use crate::search::propagation::{Avx2, LANES, Propagator};
use crate::search::strategy::Strategy;

const FORWARD_CHECKING: Strategy = Strategy::new(Algorithm::ForwardChecking);

impl Solver {
    /// As [`Solver::run_as`]. Returns false, and does nothing, if this search has no such loop.
    pub(super) fn run_specialised(&mut self, steps: u64, solutions: u64) -> bool {
        let fits = self.problem.size().get() <= LANES;
        let Some(avx2) = Avx2::detect().filter(|_| fits) else {
            return false;
        };
        let strategy = self.strategy;
        if strategy.with_seed(0) == FORWARD_CHECKING {
            avx2.enable(
                #[inline(always)]
                move || self.run_as(plan(FORWARD_CHECKING, avx2), steps, solutions),
            );
        } else if strategy.algorithm == Algorithm::LookAhead {
            avx2.enable(
                #[inline(always)]
                move || {
                    // Naming the algorithm again makes it a constant in this loop.
                    let look_ahead = strategy.with_algorithm(Algorithm::LookAhead);
                    self.run_as(plan(look_ahead, avx2), steps, solutions);
                },
            );
        } else {
            return false;
        }
        true
    }
}

#[inline(always)]
fn plan(strategy: Strategy, avx2: Avx2) -> StepPlan {
    StepPlan {
        propagator: Propagator::all_at_once(strategy.algorithm.propagation(), avx2),
        ..StepPlan::of(strategy)
    }
}
