//! How a bar, a line and its markers are drawn.

use crate::report::drawing::{Area, Colour, Drawing, Outline, Paint, Point, Stroke};

pub const INK: Colour = Colour::hex(0x1b1b2f);

/// The direction of a bar's hatching.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Hatching {
    Plain,
    Rising,
    Level,
    Falling,
    Crossed,
    Upright,
    Squared,
}

const HATCHINGS: [Hatching; 6] = [
    Hatching::Rising,
    Hatching::Level,
    Hatching::Falling,
    Hatching::Crossed,
    Hatching::Upright,
    Hatching::Squared,
];
const HATCH_SPACINGS: [f32; 2] = [7.0, 3.5];
/// Less than this between two greys is hard to see.
const LEAST_CONTRAST: f32 = 30.0;
const HATCH_WIDTH: f32 = 1.0;
/// Darker fills are hatched in white.
const DARK: f32 = 125.0;
const BAR_EDGE: Stroke = Stroke::solid(INK, 1.0);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BarStyle {
    pub colour: Colour,
    hatching: Hatching,
    spacing: f32,
}

impl BarStyle {
    /// Every style of one colour, the plainest first.
    pub fn all_in(colour: Colour) -> impl Iterator<Item = Self> {
        let style = move |hatching, spacing| Self {
            colour,
            hatching,
            spacing,
        };
        let hatched = HATCH_SPACINGS
            .into_iter()
            .flat_map(move |spacing| HATCHINGS.map(|hatching| style(hatching, spacing)));
        [Self::plain(colour)].into_iter().chain(hatched)
    }

    pub fn plain(colour: Colour) -> Self {
        Self {
            colour,
            hatching: Hatching::Plain,
            spacing: 0.0,
        }
    }

    pub fn differs_in_grey(self, other: Self) -> bool {
        self.hatching != other.hatching
            || self.spacing != other.spacing
            || (self.lightness() - other.lightness()).abs() >= LEAST_CONTRAST
    }

    /// The colour's grey, from 0 for black to 255 for white (ITU-R BT.601).
    fn lightness(self) -> f32 {
        let Colour { red, green, blue } = self.colour;
        0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
    }

    pub fn draw(self, drawing: &mut Drawing, bar: Area) {
        drawing.fill(bar, self.colour);
        let spacing = self.spacing;
        let hatches = match self.hatching {
            Hatching::Plain => Vec::new(),
            Hatching::Rising => rising(bar, spacing),
            Hatching::Level => level(bar, spacing),
            Hatching::Falling => falling(bar, spacing),
            Hatching::Crossed => [rising(bar, spacing), falling(bar, spacing)].concat(),
            Hatching::Upright => upright(bar, spacing),
            Hatching::Squared => [level(bar, spacing), upright(bar, spacing)].concat(),
        };
        if !hatches.is_empty() {
            let colour = if self.lightness() < DARK {
                Colour::WHITE
            } else {
                INK
            };
            let stroke = Stroke::solid(colour, HATCH_WIDTH);
            drawing.draw(Outline::Segments(hatches), Paint::stroked(stroke));
        }
        drawing.draw(Outline::Rectangle(bar), Paint::stroked(BAR_EDGE));
    }
}

/// Distances from one hatch to the next, up to `length`.
fn hatch_offsets(length: f32, spacing: f32) -> impl Iterator<Item = f32> {
    let offsets = (1..=u16::MAX).map(move |index| f32::from(index) * spacing);
    offsets.take_while(move |&offset| offset < length)
}

fn level(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let across = |offset| [bar.left, bar.right].map(|x| Point::new(x, bar.bottom - offset));
    hatch_offsets(bar.height(), spacing).map(across).collect()
}

fn upright(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let down = |offset| [bar.top, bar.bottom].map(|y| Point::new(bar.left + offset, y));
    hatch_offsets(bar.width(), spacing).map(down).collect()
}

