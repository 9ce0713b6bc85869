//! Marking what a student's program printed.

pub mod answer;
mod boards;
mod claims;
mod counts;
mod faults;
mod feedback;
pub mod json;
mod strategies;
mod trace;

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroU64;

use anyhow::Result;
use queens::board::{Problem, Size};
use queens::search::Strategy;

use self::answer::ExpectedSolutions;
use self::boards::MarkedBoards;
use self::claims::ClaimedTotal;
pub use self::counts::Task;
use self::counts::{Diagnosis, Examiner, Judgement, ReferenceSearches, SeriesFinding};
pub use self::feedback::Grade;
use self::feedback::MAX_LISTED;
use self::trace::MarkedLog;
use crate::notation::counts::{CountSeries, PrintedCount};
use crate::notation::{self, CountClaim, Hints, may_be_counts};

/// Only this many undecided series are considered as the counts that seem to be missing.
const MAX_SPARE: usize = 100;

/// Marks any number of hand-ins to one task, and runs each reference search only once.
pub struct Marker {
    hints: Hints,
    task: Task,
    searches: SearchCache,
}

/// The result of marking one hand-in.
#[derive(Debug)]
pub enum MarkedHandIn {
    Output(Box<MarkedOutput>),
    Log(Box<MarkedLog>),
    /// It could not be read, for this reason.
    Unreadable(String),
}

/// The result of marking a program's solutions and counts.
#[derive(Debug)]
pub struct MarkedOutput {
    pub boards: MarkedBoards,
    pub counts: Vec<DiagnosedSeries>,
    /// The numbers that no search gives, whether or not they are among `counts`.
    pub unrecognised: Vec<UnrecognisedNumbers>,
    pub missing_counts: Option<MissingCounts>,
    /// Whether a search with no counts may have some: among the undecided numbers, or unprinted
    /// for want of a solution.
    may_have_unseen_counts: bool,
    /// A line that was not read, and may hold counts that were asked for.
    pub unread_line: Option<usize>,
    /// Whether some or all of it is from a search such as hill climbing.
    pub has_other_search: bool,
    /// Whether it is marked on 8×8 only since nothing shows the size of its board.
    pub is_size_assumed: bool,
    /// The size whose counts are marked, if those of other sizes were left out.
    pub marked_size: Option<Size>,
    /// Where a log of moves starts, if one was left out.
    pub log_line: Option<usize>,
}

/// A series of counts, and what to tell the author about it.
#[derive(Debug)]
pub struct DiagnosedSeries {
    pub finding: SeriesFinding,
    pub diagnosis: Diagnosis,
}

/// Numbers with one name that no search gives. The name may have been misread, so they are shown by
/// quoting the text.
#[derive(Debug)]
pub struct UnrecognisedNumbers {
    pub first: PrintedCount,
    /// The part of the line that has the first.
    pub quote: String,
    pub later_values: Vec<u64>,
}

/// Counts that were asked for, and that the hand-in does not even attempt.
#[derive(Debug)]
pub enum MissingCounts {
    /// There are none at all.
    Counts,
    /// There are none for these strategies.
    Strategies(Vec<Strategy>),
    /// There are only totals.
    Rows,
}

impl MissingCounts {
    /// Whether the program may have these counts after all: among its undecided `counts` or its
    /// `other_numbers`, or unprinted for want of a solution.
    fn may_be_unseen(
        &self,
        boards: &MarkedBoards,
        counts: &[DiagnosedSeries],
        other_numbers: &[CountSeries],
    ) -> bool {
        let is_unsolvable = (boards.answer.as_ref()).is_some_and(|it| it.expected() == Some(0));
        let findings = counts.iter().map(|diagnosed| &diagnosed.finding);
        let reported = Vec::from_iter(findings.clone().map(|finding| &finding.series));
        let undecided = findings
            .filter(|finding| finding.judgement() == Judgement::Undecided)
            .map(|finding| &finding.series);
        let mut spare = undecided.chain(other_numbers).take(MAX_SPARE);
        is_unsolvable && (counts.is_empty() || matches!(self, Self::Rows))
            || spare.any(|series| self.may_be(series, &reported))
    }

