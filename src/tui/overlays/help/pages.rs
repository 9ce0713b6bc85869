//! What each page of the help says, broken into lines for a width.

use crate::tui::keys::{HelpSection, KeyHelp};
use crate::tui::widgets::legend;
use crate::tui::widgets::surface::{Surface, width_of};
use crate::words::terms::{Term, Topic};
use crate::words::wrapped;

const KEY_COLUMN_WIDTH: u16 = 37;
const KEY_COLUMN_GAP: u16 = 2;
const KEY_LABEL_WIDTH: u16 = 10;
/// Two columns of keys, which is also a good length for a line of prose.
pub const FULL_WIDTH: u16 = 2 * KEY_COLUMN_WIDTH + KEY_COLUMN_GAP;
/// On a narrower page, a term stands above its meaning, and not beside it.
const LEAST_WIDTH_FOR_NAMES: u16 = 66;
const GAP: u16 = 2;
/// Where a mark's meaning starts, right of its sample.
const MARK_INDENT: u16 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Keys,
    Terms,
    Marks,
}

/// What the pages are made from.
pub struct Contents {
    pub sections: Vec<HelpSection>,
    pub topics: Vec<Topic>,
    pub marks: &'static [legend::Entry],
}

impl Page {
    pub const ALL: [Page; 3] = [Page::Keys, Page::Terms, Page::Marks];

    pub fn name(self) -> &'static str {
        match self {
            Page::Keys => "Keys",
            Page::Terms => "Terms",
            Page::Marks => "Board marks",
        }
    }

    pub fn lines(self, contents: &Contents, width: u16) -> Vec<Line> {
        match self {
            Page::Keys => keys(&contents.sections, width),
            Page::Terms => terms(&contents.topics, width),
            Page::Marks => marks(contents.marks, width),
        }
    }
}

#[derive(Debug, Clone)]
enum Piece {
    Heading(&'static str),
    /// A key or a term.
    Name(&'static str),
    Text(String),
    Sample(legend::Entry),
}

/// Pieces, each with the x that it starts at.
#[derive(Debug, Clone, Default)]
pub struct Line(Vec<(u16, Piece)>);

impl Line {
    fn of(x: u16, piece: Piece) -> Self {
        Self(vec![(x, piece)])
    }

    fn key(key: KeyHelp) -> Self {
        Self(vec![
            (0, Piece::Name(key.label)),
            (KEY_LABEL_WIDTH, Piece::Text(key.text.into())),
        ])
    }

    /// Adds `other`, moved right by `shift`.
    fn append(&mut self, shift: u16, other: Line) {
        let moved = other.0.into_iter().map(|(x, piece)| (x + shift, piece));
        self.0.extend(moved);
    }

    pub fn draw(&self, surface: &mut Surface<'_>, y: u16) {
        let theme = surface.theme;
        for &(x, ref piece) in &self.0 {
            match piece {
                Piece::Heading(title) => surface.text(x, y, title, theme.pane(1).bold()),
                Piece::Name(name) => surface.text(x, y, name, theme.pane(0).bold()),
                Piece::Text(text) => surface.text(x, y, text, theme.text()),
                Piece::Sample(entry) => entry.draw_sample(surface, x, y),
            };
        }
    }
}

/// The first section needs no heading.
fn keys(sections: &[HelpSection], width: u16) -> Vec<Line> {
    let mut lines = Vec::new();
    for section in sections {
        if !lines.is_empty() {
            lines.push(Line::of(0, Piece::Heading(section.title)));
        }
        lines.extend(section.keys.iter().copied().map(Line::key));
    }
    if width >= FULL_WIDTH {
        let right = lines.split_off(lines.len().div_ceil(2));
        for (left, right) in lines.iter_mut().zip(right) {
            left.append(KEY_COLUMN_WIDTH + KEY_COLUMN_GAP, right);
        }
    }
    lines
}

fn terms(topics: &[Topic], width: u16) -> Vec<Line> {
    let all_terms = topics.iter().flat_map(|topic| topic.terms);
    let name_width = all_terms.map(|term| width_of(term.name)).max().unwrap_or(0);
    let mut lines = Vec::new();
    for topic in topics {
        if !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.push(Line::of(0, Piece::Heading(topic.title)));
        for &Term { name, meaning } in topic.terms {
            if width >= LEAST_WIDTH_FOR_NAMES {
                lines.extend(beside(Piece::Name(name), meaning, name_width + GAP, width));
            } else {
                lines.push(Line::of(0, Piece::Name(name)));
                lines.extend(indented(meaning, GAP, width));
            }
        }
    }
    lines
}

fn marks(entries: &[legend::Entry], width: u16) -> Vec<Line> {
    let explain =
        |&entry: &legend::Entry| beside(Piece::Sample(entry), entry.meaning, MARK_INDENT, width);
    entries.iter().flat_map(explain).collect()
}

fn indented(text: &str, indent: u16, width: u16) -> Vec<Line> {
    let lines = wrapped(text, width.saturating_sub(indent).into());
    let place = |line| Line::of(indent, Piece::Text(line));
    lines.into_iter().map(place).collect()
}

/// Indented `text`, with `label` in the margin of its first line.
fn beside(label: Piece, text: &str, indent: u16, width: u16) -> Vec<Line> {
    let mut lines = indented(text, indent, width);
    if let Some(first) = lines.first_mut() {
        first.append(0, Line::of(0, label));
    }
    lines
}
