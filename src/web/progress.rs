//! Stands in for `src/cli/progress.rs`, since a page has no standard error to draw a bar on.

use std::time::Duration;

/// A bar that is never drawn.
pub struct TerminalProgress;

/// Whether progress is steady enough to estimate the time left.
pub enum Pace {
    Even,
    Uneven,
}

impl TerminalProgress {
    pub fn begin(_forecast: Option<Duration>) -> Self {
        Self
    }

    pub fn show(&mut self, _share: f64, _pace: Pace) {}

    pub fn clear(&mut self) {}
}
