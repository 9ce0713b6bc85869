//! Groups numbers into series, and works out at which solution each was printed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use queens::board::{Row, Size};

use super::numbers::PrintedNumber;
use super::phrases::RowName;
use super::{CountSeries, PrintedAt, PrintedCount, Printout, RowNumbering, UNLABELLED};
use crate::notation::labels::{CountClaim, Label, NamedSearch};
use crate::notation::reading::Reading;
use crate::notation::runs::word_hash;

/// If more batches than this have one label, they may be a log, and only the last is kept.
const MAX_RUNS: usize = 12;

/// Numbers that were printed together: a total, or one for each row.
type Batch<'a> = &'a [PrintedNumber];

/// Groups `items` by `key`, in the order in which each key first comes.
fn grouped<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut places = HashMap::new();
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

/// What the grouping needs to know about the boards of a text.
struct BoardIndex<'a> {
    readings: &'a [Reading],
    /// The number of each board in its list, from 1.
    places: Vec<u64>,
    /// The length of each list, by the list's number and its board size.
    lengths: HashMap<(usize, Option<Size>), u64>,
    are_distinct: bool,
    are_all_equal: bool,
    /// The number of each search's list, for the searches that have exactly one.
    lists: HashMap<NamedSearch, usize>,
}

/// Groups `numbers` into series. `searches` has the search of each list of `readings`.
pub fn series(
    mut numbers: Vec<PrintedNumber>,
    readings: &[Reading],
    searches: &[Option<NamedSearch>],
) -> Vec<CountSeries> {
    let boards = BoardIndex::new(readings, searches);
    let key = |number: &PrintedNumber| {
        (
            number.size,
            number.search.as_ref().map(|search| search.0),
            word_hash(&number.name.text),
            number.name.claim,
            number.slot,
            number.row.is_some(),
        )
    };
    let are_boards_from_zero = readings
        .first()
        .is_some_and(|reading| reading.notation.is_from_zero());
    drop_coordinates(&mut numbers, readings.len());
    let mut all_series = Vec::new();
    for mut group in grouped(numbers, key) {
        drop_progress(&mut group);
        if group.is_empty()
            || is_numbering(&group, readings.len())
            || boards.are_numbered_by(&group)
        {
            continue;
        }
        group.sort_by_key(|number| (number.boards_before, number.solution_column));
        let row_numbering = settle_rows(&mut group, are_boards_from_zero);
        let batches = batches_of(&group)
            .filter(|batch| !boards.is_columns_of_a_board(batch) && !is_unfinished_board(batch));
        for batches in grouped(batches, |batch| batch[0].row.is_some()) {
            let mut of_name = boards.series_of_batches(batches);
            let has_several_lists = of_name.iter().any(|it| it.list != of_name[0].list);
            for series in &mut of_name {
                series.row_numbering = row_numbering;
                // A search that is named only on the lines of its boards is that of the counts
                // after each of them, or after each list.
                if group[0].search.is_none()
                    && series.claim >= CountClaim::Count
                    && (series.printouts.len() > 1 || has_several_lists)
                {
                    series.named_strategy = series.list.and_then(|list| searches[list]?.strategy());
                }
            }
            all_series.append(&mut of_name);
        }
    }
    all_series.sort_by_key(|series: &CountSeries| series.counts().next().map(|count| count.line));
    all_series
}

/// Cuts the numbers of one name into those that were printed together.
fn batches_of(group: &[PrintedNumber]) -> impl Iterator<Item = Batch<'_>> {
    // The rows may come in any order, so a batch goes on until one comes again.
    let mut rows = BTreeSet::new();
    let is_same_batch = move |one: &PrintedNumber, next: &PrintedNumber| {
        rows.insert(one.row);
        let is_same = one.row.is_some()
            && next.row.is_some()
            && one.boards_before == next.boards_before
            && !rows.contains(&next.row);
        if !is_same {
            rows.clear();
        }
        is_same
    };
    // A list that is one short after a full one may have two numbers that touch.
    let mut longest = 0;
    let is_readable = move |batch: &Batch<'_>| {
        longest = longest.max(batch.len());
        longest < batch[0].size.get()
            || batch.len() + 1 != longest
            || batch[0].row != Some(RowName::Known(1))
    };
    group.chunk_by(is_same_batch).filter(is_readable)
}

