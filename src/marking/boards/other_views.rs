//! Finds a way to look at a wrong answer in which it is right. Such an answer is left undecided.

use std::collections::HashSet;

use queens::board::{Placement, Square};

use crate::marking::answer::{ExpectedSolutions, MarkedAnswer};
use crate::notation::{Notation, Reading};

/// A way to see an answer in which it is right.
#[derive(Debug, Clone, Copy)]
pub enum OtherView {
    /// Its letters name columns, as in chess.
    LetteredColumns,
    /// Its first row is at the bottom, as in chess, or at the end of a list.
    RowsFromBottom,
    /// Its solutions are the first in some order that is not known here.
    OtherOrder,
    /// It has a run from each of several first queens, and the one that was asked for is right.
    SeveralStarts,
    /// It shows solutions again: turned or reflected, in the list of those so far, or in a summary.
    ShownAgain,
}

impl OtherView {
    /// Tries other axes, and other first queens. `answer` is the marking of `lists`, which hold
    /// the boards of `readings`.
    pub fn find(
        text: &str,
        answer: &MarkedAnswer,
        expected: &ExpectedSolutions,
        lists: &[Vec<Placement>],
        readings: &[Reading],
    ) -> Option<Self> {
        let is_right =
            |lists: &[Vec<Placement>]| MarkedAnswer::of(expected, lists).is_correct() == Some(true);
        let is_right_as = |change: &dyn Fn(&[Placement]) -> Option<Vec<Placement>>| {
            let changed: Option<Vec<_>> = lists.iter().map(|list| change(list)).collect();
            changed.is_some_and(|lists| is_right(&lists))
        };
        let count = expected.count().unwrap_or(0) as usize;
        // A longer list may have the wanted boards by chance.
        let is_right_turned = |turn: fn(&Placement) -> Option<Placement>| {
            lists.iter().all(|list| list.len() == count)
                && is_right_as(&|list| list.iter().map(turn).collect())
        };
        // All the solutions may be followed by those that differ up to symmetry. `undamental` finds
        // both `fundamental` and `Fundamental`.
        let has_fundamental_list = || {
            let all = lists.first().and_then(|list| list.get(..count));
            ["undamental", "symmetry"]
                .iter()
                .any(|word| text.contains(word))
                && readings.iter().all(Reading::is_solution)
                && all.is_some_and(|all| is_right(&[all.to_vec()]))
        };
        let are_squares = readings.iter().all(|it| it.notation == Notation::Squares);
        match are_squares {
            true if is_right_turned(|it| Some(it.transposed())) => Some(Self::LetteredColumns),
            true if is_right_turned(|it| upside_down(&it.transposed())) => {
                Some(Self::RowsFromBottom)
            }
            _ if is_right_turned(upside_down) => Some(Self::RowsFromBottom),
            _ if is_right_as(&|list| without_images(list, count))
                || is_right_as(&|list| without_earlier_lists(list, count))
                || is_right_as(&|list| without_recap(list, count))
                || has_fundamental_list() =>
            {
                Some(Self::ShownAgain)
            }
            _ => (answer.only_starts_elsewhere() && has_block_per_start(readings))
                .then_some(Self::SeveralStarts),
        }
    }
}

/// The `count` boards of a list in which each is followed by as many of its images.
fn without_images(list: &[Placement], count: usize) -> Option<Vec<Placement>> {
    let group_length = list.len().checked_div(count).filter(|&length| length > 1)?;
    let first = |group: &[Placement]| {
        let is_image = |board: &Placement| group[0].images().any(|image| image == *board);
        group[1..].iter().all(is_image).then_some(group[0])
    };
    list.chunks(group_length).map(first).collect()
}

/// The last `count` boards of a list that starts over each time that it gains one: `a`, `a b`,
/// `a b c`.
fn without_earlier_lists(list: &[Placement], count: usize) -> Option<Vec<Placement>> {
    let last = &list[list.len().checked_sub(count)?..];
    let growing = (1..=count).flat_map(|length| &last[..length]);
    growing.eq(list).then(|| last.to_vec())
}

/// The first `count` boards of a list that then has them all again in another order, as a set would.
fn without_recap(list: &[Placement], count: usize) -> Option<Vec<Placement>> {
    let (found, recap) = list.split_at_checked(count)?;
    let is_recap = recap.len() == count
        && recap != found
        && HashSet::<&Placement>::from_iter(recap) == HashSet::from_iter(found);
    is_recap.then(|| found.to_vec())
}

/// Whether the boards are further apart wherever their first queen changes than anywhere else, as
/// they are if each first queen has a heading or a count of its own.
fn has_block_per_start(readings: &[Reading]) -> bool {
    let gaps = |within_block: bool| {
        let is_counted = move |two: &&[Reading]| {
            (two[0].queens().first() == two[1].queens().first()) == within_block
        };
        let pairs = readings.windows(2).filter(is_counted);
        pairs.map(|two| two[0].line.abs_diff(two[1].line))
    };
    gaps(true)
        .max()
        .is_some_and(|widest| gaps(false).min() > Some(widest))
}

fn upside_down(board: &Placement) -> Option<Placement> {
    let last = board.size().get() - 1;
    let flip = |queen: Square| Square::at(last - queen.row.index(), queen.column.index());
    Placement::new(board.size(), board.queens().map(flip)).ok()
}
