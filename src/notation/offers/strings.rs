//! The column of each row as one character: `15863724`, `BDFACE`, `b d a c`.

use std::ops::Range;

use super::labels::{is_label, label_length};
use super::names::letter_number;
use crate::notation::candidate::{
    Candidate, FEWEST_TO_FILL, Finds, Setting, Shape, coordinate, in_rows,
};
use crate::notation::text::{Token, chunks};
use crate::notation::vocabulary::{Label, Signature, names_a_count};

/// One digit cannot name more columns.
const MOST_DIGITS: usize = 10;
const MOST_LETTERS: usize = 26;

/// Whether the line holds such strings, which are then offered.
pub fn offer(tokens: &[Token<'_>], finds: &mut Finds) -> bool {
    letters(tokens, finds) || digits(tokens, finds)
}

fn digits(tokens: &[Token<'_>], finds: &mut Finds) -> bool {
    let label = label_length(tokens);
    let is_alone = chunks(&tokens[label..]).count() == 1;
    let is_small =
        |token: &&Token<'_>| token.number().is_some() && token.text.len() < FEWEST_TO_FILL;
    if tokens[label..].iter().filter(is_small).count() >= FEWEST_TO_FILL
        && !tokens.iter().any(names_a_count)
    {
        return false;
    }
    let mut first = None;
    for Range { start, end } in
        chunks(tokens).filter(|chunk| chunk.len() == 1 && chunk.start >= label)
    {
        let digits = tokens[start].text.split('.').next().unwrap_or_default();
        let is_string =
            tokens[start].number().is_some() && (3..=MOST_DIGITS).contains(&digits.len());
        if !is_string || tokens.get(end).is_some_and(names_a_count) {
            continue;
        }
        let items = in_rows(digits.bytes().map(|digit| digit - b'0'));
        let before = &tokens[..first.unwrap_or(start)];
        let mut candidate = Candidate::new(Shape::Digits, items, &tokens[start..end])
            .labelled(before, Signature::default().and("digits"));
        let is_count = first.is_some() && Label::of(&tokens[..start]) == Label::Counts;
        if !is_label(before) {
            candidate.setting = Setting::InProse;
        }
        let is_plain =
            is_alone && candidate.label == Label::Absent && (label == 0 || candidate.fills());
        let is_named = start == label && candidate.label == Label::Placement && candidate.fills();
        if !is_count
            && candidate.label != Label::Counts
            && (is_plain || is_named || candidate.is_permutation())
        {
            first.get_or_insert(start);
            finds.add_written_as(candidate, &tokens[start..end]);
        }
    }
    first.is_some()
}

fn letters(tokens: &[Token<'_>], finds: &mut Finds) -> bool {
    let (label, rest) = tokens.split_at(label_length(tokens));
    let words = || rest.iter().filter(|token| !token.is_mark());
    let length: usize = words().map(|word| word.text.len()).sum();
    let is_spelt_out = words().count() == 1 || words().count() == length;
    if !is_spelt_out || !(FEWEST_TO_FILL..=MOST_LETTERS).contains(&length) {
        return false;
    }
    let letters = || words().flat_map(|word| word.text.split_inclusive(|_| true));
    let Some(columns) = letters().map(letter_number).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let items = in_rows(columns.into_iter().map(coordinate));
    let mut candidate = Candidate::new(Shape::Letters, items, rest)
        .labelled(label, Signature::default().and("letters"));
    // `faced` and `decade` are words, unless other lines show that they are wrong boards.
    if !candidate.is_permutation() {
        candidate.setting = Setting::InProse;
    }
    let fills = candidate.fills();
    if fills {
        finds.add_written_as(candidate, rest);
    }
    fills
}
