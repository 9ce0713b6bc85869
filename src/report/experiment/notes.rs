//! The sentences that say what was run, and how to read the figures.

use std::num::NonZeroU64;
use std::ops::Range;

use queens::local::LocalAlgorithm;

use super::plan::Experiment;
use super::results::Results;
use super::run::Ending;
use super::sample::Sample;
use crate::words::{counted, grouped, listed};

const MOST_NAMED_BOARDS: usize = 8;

pub const PARTIAL: &str =
    "`?` marks a figure from only some of its runs: the others were interrupted.";
pub const SOME_FAILED: &str = "`*` marks a median where some runs got stuck or hit the budget. They count as longer than any other.";

/// `Steps to the first solution`.
pub fn measure(experiment: &Experiment) -> String {
    match experiment.limit.map(NonZeroU64::get) {
        _ if !experiment.has_systematic() => "Steps to a solution".into(),
        Some(1) => "Steps to the first solution".into(),
        _ if experiment.has_local() => "Steps to the end of the search".into(),
        Some(limit) => format!("Steps to the first {} solutions", grouped(limit)),
        None => "Steps to find every solution".into(),
    }
}

/// `whole board`, `first queen 1A`, `each first queen, given 2D`.
pub fn starting_point(experiment: &Experiment) -> String {
    let squares = |givens: &[_]| experiment.letters.squares(givens.iter().copied());
    match experiment.boards[0].givens.as_slice() {
        [] => "whole board".into(),
        [_] if experiment.tries_each_first => "each first queen".into(),
        [_, others @ ..] if experiment.tries_each_first => {
            format!("each first queen, given {}", squares(others))
        }
        [only] if only.row.index() == 0 => format!("first queen {}", squares(&[*only])),
        givens => format!("given {}", squares(givens)),
    }
}

/// `seeds 1 to 25`.
pub fn seeds(experiment: &Experiment) -> String {
    let first = experiment.first_seed;
    match experiment.seeds as u64 - 1 {
        0 => format!("seed {first}"),
        more => format!("seeds {first} to {}", first + more),
    }
}

/// `N = 8`.
pub fn size(experiment: &Experiment, board: usize) -> String {
    format!("N = {}", grouped(experiment.boards[board].side as u64))
}

/// What a step is, for each kind of search that takes part.
pub fn steps(experiment: &Experiment) -> String {
    let mut sentences = Vec::new();
    if experiment.has_systematic() {
        sentences.push("A systematic step places or lifts a queen.");
    }
    if experiment.has_local() {
        sentences.push("A local step moves one, or tries to.");
    }
    let mut locals = experiment.contenders.iter().filter_map(|own| own.local());
    if locals.any(|own| own.algorithm() == LocalAlgorithm::MinConflicts) {
        sentences.push("The greedy start of min-conflicts is not counted.");
    }
    if experiment.contenders.len() > 1 {
        sentences.push("The work in a step differs between algorithms.");
    }
    sentences.join(" ")
}

/// A warning, if the two kinds of search were not asked for the same.
pub fn unequal_goals(experiment: &Experiment) -> Option<String> {
    let goal = match experiment.limit.map(NonZeroU64::get) {
        Some(1) => return None,
        Some(limit) => grouped(limit),
        None => "them all".into(),
    };
    (experiment.has_local() && experiment.has_systematic()).then(|| {
        format!("A local search stops at one solution, while the others look for {goal}: `--limit 1` compares like with like.")
    })
}

/// `1,000 steps`, or one budget for each kind of search.
pub fn budget(experiment: &Experiment) -> String {
    let systematic = counted(experiment.budgets.systematic, "step");
    let local = counted(experiment.budgets.local, "step");
    if !experiment.has_local() {
        systematic
    } else if !experiment.has_systematic() || systematic == local {
        local
    } else {
        format!("{systematic} for a systematic search, and {local} for a local one")
    }
}

/// Those of `boards` on which a search proved that there is no solution, if there are any.
pub fn unsolvable(results: &Results<'_>, boards: Range<usize>) -> Option<String> {
    let experiment = results.experiment;
    let is_proof = |sample: Sample<'_>| {
        let complete = sample.ended(Ending::Complete);
        complete.iter().any(|run| run.found == 0)
    };
    let name = |board| match experiment.tries_each_first {
        true => format!(
            "{} from {}",
            size(experiment, board),
            experiment.first_queen(board)
        ),
        false => size(experiment, board),
    };
    let boards = boards.filter(|&board| results.samples_on(board).any(is_proof));
    let mut names: Vec<String> = boards.map(name).collect();
    if names.len() > MOST_NAMED_BOARDS {
        let others = names.split_off(MOST_NAMED_BOARDS);
        names.push(format!("{} more", others.len()));
    }
    (!names.is_empty()).then(|| {
        format!("There is no solution for {}: a systematic search's steps there are those that prove it.", listed(names))
    })
}
