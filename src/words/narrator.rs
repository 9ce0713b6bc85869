//! What a systematic search does, in words: for a pane, for a list of steps, and for a trace.

use queens::board::{Letters, Row, Square};
use queens::search::{
    BacktrackRule, Event, Move, Outcome, Position, Revision, RowOrder, Solver, Step, Strategy,
};

use super::{agreeing, capitalised, counted, fitted, grouped, listed, outcome_meaning};

/// A step, with all that its narration needs from the search that took it.
#[derive(Debug, Clone, Copy)]
pub struct StepRecord {
    pub number: u64,
    pub step: Step,
    pub position: Position,
    pub is_given: bool,
    /// Whether its algorithm backjumps.
    pub jumps: bool,
    /// The number of the solution that the step completes, if it does.
    pub solution: Option<u64>,
    /// If the step is a backtrack, its number among those of its row.
    pub backtrack: Option<u64>,
}

impl StepRecord {
    /// The latest step of `solver`, if it has taken one.
    pub fn of(solver: &Solver, rule: BacktrackRule) -> Option<Self> {
        let step = solver.last_step()?;
        let counters = solver.counters();
        let givens = solver.problem().givens();
        Some(Self {
            number: counters.steps(),
            step,
            position: solver.position(),
            is_given: matches!(step.change, Move::Place { square, .. } if givens.contains(square)),
            jumps: solver.strategy().algorithm.jumps(),
            solution: solver.is_at_solution().then_some(counters.solutions()),
            backtrack: match step.change {
                Move::Lift {
                    square, outcome, ..
                } if rule.counts(outcome) => Some(counters.backtracks_in(square.row, rule)),
                _ => None,
            },
        })
    }

    pub fn is_assignment(&self) -> bool {
        matches!(self.step.change, Move::Place { .. })
    }

    /// Whether it assigned a queen whose pruning left a row no square.
    pub fn is_dead_end(&self) -> bool {
        matches!(self.step.change, Move::Place { wipeout, .. } if wipeout.is_some())
    }
}

/// Puts steps and events into sentences. For an 8×8 board, each sentence of `step` and `event`
/// fits one line of a pane at 80×24. The last sentence that they return makes sense alone.
#[derive(Debug, Clone, Copy)]
pub struct Narrator {
    pub letters: Letters,
    pub rule: BacktrackRule,
}

impl Narrator {
    /// A whole step, in a sentence or two.
    pub fn step(self, record: &StepRecord) -> Vec<String> {
        let step = record.step;
        let rejected = step.row.filter(|_| !step.rejected.is_empty());
        let rejected = rejected.map(|row| {
            let squares = self.named(Square::all_in(row, step.rejected));
            let verb = agreeing(step.rejected.len(), "is", "are");
            format!("{squares} {verb} attacked.")
        });
        match step.change {
            Move::Place {
                square,
                pruned,
                wipeout,
                ..
            } => {
                let name = self.letters.square(square);
                let assigned = match record.is_given {
                    true => format!("Assigned the given queen to {name}."),
                    false => format!("Assigned a queen to {name}."),
                };
                match (record.solution, wipeout) {
                    (Some(number), _) => vec![
                        "Every row has a queen.".into(),
                        format!("★ Solution {}!", grouped(number)),
                    ],
                    (_, Some(row)) => vec![
                        assigned,
                        format!(
                            "Row {} has no square left: a dead end.",
                            self.letters.row(row)
                        ),
                    ],
                    _ if pruned > 0 => {
                        let pruned = counted(pruned, "square");
                        let both = format!("Assigned {name}, and pruned {pruned}.");
                        rejected.into_iter().chain([both]).collect()
                    }
                    _ => rejected.into_iter().chain([assigned]).collect(),
                }
            }
            Move::Lift {
                square,
                outcome,
                jumped_over,
                ..
            } => {
                let name = self.letters.square(square);
                let why = match (outcome, step.row) {
                    (Outcome::Solved, _) => "On to the next solution.".into(),
                    _ if jumped_over => format!("Jumping back: {name} is not to blame."),
                    (Outcome::Exhausted, _) => format!("There are no more solutions with {name}."),
                    (_, Some(_)) if record.jumps => {
                        format!("Dead end: {name} is the latest to blame.")
                    }
                    (_, Some(row)) => format!("Row {} was a dead end.", self.letters.row(row)),
                    (_, None) => format!("{name} led to a dead end."),
                };
                let number = record.backtrack.map(|number| fitted(number, 5));
                vec![
                    why,
                    format!("Took back {name}: {}.", self.counted_as(number, square.row)),
                ]
            }
            Move::End => rejected
                .into_iter()
                .chain(["Nothing is left to try.".into()])
                .collect(),
        }
    }

    /// A step in one short sentence, for a list.
    pub fn step_in_brief(self, record: &StepRecord) -> String {
        match record.step.change {
            Move::Place {
                square,
                wipeout: Some(row),
                ..
            } => format!(
                "Assigned {}: row {} is a dead end.",
                self.letters.square(square),
                self.letters.row(row)
            ),
            _ => self.step(record).pop().unwrap_or_default(),
        }
    }

