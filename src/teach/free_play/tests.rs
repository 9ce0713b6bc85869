//! Free play's hints, pruning and counts, against brute force and the solver.

use fastrand::Rng;
use queens::board::{Problem, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Solver, Strategy};

use super::hints::BoundedSearch;
use super::*;

const GAMES: u64 = 150;

fn random_square(size: Size, random: &mut Rng) -> Square {
    Square::at(random.usize(..size.get()), random.usize(..size.get()))
}

fn empty_game(side: usize, pruning_level: PruningLevel) -> Game {
    Game::new(Problem::new(Size::new(side).unwrap()), pruning_level)
}

/// Calls `check` after each random move, undo or change of pruning, on boards of up to 8×8.
fn in_random_games(mut check: impl FnMut(&Game, &mut Rng)) {
    for seed in 0..GAMES {
        let mut random = Rng::with_seed(seed);
        let size = Size::new(random.usize(1..=8)).unwrap();
        let given = random.bool().then(|| random_square(size, &mut random));
        let mut game = Game::new(
            Problem::with_givens(size, given).unwrap(),
            PruningLevel::None,
        );
        for _ in 0..40 {
            match random.u8(..12) {
                0 => _ = game.undo(),
                1 => _ = game.redo(),
                2 => game.set_pruning_level(random.choice(PruningLevel::ALL).unwrap()),
                _ => _ = game.play(random_square(size, &mut random)),
            }
            check(&game, &mut random);
        }
    }
}

fn is_safe(square: Square, queens: &[Square]) -> bool {
    queens.iter().all(|queen| queen.attack_on(square).is_none())
}

/// By brute force, which shares nothing with the solver.
fn can_complete(size: Size, queens: &[Square]) -> bool {
    let is_free = |&row: &_| queens.iter().all(|queen| queen.row != row);
    let Some(row) = size.rows().iter().find(is_free) else {
        return true;
    };
    Square::all_in(row, size.columns())
        .any(|square| is_safe(square, queens) && can_complete(size, &[queens, &[square]].concat()))
}

fn queens_without(game: &Game, lifted: &[Square]) -> Vec<Square> {
    let mut queens: Vec<Square> = game.position().givens().queens().collect();
    queens.retain(|queen| !lifted.contains(queen));
    queens
}

fn every_hint(game: &Game, budget: u64) -> Vec<Hint> {
    let mut hint_finder = HintFinder::new(game, budget);
    let mut hints = Vec::new();
    loop {
        while hint_finder.work() {}
        hints.extend(hint_finder.hint().cloned());
        if !hint_finder.ask_more() {
            return hints;
        }
    }
}

fn is_true(hint: &Hint, game: &Game) -> bool {
    let works_without = |lifted: &[Square]| {
        lifted.iter().all(|queen| game.own().contains(queen))
            && can_complete(game.size(), &queens_without(game, lifted))
    };
    match hint {
        Hint::Completable => works_without(&[]),
        Hint::Hopeless => !works_without(&[]),
        Hint::Undecided => true,
        Hint::HopelessFromStart => !works_without(game.own()),
        Hint::AtFault {
            queens,
            needs_several,
        } => {
            let one_is_enough = game.own().iter().any(|&queen| works_without(&[queen]));
            !works_without(&[]) && works_without(queens) && !(*needs_several && one_is_enough)
        }
        Hint::Works { square, take_back } => {
            let kept = queens_without(game, take_back);
            !kept.contains(square)
                && is_safe(*square, &kept)
                && can_complete(game.size(), &[kept, vec![*square]].concat())
        }
    }
}

#[test]
fn every_hint_is_true_by_brute_force() {
    let mut faults_of_several = 0;
    in_random_games(|game, _| {
        if game.is_solved() {
            return;
        }
        for hint in every_hint(game, BoundedSearch::BUDGET) {
            assert!(is_true(&hint, game), "{hint:?} in {game:?}");
            assert_ne!(hint, Hint::Undecided);
            if let Hint::AtFault {
                queens,
                needs_several,
            } = hint
            {
                assert_eq!(needs_several, queens.len() > 1, "{game:?}");
                faults_of_several += u32::from(needs_several);
            }
        }
    });
    assert!(faults_of_several > 100);
}

#[test]
fn a_hint_that_runs_out_of_steps_claims_nothing_false() {
    let mut undecided = 0;
    in_random_games(|game, random| {
        if game.is_solved() {
            return;
        }
        for hint in every_hint(game, random.u64(1..25)) {
            assert!(is_true(&hint, game), "{hint:?} in {game:?}");
            undecided += u32::from(hint == Hint::Undecided);
        }
    });
    assert!(undecided > 100);
}

