//! An experiment's results as tables: briefly for a terminal, or in full as Markdown.

use clap::ValueEnum;

use super::results::{RunResults, RunSample};
use super::run::{RunResult, RunStatus};
use super::{Experiment, Metric, notes};
use crate::document::{Block, Styling, Table, markdown, text};
use crate::words::{PAGE_WIDTH, grouped, paragraph};

/// What a screen of 24 lines has left, beside the closing remark and the prompt.
const SCREEN_LINES: usize = 22;
/// Stands where a figure does not apply, its runs were never made, or no run ended that way.
const NO_FIGURE: &str = "-";
const FOOTNOTE_MARKS: [char; 2] = ['*', '?'];

/// A sample for each row of a table.
type RowSamples<'a> = Vec<Option<RunSample<'a>>>;

/// A heading, and a cell for each row.
struct TableColumn {
    heading: String,
    cells: Vec<String>,
}

pub fn to_text(results: &RunResults<'_>, styling: Styling) -> String {
    let mut warning = warning(results.experiment);
    let section = |(heading, table): (String, Table)| {
        let subtitle = Block::Subtitle(warning.take().into_iter().collect());
        text::write_all(
            &[
                Block::Title(paragraph(&heading)),
                subtitle,
                Block::Table(table),
            ],
            styling,
        )
    };
    let mut parts = Vec::from_iter(tables(results, true).into_iter().map(section));
    parts.push(text::write(
        &Block::Subtitle(notes::under_tables(results, true)),
        styling,
    ));
    // What is printed last stays in view, and that should be the main table.
    if parts.join("\n").lines().count() > SCREEN_LINES {
        parts.reverse();
    }
    parts.join("\n")
}

pub fn to_markdown(results: &RunResults<'_>) -> String {
    let mut warning = warning(results.experiment);
    let mut blocks = Vec::new();
    for (heading, table) in tables(results, false) {
        blocks.push(Block::Heading(heading));
        blocks.extend(warning.take().map(Block::Strong));
        blocks.push(Block::Table(table));
    }
    blocks.push(Block::Heading("Reading the figures".into()));
    blocks.push(Block::List(notes::under_tables(results, false)));
    markdown::write_all(&blocks).trim_start().to_owned()
}

fn warning(experiment: &Experiment) -> Option<String> {
    let clause = notes::unequal_goals(experiment)?;
    Some(format!(
        "Take care: {clause}. `--limit 1` compares like with like."
    ))
}

/// Each table with its heading: the main ones first, and then any that show how seeded runs differ.
fn tables(results: &RunResults<'_>, is_brief: bool) -> Vec<(String, Table)> {
    let mut tables = match results.experiment.boards.len() {
        1 => tables_by_strategy(results),
        _ => tables_by_board(results, is_brief),
    };
    tables.retain(|(_, table)| table.has_figures());
    tables
}

/// `Steps to the first solution: N = 8, whole board, medians over seeds 1 to 25`.
/// `before_seeds`, here `medians over `, is used only if there are several seeds.
fn heading(experiment: &Experiment, metrics: &[Metric], before_seeds: &str) -> String {
    let mut heading = notes::title(experiment, metrics) + ": ";
    if experiment.boards.len() == 1 {
        heading += &format!("{}, ", notes::size(experiment, 0));
    }
    heading += &notes::starting_point(experiment);
    if experiment.is_repeated() {
        heading += &format!(", {before_seeds}{}", notes::seeds(experiment));
    } else if experiment.is_seeded() {
        heading += &format!(", {}", notes::seeds(experiment));
    }
    heading
}

fn spread_heading(experiment: &Experiment) -> String {
    format!("Spread of the steps over {}", notes::seeds(experiment))
}

/// The tables of an experiment on one board, with a row for each strategy.
fn tables_by_strategy(results: &RunResults<'_>) -> Vec<(String, Table)> {
    let experiment = results.experiment;
    let samples = |strategies: &[usize], metric| -> RowSamples<'_> {
        strategies
            .iter()
            .map(|&strategy| results.sample(0..1, strategy, metric))
            .collect()
    };
    let names = |strategies: &[usize]| {
        let names = strategies
            .iter()
            .map(|&strategy| experiment.strategies[strategy].to_string());
        vec![TableColumn::new("strategy", names)]
    };
    let seeded = experiment.seeded_strategies();
    let spread = table(
        names(&seeded),
        full_spread(&samples(&seeded, Metric::Steps)),
    );
    if experiment.is_repeated() && !experiment.has_systematic() {
        return vec![(heading(experiment, &[Metric::Steps], ""), spread)];
    }

    // One board leaves room for steps, backtracks and checks, even if they were not asked for.
    let first = experiment.metrics[0];
    let is_shown = |metric: &&Metric| {
        let is_usual = matches!(metric, Metric::Steps | Metric::Backtracks | Metric::Checks);
        **metric != first && (is_usual || experiment.metrics.contains(metric))
    };
    let all = Vec::from_iter(0..experiment.strategies.len());
    let medians_of = |metric: &Metric| medians(metric.name(), &samples(&all, *metric));
    let found = |sample: &RunSample<'_>| Some(grouped(sample.median().found));
    let mut columns = vec![
        medians_of(&first),
        column("found", &samples(&all, Metric::Steps), found),
    ];
    columns.extend(
        Metric::value_variants()
            .iter()
            .filter(is_shown)
            .map(medians_of),
    );

    let mut tables = vec![(
        heading(experiment, &[first], "medians over "),
        table(names(&all), columns),
    )];
    if experiment.is_repeated() {
        tables.push((spread_heading(experiment), spread));
    }
    tables
}

