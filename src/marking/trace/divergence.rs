//! The point at which a log and a search diverge, and why the search does what it does.

use queens::board::{Letters, Problem, Row, Square};
use queens::search::{ColumnOrder, Fate, Move, RowOrder, Solver};

use super::agreement::{Agreement, LoggedMoves};
use crate::scene::{Reason, Scene};
use crate::words::listed;
use crate::words::narrator::shared_line;

/// Why a search does not make the log's move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DivergenceCause {
    /// The log ends here.
    LogEnds,
    RowIsGiven,
    Attacked {
        by: Square,
    },
    /// The log goes on under a queen that has made a dead end.
    Wipeout {
        queen: Square,
        row: Row,
    },
    /// The log's queen empties this row, though so far the log has left out such queens.
    WouldWipeOut(Row),
    Pruned,
    JumpedOver,
    TriedBefore,
    /// The log takes back this queen, and the search still has a square to try under it.
    GivesUp(Square),
    /// The search fills another row next.
    OtherRow,
    /// The search tries another square of the same row first.
    OtherColumn,

    // The remaining causes are about a square in the log's domains, and not a move.
    KeepsAttacked {
        by: Square,
    },
    KeepsUnsupported {
        against: Row,
    },
    KeepsPruned,
    /// The log prunes a square that the search keeps.
    PrunesTooMuch,
}

/// A search at the point where a log diverges from it.
#[derive(Debug, Clone)]
pub struct Divergence {
    /// The search where the log leaves it: after the moves that agree, or at the step whose domains
    /// differ.
    pub solver: Solver,
    pub cause: DivergenceCause,
    got: Option<Square>,
    expected: Option<Square>,
    pub is_in_domains: bool,
}

fn next_move(solver: &Solver) -> Option<Move> {
    let mut next = solver.clone();
    next.step(&mut ())
        .then(|| next.last_step())?
        .map(|step| step.change)
}

impl Divergence {
    /// `got` is the log's square and `expected` is the search's.
    pub fn of(
        agreement: &Agreement,
        problem: &Problem,
        got: Option<Square>,
        expected: Option<Square>,
    ) -> Self {
        let mut solver = Solver::new(*problem, agreement.strategy);
        if let Some(fault) = agreement.domain_fault() {
            solver.run(fault.step);
            return Self {
                solver,
                cause: fault.cause,
                got,
                expected,
                is_in_domains: true,
            };
        }
        solver.run(agreement.step);
        // How many queens the log keeps on the board for its move.
        let kept = got.map_or(0, |got| {
            let older = solver.path().take_while(|queen| queen.row != got.row);
            older.count()
        });
        loop {
            let is_unlogged = match next_move(&solver) {
                Some(Move::Lift { .. }) => solver.path().len() > kept,
                Some(Move::Place {
                    square, wipeout, ..
                }) => {
                    agreement.logged == LoggedMoves::Survivors
                        && wipeout.is_some()
                        && Some(square) != got
                }
                _ => false,
            };
            if !is_unlogged {
                break;
            }
            solver.step(&mut ());
        }
        Self {
            cause: got.map_or(DivergenceCause::LogEnds, |got| {
                cause(&solver, kept, got, expected)
            }),
            solver,
            got,
            expected,
            is_in_domains: false,
        }
    }

    /// The square that the reason is about.
    pub fn subject(&self) -> Option<Square> {
        match self.cause {
            DivergenceCause::LogEnds
            | DivergenceCause::GivesUp(_)
            | DivergenceCause::OtherRow
            | DivergenceCause::OtherColumn => self.expected.or(self.got),
            _ => self.got.or(self.expected),
        }
    }

    /// Explains to the author why the search does not make the log's move.
    pub fn reason(&self, letters: Letters) -> String {
        let strategy = self.solver.strategy();
        let algorithm = strategy.algorithm;
        let Some(subject) = self.subject() else {
            return String::new();
        };
        let name = letters.square(subject);
        let row = letters.row(subject.row);
        let queens = letters.squares(self.solver.path());
        match self.cause {
            DivergenceCause::KeepsAttacked { by } => format!(
                "After {queens} you keep {name}, which {} attacks along the {}.",
                letters.square(by),
                shared_line(by, subject)
            ),
            DivergenceCause::KeepsUnsupported { against } => format!(
                "After {queens} you keep {name}, which has no support in row {}: it attacks every \
                 square that you have left there.",
                letters.row(against)
            ),
            DivergenceCause::KeepsPruned => {
                format!("After {queens} you keep {name}, which {algorithm} prunes.")
            }
            DivergenceCause::PrunesTooMuch => format!(
                "After {queens} you have pruned {name}, which should stay: no queen attacks it, and \
                 {algorithm} keeps it. Look at what you prune, and at what you put back when a \
                 queen is taken back."
            ),
            DivergenceCause::LogEnds => format!(
                "{name} is free and has not been tried. Either the log was cut short, or your \
                 search gives up too soon."
            ),
            DivergenceCause::RowIsGiven => {
                format!("The queen of row {row} is given, so no other square of it is tried.")
            }
            DivergenceCause::Attacked { by } => format!(
                "{name} is attacked by {} along the {}. Look at your test for a safe square, or at what that queen prunes.",
                letters.square(by),
                shared_line(by, subject)
            ),
            DivergenceCause::Wipeout { queen, row } => format!(
                "{} left row {} no square: a dead end. So {algorithm} takes that queen back, and \
                 assigns nothing below it.",
                letters.square(queen),
                letters.row(row)
            ),
            DivergenceCause::WouldWipeOut(emptied) => format!(
                "{name} leaves row {} no square, and so far your log has left out the queens that do \
                 that. Your program may prune less than {algorithm} does.",
                letters.row(emptied)
            ),
            DivergenceCause::Pruned => {
                let reason = Reason::of(&Scene::new(&self.solver, 0), subject, letters);
                // The second sentence refers to queens marked in the visualizer, so it is dropped.
                let why = reason.text.split_inclusive('.').next().unwrap_or_default();
                format!("No queen attacks {name}, but {algorithm} has pruned it. {why}")
            }
            DivergenceCause::JumpedOver => format!(
                "Row {row} had no part in the dead end, so {algorithm} jumps back over it and \
                 does not try {name}."
            ),
            DivergenceCause::TriedBefore => {
                format!("{name} has been tried already, with the same queens on the board.")
            }
            DivergenceCause::GivesUp(queen) => format!(
                "Your log has taken back {}, but with that queen on the board {name} is free and has \
                 not been tried.",
                letters.square(queen)
            ),
            DivergenceCause::OtherRow => match strategy.row_order {
                RowOrder::FewestValues => {
                    format!("Row {row} comes next: it is the topmost with the fewest squares left.")
                }
                _ => format!("Row {row} comes next: it is the topmost with no queen."),
            },
            DivergenceCause::OtherColumn => match strategy.column_order {
                ColumnOrder::LeftRight if algorithm.prunes() => format!(
                    "{name} is free and comes first. If your domains are sets, loop over \
                     `sorted(domain)`."
                ),
                ColumnOrder::LeftRight => format!("{name} is free and comes first."),
                order => format!(
                    "{name} is free and comes first, taking columns {}.",
                    order.description()
                ),
            },
        }
    }

