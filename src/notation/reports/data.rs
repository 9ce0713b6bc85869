//! Reads this program's CSV and JSON reports. Neither says why a search was stopped, so the figures
//! at a stop are left out.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use queens::board::{Letters, Problem, Size, Square};
use queens::search::{Algorithm, ColumnOrder, RowOrder, Solver, Strategy};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{BACKTRACKS, OwnReport, ReportedCount, into_series, number, parse_row, squares};
use crate::notation::counts::{PrintedAt, PrintedCount};
use crate::notation::reading::{Notation, QueenList, excerpt, index, stated_size};
use crate::notation::text::{TextLine, lines};

const MAX_STRATEGIES: usize = 1000;
const CSV_COLUMNS: [&str; 7] = [
    "algorithm",
    "solution",
    "row",
    BACKTRACKS,
    "backtrack_rule",
    "size",
    "squares",
];

/// Returns a function that gives the line on which a slice of `text` starts.
fn line_finder(text: &str) -> impl Fn(&str) -> usize {
    let address = |slice: &str| slice.as_ptr().addr();
    let starts: Vec<_> = text.split('\n').map(address).collect();
    move |slice| starts.partition_point(|&start| start <= address(slice))
}

fn count(text: &str, line: usize) -> Result<u64> {
    number(text).with_context(|| format!("line {line}: `{}` is not a count", excerpt(text)))
}

/// Undoes a spreadsheet's changes to a heading: `Backtrack Rule` becomes `backtrack_rule`.
fn normalised(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "_")
}

/// `text` from its header on. Titles may stand above that.
fn csv_body(text: &str) -> Option<&str> {
    const MAX_TITLES: usize = 20;
    let is_header = |line: &TextLine<'_>| {
        line.text.len() < 1000 && normalised(line.text).contains("backtrack_rule")
    };
    Some(&text[lines(text).take(MAX_TITLES).find(is_header)?.start..])
}

/// The records of `body`, and where `CSV_COLUMNS` are in them, if it has them all.
fn csv_reader(body: &str) -> Option<(csv::Reader<&[u8]>, Vec<usize>)> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(body.bytes().find(|byte| b",;\t".contains(byte))?)
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(body.as_bytes());
    let names = reader.headers().ok()?;
    let indices =
        CSV_COLUMNS.map(|column| names.iter().position(|name| normalised(name) == column));
    Some((reader, indices.into_iter().collect::<Option<_>>()?))
}

/// Reads a CSV report, which has a line for each row of each solution of each algorithm.
pub fn csv(text: &str) -> Result<Option<OwnReport>> {
    let body = csv_body(text).unwrap_or_default();
    let Some((mut reader, indices)) = csv_reader(body) else {
        return Ok(None);
    };
    let headers = reader.headers()?;
    let [seed_index, given_index] =
        ["seed", "given"].map(|wanted| headers.iter().position(|name| normalised(name) == wanted));
    let mut givens = QueenList::new();
    let line_of = line_finder(text);
    let (mut report, mut counts) = (OwnReport::default(), Vec::new());
    // For each algorithm, the index of its list of solutions, and the number of the last one.
    let mut listed: HashMap<String, (usize, String)> = HashMap::new();
    for record in reader.records() {
        let record = record?;
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let line = line_of(body.get(start..).unwrap_or(body).trim_start());
        let fields: Vec<_> = indices.iter().filter_map(|&at| record.get(at)).collect();
        // A note, a row of totals or a repeated header has no row of a board.
        if record.len() == 1
            || fields
                .get(2)
                .is_some_and(|row| ["", "row"].contains(&&*normalised(row)))
        {
            continue;
        }
        let [algorithm, solution, row, value, rule, side, queens] = fields[..] else {
            bail!("line {line} does not have all the fields of the header");
        };
        let side = side.trim_end_matches(".0").parse();
        let side = side.with_context(|| format!("line {line}: the size is not a number"))?;
        let size = *report.size.insert(stated_size(side)?);
        let letters = number(row).map_or(Letters::Rows, |_| Letters::Columns);
        if let Some(given) = given_index
            .and_then(|at| record.get(at))
            .filter(|_| counts.is_empty())
        {
            givens = squares(given, letters, line).unwrap_or_default();
        }
        if !queens.is_empty() {
            let next = (listed.len(), String::new());
            let (list, last) = listed.entry(algorithm.to_owned()).or_insert(next);
            ensure!(
                *list < MAX_STRATEGIES,
                "line {line}: the report has too many algorithms"
            );
            ensure!(
                !solution.is_empty(),
                "line {line}: the solution has no number"
            );
            if last != solution {
                solution.clone_into(last);
                let queens = squares(queens, letters, line)?;
                report.add(line, Notation::Squares, queens, *list);
            }
        }
        // A random order cannot be repeated without its seed.
        let seed = seed_index.and_then(|at| record.get(at)?.parse().ok());
        let strategy = (algorithm.parse::<Strategy>().ok())
            .filter(|strategy| strategy.column_order != ColumnOrder::Random || seed.is_some())
            .map(|strategy| strategy.with_seed(seed.unwrap_or_default()));
        let at = (number(solution).map(PrintedAt::Solution))
            .or((solution == "end").then_some(PrintedAt::End));
        let row = parse_row(row, size).filter(|_| !value.is_empty());
        if let (Some(strategy), Some(at), Some(_)) = (strategy, at, row) {
            let value = count(value, line)?;
            counts.push(ReportedCount {
                strategy,
                name: BACKTRACKS,
                rule: rule.parse().ok(),
                at,
                table: None,
                count: PrintedCount { row, value, line },
            });
        }
    }
    let size = report
        .size
        .context("the report has a header and nothing else")?;
    report.readings.sort_by_key(|reading| reading.list);
    // The CSV of `--summary` lists no solution, like that of a search that found none. A short
    // search tells them apart.
    let is_summary = || given_index.is_some() && has_a_solution(size, givens);
    report.found = (report.readings.is_empty() && !is_summary()).then_some(0);
    let list_of = |(name, (list, _)): (String, _)| Some((name.parse().ok()?, list));
    let lists = listed.into_iter().filter_map(list_of).collect();
    report.series = into_series(counts, &lists, size);
    Ok(Some(report))
}

