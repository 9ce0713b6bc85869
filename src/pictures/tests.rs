//! Tests of the pictures: their legibility, and what a tree shows.

use std::collections::BTreeSet;

use queens::board::{Letters, Problem, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Solver};

use super::tree::{self, MAX_LEAVES, last_readable_step, tidy_positions};
use super::{Inspection, SearchPictures, solution};
use crate::graphics::svg;
use crate::graphics::tests::assert_legible;
use crate::moment::Comparison;
use crate::scene::tree::Tree;
use crate::scene::{InspectTarget, Scene};

fn whole_board(side: usize) -> Problem {
    Problem::new(Size::new(side).unwrap())
}

fn after(problem: Problem, algorithm: Algorithm, steps: u64) -> Solver {
    let mut solver = Solver::new(problem, algorithm.into());
    solver.run(steps);
    solver
}

/// The queens that lead to each node.
fn paths(tree: &Tree) -> Vec<String> {
    let mut path = Vec::new();
    let mut paths = Vec::new();
    for node in &tree.nodes {
        path.truncate(node.depth);
        path.push(node.queen);
        paths.push(Letters::Rows.squares(path.iter().copied()));
    }
    paths
}

#[test]
fn nothing_is_clipped_or_overprinted_at_any_size() {
    let algorithms = [Algorithm::Backtracking, Algorithm::LookAhead];
    for side in 1..=Size::MAX {
        for letters in [Letters::Rows, Letters::Columns] {
            let problem = whole_board(side);
            let comparison = Comparison {
                problem,
                strategies: algorithms.map(Into::into).into(),
                rule: BacktrackRule::Failed,
                limit: None,
                letters,
                since_previous: false,
            };
            let figure = SearchPictures {
                comparison: &comparison,
                has_captions: true,
            };
            let steps = 2 * side as u64;
            let scenes =
                algorithms.map(|algorithm| Scene::new(&after(problem, algorithm, steps), 2));
            assert_legible(&figure.boards(&scenes, None));
            let corner = Square::at(side - 1, 0);
            for target in [
                InspectTarget::Square(corner),
                InspectTarget::Counter(corner.row),
            ] {
                assert_legible(&figure.boards(&scenes, Some(Inspection { panel: 1, target })));
            }
            assert_legible(&figure.trees(&scenes));
            assert_legible(&figure.networks(&scenes));
            assert_legible(&figure.consistent_network());
        }
    }
}

#[test]
fn the_skipped_nodes_are_those_missing_from_the_rivals_own_tree() {
    let given = Problem::with_givens(Size::EIGHT, [Square::at(0, 0), Square::at(6, 4)]).unwrap();
    for problem in [whole_board(6), given] {
        let tree_of = |algorithm, rival| tree::tree_of(&after(problem, algorithm, u64::MAX), rival);
        for &rival in Algorithm::ALL {
            let visited = BTreeSet::from_iter(paths(&tree_of(rival, None)));
            for &algorithm in Algorithm::ALL {
                let tree = tree_of(algorithm, Some(rival.into()));
                for (node, path) in tree.nodes.iter().zip(paths(&tree)) {
                    let is_missing = !visited.contains(&path);
                    assert_eq!(
                        node.skipped_by_other, is_missing,
                        "{algorithm}, {rival}: {path}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_last_readable_step_is_the_last_before_a_leaf_too_many() {
    let problem = whole_board(8);
    let search = |steps| after(problem, Algorithm::Backtracking, steps);
    let last = last_readable_step(search(0)).unwrap();
    let leaves = |steps| tree::tree_of(&search(steps), None).branches();
    assert_eq!(
        [leaves(last), leaves(last + 1)],
        [MAX_LEAVES, MAX_LEAVES + 1]
    );
}

#[test]
fn a_parent_is_centred_and_subtrees_stand_clear_of_each_other() {
    let children = [vec![1, 4], vec![2, 3], vec![], vec![], vec![]];
    assert_eq!(tidy_positions(&children), [0.0, -0.75, -1.25, -0.25, 0.75]);
}

#[test]
fn an_svg_has_nothing_that_could_clash_with_another_on_the_page() {
    let mut search = after(whole_board(4), Algorithm::Backtracking, 0);
    let queens = search.solutions().next().unwrap();
    let mut file = Vec::new();
    svg::write(&solution(&queens, Letters::Rows), &mut file).unwrap();
    let file = String::from_utf8(file).unwrap();
    assert!(file.starts_with("<svg"));
    for shared in [" id=", "<style", "class=", "href"] {
        assert!(!file.contains(shared), "{shared}");
    }
}
