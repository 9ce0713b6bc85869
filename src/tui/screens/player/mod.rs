//! What the screens of systematic and of local searches share: stepping, playing, the focused pane,
//! the zoom and the list of algorithms.

pub mod keys;
mod pair;
mod seek;
mod view;

use std::time::Duration;

use clap::ValueEnum;

use self::keys::PlayerAction::*;
use self::keys::{PlayerAction, PlayerKeys, StrategyChange};
use super::{Request, ScreenContext, ScreenEvent};
use crate::moment::Zoom;
use crate::teach::lesson::SlideParts;
use crate::tui::dialogs::Prompt;
use crate::tui::input::{Arrow, ClickTarget, Direction, Key};
use crate::tui::keys::{self as bindings, KeyHint};
use crate::tui::widgets::MenuItem;
use crate::words::counted;

pub use pair::SearchPair;
pub use seek::{EventFilter, Landmark, Milestone, SCAN_AHEAD_STEPS, SeekTarget, Seekable};
pub use view::{
    PaneTitle, PlayerLayout, WantedLines, draw_divider, halves, largest_tile, narration_area,
};

/// The speeds of playback, in steps a second.
const SPEEDS: [u32; 11] = [1, 2, 4, 8, 15, 30, 60, 240, 1_200, 12_000, 120_000];
const DEFAULT_SPEED_INDEX: usize = 2;
/// Above this speed, each tick takes several steps.
const TICKS_PER_SECOND: u32 = 60;
/// The highest speed at which a viewer can follow single steps. Up to it, playback pauses at each
/// solution, and speeds up by [`HURRY_FACTOR`] while one pane waits for the other.
const FASTEST_TO_FOLLOW: u32 = 30;
const PAUSE_AT_SOLUTION: Duration = Duration::from_millis(1500);
const HURRY_FACTOR: u32 = 3;

/// Whether the list of algorithms is showing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuState {
    Closed,
    /// Showing after `a`, until the next key that is not about it.
    Shown,
    /// Open as a menu, with its cursor on this item.
    Open(usize),
}

/// Two searches, and the state of the controls that both kinds of screen have.
pub struct Player<R: Seekable> {
    pub pair: SearchPair<R>,
    /// The pane that keys act on. The left one is 0.
    pub focus: usize,
    pub zoom: Zoom,
    pub menu: MenuState,
    /// The parts to show, while the screen is a slide of a lesson.
    pub slide: Option<SlideParts>,
    /// An index into [`SPEEDS`], or one past its end for full speed.
    speed_index: usize,
    /// When the next steps are due, while playing.
    due: Option<Duration>,
    /// How many solutions each pane had found at the last tick.
    solutions_seen: Option<[u64; 2]>,
}

impl<R: Seekable> Player<R> {
    pub fn new(pair: SearchPair<R>, focus: usize, zoom: Zoom) -> Self {
        Self {
            pair,
            focus,
            zoom,
            menu: MenuState::Closed,
            slide: None,
            speed_index: DEFAULT_SPEED_INDEX,
            due: None,
            solutions_seen: None,
        }
    }

    pub fn focused(&self) -> &R {
        &self.pair.runs[self.focus]
    }

    pub fn is_slide(&self) -> bool {
        self.slide.is_some()
    }

    /// Pauses and brings the boards into view, so that the user can ask about a square.
    pub fn pause_for_inspector(&mut self) {
        self.pause();
        if self.zoom == Zoom::Panel {
            self.zoom = Zoom::All;
        }
    }

    /// The parts of the screen to show: all of them, except on a slide.
    pub fn parts(&self) -> SlideParts {
        self.slide.unwrap_or(SlideParts::ALL)
    }

    /// The screen's `tables`, preceded by the menu's if that is showing.
    fn with_menu_keys(&self, mut tables: PlayerKeys) -> PlayerKeys {
        match self.menu {
            MenuState::Closed => {}
            MenuState::Shown => tables.insert(0, &keys::ALGORITHM_LIST),
            MenuState::Open(_) => tables.insert(0, &keys::MENU),
        }
        tables
    }

    pub fn hints(&self, tables: PlayerKeys) -> Vec<KeyHint> {
        let mut hints = bindings::hints(&self.with_menu_keys(tables));
        if self.is_playing() {
            let space_hints = hints.iter_mut().filter(|hint| hint.key == Key::Char(' '));
            space_hints.for_each(|hint| hint.text = "pause");
        }
        // While zoomed, `z` is the way back to both boards, so its hint must never be dropped.
        if self.zoom != Zoom::All {
            let zoom_hints = hints.iter_mut().filter(|hint| hint.key == Key::Char('z'));
            zoom_hints.for_each(|hint| hint.rank = 0);
        }
        hints
    }