fn falling(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let corner = Point::new(bar.left, bar.bottom);
    let diagonal = |offset: f32| {
        let up = offset.min(bar.height());
        let right = offset.min(bar.width());
        [
            corner.moved(offset - up, -up),
            corner.moved(right, right - offset),
        ]
    };
    hatch_offsets(bar.width() + bar.height(), spacing)
        .map(diagonal)
        .collect()
}

fn rising(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let mirrored = |point: Point| Point::new(bar.left + bar.right - point.x, point.y);
    falling(bar, spacing)
        .into_iter()
        .map(|ends| ends.map(mirrored))
        .collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Circle,
    Square,
    Triangle,
    Diamond,
    Wedge,
}

const MARKERS: [Marker; 5] = [
    Marker::Circle,
    Marker::Square,
    Marker::Triangle,
    Marker::Diamond,
    Marker::Wedge,
];
const MARKER_RADIUS: f32 = 3.6;
const MARKER_EDGE_WIDTH: f32 = 1.4;
const DASHES: [&[f32]; 3] = [&[], &[8.0, 4.0], &[2.0, 3.0]];
/// For lines that would otherwise be alike, the plainest first.
const VARIANT_DASHES: [&[f32]; 4] = [&[], &[8.0, 4.0], &[2.0, 3.0], &[10.0, 3.0, 2.0, 3.0]];
const LINE_WIDTH: f32 = 2.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LineStyle {
    pub stroke: Stroke,
    pub marker: Marker,
    pub is_hollow: bool,
}

impl LineStyle {
    /// No two of the first thirty places are alike in grey.
    pub fn new(colour: Colour, place: usize) -> Self {
        Self {
            stroke: Stroke {
                colour,
                width: LINE_WIDTH,
                // By twos, so that the usual pair is solid.
                dashes: DASHES[place / 2 % DASHES.len()],
            },
            marker: MARKERS[place % MARKERS.len()],
            is_hollow: place / MARKERS.len() % 2 == 1,
        }
    }

    /// The same with the plainest dashes that none of `others` has, while any are left.
    pub fn dashed_unlike(mut self, others: &[Self]) -> Self {
        let is_free = |dashes: &&[f32]| others.iter().all(|other| other.stroke.dashes != *dashes);
        let free = VARIANT_DASHES.into_iter().find(is_free);
        self.stroke.dashes = free.unwrap_or(self.stroke.dashes);
        self
    }

    pub fn shares_colour_or_marker(self, other: Self) -> bool {
        self.stroke.colour == other.stroke.colour
            || (self.marker == other.marker && self.is_hollow == other.is_hollow)
    }

    pub fn draw_line(self, drawing: &mut Drawing, points: Vec<Point>) {
        drawing.draw(Outline::Polyline(points), Paint::stroked(self.stroke));
    }

    pub fn draw_marker(self, drawing: &mut Drawing, centre: Point) {
        let radius = MARKER_RADIUS;
        let polygon = |corners: &[[f32; 2]]| {
            let corner = |&[x, y]: &[f32; 2]| centre.moved(x * radius, y * radius);
            Outline::Polygon(corners.iter().map(corner).collect())
        };
        let outline = match self.marker {
            Marker::Circle => Outline::Circle { centre, radius },
            Marker::Square => polygon(&[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]),
            Marker::Triangle => polygon(&[[0.0, -1.2], [1.1, 0.8], [-1.1, 0.8]]),
            Marker::Diamond => polygon(&[[0.0, -1.2], [1.2, 0.0], [0.0, 1.2], [-1.2, 0.0]]),
            Marker::Wedge => polygon(&[[0.0, 1.2], [-1.1, -0.8], [1.1, -0.8]]),
        };
        let colour = self.stroke.colour;
        let inside = if self.is_hollow {
            Colour::WHITE
        } else {
            colour
        };
        let edge = Stroke::solid(colour, MARKER_EDGE_WIDTH);
        drawing.draw(outline, Paint::outlined(inside, edge));
    }
}
