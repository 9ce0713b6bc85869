//! Marks the boards of a hand-in. With a task they are its answer, and without one each is only
//! checked.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU64;

use anyhow::Result;
use queens::board::{Letters, Placement, Problem, Size, Square};
use queens::search::Strategy;

use super::SearchCache;
use super::answer::{self, MarkedAnswer};
use super::claims::{ClaimedTotal, NoSolutionClaim, crash_line, line_at};
use super::counts::{Judgement, Matcher, Task, strategy_name};
use super::faults::{self, Fault};
use crate::notation::{self, Hints, Notation, STORE_COPIES};
use crate::words::{a_board, counted, grouped, listed, paragraph, printable};

/// With no task, a bug is named only from this many wrong boards.
const FEWEST_FOR_A_BUG: usize = 3;

/// The result of marking a hand-in's boards.
#[derive(Debug, Default)]
pub struct MarkedBoards {
    /// None if there is no task, or no answer to it.
    pub answer: Option<MarkedAnswer>,
    faults: Vec<Fault>,
    /// A claim that there is no solution, beside boards that are right.
    no_solution_claim: Option<NoSolutionClaim>,
    /// How many different solutions there are of each size.
    solutions: BTreeMap<Size, usize>,
    /// The boards that are no solution, with their lines.
    wrong: Vec<(usize, Placement)>,
    /// Whether the wrong boards lead up to a solution, as those of a local search do.
    may_be_steps: bool,
    steps_shown: usize,
    /// A search that has counts but no boards, beside the only list, which is another's.
    without_boards: Option<Strategy>,
    /// With no task, how often one board is shown in place of as many different solutions.
    copies: Option<usize>,
    /// How many solutions of much smaller boards stand beside the answer.
    smaller_solutions: usize,
    /// The line of something that looks like a board but was not read, and the reason.
    unread_board: Option<(usize, String)>,
    /// Where the program crashed, so that some of its output may be missing.
    crash_line: Option<usize>,
    totals: Vec<ClaimedTotal>,
    /// Whether it says, with no task, that a board which has solutions has none.
    says_none: bool,
    has_task: bool,
    /// The notation of the boards, if they all have the same.
    notation: Option<Notation>,
    /// How the answer, which is wrong as it was read, would be right.
    other_view: Option<OtherView>,
    /// Whether neither the text nor an option gives a size.
    pub is_size_assumed: bool,
}

/// A way of showing a board that chess has, and this program does not.
#[derive(Debug, Clone, Copy)]
enum OtherView {
    LetteredColumns,
    FirstRowAtBottom,
}

impl OtherView {
    fn remark(self) -> &'static str {
        match self {
            Self::LetteredColumns => "right if its letters name the other axis: see --letters",
            Self::FirstRowAtBottom => "right if its first row is at the bottom",
        }
    }

    fn diagnosis(self) -> &'static str {
        match self {
            Self::LetteredColumns => {
                "The solutions are right if their letters name the other axis, as in chess. If they \
                 do, mark it again with `--letters`."
            }
            Self::FirstRowAtBottom => {
                "The solutions are right if their first row is at the bottom, as in chess. To be \
                 sure, draw it at the top, or print each row's column."
            }
        }
    }
}

