//! Text in a drawing, measured and outlined in the built-in DejaVu Sans.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};
use zeno::{Command, PathBuilder, Vector};

use super::{Area, Colour, Point};

static REGULAR: LazyLock<Face<'static>> = LazyLock::new(|| parse(dejavu::sans::regular()));
static BOLD: LazyLock<Face<'static>> = LazyLock::new(|| parse(dejavu::sans::bold()));

/// The height of capitals and digits, as a share of the font's size.
const CAPITAL_HEIGHT: f32 = 0.73;

fn parse(font: &'static [u8]) -> Face<'static> {
    Face::parse(font, 0).expect("the built-in font is valid")
}

/// Whether text is bold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FontWeight {
    Regular,
    Bold,
}

/// The size, weight and colour of text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Font {
    pub size: f32,
    pub weight: FontWeight,
    pub colour: Colour,
}

impl Font {
    pub const fn regular(size: f32, colour: Colour) -> Self {
        Self {
            size,
            weight: FontWeight::Regular,
            colour,
        }
    }

    pub const fn bold(size: f32, colour: Colour) -> Self {
        Self {
            size,
            weight: FontWeight::Bold,
            colour,
        }
    }

    pub fn width_of(self, text: &str) -> f32 {
        self.lay_out(text, |_, _| ())
    }

    /// The width of the widest of `texts`.
    pub fn widest(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f32 {
        let widths = texts.into_iter().map(|text| self.width_of(text.as_ref()));
        widths.fold(0.0, f32::max)
    }

    /// Breaks `text` at spaces into lines of at most `width` pixels. A wider word has its own line.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width_of(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word])
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }

    /// How far the baseline lies below the middle of capitals and digits.
    pub fn half_height(self) -> f32 {
        self.size * CAPITAL_HEIGHT / 2.0
    }

    fn face(self) -> &'static Face<'static> {
        match self.weight {
            FontWeight::Regular => &REGULAR,
            FontWeight::Bold => &BOLD,
        }
    }

    /// The size of one font unit, in pixels.
    fn unit(self) -> f32 {
        self.size / f32::from(self.face().units_per_em())
    }

    /// Calls `visit` with each glyph and its distance from the start. Returns the whole width.
    fn lay_out(self, text: &str, mut visit: impl FnMut(GlyphId, f32)) -> f32 {
        let face = self.face();
        let mut width = 0.0;
        let mut previous = None;
        for character in text.chars() {
            let glyph = face.glyph_index(character).unwrap_or_default();
            let kerning = previous.and_then(|previous| kerning(face, previous, glyph));
            width += f32::from(kerning.unwrap_or(0)) * self.unit();
            visit(glyph, width);
            width += f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * self.unit();
            previous = Some(glyph);
        }
        width
    }
}

fn kerning(face: &Face<'_>, left: GlyphId, right: GlyphId) -> Option<i16> {
    let mut tables = face.tables().kern?.subtables.into_iter();
    tables.find_map(|table| table.glyphs_kerning(left, right))
}

/// Which point of its baseline a text is positioned by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// Which way text reads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextDirection {
    Across,
    /// Rotated by 90°, to be read from the bottom up.
    Upwards,
}

/// One line of text, at a position.
#[derive(Debug, Clone, PartialEq)]
pub struct Text {
    pub content: String,
    pub at: Point,
    pub anchor: Anchor,
    pub direction: TextDirection,
    pub font: Font,
}

impl Text {
    pub fn new(content: impl Into<String>, at: Point, anchor: Anchor, font: Font) -> Self {
        Self {
            content: content.into(),
            at,
            anchor,
            direction: TextDirection::Across,
            font,
        }
    }

    /// Text that is centred vertically on `at`, instead of standing on it.
    pub fn level_with(content: impl Into<String>, at: Point, anchor: Anchor, font: Font) -> Self {
        Self::new(content, at.moved(0.0, font.half_height()), anchor, font)
    }

    pub fn upwards(self) -> Self {
        Self {
            direction: TextDirection::Upwards,
            ..self
        }
    }

    /// The bounding box, with room for accents and descenders.
    pub fn bounds(&self) -> Area {
        let width = self.font.width_of(&self.content);
        let start = self.start(width);
        let ascent = f32::from(self.font.face().ascender()) * self.font.unit();
        let descent = f32::from(self.font.face().descender()) * self.font.unit();
        Area::around([
            self.locate(start, ascent),
            self.locate(start + width, descent),
        ])
    }

    /// The outlines of the letters, where they lie on the page.
    pub(super) fn path(&self) -> Vec<Command> {
        let start = self.start(self.font.width_of(&self.content));
        let mut path = Vec::new();
        self.font.lay_out(&self.content, |glyph, distance| {
            let mut pen = GlyphPen {
                text: self,
                along: start + distance,
                path: &mut path,
            };
            self.font.face().outline_glyph(glyph, &mut pen);
        });
        path
    }

    /// The offset from `at` to the start of the text, along the baseline.
    fn start(&self, width: f32) -> f32 {
        match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => -width / 2.0,
            Anchor::End => -width,
        }
    }

    /// The point that is `along` the baseline from `at`, and `above` it.
    fn locate(&self, along: f32, above: f32) -> Point {
        match self.direction {
            TextDirection::Across => self.at.moved(along, -above),
            TextDirection::Upwards => self.at.moved(-above, -along),
        }
    }
}

/// Copies one glyph's outline from the font onto the page.
struct GlyphPen<'a> {
    text: &'a Text,
    along: f32,
    path: &'a mut Vec<Command>,
}

impl GlyphPen<'_> {
    fn on_page(&self, x: f32, y: f32) -> Vector {
        let unit = self.text.font.unit();
        let point = self.text.locate(self.along + x * unit, y * unit);
        Vector::new(point.x, point.y)
    }
}

impl OutlineBuilder for GlyphPen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.on_page(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.on_page(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.on_page(x1, y1), self.on_page(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let first = self.on_page(x1, y1);
        let second = self.on_page(x2, y2);
        self.path.curve_to(first, second, self.on_page(x, y));
    }

    fn close(&mut self) {
        self.path.close();
    }
}
