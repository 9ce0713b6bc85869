//! Reads a grid under a line of column labels. The labels fix its columns, so its empty squares may
//! be spaces and two queens may share a column.

use std::ops::Range;

use queens::board::{Size, Square};

use super::aligned_grids::Window;
use super::{Confidence, MIN_BELIEVED_SIDE, Scan, UnreadBoard, symbol_grids};
use crate::notation::reading::{Notation, QueenList, Reading};
use crate::notation::runs::values;
use crate::notation::text::TextLine;

/// Adds the grid whose labels are the first line of `window`. Returns its queen's symbol and its
/// last line.
pub(super) fn add_candidate(window: &Window<'_>, scan: &mut Scan) -> Option<(char, u32)> {
    let heading = *window.front()?;
    let labels = column_labels(heading.text)?;
    let side = labels.len();
    let marks = |line: &TextLine<'_>| {
        let all = line.text.chars().enumerate().take(labels[side - 1].end);
        Vec::from_iter(
            all.skip(labels[0].start)
                .filter(|(_, c)| !c.is_whitespace()),
        )
    };
    let is_rule = |line: &&TextLine<'_>| line.text.contains("--") || line.text.contains("==");
    let body = window.iter().skip(1).skip_while(is_rule).take(side);
    let first = body.clone().next()?;
    let symbol = marks(first).first()?.1;
    let is_sparse = |line: &TextLine<'_>| {
        let marks = marks(line);
        marks.len() <= 2 && marks.iter().all(|&(_, c)| c == symbol)
    };
    if symbol.is_ascii_digit() || !body.clone().all(is_sparse) {
        return None;
    }

    let mut queens = QueenList::new();
    for (row, line) in body.clone().enumerate() {
        if let [(offset, _)] = marks(line)[..]
            && let Some(column) = labels.iter().position(|label| label.contains(&offset))
        {
            queens.push(Square::at(row, column));
            continue;
        }
        let cause = "the row does not have one queen, right under the label of a column";
        scan.add_unread(|| UnreadBoard::new(line.number as usize, line.start, cause));
        return None;
    }
    if queens.len() < side {
        let rows = queens.len();
        let cause = format!("it labels {side} columns, but only {rows} rows follow");
        scan.add_unread(|| UnreadBoard::new(heading.number as usize, heading.start, cause));
        return None;
    }
    let last = body.last()?;
    let reading = Reading::new(first.number, Notation::Grid, queens, Size::new(side).ok());
    let beside = first.text.chars().skip(labels[side - 1].end);
    let numbers_beside = values(&String::from_iter(beside))
        .filter(|value| !value.is_letter)
        .count();
    let reading = reading.at(first.start..last.end(), numbers_beside);
    scan.add(reading, symbol_grids::FORM, Confidence::Certain);
    Some((symbol, last.number))
}

/// Where each label stands, in a line such as `1 2 3 4` or `abcd`.
fn column_labels(line: &str) -> Option<Vec<Range<usize>>> {
    let (start, labels) = (line.len() - line.trim_start().len(), line.trim());
    if !labels.starts_with(['0', '1', 'a', 'A']) || !line.is_ascii() {
        return None;
    }
    let mut letters = labels.bytes().zip(b'a'..=b'z');
    let spans = if letters.all(|(byte, letter)| byte.eq_ignore_ascii_case(&letter)) {
        Vec::from_iter((start..start + labels.len()).map(|at| at..at + 1))
    } else {
        let first = values(line).next()?.number.min(1);
        let in_order = (values(line).zip(first..)).take_while(|(it, next)| it.number == *next);
        Vec::from_iter(in_order.map(|(it, _)| it.start as usize..it.end as usize))
    };
    let is_whole_line = spans.last()?.end == start + labels.len();
    (is_whole_line && (MIN_BELIEVED_SIDE..=Size::MAX).contains(&spans.len())).then_some(spans)
}
