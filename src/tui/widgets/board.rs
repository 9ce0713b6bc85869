//! A chessboard, with squares of any size.

use queens::board::{Column, Letters, Row, Size, Square};
use ratatui::layout::{Position, Rect};

pub use super::face::Face;
use super::surface::{Surface, width_of};
use super::{face, miniature};

/// The cells that one square takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tile {
    pub width: u16,
    /// 0 stands for half a line.
    pub height: u16,
}

impl Tile {
    pub const SMALLEST: Tile = Tile::new(2, 1);
    /// For boards that fit in no other way: with their marks, and then without.
    pub const NARROW: Tile = Tile::new(1, 1);
    pub const MINIATURE: Tile = Tile::new(1, 0);
    /// Those that look about as wide as they are tall, the largest first.
    pub const ALL: [Tile; 6] = [
        Tile::new(11, 5),
        Tile::new(9, 4),
        Tile::new(7, 3),
        Tile::new(5, 2),
        Tile::new(4, 2),
        Tile::SMALLEST,
    ];

    /// Those of several lines, the largest first.
    pub fn large() -> impl Iterator<Item = Tile> {
        Tile::ALL.into_iter().filter(|tile| tile.height > 1)
    }

    /// The lines that `rows` rows take.
    pub fn lines_for(self, rows: u16) -> u16 {
        if self == Tile::MINIATURE {
            rows.div_ceil(2)
        } else {
            rows * self.height
        }
    }

    /// The rows that fit `lines` lines.
    fn rows_in(self, lines: u16) -> usize {
        usize::from(if self == Tile::MINIATURE {
            2 * lines
        } else {
            lines / self.height
        })
    }

    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }
}

/// The room for the row labels, left of the squares. Either axis may be the numbered one.
pub fn label_width(size: Size) -> u16 {
    if size.get() > 9 { 4 } else { 3 }
}

#[derive(Debug, Clone, Copy)]
pub struct BoardLayout {
    pub size: Size,
    pub letters: Letters,
    /// The squares that are visible. The labels stand above and to the left.
    pub area: Rect,
    pub tile: Tile,
    first_row: usize,
}

impl BoardLayout {
    /// The whole board, with its first square at `corner`.
    pub fn new(size: Size, letters: Letters, corner: Position, tile: Tile) -> Self {
        let side = size.get() as u16;
        let area = Rect::new(corner.x, corner.y, side * tile.width, tile.lines_for(side));
        Self {
            size,
            letters,
            area,
            tile,
            first_row: 0,
        }
    }

    /// If `height` has no room for every row, scrolls to keep `followed` in view.
    pub fn scrolled(mut self, height: u16, followed: Row) -> Self {
        let rows = self.size.get().min(self.tile.rows_in(height));
        // Scrolling by several rows at a time keeps the board from trembling.
        let stride = (rows / 3).max(1);
        let centred = (followed.index() + stride / 2).saturating_sub(rows / 2);
        self.first_row = (centred / stride * stride).min(self.size.get() - rows);
        self.area.height = self.tile.lines_for(rows as u16);
        self
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        let shown = self.tile.rows_in(self.area.height).min(self.size.get());
        (self.first_row..self.first_row + shown).map(Row::new)
    }

    /// The cells of a visible square.
    pub fn rect(&self, square: Square) -> Rect {
        let across = square.column.index() as u16;
        let down = (square.row.index() - self.first_row) as u16;
        let Tile { width, height } = self.tile;
        Rect::new(
            self.area.x + across * width,
            self.area.y + down * height,
            width,
            height,
        )
    }

    /// The line that a visible row's glyphs and labels are on.
    pub fn line_of(&self, row: Row) -> u16 {
        if self.tile == Tile::MINIATURE {
            return self.area.y + row.index() as u16 / 2;
        }
        self.rect(Square::at(row.index(), 0)).y + self.tile.height / 2
    }

    /// The x of a column's glyphs.
    pub fn centre_of(&self, column: Column) -> u16 {
        self.area.x + column.index() as u16 * self.tile.width + (self.tile.width - 1) / 2
    }

    pub fn row_at(&self, y: u16) -> Option<Row> {
        self.rows()
            .nth(self.tile.rows_in(y.checked_sub(self.area.y)?))
    }

    pub fn square_at(&self, at: Position) -> Option<Square> {
        let row = self.row_at(at.y).filter(|_| self.area.contains(at))?;
        Some(Square::at(
            row.index(),
            usize::from((at.x - self.area.x) / self.tile.width),
        ))
    }
}

/// `pane` picks the queens' colour.
pub fn draw(
    surface: &mut Surface<'_>,
    layout: &BoardLayout,
    pane: usize,
    face: impl Fn(Square) -> Face,
) {
    draw_labels(surface, layout);
    if layout.tile == Tile::MINIATURE {
        return miniature::draw_board(&mut surface.within(layout.area), layout.size, pane, face);
    }
    for row in layout.rows() {
        for square in Square::all_in(row, layout.size.columns()) {
            let is_dark = (row.index() + square.column.index()) % 2 == 1;
            face::draw(
                &mut surface.within(layout.rect(square)),
                face(square),
                is_dark,
                pane,
            );
        }
    }
}

fn draw_labels(surface: &mut Surface<'_>, layout: &BoardLayout) {
    let area = layout.area;
    let style = surface.theme.quiet();
    // Where labels would run together, only some columns get one.
    let stride = |label: &str| match layout.tile.width {
        1 => 4,
        width if width_of(label) >= width => 2,
        _ => 1,
    };
    for column in layout.size.columns() {
        let label = layout.letters.column(column);
        if column.index().is_multiple_of(stride(label)) {
            let overhang = if layout.tile.width > 2 {
                width_of(label) - 1
            } else {
                0
            };
            surface.text(
                layout.centre_of(column) - overhang,
                area.y - 1,
                label,
                style,
            );
        }
    }
    for row in layout.rows().step_by(layout.tile.rows_in(1).max(1)) {
        surface.text_to(
            area.x - 1,
            layout.line_of(row),
            layout.letters.row(row),
            style,
        );
    }
    if layout.first_row > 0 {
        surface.put(area.x - 2, area.y - 1, '↑', surface.theme.strong());
    }
    if layout.first_row + layout.rows().count() < layout.size.get() {
        surface.put(area.x - 1, area.bottom() - 1, '↓', surface.theme.strong());
    }
}
