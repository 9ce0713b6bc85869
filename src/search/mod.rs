//! The stepping search. Start with `solver.rs` (the loop) and `propagation.rs` (`revise` and AC-3).

mod counters;
mod event;
mod explain;
mod history;
mod position;
mod propagation;
mod solver;
mod strategy;
mod timeline;

pub use counters::{BacktrackRule, Counters, Outcome};
pub use event::{Event, Move, Observer, Revision, Step};
pub use explain::{Explanation, Fate, PathProbe};
pub use history::Sample;
pub use position::Position;
pub use solver::Solver;
pub use strategy::{Algorithm, ColumnOrder, RowOrder, Strategy, StrategyError};
pub use timeline::Timeline;
