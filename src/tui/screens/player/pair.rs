//! Moving two searches together. A key sets a [`Movement`], and [`SearchPair::work`] carries it out
//! in slices.
//!
//! In a *race*, each step moves both searches. When they are *aligned*, they keep to the same point
//! of the search tree, and the one that has pruned a branch waits while the other explores it.

use queens::search::{Position, Solver};

use super::seek::{
    EventFilter, Movement, PairSeek, PaneTargets, SeekReason, SeekTarget, Seekable, only,
};
use crate::moment::{Pairing, Steps};
use crate::scene::{next_in_tree_order, stops_in_next_step};
use crate::tui::input::Direction;

/// The two searches of a screen. The left one is 0.
pub struct SearchPair<R: Seekable> {
    pub runs: [R; 2],
    pairing: Pairing,
    /// In a race, how many steps the other search has taken since each one finished.
    waited: [u64; 2],
    movement: Option<Movement>,
    /// How many events of the next step are shown.
    events_shown: usize,
    /// How many are to be shown once the movement is over, for `--event`.
    events_wanted: usize,
}

// What keys ask for. Anything slow is left to `work`.
impl<R: Seekable> SearchPair<R> {
    /// Searches that will go to `steps`, and then `events` events into the step after. If they
    /// cannot be aligned they race, whatever `pairing` says.
    pub fn new(runs: [R; 2], pairing: Pairing, steps: Steps, events: usize) -> Self {
        let mut pair = Self {
            runs,
            pairing,
            waited: [0; 2],
            movement: None,
            events_shown: 0,
            events_wanted: 0,
        };
        if !pair.can_align() {
            pair.pairing = Pairing::Race;
        }
        match steps {
            Steps::Together(0) | Steps::Each([0, 0]) => {}
            Steps::Together(steps) => pair.advance(steps),
            Steps::Each(steps) => pair.seek_each(steps.map(SeekTarget::Step)),
        }
        pair.events_wanted = events;
        pair
    }

    fn set_movement(&mut self, movement: Option<Movement>) {
        self.movement = movement;
        self.events_shown = 0;
        self.events_wanted = 0;
    }

    fn seek(&mut self, targets: PaneTargets, reason: SeekReason) {
        self.set_movement(Some(Movement::seek(targets, reason)));
    }

    pub fn advance(&mut self, steps: u64) {
        self.set_movement(Some(Movement::Advance(steps)));
    }

    pub fn run_at_full_speed(&mut self) {
        self.set_movement(Some(Movement::FullSpeed));
    }

    /// If a race is still on its way back to an earlier step, this goes to the step after that one.
    pub fn step_forward(&mut self) {
        let is_returning = self.pending_targets(SeekReason::Step)[0].is_some();
        if is_returning && self.is_race() {
            let next = |pane| {
                Some(SeekTarget::Step(
                    self.intended_race_step(pane).saturating_add(1),
                ))
            };
            self.seek([0, 1].map(next), SeekReason::Step);
        } else {
            self.advance(1);
        }
    }

    /// Inside a step, this only goes back to the start of it.
    pub fn step_back(&mut self) {
        if std::mem::take(&mut self.events_shown) == 0 {
            self.seek(self.previous_step(), SeekReason::Step);
        }
    }

    /// A pane's [`Self::race_step`], or what that will be after the step back that is under way.
    fn intended_race_step(&self, pane: usize) -> u64 {
        match self.pending_targets(SeekReason::Step)[pane] {
            Some(SeekTarget::Step(step)) => step,
            _ => self.race_step(pane),
        }
    }

    /// Where one step back leads. Of aligned panes, only those that took the latest step move.
    fn previous_step(&self) -> PaneTargets {
        let positions = self.aligned_positions();
        [0, 1].map(|pane| {
            let moved_last = positions.is_none_or(|at| at[pane] >= at[1 - pane]);
            moved_last.then_some(SeekTarget::Step(
                self.intended_race_step(pane).saturating_sub(1),
            ))
        })
    }

