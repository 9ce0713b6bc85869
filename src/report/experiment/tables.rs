//! The tables of a summary.

use super::results::Results;
use super::run::{Ending, Run, TreeFigures};
use super::sample::{Sample, figure_text, steps_text};
use crate::report::table::Table;
use crate::words::grouped;

/// Where a figure does not apply, or its runs were never made.
const BLANK: &str = "-";
const MARKS: [char; 2] = ['*', '?'];

/// A table, as its columns.
#[derive(Default)]
pub struct Columns {
    /// Those that say what a row is about.
    names: Vec<Column>,
    figures: Vec<Column>,
}

struct Column {
    heading: String,
    cells: Vec<String>,
}

impl Column {
    fn new(heading: &str, cells: impl Iterator<Item = String>) -> Self {
        Self {
            heading: heading.into(),
            cells: cells.collect(),
        }
    }

    /// With room after every figure for the longest mark, so that the digits line up.
    fn aligned(mut self) -> Self {
        let mark_length = |cell: &String| cell.len() - cell.trim_end_matches(MARKS).len();
        let longest = self.cells.iter().map(mark_length).max().unwrap_or(0);
        for cell in &mut self.cells {
            *cell += &" ".repeat(longest - mark_length(cell));
        }
        self
    }
}

impl Columns {
    /// With a row for each board.
    fn by_board(results: &Results<'_>) -> Self {
        let experiment = results.experiment;
        let sizes = experiment
            .boards
            .iter()
            .map(|board| grouped(board.side as u64));
        let mut names = vec![Column::new("N", sizes)];
        if experiment.tries_each_first {
            let firsts = (0..experiment.boards.len()).map(|board| experiment.first_queen(board));
            names.push(Column::new("first", firsts));
        }
        Self {
            names,
            figures: Vec::new(),
        }
    }

    /// With a row for each of `contenders`.
    fn by_strategy(results: &Results<'_>, contenders: &[usize]) -> Self {
        let name = |&place: &usize| results.experiment.contenders[place].to_string();
        Self {
            names: vec![Column::new("strategy", contenders.iter().map(name))],
            figures: Vec::new(),
        }
    }

    /// Adds a column, unless it would have no figure at all.
    fn add(
        &mut self,
        heading: &str,
        samples: &[Option<Sample<'_>>],
        cell: &dyn Fn(&Sample<'_>) -> Option<String>,
    ) {
        let cells = Vec::from_iter(samples.iter().map(|sample| cell(sample.as_ref()?)));
        if cells.iter().any(Option::is_some) {
            let cells = cells.into_iter().map(|cell| cell.unwrap_or(BLANK.into()));
            self.figures.push(Column::new(heading, cells).aligned());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    pub fn whole(&self) -> Table {
        self.table_of(&self.figures)
    }

    /// As few tables as fit `width`. Each repeats the names.
    pub fn fitted_to(&self, width: usize) -> Vec<Table> {
        let narrow = |figures: &[Column]| self.table_of(figures).narrowed_to(width);
        let fits = |table: &Table| table.to_text().lines().all(|line| line.len() <= width);
        let in_shares = |share| Vec::from_iter(self.figures.chunks(share).map(narrow));
        let count = self.figures.len();
        let mut attempts = (1..count).map(|parts| in_shares(count.div_ceil(parts)));
        let fitting = attempts.find(|tables| tables.iter().all(fits));
        fitting.unwrap_or_else(|| in_shares(1))
    }

    fn table_of(&self, figures: &[Column]) -> Table {
        let columns = || self.names.iter().chain(figures);
        // After Ctrl-C, many boards may have no run at all.
        let has_figure = |&row: &usize| {
            self.figures
                .iter()
                .any(|column| column.cells[row].trim() != BLANK)
        };
        let row = |row: usize| columns().map(|column| column.cells[row].clone()).collect();
        Table {
            headings: columns().map(|column| column.heading.clone()).collect(),
            rows: (0..self.names[0].cells.len())
                .filter(has_figure)
                .map(row)
                .collect(),
        }
    }
}

fn on_each_board<'a>(results: &'a Results<'_>, contender: usize) -> Vec<Option<Sample<'a>>> {
    let boards = 0..results.experiment.boards.len();
    boards
        .map(|board| results.sample(board..board + 1, contender))
        .collect()
}

fn on_only_board<'a>(results: &'a Results<'_>, contenders: &[usize]) -> Vec<Option<Sample<'a>>> {
    contenders
        .iter()
        .map(|&contender| results.sample(0..1, contender))
        .collect()
}

/// The median steps of each strategy on each board.
pub fn steps(results: &Results<'_>) -> Columns {
    let mut table = Columns::by_board(results);
    for (place, contender) in results.experiment.contenders.iter().enumerate() {
        let heading = contender.to_string().replace('+', "\n+");
        let samples = on_each_board(results, place);
        table.add(&heading, &samples, &|sample| Some(sample.median_text()));
    }
    table
}

/// The figures of each strategy's median run, where there is only one board.
pub fn figures(results: &Results<'_>) -> Columns {
    let contenders = Vec::from_iter(0..results.experiment.contenders.len());
    let samples = on_only_board(results, &contenders);
    let mut table = Columns::by_strategy(results, &contenders);
    let of_tree = |sample: &Sample<'_>, figure: fn(TreeFigures) -> u64| {
        let run = sample.median();
        Some(figure_text(run, figure(run.tree?)))
    };
    table.add("steps", &samples, &|sample| Some(sample.median_text()));
    table.add("found", &samples, &|sample| {
        Some(grouped(sample.median().found))
    });
    table.add("backtracks", &samples, &|sample| {
        of_tree(sample, |tree| tree.backtracks)
    });
    table.add("checks", &samples, &|sample| {
        of_tree(sample, |tree| tree.checks)
    });
    table
}

/// How one seeded strategy's runs differ, on each board.
pub fn spread_by_board(results: &Results<'_>, contender: usize) -> Columns {
    with_spread(
        Columns::by_board(results),
        &on_each_board(results, contender),
    )
}

/// How each seeded strategy's runs differ, where there is only one board.
pub fn spread_by_strategy(results: &Results<'_>) -> Columns {
    let seeded = results.experiment.seeded();
    with_spread(
        Columns::by_strategy(results, &seeded),
        &on_only_board(results, &seeded),
    )
}

fn with_spread(mut table: Columns, samples: &[Option<Sample<'_>>]) -> Columns {
    table.add("solved", samples, &|sample| {
        Some(sample.percent_text(sample.successes().len()) + sample.partial_mark())
    });
    for (heading, ending) in [("stuck", Ending::Stuck), ("out of\nbudget", Ending::Budget)] {
        table.add(heading, samples, &|sample| {
            let count = sample.ended(ending).len();
            (count > 0).then(|| sample.percent_text(count))
        });
    }
    table.add("median\nsteps", samples, &|sample| {
        Some(sample.median_text())
    });
    table.add("middle half", samples, &|sample| {
        let [low, high] = sample.middle_half().map(steps_text);
        Some(if low == high {
            low
        } else {
            format!("{low} to {high}")
        })
    });
    table.add("mean if\nsolved", samples, &|sample| {
        mean_steps(sample.successes())
    });
    table.add("mean if\nstuck", samples, &|sample| {
        mean_steps(&sample.ended(Ending::Stuck))
    });
    table
}

fn mean_steps(runs: &[&Run]) -> Option<String> {
    let total: u128 = runs.iter().map(|run| u128::from(run.steps)).sum();
    let count = runs.len() as u128;
    let tenths = (10 * total + count / 2).checked_div(count)?;
    Some(format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10))
}
