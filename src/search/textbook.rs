//! The algorithms as a textbook writes them: recursive, with lists, one pair test at a time.
//!
//! Read this module's source beside the book. [`Solver`](super::Solver) makes the same search,
//! and is tested against it event for event. Each algorithm is a way of searching, and a way of
//! propagating a new queen:
//!
//! | algorithm | searches by | propagates by |
//! |---|---|---|
//! | `backtracking` | `backtrack` | |
//! | `backjumping` | `backjump` | |
//! | `ac3-once` | `backtrack` | `ac3`, for the first queens only |
//! | `forward-checking` | `backtrack` | `forward_check` |
//! | `directional` | `backtrack` | `directional` |
//! | `look-ahead` | `backtrack` | `ac3` |
//! | `fc-cbj` | `backjump` | `forward_check` |
//! | `partial-look-ahead` | `backtrack` | `partial_look_ahead` |
//! | `full-look-ahead` | `backtrack` | `full_look_ahead` |

use std::collections::{BTreeSet, VecDeque};

use super::counters::Outcome;
use super::event::{Event, Observer, Revision};
use super::order::{ColumnOrder, RowOrder, shuffle};
use super::propagation::Propagation;
use super::strategy::Strategy;
use crate::board::{Problem, Row, Square};

/// What a whole search counted. The names are those of [`Counters`](super::Counters).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// Candidates considered: rejected plus assigned.
    pub tried: u64,
    /// Queens assigned, givens included.
    pub assignments: u64,
    /// Tests of two squares for compatibility.
    pub checks: u64,
    /// Squares removed from domains.
    pub pruned: u64,
    /// Solutions found.
    pub solutions: u64,
}

/// Searches the whole tree, telling `observer` all that happens.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, textbook}};
/// let problem = Problem::new(Size::EIGHT);
/// let figures = textbook::solve(problem, Algorithm::Backtracking.into(), &mut ());
/// assert_eq!((figures.solutions, figures.tried), (92, 15_720));
/// ```
pub fn solve(problem: Problem, strategy: Strategy, observer: &mut impl Observer) -> Figures {
    let size = problem.size();
    let whole_row = |row| Domain {
        squares: Square::all_in(row, size.columns()).collect(),
        pruned_by: Queens::new(),
    };
    let domains: Vec<Domain> = size.rows().iter().map(whole_row).collect();
    let mut search = Search {
        problem,
        strategy,
        observer,
        queens: Vec::new(),
        figures: Figures::default(),
    };
    if strategy.algorithm.jumps() {
        search.backjump(&domains);
    } else {
        search.backtrack(&domains);
    }
    search.figures
}

/// Some of the queens on the board, by depth: the oldest is 0.
type Queens = BTreeSet<usize>;

/// The squares that a row can still take, from the left.
#[derive(Clone)]
struct Domain {
    squares: Vec<Square>,
    pruned_by: Queens,
}

/// A row has no square left. The field is the set of queens that pruned the row.
struct Wipeout(Queens);

/// A search under way: the queens on the board, and who is told of each event.
struct Search<'a, O> {
    problem: Problem,
    strategy: Strategy,
    observer: &'a mut O,
    /// The queens on the board, oldest first.
    queens: Vec<Square>,
    figures: Figures,
}

/// The two ways of searching.
impl<O: Observer> Search<'_, O> {
    /// Chronological backtracking: try each square of a row, and search below each that fits.
    fn backtrack(&mut self, domains: &[Domain]) {
        let Some(row) = self.choose_row(domains) else {
            return self.note_solution();
        };
        for square in self.candidates(row, domains) {
            if self.try_to_place(square).is_err() {
                continue;
            }
            let found_before = self.figures.solutions;
            if let Ok(narrowed) = self.propagate(square, domains) {
                self.backtrack(&narrowed);
            }
            self.lift(square, found_before);
        }
    }

    /// Conflict-directed backjumping (Prosser, 1993). Returns the conflict set: the queens that
    /// had a part in the failures here. Moving any other queen could not help.
    fn backjump(&mut self, domains: &[Domain]) -> Queens {
        let depth = self.queens.len();
        let Some(row) = self.choose_row(domains) else {
            self.note_solution();
            // Blaming every queen keeps a jump from skipping another solution.
            return (0..depth).collect();
        };
        let mut conflicts = domains[row.index()].pruned_by.clone();
        for square in self.candidates(row, domains) {
            if let Err(attacker) = self.try_to_place(square) {
                conflicts.insert(attacker);
                continue;
            }
            let found_before = self.figures.solutions;
            let mut to_blame = match self.propagate(square, domains) {
                Ok(narrowed) => self.backjump(&narrowed),
                Err(Wipeout(pruners)) => pruners,
            };
            self.lift(square, found_before);
            if !to_blame.remove(&depth) {
                // This queen had no part in it: jump over the rest of its row.
                return to_blame;
            }
            conflicts.extend(to_blame);
        }
        conflicts
    }
}

