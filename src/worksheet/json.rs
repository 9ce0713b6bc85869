//! A variant with its answers, as a line of `queens worksheet --format json`.

use queens::board::{Letters, Row, Square};
use queens::search::{Move, Solver};
use serde_json::{Value, json};

use super::Worksheet;
use crate::report::json::{arc_name, arc_names, column_numbers, columns_of, square_names};
use crate::scene::{ArcRevisions, Mark};
use crate::teach::exercise::{ExerciseBoard, Question, Topic};

/// JSON names squares in one way, whatever `--letters` says.
const LETTERS: Letters = Letters::Rows;

pub fn variant(worksheet: &Worksheet, index: usize) -> Value {
    let questions = Value::from_iter(worksheet.variants[index].questions.iter().map(question));
    json!({"variant": index + 1, "seed": worksheet.seed, "questions": questions})
}

/// The fields of its topic, and then those that all questions have.
fn question(question: &Question) -> Value {
    let fields = match question.topic {
        Topic::Next => next(question),
        Topic::Prune => prune(question),
        Topic::Revise => revise(question),
        Topic::Jump => jump(question),
        Topic::Count => count(question),
    };
    let mut fields = fields.expect("a question is posed only where its topic has an answer");
    let solver = question.solver();
    fields["size"] = solver.problem().size().get().into();
    fields["given"] = square_names(solver.problem().givens()).into();
    fields["algorithm"] = solver.strategy().to_string().into();
    fields["effort"] = question.effort().into();
    fields
}

fn next(question: &Question) -> Option<Value> {
    let solver = question.solver();
    let mut after = solver.clone();
    after.step(&mut ());
    let (event, square, is_backtrack) = match after.last_step()?.change {
        Move::Place { square, .. } => ("place", square, false),
        Move::Lift {
            square, outcome, ..
        } => ("retract", square, question.rule.counts(outcome)),
        Move::End => return None,
    };
    Some(json!({
        "topic": "next",
        "step": solver.counters().steps(),
        "queens": names(solver.path()),
        "backtrack_rule": question.rule.name(),
        "answer": {
            "event": event,
            "square": LETTERS.square(square),
            "backtrack": is_backtrack.then(|| LETTERS.row(square.row)),
        },
    }))
}

fn prune(question: &Question) -> Option<Value> {
    let solver = question.solver();
    let mut solved = question.parts(LETTERS).pop()?.solved;
    solved.changed.sort();
    let rows = solver.problem().size().rows().iter();
    Some(json!({
        "topic": "prune",
        "answer": {
            "domains": Value::from_iter(rows.map(|row| column_numbers(solver.domain(row).iter()))),
            "wipeout": solved.wipeout.map(|row| LETTERS.row(row)),
            "removed": names(solved.changed),
        },
    }))
}

fn revise(question: &Question) -> Option<Value> {
    let solver = question.solver();
    let revisions = question.revisions();
    let before = ArcRevisions::of(solver, revisions);
    let after = ArcRevisions::of(solver, revisions + 1);
    let (&arc, waiting) = before.queue.split_first()?;
    let part = question.parts(LETTERS).into_iter().next()?;
    let rows = solver.problem().size().rows().iter();
    Some(json!({
        "topic": "revise",
        "revisions": revisions,
        "domains": Value::from_iter(rows.map(|row| domain_on(&part.board, row, solver))),
        "arc": arc_name(arc),
        "queue": arc_names(waiting),
        "answer": {
            "removed": names(part.solved.changed.iter().copied()),
            "domain": domain_on(&part.solved, arc.row, solver),
            "joined": arc_names(after.queue.get(waiting.len()..)?),
        },
    }))
}

fn jump(question: &Question) -> Option<Value> {
    let solver = question.solver();
    let solved = question.parts(LETTERS).pop()?.solved;
    let target = *solved.changed.first()?;
    let is_jumped_over = |&queen: &Square| solved.mark(queen) == Mark::JumpedOver;
    let mut jumped_over = names(solver.path().filter(is_jumped_over));
    jumped_over.reverse();
    Some(json!({
        "topic": "jump",
        "step": solver.counters().steps(),
        "queens": names(solver.path()),
        "dead_end": LETTERS.row(solved.asked?),
        "answer": {
            "square": LETTERS.square(target),
            "row": LETTERS.row(target.row),
            "jumped_over": jumped_over,
        },
    }))
}

fn count(question: &Question) -> Option<Value> {
    let mut solver = question.solver().clone();
    solver.run_to_solution(u64::MAX).then_some(())?;
    let rows = solver.problem().size().rows().iter();
    let backtracks = rows.map(|row| solver.counters().backtracks_in(row, question.rule));
    Some(json!({
        "topic": "count",
        "backtrack_rule": question.rule.name(),
        "answer": {
            "backtracks": Value::from_iter(backtracks),
            "columns": columns_of(&solver.placement()),
        },
    }))
}

/// The open squares of `row`, or the column of its queen.
fn domain_on(board: &ExerciseBoard, row: Row, solver: &Solver) -> Vec<usize> {
    let queen = solver.placement().column_in(row);
    column_numbers(board.domain(row).iter().chain(queen))
}

fn names(squares: impl IntoIterator<Item = Square>) -> Vec<String> {
    squares
        .into_iter()
        .map(|square| LETTERS.square(square))
        .collect()
}
