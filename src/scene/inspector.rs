//! The inspector: what can be asked about on a board, and the answers.

use std::cmp::Reverse;

use queens::board::{Letters, Row, Size, Square};
use queens::search::{BacktrackRule, Fate, Move};

use super::{Scene, first_attacker, last_move};
use crate::words::narrator::{attacks_it, shared_line};
use crate::words::{counted, outcome_meaning, rule_meaning};

/// What the inspector asks about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InspectTarget {
    Square(Square),
    /// The backtrack counter of a row.
    Counter(Row),
}

impl InspectTarget {
    /// Where the inspector starts: in a wiped-out row if there is one, and else on what has just
    /// changed. An unsupported square comes before an attacked one, and that before a queen.
    pub fn most_interesting(scene: &Scene) -> Self {
        let interest = |&square: &Square| {
            let rank = match scene.fate(square) {
                Fate::Unsupported { .. } => 3,
                Fate::Attacked { .. } | Fate::Rejected { .. } => 2,
                Fate::Queen { .. } => 1,
                _ => 0,
            };
            (
                scene.wipeout == Some(square.row),
                scene.is_fresh(square),
                rank,
                Reverse(square),
            )
        };
        let square = scene.size().squares().max_by_key(interest);
        InspectTarget::Square(square.unwrap_or_default())
    }

    pub fn row(self) -> Row {
        match self {
            InspectTarget::Square(square) => square.row,
            InspectTarget::Counter(row) => row,
        }
    }

    pub fn is_on(self, size: Size) -> bool {
        size.rows().contains(self.row()) && self.square().is_none_or(|square| size.contains(square))
    }

    pub fn square(self) -> Option<Square> {
        match self {
            InspectTarget::Square(square) => Some(square),
            InspectTarget::Counter(_) => None,
        }
    }
}

/// The inspector's answer: a few words, and the squares for the board to highlight.
#[derive(Debug, Default)]
pub struct Reason {
    /// One or two short sentences. The first makes sense without the board.
    pub text: String,
    /// The squares that attack it directly: a queen, or all that another row had left.
    pub attackers: Vec<Square>,
    /// The queens that are the root cause.
    pub culprits: Vec<Square>,
}

impl Reason {
    /// Why `square` is as it is.
    pub fn of(scene: &Scene, square: Square, letters: Letters) -> Self {
        let name = letters.square(square);
        let attack = |by| attacks_it(by, square, letters);
        match scene.fate(square) {
            Fate::Queen { .. } if scene.is_given(square) => {
                Self::plain(format!("{name} is a given queen: it is never taken back."))
            }
            Fate::Queen { .. } => {
                Self::plain(format!("The search has assigned a queen to {name}."))
            }
            Fate::Attacked { by, .. } => {
                Self::direct(by, format!("{name} is pruned: {}.", attack(by)))
            }
            Fate::Rejected { by } if scene.lifted == Some(by) => Self::direct(
                by,
                format!(
                    "{name} was attacked by {} along the {}, until that queen was taken back.",
                    letters.square(by),
                    shared_line(by, square)
                ),
            ),
            Fate::Rejected { by } => Self::direct(
                by,
                format!("{name} was tried and rejected: {}.", attack(by)),
            ),
            Fate::Unsupported {
                against, support, ..
            } => {
                let attackers: Vec<Square> = Square::all_in(against, support).collect();
                let culprits: Vec<Square> = scene.explanation.culprits(square).queens().collect();
                let cause = match culprits.len() {
                    0 => "",
                    1 => " The marked queen is the cause.",
                    _ => " The marked queens are the cause.",
                };
                let text = format!(
                    "{name} is unsupported: it attacks all that row {} had left ({}).{cause}",
                    letters.row(against),
                    letters.squares(attackers.iter().copied())
                );
                Self {
                    text,
                    attackers,
                    culprits,
                }
            }
            Fate::TakenBack => Self::plain(match last_move(&scene.solver) {
                Some(Move::Lift { outcome, .. }) if scene.lifted == Some(square) => format!(
                    "The queen on {name} has just been taken back: {}.",
                    outcome_meaning(outcome)
                ),
                _ => format!(
                    "{name} had a queen, which was taken back when nothing was left to try under it."
                ),
            }),
            Fate::JumpedOver => Self::plain(format!(
                "{name} was jumped over: its row had no part in the dead end."
            )),
            Fate::NotGiven => Self::plain(format!(
                "{name} is never tried: the queen of row {} is given.",
                letters.row(square.row)
            )),
            _ => {
                let others = scene.solver.path().filter(|queen| queen.row != square.row);
                match first_attacker(others, square) {
                    Some(by) => Self::direct(
                        by,
                        format!(
                            "{name} is still open, though {}. The search has not tested that yet.",
                            attack(by)
                        ),
                    ),
                    None => Self::plain(format!(
                        "{name} is open: no queen of another row attacks it, and it has not been tried."
                    )),
                }
            }
        }
    }

    /// How many backtracks `row` has, and what one is.
    pub fn of_counter(scene: &Scene, row: Row, rule: BacktrackRule, letters: Letters) -> Self {
        let backtracks = scene.solver.counters().backtracks_in(row, rule);
        Self::plain(format!(
            "Row {} has {}. A backtrack is {}.",
            letters.row(row),
            counted(backtracks, "backtrack"),
            rule_meaning(rule)
        ))
    }

    fn plain(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }

    /// For a square that one queen rules out.
    fn direct(by: Square, text: String) -> Self {
        Self {
            text,
            attackers: vec![by],
            culprits: vec![by],
        }
    }

    /// Whether `square` is a culprit, an attacker, or on the line from an attacker to `asked`.
    pub fn involves(&self, square: Square, asked: Square) -> bool {
        let is_on_line = |&from: &Square| square == from || lies_between(square, from, asked);
        self.culprits.contains(&square) || self.attackers.iter().any(is_on_line)
    }
}

/// Whether `square` is strictly between two squares that share a line.
fn lies_between(square: Square, from: Square, to: Square) -> bool {
    let line = from.attack_on(to);
    let is_in_a_row_between =
        from.row.min(to.row) < square.row && square.row < from.row.max(to.row);
    is_in_a_row_between && from.attack_on(square) == line && square.attack_on(to) == line
}
