//! What all pictures share: colours, fonts, small shapes, and the legend that explains their symbols.

use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Outline, Point, Text};

pub const INK: Colour = Colour::hex(0x1b1b2f);
pub const GREY: Colour = Colour::hex(0x55596a);
pub const LIGHT_GREY: Colour = Colour::hex(0x9aa1ad);

pub const RED: Colour = Colour::hex(0xb3261e);
pub const BLUE: Colour = Colour::hex(0x0b5c9c);
pub const GREEN: Colour = Colour::hex(0x14704f);
pub const AMBER: Colour = Colour::hex(0xb86e00);
pub const PALE_RED: Colour = Colour::hex(0xfbe3e0);
pub const PALE_BLUE: Colour = Colour::hex(0xd5e6f5);
pub const PALE_AMBER: Colour = Colour::hex(0xffedb3);

pub const BODY: Font = Font::regular(13.0, INK);
pub const LABEL: Font = Font::regular(12.0, GREY);
pub const DEAD_END_FONT: Font = Font::bold(13.0, RED);
/// The line spacing, in font sizes.
const LEADING: f32 = 1.4;
/// The area in which a legend entry draws its symbol.
pub const SAMPLE: Area = Area {
    left: 0.0,
    top: 0.0,
    right: 26.0,
    bottom: 26.0,
};
const NAME_GAP: f32 = 5.0;
const ENTRY_GAP: f32 = 16.0;
const GAP_ABOVE_LEGEND: f32 = 12.0;
/// Under a narrower picture, the legend still wraps at this width.
const MIN_LEGEND_WIDTH: f32 = 320.0;

/// `text`, broken into lines of at most `width`.
pub fn text_block(text: &str, font: Font, width: f32) -> Drawing {
    let mut drawing = Drawing::default();
    for (index, line) in font.wrap(text, width).into_iter().enumerate() {
        let baseline = (index as f32 * font.size * LEADING).round();
        drawing.write(Text::new(
            line,
            Point::new(0.0, baseline),
            Anchor::Start,
            font,
        ));
    }
    drawing.trimmed()
}

pub fn square_around(centre: Point, side: f32) -> Area {
    Area::around([centre]).grown(side / 2.0)
}

pub fn circle(centre: Point, radius: f32) -> Outline {
    Outline::Circle { centre, radius }
}

/// An ×, whose arms reach `reach` to each side.
pub fn cross(centre: Point, reach: f32) -> Outline {
    let [top_left, top_right, bottom_right, bottom_left] =
        square_around(centre, 2.0 * reach).corners();
    Outline::Segments(vec![[top_left, bottom_right], [top_right, bottom_left]])
}

/// The point at `radius` from `centre`, `turns` clockwise from straight up.
pub fn on_circle(centre: Point, radius: f32, turns: f32) -> Point {
    let angle = turns * std::f32::consts::TAU;
    centre.moved(radius * angle.sin(), -radius * angle.cos())
}

/// A symbol and its meaning, in the legend under a picture.
pub struct PictureLegendEntry {
    name: String,
    drawing: Drawing,
}

/// A picture, and the entries that its legend needs.
pub struct DrawingWithLegend {
    pub drawing: Drawing,
    pub legend: Vec<PictureLegendEntry>,
}

impl PictureLegendEntry {
    pub fn new(name: &str, draw_sample: impl FnOnce(&mut Drawing)) -> Self {
        let start = Point::new(SAMPLE.right + NAME_GAP, SAMPLE.centre().y);
        let mut drawing = Drawing::blank((start.x + LABEL.width_of(name)).ceil(), SAMPLE.height());
        draw_sample(&mut drawing);
        drawing.write(Text::level_with(name, start, Anchor::Start, LABEL));
        Self {
            name: name.to_owned(),
            drawing,
        }
    }
}

/// `picture` above its legend, in which each name comes once.
pub fn with_legend(picture: Drawing, entries: Vec<PictureLegendEntry>) -> Drawing {
    let width = picture.width.max(MIN_LEGEND_WIDTH);
    let mut names = Vec::new();
    let mut lines = Vec::new();
    let mut line = Drawing::default();
    for PictureLegendEntry { name, drawing } in entries {
        if names.contains(&name) {
            continue;
        }
        names.push(name);
        if line.width + ENTRY_GAP + drawing.width > width {
            lines.push(std::mem::take(&mut line));
        }
        line = Drawing::beside([line, drawing], ENTRY_GAP);
    }
    lines.push(line);
    Drawing::stacked([picture, Drawing::stacked(lines, 0.0)], GAP_ABOVE_LEGEND)
}
