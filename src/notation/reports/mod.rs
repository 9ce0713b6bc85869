//! Reads this program's own reports. They need a reader of their own, since they state their size
//! and letters, draw boards that are not solutions, and hold counts only in tables or JSON fields.

mod data;
mod page;

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use queens::board::{Letters, Row, Size};
use queens::search::{BacktrackRule, Strategy};

use super::counts::{ClaimedFigure, CountSeries, PrintedAt, PrintedCount, Printout, RowNumbering};
use super::reading::{Notation, QueenList, Reading};
use super::{CountClaim, read_square};

/// The boards and the counts of one of this program's reports.
#[derive(Debug, Default)]
pub struct OwnReport {
    pub size: Option<Size>,
    pub readings: Vec<Reading>,
    /// How many solutions it says that there are.
    pub found: Option<u64>,
    /// The counts. Their rows are all on a board of `size`.
    pub series: Vec<CountSeries>,
}

/// Reads `text` as one of this program's reports. None if it is not one.
pub fn read(text: &str) -> Result<Option<OwnReport>> {
    if data::is_json(text) {
        return data::json(text).map(Some);
    }
    match data::csv(text)? {
        Some(report) => Ok(Some(report)),
        None => page::read(text),
    }
}

impl OwnReport {
    fn add(&mut self, line: usize, notation: Notation, queens: QueenList, list: usize) {
        let mut reading = Reading::new(line as u32, notation, queens, self.size);
        reading.list = list;
        self.readings.push(reading);
    }
}

fn squares(text: &str, letters: Letters, line: usize) -> Result<QueenList> {
    const NOT_SQUARES: &str = "the solution is not written as squares";
    let queens: QueenList = text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|name| !name.is_empty())
        .map(|name| read_square(name, letters)?.context(NOT_SQUARES))
        .collect::<Result<_>>()
        .with_context(|| format!("line {line}"))?;
    ensure!(!queens.is_empty(), "line {line}: {NOT_SQUARES}");
    Ok(queens)
}

/// A whole number such as `4,971`, or a spreadsheet's `12.0`.
fn number(text: &str) -> Option<u64> {
    text.trim_end_matches(".0").replace(',', "").parse().ok()
}

const BACKTRACKS: &str = "backtracks";
const FIGURE_NAMES: [(&str, ClaimedFigure); 5] = [
    (BACKTRACKS, ClaimedFigure::Backtracks),
    ("assignments", ClaimedFigure::Assignments),
    ("tried", ClaimedFigure::Tried),
    ("checks", ClaimedFigure::Checks),
    ("pruned", ClaimedFigure::Pruned),
];

/// One count, with all that the report says of it.
struct ReportedCount {
    strategy: Strategy,
    /// One of `FIGURE_NAMES`.
    name: &'static str,
    rule: Option<BacktrackRule>,
    at: PrintedAt,
    /// A final count stands in several tables, which this number tells apart. None for other counts,
    /// and in CSV and JSON.
    table: Option<usize>,
    count: PrintedCount,
}

/// The row with this letter or number.
fn parse_row(label: &str, size: Size) -> Option<Row> {
    let labels = |row| [Letters::Rows.row(row), Letters::Columns.row(row)];
    size.rows().iter().find(|&row| labels(row).contains(&label))
}

/// Groups `counts` into series. `lists` gives the list of solutions that each strategy found.
fn into_series(
    counts: Vec<ReportedCount>,
    lists: &HashMap<Strategy, usize>,
    size: Size,
) -> Vec<CountSeries> {
    let mut all: Vec<CountSeries> = Vec::new();
    let mut indices = HashMap::new();
    for reported in counts {
        // The final figures are in several tables, and each is a series.
        let is_final = reported.table.is_some() || reported.at == PrintedAt::End;
        let end = is_final.then_some((reported.at, reported.table));
        let is_per_row = reported.count.row.is_some();
        let key = (
            reported.strategy,
            reported.name,
            reported.rule,
            is_per_row,
            end,
        );
        let index = indices.entry(key).or_insert(all.len());
        // Each final total is a series of its own. In a search that stopped at its limit, those
        // headed `to last` and `at stop` would otherwise have the same key.
        if is_final && !is_per_row {
            *index = all.len();
        }
        if *index == all.len() {
            all.push(empty_series(
                &reported,
                lists.get(&reported.strategy).copied(),
                size,
            ));
        }
        let entries = &mut all[*index].printouts;
        match entries.last_mut() {
            Some(entry) if is_per_row && entry.at == reported.at => {
                entry.counts.push(reported.count)
            }
            _ => entries.push(Printout {
                at: reported.at,
                counts: vec![reported.count],
            }),
        }
    }
    all
}

fn empty_series(reported: &ReportedCount, list: Option<usize>, size: Size) -> CountSeries {
    let per_row = reported.count.row.map_or("", |_| " per row");
    let moment = match reported.at {
        PrintedAt::Solution(_) if reported.table.is_some() => " at stop",
        PrintedAt::Solution(_) => "",
        PrintedAt::LastSolution => " to last",
        PrintedAt::End => " to end",
    };
    let named = FIGURE_NAMES
        .into_iter()
        .find(|(name, _)| *name == reported.name);
    CountSeries {
        label: format!("{}: {}{per_row}{moment}", reported.strategy, reported.name),
        named_strategy: Some(reported.strategy),
        named_figure: named.map(|(_, named)| named),
        named_rule: reported.rule.filter(|_| reported.name == BACKTRACKS),
        is_under_heading: false,
        is_of_other_search: false,
        claim: CountClaim::Exact,
        size,
        row_numbering: RowNumbering::Known,
        is_size_guessed: false,
        run_count: 1,
        list,
        printouts: Vec::new(),
    }
}
