//! Turning what the user asked to practise into questions, from easy to hard.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use queens::board::{Letters, Size};
use queens::random::Generator;
use queens::search::Algorithm::{self, Backjumping, Backtracking, ForwardChecking, LookAhead};
use queens::search::{BacktrackRule, ColumnOrder, Strategy};

use super::{Question, QuestionKind, Topic};
use crate::moment::command::{CommandLine, short_name};
use crate::words::{a_board, listed};

/// Smaller boards have nothing to ask about, and larger ones are too much work by hand.
const BOARD_SIZES: RangeInclusive<usize> = 4..=12;
const QUESTIONS_IN_A_ROUND: usize = 10;
/// A board is enlarged until a kind has this many questions, so that rounds seldom repeat one.
const MIN_VARIETY: usize = 12;

/// A level of difficulty: a topic, with the algorithm and the board to use unless the user names
/// others.
#[derive(Clone, Copy)]
struct Difficulty {
    topic: Topic,
    algorithm: Algorithm,
    side: usize,
}

const fn difficulty(topic: Topic, algorithm: Algorithm, side: usize) -> Difficulty {
    Difficulty {
        topic,
        algorithm,
        side,
    }
}

/// From easy to hard.
const DIFFICULTIES: [Difficulty; 10] = [
    difficulty(Topic::Next, Backtracking, 6),
    difficulty(Topic::Prune, ForwardChecking, 6),
    difficulty(Topic::Prune, ForwardChecking, 7),
    difficulty(Topic::Next, ForwardChecking, 7),
    difficulty(Topic::Revise, LookAhead, 6),
    difficulty(Topic::Jump, Backjumping, 8),
    difficulty(Topic::Jump, Backjumping, 9),
    difficulty(Topic::Prune, LookAhead, 6),
    difficulty(Topic::Count, Backtracking, 6),
    difficulty(Topic::Count, ForwardChecking, 7),
];

/// What the user asked to practise. Topics, strategies and a size that are left out come from
/// [`DIFFICULTIES`].
#[derive(Debug, Clone, Default)]
pub struct ExerciseOptions {
    pub topics: Vec<Topic>,
    pub strategies: Vec<Strategy>,
    pub size: Option<Size>,
    pub rule: BacktrackRule,
    pub letters: Letters,
}

/// The questions of one round of practice. There is at least one.
#[derive(Debug, Clone)]
pub struct Round {
    pub options: ExerciseOptions,
    pub seed: u64,
    pub questions: Vec<Question>,
}

impl Round {
    /// The command that gives the same round again.
    pub fn command(&self) -> String {
        self.options.command("practice", self.seed).into()
    }
}

impl ExerciseOptions {
    /// `queens practice --topic prune --seed 7`.
    pub fn command(&self, subcommand: &str, seed: u64) -> CommandLine {
        let mut command = CommandLine::of(subcommand);
        command.add_list("--topic", self.topics.iter().map(Topic::to_string));
        if let Some(size) = self.size {
            command.add("-n", size.get());
        }
        command.add_list("-a", self.strategies.iter().copied().map(short_name));
        command.add_rule(self.rule);
        command.add_letters(self.letters);
        command.add("--seed", seed);
        command
    }

    /// The round that `seed` draws. It is shorter than usual if a small board has too few
    /// questions.
    pub fn round(&self, seed: u64) -> Result<Round> {
        let mut generator = Generator::new(seed);
        let mut seen = HashSet::new();
        let mut questions = Vec::new();
        for kind in self.kinds(QUESTIONS_IN_A_ROUND)? {
            let mut drawn = kind.questions(generator.draw());
            questions.extend(drawn.find(|question| seen.insert(question.fingerprint())));
        }
        ensure!(
            !questions.is_empty(),
            "this seed finds no such question: try another, or a larger board"
        );
        Ok(Round {
            options: self.clone(),
            seed,
            questions,
        })
    }

    /// The kinds of `count` questions, from easy to hard. Unless a size was asked for, a board
    /// with too few questions is enlarged.
    pub fn kinds(&self, count: usize) -> Result<Vec<QuestionKind>> {
        self.ensure_solvable_by_hand()?;
        let mut levels: Vec<Vec<QuestionKind>> = DIFFICULTIES
            .map(|difficulty| self.kinds_at(difficulty))
            .into();
        levels.retain(|kinds| !kinds.is_empty());
        for &topic in &self.topics {
            if !levels.iter().any(|kinds| kinds[0].topic == topic) {
                bail!(self.why_there_is_none(topic));
            }
        }
        ensure!(!levels.is_empty(), self.why_there_is_none(Topic::Next));

        thin_out(&mut levels, count);

        let mut kinds: Vec<QuestionKind> = Vec::new();
        for index in 0..count {
            let choices = &levels[index * levels.len() / count];
            let has_same_topic = |kind: &&QuestionKind| kind.topic == choices[0].topic;
            let earlier = kinds.iter().filter(has_same_topic).count();
            let kind = choices[earlier % choices.len()];
            kinds.push(match self.size {
                Some(_) => kind,
                None => enlarged_for(kind, MIN_VARIETY.max(earlier + 1)).unwrap_or(kind),
            });
        }
        Ok(kinds)
    }

