//! Looks a series up among all the methods of counting.

use std::collections::HashMap;
use std::num::NonZeroU64;
use std::rc::Rc;

use queens::board::{Placement, Problem, Row};
use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};

use super::finding::{ComparedCount, SeriesFinding, Task};
use super::method::{CountedFrom, CountedUntil, CountingMethod, DEFINITIONS, GivenCounting};
use super::nearest::{nearest_method, repeats_final_counts};
use super::reference::{MAX_SOLUTIONS, ReferenceSearches, SearchPoint, TooLong};
use crate::marking::answer::ColumnKey;
use crate::marking::strategies::{every_strategy, is_common};
use crate::notation::counts::{ClaimedFigure, CountSeries, RowNumbering};
use crate::notation::{CountClaim, IMAGES};

/// On larger boards, counts with no solutions beside them are compared only with the usual
/// algorithms, and with those that were meant.
const LARGEST_FOR_ALL: usize = 10;
/// On a larger board, a whole search takes more steps than are allowed.
const LARGEST_FINISHED: usize = 12;
/// Only this many series of one list get a nearest method. Further ones can only match exactly.
const MAX_NEAREST_LOOKUPS: usize = 200;

/// All that decides which methods can give a series. Series with the same key share an index.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct IndexKey {
    strategies: Vec<Strategy>,
    endings: Vec<CountedUntil>,
    may_be_reset: bool,
    probe: (SearchPoint, Option<Row>),
    furthest: SearchPoint,
}

/// The methods that could give a series, also keyed by what each gives for the count that `probe`
/// picks.
#[derive(Debug, Default)]
pub struct MethodIndex {
    methods: Vec<CountingMethod>,
    by_probe: HashMap<u64, Vec<CountingMethod>>,
    left_out: Vec<Strategy>,
}

/// Compares the series that go with one list of solutions.
pub struct Matcher {
    list: Vec<Placement>,
    /// The start of `list` as it is, transposed, and then turned in each way if there are no
    /// givens.
    orientations: Vec<Vec<Placement>>,
    /// Whether each strategy finds the solutions in the listed order.
    orders: HashMap<Strategy, bool>,
    nearest_lookups: usize,
    /// Whether the program found its solutions in an order that no search here does.
    is_shuffled: bool,
}

impl Matcher {
    /// A matcher for a list that may hold the results of several searches. If the list is in no
    /// known order, only its first board is used.
    pub fn of_any_searches(list: Vec<Placement>, references: &mut ReferenceSearches) -> Self {
        let mut matcher = Self::new(list, references.problem());
        if matcher.list.is_empty() || matcher.is_in_a_known_order(references) {
            return matcher;
        }
        let list = matcher.list;
        let is_shuffled = list.iter().all(Placement::is_solution)
            && !list.is_sorted_by_key(ColumnKey::of)
            && !list[1..].contains(&list[0]);
        let first = list.into_iter().take(1).filter(Placement::is_solution);
        Self {
            is_shuffled,
            ..Self::new(first.collect(), references.problem())
        }
    }

    pub fn new(list: Vec<Placement>, problem: &Problem) -> Self {
        let start = &list[..list.len().min(MAX_SOLUTIONS as usize)];
        let turned = |image: usize| {
            start
                .iter()
                .filter_map(move |board| board.images().nth(image))
        };
        let mut orientations = vec![
            start.to_vec(),
            start.iter().map(Placement::transposed).collect(),
        ];
        if problem.givens().is_empty() {
            orientations.extend((0..IMAGES).map(|image| turned(image).collect()));
        }
        Self {
            orientations,
            list,
            orders: HashMap::new(),
            nearest_lookups: 0,
            is_shuffled: false,
        }
    }

    /// Whether some search finds the listed solutions first and in that order, or is too long to
    /// tell.
    pub fn is_in_a_known_order(&mut self, references: &mut ReferenceSearches) -> bool {
        let mut all = every_strategy().into_iter();
        all.any(|strategy| {
            matches!(
                self.finds_in_order(strategy, references),
                Ok(true) | Err(TooLong)
            )
        })
    }

