//! Lets the series of one hand-in support one another. A number that is too small to be evidence
//! alone is believed if others are counted in the same way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use queens::search::Algorithm;

use super::finding::{Evidence, SeriesFinding};
use super::likelihood::{GUESSED_SIZE_BITS, MIN_BITS, SAFE_BITS};
use super::method::{CountedFigure, CountingMethod};
use crate::notation::counts::{ClaimedFigure, CountSeries, PrintedAt};
use crate::notation::{CountClaim, names_a_search};

/// A table is compared with this many of the methods that give its largest numbers.
const MAX_TRIED: usize = 50;

impl SeriesFinding {
    /// What two searches' series have in common if one statement printed both: their name, whether
    /// they are by row, and where they start.
    fn kind(&self) -> (&str, bool, Option<PrintedAt>) {
        let start = self.series.printouts.first().map(|printout| printout.at);
        (self.series.own_name(), self.is_per_row(), start)
    }

    /// Its match that counts like `method`, a match of `other`. Both or neither must count a whole
    /// search.
    fn match_like(&self, other: &Self, method: &CountingMethod) -> Option<CountingMethod> {
        let is_whole = other.is_of_whole_search(method);
        self.all_matches()
            .copied()
            .find(|own| own.counts_like(method) && self.is_of_whole_search(own) == is_whole)
    }
}

/// The series that seem to stand under the heading of another search: the search of their heading
/// has its own counts of that kind elsewhere, and they match no search that a heading names. Each
/// is returned with its index, and without the heading.
pub fn under_anothers_heading(findings: &[SeriesFinding]) -> Vec<(usize, CountSeries)> {
    let named: HashSet<Algorithm> = (findings.iter())
        .filter_map(|finding| Some(finding.series.named_strategy?.algorithm))
        .collect();
    let found = |finding: &SeriesFinding| Some(finding.matches.first()?.strategy.algorithm);
    let is_denied = |finding: &SeriesFinding| {
        found(finding).is_some_and(|found| finding.series.denied_algorithms().contains(&found))
    };
    let counted: HashSet<_> = (findings.iter())
        .filter(|finding| !is_denied(finding))
        .filter(|finding| finding.meant_matches().next().is_some())
        .filter_map(|finding| Some((finding.kind(), found(finding)?)))
        .collect();
    let without_heading = |(index, finding): (usize, &SeriesFinding)| {
        let series = &finding.series;
        let heading = series.named_strategy?.algorithm;
        let is_of_another = match found(finding) {
            Some(algorithm) => !named.contains(&algorithm),
            // Zeros may be printed before the search, and many totals during it.
            None => finding.evidence() != Evidence::None && !series.is_one_of_many(),
        };
        let is_misplaced = is_of_another
            && series.is_under_heading
            && counted.contains(&(finding.kind(), heading));
        is_misplaced.then(|| (index, series.without_heading()))
    };
    findings
        .iter()
        .enumerate()
        .filter_map(without_heading)
        .collect()
}

/// The series that are exactly the counts of another search than their heading names, where that
/// heading has right counts of the same figure too. They are in a summary that stands under the last
/// heading. Each is returned with its index, and without the heading.
pub fn in_a_summary(findings: &[SeriesFinding]) -> Vec<(usize, CountSeries)> {
    let key = |finding: &SeriesFinding, method: &CountingMethod| {
        let heading = finding.series.named_strategy;
        let figure = method.definition.figure.name();
        // Counts that stand among boards of their own are no summary.
        let list = finding
            .series
            .list
            .filter(|_| finding.series.printouts.len() > 1);
        (heading, figure, finding.numbers.len(), list)
    };
    let right: HashSet<_> = (findings.iter())
        .flat_map(|finding| finding.meant_matches().map(|method| key(finding, method)))
        .collect();
    let without_heading = |(index, finding): (usize, &SeriesFinding)| {
        let (series, method) = (&finding.series, finding.all_matches().next()?);
        let is_of_another = series.is_under_heading
            && !finding.has_meant_algorithm(method)
            && finding.is_as_labelled(method)
            && finding.unusual_details(method) == 0
            && right.contains(&key(finding, method));
        is_of_another.then(|| (index, series.without_heading()))
    };
    let all = findings.iter().enumerate();
    all.filter_map(without_heading).collect()
}

