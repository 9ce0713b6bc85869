//! Finds results that have lost their queens. A program prints those if it stores its working board
//! as each solution, without copying it.

use super::steps::is_cut_short;
use super::{BoardCandidate, FoundBoards, MIN_BELIEVED_SIDE, UnreadBoard, UnreadKind};
use crate::notation::headings::HeadingTracker;
use crate::notation::labels::{CountClaim, Label, has_number, names_a_search, without_ac3};
use crate::notation::reading::Reading;
use crate::notation::runs::{has_words, values};
use crate::notation::text::{TextLine, line_around, lines};

/// Finds lists that are empty, end in -1s or show only their address, in a text with no full board.
pub(super) fn find_without_boards(
    text: &str,
    candidates: &[BoardCandidate],
) -> Option<UnreadBoard> {
    // Several such lines may pass for a grid with all its queens in one column.
    let has_one_column = |reading: &Reading| {
        reading
            .queens()
            .windows(2)
            .all(|two| two[0].column == two[1].column)
    };
    let has_board = candidates
        .iter()
        .any(|candidate| candidate.reading.is_full() && !has_one_column(&candidate.reading));
    if has_board {
        return None;
    }
    let line_at = |at: usize| lines(text).find(|line| at < line.end());
    if let Some(line) = text.find("[I@").and_then(line_at) {
        let cause = "it is the address of a Java array: print `Arrays.toString(board)`";
        return Some(UnreadBoard::new(line.number as usize, line.start, cause));
    }
    let twice = |empty| text.find(empty).filter(|&at| Some(at) != text.rfind(empty));
    let start =
        (text.find("-1, -1, -1, -1]")).or(["[]", ": ()", ": {}"].into_iter().find_map(twice))?;
    let line = line_at(start)?;
    Some(UnreadBoard::of_kind(
        UnreadKind::Empty,
        line.number as usize,
        "it has rows with no queen",
    ))
}

/// Where one search has boards, finds another that prints nothing, or only empty or unfinished
/// boards.
pub(super) fn find_beside_boards(text: &str, boards: &FoundBoards) -> Option<UnreadBoard> {
    let model = boards.readings.first()?;
    let side = model.queens().len();
    // Most texts have no sign of a second search, and are not read again.
    let may_have_another = !boards.step_lines.is_empty()
        || boards.searches.iter().any(Option::is_some)
        || ["[]", "[()"].iter().any(|empty| text.contains(empty));
    if !may_have_another || side < MIN_BELIEVED_SIDE {
        return None;
    }
    if let Some(line) = heading_without_result(text, boards) {
        let cause = "it names a search, but no result follows it";
        return Some(UnreadBoard::of_kind(
            UnreadKind::Doubtful,
            line.number as usize,
            cause,
        ));
    }
    let (model_words, model_numbers) =
        words_and_number_count(line_around(text, model.span.start as usize));
    let is_model_distinct = model_numbers >= side || !model_words.is_empty() && model_numbers > 1;
    let has_board = |line: TextLine<'_>| {
        let before = (boards.readings).partition_point(|it| it.span.end as usize <= line.start);
        (boards.readings.get(before)).is_some_and(|it| (it.span.start as usize) < line.end())
    };
    let mut headings = HeadingTracker::default();
    // The first blank row of the current search, and how many it has.
    let mut blank_rows: Option<(TextLine<'_>, usize)> = None;
    let mut previous_list = "";
    let first = lines(text).find_map(|line| {
        headings.read(line.text);
        let current = headings.current.as_ref().map(|(search, _)| *search);
        let search = headings.search_in(line.text).or(current);
        if search.is_none() || boards.searches.contains(&search) || has_board(line) {
            (blank_rows, previous_list) = (None, "");
            return None;
        }
        if is_blank_row(line.text, side) {
            let (first, rows) = blank_rows.get_or_insert((line, 0));
            *rows += 1;
            // One empty grid before any board may show where the search starts.
            let is_first = first.start < model.span.start as usize;
            return (*rows >= side + usize::from(is_first)).then_some(*first);
        }
        let (label, value) = line.text.rsplit_once(':').unwrap_or(("", line.text));
        let is_result =
            (is_empty_value(value) || value.contains(", -1]") || is_cut_short(value, model))
                && (!has_words(label)
                    || Label::new(label).has("solution solutions answer")
                    || Label::new(label).words_beside_search().is_empty());
        let is_like_boards = || {
            let (words, numbers) = words_and_number_count(line.text);
            words == model_words && (numbers == model_numbers || line.text.contains("[]"))
        };
        // A stored board that was never copied is the same each time, whatever is left of it.
        let is_a_copy = line.text.find(['[', '{']).is_some_and(|at| {
            let (label, list) = line.text.split_at(at);
            std::mem::replace(&mut previous_list, list) == list
                && (!has_words(label) || Label::new(label).is_a_result())
        });
        let says_only_none = || Label::new(line.text).words_beside_search() == ["none"];
        (is_result
            || says_only_none()
            || is_a_copy
            || starts_with_cleared_list(line.text)
            || has_empty_field(line.text)
            || is_model_distinct && has_words(line.text) && is_like_boards())
        .then_some(line)
    })?;
    let cause = "this search shows only empty or unfinished boards, and may have found no solution";
    Some(UnreadBoard::of_kind(
        UnreadKind::Empty,
        first.number as usize,
        cause,
    ))
}

