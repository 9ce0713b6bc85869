//! `queens trace --full`: with each event, the queue of arcs and the domains, as someone working by
//! hand would write them down.

use std::collections::VecDeque;

use queens::board::{ColumnSet, Letters, Row, Square};
use queens::search::{Algorithm, Event, Revision, Solver};

use crate::report::json::{TraceEvent, TraceLine};
use crate::scene::Arc;
use crate::words::narrator::Narrator;
use crate::words::{PAGE_WIDTH, as_set, variable, wrapped};

/// The room for a step's number, to the left of its lines.
const MARGIN: usize = 6;
/// How far the lines under a revision are indented.
const UNDER_REVISION: &str = "    ";

/// One item that a full trace writes for a step.
#[derive(Debug)]
pub enum WorkingEntry {
    /// An event that is written as in a plain trace.
    Event(Event),
    /// The arcs with which AC-3 starts, for a new queen.
    FirstQueue(Vec<Arc>),
    Revised(RevisionResult),
}

/// A revision, and what it leaves behind.
#[derive(Debug)]
pub struct RevisionResult {
    pub revision: Revision,
    /// What the revised row has left.
    pub domain: ColumnSet,
    /// The arcs that it adds to the queue.
    pub joined: Vec<Arc>,
    /// The arcs that wait after it, the next one first, if the algorithm has a queue.
    pub queue: Option<Vec<Arc>>,
}

/// Tracks the domains of a search from its start, a step at a time.
pub struct WorkedSearch {
    domains: Vec<ColumnSet>,
}

