//! A line chart with a curve for each pane.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Line};

use super::surface::{Surface, width_of};
use crate::tui::theme::Theme;
use crate::words::fitted;

/// A Braille character is this many dots high.
const DOTS_PER_LINE: u16 = 4;
/// With fewer lines, the x axis is left out.
const LINES_FOR_AXIS: u16 = 6;

/// Two curves on one pair of axes.
#[derive(Debug, Clone)]
pub struct CurvePlot {
    pub title: String,
    /// What the right end of the x axis stands for.
    pub end_label: String,
    /// For each pane, its points: an x from 0 to 1, and a value.
    pub series: [Vec<(f64, u64)>; 2],
    /// Whether only 0 is drawn on the lowest line, so that one attacking pair does not look like
    /// a solution.
    pub keeps_zero_apart: bool,
}

/// Without colours, the right pane's curve is dotted more heavily.
fn marker(theme: Theme, pane: usize) -> Marker {
    match theme.is_mono() && pane == 1 {
        true => Marker::Dot,
        false => Marker::Braille,
    }
}

pub fn draw(surface: &mut Surface, plot: &CurvePlot) {
    let theme = surface.theme;
    let title_lines = u16::from(!plot.title.is_empty());
    let end = surface.text(0, 0, &plot.title, theme.text());
    if theme.is_mono() && title_lines > 0 {
        surface.text(end + 2, 0, "⠒ left  • right", theme.quiet());
    }
    let surface = &mut surface.below(title_lines);
    let has_axis = surface.height() >= LINES_FOR_AXIS;
    let lines = surface.height() - u16::from(has_axis);
    if lines < 2 {
        return;
    }
    let values = plot.series.iter().flatten().map(|&(_, value)| value);
    let highest = values.fold(1, u64::max);
    let top_label = fitted(highest, 5);
    let left = width_of(&top_label).max(2) + 1;
    let area = Rect::new(left, 0, surface.width().saturating_sub(left), lines);
    surface.text_right(left - 1, 0, &top_label, theme.quiet());
    surface.text_right(left - 1, lines - 1, "0", theme.quiet());
    surface.fill(Rect::new(left - 1, 0, 1, lines), '│', theme.faint());
    if has_axis {
        surface.put(left - 1, lines, '╰', theme.faint());
        surface.fill(Rect::new(left, lines, area.width, 1), '─', theme.faint());
        let label = format!(" {}", plot.end_label);
        surface.text_right(area.right(), lines, &label, theme.quiet());
    }

    let top = f64::from(lines * DOTS_PER_LINE - 1);
    let unit = top / highest as f64;
    let y_of = |value: u64| {
        if !plot.keeps_zero_apart || value == 0 || value == highest {
            return (unit * value as f64).round();
        }
        let one = unit.max(DOTS_PER_LINE.into());
        (one + (value - 1) as f64 / (highest - 1) as f64 * (top - one)).round()
    };
    for (pane, points) in plot.series.iter().enumerate() {
        let colour = theme.pane_colour(pane);
        let canvas = Canvas::default()
            .marker(marker(theme, pane))
            .background_color(theme.page_colour())
            .x_bounds([0.0, 1.0])
            .y_bounds([0.0, top])
            .paint(|context| {
                for (from, to) in points.iter().take(1).chain(points).zip(points) {
                    context.draw(&Line::new(from.0, y_of(from.1), to.0, y_of(to.1), colour));
                }
            });
        surface.within(area).widget(canvas);
    }
}
