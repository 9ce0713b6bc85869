//! Counting the backtracks in each row, up to the first solution.

use std::ops::RangeInclusive;

use queens::board::{Letters, Problem, Row, Square};
use queens::random::Generator;
use queens::search::{BacktrackRule, Move, Propagation, Solver};

use super::common::{after_random_givens, names, order_sentence, wipeout};
use super::part::{AnswerCell, AnswerForm, ExerciseBoard, ExpectedCell, QuestionPart};
use super::{Question, QuestionKind};
use crate::scene::{Mark, last_move};
use crate::words::{agreeing, counted};

/// How many rows the student has to fill.
const FREE_ROWS: RangeInclusive<usize> = 3..=6;
/// Few enough that any row's count is one digit.
const MAX_BACKTRACKS: u64 = 8;
/// Each backtrack takes two steps, and each queen that stays takes one.
const MAX_STEPS: u64 = 2 * MAX_BACKTRACKS + *FREE_ROWS.end() as u64;

/// None if the random position is not worth a question.
pub fn random_question(kind: QuestionKind, generator: &mut Generator) -> Option<Question> {
    let QuestionKind { size, strategy, .. } = kind;
    let min_givens = size.get().saturating_sub(*FREE_ROWS.end()).max(1);
    let given_counts = min_givens..=size.get() - FREE_ROWS.start();
    let solver = after_random_givens(size, given_counts, strategy, generator)?;
    let mut solved = solver.clone();
    solved.run_to_solution(MAX_STEPS).then_some(())?;
    // Stronger propagation takes longer by hand and seldom backtracks, so one is enough.
    let min_backtracks = match strategy.algorithm.propagation() {
        Propagation::None | Propagation::ForwardChecking => 2,
        _ => 1,
    };
    let backtracks = solved.counters().backtracks(BacktrackRule::Failed);
    let steps = solved.counters().steps() - solver.counters().steps();
    let is_suitable =
        (min_backtracks..=MAX_BACKTRACKS).contains(&backtracks) && !has_needless_given(&solved);
    is_suitable.then(|| Question::new(kind, solver, steps as usize))
}

/// Whether, without some given, the search reaches the same solution after as many backtracks. The
/// question would then be the same as the one without that given. False if a question could not have
/// fewer givens.
fn has_needless_given(solved: &Solver) -> bool {
    let problem = solved.problem();
    let givens = problem.givens();
    let backtracks = |solver: &Solver| solver.counters().backtracks(BacktrackRule::Failed);
    let is_needless = |given: Square| {
        let others = givens.queens().filter(|&other| other != given);
        Problem::with_givens(problem.size(), others).is_ok_and(|problem| {
            let mut solver = Solver::new(problem, solved.strategy());
            solver.run_to_solution(solved.counters().steps())
                && solver.placement() == solved.placement()
                && backtracks(&solver) == backtracks(solved)
        })
    };
    let could_have_fewer = givens.len() > 1 && problem.free_rows().len() < *FREE_ROWS.end();
    could_have_fewer && givens.queens().any(is_needless)
}

/// The search up to its first solution.
struct RunToSolution {
    solved: Solver,
    taken_back: Vec<Square>,
    /// A line for each queen taken back, with the assignments before it, and one for the solution.
    narration: Vec<String>,
}

