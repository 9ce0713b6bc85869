//! Tables and sentences of totals, for the reports of `solve` and `plot`.

use queens::search::{BacktrackRule, Counters, Strategy};

use crate::document::Table;
use crate::moment::Comparison;
use crate::words::verdict::{SearchResult, StopReason};
use crate::words::{grouped, listed};

/// The totals that stand under a column of backtracks per row.
pub fn totals(counters: &Counters, rule: BacktrackRule) -> [(&'static str, u64); 5] {
    let [assignments, tried, checks, pruned] = work_totals(counters);
    [
        ("backtracks", counters.backtracks(rule)),
        assignments,
        tried,
        checks,
        pruned,
    ]
}

/// The totals that do not depend on the backtrack rule.
pub fn work_totals(counters: &Counters) -> [(&'static str, u64); 4] {
    [
        ("assignments", counters.assignments()),
        ("tried", counters.tried()),
        ("checks", counters.checks()),
        ("pruned", counters.pruned()),
    ]
}

/// Each search's figures at its end.
pub fn final_figures(results: &[SearchResult]) -> Vec<(Strategy, Counters)> {
    results
        .iter()
        .map(|result| (result.strategy, result.at_end.clone()))
        .collect()
}

pub fn all_complete(results: &[SearchResult]) -> bool {
    results
        .iter()
        .all(|result| result.stop_reason == StopReason::Complete)
}

/// How far the final figures are counted, as in the heading `backtracks to end`.
pub fn end_name(results: &[SearchResult]) -> &'static str {
    if all_complete(results) {
        "to end"
    } else {
        "at stop"
    }
}

/// The title of the final figures.
pub fn end_title(results: &[SearchResult]) -> &'static str {
    match all_complete(results) {
        true => "At the end of the search",
        false => "Where the search was stopped",
    }
}

/// A row of totals for each strategy.
pub fn comparison_table(results: &[SearchResult], rule: BacktrackRule) -> Table {
    let at_end = format!("backtracks\n{}", end_name(results));
    let headings = [
        "found",
        "backtracks\nto last",
        &at_end,
        "assign-\nments",
        "tried",
        "checks",
        "pruned",
    ];
    let row = |result: &SearchResult| {
        let found = grouped(result.at_end.solutions());
        let to_last = result.backtracks_to_last(rule).map_or("-".into(), grouped);
        let totals = totals(&result.at_end, rule).map(|(_, total)| grouped(total));
        Table::row(result.strategy, [found, to_last].into_iter().chain(totals))
    };
    Table::new("algorithm", headings, results.iter().map(row))
}

/// A sentence for each other backtrack rule, with what it would count.
pub fn footnotes(comparison: &Comparison, results: &[SearchResult]) -> Vec<String> {
    let any_solution = results
        .iter()
        .any(|result| result.at_last_solution.is_some());
    let footnote = |&rule: &BacktrackRule| {
        let figures = |result: &SearchResult| {
            let to_end = grouped(result.at_end.backtracks(rule));
            match &result.at_last_solution {
                Some(counters) => format!(
                    "{} {} ({to_end})",
                    result.strategy,
                    grouped(counters.backtracks(rule))
                ),
                None if any_solution => format!("{} - ({to_end})", result.strategy),
                None => format!("{} {to_end}", result.strategy),
            }
        };
        let span = match (any_solution, all_complete(results)) {
            (true, true) => ", to last (to end)",
            (true, false) => ", to last (at stop)",
            (false, true) => "",
            (false, false) => ", at stop",
        };
        format!(
            "By rule `{}`{span}: {}.",
            rule.name(),
            results.iter().map(figures).collect::<Vec<_>>().join(", ")
        )
    };
    BacktrackRule::ALL
        .iter()
        .filter(|&&rule| rule != comparison.rule)
        .map(footnote)
        .collect()
}

/// The heading for strategies that share an order.
pub fn group_title(strategies: &[Strategy]) -> String {
    format!(
        "In the order of {}",
        listed(strategies.iter().map(Strategy::to_string))
    )
}

/// A column for each strategy, with its backtracks by row and its totals.
pub fn figures_table(comparison: &Comparison, figures: &[(Strategy, Counters)]) -> Table {
    let Comparison {
        problem,
        letters,
        rule,
        ..
    } = comparison;
    let rows = problem.size().rows().iter();
    let row_names = rows.map(|row| format!("backtracks in row {}", letters.row(row)));
    let total_names = totals(&Counters::default(), *rule).map(|(name, _)| format!("**{name}**"));
    let names = row_names.chain(total_names).map(|name| vec![name]);
    let mut table = Table::new("figure", [""; 0], names);
    for (strategy, counters) in figures {
        let by_row = comparison.backtracks_by_row(counters).into_iter();
        let numbers = by_row.chain(totals(counters, *rule).map(|(_, total)| total));
        table.add_column(&strategy.to_string(), numbers.map(grouped));
    }
    table
}
