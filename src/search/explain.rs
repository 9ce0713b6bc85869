//! Explains the state of each square, on demand, by running the propagations again.

use super::event::{Event, Move, Observer, Revision};
use super::solver::Solver;
use crate::board::{ColumnSet, Placement, Row, Size, Square};

/// The state of one square, with its cause.
///
/// ```
/// use queens::{board::{Problem, Size, Square}, search::{Algorithm, Fate, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::EIGHT), Algorithm::LookAhead.into());
/// solver.run(1);
/// assert_eq!(solver.explain().fate(Square::at(1, 1)), Fate::Attacked { by: Square::at(0, 0), step: 1 });
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Still in its row's domain, and not tried yet.
    Open,
    /// A queen stands here.
    Queen {
        /// The step that assigned it.
        step: u64,
    },
    /// Tried, and found to be attacked.
    Rejected {
        /// The oldest queen that attacks it.
        by: Square,
    },
    /// Pruned because a queen attacks it.
    Attacked {
        /// That queen.
        by: Square,
        /// The step that pruned it.
        step: u64,
    },
    /// Pruned because every square left in an open row attacks it.
    Unsupported {
        /// That row.
        against: Row,
        /// What that row had left.
        support: ColumnSet,
        /// The step that pruned it.
        step: u64,
    },
    /// It was tried with the same earlier queens as now, and taken back.
    TakenBack,
    /// Given up untried by a backjump.
    JumpedOver,
    /// Never a candidate: its row's queen is given elsewhere.
    NotGiven,
}

/// The fate of every square at one step.
///
/// ```
/// use queens::{board::{Problem, Size, Square}, search::{Algorithm, Solver}};
/// let mut solver = Solver::new(Problem::new(Size::new(4)?), Algorithm::LookAhead.into());
/// solver.run(1);
/// assert_eq!(solver.explain().culprits(Square::at(2, 3)).len(), 1);
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone)]
pub struct Explanation {
    size: Size,
    fates: Vec<Fate>,
}

impl Explanation {
    /// The fate of `square`.
    ///
    /// # Panics
    /// If it is off the board.
    pub fn fate(&self, square: Square) -> Fate {
        self.fates[self.index(square)]
    }

    /// For an unsupported square, the squares that would have supported it, had they not been
    /// pruned before it. For any other, none.
    pub fn lost_supports(&self, square: Square) -> impl Iterator<Item = Square> + use<> {
        match self.fate(square) {
            Fate::Unsupported { against, .. } => {
                Square::all_in(against, self.size.columns() - square.attacks_in(against))
            }
            _ => Square::all_in(square.row, ColumnSet::EMPTY),
        }
    }

    /// The queens that rule `square` out, following lost supports back to their causes.
    pub fn culprits(&self, square: Square) -> Placement {
        let mut seen = vec![false; self.fates.len()];
        let mut to_follow = vec![square];
        let mut queens = Vec::new();
        while let Some(square) = to_follow.pop() {
            if std::mem::replace(&mut seen[self.index(square)], true) {
                continue;
            }
            if let Fate::Attacked { by, .. } | Fate::Rejected { by } = self.fate(square) {
                queens.push(by);
            }
            to_follow.extend(self.lost_supports(square));
        }
        Placement::on_board(self.size, queens)
    }

    fn index(&self, square: Square) -> usize {
        assert!(self.size.contains(square), "the square is off the board");
        square.row.index() * self.size.get() + square.column.index()
    }

    fn set(&mut self, square: Square, fate: Fate) {
        let index = self.index(square);
        self.fates[index] = fate;
    }
}

/// Records which squares one queen's propagation removes, and why.
struct PruneRecorder<'a> {
    explanation: &'a mut Explanation,
    queen: Square,
    step: u64,
    revisions_left: usize,
}

impl Observer for PruneRecorder<'_> {
    fn hear(&mut self, event: Event) {
        if let Event::Revise(Revision {
            row,
            against,
            support,
            against_queen,
            removed,
            ..
        }) = event
            && self.revisions_left > 0
        {
            self.revisions_left -= 1;
            let fate = match against_queen {
                true => Fate::Attacked {
                    by: self.queen,
                    step: self.step,
                },
                false => Fate::Unsupported {
                    against,
                    support,
                    step: self.step,
                },
            };
            Square::all_in(row, removed).for_each(|square| self.explanation.set(square, fate));
        }
    }
}

impl Solver {
    /// The fate of every square now.
    pub fn explain(&self) -> Explanation {
        self.explain_up_to(usize::MAX)
    }

    /// The fates when the newest queen's propagation had made only `revisions` revisions.
    pub fn explain_up_to(&self, revisions: usize) -> Explanation {
        let size = self.problem().size();
        let mut explanation = Explanation {
            size,
            fates: vec![Fate::Open; size.get() * size.get()],
        };
        let trail = self.trail();
        for (depth, queen) in trail.path().enumerate() {
            let is_newest = depth + 1 == trail.depth();
            let mut recorder = PruneRecorder {
                explanation: &mut explanation,
                queen,
                step: self.frames()[depth].placed_at,
                revisions_left: if is_newest { revisions } else { usize::MAX },
            };
            trail.propagate_again(depth, &mut recorder);
        }
        for depth in 0..=trail.depth() {
            self.explain_candidates(depth, &mut explanation);
        }
        explanation
    }

    /// Tells `observer` again how the newest queen on the board was propagated.
    pub fn replay_propagation(&self, observer: &mut impl Observer) {
        if let Some(depth) = self.trail().depth().checked_sub(1) {
            self.trail().propagate_again(depth, observer);
        }
    }

    /// Sets the fate of each square that the frame at `depth` has tried or skipped.
    fn explain_candidates(&self, depth: usize, explanation: &mut Explanation) {
        let frame = &self.frames()[depth];
        let Some(row) = frame.row else { return };
        let queen = self.path().nth(depth);
        let is_given = depth < self.given_count();
        if is_given && queen.is_none() {
            return;
        }
        let tried_or_skipped = self.trail().domain_at(depth, row) - frame.untried;
        let jumped_over = match queen {
            Some(_) => ColumnSet::EMPTY,
            None => self.given_up_by_jump(tried_or_skipped),
        };
        for square in Square::all_in(row, tried_or_skipped) {
            let fate = if queen == Some(square) {
                Fate::Queen {
                    step: frame.placed_at,
                }
            } else if is_given {
                Fate::NotGiven
            } else if jumped_over.contains(square.column) {
                Fate::JumpedOver
            } else if let Some(by) = self.first_attacker(square, depth) {
                Fate::Rejected { by }
            } else {
                Fate::TakenBack
            };
            explanation.set(square, fate);
        }
    }

    /// Those of the top frame's `columns` that the latest step gave up untried.
    fn given_up_by_jump(&self, columns: ColumnSet) -> ColumnSet {
        match self.last_step().map(|step| step.change) {
            Some(Move::Lift {
                square,
                jumped_over: true,
                ..
            }) => columns.without(square.column) - self.tried_before(columns, square.column),
            _ => ColumnSet::EMPTY,
        }
    }

    /// The oldest unpropagated queen before `depth` that attacks `square`.
    fn first_attacker(&self, square: Square, depth: usize) -> Option<Square> {
        self.trail()
            .queens_to_test()
            .take_while(|&(older, _)| older < depth)
            .map(|(_, queen)| queen)
            .find(|queen| queen.attack_on(square).is_some())
    }
}
