//! Lays out JSON and CSV records as plain lines, so that the order of their fields does not matter.
//!
//! Nested JSON gets a line for each key, labelled with the search that it belongs to. Numbered CSV
//! columns, such as `q1` to `q8`, are put in order.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::value::RawValue;

use super::boards::MIN_BELIEVED_SIDE;
use super::headings::HeadingTracker;
use super::labels::may_be_counts;
use super::runs::has_words;
use super::side_by_side;

/// JSON that is nested deeper than this stays on one line.
const DEEPEST: usize = 8;

/// A text with its records laid out as lines.
#[derive(Debug, Default)]
pub struct Unfolded {
    pub text: String,
    /// For each line, its number in the original text. Empty if no line has moved.
    original_lines: Vec<u32>,
}

/// Writes the values of nested JSON as lines.
struct Unfolder<'a> {
    original: &'a str,
    /// The text as JSON. Each value is at the same place as in `original`.
    source: &'a str,
    line_starts: Vec<u32>,
    headings: HeadingTracker,
    unfolded: Unfolded,
}

impl Unfolded {
    /// Adds lines, each with its number in the original text.
    pub fn extend<'a>(&mut self, lines: impl IntoIterator<Item = (&'a str, u32)>) {
        for (line, number) in lines {
            self.text.extend([line, "\n"]);
            self.original_lines.push(number);
        }
    }

    pub fn original_line(&self, line: usize) -> usize {
        self.original_lines
            .get(line - 1)
            .map_or(line, |&number| number as usize)
    }
}

/// Lays out the records of `text`. None if it can be read as it is.
pub fn unfold(text: &str) -> Option<Unfolded> {
    with_columns_in_order(text)
        .or_else(|| without_indexes(text))
        .or_else(|| side_by_side::unfold(text))
        .or_else(|| with_json_unfolded(text))
}

/// Drops the `(index)` column that Node's `console.table` puts before a list of lists.
fn without_indexes(text: &str) -> Option<Unfolded> {
    const HEADER: &str = "| (index) | 0 ";
    if !text.contains(HEADER) {
        return None;
    }
    let (mut kept, mut is_in_table) = (String::new(), false);
    for line in text.lines() {
        is_in_table = line.starts_with(HEADER) || is_in_table && !has_words(line);
        let cells = line.strip_prefix('|').filter(|_| is_in_table);
        let rest = cells.and_then(|cells| Some(&cells[cells.find('|')?..]));
        kept.extend([rest.unwrap_or(line), "\n"]);
    }
    Some(Unfolded {
        text: kept,
        original_lines: Vec::new(),
    })
}

/// Sorts the columns of a CSV file whose headings, such as `q1` to `q8`, are out of order.
fn with_columns_in_order(text: &str) -> Option<Unfolded> {
    let mut lines = text.lines();
    let header = (lines.next()).filter(|text| text.len() < 4000 && !text.contains('"'))?;
    let separator = header.chars().find(|c| ",;\t".contains(*c))?;
    let numbered = |name: &'_ str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let number: usize = name[stem.len()..].parse().ok()?;
        stem.contains(char::is_alphabetic)
            .then(|| (stem.to_owned(), number))
    };
    let keys: Vec<_> = header
        .split(separator)
        .map(|name| numbered(name.trim()))
        .collect();
    let is_jumbled = |two: &[&(String, usize)]| two[0].0 == two[1].0 && two[0].1 > two[1].1;
    let numbered_keys: Vec<_> = keys.iter().flatten().collect();
    if numbered_keys.len() <= 3 || !numbered_keys.windows(2).any(is_jumbled) {
        return None;
    }
    // Without numbers under them, the names may be a board's own, as in `c2, c4, c1, c3`.
    let cells = Vec::from_iter(lines.next()?.split(separator));
    let is_number = |cell: &str| cell.trim().parse::<f64>().is_ok();
    let mut columns = keys.iter().zip(&cells);
    if cells.len() != keys.len() || !columns.all(|(key, cell)| key.is_none() || is_number(cell)) {
        return None;
    }
    let mut order: Vec<usize> = (0..keys.len()).collect();
    order.sort_by_key(|&column| &keys[column]);
    let in_order = |line: &str| match Vec::from_iter(line.split(separator)) {
        cells if cells.len() == order.len() => {
            Vec::from_iter(order.iter().map(|&index| cells[index])).join(&separator.to_string())
                + "\n"
        }
        _ => format!("{line}\n"),
    };
    Some(Unfolded {
        text: text.lines().map(in_order).collect(),
        original_lines: Vec::new(),
    })
}

/// Where the next object starts, or the next list of lists that are each wrapped over several
/// lines, as Node and indented JSON have them.
fn next_nested(text: &str) -> Option<usize> {
    let is_wrapped_list = |rest: &str| {
        let inside = rest.strip_prefix("[\n").unwrap_or_default();
        inside.trim_start_matches([' ', '\t']).starts_with("[\n")
    };
    let mut starts = text.match_indices(['{', '[']);
    let found = starts.find(|&(at, sign)| sign == "{" || is_wrapped_list(&text[at..]));
    Some(found?.0)
}

