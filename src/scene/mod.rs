//! A search at one point, as plain data that any screen or picture can draw.
//!
//! A [`Scene`] is worked out afresh from the solver each time, so going back restores it exactly.

mod inspector;
pub mod local;
#[cfg(test)]
mod tests;
pub mod tree;

use queens::board::{ColumnSet, Letters, Row, Size, Square};
use queens::search::{Algorithm, Event, Explanation, Fate, Move, Outcome, Revision, Solver};

use crate::words::narrator::{Narrator, StepRecord};

pub use inspector::{InspectTarget, Reason};

/// What a square shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Open,
    Given,
    /// A given queen that the search has not assigned yet.
    GivenLater,
    Queen,
    Attacked,
    /// Pruned because it attacks all that some other row has left.
    Unsupported,
    TakenBack,
    /// Its queen was taken back by the latest step.
    JustTakenBack,
    JumpedOver,
    /// Never tried, because its row's queen is given.
    Unused,
}

impl Mark {
    /// The mark for a square with this fate. `is_given` says whether its queen is a given one.
    pub fn of(fate: Fate, is_given: bool) -> Self {
        match fate {
            Fate::Queen { .. } if is_given => Mark::Given,
            Fate::Queen { .. } => Mark::Queen,
            Fate::Attacked { .. } | Fate::Rejected { .. } => Mark::Attacked,
            Fate::Unsupported { .. } => Mark::Unsupported,
            Fate::TakenBack => Mark::TakenBack,
            Fate::JumpedOver => Mark::JumpedOver,
            Fate::NotGiven => Mark::Unused,
            _ if is_given => Mark::GivenLater,
            _ => Mark::Open,
        }
    }

    pub fn ascii(self) -> char {
        match self {
            Mark::Open => '.',
            Mark::Given | Mark::GivenLater => '@',
            Mark::Queen => 'Q',
            Mark::Attacked => 'x',
            Mark::Unsupported => '^',
            Mark::TakenBack | Mark::JustTakenBack => '-',
            Mark::JumpedOver => '>',
            Mark::Unused => ' ',
        }
    }

    pub fn is_ruled_out(self) -> bool {
        matches!(self, Mark::Attacked | Mark::Unsupported)
    }

    /// Whether a queen is assigned there. That of [`Mark::GivenLater`] is not yet.
    pub fn is_queen(self) -> bool {
        matches!(self, Mark::Queen | Mark::Given)
    }
}

/// A point inside a step, after some of its events.
#[derive(Debug, Clone, Copy)]
pub struct MidStep {
    pub latest: Event,
    /// How many of the step's events are shown, and how many it has.
    pub shown: usize,
    pub all: usize,
}

/// One systematic search's board: after a whole step, or after the first events of the next.
pub struct Scene {
    /// The search after the step. While only rejected squares of the step are shown, it is still
    /// the search before the step.
    pub solver: Solver,
    pub explanation: Explanation,
    pub step: u64,
    /// Where the scene is inside its step. None after a whole step.
    pub mid_step: Option<MidStep>,
    /// The checks so far, counting only the events that are shown.
    pub checks: u64,
    /// The row that the step's propagation left with no square.
    pub wipeout: Option<Row>,
    /// The square whose queen the step took back.
    pub lifted: Option<Square>,
    pub revisions: ArcRevisions,
    /// The squares that the step, or its latest event, changed.
    fresh: [ColumnSet; Size::MAX],
    /// Fates that this step found and that the solver does not hold, such as those of the squares
    /// of a row that it has just left.
    transient: Vec<(Square, Fate)>,
}

/// The search after its next step, and those events of the step that can be stopped at. Any other
/// event, such as a wipeout, is shown along with the one before it.
fn next_step(solver: &Solver) -> (Solver, Vec<Event>) {
    let mut next = solver.clone();
    let mut events = Vec::new();
    next.step(&mut events);
    events.retain(|event| {
        matches!(
            event,
            Event::Reject { .. } | Event::Place { .. } | Event::Revise(_) | Event::Retract { .. }
        )
    });
    (next, events)
}

/// The events of the next step that a scene can stop at.
pub fn stops_in_next_step(solver: &Solver) -> Vec<Event> {
    next_step(solver).1
}

impl Scene {
    /// The search at its latest step, and then the first `events_shown` events of its next.
    pub fn new(solver: &Solver, events_shown: usize) -> Self {
        if events_shown == 0 {
            return Self::whole_step(solver.clone());
        }
        let (next, stops) = next_step(solver);
        if events_shown >= stops.len() {
            Self::whole_step(next)
        } else {
            Self::part_of_step(solver, next, &stops, events_shown)
        }
    }

