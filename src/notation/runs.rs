//! Finds *runs*: numbers and letters that follow one another in a steady pattern.
//!
//! A list repeats its pattern after every value, `(1, 2) (2, 4)` after two, and
//! `Queen 1 is at (0, 1)`, line after line, after three. That number is the run's *period*, and
//! each repetition is a *record*. So one search finds lists, pairs, maps and tables, however they
//! are punctuated.

use std::ops::Range;
use std::slice::ChunksExact;

use super::labels::SEARCH_WORDS;
use super::lexer::{Lexer, Token, TokenKind, tokens};
use super::text::{after_item_number, around};

/// Stands where a board has been blanked out. No run goes past it.
pub const BOARD_MARK: char = '\u{1}';

const LONGEST_PERIOD: usize = 6;
/// A longer run is visited in pieces.
const LONGEST_RUN: usize = 1 << 16;
/// Other marks, such as the bars of a chart, are decoration.
const SEPARATORS: &str = ",;:|/()[]{}<>=-";

/// A number, or a letter that may name a row or a column.
#[derive(Debug, Clone, Copy)]
pub struct RunValue {
    /// The number, or the letter's place in the alphabet, from 1.
    pub number: i64,
    pub is_letter: bool,
    /// A hash of its kind, and of what stands between it and the value before.
    pub gap: u32,
    pub start: u32,
    pub end: u32,
    pub line: u32,
}

/// Values in a steady pattern: records of `period` values each.
#[derive(Debug, Clone, Copy)]
pub struct ValueRun<'a> {
    pub values: &'a [RunValue],
    pub period: usize,
}

/// Adds `value` to an FNV-1a hash, which is quick on short input.
pub fn mix_hash(hash: u32, value: u32) -> u32 {
    (hash ^ value).wrapping_mul(0x0100_0193)
}

/// Adds a word to a hash, ignoring its case and a plural `s`.
fn with_word(hash: u32, word: &[u8]) -> u32 {
    let bytes = word.strip_suffix(b"s").unwrap_or(word).iter();
    bytes.fold(hash, |hash, byte| {
        mix_hash(hash, byte.to_ascii_lowercase().into())
    })
}

/// The words of `text`. A single letter is none, since it may name a row.
fn words(text: &str) -> impl Iterator<Item = &[u8]> {
    let pieces = text
        .as_bytes()
        .split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    pieces.filter(|piece| match piece.is_ascii() {
        true => piece.len() > 1,
        false => String::from_utf8_lossy(piece).contains(char::is_alphabetic),
    })
}

/// Whether `text` has more than numbers, marks and single letters.
pub fn has_words(text: &str) -> bool {
    words(text).next().is_some()
}

/// A hash of the words of `text`. It is 0 if there are none.
pub fn word_hash(text: &str) -> u32 {
    words(text).fold(0, with_word)
}

/// As `word_hash`, but the same whichever search the words name. It is 0 only if there are none.
pub fn word_hash_beside_search(text: &str) -> u32 {
    let is_in_a_name = |word: &[u8]| {
        (SEARCH_WORDS.split(' ')).any(|known| known.as_bytes().eq_ignore_ascii_case(word))
    };
    let others = words(text).filter(|word| !is_in_a_name(word));
    others.fold(has_words(text).into(), with_word)
}

/// The values of a text, in order.
#[derive(Clone)]
pub struct RunValues<'a> {
    text: &'a str,
    tokens: Lexer<'a>,
    line: u32,
    /// Where the previous value ends.
    end: usize,
    /// The `gap` of the latest number, and that of the latest letter.
    latest_gaps: [u32; 2],
    /// How many brackets are open.
    depth: u32,
    /// Whether the previous value came right after a `#`.
    follows_ordinal: bool,
}

pub fn values(text: &str) -> RunValues<'_> {
    RunValues {
        text,
        tokens: tokens(text),
        line: 1,
        end: 0,
        latest_gaps: [0; 2],
        depth: 0,
        follows_ordinal: false,
    }
}