    /// Shows one event more or fewer of the next step, and crosses into the neighbouring step at
    /// either end.
    pub fn step_event(&mut self, direction: Direction, filter: EventFilter) {
        if self.is_moving() {
            return;
        }
        let shown = self.events_shown;
        let mut stops = self.event_stops(filter).into_iter();
        match direction {
            Direction::Forward => match stops.find(|&stop| stop > shown) {
                Some(stop) => self.events_shown = stop,
                None => self.advance(1),
            },
            Direction::Back if shown > 0 => {
                self.events_shown = stops.rfind(|&stop| stop < shown).unwrap_or(0)
            }
            Direction::Back if self.runs.iter().any(|run| run.step() > 0) => {
                self.seek(self.previous_step(), SeekReason::StepBackToEvent(filter))
            }
            Direction::Back => {}
        }
    }

    /// Goes to the end. Steps that have been taken before are skipped by checkpoint.
    pub fn finish(&mut self) {
        let known_steps = |run: &R| run.furthest() - run.step();
        let unfinished = self.runs.iter().filter(|run| !run.is_finished());
        let known_to_both = unfinished.map(known_steps).min().unwrap_or(0);
        let target = |pane: usize| {
            let steps = match self.pairing {
                Pairing::Race => known_to_both,
                Pairing::Aligned => known_steps(&self.runs[pane]),
            };
            Some(SeekTarget::Step(self.race_step(pane).saturating_add(steps)))
        };
        self.seek([0, 1].map(target), SeekReason::Finish);
    }

    pub fn rewind(&mut self) {
        self.seek([Some(SeekTarget::Step(0)); 2], SeekReason::Step);
    }

    /// Takes each pane to its own target.
    pub fn seek_each(&mut self, targets: [SeekTarget; 2]) {
        self.seek(targets.map(Some), SeekReason::Jump);
    }

    /// Takes `pane` to `target`, and the other as far as it would have gone with it.
    pub fn seek_and_follow(&mut self, pane: usize, target: SeekTarget) {
        let race_step = self.race_step(pane);
        self.seek(only(pane, target), SeekReason::Follow { pane, race_step });
    }

    /// Goes to where the two next part ways. They must be aligned.
    pub fn next_difference(&mut self) {
        self.set_movement(Some(Movement::Difference {
            after_shared_step: false,
        }));
    }

    /// On aligning, the search that is ahead will go back to the other's branch. Fails with a
    /// message for the user if the two cannot be aligned.
    pub fn set_pairing(&mut self, pairing: Pairing) -> Result<(), &'static str> {
        if pairing == Pairing::Aligned && !self.can_align() {
            return Err("These two try squares in different orders: `o` and `O` change those.");
        }
        self.pairing = pairing;
        self.waited = [0; 2];
        self.set_movement(None);
        Ok(())
    }

    /// Puts a new search in a pane, and sends it to where the old one was.
    pub fn replace(&mut self, pane: usize, run: R) {
        let mut targets = self.pending_targets(SeekReason::CatchUp);
        let race_step = self.race_step(pane);
        let was_over = self.is_finished() && race_step > 0;
        let position = self.positions().and_then(|both| both.into_iter().max());
        self.runs[pane] = run;
        self.waited[pane] = 0;
        if !self.can_align() {
            self.pairing = Pairing::Race;
        }
        targets[pane] = match (targets[pane], self.pairing) {
            // A finished comparison stays finished.
            _ if was_over => Some(SeekTarget::End),
            (Some(SeekTarget::Position(_)) | None, Pairing::Race) => {
                Some(SeekTarget::Step(race_step))
            }
            (Some(target), _) => Some(target),
            (None, Pairing::Aligned) => position.map(SeekTarget::Position),
        };
        self.seek(targets, SeekReason::CatchUp);
    }

    /// Cancels a movement that could take a long time. Says whether there was one.
    pub fn interrupt(&mut self) -> bool {
        self.events_wanted = 0;
        self.movement
            .take_if(|movement| movement.is_open_ended())
            .is_some()
    }

    /// Cancels the steps that playback has asked for.
    pub fn stop_advancing(&mut self) {
        (self.movement)
            .take_if(|movement| matches!(movement, Movement::Advance(_) | Movement::FullSpeed));
    }
}

// Carrying out the movement.
impl<R: Seekable> SearchPair<R> {
    /// Does a slice of work. False if there is none.
    pub fn work(&mut self) -> bool {
        self.movement = match self.movement {
            Some(Movement::Seek(seek)) => self.work_on_seek(seek),
            Some(Movement::FullSpeed) => {
                self.run_slice_at_full_speed();
                (!self.is_finished()).then_some(Movement::FullSpeed)
            }
            movement if self.lagging_pane().is_some() => {
                self.realign();
                movement
            }
            Some(Movement::Advance(steps)) => {
                let remaining = steps - self.take_steps(steps);
                (remaining > 0 && !self.is_finished()).then_some(Movement::Advance(remaining))
            }
            Some(Movement::Difference { after_shared_step }) => {
                self.work_on_difference(after_shared_step)
            }
            None if self.events_wanted > 0 => {
                let max = self.event_stops(EventFilter::All).len();
                self.events_shown = std::mem::take(&mut self.events_wanted).min(max);
                None
            }
            None => return false,
        };
        true
    }