    /// The scene of `solver` with only the first `revisions` of its latest propagation shown, and
    /// nothing marked as new.
    fn plain(solver: Solver, revisions: usize) -> Self {
        Self {
            explanation: solver.explain_up_to(revisions),
            step: solver.counters().steps(),
            mid_step: None,
            checks: solver.counters().checks(),
            wipeout: None,
            lifted: None,
            revisions: ArcRevisions::default(),
            fresh: [ColumnSet::EMPTY; Size::MAX],
            transient: Vec::new(),
            solver,
        }
    }

    fn whole_step(solver: Solver) -> Self {
        let mut scene = Self::plain(solver, usize::MAX);
        let Some(step) = scene.solver.last_step() else {
            return scene;
        };
        if let Some(row) = step.row {
            scene.fresh[row.index()] = step.rejected;
        }
        match step.change {
            Move::Place {
                square, wipeout, ..
            } => {
                scene.wipeout = wipeout;
                scene.revisions = ArcRevisions::of(&scene.solver, usize::MAX);
                for revision in &scene.revisions.done {
                    scene.fresh[revision.row.index()] |= revision.removed;
                }
                scene.mark_fresh(square);
            }
            Move::Lift { square, .. } => {
                scene.lifted = Some(square);
                scene.mark_fresh(square);
                // Only plain backtracking is sure to have tried every square of the row. Any other
                // algorithm may have pruned or skipped them, unless this step rejected some.
                let tried_all = scene.solver.strategy().algorithm == Algorithm::Backtracking;
                if let Some(row) = step.row.filter(|_| tried_all || !step.rejected.is_empty()) {
                    scene.show_dead_end(row, square);
                }
            }
            Move::End => {}
        }
        scene
    }

    /// Shows why `row` was a dead end, though taking a queen back has opened it again.
    fn show_dead_end(&mut self, row: Row, lifted: Square) {
        // Taking back a queen that pruned also gives back squares that were never tried.
        let all_were_tried =
            !self.solver.strategy().algorithm.prunes() || self.solver.path().len() > 0;
        for square in Square::all_in(row, self.solver.domain(row)) {
            let queens = self.solver.path().chain([lifted]);
            match first_attacker(queens, square) {
                Some(by) => self.transient.push((square, Fate::Rejected { by })),
                None if all_were_tried => self.transient.push((square, Fate::TakenBack)),
                None => {}
            }
        }
    }

    /// The scene after the first `shown` of the `events` that lead from `before` to `after`.
    fn part_of_step(before: &Solver, after: Solver, events: &[Event], shown: usize) -> Self {
        let events_shown = &events[..shown];
        let latest = events[shown - 1];
        let revisions = events_shown
            .iter()
            .filter(|event| matches!(event, Event::Revise(_)))
            .count();
        let mut scene = match latest {
            Event::Reject { .. } => Self::plain(before.clone(), usize::MAX),
            _ => Self {
                revisions: ArcRevisions::of(&after, revisions),
                ..Self::plain(after, revisions)
            },
        };
        scene.step = before.counters().steps() + 1;
        scene.mid_step = Some(MidStep {
            latest,
            shown,
            all: events.len(),
        });
        scene.checks = before.counters().checks() + events_shown.iter().map(checks_of).sum::<u64>();
        for &event in events_shown {
            if let Event::Reject { square, by, .. } = event {
                scene.transient.push((square, Fate::Rejected { by }));
            }
        }
        match latest {
            Event::Reject { square, .. } | Event::Place { square, .. } => scene.mark_fresh(square),
            Event::Revise(revision) => scene.fresh[revision.row.index()] = revision.removed,
            _ => {}
        }
        scene
    }

    fn mark_fresh(&mut self, square: Square) {
        self.fresh[square.row.index()] |= ColumnSet::only(square.column);
    }

    pub fn size(&self) -> Size {
        self.solver.problem().size()
    }

    pub fn is_given(&self, square: Square) -> bool {
        self.solver.problem().givens().contains(square)
    }

    /// Whether the step, or inside a step its latest event, changed `square`.
    pub fn is_fresh(&self, square: Square) -> bool {
        self.fresh[square.row.index()].contains(square.column)
    }

    pub fn is_solution(&self) -> bool {
        self.solver.is_at_solution() && self.mid_step.is_none()
    }

    /// The row that has just turned out to have no square left.
    pub fn dead_end(&self) -> Option<Row> {
        let step = self
            .solver
            .last_step()
            .filter(|_| self.mid_step.is_none())?;
        match step.change {
            Move::Lift {
                outcome: Outcome::Failed,
                jumped_over: false,
                ..
            } => step.row.filter(|&row| self.domain(row).is_empty()),
            _ => self.wipeout,
        }
    }

