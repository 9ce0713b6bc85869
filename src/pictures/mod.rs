//! Boards, search trees and constraint networks, drawn for a page or a slide.
//!
//! This file arranges them: a panel for each search, with captions and one legend. Symbols differ in
//! shape as well as colour, so the pictures also work in grey.

mod board;
mod local;
mod marks;
mod network;
mod sketch;
mod style;
#[cfg(test)]
mod tests;
mod tree;

use queens::board::{Letters, Placement, Problem};
use queens::search::{Solver, Strategy};

use crate::graphics::{Drawing, Font};
use crate::moment::Comparison;
use crate::scene::tree::{Leaf, Tree};
use crate::scene::{InspectTarget, Reason, Scene};
use crate::words::narrator::Narrator;
use crate::words::{counted, grouped, spaced_orders};
use network::NetworkGraph;
use style::{BODY, DrawingWithLegend, INK, LABEL, text_block, with_legend};

pub use local::local_boards;
pub use sketch::{RowFrame, Sketch};
pub use tree::{MAX_LEAVES, last_readable_step};

const HEADING: Font = Font::bold(17.0, INK);
const TITLE: Font = Font::bold(14.0, INK);
const MARGIN: f32 = 14.0;
const PANEL_GAP: f32 = 32.0;
const CAPTION_GAP: f32 = 10.0;
const LINE_GAP: f32 = 2.0;
const MIN_TEXT_WIDTH: f32 = 320.0;
const MAX_PANELS_PER_ROW: usize = 3;
/// Trees whose total width exceeds this are stacked vertically.
const MAX_WIDTH_OF_TREES: f32 = 1200.0;
/// A margin that just keeps the outermost strokes from being clipped.
const THIN_MARGIN: f32 = 4.0;

/// Draws the searches of a comparison, a panel for each.
pub struct SearchPictures<'a> {
    pub comparison: &'a Comparison,
    pub has_captions: bool,
}

/// The square or row to explain, and on which board.
#[derive(Clone, Copy)]
pub struct Inspection {
    /// The index of the board's panel.
    pub panel: usize,
    pub target: InspectTarget,
}

/// One search's panel: its picture, with the text above and below it.
struct CaptionedPicture {
    title: String,
    /// One short line of figures, above the picture.
    status: String,
    picture: DrawingWithLegend,
    /// Sentences under the picture.
    caption: String,
}

impl SearchPictures<'_> {
    pub fn boards(&self, scenes: &[Scene], inspection: Option<Inspection>) -> Drawing {
        let Comparison { letters, rule, .. } = *self.comparison;
        let panel = |(index, scene): (usize, &Scene)| {
            let own = inspection.filter(|inspection| inspection.panel == index);
            let target = own.map(|inspection| inspection.target);
            let caption = match target {
                Some(InspectTarget::Square(square)) => Reason::of(scene, square, letters).text,
                Some(InspectTarget::Counter(row)) => {
                    Reason::of_counter(scene, row, rule, letters).text
                }
                None => self.narration(scene),
            };
            self.scene_panel(scene, board::of_scene(scene, letters, target), caption)
        };
        let panels = scenes.iter().enumerate().map(panel).collect();
        self.arranged("Board", panels, panels_per_row(scenes.len()))
    }

    pub fn networks(&self, scenes: &[Scene]) -> Drawing {
        let panel = |scene: &Scene| {
            let network = NetworkGraph::of_scene(scene, self.comparison.letters);
            self.scene_panel(scene, network.draw(), self.narration(scene))
        };
        let panels = scenes.iter().map(panel).collect();
        self.arranged("Constraint network", panels, panels_per_row(scenes.len()))
    }

    pub fn consistent_network(&self) -> Drawing {
        let problem = &self.comparison.problem;
        let rows = problem.size().get();
        let panel = CaptionedPicture {
            title: "The constraint network".into(),
            status: format!(
                "{} · {}",
                counted(rows, "variable"),
                counted(rows * (rows - 1) / 2, "constraint")
            ),
            picture: NetworkGraph::after_givens(problem, self.comparison.letters).draw(),
            caption: "The domains are what arc consistency leaves.".into(),
        };
        self.arranged("Constraint network", vec![panel], 1)
    }

    /// The search trees. The last marks the nodes that the first search skips, and the others those
    /// that the last skips. Nothing is marked if the two take rows or columns in different orders.
    pub fn trees(&self, scenes: &[Scene]) -> Drawing {
        let last = scenes.len() - 1;
        let panel = |(index, scene): (usize, &Scene)| {
            let rival = &scenes[if index == last { 0 } else { last }];
            self.tree_panel(&scene.solver, rival.solver.strategy())
        };
        let panels: Vec<CaptionedPicture> = scenes.iter().enumerate().map(panel).collect();
        let widths = panels.iter().map(CaptionedPicture::text_width);
        let fit_side_by_side = widths.sum::<f32>() <= MAX_WIDTH_OF_TREES;
        let per_row = if fit_side_by_side { panels.len() } else { 1 };
        self.arranged("Search tree", panels, per_row)
    }

    fn tree_panel(&self, solver: &Solver, rival: Strategy) -> CaptionedPicture {
        let strategy = solver.strategy();
        let is_comparable = rival != strategy && rival.same_order_as(strategy);
        let tree = tree::tree_of(solver, is_comparable.then_some(rival));
        let skipped = tree.nodes.iter().filter(|node| node.skipped_by_other);
        let caption = match skipped.count() {
            0 if is_comparable || rival == strategy => String::new(),
            0 => format!("Nothing is marked as skipped, since {rival} searches in another order."),
            count => format!(
                "Skipped by {rival}: {count} of {} assignments.",
                tree.nodes.len()
            ),
        };
        let Comparison {
            problem, letters, ..
        } = self.comparison;
        CaptionedPicture {
            title: title(strategy),
            status: format!("{} · {}", step_name(solver), totals(&tree)),
            picture: tree::draw(&tree, problem, *letters, &rival.to_string()),
            caption,
        }
    }

    fn scene_panel(
        &self,
        scene: &Scene,
        picture: DrawingWithLegend,
        caption: String,
    ) -> CaptionedPicture {
        CaptionedPicture {
            title: title(scene.solver.strategy()),
            status: self.status(scene),
            picture,
            caption,
        }
    }

    fn narration(&self, scene: &Scene) -> String {
        let Comparison { letters, rule, .. } = *self.comparison;
        scene.narration(Narrator { letters, rule }).join(" ")
    }

    fn status(&self, scene: &Scene) -> String {
        let step = match scene.mid_step {
            Some(within) => format!(
                "Step {}, event {} of {}",
                grouped(scene.step),
                within.shown,
                within.all
            ),
            None => step_name(&scene.solver),
        };
        let backtracks = scene.solver.counters().backtracks(self.comparison.rule);
        format!(
            "{step} · {} · {}",
            counted(backtracks, "backtrack"),
            counted(scene.checks, "check")
        )
    }

    /// `subject` names what the panels show, for the drawing's title.
    fn arranged(&self, subject: &str, panels: Vec<CaptionedPicture>, per_row: usize) -> Drawing {
        let name = self.comparison.name();
        let title = format!("{subject}: {name}");
        arranged(panels, per_row, self.has_captions.then_some(name)).titled(title)
    }
}