    /// Takes up to `steps` steps, as far as one slice allows. Returns how many it took.
    fn take_steps(&mut self, steps: u64) -> u64 {
        if self.pairing == Pairing::Aligned {
            let slice = 0..steps.min(R::SLICE / 4);
            let taken = slice.take_while(|_| self.take_aligned_step() != [false; 2]);
            return taken.count() as u64;
        }
        let taken = (self.runs.each_mut()).map(|run| run.advance(steps.min(R::SLICE)));
        let max = taken[0].max(taken[1]);
        self.waited = [0, 1].map(|pane| self.waited[pane].saturating_add(max - taken[pane]));
        max
    }

    /// Steps the pane that is earlier in the tree, or both. Returns which panes moved.
    fn take_aligned_step(&mut self) -> [bool; 2] {
        let moving_panes = self.moving_panes();
        for (run, moves) in self.runs.iter_mut().zip(moving_panes) {
            run.advance(moves.into());
        }
        moving_panes
    }

    /// Aligned searches take turns to overtake each other here, since comparing their positions at
    /// every step would cost more than the step. They are realigned before a frame is drawn.
    fn run_slice_at_full_speed(&mut self) {
        if self.is_race() {
            self.take_steps(R::SLICE);
        } else {
            let behind = usize::from(!self.moving_panes()[0]);
            self.runs[behind].advance(R::SLICE);
        }
    }

    /// If aligned searches have drifted apart, takes the one ahead a slice of the way back to the
    /// other.
    pub fn realign(&mut self) {
        if let (Some(behind), Some(positions)) = (self.lagging_pane(), self.positions()) {
            self.runs[1 - behind].seek(SeekTarget::Position(positions[behind]));
        }
    }

    /// Returns the movement that is left, if any.
    fn work_on_difference(&mut self, after_shared_step: bool) -> Option<Movement> {
        let mut after_shared_step = after_shared_step || self.waiting_pane().is_none();
        for _ in 0..R::SLICE / 4 {
            match self.take_aligned_step() {
                [false, false] => return None,
                [true, true] => after_shared_step = true,
                _ if after_shared_step => return None,
                _ => {}
            }
        }
        Some(Movement::Difference { after_shared_step })
    }

    /// Returns the movement that is left, or the one that follows on arrival.
    fn work_on_seek(&mut self, mut seek: PairSeek) -> Option<Movement> {
        for (pane, arrived) in seek.arrived.iter_mut().enumerate() {
            *arrived = *arrived || seek.targets[pane].is_none_or(|to| self.approach(pane, to));
        }
        if seek.arrived != [true; 2] {
            return Some(Movement::Seek(seek));
        }
        let reason = seek.reason;
        if let SeekReason::Follow { pane, race_step } = reason {
            // In a race, the other pane moves by as many steps as this one has.
            let step = self
                .race_step(1 - pane)
                .saturating_add(self.race_step(pane));
            let target = match self.aligned_positions() {
                Some(positions) => SeekTarget::Position(positions[pane]),
                None => SeekTarget::Step(step.saturating_sub(race_step)),
            };
            return Some(Movement::seek(only(1 - pane, target), SeekReason::Jump));
        }
        // Steps during which both had finished count for neither.
        let both_waited = self.waited[0].min(self.waited[1]);
        self.waited = match self.pairing {
            Pairing::Race => self.waited.map(|waited| waited - both_waited),
            Pairing::Aligned => [0; 2],
        };
        if let SeekReason::StepBackToEvent(filter) = reason {
            self.events_shown = self.event_stops(filter).pop().unwrap_or(0);
        }
        (reason == SeekReason::Finish).then_some(Movement::FullSpeed)
    }

