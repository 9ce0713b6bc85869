//! Classes of solutions under rotation and reflection, by Burnside's lemma.

use crate::board::{ColumnSet, Size};

/// How many classes the `total` solutions of the whole board fall into.
///
/// Burnside's lemma averages the solutions that each of the eight symmetries fixes. Past 1×1 no
/// reflection fixes any, so only those fixed by a half or a quarter turn need a search.
///
/// ```
/// use queens::{board::Size, count::classes_from_total};
/// assert_eq!(classes_from_total(Size::EIGHT, 92), 12);
/// ```
pub fn classes_from_total(size: Size, total: u64) -> u64 {
    if size.get() == 1 {
        return total;
    }
    let fixed_by = |quarter_turns| {
        Symmetric {
            last_index: size.get() - 1,
            quarter_turns,
        }
        .completions(HeldLines::default())
    };
    // The sum may not fit 64 bits, though an eighth of it does.
    let fixed = u128::from(total) + u128::from(fixed_by(2) + 2 * fixed_by(1));
    (fixed / 8) as u64
}

/// Bit sets of the occupied rows, columns and diagonals (by `row + column` and `column - row`).
#[derive(Clone, Copy, Default)]
struct HeldLines {
    rows: u64,
    columns: u64,
    sums: u64,
    differences: u64,
}

/// A search for the solutions that a rotation by `quarter_turns` leaves unchanged.
struct Symmetric {
    last_index: usize,
    quarter_turns: usize,
}

impl Symmetric {
    fn completions(&self, held: HeldLines) -> u64 {
        let row = held.rows.trailing_ones() as usize;
        if row > self.last_index {
            return 1;
        }
        let attacked =
            held.columns | held.sums >> row | held.differences >> (self.last_index - row);
        let free = self.all_columns() & !attacked;
        let columns = ColumnSet::from_bits(free as u32).iter();
        columns
            .filter_map(|column| self.place_orbit(held, row, column.index()))
            .map(|held| self.completions(held))
            .sum()
    }

    fn all_columns(&self) -> u64 {
        (2 << self.last_index) - 1
    }

    /// Adds a queen and all its images, unless two queens would then clash.
    fn place_orbit(&self, mut held: HeldLines, row: usize, column: usize) -> Option<HeldLines> {
        let mut queen = (row, column);
        loop {
            let take =
                |lines: u64, line: usize| (lines >> line & 1 == 0).then_some(lines | 1 << line);
            held = HeldLines {
                rows: take(held.rows, queen.0)?,
                columns: take(held.columns, queen.1)?,
                sums: take(held.sums, queen.0 + queen.1)?,
                differences: take(held.differences, self.last_index - queen.0 + queen.1)?,
            };
            queen = (0..self.quarter_turns)
                .fold(queen, |(row, column), _| (column, self.last_index - row));
            if queen == (row, column) {
                return Some(held);
            }
        }
    }
}
