//! Going straight for one solution: by a formula, or by swapping.
//!
//! [`swap`] is Sosič and Gu's method (1991): place the queens on different columns while no
//! diagonal clashes, then swap the few that are left over with random others.
//!
//! The empty columns are kept in strips of 64, so that a few word operations test a whole strip.
//! Successive rows use successive strips, wrapping round, so memory is read in order.

use super::bits::{Bits, Diagonals, WORD};
use super::completion::CompletionSearch;
use super::puzzle::{Puzzle, Queen};
use super::start::ROWS_PER_PROGRESS_UPDATE;
use crate::random::Generator;

/// A row is left over once this many strips have had no safe column for it.
const MAX_STRIPS_PER_ROW: usize = 256;
/// About one swap in 50 works, so after this many the attempt is hopeless.
const MAX_SWAPS: usize = 4_000;
/// Each round makes enough swap attempts to place about this many queens, and at least one attempt.
const QUEENS_PER_ROUND: usize = 2_000;
/// The systematic search gets `FIRST_EFFORT` in the first round, and double in each later one. The
/// last takes some seconds.
const ROUNDS: u32 = 18;
const FIRST_EFFORT: u64 = 1 << 14;

/// The result of looking for one solution.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found {
    /// The column of each row.
    Solution(Vec<u32>),
    /// It is proved that there is no solution.
    Impossible,
    /// It gave up, which only many givens can make it do.
    Undecided,
}

impl Found {
    /// The peak memory of [`swap`] and of checking its solution, in bytes per queen.
    pub const BYTES_A_QUEEN: u64 = 5;
}

/// One solution, in about linear time. `progress` hears what share of an attempt is done.
///
/// Where swapping fails, as on tiny boards or with many givens, it alternates with a systematic
/// search, if at most 2,000 rows are free.
///
/// ```
/// use queens::local::{Found, Puzzle, swap};
/// let find = |side| swap(&Puzzle::new(side).unwrap(), 7, &mut |_| {});
/// assert!(matches!(find(100_000), Found::Solution(columns) if columns.len() == 100_000));
/// assert_eq!(find(3), Found::Impossible);
/// ```
pub fn swap(puzzle: &Puzzle, seed: u64, progress: &mut dyn FnMut(f64)) -> Found {
    let mut generator = Generator::new(seed);
    let mut completion = None;
    for round in 0..ROUNDS {
        for _ in 0..QUEENS_PER_ROUND.div_ceil(puzzle.side()) {
            if let Some(columns) = SwapAttempt::new(puzzle, &mut generator).run(progress) {
                return Found::Solution(columns);
            }
        }
        let Some(completion) = completion.get_or_insert_with(|| CompletionSearch::new(puzzle))
        else {
            continue;
        };
        match completion.search(FIRST_EFFORT << round, &mut generator, progress) {
            Ok(Some(columns)) => return Found::Solution(columns),
            Ok(None) => return Found::Impossible,
            Err(_) => {}
        }
    }
    Found::Undecided
}

/// Up to [`WORD`] neighbouring columns.
#[derive(Clone, Copy)]
struct Strip {
    first_column: usize,
    /// Bit `i` is set if column `first_column + i` has no queen.
    empty: u64,
}

impl Strip {
    fn empty_columns(self) -> impl Iterator<Item = usize> {
        let offsets = (0..WORD).filter(move |offset| self.empty >> offset & 1 == 1);
        offsets.map(move |offset| self.first_column + offset)
    }
}

/// The strips that have an empty column, from the left.
fn strips(puzzle: &Puzzle) -> Vec<Strip> {
    let side = puzzle.side();
    let mut taken = Bits::new(side);
    for given in puzzle.givens() {
        taken.insert(given.column);
    }
    let strip = |first_column: usize| Strip {
        first_column,
        empty: !taken.window(first_column) & u64::MAX >> WORD.saturating_sub(side - first_column),
    };
    let mut strips: Vec<Strip> = (0..side).step_by(WORD).map(strip).collect();
    strips.retain(|strip| strip.empty != 0);

    strips
}

/// One try at placing every queen and swapping away the clashes.
struct SwapAttempt<'a> {
    puzzle: &'a Puzzle,
    generator: &'a mut Generator,
    columns: Vec<u32>,
    /// The diagonals of the queens placed so far, no two of which attack each other.
    diagonals: Diagonals,
    strips: Vec<Strip>,
    next_strip: usize,
}

/// Stands in `columns` for a row that got no safe column, until a swap gives it one.
const LEFT_OVER: u32 = u32::MAX;

