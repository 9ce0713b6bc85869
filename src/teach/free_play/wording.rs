//! What free play says.

use queens::board::{Letters, RowSet, Square};

use super::hints::{BoundedSearch, Hint, SearchStatus};
use super::{Game, IllegalMove, PruningLevel};
use crate::words::narrator::attacks_it;
use crate::words::{a_board, capitalised, counted, grouped, listed};

/// Tells the student how backtracks are counted.
pub const WHAT_IS_A_BACKTRACK: &str =
    "Each queen that you take back, move or undo counts as a backtrack in its row.";
/// How many names a shortened list keeps.
const MAX_NAMED: usize = 6;
/// The sizes of board that have no solution.
const UNSOLVABLE_SIDES: [usize; 2] = [2, 3];

/// What the student is to do.
pub fn task(game: &Game) -> &'static str {
    if game.size().get() == 1 {
        "Put a queen on the only square."
    } else {
        "Put a queen in every row, in any order. No two may share a column or diagonal."
    }
}

pub fn pruning_meaning(pruning_level: PruningLevel) -> &'static str {
    match pruning_level {
        PruningLevel::None => "Nothing is pruned for you: find the safe squares yourself.",
        PruningLevel::ForwardChecking => {
            "Forward checking crosses out the squares that your queens attack."
        }
        PruningLevel::ArcConsistency => {
            "Arc consistency prunes attacked squares, and unsupported ones too."
        }
    }
}

/// Why no queen can be put on `square`.
pub fn refusal(illegal_move: IllegalMove, square: Square, letters: Letters) -> String {
    let name = letters.square(square);
    match illegal_move {
        IllegalMove::Given(queen) => format!(
            "{} is given, so it stays. Esc lets you choose others.",
            letters.square(queen)
        ),
        IllegalMove::Attacked { by } => {
            format!("Not on {name}: {}.", attacks_it(by, square, letters))
        }
        IllegalMove::Unsupported { emptied: Some(row) } => format!(
            "Not on {name}: it is unsupported, as it attacks all that row {} has left.",
            letters.row(row)
        ),
        IllegalMove::Unsupported { emptied: None } => {
            format!("Not on {name}: it is unsupported, as it would leave a row no square.")
        }
    }
}

/// `a, b and c`, or for a long list `a, b, c, d, e, f and 9 more`. It never says `1 more`.
fn shortened_list(mut names: Vec<String>) -> String {
    if names.len() > MAX_NAMED + 1 {
        let rest = names.split_off(MAX_NAMED);
        names.push(format!("{} more", rest.len()));
    }
    listed(names)
}

fn named(squares: &[Square], letters: Letters) -> String {
    let names = squares.iter().map(|&square| letters.square(square));
    shortened_list(names.collect())
}

/// Says that `rows` have no square left.
pub fn wipeout(rows: RowSet, letters: Letters) -> String {
    let names = shortened_list(rows.iter().map(|row| letters.row(row).into()).collect());
    match rows.len() {
        1 => format!("Dead end: row {names} has no square left. Take a queen back, or undo."),
        _ => format!("Dead end: rows {names} have no square left. Take a queen back, or undo."),
    }
}

pub fn hint(hint: &Hint, game: &Game, letters: Letters) -> String {
    match hint {
        Hint::Completable => "This board can be completed, with no queen taken back.".into(),
        Hint::Hopeless => "This is hopeless: no solution has all of these queens.".into(),
        Hint::Undecided => format!(
            "No answer: the search for this hint was stopped after {} steps.",
            grouped(BoundedSearch::BUDGET)
        ),
        Hint::HopelessFromStart if UNSOLVABLE_SIDES.contains(&game.size().get()) => format!(
            "{} has no solution at all, wherever the queens go.",
            capitalised(&a_board(game.size()))
        ),
        Hint::HopelessFromStart => {
            let givens: Vec<Square> = game.start().givens().queens().collect();
            format!(
                "It was hopeless from the start: no solution has the given {}.",
                named(&givens, letters)
            )
        }
        Hint::AtFault {
            queens,
            needs_several,
        } => fault(queens, *needs_several, letters),
        Hint::Works { square, take_back } => {
            let name = letters.square(*square);
            let queens = named(take_back, letters);
            match take_back.len() {
                0 => format!("{name} works: with a queen there, the board can be completed."),
                1 => format!("Move {queens} to {name}, and the board can be completed."),
                _ => format!("Take back {queens}. Then {name} works: the board can be completed."),
            }
        }
    }
}

