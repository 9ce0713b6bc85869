//! Reads the moves in the log of a search.
//!
//! Of the moves, only placements are compared with a search. They imply the take-backs: a queen
//! placed in a row that has one takes back that queen, and all that came after it.
//!
//! `line` reads what each line could mean, `moves` picks the lines that are moves, and
//! `coordinates` decides how their numbers name squares.

mod blanking;
mod coordinates;
mod domains;
mod line;
mod moves;
mod terms;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use queens::board::{Letters, Problem, Size, Square};
use queens::search::Strategy;

pub(super) use self::blanking::{SkippedLog, without_moves};
use self::coordinates::CoordinateSystem;
pub use self::domains::{DomainSnapshot, LoggedDomain};
use self::line::{LogLine, SquareSyntax, WrittenSquare};
use self::moves::WrittenMoves;
use self::terms::Verb;
use super::Hints;
use super::boards::{self, WantedBoards};
use super::headings::HeadingTracker;
use super::reading::{Notation, excerpt};
use super::text::tidy;
use crate::words::{axes, counted};

/// A square, and the line that names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LoggedSquare {
    pub line: usize,
    pub square: Square,
}

/// A log, read in one coordinate system.
#[derive(Debug, Clone)]
pub struct MoveLog {
    /// The queens placed, without the given ones.
    pub placements: Vec<LoggedSquare>,
    /// The squares that were tried and turned down.
    pub rejections: Vec<LoggedSquare>,
    /// The take-backs that name a square.
    pub lifts: Vec<LoggedSquare>,
    /// The domains that the log shows.
    pub snapshots: Rc<[DomainSnapshot]>,
    /// The lines after which a solution is announced.
    pub before_solutions: Rc<[usize]>,
    /// Whether it has a line such as `Solutions: 4`.
    pub has_total: bool,
    pub system: CoordinateSystem,
    /// The length of its boards, if they have a blank for each open row.
    pub padded_length: Option<usize>,
    /// How many lines looked like placements, and are taken for tries.
    unmarked_tries: usize,
    /// Whether each line shows the whole board so far, and not only the new square.
    shows_boards: bool,
    /// Whether those boards are grids.
    pub is_drawn: bool,
}

/// Reads a log with a line for each assignment, which shows the square or the board so far. Returns
/// a reading for each coordinate system that keeps the log on the board, the likeliest first. Fails
/// if the likeliest system does not.
pub fn read(text: &str, problem: &Problem, letters: Letters) -> Result<Vec<MoveLog>> {
    let letters = stated_letters(text).unwrap_or(letters);
    let read = |text: &str| {
        let lower_case = text.to_ascii_lowercase();
        read_moves(&read_lines(&lower_case, problem), problem, letters)
    };
    let plain = tidy(text);
    match read(&plain) {
        Ok(Some(logs)) => Ok(logs),
        _ if let Some((squares, size)) = grids_as_squares(&plain, letters)
            && let Ok(Some(mut logs)) = read(&squares) =>
        {
            for log in &mut logs {
                (log.is_drawn, log.padded_length) = (true, Some(size.get()));
            }
            Ok(logs)
        }
        other => other?.with_context(|| no_moves_message(text)),
    }
}

/// The squares of each grid in `text`, on the line that the grid starts on, and the size of the
/// grids. Other lines are blank.
fn grids_as_squares(text: &str, letters: Letters) -> Option<(String, Size)> {
    let hints = Hints {
        letters,
        size: None,
    };
    let found = boards::read(text, hints, WantedBoards::All).ok()?;
    let mut grids = (found.readings.iter()).filter(|it| it.notation == Notation::Grid);
    let mut lines = Vec::new();
    for grid in grids.clone() {
        lines.resize(lines.len().max(grid.line), String::new());
        lines[grid.line - 1] = letters.squares(grid.queens().iter().copied());
    }
    Some((lines.join("\n"), grids.next()?.stated_size?))
}

fn read_lines<'a>(lower_case: &'a str, problem: &Problem) -> Vec<LogLine<'a>> {
    let mut lines: Vec<LogLine> = (1..)
        .zip(lower_case.lines())
        .filter_map(|(number, line)| LogLine::read(number, line, problem.size()))
        .collect();
    settle_domain_lines(&mut lines, problem);
    lines
}

