//! The text of the hand-in, section by section. Every number in it comes from the searches.

use queens::search::{
    Algorithm, BacktrackRule, ColumnOrder, Counters, Propagation, RowOrder, Strategy,
};

use super::explanation;
use super::images::{HandInImage, SolutionName};
use super::results::HandInResults;
use crate::document::{Block, Figure, Table};
use crate::graphics::ImageFormat;
use crate::moment::Comparison;
use crate::pictures;
use crate::report::lockstep::FoundSolution;
use crate::report::network::NetworkReport;
use crate::report::summary;
use crate::scene::Scene;
use crate::words::verdict::{self, SearchResult};
use crate::words::{a_board, counted, grouped, rule_meaning};

const SEARCH_PARAGRAPH: &str = "\
    A search **assigns** queens one row at a time. A row with no square left to try is a **dead \
    end**: the search then **takes back** a queen, and tries the next square in its row. After \
    a solution it goes on in the same way, to find the others. A row with no queen yet is \
    **open**.";
const REVISION_PARAGRAPH: &str = "\
    To **revise** a row against another is to **prune**, or remove from its domain, each square \
    that the other row leaves unsupported. If no square is left, that too is a dead end: the \
    newest queen cannot lead to a solution. Taking a queen back restores the squares that were \
    pruned for it.";
const FORWARD_CHECKING: &str =
    "After assigning a queen, it prunes the squares that the queen attacks in the open rows.";

/// The sections that come before the solutions.
pub fn before_solutions(
    comparison: &Comparison,
    results: &HandInResults,
    format: ImageFormat,
) -> Vec<Block> {
    let sections = [
        result_section(comparison, results),
        constraint_network(comparison, format),
        algorithms(comparison),
        definitions(comparison, &results.per_strategy),
        explanation::section(comparison, results, format),
    ];
    sections.into_iter().flatten().collect()
}

fn result_section(comparison: &Comparison, results: &HandInResults) -> Vec<Block> {
    let mut blocks = vec![Block::Heading("Result".into())];
    if results.is_unfinished() {
        let caveat = "**Unfinished:** the search was exported as far as it had got.";
        blocks.push(Block::Paragraph(caveat.into()));
    }
    blocks.extend([
        Block::Paragraph(verdict::report_paragraph(
            &results.per_strategy,
            comparison.rule,
        )),
        Block::Table(summary::comparison_table(
            &results.per_strategy,
            comparison.rule,
        )),
        Block::Paragraph(format!(
            "{} Every column is defined under “What is counted”.",
            comparison.rule_sentence()
        )),
    ]);
    blocks
}

fn constraint_network(comparison: &Comparison, format: ImageFormat) -> Vec<Block> {
    let Comparison {
        problem, letters, ..
    } = comparison;
    let network = NetworkReport::new(*problem, *letters);
    let mut task = format!(
        "Place {} on {} so that no two share a row, a column or a diagonal.",
        counted(problem.size().get(), "queen"),
        a_board(problem.size())
    );
    let mut figures = vec![Block::Figure(HandInImage::Network.figure(
        pictures::network(problem, *letters),
        format,
        Some("The network, with the domains that arc consistency leaves.".into()),
    ))];
    if !problem.givens().is_empty() {
        task += &format!(
            " Given: {}. A given queen is assigned before the others, and is never moved.",
            letters.squares(problem.givens().queens())
        );
        figures.push(Block::Figure(after_givens(comparison, format)));
    }
    let mut blocks = vec![
        Block::Heading("The constraint network".into()),
        Block::Paragraph(task),
        Block::List(network.overview().into()),
    ];
    let by_distance = network.distance_table();
    if !by_distance.rows.is_empty() {
        blocks.push(Block::Together(vec![
            Block::Paragraph(
                "The constraint between two rows X and Y depends only on how far apart they are. \
                 An allowed pair is a square in each row, such that neither attacks the other."
                    .into(),
            ),
            Block::Table(by_distance),
        ]));
    }
    blocks.push(Block::Beside(figures));
    blocks.push(Block::Paragraph(format!(
        "A square has **support** in another row if that row's domain holds a square that it does \
         not attack. An **unsupported** square cannot be part of a solution. The network is **arc \
         consistent** when every square in every domain has support in every other row. {}",
        network.arc_consistency_sentence()
    )));
    blocks
}

fn after_givens(comparison: &Comparison, format: ImageFormat) -> Figure {
    let mut solver = comparison.solver(Algorithm::LookAhead.into());
    solver.run(comparison.problem.givens().len() as u64);
    HandInImage::Domains.figure(
        pictures::board(&Scene::new(&solver, 0), comparison.letters),
        format,
        Some("The board after the given queens.".into()),
    )
}

