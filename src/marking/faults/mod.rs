//! Finds the bug that explains wrong solutions. Each suspect is a search with one bug in it, and is
//! named only if it prints what the program printed.

mod faulty_search;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use queens::board::{Letters, Placement, Problem, Square};

use self::faulty_search::{FaultySearch, MissedAttacks, Slope};
use crate::words::{grouped, listed};

/// If the boards are just some of a faulty search's, this many must be wrong to name its bug.
const MIN_WRONG_BOARDS: usize = 8;
/// If the boards are just some of those from a wrong start, this many must lack a given queen.
const MIN_STRAY_SOLUTIONS: usize = 3;

/// A bug, with the evidence for it.
#[derive(Debug, Clone)]
pub struct Fault {
    bug: Bug,
    problem: Problem,
    /// One of the program's boards that shows it.
    example: Placement,
    /// How many boards the program printed.
    board_count: usize,
    fit: ListFit,
    /// Whether the program fills the board column by column.
    by_columns: bool,
}

/// A mistake that programs often have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Bug {
    /// The test for a safe square misses some attacks.
    Overlooks(MissedAttacks),
    StopsAtFirst,
    /// The search does not start from the given queens.
    Starts(WrongStart),
    /// Every solution is stored as a reference to the one board that the search changes.
    BoardNotCopied,
}

/// What a search starts from, if not from the given queens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum WrongStart {
    /// The given queens, with row and column exchanged.
    Transposed,
    /// An empty board.
    Empty,
    /// Another square in the row of the only given queen.
    Elsewhere(Square),
}

/// How much of a search's output the printed boards are. A later variant is a closer fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ListFit {
    /// The search prints each of them, sooner or later.
    Some,
    /// They are its first boards, in its order.
    Beginning,
    /// They are all of its boards, in any order.
    All,
}

impl Fault {
    /// Whether the search stops at its first board, which is a fault only if more were asked for.
    pub fn stops_at_first(&self) -> bool {
        self.bug == Bug::StopsAtFirst
    }

    /// Whether the faulty search prints these very boards first, and not just among others.
    pub fn is_exact(&self) -> bool {
        self.fit != ListFit::Some && !self.stops_at_first()
    }

    /// Its name in JSON.
    pub fn name(&self) -> &'static str {
        match self.bug {
            Bug::Overlooks(missed) => missed.name(),
            Bug::StopsAtFirst => "stops-at-first",
            Bug::Starts(WrongStart::Transposed) => "axes-swapped",
            Bug::Starts(_) => "first-queen-ignored",
            Bug::BoardNotCopied => "board-not-copied",
        }
    }
}

/// A search that would print the list.
#[derive(Clone, Copy)]
struct Suspect {
    start: Option<WrongStart>,
    missed: Option<MissedAttacks>,
    by_columns: bool,
    fit: ListFit,
}

/// The bugs that together explain `placements`, a wrong answer in the order that it was printed.
pub fn explain(problem: &Problem, placements: &[Placement]) -> Vec<Fault> {
    let Some(&first) = placements.first() else {
        return Vec::new();
    };
    if placements
        .iter()
        .any(|board| board.size() != problem.size())
    {
        return Vec::new();
    }
    let fault = |bug, example: Option<&Placement>, fit, by_columns| Fault {
        bug,
        problem: *problem,
        example: example.copied().unwrap_or(first),
        board_count: placements.len(),
        fit,
        by_columns,
    };
    if repeats_one_board_per_solution(problem, placements) {
        return vec![fault(Bug::BoardNotCopied, None, ListFit::All, false)];
    }
    let Some(suspect) = closest_suspect(problem, placements) else {
        return Vec::new();
    };
    let mut bugs = Vec::new();
    if let Some(missed) = suspect.missed {
        let wrong = placements.iter().find(|board| !board.is_solution());
        bugs.push((Bug::Overlooks(missed), wrong));
    }
    if let Some(start) = suspect.start {
        let stray = placements.iter().find(|board| !problem.is_kept_by(board));
        bugs.push((Bug::Starts(start), stray));
    }
    if placements.len() == 1 && suspect.fit != ListFit::All {
        bugs.push((Bug::StopsAtFirst, None));
    }
    bugs.into_iter()
        .map(|(bug, example)| fault(bug, example, suspect.fit, suspect.by_columns))
        .collect()
}

