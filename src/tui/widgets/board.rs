//! The chessboard that every screen draws, with squares of any size.

use std::ops::Range;

use queens::board::{Column, Letters, Row, Size, Square};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::surface::{Surface, width_of};
use crate::scene::Mark;
use crate::tui::input::ClickTarget;
use crate::tui::theme::{Theme, Tint};

/// The size of one square, in cells of the terminal.
///
/// An even number of cells has no middle one for a mark. So neighbours of even width share a cell,
/// half and half, and neighbours of even height share a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TileSize {
    pub width: u16,
    /// 0 stands for half a line.
    pub height: u16,
}

impl TileSize {
    /// The smallest size that holds a number of two digits.
    pub const WIDE: TileSize = TileSize::new(3, 1);
    pub const NARROW: TileSize = TileSize::new(1, 1);
    /// Half a cell. That is too small for a mark, so a colour stands for it.
    pub const MINIATURE: TileSize = TileSize::new(1, 0);
    /// The sizes that can show marks, the largest first.
    pub const MARKED: [TileSize; 6] = [
        TileSize::new(9, 4),
        TileSize::new(7, 3),
        TileSize::new(5, 2),
        TileSize::WIDE,
        TileSize::new(2, 1),
        TileSize::NARROW,
    ];

    const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The cells that two neighbours in a row share.
    fn shared_cells(self) -> u16 {
        u16::from(self.width.is_multiple_of(2))
    }

    fn shared_lines(self) -> u16 {
        u16::from(self.height.is_multiple_of(2))
    }

    pub fn width_for(self, columns: usize) -> u16 {
        columns as u16 * self.width + self.shared_cells()
    }

    /// The width of a whole board and its row labels.
    pub fn labelled_width(self, size: Size, letters: Letters) -> u16 {
        label_width(size, letters) + 1 + self.width_for(size.get())
    }

    pub fn lines_for(self, rows: usize) -> u16 {
        match self {
            TileSize::MINIATURE => rows.div_ceil(2) as u16,
            _ => rows as u16 * self.height + self.shared_lines(),
        }
    }
}

/// The width of the longest row label.
pub fn label_width(size: Size, letters: Letters) -> u16 {
    width_of(letters.row(Row::new(size.get() - 1)))
}

/// Where a board's squares and labels are. One that does not fit shows a part of itself.
#[derive(Debug, Clone)]
pub struct BoardLayout {
    pub size: Size,
    pub letters: Letters,
    pub tile: TileSize,
    /// The squares that are in view. The column labels take the line above.
    pub area: Rect,
    /// The x just right of the row labels.
    pub labels_end: u16,
    /// The rows and the columns that are in view.
    rows: Range<usize>,
    columns: Range<usize>,
}

impl BoardLayout {
    /// Shows as many squares as fit `room`, and keeps `followed` among them.
    pub fn new(size: Size, letters: Letters, tile: TileSize, room: Rect, followed: Square) -> Self {
        let most = |fits: &dyn Fn(usize) -> bool| (1..=size.get()).rfind(|&n| fits(n)).unwrap_or(0);
        let rows = most(&|rows| tile.lines_for(rows) <= room.height);
        let columns = most(&|columns| tile.width_for(columns) <= room.width);
        let (width, height) = (tile.width_for(columns), tile.lines_for(rows));
        Self {
            size,
            letters,
            tile,
            area: Rect::new(room.x, room.y, width, height),
            labels_end: (room.x + tile.shared_cells()).saturating_sub(1),
            rows: range_in_view(followed.row.index(), rows, size.get()),
            columns: range_in_view(followed.column.index(), columns, size.get()),
        }
    }

    /// The largest squares for a board and its row labels in `area`, with `beside` cells left over.
    /// Squares that are one line high need only fit across, since the rows can scroll.
    pub fn largest_tile(size: Size, letters: Letters, area: Rect, beside: u16) -> TileSize {
        let fits = |tile: &TileSize| {
            tile.labelled_width(size, letters) + beside <= area.width
                && (tile.height == 1 || tile.lines_for(size.get()) <= area.height)
        };
        TileSize::MARKED
            .into_iter()
            .find(fits)
            .unwrap_or(TileSize::NARROW)
    }

