//! A search tree: a node for each queen that was assigned, below the queen assigned before it.
//!
//! The tree is built by replaying the search. A second search, the rival, may run alongside to
//! show which nodes it skips.

use queens::board::{Letters, Problem, Row, Square};
use queens::search::{BacktrackRule, Move, PathProbe, Position, Solver, Strategy};

use super::style::{
    AMBER, BLUE, DrawingWithLegend, GREEN, GREY, INK, LABEL, PALE_AMBER, PALE_BLUE,
    PictureLegendEntry, RED, SAMPLE, circle, cross, on_circle,
};
use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Outline, Paint, Point, Stroke, Text};
use crate::scene::tree::{Leaf, Node, Tree};
use crate::words::narrator::StepRecord;

const NODE_FONT: Font = Font::regular(12.0, INK);
const MIN_RADIUS: f32 = 10.0;
/// Between a node's label and its rim.
const PADDING: f32 = 3.0;
/// A tree with few leaves spreads towards this width, as far as `WIDEST_GAP` allows.
const SPREAD_WIDTH: f32 = 560.0;
const WIDEST_GAP: f32 = 32.0;
const TIGHTEST_GAP: f32 = 4.0;
const LEVEL_GAP: f32 = 26.0;
const ROOT_RADIUS: f32 = 3.5;
/// From a leaf's rim to the middle of its mark.
const MARK_DROP: f32 = 11.0;
const CROSS_REACH: f32 = 4.5;
const CROSS: Stroke = Stroke::solid(RED, 2.0);
const STAR_RADIUS: f32 = 9.0;
const STAR_INNER_RADIUS: f32 = 3.8;
const STAR_CORNERS: u8 = 10;
/// The background of every second level.
const BAND: Colour = Colour::hex(0xf5f6f8);
const BAND_OVERHANG: f32 = 8.0;
const SKIPPED: Colour = Colour::hex(0x7c8494);
const DASHES: &[f32] = &[3.0, 2.5];
/// A tree with more leaves than this is too wide to read.
pub const MAX_LEAVES: usize = 120;
/// A rival that backjumps must be run to see what it jumps over. Its jumps after this many steps
/// are not marked.
const MAX_RIVAL_STEPS: u64 = 2_000_000;

/// How a node and the edge into it are drawn.
#[derive(Debug, Clone, Copy, Default)]
struct NodeStyle {
    is_on_board: bool,
    is_skipped: bool,
}

/// Where each node of a tree is drawn.
struct TreeLayout<'a> {
    nodes: &'a [Node],
    /// The row of each level, unless that differs from branch to branch.
    rows: Option<Vec<Row>>,
    letters: Letters,
    radius: f32,
    /// Each node's children. Node 0 is the empty board, and `nodes` follow from 1.
    children: Vec<Vec<usize>>,
    centres: Vec<Point>,
}

/// `rival` is the name in the legend's entry `skipped by …`.
pub fn draw(tree: &Tree, problem: &Problem, letters: Letters, rival: &str) -> DrawingWithLegend {
    let layout = TreeLayout::of(tree, letters);
    let givens = problem.givens().len();
    // A given queen has no siblings, so it can be the root in place of the empty board.
    let shows_start = givens == 0 || tree.nodes.is_empty();
    let mut drawing = Drawing::default();
    layout.draw_levels(&mut drawing, givens, shows_start);
    layout.draw_edges(&mut drawing, shows_start);
    if shows_start {
        drawing.draw(circle(layout.centres[0], ROOT_RADIUS), Paint::filled(INK));
    }
    layout.draw_nodes(&mut drawing);
    DrawingWithLegend {
        drawing: drawing.trimmed(),
        legend: layout.legend(rival),
    }
}

