//! Bar, line, dot and step charts, for the reports of `plot` and `compare`.
//!
//! A [`Chart`] is plain data. [`draw`] turns a stack of them into a drawing.

mod bars;
mod frame;
mod lines;
mod style;
#[cfg(test)]
mod tests;

use crate::graphics::Drawing;
use crate::words::grouped;
use frame::ChartFrame;

pub use style::{AnyAlgorithm, SeriesStyle};

const MAX_Y_STEPS: u64 = 8;
/// Searches that differ by this factor get a log scale, or the smaller would not show.
const LOGARITHMIC_Y_RATIO: u64 = 1000;
/// An axis with at most this many values has a tick for each.
const MAX_VALUE_TICKS: usize = 32;
const MAX_X_STEPS: u64 = 12;
/// Values that span this factor get a log scale, unless they are dense: 1, 2, … 50 stay linear.
const LOGARITHMIC_X_RATIO: u64 = 40;

/// A chart: its labels, its axes and its data.
#[derive(Debug, Clone)]
pub struct Chart {
    pub kind: ChartKind,
    pub title: String,
    pub subtitle: String,
    pub x_label: String,
    pub y_label: String,
    pub x_axis: XAxis,
    pub y_scale: Scale,
    /// The least height of the y axis, in pixels.
    pub height: f32,
    pub series: Vec<DataSeries>,
}

/// How a chart draws its data.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChartKind {
    /// Bars grouped by category, each with its value above it.
    Bars,
    Lines,
    /// Markers without lines, for categories that have no order.
    Dots,
    /// A step function: each value holds until the next point.
    Stairs,
}

/// The measurements of one strategy.
#[derive(Debug, Clone)]
pub struct DataSeries {
    /// Its entry in the legend. A series without a name has none.
    pub name: String,
    pub style: SeriesStyle,
    /// From left to right.
    pub points: Vec<DataPoint>,
    /// The x at which stairs stop, since nothing is known past it.
    pub end: Option<u64>,
}

/// One measurement.
#[derive(Debug, Clone)]
pub struct DataPoint {
    /// A value on the x axis, or the index of a category.
    pub x: u64,
    pub y: Measurement,
    /// The low and high ends of its whisker, or error bar.
    pub spread: Option<[Measurement; 2]>,
    /// A footnote mark such as `*`, written above a marker.
    pub mark: &'static str,
    /// The value with its mark, written above a bar.
    pub label: String,
}

/// A measured value. A run that failed gives only a lower bound, or nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Measurement {
    Exact(f64),
    /// A lower bound: the search ran out of budget here.
    Above(f64),
    /// No value: the search was stuck.
    Stuck,
}

impl DataPoint {
    /// A plain count, with no spread.
    pub fn count(x: u64, count: u64) -> Self {
        Self {
            x,
            y: Measurement::Exact(count as f64),
            spread: None,
            mark: "",
            label: grouped(count),
        }
    }
}

impl DataSeries {
    /// The highest value that its points and whiskers reach.
    pub fn peak(&self) -> u64 {
        let top = |point: &DataPoint| match point.spread {
            Some([_, Measurement::Exact(high)]) => Some(high),
            _ => point.y.value(),
        };
        self.points.iter().filter_map(top).fold(0.0, f64::max) as u64
    }
}

impl Measurement {
    /// The value, or its lower bound.
    fn value(self) -> Option<f64> {
        match self {
            Self::Exact(value) | Self::Above(value) => Some(value),
            Self::Stuck => None,
        }
    }
}

impl Chart {
    /// The points of every series.
    pub fn points(&self) -> impl Iterator<Item = &DataPoint> {
        self.series.iter().flat_map(|series| &series.points)
    }
}

/// Draws `charts` one above the other, with `notes` under them. There must be at least one.
pub fn draw(charts: &[Chart], notes: &[String]) -> Drawing {
    let size = |chart: &Chart| match chart.kind {
        ChartKind::Bars => bars::size(chart),
        _ => lines::size(chart),
    };
    let mut drawing = Drawing::default().titled(&charts[0].title);
    for frame in ChartFrame::stack(charts, size, &mut drawing) {
        frame.draw_background(&mut drawing);
        match frame.chart.kind {
            ChartKind::Bars => bars::draw(&mut drawing, &frame),
            _ => lines::draw(&mut drawing, &frame),
        }
        frame.draw_axes(&mut drawing);
    }
    frame::add_notes(&mut drawing, notes);
    drawing
}

/// The smallest tick spacing (1, 2 or 5 times a power of ten) that reaches `top` in `most_steps`.
fn round_step(top: u64, most_steps: u64) -> u64 {
    let powers = (0..=u64::MAX.ilog10()).map(|power| 10u64.pow(power));
    let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
    steps
        .find(|&step| top.div_ceil(step) <= most_steps)
        .unwrap_or(top)
}

/// A numeric axis that starts at 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Linear {
        step: u64,
        steps: u64,
    },
    /// One step from 0 to 1, so that a 1 has a bar, and then one for each power of ten.
    Logarithmic {
        powers: u32,
    },
}