/// The line under a hint, which says what the student can do next, such as which key to press.
pub fn advice_after_hint(hint: &Hint, letters: Letters) -> String {
    match hint {
        Hint::Completable => "Play on, or press i again for a square that works.".into(),
        Hint::Hopeless => "Take a queen back, or press i again to see which is at fault.".into(),
        Hint::AtFault { .. } => "Press i again for a square that works.".into(),
        Hint::Undecided => "Put a queen down or take one back, and ask again.".into(),
        Hint::HopelessFromStart => "Esc lets you choose another board, or other queens.".into(),
        Hint::Works { square, take_back } => match take_back.len() {
            0 => format!("Space on {} puts a queen there.", letters.square(*square)),
            1 => format!("Space on {} moves it there.", letters.square(*square)),
            _ => "Space on a queen takes it back.".into(),
        },
    }
}

fn fault(queens: &[Square], needs_several: bool, letters: Letters) -> String {
    let names = named(queens, letters);
    if queens.len() == 1 {
        return format!("{names} is at fault: without it, the board can be completed.");
    }
    let opening = if needs_several {
        "No one queen is at fault: taking back just one is not enough."
    } else {
        "The search was stopped before it found one queen at fault."
    };
    format!("{opening} Without {names}, the board can be completed.")
}

/// Says that the board is solved, and with how much help.
pub fn success(game: &Game, hints: u64) -> String {
    if game.own().is_empty() {
        return "This is a solution already: every queen was given.".into();
    }
    let pruning = match game.strongest_level_if_switched() {
        Some(strongest) => format!("{} at times", strongest.name()),
        None => game.pruning_level().name().into(),
    };
    let hints = match hints {
        0 => "no hint".into(),
        _ => counted(hints, "hint"),
    };
    let backtracks = counted(game.backtracks(), "backtrack");
    format!("Solved after {backtracks}, with {pruning} and {hints}.")
}

/// Where the baseline searches started, and how far they got.
pub fn baseline_summary(baselines: &[BoundedSearch], letters: Letters) -> String {
    let givens: Vec<Square> = baselines[0].start().givens().queens().collect();
    let start = match givens[..] {
        [only] if only.row.index() == 0 => format!("first queen, {}", letters.square(only)),
        [only] => format!("given queen, {}", letters.square(only)),
        _ => format!("{} given queens", givens.len()),
    };
    let with_status = |status| {
        baselines
            .iter()
            .filter(move |baseline| baseline.status() == status)
    };
    if with_status(SearchStatus::Searching).next().is_some() {
        return format!("The algorithms are still searching from the same {start}…");
    }
    let Some(stopped) = with_status(SearchStatus::OutOfSteps).next() else {
        let comma = if givens.len() == 1 { "," } else { "" };
        return format!(
            "Both algorithms ran from the same {start}{comma} to their first solution."
        );
    };
    format!(
        "From the same {start}, {} had no solution after {} steps, so + marks a total that was cut short.",
        listed(with_status(SearchStatus::OutOfSteps).map(|baseline| baseline.algorithm().name())),
        grouped(stopped.steps())
    )
}

/// `+` after the figure of a search that has not reached a solution.
pub fn unfinished_sign(baseline: &BoundedSearch) -> &'static str {
    match baseline.status() {
        SearchStatus::Solved(_) => "",
        _ => "+",
    }
}

/// `Assignments: you 12, backtracking 113, look-ahead 20.`
pub fn queens_placed(game: &Game, baselines: &[BoundedSearch]) -> String {
    let mut text = format!("Assignments: you {}", grouped(game.placed()));
    for baseline in baselines {
        let placed = grouped(baseline.placed());
        text += &format!(
            ", {} {placed}{}",
            baseline.algorithm(),
            unfinished_sign(baseline)
        );
    }
    text + "."
}
