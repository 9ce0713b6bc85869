//! Placements that are spread over several lines, most often a queen to a line.

use anyhow::{Result, bail};
use queens::board::Size;

use super::labels::label_length;
use super::names::is_slip;
use crate::notation::candidate::{
    Axis, Candidate, Finds, Items, Setting, Shape, coordinate, in_rows,
};
use crate::notation::limits::quoted;
use crate::notation::text::{Span, Token, chunks};
use crate::notation::vocabulary::{Label, Signature};

/// What one line has towards a placement.
#[derive(Debug)]
pub struct Fragment {
    pub candidate: Candidate,
    span: Span,
    /// What the line is if no other goes on with it.
    alone: Option<Candidate>,
    is_lone_number: bool,
}

impl Fragment {
    pub fn new(candidate: Candidate, span: Span) -> Self {
        Self {
            candidate,
            span,
            alone: None,
            is_lone_number: false,
        }
    }

    /// A total, one row of a list, or a whole list of single digits: only the rest can tell.
    pub fn lone_number(mut candidate: Candidate, span: Span, tokens: &[Token<'_>]) -> Self {
        candidate.role = Signature::default().and("lone");
        let number = tokens.iter().find(|token| token.number().is_some());
        let digits = number
            .into_iter()
            .flat_map(|number| number.text.bytes().take_while(u8::is_ascii_digit));
        let alone = Candidate {
            shape: Shape::Digits,
            items: in_rows(digits.take(Size::MAX + 1).map(|digit| digit - b'0')),
            ..candidate.clone()
        };
        Self {
            candidate,
            span,
            alone: Some(alone),
            is_lone_number: true,
        }
    }

    pub fn or_else(self, alone: Option<Candidate>) -> Self {
        Self { alone, ..self }
    }

    pub fn is_squares(&self) -> bool {
        self.candidate.shape == Shape::Squares
    }

    pub fn is_lone_number(&self) -> bool {
        self.is_lone_number
    }

    pub fn is_prose(&self) -> bool {
        self.candidate.setting == Setting::InProse || self.candidate.label != Label::Absent
    }

    fn is_bare_squares(&self) -> bool {
        self.is_squares() && !self.is_prose()
    }
}

/// The fragments so far.
#[derive(Debug, Default)]
pub struct Spread {
    whole: Option<Fragment>,
    spans: Vec<Span>,
    /// The first line since the last fragment, if it was something else.
    interruption: Option<Interruption>,
}

#[derive(Debug)]
struct Interruption {
    line: u32,
    quoted: String,
}

impl Spread {
    pub fn add(
        &mut self,
        fragment: Fragment,
        follows_blank_line: bool,
        finds: &mut Finds,
    ) -> Result<()> {
        let is_paused = follows_blank_line || self.interruption.is_some();
        let Some(whole) = self
            .whole
            .as_mut()
            .filter(|whole| continues(whole, &fragment, is_paused))
        else {
            self.finish(finds)?;
            self.spans.push(fragment.span.clone());
            self.whole = Some(fragment);
            return Ok(());
        };
        match self.interruption.take() {
            Some(Interruption { line, quoted }) if whole.is_bare_squares() => {
                bail!(
                    "line {line}: {quoted} is in the middle of the squares from line {}",
                    whole.candidate.line
                )
            }
            Some(Interruption { line, quoted }) => {
                finds.doubt(line, 0, || format!("{quoted} is not a column number"));
                whole.candidate.setting = Setting::InProse;
            }
            None => {}
        }
        let row = coordinate(whole.candidate.len());
        let items = fragment.candidate.items.iter();
        whole.candidate.items.extend(items.map(|&item| {
            if fragment.is_lone_number {
                [row, item[1]]
            } else {
                item
            }
        }));
        whole.candidate.last_line = fragment.candidate.last_line;
        self.spans.push(fragment.span);
        Ok(())
    }

