//! Vector graphics as plain data, with writers for SVG, PNG and TikZ.
//!
//! Charts and pictures are all built as a [`Drawing`]. Lengths are in CSS pixels from the top left
//! corner. The background is white, and later shapes cover earlier ones.

pub mod png;
pub mod svg;
#[cfg(test)]
pub mod tests;
mod text;
pub mod tikz;

use std::io::{self, Write};

pub use text::{Anchor, Font, Text};

/// Writes a drawing in some file format, as [`svg::write`] does.
pub type Encoder = fn(&Drawing, &mut dyn Write) -> io::Result<()>;

/// The file format of exported charts and pictures.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ImageFormat {
    Png,
    Svg,
}

impl ImageFormat {
    pub fn extension(self) -> &'static str {
        match self {
            ImageFormat::Png => "png",
            ImageFormat::Svg => "svg",
        }
    }

    pub fn write(self, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        match self {
            ImageFormat::Png => png::write(drawing, out),
            ImageFormat::Svg => svg::write(drawing, out),
        }
    }
}

/// One element of a drawing.
#[derive(Debug, Clone, PartialEq)]
pub enum Shape {
    Figure { outline: Outline, paint: Paint },
    Text(Text),
}

impl Shape {
    /// The bounding box, including the stroke.
    pub fn bounds(&self) -> Area {
        match self {
            Self::Figure { outline, paint } => {
                let width = paint.stroke.map_or(0.0, |stroke| stroke.width);
                outline.bounds().grown(width / 2.0)
            }
            Self::Text(text) => text.bounds(),
        }
    }

    fn shift(&mut self, by: Point) {
        let moved = |point: Point| point.moved(by.x, by.y);
        let shift = |point: &mut Point| *point = moved(*point);
        let outline = match self {
            Shape::Text(text) => return shift(&mut text.at),
            Shape::Figure { outline, .. } => outline,
        };
        match outline {
            Outline::Rectangle(area) => *area = Area::around(area.corners().map(moved)),
            Outline::Circle { centre, .. } => shift(centre),
            Outline::Polygon(points) | Outline::Polyline(points) => {
                points.iter_mut().for_each(shift);
            }
            Outline::Segments(segments) => segments.iter_mut().flatten().for_each(shift),
            Outline::Path(steps) => steps.iter_mut().for_each(|step| *step = step.mapped(moved)),
        }
    }
}

/// A picture or a chart, ready to be written in any format.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Drawing {
    /// What it shows, for screen readers. It is not drawn.
    pub title: String,
    pub width: f32,
    pub height: f32,
    pub shapes: Vec<Shape>,
}

impl Drawing {
    /// An empty drawing of this size.
    pub fn blank(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            ..Self::default()
        }
    }

    pub fn titled(self, title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            ..self
        }
    }

    /// The output of a text format's `encoder`, to embed in a document.
    pub fn encoded(&self, encoder: Encoder) -> String {
        let mut bytes = Vec::new();
        encoder(self, &mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("the format is text")
    }

    pub fn draw(&mut self, outline: Outline, paint: Paint) {
        self.shapes.push(Shape::Figure { outline, paint });
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.draw(Outline::Rectangle(area), Paint::filled(colour));
    }

    pub fn write(&mut self, text: Text) {
        self.shapes.push(Shape::Text(text));
    }

    /// Draws `part` with its top left corner at `corner`.
    pub fn insert(&mut self, part: Drawing, corner: Point) {
        for mut shape in part.shapes {
            shape.shift(corner);
            self.shapes.push(shape);
        }
    }

    /// Crops the drawing to its shapes, even those at negative coordinates. The title is dropped.
    pub fn trimmed(self) -> Drawing {
        if self.shapes.is_empty() {
            return Drawing::default();
        }
        let corners = self.shapes.iter().map(|shape| shape.bounds().corners());
        let used = Area::around(corners.flatten());
        // Shapes move by whole pixels, so that sharp edges stay sharp.
        let origin = Point::new(used.left.floor(), used.top.floor());
        let mut page = Drawing::blank(used.right.ceil() - origin.x, used.bottom.ceil() - origin.y);
        page.insert(self, Point::new(-origin.x, -origin.y));
        page
    }

    pub fn with_margin(self, margin: f32) -> Drawing {
        let mut page = Drawing::blank(self.width + 2.0 * margin, self.height + 2.0 * margin);
        page.insert(self, Point::new(margin, margin));
        page
    }

    /// The parts from left to right, with their tops level. Parts with no shapes are left out.
    pub fn beside(parts: impl IntoIterator<Item = Drawing>, gap: f32) -> Drawing {
        let mut page = Drawing::default();
        let mut left = 0.0;
        for part in parts.into_iter().filter(|part| !part.shapes.is_empty()) {
            page.width = left + part.width;
            page.height = page.height.max(part.height);
            page.insert(part, Point::new(left, 0.0));
            left = page.width + gap;
        }
        page
    }

    /// The parts from top to bottom, aligned on the left. Parts with no shapes are left out.
    pub fn stacked(parts: impl IntoIterator<Item = Drawing>, gap: f32) -> Drawing {
        let mut page = Drawing::default();
        let mut top = 0.0;
        for part in parts.into_iter().filter(|part| !part.shapes.is_empty()) {
            page.width = page.width.max(part.width);
            page.height = top + part.height;
            page.insert(part, Point::new(0.0, top));
            top = page.height + gap;
        }
        page
    }
}

