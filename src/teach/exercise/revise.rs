//! Revising one arc, and then adding to the queue.

use queens::board::{Letters, Row, Square};
use queens::random::Generator;
use queens::search::{Revision, Solver};

use super::common::{after_random_givens, names, supports};
use super::part::{AnswerCell, AnswerForm, ExerciseBoard, ExpectedCell, QuestionPart};
use super::{Question, QuestionKind};
use crate::scene::{Arc, ArcRevisions, Mark};
use crate::words::listed;
use crate::words::narrator::attacks_it;

/// A longer queue is too much to read.
const LONGEST_QUEUE: usize = 10;

/// One revision of the newest queen's propagation, and the queue around it.
struct RevisionStep {
    revision: Revision,
    before: ExerciseBoard,
    after: ExerciseBoard,
    /// The arcs that are queued behind this one.
    waiting: Vec<Arc>,
    /// The arcs that this revision adds to the queue.
    joining: Vec<Arc>,
}

impl RevisionStep {
    /// The revision that follows `done` others.
    fn new(solver: &Solver, done: usize) -> Option<Self> {
        let mut arcs = ArcRevisions::of(solver, done + 1);
        let revision = *arcs.done.get(done)?;
        let waiting: Vec<Arc> = ArcRevisions::of(solver, done)
            .queue
            .into_iter()
            .skip(1)
            .collect();
        arcs.queue.retain(|arc| !waiting.contains(arc));
        let board_after = |revisions: usize| {
            let mut board = ExerciseBoard::of(solver, revisions).with_plain_queens();
            board.newest = None;
            board.asked = Some(revision.row);
            board
        };
        let mut before = board_after(done);
        before.against = Some(revision.against);
        let mut after = board_after(done + 1);
        after.changed = Square::all_in(revision.row, revision.removed).collect();
        after.wipeout = Some(revision.row).filter(|&row| after.domain(row).is_empty());
        Some(Self {
            revision,
            before,
            after,
            waiting,
            joining: arcs.queue,
        })
    }
}

/// None if the random position is not worth a question.
pub fn random_question(kind: QuestionKind, generator: &mut Generator) -> Option<Question> {
    let QuestionKind { size, strategy, .. } = kind;
    let solver = after_random_givens(size, 1..=size.get() - 3, strategy, generator)?;
    let revisions = ArcRevisions::of(&solver, usize::MAX).done;
    // Against a single square, revising is no more than forward checking.
    let is_instructive =
        |&index: &usize| !revisions[index].removed.is_empty() && revisions[index].support.len() > 1;
    let done = generator.choose((0..revisions.len()).filter(is_instructive))?;
    let step = RevisionStep::new(&solver, done)?;
    let is_suitable = !step.joining.is_empty() && step.waiting.len() <= LONGEST_QUEUE;
    let effort = step.revision.checks as usize + step.joining.len();
    is_suitable.then(|| Question {
        revisions: done,
        ..Question::new(kind, solver, effort)
    })
}

pub fn parts(solver: &Solver, done: usize, letters: Letters) -> Vec<QuestionPart> {
    let Some(step) = RevisionStep::new(solver, done) else {
        return Vec::new();
    };
    let mut parts = vec![revision_part(&step, letters)];
    let has_follow_up = !step.after.changed.is_empty() && step.after.wipeout.is_none();
    if solver.strategy().algorithm.uses_queue() && has_follow_up {
        parts.extend(queue_part(&step, letters));
    }
    parts
}

/// The first part: which squares the revision removes.
fn revision_part(step: &RevisionStep, letters: Letters) -> QuestionPart {
    let Revision { row, against, .. } = step.revision;
    let cells: Vec<ExpectedCell> = (step.before.squares_marked(Mark::Open))
        .map(|square| expected_for_square(square, step.revision, letters))
        .collect();
    let mut working = vec![outcome(step, letters)];
    let is_in_row =
        |expected: &&ExpectedCell| matches!(expected.cell, AnswerCell::Square(at) if at.row == row);
    working.extend((cells.iter().filter(is_in_row)).map(|expected| expected.reason.clone()));
    let arc = Arc::from(step.revision).name(letters);
    QuestionPart {
        recap: None,
        setting: vec![format!(
            "Pruning is under way. The next arc is {arc}: row {} against row {}.",
            letters.row(row),
            letters.row(against)
        )],
        prompt: format!("Revise {arc}: cross out the squares that it removes."),
        form: AnswerForm::Squares,
        board: step.before.clone(),
        solved: step.after.clone(),
        cells,
        working,
    }
}

