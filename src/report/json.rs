//! What all JSON output shares, and the lines of `queens trace --format jsonl`.
//!
//! Fields are written in the order in which they are declared. Squares and rows are always named
//! with rows lettered, whatever `--letters` says.

use std::io::{self, Write};

use queens::board::{Column, ColumnSet, Letters, Placement, Square};
use queens::local::{LocalSearch, Shift, Turn};
use queens::search::{Event, Revision};
use serde::Serialize;

use crate::scene::Arc;
use crate::scene::local::{LocalScene, queens};

/// Writes `value` as a line of JSON Lines.
pub fn write_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// The queens, as in `["2A", "4B"]`.
pub fn square_names(placement: &Placement) -> Vec<String> {
    placement
        .queens()
        .map(|queen| Letters::Rows.square(queen))
        .collect()
}

/// The column of each queen from the top, counted from 1.
pub fn columns_of(placement: &Placement) -> Vec<usize> {
    column_numbers(placement.queens().map(|queen| queen.column))
}

/// The columns, counted from 1.
pub fn column_numbers(columns: impl Iterator<Item = Column>) -> Vec<usize> {
    columns.map(|column| column.index() + 1).collect()
}

/// An arc: the row that is revised, and the row that it is revised against.
pub type ArcName = [String; 2];

pub fn arc_name(arc: Arc) -> ArcName {
    [arc.row, arc.against].map(|row| Letters::Rows.row(row).to_owned())
}

pub fn arc_names(arcs: &[Arc]) -> Vec<ArcName> {
    arcs.iter().copied().map(arc_name).collect()
}

/// One event, and the step that it belongs to.
#[derive(Serialize)]
pub struct TraceLine {
    pub step: u64,
    #[serde(flatten)]
    pub event: TraceEvent,
}

/// What a line of a trace says happened.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum TraceEvent {
    Reject {
        square: String,
        by: String,
    },
    Place {
        square: String,
    },
    Prune {
        squares: Vec<String>,
        against: String,
        reason: PruneReason,
    },
    Wipeout {
        row: String,
    },
    Solution {
        number: u64,
    },
    Retract {
        square: String,
        outcome: String,
    },
    /// With `--full`: the arcs with which AC-3 starts.
    Queue {
        queue: Vec<ArcName>,
    },
    /// With `--full`: any revision. Only an algorithm with a queue has `joined` and `queue`.
    Revise {
        row: String,
        against: String,
        removed: Vec<String>,
        domain: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        joined: Option<Vec<ArcName>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        queue: Option<Vec<ArcName>>,
    },
    /// With `--full`: each row's columns at the end of a step.
    Domains {
        domains: Vec<Vec<usize>>,
    },
}

impl TraceEvent {
    pub fn queue(arcs: &[Arc]) -> Self {
        Self::Queue {
            queue: arc_names(arcs),
        }
    }

    /// `domain` is what the revision left in its row, and `joined` the arcs it added to `queue`.
    pub fn revise(
        revision: Revision,
        domain: ColumnSet,
        joined: &[Arc],
        queue: Option<&[Arc]>,
    ) -> Self {
        let [row, against] = arc_name(revision.into());
        let removed = Square::all_in(revision.row, revision.removed);
        Self::Revise {
            row,
            against,
            removed: removed.map(|square| Letters::Rows.square(square)).collect(),
            domain: column_numbers(domain.iter()),
            joined: queue.is_some().then(|| arc_names(joined)),
            queue: queue.map(arc_names),
        }
    }

    pub fn domains(domains: &[ColumnSet]) -> Self {
        let numbers = |domain: &ColumnSet| column_numbers(domain.iter());
        Self::Domains {
            domains: domains.iter().map(numbers).collect(),
        }
    }
}

/// Why squares were pruned.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PruneReason {
    Attacked,
    Unsupported,
}

