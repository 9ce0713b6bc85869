//! Which screen and overlay is showing. It has no clock, thread, file or terminal.

mod controls;
mod messages;
mod state;
mod teaching;
mod view;
mod working;

#[cfg(test)]
pub(super) use controls::EVERYWHERE;
pub use messages::{Effect, Input, Opening, Saving};
pub use state::App;
