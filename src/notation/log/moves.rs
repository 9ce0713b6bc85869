//! Picks the lines of a log that are moves. Each shows either the board so far or one square.

use std::collections::BTreeMap;

use super::line::{LogLine, SquareSyntax, WrittenBoard, WrittenSquare};
use super::terms::Verb;

/// A square that a line places, rejects or takes back.
#[derive(Debug, Clone, Copy)]
pub struct WrittenMove {
    pub line: usize,
    pub verb: Verb,
    pub square: WrittenSquare,
    /// Whether the board shows it only because the program did not clear it when it backtracked.
    pub is_leftover: bool,
}

/// The moves of a log as they are written, all in one style.
#[derive(Debug, Clone)]
pub struct WrittenMoves {
    pub moves: Vec<WrittenMove>,
    pub shows_boards: bool,
    /// The length of the first board, if it has a blank for each open row.
    pub padded_length: Option<usize>,
}

impl WrittenMoves {
    pub fn placements(&self) -> impl Iterator<Item = &WrittenMove> {
        self.moves
            .iter()
            .filter(|placed| placed.verb == Verb::Place)
    }

    /// Reads the moves from boards that grow a queen at a time. None if no lists grow like that,
    /// or if the log also names the square of most moves.
    pub fn of_boards(lines: &[&LogLine], side: usize) -> Option<Self> {
        let mut by_statement = BTreeMap::<_, Vec<&LogLine>>::new();
        for &line in lines {
            if let (Some(board), None | Some(Verb::Place | Verb::Try)) = (&line.board, line.verb) {
                let statement = (line.label, board.is_bracketed);
                by_statement.entry(statement).or_default().push(line);
            }
        }
        let growing = by_statement.iter().filter_map(|(&statement, lines)| {
            let style = BoardStyle::of(lines, side)?;
            let span = lines[0].number..=lines[lines.len() - 1].number;
            Some((style.growth(lines)?, statement, style, span))
        });
        let growing = Vec::from_iter(growing);
        let (_, (label, is_bracketed), style, span) = growing.iter().max_by_key(|it| it.0)?.clone();
        // A search before or after that one may have a label of its own, such as `[AC]`.
        let other_searches = growing.iter().filter(|(growth, _, _, other)| {
            *growth > 1 && (other.end() < span.start() || other.start() > span.end())
        });
        let labels = Vec::from_iter(
            other_searches
                .map(|(_, (label, _), ..)| *label)
                .chain([label]),
        );
        let belongs = |line: &&LogLine| {
            let Some(board) = &line.board else {
                return false;
            };
            let is_alike = board.is_bracketed == is_bracketed;
            match line.verb {
                Some(Verb::Solution) => style
                    .queens(line)
                    .is_some_and(|queens| queens.len() == side),
                Some(Verb::Lift | Verb::Total | Verb::Aside) => false,
                Some(Verb::Reject) if line.has_one_square() && !line.is_a_board() => false,
                Some(Verb::Place | Verb::Reject) if is_bracketed && board.slots != 2 => is_alike,
                _ => is_alike && labels.contains(&line.label),
            }
        };
        let boards = style.boards(lines.iter().copied().filter(belongs));
        // Beside a square for each move, a growing list may be anything: the columns in use, say.
        // But if the list is what is placed, a square that is tried is no move.
        let are_placed = boards
            .iter()
            .any(|(line, _)| line.verb == Some(Verb::Place));
        let is_move = |line: &&&LogLine| match line.verb {
            Some(Verb::Place) => line.has_one_square(),
            Some(Verb::Try) => line.has_one_square() && !are_placed,
            _ => false,
        };
        let squares = lines.iter().filter(is_move).count();
        (4 * squares < 3 * boards.len()).then(|| Self::of_changes(boards))
    }

    /// The moves that lead from each board to the next.
    fn of_changes(boards: Vec<(&LogLine, Vec<WrittenSquare>)>) -> Self {
        let padded_length = boards.first().and_then(|(line, queens)| {
            Some(usize::from(line.board.as_ref()?.slots))
                .filter(|&slots| slots > queens.len().max(2))
        });
        // In a log that shows no take-backs, the first board comes again only with a new search.
        let first = boards.first().map(|(_, queens)| queens.clone());
        let shows_take_backs = boards.windows(2).any(|two| {
            let (before, after) = (&two[0].1, &two[1].1);
            after.len() < before.len()
                && count_new_queens(before, after) == 0
                && Some(after) != first.as_ref()
        });
        let mut moves = Vec::new();
        let mut standing = Vec::new();
        for (line, mut queens) in boards {
            if !shows_take_backs && queens.len() < standing.len() && Some(&queens) == first.as_ref()
            {
                standing.clear();
            }
            let kept = standing
                .iter()
                .take_while(|queen| queens.contains(queen))
                .count();
            queens.retain(|queen| !standing[..kept].contains(queen));
            let written_move = |verb, &square: &WrittenSquare| WrittenMove {
                line: line.number,
                verb,
                square,
                is_leftover: line.verb != Some(Verb::Solution) && standing.contains(&square),
            };
            if line.verb == Some(Verb::Reject) {
                moves.extend(queens.last().map(|queen| written_move(Verb::Reject, queen)));
            } else {
                moves.extend(queens.iter().map(|queen| written_move(Verb::Place, queen)));
                standing.splice(kept.., queens);
            }
        }
        Self {
            moves,
            shows_boards: true,
            padded_length,
        }
    }

