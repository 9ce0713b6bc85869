//! The Tree view: one tree while the searches are aligned, and else one for each. It is drawn
//! upright if there are lines enough, and else on its side.

use std::ops::Range;

use queens::board::{Letters, Size, Square};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;

use crate::scene::Scene;
use crate::scene::tree::{Leaf, Node, Tree};
use crate::tui::screens::player::halves;
use crate::tui::screens::search::SearchScreen;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Surface, first_fitting, width_of};
use crate::words::narrator::StepRecord;
use crate::words::short_title;

pub fn draw(surface: &mut Surface, screen: &SearchScreen, _: &[Scene; 2]) {
    let theme = surface.theme;
    let [legend, area] = surface
        .whole()
        .layout(&Layout::vertical([Length(1), Fill(1)]));
    let is_aligned = !screen.player.pair.is_race();
    let drawing = |(tree, owners)| TreeDrawing {
        tree,
        owners,
        is_dotted: is_aligned,
        size: screen.size(),
        letters: screen.letters,
        theme,
    };
    let (drawings, areas) = match is_aligned {
        true => (vec![drawing(shared_tree(screen))], [area; 2]),
        false => (
            [0, 1].map(|pane| drawing(own_tree(screen, pane))).into(),
            halves(area),
        ),
    };
    let branches = drawings.iter().map(|drawing| drawing.tree.branches());
    let Some(most_branches @ 1..) = branches.max() else {
        let text = "Each queen that is assigned will be a branch of this tree.";
        return surface.centred_paragraph(text, theme.quiet());
    };
    let mut hidden = 0;
    for (drawing, area) in drawings.iter().zip(areas) {
        let (room, own_branches) = (drawing.room(area), drawing.tree.branches());
        hidden = most_branches.saturating_sub(room);
        let first = own_branches.saturating_sub(room + screen.scroll.clamp_to(hidden));
        drawing.draw(
            &mut surface.within(area),
            first..own_branches.min(first + room),
        );
    }
    let has_own_branches =
        [0, 1].map(|pane| is_aligned && drawings[0].owners.contains(&Some(pane)));
    draw_legend(
        &mut surface.within(legend),
        screen,
        has_own_branches,
        hidden,
    );
}

/// A tree, and for each of its nodes the pane whose colour it takes. None if both go there.
type TreeWithOwners = (Tree, Vec<Option<usize>>);

/// `hidden` is the number of branches that do not fit.
fn draw_legend(
    surface: &mut Surface,
    screen: &SearchScreen,
    has_own_branches: [bool; 2],
    hidden: usize,
) {
    let theme = surface.theme;
    let mut x = 0;
    for pane in (0..2).filter(|&pane| has_own_branches[pane]) {
        let name = short_title(screen.algorithm(pane)).to_lowercase();
        x = surface.text(x, 0, &format!("┄┄┄ only {name}  "), theme.pane(pane));
    }
    x = surface.text(x, 0, "×", theme.alarm());
    x = surface.text(x, 0, " dead end  ", theme.quiet());
    x = surface.text(x, 0, "★", theme.success());
    x = surface.text(x, 0, " solution", theme.quiet());
    let earlier = hidden - screen.scroll.clamp_to(hidden);
    if earlier > 0 {
        let forms = [
            format!("{earlier} earlier branches"),
            format!("{earlier} more"),
            String::new(),
        ];
        let text = first_fitting(forms, surface.width().saturating_sub(x + width_of("  ")));
        surface.text_right(surface.width(), 0, &text, theme.quiet());
    }
}

/// The tree of one pane's recent steps.
fn own_tree(screen: &SearchScreen, pane: usize) -> TreeWithOwners {
    let run = screen.run(pane);
    let tree = Tree::new(&run.recent.first_path, run.recent_steps());
    let owners = vec![Some(pane); tree.nodes.len()];
    (tree, owners)
}

