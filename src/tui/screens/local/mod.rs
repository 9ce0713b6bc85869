//! Two local searches side by side. `run.rs` is one pane's search, and `view.rs` draws them.

mod run;
mod view;

use queens::board::{Size, Square};
use queens::local::{LocalAlgorithm, LocalStrategy};

use self::run::LocalRun;
use super::player::keys::PlayerAction::*;
use super::player::keys::{
    INSPECTOR, MENU, PANES, PLAYBACK, PlayerAction, PlayerKeys, StrategyChange, choose_algorithm,
};
use super::player::{Landmark, MenuState, PlayControl, Player, SearchPair, SeekTarget, Seekable};
use super::{PlayerScreen, Request, Screen, ScreenContext, ScreenEvent};
use crate::moment::{LocalMoment, Moment, Pairing, Steps, Zoom};
use crate::scene::local::{LocalScene, LocalSettings};
use crate::teach::lesson::SlideParts;
use crate::tui::dialogs::HelpContent;
use crate::tui::input::Direction::Forward;
use crate::tui::input::{Arrow, ClickTarget};
use crate::tui::keys::{HelpSection, KeyHint, KeyTable, bind, bind_numbered, bind_pair};
use crate::tui::widgets::{MenuItem, ScreenHeader, Surface};
use crate::words::local_narrator::{self, variations_of};
use crate::words::terms::LOCAL_SEARCH;

const NO_QUIZ: &str = "The quiz is for systematic searches: Esc, then Enter, starts one.";

const KEYS: KeyTable<PlayerAction> = KeyTable {
    title: "Local search",
    bindings: &[
        bind("x", &[NewSeed], "a new seed, and so new boards").hint(3, "x", "new seed"),
        bind_pair(
            "] [",
            NextLandmark,
            "the next, previous plateau, minimum or restart",
        )
        .hint(9, "[]", "plateau"),
        bind_numbered(
            "1 2 3",
            choose_algorithm,
            "an algorithm by its number in the list",
        )
        .label("1-3"),
        bind_pair(
            "o O",
            |direction| Change(StrategyChange::Variation(direction)),
            "the algorithm's next, previous variation",
        )
        .hint(6, "o", "vary"),
        bind("v", &[ChangeView(Forward)], "the chart alone, and back"),
        // Local search has no export and no quiz, so these keys only say what to use instead.
        bind("e n", &[Export, Quiz], ""),
    ],
};

/// The screen of two local searches.
pub struct LocalScreen {
    pub player: Player<LocalRun>,
    pub settings: LocalSettings,
    /// The square of the focused pane that is being explained.
    pub cursor: Option<Square>,
}

/// Two searches that will go to `steps`.
fn new_pair(
    settings: &LocalSettings,
    strategies: [LocalStrategy; 2],
    steps: [u64; 2],
) -> SearchPair<LocalRun> {
    let runs = strategies.map(|strategy| LocalRun::new(settings.search(strategy)));
    SearchPair::new(runs, Pairing::Race, Steps::Each(steps), 0)
}

impl LocalScreen {
    pub fn at(moment: &LocalMoment) -> Self {
        let pair = new_pair(&moment.settings, moment.strategies, moment.steps);
        Self {
            player: Player::new(pair, moment.focus, moment.zoom),
            settings: moment.settings,
            cursor: None,
        }
    }

    fn size(&self) -> Size {
        self.settings.problem.size()
    }

    pub fn strategies(&self) -> [LocalStrategy; 2] {
        (self.player.pair.runs.each_ref()).map(|run| run.shown.strategy())
    }

    pub fn scene(&self, pane: usize) -> LocalScene<'_> {
        LocalScene::new(&self.player.pair.runs[pane].shown, &self.settings)
    }

    /// The tables in force, in order of precedence.
    fn tables(&self) -> PlayerKeys {
        match self.cursor {
            Some(_) => vec![&INSPECTOR, &PLAYBACK, &PANES, &KEYS],
            None => vec![&PLAYBACK, &PANES, &KEYS],
        }
    }

    fn menu_items(&self) -> Vec<MenuItem> {
        let strategy = self.player.focused().shown.strategy();
        let item = |(&algorithm, digit): (&LocalAlgorithm, usize)| MenuItem {
            is_current: algorithm == strategy.algorithm(),
            ..MenuItem::new(
                digit,
                algorithm.title(),
                local_narrator::short_description(algorithm),
            )
        };
        let variations = MenuItem::new("o", "Variation", local_narrator::variations(strategy));
        let algorithms = LocalAlgorithm::ALL.iter().zip(1..).map(item);
        algorithms.chain([variations]).collect()
    }

    fn act(&mut self, action: PlayerAction, context: ScreenContext) -> Option<Request> {
        match action {
            NextLandmark(Forward) if self.player.focused().is_finished() => {
                return Some(Request::say(
                    "This pane's search is over. Tab goes to the other.",
                ));
            }
            NextLandmark(direction) => {
                let from = self.player.focused().step();
                (self.player).lead_to(SeekTarget::Landmark(Landmark { from, direction }));
            }
            Change(change) => return self.change_strategy(change).map(Request::Say),
            NewSeed => {
                self.settings.seed = context.seed;
                self.settings = self.settings.with_unsolved_start(&self.strategies());
                self.player.pair = new_pair(&self.settings, self.strategies(), [0; 2]);
            }
            ChangeView(_) if self.player.zoom == Zoom::Panel => self.player.zoom = Zoom::All,
            ChangeView(_) => self.player.zoom = Zoom::Panel,
            ToggleInspector => self.toggle_inspector(),
            MoveCursor(arrow) => self.move_cursor(arrow),
            Quiz => return Some(Request::say(NO_QUIZ)),
            Export => {
                let command = self.moment().command();
                let draw_command = command.replacen("queens", "queens draw board", 1);
                return Some(Request::Say(format!(
                    "No export here: `{draw_command}` draws this, and `queens compare` measures many runs."
                )));
            }
            _ => return self.player.act(action, context),
        }
        None
    }

    /// The cursor starts on the queen that the latest step chose.
    fn toggle_inspector(&mut self) {
        if self.cursor.take().is_some() {
            return;
        }
        self.player.pause_for_inspector();
        self.cursor = Some(self.scene(self.player.focus).moved_to().unwrap_or_default());
    }

    fn move_cursor(&mut self, arrow: Arrow) {
        if let Some(Square { row, column }) = self.cursor {
            let (from, side) = ([row.index(), column.index()], self.size().get());
            let [row, column] = self.player.move_across_panes(arrow, from, [side; 2]);
            self.cursor = Some(Square::at(row, column));
        }
    }

    /// Gives the focused pane another strategy. Returns a message for the user, if one is needed.
    fn change_strategy(&mut self, change: StrategyChange) -> Option<String> {
        let old = self.strategies()[self.player.focus].with_schedule(None);
        let new = match change {
            StrategyChange::Algorithm(direction) => {
                with_algorithm(old, direction.cycle(LocalAlgorithm::ALL, old.algorithm()))
            }
            StrategyChange::AlgorithmAt(index) => with_algorithm(old, LocalAlgorithm::ALL[index]),
            StrategyChange::Variation(direction) => {
                direction.cycle(&variants(old.algorithm()), old)
            }
            StrategyChange::RowOrder | StrategyChange::ColumnOrder => old,
        };
        if new != old {
            let run = LocalRun::new(self.settings.search(new));
            self.player.pair.replace(self.player.focus, run);
        }
        let needs_message =
            matches!(change, StrategyChange::Variation(_)) && self.player.menu == MenuState::Closed;
        needs_message.then(|| local_narrator::variations(new))
    }
}

