//! One local search's board: its attacking pairs, and the number on each square.
//!
//! h is the number of pairs of queens that attack each other.

use std::cmp::Ordering;

use queens::board::{Letters, Placement, Problem, Size, Square};
use queens::local::{
    LocalAlgorithm, LocalSearch, LocalStrategy, Puzzle, Queen, Schedule, Shift, Status, Turn,
    Variation,
};

use crate::words::local_narrator::{LocalNarrator, Terrain};

/// The settings that the local searches of one screen or picture share.
#[derive(Debug, Clone, Copy)]
pub struct LocalSettings {
    pub problem: Problem,
    pub letters: Letters,
    pub seed: u64,
    pub budget: u64,
    pub schedule: Option<Schedule>,
    /// The user's own first board. It is ignored if it does not fit the problem.
    pub start: Option<Placement>,
}

impl LocalSettings {
    /// Enough for annealing to freeze on the largest board.
    pub const DEFAULT_BUDGET: u64 = 100_000;
    /// Some boards start solved with every seed, so the search for a better seed has to end.
    const MAX_SEEDS_TRIED: u64 = 100;

    /// The user's own first board, if it fits the problem.
    pub fn own_start(&self) -> Option<Placement> {
        self.start
            .filter(|start| Puzzle::from(self.problem).check_start(start).is_ok())
    }

    /// A new search with `strategy` under these settings.
    pub fn search(&self, strategy: LocalStrategy) -> LocalSearch {
        let strategy = strategy.with_schedule(self.schedule);
        let from_own_start = self.start.and_then(|start| {
            LocalSearch::starting_from(self.problem.into(), strategy, self.seed, &start).ok()
        });
        from_own_start
            .unwrap_or_else(|| LocalSearch::new(self.problem.into(), strategy, self.seed))
            .with_budget(self.budget)
    }

    /// Moves on to the first seed with which none of `strategies` starts on a solved board. If none
    /// is found, the seed stays.
    pub fn with_unsolved_start(self, strategies: &[LocalStrategy]) -> Self {
        (0..Self::MAX_SEEDS_TRIED)
            .map(|offset| self.seed.wrapping_add(offset))
            .map(|seed| Self { seed, ..self })
            .find(|tried| {
                strategies
                    .iter()
                    .all(|&strategy| tried.search(strategy).h() > 0)
            })
            .unwrap_or(self)
    }
}

/// One local search's board, at its latest step.
pub struct LocalScene<'a> {
    pub search: &'a LocalSearch,
    pub size: Size,
    pub letters: Letters,
    /// The queens that attack each other, from the top.
    pub pairs: Vec<[Square; 2]>,
    /// What the best move would add to h.
    min_rise: Option<i64>,
    has_own_start: bool,
}

/// Whether the algorithm might move the queen of `row` next.
fn is_movable(search: &LocalSearch, row: usize) -> bool {
    let moves_any = search.strategy().algorithm() != LocalAlgorithm::MinConflicts;
    !search.puzzle().is_given(row) && (moves_any || search.attackers(queen_in(search, row)) > 0)
}

fn queen_in(search: &LocalSearch, row: usize) -> Queen {
    Queen::at(row, search.columns()[row] as usize)
}

/// The search's queens, from the top.
pub fn queens(search: &LocalSearch) -> impl Iterator<Item = Square> {
    let rows = search.columns().iter().enumerate();
    rows.map(|(row, &column)| Square::at(row, column as usize))
}

/// What moving its row's queen to `square` would add to h.
fn rise_to(search: &LocalSearch, square: Queen) -> i64 {
    search.h_with(square) as i64 - search.h() as i64
}

/// The least that a move of the queen of `row` would add to h.
fn min_rise_in(search: &LocalSearch, row: usize) -> Option<i64> {
    let own = queen_in(search, row);
    let squares = (0..search.puzzle().side()).map(|column| Queen::at(row, column));
    let others = squares.filter(|&square| square != own);
    others.map(|square| rise_to(search, square)).min()
}

fn min_rise(search: &LocalSearch) -> Option<i64> {
    let rows = (0..search.puzzle().side()).filter(|&row| is_movable(search, row));
    rows.filter_map(|row| min_rise_in(search, row)).min()
}

/// Whether the search is on a slope, on a plateau or in a local minimum.
pub fn terrain(search: &LocalSearch) -> Terrain {
    match min_rise(search).map(|rise| rise.cmp(&0)) {
        Some(Ordering::Less) => Terrain::Slope,
        Some(Ordering::Equal) => Terrain::Plateau,
        _ => Terrain::Minimum,
    }
}

impl<'a> LocalScene<'a> {
    pub fn new(search: &'a LocalSearch, settings: &LocalSettings) -> Self {
        let queens: Vec<Square> = queens(search).collect();
        let mut pairs = Vec::new();
        for (row, &upper) in queens.iter().enumerate() {
            let below = queens[row + 1..].iter();
            let attacked = below.filter(|&&lower| upper.attack_on(lower).is_some());
            pairs.extend(attacked.map(|&lower| [upper, lower]));
        }
        Self {
            search,
            size: settings.problem.size(),
            letters: settings.letters,
            pairs,
            min_rise: min_rise(search),
            has_own_start: settings.own_start().is_some(),
        }
    }

