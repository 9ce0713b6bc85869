//! Marks the boards of a hand-in. If the task sets a problem, they are marked as its answer.
//! Otherwise each is only checked for being a solution.

mod notes;
mod other_views;
mod unread;

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroU64;

use anyhow::Result;
use queens::board::{Placement, Problem, Size};
use queens::search::Strategy;

use self::notes::Note;
use self::other_views::OtherView;
use self::unread::unread_solutions;
use super::SearchCache;
use super::answer::{self, ColumnKey, MarkedAnswer};
use super::claims::{ClaimedTotal, NoSolutionClaim, crash_line};
use super::counts::{Judgement, Matcher, Task};
use super::faults::{self, Fault};
use crate::notation::counts::CountSeries;
use crate::notation::{self, Hints, Reading, UnreadBoard, UnreadKind};

/// With no problem set, a bug is named only from this many wrong boards. Fewer may be the first
/// boards of some faulty search by chance.
const MIN_FOR_A_BUG: usize = 3;

/// The result of marking a hand-in's boards.
#[derive(Debug, Default)]
pub struct MarkedBoards {
    /// None if no problem is set, or no answer to it was read.
    pub answer: Option<MarkedAnswer>,
    faults: Vec<Fault>,
    /// A claim that there is no solution, beside boards that are right.
    no_solution_claim: Option<NoSolutionClaim>,
    /// With no problem set, such a claim beside the solutions of a named search. It may be about
    /// another problem.
    doubtful_claim: Option<NoSolutionClaim>,
    /// How many different solutions there are of each size.
    solutions: BTreeMap<Size, usize>,
    /// The boards that are no solution, with their lines.
    wrong: Vec<(usize, Placement)>,
    ends_with_a_solution: bool,
    /// Whether the wrong boards may be steps: the last board is a solution, or they are in a log or
    /// from a local search.
    may_be_steps: bool,
    /// The lines of the boards that are not marked, since they are unfinished or steps on the way.
    step_lines: Vec<usize>,
    /// Whether it has a log that shows the board at each move.
    has_log: bool,
    /// Whether some or all of it is from a search such as hill climbing.
    has_other_search: bool,
    /// Whether one solution was asked for, and comes after wrong boards that may lead up to it.
    leads_to_one_solution: bool,
    /// Whether some list shows a solution more than once.
    has_repeats: bool,
    /// A search that has counts, where the answer's only list is headed by another algorithm.
    pub strategy_without_boards: Option<Strategy>,
    /// With no problem set, whether its searches show different numbers of boards.
    do_searches_disagree: bool,
    /// With no problem set, how often one board is repeated in place of that many solutions.
    copies: Option<usize>,
    /// How many solutions beside the answer are of a small trial, or in a table of sizes.
    solutions_of_other_sizes: usize,
    has_large_boards: bool,
    /// The size that `-n` or the task gives.
    hinted_size: Option<Size>,
    unread_board: Option<UnreadBoard>,
    /// Where the program crashed, so that some of its output may be missing.
    crash_line: Option<usize>,
    totals: Vec<ClaimedTotal>,
    /// With no problem set, whether it says that there is no solution, and is not about 2×2 or 3×3.
    says_none: bool,
    pub has_problem: bool,
    /// Whether no board is shown, and the problem has no solution to show.
    is_unsolvable: bool,
    /// Why an answer that is wrong as it was read may be right.
    other_view: Option<OtherView>,
    /// What to tell the author, in order.
    pub notes: Vec<Note>,
}

