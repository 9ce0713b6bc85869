//! The hand-in's explanation of its result: why one search backtracks less, in which rows, and what
//! it pays for that in checks.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::cmp::Reverse;

use queens::board::Row;
use queens::search::{BacktrackRule, Counters, Propagation, RowOrder, Strategy};

use super::images::HandInImage;
use super::results::HandInResults;
use super::{charts, divergence};
use crate::document::{Block, Table};
use crate::graphics::ImageFormat;
use crate::moment::Comparison;
use crate::report::summary;
use crate::words::verdict::SearchResult;
use crate::words::{counted, grouped, listed};

/// The widest table, in characters, that fits a printed page.
const TABLE_WIDTH: usize = 82;

/// The two searches that the explanation compares.
#[derive(Clone, Copy)]
pub struct BestAndWorst<'a> {
    /// The search with the fewest backtracks. A tie goes to the one that prunes most.
    pub best: &'a SearchResult,
    /// The search with the most backtracks.
    pub worst: &'a SearchResult,
}

impl<'a> BestAndWorst<'a> {
    /// None unless there are two different strategies.
    pub fn among(results: &'a [SearchResult], rule: BacktrackRule) -> Option<Self> {
        let rank = |result: &&SearchResult| {
            (
                result.at_end.backtracks(rule),
                Reverse(result.at_end.pruned()),
            )
        };
        let best = results.iter().min_by_key(rank)?;
        let others = results
            .iter()
            .filter(|result| result.strategy != best.strategy);
        let worst = others.min_by_key(|result| Reverse(rank(result)))?;
        Some(Self { best, worst })
    }

    /// Whether they take rows and columns in the same order, and so visit parts of one search tree.
    pub fn shares_a_tree(self) -> bool {
        self.best.strategy.same_order_as(self.worst.strategy)
    }
}

pub fn section(
    comparison: &Comparison,
    results: &HandInResults,
    format: ImageFormat,
) -> Vec<Block> {
    let per_strategy = &results.per_strategy;
    let compared = BestAndWorst::among(per_strategy, comparison.rule);
    // Searches that were cut short have done different parts of the work, so neither wins.
    let comparable = compared.filter(|_| !results.is_unfinished());
    let mut blocks = vec![
        Block::Heading("The result explained".into()),
        Block::Paragraph(scope_sentence(results).into()),
    ];
    if let Some(compared) = comparable {
        blocks.extend(outcome(compared, per_strategy, comparison.rule));
    }
    blocks.extend(where_backtracks_are(comparison, per_strategy, comparable));
    if let Some(compared) = compared {
        blocks.extend(divergence::section(comparison, compared, format));
    }
    blocks.extend(cost_tradeoff(per_strategy, comparable));
    blocks.push(Block::Figure(HandInImage::Overview.figure(
        charts::overview(comparison, results),
        format,
        None,
    )));
    blocks
}

fn scope_sentence(results: &HandInResults) -> &'static str {
    if summary::all_complete(&results.per_strategy) {
        "The figures in this section are counted to the end of the search."
    } else if !results.is_unfinished() {
        "The figures in this section are counted up to the limit on solutions, where the search \
         was stopped. A longer search could come out differently."
    } else if results.per_strategy.len() > 1 {
        "The figures in this section are counted as far as each search had got. They need not \
         cover the same part of the problem, so they name no winner."
    } else {
        "The figures in this section are counted as far as the search had got."
    }
}

fn outcome(
    compared: BestAndWorst<'_>,
    results: &[SearchResult],
    rule: BacktrackRule,
) -> [Block; 2] {
    let best = compared.best.strategy;
    let worst = compared.worst.strategy;
    let fewest = compared.best.at_end.backtracks(rule);
    let most = compared.worst.at_end.backtracks(rule);
    if fewest == most {
        let tie = format!(
            "Each search makes {}, so none wins on that count. Below, `{best}` is set against \
             `{worst}`.",
            counted(most, "backtrack")
        );
        return [
            Block::Subheading("A tie on backtracks".into()),
            Block::Paragraph(tie),
        ];
    }
    let mut sentences = vec![format!(
        "`{best}` makes {} against {} for `{worst}`.",
        counted(fewest, "backtrack"),
        grouped(most)
    )];
    if results.len() > 2 {
        sentences.push(format!(
            "Of the {} searches, these two make the fewest and the most, so they are compared here.",
            results.len()
        ));
    }
    if compared.shares_a_tree() {
        sentences.extend(shared_assignments_sentence(compared));
        sentences.push(cause(compared));
    } else {
        sentences.push(different_orders_sentence(
            compared,
            summary::all_complete(results),
        ));
    }
    [
        Block::Subheading(format!("Why {best} backtracks less than {worst}")),
        Block::Paragraph(sentences.join(" ")),
    ]
}