/// The recent steps of both, merged in depth-first order.
fn shared_tree(screen: &SearchScreen) -> TreeWithOwners {
    let steps = [0, 1].map(|pane| screen.run(pane).recent_steps());
    let start = |pane: usize| {
        let is_truncated = screen.run(pane).recent.first_step > 0;
        steps[pane]
            .first()
            .filter(|_| is_truncated)
            .map(|record| record.position)
    };
    // The tree starts where the later of the two replays does. The other search is merged in from
    // the first step that both have.
    let base = usize::from(start(1) > start(0));
    let is_in = |pane: usize, record: &StepRecord| {
        (steps[pane].binary_search_by_key(&record.position, |record| record.position)).is_ok()
    };
    let has_to_join = start(base).is_some();
    let joining = (steps[1 - base].iter()).skip_while(|record| has_to_join && !is_in(base, record));
    let mut merged: Vec<StepRecord> = steps[base].iter().chain(joining).copied().collect();
    merged.sort_by_key(|record| (record.position, !record.is_dead_end()));
    merged.dedup_by_key(|record| record.position);

    let first_path = &screen.run(base).recent.first_path;
    let owner = |record: &StepRecord| (0..2).find(|&pane| !is_in(1 - pane, record));
    let assignments = merged.iter().filter(|record| record.is_assignment());
    let owners = first_path
        .iter()
        .map(|_| None)
        .chain(assignments.map(owner));
    (Tree::new(first_path, &merged), owners.collect())
}

const ROW_LABEL_WIDTH: u16 = 3;
/// The most cells across from one queen of the tree to the next.
const MAX_PITCH: u16 = 14;

/// A tree, and how to draw it.
struct TreeDrawing {
    tree: Tree,
    /// For each node, the pane whose colour it takes. None if both visit it.
    owners: Vec<Option<usize>>,
    /// Whether the branches of one pane alone are dotted, as well as in its colour.
    is_dotted: bool,
    size: Size,
    letters: Letters,
    theme: Theme,
}

/// How to draw the lines that lead to a node.
struct TreeEdge {
    across: char,
    down: char,
    style: Style,
}

impl TreeDrawing {
    fn is_upright(&self, area: Rect) -> bool {
        usize::from(area.height) >= 2 * self.size.get()
    }

    /// The fewest cells from one upright branch to the next.
    fn min_pitch(&self) -> u16 {
        if self.size.get() > 9 { 3 } else { 2 }
    }

    /// How many branches `area` has room for.
    fn room(&self, area: Rect) -> usize {
        let room = match self.is_upright(area) {
            true => area.width.saturating_sub(ROW_LABEL_WIDTH + 1) / self.min_pitch(),
            false => area.height,
        };
        room.max(1).into()
    }

    fn draw(&self, surface: &mut Surface, branches: Range<usize>) {
        match self.is_upright(surface.whole()) {
            true => self.draw_upright(surface, branches),
            false => self.draw_sideways(surface, branches),
        }
    }

    /// The nodes of some branches and their ancestors, each with its owner.
    fn nodes(&self, branches: Range<usize>) -> Vec<(&Node, Option<usize>)> {
        let indices = self.tree.nodes_in(branches).into_iter();
        (indices.map(|index| (&self.tree.nodes[index], self.owners[index]))).collect()
    }

    /// Each row of the board takes two lines: the edges from the parents, and then the queens.
    fn draw_upright(&self, surface: &mut Surface, branches: Range<usize>) {
        let room = surface.width().saturating_sub(ROW_LABEL_WIDTH + 1);
        let pitch = (room / branches.len().max(1) as u16).clamp(self.min_pitch(), MAX_PITCH);
        let first = branches.start;
        let x_of = |branch: usize| ROW_LABEL_WIDTH + branch.saturating_sub(first) as u16 * pitch;
        let has_one_root = (self.tree.nodes.first()).is_none_or(|root| !root.has_next_sibling);
        let y_of = |node: &Node| 2 * node.depth as u16 + u16::from(!has_one_root);

        for (node, owner) in self.nodes(branches) {
            let (x, y) = (x_of(node.branch), y_of(node));
            if let Some(above) = y.checked_sub(1) {
                let edge = self.edge(owner);
                if let Some(sibling_x) = node
                    .previous_sibling
                    .map(x_of)
                    .filter(|&sibling_x| sibling_x < x)
                {
                    let between = Rect::new(sibling_x + 1, above, x - sibling_x - 1, 1);
                    surface.fill(between, edge.across, edge.style);
                }
                let is_under_parent = node.previous_sibling.is_none() || x == ROW_LABEL_WIDTH;
                let joint = match (is_under_parent, node.has_next_sibling) {
                    (true, false) => edge.down,
                    (true, true) => '├',
                    (false, true) => '┬',
                    (false, false) => '╮',
                };
                surface.put(x, above, joint, edge.style);
            }
            let name = match pitch > self.min_pitch() + 1 {
                true => self.letters.square(node.queen),
                false => self.letters.column(node.queen.column).into(),
            };
            let end = surface.text(x, y, &name, self.style(node, owner));
            let row = self.letters.row(node.queen.row);
            surface.text_right(ROW_LABEL_WIDTH - 1, y, row, self.theme.quiet());
            match self.leaf_mark(node) {
                Some((glyph, style)) if y + 1 == surface.height() => {
                    surface.put(end, y, glyph, style)
                }
                Some((glyph, style)) => surface.put(x, y + 1, glyph, style),
                None => {}
            }
        }
    }