/// The ways of propagating. Each stops at the first wipeout.
impl<O: Observer> Search<'_, O> {
    /// The domains that are left once `queen`, the newest, is propagated.
    fn propagate(&mut self, queen: Square, domains: &[Domain]) -> Result<Vec<Domain>, Wipeout> {
        let mut domains = domains.to_vec();
        domains[queen.row.index()].squares = vec![queen];
        if !self.is_propagated(self.queens.len() - 1) {
            return Ok(domains);
        }
        match self.strategy.algorithm.propagation() {
            Propagation::None => {}
            Propagation::ForwardChecking => self.forward_check(queen.row, &mut domains)?,
            Propagation::Directional => self.directional(queen.row, &mut domains)?,
            Propagation::PartialLookAhead => self.partial_look_ahead(queen.row, &mut domains)?,
            Propagation::FullLookAhead => self.full_look_ahead(queen.row, &mut domains)?,
            Propagation::Ac3 | Propagation::Ac3Once => self.ac3(queen.row, &mut domains)?,
        }
        Ok(domains)
    }

    /// Forward checking: remove the squares that the new queen attacks.
    fn forward_check(&mut self, queen_row: Row, domains: &mut [Domain]) -> Result<(), Wipeout> {
        for i in self.open_rows() {
            self.revise(i, queen_row, domains)?;
        }
        Ok(())
    }

    /// Directional arc consistency (Dechter and Pearl, 1987): going up from the bottom leaves
    /// every square with a support in each open row below it.
    fn directional(&mut self, queen_row: Row, domains: &mut [Domain]) -> Result<(), Wipeout> {
        self.forward_check(queen_row, domains)?;
        for j in self.open_rows().into_iter().rev() {
            for i in self.open_rows().into_iter().filter(|&i| i < j) {
                self.revise(i, j, domains)?;
            }
        }
        Ok(())
    }

    /// Partial look-ahead (Haralick and Elliott, 1980): each open row against those below it.
    fn partial_look_ahead(
        &mut self,
        queen_row: Row,
        domains: &mut [Domain],
    ) -> Result<(), Wipeout> {
        self.forward_check(queen_row, domains)?;
        for i in self.open_rows() {
            for j in self.open_rows().into_iter().filter(|&j| j > i) {
                self.revise(i, j, domains)?;
            }
        }
        Ok(())
    }

    /// Full look-ahead (Haralick and Elliott, 1980): each open row against every other, once.
    fn full_look_ahead(&mut self, queen_row: Row, domains: &mut [Domain]) -> Result<(), Wipeout> {
        self.forward_check(queen_row, domains)?;
        for i in self.open_rows() {
            for j in self.open_rows().into_iter().filter(|&j| j != i) {
                self.revise(i, j, domains)?;
            }
        }
        Ok(())
    }

    /// AC-3 (Mackworth, 1977): when a row loses a square, others may have lost their support in
    /// it, so they are revised again.
    fn ac3(&mut self, queen_row: Row, domains: &mut [Domain]) -> Result<(), Wipeout> {
        let mut queue = VecDeque::new();
        self.enqueue(&mut queue, self.open_rows(), queen_row);
        while let Some((i, j)) = queue.pop_front() {
            if self.revise(i, j, domains)? {
                let mut others = self.open_rows();
                others.retain(|&k| k != i && k != j);
                self.enqueue(&mut queue, others, i);
            }
        }
        Ok(())
    }

    /// Appends the arc from each of `rows` to `against`, unless it is queued already.
    fn enqueue(&mut self, queue: &mut VecDeque<(Row, Row)>, mut rows: Vec<Row>, against: Row) {
        rows.retain(|&row| !queue.contains(&(row, against)));
        queue.extend(rows.iter().map(|&row| (row, against)));
        if !rows.is_empty() {
            let rows = rows.into_iter().collect();
            self.observer.hear(Event::Enqueue { rows, against });
        }
    }

    /// Removes the squares of row `i` that no square of row `j` is compatible with. Says whether
    /// there were any.
    fn revise(&mut self, i: Row, j: Row, domains: &mut [Domain]) -> Result<bool, Wipeout> {
        let checks_before = self.figures.checks;
        let support = domains[j.index()].squares.clone();
        let domain = &mut domains[i.index()];
        let is_unsupported = |a: &mut Square| !support.iter().any(|&b| self.compatible(*a, b));
        let removed: Vec<Square> = domain.squares.extract_if(.., is_unsupported).collect();

        self.figures.pruned += removed.len() as u64;
        self.observer.hear(Event::Revise(Revision {
            row: i,
            against: j,
            support: support.iter().map(|square| square.column).collect(),
            against_queen: !self.open_rows().contains(&j),
            removed: removed.iter().map(|square| square.column).collect(),
            checks: self.figures.checks - checks_before,
        }));
        if !removed.is_empty() {
            domain.pruned_by.insert(self.queens.len() - 1);
        }
        if domain.squares.is_empty() {
            self.observer.hear(Event::Wipeout(i));
            return Err(Wipeout(domain.pruned_by.clone()));
        }
        Ok(!removed.is_empty())
    }
}

