//! The lines above and below every screen.
//!
//! ```text
//!  title · subject                  state · details
//!  (the body)
//!  legend, or a remark
//!  key hints
//! ```

use ratatui::layout::Rect;

use super::legend::{self, Legend};
use super::surface::{Spans, Surface, width_of, width_of_spans};
use crate::tui::keys::Hint;

const HEADER_HEIGHT: u16 = 1;
const FOOTER_HEIGHT: u16 = 2;
const SEPARATOR: &str = " · ";
const HINT_GAP: &str = "  ";

/// The first part on each side is stressed.
#[derive(Debug, Clone, Default)]
pub struct Header {
    pub left: Vec<String>,
    pub right: Vec<String>,
}

/// What stands above the key hints.
#[derive(Debug, Clone)]
pub enum Remark {
    None,
    Legend(Legend),
    Aside(String),
    Notice(String),
    Result(String, Outcome),
}

/// How the searches of a result have fared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Success,
    Mixed,
    Failure,
}

#[derive(Debug, Clone)]
pub struct Margins {
    /// From the fullest to the shortest. The first that fits is drawn.
    pub headers: Vec<Header>,
    pub remark: Remark,
    pub hints: Vec<Hint>,
}

/// What the margins leave of a window.
pub fn body(window: Rect) -> Rect {
    let height = window.height.saturating_sub(HEADER_HEIGHT + FOOTER_HEIGHT);
    Rect::new(window.x, window.y + HEADER_HEIGHT, window.width, height)
}

/// The room for a line of text in the margins.
pub fn text_width(window: Rect) -> u16 {
    window.width.saturating_sub(2)
}

pub fn draw(surface: &mut Surface<'_>, margins: &Margins) {
    let theme = surface.theme;
    let width = text_width(surface.whole());
    let footer_top = body(surface.whole()).bottom();
    draw_header(
        &mut surface.within(Rect::new(1, 0, width, HEADER_HEIGHT)),
        &margins.headers,
    );

    let footer = &mut surface.within(Rect::new(1, footer_top, width, FOOTER_HEIGHT));
    let lines_used = match &margins.remark {
        Remark::None => 1,
        Remark::Legend(entries) => {
            legend::draw(footer, entries);
            1
        }
        Remark::Aside(text) => footer.paragraph(0, text, theme.quiet()),
        Remark::Notice(text) => footer.paragraph(0, text, theme.strong()),
        Remark::Result(text, Outcome::Success) => footer.paragraph(0, text, theme.success()),
        Remark::Result(text, Outcome::Mixed) => footer.paragraph(0, text, theme.strong()),
        Remark::Result(text, Outcome::Failure) => footer.paragraph(0, text, theme.alarm()),
    };
    if lines_used == 1 {
        draw_hints(&mut footer.band(1, 1), margins.hints.clone());
    }
}

fn draw_header(surface: &mut Surface<'_>, headers: &[Header]) {
    let theme = surface.theme;
    let width = |parts: &[String]| width_of(&parts.join(SEPARATOR));
    let fits = |header: &&Header| width(&header.left) + width(&header.right) + 2 <= surface.width();
    let Some(Header { left, right }) = headers.iter().find(fits).or(headers.last()) else {
        return;
    };
    let right_x = surface.width().saturating_sub(width(right));
    for (parts, x, style) in [(left, 0, theme.text()), (right, right_x, theme.quiet())] {
        surface.text(x, 0, &parts.join(SEPARATOR), style);
        surface.text(
            x,
            0,
            parts.first().map_or("", String::as_str),
            theme.strong(),
        );
    }
}

fn draw_hints(surface: &mut Surface<'_>, mut hints: Vec<Hint>) {
    let theme = surface.theme;
    // In ASCII the arrows would become `<` and `>`, which are keys of their own.
    let keys = |hint: &Hint| match theme.ascii {
        true => hint
            .keys
            .replace("←↑↓→", "arrows")
            .replace('←', "<-")
            .replace('→', "->"),
        false => hint.keys.to_owned(),
    };
    let spans = |hints: &[Hint]| -> Spans {
        let pair = |hint: &Hint| {
            [
                (keys(hint), theme.strong()),
                (format!(" {}{HINT_GAP}", hint.text), theme.quiet()),
            ]
        };
        hints.iter().flat_map(pair).collect()
    };
    while width_of_spans(&spans(&hints)) > surface.width() + width_of(HINT_GAP)
        && let Some(least_needed) = (0..hints.len()).max_by_key(|&index| hints[index].rank)
    {
        hints.remove(least_needed);
    }
    surface.spans(0, 0, &spans(&hints));
}
