//! Plain enumeration, by bitboard backtracking with an explicit stack.

use std::task::Poll;

use crate::board::{Column, Placement, Problem, Row, Size, Square};

/// The order in which solutions are listed.
///
/// ```
/// use queens::{board::{Letters, Problem, Size}, count::{Order, Solutions}};
/// let first = Solutions::new(Problem::new(Size::new(5)?), Order::Java).next().unwrap();
/// assert_eq!(Letters::Rows.squares(first.queens()), "1A 4B 2C 5D 3E");
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// Rows from the top, columns from the left.
    #[default]
    Lexicographic,
    /// A classic Java program's: the first row from the left, every later row from the right.
    Java,
    /// A classic Prolog program's: columns from the right, rows from the top.
    Prolog,
}

impl Order {
    /// Maps a square to the mirrored or rotated board on which this order is searched row by row.
    fn to_search_frame(self, square: Square, size: Size) -> Square {
        let row = square.row.index();
        let column = square.column.index();
        let last = size.get() - 1;
        match self {
            Order::Lexicographic => square,
            Order::Java => Square::at(row, last - column),
            Order::Prolog => Square::at(last - column, row),
        }
    }

    fn to_board(self, square: Square, size: Size) -> Square {
        match self {
            Order::Prolog => Square::at(square.column.index(), size.get() - 1 - square.row.index()),
            _ => self.to_search_frame(square, size),
        }
    }

    /// A key that sorts solutions in this order.
    fn sort_key(self, solution: &Placement) -> [u8; Size::MAX] {
        let mut key = [0; Size::MAX];
        for queen in solution
            .queens()
            .map(|queen| self.to_search_frame(queen, solution.size()))
        {
            key[queen.row.index()] = queen.column.index() as u8;
        }
        if self == Order::Java {
            key[0] = u8::MAX - key[0];
        }
        key
    }
}

/// The search's state in one row, as column masks: the squares left to try, those attacked from
/// above along columns and each diagonal, and the row's queen.
#[derive(Debug, Clone, Copy, Default)]
struct RowState {
    untried: u32,
    columns: u32,
    rightward: u32,
    leftward: u32,
    queen: u32,
}

/// The solutions of a problem, one at a time, in constant memory.
///
/// ```
/// use queens::{board::{Problem, Size}, count::{Order, Solutions}};
/// let all = Solutions::new(Problem::new(Size::EIGHT), Order::Lexicographic);
/// assert_eq!(all.clone().count(), 92);
/// assert_eq!(all.unique().count(), 12);
/// ```
#[derive(Debug, Clone)]
pub struct Solutions {
    problem: Problem,
    order: Order,
    unique: bool,
    allowed: [u32; Size::MAX],
    row_states: [RowState; Size::MAX],
    depth: usize,
}

impl Solutions {
    /// Every solution that keeps the problem's givens.
    pub fn new(problem: Problem, order: Order) -> Self {
        let size = problem.size();
        let mut allowed = [0; Size::MAX];
        for square in size
            .rows()
            .iter()
            .flat_map(|row| Square::all_in(row, problem.allowed_in(row)))
        {
            let Square { row, column } = order.to_search_frame(square, size);
            allowed[row.index()] |= 1 << column.index();
        }
        let mut row_states = [RowState::default(); Size::MAX];
        // If the givens leave some row no square, end at once instead of searching down to it.
        row_states[0].untried = if allowed[..size.get()].contains(&0) {
            0
        } else {
            allowed[0]
        };
        Self {
            problem,
            order,
            unique: false,
            allowed,
            row_states,
            depth: 0,
        }
    }

    /// Keeps only the first of the solutions that are rotations or reflections of each other.
    #[must_use]
    pub fn unique(mut self) -> Self {
        self.unique = true;
        self
    }

    /// Looks for the next solution, trying at most `effort` squares. Returns `Pending` if that was
    /// not enough, and `Ready(None)` if there are no more solutions.
    pub fn resume(&mut self, mut effort: u64) -> Poll<Option<Placement>> {
        loop {
            if !std::task::ready!(self.fill_board(&mut effort)) {
                return Poll::Ready(None);
            }
            let solution = self.board();
            if !self.unique || is_first_of_class(&solution, &self.problem, self.order) {
                return Poll::Ready(Some(solution));
            }
        }
    }

    /// A rough share of the listing that is done, 0 to 1, taking sibling subtrees to be equal.
    /// It returns to 0 once the listing is over.
    pub fn share_done(&self) -> f64 {
        let mut done = 0.0;
        let mut subtree = 1.0;
        for (state, allowed) in self.row_states[..self.depth].iter().zip(self.allowed) {
            let free = (allowed & !(state.columns | state.rightward | state.leftward)).count_ones();
            subtree /= f64::from(free);
            done += subtree * f64::from(free - state.untried.count_ones() - 1);
        }
        done
    }

    /// Goes on to the next full board, and says whether there was one.
    fn fill_board(&mut self, effort: &mut u64) -> Poll<bool> {
        let last_row = self.problem.size().get() - 1;
        let first_row_reversed = self.order == Order::Java;
        let mut depth = self.depth;
        let mut current = self.row_states[depth];
        let filled = loop {
            if current.untried == 0 {
                let Some(above) = depth.checked_sub(1) else {
                    break Poll::Ready(false);
                };
                depth = above;
                current = self.row_states[above];
                continue;
            }
            if *effort == 0 {
                break Poll::Pending;
            }
            *effort -= 1;
            current.queen = match first_row_reversed && depth == 0 {
                true => 1 << current.untried.ilog2(),
                false => current.untried & current.untried.wrapping_neg(),
            };
            current.untried ^= current.queen;
            if depth == last_row {
                break Poll::Ready(true);
            }
            let columns = current.columns | current.queen;
            let rightward = (current.rightward | current.queen) << 1;
            let leftward = (current.leftward | current.queen) >> 1;
            let untried = self.allowed[depth + 1] & !(columns | rightward | leftward);
            if untried != 0 {
                self.row_states[depth] = current;
                depth += 1;
                current = RowState {
                    untried,
                    columns,
                    rightward,
                    leftward,
                    queen: 0,
                };
            }
        };
        self.depth = depth;
        self.row_states[depth] = current;
        filled
    }

    fn board(&self) -> Placement {
        let size = self.problem.size();
        let queen = |row: Row| Square {
            row,
            column: Column::new(self.row_states[row.index()].queen.trailing_zeros() as usize),
        };
        Placement::on_board(
            size,
            size.rows()
                .iter()
                .map(|row| self.order.to_board(queen(row), size)),
        )
    }
}

/// Whether no image of `solution` that also solves `problem` comes before it.
pub(super) fn is_first_of_class(solution: &Placement, problem: &Problem, order: Order) -> bool {
    let key = order.sort_key(solution);
    !solution
        .images()
        .any(|image| order.sort_key(&image) < key && problem.is_kept_by(&image))
}

impl Iterator for Solutions {
    type Item = Placement;

    fn next(&mut self) -> Option<Placement> {
        loop {
            if let Poll::Ready(solution) = self.resume(u64::MAX) {
                return solution;
            }
        }
    }
}
