//! The legend under a board: what its marks and colours mean.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Position, Rect};
use ratatui::style::Style;

use super::board::SquareStyle;
use super::surface::{Surface, width_of};
use crate::scene::Mark;
use crate::tui::theme::Tint;

pub const SAMPLE_WIDTH: u16 = 3;
const MIN_GAP: u16 = 1;

/// A mark or a colour, and its meaning.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct LegendEntry {
    style: SquareStyle,
    /// Text to show as the sample, in place of a square.
    text: Option<&'static str>,
    pub name: &'static str,
    /// What follows the name where there is room.
    detail: &'static str,
    /// The sentence in the help.
    pub meaning: &'static str,
}

impl LegendEntry {
    /// For a mark on a square.
    pub const fn mark(mark: Mark, name: &'static str, meaning: &'static str) -> Self {
        Self {
            style: SquareStyle::of(mark),
            text: None,
            name,
            detail: "",
            meaning,
        }
    }

    /// For the background colour of a square.
    pub const fn tint(tint: Tint, name: &'static str, meaning: &'static str) -> Self {
        Self::mark(Mark::Open, name, meaning).tinted(tint)
    }

    pub const fn tinted(mut self, tint: Tint) -> Self {
        self.style.tint = tint;
        self
    }

    /// For notation that is not on a square, such as `{ }`.
    pub const fn text(sample: &'static str, name: &'static str, meaning: &'static str) -> Self {
        Self {
            text: Some(sample),
            ..Self::mark(Mark::Open, name, meaning)
        }
    }

    pub const fn detail(self, detail: &'static str) -> Self {
        Self { detail, ..self }
    }

    pub const fn suffix(mut self, suffix: char) -> Self {
        self.style.suffix = Some(suffix);
        self
    }

    /// Whether it is a colour, with no mark.
    pub fn is_tint(&self) -> bool {
        self.style.mark == Mark::Open && self.style.tint != Tint::Plain
    }

    /// Whether any of `styles` has this mark, colour and suffix. An entry with none of these, such
    /// as `{ }`, matches any square.
    fn is_needed(&self, styles: &[SquareStyle]) -> bool {
        let own = self.style;
        styles.iter().any(|style| {
            (own.mark == Mark::Open || own.mark == style.mark)
                && (own.tint == Tint::Plain || own.tint == style.tint)
                && (own.suffix.is_none() || own.suffix == style.suffix)
        })
    }

    fn width(&self, has_detail: bool) -> u16 {
        SAMPLE_WIDTH + 1 + width_of(self.name) + u16::from(has_detail) * (width_of(self.detail) + 1)
    }

    pub fn draw_sample(&self, surface: &mut Surface, at: Position, is_miniature: bool) {
        let theme = surface.theme;
        let area = Rect::new(at.x, at.y, SAMPLE_WIDTH, 1);
        if let Some(text) = self.text {
            match is_miniature && *self == DOMAIN {
                true => surface.fill(area, '█', theme.faint()),
                false => surface.centred(area, text, theme.text()),
            }
        } else if is_miniature {
            let colour = self.style.miniature_colour(theme, false, 0);
            surface.fill(area, ' ', Style::new().bg(colour));
        } else {
            surface.fill(area, ' ', self.style.background(theme, true, 0));
            self.style.draw(surface, area, 0);
        }
    }
}

pub const GIVEN: LegendEntry = LegendEntry::mark(
    Mark::Given,
    "given",
    "A queen that you chose. It is never taken back.",
)
.detail(" queen");
pub const QUEEN: LegendEntry = LegendEntry::mark(
    Mark::Queen,
    "queen",
    "A queen, in the colour of its search.",
);
pub const ATTACKED: LegendEntry = LegendEntry::mark(
    Mark::Attacked,
    "attacked",
    "A queen shares its column or a diagonal, so it is ruled out.",
);
pub const UNSUPPORTED: LegendEntry = LegendEntry::mark(
    Mark::Unsupported,
    "unsupported",
    "No queen attacks it, but one here would attack all that some other row has left.",
)
.detail(": attacks all a row has left");
pub const TAKEN_BACK: LegendEntry = LegendEntry::mark(
    Mark::TakenBack,
    "taken back",
    "A queen stood here, and was taken back.",
);
pub const JUMPED_OVER: LegendEntry = LegendEntry::mark(
    Mark::JumpedOver,
    "jumped over",
    "A backjump left it untried.",
);
pub const DEAD_END: LegendEntry =
    LegendEntry::tint(Tint::Alarm, "dead end", "A row with no square left.");
