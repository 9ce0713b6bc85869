//! All that the built-in lesson says is true of the moment that its slide shows.

use queens::board::Row;
use queens::search::{Algorithm, Counters, Fate, Solver};

use super::lesson::at_slide;
use super::*;
use crate::moment::command::short_name;
use crate::scene::{Arc, Scene};
use crate::teach::exercise::{ExerciseOptions, Topic};

/// The slide whose caption says all of `claims`. The first is 0.
#[track_caller]
fn slide_saying(claims: &[&str]) -> usize {
    let says_all = |caption: &str| claims.iter().all(|claim| words(caption).contains(claim));
    let found = (built_in().slides().iter()).position(|slide| says_all(&slide.caption));
    found.expect("no caption says that")
}

#[track_caller]
fn exploring(claims: &[&str]) -> User {
    let index = slide_saying(claims);
    User::at(built_in().slides()[index].moment.clone().unwrap())
}

/// The two boards of that slide.
#[track_caller]
fn saying(claims: &[&str]) -> [Scene; 2] {
    let user = exploring(claims);
    [0, 1].map(|pane| user.search().scene(pane))
}

fn row(letter: char) -> Row {
    square(&format!("1{letter}")).row
}

fn those(scene: &Scene, has: impl Fn(Fate) -> bool) -> String {
    Letters::Rows.squares(scene.size().squares().filter(|&at| has(scene.fate(at))))
}

fn queens(scene: &Scene) -> String {
    those(scene, |fate| matches!(fate, Fate::Queen { .. }))
}

fn domain(scene: &Scene, letter: char) -> String {
    Letters::Rows.squares(Square::all_in(row(letter), scene.domain(row(letter))))
}

fn counters(scene: &Scene) -> &Counters {
    scene.solver.counters()
}

fn backtracks(scene: &Scene, rows: &str) -> u64 {
    let in_row = |letter| counters(scene).backtracks_in(row(letter), BacktrackRule::Failed);
    rows.chars().map(in_row).sum()
}

fn algorithm(scene: &Scene) -> Algorithm {
    scene.solver.strategy().algorithm
}

fn one_step_on(scene: &Scene) -> Scene {
    let mut solver = scene.solver.clone();
    solver.run(1);
    Scene::new(&solver, 0)
}

fn has_solution(givens: &str) -> bool {
    let problem = comparison(8, givens, "bt").problem;
    Solver::new(problem, Algorithm::Backtracking.into()).run_to_solution(u64::MAX)
}

/// Whether the rows without a queen have lost just the squares that a queen attacks.
fn has_pruned_the_attacked(scene: &Scene) -> bool {
    let mut squares =
        (scene.size().squares()).filter(|square| scene.queen_in(square.row).is_none());
    squares.all(|square| {
        let is_attacked = (scene.solver.path()).any(|queen| queen.attack_on(square).is_some());
        scene.domain(square.row).contains(square.column) != is_attacked
    })
}

#[test]
fn what_it_says_of_backtracking_is_true() {
    let [left, _] = saying(&["eight queens", "Here is one solution"]);
    assert!(left.is_solution() && left.size() == Size::EIGHT);
    slide_saying(&["giving row B the value 3 puts a queen on 3B"]);
    assert_eq!(square("3B"), Square::at(1, 2));

    let [left, _] = saying(&["1A is given", "tries 1B and 2B", "a queen to 3B"]);
    let rejected = those(&left, |fate| matches!(fate, Fate::Rejected { .. }));
    assert_eq!([queens(&left), rejected], ["1A 3B", "1B 2B"]);
    assert!(left.is_given(square("1A")) && algorithm(&left) == Algorithm::Backtracking);

    let [left, _] = saying(&["learns nothing about a row", "assigned 5C"]);
    assert_eq!(queens(&left), "1A 3B 5C");
    assert!(
        "DEFGH"
            .chars()
            .all(|letter| left.domain(row(letter)).len() == 8)
    );

    let [left, _] = saying(&["Two queens later", "every square of row F", "five queens"]);
    assert_eq!([queens(&left), domain(&left, 'F')], ["1A 3B 5C 2D 4E", ""]);
    assert!(!has_solution(&queens(&left)));

    let [left, _] = saying(&[
        "newest queen, 4E",
        "further along its row",
        "1 beside row E",
    ]);
    assert_eq!(left.lifted, Some(square("4E")));
    assert_eq!(
        [backtracks(&left, "E"), backtracks(&left, "ABCDFGH")],
        [1, 0]
    );
    assert_eq!(queens(&one_step_on(&left)), "1A 3B 5C 2D 8E");

    let [left, _] = saying(&["13 queens", "below row C", "5C was doomed"]);
    assert_eq!(
        [backtracks(&left, "ABC"), backtracks(&left, "DEFGH")],
        [0, 13]
    );
    assert_eq!(queens(&left), "1A 3B 5C");
    assert!(!has_solution("1A 3B 5C"));
}

