//! Marks a list of placements as the answer to a problem: which are right, and which solutions are
//! missing.

#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::num::NonZeroU64;
use std::task::Poll;

use anyhow::{Context, Result};
use queens::board::{Letters, Placement, Problem, Size};
use queens::count::{Order, Solutions};

use super::json::{AnswerSummary, Credit};
use crate::notation::{ParsedText, Reading};
use crate::progress::ProgressSink;
use crate::report::json::square_names;
use crate::words::{counted, grouped, numbered, paragraph, problem_name};

/// The size of the board that a text is about: what `-n` asked for, or else that of most of its
/// placements.
pub fn board_size(asked: Option<Size>, parsed: &ParsedText) -> Option<Size> {
    asked.or_else(|| commonest_size(parsed.readings.iter().filter_map(Reading::own_size)))
}

/// Puts a reading on a board of `size`. An error names its line.
pub fn place(reading: &Reading, size: Size, letters: Letters) -> Result<Placement> {
    reading
        .on_board(size, letters)
        .with_context(|| format!("line {}", reading.line))
}

pub fn commonest_size(sizes: impl Iterator<Item = Size>) -> Option<Size> {
    let mut counts = BTreeMap::new();
    sizes.for_each(|size| *counts.entry(size).or_insert(0usize) += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(size, _)| size)
}

/// The search for solutions tries at most this many squares.
const MAX_EFFORT: u64 = 400_000_000;
/// The search runs in batches. Each ends at a solution, or after this many squares.
const EFFORT_PER_BATCH: u64 = 256;
const BATCHES: u64 = MAX_EFFORT / EFFORT_PER_BATCH;
const BATCHES_PER_PROGRESS_UPDATE: u64 = 1024;
/// Only this many solutions are stored. Later ones are searched for again when they are needed.
const MAX_KEPT: usize = 4096;

/// The solutions of a problem. They are searched for once, for any number of answers.
#[derive(Debug)]
pub struct ExpectedSolutions {
    problem: Problem,
    kept: Vec<Placement>,
    /// The search as it stood after the last solution that was kept.
    after_kept: Solutions,
    /// How many solutions were found before the search ended or gave up.
    found: u64,
    last_found: Option<Placement>,
    is_complete: bool,
}

struct NoProgress;

impl ProgressSink for NoProgress {
    fn progress(&mut self, _: f64) -> io::Result<()> {
        Ok(())
    }
}

impl ExpectedSolutions {
    pub fn of(problem: Problem, limit: Option<NonZeroU64>) -> Self {
        Self::with_progress(problem, limit, &mut NoProgress)
            .expect("only a progress sink can stop the search")
    }

    /// Searches for the solutions, reporting progress. With a `limit`, only the first so many are
    /// expected.
    pub fn with_progress(
        problem: Problem,
        limit: Option<NonZeroU64>,
        sink: &mut impl ProgressSink,
    ) -> io::Result<Self> {
        let mut search = Solutions::new(problem, Order::Lexicographic);
        let mut expected = Self {
            problem,
            kept: Vec::new(),
            after_kept: search.clone(),
            found: 0,
            last_found: None,
            is_complete: false,
        };
        for batch in 1..=BATCHES {
            if batch.is_multiple_of(BATCHES_PER_PROGRESS_UPDATE) {
                sink.progress(search.share_done().max(batch as f64 / BATCHES as f64))?;
            }
            let is_enough = limit.is_some_and(|limit| expected.found == limit.get());
            let next = if is_enough {
                Poll::Ready(None)
            } else {
                search.resume(EFFORT_PER_BATCH)
            };
            match next {
                Poll::Pending => {}
                Poll::Ready(Some(solution)) => expected.add(solution, &search),
                Poll::Ready(None) => {
                    expected.is_complete = true;
                    break;
                }
            }
        }
        Ok(expected)
    }

