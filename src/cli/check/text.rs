//! Writes the results of `check` as text: each board, and then the totals.

use std::collections::HashMap;
use std::io;

use queens::board::{Letters, Placement, Size};

use super::CheckInput;
use super::verdict::{CheckTotals, CheckedPlacement, Interpretation, PlacementVerdict};
use crate::cli::console::Console;
use crate::document::Styling;
use crate::marking::answer::MarkedAnswer;
use crate::report::board_lines;
use crate::words::{PAGE_WIDTH, axes, counted, numbered, paragraph, wrapped};

const MAX_WRONG_DRAWN: usize = 10;
/// A sentence names at most this many lines.
pub const MAX_LINES_NAMED: usize = 8;
const COUNTS_ARE_NOT_CHECKED: &str =
    "Counts, such as backtracks, are not looked at here: `queens mark` checks them.";

const MAY_BE_OTHER_NUMBERS: &str = "None of these boards is a solution, so they may be other \
    numbers that only look like boards.";

/// Which boards are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BoardsDrawn {
    None,
    /// The first `MAX_WRONG_DRAWN` wrong boards, and every board that is not wrong.
    FewWrong,
    All,
}

/// Writes the results of `check` as text.
pub struct CheckText {
    boards_drawn: BoardsDrawn,
    placements: usize,
    letters: Letters,
    printer: BoardPrinter,
    buffer: String,
    drawn_count: usize,
    /// The input's line number for each wrong board that was not drawn.
    undrawn_lines: Vec<usize>,
}

impl CheckText {
    pub fn new(
        boards_drawn: BoardsDrawn,
        placements: usize,
        letters: Letters,
        styling: Styling,
    ) -> Self {
        Self {
            boards_drawn,
            placements,
            letters,
            printer: BoardPrinter::new(letters, styling),
            buffer: String::new(),
            drawn_count: 0,
            undrawn_lines: Vec::new(),
        }
    }

    /// Writes one placement, which `totals` must already include.
    pub fn add(
        &mut self,
        checked: &CheckedPlacement,
        totals: &CheckTotals,
        console: &mut Console,
    ) -> io::Result<()> {
        let is_drawn = match self.boards_drawn {
            BoardsDrawn::None => false,
            BoardsDrawn::FewWrong => !checked.is_wrong() || totals.wrong <= MAX_WRONG_DRAWN,
            BoardsDrawn::All => true,
        };
        if !is_drawn {
            self.undrawn_lines
                .extend(checked.is_wrong().then_some(checked.line));
            return Ok(());
        }
        let heading = match self.placements {
            1 => String::new(),
            _ => format!("Placement {}, line {}. ", totals.placements, checked.line),
        };
        self.buffer.clear();
        if self.drawn_count > 0 {
            self.buffer.push('\n');
        }
        self.drawn_count += 1;
        self.printer.write(&heading, checked, &mut self.buffer);
        console.print(&self.buffer)
    }

    /// Writes what follows the boards: notes on the input, the totals, and the marked answer.
    pub fn close(
        &self,
        input: &CheckInput,
        totals: &CheckTotals,
        marked: Option<&MarkedAnswer>,
        console: &mut Console,
    ) -> io::Result<()> {
        let skipped = &input.parsed.skipped_lines;
        let mut paragraphs = Vec::new();
        if self.drawn_count < totals.placements || totals.placements == 0 {
            paragraphs.push(self.how_it_was_read(totals, marked.is_some()));
        }
        if !skipped.is_empty() {
            let lines = numbered("line", skipped, MAX_LINES_NAMED);
            paragraphs.push(paragraph(&format!(
                "Skipped, as no board was read there: {lines}."
            )));
        }
        if !input.parsed.echo_lines.is_empty() {
            let lines = numbered("line", &input.parsed.echo_lines, MAX_LINES_NAMED);
            paragraphs.push(paragraph(&format!(
                "Not counted, as a board is only shown again there, or is a step on the way: {lines}."
            )));
        }
        let is_numbers =
            |interpretation: &Interpretation| interpretation.notation.is_only_numbers();
        if totals.solutions == 0
            && input.has_other_numbers
            && totals.interpretations.iter().any(is_numbers)
        {
            paragraphs.push(paragraph(MAY_BE_OTHER_NUMBERS));
        }
        if input.has_other_numbers || marked.is_some() {
            paragraphs.push(COUNTS_ARE_NOT_CHECKED.into());
        }
        if totals.placements > 1 || self.drawn_count < totals.placements {
            paragraphs.push(self.totals_text(totals));
        }
        paragraphs.extend(marked.map(|marked| marked.to_text(self.letters)));
        for (index, text) in paragraphs.iter().enumerate() {
            let gap = if self.drawn_count + index > 0 {
                "\n"
            } else {
                ""
            };
            console.print(&format!("{gap}{text}\n"))?;
        }
        Ok(())
    }

    fn how_it_was_read(&self, totals: &CheckTotals, is_marked: bool) -> String {
        if totals.placements == 0 {
            let advice = if is_marked {
                ""
            } else {
                "\nTo check that, name the problem with `-n`, and `--first` or `--given`."
            };
            return format!("Read as saying that there is no solution.{advice}");
        }
        let interpretations = totals.interpretations.iter();
        let sentences: Vec<String> = interpretations
            .map(|interpretation| paragraph(&interpretation.sentence(self.letters)))
            .collect();
        sentences.join("\n")
    }