    /// A board at the top of `area`, centred together with `beside` cells to its right. Its column
    /// labels go on the line above `area`.
    pub fn centred(
        size: Size,
        letters: Letters,
        tile: TileSize,
        area: Rect,
        beside: u16,
        followed: Square,
    ) -> Self {
        let labels = label_width(size, letters) + 1;
        let room = area.width.saturating_sub(labels + beside);
        let width = room.min(tile.width_for(size.get()));
        let x = area.x + labels + (room - width) / 2;
        let squares = Rect::new(x, area.y, width, area.height);
        Self::new(size, letters, tile, squares, followed)
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        self.rows.clone().map(Row::new)
    }

    pub fn columns(&self) -> impl Iterator<Item = Column> + use<> {
        self.columns.clone().map(Column::new)
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        (self.rows()).flat_map(|row| self.columns().map(move |column| Square { row, column }))
    }

    /// The line of a row's marks.
    pub fn line_of(&self, row: Row) -> u16 {
        let down = (row.index() - self.rows.start) as u16;
        match self.tile {
            TileSize::MINIATURE => self.area.y + down / 2,
            tile => self.area.y + down * tile.height + tile.height / 2,
        }
    }

    /// The x of a column's marks.
    pub fn centre_of(&self, column: Column) -> u16 {
        let across = (column.index() - self.columns.start) as u16;
        self.area.x + across * self.tile.width + self.tile.width / 2
    }

    /// The cells that a square shares with no other.
    pub fn rect(&self, square: Square) -> Rect {
        let width = self.tile.width - self.tile.shared_cells();
        let height = self.tile.height.saturating_sub(self.tile.shared_lines());
        let x = self.centre_of(square.column) - width / 2;
        Rect::new(x, self.line_of(square.row) - height / 2, width, height)
    }
}

/// The `shown` of `all` rows or columns that are in view, around `followed`. It scrolls by several
/// at a time, so that the board does not jitter.
fn range_in_view(followed: usize, shown: usize, all: usize) -> Range<usize> {
    let stride = (shown / 3).max(1);
    let centred = (followed + stride / 2).saturating_sub(shown / 2);
    let first = (centred / stride * stride).min(all - shown);
    first..first + shown
}

/// Draws a board and its labels. `styles` has every square, row by row. `pane` picks the queens'
/// colour.
pub fn draw(surface: &mut Surface, layout: &BoardLayout, styles: &[SquareStyle], pane: usize) {
    draw_labels(surface, layout);
    draw_squares(surface, layout, styles, pane);
}

/// A board without its labels.
pub fn draw_squares(
    surface: &mut Surface,
    layout: &BoardLayout,
    styles: &[SquareStyle],
    pane: usize,
) {
    let theme = surface.theme;
    let side = layout.size.get();
    let painter_of = |square: Square| {
        let style = styles[square.row.index() * side + square.column.index()];
        SquarePainter {
            layout,
            square,
            style,
            pane,
        }
    };
    if theme.has_half_blocks() {
        let half = ['▀', '▌'][usize::from(layout.tile.shared_cells())];
        surface.fill(layout.area, half, Style::new().fg(theme.page_colour()));
    }
    let painters = || layout.squares().map(painter_of);
    if layout.tile == TileSize::MINIATURE {
        return painters().for_each(|painter| painter.draw_half_cell(surface));
    }
    painters().for_each(|painter| painter.draw(surface));
    if let Some(painter) = painters().find(|painter| painter.style.has_cursor) {
        painter.draw_cursor(surface);
    }
}

/// One square of a board, with all that is needed to draw it.
struct SquarePainter<'a> {
    layout: &'a BoardLayout,
    square: Square,
    style: SquareStyle,
    pane: usize,
}

