//! Reads the numbers of one line or cell, and names each from the words beside it.

use std::collections::BTreeSet;
use std::ops::Range;

use queens::board::Size;

use crate::notation::labels::{CountClaim, Label, names_a_search, tidy_label};
use crate::notation::runs::{BOARD_MARK, RunValue, ValueRun, each_run, has_words, values};

/// Words that name a row. Columns are among them, since some programs go column by column.
pub const ROW_WORDS: &str = "row r level depth rank column col variable var queen x q";
/// A number right after one of these words is an ordinal, as in `Solution 3`.
pub const ORDINAL_WORDS: &str = "solution sol soln answer no number nr id index part task test run trial step iteration case line \
    assignment homework lab exercise project question problem week method algorithm approach";
const SIZE_WORDS: &str = "n size board boardsize queens queen nqueens numberofqueens sizeofboard sizeoftheboard dimension numqueens";
/// The starts of the word for the pieces, as in `8-queens`.
const QUEENS: [&str; 6] = ["queen", "reina", "rainha", "reine", "regine", "dame"];
/// The place in the alphabet of the letter in `n = 8`.
const LETTER_N: i64 = 14;
/// The slot of a number that starts a board's line, and may be the board's own number.
const BEFORE_BOARD: usize = u32::MAX as usize;
/// These characters end a name.
const STOPS: [char; 8] = [',', ';', '(', ')', '|', '.', '{', BOARD_MARK];

/// A row, as a text names it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum RowName {
    /// The row with this index, from 0.
    Known(usize),
    /// A row's number. Only the whole series shows whether that counts from 0 or from 1.
    Numbered(usize),
    /// A number at the start of a line, which may number a row or a solution.
    Bare(usize),
    /// The number is a total, though it stands in a column with as many lines as there are rows.
    All,
}

/// A number, and what its own line says of it.
#[derive(Default)]
pub struct NamedNumber {
    pub value: i64,
    pub name: String,
    pub row: Option<RowName>,
    /// Tells apart numbers of one name on one line.
    pub slot: usize,
    /// Its column, in a table with a line for each row and a column for each solution.
    pub solution_column: Option<usize>,
    /// Whether its line says that it is worked out from counts, as a difference is.
    pub is_derived: bool,
}

/// The numbers of one line, and the board size that it states.
#[derive(Default)]
pub struct LineOfNumbers {
    pub numbers: Vec<NamedNumber>,
    /// The size in a phrase such as `N = 8`.
    pub size: Option<i64>,
    /// Whether the size holds for this line alone, as in a table of sizes.
    pub is_size_for_this_line: bool,
}

/// A value, with the text on both sides that is not in another number's name.
struct ValueInContext<'a> {
    value: RunValue,
    before: &'a str,
    after: &'a str,
    is_first: bool,
    /// Whether a further number ends `after`.
    has_next: bool,
    /// Whether a list starts within a few bytes after it, with no comma or semicolon between.
    precedes_a_list: bool,
}

impl RowName {
    pub fn of(value: &RunValue, size: Size) -> Option<Self> {
        let number = usize::try_from(value.number)
            .ok()
            .filter(|&index| index <= size.get())?;
        Some(match value.is_letter {
            true => Self::Known(number - 1),
            false => Self::Numbered(number),
        })
    }
}

/// Whether a label such as `board size` says that its number is the size of the board.
pub fn names_a_size(label: &Label<'_>) -> bool {
    let words = label.words();
    let is_ending = |length: usize| {
        let ending = words[words.len() - length..].concat();
        SIZE_WORDS
            .split_ascii_whitespace()
            .any(|known| known == ending)
    };
    (1..=words.len().min(4)).any(is_ending)
        && !label.has("solutions first safe unsafe attacking attacked conflicting")
        && label.claim() != CountClaim::Count
}

