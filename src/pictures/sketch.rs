//! The board of a worksheet, drawn or as plain text. Unlike a board of a search, it shows only what
//! it is told to, so it cannot give an answer away.

use queens::board::{Letters, Row, Size, Square};

use super::board::BoardGrid;
use super::marks;
use super::style::{INK, PictureLegendEntry, RED, SAMPLE, circle, square_around, with_legend};
use crate::graphics::{Area, Drawing, Outline, Paint, Stroke};
use crate::scene::Mark;

/// On the usual boards this leaves a square 6 to 8 mm: room for a pencil's cross.
const WIDTH: f32 = 196.0;
const MAX_SIDE: f32 = 32.0;
const MARGIN: f32 = 3.0;
const RING: Stroke = Stroke::solid(INK, 1.3);
/// As a share of a square's side.
const RING_RADIUS: f32 = 0.56;
/// The width of the text on a printed sheet.
const LEGEND_WIDTH: f32 = 760.0;
const SAMPLE_SIDE: f32 = 20.0;

/// Why a row is framed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowFrame {
    /// The question is about this row.
    Asked,
    /// Another row is revised against this one.
    Against,
    /// This row has no square left.
    Wipeout,
}

/// A board for a student to write on, or the same with its answer.
#[derive(Debug, Clone)]
pub struct Sketch {
    pub size: Size,
    pub letters: Letters,
    pub marks: Vec<(Square, Mark)>,
    /// The queen placed last, which is ringed.
    pub newest: Option<Square>,
    /// The squares of an answer.
    pub highlighted: Vec<Square>,
    pub frames: Vec<(Row, RowFrame)>,
}

impl RowFrame {
    const ALL: [Self; 3] = [Self::Asked, Self::Against, Self::Wipeout];

    fn name(self) -> &'static str {
        match self {
            Self::Asked => "row in question",
            Self::Against => "tested against",
            Self::Wipeout => "dead end",
        }
    }

    fn draw(self, drawing: &mut Drawing, row: Area) {
        let stroke = match self {
            Self::Asked => Stroke::solid(INK, 2.2),
            Self::Against => Stroke {
                dashes: &[5.0, 3.0],
                ..Stroke::solid(INK, 1.8)
            },
            Self::Wipeout => Stroke::solid(RED, 3.5),
        };
        drawing.draw(Outline::Rectangle(row), Paint::stroked(stroke));
    }
}

impl Sketch {
    pub fn draw(&self) -> Drawing {
        let grid = BoardGrid::new(self.size, self.letters, WIDTH, MAX_SIDE);
        let mut drawing = grid.empty_board();
        for &square in &self.highlighted {
            marks::highlight(&mut drawing, grid.square(square));
        }
        if let Some(newest) = self.newest {
            ring(&mut drawing, grid.square(newest));
        }
        for &(square, mark) in &self.marks {
            marks::draw(&mut drawing, grid.square(square), mark);
        }
        for &(row, frame) in &self.frames {
            frame.draw(&mut drawing, grid.row(row));
        }
        drawing.trimmed().with_margin(MARGIN)
    }

    /// The marks that `sketches` use, with their names. Of two with one name, it keeps the first.
    fn marks_in(sketches: &[Self]) -> Vec<(Mark, &'static str)> {
        let marks = || sketches.iter().flat_map(|sketch| &sketch.marks);
        let is_used = |&(mark, _): &(Mark, &str)| marks().any(|&(_, used)| used == mark);
        let name = |(mark, name)| match mark {
            Mark::Unused => (mark, "its row has a queen"),
            _ => (mark, name),
        };
        let mut used: Vec<_> = marks::NAMES.into_iter().filter(is_used).map(name).collect();
        used.dedup_by_key(|&mut (_, name)| name);
        used
    }

    /// One legend for all of `sketches`. It names only what they show.
    pub fn legend(sketches: &[Self]) -> Drawing {
        let sample = square_around(SAMPLE.centre(), SAMPLE_SIDE);
        let mut entries: Vec<PictureLegendEntry> = (Self::marks_in(sketches).into_iter())
            .map(|(mark, name)| {
                PictureLegendEntry::new(name, |drawing| marks::draw(drawing, SAMPLE, mark))
            })
            .collect();
        if sketches.iter().any(|sketch| sketch.newest.is_some()) {
            entries.push(PictureLegendEntry::new("newest queen", |drawing| {
                ring(drawing, sample)
            }));
        }
        for frame in RowFrame::ALL {
            let mut frames = sketches.iter().flat_map(|sketch| &sketch.frames);
            if frames.any(|&(_, used)| used == frame) {
                let row = Area {
                    top: sample.top + 4.0,
                    bottom: sample.bottom - 4.0,
                    ..sample
                };
                entries.push(PictureLegendEntry::new(frame.name(), |drawing| {
                    frame.draw(drawing, row)
                }));
            }
        }
        if sketches.iter().any(|sketch| !sketch.highlighted.is_empty()) {
            entries.push(PictureLegendEntry::new("the answer", |drawing| {
                marks::highlight(drawing, sample)
            }));
        }
        with_legend(Drawing::blank(LEGEND_WIDTH, 0.0), entries)
            .titled("What the marks on the boards mean")
    }

    /// The board in ASCII, with the newest queen in `( )` and the answer in `[ ]`.
    pub fn to_text(&self) -> String {
        let columns = self.size.columns();
        let mut text = String::from("   ");
        text.extend(
            columns
                .iter()
                .map(|column| format!("{:>2} ", self.letters.column(column))),
        );
        for row in self.size.rows().iter() {
            text += &format!("\n{:>2} ", self.letters.row(row));
            text.extend(Square::all_in(row, columns).map(|square| self.square_text(square)));
            let frame = self.frames.iter().rfind(|&&(framed, _)| framed == row);
            text.extend(frame.map(|(_, frame)| format!(" < {}", frame.name())));
        }
        text
    }

    fn square_text(&self, square: Square) -> String {
        let mark = self.marks.iter().find(|&&(marked, _)| marked == square);
        let symbol = mark.map_or(Mark::Open, |&(_, mark)| mark).ascii();
        if self.highlighted.contains(&square) {
            format!("[{symbol}]")
        } else if self.newest == Some(square) {
            format!("({symbol})")
        } else {
            format!(" {symbol} ")
        }
    }

    /// The legend to `sketches` as [`Self::to_text`] writes them.
    pub fn text_key(sketches: &[Self]) -> String {
        const ENTRIES_PER_LINE: usize = 3;
        let mut entries = Vec::new();
        for (mark, name) in Self::marks_in(sketches) {
            // A column has no room for the definition after a colon.
            let term = name.split_once(':').map_or(name, |(term, _)| term);
            entries.extend((mark != Mark::Unused).then(|| format!(" {}  {term}", mark.ascii())));
        }
        entries.push("( ) newest queen".into());
        if sketches.iter().any(|sketch| !sketch.highlighted.is_empty()) {
            entries.push("[ ] the answer".into());
        }
        let line = |entries: &[String]| {
            entries
                .iter()
                .map(|entry| format!("{entry:26}"))
                .collect::<String>()
        };
        Vec::from_iter(entries.chunks(ENTRIES_PER_LINE).map(line)).join("\n")
    }
}

fn ring(drawing: &mut Drawing, square: Area) {
    let outline = circle(square.centre(), square.width() * RING_RADIUS);
    drawing.draw(outline, Paint::stroked(RING));
}
