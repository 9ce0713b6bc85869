//! What `solve` and `network` print, the hand-in that `plot` writes, and the JSON of `trace`.
//! This file streams the report of `solve`.

pub mod data;
mod hand_in;
pub mod json;
mod lockstep;
pub mod network;
mod summary;
mod text_board;

use std::io::{self, Write};

use queens::board::Placement;
use queens::search::{Counters, Strategy};

use crate::document::{Block, Styling, markdown, text};
use crate::moment::Comparison;
use crate::progress::ProgressSink;
use crate::words::headline;
use crate::words::verdict::{self, SearchResult};
use lockstep::{FoundSolution, Lockstep};

pub use hand_in::{ExportExtent, HandIn};
pub use text_board::board_lines;

/// The format of what `solve` and `compare` print.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    Text,
    Markdown,
    Csv,
    Json,
}

/// The report of `solve`, before its searches have run.
pub struct SolveReport<'a> {
    pub comparison: &'a Comparison,
    pub format: ReportFormat,
    /// Whether the solutions are left out.
    pub is_summary: bool,
    pub styling: Styling,
}

/// A piece of a report, which is written as soon as the searches reach it.
#[derive(Clone, Copy)]
enum ReportPart<'a> {
    Opening,
    /// The start of a group of strategies that find the solutions in the same order.
    GroupStart(&'a [Strategy]),
    Solution(&'a FoundSolution),
    GroupEnd(&'a [SearchResult]),
    /// The end of the report, with the figures of every strategy.
    Closing(&'a [SearchResult]),
}

impl SolveReport<'_> {
    /// Runs the searches and streams the report, in constant memory.
    ///
    /// If `out` interrupts them, the report is closed with the figures so far, and that error is
    /// then returned.
    pub fn write(&self, out: &mut (impl Write + ProgressSink)) -> io::Result<()> {
        let comparison = self.comparison;
        let is_json = self.format == ReportFormat::Json;
        // JSON lists each strategy's solutions on their own.
        let groups = match is_json {
            true => comparison
                .strategies
                .iter()
                .map(|&strategy| vec![strategy])
                .collect(),
            false => comparison.groups(),
        };
        // Only whole lines are passed on, so that a progress bar never shares one.
        let mut pending = String::new();
        let mut emit = |part: ReportPart<'_>, out: &mut dyn Write| {
            pending += &self.text_of(part);
            let whole_lines = pending.drain(..pending.rfind('\n').map_or(0, |end| end + 1));
            out.write_all(whole_lines.as_str().as_bytes())
        };

        emit(ReportPart::Opening, out)?;
        let mut results = Vec::new();
        let mut interruption = None;
        for strategies in &groups {
            if is_json || (groups.len() > 1 && !self.is_summary && interruption.is_none()) {
                emit(ReportPart::GroupStart(strategies), out)?;
            }
            let finished_before = results.len();
            let mut searches = Lockstep::new(comparison, strategies, finished_before);
            while interruption.is_none() {
                match searches.advance(out) {
                    Ok(true) if self.is_summary => {}
                    Ok(true) => emit(ReportPart::Solution(&searches.found()), out)?,
                    Ok(false) => break,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {
                        interruption = Some(error)
                    }
                    Err(error) => return Err(error),
                }
            }
            results.extend(searches.results());
            emit(ReportPart::GroupEnd(&results[finished_before..]), out)?;
        }
        comparison.sort(&mut results);
        emit(ReportPart::Closing(&results), out)?;
        interruption.map_or(Ok(()), Err)
    }

    fn text_of(&self, part: ReportPart<'_>) -> String {
        match self.format {
            ReportFormat::Text => text::write_all(&self.blocks(part), self.styling),
            ReportFormat::Markdown => markdown::write_all(&self.blocks(part)),
            ReportFormat::Csv => data::to_csv(self.comparison, part),
            ReportFormat::Json => data::to_json(self.comparison, self.is_summary, part),
        }
    }

    fn blocks(&self, part: ReportPart<'_>) -> Vec<Block> {
        match part {
            ReportPart::Opening => self.opening(),
            ReportPart::GroupStart(strategies) => {
                vec![Block::Heading(summary::group_title(strategies))]
            }
            ReportPart::Solution(found) => self.solution(found),
            ReportPart::GroupEnd(_) => Vec::new(),
            ReportPart::Closing(results) => self.closing(results),
        }
    }

    /// Plain text sets the figures beside a board. Markdown has them in a table.
    fn is_text(&self) -> bool {
        self.format == ReportFormat::Text
    }

    fn opening(&self) -> Vec<Block> {
        let comparison = self.comparison;
        let mut sentences = vec![comparison.rule_sentence()];
        sentences.extend(comparison.seed_sentence());
        if !self.is_summary {
            let figures = match self.is_text() {
                true => "Beside each board: backtracks per row,",
                false => "Each solution's figures are",
            };
            sentences.push(format!("{figures} counted {}.", comparison.counted_from()));
        }
        vec![
            Block::Title(headline(&comparison.problem, comparison.letters)),
            Block::Subtitle(sentences),
        ]
    }

    fn solution(&self, found: &FoundSolution) -> Vec<Block> {
        let letters = self.comparison.letters;
        let mut blocks = vec![Block::Heading(found.title(letters))];
        if !self.is_text() {
            let board = board_lines(&found.solution, letters, Styling::default());
            blocks.push(Block::Paragraph(found.compound_label(letters)));
            blocks.push(Block::Code("text", board.join("\n")));
        }
        blocks.push(self.figures(&found.solution, &found.figures));
        blocks
    }

    fn closing(&self, results: &[SearchResult]) -> Vec<Block> {
        let comparison = self.comparison;
        let mut blocks = Vec::new();
        if !self.is_summary {
            let mut title = summary::end_title(results).to_owned();
            if comparison.since_previous {
                title += ", from the start";
            }
            blocks.push(Block::Heading(title));
            blocks.push(self.figures(
                comparison.problem.givens(),
                &summary::final_figures(results),
            ));
        }
        let table = Block::Table(summary::comparison_table(results, comparison.rule));
        let verdict = verdict::report_paragraph(results, comparison.rule);
        match self.is_text() {
            true => blocks.extend([table, Block::Strong(verdict)]),
            false => blocks.extend([
                Block::Heading("Comparison".into()),
                table,
                Block::Paragraph(verdict),
            ]),
        }
        blocks.push(Block::List(summary::footnotes(comparison, results)));
        blocks
    }

    /// Each strategy's backtracks by row, and its totals.
    fn figures(&self, board: &Placement, figures: &[(Strategy, Counters)]) -> Block {
        match self.is_text() {
            true => Block::Code(
                "text",
                text_board::with_figures(self.comparison, self.styling, board, figures),
            ),
            false => Block::Table(summary::figures_table(self.comparison, figures)),
        }
    }
}
