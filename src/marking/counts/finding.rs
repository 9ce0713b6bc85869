//! What is known about one series of counts: what it was meant to be, and which methods give it.

use std::collections::BTreeSet;
use std::num::NonZeroU64;

use queens::board::{Problem, Row};
use queens::search::{Algorithm, BacktrackRule, RowOrder, Strategy};

use super::method::{CountedFigure, CountedUntil, CountingMethod};
use super::reference::{MAX_SOLUTIONS, SearchPoint};
use crate::marking::strategies::is_common;
use crate::notation::CountClaim;
use crate::notation::counts::{ClaimedFigure, CountSeries, PrintedAt};

/// Numbers with this many bits between them do not all match by chance.
pub const CONVINCING_BITS: f64 = 13.0;

/// Textbooks call either of these "directional look-ahead", so a label does not tell them apart.
const ONE_WAY: [Algorithm; 2] = [Algorithm::Directional, Algorithm::PartialLookAhead];

/// What the exercise asked for. What it leaves open may be done in any way.
#[derive(Debug, Clone, Default)]
pub struct Task {
    /// The problem whose solutions are wanted: all of them, or the first `limit`.
    pub problem: Option<Problem>,
    pub limit: Option<NonZeroU64>,
    pub strategies: Vec<Strategy>,
    pub rule: Option<BacktrackRule>,
    /// The rule that the hand-in's other counts follow, or else the default.
    pub usual_rule: BacktrackRule,
    /// Whether totals alone will not do.
    pub per_row: bool,
}

/// One printed count, and the point of the search that it is compared at.
#[derive(Debug, Clone, Copy)]
pub struct ComparedCount {
    pub point: SearchPoint,
    pub row: Option<Row>,
    pub value: u64,
    pub line: usize,
}

/// How far a match can be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// There are only zeros.
    None,
    Weak,
    Strong,
}

/// The method that comes closest to a series which no method gives, or none beyond chance.
#[derive(Debug, Clone, Copy)]
pub struct NearestMethod {
    pub method: CountingMethod,
    pub first_wrong: ComparedCount,
    /// What the method gives in place of `first_wrong`.
    pub expected: u64,
    /// How many of the counts differ.
    pub wrong: usize,
    /// By how much the total is too high (negative if too low), if each row is off by the same at
    /// every solution.
    pub offset: Option<i128>,
    /// Whether it agrees on too much for chance.
    pub is_close: bool,
    /// The sum of the differences.
    pub distance: u64,
}

/// What is known about one series.
#[derive(Debug, Clone)]
pub struct SeriesFinding {
    pub series: CountSeries,
    /// The problem whose searches it is compared with.
    pub problem: Problem,
    pub numbers: Vec<ComparedCount>,
    /// The methods that give exactly these numbers, the likeliest first.
    pub matches: Vec<CountingMethod>,
    pub nearest: Option<NearestMethod>,
    /// The strategies whose searches were too long to follow.
    pub left_out: Vec<Strategy>,
    /// A row that is not printed, though its count is not 0.
    pub missing_row: Option<Row>,
    /// Whether counts at late solutions were not compared.
    pub is_cut_short: bool,
    /// The strategies that the task or the label says it is of. Empty if neither says.
    pub meant: Vec<Strategy>,
    /// Whether `meant` came from the task, so that the orders must match too, and not only from a
    /// label.
    pub is_asked: bool,
    /// Whether the task names a problem.
    pub has_problem: bool,
    /// Whether only the first few solutions were to be found.
    pub has_limit: bool,
    /// Whether the task, or one of this program's reports, says what the numbers should be.
    pub has_task: bool,
    /// Whether `problem` has a first queen that was taken from a single board.
    pub is_start_guessed: bool,
    /// Methods that give these numbers, but could well do so by chance.
    pub chance_matches: Vec<CountingMethod>,
    /// The strategies that find its solutions in their order. None if it has no solutions.
    pub found_by: Option<Vec<Strategy>>,
    /// Those of them that find the solutions just as they are shown, neither turned nor mirrored.
    pub found_upright_by: Vec<Strategy>,
    /// Whether its match is supported by another series: a longer one of the same search, or one in
    /// the same table of problems.
    pub is_corroborated: bool,
    /// Whether its counts at the solutions may differ only since squares are tried in another order.
    pub may_be_in_other_order: bool,
    /// Whether it would be right if its rows counted from 1, unlike those of its boards.
    pub may_be_misnumbered: bool,
    /// Whether it shows, at each of several solutions, what the nearest method gives at the end.
    pub repeats_final_counts: bool,
    /// The evidence of series with the same label about other problems, which match the same
    /// method.
    pub bits_elsewhere: f64,
    /// Those problems, if this is the one series that is reported for them all.
    pub other_problems: Vec<Problem>,
    /// The rule for backtracks that the series states, or else the one that was asked for.
    pub rule: Option<BacktrackRule>,
    pub asked_rule: Option<BacktrackRule>,
    /// The rule to compare with if nothing comes close.
    pub usual_rule: BacktrackRule,
}

