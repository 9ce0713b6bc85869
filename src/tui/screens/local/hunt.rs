//! Looking for the next or the previous plateau, local minimum or restart.

use queens::local::{LocalSearch, Turn};

use super::run::{Run, SLICE, is_over};
use crate::scene::local::terrain;
use crate::tui::keys::Direction;
use crate::words::local_narrator::Terrain;

/// Judging a step's terrain costs more than taking it.
const STEPS_A_SLICE: u64 = SLICE / 4;

pub struct Hunt {
    pub pane: usize,
    probe: LocalSearch,
    terrain: Terrain,
    /// When it looks back, the stretch that it is replaying.
    stretch: Option<Stretch>,
}

/// The steps after a checkpoint, up to `last`.
struct Stretch {
    checkpoint: u64,
    last: u64,
    latest_found: Option<u64>,
}

impl Hunt {
    pub fn new(pane: usize, run: &Run, direction: Direction) -> Self {
        match direction {
            Direction::Forward => Self::from(pane, &run.shown, None),
            Direction::Back => Self::back_from(pane, run, run.step().saturating_sub(1)),
        }
    }

    fn from(pane: usize, search: &LocalSearch, stretch: Option<Stretch>) -> Self {
        Self {
            pane,
            probe: search.clone(),
            terrain: terrain(search),
            stretch,
        }
    }

    fn back_from(pane: usize, run: &Run, last: u64) -> Self {
        let checkpoint = run.checkpoint_for(last.saturating_sub(1));
        let stretch = Stretch {
            checkpoint: checkpoint.steps(),
            last,
            latest_found: None,
        };
        Self::from(pane, checkpoint, Some(stretch))
    }

    /// Looks a slice further. Returns the step once it is found; the start and the end count too.
    pub fn work(&mut self, run: &Run) -> Option<u64> {
        for _ in 0..STEPS_A_SLICE {
            if let Some(stretch) = &self.stretch
                && self.probe.steps() == stretch.last
            {
                if stretch.latest_found.is_some() || stretch.checkpoint == 0 {
                    return stretch.latest_found.or(Some(0));
                }
                *self = Self::back_from(self.pane, run, stretch.checkpoint);
            }
            if self.step_onto_landmark() {
                let step = self.probe.steps();
                match &mut self.stretch {
                    Some(stretch) => stretch.latest_found = Some(step),
                    None => return Some(step),
                }
            }
        }
        None
    }

    fn step_onto_landmark(&mut self) -> bool {
        self.probe.step();
        let before = std::mem::replace(&mut self.terrain, terrain(&self.probe));
        let turns = [self.probe.last_turn(), self.probe.next_turn()];
        (self.terrain != before && self.terrain != Terrain::Slope)
            || turns.contains(&Some(Turn::Restart))
            || is_over(&self.probe)
    }
}
