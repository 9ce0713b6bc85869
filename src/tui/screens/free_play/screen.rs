//! What keys and clicks do in free play, and its margins.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::layout::{Rect, Size};

use super::keys::{FreePlayAction, KEYS};
use super::layout::{self, FreePlayLayout};
use super::state::FreePlay;
use super::view;
use crate::teach::free_play::Aid;
use crate::tui::keys::{self, Direction, HelpSection};
use crate::tui::screens::screen::{Pointer, Request, Screen};
use crate::tui::widgets::legend::{self, Legend};
use crate::tui::widgets::margins::{Header, Margins, Remark};
use crate::tui::widgets::surface::Surface;
use crate::words::counted;

fn act(free_play: &mut FreePlay, action: FreePlayAction) -> Option<Request> {
    let mut outcome = Ok(());
    match action {
        FreePlayAction::Across(direction) => free_play.move_across(direction),
        FreePlayAction::Downward(direction) => free_play.move_down(direction),
        FreePlayAction::Play => outcome = free_play.play(),
        FreePlayAction::Undo => outcome = free_play.retrace(Direction::Back),
        FreePlayAction::Redo => outcome = free_play.retrace(Direction::Forward),
        FreePlayAction::AskHint => outcome = free_play.ask_hint(),
        FreePlayAction::SwitchAid(direction) => free_play.switch_aid(direction),
        FreePlayAction::Restart => free_play.restart(),
        FreePlayAction::Leave => return Some(Request::Leave),
    }
    outcome.err().map(Request::Say)
}

fn headers(free_play: &FreePlay) -> Vec<Header> {
    let game = &free_play.game;
    let size = game.size();
    let left = vec![
        "Free play".into(),
        size.to_string(),
        game.aid().name().into(),
    ];
    let queens = game.position().givens().len();
    let mut right = vec![format!("{queens} of {}", counted(size.get(), "queen"))];
    if free_play.attempt > 1 {
        right.push(format!("attempt {}", free_play.attempt));
    }
    if free_play.hints_taken > 0 {
        right.push(counted(free_play.hints_taken, "hint"));
    }
    let header = |parts: usize| Header {
        left: left.clone(),
        right: right[..parts].to_vec(),
    };
    (0..=right.len()).rev().map(header).collect()
}

fn remark(free_play: &FreePlay) -> Remark {
    let game = &free_play.game;
    if game.is_solved() {
        return Remark::Aside("r plays again. Esc chooses another board.".into());
    }
    let mut entries = match game.aid() {
        Aid::None => return Remark::None,
        Aid::ForwardChecking => vec![legend::OPEN, legend::ATTACKED],
        Aid::ArcConsistency => vec![legend::OPEN, legend::ATTACKED, legend::UNSUPPORTED],
    };
    entries.push(legend::JUST_PRUNED);
    Remark::Legend(Legend {
        entries,
        is_miniature: false,
    })
}

impl Screen for FreePlay {
    fn press(&mut self, key: KeyCode, _: Rect, _: Instant) -> Option<Request> {
        act(self, keys::action(&[&KEYS], key)?)
    }

    fn point(&mut self, pointer: Pointer, window: Rect, _: Instant) -> Option<Request> {
        match pointer {
            Pointer::Click(at) => {
                self.cursor = FreePlayLayout::new(self, window).board.square_at(at)?;
                act(self, FreePlayAction::Play)
            }
            Pointer::Wheel(direction) => act(self, FreePlayAction::Downward(direction)),
            Pointer::Drag(_) => None,
        }
    }

    fn least_window(&self) -> Size {
        layout::least_window(self)
    }

    fn draw(&self, surface: &mut Surface<'_>) {
        let layout = FreePlayLayout::new(self, surface.whole());
        view::draw(surface, self, &layout);
    }

    fn margins(&self, _: Rect) -> Margins {
        Margins {
            headers: headers(self),
            remark: remark(self),
            hints: keys::hints(&[&KEYS], |_| false),
        }
    }

    fn help(&self) -> Vec<HelpSection> {
        vec![KEYS.help()]
    }

    fn work(&mut self) -> bool {
        self.think()
    }
}
