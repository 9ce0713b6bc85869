//! `queens trace`: every event of one search, as text or JSON Lines. Local searches are in `local`.

mod full;
mod local;

use std::io::{self, Write};

use anyhow::Result;
use queens::search::{Event, Solver};

use super::console::Console;
use super::options::AnySearchArgs;
use crate::moment::Comparison;
use crate::progress::ProgressSink;
use crate::report::json::{TraceLine, write_line};
use crate::words::narrator::Narrator;
use crate::words::verdict::SearchResult;
use crate::words::{headline, paragraph, spaced_orders};
use full::WorkedSearch;

const STEPS_PER_PROGRESS_UPDATE: u64 = 1024;

/// Print every event of one search, like a worked exercise
///
/// Follows the first strategy named.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens trace -n 4
  queens trace --first 1A -a look-ahead --limit 1
  queens trace -n 4 -a look-ahead --full
  queens trace -n 6 --first 2A -a cbj --format jsonl
  queens trace -a hill-climbing --start '5 6 7 4 5 6 7 6' --full")]
pub struct TraceArgs {
    #[command(flatten)]
    searches: AnySearchArgs,
    /// How the events are written
    #[arg(long, default_value = "text")]
    format: TraceFormat,
    /// Also show every revision, the queue of arcs, and the domains after each step; or a local search's board
    #[arg(long)]
    full: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum TraceFormat {
    Text,
    #[value(alias = "json")]
    Jsonl,
}

pub fn run(args: &TraceArgs, console: &mut Console) -> Result<()> {
    if let Some(&strategy) = args.searches.search.local().first() {
        return local::run(args, strategy, console);
    }
    let comparison = args.searches.comparison()?;
    let Comparison { letters, rule, .. } = comparison;
    let narrator = Narrator { letters, rule };
    let mut solver = comparison.solver(comparison.strategies[0]);
    if args.format == TraceFormat::Text {
        write_heading(&comparison, args.full, console)?;
    }

    let mut worked_search = WorkedSearch::new(&solver);
    let mut events = Vec::new();
    let mut depth = 0;
    while solver.step(&mut events) {
        let step = solver.counters().steps();
        match (args.format, args.full) {
            (TraceFormat::Text, false) => {
                write_step(&events, &solver, narrator, &mut depth, console)?
            }
            (TraceFormat::Text, true) => {
                let entries = worked_search.step(&events, &solver);
                let lines = full::text_lines(&entries, worked_search.domains(), &solver, narrator);
                let gap = if step > 1 { "\n" } else { "" };
                writeln!(console, "{gap}{}", lines.join("\n"))?;
            }
            (TraceFormat::Jsonl, false) => {
                let mut lines = events
                    .iter()
                    .filter_map(|&event| TraceLine::of(event, step));
                lines.try_for_each(|line| write_line(&line, console))?;
            }
            (TraceFormat::Jsonl, true) => {
                let entries = worked_search.step(&events, &solver);
                let lines = full::json_lines(&entries, worked_search.domains(), step);
                lines
                    .iter()
                    .try_for_each(|line| write_line(line, console))?;
            }
        }
        events.clear();
        if step.is_multiple_of(STEPS_PER_PROGRESS_UPDATE) {
            console.progress(solver.share_done())?;
        }
    }

    if args.format == TraceFormat::Text {
        let closing = SearchResult::of(&solver, None).closing_line(rule);
        writeln!(
            console,
            "\n{}",
            if args.full {
                paragraph(&closing)
            } else {
                closing
            }
        )?;
    }
    Ok(())
}

/// The problem, the strategy and the rule. A full trace adds a legend, and wraps its lines.
fn write_heading(comparison: &Comparison, is_full: bool, console: &mut Console) -> io::Result<()> {
    let strategy = comparison.strategies[0];
    let mut lines = vec![
        headline(&comparison.problem, comparison.letters),
        format!("{}{}", strategy.algorithm.title(), spaced_orders(strategy)),
        comparison.rule_sentence(),
    ];
    if is_full {
        lines.push(full::legend(strategy.algorithm, comparison.letters));
        lines.iter_mut().for_each(|line| *line = paragraph(line));
    }
    writeln!(console, "{}\n\nstep", lines.join("\n"))
}

/// A line for each event, indented by `depth`, which follows the number of queens on the board.
fn write_step(
    events: &[Event],
    solver: &Solver,
    narrator: Narrator,
    depth: &mut usize,
    console: &mut Console,
) -> io::Result<()> {
    // Only a step's first line has its number.
    let mut number = solver.counters().steps().to_string();
    for &event in events {
        let Some(text) = narrator.trace_line(event, solver) else {
            continue;
        };
        *depth -= usize::from(matches!(event, Event::Retract { .. }));
        writeln!(console, "{number:>4}  {}{text}", "| ".repeat(*depth))?;
        number.clear();
        *depth += usize::from(matches!(event, Event::Place { .. }));
    }
    Ok(())
}