#[test]
fn what_it_says_of_forward_checking_is_true() {
    let [_, right] = saying(&["Start again", "prunes the squares that the queen attacks"]);
    assert_eq!(algorithm(&right), Algorithm::ForwardChecking);
    assert!(queens(&right) == "1A" && has_pruned_the_attacked(&right));

    let [_, right] = saying(&["After 3B and 5C", "only 4F left", "the first square"]);
    assert_eq!([queens(&right), domain(&right, 'F')], ["1A 3B 5C", "4F"]);
    assert!(domain(&right, 'D').starts_with("2D"));
    assert_eq!(queens(&one_step_on(&right)), "1A 3B 5C 2D");

    let [left, right] = saying(&["2D attacks 4F", "row F is empty", "the same queens"]);
    assert!(square("2D").attack_on(square("4F")).is_some());
    assert_eq!([left.dead_end(), right.dead_end()], [None, Some(row('F'))]);
    assert_eq!([queens(&left), queens(&right)], ["1A 3B 5C 2D"; 2]);
    assert_eq!(
        [algorithm(&left), algorithm(&right)],
        [Algorithm::Backtracking, Algorithm::ForwardChecking]
    );
}

#[test]
fn what_it_says_of_arc_consistency_is_true() {
    let [_, right] = saying(&["pruned what 5C attacks", "look at 2D", "it attacks 4F"]);
    assert_eq!([queens(&right), domain(&right, 'F')], ["1A 3B 5C", "4F"]);
    assert!(algorithm(&right) == Algorithm::ForwardChecking && has_pruned_the_attacked(&right));
    assert_eq!(right.fate(square("2D")), Fate::Open);

    let [_, right] = saying(&["2D has none in row F", "the arc (D,F)"]);
    let unsupported = those(&right, |fate| matches!(fate, Fate::Unsupported { .. }));
    assert_eq!(unsupported, "2D");
    let revision = right.revision().unwrap();
    assert_eq!([revision.row, revision.against], [row('D'), row('F')]);

    let [left, right] = saying(&["until row G is empty", "5C fails", "without assigning"]);
    assert_eq!([left.wipeout, right.wipeout], [None, Some(row('G'))]);
    assert_eq!(queens(&right), "1A 3B 5C");
    assert_eq!(one_step_on(&right).lifted, Some(square("5C")));
}

#[test]
fn ac_3_keeps_its_queue_as_it_says() {
    slide_saying(&["Take the oldest arc", "(E,D), (G,D) and so on, not (F,D)"]);
    let mut user = User::from_1a();
    let mut before = user.search().scene(1);
    let mut requeued = 0;
    while user.press(".").steps()[1] < 32 {
        let after = user.search().scene(1);
        let is_open = |row: Row| after.queen_in(row).is_none();
        let revision = after
            .revision()
            .filter(|revision| is_open(revision.against));
        if let Some(revision) = revision.filter(|revision| !after.domain(revision.row).is_empty()) {
            let mut queue = before.revisions.queue.clone();
            assert_eq!(queue.remove(0), Arc::from(revision));
            let against = revision.row;
            let others = Size::EIGHT.rows().iter().filter(|&row| is_open(row));
            let leaning = others.filter(|&row| row != against && row != revision.against);
            for arc in leaning.map(|row| Arc { row, against }) {
                if !revision.removed.is_empty() && !queue.contains(&arc) {
                    queue.push(arc);
                    requeued += 1;
                }
            }
            assert_eq!(after.revisions.queue, queue);
        }
        before = after;
    }
    assert!(requeued > 0);

    slide_saying(&["every square left has support in every other row"]);
    let right = User::from_1a().press("Right*2").search().scene(1);
    let left_in = |row: Row| Square::all_in(row, right.domain(row));
    let rows = || Size::EIGHT.rows().iter();
    for square in rows().flat_map(left_in) {
        let mut others = rows().filter(|&row| row != square.row);
        assert!(others.all(|row| left_in(row).any(|other| other.attack_on(square).is_none())));
    }
}

