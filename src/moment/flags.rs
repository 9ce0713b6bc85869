//! The flags that say where the searches stand and how they are shown: read into a moment, and
//! written back as the shortest command that opens it.

use anyhow::{Context, Result, bail};
use queens::board::{Letters, Row, Size, Square};
use queens::local::{LocalAlgorithm, LocalStrategy};
use queens::search::{Algorithm, Strategy};

use super::command::{CommandLine, short_name};
use super::{Comparison, LocalMoment, Pairing, SearchMoment, Steps, View, Zoom};
use crate::notation::{self, SolutionFormat, ensure_on_board};
use crate::scene::InspectTarget;
use crate::scene::local::LocalSettings;
use crate::words::{local_narrator, printable};

/// The flags that the visualizer, a lesson and `draw` share. A flag that is left out is `None`.
#[derive(Debug, Default, clap::Args)]
pub struct MomentFlags {
    /// Open the race at step K, or the left pane at its step K and the right at its step L
    #[arg(long, value_name = "K|K,L", value_delimiter = ',', action = clap::ArgAction::Set, value_parser = parse_step, allow_negative_numbers = true)]
    pub step: Vec<u64>,
    /// How the two panes move [default: aligned, or race with `--step K`]
    #[arg(long)]
    pub pairing: Option<Pairing>,
    /// Also show the first E events of the next step
    #[arg(long, value_name = "E")]
    pub event: Option<usize>,
    /// The pane that keys act on [default: left]
    #[arg(long, value_name = "PANE")]
    focus: Option<PaneSide>,
    /// What the lower panel shows [default: chart]
    #[arg(long)]
    view: Option<View>,
    /// What fills the window [default: all]
    #[arg(long)]
    zoom: Option<Zoom>,
    /// Ask why, of a square such as `3B` or of a row's backtracks
    #[arg(long, value_name = "SQUARE|ROW")]
    inspect: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum PaneSide {
    Left,
    Right,
}

fn parse_step(text: &str) -> Result<u64> {
    text.trim()
        .parse()
        .ok()
        .context("a step is a whole number, as in `30`, or one for each strategy, as in `30,4`")
}

impl MomentFlags {
    pub fn search_moment(&self, comparison: Comparison) -> Result<SearchMoment> {
        let steps = self.steps()?;
        Ok(SearchMoment {
            pairing: self.pairing.unwrap_or(Pairing::implied_by(steps)),
            steps: steps.unwrap_or(Steps::Together(0)),
            event: self.event.unwrap_or(0),
            focus: self.focused_pane(),
            view: self.view.unwrap_or_default(),
            zoom: self.zoom.unwrap_or_default(),
            inspected: self.inspected(&comparison)?,
            comparison,
        })
    }

    pub fn local_moment(
        &self,
        settings: LocalSettings,
        strategies: &[LocalStrategy],
    ) -> Result<LocalMoment> {
        Ok(LocalMoment {
            steps: match self.steps()?.unwrap_or(Steps::Together(0)) {
                Steps::Together(step) => [step; 2],
                Steps::Each(steps) => steps,
            },
            focus: self.focused_pane(),
            zoom: self.zoom.unwrap_or_default(),
            ..LocalMoment::start(settings, strategies)
        })
    }

    /// The first flag that a local search has no use for, and why, as in "has only the chart of h".
    pub fn unfit_for_local_search(&self) -> Option<(&'static str, &'static str)> {
        Some(if self.pairing == Some(Pairing::Aligned) {
            ("--pairing aligned", "has no tree to align on")
        } else if self.event.is_some() {
            ("--event", "has no events inside a step")
        } else if self.view.is_some_and(|view| view != View::Chart) {
            ("--view", "has only the chart of h")
        } else if self.inspect.is_some() {
            ("--inspect", "shows its reasons as a number on each square")
        } else {
            return None;
        })
    }

    /// 0 for the left pane, and 1 for the right.
    pub fn focused_pane(&self) -> usize {
        usize::from(self.focus == Some(PaneSide::Right))
    }

    /// The square or the row that `--inspect` names.
    pub fn inspected(&self, comparison: &Comparison) -> Result<Option<InspectTarget>> {
        let read = |text| read_inspect_target(text, comparison.problem.size(), comparison.letters);
        self.inspect
            .as_deref()
            .map(read)
            .transpose()
            .context("--inspect")
    }

    fn steps(&self) -> Result<Option<Steps>> {
        Ok(match self.step[..] {
            [] => None,
            [step] => Some(Steps::Together(step)),
            [left, right] => Some(Steps::Each([left, right])),
            _ => bail!("`--step` takes one step, or one for each of the two panes, as in `30,4`"),
        })
    }

    /// The flags that both kinds of moment have, without those that are at their default.
    fn of_panes(steps: Option<Steps>, focus: usize, zoom: Zoom) -> Self {
        Self {
            step: match steps {
                None => Vec::new(),
                Some(Steps::Together(step)) => vec![step],
                Some(Steps::Each(steps)) => steps.into(),
            },
            focus: (focus > 0).then_some(PaneSide::Right),
            zoom: Some(zoom).filter(|&zoom| zoom != Zoom::default()),
            ..Self::default()
        }
    }