    fn add(&mut self, solution: Placement, search: &Solutions) {
        self.found += 1;
        self.last_found = Some(solution);
        if self.kept.len() < MAX_KEPT {
            self.kept.push(solution);
            self.after_kept = search.clone();
        }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// How many solutions there are, unless they were too many to go through.
    pub fn count(&self) -> Option<u64> {
        self.is_complete.then_some(self.found)
    }

    /// The solutions that were found, with rows from the top and columns from the left.
    pub fn solutions(&self) -> impl Iterator<Item = Placement> {
        let later = self.found as usize - self.kept.len();
        let later = self.after_kept.clone().take(later);
        self.kept.iter().copied().chain(later)
    }
}

/// A full board as the column of each row. It takes a quarter of the memory of a `Placement`, and
/// sorts in the order that the search finds solutions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColumnKey([u8; Size::MAX]);

impl ColumnKey {
    pub fn of(placement: &Placement) -> Self {
        let mut columns = [0; Size::MAX];
        for queen in placement.queens() {
            columns[queen.row.index()] = queen.column.index() as u8;
        }
        Self(columns)
    }
}

/// In which lists a solution was given.
#[derive(Debug)]
struct Occurrences {
    last_list: usize,
    /// A bit for each of the first 32 lists that has it. `last_list` alone would miss a repeat
    /// where lists are interleaved.
    list_bits: u32,
    list_count: u32,
    keeps_givens: bool,
}

/// Marks an answer one placement at a time. It keeps only a byte for each placement, and each
/// different solution once.
#[derive(Debug)]
pub struct AnswerSheet {
    problem: Problem,
    solutions: HashMap<ColumnKey, Occurrences>,
    credits: Vec<Credit>,
    /// How many right solutions each list has.
    right_by_list: Vec<u64>,
    /// Whether a solution is in two lists. If none is, they are parts of one: "First solution",
    /// "Second solution".
    lists_overlap: bool,
    /// The lists with a full board. Any other, such as a starting position, is no answer.
    full_lists: HashSet<usize>,
    /// Whether every solution in the answer would keep the givens with rows and columns swapped.
    fits_if_swapped: bool,
}

impl AnswerSheet {
    pub fn new(problem: Problem) -> Self {
        Self {
            problem,
            solutions: HashMap::new(),
            credits: Vec::new(),
            right_by_list: Vec::new(),
            lists_overlap: false,
            full_lists: HashSet::new(),
            fits_if_swapped: true,
        }
    }

    /// Marks the next placement. Lists are numbered from 0.
    pub fn mark(&mut self, list: usize, placement: &Placement) -> Credit {
        self.right_by_list
            .resize(self.right_by_list.len().max(list + 1), 0);
        if placement.len() >= placement.size().get() && self.right_by_list[list] == 0 {
            self.full_lists.insert(list);
        }
        let credit = self.credit(list, placement);
        self.right_by_list[list] += u64::from(credit == Credit::Correct);
        self.credits.push(credit);
        credit
    }

    fn credit(&mut self, list: usize, placement: &Placement) -> Credit {
        if placement.size() != self.problem.size() || !is_solution(placement) {
            return Credit::NotASolution;
        }
        let bit = 1_u32.unbounded_shl(list.try_into().unwrap_or(u32::MAX));
        let occurrences = match self.solutions.entry(ColumnKey::of(placement)) {
            Entry::Occupied(known)
                if known.get().last_list == list || known.get().list_bits & bit != 0 =>
            {
                return Credit::Repeated;
            }
            Entry::Occupied(known) => {
                self.lists_overlap = true;
                known.into_mut()
            }
            Entry::Vacant(new) => {
                self.fits_if_swapped &= self.problem.is_kept_by(&placement.transposed());
                new.insert(Occurrences {
                    last_list: list,
                    list_bits: 0,
                    list_count: 0,
                    keeps_givens: self.problem.is_kept_by(placement),
                })
            }
        };
        occurrences.last_list = list;
        occurrences.list_bits |= bit;
        occurrences.list_count += 1;
        if occurrences.keeps_givens {
            Credit::Correct
        } else {
            Credit::StartsElsewhere
        }
    }

    /// The problem's solutions that the answer has: in every list, if the lists overlap.
    fn right_solutions(&self) -> impl Iterator<Item = &ColumnKey> {
        self.solutions
            .iter()
            .filter(|(_, occurrences)| self.is_right(occurrences))
            .map(|(columns, _)| columns)
    }

    fn lacks(&self, solution: &Placement) -> bool {
        let occurrences = self.solutions.get(&ColumnKey::of(solution));
        !occurrences.is_some_and(|occurrences| self.is_right(occurrences))
    }

    fn is_right(&self, occurrences: &Occurrences) -> bool {
        let is_in_every_list =
            !self.lists_overlap || occurrences.list_count as usize == self.full_lists.len();
        occurrences.keeps_givens && is_in_every_list
    }

