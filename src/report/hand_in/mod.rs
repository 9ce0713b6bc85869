//! The hand-in that `plot` writes: charts, pictures, a report in Markdown and HTML, and a CSV file.
//!
//! The searches run first, since the report opens with their result. The files are then streamed.

mod charts;
mod divergence;
mod explanation;
mod images;
mod results;
mod sections;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use queens::search::{Counters, Strategy};

use super::lockstep::FoundSolution;
use super::{ReportPart, data, summary};
use crate::charts::Scale;
use crate::document::{Block, html, markdown};
use crate::graphics::ImageFormat;
use crate::moment::Comparison;
use crate::progress::ProgressSink;
use crate::staging::{Destination, OutputFolder, StagedFile};
use crate::words::headline;
use images::{HandInImage, SolutionName};
use results::{HandInResults, StrategyGroup};

const STYLE: &str = include_str!("style.css");

/// The default folder's name does not mention this size.
const USUAL_SIZE: usize = 8;
const TEXT_FILES: [&str; 3] = [
    images::MARKDOWN_REPORT,
    images::HTML_REPORT,
    images::BACKTRACKS_CSV,
];

/// A rough guess, which only decides how much of the progress bar is kept for drawing.
const SECONDS_PER_CHART: f64 = 0.01;

/// How far the searches are taken.
#[derive(Debug, Clone)]
pub enum ExportExtent {
    /// To their end or to `--limit`. With no limit, too many solutions make the export fail.
    Whole,
    /// Each strategy to its own step, or to its end for `None`. If there are too many solutions,
    /// only the first ones get charts.
    Reached(Vec<Option<u64>>),
}

/// What to export, and where to.
#[derive(Debug, Clone)]
pub struct HandIn {
    pub comparison: Comparison,
    pub extent: ExportExtent,
    pub format: ImageFormat,
    /// A chart for each strategy, instead of one with all of them.
    pub separate: bool,
    pub folder: PathBuf,
    pub force: bool,
}

/// What an export did to its folder.
#[derive(Debug, Clone)]
pub struct HandInSummary {
    pub charts: usize,
    pub pictures: usize,
    /// An earlier export's charts and pictures, which no new one replaced.
    pub removed: Vec<String>,
}

impl HandInSummary {
    pub fn removed_only_charts(&self) -> bool {
        self.removed.iter().all(|name| is_chart(name))
    }
}

impl HandIn {
    /// `queens-1A`, `queens-10x10-2D-4E`, `queens-any`.
    pub fn default_folder(comparison: &Comparison) -> PathBuf {
        let problem = &comparison.problem;
        let size = match problem.size().get() {
            USUAL_SIZE => String::new(),
            size => format!("{size}x{size}-"),
        };
        let squares = comparison.letters.squares(problem.givens().queens());
        let givens = if squares.is_empty() { "any" } else { &squares };
        format!("queens-{size}{}", givens.replace(' ', "-")).into()
    }

    /// The first of `base`, `base-2`, `base-3` and so on that does not exist.
    pub fn unused_folder(base: &Path) -> PathBuf {
        let numbered = (2..).map(|number| PathBuf::from(format!("{}-{number}", base.display())));
        [base.to_owned()]
            .into_iter()
            .chain(numbered)
            .find(|path| path.symlink_metadata().is_err())
            .unwrap_or_default()
    }

    /// Searches, then writes all the files or none. `sink` gets the progress of both as one share.
    pub fn write(&self, sink: &mut impl ProgressSink) -> Result<HandInSummary> {
        let mut folder = OutputFolder::open(&self.folder, self.force, images::earlier_images)?;
        // If files are in the way, refuse before a long search. But if the user has a file such as
        // `solution-3.png`, refuse afterwards: only the search shows whether to list it too.
        if !images::holds_lookalikes(&self.folder)? {
            let overview = HandInImage::Overview.file_name(self.format);
            folder.claim(
                TEXT_FILES
                    .map(String::from)
                    .into_iter()
                    .chain([overview])
                    .collect(),
            )?;
        }
        let started = Instant::now();
        let written = self.write_to(&mut folder, sink, &|| started.elapsed())?;
        Ok(HandInSummary {
            removed: folder.commit()?,
            ..written
        })
    }

