//! Where the picker's parts go. Drawing and the mouse both ask here.
//!
//! ```text
//!   board      text
//!   counts
//! ```

use ratatui::layout::{Position, Rect, Size};

use super::state::Picker;
use crate::tui::widgets::board::{BoardLayout, Tile, label_width};
use crate::tui::widgets::margins;

const LEAST_WINDOW: Size = Size::new(40, 14);
const TEXT: Size = Size::new(32, 19);
const TEXT_GAP: u16 = 4;
/// A count and the space after it.
const COUNT_WIDTH: u16 = 5;

#[derive(Debug)]
pub struct PickerLayout {
    pub board: BoardLayout,
    /// Under the board: the solutions of each column.
    pub counts: Rect,
    /// Beside the board, if there is room.
    pub text: Option<Rect>,
}

fn board_width(picker: &Picker, tile: Tile) -> u16 {
    label_width(picker.size()) + picker.size().get() as u16 * tile.width
}

/// Narrow columns take turns on several lines. One more holds the caption.
fn count_lines(tile: Tile) -> u16 {
    1 + COUNT_WIDTH.div_ceil(tile.width)
}

pub fn least_window(picker: &Picker) -> Size {
    let width = board_width(picker, Tile::SMALLEST) + 2;
    Size::new(width.max(LEAST_WINDOW.width), LEAST_WINDOW.height)
}

impl PickerLayout {
    /// The window must be at least [`least_window`].
    pub fn new(picker: &Picker, window: Rect) -> Self {
        let body = margins::body(window);
        let side = picker.size().get() as u16;
        let has_text = board_width(picker, Tile::SMALLEST) + TEXT_GAP + TEXT.width < body.width;
        let width = |tile: Tile| {
            board_width(picker, tile) + if has_text { TEXT_GAP + TEXT.width } else { 0 }
        };
        // The column labels take a line.
        let room = |tile: Tile| body.height - 1 - count_lines(tile);
        let fits = |&tile: &Tile| {
            width(tile) < body.width && (tile.height == 1 || side * tile.height <= room(tile))
        };
        let tile = Tile::ALL.into_iter().find(fits).unwrap_or(Tile::SMALLEST);

        let height = room(tile).min(side * tile.height);
        let corner = Position::new(
            body.x + (body.width - width(tile)) / 2 + label_width(picker.size()),
            body.y + (body.height - height - count_lines(tile)).div_ceil(2),
        );
        let board = BoardLayout::new(picker.size(), picker.letters, corner, tile)
            .scrolled(height, picker.cursor().row);
        let text_height = body.height.min(TEXT.height);
        let text_top = body.y + (body.height - text_height) / 2;
        Self {
            board,
            counts: Rect::new(
                corner.x,
                board.area.bottom(),
                board.area.width,
                count_lines(tile),
            ),
            text: has_text.then(|| {
                Rect::new(
                    board.area.right() + TEXT_GAP,
                    text_top,
                    TEXT.width,
                    text_height,
                )
            }),
        }
    }
}
