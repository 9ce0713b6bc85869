//! One pane's systematic search. Its past is not stored: what the views show of it is replayed when
//! they need it, and cached.

use std::collections::HashMap;

use queens::board::{Placement, Square};
use queens::search::{BacktrackRule, Counters, Solver, Step, Strategy, Timeline};

use crate::tui::input::Direction;
use crate::tui::screens::player::{Milestone, SCAN_AHEAD_STEPS, SeekTarget, Seekable};
use crate::words::narrator::StepRecord;
use crate::words::verdict::SearchResult;

/// How many steps the tree and the log show at most.
const RECENT_STEPS: u64 = 1024;
/// The start of those steps moves by this many at a time, so that most steps need no replay.
const RECENT_STRIDE: u64 = 128;
const MAX_SNAPSHOTS: usize = 512;
/// With more solutions than this, the timeline marks none: it would have no room for them.
const MAX_SOLUTIONS_MARKED: u64 = 200;

/// The search as it was at a milestone.
pub struct SearchSnapshot {
    pub counters: Counters,
    pub placement: Placement,
    pub step: Option<Step>,
}

/// The replayed steps around the current one, for the tree and the log.
#[derive(Default)]
pub struct RecentSteps {
    /// The step before the first of `records`.
    pub first_step: u64,
    /// The queens that were on the board at that step.
    pub first_path: Vec<Square>,
    records: Vec<StepRecord>,
    /// The backtrack rule that they were replayed with. None before the first replay.
    rule: Option<BacktrackRule>,
}

/// The search in one pane.
pub struct SearchRun {
    pub timeline: Timeline,
    pub recent: RecentSteps,
    snapshots: HashMap<Milestone, SearchSnapshot>,
}

impl Seekable for SearchRun {
    const SLICE: u64 = 2048;

    fn advance(&mut self, steps: u64) -> u64 {
        self.timeline.advance(steps.min(Self::SLICE))
    }

    fn seek(&mut self, target: SeekTarget) -> bool {
        let is_reached = |solver: &Solver| match target {
            SeekTarget::Step(step) => solver.counters().steps() >= step,
            SeekTarget::End | SeekTarget::Landmark(_) => false,
            SeekTarget::Position(position) => {
                solver.next_position().is_none_or(|next| next > position)
            }
            SeekTarget::Milestone(milestone) => milestone.is_reached(solver.counters()),
        };
        self.timeline.seek(is_reached, Self::SLICE)
    }

    fn scan_ahead(&mut self) -> bool {
        let must_go_on = !self.reached_end() && self.furthest() < SCAN_AHEAD_STEPS;
        if must_go_on {
            let is_far_enough = |solver: &Solver| solver.counters().steps() >= SCAN_AHEAD_STEPS;
            self.timeline.scout(is_far_enough, Self::SLICE);
        }
        must_go_on
    }

    fn step(&self) -> u64 {
        self.solver().counters().steps()
    }

    fn solutions(&self) -> u64 {
        self.solver().counters().solutions()
    }

    fn is_finished(&self) -> bool {
        self.solver().is_finished()
    }

    fn furthest(&self) -> u64 {
        self.timeline.furthest().steps()
    }

    fn reached_end(&self) -> bool {
        self.timeline.reached_end()
    }

    fn solution_steps(&self) -> Vec<u64> {
        if self.timeline.furthest().solutions() > MAX_SOLUTIONS_MARKED {
            return Vec::new();
        }
        let pairs = self.timeline.samples().windows(2);
        let finds = pairs.filter(|pair| pair[1].solutions() > pair[0].solutions());
        finds.map(|pair| pair[1].steps()).collect()
    }

    fn as_solver(&self) -> Option<&Solver> {
        Some(self.solver())
    }
}

impl SearchRun {
    pub fn new(solver: Solver) -> Self {
        Self {
            timeline: Timeline::new(solver),
            recent: RecentSteps::default(),
            snapshots: HashMap::new(),
        }
    }

