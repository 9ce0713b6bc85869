//! Writes a drawing as TikZ, for plain pdflatex. Its text is set in the document's sans serif.

use std::collections::BTreeSet;
use std::io::{self, Write};

use super::text::{Anchor, FontWeight, Text, TextDirection};
use super::{Colour, Drawing, Outline, Paint, PathStep, Point, Shape, rounded};

const POINTS_PER_PIXEL: f32 = 0.75;
/// Text is scaled from this size in points, since LaTeX's own fonts come in a few sizes only.
const FONT_SIZE: f32 = 10.0;

/// A whole document, whose one page is the picture.
pub fn write_document(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, r"\documentclass{{standalone}}")?;
    writeln!(out, r"\usepackage{{tikz}}")?;
    writeln!(out, r"\begin{{document}}")?;
    write(drawing, out)?;
    writeln!(out, r"\end{{document}}")
}

/// One `tikzpicture`, which needs no library.
pub fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let font = format!(r"\normalfont\sffamily\fontsize{{{FONT_SIZE}}}{{{FONT_SIZE}}}\selectfont");
    writeln!(
        out,
        r"\begin{{tikzpicture}}[x={POINTS_PER_PIXEL}pt, y=-{POINTS_PER_PIXEL}pt, line join=round,"
    )?;
    writeln!(
        out,
        r"  every node/.style={{inner sep=0pt, outer sep=0pt, font={font}}}]"
    )?;
    let colours = drawing.shapes.iter().flat_map(colours_of).flatten();
    let colours = colours.chain([Colour::WHITE]).map(hex);
    for digits in colours.collect::<BTreeSet<_>>() {
        writeln!(out, r"\definecolor{{q{digits}}}{{HTML}}{{{digits}}}")?;
    }
    let corner = coordinate(Point::new(drawing.width, drawing.height));
    writeln!(
        out,
        r"\path[use as bounding box, fill={}] (0,0) rectangle {corner};",
        name(Colour::WHITE)
    )?;
    for shape in &drawing.shapes {
        match shape {
            Shape::Figure { outline, paint } => {
                writeln!(out, r"\path[{}] {};", options(paint), path(outline))?;
            }
            Shape::Text(text) => writeln!(out, "{}", node(text))?,
        }
    }
    // Without the `%`, the newline would add a space after the picture.
    writeln!(out, r"\end{{tikzpicture}}%")
}

fn colours_of(shape: &Shape) -> [Option<Colour>; 2] {
    match shape {
        Shape::Figure { paint, .. } => [paint.fill, paint.stroke.map(|stroke| stroke.colour)],
        Shape::Text(text) => [Some(text.font.colour), None],
    }
}

fn path(outline: &Outline) -> String {
    match outline {
        Outline::Rectangle(area) => {
            let [first, _, opposite, _] = area.corners().map(coordinate);
            format!("{first} rectangle {opposite}")
        }
        Outline::Circle { centre, radius } => {
            format!("{} circle[radius={}]", coordinate(*centre), length(*radius))
        }
        Outline::Polygon(points) => format!("{} -- cycle", joined(points)),
        Outline::Polyline(points) => joined(points),
        Outline::Segments(segments) => {
            let lines: Vec<String> = segments.iter().map(|ends| joined(ends)).collect();
            lines.join(" ")
        }
        Outline::Path(steps) => {
            let steps: Vec<String> = steps.iter().copied().map(path_step).collect();
            steps.join(" ")
        }
    }
}

fn path_step(step: PathStep) -> String {
    match step {
        PathStep::Start(point) => coordinate(point),
        PathStep::Line(point) => format!("-- {}", coordinate(point)),
        PathStep::Curve(points) => {
            let [first, second, end] = points.map(coordinate);
            format!(".. controls {first} and {second} .. {end}")
        }
        PathStep::Close => "-- cycle".into(),
    }
}

fn options(paint: &Paint) -> String {
    let mut options = Vec::new();
    options.extend(paint.fill.map(|colour| format!("fill={}", name(colour))));
    if let Some(stroke) = paint.stroke {
        options.push(format!("draw={}", name(stroke.colour)));
        options.push(format!("line width={}", length(stroke.width)));
        if !stroke.dashes.is_empty() {
            let pattern = ["on", "off"].iter().cycle().zip(stroke.dashes);
            let pattern = pattern.map(|(pen, &dash)| format!("{pen} {}", length(dash)));
            options.push(format!(
                "dash pattern={}",
                Vec::from_iter(pattern).join(" ")
            ));
        }
    }
    options.join(", ")
}

fn node(text: &Text) -> String {
    let anchor = match text.anchor {
        Anchor::Start => "base west",
        Anchor::Middle => "base",
        Anchor::End => "base east",
    };
    let rotation = match text.direction {
        TextDirection::Across => "",
        TextDirection::Upwards => ", rotate=90",
    };
    let weight = match text.font.weight {
        FontWeight::Regular => "",
        FontWeight::Bold => r"\bfseries ",
    };
    let scale = text.font.size * POINTS_PER_PIXEL / FONT_SIZE;
    format!(
        r"\node[anchor={anchor}, text={}, scale={scale:.3}{rotation}] at {} {{{weight}{}}};",
        name(text.font.colour),
        coordinate(text.at),
        escaped(&text.content)
    )
}

/// `text` with TeX's special characters escaped, and symbols such as `≠` written as commands.
pub fn escaped(text: &str) -> String {
    let spelled = |character: char| match character {
        '{' | '}' => format!(r"$\{character}$"),
        '#' | '$' | '%' | '&' | '_' => format!(r"\{character}"),
        '|' | '<' | '>' => format!("${character}$"),
        '\\' => r"$\backslash$".into(),
        '~' | '^' => format!(r"\{character}{{}}"),
        '≠' => r"$\neq$".into(),
        '∈' => r"$\in$".into(),
        '×' => r"$\times$".into(),
        '−' => "$-$".into(),
        '→' => r"$\rightarrow$".into(),
        '★' => r"$\star$".into(),
        '·' => r"$\cdot$".into(),
        '–' => "--".into(),
        '…' => r"\dots{}".into(),
        _ => character.into(),
    };
    text.chars().map(spelled).collect()
}

fn joined(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().copied().map(coordinate).collect();
    points.join(" -- ")
}

fn coordinate(point: Point) -> String {
    format!("({},{})", rounded(point.x), rounded(point.y))
}

fn length(pixels: f32) -> String {
    format!("{}pt", rounded(pixels * POINTS_PER_PIXEL))
}

fn name(colour: Colour) -> String {
    format!("q{}", hex(colour))
}

fn hex(Colour { red, green, blue }: Colour) -> String {
    format!("{red:02X}{green:02X}{blue:02X}")
}
