//! The search loop, as a state machine with an explicit stack.

pub(super) mod checkpoint;
mod inspect;
#[cfg(target_arch = "x86_64")]
mod specialised;

use std::num::NonZeroU64;

use super::counters::{Counters, Outcome};
use super::event::{Event, Move, Observer, Step};
use super::order::{ColumnOrder, Ranking, RowOrder};
use super::propagation::Propagator;
use super::strategy::Strategy;
use super::trail::{Conflicts, Trail};
use crate::board::{Column, ColumnSet, Placement, Problem, Row, Size, Square};

/// One level of the stack. Frame `d` chooses the queen that follows `d` assigned ones.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct StackFrame {
    /// The row to fill. There is none on a full board or after a dead end by pruning.
    pub row: Option<Row>,
    /// The candidates that are left.
    pub untried: ColumnSet,
    /// The step that assigned this frame's queen, while it stands.
    pub placed_at: u64,
    conflicts: Conflicts,
}

/// The result of trying a row's squares: the first free one, and those rejected before it.
#[derive(Default)]
struct RowTrial {
    free: Option<Square>,
    rejected: ColumnSet,
}

/// A search that can stop after any step, be cloned, and go on. Stepping never allocates.
///
/// ```
/// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::new(6)?), Algorithm::ForwardChecking.into());
/// while solver.step(&mut ()) {}
/// assert_eq!(solver.counters().solutions(), 4);
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Solver {
    problem: Problem,
    strategy: Strategy,
    limit: u64,
    /// How many of the oldest queens are given.
    given_count: usize,

    trail: Trail,
    /// One for each queen of the trail, and one for the next.
    frames: [StackFrame; Size::MAX + 1],
    /// The order of each frame's squares. Like the domains, it follows from the queens.
    rankings: [Ranking; Size::MAX + 1],
    /// How many of the oldest queens have led to a solution.
    queens_with_solutions: usize,
    last_step: Option<Step>,
    counters: Counters,
}

impl Solver {
    /// A search that has taken no step yet.
    pub fn new(problem: Problem, strategy: Strategy) -> Self {
        let trail = Trail::new(&problem, strategy.algorithm.propagation());
        let mut solver = Self {
            problem,
            strategy,
            limit: u64::MAX,
            given_count: problem.givens().len(),
            frames: [StackFrame::default(); Size::MAX + 1],
            rankings: [Ranking::new(strategy, &trail, Row::new(0)); Size::MAX + 1],
            trail,
            queens_with_solutions: 0,
            last_step: None,
            counters: Counters::default(),
        };
        solver.enter_row(StepPlan::of(strategy));
        solver
    }

    /// Makes the search stop at its `limit`-th solution, if there is a limit.
    #[must_use]
    pub fn with_limit(mut self, limit: Option<NonZeroU64>) -> Self {
        self.limit = limit.map_or(u64::MAX, NonZeroU64::get);
        self
    }

    /// Assigns or takes back one queen, or ends the search, and tells `observer` all that happens
    /// on the way. Returns false, and does nothing, when the search is already over.
    pub fn step(&mut self, observer: &mut impl Observer) -> bool {
        self.step_as(StepPlan::of(self.strategy), observer)
    }

    /// As [`Solver::step`]. `plan` must match the solver's strategy.
    #[inline(always)]
    fn step_as(&mut self, plan: StepPlan, observer: &mut impl Observer) -> bool {
        if self.is_finished() {
            return false;
        }
        self.counters.totals.steps += 1;
        let row = self.top().row;
        let RowTrial { free, rejected } = match row {
            Some(row) => self.try_squares(plan, row, observer),
            None => RowTrial::default(),
        };
        let change = match free {
            Some(square) => self.place(plan, square, observer),
            None if self.trail.depth() > self.given_count => self.take_back(plan, observer),
            None => Move::End,
        };
        self.last_step = Some(Step {
            row,
            rejected,
            change,
        });
        true
    }

    /// Takes up to `steps` steps, stopping when `solutions` have been found in all.
    #[inline(always)]
    fn run_as(&mut self, plan: StepPlan, steps: u64, solutions: u64) {
        for _ in 0..steps {
            if !self.step_as(plan, &mut ()) || self.counters.solutions() == solutions {
                break;
            }
        }
    }

    /// The frame that chooses the next queen.
    #[inline(always)]
    const fn top(&self) -> &StackFrame {
        &self.frames[self.trail.depth()]
    }

    #[inline(always)]
    const fn top_mut(&mut self) -> &mut StackFrame {
        &mut self.frames[self.trail.depth()]
    }

    /// The one of `columns` that the top frame tries first.
    #[inline(always)]
    fn first_in_order(&self, order: ColumnOrder, columns: ColumnSet) -> Option<Column> {
        match order {
            ColumnOrder::LeftRight => columns.first(),
            ColumnOrder::RightLeft => columns.last(),
            _ => self.rankings[self.trail.depth()].first(columns),
        }
    }