#[test]
fn what_it_says_of_savings_and_costs_is_true() {
    let all_backtracks = |scene: &Scene| backtracks(scene, "ABCDEFGH");

    let both = saying(&["rid of 5C", "14 backtracks", "Look-ahead made 1."]);
    assert!(both.iter().all(|scene| scene.lifted == Some(square("5C"))));
    assert_eq!(both.each_ref().map(all_backtracks), [14, 1]);

    let both = saying(&["look-ahead has made 713 checks", "backtracking only 316"]);
    assert_eq!(both.map(|scene| scene.checks), [316, 713]);

    let both = saying(&["after 105 backtracks", "after 12", "2,066 against 2,438"]);
    assert!((both.iter()).all(|scene| scene.is_solution() && counters(scene).solutions() == 1));
    assert_eq!(queens(&both[0]), queens(&both[1]));
    assert_eq!(both.each_ref().map(all_backtracks), [105, 12]);
    assert_eq!(both.map(|scene| scene.checks), [2438, 2066]);

    let [left, right] = saying(&[
        "16×16, 2,000 steps",
        "top four queens",
        "finds a solution in 26",
    ]);
    assert_eq!([left.step, right.step], [2000, 26]);
    assert_eq!((left.size().get(), backtracks(&left, "ABCD")), (16, 0));
    assert!(backtracks(&left, "E") > 0 && right.is_solution());
    assert_eq!(short_name(right.solver.strategy()), "mac+mrv");
}

#[test]
fn what_it_says_of_backjumping_is_true() {
    let [_, right] = saying(&["row F: 1A, 3B, 5C or 2D", "4E, is not to blame"]);
    assert_eq!(
        [queens(&right), domain(&right, 'F')],
        ["1A 3B 5C 2D 4E", ""]
    );
    assert!(algorithm(&right).jumps() && counters(&right).backtracks(BacktrackRule::All) == 0);
    let oldest_attacker = |square: Square| {
        let by = right
            .solver
            .path()
            .find(|queen| queen.attack_on(square).is_some())
            .unwrap();
        assert_eq!(right.fate(square), Fate::Rejected { by });
        by
    };
    let row_f = Square::all_in(row('F'), Size::EIGHT.columns());
    let blamed = std::collections::BTreeSet::from_iter(row_f.map(oldest_attacker));
    assert_eq!(Letters::Rows.squares(blamed), "1A 3B 5C 2D");

    let [_, right] = saying(&["takes 4E back", "the rest of row E", "the latest queen"]);
    assert_eq!(right.lifted, Some(square("4E")));
    assert_eq!(
        those(&right, |fate| fate == Fate::JumpedOver),
        "5E 6E 7E 8E"
    );
    assert_eq!(one_step_on(&right).lifted, Some(square("2D")));
}

#[test]
fn what_it_says_of_keys_and_practice_is_true() {
    let claims = [
        "Enter to take over",
        "→ takes a step",
        "Space plays",
        "i asks why",
    ];
    let mut user = at_slide(slide_saying(&claims));
    assert_eq!(user.press("Enter Right").steps(), [1, 1]);
    assert!(user.press("Space").search().player.is_playing());
    assert!(user.press("i").search().inspected.is_some());

    let mut user = at_slide(slide_saying(&[
        "p for ten short questions",
        "Esc goes to the picker",
    ]));
    user.press("p").sees("question 1 of 10");
    user.press("Esc Esc").sees("choose the first queen");
    let questions = ExerciseOptions::default().round(0).unwrap().questions;
    for topic in [
        Topic::Next,
        Topic::Prune,
        Topic::Revise,
        Topic::Jump,
        Topic::Count,
    ] {
        assert!(
            questions.iter().any(|question| question.topic == topic),
            "{topic:?}"
        );
    }
}

#[test]
fn what_a_caption_points_to_is_on_its_slide() {
    let mut faults = String::new();
    for (claim, signs) in [
        ("attacked (×)", &["×"][..]),
        ("{1-8} is any column", &["{1-8}"]),
        ("The domain is empty", &["× { }"]),
        ("the 1 beside row E", &["backtracks"]),
        ("only 4F left", &["{4}"]),
        ("pruned (△)", &["△"]),
        ("dotted branches", &["┄", "5C"]),
        ("713 checks", &["713", "316"]),
        ("2,066 against", &["105", "2,066", "2,438"]),
        ("jumps over (»)", &["»"]),
    ] {
        let index = slide_saying(&[claim]);
        let caption = words(&built_in().slides()[index].caption);
        for (width, height) in [(80, 24), (120, 30)] {
            let screen = at_slide(index).resize(width, height).screen();
            let rest = words(screen.split_once('\n').unwrap().1).replace(&caption, "");
            if !signs.iter().all(|sign| rest.contains(sign)) {
                faults += &format!("{signs:?} in\n{screen}");
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}