impl<'a> TreeLayout<'a> {
    fn of(tree: &'a Tree, letters: Letters) -> Self {
        let mut layout = Self {
            nodes: &tree.nodes,
            rows: rows_of_levels(&tree.nodes),
            letters,
            radius: MIN_RADIUS,
            children: children(&tree.nodes),
            centres: Vec::new(),
        };
        layout.radius = (tree.nodes.iter())
            .map(|node| (NODE_FONT.width_of(&layout.label(node)) / 2.0 + PADDING).ceil())
            .fold(MIN_RADIUS, f32::max);
        let diameter = 2.0 * layout.radius;
        let room = (SPREAD_WIDTH / tree.branches().max(1) as f32).floor();
        let pitch = room.clamp(diameter + TIGHTEST_GAP, diameter + WIDEST_GAP);
        let levels = std::iter::once(0).chain(tree.nodes.iter().map(|node| node.depth + 1));
        layout.centres = (tidy_positions(&layout.children).into_iter().zip(levels))
            .map(|(x, level)| Point::new(x * pitch, layout.y_of(level)))
            .collect();
        layout
    }

    /// The empty board is on level 0, and the first queen on level 1.
    fn y_of(&self, level: usize) -> f32 {
        level as f32 * (2.0 * self.radius + LEVEL_GAP)
    }

    fn label(&self, node: &Node) -> String {
        match self.rows {
            Some(_) => self.letters.column(node.queen.column).to_owned(),
            None => self.letters.square(node.queen),
        }
    }

    fn level_name(&self, level: usize, givens: usize) -> String {
        let name = match &self.rows {
            _ if level == 0 => return "start".into(),
            Some(rows) => format!("row {}", self.letters.row(rows[level - 1])),
            None => format!("queen {level}"),
        };
        if level <= givens {
            format!("{name}, given")
        } else {
            name
        }
    }

    fn draw_levels(&self, drawing: &mut Drawing, givens: usize, shows_start: bool) {
        let across = || self.centres.iter().map(|centre| centre.x);
        let left = across().fold(0.0, f32::min) - self.radius - BAND_OVERHANG;
        let right = across().fold(0.0, f32::max) + self.radius + BAND_OVERHANG;
        let deepest = self.nodes.iter().map(|node| node.depth + 1).max();
        let levels = usize::from(!shows_start)..=deepest.unwrap_or(0);
        let widths = (levels.clone()).map(|level| LABEL.width_of(&self.level_name(level, givens)));
        let names_left = left - BAND_OVERHANG - widths.fold(0.0, f32::max);
        for level in levels {
            let y = self.y_of(level);
            if level % 2 == 1 {
                let reach = self.y_of(1) / 2.0;
                let corners = [
                    Point::new(names_left - BAND_OVERHANG, y - reach),
                    Point::new(right, y + reach),
                ];
                drawing.fill(Area::around(corners), BAND);
            }
            let name = self.level_name(level, givens);
            drawing.write(Text::level_with(
                name,
                Point::new(names_left, y),
                Anchor::Start,
                LABEL,
            ));
        }
    }

    /// An edge runs from the bottom of a node to the top of its child, so it crosses no third node.
    fn draw_edges(&self, drawing: &mut Drawing, shows_start: bool) {
        let parents = self.children.iter().enumerate();
        for (parent, children) in parents.skip(usize::from(!shows_start)) {
            let drop = if parent == 0 { 0.0 } else { self.radius };
            let foot = self.centres[parent].moved(0.0, drop);
            for &child in children {
                let top = self.centres[child].moved(0.0, -self.radius);
                let edge = NodeStyle::of(&self.nodes[child - 1]).edge();
                drawing.draw(Outline::Segments(vec![[foot, top]]), Paint::stroked(edge));
            }
        }
    }

    fn draw_nodes(&self, drawing: &mut Drawing) {
        for (node, &centre) in self.nodes.iter().zip(&self.centres[1..]) {
            let style = NodeStyle::of(node);
            drawing.draw(circle(centre, self.radius), style.paint());
            drawing.write(Text::level_with(
                self.label(node),
                centre,
                Anchor::Middle,
                style.font(),
            ));
            if let Some(leaf) = node.leaf {
                draw_mark(drawing, centre.moved(0.0, self.radius + MARK_DROP), leaf);
            }
        }
    }