    /// Those of `columns` that the top frame tries before `column`.
    #[inline(always)]
    pub(super) fn tried_before(&self, columns: ColumnSet, column: Column) -> ColumnSet {
        match self.strategy.column_order {
            ColumnOrder::LeftRight => columns.before(column),
            _ => self.rankings[self.trail.depth()].before(columns, column),
        }
    }

    /// The first untried square that no queen attacks.
    #[inline(always)]
    pub(super) fn next_free_square(&self) -> Option<Square> {
        let row = self.top().row?;
        let mut free = self.top().untried;
        for (_, queen) in self.trail.queens_to_test() {
            free -= queen.attacks_in(row);
        }
        let column = self.first_in_order(self.strategy.column_order, free)?;
        Some(Square { row, column })
    }

    /// Tries the squares of `row` until one is free.
    #[inline(always)]
    fn try_squares<O: Observer>(&mut self, plan: StepPlan, row: Row, observer: &mut O) -> RowTrial {
        let untried = self.top().untried;
        if plan.propagates_all || self.trail.unpropagated() == 0 {
            // Whatever a queen attacks has been pruned already.
            return RowTrial {
                free: self
                    .first_in_order(plan.column_order, untried)
                    .map(|column| Square { row, column }),
                rejected: ColumnSet::EMPTY,
            };
        }
        let free = self.next_free_square();
        let rejected = match free {
            Some(free) => self.tried_before(untried, free.column),
            None => untried,
        };

        // Each square is tested against the queens, oldest first, until one attacks it.
        let mut undecided = rejected;
        let mut checks = 0;
        let mut conflicts = self.top().conflicts;
        for (depth, queen) in self.trail.queens_to_test() {
            let attacked = undecided & queen.attacks_in(row);
            checks += undecided.len() as u64;
            conflicts.insert_if(depth, !attacked.is_empty());
            undecided -= attacked;
        }
        self.counters.totals.checks += checks;
        self.counters.totals.rejected += rejected.len() as u64;
        self.top_mut().untried -= rejected;
        self.top_mut().conflicts = conflicts;
        if O::LISTENS {
            self.report_rejections(row, rejected, observer);
        }
        RowTrial { free, rejected }
    }

