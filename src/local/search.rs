//! A local search as a state machine: what it does in a step, and how it ends.

use super::layout::QueenLayout;
use super::min_conflicts::MinConflicts;
use super::puzzle::{Puzzle, Queen};
use super::start::{self, StartError};
use super::strategy::{LocalAlgorithm, LocalStrategy, Variation};
use super::{annealing, hill_climbing};
use crate::board::Placement;
use crate::random::Generator;

/// What an algorithm keeps from one step to the next.
#[derive(Debug, Clone)]
enum AlgorithmState {
    MinConflicts(MinConflicts),
    HillClimbing { sideways: u32 },
    Annealing { temperature: f64, factor: f64 },
}

/// A seeded local search that can stop after any step, be cloned, and go on.
///
/// ```
/// use queens::local::{LocalSearch, Puzzle, Status};
/// let mut search = LocalSearch::new(Puzzle::new(8)?, "hill-climbing+restarts".parse()?, 1);
/// search.run(u64::MAX);
/// assert_eq!((search.status(), search.h()), (Status::Solved, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct LocalSearch {
    puzzle: Puzzle,
    strategy: LocalStrategy,
    budget: u64,
    generator: Generator,
    layout: QueenLayout,
    state: AlgorithmState,
    last: Option<Turn>,
    /// The next step, chosen in advance so that being stuck is known at once. `None` if the search
    /// is solved or stuck.
    next: Option<Turn>,
    steps: u64,
    restarts: u64,
}

impl LocalSearch {
    /// A search's peak memory, in bytes per queen.
    pub const BYTES_A_QUEEN: u64 = 18;

    /// A search at its start, with no budget. Some never end: see [`LocalSearch::with_budget`].
    pub fn new(puzzle: Puzzle, strategy: LocalStrategy, seed: u64) -> Self {
        Self::watched(puzzle, strategy, seed, &mut |_| {})
    }

    /// [`LocalSearch::new`], telling `progress` what share of a long start is done.
    pub fn watched(
        puzzle: Puzzle,
        strategy: LocalStrategy,
        seed: u64,
        progress: &mut dyn FnMut(f64),
    ) -> Self {
        let mut search = Self::empty(puzzle, strategy, seed);
        search.start(progress);
        search.next = search.choose_turn();
        search
    }

    /// A search that starts from `placement`, attacks and all. A restart goes to a fresh board.
    ///
    /// ```
    /// use queens::local::{LocalSearch, Puzzle};
    /// let diagonal = "Q...\n.Q..\n..Q.\n...Q".parse()?;
    /// let search = LocalSearch::starting_from(Puzzle::new(4)?, "hc".parse()?, 1, &diagonal)?;
    /// assert_eq!(search.h(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Puzzle::check_start`].
    pub fn starting_from(
        puzzle: Puzzle,
        strategy: LocalStrategy,
        seed: u64,
        placement: &Placement,
    ) -> Result<Self, StartError> {
        puzzle.check_start(placement)?;
        let mut search = Self::empty(puzzle, strategy, seed);
        for queen in placement.queens() {
            search.layout.place(queen.into());
        }
        search.reset_state();
        search.next = search.choose_turn();
        Ok(search)
    }

    /// With no queen placed yet.
    fn empty(puzzle: Puzzle, strategy: LocalStrategy, seed: u64) -> Self {
        Self {
            layout: QueenLayout::empty(puzzle.side()),
            puzzle,
            strategy,
            budget: u64::MAX,
            generator: Generator::new(seed),
            state: AlgorithmState::HillClimbing { sideways: 0 },
            last: None,
            next: None,
            steps: 0,
            restarts: 0,
        }
    }

    /// Makes the search stop once it has taken `steps` steps in all.
    #[must_use]
    pub fn with_budget(mut self, steps: u64) -> Self {
        self.budget = steps;
        self
    }

    fn start(&mut self, progress: &mut dyn FnMut(f64)) {
        if self.strategy.algorithm() == LocalAlgorithm::MinConflicts {
            start::greedily(
                &mut self.layout,
                &self.puzzle,
                &mut self.generator,
                progress,
            );
        } else {
            start::at_random(&mut self.layout, &self.puzzle, &mut self.generator);
        }
        self.reset_state();
    }

    fn reset_state(&mut self) {
        let schedule = self.strategy.schedule_on(self.puzzle.side());
        self.state = match self.strategy.algorithm() {
            LocalAlgorithm::MinConflicts => {
                AlgorithmState::MinConflicts(MinConflicts::new(&self.layout, &self.puzzle))
            }
            LocalAlgorithm::HillClimbing => AlgorithmState::HillClimbing { sideways: 0 },
            LocalAlgorithm::Annealing => AlgorithmState::Annealing {
                temperature: schedule.start(),
                factor: schedule.factor(),
            },
        };
    }

