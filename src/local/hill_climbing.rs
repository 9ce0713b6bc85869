//! Hill climbing and its variations (Russell and Norvig, section 4.1).

use super::layout::QueenLayout;
use super::puzzle::{Puzzle, Queen};
use super::search::Shift;
use super::strategy::{LocalStrategy, Variation};
use crate::random::Generator;

/// With `+sideways`, hill climbing makes at most this many consecutive moves with h unchanged.
pub const MOST_SIDEWAYS: u32 = 100;

/// The next move, or `None` if stuck. `sideways` counts the consecutive moves with h unchanged.
pub fn choose(
    layout: &QueenLayout,
    puzzle: &Puzzle,
    strategy: LocalStrategy,
    sideways: u32,
    generator: &mut Generator,
) -> Option<Shift> {
    let lowering = match strategy.has(Variation::FirstChoice) {
        true => any_that_lowers(layout, puzzle, generator),
        false => None,
    };
    let shift = lowering.or_else(|| best(layout, puzzle, generator))?;
    let may_keep_h = strategy.has(Variation::Sideways) && sideways < MOST_SIDEWAYS;
    (shift.rise < 0 || (shift.rise == 0 && may_keep_h)).then_some(shift)
}

/// Every square that a queen could move to, with what that would add to h.
fn moves(layout: &QueenLayout, puzzle: &Puzzle) -> impl Iterator<Item = (Queen, i64)> {
    puzzle.free_rows().flat_map(move |row| {
        let queen = layout.queen_in(row);
        let attackers = i64::from(layout.attackers(queen));
        let others = layout.line_counts_in_row(row).enumerate();
        others
            .filter(move |&(column, _)| column != queen.column)
            .map(move |(column, count)| (Queen::at(row, column), i64::from(count) - attackers))
    })
}

/// A random one of the moves that leave h lowest.
fn best(layout: &QueenLayout, puzzle: &Puzzle, generator: &mut Generator) -> Option<Shift> {
    let least = moves(layout, puzzle).map(|(_, rise)| rise).min()?;
    random_among(layout, puzzle, generator, |rise| rise == least)
}

/// A random move that lowers h. Sampling is quick while there are many; if it fails, all moves are
/// scanned.
fn any_that_lowers(
    layout: &QueenLayout,
    puzzle: &Puzzle,
    generator: &mut Generator,
) -> Option<Shift> {
    let mut drawn = (0..puzzle.side()).map(|_| layout.random_shift(puzzle, generator));
    let drawn = drawn.find(|shift| shift.rise < 0);
    drawn.or_else(|| random_among(layout, puzzle, generator, |rise| rise < 0))
}

fn random_among(
    layout: &QueenLayout,
    puzzle: &Puzzle,
    generator: &mut Generator,
    is_wanted: impl Fn(i64) -> bool,
) -> Option<Shift> {
    let wanted = || moves(layout, puzzle).filter(|&(_, rise)| is_wanted(rise));
    let (square, _) = wanted().nth(generator.below(wanted().count()))?;
    Some(layout.shift_to(square))
}
