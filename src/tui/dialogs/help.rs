//! The help, in pages: a screen's keys, the terms of constraint search, and the marks on a board.

use std::cell::Cell;

use ratatui::layout::Position;

use crate::tui::input::{ClickTarget, Direction, Key};
use crate::tui::keys::{HelpSection, KeyTable, bind, bind_pair};
use crate::tui::widgets::legend::SAMPLE_WIDTH;
use crate::tui::widgets::{LegendEntry, Scroll, Surface, frame, wrap};
use crate::words::terms::{GLOSSARY, TermGroup};

const MAX_WIDTH: u16 = 72;
const MAX_HEIGHT: u16 = 40;
/// The width of the column of keys, terms or marks, left of their meanings.
const NAME_WIDTH: u16 = 19;
/// On a narrower page, each meaning goes under its name.
const MIN_WIDTH_FOR_COLUMNS: u16 = 50;

/// What a key does in the help.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum HelpAction {
    /// Go to the next or the previous page.
    Turn(Direction),
    Scroll(Direction),
    /// Scroll by a windowful.
    ScrollWindowful(Direction),
    Close,
}

pub const KEYS: KeyTable<HelpAction> = KeyTable {
    title: "In the help",
    bindings: &[
        bind_pair(
            "→ ← Tab Shift-Tab",
            HelpAction::Turn,
            "the next, previous page",
        )
        .label("→ ← Tab")
        .hint(1, "←→", "page"),
        bind_pair("↓ ↑", HelpAction::Scroll, "scroll").hint(1, "↑↓", "scroll"),
        bind_pair(
            "PgDn PgUp",
            HelpAction::ScrollWindowful,
            "scroll by a windowful",
        ),
        bind("Esc Enter", &[HelpAction::Close], "close the help").hint(1, "Esc", "close"),
    ],
};

/// What the help says about one screen: its keys, the glossary, and its marks.
pub struct HelpContent {
    pub sections: Vec<HelpSection>,
    glossary: Vec<TermGroup>,
    marks: &'static [LegendEntry],
}

impl HelpContent {
    pub fn new(
        sections: impl IntoIterator<Item = HelpSection>,
        marks: &'static [LegendEntry],
    ) -> Self {
        Self {
            sections: sections.into_iter().collect(),
            glossary: GLOSSARY.into(),
            marks,
        }
    }

    /// Replaces the sections of keys.
    pub fn with_sections(self, sections: impl IntoIterator<Item = HelpSection>) -> Self {
        let sections = sections.into_iter().collect();
        Self { sections, ..self }
    }

    /// Moves `group` to the top of the glossary.
    pub fn with_terms_first(mut self, group: TermGroup) -> Self {
        self.glossary
            .sort_by_key(|listed| listed.title != group.title);
        self
    }
}

/// A page of the help. Its `Debug` name is the text of its tab.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum HelpPage {
    Keys,
    Terms,
    Marks,
}

const PAGES: [HelpPage; 3] = [HelpPage::Keys, HelpPage::Terms, HelpPage::Marks];

/// One line of a page of the help.
enum HelpLine {
    Blank,
    Heading(&'static str),
    /// One line of an entry: a sample of a mark, a name, and a part of the meaning. Only the first
    /// line has the sample and the name.
    Entry(Option<LegendEntry>, String, String),
}

/// The help, open at some page.
pub struct Help {
    content: HelpContent,
    page: HelpPage,
    scroll: Scroll,
    /// How many lines were in view in the last frame, for scrolling by a windowful.
    height: Cell<u16>,
}

impl Help {
    pub fn new(content: HelpContent) -> Self {
        Self {
            content,
            page: HelpPage::Keys,
            scroll: Scroll::default(),
            height: Cell::new(0),
        }
    }

    /// Does `action`, and says whether the help stays open.
    pub fn act(&mut self, action: HelpAction) -> bool {
        match action {
            HelpAction::Turn(direction) => {
                self.page = direction.cycle(&PAGES, self.page);
                self.scroll = Scroll::default();
            }
            HelpAction::Scroll(direction) => self.scroll.shift(direction, 1),
            HelpAction::ScrollWindowful(direction) => {
                let lines = self.height.get().saturating_sub(1);
                self.scroll.shift(direction, lines.into());
            }
            HelpAction::Close => return false,
        }
        true
    }

    /// The lines of the open page. `indent` is where the meanings start.
    fn lines(&self, surface: &Surface, indent: u16) -> Vec<HelpLine> {
        let entry = |mut sample: Option<LegendEntry>, name: &str, meaning: &str| {
            let mut texts = wrap(meaning, surface.width().saturating_sub(indent));
            if indent < NAME_WIDTH {
                texts.insert(0, String::new());
            }
            let mut name = surface.theme.with_key_names(name);
            // Only the first line has the sample and the name.
            let line = move |text| HelpLine::Entry(sample.take(), std::mem::take(&mut name), text);
            texts.into_iter().map(line)
        };
        let mut lines = Vec::new();
        match self.page {
            HelpPage::Keys => {
                for section in &self.content.sections {
                    lines.extend([HelpLine::Blank, HelpLine::Heading(section.title)]);
                    for (keys, help) in &section.keys {
                        lines.extend(entry(None, keys, help));
                    }
                }
            }
            HelpPage::Terms => {
                for group in &self.content.glossary {
                    lines.extend([HelpLine::Blank, HelpLine::Heading(group.title)]);
                    for term in group.terms {
                        lines.extend(entry(None, term.name, term.meaning));
                    }
                }
            }
            HelpPage::Marks => {
                for &mark in self.content.marks {
                    lines.extend(entry(Some(mark), mark.name, mark.meaning));
                }
            }
        }
        if let Some(HelpLine::Blank) = lines.first() {
            lines.remove(0);
        }
        lines
    }

    pub fn draw(&self, surface: &mut Surface) {
        let theme = surface.theme;
        let area = frame::centred_box(surface, MAX_WIDTH, MAX_HEIGHT);
        surface.clear();
        let mut inside = frame::open_box(surface, area, "Help");
        let body = &mut inside.below(2);
        let height = body.height();
        let indent = if body.width() >= MIN_WIDTH_FOR_COLUMNS {
            NAME_WIDTH
        } else {
            2
        };
        let lines = self.lines(body, indent);
        let overflow = lines.len().saturating_sub(height.into());
        let scroll = self.scroll.clamp_to(overflow);
        self.height.set(height);
        for (line, y) in lines[scroll..].iter().zip(0..height) {
            match line {
                HelpLine::Blank => {}
                HelpLine::Heading(title) => _ = body.text(0, y, title, theme.pane(0).bold()),
                HelpLine::Entry(sample, name, meaning) => {
                    if let Some(sample) = sample {
                        sample.draw_sample(body, Position::new(0, y), false);
                    }
                    let name_x = sample.map_or(0, |_| SAMPLE_WIDTH + 1);
                    body.text(name_x, y, name, theme.strong());
                    body.text(indent, y, meaning, theme.text());
                }
            }
        }
        self.draw_tabs(&mut inside.within(inside.line(0)), scroll < overflow);
    }

    fn draw_tabs(&self, surface: &mut Surface, has_more: bool) {
        let theme = surface.theme;
        let mut x = 0;
        for page in PAGES {
            let style = theme.tab(page == self.page);
            x = surface.text(x, 0, &format!("{page:?}"), style) + 2;
        }
        surface.clickable(surface.whole(), ClickTarget::Key(Key::Right));
        if has_more {
            let more = theme.with_key_names("↓ for more");
            surface.text_right(surface.width(), 0, &more, theme.quiet());
        }
    }
}
