//! A queen in every row, and how many stand on each line.

use super::puzzle::{Puzzle, Queen};
use super::search::Shift;
use crate::random::Generator;

/// The number of queens on a line. Overflow would take 65,536 on one line, which a random start
/// or a search does not reach in practice.
type LineCount = u16;

/// A queen in every row, and how many stand on each column and diagonal.
#[derive(Debug, Clone)]
pub struct QueenLayout {
    pub columns: Vec<u32>,
    on_column: Vec<LineCount>,
    on_rising: Vec<LineCount>,
    on_falling: Vec<LineCount>,
    /// The number of pairs of queens that attack each other.
    pub h: u64,
}

impl QueenLayout {
    /// With no queen yet.
    pub fn empty(side: usize) -> Self {
        Self {
            columns: vec![0; side],
            on_column: vec![0; side],
            on_rising: vec![0; 2 * side],
            on_falling: vec![0; 2 * side],
            h: 0,
        }
    }

    pub fn clear(&mut self) {
        self.on_column.fill(0);
        self.on_rising.fill(0);
        self.on_falling.fill(0);
        self.h = 0;
    }

    #[inline]
    pub fn side(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn queen_in(&self, row: usize) -> Queen {
        Queen::at(row, self.columns[row] as usize)
    }

    /// How many queens are on the column and diagonals of `square`. One that stands on it counts
    /// three times.
    #[inline]
    pub fn queens_on_lines(&self, square: Queen) -> LineCount {
        let Queen { row, column } = square;
        self.on_column[column]
            + self.on_rising[row + column]
            + self.on_falling[self.side() + column - row]
    }

    /// How many queens of other rows attack `square`.
    #[inline]
    pub fn attackers(&self, square: Queen) -> LineCount {
        self.queens_on_lines(square) - 3 * LineCount::from(self.queen_in(square.row) == square)
    }

    /// [`QueenLayout::queens_on_lines`] for each square of `row`, from the left.
    #[inline]
    pub fn line_counts_in_row(&self, row: usize) -> impl Iterator<Item = LineCount> + Clone {
        let rising = &self.on_rising[row..];
        let falling = &self.on_falling[self.side() - row..];
        (self.on_column.iter().zip(rising).zip(falling))
            .map(|((column, rising), falling)| column + rising + falling)
    }

    /// The column of a random least-attacked square of `row`, and whether no other square ties
    /// with it. The row's own queen must have been lifted.
    pub fn least_attacked(&self, row: usize, generator: &mut Generator) -> (usize, bool) {
        let least = self.line_counts_in_row(row).min().unwrap_or(0);
        let ties = self
            .line_counts_in_row(row)
            .filter(|&count| count == least)
            .count();
        let mut columns = self
            .line_counts_in_row(row)
            .enumerate()
            .filter(|&(_, count)| count == least);
        let chosen = columns.nth(generator.below(ties));
        (chosen.map_or(0, |(column, _)| column), ties == 1)
    }

    /// The move of the queen in `square`'s row to `square`, without making it.
    #[inline]
    pub fn shift_to(&self, square: Queen) -> Shift {
        let queen = self.queen_in(square.row);
        Shift {
            row: square.row,
            from: queen.column,
            to: square.column,
            rise: i64::from(self.attackers(square)) - i64::from(self.attackers(queen)),
            chance: 1.0,
        }
    }

    /// A move of a random queen that is not given to a random other square of its row. The puzzle
    /// must have a free row and at least two columns.
    #[inline]
    pub fn random_shift(&self, puzzle: &Puzzle, generator: &mut Generator) -> Shift {
        let row = puzzle.free_row(generator.below(puzzle.free_count()));
        let drawn = generator.below(self.side() - 1);
        let column = drawn + usize::from(drawn >= self.queen_in(row).column);
        self.shift_to(Queen::at(row, column))
    }

    /// Places `queen`, whose row must be empty.
    #[inline]
    pub fn place(&mut self, queen: Queen) {
        self.h += u64::from(self.queens_on_lines(queen));
        self.columns[queen.row] = queen.column as u32;
        self.lines_of(queen)
            .into_iter()
            .for_each(|count| *count += 1);
    }

    #[inline]
    pub fn lift(&mut self, row: usize) -> Queen {
        let queen = self.queen_in(row);
        self.lines_of(queen)
            .into_iter()
            .for_each(|count| *count -= 1);
        self.h -= u64::from(self.queens_on_lines(queen));
        queen
    }

    #[inline]
    fn lines_of(&mut self, queen: Queen) -> [&mut LineCount; 3] {
        let Queen { row, column } = queen;
        let falling = self.side() + column - row;
        [
            &mut self.on_column[column],
            &mut self.on_rising[row + column],
            &mut self.on_falling[falling],
        ]
    }
}