/// A sentence that splits the assignments into those that led to a solution and those that did not.
fn shared_assignments_sentence(compared: BestAndWorst<'_>) -> Option<String> {
    let [best, worst] = [compared.best, compared.worst].map(|result| &result.at_end);
    let wasted = [best, worst].map(|counters| counters.backtracks(BacktrackRule::Failed));
    (best.solutions() > 0).then(|| {
        format!(
            "Both make the same {} that lead to a solution. The whole difference is in queens that \
             lead nowhere and must be taken back: {} against {}.",
            counted(best.assignments() - wasted[0], "assignment"),
            grouped(wasted[0]),
            grouped(wasted[1])
        )
    })
}

/// Why the best search beats the worst, when both have the same order.
fn cause(compared: BestAndWorst<'_>) -> String {
    let best = compared.best.strategy;
    let worst = compared.worst.strategy;
    let mut causes = Vec::new();
    if can_prune_more(best.algorithm.propagation(), worst.algorithm.propagation()) {
        causes.push(format!(
            "it prunes squares that cannot lead to a solution, which `{worst}` goes on to try"
        ));
    }
    if best.algorithm.jumps() && !worst.algorithm.jumps() {
        causes.push(
            "at a dead end it jumps over the queens that had no part in it, where moving them \
             would only meet the same dead end again"
                .into(),
        );
    }
    if causes.is_empty() {
        // Both jump, and a search that prunes less meets other dead ends to jump from.
        causes.push(format!("its jumps here skip more than those of `{worst}`"));
    }
    format!(
        "The two take rows and columns in the same order, so the gain is the algorithm's own: \
         `{best}` skips branches of the search because {}. The squares tried are {} against {}.",
        causes.join(", and because "),
        grouped(compared.best.at_end.tried()),
        grouped(compared.worst.at_end.tried())
    )
}

/// Whether `best` can prune a square that `worst` leaves, given that it backtracks less.
fn can_prune_more(best: Propagation, worst: Propagation) -> bool {
    match best {
        Propagation::None => false,
        Propagation::ForwardChecking => matches!(worst, Propagation::None | Propagation::Ac3Once),
        _ => best != worst,
    }
}

fn different_orders_sentence(compared: BestAndWorst<'_>, is_complete: bool) -> String {
    let cause = if compared.best.strategy.algorithm == compared.worst.strategy.algorithm {
        "The algorithm is the same, so the whole difference comes from the order in which rows \
         and columns are taken."
    } else {
        "The two need not take rows and columns in the same order, so the difference cannot be \
         put down to the algorithms alone."
    };
    let mut sentences = vec![cause];
    let takes_fewest_values = |result: &SearchResult| {
        result.strategy.row_order == RowOrder::FewestValues && result.strategy.algorithm.prunes()
    };
    if takes_fewest_values(compared.best) && !takes_fewest_values(compared.worst) {
        sentences.push(
            "Taking the row with the smallest domain first tends to bring a dead end to light \
             before many queens are assigned.",
        );
    }
    if !is_complete {
        sentences.push("The two may also have found different solutions.");
    }
    sentences.join(" ")
}

fn where_backtracks_are(
    comparison: &Comparison,
    results: &[SearchResult],
    compared: Option<BestAndWorst<'_>>,
) -> Vec<Block> {
    let mut blocks = vec![Block::Subheading("Where the backtracks are".into())];
    blocks.extend(backtrack_tables(
        comparison,
        &summary::final_figures(results),
    ));
    let sentences = results
        .iter()
        .map(|result| rows_sentence(comparison, result));
    blocks.push(Block::List(sentences.collect()));
    if let Some(compared) = compared {
        blocks.extend(depth_sentence(comparison, compared).map(Block::Paragraph));
    }
    blocks
}