/// Drops the numbers of a name if all are small, and they are too many for tables of counts. They
/// are the rows and the columns in a log.
fn drop_coordinates(numbers: &mut Vec<PrintedNumber>, board_count: usize) {
    const MAX_TABLES: usize = 4;
    let mut names: HashMap<u32, (usize, bool)> = HashMap::new();
    for number in &*numbers {
        let (count, has_large) = names.entry(word_hash(&number.name.text)).or_default();
        *count += 1;
        *has_large |= number.value > number.size.get() as u64;
    }
    numbers.retain(|number| {
        let (count, has_large) = names[&word_hash(&number.name.text)];
        has_large || count <= MAX_TABLES * (number.size.get() + 1) * (board_count + 1)
    });
}

/// Drops the reports that a program prints at round totals, such as 50, 100 and 150.
fn drop_progress(group: &mut Vec<PrintedNumber>) {
    let step = group[0].value;
    let is_report = |times: u64, number: &PrintedNumber| {
        number.row.is_none()
            && !number.is_beside_board
            && Some(number.value) == step.checked_mul(times)
    };
    let reports = (1..)
        .zip(&*group)
        .take_while(|&(times, it)| is_report(times, it))
        .count();
    // The counts at two solutions may be 20 and 40, but a board stands between them.
    let is_progress =
        reports > 2 || reports == 2 && group[0].boards_before == group[1].boards_before;
    if is_progress && step > 0 && step.is_multiple_of(5) {
        group.drain(..reports);
    }
}

/// Whether a list that nothing calls counts is a board with a row missing: one number short, and
/// all of them different columns.
fn is_unfinished_board(batch: Batch<'_>) -> bool {
    let side = batch[0].size.get();
    let columns = batch
        .iter()
        .map(|number| number.value)
        .filter(|&value| value <= side as u64);
    batch[0].name.claim < CountClaim::Count
        && batch[0].row.is_some()
        && batch.len() + 1 == side
        && BTreeSet::from_iter(columns).len() == batch.len()
}

/// Whether the numbers mostly go up by one, from 0 or 1 or for a long way, and so only number the
/// lines.
fn is_numbering(group: &[PrintedNumber], board_count: usize) -> bool {
    let steps = group
        .windows(2)
        .filter(|two| two[0].value.checked_add(1) == Some(two[1].value))
        .count();
    (group[0].value <= 1 || steps >= 8)
        && group[0].name.figure.is_none()
        && (steps >= 2 || steps == 1 && board_count == 2 && group[0].name.claim < CountClaim::Count)
        && 5 * steps >= 4 * (group.len() - 1)
}

