//! The constraint network: a ring of variables, with an edge between every two.

use queens::board::{ColumnSet, Letters, Problem, Row};
use queens::search::Revision;

use super::style::{
    AMBER, BLUE, BODY, DEAD_END_FONT, DrawingWithLegend, INK, LABEL, LIGHT_GREY, PALE_BLUE,
    PALE_RED, PictureLegendEntry, RED, SAMPLE, circle, on_circle,
};
use crate::consistency::Consistency;
use crate::graphics::{Anchor, Colour, Drawing, Font, Outline, Paint, Point, Stroke, Text};
use crate::scene::Scene;
use crate::words;

const CENTRE: Point = Point::new(0.0, 0.0);
const NODE_RADIUS: f32 = 18.0;
const SAMPLE_RADIUS: f32 = 9.0;
const MIN_RING_RADIUS: f32 = 120.0;
const RING_RADIUS_PER_ROW: f32 = 10.0;
const NAME_SIZE: f32 = 13.0;
/// With more rows, the domains are listed beside the ring.
const MAX_ROWS_WITH_DOMAINS_AT_NODES: usize = 8;
const DOMAIN_GAP: f32 = 8.0;
const LIST_GAP: f32 = 28.0;
const LIST_LEADING: f32 = 21.0;
/// With more rows, labels pile up where edges cross.
const MAX_ROWS_WITH_EDGE_LABELS: usize = 5;
const EDGE_LABEL_RADIUS: f32 = 9.0;
/// An edge through the ring's centre crosses another there, so its label is not halfway along it
/// but at this share of its length.
const OFF_CENTRE: f32 = 0.32;
/// With more rows than this, the edges are drawn thin, or they would merge.
const MAX_ROWS_WITH_FULL_EDGES: usize = 12;
const EDGE: Stroke = Stroke::solid(LIGHT_GREY, 1.2);
const FINE_EDGE: Stroke = Stroke::solid(LIGHT_GREY, 0.5);
const ARROW: Stroke = Stroke::solid(AMBER, 3.0);
const ARROW_HEAD: f32 = 12.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum NodeState {
    Open,
    Assigned,
    Emptied,
}

/// One variable of the network.
struct GraphNode {
    row: Row,
    domain: ColumnSet,
    has_queen: bool,
}

/// A network to draw: each row's domain, and the arc that was just revised.
pub struct NetworkGraph {
    nodes: Vec<GraphNode>,
    revision: Option<Revision>,
    letters: Letters,
}

impl NetworkGraph {
    pub fn after_givens(problem: &Problem, letters: Letters) -> Self {
        let consistency = Consistency::of(*problem);
        let node = |row| GraphNode {
            row,
            domain: consistency.domain(row),
            has_queen: problem.givens().column_in(row).is_some(),
        };
        Self {
            nodes: problem.size().rows().iter().map(node).collect(),
            revision: None,
            letters,
        }
    }

    pub fn of_scene(scene: &Scene, letters: Letters) -> Self {
        let node = |row| GraphNode {
            row,
            domain: scene.domain(row),
            has_queen: scene.queen_in(row).is_some(),
        };
        Self {
            nodes: scene.size().rows().iter().map(node).collect(),
            revision: scene.revision(),
            letters,
        }
    }

    pub fn draw(&self) -> DrawingWithLegend {
        let mut ring = Drawing::default();
        self.draw_edges(&mut ring);
        if let Some(Revision { row, against, .. }) = self.revision {
            let tail = self.centre_of(row);
            draw_arrow(
                &mut ring,
                tail,
                self.centre_of(against).towards(tail, NODE_RADIUS),
            );
        }
        if self.has_edge_labels() {
            self.label_edges(&mut ring);
        }
        for node in &self.nodes {
            let centre = self.centre_of(node.row);
            let state = node.state();
            ring.draw(circle(centre, NODE_RADIUS), state.paint());
            let font = Font::bold(NAME_SIZE, state.ink());
            ring.write(Text::level_with(
                words::variable(node.row, self.letters),
                centre,
                Anchor::Middle,
                font,
            ));
        }
        let drawing = if self.nodes.len() <= MAX_ROWS_WITH_DOMAINS_AT_NODES {
            self.write_domains_at_nodes(&mut ring);
            ring.trimmed()
        } else {
            Drawing::beside([ring.trimmed(), self.domain_list()], LIST_GAP)
        };
        DrawingWithLegend {
            drawing,
            legend: self.legend(),
        }
    }

    /// The rows go clockwise, and the first two are level at the top.
    fn centre_of(&self, row: Row) -> Point {
        let rows = self.nodes.len() as f32;
        let radius = (rows * RING_RADIUS_PER_ROW).max(MIN_RING_RADIUS);
        on_circle(CENTRE, radius, (row.index() as f32 - 0.5) / rows)
    }

    fn edges(&self) -> impl Iterator<Item = [Row; 2]> + use<> {
        let rows = self.nodes.len();
        (0..rows)
            .flat_map(move |upper| (upper + 1..rows).map(move |lower| [upper, lower].map(Row::new)))
    }

    fn has_edge_labels(&self) -> bool {
        self.nodes.len() <= MAX_ROWS_WITH_EDGE_LABELS
    }

