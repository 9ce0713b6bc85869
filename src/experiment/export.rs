//! Writes an experiment's folder: its charts, its runs as CSV, and a short report.

use std::path::Path;

use anyhow::Result;

use super::charts::ChartFile;
use super::results::{RunLine, RunResults};
use super::{Experiment, summary};
use crate::document::{Block, Figure, markdown};
use crate::graphics::ImageFormat;
use crate::staging::{Destination, Exported, FileNames, OutputFolder, files_in, read_start};
use crate::words::counted;

const REPORT: &str = "report.md";
const RUNS: &str = "runs.csv";
const TITLE: &str = "An experiment on N-Queens";

/// Where and how an experiment is to be written.
pub struct ExperimentExport<'a> {
    pub folder: &'a Path,
    pub format: ImageFormat,
    pub force: bool,
    /// The command that repeats the experiment, for its report.
    pub command: String,
}

impl ExperimentExport<'_> {
    /// Fails now, before any long run, if the folder cannot be written or is taken.
    pub fn check(&self, experiment: &Experiment) -> Result<()> {
        let charts = ChartFile::all_of(experiment);
        self.open(
            charts
                .iter()
                .map(|chart| self.file_name(chart, experiment))
                .collect(),
        )?;
        Ok(())
    }

    pub fn write(&self, results: &RunResults<'_>) -> Result<Exported> {
        let figure = |chart: &ChartFile| {
            Some(Figure {
                drawing: chart.draw(results)?,
                file: self.file_name(chart, results.experiment),
                class: "chart",
                caption: None,
            })
        };
        let figures = Vec::from_iter(
            ChartFile::all_of(results.experiment)
                .iter()
                .filter_map(figure),
        );
        let files = format!("{}, {REPORT} and {RUNS}", counted(figures.len(), "chart"));
        let folder = self.open(figures.iter().map(|figure| figure.file.clone()).collect())?;

        let mut blocks = vec![Block::Title(TITLE.into())];
        blocks.extend(results.interruption_note().map(Block::Strong));
        blocks.push(Block::Paragraph(format!(
            "[{RUNS}]({RUNS}) holds its {}. This makes the same figures again, all but the times:",
            counted(results.finished(), "run")
        )));
        blocks.push(Block::Code("sh", self.command.clone()));
        for figure in figures {
            folder
                .stage(&figure.file)?
                .finish_with(|out| self.format.write(&figure.drawing, out))?;
            blocks.push(Block::Figure(figure));
        }
        folder.write(
            REPORT,
            &(markdown::write_all(&blocks) + "\n" + &summary::to_markdown(results)),
        )?;

        let mut runs = folder.stage(RUNS)?;
        runs.add(RunLine::CSV_HEADER)?;
        results
            .lines_from(0)
            .try_for_each(|line| runs.add(&line.to_csv()))?;
        runs.finish()?;
        Ok(Exported {
            files,
            removed: folder.commit()?,
        })
    }

    fn file_name(&self, chart: &ChartFile, experiment: &Experiment) -> String {
        format!("{}.{}", chart.stem(experiment), self.format.extension())
    }

    fn open(&self, mut names: Vec<String>) -> Result<OutputFolder> {
        names.extend([REPORT, RUNS].map(String::from));
        let mut folder = OutputFolder::open(self.folder, self.force, earlier_charts)?;
        folder.claim(names)?;
        Ok(folder)
    }
}

/// The charts that an earlier experiment's report shows. Beside the new ones, they would mislead.
fn earlier_charts(folder: &Path) -> Result<FileNames> {
    let report = read_start(&folder.join(REPORT), u64::MAX)?;
    let mut lines = report.lines();
    if lines.next() != Some(&format!("# {TITLE}")) {
        return Ok(FileNames::new());
    }
    let is_chart = |name: &&str| {
        let stem = name.strip_suffix(".png").or(name.strip_suffix(".svg"));
        stem.is_some_and(ChartFile::is_stem)
    };
    let shown = lines.filter_map(markdown::figure_in).map(|(_, name)| name);
    let charts: FileNames = shown.filter(is_chart).map(String::from).collect();
    Ok(&charts & &files_in(folder)?)
}