    /// A log may take queens back with a word or a sign that is not known here. It then names its
    /// newest queen again and again. If a third of the placements do, those are take-backs.
    fn find_unnamed_lifts(&mut self) {
        let (mut standing, mut lifts) = (Vec::new(), Vec::new());
        for (index, written) in self.moves.iter().enumerate() {
            if written.verb != Verb::Place {
                continue;
            }
            match standing.pop_if(|newest| *newest == written.square) {
                Some(_) => lifts.push(index),
                None => standing.push(written.square),
            }
        }
        if lifts.len() > 1 && 3 * lifts.len() >= self.placements().count() {
            for index in lifts {
                self.moves[index].verb = Verb::Lift;
            }
        }
    }

    /// Reads the moves from lines that each name a square.
    pub fn of_squares(lines: &[&LogLine], givens: usize) -> Option<Self> {
        let placing = placing_verb(lines, givens)?;
        let moves = lines
            .iter()
            .filter(|line| line.verb == placing && line.square.is_some());
        // A leading dash may mean a take-back or an indent. As an indent, it is missing only from
        // the few moves of the first row.
        let (dashed, plain): (Vec<&LogLine>, Vec<&LogLine>) =
            moves.partition(|line| line.is_dashed);
        let dashes_lift = placing == Some(Verb::Place)
            || placing.is_none() && 4 * plain.len() >= 3 * dashed.len();
        let failures_lift = placing == Some(Verb::Try) && has_late_failures(lines);
        let mut moves: Vec<WrittenMove> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let Some(square) = line.square else { continue };
            let refuses =
                |next: &&LogLine| next.verb == Some(Verb::Reject) && next.square == line.square;
            // A line may name the latest queen again, to show the domains that it leaves.
            let is_repeated = |last: &WrittenMove| {
                last.verb == Verb::Place && last.square == square && !line.domains.is_empty()
            };
            let verb = match line.verb {
                None if line.is_a_board() => continue,
                None if line.is_dashed && dashes_lift => Verb::Lift,
                Some(Verb::Reject) if failures_lift => Verb::Lift,
                Some(Verb::Try) if !failures_lift && lines.get(index + 1).is_some_and(refuses) => {
                    continue;
                }
                verb if verb == placing && !moves.last().is_some_and(is_repeated) => Verb::Place,
                Some(verb @ (Verb::Reject | Verb::Lift)) => verb,
                _ => continue,
            };
            moves.push(WrittenMove {
                line: line.number,
                verb,
                square,
                is_leftover: false,
            });
        }
        let mut written = Self {
            moves,
            shows_boards: false,
            padded_length: None,
        };
        let syntaxes = [
            SquareSyntax::Name,
            SquareSyntax::Labelled,
            SquareSyntax::Pair,
            SquareSyntax::Value,
        ];
        let uses = |syntax: &SquareSyntax| {
            written
                .placements()
                .filter(|placed| placed.square.syntax == *syntax)
                .count()
        };
        let syntax = syntaxes.into_iter().max_by_key(uses)?;
        written
            .moves
            .retain(|placed| placed.square.syntax == syntax);
        written.find_unnamed_lifts();
        Some(written)
    }
}

/// Whether some squares are said to fail only after others were tried and failed below them. A word
/// such as `failed` then takes a queen back, and does not reject a square.
fn has_late_failures(lines: &[&LogLine]) -> bool {
    let (mut tried, mut late) = (Vec::new(), 0);
    let mut follows_failure = false;
    for line in lines.iter().filter(|line| line.square.is_some()) {
        let fails = line.verb == Some(Verb::Reject)
            && tried.pop_if(|newest| *newest == line.square).is_some();
        if line.verb == Some(Verb::Try) {
            tried.push(line.square);
        }
        late += usize::from(fails && follows_failure);
        follows_failure = fails;
    }
    late > 1
}