    /// Searches, and stages the files in `folder`. `clock` tells the time since the export began.
    pub fn write_to(
        &self,
        folder: &mut dyn Destination,
        sink: &mut dyn ProgressSink,
        clock: &dyn Fn() -> Duration,
    ) -> Result<HandInSummary> {
        let comparison = &self.comparison;
        let mut progress = HandInProgress::new(sink, clock, results::likely_charts(self));
        let results = HandInResults::search(self, &mut progress)?;
        let mut opening = sections::before_solutions(comparison, &results, self.format);
        opening.extend(sections::solutions_introduction(comparison, &results));

        let figures = opening.iter().flat_map(Block::figures);
        let mut names = Vec::from_iter(figures.map(|figure| figure.file.clone()));
        names.extend(
            self.solution_images(&results)
                .iter()
                .map(|image| image.file_name(self.format)),
        );
        let charts = names.iter().filter(|name| is_chart(name)).count();
        let pictures = names.len() - charts;
        names.extend(TEXT_FILES.map(String::from));
        folder.claim(names)?;

        progress.begin_drawing(charts)?;
        let mut files = HandInFiles::begin(self, folder, progress)?;
        files.add(&opening)?;
        let scale = charts::solution_scale(&results);
        for group in results
            .groups
            .iter()
            .filter(|group| group.shown_count() > 0)
        {
            if results.groups.len() > 1 {
                files.add(&[Block::Heading(summary::group_title(&group.strategies))])?;
            }
            let mut solutions = group.solutions(comparison);
            while let Some(found) = solutions.next(&mut files.progress)? {
                files.add_csv(ReportPart::Solution(&found))?;
                files.add(&self.solution(&results, group, &found, scale))?;
            }
        }
        files.add_csv(ReportPart::Closing(&results.per_strategy))?;
        files.finish()?;
        Ok(HandInSummary {
            charts,
            pictures,
            removed: Vec::new(),
        })
    }

    fn solution(
        &self,
        results: &HandInResults,
        group: &StrategyGroup,
        found: &FoundSolution,
        scale: Scale,
    ) -> Vec<Block> {
        let comparison = &self.comparison;
        let chart = |figures: &[(Strategy, Counters)]| {
            let (first, _) = figures[0];
            let drawing = charts::solution_chart(comparison, found, figures, scale);
            HandInImage::Chart(self.chart_name(results, found.number, first)).figure(
                drawing,
                self.format,
                None,
            )
        };
        let charts = found
            .figures
            .chunks(self.strategies_per_chart(group))
            .map(chart);
        let name = board_name(results, found.number, group.strategies[0]);
        sections::solution(comparison, found, name, charts.collect(), self.format)
    }

    fn strategies_per_chart(&self, group: &StrategyGroup) -> usize {
        if self.separate {
            1
        } else {
            group.strategies.len()
        }
    }

    /// The boards and charts of all the solutions that are shown.
    fn solution_images(&self, results: &HandInResults) -> Vec<HandInImage> {
        let mut images = Vec::new();
        for group in &results.groups {
            for number in 1..=group.shown_count() as u64 {
                images.push(HandInImage::Solution(board_name(
                    results,
                    number,
                    group.strategies[0],
                )));
                for &first in group
                    .strategies
                    .iter()
                    .step_by(self.strategies_per_chart(group))
                {
                    images.push(HandInImage::Chart(self.chart_name(results, number, first)));
                }
            }
        }
        images
    }

    /// As [`board_name`], but `separate` charts always name their strategy: `07-look-ahead`.
    fn chart_name(&self, results: &HandInResults, number: u64, first: Strategy) -> SolutionName {
        let mut name = board_name(results, number, first);
        if self.separate {
            name.strategy = Some(first);
        }
        name
    }
}

/// `07`, or with several groups `07-look-ahead`, after the group's `first` strategy.
fn board_name(results: &HandInResults, number: u64, first: Strategy) -> SolutionName {
    SolutionName {
        number,
        digits: results.shown_count().to_string().len(),
        strategy: (results.groups.len() > 1).then_some(first),
    }
}

fn is_chart(file_name: &str) -> bool {
    HandInImage::named(file_name).is_some_and(HandInImage::is_chart)
}

