//! Charts of lines, for categories that count up from 1.
//!
//! The end of the search is not on the axis: the legend gives its values as numbers.

use super::frame::{self, Frame, Needs};
use super::scale::round_step;
use super::style::LineStyle;
use super::{Chart, Series};
use crate::report::drawing::{Drawing, Point};
use crate::words::grouped;

const PLOT_WIDTH: f32 = 720.0;
/// Enough for a marker.
const HEADROOM: f32 = 6.0;
pub const KEY_WIDTH: f32 = 40.0;
const MOST_X_STEPS: u64 = 12;
const MOST_MARKERS: usize = 10;

pub fn draw(charts: &[Chart], height: f32) -> Drawing {
    let needs: Vec<Needs<'_>> = charts.iter().map(|chart| needs(chart, height)).collect();
    frame::stack(&needs, |drawing, frame| {
        draw_lines(drawing, frame, &charts[frame.index])
    })
}

fn needs(chart: &Chart, height: f32) -> Needs<'_> {
    let last = chart.point_count();
    let legend_line = |series: &Series| match series.values.get(last).copied().flatten() {
        Some(value) => format!(
            "{} ({}: {})",
            series.name,
            chart.categories[last],
            grouped(value)
        ),
        None => series.name.clone(),
    };
    Needs {
        labels: chart.labels(),
        plot_width: PLOT_WIDTH,
        plot_height: height,
        headroom: HEADROOM,
        legend: chart.series.iter().map(legend_line).collect(),
        key_width: KEY_WIDTH,
    }
}

fn draw_lines(drawing: &mut Drawing, frame: &Frame<'_>, chart: &Chart) {
    let count = chart.point_count();
    let x_of = |number: usize| frame.plot.left + frame.plot.width() * number as f32 / count as f32;
    let step = round_step(count as u64, MOST_X_STEPS) as usize;
    for number in (0..=count).step_by(step) {
        frame.draw_x_grid_line(drawing, x_of(number));
        frame.draw_x_tick(drawing, x_of(number), &grouped(number as u64));
    }

    let points = |series: &Series| -> Vec<Point> {
        let numbered = (1..).zip(&series.values[..count]);
        numbered
            .filter_map(|(number, &value)| Some(Point::new(x_of(number), frame.y_of(value?))))
            .collect()
    };
    for series in &chart.series {
        series.look.line.draw_line(drawing, points(series));
    }
    // Markers go over every line, and take turns, so that lines that coincide all show.
    let spacing = count.div_ceil(MOST_MARKERS);
    for (index, series) in chart.series.iter().enumerate() {
        let style = series.look.line;
        let points = points(series);
        let turn = index * spacing.div_ceil(chart.series.len()) % spacing;
        let first = if turn < points.len() { turn } else { 0 };
        for &point in points.iter().skip(first).step_by(spacing) {
            style.draw_marker(drawing, point);
        }
        draw_key(drawing, style, frame.key(index));
    }
}

pub fn draw_key(drawing: &mut Drawing, style: LineStyle, middle: Point) {
    let ends = [-KEY_WIDTH / 2.0, KEY_WIDTH / 2.0].map(|right| middle.moved(right, 0.0));
    style.draw_line(drawing, ends.to_vec());
    style.draw_marker(drawing, middle);
}
