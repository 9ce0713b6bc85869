//! Constraint search on the N-Queens problem, one step at a time and exactly counted.
//!
//! ```
//! use queens::board::{Problem, Size};
//! use queens::search::{Algorithm, Event, RowOrder, Solver, Strategy};
//!
//! let problem = Problem::with_givens(Size::EIGHT, ["1A".parse()?])?;
//! let strategy = Strategy::new(Algorithm::ForwardChecking).with_row_order(RowOrder::FewestValues);
//!
//! // Read the solutions, and then what they cost.
//! let mut solver = Solver::new(problem, strategy);
//! for solution in solver.solutions() {
//!     println!("{solution}\n");
//! }
//! assert_eq!(solver.counters().solutions(), 4);
//! println!("{strategy} made {} checks", solver.counters().checks());
//!
//! // Or go a step at a time, and hear all that happens.
//! let mut placed = Vec::new();
//! let mut observer = |event: Event| match event {
//!     Event::Place { square, .. } => placed.push(square.to_string()),
//!     Event::Wipeout(row) => println!("row {row} has no square left"),
//!     _ => {}
//! };
//! let mut solver = Solver::new(problem, strategy);
//! while solver.step(&mut observer) {}
//! assert_eq!(placed[..3], ["1A", "3B", "5C"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! - [`board`]: sizes, squares and placements.
//! - [`search`]: the resumable [`Solver`](search::Solver), its events, counters and history.
//! - [`search::textbook`]: the same algorithms, written to be read beside a book.
//! - [`local`]: local searches, and finding one solution on boards with up to 10⁸ rows.
//! - [`count`]: listing and counting solutions, without a search tree to look at.
//!
//! The library does no terminal or file I/O. Depend on it with `default-features = false` to
//! leave out the `queens` program and the crates that only it needs.

#![warn(missing_docs)]

pub mod board;
pub mod count;
pub mod local;
pub mod random;
pub mod search;
