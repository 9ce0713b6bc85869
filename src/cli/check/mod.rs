//! `queens check`: says of each placement in a text whether it is a solution.

mod json;
mod large;
mod text;
mod verdict;

use std::cell::LazyCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use queens::board::{Problem, Size};

use self::json::CheckJson;
use self::large::LargeBoardResults;
use self::text::{BoardsDrawn, CheckText};
use self::verdict::{CheckTotals, CheckedPlacement, Interpretation, PlacementVerdict};
use super::console::{self, Console};
use super::input::Opened;
use super::options::board::PuzzleArgs;
use super::options::{ProblemArgs, TextOrJson};
use crate::marking::answer::{self, AnswerSheet, ExpectedSolutions, MarkedAnswer};
use crate::notation::large::StreamLayout;
use crate::notation::{self, Hints, ParsedText, Reading};
use crate::progress::ProgressSink;

/// Progress is reported only this often, since reading the clock costs as much as checking a
/// solution.
const PLACEMENTS_PER_PROGRESS_UPDATE: usize = 64;

/// Check placements in any notation, or mark a list of solutions
///
/// Reads squares, lists of columns, Prolog pairs, grids, FEN and CSPLib files, and what
/// `queens find` writes at any size. With --first or
/// --given, the placements are marked as the answer to that problem. Exits with 1 if it finds an
/// attack, a dead end or a wrong answer. It does not look at counts, such as backtracks:
/// `queens mark` does.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens check 1A 5B 8C 6D 3E 7F 2G 4H
  queens check '[1/4, 2/2, 3/Y3, 4/Y4, 5/Y5, 6/Y6]'
  queens check --file board.csv --format json
  queens list --first 1A | queens check --first 1A --summary")]
pub struct CheckArgs {
    /// The placement [default: read from --file, or standard input]
    #[arg(conflicts_with = "file")]
    placement: Vec<String>,
    /// Read the placements from a file
    #[arg(long, value_name = "PATH")]
    file: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Draw no board: only say how the text was read, and the result
    #[arg(long)]
    summary: bool,
    /// Draw every wrong board, not just the first 10
    #[arg(long, conflicts_with = "summary")]
    all: bool,
    /// How the findings are written
    #[arg(long, default_value = "text")]
    format: TextOrJson,
}

/// The writer for the format that was asked for.
enum CheckWriter {
    Text(CheckText),
    Json(CheckJson),
}

pub fn run(args: &CheckArgs, console: &mut Console) -> Result<ExitCode> {
    let letters = args.puzzle.letters;
    let small_args = args.puzzle.for_small_board();
    let size = small_args
        .as_ref()
        .and_then(|problem_args| problem_args.size);
    let hints = Hints { letters, size };
    let input = open(&args.placement, args.file.as_deref(), hints)?;
    let name = input.name.clone();
    let layout = StreamLayout::of(&input.head, input.is_all_in_head(), letters);
    let checked = match &small_args {
        Some(problem_args) if !layout.is_plainly_large => {
            let text = input.into_text()?;
            let Some(layout) = StreamLayout::among_others(&text, letters) else {
                let input = CheckInput::of_text(&text, hints, problem_args.has_first_or_given())
                    .context(name)?;
                drop(text);
                return check_small(
                    args,
                    problem_args,
                    &input,
                    &LargeBoardResults::default(),
                    console,
                );
            };
            large::check_boards(text.as_bytes(), None, layout, &args.puzzle, console)
        }
        _ => {
            let length = input.length;
            large::check_boards(input.into_reader(), length, layout, &args.puzzle, console)
        }
    };
    let (large, parsed) = checked.context(name)?;
    match small_args.filter(|_| !parsed.readings.is_empty()) {
        Some(problem_args) => {
            let input = CheckInput {
                parsed,
                has_other_numbers: false,
            };
            check_small(args, &problem_args, &input, &large, console)
        }
        None => {
            large.write(args, false, console)?;
            Ok(ExitCode::from(u8::from(!large.are_right())))
        }
    }
}

