//! What surrounds a chart's data: titles, axes, grid and legend.
//!
//! ```text
//!                   title
//!                  subtitle
//!          40 ┬──────────────────   ■ legend
//! y label  20 ┼────── plot ──────   ■ legend
//!           0 ┴──┬──────┬──────┬─
//!                A      B      C
//!                   x label
//! ```

use super::Scale;
use super::style::INK;
use crate::report::drawing::{Anchor, Area, Colour, Drawing, Font, Point, Text};
use crate::words::{grouped, wrapped};

pub const LABEL: Font = Font::regular(12.0, INK);
const TITLE: Font = Font::bold(17.0, INK);
pub const SUBTITLE: Font = Font::regular(13.0, Colour::hex(0x5c5c66));
const AXIS_LABEL: Font = Font::regular(14.0, INK);
const GRID: Colour = Colour::hex(0xdcdce0);
const RULE_WIDTH: f32 = 1.0;

pub const MARGIN: f32 = 20.0;
pub const GAP: f32 = 8.0;
const TICK_LENGTH: f32 = 5.0;
const ABOVE_PLOT: f32 = 74.0;
const BELOW_PLOT: f32 = 60.0;
/// Baselines, from the plot's nearest edge.
const TITLE_RISE: f32 = 42.0;
const SUBTITLE_RISE: f32 = 21.0;
const TICK_LABEL_DROP: f32 = 20.0;
const X_LABEL_DROP: f32 = 44.0;
/// From the page's left edge.
const Y_LABEL_BASELINE: f32 = 30.0;
const TITLE_LINE_HEIGHT: f32 = 22.0;
/// In characters. A longer title would widen the chart, and so shrink it on a page.
const TITLE_WIDTH: usize = 68;
const LEGEND_LINE_HEIGHT: f32 = 21.0;

/// The width of the widest of `texts`.
pub fn widest(font: Font, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f32 {
    let widths = texts.into_iter().map(|text| font.width_of(text.as_ref()));
    widths.fold(0.0, f32::max)
}

/// What a frame shows of its chart.
#[derive(Clone, Copy)]
pub struct Labels<'a> {
    pub title: &'a str,
    pub subtitle: &'a str,
    pub x_label: &'a str,
    pub y_label: &'a str,
    pub scale: Scale,
}

/// What a chart asks of its frame.
pub struct Needs<'a> {
    pub labels: Labels<'a>,
    pub plot_width: f32,
    pub plot_height: f32,
    /// Room above the top of the scale.
    pub headroom: f32,
    /// A line for each series.
    pub legend: Vec<String>,
    /// The width of the sample before each of those lines.
    pub key_width: f32,
}

impl Needs<'_> {
    fn plot_height(&self) -> f32 {
        let legend_height = self.legend.len() as f32 * LEGEND_LINE_HEIGHT;
        (self.plot_height + self.headroom).max(legend_height)
    }

    fn plot_width(&self) -> f32 {
        let title = widest(TITLE, self.title_lines());
        let subtitle = SUBTITLE.width_of(self.labels.subtitle);
        self.plot_width.max(title).max(subtitle)
    }

    fn title_lines(&self) -> Vec<String> {
        wrapped(self.labels.title, TITLE_WIDTH)
    }

    fn above_plot(&self) -> f32 {
        ABOVE_PLOT + (self.title_lines().len() - 1) as f32 * TITLE_LINE_HEIGHT
    }

    fn left_of_plot(&self) -> f32 {
        let tick_labels = LABEL.width_of(&grouped(self.labels.scale.top()));
        Y_LABEL_BASELINE + 2.0 * GAP + tick_labels + GAP
    }

    fn right_of_plot(&self) -> f32 {
        MARGIN + self.key_width + GAP + widest(LABEL, &self.legend) + MARGIN
    }
}

/// A chart's place on the page.
pub struct Frame<'a> {
    /// Which of the stack's charts it is for.
    pub index: usize,
    pub plot: Area,
    needs: &'a Needs<'a>,
}

