//! Going to any step of a run, backwards too, from checkpoints that take bounded memory.

use std::collections::VecDeque;

use super::counters::{BacktrackRule, Counters, RunningTotals, TakeBacks};
use super::solver::Solver;
use super::solver::checkpoint::Checkpoint;

/// A solver that can go to any step of its search. The *cursor* is the current step; the *scout*
/// is a second solver, for looking at other steps without moving the cursor.
///
/// Its memory is bounded (about 17 MiB) however long the run. Seeking is done in instalments of
/// a given number of steps, so a caller never has to block.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver, Timeline}};
/// let solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::Backtracking.into());
/// let mut timeline = Timeline::new(solver);
/// timeline.advance(3000);
/// while !timeline.seek(|solver| solver.counters().solutions() >= 1, 100) {}
/// assert_eq!(timeline.solver().counters().tried(), 876);
/// ```
#[derive(Debug)]
pub struct Timeline {
    cursor: Box<Solver>,
    scout: Box<Solver>,
    past: Past,
}

/// All that a timeline knows of the steps that have been taken.
#[derive(Debug)]
struct Past {
    history: History,
    /// A scratch solver, into which checkpoints are restored to be tested.
    probe: Box<Solver>,
    furthest: Sample,
    reached_end: bool,
}

impl Timeline {
    /// The timeline of `solver`'s search, with the cursor at its start.
    ///
    /// # Panics
    /// If `solver` has taken a step.
    pub fn new(solver: Solver) -> Self {
        assert_eq!(
            solver.counters().steps(),
            0,
            "a timeline starts with its search"
        );
        let solver = Box::new(solver);
        let past = Past {
            history: History::new(&solver),
            probe: solver.clone(),
            furthest: Sample::at(&solver),
            reached_end: solver.is_finished(),
        };
        Self {
            cursor: solver.clone(),
            scout: solver,
            past,
        }
    }

    /// The search at the cursor.
    pub fn solver(&self) -> &Solver {
        &self.cursor
    }

    /// The latest step that has ever been worked out.
    pub const fn furthest(&self) -> Sample {
        self.past.furthest
    }

    /// Whether [`Timeline::furthest`] is the last step of the search.
    pub const fn reached_end(&self) -> bool {
        self.past.reached_end
    }

    /// Totals at evenly spaced steps, up to the furthest: at every step while the run is short.
    pub fn samples(&self) -> &[Sample] {
        &self.past.history.samples
    }

    /// Moves the cursor up to `steps` steps forward, and says by how many.
    pub fn advance(&mut self, steps: u64) -> u64 {
        let start = self.cursor.counters().steps();
        let target = start.saturating_add(steps);
        let mut step = start;
        while step < target && !self.cursor.is_finished() {
            self.cursor
                .run((target - step).min(self.past.history.steps_until_due(step)));
            step = self.cursor.counters().steps();
            self.past.history.record(&self.cursor, step);
        }
        self.past.update_furthest(&self.cursor);
        step - start
    }

    /// Moves the cursor towards the first step where `reached` holds, or the end if there is none,
    /// running at most `effort` steps. Returns whether it has arrived; if not, call it again.
    ///
    /// Once true along the run, `reached` must stay true. The cursor moves forward as the work
    /// goes, but backward only on arrival.
    pub fn seek(&mut self, reached: impl Fn(&Solver) -> bool, effort: u64) -> bool {
        if !reached(&self.cursor) {
            return self
                .past
                .move_towards(&mut self.cursor, None, &reached, effort);
        }
        let arrived = self.scout(reached, effort).is_some();
        if arrived {
            std::mem::swap(&mut self.cursor, &mut self.scout);
        }
        arrived
    }

    /// As [`Timeline::seek`], but the cursor stays, and the search at that step is returned.
    pub fn scout(&mut self, reached: impl Fn(&Solver) -> bool, effort: u64) -> Option<&Solver> {
        let cursor_step = self.cursor.counters().steps();
        self.past
            .move_towards(&mut self.scout, Some(cursor_step), &reached, effort)
            .then_some(&*self.scout)
    }
}