/// What the lines that one statement prints for each search have in common: their words, without
/// the name of the search, and how many numbers they have.
fn words_and_number_count(line: &str) -> (Vec<String>, usize) {
    let line = without_ac3(line);
    let numbers = values(&line).filter(|value| !value.is_letter).count();
    (Label::new(&line).words_beside_search(), numbers)
}

/// The heading of a search with no boards, if the text ends with it, or the heading of the first
/// boards comes next. A time, or the header of an empty table, may follow it.
fn heading_without_result<'a>(text: &'a str, boards: &FoundBoards) -> Option<TextLine<'a>> {
    let (first, last) = (boards.readings.first()?, boards.readings.last()?);
    let has_content = |line: &TextLine<'_>| {
        let label = Label::new(line.text);
        line.text.contains(char::is_numeric) && !label.has("time")
            || label.says("nosolution")
            || names_a_search(line.text)
    };
    let above = lines(text).take_while(|line| line.end() < first.span.start as usize);
    let mut above = Vec::from_iter(above).into_iter().rev().filter(has_content);
    let first_search = boards.searches[0];
    let first_heading =
        above.find(|line| first_search.is_some() && Label::new(line.text).search() == first_search);
    let is_only_a_name = |line: &str| {
        // The name may be that of a file.
        let name = line.split('.').next().unwrap_or_default();
        Label::new(name).is_only_a_total() && !has_number(line)
    };
    // As in `Part 2: AC-3` and `AC-3, N=8`.
    let is_a_numbered_name = |line: &str| {
        let label = Label::new(line);
        label.has("part task queens n")
            && !label.has("solution solutions time")
            && label.claim() != CountClaim::Count
            && values(&without_ac3(line))
                .filter(|it| !it.is_letter)
                .count()
                == 1
    };
    let has_no_boards =
        |line: &str| names_a_search(line) && !boards.searches.contains(&Label::new(line).search());
    // As in `Method 1: …` and `Method 2: …`.
    let is_like_the_first = |line: &str| {
        let label = Label::new(line);
        first_heading.is_some_and(|it| Label::new(it.text).words().first() == label.words().first())
            && label.claim() == CountClaim::Unclear
            && !line.ends_with(char::is_numeric)
    };
    let before = above.next().filter(|line| {
        let are_both_names = first_heading.is_some_and(|it| is_only_a_name(it.text));
        has_no_boards(line.text)
            && (are_both_names && is_only_a_name(line.text) || is_like_the_first(line.text))
    });
    let below = lines(text).filter(|line| line.start >= last.span.end as usize);
    let after = Vec::from_iter(below)
        .into_iter()
        .rfind(has_content)
        .filter(|line| {
            has_no_boards(line.text)
                && (is_only_a_name(line.text)
                    || is_a_numbered_name(line.text)
                    || is_like_the_first(line.text)
                    || Label::new(line.text).has("running solving starting"))
        });
    before.or(after)
}

/// Whether `line` is a row of a grid with no queen, such as `. . . .`.
fn is_blank_row(line: &str, side: usize) -> bool {
    let line = line.replace("None", ".");
    let squares = line.chars().filter(|c| !" ,|[]'".contains(*c));
    let is_drawn_with = |blank: char| squares.clone().eq(std::iter::repeat_n(blank, side));
    ['.', '_', '0'].into_iter().any(is_drawn_with)
}

/// Whether `line` starts like `[]`, `[0, None]`, `AC-3: []` or `Solution 1: [0]`. Counts may follow.
fn starts_with_cleared_list(line: &str) -> bool {
    let Some((label, rest)) = line.split_once('[') else {
        return false;
    };
    let list = rest.split(']').next().unwrap_or_default();
    let is_unfinished = list.is_empty() || list.ends_with("None");
    match has_words(label) {
        true => {
            let label = Label::new(label);
            let is_a_result = label.is_a_result() || label.words() == ["board"];
            let is_only_a_search =
                label.search().is_some() && label.words().len() <= 2 && !label.denies_a_board();
            is_a_result && list.len() == 1 || (is_a_result || is_only_a_search) && is_unfinished
        }
        false => is_unfinished,
    }
}

/// Whether `line` has `solutions=[]` or the like among other fields.
fn has_empty_field(line: &str) -> bool {
    let (_, rest) = line.split_once("solutions=").unwrap_or_default();
    is_empty_value(rest.split(char::is_alphanumeric).next().unwrap_or_default())
}

/// Whether `text` is `[]`, `[[], []]`, `None` or the like.
fn is_empty_value(text: &str) -> bool {
    let inside = text.trim_matches(|c| "[](){}, ".contains(c));
    ["None", "null"].contains(&inside)
        || inside.is_empty() && ["[]", "{}", "()"].iter().any(|pair| text.contains(pair))
}
