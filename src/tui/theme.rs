//! Colours and glyphs, named by their role.

use ratatui::style::{Color, Modifier, Style};

use crate::scene::Mark;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    Dark,
    Light,
    Mono,
}

impl Palette {
    pub const ALL: [Palette; 3] = [Palette::Dark, Palette::Light, Palette::Mono];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub ascii: bool,
}

/// What a square's background says.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Open,
    Closed,
    /// Changed by this step.
    Fresh,
    Wipeout,
    Solution,
    /// Part of the answer to the inspector's question.
    Reason,
}

impl Theme {
    pub fn is_mono(self) -> bool {
        self.palette == Palette::Mono
    }

    /// A 256-colour index for each of the dark and light palettes. Mono has none.
    fn colour(self, dark: u8, light: u8) -> Color {
        match self.palette {
            Palette::Dark => Color::Indexed(dark),
            Palette::Light => Color::Indexed(light),
            Palette::Mono => Color::Reset,
        }
    }

    pub fn page(self) -> Style {
        self.text().bg(self.colour(233, 231))
    }

    pub fn text(self) -> Style {
        Style::new().fg(self.colour(253, 235))
    }

    pub fn strong(self) -> Style {
        Style::new().fg(self.colour(231, 16)).bold()
    }

    pub fn quiet(self) -> Style {
        Style::new().fg(self.colour(246, 242))
    }

    pub fn faint(self) -> Style {
        Style::new().fg(self.colour(240, 248))
    }

    pub fn alarm(self) -> Style {
        Style::new().fg(self.colour(211, 161)).bold()
    }

    pub fn success(self) -> Style {
        Style::new().fg(self.colour(79, 29)).bold()
    }

    pub fn selected(self) -> Style {
        self.or_reversed(self.strong().bg(self.colour(238, 253)))
    }

    /// Orange and blue, which every kind of colour blindness tells apart.
    pub fn pane(self, pane: usize) -> Style {
        Style::new().fg(if pane == 0 {
            self.colour(214, 166)
        } else {
            self.colour(81, 25)
        })
    }

    /// Whether both panes' bars are solid, and told apart by colour.
    pub fn has_solid_bars(self) -> bool {
        !self.is_mono() && !self.ascii
    }

    /// The glyph that a pane's bars are made of.
    pub fn bar(self, pane: usize) -> char {
        if pane == 0 || self.has_solid_bars() {
            '█'
        } else {
            '▒'
        }
    }

    fn or_reversed(self, style: Style) -> Style {
        if self.is_mono() {
            style.add_modifier(Modifier::REVERSED)
        } else {
            style
        }
    }

    /// A square of the board. `dark` is its place in the chequer.
    pub fn square(self, tone: Tone, dark: bool, pane: usize) -> Style {
        let chequer = |on_dark: [u8; 2], on_light: [u8; 2]| {
            self.colour(on_dark[usize::from(dark)], on_light[usize::from(dark)])
        };
        let on = |background: Color| self.strong().bg(background);
        match tone {
            Tone::Open => Style::new()
                .fg(self.colour(252, 240))
                .bg(chequer([242, 240], [230, 187])),
            Tone::Closed => Style::new()
                .fg(self.colour(245, 241))
                .bg(chequer([236, 235], [252, 250])),
            Tone::Fresh if pane == 0 => self.or_reversed(on(self.colour(130, 222))),
            Tone::Fresh => self.or_reversed(on(self.colour(25, 153))),
            Tone::Wipeout => self.or_reversed(on(self.colour(125, 211))),
            Tone::Solution => Style::new()
                .fg(self.colour(151, 29))
                .bg(chequer([29, 23], [194, 151])),
            Tone::Reason if self.is_mono() => self.or_reversed(on(Color::Reset)).underlined(),
            Tone::Reason => on(self.colour(97, 183)),
        }
    }

    /// The colour of a queen: the pane's, or the strongest there is for the newest.
    pub fn queen(self, pane: usize, newest: bool) -> Style {
        if newest {
            self.strong()
        } else {
            self.pane(pane)
        }
    }

    /// Dark on `style`'s colour, as for a queen's glyph on her crown.
    pub fn inverse(self, style: Style) -> Style {
        self.or_reversed(
            Style::new()
                .fg(self.colour(16, 231))
                .bg(style.fg.unwrap_or(Color::Reset))
                .bold(),
        )
    }

    pub fn glyph(self, mark: Mark) -> char {
        match mark {
            _ if self.ascii => mark.ascii(),
            Mark::Open => '·',
            Mark::Given | Mark::GivenLater => '♕',
            Mark::Queen => '♛',
            Mark::Attacked => '×',
            Mark::JustLifted => '↑',
            Mark::JumpedOver => '»',
            Mark::Unsupported | Mark::TakenBack | Mark::Unused => mark.ascii(),
        }
    }
}

/// The digits from 0 to 9, raised.
pub const RAISED_DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The stand-in for a character on a terminal that has only ASCII.
pub fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '·' | '–' | '−' => '-',
        '┄' => '.',
        '┆' => ':',
        '━' => '=',
        '│' | '┃' => '|',
        '─'..='╿' => '+',
        '▒' => '%',
        '▀' => '"',
        '▁'..='▃' => '_',
        '▄'..='▟' => '#',
        '←' | '‹' => '<',
        '→' | '›' => '>',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        '★' | '◆' | '•' => '*',
        '●' => 'O',
        '⠀' => ' ',
        _ => {
            let mut digits = RAISED_DIGITS.into_iter().zip('0'..='9');
            digits
                .find(|&(raised, _)| raised == c)
                .map_or('.', |(_, plain)| plain)
        }
    }
}