/// `text` with Python's literals turned into JSON, each byte in its place. A map with numbers for
/// keys has no such form, so it is left empty: only its place matters.
fn as_json(text: &str) -> String {
    let words = [("True", "true"), ("False", "false"), ("None", "null")];
    let text = (words.iter()).fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    let mut json = String::with_capacity(text.len());
    for piece in text.split_inclusive(['{', '}']) {
        let has_number_keys = json.ends_with('{')
            && piece.trim_start().starts_with(|c: char| c.is_ascii_digit())
            && piece.is_ascii()
            && !piece.ends_with('{')
            && !piece.contains('[');
        json.extend(piece.chars().map(|c| match c {
            '\n' | '}' => c,
            _ if has_number_keys => ' ',
            '\'' => '"',
            '(' => '[',
            ')' => ']',
            _ => c,
        }));
    }
    json
}

/// Lays out the nested JSON of `text`, if it has any. Python's dictionaries pass for JSON.
fn with_json_unfolded(text: &str) -> Option<Unfolded> {
    if !["\":", "':", "[\n"].iter().any(|sign| text.contains(sign)) {
        return None;
    }
    let source = as_json(text);
    let mut unfolder = Unfolder {
        original: text,
        source: &source,
        line_starts: source
            .match_indices('\n')
            .map(|(at, _)| at as u32 + 1)
            .collect(),
        headings: HeadingTracker::default(),
        unfolded: Unfolded::default(),
    };
    let (mut copied_until, mut at) = (0, 0);
    while let Some(offset) = next_nested(&source[at..]) {
        let start = text[at..at + offset]
            .trim_end_matches(['[', ' ', '\n'])
            .len()
            + at;
        let mut stream =
            serde_json::Deserializer::from_str(&source[start..]).into_iter::<&RawValue>();
        match stream.next()? {
            Ok(value) if !is_flat(value) => {
                unfolder.copy_lines(copied_until..start);
                unfolder.write_nested(value, ("", ""), 0);
                copied_until = start + stream.byte_offset();
                at = copied_until;
            }
            Ok(_) => at = start + stream.byte_offset(),
            // Nothing before the fault is tried again, so that the time stays linear.
            Err(error) => {
                let before: usize = source[start..]
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1))
                    .map(str::len)
                    .sum();
                at = source
                    .ceil_char_boundary((start + before + error.column()).max(at + offset + 1));
            }
        }
    }
    if copied_until == 0 {
        return None;
    }
    unfolder.copy_lines(copied_until..text.len());
    Some(unfolder.unfolded)
}

/// Whether `value` has no list or object inside it.
fn is_flat(value: &RawValue) -> bool {
    !value
        .get()
        .bytes()
        .skip(1)
        .any(|byte| byte == b'[' || byte == b'{')
}

/// Whether `value` is an object with a count on a line of its own.
fn has_count_apart(value: &RawValue) -> bool {
    value.get().starts_with('{') && value.get().lines().skip(1).any(may_be_counts)
}

/// Whether `items` are the squares of one board, as `[0, 1]` and `{"row": 0, "col": 1}` are.
fn are_squares(items: &[&RawValue]) -> bool {
    const LONGEST_SQUARE: usize = 24;
    let is_square = |item: &&RawValue| {
        let marks = item.get().chars().filter(|c| !c.is_whitespace());
        is_flat(item) && marks.count() <= LONGEST_SQUARE && item.get().matches(',').count() == 1
    };
    items.len() >= MIN_BELIEVED_SIDE && items.iter().all(is_square)
}

impl Unfolder<'_> {
    fn line_at(&self, at: usize) -> u32 {
        self.line_starts
            .partition_point(|&start| start as usize <= at) as u32
            + 1
    }

    fn copy_lines(&mut self, range: std::ops::Range<usize>) {
        let numbers = self.line_at(range.start)..;
        (self.unfolded).extend(self.original[range].split('\n').zip(numbers));
    }

    fn write_line(&mut self, value: &RawValue, (search, key): (&str, &str)) {
        let start = value.get().as_ptr().addr() - self.source.as_ptr().addr();
        let number = self.line_at(start);
        let written = &self.original[start..][..value.get().len()];
        let text = &mut self.unfolded.text;
        for label in [search, key].into_iter().filter(|text| !text.is_empty()) {
            _ = write!(
                text,
                "{}: ",
                &label[..label.floor_char_boundary(80)].replace('\n', " ")
            );
        }
        text.extend(written.lines().map(str::trim).chain(["\n"]));
        self.unfolded.original_lines.push(number);
    }

    fn write_nested(&mut self, value: &RawValue, (search, key): (&str, &str), depth: usize) {
        if is_flat(value) && !has_count_apart(value) || depth > DEEPEST {
            return self.write_line(value, (search, key));
        }
        if let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(value.get()) {
            if are_squares(&items) {
                return self.write_line(value, (search, key));
            }
            self.write_blank_line();
            for item in items {
                self.write_nested(item, (search, key), depth + 1);
            }
        } else if let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get())
        {
            let mut fields: Vec<(String, &RawValue)> = fields.into_iter().collect();
            fields.sort_by_key(|(_, value)| value.get().as_ptr());
            let mut strings = fields
                .iter()
                .filter_map(|(_, value)| value.get().strip_prefix('"')?.strip_suffix('"'));
            let search = strings
                .find(|name| self.headings.search_in(name).is_some())
                .unwrap_or(search);
            for (name, field) in &fields {
                let labels = match self.headings.search_in(name) {
                    Some(_) if field.get().starts_with('{') => (name.as_str(), ""),
                    Some(_) => (name.as_str(), key),
                    None => (search, name.as_str()),
                };
                self.write_nested(field, labels, depth + 1);
            }
        } else {
            return self.write_line(value, (search, key));
        }
        self.write_blank_line();
    }

    /// Keeps the lines of a list apart from those around it.
    fn write_blank_line(&mut self) {
        self.unfolded.extend([("", 0)]);
    }
}