    fn ensure_solvable_by_hand(&self) -> Result<()> {
        if let Some(size) = self.size.filter(|size| !BOARD_SIZES.contains(&size.get())) {
            let suggested = size
                .get()
                .clamp(*BOARD_SIZES.start() + 2, *BOARD_SIZES.end());
            bail!(
                "there are no exercises on {}: their sizes run from {} to {}. Try `-n {suggested}`",
                a_board(size),
                BOARD_SIZES.start(),
                BOARD_SIZES.end()
            );
        }
        let is_random = |strategy: &&Strategy| strategy.column_order == ColumnOrder::Random;
        if let Some(strategy) = self.strategies.iter().find(is_random) {
            bail!(
                "a shuffled order cannot be worked out by hand: try `-a {}`",
                short_name(strategy.with_column_order(ColumnOrder::default()))
            );
        }
        Ok(())
    }

    /// The kinds of question at `difficulty`: one for each strategy that has any there.
    fn kinds_at(&self, difficulty: Difficulty) -> Vec<QuestionKind> {
        if !self.topics.is_empty() && !self.topics.contains(&difficulty.topic) {
            return Vec::new();
        }
        let on_its_board = |kind: QuestionKind| match self.size {
            Some(size) => Some(QuestionKind { size, ..kind }).filter(|kind| kind.has_at_least(1)),
            None => enlarged_for(kind, 1),
        };
        let kinds_that_fit = self.kinds_that_fit(difficulty).into_iter();
        kinds_that_fit.filter_map(on_its_board).collect()
    }

    /// A kind on the difficulty's own board, for each strategy that fits its topic.
    fn kinds_that_fit(&self, difficulty: Difficulty) -> Vec<QuestionKind> {
        let mut strategies = self.strategies.clone();
        if strategies.is_empty() {
            strategies.push(difficulty.algorithm.into());
        }
        strategies.retain(|strategy| difficulty.topic.fits(strategy.algorithm));
        let kind = |strategy| QuestionKind {
            topic: difficulty.topic,
            strategy,
            size: Size::new(difficulty.side).unwrap_or(Size::EIGHT),
            rule: self.rule,
        };
        strategies.into_iter().map(kind).collect()
    }

    /// The error for a topic with no question, and what to try instead.
    fn why_there_is_none(&self, topic: Topic) -> String {
        let difficulties = DIFFICULTIES
            .into_iter()
            .filter(|difficulty| difficulty.topic == topic);
        let Some(kind) = difficulties
            .flat_map(|difficulty| self.kinds_that_fit(difficulty))
            .next()
        else {
            return why_topic_does_not_fit(topic, self.strategies[0].algorithm);
        };
        let place = self.size.map_or("any board".into(), a_board);
        let remedy = match enlarged_for(kind, QUESTIONS_IN_A_ROUND).or(enlarged_for(kind, 1)) {
            Some(larger) => format!("`-n {}`", larger.size.get()),
            None => "leaving out `-a`".into(),
        };
        format!(
            "no `{topic}` question for {} is worth asking on {place}: try {remedy}",
            kind.strategy
        )
    }
}

/// Drops levels until there are `count`. The hardest go first, but a topic loses its last level
/// only when no topic has two.
fn thin_out(levels: &mut Vec<Vec<QuestionKind>>, count: usize) {
    while levels.len() > count {
        let is_repeat = |&index: &usize| {
            levels[..index]
                .iter()
                .any(|kinds| kinds[0].topic == levels[index][0].topic)
        };
        let dropped = (0..levels.len())
            .rfind(is_repeat)
            .unwrap_or(levels.len() - 1);
        levels.remove(dropped);
    }
}

/// `kind` on the smallest board, from its own size up, that has `wanted` questions.
fn enlarged_for(kind: QuestionKind, wanted: usize) -> Option<QuestionKind> {
    (kind.size.get()..=*BOARD_SIZES.end())
        .filter_map(|side| Size::new(side).ok())
        .map(|size| QuestionKind { size, ..kind })
        .find(|kind| kind.has_at_least(wanted))
}

fn why_topic_does_not_fit(topic: Topic, algorithm: Algorithm) -> String {
    let usual = DIFFICULTIES
        .iter()
        .find(|difficulty| difficulty.topic == topic);
    let others = Topic::ALL.into_iter().filter(|other| other.fits(algorithm));
    format!(
        "the topic `{topic}` does not fit {algorithm}, which {}: try `-a {}`. The topics for {algorithm} are {}",
        topic.objection_to(algorithm).unwrap_or_default(),
        usual.map_or(LookAhead, |difficulty| difficulty.algorithm),
        listed(others.map(|other| format!("`{other}`")))
    )
}
