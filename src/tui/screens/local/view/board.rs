//! A local search's board, with a number on each square.

use queens::board::Square;
use ratatui::style::Style;

use crate::scene::Mark;
use crate::scene::local::LocalScene;
use crate::tui::screens::local::layout::{LocalPane, NUMBERED};
use crate::tui::theme::Tone;
use crate::tui::widgets::board::{self, BoardLayout, Face, Tile};
use crate::tui::widgets::surface::{Surface, width_of};

/// Which numbers the squares have room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    All,
    /// Those of one digit, and the best. The others would run together.
    Short,
    /// Only the best, on squares of one cell.
    Best,
    None,
}

impl Numbers {
    pub fn on(scene: &LocalScene<'_>, tile: Tile) -> Self {
        let numbers = scene.size.squares().filter_map(|own| scene.number(own));
        let digits = width_of(&numbers.max().unwrap_or(0).to_string());
        match tile {
            _ if digits < tile.width => Numbers::All,
            Tile::SMALLEST if digits == tile.width => Numbers::Short,
            Tile::NARROW if digits == tile.width => Numbers::Best,
            _ => Numbers::None,
        }
    }
}

pub fn draw(surface: &mut Surface<'_>, scene: &LocalScene<'_>, pane: &LocalPane, numbers: Numbers) {
    let layout = &pane.board;
    board::draw(surface, layout, pane.index, |square| match layout.tile {
        Tile::MINIATURE => in_miniature(face(scene, square)),
        _ => face(scene, square),
    });
    if layout.tile == Tile::MINIATURE {
        return;
    }
    for row in layout.rows() {
        for square in Square::all_in(row, scene.size.columns()) {
            write_on(surface, scene, layout, square, numbers);
        }
    }
}

fn face(scene: &LocalScene<'_>, square: Square) -> Face {
    let is_given = scene.is_in_given_row(square);
    let mark = match scene.has_queen(square) {
        true if is_given => Mark::Given,
        true => Mark::Queen,
        false => Mark::Unused,
    };
    let tone = if scene.is_solved() {
        Tone::Solution
    } else if scene.has_attacked_queen(square) {
        Tone::Wipeout
    } else if scene.is_best(square) {
        Tone::Reason
    } else if [scene.vacated(), scene.refused()].contains(&Some(square)) {
        Tone::Fresh
    } else {
        Tone::Closed
    };
    Face {
        newest: scene.newest() == Some(square),
        ..Face::new(mark, tone)
    }
}

/// A miniature has one colour to a square, and without colours it dots the open ones.
fn in_miniature(face: Face) -> Face {
    match face.tone {
        Tone::Wipeout => Face::new(Mark::Unused, Tone::Wipeout),
        Tone::Reason => Face::new(Mark::Open, Tone::Reason),
        _ => face,
    }
}

fn write_on(
    surface: &mut Surface<'_>,
    scene: &LocalScene<'_>,
    layout: &BoardLayout,
    square: Square,
    numbers: Numbers,
) {
    let theme = surface.theme;
    let x = layout.centre_of(square.column);
    let y = layout.line_of(square.row);
    let is_roomy = layout.tile.width >= NUMBERED.width;
    let is_shown = |&number: &u64| match numbers {
        Numbers::All => true,
        Numbers::Short => number < 10 || scene.is_best(square),
        Numbers::Best => scene.is_best(square),
        Numbers::None => false,
    };
    let number = scene.number(square).filter(is_shown);
    let text = number.map_or(String::new(), |number| number.to_string());
    if scene.has_queen(square) {
        let area = layout.rect(square);
        // Her figure covers the marks that tell, without colours, that she is attacked.
        if theme.is_mono() && area.height > 1 && scene.has_attacked_queen(square) {
            surface.put(area.left(), y, '!', theme.strong());
            surface.put(area.right() - 1, y, '!', theme.strong());
        }
        if width_of(&text) < area.right() - x {
            surface.text_to(area.right(), y, &text, theme.strong());
        }
        return;
    }
    if is_roomy {
        surface.text_to(x + 1, y, &text, theme.text());
    } else {
        surface.text(x, y, &text, theme.text());
    }
    match cue(scene, square) {
        Some(cue) if number.is_none() => surface.put(x, y, cue, Style::new()),
        Some(cue) if is_roomy => surface.put(x + 1, y, cue, Style::new()),
        None if number.is_none() && numbers != Numbers::All && theme.is_mono() => {
            surface.put(x, y, theme.glyph(Mark::Open), Style::new())
        }
        _ => {}
    }
}

/// What the latest step did on an empty square.
fn cue(scene: &LocalScene<'_>, square: Square) -> Option<char> {
    if scene.refused() == Some(square) {
        return Some('×');
    }
    let shift = scene.moved().filter(|_| scene.vacated() == Some(square))?;
    Some(if shift.to > shift.from { '→' } else { '←' })
}