fn repeats_one_board_per_solution(problem: &Problem, boards: &[Placement]) -> bool {
    if boards.len() < 2 || boards.iter().any(|board| *board != boards[0]) {
        return false;
    }
    let search = FaultySearch {
        problem: *problem,
        missed: None,
    };
    let printed = search.printed(boards.len() + 1, false);
    printed.is_all && printed.boards.len() == boards.len()
}

fn closest_suspect(problem: &Problem, placements: &[Placement]) -> Option<Suspect> {
    let lists = [
        PrintedBoards::of(placements, false),
        PrintedBoards::of(placements, true),
    ];
    let strays = placements.iter().filter(|board| !problem.is_kept_by(board));
    let strays = strays.count();
    let many_stray = strays >= MIN_STRAY_SOLUTIONS && 2 * strays > placements.len();
    let starts = match strays {
        0 => vec![(None, *problem)],
        _ => other_starts(problem, &placements[0]),
    };
    let mut closest: Option<Suspect> = None;
    for (start, problem) in starts {
        for list in lists.iter().flatten() {
            let Some((missed, fit)) = list.closest_search(problem) else {
                continue;
            };
            let may_be_chance = fit == ListFit::Some && start.is_some() && !many_stray;
            if !may_be_chance && closest.is_none_or(|closest| fit > closest.fit) {
                closest = Some(Suspect {
                    start,
                    missed,
                    by_columns: list.by_columns,
                    fit,
                });
            }
        }
    }
    closest
}

/// What a program that printed `board` may have solved in place of `problem`, likeliest first.
fn other_starts(problem: &Problem, board: &Placement) -> Vec<(Option<WrongStart>, Problem)> {
    let size = problem.size();
    let mut starts = vec![
        (Some(WrongStart::Transposed), problem.transposed()),
        (Some(WrongStart::Empty), Problem::new(size)),
    ];
    if let [given] = problem.givens().queens().collect::<Vec<_>>()[..]
        && let Some(other) = board.queens().find(|queen| queen.row == given.row)
        && let Ok(moved) = Problem::with_givens(size, [other])
    {
        starts.push((Some(WrongStart::Elsewhere(other)), moved));
    }
    starts
}

/// The printed boards, transposed if the program fills columns.
struct PrintedBoards {
    boards: Vec<Placement>,
    by_columns: bool,
    distinct: usize,
    /// How many distinct boards have queens that attack each other.
    wrong: usize,
    /// How many pairs of queens attack each other, on all distinct boards.
    attacks: usize,
}

impl PrintedBoards {
    /// None unless every board has one queen in each row.
    fn of(placements: &[Placement], by_columns: bool) -> Option<Self> {
        let turned = |board: &Placement| match by_columns {
            true => board.transposed(),
            false => *board,
        };
        let boards: Vec<Placement> = placements.iter().map(turned).collect();
        let is_full = |board: &Placement| {
            let rows = board.queens().map(|queen| queen.row);
            rows.eq(board.size().rows().iter())
        };
        if !boards.iter().all(is_full) {
            return None;
        }
        let distinct: HashSet<&Placement> = boards.iter().collect();
        let attacks: Vec<usize> = distinct
            .iter()
            .map(|board| board.attacks().count())
            .collect();
        Some(Self {
            by_columns,
            distinct: attacks.len(),
            wrong: attacks.iter().filter(|&&pairs| pairs > 0).count(),
            attacks: attacks.iter().sum(),
            boards,
        })
    }

