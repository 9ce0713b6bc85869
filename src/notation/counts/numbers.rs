//! Collects the numbers of a text, each with its name, its row, its search and its board size.

use std::collections::HashMap;
use std::rc::Rc;

use queens::board::Size;

use super::phrases::{self, NamedNumber, RowName, without_row};
use super::tables::{TableHeader, without_digit_separators};
use super::{ClaimedFigure, Subject};
use crate::notation::headings::{HeadingTracker, naming_part};
use crate::notation::labels::{
    CountClaim, Label, NamedSearch, has_number, may_be_counts, names_a_search, tidy_label,
};
use crate::notation::reading::Reading;
use crate::notation::runs::{BOARD_MARK, has_words, word_hash};
use crate::notation::text::{CRASH_SIGNS, TextLine, after_prompts, lines};

/// Reading stops after this many numbers: such a text is a log, not a result.
const MAX_NUMBERS: usize = 1 << 19;
const LONGEST_LINE: usize = 4000;
const MAX_CLAUSES: usize = 32;

/// The label of some numbers, and what it claims about them.
#[derive(Debug)]
pub struct CountName {
    pub text: String,
    pub figure: Option<ClaimedFigure>,
    pub claim: CountClaim,
    search: Option<NamedSearch>,
}

/// A search, with the words that named it.
pub(super) type SearchHeading = (NamedSearch, Rc<str>);

/// A number as it was printed.
#[derive(Debug, Clone)]
pub struct PrintedNumber {
    pub value: u64,
    pub line: usize,
    pub name: Rc<CountName>,
    pub row: Option<RowName>,
    /// Tells apart numbers of one name on one line.
    pub slot: usize,
    /// Its column, in a table with a line for each row and a column for each solution.
    pub solution_column: Option<usize>,
    pub search: Option<SearchHeading>,
    /// Whether its search is named by a line above it, and not by its own.
    pub is_under_heading: bool,
    pub size: Size,
    /// How many boards start before the end of its line.
    pub boards_before: usize,
    pub is_beside_board: bool,
}

/// Goes through a text line by line, and keeps track of what it is now about.
pub(super) struct NumberReader<'a> {
    boards: &'a [Reading],
    /// The size of the board that the text is now about.
    pub size: Size,
    /// The one size that the boards and `-n` show, if there is just one.
    only_size: Option<Size>,
    /// Whether `-n` was given.
    has_size_option: bool,
    stated_size: Option<Size>,
    pub headings: HeadingTracker,
    /// The latest line with words but no count, which names the bare numbers under it.
    pub caption: String,
    names: HashMap<(String, bool), Rc<CountName>>,
    numbers: Vec<PrintedNumber>,
    /// The index of each number that is named only `BT`, and the heading that it stands under.
    under_initials: Vec<(usize, SearchHeading)>,
}

