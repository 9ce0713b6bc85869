//! The Tree view: both search trees on one scale.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Surface;
use super::surface::{Spans, width_of};
use crate::tui::Theme;
use crate::tui::run::Run;
use crate::tui::run::tree::{Ending, Node, Tree};
use crate::tui::theme::Mark;
use crate::wording::counted;

const LABEL_WIDTH: u16 = 3;

pub fn draw(surface: &mut Surface<'_>, run: &Run) -> Vec<Spans> {
    let (theme, width, height, side) = (surface.theme, surface.width(), surface.height(), run.size().get() as u16);
    let trees = [0, 1].map(|pane| Tree::of(run, pane));
    let areas = match height >= 2 * (side + 1) {
        true => [0, 1].map(|pane| Rect::new(0, pane * (height / 2), width, height / 2)),
        false => [0, 1].map(|pane| Rect::new(pane * (width / 2 + 2), 0, width / 2 - 2, height)),
    };
    let most_branches = trees[0].branches.max(trees[1].branches);
    let is_labelled = areas[0].height > side;
    let fold = fold_for(most_branches, areas[0].width);
    // Of a window on a deep tree, only the depths at which anything happens are drawn.
    let nodes = || trees.iter().flat_map(|tree| &tree.nodes);
    let depths = match nodes().filter(|node| node.elder.is_some()).map(|node| node.depth).min() {
        Some(top) if trees.iter().all(|tree| tree.is_window) => {
            top.saturating_sub(1)..nodes().map(|node| node.depth + 1).max().unwrap_or(top)
        }
        _ => 0..run.size().get(),
    };
    for (pane, tree) in trees.iter().enumerate() {
        let surface = &mut surface.within(areas[pane]);
        match is_labelled {
            true => draw_labelled(surface, run, tree, pane, most_branches),
            false => draw_outline(surface, tree, pane, most_branches, depths.clone()),
        }
    }

    let skipped = match (run.pair.can_align(), is_labelled) {
        (false, _) => ("orders differ".into(), theme.quiet()),
        (true, true) => (
            "┄ the other skips this".into(),
            if theme.is_mono() { theme.text().underlined() } else { skipped_style(theme) },
        ),
        (true, false) => ("▒ the other skips this".into(), skipped_style(theme)),
    };
    let marks = (format!("  {} dead end  ★ solution", theme.glyph(Mark::Attacked)), theme.quiet());
    let mut extent = String::new();
    if let Some(pane) = trees.iter().position(|tree| tree.is_window) {
        extent += &format!("last {}  ", counted(run.pane(pane).recent_moments().len(), "step"));
    }
    if fold > 1 && !is_labelled {
        extent += &format!("folded {fold}:1  ");
    }
    if depths.start > 0 && !is_labelled {
        extent += &format!("from queen {}  ", depths.start + 1);
    }
    let extent = (extent, theme.quiet());
    vec![vec![extent.clone(), skipped.clone(), marks], vec![extent.clone(), skipped], vec![extent]]
}

/// How many branches must share a column.
fn fold_for(branches: usize, width: u16) -> usize {
    branches.div_ceil(usize::from(width).max(1)).max(1)
}

fn skipped_style(theme: Theme) -> Style {
    theme.alarm().not_bold()
}

fn style_of(node: &Node, theme: Theme, pane: usize) -> Style {
    match (node.on_path, node.skipped_by_other) {
        (true, _) => theme.strong(),
        (false, true) => skipped_style(theme),
        (false, false) => theme.pane(pane),
    }
}

fn mark_of(ending: Ending, theme: Theme) -> (char, Style) {
    match ending {
        Ending::DeadEnd => (theme.glyph(Mark::Attacked), theme.quiet()),
        Ending::Solution => ('★', theme.success()),
    }
}