    fn totals_text(&self, totals: &CheckTotals) -> String {
        let solutions = counted(totals.solutions, "solution");
        let placements = counted(totals.placements, "placement");
        let mut lines = vec![format!("{solutions} in {placements}.")];
        for (count, outlook) in [
            (totals.completable, "can be completed"),
            (totals.undecided, "could not be decided: the search gave up"),
        ] {
            if count > 0 && self.boards_drawn == BoardsDrawn::None {
                lines.push(format!("{} {outlook}.", counted(count, "unfinished board")));
            }
        }
        if !self.undrawn_lines.is_empty() {
            lines.push(paragraph(&self.undrawn_sentence(totals)));
        }
        lines.join("\n")
    }

    fn undrawn_sentence(&self, totals: &CheckTotals) -> String {
        let count = self.undrawn_lines.len();
        let mut lines = self.undrawn_lines.clone();
        lines.dedup();
        let lines = numbered("line", &lines, MAX_LINES_NAMED);
        let noun = if totals.dead_ends == totals.wrong {
            "dead end"
        } else if totals.wrong > totals.placements - totals.solutions {
            "wrong or unwanted board"
        } else {
            "wrong board"
        };
        match self.boards_drawn {
            BoardsDrawn::None => format!("{}: {lines}.", counted(count, noun)),
            _ => format!(
                "{} not drawn: {lines}. `--all` draws every one.",
                counted(count, &format!("more {noun}"))
            ),
        }
    }
}

/// The sentence about how a placement was read, wrapped to follow a heading of some length.
struct Introduction {
    interpretation: Interpretation,
    heading_length: usize,
    text: String,
}

/// The drawn lines for one board size, for rows with one queen.
struct PictureLines {
    labels: String,
    /// By row, then by the queen's column.
    rows: Vec<Vec<Option<String>>>,
}

/// Draws checked placements. A long list repeats most of its lines, so each is worked out only
/// once.
struct BoardPrinter {
    letters: Letters,
    styling: Styling,
    introduction: Option<Introduction>,
    pictures: HashMap<Size, PictureLines>,
}

impl BoardPrinter {
    fn new(letters: Letters, styling: Styling) -> Self {
        Self {
            letters,
            styling,
            introduction: None,
            pictures: HashMap::new(),
        }
    }

    /// Adds `checked` to `buffer`, after a `heading` in ASCII that fits on a line.
    fn write(&mut self, heading: &str, checked: &CheckedPlacement, buffer: &mut String) {
        let letters = self.letters;
        let placement = &checked.placement;
        *buffer += heading;
        *buffer += self.introduction(heading, checked.interpretation);
        let queens = letters.squares(placement.queens());
        let queens = if queens.is_empty() {
            "no queens"
        } else {
            &queens
        };
        buffer.extend(["\n", queens, " (", axes(letters), ")\n\n"]);
        match checked.verdict {
            PlacementVerdict::Solution => self.draw_solution(placement, buffer),
            _ => buffer.extend(picture_lines(placement, letters, self.styling)),
        }
        buffer.push('\n');
        if matches!(checked.verdict, PlacementVerdict::Attacks) {
            for (one, other, line) in placement.attacks() {
                let [one, other] = [one, other].map(|queen| letters.square(queen));
                *buffer += &format!("{one} attacks {other} along a {line}.\n");
            }
        }
        *buffer += &self.styling.bold(&checked.verdict_sentence(letters));
        buffer.push('\n');
    }

    fn introduction(&mut self, heading: &str, interpretation: Interpretation) -> &str {
        self.introduction.take_if(|known| {
            known.interpretation != interpretation || known.heading_length != heading.len()
        });
        let introduction = self.introduction.get_or_insert_with(|| {
            let paragraph = format!("{heading}{}", interpretation.sentence(self.letters));
            Introduction {
                interpretation,
                heading_length: heading.len(),
                text: wrapped(&paragraph, PAGE_WIDTH)
                    .join("\n")
                    .split_off(heading.len()),
            }
        });
        &introduction.text
    }

    fn draw_solution(&mut self, solution: &Placement, buffer: &mut String) {
        let size = solution.size();
        let draw = || picture_lines(solution, self.letters, self.styling);
        let lines = self.pictures.entry(size).or_insert_with(|| PictureLines {
            labels: draw().swap_remove(0),
            rows: vec![vec![None; size.get()]; size.get()],
        });
        *buffer += &lines.labels;
        for queen in solution.queens() {
            let row = queen.row.index();
            let line = &mut lines.rows[row][queen.column.index()];
            *buffer += line.get_or_insert_with(|| draw().swap_remove(1 + row));
        }
    }
}

/// The labels of the columns, then each row.
fn picture_lines(placement: &Placement, letters: Letters, styling: Styling) -> Vec<String> {
    let lines = board_lines(placement, letters, styling);
    lines.iter().map(|line| format!("  {line}\n")).collect()
}