/// The verb of the lines that place a queen. `Some(None)` if those lines have no verb.
fn placing_verb(lines: &[&LogLine], givens: usize) -> Option<Option<Verb>> {
    let with = |verb| {
        lines
            .iter()
            .filter(move |line| line.square.is_some() && line.verb == verb)
    };
    let without_verb = with(None).count();
    let lists_solutions = 2 * with(None).filter(|line| line.is_a_board()).count() >= without_verb;
    let used_more_than = |least| {
        let verbs = [Some(Verb::Place), Some(Verb::Try)];
        verbs.into_iter().find(|&verb| with(verb).count() > least)
    };
    // "Placing the first queen" may stand before a log that says "try".
    used_more_than(givens.max(1))
        .or((without_verb > givens + 1 && !lists_solutions).then_some(None))
        .or(used_more_than(0))
}

/// How the boards with one label are written.
#[derive(Clone, Copy)]
struct BoardStyle {
    syntax: SquareSyntax,
    /// Whether every list has a value for each row, so that 0 must mean a row with no queen.
    pads_with_zeros: bool,
    side: usize,
}

impl BoardStyle {
    fn of(lines: &[&LogLine], side: usize) -> Option<Self> {
        let boards = || lines.iter().filter_map(|line| line.board.as_ref());
        // The solutions may follow in another syntax. A shorter list may be one square.
        let syntax_of = |board: &WrittenBoard| Some(board.queens.get(2)?.syntax);
        let first = boards().find_map(syntax_of);
        let boards =
            || boards().filter(|board| syntax_of(board).is_none_or(|it| Some(it) == first));
        let longest = &boards().max_by_key(|board| board.queens.len())?.queens;
        let syntax = longest.get(1)?.syntax;
        let pads_with_zeros = syntax == SquareSyntax::Value
            && longest.len() >= side.min(4)
            && boards().all(|board| board.queens.len() == longest.len());
        // Padding with zeros is readable only if columns count from 1. A queen in column N of N
        // shows that they do.
        let mut queens = boards().flat_map(|board| &board.queens);
        let is_readable =
            !pads_with_zeros || queens.any(|queen| usize::from(queen.second) == longest.len());
        is_readable.then_some(Self {
            syntax,
            pads_with_zeros,
            side: side.max(longest.len()),
        })
    }

    fn queens(self, line: &LogLine) -> Option<Vec<WrittenSquare>> {
        let mut queens = line.board.as_ref()?.queens.clone();
        queens.retain(|queen| !self.pads_with_zeros || queen.second != 0);
        // `(0, 1)` alone was taken for a list of two values.
        if self.syntax == SquareSyntax::Pair
            && queens
                .iter()
                .any(|queen| queen.syntax == SquareSyntax::Value)
        {
            queens = line.square.into_iter().collect();
        }
        queens
            .iter()
            .all(|queen| queen.syntax == self.syntax)
            .then_some(queens)
    }

    /// The boards of `lines` that are moves. A full board that is more than one move from the last
    /// only shows a solution, and is skipped. So is an empty list, which may be the domains that
    /// are left at a solution.
    fn boards<'a>(
        self,
        lines: impl Iterator<Item = &'a LogLine<'a>>,
    ) -> Vec<(&'a LogLine<'a>, Vec<WrittenSquare>)> {
        let mut boards: Vec<(&LogLine, Vec<WrittenSquare>)> = Vec::new();
        for (line, queens) in lines.filter_map(|line| Some((line, self.queens(line)?))) {
            let before = boards.last().map_or(&[][..], |board| &board.1);
            if (1..self.side).contains(&queens.len())
                || !queens.is_empty() && count_new_queens(before, &queens) <= 1
            {
                boards.push((line, queens));
            }
        }
        boards
    }

    /// How many boards add a queen to the one before. None unless the boards look like a search.
    fn growth(self, lines: &[&LogLine]) -> Option<usize> {
        let boards = self.boards(lines.iter().copied());
        let steps = boards.windows(2).map(|pair| (&pair[0].1, &pair[1].1));
        let single_moves = steps.filter(|(before, after)| count_new_queens(before, after) <= 1);
        let grown = single_moves
            .clone()
            .filter(|(before, after)| after.len() == before.len() + 1)
            .count();
        // A search may never get past its second queen. A list of just two values may be a square.
        let all_have_two_queens = boards.iter().all(|(line, queens)| {
            queens.len() == 2 && (self.syntax != SquareSyntax::Value || line.is_a_board())
        });
        ((grown > 0 || all_have_two_queens && boards.len() > 1)
            && 2 * single_moves.count() >= boards.len())
        .then_some(grown)
    }
}

fn count_new_queens(before: &[WrittenSquare], after: &[WrittenSquare]) -> usize {
    after.iter().filter(|queen| !before.contains(queen)).count()
}
