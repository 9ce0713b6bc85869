//! Finds grids that are printed as data, such as `[[0, 1, 0, 0], …]` or `[".Q..", …]`. Their
//! brackets show where each row ends, so line breaks and type names such as `array(` do not matter.

use std::ops::Range;

use queens::board::Size;

use super::row_symbols::{BLANK, QUEEN, is_queen, list_row, string_row};
use super::strict_line::without_remark;
use super::{MIN_BELIEVED_SIDE, Scan, symbol_grids};
use crate::notation::text::TextLine;

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// Two rows of one grid are at most this many bytes apart, which allows for deep indents.
const LONGEST_GAP: usize = 80;

/// The symbols of each row, for one grid or several of one size.
type Rows = Vec<Vec<char>>;

/// A pair of brackets with no other inside.
struct InnerList {
    line: u32,
    /// Its bytes in the text, with the brackets.
    span: Range<usize>,
}

/// Adds a candidate for each grid that is made of lists in `lines`. Returns their byte ranges.
pub(super) fn add_candidates<'a>(
    text: &str,
    lines: impl Iterator<Item = TextLine<'a>>,
    scan: &mut Scan,
) -> Vec<Range<u32>> {
    let known = scan.candidates.len();
    let mut siblings: Vec<InnerList> = Vec::new();
    let mut is_nested = false;
    for list in inner_lists(lines) {
        // Rows that each have a line, and no brackets around them all, are left to `symbol_grids`.
        let goes_on = siblings.last().is_some_and(|last| {
            (is_nested || last.line == list.line) && are_siblings(text, last, &list)
        });
        if !goes_on || siblings.len() == symbol_grids::LONGEST_BLOCK {
            add_grids(text, &siblings, is_nested, scan);
            siblings.clear();
            let before = text[..list.span.start].trim_end_matches(char::is_alphabetic);
            is_nested = before
                .trim_end_matches([' ', '\t', '\n', '|'])
                .ends_with(OPENERS);
        }
        siblings.push(list);
    }
    add_grids(text, &siblings, is_nested, scan);
    let added = scan.candidates[known..].iter();
    added.map(|grid| grid.reading.span.clone()).collect()
}

fn inner_lists<'a>(lines: impl Iterator<Item = TextLine<'a>>) -> impl Iterator<Item = InnerList> {
    let bytes = lines.flat_map(|line| {
        let places = (line.start..).zip(line.text.bytes());
        places.map(move |(at, byte)| (line.number, at, byte))
    });
    let mut opening = None;
    bytes.filter_map(move |(line, at, byte)| match byte {
        b'[' | b'(' | b'{' => {
            opening = Some((line, at));
            None
        }
        b']' | b')' | b'}' => opening.take().map(|(line, start)| InnerList {
            line,
            span: start..at + 1,
        }),
        _ => None,
    })
}

/// Whether two lists are items of one. Only separators and a type's name may stand between them, as
/// in `array([0, 1]), array([1, 0])`, and no bracket like their own.
fn are_siblings(text: &str, one: &InnerList, next: &InnerList) -> bool {
    let gap = &text[one.span.end..next.span.start];
    let own = &text.as_bytes()[one.span.clone()];
    let own_brackets = [own[0], own[own.len() - 1]].map(char::from);
    let is_allowed = |c: char| c.is_ascii_alphabetic() || " \t\n,;[](){}".contains(c);
    text[next.span.clone()].starts_with(own_brackets)
        && gap.len() <= LONGEST_GAP
        && gap.chars().all(is_allowed)
        && !gap.contains(own_brackets)
}

/// Adds the grids of `lists`, if each list is a row, or each is a whole grid.
fn add_grids(text: &str, lists: &[InnerList], is_nested: bool, scan: &mut Scan) -> Option<()> {
    let inside = |list: &InnerList| &text[list.span.start + 1..list.span.end - 1];
    // One list on one line is left to `add_line`.
    if matches!(lists, [only] if !is_nested && !inside(only).contains('\n')) {
        return None;
    }
    if let Some(rows) = square_rows(lists.iter().map(inside), list_row) {
        let side = rows[0].len();
        for (lists, rows) in lists.chunks(side).zip(rows.chunks(side)) {
            let span = lists[0].span.start..lists[side - 1].span.end;
            symbol_grids::add_whole(rows, lists[0].line, span, scan);
        }
        return Some(());
    }
    let grids: Option<Vec<Rows>> = lists.iter().map(|list| flat_grids(inside(list))).collect();
    for (list, rows) in lists.iter().zip(grids?) {
        add_evenly(
            &rows,
            list.line,
            list.span.start,
            &text[list.span.clone()],
            scan,
        );
    }
    Some(())
}

