//! A chessboard with its queens, its marks and each row's domain.

use queens::board::{Column, Letters, Placement, Row, Size, Square};

use super::marks;
use super::style::{
    BLUE, BODY, DEAD_END_FONT, DrawingWithLegend, INK, LABEL, PictureLegendEntry, RED, SAMPLE,
    circle, square_around,
};
use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Outline, Paint, Point, Stroke, Text};
use crate::scene::{InspectTarget, Mark, Reason, Scene};
use crate::words::as_set;

const LIGHT_SQUARE: Colour = Colour::hex(0xfdfbf6);
const DARK_SQUARE: Colour = Colour::hex(0xe2dacb);
const BORDER: Stroke = Stroke::solid(INK, 1.0);
const REVISION_FONT: Font = Font::bold(BODY.size, BLUE);
const DEAD_END_FRAME: Stroke = Stroke::solid(RED, 3.0);
const RING: Stroke = Stroke::solid(INK, 2.5);
/// As a share of a square's side.
const RING_RADIUS: f32 = 0.52;
/// The rectangle that stands for a row in the legend.
const SAMPLE_ROW: Area = Area {
    left: 2.0,
    top: 7.0,
    right: 24.0,
    bottom: 19.0,
};

/// The widths that boards aim for.
const FULL_WIDTH: f32 = 320.0;
const SMALL_WIDTH: f32 = 176.0;
/// A square is never too narrow for a label such as `AA`.
const MIN_SIDE: f32 = 22.0;
const MAX_SIDE: f32 = 48.0;
const MAX_SMALL_SIDE: f32 = 30.0;
const LABEL_GAP: f32 = 7.0;
const DOMAIN_GAP: f32 = 12.0;
/// From the board's top edge to the middle of the labels above it.
const HEADING_RISE: f32 = 11.0;

/// The geometry of a board. Its top left corner is the origin.
#[derive(Clone, Copy)]
pub struct BoardGrid {
    size: Size,
    side: f32,
    letters: Letters,
}

pub fn of_placement(placement: &Placement, letters: Letters) -> Drawing {
    let grid = BoardGrid::new(placement.size(), letters, SMALL_WIDTH, MAX_SMALL_SIDE);
    let mut drawing = grid.empty_board();
    for queen in placement.queens() {
        marks::draw(&mut drawing, grid.square(queen), Mark::Queen);
    }
    drawing.trimmed()
}

/// The board of `scene`, with what has just changed highlighted. If a square or a row is
/// `inspected`, that is outlined instead, and the squares that explain a square's mark are tinted.
pub fn of_scene(
    scene: &Scene,
    letters: Letters,
    inspected: Option<InspectTarget>,
) -> DrawingWithLegend {
    let size = scene.size();
    let grid = BoardGrid::new(size, letters, FULL_WIDTH, MAX_SIDE);
    let mut drawing = grid.empty_board();
    let mut legend = legend(scene);
    legend.extend(match inspected {
        None => highlight_changes(&mut drawing, grid, scene),
        Some(InspectTarget::Square(asked)) => tint_reason(&mut drawing, grid, scene, asked),
        Some(InspectTarget::Counter(_)) => None,
    });
    for square in size.squares() {
        marks::draw(&mut drawing, grid.square(square), scene.mark(square));
    }
    write_domains(&mut drawing, grid, scene);
    legend.extend(inspected.map(|target| ring(&mut drawing, grid, target)));
    DrawingWithLegend {
        drawing: drawing.trimmed(),
        legend,
    }
}

fn highlight_changes(
    drawing: &mut Drawing,
    grid: BoardGrid,
    scene: &Scene,
) -> Option<PictureLegendEntry> {
    let is_picked = |square| is_highlighted(scene, square);
    paint_squares(drawing, grid, is_picked, marks::highlight, "just changed")
}

fn tint_reason(
    drawing: &mut Drawing,
    grid: BoardGrid,
    scene: &Scene,
    asked: Square,
) -> Option<PictureLegendEntry> {
    let reason = Reason::of(scene, asked, grid.letters);
    let is_picked = |square| reason.involves(square, asked);
    paint_squares(drawing, grid, is_picked, marks::tint, "the cause")
}

/// Paints the squares for which `is_picked` holds. Returns their legend entry, or None if it painted
/// nothing.
fn paint_squares(
    drawing: &mut Drawing,
    grid: BoardGrid,
    is_picked: impl Fn(Square) -> bool,
    paint: fn(&mut Drawing, Area),
    name: &str,
) -> Option<PictureLegendEntry> {
    let picked: Vec<Square> = grid
        .size
        .squares()
        .filter(|&square| is_picked(square))
        .collect();
    for &square in &picked {
        paint(drawing, grid.square(square));
    }
    let square = square_around(SAMPLE.centre(), MIN_SIDE);
    (!picked.is_empty()).then(|| PictureLegendEntry::new(name, |sample| paint(sample, square)))
}

