//! Sorts boards into lists, one for each search, and sets aside the *echoes*: boards that only show
//! another again in a different style.

use std::collections::{HashMap, HashSet};

use queens::board::Placement;

use super::steps::label_of;
use super::{BoardCandidate, FoundBoards, WantedBoards};
use crate::notation::IMAGES;
use crate::notation::headings::HeadingTracker;
use crate::notation::labels::{Label, NamedSearch};
use crate::notation::reading::{Notation, QueenList, Reading};
use crate::notation::runs::{has_words, word_hash};
use crate::notation::text::around;

/// Sorts `candidates`, which must be in the order of the text, into lists and echoes.
pub(super) fn arrange(
    text: &str,
    mut candidates: Vec<BoardCandidate>,
    wanted: WantedBoards,
) -> FoundBoards {
    let mut echoes = Vec::new();
    candidates.dedup_by(|next, first| {
        let is_preview = is_preview(text, first, next, wanted);
        if is_preview {
            echoes.push(std::mem::replace(first, next.clone()).reading);
        }
        is_preview
    });
    let mut searches = number_lists(text, &mut candidates);
    echoes.extend(take_repeats(text, &mut candidates));
    echoes.extend(take_samples(text, &mut candidates, &searches));
    if wanted == WantedBoards::Results {
        let quoted = final_quotes(&candidates, searches.len());
        echoes.extend(take_if(&mut candidates, |candidate| {
            quoted.contains(&candidate.reading.span.start)
        }));
    }
    for list in candidates.chunk_by_mut(|one, next| one.reading.list == next.reading.list) {
        split_repeats(text, list, &mut searches, wanted);
    }
    // Lists are numbered again, since some may have held nothing but echoes.
    let mut numbers = HashMap::new();
    let mut kept_searches = Vec::new();
    for BoardCandidate { reading, .. } in &mut candidates {
        reading.list = *numbers.entry(reading.list).or_insert_with(|| {
            kept_searches.push(searches[reading.list]);
            kept_searches.len() - 1
        });
    }
    FoundBoards {
        readings: candidates
            .into_iter()
            .map(|candidate| candidate.reading)
            .collect(),
        searches: kept_searches,
        echoes,
        ..FoundBoards::default()
    }
}

/// Removes the candidates that pass `test`, and returns their readings.
fn take_if(
    candidates: &mut Vec<BoardCandidate>,
    mut test: impl FnMut(&BoardCandidate) -> bool,
) -> Vec<Reading> {
    let taken = candidates.extract_if(.., |candidate| test(candidate));
    taken.map(|candidate| candidate.reading).collect()
}

/// Removes the boards that show another again: in another style, beside it, or on each line of a
/// table.
fn take_repeats(text: &str, candidates: &mut Vec<BoardCandidate>) -> Vec<Reading> {
    let mut echoes = Vec::new();
    if candidates.iter().any(|it| it.form != candidates[0].form) {
        let mirrored = mirrored_lists(candidates);
        echoes.extend(take_if(candidates, |it| {
            !is_grid(it) && !mirrored.is_empty() && mirrored.contains(&sorted_queens(&it.reading))
        }));
        let mut is_echo = find_echoes(text, candidates).into_iter();
        echoes.extend(take_if(candidates, |_| is_echo.next() == Some(true)));
    }
    // Two searches may draw each solution side by side.
    candidates.dedup_by(|right, left| {
        let is_again = is_grid(right)
            && right.reading.line == left.reading.line
            && right.reading.span.start < left.reading.span.end
            && right.reading.queens() == left.reading.queens();
        echoes.extend(is_again.then(|| right.reading.clone()));
        is_again
    });
    if is_on_every_row(text, candidates) {
        let mut rows = (0..candidates[0].reading.queens().len()).cycle();
        echoes.extend(take_if(candidates, |_| rows.next() != Some(0)));
    }
    echoes
}

/// Removes each single solution that is shown as a sample, before or after the list of them all.
fn take_samples(
    text: &str,
    candidates: &mut Vec<BoardCandidate>,
    searches: &[Option<NamedSearch>],
) -> Vec<Reading> {
    let mut lengths = vec![0; searches.len()];
    for candidate in &*candidates {
        lengths[candidate.reading.list] += 1;
    }
    let with_longer_list: HashSet<_> = (searches.iter().zip(&lengths))
        .filter(|(_, length)| **length > 1)
        .map(|(search, _)| search)
        .collect();
    take_if(candidates, |candidate| {
        candidate.is_solution
            && lengths[candidate.reading.list] == 1
            && (with_longer_list.contains(&searches[candidate.reading.list])
                || with_longer_list.contains(&None)
                    && Label::new(label_of(text, &candidate.reading)).has("one sample example"))
    })
}