/// The readings of the moves in `lines`. None if there are no moves.
fn read_moves(
    lines: &[LogLine],
    problem: &Problem,
    letters: Letters,
) -> Result<Option<Vec<MoveLog>>> {
    let move_lines: Vec<&LogLine> = lines.iter().filter(|line| !line.is_one_row).collect();
    let snapshots: Rc<[DomainSnapshot]> = domains::snapshots(lines, problem).into();
    let before_solutions = before_solutions(&move_lines, problem.size().get());
    let has_total = lines.iter().any(|line| line.verb == Some(Verb::Total));
    let readings = |written: WrittenMoves| -> Result<Vec<MoveLog>> {
        let squares: Vec<WrittenSquare> =
            written.placements().map(|placed| placed.square).collect();
        ensure!(!squares.is_empty(), "the log assigns no queen");
        let systems = CoordinateSystem::all(&squares, problem, letters)?.into_iter();
        let mut logs = systems.map(|system| {
            let log = MoveLog::new(&written, system, problem)?;
            Ok(MoveLog {
                snapshots: snapshots.clone(),
                before_solutions: before_solutions.clone(),
                has_total,
                ..log
            })
        });
        let likeliest: Result<MoveLog> = logs.next().context("the log assigns no queen")?;
        Ok([likeliest?].into_iter().chain(logs.flatten()).collect())
    };
    // If the lists cannot be read as boards they may be something else, such as a queue of arcs.
    // The squares are then used, if there are enough of them.
    let has_enough_squares = |log: &MoveLog| {
        let squares = move_lines.iter().filter(|line| line.has_one_square());
        let is_named = |line: &&&LogLine| {
            line.square
                .is_some_and(|square| square.syntax == SquareSyntax::Name)
        };
        let placed = log.placements.len();
        4 * placed.min(squares.clone().count()) >= move_lines.len()
            || (3..=squares.filter(is_named).count()).contains(&placed)
    };
    let as_squares = || WrittenMoves::of_squares(&move_lines, problem.givens().len()).map(readings);
    match WrittenMoves::of_boards(&move_lines, problem.size().get()).map(readings) {
        Some(Err(error)) => match as_squares() {
            Some(Ok(logs)) if has_enough_squares(&logs[0]) => Ok(Some(logs)),
            _ => Err(error),
        },
        as_boards => as_boards.or_else(as_squares).transpose(),
    }
}

/// The search that a heading among these `lines` of `text` names. Lines count from 1.
pub fn heading_in(text: &str, lines: Range<usize>) -> Option<Strategy> {
    let mut headings = HeadingTracker::default();
    let before = text.lines().take(lines.end - 1).skip(lines.start - 1);
    before.for_each(|line| headings.read(line));
    headings.current?.0.strategy()
}

/// Decides which lines like `C: 1 3` are domains, and not boards or counts. It takes the commonest
/// label of which some line has several values. That label's lines are domains if none starts with
/// a number too large for a row, and the other lines have enough moves, or its lists are all sorted.
fn settle_domain_lines(lines: &mut [LogLine], problem: &Problem) {
    let mut by_label = BTreeMap::<&str, (bool, usize)>::new();
    for line in lines.iter().filter(|line| line.is_one_row) {
        let (has_sets, count) = by_label.entry(line.label).or_default();
        *has_sets |= line.domains[0].values.count_ones() > 1;
        *count += 1;
    }
    let Some((label, (has_sets, count))) = by_label.into_iter().max_by_key(|&(_, tally)| tally)
    else {
        return;
    };
    let others: Vec<&LogLine> = lines
        .iter()
        .filter(|line| !line.is_one_row || line.label != label)
        .collect();
    let side = problem.size().get();
    let has_enough_moves = |written: Option<WrittenMoves>| {
        let moves = written.map_or(0, |written| written.placements().count());
        moves > 1 && 4 * side * moves >= count
    };
    let mut labelled = lines
        .iter()
        .filter(|line| line.is_one_row && line.label == label);
    let lists = labelled.clone().filter_map(|line| line.board.as_ref());
    let mut lists = lists.map(|list| &list.queens).filter(|list| list.len() > 2);
    let are_sorted = lists.clone().count() >= side
        && lists.all(|list| list.is_sorted_by(|one, next| one.second < next.second));
    let are_domains = has_sets
        && !labelled.any(|line| line.domains[0].is_beyond(side))
        && (are_sorted
            || has_enough_moves(WrittenMoves::of_boards(&others, side))
            || has_enough_moves(WrittenMoves::of_squares(&others, problem.givens().len())));
    // Where a line has the domains of all the open rows, the last row is alone, as in `H={5}`.
    let has_all_rows = lines.iter().any(|line| line.domains.len() > 1);
    for line in lines {
        let is_last_row = has_all_rows
            && (line.board.as_ref()).is_some_and(|set| set.is_bracketed && set.slots < 2);
        if line.is_one_row && !(are_domains && line.label == label || is_last_row) {
            line.is_one_row = false;
            line.domains = Box::default();
        }
    }
}