    /// Whether `strategy` finds the list in its order. The list may be turned or mirrored, since a
    /// program that fills columns or starts from another corner has the same totals.
    fn finds_in_order(
        &mut self,
        strategy: Strategy,
        references: &mut ReferenceSearches,
    ) -> Result<bool, TooLong> {
        // Turned every way, the rarer orders would between them give any solution first.
        let is_left_right = strategy.column_order == ColumnOrder::LeftRight;
        let orientations = if is_left_right {
            &self.orientations
        } else {
            &self.orientations[..2]
        };
        if let Some(&is_in_order) = self.orders.get(&strategy) {
            return Ok(is_in_order);
        }
        let mut is_in_order = false;
        for list in orientations {
            is_in_order = is_in_order || references.starts_with(strategy, list)?;
        }
        self.orders.insert(strategy, is_in_order);
        Ok(is_in_order)
    }

    /// Finds what gives `series`. Rows that could be numbered from 0 or from 1 are tried both ways.
    pub fn examine(
        &mut self,
        series: CountSeries,
        task: &Task,
        references: &mut ReferenceSearches,
    ) -> SeriesFinding {
        let renumbered = series.renumbered();
        let mut finding = self.look_up(series, task, references);
        let rank = |it: &SeriesFinding| {
            let is_meant = it.meant_matches().next().is_some();
            (is_meant && it.missing_row.is_none(), is_meant)
        };
        let Some(renumbered) = renumbered.filter(|_| !rank(&finding).0) else {
            return finding;
        };
        let other = self.look_up(renumbered, task, references);
        let is_better = rank(&other) > rank(&finding);
        let is_nearer = (other.nearest.zip(finding.nearest))
            .is_some_and(|(renumbered, as_read)| renumbered.wrong < as_read.wrong);
        // A common bug also puts each count one row too low, so that is not taken for right.
        if finding.series.row_numbering == RowNumbering::LikeBoards {
            finding.may_be_misnumbered = is_better;
        } else if is_better || !rank(&finding).1 && (other.is_explained() || is_nearer) {
            return other;
        }
        finding
    }

    fn look_up(
        &mut self,
        series: CountSeries,
        task: &Task,
        references: &mut ReferenceSearches,
    ) -> SeriesFinding {
        let mut finding = SeriesFinding::new(series, *references.problem(), task);
        finding.is_start_guessed &= self.list.len() < 2;
        let strategies = self.candidates(&mut finding, references);
        let Some(key) = self.key(&finding, strategies, task.limit) else {
            return finding;
        };
        let index = MethodIndex::cached(key, references);
        index
            .left_out
            .iter()
            .for_each(|&strategy| finding.leave_out(strategy));
        let gives_all = |method: &CountingMethod| {
            let reference = references.known(method.strategy);
            let agrees = |number: &ComparedCount| {
                method.count(reference, number.point, number.row) == Some(number.value)
            };
            finding.numbers.iter().all(agrees)
        };
        let alike = probe(&finding).and_then(|number| index.by_probe.get(&number.value));
        let mut matches: Vec<CountingMethod> = alike
            .into_iter()
            .flatten()
            .copied()
            .filter(gives_all)
            .collect();
        let is_of_backtracks = finding.series.named_figure == Some(ClaimedFigure::Backtracks);
        matches.sort_by_cached_key(|method| {
            (
                finding.mismatches(method),
                finding.cost(method),
                is_of_backtracks && !method.definition.figure.counts_going_back(),
                finding.unusual_details(method),
            )
        });
        (finding.matches, finding.chance_matches) = matches
            .into_iter()
            .partition(|method| finding.is_significant(method));

        if finding.series.claim != CountClaim::NoCount && (task.per_row || finding.has_task) {
            finding.missing_row = missing_row(&finding, references);
        }

        finding.may_be_in_other_order = self.is_shuffled && finding.depends_on_order();

        // A random order cannot be followed without its seed.
        let random = (finding.meant.iter().copied())
            .chain(finding.series.named_strategy)
            .find(|strategy| strategy.column_order == ColumnOrder::Random);
        if let Some(random) = random.filter(|_| finding.matches.is_empty()) {
            finding.leave_out(random);
            if finding.meant == [random] && finding.series.claim != CountClaim::Exact {
                return finding;
            }
        }
        let is_unexplained = finding.meant_matches().next().is_none() && !finding.is_explained();
        if is_unexplained
            && finding.is_worth_reporting()
            && self.nearest_lookups < MAX_NEAREST_LOOKUPS
        {
            self.nearest_lookups += 1;
            finding.nearest = nearest_method(&index.methods, &finding, references);
            finding.repeats_final_counts = (finding.nearest)
                .is_some_and(|nearest| repeats_final_counts(&finding, &nearest.method, references));
        }
        finding
    }

