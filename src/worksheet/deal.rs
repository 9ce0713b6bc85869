//! Deals questions to variants, so that they differ and are about equally hard.
//!
//! Every variant gets its question 1, then its question 2, and so on. Questions with the same number
//! are of one kind, and from a narrow range of effort, called a band. The variant with the most
//! effort so far chooses first: the least used question, and of those the easiest.
//!
//! A lecturer reprints a key from its seed, so what a seed deals must not change.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use queens::board::Size;
use queens::random::Generator;

use super::Variant;
use crate::teach::exercise::{Fingerprint, Question, QuestionKind, Topic};

/// How many questions are first drawn for each that is needed, to find enough of one effort.
const DRAWN_PER_NEEDED: usize = 3;
/// Enough questions to tell what effort is typical.
const MIN_DRAWN: usize = 24;
/// This bounds the memory for one kind.
const MAX_DRAWN: usize = 4_000;
/// A band's width is at most this share of its least effort, or `MIN_SLACK` if that is more.
const SLACK_PERCENT: usize = 30;
const MIN_SLACK: usize = 2;
/// In choosing a band, one unit of width counts as much as this distance from the typical effort.
const COST_OF_WIDTH: usize = 2;
/// A board grows up to this side so that no question is on two sheets.
const LARGEST_TO_AVOID_SHARING: usize = 9;
/// A board grows up to this side if there would be too few variants otherwise.
pub const LARGEST_SIDE: usize = 12;

/// What is to be dealt.
#[derive(Clone, Copy)]
pub struct DealPlan<'a> {
    /// One for each question of a sheet.
    pub kinds: &'a [QuestionKind],
    pub variants: usize,
    /// Whether a kind that has too few questions may move to a larger board.
    pub may_enlarge: bool,
}

/// Whether a question may also be on another sheet, under another number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    Forbidden,
    Allowed,
}

/// A question's place among those of its kind on a sheet. Later ones are a little harder.
#[derive(Clone, Copy)]
struct PlaceAmongKind {
    index: usize,
    count: usize,
}

/// What a variant has been dealt so far.
#[derive(Clone, Default)]
struct DealtSheet {
    variant: Variant,
    fingerprints: HashSet<Fingerprint>,
}

/// The sheets while they are dealt.
struct Dealer {
    sheets: Vec<DealtSheet>,
    /// On how many sheets each question is.
    uses: HashMap<Fingerprint, usize>,
}

/// None if there are too few questions.
pub fn deal(plan: DealPlan<'_>, cache: &mut QuestionCache) -> Option<Vec<Variant>> {
    let mut dealer = Dealer {
        sheets: vec![DealtSheet::default(); plan.variants],
        uses: HashMap::new(),
    };
    for (number, &kind) in plan.kinds.iter().enumerate() {
        let alike = |kinds: &[QuestionKind]| kinds.iter().filter(|&&other| other == kind).count();
        let place = PlaceAmongKind {
            index: alike(&plan.kinds[..number]),
            count: alike(plan.kinds),
        };
        attempts(kind, plan.may_enlarge)
            .any(|(kind, sharing)| dealer.draw_and_deal(cache, kind, place, sharing))
            .then_some(())?;
    }
    Some(
        dealer
            .sheets
            .into_iter()
            .map(|sheet| sheet.variant)
            .collect(),
    )
}

/// The board sizes and sharing rules to try for a question of `kind`, the best first.
fn attempts(
    kind: QuestionKind,
    may_enlarge: bool,
) -> impl Iterator<Item = (QuestionKind, Sharing)> {
    let own_side = kind.size.get();
    let on_boards = move |largest: usize, sharing: Sharing| {
        let largest = if may_enlarge {
            largest.max(own_side)
        } else {
            own_side
        };
        let sizes = (own_side..=largest).filter_map(|side| Size::new(side).ok());
        sizes.map(move |size| (QuestionKind { size, ..kind }, sharing))
    };
    on_boards(LARGEST_TO_AVOID_SHARING, Sharing::Forbidden)
        .chain(on_boards(LARGEST_SIDE, Sharing::Allowed))
}

/// The narrow bands of effort among `candidates`, the best first. A good band is narrow and near a
/// quantile of the efforts: the median for a kind's only question, the thirds for two, and so on.
fn bands(candidates: &[CachedQuestion], place: PlaceAmongKind) -> Vec<RangeInclusive<usize>> {
    let mut efforts: Vec<usize> = candidates
        .iter()
        .map(|candidate| candidate.question.effort())
        .collect();
    efforts.sort_unstable();
    let Some(&target) = efforts.get(efforts.len() * (place.index + 1) / (place.count + 1)) else {
        return Vec::new();
    };
    efforts.dedup();
    let mut bands = Vec::new();
    for (index, &least) in efforts.iter().enumerate() {
        let slack = (least * SLACK_PERCENT / 100).max(MIN_SLACK);
        let near = efforts[index..]
            .iter()
            .take_while(|&&most| most <= least + slack);
        bands.extend(near.map(|&most| least..=most));
    }
    bands.sort_by_key(|band| {
        let (least, most) = (*band.start(), *band.end());
        COST_OF_WIDTH * (most - least) + least.midpoint(most).abs_diff(target)
    });
    bands
}

