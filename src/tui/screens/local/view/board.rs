//! A local search's board, with a number on each square.

use queens::board::Square;
use ratatui::style::Style;

use crate::scene::Mark;
use crate::scene::local::LocalScene;
use crate::tui::screens::local::layout::{LocalPane, NUMBERED};
use crate::tui::theme::{RAISED_DIGITS, Tone};
use crate::tui::widgets::board::{self, BoardLayout, Face, Tile};
use crate::tui::widgets::surface::{Surface, width_of};

/// Which numbers the squares have room for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    All,
    /// Those of one digit, and the best where they touch nothing.
    Short,
    /// Only the best where they touch nothing, on squares of one cell.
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

    /// The number to write on an empty square.
    fn of(self, scene: &LocalScene<'_>, square: Square) -> Option<u64> {
        let number = scene.number(square)?;
        let is_taken = |own: Square| scene.has_queen(own) || scene.is_best(own);
        let is_alone = || {
            let row = Square::all_in(square.row, scene.size.columns());
            let mut beside =
                row.filter(|own| own.column.index().abs_diff(square.column.index()) == 1);
            !beside.any(is_taken)
        };
        let is_shown = match self {
            Numbers::All => true,
            Numbers::Short if number < 10 => true,
            Numbers::Short | Numbers::Best => scene.is_best(square) && is_alone(),
            Numbers::None => false,
        };
        is_shown.then_some(number)
    }
}

pub fn draw(
    surface: &mut Surface<'_>,
    scene: &LocalScene<'_>,
    pane: &LocalPane,
    numbers: Numbers,
    cursor: Option<Square>,
) {
    let layout = &pane.board;
    board::draw(surface, layout, pane.index, |square| Face {
        has_cursor: cursor == Some(square),
        ..match layout.tile {
            Tile::MINIATURE => in_miniature(face(scene, square)),
            _ => face(scene, square),
        }
    });
    if layout.tile == Tile::MINIATURE {
        return;
    }
    for row in layout.rows() {
        for square in Square::all_in(row, scene.size.columns()) {
            if cursor == Some(square) {
                write_in_cursor(surface, scene, layout, square, numbers);
            } else if scene.has_queen(square) {
                write_on_queen(surface, scene, layout, square);
            } else {
                write_on_empty(surface, scene, layout, square, numbers);
            }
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

fn write_in_cursor(
    surface: &mut Surface<'_>,
    scene: &LocalScene<'_>,
    layout: &BoardLayout,
    square: Square,
    numbers: Numbers,
) {
    let Some(number) = numbers
        .of(scene, square)
        .filter(|_| !scene.has_queen(square))
    else {
        return;
    };
    let text = number.to_string();
    let end = layout.centre_of(square.column) + 1;
    let x = end
        .saturating_sub(width_of(&text))
        .max(layout.rect(square).x);
    surface.text(x, layout.line_of(square.row), &text, Style::new());
}

fn write_on_queen(
    surface: &mut Surface<'_>,
    scene: &LocalScene<'_>,
    layout: &BoardLayout,
    square: Square,
) {
    let theme = surface.theme;
    let area = layout.rect(square);
    let y = layout.line_of(square.row);
    // Her figure covers the marks that tell, without colours, that she is attacked.
    if theme.is_mono() && area.height > 1 && scene.has_attacked_queen(square) {
        surface.put(area.left(), y, '!', theme.strong());
        surface.put(area.right() - 1, y, '!', theme.strong());
    }
    // Raised, and only with a gap after it, her number is not read as part of the next square's.
    let digit = scene
        .number(square)
        .and_then(|own| RAISED_DIGITS.get(own as usize));
    if let Some(&digit) = digit.filter(|_| area.width >= NUMBERED.width) {
        surface.put(area.right() - 1, y, digit, theme.strong());
    }
}

fn write_on_empty(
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
    let number = numbers.of(scene, square);
    let text = number.map_or(String::new(), |number| number.to_string());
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
