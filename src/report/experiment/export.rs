//! An experiment's folder: its charts, its runs and a short report.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::graphs::Subject;
use super::plan::Experiment;
use super::results::Results;
use super::summary;
use crate::report::json::RunLine;
use crate::report::{ChartFormat, FileSet};
use crate::words::{counted, printable};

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
        report += &summary::markdown(results);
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
        let earlier = self.earlier_charts()?;
        FileSet::open(
            self.folder,
            names.collect(),
            move |name, _| Ok(earlier.iter().any(|chart| chart == name)),
            self.force,
        )
    }

    /// Those that the folder's own report shows. They would mislead if they were left beside the new ones.
    fn earlier_charts(&self) -> Result<Vec<String>> {
        let path = self.folder.join(REPORT);
        if !path.symlink_metadata().is_ok_and(|found| found.is_file()) {
            return Ok(Vec::new());
        }
        let unreadable = || format!("cannot read {}", printable(&path.to_string_lossy()));
        let bytes = fs::read(&path).with_context(unreadable)?;
        let report = String::from_utf8_lossy(&bytes);
        let mut lines = report.lines();
        if lines.next() != Some(TITLE.trim_end()) {
            return Ok(Vec::new());
        }
        Ok(lines.filter_map(chart_shown_by).map(String::from).collect())
    }
}

fn chart_shown_by(line: &str) -> Option<&str> {
    let (_, name) = line
        .strip_prefix("![")?
        .strip_suffix(')')?
        .rsplit_once("](")?;
    is_named_like_a_chart(name).then_some(name)
}

fn is_named_like_a_chart(name: &str) -> bool {
    let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
    let formats = [ChartFormat::Png, ChartFormat::Svg];
    Subject::is_stem(stem) && formats.map(ChartFormat::extension).contains(&extension)
}