fn algorithms(comparison: &Comparison) -> Vec<Block> {
    let strategies = &comparison.strategies;
    let heading = match strategies.len() {
        1 => "The algorithm",
        _ => "The algorithms",
    };
    let mut blocks = vec![
        Block::Heading(heading.into()),
        Block::Paragraph(SEARCH_PARAGRAPH.into()),
    ];
    if strategies
        .iter()
        .any(|strategy| strategy.algorithm.prunes())
    {
        blocks.push(Block::Paragraph(REVISION_PARAGRAPH.into()));
    }
    let item = |(index, &strategy): (usize, &Strategy)| describe(strategy, &strategies[..index]);
    blocks.push(Block::List(
        strategies.iter().enumerate().map(item).collect(),
    ));
    blocks.extend(comparison.seed_sentence().map(Block::Paragraph));
    blocks
}

/// Describes `strategy`. An algorithm that one of the `earlier` strategies has is not described
/// again.
fn describe(strategy: Strategy, earlier: &[Strategy]) -> String {
    let algorithm = strategy.algorithm;
    let method = match earlier.iter().find(|other| other.algorithm == algorithm) {
        Some(other) => format!("As `{other}`, but for the order."),
        None => format!(
            "{} {}",
            looking_ahead(algorithm.propagation()),
            looking_back(strategy)
        ),
    };
    format!(
        "**{}**, `{strategy}`. {method} It takes {}, and {}.",
        algorithm.title(),
        row_order(strategy),
        column_order(strategy.column_order)
    )
}

fn looking_ahead(propagation: Propagation) -> String {
    let one_pass = |pass: &str| {
        format!("{FORWARD_CHECKING} Then, in one pass that is not repeated, it revises {pass}.")
    };
    match propagation {
        Propagation::None => "It tests each square against the queens already assigned, oldest \
            first, and rejects it at the first that attacks it. It prunes nothing, so it learns \
            that a row has no safe square only when it gets there."
            .into(),
        Propagation::Ac3Once => "It makes the network arc consistent, by the algorithm AC-3, for \
            the given queens only, or for the first row's queen if none is given. After that it \
            prunes nothing, and tests each square against the later queens."
            .into(),
        Propagation::ForwardChecking => format!(
            "{FORWARD_CHECKING} So every square that it tries is safe from the queens on the \
             board, but it never compares two open rows."
        ),
        Propagation::Directional => {
            one_pass("against each open row, from the bottom up, all the open rows above it")
        }
        Propagation::PartialLookAhead => {
            one_pass("each open row, from the top down, against the open rows below it")
        }
        Propagation::FullLookAhead => {
            one_pass("each open row, from the top down, against every other open row")
        }
        _ => {
            "After assigning a queen, it makes the network arc consistent again, by the algorithm \
            AC-3. It revises each open row against the queen's. Whenever a row loses a square, the \
            other open rows are queued to be revised against it, until the queue is empty or there \
            is a dead end."
                .into()
        }
    }
}

fn looking_back(strategy: Strategy) -> &'static str {
    if strategy.algorithm.jumps() {
        "It notes which queens ruled out squares in each row. At a dead end it jumps back to the \
         latest queen that had a part in it, and takes back those in between without trying their \
         other squares."
    } else {
        "At a dead end it takes back the latest queen."
    }
}

fn row_order(strategy: Strategy) -> &'static str {
    match strategy.row_order {
        RowOrder::FewestValues if strategy.algorithm.prunes() => {
            "the open row with the smallest domain next (the topmost of equals)"
        }
        RowOrder::FewestValues => {
            "the rows from the top (with nothing pruned, no row has fewer values than another)"
        }
        _ => "the rows from the top",
    }
}

fn column_order(order: ColumnOrder) -> String {
    match order {
        ColumnOrder::LeastConstraining => {
            "first the columns that attack the fewest squares in the other open rows' domains \
             (ranking them counts no checks)"
                .into()
        }
        _ => format!("the columns {}", order.description()),
    }
}