/// Each queen by her column, under her parent or linked to her elder sibling.
fn draw_labelled(surface: &mut Surface<'_>, run: &Run, tree: &Tree, pane: usize, most_branches: usize) {
    let (theme, side) = (surface.theme, run.size().get() as u16);
    let room = surface.width().saturating_sub(LABEL_WIDTH);
    let least_pitch = if side > 9 { 3 } else { 2 };
    let pitch = (usize::from(room) / most_branches.max(1)).clamp(least_pitch, 4) as u16;
    let lines = if surface.height() > 2 * side { 2 } else { 1 };
    let first = tree.branches.saturating_sub(usize::from(room / pitch).max(1));

    let x = surface.text(0, 0, &run.pane(pane).strategy().to_string(), theme.pane(pane).bold());
    let extent =
        if first > 0 { format!("  last {} of {} leaves", tree.branches - first, tree.branches) } else { String::new() };
    surface.text(x, 0, &extent, theme.quiet());

    let x_of = |branch: usize| LABEL_WIDTH + branch.saturating_sub(first) as u16 * pitch;
    // Of the nodes to the left of the window, the latest at each depth is an ancestor of its first branch.
    let first_depth = tree.nodes.iter().find(|node| node.branch == first).map_or(0, |node| node.depth);
    let ancestors =
        (0..first_depth).filter_map(|depth| tree.nodes.iter().rfind(|node| node.branch < first && node.depth == depth));
    let visible: Vec<&Node> = ancestors.chain(tree.nodes.iter().filter(|node| node.branch >= first)).collect();
    let y_of = |node: &Node| 1 + node.depth as u16 * lines;

    for node in &visible {
        let (x, y) = (x_of(node.branch), y_of(node));
        let style = if node.skipped_by_other { skipped_style(theme) } else { theme.faint() };
        let (link, linked) = (if node.skipped_by_other { '┄' } else { '─' }, lines == 2 && node.depth > 0);
        if let Some(elder) = node.elder.map(x_of).filter(|&elder| elder < x) {
            surface.fill(Rect::new(elder + 1, y - u16::from(linked), x - elder - 1, 1), link, style);
        }
        if linked {
            let has_younger = visible.iter().any(|other| other.depth == node.depth && other.elder == Some(node.branch));
            let is_first = node.elder.is_none() || x == LABEL_WIDTH;
            surface.put(
                x,
                y - 1,
                [['╮', '┬'], [if node.skipped_by_other { '┆' } else { '│' }, '├']][usize::from(is_first)]
                    [usize::from(has_younger)],
                style,
            );
        }
    }
    for node in &visible {
        let (x, y, label) = (x_of(node.branch), y_of(node), run.letters().column(node.queen.column));
        let style = style_of(node, theme, pane);
        let style = match (node.on_path, node.skipped_by_other && theme.is_mono()) {
            (true, _) => theme.inverse(style),
            (false, true) => style.underlined(),
            (false, false) => style,
        };
        surface.text(x, y, label, style);
        surface.text(
            LABEL_WIDTH - 1 - width_of(run.letters().row(node.queen.row)),
            y,
            run.letters().row(node.queen.row),
            theme.quiet(),
        );
        if let Some((glyph, style)) = node.ending.map(|ending| mark_of(ending, theme)) {
            let is_at_bottom = y + 1 == surface.height();
            surface.put(if is_at_bottom { x + width_of(label) } else { x }, y + u16::from(!is_at_bottom), glyph, style);
        }
    }
}

/// For few lines: each branch is a bar that hangs as deep as it goes.
fn draw_outline(surface: &mut Surface<'_>, tree: &Tree, pane: usize, most_branches: usize, depths: Range<usize>) {
    let fold = fold_for(most_branches, surface.width());
    let pitch = (usize::from(surface.width()) / most_branches.max(1)).clamp(1, 3);
    let (theme, lines) = (surface.theme, usize::from(surface.height().saturating_sub(1)));
    let half_lines =
        |depth: usize| ((depth + 1).saturating_sub(depths.start) * 2 * lines).div_ceil(depths.len().max(1));
    let mut path: Vec<&Node> = Vec::new();
    // For each column: how deep it is shared, how deep it goes, and how it ends.
    let mut columns = vec![(0, 0, None); tree.branches.div_ceil(fold)];
    for node in &tree.nodes {
        path.truncate(node.depth);
        path.push(node);
        let (shared, reach, ending) = &mut columns[node.branch / fold];
        *reach = half_lines(node.depth).max(*reach);
        *shared =
            path.iter().rfind(|node| !node.skipped_by_other).map_or(0, |node| half_lines(node.depth)).max(*shared);
        *ending = if *ending == Some(Ending::Solution) { *ending } else { node.ending.or(*ending) };
    }
    let current = tree.nodes.last().filter(|node| node.on_path).map(|node| node.branch / fold);
    for (x, &(shared, reach, ending)) in columns.iter().enumerate() {
        for y in 0..reach.div_ceil(2) {
            let is_skipped = 2 * y + 1 >= shared && shared < reach;
            let glyph = if is_skipped {
                '▒'
            } else if 2 * y + 1 == reach {
                '▀'
            } else {
                '█'
            };
            let style = if current == Some(x) {
                theme.strong()
            } else if is_skipped {
                skipped_style(theme)
            } else {
                theme.pane(pane)
            };
            surface.fill(Rect::new((x * pitch) as u16, y as u16, (pitch as u16 - 1).max(1), 1), glyph, style);
        }
        if let Some((glyph, style)) = ending.map(|ending| mark_of(ending, theme)) {
            surface.put((x * pitch) as u16, reach.div_ceil(2) as u16, glyph, style);
        }
    }
}