    /// Whether `text` has a sentence such as `Look-ahead cut the backtracks from 645 to 106`.
    fn are_spoken_of(&self, text: &str) -> bool {
        let Self::Strategies(lacking) = self else {
            return false;
        };
        let mut spoken_of = text.lines().filter_map(notation::algorithm_with_backtracks);
        spoken_of.any(|algorithm| lacking.iter().any(|it| it.algorithm == algorithm))
    }

    /// Whether the undecided `series` may be these counts. Several runs under one heading may be
    /// of a search whose own heading was not understood.
    fn may_be(&self, series: &CountSeries, reported: &[&CountSeries]) -> bool {
        let is_alike = |other: &&&CountSeries| {
            other.label == series.label && other.printouts.len() == series.printouts.len()
        };
        match self {
            Self::Counts => true,
            Self::Strategies(lacking) => {
                series
                    .named_strategy
                    .is_none_or(|named| lacking.contains(&named))
                    || reported.iter().filter(is_alike).count() > 1
            }
            Self::Rows => false,
        }
    }
}

impl Marker {
    pub fn new(hints: Hints, task: Task) -> Self {
        Self {
            hints,
            task,
            searches: SearchCache::default(),
        }
    }

    /// Marks a log with a line for each assignment.
    pub fn mark_log(&self, text: &str) -> Result<MarkedHandIn> {
        let whole_board = Problem::new(self.hints.size.unwrap_or(Size::EIGHT));
        let marked_log = trace::mark_log(
            text,
            &self.task.problem.unwrap_or(whole_board),
            self.hints.letters,
            &self.task.strategies,
            self.task.rule.unwrap_or_default(),
        )?;
        Ok(MarkedHandIn::Log(Box::new(marked_log)))
    }

    /// Marks a program's solutions and counts.
    pub fn mark_output(&mut self, text: &str) -> Result<MarkedHandIn> {
        let size = self
            .task
            .problem
            .map(|problem| problem.size())
            .or(self.hints.size);
        self.mark_with_size(text, size)
    }

    fn mark_with_size(&mut self, text: &str, size: Option<Size>) -> Result<MarkedHandIn> {
        let hints = Hints { size, ..self.hints };
        let mut output = notation::read_output(text, hints)?;
        let totals = ClaimedTotal::take_from(&mut output.series, &self.task, &mut self.searches);
        let is_size_known = size.is_some() || output.shows_its_size();
        if !is_size_known
            && let Some(size) =
                (totals.iter()).find_map(|total| total.implied_size(&mut self.searches))
        {
            return self.mark_with_size(text, Some(size));
        }
        let has_default_size = self.hints.size.is_none()
            && size.is_none_or(|size| size == Size::EIGHT)
            && !output.shows_its_size()
            && !totals.iter().any(ClaimedTotal::is_right);
        let stated_limit = totals
            .first()
            .and_then(ClaimedTotal::limit)
            .filter(|_| totals.len() == 1);
        let task = Task {
            limit: self.task.limit.or(stated_limit),
            ..self.task.clone()
        };
        let boards =
            MarkedBoards::mark(text, &output, totals, hints, &self.task, &mut self.searches)?;

        let (has_other_search, log_line) =
            (output.has_other_search(), output.log.map(|log| log.line));
        let skipped_line = (task.rule.is_some() || task.problem.is_some())
            .then(|| unread_line(text, &Vec::from_iter(&output.series), false))
            .flatten();
        let marked_size = (task.problem.map(|problem| problem.size()))
            .filter(|&size| drop_other_sizes(&mut output.series, size));
        let mut examiner = Examiner {
            task: &task,
            hints: self.hints,
            searches: &mut self.searches,
        };
        let (findings, other_numbers) = examiner.examine_output(output);
        let is_size_assumed = has_default_size
            && (!findings.is_empty() || boards.answer.is_some())
            && !(findings.iter()).any(|finding| finding.series.is_size_guessed);
        let diagnose = |finding: SeriesFinding| {
            let references = self.searches.references(finding.problem);
            DiagnosedSeries {
                diagnosis: counts::diagnose(&finding, references, self.hints.letters),
                finding,
            }
        };
        let counts = Vec::from_iter(findings.into_iter().map(diagnose));
        let missing_counts = self.missing_counts(&counts);
        let reported = Vec::from_iter(counts.iter().map(|diagnosed| &diagnosed.finding.series));
        let unrecognised = (counts.iter())
            .filter(|diagnosed| diagnosed.diagnosis.is_unrecognised)
            .map(|diagnosed| &diagnosed.finding.series)
            .chain(&other_numbers);
        let may_have_unseen_counts = (missing_counts.as_ref()).is_some_and(|missing| {
            missing.may_be_unseen(&boards, &counts, &other_numbers) || missing.are_spoken_of(text)
        });
        Ok(MarkedHandIn::Output(Box::new(MarkedOutput {
            log_line,
            may_have_unseen_counts,
            has_other_search,
            is_size_assumed,
            marked_size,
            unrecognised: quoted(text, unrecognised.filter(|it| !it.is_of_other_search)),
            unread_line: match missing_counts {
                Some(_) => unread_line(text, &reported, true),
                None => skipped_line,
            },
            missing_counts,
            boards,
            counts,
        })))
    }

