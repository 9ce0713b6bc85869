//! A line of `queens trace --format jsonl`.

use queens::board::{ColumnSet, Letters, Square};
use queens::search::{Event, Revision};
use serde::{Deserialize, Serialize};

use super::column_numbers;
use crate::scene::Arc;

/// An arc: the row that is revised, and the row that it is revised against.
pub type ArcName = [String; 2];

pub fn arc_name(arc: Arc) -> ArcName {
    [arc.row, arc.against].map(|row| Letters::Rows.row(row).to_owned())
}

pub fn arc_names(arcs: &[Arc]) -> Vec<ArcName> {
    arcs.iter().copied().map(arc_name).collect()
}

/// One event, and the step that it belongs to.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TraceLine {
    pub step: u64,
    #[serde(flatten)]
    pub event: TraceEvent,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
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
        #[serde(default, skip_serializing_if = "Option::is_none")]
        joined: Option<Vec<ArcName>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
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

    /// A revision that left its row `domain` and, if there is a queue, added `joined` to it.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PruneReason {
    Attacked,
    Unsupported,
}

impl TraceLine {
    /// The line for `event`. A revision that removes nothing has none.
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