/// What the revision does, as a sentence.
fn outcome(step: &RevisionStep, letters: Letters) -> String {
    let removed = &step.after.changed;
    let arc = Arc::from(step.revision).name(letters);
    match (removed.is_empty(), step.after.wipeout) {
        (true, _) => format!("Revising {arc} removes nothing."),
        (_, Some(row)) => format!(
            "Revising {arc} leaves row {} no square: a dead end.",
            letters.row(row)
        ),
        _ => format!(
            "Revising {arc} removes {}.",
            names(removed.iter().copied(), letters)
        ),
    }
}

fn expected_for_square(square: Square, revision: Revision, letters: Letters) -> ExpectedCell {
    let cell = AnswerCell::Square(square);
    let name = letters.square(square);
    if square.row != revision.row {
        let reason = format!(
            "{name} stays: revising {} removes squares of row {} only.",
            Arc::from(revision).name(letters),
            letters.row(revision.row)
        );
        return ExpectedCell::new(cell, false, reason);
    }
    let left: Vec<Square> = Square::all_in(revision.against, revision.support).collect();
    let supports = supports(square, revision.against, revision.support);
    let (goes, clause, evidence) = match (supports.first(), &left[..]) {
        (Some(&support), _) => {
            let clause = format!("{} supports it", letters.square(support));
            (false, clause, vec![support])
        }
        (None, &[queen]) if revision.against_queen => {
            (true, attacks_it(queen, square, letters), left)
        }
        (None, _) => {
            let clause = format!(
                "it attacks {}, which is all that row {} has left",
                names(left.iter().copied(), letters),
                letters.row(revision.against)
            );
            (true, clause, left)
        }
    };
    let verb = if goes { "goes" } else { "stays" };
    ExpectedCell::new(cell, goes, format!("{name} {verb}: {clause}.")).citing(evidence)
}

/// The second part: which arcs join the queue. None if no other row is open.
fn queue_part(step: &RevisionStep, letters: Letters) -> Option<QuestionPart> {
    let narrowed = step.revision.row;
    let board = &step.after;
    let is_other_open_row = |&row: &Row| row != narrowed && !board.domain(row).is_empty();
    let others = board.size.rows().iter().filter(is_other_open_row);
    let both_ways = |row: Row| {
        let arc = Arc {
            row,
            against: narrowed,
        };
        [arc, arc.reversed()]
    };
    let cells: Vec<ExpectedCell> = (others.flat_map(both_ways))
        .map(|arc| expected_for_arc(arc, step, letters))
        .collect();

    let mut working = vec![match step.joining.len() {
        0 => "No arc joins the queue.".into(),
        1 => format!("{} joins the queue.", step.joining[0].name(letters)),
        _ => format!(
            "{} join the queue, in any order.",
            listed(step.joining.iter().map(|arc| arc.name(letters)))
        ),
    }];
    let row = letters.row(narrowed);
    working.push(format!(
        "Row {row} has shrunk, so the other open rows may have lost support in it."
    ));
    let optional = cells.iter().filter(|expected| expected.is_optional);
    working.extend(optional.map(|expected| expected.reason.clone()));
    (!cells.is_empty()).then(|| QuestionPart {
        recap: Some(outcome(step, letters)),
        setting: vec![
            queue_sentence(&step.waiting, letters),
            "(X,Y) revises row X against row Y.".into(),
        ],
        prompt: "Which arcs between open rows must now join the queue?".into(),
        form: AnswerForm::Arcs,
        board: board.clone(),
        solved: board.clone(),
        cells,
        working,
    })
}

fn queue_sentence(waiting: &[Arc], letters: Letters) -> String {
    let shown = Arc::names(waiting, LONGEST_QUEUE, letters);
    match waiting.len().saturating_sub(LONGEST_QUEUE) {
        _ if waiting.is_empty() => "No other arc is in the queue.".into(),
        0 => format!("The queue still holds {shown}."),
        more => format!("The queue still holds {shown} and {more} more."),
    }
}

fn expected_for_arc(arc: Arc, step: &RevisionStep, letters: Letters) -> ExpectedCell {
    let name = arc.name(letters);
    let row = letters.row(arc.row);
    let against = letters.row(arc.against);
    let joins = step.joining.contains(&arc);
    let is_against_narrowed = arc.against == step.revision.row;
    let reason = if joins {
        format!(
            "{name} joins: row {against} has shrunk, so a square of row {row} may have lost its support there."
        )
    } else if !is_against_narrowed {
        format!(
            "{name} does not join: it tests row {row} against row {against}, and row {against} has lost nothing."
        )
    } else if arc.row != step.revision.against {
        format!("{name} need not join: it is in the queue already. Some books add it again.")
    } else {
        format!(
            "{name} need not join: what row {against} lost attacked all of row {row}, so supported none of it. Some books add it anyway."
        )
    };
    ExpectedCell {
        is_optional: is_against_narrowed && !joins,
        ..ExpectedCell::new(AnswerCell::Arc(arc), joins, reason)
    }
}