    fn draw_edges(&self, drawing: &mut Drawing) {
        let stroke = if self.nodes.len() <= MAX_ROWS_WITH_FULL_EDGES {
            EDGE
        } else {
            FINE_EDGE
        };
        for rows in self.edges() {
            let ends = rows.map(|row| self.centre_of(row));
            drawing.draw(Outline::Segments(vec![ends]), Paint::stroked(stroke));
        }
    }

    fn label_edges(&self, drawing: &mut Drawing) {
        for [upper, lower] in self.edges() {
            let distance = upper.distance(lower);
            let is_diameter = 2 * distance as usize == self.nodes.len() && distance > 1;
            let share = if is_diameter { OFF_CENTRE } else { 0.5 };
            let [start, end] = [upper, lower].map(|row| self.centre_of(row));
            let at = start.towards(end, start.distance_to(end) * share);
            drawing.draw(circle(at, EDGE_LABEL_RADIUS), Paint::filled(Colour::WHITE));
            drawing.write(Text::level_with(
                distance.to_string(),
                at,
                Anchor::Middle,
                LABEL,
            ));
        }
    }

    fn write_domains_at_nodes(&self, drawing: &mut Drawing) {
        let reach = NODE_RADIUS + DOMAIN_GAP;
        for node in &self.nodes {
            let centre = self.centre_of(node.row);
            let (at, anchor) = if centre.x.abs() < NODE_RADIUS {
                (
                    centre.moved(0.0, reach + BODY.half_height()),
                    Anchor::Middle,
                )
            } else if centre.x < 0.0 {
                (centre.moved(-reach, 0.0), Anchor::End)
            } else {
                (centre.moved(reach, 0.0), Anchor::Start)
            };
            let set = words::as_set(node.domain, self.letters);
            drawing.write(Text::level_with(set, at, anchor, node.font()));
        }
    }

    fn domain_list(&self) -> Drawing {
        let mut list = Drawing::default();
        for node in &self.nodes {
            let at = Point::new(0.0, node.row.index() as f32 * LIST_LEADING);
            let name = format!("{} ∈", words::variable(node.row, self.letters));
            let set = words::as_set(node.domain, self.letters);
            list.write(Text::level_with(name, at, Anchor::End, BODY));
            let after = at.moved(BODY.width_of(" "), 0.0);
            list.write(Text::level_with(set, after, Anchor::Start, node.font()));
        }
        list.trimmed()
    }

    fn legend(&self) -> Vec<PictureLegendEntry> {
        let middle = SAMPLE.centre();
        let ends = [SAMPLE.left, SAMPLE.right].map(|x| Point::new(x, middle.y));
        let mut legend = Vec::new();
        for state in [NodeState::Open, NodeState::Assigned, NodeState::Emptied] {
            if self.nodes.iter().any(|node| node.state() == state) {
                legend.push(PictureLegendEntry::new(state.meaning(), |sample| {
                    sample.draw(circle(middle, SAMPLE_RADIUS), state.paint());
                }));
            }
        }
        if self.nodes.len() > 1 {
            let meaning = if self.has_edge_labels() {
                "X ≠ Y and |X − Y| ≠ the number on the edge"
            } else {
                "X ≠ Y and |X − Y| ≠ d, for rows X and Y that are d apart"
            };
            legend.push(PictureLegendEntry::new(meaning, |sample| {
                sample.draw(Outline::Segments(vec![ends]), Paint::stroked(EDGE));
            }));
        }
        if self.revision.is_some() {
            legend.push(PictureLegendEntry::new(
                "the arc just revised: its tail is tested against its head",
                |sample| draw_arrow(sample, ends[0], ends[1]),
            ));
        }
        legend
    }
}

fn draw_arrow(drawing: &mut Drawing, tail: Point, tip: Point) {
    let neck = tip.towards(tail, ARROW_HEAD);
    let barb = |side: f32| neck.moved((tip.y - neck.y) * side, (neck.x - tip.x) * side);
    drawing.draw(Outline::Segments(vec![[tail, neck]]), Paint::stroked(ARROW));
    let head = Outline::Polygon(vec![tip, barb(0.5), barb(-0.5)]);
    drawing.draw(head, Paint::filled(ARROW.colour));
}

impl GraphNode {
    fn state(&self) -> NodeState {
        if self.domain.is_empty() {
            NodeState::Emptied
        } else if self.has_queen {
            NodeState::Assigned
        } else {
            NodeState::Open
        }
    }

    fn font(&self) -> Font {
        if self.domain.is_empty() {
            DEAD_END_FONT
        } else {
            BODY
        }
    }
}

impl NodeState {
    fn paint(self) -> Paint {
        match self {
            NodeState::Open => Paint::outlined(PALE_BLUE, Stroke::solid(BLUE, 1.5)),
            NodeState::Assigned => Paint::outlined(INK, Stroke::solid(INK, 1.5)),
            NodeState::Emptied => {
                let edge = Stroke {
                    dashes: &[4.0, 3.0],
                    ..Stroke::solid(RED, 2.5)
                };
                Paint::outlined(PALE_RED, edge)
            }
        }
    }

    fn ink(self) -> Colour {
        match self {
            NodeState::Open => INK,
            NodeState::Assigned => Colour::WHITE,
            NodeState::Emptied => RED,
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            NodeState::Open => "a row, with the columns left to it",
            NodeState::Assigned => "a row with a queen",
            NodeState::Emptied => "dead end",
        }
    }
}
