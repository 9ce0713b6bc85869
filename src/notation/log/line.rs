//! Reads what one line of a log could mean: a square, a board or domains. The whole log decides
//! later which is meant.

use queens::board::Size;

use super::domains::{self, WrittenDomain};
use super::terms::LogTerm::{self, Blank, Close, Letter, Name, Number, Open, Sign, Word};
use super::terms::{Verb, terms};

/// The rest of a longer line is ignored. Even the domains of the largest board are shorter.
const LONGEST_LINE: usize = 8_000;

/// How a square is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SquareSyntax {
    /// `3B`. The first number is the letter, with A as 1.
    Name,
    /// `row 1 col 2`
    Labelled,
    /// `(1, 2)`
    Pair,
    /// An item of `[1, 3]`, or `B = 3`. The first number is the item's index or the letter, from 0.
    Value,
}

/// A square as it is written, before its coordinate system is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct WrittenSquare {
    pub syntax: SquareSyntax,
    pub first: u8,
    pub second: u8,
}

impl SquareSyntax {
    fn with(self, first: u8, second: u8) -> WrittenSquare {
        WrittenSquare {
            syntax: self,
            first,
            second,
        }
    }
}

/// A board as it is written: a list, a map or a run of squares.
#[derive(Debug, Clone)]
pub struct WrittenBoard {
    pub queens: Vec<WrittenSquare>,
    /// Its length, including the blanks that stand for rows with no queen.
    pub slots: u16,
    pub is_bracketed: bool,
}

/// A line of a log that has a verb, a queen or a domain.
#[derive(Debug, Clone)]
pub struct LogLine<'a> {
    pub number: usize,
    /// Its first word, other than those of domains, such as `set` or `empty`. Lines from the same
    /// print statement share it.
    pub label: &'a str,
    pub verb: Option<Verb>,
    pub square: Option<WrittenSquare>,
    pub board: Option<WrittenBoard>,
    pub domains: Box<[WrittenDomain]>,
    /// Whether it is like `C: 1 3`, which is a row's domain only if other lines have the moves.
    pub is_one_row: bool,
    /// Whether it starts with a minus sign, which may be a take-back or an indent.
    pub is_dashed: bool,
}

impl<'a> LogLine<'a> {
    /// Reads `text`, which is in lower case.
    pub fn read(number: usize, text: &'a str, size: Size) -> Option<Self> {
        let mut terms = terms(after_prompt(
            &text[..text.floor_char_boundary(LONGEST_LINE)],
        ));
        let one_row = domains::of_one_row(&terms);
        let domains = one_row.map_or_else(
            || domains::take(&mut terms, size.get() as u8),
            |row| vec![row],
        );
        let label = terms.iter().find_map(|term| match *term {
            Word(word) if !["set", "frozenset", "empty", "wipeout"].contains(&word) => Some(word),
            _ => None,
        });
        let line = Self {
            number,
            label: label.unwrap_or_default(),
            verb: Verb::of(&terms),
            square: square_in(&terms),
            board: board_in(&terms).filter(|board| usize::from(board.slots) <= Size::MAX),
            domains: domains.into(),
            is_one_row: one_row.is_some(),
            is_dashed: terms.first() == Some(&Sign('-')),
        };
        (line.verb.is_some() || line.has_queens() || !line.domains.is_empty()).then_some(line)
    }

    pub fn has_queens(&self) -> bool {
        self.square.is_some() || self.board.is_some()
    }

    /// Whether it has a board of more than two rows, which is too long to be read as one square.
    pub fn is_a_board(&self) -> bool {
        self.board.as_ref().is_some_and(|board| board.slots > 2)
    }

    /// Whether it has a square that does not start a run of them.
    pub fn has_one_square(&self) -> bool {
        let is_run = |board: &WrittenBoard| {
            let first = board.queens.first().copied();
            board.queens.len() > 1
                && (first == self.square || board.queens[0].syntax != SquareSyntax::Value)
        };
        self.square.is_some() && !self.board.as_ref().is_some_and(is_run)
    }
}