    pub fn algorithm(&self) -> LocalAlgorithm {
        self.search.strategy().algorithm()
    }

    pub fn is_solved(&self) -> bool {
        self.search.status() == Status::Solved
    }

    pub fn has_queen(&self, square: Square) -> bool {
        queen_in(self.search, square.row.index()) == square.into()
    }

    pub fn is_in_given_row(&self, square: Square) -> bool {
        self.search.puzzle().is_given(square.row.index())
    }

    pub fn has_attacked_queen(&self, square: Square) -> bool {
        self.has_queen(square) && self.search.attackers(square.into()) > 0
    }

    /// The number to write on `square`: its attackers for min-conflicts, and else h after a move
    /// there. There is none on a solved board, in a given row, or under a queen, except an attacked
    /// one in min-conflicts.
    pub fn number(&self, square: Square) -> Option<u64> {
        if self.is_solved() || self.is_in_given_row(square) {
            return None;
        }
        match self.algorithm() {
            // An attacked queen's own square is one of its choices.
            LocalAlgorithm::MinConflicts => Some(self.search.attackers(square.into()))
                .filter(|&attackers| attackers > 0 || !self.has_queen(square)),
            _ => (!self.has_queen(square)).then(|| self.search.h_with(square.into())),
        }
    }

    /// Whether a move there is among the algorithm's best. A move that raises h never is. With
    /// first-choice, every move that lowers h is.
    pub fn is_best(&self, square: Square) -> bool {
        let row = square.row.index();
        let rise = rise_to(self.search, square.into());
        if rise > 0 || self.is_solved() || self.has_queen(square) || !is_movable(self.search, row) {
            return false;
        }
        match self.algorithm() {
            LocalAlgorithm::MinConflicts => min_rise_in(self.search, row) == Some(rise),
            _ if rise < 0 && self.search.strategy().has(Variation::FirstChoice) => true,
            _ => self.min_rise == Some(rise),
        }
    }

    /// Whether [`Self::is_best`] holds for every move that lowers h, and not only for the best.
    pub fn takes_first_better_move(&self) -> bool {
        self.search.strategy().has(Variation::FirstChoice)
            && self.min_rise.is_some_and(|rise| rise < 0)
    }

    /// The move of the latest step, unless that was refused or was a restart. Min-conflicts may
    /// move a queen to its own square.
    pub fn moved(&self) -> Option<Shift> {
        match self.search.last_turn()? {
            Turn::Move(shift) => Some(shift),
            _ => None,
        }
    }

    /// The square that the latest step left empty.
    pub fn vacated(&self) -> Option<Square> {
        let shift = self.moved().filter(|shift| shift.from != shift.to)?;
        Some(Square::at(shift.row, shift.from))
    }

    /// The square that the latest step moved a queen to, which may be its own.
    pub fn moved_to(&self) -> Option<Square> {
        self.moved().map(|shift| Square::at(shift.row, shift.to))
    }

    /// The square to which the latest step refused to move a queen.
    pub fn refused(&self) -> Option<Square> {
        match self.search.last_turn()? {
            Turn::Refusal(shift) => Some(Square::at(shift.row, shift.to)),
            _ => None,
        }
    }

    pub fn narrator(&self) -> LocalNarrator<'a> {
        LocalNarrator {
            search: self.search,
            terrain: terrain(self.search),
            letters: self.letters,
            has_own_start: self.has_own_start,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::wrapped;

    fn settings(side: usize, seed: u64) -> LocalSettings {
        LocalSettings {
            problem: Problem::new(Size::new(side).unwrap()),
            letters: Letters::Rows,
            seed,
            budget: 300,
            schedule: "2,0.98".parse().ok(),
            start: None,
        }
    }

    #[test]
    fn a_seed_is_passed_over_only_if_it_starts_solved() {
        let strategies = [
            LocalAlgorithm::MinConflicts.into(),
            LocalAlgorithm::HillClimbing.into(),
        ];
        let starts_unsolved = |&seed: &u64| {
            let search = |&strategy| settings(5, seed).search(strategy);
            strategies.iter().map(search).all(|search| search.h() > 0)
        };
        for seed in 0..50 {
            let chosen = settings(5, seed).with_unsolved_start(&strategies).seed;
            assert_eq!(Some(chosen), (seed..).find(starts_unsolved));
        }
        let always_solved = settings(1, u64::MAX).with_unsolved_start(&strategies);
        assert_eq!(always_solved.seed, u64::MAX);
    }

    #[test]
    fn the_narration_fits_a_pane() {
        for name in [
            "mc",
            "hc",
            "hc+sideways",
            "hc+first-choice",
            "hc+sideways+first-choice",
            "sa",
        ] {
            for variation in ["", "+restarts"] {
                let strategy = format!("{name}{variation}").parse().unwrap();
                for (seed, side) in (0..).zip([1, 2, 3, 4, 6, 6, 8, 8, 12, 32]) {
                    let settings = settings(side, seed);
                    let mut search = settings.search(strategy);
                    loop {
                        let narrator = LocalScene::new(&search, &settings).narrator();
                        let text = narrator.sentences().join(" ");
                        assert!(wrapped(&text, 38).len() <= 3, "{text}");
                        if !search.step() {
                            break;
                        }
                    }
                }
            }
        }
    }
}