/// The series that are not labelled as counts, but have the same name as a per-row series that
/// surely matches a search. Each is returned with its index, relabelled as a count: as backtracks,
/// if any with that name are.
pub fn named_like_a_match(findings: &[SeriesFinding]) -> Vec<(usize, CountSeries)> {
    fn name(finding: &SeriesFinding) -> (&str, bool) {
        // The columns of a table may be named only by their searches.
        let name = Some(finding.series.own_name()).filter(|name| !names_a_search(name));
        (name.unwrap_or_default(), finding.is_per_row())
    }
    let sure = findings
        .iter()
        .filter(|finding| finding.is_per_row() && finding.is_explained());
    let counts_backtracks = |finding: &SeriesFinding| {
        let figure = finding.matches.first().map(|it| it.definition.figure);
        matches!(figure, Some(CountedFigure::Backtracks(_)))
    };
    let mut are_backtracks: HashMap<_, bool> = HashMap::new();
    for finding in sure.filter(|finding| !finding.matches.is_empty()) {
        *are_backtracks.entry(name(finding)).or_default() |= counts_backtracks(finding);
    }
    let claimed = |(index, finding): (usize, &SeriesFinding)| {
        let is_backtracks = *are_backtracks.get(&name(finding))?;
        let series = &finding.series;
        (series.claim < CountClaim::Count
            && series.named_strategy.is_some()
            && (!finding.is_explained() || is_backtracks && !counts_backtracks(finding)))
        .then(|| {
            let series = CountSeries {
                claim: CountClaim::Count,
                named_figure: is_backtracks.then_some(ClaimedFigure::Backtracks),
                ..series.clone()
            };
            (index, series)
        })
    };
    findings.iter().enumerate().filter_map(claimed).collect()
}

/// Where two searches were asked for, and there are two series of one kind: if just one series is
/// right, the other is returned with its index, named as the remaining search.
pub fn named_by_elimination(findings: &[SeriesFinding]) -> Vec<(usize, CountSeries)> {
    let mut by_kind: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, finding) in findings.iter().enumerate() {
        by_kind.entry(finding.kind()).or_default().push(index);
    }
    let named = |indexes: Vec<usize>| {
        let [one, other] = indexes[..] else {
            return None;
        };
        let found = |index: usize| Some(findings[index].meant_matches().next()?.strategy);
        let (index, taken) = match (found(one), found(other)) {
            (Some(taken), None) => (other, taken),
            (None, Some(taken)) => (one, taken),
            _ => return None,
        };
        let [first, second] = findings[index].meant[..] else {
            return None;
        };
        let series = CountSeries {
            named_strategy: Some(if first == taken { second } else { first }),
            ..findings[index].series.clone()
        };
        Some((index, series))
    };
    by_kind.into_values().filter_map(named).collect()
}

/// Takes the match of a few small counts for chance if they were counted only to the one solution,
/// where another search was surely counted to the end, and theirs was not.
pub fn doubt_unlike_endings(findings: &mut [SeriesFinding]) {
    let ends = |finding: &SeriesFinding, is_whole: bool| {
        let mut methods = finding.meant_matches().peekable();
        finding.has_problem
            && finding.series.printouts.len() == 1
            && methods.peek().is_some()
            && methods.all(|method| finding.is_of_whole_search(method) == is_whole)
    };
    let figure = |finding: &SeriesFinding| (finding.series.named_figure, finding.numbers[0].point);
    let whole = findings.iter().filter(|finding| ends(finding, true));
    let (figures, strategies): (HashSet<_>, HashSet<_>) = whole
        .map(|finding| (figure(finding), finding.series.named_strategy))
        .unzip();
    for finding in findings.iter_mut().filter(|finding| ends(finding, false)) {
        if figures.contains(&figure(finding))
            && !strategies.contains(&finding.series.named_strategy)
            && finding.evidence() != Evidence::Strong
        {
            finding.put_down_to_chance();
        }
    }
}

