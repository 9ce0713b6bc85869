//! Drawing two local searches: their boards of numbers, their narration and the chart of h.

use queens::board::Square;
use queens::local::Status;
use ratatui::layout::Rect;

use super::LocalScreen;
use super::run::LocalRun;
use crate::moment::Zoom;
use crate::scene::Mark;
use crate::scene::local::LocalScene;
use crate::tui::screens::player::{
    PaneTitle, PlayerLayout, Seekable, WantedLines, draw_divider, halves, largest_tile,
    narration_area,
};
use crate::tui::theme::Tint;
use crate::tui::widgets::curves::{self, CurvePlot};
use crate::tui::widgets::{
    BoardLayout, LegendEntry, SIDE_MARGIN, SquareStyle, Surface, TileSize, board, first_fitting,
    legend, width_of,
};
use crate::words::local_narrator::{ending, number_meanings, short_name, title};
use crate::words::{capitalised, grouped};

pub const MARKS: &[LegendEntry] = &[
    legend::GIVEN,
    LegendEntry::mark(
        Mark::TakenBack,
        "just left",
        "The square that a queen has just left.",
    ),
    LegendEntry::mark(
        Mark::Attacked,
        "refused",
        "A worse move, which annealing drew and did not make.",
    ),
    LegendEntry::mark(Mark::Queen, "attacked", "A queen that another one attacks.")
        .tinted(Tint::Alarm),
    LegendEntry::tint(
        Tint::Highlight,
        "best moves",
        "None is better. With +first-choice, any that lowers h will do.",
    ),
    LegendEntry::text(
        "h:",
        "attacking pairs",
        "The pairs of queens that attack each other. 0 is a solution.",
    ),
];

/// The chart spans at least this many steps, so that the first few are not stretched over it.
const MIN_STEPS_CHARTED: u64 = 10;
const DOTS_PER_CELL: u64 = 2;
/// In a pane this wide, the narration needs a line less.
const WIDE_PANE: u16 = 56;

pub fn draw(surface: &mut Surface, screen: &LocalScreen) {
    let (player, size, body) = (&screen.player, screen.size(), surface.whole());
    let parts = player.parts();
    let pane_areas = |area: Rect| match player.zoom {
        Zoom::Pane => [area; 2],
        _ => halves(area),
    };
    let room = pane_areas(body.inner(SIDE_MARGIN))[0].width;
    // A line on what the numbers mean, and two or three on the latest step.
    let narration_lines = 3 + u16::from(room < WIDE_PANE);
    let wanted = WantedLines {
        legend: 1,
        narration: narration_lines * u16::from(parts.narration),
        has_panel: parts.panel,
        is_panel_first: !parts.narration,
        has_timeline: !player.is_slide(),
    };
    let tile = largest_tile(size, player.zoom, wanted, body, surface.theme, |tile| {
        // A zoomed board scrolls rather than use squares too narrow for its numbers.
        (player.zoom == Zoom::Pane && tile == TileSize::WIDE)
            || (tile.labelled_width(size, screen.settings.letters) <= room
                && (player.zoom != Zoom::Pane || tile.width > TileSize::WIDE.width))
    });
    let player_layout = PlayerLayout::new(body, player.zoom, tile.lines_for(size.get()), wanted);

    let mut all_styles = Vec::new();
    for pane in (0..2).filter(|&pane| player.zoom != Zoom::Pane || pane == player.focus) {
        let scene = screen.scene(pane);
        let line = pane_areas(player_layout.titles)[pane];
        player.draw_title(
            surface,
            line,
            line.x + line.width / 2,
            pane,
            pane_title(&scene),
        );
        if player_layout.boards.is_empty() {
            continue;
        }
        let cursor = screen.cursor.filter(|_| pane == player.focus);
        let followed = cursor.or(scene.moved_to()).unwrap_or_default();
        let area = pane_areas(player_layout.boards.inner(SIDE_MARGIN))[pane];
        let layout = BoardLayout::centred(size, scene.letters, tile, area, 0, followed);
        let has_numbers = has_room_for_numbers(&scene, tile);
        let styles = size.squares().map(|square| SquareStyle {
            has_cursor: cursor == Some(square),
            ..style_of(&scene, square, has_numbers)
        });
        let styles: Vec<SquareStyle> = styles.collect();
        board::draw(surface, &layout, &styles, pane);
        all_styles.extend(styles);
        if screen.cursor.is_none() {
            let area = narration_area(layout.area, pane_areas(player_layout.narration)[pane]);
            draw_narration(&mut surface.within(area), &scene, has_numbers);
        }
    }
    let is_miniature = tile == TileSize::MINIATURE;
    legend::draw(
        &mut surface.within(player_layout.legend),
        MARKS,
        &all_styles,
        is_miniature,
    );
    if let Some(square) = screen.cursor {
        let text = screen.scene(player.focus).narrator().explain(square);
        surface.within(player_layout.narration).note(&text);
    }
    if !player_layout.panel.is_empty() {
        let tabs = &mut surface.within(player_layout.tabs);
        let end = tabs.text(1, 0, "h", tabs.theme.strong());
        let meaning = ": the pairs of queens that attack each other ";
        let end = tabs.text(end, 0, meaning, tabs.theme.quiet());
        draw_divider(tabs, end, &["0 is a solution"]);
        draw_chart(&mut surface.within(player_layout.panel), screen);
    }
    player.draw_timeline(&mut surface.within(player_layout.timeline));
}