impl Scale {
    pub const PERCENT: Self = Self::Linear { step: 20, steps: 5 };

    /// A scale that reaches `highest`. `totals` has a figure for each search: if one is
    /// `LOGARITHMIC_Y_RATIO` times another or more, the scale is logarithmic.
    pub fn new(highest: u64, totals: &[u64]) -> Self {
        let top = highest.max(1);
        let least = totals.iter().min().map_or(1, |&least| least.max(1));
        if totals
            .iter()
            .any(|total| total / least >= LOGARITHMIC_Y_RATIO)
        {
            return Self::logarithmic(top);
        }
        let step = round_step(top, MAX_Y_STEPS);
        let steps = top.div_ceil(step);
        Self::Linear { step, steps }
    }

    /// A logarithmic scale that reaches `highest`.
    pub fn logarithmic(highest: u64) -> Self {
        let below = highest.saturating_sub(1);
        let powers = below.checked_ilog10().map_or(0, |power| power + 1);
        Self::Logarithmic { powers }
    }

    /// The labelled values, from 0 up.
    pub fn ticks(self) -> Vec<u64> {
        match self {
            Self::Linear { step, steps } => (0..=steps).map(|at| step.saturating_mul(at)).collect(),
            Self::Logarithmic { powers } => {
                let powers_of_ten = (0..=powers).map(|power| 10u64.saturating_pow(power));
                [0].into_iter().chain(powers_of_ten).collect()
            }
        }
    }

    pub fn top(self) -> u64 {
        self.ticks().pop().unwrap_or_default()
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub fn share(self, value: f64) -> f32 {
        let share = match self {
            Self::Linear { step, steps } => value / step as f64 / steps as f64,
            Self::Logarithmic { .. } if value == 0.0 => 0.0,
            Self::Logarithmic { powers } => (value.log10() + 1.0) / f64::from(powers + 1),
        };
        share as f32
    }

    /// `what`, followed by `(log scale)` on a logarithmic axis.
    pub fn label(self, what: &str) -> String {
        match self {
            Self::Linear { .. } => what.to_owned(),
            Self::Logarithmic { .. } => format!("{what} (log scale)"),
        }
    }
}

/// A chart's horizontal axis.
#[derive(Debug, Clone)]
pub enum XAxis {
    /// Numbers such as board sizes, in ascending order. Not empty.
    Values(Vec<u64>),
    /// Categories. The first has x = 0.
    Names(Vec<String>),
    Scale(Scale),
}

/// A labelled value on the x axis.
struct Tick {
    value: u64,
    label: String,
}

impl XAxis {
    /// `what`, followed by `(log scale)` on a logarithmic axis.
    pub fn label(&self, what: &str) -> String {
        match self {
            Self::Values(values) if is_logarithmic(values) => format!("{what} (log scale)"),
            Self::Scale(scale) => scale.label(what),
            _ => what.to_owned(),
        }
    }

    /// How far along `value` lies, from 0 to 1.
    fn share(&self, value: u64) -> f32 {
        let between = |value: f64, [first, last]: [f64; 2]| match last > first {
            true => ((value - first) / (last - first)) as f32,
            false => 0.5,
        };
        match self {
            Self::Values(values) if is_logarithmic(values) => between(
                (value as f64).ln(),
                ends(values).map(|end| (end as f64).ln()),
            ),
            Self::Values(values) => between(value as f64, ends(values).map(|end| end as f64)),
            Self::Names(names) => between(value as f64, [-0.5, names.len() as f64 - 0.5]),
            Self::Scale(scale) => scale.share(value as f64),
        }
    }

    fn ticks(&self) -> Vec<Tick> {
        let values = match self {
            Self::Names(names) => {
                let tick = |(value, label)| Tick { value, label };
                return (0..).zip(names.iter().cloned()).map(tick).collect();
            }
            Self::Values(values) if values.len() <= MAX_VALUE_TICKS => values.clone(),
            Self::Values(values) if is_logarithmic(values) => {
                let [first, last] = ends(values);
                let powers_of_ten = Scale::logarithmic(last).ticks().into_iter();
                powers_of_ten
                    .filter(|power| (first..=last).contains(power))
                    .collect()
            }
            Self::Values(values) => {
                let [first, last] = ends(values);
                let step = round_step(last - first, MAX_X_STEPS);
                let multiples = first.div_ceil(step)..=last / step;
                multiples.map(|multiple| multiple * step).collect()
            }
            Self::Scale(scale) => scale.ticks(),
        };
        let tick = |value| Tick {
            value,
            label: grouped(value),
        };
        values.into_iter().map(tick).collect()
    }
}

fn ends(values: &[u64]) -> [u64; 2] {
    [values[0], values[values.len() - 1]]
}

fn is_logarithmic(values: &[u64]) -> bool {
    let [first, last] = ends(values);
    last >= first * LOGARITHMIC_X_RATIO && last > 2 * values.len() as u64
}
