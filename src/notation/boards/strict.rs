//! Reads the documented notations strictly. This is for a text in which no solution shows how it is
//! written, such as a typed placement or a board with open rows. What is nearly one of the
//! notations is refused, with the cause.

use std::collections::{BTreeSet, HashMap};
use std::mem::discriminant;

use anyhow::{Context, Result, ensure};
use queens::board::{Letters, Size, Square};

use super::strict_line::{
    EmptyCell, LineContent, MOST_TOKENS, NegativeColumn, UnexpectedWord, content, is_item,
    label_and_body, list, paired, without_remark,
};
use super::{Confidence, STORE_COPIES, Scan, UnreadBoard, most_queens, uncovered_lines};
use crate::notation::Hints;
use crate::notation::labels::Label;
use crate::notation::lexer::tokens;
use crate::notation::reading::{Notation, QueenList, Reading, excerpt};
use crate::notation::runs::{mix_hash, word_hash};
use crate::notation::text::{TextLine, around, lines};

/// The lines of `text`, with those inside an open bracket joined into one.
fn statements(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let mut rest = lines(text).peekable();
    std::iter::from_fn(move || {
        let mut line = rest.next()?;
        let is_open = |text: &str| {
            text.contains('[') && text.matches('[').count() > text.matches(']').count()
        };
        while line.text.len() < MOST_TOKENS
            && is_open(line.text)
            && let Some(next) = rest.next()
        {
            line.text = &text[line.start..next.end()];
        }
        Some(line)
    })
}

/// Reads every placement of `text`. Fails at the first that is malformed.
pub fn read(text: &str, letters: Letters) -> Result<Vec<Reading>> {
    if is_strings_of_digits(text) {
        let board = |line: TextLine<'_>| {
            let digits = line
                .text
                .trim()
                .bytes()
                .map(|digit| Some(u64::from(digit - b'0')));
            Ok(list(line.number, &Vec::from_iter(digits))?.at(line.start..line.end(), 0))
        };
        return lines(text)
            .filter(|line| !line.text.trim().is_empty())
            .map(board)
            .collect();
    }
    let mut readings = Vec::new();
    let mut open: Vec<(TextLine<'_>, LineContent)> = Vec::new();
    let mut columns = None;
    let mut text_between: Option<TextLine<'_>> = None;
    for line in statements(text) {
        // Numbers under a heading with a word for each are a table, and no board.
        let words = line.text.split_whitespace().count();
        if columns == Some(words) && word_hash(line.text) == 0 {
            continue;
        }
        let content = content(line, letters).map_err(|error| at_line(line, error))?;
        columns =
            (matches!(content, LineContent::Text) && words > 2 && !line.text.contains([':', '=']))
                .then_some(words);
        let continues = open
            .last()
            .is_some_and(|(_, before)| discriminant(before) == discriminant(&content))
            && !starts_over(&open, &content);
        if let Some(stray) = text_between.take().filter(|_| continues) {
            let kind = if matches!(content, LineContent::Column(_)) {
                "a column number"
            } else {
                "a square"
            };
            return Err(UnexpectedWord(excerpt(stray.text), kind))
                .with_context(|| format!("line {}", stray.number));
        }
        if matches!(content, LineContent::Text)
            && open.len() > 1
            && open[open.len() - 1].0.number + 1 == line.number
        {
            text_between = Some(line);
            continue;
        }
        ensure!(
            open.len() <= Size::MAX.pow(2),
            "line {}: the placement is longer than any board allows",
            line.number
        );
        if !continues {
            readings.extend(close(&std::mem::take(&mut open))?);
        }
        match content {
            LineContent::Board(reading) => {
                readings.push(reading.at(line.start..end_of_board(line), 0))
            }
            LineContent::Text | LineContent::Blank => {}
            part => open.push((line, part)),
        }
    }
    readings.extend(close(&open)?);
    Ok(readings)
}

/// Where the board on `line` ends. The counts in a remark after it are no part of it.
fn end_of_board(line: TextLine<'_>) -> usize {
    line.start + without_remark(line.text).len()
}

/// Whether each line is like `135`, with a digit for each row. Several lines of small numbers are
/// the rows of one board.
fn is_strings_of_digits(text: &str) -> bool {
    let mut words = text.lines().map(str::trim).filter(|word| !word.is_empty());
    let is_digits = |word: &str| word.len() < 10 && word.bytes().all(|byte| byte.is_ascii_digit());
    words.clone().all(is_digits) && (words.clone().count() == 1 || words.any(|word| word.len() > 2))
}

/// Adds the line's number to `error`. Under a label such as `Solution:`, it becomes an unread
/// board.
fn at_line(line: TextLine<'_>, error: anyhow::Error) -> anyhow::Error {
    if error.is::<UnexpectedWord>() || !Label::new(line.text).has("solution answer board") {
        return error.context(format!("line {}", line.number));
    }
    let cause = match error.is::<NegativeColumn>() {
        true => format!("it has rows with no queen. {STORE_COPIES}"),
        false => error.to_string(),
    };
    UnreadBoard::new(line.number as usize, line.start, cause).into()
}

