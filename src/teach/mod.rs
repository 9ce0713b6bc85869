//! What a lecturer teaches with, as pure logic.

pub mod command;
pub mod exercise;
pub mod free_play;
pub mod lesson;
pub mod local_moment;
pub mod marking;
pub mod moment;
pub mod worksheet;