/// Turns the row names of a group into rows, deciding whether they count from 0 or from 1.
fn settle_rows(group: &mut Vec<PrintedNumber>, are_boards_from_zero: bool) -> RowNumbering {
    let side = group[0].size.get();
    let is_next = |one: &PrintedNumber, next: &PrintedNumber| {
        (one.boards_before, one.is_beside_board) == (next.boards_before, next.is_beside_board)
            && (one.line + 1..=one.line + 4).contains(&next.line)
            && (one.row < next.row || one.row.is_none())
    };
    for batch in group.chunk_by_mut(is_next) {
        let batch = without_total(batch, side);
        let is_one_per_row =
            batch.len().abs_diff(side) <= usize::from(batch[0].row.is_some()) && side > 2;
        for (index, number) in batch.iter_mut().enumerate() {
            number.row = match number.row {
                None if is_one_per_row => Some(RowName::Known(index)),
                Some(RowName::Bare(bare)) => is_one_per_row.then_some(RowName::Numbered(bare)),
                Some(RowName::All) => None,
                row => row,
            };
        }
    }
    let in_row = |wanted: usize| {
        group
            .iter()
            .filter(move |number| number.row == Some(RowName::Numbered(wanted)))
    };
    let (has_zero, has_last) = (in_row(0).next().is_some(), in_row(side).next().is_some());
    // With one number too many, either the first is unused, or the last is unused or a total.
    let is_unused = |number: usize| in_row(number).all(|number| number.value == 0);
    // In a table with a line for each solution, the first number may be that of the solution.
    let is_first_an_ordinal = in_row(0)
        .zip(1..)
        .all(|(number, ordinal)| number.value == ordinal)
        && in_row(1).all(|number| number.value == 0);
    let is_first_unused = is_first_an_ordinal
        || is_unused(0)
            && match is_unused(side) {
                true => in_row(1).all(|number| number.value <= 1),
                false => !is_last_a_total(group, side),
            };
    // A map on one line is printed as the program keeps it, and so is numbered like its boards.
    let is_map = matches!(&group[..], [one, next, ..] if one.line == next.line);
    let is_like_boards = is_map && are_boards_from_zero && !has_last;
    let is_from_one = !is_like_boards && (!has_zero || (has_last && is_first_unused));
    let is_numbered = (group.iter()).any(|it| matches!(it.row, Some(RowName::Numbered(_))));
    let numbering = match is_numbered && has_zero == has_last {
        true if is_like_boards => RowNumbering::LikeBoards,
        true => RowNumbering::Guessed,
        false => RowNumbering::Known,
    };
    group.retain_mut(|number| {
        let Some(RowName::Numbered(printed)) = number.row else {
            return true;
        };
        let row = printed
            .checked_sub(is_from_one.into())
            .filter(|&row| row < side);
        number.row = row.map(RowName::Known);
        row.is_some()
    });
    numbering
}

/// Leaves out a total that stands a little above or below a column with a number for each row.
fn without_total(column: &mut [PrintedNumber], side: usize) -> &mut [PrintedNumber] {
    if column.len() != side + 1 || column[0].row.is_some() || side < 4 {
        return column;
    }
    let stride = |at: usize| column[at].line - column[at - 1].line;
    match (stride(1) > stride(2), stride(side) > stride(2)) {
        (true, false) => &mut column[1..],
        (false, true) => &mut column[..side],
        _ => column,
    }
}

/// Whether the numbers of row `side` add up to the same as all the others.
fn is_last_a_total(group: &[PrintedNumber], side: usize) -> bool {
    let sum = |is_last: bool| {
        group
            .iter()
            .filter(|number| (number.row == Some(RowName::Numbered(side))) == is_last)
            .fold(0, |sum: u64, number| sum.saturating_add(number.value))
    };
    sum(true) == sum(false)
}

impl<'a> BoardIndex<'a> {
    fn new(readings: &'a [Reading], searches: &[Option<NamedSearch>]) -> Self {
        let mut lengths = HashMap::new();
        let place = |reading: &Reading| {
            let length = lengths
                .entry((reading.list, reading.own_size()))
                .or_insert(0);
            *length += 1;
            *length
        };
        let named = searches
            .iter()
            .enumerate()
            .filter_map(|(list, search)| Some(((*search)?, list)));
        let lists = grouped(named, |pair| pair.0)
            .into_iter()
            .filter(|group| group.len() == 1);
        let different: HashSet<_> = readings.iter().map(Reading::queens).collect();
        Self {
            lists: lists.map(|group| group[0]).collect(),
            readings,
            places: readings.iter().map(place).collect(),
            lengths,
            are_distinct: different.len() == readings.len(),
            are_all_equal: different.len() == 1,
        }
    }

    /// Whether each of `numbers` is only the number of the board beside it. The first few of such a
    /// column pass for rows, and are not among them.
    fn are_numbered_by(&self, numbers: &[PrintedNumber]) -> bool {
        numbers.iter().all(|number| {
            number.is_beside_board
                && number.value > number.size.get() as u64
                && self.places[number.boards_before - 1].abs_diff(number.value) <= 1
        })
    }