/// Whether the squares in `next` start another placement, by reusing a row and a column.
fn starts_over(open: &[(TextLine<'_>, LineContent)], next: &LineContent) -> bool {
    let LineContent::Squares(next) = next else {
        return false;
    };
    let taken = open.iter().flat_map(|(_, content)| match content {
        LineContent::Squares(queens) => &queens[..],
        _ => &[],
    });
    let shares = |is_same: fn(&Square, &Square) -> bool| {
        taken
            .clone()
            .any(|queen| next.iter().any(|other| is_same(queen, other)))
    };
    shares(|one, other| one.row == other.row)
        && (next.len() > 1 || shares(|one, other| one.column == other.column))
}

/// The placement that the lines in `parts` make together.
fn close(parts: &[(TextLine<'_>, LineContent)]) -> Result<Option<Reading>> {
    let (Some((first, _)), Some((last, _))) = (parts.first(), parts.last()) else {
        return Ok(None);
    };
    let (mut squares, mut columns, mut pairs, mut order) =
        (QueenList::new(), Vec::new(), Vec::new(), None);
    for (_, part) in parts {
        match part {
            LineContent::Squares(queens) => squares.extend(queens.iter().copied()),
            LineContent::Column(column) => columns.push(Some(*column)),
            LineContent::Numbers(two) if parts.len() == 1 => columns.extend(two.map(Some)),
            LineContent::Numbers(pair) => pairs.push(*pair),
            LineContent::Pair(pair, is_row_first) => {
                pairs.push(*pair);
                order = *is_row_first;
            }
            _ => {}
        }
    }
    let reading = match (columns.len(), pairs.len()) {
        (0, 0) => Ok(Reading::new(first.number, Notation::Squares, squares, None)),
        // A number among other text is a count.
        (1, _) => return Ok(None),
        (_, 0) => list(first.number, &columns),
        _ => paired(first.number, &pairs, order),
    };
    let reading = reading.with_context(|| format!("line {}", first.number))?;
    Ok(Some(reading.at(first.start..end_of_board(*last), 0)))
}

/// A hash of how a line is printed: its label, and the marks of the rest other than commas.
fn style_of(line: &str) -> u32 {
    let (label, body) = label_and_body(line);
    let marks = BTreeSet::from_iter(body.chars().filter(|c| "()[]{}<>⟨/:;=-|".contains(*c)));
    marks
        .into_iter()
        .map(u32::from)
        .fold(word_hash(label), mix_hash)
}

/// Adds the boards that the other readers leave, which are mostly unfinished ones: bare squares,
/// and lines that are printed like a candidate.
pub(super) fn add_leftovers(text: &str, hints: Hints, scan: &mut Scan) {
    const MOST_MODELS: usize = 100;
    let mut models = HashMap::new();
    let listed =
        (scan.candidates.iter()).filter(|candidate| candidate.reading.notation != Notation::Grid);
    for model in listed.take(MOST_MODELS) {
        let start = model.reading.span.start as usize;
        let rest = &text[start - around(text, start).0.len()..];
        let line = rest.lines().next().unwrap_or_default();
        if line.len() >= model.reading.span.len() && !Label::new(line).is_commentary() {
            models.entry(style_of(line)).or_insert(model);
        }
    }
    let largest = most_queens(&scan.candidates).unwrap_or(0);
    let side = hints.size.unwrap_or(Size::EIGHT).get().max(largest);

    let has_number = |line: &TextLine<'_>| {
        line.text.len() > 1 && line.text.bytes().any(|byte| byte.is_ascii_digit())
    };
    let mut found = Scan::default();
    let readings = scan.candidates.iter().map(|candidate| &candidate.reading);
    for line in uncovered_lines(text, readings).filter(has_number) {
        let model = (!models.is_empty())
            .then(|| models.get(&style_of(line.text)))
            .flatten();
        let may_be_squares = word_hash(line.text) == 0 && !line.text.contains([':', '=', '|', '#']);
        if model.is_none() && !(may_be_squares && line.text.contains(char::is_alphabetic)) {
            continue;
        }
        let reading = match content(line, hints.letters) {
            Err(error)
                if error.is::<EmptyCell>()
                    && model.is_some()
                    && tokens(line.text).filter(is_item).count() + 1 == largest =>
            {
                found.add_unread(|| {
                    UnreadBoard::new(line.number as usize, line.start, error.to_string())
                });
                None
            }
            Ok(LineContent::Board(reading)) => Some(reading),
            Ok(content) => close(&[(line, content)]).ok().flatten(),
            Err(_) => None,
        };
        // `A 3` is more often a count.
        let is_count = |reading: &Reading| {
            reading.notation == Notation::Squares && tokens(line.text).all(|token| token.is_spaced)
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
            Confidence::Plain,
        );
    }
    scan.candidates.append(&mut found.candidates);
    scan.unread_boards.append(&mut found.unread_boards);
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
