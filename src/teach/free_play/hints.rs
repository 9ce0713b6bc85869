//! The searches of free play: those behind its hints, and the baselines that a solution is compared
//! with.
//!
//! Hints come in stages: whether the board is hopeless, which queen is at fault, and a square that
//! works. `find_hint` works from the positions searched so far. If it needs another, it fails with
//! `Unsearched`, and is called again once that position has been searched, a slice at a time.

use queens::board::{Placement, Problem, Row, Square};
use queens::search::{Algorithm, BacktrackRule, ColumnOrder, RowOrder, Solver, Strategy};

use self::SearchStatus::{Impossible, OutOfSteps, Searching, Solved};
use super::Game;

/// What hints search with. It is among the quickest to complete a large board, and to prove that a
/// crowded one has no solution.
const STRATEGY: Strategy = Strategy::new(Algorithm::ForwardChecking)
    .with_row_order(RowOrder::FewestValues)
    .with_column_order(ColumnOrder::MiddleOut);

/// What a hint says.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    /// Some solution has all of the queens on the board.
    Completable,
    /// No solution has all of them.
    Hopeless,
    /// A search ran out of steps before it could tell.
    Undecided,
    /// There is no solution even without the student's queens.
    HopelessFromStart,
    /// Without these queens the board can be completed.
    AtFault {
        queens: Vec<Square>,
        /// Whether it is proved that taking back fewer than two is not enough.
        needs_several: bool,
    },
    /// A square of a solution that keeps all of the student's queens, except for `take_back`.
    Works {
        square: Square,
        take_back: Vec<Square>,
    },
}

impl Hint {
    /// The squares that it names, starting with the one to play first.
    pub fn squares(&self) -> Vec<Square> {
        match self {
            Hint::AtFault { queens, .. } => queens.clone(),
            Hint::Works { square, take_back } if take_back.len() > 1 => {
                [take_back.as_slice(), &[*square]].concat()
            }
            Hint::Works { square, take_back } => [&[*square], take_back.as_slice()].concat(),
            _ => Vec::new(),
        }
    }

    fn next_stage(&self) -> Option<HintStage> {
        match self {
            Hint::Hopeless => Some(HintStage::Fault),
            Hint::Completable | Hint::AtFault { .. } => Some(HintStage::Square),
            Hint::Undecided | Hint::HopelessFromStart | Hint::Works { .. } => None,
        }
    }
}

/// How much a hint gives away, the least first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum HintStage {
    Verdict,
    Fault,
    Square,
}

/// A position that has to be searched before there is an answer.
struct Unsearched(Box<Problem>);

/// Works out the hints for one position, which must have a free row.
#[derive(Debug, Clone)]
pub struct HintFinder {
    game: Game,
    stage: HintStage,
    /// The most steps that one search may take.
    budget: u64,
    /// The positions that have been searched. Only the last can be unfinished.
    searches: Vec<BoundedSearch>,
    hint: Option<Hint>,
}

impl HintFinder {
    /// Starts on the first hint.
    pub fn new(game: &Game, budget: u64) -> Self {
        Self {
            game: game.clone(),
            stage: HintStage::Verdict,
            budget,
            searches: Vec::new(),
            hint: None,
        }
    }

    /// The latest hint. None while it is being worked out.
    pub fn hint(&self) -> Option<&Hint> {
        self.hint.as_ref()
    }

    /// Asks for the next hint. False if there is none, or this one is not ready.
    pub fn ask_more(&mut self) -> bool {
        let Some(stage) = self.hint().and_then(Hint::next_stage) else {
            return false;
        };
        self.stage = stage;
        self.hint = None;
        true
    }

    /// Does a slice of the work. False if there is none to do.
    pub fn work(&mut self) -> bool {
        if self.hint.is_some() {
            return false;
        }
        if !self.searches.last_mut().is_some_and(BoundedSearch::work) {
            match self.find_hint() {
                Ok(hint) => self.hint = Some(hint),
                Err(Unsearched(position)) => {
                    let search = BoundedSearch::new(*position, STRATEGY, self.budget);
                    self.searches.push(search);
                }
            }
        }
        true
    }

    /// Whether the givens and `kept`, some of the student's queens, can be completed.
    fn completion(&self, kept: &[Square]) -> Result<SearchStatus, Unsearched> {
        let position = self.game.position_with(kept.iter().copied());
        match (self.searches.iter()).find(|search| *search.start() == position) {
            Some(search) => Ok(search.status()),
            None => Err(Unsearched(Box::new(position))),
        }
    }

