//! Reads this program's reports in text, Markdown and HTML, and the text of a trace.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use anyhow::Result;
use queens::board::{Letters, Row, Size};
use queens::search::{BacktrackRule, Strategy};

use super::{
    BACKTRACKS, FIGURE_NAMES, OwnReport, ReportedCount, into_series, number, parse_row, squares,
};
use crate::notation::counts::{PrintedAt, PrintedCount};
use crate::notation::reading::{Notation, stated_size};

/// The starts of the headings under which the figures are final.
const FINAL_HEADINGS: [&str; 3] = ["At the end", "Where the search was stopped", "Comparison"];
const TO_LAST: &str = "backtracks to last";
const TO_END: &str = "backtracks to end";
const AT_STOP: &str = "backtracks at stop";

/// What a report has said so far.
struct PageReader {
    size: Size,
    rule: Option<BacktrackRule>,
    seed: u64,
    /// When the figures headed `to last` were counted. None if that is unknown, so that they cannot
    /// be checked.
    last: Option<PrintedAt>,
    /// When the final figures were counted, if that is known.
    end: Option<PrintedAt>,
    /// The solution whose section is being read. Elsewhere the figures are final.
    solution: Option<u64>,
    counts: Vec<ReportedCount>,
}

pub fn read(text: &str) -> Result<Option<OwnReport>> {
    let headline = (text.contains(" lettered, ")).then(|| text.lines().find_map(headline));
    let Some((side, letters)) = headline.flatten() else {
        return Ok(None);
    };
    let mut reader = PageReader::new(text, stated_size(side)?);
    let mut report = OwnReport {
        size: Some(reader.size),
        found: text.lines().find_map(total),
        ..OwnReport::default()
    };
    let is_html = text.contains("<table>");
    let plain = |line| match is_html {
        true => from_html(line),
        false => line.into(),
    };
    let lines: Vec<NumberedLine<'_>> = (1..).zip(text.lines().map(plain)).collect();
    // A further group of strategies finds the same solutions again.
    let mut repeats_solutions = false;
    for paragraph in lines.split(|(_, text)| text.trim().is_empty()) {
        for (line, text) in paragraph {
            let text = text.trim_start_matches(['#', ' ']);
            repeats_solutions |=
                text.starts_with("In the order of ") && !report.readings.is_empty();
            if let Some((ordinal, queens)) = solution(text) {
                reader.solution = Some(ordinal);
                if !repeats_solutions {
                    let queens = squares(queens, letters, *line)?;
                    report.add(*line, Notation::Squares, queens, 0);
                }
            } else if FINAL_HEADINGS.iter().any(|start| text.starts_with(start)) {
                reader.solution = None;
            }
        }
        if let Some(table) = parse_table(paragraph, side) {
            reader.read_table(&table);
        }
    }
    let lists = reader.lists();
    report.series = into_series(reader.counts, &lists, reader.size);
    // A headline above other notations is only a title.
    let is_title = report.found.is_none() && report.readings.is_empty() && report.series.is_empty();
    Ok((!is_title).then_some(report))
}

/// The side and the letters in `8-queens, first queen 1A (rows lettered, columns numbered)`.
fn headline(line: &str) -> Option<(usize, Letters)> {
    let (side, rest) = line.split_once("-queens, ")?;
    let letters = match rest.split_once(" lettered, ")?.0.rsplit_once('(')?.1 {
        "rows" => Letters::Rows,
        "columns" => Letters::Columns,
        _ => return None,
    };
    Some((side.trim_start_matches(['#', ' ']).parse().ok()?, letters))
}

/// The number and the squares in `Solution 1: 2A 4B 1C 3D`, or in a trace's `| | solution 1: …`.
fn solution(line: &str) -> Option<(u64, &str)> {
    let in_trace = || {
        line.trim_start_matches(['|', ' '])
            .strip_prefix("solution ")
    };
    let (ordinal, queens) = line
        .strip_prefix("Solution ")
        .or_else(in_trace)?
        .split_once(": ")?;
    Some((number(ordinal)?, queens))
}

/// The number in a verdict that starts `4 solutions.` or `No solution`.
fn total(line: &str) -> Option<u64> {
    let line = line.trim_start_matches("The search is over: ");
    match line.trim_start_matches("<p>").split_once(" solution")?.0 {
        "No" | "no" => Some(0),
        total => number(total),
    }
}