/// For each solution, the number of the last line before it that has a queen. A line is a solution
/// if it says so, or shows a board with `side` queens.
fn before_solutions(lines: &[&LogLine], side: usize) -> Rc<[usize]> {
    let mut latest = None;
    let mut numbers = Vec::new();
    for line in lines {
        let is_full = (line.board.as_ref()).is_some_and(|board| board.queens.len() == side)
            && line.verb != Some(Verb::Aside);
        if line.verb == Some(Verb::Solution) || is_full {
            numbers.extend(latest.take());
        } else if line.has_queens() {
            latest = Some(line.number);
        }
    }
    numbers.into()
}

/// Which axis is lettered, if the log is one of this program's traces. A text trace says so in its
/// first line, and a JSON trace is read with lettered rows.
fn stated_letters(text: &str) -> Option<Letters> {
    let first = text.lines().next()?;
    if first.starts_with(r#"{"step":"#) {
        return Some(Letters::Rows);
    }
    let both = [Letters::Rows, Letters::Columns];
    both.into_iter()
        .find(|&letters| first.contains(axes(letters)))
}

fn no_moves_message(text: &str) -> String {
    let start = match text.lines().map(str::trim).find(|line| !line.is_empty()) {
        Some(line) => format!("the text that starts `{}`", excerpt(line)),
        None => "an empty text".into(),
    };
    format!(
        "no moves could be read in {start}: print a line each time that a queen is assigned, with \
         the filled rows, as in `[1, 3, 0]`, or the square, as in `assign row 2 col 0`"
    )
}

/// Adds `square` to `standing`, the queens in the order that they were placed. If its row has a
/// queen, that one and all later ones are taken back first.
fn place(standing: &mut Vec<Square>, square: Square) {
    if let Some(depth) = standing.iter().position(|queen| queen.row == square.row) {
        standing.truncate(depth);
    }
    standing.push(square);
}

impl MoveLog {
    fn new(written: &WrittenMoves, system: CoordinateSystem, problem: &Problem) -> Result<Self> {
        let mut log = Self {
            placements: Vec::new(),
            rejections: Vec::new(),
            lifts: Vec::new(),
            snapshots: Rc::default(),
            before_solutions: Rc::default(),
            has_total: false,
            system,
            padded_length: written.padded_length.filter(|_| !system.lacks_givens),
            unmarked_tries: 0,
            shows_boards: written.shows_boards,
            is_drawn: false,
        };
        let mut leftovers = 0;
        for written_move in &written.moves {
            let line = written_move.line;
            let Some(square) = system.square(written_move.square, problem) else {
                ensure!(
                    written_move.verb != Verb::Place,
                    "line {line} has a queen off the {} board, reading the log {}. If the board \
                     is larger, add `-n` and its size",
                    problem.size(),
                    system.description()
                );
                continue;
            };
            let entry = LoggedSquare { line, square };
            match written_move.verb {
                Verb::Reject => log.rejections.push(entry),
                Verb::Lift => log.lifts.push(entry),
                _ if problem.givens().contains(square) => {}
                _ => {
                    leftovers += usize::from(written_move.is_leftover);
                    log.placements.push(entry);
                }
            }
        }
        ensure!(
            leftovers < 3 || 8 * leftovers < log.placements.len(),
            "the log's boards keep queens that were taken back, so it does not show which queen \
             is new: print only the rows that are filled, or the square that is assigned"
        );
        log.set_tries_aside(problem);
        Ok(log)
    }

