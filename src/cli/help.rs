//! The program's own help, with its commands grouped by job.

use clap::Command;

struct Job {
    title: &'static str,
    commands: &'static [&'static str],
}

const fn job(title: &'static str, commands: &'static [&'static str]) -> Job {
    Job { title, commands }
}

const JOBS: [Job; 6] = [
    job("See", &[NO_COMMAND, "trace", "network", "draw"]),
    job("Practise", &["practice", "free-play", "worksheet"]),
    job("Hand in", &["solve", "plot", "compare"]),
    job("Mark", &["check", "mark"]),
    job("Count", &["count", "list", "find"]),
    job("Set up", &["completions", "man", HELP]),
];

/// Two entries are no subcommand of ours.
const NO_COMMAND: &str = "(none)";
const HELP: &str = "help";

pub fn grouped_by_job(program: Command) -> Command {
    let header = program.get_styles().get_header();
    let literal = program.get_styles().get_literal();
    let about = |name: &str| match name {
        NO_COMMAND => "Watch two searches side by side".into(),
        HELP => "Print the help of a command".into(),
        _ => (program.find_subcommand(name).and_then(Command::get_about))
            .map_or(String::new(), ToString::to_string),
    };
    let names = JOBS.iter().flat_map(|job| job.commands);
    let width = names.map(|name| name.len()).max().unwrap_or(0);
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for Job { title, commands } in JOBS {
        template += &format!("\n{header}{title}:{header:#}\n");
        for name in commands {
            template += &format!("  {literal}{name:width$}{literal:#}  {}\n", about(name));
        }
    }
    template +=
        &format!("\n{header}Options, with no command:{header:#}\n{{options}}{{after-help}}");
    program.help_template(template)
}