/// Accepts two totals in a row that one method gives, one to the first solution and one to the end.
pub fn corroborate_pairs(findings: &mut [SeriesFinding]) {
    for index in 1..findings.len() {
        let [one, next] = &mut findings[index - 1..=index] else {
            continue;
        };
        let is_pair = [&one, &next]
            .iter()
            .all(|it| it.total().is_some() && !it.is_corroborated)
            && one.series.own_name() == next.series.own_name();
        // Two usual searches are likelier than one in a rare order.
        let own_cost = |finding: &SeriesFinding| Some(finding.cost(finding.matches.first()?));
        let cost_apart = own_cost(one).zip(own_cost(next)).map(|(a, b)| a + b);
        let shared = |method: &CountingMethod| {
            let is_other_end = |other: &&CountingMethod| {
                other.counts_like(method)
                    && next.is_of_whole_search(other) != one.is_of_whole_search(method)
            };
            let other = next.all_matches().find(is_other_end)?;
            let cost = one.cost(method).max(next.cost(other));
            (one.is_meant(method)
                && next.is_meant(other)
                && cost_apart.is_none_or(|apart| cost <= apart)
                && one.bits() + next.bits() >= f64::from(MIN_BITS + cost + SAFE_BITS))
            .then_some([*method, *other])
        };
        let Some(methods) = one.all_matches().filter(|_| is_pair).find_map(shared) else {
            continue;
        };
        for (finding, method) in [one, next].into_iter().zip(methods) {
            if finding
                .matches
                .first()
                .is_none_or(|best| finding.may_be_chance(best))
            {
                (finding.matches, finding.is_corroborated) = (vec![method], true);
            }
        }
    }
}

/// Whether one search and one figure give all of `runs`.
pub fn are_counted_alike(runs: &[SeriesFinding]) -> bool {
    let is_in = |run: &SeriesFinding, method: &CountingMethod| {
        (run.matches.iter()).any(|other| other.counts_like(method))
    };
    (runs[0].matches.iter()).any(|method| runs.iter().all(|run| is_in(run, method)))
}

/// Accepts the weak matches of a series where another series of the same search matches strongly.
pub fn corroborate(findings: &mut [SeriesFinding]) {
    let subject = |finding: &SeriesFinding| (finding.series.list, finding.series.named_strategy);
    let mut strong_matches: HashMap<_, Vec<(Option<ClaimedFigure>, CountingMethod)>> =
        HashMap::new();
    for finding in &*findings {
        let strong = finding.matches.first().filter(|method| {
            !finding.may_be_chance(method)
                || (finding.has_task && finding.is_per_row() && finding.is_meant(method))
        });
        let known = strong_matches.entry(subject(finding)).or_default();
        known.extend(
            strong
                .map(|&method| (finding.series.named_figure, method))
                .filter(|other| !known.contains(other)),
        );
    }
    for finding in findings.iter_mut().filter(|finding| {
        let series = &finding.series;
        let is_of_a_search = series.claim == CountClaim::Unclear && series.named_strategy.is_some();
        finding.evidence() == Evidence::Weak
            && (series.claim >= CountClaim::Count || is_of_a_search)
    }) {
        let strong = &strong_matches[&subject(finding)];
        let is_supported = |method: &&CountingMethod| {
            strong.iter().any(|(figure, strong)| {
                let is_alike = *figure == finding.series.named_figure
                    && strong.definition == method.definition;
                match strong.strategy == method.strategy {
                    true => is_alike || finding.cost_of_counting(method) <= 1,
                    // On a small board, two searches may have the same counts.
                    false => is_alike && finding.is_per_row() && finding.means(method.strategy),
                }
            })
        };
        let mut agreeing = Vec::from_iter(finding.all_matches().filter(is_supported).copied());
        // A total with no name of its own most likely counts what the rows above it do.
        if finding.series.named_figure.is_none() {
            agreeing.sort_by_key(|method| {
                strong
                    .iter()
                    .all(|(_, it)| it.definition != method.definition)
            });
        }
        let is_better = |new: &CountingMethod| {
            (finding.matches.first()).is_none_or(|old| {
                !finding.is_meant(old) || finding.may_be_chance(old) && finding.is_meant(new)
            })
        };
        if agreeing.first().is_some_and(is_better) {
            finding.matches = agreeing;
            finding.is_corroborated = true;
        }
    }
}

