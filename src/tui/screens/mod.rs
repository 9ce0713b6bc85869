//! The screens. Each folder holds one screen's state, keys, layout and view.

pub mod free_play;
pub mod lesson;
pub mod local;
pub mod picker;
mod player;
pub mod practice;
mod screen;
pub mod search;
mod stepper;

pub use screen::{Activity, Pointer, Request, Screen};
pub use stepper::Stepper;