/// Checks the boards of up to 32×32. `large` has the larger boards of the same text, which are
/// reported first.
fn check_small(
    args: &CheckArgs,
    problem_args: &ProblemArgs,
    input: &CheckInput,
    large: &LargeBoardResults,
    console: &mut Console,
) -> Result<ExitCode> {
    let readings = &input.parsed.readings;
    let problem = problem_to_answer(problem_args, &input.parsed)?;
    let largest_solved = LazyCell::new(|| {
        let solutions = readings.iter().filter(|reading| reading.is_solution());
        solutions.filter_map(Reading::own_size).max()
    });
    let interpret = |reading| interpret(problem_args, reading, problem, || *largest_solved);
    // If a placement does not fit its board, this fails before anything is printed.
    for reading in readings {
        answer::place(reading, interpret(reading).size, problem_args.letters)?;
    }

    console.start_progress(None);
    console.ignore_closed_pipe();
    large.write(args, true, console)?;
    let mut writer = args.writer(readings.len(), console);
    let mut sheet = problem.map(AnswerSheet::new);
    let mut totals = CheckTotals::default();
    for (index, reading) in readings.iter().enumerate() {
        let share_done = |of_this: f64| (index as f64 + of_this) / readings.len() as f64;
        let interpretation = interpret(reading);
        let placement = answer::place(reading, interpretation.size, problem_args.letters)?;
        let checked = CheckedPlacement {
            line: reading.line,
            interpretation,
            placement,
            verdict: PlacementVerdict::of(&placement, |share| {
                console.uneven_progress(share_done(share))
            })?,
            credit: sheet
                .as_mut()
                .map(|sheet| sheet.mark(reading.list, &placement)),
        };
        totals.add(&checked);
        match &mut writer {
            CheckWriter::Text(text) => text.add(&checked, &totals, console)?,
            CheckWriter::Json(json) => json.add(&checked, console)?,
        }
        if !checked.is_quick() || index.is_multiple_of(PLACEMENTS_PER_PROGRESS_UPDATE) {
            console.progress(share_done(1.0))?;
        }
        if totals.wrong > 0 && console.reader_is_gone() {
            return Ok(ExitCode::FAILURE);
        }
    }

    let marked = mark_answer(problem.zip(sheet), console)?;
    match writer {
        CheckWriter::Text(text) => {
            text.close(input, &totals, marked.as_ref(), console)?;
            large.write_total(&totals, console)?;
        }
        CheckWriter::Json(json) => json.close(&totals, large, marked.as_ref(), console)?,
    }
    if let Some(unread_board) = input.parsed.unread_board.clone() {
        return Err(anyhow::Error::from(unread_board)
            .context("something that looks like a board was not read"));
    }
    let is_wrong_answer = marked.is_some_and(|marked| marked.is_correct() == Some(false));
    Ok(
        if totals.wrong > 0 || is_wrong_answer || !large.are_right() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        },
    )
}

/// Marks the placements as an answer, if there is a problem to answer.
fn mark_answer(
    answer: Option<(Problem, AnswerSheet)>,
    console: &mut Console,
) -> io::Result<Option<MarkedAnswer>> {
    let Some((problem, sheet)) = answer else {
        return Ok(None);
    };
    console.start_progress(None);
    let expected = ExpectedSolutions::with_progress(problem, None, console)?;
    Ok(Some(MarkedAnswer::of_sheet(&expected, sheet)))
}

fn problem_to_answer(problem_args: &ProblemArgs, parsed: &ParsedText) -> Result<Option<Problem>> {
    if !problem_args.has_first_or_given() {
        return Ok(None);
    }
    let size = answer::board_size(problem_args.size, parsed);
    problem_args.problem_on(size).map(Some)
}