/// The backtracks in each row, in as many tables as a page's width calls for.
pub fn backtrack_tables(comparison: &Comparison, figures: &[(Strategy, Counters)]) -> Vec<Block> {
    let rows = comparison.problem.size().rows().iter();
    let names = rows.map(|row| comparison.letters.row(row));
    let line = |(strategy, counters): &(Strategy, Counters)| {
        let by_row = comparison.backtracks_by_row(counters).into_iter();
        let total = counters.backtracks(comparison.rule);
        Table::row(strategy, by_row.chain([total]).map(grouped))
    };
    let table = Table::new(
        "backtracks in row",
        names.chain(["total"]),
        figures.iter().map(line),
    );
    table
        .split_to(TABLE_WIDTH)
        .into_iter()
        .map(Block::Table)
        .collect()
}

fn rows_with_backtracks(comparison: &Comparison, result: &SearchResult) -> Vec<Row> {
    let rows = comparison.problem.size().rows().iter();
    rows.filter(|&row| result.at_end.backtracks_in(row, comparison.rule) > 0)
        .collect()
}

fn rows_sentence(comparison: &Comparison, result: &SearchResult) -> String {
    let strategy = result.strategy;
    let name = |row: &Row| comparison.letters.row(*row);
    let count = |row: &Row| result.at_end.backtracks_in(*row, comparison.rule);
    let rows = rows_with_backtracks(comparison, result);
    let (top, bottom) = match &rows[..] {
        [] => return format!("`{strategy}` makes no backtracks."),
        [only] => return format!("`{strategy}` backtracks only in row {}.", name(only)),
        [top, .., bottom] => (name(top), name(bottom)),
    };
    let most = rows.iter().map(count).max().unwrap_or(0);
    let peaks = Vec::from_iter(rows.iter().filter(|row| count(row) == most).map(name));
    let total = grouped(result.at_end.backtracks(comparison.rule));
    let peak = match &peaks[..] {
        [only] => format!("row {only}, with {} of its {total}", grouped(most)),
        _ => format!("rows {}, with {} each", listed(&peaks), grouped(most)),
    };
    format!("`{strategy}` backtracks from row {top} down to row {bottom}, and most in {peak}.")
}

/// A sentence on late failures, if the worst search backtracks in lower rows than the best ever
/// does.
fn depth_sentence(comparison: &Comparison, compared: BestAndWorst<'_>) -> Option<String> {
    let BestAndWorst { best, worst } = compared;
    // Only under these conditions does a backtrack in a lower row mean a later failure.
    let is_relevant = comparison.rule == BacktrackRule::Failed
        && compared.shares_a_tree()
        && best.strategy.row_order == RowOrder::TopDown;
    let deepest = rows_with_backtracks(comparison, best).pop()?;
    let by_row = comparison.backtracks_by_row(&worst.at_end);
    let below: u64 = by_row[deepest.index() + 1..].iter().sum();
    (is_relevant && below > 0).then(|| {
        format!(
            "Below row {}, `{}` never backtracks, while `{}` makes {} there. Rows are filled from \
             the top, so a backtrack low on the board is a failure found late, when many queens \
             have already been assigned.",
            comparison.letters.row(deepest),
            best.strategy,
            worst.strategy,
            counted(below, "backtrack")
        )
    })
}

fn cost_tradeoff(results: &[SearchResult], compared: Option<BestAndWorst<'_>>) -> Vec<Block> {
    let heading = match compared {
        Some(compared) => format!("What {} saves and what it pays", compared.best.strategy),
        None => "What an assignment costs".into(),
    };
    let row = |result: &SearchResult| {
        let counters = &result.at_end;
        let cells = [
            grouped(counters.assignments()),
            checks_per_assignment(counters),
            grouped(counters.checks()),
        ];
        Table::row(result.strategy, cells)
    };
    let table = Table::new(
        "algorithm",
        ["assignments", "checks per assignment", "checks"],
        results.iter().map(row),
    );
    let mut blocks = vec![Block::Subheading(heading), Block::Table(table)];
    if let Some(compared) = compared {
        blocks.push(Block::Paragraph(cost_sentence(compared)));
        blocks.extend(rejections_sentence(compared).map(Block::Paragraph));
        blocks.extend(cheapest_sentence(results, compared).map(Block::Paragraph));
    }
    vec![Block::Together(blocks)]
}

/// The average, to one decimal, or `-` with no assignments.
fn checks_per_assignment(counters: &Counters) -> String {
    let assignments = counters.assignments();
    if assignments == 0 {
        return "-".into();
    }
    let tenths = (10.0 * counters.checks() as f64 / assignments as f64).round() as u64;
    format!("{}.{}", grouped(tenths / 10), tenths % 10)
}

