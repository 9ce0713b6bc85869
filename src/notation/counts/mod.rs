//! Reads the counts that a program printed, with or without boards.
//!
//! Each number outside the boards gets a name from the words around it (`phrases`), or from the
//! heading of its column (`tables`). `numbers` adds its search and its board size, and `grouping`
//! makes a series of the numbers with one name.

mod grouping;
mod numbers;
mod phrases;
mod tables;
#[cfg(test)]
mod tests;

use queens::board::{Row, Size};
use queens::search::{Algorithm, BacktrackRule, Strategy};

use super::boards::FoundBoards;
use super::labels::{CountClaim, Label, names_a_search};
use super::reading::{Notation, Reading};
use super::runs::{BOARD_MARK, values};
use super::text::around;

/// The label of numbers that have no words beside them.
pub const UNLABELLED: &str = "counts";

/// What a text says that it is about.
#[derive(Debug, Clone, Copy, Default)]
pub struct Subject {
    /// The last board size that it states.
    pub size: Option<Size>,
    /// Whether it names a search such as hill climbing, and none whose counts could be checked.
    pub is_other_search: bool,
}

/// Returns the series of counts in `text`, and what it says that it is about.
pub fn read(text: &str, boards: &FoundBoards, size: Option<Size>) -> (Vec<CountSeries>, Subject) {
    let text = without_boards(text, boards.readings.iter().chain(&boards.echoes));
    let (numbers, subject) = numbers::read(&text, &boards.readings, size);
    let mut series = grouping::series(numbers, &boards.readings, &boards.searches);
    for series in &mut series {
        series.is_of_other_search |= subject.is_other_search;
    }
    (series, subject)
}

/// `text` with each board blanked out and marked by `BOARD_MARK`. Numbers beside a board stay.
fn without_boards<'a>(text: &str, boards: impl Iterator<Item = &'a Reading>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for board in boards {
        let (start, end) = (board.span.start as usize, board.span.end as usize);
        if !text[start..end].contains('\n') {
            bytes[start..end].fill(b' ');
            bytes[start] = BOARD_MARK as u8;
            // As in `1A(0) 5B(2)`, each queen may have a count.
            if board.numbers_beside == 1 && board.notation == Notation::Squares {
                for count in values(&text[start..end]).skip(2).step_by(3) {
                    let span = start + count.start as usize..start + count.end as usize;
                    bytes[span.clone()].copy_from_slice(text[span].as_bytes());
                }
            }
            continue;
        }
        // Labels such as `Row 1:` are blanked with the later rows, so blank the first row's too.
        let first = match board.numbers_beside > 0 || board.stated_size.is_some() {
            true => start - around(text, start).0.len(),
            false => start,
        };
        let mut at = first;
        for line in text[first..end].split('\n') {
            let line_values: Vec<_> = values(line).collect();
            let mut numbers = line_values.iter().rev().filter(|value| !value.is_letter);
            let first_kept = usize::from(board.numbers_beside)
                .checked_sub(1)
                .and_then(|last| numbers.nth(last));
            let blanked_length = first_kept.map_or(line.len(), |first_kept| {
                let before = &line[..first_kept.start as usize];
                let name = before
                    .rsplit([',', ';', '\t', '|', '.', '_', '-'])
                    .next()
                    .unwrap_or_default();
                let after_values = line_values
                    .iter()
                    .rfind(|value| value.end <= first_kept.start)
                    .map_or(0, |value| value.end as usize);
                after_values.max(before.len() - name.len())
            });
            bytes[at..at + blanked_length].fill(b' ');
            at += line.len() + 1;
        }
        if bytes[first] == b' ' {
            bytes[first] = BOARD_MARK as u8;
        }
        // A count may follow the last row of a grid that is printed as lists.
        if text[..end].ends_with(']') && text[end..].starts_with(']') {
            bytes[end - 1] = BOARD_MARK as u8;
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The counts that were printed under one label, such as the backtracks at each solution. They are
/// either all per row or all totals.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CountSeries {
    /// The heading above, and the name beside or over the numbers: `Look-ahead: backtracks`.
    pub label: String,
    /// The strategy that the label names.
    pub named_strategy: Option<Strategy>,
    /// Whether that name is taken from a heading above it, and not from its own line.
    pub is_under_heading: bool,
    /// Whether its label names a search that is not systematic, such as hill climbing.
    pub is_of_other_search: bool,
    pub named_figure: Option<ClaimedFigure>,
    pub claim: CountClaim,
    /// The size of the board that it is about.
    pub size: Size,
    /// The rule for backtracks that this program's own report states for it. A report's table of
    /// rules has a series for each rule.
    pub named_rule: Option<BacktrackRule>,
    pub row_numbering: RowNumbering,
    /// Whether `size` is only being tried, since the text does not give it.
    pub is_size_guessed: bool,
    /// How many searches were printed under this label. Each is a series of its own.
    pub run_count: usize,
    /// The number of the list of solutions that it goes with.
    pub list: Option<usize>,
    pub printouts: Vec<Printout>,
}

/// How it was decided which row a count belongs to. Rows that are left out can leave that open.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RowNumbering {
    Known,
    /// Nothing shows whether they count from 0 or from 1, so all may be one row lower.
    Guessed,
    /// They are taken to count from 0, as the boards do, but all may be one row higher.
    LikeBoards,
}

/// What a label claims to count, where that is plain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClaimedFigure {
    Backtracks,
    Assignments,
    Tried,
    Checks,
    Pruned,
    Calls,
    Wipeouts,
    Rejected,
    DeadEnds,
    Solutions,
}

