//! What a program says about its run: how many solutions it found, that it found none, or that it
//! crashed.

use std::num::NonZeroU64;

use queens::board::{Letters, Problem, Size};

use super::SearchCache;
use super::counts::Task;
use crate::notation::counts::{ClaimedFigure, CountSeries, Printout};
use crate::notation::{CRASH_SIGNS, HeadingTracker};
use crate::words::{counted, grouped, problem_name};

/// A stated number of solutions is checked up to this size, unless a task asks for them all.
const LARGEST_SIDE_CHECKED: usize = 13;
/// A smaller number may equal some board's number of solutions by chance.
const SMALLEST_DISTINCTIVE_TOTAL: u64 = 40;

/// A number of solutions that a program says it found.
#[derive(Debug, Clone, Copy)]
pub struct ClaimedTotal {
    pub line: usize,
    pub stated: u64,
    pub problem: Problem,
    expected: u64,
    /// Whether `expected` is only the number that the task asks for.
    is_limit: bool,
    /// Whether its label names a systematic search.
    pub names_a_search: bool,
}

impl ClaimedTotal {
    /// Removes the numbers of solutions from `series`: those labelled so, and unlabelled ones that
    /// are the right number, too large for chance, and not one of many.
    pub fn take_from(
        series: &mut Vec<CountSeries>,
        task: &Task,
        searches: &mut SearchCache,
    ) -> Vec<Self> {
        let mut totals = Vec::new();
        series.retain(|series| {
            let is_named = series.named_figure == Some(ClaimedFigure::Solutions);
            // In the words of constraint search, a solution is an assignment too.
            let may_be_total =
                matches!(series.named_figure, None | Some(ClaimedFigure::Assignments));
            let total = (is_named || may_be_total).then(|| Self::of(series, task, searches));
            let is_by_value = |total: &Self| total.is_surely_right() && !series.is_one_of_many();
            let is_by_name =
                |total: &Self| is_named && (total.is_right() || series.is_only_a_total());
            let total = (total.flatten()).filter(|total| is_by_name(total) || is_by_value(total));
            totals.extend(total);
            !is_named && total.is_none()
        });
        totals
    }

    /// The total that a series of one number states. A longer series only numbers the solutions.
    fn of(series: &CountSeries, task: &Task, searches: &mut SearchCache) -> Option<Self> {
        let [Printout { counts, .. }] = &series.printouts[..] else {
            return None;
        };
        let asked = task.problem.filter(|problem| problem.size() == series.size);
        // All the solutions of the task are searched for anyway.
        let is_known = asked.is_some() && task.limit.is_none();
        let ([count], true) = (
            &counts[..],
            is_known || series.size.get() <= LARGEST_SIDE_CHECKED,
        ) else {
            return None;
        };
        let problem = asked.unwrap_or(Problem::new(series.size));
        // Under a limit, it may state how many it was to find, or how many there are.
        let wanted = searches.expected(problem, task.limit).count()?;
        let expected = match count.value == wanted {
            true => wanted,
            false => searches.expected(problem, None).count()?,
        };
        Some(Self {
            line: count.line,
            stated: count.value,
            problem,
            expected,
            is_limit: task.limit.is_some_and(|limit| limit.get() == expected),
            names_a_search: series.named_strategy.is_some(),
        })
    }

    /// The solution at which the program stopped, if it says that it found fewer than there are.
    pub fn limit(&self) -> Option<NonZeroU64> {
        NonZeroU64::new(self.stated).filter(|_| self.stated < self.expected)
    }

    /// The size of the board that has exactly this many solutions, if that cannot be chance.
    pub fn implied_size(&self, searches: &mut SearchCache) -> Option<Size> {
        let sizes = (1..=LARGEST_SIDE_CHECKED).filter_map(|side| Size::new(side).ok());
        let (size, count) = sizes
            .filter_map(|size| Some((size, searches.expected(Problem::new(size), None).count()?)))
            .find(|&(_, count)| count >= self.stated.max(SMALLEST_DISTINCTIVE_TOTAL))?;
        (count == self.stated).then_some(size)
    }

