//! Examines the series about one problem. A series that matches nothing may have been misread, so
//! it is read again in other ways.

use std::collections::HashMap;

use queens::board::Placement;

use super::corroboration;
use super::finding::{NearestMethod, SeriesFinding, Task};
use super::judgement::Judgement;
use super::matching::Matcher;
use super::method::CountingMethod;
use super::reference::ReferenceSearches;
use crate::marking::answer::ColumnKey;
use crate::notation::counts::{CountSeries, PrintedAt, Printout};

/// The most totals under one label that are tried as separate searches.
const MAX_SEPARATE_RUNS: usize = 3;

/// A board, and the number of the list that it is in.
#[derive(Debug, Clone, Copy)]
pub struct ListedBoard {
    pub list: usize,
    pub board: Placement,
}

/// Compares series with the reference searches of one problem.
pub struct ProblemExaminer<'a> {
    task: Task,
    boards: &'a [ListedBoard],
    references: &'a mut ReferenceSearches,
    /// A matcher for each list of boards, by its number.
    matchers: HashMap<Option<usize>, Matcher>,
}

impl<'a> ProblemExaminer<'a> {
    pub fn new(
        task: &Task,
        boards: &'a [ListedBoard],
        references: &'a mut ReferenceSearches,
    ) -> Self {
        Self {
            task: task.clone(),
            boards,
            references,
            matchers: HashMap::new(),
        }
    }

    /// Examines each series alone, and then in the light of the others.
    pub fn examine(mut self, series: &[CountSeries]) -> Vec<SeriesFinding> {
        let mut findings = Vec::from_iter(series.iter().map(|it| self.examine_one(it.clone())));
        self.skip_opening_zeros(&mut findings);
        self.apply_usual_rule(&mut findings);
        for rename in [
            corroboration::under_anothers_heading,
            corroboration::in_a_summary,
            corroboration::named_like_a_match,
            corroboration::named_by_elimination,
        ] {
            for (index, series) in rename(&findings) {
                findings[index] = self.examine_one(series);
            }
        }
        for index in 1..findings.len() {
            if let Some(nearest) = self.method_if_not_reset(&findings[..index], &findings[index]) {
                findings[index].put_down_to_chance();
                findings[index].nearest = Some(nearest);
            }
        }
        let runs = findings.into_iter().flat_map(|it| self.split_runs(it));
        let mut findings = Vec::from_iter(runs);
        corroboration::corroborate_pairs(&mut findings);
        corroboration::corroborate(&mut findings);
        corroboration::doubt_unlike_endings(&mut findings);
        findings
    }

    /// Looks a series up. If it matches nothing, it is tried with its solutions in the order of
    /// the search, and then as a total for each solution.
    fn examine_one(&mut self, series: CountSeries) -> SeriesFinding {
        let Self {
            task,
            boards,
            references,
            matchers,
        } = self;
        let matcher = matchers
            .entry(series.list)
            .or_insert_with(|| Matcher::of_any_searches(list_of(&series, boards), references));
        let mut finding = matcher.examine(series, task, references);
        if finding.matches.is_empty()
            && let Some((series, list)) = in_search_order(&finding.series, boards)
        {
            let sorted = Matcher::new(list, references.problem()).examine(series, task, references);
            if sorted.is_explained() {
                finding = sorted;
            }
        }
        if finding.matches.is_empty()
            && let Some(totals) = finding.series.as_totals()
            && totals.printouts.len() == list_of(&totals, boards).len()
        {
            let by_solution = matcher.examine(totals, task, references);
            if by_solution.is_explained()
                || by_solution.meant_matches().next().is_some()
                || by_solution.series.is_named_by_solution()
            {
                finding = by_solution;
            }
        }
        finding
    }

    /// A program may print its counters before it starts. Those zeros pass for the counts at the
    /// first solution, and each later printout for the next, so that the last is left over. Where
    /// a series fits better without the zeros, it takes that printout back.
    fn skip_opening_zeros(&mut self, findings: &mut Vec<SeriesFinding>) {
        const REACH: usize = 8;
        let mut index = 0;
        while index < findings.len() {
            let finding = &findings[index];
            let mut later = findings.iter().enumerate().skip(index + 1).take(REACH);
            if finding.matches.is_empty()
                && let Some((left_over, series)) = later.find_map(|(place, other)| {
                    Some((place, finding.series.without_opening_zeros(&other.series)?))
                })
                && let shifted = self.examine_one(series)
                && (shifted.is_explained() || shifted.meant_matches().next().is_some())
            {
                findings[index] = shifted;
                findings.remove(left_over);
            }
            index += 1;
        }
    }

