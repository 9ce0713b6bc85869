//! Weighs whether a match means anything. Among thousands of methods, some rare one gives any small
//! number.
//!
//! A number near 2^k matches by chance about once in 2^k tries, so it is k bits of evidence. Each
//! unusual thing about a method multiplies the tries, and so costs some bits.

use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};

use super::finding::{Evidence, SeriesFinding};
use super::method::{CountedFigure, CountedUntil, CountingMethod, GivenCounting};
use crate::notation::CountClaim;
use crate::notation::counts::ClaimedFigure;

/// The evidence that even the most usual method needs.
pub const MIN_BITS: u32 = 3;
/// With this much evidence to spare, a match is not put down to chance.
pub const SAFE_BITS: u32 = 3;
/// What it costs to try a number on each of the usual sizes.
pub const GUESSED_SIZE_BITS: u32 = 3;
/// With no task, a number below 32 is a possible match only of the most usual method.
const MIN_BITS_FOR_A_GUESS: f64 = 5.0;

impl SeriesFinding {
    /// Whether the numbers are evidence enough to mention their match with `method`.
    pub fn is_significant(&self, method: &CountingMethod) -> bool {
        // Only one method is the very one that was asked for, so its match is seldom chance.
        let is_as_asked = self
            .rule
            .is_some_and(|rule| method.counts_backtracks_by(rule))
            && self.unusual_details(method) == 0
            && (self.series.claim >= CountClaim::Count || self.could_be_counts());
        let is_just_as_meant =
            self.has_task && self.means(method.strategy) && (is_as_asked || self.cost(method) == 0);
        is_just_as_meant || self.bits() >= f64::from(MIN_BITS + self.cost(method))
    }

    pub fn may_be_chance(&self, method: &CountingMethod) -> bool {
        !self.is_corroborated && self.bits() < f64::from(MIN_BITS + self.cost(method) + SAFE_BITS)
    }

    /// A match that may well be chance, but agrees with the label or the task.
    pub fn possible_match(&self) -> Option<&CountingMethod> {
        let is_as_labelled = |method: &&CountingMethod| {
            let plain = method.strategy.with_row_order(RowOrder::TopDown);
            let is_named = |meant: &Strategy| [plain, method.strategy].contains(meant);
            let is_usual = self.series.named_figure.is_some()
                && self.cost(method) == 0
                && self.found_upright_by.contains(&method.strategy);
            let is_plainly_counted = self.cost_of_counting(method) <= 1;
            let fits_the_task = self.has_task
                && self.is_as_labelled(method)
                && self.unusual_details(method) < 2
                && (self.series.named_figure.is_some() || is_plainly_counted);
            let is_likely = fits_the_task
                || is_plainly_counted && (self.bits() >= MIN_BITS_FOR_A_GUESS || self.is_per_row());
            self.is_meant(method) && (is_usual || self.meant.iter().any(is_named) && is_likely)
        };
        (self.chance_matches.iter().find(is_as_labelled))
            .filter(|_| self.evidence() != Evidence::None)
    }

    /// Takes all its matches for chance. The likeliest stays first.
    pub fn put_down_to_chance(&mut self) {
        self.chance_matches.splice(..0, self.matches.drain(..));
        self.is_corroborated = false;
    }

    pub fn all_matches(&self) -> impl Iterator<Item = &CountingMethod> {
        self.matches.iter().chain(&self.chance_matches)
    }

    /// How many bits of evidence a match with `method` needs, over `MIN_BITS`.
    pub fn cost(&self, method: &CountingMethod) -> u32 {
        let of_label = match self.series.claim {
            _ if self.series.is_of_other_search => 8,
            CountClaim::NoCount => 5,
            CountClaim::Unclear => u32::from(self.meant.is_empty()),
            CountClaim::Count | CountClaim::Exact => 0,
        };
        of_label
            + self.series.run_count.ilog2()
            + self.cost_of_strategy(method)
            + self.cost_of_counting(method)
            + 2 * u32::from(self.is_start_guessed)
            + GUESSED_SIZE_BITS * u32::from(self.series.is_size_guessed)
    }