impl TraceLine {
    /// The line for `event`. None for an `Enqueue`, or for a revision that removes nothing.
    pub fn of(event: Event, step: u64) -> Option<Self> {
        let name = |square| Letters::Rows.square(square);
        let row_name = |row| Letters::Rows.row(row).to_owned();
        let event = match event {
            Event::Reject { square, by, .. } => TraceEvent::Reject {
                square: name(square),
                by: name(by),
            },
            Event::Place { square, .. } => TraceEvent::Place {
                square: name(square),
            },
            Event::Revise(Revision {
                row,
                against,
                against_queen,
                removed,
                ..
            }) if !removed.is_empty() => TraceEvent::Prune {
                squares: Square::all_in(row, removed).map(name).collect(),
                against: row_name(against),
                reason: if against_queen {
                    PruneReason::Attacked
                } else {
                    PruneReason::Unsupported
                },
            },
            Event::Wipeout(row) => TraceEvent::Wipeout { row: row_name(row) },
            Event::Solution(number) => TraceEvent::Solution { number },
            Event::Retract { square, outcome } => TraceEvent::Retract {
                square: name(square),
                outcome: outcome.name().to_owned(),
            },
            _ => return None,
        };
        Some(Self { step, event })
    }
}

/// One event, with its step and h, the number of attacking pairs after that step.
#[derive(Serialize)]
pub struct LocalTraceLine {
    pub step: u64,
    #[serde(flatten)]
    pub event: LocalEvent,
    pub h: u64,
}

/// What a line of a local search's trace says happened. `columns` has each row's column, from 1.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum LocalEvent {
    Start {
        algorithm: String,
        seed: u64,
        columns: Vec<usize>,
    },
    Move(LocalMove),
    Refuse(LocalMove),
    Restart {
        columns: Vec<usize>,
    },
    /// With `--full`: each square's [`LocalScene::number`], row by row, and the best moves.
    Board {
        columns: Vec<usize>,
        numbers: Vec<Vec<Option<u64>>>,
        best: Vec<String>,
    },
    End {
        status: String,
        columns: Vec<usize>,
    },
}

/// A move that was made or refused. Only one that raises h has a `chance`.
#[derive(Serialize)]
pub struct LocalMove {
    pub from: String,
    pub to: String,
    pub rise: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
}

impl From<Shift> for LocalMove {
    fn from(shift: Shift) -> Self {
        let name = |column| Letters::Rows.square(Square::at(shift.row, column));
        Self {
            from: name(shift.from),
            to: name(shift.to),
            rise: shift.rise,
            chance: (shift.rise > 0).then_some(shift.chance),
        }
    }
}

impl LocalTraceLine {
    /// The line of the latest step, or of the start.
    pub fn latest(search: &LocalSearch, seed: u64) -> Self {
        let event = match search.last_turn() {
            None => LocalEvent::Start {
                algorithm: search.strategy().to_string(),
                seed,
                columns: columns(search),
            },
            Some(Turn::Move(shift)) => LocalEvent::Move(shift.into()),
            Some(Turn::Refusal(shift)) => LocalEvent::Refuse(shift.into()),
            Some(_) => LocalEvent::Restart {
                columns: columns(search),
            },
        };
        Self::new(search, event)
    }

    pub fn board(scene: &LocalScene<'_>) -> Self {
        let numbers_in = |row| {
            let squares = Square::all_in(row, scene.size.columns());
            squares.map(|square| scene.number(square)).collect()
        };
        let best = scene.size.squares().filter(|&square| scene.is_best(square));
        let event = LocalEvent::Board {
            columns: columns(scene.search),
            numbers: scene.size.rows().iter().map(numbers_in).collect(),
            best: best.map(|square| Letters::Rows.square(square)).collect(),
        };
        Self::new(scene.search, event)
    }

    pub fn end(search: &LocalSearch) -> Self {
        let event = LocalEvent::End {
            status: search.status().name().into(),
            columns: columns(search),
        };
        Self::new(search, event)
    }

    fn new(search: &LocalSearch, event: LocalEvent) -> Self {
        Self {
            step: search.steps(),
            event,
            h: search.h(),
        }
    }
}

fn columns(search: &LocalSearch) -> Vec<usize> {
    column_numbers(queens(search).map(|queen| queen.column))
}
