//! The visualizer. Each module imports only from those above it here.
//!
//! - `theme` and `keys`: colours, glyphs, and how a table of keys works.
//! - `widgets`: boards, charts and margins. They draw plain data and know no screen.
//! - `user_text`: wrapping and drawing what a user wrote.
//! - `screens`: each holds its own state, keys, layout and view.
//! - `overlays`: the help, the prompts, and the question before an export.
//! - `app`: which screen and overlay is showing.
//! - `terminal`: the event loop, and all else that touches the world.

pub mod app;
mod keys;
mod overlays;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod user_text;
mod widgets;

pub use app::Opening;
pub use screens::Activity;
pub use terminal::run;
pub use theme::{Palette, Theme};