impl Dealer {
    /// Gives each sheet a question of `kind`, drawing more until it can. False if it never can.
    fn draw_and_deal(
        &mut self,
        cache: &mut QuestionCache,
        kind: QuestionKind,
        place: PlaceAmongKind,
        sharing: Sharing,
    ) -> bool {
        let mut wanted = how_many_to_draw(self.sheets.len() * place.count);
        loop {
            let candidates = cache.first(kind, wanted);
            if self.deal_one_each(candidates, place, sharing) {
                return true;
            }
            if candidates.len() < wanted || wanted == MAX_DRAWN {
                return false;
            }
            wanted = (2 * wanted).min(MAX_DRAWN);
        }
    }

    /// Gives each sheet a different one of `candidates`, or else changes nothing.
    fn deal_one_each(
        &mut self,
        candidates: &[CachedQuestion],
        place: PlaceAmongKind,
        sharing: Sharing,
    ) -> bool {
        let uses = |candidate: &CachedQuestion| {
            self.uses.get(&candidate.fingerprint).copied().unwrap_or(0)
        };
        let mut available: Vec<&CachedQuestion> = candidates.iter().collect();
        available.retain(|candidate| sharing == Sharing::Allowed || uses(candidate) == 0);
        available.sort_by_cached_key(|candidate| (uses(candidate), candidate.question.effort()));
        let within = |band: RangeInclusive<usize>| {
            let candidates = available.iter().copied();
            candidates
                .filter(|candidate| band.contains(&candidate.question.effort()))
                .collect()
        };
        let mut bands = bands(candidates, place).into_iter();
        let Some(assigned) = bands.find_map(|band| self.assign(within(band))) else {
            return false;
        };
        for (index, candidate) in assigned {
            let sheet = &mut self.sheets[index];
            sheet.variant.questions.push(candidate.question.clone());
            sheet.fingerprints.insert(candidate.fingerprint.clone());
            *self.uses.entry(candidate.fingerprint.clone()).or_default() += 1;
        }
        true
    }

    /// Pairs each sheet's index with a question. The sheets choose in turn, the one with the most
    /// effort so far first. Each takes the first of `candidates` that it can take without becoming
    /// a copy of another sheet. None if some sheet finds none.
    fn assign<'a>(
        &self,
        mut candidates: Vec<&'a CachedQuestion>,
    ) -> Option<Vec<(usize, &'a CachedQuestion)>> {
        if candidates.len() < self.sheets.len() {
            return None;
        }
        let mut order: Vec<usize> = (0..self.sheets.len()).collect();
        order.sort_by_cached_key(|&index| Reverse(self.sheets[index].variant.effort()));
        let mut assigned: Vec<(usize, &CachedQuestion)> = Vec::new();
        for index in order {
            let sheet = &self.sheets[index];
            let suits = |candidate: &&CachedQuestion| {
                let would_duplicate = |&(other, other_candidate): &(usize, &CachedQuestion)| {
                    sheet.would_equal(candidate, &self.sheets[other], other_candidate)
                };
                sheet.can_take(candidate) && !assigned.iter().any(would_duplicate)
            };
            let candidate = candidates.remove(candidates.iter().position(suits)?);
            assigned.push((index, candidate));
        }
        Some(assigned)
    }
}

impl DealtSheet {
    fn can_take(&self, candidate: &CachedQuestion) -> bool {
        !self.fingerprints.contains(&candidate.fingerprint)
            && has_distinct_queens(&candidate.question, &self.variant.questions)
    }

    /// Whether the two sheets would hold the same questions in another order, once each has its
    /// candidate.
    fn would_equal(
        &self,
        candidate: &CachedQuestion,
        other: &Self,
        other_candidate: &CachedQuestion,
    ) -> bool {
        let other_has = |fingerprint: &Fingerprint| {
            *fingerprint == other_candidate.fingerprint || other.fingerprints.contains(fingerprint)
        };
        other_has(&candidate.fingerprint) && self.fingerprints.iter().all(other_has)
    }
}

/// Replaces each question whose board shows the solution of a `count` question on its sheet, if
/// there is a replacement. It runs after the dealing, so that no other question changes.
pub fn hide_solutions(variants: &mut [Variant], cache: &mut QuestionCache) {
    for index in 0..variants.len() {
        for number in 0..variants[index].questions.len() {
            let sheet = &variants[index].questions;
            if shows_a_solution(&sheet[number], sheet)
                && let Some(spare) = replacement(variants, index, number, cache)
            {
                variants[index].questions[number] = spare;
            }
        }
    }
}