impl WorkedSearch {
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
    pub fn step(&mut self, events: &[Event], solver: &Solver) -> Vec<WorkingEntry> {
        let has_queue = solver.strategy().algorithm.uses_queue();
        let mut entries = Vec::new();
        let mut queue = VecDeque::new();
        let mut events = events.iter().copied().peekable();
        while let Some(event) = events.next() {
            entries.push(match event {
                Event::Enqueue { .. } => {
                    queue.extend(arcs_queued_by(event));
                    WorkingEntry::FirstQueue(queue.iter().copied().collect())
                }
                Event::Revise(revision) => {
                    let follow_up = events.next_if(|next| matches!(next, Event::Enqueue { .. }));
                    let joined = follow_up.map(arcs_queued_by).unwrap_or_default();
                    queue.pop_front();
                    queue.extend(&joined);
                    WorkingEntry::Revised(RevisionResult {
                        revision,
                        domain: self.narrow(revision.row, revision.removed),
                        joined,
                        queue: has_queue.then(|| queue.iter().copied().collect()),
                    })
                }
                _ => WorkingEntry::Event(event),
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

/// The JSON lines of a step: those of a plain trace, plus queues, revisions and domains.
pub fn json_lines(entries: &[WorkingEntry], domains: &[ColumnSet], step: u64) -> Vec<TraceLine> {
    let line = |event| TraceLine { step, event };
    let mut lines = Vec::new();
    for entry in entries {
        match entry {
            WorkingEntry::Event(event) => lines.extend(TraceLine::of(*event, step)),
            WorkingEntry::FirstQueue(arcs) => lines.push(line(TraceEvent::queue(arcs))),
            WorkingEntry::Revised(revised) => {
                lines.push(line(TraceEvent::revise(
                    revised.revision,
                    revised.domain,
                    &revised.joined,
                    revised.queue.as_deref(),
                )));
                lines.extend(TraceLine::of(Event::Revise(revised.revision), step));
            }
        }
    }
    lines.push(line(TraceEvent::domains(domains)));
    lines
}

/// How to read the text of a full trace of `algorithm`.
pub fn legend(algorithm: Algorithm, letters: Letters) -> String {
    let mut text = String::from("A row's domain is the columns that it can still take.");
    if !algorithm.prunes() {
        return text + " This algorithm prunes none: it tests each square in turn.";
    }
    let row = letters.row(Row::new(1));
    let against = letters.row(Row::new(0));
    text += &format!(
        " To revise the arc ({row},{against}) is to prune the squares of row {row} that every \
         square left to row {against} attacks."
    );
    if algorithm.uses_queue() {
        text += " Arcs leave the queue on the left and join it on the right, unless they are in \
                 it already.";
    }
    text
}

/// The text of the step that `solver` has just taken, in lines that fit a page.
pub fn text_lines(
    entries: &[WorkingEntry],
    domains: &[ColumnSet],
    solver: &Solver,
    narrator: Narrator,
) -> Vec<String> {
    let mut text = StepText {
        letters: narrator.letters,
        lines: Vec::new(),
    };
    for entry in entries {
        match entry {
            WorkingEntry::Event(event) => {
                if let Some(sentence) = narrator.trace_line(*event, solver) {
                    text.sentence(&sentence);
                }
            }
            WorkingEntry::FirstQueue(arcs) => text.arcs("queue: ", arcs, "empty"),
            WorkingEntry::Revised(revised) => text.revision(revised),
        }
    }
    text.domains(domains);
    // Only a step's first line has its number.
    let mut number = format!("{}  ", solver.counters().steps());
    let numbered = |line| format!("{:>MARGIN$}{line}", std::mem::take(&mut number));
    text.lines.into_iter().map(numbered).collect()
}

/// The lines of one step's text.
struct StepText {
    letters: Letters,
    lines: Vec<String>,
}

impl StepText {
    /// Leaves two spare columns, for a step's number that outgrows the margin.
    const WIDTH: usize = PAGE_WIDTH - MARGIN - 2;

    fn sentence(&mut self, sentence: &str) {
        let mut indent = "";
        for line in wrapped(sentence, Self::WIDTH - UNDER_REVISION.len()) {
            self.lines.push(format!("{indent}{line}"));
            indent = UNDER_REVISION;
        }
    }

    /// `label` and then `items`, with any further lines starting under the first item.
    fn list(&mut self, label: &str, items: &str) {
        let indent = label.len();
        let mut label = label;
        for line in wrapped(items, Self::WIDTH - indent) {
            self.lines.push(format!("{label:indent$}{line}"));
            label = "";
        }
    }

    fn revision(&mut self, revised: &RevisionResult) {
        let revision = revised.revision;
        let arc = Arc::from(revision).name(self.letters);
        let removed = Square::all_in(revision.row, revision.removed);
        let result = if revision.removed.is_empty() {
            "no change".to_owned()
        } else {
            let remaining = self.domain(revision.row, revised.domain);
            let removed = self.letters.squares(removed);
            let why = if revision.against_queen {
                let queen = Square::all_in(revision.against, revision.support);
                format!("attacked by {}", self.letters.squares(queen))
            } else {
                let support = self.domain(revision.against, revision.support);
                format!("unsupported by {support}")
            };
            format!("prune {removed} ({why}), so {remaining}")
        };
        self.sentence(&format!("revise {arc}: {result}"));
        let Some(queue) = &revised.queue else { return };
        // A dead end stops the propagation, whatever is still queued.
        if revised.domain.is_empty() {
            return;
        }
        if !revision.removed.is_empty() {
            self.arcs(&format!("{UNDER_REVISION}joins: "), &revised.joined, "none");
        }
        self.arcs(&format!("{UNDER_REVISION}queue: "), queue, "empty");
    }

    fn arcs(&mut self, label: &str, arcs: &[Arc], if_none: &str) {
        let names: Vec<String> = arcs.iter().map(|arc| arc.name(self.letters)).collect();
        if names.is_empty() {
            self.list(label, if_none);
        } else {
            self.list(label, &names.join(" "));
        }
    }

    fn domains(&mut self, domains: &[ColumnSet]) {
        let rows = domains.iter().enumerate();
        let written: Vec<String> = rows
            .map(|(index, &columns)| self.domain(Row::new(index), columns))
            .collect();
        self.list("domains: ", &written.join(" "));
    }

    /// A row's domain, such as `B={3,4}`.
    fn domain(&self, row: Row, columns: ColumnSet) -> String {
        let name = variable(row, self.letters);
        format!("{name}={}", as_set(columns, self.letters))
    }
}
