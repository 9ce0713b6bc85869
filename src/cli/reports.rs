//! The commands that print or export a report: `queens solve`, `plot` and `network`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::console::Console;
use super::options::{ProblemArgs, SearchArgs};
use crate::graphics::ImageFormat;
use crate::interrupt;
use crate::moment::Comparison;
use crate::report::network::NetworkReport;
use crate::report::{ExportExtent, HandIn, ReportFormat, SolveReport, json};
use crate::staging::printable_path;
use crate::words::counted;

/// Print every solution, with each algorithm's backtracks per row
///
/// Asks for the first queen unless --first or --given is there.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens solve --first 1A
  queens solve --first any -a all --summary
  queens solve -n 10 --given '2D 4E' --limit 3 --format markdown")]
pub struct SolveArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// How the report is written
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Keep the totals only
    #[arg(long)]
    summary: bool,
    /// Count each solution from the one before, not from the start
    #[arg(long)]
    since_previous: bool,
}

pub fn solve(args: &SolveArgs, console: &mut Console) -> Result<()> {
    let problem = args.problem.problem_or_ask()?;
    let letters = args.problem.letters;
    let comparison = match args.format {
        ReportFormat::Csv => args.search.comparison(problem, letters),
        _ => args.search.comparison_without_seed_note(problem, letters),
    };
    let comparison = Comparison {
        since_previous: args.since_previous,
        ..comparison
    };
    interrupt::defer();
    console.start_progress(None);
    let report = SolveReport {
        comparison: &comparison,
        format: args.format,
        is_summary: args.summary,
        styling: console.styling(),
    };
    let written = report.write(console);
    if written
        .as_ref()
        .is_err_and(|error| error.kind() == ErrorKind::Interrupted)
    {
        // Ctrl-C may also have closed the pipe. That error is dropped, since Ctrl-C is the cause.
        let _ = console.note("Interrupted: the report goes as far as the searches had got.");
    }
    interrupt::check()?;
    Ok(written?)
}

/// Write the hand-in: reports, charts and a table
///
/// The report is also written as report.html, a single page that is ready to print.
/// Asks for the first queen unless --first or --given is there.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens plot --first 1A
  queens plot --first 1A --separate --format svg --out charts
  queens plot -n 16 --first any --limit 3")]
pub struct PlotArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    search: SearchArgs,
    /// The folder to write to [default: like `queens-1A`]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The file format of the charts and pictures
    #[arg(long, default_value = "png")]
    format: ImageFormat,
    /// One chart for each algorithm and solution
    #[arg(long)]
    separate: bool,
    /// Count each solution from the one before, not from the start
    #[arg(long)]
    since_previous: bool,
    /// Replace an earlier export in the folder, and nothing else there
    #[arg(long)]
    force: bool,
}

pub fn plot(args: &PlotArgs, console: &mut Console) -> Result<()> {
    let comparison = args
        .search
        .comparison(args.problem.problem_or_ask()?, args.problem.letters);
    let hand_in = HandIn {
        folder: args
            .out
            .clone()
            .unwrap_or_else(|| HandIn::default_folder(&comparison)),
        comparison: Comparison {
            since_previous: args.since_previous,
            ..comparison
        },
        extent: ExportExtent::Whole,
        format: args.format,
        separate: args.separate,
        force: args.force,
    };
    interrupt::defer();
    console.start_progress(None);
    let written = hand_in.write(console)?;
    writeln!(
        console,
        "Wrote {}, {}, report.html, report.md and backtracks.csv to {}",
        counted(written.charts, "chart"),
        counted(written.pictures, "picture"),
        printable_path(&hand_in.folder)
    )?;
    if !written.removed.is_empty() {
        let noun = if written.removed_only_charts() {
            "chart"
        } else {
            "image"
        };
        writeln!(
            console,
            "Removed {} of the earlier export: {}",
            counted(written.removed.len(), noun),
            written.removed.join(", ")
        )?;
    }
    Ok(())
}

/// Print the constraint network, and the domains after arc consistency
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens network -n 4
  queens network --given '1A 3B'
  queens network -n 6 --first 2A --format dot | dot -Tsvg > network.svg")]
pub struct NetworkArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// How the network is written
    #[arg(long, default_value = "text")]
    format: NetworkFormat,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum NetworkFormat {
    Text,
    Dot,
    Json,
}

pub fn network(args: &NetworkArgs, console: &mut Console) -> Result<()> {
    let network = NetworkReport::new(args.problem.problem()?, args.problem.letters);
    match args.format {
        NetworkFormat::Text => console.print(&network.to_text(console.styling()))?,
        NetworkFormat::Dot => console.write_all(network.to_dot().as_bytes())?,
        NetworkFormat::Json => json::write_line(&network.to_json(), console)?,
    }
    Ok(())
}