/// Draws a circle around a square or a frame around a row, and returns its entry for the legend.
fn ring(drawing: &mut Drawing, grid: BoardGrid, target: InspectTarget) -> PictureLegendEntry {
    let (outline, in_legend) = match target {
        InspectTarget::Square(square) => (
            circle(grid.square(square).centre(), grid.side * RING_RADIUS),
            circle(SAMPLE.centre(), MIN_SIDE / 2.0),
        ),
        // Inside the frame of a dead end, so that both show.
        InspectTarget::Counter(row) => (
            Outline::Rectangle(grid.row(row).grown(-RING.width)),
            Outline::Rectangle(SAMPLE_ROW),
        ),
    };
    let pen = Paint::stroked(RING);
    drawing.draw(outline, pen);
    PictureLegendEntry::new("asked about", |sample| sample.draw(in_legend, pen))
}

/// Whether `square` has just changed. The steps that assign the givens, or the first step if there
/// are none, count as changes only when shown event by event.
fn is_highlighted(scene: &Scene, square: Square) -> bool {
    let givens = scene.solver.problem().givens().len() as u64;
    let is_start = scene.step <= givens.max(1) && scene.mid_step.is_none();
    !is_start && scene.is_fresh(square)
}

fn write_domains(drawing: &mut Drawing, grid: BoardGrid, scene: &Scene) {
    let left = grid.whole().right + DOMAIN_GAP;
    let heading = Point::new(left, -HEADING_RISE);
    drawing.write(Text::level_with("domain", heading, Anchor::Start, LABEL));
    for row in grid.size.rows().iter() {
        let start = Point::new(left, grid.row(row).centre().y);
        let columns = scene.domain(row);
        let set = as_set(columns, grid.letters);
        if columns.is_empty() {
            drawing.write(Text::level_with(set, start, Anchor::Start, DEAD_END_FONT));
            frame_dead_end(drawing, grid.row(row));
        } else if let Some(role) = role_in_revision(scene, row) {
            drawing.write(Text::level_with(
                format!("{set} {role}"),
                start,
                Anchor::Start,
                REVISION_FONT,
            ));
        } else {
            drawing.write(Text::level_with(set, start, Anchor::Start, BODY));
        }
    }
}

fn frame_dead_end(drawing: &mut Drawing, row: Area) {
    drawing.draw(Outline::Rectangle(row), Paint::stroked(DEAD_END_FRAME));
}

fn role_in_revision(scene: &Scene, row: Row) -> Option<&'static str> {
    match scene.revision()? {
        revision if revision.row == row => Some("tested"),
        revision if revision.against == row => Some("tested against"),
        _ => None,
    }
}

fn legend(scene: &Scene) -> Vec<PictureLegendEntry> {
    let squares = || scene.size().squares();
    let mut legend: Vec<PictureLegendEntry> = marks::NAMES
        .into_iter()
        .filter(|&(mark, _)| squares().any(|square| scene.mark(square) == mark))
        .map(|(mark, name)| {
            PictureLegendEntry::new(name, |sample| marks::draw(sample, SAMPLE, mark))
        })
        .collect();
    let mut rows = scene.size().rows().iter();
    if rows.any(|row| scene.domain(row).is_empty()) {
        legend.push(PictureLegendEntry::new("dead end", |sample| {
            frame_dead_end(sample, SAMPLE_ROW)
        }));
    }
    legend
}

impl BoardGrid {
    pub fn new(size: Size, letters: Letters, width: f32, most_side: f32) -> Self {
        let side = (width / size.get() as f32).floor();
        Self {
            size,
            side: side.clamp(MIN_SIDE, most_side),
            letters,
        }
    }

    fn whole(self) -> Area {
        let width = self.side * self.size.get() as f32;
        Area::around([Point::new(0.0, 0.0), Point::new(width, width)])
    }

    pub fn square(self, square: Square) -> Area {
        let corner = Point::new(
            square.column.index() as f32 * self.side,
            square.row.index() as f32 * self.side,
        );
        Area::around([corner, corner.moved(self.side, self.side)])
    }

    pub fn row(self, row: Row) -> Area {
        Area {
            right: self.whole().right,
            ..self.square(Square::at(row.index(), 0))
        }
    }

    pub fn colour_of(square: Square) -> Colour {
        match (square.row.index() + square.column.index()) % 2 {
            0 => LIGHT_SQUARE,
            _ => DARK_SQUARE,
        }
    }

    pub fn empty_board(self) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.fill(self.whole(), LIGHT_SQUARE);
        for square in self.size.squares() {
            if Self::colour_of(square) == DARK_SQUARE {
                drawing.fill(self.square(square), DARK_SQUARE);
            }
        }
        let border = Outline::Rectangle(self.whole().grown(BORDER.width / 2.0));
        drawing.draw(border, Paint::stroked(BORDER));
        for index in 0..self.size.get() {
            let middle = self.square(Square::at(index, index)).centre();
            let row = self.letters.row(Row::new(index));
            let column = self.letters.column(Column::new(index));
            let beside = Point::new(-LABEL_GAP, middle.y);
            let above = Point::new(middle.x, -HEADING_RISE);
            drawing.write(Text::level_with(row, beside, Anchor::End, LABEL));
            drawing.write(Text::level_with(column, above, Anchor::Middle, LABEL));
        }
        drawing
    }
}