    #[inline]
    fn choose_turn(&mut self) -> Option<Turn> {
        if self.layout.h == 0 {
            return None;
        }
        let Self {
            layout,
            puzzle,
            generator,
            ..
        } = self;
        let may_restart = self.strategy.has(Variation::Restarts);
        let turn = match &mut self.state {
            AlgorithmState::MinConflicts(state) if may_restart && state.is_out_of_patience() => {
                None
            }
            AlgorithmState::MinConflicts(state) => state.choose(layout, generator).map(Turn::Move),
            AlgorithmState::HillClimbing { sideways } => {
                hill_climbing::choose(layout, puzzle, self.strategy, *sideways, generator)
                    .map(Turn::Move)
            }
            AlgorithmState::Annealing { temperature, .. } => {
                annealing::choose(layout, puzzle, *temperature, generator)
            }
        };
        turn.or(may_restart.then_some(Turn::Restart))
    }

    /// Takes one step. Returns false, and does nothing, when the search is over.
    pub fn step(&mut self) -> bool {
        let Some(turn) = self.next_turn() else {
            return false;
        };
        match turn {
            Turn::Move(shift) => {
                self.layout.lift(shift.row);
                self.layout.place(Queen::at(shift.row, shift.to));
            }
            Turn::Refusal(_) => {}
            Turn::Restart => {
                self.restarts += 1;
                self.layout.clear();
                self.start(&mut |_| {});
            }
        }
        if let Turn::Move(shift) | Turn::Refusal(shift) = turn {
            match &mut self.state {
                AlgorithmState::MinConflicts(state) => {
                    state.record_move(shift, &self.layout, &self.puzzle)
                }
                AlgorithmState::HillClimbing { sideways } if shift.rise == 0 => *sideways += 1,
                AlgorithmState::HillClimbing { sideways } => *sideways = 0,
                AlgorithmState::Annealing {
                    temperature,
                    factor,
                } => *temperature *= *factor,
            }
        }
        self.steps += 1;
        self.last = Some(turn);
        self.next = self.choose_turn();
        true
    }

    /// Takes up to `steps` steps.
    pub fn run(&mut self, steps: u64) {
        let _ = (0..steps).all(|_| self.step());
    }

    /// Whether it goes on, or how it ended.
    pub fn status(&self) -> Status {
        match self.next {
            None if self.layout.h == 0 => Status::Solved,
            None => Status::Stuck,
            Some(_) if self.steps >= self.budget => Status::Budget,
            Some(_) => Status::Running,
        }
    }

    /// What is being solved.
    pub const fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How it is being solved.
    pub const fn strategy(&self) -> LocalStrategy {
        self.strategy
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u32] {
        &self.layout.columns
    }

    /// [`LocalSearch::columns`], consuming the search and freeing the rest of its memory.
    pub fn into_columns(self) -> Vec<u32> {
        self.layout.columns
    }

    /// The number of pairs of queens that attack each other, even with a third between them.
    pub const fn h(&self) -> u64 {
        self.layout.h
    }

    /// How many queens of other rows attack `square`. Min-conflicts chooses its moves by this.
    ///
    /// # Panics
    /// If it is off the board.
    pub fn attackers(&self, square: Queen) -> u64 {
        self.layout.attackers(square).into()
    }

    /// What h would be if the queen of `square`'s row moved there. Hill climbing and annealing
    /// choose their moves by this.
    ///
    /// # Panics
    /// If it is off the board.
    pub fn h_with(&self, square: Queen) -> u64 {
        self.layout
            .h
            .saturating_add_signed(self.layout.shift_to(square).rise)
    }

    /// The steps taken: moves, refusals and restarts.
    pub const fn steps(&self) -> u64 {
        self.steps
    }

    /// How many of the steps were restarts.
    pub const fn restarts(&self) -> u64 {
        self.restarts
    }

    /// The latest step, if one was taken.
    pub const fn last_turn(&self) -> Option<Turn> {
        self.last
    }

    /// The step that it will take next, unless it is over.
    #[inline]
    pub fn next_turn(&self) -> Option<Turn> {
        self.next.filter(|_| self.steps < self.budget)
    }

    /// How many consecutive moves of hill climbing, up to the latest, have left h unchanged.
    pub const fn sideways(&self) -> u32 {
        match self.state {
            AlgorithmState::HillClimbing { sideways } => sideways,
            _ => 0,
        }
    }

    /// The temperature of annealing's next step. `None` for the other algorithms.
    pub const fn temperature(&self) -> Option<f64> {
        match self.state {
            AlgorithmState::Annealing { temperature, .. } => Some(temperature),
            _ => None,
        }
    }
}

/// One queen's move along its row.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Shift {
    /// Its row.
    pub row: usize,
    /// The column that it leaves.
    pub from: usize,
    /// The column that it goes to. Under min-conflicts it can be its own.
    pub to: usize,
    /// What it adds to h.
    pub rise: i64,
    /// The probability with which it is accepted. Only annealing has one below 1.
    pub chance: f64,
}

/// One step of a local search.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Turn {
    /// A queen moved.
    Move(Shift),
    /// Annealing drew a worse move, and did not make it.
    Refusal(Shift),
    /// The search was stuck, and started afresh.
    Restart,
}

/// Whether a local search goes on.
///
/// ```
/// assert_eq!(queens::local::Status::Stuck.name(), "stuck");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// It has a next step.
    Running,
    /// No two queens attack each other.
    Solved,
    /// Its algorithm has no step left to take.
    Stuck,
    /// It has taken all the steps that it may.
    Budget,
}

impl Status {
    /// The name in machine-readable output.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Running => "running",
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Budget => "budget",
        }
    }
}
