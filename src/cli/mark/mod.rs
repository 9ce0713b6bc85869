//! `queens mark`: diagnoses what students' programs printed.

mod files;
mod gradebook;

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use queens::search::BacktrackRule;

use self::files::Submissions;
use self::gradebook::GradebookLine;
use super::console::Console;
use super::options::strategies::{SystematicStrategies, parse_strategies, strategies_help};
use super::options::{ProblemArgs, parse_limit, rule_parser};
use crate::marking::{MarkedHandIn, Marker, Task, answer};
use crate::notation::{self, Hints};
use crate::progress::ProgressSink;
use crate::report::json;

/// Without `-n`, the task's size is the commonest among this many hand-ins: the first with a size.
const SIZES_SAMPLED: usize = 25;

/// Diagnose a program's output: its solutions, and its counts
///
/// Says whether the solutions are right, which algorithm and way of counting gives the numbers,
/// and what to look at if none does. With --first or --given, all solutions from there are expected.
/// Several files, or a folder, get a gradebook. Exits with 1 if any file is unreadable or wrong.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens mark output.txt
  queens mark output.txt --first 1A
  queens mark log.txt --trace -n 6 --first 2A
  queens mark hand-ins --first 1A -a bt,mac --backtracks failed --format csv")]
pub struct MarkArgs {
    /// Files, or folders of them [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemArgs,
    /// The algorithms that were asked for [default: whatever the labels say, or with --trace any]
    #[arg(short, long, value_name = "LIST", value_parser = parse_strategies, long_help = strategies_help() + "\n\nThese are the strategies that were asked for [default: whatever the labels say, or with --trace any]")]
    algorithms: Option<SystematicStrategies>,
    /// The rule that was asked for [default: any of them]
    #[arg(long, value_name = "RULE", value_parser = rule_parser())]
    backtracks: Option<BacktrackRule>,
    /// Only the first K solutions were asked for
    #[arg(long, value_name = "K", value_parser = parse_limit, allow_negative_numbers = true)]
    limit: Option<NonZeroU64>,
    /// Counts for each row were asked for, and not only totals
    #[arg(long)]
    per_row: bool,
    /// The files are logs, with a line for each queen assigned
    #[arg(long)]
    trace: bool,
    /// How the marks are written
    #[arg(long, default_value = "text")]
    format: MarkFormat,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum MarkFormat {
    Text,
    Json,
    Csv,
}

pub fn run(args: &MarkArgs, console: &mut Console) -> Result<ExitCode> {
    let submissions = Submissions::gather(&args.files)?;
    let texts = submissions
        .paths
        .iter()
        .filter_map(|path| submissions.text(path).ok());
    let mut marker = args.marker(texts)?;

    // The status must not depend on how much of the output is read.
    console.ignore_closed_pipe();
    console.start_progress(None);
    let mut entries = Vec::new();
    let mut is_any_wrong = false;
    let is_feedback = submissions.is_single && matches!(args.format, MarkFormat::Text);
    for path in &submissions.paths {
        let text = submissions.text(path);
        let note = text
            .as_deref()
            .ok()
            .filter(|_| is_feedback && path.is_dir())
            .and_then(files::line_note);
        let marked = args.mark(&mut marker, text);
        let file = path.display().to_string();
        match args.format {
            MarkFormat::Json => json::write_line(&marked.to_json(&file), console)?,
            MarkFormat::Text if is_feedback => {
                let note = note.map_or(String::new(), |note| format!("\n{note}\n"));
                console.print(&format!("{}\n{note}", marked.feedback()))?
            }
            _ => {}
        }
        is_any_wrong |= marked.is_right() == Some(false);
        entries.push(GradebookLine {
            file,
            grade: marked.grade(),
            command: marked.moment().map(|moment| moment.command()),
        });
        console.uneven_progress(entries.len() as f64 / submissions.paths.len() as f64)?;
    }
    match args.format {
        MarkFormat::Text if !submissions.is_single => {
            console.print(&gradebook::to_text(&entries))?
        }
        MarkFormat::Csv => console.write_all(gradebook::to_csv(&entries).as_bytes())?,
        _ => {}
    }
    Ok(if is_any_wrong {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

impl MarkArgs {
    /// The diagnosis of one text.
    pub fn feedback(&self, text: &str) -> Result<String> {
        ensure!(
            self.files.is_empty(),
            "give only options here, such as `--first 1A`"
        );
        let mut marker = self.marker([text.to_owned()].into_iter())?;
        Ok(self.mark(&mut marker, Ok(text.into())).feedback())
    }

    /// The marker for these options. Without `-n`, the task's size is inferred from `texts`.
    fn marker(&self, texts: impl Iterator<Item = String>) -> Result<Marker> {
        let hints = Hints {
            letters: self.problem.letters,
            size: self.problem.size,
        };
        let size_of = |text: String| {
            let output = notation::read_output(&text, hints).ok()?;
            answer::board_size(None, &output.parsed).or(output.subject.size)
        };
        let sizes = texts.take_while(|_| !self.trace).filter_map(size_of);
        let commonest_size = || answer::commonest_size(sizes.take(SIZES_SAMPLED));
        let has_task = self.problem.has_first_or_given() || self.limit.is_some();
        let problem = has_task.then(|| self.problem.problem_on(hints.size.or_else(commonest_size)));
        let task = Task {
            problem: problem.transpose()?,
            limit: self.limit,
            strategies: self
                .algorithms
                .clone()
                .map_or(Vec::new(), |algorithms| algorithms.list),
            rule: self.backtracks,
            per_row: self.per_row,
            ..Task::default()
        };
        Ok(Marker::new(hints, task))
    }

    fn mark(&self, marker: &mut Marker, text: Result<String>) -> MarkedHandIn {
        let marked = text.and_then(|text| match self.trace {
            true => marker.mark_log(&text),
            false => marker.mark_output(&text),
        });
        marked.unwrap_or_else(|error| MarkedHandIn::Unreadable(format!("{error:#}")))
    }
}