impl Past {
    /// Moves `solver` towards the first step where `reached` holds, and returns whether it has
    /// arrived. `cursor_step` is `None` if `solver` is the cursor itself.
    fn move_towards(
        &mut self,
        solver: &mut Solver,
        cursor_step: Option<u64>,
        reached: &impl Fn(&Solver) -> bool,
        effort: u64,
    ) -> bool {
        let overshot = reached(solver);
        let lower_bound = if overshot {
            0
        } else {
            solver.counters().steps()
        };
        let start = self.history.latest(|checkpoint| {
            checkpoint.steps() < lower_bound || {
                checkpoint.restore(&mut self.probe);
                !reached(&self.probe)
            }
        });
        if overshot || start.steps() > lower_bound {
            start.restore(solver);
        }

        let arrived = |solver: &Solver| reached(solver) || solver.is_finished();
        for _ in 0..effort {
            if arrived(solver) {
                break;
            }
            solver.run(1);
            self.history
                .record(solver, cursor_step.unwrap_or(solver.counters().steps()));
        }
        self.update_furthest(solver);
        arrived(solver)
    }

    fn update_furthest(&mut self, solver: &Solver) {
        if solver.counters().steps() > self.furthest.steps() {
            self.furthest = Sample::at(solver);
            self.reached_end = solver.is_finished();
        }
    }
}

/// The memory limit for the sparse checkpoints, which cover the whole run.
const BUDGET_BYTES: usize = 16 << 20;
/// Steps between checkpoints near the cursor, and everywhere until the budget is full.
const DENSE_SPACING: u64 = 512;
/// How far from the cursor dense checkpoints are kept.
const DENSE_REACH: u64 = 32 * DENSE_SPACING;
const MAX_SAMPLES: usize = 2048;

/// The totals at one step of a run.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver, Timeline}};
/// let solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::LookAhead.into());
/// let mut timeline = Timeline::new(solver);
/// timeline.advance(10);
/// assert_eq!(timeline.samples()[10].steps(), 10);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Sample {
    totals: RunningTotals,
    take_backs: TakeBacks,
    /// The bits of an `f64`, so that samples can be `Eq`.
    progress: u64,
}

impl Sample {
    /// The sample of a search as it stands.
    pub fn at(solver: &Solver) -> Self {
        Self {
            progress: solver.progress().to_bits(),
            ..Self::of(solver.counters())
        }
    }

    /// The sample of these counters. They do not record progress, so that is set to 0.
    pub fn of(counters: &Counters) -> Self {
        Self {
            totals: counters.totals,
            take_backs: counters.all_take_backs(),
            progress: 0,
        }
    }

    /// The step's number.
    pub const fn steps(&self) -> u64 {
        self.totals.steps
    }

    /// [`Solver::progress`] by then.
    pub const fn progress(&self) -> f64 {
        f64::from_bits(self.progress)
    }

    /// Solutions found by then.
    pub const fn solutions(&self) -> u64 {
        self.totals.solutions
    }

    /// Checks made by then.
    pub const fn checks(&self) -> u64 {
        self.totals.checks
    }

    /// Backtracks by then.
    pub fn backtracks(&self, rule: BacktrackRule) -> u64 {
        rule.count_backtracks(&self.take_backs)
    }
}

/// Checkpoints and samples of a run, in bounded memory.
#[derive(Debug)]
pub(super) struct History {
    /// One for every `spacing` steps, from step 0 on.
    sparse: Vec<Checkpoint>,
    spacing: u64,
    sparse_bytes: usize,
    budget_bytes: usize,
    /// Extra checkpoints near the cursor, in step order.
    dense: VecDeque<Checkpoint>,
    /// One for every `sample_spacing` steps, from step 0 on.
    pub samples: Vec<Sample>,
    sample_spacing: u64,
}

