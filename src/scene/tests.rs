//! A scene's domains, and that its narration and reasons are short enough for a pane.

use queens::board::{ColumnSet, Letters, Problem, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Solver};

use super::{Reason, Scene, stops_in_next_step};
use crate::words::narrator::{Narrator, StepRecord};

const NARRATOR: Narrator = Narrator {
    letters: Letters::Rows,
    rule: BacktrackRule::Failed,
};

fn from_the_corner(size: Size, algorithm: Algorithm) -> Solver {
    let problem = Problem::with_givens(size, [Square::at(0, 0)]).unwrap();
    Solver::new(problem, algorithm.into())
}

fn after(algorithm: Algorithm, steps: u64) -> Scene {
    let mut solver = from_the_corner(Size::EIGHT, algorithm);
    solver.run(steps);
    Scene::new(&solver, 0)
}

#[test]
fn a_row_with_a_queen_has_only_its_column() {
    let queen = Square::at(1, 2);
    for algorithm in [Algorithm::Backtracking, Algorithm::LookAhead] {
        let domain = after(algorithm, 2).domain(queen.row);
        assert_eq!(domain, ColumnSet::only(queen.column));
    }
}

#[test]
fn steps_are_told_in_the_textbooks_words() {
    let narration = |algorithm, steps| after(algorithm, steps).narration(NARRATOR);
    assert_eq!(
        narration(Algorithm::Backtracking, 2),
        ["1B and 2B are attacked.", "Assigned a queen to 3B."]
    );
    assert_eq!(
        narration(Algorithm::Backtracking, 6),
        [
            "Row F was a dead end.",
            "Took back 4E: backtrack 1 in row E."
        ]
    );
    assert_eq!(
        narration(Algorithm::LookAhead, 1),
        ["Assigned 1A, and pruned 14 squares."]
    );
    assert_eq!(
        narration(Algorithm::LookAhead, 3),
        [
            "Assigned a queen to 5C.",
            "Row G has no square left: a dead end."
        ]
    );
}

#[test]
fn narration_is_at_most_two_sentences_that_fit_a_pane() {
    for &algorithm in Algorithm::ALL {
        assert!(algorithm.description().len() <= 52, "{algorithm}");
        let mut solver = from_the_corner(Size::EIGHT, algorithm);
        while !solver.is_finished() {
            let events = stops_in_next_step(&solver).into_iter();
            let mut narrations: Vec<_> = events.map(|event| NARRATOR.event(event)).collect();
            solver.run(1);
            if let Some(record) = StepRecord::of(&solver, NARRATOR.rule) {
                narrations.extend([
                    NARRATOR.step(&record),
                    vec![NARRATOR.step_in_brief(&record)],
                ]);
            }
            for sentences in narrations {
                let fit = sentences
                    .iter()
                    .all(|sentence| sentence.chars().count() <= 38);
                assert!(fit && sentences.len() <= 2, "{sentences:?}");
            }
        }
    }
}

#[test]
fn a_reason_is_at_most_two_short_sentences() {
    for (side, steps) in [(8, 100), (Size::MAX, 30)] {
        for &algorithm in Algorithm::ALL {
            let mut solver = from_the_corner(Size::new(side).unwrap(), algorithm);
            for _ in 0..steps {
                solver.run(1);
                let scene = Scene::new(&solver, 0);
                for square in scene.size().squares() {
                    let text = Reason::of(&scene, square, Letters::Rows).text;
                    assert!(
                        text.len() <= 115 && text.matches('.').count() <= 2,
                        "{text}"
                    );
                }
            }
        }
    }
}