impl MarkedBoards {
    pub fn mark(
        text: &str,
        output: &notation::ProgramOutput,
        totals: Vec<ClaimedTotal>,
        hints: Hints,
        task: &Task,
        searches: &mut SearchCache,
    ) -> Result<Self> {
        let parsed = &output.parsed;
        let known_size = hints.size.or(output.subject.size);
        let mut boards = Self {
            step_lines: output.step_lines.clone(),
            has_log: output.log.is_some_and(|log| log.shows_boards),
            has_other_search: output.has_other_search(),
            hinted_size: hints.size,
            has_large_boards: output.has_large_boards,
            crash_line: crash_line(text),
            unread_board: parsed.unread_board.clone(),
            says_none: parsed.says_none
                && task.problem.is_none()
                && !matches!(known_size.map(Size::get), Some(2 | 3)),
            has_problem: task.problem.is_some(),
            is_unsolvable: (task.problem.filter(|_| parsed.readings.is_empty())).is_some_and(
                |problem| searches.expected(problem, Some(NonZeroU64::MIN)).count() == Some(0),
            ),
            totals,
            ..Self::default()
        };
        let lists = boards.add_readings(&parsed.readings, hints, task)?;
        boards.look_for_steps(task);
        if boards.has_problem {
            boards.strategy_without_boards = strategy_without_boards(output, &lists);
        } else {
            boards.do_searches_disagree = boards.solutions.len() == 1
                && output.listed_algorithms.len() == lists.len()
                && lists.iter().any(|list| list.len() != lists[0].len());
            let copies = lists.iter().find(|list| boards.are_copies(list));
            boards.copies = copies.map(Vec::len);
            if boards.solutions.len() == 1 && !output.listed_algorithms.is_empty() {
                boards.doubtful_claim = NoSolutionClaim::find(text, boards.has_other_search);
            }
        }
        boards.drop_harmless_totals();

        let asked_size = task.problem.map(|problem| problem.size());
        match task.problem {
            _ if boards.are_of_another_puzzle(asked_size.or(output.subject.size)) => {
                let cause = "it is no solution, and does not fit what the rest of the text says";
                boards.unread_board = Some(UnreadBoard::of_kind(
                    UnreadKind::Doubtful,
                    boards.wrong[0].0,
                    cause,
                ));
                boards.wrong.clear();
            }
            Some(problem) if !lists.is_empty() || parsed.says_none => {
                boards.mark_answer(text, &parsed.readings, problem, &lists, task, searches)
            }
            None if boards.wrong.len() >= MIN_FOR_A_BUG => {
                let problem = Problem::new(boards.wrong[0].1.size());
                let is_wrong = |list: &Vec<Placement>| !list.iter().all(answer::is_solution);
                boards.faults = faults_of(&lists, &problem, is_wrong);
                boards.faults.retain(Fault::is_exact);
                boards.may_be_steps &= boards.faults.is_empty();
            }
            _ => {}
        }
        boards.notes = boards.write_notes(hints.letters);
        Ok(boards)
    }

    /// Sorts `readings` into solutions and wrong boards, and returns them as a list for each
    /// search.
    fn add_readings(
        &mut self,
        readings: &[Reading],
        hints: Hints,
        task: &Task,
    ) -> Result<Vec<Vec<Placement>>> {
        let mut lists: Vec<Vec<Placement>> = Vec::new();
        let mut distinct = HashSet::new();
        let asked_size = task.problem.map(|problem| problem.size());
        let is_counted =
            |total: &ClaimedTotal| Some(total.problem) == task.problem && total.is_surely_right();
        let is_answered = self.totals.iter().any(is_counted)
            || (readings.iter()).any(|it| it.own_size() == asked_size && it.is_solution());
        let sizes =
            LazyCell::new(|| HashSet::<_>::from_iter(readings.iter().map(Reading::own_size)));
        for reading in readings {
            // It may be a small trial, or the start of a solution that was never finished.
            if is_answered && reading.is_solution() && reading.own_size() != asked_size {
                if sizes.len() <= 2 && Some(reading.queens().len() + 1) >= asked_size.map(Size::get)
                {
                    let cause = "it solves a board of another size";
                    let unread = || UnreadBoard::of_kind(UnreadKind::Doubtful, reading.line, cause);
                    self.unread_board.get_or_insert_with(unread);
                } else {
                    self.solutions_of_other_sizes += 1;
                }
                continue;
            }
            let usual = asked_size.or(hints.size);
            let size = reading
                .own_size()
                .or(usual)
                .unwrap_or(reading.default_size());
            let placement = answer::place(reading, size, hints.letters)?;
            lists.resize(lists.len().max(reading.list + 1), Vec::new());
            lists[reading.list].push(placement);
            self.ends_with_a_solution = reading.is_solution();
            if !reading.is_solution() {
                self.wrong.push((reading.line, placement));
            } else if distinct.insert(ColumnKey::of(&placement)) {
                *self.solutions.entry(size).or_default() += 1;
            }
        }
        lists.retain(|list| !list.is_empty());
        match task.limit {
            None => join_parts(&mut lists),
            // Separate runs may end at the same solution.
            Some(limit) if self.has_other_search || limit == NonZeroU64::MIN => {
                for list in &mut lists {
                    let mut seen = HashSet::new();
                    list.retain(|board| seen.insert(*board));
                }
            }
            Some(_) => {}
        }
        self.has_repeats =
            (lists.iter()).any(|list| list.len() > distinct.len() + self.wrong.len());
        Ok(lists)
    }

