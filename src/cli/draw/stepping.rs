//! Takes searches to the moment that `--step`, `--pairing` and `--event` name.

use anyhow::{Result, bail, ensure};
use queens::search::{Solver, Strategy};

use crate::cli::console::Console;
use crate::moment::{Comparison, MomentFlags, Pairing};
use crate::progress::{ProgressSink, run_systematic};
use crate::scene::{Scene, stops_in_next_step};
use crate::words::{counted, grouped};

const STEPS_PER_PROGRESS_UPDATE: u64 = 1 << 12;

/// The scenes that the searches reached, with notes on where they fall short of the flags.
#[derive(Default)]
pub struct ReachedScenes {
    pub scenes: Vec<Scene>,
    notes: Vec<String>,
}

impl ReachedScenes {
    /// Prints the notes, and returns the scenes.
    pub fn print_notes(self, console: &mut Console) -> Result<Vec<Scene>> {
        for note in &self.notes {
            console.note(note)?;
        }
        Ok(self.scenes)
    }

    /// Adds a scene for each solver. Those that are `moving` also show the first `events` events of
    /// their next step.
    fn add_scenes(&mut self, solvers: &[Solver], moving: &[bool], events: usize) {
        let mut events_available = 0;
        for (solver, &moves) in solvers.iter().zip(moving) {
            if moves && events > 0 {
                events_available = events_available.max(stops_in_next_step(solver).len());
            }
            self.scenes
                .push(Scene::new(solver, if moves { events } else { 0 }));
        }
        if events > events_available {
            self.notes.push(if moving.contains(&true) {
                format!(
                    "The next step has only {}, so all of it is drawn.",
                    counted(events_available, "event")
                )
            } else {
                "There is no next step, so `--event` adds nothing.".into()
            });
        }
    }
}

/// Whether the flags say which step to draw.
pub fn names_a_moment(flags: &MomentFlags) -> bool {
    !flags.step.is_empty() || flags.event.is_some()
}

/// Whether the flags only make sense for two searches, as in a command of the visualizer.
pub fn implies_two_searches(flags: &MomentFlags) -> bool {
    flags.step.len() == 2 || flags.pairing.is_some()
}

/// Runs the searches to the moment that `flags` name, or else to `default_step`, but never past
/// `max_steps`.
pub fn run_to_moment(
    flags: &MomentFlags,
    comparison: &Comparison,
    default_step: u64,
    max_steps: u64,
    console: &mut Console,
) -> Result<ReachedScenes> {
    let strategies = &comparison.strategies;
    let is_aligned = pairing_of(flags, strategies)? == Pairing::Aligned;
    let mut solvers: Vec<Solver> = strategies
        .iter()
        .map(|&strategy| comparison.solver(strategy))
        .collect();
    let mut reached = ReachedScenes::default();
    console.start_progress(None);
    match flags.step[..] {
        [goal] if is_aligned => {
            let taken = run_aligned(&mut solvers, goal.min(max_steps), console)?;
            if taken < goal {
                reached.notes.push(format!(
                    "The searches end after {}, before step {}: their end is drawn.",
                    counted(taken, "aligned step"),
                    grouped(goal)
                ));
            }
        }
        _ => {
            let goals = goals(flags, solvers.len(), default_step)?;
            let bounded: Vec<u64> = goals.iter().map(|&goal| goal.min(max_steps)).collect();
            run_each(&mut solvers, &bounded, console)?;
            if !flags.step.is_empty() {
                let ends = solvers.iter().zip(goals);
                reached.notes.extend(ends.filter_map(|(solver, goal)| {
                    early_end_note(
                        &solver.strategy().to_string(),
                        solver.counters().steps(),
                        goal,
                    )
                }));
            }
        }
    }
    let moving = if is_aligned {
        next_to_move(&solvers)
    } else {
        solvers.iter().map(|solver| !solver.is_finished()).collect()
    };
    reached.add_scenes(&solvers, &moving, flags.event.unwrap_or(0));
    Ok(reached)
}

fn pairing_of(flags: &MomentFlags, strategies: &[Strategy]) -> Result<Pairing> {
    let can_align = strategies
        .iter()
        .all(|strategy| strategy.same_order_as(strategies[0]));
    ensure!(
        can_align || flags.pairing != Some(Pairing::Aligned),
        "these strategies search in different orders, so they cannot be aligned: \
             leave out `--pairing aligned`"
    );
    let implied = if can_align && flags.step.len() != 1 {
        Pairing::Aligned
    } else {
        Pairing::Race
    };
    Ok(flags.pairing.unwrap_or(implied))
}

/// The step to which each search is run.
pub fn goals(flags: &MomentFlags, searches: usize, default_step: u64) -> Result<Vec<u64>> {
    Ok(match flags.step[..] {
        // As in the visualizer, `--event` alone counts events of the first step.
        [] if flags.event.is_some() => vec![0; searches],
        [] => vec![default_step; searches],
        [shared] => vec![shared; searches],
        _ if flags.step.len() == searches => flags.step.clone(),
        _ => bail!(
            "`--step` has {} numbers and `-a` names {searches}: give one step, or one for each strategy",
            flags.step.len()
        ),
    })
}

/// A note for the user, if the search of `strategy` ended at `last`, before its `goal`.
pub fn early_end_note(strategy: &str, last: u64, goal: u64) -> Option<String> {
    (last < goal).then(|| {
        format!(
            "The search of {strategy} ends at step {}, before step {}: its end is drawn.",
            grouped(last),
            grouped(goal)
        )
    })
}

fn run_each(solvers: &mut [Solver], goals: &[u64], console: &mut Console) -> Result<()> {
    let searches = solvers.len() as f64;
    for (index, (solver, &goal)) in solvers.iter_mut().zip(goals).enumerate() {
        run_systematic(solver, goal, &mut |share| {
            console.uneven_progress((index as f64 + share) / searches)
        })?;
    }
    Ok(())
}

/// Takes up to `goal` aligned steps, and returns how many there were.
fn run_aligned(solvers: &mut [Solver], goal: u64, console: &mut Console) -> Result<u64> {
    for taken in 0..goal {
        if solvers.iter().all(Solver::is_finished) {
            return Ok(taken);
        }
        if taken % STEPS_PER_PROGRESS_UPDATE == 0 {
            console.uneven_progress(solvers[0].share_done().max(taken as f64 / goal as f64))?;
        }
        let moving = next_to_move(solvers);
        for (solver, moves) in solvers.iter_mut().zip(moving) {
            solver.run(moves.into());
        }
    }
    Ok(goal)
}

/// Which searches have the next step that comes first in depth-first order.
fn next_to_move(solvers: &[Solver]) -> Vec<bool> {
    let next: Vec<_> = solvers.iter().map(Solver::next_position).collect();
    let first = next.iter().flatten().min();
    next.iter()
        .map(|position| position.is_some() && position.as_ref() == first)
        .collect()
}
