//! Bar charts: a group of bars for each category, each bar with its value above it.

use super::frame::{ARROW_LENGTH, ChartFrame, LABEL, PlotSize, WHISKER_WIDTH};
use super::style::{BarStyle, INK};
use super::{Chart, DataPoint, Measurement, Tick};
use crate::graphics::{Anchor, Area, Colour, Drawing, Outline, Paint, Point, Stroke, Text};
use crate::words::grouped;

const MIN_PLOT_WIDTH: f32 = 640.0;
/// Just wider than a value that is rotated to read upwards.
const NARROWEST_BAR: f32 = 15.0;
const WIDEST_BAR: f32 = 72.0;
/// The share of a category's width that its bars fill.
const FILLED_SHARE: f32 = 0.8;
/// A plot whose width / height would exceed this grows taller, up to twice its usual height.
const WIDEST_ASPECT: f32 = 3.0;
/// The room around a value.
const VALUE_GAP: f32 = 5.0;
/// The room between the labels of two categories.
const LABEL_GAP: f32 = 10.0;
/// The side of a series' square in the legend.
const SAMPLE_SIDE: f32 = 14.0;
/// A stuck search gets an open, dashed bar as high as the plot. A missing bar would read as 0.
const STUCK_EDGE: Stroke = Stroke {
    colour: INK,
    width: 1.0,
    dashes: &[4.0, 4.0],
};

/// Drawn behind a whisker, so that it shows on a dark bar.
const HALO: Stroke = Stroke::solid(Colour::WHITE, 2.5 * WHISKER_WIDTH);

/// The horizontal layout of a chart, at the least width that holds it.
struct BarLayout {
    /// The label and the width of each category.
    categories: Vec<(String, f32)>,
    bar_width: f32,
    /// The width of the widest value.
    value_width: f32,
    /// Whether values are rotated to read upwards, since they are wider than their bars.
    rotates_values: bool,
}

impl BarLayout {
    fn of(chart: &Chart) -> Self {
        let ticks = chart.x_axis.ticks();
        let group_sizes = ticks.iter().map(|tick| bars_at(chart, tick.value).len());
        let largest_group = group_sizes.max().unwrap_or(0).max(1) as f32;
        // The scale's top is measured too, so that charts with one scale have one layout.
        let top = grouped(chart.y_scale.top());
        let value_width = LABEL.widest(chart.points().map(|point| &point.label).chain([&top]));
        // Series without names have a category each, which is made wide enough for a value.
        let is_ungrouped = chart.series.iter().all(|series| series.name.is_empty());
        let least_width = match is_ungrouped {
            true => value_width + LABEL_GAP,
            false => NARROWEST_BAR * largest_group / FILLED_SHARE,
        };
        let usual_width = least_width.max(MIN_PLOT_WIDTH / ticks.len() as f32);
        let bar_width = (usual_width * FILLED_SHARE / largest_group).min(WIDEST_BAR);
        let category = |tick: Tick| {
            let width = usual_width.max(LABEL.widest(tick.label.lines()) + LABEL_GAP);
            (tick.label, width)
        };
        Self {
            categories: ticks.into_iter().map(category).collect(),
            bar_width,
            value_width,
            rotates_values: !is_ungrouped && value_width + VALUE_GAP > bar_width,
        }
    }

    fn width(&self) -> f32 {
        self.categories.iter().map(|(_, width)| width).sum()
    }
}

/// The points in the category `x`, with their styles.
fn bars_at(chart: &Chart, x: u64) -> Vec<(&DataPoint, BarStyle)> {
    let bars = chart.series.iter().filter_map(|series| {
        let index = series
            .points
            .binary_search_by_key(&x, |point| point.x)
            .ok()?;
        Some((&series.points[index], series.style.bar))
    });
    bars.collect()
}

pub fn size(chart: &Chart) -> PlotSize {
    let layout = BarLayout::of(chart);
    let value_height = if layout.rotates_values {
        layout.value_width
    } else {
        LABEL.size
    };
    let is_plain =
        |point: &DataPoint| point.spread.is_none() && matches!(point.y, Measurement::Exact(_));
    let arrow_room = if chart.points().all(is_plain) {
        0.0
    } else {
        ARROW_LENGTH
    };
    PlotSize {
        width: layout.width(),
        height: (layout.width() / WIDEST_ASPECT).clamp(chart.height, 2.0 * chart.height),
        headroom: arrow_room + value_height + 2.0 * VALUE_GAP,
        sample_width: SAMPLE_SIDE,
    }
}

pub fn draw(drawing: &mut Drawing, frame: &ChartFrame<'_>) {
    let layout = BarLayout::of(frame.chart);
    // A long title widens the plot.
    let stretch = frame.plot.width() / layout.width();
    let bar_width = layout.bar_width * stretch;
    let mut category_left = frame.plot.left;
    for (x, (label, width)) in (0..).zip(&layout.categories) {
        let middle = category_left + width * stretch / 2.0;
        frame.draw_x_tick(drawing, middle, label);
        let bars = bars_at(frame.chart, x);
        let mut left = middle - bar_width * bars.len() as f32 / 2.0;
        for (point, style) in bars {
            let bar = Area {
                left,
                top: frame.y_of_measurement(point.y).unwrap_or(frame.plot.top),
                right: left + bar_width,
                bottom: frame.plot.bottom,
            };
            let above = Point::new(bar.centre().x, draw_bar(drawing, frame, point, style, bar));
            draw_value(drawing, &point.label, above, layout.rotates_values);
            left = bar.right;
        }
        category_left += width * stretch;
    }
    for (series, centre) in frame.legend_samples() {
        let sample = Area::around([centre]).grown(SAMPLE_SIDE / 2.0);
        series.style.bar.draw(drawing, sample);
    }
}

/// Draws a bar with its whisker. Returns the y at which its value stands.
fn draw_bar(
    drawing: &mut Drawing,
    frame: &ChartFrame<'_>,
    point: &DataPoint,
    style: BarStyle,
    bar: Area,
) -> f32 {
    if point.y == Measurement::Stuck {
        let [top_left, top_right, bottom_right, bottom_left] = bar.corners();
        let sides = vec![[bottom_left, top_left], [bottom_right, top_right]];
        drawing.draw(Outline::Segments(sides), Paint::stroked(STUCK_EDGE));
        return bar.top + LABEL.size;
    }
    if bar.height() > 0.0 {
        style.draw(drawing, bar);
    }
    let x = bar.centre().x;
    if point.spread.is_some() {
        frame.draw_whisker(drawing, point, x, HALO);
    }
    frame.draw_whisker(drawing, point, x, Stroke::solid(INK, WHISKER_WIDTH)) - VALUE_GAP
}

fn draw_value(drawing: &mut Drawing, value: &str, at: Point, is_rotated: bool) {
    let text = match is_rotated {
        true => Text::new(
            value,
            at.moved(LABEL.half_height(), 0.0),
            Anchor::Start,
            LABEL,
        )
        .upwards(),
        false => Text::new(value, at, Anchor::Middle, LABEL),
    };
    // A white background keeps grid lines from striking it through.
    drawing.fill(text.bounds(), Colour::WHITE);
    drawing.write(text);
}