    /// Whether it is wrong, but would have all the `expected` with rows and columns swapped.
    fn is_right_if_swapped(&self, expected: Option<u64>) -> bool {
        self.fits_if_swapped
            && expected == Some(self.solutions.len() as u64)
            && self.credits.contains(&Credit::StartsElsewhere)
    }
}

/// The same test as `Placement::is_solution`, but fast enough for a million placements.
pub fn is_solution(placement: &Placement) -> bool {
    crate::notation::is_solution(placement.queens(), placement.size().get())
}

/// Longer lists are cut short in the text.
const MAX_NAMED: usize = 20;
const FEW_NAMED: usize = 3;
/// Missing solutions are counted in full, but kept only up to this many.
const MAX_MISSING_KEPT: u64 = 1000;

/// How an answer compares with the solutions of its problem.
#[derive(Debug)]
pub struct MarkedAnswer {
    problem: Problem,
    expected: Option<u64>,
    credits: Vec<Credit>,
    /// How many of the problem's solutions are in every list.
    right: u64,
    /// How many right solutions each list has, if the answer is given more than once.
    right_by_list: Vec<u64>,
    missing: Vec<Placement>,
    missing_count: u64,
    /// Whether the answer would be right with rows and columns exchanged.
    right_if_swapped: bool,
}

impl MarkedAnswer {
    /// Marks an answer, in which every list must be right. With no list, it claims that there is no
    /// solution.
    pub fn of(expected: &ExpectedSolutions, lists: &[Vec<Placement>]) -> Self {
        let mut sheet = AnswerSheet::new(*expected.problem());
        for (number, list) in lists.iter().enumerate() {
            for placement in list {
                sheet.mark(number, placement);
            }
        }
        Self::of_sheet(expected, sheet)
    }

    pub fn of_sheet(expected: &ExpectedSolutions, sheet: AnswerSheet) -> Self {
        // A solution past the point where the search gave up is right, but not among those found.
        let last_found = expected.last_found.as_ref().map(ColumnKey::of);
        let among_found = sheet
            .right_solutions()
            .filter(|&&right| Some(right) <= last_found);
        let missing_count = expected.found - among_found.count() as u64;
        let missing = expected
            .solutions()
            .filter(|solution| sheet.lacks(solution))
            .take(missing_count.min(MAX_MISSING_KEPT) as usize)
            .collect();
        let right = sheet.right_solutions().count() as u64;
        let right_by_list = (sheet.right_by_list.iter().enumerate())
            .filter(|(list, _)| sheet.lists_overlap && sheet.full_lists.contains(list))
            .map(|(_, &right)| right)
            .collect();
        Self {
            problem: *expected.problem(),
            expected: expected.count(),
            right,
            missing,
            missing_count,
            right_if_swapped: sheet.is_right_if_swapped(expected.count()),
            right_by_list,
            credits: sheet.credits,
        }
    }

    /// Adjusts it for a task that asks only for the first solutions. If the answer
    /// `is_start_of_a_search`, none is missing: a search in another order finds other ones first.
    pub fn limited(mut self, is_start_of_a_search: bool) -> Self {
        if is_start_of_a_search {
            (self.missing, self.missing_count) = (Vec::new(), 0);
            self.right_by_list.clear();
        }
        self.right = self
            .expected
            .map_or(self.right, |all| all - self.missing_count);
        self
    }

    /// Whether every placement is right, though some may be missing.
    pub fn has_no_wrong_board(&self) -> bool {
        self.credits.iter().all(|&given| given == Credit::Correct)
    }

    /// Whether the solutions are given once, and not again for another search.
    pub fn is_one_list(&self) -> bool {
        self.right_by_list.is_empty()
    }

    /// Whether nothing is wrong or missing, apart from any repeated solutions.
    pub fn only_repeats(&self) -> bool {
        let is_right = |credit: &Credit| matches!(credit, Credit::Correct | Credit::Repeated);
        self.missing_count == 0 && self.credits.iter().all(is_right)
    }

    /// Whether its only fault is to have solutions from other first queens too.
    pub fn only_starts_elsewhere(&self) -> bool {
        let is_valid =
            |credit: &Credit| matches!(credit, Credit::Correct | Credit::StartsElsewhere);
        self.missing_count == 0 && !self.has_no_wrong_board() && self.credits.iter().all(is_valid)
    }

    /// Whether the answer is right. None if nothing is wrong, but the solutions were too many to go
    /// through.
    pub fn is_correct(&self) -> Option<bool> {
        if !self.has_no_wrong_board() || self.missing_count > 0 {
            return Some(false);
        }
        self.expected.map(|_| true)
    }

