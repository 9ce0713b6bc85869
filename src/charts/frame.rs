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

use super::style::INK;
use super::{Chart, DataPoint, DataSeries, Measurement};
use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Outline, Paint, Point, Stroke, Text};
use crate::words::{grouped, wrapped};

pub const LABEL: Font = Font::regular(12.0, INK);
const TITLE: Font = Font::bold(17.0, INK);
const SUBTITLE: Font = Font::regular(13.0, Colour::hex(0x5c5c66));
const AXIS_LABEL: Font = Font::regular(14.0, INK);
const GRID: Colour = Colour::hex(0xdcdce0);
const RULE_WIDTH: f32 = 1.0;
const MARGIN: f32 = 20.0;
pub const GAP: f32 = 8.0;
const TICK_LENGTH: f32 = 5.0;
const ABOVE_PLOT: f32 = 74.0;
const BELOW_PLOT: f32 = 60.0;
// Distances of baselines from the nearest edge of the plot.
const TITLE_RISE: f32 = 42.0;
const SUBTITLE_RISE: f32 = 21.0;
const TICK_LABEL_DROP: f32 = 20.0;
const X_LABEL_DROP: f32 = 44.0;
/// Measured from the left edge of the drawing.
const Y_LABEL_BASELINE: f32 = 30.0;
const TITLE_LINE_HEIGHT: f32 = 22.0;
/// In characters. A longer title would widen the chart, and so shrink it on a page.
const TITLE_WIDTH: usize = 68;
const LEGEND_LINE_HEIGHT: f32 = 21.0;

const NOTE: Font = Font::regular(12.0, SUBTITLE.colour);
const NOTE_LINE_HEIGHT: f32 = 17.0;
pub const WHISKER_WIDTH: f32 = 1.2;
const WHISKER_CAP: f32 = 3.0;
pub const ARROW_LENGTH: f32 = 16.0;
const ARROW_HEAD: f32 = 3.5;
const TICK_LINE_HEIGHT: f32 = 15.0;

/// The room that a chart's data needs, in pixels.
#[derive(Clone, Copy)]
pub struct PlotSize {
    pub width: f32,
    /// Of the y axis, up to its highest tick.
    pub height: f32,
    /// Above the highest tick, for labels and arrows.
    pub headroom: f32,
    /// The width of the sample before each name in the legend.
    pub sample_width: f32,
}

/// A chart, and where its data is drawn.
pub struct ChartFrame<'a> {
    pub chart: &'a Chart,
    pub plot: Area,
    size: PlotSize,
}

impl<'a> ChartFrame<'a> {
    /// Lays `charts` out one above the other, with their plots in line, and sizes `drawing` to fit.
    pub fn stack(
        charts: &'a [Chart],
        size_of: fn(&Chart) -> PlotSize,
        drawing: &mut Drawing,
    ) -> Vec<Self> {
        let sizes = Vec::from_iter(charts.iter().map(size_of));
        let (mut left, mut width, mut legend_width) = (0.0_f32, 0.0_f32, 0.0_f32);
        for (chart, size) in charts.iter().zip(&sizes) {
            let tick_width = LABEL.width_of(&grouped(chart.y_scale.top()));
            left = left.max(Y_LABEL_BASELINE + 3.0 * GAP + tick_width).ceil();
            let titles = TITLE
                .widest(title_lines(chart))
                .max(SUBTITLE.width_of(&chart.subtitle));
            width = width.max(size.width).max(titles).ceil();
            if legend(chart).next().is_some() {
                let names = LABEL.widest(legend(chart).map(|series| &series.name));
                legend_width = legend_width.max(size.sample_width + GAP + names).ceil();
            }
        }
        let right = left + width;
        drawing.width = right + legend_width + 2.0 * MARGIN;

        let mut frames = Vec::new();
        for (chart, size) in charts.iter().zip(sizes) {
            let extra_title_lines = title_lines(chart).len().saturating_sub(1);
            let top = drawing.height + ABOVE_PLOT + extra_title_lines as f32 * TITLE_LINE_HEIGHT;
            let legend_height = legend(chart).count() as f32 * LEGEND_LINE_HEIGHT;
            let bottom = top + (size.height + size.headroom).max(legend_height).ceil();
            drawing.height = bottom + room_below_plot(chart);
            let plot = Area {
                left,
                top,
                right,
                bottom,
            };
            frames.push(Self { chart, plot, size });
        }
        frames
    }

    pub fn y_of(&self, value: f64) -> f32 {
        let height = self.plot.height() - self.size.headroom;
        self.plot.bottom - self.chart.y_scale.share(value) * height
    }

    /// The y at which `measurement` is drawn. None if it is stuck.
    pub fn y_of_measurement(&self, measurement: Measurement) -> Option<f32> {
        measurement.value().map(|value| self.y_of(value))
    }

    /// Each series in the legend, with the centre of its sample there.
    pub fn legend_samples(&self) -> impl Iterator<Item = (&DataSeries, Point)> {
        let x = self.plot.right + MARGIN + self.size.sample_width / 2.0;
        let y = |line: usize| self.plot.top + (line as f32 + 0.5) * LEGEND_LINE_HEIGHT;
        let lines = legend(self.chart).enumerate();
        lines.map(move |(line, series)| (series, Point::new(x, y(line))))
    }