impl History {
    pub fn new(start: &Solver) -> Self {
        Self::with_budget(start, BUDGET_BYTES)
    }

    pub fn with_budget(start: &Solver, budget_bytes: usize) -> Self {
        let mut history = Self {
            sparse: Vec::new(),
            spacing: DENSE_SPACING,
            sparse_bytes: 0,
            budget_bytes,
            dense: VecDeque::new(),
            samples: Vec::new(),
            sample_spacing: 1,
        };
        history.record(start, 0);
        history
    }

    /// How many steps may follow `step` before [`History::record`] must be called.
    pub fn steps_until_due(&self, step: u64) -> u64 {
        let next_sample = self.samples.len() as u64 * self.sample_spacing;
        (DENSE_SPACING - step % DENSE_SPACING).min(next_sample - step)
    }

    /// Stores a sample and a checkpoint of `solver`, if they are due at its step.
    pub fn record(&mut self, solver: &Solver, cursor_step: u64) {
        let step = solver.counters().steps();
        if step == self.samples.len() as u64 * self.sample_spacing {
            self.samples.push(Sample::at(solver));
            if self.samples.len() > MAX_SAMPLES {
                keep_every_second(&mut self.samples);
                self.sample_spacing *= 2;
            }
        }
        if step == self.sparse.len() as u64 * self.spacing {
            self.extend_sparse(Checkpoint::of(solver));
        } else if step.is_multiple_of(DENSE_SPACING) && step.abs_diff(cursor_step) <= DENSE_REACH {
            self.dense
                .retain(|checkpoint| checkpoint.steps().abs_diff(cursor_step) <= DENSE_REACH);
            if let Err(index) = self.dense.binary_search_by_key(&step, Checkpoint::steps) {
                self.dense.insert(index, Checkpoint::of(solver));
            }
        }
    }

    fn extend_sparse(&mut self, checkpoint: Checkpoint) {
        self.sparse_bytes += checkpoint.bytes();
        self.sparse.push(checkpoint);
        if self.sparse_bytes > self.budget_bytes {
            keep_every_second(&mut self.sparse);
            self.spacing *= 2;
            self.sparse_bytes = self.sparse.iter().map(Checkpoint::bytes).sum();
        }
    }

    /// The latest checkpoint that is `too_early`, or else the start of the run.
    pub fn latest(&self, mut too_early: impl FnMut(&Checkpoint) -> bool) -> &Checkpoint {
        let sparse = &self.sparse[self
            .sparse
            .partition_point(&mut too_early)
            .saturating_sub(1)];
        let dense = self
            .dense
            .partition_point(too_early)
            .checked_sub(1)
            .map(|index| &self.dense[index]);
        dense
            .filter(|dense| dense.steps() > sparse.steps())
            .unwrap_or(sparse)
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.sparse
            .iter()
            .chain(&self.dense)
            .map(Checkpoint::bytes)
            .sum()
    }
}

fn keep_every_second<T>(items: &mut Vec<T>) {
    let mut keep = false;
    items.retain(|_| {
        keep = !keep;
        keep
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Problem, Size};
    use crate::search::Algorithm;

    #[test]
    fn a_full_budget_thins_the_checkpoints_and_loses_no_step() {
        let start = Solver::new(
            Problem::new(Size::new(32).unwrap()),
            Algorithm::Backjumping.into(),
        );
        let mut timeline = Timeline::new(start.clone());
        timeline.past.history = History::with_budget(&start, 20_000);
        timeline.advance(600_000);
        assert!(timeline.past.history.bytes() < 20_000 + 65 * 1_700);
        assert!(timeline.samples().len() <= 2048);

        for step in [599_999, 123_457, 123_456, 0, 400_000] {
            while !timeline.seek(|solver| solver.counters().steps() >= step, 1000) {}
            let mut fresh = start.clone();
            fresh.run(step);
            assert_eq!(timeline.solver().counters(), fresh.counters());
            assert_eq!(timeline.solver().placement(), fresh.placement());
        }
    }
}
