//! Checks boards past 32×32, in linear time, with a short answer and no drawing.

use std::io::{self, Read, Write};

use anyhow::{Result, ensure};
use queens::board::Letters;
use queens::local::{self, Puzzle, Queen};

use super::CheckArgs;
use super::json::{CheckSummary, LargeCheckLine, VerdictName};
use super::text::MAX_LINES_NAMED;
use super::verdict::CheckTotals;
use crate::cli::console::Console;
use crate::cli::options::TextOrJson;
use crate::cli::options::board::PuzzleArgs;
use crate::notation::large::{
    self, LargeBoard, LargeBoardReader, LargeNotation, Remainder, StreamLayout,
};
use crate::notation::{Hints, PAST_THE_LIMIT, ParsedText};
use crate::progress::ProgressSink;
use crate::report::json;
use crate::words::{counted, grouped, numbered};

/// Only a few attacks are named, since each takes another pass over the board.
const MAX_ATTACKS_NAMED: usize = 5;

/// One large board, and the verdict on it.
struct CheckedLargeBoard {
    line: usize,
    side: usize,
    notation: LargeNotation,
    /// How many queens are attacked from a higher row.
    attacked: usize,
    /// The first few attacking pairs, each with the higher queen first.
    attacks: Vec<[Queen; 2]>,
    /// The givens that it does not have. None if there are no givens.
    missing_givens: Option<Vec<Queen>>,
}

/// The verdicts on the large boards of a text.
#[derive(Default)]
pub struct LargeBoardResults(Vec<CheckedLargeBoard>);

/// Checks the large boards, and reads the other lines. It writes no verdict, since the input may
/// turn out to be unreadable further down.
pub fn check_boards(
    source: impl Read,
    length: Option<u64>,
    layout: StreamLayout,
    args: &PuzzleArgs,
    console: &mut Console,
) -> Result<(LargeBoardResults, ParsedText)> {
    console.start_progress(None);
    console.ignore_closed_pipe();
    let letters = args.letters;
    let mut boards = LargeBoardReader::new(source, layout, args.size, letters);
    let mut progress = |bytes: u64| {
        let _ = console.uneven_progress(length.map_or(0.0, |length| bytes as f64 / length as f64));
    };
    let mut results = Vec::new();
    // The puzzle is reused for boards of the same size, since making one may read a file of givens.
    let mut latest_puzzle: Option<Puzzle> = None;
    while let Some(board) = boards.next(&mut progress)? {
        let side = board.columns.len();
        let puzzle = match latest_puzzle.take().filter(|puzzle| puzzle.side() == side) {
            Some(puzzle) => puzzle,
            None => args.puzzle_on(Some(side))?,
        };
        results.push(CheckedLargeBoard::of(&board, puzzle.givens()));
        latest_puzzle = Some(puzzle);
    }
    ensure!(
        !results.is_empty(),
        "no list in it has over 32 rows. {PAST_THE_LIMIT}"
    );
    let rest = boards.into_remainder(Hints {
        letters,
        size: None,
    })?;
    let Remainder::Read(parsed) = rest else {
        console.note("The other lines are over 16 MiB, so no small board in them is checked.")?;
        return Ok((LargeBoardResults(results), ParsedText::default()));
    };
    if parsed.readings.is_empty() && !parsed.skipped_lines.is_empty() {
        let lines = numbered("line", &parsed.skipped_lines, MAX_LINES_NAMED);
        console.note(&format!("Skipped, as no board was read there: {lines}."))?;
    }
    Ok((LargeBoardResults(results), parsed))
}

impl LargeBoardResults {
    pub fn are_right(&self) -> bool {
        self.0.iter().all(CheckedLargeBoard::is_right)
    }

    pub fn summary(&self) -> CheckSummary {
        let mut read_as: Vec<String> = self.0.iter().map(CheckedLargeBoard::read_as).collect();
        read_as.dedup();
        CheckSummary {
            placements: self.0.len(),
            solutions: self.0.iter().filter(|result| result.attacked == 0).count(),
            read_as,
            answer: None,
        }
    }