/// Draws the charts one above the other, with their plots in line. `draw_data` fills each frame.
pub fn stack(charts: &[Needs<'_>], draw_data: impl Fn(&mut Drawing, &Frame<'_>)) -> Drawing {
    let most =
        |length: &dyn Fn(&Needs<'_>) -> f32| charts.iter().map(length).fold(0.0, f32::max).ceil();
    let left = most(&|needs| needs.left_of_plot());
    let right = left + most(&|needs| needs.plot_width());
    let mut drawing = Drawing {
        width: right + most(&|needs| needs.right_of_plot()),
        ..Drawing::default()
    };
    for (index, needs) in charts.iter().enumerate() {
        let top = drawing.height + needs.above_plot();
        let bottom = top + needs.plot_height().ceil();
        let frame = Frame {
            index,
            plot: Area {
                left,
                top,
                right,
                bottom,
            },
            needs,
        };
        frame.draw_titles(&mut drawing);
        frame.draw_scale(&mut drawing);
        frame.draw_legend(&mut drawing);
        draw_data(&mut drawing, &frame);
        rule(
            &mut drawing,
            Point::new(left, top),
            Point::new(left, bottom),
            INK,
        );
        rule(
            &mut drawing,
            Point::new(left, bottom),
            Point::new(right, bottom),
            INK,
        );
        drawing.height = bottom + BELOW_PLOT;
    }
    drawing
}

impl Frame<'_> {
    pub fn y_of(&self, value: u64) -> f32 {
        self.y_of_real(value as f64)
    }

    pub fn y_of_real(&self, value: f64) -> f32 {
        let height = self.plot.height() - self.needs.headroom;
        self.plot.bottom - self.needs.labels.scale.share_of_real(value) * height
    }

    /// The middle of the legend's sample for the series at `index`.
    pub fn key(&self, index: usize) -> Point {
        Point::new(
            self.plot.right + MARGIN + self.needs.key_width / 2.0,
            self.plot.top + (index as f32 + 0.5) * LEGEND_LINE_HEIGHT,
        )
    }

    pub fn draw_x_tick(&self, drawing: &mut Drawing, x: f32, label: &str) {
        let foot = Point::new(x, self.plot.bottom);
        rule(drawing, foot, foot.moved(0.0, TICK_LENGTH), INK);
        let at = foot.moved(0.0, TICK_LABEL_DROP);
        drawing.write(Text::new(label, at, Anchor::Middle, LABEL));
    }

    pub fn draw_x_grid_line(&self, drawing: &mut Drawing, x: f32) {
        let head = Point::new(x, self.plot.top);
        rule(drawing, head, head.moved(0.0, self.plot.height()), GRID);
    }

    fn draw_titles(&self, drawing: &mut Drawing) {
        let labels = self.needs.labels;
        let plot = self.plot;
        let mut centred = |text: &str, y, font| {
            let at = Point::new(plot.centre().x, y);
            drawing.write(Text::new(text, at, Anchor::Middle, font));
        };
        for (lines_below, line) in self.needs.title_lines().iter().rev().enumerate() {
            let rise = TITLE_RISE + lines_below as f32 * TITLE_LINE_HEIGHT;
            centred(line, plot.top - rise, TITLE);
        }
        centred(labels.subtitle, plot.top - SUBTITLE_RISE, SUBTITLE);
        centred(labels.x_label, plot.bottom + X_LABEL_DROP, AXIS_LABEL);
        let beside = Point::new(Y_LABEL_BASELINE, plot.centre().y);
        let y_label = labels.scale.label(labels.y_label);
        drawing.write(Text::new(y_label, beside, Anchor::Middle, AXIS_LABEL).upwards());
    }

    fn draw_scale(&self, drawing: &mut Drawing) {
        for value in self.needs.labels.scale.ticks() {
            let on_axis = Point::new(self.plot.left, self.y_of(value));
            rule(
                drawing,
                on_axis,
                on_axis.moved(self.plot.width(), 0.0),
                GRID,
            );
            rule(drawing, on_axis, on_axis.moved(-TICK_LENGTH, 0.0), INK);
            let at = on_axis.moved(-GAP, LABEL.half_height());
            drawing.write(Text::new(grouped(value), at, Anchor::End, LABEL));
        }
    }

    fn draw_legend(&self, drawing: &mut Drawing) {
        let past_key = self.needs.key_width / 2.0 + GAP;
        for (index, line) in self.needs.legend.iter().enumerate() {
            let at = self.key(index).moved(past_key, LABEL.half_height());
            drawing.write(Text::new(line, at, Anchor::Start, LABEL));
        }
    }
}

/// A thin level or upright line.
fn rule(drawing: &mut Drawing, from: Point, to: Point, colour: Colour) {
    drawing.fill(Area::around([from, to]).grown(RULE_WIDTH / 2.0), colour);
}