    /// One event inside a step.
    pub fn event(self, event: Event) -> Vec<String> {
        let name = |square| self.letters.square(square);
        match event {
            Event::Reject { square, by, .. } => vec![
                format!("Tried {}.", name(square)),
                format!(
                    "{} attacks {} along the {}.",
                    name(by),
                    name(square),
                    shared_line(by, square)
                ),
            ],
            Event::Place { square, .. } => vec![format!("Assigned a queen to {}.", name(square))],
            Event::Revise(revision) => vec![
                format!(
                    "Tested row {} against row {}.",
                    self.letters.row(revision.row),
                    self.letters.row(revision.against)
                ),
                capitalised(&self.revision_result(revision)) + ".",
            ],
            _ => Vec::new(),
        }
    }

    /// What a revision did, as a clause.
    pub fn revision_result(self, revision: Revision) -> String {
        if revision.removed.is_empty() {
            return format!("pruned nothing from row {}", self.letters.row(revision.row));
        }
        let removed = self.named(Square::all_in(revision.row, revision.removed));
        match revision.against_queen {
            true => format!("pruned {removed}: attacked"),
            false => format!("pruned {removed}: unsupported"),
        }
    }

    /// A trace's line for an event of the step that `solver` has just taken, if it gets one.
    pub fn trace_line(self, event: Event, solver: &Solver) -> Option<String> {
        let letters = self.letters;
        let name = |square| letters.square(square);
        Some(match event {
            Event::Reject { square, by, .. } => {
                format!(
                    "reject {}: same {} as {}",
                    name(square),
                    shared_line(by, square),
                    name(by)
                )
            }
            Event::Place { square, .. } if solver.problem().givens().contains(square) => {
                format!("assign {} (given)", name(square))
            }
            Event::Place { square, .. } => format!("assign {}", name(square)),
            Event::Revise(revision) if !revision.removed.is_empty() => {
                let removed = letters.squares(Square::all_in(revision.row, revision.removed));
                let support = letters.squares(Square::all_in(revision.against, revision.support));
                if revision.against_queen {
                    format!("prune {removed}: attacked by {support}")
                } else {
                    let row = letters.row(revision.against);
                    format!("prune {removed}: unsupported, since row {row} has only {support}")
                }
            }
            Event::Wipeout(row) => format!("dead end: row {} has no square left", letters.row(row)),
            Event::Solution(number) => format!(
                "solution {number}: {}",
                letters.squares(solver.placement().queens())
            ),
            Event::Retract { square, outcome } => {
                let record = StepRecord::of(solver, self.rule)?;
                let jump = match record.step.change {
                    Move::Lift {
                        jumped_over: true, ..
                    } => ", jumping over its row",
                    _ => "",
                };
                let count = self.counted_as(
                    record.backtrack.map(|number| number.to_string()),
                    square.row,
                );
                format!(
                    "take back {}{jump}: {} ({count})",
                    name(square),
                    outcome_meaning(outcome)
                )
            }
            _ => return None,
        })
    }

    /// Why `own` waits while `other`, on the same branch, goes on.
    pub fn waiting(self, own: &Solver, other: &Solver) -> Vec<String> {
        let depth = own.path().len();
        let last_move = |solver: &Solver| solver.last_step().map(|step| step.change);
        let other_progress = |depth: usize, name: &str| match other.placed_below(depth) {
            None => format!("The other only now takes {name} back."),
            Some(0) => "The other has yet to find that out.".into(),
            Some(below) => format!("The other tried {} after {name}.", counted(below, "queen")),
        };
        if let Some(Move::Place {
            square,
            wipeout: Some(_),
            ..
        }) = last_move(own)
        {
            let name = self.letters.square(square);
            let reason = format!("It knows that {name} fails, and waits.");
            return vec![reason, other_progress(depth - 1, &name)];
        }
        let queen = match (other.path().nth(depth), last_move(other)) {
            (Some(queen), _) | (None, Some(Move::Lift { square: queen, .. })) => queen,
            _ => return vec!["It has nothing left to try, and waits.".into()],
        };
        let name = self.letters.square(queen);
        let reason = match own.domain(queen.row).contains(queen.column) {
            true => format!("It will jump over {name}, and waits."),
            false => format!("It has pruned {name}, and waits."),
        };
        vec![reason, other_progress(depth, &name)]
    }

    /// `backtrack 3 in row E`, or `not a backtrack`.
    fn counted_as(self, backtrack: Option<String>, row: Row) -> String {
        match backtrack {
            Some(number) => format!("backtrack {number} in row {}", self.letters.row(row)),
            None => "not a backtrack".into(),
        }
    }

    /// `5E`, `5E and 6E`, `7 squares`.
    fn named(self, squares: impl Iterator<Item = Square> + Clone) -> String {
        match squares.clone().count() {
            ..=3 => listed(squares.map(|square| self.letters.square(square))),
            many => format!("{many} squares"),
        }
    }
}

/// `column` or `diagonal`, for two squares of which one attacks the other.
pub fn shared_line(one: Square, other: Square) -> String {
    one.attack_on(other)
        .map(|line| line.to_string())
        .unwrap_or_default()
}

/// `1A attacks it along the column`, where "it" is `square`.
pub fn attacks_it(queen: Square, square: Square, letters: Letters) -> String {
    let (name, line) = (letters.square(queen), shared_line(queen, square));
    format!("{name} attacks it along the {line}")
}

/// A strategy's orders, as a sentence.
pub fn orders(strategy: Strategy) -> String {
    let rows = match strategy.row_order {
        RowOrder::FewestValues if !strategy.algorithm.prunes() => {
            "Fewest values first (no effect here: nothing is pruned)".into()
        }
        order => capitalised(order.description()),
    };
    format!("{rows}; columns {}.", strategy.column_order.description())
}