/// Settles the size of the board that `reading` is on. If no size is stated and there is no
/// `problem`, an unfinished board takes the size of the text's largest solution, if it fits.
fn interpret(
    problem_args: &ProblemArgs,
    reading: &Reading,
    problem: Option<Problem>,
    largest_solved: impl Fn() -> Option<Size>,
) -> Interpretation {
    let stated = problem_args.size.or(reading.stated_size);
    let size = stated
        .or_else(|| problem.map(|problem| problem.size()))
        .or_else(|| reading.filled_size())
        .or_else(|| largest_solved().filter(|size| reading.extent() <= size.get()))
        .unwrap_or_else(|| reading.default_size());
    Interpretation {
        notation: reading.notation,
        size,
        size_inferred: stated.is_none(),
    }
}

impl CheckArgs {
    fn writer(&self, placements: usize, console: &Console) -> CheckWriter {
        let letters = self.puzzle.letters;
        let boards_drawn = if self.summary {
            BoardsDrawn::None
        } else if self.all {
            BoardsDrawn::All
        } else {
            BoardsDrawn::FewWrong
        };
        match self.format {
            TextOrJson::Text => CheckWriter::Text(CheckText::new(
                boards_drawn,
                placements,
                letters,
                console.styling(),
            )),
            TextOrJson::Json => CheckWriter::Json(CheckJson::new(self.summary, letters)),
        }
    }
}

const HOW_INPUT_ENDS: &str = if cfg!(windows) {
    "Ctrl-Z and Enter on a new line"
} else {
    "Ctrl-D"
};

/// The placements to check.
pub struct CheckInput {
    pub parsed: ParsedText,
    /// Whether a skipped line has a number, which could be a count.
    /// Always false if the text also has boards past 32×32.
    pub has_other_numbers: bool,
}

/// Opens the input: `file` or `@PATH`, or else the typed words. With none, or `-`, standard input.
fn open(words: &[String], file: Option<&Path>, hints: Hints) -> Result<Opened> {
    let typed = words.join(" ");
    if let Some(path) = file.or(typed.strip_prefix('@').map(Path::new)) {
        return Opened::file(path);
    }
    if words.is_empty() || typed == "-" {
        if io::stdin().is_terminal() {
            console::note(&format!(
                "Type or paste a placement, such as `1A 5B 8C`, then press {HOW_INPUT_ENDS}."
            ));
        }
        return Opened::file(Path::new("-"));
    }
    // A square such as `1A` is still a square when a file has that name.
    ensure!(
        !(Path::new(&typed).is_file()
            && (typed.contains('.') || notation::read_with(&typed, hints).is_err())),
        "`{typed}` is a file, not a placement: use `--file {typed}`"
    );
    Ok(Opened::from_text("the placement", &typed))
}

impl CheckInput {
    fn of_text(text: &str, hints: Hints, is_an_answer: bool) -> Result<Self> {
        // Only the start is searched for counts, since reading them all takes much memory.
        let start = &text[..text.floor_char_boundary(1 << 16)];
        let has_counts = || {
            let series =
                notation::read_output(start, hints).map_or(Vec::new(), |output| output.series);
            series.iter().any(|series| series.named_figure.is_some())
        };
        let parsed = match is_an_answer {
            true => notation::read_answer(text, hints),
            false => notation::read_with(text, hints),
        };
        let parsed = parsed.map_err(|error| match has_counts() {
            true => error.context("no board could be read, and counts are for `queens mark`"),
            false if text.trim().contains('\n') && error.source().is_some() => {
                error.context("no board could be read")
            }
            false => error,
        })?;
        ensure!(
            parsed.says_none || !parsed.readings.is_empty(),
            "there is no placement in it: for counts alone, use `queens mark`"
        );
        Ok(Self {
            has_other_numbers: has_digit_in(text, &parsed.skipped_lines),
            parsed,
        })
    }
}

/// Whether any of the lines `line_numbers` has a digit. They count from 1, in ascending order.
fn has_digit_in(text: &str, line_numbers: &[usize]) -> bool {
    let mut lines = text.lines().zip(1..);
    line_numbers.iter().any(|&wanted| {
        lines
            .find(|&(_, number)| number >= wanted)
            .is_some_and(|(line, _)| line.contains(|c: char| c.is_ascii_digit()))
    })
}
