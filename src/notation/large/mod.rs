//! Boards past 32×32, as streams: a number or a square for each row, and nothing else.

mod names;
mod reading;
mod tokens;
mod writing;

pub use names::{name, read_queens};
pub use reading::{Board, Boards, Shape, Spelling};
pub use writing::{Format, write};
