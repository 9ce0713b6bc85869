//! Free play: the student places and lifts the queens.

mod keys;
mod layout;
mod screen;
mod state;
mod table;
mod view;

#[cfg(test)]
pub use layout::FreePlayLayout;
pub use state::FreePlay;