    fn find_hint(&self) -> Result<Hint, Unsearched> {
        let own = self.game.own();
        Ok(match (self.completion(own)?, self.stage) {
            (Searching | OutOfSteps, _) => Hint::Undecided,
            (Solved(_), HintStage::Verdict) => Hint::Completable,
            (Solved(solution), _) => self.hint_towards(&solution, false),
            (Impossible, HintStage::Verdict) if !own.is_empty() => Hint::Hopeless,
            (Impossible, _) => self.find_fault()?,
        })
    }

    /// Finds the newest queen whose removal is enough, or else several that must go together.
    fn find_fault(&self) -> Result<Hint, Unsearched> {
        let own = self.game.own();
        let mut needs_several = true;
        for suspect in (0..own.len()).rev() {
            let others = [&own[..suspect], &own[suspect + 1..]].concat();
            match self.completion(&others)? {
                Solved(solution) => return Ok(self.hint_towards(&solution, false)),
                Searching | OutOfSteps => needs_several = false,
                Impossible => {}
            }
        }
        let mut solution = match self.completion(&[])? {
            Solved(solution) => solution,
            Impossible => return Ok(Hint::HopelessFromStart),
            Searching | OutOfSteps => return Ok(Hint::Undecided),
        };
        // From the oldest on, keeps each queen that can be completed along with those kept so far.
        let mut kept = Vec::new();
        for &queen in own {
            kept.push(queen);
            match self.completion(&kept)? {
                Solved(keeping_it) => solution = keeping_it,
                _ => _ = kept.pop(),
            }
        }
        Ok(self.hint_towards(&solution, needs_several))
    }

    /// The queens at fault, or at the last stage a square that works, on the way to `solution`.
    fn hint_towards(&self, solution: &Placement, needs_several: bool) -> Hint {
        let mut take_back = self.game.own().to_vec();
        take_back.retain(|&queen| !solution.contains(queen));
        take_back.sort();
        if self.stage == HintStage::Fault {
            return Hint::AtFault {
                queens: take_back,
                needs_several,
            };
        }
        let first_free_row = self.game.position().free_rows().first();
        let row = take_back.first().map(|queen| queen.row).or(first_free_row);
        let square = solution.queens().find(|queen| Some(queen.row) == row);
        Hint::Works {
            square: square.expect("a full board gets no hint"),
            take_back,
        }
    }
}

/// How far a [`BoundedSearch`] has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchStatus {
    Searching,
    Solved(Placement),
    Impossible,
    OutOfSteps,
}

/// A search for one solution, which is run in slices and gives up after a number of steps.
#[derive(Debug, Clone)]
pub struct BoundedSearch {
    solver: Solver,
    budget: u64,
}

impl BoundedSearch {
    /// The most steps that free play lets one search take.
    pub const BUDGET: u64 = 5_000_000;

    pub fn new(problem: Problem, strategy: Strategy, budget: u64) -> Self {
        let solver = Solver::new(problem, strategy);
        Self { solver, budget }
    }

    /// The searches that a solved game is compared with: backtracking and look-ahead, from its
    /// givens. If it has none, they are given the queen of its first row.
    pub fn baselines(game: &Game, budget: u64) -> Vec<Self> {
        let start = match game.start().givens().is_empty() {
            true => game.position_with(game.position().givens().queens().take(1)),
            false => *game.start(),
        };
        let algorithms = [Algorithm::Backtracking, Algorithm::LookAhead];
        Vec::from(algorithms.map(|algorithm| Self::new(start, algorithm.into(), budget)))
    }

    pub fn algorithm(&self) -> Algorithm {
        self.solver.strategy().algorithm
    }

    pub fn start(&self) -> &Problem {
        self.solver.problem()
    }

    pub fn status(&self) -> SearchStatus {
        if self.solver.is_at_solution() {
            Solved(self.solver.placement())
        } else if self.solver.is_finished() {
            Impossible
        } else if self.steps() < self.budget {
            Searching
        } else {
            OutOfSteps
        }
    }

    /// Does a slice of the search. False if there is none to do.
    pub fn work(&mut self) -> bool {
        // On the largest board, a step of look-ahead costs many times more than one of the others.
        let slice = match self.algorithm() {
            Algorithm::LookAhead => 100,
            _ => 2_000,
        };
        let is_searching = self.status() == Searching;
        if is_searching {
            self.solver
                .run_to_solution(slice.min(self.budget - self.steps()));
        }
        is_searching
    }

    pub fn steps(&self) -> u64 {
        self.solver.counters().steps()
    }

    pub fn placed(&self) -> u64 {
        self.solver.counters().assignments()
    }

    pub fn backtracks_in(&self, row: Row) -> u64 {
        self.solver
            .counters()
            .backtracks_in(row, BacktrackRule::Failed)
    }

    pub fn backtracks(&self) -> u64 {
        self.solver.counters().backtracks(BacktrackRule::Failed)
    }
}
