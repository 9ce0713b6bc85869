//! Drawing free play.

use queens::board::{Letters, Placement, Square};
use ratatui::style::Style;

use super::layout::FreePlayLayout;
use super::state::FreePlay;
use super::table;
use crate::scene::Mark;
use crate::teach::free_play::{Advice, Aid, Pruning, wording};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::board::{self, Face};
use crate::tui::widgets::surface::Surface;
use crate::words::wrapped;

/// What decides the squares' faces, worked out once for a frame.
struct Faces<'a> {
    free_play: &'a FreePlay,
    queens: Placement,
    pruning: Pruning,
    before_newest: Pruning,
    hinted: Vec<Square>,
}

pub fn draw(surface: &mut Surface<'_>, free_play: &FreePlay, layout: &FreePlayLayout) {
    let game = &free_play.game;
    let faces = Faces {
        free_play,
        queens: *game.position().givens(),
        pruning: game.pruning(),
        before_newest: game.pruning_before_newest(),
        hinted: free_play.hinted(),
    };
    board::draw(surface, &layout.board, 0, |square| Face {
        has_cursor: square == free_play.cursor,
        ..Face::new(faces.mark(square), faces.tone(square))
    });
    table::draw(surface, free_play, &faces.pruning, layout);

    let text = &mut surface.within(layout.text);
    let mut y = 0;
    for (paragraph, style) in paragraphs(free_play, &faces.pruning, text.theme) {
        // Any paragraph but the first is left out sooner than cut.
        let lines = wrapped(&paragraph, text.width().into()).len();
        if y == 0 || usize::from(y) + lines <= text.height().into() {
            y = text.paragraph(y, &paragraph, style);
        }
    }
}

impl Faces<'_> {
    fn mark(&self, square: Square) -> Mark {
        let game = &self.free_play.game;
        let attacks = |queen: Square| queen.attack_on(square).is_some();
        if game.start().givens().contains(square) {
            Mark::Given
        } else if self.queens.contains(square) {
            Mark::Queen
        } else if game.is_solved() {
            Mark::Unused
        } else if game.aid() == Aid::None || self.pruning.is_open(square) {
            Mark::Open
        } else if self.pruning.domain(square.row).is_none() {
            Mark::Unused
        } else if self.queens.queens().any(attacks) {
            Mark::Attacked
        } else {
            Mark::Unsupported
        }
    }

    fn tone(&self, square: Square) -> Tone {
        let game = &self.free_play.game;
        if game.is_solved() {
            return Tone::Solution;
        }
        if self.hinted.contains(&square) {
            return Tone::Reason;
        }
        if self.queens.contains(square) {
            return Tone::Closed;
        }
        if game.aid() == Aid::None || self.pruning.is_open(square) {
            return Tone::Open;
        }
        match self.pruning.domain(square.row) {
            Some(domain) if domain.is_empty() => Tone::Wipeout,
            Some(_) if self.before_newest.is_open(square) => Tone::Fresh,
            _ => Tone::Closed,
        }
    }
}

/// What to say under the board, the most needed first.
fn paragraphs(free_play: &FreePlay, pruning: &Pruning, theme: Theme) -> Vec<(String, Style)> {
    let game = &free_play.game;
    let letters = free_play.letters;
    if game.is_solved() {
        let rivals = &free_play.rivals;
        let success = wording::success(game, free_play.hints_taken);
        return vec![
            (success, theme.success()),
            (wording::rivalry(rivals, letters), theme.text()),
            (wording::queens_placed(game, rivals), theme.text()),
        ];
    }
    if let Some(adviser) = &free_play.adviser {
        let Some(advice) = adviser.advice() else {
            return vec![("Searching for a hint…".into(), theme.quiet())];
        };
        let hint = format!("Hint: {}", wording::advice(advice, game, letters));
        return vec![
            (hint, theme.strong()),
            (way_on(advice, letters), theme.text()),
        ];
    }
    let wiped_out = pruning.wiped_out();
    let lead = if wiped_out.is_empty() {
        (wording::task(game).into(), theme.strong())
    } else {
        (wording::wipeout(wiped_out, letters), theme.alarm())
    };
    vec![
        lead,
        (wording::aid_meaning(game.aid()).into(), theme.text()),
        (wording::COUNTING.into(), theme.quiet()),
    ]
}

/// What the student can do after a hint.
fn way_on(advice: &Advice, letters: Letters) -> String {
    match advice {
        Advice::Completable => "Play on, or press i again for a square that works.".into(),
        Advice::Hopeless => "Lift a queen, or press i again to see which is at fault.".into(),
        Advice::AtFault { .. } => "Press i again for a square that works.".into(),
        Advice::Undecided => "Place or lift a queen, and ask again.".into(),
        Advice::HopelessFromStart => "Esc lets you choose another board, or other queens.".into(),
        Advice::Works { square, lift } => {
            let name = letters.square(*square);
            match lift.len() {
                0 => format!("Space on {name} puts a queen there."),
                1 => format!("Space on {name} moves her there."),
                _ => "Space on a queen lifts her.".into(),
            }
        }
    }
}
