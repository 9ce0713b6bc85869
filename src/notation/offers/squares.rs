//! Squares: `1A 5B`, `a1, b5`, `Qa1`, `⟨A,1⟩⟨B,5⟩`, `{'A': 2, 'B': 4}`.

use std::ops::Range;

use anyhow::{Result, bail};
use queens::board::{Letters, Size};

use super::labels::{is_label, label_length};
use super::names::{Name, are_variables, is_slip, items, loose_names, squares, tight_names};
use super::outcome::Outcome;
use super::spread::Fragment;
use crate::notation::candidate::{Candidate, FEWEST_TO_FILL, Finds, Setting, Shape, fills};
use crate::notation::limits::quoted;
use crate::notation::text::{Token, chunks, span_of};
use crate::notation::vocabulary::{Label, Signature, names_a_count};

pub fn offer(tokens: &[Token<'_>], letters: Letters, finds: &mut Finds) -> Result<Outcome> {
    if !tokens.iter().any(Token::is_word) || !tokens.iter().any(|token| token.number().is_some()) {
        return Ok(Outcome::Nothing);
    }
    let line = Line { tokens, letters };
    let names = tight_names(tokens);
    if names.is_empty() {
        return line.offer_loose(finds);
    }
    if are_variables(tokens, &names) {
        return Ok(Outcome::Nothing);
    }
    line.offer_tight(&names, finds)
}

struct Line<'t, 'a> {
    tokens: &'t [Token<'a>],
    letters: Letters,
}

impl Line<'_, '_> {
    fn candidate(&self, names: &[Name], label_end: usize) -> Result<Candidate> {
        squares(self.tokens, names, self.letters)?;
        let label = &self.tokens[..label_end];
        let mut candidate = Candidate::new(
            Shape::Squares,
            items(names, self.letters),
            self.written(names),
        )
        .labelled(label, Signature::default().and("squares"));
        if !is_label(label) {
            candidate.setting = Setting::InProse;
        }
        Ok(candidate)
    }

    fn written(&self, names: &[Name]) -> &[Token<'_>] {
        &self.tokens[names[0].tokens.start..names[names.len() - 1].tokens.end]
    }

    fn fills(&self, names: &[Name]) -> bool {
        let items = items(names, self.letters);
        items.len() == names.len() && fills(&items)
    }

    fn between(&self, one: &Name, next: &Name) -> &[Token<'_>] {
        &self.tokens[one.tokens.end..next.tokens.start]
    }

