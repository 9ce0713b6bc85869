//! Drawing the two panes: titles, boards, domains, counters, the legend and the narration.

use std::ops::RangeInclusive;

use queens::board::{ColumnSet, Placement, Row, Square};
use queens::search::{Algorithm, Strategy};
use ratatui::layout::Rect;

use super::SearchScreen;
use super::layout::{PaneLayout, SearchLayout};
use crate::moment::Zoom;
use crate::moment::command::short_name;
use crate::scene::{InspectTarget, Mark, Scene};
use crate::tui::input::ClickTarget;
use crate::tui::screens::player::{Milestone, PaneTitle, Seekable, halves};
use crate::tui::theme::Tint;
use crate::tui::widgets::{
    LegendEntry, SquareStyle, Surface, TileSize, board, first_fitting, legend, rows, width_of,
};
use crate::words::{counted, fitted, percentage, short_title, spaced_orders, verdict};

pub const MARKS: &[LegendEntry] = &[
    legend::GIVEN,
    legend::QUEEN,
    legend::DOMAIN,
    legend::ATTACKED,
    legend::TAKEN_BACK,
    legend::DEAD_END,
    legend::UNSUPPORTED,
    legend::JUMPED_OVER,
    legend::REASON,
    legend::TESTED_AGAINST,
];

/// The cells that a listed solution needs beyond its number and its queens: `★`, `:` and spaces.
const AROUND_SOLUTION: u16 = 5;

pub fn draw(
    surface: &mut Surface,
    screen: &SearchScreen,
    scenes: &[Scene; 2],
    layout: &SearchLayout,
) {
    let (player, player_layout) = (&screen.player, &layout.player);
    if layout.panes.is_empty() {
        for (half, pane) in halves(player_layout.titles).into_iter().zip(0..) {
            let title = title(screen, &scenes[pane], pane, false);
            player.draw_title(surface, half, half.x + half.width / 2, pane, title);
        }
        return;
    }
    let mut styles = Vec::new();
    for pane in &layout.panes {
        let scene = &scenes[pane.index];
        // A slide on which every queen is given shows a solution, so it names no algorithm.
        if !player.is_slide() || !screen.problem().free_rows().is_empty() {
            let centre = pane.board.area.x + pane.board.area.width / 2;
            let title = title(screen, scene, pane.index, !layout.has_panel());
            player.draw_title(surface, pane.title, centre, pane.index, title);
        }
        styles.extend(draw_pane(surface, screen, scene, pane));
    }
    draw_counters_heading(surface, screen, &layout.panes);

    if let Some(target) = screen.inspected {
        let text = screen.reason(&scenes[player.focus], target).text;
        // The explanation needs two lines, and takes the legend's if it must.
        if player_layout.narration.height < 2 {
            let both = player_layout.legend.union(player_layout.narration);
            return surface.within(both).note(&text);
        }
        surface.within(player_layout.narration).note(&text);
        draw_legend(
            &mut surface.within(player_layout.legend),
            screen,
            layout,
            &styles,
        );
    } else if screen.shows_verdict() {
        if player.parts().narration {
            draw_solutions(&mut surface.within(player_layout.legend), screen);
        }
        draw_verdict(&mut surface.within(player_layout.narration), screen);
    } else if scenes.iter().all(|scene| scene.step == 0) && !player.is_slide() {
        draw_welcome(surface, screen, layout, &styles);
    } else {
        for pane in &layout.panes {
            let surface = &mut surface.within(pane.narration);
            draw_narration(surface, screen, &scenes[pane.index], pane.index);
        }
        draw_legend(
            &mut surface.within(player_layout.legend),
            screen,
            layout,
            &styles,
        );
    }
}

/// A pane's title. It is followed by the pane's totals if the lower panel is hidden, and else in a
/// race by how much of the tree it has searched.
fn title(screen: &SearchScreen, scene: &Scene, pane: usize, is_panel_hidden: bool) -> PaneTitle {
    let solver = screen.solver(pane);
    let backtracks = fitted(solver.counters().backtracks(screen.rule), 6);
    let is_race = screen.player.pair.is_race() && !screen.shows_verdict();
    let (states, state_width) = if is_panel_hidden && screen.player.parts().panel {
        let checks = fitted(scene.checks, 6);
        let full = format!("backtracks {backtracks} · checks {checks}");
        let forms = [
            full,
            format!("backtracks {backtracks}"),
            format!("{backtracks} in all"),
        ];
        (forms.into(), 14)
    } else if is_race {
        let done = format!("{} searched", percentage(solver.progress()));
        (vec![done], 12)
    } else {
        (Vec::new(), 0)
    };
    PaneTitle {
        titles: titles(solver.strategy()),
        states,
        state_width,
    }
}

