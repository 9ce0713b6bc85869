//! Command lines as the web page takes them: in its address, and as options for `mark`.

use std::ffi::OsString;

use anyhow::{Result, anyhow, bail, ensure};

use super::visualize::{ReadLesson, first_paragraph};
use super::{Cli, CliCommand, try_parse};
use crate::moment::command::PROGRAM;
use crate::teach::lesson::split_command;
use crate::tui::{AppConfig, Theme};

/// The screen that the page's address asks for. An address is a command without `queens`.
pub fn app_config(
    address: &str,
    default_theme: Theme,
    read_lesson: ReadLesson<'_>,
) -> Result<AppConfig> {
    let cli = parse(address)?;
    match cli.command {
        None => cli.visualize.app_config(default_theme, read_lesson),
        Some(CliCommand::Practice(args)) => args.app_config(default_theme),
        Some(CliCommand::FreePlay(args)) => args.app_config(default_theme),
        Some(_) => bail!(
            "that command needs the terminal program: the page has the visualizer, `practice` and `free-play`"
        ),
    }
}

/// What `queens mark` says of `text`.
pub fn feedback(options: &str, text: &str) -> Result<String> {
    match parse(&format!("mark {options}"))?.command {
        Some(CliCommand::Mark(args)) => args.feedback(text),
        _ => bail!("give options such as `--first 1A`"),
    }
}

fn parse(command: &str) -> Result<Cli> {
    let mut words = split_command(command)?;
    ensure!(
        !words
            .iter()
            .any(|word| word.starts_with('@') || word.contains("=@")),
        "the page cannot take queens from a file: name them, as in `--given \"2D 4E\"`"
    );
    // A whole command may have been pasted.
    if words.first().is_none_or(|first| first != PROGRAM) {
        words.insert(0, PROGRAM.into());
    }
    let words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
    try_parse(&words).map_err(|error| match error.use_stderr() {
        true => anyhow!(first_paragraph(&error)),
        false => anyhow!("`--help` and `--version` need the terminal program"),
    })
}