impl RunValues<'_> {
    /// The place of a letter in the alphabet. `AB`, and the `Qb` of chess's `Qb4`, count only when
    /// they touch a number.
    fn letter(&self, token: Token<'_>) -> Option<u64> {
        let is_digit_at = |at: usize| self.text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let digit_follows = || is_digit_at(token.end());
        match token.text.as_bytes() {
            [_] => token.letter(),
            [b'Q', b'a'..=b'z'] if digit_follows() => tokens(&token.text[1..]).next()?.letter(),
            [_, _] if digit_follows() || is_digit_at(token.start.wrapping_sub(1)) => token.letter(),
            _ => None,
        }
    }

    /// Whether a number only counts the lines of a list, as in `1) `, `1. ` and `#1 `.
    fn starts_an_item(&self, number: Token<'_>) -> bool {
        let bytes = self.text.as_bytes();
        let has_mark = matches!(bytes.get(number.end()), Some(b'.' | b')'))
            || bytes[..number.start].ends_with(b"#");
        has_mark && self.depth == 0 && {
            let before = around(self.text, number.start).0;
            before.trim_start_matches([' ', '#']).is_empty()
                && after_item_number(&self.text[number.start - before.len()..]).is_some()
        }
    }

    /// Whether a word is the "and" of `1, 2 and 3`. In Spanish that is `y`, which may also be a name.
    fn is_and(&self, word: Token<'_>) -> bool {
        let is_between_numbers = || {
            let rest = &self.text.as_bytes()[word.end()..];
            &self.text[self.end..word.start] == " " && matches!(rest, [b' ', b'0'..=b'9', ..])
        };
        matches!(word.text, "and" | "et" | "und") || word.text == "y" && is_between_numbers()
    }

    /// Whether a dash is a minus sign. Right after a value or a word, as in `2-4`, it is not.
    fn is_minus(&self, dash: Token<'_>) -> bool {
        let before = self.text[..dash.start].chars().next_back();
        self.text[dash.end()..].starts_with(|c: char| c.is_ascii_digit())
            && !before.is_some_and(|c| c.is_alphanumeric() || c == '-')
    }
}

impl Iterator for RunValues<'_> {
    type Item = RunValue;

    #[inline]
    fn next(&mut self) -> Option<RunValue> {
        // The gap after an item's number, as in `#1`, differs, so that no list starts with it.
        let (mut gap, mut sign, mut line_ends) = (1 + u32::from(self.follows_ordinal), 1, 0);
        let (mut follows_comma_or_bracket, mut says_and) = (false, false);
        let (token, number) = loop {
            let token = self.tokens.next()?;
            match token.kind {
                TokenKind::Number(_)
                    if (line_ends > 0 || self.end == 0) && self.starts_an_item(token) =>
                {
                    continue;
                }
                TokenKind::Number(number) => break (token, number),
                TokenKind::Word if self.is_and(token) => says_and = true,
                TokenKind::Word if let Some(place) = self.letter(token) => break (token, place),
                TokenKind::Word => gap = with_word(gap, token.text.as_bytes()),
                TokenKind::Mark('-') if self.is_minus(token) => sign = -1,
                // `line_ends` otherwise stops at 2, so this gap is unique, which ends any run.
                TokenKind::Mark(BOARD_MARK) => line_ends = token.start as u32 + 3,
                // So the numbers of `[0][1] [1][3]` go in twos.
                TokenKind::Mark('[') if self.text[..token.start].ends_with(']') => {
                    gap = with_word(gap, b"][")
                }
                TokenKind::Mark(mark) if SEPARATORS.contains(mark) => {
                    gap = mix_hash(gap, mark.into())
                }
                // So the 1 of `Solution 1. 2 4 1 3` is no part of the list.
                TokenKind::Mark('.') if token.start == self.end => gap = mix_hash(gap, '.'.into()),
                TokenKind::Mark(_) | TokenKind::Decimal => {}
                TokenKind::LineEnd => {
                    self.line += 1;
                    // A list may be wrapped at any comma or bracket. Elsewhere, what
                    // follows the last value of a line is an aside.
                    let next_line = self.text[token.end()..].trim_start_matches(' ');
                    let resumes = self.depth > 0 && next_line.starts_with([',', ']', ')']);
                    if !follows_comma_or_bracket && !resumes {
                        let ends_heading = self.text[..token.start]
                            .trim_end_matches(' ')
                            .ends_with([':', '=']);
                        (gap, says_and) = (1 + u32::from(ends_heading), false);
                        line_ends += u32::from(line_ends < 2);
                    }
                }
            }
            match token.kind {
                TokenKind::Mark('[' | '(') => self.depth += 1,
                TokenKind::Mark(']' | ')') => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            follows_comma_or_bracket = matches!(token.kind, TokenKind::Mark(',' | '[' | '('));
        };
        let is_letter = token.is_word();
        let is_attached = token.start == self.end;
        // A tab parts the cells of a table, and spaces the numbers within one.
        if gap == 1
            && line_ends == 0
            && self.text.as_bytes()[self.end..token.start].contains(&b'\t')
        {
            gap = mix_hash(gap, '\t'.into());
        }
        let latest = &mut self.latest_gaps[usize::from(is_letter)];
        // In `1, 2 and 3`, the last gap counts as the same as the one before.
        if !says_and || token.start - self.end > ", and ".len() {
            *latest = mix_hash(
                gap,
                line_ends << 2 | u32::from(is_letter) << 1 | u32::from(is_attached),
            );
        }
        self.end = token.end();
        self.follows_ordinal = self.text[..token.start].ends_with('#');
        Some(RunValue {
            number: sign * i64::try_from(number).unwrap_or(i64::MAX),
            is_letter,
            gap: *latest,
            start: token.start as u32,
            end: token.end() as u32,
            line: self.line,
        })
    }
}

