//! What an exercise can be about.

use std::fmt;

use queens::search::{Algorithm, Propagation};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, clap::ValueEnum)]
pub enum Topic {
    /// Say what the search does next, and whether that is a backtrack
    Next,
    /// Cross out the squares that are pruned after a queen
    Prune,
    /// Revise one arc, and say which arcs join the queue
    Revise,
    /// Say where backjumping goes from a dead end
    Jump,
    /// Count the backtracks in each row, up to the first solution
    Count,
}

impl Topic {
    pub const ALL: [Topic; 5] = [
        Topic::Next,
        Topic::Prune,
        Topic::Revise,
        Topic::Jump,
        Topic::Count,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Topic::Next => "next",
            Topic::Prune => "prune",
            Topic::Revise => "revise",
            Topic::Jump => "jump",
            Topic::Count => "count",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Topic::Next => "The next step",
            Topic::Prune => "Pruning",
            Topic::Revise => "Revising an arc",
            Topic::Jump => "Backjumping",
            Topic::Count => "Counting backtracks",
        }
    }

    /// The rule that its questions go by, for a student who has read nothing.
    pub fn reminder(self, algorithm: Algorithm) -> &'static str {
        match (self, algorithm.propagation()) {
            (Topic::Revise, _) => {
                "A square needs support: some square left in the other row that it does not attack."
            }
            (Topic::Jump, _) => "It goes back to the latest queen that is to blame.",
            (Topic::Prune, Propagation::ForwardChecking) => {
                "It prunes the open squares that the new queen attacks."
            }
            (Topic::Prune, Propagation::Ac3 | Propagation::Ac3Once) => {
                "A square goes if the new queen attacks it, or if it attacks all that some row has left."
            }
            (Topic::Prune, _) => {
                "Revising a row against another prunes its squares that attack all that the other has left by then."
            }
            (_, Propagation::None) => {
                "It passes over attacked squares, and lifts the newest queen if a row has none left."
            }
            (_, Propagation::ForwardChecking) => {
                "Each queen prunes what she attacks. If that empties any row, she is lifted."
            }
            _ => {
                "It prunes attacked and unsupported squares. If that empties any row, the queen is lifted."
            }
        }
    }

    /// What `algorithm` lacks for this topic, to follow its name. None if it fits.
    pub fn objection_to(self, algorithm: Algorithm) -> Option<&'static str> {
        match self {
            Topic::Prune if !algorithm.prunes() => Some("prunes nothing"),
            Topic::Revise if !algorithm.uses_queue() => Some("keeps no queue of arcs"),
            Topic::Jump if !algorithm.jumps() => Some("never jumps"),
            _ => None,
        }
    }

    pub fn fits(self, algorithm: Algorithm) -> bool {
        self.objection_to(algorithm).is_none()
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
