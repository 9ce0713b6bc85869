//! `queens draw`: a board, a search tree or the constraint network, as one picture file.

mod stepping;

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Arg;
use clap::builder::ArgPredicate;
use queens::board::{Problem, Size};
use queens::search::Algorithm;

use super::console::Console;
use super::options::AnySearchArgs;
use crate::graphics::{Drawing, Encoder, png, svg, tikz};
use crate::interrupt;
use crate::moment::{Comparison, MomentFlags, local_pair_of, pair_of};
use crate::pictures::{self, Inspection, MAX_LEAVES, SearchPictures, last_readable_step};
use crate::progress::{ProgressSink, run_local};
use crate::scene::Scene;
use crate::staging::{printable_path, refuse};

const ENCODERS: [(&str, Encoder); 4] = [
    ("svg", svg::write),
    ("png", png::write),
    ("tex", tikz::write_document),
    ("tikz", tikz::write),
];

/// Draw a board, a search tree or the constraint network, as SVG, PNG or TikZ
///
/// Each strategy gets a panel. To draw a moment of the visualizer, put `draw board` after
/// `queens` in the command that it prints on quitting.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("algorithms", one_network_by_default),
    mut_args(describe_for_pictures),
    after_help = "\
Examples:
  queens draw board --given '1A 3B 5C' -a fc,mac
  queens draw board --first 1A --step 16,3 --out slide.png
  queens draw board --given '1A 3B 5C' -a mac --inspect 2G
  queens draw board -a hill-climbing --seed 1 --step 2
  queens draw tree -n 4 --out tree.tex
  queens draw network -n 5 --first 2A --out network.tikz"
)]
pub struct DrawArgs {
    /// What to draw
    picture: PictureKind,
    #[command(flatten)]
    searches: AnySearchArgs,
    #[command(flatten)]
    flags: MomentFlags,
    /// The file: .svg, .png, .tex (a whole document) or .tikz (for \input) [default: like `board.svg`]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Leave out the heading, the figures and the sentences
    #[arg(long)]
    no_captions: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    _ignored: IgnoredScreenArgs,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum PictureKind {
    /// Pruned squares and domains, or a local search's numbers. Without --step: after the givens, or else the first queen
    Board,
    /// The search tree, and what the other strategy skips. Without --step: to the end, or to --limit
    Tree,
    /// The constraint network. Without --step or -a: with the domains that arc consistency leaves
    Network,
}

// A picture ignores these. They are accepted so that a visualizer's command can be pasted.
#[derive(Debug, clap::Args)]
struct IgnoredScreenArgs {
    #[arg(long = "theme", hide = true)]
    _theme: Option<String>,
    #[arg(long = "ascii", hide = true)]
    _ascii: bool,
    #[arg(long = "unicode", hide = true)]
    _unicode: bool,
    #[arg(long = "play", hide = true)]
    _play: bool,
}

/// Rewords the help of the visualizer's flags, and hides those that a picture ignores.
fn describe_for_pictures(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "step" => arg.help("Draw each search at its step K, or give each a step of its own"),
        "pairing" => arg
            .help("How the searches take their steps [default: aligned, or race with `--step K`]"),
        "inspect" => arg.help("On a board, explain a square such as `3B`, or a row's backtracks"),
        "focus" => {
            arg.help("The board that --inspect explains: the first or the last [default: left]")
        }
        "view" | "zoom" => arg.hide(true),
        _ => arg,
    }
}

/// Without `--step`, `draw network` shows look-ahead alone. With it, it shows the visualizer's two.
fn one_network_by_default(algorithms: Arg) -> Arg {
    let default_pair = algorithms.get_default_values().first().cloned();
    algorithms
        .default_value_if(
            "step",
            ArgPredicate::IsPresent,
            default_pair.unwrap_or_default(),
        )
        .default_value_if("picture", "network", Algorithm::LookAhead.name())
}

pub fn run(args: &DrawArgs, console: &mut Console) -> Result<()> {
    let path = args
        .out
        .clone()
        .unwrap_or_else(|| args.picture.default_file().into());
    let file = PictureFile::new(path, args.force)?;
    let drawing = match args.searches.search.local() {
        [] => of_systematic_searches(args, console)?,
        _ => of_local_searches(args, console)?,
    };
    file.write(&drawing)?;
    Ok(writeln!(console, "Wrote {file}")?)
}

fn of_systematic_searches(args: &DrawArgs, console: &mut Console) -> Result<Drawing> {
    let mut comparison = args.searches.comparison()?;
    if comparison.strategies.len() == 1 && stepping::implies_two_searches(&args.flags) {
        comparison.strategies = pair_of(&comparison.strategies).into();
    }
    match args.picture {
        PictureKind::Board => boards(args, &comparison, console),
        PictureKind::Tree => trees(args, comparison, console),
        PictureKind::Network => networks(args, &comparison, console),
    }
}