pub const REASON: LegendEntry = LegendEntry::tint(
    Tint::Highlight,
    "the reason",
    "What rules out the square that you asked about.",
);
pub const TESTED_AGAINST: LegendEntry = LegendEntry::tint(
    Tint::Highlight,
    "tested against",
    "The squares among which a row looks for support.",
);
pub const DOMAIN: LegendEntry = LegendEntry::text(
    "{ }",
    "domain",
    "The columns that a row can still take. {2,5-7} is 2, 5, 6 or 7.",
)
.detail(": columns left to try");

/// Those of `entries` that explain one of the squares.
fn needed(entries: &[LegendEntry], styles: &[SquareStyle]) -> Vec<LegendEntry> {
    let is_needed = |entry: &&LegendEntry| entry.is_needed(styles);
    entries.iter().filter(is_needed).copied().collect()
}

/// Draws those of `entries` that explain one of the squares.
pub fn draw(
    surface: &mut Surface,
    entries: &[LegendEntry],
    styles: &[SquareStyle],
    is_miniature: bool,
) {
    draw_in_place(surface, &needed(entries, styles), styles, is_miniature);
}

/// Like [`draw`], but keeps a place for the other entries if there is room, so that the legend
/// stands still while marks come and go.
pub fn draw_in_place(
    surface: &mut Surface,
    entries: &[LegendEntry],
    styles: &[SquareStyle],
    is_miniature: bool,
) {
    let (needed, area) = (needed(entries, styles), surface.whole());
    // With too little room the first entries are dropped, since queens need explaining least.
    let fewer = (0..needed.len()).map(|first| (&needed[first..], false));
    let mut forms = [(entries, true), (entries, false)].into_iter().chain(fewer);
    let fits = |&(entries, has_detail): &(&[LegendEntry], bool)| {
        wrap_entries(entries, has_detail, area.width).len() <= area.height.into()
    };
    let (entries, has_detail) = forms.find(fits).unwrap_or_default();
    for (line, y) in wrap_entries(entries, has_detail, area.width)
        .into_iter()
        .zip(0..)
    {
        let widths = line.iter().map(|entry| Length(entry.width(has_detail)));
        let spare = area.width.saturating_sub(line_width(line, has_detail));
        let gap = MIN_GAP + (spare / line.len() as u16).min(2 - u16::from(has_detail));
        let columns = Layout::horizontal(widths).flex(Flex::Center).spacing(gap);
        for (entry, at) in line.iter().zip(columns.split(area).iter()) {
            if entry.is_needed(styles) {
                entry.draw_sample(surface, Position::new(at.x, y), is_miniature);
                let text = [entry.name, if has_detail { entry.detail } else { "" }].concat();
                surface.text(at.x + SAMPLE_WIDTH + 1, y, &text, surface.theme.quiet());
            }
        }
    }
}

fn line_width(line: &[LegendEntry], has_detail: bool) -> u16 {
    let widths = line.iter().map(|entry| entry.width(has_detail) + MIN_GAP);
    widths.sum::<u16>() - MIN_GAP
}

/// The entries in lines of at most `width` cells.
fn wrap_entries(mut entries: &[LegendEntry], has_detail: bool, width: u16) -> Vec<&[LegendEntry]> {
    let mut lines = Vec::new();
    while !entries.is_empty() {
        let fits = |&count: &usize| line_width(&entries[..count], has_detail) <= width;
        let (line, rest) = entries.split_at((1..=entries.len()).rfind(fits).unwrap_or(1));
        lines.push(line);
        entries = rest;
    }
    lines
}
