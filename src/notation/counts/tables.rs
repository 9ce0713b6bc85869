//! Reads tables: a line of headings, and under it lines with as many cells.

use std::collections::HashSet;
use std::ops::Range;

use queens::board::Size;

use super::numbers::NumberReader;
use super::phrases::{
    self, NamedNumber, ORDINAL_WORDS, ROW_WORDS, RowName, names_a_size, without_row,
};
use crate::notation::labels::{
    CountClaim, Label, may_be_counts, names_a_search, tidy_label, without_ac3,
};
use crate::notation::runs::{BOARD_MARK, has_words, values};
use crate::notation::text::{TextLine, after_item_number};

const MAX_COLUMNS: usize = 200;

/// What separates the cells of a line.
#[derive(Debug, Clone, Copy)]
enum CellSeparator {
    Delimiter(u8),
    /// Two spaces or more.
    Gap,
    Space,
}

/// The headings of a table's columns.
#[derive(Debug, Clone)]
pub struct TableHeader {
    separator: CellSeparator,
    names: Vec<String>,
    /// Whether a board is printed under some of its headings.
    is_beside_board: bool,
    /// Whether it leaves room for a first column with no heading.
    is_indented: bool,
    /// Whether that column numbers the records from 0, as pandas does.
    is_indexed: bool,
}

impl CellSeparator {
    const ALL: [Self; 6] = [
        Self::Delimiter(b'|'),
        Self::Delimiter(b'\t'),
        Self::Delimiter(b';'),
        Self::Delimiter(b','),
        Self::Gap,
        Self::Space,
    ];

    fn split(self, line: &str) -> Vec<String> {
        let owned = |cell: &str| cell.trim().to_owned();
        // A board that is blanked out leaves its brackets behind.
        let is_cell = |cell: &String| !cell.chars().all(|c| "[](){} ".contains(c));
        match self {
            Self::Delimiter(delimiter) if !line.as_bytes().contains(&delimiter) => Vec::new(),
            Self::Delimiter(delimiter) => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .delimiter(delimiter)
                    .buffer_capacity(256)
                    .from_reader(line.as_bytes());
                let record = reader
                    .records()
                    .next()
                    .and_then(Result::ok)
                    .unwrap_or_default();
                record.iter().map(owned).collect()
            }
            Self::Gap => line.split("  ").map(owned).filter(is_cell).collect(),
            Self::Space => line.split_whitespace().map(owned).filter(is_cell).collect(),
        }
    }
}

fn is_number(cell: &str) -> bool {
    cell.trim_start_matches(['[', '(', '-'])
        .starts_with(|c: char| c.is_ascii_digit())
        && !has_words(cell)
        && after_item_number(cell).is_none()
}

/// Splits `line` into headings, if one starts right above each cell of `next`. So a heading may
/// have spaces.
fn headings_over_cells(line: &str, next: &str) -> Option<Vec<String>> {
    let start = |cell: &str| cell.as_ptr().addr() - next.as_ptr().addr();
    let starts: Vec<usize> = next
        .split_whitespace()
        .map(start)
        .chain([line.len()])
        .collect();
    let heading = |two: &[usize]| {
        let cell = line.get(two[0]..two[1])?;
        let is_whole =
            cell.starts_with(|c| c != ' ') && (two[0] == 0 || line[..two[0]].ends_with(' '));
        is_whole.then(|| cell.trim().to_owned())
    };
    starts
        .windows(2)
        .map(heading)
        .collect::<Option<Vec<_>>>()
        .filter(|cells| cells.len() > 2)
}

/// Whether the `words` of `line` only make up the name of one search.
fn is_one_name(line: &str, words: &[String]) -> bool {
    let searches = HashSet::<_>::from_iter(words.iter().filter_map(|it| Label::new(it).search()));
    searches.len() < 2 && names_a_search(line) && Label::new(line).claim() == CountClaim::Unclear
}