impl PageReader {
    fn new(text: &str, size: Size) -> Self {
        let word_after = |start: &str| {
            let mut words = text.split_once(start)?.1.split([' ', '`', '<', '>', ':']);
            words.find(|word| !["", "code"].contains(word))
        };
        let limit = word_after("Stopped at the limit of ").and_then(number);
        let (last, end) = match limit.map(PrintedAt::Solution) {
            Some(at) => (Some(at), Some(at)),
            None if text.contains("at stop") => (None, None),
            None => (Some(PrintedAt::LastSolution), Some(PrintedAt::End)),
        };
        let seed = word_after("has the seed ").and_then(number);
        Self {
            size,
            rule: word_after("Rule ").and_then(|rule| rule.parse().ok()),
            seed: seed.unwrap_or_default(),
            last,
            end,
            solution: None,
            counts: Vec::new(),
        }
    }

    /// Maps the strategies that found the listed solutions to list 0. They are the first strategy,
    /// and those with the same order.
    fn lists(&self) -> HashMap<Strategy, usize> {
        let is_first =
            |count: &&ReportedCount| count.at == PrintedAt::Solution(1) && count.table.is_none();
        let (mut lists, mut leader) = (HashMap::new(), None);
        for &ReportedCount { strategy, .. } in self.counts.iter().filter(is_first) {
            if leader.get_or_insert(strategy).same_order_as(strategy) {
                lists.insert(strategy, 0);
            }
        }
        lists
    }

    fn read_table(&mut self, table: &ReportTable) {
        let Some((corner, headings)) = table.header.split_first() else {
            return;
        };
        if headings.first().is_some_and(|heading| heading == "found") {
            self.solution = None;
        }
        // The table of backtracks in each row is split if it is too wide. Its parts share an id.
        let table_id = match corner.as_str() {
            "backtracks in row" => 0,
            _ => table.records.first().map_or(0, |(line, _)| *line),
        };
        for &(line, ref cells) in &table.records {
            for (heading, cell) in headings.iter().zip(cells.iter().skip(1)) {
                let (strategy, label) = match (cells[0].parse::<Strategy>(), heading.parse()) {
                    (Ok(strategy), _) => (strategy, heading),
                    (_, Ok(strategy)) => (strategy, &cells[0]),
                    _ => continue,
                };
                // Under the name of a rule, `3 (8)` is 3 backtracks to the last solution, and 8 to
                // the end.
                let rule = label.parse().ok();
                let parts = match (rule, cell.trim_end_matches(')').split_once(" (")) {
                    (Some(_), Some((last, end))) => vec![(TO_LAST, last), (TO_END, end)],
                    (Some(_), None) => vec![(TO_END, cell.as_str())],
                    (None, _) => vec![(label.as_str(), cell.as_str())],
                };
                for (label, cell) in parts {
                    let (Some((name, row, at)), Some(value)) = (self.subject(label), number(cell))
                    else {
                        continue;
                    };
                    let is_final =
                        self.solution.is_none() || [TO_LAST, TO_END, AT_STOP].contains(&label);
                    self.counts.push(ReportedCount {
                        strategy: strategy.with_seed(self.seed),
                        name,
                        rule: rule.or(self.rule),
                        at,
                        table: is_final.then_some(table_id),
                        count: PrintedCount { row, value, line },
                    });
                }
            }
        }
    }

    /// The figure, the row and the moment that a heading or a label stands for.
    fn subject(&self, label: &str) -> Option<(&'static str, Option<Row>, PrintedAt)> {
        let at = self.solution.map(PrintedAt::Solution).or(self.end);
        let row = parse_row(label.trim_start_matches("backtracks in row "), self.size);
        Some(match label {
            TO_LAST => (BACKTRACKS, None, self.last?),
            TO_END | AT_STOP => (BACKTRACKS, None, self.end?),
            _ if row.is_some() || label == "total" => (BACKTRACKS, row, at?),
            _ => (
                FIGURE_NAMES.iter().find(|(name, _)| *name == label)?.0,
                None,
                at?,
            ),
        })
    }
}

/// No table of ours is wider.
const MAX_COLUMNS: usize = 40;

/// A line of a report, with its number.
type NumberedLine<'a> = (usize, Cow<'a, str>);

/// The headings of a table's columns, and its records.
struct ReportTable {
    header: Vec<String>,
    /// The line and the cells of each record. The first cell is its label.
    records: Vec<(usize, Vec<String>)>,
}