impl RunToSolution {
    fn of(solver: &Solver, letters: Letters) -> Self {
        let mut solver = solver.clone();
        let mut taken_back = Vec::new();
        let mut narration = Vec::new();
        let mut placed = Vec::new();
        let mut emptied = None;
        let mut is_jumping = false;
        while !solver.is_at_solution() && solver.step(&mut ()) {
            match last_move(&solver) {
                Some(Move::Place { square, .. }) => {
                    placed.push(square);
                    emptied = wipeout(&solver);
                }
                Some(Move::Lift {
                    square,
                    jumped_over,
                    ..
                }) => {
                    taken_back.push(square);
                    let entered = solver.last_step().and_then(|step| step.row);
                    let dead_end = emptied.take().or(entered).unwrap_or(square.row);
                    let cause = match (is_jumping, jumped_over) {
                        (true, true) => "The jump goes on".into(),
                        (true, false) => "The jump ends at the latest to blame".into(),
                        _ => format!("Row {} is a dead end", letters.row(dead_end)),
                    };
                    let jump = match jumped_over && !is_jumping {
                        true => ", and the search jumps",
                        false => "",
                    };
                    is_jumping = jumped_over;
                    narration.push(format!(
                        "{}{cause}{jump}: take back {}.",
                        assignments_sentence(&mut placed, letters),
                        letters.square(square)
                    ));
                }
                _ => {}
            }
        }
        narration.push(assignments_sentence(&mut placed, letters) + "That is a solution.");
        Self {
            solved: solver,
            taken_back,
            narration,
        }
    }
}

/// `Assign 3B 5C. `, or nothing if `placed` is empty. It empties `placed`.
fn assignments_sentence(placed: &mut Vec<Square>, letters: Letters) -> String {
    match placed.is_empty() {
        true => String::new(),
        false => format!("Assign {}. ", letters.squares(placed.drain(..))),
    }
}

pub fn part(solver: &Solver, rule: BacktrackRule, letters: Letters) -> QuestionPart {
    let run = RunToSolution::of(solver, letters);
    let problem = solver.problem();
    let rows = problem.free_rows();
    let cells: Vec<ExpectedCell> = (rows.iter())
        .map(|row| expected(row, &run, rule, letters))
        .collect();

    let mut board = ExerciseBoard::without_highlight(solver);
    for row in rows {
        board.set_row(row, Mark::Open);
    }
    let mut solved = ExerciseBoard::without_highlight(&run.solved);
    for &square in &run.taken_back {
        if solved.mark(square) != Mark::Queen {
            solved.set(square, Mark::TakenBack);
        }
    }

    let row_counts: Vec<String> = (rows.iter().zip(&cells))
        .filter(|(_, expected)| expected.value > 0)
        .map(|(row, expected)| format!("{} in row {}", expected.value, letters.row(row)))
        .collect();
    let total = counted(run.solved.counters().backtracks(rule), "backtrack");
    let mut working = vec![format!("{total}: {}.", row_counts.join(", "))];
    working.extend(run.narration);
    let givens = problem.givens();
    QuestionPart {
        recap: None,
        setting: vec![
            format!(
                "{} {} given, and {} there from start to end.",
                names(givens.queens(), letters),
                agreeing(givens.len(), "is", "are"),
                agreeing(givens.len(), "stands", "stand")
            ),
            order_sentence(solver.strategy()),
        ],
        prompt: "Count each row's backtracks (queens taken back) up to the first solution.".into(),
        form: AnswerForm::Counts,
        board,
        solved,
        cells,
        working,
    }
}

fn expected(row: Row, run: &RunToSolution, rule: BacktrackRule, letters: Letters) -> ExpectedCell {
    let backtracks = run.solved.counters().backtracks_in(row, rule);
    let taken_back: Vec<Square> = (run.taken_back.iter().copied())
        .filter(|square| square.row == row)
        .collect();
    let name = letters.row(row);
    let reason = match taken_back.len() {
        0 => format!(
            "Row {name} has none: no queen is taken back there. Attacked squares and dead ends do not count."
        ),
        _ => format!(
            "Row {name} has {backtracks}: it takes back {}.",
            take_backs(&taken_back, letters)
        ),
    };
    ExpectedCell::new(AnswerCell::Row(row), backtracks, reason).citing(taken_back)
}

/// `2E, then 5E, then 2E again`.
fn take_backs(taken_back: &[Square], letters: Letters) -> String {
    let text = |(index, square): (usize, &Square)| match taken_back[..index].contains(square) {
        true => letters.square(*square) + " again",
        false => letters.square(*square),
    };
    let take_backs: Vec<String> = taken_back.iter().enumerate().map(text).collect();
    take_backs.join(", then ")
}
