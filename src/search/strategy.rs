//! An algorithm with its orders, and how they are written and read.

use std::fmt;
use std::str::FromStr;

use super::algorithm::Algorithm;
use super::order::{ColumnOrder, RowOrder};

/// An algorithm with its orders, written as in `forward-checking+fewest-values+middle-out`.
///
/// ```
/// use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};
/// let strategy = Strategy::new(Algorithm::ForwardChecking)
///     .with_row_order(RowOrder::FewestValues)
///     .with_column_order(ColumnOrder::MiddleOut);
/// assert_eq!(strategy.to_string(), "forward-checking+fewest-values+middle-out");
/// assert_eq!("fc+middle-out+mrv".parse(), Ok(strategy));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Strategy {
    /// What happens around each assignment.
    pub algorithm: Algorithm,
    /// Which row comes next.
    pub row_order: RowOrder,
    /// Which column comes next.
    pub column_order: ColumnOrder,
    /// The seed for [`ColumnOrder::Random`]. Other orders ignore it, and it is not part of the
    /// strategy's text.
    pub seed: u64,
}

impl Strategy {
    /// `algorithm` with rows from the top, columns from the left, and the seed 0.
    pub const fn new(algorithm: Algorithm) -> Self {
        Self {
            algorithm,
            row_order: RowOrder::TopDown,
            column_order: ColumnOrder::LeftRight,
            seed: 0,
        }
    }

    /// The same orders and seed with another algorithm.
    #[must_use]
    pub const fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The same with another row order.
    #[must_use]
    pub const fn with_row_order(self, row_order: RowOrder) -> Self {
        Self { row_order, ..self }
    }

    /// The same with another column order.
    #[must_use]
    pub const fn with_column_order(self, column_order: ColumnOrder) -> Self {
        Self {
            column_order,
            ..self
        }
    }

    /// The same with another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Whether both visit the nodes that they share, and so the solutions, in the same order.
    ///
    /// They need the same orders, and for `+random` the same seed. Orders that look at the
    /// domains (`+fewest-values`, `+least-constraining`) also need the same propagation.
    pub fn same_order_as(self, other: Strategy) -> bool {
        let row_order = self.effective_row_order();
        let column_order = self.column_order;
        let reads_domains = row_order == RowOrder::FewestValues || column_order.reads_domains();
        let same_domains = self.algorithm.propagation() == other.algorithm.propagation();
        row_order == other.effective_row_order()
            && column_order == other.column_order
            && (column_order != ColumnOrder::Random || self.seed == other.seed)
            && (!reads_domains || same_domains)
    }

    /// The row order in effect. Without pruning all domains are equal, so `+fewest-values` always
    /// picks the topmost row.
    fn effective_row_order(self) -> RowOrder {
        if self.algorithm.prunes() {
            self.row_order
        } else {
            RowOrder::TopDown
        }
    }

    /// The orders that are not the default, as in `+fewest-values+middle-out`.
    pub fn orders(self) -> String {
        let mut text = String::new();
        if self.row_order != RowOrder::default() {
            text.extend(["+", self.row_order.name()]);
        }
        if self.column_order != ColumnOrder::default() {
            text.extend(["+", self.column_order.name()]);
        }
        text
    }
}

impl From<Algorithm> for Strategy {
    fn from(algorithm: Algorithm) -> Self {
        Self::new(algorithm)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&[self.algorithm.name(), &self.orders()].concat())
    }
}

impl FromStr for Strategy {
    type Err = StrategyError;

    fn from_str(text: &str) -> Result<Self, StrategyError> {
        let lower = text.to_lowercase();
        let mut parts = lower.split('+').map(str::trim);
        let algorithm = parts.next().unwrap_or_default().parse()?;
        let mut row_order = None;
        let mut column_order = None;
        for name in parts {
            let is_repeated = if let Ok(order) = name.parse() {
                row_order.replace(order).is_some()
            } else if let Ok(order) = name.parse() {
                column_order.replace(order).is_some()
            } else {
                return Err(StrategyError::UnknownOrder(name.into()));
            };
            if is_repeated {
                return Err(StrategyError::RepeatedOrder(text.into()));
            }
        }
        Ok(Self::new(algorithm)
            .with_row_order(row_order.unwrap_or_default())
            .with_column_order(column_order.unwrap_or_default()))
    }
}

/// Why a text names no strategy, or no part of one.
///
/// ```
/// let error = "magic".parse::<queens::search::Strategy>().unwrap_err();
/// assert!(error.to_string().contains("look-ahead"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StrategyError {
    /// No algorithm has this name.
    #[error("`{0}` is not an algorithm: choose from {names}", names = comma_separated(Algorithm::ALL))]
    UnknownAlgorithm(String),
    /// No order has this name.
    #[error("`+{0}` is not an order: choose from {names}", names = order_names())]
    UnknownOrder(String),
    /// The strategy has two orders of one kind.
    #[error("`{0}` has two orders of one kind: keep one row order and one column order at most")]
    RepeatedOrder(String),
    /// No row order has this name.
    #[error("`{0}` is not a row order: choose from {names}", names = comma_separated(RowOrder::ALL))]
    UnknownRowOrder(String),
    /// No column order has this name.
    #[error("`{0}` is not a column order: choose from {names}", names = comma_separated(ColumnOrder::ALL))]
    UnknownColumnOrder(String),
}

fn comma_separated(choices: &[impl ToString]) -> String {
    let names: Vec<String> = choices.iter().map(ToString::to_string).collect();
    names.join(", ")
}

/// The orders that are not defaults, as in `+fewest-values (+mrv), +right-left`.
fn order_names() -> String {
    let written = |name: &str, abbreviation: &str| {
        if name == abbreviation {
            format!("+{name}")
        } else {
            format!("+{name} (+{abbreviation})")
        }
    };
    let mut names = Vec::new();
    for order in &RowOrder::ALL[1..] {
        names.push(written(order.name(), order.abbreviation()));
    }
    for order in &ColumnOrder::ALL[1..] {
        names.push(written(order.name(), order.abbreviation()));
    }
    names.join(", ")
}

/// Implements `Display` as the name, and `FromStr` from the name or abbreviation, ignoring case.
macro_rules! impl_display_and_from_str {
    ($part:ident, $unknown:ident) => {
        impl fmt::Display for $part {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $part {
            type Err = StrategyError;

            fn from_str(text: &str) -> Result<Self, StrategyError> {
                let is_named = |part: &&Self| {
                    text.eq_ignore_ascii_case(part.name())
                        || text.eq_ignore_ascii_case(part.abbreviation())
                };
                let named = Self::ALL.iter().find(is_named).copied();
                named.ok_or_else(|| StrategyError::$unknown(text.into()))
            }
        }
    };
}

impl_display_and_from_str!(Algorithm, UnknownAlgorithm);
impl_display_and_from_str!(RowOrder, UnknownRowOrder);
impl_display_and_from_str!(ColumnOrder, UnknownColumnOrder);
