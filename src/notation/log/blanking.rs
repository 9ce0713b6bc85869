//! Takes the log of a search out of a program's output, so that its moves and domains do not pass
//! for boards and counts.

use std::collections::{HashMap, HashSet};

use queens::board::{Problem, Size};

use super::line::{LogLine, SquareSyntax};
use super::terms::Verb;
use super::{MoveLog, place, read_lines, read_moves};
use crate::notation::Hints;
use crate::notation::runs::word_hash;

/// A log must show itself within this many bytes of the start.
const REACH: usize = 4000;
/// A long log is read in parts of about this many bytes, to save memory.
const PART: usize = 1 << 18;

/// The log of moves that a text has among its results.
#[derive(Debug, Clone, Copy)]
pub struct SkippedLog {
    /// The line of its first move.
    pub line: usize,
    /// Whether its moves show the board so far. Those that show a full one are not left out.
    pub shows_boards: bool,
}

/// `text`, which must be tidy, with the lines of its log left blank. None if it has no log. With
/// `keeps_boards`, the moves that show the board so far stay.
pub fn without_moves(text: &str, hints: Hints, keeps_boards: bool) -> Option<(String, SkippedLog)> {
    let start = &text[..text.floor_char_boundary(REACH)];
    let (_, log) = blanked(start, hints, keeps_boards)?;
    let (mut results, mut rest) = (String::new(), text);
    while !rest.is_empty() {
        let part;
        (part, rest) = rest.split_at(part_length(rest));
        results += blanked(part, hints, keeps_boards)
            .as_ref()
            .map_or(part, |(kept, _)| kept);
    }
    Some((results, log))
}

/// How much of `text` to read next: whole lines, and never so much that only a scrap is left,
/// which would not look like a log.
fn part_length(text: &str) -> usize {
    if text.len() < 2 * PART {
        return text.len();
    }
    let from = text.ceil_char_boundary(PART);
    text[from..]
        .find('\n')
        .map_or(text.len(), |at| from + at + 1)
}

/// As `without_moves`, for one part of a text.
fn blanked(text: &str, hints: Hints, keeps_boards: bool) -> Option<(String, SkippedLog)> {
    let problem = &Problem::new(hints.size.or(Size::new(Size::MAX).ok())?);
    let lower_case = text.to_ascii_lowercase();
    let lines = read_lines(&lower_case, problem);
    let readings = read_moves(&lines, problem, hints.letters).ok()??;
    let log = readings.into_iter().next().filter(is_a_search)?;
    // A line that ends in a comma is an item of a list.
    if text.lines().nth(log.placements[0].line - 1)?.ends_with(',') {
        return None;
    }
    // Two bare numbers may as well be a line of a table.
    let is_bare = |line: &&LogLine| {
        line.verb.is_none() && line.square.is_none_or(|it| it.syntax == SquareSyntax::Pair)
    };
    let worded = lines.iter().filter(|line| !is_bare(line)).count();
    if !log.shows_boards && 2 * worded < log.placements.len() {
        return None;
    }
    let words = Vec::from_iter(text.lines().map(word_hash));
    let mut logged = lines_beside_moves(&lines, &words, &log);
    logged.extend(lines_of_moves(&lines, &words, &log, hints, keeps_boards));
    let keep = |(number, line)| if logged.contains(&number) { "\n" } else { line };
    let kept = (1..).zip(text.split_inclusive('\n')).map(keep);
    let skipped = SkippedLog {
        line: log.placements[0].line,
        shows_boards: log.shows_boards,
    };
    Some((kept.collect(), skipped))
}