    /// Draws the titles, the y axis's ticks and grid lines, and the names in the legend.
    pub fn draw_background(&self, drawing: &mut Drawing) {
        self.draw_titles(drawing);
        for value in self.chart.y_scale.ticks() {
            let on_axis = Point::new(self.plot.left, self.y_of(value as f64));
            draw_rule(
                drawing,
                on_axis,
                on_axis.moved(self.plot.width(), 0.0),
                GRID,
            );
            draw_rule(drawing, on_axis, on_axis.moved(-TICK_LENGTH, 0.0), INK);
            let at = on_axis.moved(-GAP, 0.0);
            drawing.write(Text::level_with(grouped(value), at, Anchor::End, LABEL));
        }
        for (series, centre) in self.legend_samples() {
            let at = centre.moved(self.size.sample_width / 2.0 + GAP, 0.0);
            drawing.write(Text::level_with(&series.name, at, Anchor::Start, LABEL));
        }
    }

    pub fn draw_axes(&self, drawing: &mut Drawing) {
        let [top_left, _, bottom_right, origin] = self.plot.corners();
        draw_rule(drawing, top_left, origin, INK);
        draw_rule(drawing, origin, bottom_right, INK);
    }

    /// `label` may have several lines.
    pub fn draw_x_tick(&self, drawing: &mut Drawing, x: f32, label: &str) {
        let foot = Point::new(x, self.plot.bottom);
        draw_rule(drawing, foot, foot.moved(0.0, TICK_LENGTH), INK);
        for (index, line) in label.lines().enumerate() {
            let at = foot.moved(0.0, TICK_LABEL_DROP + index as f32 * TICK_LINE_HEIGHT);
            drawing.write(Text::new(line, at, Anchor::Middle, LABEL));
        }
    }

    pub fn draw_x_grid_line(&self, drawing: &mut Drawing, x: f32) {
        let head = Point::new(x, self.plot.top);
        draw_rule(drawing, head, head.moved(0.0, self.plot.height()), GRID);
    }

    fn draw_titles(&self, drawing: &mut Drawing) {
        let chart = self.chart;
        let plot = self.plot;
        let mut centred = |text: &str, y, font| {
            let at = Point::new(plot.centre().x, y);
            drawing.write(Text::new(text, at, Anchor::Middle, font));
        };
        for (lines_below, line) in title_lines(chart).iter().rev().enumerate() {
            let rise = TITLE_RISE + lines_below as f32 * TITLE_LINE_HEIGHT;
            centred(line, plot.top - rise, TITLE);
        }
        centred(&chart.subtitle, plot.top - SUBTITLE_RISE, SUBTITLE);
        centred(
            &chart.x_axis.label(&chart.x_label),
            plot.bottom + X_LABEL_DROP,
            AXIS_LABEL,
        );
        let beside = Point::new(Y_LABEL_BASELINE, plot.centre().y);
        let y_label = chart.y_scale.label(&chart.y_label);
        drawing.write(Text::new(y_label, beside, Anchor::Middle, AXIS_LABEL).upwards());
    }

    /// Draws the whisker of `point` at `x`, as an arrow unless its high end is exact. Returns the
    /// y of its top. A stuck point has no whisker, and gives the bottom of the plot.
    pub fn draw_whisker(
        &self,
        drawing: &mut Drawing,
        point: &DataPoint,
        x: f32,
        stroke: Stroke,
    ) -> f32 {
        let Some(middle) = self.y_of_measurement(point.y) else {
            return self.plot.bottom;
        };
        let [low, high] = point.spread.unwrap_or([point.y; 2]);
        let foot = Point::new(x, self.y_of_measurement(low).unwrap_or(middle));
        let cap = |at: Point| [-WHISKER_CAP, WHISKER_CAP].map(|right| at.moved(right, 0.0));
        let head = match high {
            Measurement::Exact(value) => Point::new(x, self.y_of(value)),
            _ => Point::new(x, middle - ARROW_LENGTH),
        };
        if foot == head {
            return middle;
        }
        let mut segments = vec![[foot, head], cap(foot)];
        match high {
            Measurement::Exact(_) => segments.push(cap(head)),
            _ => segments.extend(
                [-ARROW_HEAD, ARROW_HEAD].map(|right| [head, head.moved(right, 1.5 * ARROW_HEAD)]),
            ),
        }

        drawing.draw(Outline::Segments(segments), Paint::stroked(stroke));
        head.y
    }
}

/// Extends `drawing` downwards to hold `notes`.
pub fn add_notes(drawing: &mut Drawing, notes: &[String]) {
    let width = drawing.width - 2.0 * MARGIN;
    for line in notes.iter().flat_map(|note| NOTE.wrap(note, width)) {
        drawing.height += NOTE_LINE_HEIGHT;
        let at = Point::new(MARGIN, drawing.height);
        drawing.write(Text::new(line, at, Anchor::Start, NOTE));
    }
    if !notes.is_empty() {
        drawing.height += NOTE_LINE_HEIGHT;
    }
}

fn title_lines(chart: &Chart) -> Vec<String> {
    wrapped(&chart.title, TITLE_WIDTH)
}

fn legend(chart: &Chart) -> impl Iterator<Item = &DataSeries> {
    chart.series.iter().filter(|series| !series.name.is_empty())
}

/// The room for the ticks' labels and the axis's label.
fn room_below_plot(chart: &Chart) -> f32 {
    if !chart.x_label.is_empty() {
        return BELOW_PLOT;
    }
    let ticks = chart.x_axis.ticks();
    let lines = ticks.iter().map(|tick| tick.label.lines().count()).max();
    (lines.unwrap_or(1) + 1) as f32 * TICK_LINE_HEIGHT
}

/// Draws a thin horizontal or vertical line.
fn draw_rule(drawing: &mut Drawing, from: Point, to: Point, colour: Colour) {
    drawing.fill(Area::around([from, to]).grown(RULE_WIDTH / 2.0), colour);
}