    pub fn queen_in(&self, row: Row) -> Option<Square> {
        self.solver.path().find(|queen| queen.row == row)
    }

    /// The revision that the scene has stopped at, inside a step.
    pub fn revision(&self) -> Option<Revision> {
        match self.mid_step?.latest {
            Event::Revise(revision) => Some(revision),
            _ => None,
        }
    }

    pub fn fate(&self, square: Square) -> Fate {
        let transient = self.transient.iter().find(|&&(at, _)| at == square);
        transient.map_or_else(|| self.explanation.fate(square), |&(_, fate)| fate)
    }

    pub fn mark(&self, square: Square) -> Mark {
        match Mark::of(self.fate(square), self.is_given(square)) {
            mark if self.lifted == Some(square) && !mark.is_queen() => Mark::JustTakenBack,
            mark => mark,
        }
    }

    /// What `row` can still take: the columns neither pruned nor tried, or its queen's alone.
    pub fn domain(&self, row: Row) -> ColumnSet {
        if let Some(queen) = self.queen_in(row) {
            return ColumnSet::only(queen.column);
        }
        Square::all_in(row, self.size().columns())
            .filter(|&square| self.fate(square) == Fate::Open)
            .map(|square| square.column)
            .collect()
    }

    /// What has just happened. Before the first step, what the algorithm is going to do.
    pub fn narration(&self, narrator: Narrator) -> Vec<String> {
        match (self.mid_step, StepRecord::of(&self.solver, narrator.rule)) {
            (Some(mid_step), _) => narrator.event(mid_step.latest),
            (None, Some(record)) => narrator.step(&record),
            (None, None) => vec![self.solver.strategy().algorithm.description().into()],
        }
    }
}

fn checks_of(event: &Event) -> u64 {
    match *event {
        Event::Reject { checks, .. } | Event::Place { checks, .. } => checks,
        Event::Revise(revision) => revision.checks,
        _ => 0,
    }
}

/// What the latest step of `solver` did to the queens.
pub fn last_move(solver: &Solver) -> Option<Move> {
    solver.last_step().map(|step| step.change)
}

/// The first of `queens` that attacks `square`.
pub fn first_attacker(mut queens: impl Iterator<Item = Square>, square: Square) -> Option<Square> {
    queens.find(|queen| queen.attack_on(square).is_some())
}

/// Which of two aligned searches take the next step: the one that is earlier in the tree, or both.
pub fn next_in_tree_order(solvers: [&Solver; 2]) -> [bool; 2] {
    let next = solvers.map(Solver::next_position);
    let first = next.iter().flatten().min();
    next.map(|position| position.is_some() && position.as_ref() == first)
}

/// An arc of the constraint network: a row, to be revised against another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Arc {
    pub row: Row,
    pub against: Row,
}

impl Arc {
    /// `(B,C)`.
    pub fn name(self, letters: Letters) -> String {
        format!("({},{})", letters.row(self.row), letters.row(self.against))
    }

    /// `(B,C) (D,C)`: the first `limit` of `arcs`.
    pub fn names(arcs: &[Arc], limit: usize, letters: Letters) -> String {
        let names = arcs.iter().take(limit).map(|arc| arc.name(letters));
        names.collect::<Vec<_>>().join(" ")
    }

    pub fn reversed(self) -> Self {
        Self {
            row: self.against,
            against: self.row,
        }
    }
}

impl From<Revision> for Arc {
    fn from(revision: Revision) -> Self {
        Self {
            row: revision.row,
            against: revision.against,
        }
    }
}

/// The propagation after the newest queen, as far as it is shown.
#[derive(Debug, Default)]
pub struct ArcRevisions {
    /// The revisions that have been made.
    pub done: Vec<Revision>,
    /// The arcs that are still in AC-3's queue.
    pub queue: Vec<Arc>,
    /// How many revisions the whole propagation makes.
    pub total: usize,
}

impl ArcRevisions {
    /// The first `shown` revisions for the newest queen of `solver`.
    pub fn of(solver: &Solver, shown: usize) -> Self {
        let mut events = Vec::new();
        solver.replay_propagation(&mut events);
        let mut revisions = Self::default();
        for event in events {
            match event {
                Event::Revise(revision) => {
                    revisions.total += 1;
                    if revisions.total <= shown {
                        revisions.done.push(revision);
                    }
                }
                Event::Enqueue { rows, against } if revisions.total <= shown => {
                    let arcs = rows.iter().map(|row| Arc { row, against });
                    revisions.queue.extend(arcs);
                }
                _ => {}
            }
        }
        let dequeued = revisions.done.len().min(revisions.queue.len());
        revisions.queue.drain(..dequeued);
        revisions
    }
}
