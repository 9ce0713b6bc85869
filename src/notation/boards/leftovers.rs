//! Finds the one-line boards that the other readers leave, which are mostly unfinished ones.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;

use queens::board::Size;

use super::strict::{end_of_board, join_parts};
use super::strict_line::{EmptyCell, LineContent, is_item, label_and_body, read_line};
use super::{BoardCandidate, Confidence, Scan, UnreadBoard, most_queens, uncovered_lines};
use crate::notation::Hints;
use crate::notation::labels::{Label, may_be_counts};
use crate::notation::lexer::tokens;
use crate::notation::reading::{Notation, Reading};
use crate::notation::runs::{has_words, mix_hash, word_hash};
use crate::notation::text::{TextLine, around};

/// A hash of how a line is printed: its label, and the marks of the rest other than commas.
fn style_of(line: &str) -> u32 {
    let (label, body) = label_and_body(line);
    let marks = BTreeSet::from_iter(body.chars().filter(|c| "()[]{}<>⟨/:;=-|".contains(*c)));
    marks
        .into_iter()
        .map(u32::from)
        .fold(word_hash(label), mix_hash)
}

/// The word that `line` starts with, unless it is short enough for a part of a square.
fn first_word(line: &str) -> &str {
    let word = line.split(|c: char| !c.is_alphabetic()).next();
    word.filter(|word| word.len() > 2).unwrap_or_default()
}

/// One candidate for each style of line that holds a whole board.
#[derive(Default)]
struct Models<'a> {
    by_style: HashMap<u32, &'a BoardCandidate>,
    /// The first words of those lines, which rule out most other lines quickly.
    first_words: HashSet<&'a str>,
}

impl<'a> Models<'a> {
    fn of(text: &'a str, candidates: &'a [BoardCandidate]) -> Self {
        const MAX_LOOKED_AT: usize = 100;
        let (mut models, mut forms) = (Self::default(), HashSet::new());
        let listed = (candidates.iter()).filter(|it| it.reading.notation != Notation::Grid);
        for model in listed.take(MAX_LOOKED_AT) {
            let start = model.reading.span.start as usize;
            let rest = &text[start - around(text, start).0.len()..];
            if !forms.insert((model.form, first_word(rest))) {
                continue;
            }
            let line = rest.lines().next().unwrap_or_default();
            if line.len() >= model.reading.span.len() && !Label::new(line).is_commentary() {
                models.by_style.entry(style_of(line)).or_insert(model);
                models.first_words.insert(first_word(line));
            }
        }
        models
    }

    /// The candidate that `line` is printed like.
    fn like(&self, line: &str) -> Option<&'a BoardCandidate> {
        self.first_words.get(first_word(line))?;
        self.by_style.get(&style_of(line)).copied()
    }
}

/// Adds the lines outside all candidates that hold bare squares, or are printed like a candidate.
pub(super) fn add_candidates(text: &str, hints: Hints, scan: &mut Scan) {
    let models = Models::of(text, &scan.candidates);
    let largest = most_queens(&scan.candidates).unwrap_or(0);
    let side = hints.size.unwrap_or(Size::EIGHT).get().max(largest);

    let has_number = |line: &TextLine<'_>| {
        line.text.len() > 1 && line.text.bytes().any(|byte| byte.is_ascii_digit())
    };
    let mut found = Scan::default();
    let readings = scan.candidates.iter().map(|candidate| &candidate.reading);
    // The bare numbers right under a heading such as `Row  Backtracks` are a table.
    let mut next_line_of_table = 0;
    let is_outside_tables = |line: &TextLine<'_>| {
        let is_in_table = match has_words(line.text) {
            true if has_number(line) || models.by_style.is_empty() => false,
            true if line.number == next_line_of_table => !Label::new(line.text).names_a_board(),
            true => may_be_counts(line.text),
            false => line.number == next_line_of_table && !line.text.is_empty(),
        };
        next_line_of_table = if is_in_table { line.number + 1 } else { 0 };
        !is_in_table
    };
    for line in uncovered_lines(text, readings)
        .filter(is_outside_tables)
        .filter(has_number)
    {
        let model = models.like(line.text);
        let may_be_squares = !has_words(line.text)
            && !line.text.contains([':', '=', '|', '#'])
            && !line.text.contains("([");
        if model.is_none() && !(may_be_squares && line.text.contains(char::is_alphabetic)) {
            continue;
        }
        let reading = match read_line(line, hints.letters) {
            Err(error)
                if model.is_some_and(|it| is_broken_board(line.text, &error, &it.reading)) =>
            {
                found.add_unread(|| {
                    UnreadBoard::new(line.number as usize, line.start, error.to_string())
                });
                None
            }
            Ok(LineContent::Board(reading)) => Some(reading),
            Ok(content) => join_parts(&[(line, content)]).ok().flatten(),
            Err(_) => None,
        };
        // `A 3` is more often a count.
        let is_count = |reading: &Reading| {
            let mut items = tokens(line.text).filter(is_item);
            reading.notation == Notation::Squares && items.all(|token| token.is_spaced)
        };
        let Some(reading) = reading.filter(|it| !it.queens().is_empty() && !is_count(it)) else {
            continue;
        };
        let fits = reading.extent() <= side;
        let form = match (reading.notation, model) {
            (notation, Some(model)) if notation.is_list() => {
                (fits && is_short_list(&reading, &model.reading, line.text)).then_some(model.form)
            }
            (notation, Some(model))
                if discriminant(&notation) == discriminant(&model.reading.notation) =>
            {
                Some(model.form)
            }
            (notation, _) => (fits && may_be_squares && notation == Notation::Squares).then_some(0),
        };
        let Some(form) = form else { continue };
        found.add(
            reading.at(line.start..end_of_board(line), 0),
            form,
            Confidence::Certain,
        );
    }
    scan.candidates.append(&mut found.candidates);
    scan.unread_boards.append(&mut found.unread_boards);
}

/// Whether a line that is printed like `model`, but fails with `error`, has a place for each of its
/// queens. One cell may be empty, or a square may be off the board, as `0B` is.
fn is_broken_board(line: &str, error: &anyhow::Error, model: &Reading) -> bool {
    let side = model.queens().len();
    let items = |text| tokens(text).filter(is_item).count();
    match model.notation {
        Notation::Squares => items(label_and_body(line).1) == 2 * side,
        _ => error.is::<EmptyCell>() && items(line) + 1 == side,
    }
}

/// Whether the list on `line` is an unfinished board like `model`. Counts are often printed in just
/// the same way, so it must look like the start of a board, or be called one.
fn is_short_list(reading: &Reading, model: &Reading, line: &str) -> bool {
    let (length, side) = (reading.queens().len(), model.queens().len());
    let columns = BTreeSet::from_iter(reading.queens().iter().map(|queen| queen.column));
    let is_a_start = length > 1 && columns.len() == length && reading.filled_size().is_none();
    let is_a_result = Label::new(label_and_body(line).0).names_a_board() && 2 * length >= side;
    model.notation.is_list() && length != side && (is_a_start || is_a_result)
}
