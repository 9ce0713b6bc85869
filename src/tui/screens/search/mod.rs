//! Two systematic searches side by side.
//!
//! This file has the screen's state. `keys.rs` lists its keys, `controls.rs` acts on them,
//! `run.rs` is one pane's search, and `layout.rs`, `panes.rs` and `views/` draw it.

mod controls;
mod keys;
pub mod layout;
mod panes;
mod run;
mod views;

use std::num::NonZeroU64;

use queens::board::{Letters, Problem, Row, Size, Square};
use queens::search::{Algorithm, BacktrackRule, ColumnOrder, Solver};

use self::controls::Selection;
use self::layout::SearchLayout;
use self::run::SearchRun;
use self::views::ViewSpec;
use super::player::keys::{INSPECTOR, MENU, PANES, PLAYBACK};
use super::player::{Milestone, PlayControl, Player, SearchPair, SeekTarget, Seekable};
use super::practice::PracticeScreen;
use super::{PlayerScreen, Request, Screen, ScreenContext, ScreenEvent};
use crate::moment::{Comparison, Moment, SearchMoment, Steps, View};
use crate::scene::{InspectTarget, Scene};
use crate::teach::exercise::Question;
use crate::teach::lesson::SlideParts;
use crate::tui::dialogs::HelpContent;
use crate::tui::keys::{KeyHint, KeyTable};
use crate::tui::widgets::{ScreenHeader, Scroll, Surface, width_of};
use crate::words::narrator::Narrator;
use crate::words::starting_point;

pub use panes::MARKS;

/// If naming the given queens takes more characters than this, the header counts them instead.
const MAX_START_LENGTH: usize = 20;

/// The screen of two systematic searches. Panes are numbered 0 for the left and 1 for the right.
pub struct SearchScreen {
    pub player: Player<SearchRun>,
    pub rule: BacktrackRule,
    pub letters: Letters,
    /// Each search stops after this many solutions.
    limit: Option<NonZeroU64>,
    pub view: View,
    /// What the inspector asks about, in the focused pane.
    pub inspected: Option<InspectTarget>,
    /// The selected solution, step or backtrack, depending on what the lower panel lists.
    selection: Selection,
    /// How many branches the tree is scrolled back.
    scroll: Scroll,
}

impl SearchScreen {
    pub fn at(moment: &SearchMoment) -> Self {
        let comparison = &moment.comparison;
        let runs = moment
            .strategies()
            .map(|strategy| SearchRun::new(comparison.solver(strategy)));
        let pair = SearchPair::new(runs, moment.pairing, moment.steps, moment.event);
        Self {
            player: Player::new(pair, moment.focus, moment.zoom),
            rule: comparison.rule,
            letters: comparison.letters,
            limit: comparison.limit,
            view: moment.view,
            inspected: moment.inspected,
            selection: Selection::default(),
            scroll: Scroll::default(),
        }
    }

    pub fn run(&self, pane: usize) -> &SearchRun {
        &self.player.pair.runs[pane]
    }

    pub fn solver(&self, pane: usize) -> &Solver {
        self.run(pane).solver()
    }

    fn algorithm(&self, pane: usize) -> Algorithm {
        self.run(pane).strategy().algorithm
    }

    fn backtracks_in(&self, pane: usize, row: Row) -> u64 {
        self.solver(pane).counters().backtracks_in(row, self.rule)
    }

    /// The width of a solution written out as `1A 5B 8C …`.
    fn solution_text_width(&self) -> u16 {
        let diagonal = (0..self.size().get()).map(|index| Square::at(index, index));
        width_of(&self.letters.squares(diagonal))
    }

    /// What `pane` shows now.
    pub fn scene(&self, pane: usize) -> Scene {
        Scene::new(self.solver(pane), self.player.pair.events_shown(pane))
    }

    fn problem(&self) -> &Problem {
        self.solver(0).problem()
    }

    pub fn size(&self) -> Size {
        self.problem().size()
    }

    fn narrator(&self) -> Narrator {
        Narrator {
            letters: self.letters,
            rule: self.rule,
        }
    }

    /// The settings as they now are.
    pub fn comparison(&self) -> Comparison {
        Comparison {
            problem: *self.problem(),
            strategies: vec![self.run(0).strategy(), self.run(1).strategy()],
            rule: self.rule,
            limit: self.limit,
            letters: self.letters,
            since_previous: false,
        }
    }

    /// Whether the boards show the solutions, and the narration the verdict.
    fn shows_verdict(&self) -> bool {
        self.player.pair.is_finished() && self.inspected.is_none()
    }

    /// The panes whose solutions are listed: both, if they find them in the same order.
    fn listed_panes(&self) -> Vec<usize> {
        match self.player.pair.can_align() {
            true => vec![0, 1],
            false => vec![self.player.focus],
        }
    }

    /// The most solutions that any of [`Self::listed_panes`] has found.
    fn listed_solutions(&self) -> u64 {
        let panes = self.listed_panes().into_iter();
        panes.fold(0, |max, pane| max.max(self.run(pane).solutions()))
    }

    /// The number of the solution that the boards show at the end, or 0 if there is none.
    fn shown_solution(&self) -> u64 {
        match self.view {
            View::Log => self.listed_solutions(),
            _ => self.selection.of(self.listed_solutions()),
        }
    }

