//! `queens worksheet`: makes a sheet for each student, and prints or exports them with their key.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::console::Console;
use super::options::ExerciseArgs;
use crate::interrupt;
use crate::staging::{Exported, printable_path};
use crate::words::{counted, paragraph};
use crate::worksheet::{Worksheet, WorksheetFormat, WorksheetRequest};

const MAX_VARIANTS: u64 = 500;
const MAX_QUESTIONS: u64 = 20;

/// Put exercises on paper: a sheet for each student, and a key
///
/// The variants differ, and are about equally hard. With --out it writes each sheet, all of them
/// in one file, and the key. Without, it prints the sheets.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  queens worksheet
  queens worksheet --variants 30 --seed 7 --out week-3
  queens worksheet --topic prune,revise --variants 30 --format latex --out exam
  queens worksheet --topic count --variants 4 --seed 7 --format json")]
pub struct WorksheetArgs {
    #[command(flatten)]
    exercises: ExerciseArgs,
    /// How many different sheets to make
    #[arg(long, value_name = "K", default_value = "1", value_parser = up_to(MAX_VARIANTS))]
    variants: usize,
    /// How many questions a sheet has [default: 5]
    #[arg(long, value_name = "Q", value_parser = up_to(MAX_QUESTIONS))]
    questions: Option<usize>,
    /// The folder to write the sheets and the key to
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How they are written [default: html with --out, or else text]
    #[arg(long)]
    format: Option<WorksheetFormat>,
    /// Print the key instead of the sheets
    #[arg(long, conflicts_with = "out")]
    key: bool,
    /// Replace an earlier set in the folder, and nothing else there
    #[arg(long, requires = "out")]
    force: bool,
}

fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most)
}

pub fn run(args: &WorksheetArgs, console: &mut Console) -> Result<()> {
    let request = WorksheetRequest {
        options: args.exercises.options(),
        seed: args.exercises.seed_or_drawn(),
        variants: args.variants,
        questions: args.questions,
    };
    let worksheet = request.deal()?;
    let Some(folder) = &args.out else {
        let format = args.format.unwrap_or(WorksheetFormat::Text);
        console.write_all(worksheet.document(format, args.key).as_bytes())?;
        if args.exercises.seed.is_none() {
            let has_answers = args.key || format == WorksheetFormat::Json;
            console.note(match has_answers {
                true => "This makes the same questions again:",
                false => "This makes the same questions again. Add `--key` for their answers:",
            })?;
            console.note(&worksheet.command())?;
        }
        return Ok(());
    };
    interrupt::defer();
    let written = worksheet.export(
        folder,
        args.format.unwrap_or(WorksheetFormat::Html),
        args.force,
    )?;
    print_summary(&worksheet, &written, folder, console)
}

fn print_summary(
    worksheet: &Worksheet,
    written: &Exported,
    folder: &Path,
    console: &mut Console,
) -> Result<()> {
    let folder = printable_path(folder);
    writeln!(console, "Wrote {} to {folder}", written.files)?;
    if !written.removed.is_empty() {
        let removed = counted(written.removed.len(), "sheet");
        let names = written.removed.join(", ");
        writeln!(
            console,
            "{}",
            paragraph(&format!("Removed {removed} of the earlier set: {names}"))
        )?;
    }
    if worksheet.variants.len() > 1 {
        writeln!(console, "{}", paragraph(&describe_variants(worksheet)))?;
    }
    writeln!(
        console,
        "This makes the same questions again:\n{}",
        worksheet.command()
    )?;
    Ok(())
}

/// Says whether sheets share questions, and how much they differ in effort.
fn describe_variants(worksheet: &Worksheet) -> String {
    let sharing = match worksheet.shared_questions() {
        0 => "No question is on two sheets.".into(),
        1 => "1 question is on more than one sheet, under different numbers.".into(),
        count => format!("{count} questions are on more than one sheet, under different numbers."),
    };
    let efforts = worksheet.efforts();
    let work = match (efforts.end() - efforts.start()) * 100 {
        0 => "By estimate, all are the same work.".into(),
        excess => format!(
            "By estimate, the hardest is {}% more work than the easiest.",
            excess.div_ceil((*efforts.start()).max(1))
        ),
    };
    format!("{sharing} {work}")
}
