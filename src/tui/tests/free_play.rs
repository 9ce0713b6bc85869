//! Free play on the screen.

use queens::search::Solver;

use super::*;
use crate::teach::free_play::{GameSetup, PruningLevel};

fn setup(side: usize, givens: &str, pruning_level: PruningLevel) -> GameSetup {
    GameSetup {
        start: comparison(side, givens, "bt").problem,
        letters: Letters::Rows,
        pruning_level,
    }
}

fn playing(setup: GameSetup) -> User {
    User::on(FirstScreen::FreePlay(Box::new(setup)))
}

pub(super) fn after_clicks(
    side: usize,
    givens: &str,
    pruning_level: PruningLevel,
    squares: &str,
) -> User {
    let mut user = playing(setup(side, givens, pruning_level));
    for name in squares.split(' ') {
        user.click_square(0, name);
    }
    user
}

#[test]
fn the_picker_opens_free_play_with_its_queens_given() {
    let mut user = User::picking();
    user.press("Right Right f").sees("Free play · 8×8");
    user.press("Up Space").sees("3A is given, so it stays.");
    user.press("Esc").sees("choose the first queen");
    user.press("Space f").sees("0 of 8 queens");
}

#[test]
fn a_refused_square_is_explained() {
    after_clicks(8, "1A", PruningLevel::None, "2B")
        .sees("Not on 2B: 1A attacks it along the diagonal.");
    after_clicks(6, "3B", PruningLevel::ArcConsistency, "4F")
        .sees("Not on 4F: it is unsupported, as it attacks all that row D has left.")
        .sees("1 of 6 queens");
}

#[test]
fn with_no_pruning_a_hopeless_board_looks_like_any_other() {
    let without_queens = |squares| {
        let mut user = after_clicks(4, "", PruningLevel::None, squares);
        let screen = user.press("Down*3 Right*3").screen();
        screen.replace(|c: char| !c.is_ascii_graphic(), "")
    };
    assert_eq!(without_queens("1A 3B"), without_queens("2A 4B"));
}

#[test]
fn hints_go_by_stages_and_end_with_the_next_move() {
    let mut user = after_clicks(6, "", PruningLevel::None, "1A 6C");
    user.press("i").sees("This is hopeless");
    user.press("i").sees("1A is at fault");
    user.press("i i").sees("Move 1A to 2A").sees("3 hints");
    assert!(!user.press("Space").screen().contains("Hint"));
    user.press("i").sees("This board can be completed");
    user.press("i").sees("4B works");

    after_clicks(4, "", PruningLevel::None, "1A 2C")
        .press("i i")
        .sees("No one queen is at fault")
        .sees("Without 1A and 2C, the board can be completed.");
    playing(setup(3, "", PruningLevel::None))
        .press("i")
        .sees("A 3×3 board has no solution at all");
    playing(setup(4, "1A", PruningLevel::None))
        .press("i")
        .sees("no solution has the given 1A");
}

#[test]
fn undo_is_a_backtrack_and_a_restart_is_a_new_attempt() {
    let mut user = after_clicks(4, "", PruningLevel::ForwardChecking, "1A");
    user.resize(120, 40)
        .press("u u")
        .sees("There is no move to undo.");
    user.press("U Right Space Down Right*2 Space Down Left*3 Space Down Right*2 Space")
        .sees("Solved after 2 backtracks, with forward checking and no hint.")
        .sees("Assignments: you 6, backtracking 4, look-ahead 4.");
    user.press("r").sees("0 of 4 queens · attempt 2");
}

#[test]
fn a_dead_end_under_arc_consistency_is_named() {
    after_clicks(8, "1A", PruningLevel::ArcConsistency, "3B 5C").sees("Dead end: row");
}

#[test]
fn a_solution_in_a_small_window_is_set_beside_the_two_searches() {
    after_clicks(8, "1A", PruningLevel::None, "3B 4H 5B 8C 6D 3E 7F 2G")
        .resize(60, 20)
        .sees("Solved after 1 backtrack")
        .sees("1 105 12");
}

#[test]
fn a_solution_of_any_size_shows_all_three_columns_in_its_least_window() {
    for side in (1..=Size::MAX).filter(|side| !matches!(side, 2 | 3)) {
        let empty = setup(side, "", PruningLevel::None);
        let mut solver = Solver::new(empty.start, "fc+mrv+middle-out".parse().unwrap());
        solver.run_to_solution(u64::MAX);
        let start = Problem::with_givens(empty.start.size(), solver.path()).unwrap();
        let mut user = playing(GameSetup { start, ..empty });
        let min = user.app.screen().min_window();
        user.resize(min.width, min.height)
            .sees("you back")
            .sees("look")
            .sees("This is a solution already");
    }
}

#[test]
fn random_keys_clicks_and_sizes_never_panic_in_free_play() {
    let keys = "Left Right Right Up Down Down Space Space Space u U i i i a A t";
    let keys: Vec<&str> = keys.split(' ').collect();
    for seed in 0..rounds(32) {
        let mut random = fastrand::Rng::with_seed(seed);
        let side = 1 + seed as usize % Size::MAX;
        let mut user = playing(GameSetup {
            letters: random.choice([Letters::Rows, Letters::Columns]).unwrap(),
            ..setup(side, random.choice(["", "1A"]).unwrap(), PruningLevel::None)
        });
        user.app.theme.ascii = random.bool();
        for _ in 0..150 {
            match random.u8(..40) {
                0 => _ = user.tap("r"),
                1..4 => _ = user.resize(random.u16(..160), random.u16(..50)),
                4..7 => _ = user.resize(random.u16(40..62), random.u16(15..21)),
                7..15 => user.act_at_random(&mut random),
                _ => _ = user.tap(random.choice(&keys).unwrap()),
            }
            // Work is cut short at random, as the next key would cut it.
            for _ in 0..random.usize(..12) {
                user.app.work();
            }
            let is_ascii = |cell: &Cell| cell.symbol().is_ascii();
            let screen = user.draw();
            assert!(!user.app.theme.ascii || screen.content.iter().all(is_ascii));
        }
    }
}

#[test]
fn the_command_has_the_pruning_that_is_now_chosen() {
    let mut user = playing(setup(8, "", PruningLevel::None));
    assert_eq!(user.app.command(), "queens free-play -a bt");
    assert_eq!(user.press("a").app.command(), "queens free-play");
}