    /// Writes the verdicts. If small boards follow, the totals are left for later.
    pub fn write(&self, args: &CheckArgs, has_small: bool, console: &mut Console) -> Result<()> {
        match args.format {
            TextOrJson::Text => self.write_text(args.summary, has_small, console)?,
            TextOrJson::Json if args.summary && has_small => {}
            TextOrJson::Json if args.summary => json::write_line(&self.summary(), console)?,
            TextOrJson::Json => {
                for checked in &self.0 {
                    json::write_line(&checked.json(args.puzzle.size.is_none()), console)?;
                }
            }
        }
        Ok(())
    }

    fn write_text(&self, is_summary: bool, has_small: bool, out: &mut Console) -> io::Result<()> {
        let mut read_as = String::new();
        for checked in &self.0 {
            if std::mem::replace(&mut read_as, checked.read_as()) != read_as {
                writeln!(out, "{read_as}")?;
            }
            if self.0.len() == 1 && !has_small {
                writeln!(out, "{}", checked.verdict())?;
            } else if !is_summary && (has_small || !checked.is_right()) {
                writeln!(out, "Line {}: {}", checked.line, checked.verdict())?;
            }
        }
        match self.0.len() {
            1.. if has_small => writeln!(out),
            2.. => self.write_total(&CheckTotals::default(), out),
            _ => Ok(()),
        }
    }

    /// Writes the total of large and `small` boards together, unless there is no large one.
    pub fn write_total(&self, small: &CheckTotals, out: &mut Console) -> io::Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        let large = self.summary();
        let lead = if small.placements > 0 {
            "\nLarge and small together, "
        } else {
            ""
        };
        let placements = counted(large.placements + small.placements, "placement");
        let solutions = counted(large.solutions + small.solutions, "solution");
        writeln!(out, "{lead}{placements}: {solutions}.")
    }
}

impl CheckedLargeBoard {
    fn of(board: &LargeBoard, givens: &[Queen]) -> Self {
        let mut clashes = local::clashes(&board.columns);
        let attacks: Vec<[Queen; 2]> = (clashes.by_ref().take(MAX_ATTACKS_NAMED))
            .map(|clash| [clash.attacker(), clash.queen])
            .collect();
        let is_missing = |given: &Queen| board.columns[given.row] as usize != given.column;
        Self {
            line: board.line,
            side: board.columns.len(),
            notation: board.notation,
            attacked: attacks.len() + clashes.count(),
            attacks,
            missing_givens: (!givens.is_empty())
                .then(|| givens.iter().copied().filter(is_missing).collect()),
        }
    }

    fn is_right(&self) -> bool {
        self.attacked == 0 && self.missing_givens.as_ref().is_none_or(Vec::is_empty)
    }

    fn read_as(&self) -> String {
        let notation = match self.notation {
            LargeNotation::Columns { from: 0 } => "the column of each row, from 0",
            LargeNotation::Columns { .. } => "the column of each row",
            LargeNotation::Squares => "squares",
        };
        format!("Read as {notation}: {}.", counted(self.side, "queen"))
    }

    fn verdict(&self) -> String {
        let row = |queen: Queen| grouped(queen.row as u64 + 1);
        if self.attacked == 0 {
            return match self.missing_givens.as_deref() {
                None => "A solution.".into(),
                Some([]) => "A solution, with every given queen.".into(),
                Some([first, ..]) => format!(
                    "A solution, but without the given queen of row {}.",
                    row(*first)
                ),
            };
        }
        let mut text = format!(
            "Not a solution: {} attacked from a higher row. Counting rows from 1:",
            counted(self.attacked, "queen") + if self.attacked == 1 { " is" } else { " are" }
        );
        for &[upper, lower] in &self.attacks {
            let line = upper.attack_on(lower).map(|line| line.to_string());
            text += &format!(
                "\n  rows {} and {} share a {}",
                row(upper),
                row(lower),
                line.unwrap_or_default()
            );
        }
        if self.attacked > self.attacks.len() {
            text += "\n  and so on";
        }
        text
    }

    fn json(&self, size_inferred: bool) -> LargeCheckLine {
        let name = |queen| large::name(queen, Letters::Rows);
        LargeCheckLine {
            size: self.side,
            attacked: self.attacked,
            attacks: self.attacks.iter().map(|pair| pair.map(name)).collect(),
            verdict: if self.attacked == 0 {
                VerdictName::Solution
            } else {
                VerdictName::Attacks
            },
            line: self.line,
            size_inferred,
            keeps_givens: self.missing_givens.as_ref().map(Vec::is_empty),
        }
    }
}
