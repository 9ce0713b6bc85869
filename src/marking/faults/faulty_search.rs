//! Searches whose test for attack leaves something out, and the boards that they print.

use queens::board::{Attack, Placement, Problem, Square};

/// A search gives up after this many tests of a square, and some more for each board found.
const EFFORT: usize = 400_000;
const EFFORT_PER_BOARD: usize = 2_000;

/// Which way a diagonal runs, read from the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slope {
    Falling,
    Rising,
}

impl Slope {
    fn between(upper: Square, lower: Square) -> Self {
        if upper.column < lower.column {
            Slope::Falling
        } else {
            Slope::Rising
        }
    }
}

/// What a program's test for attack overlooks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MissedAttacks {
    OneDiagonal(Slope),
    Diagonals,
    Columns,
    /// Diagonals, beyond the row above.
    FarDiagonals,
    /// Every queen beyond the row above.
    FarQueens,
    /// The queen in the first row.
    FirstRow,
    /// The queen in the row above.
    RowAbove,
}

impl MissedAttacks {
    /// Where one overlooks all that another does, the narrower comes first.
    pub const ALL: [MissedAttacks; 8] = [
        MissedAttacks::OneDiagonal(Slope::Falling),
        MissedAttacks::OneDiagonal(Slope::Rising),
        MissedAttacks::Columns,
        MissedAttacks::FirstRow,
        MissedAttacks::RowAbove,
        MissedAttacks::FarDiagonals,
        MissedAttacks::FarQueens,
        MissedAttacks::Diagonals,
    ];

    pub fn name(self) -> &'static str {
        match self {
            MissedAttacks::OneDiagonal(_) | MissedAttacks::Diagonals => "diagonal-unchecked",
            MissedAttacks::Columns => "column-unchecked",
            MissedAttacks::FarDiagonals | MissedAttacks::FarQueens => "neighbours-only",
            MissedAttacks::FirstRow => "first-row-unchecked",
            MissedAttacks::RowAbove => "row-above-unchecked",
        }
    }

    fn overlooks(self, upper: Square, lower: Square, attack: Attack) -> bool {
        let is_diagonal = attack == Attack::Diagonal;
        let is_far = upper.row.distance(lower.row) > 1;
        match self {
            MissedAttacks::OneDiagonal(slope) => {
                is_diagonal && Slope::between(upper, lower) == slope
            }
            MissedAttacks::Diagonals => is_diagonal,
            MissedAttacks::Columns => attack == Attack::Column,
            MissedAttacks::FarDiagonals => is_diagonal && is_far,
            MissedAttacks::FarQueens => is_far,
            MissedAttacks::FirstRow => upper.row.index() == 0,
            MissedAttacks::RowAbove => !is_far,
        }
    }
}

/// A search that fills the rows from the top, and may miss some attacks.
#[derive(Debug, Clone, Copy)]
pub struct FaultySearch {
    pub problem: Problem,
    pub missed: Option<MissedAttacks>,
}

/// The first boards that a search prints.
pub struct FaultyOutput {
    pub boards: Vec<Placement>,
    /// Whether it is known to print no more.
    pub is_all: bool,
}

impl FaultySearch {
    fn allows(&self, upper: Square, lower: Square) -> bool {
        upper.attack_on(lower).is_none_or(|attack| {
            self.missed
                .is_some_and(|missed| missed.overlooks(upper, lower, attack))
        })
    }

    /// Whether it prints `board`, which has a queen in each row, sooner or later.
    pub fn accepts(&self, board: &Placement) -> bool {
        self.problem.is_kept_by(board)
            && board
                .attacks()
                .all(|(upper, lower, _)| self.allows(upper, lower))
    }

    /// The first `most` boards that it prints, trying each row's squares from the left or from the
    /// right.
    pub fn printed(&self, most: usize, from_the_right: bool) -> FaultyOutput {
        let mut run = FaultyRun {
            search: self,
            from_the_right,
            most,
            effort_left: EFFORT,
            queens: Vec::new(),
            boards: Vec::new(),
        };
        let is_all = run.fill();
        FaultyOutput {
            boards: run.boards,
            is_all,
        }
    }
}

/// The state of a faulty search while it runs.
struct FaultyRun<'a> {
    search: &'a FaultySearch,
    from_the_right: bool,
    most: usize,
    effort_left: usize,
    queens: Vec<Square>,
    boards: Vec<Placement>,
}

impl FaultyRun<'_> {
    /// Fills the remaining rows in every way. Returns false if it had to stop early.
    fn fill(&mut self) -> bool {
        let search = self.search;
        let size = search.problem.size();
        let Some(row) = size.rows().iter().nth(self.queens.len()) else {
            self.boards
                .extend(Placement::new(size, self.queens.iter().copied()));
            self.effort_left += EFFORT_PER_BOARD;
            return self.boards.len() < self.most;
        };
        let given = search.problem.givens().column_in(row);
        for turn in 0..size.get() {
            let column = match self.from_the_right {
                true => size.get() - 1 - turn,
                false => turn,
            };
            let square = Square::at(row.index(), column);
            if given.is_some_and(|given| given != square.column) {
                continue;
            }
            if self.effort_left == 0 {
                return false;
            }
            self.effort_left -= 1;
            if self.queens.iter().all(|&old| search.allows(old, square)) {
                self.queens.push(square);
                if !self.fill() {
                    return false;
                }
                self.queens.pop();
            }
        }
        true
    }
}