    pub fn solver(&self) -> &Solver {
        self.timeline.solver()
    }

    pub fn strategy(&self) -> Strategy {
        self.solver().strategy()
    }

    /// The next solution, or the one before.
    pub fn neighbouring_solution(&self, direction: Direction) -> SeekTarget {
        SeekTarget::Milestone(Milestone::Solution(match direction {
            Direction::Forward => self.solutions() + 1,
            Direction::Back => self.solutions() - u64::from(self.solver().is_at_solution()),
        }))
    }

    /// The next backtrack, or the one before.
    pub fn neighbouring_backtrack(&self, direction: Direction, rule: BacktrackRule) -> SeekTarget {
        let count = self.solver().counters().backtracks(rule);
        let latest = StepRecord::of(self.solver(), rule);
        let is_at_backtrack = latest.is_some_and(|record| record.backtrack.is_some());
        let number = match direction {
            Direction::Forward => count + 1,
            Direction::Back => count - u64::from(is_at_backtrack),
        };
        SeekTarget::Milestone(Milestone::Backtrack(number, rule, None))
    }

    /// The steps of [`Self::recent`] that lead up to the current one.
    pub fn recent_steps(&self) -> &[StepRecord] {
        let records = &self.recent.records;
        &records[..records.partition_point(|record| record.number <= self.step())]
    }

    /// The search at a milestone that it has passed, once [`Self::replay_to_milestone`] has been there.
    pub fn snapshot(&self, milestone: Milestone) -> Option<&SearchSnapshot> {
        let is_passed = milestone.is_reached(self.solver().counters());
        self.snapshots.get(&milestone).filter(|_| is_passed)
    }

    /// The figures now, and at the latest solution once those have been looked up.
    pub fn result(&self) -> SearchResult {
        let latest = self.snapshot(Milestone::Solution(self.solutions()));
        SearchResult::of(
            self.solver(),
            latest.map(|snapshot| snapshot.counters.clone()),
        )
    }

    /// Replays a slice towards the first of `wanted` that has been passed and has no snapshot.
    /// False if there is none.
    pub fn replay_to_milestone(&mut self, wanted: &[Milestone]) -> bool {
        let is_missing = |milestone: &&Milestone| {
            milestone.is_reached(self.solver().counters()) && self.snapshot(**milestone).is_none()
        };
        let Some(&milestone) = wanted.iter().find(is_missing) else {
            return false;
        };
        if self.snapshots.len() > MAX_SNAPSHOTS + wanted.len() {
            self.snapshots.retain(|key, _| wanted.contains(key));
        }
        let is_reached = |solver: &Solver| milestone.is_reached(solver.counters());
        if let Some(solver) = self.timeline.scout(is_reached, Self::SLICE) {
            let snapshot = SearchSnapshot {
                counters: solver.counters().clone(),
                placement: solver.placement(),
                step: solver.last_step(),
            };
            self.snapshots.insert(milestone, snapshot);
        }
        true
    }

    /// Does a slice of the replaying that updates [`Self::recent`]. False if none is needed.
    pub fn replay_recent(&mut self, rule: BacktrackRule) -> bool {
        let first_step = (self.step().saturating_sub(RECENT_STEPS)).next_multiple_of(RECENT_STRIDE);
        if (self.recent.first_step, self.recent.rule) == (first_step, Some(rule)) {
            return false;
        }
        let is_reached = |solver: &Solver| solver.counters().steps() >= first_step;
        if let Some(solver) = self.timeline.scout(is_reached, Self::SLICE) {
            let mut solver = solver.clone();
            let first_path = solver.path().collect();
            let mut records = Vec::new();
            while (records.len() as u64) < RECENT_STEPS && !solver.is_finished() {
                solver.run(1);
                records.extend(StepRecord::of(&solver, rule));
            }
            self.recent = RecentSteps {
                first_step,
                first_path,
                records,
                rule: Some(rule),
            };
        }
        true
    }
}