impl MarkedBoards {
    pub fn mark(
        text: &str,
        output: &notation::ProgramOutput,
        totals: Vec<ClaimedTotal>,
        (hints, task): (Hints, &Task),
        searches: &mut SearchCache,
    ) -> Result<Self> {
        let parsed = &output.parsed;
        let mut boards = Self {
            steps_shown: output.steps_shown,
            crash_line: crash_line(text),
            unread_board: parsed
                .unread_board
                .clone()
                .map(|board| (board.line, board.cause)),
            says_none: parsed.says_none
                && task.problem.is_none()
                && !matches!(
                    hints.size.or(output.stated_size).map(Size::get),
                    Some(2 | 3)
                ),
            has_task: task.problem.is_some(),
            notation: (parsed.readings.first().map(|first| first.notation))
                .filter(|&first| parsed.readings.iter().all(|other| other.notation == first)),
            is_size_assumed: task.problem.is_none() && hints.size.or(output.stated_size).is_none(),
            totals,
            ..Self::default()
        };
        let mut lists: Vec<Vec<Placement>> = Vec::new();
        let mut different = HashSet::new();
        let asked_size = task.problem.map(|problem| problem.size());
        let is_answered = (parsed.readings.iter())
            .any(|reading| reading.own_size() == asked_size && reading.is_solution());
        for reading in &parsed.readings {
            // It may be a small trial, or the start of a solution that was never finished.
            if is_answered && reading.is_solution() && reading.own_size() != asked_size {
                if Some(reading.queens().len() + 1) >= asked_size.map(Size::get) {
                    let cause = || (reading.line, "it solves a board of another size".into());
                    boards.unread_board.get_or_insert_with(cause);
                } else {
                    boards.smaller_solutions += 1;
                }
                continue;
            }
            let usual = asked_size.or(hints.size);
            let size = reading.own_size().or(usual).unwrap_or(reading.roomy_size());
            let placement = answer::place(reading, size, hints.letters)?;
            lists.resize(lists.len().max(reading.list + 1), Vec::new());
            lists[reading.list].push(placement);
            boards.may_be_steps = reading.is_solution();
            if !reading.is_solution() {
                boards.wrong.push((reading.line, placement));
            } else if different.insert(answer::ColumnKey::of(&placement)) {
                *boards.solutions.entry(size).or_default() += 1;
            }
        }
        lists.retain(|list| !list.is_empty());
        if let ([listed], [_]) = (&output.listed_algorithms[..], &lists[..]) {
            let mut counted = (output.series.iter()).filter_map(|series| series.named_strategy);
            boards.without_boards = counted.find(|strategy| strategy.algorithm != *listed);
        }
        boards.copies = (lists.iter().filter(|_| !boards.has_task))
            .find(|list| boards.are_copies(list))
            .map(Vec::len);
        boards.drop_harmless_totals();

        match task.problem {
            Some(problem) if !lists.is_empty() || parsed.says_none => {
                boards.answer(text, problem, &lists, task, searches)
            }
            Some(_) => {}
            None if boards.are_something_else(output.stated_size) => {
                let cause = "it is no solution, and does not fit what the rest of the text says";
                boards.unread_board = Some((boards.wrong[0].0, cause.into()));
                boards.wrong.clear();
            }
            None => {
                let problem = boards
                    .wrong
                    .first()
                    .map(|(_, board)| Problem::new(board.size()));
                let faults = problem.map(|problem| {
                    faults_of(&lists, &problem, |list| {
                        !list.iter().all(answer::is_solution)
                    })
                });
                boards.faults = faults.unwrap_or_default();
                // One wrong board is the first of some faulty search by chance.
                let is_enough = boards.wrong.len() >= FEWEST_FOR_A_BUG;
                boards
                    .faults
                    .retain(|fault| is_enough && !fault.needs_a_task());
                boards.may_be_steps &= boards.faults.is_empty();
            }
        }
        Ok(boards)
    }

    /// Whether `list` is one board, shown once for each solution that the text says it found.
    fn are_copies(&self, list: &[Placement]) -> bool {
        list.len() > 1
            && list.iter().all(|board| *board == list[0])
            && (self.totals.iter()).any(|total| total.stated == list.len() as u64)
    }

    /// A wrong total is a fault only if it is more than the solutions shown, or is that of one
    /// search where another has them all. With no task, several totals for one board are those of
    /// different exercises.
    fn drop_harmless_totals(&mut self) {
        let mut stated: BTreeMap<Size, HashSet<u64>> = BTreeMap::new();
        for total in &self.totals {
            stated
                .entry(total.problem.size())
                .or_default()
                .insert(total.stated);
        }
        let is_one_right = self.has_task && self.totals.iter().any(ClaimedTotal::is_right);
        self.totals.retain(|total| {
            let size = total.problem.size();
            let shown = self.solutions.get(&size).map_or(0, |&found| found as u64);
            let is_fault = total.stated > shown.max(1)
                || (total.stated == 0 && stated.len() > 1)
                || (total.is_of_a_search && is_one_right);
            let is_denial = total.stated == 0 && shown > 0 && total.is_of_a_search;
            total.is_right()
                || is_denial
                || (is_fault && (self.has_task || stated[&size].len() == 1))
        });
    }