    /// Notes a line of other text. It is an error in the middle of a list of squares.
    pub fn interrupt(&mut self, tokens: &[Token<'_>], finds: &mut Finds) -> Result<()> {
        let Some(whole) = self
            .whole
            .as_ref()
            .filter(|whole| whole.is_bare_squares() || whole.is_lone_number)
        else {
            return self.finish(finds);
        };
        let line = tokens[0].line;
        let body = &tokens[label_length(tokens)..];
        let mut words = chunks(body);
        let is_slip =
            words.next().is_some_and(|word| is_slip(&body[word])) && words.next().is_none();
        if is_slip && whole.is_squares() && self.spans.len() > 1 {
            bail!(
                "line {line}: {} is not a square, such as `1A`",
                quoted(tokens)
            );
        }
        self.interruption.get_or_insert_with(|| Interruption {
            line,
            quoted: quoted(tokens),
        });
        Ok(())
    }

    /// Notes a line of marks, such as a rule, which ends a placement that is full.
    pub fn pause(&mut self, finds: &mut Finds) -> Result<()> {
        match &self.whole {
            Some(whole) if whole.candidate.fills() => self.finish(finds),
            _ => Ok(()),
        }
    }

    pub fn finish(&mut self, finds: &mut Finds) -> Result<()> {
        self.interruption = None;
        let Some(whole) = self.whole.take() else {
            return Ok(());
        };
        let is_bare_squares = whole.is_bare_squares();
        let Fragment {
            mut candidate,
            alone,
            ..
        } = whole;
        let spans = self.spans.drain(..);
        if !candidate.fills() && candidate.label != Label::Counts && !is_bare_squares {
            finds.break_role(candidate.role);
        }
        if spans.len() == 1 {
            let candidate = alone.unwrap_or(candidate);
            if candidate.setting == Setting::Alone || candidate.len() > 1 {
                finds.add(candidate, spans);
            }
        } else if is_bare_squares
            || candidate.shape == Shape::Squares
                && candidate.setting == Setting::Alone
                && candidate.label != Label::Counts
        {
            finds.add(candidate, spans);
        } else if candidate.is_list() && candidate.setting == Setting::Alone
            || candidate.fills() && has_key(&candidate)
        {
            candidate.setting = Setting::Spread;
            finds.add(candidate, spans);
        } else if alone.is_some_and(|alone| alone.shape == Shape::List) {
            finds.doubt(candidate.line, 0, || "pairs of numbers that make no whole board could be row and column, or column and row: write squares such as `1A 5B`".into());
        }
        Ok(())
    }
}

/// Whether one of the coordinates names each row once.
fn has_key(candidate: &Candidate) -> bool {
    !candidate.axis(0).repeats() || !candidate.axis(1).repeats()
}

/// Whether `next` goes on with `whole`, or starts a placement of its own.
fn continues(whole: &Fragment, next: &Fragment, is_paused: bool) -> bool {
    let earlier = &whole.candidate;
    let is_alike = earlier.role == next.candidate.role && earlier.shape == next.candidate.shape;
    let is_whole_list = earlier.shape == Shape::List && !whole.is_lone_number;
    if !is_alike
        || is_whole_list
        || earlier.len() > Size::MAX * Size::MAX
        || is_paused && earlier.fills()
    {
        return false;
    }
    if whole.is_lone_number {
        let is_taken = earlier
            .items
            .iter()
            .any(|item| item[1] == next.candidate.items[0][1]);
        return earlier.len() <= Size::MAX && !(is_taken && earlier.is_permutation());
    }
    let repeats = |axis: usize| {
        let mut new = next.candidate.items.iter();
        new.any(|new| earlier.items.iter().any(|old| old[axis] == new[axis]))
    };
    // One shared line is a mistake in a placement. Both kinds at once mean another placement.
    let starts_over = || repeats(0) && repeats(1);
    let key_returns =
        |items: &Items| (0..2).any(|axis| Axis::new(items, axis).runs_in_order() && repeats(axis));
    match next.candidate.len() {
        _ if earlier.fills() && key_returns(&earlier.items) => false,
        1 if next.is_bare_squares() => !(earlier.fills() && starts_over()),
        1 => !starts_over() || !earlier.fills() && !next.is_squares() && earlier.len() <= Size::MAX,
        _ => next.is_bare_squares() && !starts_over(),
    }
}
