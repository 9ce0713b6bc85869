//! A line of `queens check --format json`.

use serde::{Deserialize, Serialize};

/// What was found about one placement.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckLine {
    pub size: usize,
    pub queens: Vec<String>,
    pub attacks: Vec<[String; 2]>,
    pub verdict: VerdictName,
    pub line: usize,
    pub size_inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Credit>,
    /// On the last line of an answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<AnswerSummary>,
}

/// The same for a board past 32×32.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LargeCheckLine {
    pub size: usize,
    /// How many queens are attacked from a higher row.
    pub attacked: usize,
    /// The first few.
    pub attacks: Vec<[String; 2]>,
    pub verdict: VerdictName,
    pub line: usize,
    pub size_inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keeps_givens: Option<bool>,
}

/// The only line with `--summary`, or for a text that says that there is no solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckSummary {
    pub placements: usize,
    pub solutions: usize,
    /// A sentence for each notation and size.
    pub read_as: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<AnswerSummary>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictName {
    Solution,
    Attacks,
    Completable,
    DeadEnd,
    Unknown,
}

/// What one placement is worth in an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    Correct,
    Repeated,
    StartsElsewhere,
    NotASolution,
}

/// How all the placements do as the answer to a problem.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct AnswerSummary {
    pub correct: Option<bool>,
    pub expected: Option<u64>,
    pub missing_count: u64,
    pub missing: Vec<Vec<String>>,
    pub repeated: Vec<usize>,
    pub start_elsewhere: Vec<usize>,
    pub not_solutions: Vec<usize>,
    pub matches_with_letters_swapped: bool,
}