/// A name without the words that say which row is meant.
pub fn without_row(name: &str) -> String {
    let words = name.split([' ', '_', '[', ']', '\t']);
    let words =
        words.map(|word| word.trim_matches(|c: char| ":='{(".contains(c) || c.is_ascii_digit()));
    let is_kept = |word: &&str| {
        word.len() > 1
            && !["per", "by"]
                .iter()
                .any(|joint| joint.eq_ignore_ascii_case(word))
            && !ROW_WORDS
                .split(' ')
                .any(|known| known.eq_ignore_ascii_case(word))
    };
    tidy_label(&Vec::from_iter(words.filter(is_kept)).join(" "))
}

/// Reads the numbers of a line: first the lists and maps with a number for each row, and then the
/// single ones. A list of another length is kept as totals if it has one for each solution, or one
/// for each board size.
pub fn read(text: &str, size: Size) -> LineOfNumbers {
    let line_values = Vec::from_iter(values(text).filter(|value| !is_in_ac3(text, value)));
    let mut line = LineOfNumbers::default();
    let list_spans = read_lists(text, &line_values, size, &mut line.numbers);
    let mut row = None;
    // The words before a size may name the number after it: `Solutions for 8 queens: 92`.
    let mut before_size = String::new();
    // Where the words start that no number has taken yet.
    let mut unclaimed_start = 0;
    // With three boards or more, slots start again after each. Two are searches side by side.
    let is_list_of_boards = text.matches(BOARD_MARK).nth(2).is_some();
    let mut numbers_before_board = 0;
    for (index, &value) in line_values.iter().enumerate() {
        let (start, end) = (value.start as usize, value.end as usize);
        let next = line_values[index + 1..]
            .iter()
            .find(|value| !value.is_letter);
        let is_next = |span: &Range<u32>| {
            let gap = text.get(end..span.start as usize);
            gap.is_some_and(|gap| gap.len() < 8 && !gap.contains([',', ';']))
        };
        let context = ValueInContext {
            precedes_a_list: list_spans.iter().any(is_next),
            value,
            before: &text[unclaimed_start.min(start)..start],
            after: &text[end..next.map_or(text.len(), |value| value.start as usize)],
            is_first: index == 0,
            has_next: next.is_some(),
        };
        // What comes after a board is not about a row that was named before it.
        row = row.filter(|_| {
            !context.before.contains(BOARD_MARK)
                || line
                    .numbers
                    .last()
                    .is_some_and(|number| number.row.is_some())
        });
        if is_list_of_boards && context.before.contains(BOARD_MARK) {
            numbers_before_board = line.numbers.len();
        }
        if list_spans.iter().any(|span| span.contains(&value.start)) {
            unclaimed_start = end;
        } else if let Some(name) = context.row(size).filter(|_| row.is_none()) {
            row = Some(name);
            // As in `3 backtracks in row 2`.
            if !context.has_next {
                line.numbers
                    .iter_mut()
                    .for_each(|number| number.row = number.row.or(row));
            }
        } else if value.is_letter {
            // It is a part of the next number's name.
        } else if context.is_bound() {
            unclaimed_start = end;
        } else if row.is_none() && context.is_size(size) {
            line.size = Some(value.number);
            line.is_size_for_this_line = context.starts_line()
                || context.is_n()
                || Label::new(context.after).says("queensproblem");
            before_size = context.lead().to_owned();
            unclaimed_start = end + context.after.find([':', ',']).unwrap_or(0);
        } else if context.ends_a_name() {
            // It is a part of the next number's name.
        } else if context.is_no_count(row.is_some()) {
            unclaimed_start = end;
        } else if context.is_key() {
            // It is a part of the next number's name.
        } else {
            let (name, taken) = context.name_beside(line.numbers.first());
            let name = match row {
                Some(_) => without_row(&name),
                None if name.is_empty() && before_size.contains(" for") => tidy_label(&before_size),
                None => name,
            };
            let namesakes = line.numbers[numbers_before_board..]
                .iter()
                .filter(|number| number.name == name && number.slot != BEFORE_BOARD);
            let slot = match context.starts_line() && context.after.contains(BOARD_MARK) {
                true if context.has_next => BEFORE_BOARD,
                _ => namesakes.count(),
            };
            line.numbers.push(NamedNumber {
                value: value.number,
                name,
                row,
                slot,
                ..NamedNumber::default()
            });
            unclaimed_start = end + taken;
        }
    }
    line
}

