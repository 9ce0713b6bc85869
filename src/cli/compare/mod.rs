//! `queens compare`: runs an experiment on all cores, and prints or exports its results.

mod args;

use std::io::{self, Write};
use std::sync::Arc;

use anyhow::Result;

use super::console::{self, Console};
use super::pool::{JobProgress, Pool};
use crate::experiment::export::ExperimentExport;
use crate::experiment::{Experiment, RunLine, RunResults, summary, too_large_note};
use crate::interrupt;
use crate::progress::ProgressSink;
use crate::report::ReportFormat;
use crate::report::json::write_line;
use crate::staging::printable_path;
use crate::words::paragraph;

pub use args::CompareArgs;

pub fn run(args: &CompareArgs, console: &mut Console) -> Result<()> {
    let (format, chart_format) = args.formats()?;
    let experiment = Arc::new(args.experiment()?);
    let export = args.export(&experiment, chart_format);
    interrupt::defer();
    if let Some(export) = &export {
        export.check(&experiment)?;
        console.ignore_closed_pipe();
    }
    args.note_unused_flags(&experiment);

    let results = run_all(&experiment, args.threads(), format, console)?;
    let summary_printed = print_summary(&results, format, console);
    if let Some(note) = results.interruption_note() {
        // Ctrl-C may also have closed the pipe. That error is dropped, since Ctrl-C is the cause.
        let _ = console.flush();
        paragraph(&note).lines().for_each(console::note);
    }
    match export {
        Some(export) if results.finished() > 0 => write_files(&export, &results, format, console)?,
        None if format == ReportFormat::Text && results.interruption_note().is_none() => {
            console.note(
                "Add `--out DIR` to draw this as a chart, with a report and the runs as CSV.",
            )?;
        }
        _ => {}
    }
    interrupt::check()?;
    Ok(summary_printed?)
}

/// Makes the runs, until all are finished or a signal comes. CSV and JSON lines are printed
/// meanwhile, in the order of the runs.
fn run_all<'a>(
    experiment: &'a Arc<Experiment>,
    threads: usize,
    format: ReportFormat,
    console: &mut Console,
) -> Result<RunResults<'a>> {
    let mut results = RunResults::new(experiment);
    let is_data = matches!(format, ReportFormat::Csv | ReportFormat::Json);
    if format == ReportFormat::Csv {
        console.write_all(RunLine::CSV_HEADER.as_bytes())?;
    }
    // A summary has this note already.
    if is_data && let Some(note) = too_large_note(experiment) {
        console.note(&note)?;
    }
    console.start_progress(None);
    let total = experiment.run_count();
    let pool = Pool::start(total, threads, || {
        let experiment = Arc::clone(experiment);
        move |index, progress: &mut JobProgress| {
            let run = experiment.run(index, progress);
            // A run counts as 1 when it ends, however early that is.
            let _ = progress.progress(1.0);
            run
        }
    })?;
    let mut printed = 0;
    while results.finished() < total {
        if let Some((index, run)) = pool.wait()? {
            results.record(index, run?);
        }
        while is_data && let Some(line) = results.line(printed) {
            print_line(&line, format, console)?;
            printed += 1;
        }
        let share = pool.work_done() / total as f64;
        match console.uneven_progress(share) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => break,
            other => other?,
        }
    }
    for (index, run) in pool.stop() {
        // A run that was stopped halfway is an error, and is left out.
        if let Ok(run) = run {
            results.record(index, run);
        }
    }
    // This clears the progress bar.
    console.start_progress(None);
    if is_data {
        for line in results.lines_from(printed) {
            print_line(&line, format, console)?;
        }
    }
    Ok(results)
}

fn print_line(line: &RunLine, format: ReportFormat, console: &mut Console) -> io::Result<()> {
    match format {
        ReportFormat::Json => write_line(line, console),
        _ => console.write_all(line.to_csv().as_bytes()),
    }
}

fn print_summary(
    results: &RunResults<'_>,
    format: ReportFormat,
    console: &mut Console,
) -> io::Result<()> {
    match format {
        _ if results.finished() == 0 => Ok(()),
        ReportFormat::Text => console.print(&summary::to_text(results, console.styling())),
        ReportFormat::Markdown => console.write_all(summary::to_markdown(results).as_bytes()),
        ReportFormat::Csv | ReportFormat::Json => Ok(()),
    }
}

fn write_files(
    export: &ExperimentExport<'_>,
    results: &RunResults<'_>,
    format: ReportFormat,
    console: &mut Console,
) -> Result<()> {
    let written = export.write(results)?;
    let folder = printable_path(export.folder);
    let mut lines = vec![format!("Wrote {} to {folder}", written.files)];
    if !written.removed.is_empty() {
        lines.push(format!(
            "Removed from the earlier experiment: {}",
            written.removed.join(", ")
        ));
    }
    // In any format but text, standard output is data, so these lines go to standard error.
    if format == ReportFormat::Text {
        writeln!(console, "\n{}", lines.join("\n"))?;
    } else {
        lines.iter().try_for_each(|line| console.note(line))?;
    }
    Ok(console.flush()?)
}
