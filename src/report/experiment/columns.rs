//! A table that is built column by column, and fitted to a page.

use super::results::Results;
use super::sample::Sample;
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

    /// The heading, which must have one line, and then the cells, all equally wide.
    fn padded(&self) -> Vec<String> {
        let lines = || [&self.heading].into_iter().chain(&self.cells);
        let width = lines().map(String::len).max().unwrap_or(0);
        lines().map(|line| format!("{line:>width$}")).collect()
    }
}

impl Columns {
    /// With a row for each board.
    pub fn by_board(results: &Results<'_>) -> Self {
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
    pub fn by_strategy(results: &Results<'_>, contenders: &[usize]) -> Self {
        let name = |&place: &usize| results.experiment.contenders[place].to_string();
        Self {
            names: vec![Column::new("strategy", contenders.iter().map(name))],
            figures: Vec::new(),
        }
    }

    /// Adds a column, unless it would have no figure at all.
    pub fn add(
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

    /// Adds the figures of `group` side by side, under one `heading`. For text only.
    pub fn add_group(&mut self, heading: &str, group: &Self) {
        let parts = Vec::from_iter(group.figures.iter().map(Column::padded));
        let line =
            |line: usize| Vec::from_iter(parts.iter().map(|part| part[line].as_str())).join("  ");
        if let Some(first) = parts.first() {
            let heading = format!("{heading}\n{}", line(0));
            self.figures
                .push(Column::new(&heading, (1..first.len()).map(line)));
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
                .flat_map(|column| column.cells[row].split_whitespace())
                .any(|cell| cell != BLANK)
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