fn cost_sentence(compared: BestAndWorst<'_>) -> String {
    let best = &compared.best.at_end;
    let worst = &compared.worst.at_end;
    // Averages that are printed the same are described as the same.
    let by_rate = if checks_per_assignment(best) == checks_per_assignment(worst) {
        Equal
    } else {
        let cross_product =
            |a: &Counters, b: &Counters| u128::from(a.checks()) * u128::from(b.assignments());
        cross_product(best, worst).cmp(&cross_product(worst, best))
    };
    let by_assignments = best.assignments().cmp(&worst.assignments());
    let price = match by_rate {
        Greater => "costs it more",
        Equal => "costs it about the same",
        Less => "costs it less",
    };
    let conclusion = match (by_assignments, by_rate, best.checks().cmp(&worst.checks())) {
        (Less, Greater, Less) => "Here the saving outweighs the price:",
        (Less, Greater, Equal) => "Here the saving and the price cancel out:",
        (Less, Greater, Greater) => "Here the price outweighs the saving:",
        (Less, Less, _) => "So it gains on both counts:",
        (Equal, _, Greater) => "Here the extra checks save no assignment:",
        _ => "In all,",
    };
    format!(
        "`{}` makes {} against {} for `{}` ({}). On average an assignment {price}: {} checks \
         against {}. {conclusion} it ends with {} against {} ({}).",
        compared.best.strategy,
        counted(best.assignments(), "assignment"),
        grouped(worst.assignments()),
        compared.worst.strategy,
        proportion(best.assignments(), worst.assignments()),
        checks_per_assignment(best),
        checks_per_assignment(worst),
        counted(best.checks(), "check"),
        grouped(worst.checks()),
        proportion(best.checks(), worst.checks())
    )
}

/// A sentence on how a search that pays for pruning can still end with fewer checks.
fn rejections_sentence(compared: BestAndWorst<'_>) -> Option<String> {
    let best = &compared.best.at_end;
    let worst = &compared.worst.at_end;
    let rejected = |counters: &Counters| counters.tried() - counters.assignments();
    let is_relevant = best.checks() < worst.checks() && rejected(best) == 0 && rejected(worst) > 0;
    (is_relevant && best.pruned() > 0).then(|| {
        format!(
            "Pruning takes checks, but so does trying squares: `{}` tests {} against the queens \
             in vain, and `{}` rejects none.",
            compared.worst.strategy,
            counted(rejected(worst), "square"),
            compared.best.strategy
        )
    })
}

/// `21% fewer`, `3.2 times as many`.
fn proportion(own: u64, other: u64) -> String {
    let ratio = own as f64 / other as f64;
    let percent = ((ratio - 1.0).abs() * 100.0).round();
    match own.cmp(&other) {
        Equal => "the same".into(),
        Less if percent < 1.0 => "slightly fewer".into(),
        Less if ratio < 0.01 => "over 99% fewer".into(),
        Less => format!("{percent}% fewer"),
        Greater if percent < 1.0 => "slightly more".into(),
        Greater if other == 0 => "more".into(),
        Greater if ratio < 2.0 => format!("{percent}% more"),
        Greater => format!("{ratio:.1} times as many"),
    }
}

/// Names the searches with the fewest checks, if the one with the fewest backtracks is not among
/// them.
fn cheapest_sentence(results: &[SearchResult], compared: BestAndWorst<'_>) -> Option<String> {
    let least = results.iter().map(|result| result.at_end.checks()).min()?;
    let cheapest = results
        .iter()
        .filter(|result| result.at_end.checks() == least);
    (results.len() > 2 && least < compared.best.at_end.checks()).then(|| {
        format!(
            "Few backtracks need not mean little work: the fewest checks, {}, are made by {}.",
            grouped(least),
            listed(cheapest.map(|result| format!("`{}`", result.strategy)))
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_hides_a_difference_or_a_remainder() {
        let said = [7, 790, 999, 1000, 1001, 1320, 3200].map(|amount| proportion(amount, 1000));
        assert_eq!(
            said.join(", "),
            "over 99% fewer, 21% fewer, slightly fewer, the same, slightly more, 32% more, \
             3.2 times as many"
        );
    }
}
