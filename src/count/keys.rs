//! Which bit of a key stands for which diagonal.
//!
//! The *cut* divides the top half of the board from the bottom half. The diagonals that cross it
//! take the low bits, the same in both halves, the most central first. Above them come diagonals
//! that stay inside one half, which matter only while that half is put together.

use crate::board::{Row, Size, Square};

/// The top or the bottom half of the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardHalf {
    Top,
    Bottom,
}

/// Which bit of a key stands for which diagonal, on a board of one size.
#[derive(Debug, Clone, Copy)]
pub(super) struct KeyLayout {
    side_length: usize,
    /// The number of diagonals in one direction that have squares in both halves.
    crossing_diagonals: usize,
    /// The number of rows in the *near* band, next to the cut. The other rows are the *far* band.
    near_rows: usize,
}

impl KeyLayout {
    /// The largest board whose keys fit 64 bits.
    pub const LARGEST: usize = 27;

    pub fn new(size: Size) -> Self {
        let n = size.get();
        Self {
            side_length: n,
            crossing_diagonals: n - 1 - n % 2,
            near_rows: n / 4,
        }
    }

    /// How many low bits decide whether a top and a bottom fit.
    pub fn crossing_bits(self) -> u32 {
        2 * self.crossing_diagonals as u32
    }

    /// The rows of the near band and of the far band, each from the cut outwards.
    pub fn bands(self, half: BoardHalf) -> [Vec<Row>; 2] {
        let half_rows = self.side_length / 2;
        let row = |depth: usize| match half {
            BoardHalf::Top => Row::new(half_rows - 1 - depth),
            BoardHalf::Bottom => Row::new(self.side_length - half_rows + depth),
        };
        [
            (0..self.near_rows).map(row).collect(),
            (self.near_rows..half_rows).map(row).collect(),
        ]
    }

    /// The bits of the two diagonals through `square`.
    pub fn key(self, half: BoardHalf, square: Square) -> u64 {
        let n = self.side_length;
        let row = square.row.index();
        let column = square.column.index();
        let depth = match half {
            BoardHalf::Top => n / 2 - 1 - row,
            BoardHalf::Bottom => row - (n - n / 2),
        };
        // Followed towards the cut, one diagonal runs right and the other left.
        self.bit(half, 0, column + depth) | self.bit(half, 1, n - 1 - column + depth)
    }

    /// Bits of diagonals that only the near band reaches. To fit 64 bits, the far band reuses them
    /// for its outer corners, so they must be cleared from its keys once it is built.
    pub fn reused_bits(self, half: BoardHalf) -> u64 {
        (0..self.near_rows).fold(0, |bits, diagonal| {
            bits | self.bit(half, 0, diagonal) | self.bit(half, 1, diagonal)
        })
    }

    fn bit(self, half: BoardHalf, direction: usize, diagonal: usize) -> u64 {
        let slots = self.side_length + self.near_rows - 1;
        if diagonal >= slots + self.near_rows {
            // A corner square, alone on its diagonal.
            return 0;
        }
        let slot = diagonal % slots;
        if slot >= self.crossing_diagonals {
            return 1 << (2 * slot + direction);
        }
        // A diagonal that runs right from above runs left from below.
        let (slot, direction) = match half {
            BoardHalf::Top => (slot, direction),
            BoardHalf::Bottom => (self.crossing_diagonals - 1 - slot, 1 - direction),
        };
        let centre = self.crossing_diagonals / 2;
        let from_centre = if slot < centre {
            2 * (centre - slot) - 1
        } else {
            2 * (slot - centre)
        };
        1 << (2 * from_centre + direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_clash_exactly_when_squares_share_a_diagonal() {
        for n in 4..=KeyLayout::LARGEST {
            let size = Size::new(n).unwrap();
            let layout = KeyLayout::new(size);
            let mut squares = Vec::new();
            for half in [BoardHalf::Top, BoardHalf::Bottom] {
                for (band, rows) in layout.bands(half).into_iter().enumerate() {
                    let band_squares = rows
                        .into_iter()
                        .flat_map(|row| Square::all_in(row, size.columns()));
                    squares.extend(band_squares.map(|square| (half, band, square)));
                }
            }
            let built = |(half, band, square)| {
                layout.key(half, square) & !(band as u64 * layout.reused_bits(half))
            };
            for &a in &squares {
                for &b in squares.iter().filter(|b| b.2.row != a.2.row) {
                    let shared = match (a.0 == b.0, a.1 == b.1) {
                        (true, true) => layout.key(a.0, a.2) & layout.key(b.0, b.2),
                        (true, false) => built(a) & built(b),
                        (false, _) => built(a) & built(b) & ((1 << layout.crossing_bits()) - 1),
                    };
                    let diagonal = a.2.attack_on(b.2) == Some(crate::board::Attack::Diagonal);
                    assert_eq!(shared != 0, diagonal, "{n}: {a:?} {b:?}");
                }
            }
        }
    }
}
