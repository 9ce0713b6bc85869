//! A local search with its variations, and how they are written and read.

use std::fmt;
use std::str::FromStr;

use super::annealing::Schedule;

/// How a local search starts and steps.
///
/// ```
/// use queens::local::LocalAlgorithm;
/// assert_eq!(LocalAlgorithm::named("hc"), Some(LocalAlgorithm::HillClimbing));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LocalAlgorithm {
    /// From a greedy start, a random attacked queen goes to a least-attacked square of its row.
    MinConflicts,
    /// From a random start, it makes the best of all moves, for as long as that lowers h, the
    /// number of attacking pairs.
    HillClimbing,
    /// From a random start, it tries random moves, and accepts worse ones ever more rarely.
    Annealing,
}

/// A row of the table of local algorithms.
struct LocalAlgorithmFacts {
    name: &'static str,
    abbreviation: &'static str,
    title: &'static str,
    description: &'static str,
    variations: &'static [Variation],
}

impl LocalAlgorithm {
    /// Every local algorithm. The list grows only at its end.
    pub const ALL: &[Self] = &[Self::MinConflicts, Self::HillClimbing, Self::Annealing];

    const fn facts(self) -> LocalAlgorithmFacts {
        match self {
            Self::MinConflicts => LocalAlgorithmFacts {
                name: "min-conflicts",
                abbreviation: "mc",
                title: "Min-conflicts",
                description: "Moves a random attacked queen to a least-attacked square of its row.",
                variations: &[Variation::Restarts],
            },
            Self::HillClimbing => LocalAlgorithmFacts {
                name: "hill-climbing",
                abbreviation: "hc",
                title: "Hill climbing",
                description: "Makes the move that leaves the fewest attacking pairs, while one helps.",
                variations: Variation::ALL,
            },
            Self::Annealing => LocalAlgorithmFacts {
                name: "annealing",
                abbreviation: "sa",
                title: "Simulated annealing",
                description: "Makes random moves, and accepts worse ones less often as it cools.",
                variations: &[Variation::Restarts],
            },
        }
    }

    /// The name on the command line and in machine-readable output.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The short name, accepted wherever the name is.
    pub const fn abbreviation(self) -> &'static str {
        self.facts().abbreviation
    }

    /// The name in a textbook.
    pub const fn title(self) -> &'static str {
        self.facts().title
    }

    /// What it does, in one sentence of at most 72 characters.
    pub const fn description(self) -> &'static str {
        self.facts().description
    }

    /// The variations that it can have.
    pub const fn variations(self) -> &'static [Variation] {
        self.facts().variations
    }

    /// The one with this name, abbreviation or hyphenated title, in any case.
    pub fn named(text: &str) -> Option<Self> {
        let is_named = |algorithm: &Self| {
            let title = algorithm.title().replace(' ', "-");
            [algorithm.name(), algorithm.abbreviation(), &title]
                .iter()
                .any(|name| text.eq_ignore_ascii_case(name))
        };
        Self::ALL.iter().copied().find(is_named)
    }
}

/// A change to a local algorithm.
///
/// ```
/// assert_eq!(queens::local::Variation::FirstChoice.name(), "first-choice");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Variation {
    /// Where no move lowers h, it takes one that keeps h, up to
    /// [`MOST_SIDEWAYS`](super::MOST_SIDEWAYS) in a row.
    Sideways,
    /// It takes a random move that lowers h, instead of the best.
    FirstChoice,
    /// When it is stuck, it starts afresh.
    Restarts,
}

impl Variation {
    /// Every variation, in the order in which they are written. The list grows only at its end.
    pub const ALL: &[Self] = &[Self::Sideways, Self::FirstChoice, Self::Restarts];

    /// The name, which follows a `+`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Sideways => "sideways",
            Self::FirstChoice => "first-choice",
            Self::Restarts => "restarts",
        }
    }

    /// What it does, in a sentence.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Sideways => {
                "Hill climbing also makes moves that leave as many attacks, 100 in a row at most."
            }
            Self::FirstChoice => {
                "Hill climbing makes the first random move that helps, not the best."
            }
            Self::Restarts => "When the search is stuck, it starts afresh.",
        }
    }
}