impl SquarePainter<'_> {
    fn is_dark(&self) -> bool {
        (self.square.row.index() + self.square.column.index()) % 2 == 1
    }

    fn centre(&self) -> (u16, u16) {
        let Square { row, column } = self.square;
        (self.layout.centre_of(column), self.layout.line_of(row))
    }

    /// In a miniature, a square is the upper or the lower half of a cell.
    fn draw_half_cell(&self, surface: &mut Surface) {
        let colour = (self.style).miniature_colour(surface.theme, self.is_dark(), self.pane);
        let half = match self.square.row.index() % 2 {
            0 => Style::new().fg(colour),
            _ => Style::new().bg(colour),
        };
        let (x, y) = self.centre();
        surface.put(x, y, '▀', half);
    }

    fn draw(&self, surface: &mut Surface) {
        let (theme, tile) = (surface.theme, self.layout.tile);
        let own = self.layout.rect(self.square);
        let whole = Rect::new(own.x, own.y, tile.width, tile.height);
        let background = self.style.background(theme, self.is_dark(), self.pane);
        surface.clickable(whole, ClickTarget::Square(self.pane, self.square));
        if theme.has_half_blocks() {
            surface.fill(own, ' ', background);
            // In a shared cell, the half block is the earlier square and the rest is the later one.
            let foreground = Style::new().fg(self.style.colour(theme, self.is_dark(), self.pane));
            if tile.shared_cells() > 0 {
                surface.put(own.x - 1, own.y, '▌', background);
                surface.put(own.right(), own.y, '▌', foreground);
            } else if tile.shared_lines() > 0 {
                let line = |y| Rect::new(own.x, y, own.width, 1);
                surface.fill(line(own.y - 1), '▀', background);
                surface.fill(line(own.bottom()), '▀', foreground);
            }
        } else {
            surface.fill(if theme.is_mono() { own } else { whole }, ' ', background);
        }
        self.style.draw(surface, own, self.pane);
    }

    /// Brackets around the square's mark or number. The narrowest squares are inverted instead.
    fn draw_cursor(&self, surface: &mut Surface) {
        let (theme, style) = (surface.theme, self.style);
        let (x, y) = self.centre();
        if self.layout.tile == TileSize::NARROW {
            return surface.put(x, y, theme.glyph(style.mark), theme.strong().reversed());
        }
        let foreground = match style.mark.is_queen() {
            true => theme.mark(style.mark).bold(),
            false => theme.strong(),
        };
        let brackets = style
            .background(theme, self.is_dark(), self.pane)
            .patch(foreground);
        let reach = self.layout.tile.width / 2;
        let digits = style
            .number
            .map_or(1, |number| width_of(&number.to_string()));
        surface.put(x.saturating_sub(reach.max(digits)), y, '[', brackets);
        surface.put(x + reach, y, ']', brackets);
    }
}

fn draw_labels(surface: &mut Surface, layout: &BoardLayout) {
    let style = surface.theme.quiet();
    let above = layout.area.y.saturating_sub(1);
    let side = layout.size.get();
    // Where labels would run together, only some columns get one.
    let longest = width_of(layout.letters.column(Column::new(side - 1)));
    let stride = match layout.tile.width {
        1 if longest > 1 => 4,
        2 if longest > 1 => 2,
        _ => 1,
    };
    // On the narrowest board, the last label would touch the heading beside it.
    let is_labelled =
        |number: usize| number.is_multiple_of(stride) && (stride < 4 || number < side);
    for column in layout
        .columns()
        .filter(|column| is_labelled(column.index() + 1))
    {
        let label = layout.letters.column(column);
        surface.text_right(layout.centre_of(column) + 1, above, label, style);
    }
    let rows_per_line = if layout.tile == TileSize::MINIATURE {
        2
    } else {
        1
    };
    for row in layout.rows().step_by(rows_per_line) {
        let label = layout.letters.row(row);
        surface.text_right(layout.labels_end, layout.line_of(row), label, style);
    }
    draw_arrows(surface, layout);
}

/// Arrows on the sides where the board goes on out of view.
fn draw_arrows(surface: &mut Surface, layout: &BoardLayout) {
    let (area, side) = (layout.area, layout.size.get());
    let margin = (layout.labels_end).saturating_sub(label_width(layout.size, layout.letters) + 1);
    let (above, last_line) = (area.y.saturating_sub(1), area.bottom().saturating_sub(1));
    let left = area.x.saturating_sub(1);
    for (has_more, x, y, arrow) in [
        (layout.rows.start > 0, margin, area.y, '↑'),
        (layout.rows.end < side, margin, last_line, '↓'),
        (layout.columns.start > 0, left, above, '←'),
        (layout.columns.end < side, area.right(), above, '→'),
    ] {
        if has_more {
            surface.put(x, y, arrow, surface.theme.strong());
        }
    }
}