/// A position, in pixels from the top left corner.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, right: f32, down: f32) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    pub fn distance_to(self, other: Self) -> f32 {
        (other.x - self.x).hypot(other.y - self.y)
    }

    /// The point `distance` from here, on the straight line to `goal`.
    pub fn towards(self, goal: Self, distance: f32) -> Self {
        let share = distance / self.distance_to(goal);
        self.moved((goal.x - self.x) * share, (goal.y - self.y) * share)
    }
}

/// An axis-aligned rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Area {
    /// The smallest area that holds the points.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let nothing = Self {
            left: f32::INFINITY,
            top: f32::INFINITY,
            right: f32::NEG_INFINITY,
            bottom: f32::NEG_INFINITY,
        };
        points.into_iter().fold(nothing, |area, point| Self {
            left: area.left.min(point.x),
            top: area.top.min(point.y),
            right: area.right.max(point.x),
            bottom: area.bottom.max(point.y),
        })
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        Point::new(
            self.left.midpoint(self.right),
            self.top.midpoint(self.bottom),
        )
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            Point::new(self.left, self.top),
            Point::new(self.right, self.top),
            Point::new(self.right, self.bottom),
            Point::new(self.left, self.bottom),
        ]
    }

    /// Extended by `margin` on every side.
    pub fn grown(self, margin: f32) -> Self {
        Self {
            left: self.left - margin,
            top: self.top - margin,
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }
}

/// Rounds to two decimals, which keeps files short.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

/// One command of a path, as in SVG.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum PathStep {
    Start(Point),
    Line(Point),
    /// A cubic Bézier curve: its two control points, and its end.
    Curve([Point; 3]),
    Close,
}

impl PathStep {
    pub fn points(&self) -> &[Point] {
        match self {
            Self::Start(point) | Self::Line(point) => std::slice::from_ref(point),
            Self::Curve(points) => points,
            Self::Close => &[],
        }
    }

    /// The same step, with `transform` applied to each point.
    pub fn mapped(self, transform: impl Fn(Point) -> Point) -> Self {
        match self {
            Self::Start(point) => Self::Start(transform(point)),
            Self::Line(point) => Self::Line(transform(point)),
            Self::Curve(points) => Self::Curve(points.map(transform)),
            Self::Close => Self::Close,
        }
    }
}

/// The geometry of a shape, without its paint.
#[derive(Debug, Clone, PartialEq)]
pub enum Outline {
    Rectangle(Area),
    Circle {
        centre: Point,
        radius: f32,
    },
    Polygon(Vec<Point>),
    Polyline(Vec<Point>),
    /// Straight lines that are not joined, each given by its ends.
    Segments(Vec<[Point; 2]>),
    Path(Vec<PathStep>),
}

impl Outline {
    fn bounds(&self) -> Area {
        match self {
            Self::Rectangle(area) => *area,
            Self::Circle { centre, radius } => Area::around([*centre]).grown(*radius),
            Self::Polygon(points) | Self::Polyline(points) => Area::around(points.iter().copied()),
            Self::Segments(segments) => Area::around(segments.iter().flatten().copied()),
            Self::Path(steps) => Area::around(steps.iter().flat_map(PathStep::points).copied()),
        }
    }
}

/// An RGB colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    pub red: u8,
    pub green: u8,
    pub blue: u8,
}

impl Colour {
    pub const WHITE: Self = Self::hex(0xffffff);

    /// From `0xRRGGBB`.
    pub const fn hex(digits: u32) -> Self {
        let [_, red, green, blue] = digits.to_be_bytes();
        Self { red, green, blue }
    }
}

/// A line, centred on the outline that it follows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of dashes and gaps in turn. Empty for a solid line.
    pub dashes: &'static [f32],
}

impl Stroke {
    pub const fn solid(colour: Colour, width: f32) -> Self {
        Self {
            colour,
            width,
            dashes: &[],
        }
    }
}

/// How an outline is filled and stroked.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Paint {
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

impl Paint {
    pub const fn filled(colour: Colour) -> Self {
        Self {
            fill: Some(colour),
            stroke: None,
        }
    }

    pub const fn stroked(stroke: Stroke) -> Self {
        Self {
            fill: None,
            stroke: Some(stroke),
        }
    }

    pub const fn outlined(colour: Colour, stroke: Stroke) -> Self {
        Self {
            fill: Some(colour),
            stroke: Some(stroke),
        }
    }
}