/// Whether `first` is shown as the first solution, and `next` starts the list of all of them.
fn is_preview(
    text: &str,
    first: &BoardCandidate,
    next: &BoardCandidate,
    wanted: WantedBoards,
) -> bool {
    let (span, next_start) = (&first.reading.span, next.reading.span.start as usize);
    let between = text.get(span.end as usize..next_start).unwrap_or_default();
    let is_again = wanted != WantedBoards::All
        && first.reading.queens() == next.reading.queens()
        && Label::new(label_of(text, &next.reading)).has("solution");
    first.is_solution
        && (between.contains("ll solutions") || is_again)
        && Label::new(between).search().is_none()
        && Label::new(label_of(text, &first.reading)).says("firstsolution")
}

/// Whether the text is a table with a line for each row of each board, which repeats the whole
/// board on every line.
fn is_on_every_row(text: &str, candidates: &[BoardCandidate]) -> bool {
    let is_again = |one: &BoardCandidate, next: &BoardCandidate| {
        let (one, next) = (&one.reading, &next.reading);
        let [above, line] = [one, next].map(|reading| around(text, reading.span.start as usize));
        one.line + 1 == next.line
            && one.list == next.list
            && one.queens() == next.queens()
            && one.is_solution()
            && above != line
            && !Label::new(line.0).is_a_result()
    };
    let mut blocks = candidates.chunk_by(is_again);
    let side = candidates
        .first()
        .map_or(0, |candidate| candidate.reading.queens().len());
    side > 1 && candidates.len() > side && blocks.all(|block| block.len() == side)
}

pub(super) fn sorted_queens(reading: &Reading) -> QueenList {
    let mut queens = QueenList::from(reading.queens());
    queens.sort_unstable();
    queens
}

fn is_grid(candidate: &BoardCandidate) -> bool {
    candidate.reading.notation == Notation::Grid
}

/// The form of a candidate, or None for a grid: to a person, all grids are in one style.
fn style(candidate: &BoardCandidate) -> Option<u32> {
    (!is_grid(candidate)).then_some(candidate.form)
}

/// Gives each board the number of its list, and returns the search of each list. A new list starts
/// with another search, or with a board that comes again under a new heading.
fn number_lists(text: &str, candidates: &mut [BoardCandidate]) -> Vec<Option<NamedSearch>> {
    let mut headings = HeadingTracker::default();
    let mut previous_lines = LinesAbove::default();
    let mut lists: HashMap<Option<NamedSearch>, usize> = HashMap::new();
    let mut searches = Vec::new();
    // The boards so far, gathered only when a new heading asks for them.
    let mut earlier: HashSet<(usize, Option<u32>, QueenList)> = HashSet::new();
    let (mut gathered, mut previous_end) = (0, 0);
    let mut previous_search = None;
    let mut footers = None;
    for index in 0..candidates.len() {
        let span = candidates[index].reading.span.clone();
        let (start, next_start) = (
            span.start as usize,
            candidates.get(index + 1).map_or(text.len(), |candidate| {
                candidate.reading.span.start as usize
            }),
        );
        let mut between = text
            .get(previous_end..start)
            .unwrap_or_default()
            .split('\n');
        let before = between.next_back().unwrap_or_default();
        let above = between.skip(usize::from(index > 0));
        let has_new_heading = read_headings(above, &mut headings, &mut previous_lines);
        headings.note_result();
        let own_line = match is_grid(&candidates[index])
            || !has_words(before) && text[start..span.end as usize].contains('\n')
        {
            true => around(text, start).1,
            false => {
                around(
                    &text[..next_start.max(span.end as usize)],
                    span.end as usize,
                )
                .1
            }
        };
        // A label holds for the boards that follow it with no word between them.
        let follows_on = !has_words(text.get(previous_end..start).unwrap_or_default());
        let search = (headings.search_in(before))
            .or_else(|| headings.search_in(own_line))
            .or(previous_search.filter(|_| follows_on))
            .or(headings.current.as_ref().map(|(search, _)| *search));
        previous_search = search;
        previous_lines.search = search.or(previous_lines.search);
        if index == 0 && search.is_none() {
            footers = footer_searches(text, candidates);
        }
        let search = footers.as_ref().map_or(search, |footers| footers[index]);
        let mut list = lists.get(&search).copied();
        if let Some(current) = list.filter(|_| has_new_heading) {
            let key = |candidate: &BoardCandidate, list| {
                (list, style(candidate), sorted_queens(&candidate.reading))
            };
            earlier.extend(
                candidates[gathered..index]
                    .iter()
                    .map(|candidate| key(candidate, candidate.reading.list)),
            );
            gathered = index;
            list = list.filter(|_| !earlier.contains(&key(&candidates[index], current)));
        }
        candidates[index].reading.list = list.unwrap_or_else(|| {
            lists.insert(search, searches.len());
            searches.push(search);
            searches.len() - 1
        });
        previous_end = span.end as usize;
    }
    searches
}