    /// The missed attacks of the search that fits best, and how well it fits. None if no search
    /// fits, if the boards are the beginning or all of the output of two different bugs, or if they
    /// are just some of a search's and that may be chance.
    fn closest_search(&self, problem: Problem) -> Option<(Option<MissedAttacks>, ListFit)> {
        let problem = match self.by_columns {
            true => problem.transposed(),
            false => problem,
        };
        let fit = |missed| self.fit(FaultySearch { problem, missed });
        if self.wrong == 0 {
            return Some((None, fit(None)?));
        }
        let fits: Vec<(MissedAttacks, ListFit)> = MissedAttacks::ALL
            .into_iter()
            .filter_map(|missed| Some((missed, fit(Some(missed))?)))
            .collect();
        let best = fits.iter().map(|&(_, fit)| fit).max()?;
        let mut candidates = fits.iter().filter(|fit| fit.1 == best).map(|fit| fit.0);
        let narrowest = candidates.next()?;
        let is_clear = match best {
            ListFit::Some => self.rules_out_chance(narrowest),
            _ => candidates.all(|missed| missed.name() == narrowest.name()),
        };
        is_clear.then_some((Some(narrowest), best))
    }

    fn fit(&self, search: FaultySearch) -> Option<ListFit> {
        if !self.boards.iter().all(|board| search.accepts(board)) {
            return None;
        }
        let most = self.boards.len() + 1;
        let printed = search.printed(most, false);
        Some(if printed.is_all && printed.boards.len() == self.distinct {
            ListFit::All
        } else if printed.boards.starts_with(&self.boards)
            || search.printed(most, true).boards.starts_with(&self.boards)
        {
            ListFit::Beginning
        } else {
            ListFit::Some
        })
    }

    /// Whether the boards are too many, and too wrong, to suit `missed` by chance.
    fn rules_out_chance(&self, missed: MissedAttacks) -> bool {
        // Any solution with two queens exchanged suits a search that ignores diagonals. But such a
        // search leaves far more attacks: about two for every three queens.
        let side = self.boards[0].size().get();
        let is_typical =
            missed != MissedAttacks::Diagonals || 2 * self.attacks >= side * self.distinct;
        self.wrong >= MIN_WRONG_BOARDS && 3 * self.wrong >= 2 * self.distinct && is_typical
    }
}

impl Fault {
    /// Tells the author the evidence, and what to look at in the code. It is one paragraph, not
    /// wrapped.
    pub fn diagnosis(&self, letters: Letters) -> String {
        match self.bug {
            Bug::Overlooks(missed) => self.missed_attacks_diagnosis(missed, letters),
            Bug::Starts(start) => self.wrong_start_diagnosis(start, letters),
            Bug::StopsAtFirst => format!(
                "A search prints only its first board, {}, though there are more to find. Look for a \
                 `return` or `break` after a solution. If the search does go on, see that it undoes \
                 all that a queen did when it takes that queen back.",
                letters.squares(self.example.queens())
            ),
            Bug::BoardNotCopied => format!(
                "You print {} boards, one for each solution, but they are all the same board. \
                 The search seems to store the board that it goes on changing: store a copy.",
                grouped(self.board_count as u64)
            ),
        }
    }

    /// Says how the boards fit, as in `Your 8 boards are exactly those that a search finds {how}.`
    fn evidence(&self, how: &str) -> String {
        let boards = grouped(self.board_count as u64);
        match (self.fit, self.board_count) {
            (ListFit::All, 1) => format!("Your board is the only one that a search finds {how}."),
            (ListFit::All, _) => {
                format!("Your {boards} boards are exactly those that a search finds {how}.")
            }
            (ListFit::Beginning, 1) => {
                format!("Your board is the first that a search finds {how}.")
            }
            (ListFit::Beginning, _) => {
                format!("Your {boards} boards are the first {boards} that a search finds {how}.")
            }
            (ListFit::Some, _) => {
                format!(
                    "All {boards} of your boards are ones that a search finds {how}. It finds others too, so your bug may be only a part of that."
                )
            }
        }
    }

