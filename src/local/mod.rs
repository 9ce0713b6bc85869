//! Local search, and boards past 32×32.
//!
//! Every row has a queen, and *h* is the number of pairs that attack each other. A [`LocalSearch`]
//! moves one queen at a time to bring h to 0. [`swap`] and [`formula`] go straight for one
//! solution.
//!
//! ```
//! use queens::local::{self, LocalSearch, Puzzle, Status};
//!
//! let mut search = LocalSearch::new(Puzzle::new(1000)?, "min-conflicts".parse()?, 7);
//! while search.step() {}
//! assert_eq!(search.status(), Status::Solved);
//! assert_eq!(local::clashes(search.columns()).count(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Rows and columns are counted from 0. A seed gives the same run on every platform and in every
//! release.

mod annealing;
mod bits;
mod completion;
mod hill_climbing;
mod layout;
mod min_conflicts;
mod puzzle;
mod search;
mod start;
mod strategy;
mod swap;

pub use annealing::{Schedule, ScheduleError};
pub use bits::{Clash, clashes};
pub use hill_climbing::MOST_SIDEWAYS;
pub use min_conflicts::PATIENCE;
pub use puzzle::{Puzzle, PuzzleError, Queen};
pub use search::{LocalSearch, Shift, Status, Turn};
pub use start::StartError;
pub use strategy::{LocalAlgorithm, LocalStrategy, LocalStrategyError, Variation};
pub use swap::{Found, formula, swap};