    /// The past solutions and backtracks of `pane` that are on show, and so need a snapshot.
    fn milestones_shown(&self, pane: usize, layout: &SearchLayout) -> Vec<Milestone> {
        let mut solutions = Vec::new();
        if self.player.pair.is_finished() {
            solutions.push(self.run(pane).solutions());
        }
        if self.shows_verdict() {
            solutions.push(self.shown_solution());
            solutions.extend(panes::solutions_in_legend(self, layout.player.legend));
        }
        let lines = layout.player.panel.height;
        if self.view == View::Solutions {
            solutions.extend(self.selection.window(self.listed_solutions(), lines));
        }
        let solutions = solutions.into_iter().map(Milestone::Solution);
        let backtracks = (pane == self.player.focus).then(|| self.listed_backtracks(lines));
        solutions.chain(backtracks.unwrap_or_default()).collect()
    }
}

impl Screen for SearchScreen {
    fn handle(&mut self, event: ScreenEvent, context: ScreenContext) -> Option<Request> {
        let (tables, items) = (self.tables(context), self.menu_items());
        let action = self.player.action_for(event, tables, &items);
        match (event, action) {
            (ScreenEvent::Click(target), None) => self.click(target),
            (ScreenEvent::Wheel(direction), _) if self.wheel_selects(context) => {
                self.select(direction)
            }
            (_, action) => return self.act(action?, context),
        }
        None
    }

    fn work(&mut self) -> bool {
        self.player.pair.work()
    }

    fn prepare(&mut self, context: ScreenContext) -> bool {
        // A seek and a replay share the timeline's spare solver, and would undo each other's work.
        if self.player.pair.is_seeking() {
            return false;
        }
        self.player.pair.realign();
        let layout = SearchLayout::new(self, context.body, context.theme);
        let needs_recent_steps = ViewSpec::of(self.view).reads_recent_steps && layout.has_panel();
        let mut is_busy = false;
        for pane in 0..2 {
            let wanted = self.milestones_shown(pane, &layout);
            let run = &mut self.player.pair.runs[pane];
            is_busy |= run.scan_ahead()
                || run.replay_to_milestone(&wanted)
                || (needs_recent_steps && run.replay_recent(self.rule));
        }
        is_busy
    }

    fn draw(&self, surface: &mut Surface) {
        let layout = SearchLayout::new(self, surface.whole(), surface.theme);
        let scenes = [self.scene(0), self.scene(1)];
        panes::draw(surface, self, &scenes, &layout);
        views::draw(surface, self, &scenes, &layout.player);
        self.player
            .draw_timeline(&mut surface.within(layout.player.timeline));
        self.player
            .draw_menu(surface, &self.menu_items(), Algorithm::ALL.len());
    }

    /// Defaults, such as the usual backtrack rule, are left out.
    fn header(&self) -> ScreenHeader {
        let pair = &self.player.pair;
        let mut start = starting_point(self.problem(), self.letters);
        if start.len() > MAX_START_LENGTH {
            start = format!("{} given queens", self.problem().givens().len());
        }
        let rule =
            (self.rule != BacktrackRule::Failed).then(|| format!("rule: {}", self.rule.name()));
        let mut strategies = pair.runs.iter().map(SearchRun::strategy);
        let random = strategies.find(|strategy| strategy.column_order == ColumnOrder::Random);
        let seed = random.map(|strategy| format!("seed {}", strategy.seed));

        let mut state = self.player.state();
        let events = pair.events_shown_in_step();
        state.extend((events > 0).then(|| format!("event {events} of the next step")));
        // During a seek even aligned panes move independently, so the header says "race" then too.
        let is_race = pair.is_race() || pair.is_seeking();
        state.extend(is_race.then(|| "race".into()));
        ScreenHeader {
            title: self.size().to_string(),
            details: rule.into_iter().chain([start]).chain(seed).collect(),
            state,
        }
    }

    fn hints(&self, context: ScreenContext) -> Vec<KeyHint> {
        self.player.hints(self.tables(context))
    }

    fn help_content(&self) -> HelpContent {
        let tables = [
            &PLAYBACK,
            &keys::JUMPS,
            &PANES,
            &keys::SETTINGS,
            &MENU,
            &INSPECTOR,
            &keys::ASKED_SQUARE,
            &keys::LIST,
            &keys::TREE,
            &keys::ZOOMED_LIST,
        ];
        let sections = [keys::essentials()]
            .into_iter()
            .chain(tables.map(KeyTable::section));
        HelpContent::new(sections, MARKS)
    }

    fn play_control(&mut self) -> Option<&mut dyn PlayControl> {
        Some(&mut self.player)
    }

    fn go_to(&mut self, step: u64) {
        self.player.lead_to(SeekTarget::Step(step));
    }
}

impl PlayerScreen for SearchScreen {
    fn moment(&self) -> Moment {
        let pair = &self.player.pair;
        Moment::Systematic(SearchMoment {
            comparison: self.comparison(),
            pairing: pair.pairing(),
            steps: Steps::Each([pair.race_step(0), pair.race_step(1)]),
            event: pair.events_shown_in_step(),
            focus: self.player.focus,
            view: self.view,
            zoom: self.player.zoom,
            inspected: self.inspected,
        })
    }

    fn set_slide(&mut self, parts: Option<SlideParts>) {
        self.player.slide = parts;
    }

    fn quiz(&self) -> Result<Box<dyn Screen>, &'static str> {
        let question = Question::what_next(&self.scene(self.player.focus), self.rule)
            .ok_or("This search is over. Go back a step, and there is something to ask.")?;
        Ok(Box::new(PracticeScreen::new(vec![question], self.letters)))
    }
}
