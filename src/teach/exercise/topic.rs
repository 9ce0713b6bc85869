//! What an exercise can be about.

use std::fmt;

use queens::search::Algorithm;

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
