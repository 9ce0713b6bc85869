//! Charts of bars, grouped by category, each with its value above it.

use super::Chart;
use super::frame::{self, Frame, LABEL, Needs};

use crate::report::drawing::{Anchor, Area, Colour, Drawing, Point, Text};
use crate::words::grouped;

const LEAST_PLOT_WIDTH: f32 = 640.0;
/// Just wider than a value that reads upwards.
const NARROWEST_BAR: f32 = 15.0;
const WIDEST_BAR: f32 = 72.0;
/// The share of a category's width that its bars fill.
const FILLED_SHARE: f32 = 0.8;
/// Wide plots grow taller too, up to twice their usual height.
const WIDEST_ASPECT: f32 = 3.0;
/// Around a value, and between two categories' labels.
const VALUE_GAP: f32 = 5.0;
const LABEL_GAP: f32 = 10.0;
const KEY_SIZE: f32 = 14.0;

pub fn draw(charts: &[Chart], height: f32) -> Drawing {
    let needs: Vec<Needs<'_>> = charts.iter().map(|chart| needs(chart, height)).collect();
    frame::stack(&needs, |drawing, frame| {
        draw_bars(drawing, frame, &charts[frame.index])
    })
}

fn needs(chart: &Chart, height: f32) -> Needs<'_> {
    let plot_width: f32 = category_widths(chart).sum();
    let value_height = if values_fit_across(chart) {
        LABEL.size
    } else {
        widest_value(chart)
    };
    Needs {
        labels: chart.labels(),
        plot_width,
        plot_height: (plot_width / WIDEST_ASPECT).clamp(height, 2.0 * height),
        headroom: value_height + 2.0 * VALUE_GAP,
        legend: chart
            .series
            .iter()
            .map(|series| series.name.clone())
            .collect(),
        key_width: KEY_SIZE,
    }
}

/// The width of a category whose label is short.
fn usual_category_width(chart: &Chart) -> f32 {
    let crowded = NARROWEST_BAR * chart.series.len() as f32 / FILLED_SHARE;
    crowded.max(LEAST_PLOT_WIDTH / chart.categories.len() as f32)
}

fn category_widths(chart: &Chart) -> impl Iterator<Item = f32> {
    let usual = usual_category_width(chart);
    let width = move |label: &String| usual.max(LABEL.width_of(label) + LABEL_GAP);
    chart.categories.iter().map(width)
}

/// A bar's width in a plot that is no wider than it must be.
fn least_bar_width(chart: &Chart) -> f32 {
    let shared = usual_category_width(chart) * FILLED_SHARE / chart.series.len() as f32;
    shared.min(WIDEST_BAR)
}

fn widest_value(chart: &Chart) -> f32 {
    LABEL.width_of(&grouped(chart.scale.top()))
}

fn values_fit_across(chart: &Chart) -> bool {
    widest_value(chart) + VALUE_GAP <= least_bar_width(chart)
}

fn draw_bars(drawing: &mut Drawing, frame: &Frame<'_>, chart: &Chart) {
    // A long title widens the plot.
    let stretch = frame.plot.width() / category_widths(chart).sum::<f32>();
    let bar_width = least_bar_width(chart) * stretch;
    let mut category_left = frame.plot.left;
    for (category, width) in category_widths(chart).enumerate() {
        let middle = category_left + width * stretch / 2.0;
        frame.draw_x_tick(drawing, middle, &chart.categories[category]);
        let first_left = middle - bar_width * chart.series.len() as f32 / 2.0;
        for (index, series) in chart.series.iter().enumerate() {
            let Some(value) = series.values[category] else {
                continue;
            };
            let left = first_left + bar_width * index as f32;
            let bar = Area {
                left,
                top: frame.y_of(value),
                right: left + bar_width,
                bottom: frame.plot.bottom,
            };
            draw_value(drawing, chart, bar, value);
            if value > 0 {
                series.look.bar.draw(drawing, bar);
            }
        }
        category_left += width * stretch;
    }
    for (index, series) in chart.series.iter().enumerate() {
        let key = Area::around([frame.key(index)]).grown(KEY_SIZE / 2.0);
        series.look.bar.draw(drawing, key);
    }
}

fn draw_value(drawing: &mut Drawing, chart: &Chart, bar: Area, value: u64) {
    let above = Point::new(bar.centre().x, bar.top - VALUE_GAP);
    let text = if values_fit_across(chart) {
        Text::new(grouped(value), above, Anchor::Middle, LABEL)
    } else {
        let at = above.moved(LABEL.half_height(), 0.0);
        Text::new(grouped(value), at, Anchor::Start, LABEL).upwards()
    };
    // No grid line may strike through it.
    drawing.fill(text.bounds(), Colour::WHITE);
    drawing.write(text);
}