/// `text` without a prompt. Piped input is not echoed, so the log may start on the prompt's line.
fn after_prompt(text: &str) -> &str {
    let openings = ["enter ", "input ", "please ", "which ", "where "];
    match text.split_once([':', '?']) {
        Some((prompt, rest)) if openings.iter().any(|opening| prompt.starts_with(opening)) => {
            // A prompt may give a name as an example. `enter row 1 col 2:` is a move.
            let is_a_move = square_in(&terms(prompt))
                .is_some_and(|written| written.syntax != SquareSyntax::Name);
            if is_a_move { text } else { rest }
        }
        _ => text,
    }
}

/// The number or letter after the first of `words` that has one.
fn value_after<'a>(terms: &[LogTerm<'a>], words: &[&str]) -> Option<LogTerm<'a>> {
    let mut indices = (0..terms.len()).filter(|&index| terms[index].is_among(words));
    indices.find_map(|index| {
        let mut later = terms[index + 1..].iter().copied();
        let next = later.find(|term| !matches!(term, Sign(':' | '=')));
        next.filter(|term| matches!(term, Number(_) | Letter(_)))
    })
}

fn labelled_square(terms: &[LogTerm]) -> Option<WrittenSquare> {
    let row = value_after(terms, &["row", "r", "y"]);
    let row = row.or_else(|| value_after(terms, &["queen", "q", "var", "variable"]));
    // In `depth 3: C = 1`, the C is a row.
    let column = match row {
        Some(_) => value_after(terms, &["col", "column", "c", "x", "value", "val", "with"])?,
        None => value_after(terms, &["col", "column", "value", "val"])?,
    };
    let row = row.or_else(|| value_after(terms, &["depth", "level"]))?;
    match (row, column) {
        (Number(row), Number(column)) => Some(SquareSyntax::Labelled.with(row, column)),
        (Letter(row), Number(column)) => Some(SquareSyntax::Value.with(row - 1, column)),
        (Number(number), Letter(column)) => Some(SquareSyntax::Name.with(column, number)),
        _ => None,
    }
}

/// The square that `terms` start with, and how many of them it takes.
fn square_at(terms: &[LogTerm]) -> Option<(WrittenSquare, usize)> {
    Some(match *terms {
        [Name(letter, number), ..] => (SquareSyntax::Name.with(letter, number), 1),
        [Open, Number(first), Number(second), Close, ..] => {
            (SquareSyntax::Pair.with(first, second), 4)
        }
        [Open, Number(first), Close, Open, Number(second), Close, ..] => {
            (SquareSyntax::Pair.with(first, second), 6)
        }
        [Open, Number(row), Close, Sign('='), Number(column), ..] => {
            (SquareSyntax::Labelled.with(row, column), 5)
        }
        [
            Word(_) | Letter(_),
            Number(row),
            Sign('='),
            Number(column),
            ..,
        ] => (SquareSyntax::Labelled.with(row, column), 4),
        [Letter(_), Number(row), Sign(':'), Number(column), ..]
            if terms[0].is_among(&["q", "x"]) =>
        {
            (SquareSyntax::Labelled.with(row, column), 4)
        }
        [Letter(row), Sign('=' | ':'), Number(column), ..] if !terms[0].is_among(&["n"]) => {
            (SquareSyntax::Value.with(row - 1, column), 3)
        }
        _ => return None,
    })
}

