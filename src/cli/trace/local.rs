//! `queens trace` for a local search: each move, and with `--full` each board.

use std::io::Write;

use anyhow::Result;
use queens::board::Square;
use queens::local::{LocalStrategy, Turn};

use super::{STEPS_PER_PROGRESS_UPDATE, TraceArgs, TraceFormat};
use crate::cli::console::Console;
use crate::moment::MomentFlags;
use crate::progress::ProgressSink;
use crate::report::json::{LocalTraceLine, write_line};
use crate::scene::local::{LocalScene, LocalSettings, queens};
use crate::words::local_narrator::{ending, number_meanings, title};
use crate::words::{PAGE_WIDTH, headline, wrapped};

/// The room for a step's number and h, to the left of its lines.
const MARGIN: usize = 12;

pub fn run(args: &TraceArgs, strategy: LocalStrategy, console: &mut Console) -> Result<()> {
    let settings = args
        .searches
        .local_settings_with_notes(&MomentFlags::default(), &[strategy])?;
    let mut search = settings.search(strategy);
    let is_text = args.format == TraceFormat::Text;
    if is_text {
        writeln!(
            console,
            "{}",
            heading(&settings, search.strategy(), args.full)
        )?;
    }
    // The starting board is written as step 0.
    loop {
        let scene = LocalScene::new(&search, &settings);
        if is_text {
            // Only a step's first line has its number and h.
            let mut figures = format!("{:>5} {:>4}  ", search.steps(), search.h());
            for line in step_lines(&scene, args.full) {
                writeln!(console, "{}", format!("{figures:MARGIN$}{line}").trim_end())?;
                figures.clear();
            }
        } else {
            write_line(&LocalTraceLine::latest(&search, settings.seed), console)?;
            if args.full {
                write_line(&LocalTraceLine::board(&scene), console)?;
            }
        }
        if !search.step() {
            break;
        }
        if search.steps().is_multiple_of(STEPS_PER_PROGRESS_UPDATE) {
            console.uneven_progress(search.steps() as f64 / settings.budget as f64)?;
        }
    }
    match is_text {
        true => writeln!(
            console,
            "\nThe search is over: {}, with h = {}.",
            ending(&search),
            search.h()
        )?,
        false => write_line(&LocalTraceLine::end(&search), console)?,
    }
    Ok(())
}

fn heading(settings: &LocalSettings, strategy: LocalStrategy, is_full: bool) -> String {
    let mut lines = vec![
        headline(&settings.problem, settings.letters),
        format!("{}, seed {}", title(strategy), settings.seed),
        "h is the number of pairs of queens that attack each other.".into(),
    ];
    if is_full {
        let [numbers, ..] = number_meanings(strategy.algorithm());
        lines.push(format!("{numbers}."));
        lines.push("Q is a queen, and * marks the moves that the search prefers.".into());
    }
    lines.join("\n") + "\n\n step    h"
}

fn step_lines(scene: &LocalScene<'_>, is_full: bool) -> Vec<String> {
    let search = scene.search;
    let width = PAGE_WIDTH - MARGIN;
    let mut lines = wrapped(&scene.narrator().sentences().join(" "), width);
    let is_new_board = matches!(search.last_turn(), None | Some(Turn::Restart));
    if is_full {
        lines.extend(board_lines(scene));
        if search.next_turn().is_some() {
            lines.push(String::new());
        }
    } else if is_new_board || search.next_turn().is_none() {
        let squares = scene.letters.squares(queens(search));
        lines.extend(wrapped(&format!("queens: {squares}"), width));
    }
    lines
}

/// The board with its numbers, under a line of column labels.
fn board_lines(scene: &LocalScene<'_>) -> Vec<String> {
    let columns = scene.size.columns();
    let labels: String = columns
        .iter()
        .map(|column| format!("{:>4} ", scene.letters.column(column)))
        .collect();
    let mut lines = vec![format!("  {labels}")];
    for row in scene.size.rows().iter() {
        let cells: String = Square::all_in(row, columns)
            .map(|square| cell(scene, square))
            .collect();
        lines.push(format!("{:<2}{cells}", scene.letters.row(row)));
    }
    lines
}

fn cell(scene: &LocalScene<'_>, square: Square) -> String {
    let text = match (scene.has_queen(square), scene.number(square)) {
        (true, Some(attackers)) => format!("Q{attackers}"),
        (true, None) => "Q".into(),
        (false, Some(number)) => number.to_string(),
        (false, None) => ".".into(),
    };
    let mark = if scene.is_best(square) { '*' } else { ' ' };
    format!("{text:>4}{mark}")
}