/// How to draw one square: its mark, its tint and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct SquareStyle {
    pub mark: Mark,
    pub tint: Tint,
    /// Whether the latest step made the mark.
    pub is_new: bool,
    pub has_cursor: bool,
    /// A local search's number, in place of the mark.
    pub number: Option<u64>,
    /// A sign after the mark or the number.
    pub suffix: Option<char>,
}

impl SquareStyle {
    pub const EMPTY: Self = Self::of(Mark::Open);

    pub const fn of(mark: Mark) -> Self {
        Self {
            mark: match mark {
                Mark::GivenLater => Mark::Given,
                Mark::JustTakenBack => Mark::TakenBack,
                Mark::Unused => Mark::Open,
                _ => mark,
            },
            tint: Tint::Plain,
            is_new: matches!(mark, Mark::JustTakenBack),
            has_cursor: false,
            number: None,
            suffix: None,
        }
    }

    pub const fn tinted(self, tint: Tint) -> Self {
        Self { tint, ..self }
    }

    /// The background colour. `is_dark` says which colour of the chessboard the square is.
    pub fn colour(self, theme: Theme, is_dark: bool, pane: usize) -> Color {
        match self.mark.is_queen() {
            true => theme.queen_square(self.mark, self.tint, pane),
            false => theme.square(self.tint, is_dark),
        }
    }

    /// The colour in a miniature, where it has to stand for the mark too.
    pub fn miniature_colour(self, theme: Theme, is_dark: bool, pane: usize) -> Color {
        match (self.mark, self.tint) {
            _ if self.has_cursor => theme.strong().fg.unwrap_or_default(),
            (_, Tint::Alarm) => theme.queen_square(self.mark, self.tint, pane),
            (Mark::Queen | Mark::Given | Mark::Open, _) | (_, Tint::Highlight) => {
                self.colour(theme, is_dark, pane)
            }
            (mark, _) => theme.miniature_square(mark),
        }
    }

    /// The style to fill the square with. Without colours, reverse video and underlining stand for
    /// the tints.
    pub fn background(self, theme: Theme, is_dark: bool, pane: usize) -> Style {
        match self.tint {
            _ if !theme.is_mono() => Style::new().bg(self.colour(theme, is_dark, pane)),
            Tint::Plain => Style::new(),
            Tint::Alarm => Style::new().reversed(),
            Tint::Highlight | Tint::Answer => Style::new().underlined(),
        }
    }

    fn foreground(self, theme: Theme, pane: usize) -> Style {
        match self.mark {
            Mark::Queen | Mark::Given => theme.mark(self.mark).bold(),
            _ if self.tint == Tint::Answer => theme.strong(),
            _ if self.number.is_some() && self.tint == Tint::Highlight => theme.strong(),
            _ if self.number.is_some() => theme.quiet(),
            Mark::TakenBack if self.is_new => theme.pane(pane).bold(),
            mark if self.is_new => theme.mark(mark).bold(),
            mark => theme.mark(mark),
        }
    }

    /// Draws the mark or the number in the middle of `area`, over the background.
    pub fn draw(self, surface: &mut Surface, area: Rect, pane: usize) {
        let theme = surface.theme;
        let foreground = self.foreground(theme, pane);
        let (x, y) = (area.x + area.width / 2, area.y + area.height / 2);
        if let Some(number) = self.number {
            surface.text_right(x + 1, y, &number.to_string(), foreground);
        } else {
            surface.put(x, y, theme.glyph(self.mark), foreground);
        }
        // Without colours, a `*` after the mark shows a highlight, in place of any suffix.
        let has_room = self
            .number
            .is_none_or(|number| number < 10 || area.width > 3);
        let star = (theme.is_mono() && self.tint == Tint::Highlight && has_room).then_some('*');
        if let Some(sign) = star.or(self.suffix).filter(|_| area.width > 1) {
            let style = if self.mark.is_queen() {
                foreground
            } else {
                theme.strong()
            };
            surface.put(x + 1, y, sign, style);
        }
    }
}