    /// Decides whether the wrong boards may be steps on the way to a solution.
    fn look_for_steps(&mut self, task: &Task) {
        let has_steps = self.step_lines.len() > 1 || self.step_lines.len() >= self.wrong.len();
        self.leads_to_one_solution = self.ends_with_a_solution
            && task.limit == Some(NonZeroU64::MIN)
            && !self.wrong.is_empty()
            && (self.wrong.len() >= MIN_FOR_A_BUG || has_steps || self.has_other_search);
        self.may_be_steps =
            self.ends_with_a_solution || has_steps || self.has_log || self.has_other_search;
    }

    /// Whether `list` is one board, shown once for each solution that the text says it found.
    fn are_copies(&self, list: &[Placement]) -> bool {
        list.len() > 1
            && list.iter().all(|board| *board == list[0])
            && (self.totals.iter()).any(|total| total.stated == list.len() as u64)
    }

    /// Drops the wrong totals that may be no fault. One is kept if it exceeds the solutions shown,
    /// is a 0 in a table of sizes, or names a search while another total is right or more solutions
    /// are shown. With no problem set, differing totals for one size are taken for different
    /// exercises. A named search's 0 is always kept if solutions are shown.
    fn drop_harmless_totals(&mut self) {
        let mut stated: BTreeMap<Size, HashSet<u64>> = BTreeMap::new();
        for total in &self.totals {
            stated
                .entry(total.problem.size())
                .or_default()
                .insert(total.stated);
        }
        let is_one_right = self.has_problem && self.totals.iter().any(ClaimedTotal::is_right);
        self.totals.retain(|total| {
            let size = total.problem.size();
            let shown = self.solutions.get(&size).map_or(0, |&found| found as u64);
            let is_short = self.has_problem && total.stated < shown;
            let is_fault = total.stated > shown.max(1)
                || (total.stated == 0 && stated.len() > 1)
                || (total.names_a_search && (is_one_right || is_short));
            let is_denial = total.stated == 0 && shown > 0 && total.names_a_search;
            total.is_right()
                || is_denial
                || (is_fault && (self.has_problem || stated[&size].len() == 1))
        });
    }