    pub fn sentence(&self, letters: Letters) -> String {
        let claim = format!(
            "Line {} says {}",
            self.line,
            counted(self.stated, "solution")
        );
        let problem = problem_name(&self.problem, letters);
        match self.is_right() {
            true if self.is_limit => format!("{claim}, as many as were asked for."),
            true => format!("{claim}, which is right for {problem}."),
            false if !self.problem.givens().is_empty() => {
                format!("{claim}, where {problem} has {}.", grouped(self.expected))
            }
            false => format!(
                "{claim}, where {problem} has {}. If it was to find other ones, say which with `-n`, `--first` or `--limit`.",
                grouped(self.expected)
            ),
        }
    }

    pub fn is_right(&self) -> bool {
        self.stated == self.expected
    }

    /// Whether it is right, and too large to be so by chance.
    pub fn is_surely_right(&self) -> bool {
        self.is_right() && self.stated >= SMALLEST_DISTINCTIVE_TOTAL
    }
}

/// Words that may stand around "no solution" without changing its meaning.
const FILLERS: &str = "found total number of there is are was were exist exists s \
    backtracking look ahead lookahead forward checking";

/// A line on which a program says that it found no solution. Such a search prints no board, so
/// another search's list would otherwise hide its failure.
#[derive(Debug, Clone, Copy)]
pub struct NoSolutionClaim {
    pub line: usize,
}

impl NoSolutionClaim {
    /// The fault's name in JSON.
    pub const NAME: &str = "finds-none";

    /// The first such line. A search such as hill climbing may give up, so with `has_other_search`
    /// the lines under its heading are passed over.
    pub fn find(text: &str, has_other_search: bool) -> Option<Self> {
        let mut headings = HeadingTracker::default();
        let index = text.lines().position(|line| {
            if has_other_search {
                headings.read(line);
                headings.note_board_or_count();
            }
            claims_no_solution(line) && !headings.is_at_other_search()
        })?;
        Some(Self { line: index + 1 })
    }

    pub fn diagnosis(self) -> String {
        format!(
            "But line {} says that there is no solution. If that search prunes, see that it \
             gives the pruned squares back when it takes a queen back.",
            self.line
        )
    }
}

fn claims_no_solution(line: &str) -> bool {
    let (claim, rest) = line.split_once([',', ';']).unwrap_or((line, ""));
    // `Solutions: 0, backtracks: 12` is such a claim. `Solutions: [[0, 4, 7` starts a list, and
    // "No solution, going back" is about one branch.
    let next_piece = rest.split(',').next().unwrap_or_default();
    let is_a_figure = next_piece.contains(char::is_alphabetic) && rest.contains(char::is_numeric);
    if claim.matches(['[', '(']).count() > claim.matches([']', ')']).count()
        || !(rest.trim().is_empty() || is_a_figure)
    {
        return false;
    }
    let is_in = |list: &str, word: &str| {
        list.split(' ')
            .any(|known| known.eq_ignore_ascii_case(word))
    };
    if !claim.contains("olution") && !claim.contains("OLUTION") {
        return false;
    }
    let words: Vec<&str> = claim
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty() && !is_in(FILLERS, word))
        .take(3)
        .collect();
    match words[..] {
        // "Solution 0" is a heading.
        [noun, "0"] => is_in("solutions", noun),
        // `No.  Solution` heads a table.
        [none, noun] => {
            is_in("no 0", none)
                && is_in("solution solutions", noun)
                && claim.contains(&format!("{none} {noun}"))
        }
        _ => false,
    }
}

/// The line on which Python, Java or a shell says that the program crashed.
pub fn crash_line(text: &str) -> Option<usize> {
    let start = CRASH_SIGNS
        .iter()
        .filter_map(|sign| text.find(sign))
        .min()?;
    Some(line_at(text, start))
}

/// The number, from 1, of the line that has the byte `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_claim_about_the_whole_search_is_a_denial() {
        for line in [
            "No solutions found.",
            "Found 0 solutions, total backtracks: 10",
            "Look-ahead: no solution",
            "Total number of solutions: 0",
        ] {
            assert!(claims_no_solution(line), "{line}");
        }
        for line in [
            "Solution 0:",
            "No  Solution  Backtracking  Look-ahead",
            "No. Solution",
            "No more solutions.",
            "No solution, going back",
            "No solution for N = 3",
            "Found 10 solutions",
        ] {
            assert!(!claims_no_solution(line), "{line}");
        }
    }
}
