//! Finds boards in compact encodings: a character for each row (`15863724`, `BDAC`), FEN, and the
//! model that a SAT solver prints.

use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use queens::board::{Size, Square};

use super::layout::is_nearly_a_permutation;
use super::{
    Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, Scan, UnreadBoard, is_solution, uncovered_lines,
};
use crate::notation::labels::Label;
use crate::notation::lexer::{Token, tokens};
use crate::notation::reading::{Notation, QueenList, Reading, stated_size};
use crate::notation::runs::{has_words, mix_hash, values, word_hash};
use crate::notation::text::{TextLine, around, lines};

/// Adds a candidate for each word such as `15863724` or `BDAC`, and for each SAT model.
pub(super) fn add_words<'a>(
    text: &str,
    lines: impl Iterator<Item = TextLine<'a>>,
    scan: &mut Scan,
) {
    for line in lines.filter(|line| line.text.len() >= MIN_BELIEVED_SIDE) {
        add_sat_model(text, line, scan);
        let mut words = line
            .text
            .as_bytes()
            .split(|byte| !byte.is_ascii_alphanumeric());
        if words.any(|word| word.len() >= MIN_BELIEVED_SIDE) {
            tokens(line.text).for_each(|token| _ = add_word(line, token, scan));
        }
    }
}

/// A word among others is a candidate only if it is too long to be a solution by chance.
fn add_word(line: TextLine<'_>, word: Token<'_>, scan: &mut Scan) -> Option<()> {
    let (queens, notation) =
        read_word(word.text).filter(|_| word.text.len() >= MIN_BELIEVED_SIDE)?;
    let side = queens.len();
    let (prefix, rest) = (around(line.text, word.start).0, &line.text[word.end()..]);
    let label = Label::new(prefix);
    let is_called_a_board =
        label.names_a_board() && !label.denies_a_board() && !label.has("solutions");
    let has_only_an_aside = rest.starts_with(' ') && rest.trim_start().starts_with('(');
    let is_alone = (!rest.contains(char::is_alphanumeric) || has_only_an_aside)
        && (!has_words(prefix) || is_called_a_board);
    // These are no wrong boards: a grid's row (`0100`), a word (`dada`) and a heading (`ABCD`).
    let is_heading = notation == Notation::ColumnLetters && word.text.as_bytes().is_sorted();
    let may_be_wrong_board =
        word.text.contains(|c| matches!(c, '2'..='9' | 'A'..='Z')) && !is_heading;
    let is_solved = is_solution(queens.iter().copied(), side);
    let is_candidate = match is_solved {
        true => is_alone || side > MAX_CHANCE_SIDE || !has_words(line.text),
        false => may_be_wrong_board && (is_alone || side >= MAX_CHANCE_SIDE),
    };
    let columns: BTreeSet<_> = queens.iter().map(|queen| queen.column).collect();
    let confidence = if !is_alone && !is_solved {
        Confidence::Word
    } else if columns.len() == side {
        Confidence::Permutation
    } else {
        Confidence::Numbers
    };
    let reading = Reading::new(line.number, notation, queens, None)
        .at(line.start + word.start..line.start + word.end(), 0);
    is_candidate.then(|| {
        scan.add(
            reading,
            mix_hash(word_hash(prefix), side as u32),
            confidence,
        )
    })
}

/// Where a solution is a number alone on its line, such as `15863724`, reports other such lines that
/// are nearly one.
pub(super) fn add_misshapen_words(text: &str, scan: &mut Scan) -> Option<()> {
    let model = &scan.candidates.iter().find(|it| it.is_solution)?.reading;
    let (side, (before, after)) = (
        model.queens().len(),
        around(text, model.span.start as usize),
    );
    if side <= MAX_CHANCE_SIDE || !before.is_empty() || after.trim_end().len() != side {
        return None;
    }
    let is_nearly_a_board = |line: &TextLine<'_>| {
        let digits = line.text.trim_end().bytes();
        is_nearly_a_permutation(digits.map(|digit| i64::from(digit) - i64::from(b'0')), side)
    };
    let readings = scan.candidates.iter().map(|candidate| &candidate.reading);
    let line = uncovered_lines(text, readings).find(is_nearly_a_board)?;
    let queens = line.text.trim_end().len();
    scan.add_unread(|| UnreadBoard::misshapen(line.number, line.start, queens, side));
    Some(())
}

