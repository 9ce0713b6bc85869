//! A chart's vertical scale.

const MOST_STEPS: u64 = 8;
/// Runs that differ by this factor do not both show on an even scale.
const LOGARITHMIC_RATIO: u64 = 1000;

/// The whole step of 1, 2 or 5 times a power of ten that reaches `top` in `most_steps` or fewer.
pub fn round_step(top: u64, most_steps: u64) -> u64 {
    let powers = (0..=u64::MAX.ilog10()).map(|power| 10u64.pow(power));
    let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
    steps
        .find(|&step| top.div_ceil(step) <= most_steps)
        .unwrap_or(top)
}

/// Both kinds start at 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Even {
        step: u64,
        steps: u64,
    },
    /// One step from 0 to 1, so that a 1 has a bar, and then one for each power of ten.
    Logarithmic {
        powers: u32,
    },
}

impl Scale {
    pub const PERCENT: Self = Self::Even { step: 20, steps: 5 };

    /// A scale that reaches `highest`, for runs whose sizes are `totals`.
    pub fn new(highest: u64, totals: &[u64]) -> Self {
        let top = highest.max(1);
        let least = totals.iter().min().map_or(1, |&least| least.max(1));
        if totals
            .iter()
            .any(|total| total / least >= LOGARITHMIC_RATIO)
        {
            return Self::logarithmic(top);
        }
        let step = round_step(top, MOST_STEPS);
        let steps = top.div_ceil(step);
        Self::Even { step, steps }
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
            Self::Even { step, steps } => (0..=steps).map(|at| step.saturating_mul(at)).collect(),
            Self::Logarithmic { powers } => {
                let tens = (0..=powers).map(|power| 10u64.saturating_pow(power));
                [0].into_iter().chain(tens).collect()
            }
        }
    }

    pub fn top(self) -> u64 {
        self.ticks().pop().unwrap_or_default()
    }

    /// How far up `value` lies, from 0 to 1.
    pub fn share(self, value: u64) -> f32 {
        self.share_of_real(value as f64)
    }

    pub fn share_of_real(self, value: f64) -> f32 {
        let share = match self {
            Self::Even { step, steps } => value / step as f64 / steps as f64,
            Self::Logarithmic { .. } if value == 0.0 => 0.0,
            Self::Logarithmic { powers } => (value.log10() + 1.0) / f64::from(powers + 1),
        };
        share as f32
    }

    /// The axis's label, for a scale of `what`.
    pub fn label(self, what: &str) -> String {
        match self {
            Self::Even { .. } => what.to_owned(),
            Self::Logarithmic { .. } => format!("{what} (log scale)"),
        }
    }
}
