//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983), and its schedule.

use std::fmt;
use std::str::FromStr;

use super::layout::QueenLayout;
use super::puzzle::Puzzle;
use super::search::Turn;
use crate::random::Generator;

/// The temperature at the start, and what each step multiplies it by.
///
/// ```
/// let schedule: queens::local::Schedule = "2,0.99".parse()?;
/// assert_eq!((schedule.start(), schedule.factor()), (2.0, 0.99));
/// # Ok::<(), queens::local::ScheduleError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Schedule {
    start: f64,
    factor: f64,
}

/// Why there is no such schedule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "a schedule is a temperature of 0.05 or more, then a factor above 0 and at most 1, as in `2,0.99`"
)]
#[non_exhaustive]
pub struct ScheduleError;

impl Schedule {
    /// Below this temperature the search is stuck. A worse move then has under one chance in 400
    /// million.
    pub const FROZEN: f64 = 0.05;

    /// # Errors
    /// Unless `start` is finite and not [frozen](Schedule::FROZEN), and `factor` is above 0 and
    /// at most 1.
    pub fn new(start: f64, factor: f64) -> Result<Self, ScheduleError> {
        let is_valid =
            (Self::FROZEN..f64::INFINITY).contains(&start) && factor > 0.0 && factor <= 1.0;
        is_valid
            .then_some(Self { start, factor })
            .ok_or(ScheduleError)
    }

    /// Starts at 1 with a factor of 1 − 1/(20 N²): a larger board has more moves to try.
    pub fn usual(side: usize) -> Self {
        let squares = side as f64 * side as f64;
        Self {
            start: 1.0,
            factor: 1.0 - 1.0 / (20.0 * squares),
        }
    }

    /// The first step's temperature.
    pub const fn start(self) -> f64 {
        self.start
    }

    /// What each step multiplies the temperature by.
    pub const fn factor(self) -> f64 {
        self.factor
    }
}

impl fmt::Display for Schedule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.start, self.factor)
    }
}

impl FromStr for Schedule {
    type Err = ScheduleError;

    fn from_str(text: &str) -> Result<Self, ScheduleError> {
        let (start, factor) = text.split_once(',').ok_or(ScheduleError)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ScheduleError);
        Self::new(number(start)?, number(factor)?)
    }
}

/// Draws a random move, and accepts or refuses it. `None` below [`Schedule::FROZEN`].
#[inline]
pub fn choose(
    layout: &QueenLayout,
    puzzle: &Puzzle,
    temperature: f64,
    generator: &mut Generator,
) -> Option<Turn> {
    if temperature < Schedule::FROZEN {
        return None;
    }
    let mut shift = layout.random_shift(puzzle, generator);
    if shift.rise <= 0 {
        return Some(Turn::Move(shift));
    }
    shift.chance = exp_of_minus(shift.rise as f64 / temperature);
    Some(match generator.fraction() < shift.chance {
        true => Turn::Move(shift),
        false => Turn::Refusal(shift),
    })
}

/// e^(−x), by arithmetic alone: `f64::exp` differs in its last bit between platforms.
#[inline]
fn exp_of_minus(x: f64) -> f64 {
    const HALVINGS: u32 = 8;
    const TERMS: u32 = 5;
    let small = x / f64::from(1 << HALVINGS);
    let series = (1..=TERMS)
        .rev()
        .fold(1.0, |rest, term| 1.0 + small * rest / f64::from(term));
    1.0 / (0..HALVINGS).fold(series, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_exponential_is_right_to_a_millionth() {
        for x in [0.0, 0.001, 0.5, 1.0, 3.0, 10.0, 20.0_f64] {
            assert!(
                (super::exp_of_minus(x) / (-x).exp() - 1.0).abs() < 1e-6,
                "{x}"
            );
        }
        assert_eq!(super::exp_of_minus(1e6), 0.0);
    }
}