/// The tables of an experiment on several boards, with a row for each board.
fn tables_by_board(results: &RunResults<'_>, is_brief: bool) -> Vec<(String, Table)> {
    let experiment = results.experiment;
    let Experiment {
        strategies,
        metrics,
        ..
    } = experiment;
    let by_board = |columns| table(board_names(experiment), columns);
    let steps_of = |strategy| on_each_board(results, strategy, Metric::Steps);
    let spread_of = |strategy| by_board(full_spread(&steps_of(strategy)));

    if experiment.is_repeated()
        && let [only] = strategies[..]
        && metrics == &[Metric::Steps]
    {
        return vec![(
            heading(experiment, metrics, &format!("{only}, ")),
            spread_of(0),
        )];
    }
    if is_brief {
        let combined = by_board(Vec::from_iter(
            (0..strategies.len()).map(|strategy| strategy_figures(results, strategy)),
        ));
        if combined.fitted_to(PAGE_WIDTH).len() == 1 {
            return vec![(heading(experiment, metrics, ""), combined)];
        }
    }

    let of_metric = |&metric: &Metric| {
        let column = |strategy| {
            medians(
                &strategy_heading(experiment, strategy),
                &on_each_board(results, strategy, metric),
            )
        };
        let columns = (0..strategies.len()).map(column).collect();
        (
            heading(experiment, &[metric], "medians over "),
            by_board(columns),
        )
    };
    let mut tables = Vec::from_iter(metrics.iter().map(of_metric));
    let seeded = experiment.seeded_strategies().into_iter();
    if experiment.is_repeated() && is_brief {
        let spread = |strategy| {
            grouped_under(
                &strategy_heading(experiment, strategy),
                brief_spread(&steps_of(strategy)),
            )
        };
        tables.push((
            spread_heading(experiment),
            by_board(seeded.map(spread).collect()),
        ));
    } else if experiment.is_repeated() {
        let heading = |strategy: usize| {
            format!(
                "{}, over {}",
                strategies[strategy],
                notes::seeds(experiment)
            )
        };
        tables.extend(seeded.map(|strategy| (heading(strategy), spread_of(strategy))));
    }
    tables
}

/// One strategy's metrics side by side, with the first one's spread if it has several seeds.
fn strategy_figures(results: &RunResults<'_>, strategy: usize) -> Option<TableColumn> {
    let experiment = results.experiment;
    let heading = strategy_heading(experiment, strategy);
    let is_repeated = experiment.is_repeated() && experiment.strategies[strategy].is_seeded();
    let mut columns = Vec::new();
    for &metric in &experiment.metrics {
        let samples = on_each_board(results, strategy, metric);
        let label = match (experiment.metrics.len(), is_repeated) {
            (1, false) => return medians(&heading, &samples),
            (1, true) => "median",
            _ => metric.name(),
        };
        let Some(column) = medians(label, &samples) else {
            continue;
        };
        let is_first = columns.is_empty();
        columns.push(Some(column));
        if is_repeated && is_first {
            columns.extend(brief_spread(&samples));
        }
    }
    grouped_under(&heading, columns)
}

fn on_each_board<'a>(
    results: &'a RunResults<'_>,
    strategy: usize,
    metric: Metric,
) -> RowSamples<'a> {
    let boards = 0..results.experiment.boards.len();
    boards
        .map(|board| results.sample(board..board + 1, strategy, metric))
        .collect()
}

fn strategy_heading(experiment: &Experiment, strategy: usize) -> String {
    experiment.strategies[strategy]
        .to_string()
        .replace('+', "\n+")
}

fn board_names(experiment: &Experiment) -> Vec<TableColumn> {
    let sizes = experiment
        .boards
        .iter()
        .map(|board| grouped(board.side as u64));
    let mut names = vec![TableColumn::new("N", sizes)];
    if experiment.tries_each_first {
        let firsts = (0..experiment.boards.len()).map(|board| experiment.first_queen(board));
        names.push(TableColumn::new("first", firsts));
    }
    names
}

fn medians(heading: &str, samples: &RowSamples<'_>) -> Option<TableColumn> {
    column(heading, samples, |sample| Some(sample.median_text()))
}