    /// Whether the boards, of which none is a solution, belong to some other puzzle in the same
    /// text. It states another size, and the right number of solutions for that.
    fn are_something_else(&self, stated_size: Option<Size>) -> bool {
        let is_apart = |(_, board): &(usize, Placement)| {
            stated_size.is_some_and(|size| size != board.size())
                && (self.totals.iter()).all(|total| total.problem.size() != board.size())
        };
        self.solutions.is_empty()
            && self.totals.iter().any(ClaimedTotal::is_right)
            && !self.wrong.is_empty()
            && self.wrong.iter().all(is_apart)
    }

    /// Marks `lists` as the answer to `problem`, and looks for the bug if it is wrong.
    fn answer(
        &mut self,
        text: &str,
        problem: Problem,
        lists: &[Vec<Placement>],
        task: &Task,
        searches: &mut SearchCache,
    ) {
        let mut answer = MarkedAnswer::of(searches.expected(problem, task.limit), lists);
        if let Some(limit) = task.limit {
            // Which solutions are the first depends on the order of the search.
            let mut is_start = |list: &Vec<Placement>| {
                list.len() as u64 >= limit.get()
                    && Matcher::new(list.clone(), &problem)
                        .is_in_a_known_order(searches.references(problem))
            };
            answer = answer.limited(!lists.is_empty() && lists.iter().all(&mut is_start));
        }
        let expected = searches.expected(problem, task.limit);
        let is_wrong = |list: &Vec<Placement>| {
            MarkedAnswer::of(expected, std::slice::from_ref(list)).is_correct() == Some(false)
        };
        let has_no_wrong_board = answer.has_no_wrong_board();
        let has_attack = |(_, board): &(usize, Placement)| board.attacks().next().is_some();
        if !self.wrong.iter().any(has_attack)
            && let Some(unread_board) = unread_solutions(text, answer.missing(), lists.len())
        {
            self.unread_board = Some(unread_board);
            return self.wrong.clear();
        }
        let is_right_upside_down = || {
            let flip = |list: &Vec<Placement>| Vec::from_iter(list.iter().filter_map(upside_down));
            let flipped = Vec::from_iter(lists.iter().map(flip));
            MarkedAnswer::of(expected, &flipped).is_correct() == Some(true)
        };
        self.other_view = match self.notation.filter(|_| answer.is_correct() == Some(false)) {
            Some(Notation::Squares) if answer.is_right_if_swapped() => {
                Some(OtherView::LetteredColumns)
            }
            Some(Notation::Grid | Notation::Fen) if is_right_upside_down() => {
                Some(OtherView::FirstRowAtBottom)
            }
            _ => None,
        };
        self.answer = Some(answer);
        match self.judgement() {
            Some(Judgement::Right) if !lists.is_empty() => {
                self.no_solution_claim = NoSolutionClaim::find(text)
            }
            Some(Judgement::Undecided) if has_no_wrong_board && !lists.is_empty() => {
                let is_denial =
                    |total: &mut ClaimedTotal| total.stated == 0 && total.problem == problem;
                let denial = self.totals.extract_if(.., is_denial).next();
                self.no_solution_claim = denial.map(|total| NoSolutionClaim { line: total.line });
            }
            Some(Judgement::Wrong) => self.faults = faults_of(lists, &problem, is_wrong),
            _ => {}
        }
        // A program that states a total did not stop at its first solution, and with `--limit 1` it
        // should.
        if (has_no_wrong_board && !self.totals.is_empty()) || task.limit == Some(NonZeroU64::MIN) {
            self.faults.retain(|fault| !fault.needs_a_task());
        }
    }