    /// Whether the boards, of which none is a solution, are misread or belong to another puzzle. The
    /// text is about another size, and has the right number of solutions for that.
    fn are_of_another_puzzle(&self, stated_size: Option<Size>) -> bool {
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
    fn mark_answer(
        &mut self,
        text: &str,
        readings: &[Reading],
        problem: Problem,
        lists: &[Vec<Placement>],
        task: &Task,
        searches: &mut SearchCache,
    ) {
        let mut answer = MarkedAnswer::of(searches.expected(problem, task.limit), lists);
        let mut may_be_in_other_order = false;
        if let Some(limit) = task.limit {
            // Which solutions are the first depends on the order of the search.
            let mut lists = lists.to_vec();
            lists.iter_mut().for_each(Vec::dedup);
            let are_enough =
                !lists.is_empty() && (lists.iter()).all(|list| list.len() as u64 >= limit.get());
            // Three or more in the usual order show that the search follows it, and skipped one.
            let is_in_usual_order =
                |list: &Vec<Placement>| list.len() > 2 && list.is_sorted_by_key(ColumnKey::of);
            may_be_in_other_order =
                are_enough && answer.has_no_wrong_board() && !lists.iter().any(is_in_usual_order);
            let is_in_a_known_order = |list: Vec<Placement>| {
                list.iter().all(|board| problem.is_kept_by(board))
                    && Matcher::new(list, &problem)
                        .is_in_a_known_order(searches.references(problem))
            };
            answer = answer.limited(are_enough && lists.into_iter().all(is_in_a_known_order));
        }
        let expected = searches.expected(problem, task.limit);
        let is_wrong = |list: &Vec<Placement>| {
            MarkedAnswer::of(expected, std::slice::from_ref(list)).is_correct() == Some(false)
        };
        let has_no_wrong_board = answer.has_no_wrong_board();
        let has_attack = |(_, board): &(usize, Placement)| board.attacks().next().is_some();
        if !self.wrong.iter().any(has_attack)
            && let Some(unread_board) = unread_solutions(text, answer.missing(), lists)
        {
            self.unread_board = Some(unread_board);
            // The pieces of a wrapped line are no wrong boards.
            if !has_no_wrong_board {
                return self.wrong.clear();
            }
        }
        if answer.is_correct() == Some(false) {
            self.other_view = OtherView::find(text, &answer, expected, lists, readings)
                .or(may_be_in_other_order.then_some(OtherView::OtherOrder));
        }
        if self.is_wrong(&answer) || self.may_be_in_a_log(&answer) && !self.wrong.is_empty() {
            self.faults = faults_of(lists, &problem, is_wrong);
            // Any shuffled boards are among those of a search that ignores diagonals.
            if self.has_other_search || task.limit == Some(NonZeroU64::MIN) {
                self.faults.retain(Fault::is_exact);
            }
        } else if has_no_wrong_board && !lists.is_empty() {
            let is_denial =
                |total: &mut ClaimedTotal| total.stated == 0 && total.problem == problem;
            let denial = self.totals.extract_if(.., is_denial).next();
            let is_complete = answer.is_correct() == Some(true) && self.unread_board.is_none();
            self.no_solution_claim = (denial.map(|total| NoSolutionClaim { line: total.line }))
                .or_else(|| {
                    is_complete.then(|| NoSolutionClaim::find(text, self.has_other_search))?
                });
        }
        self.answer = Some(answer);
        // A search that says it found more did not stop at its first solution, and with `--limit 1`
        // it should.
        let found_more = self.totals.iter().map(|total| total.stated).min() > Some(1);
        if (has_no_wrong_board && found_more) || task.limit == Some(NonZeroU64::MIN) {
            self.faults.retain(|fault| !fault.stops_at_first());
        }
    }

    /// Whether the answer has every solution, and its other boards may belong to a log: the text
    /// has one, or at least as many steps, or they lead up to the one solution. No known bug may
    /// give them.
    fn may_be_in_a_log(&self, answer: &MarkedAnswer) -> bool {
        (self.has_log
            || self.leads_to_one_solution
            || self.step_lines.len() >= self.wrong.len().max(1))
            && self.faults.is_empty()
            && answer.is_correct() == Some(false)
            && (answer.missing().is_empty() || self.leads_to_one_solution)
            && (answer.only_repeats() || !self.wrong.is_empty())
    }

    /// The last stated number of solutions, if all are right.
    fn right_total(&self) -> Option<&ClaimedTotal> {
        self.totals
            .last()
            .filter(|_| self.totals.iter().all(ClaimedTotal::is_right))
    }

    /// Whether `answer` is surely wrong. Solutions that seem to be missing may be unread, or just
    /// not shown by a search that states the right total. A local search beside that may get stuck.
    fn is_wrong(&self, answer: &MarkedAnswer) -> bool {
        let has_total_of_each_list =
            self.right_total().is_some() && (answer.is_one_list() || self.totals.len() > 1);
        let may_have_all = self.unread_board.is_some() || has_total_of_each_list;
        answer.is_correct() == Some(false)
            && self.other_view.is_none()
            && !self.may_be_in_a_log(answer)
            && !(answer.has_no_wrong_board() && may_have_all)
            && !(self.has_other_search && self.wrong.len() == 1 && has_total_of_each_list)
    }

    /// Whether no board was read, and no claim that there is none.
    pub fn is_empty(&self) -> bool {
        self.answer.is_none() && self.solutions.is_empty() && self.wrong.is_empty()
    }

    pub fn has_unread_board(&self) -> bool {
        self.unread_board.is_some()
    }

    /// Whether it has a board that might be read if it were printed in another way.
    pub fn has_misprinted_board(&self) -> bool {
        (self.unread_board.as_ref()).is_some_and(|board| board.kind == UnreadKind::Misprinted)
    }

    /// The judgement of the boards: the worst of their notes. None if there is nothing to judge.
    pub fn judgement(&self) -> Option<Judgement> {
        self.notes.iter().filter_map(|note| note.judgement).max()
    }

    pub fn fault_names(&self) -> Vec<String> {
        let faults = self.faults.iter().map(Fault::name);
        faults
            .chain(self.no_solution_claim.map(|_| NoSolutionClaim::NAME))
            .map(String::from)
            .collect()
    }
}

/// A search that has counts, where the only list of boards is headed by another algorithm.
fn strategy_without_boards(
    output: &notation::ProgramOutput,
    lists: &[Vec<Placement>],
) -> Option<Strategy> {
    let ([listed], [_]) = (&output.listed_algorithms[..], lists) else {
        return None;
    };
    // Counts on the line of a board are about that board. So are those after each one, unless
    // they may go with unfinished boards.
    let is_apart = |series: &&CountSeries| {
        let first = series.counts().next();
        first.is_some_and(|count| count.line != output.parsed.readings[0].line)
            && (series.printouts.len() == 1 || !output.step_lines.is_empty())
    };
    let apart = output.series.iter().filter(is_apart);
    let mut counted = apart.filter_map(|series| series.named_strategy);
    counted.find(|strategy| strategy.algorithm != *listed)
}

/// Joins each list of solutions that only goes on from the one before. A line that was taken for a
/// heading may have cut them apart.
fn join_parts(lists: &mut Vec<Vec<Placement>>) {
    lists.dedup_by(|next, one| {
        let ends = [one[0], one[one.len() - 1], next[0]];
        let [first, last, following] = ends.each_ref().map(ColumnKey::of);
        let is_alike =
            |board: &Placement| board.size() == one[0].size() && answer::is_solution(board);
        let goes_on = first <= last && last < following && ends.iter().all(is_alike);
        if goes_on {
            one.append(next);
        }
        goes_on
    });
}

/// The bugs that explain the wrong lists, each bug once.
fn faults_of(
    lists: &[Vec<Placement>],
    problem: &Problem,
    is_wrong: impl Fn(&Vec<Placement>) -> bool,
) -> Vec<Fault> {
    // If the first two lists share no board, all are parts of one, as when each board has a
    // heading.
    let whole = [lists.concat()];
    let is_one_list = lists.len() > 1
        && !lists[1].iter().any(|board| lists[0].contains(board))
        && lists.iter().all(|list| list.get(1) != list.first());
    let wrong = if is_one_list { &whole } else { lists }
        .iter()
        .filter(|list| is_wrong(list));
    let explained = Vec::from_iter(wrong.map(|list| (list, faults::explain(problem, list))));
    // Beside boards that no bug gives, a few that fit one may do so by chance.
    let has_other_boards = explained.iter().any(|(_, faults)| faults.is_empty());
    let mut faults: Vec<Fault> = Vec::new();
    for (list, found) in explained {
        for fault in found {
            let may_be_chance =
                has_other_boards && list.len() < MIN_FOR_A_BUG && !fault.stops_at_first();
            if !may_be_chance && faults.iter().all(|known| known.name() != fault.name()) {
                faults.push(fault);
            }
        }
    }
    faults
}
