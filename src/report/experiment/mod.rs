//! An experiment: boards × strategies × seeds, and what its runs come to.

mod export;
mod graphs;
mod notes;
mod plan;
mod results;
mod run;
mod sample;
mod signs;
mod summary;
mod tables;

pub use export::Export;
pub use plan::{Board, Budgets, Contender, Experiment};
pub use results::Results;
pub use run::Run;
pub use summary::Summary;
