//! What the marks and colours on a board mean.

use ratatui::layout::Rect;

use super::face::{self, Face};
use super::miniature;
use super::surface::{Surface, width_of};
use crate::scene::Mark;
use crate::tui::theme::Tone;

const SAMPLE_WIDTH: u16 = 3;

#[derive(Debug, Clone, Copy)]
pub struct Entry {
    face: Face,
    /// Written over the sample, from its left edge.
    label: &'static str,
    name: &'static str,
    /// For a narrow window.
    short_name: &'static str,
    pub meaning: &'static str,
}

const fn entry(mark: Mark, tone: Tone, name: &'static str, meaning: &'static str) -> Entry {
    Entry {
        face: Face::new(mark, tone),
        label: "",
        name,
        short_name: name,
        meaning,
    }
}

pub const QUEEN: Entry = entry(
    Mark::Queen,
    Tone::Closed,
    "queen",
    "a queen; the newest stands out",
);
pub const GIVEN: Entry = entry(
    Mark::Given,
    Tone::Closed,
    "given",
    "a given queen, never lifted",
);
pub const OPEN: Entry = entry(
    Mark::Open,
    Tone::Open,
    "open",
    "open: still in the row's domain",
);
pub const ATTACKED: Entry = entry(
    Mark::Attacked,
    Tone::Closed,
    "attacked",
    "attacked by a queen",
);
pub const UNSUPPORTED: Entry = Entry {
    name: "would empty a row",
    ..entry(
        Mark::Unsupported,
        Tone::Closed,
        "unsupported",
        "unsupported: it would empty a row",
    )
};
pub const TRIED: Entry = entry(
    Mark::TakenBack,
    Tone::Closed,
    "tried",
    "a queen stood here, and was lifted",
);
pub const LIFTED: Entry = entry(
    Mark::JustLifted,
    Tone::Closed,
    "lifted",
    "a queen was lifted in this step",
);
pub const JUMPED: Entry = entry(
    Mark::JumpedOver,
    Tone::Closed,
    "jumped over",
    "skipped by a backjump",
);
pub const FRESH: Entry = entry(
    Mark::Unused,
    Tone::Fresh,
    "this step",
    "changed by this step",
);
pub const WIPEOUT: Entry = entry(
    Mark::Unused,
    Tone::Wipeout,
    "wiped out",
    "a wipeout: no square is left",
);
pub const REASON: Entry = entry(
    Mark::Unused,
    Tone::Reason,
    "the reason",
    "the reason why, or possible support",
);
pub const SUPPORT: Entry = entry(Mark::Unused, Tone::Reason, "tested against", REASON.meaning);
pub const RULED_OUT: Entry = entry(Mark::Attacked, Tone::Closed, "ruled out", ATTACKED.meaning);

pub const MISTAKE: Entry = entry(
    Mark::Unused,
    Tone::Wipeout,
    "mistake",
    "a mistake in your answer",
);
pub const MISSED: Entry = entry(
    Mark::Open,
    Tone::Wipeout,
    "missed",
    "missed: you should have crossed it out",
);
pub const OVERDONE: Entry = entry(
    Mark::Attacked,
    Tone::Wipeout,
    "should stay",
    "you crossed it out, but it should stay",
);
pub const JUST_PRUNED: Entry = entry(Mark::Attacked, Tone::Fresh, "just pruned", FRESH.meaning);
pub const CROSSED: Entry = entry(
    Mark::Attacked,
    Tone::Fresh,
    "crossed out",
    "crossed out by you",
);
pub const NEWEST: Entry = Entry {
    face: Face {
        newest: true,
        ..QUEEN.face
    },
    ..entry(Mark::Queen, Tone::Closed, "newest queen", QUEEN.meaning)
};

pub const SAFE: Entry = Entry {
    short_name: "safe",
    ..entry(
        Mark::Queen,
        Tone::Closed,
        "safe queen",
        "a queen that no other attacks",
    )
};
pub const IN_A_PAIR: Entry = Entry {
    short_name: "attacked",
    ..entry(
        Mark::Queen,
        Tone::Wipeout,
        "attacked queen",
        "a queen of an attacking pair; h counts these pairs",
    )
};
pub const BEST: Entry = Entry {
    short_name: "best move",
    ..entry(
        Mark::Unused,
        Tone::Reason,
        "best next move",
        "a best next move, unless it raises h; with +first-choice, any that lowers h",
    )
};
pub const BETTER: Entry = entry(Mark::Unused, Tone::Reason, "better move", BEST.meaning);
pub const BEST_OR_BETTER: Entry = Entry {
    short_name: "best/better",
    ..entry(
        Mark::Unused,
        Tone::Reason,
        "best or better move",
        BEST.meaning,
    )
};
pub const LAST_MOVE: Entry = entry(Mark::Unused, Tone::Fresh, "this step", FRESH.meaning);
pub const TINY_IN_A_PAIR: Entry = entry(
    Mark::Unused,
    Tone::Wipeout,
    IN_A_PAIR.name,
    IN_A_PAIR.meaning,
);