impl TableHeader {
    /// The headings of `line`, if it heads a table whose first record is `next`.
    pub fn new(line: &str, next: &str) -> Option<Self> {
        if !has_words(line)
            || line.contains([BOARD_MARK, '='])
            || !next.contains(|c: char| c.is_ascii_digit())
        {
            return None;
        }
        // Numbers head columns only as the names of rows.
        let plain = without_ac3(line);
        let numbers: Vec<i64> = values(&plain)
            .filter(|value| !value.is_letter)
            .map(|value| value.number)
            .collect();
        let are_rows = numbers.len() > 2
            && numbers.windows(2).all(|two| {
                two[1].abs_diff(two[0]) == 1 && two[0] < two[1]
                    || two[1] == numbers[0] && two[0] > 2
            });
        if !numbers.is_empty() && !are_rows {
            return None;
        }
        CellSeparator::ALL.into_iter().find_map(|separator| {
            let names = match separator {
                CellSeparator::Gap => {
                    headings_over_cells(line, next).unwrap_or_else(|| separator.split(line))
                }
                _ => separator.split(line),
            };
            let is_data = |name: &String| {
                let value = name.rsplit_once(':').map(|(_, value)| value.trim());
                value.is_some_and(|value| value.is_empty() || is_number(value))
                    || (is_number(name) && name.len() > 2)
            };
            let is_header = (2..=MAX_COLUMNS).contains(&names.len())
                && !names.iter().any(is_data)
                && !(matches!(separator, CellSeparator::Space) && is_one_name(line, &names));
            Some(Self {
                separator,
                names,
                is_beside_board: next.contains(BOARD_MARK),
                is_indexed: next.starts_with("0  "),
                is_indented: line.starts_with(char::is_whitespace),
            })
            .filter(|header| is_header && header.record(next).is_some())
        })
    }

    /// The cells of `line` with their headings, if it is a record of this table.
    pub fn record(&self, line: &str) -> Option<Vec<(&str, String)>> {
        let is_by_spaces = !matches!(self.separator, CellSeparator::Delimiter(_));
        let unmarked = line.replace(BOARD_MARK, " ");
        let mut cells = self.separator.split(&unmarked);
        if is_by_spaces && cells.len() != self.names.len() {
            cells = CellSeparator::Space.split(&unmarked);
            // The name of a search may have several words.
            let name = ..cells.len().saturating_sub(self.names.len()) + 1;
            if let Some(words) = cells.get(name)
                && !words.iter().any(|word| is_number(word))
                && names_a_search(&words.join(" "))
            {
                cells.splice(name, [words.join(" ")]);
            }
        }
        // A board may take up several columns, and a label may stand under no heading.
        let board_columns = match self.is_beside_board {
            true => self.names.len().saturating_sub(cells.len()),
            false => 0,
        };
        let before = line.split_once(BOARD_MARK).map_or("", |(before, _)| before);
        let cells_before_board = self
            .separator
            .split(before)
            .len()
            .saturating_sub(usize::from(!is_by_spaces));
        let (left, right) = self
            .names
            .split_at(cells_before_board.min(self.names.len() - board_columns));
        let has_unheaded_column = is_by_spaces
            && self.is_indented
            && cells.len() == self.names.len() + 1
            && (self.is_indexed || !is_number(&cells[0]));
        let names = left
            .iter()
            .chain(&right[board_columns..])
            .map(String::as_str);
        let unheaded = has_unheaded_column.then_some(if self.is_indexed { "#" } else { "" });
        let names = unheaded.into_iter().chain(names);
        let is_labelled = |cell: &String| cell.ends_with([':', '=', '|']);
        let words = cells.iter().filter(|cell| has_words(cell)).count();
        let numbers = cells.iter().filter(|cell| is_number(cell)).count();
        // As in `Solution 1 of 4`.
        let is_a_phrase =
            matches!(self.separator, CellSeparator::Space) && words > 1 && words >= numbers;
        let fits = !is_a_phrase
            && cells != self.names
            && cells.len() == names.clone().count()
            && numbers > 0
            && !(is_by_spaces
                && (words > numbers
                    || cells.iter().skip(1).any(is_labelled)
                    || words > 0 && numbers == 1));
        fits.then(|| names.zip(cells).collect())
    }
}

/// Splits a heading such as `bt_A`, `btA` or `backtracks[1]` into a name and a row.
fn split_heading(heading: &str, size: Size) -> (String, Option<RowName>) {
    let is_camel = |rest: &&str| rest.ends_with(|c: char| c.is_ascii_lowercase());
    let stem = heading
        .strip_suffix(|c: char| c.is_ascii_uppercase())
        .filter(is_camel);
    let spaced = stem.map_or(heading.into(), |stem| {
        format!("{stem} {}", &heading[stem.len()..])
    });
    let is_of_a_search = Label::new(heading).search().is_some();
    match values(&spaced)
        .last()
        .and_then(|value| RowName::of(&value, size))
    {
        Some(row) if !is_of_a_search => (without_row(&spaced), Some(row)),
        _ => (heading.into(), None),
    }
}

