//! Exercises on paper: a sheet for each student, and a key.
//!
//! A [`WorksheetRequest`] is dealt into a [`Worksheet`] of variants by `deal`. `layout` turns each
//! variant into a document, and `files` writes those in the chosen format.

mod deal;
mod files;
mod json;
mod layout;

use std::collections::HashSet;
use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use queens::board::Size;

use crate::teach::exercise::{ExerciseOptions, Question};
use crate::words::{a_board, counted};
use deal::{DealPlan, LARGEST_SIDE, QuestionCache, deal, hide_solutions};

pub use files::WorksheetFormat;

/// An error suggests a larger board only after a trial deal on it. That is too slow if all the
/// variants together have more questions than this.
const MAX_QUESTIONS_TO_TRY_LARGER_BOARDS: usize = 500;

/// One question of each topic, which fills both sides of a sheet.
const USUAL_QUESTIONS: usize = 5;

/// One student's questions.
#[derive(Debug, Clone, Default)]
pub struct Variant {
    pub questions: Vec<Question>,
}

impl Variant {
    pub fn effort(&self) -> usize {
        self.questions.iter().map(Question::effort).sum()
    }
}

/// The variants that were dealt. There is at least one, and all have equally many questions.
#[derive(Debug)]
pub struct Worksheet {
    pub options: ExerciseOptions,
    pub seed: u64,
    pub variants: Vec<Variant>,
}

impl Worksheet {
    pub fn questions_each(&self) -> usize {
        self.variants[0].questions.len()
    }

    /// The command that makes it again.
    pub fn command(&self) -> String {
        let mut command = self.options.command("worksheet", self.seed);
        command.add("--variants", self.variants.len());
        command.add("--questions", self.questions_each());
        command.into()
    }

    /// From the easiest variant's effort to the hardest's.
    pub fn efforts(&self) -> RangeInclusive<usize> {
        let efforts = || self.variants.iter().map(Variant::effort);
        efforts().min().unwrap_or(0)..=efforts().max().unwrap_or(0)
    }

    /// How many questions are on more than one sheet.
    pub fn shared_questions(&self) -> usize {
        let mut seen = HashSet::new();
        let questions = self.variants.iter().flat_map(|variant| &variant.questions);
        let repeated = (questions.map(Question::fingerprint))
            .filter(|fingerprint| !seen.insert(fingerprint.clone()));
        repeated.collect::<HashSet<_>>().len()
    }
}

/// What a lecturer asks for.
#[derive(Debug, Clone)]
pub struct WorksheetRequest {
    pub options: ExerciseOptions,
    pub seed: u64,
    pub variants: usize,
    /// The questions on each sheet. By default there are five, or all that a small board has.
    pub questions: Option<usize>,
}

/// How many variants, of how many questions.
#[derive(Clone, Copy)]
struct WorksheetSize {
    variants: usize,
    questions: usize,
}

impl WorksheetRequest {
    /// Fails, with what would work instead, if there are too few questions.
    pub fn deal(&self) -> Result<Worksheet> {
        let mut cache = QuestionCache::new(self.seed);
        let questions = match self.questions {
            Some(questions) => questions,
            None => self.most_questions(1, USUAL_QUESTIONS, &mut cache).max(1),
        };
        let topics = self.options.topics.len();
        ensure!(
            questions >= topics,
            "{topics} topics need {topics} questions or more: try `--questions {topics}`"
        );
        let worksheet_size = WorksheetSize {
            variants: self.variants,
            questions,
        };
        match try_to_deal(&self.options, worksheet_size, &mut cache)? {
            Some(mut variants) => {
                hide_solutions(&mut variants, &mut cache);
                Ok(Worksheet {
                    options: self.options.clone(),
                    seed: self.seed,
                    variants,
                })
            }
            None => bail!(self.shortage_message(worksheet_size, &mut cache)),
        }
    }

    /// The most questions, up to `limit`, that `variants` sheets can have.
    fn most_questions(&self, variants: usize, limit: usize, cache: &mut QuestionCache) -> usize {
        greatest_that_works(limit, |questions| {
            let worksheet_size = WorksheetSize {
                variants,
                questions,
            };
            can_deal(&self.options, worksheet_size, cache)
        })
    }

