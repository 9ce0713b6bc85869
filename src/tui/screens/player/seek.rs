//! The places that a search can be sent to, and the movements that take two searches there.

use queens::board::Row;
use queens::search::{BacktrackRule, Counters, Event, Position, Solver};

use crate::tui::input::Direction;

/// A place in a search. `Position` and `Milestone` are for systematic searches, and `Landmark` for
/// local ones. The other kind of search treats them as `End`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeekTarget {
    Step(u64),
    End,
    /// The last step that is not past this point of the search tree.
    Position(Position),
    Milestone(Milestone),
    Landmark(Landmark),
}

/// The step at which a systematic search reaches a count, such as its third solution.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Milestone {
    Solution(u64),
    /// The nth backtrack under a rule, counted in one row or, with `None`, in the whole search.
    Backtrack(u64, BacktrackRule, Option<Row>),
}

impl Milestone {
    pub fn is_reached(self, counters: &Counters) -> bool {
        match self {
            Milestone::Solution(number) => counters.solutions() >= number,
            Milestone::Backtrack(number, rule, None) => counters.backtracks(rule) >= number,
            Milestone::Backtrack(number, rule, Some(row)) => {
                counters.backtracks_in(row, rule) >= number
            }
        }
    }
}

/// The plateau, local minimum or restart of a local search that is nearest to the step `from`, in
/// one direction. The start and the end count too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Landmark {
    pub from: u64,
    pub direction: Direction,
}

/// One pane's search. It can go to any of its steps, a slice of work at a time.
pub trait Seekable {
    /// How many steps make a slice: about a millisecond of the slowest algorithm.
    const SLICE: u64;

    /// The number of the step that it is at.
    fn step(&self) -> u64;
    /// The solutions found up to that step.
    fn solutions(&self) -> u64;
    fn is_finished(&self) -> bool;

    /// The furthest step that it has ever reached.
    fn furthest(&self) -> u64;
    /// Whether the furthest step is its last.
    fn reached_end(&self) -> bool;
    /// The steps to mark as solutions on the timeline. A long systematic search has only samples,
    /// so these may be a little late, and one with very many solutions gives none.
    fn solution_steps(&self) -> Vec<u64>;

    /// Takes at most a slice of steps, and returns how many it took.
    fn advance(&mut self, steps: u64) -> u64;
    /// Goes a slice of the way to `target`, and says whether it is there.
    fn seek(&mut self, target: SeekTarget) -> bool;
    /// Runs a hidden copy a slice further, so that the timeline knows its length. False once it has
    /// reached the end, or [`SCAN_AHEAD_STEPS`].
    fn scan_ahead(&mut self) -> bool;

    /// The solver of a systematic search. Only those can be aligned, or stepped by event.
    fn as_solver(&self) -> Option<&Solver>;
}

/// How far a search is run ahead to find its length.
pub const SCAN_AHEAD_STEPS: u64 = 100_000;

/// Which events of a step a key stops at.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventFilter {
    All,
    /// All but the revisions that prune nothing.
    Changes,
}

impl EventFilter {
    pub fn includes(self, event: Event) -> bool {
        self == EventFilter::All
            || !matches!(event, Event::Revise(revision) if revision.removed.is_empty())
    }
}

/// A target for each pane that is to move.
pub type PaneTargets = [Option<SeekTarget>; 2];

/// Targets that move one pane and leave the other.
pub fn only(pane: usize, target: SeekTarget) -> PaneTargets {
    [0, 1].map(|index| (index == pane).then_some(target))
}

/// Where a key has sent two searches, until they get there.
#[derive(Debug, Clone, Copy)]
pub enum Movement {
    /// This many steps forward.
    Advance(u64),
    /// To the end, as fast as possible.
    FullSpeed,
    /// To the first step that one pane takes alone, after one that both take.
    /// `after_shared_step` says whether such a shared step has been passed yet.
    Difference { after_shared_step: bool },
    /// Each pane to its own target, by checkpoint and replay.
    Seek(PairSeek),
}

/// A seek that is under way.
#[derive(Debug, Clone, Copy)]
pub struct PairSeek {
    pub targets: PaneTargets,
    pub arrived: [bool; 2],
    pub reason: SeekReason,
}

/// Why a pair seeks, which decides what it does on arrival.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SeekReason {
    /// To go to a place that may be far off.
    Jump,
    /// To go a single step, or to the start. Another key must not leave this half done.
    Step,
    /// To go a step back, and then show that step's events up to the last that the filter stops at.
    StepBackToEvent(EventFilter),
    /// To skip the steps that are known already, and then run at full speed to the end.
    Finish,
    /// To bring a new search to where the one that it replaces was.
    CatchUp,
    /// To move `pane`, and then have the other follow it. `race_step` is what
    /// [`SearchPair::race_step`](super::SearchPair::race_step) said of `pane` before the move.
    Follow { pane: usize, race_step: u64 },
}

impl Movement {
    pub fn seek(targets: PaneTargets, reason: SeekReason) -> Self {
        Movement::Seek(PairSeek {
            targets,
            arrived: [false; 2],
            reason,
        })
    }

    /// Whether it could take a long time, so that any key may cancel it.
    pub fn is_open_ended(&self) -> bool {
        use SeekReason::{Step, StepBackToEvent};
        !matches!(self, Movement::Seek(seek) if matches!(seek.reason, Step | StepBackToEvent(_)))
    }
}