/// Whether the board of `question` holds, but for one queen at most, the solution that a `count`
/// question on `sheet` leads to.
fn shows_a_solution(question: &Question, sheet: &[Question]) -> bool {
    let shown = question.solver().placement();
    let is_shown = |other: &Question| {
        let mut solver = other.solver().clone();
        solver.run_to_solution(u64::MAX);
        let solution = solver.placement();
        solution.size() == shown.size() && shown.queens().all(|queen| solution.contains(queen))
    };
    let mut count_questions = sheet.iter().filter(|other| other.topic == Topic::Count);
    shown.len() + 1 >= shown.size().get() && count_questions.any(is_shown)
}

/// The best question to stand in for one that was dealt: unused if possible, and about as hard.
fn replacement(
    variants: &[Variant],
    index: usize,
    number: usize,
    cache: &mut QuestionCache,
) -> Option<Question> {
    let sheet = &variants[index].questions;
    let old = &sheet[number];
    let kind = QuestionKind {
        topic: old.topic,
        strategy: old.solver().strategy(),
        size: old.solver().problem().size(),
        rule: old.rule,
    };
    let with_same_number = variants.iter().map(|variant| &variant.questions[number]);
    let forbidden: HashSet<_> = with_same_number
        .chain(sheet)
        .map(Question::fingerprint)
        .collect();
    let all = variants.iter().flat_map(|variant| &variant.questions);
    let used: HashSet<_> = all
        .filter(|other| other.topic == old.topic)
        .map(Question::fingerprint)
        .collect();

    let wanted = how_many_to_draw(variants.len());
    let suits = |candidate: &&CachedQuestion| {
        !forbidden.contains(&candidate.fingerprint)
            && has_distinct_queens(&candidate.question, sheet)
            && !shows_a_solution(&candidate.question, sheet)
    };
    let spares = cache.first(kind, wanted).iter().filter(suits);
    let best = spares.min_by_key(|candidate| {
        (
            used.contains(&candidate.fingerprint),
            candidate.question.effort().abs_diff(old.effort()),
        )
    });
    best.map(|candidate| candidate.question.clone())
}

/// Whether no question on `sheet` has the same queens. If one had, its board could show the answer.
fn has_distinct_queens(question: &Question, sheet: &[Question]) -> bool {
    let queens = question.solver().placement();
    sheet
        .iter()
        .all(|other| other.solver().placement() != queens)
}

/// A question with its fingerprint, which is slow to work out.
#[derive(Debug, Clone)]
struct CachedQuestion {
    question: Question,
    fingerprint: Fingerprint,
}

/// The questions of one kind that have been drawn, and the source of more.
struct QuestionsOfKind {
    candidates: Vec<CachedQuestion>,
    rest: Box<dyn Iterator<Item = Question>>,
}

/// The questions that a seed draws, kept so that each is drawn only once.
pub struct QuestionCache {
    seed: u64,
    kinds: HashMap<QuestionKind, QuestionsOfKind>,
}

impl QuestionCache {
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            kinds: HashMap::new(),
        }
    }

    /// The first `wanted` questions of `kind`, or all that it has. What was asked for earlier
    /// makes no difference.
    fn first(&mut self, kind: QuestionKind, wanted: usize) -> &[CachedQuestion] {
        let start_drawing = || QuestionsOfKind {
            candidates: Vec::new(),
            rest: Box::new(kind.questions(seed_for(kind, self.seed)).fuse()),
        };
        let QuestionsOfKind { candidates, rest } =
            self.kinds.entry(kind).or_insert_with(start_drawing);
        let missing = wanted.saturating_sub(candidates.len());
        candidates.extend(rest.take(missing).map(|question| CachedQuestion {
            fingerprint: question.fingerprint(),
            question,
        }));
        &candidates[..wanted.min(candidates.len())]
    }
}

/// How many questions to draw, so that there is a choice for the `needed` ones.
fn how_many_to_draw(needed: usize) -> usize {
    (DRAWN_PER_NEEDED * needed).clamp(MIN_DRAWN, MAX_DRAWN)
}

/// A seed for this topic, strategy and size. With one shared seed, all kinds would draw the same queens.
fn seed_for(kind: QuestionKind, worksheet_seed: u64) -> u64 {
    let name = format!("{} {} {}", kind.topic, kind.strategy, kind.size.get());
    let mix = |seed: u64, byte: u8| Generator::new(seed).draw() ^ u64::from(byte);
    name.bytes().fold(worksheet_seed, mix)
}