    /// Each branch takes a line, with the root on the left.
    fn draw_sideways(&self, surface: &mut Surface, branches: Range<usize>) {
        let side = self.size.get();
        let label_width = width_of(&self.letters.square(Square::at(side - 1, side - 1)));
        // An ellipsis may come before the queens, and a mark after them.
        let room = surface.width().saturating_sub(3);
        let pitch = (room / side as u16).clamp(label_width + 1, MAX_PITCH);
        let first = branches.start;
        let nodes = self.nodes(branches);
        let deepest = nodes.iter().map(|(node, _)| node.depth).max().unwrap_or(0);
        let newest = nodes
            .iter()
            .rfind(|(node, _)| node.on_path)
            .or(nodes.last());
        let first_depth = (deepest + 1)
            .saturating_sub((room / pitch).into())
            .min(newest.map_or(0, |(node, _)| node.depth));
        let y_of = |branch: usize| branch.saturating_sub(first) as u16;

        for (node, owner) in nodes {
            let y = y_of(node.branch);
            let Some(depth) = node.depth.checked_sub(first_depth) else {
                surface.put(0, y, '…', self.theme.quiet());
                continue;
            };
            let x = u16::from(first_depth > 0) + depth as u16 * pitch;
            let edge = self.edge(owner);
            if let Some(sibling_y) = node
                .previous_sibling
                .map(y_of)
                .filter(|&sibling_y| sibling_y < y)
            {
                let between = Rect::new(x, sibling_y + 1, 1, y - sibling_y - 1);
                surface.fill(between, edge.down, edge.style);
            }
            let is_beside_parent = node.depth > 0 && (node.previous_sibling.is_none() || y == 0);
            let joint = match (
                is_beside_parent,
                node.previous_sibling.is_some(),
                node.has_next_sibling,
            ) {
                (false, false, false) => ' ',
                (false, false, true) => '╭',
                (false, true, false) => '╰',
                (false, true, true) => '├',
                (true, false, false) => edge.across,
                (true, false, true) => '┬',
                (true, true, false) => '┴',
                (true, true, true) => '┼',
            };
            surface.put(x, y, joint, edge.style);
            let name = self.letters.square(node.queen);
            if is_beside_parent && depth > 0 {
                let parent_end = x + 1 + label_width - pitch;
                let between = Rect::new(parent_end, y, x - parent_end, 1);
                surface.fill(between, edge.across, edge.style);
            }
            let name = format!("{name:─>width$}", width = usize::from(label_width));
            let end = surface.text(x + 1, y, &name, self.style(node, owner));
            if let Some((glyph, style)) = self.leaf_mark(node) {
                surface.put(end + 1, y, glyph, style);
            }
        }
    }

    /// Queens that are on the board now stand out.
    fn style(&self, node: &Node, owner: Option<usize>) -> Style {
        let style = owner.map_or(self.theme.text(), |pane| self.theme.pane(pane));
        match node.on_path {
            true => style.bold().reversed(),
            false => style,
        }
    }

    fn edge(&self, owner: Option<usize>) -> TreeEdge {
        let is_dotted = self.is_dotted && owner.is_some();
        TreeEdge {
            across: if is_dotted { '┄' } else { '─' },
            down: if is_dotted { '┆' } else { '│' },
            style: owner.map_or(self.theme.quiet(), |pane| self.theme.pane(pane)),
        }
    }

    fn leaf_mark(&self, node: &Node) -> Option<(char, Style)> {
        Some(match node.leaf? {
            Leaf::DeadEnd => ('×', self.theme.alarm()),
            Leaf::Solution => ('★', self.theme.success()),
        })
    }
}
