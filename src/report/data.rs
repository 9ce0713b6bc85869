//! The report of `solve` for other programs: tidy CSV, and JSON with a line for each solution.

use queens::board::Letters;
use queens::search::{Counters, Strategy};
use serde::Serialize;
use serde_json::json;

use super::ReportPart;
use super::json::{columns_of, square_names};
use crate::moment::Comparison;
use crate::words::verdict::{SearchResult, StopReason};

const CSV_HEADER: [&str; 9] = [
    "algorithm",
    "solution",
    "row",
    "backtracks",
    "backtrack_rule",
    "counted_from",
    "size",
    "given",
    "squares",
];

/// `records` as lines of CSV.
pub fn csv_text(
    records: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<[u8]>>>,
) -> String {
    let mut writer = csv::WriterBuilder::new()
        .buffer_capacity(256)
        .from_writer(Vec::new());
    for record in records {
        writer
            .write_record(record)
            .expect("the records are equally long");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("the fields are text")
}

/// A line for each strategy and row, at each solution and at the end. If an order is random, its
/// seed is a last column.
pub(super) fn to_csv(comparison: &Comparison, part: ReportPart<'_>) -> String {
    let Comparison { problem, rule, .. } = comparison;
    let size = problem.size().get().to_string();
    let given = Letters::Rows.squares(problem.givens().queens());
    let seed = comparison.seed().map(|seed| seed.to_string());
    let lines =
        |strategy: Strategy, counters: &Counters, [solution, counted_from, squares]: [&str; 3]| {
            let algorithm = strategy.to_string();
            let counts = Vec::from_iter(
                comparison
                    .backtracks_by_row(counters)
                    .iter()
                    .map(u64::to_string),
            );
            let rows = problem.size().rows().iter();
            csv_text(rows.zip(&counts).map(|(row, count)| {
                let fields = [
                    &algorithm,
                    solution,
                    Letters::Rows.row(row),
                    count,
                    rule.name(),
                    counted_from,
                    &size,
                    &given,
                    squares,
                ];
                fields.into_iter().chain(seed.as_deref())
            }))
        };
    match part {
        ReportPart::Opening => {
            csv_text([CSV_HEADER.into_iter().chain(seed.as_ref().map(|_| "seed"))])
        }
        ReportPart::GroupStart(_) | ReportPart::GroupEnd(_) => String::new(),
        ReportPart::Solution(found) => {
            let number = found.number.to_string();
            let counted_from = if comparison.since_previous {
                "previous"
            } else {
                "start"
            };
            let squares = Letters::Rows.squares(found.solution.queens());
            let figures = found.figures.iter();
            figures
                .map(|(strategy, counters)| {
                    lines(*strategy, counters, [&number, counted_from, &squares])
                })
                .collect()
        }
        ReportPart::Closing(results) => {
            let at_end = |result: &SearchResult| {
                let end = if result.stop_reason == StopReason::Complete {
                    "end"
                } else {
                    "stopped"
                };
                lines(result.strategy, &result.at_end, [end, "start", ""])
            };
            results.iter().map(at_end).collect()
        }
    }
}

/// A piece of one JSON object, in which each group is a single strategy:
///
/// ```text
/// {"size":4,…,"runs":[
///  {"algorithm":"look-ahead","solutions":[
///   {"columns":[2,4,1,3],…},
///   {"columns":[3,1,4,2],…}],
///   "complete":true,…}
/// ]}
/// ```
pub(super) fn to_json(comparison: &Comparison, is_summary: bool, part: ReportPart<'_>) -> String {
    let figures = |counters: &Counters| {
        json_fields(&JsonFigures {
            tried: counters.tried(),
            assignments: counters.assignments(),
            checks: counters.checks(),
            pruned: counters.pruned(),
            backtracks: comparison.backtracks_by_row(counters),
        })
    };
    let comma_unless = |is_first: bool| if is_first { "" } else { "," };
    match part {
        ReportPart::Opening => {
            let mut header = json!({
                "size": comparison.problem.size().get(),
                "given": square_names(comparison.problem.givens()),
                "backtrack_rule": comparison.rule.name(),
                "since_previous": comparison.since_previous,
            });
            if let Some(seed) = comparison.seed() {
                header["seed"] = seed.into();
            }
            format!(r#"{{{},"runs":["#, json_fields(&header))
        }
        ReportPart::GroupStart(strategies) => {
            let comma = comma_unless(strategies[0] == comparison.strategies[0]);
            let name = json_fields(&json!({"algorithm": strategies[0].to_string()}));
            let solutions = if is_summary { "" } else { r#","solutions":["# };
            format!("{comma}\n {{{name}{solutions}")
        }
        ReportPart::Solution(found) => {
            let comma = comma_unless(found.number == 1);
            let columns = json_text(&columns_of(&found.solution));
            format!(
                "{comma}\n  {{\"columns\":{columns},{}}}",
                figures(&found.figures[0].1)
            )
        }
        ReportPart::GroupEnd(results) => {
            let SearchResult {
                at_end,
                stop_reason,
                ..
            } = &results[0];
            let end_of_solutions = match at_end.solutions() {
                _ if is_summary => "",
                0 => "\n  ]",
                _ => "]",
            };
            let mut end = json!({"complete": *stop_reason == StopReason::Complete});
            if *stop_reason == StopReason::Unfinished {
                end["interrupted"] = true.into();
            }
            end["found"] = at_end.solutions().into();
            format!(
                "{end_of_solutions},\n  {},{}}}",
                json_fields(&end),
                figures(at_end)
            )
        }
        ReportPart::Closing(_) => "\n]}\n".into(),
    }
}

/// The figures of a search, at a solution or at its end.
#[derive(Serialize)]
struct JsonFigures {
    tried: u64,
    assignments: u64,
    checks: u64,
    pruned: u64,
    backtracks: Vec<u64>,
}

fn json_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

/// The JSON of `object`, without its braces.
fn json_fields(object: &impl Serialize) -> String {
    let text = json_text(object);
    text[1..text.len() - 1].to_owned()
}
