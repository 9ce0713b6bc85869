//! The figures beside the board: backtracks by row, with the domains or with the rivals'.

use queens::board::Row;
use ratatui::style::Style;

use super::layout::{FULL_TABLE_WIDTH, FreePlayLayout, OWN_COUNT_WIDTH};
use super::state::FreePlay;
use crate::teach::free_play::{Aid, Pruning, Rival, wording};
use crate::tui::widgets::domain::in_brief;
use crate::tui::widgets::surface::{Surface, width_of};
use crate::words::fitted;

const GAP: u16 = 2;
const DOMAIN_GAP: u16 = 3;
const LONG_TOTALS_LABEL: &str = "backtracks in all";
const DOMAIN_HEADING: &str = "squares left";
/// The width of the student's column, when the rivals' have their full headings.
const YOU_WIDTH: u16 = 6;

/// One player's backtracks.
struct Counts<'a> {
    heading: &'static str,
    width: u16,
    style: Style,
    in_row: &'a dyn Fn(Row) -> u64,
    total: u64,
    sign: &'static str,
}

pub fn draw(
    surface: &mut Surface<'_>,
    free_play: &FreePlay,
    pruning: &Pruning,
    layout: &FreePlayLayout,
) {
    let theme = surface.theme;
    let table = layout.table;
    let game = &free_play.game;
    let is_full_width = table.width >= FULL_TABLE_WIDTH;
    let short_width = table.width / 3;
    let (heading, width) = match (game.is_solved(), is_full_width) {
        (false, _) => ("backtracks", table.width.min(OWN_COUNT_WIDTH + 1)),
        (true, true) => ("you", YOU_WIDTH),
        (true, false) => ("you", short_width),
    };
    let own = Counts {
        heading,
        width,
        style: theme.pane(0).bold(),
        in_row: &|row| game.backtracks_in(row),
        total: game.backtracks(),
        sign: "",
    };
    let mut x = draw_counts(surface, layout, table.x, &own);
    for rival in &free_play.rivals {
        let (heading, width) = rival_heading(rival, is_full_width, short_width);
        let counts = Counts {
            heading,
            width,
            style: theme.pane(1).bold(),
            in_row: &|row| rival.backtracks_in(row),
            total: rival.backtracks(),
            sign: wording::unfinished_sign(rival),
        };
        x = draw_counts(surface, layout, x, &counts);
    }
    draw_totals_label(surface, layout, game.is_solved());
    if !game.is_solved() && game.aid() != Aid::None {
        draw_domains(surface, free_play, pruning, layout, x + DOMAIN_GAP);
    }
}

/// At a solution the headings name the players, so this has to say what is counted.
fn draw_totals_label(surface: &mut Surface<'_>, layout: &FreePlayLayout, is_solved: bool) {
    let table = layout.table;
    let (label, right) = if !is_solved {
        ("in all", table.x + 1 + width_of("in all"))
    } else if table.x > width_of(LONG_TOTALS_LABEL) {
        (LONG_TOTALS_LABEL, table.x)
    } else {
        ("backtracks", table.x)
    };
    surface.text_to(right, table.bottom() - 1, label, surface.theme.quiet());
}

fn rival_heading(rival: &Rival, is_full_width: bool, short_width: u16) -> (&'static str, u16) {
    let algorithm = rival.algorithm();
    if is_full_width {
        (algorithm.name(), width_of(algorithm.name()) + GAP)
    } else if algorithm.prunes() {
        ("look.", short_width)
    } else {
        ("back.", short_width)
    }
}

/// Draws a column that starts at `x`, and returns the x after it.
fn draw_counts(
    surface: &mut Surface<'_>,
    layout: &FreePlayLayout,
    x: u16,
    counts: &Counts<'_>,
) -> u16 {
    let theme = surface.theme;
    let right = x + counts.width;
    let room = usize::from(counts.width - 1);
    surface.text_to(right, layout.table.y, counts.heading, counts.style);
    for row in layout.board.rows() {
        let count = (counts.in_row)(row);
        let style = if count == 0 {
            theme.quiet()
        } else {
            theme.text()
        };
        surface.text_to(
            right,
            layout.board.line_of(row),
            &fitted(count, room),
            style,
        );
    }
    let total = fitted(counts.total, room - counts.sign.len()) + counts.sign;
    surface.text_to(right, layout.table.bottom() - 1, &total, counts.style);
    right
}

fn draw_domains(
    surface: &mut Surface<'_>,
    free_play: &FreePlay,
    pruning: &Pruning,
    layout: &FreePlayLayout,
    x: u16,
) {
    let theme = surface.theme;
    let width = layout.table.right().saturating_sub(x);
    if width < width_of(DOMAIN_HEADING) {
        return;
    }
    surface.text(x, layout.table.y, DOMAIN_HEADING, theme.quiet());
    for row in layout.board.rows() {
        let y = layout.board.line_of(row);
        match pruning.domain(row) {
            Some(domain) if domain.is_empty() => _ = surface.text(x, y, "none!", theme.alarm()),
            Some(domain) => {
                let text = in_brief(domain, free_play.game.size(), free_play.letters, width);
                surface.text(x, y, &text, theme.text());
            }
            None => {}
        }
    }
}