impl PictureKind {
    fn default_file(self) -> &'static str {
        match self {
            PictureKind::Board => "board.svg",
            PictureKind::Tree => "tree.svg",
            PictureKind::Network => "network.svg",
        }
    }
}

impl DrawArgs {
    fn pictures_of<'a>(&self, comparison: &'a Comparison) -> SearchPictures<'a> {
        SearchPictures {
            comparison,
            has_captions: !self.no_captions,
        }
    }
}

fn boards(args: &DrawArgs, comparison: &Comparison, console: &mut Console) -> Result<Drawing> {
    let panel = args.flags.focused_pane() * (comparison.strategies.len() - 1);
    let inspection = args
        .flags
        .inspected(comparison)?
        .map(|target| Inspection { panel, target });
    // An empty board would show nothing.
    let default_step = comparison.problem.givens().len().max(1) as u64;
    let reached =
        stepping::run_to_moment(&args.flags, comparison, default_step, u64::MAX, console)?;
    let scenes = reached.print_notes(console)?;
    Ok(args.pictures_of(comparison).boards(&scenes, inspection))
}

fn trees(args: &DrawArgs, mut comparison: Comparison, console: &mut Console) -> Result<Drawing> {
    let is_default_tree = args.searches.problem.size.is_none()
        && !args.searches.problem.has_first_or_given()
        && !stepping::names_a_moment(&args.flags)
        && comparison.limit.is_none();
    if is_default_tree {
        comparison.limit = Some(NonZeroU64::MIN);
        console.note(
            "The tree stops at the first solution, as with `--limit 1`. `-n 4` has a small whole tree.",
        )?;
    }
    let max_steps = max_tree_steps(&comparison);
    let reached = stepping::run_to_moment(&args.flags, &comparison, u64::MAX, max_steps, console)?;
    ensure_readable(&comparison, &reached.scenes)?;
    Ok(args
        .pictures_of(&comparison)
        .trees(&reached.print_notes(console)?))
}

fn networks(args: &DrawArgs, comparison: &Comparison, console: &mut Console) -> Result<Drawing> {
    let pictures = args.pictures_of(comparison);
    if !stepping::names_a_moment(&args.flags)
        && comparison.strategies == [Algorithm::LookAhead.into()]
    {
        return Ok(pictures.consistent_network());
    }
    let givens = comparison.problem.givens().len() as u64;
    let reached = stepping::run_to_moment(&args.flags, comparison, givens, u64::MAX, console)?;
    Ok(pictures.networks(&reached.print_notes(console)?))
}

fn of_local_searches(args: &DrawArgs, console: &mut Console) -> Result<Drawing> {
    match args.picture {
        PictureKind::Board => {}
        PictureKind::Tree => bail!(
            "a local search has no tree, since it moves the queens of one full board: `queens draw board` draws that board"
        ),
        PictureKind::Network => bail!(
            "a local search keeps no domains, so it has no network to draw: `queens draw board` draws its board"
        ),
    }
    let mut strategies = args.searches.search.local().to_vec();
    if strategies.len() == 1 && stepping::implies_two_searches(&args.flags) {
        strategies = local_pair_of(&strategies).into();
    }
    let settings = args
        .searches
        .local_settings_with_notes(&args.flags, &strategies)?;
    let goals = stepping::goals(&args.flags, strategies.len(), 0)?;
    let mut searches = Vec::new();
    for (strategy, goal) in strategies.into_iter().zip(goals) {
        let mut search = settings.search(strategy);
        let last_step = goal.min(settings.budget) as f64;
        console.start_progress(None);
        run_local(&mut search, goal, &mut |search| {
            console.uneven_progress(search.steps() as f64 / last_step)
        })?;
        if let Some(note) =
            stepping::early_end_note(&search.strategy().to_string(), search.steps(), goal)
        {
            console.note(&note)?;
        }
        searches.push(search);
    }
    Ok(pictures::local_boards(
        &searches,
        &settings,
        !args.no_captions,
    ))
}

/// A number of steps after which the searches are over or a tree is too large, aligned or not.
fn max_tree_steps(comparison: &Comparison) -> u64 {
    // A leaf takes at most an assignment and a take-back in every row.
    let per_leaf = 2 * comparison.problem.size().get();
    ((MAX_LEAVES + 1) * per_leaf * comparison.strategies.len()) as u64
}

