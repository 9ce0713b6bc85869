//! The boards that have no solution, without which their figures would mislead.

use std::num::NonZeroU64;
use std::ops::Range;

use queens::board::{Problem, Size};
use queens::search::{Solver, Strategy};

use super::notes;
use super::plan::{Board, Experiment};
use super::results::Results;
use crate::words::listed;

const MOST_NAMED_SIZES: usize = 8;
/// A local search proves nothing, so a board that none of them solved gets a short search of its own.
const PROBE: &str = "forward-checking+fewest-values";
const PROBE_STEPS: u64 = 20_000;

/// The note for a table or chart of the steps on `boards`.
pub fn note_on_steps(results: &Results<'_>, boards: Range<usize>) -> Option<String> {
    let clause = clause(results, boards.clone())?;
    let mut samples = boards.flat_map(|board| results.samples_on(board));
    Some(match samples.any(|sample| sample.proofs() > 0) {
        true => format!("{clause}: a systematic search's steps there go to proving it."),
        false => format!("{clause}."),
    })
}

/// The note for a chart of the share solved on `boards`.
pub fn note_on_shares(
    results: &Results<'_>,
    boards: impl Iterator<Item = usize>,
) -> Option<String> {
    let clause = clause(results, boards)?;
    Some(format!("{clause}: every run there counts as not solved."))
}

/// `With 1A given, there is no solution for N = 4 and N = 6`.
fn clause(results: &Results<'_>, boards: impl Iterator<Item = usize>) -> Option<String> {
    let experiment = results.experiment;
    let unsolvable = Vec::from_iter(boards.filter(|&board| is_unsolvable(results, board)));
    let givens = &experiment.boards[*unsolvable.first()?].givens;
    let side = |board: &usize| experiment.boards[*board].side;
    let sizes = unsolvable.chunk_by(|one, other| side(one) == side(other));
    let mut names = Vec::from_iter(sizes.map(|alike| name(experiment, alike)));
    if names.len() > MOST_NAMED_SIZES {
        let others = names.split_off(MOST_NAMED_SIZES - 1);
        names.push(format!("{} more sizes", others.len()));
    }
    let names = listed(names);
    let shared = &givens[usize::from(experiment.tries_each_first)..];
    Some(match shared {
        [] => format!("There is no solution for {names}"),
        _ => format!(
            "With {} given, there is no solution for {names}",
            experiment.letters.squares(shared.iter().copied())
        ),
    })
}

/// Names `boards`, which are of one size.
fn name(experiment: &Experiment, boards: &[usize]) -> String {
    let size = notes::size(experiment, boards[0]);
    if !experiment.tries_each_first {
        return size;
    }
    let side = experiment.boards[boards[0]].side;
    let tried = experiment
        .boards
        .iter()
        .filter(|board| board.side == side)
        .count();
    let firsts = Vec::from_iter(boards.iter().map(|&board| experiment.first_queen(board)));
    match firsts.as_slice() {
        [only] => format!("{size} from first queen {only}"),
        _ => format!(
            "{size} from {} of its {tried} first queens ({})",
            firsts.len(),
            firsts.join(" ")
        ),
    }
}

/// Only if that is proved.
fn is_unsolvable(results: &Results<'_>, board: usize) -> bool {
    let samples = Vec::from_iter(results.samples_on(board));
    let mut runs = samples.iter().flat_map(|sample| sample.runs());
    if samples.is_empty() || runs.any(|run| run.found > 0) {
        return false;
    }
    samples.iter().any(|sample| sample.proofs() > 0)
        || probe(&results.experiment.boards[board])
            .is_some_and(|solver| solver.is_finished() && solver.counters().solutions() == 0)
}

/// None if the board is too large.
fn probe(board: &Board) -> Option<Solver> {
    let size = Size::new(board.side).ok()?;
    let problem = Problem::with_givens(size, board.givens.iter().copied()).ok()?;
    let strategy: Strategy = PROBE.parse().ok()?;
    let mut solver = Solver::new(problem, strategy).with_limit(Some(NonZeroU64::MIN));
    solver.run(PROBE_STEPS);
    Some(solver)
}