    /// The strategies to try: those that were meant, and those that find the solutions in the
    /// listed order or, if none does, the likely ones.
    fn candidates(
        &mut self,
        finding: &mut SeriesFinding,
        references: &mut ReferenceSearches,
    ) -> Vec<Strategy> {
        references.add_likely(&finding.meant);
        // Those that are meant come first, before the shared limit on steps is used up.
        let mut all = finding.meant.clone();
        all.extend(
            every_strategy()
                .into_iter()
                .filter(|strategy| !finding.meant.contains(strategy)),
        );
        let mut allowed = Vec::new();
        if !self.list.is_empty() {
            for &strategy in &all {
                match self.finds_in_order(strategy, references) {
                    Ok(true) => allowed.push(strategy),
                    Ok(false) => {}
                    Err(TooLong) => finding.leave_out(strategy),
                }
            }
            finding.found_by = Some(allowed.clone());
            finding.found_upright_by = (allowed.iter().copied())
                .filter(|&strategy| {
                    matches!(references.starts_with(strategy, &self.list), Ok(true))
                })
                .collect();
        }
        if allowed.is_empty() && finding.left_out.is_empty() {
            let is_large =
                finding.series.size.get() > LARGEST_FOR_ALL || finding.series.is_size_guessed;
            let is_likely = |strategy: &Strategy| match is_large {
                true => {
                    let top_down = strategy.with_row_order(RowOrder::TopDown);
                    is_common(*strategy) || finding.meant.contains(&top_down)
                }
                false => strategy.column_order == ColumnOrder::LeftRight,
            };
            all.retain(|strategy| is_likely(strategy) || finding.meant.contains(strategy));
            return all;
        }
        // A report of several strategies lists the solutions in the order of one, and a program may
        // show any one solution as a sample.
        let is_sample = self.list.len() == 1;
        let others = finding
            .meant
            .iter()
            .copied()
            .chain(is_sample.then_some(Algorithm::Backtracking.into()));
        for other in others {
            if !allowed.contains(&other) && !finding.left_out.contains(&other) {
                allowed.push(other);
            }
        }
        allowed
    }

