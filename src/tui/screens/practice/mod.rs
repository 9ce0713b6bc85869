//! Answering exercises on the board: a round of them, or one about a search.

mod attempt;
mod keys;
mod layout;
mod screen;
mod state;
mod view;

#[cfg(test)]
pub use layout::PracticeLayout;
pub use state::Practice;
