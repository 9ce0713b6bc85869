//! Checking boards past 32×32: in linear time, with a short answer and no drawing.

use std::io::{Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use queens::board::Letters;
use queens::local::{self, Puzzle, Queen};

use crate::cli::console::Console;
use crate::cli::input::Opened;
use crate::cli::options::TextOrJson;
use crate::cli::options::puzzle::PuzzleArgs;
use crate::notation::PAST_THE_LIMIT;
use crate::notation::large::{self, Board, Boards, Shape, Spelling};
use crate::report::Watcher;
use crate::report::json::{self, CheckSummary, LargeCheckLine, VerdictName};
use crate::words::{counted, grouped};

/// Naming each takes another pass over the board.
const MOST_ATTACKS_NAMED: usize = 5;

struct LargeFinding {
    line: usize,
    side: usize,
    spelling: Spelling,
    /// How many queens are attacked from a higher row.
    attacked: usize,
    /// The first few.
    attacks: Vec<[Queen; 2]>,
    /// The givens that it does not have. None if there are no givens.
    missing: Option<Vec<Queen>>,
}

pub struct Request<'a> {
    pub puzzle: &'a PuzzleArgs,
    pub format: TextOrJson,
    pub summary: bool,
}

pub fn run(
    input: Opened,
    shape: Shape,
    request: &Request<'_>,
    console: &mut Console,
) -> Result<ExitCode> {
    let name = input.name.clone();
    console.begin(None);
    console.outlast_reader();
    let length = input.length;
    let findings =
        examine(input.into_reader(), length, shape, request.puzzle, console).context(name)?;
    let solutions = solutions_among(&findings);
    let is_size_inferred = request.puzzle.size.is_none();
    match request.format {
        TextOrJson::Json if request.summary => {
            let mut read_as: Vec<String> = findings.iter().map(LargeFinding::reading).collect();
            read_as.dedup();
            let summary = CheckSummary {
                placements: findings.len(),
                solutions,
                read_as,
                answer: None,
            };
            json::write_line(&summary, console)?;
        }
        TextOrJson::Json => {
            for finding in &findings {
                json::write_line(&finding.json(is_size_inferred), console)?;
            }
        }
        TextOrJson::Text => write_text(&findings, request.summary, console)?,
    }
    Ok(ExitCode::from(u8::from(
        !findings.iter().all(LargeFinding::is_right),
    )))
}

/// Nothing is printed about input that turns out to be unreadable further down.
fn examine(
    source: impl Read,
    length: Option<u64>,
    shape: Shape,
    args: &PuzzleArgs,
    console: &mut Console,
) -> Result<Vec<LargeFinding>> {
    let mut boards = Boards::new(source, shape, args.letters);
    let mut progress = |bytes: u64| {
        let _ = console.uneven_progress(length.map_or(0.0, |length| bytes as f64 / length as f64));
    };
    let mut findings = Vec::new();
    // Making one may read a file of givens.
    let mut latest_puzzle: Option<Puzzle> = None;
    while let Some(board) = boards.next(args.size, &mut progress)? {
        let side = board.columns.len();
        let puzzle = match latest_puzzle.take().filter(|own| own.side() == side) {
            Some(puzzle) => puzzle,
            None => args.puzzle_on(Some(side))?,
        };
        findings.push(LargeFinding::of(&board, puzzle.givens()));
        latest_puzzle = Some(puzzle);
    }
    ensure!(
        !findings.is_empty(),
        "no list in it has over 32 rows. {PAST_THE_LIMIT}"
    );
    Ok(findings)
}

fn solutions_among(findings: &[LargeFinding]) -> usize {
    findings.iter().filter(|own| own.attacked == 0).count()
}

fn write_text(findings: &[LargeFinding], is_summary: bool, console: &mut Console) -> Result<()> {
    let mut reading = String::new();
    for finding in findings {
        if std::mem::replace(&mut reading, finding.reading()) != reading {
            writeln!(console, "{reading}")?;
        }
        match findings {
            [_] => writeln!(console, "{}", finding.verdict())?,
            _ if finding.is_right() || is_summary => {}
            _ => writeln!(console, "Line {}: {}", finding.line, finding.verdict())?,
        }
    }
    if findings.len() > 1 {
        let solutions = solutions_among(findings);
        writeln!(
            console,
            "{}: {}.",
            counted(findings.len(), "placement"),
            counted(solutions, "solution")
        )?;
    }
    Ok(())
}

impl LargeFinding {
    fn of(board: &Board, givens: &[Queen]) -> Self {
        let mut clashes = local::clashes(&board.columns);
        let attacks: Vec<[Queen; 2]> = (clashes.by_ref().take(MOST_ATTACKS_NAMED))
            .map(|clash| [clash.attacker(), clash.queen])
            .collect();
        let is_missing = |given: &Queen| board.columns[given.row] as usize != given.column;
        Self {
            line: board.line,
            side: board.columns.len(),
            spelling: board.spelling,
            attacked: attacks.len() + clashes.count(),
            attacks,
            missing: (!givens.is_empty())
                .then(|| givens.iter().copied().filter(is_missing).collect()),
        }
    }

    fn is_right(&self) -> bool {
        self.attacked == 0 && self.missing.as_ref().is_none_or(Vec::is_empty)
    }

    fn reading(&self) -> String {
        let spelling = match self.spelling {
            Spelling::Columns { from: 0 } => "the column of each row, from 0",
            Spelling::Columns { .. } => "the column of each row",
            Spelling::Squares => "squares",
        };
        format!("Read as {spelling}: {}.", counted(self.side, "queen"))
    }

    fn verdict(&self) -> String {
        let row = |queen: Queen| grouped(queen.row as u64 + 1);
        if self.attacked == 0 {
            return match self.missing.as_deref() {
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
            keeps_givens: self.missing.as_ref().map(Vec::is_empty),
        }
    }
}
