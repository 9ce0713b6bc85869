//! Graphs of one named bar for each curve.

use super::{ARROW_LENGTH, Curve, Graph, Level, WHISKER_WIDTH};
use crate::report::charts::frame::{self, Frame, GAP, LABEL, Needs};
use crate::report::charts::style::INK;
use crate::report::drawing::{Anchor, Area, Colour, Drawing, Outline, Paint, Point, Stroke, Text};

const LEAST_PLOT_WIDTH: f32 = 560.0;
const PLOT_HEIGHT: f32 = 300.0;
const WIDEST_BAR: f32 = 72.0;
/// The share of its place that a bar fills.
const FILLED_SHARE: f32 = 0.7;
const LINE_HEIGHT: f32 = 15.0;
/// The baseline of a name's first line, from the plot.
const NAME_DROP: f32 = 20.0;
/// The frame has room for so many lines of a name.
const ROOMY_LINES: usize = 3;
/// With more bars than this, names also break at their hyphens.
const MOST_WIDE_NAMES: usize = 6;
/// In characters. A line no longer than this is never broken.
const SHORT_LINE: usize = 12;
/// A search that was stuck has an empty bar as high as the plot, since no bar would read as 0.
const ENDLESS_EDGE: Stroke = Stroke {
    colour: INK,
    width: 1.0,
    dashes: &[4.0, 4.0],
};

/// Behind a whisker, so that it shows on a dark bar.
const HALO: Stroke = Stroke::solid(Colour::WHITE, 2.5 * WHISKER_WIDTH);

pub fn draw(graph: &Graph) -> Drawing {
    let names = Vec::from_iter(graph.curves.iter().map(|curve| name_lines(graph, curve)));
    let dots = graph.curves.iter().flat_map(|curve| &curve.dots);
    let texts = names.iter().flatten().chain(dots.map(|dot| &dot.text));
    let place_width = frame::widest(LABEL, texts) + GAP;
    let needs = Needs {
        labels: graph.labels(),
        plot_width: (place_width * names.len() as f32).max(LEAST_PLOT_WIDTH),
        plot_height: PLOT_HEIGHT,
        headroom: ARROW_LENGTH + LABEL.size + GAP,
        legend: Vec::new(),
        key_width: 0.0,
    };
    let mut drawing = frame::stack(&[needs], |drawing, frame| {
        let width = frame.plot.width() / names.len() as f32;
        for (index, curve) in graph.curves.iter().enumerate() {
            let x = frame.plot.left + (index as f32 + 0.5) * width;
            draw_bar(
                drawing,
                frame,
                curve,
                x,
                (width * FILLED_SHARE).min(WIDEST_BAR),
            );
            for (number, line) in names[index].iter().enumerate() {
                let drop = NAME_DROP + number as f32 * LINE_HEIGHT;
                let at = Point::new(x, frame.plot.bottom + drop);
                drawing.write(Text::new(line, at, Anchor::Middle, LABEL));
            }
        }
    });
    let most_lines = names.iter().map(Vec::len).max().unwrap_or(0);
    drawing.height += (most_lines as f32 - ROOMY_LINES as f32) * LINE_HEIGHT;
    drawing
}

fn name_lines(graph: &Graph, curve: &Curve) -> Vec<String> {
    let mut lines = Vec::new();
    for part in curve.name.replace('+', "\n+").lines() {
        if graph.curves.len() > MOST_WIDE_NAMES && part.len() > SHORT_LINE {
            lines.extend(part.split_inclusive('-').map(str::to_owned));
        } else {
            lines.push(part.to_owned());
        }
    }
    lines
}

fn draw_bar(drawing: &mut Drawing, frame: &Frame<'_>, curve: &Curve, x: f32, width: f32) {
    let Some(dot) = curve.dots.first() else {
        return;
    };
    let bar = Area {
        left: x - width / 2.0,
        top: dot.level.y_in(frame).unwrap_or(frame.plot.top),
        right: x + width / 2.0,
        bottom: frame.plot.bottom,
    };
    let baseline = if dot.level == Level::Stuck {
        let [top_left, top_right, bottom_right, bottom_left] = bar.corners();
        let sides = vec![[bottom_left, top_left], [bottom_right, top_right]];
        drawing.draw(Outline::Segments(sides), Paint::stroked(ENDLESS_EDGE));
        bar.top + LABEL.size
    } else {
        if bar.height() > 0.0 {
            curve.look.bar.draw(drawing, bar);
        }
        if dot.spread.is_some() {
            dot.draw_range(drawing, frame, x, HALO);
        }
        dot.draw_range(drawing, frame, x, Stroke::solid(INK, WHISKER_WIDTH)) - GAP
    };
    let text = Text::new(&dot.text, Point::new(x, baseline), Anchor::Middle, LABEL);
    // No grid line may strike through it.
    drawing.fill(text.bounds(), Colour::WHITE);
    drawing.write(text);
}
