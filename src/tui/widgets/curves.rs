//! A figure of each pane, plotted on one pair of axes.

use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::symbols::Marker;

use ratatui::widgets::canvas::{Canvas, Line};

use super::surface::{Surface, width_of};
use crate::words::fitted;

/// Of Braille, down a line of text.
const DOTS_A_LINE: u16 = 4;

#[derive(Debug, Clone, Copy)]
pub struct Point {
    /// A share of the way along the x axis.
    pub along: f64,
    pub value: u64,
    pub is_marked: bool,
}

#[derive(Debug, Clone)]
pub struct Curves {
    pub title: String,
    /// What the right end of the x axis stands for.
    pub end_label: String,
    /// For the left and the right pane.
    pub series: [Vec<Point>; 2],
    /// Whether the lowest line is labelled 0, and holds no other value.
    pub keeps_zero_apart: bool,
}

/// Where values go on the y axis.
#[derive(Clone, Copy)]
struct Scale {
    highest: u64,
    lines: u16,
    keeps_zero_apart: bool,
}

impl Scale {
    fn top_dot(self) -> f64 {
        f64::from(self.lines * DOTS_A_LINE - 1)
    }

    /// How many dots above the lowest one `value` is.
    fn dot(self, value: u64) -> f64 {
        let top = self.top_dot();
        let unit = top / self.highest as f64;
        if !self.keeps_zero_apart || value == 0 || value == self.highest {
            return (unit * value as f64).round();
        }
        let one = unit.max(DOTS_A_LINE.into());
        let share = (value - 1) as f64 / (self.highest - 1) as f64;
        (one + share * (top - one)).round()
    }
}

pub fn draw(surface: &mut Surface<'_>, curves: &Curves) {
    let theme = surface.theme;
    let width = surface.width();
    let Some(axis) = surface.height().checked_sub(1).filter(|&axis| axis >= 3) else {
        return;
    };
    let highest = curves
        .series
        .iter()
        .flatten()
        .map(|point| point.value)
        .fold(1, u64::max);
    let top_label = fitted(highest, 5);
    let left = width_of(&top_label) + 1;

    surface.text(left + 1, 0, &curves.title, theme.quiet());
    surface.text(0, 1, &top_label, theme.quiet());
    surface.fill(Rect::new(left - 1, 1, 1, axis - 1), '│', theme.faint());
    surface.fill(Rect::new(left, axis, width - left, 1), '─', theme.faint());
    surface.put(left - 1, axis, '╰', theme.faint());
    surface.text_to(
        width,
        axis,
        &format!(" {}", curves.end_label),
        theme.quiet(),
    );

    if curves.keeps_zero_apart {
        surface.text_to(left - 1, axis - 1, "0", theme.quiet());
    }

    let scale = Scale {
        highest,
        lines: axis - 1,
        keeps_zero_apart: curves.keeps_zero_apart,
    };
    let canvas = Canvas::default()
        .marker(Marker::Braille)
        .background_color(theme.page().bg.unwrap_or(Color::Reset))
        .x_bounds([0.0, 1.0])
        .y_bounds([0.0, scale.top_dot()])
        .paint(|context| {
            for (pane, points) in curves.series.iter().enumerate() {
                let style = theme.pane(pane);
                for (from, to) in points.iter().zip(&points[1..]) {
                    let color = style.fg.unwrap_or(Color::Reset);
                    context.draw(&Line::new(
                        from.along,
                        scale.dot(from.value),
                        to.along,
                        scale.dot(to.value),
                        color,
                    ));
                }
            }
        });
    let plot = &mut surface.within(Rect::new(left, 1, width - left, axis - 1));
    plot.widget(canvas);
    for (pane, points) in curves.series.iter().enumerate() {
        draw_marks(plot, points, scale, pane);
    }
}

/// Marks solutions and the newest point, each in the cell that holds its Braille dot.
fn draw_marks(surface: &mut Surface<'_>, points: &[Point], scale: Scale, pane: usize) {
    let theme = surface.theme;
    let cell = |share: f64, cells: u16, dots: u16| {
        (share * f64::from((cells * dots).saturating_sub(1))).round() as u16 / dots
    };
    let Rect { width, height, .. } = surface.whole();
    let mut put = |point: &Point, glyph: char| {
        let down = 1.0 - scale.dot(point.value) / scale.top_dot();
        surface.put(
            cell(point.along, width, 2),
            cell(down, height, DOTS_A_LINE),
            glyph,
            theme.pane(pane),
        );
    };
    let marked = points.iter().filter(|point| point.is_marked);
    // Too many marks would hide the line.
    if marked.clone().count() <= usize::from(width / 4) {
        marked.for_each(|point| put(point, '◆'));
    }
    if let Some(last) = points.last() {
        put(
            last,
            if theme.has_solid_bars() {
                '●'
            } else {
                theme.bar(pane)
            },
        );
    }
}