/// The numbers of the lines that place a queen, or show the board in the same words. A full board
/// stays, unless it is shown again at once: it may be the only place that shows a solution. `words`
/// has the hash of each line.
fn lines_of_moves(
    lines: &[LogLine],
    words: &[u32],
    log: &MoveLog,
    hints: Hints,
    keeps_boards: bool,
) -> HashSet<usize> {
    let placements: HashSet<usize> = log.placements.iter().map(|entry| entry.line).collect();
    if !log.shows_boards {
        return placements;
    }
    if keeps_boards {
        return HashSet::new();
    }
    let queens = |line: &LogLine| line.board.as_ref().map_or(0, |board| board.queens.len());
    let boards = lines.iter().filter(|it| placements.contains(&it.number));
    let columns = log.placements.iter().map(|it| it.square.column.index() + 1);
    let side = (hints.size.map(Size::get)).or(boards.map(queens).chain(columns).max());
    let own_words = HashSet::<u32>::from_iter(placements.iter().map(|line| words[line - 1]));
    let is_logged = |&(index, line): &(usize, &LogLine)| {
        let is_unfinished = Some(queens(line)) < side;
        let is_same = |next: &LogLine| {
            let boards = line.board.as_ref().zip(next.board.as_ref());
            boards.is_some_and(|(one, other)| one.queens == other.queens)
        };
        let mut next = lines[index + 1..]
            .iter()
            .filter(|it| !has_domains(it) || it.has_queens());
        let hash = words[line.number - 1];
        // A bare list may be counts, unless it has blanks.
        let is_a_board = (line.board.as_ref())
            .is_some_and(|board| hash != 0 || usize::from(board.slots) > board.queens.len());
        match placements.contains(&line.number) {
            true => is_unfinished || next.by_ref().take(2).any(is_same),
            false => is_unfinished && is_a_board && own_words.contains(&hash),
        }
    };
    let logged = lines.iter().enumerate().filter(is_logged);
    logged.map(|(_, line)| line.number).collect()
}

/// The numbers of the other lines of the log: domains, and those such as `undo 3B` if several with
/// their words follow a square that was tried. A solution or a dead end may be announced between.
fn lines_beside_moves(lines: &[LogLine], words: &[u32], log: &MoveLog) -> HashSet<usize> {
    let placements: HashSet<usize> = log.placements.iter().map(|entry| entry.line).collect();
    let is_move = |line: &LogLine| match line.verb {
        Some(Verb::Solution | Verb::Total) => false,
        // As in `wipeout after 3B`.
        Some(Verb::Aside) => {
            (line.label.starts_with("wipe") || line.label == "dead") && line.square.is_some()
        }
        Some(_) => true,
        None => !line.domains.is_empty(),
    };
    let mut tries = placements.clone();
    tries.extend(log.rejections.iter().map(|entry| entry.line));
    let mut followers: HashMap<u32, usize> = HashMap::new();
    for line in lines {
        let follows = (line.number.saturating_sub(2)..=line.number).any(|it| tries.contains(&it));
        if is_move(line) {
            *followers.entry(words[line.number - 1]).or_default() += usize::from(follows);
        }
        if has_domains(line) && tries.contains(&(line.number - 1)) {
            tries.insert(line.number);
        }
    }
    let is_logged = |line: &&LogLine| {
        !placements.contains(&line.number)
            && (has_domains(line) || is_move(line) && followers[&words[line.number - 1]] > 1)
    };
    lines.iter().filter(is_logged).map(|it| it.number).collect()
}

/// Whether `line` shows domains. A list of solutions looks alike, but each has the same columns.
fn has_domains(line: &LogLine) -> bool {
    let is_like_solutions = line
        .domains
        .iter()
        .all(|it| it.values == line.domains[0].values && it.values.count_ones() > 3);
    line.verb != Some(Verb::Solution) && (line.is_one_row || !is_like_solutions)
}

/// Whether `log` moves as a search does: most of its queens are safe from those above them, and it
/// shows domains at most moves, or goes back to some row other than its first. A list of solutions
/// goes back only to the first.
fn is_a_search(log: &MoveLog) -> bool {
    let mut standing = Vec::new();
    let (mut safe, mut returns) = (0, 0);
    for entry in &log.placements {
        let depth_before = standing.len();
        place(&mut standing, entry.square);
        let above = &standing[..standing.len() - 1];
        if !above.is_empty() {
            safe += usize::from(
                above
                    .iter()
                    .all(|queen| queen.attack_on(entry.square).is_none()),
            );
            returns += usize::from(standing.len() <= depth_before);
        }
    }
    // In a long text, one return may be just a wrong board.
    let goes_back = returns > 1 || returns == 1 && (5..=16).contains(&log.placements.len());
    let shows_domains = 2 * log.snapshots.len() > log.placements.len().max(6);
    (goes_back || shows_domains) && 2 * safe > log.placements.len()
}