impl SeriesFinding {
    pub fn new(series: CountSeries, problem: Problem, task: &Task) -> Self {
        let mut numbers = Vec::new();
        let mut is_cut_short = false;
        for printout in &series.printouts {
            let point = match printout.at {
                PrintedAt::Solution(number) if number > MAX_SOLUTIONS => {
                    is_cut_short = true;
                    continue;
                }
                PrintedAt::Solution(number) => SearchPoint::Solution(number),
                PrintedAt::LastSolution => SearchPoint::LastSolution,
                PrintedAt::End => SearchPoint::End,
            };
            let counts = printout.counts.iter();
            numbers.extend(counts.map(|count| ComparedCount {
                point,
                row: count.row,
                value: count.value,
                line: count.line,
            }));
        }
        let rule = series.named_rule.or(task.rule);
        // In `look-ahead cut them from 199 to 42`, the search is not that of each number.
        let named = series
            .named_strategy
            .filter(|_| series.claim != CountClaim::NoCount);
        let denied = series.denied_algorithms();
        let is_named = |strategy: &Strategy| {
            !denied.contains(&strategy.algorithm)
                && named.is_none_or(|named| {
                    named.algorithm == strategy.algorithm
                        && (named == *strategy || named == named.algorithm.into())
                })
        };
        let asked: Vec<Strategy> = task.strategies.iter().copied().filter(is_named).collect();
        let is_asked = !asked.is_empty() && series.claim != CountClaim::Exact;
        let meant = if is_asked {
            asked
        } else {
            Vec::from_iter(named)
        };
        Self {
            numbers,
            matches: Vec::new(),
            nearest: None,
            missing_row: None,
            left_out: Vec::new(),
            is_cut_short,
            meant,
            is_asked,
            asked_rule: task.rule,
            usual_rule: task.usual_rule,
            has_limit: task.limit.is_some(),
            has_problem: task.problem.is_some(),
            has_task: task.problem.is_some() || is_asked || series.claim == CountClaim::Exact,
            is_start_guessed: task.problem.is_none() && !problem.givens().is_empty(),
            problem,
            bits_elsewhere: 0.0,
            chance_matches: Vec::new(),
            found_by: None,
            found_upright_by: Vec::new(),
            other_problems: Vec::new(),
            is_corroborated: false,
            may_be_in_other_order: false,
            may_be_misnumbered: false,
            repeats_final_counts: false,
            series,
            rule,
        }
    }

    /// How much evidence a match of these numbers is. See `likelihood`.
    pub fn bits(&self) -> f64 {
        bits(self.numbers.iter()) + self.bits_elsewhere
    }

    pub fn evidence(&self) -> Evidence {
        if self.numbers.iter().all(|number| number.value == 0) {
            Evidence::None
        } else if self.bits() >= CONVINCING_BITS {
            Evidence::Strong
        } else {
            Evidence::Weak
        }
    }

    pub fn leave_out(&mut self, strategy: Strategy) {
        if !self.left_out.contains(&strategy) {
            self.left_out.push(strategy);
        }
    }