/// The orders.
impl<O: Observer> Search<'_, O> {
    /// The row to fill next, the given ones first. There is none on a full board.
    fn choose_row(&self, domains: &[Domain]) -> Option<Row> {
        if let Some(given) = self.next_given() {
            return Some(given.row);
        }
        let mut open = self.open_rows().into_iter();
        match self.strategy.row_order {
            RowOrder::TopDown => open.next(),
            RowOrder::FewestValues => open.min_by_key(|row| domains[row.index()].squares.len()),
        }
    }

    /// The squares of `row` that are to be tried, in order.
    fn candidates(&self, row: Row, domains: &[Domain]) -> Vec<Square> {
        let size = self.problem.size();
        let mut squares: Vec<Square> = Square::all_in(row, size.columns()).collect();
        match self.strategy.column_order {
            ColumnOrder::LeftRight => {}
            ColumnOrder::RightLeft => squares.reverse(),
            ColumnOrder::MiddleOut => {
                squares.sort_by_key(|square| (2 * square.column.index()).abs_diff(size.get() - 1));
            }
            ColumnOrder::LeastConstraining => {
                squares.sort_by_cached_key(|&square| self.squares_attacked(square, domains));
            }
            ColumnOrder::Random => {
                let queens = self.queens.iter().copied();
                shuffle(&mut squares, self.strategy.seed, queens);
            }
        }
        squares.retain(|square| domains[row.index()].squares.contains(square));
        if let Some(given) = self.next_given() {
            squares.retain(|&square| square == given);
        }
        squares
    }

    /// How many squares of the other open rows `square` attacks. This counts no checks.
    fn squares_attacked(&self, square: Square, domains: &[Domain]) -> usize {
        self.open_rows()
            .into_iter()
            .filter(|&row| row != square.row)
            .flat_map(|row| &domains[row.index()].squares)
            .filter(|&&other| square.attack_on(other).is_some())
            .count()
    }
}

/// The board, and the counting.
impl<O: Observer> Search<'_, O> {
    /// One check.
    fn compatible(&mut self, a: Square, b: Square) -> bool {
        self.figures.checks += 1;
        a.attack_on(b).is_none()
    }

    /// Assigns a queen to `square`, or else returns the depth of the oldest queen that attacks it.
    /// Propagated queens need no test: what they attack has left the domains.
    fn try_to_place(&mut self, square: Square) -> Result<(), usize> {
        self.figures.tried += 1;
        let mut checks = 0;
        for depth in 0..self.queens.len() {
            if self.is_propagated(depth) {
                continue;
            }
            checks += 1;
            let by = self.queens[depth];
            if !self.compatible(by, square) {
                self.observer.hear(Event::Reject { square, by, checks });
                return Err(depth);
            }
        }
        self.figures.assignments += 1;
        self.observer.hear(Event::Place { square, checks });
        self.queens.push(square);
        Ok(())
    }

    /// Takes back the newest queen, which was assigned when `found_before` solutions were known.
    fn lift(&mut self, square: Square, found_before: u64) {
        let outcome = if self.open_rows().is_empty() {
            Outcome::Solved
        } else if self.figures.solutions > found_before {
            Outcome::Exhausted
        } else {
            Outcome::Failed
        };
        self.queens.pop();
        // Givens are never reported as taken back: the search ends on returning to one.
        if !self.problem.givens().contains(square) {
            self.observer.hear(Event::Retract { square, outcome });
        }
    }

    fn note_solution(&mut self) {
        self.figures.solutions += 1;
        self.observer.hear(Event::Solution(self.figures.solutions));
    }

    fn is_propagated(&self, depth: usize) -> bool {
        match self.strategy.algorithm.propagation() {
            Propagation::None => false,
            Propagation::Ac3Once => depth == 0 || depth < self.problem.givens().len(),
            _ => true,
        }
    }

    fn next_given(&self) -> Option<Square> {
        self.problem.givens().queens().nth(self.queens.len())
    }

    /// The rows with no queen, from the top.
    fn open_rows(&self) -> Vec<Row> {
        let is_open = |&row: &Row| self.queens.iter().all(|queen| queen.row != row);
        self.problem.size().rows().iter().filter(is_open).collect()
    }
}
