//! What stands beside each row of a board: its domain, or a count such as its backtracks.

use queens::board::{ColumnSet, Row};
use ratatui::layout::{Alignment, Rect};
use ratatui::style::Style;

use super::board::{BoardLayout, TileSize};
use super::surface::{Surface, first_fitting};
use crate::tui::input::ClickTarget;
use crate::words::{as_set, fitted};

/// A column of figures beside a board.
#[derive(Debug, Clone, Copy)]
pub struct SideColumn {
    pub x: u16,
    pub width: u16,
    pub alignment: Alignment,
}

impl SideColumn {
    /// The column that spans the width of `area`.
    pub fn new(area: Rect, alignment: Alignment) -> Self {
        Self {
            x: area.x,
            width: area.width,
            alignment,
        }
    }

    pub fn right(self) -> u16 {
        self.x + self.width
    }

    pub fn write(self, surface: &mut Surface, y: u16, text: &str, style: Style) {
        match self.alignment {
            Alignment::Right => surface.text_right(self.right(), y, text, style),
            _ => _ = surface.text(self.x, y, text, style),
        }
    }

    /// Writes the column's heading, on the line of the board's column labels.
    pub fn head(self, surface: &mut Surface, board: &BoardLayout, heading: &str) {
        let y = board.area.y.saturating_sub(1);
        self.write(surface, y, heading, surface.theme.quiet());
    }

    /// Draws a bar for each row of a miniature, which has no room for numbers. `share` gives a
    /// row's length, from 0 to 1. Any share above 0 gets at least one cell.
    pub fn draw_bars(
        self,
        surface: &mut Surface,
        board: &BoardLayout,
        share: impl Fn(Row) -> f64,
        style: Style,
    ) {
        let length = |row: Row| (share(row) * f64::from(self.width)).ceil() as u16;
        let rows: Vec<Row> = board.rows().collect();
        for pair in rows.chunks(2) {
            let (upper, lower) = (length(pair[0]), pair.get(1).map_or(0, |&row| length(row)));
            for cell in 0..upper.max(lower) {
                let glyph = match (cell < upper, cell < lower) {
                    (true, true) => '█',
                    (true, false) => '▀',
                    _ => '▄',
                };
                let x = match self.alignment {
                    Alignment::Right => self.right() - 1 - cell,
                    _ => self.x + cell,
                };
                surface.put(x, board.line_of(pair[0]), glyph, style);
            }
        }
    }
}

/// Writes each domain as a set, or as its size where that is too long. A miniature gets bars.
/// `domain` gives a row's columns, and whether it has its queen.
pub fn draw_domains(
    surface: &mut Surface,
    board: &BoardLayout,
    column: SideColumn,
    domain: impl Fn(Row) -> (ColumnSet, bool),
) {
    let theme = surface.theme;
    let heading = first_fitting(["domain", "{}"], column.width);
    column.head(surface, board, heading);
    if board.tile == TileSize::MINIATURE {
        let share = |row: Row| domain(row).0.len() as f64 / board.size.get() as f64;
        return column.draw_bars(surface, board, share, theme.faint());
    }
    for row in board.rows() {
        let (columns, has_queen) = domain(row);
        let style = match has_queen {
            true => theme.quiet(),
            false if columns.is_empty() => theme.alarm().bold(),
            false => theme.text(),
        };
        let size = columns.len();
        let forms = [
            as_set(columns, board.letters),
            format!("{size} left"),
            size.to_string(),
        ];
        let text = first_fitting(forms, column.width);
        column.write(surface, board.line_of(row), &text, style);
    }
}

/// A count for each row, in the colour of `pane`. The one in the row of `cursor` is in brackets.
pub fn draw_counts(
    surface: &mut Surface,
    board: &BoardLayout,
    column: SideColumn,
    pane: usize,
    cursor: Option<Row>,
    count: impl Fn(Row) -> u64,
) {
    let theme = surface.theme;
    for row in board.rows() {
        let y = board.line_of(row);
        let text = fitted(count(row), column.width.into());
        match count(row) {
            _ if cursor == Some(row) => {
                column.write(surface, y, &format!("[{text}]"), theme.selected())
            }
            0 => column.write(surface, y, &text, theme.faint()),
            _ => column.write(surface, y, &text, theme.pane(pane).bold()),
        }
        let area = Rect::new(column.x, y, column.width, 1);
        surface.clickable(area, ClickTarget::Counter(pane, row));
    }
}