impl NumberReader<'_> {
    /// Reads one record of a table, given as headings and cells.
    pub(super) fn read_record(&mut self, line: TextLine<'_>, record: &[(&str, String)]) {
        let mut found = Vec::new();
        let (mut row, mut subject) = (None, String::new());
        for (slot, (heading, cell)) in record.iter().enumerate() {
            let (label, cell) = (Label::new(heading), without_digit_separators(cell));
            let cell_values = Vec::from_iter(values(&cell));
            let is_only =
                |words: &str| label.has_only(words) && !heading.contains(char::is_numeric);
            let is_key = is_only(ROW_WORDS)
                || (slot == 0 && cell_values.iter().any(|value| value.is_letter));
            match cell_values[..] {
                // A table with a line for each first queen.
                [_] | [_, _]
                    if slot == 0
                        && label.has("first start starting")
                        && label.claim() != CountClaim::Count =>
                {
                    row = Some(RowName::All)
                }
                [key] if is_key && row.is_none() => row = RowName::of(&key, self.size),
                [size, ..]
                    if names_a_size(&label)
                        && !has_words(&cell)
                        && !line.text.contains(BOARD_MARK) =>
                {
                    _ = self.note_stated_size(size.number, true)
                }
                // A column that switches a search on or off.
                [] if label.search().is_some() && Label::new(&cell).has("true yes on") => {
                    subject = format!("{subject} {heading}")
                }
                [] if label.search().is_some() && Label::new(&cell).has("false no off") => {}
                _ if has_words(&cell) && !cell.starts_with(char::is_numeric) => {
                    subject = format!("{subject} {cell}");
                    // The heading over the names of the searches may name the figure.
                    if may_be_counts(heading) {
                        self.caption = tidy_label(heading);
                    }
                }
                _ if is_key || is_only(ORDINAL_WORDS) || *heading == "#" => {}
                _ => {
                    let (name, own_row) = split_heading(heading, self.size);
                    let unit = cell.trim_start_matches(|c: char| !c.is_alphabetic());
                    let in_column = |number: NamedNumber| NamedNumber {
                        name: format!("{name} {unit}"),
                        row: number.row.or(own_row),
                        slot: if own_row.is_some() { 0 } else { slot },
                        ..number
                    };
                    found.extend(
                        phrases::read(&cell, self.size)
                            .numbers
                            .into_iter()
                            .map(in_column),
                    );
                }
            }
        }
        let search = self
            .headings
            .search_in(&subject)
            .map(|search| (search, tidy_label(&subject).into()));
        // If the line names the row, the numbers in headings such as `Sol1` are those of solutions.
        let is_numbered =
            |heading: &str| heading.ends_with(char::is_numeric) && !names_a_search(heading);
        let is_by_solution = row.is_some()
            && found.len() > 1
            && record[1..].iter().all(|(heading, _)| is_numbered(heading));
        for (column, number) in found.iter_mut().enumerate() {
            if is_by_solution {
                (number.row, number.slot, number.solution_column) = (row, 0, Some(column));
                number.name = without_row(&number.name);
            }
            number.row = number.row.or(row);
            if self.headings.search_in(&number.name).is_some() {
                self.add_caption(number);
            }
            if search.is_none() && Label::new(&subject).claim() != CountClaim::Unclear {
                number.name = format!("{subject} {}", number.name);
            } else if search.is_some()
                && (number.row.is_some() || Label::new(&number.name).has("total"))
            {
                self.add_caption(number);
            }
        }
        self.add(line, found, search);
    }
}

/// `line` with `1,785` and `1_785` written as `1785`. But `0,120,300` is a list, and stays.
pub fn without_digit_separators(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    let mut copied = 0;
    for Range { start, end } in digit_groups(line) {
        let mut groups = line[start..end].split([',', '_']);
        let first = groups.next().unwrap_or_default();
        if (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|digits| digits.len() == 3)
        {
            text += &line[copied..start];
            text.extend(line[start..end].chars().filter(char::is_ascii_digit));
            copied = end;
        }
    }
    text + &line[copied..]
}

/// The byte ranges of digits that are joined by `,` or `_`.
fn digit_groups(line: &str) -> impl Iterator<Item = Range<usize>> {
    let pieces = line.split(|c: char| !c.is_ascii_digit() && c != ',' && c != '_');
    pieces
        .map(|piece| piece.trim_matches([',', '_']))
        .filter(|piece| piece.contains([',', '_']))
        .map(|piece| {
            let start = piece.as_ptr().addr() - line.as_ptr().addr();
            start..start + piece.len()
        })
}