/// The counts that were printed at one point of a search. Rows may be missing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Printout {
    pub at: PrintedAt,
    pub counts: Vec<PrintedCount>,
}

/// The point of a search at which counts were printed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PrintedAt {
    /// At the solution with this number in its list, from 1.
    Solution(u64),
    LastSolution,
    End,
}

/// One printed count, and its line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PrintedCount {
    /// None for a total.
    pub row: Option<Row>,
    pub value: u64,
    pub line: usize,
}

impl CountSeries {
    /// The last part of its label: the `backtracks` of `Look-ahead: backtracks`.
    pub fn own_name(&self) -> &str {
        self.label.rsplit(": ").next().unwrap_or_default()
    }

    /// Whether its label has more than the name of a search.
    pub fn has_own_name(&self) -> bool {
        self.own_name() != UNLABELLED && !names_a_search(self.own_name())
    }

    /// The same series, as if no heading named its search.
    pub fn without_heading(&self) -> Self {
        Self {
            label: self.own_name().into(),
            named_strategy: None,
            is_under_heading: false,
            ..self.clone()
        }
    }

    /// All its counts, in the order of its printouts.
    pub fn counts(&self) -> impl Iterator<Item = &PrintedCount> + Clone {
        self.printouts.iter().flat_map(|printout| &printout.counts)
    }

    /// The algorithms that its label says were not used.
    pub fn denied_algorithms(&self) -> Vec<Algorithm> {
        match self.named_strategy {
            Some(_) => Vec::new(),
            None => Label::new(&self.label).denied_algorithms(),
        }
    }

    /// Whether it is called backtracks, has no name of its own, or is called some kind of work and is
    /// too large for a row or a column.
    pub fn may_be_backtracks(&self) -> bool {
        self.named_figure == Some(ClaimedFigure::Backtracks)
            || !self.has_own_name()
            || self.claim >= CountClaim::Count && !self.is_small()
    }

    /// Whether its label has three or more runs, as in a table of sizes or a log.
    pub fn is_one_of_many(&self) -> bool {
        self.run_count > 2
    }

    /// Whether it is printed only after some of the solutions, as progress or a subtotal is.
    pub fn skips_solutions(&self) -> bool {
        self.printouts
            .windows(2)
            .any(|two| match [two[0].at, two[1].at] {
                [PrintedAt::Solution(one), PrintedAt::Solution(next)] => next > one + 1,
                _ => false,
            })
    }

    /// Whether its name says that it is counted from the last solution on.
    pub fn is_after_last_solution(&self) -> bool {
        let name = Label::new(self.own_name());
        name.has("after") && name.has("last final")
    }

    /// Whether its name speaks of solutions and not of rows, as `Backtracks at each solution` does.
    pub fn is_named_by_solution(&self) -> bool {
        let name = Label::new(self.own_name());
        name.says("eachsolution") && !name.has(phrases::ROW_WORDS)
    }

    /// Whether all its numbers could be rows or columns.
    pub fn is_small(&self) -> bool {
        self.counts()
            .all(|count| count.value <= self.size.get() as u64)
    }

    /// Whether its name says only that it counts solutions.
    pub fn is_only_a_total(&self) -> bool {
        Label::new(self.own_name()).is_only_a_total()
    }

    /// A series for each printout, as if each were the end of a search of its own.
    pub fn as_separate_runs(&self) -> impl Iterator<Item = Self> {
        self.printouts.iter().map(|printout| Self {
            run_count: self.printouts.len(),
            printouts: vec![Printout {
                at: PrintedAt::End,
                ..printout.clone()
            }],
            ..self.clone()
        })
    }

    /// Reads its only list as a total for each solution, and not a count for each row. From some
    /// first queens there are as many solutions as rows.
    pub fn as_totals(&self) -> Option<Self> {
        let [printout] = &self.printouts[..] else {
            return None;
        };
        let total = |(&count, number): (&PrintedCount, u64)| Printout {
            at: PrintedAt::Solution(number),
            counts: vec![PrintedCount { row: None, ..count }],
        };
        (printout.counts.len() > 1).then(|| Self {
            printouts: printout.counts.iter().zip(1..).map(total).collect(),
            ..self.clone()
        })
    }

    /// The series without its first printout, and with that of `last` for its last solution. None
    /// unless the first is all zeros, and `last` is one further printout under the same label.
    pub fn without_opening_zeros(&self, last: &Self) -> Option<Self> {
        let (zeros, later) = self.printouts.split_first()?;
        let fits = zeros.at == PrintedAt::Solution(1)
            && zeros.counts.iter().all(|count| count.value == 0)
            && matches!(&last.printouts[..], [only] if only.counts.len() == zeros.counts.len())
            && (&last.label, last.list) == (&self.label, self.list);
        let at_solution = |(printout, number): (&Printout, u64)| Printout {
            at: PrintedAt::Solution(number),
            counts: printout.counts.clone(),
        };
        let printouts = later.iter().chain(&last.printouts).zip(1..);
        fits.then(|| Self {
            printouts: printouts.map(at_solution).collect(),
            ..self.clone()
        })
    }

    /// The same series, with its rows numbered in the other way. None if the numbering is known, or
    /// a count would leave the board.
    pub fn renumbered(&self) -> Option<Self> {
        let shift = match self.row_numbering {
            RowNumbering::Known => return None,
            RowNumbering::Guessed => 1,
            RowNumbering::LikeBoards => -1,
        };
        let mut other = self.clone();
        for count in (other.printouts.iter_mut()).flat_map(|printout| &mut printout.counts) {
            let row = count.row?.index().checked_add_signed(shift);
            count.row = Some(Row::new(row.filter(|&row| row < self.size.get())?));
        }
        Some(other)
    }
}