    /// The judgement of the boards. None if there is nothing to judge.
    pub fn judgement(&self) -> Option<Judgement> {
        let has_wrong_total = self.says_none || !self.totals.iter().all(ClaimedTotal::is_right);
        let has_right_total = !self.totals.is_empty() && !has_wrong_total;
        let may_be_unfinished =
            self.without_boards.is_some() && self.steps_shown > 0 && self.has_task;
        let is_in_doubt = self.unread_board.is_some()
            || self.crash_line.is_some()
            || has_wrong_total
            || may_be_unfinished;
        Some(match &self.answer {
            _ if self.no_solution_claim.is_some() || self.copies.is_some() => Judgement::Wrong,
            Some(answer) => match answer.is_correct() {
                Some(true) if !is_in_doubt => Judgement::Right,
                Some(false) if self.other_view.is_some() => Judgement::Undecided,
                // The repeats may be lines of a log.
                Some(false) if answer.only_repeats() && self.steps_shown > 0 => {
                    Judgement::Undecided
                }
                Some(false)
                    if !answer.has_no_wrong_board()
                        || (self.unread_board.is_none() && !has_right_total) =>
                {
                    Judgement::Wrong
                }
                _ => Judgement::Undecided,
            },
            None if self.has_task => Judgement::Undecided,
            None if !self.wrong.is_empty() && !self.may_be_steps => Judgement::Wrong,
            None if !self.wrong.is_empty() || is_in_doubt => Judgement::Undecided,
            None if self.solutions.is_empty() && !has_right_total => return None,
            None => Judgement::Right,
        })
    }

    pub fn fault_names(&self) -> Vec<String> {
        let faults = self.faults.iter().map(Fault::name);
        faults
            .chain(self.no_solution_claim.map(|_| NoSolutionClaim::NAME))
            .map(String::from)
            .collect()
    }

    /// The score for a gradebook: `3 of 4`, or with no task `3`.
    pub fn score(&self) -> String {
        let shown = || grouped(self.solutions.values().sum::<usize>() as u64);
        self.answer.as_ref().map_or_else(shown, MarkedAnswer::score)
    }

    /// A few words for a gradebook. None if all is well.
    pub fn remark(&self) -> Option<String> {
        match self.judgement()? {
            Judgement::Right => None,
            Judgement::Wrong if self.fault_names().is_empty() => {
                let fault = match &self.answer {
                    Some(answer) if answer.has_no_wrong_board() => "missing",
                    Some(answer) if answer.only_repeats() => "repeated",
                    _ => "wrong",
                };
                Some(format!("{fault} solutions"))
            }
            Judgement::Wrong => Some(self.fault_names().join("; ")),
            Judgement::Undecided if let Some(view) = self.other_view => Some(view.remark().into()),
            Judgement::Undecided if self.crash_line.is_some() => Some("it crashed".into()),
            Judgement::Undecided if self.unread_board.is_some() => {
                Some("a board could not be read".into())
            }
            Judgement::Undecided if !self.totals.iter().all(ClaimedTotal::is_right) => {
                Some("it states another number of solutions".into())
            }
            Judgement::Undecided => Some("the solutions could not all be checked".into()),
        }
    }

    /// The feedback for the author.
    pub fn paragraphs(&self, letters: Letters) -> Vec<String> {
        let mut paragraphs = match &self.answer {
            Some(answer) => self.answer_paragraphs(answer, letters),
            None => vec![paragraph(&self.survey(letters).join(" "))],
        };
        paragraphs.extend(
            self.faults
                .iter()
                .map(|fault| paragraph(&fault.diagnosis(letters))),
        );
        if self.steps_shown > 0 {
            let advice = match self.solutions.is_empty() {
                true => " If it is a log of moves, add `--trace`.",
                false => "",
            };
            let steps = counted(self.steps_shown, "board");
            paragraphs.push(paragraph(&format!(
                "Not marked: {steps}, taken for unfinished or for steps on the way.{advice}"
            )));
        }
        if let Some(strategy) = self
            .without_boards
            .filter(|_| self.has_task && self.judgement() != Some(Judgement::Wrong))
        {
            let name = strategy_name(strategy);
            paragraphs.push(paragraph(&format!(
                "No finished board was found under the heading of {name}, so what it finds is not checked."
            )));
        }
        if self.smaller_solutions > 0 {
            let solutions = counted(self.smaller_solutions, "solution");
            paragraphs.push(format!("Not marked: {solutions} of a smaller board."));
        }
        let wrong_total = self.totals.iter().find(|total| !total.is_right());
        paragraphs.extend(wrong_total.map(|total| paragraph(&total.sentence(letters))));
        paragraphs.extend(
            self.no_solution_claim
                .map(|no_solution_claim| paragraph(&no_solution_claim.diagnosis())),
        );
        paragraphs.extend(
            self.crash_line
                .map(|line| format!("Line {line} shows that the program crashed.")),
        );
        if let Some((line, cause)) = &self.unread_board {
            paragraphs.push(paragraph(&format!(
                "Line {line} could not be marked as a board: {}. A list such as `[2,4,1,3]`, with \
                 the column of each row, is always read.",
                printable(cause)
            )));
        }
        paragraphs
    }