/// Returns the numbers of `text`, and what it says that it is about.
pub fn read(text: &str, boards: &[Reading], size: Option<Size>) -> (Vec<PrintedNumber>, Subject) {
    let mut sizes = size
        .into_iter()
        .chain(boards.iter().filter_map(Reading::own_size));
    let first = sizes.clone().next();
    // Boards that are all wrong may be misread, so they do not outweigh a size that is stated.
    let is_size_sure = size.is_some() || boards.iter().any(Reading::is_solution);
    let mut reader = NumberReader {
        boards,
        size: first.unwrap_or(Size::EIGHT),
        only_size: first.filter(|&first| is_size_sure && sizes.all(|size| size == first)),
        has_size_option: size.is_some(),
        stated_size: None,
        headings: HeadingTracker::default(),
        caption: String::new(),
        names: HashMap::new(),
        numbers: Vec::new(),
        under_initials: Vec::new(),
    };
    let has_content = |line: &TextLine<'_>| {
        line.text.len() <= LONGEST_LINE
            && line
                .text
                .contains(|c: char| c.is_alphanumeric() || c == BOARD_MARK)
    };
    // A stack trace is indented, and ends with a line that names the error.
    let mut is_in_trace = false;
    let is_output = |line: &TextLine<'_>| {
        let was_in_trace = is_in_trace;
        is_in_trace = CRASH_SIGNS.iter().any(|sign| line.text.contains(sign))
            || was_in_trace && line.text.starts_with([' ', '\t']);
        !(is_in_trace || was_in_trace && line.text.contains("Error"))
    };
    let mut rest = joined_lines(text)
        .filter(has_content)
        .filter(is_output)
        .peekable();
    let mut header: Option<TableHeader> = None;
    while let Some(line) = rest.next().filter(|_| reader.numbers.len() < MAX_NUMBERS) {
        if !line.text.contains(char::is_alphanumeric) {
            match line.text.contains(BOARD_MARK) {
                true => reader.headings.note_board(),
                false => reader.headings.note_board_or_count(),
            }
            reader.caption.clear();
        } else if let Some(record) = header.as_ref().and_then(|header| header.record(line.text)) {
            reader.read_record(line, &record);
        } else {
            header = rest
                .peek()
                .and_then(|next| TableHeader::new(line.text, next.text));
            if header.is_none() {
                reader.read_clauses(line);
            }
        }
    }
    reader.settle_initials();
    let subject = Subject {
        size: reader.stated_size,
        is_other_search: reader.headings.names_only_other_searches(),
    };
    (reader.numbers, subject)
}

/// The lines of `text`, with a list or a map by row that is wrapped over several lines as one.
fn joined_lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    const LONGEST_LIST: usize = 400;
    let end_of_list = |line: TextLine<'_>| {
        if !line.text.trim_end().ends_with(['[', '{', ',']) || !line.text.contains(['[', '{']) {
            return None;
        }
        let following = &text[line.end()..text.floor_char_boundary(line.end() + LONGEST_LIST)];
        let length = following.find(['[', ']', '{', '}', BOARD_MARK])?;
        let (items, rest) = following.split_at(length);
        (rest.starts_with([']', '}']) && !has_words(&without_row(items)))
            .then_some(line.end() + length)
    };
    let mut rest = lines(text).peekable();
    std::iter::from_fn(move || {
        let mut line = rest.next()?;
        let end = end_of_list(line);
        while let Some(next) = rest.next_if(|next| Some(next.start) <= end) {
            line.text = &text[line.start..next.end()];
        }
        Some(line)
    })
}

/// Gives each number its own part of a name such as `Backtracks (BT / FC)`. There must be a number,
/// or a list of them, for each part.
fn share_name(numbers: &mut [NamedNumber]) -> Option<()> {
    let shared = numbers.first()?.name.clone();
    let (name, aside) = shared.split_once('(')?;
    let parts = Vec::from_iter(aside.split(')').next()?.split('/').map(str::trim));
    let is_one_each = numbers.len() == parts.len();
    let is_shared = |number: &NamedNumber| number.name == shared || !has_words(&number.name);
    let fits = (is_one_each || numbers.last()?.slot + 1 == parts.len())
        && parts.len() > 1
        && numbers.iter().all(is_shared);
    if !fits {
        return None;
    }
    for (index, number) in numbers.iter_mut().enumerate() {
        let part = parts.get(if is_one_each { index } else { number.slot })?;
        // The slash made it look like a ratio.
        (number.name, number.is_derived) = (format!("{name}({part})"), false);
    }
    Some(())
}

