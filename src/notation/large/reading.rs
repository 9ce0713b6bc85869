//! Reads the large boards of a stream one after another, and then the small ones between them.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use anyhow::{Context, Error, Result, bail, ensure};
use queens::board::{Letters, Size};

use super::lists::{
    ListLabel, ListReader, MIN_ROWS, StreamLexer, StreamToken, StreamedList, UNNAMED,
};
use super::{number, read_queen};
use crate::notation::reading::PAST_THE_LIMIT;
use crate::notation::text::lines;
use crate::notation::{Hints, MAX_BYTES, Notation, ParsedText, Reading, decode, read_with};
use crate::words::{counted, grouped};

/// Outside square brackets, a list of fewer numbers may well be totals.
const MIN_BARE_ROWS: usize = 8;
/// The most labels that `errors` and `small_labels` each keep, so that a long log takes little
/// memory.
const MAX_LABELS: usize = 1000;

/// How a large board is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LargeNotation {
    /// The column of each row, counted `from` 0 or 1.
    Columns {
        from: u32,
    },
    Squares,
}

/// A large board with a queen in each row.
pub struct LargeBoard {
    /// The line that it starts on.
    pub line: usize,
    pub notation: LargeNotation,
    /// The column of each row, from 0. All are on the board.
    pub columns: Vec<u32>,
}

/// Reads the large boards of a stream.
pub struct LargeBoardReader<R> {
    lists: ListReader<R>,
    layout: StreamLayout,
    /// The size that each board must have, if one was asked for.
    side: Option<usize>,
    /// The labels of the boards so far.
    board_labels: HashSet<ListLabel>,
    /// The lines on which those boards start and end.
    board_lines: HashSet<usize>,
    /// For each label, the line and the error of the first other list that is not a board.
    errors: HashMap<ListLabel, (usize, Error)>,
    /// The labels of the short lists that fill a board.
    small_labels: HashSet<ListLabel>,
    /// Whether one of those lists is surely a board: it is too long to fill one by chance, or, once
    /// all is read, it has the label of a large board.
    has_small_board: bool,
}

/// What a text has beside its large boards.
pub enum Remainder {
    /// The other lines are over `MAX_BYTES`, and were not read.
    Unread,
    /// The placements in the other lines, if any. Lines are numbered as in the whole text.
    Read(ParsedText),
}

impl<R: Read> LargeBoardReader<R> {
    pub fn new(source: R, layout: StreamLayout, side: Option<usize>, letters: Letters) -> Self {
        let mut lists = ListReader::new(source, layout.is_one_per_line, letters);
        lists.lexer.set_copying(true);
        Self {
            lists,
            layout,
            side,
            board_labels: HashSet::new(),
            board_lines: HashSet::new(),
            errors: HashMap::new(),
            small_labels: HashSet::new(),
            has_small_board: false,
        }
    }

    /// The next large board. `progress` is told how many bytes have been read.
    pub fn next(&mut self, progress: &mut dyn FnMut(u64)) -> Result<Option<LargeBoard>> {
        loop {
            let (start, first_line) = (self.lists.lexer.copy().len(), self.lists.lexer.line);
            let Some(mut list) = self.lists.next()? else {
                return Ok(None);
            };
            let labels = &self.layout.labels;
            if !list.is_long() || !(labels.is_empty() || labels.contains(&list.label)) {
                self.note_other(list, progress)?;
                continue;
            }
            self.lists.lexer.copy().truncate(start);
            self.lists.lexer.set_copying(false);
            self.lists.finish(&mut list, progress)?;
            self.resume_copy(&list, first_line);
            ensure!(
                list.error.is_some() || !self.lists.lexer.is_in_brackets,
                "line {}: the list has no closing bracket: is it cut short?",
                list.line
            );
            self.board_labels.insert(list.label.clone());
            return board(&mut list, self.side).map(Some);
        }
    }

    /// Goes on copying after a large board. Its line ends and its closing bracket are copied, so
    /// that later lines keep their numbers.
    fn resume_copy(&mut self, list: &StreamedList, first_line: usize) {
        let lexer = &mut self.lists.lexer;
        let is_line_over = list.ending == Some(b'\n');
        let last_line = lexer.line - usize::from(is_line_over);
        self.board_lines.extend([first_line, list.line, last_line]);
        if let Some(ending) = list.ending {
            let line_ends = std::iter::repeat_n(b'\n', last_line - first_line);
            let room = (MAX_BYTES as usize).saturating_sub(lexer.copy().len());
            lexer.copy().extend(line_ends.take(room).chain([ending]));
        }
        lexer.set_copying(true);
    }