/// The lines between a board and the one before it.
#[derive(Default)]
struct LinesAbove {
    hashes: HashSet<u32>,
    /// The latest search that was named.
    search: Option<NamedSearch>,
}

/// Reads the lines `above` a board, and returns whether one is a new heading. A line is not new if
/// it is among the `previous` ones, which are then replaced.
fn read_headings<'a>(
    above: impl Iterator<Item = &'a str>,
    headings: &mut HeadingTracker,
    previous: &mut LinesAbove,
) -> bool {
    let mut has_new_heading = false;
    let mut own = LinesAbove {
        hashes: HashSet::new(),
        search: previous.search,
    };
    for line in above {
        if !has_words(line) {
            if line.contains(char::is_numeric) {
                headings.note_board_or_count();
            }
            continue;
        }
        headings.read(line);
        let is_count = line
            .trim_end()
            .ends_with(|c: char| c.is_ascii_digit() || c == ']')
            && line.contains([':', '=']);
        let hash = word_hash(line);
        let is_new = !previous.hashes.contains(&hash);
        let search = headings.search_in(line);
        // `Time taken: 0.2`, or the count of another search than before, may be all the heading
        // that a search has.
        let is_heading = !is_count
            || Label::new(line).has("time")
            || is_new
                && search
                    .zip(previous.search)
                    .is_some_and(|(new, old)| new != old);
        has_new_heading |= is_heading && (is_new || search.is_some());
        own.search = search.or(own.search);
        own.hashes.insert(hash);
    }
    *previous = own;
    has_new_heading
}

/// The search of each board, in a text that names it only with the counts after its boards, as in
/// `199 backtracks using look-ahead`. None unless there are several such searches.
fn footer_searches(text: &str, candidates: &[BoardCandidate]) -> Option<Vec<Option<NamedSearch>>> {
    const MAX_BOARDS: usize = 10_000;
    let mut headings = HeadingTracker::default();
    let (mut searches, mut search, mut end) = (Vec::new(), None, text.len());
    for candidate in candidates
        .iter()
        .rev()
        .filter(|_| candidates.len() <= MAX_BOARDS)
    {
        let span = &candidate.reading.span;
        let below = text
            .get(span.end as usize..end)
            .unwrap_or_default()
            .lines()
            .skip(1);
        let mut with_counts = below.filter(|line| line.contains(char::is_numeric));
        search = with_counts
            .find_map(|line| headings.search_in(line))
            .or(search);
        searches.push(search);
        end = span.start as usize;
    }
    searches.reverse();
    let first = (*searches.first()?)?;
    (searches.iter().all(Option::is_some) && searches.iter().any(|search| *search != Some(first)))
        .then_some(searches)
}

/// For each candidate, whether it is an echo: it repeats the board right before it in another
/// style, or an earlier board of its list, where just one of the two is a grid.
fn find_echoes(text: &str, candidates: &[BoardCandidate]) -> Vec<bool> {
    let mut shown: HashMap<(usize, QueenList), Vec<Option<u32>>> = HashMap::new();
    let is_echo = |(index, candidate): (usize, &BoardCandidate)| {
        let queens = sorted_queens(&candidate.reading);
        let follows = index > 0 && sorted_queens(&candidates[index - 1].reading) == queens;
        // The items of one long list differ in style only by what stands before them.
        let start = candidate.reading.span.start as usize;
        let is_copy = follows
            && text
                .get(candidates[index - 1].reading.span.end as usize..start)
                .is_some_and(|gap| gap.len() <= 4 && gap.contains(','));
        let styles = shown.entry((candidate.reading.list, queens)).or_default();
        let is_echo = !styles.is_empty()
            && !is_copy
            && !styles.contains(&style(candidate))
            && (follows || is_grid(candidate) || styles.contains(&None));
        if !is_echo {
            styles.clear();
        }
        styles.push(style(candidate));
        is_echo
    };
    candidates.iter().enumerate().map(is_echo).collect()
}

