//! What each input does to the app.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::messages::{Effect, Input, Saving};
use super::state::{App, Overlay, Writing};
use crate::interrupt;
use crate::tui::keys::{self, Direction, Table, bind};
use crate::tui::overlays::export::{self, ExportAction};
use crate::tui::overlays::help::{Help, HelpOutcome};
use crate::tui::overlays::prompt::{Answer, Prompt, Question};
use crate::tui::screens::lesson::SET_ASIDE;
use crate::tui::screens::{Pointer, Request};
use crate::tui::theme::Palette;
use crate::words::terms::LOCAL_SEARCH;

/// How long news that came unasked withstands key presses.
const NEWS_STAYS: Duration = Duration::from_secs(4);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AppAction {
    Theme,
    Help,
    Quit,
}

pub const EVERYWHERE: Table<AppAction> = Table {
    title: "Everywhere",
    bindings: &[
        bind("t", "the theme", &[(KeyCode::Char('t'), AppAction::Theme)]).hint(17, "t", "theme"),
        bind(
            "? h",
            "help",
            &[
                (KeyCode::Char('?'), AppAction::Help),
                (KeyCode::Char('h'), AppAction::Help),
            ],
        )
        .hint(0, "?", "help"),
        bind("q Ctrl-C", "quit", &[(KeyCode::Char('q'), AppAction::Quit)]).hint(2, "q", "quit"),
    ],
};

impl App {
    /// Returns none if nothing changed.
    pub fn update(&mut self, input: Input, now: Instant) -> Option<Effect> {
        match input {
            Input::Terminal(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                return self.press(key, now);
            }
            Input::Terminal(Event::Mouse(event)) => return self.point(pointer(event)?, now),
            Input::Terminal(Event::Resize(width, height)) => {
                self.window = Rect::new(0, 0, width, height)
            }
            Input::Terminal(Event::Paste(text)) => self.prompt()?.write(&text),
            Input::Background(palette) if self.follows_terminal => self.theme.palette = palette,
            Input::Terminal(_) | Input::Background(_) => return None,
            Input::ColumnCount {
                pins,
                column,
                count,
            } => self.picker.as_mut()?.learn_count(&pins, column, count),
            Input::FolderFound(hand_in) => self.overlay = Some(Overlay::Export(hand_in)),
            Input::Exporting(share) => self.writing.as_mut()?.share = share,
            Input::Exported(result) => return self.finish_export(result, now),
            Input::Saved(saving, Ok(lesson)) => {
                self.notice = Some(self.teaching.saved(saving.path, lesson))
            }
            Input::Saved(saving, Err(reason)) => self.ask(self.teaching.refused(saving, &reason)),
        }
        Some(Effect::Draw)
    }

    fn finish_export(&mut self, result: Result<PathBuf, String>, now: Instant) -> Option<Effect> {
        if self.writing.take()?.quits_when_done {
            return Some(Effect::Exit(result.is_err().into()));
        }
        self.notice = Some(match result {
            Ok(folder) => format!("Exported {} to {}/", export::FILES, folder.display()),
            Err(error) => format!("Nothing was exported: {error}"),
        });
        self.notice_stays_until = now + NEWS_STAYS;
        Some(Effect::Draw)
    }

    fn press(&mut self, key: KeyEvent, now: Instant) -> Option<Effect> {
        match key.modifiers - KeyModifiers::SHIFT {
            KeyModifiers::CONTROL => return self.control(key.code),
            // Windows reports AltGr, which types `[` on many keyboards, as Ctrl and Alt together.
            held if held.is_empty() || held == KeyModifiers::CONTROL | KeyModifiers::ALT => {}
            _ => return None,
        }
        self.heed_user(now);
        if let Some(prompt) = self.prompt() {
            let answer = prompt.press(key.code);
            return Some(answer.map_or(Effect::Draw, |answer| self.take_answer(answer)));
        }
        if let Some(action) = keys::action(&[&EVERYWHERE], key.code) {
            self.stepper_mut().interrupt();
            return Some(self.act(action));
        }
        let window = self.window;
        let asks_for_lesson =
            self.is_searching_beside_lesson() && keys::action(&[&SET_ASIDE], key.code).is_some();
        match &mut self.overlay {
            Some(Overlay::Help(help)) => {
                if help.press(key.code, window) == HelpOutcome::Close {
                    self.overlay = None;
                }
            }
            Some(Overlay::Export(hand_in)) => {
                let action = keys::action(&[&export::KEYS], key.code)?;
                let hand_in = hand_in.clone();
                self.overlay = None;
                if action == ExportAction::Write {
                    self.writing = Some(Writing::default());
                    return Some(Effect::Export(hand_in));
                }
            }
            Some(Overlay::Prompt(_)) => return None,
            None if asks_for_lesson => self.open_lesson(),
            None => {
                let request = self.screen_mut().press(key.code, window, now);
                return Some(self.grant(request, now));
            }
        }
        Some(Effect::Draw)
    }