/// Adds the grids that make up a line, after any label: `[".Q..", …]`, `.Q../...Q/Q.../..Q.` or
/// `.Q.....QQ.....Q.`.
pub(super) fn add_line(line: TextLine<'_>, scan: &mut Scan) -> Option<()> {
    if line.text.len() < MIN_BELIEVED_SIDE.pow(2) && !line.text.contains("\",") {
        return None;
    }
    let text = without_remark(line.text);
    let label_end = text.rfind([':', '=']).map_or(0, |at| at + 1);
    let start = text.find(OPENERS).unwrap_or(label_end);
    let end = (text.rfind(CLOSERS).filter(|&last| last > start)).map_or(text.len(), |at| at + 1);
    let inside = text[start..end].trim_start_matches(OPENERS);
    let rows = flat_grids(inside.trim_end_matches(CLOSERS))?;
    add_evenly(
        &rows,
        line.number,
        line.start + start,
        &text[start..end],
        scan,
    );
    Some(())
}

/// Adds the grids of `rows`, which are `written` from the byte `start` on. Each gets an equal share
/// of that as its span, since only their order matters.
fn add_evenly(rows: &Rows, line: u32, start: usize, written: &str, scan: &mut Scan) {
    let grids = rows.chunks(rows[0].len());
    let count = grids.len();
    let at = |index: usize| start + written.floor_char_boundary(written.len() * index / count);
    for (index, grid) in grids.enumerate() {
        symbol_grids::add_whole(grid, line, at(index)..at(index + 1), scan);
    }
}

/// Reads each of `pieces` as a row. None unless they make square grids.
fn square_rows<'a>(
    pieces: impl Iterator<Item = &'a str>,
    read_row: fn(&str) -> Option<Vec<char>>,
) -> Option<Rows> {
    let rows: Rows = pieces.map(read_row).collect::<Option<_>>()?;
    let side = rows.first()?.len();
    let is_square = rows.len().is_multiple_of(side) && rows.iter().all(|row| row.len() == side);
    let has_queen = || rows.iter().flatten().any(|&symbol| symbol == QUEEN);
    (is_square && (side >= MIN_BELIEVED_SIDE || side > 1 && has_queen())).then_some(rows)
}

/// The rows of a `text` in which a separator ends each row, or in which nothing does.
fn flat_grids(text: &str) -> Option<Rows> {
    let split = |separators: &[char], read_row| {
        let pieces = text.split(separators);
        square_rows(pieces.filter(|piece| !piece.trim().is_empty()), read_row)
    };
    let cut = |all: Vec<char>| {
        let side = all.len().isqrt();
        let is_square = side >= MIN_BELIEVED_SIDE && side * side == all.len();
        is_square.then(|| all.chunks(side).map(<[char]>::to_vec).collect())
    };
    let is_one_grid = |rows: &Rows| rows.len() == rows[0].len() && rows.concat().contains(&QUEEN);
    // A border such as `+---+---+` has only marks.
    let may_have_queens = || text.contains(|c: char| c.is_alphanumeric() || is_queen(c));
    let unseparated = || string_row(text).filter(|row| may_have_queens() && !row.contains(&BLANK));
    split(&[','], string_row)
        .or_else(|| split(&[',', ';'], quoted_row))
        .or_else(|| split(&[';', '|'], list_row).filter(has_a_queen_a_row))
        .or_else(|| {
            split(&[' ', '/', '|'], string_row)
                .filter(|rows| is_one_grid(rows) || has_a_queen_a_row(rows))
        })
        .or_else(|| cut(list_row(text)?).filter(has_a_queen_a_row))
        .or_else(|| cut(unseparated()?).filter(has_a_queen_a_row))
}

/// The squares of a row such as `'. Q . .'`.
fn quoted_row(text: &str) -> Option<Vec<char>> {
    let inside = text.trim().strip_prefix(['"', '\''])?;
    list_row(inside.strip_suffix(['"', '\''])?)
}

/// Whether some symbol stands about once in each row. If none does, the rows may be pieces of one
/// row of 16 squares, or of a rule.
fn has_a_queen_a_row(rows: &Rows) -> bool {
    let count = |symbol: &char| rows.iter().flatten().filter(|c| *c == symbol).count();
    let rows_with = |symbol: &char| rows.iter().filter(|row| row.contains(symbol)).count();
    let is_queen = |symbol| count(symbol) == rows.len() && 4 * rows_with(symbol) > 3 * rows.len();
    rows.len() <= Size::MAX && rows[0].iter().any(is_queen)
}
