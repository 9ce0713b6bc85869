//! An experiment's folder: its charts, its runs and a short report.

use std::path::Path;

use anyhow::Result;

use super::graphs::Subject;
use super::plan::Experiment;
use super::results::Results;
use super::summary::Summary;
use crate::report::json::RunLine;
use crate::report::{ChartFormat, FileSet};
use crate::words::counted;

const REPORT: &str = "report.md";
const RUNS: &str = "runs.csv";
const TITLE: &str = "# An experiment on N-Queens\n";

pub struct Export<'a> {
    pub folder: &'a Path,
    pub format: ChartFormat,
    pub force: bool,
    /// The command that makes it again.
    pub command: String,
}

pub struct Written {
    /// The files, as a phrase.
    pub files: String,
    /// Those of an earlier experiment.
    pub removed: Vec<String>,
}

impl Export<'_> {
    /// Fails now, before any long run, if the folder cannot be written or is taken.
    pub fn check(&self, experiment: &Experiment) -> Result<()> {
        let subjects = Subject::all_of(experiment);
        self.open(
            subjects
                .iter()
                .map(|subject| self.name(subject, experiment))
                .collect(),
        )?;
        Ok(())
    }

    pub fn write(&self, results: &Results<'_>) -> Result<Written> {
        let mut names = Vec::new();
        let mut pictures = Vec::new();
        for subject in Subject::all_of(results.experiment) {
            if let Some(picture) = subject.picture(results) {
                names.push(self.name(&subject, results.experiment));
                pictures.push(picture);
            }
        }
        let files = self.open(names.clone())?;
        let mut report = self.opening(results);
        for (name, picture) in names.iter().zip(&pictures) {
            files
                .stage(name)?
                .finish_with(|out| self.format.write(&picture.draw(), out))?;
            report += &format!("![{}]({name})\n\n", picture.title());
        }
        report += &Summary::of(results).to_markdown();
        files
            .stage(REPORT)?
            .finish_with(|out| out.write_all(report.as_bytes()))?;

        let mut runs = files.stage(RUNS)?;
        runs.add(RunLine::CSV_HEADER)?;
        results
            .lines_from(0)
            .try_for_each(|line| runs.add(&line.to_csv()))?;
        runs.finish()?;
        Ok(Written {
            files: format!("{}, {REPORT} and {RUNS}", counted(names.len(), "chart")),
            removed: files.commit()?,
        })
    }

    fn opening(&self, results: &Results<'_>) -> String {
        let shortfall = results.shortfall();
        format!(
            "{TITLE}\n{}[{RUNS}]({RUNS}) holds its {}. This makes the same figures again, all but the times:\n\n```sh\n{}\n```\n\n",
            shortfall.map_or(String::new(), |sentence| format!("**{sentence}**\n\n")),
            counted(results.finished(), "run"),
            self.command,
        )
    }

    fn name(&self, subject: &Subject, experiment: &Experiment) -> String {
        format!("{}.{}", subject.stem(experiment), self.format.extension())
    }

    fn open(&self, charts: Vec<String>) -> Result<FileSet> {
        let names = charts.into_iter().chain([REPORT, RUNS].map(String::from));
        FileSet::open(self.folder, names.collect(), is_a_chart, self.force)
    }
}

/// An earlier experiment's chart would mislead if it were left beside this one's.
fn is_a_chart(name: &str, _: &dyn Fn() -> Result<String>) -> Result<bool> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    let formats = [ChartFormat::Png, ChartFormat::Svg];
    Ok(Subject::is_stem(stem) && formats.map(ChartFormat::extension).contains(&extension))
}
