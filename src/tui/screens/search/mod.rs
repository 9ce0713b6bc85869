//! Two searches side by side.
//!
//! `pane` is one search, and `pair` moves two together. `state` adds the ways of looking at them.
//! `layout` and `view` only read that state, and `screen` changes it for keys and clicks.

mod goal;
mod inspector;
mod keys;
mod layout;
mod pair;
mod pane;
mod screen;
mod selection;
mod state;
mod stepper;
mod view;

#[cfg(test)]
pub use layout::SearchLayout;
pub use state::Search;
