//! Two local searches side by side.
//!
//! `run` is one search that can go to any of its steps, and `race` moves two together. `state` adds
//! the ways of looking at them. `layout` and `view` only read that state, and `screen` changes it.

mod hunt;
mod keys;
mod layout;
mod race;
mod run;
mod screen;
mod state;
mod view;

#[cfg(test)]
pub use layout::LocalLayout;
pub use state::Local;