/// Reads a word with a character for each row, if all are columns of a board of that size.
fn read_word(word: &str) -> Option<(QueenList, Notation)> {
    let (first_column, notation) = match *word.as_bytes().first()? {
        b'0'..=b'9' if word.contains('0') => (b'0', Notation::ColumnsFromZero),
        b'0'..=b'9' => (b'1', Notation::ColumnsFromOne),
        b'A'..=b'Z' => (b'A', Notation::ColumnLetters),
        _ => (b'a', Notation::ColumnLetters),
    };
    let side = Size::new(word.len()).ok()?.get();
    let queen = |(row, byte): (usize, u8)| {
        let column = usize::from(byte.checked_sub(first_column)?);
        (column < side).then(|| Square::at(row, column))
    };
    let queens: Option<QueenList> = word.bytes().enumerate().map(queen).collect();
    Some((queens?, notation))
}

/// Reads a SAT model, `v -1 2 -3 … 0`, on one line or several. It has a variable for each square,
/// row by row.
fn add_sat_model(text: &str, line: TextLine<'_>, scan: &mut Scan) -> Option<()> {
    let first = line.text.trim_start_matches(['v', '[', ' ']);
    ["-1 ", "-1,", "1 -2", "1, -2"]
        .iter()
        .find(|start| first.starts_with(**start))?;
    let numbers = values(&text[line.start..]).filter(|value| !value.is_letter);
    let literals: Vec<_> = (numbers.zip(1..).take(Size::MAX * Size::MAX))
        .map_while(|(literal, place)| (literal.number.abs() == place).then_some(literal))
        .collect();
    let side = literals.len().isqrt();
    if side < MIN_BELIEVED_SIDE || side * side != literals.len() {
        return None;
    }
    let size = Size::new(side).ok()?;
    let queens = size
        .squares()
        .zip(&literals)
        .filter(|(_, literal)| literal.number > 0);
    let reading = Reading::new(
        line.number,
        Notation::SatModel,
        queens.map(|(square, _)| square).collect(),
        Some(size),
    );
    let end = line.start + literals.last()?.end as usize;
    scan.add(reading.at(line.start..end, 0), 0, Confidence::Certain);
    Some(())
}

const FEN_FORM: u32 = 1;
const SIDES_TO_MOVE: [&str; 2] = [" w ", " b "];

/// Adds a candidate for each board in FEN, of any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.
pub(super) fn add_fen(text: &str, scan: &mut Scan) {
    let has_queen = |text: &str| text.contains('Q') || text.contains('q');
    if !has_queen(text) {
        return;
    }
    for line in lines(text).filter(|line| has_queen(line.text) && line.text.contains(['/', '-'])) {
        for word in line
            .text
            .split([' ', '\t', '"', '\'', ',', '[', ']', '(', ')', '='])
        {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let rest = &text[start + word.len()..line.end()];
            let has_side_to_move = SIDES_TO_MOVE.iter().any(|side| {
                rest.strip_prefix(side)
                    .is_some_and(|rest| rest.starts_with('-'))
            });
            let is_ranks = (word.matches('/').nth(2).is_some()
                || word.contains('/') && read_fen(word).is_ok())
                && word.contains(['Q', 'q'])
                && word.contains(|c: char| c.is_ascii_digit())
                && word.split('/').all(|rank| {
                    !rank.is_empty() && rank.bytes().all(|byte| byte.is_ascii_alphanumeric())
                });
            if !is_ranks && (!has_side_to_move || word.is_empty()) {
                continue;
            }
            let other_fields_length = rest
                .find(|c: char| !"wb -".contains(c) && !c.is_ascii_digit())
                .unwrap_or(rest.len());
            match read_fen(word) {
                Ok((queens, size)) => {
                    let reading = Reading::new(line.number, Notation::Fen, queens, Some(size));
                    let end = start
                        + word.len()
                        + if has_side_to_move {
                            other_fields_length
                        } else {
                            0
                        };
                    scan.add(reading.at(start..end, 0), FEN_FORM, Confidence::Certain);
                }
                Err(error) => scan.add_unread(|| {
                    UnreadBoard::new(line.number as usize, start, error.to_string())
                }),
            }
        }
    }
}

fn read_fen(word: &str) -> Result<(QueenList, Size)> {
    let size = stated_size(word.split('/').count())?;
    let mut queens = QueenList::new();
    for (row, rank) in word.split('/').enumerate() {
        let mut squares = 0_u64;
        for token in tokens(rank) {
            if let Some(empty) = token.number() {
                squares = squares.saturating_add(empty);
                continue;
            }
            for piece in token.text.chars() {
                if !piece.eq_ignore_ascii_case(&'Q') {
                    bail!("the FEN has `{piece}`, which is not a queen");
                } else if squares < size.get() as u64 {
                    queens.push(Square::at(row, squares as usize));
                }
                squares = squares.saturating_add(1);
            }
        }
        ensure!(
            squares == size.get() as u64,
            "row {} of the FEN has {squares} squares, but there are {} rows",
            row + 1,
            size.get()
        );
    }
    Ok((queens, size))
}