fn brief_spread(samples: &RowSamples<'_>) -> Vec<Option<TableColumn>> {
    vec![
        column("middle half", samples, middle_half),
        column("solved", samples, share_solved),
        column("mean restarts", samples, mean_restarts),
    ]
}

fn full_spread(samples: &RowSamples<'_>) -> Vec<Option<TableColumn>> {
    vec![
        column("solved", samples, share_solved),
        column("no\nsolution", samples, |sample| {
            share(sample, sample.count_unsolvable())
        }),
        column("stuck", samples, |sample| {
            share(sample, sample.ended(RunStatus::Stuck).len())
        }),
        column("out of\nbudget", samples, |sample| {
            share(sample, sample.ended(RunStatus::Budget).len())
        }),
        medians("median\nsteps", samples),
        column("middle half", samples, middle_half),
        column("mean if\nsolved", samples, |sample| {
            mean_steps(&sample.solved())
        }),
        column("mean if\nstuck", samples, |sample| {
            mean_steps(&sample.ended(RunStatus::Stuck))
        }),
        column("mean\nrestarts", samples, mean_restarts),
    ]
}

fn share(sample: &RunSample<'_>, count: usize) -> Option<String> {
    (count > 0).then(|| sample.percent_text(count))
}

fn share_solved(sample: &RunSample<'_>) -> Option<String> {
    Some(sample.percent_text(sample.solved().len()) + sample.partial_mark())
}

fn middle_half(sample: &RunSample<'_>) -> Option<String> {
    let [low, high] = sample.middle_half().map(|run| sample.text(run));
    Some(if low == high {
        low
    } else {
        format!("{low} to {high}")
    })
}

fn mean_steps(runs: &[&RunResult]) -> Option<String> {
    mean(&Vec::from_iter(runs.iter().map(|run| run.steps)))
}

/// The mean over the solved runs only: one that was cut short would have restarted more.
fn mean_restarts(sample: &RunSample<'_>) -> Option<String> {
    mean(&Vec::from_iter(
        sample.solved().iter().filter_map(|run| run.restarts),
    ))
}

fn mean(figures: &[u64]) -> Option<String> {
    let total: u128 = figures.iter().copied().map(u128::from).sum();
    let count = figures.len() as u128;
    let tenths = (10 * total + count / 2).checked_div(count)?;
    Some(format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10))
}

impl TableColumn {
    fn new(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        Self {
            heading: heading.into(),
            cells: cells.collect(),
        }
    }
}

/// A column of figures, unless it would have none.
fn column(
    heading: &str,
    samples: &RowSamples<'_>,
    figure: fn(&RunSample<'_>) -> Option<String>,
) -> Option<TableColumn> {
    let figures = Vec::from_iter(samples.iter().map(|sample| figure(sample.as_ref()?)));
    // Each figure gets room for the longest mark, so that the digits line up.
    let mark_length = |cell: &str| cell.len() - cell.trim_end_matches(FOOTNOTE_MARKS).len();
    let longest = figures
        .iter()
        .flatten()
        .map(|cell| mark_length(cell))
        .max()?;
    let cell = |figure: &Option<String>| {
        let text = figure.as_deref().unwrap_or(NO_FIGURE);
        text.to_owned() + &" ".repeat(longest - mark_length(text))
    };
    Some(TableColumn::new(heading, figures.iter().map(cell)))
}

/// Joins `columns` into one wide column under a shared heading. For plain text only.
fn grouped_under(heading: &str, columns: Vec<Option<TableColumn>>) -> Option<TableColumn> {
    let padded = |TableColumn { heading, mut cells }| {
        cells.insert(0, heading);
        let width = cells.iter().map(String::len).max().unwrap_or(0);
        Vec::from_iter(cells.iter().map(|line| format!("{line:>width$}")))
    };
    let parts = Vec::from_iter(columns.into_iter().flatten().map(padded));
    let line =
        |line: usize| Vec::from_iter(parts.iter().map(|part| part[line].as_str())).join("  ");
    let lines = 1..parts.first()?.len();
    Some(TableColumn::new(
        &format!("{heading}\n{}", line(0)),
        lines.map(line),
    ))
}

fn table(names: Vec<TableColumn>, figures: Vec<Option<TableColumn>>) -> Table {
    let name_columns = names.len();
    let mut table = Table {
        headings: Vec::new(),
        rows: vec![Vec::new(); names[0].cells.len()],
        name_columns,
    };
    for TableColumn { heading, cells } in names.into_iter().chain(figures.into_iter().flatten()) {
        table.add_column(&heading, cells);
    }
    // After Ctrl-C, many boards may have no run at all.
    table.rows.retain(|row| {
        let mut words = row[name_columns..]
            .iter()
            .flat_map(|cell| cell.split_whitespace());
        words.any(|word| word != NO_FIGURE)
    });
    table
}