/// Turns a line of HTML into Markdown. A line that starts with a tag is blanked, unless it is part
/// of a table.
fn from_html(line: &str) -> Cow<'_, str> {
    if !line.starts_with('<') {
        return line.into();
    }
    if !line.contains("<tr>") {
        let is_in_table = ["</thead>", "<tbody>"].contains(&line.trim());
        return if is_in_table { "|" } else { "" }.into();
    }
    let cells = line.replace("</td>", "|").replace("</th>", "|");
    let pieces = cells.split('<').filter_map(|piece| piece.split_once('>'));
    let row: String = pieces.map(|(_, text)| text).collect();
    format!("|{row}").into()
}

/// Reads a paragraph as a table. `side` is the size of the board.
fn parse_table(paragraph: &[NumberedLine<'_>], side: usize) -> Option<ReportTable> {
    if paragraph.first()?.1.starts_with('|') {
        return markdown_table(paragraph);
    }
    let is_underline = |(_, text): &NumberedLine<'_>| text.starts_with("---");
    match paragraph.iter().position(is_underline) {
        Some(underline) => underlined_table(paragraph, underline),
        None => table_beside_board(paragraph, side),
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}

fn markdown_table(lines: &[NumberedLine<'_>]) -> Option<ReportTable> {
    let cell = |text: &str| text.trim_matches([' ', '*', '`']).to_owned();
    let mut records = lines.iter().map(|(line, text)| {
        let cells = text.split('|').skip(1).take(MAX_COLUMNS);
        (*line, cells.map(cell).collect())
    });
    Some(ReportTable {
        header: records.next()?.1,
        records: records.collect(),
    })
}

/// Reads a text table whose headings are underlined by `lines[underline]`.
fn underlined_table(lines: &[NumberedLine<'_>], underline: usize) -> Option<ReportTable> {
    let mut records: Vec<(usize, Vec<String>)> = Vec::new();
    for (line, text) in &lines[underline + 1..] {
        let cells = words(text);
        match (&cells[..], records.last_mut()) {
            ([rest_of_name], Some((_, above))) => *above.first_mut()? += rest_of_name,
            _ => records.push((*line, cells)),
        }
    }
    let header = headings(&lines[..underline], &spans(&lines[underline].1))?;
    Some(ReportTable { header, records })
}

/// Reads the table beside a drawn board: a line for each row, and then one for each total.
fn table_beside_board(lines: &[NumberedLine<'_>], side: usize) -> Option<ReportTable> {
    let (above, body) = lines.split_at(lines.len().checked_sub(side + FIGURE_NAMES.len())?);
    let last = body.last()?.1.trim_start().strip_prefix("pruned ")?;
    let width = last.split_whitespace().count();
    let columns = spans(&above.last()?.1);
    let mut header = headings(above, &columns[columns.len().checked_sub(width)?..])?;
    header.insert(0, String::new());
    let record = |(line, text): &NumberedLine<'_>| {
        let mut cells = words(text);
        let board = 1..cells.len().checked_sub(width).filter(|&end| end > 0)?;
        cells.drain(board);
        let has_counts = cells[1..].iter().all(|cell| number(cell).is_some());
        has_counts.then_some((*line, cells))
    };
    let records = body.iter().filter_map(record).collect();
    Some(ReportTable { header, records })
}

/// Where the cells of a line are, between gaps of two spaces or more.
fn spans(text: &str) -> Vec<Range<usize>> {
    let span = |cell: &str| {
        let start = cell.as_ptr().addr() - text.as_ptr().addr();
        start..start + cell.len()
    };
    let cells = text.split("  ").map(str::trim);
    cells.filter(|cell| !cell.is_empty()).map(span).collect()
}

/// What stands over each of `columns`, put together again where it was broken over lines.
fn headings(lines: &[NumberedLine<'_>], columns: &[Range<usize>]) -> Option<Vec<String>> {
    if columns.len() > MAX_COLUMNS {
        return None;
    }
    let mut headings = vec![String::new(); columns.len()];
    for (_, text) in lines {
        for span in spans(text) {
            let is_below = |column: &Range<_>| column.start < span.end && span.start < column.end;
            let Some(index) = columns.iter().position(is_below) else {
                continue;
            };
            let (heading, piece) = (&mut headings[index], &text[span]);
            if ["back-", "assign-"].contains(&heading.as_str()) {
                heading.pop();
            } else if !heading.is_empty() && !heading.ends_with('-') && !piece.starts_with('+') {
                heading.push(' ');
            }
            *heading += piece;
        }
    }
    Some(headings)
}
