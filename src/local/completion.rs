//! A systematic search over the rows that the givens leave, on a board of any size. It is what
//! proves that there is no solution.

use super::bits::{Bits, Diagonals};
use super::puzzle::{Puzzle, Queen};
use crate::random::Generator;

/// The most free rows that are searched. The candidates can number the square of this.
const MAX_FREE_ROWS: usize = 2_000;

/// The search used up the work that it was allowed, and is undecided.
pub struct OutOfEffort;

/// A square that no queen attacks.
#[derive(Clone, Copy)]
struct FreeSquare {
    square: Queen,
    /// The indices of its row and its column, in one numbering: free rows first, then free columns.
    lines: [u16; 2],
}

/// A search that completes the givens, or proves that they cannot be completed.
pub struct CompletionSearch {
    /// The column of each row's queen, given or placed so far.
    columns: Vec<u32>,
    candidates: Vec<FreeSquare>,
    free_count: usize,
}

impl CompletionSearch {
    /// None if too many rows are free.
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        let side = puzzle.side();
        let free_count = Some(puzzle.free_count()).filter(|&count| count <= MAX_FREE_ROWS)?;
        let mut columns = vec![0; side];
        let mut taken = Bits::new(side);
        let mut diagonals = Diagonals::new(side);
        for &given in puzzle.givens() {
            columns[given.row] = given.column as u32;
            taken.insert(given.column);
            diagonals.insert(given);
        }
        let free_columns: Vec<usize> = (0..side)
            .filter(|&column| !taken.contains(column))
            .collect();
        let mut candidates = Vec::new();
        for (row, row_line) in puzzle.free_rows().zip(0..) {
            for (&column, column_line) in free_columns.iter().zip(free_count as u16..) {
                let square = Queen::at(row, column);
                let lines = [row_line, column_line];
                candidates
                    .extend((!diagonals.attacks(square)).then_some(FreeSquare { square, lines }));
            }
        }
        Some(Self {
            columns,
            candidates,
            free_count,
        })
    }

    /// A solution, or `None` if there is none. Each call tries the squares in a new random order.
    pub fn search(
        &mut self,
        effort: u64,
        generator: &mut Generator,
        progress: &mut dyn FnMut(f64),
    ) -> Result<Option<Vec<u32>>, OutOfEffort> {
        generator.shuffle(&mut self.candidates);
        let mut descent = Descent {
            columns: &mut self.columns,
            candidates_on_line: vec![0; 2 * self.free_count],
            spent: 0,
            effort,
            progress,
        };
        let is_solved = descent.fill(self.free_count, &mut self.candidates)?;
        Ok(is_solved.then(|| std::mem::take(&mut self.columns)))
    }
}

/// The state of one depth-first attempt.
struct Descent<'a> {
    columns: &'a mut [u32],
    /// Scratch space for counting the candidates on each free row and column.
    candidates_on_line: Vec<u32>,
    /// The work done so far, counted like `effort` in candidates and lines examined.
    spent: u64,
    effort: u64,
    progress: &'a mut dyn FnMut(f64),
}

impl Descent<'_> {
    /// Forward checking, on the row or column with the fewest squares first.
    fn fill(
        &mut self,
        open_rows: usize,
        candidates: &mut [FreeSquare],
    ) -> Result<bool, OutOfEffort> {
        if open_rows == 0 {
            return Ok(true);
        }
        self.spend((candidates.len() + self.candidates_on_line.len()) as u64)?;
        let Some(line) = self.most_constrained_line(open_rows, candidates) else {
            return Ok(false);
        };
        let is_on_line = |candidate: &FreeSquare| candidate.lines.contains(&line);
        let choices: Vec<FreeSquare> = candidates.iter().copied().filter(is_on_line).collect();
        for FreeSquare { square: queen, .. } in choices {
            self.columns[queen.row] = queen.column as u32;
            let kept = move_to_front(candidates, |candidate| {
                candidate.square != queen && queen.attack_on(candidate.square).is_none()
            });
            if self.fill(open_rows - 1, &mut candidates[..kept])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn spend(&mut self, work: u64) -> Result<(), OutOfEffort> {
        const WORK_PER_PROGRESS_UPDATE: u64 = 1 << 22;
        if self.spent / WORK_PER_PROGRESS_UPDATE < (self.spent + work) / WORK_PER_PROGRESS_UPDATE {
            (self.progress)(self.spent as f64 / self.effort as f64);
        }
        self.spent += work;
        (self.spent <= self.effort).then_some(()).ok_or(OutOfEffort)
    }

    /// The open row or column with the fewest candidates, or `None` if one has no candidate left.
    fn most_constrained_line(
        &mut self,
        open_rows: usize,
        candidates: &[FreeSquare],
    ) -> Option<u16> {
        self.candidates_on_line.fill(0);
        for line in candidates.iter().flat_map(|candidate| candidate.lines) {
            self.candidates_on_line[usize::from(line)] += 1;
        }
        let nonempty_lines = || {
            self.candidates_on_line
                .iter()
                .zip(0..)
                .filter(|&(&count, _)| count > 0)
        };
        let (_, line) = nonempty_lines().min()?;
        (nonempty_lines().count() == 2 * open_rows).then_some(line)
    }
}

/// Moves the candidates that satisfy `is_kept` to the front, and returns how many there are.
fn move_to_front(candidates: &mut [FreeSquare], is_kept: impl Fn(&FreeSquare) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..candidates.len() {
        if is_kept(&candidates[index]) {
            candidates.swap(kept, index);
            kept += 1;
        }
    }
    kept
}
