//! Free play, in which the student does the search: the queens, their history, and what is pruned.

mod hints;
#[cfg(test)]
mod tests;
pub mod wording;

use queens::board::{ColumnSet, Letters, Problem, Row, RowSet, Size, Square};
use queens::search::{Algorithm, Solver};

use crate::scene::first_attacker;

pub use hints::{BoundedSearch, Hint, HintFinder};

/// What free play opens with.
#[derive(Debug, Clone, Copy)]
pub struct GameSetup {
    pub start: Problem,
    pub letters: Letters,
    pub pruning_level: PruningLevel,
}

/// Why a square cannot be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum IllegalMove {
    /// This given queen stands in its row.
    Given(Square),
    Attacked {
        by: Square,
    },
    /// Arc consistency has pruned it. A queen there would leave `emptied` no square, if that is
    /// known.
    Unsupported {
        emptied: Option<Row>,
    },
}

/// The student's queens, and what they have cost.
///
/// Every queen that leaves the board counts as a backtrack, and every one that arrives as placed,
/// even by undo and redo. So, as in a search, the queens on the board are those placed less the
/// backtracks.
#[derive(Debug, Clone)]
pub struct Game {
    start: Problem,
    /// The student's queens, oldest first.
    own: Vec<Square>,
    /// The student's queens as they were before each move.
    undoable: Vec<Vec<Square>>,
    redoable: Vec<Vec<Square>>,
    pruning_level: PruningLevel,
    /// The strongest pruning that has been on since the first move.
    strongest_pruning_level: PruningLevel,
    has_switched_pruning: bool,
    placed: u64,
    backtracks: [u64; Size::MAX],
}

impl Game {
    pub fn new(start: Problem, pruning_level: PruningLevel) -> Self {
        Self {
            start,
            own: Vec::new(),
            undoable: Vec::new(),
            redoable: Vec::new(),
            pruning_level,
            strongest_pruning_level: pruning_level,
            has_switched_pruning: false,
            placed: start.givens().len() as u64,
            backtracks: [0; Size::MAX],
        }
    }

    /// The board and its given queens.
    pub fn start(&self) -> &Problem {
        &self.start
    }

    pub fn size(&self) -> Size {
        self.start.size()
    }

    /// The student's queens, oldest first.
    pub fn own(&self) -> &[Square] {
        &self.own
    }

    /// Every queen on the board, as a problem to complete.
    pub fn position(&self) -> Problem {
        self.position_with(self.own.iter().copied())
    }

    /// The givens and `queens`, which are some of those on the board, as a problem to complete.
    pub fn position_with(&self, queens: impl IntoIterator<Item = Square>) -> Problem {
        Problem::with_givens(self.size(), self.start.givens().queens().chain(queens))
            .expect("no queen is ever let onto an attacked square")
    }

    pub fn is_solved(&self) -> bool {
        self.start.givens().len() + self.own.len() == self.size().get()
    }

    /// Whether the student has made a move, even one that was undone.
    pub fn has_begun(&self) -> bool {
        !self.undoable.is_empty() || !self.redoable.is_empty()
    }

    pub fn pruning_level(&self) -> PruningLevel {
        self.pruning_level
    }

    /// The strongest pruning that has been on, if the student has switched it since the first move.
    pub fn strongest_level_if_switched(&self) -> Option<PruningLevel> {
        self.has_switched_pruning
            .then_some(self.strongest_pruning_level)
    }

    pub fn set_pruning_level(&mut self, pruning_level: PruningLevel) {
        if self.has_begun() {
            self.has_switched_pruning = true;
            self.strongest_pruning_level = self.strongest_pruning_level.max(pruning_level);
        } else {
            self.strongest_pruning_level = pruning_level;
        }
        self.pruning_level = pruning_level;
    }

    pub fn pruning(&self) -> PrunedDomains {
        PrunedDomains::of(&self.position(), self.pruning_level)
    }

    /// What would be pruned without the student's newest queen.
    pub fn pruning_before_newest(&self) -> PrunedDomains {
        let older = self.own.iter().rev().skip(1).copied();
        PrunedDomains::of(&self.position_with(older), self.pruning_level)
    }

    /// How many queens have been placed. The givens count, as they do for a search.
    pub fn placed(&self) -> u64 {
        self.placed
    }

    pub fn backtracks_in(&self, row: Row) -> u64 {
        self.backtracks[row.index()]
    }

    pub fn backtracks(&self) -> u64 {
        self.backtracks.iter().sum()
    }