    /// Says why there are too few questions. Every value that it suggests has been tried with this
    /// seed.
    fn shortage_message(&self, worksheet_size: WorksheetSize, cache: &mut QuestionCache) -> String {
        let variants = greatest_that_works(worksheet_size.variants - 1, |variants| {
            can_deal(
                &self.options,
                WorksheetSize {
                    variants,
                    ..worksheet_size
                },
                cache,
            )
        });
        let questions =
            self.most_questions(worksheet_size.variants, worksheet_size.questions - 1, cache);
        let mut remedies = Vec::new();
        if variants > 0 {
            remedies.push(format!("`--variants {variants}`"));
        }
        if questions >= self.options.topics.len().max(1) {
            remedies.push(format!("`--questions {questions}`"));
        }
        let tries_larger_boards = worksheet_size.variants * worksheet_size.questions
            <= MAX_QUESTIONS_TO_TRY_LARGER_BOARDS;
        if tries_larger_boards {
            remedies.extend(self.larger_board_flag(worksheet_size, cache));
        }
        let mut advice = match remedies.is_empty() {
            true => "Ask for fewer `--variants` and `--questions`".into(),
            false => format!("With `--seed {}`, try {}", self.seed, remedies.join(" or ")),
        };
        if !tries_larger_boards && self.options.size.is_some() {
            advice += ". Or leave out `-n`, so that the boards can grow";
        }
        let place = self.options.size.map_or("any board".into(), a_board);
        let each = counted(worksheet_size.questions, "question");
        let fact = match variants {
            0 => format!("there are too few different questions on {place} for a sheet of {each}"),
            1 => format!(
                "there is only 1 variant of {each} on {place}, not {}: others would repeat its \
                 questions, mirror them or not be equally hard",
                worksheet_size.variants
            ),
            _ => format!(
                "there are only {variants} variants of {each} on {place} that differ in \
                 every question and are about equally hard, not {} (mirror images do not count)",
                worksheet_size.variants
            ),
        };
        format!("{fact}. {advice}")
    }

    /// The `-n` flag for the smallest larger board that has enough questions.
    fn larger_board_flag(
        &self,
        worksheet_size: WorksheetSize,
        cache: &mut QuestionCache,
    ) -> Option<String> {
        let sides = self.options.size?.get() + 1..=LARGEST_SIDE;
        let mut sizes = sides.filter_map(|side| Size::new(side).ok());
        let size = sizes.find(|&size| {
            let options = ExerciseOptions {
                size: Some(size),
                ..self.options.clone()
            };
            can_deal(&options, worksheet_size, cache)
        })?;
        Some(format!("`-n {}`", size.get()))
    }
}

/// Fails if the options allow no question at all, and is None if they allow too few.
fn try_to_deal(
    options: &ExerciseOptions,
    worksheet_size: WorksheetSize,
    cache: &mut QuestionCache,
) -> Result<Option<Vec<Variant>>> {
    let plan = DealPlan {
        kinds: &options.kinds(worksheet_size.questions)?,
        variants: worksheet_size.variants,
        may_enlarge: options.size.is_none(),
    };
    Ok(deal(plan, cache))
}

fn can_deal(
    options: &ExerciseOptions,
    worksheet_size: WorksheetSize,
    cache: &mut QuestionCache,
) -> bool {
    matches!(try_to_deal(options, worksheet_size, cache), Ok(Some(_)))
}

/// The greatest number up to `limit` that works, or 0. It bisects, so it assumes that any number
/// below one that works does too.
fn greatest_that_works(limit: usize, mut works: impl FnMut(usize) -> bool) -> usize {
    if limit == 0 || works(limit) {
        return limit;
    }
    let mut good = 0;
    let mut bad = limit;
    while good + 1 < bad {
        match good.midpoint(bad) {
            middle if works(middle) => good = middle,
            middle => bad = middle,
        }
    }
    good
}