    fn missing_counts(&self, counts: &[DiagnosedSeries]) -> Option<MissingCounts> {
        let Task {
            strategies,
            rule,
            per_row,
            ..
        } = &self.task;
        let attempts: Vec<&SeriesFinding> = counts
            .iter()
            .map(|diagnosed| &diagnosed.finding)
            .filter(|finding| finding.is_an_attempt())
            .collect();
        let is_lacking = |strategy: &Strategy, by_rows: bool| {
            !attempts
                .iter()
                .any(|finding| finding.stands_for(*strategy) && (!by_rows || finding.is_per_row()))
        };
        let lacking: Vec<Strategy> = strategies
            .iter()
            .copied()
            .filter(|strategy| is_lacking(strategy, false))
            .collect();
        if attempts.is_empty() {
            (rule.is_some() || !strategies.is_empty() || *per_row).then_some(MissingCounts::Counts)
        } else if !lacking.is_empty() {
            Some(MissingCounts::Strategies(lacking))
        } else {
            let has_rows = attempts.iter().any(|finding| finding.is_per_row())
                && !strategies.iter().any(|strategy| is_lacking(strategy, true));
            (*per_row && !has_rows).then_some(MissingCounts::Rows)
        }
    }
}

/// If any series is about `size`, drops those about other boards, such as a trial run. Returns
/// whether it dropped a count.
fn drop_other_sizes(series: &mut Vec<CountSeries>, size: Size) -> bool {
    let has_size = series.iter().any(|series| series.size == size);
    let others = Vec::from_iter(series.extract_if(.., |series| has_size && series.size != size));
    others
        .iter()
        .any(|series| series.claim >= CountClaim::Count)
}

/// Groups the numbers of `series` by name, and quotes each group from `text`.
fn quoted<'a>(
    text: &str,
    series: impl Iterator<Item = &'a CountSeries>,
) -> Vec<UnrecognisedNumbers> {
    let mut places = HashMap::new();
    let mut groups: Vec<UnrecognisedNumbers> = Vec::new();
    for series in series {
        for &count in series.counts() {
            let place = *places.entry(series.own_name()).or_insert(groups.len());
            match groups.get_mut(place) {
                Some(group) => group.later_values.push(count.value),
                None => groups.push(UnrecognisedNumbers {
                    first: count,
                    quote: String::new(),
                    later_values: Vec::new(),
                }),
            }
        }
    }
    for group in groups.iter_mut().take(MAX_LISTED) {
        group.quote = notation::quote_count(text, group.first);
    }
    groups
}

/// The first line with the word "backtracks" from which no count was read. Unless counts
/// `are_missing`, a colon and a number must follow the word, as in `backtracks: 12`.
fn unread_line(text: &str, series: &[&CountSeries], are_missing: bool) -> Option<usize> {
    // This program's own reports are read whole.
    if series
        .iter()
        .any(|series| series.claim == CountClaim::Exact)
    {
        return None;
    }
    let counts = series.iter().flat_map(|series| series.counts());
    let read = BTreeSet::from_iter(counts.map(|count| count.line));
    let is_unread = |&(number, line): &(usize, &str)| {
        // A line with no number may be the heading of the counts right below it.
        let lines_below = if line.contains(|c: char| c.is_numeric() || c == '{') {
            0
        } else {
            3
        };
        let has_counts = |rest: &str| {
            let value = rest.split_once(':').map_or("", |(_, value)| value);
            // A counter that is still 0 is left out on purpose.
            let digits = value.trim_start_matches([' ', '\t', '-', '0']);
            digits.starts_with(char::is_numeric)
        };
        read.range(number..=number + lines_below).next().is_none()
            && (line.to_lowercase().split_once("backtracks"))
                .is_some_and(|(_, rest)| are_missing || has_counts(rest) && may_be_counts(line))
    };
    Some((1..).zip(text.lines()).find(is_unread)?.0)
}