    /// The action that `event` asks for, if any is left for the screen to do.
    ///
    /// This also stops a long jump, keeps the menu up to date with its `items`, and handles clicks
    /// on the timeline and on a pane's title.
    pub fn action_for(
        &mut self,
        event: ScreenEvent,
        tables: PlayerKeys,
        items: &[MenuItem],
    ) -> Option<PlayerAction> {
        let tables = self.with_menu_keys(tables);
        let mut action = match event {
            ScreenEvent::Key(key) => bindings::action(&tables, key),
            ScreenEvent::Wheel(direction) => Some(Step(direction)),
            ScreenEvent::Click(ClickTarget::Title(pane)) => {
                self.focus = pane;
                Some(OpenMenu)
            }
            ScreenEvent::Click(ClickTarget::Timeline(share))
            | ScreenEvent::Drag(ClickTarget::Timeline(share)) => {
                let pane = self.longer_pane();
                let step = (share * self.pair.runs[pane].furthest() as f64).round() as u64;
                self.paused_pair()
                    .seek_and_follow(pane, SeekTarget::Step(step));
                return None;
            }
            ScreenEvent::Click(_) => None,
            ScreenEvent::Drag(_) => return None,
        };
        // Choosing an item of the menu is pressing its key.
        if let (Some(ChooseInMenu), MenuState::Open(cursor)) = (action, self.menu) {
            action = bindings::action(&tables, Key::named(&items[cursor].key)?);
        }
        self.update_menu(action, items);
        // A pane whose algorithm is changed twice in a row keeps heading for the same step.
        let is_choosing = matches!(
            action,
            Some(Change(_) | OpenMenu | MoveInMenu(_) | CloseMenu)
        );
        let keeps_moving = is_choosing && self.pair.is_catching_up(self.focus);
        let has_stopped = !keeps_moving && self.interrupt();
        // People press Space or Esc to stop a long jump, and do not mean them to play or leave too.
        action.filter(|action| !(has_stopped && matches!(action, TogglePlay | Leave)))
    }

    /// Opens, moves or closes the list of algorithms, as `action` calls for.
    fn update_menu(&mut self, action: Option<PlayerAction>, items: &[MenuItem]) {
        use MenuState::{Closed, Open, Shown};
        self.menu = match (action, self.menu) {
            (Some(OpenMenu), _) => Open(items.iter().position(|item| item.is_current).unwrap_or(0)),
            (Some(MoveInMenu(direction)), Open(at)) => Open(direction.move_index(at, items.len())),
            (Some(Change(_) | NextRule | SwitchPane), Open(at)) => Open(at),
            (Some(Change(StrategyChange::Algorithm(_))), _) => Shown,
            (Some(Change(StrategyChange::AlgorithmAt(_))), unchanged) => unchanged,
            _ => Closed,
        };
    }

    /// Does the actions that are the same on both kinds of screen.
    pub fn act(&mut self, action: PlayerAction, context: ScreenContext) -> Option<Request> {
        match action {
            Step(Direction::Forward) => self.paused_pair().step_forward(),
            Step(Direction::Back) => self.paused_pair().step_back(),
            StepEvent(direction, filter) => self.paused_pair().step_event(direction, filter),
            GoToEnd => self.paused_pair().finish(),
            GoToStart | Restart => self.paused_pair().rewind(),
            TogglePlay if self.is_playing() => self.pause(),
            TogglePlay => {
                if self.pair.is_finished() {
                    self.pair.rewind();
                }
                self.play(context.now);
            }
            Speed(direction) => self.change_speed(direction, context.now),
            SwitchPane => self.focus = 1 - self.focus,
            NextZoom => self.zoom = Direction::Forward.cycle(Zoom::value_variants(), self.zoom),
            AskStep => return Some(Request::Ask(Prompt::step(self.focus))),
            Save => return Some(Request::SaveMoment),
            Leave => return Some(Request::Leave),
            _ => {}
        }
        None
    }

    /// Pauses playback, and returns the pair so that it can be sent somewhere.
    pub fn paused_pair(&mut self) -> &mut SearchPair<R> {
        self.pause();
        &mut self.pair
    }

    /// Takes the focused pane to `target`, and the other as far as it would have gone with it.
    pub fn lead_to(&mut self, target: SeekTarget) {
        let focus = self.focus;
        self.paused_pair().seek_and_follow(focus, target);
    }

