//! The options that subcommands share, so that a flag means the same in each.

pub mod conditions;
pub mod exercises;
pub mod local;
mod problem;
pub mod puzzle;
mod search;
pub mod strategies;
mod values;

pub use problem::ProblemArgs;
pub use search::SearchArgs;
pub use values::{TextOrJson, ThreadArgs, letters_parser, parse_limit, parse_size, rule_parser};