fn square_in(terms: &[LogTerm]) -> Option<WrittenSquare> {
    let first = (0..terms.len()).find_map(|start| Some(square_at(&terms[start..])?.0));
    let two_numbers = match *terms {
        [ref before @ .., Number(first), Number(second)] => {
            matches!(before, [] | [Sign('+' | '-')] | [.., Word(_) | Letter(_)])
                .then_some(SquareSyntax::Pair.with(first, second))
        }
        _ => None,
    };
    // Labels win over all but a name, since `r=1 c=2` would also read as row R, column 1.
    let name = first.filter(|square| square.syntax == SquareSyntax::Name);
    name.or(labelled_square(terms)).or(first).or(two_numbers)
}

/// The squares of one syntax that `terms` start with, as in `2A 4B` or `{0: 1, 1: 3}`.
fn run_of_squares(mut terms: &[LogTerm]) -> Option<WrittenBoard> {
    let square_or_entry = |terms: &[LogTerm]| match *terms {
        [Number(row), Sign(':' | '='), Number(column), ..] => {
            Some((SquareSyntax::Labelled.with(row, column), 3))
        }
        _ => square_at(terms),
    };
    let syntax = square_or_entry(terms)?.0.syntax;
    let mut queens = Vec::new();
    while let Some((square, length)) =
        square_or_entry(terms).filter(|found| found.0.syntax == syntax)
    {
        queens.push(square);
        terms = &terms[length..];
    }
    Some(WrittenBoard {
        slots: queens.len() as u16,
        queens,
        is_bracketed: syntax == SquareSyntax::Pair,
    })
}

fn is_slot(term: &LogTerm) -> bool {
    matches!(term, Number(_) | Blank)
}

/// The values and blanks that `terms` start with.
fn run_of_values(terms: &[LogTerm]) -> WrittenBoard {
    let slots = terms.iter().take_while(|term| is_slot(term));
    let queens = (0..=u8::MAX)
        .zip(slots.clone())
        .filter_map(|slot| match slot {
            (row, &Number(value)) => Some(SquareSyntax::Value.with(row, value)),
            _ => None,
        });
    WrittenBoard {
        queens: queens.collect(),
        slots: slots.count() as u16,
        is_bracketed: false,
    }
}

/// The first outermost list or map in brackets that is too long to be a depth or a square. If all
/// are that short, the last.
fn board_in_brackets(terms: &[LogTerm]) -> Option<WrittenBoard> {
    let mut found: Option<WrittenBoard> = None;
    let mut depth = 0_usize;
    for (index, &term) in terms.iter().enumerate() {
        if term == Open && depth == 0 && found.as_ref().is_none_or(|board| board.slots <= 2) {
            let inside = &terms[index + 1..];
            let values = run_of_values(inside);
            let is_closed = inside.get(usize::from(values.slots)) == Some(&Close);
            found = run_of_squares(inside)
                .or(is_closed.then_some(values))
                .or(found);
        }
        depth = (depth + usize::from(term == Open)).saturating_sub(usize::from(term == Close));
    }
    found.map(|board| WrittenBoard {
        is_bracketed: true,
        ..board
    })
}

/// The board in a line: a list in brackets, else the first run of squares, else the values that end
/// the line.
fn board_in(terms: &[LogTerm]) -> Option<WrittenBoard> {
    let first_square = (0..terms.len()).find(|&start| square_at(&terms[start..]).is_some());
    let squares = first_square.and_then(|start| run_of_squares(&terms[start..]));
    // `(0, 1) (1, 3)` is a run of squares, not a list of two values.
    let is_a_run = squares.as_ref().is_some_and(|run| run.slots > 1);
    let list = board_in_brackets(terms).filter(|list| {
        !is_a_run
            || list
                .queens
                .first()
                .is_none_or(|square| square.syntax != SquareSyntax::Value)
    });
    let last_values = terms
        .rsplit(|term| !is_slot(term))
        .next()
        .map(run_of_values);
    // In `r 1 c 2`, the last number is a column, and not a list of one value.
    let is_a_column = matches!(terms, [.., Letter(_), Number(_)]);
    list.or(squares)
        .or(last_values.filter(|board| board.slots > 0 && !is_a_column))
}