    /// Whether the numbers beside a grid only give the column of each queen again.
    fn is_columns_of_a_board(&self, batch: Batch<'_>) -> bool {
        let first = &batch[0];
        first.is_beside_board
            && batch.len() > 1
            && [0, 1].into_iter().any(|base| {
                let queens = self.readings[first.boards_before - 1].queens().iter();
                let columns = queens.map(|queen| queen.column.index() as u64 + base);
                columns.eq(batch.iter().map(|number| number.value))
            })
    }

    /// Whether counts are printed before their board. Usually they follow it.
    fn counts_come_first(&self, batches: &[Batch<'_>]) -> bool {
        let first = &batches[0][0];
        let Some(last) = first.boards_before.checked_sub(1) else {
            return true;
        };
        // Between lists of one board each, counts may as well follow their board.
        let ends_list = matches!(&self.readings[last..], [one, next, after, ..]
            if next.list != one.list && after.list == next.list);
        let alternates = batches
            .get(1)
            .is_some_and(|second| second[0].boards_before == last + 2);
        !first.is_beside_board
            && (self.readings[last].own_size() != Some(first.size) || (ends_list && alternates))
    }

    /// Makes series of the batches of one name, by matching each batch with a solution or the end.
    fn series_of_batches(&self, batches: Vec<Batch<'_>>) -> Vec<CountSeries> {
        let size = batches[0][0].size;
        let has_boards = self
            .lengths
            .keys()
            .any(|&(_, board_size)| board_size == Some(size));
        let counts_come_first = self.counts_come_first(&batches);
        let board_of = |batch: &Batch<'_>| {
            let index = (batch[0].boards_before
                + usize::from(counts_come_first && !batch[0].is_beside_board))
            .min(self.readings.len());
            index.checked_sub(1).filter(|_| has_boards)
        };
        let board_count = self.readings.len();
        // Several searches may each print a count under every board. Their names then pass for
        // headings, and split what is really one list.
        if self.are_distinct
            && board_count > 1
            && self.lengths.len() > 1
            && (board_count..=board_count + 1).contains(&batches.len())
            && batches[0][0].search.is_some()
        {
            return series_in_order(&batches, board_count, None);
        }
        let mut series = Vec::new();
        let named_list = batches[0][0]
            .search
            .as_ref()
            .and_then(|(search, _)| self.lists.get(search));
        let list_of = |batch: &Batch<'_>| {
            named_list
                .copied()
                .or(board_of(batch).map(|index| self.readings[index].list))
        };
        for batches in grouped(batches, list_of) {
            let list = list_of(&batches[0]);
            let length = list
                .and_then(|list| self.lengths.get(&(list, Some(size))))
                .map_or(0, |&count| count as usize);
            let own_boards = batches
                .iter()
                .filter_map(board_of)
                .filter(|&index| Some(self.readings[index].list) == list && length > 0);
            let places: Vec<u64> = own_boards.map(|index| self.places[index]).collect();
            let is_after_each =
                places.len() == batches.len() && places.windows(2).all(|two| two[0] < two[1]);
            let is_last = places.last() == Some(&(length as u64)) || counts_come_first;
            let is_rerun = length > 1 && self.are_all_equal && batches[0].len() == 1;
            if is_rerun {
                series.extend(series_per_run(batches, list));
            } else if length > 0 && (length..=length + 1).contains(&batches.len()) {
                series.extend(series_in_order(&batches, length, list));
            } else if length > 1 && batches.len() == length + 2 && is_all_zeros(batches[0]) {
                // The counters are also printed before the search starts.
                series.extend(series_in_order(&batches[1..], length, list));
            } else if self.readings.is_empty() && batches.len() > 2 && batches[0].len() > 1 {
                // Many lists by row are those of one solution after another, though none is shown.
                series.extend(series_in_order(&batches, batches.len(), list));
            } else if is_after_each && (batches.len() > 1 || !is_last) {
                let places = places.into_iter().map(PrintedAt::Solution);
                series.push(new_series(batches.iter().copied().zip(places), list));
            } else {
                series.extend(series_per_run(batches, list));
            }
        }
        series
    }
}