/// `algorithm`, with each variation of `old` that it supports.
fn with_algorithm(old: LocalStrategy, algorithm: LocalAlgorithm) -> LocalStrategy {
    variations_of(old).fold(algorithm.into(), |new: LocalStrategy, variation| {
        new.with(variation).unwrap_or(new)
    })
}

/// The algorithm with each combination of its variations, the fewest first.
fn variants(algorithm: LocalAlgorithm) -> Vec<LocalStrategy> {
    let mut all = vec![LocalStrategy::new(algorithm)];
    for &variation in algorithm.variations() {
        for index in 0..all.len() {
            all.extend(all[index].with(variation));
        }
    }
    all.sort_by_key(|&strategy| variations_of(strategy).count());
    all
}

impl Screen for LocalScreen {
    fn handle(&mut self, event: ScreenEvent, context: ScreenContext) -> Option<Request> {
        let (tables, items) = (self.tables(), self.menu_items());
        let action = self.player.action_for(event, tables, &items);
        if let ScreenEvent::Click(ClickTarget::Square(pane, square)) = event {
            self.player.pause();
            self.player.focus = pane;
            self.cursor = Some(square);
        }
        let request = self.act(action?, context);
        self.cursor = self.cursor.filter(|_| self.player.zoom != Zoom::Panel);
        request
    }

    fn work(&mut self) -> bool {
        self.player.pair.work()
    }

    fn prepare(&mut self, _: ScreenContext) -> bool {
        self.player.pair.runs.iter_mut().any(Seekable::scan_ahead)
    }

    fn draw(&self, surface: &mut Surface) {
        view::draw(surface, self);
        (self.player).draw_menu(surface, &self.menu_items(), LocalAlgorithm::ALL.len());
    }

    fn header(&self) -> ScreenHeader {
        ScreenHeader {
            title: self.size().to_string(),
            details: vec![
                format!("seed {}", self.settings.seed),
                "local search".into(),
            ],
            state: self.player.state(),
        }
    }

    fn hints(&self, _: ScreenContext) -> Vec<KeyHint> {
        self.player.hints(self.tables())
    }

    fn help_content(&self) -> HelpContent {
        let essentials = HelpSection {
            title: "Start with these",
            keys: vec![
                ("→ ←", "one step forward, back"),
                ("Space", "play or pause"),
                ("End", "go to the end"),
                ("x", "a new seed, and so new boards"),
                ("a", "switch the underlined pane's algorithm"),
                ("Tab", "go to the other pane"),
                ("i", "ask what a square's number means"),
                ("Esc", "to the picker"),
            ],
        };
        let tables = [&PLAYBACK, &PANES, &KEYS, &MENU, &INSPECTOR].map(KeyTable::section);
        HelpContent::new([essentials].into_iter().chain(tables), view::MARKS)
            .with_terms_first(LOCAL_SEARCH)
    }

    fn play_control(&mut self) -> Option<&mut dyn PlayControl> {
        Some(&mut self.player)
    }

    fn go_to(&mut self, step: u64) {
        self.player
            .paused_pair()
            .seek_each([SeekTarget::Step(step); 2]);
    }
}

impl PlayerScreen for LocalScreen {
    fn moment(&self) -> Moment {
        Moment::Local(LocalMoment {
            settings: self.settings,
            strategies: self.strategies(),
            steps: [0, 1].map(|pane| self.player.pair.race_step(pane)),
            focus: self.player.focus,
            zoom: self.player.zoom,
        })
    }

    fn set_slide(&mut self, parts: Option<SlideParts>) {
        self.player.slide = parts;
    }

    fn quiz(&self) -> Result<Box<dyn Screen>, &'static str> {
        Err(NO_QUIZ)
    }
}
