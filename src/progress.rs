//! Progress reports from long work, and running a search in slices so that it can make them.

use std::io;

use queens::local::{LocalAlgorithm, LocalSearch, Status};
use queens::search::Solver;

/// A systematic search reports after this many steps.
const STEPS_PER_SLICE: u64 = 1 << 14;
/// A local search reports after looking at about this many squares: a millisecond's work.
const SQUARES_PER_SLICE: u64 = 1 << 20;
/// On a larger board, hill climbing and annealing take many minutes. Past it, `find` refuses both,
/// and `compare` refuses the hill climbing that weighs every square at each step.
pub const LARGEST_SIDE_FOR_SLOW_SEARCHES: usize = 10_000;

/// Receives the share of some long work that is done, from 0 to 1. An error stops the work.
pub trait ProgressSink {
    fn progress(&mut self, share: f64) -> io::Result<()>;

    /// As `progress`, for a share that grows too unevenly to tell the time left.
    fn uneven_progress(&mut self, share: f64) -> io::Result<()> {
        self.progress(share)
    }
}

/// Runs `solver` to its end or to `last_step`. Between slices, `report` gets the share that is
/// done, and may stop the search with an error.
pub fn run_systematic(
    solver: &mut Solver,
    last_step: u64,
    report: &mut dyn FnMut(f64) -> io::Result<()>,
) -> io::Result<()> {
    loop {
        solver.run(STEPS_PER_SLICE.min(last_step - solver.counters().steps()));
        let steps = solver.counters().steps();
        if solver.is_finished() || steps == last_step {
            return Ok(());
        }
        report(solver.share_done().max(steps as f64 / last_step as f64))?;
    }
}

/// As [`run_systematic`]. A local search cannot tell how much is left, so `report` gets the search
/// itself.
pub fn run_local(
    search: &mut LocalSearch,
    last_step: u64,
    report: &mut dyn FnMut(&LocalSearch) -> io::Result<()>,
) -> io::Result<()> {
    let side = search.puzzle().side() as u64;
    let squares_per_step = match search.strategy().algorithm() {
        LocalAlgorithm::Annealing => 1,
        LocalAlgorithm::MinConflicts => side,
        _ => side * side,
    };
    let slice = SQUARES_PER_SLICE.div_ceil(squares_per_step);
    loop {
        search.run(slice.min(last_step - search.steps()));
        if search.status() != Status::Running || search.steps() == last_step {
            return Ok(());
        }
        report(search)?;
    }
}