/// The lists that only show the grid beside them again, in a text that always turns
/// or reflects it in the same way.
fn mirrored_lists(candidates: &[BoardCandidate]) -> HashSet<QueenList> {
    let mut by_symmetry: [Vec<QueenList>; IMAGES] = Default::default();
    let pairs = candidates.windows(2).filter_map(|two| {
        let (grid, list) = (
            two.iter().find(|it| is_grid(it))?,
            two.iter().find(|it| !is_grid(it))?,
        );
        let (grid, list) = (&grid.reading, &list.reading);
        let board =
            |it: &Reading| Placement::new(grid.stated_size?, it.queens().iter().copied()).ok();
        let may_be_turned = grid.list == list.list && grid.queens() != &sorted_queens(list)[..];
        may_be_turned.then(|| Some((board(grid)?, board(list)?)))?
    });
    for (grid, list) in pairs {
        for (lists, image) in by_symmetry.iter_mut().zip(grid.images()) {
            lists.extend((image == list).then(|| list.queens().collect()));
        }
    }
    let commonest = by_symmetry
        .into_iter()
        .max_by_key(Vec::len)
        .unwrap_or_default();
    // The steps before a solution may be shown in only one of the two ways.
    let has_solution = candidates.iter().any(|it| it.is_solution);
    let results = candidates
        .iter()
        .filter(|it| it.is_solution || !has_solution);
    let grids = results.clone().filter(|it| is_grid(it)).count();
    let is_usual = 2 * commonest.len() > grids.max(results.count() - grids);
    commonest.into_iter().filter(|_| is_usual).collect()
}

/// Splits a list that has the same boards over again in the same order, into a list for each time.
/// A program may sum up its solutions in another style, or run twice with no heading. Only `mark`
/// assumes the second: to `check`, the same board in the same style is a repeat.
fn split_repeats(
    text: &str,
    list: &mut [BoardCandidate],
    searches: &mut Vec<Option<NamedSearch>>,
    wanted: WantedBoards,
) {
    let is_same = |one: &BoardCandidate, other: &BoardCandidate| {
        one.reading.queens() == other.reading.queens()
    };
    let Some(length) = (1..list.len()).find(|&index| is_same(&list[0], &list[index])) else {
        return;
    };
    let is_summary =
        style(&list[0]) != style(&list[length]) && list[0].reading.line < list[length].reading.line;
    let after_first = around(text, list[0].reading.span.end as usize).1;
    let is_twice_apart = list.len() == 2
        && (list[0].reading.line + 1 < list[1].reading.line
            || list[0].reading.line < list[1].reading.line
                && after_first.contains(char::is_numeric));
    let is_rerun =
        wanted == WantedBoards::Results && searches.len() == 1 && (length > 1 || is_twice_apart);
    let is_periodic = list.len().is_multiple_of(length)
        && list
            .iter()
            .zip(&list[length..])
            .all(|(one, other)| is_same(one, other));
    if is_periodic && (is_summary || is_rerun) {
        let search = searches[list[0].reading.list];
        for again in list.chunks_mut(length).skip(1) {
            again
                .iter_mut()
                .for_each(|candidate| candidate.reading.list = searches.len());
            searches.push(search);
        }
    }
}

/// Where the last one or two boards of each list start, if each only quotes an earlier one in a
/// style of its own, as in `The first solution was [2, 4, 1, 3]`.
fn final_quotes(candidates: &[BoardCandidate], list_count: usize) -> HashSet<u32> {
    let mut lists = vec![Vec::new(); list_count];
    for candidate in candidates {
        lists[candidate.reading.list].push(candidate);
    }
    let mut quotes = HashSet::new();
    for mut list in lists {
        for _ in 0..2 {
            let Some(last) = list.pop() else { break };
            let is_quote = last.is_solution
                && list.len() > 1
                && list.iter().all(|other| style(other) != style(last))
                && (list.iter()).any(|other| other.reading.queens() == last.reading.queens());
            if !is_quote {
                break;
            }
            quotes.insert(last.reading.span.start);
        }
    }
    quotes
}
