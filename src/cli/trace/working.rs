//! A step's events, with the state that someone working by hand writes down after each.

use std::collections::VecDeque;

use queens::board::{ColumnSet, Row};
use queens::search::{Event, Revision, Solver};

use crate::scene::Arc;

/// One thing to write down.
#[derive(Debug)]
pub enum Entry {
    /// An event that a plain trace tells in full.
    Event(Event),
    /// The arcs with which AC-3 starts, for a new queen.
    FirstQueue(Vec<Arc>),
    Revised(Revised),
}

/// A revision, and what it leaves behind.
#[derive(Debug)]
pub struct Revised {
    pub revision: Revision,
    /// What the revised row has left.
    pub domain: ColumnSet,
    /// The arcs that it adds to the queue.
    pub joined: Vec<Arc>,
    /// The arcs that wait after it, the next one first, if the algorithm has a queue.
    pub queue: Option<Vec<Arc>>,
}

/// Follows a search from its start, a step at a time.
pub struct Working {
    domains: Vec<ColumnSet>,
}

impl Working {
    pub fn new(solver: &Solver) -> Self {
        let rows = solver.problem().size().rows();
        Self {
            domains: rows.iter().map(|row| solver.domain(row)).collect(),
        }
    }

    /// Each row's domain after the latest step, from the top.
    pub fn domains(&self) -> &[ColumnSet] {
        &self.domains
    }

    /// The entries for `events`, the step that `solver` has just taken.
    pub fn step(&mut self, events: &[Event], solver: &Solver) -> Vec<Entry> {
        let has_queue = solver.strategy().algorithm.uses_queue();
        let mut entries = Vec::new();
        let mut queue = VecDeque::new();
        let mut events = events.iter().copied().peekable();
        while let Some(event) = events.next() {
            entries.push(match event {
                Event::Enqueue { .. } => {
                    queue.extend(arcs_queued_by(event));
                    Entry::FirstQueue(queue.iter().copied().collect())
                }
                Event::Revise(revision) => {
                    let follow_up = events.next_if(|next| matches!(next, Event::Enqueue { .. }));
                    let joined = follow_up.map(arcs_queued_by).unwrap_or_default();
                    queue.pop_front();
                    queue.extend(&joined);
                    Entry::Revised(Revised {
                        revision,
                        domain: self.narrow(revision.row, revision.removed),
                        joined,
                        queue: has_queue.then(|| queue.iter().copied().collect()),
                    })
                }
                _ => Entry::Event(event),
            });
        }
        *self = Self::new(solver);
        entries
    }

    fn narrow(&mut self, row: Row, removed: ColumnSet) -> ColumnSet {
        self.domains[row.index()] -= removed;
        self.domains[row.index()]
    }
}

fn arcs_queued_by(event: Event) -> Vec<Arc> {
    match event {
        Event::Enqueue { rows, against } => rows.iter().map(|row| Arc { row, against }).collect(),
        _ => Vec::new(),
    }
}