/// Whether `value` is the 3 of `AC-3`.
fn is_in_ac3(text: &str, value: &RunValue) -> bool {
    let before = text[..value.start as usize].trim_end_matches('-');
    matches!(before.as_bytes(), [.., b'a' | b'A', b'c' | b'C']) && !value.is_letter
}

/// Adds the numbers of each list or map by row to `found`, and returns the byte ranges of the
/// lists.
fn read_lists(
    text: &str,
    line_values: &[RunValue],
    size: Size,
    found: &mut Vec<NamedNumber>,
) -> Vec<Range<u32>> {
    let mut list_spans: Vec<Range<u32>> = Vec::new();
    each_run(if line_values.len() > 2 { text } else { "" }, 2, |run| {
        let span = run.span();
        let is_free = list_spans
            .iter()
            .all(|other| other.end <= span.start || span.end <= other.start);
        let Some(rows) = rows_of(text, run, size).filter(|_| is_free) else {
            return 0;
        };
        let name = list_name(text, line_values, span.start);
        let name = match run.period {
            1 => tidy_label(name),
            period => without_row(&format!("{name} {}", run.gap_before(text, period - 1))),
        };
        // A list of lists, or a list after each board, has one list for each solution.
        let since_board = text[..span.start as usize].rfind(BOARD_MARK).unwrap_or(0);
        let beside = list_spans
            .iter()
            .filter(|other| other.start as usize >= since_board);
        let slot = if text.contains("[[") && !text.contains(BOARD_MARK) {
            0
        } else {
            beside.count()
        };
        let named_number = |(value, row)| NamedNumber {
            value,
            name: name.clone(),
            row,
            slot,
            ..NamedNumber::default()
        };
        let numbers = run.field(row_and_count_fields(text, run).1);
        let grows = numbers.clone().last() > Some(run.values[0].number.max(Size::MAX as i64));
        let is_by_solution = || {
            let (label, is_rising) = (
                Label::new(&name),
                numbers.clone().is_sorted() && numbers.clone().last() > numbers.clone().next(),
            );
            label.has("solution")
                || label.figure().is_some() && is_rising && run.values[0].number > 0
        };
        if rows.is_empty() && (grows || is_by_solution()) {
            found.extend(numbers.map(|value| named_number((value, None))));
        } else if numbers.clone().filter(|&number| number < 0).count() < 2 {
            // A list with several negative numbers is a board with open rows.
            found.extend(numbers.zip(rows.into_iter().map(Some)).map(named_number));
        }
        list_spans.push(span);
        0
    });
    // A map with one entry, such as `{2: 1}`, is too short to be a run.
    for (key, value) in line_values.iter().zip(line_values.iter().skip(1)) {
        let (before, after) = (&text[..key.start as usize], &text[value.end as usize..]);
        let is_map = before.trim_end_matches(['\'', '"']).ends_with('{') && after.starts_with('}');
        if let Some(row) = RowName::of(key, size).filter(|_| is_map && !value.is_letter) {
            found.push(NamedNumber {
                value: value.number,
                name: without_row(list_name(text, line_values, key.start)),
                row: Some(row),
                slot: list_spans.len(),
                ..NamedNumber::default()
            });
            list_spans.push(key.start..value.end);
        }
    }
    list_spans
}