fn pane_title(scene: &LocalScene<'_>) -> PaneTitle {
    let strategy = scene.search.strategy();
    let variations = strategy.variations().replace('+', " +");
    let abbreviated = format!("{}{variations}", strategy.algorithm().abbreviation());
    PaneTitle {
        titles: vec![title(strategy), abbreviated, short_name(strategy)],
        states: vec![format!("h = {}", scene.search.h())],
        state_width: width_of(" h = 12"),
    }
}

/// Whether every number leaves a cell between itself and the next.
fn has_room_for_numbers(scene: &LocalScene<'_>, tile: TileSize) -> bool {
    let numbers = scene
        .size
        .squares()
        .filter_map(|square| scene.number(square));
    width_of(&numbers.max().unwrap_or(0).to_string()) < tile.width
}

fn style_of(scene: &LocalScene<'_>, square: Square, has_numbers: bool) -> SquareStyle {
    let mark = match scene.has_queen(square) {
        true if scene.is_in_given_row(square) => Mark::Given,
        true => Mark::Queen,
        false if scene.is_solved() => Mark::Open,
        false if scene.vacated() == Some(square) => Mark::JustTakenBack,
        false if scene.refused() == Some(square) => Mark::Attacked,
        false => Mark::Open,
    };
    let tint = if scene.has_attacked_queen(square) {
        Tint::Alarm
    } else if scene.is_best(square) {
        Tint::Highlight
    } else {
        Tint::Plain
    };
    SquareStyle {
        number: (has_numbers && mark == Mark::Open)
            .then(|| scene.number(square))
            .flatten(),
        ..SquareStyle::of(mark).tinted(tint)
    }
}

/// What the numbers are, or how the search ended, and then the latest step.
fn draw_narration(surface: &mut Surface, scene: &LocalScene<'_>, has_numbers: bool) {
    let theme = surface.theme;
    let result = capitalised(&ending(scene.search)) + ".";
    let (heading, style) = match scene.search.status() {
        Status::Solved => (result, theme.success()),
        Status::Running if has_numbers => {
            let meaning = first_fitting(number_meanings(scene.algorithm()), surface.width());
            (meaning.into(), theme.quiet())
        }
        Status::Running => ("z shows the numbers.".into(), theme.quiet()),
        _ => (result, theme.strong()),
    };
    let top = u16::from(surface.height() > 1 || scene.search.status() != Status::Running);
    if top > 0 {
        surface.text(0, 0, &heading, style);
    }
    let sentences = scene.narrator().sentences();
    surface.below(top).sentences(&sentences, theme.text());
}

/// h against the step, for both searches.
fn draw_chart(surface: &mut Surface, screen: &LocalScreen) {
    let runs = screen.player.pair.runs.each_ref();
    let end = runs
        .map(Seekable::step)
        .into_iter()
        .fold(MIN_STEPS_CHARTED, u64::max);
    let dots = DOTS_PER_CELL * u64::from(surface.width().max(1));
    // A power of two keeps the points where they are as the run grows.
    let stride = end.div_ceil(dots).next_power_of_two();
    let points = |run: &LocalRun| {
        let earlier_steps = (0..run.step().div_ceil(stride)).map(|index| index * stride);
        let earlier = earlier_steps.map(|step| (step, run.h_at(step)));
        let all = earlier.chain([(run.step(), run.shown.h())]);
        all.map(|(step, h)| (step as f64 / end as f64, h)).collect()
    };
    let plot = CurvePlot {
        title: String::new(),
        end_label: format!("step {}", grouped(end)),
        series: runs.map(points),
        keeps_zero_apart: true,
    };
    curves::draw(surface, &plot);
}
