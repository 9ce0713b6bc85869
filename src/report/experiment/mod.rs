//! An experiment: boards × strategies × seeds, and what its runs come to.

mod columns;
mod export;
mod graphs;
mod notes;
mod plan;
mod results;
mod run;
mod sample;
mod signs;
pub mod summary;
mod tables;
mod unsolvable;

pub use export::Export;
pub use notes::left_out;
pub use plan::{Board, Budgets, Contender, Experiment};
pub use results::Results;
pub use run::Run;