/// The name of a strategy, in forms from the longest to the shortest.
fn titles(strategy: Strategy) -> Vec<String> {
    let orders = spaced_orders(strategy);
    let short = short_name(strategy);
    let short_orders = short.find('+').map_or("", |start| &short[start..]);
    let short_title = short_title(strategy.algorithm);
    vec![
        format!("{}{orders}", strategy.algorithm.title()),
        format!("{short_title}{orders}"),
        format!("{short_title}{}", short_orders.replace('+', " +")),
        short,
    ]
}

/// Draws a pane's board, domains and counters. Returns its squares' styles, for the legend.
fn draw_pane(
    surface: &mut Surface,
    screen: &SearchScreen,
    scene: &Scene,
    layout: &PaneLayout,
) -> Vec<SquareStyle> {
    let (pane, parts) = (layout.index, screen.player.parts());
    let shown = (screen.shows_verdict()).then(|| Milestone::Solution(screen.shown_solution()));
    let snapshot = shown.and_then(|shown| screen.run(pane).snapshot(shown));
    let solution = snapshot
        .map(|snapshot| snapshot.placement)
        .filter(|queens| !queens.is_empty());
    let styles = match solution {
        Some(solution) => solution_styles(screen, &solution),
        None => scene_styles(screen, scene, pane),
    };
    board::draw(surface, &layout.board, &styles, pane);
    if parts.domains && solution.is_none() {
        let domain = |row: Row| match screen.problem().givens().column_in(row) {
            _ if scene.dead_end() == Some(row) => (ColumnSet::EMPTY, false),
            Some(given) => (ColumnSet::only(given), true),
            None => (scene.domain(row), scene.queen_in(row).is_some()),
        };
        rows::draw_domains(surface, &layout.board, layout.domain, domain);
    }
    let count = |pane, row| screen.backtracks_in(pane, row);
    if parts.backtracks && layout.board.tile == TileSize::MINIATURE {
        let rows = screen.size().rows().iter();
        let highest = rows.fold(1, |max, row| max.max(count(0, row)).max(count(1, row)));
        let share = |row| count(pane, row) as f64 / highest as f64;
        (layout.counter).draw_bars(surface, &layout.board, share, surface.theme.pane(pane));
    } else if parts.backtracks {
        let inspected = screen
            .inspected_in(pane)
            .filter(|target| target.square().is_none());
        let count = |row| scene.solver.counters().backtracks_in(row, screen.rule);
        let cursor = inspected.map(InspectTarget::row);
        rows::draw_counts(surface, &layout.board, layout.counter, pane, cursor, count);
    }
    styles
}

/// One heading stands over the counters of both panes.
fn draw_counters_heading(surface: &mut Surface, screen: &SearchScreen, panes: &[PaneLayout]) {
    let (first, last) = (&panes[0], &panes[panes.len() - 1]);
    let width = last.counter.right() - first.counter.x;
    let y = first.board.area.y.saturating_sub(1);
    let line = Rect::new(first.counter.x, y, width, 1);
    if screen.player.parts().backtracks {
        surface.centred(line, "backtracks", surface.theme.quiet());
    }
}

/// A solution shows its queens and nothing else.
pub fn solution_styles(screen: &SearchScreen, solution: &Placement) -> Vec<SquareStyle> {
    let givens = screen.problem().givens();
    let style_of = |square| match solution.contains(square) {
        true if givens.contains(square) && givens != solution => SquareStyle::of(Mark::Given),
        true => SquareStyle::of(Mark::Queen),
        false => SquareStyle::EMPTY,
    };
    solution.size().squares().map(style_of).collect()
}

/// Whether `pane` is aligned, and sat out the latest step.
fn is_waiting(screen: &SearchScreen, pane: usize) -> bool {
    let pair = &screen.player.pair;
    pair.waiting_pane() == Some(pane) && pair.events_shown(pane) == 0 && screen.run(pane).step() > 0
}

