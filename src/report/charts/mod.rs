//! Charts that are fit to hand in.

mod bars;
mod frame;
pub mod graph;
mod lines;
mod palette;
mod scale;
mod style;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use super::drawing::{self, Drawing};

pub use palette::{Family, Look};
pub use scale::Scale;

/// In a stack, more bars than this cannot each have a value, and become lines.
const MOST_BARS: usize = 60;
/// The heights of the scales.
const LONE_HEIGHT: f32 = 210.0;
const STACKED_HEIGHT: f32 = 160.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ChartFormat {
    Png,
    Svg,
}

impl ChartFormat {
    pub fn extension(self) -> &'static str {
        match self {
            ChartFormat::Png => "png",
            ChartFormat::Svg => "svg",
        }
    }

    pub fn write(self, drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
        match self {
            ChartFormat::Png => drawing::png::write(drawing, out),
            ChartFormat::Svg => drawing::svg::write(drawing, out),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Series {
    pub name: String,
    pub look: Look,
    /// One for each category, where there is one.
    pub values: Vec<Option<u64>>,
}

#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    pub subtitle: String,
    pub x_label: String,
    pub y_label: String,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
    /// Whether the last category is the end of the search, and so not one of a numbered run.
    pub last_is_end: bool,
    pub scale: Scale,
}

impl Chart {
    /// The chart alone, as bars.
    pub fn draw(&self) -> Drawing {
        bars::draw(std::slice::from_ref(self), LONE_HEIGHT)
    }

    /// Charts of totals at each solution and at the end, one above the other.
    pub fn draw_stack(charts: &[Chart]) -> Drawing {
        let fits_as_bars = |chart: &Chart| chart.bar_count() <= MOST_BARS;
        let has_no_line = |chart: &Chart| chart.point_count() < 2;
        if charts.iter().all(fits_as_bars) || charts.iter().any(has_no_line) {
            bars::draw(charts, STACKED_HEIGHT)
        } else {
            lines::draw(charts, STACKED_HEIGHT)
        }
    }

    fn labels(&self) -> frame::Labels<'_> {
        frame::Labels {
            title: &self.title,
            subtitle: &self.subtitle,
            x_label: &self.x_label,
            y_label: &self.y_label,
            scale: self.scale,
        }
    }

    /// How many categories are numbered.
    fn point_count(&self) -> usize {
        self.categories.len() - usize::from(self.last_is_end)
    }

    fn bar_count(&self) -> usize {
        self.categories.len() * self.series.len()
    }
}
