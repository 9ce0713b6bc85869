//! Constraint search on the N-Queens problem, one step at a time and exactly counted.
//!
//! - [`board`]: sizes, squares and placements.
//! - [`search`]: the resumable [`Solver`](search::Solver), its events, figures and history.
//! - [`count`]: listing and counting solutions, without a search tree to look at.
//!
//! The library does no terminal or file I/O.
//!
//! ```
//! use queens::board::{Problem, Size, Square};
//! use queens::search::{Algorithm, BacktrackRule, Solver};
//!
//! let problem = Problem::with_givens(Size::EIGHT, [Square::at(0, 0)])?;
//! let mut solver = Solver::new(problem, Algorithm::LookAhead.into());
//! while solver.step(&mut ()) {}
//! assert_eq!(solver.counters().solutions(), 4);
//! assert_eq!(solver.counters().backtracks(BacktrackRule::Failed), 29);
//! # Ok::<(), queens::board::BoardError>(())
//! ```

#![warn(missing_docs)]

pub mod board;
pub mod count;
pub mod search;