    /// How many solutions are expected, unless they were too many to go through.
    pub fn expected(&self) -> Option<u64> {
        self.expected
    }

    /// The solutions that the answer lacks, up to `MAX_MISSING_KEPT`.
    pub fn missing(&self) -> &[Placement] {
        &self.missing
    }

    /// The number of right solutions, such as `3 of 4`.
    pub fn score(&self) -> String {
        let expected = self.expected.map_or("very many".into(), grouped);
        format!("{} of {expected}", grouped(self.right))
    }

    pub fn to_text(&self, letters: Letters) -> String {
        self.text(MAX_NAMED, letters)
    }

    /// As `to_text`, but names only a few missing solutions, to leave room for a diagnosis.
    pub fn to_brief_text(&self, letters: Letters) -> String {
        self.text(FEW_NAMED, letters)
    }

    fn text(&self, most_missing: usize, letters: Letters) -> String {
        let problem = problem_name(&self.problem, letters);
        let mut lines = vec![paragraph(&format!(
            "As an answer to {problem}: {}.",
            self.result()
        ))];
        lines.extend(self.lists_sentence());
        for (credit, title) in [
            (Credit::NotASolution, "Not a solution"),
            (Credit::Repeated, "Repeated"),
            (Credit::StartsElsewhere, "Starts elsewhere"),
        ] {
            let numbers = self.numbers_of(credit);
            if !numbers.is_empty() {
                let placements = numbered("placement", &numbers, MAX_NAMED);
                lines.push(format!("{title}: {placements}."));
            }
        }
        lines.extend(self.missing_lines(most_missing, letters));
        if self.right_if_swapped {
            lines.push(
                "The solutions match with the letters swapped: \
                 rows and columns are the other way round (see `--letters`)."
                    .into(),
            );
        }
        lines.join("\n")
    }

    fn result(&self) -> String {
        let right = grouped(self.right);
        let Some(expected) = self.expected else {
            return format!("{right} right, of more solutions than can be gone through");
        };
        let verdict = match self.is_correct() {
            Some(true) => "correct",
            _ => "not correct",
        };
        match expected {
            0 => format!("{verdict}, as there is no solution"),
            _ if self.right == expected && self.is_correct() == Some(false) => {
                let fault = if self.only_repeats() {
                    "repeats some"
                } else {
                    "other boards too"
                };
                format!("{verdict}. It has every solution asked for, but {fault}")
            }
            _ => format!(
                "{verdict}, with {right} of {}",
                counted(expected, "solution")
            ),
        }
    }

    fn lists_sentence(&self) -> Option<String> {
        let most = *self.right_by_list.iter().max()?;
        let wanted = self.expected.unwrap_or(most);
        let short: Vec<usize> = (1..)
            .zip(&self.right_by_list)
            .filter(|&(_, &right)| right < wanted)
            .map(|(number, _)| number)
            .collect();
        let lists = counted(self.right_by_list.len(), "list");
        let sentence = format!("The solutions come in {lists}, and each list was marked.");
        if short.is_empty() {
            return Some(sentence);
        }
        let short = numbered("list", &short, MAX_NAMED);
        Some(format!("{sentence} Solutions are missing from {short}."))
    }

    fn missing_lines(&self, most: usize, letters: Letters) -> Vec<String> {
        let named = self.missing.iter().take(most);
        let mut lines: Vec<String> = named
            .map(|solution| format!("Missing: {}", letters.squares(solution.queens())))
            .collect();
        let more = self.missing_count - lines.len() as u64;
        if more > 0 {
            let at_least = self.expected.map_or("at least ", |_| "");
            lines.push(format!("Missing: {at_least}{} more.", grouped(more)));
        }
        lines
    }

    pub fn to_json(&self) -> AnswerSummary {
        AnswerSummary {
            correct: self.is_correct(),
            expected: self.expected,
            missing_count: self.missing_count,
            missing: self.missing.iter().map(square_names).collect(),
            repeated: self.numbers_of(Credit::Repeated),
            start_elsewhere: self.numbers_of(Credit::StartsElsewhere),
            not_solutions: self.numbers_of(Credit::NotASolution),
            matches_with_letters_swapped: self.right_if_swapped,
        }
    }

    /// The numbers, from 1 and through all the lists, of the placements that have `credit`.
    fn numbers_of(&self, credit: Credit) -> Vec<usize> {
        (1..)
            .zip(&self.credits)
            .filter(|&(_, &given)| given == credit)
            .map(|(number, _)| number)
            .collect()
    }
}
