//! Lists of columns, and pairs of row and column.

mod flaws;
mod line;

use std::ops::Range;

use queens::board::Size;

use self::flaws::EMPTY_CELL;
use self::line::{Line, SEPARATORS};
use super::labels::{is_label, label_length};
use super::outcome::Outcome;
use super::runs::{self, Run, Value};
use super::spread::Fragment;
use crate::notation::candidate::{
    Axes, Axis, Candidate, FEWEST_TO_FILL, Finds, HUGE, Item, Items, OPEN, Setting, Shape, fills,
    in_rows, is_permutation,
};
use crate::notation::limits::quoted;
use crate::notation::text::{Span, Token, chunks, span_of};
use crate::notation::vocabulary::{Label, Signature, is_among, names_a_count};

const ROW_WORDS: [&str; 5] = ["row", "r", "rank", "line", "fila"];
const COLUMN_WORDS: [&str; 6] = ["column", "col", "c", "f", "file", "columna"];

pub fn offer(tokens: &[Token<'_>], finds: &mut Finds) -> Outcome {
    let values = runs::values(tokens);
    if values.is_empty() {
        return Outcome::Nothing;
    }
    let line = Line {
        tokens,
        values: &values,
        label: label_length(tokens),
    };
    let mut runs = runs::runs(tokens, &values);
    if let Some(whole) = line.untidy_list(&runs) {
        runs = vec![Run::List(whole)];
    }
    if let Some(fault) = line.slip(&runs) {
        finds.doubt(
            tokens[0].line,
            chunks(&tokens[line.label..]).count(),
            || fault,
        );
        return Outcome::Offered;
    }
    if let Some(length) = line.length_with_empty_start(&runs) {
        finds.doubt(tokens[0].line, length, || EMPTY_CELL.into());
    }
    runs.retain(|run| !line.is_date_or_time(run) && !line.is_cut_short(run));
    if runs.is_empty()
        && values.len() == 2
        && !tokens.iter().any(Token::is_word)
        && values.iter().any(|value| value.number.is_none())
    {
        runs.push(Run::List(0..2));
    }
    if runs.is_empty() {
        return line.fragment().map_or(Outcome::Nothing, Outcome::Fragment);
    }
    let mut label = 0..0;
    let mut previous_end = 0;
    let mut has_offered = false;
    for run in runs.iter().flat_map(|run| line.boards(run)) {
        let written = line.written(run.values());
        // The lists of a list of lists share its label.
        if previous_end == 0
            || tokens[previous_end..written.start]
                .iter()
                .any(Token::is_word)
        {
            label = previous_end..written.start;
        }
        previous_end = written.end;
        has_offered |= line.offer(&run, label.clone(), finds);
    }
    if has_offered {
        Outcome::Offered
    } else {
        Outcome::Nothing
    }
}

/// The order of the axes in a heading such as `col,row`.
pub fn axes_named(tokens: &[Token<'_>]) -> Option<Axes> {
    let mut words = tokens.iter().filter(|token| !token.is_mark());
    let (Some(first), Some(second), None) = (words.next(), words.next(), words.next()) else {
        return None;
    };
    if is_among(first, &ROW_WORDS) && is_among(second, &COLUMN_WORDS) {
        Some(Axes::RowFirst)
    } else {
        (is_among(first, &COLUMN_WORDS) && is_among(second, &ROW_WORDS)).then_some(Axes::RowSecond)
    }
}

impl Run {
    fn values(&self) -> Range<usize> {
        let (Run::List(values) | Run::Pairs(values)) = self;
        values.clone()
    }
}

impl Line<'_, '_> {
    fn items(&self, run: &Run) -> Items {
        let number = |value: &Value| value.number.unwrap_or(HUGE);
        let values = &self.values[run.values()];
        match run {
            Run::List(_) => in_rows(values.iter().map(number)),
            Run::Pairs(_) => values
                .as_chunks::<2>()
                .0
                .iter()
                .map(|pair| pair.each_ref().map(number))
                .collect(),
        }
    }

    /// `run`, cut where pairs have filled a board and their rows start over.
    fn boards(&self, run: &Run) -> impl Iterator<Item = Run> {
        let values = run.values();
        let is_pairs = matches!(run, Run::Pairs(_));
        let items = if is_pairs {
            self.items(run)
        } else {
            Items::new()
        };
        let is_board = |board: &[Item]| fills(board) && Axis::new(board, 0).counts_up();
        let side = (FEWEST_TO_FILL..=Size::MAX.min(items.len() / 2))
            .find(|&side| items.len().is_multiple_of(side) && items.chunks(side).all(is_board));
        let length = side.map_or(values.len(), |side| 2 * side);
        let kind = if is_pairs { Run::Pairs } else { Run::List };
        values
            .step_by(length)
            .map(move |start| kind(start..start + length))
    }

    /// The whole line as one list, if only its separators or its spacing are uneven.
    fn untidy_list(&self, runs: &[Run]) -> Option<Range<usize>> {
        let body = self.body();
        if body.len() < 3 || runs == [Run::List(body.clone())] {
            return None;
        }
        let is_separator =
            |token: &Token<'_>| token.is_any(&[',', ';', '\t', '&']) || token.text == "and";
        let is_separated = |at| self.glue(at).len() < 2 && self.glue(at).iter().all(is_separator);
        let is_better = |run: &Run| {
            matches!(run, Run::Pairs(pairs) if *pairs == body) || fills(&self.items(run))
        };
        let is_list = (body.start + 1..body.end).all(is_separated)
            && (is_permutation(&self.items(&Run::List(body.clone())))
                || !runs.iter().any(is_better));
        is_list.then_some(body)
    }

    /// Offers `run`, and says whether there was anything to it.
    fn offer(&self, run: &Run, label: Range<usize>, finds: &mut Finds) -> bool {
        let candidate = self.candidate(run, label);
        let values = &self.values[run.values()];
        let line = candidate.line;
        let is_heeded = candidate.setting == Setting::Alone && candidate.label != Label::Counts;
        if let Some(odd) = values.iter().find(|value| value.number.is_none()) {
            if is_heeded {
                let odd = || quoted(&self.tokens[odd.tokens.clone()]).replace('`', "");
                finds.doubt(line, candidate.len(), || {
                    format!(
                        "{} is not a column: write whole numbers, and `_` for a row with no queen",
                        odd()
                    )
                });
            }
            return is_heeded;
        }
        let is_decimal_comma = matches!(run, Run::Pairs(_))
            && candidate.values().largest() == 0
            && self
                .glue(run.values().start + 2)
                .iter()
                .any(|token| token.is_any(&[';', '\t']));
        if is_decimal_comma {
            finds.doubt(line, candidate.len(), || "the list mixes commas with other separators: use one kind, or write squares such as `1A 5B`".into());
            return true;
        }
        let is_blank = values.iter().all(|value| value.number == Some(OPEN));
        let is_offered = (candidate.setting == Setting::Alone || candidate.len() >= FEWEST_TO_FILL)
            && !(is_blank && candidate.role == Signature::default());
        if is_offered {
            finds.add(candidate, [self.span_with_brackets(run)]);
        }
        is_offered
    }

    fn span_with_brackets(&self, run: &Run) -> Span {
        let written = self.written(run.values());
        let opened = self.tokens[..written.start]
            .iter()
            .rev()
            .take_while(|token| token.opens())
            .count();
        let closed = self.tokens[written.end..]
            .iter()
            .take_while(|token| token.closes())
            .count();
        span_of(&self.tokens[written.start - opened..written.end + closed])
    }

    fn candidate(&self, run: &Run, label: Range<usize>) -> Candidate {
        let values = run.values();
        let written = self.written(values.clone());
        let before = &self.tokens[label];
        let opener = self.tokens[..written.start]
            .last()
            .filter(|token| token.opens());
        let (shape, glue) = match run {
            Run::List(_) if opener.is_some() => (Shape::List, Signature::default()),
            Run::List(_) if values.start > 0 => (
                Shape::List,
                self.values[values.end - 1].glue.and("numbered"),
            ),
            Run::List(_) => (Shape::List, self.values[values.end - 1].glue),
            Run::Pairs(_) => (
                self.pair_shape(values.start),
                self.values[values.start + 1].glue,
            ),
        };
        let style = glue.and(opener.map_or("", |opener| opener.text));
        let mut candidate = Candidate::new(shape, self.items(run), &self.tokens[written.clone()])
            .labelled(before, style);
        let next = self.tokens.get(written.end);
        let runs_on = next.is_some_and(|next| next.is_word() && !names_a_count(next));
        let has_words = self.tokens[written]
            .iter()
            .any(|token| token.is_word() && token.text.len() > 2);
        let is_wordy = has_words && shape != Shape::Pairs(Axes::RowFirst);
        if !is_label(before) || runs_on || is_wordy {
            candidate.setting = Setting::InProse;
        }
        candidate
    }

    /// What the pair that starts with the value at `first` says about itself.
    fn pair_shape(&self, first: usize) -> Shape {
        let inside = self.glue(first + 1);
        let name = self.tokens[..self.values[first].tokens.start]
            .iter()
            .rev()
            .take(4)
            .find(|token| !token.is_mark());
        let is_named = |words: &[&str]| name.is_some_and(|name| is_among(name, words));
        let says = |words: &[&str]| inside.iter().any(|token| is_among(token, words));
        let is_link = |token: &Token<'_>| token.ends_label() || token.is_any(&['>', '→', '↦']);
        match inside {
            [slash] if slash.is('/') => Shape::Prolog,
            _ if says(&COLUMN_WORDS) => Shape::Pairs(Axes::RowFirst),
            _ if says(&ROW_WORDS) || is_named(&COLUMN_WORDS[..2]) => Shape::Pairs(Axes::RowSecond),
            _ if inside.iter().any(is_link) && !inside.iter().any(|token| token.is(',')) => {
                Shape::Pairs(Axes::Keyed)
            }
            _ => Shape::Pairs(Axes::Unsaid),
        }
    }

    /// A line with one number or one pair, which may be a queen of a placement, or a short list.
    fn fragment(&self) -> Option<Fragment> {
        let count = self.values.len();
        let last_two = count.saturating_sub(2)..count;
        if count > 3
            || self.values[last_two.clone()]
                .iter()
                .any(|value| value.number.is_none())
        {
            return None;
        }
        let body = self.body();
        let is_numbers = !self.tokens[self.label..].iter().any(Token::is_word);
        let opener = self.tokens[self.label..].first();
        let is_joined = body.len() != 2
            || self
                .glue(count - 1)
                .iter()
                .all(|token| token.is_any(&SEPARATORS));
        let is_bracketed = opener.is_some_and(|opener| opener.is('['));
        let is_short_list = is_numbers
            && is_joined
            && (1..=2).contains(&body.len())
            && (is_bracketed || self.label == 0 || body.len() == 2);
        let short = is_short_list
            .then(|| self.candidate(&Run::List(body.clone()), 0..self.written(body).start));
        let span = span_of(self.tokens);
        if count == 1 {
            let is_lone = !is_bracketed && self.values[0].number != Some(OPEN);
            return short.map(|short| {
                if is_lone {
                    Fragment::lone_number(short, span, self.tokens)
                } else {
                    Fragment::new(short, span)
                }
            });
        }
        let run = Run::Pairs(last_two.clone());
        let mut pair = self.candidate(&run, 0..self.written(last_two).start);
        pair.role = Signature::of_words(self.without_remark()).with(self.values[count - 1].glue);
        pair.label = if self.tokens.iter().any(names_a_count) {
            Label::Counts
        } else {
            Label::of(self.tokens)
        };
        let is_one_pair =
            self.tokens[0].is('(') && is_numbers || pair.shape == Shape::Prolog && is_bracketed;
        if !is_one_pair {
            pair.setting = Setting::InProse;
        }
        Some(Fragment::new(pair, span).or_else(short.filter(|_| !is_one_pair)))
    }

    /// The line, but for an aside such as `← first queen` or `(given)`.
    fn without_remark(&self) -> &[Token<'_>] {
        let end = self.values.last().map_or(0, |value| value.tokens.end);
        let opens_remark = |token: &Token<'_>| token.is_any(&['←', '<', '(']);
        let remark = self.tokens[end..].iter().position(opens_remark);
        &self.tokens[..remark.map_or(self.tokens.len(), |at| end + at)]
    }
}