/// The name of the list at `start`: the text since the last number that a word follows, from the
/// last board up to the first bracket.
fn list_name<'a>(text: &'a str, line_values: &[RunValue], start: u32) -> &'a str {
    let numbers = line_values
        .iter()
        .filter(|value| !value.is_letter && value.end <= start);
    let ends = std::iter::once(0).chain(numbers.map(|value| value.end));
    let mut names = ends.map(|end| &text[end as usize..start as usize]);
    let name = names.rfind(|name| has_words(name)).unwrap_or_default();
    let after_board = name.rsplit(BOARD_MARK).next().unwrap_or_default();
    let untagged = after_board.trim_start_matches('[');
    untagged.split(['(', '[']).next().unwrap_or_default()
}

/// The fields of a map's row and of its count. The row comes first, except in `3 backtracks in row
/// 2`.
fn row_and_count_fields(text: &str, run: ValueRun<'_>) -> (usize, usize) {
    let last = run.period - 1;
    match last {
        0 => (0, 0),
        _ if run.gap_before(text, last).ends_with(" row ") => (last, last - 1),
        _ => (last - 1, last),
    }
}

/// The row of each record of a list or a map. Empty for a list of other things, and None for a run
/// that is no list.
fn rows_of(text: &str, run: ValueRun<'_>, size: Size) -> Option<Vec<RowName>> {
    let side = size.get();
    let (row_field, count_field) = row_and_count_fields(text, run);
    if run.values[count_field].is_letter {
        return None;
    }
    if run.period > 1 {
        let rows: Vec<RowName> = run
            .records()
            .map(|record| RowName::of(&record[row_field], size))
            .collect::<Option<_>>()?;
        return (BTreeSet::from_iter(&rows).len() == rows.len()).then_some(rows);
    }
    let gap = run.gap_before(text, 0);
    let is_heading = run.len() > 3
        && run
            .field(0)
            .zip(run.field(0).skip(1))
            .all(|(one, next)| one.abs_diff(next) == 1);
    match run.len() {
        // A date or a time has three parts.
        length
            if has_words(gap)
                || ["-", ":"].contains(&gap)
                || gap == "/" && length < side.max(4) =>
        {
            None
        }
        // Even after a 2×2 board, a pair is more likely a size and its count.
        ..=2 => None,
        _ if is_heading => Some(Vec::new()),
        length if length == side => Some((0..side).map(RowName::Known).collect()),
        length if length == side + 1 => Some((0..=side).map(RowName::Numbered).collect()),
        // The row of the given queen is left out.
        length if length + 1 == side => Some((1..side).map(RowName::Known).collect()),
        _ => Some(Vec::new()),
    }
}

