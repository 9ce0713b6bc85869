//! Answering exercises on the board: a round of them, or one about a search.

mod attempt;
mod keys;
mod layout;
mod screen;
mod state;
mod view;

pub use state::Practice;