    fn cost_of_strategy(&self, method: &CountingMethod) -> u32 {
        let strategy = method.strategy;
        // The count of a whole search does not depend on which solutions are shown.
        let is_whole = self.is_of_whole_search(method);
        let found_by = self.found_by.as_ref().filter(|_| !is_whole);
        let is_out_of_order = found_by.is_some_and(|all| !all.contains(&strategy));
        if self.means(strategy) {
            return 3 * u32::from(is_out_of_order && !self.has_task);
        }
        // Solutions that the usual order would not give are evidence of another. But from its own
        // first queen, one solution is often the first in some order.
        let shown_by = self.found_by.as_ref().filter(|_| !self.is_start_guessed);
        let is_order_shown = shown_by.is_some_and(|all| {
            all.contains(&strategy) && !all.contains(&strategy.algorithm.into())
        });
        let is_upright = |strategy: Strategy| self.found_upright_by.contains(&strategy);
        let of_rows = 4 * u32::from(strategy.row_order != RowOrder::TopDown);
        let of_columns = 8 * u32::from(strategy.column_order != ColumnOrder::LeftRight);
        let of_orders = match (is_out_of_order, is_order_shown) {
            (true, _) => 8,
            (_, true) => 0,
            // The usual order gives them too, but only with the board turned.
            _ if is_upright(strategy) && !is_upright(strategy.algorithm.into()) => {
                of_rows + of_columns / 4
            }
            _ => of_rows + of_columns,
        };
        let has_meant = |algorithm: Algorithm| {
            self.meant
                .iter()
                .any(|strategy| strategy.algorithm == algorithm)
        };
        let of_algorithm = match strategy.algorithm {
            algorithm if has_meant(algorithm) => return of_orders,
            Algorithm::Backtracking => 0,
            Algorithm::ForwardChecking => 2 * u32::from(!is_order_shown),
            // The exercise from a first queen is about look-ahead.
            Algorithm::LookAhead if self.has_problem => 0,
            Algorithm::LookAhead => 3,
            _ => 7,
        };
        of_orders + of_algorithm + u32::from(!self.meant.is_empty())
    }

    pub fn cost_of_counting(&self, method: &CountingMethod) -> u32 {
        let figure = method.definition.figure;
        let of_figure = match self.series.named_figure {
            // A match that is both another algorithm and one off its label is far-fetched.
            Some(ClaimedFigure::Assignments)
                if figure == CountedFigure::Calls && !self.has_meant_algorithm(method) =>
            {
                3
            }
            Some(named) if figure.fits_label(named) => 0,
            Some(ClaimedFigure::Backtracks) if figure.counts_going_back() => 1,
            Some(_) => 2,
            None if figure == CountedFigure::Checks => 3,
            None if let CountedFigure::Backtracks(rule) = figure
                && (self.rule == Some(rule) || self.is_named_only_by_its_search()) =>
            {
                0
            }
            None if matches!(
                figure,
                CountedFigure::Assignments | CountedFigure::Calls | CountedFigure::Tried
            ) =>
            {
                0
            }
            None => 2 - u32::from(matches!(figure, CountedFigure::Backtracks(_))),
        };
        let of_ending = match method.counted_until {
            CountedUntil::ToTheEnd => 2 * u32::from(!self.has_problem),
            CountedUntil::UpTo(2..) => 2 * u32::from(!self.has_problem && self.found_by.is_some()),
            CountedUntil::AsPrinted | CountedUntil::UpTo(_) => 0,
        };
        // The variants of calls cost nothing, since programs often make no call after a wipeout.
        let of_variant =
            2 * u32::from(method.definition.variant.is_some() && figure != CountedFigure::Calls);
        // A variant together with an unusual way to count the givens gives many more tries.
        let of_givens = match method.givens {
            GivenCounting::Counted => 0,
            _ if method.definition.variant.is_some() && !self.has_problem => 4,
            _ => 1,
        };
        of_figure + of_ending + of_variant + of_givens
    }
}