/// The style of each square of `pane`, row by row.
fn scene_styles(screen: &SearchScreen, scene: &Scene, pane: usize) -> Vec<SquareStyle> {
    let inspected = screen.inspected_in(pane).and_then(InspectTarget::square);
    let reason = inspected.map(|square| screen.reason(scene, InspectTarget::Square(square)));
    let dead_end = scene.dead_end();
    let shows_changes = !is_waiting(screen, pane) && !scene.is_solution();
    let queens = scene.solver.placement();
    let is_tested_against = |square: Square| {
        let revision = scene
            .revision()
            .filter(|revision| revision.against == square.row);
        revision.is_some_and(|revision| revision.support.contains(square.column))
    };
    let style_of = |square: Square| {
        let is_new = shows_changes && scene.is_fresh(square);
        let mark = scene.mark(square);
        // A row that has its queen no longer needs its other squares explained.
        let is_stale = queens.column_in(square.row).is_some()
            && (mark.is_ruled_out() || (scene.is_solution() && !mark.is_queen()));
        let is_hidden = is_stale && !is_new && inspected.is_none();
        let tint = match inspected.zip(reason.as_ref()) {
            Some((inspected, reason)) if reason.involves(square, inspected) => Tint::Highlight,
            None if is_tested_against(square) => Tint::Highlight,
            _ if dead_end == Some(square.row) => Tint::Alarm,
            _ => Tint::Plain,
        };
        SquareStyle {
            is_new,
            has_cursor: inspected == Some(square),
            ..SquareStyle::of(if is_hidden { Mark::Open } else { mark }).tinted(tint)
        }
    };
    scene.size().squares().map(style_of).collect()
}

/// Explains the marks among `styles`. Except on a slide, it leaves gaps for the other marks that
/// these algorithms can make, so that the entries stand still.
fn draw_legend(
    surface: &mut Surface,
    screen: &SearchScreen,
    layout: &SearchLayout,
    styles: &[SquareStyle],
) {
    let algorithms = || layout.panes.iter().map(|pane| screen.algorithm(pane.index));
    let is_within_step = screen.player.pair.events_shown_in_step() > 0;
    let is_possible = |entry: &LegendEntry| match *entry {
        legend::GIVEN => !screen.problem().givens().is_empty(),
        legend::JUMPED_OVER => algorithms().any(Algorithm::jumps),
        legend::UNSUPPORTED => algorithms().any(Algorithm::prunes),
        legend::DOMAIN => screen.player.parts().domains,
        legend::REASON => screen.inspected.is_some(),
        legend::TESTED_AGAINST => is_within_step && screen.inspected.is_none(),
        _ => true,
    };
    let entries: Vec<_> = MARKS.iter().copied().filter(is_possible).collect();
    match screen.player.is_slide() {
        true => legend::draw(surface, &entries, styles, layout.is_miniature()),
        false => legend::draw_in_place(surface, &entries, styles, layout.is_miniature()),
    }
}

/// What `pane` has just done, why it waits, or how its search ended.
fn draw_narration(surface: &mut Surface, screen: &SearchScreen, scene: &Scene, pane: usize) {
    let (narrator, theme) = (screen.narrator(), surface.theme);
    let (sentences, style) = if scene.mid_step.is_none() && screen.run(pane).is_finished() {
        (vec![screen.run(pane).result().conclusion()], theme.text())
    } else if is_waiting(screen, pane) {
        let mut sentences = narrator.waiting(screen.solver(pane), screen.solver(1 - pane));
        let fits = |text: &str| surface.wrap(text).len() <= surface.height().into();
        if !fits(&sentences[0]) {
            sentences = vec!["It waits for the other.".into()];
        } else if !fits(&sentences.join(" ")) {
            sentences.truncate(1);
        }
        (sentences, theme.quiet())
    } else if scene.is_solution() {
        (scene.narration(narrator), theme.success())
    } else {
        (scene.narration(narrator), theme.text())
    };
    match screen.player.zoom {
        Zoom::Pane => surface.centred_paragraph(&sentences.join(" "), style),
        _ => surface.sentences(&sentences, style),
    }
}