    /// The key of the index for a series. It leaves out variations that would make no difference to
    /// it.
    fn key(
        &self,
        finding: &SeriesFinding,
        strategies: Vec<Strategy>,
        limit: Option<NonZeroU64>,
    ) -> Option<IndexKey> {
        let points = finding.numbers.iter().map(|number| number.point);
        let has_end = points.clone().any(|point| point == SearchPoint::End);
        let last_solution = points
            .clone()
            .filter(|point| matches!(point, SearchPoint::Solution(_)))
            .max();
        let shown = limit.map_or(self.list.len().max(1) as u64, NonZeroU64::get);
        // A whole search is slow to follow, so a total that is too small for one is not compared.
        let side = finding.series.size.get();
        let least_total = 3_u64.saturating_pow(side.saturating_sub(3) as u32);
        let is_too_small = finding.problem.givens().is_empty()
            && finding
                .total()
                .is_some_and(|total| total.value < least_total);
        let stops_early =
            finding.series.is_size_guessed && (side > LARGEST_FINISHED || is_too_small);
        let may_be_whole = side <= LARGEST_FOR_ALL || !is_too_small;
        let endings = match last_solution {
            None if stops_early => vec![CountedUntil::UpTo(shown)],
            None if has_end && limit.is_some() => {
                vec![CountedUntil::UpTo(shown), CountedUntil::AsPrinted]
            }
            None if has_end && shown > 1 && finding.series.run_count > 1 => {
                vec![
                    CountedUntil::AsPrinted,
                    CountedUntil::UpTo(shown),
                    CountedUntil::UpTo(1),
                ]
            }
            None if has_end => vec![CountedUntil::AsPrinted, CountedUntil::UpTo(shown)],
            Some(SearchPoint::Solution(1)) if !has_end && self.list.len() == 1 && may_be_whole => {
                vec![CountedUntil::AsPrinted, CountedUntil::ToTheEnd]
            }
            _ => vec![CountedUntil::AsPrinted],
        };
        Some(IndexKey {
            strategies,
            endings,
            may_be_reset: last_solution > Some(SearchPoint::Solution(1))
                || has_end && (last_solution.is_some() || finding.series.is_after_last_solution()),
            probe: probe(finding).map(|number| (number.point, number.row))?,
            furthest: points.max()?,
        })
    }
}

/// The first row that a series of rows leaves out at its last point, though the method that gives it
/// has a count there. The rows of the givens may be left out.
fn missing_row(finding: &SeriesFinding, references: &ReferenceSearches) -> Option<Row> {
    let (method, last) = (finding.meant_matches().next()?, finding.numbers.last()?);
    let is_missing = |&row: &Row| {
        let mut printed = finding
            .numbers
            .iter()
            .rev()
            .take_while(|number| number.point == last.point);
        printed.all(|number| number.row.is_some_and(|other| other != row))
            && method.count(references.known(method.strategy), last.point, Some(row)) > Some(0)
    };
    finding.problem.free_rows().iter().find(is_missing)
}

/// The count by which a series is looked up: its third, or else its last. The first two rows seldom
/// tell methods apart.
fn probe(finding: &SeriesFinding) -> Option<&ComparedCount> {
    finding.numbers.get(2).or(finding.numbers.last())
}

impl MethodIndex {
    /// The index for `key`. Most hand-ins of a class need the same few, so they are kept.
    fn cached(key: IndexKey, references: &mut ReferenceSearches) -> Rc<Self> {
        const MAX_KEPT: usize = 64;
        if let Some(index) = references.indexes.get(&key) {
            return index.clone();
        }
        if references.indexes.len() == MAX_KEPT {
            references.indexes.clear();
        }
        let index = Rc::new(Self::new(&key, references));
        references.indexes.insert(key, index.clone());
        index
    }

    fn new(key: &IndexKey, references: &mut ReferenceSearches) -> Self {
        let mut index = Self::default();
        let starts = &[CountedFrom::Start, CountedFrom::PreviousSolution]
            [..1 + usize::from(key.may_be_reset)];
        for &strategy in &key.strategies {
            for &counted_until in &key.endings {
                let Ok(reference) = references.reach(strategy, counted_until.point(key.furthest))
                else {
                    // A search that stops early need not be followed to its end.
                    index
                        .left_out
                        .extend((counted_until == key.endings[0]).then_some(strategy));
                    continue;
                };
                for definition in DEFINITIONS {
                    for &counted_from in starts {
                        for givens in [
                            GivenCounting::Counted,
                            GivenCounting::Uncounted,
                            GivenCounting::Lifted,
                        ] {
                            if givens != GivenCounting::Counted
                                && reference.problem().givens().is_empty()
                            {
                                continue;
                            }
                            let method = CountingMethod {
                                strategy,
                                definition,
                                givens,
                                counted_from,
                                counted_until,
                            };
                            if let Some(count) = method.count(reference, key.probe.0, key.probe.1) {
                                index.by_probe.entry(count).or_default().push(method);
                                index.methods.push(method);
                            }
                        }
                    }
                }
            }
        }
        index
    }
}
