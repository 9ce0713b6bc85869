//! Where a question's parts go. Drawing and the mouse both ask here.
//!
//! ```text
//!   board  chips    text
//!   nothing         button
//! ```

use queens::board::{Letters, Row};
use ratatui::layout::{Position, Rect, Size};

use super::attempt::Attempt;
use super::state::Practice;
use crate::teach::exercise::{Cell, Form, Part};
use crate::tui::widgets::board::{BoardLayout, Tile, label_width};
use crate::tui::widgets::margins;
use crate::tui::widgets::surface::width_of;

const LEAST_WINDOW: Size = Size::new(50, 16);
const LEAST_TEXT_WIDTH: u16 = 22;
/// The board gets no larger if that would leave the text less.
const GOOD_TEXT_WIDTH: u16 = 27;
const MOST_TEXT: Size = Size::new(52, 19);
const GAP: u16 = 2;
pub const COUNTS_HEADING: &str = "backtracks";

pub struct PracticeLayout {
    pub board: BoardLayout,
    /// The cells that are not squares, and are in view.
    pub chips: Vec<(Cell, Rect)>,
    pub text: Rect,
    /// What Enter does, for the mouse.
    pub button: Rect,
}

/// With its brackets.
fn chip_width(part: &Part, letters: Letters) -> u16 {
    let label = width_of(letters.row(Row::new(part.board.size.get() - 1)));
    match part.form {
        Form::OneRow => label + width_of("[row ]"),
        Form::Arcs => 2 * label + width_of("[(,)]"),
        Form::Counts => width_of("[ 0 ]"),
        Form::OneSquare | Form::Squares => 0,
    }
}

/// The room right of the board.
fn margin_width(part: &Part, letters: Letters) -> u16 {
    1 + match part.form {
        Form::Arcs => 2 * chip_width(part, letters),
        Form::Counts => width_of(COUNTS_HEADING),
        _ => chip_width(part, letters).max(1),
    }
}

/// All but the text.
fn part_width(part: &Part, letters: Letters, tile: Tile) -> u16 {
    let size = part.board.size;
    label_width(size) + size.get() as u16 * tile.width + margin_width(part, letters) + GAP
}

/// That of the question's widest part, so that the board stays where it is.
fn diagram_width(practice: &Practice, tile: Tile) -> u16 {
    let width = |part: &Part| part_width(part, practice.letters, tile);
    practice.parts.iter().map(width).max().unwrap_or(0)
}

pub fn least_window(practice: &Practice) -> Size {
    let width = diagram_width(practice, Tile::NARROW) + LEAST_TEXT_WIDTH + 1;
    Size::new(width.max(LEAST_WINDOW.width), LEAST_WINDOW.height)
}

impl PracticeLayout {
    /// None in a window that is too small.
    pub fn new(practice: &Practice, attempt: &Attempt, window: Rect) -> Option<Self> {
        let least = least_window(practice);
        if window.width < least.width || window.height < least.height {
            return None;
        }
        let body = margins::body(window);
        let part = &attempt.part;
        let size = part.board.size;
        let side = size.get() as u16;
        // The column labels take a line, and so does the chip under the board.
        let room = body.height - 2;
        let text_room = |tile: Tile| body.width.saturating_sub(diagram_width(practice, tile) + 1);
        let fits = |&tile: &Tile| text_room(tile) >= GOOD_TEXT_WIDTH && side * tile.height <= room;
        let least_width = part_width(part, practice.letters, Tile::SMALLEST) + LEAST_TEXT_WIDTH;
        let smallest = match least_width < body.width {
            true => Tile::SMALLEST,
            false => Tile::NARROW,
        };
        let tile = Tile::large().find(fits).unwrap_or(smallest);

        let left = text_room(tile).saturating_sub(MOST_TEXT.width) / 2;
        let height = room.min(side * tile.height);
        let block_height = (height + 2).max(MOST_TEXT.height).min(body.height);
        let top = body.y + (body.height - block_height) / 2;
        let bottom = (top + block_height).min(body.bottom());
        let followed = attempt
            .row_of(attempt.cursor)
            .unwrap_or(Row::new(size.get() - 1));
        let corner = Position::new(left + label_width(size), top + 1);
        let board =
            BoardLayout::new(size, practice.letters, corner, tile).scrolled(height, followed);

        let chips = chips(attempt, &board, board.area.bottom() + 2 < bottom);
        let margin_end = board.area.right() + margin_width(part, practice.letters);
        let text_x = chips
            .iter()
            .map(|(_, area)| area.right())
            .fold(margin_end, u16::max)
            + GAP;
        let text_width = (body.width - 1 - text_x).min(MOST_TEXT.width);
        Some(Self {
            chips,
            board,
            text: Rect::new(text_x, top, text_width, bottom - top - 1),
            button: Rect::new(text_x, bottom - 1, text_width, 1),
        })
    }

    /// The cell at `at`. Where a row is to be chosen, its squares stand for it.
    pub fn cell_at(&self, attempt: &Attempt, at: Position) -> Option<Cell> {
        let chip = self.chips.iter().find(|(_, area)| area.contains(at));
        chip.map(|&(cell, _)| cell).or_else(|| {
            let square = self.board.square_at(at)?;
            Some(match attempt.part.form {
                Form::OneRow => Cell::Row(square.row),
                _ => Cell::Square(square),
            })
        })
    }
}

/// What the chip for no square, or for no row, says.
pub fn nothing_label(form: Form) -> &'static str {
    match form {
        Form::OneRow => " no backtrack ",
        _ => " the search ends ",
    }
}

fn nothing_width(form: Form) -> u16 {
    width_of(nothing_label(form)) + width_of("[]")
}

fn chips(attempt: &Attempt, board: &BoardLayout, has_spare_line: bool) -> Vec<(Cell, Rect)> {
    let width = chip_width(&attempt.part, board.letters);
    let area = |cell: Cell| match (cell, attempt.row_of(cell)) {
        (Cell::Square(_), _) => None,
        (_, Some(row)) => board.rows().any(|shown| shown == row).then(|| {
            let shift = width * u16::from(attempt.is_second_in_its_row(cell));
            Rect::new(board.area.right() + 1 + shift, board.line_of(row), width, 1)
        }),
        (_, None) => {
            let x =
                (board.area.right() + 1 + width).saturating_sub(nothing_width(attempt.part.form));
            let y = board.area.bottom() + u16::from(has_spare_line);
            Some(Rect::new(x, y, nothing_width(attempt.part.form), 1))
        }
    };
    (attempt.part.entries.iter())
        .filter_map(|entry| Some((entry.cell, area(entry.cell)?)))
        .collect()
}
