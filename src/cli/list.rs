//! `queens list`: prints the solutions as they are found.

use std::io::Write;
use std::num::NonZeroU64;
use std::task::Poll;

use anyhow::Result;
use queens::count::{Order, Solutions};

use super::console::Console;
use super::options::{ProblemArgs, parse_limit};
use crate::notation::SolutionFormat;
use crate::progress::ProgressSink;
use crate::words::counted;

const EFFORT_PER_PROGRESS_UPDATE: u64 = 1 << 18;
const SOLUTIONS_PER_PROGRESS_UPDATE: u64 = 64;
/// With `--limit`, the time left is shown only once this many solutions have set a pace.
const SOLUTIONS_FOR_A_PACE: u64 = 1000;

/// List solutions as they are found, then their number
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens list --unique
  queens list -n 4 --like java
  queens list -n 20 --first 3A --limit 5 --format list")]
pub struct ListArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// Stop at the K-th solution
    #[arg(long, value_name = "K", value_parser = parse_limit, allow_negative_numbers = true)]
    limit: Option<NonZeroU64>,
    /// How each solution is written [default: squares, or that of --like]
    #[arg(long)]
    format: Option<SolutionFormat>,
    /// Take a classic program's order and format
    #[arg(long, value_name = "PROGRAM")]
    like: Option<ClassicProgram>,
    /// Keep the first of each class under rotation and reflection
    #[arg(long)]
    unique: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum ClassicProgram {
    /// First row from the left, later rows from the right; as grids
    Java,
    /// Last column first, rows from the top; as Prolog pairs
    Prolog,
}

pub fn run(args: &ListArgs, console: &mut Console) -> Result<()> {
    let (order, default_format) = match args.like {
        None => (Order::Lexicographic, SolutionFormat::Squares),
        Some(ClassicProgram::Java) => (Order::Java, SolutionFormat::Grid),
        Some(ClassicProgram::Prolog) => (Order::Prolog, SolutionFormat::Prolog),
    };
    let format = args.format.unwrap_or(default_format);
    let solutions = Solutions::new(args.problem.problem()?, order);
    let mut solutions = if args.unique {
        solutions.unique()
    } else {
        solutions
    };

    let limit = args.limit.map_or(u64::MAX, NonZeroU64::get);
    let mut listed = 0;
    while listed < limit {
        match solutions.resume(EFFORT_PER_PROGRESS_UPDATE) {
            Poll::Ready(None) => break,
            Poll::Ready(Some(solution)) => {
                listed += 1;
                console
                    .write_all((format.text(&solution, args.problem.letters) + "\n").as_bytes())?;
                if format == SolutionFormat::Grid {
                    writeln!(console)?;
                }
                if !listed.is_multiple_of(SOLUTIONS_PER_PROGRESS_UPDATE) {
                    continue;
                }
            }
            Poll::Pending => {}
        }
        let share = solutions.share_done().max(listed as f64 / limit as f64);
        if args.limit.is_some() && listed < SOLUTIONS_FOR_A_PACE {
            console.uneven_progress(share)?;
        } else {
            console.progress(share)?;
        }
    }

    let noun = if args.unique {
        "unique solution"
    } else {
        "solution"
    };
    let mut total = counted(listed, noun);
    if listed == limit {
        total += " (stopped at the limit)";
    }
    match format {
        SolutionFormat::Grid => writeln!(console, "{total}")?,
        _ => console.note(&total)?,
    }
    Ok(())
}