    fn report_rejections(&self, row: Row, mut rejected: ColumnSet, observer: &mut impl Observer) {
        while let Some(column) = self.first_in_order(self.strategy.column_order, rejected) {
            rejected = rejected.without(column);
            let square = Square { row, column };
            for (checks, (_, by)) in (1..).zip(self.trail.queens_to_test()) {
                if by.attack_on(square).is_some() {
                    observer.hear(Event::Reject { square, by, checks });
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn place(&mut self, plan: StepPlan, square: Square, observer: &mut impl Observer) -> Move {
        let step = self.counters.totals.steps;
        let frame = self.top_mut();
        frame.untried = frame.untried.without(square.column);
        frame.placed_at = step;
        let checks = self.trail.unpropagated() as u64;
        observer.hear(Event::Place { square, checks });

        let narrowing = self.trail.push(square, plan.propagator, observer);
        let totals = &mut self.counters.totals;
        totals.assignments += 1;
        totals.checks += checks + narrowing.checks;
        totals.pruned += u64::from(narrowing.pruned);
        if let Some(emptied) = narrowing.wipeout {
            self.start_frame(
                None,
                ColumnSet::EMPTY,
                self.blame_for_pruning(plan, emptied),
            );
        } else if self.trail.open().is_empty() {
            totals.solutions += 1;
            self.queens_with_solutions = self.trail.depth();
            observer.hear(Event::Solution(totals.solutions));
            // Blaming every queen keeps backjumping from skipping a solution.
            self.start_frame(None, ColumnSet::EMPTY, Conflicts::EVERY_QUEEN);
        } else {
            self.enter_row(plan);
        }
        Move::Place {
            square,
            pruned: narrowing.pruned,
            wipeout: narrowing.wipeout,
        }
    }

    /// The queens that pruned `row`. Only backjumping needs them, so otherwise the set is empty.
    #[inline(always)]
    fn blame_for_pruning(&self, plan: StepPlan, row: Row) -> Conflicts {
        if plan.jumps {
            self.trail.pruners_of(row)
        } else {
            Conflicts::NONE
        }
    }

    /// Chooses the next row and lists its candidates. Some row must be open.
    #[inline(always)]
    fn enter_row(&mut self, plan: StepPlan) {
        let given = if self.trail.depth() < self.given_count {
            self.next_given()
        } else {
            None
        };
        let Some(row) = given
            .map(|given| given.row)
            .or(self.choose_row(plan.row_order))
        else {
            unreachable!("a row is entered only while one is open");
        };
        let mut candidates = self.trail.domain(row);
        if let Some(given) = given {
            candidates = candidates & ColumnSet::only(given.column);
        }
        self.start_frame(Some(row), candidates, self.blame_for_pruning(plan, row));
        self.rank_squares(plan.column_order, row);
    }

    #[cold]
    fn next_given(&self) -> Option<Square> {
        self.problem.givens().queens().nth(self.trail.depth())
    }

    #[inline(always)]
    fn choose_row(&self, order: RowOrder) -> Option<Row> {
        let open = self.trail.open();
        match order {
            RowOrder::TopDown => open.first(),
            RowOrder::FewestValues => {
                let mut best = None;
                let mut smallest = usize::MAX;
                // An iterator adapter might not be inlined, and would then not use `popcnt`.
                for row in open.iter() {
                    let domain_size = self.trail.domain(row).len();
                    if domain_size < smallest {
                        smallest = domain_size;
                        best = Some(row);
                    }
                }
                best
            }
        }
    }

    /// Orders the squares of the top frame, whose row is `row`.
    #[inline(always)]
    fn rank_squares(&mut self, order: ColumnOrder, row: Row) {
        if Ranking::varies(order) {
            self.rankings[self.trail.depth()] = Ranking::new(self.strategy, &self.trail, row);
        }
    }

    /// Resets the top frame field by field: copying in a whole frame would stall the processor.
    #[inline(always)]
    fn start_frame(&mut self, row: Option<Row>, untried: ColumnSet, conflicts: Conflicts) {
        let frame = self.top_mut();
        frame.row = row;
        frame.untried = untried;
        frame.conflicts = conflicts;
    }

    /// The outcome that the newest queen would have if it were taken back now.
    #[inline(always)]
    fn outcome_if_lifted(&self) -> Outcome {
        if self.trail.open().is_empty() {
            Outcome::Solved
        } else if self.queens_with_solutions == self.trail.depth() {
            Outcome::Exhausted
        } else {
            Outcome::Failed
        }
    }

    #[inline(always)]
    fn take_back(&mut self, plan: StepPlan, observer: &mut impl Observer) -> Move {
        let outcome = self.outcome_if_lifted();
        let conflicts = self.top().conflicts;
        let square = self.trail.pop();
        self.queens_with_solutions = self.queens_with_solutions.min(self.trail.depth());
        self.counters.take_backs[square.row.index()][outcome as usize] += 1;
        observer.hear(Event::Retract { square, outcome });

        let jumped_over = plan.jumps && self.merge_conflicts(conflicts);
        Move::Lift {
            square,
            outcome,
            jumped_over,
        }
    }

    /// Merges a dead end's conflict set into the frame of the queen just taken back. If that queen
    /// is not in the set, no other square of its row can help: skips them all, and returns true.
    #[inline(always)]
    fn merge_conflicts(&mut self, conflicts: Conflicts) -> bool {
        let depth = self.trail.depth();
        let frame = self.top_mut();
        let is_blameless = !conflicts.contains(depth);
        if is_blameless {
            frame.untried = ColumnSet::EMPTY;
            frame.conflicts = Conflicts::NONE;
        }
        frame.conflicts |= conflicts.older_than(depth);
        is_blameless
    }
}

/// The choices that a strategy makes in a step. A step takes these as an argument, so that a loop
/// in which they are constants is compiled without the branches on them.
#[derive(Clone, Copy)]
struct StepPlan {
    pub propagator: Propagator,
    /// Whether every queen is propagated, so that no square is ever rejected.
    pub propagates_all: bool,
    pub jumps: bool,
    pub row_order: RowOrder,
    pub column_order: ColumnOrder,
}

impl StepPlan {
    #[inline(always)]
    pub fn of(strategy: Strategy) -> Self {
        let propagation = strategy.algorithm.propagation();
        Self {
            propagator: Propagator::row_by_row(propagation),
            propagates_all: propagation.max_propagated(0) == Size::MAX,
            jumps: strategy.algorithm.jumps(),
            row_order: strategy.row_order,
            column_order: strategy.column_order,
        }
    }
}

impl Solver {
    /// Takes up to `steps` steps.
    pub fn run(&mut self, steps: u64) {
        self.run_until(steps, u64::MAX);
    }

    /// Takes up to `steps` steps, stopping at the next solution. Says whether it found one.
    pub fn run_to_solution(&mut self, steps: u64) -> bool {
        let wanted = self.counters.solutions() + 1;
        self.run_until(steps, wanted);
        self.counters.solutions() == wanted
    }

    /// The solutions that are still to come. The search goes only as far as they are asked for.
    ///
    /// ```
    /// use queens::{board::{Problem, Size}, search::{Algorithm, Solver}};
    /// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::Backtracking.into());
    /// assert!(solver.solutions().next().unwrap().is_solution());
    /// assert_eq!(solver.counters().tried(), 876);
    /// assert_eq!(solver.solutions().count(), 91);
    /// ```
    pub fn solutions(&mut self) -> impl Iterator<Item = Placement> {
        std::iter::from_fn(|| self.run_to_solution(u64::MAX).then(|| self.placement()))
    }

    /// Takes up to `steps` steps, stopping when `solutions` have been found in all.
    fn run_until(&mut self, steps: u64, solutions: u64) {
        #[cfg(target_arch = "x86_64")]
        if self.run_specialised(steps, solutions) {
            return;
        }
        run_any_strategy(self, steps, solutions);
    }
}

/// The loop is compiled twice, because baseline x86-64 has no instruction to count bits.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn run_any_strategy(solver: &mut Solver, steps: u64, solutions: u64) {
    solver.run_as(StepPlan::of(solver.strategy), steps, solutions);
}
