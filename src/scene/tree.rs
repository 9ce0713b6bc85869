//! The part of a search tree that some steps walked.

use std::ops::Range;

use queens::board::Square;
use queens::search::{Move, Outcome};

use crate::words::narrator::StepRecord;

/// Why a node has no children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Leaf {
    DeadEnd,
    Solution,
}

/// A queen that was assigned.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub queen: Square,
    pub depth: usize,
    /// The branch that it is drawn on, which is that of its first child. Branches are numbered by
    /// their leaves, from the left.
    pub branch: usize,
    /// The branch of the sibling before it.
    pub previous_sibling: Option<usize>,
    /// Whether it has a later sibling.
    pub has_next_sibling: bool,
    pub leaf: Option<Leaf>,
    /// Whether its queen is on the board now.
    pub on_path: bool,
    /// Whether the search that it is compared with never comes here. A picture of two searches sets
    /// it.
    pub skipped_by_other: bool,
}

/// The nodes that some steps of a search visited.
pub struct Tree {
    /// In depth-first order.
    pub nodes: Vec<Node>,
}

impl Tree {
    /// The tree that `steps` walk, starting with the queens of `first_path` on the board.
    pub fn new(first_path: &[Square], steps: &[StepRecord]) -> Self {
        let mut builder = TreeBuilder::default();
        for &queen in first_path {
            builder.place(queen, None);
        }
        for record in steps {
            match record.step.change {
                Move::Place {
                    square, wipeout, ..
                } => {
                    let leaf = wipeout
                        .map(|_| Leaf::DeadEnd)
                        .or(record.solution.map(|_| Leaf::Solution));
                    builder.place(square, leaf);
                }
                Move::Lift { outcome, .. } => builder.lift(outcome),
                Move::End => {}
            }
        }
        for &node in &builder.path {
            builder.nodes[node].on_path = true;
        }
        Self {
            nodes: builder.nodes,
        }
    }

    pub fn branches(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.branch + 1)
    }

    /// The indices of the nodes on some branches, preceded by those of their ancestors.
    pub fn nodes_in(&self, branches: Range<usize>) -> Vec<usize> {
        let before = |branch: usize| self.nodes.partition_point(|node| node.branch < branch);
        let shown = before(branches.start)..before(branches.end);
        // The latest earlier node at each depth is an ancestor of the first one shown.
        let earlier = &self.nodes[..shown.start];
        let ancestor_at = |depth: usize| earlier.iter().rposition(|node| node.depth == depth);
        let depth = self.nodes[shown.clone()]
            .first()
            .map_or(0, |node| node.depth);
        (0..depth).filter_map(ancestor_at).chain(shown).collect()
    }
}

/// Builds a tree as queens are assigned and taken back.
#[derive(Default)]
struct TreeBuilder {
    nodes: Vec<Node>,
    /// The nodes of the queens that are on the board.
    path: Vec<usize>,
    /// The node that the previous step took back, if it took one back.
    lifted: Option<usize>,
    branch: usize,
}

impl TreeBuilder {
    fn place(&mut self, queen: Square, leaf: Option<Leaf>) {
        let mut previous_sibling = None;
        if let Some(sibling) = self.lifted.take() {
            self.nodes[sibling].has_next_sibling = true;
            previous_sibling = Some(self.nodes[sibling].branch);
            self.branch += 1;
        }
        // In the tree of two searches, one may go on where the other saw a dead end.
        if let Some(&parent) = self.path.last() {
            self.nodes[parent].leaf = None;
        }
        self.path.push(self.nodes.len());
        self.nodes.push(Node {
            queen,
            depth: self.path.len() - 1,
            branch: self.branch,
            previous_sibling,
            has_next_sibling: false,
            leaf,
            on_path: false,
            skipped_by_other: false,
        });
    }

    fn lift(&mut self, outcome: Outcome) {
        self.lifted = self.path.pop();
        if let Some(childless) = self.lifted.filter(|&node| node + 1 == self.nodes.len()) {
            self.nodes[childless].leaf = match outcome {
                Outcome::Solved => Some(Leaf::Solution),
                Outcome::Failed => Some(Leaf::DeadEnd),
                // Its children came before the steps that are shown.
                Outcome::Exhausted => None,
            };
        }
    }
}
