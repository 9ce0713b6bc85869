//! A line of `queens worksheet --format json`.

use serde::{Deserialize, Serialize};

use super::trace::ArcName;

/// One student's sheet, with its answers.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct VariantLine {
    pub variant: usize,
    pub seed: u64,
    pub questions: Vec<QuestionReport>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct QuestionReport {
    #[serde(flatten)]
    pub task: Task,
    pub size: usize,
    pub given: Vec<String>,
    pub algorithm: String,
    /// Comparable between the variants' questions of one number.
    pub effort: usize,
}

/// What depends on the topic. `step` counts the steps taken, and `queens` stand after them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "topic", rename_all = "kebab-case")]
pub enum Task {
    Next {
        step: u64,
        queens: Vec<String>,
        backtrack_rule: String,
        answer: NextAnswer,
    },
    Prune {
        answer: PruneAnswer,
    },
    Revise {
        /// How many revisions the last given's propagation has made.
        revisions: usize,
        domains: Vec<Vec<usize>>,
        arc: ArcName,
        /// The arcs that wait behind it.
        queue: Vec<ArcName>,
        answer: ReviseAnswer,
    },
    Jump {
        step: u64,
        queens: Vec<String>,
        dead_end: String,
        answer: JumpAnswer,
    },
    Count {
        backtrack_rule: String,
        answer: CountAnswer,
    },
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NextAnswer {
    pub event: NextEvent,
    pub square: String,
    /// The row in which the step counts as a backtrack.
    pub backtrack: Option<String>,
}

/// Named as a trace names them.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NextEvent {
    Place,
    Retract,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PruneAnswer {
    pub domains: Vec<Vec<usize>>,
    pub wipeout: Option<String>,
    pub removed: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReviseAnswer {
    pub removed: Vec<String>,
    pub domain: Vec<usize>,
    pub joined: Vec<ArcName>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct JumpAnswer {
    pub square: String,
    pub row: String,
    /// The newest first.
    pub jumped_over: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CountAnswer {
    /// By row.
    pub backtracks: Vec<u64>,
    /// The first solution.
    pub columns: Vec<usize>,
}