/// The files of a hand-in, while they are written. Each block is written at once, and not kept.
struct HandInFiles<'a> {
    hand_in: &'a HandIn,
    folder: &'a dyn Destination,
    progress: HandInProgress<'a>,
    markdown: StagedFile,
    html: StagedFile,
    csv: StagedFile,
}

impl<'a> HandInFiles<'a> {
    fn begin(
        hand_in: &'a HandIn,
        folder: &'a dyn Destination,
        progress: HandInProgress<'a>,
    ) -> Result<Self> {
        let mut files = Self {
            hand_in,
            folder,
            progress,
            markdown: folder.stage(images::MARKDOWN_REPORT)?,
            html: folder.stage(images::HTML_REPORT)?,
            csv: folder.stage(images::BACKTRACKS_CSV)?,
        };
        let title = headline(&hand_in.comparison.problem, hand_in.comparison.letters);
        files
            .html
            .add(&html::opening(&title, "queens plot", STYLE))?;
        files.add(&[Block::Title(title)])?;
        files.add_csv(ReportPart::Opening)?;
        Ok(files)
    }

    /// Adds `blocks` to both reports, and writes a file for each of their figures.
    fn add(&mut self, blocks: &[Block]) -> Result<()> {
        for block in blocks {
            for figure in block.figures() {
                let file = self.folder.stage(&figure.file)?;
                file.finish_with(|out| self.hand_in.format.write(&figure.drawing, out))?;
                if is_chart(&figure.file) {
                    self.progress.chart_drawn()?;
                }
            }
            self.markdown.add(&markdown::write(block))?;
            self.html.add(&html::write(block))?;
        }
        Ok(())
    }

    fn add_csv(&mut self, part: ReportPart<'_>) -> Result<()> {
        self.csv.add(&data::to_csv(&self.hand_in.comparison, part))
    }

    fn finish(mut self) -> Result<()> {
        self.html.add(html::CLOSING)?;
        [self.html, self.markdown, self.csv]
            .into_iter()
            .try_for_each(StagedFile::finish)
    }
}

enum ExportPhase {
    Searching { likely_charts: usize },
    Drawing { charts_left: usize },
}

/// Turns the progress of the searches, and then of the charts, into one rising share.
struct HandInProgress<'a> {
    sink: &'a mut dyn ProgressSink,
    clock: &'a dyn Fn() -> Duration,
    phase: ExportPhase,
    share: f64,
}

impl<'a> HandInProgress<'a> {
    fn new(
        sink: &'a mut dyn ProgressSink,
        clock: &'a dyn Fn() -> Duration,
        likely_charts: usize,
    ) -> Self {
        Self {
            sink,
            clock,
            phase: ExportPhase::Searching { likely_charts },
            share: 0.0,
        }
    }

    /// From here on, each chart advances the share by an equal part of what is left.
    fn begin_drawing(&mut self, charts: usize) -> io::Result<()> {
        self.phase = ExportPhase::Drawing {
            charts_left: charts,
        };
        self.sink.progress(self.share)
    }

    fn chart_drawn(&mut self) -> io::Result<()> {
        if let ExportPhase::Drawing { charts_left } = &mut self.phase {
            let left_per_chart = (1.0 - self.share) / *charts_left as f64;
            *charts_left -= 1;
            self.share = 1.0 - left_per_chart * *charts_left as f64;
        }
        self.sink.progress(self.share)
    }

    /// The time spent so far, as a share of the estimated time for the searches and the charts.
    fn share_of_whole(&mut self, share_of_search: f64) -> f64 {
        if let ExportPhase::Searching { likely_charts } = self.phase {
            let spent = (self.clock)().as_secs_f64();
            let searching = spent / share_of_search.min(1.0);
            let drawing = likely_charts as f64 * SECONDS_PER_CHART;
            self.share = self.share.max(spent / (searching + drawing));
        }
        self.share
    }
}

impl ProgressSink for HandInProgress<'_> {
    fn progress(&mut self, share: f64) -> io::Result<()> {
        let share = self.share_of_whole(share);
        self.sink.progress(share)
    }

    fn uneven_progress(&mut self, share: f64) -> io::Result<()> {
        let share = self.share_of_whole(share);
        self.sink.uneven_progress(share)
    }
}
