//! Writes a drawing as SVG. Its text stays text, so that it can be searched and edited.

use std::io::{self, Write};

use super::text::{Anchor, FontWeight, Text, TextDirection};
use super::{Colour, Drawing, Outline, Paint, PathStep, Point, Shape, rounded};

/// Text is measured in DejaVu Sans. Verdana is about as wide, and the others are narrower.
const FONTS: &str = "DejaVu Sans, Verdana, Liberation Sans, Arial, sans-serif";

pub fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let width = drawing.width.ceil();
    let height = drawing.height.ceil();
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" stroke-linejoin=\"round\" \
         role=\"img\"><title>{}</title>",
        escaped(&drawing.title)
    )?;
    writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
    for shape in &drawing.shapes {
        match shape {
            Shape::Figure { outline, paint } => {
                writeln!(out, "<{} {}/>", element(outline), paint_attributes(paint))?;
            }
            Shape::Text(text) => writeln!(out, "{}", text_element(text))?,
        }
    }
    writeln!(out, "</svg>")
}

/// An element's name and the attributes that place it.
fn element(outline: &Outline) -> String {
    match outline {
        Outline::Rectangle(area) => format!(
            r#"rect x="{}" y="{}" width="{}" height="{}""#,
            rounded(area.left),
            rounded(area.top),
            rounded(area.width()),
            rounded(area.height())
        ),
        Outline::Circle { centre, radius } => format!(
            r#"circle cx="{}" cy="{}" r="{}""#,
            rounded(centre.x),
            rounded(centre.y),
            rounded(*radius)
        ),
        Outline::Polygon(points) => format!(r#"polygon points="{}""#, point_list(points)),
        Outline::Polyline(points) => format!(r#"polyline points="{}""#, point_list(points)),
        Outline::Segments(segments) => {
            let moves = segments.iter().map(|ends| format!("M{}", point_list(ends)));
            format!(r#"path d="{}""#, moves.collect::<String>())
        }
        Outline::Path(steps) => {
            format!(
                r#"path d="{}""#,
                steps.iter().map(command).collect::<String>()
            )
        }
    }
}

fn command(step: &PathStep) -> String {
    let letter = match step {
        PathStep::Start(_) => 'M',
        PathStep::Line(_) => 'L',
        PathStep::Curve(_) => 'C',
        PathStep::Close => 'Z',
    };
    format!("{letter}{}", point_list(step.points()))
}

fn paint_attributes(paint: &Paint) -> String {
    let mut attributes = format!(r#"fill="{}""#, paint.fill.map_or("none".into(), hex));
    if let Some(stroke) = paint.stroke {
        let colour = hex(stroke.colour);
        attributes += &format!(
            r#" stroke="{colour}" stroke-width="{}""#,
            rounded(stroke.width)
        );
        if !stroke.dashes.is_empty() {
            let lengths: Vec<String> = stroke.dashes.iter().map(f32::to_string).collect();
            attributes += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
        }
    }
    attributes
}

fn text_element(text: &Text) -> String {
    let x = rounded(text.at.x);
    let y = rounded(text.at.y);
    let size = text.font.size;
    let colour = hex(text.font.colour);
    let anchor = match text.anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    };
    let weight = match text.font.weight {
        FontWeight::Regular => "",
        FontWeight::Bold => r#" font-weight="bold""#,
    };
    let rotation = match text.direction {
        TextDirection::Across => String::new(),
        TextDirection::Upwards => format!(r#" transform="rotate(-90 {x} {y})""#),
    };
    let position = format!(r#"x="{x}" y="{y}"{anchor}{rotation}"#);
    let content = escaped(&text.content);
    format!(r#"<text {position} font-size="{size}"{weight} fill="{colour}">{content}</text>"#)
}

/// `text` made safe for XML or HTML, as content or as the value of an attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn point_list(points: &[Point]) -> String {
    let pair = |point: &Point| format!("{},{}", rounded(point.x), rounded(point.y));
    points.iter().map(pair).collect::<Vec<_>>().join(" ")
}

fn hex(Colour { red, green, blue }: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