impl MarkedOutput {
    pub fn judged_as(&self, judgement: Judgement) -> impl Iterator<Item = &DiagnosedSeries> {
        self.counts
            .iter()
            .filter(move |diagnosed| diagnosed.finding.judgement() == judgement)
    }

    /// Whether the counts that seem to be missing may only be unread, or not recognised.
    pub fn may_have_missing_counts(&self) -> bool {
        self.unread_line.is_some()
            || self.may_have_unseen_counts
            || self.boards.has_unread_board()
            || self.boards.is_empty() && self.counts.is_empty()
    }

    /// None if nothing is shown to be wrong, but something is not shown to be right.
    fn is_right(&self) -> Option<bool> {
        let boards = self.boards.judgement();
        // After an unread board, counts may be compared at the wrong solution. And if the boards
        // are missing, lists that nothing calls counts may be those boards.
        let lacks_boards = self.boards.has_problem && self.boards.is_empty();
        let is_sure = |DiagnosedSeries { finding, .. }: &DiagnosedSeries| {
            let may_be_misread = self.boards.has_misprinted_board()
                || lacks_boards && finding.is_named_only_by_its_search();
            !may_be_misread || !finding.matches.is_empty()
        };
        if boards == Some(Judgement::Wrong)
            || (self.missing_counts.is_some() && !self.may_have_missing_counts())
            || self.judged_as(Judgement::Wrong).any(is_sure)
        {
            return Some(false);
        }
        let right: Vec<&SeriesFinding> = self
            .judged_as(Judgement::Right)
            .map(|diagnosed| &diagnosed.finding)
            .collect();
        let is_in_doubt = |diagnosed: &DiagnosedSeries| {
            diagnosed.diagnosis.names_a_difference || diagnosed.finding.leaves_doubt(&right)
        };
        let has_evidence = boards == Some(Judgement::Right) || !right.is_empty();
        let is_unconfirmed = |strategy| !right.iter().any(|finding| finding.stands_for(strategy));
        let has_doubt = boards == Some(Judgement::Undecided)
            || self
                .boards
                .strategy_without_boards
                .is_some_and(is_unconfirmed)
            || self.unread_line.is_some()
            || self.missing_counts.is_some()
            || self.judged_as(Judgement::Undecided).any(is_in_doubt);
        (has_evidence && !has_doubt).then_some(true)
    }
}

impl MarkedHandIn {
    /// Whether the hand-in is right. None if that is undecided.
    pub fn is_right(&self) -> Option<bool> {
        match self {
            MarkedHandIn::Output(output) => output.is_right(),
            MarkedHandIn::Log(marked_log) => marked_log.verdict(),
            MarkedHandIn::Unreadable(_) => Some(false),
        }
    }
}

/// The reference searches and the solutions of each problem that has come up. There are seldom more
/// than a few.
#[derive(Debug, Default)]
pub struct SearchCache {
    references: Vec<ReferenceSearches>,
    expected: Vec<(Option<NonZeroU64>, ExpectedSolutions)>,
}

impl SearchCache {
    pub fn references(&mut self, problem: Problem) -> &mut ReferenceSearches {
        let known = self
            .references
            .iter()
            .position(|known| *known.problem() == problem);
        let index = known.unwrap_or_else(|| {
            self.references.push(ReferenceSearches::new(problem));
            self.references.len() - 1
        });
        &mut self.references[index]
    }

    /// The solutions of `problem`, or the first `limit` of them.
    pub fn expected(&mut self, problem: Problem, limit: Option<NonZeroU64>) -> &ExpectedSolutions {
        let known = self.expected.iter().position(|(known_limit, expected)| {
            *known_limit == limit && *expected.problem() == problem
        });
        let index = known.unwrap_or_else(|| {
            self.expected
                .push((limit, ExpectedSolutions::of(problem, limit)));
            self.expected.len() - 1
        });
        &self.expected[index].1
    }
}
