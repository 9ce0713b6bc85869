//! Playing: when the next steps are due.

use std::time::{Duration, Instant};

use crate::tui::keys::Direction;
use crate::words::counted;

/// Steps a second. One further notch is flat out.
const SPEEDS: [u32; 11] = [1, 2, 4, 8, 15, 30, 60, 240, 1_200, 12_000, 120_000];
const USUAL_NOTCH: usize = 2;
/// Faster play than this takes several steps at a time.
const TICKS_PER_SECOND: u32 = 60;
const FASTEST_THAT_LINGERS: u32 = 30;
const LINGER: Duration = Duration::from_millis(1500);

/// Two searches, as far as playing them goes.
pub trait Played {
    fn is_finished(&self) -> bool;
    /// How many each has found.
    fn solutions(&self) -> [u64; 2];
    fn advance(&mut self, steps: u64);
    fn run_flat_out(&mut self);
}

#[derive(Debug)]
pub struct Player {
    notch: usize,
    /// When the next steps are due, while playing.
    due: Option<Instant>,
    /// Each pane's solutions when play last lingered or started.
    solutions_seen: Option<[u64; 2]>,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            notch: USUAL_NOTCH,
            due: None,
            solutions_seen: None,
        }
    }
}

impl Player {
    pub fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.due
    }

    /// For a header: what the searches are doing, and the speed once it matters.
    pub fn state(&self, pair: &dyn Played, is_moving: bool) -> Vec<String> {
        let activity = if pair.is_finished() {
            "finished"
        } else if self.is_playing() {
            "playing"
        } else if is_moving {
            return vec!["running".into(), "any key stops".into()];
        } else {
            "paused"
        };
        let mut state = vec![activity.to_owned()];
        if self.is_playing() || self.notch != USUAL_NOTCH {
            state.push(self.speed());
        }
        state
    }

    fn speed(&self) -> String {
        SPEEDS.get(self.notch).map_or("flat out".into(), |&speed| {
            format!("{}/s", counted(speed, "step"))
        })
    }

    pub fn play(&mut self, now: Instant) {
        self.due = Some(now);
        self.solutions_seen = None;
    }

    /// Says whether it was playing.
    pub fn pause(&mut self) -> bool {
        self.due.take().is_some()
    }

    pub fn change_speed(&mut self, direction: Direction, now: Instant) {
        self.notch = direction.nudge(self.notch, SPEEDS.len() + 1);
        self.due = self.due.map(|due| due.min(now + self.interval()));
    }

    fn interval(&self) -> Duration {
        SPEEDS.get(self.notch).map_or(Duration::ZERO, |&speed| {
            Duration::from_secs(1) / speed.min(TICKS_PER_SECOND)
        })
    }

    /// Sends `pair`, which must be at rest, on by the steps that are due. Says whether anything changed.
    pub fn tick(&mut self, pair: &mut dyn Played, now: Instant) -> bool {
        if pair.is_finished() {
            return self.pause();
        }
        let Some(due) = self.due.filter(|&due| due <= now) else {
            return false;
        };
        let speed = SPEEDS.get(self.notch).copied();
        let solutions = pair.solutions();
        let is_new = self
            .solutions_seen
            .replace(solutions)
            .is_some_and(|seen| seen[0] < solutions[0] || seen[1] < solutions[1]);
        if is_new && speed.is_some_and(|speed| speed <= FASTEST_THAT_LINGERS) {
            self.due = Some(now + LINGER);
            return false;
        }
        match speed {
            Some(speed) => pair.advance(speed.div_ceil(TICKS_PER_SECOND).into()),
            None => pair.run_flat_out(),
        }
        // After a stall, such as a suspension, the lost time is not made up.
        let next = due + self.interval();
        self.due = Some(if next < now {
            now + self.interval()
        } else {
            next
        });
        true
    }
}
