//! Writes a drawing as PNG. It is painted a band of rows at a time, so a large picture takes little
//! memory.

use std::io::{self, Write};
use std::ops::Range;

use png::{ColorType, DeflateCompression, Encoder, Filter};
use zeno::{Command, Fill, Join, Mask, PathBuilder, Style, Transform, Vector};

use super::{Area, Colour, Drawing, Outline, Paint, PathStep, Point, Shape, Stroke};

/// The height of a band, in image pixels.
const BAND_HEIGHT: usize = 64;

/// Image pixels per unit of the drawing: enough to look sharp in print.
const SCALE: f32 = 2.0;

pub fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let width = pixels_covering(drawing.width);
    let height = pixels_covering(drawing.height);
    // Given `out` itself, the encoder would hide why a write failed.
    let mut encoded = Vec::new();
    let mut encoder = Encoder::new(&mut encoded, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    // Most rows repeat the one above, so the quickest settings do well.
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::Up);
    let mut image = encoder.write_header()?;
    let mut rows = image.stream_writer()?;

    let bounds: Vec<Area> = drawing.shapes.iter().map(Shape::bounds).collect();
    let mut canvas = Canvas::new(width);
    for top in (0..height).step_by(BAND_HEIGHT) {
        canvas.begin_band(top..height.min(top + BAND_HEIGHT));
        for (shape, &bounds) in drawing.shapes.iter().zip(&bounds) {
            canvas.paint(shape, bounds);
        }
        rows.write_all(canvas.pixels.as_flattened())?;
    }
    rows.finish()?;
    image.finish()?;
    out.write_all(&encoded)
}

/// Red, green and blue.
type Pixel = [u8; 3];

fn pixels_covering(length: f32) -> usize {
    (length * SCALE).ceil() as usize
}

/// A horizontal band of the image, which shapes are painted onto.
struct Canvas {
    width: usize,
    rows: Range<usize>,
    pixels: Vec<Pixel>,
}

/// The part of the band that a shape can touch, in image pixels.
struct Patch {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Canvas {
    fn new(width: usize) -> Self {
        Self {
            width,
            rows: 0..0,
            pixels: Vec::new(),
        }
    }

    /// Moves on to `rows`, which start white.
    fn begin_band(&mut self, rows: Range<usize>) {
        self.pixels
            .resize(self.width * rows.len(), Pixel::default());
        self.pixels.as_flattened_mut().fill(u8::MAX);
        self.rows = rows;
    }

    /// Paints the part of `shape` that is in the band.
    fn paint(&mut self, shape: &Shape, bounds: Area) {
        // Anti-aliasing, and a few glyphs, reach a little past the bounds.
        let Some(patch) = self.patch(bounds.grown(1.0)) else {
            return;
        };
        match shape {
            Shape::Text(text) => {
                self.blend(&patch, &text.path(), Fill::NonZero.into(), text.font.colour);
            }
            Shape::Figure { outline, paint } => match outline {
                Outline::Rectangle(area) if paint.stroke.is_none_or(is_solid) => {
                    self.paint_rectangle(*area, paint);
                }
                _ => self.paint_path(&patch, &path(outline), paint),
            },
        }
    }

    /// A rectangle without dashes is snapped to whole pixels, which is sharp and fast.
    fn paint_rectangle(&mut self, area: Area, paint: &Paint) {
        if let Some(colour) = paint.fill {
            self.fill(area, colour);
        }
        if let Some(stroke) = paint.stroke {
            let corners = area.corners();
            for (index, &corner) in corners.iter().enumerate() {
                let side = Area::around([corner, corners[(index + 1) % corners.len()]]);
                self.fill(side.grown(stroke.width / 2.0), stroke.colour);
            }
        }
    }

    fn paint_path(&mut self, patch: &Patch, path: &[Command], paint: &Paint) {
        if let Some(colour) = paint.fill {
            self.blend(patch, path, Fill::NonZero.into(), colour);
        }
        if let Some(stroke) = paint.stroke {
            let mut style = zeno::Stroke::new(stroke.width);
            style.join(Join::Round).dash(stroke.dashes, 0.0);
            self.blend(patch, path, style.into(), stroke.colour);
        }
    }

