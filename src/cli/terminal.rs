//! Running a command line in a terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::CommandFactory;

use super::console::{self, Console};
use super::visualize::{self, read_moment};
use super::{
    Cli, CliCommand, check, compare, count, draw, find, list, mark, reports, trace, try_parse,
    worksheet, write_manual,
};
use crate::environment;
use crate::teach::lesson::LessonFile;
use crate::tui::{self, AppConfig, FirstScreen, Palette, Theme};

pub fn run() -> Result<ExitCode> {
    let cli = match parse() {
        Ok(cli) => cli,
        // Help and the version are results, so a failure to write them is an error.
        Err(help) if !help.use_stderr() => {
            let printed = help.print().and_then(|()| io::stdout().flush());
            return printed
                .map(|()| ExitCode::SUCCESS)
                .context("cannot write to standard output");
        }
        Err(error) => error.exit(),
    };
    let Some(command) = cli.command else {
        return open_visualizer(&cli.visualize);
    };
    let mut console = Console::new();
    let mut status = ExitCode::SUCCESS;
    match command {
        CliCommand::Practice(args) => status = run_app(args.app_config(default_theme())?)?,
        CliCommand::Solve(args) => reports::solve(&args, &mut console)?,
        CliCommand::Plot(args) => reports::plot(&args, &mut console)?,
        CliCommand::Compare(args) => compare::run(&args, &mut console)?,
        CliCommand::Draw(args) => draw::run(&args, &mut console)?,
        CliCommand::Trace(args) => trace::run(&args, &mut console)?,
        CliCommand::Network(args) => reports::network(&args, &mut console)?,
        CliCommand::List(args) => list::run(&args, &mut console)?,
        CliCommand::Count(args) => count::run(&args, &mut console)?,
        CliCommand::Find(args) => status = find::run(&args, &mut console)?,
        CliCommand::Check(args) => status = check::run(&args, &mut console)?,
        CliCommand::Mark(args) => status = mark::run(&args, &mut console)?,
        CliCommand::FreePlay(args) => status = run_app(args.app_config(default_theme())?)?,
        CliCommand::Worksheet(args) => worksheet::run(&args, &mut console)?,
        CliCommand::Completions { shell } => {
            // The generator panics if its writer fails.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "queens", &mut script);
            console.write_all(&script)?;
        }
        CliCommand::Man => write_manual(Cli::command(), &mut console)?,
    }
    console.flush()?;
    Ok(status)
}

/// Fails if the arguments are wrong, or ask for help.
fn parse() -> Result<Cli, clap::Error> {
    // On Windows, this expands the wildcards that its shells leave to the program.
    let arguments: Vec<OsString> = wild::args_os().collect();
    try_parse(&arguments).map_err(|error| {
        // clap's error quotes an argument verbatim, so parse again with control codes escaped.
        let escaped = arguments
            .iter()
            .map(|argument| console::for_standard_error(&argument.to_string_lossy()).into());
        try_parse(&escaped.collect::<Vec<_>>())
            .err()
            .unwrap_or(error)
    })
}

fn open_visualizer(args: &visualize::VisualizeArgs) -> Result<ExitCode> {
    let read_lesson = |path: &Path| {
        LessonFile {
            path,
            reader: read_moment,
        }
        .read()
    };
    let config = args.app_config(default_theme(), &read_lesson)?;
    let alternative = match config.first {
        FirstScreen::Local(_) => "`queens trace` prints a local search as text",
        _ => "`queens solve` prints the same figures as text",
    };
    ensure!(
        io::stdout().is_terminal(),
        "the visualizer needs a terminal, and standard output is not one: {alternative}"
    );
    args.moment.note_unused_schedule();
    run_app(config)
}

fn run_app(config: AppConfig) -> Result<ExitCode> {
    ensure!(
        io::stdout().is_terminal(),
        "this needs a terminal, and standard output is not one: `queens worksheet` puts exercises on paper"
    );
    Ok(ExitCode::from(tui::run(config, read_moment)?))
}

/// The theme that suits the terminal.
fn default_theme() -> Theme {
    Theme {
        palette: match environment::no_colour() {
            true => Palette::Mono,
            false => Palette::of_terminal().unwrap_or(Palette::Dark),
        },
        ascii: environment::needs_ascii(),
    }
}