impl NumberReader<'_> {
    /// Notes that the text states a board size. If the boards have one size, later numbers take
    /// another only in what may be a table of sizes: the size is at most 4, or is near
    /// the one stated before. With `-n`, it must also be stated `as_heading`, like `N = 6` or
    /// `Backtracking, 6 queens`.
    pub(super) fn note_stated_size(&mut self, number: i64, as_heading: bool) -> Option<Size> {
        let size = Size::new(usize::try_from(number).ok()?).ok()?;
        let is_near = |before: Size| (1..=4).contains(&before.get().abs_diff(size.get()));
        let is_in_a_table = (as_heading || !self.has_size_option)
            && (size.get() <= 4 || self.stated_size.is_some_and(is_near));
        // With no board to go by, the first size that is named also holds for what came before.
        if self.only_size.is_none() && self.boards.is_empty() && self.stated_size.is_none() {
            self.numbers
                .iter_mut()
                .for_each(|number| number.size = size);
        }
        if is_in_a_table || self.only_size.is_none_or(|other| other == size) {
            self.size = size;
        }
        self.stated_size = Some(size);
        Some(size)
    }

    /// Adds the caption to the name of `number`, if only the caption names a count. Returns whether
    /// it did.
    pub(super) fn add_caption(&self, number: &mut NamedNumber) -> bool {
        let takes_caption = Label::new(&self.caption).claim() == CountClaim::Count
            && Label::new(&number.name).claim() == CountClaim::Unclear;
        if takes_caption {
            number.name = format!("{}: {}", number.name.trim(), self.caption);
        }
        takes_caption
    }

    fn read_clauses(&mut self, line: TextLine<'_>) {
        // As in `Total backtracks: BT = 27, LA = 6`.
        let opening = line.text.split_once(':').map_or("", |(opening, _)| opening);
        let mut start = line.start;
        for text in self.clauses(line.text) {
            if start > line.start && may_be_counts(opening) && !names_a_search(opening) {
                self.caption = tidy_label(opening);
            }
            self.read_line(TextLine {
                text,
                start,
                ..line
            });
            start += text.len();
        }
    }

    /// Splits a line that has the counts of several searches into a clause for each.
    fn clauses<'a>(&mut self, text: &'a str) -> Vec<&'a str> {
        let mut clauses = Vec::new();
        let mut start = 0;
        if self.headings.may_count_several_searches(text) {
            let joints = [", ", "; ", " and ", " while ", " but "]
                .map(|separator| text.match_indices(separator));
            let mut cuts = Vec::from_iter(joints.into_iter().flatten().map(|(at, _)| at));
            cuts.sort_unstable();
            cuts.truncate(MAX_CLAUSES);
            cuts.push(text.len());
            for next in cuts.windows(2) {
                let (before, after) = (&text[start..next[0]], &text[next[0]..next[1]]);
                let searches = [before, after].map(|part| self.headings.search_in(part));
                if matches!(searches, [Some(one), Some(other)] if one != other)
                    && has_number(before)
                    && has_number(&text[next[0]..])
                {
                    clauses.push(before);
                    start = next[0];
                }
            }
        }
        clauses.push(&text[start..]);
        clauses
    }

    fn read_line(&mut self, line: TextLine<'_>) {
        // A prompt still names its own answer, as in `Enter the size: 8`.
        let output = Some(after_prompts(line.text)).filter(|rest| {
            rest.len() < line.text.len() && may_be_counts(rest) && !line.text.contains(BOARD_MARK)
        });
        let mut text = without_digit_separators(output.unwrap_or(line.text)).replace("(s)", "s");
        // This `time` is no duration.
        if text.contains(" 1 time ") || text.ends_with(" 1 time") {
            text = text.replace(" 1 time", " 1 times");
        }
        // In `Backtracks (BT/LA): 105/12`, the slash makes no date or ratio.
        for joint in ["/", " vs "] {
            if text.contains("):") && text.matches(joint).count() == 2 {
                text = text.replace(joint, " / ");
            }
        }
        let phrases::LineOfNumbers {
            mut numbers,
            size,
            is_size_for_this_line,
        } = phrases::read(&text, self.size);
        let is_heading = numbers.is_empty()
            && (is_size_for_this_line
                || size.is_some() && Label::new(&text).says("boardsize")
                || self.headings.search_in(&text).is_some());
        let stated = size.and_then(|size| self.note_stated_size(size, is_heading));
        let current_size = self.size;
        self.size = stated
            .filter(|_| is_size_for_this_line)
            .unwrap_or(current_size);
        let has_board = text.contains(BOARD_MARK);
        match has_board {
            true => self.headings.note_board(),
            false => self.headings.read(&text),
        }
        if let Some((search, words)) = self.headings.footer.take() {
            let above = self.numbers.iter_mut().rev();
            for number in above.take_while(|number| number.search.is_none()) {
                number.search = Some((search, words.as_str().into()));
            }
        }
        let is_log_line = || text.contains(char::is_numeric) && Label::new(&text).is_commentary();
        if !numbers.is_empty() {
            let is_beside_board = has_board || self.boards_up_to(line).1;
            self.complete_names(&text, is_beside_board, &mut numbers);
        }
        let search = self
            .headings
            .search_in(&text)
            .map(|search| (search, naming_part(&text).into()));
        // In `plain=42, LA=9`, the search is that of the second number alone.
        let mut names = numbers
            .iter()
            .map(|number| self.headings.search_in(&number.name));
        let is_of_a_later_number =
            search.is_some() && names.next() == Some(None) && names.any(|search| search.is_some());
        let search = match is_of_a_later_number {
            true => Some((NamedSearch::Unknown(word_hash(&text)), "".into())),
            false => search,
        };
        let mut takes_caption = false;
        for number in numbers.iter_mut().filter(|_| !has_board) {
            takes_caption |=
                self.headings.search_in(&number.name).is_some() && self.add_caption(number);
        }
        if numbers.is_empty() {
            let is_caption = has_words(&text) && !has_board && !is_log_line();
            // Without its spacing, a heading over two searches' columns would name just one.
            self.caption = is_caption
                .then(|| tidy_label(&text))
                .filter(|caption| search.is_some() || self.headings.search_in(caption).is_none())
                .unwrap_or_default();
        } else if has_words(&text)
            && !takes_caption
            && numbers.iter().any(|number| number.row.is_none())
            && !text.starts_with(' ')
        {
            self.caption.clear();
        }
        self.add(line, numbers, search);
        if is_size_for_this_line {
            self.size = current_size;
        }
    }

    /// Completes the names of a line's numbers from the start of the line and the caption above it.
    fn complete_names(&self, text: &str, is_beside_board: bool, numbers: &mut Vec<NamedNumber>) {
        let start = text
            .split(|c: char| c.is_ascii_digit() || c == BOARD_MARK)
            .next()
            .unwrap_or_default();
        let (opening, caption) = (Label::new(start), Label::new(&self.caption));
        // The numbers in a line of a log are rows and columns.
        if opening.is_commentary() && opening.claim() != CountClaim::Count {
            numbers.retain(|number| may_be_counts(&number.name));
        }
        // A prompt may name limits, and be followed by its answer.
        let is_prompt = opening.has("enter choose input");
        if text.trim_end().ends_with([':', '?']) && !is_beside_board {
            numbers.retain(|it| it.name.is_empty() && !is_prompt || may_be_counts(&it.name));
        }
        if is_prompt {
            numbers.retain(|number| has_words(&number.name) || number.row.is_some());
        }
        // A menu may stand on one line, as in `1) Solve 2) Quit`.
        if text.contains(" 2) ") && text.matches(')').count() > text.matches('(').count() + 1 {
            numbers.retain(|number| number.value > 9);
        }
        if opening.has("start starting initial initially") {
            numbers.retain(|number| number.value != 0 || number.row.is_some());
        }
        // `Difference:` marks every number on its line as derived, and `saved=` only the next.
        let last_word = Label::new(start.rsplit(' ').next().unwrap_or_default());
        let marks_one_number = start.ends_with('=') && last_word.is_derived();
        let is_derived = (opening.is_derived() && !marks_one_number)
            || (opening.has("row") && opening.has("most fewest max maximum worst"))
            || caption.is_derived()
            || Label::new(text).has("vs versus")
                && !numbers.iter().all(|number| names_a_search(&number.name))
            || (start.contains(" / ") && opening.search().is_some());
        for number in &mut *numbers {
            if !has_words(&number.name)
                && (!is_beside_board || caption.claim() == CountClaim::Count)
            {
                number.name = format!("{} {}", self.caption, number.name);
            }
            // As in `First solution: [2, 4, 1, 3] after 4 backtracks`.
            if text.contains(" after ")
                && opening.says("firstsolution")
                && text.contains(BOARD_MARK)
            {
                number.name += " to the first solution";
            }
            number.is_derived = is_derived;
        }
        share_name(numbers);
    }

    /// `BT` stands for backtracks, and not for backtracking, if it comes under the headings of
    /// several searches.
    fn settle_initials(&mut self) {
        let mut searches = self.under_initials.iter().map(|(_, (search, _))| search);
        let first = searches.next();
        if searches.all(|search| Some(search) == first) {
            return;
        }
        let name = Rc::new(CountName {
            text: "BT".into(),
            ..CountName::new("backtracks", false)
        });
        for (index, heading) in self.under_initials.drain(..) {
            self.numbers[index].name = name.clone();
            self.numbers[index].search = Some(heading);
        }
    }

    /// How many boards start before the end of `line`, and whether the last of them is on it.
    fn boards_up_to(&self, line: TextLine<'_>) -> (usize, bool) {
        let count =
            (self.boards).partition_point(|reading| reading.span.start as usize <= line.end());
        let last = self.boards[..count].last();
        (
            count,
            last.is_some_and(|reading| reading.span.end as usize > line.start),
        )
    }

    pub(super) fn add(
        &mut self,
        line: TextLine<'_>,
        found: Vec<NamedNumber>,
        search: Option<SearchHeading>,
    ) {
        let (boards_before, is_beside_board) = self.boards_up_to(line);
        let board = boards_before.checked_sub(1).map(|last| &self.boards[last]);
        if self.stated_size.is_none() {
            self.size = board
                .and_then(Reading::own_size)
                .filter(|_| !self.has_size_option)
                .unwrap_or(self.size);
        }
        let heading = (self.headings.current.as_ref())
            .or(self.headings.finished.as_ref())
            .filter(|_| !found.is_empty());
        let heading = heading.map(|(search, words)| (*search, Rc::from(words.as_str())));
        let is_under_heading = search.is_none() && heading.is_some();
        let search = search.or(heading.clone());
        for number in found {
            let Ok(value) = u64::try_from(number.value) else {
                continue;
            };
            let name = self
                .names
                .entry((number.name, number.is_derived))
                .or_insert_with_key(|(text, is_derived)| {
                    Rc::new(CountName::new(text, *is_derived))
                });
            if name.claim == CountClaim::Count {
                self.headings.note_result();
            }
            if let Some(heading) = heading.as_ref().filter(|_| name.text == "BT") {
                (self.under_initials).push((self.numbers.len(), heading.clone()));
            }
            self.numbers.push(PrintedNumber {
                value,
                line: line.number as usize,
                search: name
                    .search
                    .map(|search| (search, "".into()))
                    .or(search.clone()),
                is_under_heading: is_under_heading && name.search.is_none(),
                name: name.clone(),
                row: number.row,
                slot: number.slot,
                solution_column: number.solution_column,
                size: self.size,
                boards_before,
                is_beside_board,
            });
        }
    }
}

impl CountName {
    fn new(text: &str, is_derived: bool) -> Self {
        let label = Label::new(text);
        Self {
            text: without_loose_ends(text),
            figure: (label.counts_solutions() && !is_derived)
                .then_some(ClaimedFigure::Solutions)
                .or(label.figure()),
            claim: if is_derived {
                CountClaim::NoCount
            } else {
                label.claim()
            },
            search: label.search(),
        }
    }
}

/// A name without the words that joined it to its sentence, as in `checks for`.
fn without_loose_ends(name: &str) -> String {
    const JOINING: [&str; 10] = [
        "of", "for", "by", "in", "is", "are", "was", "were", "instead", "and",
    ];
    let mut name = name.trim();
    name = name.trim_start_matches("… ");
    name = name.trim_start_matches("of ").trim_start_matches("and ");
    while let Some((rest, _)) = name
        .rsplit_once(' ')
        .filter(|(_, last)| JOINING.contains(last))
    {
        name = rest;
    }
    tidy_label(name)
}