/// Accepts the weak matches in a table of sizes or of first queens, where one method gives most of
/// the numbers. Where none does, the weak matches are chance.
pub fn corroborate_across_problems(findings: &mut [SeriesFinding]) {
    let mut by_label: HashMap<_, Vec<&mut SeriesFinding>> = HashMap::new();
    for finding in findings
        .iter_mut()
        .filter(|finding| finding.bits_elsewhere == 0.0)
    {
        let series = &finding.series;
        // A heading may have the size in it.
        let label = series.label.replace(char::is_numeric, "");
        by_label.entry(label).or_default().push(finding);
    }
    for mut group in by_label.into_values() {
        if group
            .iter()
            .all(|finding| finding.problem == group[0].problem)
        {
            continue;
        }
        let printed = count_printed(group.iter().map(|finding| &**finding));
        group.sort_by(|one, other| other.bits().total_cmp(&one.bits()));
        // One label may serve two tables, such as one to the first solution and one to the end.
        while let Some(methods) = shared_method(&group) {
            let mut agreeing = Vec::new();
            for (finding, method) in std::mem::take(&mut group).into_iter().zip(methods) {
                match method {
                    Some(method) => {
                        finding.matches = vec![method];
                        agreeing.push(finding);
                    }
                    None => group.push(finding),
                }
            }
            pool_evidence(agreeing);
        }
        for finding in group {
            let is_sure =
                |method| !finding.series.is_size_guessed && !finding.may_be_chance(method);
            if printed > 2
                && finding.evidence() == Evidence::Weak
                && !finding.matches.first().is_some_and(is_sure)
            {
                finding.put_down_to_chance();
            }
        }
    }
}

/// Gives each of the findings that one method explains the evidence of them all. Only that of the
/// largest board is reported, and it names the other problems.
fn pool_evidence(mut agreeing: Vec<&mut SeriesFinding>) {
    // A small number may be that of two sizes, and is then taken for the smaller.
    let mut seen = HashSet::new();
    agreeing.sort_by_key(|finding| finding.series.size);
    agreeing.retain(|finding| seen.insert(finding.first_printed()));
    let bits: f64 = agreeing.iter().map(|finding| finding.bits()).sum();
    agreeing.sort_by_key(|finding| Reverse(finding.series.size));
    let mut others = Vec::from_iter(agreeing.iter().skip(1).rev().map(|finding| finding.problem));
    others.dedup();
    for finding in agreeing {
        finding.other_problems = std::mem::take(&mut others);
        finding.is_corroborated |= finding.other_problems.is_empty();
        finding.bits_elsewhere = bits - finding.bits();
    }
}

/// How many different series were printed. One that is tried on several sizes counts once.
fn count_printed<'a>(findings: impl Iterator<Item = &'a SeriesFinding>) -> usize {
    BTreeSet::from_iter(findings.map(SeriesFinding::first_printed)).len()
}

/// Looks for a method that gives most of the series of a table, beyond chance.
/// Returns its match, if any, with each finding of `group`.
fn shared_method(group: &[&mut SeriesFinding]) -> Option<Vec<Option<CountingMethod>>> {
    let printed = count_printed(group.iter().map(|finding| &**finding));
    let agreeing = |methods: &[Option<CountingMethod>]| {
        let all = group.iter().zip(methods);
        Vec::from_iter(all.filter_map(|(finding, method)| method.and(Some(&**finding))))
    };
    let tried = group.iter().flat_map(|source| {
        (source.all_matches()).map(move |method| {
            Vec::from_iter(
                group
                    .iter()
                    .map(|finding| finding.match_like(source, method)),
            )
        })
    });
    let methods = (tried.take(MAX_TRIED))
        .min_by_key(|methods| Reverse(count_printed(agreeing(methods).into_iter())))?;
    let (all, method) = (agreeing(&methods), methods.iter().flatten().next()?);
    let bits: f64 = all.iter().map(|finding| finding.bits()).sum();
    let guesses = all.iter().filter(|finding| finding.series.is_size_guessed);
    let needed =
        MIN_BITS + all[0].cost(method) + SAFE_BITS + GUESSED_SIZE_BITS * guesses.count() as u32;
    let has_problems = all.iter().any(|finding| finding.problem != all[0].problem);
    let support = count_printed(all.into_iter());
    (has_problems && bits >= f64::from(needed) && support > 1 && 2 * support >= printed)
        .then_some(methods)
}
