//! What `check` finds out about one placement.

use std::io;

use queens::board::{Letters, Placement, Problem, Size};
use queens::search::{Algorithm, ColumnOrder, RowOrder, Solver, Strategy};

use super::json::{CheckLine, VerdictName};
use crate::marking::answer::is_solution;
use crate::marking::json::Credit;
use crate::notation::Notation;
use crate::report::json::square_names;
use crate::words::{a_board, counted};

/// The column orders that a search for a completion tries. Where one takes very long, another is
/// often quick.
const ATTEMPTS: [ColumnOrder; 3] = [
    ColumnOrder::MiddleOut,
    ColumnOrder::LeftRight,
    ColumnOrder::RightLeft,
];
/// Each attempt at a completion may take 4 million steps.
const ROUNDS_PER_ATTEMPT: usize = 80;
const STEPS_PER_ROUND: u64 = 50_000;

/// What `check` finds a placement to be.
#[derive(Debug, Clone, Copy)]
pub enum PlacementVerdict {
    Solution,
    Attacks,
    /// It is unfinished, and this solution completes it.
    Completable(Placement),
    DeadEnd,
    /// It is unfinished, and the search for a completion gave up.
    Unknown,
}

impl PlacementVerdict {
    /// Judges a placement. A long search for a completion tells `progress` what share of its steps
    /// it has used.
    pub fn of(
        placement: &Placement,
        mut progress: impl FnMut(f64) -> io::Result<()>,
    ) -> io::Result<Self> {
        if is_solution(placement) {
            return Ok(PlacementVerdict::Solution);
        }
        let Ok(problem) = Problem::with_givens(placement.size(), placement.queens()) else {
            return Ok(PlacementVerdict::Attacks);
        };
        let mut strategy = Strategy::from(Algorithm::ForwardChecking);
        strategy.row_order = RowOrder::FewestValues;
        let mut rounds = 0;
        for column_order in ATTEMPTS {
            strategy.column_order = column_order;
            let mut solver = Solver::new(problem, strategy);
            for _ in 0..ROUNDS_PER_ATTEMPT {
                if solver.run_to_solution(STEPS_PER_ROUND) {
                    return Ok(PlacementVerdict::Completable(solver.placement()));
                }
                if solver.is_finished() {
                    return Ok(PlacementVerdict::DeadEnd);
                }
                rounds += 1;
                progress(f64::from(rounds) / (ATTEMPTS.len() * ROUNDS_PER_ATTEMPT) as f64)?;
            }
        }
        Ok(PlacementVerdict::Unknown)
    }

    fn is_failure(self) -> bool {
        matches!(self, PlacementVerdict::Attacks | PlacementVerdict::DeadEnd)
    }

    fn name(self) -> VerdictName {
        match self {
            PlacementVerdict::Solution => VerdictName::Solution,
            PlacementVerdict::Attacks => VerdictName::Attacks,
            PlacementVerdict::Completable(_) => VerdictName::Completable,
            PlacementVerdict::DeadEnd => VerdictName::DeadEnd,
            PlacementVerdict::Unknown => VerdictName::Unknown,
        }
    }
}

/// How a placement's text was understood.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Interpretation {
    pub notation: Notation,
    pub size: Size,
    pub size_inferred: bool,
}

impl Interpretation {
    pub fn sentence(self, letters: Letters) -> String {
        let board = a_board(self.size);
        let inferred = if self.size_inferred {
            " (inferred; `-n` sets the size)"
        } else {
            ""
        };
        let mut text = format!("Read as {}, on {board}{inferred}.", self.notation.meaning());
        if let Some(caution) = self.notation.caution(letters) {
            text += &format!(" {caution}");
        }
        text
    }
}

/// One placement of the text, and the verdict on it.
pub struct CheckedPlacement {
    pub line: usize,
    pub interpretation: Interpretation,
    pub placement: Placement,
    pub verdict: PlacementVerdict,
    pub credit: Option<Credit>,
}

impl CheckedPlacement {
    /// Whether the verdict took no search.
    pub fn is_quick(&self) -> bool {
        matches!(
            self.verdict,
            PlacementVerdict::Solution | PlacementVerdict::Attacks
        )
    }

    pub fn is_wrong(&self) -> bool {
        self.verdict.is_failure() || self.credit.is_some_and(|credit| credit != Credit::Correct)
    }

    pub fn verdict_sentence(&self, letters: Letters) -> String {
        match self.verdict {
            PlacementVerdict::Solution => "A solution.".into(),
            PlacementVerdict::Attacks => {
                let pairs = counted(self.placement.attacks().count(), "attacking pair");
                format!("Not a solution: {pairs}.")
            }
            PlacementVerdict::Completable(solution) => {
                let solution = letters.squares(solution.queens());
                format!("No attacks, and it can be completed: {solution}")
            }
            PlacementVerdict::DeadEnd => {
                "No attacks, but a dead end: it cannot be completed.".into()
            }
            PlacementVerdict::Unknown => {
                "No attacks. Whether it can be completed is unknown: the search gave up.".into()
            }
        }
    }

    pub fn to_json(&self) -> CheckLine {
        let name = |square| Letters::Rows.square(square);
        let attacks = match self.verdict {
            PlacementVerdict::Attacks => self
                .placement
                .attacks()
                .map(|(one, other, _)| [name(one), name(other)])
                .collect(),
            _ => Vec::new(),
        };
        CheckLine {
            size: self.placement.size().get(),
            queens: square_names(&self.placement),
            attacks,
            verdict: self.verdict.name(),
            line: self.line,
            size_inferred: self.interpretation.size_inferred,
            completion: match &self.verdict {
                PlacementVerdict::Completable(solution) => Some(square_names(solution)),
                _ => None,
            },
            mark: self.credit,
            answer: None,
        }
    }
}

/// The totals of the placements so far.
#[derive(Debug, Default)]
pub struct CheckTotals {
    pub placements: usize,
    pub solutions: usize,
    pub completable: usize,
    /// How many searches for a completion gave up.
    pub undecided: usize,
    pub dead_ends: usize,
    /// How many have an attack, are a dead end, or earn no credit in an answer, as a repeat does.
    pub wrong: usize,
    /// Each different way in which a placement was read, in the order of the text.
    pub interpretations: Vec<Interpretation>,
}

impl CheckTotals {
    pub fn add(&mut self, checked: &CheckedPlacement) {
        self.placements += 1;
        match checked.verdict {
            PlacementVerdict::Solution => self.solutions += 1,
            PlacementVerdict::Completable(_) => self.completable += 1,
            PlacementVerdict::Unknown => self.undecided += 1,
            PlacementVerdict::DeadEnd => self.dead_ends += 1,
            PlacementVerdict::Attacks => {}
        }
        self.wrong += usize::from(checked.is_wrong());
        if !self.interpretations.contains(&checked.interpretation) {
            self.interpretations.push(checked.interpretation);
        }
    }
}
