//! Runs of numbers that only look like a list: one with a slip, one cut short, or a date.

use queens::board::Size;

use super::line::{Line, SEPARATORS};
use crate::notation::candidate::{Axis, OPEN, fills};
use crate::notation::limits::quoted;
use crate::notation::offers::labels::is_label;
use crate::notation::offers::runs::{Run, Value};
use crate::notation::text::{Token, span_of};
use crate::notation::vocabulary::{Label, names_a_count};

pub const EMPTY_CELL: &str = "the list has an empty cell: write `_` for a row with no queen";

impl Line<'_, '_> {
    /// How many cells a row such as `,5,8,6` has, unless it is a heading or a row of counts.
    pub(super) fn length_with_empty_start(&self, runs: &[Run]) -> Option<usize> {
        let empty = self
            .tokens
            .iter()
            .take_while(|token| token.is_any(&[',', ';']))
            .count();
        let [run @ Run::List(values)] = runs else {
            return None;
        };
        if empty == 0
            || self.written(values.clone()).start != empty
            || !self
                .glue(values.start + 1)
                .iter()
                .any(|token| token.kind == self.tokens[0].kind)
        {
            return None;
        }
        let items = self.items(run);
        let columns = Axis::new(&items, 1);
        (!columns.counts_up() && columns.zeros() < 2).then_some(empty + items.len())
    }

    /// What is wrong with a line that is a list but for a slip.
    pub(super) fn slip(&self, runs: &[Run]) -> Option<String> {
        let body = self.body();
        if body.len() < 3 || Label::of(&self.tokens[..self.label]) == Label::Counts {
            return None;
        }
        let is_doubled = |at| {
            let glue = self.glue(at);
            glue.iter()
                .filter(|token| token.is_any(&SEPARATORS))
                .count()
                > 1
                && glue
                    .iter()
                    .all(|token| token.is_any(&SEPARATORS) || token.is_quote())
        };
        let has_board = || runs.iter().any(|run| fills(&self.items(run)));
        if (body.start + 1..body.end).any(is_doubled) && !has_board() {
            return Some(EMPTY_CELL.into());
        }
        let first = self.values[body.start].tokens.start;
        let rest = &self.tokens[first..];
        let mut words = rest
            .iter()
            .filter(|token| token.is_word() && token.text != "and");
        let stray = words
            .next()
            .filter(|word| words.next().is_none() && !names_a_count(word))?;
        let is_variable = self.values.iter().any(|value| {
            value.number == Some(OPEN)
                && self.tokens[value.tokens.clone()].iter().any(Token::is_word)
        });
        let written = &self.tokens[self.written(body.clone())];
        let is_small = self.values[body.clone()].iter().all(|value| {
            value
                .number
                .is_some_and(|number| usize::from(number) <= Size::MAX)
        });
        let is_one_list = !written
            .iter()
            .any(|token| token.opens() || token.closes() || token.ends_label());
        let whole = self.items(&Run::List(body));
        let is_inside = stray.start < span_of(written).end
            || rest
                .iter()
                .any(|token| token.closes() && token.start > stray.start)
                && self.tokens[..first].last().is_some_and(Token::opens);
        let is_slip = !has_board() || is_inside && !Axis::new(&whole, 1).repeats();
        (is_label(&self.tokens[..first]) && !is_variable && is_small && is_one_list && is_slip).then(|| {
            format!("{} is not a column number: write a list such as `1 5 8 6`, and put a colon after a label", quoted(&[*stray]))
        })
    }

    /// Whether it ends in an ellipsis, as the lists that Prolog and NumPy abbreviate do.
    pub(super) fn is_cut_short(&self, run: &Run) -> bool {
        let after = &self.tokens[self.written(run.values()).end..];
        let after =
            &after[usize::from(after.first().is_some_and(|next| next.is_any(&SEPARATORS)))..];
        let is_ellipsis = matches!(
            after,
            [Token { text: "…", .. }, ..] | [Token { text: ".", .. }, Token { text: ".", .. }, ..]
        );
        is_ellipsis && after.iter().take(4).any(Token::closes)
    }

    pub(super) fn is_date_or_time(&self, run: &Run) -> bool {
        let values = run.values();
        let is_joined_by = |marks: &[char]| matches!(self.glue(values.start + 1), [mark] if mark.is_any(marks) && mark.gap == 0);
        let is_padded = |value: &Value| {
            let digits = self.tokens[value.tokens.start].text;
            digits.len() == 3 && !digits.contains('.')
        };
        let is_large_number = is_joined_by(&[','])
            && self.values[values.start + 1..values.end]
                .iter()
                .all(is_padded);
        let is_bracketed = self.tokens[..self.written(values.clone()).start]
            .last()
            .is_some_and(Token::opens);
        let is_small = self.values[values.clone()]
            .iter()
            .all(|value| self.tokens[value.tokens.start].text.len() == 1);
        matches!(run, Run::List(_))
            && (is_large_number && !is_bracketed
                || values.len() == 3 && is_joined_by(&['-', '/', ':', '.']) && !is_small)
    }
}