    fn add_to(self, command: &mut CommandLine) {
        let Self {
            step,
            pairing,
            event,
            focus,
            view,
            zoom,
            inspect,
        } = self;
        command.add_list("--step", step.iter().map(u64::to_string));
        command.add_choice("--pairing", pairing);
        command.add_optional("--event", event);
        command.add_choice("--focus", focus);
        command.add_choice("--view", view);
        command.add_choice("--zoom", zoom);
        command.add_optional("--inspect", inspect);
    }
}

fn read_inspect_target(text: &str, size: Size, letters: Letters) -> Result<InspectTarget> {
    let is_named = |row: &Row| letters.row(*row).eq_ignore_ascii_case(text.trim());
    if let Some(row) = size.rows().iter().find(is_named) {
        return Ok(InspectTarget::Counter(row));
    }
    let square = notation::read_square(text, letters).ok().flatten();
    let square = square.with_context(|| {
        let corner = Square::at(size.get() - 1, 0);
        format!(
            "`{}` is not a square, such as `{}`, or a row from {} to {}",
            printable(text),
            letters.square(corner),
            letters.row(Row::new(0)),
            letters.row(corner.row)
        )
    })?;
    ensure_on_board(square, size, letters)?;
    Ok(InspectTarget::Square(square))
}

impl SearchMoment {
    /// The shortest command that opens this screen.
    pub fn command(&self) -> String {
        let comparison = &self.comparison;
        let mut command = CommandLine::of_visualizer();
        command.add_board(&comparison.problem, comparison.letters);
        // With no queen named, the picker would open.
        if comparison.problem.givens().is_empty() {
            command.add("--first", "any");
        }
        command.add_optional("-a", strategy_list(&comparison.strategies));
        command.add_optional("--seed", comparison.seed());
        command.add_rule(comparison.rule);
        command.add_optional("--limit", comparison.limit);
        self.flags().add_to(&mut command);
        command.into()
    }

    fn flags(&self) -> MomentFlags {
        let pairing = if self.can_align() {
            self.pairing
        } else {
            Pairing::Race
        };
        let steps = shortest_steps(self.steps, pairing);
        let letters = self.comparison.letters;
        MomentFlags {
            pairing: (self.can_align() && pairing != Pairing::implied_by(steps)).then_some(pairing),
            event: Some(self.event).filter(|&event| event > 0),
            view: Some(self.view).filter(|&view| view != View::default()),
            inspect: self.inspected.map(|target| match target {
                InspectTarget::Square(square) => letters.square(square),
                InspectTarget::Counter(row) => letters.row(row).to_owned(),
            }),
            ..MomentFlags::of_panes(steps, self.focus, self.zoom)
        }
    }
}

impl LocalMoment {
    /// The shortest command that opens this screen.
    pub fn command(&self) -> String {
        let settings = &self.settings;
        let mut command = CommandLine::of_visualizer();
        command.add_board(&settings.problem, settings.letters);
        if let Some(start) = settings.own_start() {
            let columns = SolutionFormat::Columns.text(&start, settings.letters);
            command.add("--start", format!("\"{columns}\""));
        }
        command.add_list(
            "-a",
            self.strategies.into_iter().map(local_narrator::short_name),
        );
        command.add("--seed", settings.seed);
        let anneals = |strategy: &LocalStrategy| strategy.algorithm() == LocalAlgorithm::Annealing;
        if let Some(schedule) = settings.schedule
            && self.strategies.iter().any(anneals)
        {
            command.add("--schedule", schedule);
        }
        if settings.budget != LocalSettings::DEFAULT_BUDGET {
            command.add("--budget", settings.budget);
        }
        let steps = shortest_steps(Steps::Each(self.steps), Pairing::Race);
        MomentFlags::of_panes(steps, self.focus, self.zoom).add_to(&mut command);
        command.into()
    }
}

/// `steps` in the fewest numbers: none at the start, and one if racing panes are at the same step.
fn shortest_steps(steps: Steps, pairing: Pairing) -> Option<Steps> {
    match steps {
        Steps::Together(0) | Steps::Each([0, 0]) => None,
        Steps::Each([left, right]) if left == right && pairing == Pairing::Race => {
            Some(Steps::Together(left))
        }
        steps => Some(steps),
    }
}

/// The value of `-a`. None for no strategies, and for the default pair.
fn strategy_list(strategies: &[Strategy]) -> Option<String> {
    let (left, right) = match *strategies {
        [] => return None,
        [only] => return Some(short_name(only)),
        [first, .., last] => (first, last),
    };
    // One strategy alone is shown against backtracking with the same orders.
    let is_against_backtracking =
        left != right && left == right.with_algorithm(Algorithm::Backtracking);
    if !is_against_backtracking {
        return Some(format!("{},{}", short_name(left), short_name(right)));
    }
    let is_default = right.algorithm == Algorithm::LookAhead && right.orders().is_empty();
    (!is_default).then(|| short_name(right))
}