    /// Moves a cursor in the focused pane, a grid of `rows` by `columns`, and returns its new row
    /// and column. If it crosses into the other pane, that pane gets the focus.
    pub fn move_across_panes(
        &mut self,
        arrow: Arrow,
        [row, column]: [usize; 2],
        [rows, columns]: [usize; 2],
    ) -> [usize; 2] {
        match arrow {
            Arrow::Vertical(direction) => [direction.move_index(row, rows), column],
            Arrow::Horizontal(direction) => {
                let across = direction.move_index(self.focus * columns + column, 2 * columns);
                self.focus = across / columns;
                [row, across % columns]
            }
        }
    }

    /// The pane with the longer search, whose steps the timeline counts. A search whose end is not
    /// known yet counts as the longer.
    fn longer_pane(&self) -> usize {
        let length = |run: &R| match run.reached_end() {
            true => (false, run.furthest()),
            false => (true, run.step()),
        };
        usize::from(length(&self.pair.runs[1]) > length(&self.pair.runs[0]))
    }
}

/// The app's handle on a [`Player`], whatever its kind of search.
pub trait PlayControl {
    fn play(&mut self, now: Duration);
    fn pause(&mut self);
    /// Stops a long jump, and says whether there was one.
    fn interrupt(&mut self) -> bool;
    /// Starts the steps that are due. Says whether anything changed.
    fn tick(&mut self, now: Duration) -> bool;
    /// When the next steps are due. None while paused.
    fn next_tick(&self) -> Option<Duration>;
}

impl<R: Seekable> PlayControl for Player<R> {
    fn play(&mut self, now: Duration) {
        self.due = Some(now);
        self.solutions_seen = None;
    }

    fn pause(&mut self) {
        if self.due.take().is_some() {
            self.pair.stop_advancing();
        }
    }

    fn interrupt(&mut self) -> bool {
        !self.is_playing() && self.pair.interrupt()
    }

    fn tick(&mut self, now: Duration) -> bool {
        if self.pair.is_moving() {
            return false;
        }
        if self.pair.is_finished() {
            return self.due.take().is_some();
        }
        let Some(due) = self.due.filter(|&due| due <= now) else {
            return false;
        };
        let found = self.pair.runs.each_ref().map(Seekable::solutions);
        let seen = self.solutions_seen.replace(found).unwrap_or(found);
        if (seen[0] < found[0] || seen[1] < found[1]) && self.can_be_followed() {
            self.due = Some(now + PAUSE_AT_SOLUTION);
            return false;
        }
        let speed = self.speed();
        match speed {
            Some(speed) => self.pair.advance(speed.div_ceil(TICKS_PER_SECOND).into()),
            None => self.pair.run_at_full_speed(),
        }
        // After a stall, such as a suspension, the lost time is not made up.
        let is_late = due + interval(speed) < now;
        self.due = Some(if is_late { now } else { due } + interval(speed));
        true
    }

    fn next_tick(&self) -> Option<Duration> {
        self.due
    }
}

// The speed of playback.
impl<R: Seekable> Player<R> {
    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    fn change_speed(&mut self, direction: Direction, now: Duration) {
        self.speed_index = direction.move_index(self.speed_index, SPEEDS.len() + 1);
        let interval = interval(SPEEDS.get(self.speed_index).copied());
        self.due = self.due.map(|due| due.min(now + interval));
        self.pair.stop_advancing();
    }

    fn can_be_followed(&self) -> bool {
        (SPEEDS.get(self.speed_index)).is_some_and(|&speed| speed <= FASTEST_TO_FOLLOW)
    }

    fn is_hurrying(&self) -> bool {
        self.is_playing() && self.can_be_followed() && self.pair.waiting_pane().is_some()
    }

    /// Steps a second. None at full speed.
    fn speed(&self) -> Option<u32> {
        let speed = *SPEEDS.get(self.speed_index)?;
        Some(match self.is_hurrying() {
            true => (HURRY_FACTOR * speed).min(TICKS_PER_SECOND),
            false => speed,
        })
    }

    /// The words for the header, such as `["paused"]` or `["playing", "4 steps/s"]`.
    pub fn state(&self) -> Vec<String> {
        let activity = match self.is_playing() {
            _ if self.pair.is_finished() => "finished",
            true if self.is_hurrying() => "hurrying",
            true => "playing",
            false if self.pair.is_moving() => {
                return vec!["running".into(), "any key stops".into()];
            }
            false => "paused",
        };
        let mut state = vec![activity.into()];
        if self.is_playing() || self.speed_index != DEFAULT_SPEED_INDEX {
            let per_second = |steps| format!("{}/s", counted(steps, "step"));
            state.push(self.speed().map_or("flat out".into(), per_second));
        }
        state
    }
}

/// The time between two ticks.
fn interval(speed: Option<u32>) -> Duration {
    speed.map_or(Duration::ZERO, |speed| {
        Duration::from_secs(1) / speed.min(TICKS_PER_SECOND)
    })
}
