//! Where the parts of free play go. Drawing and the mouse both ask here.
//!
//! ```text
//!   board   table
//!           totals
//!   text
//! ```

use ratatui::layout::{Position, Rect, Size};

use super::state::FreePlay;
use crate::tui::widgets::board::{BoardLayout, Tile, label_width};
use crate::tui::widgets::margins;

const LEAST_WINDOW: Size = Size::new(40, 16);
/// Room for three counts under their full headings.
pub const FULL_TABLE_WIDTH: u16 = 32;
/// Room for three short counts.
const SHORT_TABLE_WIDTH: u16 = 21;
/// Room for the student's own count.
pub const OWN_COUNT_WIDTH: u16 = 11;
const TEXT_WIDTH: u16 = 78;
/// The lines that the text needs at its full width.
const TEXT_HEIGHT: u16 = 3;
/// The column labels above the board, and the totals below.
const LINES_AROUND_BOARD: u16 = 2;

#[derive(Debug)]
pub struct FreePlayLayout {
    pub board: BoardLayout,
    /// From the headings, level with the column labels, to the totals.
    pub table: Rect,
    pub text: Rect,
}

fn board_width(free_play: &FreePlay, tile: Tile) -> u16 {
    let size = free_play.game.size();
    label_width(size) + size.get() as u16 * tile.width
}

pub fn least_window(free_play: &FreePlay) -> Size {
    let width = board_width(free_play, Tile::NARROW) + SHORT_TABLE_WIDTH + 1;
    Size::new(width.max(LEAST_WINDOW.width), LEAST_WINDOW.height)
}

/// The largest tile that leaves room for the table. Only a board of one-line rows may scroll.
fn choose_tile(free_play: &FreePlay, room: Size) -> Tile {
    let side = free_play.game.size().get() as u16;
    let leaves = |tile: Tile, table: u16| board_width(free_play, tile) + table < room.width;
    let fits = |&tile: &Tile| leaves(tile, FULL_TABLE_WIDTH) && tile.lines_for(side) <= room.height;
    let least_table = if free_play.game.is_solved() {
        SHORT_TABLE_WIDTH
    } else {
        OWN_COUNT_WIDTH
    };
    match Tile::large().find(fits) {
        Some(tile) => tile,
        None if leaves(Tile::SMALLEST, least_table) => Tile::SMALLEST,
        None => Tile::NARROW,
    }
}

impl FreePlayLayout {
    /// The window must be at least [`least_window`].
    pub fn new(free_play: &FreePlay, window: Rect) -> Self {
        let body = margins::body(window);
        let size = free_play.game.size();
        let text_width = margins::text_width(window).min(TEXT_WIDTH);
        // In a narrower window, each sentence takes two lines.
        let text_height = TEXT_HEIGHT * if text_width < TEXT_WIDTH { 2 } else { 1 };
        let room = body.height - LINES_AROUND_BOARD - text_height;
        let tile = choose_tile(free_play, Size::new(body.width, room));

        let height = room.min(tile.lines_for(size.get() as u16));
        let gap = (room - height).min(1);
        let board_width = board_width(free_play, tile);
        let table_width = (body.width - board_width - 1).min(FULL_TABLE_WIDTH);
        let top = body.y + (room - height - gap) / 2;
        let left = body.x + (body.width - board_width - table_width) / 2;
        let corner = Position::new(left + label_width(size), top + 1);
        let board = BoardLayout::new(size, free_play.letters, corner, tile)
            .scrolled(height, free_play.followed);
        let table_height = height + LINES_AROUND_BOARD;
        let text_top = top + table_height + gap;
        Self {
            board,
            table: Rect::new(board.area.right(), top, table_width, table_height),
            text: Rect::new(
                left.clamp(body.x + 1, body.right() - 1 - text_width),
                text_top,
                text_width,
                body.bottom() - text_top,
            ),
        }
    }
}