/// How many panels go in a row, so that the rows are about equally full.
fn panels_per_row(panels: usize) -> usize {
    panels.div_ceil(panels.div_ceil(MAX_PANELS_PER_ROW))
}

/// Lays out `panels` in a grid, above one legend. With no `heading`, a panel keeps none of its text,
/// except its title if there are several.
fn arranged(mut panels: Vec<CaptionedPicture>, per_row: usize, heading: Option<String>) -> Drawing {
    let entries = panels
        .iter_mut()
        .flat_map(|panel| std::mem::take(&mut panel.picture.legend));
    let entries = entries.collect();
    let is_alone = panels.len() == 1;
    let mut panels: Vec<Drawing> = (panels.into_iter())
        .map(|panel| match (heading.is_some(), is_alone) {
            (true, _) => panel.captioned(),
            (false, true) => panel.picture.drawing,
            (false, false) => panel.titled(),
        })
        .collect();
    if panels.len() > per_row {
        let widest = panels.iter().map(|panel| panel.width).fold(0.0, f32::max);
        panels.iter_mut().for_each(|panel| panel.width = widest);
    }
    let rows = panels
        .chunks(per_row)
        .map(|row| Drawing::beside(row.to_vec(), PANEL_GAP));
    let mut page = with_legend(Drawing::stacked(rows, PANEL_GAP), entries);
    if let Some(name) = heading {
        let heading = text_block(&name, HEADING, page.width.max(MIN_TEXT_WIDTH));
        page = Drawing::stacked([heading, page], CAPTION_GAP);
    }
    page.with_margin(MARGIN)
}

impl CaptionedPicture {
    fn text_width(&self) -> f32 {
        let widths = [
            self.picture.drawing.width,
            TITLE.width_of(&self.title),
            LABEL.width_of(&self.status),
        ];
        widths.into_iter().fold(MIN_TEXT_WIDTH, f32::max)
    }

    fn titled(self) -> Drawing {
        let title = text_block(&self.title, TITLE, f32::INFINITY);
        Drawing::stacked([title, self.picture.drawing], CAPTION_GAP)
    }

    fn captioned(self) -> Drawing {
        // These never wrap, so that pictures side by side stay level.
        let title = text_block(&self.title, TITLE, f32::INFINITY);
        let status = text_block(&self.status, LABEL, f32::INFINITY);
        let caption = text_block(&self.caption, BODY, self.text_width());
        let head = Drawing::stacked([title, status], LINE_GAP);
        Drawing::stacked([head, self.picture.drawing, caption], CAPTION_GAP)
    }
}

fn title(strategy: Strategy) -> String {
    format!("{}{}", strategy.algorithm.title(), spaced_orders(strategy))
}

fn step_name(solver: &Solver) -> String {
    let step = grouped(solver.counters().steps());
    if solver.reached_limit() {
        format!("Stopped at step {step}")
    } else if solver.is_finished() {
        format!("Finished at step {step}")
    } else {
        format!("Step {step}")
    }
}

fn totals(tree: &Tree) -> String {
    let leaves = |leaf| {
        tree.nodes
            .iter()
            .filter(|node| node.leaf == Some(leaf))
            .count()
    };
    format!(
        "{} · {} · {}",
        counted(tree.nodes.len(), "assignment"),
        counted(leaves(Leaf::DeadEnd), "dead end"),
        counted(leaves(Leaf::Solution), "solution")
    )
}

/// A small board with these queens.
pub fn solution(placement: &Placement, letters: Letters) -> Drawing {
    board::of_placement(placement, letters).with_margin(THIN_MARGIN)
}

/// A board with its marks and domains, and their legend.
pub fn board(scene: &Scene, letters: Letters) -> Drawing {
    uncaptioned(board::of_scene(scene, letters, None))
}

/// The constraint network, with the domains that arc consistency leaves after the givens.
pub fn network(problem: &Problem, letters: Letters) -> Drawing {
    uncaptioned(NetworkGraph::after_givens(problem, letters).draw())
}

fn uncaptioned(picture: DrawingWithLegend) -> Drawing {
    with_legend(picture.drawing, picture.legend).with_margin(THIN_MARGIN)
}