fn definitions(comparison: &Comparison, results: &[SearchResult]) -> Vec<Block> {
    let end = if summary::all_complete(results) {
        "**to end**: counted from the start until nothing is left to try, which includes the work \
         of showing that there is no further solution."
    } else {
        "**at stop**: counted from the start until the search ended or was stopped."
    };
    let terms = [
        "**found**: solutions found.",
        "**backtracks**: queens taken back, if the rule counts them (see below). \
         Each counts in the row where it stood. A square that is only tested and rejected is no \
         backtrack.",
        "**to last**: counted from the start up to the moment that the last solution is found. \
         A dash means that none was.",
        &format!("{end} The next four figures are also counted to that point."),
        "**assignments**: queens assigned to a square, the given ones included.",
        "**tried**: squares considered for a queen: the assignments, and the squares rejected as \
         attacked. A pruned square is not tried.",
        "**checks**: tests of whether two squares attack each other, whether made to try a square \
         or to revise a row. They measure work in a way that does not depend on the computer.",
        "**pruned**: squares removed from domains. A square counts each time that it is removed.",
        "**checks per assignment**: the checks divided by the assignments.",
        "**step**: assigning one queen, or taking one back.",
    ];
    let rule = |&rule: &BacktrackRule| {
        let used = if rule == comparison.rule {
            " **This report uses it.**"
        } else {
            ""
        };
        format!("`{rule}` counts {}.{used}", rule_meaning(rule))
    };
    vec![
        Block::Heading("What is counted".into()),
        Block::List(terms.map(String::from).into()),
        Block::Together(vec![
            Block::Paragraph(
                "Courses differ on which queens taken back are backtracks, so there are three rules:"
                    .into(),
            ),
            Block::List(BacktrackRule::ALL.iter().map(rule).collect()),
            Block::Table(backtracks_by_rule(results)),
        ]),
    ]
}

fn backtracks_by_rule(results: &[SearchResult]) -> Table {
    let end = summary::end_name(results);
    let any_solution = results
        .iter()
        .any(|result| result.at_last_solution.is_some());
    let corner = if any_solution {
        format!("backtracks to last ({end})")
    } else {
        format!("backtracks {end}")
    };
    let row = |result: &SearchResult| {
        let cell = |&rule: &BacktrackRule| {
            let at_end = grouped(result.at_end.backtracks(rule));
            match result.backtracks_to_last(rule) {
                Some(to_last) => format!("{} ({at_end})", grouped(to_last)),
                None if any_solution => format!("- ({at_end})"),
                None => at_end,
            }
        };
        Table::row(result.strategy, BacktrackRule::ALL.iter().map(cell))
    };
    Table::new(
        &corner,
        BacktrackRule::ALL.iter().map(|rule| format!("`{rule}`")),
        results.iter().map(row),
    )
}

/// The heading and the first paragraph of the solutions.
pub fn solutions_introduction(comparison: &Comparison, results: &HandInResults) -> Vec<Block> {
    let shown = results.shown_count();
    if shown == 0 {
        return Vec::new();
    }
    let mut text = format!(
        "Each solution is also written as a compound label, which pairs every row with its \
         column. Its figures are counted {}. The charts below have one scale.",
        comparison.counted_from()
    );
    if results
        .per_strategy
        .iter()
        .any(|result| result.at_end.solutions() > shown as u64)
    {
        text += &format!(
            " Only the first {} are shown. The final figures cover all that were found.",
            counted(shown, "solution")
        );
    }
    vec![
        Block::Heading("The solutions".into()),
        Block::Paragraph(text),
    ]
}

pub fn solution(
    comparison: &Comparison,
    found: &FoundSolution,
    name: SolutionName,
    charts: Vec<Figure>,
    format: ImageFormat,
) -> Vec<Block> {
    let letters = comparison.letters;
    let board = HandInImage::Solution(name).figure(
        pictures::solution(&found.solution, letters),
        format,
        None,
    );
    let mut beside_board = vec![Block::Paragraph(found.compound_label(letters))];
    beside_board.extend(explanation::backtrack_tables(comparison, &found.figures));
    beside_board.push(Block::Table(work_table(&found.figures)));
    let mut charts = charts.into_iter().map(Block::Figure);
    let mut opening = vec![
        Block::Subheading(found.title(letters)),
        Block::Beside(vec![Block::Figure(board), Block::Together(beside_board)]),
    ];
    opening.extend(charts.next());
    [Block::Together(opening)]
        .into_iter()
        .chain(charts)
        .collect()
}

fn work_table(figures: &[(Strategy, Counters)]) -> Table {
    let row = |(strategy, counters): &(Strategy, Counters)| {
        Table::row(
            strategy,
            summary::work_totals(counters).map(|(_, total)| grouped(total)),
        )
    };
    let names = summary::work_totals(&Counters::default()).map(|(name, _)| name);
    Table::new("algorithm", names, figures.iter().map(row))
}
