//! Bit sets of the occupied lines of a large board, and a linear-time check for attacks.

use super::puzzle::Queen;

pub const WORD: usize = u64::BITS as usize;

/// A bit set of fixed capacity.
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn new(length: usize) -> Self {
        // One spare word, since `window` reads two words even at the last bit.
        Self(vec![0; length / WORD + 2])
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / WORD] >> (index % WORD) & 1 == 1
    }

    /// Adds `index`, and returns whether it was already present.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let was_there = self.contains(index);
        self.0[index / WORD] |= 1 << (index % WORD);
        was_there
    }

    #[inline]
    pub fn remove(&mut self, index: usize) {
        self.0[index / WORD] &= !(1 << (index % WORD));
    }

    /// The [`WORD`] bits from `first` on.
    #[inline]
    pub fn window(&self, first: usize) -> u64 {
        let words = &self.0[first / WORD..][..2];
        let both = u128::from(words[1]) << WORD | u128::from(words[0]);
        (both >> (first % WORD)) as u64
    }
}

/// The diagonals that hold a queen, in both directions.
pub struct Diagonals {
    side: usize,
    rising: Bits,
    falling: Bits,
}

impl Diagonals {
    pub fn new(side: usize) -> Self {
        Self {
            side,
            rising: Bits::new(2 * side),
            falling: Bits::new(2 * side),
        }
    }

    #[inline]
    fn falling_index(&self, queen: Queen) -> usize {
        self.side + queen.column - queen.row
    }

    #[inline]
    pub fn attacks(&self, square: Queen) -> bool {
        self.rising.contains(square.row + square.column)
            || self.falling.contains(self.falling_index(square))
    }

    /// Which of the [`WORD`] squares from `first` to the right are attacked.
    #[inline]
    pub fn attacked_from(&self, first: Queen) -> u64 {
        self.rising.window(first.row + first.column)
            | self.falling.window(self.falling_index(first))
    }

    /// Marks the queen's diagonals, and returns whether either was already occupied.
    #[inline]
    pub fn insert(&mut self, queen: Queen) -> bool {
        self.rising.insert(queen.row + queen.column)
            | self.falling.insert(self.falling_index(queen))
    }

    #[inline]
    pub fn remove(&mut self, queen: Queen) {
        self.rising.remove(queen.row + queen.column);
        self.falling.remove(self.falling_index(queen));
    }
}

/// A queen that is attacked by a queen in a row above it.
#[derive(Debug, Clone, Copy)]
pub struct Clash<'a> {
    /// The lower of the two.
    pub queen: Queen,
    columns: &'a [u32],
}

impl Clash<'_> {
    /// The topmost queen that attacks it. This takes linear time.
    pub fn attacker(&self) -> Queen {
        let mut attackers =
            queens(self.columns).filter(|queen| queen.attack_on(self.queen).is_some());
        attackers.next().unwrap_or(self.queen)
    }
}

fn queens(columns: &[u32]) -> impl Iterator<Item = Queen> {
    (columns.iter().enumerate()).map(|(row, &column)| Queen::at(row, column as usize))
}

/// The queens that are attacked from above, given the column of each row. A solution has none.
///
/// ```
/// use queens::local::{Queen, clashes};
/// assert_eq!(clashes(&[1, 3, 0, 2]).count(), 0);
/// assert_eq!(clashes(&[1, 3, 2, 0]).next().unwrap().attacker(), Queen::at(1, 3));
/// ```
///
/// # Panics
/// If a column is off the board, which has as many columns as rows.
pub fn clashes(columns: &[u32]) -> impl Iterator<Item = Clash<'_>> {
    let mut taken = Bits::new(columns.len());
    let mut diagonals = Diagonals::new(columns.len());
    queens(columns)
        .filter(move |&queen| {
            assert!(queen.column < columns.len(), "a column is off the board");
            taken.insert(queen.column) | diagonals.insert(queen)
        })
        .map(|queen| Clash { queen, columns })
}