    fn answer_paragraphs(&self, answer: &MarkedAnswer, letters: Letters) -> Vec<String> {
        let total = self
            .totals
            .first()
            .filter(|_| self.totals.iter().all(ClaimedTotal::is_right));
        match (answer.is_correct(), answer.to_json().expected, total) {
            _ if let Some(view) = self.other_view => vec![paragraph(view.diagnosis())],
            _ if self.unread_board.is_some() && answer.has_no_wrong_board() => {
                vec![format!(
                    "The boards that could be read are right: {}.",
                    answer.score()
                )]
            }
            (Some(true), ..) if self.judgement() != Some(Judgement::Right) => {
                vec![format!(
                    "The boards that it shows are right: {}.",
                    answer.score()
                )]
            }
            (Some(true), Some(0), _) => vec!["The answer is right: there is no solution.".into()],
            (Some(true), Some(1), _) => vec!["The solution is right.".into()],
            (Some(true), all, _) => vec![format!(
                "The solutions are right: all {}.",
                grouped(all.unwrap_or_default())
            )],
            (Some(false), _, Some(total)) if answer.has_no_wrong_board() => {
                vec![paragraph(&format!(
                    "Line {} has the right number of solutions, {}, but the output shows only {}. Print them all to have them checked.",
                    total.line,
                    grouped(total.stated),
                    answer.score()
                ))]
            }
            (correct, ..) => {
                let mut paragraphs = vec![answer.to_brief_text(letters).trim_end().to_owned()];
                if correct == Some(false) && self.faults.is_empty() && self.unread_board.is_none() {
                    paragraphs.push(paragraph("None of the usual bugs explains that. `queens check` shows how each board was read, and what attacks what. If this is a log of moves, add `--trace`."));
                }
                paragraphs
            }
        }
    }

    /// Describes the boards, when they are not the answer to a task.
    fn survey(&self, letters: Letters) -> Vec<String> {
        let of_size = |(size, &count): (&Size, &usize)| {
            format!("{} of the {size} board", counted(count, "solution"))
        };
        let mut sentences = Vec::new();
        if let [first, _, _, .., last] = Vec::from_iter(self.solutions.keys())[..] {
            let all = counted(self.solutions.values().sum::<usize>(), "solution");
            sentences.push(format!("It shows {all}, of boards from {first} to {last}."));
        } else if !self.solutions.is_empty() {
            sentences.push(format!(
                "It shows {}.",
                listed(self.solutions.iter().map(of_size))
            ));
        } else if self.wrong.is_empty() {
            sentences.push(match (self.steps_shown, self.is_size_assumed) {
                _ if self.unread_board.is_some() => "No board was read in it.".into(),
                (0, true) => {
                    "No board was recognised in it, so 8×8 is assumed. For another size, add `-n`."
                        .into()
                }
                (0, false) => "No board was recognised in it.".into(),
                _ => "No finished board was recognised in it.".into(),
            });
        }
        if let Some((line, board)) = self.wrong.first() {
            let fault = match board.attacks().next() {
                Some((one, other, _)) => {
                    format!("{} attacks {}", letters.square(one), letters.square(other))
                }
                None => format!(
                    "it has {} on {}",
                    counted(board.len(), "queen"),
                    a_board(board.size())
                ),
            };
            let more = Some(self.wrong.len() - 1).filter(|&more| more > 0);
            let more = more.map_or(String::new(), |more| {
                format!(" The same goes for {}.", counted(more, "more board"))
            });
            sentences.push(format!(
                "The board on line {line} is no solution: {fault}.{more}"
            ));
            if self.may_be_steps {
                sentences.push(
                    "That is no fault if it is a step on the way, or where a local search got stuck."
                        .into(),
                );
            }
        }
        if let Some(copies) = self.copies {
            sentences.push(format!(
                "The same board is shown all {} times. {STORE_COPIES}.",
                grouped(copies as u64)
            ));
        }
        if self.says_none {
            sentences.push("It says that there is no solution. Every board from 4×4 up has some, so name its first queen with `--first`, and its size with `-n`.".into());
        }
        let right = self
            .totals
            .last()
            .filter(|_| self.totals.iter().all(ClaimedTotal::is_right));
        sentences.extend(right.map(|total| total.sentence(letters)));
        sentences
    }
}