    /// Whether the placement at `index` starts another search: it repeats a square of the row that
    /// the log fills first or, once a search `is_over`, comes before the log's first square.
    pub fn starts_again(&self, index: usize, is_over: bool) -> bool {
        let (earlier, square) = (&self.placements[..index], self.placements[index].square);
        let is_repeat = || earlier.iter().any(|entry| entry.square == square);
        earlier.first().is_some_and(|first| {
            square.row == first.square.row && is_repeat() || is_over && square < first.square
        })
    }

    /// Splits off the search that begins with the placement at `start`.
    pub fn split_off_search(&mut self, start: usize) -> Self {
        let placements = self.placements.split_off(start);
        let first = placements[0].line;
        let (earlier, lifts) = self.lifts.iter().partition(|lift| lift.line < first);
        self.lifts = earlier;
        // The domains between two searches may belong to either, so they are dropped.
        let last = self.placements[start - 1].line;
        let part = |is_in: &dyn Fn(usize) -> bool| {
            let snapshots = self
                .snapshots
                .iter()
                .filter(|snapshot| is_in(snapshot.line()));
            snapshots.cloned().collect()
        };
        let (earlier, snapshots) = (part(&|line| line <= last), part(&|line| line >= first));
        self.snapshots = earlier;
        Self {
            placements,
            lifts,
            snapshots,
            ..self.clone()
        }
    }

    /// Removes the attacked squares with nothing placed below them, if there are enough to show that
    /// the program prints each square before it tests it. A program with a faulty test, in contrast,
    /// goes on below most of its attacked squares.
    fn set_tries_aside(&mut self, problem: &Problem) {
        let mut standing = Vec::new();
        let mut built_on = 0;
        let mut kept = Vec::new();
        for (index, &entry) in self.placements.iter().enumerate() {
            place(&mut standing, entry.square);
            let mut queens = problem.givens().queens().chain(standing.iter().copied());
            let is_attacked = problem.free_rows().contains(entry.square.row)
                && queens.any(|queen| queen.attack_on(entry.square).is_some());
            let goes_deeper = self.placements.get(index + 1).is_some_and(|next| {
                let row = next.square.row;
                problem.free_rows().contains(row) && standing.iter().all(|queen| queen.row != row)
            });
            built_on += usize::from(is_attacked && goes_deeper);
            if !is_attacked || goes_deeper {
                kept.push(entry);
            }
        }
        let tries = self.placements.len() - kept.len();
        if tries >= 3 && 3 * tries >= self.placements.len() && tries >= 3 * built_on {
            self.placements = kept;
            self.unmarked_tries = tries;
        }
    }

    /// The first take-back of a square that has no queen. None if over a fifth of the take-backs
    /// are like that, or if some placements were taken for tries.
    pub fn stray_lift(&self, problem: &Problem) -> Option<LoggedSquare> {
        let mut standing = Vec::new();
        let mut placements = self.placements.iter().peekable();
        let mut strays = Vec::new();
        for &lift in &self.lifts {
            while let Some(placed) = placements.next_if(|placed| placed.line < lift.line) {
                place(&mut standing, placed.square);
            }
            if !standing.contains(&lift.square) && !problem.givens().contains(lift.square) {
                strays.push(lift);
            }
        }
        let is_rare = self.unmarked_tries == 0 && 5 * strays.len() <= self.lifts.len();
        strays.first().copied().filter(|_| is_rare)
    }

    /// How the log was read, in a sentence or two.
    pub fn reading(&self) -> String {
        let unit = match (self.shows_boards, self.system.lacks_givens) {
            (true, true) => "the board so far, without what is given",
            (true, false) => "the board so far",
            (false, _) => "a square for each assignment",
        };
        let mut reading = match self.is_drawn {
            true => "The log was read as a grid for each assignment.".into(),
            false => format!("The log was read as {unit}, {}.", self.system.description()),
        };
        if self.unmarked_tries > 0 {
            reading += &format!(
                " It also shows {} with nothing assigned below, taken as tried and rejected.",
                counted(self.unmarked_tries, "attacked square")
            );
        }
        reading
    }
}
