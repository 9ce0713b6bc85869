//! The figures of a search, and the rules that say which take-backs are backtracks.

use std::fmt;
use std::str::FromStr;

use crate::board::{Row, Size};

/// What became of a queen taken back.
///
/// ```
/// assert_eq!(queens::search::Outcome::Failed.name(), "failed");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// It led to no solution.
    Failed,
    /// It led to solutions, and has no more below it.
    Exhausted,
    /// It was the last queen of a solution.
    Solved,
}

impl Outcome {
    /// Every outcome.
    pub const ALL: &[Outcome] = &[Self::Failed, Self::Exhausted, Self::Solved];

    /// The name in traces.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Exhausted => "exhausted",
            Self::Solved => "solved",
        }
    }
}

/// Which take-backs count as backtracks.
///
/// ```
/// use queens::search::{BacktrackRule, Outcome};
/// assert!(BacktrackRule::Classic.counts(Outcome::Exhausted));
/// assert!(!BacktrackRule::Failed.counts(Outcome::Exhausted));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BacktrackRule {
    /// Only queens that led to no solution.
    #[default]
    Failed,
    /// Every queen taken back but the last of a solution.
    Classic,
    /// Every queen taken back.
    All,
}

impl BacktrackRule {
    /// Every rule, the strictest first.
    pub const ALL: &[BacktrackRule] = &[Self::Failed, Self::Classic, Self::All];

    /// The name on the command line and in machine-readable output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Classic => "classic",
            Self::All => "all",
        }
    }

    /// Whether a take-back with this outcome is a backtrack.
    pub const fn counts(self, outcome: Outcome) -> bool {
        // Each rule adds the next outcome to those of the rule before it.
        outcome as usize <= self as usize
    }

    pub(super) fn count_backtracks(self, take_backs: &TakeBacks) -> u64 {
        take_backs[..=self as usize].iter().sum()
    }
}

/// The error for a text that names no [`Outcome`] or [`BacktrackRule`].
///
/// ```
/// let error = "some".parse::<queens::search::BacktrackRule>().unwrap_err();
/// assert_eq!(error.to_string(), "`some` is not a backtrack rule: choose from failed, classic, all");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` is not {wanted}: choose from {}", names.join(", "))]
pub struct UnknownName {
    text: String,
    wanted: &'static str,
    names: Vec<&'static str>,
}

/// Implements `Display` as the name, and `FromStr` from the name, ignoring case.
macro_rules! impl_display_and_from_str {
    ($choice:ident, $wanted:literal) => {
        impl fmt::Display for $choice {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $choice {
            type Err = UnknownName;

            fn from_str(text: &str) -> Result<Self, UnknownName> {
                let is_named = |choice: &&Self| text.eq_ignore_ascii_case(choice.name());
                let named = Self::ALL.iter().find(is_named).copied();
                named.ok_or_else(|| UnknownName {
                    text: text.into(),
                    wanted: $wanted,
                    names: Self::ALL.iter().map(|choice| choice.name()).collect(),
                })
            }
        }
    };
}

impl_display_and_from_str!(Outcome, "an outcome");
impl_display_and_from_str!(BacktrackRule, "a backtrack rule");

/// Numbers of take-backs, by [`Outcome`].
pub(super) type TakeBacks = [u64; 3];

/// The figures that are not kept by row.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct RunningTotals {
    pub steps: u64,
    pub solutions: u64,
    pub rejected: u64,
    pub assignments: u64,
    pub checks: u64,
    pub pruned: u64,
}

/// The figures of a search so far. None of them ever falls.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::Backtracking.into());
/// solver.run_to_solution(u64::MAX);
/// assert_eq!(solver.counters().tried(), 876);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Counters {
    pub(super) totals: RunningTotals,
    pub(super) take_backs: [TakeBacks; Size::MAX],
}

impl Counters {
    /// Steps taken.
    pub const fn steps(&self) -> u64 {
        self.totals.steps
    }

    /// Solutions found.
    pub const fn solutions(&self) -> u64 {
        self.totals.solutions
    }

    /// Candidates considered: rejected plus assigned.
    pub const fn tried(&self) -> u64 {
        self.totals.rejected + self.totals.assignments
    }

    /// Queens assigned, givens included.
    pub const fn assignments(&self) -> u64 {
        self.totals.assignments
    }

    /// Tests of two squares for compatibility, as the textbook algorithm makes them.
    pub const fn checks(&self) -> u64 {
        self.totals.checks
    }

    /// Squares removed from domains. A square counts each time that it is removed.
    pub const fn pruned(&self) -> u64 {
        self.totals.pruned
    }

    /// Backtracks in `row`. A row that is off the board has none.
    pub fn backtracks_in(&self, row: Row, rule: BacktrackRule) -> u64 {
        rule.count_backtracks(&self.take_backs[row.index()])
    }

    /// Backtracks in all rows.
    pub fn backtracks(&self, rule: BacktrackRule) -> u64 {
        rule.count_backtracks(&self.all_take_backs())
    }

    pub(super) fn all_take_backs(&self) -> TakeBacks {
        std::array::from_fn(|outcome| self.take_backs.iter().map(|row| row[outcome]).sum())
    }

    /// What was added since `earlier` in the same search. A figure that is higher in
    /// `earlier`, as when the two are swapped, comes out as 0.
    #[must_use]
    pub fn since(&self, earlier: &Counters) -> Counters {
        let now = self.totals;
        let then = earlier.totals;
        Counters {
            totals: RunningTotals {
                steps: now.steps.saturating_sub(then.steps),
                solutions: now.solutions.saturating_sub(then.solutions),
                rejected: now.rejected.saturating_sub(then.rejected),
                assignments: now.assignments.saturating_sub(then.assignments),
                checks: now.checks.saturating_sub(then.checks),
                pruned: now.pruned.saturating_sub(then.pruned),
            },
            take_backs: std::array::from_fn(|row| {
                std::array::from_fn(|outcome| {
                    self.take_backs[row][outcome].saturating_sub(earlier.take_backs[row][outcome])
                })
            }),
        }
    }
}