    /// Whether its solutions, its label or the task suggest one of the searches here. A single
    /// solution says little: turned some way, it is the first of some rare search.
    pub fn may_be_a_known_search(&self) -> bool {
        let is_in_unknown_order = self.found_by.as_ref().is_some_and(Vec::is_empty);
        let is_in_usual_order = self.found_upright_by.iter().copied().any(is_common);
        let is_named =
            !self.meant.is_empty() || self.series.named_figure == Some(ClaimedFigure::Backtracks);
        !is_in_unknown_order && (is_in_usual_order || is_named || self.has_task)
    }

    /// Whether a series about another problem is reported in its place.
    pub fn is_reported_elsewhere(&self) -> bool {
        self.bits_elsewhere > 0.0 && self.other_problems.is_empty()
    }

    /// How many details of `method` are unusual for this task.
    pub fn unusual_details(&self, method: &CountingMethod) -> usize {
        let is_usual_ending = match method.counted_until {
            CountedUntil::AsPrinted => {
                !self.has_limit
                    || self
                        .numbers
                        .iter()
                        .all(|number| number.point != SearchPoint::End)
            }
            CountedUntil::UpTo(_) => self.has_limit,
            // With a task, a count beside the only solution may just as well be that of the end.
            CountedUntil::ToTheEnd => self.has_problem && !self.has_limit,
        };
        method.unusual_details() + usize::from(!is_usual_ending)
    }

    /// Whether `method` takes every one of its numbers at the end of the search.
    pub fn is_of_whole_search(&self, method: &CountingMethod) -> bool {
        self.numbers
            .iter()
            .all(|number| method.counted_until.point(number.point) == SearchPoint::End)
    }

    /// The rule that it counts backtracks by, if it matches what was meant.
    pub fn followed_rule(&self) -> Option<BacktrackRule> {
        match self.meant_matches().next()?.definition.figure {
            CountedFigure::Backtracks(rule) => Some(rule),
            _ => None,
        }
    }

    /// The line and the value of its first number. They are the same on every size that is tried.
    pub fn first_printed(&self) -> Option<(usize, u64)> {
        self.numbers
            .first()
            .map(|number| (number.line, number.value))
    }

    /// Its only number, if that is a total.
    pub fn total(&self) -> Option<ComparedCount> {
        match self.numbers[..] {
            [number] if number.row.is_none() => Some(number),
            _ => None,
        }
    }

    /// Whether it only says that nothing was pruned, in a search that need not prune.
    pub fn only_prunes_nothing(&self) -> bool {
        self.series.named_figure == Some(ClaimedFigure::Pruned)
            && self.series.claim != CountClaim::Exact
            && self.evidence() == Evidence::None
            && (self.meant.is_empty() || self.meant.iter().any(|meant| !meant.algorithm.prunes()))
    }

    /// Whether it matches nothing, and would change if the squares were tried in another order.
    pub fn depends_on_order(&self) -> bool {
        self.matches.is_empty()
            && self.series.printouts.len() > 1
            && self.series.claim != CountClaim::Exact
    }

    pub fn is_per_row(&self) -> bool {
        self.numbers.iter().any(|number| number.row.is_some())
    }

    /// Whether `strategy`, with its orders, is one that was meant.
    pub fn means(&self, strategy: Strategy) -> bool {
        (self.meant.iter()).any(|&meant| is_as_asked(meant, strategy))
    }

    pub fn has_meant_algorithm(&self, method: &CountingMethod) -> bool {
        let fits =
            |strategy: &Strategy| match self.is_asked || self.series.claim == CountClaim::Exact {
                true => is_as_asked(*strategy, method.strategy),
                // Every search here backtracks, so that word rules out none unless there is a task.
                false => {
                    strategy.algorithm == method.strategy.algorithm
                        || [strategy, &method.strategy]
                            .iter()
                            .all(|strategy| ONE_WAY.contains(&strategy.algorithm))
                        || (strategy.algorithm == Algorithm::Backtracking && !self.has_problem)
                }
            };
        self.meant.is_empty() || self.meant.iter().any(fits)
    }