    /// The search's board, with the two moves marked and a key beside it.
    pub fn board(&self, letters: Letters) -> Vec<String> {
        let problem = self.solver.problem();
        let size = problem.size();
        let queens = self.solver.placement();
        // A move that the search makes only after more take-backs has no place on this board.
        let is_next = |square: &Square| queens.column_in(square.row).is_none();
        let expected = self.expected.filter(is_next);
        let got = self.got.filter(|&got| !queens.contains(got));
        let mark = |square: Square| match Some(square) {
            it if it == got => "!",
            it if it == expected => "*",
            _ if queens.contains(square) || problem.givens().contains(square) => "Q",
            _ => ".",
        };
        let columns = || size.columns().iter();
        // Labels of two characters need a space between them, but the largest boards have no room.
        let labels_are_short = columns().all(|column| letters.column(column).len() == 1);
        let width = if labels_are_short || size.get() > WIDEST_SPACED {
            2
        } else {
            3
        };
        let line = |label: &str, cells: Vec<&str>| {
            let cells = cells.iter().map(|cell| format!("{cell:>width$}"));
            format!("  {label:>2}{}", cells.collect::<String>())
        };
        let mut lines = vec![line(
            "",
            columns().map(|column| letters.column(column)).collect(),
        )];
        for row in size.rows() {
            let marks = Square::all_in(row, size.columns()).map(mark);
            lines.push(line(letters.row(row), marks.collect()));
        }
        let algorithm = self.solver.strategy().algorithm;
        let (yours, ours) = match self.is_in_domains {
            true => ("the square that you keep", "the square kept by"),
            false => ("your move", "the next move of"),
        };
        let key = [
            got.map(|_| format!("! is {yours}")),
            expected.map(|_| format!("* is {ours} {algorithm}")),
        ];
        if key.iter().any(Option::is_some) {
            lines.push(format!("  {}.", listed(key.iter().flatten())));
        }
        lines
    }
}

/// The largest board that fits a page at three characters to a column.
const WIDEST_SPACED: usize = 25;

/// Why the search does not assign `got`. The log keeps the oldest `kept` queens for that move.
fn cause(solver: &Solver, kept: usize, got: Square, expected: Option<Square>) -> DivergenceCause {
    let givens = solver.problem().givens();
    if givens.column_in(got.row).is_some() {
        return DivergenceCause::RowIsGiven;
    }
    let mut queens = givens.queens().chain(solver.path().take(kept));
    if let Some(by) = queens.find(|queen| queen.attack_on(got).is_some()) {
        return DivergenceCause::Attacked { by };
    }
    if let Some(queen) = solver.path().skip(kept).last() {
        return match solver.path().any(|queen| queen == got) {
            true => DivergenceCause::TriedBefore,
            false => DivergenceCause::GivesUp(queen),
        };
    }
    let wipeout_of = |change| match change {
        Some(Move::Place {
            square,
            wipeout: Some(row),
            ..
        }) => Some((square, row)),
        _ => None,
    };
    if let Some((queen, row)) = wipeout_of(solver.last_step().map(|step| step.change)) {
        return DivergenceCause::Wipeout { queen, row };
    }
    match (solver.explain().fate(got), wipeout_of(next_move(solver))) {
        (Fate::Unsupported { .. }, _) => DivergenceCause::Pruned,
        (Fate::JumpedOver, _) => DivergenceCause::JumpedOver,
        (Fate::TakenBack, _) => DivergenceCause::TriedBefore,
        (_, Some((queen, row))) if queen == got => DivergenceCause::WouldWipeOut(row),
        _ if expected.is_some_and(|expected| expected.row == got.row) => {
            DivergenceCause::OtherColumn
        }
        _ => DivergenceCause::OtherRow,
    }
}