/// Whether a short search finds a solution with these givens.
fn has_a_solution(size: Size, givens: QueenList) -> bool {
    const MAX_STEPS: u64 = 1_000_000;
    let strategy = Strategy::new(Algorithm::ForwardChecking).with_row_order(RowOrder::FewestValues);
    Problem::with_givens(size, givens)
        .is_ok_and(|problem| Solver::new(problem, strategy).run_to_solution(MAX_STEPS))
}

/// The fields of a JSON report that marking needs.
#[derive(Deserialize)]
struct JsonReport<'a> {
    size: usize,
    backtrack_rule: String,
    seed: Option<u64>,
    #[serde(borrow)]
    runs: Vec<JsonRun<'a>>,
}

/// A run at its end, or at one of its solutions. Values are kept raw so that their lines can be
/// found.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
struct JsonRun<'a> {
    algorithm: String,
    solutions: Vec<JsonRun<'a>>,
    complete: bool,
    found: Option<u64>,
    columns: Option<&'a RawValue>,
    tried: Option<&'a RawValue>,
    assignments: Option<&'a RawValue>,
    checks: Option<&'a RawValue>,
    pruned: Option<&'a RawValue>,
    backtracks: Vec<&'a RawValue>,
}

pub fn is_json(text: &str) -> bool {
    let keys = ["\"backtrack_rule\"", "\"runs\""];
    text.trim_start().starts_with('{') && keys.iter().all(|key| text.contains(key))
}

/// Reads one JSON report, or several in a row. What follows them is ignored, unless it starts with
/// `{`.
pub fn json(text: &str) -> Result<OwnReport> {
    let line_of = line_finder(text);
    let (mut report, mut counts) = (OwnReport::default(), Vec::new());
    let (mut lists, mut list) = (HashMap::new(), 0);
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<JsonReport<'_>>();
    while text[stream.byte_offset()..].trim_start().starts_with('{')
        && let Some(json) = stream.next()
    {
        let json = json.context("the JSON report is damaged")?;
        let size = *report.size.insert(stated_size(json.size)?);
        for run in &json.runs {
            report.found = report.found.or(run.found);
            for raw in run.solutions.iter().filter_map(|found| found.columns) {
                let line = line_of(raw.get());
                let queens = columns(raw).with_context(|| format!("line {line}"))?;
                report.add(line, Notation::ColumnsFromOne, queens, list);
            }
            list += 1;
            let Ok(strategy) = run.algorithm.parse::<Strategy>() else {
                continue;
            };
            let strategy = strategy.with_seed(json.seed.unwrap_or_default());
            lists.extend(run.solutions.first().map(|_| (strategy, list - 1)));
            let solutions = (1..).map(PrintedAt::Solution).zip(&run.solutions);
            for (at, moment) in solutions.chain(run.complete.then_some((PrintedAt::End, run))) {
                for (name, count) in moment.counts(size, &line_of)? {
                    counts.push(ReportedCount {
                        strategy,
                        name,
                        rule: json.backtrack_rule.parse().ok(),
                        at,
                        table: None,
                        count,
                    });
                }
            }
        }
    }
    report.series = into_series(counts, &lists, report.size.unwrap_or(Size::EIGHT));
    Ok(report)
}

fn columns(list: &RawValue) -> Result<QueenList> {
    let columns: Vec<u64> = serde_json::from_str(list.get())
        .ok()
        .context("the columns are not a list of whole numbers")?;
    stated_size(columns.len())?;
    let queen = |(row, column)| {
        let column = u8::try_from(column).unwrap_or(u8::MAX);
        Ok(Square::at(row, index(column.into(), 1, "column")?))
    };
    columns.into_iter().enumerate().map(queen).collect()
}

impl JsonRun<'_> {
    fn counts(
        &self,
        size: Size,
        line_of: impl Fn(&str) -> usize,
    ) -> Result<Vec<(&'static str, PrintedCount)>> {
        let totals = [
            ("tried", None, self.tried),
            ("assignments", None, self.assignments),
            ("checks", None, self.checks),
            ("pruned", None, self.pruned),
        ];
        let rows = size.rows().iter().zip(&self.backtracks);
        let rows = rows.map(|(row, &raw)| (BACKTRACKS, Some(row), Some(raw)));
        let mut counts = Vec::new();
        for (name, row, raw) in totals.into_iter().chain(rows) {
            let Some(raw) = raw else { continue };
            let line = line_of(raw.get());
            let value = count(raw.get(), line)?;
            counts.push((name, PrintedCount { row, value, line }));
        }
        Ok(counts)
    }
}
