//! What the event loop has the app do between inputs.

use std::time::Instant;

use queens::board::Problem;

use super::state::App;

impl App {
    /// Lets play take the steps that are due. Says whether there were any.
    pub fn tick(&mut self, now: Instant) -> bool {
        self.stepper_mut().tick(now)
    }

    /// When [`App::tick`] next has something to do.
    pub fn next_tick(&self) -> Option<Instant> {
        self.stepper().next_tick()
    }

    /// Whether the searches are on their way to some step.
    pub fn is_moving(&self) -> bool {
        match self.teaching.showing() {
            Some(slideshow) => slideshow.search().is_moving(),
            None => self.stepper().is_moving(),
        }
    }

    /// Moves the searches on by a millisecond's work at most. False if they have nowhere to go.
    pub fn work(&mut self) -> bool {
        if let Some(activity) = &mut self.activity {
            return activity.work();
        }
        match self.teaching.showing_mut() {
            Some(slideshow) => slideshow.search_mut().work(),
            None => self.stepper_mut().work() || self.own_up_to_other_steps(),
        }
    }

    /// Says so if the panes had to stop short of what was asked. False if there is nothing to say.
    fn own_up_to_other_steps(&mut self) -> bool {
        let reached = [0, 1].map(|pane| self.search.pane(pane).step());
        let asked = self.steps_asked.take();
        let Some([left, right]) = asked.filter(|&asked| asked != reached) else {
            return false;
        };
        self.notice = Some(format!(
            "Aligned panes never meet at steps {left} and {right}: try `--pairing race`."
        ));
        true
    }

    /// Does a little of the replaying that the views need. False if they have all of it.
    pub fn prepare(&mut self) -> bool {
        if self.activity.is_some() {
            return false;
        }
        let window = self.window;
        match self.teaching.showing_mut() {
            Some(slideshow) => slideshow.prepare(window),
            None => self.picker.is_none() && self.stepper_mut().prepare(window),
        }
    }

    /// The pinned queens beside which the picker wants each column's solutions counted.
    pub fn columns_to_count(&self) -> Option<Problem> {
        self.picker.as_ref()?.columns_to_count()
    }
}