    fn control(&mut self, key: KeyCode) -> Option<Effect> {
        match key.as_char()?.to_ascii_lowercase() {
            'c' => Some(Effect::Exit(interrupt::STATUS)),
            'z' => Some(Effect::Suspend),
            'l' => Some(Effect::Repaint),
            // Some terminals send this for Backspace.
            'h' => {
                self.prompt()?.press(KeyCode::Backspace);
                Some(Effect::Draw)
            }
            _ => None,
        }
    }

    fn point(&mut self, pointer: Pointer, now: Instant) -> Option<Effect> {
        let window = self.fits(self.window).then_some(self.window)?;
        self.heed_user(now);
        match (&mut self.overlay, pointer) {
            (Some(Overlay::Help(help)), Pointer::Wheel(direction)) => {
                help.scroll(direction, window)
            }
            (Some(Overlay::Help(_)), Pointer::Click(_)) => self.overlay = None,
            (Some(_), _) => return None,
            (None, _) => {
                let request = self.screen_mut().point(pointer, window, now);
                return Some(self.grant(request, now));
            }
        }
        Some(Effect::Draw)
    }

    /// A key or a click ends a notice, and may send the panes elsewhere.
    fn heed_user(&mut self, now: Instant) {
        self.steps_asked = None;
        if now >= self.notice_stays_until {
            self.notice = None;
        }
    }

    fn act(&mut self, action: AppAction) -> Effect {
        match action {
            AppAction::Quit => match &mut self.writing {
                Some(writing) if !writing.quits_when_done => writing.quits_when_done = true,
                _ => return Effect::Exit(0),
            },
            AppAction::Theme => {
                self.follows_terminal = false;
                self.theme.palette = Direction::Forward.cycle(&Palette::ALL, self.theme.palette)
            }
            AppAction::Help if matches!(self.overlay, Some(Overlay::Help(_))) => {
                self.overlay = None
            }
            AppAction::Help => {
                let mut sections = self.screen().help();
                if self.is_searching_beside_lesson() {
                    sections[0].keys.splice(..0, SET_ASIDE.help().keys);
                }
                sections[0].keys.extend(EVERYWHERE.help().keys);
                let mut help = Help::new(sections, self.marks());
                if self.shows_local_search() {
                    help.lead_with(LOCAL_SEARCH);
                }
                self.overlay = Some(Overlay::Help(help));
            }
        }
        Effect::Draw
    }

    fn grant(&mut self, request: Option<Request>, now: Instant) -> Effect {
        match request {
            Some(Request::Say(text)) => self.notice = Some(text),
            Some(Request::Search(problem)) => self.start(problem, now),
            Some(Request::LocalSearch(problem)) => self.start_local(problem),
            Some(Request::Leave) => self.leave(),
            Some(Request::Lesson) => self.open_lesson(),
            Some(Request::Explore) => self.explore(),
            Some(Request::Open(activity)) => self.open(activity),
            Some(Request::AskStep) => {
                let pane = ["left", "right"][self.stepper().focus()];
                self.ask(Prompt::new(Question::Step { pane }));
            }
            Some(Request::SaveMoment) => {
                let moment = Box::new(self.stepper().any_moment());
                self.ask(Prompt::new(Question::Caption(moment)));
            }
            Some(Request::Export(hand_in)) if self.writing.is_none() => {
                return Effect::FindFolder(hand_in);
            }
            Some(Request::Export(_)) | None => {}
        }
        Effect::Draw
    }

    fn ask(&mut self, prompt: Prompt) {
        self.overlay = Some(Overlay::Prompt(prompt));
    }

    /// The prompt that is open, unless the window is too small to show it.
    fn prompt(&mut self) -> Option<&mut Prompt> {
        let is_visible = self.fits(self.window);
        match &mut self.overlay {
            Some(Overlay::Prompt(prompt)) if is_visible => Some(prompt),
            _ => None,
        }
    }

    fn take_answer(&mut self, answer: Answer) -> Effect {
        self.overlay = None;
        match answer {
            Answer::Cancelled => {}
            Answer::Step(step) => self.stepper_mut().go_to_step(step),
            Answer::Caption(slide) => match self.teaching.saving(slide) {
                Ok(saving) => return Effect::Save(saving),
                Err(prompt) => self.ask(prompt),
            },
            Answer::File { slide, path } => return Effect::Save(Saving { path, slide }),
        }
        Effect::Draw
    }
}

fn pointer(event: MouseEvent) -> Option<Pointer> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Pointer::Click(at)),
        MouseEventKind::Drag(MouseButton::Left) => Some(Pointer::Drag(at)),
        MouseEventKind::ScrollDown => Some(Pointer::Wheel(Direction::Forward)),
        MouseEventKind::ScrollUp => Some(Pointer::Wheel(Direction::Back)),
        _ => None,
    }
}
