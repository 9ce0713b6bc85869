//! The results of `check` as JSON Lines.

use std::io::{self, Write};

use queens::board::Letters;
use serde::{Deserialize, Serialize};

use super::large::LargeBoardResults;
use super::verdict::{CheckTotals, CheckedPlacement};
use crate::marking::answer::MarkedAnswer;
use crate::marking::json::{AnswerSummary, Credit};
use crate::report::json;

/// What was found about one placement.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckLine {
    pub size: usize,
    pub queens: Vec<String>,
    pub attacks: Vec<[String; 2]>,
    pub verdict: VerdictName,
    /// The line of the input that it starts on.
    pub line: usize,
    pub size_inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completion: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<Credit>,
    /// The marks of the whole answer. Only its last line has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<AnswerSummary>,
}

/// What was found about a board past 32×32.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct LargeCheckLine {
    pub size: usize,
    /// How many queens are attacked from a higher row.
    pub attacked: usize,
    /// The first few attacking pairs.
    pub attacks: Vec<[String; 2]>,
    pub verdict: VerdictName,
    /// The line of the input that it starts on.
    pub line: usize,
    pub size_inferred: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub keeps_givens: Option<bool>,
}

/// The totals. They are the whole output with `--summary`, or if the text says that there is no
/// solution.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckSummary {
    pub placements: usize,
    pub solutions: usize,
    /// A sentence for each notation and size.
    pub read_as: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<AnswerSummary>,
}

/// The verdict on a placement, as JSON names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VerdictName {
    Solution,
    Attacks,
    Completable,
    DeadEnd,
    Unknown,
}

/// Writes the results of `check` as JSON Lines.
pub struct CheckJson {
    only_summary: bool,
    letters: Letters,
    /// The latest line. It is held back, since the last one also sums up the answer.
    held: Option<CheckLine>,
    /// A line is built here, so that it reaches the console in one write.
    buffer: Vec<u8>,
}

impl CheckJson {
    pub fn new(only_summary: bool, letters: Letters) -> Self {
        Self {
            only_summary,
            letters,
            held: None,
            buffer: Vec::new(),
        }
    }

    pub fn add(&mut self, checked: &CheckedPlacement, out: &mut impl Write) -> io::Result<()> {
        if self.only_summary {
            return Ok(());
        }
        let Some(line) = self.held.replace(checked.to_json()) else {
            return Ok(());
        };
        self.buffer.clear();
        json::write_line(&line, &mut self.buffer)?;
        out.write_all(&self.buffer)
    }

    pub fn close(
        self,
        totals: &CheckTotals,
        large: &LargeBoardResults,
        marked: Option<&MarkedAnswer>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let answer = marked.map(MarkedAnswer::to_json);
        if let Some(line) = self.held {
            return json::write_line(&CheckLine { answer, ..line }, out);
        }
        let interpretations = totals.interpretations.iter();
        let mut summary = large.summary();
        summary.placements += totals.placements;
        summary.solutions += totals.solutions;
        summary
            .read_as
            .extend(interpretations.map(|interpretation| interpretation.sentence(self.letters)));
        summary.answer = answer;
        json::write_line(&summary, out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_check_read_back_with_their_keys_in_order() {
        let recorded = include_str!("../../../tests/data/json/check.jsonl").replace("\r\n", "\n");
        let mut written = Vec::new();
        for line in recorded.lines() {
            json::write_line(
                &serde_json::from_str::<CheckLine>(line).unwrap(),
                &mut written,
            )
            .unwrap();
        }
        assert_eq!(String::from_utf8(written).unwrap(), recorded);
    }
}
