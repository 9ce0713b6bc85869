//! The command line. This file lists the subcommands, and writes the help and the manual page.
//!
//! The modules hold the flags and the code of each, and `options` the flags that they share.

mod check;
mod compare;
mod console;
mod count;
mod draw;
mod find;
mod input;
mod journal;
mod list;
mod mark;
mod options;
pub mod page;
mod pool;
#[cfg_attr(target_family = "wasm", path = "../web/progress.rs")]
mod progress;
mod reports;
#[cfg(not(target_family = "wasm"))]
mod terminal;
mod trace;
mod visualize;
mod worksheet;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::{Command, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_mangen::Man;

pub use console::note;
#[cfg(not(target_family = "wasm"))]
pub use terminal::run;
pub use visualize::read_moment;

const GROUPS: [CommandGroup; 6] = [
    group("See", &[NO_COMMAND, "trace", "network", "draw"]),
    group("Practise", &["practice", "free-play", "worksheet"]),
    group("Hand in", &["solve", "plot", "compare"]),
    group("Mark", &["check", "mark"]),
    group("Count", &["count", "list", "find"]),
    group("Set up", &["completions", "man", HELP]),
];

/// Two entries of the help that are not in `CliCommand`: the visualizer, and clap's own `help`.
const NO_COMMAND: &str = "(none)";
const HELP: &str = "help";

/// See and measure constraint search on the N-Queens problem.
///
/// With no subcommand, opens the visualizer: pick a first queen, then step or play
/// chronological backtracking and look-ahead side by side, or two local searches.
#[derive(Debug, Parser)]
#[command(
    name = "queens",
    version,
    args_conflicts_with_subcommands = true,
    max_term_width = 100,
    after_help = "\
Examples:
  queens
  queens --lesson
  queens --first 1A --play
  queens -n 10 --first any -a forward-checking,look-ahead
  queens -a min-conflicts,hill-climbing
  queens solve --first 1A"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    visualize: visualize::VisualizeArgs,
}

#[derive(Debug, Subcommand)]
enum CliCommand {
    Practice(visualize::PracticeArgs),
    Solve(reports::SolveArgs),
    Plot(reports::PlotArgs),
    Compare(compare::CompareArgs),
    Draw(draw::DrawArgs),
    Trace(trace::TraceArgs),
    Network(reports::NetworkArgs),
    List(list::ListArgs),
    Count(count::CountArgs),
    Find(find::FindArgs),
    Check(check::CheckArgs),
    Mark(mark::MarkArgs),
    FreePlay(visualize::FreePlayArgs),
    Worksheet(worksheet::WorksheetArgs),
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  queens completions bash > ~/.local/share/bash-completion/completions/queens
  queens completions fish > ~/.config/fish/completions/queens.fish")]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "\
Examples:
  queens man | man -l -
  queens man > ~/.local/share/man/man1/queens.1")]
    Man,
}

fn try_parse(arguments: &[OsString]) -> Result<Cli, clap::Error> {
    let matches = with_grouped_help(Cli::command()).try_get_matches_from(arguments)?;
    Cli::from_arg_matches(&matches)
}

struct CommandGroup {
    title: &'static str,
    commands: &'static [&'static str],
}

const fn group(title: &'static str, commands: &'static [&'static str]) -> CommandGroup {
    CommandGroup { title, commands }
}

/// Gives `program` a help that lists its commands under the titles of `GROUPS`.
fn with_grouped_help(program: Command) -> Command {
    let header = program.get_styles().get_header();
    let literal = program.get_styles().get_literal();
    let about = |name: &str| match name {
        NO_COMMAND => "Watch two searches side by side".into(),
        HELP => "Print the help of a command".into(),
        _ => (program.find_subcommand(name).and_then(Command::get_about))
            .map_or(String::new(), ToString::to_string),
    };
    let names = GROUPS.iter().flat_map(|group| group.commands);
    let width = names.map(|name| name.len()).max().unwrap_or(0);
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for CommandGroup { title, commands } in GROUPS {
        template += &format!("\n{header}{title}:{header:#}\n");
        for name in commands {
            template += &format!("  {literal}{name:width$}{literal:#}  {}\n", about(name));
        }
    }
    template +=
        &format!("\n{header}Options, with no command:{header:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}

/// Writes the manual as one page, with a section for each subcommand.
fn write_manual(program: Command, out: &mut impl Write) -> io::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    out.write_all(manual_sections(&program)?.as_bytes())?;
    for command in program.get_subcommands() {
        writeln!(out, ".SH \"QUEENS {}\"", command.get_name().to_uppercase())?;
        out.write_all(manual_sections(command)?.replace(".SH ", ".SS ").as_bytes())?;
    }
    Ok(())
}

fn manual_sections(command: &Command) -> io::Result<String> {
    let man = Man::new(command.clone());
    let mut sections = Vec::new();
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    let after_help = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    let examples = after_help
        .trim_start_matches("Examples:")
        .replace('\\', "\\e")
        .replace('-', "\\-");
    write!(sections, ".SH EXAMPLES\n.nf{examples}\n.fi\n")?;
    String::from_utf8(sections).map_err(io::Error::other)
}
