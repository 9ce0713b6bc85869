//! One pane's local search. It goes back by replaying from a checkpoint, and can look for the next
//! or the previous plateau, local minimum or restart.

use queens::local::{LocalSearch, Status, Turn};
use queens::search::Solver;

use crate::scene::local::terrain;
use crate::tui::input::Direction;
use crate::tui::screens::player::{Landmark, SCAN_AHEAD_STEPS, SeekTarget, Seekable};
use crate::words::local_narrator::Terrain;

const MAX_CHECKPOINTS: usize = 1 << 12;
const FIRST_CHECKPOINT_STRIDE: u64 = 32;
const MAX_H_VALUES: usize = 1 << 18;

/// An item for every `stride`-th step. When it is full, it drops every second one and doubles the
/// stride.
struct BoundedSamples<T> {
    items: Vec<T>,
    stride: u64,
    max: usize,
}

impl<T> BoundedSamples<T> {
    fn new(first: T, stride: u64, max: usize) -> Self {
        Self {
            items: vec![first],
            stride,
            max,
        }
    }

    /// Keeps the item if `step` is a multiple of the stride. Call it for each step in turn.
    fn offer(&mut self, step: u64, item: impl FnOnce() -> T) {
        if !step.is_multiple_of(self.stride) {
            return;
        }
        self.items.push(item());
        if self.items.len() > self.max {
            self.items = self.items.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn at_or_before(&self, step: u64) -> &T {
        let last = self.items.len() as u64 - 1;
        &self.items[(step / self.stride).min(last) as usize]
    }
}

/// The search in one pane.
pub struct LocalRun {
    /// The search at the step that is on show.
    pub shown: LocalSearch,
    /// The search at the furthest step that it has ever reached.
    furthest: LocalSearch,
    checkpoints: BoundedSamples<LocalSearch>,
    /// h over the run, for the chart. 32 queens make at most 496 pairs, which fits a `u16`.
    h_values: BoundedSamples<u16>,
    /// The scan for the landmark that was last asked for.
    scan: Option<LandmarkScan>,
}

fn is_over(search: &LocalSearch) -> bool {
    search.next_turn().is_none()
}

impl Seekable for LocalRun {
    const SLICE: u64 = 128;

    fn advance(&mut self, steps: u64) -> u64 {
        let before = self.step();
        self.approach(before + steps.min(Self::SLICE));
        self.step() - before
    }

    fn seek(&mut self, target: SeekTarget) -> bool {
        let step = match target {
            SeekTarget::Step(step) => Some(step),
            SeekTarget::Landmark(landmark) => self.look_for(landmark),
            SeekTarget::End | SeekTarget::Position(_) | SeekTarget::Milestone(_) => Some(u64::MAX),
        };
        step.is_some_and(|step| self.approach(step))
    }

    fn scan_ahead(&mut self) -> bool {
        let before = self.furthest.steps();
        self.extend_furthest(SCAN_AHEAD_STEPS);
        self.furthest.steps() > before
    }

    fn step(&self) -> u64 {
        self.shown.steps()
    }

    fn solutions(&self) -> u64 {
        (self.shown.status() == Status::Solved).into()
    }

    fn is_finished(&self) -> bool {
        is_over(&self.shown)
    }

    fn furthest(&self) -> u64 {
        self.furthest.steps()
    }

    fn reached_end(&self) -> bool {
        is_over(&self.furthest)
    }

    fn solution_steps(&self) -> Vec<u64> {
        Vec::from_iter((self.furthest.status() == Status::Solved).then(|| self.furthest()))
    }

    fn as_solver(&self) -> Option<&Solver> {
        None
    }
}

impl LocalRun {
    pub fn new(search: LocalSearch) -> Self {
        Self {
            checkpoints: BoundedSamples::new(
                search.clone(),
                FIRST_CHECKPOINT_STRIDE,
                MAX_CHECKPOINTS,
            ),
            h_values: BoundedSamples::new(search.h() as u16, 1, MAX_H_VALUES),
            furthest: search.clone(),
            shown: search,
            scan: None,
        }
    }

    /// h at `step`, or in a very long run shortly before it.
    pub fn h_at(&self, step: u64) -> u64 {
        (*self.h_values.at_or_before(step)).into()
    }

    /// Looks a slice further, and returns the landmark's step once it is found.
    fn look_for(&mut self, landmark: Landmark) -> Option<u64> {
        let under_way = self.scan.take().filter(|scan| scan.landmark == landmark);
        let mut scan = under_way.unwrap_or_else(|| LandmarkScan::new(landmark, self));
        let step = scan.work(self);
        self.scan = Some(scan);
        step
    }

    /// Goes a slice of the way to `step`. Says whether it is there, or at an end before it.
    fn approach(&mut self, step: u64) -> bool {
        if step >= self.furthest.steps() {
            self.extend_furthest(step);
            self.shown = self.furthest.clone();
        } else {
            let checkpoint = self.checkpoints.at_or_before(step);
            if !(checkpoint.steps()..=step).contains(&self.step()) {
                self.shown = checkpoint.clone();
            }
            self.shown.run(Self::SLICE.min(step - self.step()));
        }
        self.step() == step || self.is_finished()
    }

    /// Takes `furthest` a slice towards the step `goal`, and records what it passes.
    fn extend_furthest(&mut self, goal: u64) {
        let goal = goal.min(self.furthest.steps() + Self::SLICE);
        while self.furthest.steps() < goal && self.furthest.step() {
            let step = self.furthest.steps();
            self.checkpoints.offer(step, || self.furthest.clone());
            self.h_values.offer(step, || self.furthest.h() as u16);
        }
    }
}

/// Fewer than a usual slice, since testing a step for a plateau costs more than taking it.
const SCAN_STEPS_PER_SLICE: u64 = LocalRun::SLICE / 4;

/// A scan for a [`Landmark`], as far as it has got. A local search only runs forward, so to look
/// back the scan replays from the nearest earlier checkpoint, and keeps the last landmark that it
/// passes. If it passes none, it tries again from the checkpoint before that one.
struct LandmarkScan {
    landmark: Landmark,
    /// A copy of the search, at the step that is being examined.
    probe: LocalSearch,
    /// Whether `probe` is on a slope, on a plateau or in a local minimum.
    terrain: Terrain,
    /// The steps that are being replayed, when it looks back.
    range: Option<ReplayedRange>,
    found: Option<u64>,
}

/// The steps after a checkpoint, up to `last`.
struct ReplayedRange {
    checkpoint: u64,
    last: u64,
    latest_found: Option<u64>,
}

impl LandmarkScan {
    /// `run` must be at the landmark's `from`.
    fn new(landmark: Landmark, run: &LocalRun) -> Self {
        let mut scan = Self {
            landmark,
            probe: run.shown.clone(),
            terrain: terrain(&run.shown),
            range: None,
            found: None,
        };
        if landmark.direction == Direction::Back {
            scan.replay_up_to(run, landmark.from.saturating_sub(1));
        }
        scan
    }

    /// Puts `probe` back at a checkpoint, from which it will replay up to the step `last`.
    fn replay_up_to(&mut self, run: &LocalRun, last: u64) {
        self.probe = run.checkpoints.at_or_before(last.saturating_sub(1)).clone();
        self.terrain = terrain(&self.probe);
        self.range = Some(ReplayedRange {
            checkpoint: self.probe.steps(),
            last,
            latest_found: None,
        });
    }

    /// Looks a slice further, and returns the step once it is found.
    fn work(&mut self, run: &LocalRun) -> Option<u64> {
        for _ in 0..SCAN_STEPS_PER_SLICE {
            self.found = self.found.or_else(|| self.look_one_step_further(run));
        }
        self.found
    }

    fn look_one_step_further(&mut self, run: &LocalRun) -> Option<u64> {
        if let Some(range) = &self.range
            && self.probe.steps() == range.last
        {
            if range.latest_found.is_some() || range.checkpoint == 0 {
                return range.latest_found.or(Some(0));
            }
            self.replay_up_to(run, range.checkpoint);
        }
        self.probe.step();
        let before = std::mem::replace(&mut self.terrain, terrain(&self.probe));
        let turns = [self.probe.last_turn(), self.probe.next_turn()];
        let is_landmark = (self.terrain != before && self.terrain != Terrain::Slope)
            || turns.contains(&Some(Turn::Restart))
            || is_over(&self.probe);
        let step = is_landmark.then(|| self.probe.steps());
        let Some(range) = &mut self.range else {
            return step;
        };
        range.latest_found = step.or(range.latest_found);
        None
    }
}

#[cfg(test)]
mod tests {
    use super::BoundedSamples;

    #[test]
    fn samples_stay_bounded_and_at_their_steps() {
        let mut samples = BoundedSamples::new(0, 2, 8);
        for step in 1..1000 {
            samples.offer(step, || step);
            assert!(samples.items.len() <= 8);
            for asked in 0..=step {
                assert_eq!(*samples.at_or_before(asked), asked - asked % samples.stride);
            }
        }
    }
}
