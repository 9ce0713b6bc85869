//! Lays out two searches that are printed side by side, one after the other.

use super::boards::MIN_BELIEVED_SIDE;
use super::labels::Label;
use super::records::Unfolded;
use super::runs::{has_words, values};

/// The columns must show themselves within this many lines.
const REACH: usize = 20;
const LONGEST_LINE: usize = 400;

/// Moves the right column of `text` below the left. None unless a line names a search on each side.
pub fn unfold(text: &str) -> Option<Unfolded> {
    let mut start = text.lines().take(REACH);
    let heading = start.find(|line| named_halves(line).is_some())?;
    // The columns must be printed alike, which the cells of a table of counts are not.
    let shows_a_board = |half: &str| values(half).count() >= MIN_BELIEVED_SIDE;
    let is_alike = |[left, right]: [&str; 2]| {
        right.contains(char::is_alphanumeric) && left.ends_with(right.trim())
            || [left, right]
                .iter()
                .all(|it| shows_a_board(it) && !has_words(it))
    };
    let alike_at = |line| gutter(line).filter(|&at| halves(line, at).is_some_and(is_alike));
    // Where the columns part. None if each line names both searches, and so parts in its own place.
    let at = match named_halves(heading)?.into_iter().all(shows_a_board) {
        true => None,
        false => Some(start.take(4).find_map(alike_at)?),
    };

    let mut unfolded = Unfolded::default();
    let mut right_column = Vec::new();
    let mut is_in_columns = false;
    for (line, number) in text.lines().zip(1..) {
        let is_named = line == heading || at.is_none();
        let both = match at {
            Some(at) if !is_named => {
                // A rule may run across both columns.
                let as_rule = || (!line.contains(char::is_alphanumeric)).then_some([line, ""]);
                is_in_columns
                    .then(|| halves(line, at).or_else(as_rule))
                    .flatten()
            }
            _ => named_halves(line),
        };
        if both.is_none() || is_named {
            unfolded.extend(right_column.drain(..));
        }
        is_in_columns = both.is_some();
        unfolded.extend([(both.map_or(line, |[left, _]| left), number)]);
        right_column.extend(both.map(|[_, right]| (right, number)));
    }
    unfolded.extend(right_column);
    Some(unfolded)
}

/// The two sides of `line`, if they name different searches.
fn named_halves(line: &str) -> Option<[&str; 2]> {
    let both = halves(line, gutter(line)?)?;
    let [left, right] = both.map(|half| Label::new(half).search()?.strategy());
    (left? != right?).then_some(both)
}

/// The offset, in characters, of the only tab in `line`, or of the last space in its widest gap. A
/// gap may hold a `|`. None unless it is wider than all others.
fn gutter(line: &str) -> Option<usize> {
    if line.len() > LONGEST_LINE {
        return None;
    } else if let Some([left, _]) = cells(line) {
        return Some(left.chars().count());
    }
    let characters = Vec::from_iter(line.trim_end().chars().enumerate());
    let is_gap = |c: char| c == ' ' || c == '|';
    let runs = characters.chunk_by(|one, next| is_gap(one.1) == is_gap(next.1));
    let mut gaps = Vec::from_iter(runs.skip(1).filter(|run| is_gap(run[0].1)));
    gaps.sort_by_key(|gap| gap.len());
    let widest = gaps.pop()?;
    let is_alone = gaps.last().is_none_or(|next| next.len() < widest.len());
    Some(widest.last()?.0).filter(|_| is_alone && widest.len() > 1)
}

/// The parts of `line` on both sides of its only tab, or of the offset `at`. None if text runs
/// across that.
fn halves(line: &str, at: usize) -> Option<[&str; 2]> {
    if let Some(both) = cells(line) {
        return Some(both);
    }
    let Some((byte, _)) = line.char_indices().nth(at) else {
        return Some([line, ""]);
    };
    let (left, right) = line.split_at(byte);
    let right = right
        .strip_prefix(' ')
        .filter(|_| left.ends_with([' ', '|']))?;
    Some([left.trim_end_matches([' ', '|']), right])
}

/// The two sides of a line with just one tab.
fn cells(line: &str) -> Option<[&str; 2]> {
    let (left, right) = line.split_once('\t')?;
    (!right.contains('\t')).then_some([left, right])
}
