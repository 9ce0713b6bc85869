//! Charts of measurements, which may have a spread, or be known only in part.

mod axis;
mod columns;
mod curves;

use super::frame::{Frame, Labels, MARGIN, SUBTITLE};
use super::{Look, Scale};
use crate::report::drawing::{Anchor, Drawing, Font, Outline, Paint, Point, Stroke, Text};

pub use axis::Axis;

const NOTE: Font = Font::regular(12.0, SUBTITLE.colour);
const NOTE_LINE_HEIGHT: f32 = 17.0;
const WHISKER_WIDTH: f32 = 1.2;
const WHISKER_CAP: f32 = 3.0;
const ARROW_LENGTH: f32 = 16.0;
const ARROW_HEAD: f32 = 3.5;

/// Where a measurement lies.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Level {
    At(f64),
    /// Somewhere past this.
    Above(f64),
    /// On no scale: the search was stuck.
    Stuck,
}

#[derive(Debug, Clone)]
pub struct Dot {
    pub x: u64,
    pub level: Level,
    /// The low end and the high end.
    pub spread: Option<[Level; 2]>,
    /// Written above it, for a note to explain.
    pub mark: &'static str,
    /// Its value and mark, for where there is room.
    pub text: String,
}

#[derive(Debug, Clone)]
pub struct Curve {
    pub name: String,
    pub look: Look,
    /// From the left.
    pub dots: Vec<Dot>,
    /// Nothing is known past this, so stairs stop here.
    pub end: Option<u64>,
}

#[derive(Debug, Clone)]
pub enum Form {
    Lines(Axis),
    /// For categories, between which a line would mean nothing.
    Dots(Axis),
    /// Each level holds until the next dot.
    Stairs(Axis),
    /// A named bar for each curve's only dot.
    Columns,
}

#[derive(Debug, Clone)]
pub struct Graph {
    pub title: String,
    pub subtitle: String,
    pub x_label: String,
    pub y_label: String,
    pub scale: Scale,
    pub form: Form,
    pub curves: Vec<Curve>,
}

impl Graph {
    /// Graphs of one form, one above the other, and then the `notes`.
    pub fn draw_stack(graphs: &[Graph], notes: &[String]) -> Drawing {
        let mut drawing = match graphs {
            [graph] if matches!(graph.form, Form::Columns) => columns::draw(graph),
            _ => curves::draw(graphs),
        };
        let width = drawing.width - 2.0 * MARGIN;
        for line in notes.iter().flat_map(|note| note_lines(note, width)) {
            drawing.height += NOTE_LINE_HEIGHT;
            let at = Point::new(MARGIN, drawing.height);
            drawing.write(Text::new(line, at, Anchor::Start, NOTE));
        }
        drawing.height += NOTE_LINE_HEIGHT;
        drawing
    }

    fn labels(&self) -> Labels<'_> {
        Labels {
            title: &self.title,
            subtitle: &self.subtitle,
            x_label: &self.x_label,
            y_label: &self.y_label,
            scale: self.scale,
        }
    }
}

fn note_lines(note: &str, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in note.split(' ') {
        match lines.last_mut() {
            Some(line) if NOTE.width_of(&format!("{line} {word}")) <= width => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

impl Level {
    /// The value that it has, or is past.
    pub fn value(self) -> Option<f64> {
        match self {
            Self::At(value) | Self::Above(value) => Some(value),
            Self::Stuck => None,
        }
    }

    fn y_in(self, frame: &Frame<'_>) -> Option<f32> {
        self.value().map(|value| frame.y_of_real(value))
    }
}

impl Dot {
    /// Draws the spread and, where a value is only a lower bound, an arrow. Returns the top of both.
    fn draw_range(&self, drawing: &mut Drawing, frame: &Frame<'_>, x: f32, stroke: Stroke) -> f32 {
        let Some(middle) = self.level.y_in(frame) else {
            return frame.plot.bottom;
        };
        let [low, high] = self.spread.unwrap_or([self.level; 2]);
        let foot = Point::new(x, low.y_in(frame).unwrap_or(middle));
        let cap = |at: Point| [-WHISKER_CAP, WHISKER_CAP].map(|right| at.moved(right, 0.0));
        let head = match high {
            Level::At(value) => Point::new(x, frame.y_of_real(value)),
            _ => Point::new(x, middle - ARROW_LENGTH),
        };
        if foot == head {
            return middle;
        }
        let mut segments = vec![[foot, head], cap(foot)];
        match high {
            Level::At(_) => segments.push(cap(head)),
            _ => segments.extend(
                [-ARROW_HEAD, ARROW_HEAD].map(|right| [head, head.moved(right, 1.5 * ARROW_HEAD)]),
            ),
        }

        drawing.draw(Outline::Segments(segments), Paint::stroked(stroke));
        head.y
    }
}