    /// Moves `pane` a slice towards `target`, and says whether it is there. Steps past the end of
    /// its search count as waiting.
    fn approach(&mut self, pane: usize, target: SeekTarget) -> bool {
        let has_arrived = self.runs[pane].seek(target);
        if has_arrived {
            self.waited[pane] = match target {
                SeekTarget::Step(step) => step - self.runs[pane].step(),
                _ => 0,
            };
        }
        has_arrived
    }
}

// Where the searches are.
impl<R: Seekable> SearchPair<R> {
    pub fn pairing(&self) -> Pairing {
        self.pairing
    }

    pub fn is_race(&self) -> bool {
        self.pairing == Pairing::Race
    }

    pub fn is_finished(&self) -> bool {
        self.runs.iter().all(R::is_finished)
    }

    pub fn is_moving(&self) -> bool {
        self.movement.is_some()
    }

    pub fn is_seeking(&self) -> bool {
        matches!(self.movement, Some(Movement::Seek(_)))
    }

    /// Whether `pane` has a new search that is still on its way to where the old one was.
    pub fn is_catching_up(&self, pane: usize) -> bool {
        self.pending_targets(SeekReason::CatchUp)[pane].is_some()
    }

    /// The targets of the seek under way, if it is for the `wanted` reason.
    fn pending_targets(&self, wanted: SeekReason) -> PaneTargets {
        match self.movement {
            Some(Movement::Seek(seek)) if seek.reason == wanted => seek.targets,
            _ => [None; 2],
        }
    }

    /// The steps that `pane` has taken, plus those that it has waited since it finished.
    pub fn race_step(&self, pane: usize) -> u64 {
        self.runs[pane].step().saturating_add(self.waited[pane])
    }

    /// How many events of its next step `pane` shows.
    pub fn events_shown(&self, pane: usize) -> usize {
        match self.events_shown > 0 && self.moving_panes()[pane] {
            true => self.events_shown,
            false => 0,
        }
    }

    /// How many events of the next step are shown, in the pane or panes that take it.
    pub fn events_shown_in_step(&self) -> usize {
        self.events_shown(0).max(self.events_shown(1))
    }

    fn solvers(&self) -> Option<[&Solver; 2]> {
        Some([self.runs[0].as_solver()?, self.runs[1].as_solver()?])
    }

    fn positions(&self) -> Option<[Position; 2]> {
        Some(self.solvers()?.map(Solver::position))
    }

    fn aligned_positions(&self) -> Option<[Position; 2]> {
        (self.pairing == Pairing::Aligned).then(|| self.positions())?
    }

    /// Whether both are systematic searches that try squares in the same order.
    pub fn can_align(&self) -> bool {
        let has_one_order =
            |[left, right]: [&Solver; 2]| left.strategy().same_order_as(right.strategy());
        self.solvers().is_some_and(has_one_order)
    }

    /// Which panes the next step moves.
    fn moving_panes(&self) -> [bool; 2] {
        match self.solvers().filter(|_| self.pairing == Pairing::Aligned) {
            Some(solvers) => next_in_tree_order(solvers),
            None => self.runs.each_ref().map(|run| !run.is_finished()),
        }
    }

    /// The aligned pane that sat out the latest step, if one did.
    pub fn waiting_pane(&self) -> Option<usize> {
        let [left, right] = self.aligned_positions()?;
        (left != right && self.lagging_pane().is_none()).then_some(usize::from(right < left))
    }

    /// The aligned pane that must take more steps to reach the other's position.
    fn lagging_pane(&self) -> Option<usize> {
        let positions = self.aligned_positions()?;
        let next = self.solvers()?.map(Solver::next_position);
        (0..2).find(|&pane| next[pane].is_some_and(|next| next <= positions[1 - pane]))
    }

    /// The numbers of events after which the next step can pause. With [`EventFilter::All`], a step
    /// of four events gives 1, 2 and 3.
    fn event_stops(&self, filter: EventFilter) -> Vec<usize> {
        let solvers = self.solvers().into_iter().flatten();
        let moving = solvers.zip(self.moving_panes()).filter(|(_, moves)| *moves);
        let events_by_pane = Vec::from_iter(moving.map(|(solver, _)| stops_in_next_step(solver)));
        let longest = events_by_pane.iter().map(Vec::len).max().unwrap_or(0);
        let is_stop = |&shown: &usize| {
            let mut latest = events_by_pane
                .iter()
                .filter_map(|events| events.get(shown - 1));
            latest.any(|&event| filter.includes(event))
        };
        (1..longest).filter(is_stop).collect()
    }
}