fn is_all_zeros(batch: Batch<'_>) -> bool {
    batch.iter().all(|number| number.value == 0)
}

/// Makes a series of each batch, as the end of a search. Equal totals count once. Of batches that
/// look like a log, none or only the last is kept.
fn series_per_run(mut batches: Vec<Batch<'_>>, list: Option<usize>) -> Vec<CountSeries> {
    let mut totals = HashSet::new();
    batches.retain(|batch| batch.len() > 1 || totals.insert(batch[0].value));
    let of_run = |&batch: &Batch<'_>| new_series([(batch, PrintedAt::End)], list);
    // Several small totals, or many small lists, are the rows and the columns in a log.
    let mut numbers = batches.iter().copied().flatten();
    let is_many = batches.len() > if batches[0].len() == 1 { 2 } else { MAX_RUNS };
    if is_many && numbers.all(|number| number.value <= number.size.get() as u64) {
        return Vec::new();
    }
    if batches.len() <= MAX_RUNS {
        let run_count = batches.len();
        return Vec::from_iter(batches.iter().map(|batch| CountSeries {
            run_count,
            ..of_run(batch)
        }));
    }
    let last = of_run(&batches[batches.len() - 1]);
    vec![CountSeries {
        claim: last.claim.min(CountClaim::Unclear),
        ..last
    }]
}

/// Makes a series of one batch for each of `boards` solutions, and another of a last batch for the
/// end, if there is one.
fn series_in_order(batches: &[Batch<'_>], boards: usize, list: Option<usize>) -> Vec<CountSeries> {
    let (at_solutions, last) = batches.split_at(boards);
    let places = (1..).map(PrintedAt::Solution);
    let mut series = vec![new_series(at_solutions.iter().copied().zip(places), list)];
    for &batch in last {
        series.push(new_series([(batch, PrintedAt::End)], list));
    }
    series
}

fn new_series<'a>(
    batches: impl IntoIterator<Item = (Batch<'a>, PrintedAt)>,
    list: Option<usize>,
) -> CountSeries {
    let mut batches = batches.into_iter().peekable();
    let first = &batches.peek().expect("a series has a batch").0[0];
    let label = Label::new(&first.name.text);
    // One number "per solution", for all of them, is an average.
    let is_average = label.says("persolution")
        && batches
            .peek()
            .is_some_and(|(batch, at)| *at == PrintedAt::End && batch.len() == 1);
    let stated_point = if label.has("since") || label.says("afterthe") || label.says("afterfirst") {
        None
    } else if label.says("firstsolution") {
        Some(PrintedAt::Solution(1))
    } else {
        (label.says("tolast") || label.says("tothelast")).then_some(PrintedAt::LastSolution)
    };
    let count = |number: &PrintedNumber| PrintedCount {
        row: match number.row {
            Some(RowName::Known(index)) => Some(Row::new(index)),
            _ => None,
        },
        value: number.value,
        line: number.line,
    };
    let printout = |(batch, at): (Batch<'_>, PrintedAt)| Printout {
        at: stated_point.filter(|_| at == PrintedAt::End).unwrap_or(at),
        counts: batch.iter().map(count).collect(),
    };
    let heading = first.search.as_ref().map_or("", |(_, words)| words);
    let parts: Vec<&str> = [heading, &first.name.text]
        .into_iter()
        .filter(|text| !text.is_empty())
        .collect();
    CountSeries {
        label: if parts.is_empty() {
            UNLABELLED.into()
        } else {
            parts.join(": ")
        },
        named_strategy: (first.search.as_ref()).and_then(|(search, _)| search.strategy()),
        is_of_other_search: matches!(first.search, Some((NamedSearch::Other, _))),
        is_under_heading: first.is_under_heading,
        named_figure: first.name.figure,
        named_rule: None,
        claim: if is_average {
            CountClaim::NoCount
        } else {
            first.name.claim
        },
        row_numbering: RowNumbering::Known,
        is_size_guessed: false,
        run_count: 1,
        size: first.size,
        list,
        printouts: batches.map(printout).collect(),
    }
}
