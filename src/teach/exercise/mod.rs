//! Exercises, made by the solver and marked against it. Practice and worksheets both use these.
//!
//! [`ExerciseOptions`] turns what the user wants to practise into [`QuestionKind`]s. A kind draws
//! [`Question`]s from a seed, and a question is asked as one or two [`QuestionPart`]s.
//!
//! Each [`Topic`] has a file of its own name. Its `random_question` looks for a position that is
//! worth a question, and its `part` or `parts` puts the question into words.

mod common;
mod count;
mod jump;
mod next;
mod options;
mod part;
mod prune;
mod revise;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt;

use queens::board::{Letters, Size, Square};
use queens::random::Generator;
use queens::search::{Algorithm, BacktrackRule, Propagation, Solver, Strategy};

use crate::scene::Scene;

pub use options::{ExerciseOptions, Round};
pub use part::{Answer, AnswerCell, AnswerForm, ExerciseBoard, QuestionPart};

/// What a question is about.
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

    /// Why `algorithm` does not fit this topic, as in "prunes nothing". None if it fits.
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

/// After this many draws in a row that give no new question, a kind is taken to have no more.
const MAX_FRUITLESS_DRAWS: usize = 3_000;

/// What to draw questions for, such as pruning by forward checking on a 6×6 board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct QuestionKind {
    pub topic: Topic,
    pub strategy: Strategy,
    pub size: Size,
    pub rule: BacktrackRule,
}

impl QuestionKind {
    /// The questions that `seed` draws. No question is trivial, and no two are alike.
    pub fn questions(self, seed: u64) -> impl Iterator<Item = Question> {
        let mut generator = Generator::new(seed);
        let mut seen = HashSet::new();
        std::iter::from_fn(move || {
            (0..MAX_FRUITLESS_DRAWS)
                .filter_map(|_| self.random_question(&mut generator))
                .find(|question| seen.insert(question.fingerprint()))
        })
    }

    /// Whether there are at least `wanted` different questions. It uses a fixed seed, so that the
    /// answer is always the same.
    fn has_at_least(self, wanted: usize) -> bool {
        self.questions(0).take(wanted).count() == wanted
    }

    /// Tries one random position. None if it is not worth a question.
    fn random_question(self, generator: &mut Generator) -> Option<Question> {
        match self.topic {
            Topic::Next => next::random_question(self, generator),
            Topic::Prune => prune::random_question(self, generator),
            Topic::Revise => revise::random_question(self, generator),
            Topic::Jump => jump::random_question(self, generator),
            Topic::Count => count::random_question(self, generator),
        }
    }
}

/// A point in a real search, and the topic to ask about there.
#[derive(Debug, Clone)]
pub struct Question {
    pub topic: Topic,
    pub rule: BacktrackRule,
    solver: Solver,
    revisions: usize,
    effort: usize,
}

/// Equal for two questions with the same topic, board size and queens, up to rotation and
/// reflection.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    topic: Topic,
    side: usize,
    queens: Vec<Square>,
}

impl Question {
    fn new(kind: QuestionKind, solver: Solver, effort: usize) -> Self {
        Self {
            topic: kind.topic,
            rule: kind.rule,
            solver,
            revisions: 0,
            effort,
        }
    }

    /// What happens next in `scene`: a revision if it is inside a propagation, or else a step.
    /// There is no question once the search is over.
    pub fn what_next(scene: &Scene, rule: BacktrackRule) -> Option<Self> {
        let revisions = scene.revisions.done.len();
        let topic = if revisions < scene.revisions.total {
            Topic::Revise
        } else if scene.solver.is_finished() {
            return None;
        } else {
            Topic::Next
        };
        Some(Self {
            topic,
            rule,
            solver: scene.solver.clone(),
            revisions,
            effort: 0,
        })
    }

    /// The search that is asked about. For `prune` and `revise`, it has already propagated the
    /// newest queen. For `count`, it has just assigned the givens.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// For `revise`, how many of the newest queen's revisions come before the one that is asked.
    pub fn revisions(&self) -> usize {
        self.revisions
    }

    /// How much work it is by hand, on a scale of its topic's own. 0 for [`Self::what_next`].
    pub fn effort(&self) -> usize {
        self.effort
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let placement = self.solver().placement();
        let images = placement.images().chain([placement]);
        Fingerprint {
            topic: self.topic,
            side: placement.size().get(),
            queens: images
                .map(|image| image.queens().collect())
                .min()
                .unwrap_or_default(),
        }
    }

    /// A reminder of the rules that are needed to answer it.
    pub fn reminder(&self) -> String {
        let algorithm = self.solver.strategy().algorithm;
        let propagation = algorithm.propagation();
        let sentences = match self.topic {
            Topic::Revise => vec![SUPPORT_RULE],
            Topic::Jump => vec!["The search goes back to the latest queen that is to blame."],
            Topic::Prune => vec![pruning_rule(propagation)],
            Topic::Next | Topic::Count => {
                let mut sentences = vec![pruning_rule(propagation), dead_end_rule(propagation)];
                sentences.extend(algorithm.jumps().then_some(JUMP_RULE));
                sentences
            }
        };
        sentences.join(" ")
    }

    /// The parts to ask on screen, where each right answer is shown before the next part. A second
    /// part that the first answer gives away is left out.
    pub fn parts_in_turn(&self, letters: Letters) -> Vec<QuestionPart> {
        let mut parts = self.parts(letters);
        if parts.get(1).is_some_and(|second| second.recap.is_none()) {
            parts.truncate(1);
        }
        parts
    }

    /// All of its parts, which are one or two.
    pub fn parts(&self, letters: Letters) -> Vec<QuestionPart> {
        let solver = self.solver();
        match self.topic {
            Topic::Next => next::parts(solver, self.rule, letters),
            Topic::Prune => vec![prune::part(solver, letters)],
            Topic::Revise => revise::parts(solver, self.revisions, letters),
            Topic::Jump => jump::part(solver, letters).into_iter().collect(),
            Topic::Count => vec![count::part(solver, self.rule, letters)],
        }
    }
}

const SUPPORT_RULE: &str =
    "A square needs support: some square left in the other row that it does not attack.";
const JUMP_RULE: &str = "From a dead end, the search takes back queens up to the latest to blame, and each is a backtrack. A square is blamed on its oldest attacker.";

/// How an algorithm prunes, as a sentence or two.
fn pruning_rule(propagation: Propagation) -> &'static str {
    match propagation {
        Propagation::None => "The search passes over attacked squares.",
        Propagation::ForwardChecking => "Each new queen prunes the open squares that it attacks.",
        Propagation::Directional => {
            "A new queen prunes what it attacks. Then each open row, from the bottom up, has the rows above it revised against it."
        }
        Propagation::PartialLookAhead => {
            "A new queen prunes what it attacks. Then each open row, from the top, is revised once against each below it."
        }
        Propagation::FullLookAhead => {
            "A new queen prunes what it attacks. Then each open row, from the top, is revised once against each of the others."
        }
        Propagation::Ac3Once => {
            "For the first queens only, a square is pruned if it is attacked, or attacks all that some row has left. Later, attacked squares are passed over."
        }
        _ => {
            "A square is pruned if a queen attacks it, or if it attacks all that some row has left."
        }
    }
}

/// What an algorithm does at a dead end, as a sentence.
fn dead_end_rule(propagation: Propagation) -> &'static str {
    match propagation {
        Propagation::None | Propagation::Ac3Once => {
            "If a row has none left, the newest queen is taken back."
        }
        _ => "A queen that makes a dead end is assigned, then taken back.",
    }
}