impl ValueInContext<'_> {
    /// Whether the word right before it is one of `list`.
    fn follows(&self, list: &str) -> bool {
        let is_parted = self
            .before
            .trim_end()
            .ends_with([':', '=', ',', ';', BOARD_MARK]);
        Label::new(self.before).ends_with(list) && !is_parted
    }

    fn follows_a_word(&self) -> bool {
        self.before.trim_end().ends_with(char::is_alphabetic)
    }

    fn starts_line(&self) -> bool {
        self.is_first && !has_words(self.before) && !self.before.contains(BOARD_MARK)
    }

    /// The row that this value names for the numbers after it, as the 2 in `row 2: 5` does.
    fn row(&self, size: Size) -> Option<RowName> {
        let is_array = |name: &str| self.starts_line() || !name.ends_with(' ');
        let is_index =
            self.before.strip_suffix('[').is_some_and(is_array) && self.after.starts_with(']');
        let is_last_word = self.follows("row level depth");
        let is_range = self.has_next
            && ["-", "..", "to"].contains(&self.after.trim())
            && self.before.ends_with(['(', '[']);
        // The second number of `4x4`.
        let is_side = !self.is_first && self.before == "x";
        // As in `first queen: [0, 1]`.
        let opens_a_pair = self.before.ends_with('[') && self.after.trim() == ",";
        match RowName::of(&self.value, size)
            .filter(|_| (self.has_next || is_last_word) && !is_range && !is_side)?
        {
            name if is_index || self.follows(ROW_WORDS) && !opens_a_pair => Some(name),
            RowName::Numbered(number) => {
                (self.starts_line() && !has_words(self.after)).then_some(RowName::Bare(number))
            }
            _ if self.value.number == LETTER_N && self.after.trim() == "=" => None,
            name => self.starts_line().then_some(name),
        }
    }

    /// Whether it is part of a date, a time, a range or `3 of 92`.
    fn is_joined(&self, has_row: bool) -> bool {
        let joins =
            |gap: &str| ["-", "/", ":"].contains(&gap) || ["..", "of"].contains(&gap.trim());
        (self.has_next && joins(self.after)) || (!self.is_first && !has_row && joins(self.before))
    }

    /// Whether it is a limit, as in the prompt `N (>= 4)`, or the bound `N! = 24`.
    fn is_bound(&self) -> bool {
        let before = self.before.trim_end();
        ["≥", "≤", ">=", "<=", "!=", "! ="]
            .iter()
            .any(|sign| before.ends_with(sign))
    }

    /// Whether it follows `n =`.
    fn is_n(&self) -> bool {
        self.before.trim_end().ends_with('=') && Label::new(self.before).ends_with("n")
    }

    /// Whether it states the size of the board.
    fn is_size(&self, size: Size) -> bool {
        let tail = Label::new(
            self.after
                .split([',', ';', '(', ':', '='])
                .next()
                .unwrap_or_default(),
        );
        let is_of_queens = tail
            .words()
            .first()
            .is_some_and(|other| QUEENS.iter().any(|start| other.starts_with(start)));
        let since_board = self.before.rsplit(BOARD_MARK).next().unwrap_or_default();
        // `114 queens placed` is a count, but `8 queens placed` says that an 8×8 board is full.
        let verb = tail.words().get(1).map_or("", String::as_str);
        let is_side = self.value.number == size.get() as i64;
        self.is_n()
            || ["x", "×"].contains(&self.after.trim())
            || [" x ", " × "].contains(&self.before)
            || is_side && [self.before.trim(), self.after.trim()].contains(&"*")
            || (is_of_queens && (is_side || Label::new(verb).claim() != CountClaim::Count))
            || (names_a_size(&Label::new(since_board))
                && !self.before.ends_with('[')
                && !self.is_joined(false)
                && !tail.has("solutions"))
    }

    /// Whether it is an ordinal, a coordinate, or part of a word or a date.
    fn is_no_count(&self, has_row: bool) -> bool {
        let suffix = self.after.split(' ').next().unwrap_or_default();
        let is_in_a_word = self
            .before
            .ends_with(|c: char| c.is_ascii_alphabetic() || c == '#')
            || suffix.starts_with('%')
            || (suffix.starts_with(|c: char| c.is_ascii_alphabetic()) && !has_words(suffix));
        let ends_number = suffix.starts_with(['.', ')', '-'])
            || self.after.starts_with(" - ") && !self.has_next
            || (suffix == "]" && (has_words(self.after) || self.after.contains(BOARD_MARK)));
        let ends_pair = self.before.trim() == "," && self.after.starts_with(')');
        let is_coordinate = self.follows_a_word() && self.follows("row col column");
        let is_place = (self.follows("from at to") || is_coordinate || ends_pair)
            && self.value.number <= Size::MAX as i64;
        let is_only_an_aside =
            self.before.ends_with('(') && self.after.trim() == ")" && !self.has_next;
        let is_item_number = self.starts_line() && ends_number && !is_only_an_aside;
        let is_ordinal = self.follows(ORDINAL_WORDS) || is_place || is_item_number;
        // As in the menu line `Option 2: find all solutions`.
        let is_heading = suffix == ":"
            && has_words(self.after)
            && Label::new(self.lead()).claim() != CountClaim::Count;
        // A list may follow its length or its first index: `Map(8) { … }`, `[1] 0 2 5`.
        let tags_a_list = self.before.ends_with(['(', '['])
            && self.after.starts_with([')', ']'])
            && self.precedes_a_list;
        is_in_a_word || is_ordinal || is_heading || tags_a_list || self.is_joined(has_row)
    }

    /// Whether it is like the 2 of `backtracks2 = 29`, or of `nodes at solution #2: 29`.
    fn ends_a_name(&self) -> bool {
        self.before
            .ends_with(|c: char| c.is_alphabetic() || c == '#')
            && self.has_next
            && ["=", ":"].contains(&self.after.trim())
            && Label::new(self.lead()).claim() == CountClaim::Count
    }

    /// Whether it only says what the next number is about, as the 8 in `Nodos para 8: 2057` does.
    fn is_key(&self) -> bool {
        self.follows_a_word()
            && self.has_next
            && self.after.trim() == ":"
            && self.value.number <= Size::MAX as i64
    }

    /// The words that lead up to it.
    fn lead(&self) -> &str {
        let words = self.before.trim_end_matches(|c: char| !c.is_alphabetic());
        let between = &self.before[words.len()..];
        // As in `('look-ahead', 27)`.
        let is_quoted = self.before.contains('"') || between.starts_with('\'');
        let is_parted = between.contains([',', ';', BOARD_MARK]) && !is_quoted;
        let has_aside = words.contains('(') && between.contains(')');
        let stops: &[char] = if has_aside {
            &[',', ';', BOARD_MARK]
        } else {
            &STOPS
        };
        let lead = words.rsplit(stops).next().unwrap_or_default();
        match lead.starts_with(char::is_numeric) && words[..words.len() - lead.len()].ends_with('.')
        {
            _ if is_parted => "",
            // The stop was the point of a decimal, whose digits are no part of the name.
            true => lead.split_once(' ').map_or("", |(_, rest)| rest),
            false => lead,
        }
    }

    /// As `name`, but if a search follows it in brackets, it shares the name of the `first` number
    /// of its line, as in `Backtracks: 46 (backtracking) vs 5 (look-ahead)`.
    fn name_beside(&self, first: Option<&NamedNumber>) -> (String, usize) {
        let aside = self
            .after
            .strip_prefix(" (")
            .and_then(|it| it.split_once(')'));
        let Some((search, _)) = aside.filter(|(aside, _)| names_a_search(aside)) else {
            return self.name();
        };
        let shared = first.and_then(|first| first.name.split_once(" ("));
        let name = shared.map_or(self.lead(), |(name, _)| name);
        let taken = search.len() + " ()".len();
        (tidy_label(&format!("{name} ({search})")), taken)
    }

    /// Its name, and how many bytes of the text after it that name takes.
    fn name(&self) -> (String, usize) {
        let lead = self.lead();
        let mut tail = self.after.split(STOPS).next().unwrap_or_default();
        // Python's `print("made ", 4, " steps")` puts two spaces on each side.
        if !self.has_next && self.before.ends_with("  ") && self.follows_a_word() {
            tail = tail.strip_prefix(' ').unwrap_or(tail);
        }
        for stop in ["  ", " and ", " with ", " in ", " after "] {
            tail = tail.split(stop).next().unwrap_or_default();
        }
        let (leading, trailing) = (Label::new(lead), Label::new(tail));
        // In `steps: 12 checks: 340` and `steps 12 checks 340`, the tail leads up to the next number.
        let reaches_next = tail.len() == self.after.len()
            && (leading.claim() == CountClaim::Count || trailing.ends_with(ORDINAL_WORDS));
        if trailing.words().is_empty()
            || (self.has_next && (tail.contains([':', '=']) || reaches_next))
        {
            return (tidy_label(lead), 0);
        }
        let tail_suffices = match trailing.claim() {
            CountClaim::Count => !leading.is_derived() && !leading.says("firstsolution"),
            _ => trailing.has("solution solutions") && leading.claim() != CountClaim::Count,
        };
        let lead = if tail_suffices { "" } else { lead };
        (tidy_label(&format!("{lead} … {tail}")), tail.len())
    }
}
