//! What arc consistency leaves of a problem's domains before any search.
//!
//! The solver propagates only from a queen, so the empty board has a plain AC-3 of its own here.

use std::collections::VecDeque;

use queens::board::{ColumnSet, Problem, Row, Size, Square};
use queens::search::{Algorithm, Fate, Move, Solver};

/// The domains after AC-3, which stops as soon as one is empty.
pub struct Consistency {
    domains: Vec<ColumnSet>,
    /// By row, the squares that a given queen removed.
    attacked: Vec<ColumnSet>,
    /// By row, the squares removed because they attack every square that another row has left.
    unsupported: Vec<ColumnSet>,
    /// The row whose domain became empty, if any did.
    pub wipeout: Option<Row>,
    pub checks: u64,
}

impl Consistency {
    pub fn of(problem: Problem) -> Self {
        if problem.givens().is_empty() {
            Self::of_empty_board(problem.size())
        } else {
            Self::after_givens(problem)
        }
    }

    /// The columns that `row` has left.
    pub fn domain(&self, row: Row) -> ColumnSet {
        self.domains[row.index()]
    }

    pub fn is_attacked(&self, square: Square) -> bool {
        self.attacked[square.row.index()].contains(square.column)
    }

    pub fn is_unsupported(&self, square: Square) -> bool {
        self.unsupported[square.row.index()].contains(square.column)
    }

    /// Runs look-ahead until it has assigned the givens, or as many as it can.
    fn after_givens(problem: Problem) -> Self {
        let size = problem.size();
        let mut solver = Solver::new(problem, Algorithm::LookAhead.into());
        solver.run(problem.givens().len() as u64);
        // A given that was pruned before its turn leaves its row nothing.
        let domain = |row| match problem.givens().column_in(row) {
            Some(column) => solver.domain(row) & ColumnSet::only(column),
            None => solver.domain(row),
        };
        let wipeout = match solver.last_step().map(|step| step.change) {
            Some(Move::Place {
                wipeout: Some(row), ..
            }) => Some(row),
            _ => size.rows().iter().find(|&row| domain(row).is_empty()),
        };
        let fates = solver.explain();
        let by_row = |has_fate: fn(Fate) -> bool| {
            let columns = |row| {
                let squares = Square::all_in(row, size.columns());
                squares
                    .filter(|&square| has_fate(fates.fate(square)))
                    .map(|square| square.column)
                    .collect()
            };
            size.rows().iter().map(columns).collect()
        };
        Self {
            domains: size.rows().iter().map(domain).collect(),
            attacked: by_row(|fate| matches!(fate, Fate::Attacked { .. })),
            unsupported: by_row(|fate| matches!(fate, Fate::Unsupported { .. })),
            wipeout,
            checks: solver.counters().checks(),
        }
    }

    /// AC-3, with every arc in the queue at the start.
    fn of_empty_board(size: Size) -> Self {
        let no_columns = vec![ColumnSet::default(); size.get()];
        let mut consistency = Self {
            domains: vec![size.columns(); size.get()],
            attacked: no_columns.clone(),
            unsupported: no_columns,
            wipeout: None,
            checks: 0,
        };
        let others = |row: Row| size.rows().iter().filter(move |&other| other != row);
        let arcs_from = |row: Row| others(row).map(move |against| (row, against));
        let mut queue: VecDeque<(Row, Row)> = size.rows().iter().flat_map(arcs_from).collect();
        while let Some((row, against)) = queue.pop_front() {
            if !consistency.revise(row, against) {
                continue;
            }
            if consistency.domain(row).is_empty() {
                consistency.wipeout = Some(row);
                break;
            }
            for other in others(row).filter(|&other| other != against) {
                if !queue.contains(&(other, row)) {
                    queue.push_back((other, row));
                }
            }
        }
        consistency
    }

    /// Removes the squares of `row` that have no support in `against`, and says if there were any.
    fn revise(&mut self, row: Row, against: Row) -> bool {
        let before = self.domain(row);
        let candidates = self.domain(against);
        for square in Square::all_in(row, before) {
            let attacked = square.attacks_in(against);
            let support_index = candidates
                .iter()
                .position(|column| !attacked.contains(column));
            self.checks += support_index.map_or(candidates.len(), |index| index + 1) as u64;
            if support_index.is_none() {
                let column = ColumnSet::only(square.column);
                self.domains[row.index()] -= column;
                self.unsupported[row.index()] |= column;
            }
        }
        self.domain(row) != before
    }
}