    /// Remembers a list that is not a large board. Its error is reported only if large boards turn
    /// out to have the same label.
    fn note_other(&mut self, mut list: StreamedList, progress: &mut dyn FnMut(u64)) -> Result<()> {
        let is_bracketed = list.ending == Some(b']');
        let is_list = match list.rows {
            0 => is_bracketed && self.side > Some(Size::MAX) && !list.label.is_empty(),
            rows => rows >= MIN_BARE_ROWS || is_bracketed && rows >= MIN_ROWS,
        };
        if !is_list {
            return Ok(());
        }
        self.lists.finish(&mut list, progress)?;
        match board(&mut list, self.side.filter(|&side| side > Size::MAX)) {
            Ok(_) if !list.is_long() && self.small_labels.len() < MAX_LABELS => {
                self.has_small_board |= list.rows >= MIN_BARE_ROWS;
                self.small_labels.insert(list.label);
            }
            Err(error) if self.errors.len() < MAX_LABELS => {
                self.errors.entry(list.label).or_insert((list.line, error));
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads what is left, once `next` has given every large board.
    pub fn into_remainder(mut self, hints: Hints) -> Result<Remainder> {
        let errors = (self.board_labels.iter()).filter_map(|label| self.errors.remove(label));
        if let Some((_, error)) = errors.min_by_key(|(line, _)| *line) {
            return Err(error);
        }
        let bytes = self.lists.lexer.copy();
        if bytes.len() as u64 > MAX_BYTES {
            return Ok(Remainder::Unread);
        }
        if bytes.trim_ascii().is_empty() {
            return Ok(Remainder::Read(ParsedText::default()));
        }
        self.has_small_board |= !self.small_labels.is_disjoint(&self.board_labels);
        let text = decode(std::mem::take(bytes));
        let mut parsed = match read_with(text.trim_end(), hints) {
            Err(error) if self.has_small_board => return Err(error),
            parsed => parsed.unwrap_or_default(),
        };
        if !self.has_small_board {
            parsed.readings.retain(is_plainly_a_board);
        }
        if let Some(side) = self.side.filter(|&side| side > Size::MAX) {
            for reading in &parsed.readings {
                ensure_side(reading.queens().len(), side)
                    .with_context(|| format!("line {}", reading.line))?;
            }
        }
        if parsed.readings.is_empty() {
            let lines = (1..).zip(text.lines());
            let with_words = lines.filter(|(_, line)| line.contains(char::is_alphanumeric));
            parsed.skipped_lines = with_words.map(|(number, _)| number).collect();
        }
        (parsed.skipped_lines).retain(|line| !self.board_lines.contains(line));
        Ok(Remainder::Read(parsed))
    }
}

/// Whether `reading` is a full board, and not a stray number or a few counts.
fn is_plainly_a_board(reading: &Reading) -> bool {
    let columns: HashSet<_> = reading.queens().iter().map(|queen| queen.column).collect();
    let lists = [Notation::ColumnsFromOne, Notation::ColumnsFromZero];
    let may_be_counts = lists.contains(&reading.notation) && columns.len() < reading.queens().len();
    reading.filled_size().is_some() && !may_be_counts
}

/// Makes a board of a finished list, taking its columns.
fn board(list: &mut StreamedList, side: Option<usize>) -> Result<LargeBoard> {
    if let Some(error) = list.error.take() {
        return Err(error);
    }
    let (line, mut columns) = (list.line, std::mem::take(&mut list.columns));
    let notation = match list.has_squares {
        true => LargeNotation::Squares,
        false => LargeNotation::Columns {
            from: u32::from(!columns.contains(&0)),
        },
    };
    fit(&mut columns, notation, side).with_context(|| format!("line {line}"))?;
    Ok(LargeBoard {
        line,
        notation,
        columns,
    })
}

fn ensure_side(rows: usize, side: usize) -> Result<()> {
    ensure!(
        rows == side,
        "it has {}, but `-n` is {}",
        counted(rows, "row"),
        grouped(side as u64)
    );
    Ok(())
}

/// Makes the columns count from 0. Fails unless they fill a square board.
fn fit(columns: &mut [u32], notation: LargeNotation, side: Option<usize>) -> Result<()> {
    let rows = columns.len();
    let is_row_of_grid = rows > Size::MAX
        && columns.iter().all(|&cell| cell <= 1)
        && columns.iter().sum::<u32>() == 1;
    ensure!(
        !is_row_of_grid,
        "it looks like a row of a grid. {PAST_THE_LIMIT}"
    );
    side.map_or(Ok(()), |side| ensure_side(rows, side))?;
    let from = match notation {
        LargeNotation::Columns { from } => from,
        LargeNotation::Squares => 0,
    };
    columns.iter_mut().for_each(|column| *column -= from);
    let Some(row) = columns.iter().position(|&column| column as usize >= rows) else {
        return Ok(());
    };
    let row_number = grouped(row as u64 + 1);
    let column = u64::from(columns[row]);
    match notation {
        LargeNotation::Squares if columns[row] == UNNAMED => bail!(
            "row {row_number} has no queen: over {0}×{0}, each row must have exactly one",
            Size::MAX
        ),
        LargeNotation::Columns { from: 0 } if column == rows as u64 => bail!(
            "it has both a column 0 and a column {}, in {}: does it count from 0 or from 1?",
            grouped(column),
            counted(rows, "row")
        ),
        _ => bail!(
            "row {row_number} has column {}, but there are only {}: is the list cut short?",
            grouped(column + u64::from(notation != LargeNotation::Columns { from: 0 })),
            counted(rows, "row")
        ),
    }
}

type Word = Vec<u8>;

/// How a text of large boards is laid out.
#[derive(Debug, Clone)]
pub struct StreamLayout {
    /// Whether there is one board, with a row on each line.
    pub(super) is_one_per_line: bool,
    /// The labels of the long lists that are boards. If it is empty, all long lists are.
    pub(super) labels: HashSet<ListLabel>,
    /// Whether the text cannot be taken for one of small boards.
    pub is_plainly_large: bool,
}

impl StreamLayout {
    /// The layout of a text that starts with `head`. `is_whole` says that nothing follows.
    pub fn of(head: &[u8], is_whole: bool, letters: Letters) -> Self {
        let mut lists = lists_in(head);
        let is_one_per_line = lists.iter().all(|list| list.len() == 1);
        if is_one_per_line {
            lists = vec![lists.concat()];
        }
        for list in &mut lists {
            list.retain(|word| number(word).is_some() || read_queen(word, letters).is_some());
        }
        let longest = lists.iter().max_by_key(|list| list.len());
        let words = longest.map_or(&[][..], Vec::as_slice);
        let rows: HashSet<usize> = (words.iter().filter_map(|word| read_queen(word, letters)))
            .map(|queen| queen.row)
            .collect();
        let columns: HashSet<u32> = words.iter().filter_map(|word| number(word)).collect();

        // Many small boards run together have few different numbers.
        let different = rows.len().max(columns.len());
        let is_varied = different > Size::MAX && 2 * different >= words.len();
        // A long list among many short ones may hold their counts.
        let (long, short): (Vec<usize>, Vec<usize>) = lists
            .iter()
            .map(Vec::len)
            .partition(|&length| length > Size::MAX);
        let is_most_of_it = long.iter().sum::<usize>() >= short.iter().sum();
        // A line such as `15863724` is a small board, and not one row of a large one.
        let may_be_small_board = |&&column: &&u32| is_whole && column as usize > 2 * words.len();
        let has_squares = rows.len() > columns.len();
        Self {
            is_one_per_line,
            labels: HashSet::new(),
            is_plainly_large: is_varied
                && is_most_of_it
                && (has_squares
                    || 2 * columns.iter().filter(may_be_small_board).count() < columns.len()),
        }
    }

    /// Looks for large boards among other output: a label counts if at least half of its long
    /// lists look like boards.
    pub fn among_others(text: &str, letters: Letters) -> Option<Self> {
        // A long list takes a long line, unless brackets let it go over several.
        let has_long_line = lines(text).any(|line| line.text.len() > 2 * Size::MAX);
        if !has_long_line
            && !['[', '(', '{']
                .iter()
                .any(|&bracket| text.contains(bracket))
        {
            return None;
        }
        let mut lists = ListReader::new(text.as_bytes(), false, letters);
        let mut votes: HashMap<ListLabel, isize> = HashMap::new();
        while let Ok(Some(mut list)) = lists.next() {
            if list.is_long() && lists.finish(&mut list, &mut |_| {}).is_ok() {
                let vote = if is_like_a_board(&list.columns) {
                    1
                } else {
                    -1
                };
                *votes.entry(list.label).or_default() += vote;
            }
        }
        votes.retain(|_, votes| *votes >= 0);
        (!votes.is_empty()).then(|| Self {
            is_one_per_line: false,
            labels: votes.into_keys().collect(),
            is_plainly_large: false,
        })
    }
}

/// Whether a long list is more like a board than like counts, which repeat, are off the board, or
/// only grow.
fn is_like_a_board(columns: &[u32]) -> bool {
    let mut is_taken = vec![false; columns.len() + 1];
    for &column in columns {
        if let Some(is_taken) = is_taken.get_mut(column as usize) {
            *is_taken = true;
        }
    }
    let different = is_taken.iter().filter(|&&is_taken| is_taken).count();
    different > Size::MAX && 4 * different >= 3 * columns.len() && !columns.is_sorted()
}

fn lists_in(head: &[u8]) -> Vec<Vec<Word>> {
    let mut lexer = StreamLexer::new(head);
    let mut lists = vec![Vec::new()];
    while let Ok(Some(token)) = lexer.next() {
        match (token, lists.last_mut()) {
            (StreamToken::Word(word), Some(list)) => list.push(word.to_owned()),
            _ => lists.push(Vec::new()),
        }
    }
    lists.retain(|list| !list.is_empty());
    lists
}
