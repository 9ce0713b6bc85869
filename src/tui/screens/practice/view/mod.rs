//! Drawing practice. Until an answer is handed in, nothing here reads which answer is right.

mod diagram;
mod margins;
mod score;
mod text;

use ratatui::layout::Rect;

pub use margins::{headers, remark, warning};
pub use score::offer_at;

use super::layout::PracticeLayout;
use super::state::Practice;
use crate::tui::widgets::surface::Surface;

pub fn draw(surface: &mut Surface<'_>, practice: &Practice) {
    let Some(attempt) = &practice.attempt else {
        return score::draw(surface, practice);
    };
    if let Some(layout) = PracticeLayout::new(practice, attempt, surface.whole()) {
        diagram::draw(surface, attempt, &layout);
        text::draw(&mut surface.within(layout.text), practice, attempt);
        text::draw_button(&mut surface.within(layout.button), practice, attempt);
    }
}

/// How many lines of a question's text do not fit.
pub fn overflow(practice: &Practice, window: Rect) -> Option<usize> {
    let attempt = practice.attempt.as_ref()?;
    let area = PracticeLayout::new(practice, attempt, window)?.text;
    Some(text::overflow(practice, attempt, area.as_size()))
}
