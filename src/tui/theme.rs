//! Colours and glyphs, named after what they are used for.

use ratatui::style::{Color, Style};

use crate::scene::Mark;

/// A set of colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    Dark,
    Light,
    Mono,
}

impl Palette {
    pub const ALL: [Palette; 3] = [Palette::Dark, Palette::Light, Palette::Mono];
}

/// The colours and the characters that may be drawn with.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub ascii: bool,
}

/// What the background colour of a square means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Plain,
    /// Something is wrong: a dead end, an attacked queen or a mistake.
    Alarm,
    /// Look here: a reason, a hint or a best move.
    Highlight,
    /// A part of an answer in practice: the student's, or the right one.
    Answer,
}

impl Theme {
    pub fn is_mono(self) -> bool {
        self.palette == Palette::Mono
    }

    /// Whether `▀` and `▌` can be used to give one cell two colours.
    pub fn has_half_blocks(self) -> bool {
        !self.is_mono() && !self.ascii
    }

    /// The 256-colour index `dark` or `light`, by the palette. Mono keeps the terminal's colour.
    fn colour(self, dark: u8, light: u8) -> Color {
        match self.palette {
            Palette::Dark => Color::Indexed(dark),
            Palette::Light => Color::Indexed(light),
            Palette::Mono => Color::Reset,
        }
    }

    fn foreground(self, dark: u8, light: u8) -> Style {
        Style::new().fg(self.colour(dark, light))
    }

    /// The background of the whole window.
    pub fn page_colour(self) -> Color {
        self.colour(233, 231)
    }

    /// Ordinary text on that background.
    pub fn page(self) -> Style {
        self.text().bg(self.page_colour())
    }

    /// Ordinary text on the background of a slide's caption.
    pub fn card(self) -> Style {
        self.text().bg(self.colour(235, 255))
    }

    pub fn text(self) -> Style {
        self.foreground(252, 236)
    }

    pub fn strong(self) -> Style {
        self.foreground(231, 16).bold()
    }

    /// Secondary text, such as labels.
    pub fn quiet(self) -> Style {
        self.foreground(246, 242)
    }

    /// Dividing lines, axes and counts of zero.
    pub fn faint(self) -> Style {
        self.foreground(240, 248)
    }

    pub fn alarm(self) -> Style {
        self.foreground(203, 160)
    }

    pub fn success(self) -> Style {
        self.foreground(114, 28).bold()
    }

    pub fn tab(self, is_open: bool) -> Style {
        match is_open {
            true => self.strong().underlined(),
            false => self.quiet(),
        }
    }

    pub fn selected(self) -> Style {
        match self.palette {
            Palette::Mono => self.strong().reversed(),
            _ => self.strong().bg(self.colour(238, 253)),
        }
    }

    /// Orange for the left pane and teal for the right, which colour-blind readers can tell apart.
    pub fn pane_colour(self, pane: usize) -> Color {
        [self.colour(214, 130), self.colour(43, 30)][pane]
    }

    pub fn pane(self, pane: usize) -> Style {
        Style::new().fg(self.pane_colour(pane))
    }

    /// The background of a square. `is_dark` says which colour of the chessboard it is.
    pub fn square(self, tint: Tint, is_dark: bool) -> Color {
        match tint {
            Tint::Plain if is_dark => self.colour(235, 253),
            Tint::Plain => self.colour(237, 255),
            Tint::Alarm => self.colour(52, 224),
            Tint::Highlight => self.colour(54, 183),
            Tint::Answer => self.colour(94, 223),
        }
    }

    /// The background of a square that holds a queen.
    pub fn queen_square(self, mark: Mark, tint: Tint, pane: usize) -> Color {
        match (tint, mark) {
            (Tint::Alarm, _) => self.colour(203, 160),
            (Tint::Highlight, _) => self.colour(141, 91),
            (_, Mark::Given) => self.colour(250, 240),
            _ => self.pane_colour(pane),
        }
    }

    /// The colour that stands for a mark where a square is too small for a glyph.
    pub fn miniature_square(self, mark: Mark) -> Color {
        match mark {
            Mark::Attacked => self.colour(95, 181),
            Mark::Unsupported => self.colour(25, 110),
            _ => self.colour(243, 246),
        }
    }

    /// The colour of a mark's glyph: red crosses and blue triangles, as in the pictures.
    pub fn mark(self, mark: Mark) -> Style {
        match mark {
            Mark::Queen | Mark::Given => self.foreground(16, 231),
            Mark::Attacked => self.alarm(),
            Mark::Unsupported => self.foreground(75, 26),
            _ => self.foreground(248, 241),
        }
    }

    pub fn glyph(self, mark: Mark) -> char {
        match mark {
            // Without colours the squares all look alike, so dots show where they are.
            Mark::Open | Mark::Unused if !self.is_mono() => ' ',
            _ if self.ascii => mark.ascii(),
            Mark::Open | Mark::Unused => '·',
            Mark::Given | Mark::GivenLater => '♕',
            Mark::Queen => '♛',
            Mark::Attacked => '×',
            Mark::Unsupported => '△',
            Mark::TakenBack | Mark::JustTakenBack => '↩',
            Mark::JumpedOver => '»',
        }
    }

    /// Spells out the arrow keys in `text` if the theme is ASCII. [`to_ascii`] would turn `←` into
    /// `<`, which is another key.
    pub fn with_key_names(self, text: &str) -> String {
        const NAMES: [(&str, &str); 7] = [
            ("←↑↓→", "arrows"),
            ("←→", "<- ->"),
            ("↑↓", "Up/Down"),
            ("←", "<-"),
            ("→", "->"),
            ("↑", "Up"),
            ("↓", "Down"),
        ];
        let names = NAMES.iter().filter(|_| self.ascii);
        names.fold(text.into(), |text, (arrow, name)| text.replace(arrow, name))
    }
}

/// The stand-in for a character on a terminal that has only ASCII.
pub fn to_ascii(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '·' | '–' | '−' | '↩' => '-',
        '┆' => ':',
        '┄' => '.',
        '━' => '=',
        '│' => '|',
        '─'..='╿' => '+',
        '←' => '<',
        '→' | '›' | '»' => '>',
        '↑' | '△' => '^',
        '↓' => 'v',
        '×' => 'x',
        '★' | '•' => '*',
        '●' => 'O',
        '\u{2800}' => ' ', // The Braille pattern with no dots.
        _ => '.',
    }
}