    fn legend(&self, rival: &str) -> Vec<PictureLegendEntry> {
        let middle = SAMPLE.centre();
        let node_entry = |name: &str, style: NodeStyle| {
            PictureLegendEntry::new(name, |sample| {
                sample.draw(circle(middle, MIN_RADIUS), style.paint())
            })
        };
        let plain = NodeStyle::default();
        let mut legend = Vec::new();
        if !self.nodes.is_empty() {
            let name = match self.rows {
                Some(_) => "a queen assigned to that column",
                None => "a queen assigned to that square",
            };
            legend.push(node_entry(name, plain));
        }
        if self.nodes.iter().any(|node| node.skipped_by_other) {
            let skipped = NodeStyle {
                is_skipped: true,
                ..plain
            };
            legend.push(node_entry(&format!("skipped by {rival}"), skipped));
        }
        if self.nodes.iter().any(|node| node.on_path) {
            let on_board = NodeStyle {
                is_on_board: true,
                ..plain
            };
            legend.push(node_entry("on the board now", on_board));
        }
        for (leaf, name) in [(Leaf::DeadEnd, "dead end"), (Leaf::Solution, "solution")] {
            if self.nodes.iter().any(|node| node.leaf == Some(leaf)) {
                legend.push(PictureLegendEntry::new(name, |sample| {
                    draw_mark(sample, middle, leaf)
                }));
            }
        }
        legend
    }
}

/// The row of each level. None if it differs from branch to branch.
fn rows_of_levels(nodes: &[Node]) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    for node in nodes {
        match rows.get(node.depth) {
            None => rows.push(node.queen.row),
            Some(&row) if row != node.queen.row => return None,
            Some(_) => {}
        }
    }
    Some(rows)
}

/// Each node's children, numbered as in [`TreeLayout::children`].
fn children(nodes: &[Node]) -> Vec<Vec<usize>> {
    let mut children = vec![Vec::new(); nodes.len() + 1];
    let mut ancestors = vec![0];
    for (number, node) in (1..).zip(nodes) {
        ancestors.truncate(node.depth + 1);
        children[ancestors[node.depth]].push(number);
        ancestors.push(number);
    }
    children
}

fn draw_mark(drawing: &mut Drawing, centre: Point, leaf: Leaf) {
    match leaf {
        Leaf::DeadEnd => drawing.draw(cross(centre, CROSS_REACH), Paint::stroked(CROSS)),
        Leaf::Solution => {
            let radii = [STAR_RADIUS, STAR_INNER_RADIUS].into_iter().cycle();
            let corners = (0..STAR_CORNERS).zip(radii).map(|(corner, radius)| {
                on_circle(centre, radius, f32::from(corner) / f32::from(STAR_CORNERS))
            });
            drawing.draw(Outline::Polygon(corners.collect()), Paint::filled(GREEN));
        }
    }
}

impl NodeStyle {
    fn of(node: &Node) -> Self {
        Self {
            is_on_board: node.on_path,
            is_skipped: node.skipped_by_other,
        }
    }

    fn edge(self) -> Stroke {
        let stroke = if self.is_on_board {
            Stroke::solid(AMBER, 2.6)
        } else if self.is_skipped {
            Stroke::solid(SKIPPED, 1.1)
        } else {
            Stroke::solid(BLUE, 1.4)
        };
        Stroke {
            dashes: if self.is_skipped { DASHES } else { &[] },
            ..stroke
        }
    }

    fn paint(self) -> Paint {
        let fill = if self.is_skipped {
            Colour::WHITE
        } else if self.is_on_board {
            PALE_AMBER
        } else {
            PALE_BLUE
        };
        Paint::outlined(fill, self.edge())
    }

    fn font(self) -> Font {
        Font {
            colour: if self.is_skipped { GREY } else { INK },
            ..NODE_FONT
        }
    }
}

/// The leftmost and rightmost positions of a subtree on one level.
#[derive(Debug, Clone, Copy)]
struct Contour {
    left: f32,
    right: f32,
}

/// The tidy layout of Reingold and Tilford: each node's x, with the root at 0, each parent centred
/// over its children, and the nodes of a level at least 1 apart. Node 0 is the root, and a node
/// comes after its parent.
pub fn tidy_positions(children: &[Vec<usize>]) -> Vec<f32> {
    let mut positions = vec![0.0; children.len()];
    arrange(0, children, &mut positions);
    for (parent, own_children) in children.iter().enumerate() {
        for &child in own_children {
            positions[child] += positions[parent];
        }
    }
    positions
}