    fn missed_attacks_diagnosis(&self, missed: MissedAttacks, letters: Letters) -> String {
        let row = if self.by_columns { "column" } else { "row" };
        let column = if self.by_columns { "row" } else { "column" };
        let above = if self.by_columns {
            "the column before"
        } else {
            "the row above"
        };
        let both_ways = "The test for both diagonals at once is `abs(r1-r2)==abs(c1-c2)`.";
        let every_queen = "Test a new queen against every queen on the board";
        let (flaw, advice) = match missed {
            MissedAttacks::OneDiagonal(slope) => {
                let way = match slope {
                    Slope::Falling => "down to the right (\\)",
                    Slope::Rising => "down to the left (/)",
                };
                let flaw = format!("never tests the diagonals that run {way}");
                (flaw, both_ways.to_owned())
            }
            MissedAttacks::Diagonals => ("never tests diagonals".into(), both_ways.to_owned()),
            MissedAttacks::Columns => (
                format!("never tests {column}s"),
                format!("Your test for a safe square must also refuse a {column} that is taken."),
            ),
            MissedAttacks::FarDiagonals => (
                format!("tests diagonals only against the queen in {above}"),
                format!("{every_queen}: a diagonal runs across all of it."),
            ),
            MissedAttacks::FarQueens => (
                format!("tests only against the queen in {above}"),
                format!("{every_queen}, and see that the loop does not return on its first turn."),
            ),
            MissedAttacks::FirstRow => (
                format!("never tests against the queen in the first {row}"),
                format!("{every_queen}: look at where that loop starts."),
            ),
            MissedAttacks::RowAbove => (
                format!("never tests against the queen in {above}"),
                format!("{every_queen}: that loop seems to end one {row} early."),
            ),
        };
        let mut sentences = vec![self.evidence(&format!("if it {flaw}"))];
        if let Some((one, other, line)) = self.example.attacks().next() {
            sentences.push(format!(
                "In {}, {} and {} share a {line}.",
                letters.squares(self.example.queens()),
                letters.square(one),
                letters.square(other)
            ));
        }
        sentences.push(advice);
        sentences.join(" ")
    }

    fn wrong_start_diagnosis(&self, start: WrongStart, letters: Letters) -> String {
        let givens: Vec<Square> = self.problem.givens().queens().collect();
        let names =
            |squares: &[Square]| listed(squares.iter().map(|&square| letters.square(square)));
        let asked = names(&givens);
        match start {
            WrongStart::Transposed => {
                let turned: Vec<Square> = givens.iter().map(|square| square.transposed()).collect();
                let how = format!("from {}", names(&turned));
                let doubt = match self.board_count {
                    1 => " One board is little evidence: check too where you put the given queen.",
                    _ => "",
                };
                format!(
                    "{} That is {asked} with row and column exchanged: look at which index is \
                     the row, where you assign the given queen and where you print.{doubt}",
                    self.evidence(&how)
                )
            }
            WrongStart::Empty => format!(
                "{} But {asked} is given, and {} does not keep to that. Assign what is given \
                 before the search starts, and never try another square in its row.",
                self.evidence("from an empty board"),
                letters.squares(self.example.queens())
            ),
            WrongStart::Elsewhere(square) => {
                let is_beside =
                    |given: &Square| given.column.index().abs_diff(square.column.index()) == 1;
                let advice = match givens.iter().any(is_beside) {
                    true => "That is one column off: see whether you count from 0 or from 1.",
                    false => "Look at where your program takes its first queen from.",
                };
                let how = format!("from {}", letters.square(square));
                format!(
                    "{} But the given queen is {asked}. {advice}",
                    self.evidence(&how)
                )
            }
        }
    }
}
