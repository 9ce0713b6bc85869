//! The screens. Each folder holds one screen's state, keys, layout and view.

pub mod free_play;
pub mod lesson;
pub mod picker;
pub mod practice;
mod screen;
pub mod search;

pub use screen::{Activity, Pointer, Request, Screen};
