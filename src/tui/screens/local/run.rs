//! One local search that can go to any of its steps. Going back is replaying from a checkpoint.

use queens::local::LocalSearch;

/// The steps of one slice of work. Hill climbing on the largest board takes them in a millisecond.
pub const SLICE: u64 = 128;
const MOST_CHECKPOINTS: usize = 1 << 12;
const FIRST_CHECKPOINT_STRIDE: u64 = 32;
const MOST_HEIGHTS: usize = 1 << 18;
/// How far a search is run ahead unasked, so that its timeline has an end.
const SURVEYED_STEPS: u64 = 100_000;

/// An item for every `stride`-th step. When it is full, it drops every second one.
struct Samples<T> {
    items: Vec<T>,
    stride: u64,
    most: usize,
}

impl<T> Samples<T> {
    fn new(first: T, stride: u64, most: usize) -> Self {
        Self {
            items: vec![first],
            stride,
            most,
        }
    }

    /// Must be called for each step in turn.
    fn offer(&mut self, step: u64, item: impl FnOnce() -> T) {
        if !step.is_multiple_of(self.stride) {
            return;
        }
        self.items.push(item());
        if self.items.len() > self.most {
            self.items = self.items.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
    }

    fn at_or_before(&self, step: u64) -> &T {
        let last = self.items.len() as u64 - 1;
        &self.items[(step / self.stride).min(last) as usize]
    }
}

pub struct Run {
    pub shown: LocalSearch,
    /// The search at the furthest step that it has ever reached.
    frontier: LocalSearch,
    checkpoints: Samples<LocalSearch>,
    /// 32 queens make 496 pairs.
    heights: Samples<u16>,
}

pub fn is_over(search: &LocalSearch) -> bool {
    search.next_turn().is_none()
}

impl Run {
    pub fn new(search: LocalSearch) -> Self {
        Self {
            checkpoints: Samples::new(search.clone(), FIRST_CHECKPOINT_STRIDE, MOST_CHECKPOINTS),
            heights: Samples::new(search.h() as u16, 1, MOST_HEIGHTS),
            frontier: search.clone(),
            shown: search,
        }
    }

    pub fn step(&self) -> u64 {
        self.shown.steps()
    }

    pub fn frontier(&self) -> &LocalSearch {
        &self.frontier
    }

    pub fn checkpoint_for(&self, step: u64) -> &LocalSearch {
        self.checkpoints.at_or_before(step)
    }

    /// h at `step`, or in a very long run shortly before it.
    pub fn h_at(&self, step: u64) -> u64 {
        (*self.heights.at_or_before(step)).into()
    }

    /// Whether it shows `step`, or its end if that comes first.
    pub fn is_at(&self, step: u64) -> bool {
        self.step() == step || (self.step() < step && is_over(&self.shown))
    }

    /// Whether the way to `step` is longer than a slice and unexplored, so that it may take any time.
    pub fn is_far_from(&self, step: u64) -> bool {
        !is_over(&self.frontier) && step.saturating_sub(self.frontier.steps()) > SLICE
    }

    /// Goes a slice of the way to `step`.
    pub fn approach(&mut self, step: u64) {
        if step >= self.frontier.steps() {
            self.explore(step);
            self.shown = self.frontier.clone();
            return;
        }
        let checkpoint = self.checkpoint_for(step);
        if !(checkpoint.steps()..=step).contains(&self.step()) {
            self.shown = checkpoint.clone();
        }
        self.shown.run(SLICE.min(step - self.step()));
    }

    /// Runs ahead by a slice. False if it is far enough ahead.
    pub fn survey(&mut self) -> bool {
        let before = self.frontier.steps();
        self.explore(SURVEYED_STEPS);
        self.frontier.steps() > before
    }

    fn explore(&mut self, goal: u64) {
        let goal = goal.min(self.frontier.steps() + SLICE);
        while self.frontier.steps() < goal && self.frontier.step() {
            let step = self.frontier.steps();
            self.checkpoints.offer(step, || self.frontier.clone());
            self.heights.offer(step, || self.frontier.h() as u16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Samples;

    #[test]
    fn samples_stay_bounded_and_at_their_steps() {
        let mut samples = Samples::new(0, 2, 8);
        for step in 1..1000 {
            samples.offer(step, || step);
            assert!(samples.items.len() <= 8);
            for asked in 0..=step {
                assert_eq!(*samples.at_or_before(asked), asked - asked % samples.stride);
            }
        }
    }
}
