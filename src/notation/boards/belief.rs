//! Decides which candidates are boards: those whose form gives a solution, and those that can be
//! nothing else.

use std::collections::{HashMap, HashSet};

use super::{BoardCandidate, Confidence, MAX_CHANCE_SIDE, MIN_BELIEVED_SIDE, steps, symbol_grids};
use crate::notation::reading::Notation;

/// Keeps only the candidates that are taken for boards, in the order of the text.
pub(super) fn keep_believed(text: &str, candidates: &mut Vec<BoardCandidate>) {
    let is_empty_or_tiny = |candidate: &BoardCandidate| {
        let reading = &candidate.reading;
        reading.notation == Notation::Grid
            && ((reading.queens().is_empty() && !steps::is_numbered_result(text, reading))
                || reading
                    .stated_size
                    .is_some_and(|size| (2..MIN_BELIEVED_SIDE).contains(&size.get())))
    };
    let has_likely_board = candidates.iter().any(|candidate| {
        !is_empty_or_tiny(candidate) && candidate.confidence > Confidence::Numbers
    });
    candidates.retain(|candidate| !has_likely_board || !is_empty_or_tiny(candidate));
    let mut scores: HashMap<u32, usize> = HashMap::new();
    for candidate in candidates.iter().filter(|candidate| candidate.is_solution) {
        *scores.entry(candidate.form).or_default() += candidate.reading.queens().len().pow(2);
    }
    candidates.sort_unstable_by_key(|candidate| (candidate.reading.span.start, candidate.form));
    settle_overlaps(text, candidates, &scores);

    let solutions = candidates.iter().filter(|candidate| candidate.is_solution);
    let mut believed_forms = HashSet::new();
    let mut solution_kinds = HashSet::new();
    for candidate in solutions {
        if believed_forms.insert(candidate.form) {
            solution_kinds.insert((candidate.reading.notation, candidate.reading.queens().len()));
        }
    }
    let likely_forms: HashSet<u32> = (candidates.iter())
        .filter(|candidate| candidate.confidence > Confidence::Numbers)
        .map(|candidate| candidate.form)
        .collect();
    let is_one_word = |candidate: &BoardCandidate| {
        candidate.reading.span.len() == candidate.reading.queens().len()
    };
    let has_one_word_solution = (candidates.iter()).any(|candidate| {
        candidate.is_solution
            && is_one_word(candidate)
            && candidate.reading.queens().len() > MAX_CHANCE_SIDE
    });
    let largest = solution_kinds
        .iter()
        .map(|&(_, side)| side)
        .max()
        .unwrap_or(0);
    candidates.retain(|candidate| {
        let (notation, side) = (candidate.reading.notation, candidate.reading.queens().len());
        let is_like_largest =
            |&(kind, own_side): &(Notation, usize)| kind == notation && own_side == largest;
        match candidate.confidence {
            // A count such as 1302 reads as a board.
            _ if (MIN_BELIEVED_SIDE..=MAX_CHANCE_SIDE).contains(&side)
                && is_one_word(candidate)
                && side < largest
                && !has_one_word_solution =>
            {
                false
            }
            // A small solution beside large ones may be chance.
            Confidence::Numbers | Confidence::Permutation
                if side <= MAX_CHANCE_SIDE
                    && side < largest
                    && (notation == Notation::Grid
                        || !solution_kinds.iter().any(is_like_largest)) =>
            {
                false
            }
            _ if believed_forms.contains(&candidate.form) => true,
            Confidence::Certain => true,
            Confidence::Word => false,
            Confidence::Numbers => {
                !has_likely_board
                    || believed_forms.is_empty() && likely_forms.contains(&candidate.form)
            }
            _ if believed_forms.is_empty() => true,
            _ if steps::is_named_range(text, &candidate.reading) => false,
            // Marks of attacks line up as a smaller grid.
            Confidence::Permutation => solution_kinds.iter().any(|&(kind, own_side)| {
                own_side == side || kind == notation && kind != Notation::Grid
            }),
            Confidence::Labelled => solution_kinds.iter().any(|&(_, own_side)| own_side == side),
        }
    });
}

/// Where two candidates overlap, keeps the one whose form has more and larger solutions.
fn settle_overlaps(text: &str, candidates: &mut Vec<BoardCandidate>, scores: &HashMap<u32, usize>) {
    let rank = |candidate: &BoardCandidate| {
        (
            scores.get(&candidate.form),
            candidate.is_solution,
            candidate.confidence,
            candidate.reading.queens().len(),
        )
    };
    // A small grid may be only part of a board: the first five rows of a stuck 8×8 board can solve
    // the 5×5. So can, by chance, the places of one character in five lines of lists, or in every
    // other line of several grids.
    let is_whole_of = |whole: &BoardCandidate, part: &BoardCandidate| {
        let (large, small) = (&whole.reading, &part.reading);
        let has_more_queens = large.queens().len() > small.queens().len();
        let is_larger_grid = whole.form == symbol_grids::FORM
            && large.stated_size > small.stated_size
            && (large.line == small.line || has_more_queens);
        let is_spread_out = whole.form == symbol_grids::FORM
            && large.queens().len() == small.queens().len()
            && 2 * large.span.len() <= small.span.len()
            && text[large.span.start as usize..large.span.end as usize].contains('\n');
        let is_likelier =
            whole.confidence == Confidence::Permutation || small.extent() < MIN_BELIEVED_SIDE - 1;
        let is_chance = small.queens().len() <= MAX_CHANCE_SIDE
            && (is_likelier && has_more_queens || is_spread_out);
        small.notation == Notation::Grid && (is_larger_grid || is_chance)
    };
    let beats = |one: &BoardCandidate, other: &BoardCandidate| {
        is_whole_of(one, other) || (!is_whole_of(other, one) && rank(one) > rank(other))
    };
    let mut kept = 0;
    for index in 0..candidates.len() {
        let candidate = &candidates[index];
        // Grids may stand side by side.
        let overlaps = |other: &&BoardCandidate| {
            other.reading.span.end > candidate.reading.span.start && other.form != candidate.form
        };
        let rivals = candidates[..kept].iter().rev().take_while(overlaps);
        if rivals.clone().all(|rival| beats(candidate, rival)) {
            kept -= rivals.count();
            candidates.swap(kept, index);
            kept += 1;
        }
    }
    candidates.truncate(kept);
}