/// Sets the offset from its parent of each node under `node`. Returns the subtree's contour on each
/// level, from the top.
fn arrange(node: usize, children: &[Vec<usize>], offsets: &mut [f32]) -> Vec<Contour> {
    let lone_node = Contour {
        left: 0.0,
        right: 0.0,
    };
    let Some(&last_child) = children[node].last() else {
        // The level under a leaf is kept free for its mark.
        return vec![lone_node; 2];
    };
    let mut below: Vec<Contour> = Vec::new();
    for &child in &children[node] {
        let contours = arrange(child, children, offsets);
        let clearances = below.iter().zip(&contours);
        let offset = clearances
            .map(|(taken, next)| taken.right + 1.0 - next.left)
            .fold(0.0, f32::max);
        offsets[child] = offset;
        for (level, contour) in contours.into_iter().enumerate() {
            match below.get_mut(level) {
                Some(taken) => taken.right = contour.right + offset,
                None => below.push(contour.shifted(offset)),
            }
        }
    }
    let middle = offsets[last_child] / 2.0;
    for &child in &children[node] {
        offsets[child] -= middle;
    }
    let below = below.into_iter().map(|contour| contour.shifted(-middle));
    std::iter::once(lone_node).chain(below).collect()
}

impl Contour {
    fn shifted(self, by: f32) -> Self {
        Self {
            left: self.left + by,
            right: self.right + by,
        }
    }
}

/// The last step at which the tree has at most `MAX_LEAVES` leaves. None if it never has more.
/// `solver` must be at its start.
pub fn last_readable_step(mut solver: Solver) -> Option<u64> {
    let mut leaves = 1;
    let mut follows_lift = false;
    while solver.step(&mut ()) {
        let is_placement = has_placed(&solver);
        leaves += usize::from(is_placement && follows_lift);
        follows_lift = !is_placement;
        if leaves > MAX_LEAVES {
            return Some(solver.counters().steps() - 1);
        }
    }
    None
}

fn has_placed(solver: &Solver) -> bool {
    let change = solver.last_step().map(|step| step.change);
    matches!(change, Some(Move::Place { .. }))
}

/// The tree that `solver` has walked so far. `rival` must try rows and columns in the same order.
pub fn tree_of(solver: &Solver, rival: Option<Strategy>) -> Tree {
    let problem = *solver.problem();
    let mut replay = Solver::new(problem, solver.strategy());
    let mut rival = rival.map(|strategy| RivalSearch {
        probe: PathProbe::new(problem, strategy),
        solver: Solver::new(problem, strategy),
    });
    let mut records = Vec::new();
    let mut skipped = Vec::new();
    for _ in 0..solver.counters().steps() {
        replay.run(1);
        records.extend(StepRecord::of(&replay, BacktrackRule::default()));
        if let Some(rival) = rival.as_mut().filter(|_| has_placed(&replay)) {
            let path: Vec<Square> = replay.path().collect();
            skipped.push(!rival.visits(&path, replay.position()));
        }
    }
    let mut tree = Tree::new(&[], &records);
    for (node, is_skipped) in tree.nodes.iter_mut().zip(skipped) {
        node.skipped_by_other = is_skipped;
    }
    if solver.is_finished() {
        tree.nodes.iter_mut().for_each(|node| node.on_path = false);
        // A given queen is never taken back, so no step says that it has led nowhere.
        if let Some(last) = tree.nodes.last_mut() {
            last.leaf.get_or_insert(Leaf::DeadEnd);
        }
    }
    tree
}

/// Tells whether another search visits a node. Nodes must be asked about in depth-first order.
struct RivalSearch {
    probe: PathProbe,
    solver: Solver,
}

impl RivalSearch {
    fn visits(&mut self, path: &[Square], position: Position) -> bool {
        self.probe.reaches(path) && !self.jumps_past(position)
    }

    fn jumps_past(&mut self, position: Position) -> bool {
        let solver = &mut self.solver;
        if !solver.strategy().algorithm.jumps() {
            return false;
        }
        while solver.position() < position && solver.counters().steps() < MAX_RIVAL_STEPS {
            if !solver.step(&mut ()) {
                return true;
            }
        }
        solver.position() > position
    }
}