const fn labelled(mark: Mark, tone: Tone, label: &'static str, meaning: &'static str) -> Entry {
    Entry {
        label,
        ..entry(mark, tone, "", meaning)
    }
}

const TIMELINE: Entry = labelled(
    Mark::Unused,
    Tone::Closed,
    "┄◆┄",
    "on the timeline under a board: the step of a solution",
);

/// What the help explains, for each kind of screen.
pub const OF_SEARCH: &[Entry] = &[
    QUEEN,
    GIVEN,
    OPEN,
    ATTACKED,
    UNSUPPORTED,
    TRIED,
    LIFTED,
    JUMPED,
    FRESH,
    WIPEOUT,
    REASON,
    TIMELINE,
];
pub const OF_PRACTICE: &[Entry] = &[
    CROSSED,
    MISTAKE,
    MISSED,
    OVERDONE,
    QUEEN,
    GIVEN,
    OPEN,
    ATTACKED,
    UNSUPPORTED,
    TRIED,
    LIFTED,
    JUMPED,
    WIPEOUT,
    REASON,
];
pub const OF_LOCAL_SEARCH: &[Entry] = &[
    labelled(
        Mark::Unused,
        Tone::Closed,
        " 3",
        "hill climbing and annealing: h, if the row's queen moved here",
    ),
    labelled(
        Mark::Unused,
        Tone::Closed,
        " 3",
        "min-conflicts: how many queens of other rows attack the square",
    ),
    labelled(
        Mark::Queen,
        Tone::Wipeout,
        "  ²",
        "min-conflicts: the raised digit counts the queens that attack her",
    ),
    IN_A_PAIR,
    SAFE,
    Entry {
        meaning: "the queen that this step moved, or left where she was; magenta if attacked",
        ..NEWEST
    },
    Entry {
        meaning: "a given queen, who never moves",
        ..GIVEN
    },
    BEST,
    labelled(
        Mark::Unused,
        Tone::Fresh,
        " 3→",
        "a queen has just left this square, the way the arrow points",
    ),
    labelled(
        Mark::Unused,
        Tone::Fresh,
        " 3×",
        "annealing has just refused to move a queen here",
    ),
    TIMELINE,
];

/// The entries of a line, the most needed first.
#[derive(Debug, Clone)]
pub struct Legend {
    pub entries: Vec<Entry>,
    /// Whether it is for boards in miniature.
    pub is_miniature: bool,
}

impl Entry {
    pub const fn in_short(self) -> Self {
        Self {
            name: self.short_name,
            ..self
        }
    }

    pub const fn with_mark(self, mark: Mark) -> Self {
        Self {
            face: Face::new(mark, self.face.tone),
            ..self
        }
    }

    /// Draws a square with the mark, and returns the x where its text goes.
    pub fn draw_sample(&self, surface: &mut Surface<'_>, x: u16, y: u16) -> u16 {
        face::draw(
            &mut surface.within(Rect::new(x, y, SAMPLE_WIDTH, 1)),
            self.face,
            false,
            0,
        );
        for (glyph, x) in self
            .label
            .chars()
            .zip(x..)
            .filter(|&(glyph, _)| glyph != ' ')
        {
            surface.put(x, y, glyph, surface.theme.strong());
        }
        // Each pane has its own colour for what is new.
        let is_for_panes = self.face.tone == Tone::Fresh && self.face.mark == Mark::Unused;
        if is_for_panes && self.label.is_empty() && !surface.theme.is_mono() {
            let left = surface
                .theme
                .square(Tone::Fresh, false, 0)
                .bg
                .unwrap_or_default();
            let right = surface.theme.square(Tone::Fresh, false, 1);
            let half = if surface.theme.ascii { ' ' } else { '▌' };
            surface.put(x + 1, y, half, right.fg(left).not_bold());
            surface.put(x + 2, y, ' ', right);
        }
        x + SAMPLE_WIDTH + 1
    }
}

/// As many entries as fit one line.
pub fn draw(surface: &mut Surface<'_>, legend: &Legend) {
    let is_narrow = surface.width() < 70;
    let gap = if is_narrow { 1 } else { 2 };
    let mut x = 0;
    for entry in &legend.entries {
        let name = if is_narrow {
            entry.short_name
        } else {
            entry.name
        };
        let is_blank = legend.is_miniature && miniature::is_blank(entry.face, surface.theme);
        if is_blank || x + SAMPLE_WIDTH + 1 + width_of(name) > surface.width() {
            continue;
        }
        x = match legend.is_miniature {
            true => miniature::draw_sample(surface, x, entry.face),
            false => entry.draw_sample(surface, x, 0),
        };
        x = surface.text(x, 0, name, surface.theme.quiet()) + gap;
    }
}