/// A local algorithm and its variations.
///
/// ```
/// use queens::local::{LocalStrategy, Variation};
/// let strategy: LocalStrategy = "hc+restarts+sideways".parse()?;
/// assert!(strategy.has(Variation::Sideways));
/// assert_eq!(strategy.to_string(), "hill-climbing+sideways+restarts");
/// # Ok::<(), queens::local::LocalStrategyError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LocalStrategy {
    algorithm: LocalAlgorithm,
    /// A bit for each of [`Variation::ALL`].
    variations: u8,
    schedule: Option<Schedule>,
}

impl LocalStrategy {
    /// The algorithm with no variation.
    pub const fn new(algorithm: LocalAlgorithm) -> Self {
        Self {
            algorithm,
            variations: 0,
            schedule: None,
        }
    }

    /// Its algorithm.
    pub const fn algorithm(self) -> LocalAlgorithm {
        self.algorithm
    }

    /// Whether it has `variation`.
    #[inline]
    pub const fn has(self, variation: Variation) -> bool {
        self.variations >> variation as u8 & 1 == 1
    }

    /// This strategy with `variation` added, or `None` if its algorithm does not take it.
    pub fn with(mut self, variation: Variation) -> Option<Self> {
        self.variations |= 1 << variation as u8;
        self.algorithm
            .variations()
            .contains(&variation)
            .then_some(self)
    }

    /// This strategy with `variation` removed.
    #[must_use]
    pub const fn without(mut self, variation: Variation) -> Self {
        self.variations &= !(1 << variation as u8);
        self
    }

    /// Sets the schedule of annealing, where None means [`Schedule::usual`]. Other algorithms
    /// ignore it.
    #[must_use]
    pub const fn with_schedule(self, schedule: Option<Schedule>) -> Self {
        Self { schedule, ..self }
    }

    /// The schedule that was set, if any.
    pub const fn schedule(self) -> Option<Schedule> {
        self.schedule
    }

    /// The schedule that annealing follows on a board of `side`.
    pub fn schedule_on(self, side: usize) -> Schedule {
        self.schedule.unwrap_or(Schedule::usual(side))
    }

    /// The variations as they follow the name: `+sideways+restarts`.
    pub fn variations(self) -> String {
        let enabled = Variation::ALL
            .iter()
            .filter(|&&variation| self.has(variation));
        enabled
            .flat_map(|variation| ["+", variation.name()])
            .collect()
    }
}

impl From<LocalAlgorithm> for LocalStrategy {
    fn from(algorithm: LocalAlgorithm) -> Self {
        Self::new(algorithm)
    }
}

/// The schedule is no part of the name.
impl fmt::Display for LocalStrategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[self.algorithm.name(), &self.variations()].concat())
    }
}

/// Why a text names no local strategy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LocalStrategyError {
    /// The part before the first `+` is unknown.
    #[error("`{0}` is not a local search: choose from {names}", names = algorithm_names())]
    UnknownAlgorithm(String),
    /// A part after a `+` is unknown, or is not for this algorithm.
    #[error("{name} has no `+{1}`: it takes {names}", name = .0.name(), names = variation_names(*.0))]
    UnknownVariation(LocalAlgorithm, String),
}

fn algorithm_names() -> String {
    let names: Vec<&str> = LocalAlgorithm::ALL
        .iter()
        .map(|algorithm| algorithm.name())
        .collect();
    names.join(", ")
}

fn variation_names(algorithm: LocalAlgorithm) -> String {
    let variations = algorithm.variations().iter();
    let names: Vec<String> = variations
        .map(|variation| format!("+{}", variation.name()))
        .collect();
    names.join(", ")
}

impl FromStr for LocalStrategy {
    type Err = LocalStrategyError;

    fn from_str(text: &str) -> Result<Self, LocalStrategyError> {
        let mut parts = text.split('+').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let algorithm = LocalAlgorithm::named(name)
            .ok_or_else(|| LocalStrategyError::UnknownAlgorithm(name.into()))?;
        parts.try_fold(Self::new(algorithm), |strategy, name| {
            let variation = Variation::ALL
                .iter()
                .find(|variation| name.eq_ignore_ascii_case(variation.name()));
            variation
                .and_then(|&variation| strategy.with(variation))
                .ok_or_else(|| LocalStrategyError::UnknownVariation(algorithm, name.into()))
        })
    }
}