fn upside_down(board: &Placement) -> Option<Placement> {
    let last = board.size().get() - 1;
    let flip = |queen: Square| Square::at(last - queen.row.index(), queen.column.index());
    Placement::new(board.size(), board.queens().map(flip)).ok()
}

/// The bugs that explain the wrong lists, each bug once.
fn faults_of(
    lists: &[Vec<Placement>],
    problem: &Problem,
    is_wrong: impl Fn(&Vec<Placement>) -> bool,
) -> Vec<Fault> {
    // Lists with no board in common are parts of one list, as when each board has a heading.
    let whole = [lists.concat()];
    let is_one_list = lists.len() > 1
        && !lists[1].iter().any(|board| lists[0].contains(board))
        && lists[0].get(1) != lists[0].first();
    let mut faults: Vec<Fault> = Vec::new();
    for list in if is_one_list { &whole } else { lists }
        .iter()
        .filter(|list| is_wrong(list))
    {
        for fault in faults::explain(problem, list) {
            if faults.iter().all(|known| known.name() != fault.name()) {
                faults.push(fault);
            }
        }
    }
    faults
}

/// Says where the `missing` solutions may be after all. The output may have been shortened, or a
/// wrapped line or a spreadsheet may have left their digits in a form that was not read.
fn unread_solutions(text: &str, missing: &[Placement], lists: usize) -> Option<(usize, String)> {
    const MOST_LOOKED_FOR: usize = 10;
    /// The digits of a smaller board often occur by chance.
    const SMALLEST_SIDE: usize = 6;

    let first = missing.first()?;
    let is_shortened = |line: &str| line.contains(" more item") || line.contains("truncated");
    if let Some(index) = text.lines().position(is_shortened) {
        return Some((index + 1, "a part of the output is left out there".into()));
    }
    if first.size().get() < SMALLEST_SIDE {
        return None;
    }
    let digits: String = text.matches(|c: char| c.is_ascii_digit()).collect();
    let offsets = Vec::from_iter(
        (0_u32..)
            .zip(text.bytes())
            .filter(|(_, byte)| byte.is_ascii_digit())
            .map(|(at, _)| at),
    );
    // The end of one list and the start of the next are often a solution too.
    let is_whole = |&(place, found): &(usize, &str)| {
        let before = text[..offsets[place] as usize].trim_end_matches([' ', ',']);
        let after =
            text[offsets[place + found.len() - 1] as usize + 1..].trim_start_matches([' ', ',']);
        !before.ends_with(char::is_numeric) && !after.starts_with(char::is_numeric)
    };
    // Every list must have it, so it must be there once for each.
    let find = |solution: &Placement| {
        [1, 0].into_iter().find_map(|base| {
            let columns = solution
                .queens()
                .map(|queen| (queen.column.index() + base).to_string());
            let written = String::from_iter(columns);
            let mut places = digits
                .match_indices(written.trim_start_matches('0'))
                .filter(is_whole);
            places
                .nth(lists.max(1) - 1)
                .map(|(place, _)| offsets[place] as usize)
        })
    };
    let are_all_there = missing
        .iter()
        .take(MOST_LOOKED_FOR)
        .all(|solution| find(solution).is_some());
    let start = find(first).filter(|_| are_all_there)?;
    let cause = "it has the digits of a solution, but a line may be wrapped or a leading 0 lost";
    Some((line_at(text, start), cause.into()))
}