impl<'a> SwapAttempt<'a> {
    fn new(puzzle: &'a Puzzle, generator: &'a mut Generator) -> Self {
        let strips = strips(puzzle);
        Self {
            next_strip: generator.below(strips.len()),
            strips,
            columns: vec![0; puzzle.side()],
            diagonals: Diagonals::new(puzzle.side()),
            puzzle,
            generator,
        }
    }

    fn run(mut self, progress: &mut dyn FnMut(f64)) -> Option<Vec<u32>> {
        let puzzle = self.puzzle;
        puzzle.givens().iter().for_each(|&given| self.place(given));
        let mut left_over = Vec::new();
        for row in puzzle.free_rows() {
            if row % ROWS_PER_PROGRESS_UPDATE == 0 {
                progress(row as f64 / puzzle.side() as f64);
            }
            match self.take_safe_column(row) {
                Some(column) => self.place(Queen::at(row, column)),
                None => {
                    self.columns[row] = LEFT_OVER;
                    left_over.push(row);
                }
            }
        }
        let empty_columns = std::mem::take(&mut self.strips)
            .into_iter()
            .flat_map(Strip::empty_columns);
        for (row, column) in left_over.into_iter().zip(empty_columns) {
            self.swap_in(Queen::at(row, column))?;
        }
        Some(self.columns)
    }

    #[inline]
    fn place(&mut self, queen: Queen) {
        self.columns[queen.row] = queen.column as u32;
        self.diagonals.insert(queen);
    }

    /// Takes a random empty column whose square in `row` is not attacked, from the next strip that
    /// has one.
    #[inline]
    fn take_safe_column(&mut self, row: usize) -> Option<usize> {
        for _ in 0..MAX_STRIPS_PER_ROW.min(self.strips.len()) {
            if self.next_strip == self.strips.len() {
                self.strips.retain(|strip| strip.empty != 0);
                self.next_strip = 0;
            }
            let strip = &mut self.strips[self.next_strip];
            self.next_strip += 1;
            let safe = strip.empty
                & !self
                    .diagonals
                    .attacked_from(Queen::at(row, strip.first_column));
            if safe != 0 {
                let rotation = self.generator.below(WORD) as u32;
                let offset =
                    (safe.rotate_right(rotation).trailing_zeros() + rotation) as usize % WORD;
                strip.empty &= !(1 << offset);
                return Some(strip.first_column + offset);
            }
        }
        None
    }

    /// Places a left-over queen, by exchanging columns with a placed one. None if none will do.
    fn swap_in(&mut self, queen: Queen) -> Option<()> {
        let free_count = self.puzzle.free_count();
        for _ in 0..MAX_SWAPS.min(4 * free_count) {
            let row = self.puzzle.free_row(self.generator.below(free_count));
            if self.columns[row] == LEFT_OVER {
                continue;
            }
            let partner = Queen::at(row, self.columns[row] as usize);
            let swapped = [
                Queen::at(queen.row, partner.column),
                Queen::at(partner.row, queen.column),
            ];
            self.diagonals.remove(partner);
            let is_safe = |&square: &Queen| !self.diagonals.attacks(square);
            if swapped.iter().all(is_safe) && swapped[0].attack_on(swapped[1]).is_none() {
                swapped.into_iter().for_each(|queen| self.place(queen));
                return Some(());
            }
            self.diagonals.insert(partner);
        }
        None
    }
}

/// The column of each row in one solution, with no search. Only 2×2 and 3×3 have none. This is the
/// closed construction of Hoffman, Loessi and Moore (1969), in Bernhardsson's form (1991).
///
/// ```
/// assert_eq!(queens::local::formula(4), Some(vec![1, 3, 0, 2]));
/// assert_eq!(queens::local::formula(3), None);
/// ```
pub fn formula(side: u32) -> Option<Vec<u32>> {
    if matches!(side, 2 | 3) {
        return None;
    }
    // The odd columns, then the even ones. If `side % 6` is 2 or 3, some of those queens share a
    // diagonal, and moving a few columns repairs that.
    let mut columns = Vec::with_capacity(side as usize);
    columns.extend((1..side).step_by(2));
    columns.extend((0..side).step_by(2));
    let (upper, lower) = columns.split_at_mut(side as usize / 2);
    match side % 6 {
        2 => {
            lower.swap(0, 1);
            lower[2..].rotate_left(1);
        }
        3 => {
            upper.rotate_left(1);
            lower.rotate_left(2);
        }
        _ => {}
    }
    Some(columns)
}