    /// The stretches of squares that have no word between them, cut where a board is full.
    fn runs<'n>(&self, names: &'n [Name]) -> Vec<&'n [Name]> {
        let is_separator =
            |token: &Token<'_>| token.is_mark() && !token.ends_label() || token.text == "and";
        let mut runs = Vec::new();
        for mut rest in names.chunk_by(|one, next| self.between(one, next).iter().all(is_separator))
        {
            while let Some(end) = (FEWEST_TO_FILL..rest.len().min(Size::MAX + 1))
                .find(|&at| self.ends_board(rest, at))
            {
                runs.push(&rest[..end]);
                rest = &rest[end..];
            }
            runs.push(rest);
        }
        runs
    }

    /// Whether the squares before `at` fill a board, and another board or a time comes next.
    fn ends_board(&self, run: &[Name], at: usize) -> bool {
        let glue = |at: usize| Signature::of_all(self.between(&run[at - 1], &run[at]));
        let starts_again = run[at].letter == run[0].letter || glue(at) != glue(1);
        let is_board = || run.get(at..2 * at).is_some_and(|next| self.fills(next));
        let is_seconds =
            self.tokens[run[at].tokens.end - 1].text == "s" && !self.fills(&run[..=at]);
        (is_seconds || starts_again && is_board()) && self.fills(&run[..at])
    }

    fn offer_tight(&self, names: &[Name], finds: &mut Finds) -> Result<Outcome> {
        let runs = self.runs(names);
        let boards: Vec<_> = runs.iter().copied().filter(|run| self.fills(run)).collect();
        if let Some(first) = boards.first() {
            let rest: Vec<_> = runs
                .iter()
                .filter(|run| {
                    run[0].tokens.start > first[0].tokens.start && run.len() > 1 && !self.fills(run)
                })
                .collect();
            for run in boards.iter().chain(rest) {
                self.ensure_no_slip_beside(run)?;
                finds.add_written_as(
                    self.candidate(run, first[0].tokens.start)?,
                    self.written(run),
                );
            }
            return Ok(Outcome::Offered);
        }
        // Squares in a label, as in `From 1A: …`, are not queens.
        let label = label_length(self.tokens);
        let names = &names[names.partition_point(|name| name.tokens.start < label)..];
        let Some(last) = names.last() else {
            return Ok(Outcome::Nothing);
        };
        let start = names[0].tokens.start;
        let candidate = || self.candidate(names, start);
        let is_stray = |chunk: &Range<usize>| {
            chunk.start > start
                && self.tokens[chunk.start].text != "and"
                && names
                    .binary_search_by_key(&chunk.start, |name| name.tokens.start)
                    .is_err()
        };
        let after = &self.tokens[last.tokens.end..];
        let has_remark = after.iter().any(names_a_count)
            || after
                .iter()
                .take_while(|token| token.is_mark())
                .any(Token::opens);
        let end = if has_remark {
            last.tokens.end
        } else {
            self.tokens.len()
        };
        let strays: Vec<_> = chunks(&self.tokens[..end]).filter(is_stray).collect();
        let is_plain =
            is_label(&self.tokens[..start]) && Label::of(&self.tokens[..start]) != Label::Counts;
        let is_bare = !self.tokens[..start].iter().any(Token::is_word);
        let starts_as_squares =
            names.len() >= strays.len() && (is_bare || is_plain && names.len() > 1);
        let is_mostly_squares = names.len() >= FEWEST_TO_FILL.max(2 * strays.len());
        match strays.first() {
            Some(stray) if starts_as_squares || is_mostly_squares => {
                bail!(not_a_square(&self.tokens[stray.clone()]))
            }
            Some(_) => Ok(Outcome::Nothing),
            None if !is_plain && items(names, self.letters).len() < names.len() => {
                Ok(Outcome::Nothing)
            }
            None if !is_bare && names.len() == 1 && last.square(self.letters).is_none() => {
                Ok(Outcome::Nothing)
            }
            None => {
                if names.len() >= FEWEST_TO_FILL {
                    self.ensure_no_slip_beside(names)?;
                }
                Ok(Outcome::Fragment(Fragment::new(
                    candidate()?,
                    span_of(self.written(names)),
                )))
            }
        }
    }

    fn ensure_no_slip_beside(&self, run: &[Name]) -> Result<()> {
        let (before, rest) = self.tokens.split_at(run[0].tokens.start);
        let after = &rest[self.written(run).len()..];
        let is_near =
            |marks: &[Token<'_>]| marks.iter().all(|token| token.is_any(&[',', ';', '\t']));
        let previous = chunks(before)
            .last()
            .filter(|word| is_near(&before[word.end..]))
            .map(|word| &before[word]);
        let next = chunks(after)
            .next()
            .filter(|word| is_near(&after[..word.start]))
            .map(|word| &after[word]);
        match previous
            .into_iter()
            .chain(next)
            .find(|word| is_slip(word) && tight_names(word).is_empty())
        {
            Some(word) => bail!(not_a_square(word)),
            None => Ok(()),
        }
    }

    fn offer_loose(&self, finds: &mut Finds) -> Result<Outcome> {
        let mut start = 0;
        let mut label_end = None;
        let mut short = None;
        while start < self.tokens.len() {
            let names = loose_names(self.tokens, start);
            let Some(last) = names.last().filter(|_| self.are_squares(&names)) else {
                let marks = self.tokens[start..]
                    .iter()
                    .take_while(|token| token.is_mark());
                start += 1 + marks.count();
                continue;
            };
            let side = (FEWEST_TO_FILL..=names.len()).find(|&side| {
                names.len().is_multiple_of(side)
                    && names.chunks(side).all(|board| self.fills(board))
            });
            match side {
                Some(side) => {
                    for board in names.chunks(side) {
                        let label_end = *label_end.get_or_insert(board[0].tokens.start);
                        let mut candidate = self.candidate(board, label_end)?;
                        if self.written(board).iter().any(Token::ends_label) {
                            candidate.setting = Setting::Keyed;
                            candidate.role = candidate.role.and("keyed");
                        }
                        finds.add_written_as(candidate, self.written(board));
                    }
                }
                None => short = Some(names.clone()),
            }
            start = last.tokens.end;
        }
        Ok(match short {
            _ if label_end.is_some() => Outcome::Offered,
            Some(names) => self.loose_fragment(&names)?,
            None => Outcome::Nothing,
        })
    }

    /// Whether loose names are neither variables nor the end of a label, as in `Solution 1: A 2`.
    fn are_squares(&self, names: &[Name]) -> bool {
        let first = &self.tokens[names[0].tokens.clone()];
        let follows_word = self.tokens[..names[0].tokens.start]
            .last()
            .is_some_and(Token::is_word);
        let ends_label =
            follows_word && first[0].number().is_some() && first.iter().any(Token::ends_label);
        !ends_label && !are_variables(self.tokens, names)
    }

    /// `A: 2` and `Row A: 2` are squares only if the lines around them make a board.
    fn loose_fragment(&self, names: &[Name]) -> Result<Outcome> {
        let after = &self.tokens[names[names.len() - 1].tokens.end..];
        if !after.iter().all(Token::is_mark) || items(names, self.letters).len() < names.len() {
            return Ok(Outcome::Nothing);
        }
        let mut candidate = self.candidate(names, names[0].tokens.start)?;
        let is_link_or_bar =
            |token: &Token<'_>| token.ends_label() || token.is_any(&['#', '*', '█', '▇', '■']);
        if names.len() == 1 && self.written(names).iter().any(is_link_or_bar) {
            candidate.setting = Setting::InProse;
        }
        Ok(Outcome::Fragment(Fragment::new(
            candidate,
            span_of(self.written(names)),
        )))
    }
}

fn not_a_square(word: &[Token<'_>]) -> String {
    format!(
        "{} is not a square: write squares such as `1A 5B`, and put a colon after a label",
        quoted(word)
    )
}