    /// Compares the counts that match nothing by the rule for backtracks that the others follow.
    fn apply_usual_rule(&mut self, findings: &mut [SeriesFinding]) {
        let followed = findings.iter().find_map(SeriesFinding::followed_rule);
        self.task.usual_rule = followed.unwrap_or_default();
        for finding in findings {
            if finding.nearest.is_some() && finding.usual_rule != self.task.usual_rule {
                *finding = self.examine_one(finding.series.clone());
            }
        }
    }

    /// Detects a counter that was not reset between searches. Returns the method that gives the
    /// wrong total of `finding`, less the right total of one of the last few series.
    fn method_if_not_reset(
        &mut self,
        earlier: &[SeriesFinding],
        finding: &SeriesFinding,
    ) -> Option<NearestMethod> {
        const REACH: usize = 8;
        let total = (finding.total())
            .filter(|_| !finding.meant.is_empty() && finding.judgement() != Judgement::Right)?;
        // What is carried over is the last total of the search before.
        let is_a_total_before = |before: &&SeriesFinding| {
            let figures = before.series.named_figure.zip(finding.series.named_figure);
            before
                .total()
                .is_some_and(|carried| carried.value < total.value)
                && figures.is_none_or(|(one, other)| one == other)
                && before.meant_matches().next().is_some()
        };
        let totals = earlier.iter().rev().take(REACH).filter(is_a_total_before);
        let has_other_name =
            |it: &&SeriesFinding| it.series.own_name() != finding.series.own_name();
        let before = totals.min_by_key(has_other_name)?;
        let (carried, counted_by) = (before.total()?.value, before.meant_matches().next()?);
        let expected = total.value - carried;
        let mut own = finding.series.clone();
        own.printouts[0].counts[0].value = expected;
        let own = self.examine_one(own);
        let is_next_search = |method: &CountingMethod| {
            method.definition == counted_by.definition && method.strategy != counted_by.strategy
        };
        Some(NearestMethod {
            method: own.meant_matches().copied().find(is_next_search)?,
            first_wrong: total,
            expected,
            wrong: 1,
            offset: Some(carried.into()),
            is_close: true,
            distance: carried,
        })
    }

    /// Totals that seem to go with one solution each may be those of separate searches, such as one
    /// for the first solution and one for all. Returns a finding for each if so, or else `finding`.
    fn split_runs(&mut self, finding: SeriesFinding) -> Vec<SeriesFinding> {
        let is_one_per_search = finding.meant.len() == finding.numbers.len();
        let may_be_separate_runs = (self.task.problem.is_none() || is_one_per_search)
            && finding.matches.is_empty()
            && !finding.is_per_row()
            && (2..=MAX_SEPARATE_RUNS).contains(&finding.numbers.len());
        if !may_be_separate_runs {
            return vec![finding];
        }
        let runs = finding.series.as_separate_runs();
        let runs = Vec::from_iter(runs.map(|run| self.examine_one(run)));
        let fit = match is_one_per_search {
            true => runs.iter().all(|run| run.judgement() == Judgement::Right),
            false => corroboration::are_counted_alike(&runs),
        };
        if fit { runs } else { vec![finding] }
    }
}

/// The boards that go with a series. One with no list of its own gets the only list, or all lists
/// if they are parts of one.
fn list_of(series: &CountSeries, boards: &[ListedBoard]) -> Vec<Placement> {
    let is_one_list = || {
        boards.iter().all(|listed| listed.list == boards[0].list)
            || boards
                .iter()
                .skip(1)
                .all(|listed| listed.board != boards[0].board)
    };
    let takes_all = series.list.is_none() && is_one_list();
    let listed = boards
        .iter()
        .filter(|listed| takes_all || Some(listed.list) == series.list);
    listed.map(|listed| listed.board).collect()
}

/// A series with counts at each solution, and its solutions, in the order that backtracking finds
/// them. None if they are printed in that order, or do not pair up.
fn in_search_order(
    series: &CountSeries,
    boards: &[ListedBoard],
) -> Option<(CountSeries, Vec<Placement>)> {
    let list = (series.printouts.len() > 1).then(|| list_of(series, boards))?;
    if list.len() != series.printouts.len() || list.is_sorted_by_key(ColumnKey::of) {
        return None;
    }
    let mut pairs = Vec::from_iter(list.into_iter().zip(&series.printouts));
    pairs.sort_by_key(|(board, _)| ColumnKey::of(board));
    let printouts = pairs
        .iter()
        .zip(1..)
        .map(|((_, printout), number)| Printout {
            at: PrintedAt::Solution(number),
            counts: printout.counts.clone(),
        });
    let series = CountSeries {
        printouts: printouts.collect(),
        ..series.clone()
    };
    Some((series, pairs.into_iter().map(|(board, _)| board).collect()))
}
