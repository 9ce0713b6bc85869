//! One square of a board.

use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};

use super::queen;
use super::surface::Surface;
use crate::scene::Mark;
use crate::tui::theme::Tone;

/// How one square is drawn.
#[derive(Debug, Clone, Copy)]
pub struct Face {
    pub mark: Mark,
    pub tone: Tone,
    /// For a queen: whether this step placed her.
    pub newest: bool,
    pub has_cursor: bool,
}

impl Face {
    pub const fn new(mark: Mark, tone: Tone) -> Self {
        Self {
            mark,
            tone,
            newest: false,
            has_cursor: false,
        }
    }
}

/// Fills the whole surface with one square.
pub fn draw(surface: &mut Surface<'_>, face: Face, is_dark: bool, pane: usize) {
    let theme = surface.theme;
    let is_large = surface.height() > 1;
    let centre = Position::new(surface.width().saturating_sub(1) / 2, surface.height() / 2);
    draw_ground(surface, face, is_dark, pane, centre);
    if face.mark.is_queen() && is_large {
        queen::draw(
            surface,
            theme.glyph(face.mark),
            theme.queen(pane, face.newest),
        );
    } else {
        draw_mark(surface, face, pane, centre);
    }
    if face.has_cursor {
        draw_cursor(surface, face.mark, centre.y);
    }
}

fn draw_ground(
    surface: &mut Surface<'_>,
    face: Face,
    is_dark: bool,
    pane: usize,
    centre: Position,
) {
    let theme = surface.theme;
    let whole = surface.whole();
    let style = theme.square(face.tone, is_dark, pane);
    let is_queen = face.mark.is_queen();
    let is_pointed_at = matches!(face.tone, Tone::Reason | Tone::Wipeout);
    if is_queen && whole.height == 1 && !is_pointed_at {
        let mut tile = theme.inverse(theme.queen(pane, face.newest));
        if !face.newest {
            tile = tile.remove_modifier(Modifier::REVERSED);
        }
        surface.fill(whole, ' ', tile);
    } else if theme.is_mono() && face.tone == Tone::Wipeout {
        // Reversed, it would look like any square that has just been pruned.
        surface.fill(whole, '!', theme.strong());
    } else if theme.is_mono() && whole.height > 1 {
        // With no colours, the chequer is hatched, and only the middle of a square is reversed.
        let is_hatched = is_dark && !is_queen && !theme.ascii;
        surface.fill(whole, if is_hatched { '░' } else { ' ' }, theme.text());
        if !is_queen {
            surface.text(centre.x - 1, centre.y, "   ", style);
        }
    } else {
        surface.fill(whole, ' ', style);
    }
}

/// On large squares the wave is drawn long, to be told from a cross at the back of a room.
fn draw_mark(surface: &mut Surface<'_>, face: Face, pane: usize, centre: Position) {
    let theme = surface.theme;
    let mark = face.mark;
    if mark == Mark::Unused {
        return;
    }
    if mark == Mark::Unsupported && surface.width() >= 5 {
        surface.text(centre.x - 1, centre.y, "~~~", Style::new());
    }
    let style = if mark == Mark::GivenLater {
        theme.pane(pane).bold()
    } else {
        Style::new()
    };
    surface.put(centre.x, centre.y, theme.glyph(mark), style);
}

fn draw_cursor(surface: &mut Surface<'_>, mark: Mark, y: u16) {
    let theme = surface.theme;
    let bracket = theme.inverse(theme.strong());
    let glyph = theme.glyph(mark);
    match surface.width() {
        ..=1 => surface.put(0, y, glyph, bracket),
        2 => _ = surface.text(0, y, &format!("{glyph}‹"), bracket),
        3 => _ = surface.text(0, y, &format!("[{glyph}]"), bracket),
        width => {
            surface.put(0, y, '[', bracket);
            surface.put(width - 1, y, ']', bracket);
        }
    }
}
