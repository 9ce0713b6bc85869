//! The help, in pages: a screen's keys, the terms of constraint search, and the marks on a board.

mod pages;
#[cfg(test)]
mod tests;

use crossterm::event::KeyCode::{
    self, BackTab, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};
use ratatui::layout::{Rect, Size};

use self::pages::{Contents, FULL_WIDTH, Line, Page};
use super::dialog;
use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{self, HelpSection, Table, bind};
use crate::tui::widgets::legend;
use crate::tui::widgets::surface::Surface;
use crate::words::terms::{TOPICS, Topic};

/// The tabs, and a rule under them.
const HEADER_HEIGHT: u16 = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HelpAction {
    Turn(Direction),
    Scroll(Direction),
    /// Scroll by a windowful.
    Leap(Direction),
    Close,
}

/// Whether the help still shows after a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HelpOutcome {
    Stay,
    Close,
}

pub const KEYS: Table<HelpAction> = Table {
    title: "In the help",
    bindings: &[
        bind(
            "→ ← Tab",
            "next, previous page of the help",
            &[
                (Right, HelpAction::Turn(Forward)),
                (Left, HelpAction::Turn(Back)),
                (Tab, HelpAction::Turn(Forward)),
                (BackTab, HelpAction::Turn(Back)),
            ],
        )
        .hint(1, "←→", "page"),
        bind(
            "↓ ↑",
            "scroll the help",
            &[
                (Down, HelpAction::Scroll(Forward)),
                (Up, HelpAction::Scroll(Back)),
            ],
        )
        .hint(1, "↑↓", "scroll"),
        bind(
            "PgDn PgUp",
            "scroll it by a windowful",
            &[
                (PageDown, HelpAction::Leap(Forward)),
                (PageUp, HelpAction::Leap(Back)),
            ],
        ),
        bind(
            "Esc",
            "close the help",
            &[(Esc, HelpAction::Close), (Enter, HelpAction::Close)],
        )
        .hint(1, "Esc", "close"),
    ],
};

pub struct Help {
    contents: Contents,
    page: Page,
    /// The lines of the page that have gone off the top.
    scroll: usize,
}

/// A page as it fits a window.
struct Sheet {
    lines: Vec<Line>,
    /// The room for them. It is the same for every page, so that the tabs stay where they are.
    body: Size,
}

impl Sheet {
    /// The lines that there is no room for.
    fn overflow(&self) -> usize {
        self.lines.len().saturating_sub(self.body.height.into())
    }
}

impl Help {
    pub fn new(sections: Vec<HelpSection>, marks: &'static [legend::Entry]) -> Self {
        Self {
            contents: Contents {
                sections,
                topics: TOPICS.into(),
                marks,
            },
            page: Page::Keys,
            scroll: 0,
        }
    }

    /// Puts the terms of `topic` first.
    pub fn lead_with(&mut self, topic: Topic) {
        self.contents
            .topics
            .sort_by_key(|own| own.title != topic.title);
    }

    pub fn press(&mut self, key: KeyCode, window: Rect) -> HelpOutcome {
        match keys::action(&[&KEYS], key) {
            Some(HelpAction::Turn(direction)) => self.turn(direction),
            Some(HelpAction::Leap(direction)) => self.leap(direction, window),
            Some(HelpAction::Scroll(direction)) => self.scroll(direction, window),
            Some(HelpAction::Close) => return HelpOutcome::Close,
            None => {}
        }
        HelpOutcome::Stay
    }

    fn turn(&mut self, direction: Direction) {
        self.page = direction.cycle(&Page::ALL, self.page);
        self.scroll = 0;
    }

    pub fn scroll(&mut self, direction: Direction, window: Rect) {
        self.scroll_by(1, direction, &self.sheet(window));
    }

    /// Scrolls so that one line stays in view.
    fn leap(&mut self, direction: Direction, window: Rect) {
        let sheet = self.sheet(window);
        let lines = sheet.body.height.saturating_sub(1);
        self.scroll_by(lines.into(), direction, &sheet);
    }

    fn scroll_by(&mut self, lines: usize, direction: Direction, sheet: &Sheet) {
        // The window may have grown since the last key.
        let scroll = self.scroll.min(sheet.overflow());
        self.scroll = match direction {
            Forward => (scroll + lines).min(sheet.overflow()),
            Back => scroll.saturating_sub(lines),
        };
    }

    fn sheet(&self, window: Rect) -> Sheet {
        let room = dialog::room(window);
        let width = room.width.min(FULL_WIDTH);
        let lengths = Page::ALL.map(|page| page.lines(&self.contents, width).len());
        let longest = lengths.into_iter().max().unwrap_or(0) as u16;
        Sheet {
            lines: self.page.lines(&self.contents, width),
            body: Size::new(
                width,
                longest.min(room.height.saturating_sub(HEADER_HEIGHT)),
            ),
        }
    }

    pub fn draw(&self, surface: &mut Surface<'_>) {
        let sheet = self.sheet(surface.whole());
        let scroll = self.scroll.min(sheet.overflow());
        let size = Size::new(sheet.body.width, HEADER_HEIGHT + sheet.body.height);
        let mut inside = dialog::open(surface, "Help", size);
        self.draw_header(&mut inside, scroll > 0, scroll < sheet.overflow());
        let mut body = inside.band(HEADER_HEIGHT, sheet.body.height);
        for (line, y) in sheet.lines[scroll..].iter().zip(0..sheet.body.height) {
            line.draw(&mut body, y);
        }
    }

    fn draw_header(&self, surface: &mut Surface<'_>, has_above: bool, has_below: bool) {
        let theme = surface.theme;
        let mut x = surface.text(0, 0, "← ", theme.quiet());
        for page in Page::ALL {
            let style = if page == self.page {
                theme.selected()
            } else {
                theme.text()
            };
            x = surface.text(x, 0, &format!(" {} ", page.name()), style);
        }
        surface.text(x, 0, " →", theme.quiet());
        let more = match (has_above, has_below) {
            (true, true) => "↑↓ for more",
            (true, false) => "↑ for more",
            (false, true) => "↓ for more",
            (false, false) => "",
        };
        surface.text_to(surface.width(), 0, more, theme.strong());
        surface.fill(Rect::new(0, 1, surface.width(), 1), '─', theme.faint());
    }
}
