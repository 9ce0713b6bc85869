//! Dividing a count into independent units, and using the board's symmetries to skip most.

use crate::board::{Column, ColumnSet, Problem, Row, RowSet, Size, Square};

/// Units that differ only in which columns the top half uses.
#[derive(Debug)]
pub(super) struct UnitFamily {
    /// The rows that have no queen yet.
    pub rows: RowSet,
    /// The columns that have no queen yet.
    pub columns: ColumnSet,
    /// For each row, where its queen may stand.
    pub allowed: [ColumnSet; Size::MAX],
    /// Columns that every top uses.
    always_top: ColumnSet,
    /// How many columns a top uses besides `always_top`.
    columns_to_choose: usize,
    weight: UnitWeight,
    /// A rough cost of one unit, for progress only.
    effort: u64,
    size: Size,
}

/// How many units of the whole board one unit of a family stands for.
#[derive(Debug, Clone, Copy)]
enum UnitWeight {
    Each(u64),
    /// Mirroring, and swapping top with bottom, map a unit to up to three others with the same
    /// count. Only one of them is counted.
    Orbits,
}

/// One choice of the top's columns.
pub(super) struct Unit {
    pub top: ColumnSet,
    /// How many units this one stands for, itself included.
    pub weight: u64,
    /// This unit's share of [`UnitFamily::effort`].
    pub effort: u64,
}

/// The families whose weighted counts add up to the problem's.
pub(super) fn families(problem: &Problem) -> Vec<UnitFamily> {
    let size = problem.size();
    let whole_board = problem.givens().is_empty();
    let middle = size.get() / 2;
    let weight = if whole_board {
        UnitWeight::Orbits
    } else {
        UnitWeight::Each(1)
    };
    let family = |problem: &Problem| UnitFamily::new(problem, weight);
    if size.get().is_multiple_of(2) {
        return vec![family(problem)];
    }
    let middle_queens = Square::all_in(Row::new(middle), problem.allowed_in(Row::new(middle)));
    let with_middle_queen = |queen: Square| {
        let problem = Problem::with_givens(size, problem.givens().queens().chain([queen])).ok()?;
        match middle.checked_sub(queen.column.index()) {
            _ if !whole_board => Some(family(&problem)),
            Some(0) => Some(family(&problem)),
            Some(2..) => Some(off_centre_family(&problem, middle - queen.column.index())),
            // Their solutions are images of those above: see `off_centre_family`.
            _ => None,
        }
    };
    middle_queens.filter_map(with_middle_queen).collect()
}

/// The family whose middle-row queen is `distance` left of the centre, weighted by 8.
///
/// On an odd board whose centre is empty, the queens of the middle row and of the middle column
/// are at different distances from the centre, or they would share a diagonal. So exactly one of a
/// solution's eight images has the row's queen left of the centre, and the column's queen above
/// the centre and nearer to it.
fn off_centre_family(problem: &Problem, distance: usize) -> UnitFamily {
    let middle = problem.size().get() / 2;
    let mut family = UnitFamily::new(problem, UnitWeight::Each(8));
    family.always_top = ColumnSet::only(Column::new(middle));
    family.columns_to_choose -= 1;
    for too_far in &mut family.allowed[..=middle - distance] {
        *too_far -= family.always_top;
    }
    // A greater distance allows the middle column in more rows. This only affects progress.
    family.effort = (middle + 2 * distance) as u64;
    family
}

impl UnitFamily {
    fn new(problem: &Problem, weight: UnitWeight) -> Self {
        let size = problem.size();
        let rows = problem.free_rows();
        Self {
            rows,
            columns: size.columns()
                - problem
                    .givens()
                    .queens()
                    .map(|queen| queen.column)
                    .collect(),
            allowed: std::array::from_fn(|row| problem.allowed_in(Row::new(row))),
            always_top: ColumnSet::EMPTY,
            columns_to_choose: rows.before(Row::new(size.get() / 2)).len(),
            weight,
            effort: size.get() as u64 / 2,
            size,
        }
    }

    /// The number of units, skipped ones included.
    pub fn len(&self) -> u64 {
        BINOMIALS[(self.columns - self.always_top).len()][self.columns_to_choose]
    }

    /// A rough cost of the whole family.
    pub fn effort(&self) -> u64 {
        self.len() * self.effort
    }

    /// The unit with this index, or `None` if a symmetric unit is counted in its place.
    ///
    /// A journal records parts, which are runs of indices, so this numbering is part of its format.
    pub fn unit(&self, index: u64) -> Option<Unit> {
        // Multiplying by a prime scatters neighbours, so that any run of indices is a fair sample.
        const SCATTER: u64 = 2_654_435_761;
        let top = self.always_top
            | nth_subset(
                self.columns - self.always_top,
                self.columns_to_choose,
                index * SCATTER % self.len(),
            );
        match self.weight {
            UnitWeight::Each(weight) => Some(Unit {
                top,
                weight,
                effort: self.effort,
            }),
            UnitWeight::Orbits => {
                let mirror = |set: u32| set.reverse_bits() >> (32 - self.size.get());
                let own = top.bits();
                let other = (self.columns - top).bits();
                let images = [own, other, mirror(own), mirror(other)];
                let weight = 4 / images.iter().filter(|&&image| image == own).count() as u64;
                images.iter().all(|&image| own <= image).then_some(Unit {
                    top,
                    weight,
                    effort: weight * self.effort,
                })
            }
        }
    }
}

const BINOMIALS: [[u64; 33]; 33] = {
    let mut table = [[0; 33]; 33];
    let mut n = 0;
    while n < 33 {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The subset of `columns` with `len` members that has this rank in numeric order.
fn nth_subset(mut columns: ColumnSet, mut len: usize, mut rank: u64) -> ColumnSet {
    let mut subset = ColumnSet::EMPTY;
    while let Some(highest) = columns.last() {
        columns = columns.without(highest);
        if let Some(rest) = rank.checked_sub(BINOMIALS[columns.len()][len]) {
            subset = subset.with(highest);
            len -= 1;
            rank = rest;
        }
    }
    subset
}
