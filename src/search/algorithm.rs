//! The table of algorithms. A new algorithm needs a row here. If it propagates in a new way, it
//! also needs a `Propagation` variant, and a function in `propagation/mod.rs` and in `textbook.rs`.

use super::propagation::Propagation;

/// What a search does at a dead end.
#[derive(Clone, Copy)]
enum LookBack {
    /// It takes back the latest queen.
    Chronological,
    /// It takes back queens up to the latest that had a part in the dead end.
    ConflictDirected,
}

/// A row of the table.
struct AlgorithmFacts {
    name: &'static str,
    abbreviation: &'static str,
    title: &'static str,
    look_back: LookBack,
    propagation: Propagation,
    description: &'static str,
}

/// Makes the enum, its list and its facts from one table, so that they cannot disagree.
macro_rules! algorithms {
    ($($(#[$doc:meta])* $variant:ident => $facts:expr,)*) => {
        /// What a search does around each assignment.
        ///
        /// ```
        /// use queens::search::Algorithm;
        /// assert_eq!("mac".parse(), Ok(Algorithm::LookAhead));
        /// assert_eq!(Algorithm::LookAhead.to_string(), "look-ahead");
        /// ```
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $($(#[$doc])* $variant,)*
        }

        impl Algorithm {
            /// Every algorithm. The list grows only at its end.
            pub const ALL: &[Algorithm] = &[$(Self::$variant),*];

            #[inline(always)]
            const fn facts(self) -> &'static AlgorithmFacts {
                const TABLE: &[AlgorithmFacts] = &[$($facts),*];
                &TABLE[self as usize]
            }
        }
    };
}

algorithms! {
    /// Tests each square against the assigned queens, and takes back the latest at a dead end.
    Backtracking => AlgorithmFacts {
        name: "backtracking",
        abbreviation: "bt",
        title: "Chronological backtracking",
        look_back: LookBack::Chronological,
        propagation: Propagation::None,
        description: "Tries squares in turn, and backs up at a dead end.",
    },
    /// As backtracking, but a dead end jumps back to the latest queen that had a part in it.
    Backjumping => AlgorithmFacts {
        name: "backjumping",
        abbreviation: "cbj",
        title: "Conflict-directed backjumping",
        look_back: LookBack::ConflictDirected,
        propagation: Propagation::None,
        description: "At a dead end, jumps back to the queen to blame.",
    },
    /// AC-3 for the givens (or the first queen), then plain backtracking.
    Ac3Once => AlgorithmFacts {
        name: "ac3-once",
        abbreviation: "ac3-once",
        title: "AC-3 once, then backtracking",
        look_back: LookBack::Chronological,
        propagation: Propagation::Ac3Once,
        description: "Looks ahead at the start only, then backtracks.",
    },
    /// Removes the squares that each new queen attacks.
    ForwardChecking => AlgorithmFacts {
        name: "forward-checking",
        abbreviation: "fc",
        title: "Forward checking",
        look_back: LookBack::Chronological,
        propagation: Propagation::ForwardChecking,
        description: "Each queen rules out the squares that it attacks.",
    },
    /// Forward checking, then one pass of revisions from the bottom up.
    Directional => AlgorithmFacts {
        name: "directional",
        abbreviation: "dac",
        title: "Directional arc consistency",
        look_back: LookBack::Chronological,
        propagation: Propagation::Directional,
        description: "Looks ahead in one pass, from the bottom row up.",
    },
    /// AC-3 after every assignment.
    LookAhead => AlgorithmFacts {
        name: "look-ahead",
        abbreviation: "mac",
        title: "Look-ahead (arc consistency)",
        look_back: LookBack::Chronological,
        propagation: Propagation::Ac3,
        description: "Rules out squares that would leave a row no square.",
    },
    /// Forward checking, with backjumping at dead ends.
    FcCbj => AlgorithmFacts {
        name: "fc-cbj",
        abbreviation: "fc-cbj",
        title: "Forward checking with jumps",
        look_back: LookBack::ConflictDirected,
        propagation: Propagation::ForwardChecking,
        description: "Rules out attacked squares, and jumps at dead ends.",
    },
    /// Forward checking, then one revision of each open row against each below it.
    PartialLookAhead => AlgorithmFacts {
        name: "partial-look-ahead",
        abbreviation: "pla",
        title: "Partial look-ahead",
        look_back: LookBack::Chronological,
        propagation: Propagation::PartialLookAhead,
        description: "Looks ahead once, from each row to those below it.",
    },
    /// Forward checking, then one revision of each open row against every other.
    FullLookAhead => AlgorithmFacts {
        name: "full-look-ahead",
        abbreviation: "fla",
        title: "Full look-ahead",
        look_back: LookBack::Chronological,
        propagation: Propagation::FullLookAhead,
        description: "Looks ahead once, from each row to all the others.",
    },
}

impl Algorithm {
    /// The name on the command line and in machine-readable output.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The short name, accepted wherever the name is. It may be the name itself.
    pub const fn abbreviation(self) -> &'static str {
        self.facts().abbreviation
    }

    /// The name in a textbook.
    pub const fn title(self) -> &'static str {
        self.facts().title
    }

    /// What it does, in one sentence of at most 72 characters.
    pub const fn description(self) -> &'static str {
        self.facts().description
    }

    /// How it narrows the domains after an assignment.
    #[inline(always)]
    pub const fn propagation(self) -> Propagation {
        self.facts().propagation
    }

    /// Whether it ever removes a square from a domain.
    #[inline(always)]
    pub const fn prunes(self) -> bool {
        !matches!(self.propagation(), Propagation::None)
    }

    /// Whether a dead end can make it jump back over queens that had no part in it.
    #[inline(always)]
    pub const fn jumps(self) -> bool {
        matches!(self.facts().look_back, LookBack::ConflictDirected)
    }

    /// Whether it keeps AC-3's queue of arcs.
    pub const fn uses_queue(self) -> bool {
        matches!(self.propagation(), Propagation::Ac3 | Propagation::Ac3Once)
    }
}
