//! A graph's level axis.

use crate::report::charts::Scale;
use crate::report::charts::scale::round_step;
use crate::words::grouped;

/// Up to so many values each have a tick.
const MOST_OWN_TICKS: usize = 32;
const MOST_ROUND_STEPS: u64 = 12;
/// Values that span this factor crowd an even axis, unless there are enough to fill it.
const LOGARITHMIC_RATIO: u64 = 40;

#[derive(Debug, Clone)]
pub enum Axis {
    /// Rising, and not empty.
    Values(Vec<u64>),
    /// The names of 0, 1, 2 and so on.
    Names(Vec<String>),
    Scale(Scale),
}

pub struct Tick {
    pub value: u64,
    pub label: String,
}

impl Axis {
    /// The axis's label, for an axis of `what`.
    pub fn label(&self, what: &str) -> String {
        match self {
            Self::Values(values) if is_logarithmic(values) => format!("{what} (log scale)"),
            Self::Scale(scale) => scale.label(what),
            _ => what.to_owned(),
        }
    }

    /// How far along `value` lies, from 0 to 1.
    pub(super) fn share(&self, value: u64) -> f32 {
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
            Self::Scale(scale) => scale.share(value),
        }
    }

    pub(super) fn ticks(&self) -> Vec<Tick> {
        let values = match self {
            Self::Names(names) => {
                let tick = |(value, label)| Tick { value, label };
                return (0..).zip(names.iter().cloned()).map(tick).collect();
            }
            Self::Values(values) if values.len() <= MOST_OWN_TICKS => values.clone(),
            Self::Values(values) if is_logarithmic(values) => {
                let [first, last] = ends(values);
                let tens = Scale::logarithmic(last).ticks().into_iter();
                tens.filter(|ten| (first..=last).contains(ten)).collect()
            }
            Self::Values(values) => {
                let [first, last] = ends(values);
                let step = round_step(last - first, MOST_ROUND_STEPS);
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
    last >= first * LOGARITHMIC_RATIO && last > 2 * values.len() as u64
}