    /// Takes back the queen on `square`, or puts one there in place of any other in its row.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let row = square.row;
        if let Some(column) = self.start.givens().column_in(row) {
            return Err(IllegalMove::Given(Square { row, column }));
        }
        let mut next = self.own.clone();
        next.retain(|queen| queen.row != row);
        if !self.own.contains(&square) {
            self.ensure_open(square, &self.position_with(next.iter().copied()))?;
            next.push(square);
        }
        let before = self.change_to(next);
        self.undoable.push(before);
        self.redoable.clear();
        Ok(())
    }

    fn ensure_open(&self, square: Square, position: &Problem) -> Result<(), IllegalMove> {
        if let Some(by) = first_attacker(position.givens().queens(), square) {
            return Err(IllegalMove::Attacked { by });
        }
        let domains = PrunedDomains::of(position, self.pruning_level);
        if domains.is_open(square) {
            return Ok(());
        }
        Err(IllegalMove::Unsupported {
            emptied: domains.row_emptied_by(square),
        })
    }

    /// False if there is no move to undo.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.undoable.pop() else {
            return false;
        };
        let undone = self.change_to(earlier);
        self.redoable.push(undone);
        true
    }

    /// False if there is no move to redo.
    pub fn redo(&mut self) -> bool {
        let Some(later) = self.redoable.pop() else {
            return false;
        };
        let before = self.change_to(later);
        self.undoable.push(before);
        true
    }

    /// Makes `next` the student's queens, counts those that leave and arrive, and returns the old
    /// ones.
    fn change_to(&mut self, next: Vec<Square>) -> Vec<Square> {
        for lifted in self.own.iter().filter(|queen| !next.contains(queen)) {
            self.backtracks[lifted.row.index()] += 1;
        }
        let arrivals = next.iter().filter(|queen| !self.own.contains(queen));
        self.placed += arrivals.count() as u64;
        std::mem::replace(&mut self.own, next)
    }
}

/// How much is pruned for the student, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PruningLevel {
    None,
    ForwardChecking,
    ArcConsistency,
}

impl PruningLevel {
    pub const ALL: [PruningLevel; 3] = [
        PruningLevel::None,
        PruningLevel::ForwardChecking,
        PruningLevel::ArcConsistency,
    ];

    /// The algorithm that prunes in this way.
    pub fn algorithm(self) -> Algorithm {
        match self {
            PruningLevel::None => Algorithm::Backtracking,
            PruningLevel::ForwardChecking => Algorithm::ForwardChecking,
            PruningLevel::ArcConsistency => Algorithm::LookAhead,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            PruningLevel::None => "no pruning",
            PruningLevel::ForwardChecking => "forward checking",
            PruningLevel::ArcConsistency => "arc consistency",
        }
    }
}

/// The domains of the rows that have no queen, after pruning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PrunedDomains {
    free_rows: RowSet,
    domains: [ColumnSet; Size::MAX],
}

impl PrunedDomains {
    /// The queens are propagated from the top row down, so the order of placing them does not
    /// matter.
    pub fn of(position: &Problem, pruning_level: PruningLevel) -> Self {
        let placement = position.givens();
        let mut solver = Solver::new(*position, pruning_level.algorithm().into());
        solver.run(placement.len() as u64);
        let mut domains = [ColumnSet::EMPTY; Size::MAX];
        for row in position.free_rows() {
            let mut domain = solver.domain(row);
            // At a dead end the solver stops before it has assigned every queen. Removing what the
            // rest attack makes sure that some free row shows as empty.
            if pruning_level != PruningLevel::None {
                for queen in placement.queens() {
                    domain -= queen.attacks_in(row);
                }
            }
            domains[row.index()] = domain;
        }
        Self {
            free_rows: position.free_rows(),
            domains,
        }
    }

    /// None for a row that has its queen.
    pub fn domain(&self, row: Row) -> Option<ColumnSet> {
        let domain = self.domains[row.index()];
        self.free_rows.contains(row).then_some(domain)
    }

    pub fn is_open(&self, square: Square) -> bool {
        self.domains[square.row.index()].contains(square.column)
    }

    /// The free rows that have no square left.
    pub fn wiped_out(&self) -> RowSet {
        let is_empty = |row: &Row| self.domains[row.index()].is_empty();
        self.free_rows.iter().filter(is_empty).collect()
    }

    /// A row that has squares left, all of which a queen on `square` would attack.
    pub fn row_emptied_by(&self, square: Square) -> Option<Row> {
        let others = self.free_rows.without(square.row) - self.wiped_out();
        let is_emptied =
            |&row: &Row| (self.domains[row.index()] - square.attacks_in(row)).is_empty();
        others.iter().find(is_emptied)
    }
}