fn ensure_readable(comparison: &Comparison, scenes: &[Scene]) -> Result<()> {
    for Scene { solver, .. } in scenes {
        let last = last_readable_step(comparison.solver(solver.strategy()));
        if last.is_some_and(|last| solver.counters().steps() > last) {
            bail!(
                "the tree of {} is too large to read, with more than {MAX_LEAVES} leaves: {}",
                solver.strategy(),
                remedies(comparison)
            );
        }
    }
    Ok(())
}

/// Suggests flags that make the trees small enough. All but `--given` are checked to do so.
fn remedies(comparison: &Comparison) -> String {
    let mut remedies = Vec::new();
    if let Some(step) = last_readable_step_of_all(comparison) {
        remedies.push(format!("draw its start with `--step {step}`"));
    }
    let to_first_solution = Comparison {
        limit: Some(NonZeroU64::MIN),
        ..comparison.clone()
    };
    if fits(&to_first_solution) {
        remedies.push("stop at the first solution with `--limit 1`".into());
    }
    remedies.push("place more queens with `--given`".into());
    let smaller = match largest_readable_size(comparison) {
        Some(size) => format!(", or take a smaller board, such as `-n {size}`"),
        None => String::new(),
    };
    remedies.join(", ") + &smaller
}

/// The last step at which every tree is readable. None if the whole trees are.
fn last_readable_step_of_all(comparison: &Comparison) -> Option<u64> {
    let strategies = comparison.strategies.iter();
    strategies
        .filter_map(|&strategy| last_readable_step(comparison.solver(strategy)))
        .min()
}

fn fits(comparison: &Comparison) -> bool {
    last_readable_step_of_all(comparison).is_none()
}

/// The size, below the present one, up to which the trees are readable with no queen given.
fn largest_readable_size(comparison: &Comparison) -> Option<usize> {
    let fits_on = |&size: &Size| {
        fits(&Comparison {
            problem: Problem::new(size),
            ..comparison.clone()
        })
    };
    let smaller = (1..comparison.problem.size().get()).filter_map(|side| Size::new(side).ok());
    smaller.take_while(fits_on).last().map(Size::get)
}

/// The picture's file, which is written whole or not at all.
struct PictureFile {
    path: PathBuf,
    encoder: Encoder,
    force: bool,
}

impl PictureFile {
    /// Fails now, before any long search, if the file plainly cannot be written.
    fn new(path: PathBuf, force: bool) -> Result<Self> {
        let extension = path.extension().unwrap_or_default();
        let known = ENCODERS
            .iter()
            .find(|(name, _)| extension.eq_ignore_ascii_case(name));
        let &(_, encoder) = known.with_context(|| {
            format!(
                "cannot tell the format of `{}`: end its name in .svg, .png, \
                 .tex (a whole LaTeX document) or .tikz (a picture for \\input)",
                printable_path(&path)
            )
        })?;
        let file = Self {
            path,
            encoder,
            force,
        };
        match file.obstacle() {
            Some(obstacle) => refuse(obstacle),
            None => Ok(file),
        }
    }

    fn write(&self, drawing: &Drawing) -> Result<()> {
        let mut bytes = Vec::new();
        (self.encoder)(drawing, &mut bytes)?;
        interrupt::defer();
        self.write_atomically(&bytes)
            .with_context(|| format!("cannot write {self}"))
    }

    fn folder(&self) -> &Path {
        let parent = self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        parent.unwrap_or(Path::new("."))
    }

    fn obstacle(&self) -> Option<String> {
        if self.folder().try_exists().is_ok_and(|exists| !exists) {
            Some(format!(
                "cannot write {self}: there is no folder {}; make it, or choose another `--out`",
                printable_path(self.folder())
            ))
        } else if self.path.is_dir() {
            Some(format!("{self} is a folder: choose another `--out`"))
        } else if !self.force && self.path.symlink_metadata().is_ok() {
            Some(format!(
                "{self} already exists: choose another `--out`, or add `--force` to replace it"
            ))
        } else {
            None
        }
    }

    fn write_atomically(&self, bytes: &[u8]) -> io::Result<()> {
        // `create_new` gives the usual permissions, where `tempfile` would give the owner's only.
        let mut staged = tempfile::Builder::new()
            .prefix(".queens-")
            .make_in(self.folder(), |path| File::create_new(path))?;
        staged.as_file_mut().write_all(bytes)?;
        interrupt::check()?;
        if self.force {
            staged.persist(&self.path)?;
        } else {
            staged.persist_noclobber(&self.path)?;
        }
        Ok(())
    }
}

impl fmt::Display for PictureFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable_path(&self.path))
    }
}
