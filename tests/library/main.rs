//! The library, against the textbook search, published figures and its own laws.

mod api;
mod counting;
mod explanations;
mod laws;
mod local;
mod orders;
mod published;

use proptest::prelude::{Just, ProptestConfig, Strategy as Generator};
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use queens::board::{Problem, Size, Square};
use queens::search::{Algorithm, ColumnOrder, Event, RowOrder, Solver, Strategy};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1850),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn board(side: usize) -> Problem {
    Problem::new(Size::new(side).unwrap())
}

/// `problem` with those of `squares` that can be added to its givens.
fn with_givens(problem: Problem, squares: impl IntoIterator<Item = Square>) -> Problem {
    squares.into_iter().fold(problem, |problem, square| {
        Problem::with_givens(problem.size(), problem.givens().queens().chain([square]))
            .unwrap_or(problem)
    })
}

fn problems(sides: std::ops::RangeInclusive<usize>) -> impl Generator<Value = Problem> {
    sides
        .prop_flat_map(|side| {
            (
                Just(side),
                proptest::collection::vec((0..side, 0..side), 0..4),
            )
        })
        .prop_map(|(side, squares)| {
            with_givens(
                board(side),
                squares.into_iter().map(|(r, c)| Square::at(r, c)),
            )
        })
}

fn strategy(algorithm: Algorithm, rows: RowOrder, columns: ColumnOrder) -> Strategy {
    Strategy::new(algorithm)
        .with_row_order(rows)
        .with_column_order(columns)
}

fn every_strategy() -> Vec<Strategy> {
    let mut strategies = Vec::new();
    for &algorithm in Algorithm::ALL {
        for &rows in RowOrder::ALL {
            for &columns in ColumnOrder::ALL {
                strategies.push(strategy(algorithm, rows, columns));
            }
        }
    }
    strategies
}

fn strategies() -> impl Generator<Value = Strategy> {
    (select(every_strategy()), 0..3u64).prop_map(|(strategy, seed)| strategy.with_seed(seed))
}

fn finished(problem: Problem, strategy: Strategy) -> Solver {
    let mut solver = Solver::new(problem, strategy);
    solver.run(u64::MAX);
    solver
}

fn remaining_events(mut solver: Solver) -> Vec<Event> {
    let mut events = Vec::new();
    while solver.step(&mut events) {}
    events
}