impl<'a> ValueRun<'a> {
    /// Trims `values` to whole records. A record starts at a value that starts a line, if any does.
    fn new(text: &str, values: &'a [RunValue], period: usize) -> Self {
        // The first value joined the run whatever its gap, so it may be of the wrong kind.
        let values = &values[usize::from(values[0].is_letter != values[period].is_letter)..];
        let untrimmed = Self { values, period };
        // None for a field that starts no line. A field with a word before it ranks highest.
        let line_start_rank = |&field: &usize| {
            let gap = untrimmed.gap_before(text, field);
            let (_, line_start) = gap.rsplit_once('\n')?;
            Some(line_start.contains(char::is_alphabetic))
        };
        let is_wrapped = |&field: &usize| untrimmed.gap_before(text, field).contains(",\n");
        let fields = (0..period).rev().filter(|field| !is_wrapped(field));
        let first = fields
            .max_by_key(line_start_rank)
            .filter(|field| line_start_rank(field).is_some());
        // In `Solution 1 A=2 B=4`, the first number belongs to no pair.
        let joins = |field| ["", "=", ":"].contains(&untrimmed.gap_before(text, field));
        let has_odd_start = period == 2 && values.len() % 2 == 1 && joins(0) && !joins(1);
        let values = &values[first.unwrap_or(has_odd_start.into())..];
        Self {
            values: &values[..values.len() / period * period],
            period,
        }
    }

    /// The number of records.
    pub fn len(&self) -> usize {
        self.values.len() / self.period
    }

    /// Its bytes in the text.
    pub fn span(&self) -> Range<u32> {
        self.values[0].start..self.values[self.values.len() - 1].end
    }

    pub fn records(&self) -> ChunksExact<'a, RunValue> {
        self.values.chunks_exact(self.period)
    }

    /// The numbers at one place of every record.
    pub fn field(&self, field: usize) -> impl Iterator<Item = i64> + Clone + use<'a> {
        self.records().map(move |record| record[field].number)
    }

    /// The run of `records` records from the one at `first`.
    pub fn part(&self, first: usize, records: usize) -> Self {
        let values = &self.values[first * self.period..][..records * self.period];
        Self { values, ..*self }
    }

    /// The text before a field. For the first field, that is the text between two records.
    pub fn gap_before<'t>(&self, text: &'t str, field: usize) -> &'t str {
        let at = if field == 0 { self.period } else { field };
        match self.values.get(at - 1..=at) {
            Some([before, value]) => &text[before.end as usize..value.start as usize],
            _ => "",
        }
    }
}

/// Calls `visit` with each run of `fewest_records` or more. `visit` returns how many records at the
/// end it could not use. If the run is visited in pieces, those start the next piece.
pub fn each_run(text: &str, fewest_records: usize, mut visit: impl FnMut(ValueRun<'_>) -> usize) {
    let mut seen: Vec<RunValue> = Vec::new();
    // Where in `seen` the run of each period began. The first value's gap may be anything.
    let mut starts = [0; LONGEST_PERIOD + 1];
    for value in values(text).map(Some).chain([None]) {
        let at = seen.len();
        for period in (1..=LONGEST_PERIOD).rev() {
            let length = at - starts[period];
            let goes_on =
                value.is_some_and(|value| length <= period || value.gap == seen[at - period].gap);
            if goes_on && length < LONGEST_RUN {
                continue;
            }
            let has_shorter_period = |shorter: usize| {
                period.is_multiple_of(shorter)
                    && starts[shorter] <= starts[period] + period
                    && at - starts[shorter] > period
            };
            // How many of the latest values the next run may start with.
            let mut shared = if goes_on { 0 } else { period };
            if length >= fewest_records * period && !(1..period).any(has_shorter_period) {
                let run = ValueRun::new(text, &seen[starts[period]..], period);
                if run.len() >= fewest_records {
                    let is_past_end = |value: &&RunValue| value.start >= run.span().end;
                    let cut_off = seen.iter().rev().take_while(is_past_end).count();
                    let unused = visit(run) * period;
                    let is_table = period > 1 && run.values[0].line < run.values[period].line;
                    if goes_on {
                        shared = cut_off + unused;
                    } else if is_table {
                        shared = cut_off;
                    }
                }
            }
            starts[period] = at.saturating_sub(shared);
        }
        seen.extend(value);
        if at.is_multiple_of(1 << 12) {
            let needed = starts[1..].iter().copied().min().unwrap_or(0);
            seen.drain(..needed);
            starts
                .iter_mut()
                .for_each(|start| *start = start.saturating_sub(needed));
        }
    }
}