/// Before the first step: what each algorithm will do, the legend, and how to begin.
fn draw_welcome(
    surface: &mut Surface,
    screen: &SearchScreen,
    layout: &SearchLayout,
    styles: &[SquareStyle],
) {
    let theme = surface.theme;
    let area = layout.player.legend.union(layout.player.narration);
    let line = |y: u16| Rect::new(area.x, y, area.width, 1).intersection(area);
    // The last line has the advice, and the one before it the legend.
    let above = Rect {
        height: area.height.saturating_sub(2),
        ..area
    };
    for pane in &layout.panes {
        let text = screen.algorithm(pane.index).description();
        let room = match above.height {
            1 if screen.player.zoom == Zoom::All => halves(above)[pane.index],
            _ => Rect::new(pane.narration.x, area.y, pane.narration.width, above.height),
        };
        let room = &mut surface.within(room);
        if room.wrap(text).len() <= room.height().into() {
            room.centred_paragraph(text, theme.pane(pane.index));
        }
    }
    if area.height > 1 {
        let is_miniature = layout.is_miniature();
        let legend = &mut surface.within(line(above.bottom()));
        legend::draw(
            legend,
            &[legend::GIVEN, legend::DOMAIN],
            styles,
            is_miniature,
        );
    }
    let advice = [
        "Both seek every solution. A step (→) puts down one queen, or takes one back.",
        "A step (→) puts down one queen, or takes one back.",
    ];
    // With a limit, they do not seek every solution.
    let advice = advice.into_iter().skip(screen.limit.is_some().into());
    let advice = first_fitting(advice.map(|text| theme.with_key_names(text)), area.width);
    let last_line = line(area.bottom().saturating_sub(1));
    surface.centred(last_line, &advice, theme.strong());
}

fn solution_width(screen: &SearchScreen) -> u16 {
    let digits = width_of(&screen.listed_solutions().to_string());
    screen.solution_text_width() + digits + AROUND_SOLUTION
}

/// The numbers of the solutions that replace the legend once the searches are over.
pub fn solutions_in_legend(screen: &SearchScreen, legend: Rect) -> RangeInclusive<u64> {
    let room = u64::from((legend.width / solution_width(screen)).max(1) * legend.height.max(1));
    let last = (screen.shown_solution().next_multiple_of(room)).min(screen.listed_solutions());
    last.saturating_sub(room) + 1..=last
}

fn draw_solutions(surface: &mut Surface, screen: &SearchScreen) {
    let theme = surface.theme;
    let run = screen.run(screen.listed_panes()[0]);
    let numbers = solutions_in_legend(screen, surface.whole());
    let pitch = solution_width(screen);
    let per_line = (surface.width() / pitch)
        .min(numbers.clone().count() as u16)
        .max(1);
    let indent = surface.width().saturating_sub(per_line * pitch) / 2;
    for (number, index) in numbers.zip(0..) {
        let (x, y) = (indent + index % per_line * pitch + 1, index / per_line);
        let snapshot = run.snapshot(Milestone::Solution(number));
        let queens = snapshot.map(|snapshot| screen.letters.squares(snapshot.placement.queens()));
        let is_shown = number == screen.shown_solution();
        let style = if is_shown {
            theme.selected()
        } else {
            theme.text()
        };
        let end = surface.text(x, y, &format!("★{number}:"), theme.success());
        surface.text(end, y, &format!(" {} ", queens.unwrap_or_default()), style);
        surface.clickable(Rect::new(x, y, pitch, 1), ClickTarget::Item(number));
    }
}

/// Which did better, and what to do next.
fn draw_verdict(surface: &mut Surface, screen: &SearchScreen) {
    let theme = surface.theme;
    let results = [0, 1].map(|pane| screen.run(pane).result());
    let width = surface.width();
    let verdict = match screen.player.zoom {
        Zoom::Pane => screen.player.focused().result().conclusion(),
        _ => first_fitting(verdict::which_did_better(&results, screen.rule), width),
    };
    surface.centred(surface.line(0), &verdict, theme.strong());

    let (shown, total) = (screen.shown_solution(), screen.listed_solutions());
    if total == 0 && !screen.problem().givens().is_empty() {
        let text = "No solution starts this way. Esc picks another first queen.";
        let text = first_fitting([text, "No solution starts this way."], width);
        return surface.centred(surface.line(1), text, theme.text());
    }
    let outcome = match total {
        0 => "There is no solution.".into(),
        _ if screen.solver(0).reached_limit() => {
            format!("Stopped at {}.", counted(total, "solution"))
        }
        1 => "This is the only solution.".into(),
        _ => format!(
            "Shown: solution {} of {}.",
            fitted(shown, 7),
            fitted(total, 7)
        ),
    };
    let export = [
        "Press e for a report and charts to hand in.",
        "Press e for a report.",
    ];
    let export = export.iter().filter(|_| !screen.player.is_slide());
    let forms = export.map(|export| format!("{outcome} {export}"));
    let text = first_fitting(forms.chain([outcome.clone()]), width);
    surface.centred(surface.line(1), &text, theme.text());
}