    fn fill(&mut self, area: Area, colour: Colour) {
        if let Some(patch) = self.patch(area) {
            for row in patch.rows {
                self.row(row)[patch.columns.clone()].fill(pixel(colour));
            }
        }
    }

    /// Mixes `colour` into each pixel by how much of it the path covers.
    fn blend(&mut self, patch: &Patch, path: &[Command], style: Style<'_>, colour: Colour) {
        let width = patch.columns.len();
        let onto_patch = Transform::scale(SCALE, SCALE)
            .then_translate(-(patch.columns.start as f32), -(patch.rows.start as f32));
        let mut coverage = vec![0; width * patch.rows.len()];
        Mask::new(path)
            .style(style)
            .transform(Some(onto_patch))
            .size(width as u32, patch.rows.len() as u32)
            .render_into(&mut coverage, None);
        for (row, coverage) in patch.rows.clone().zip(coverage.chunks(width)) {
            let pixels = &mut self.row(row)[patch.columns.clone()];
            for (under, &covered) in pixels.iter_mut().zip(coverage) {
                if covered > 0 {
                    mix(under, pixel(colour), covered);
                }
            }
        }
    }

    fn row(&mut self, row: usize) -> &mut [Pixel] {
        &mut self.pixels[(row - self.rows.start) * self.width..][..self.width]
    }

    fn patch(&self, area: Area) -> Option<Patch> {
        let nearest = |length: f32| (length * SCALE).round() as usize;
        let columns = nearest(area.left)..nearest(area.right).min(self.width);
        let rows = nearest(area.top).max(self.rows.start)..nearest(area.bottom).min(self.rows.end);
        (!columns.is_empty() && !rows.is_empty()).then_some(Patch { columns, rows })
    }
}

fn is_solid(stroke: Stroke) -> bool {
    stroke.dashes.is_empty()
}

fn pixel(colour: Colour) -> Pixel {
    [colour.red, colour.green, colour.blue]
}

fn mix(under: &mut Pixel, over: Pixel, covered: u8) {
    let whole = u16::from(u8::MAX);
    let covered = u16::from(covered);
    for (under, over) in under.iter_mut().zip(over) {
        let sum = u16::from(over) * covered + u16::from(*under) * (whole - covered);
        *under = (sum / whole) as u8;
    }
}

fn path(outline: &Outline) -> Vec<Command> {
    let mut path = Vec::new();
    match outline {
        Outline::Rectangle(area) => add_polyline(&mut path, &area.corners()),
        Outline::Circle { centre, radius } => {
            path.add_circle([centre.x, centre.y], *radius);
        }
        Outline::Polygon(points) | Outline::Polyline(points) => add_polyline(&mut path, points),
        Outline::Segments(segments) => segments
            .iter()
            .for_each(|ends| add_polyline(&mut path, ends)),
        Outline::Path(steps) => path.extend(steps.iter().copied().map(command)),
    }
    if matches!(outline, Outline::Rectangle(_) | Outline::Polygon(_)) {
        path.close();
    }
    path
}

fn command(step: PathStep) -> Command {
    let vector = |point: Point| Vector::new(point.x, point.y);
    match step {
        PathStep::Start(point) => Command::MoveTo(vector(point)),
        PathStep::Line(point) => Command::LineTo(vector(point)),
        PathStep::Curve(points) => {
            let [first, second, end] = points.map(vector);
            Command::CurveTo(first, second, end)
        }
        PathStep::Close => Command::Close,
    }
}

fn add_polyline(path: &mut Vec<Command>, points: &[Point]) {
    if let Some((first, rest)) = points.split_first() {
        path.move_to([first.x, first.y]);
        for point in rest {
            path.line_to([point.x, point.y]);
        }
    }
}