    /// The strategy that its label names, if that has an order of rows or columns which none of
    /// the matches has. A heading may say "MRV" over a search that takes the rows from the top.
    pub fn unused_orders(&self) -> Option<Strategy> {
        let named = (self.series.named_strategy).filter(|&it| it != it.algorithm.into())?;
        let mut found = self.meant_matches().map(|method| method.strategy.orders());
        found
            .all(|orders| orders != named.orders())
            .then_some(named)
    }

    /// Whether it counts what the label says, and backtracks by the rule that was asked for.
    pub fn has_meant_figure(&self, method: &CountingMethod) -> bool {
        let figure = method.definition.figure;
        match (self.series.named_figure, figure, self.rule) {
            // A program may call its figure what it likes, unless a task defines that word.
            (label, _, None)
                if self.series.claim != CountClaim::Exact
                    && (!self.has_problem || label != Some(ClaimedFigure::Backtracks)) =>
            {
                true
            }
            (Some(label), ..) if !figure.fits_label(label) => false,
            (
                Some(ClaimedFigure::Backtracks) | None,
                CountedFigure::Backtracks(rule),
                Some(asked),
            ) => rule == asked,
            (None, CountedFigure::RanOut | CountedFigure::RanOutFailed, Some(_)) => false,
            (None, _, Some(_)) => !self.is_named_only_by_its_search(),
            _ => true,
        }
    }

    /// Whether these are counts per row with only a search for a label. They are taken for the
    /// backtracks that were asked for.
    pub fn is_named_only_by_its_search(&self) -> bool {
        self.series.claim == CountClaim::Unclear
            && self.series.named_strategy.is_some()
            && self.is_per_row()
    }

    pub fn is_as_labelled(&self, method: &CountingMethod) -> bool {
        (self.series.named_figure).is_none_or(|label| method.definition.figure.fits_label(label))
    }

    /// In how many respects, of algorithm and figure, a method is not what was meant.
    pub fn mismatches(&self, method: &CountingMethod) -> usize {
        usize::from(!self.has_meant_algorithm(method)) + usize::from(!self.has_meant_figure(method))
    }

    /// The matches that have the algorithm and the figure that were meant.
    pub fn meant_matches(&self) -> impl Iterator<Item = &CountingMethod> {
        self.matches.iter().filter(|method| self.is_meant(method))
    }

    pub fn is_meant(&self, method: &CountingMethod) -> bool {
        self.mismatches(method) == 0
    }

    /// Whether its label leaves open what it is, and it is too large for a row or a column.
    pub fn could_be_counts(&self) -> bool {
        self.series.claim == CountClaim::Unclear && !self.series.is_small()
    }

    /// The likeliest match, unless it may be chance.
    pub fn convincing_match(&self) -> Option<&CountingMethod> {
        let would_convince = self.nearest.is_some_and(|nearest| nearest.is_close);
        self.matches
            .first()
            .filter(|_| would_convince || self.evidence() == Evidence::Strong)
    }

    /// Whether some method gives it, exactly or nearly, beyond chance.
    pub fn is_explained(&self) -> bool {
        let is_matched = !self.matches.is_empty() && self.evidence() == Evidence::Strong;
        is_matched || self.nearest.is_some_and(|nearest| nearest.is_close)
    }
}

/// Whether `found` serves as the `asked` strategy. The textbook's backtracking with MRV counts each
/// row's safe squares, and so assigns the same queens as forward checking with MRV.
pub fn is_as_asked(asked: Strategy, found: Strategy) -> bool {
    let counts_safe_squares =
        asked.algorithm == Algorithm::Backtracking && asked.row_order == RowOrder::FewestValues;
    found == asked
        || counts_safe_squares && found == asked.with_algorithm(Algorithm::ForwardChecking)
}

/// The evidence, in bits, of all `numbers` matching. A value that a row repeats counts once.
pub fn bits<'a>(numbers: impl Iterator<Item = &'a ComparedCount>) -> f64 {
    let different: BTreeSet<_> = numbers
        .map(|number| (number.row, number.value.max(1)))
        .collect();
    different
        .into_iter()
        .map(|(_, value)| (value as f64).log2())
        .sum()
}
