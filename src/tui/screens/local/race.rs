//! Two local searches that take their steps together.

use queens::local::{LocalSearch, Status};

use super::hunt::Hunt;
use super::run::{Run, is_over};
use crate::tui::keys::Direction;
use crate::tui::screens::player::Played;

const THE_END: u64 = u64::MAX;

pub struct Race {
    pub runs: [Run; 2],
    /// The step that each is at, or heading for. That of a search that is over runs on with the
    /// other's, so that going back undoes going forward.
    clocks: [u64; 2],
    hunt: Option<Hunt>,
}

impl Race {
    pub fn new(searches: [LocalSearch; 2], steps: [u64; 2]) -> Self {
        Self {
            runs: searches.map(Run::new),
            clocks: steps,
            hunt: None,
        }
    }

    /// The steps that would open it as it is shown.
    pub fn steps(&self) -> [u64; 2] {
        match self.is_moving() {
            true => self.runs.each_ref().map(Run::step),
            false => self.clocks.map(|clock| clock - self.wait()),
        }
    }

    /// For how many steps both have been over.
    fn wait(&self) -> u64 {
        let wait = |pane: usize| self.clocks[pane].saturating_sub(self.runs[pane].step());
        wait(0).min(wait(1))
    }

    fn has_arrived(&self, pane: usize) -> bool {
        self.runs[pane].is_at(self.clocks[pane])
    }

    pub fn is_moving(&self) -> bool {
        self.hunt.is_some() || !self.has_arrived(0) || !self.has_arrived(1)
    }

    pub fn go_to(&mut self, step: u64) {
        self.hunt = None;
        self.clocks = [step; 2];
    }

    pub fn step_back(&mut self) {
        if !self.is_moving() {
            self.clocks = self.steps();
        }
        self.clocks = self.clocks.map(|clock| clock.saturating_sub(1));
    }

    pub fn hunt(&mut self, pane: usize, direction: Direction) {
        self.hunt = Some(Hunt::new(pane, &self.runs[pane], direction));
    }

    /// The new search replays to the same step, or to its end if both were over.
    pub fn replace(&mut self, pane: usize, search: LocalSearch) {
        self.hunt = None;
        let has_begun = self.clocks != [0; 2];
        if self.is_finished() && has_begun {
            self.go_to(THE_END);
        }
        self.runs[pane] = Run::new(search);
    }

    /// Stops a long jump, and says whether there was one.
    pub fn interrupt(&mut self) -> bool {
        let far = (0..2).filter(|&pane| self.runs[pane].is_far_from(self.clocks[pane]));
        match far.map(|pane| self.runs[pane].step()).min() {
            Some(step) => self.go_to(step),
            None => return self.hunt.take().is_some(),
        }
        true
    }

    /// Does a slice of work. False if there is none to do.
    pub fn work(&mut self) -> bool {
        if let Some(hunt) = &mut self.hunt {
            if let Some(step) = hunt.work(&self.runs[hunt.pane]) {
                self.go_to(step);
            }
            return true;
        }
        let on_their_way = (0..2).filter(|&pane| !self.has_arrived(pane));
        let Some(pane) = on_their_way.min_by_key(|&pane| self.runs[pane].step()) else {
            return false;
        };
        self.runs[pane].approach(self.clocks[pane]);
        true
    }
}

impl Played for Race {
    fn is_finished(&self) -> bool {
        !self.is_moving() && self.runs.iter().all(|run| is_over(&run.shown))
    }

    fn solutions(&self) -> [u64; 2] {
        let runs = self.runs.each_ref();
        runs.map(|run| (run.shown.status() == Status::Solved).into())
    }

    fn advance(&mut self, steps: u64) {
        self.clocks = self.clocks.map(|clock| clock.saturating_add(steps));
    }

    fn run_flat_out(&mut self) {
        self.go_to(THE_END);
    }
}