#[test]
fn following_the_hints_solves_every_size_that_has_a_solution() {
    for side in 1..=Size::MAX {
        let mut random = Rng::with_seed(side as u64);
        let mut game = empty_game(side, PruningLevel::None);
        for _ in 0..3 * side {
            let _ = game.play(random_square(game.size(), &mut random));
        }
        while !game.is_solved() {
            match every_hint(&game, BoundedSearch::BUDGET).pop().unwrap() {
                Hint::Works { square, take_back } => {
                    for square in take_back.into_iter().chain([square]) {
                        game.play(square).unwrap();
                    }
                }
                Hint::HopelessFromStart => break,
                other => panic!("{other:?} on a side of {side}"),
            }
        }
        let is_solution = game.position().givens().is_solution();
        assert_eq!(is_solution, !matches!(side, 2 | 3), "{side}");
    }
}

#[test]
fn pruning_is_the_solvers_at_every_queen_that_it_places() {
    for pruning_level in PruningLevel::ALL {
        let problem = Problem::new(Size::new(7).unwrap());
        let strategy: Strategy = format!("{}+mrv", pruning_level.algorithm())
            .parse()
            .unwrap();
        let mut solver = Solver::new(problem, strategy);
        while solver.step(&mut ()) {
            let position = Problem::with_givens(problem.size(), solver.path()).unwrap();
            let pruning = PrunedDomains::of(&position, pruning_level);
            let mut free_rows = position.free_rows().iter();
            let is_dead_end = free_rows.any(|row| solver.domain(row).is_empty());
            assert_eq!(!pruning.wiped_out().is_empty(), is_dead_end);
            for row in position.free_rows().iter().filter(|_| !is_dead_end) {
                assert_eq!(pruning.domain(row), Some(solver.domain(row)));
            }
        }
    }
}

#[test]
fn pruning_spares_every_solution_and_shows_each_dead_end_of_the_solver() {
    in_random_games(|game, _| {
        let position = game.position();
        let pruning = game.pruning();
        let queens = queens_without(game, &[]);
        for square in game.size().squares() {
            if is_safe(square, &queens) && !queens.contains(&square) && !pruning.is_open(square) {
                let with_her = [&queens[..], &[square]].concat();
                assert!(!can_complete(game.size(), &with_her), "{game:?}");
            }
        }
        let mut solver = Solver::new(position, game.pruning_level().algorithm().into());
        solver.run(queens.len() as u64);
        let is_stuck = solver.is_finished() && !solver.is_at_solution();
        assert_eq!(!pruning.wiped_out().is_empty(), is_stuck, "{game:?}");
    });
}

#[test]
fn undo_and_redo_restore_the_board_and_the_counts_never_fall() {
    in_random_games(|before, random| {
        let on_board = before.position().givens().len() as u64;
        assert_eq!(before.placed() - before.backtracks(), on_board);

        let mut game = before.clone();
        if game.play(random_square(game.size(), random)).is_err() {
            assert_eq!(format!("{game:?}"), format!("{before:?}"));
            return;
        }
        let after = game.own().to_vec();
        assert!(game.undo());
        assert_eq!(game.own(), before.own());
        assert_eq!(game.pruning(), before.pruning());
        assert!(game.backtracks() > before.backtracks());
        assert!(game.redo());
        assert_eq!(game.own(), after);
        assert!(!game.redo());
    });
}

#[test]
fn a_student_who_plays_as_backtracking_does_gets_its_figures() {
    let start = Problem::with_givens(Size::EIGHT, [Square::at(0, 0)]).unwrap();
    let mut solver = Solver::new(start, Algorithm::Backtracking.into());
    let mut game = Game::new(start, PruningLevel::None);
    solver.step(&mut ());
    while !game.is_solved() {
        let newest = solver.path().last().unwrap();
        let depth = solver.path().len();
        solver.step(&mut ());
        let moved = solver.path().nth(depth).unwrap_or(newest);
        game.play(moved).unwrap();
    }
    let mut baselines = BoundedSearch::baselines(&game, BoundedSearch::BUDGET);
    while baselines.iter_mut().any(BoundedSearch::work) {}
    assert_eq!(game.placed(), baselines[0].placed());
    assert_eq!(game.backtracks(), 105);
    for row in game.size().rows() {
        let expected = solver.counters().backtracks_in(row, BacktrackRule::Failed);
        assert_eq!(game.backtracks_in(row), expected);
        assert_eq!(baselines[0].backtracks_in(row), expected);
    }

    let mut hurried = BoundedSearch::baselines(&game, 150);
    while hurried.iter_mut().any(BoundedSearch::work) {}
    assert_eq!(
        wording::baseline_summary(&hurried, Default::default()),
        "From the same first queen, 1A, backtracking had no solution after 150 steps, \
         so + marks a total that was cut short."
    );
}

#[test]
fn the_summary_admits_a_look_at_stronger_pruning() {
    let mut game = empty_game(4, PruningLevel::ForwardChecking);
    game.set_pruning_level(PruningLevel::None);
    game.play(Square::at(0, 1)).unwrap();
    assert_eq!(game.strongest_level_if_switched(), None);
    game.set_pruning_level(PruningLevel::ArcConsistency);
    game.set_pruning_level(PruningLevel::None);
    assert_eq!(
        game.strongest_level_if_switched(),
        Some(PruningLevel::ArcConsistency)
    );
}
