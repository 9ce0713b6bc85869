//! The names of squares: a number and a letter, in either order.

use std::ops::Range;

use anyhow::{Context, Result};
use queens::board::{Letters, Square};

use crate::notation::candidate::{Items, coordinate};
use crate::notation::limits::{PAST_THE_LIMIT, quoted};
use crate::notation::reading::Queens;
use crate::notation::text::{Token, Tokens, chunks, tidy};
use crate::notation::vocabulary::is_among;

/// Letters that name an axis, as in `r1c2` and `x=1, y=2`.
const AXIS_NAMES: [[&str; 2]; 5] = [["r", "c"], ["r", "f"], ["x", "y"], ["i", "j"], ["y", "x"]];
const MOST_TOKENS_TYPED: usize = 4096;

/// A number and a letter, in either order.
#[derive(Debug, Clone)]
pub struct Name {
    number: u32,
    pub letter: usize,
    pub tokens: Range<usize>,
}

impl Name {
    fn of(tokens: &[Token<'_>], first: usize, second: usize) -> Option<Name> {
        let [one, other] = [tokens[first].text, tokens[second].text];
        let (number, letter) = match [tokens[first].number(), tokens[second].number()] {
            [Some(number), None] => (number, letter_number(other)?),
            // Chess players put the piece in front.
            [None, Some(number)] => (
                number,
                letter_number(one).or_else(|| letter_number(one.strip_prefix(['Q', 'q'])?))?,
            ),
            _ => return None,
        };
        Some(Name {
            number,
            letter,
            tokens: first..second + 1,
        })
    }

    pub fn square(&self, letters: Letters) -> Option<Square> {
        letters.square_named(self.number as usize, self.letter)
    }
}

/// A is 1, Z is 26, and AF, the last, is 32.
pub fn letter_number(letters: &str) -> Option<usize> {
    let value = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') + 1;
    match *letters.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(value(letter)),
        [b'A' | b'a', letter @ (b'A'..=b'F' | b'a'..=b'f')] => Some(26 + value(letter)),
        _ => None,
    }
}

/// One square, as in `3A` or `a3`, if `text` has that shape.
pub fn read_square(text: &str, letters: Letters) -> Result<Option<Square>> {
    let queens = read_squares(text, letters)?.filter(|queens| queens.len() == 1);
    Ok(queens.map(|queens| queens[0]))
}

/// The squares of `text`, if it is nothing but squares and separators.
pub fn read_squares(text: &str, letters: Letters) -> Result<Option<Queens>> {
    let text = tidy(text);
    let tokens: Vec<_> = Tokens::new(&text).take(MOST_TOKENS_TYPED).collect();
    let names = loose_names(&tokens, 0);
    let is_all = names
        .last()
        .is_some_and(|last| tokens[last.tokens.end..].iter().all(Token::is_mark));
    is_all
        .then(|| squares(&tokens, &names, letters))
        .transpose()
}

pub fn squares(tokens: &[Token<'_>], names: &[Name], letters: Letters) -> Result<Queens> {
    let square = |name: &Name| {
        name.square(letters).with_context(|| {
            let name = quoted(&tokens[name.tokens.clone()]).replace('`', "");
            format!("{name} is off every board: numbers run from 1 to 32 at most. {PAST_THE_LIMIT}")
        })
    };
    names.iter().map(square).collect()
}

/// The squares that can be named, as row and column.
pub fn items(names: &[Name], letters: Letters) -> Items {
    let squares = names.iter().filter_map(|name| name.square(letters));
    squares
        .map(|square| {
            [
                coordinate(square.row.index()),
                coordinate(square.column.index()),
            ]
        })
        .collect()
}

/// The squares that are written with nothing between number and letter.
pub fn tight_names(tokens: &[Token<'_>]) -> Vec<Name> {
    let mut names = Vec::new();
    for chunk in chunks(tokens).filter(|chunk| chunk.len() % 2 == 0) {
        let known = names.len();
        names.extend(
            chunk
                .clone()
                .step_by(2)
                .map_while(|at| Name::of(tokens, at, at + 1)),
        );
        if 2 * (names.len() - known) < chunk.len() || is_negative(tokens, chunk.start) {
            names.truncate(known);
        }
    }
    names
}

/// The squares that follow each other from `start` on, with any marks inside and between them.
pub fn loose_names(tokens: &[Token<'_>], start: usize) -> Vec<Name> {
    let mut atoms =
        (start..tokens.len()).filter(|&at| !tokens[at].is_mark() && tokens[at].text != "and");
    let name = || {
        let [first, second] = [atoms.next()?, atoms.next()?];
        Name::of(tokens, first, second)
            .filter(|_| !is_negative(tokens, first) && !is_negative(tokens, second))
    };
    std::iter::from_fn(name).collect()
}

fn is_negative(tokens: &[Token<'_>], at: usize) -> bool {
    let is_signed =
        at > 0 && tokens[at].number().is_some() && tokens[at].gap == 0 && tokens[at - 1].is('-');
    is_signed && (tokens[at - 1].gap > 0 || tokens[at - 2].is_mark())
}

/// Whether the letters name variables or axes, as in `Q1=2 Q2=4` or `r1c2`, and not rows.
pub fn are_variables(tokens: &[Token<'_>], names: &[Name]) -> bool {
    let has_value = |name: &Name| {
        let mut after = tokens[name.tokens.end..]
            .iter()
            .filter(|token| !token.is_mark());
        after.next().is_some_and(|next| next.number().is_some())
            && after.next().is_none_or(|next| {
                next.gap > 0 || !next.is_word() || next.text == tokens[name.tokens.start].text
            })
    };
    let is_unknown = |name: &Name| {
        let letter = name.tokens.clone().find(|&at| tokens[at].is_word());
        letter.is_some_and(|at| at > 0 && tokens[at - 1].is_any(&['/', '_']))
    };
    let first = |name: &Name| &tokens[name.tokens.start];
    let are_axes = |axes: &[&str; 2]| {
        names.len().is_multiple_of(2)
            && names
                .iter()
                .zip(axes.iter().cycle())
                .all(|(name, axis)| is_among(first(name), &[axis]))
    };
    let is_indexed =
        |name: &Name| first(name).is_word() && name.letter == names[0].letter && has_value(name);
    let is_heading = names.len() > 2 && names.iter().all(|name| is_among(first(name), &["q"]));
    let counts_from_zero = names.len() > 2
        && names
            .iter()
            .zip(0..)
            .all(|(name, number)| name.letter == names[0].letter && name.number == number);
    is_heading
        || counts_from_zero
        || names.iter().all(is_indexed)
        || names.iter().all(is_unknown)
        || AXIS_NAMES.iter().any(are_axes)
}

/// Whether a word is a square but for a slip, as `8Cc` and `4H7` are.
pub fn is_slip(word: &[Token<'_>]) -> bool {
    let is_unit =
        |token: &Token<'_>| is_among(token, &["ms", "us", "ns", "st", "nd", "rd", "th", "x"]);
    let is_short = word.iter().all(|token| token.text.len() <= 2);
    (2..=3).contains(&word.len())
        && is_short
        && !word.iter().any(is_unit)
        && !is_among(&word[0], &["ac"])
}
