//! The Arcs view: the arc being revised, the queue, and with room the whole network.

use queens::board::{Letters, Square};
use queens::search::Revision;
use ratatui::layout::Rect;

use super::caption::{self, Captions};
use crate::scene::{Arc, Arcs, Scene};
use crate::tui::screens::search::state::Search;
use crate::tui::widgets::network;
use crate::tui::widgets::surface::{Surface, width_of};
use crate::words::counted;
use crate::words::narrator::Narrator;

const LEAST_LIST_WIDTH: u16 = 46;
/// The list's width before anything is given to the graph.
const FULL_LIST_WIDTH: u16 = 80;
const LEAST_GRAPH: ratatui::layout::Size = ratatui::layout::Size::new(40, 14);
const MOST_ROWS_IN_GRAPH: u16 = 12;
const MOST_ARCS_NAMED: usize = 200;
const GAP: u16 = 2;

pub fn draw(surface: &mut Surface<'_>, search: &Search, scenes: &[Scene; 2]) -> Captions {
    let theme = surface.theme;
    let prunes = |&pane: &usize| search.pane(pane).strategy().algorithm.prunes();
    let Some(pane) = [search.focus, 1 - search.focus].into_iter().find(prunes) else {
        let text = "Neither pane revises arcs. Press 6 for look-ahead, or 4 for forward checking.";
        surface.paragraph(0, text, theme.quiet());
        return Vec::new();
    };
    let scene = &scenes[pane];
    let Rect { width, height, .. } = surface.whole();
    let side = search.size().get() as u16;
    let keys = ". and , go arc by arc";
    let grid_width = network::grid_width(search.size());
    if height <= side || width < grid_width + LEAST_LIST_WIDTH {
        draw_list(surface, scene, pane, search.narrator());
        return caption::plain(theme, [keys]);
    }

    let room = width.saturating_sub(FULL_LIST_WIDTH + grid_width);
    let has_graph = side <= MOST_ROWS_IN_GRAPH
        && height >= LEAST_GRAPH.height
        && room >= LEAST_GRAPH.width
        && !theme.ascii;
    let graph_width = if has_graph {
        room.min(height * 5 / 2 + 12)
    } else {
        0
    };
    let list_width = width - graph_width - grid_width - GAP;
    draw_list(
        &mut surface.strip(0, list_width),
        scene,
        pane,
        search.narrator(),
    );
    let lines = if has_graph && height > 2 * side + 2 {
        2
    } else {
        1
    };
    let grid = Rect::new(
        list_width + GAP,
        (height - 1 - side * lines) / 2,
        grid_width,
        height,
    );
    network::draw_grid(
        &mut surface.within(grid),
        scene,
        search.letters,
        pane,
        lines,
    );
    network::draw_graph(
        &mut surface.strip(width - graph_width, graph_width),
        scene,
        search.letters,
        pane,
    );
    let marks = "● now  q queued  2 removed  = kept";
    caption::plain(
        theme,
        [
            &format!("grid: row against column  {marks}  │ {keys}"),
            marks,
        ],
    )
}

fn draw_list(surface: &mut Surface<'_>, scene: &Scene, pane: usize, narrator: Narrator) {
    let theme = surface.theme;
    let Arcs { done, total, .. } = &scene.arcs;
    let name = scene.solver.strategy().algorithm.name();
    let x = surface.text(0, 0, &format!("{name}: "), theme.pane(pane).bold());
    if *total == 0 {
        surface.text_cut(x, 0, "no arc is revised in this step.", theme.text());
        let text = "After each placement, revising the arc (X,Y) removes the squares of row X \
                    that no square of row Y goes with.";
        surface.paragraph(2, text, theme.quiet());
        return;
    }
    let idle = done
        .iter()
        .filter(|revision| revision.removed.is_empty())
        .count();
    let summary = format!(
        "{} of {}, {idle} to no effect",
        done.len(),
        counted(*total, "revision")
    );
    surface.text_cut(x, 0, &summary, theme.text());

    let queue_lines = (surface.height() / 5).clamp(1, 4);
    let room = usize::from(surface.height().saturating_sub(1 + queue_lines));
    let shown = &done[done.len().saturating_sub(room)..];
    for (index, &revision) in shown.iter().enumerate() {
        let (pointer, style) = if index + 1 == shown.len() {
            ('›', theme.strong())
        } else if revision.removed.is_empty() {
            (' ', theme.quiet())
        } else {
            (' ', theme.text())
        };
        let text = format!(
            "{pointer} {}",
            describe(revision, narrator, surface.width())
        );
        surface.text_cut(0, 1 + index as u16, &text, style);
    }
    surface.paragraph(
        1 + shown.len() as u16,
        &queue(scene, narrator.letters),
        theme.pane(pane),
    );
}

fn queue(scene: &Scene, letters: Letters) -> String {
    let queue = &scene.arcs.queue;
    if !scene.solver.strategy().algorithm.uses_queue() {
        "No queue: this algorithm makes one pass, in a fixed order.".into()
    } else if let Some(row) = scene.wipeout {
        format!(
            "Row {} is wiped out, with {} still queued.",
            letters.row(row),
            counted(queue.len(), "arc")
        )
    } else if queue.is_empty() {
        "The queue is empty: the open rows are arc consistent.".into()
    } else {
        let names: Vec<String> = queue
            .iter()
            .take(MOST_ARCS_NAMED)
            .map(|&arc| arc.name(letters))
            .collect();
        format!("queue ({}): {}", queue.len(), names.join(" "))
    }
}

fn describe(revision: Revision, narrator: Narrator, width: u16) -> String {
    let arc = Arc::from(revision).name(narrator.letters);
    let result = narrator.revision_result(revision);
    let short = format!(
        "{arc} {result:<28} {:>10}",
        counted(revision.checks, "check")
    );
    let support = narrator
        .letters
        .squares(Square::all_in(revision.against, revision.support));
    let long = format!("{short}   against {support}");
    if width_of(&long) + 2 <= width {
        long
    } else {
        short
    }
}
