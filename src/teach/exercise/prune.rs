//! Crossing out what is pruned after a queen.

use std::ops::RangeInclusive;

use queens::board::{Letters, Row, Square};
use queens::random::Generator;
use queens::search::{Propagation, Revision, Solver};

use super::common::{Justification, after_random_givens, names, supports, wipeout};
use super::part::{AnswerCell, AnswerForm, ExerciseBoard, ExpectedCell, QuestionPart};
use super::{Question, QuestionKind};
use crate::scene::{ArcRevisions, Mark};
use crate::words::{agreeing, counted};

/// The newest queen must itself attack at least this many open squares.
const MIN_ATTACKED: usize = 3;
/// How many squares an algorithm stronger than forward checking must prune for lack of support.
/// With none, the question would only be about forward checking.
const UNSUPPORTED: RangeInclusive<usize> = 1..=5;
/// Finding an unsupported square is as much work as finding this many attacked ones.
const EFFORT_OF_UNSUPPORTED: usize = 4;

/// None if the random position is not worth a question.
pub fn random_question(kind: QuestionKind, generator: &mut Generator) -> Option<Question> {
    let QuestionKind { size, strategy, .. } = kind;
    let is_forward_checking = strategy.algorithm.propagation() == Propagation::ForwardChecking;
    // What one queen attacks on an empty board is plain to anyone.
    let min_queens = if is_forward_checking && size.get() > 4 {
        2
    } else {
        1
    };
    let solver = after_random_givens(size, min_queens..=size.get() - 3, strategy, generator)?;
    let revisions = ArcRevisions::of(&solver, usize::MAX).done;
    let attacked = removed(&revisions, true).count();
    let unsupported = removed(&revisions, false).count();
    let is_suitable = match wipeout(&solver) {
        // With stronger propagation, what is left at a dead end depends on the order of the arcs.
        Some(row) => is_forward_checking && spares_all_below(&solver, row),
        None => is_forward_checking || UNSUPPORTED.contains(&unsupported),
    };
    let effort = attacked + EFFORT_OF_UNSUPPORTED * unsupported;
    (is_suitable && attacked >= MIN_ATTACKED).then(|| Question::new(kind, solver, effort))
}

/// The pruned squares: the attacked ones if `by_queen`, and otherwise the unsupported ones.
fn removed(revisions: &[Revision], by_queen: bool) -> impl Iterator<Item = Square> {
    revisions
        .iter()
        .filter(move |revision| revision.against_queen == by_queen)
        .flat_map(|revision| Square::all_in(revision.row, revision.removed))
}

/// Whether the rows below a dead end would lose nothing. Then the answer is the same for a student
/// who stops at the dead end and for one who goes on.
fn spares_all_below(solver: &Solver, wiped_out: Row) -> bool {
    let rows = solver.problem().free_rows().iter();
    rows.filter(|&row| row > wiped_out).all(|row| {
        let mut queens = solver.path();
        queens.all(|queen| (queen.attacks_in(row) & solver.domain(row)).is_empty())
    })
}

pub fn part(solver: &Solver, letters: Letters) -> QuestionPart {
    let queen = solver.path().last().unwrap_or_default();
    let revisions = ArcRevisions::of(solver, usize::MAX).done;
    let explanation = solver.explain();
    let board = ExerciseBoard::of(solver, 0).with_plain_queens();
    let expected = |square: Square| {
        let cell = AnswerCell::Square(square);
        match Justification::against(square, explanation.fate(square), letters) {
            Some(justification) => {
                let reason = format!("{} goes: {}.", letters.square(square), justification.clause);
                ExpectedCell::new(cell, true, reason).citing(justification.evidence)
            }
            None => expected_for_kept_square(square, queen, solver, &revisions, letters),
        }
    };
    let cells: Vec<ExpectedCell> = board.squares_marked(Mark::Open).map(expected).collect();

    let attacked: Vec<Square> = removed(&revisions, true).collect();
    let unsupported: Vec<Square> = removed(&revisions, false).collect();
    let total = attacked.len() + unsupported.len();
    let mut working = vec![format!(
        "{} {} pruned. {} attacks {}.",
        counted(total, "square"),
        agreeing(total, "is", "are"),
        letters.square(queen),
        names(attacked.iter().copied(), letters)
    )];
    for &square in &unsupported {
        let expected = cells
            .iter()
            .find(|expected| expected.cell == AnswerCell::Square(square));
        working.extend(expected.map(|expected| expected.reason.clone()));
    }
    working.extend(
        wipeout(solver)
            .map(|row| format!("Row {} has no square left: a dead end.", letters.row(row))),
    );

    let mut solved = ExerciseBoard::whole(solver).with_plain_queens();
    solved.changed = [attacked, unsupported].concat();
    solved.wipeout = wipeout(solver);
    let mut setting = vec![format!("{} has just been assigned.", letters.square(queen))];
    if solver.path().len() > 1 {
        setting.push("What the older queens pruned is marked.".into());
    }
    let propagation = solver.strategy().algorithm.propagation();

    QuestionPart {
        recap: None,
        setting,
        prompt: format!(
            "Cross out every square that {} prunes now.",
            pruner(propagation)
        ),
        form: AnswerForm::Squares,
        board,
        solved,
        cells,
        working,
    }
}

/// What to call the propagation in a prompt.
fn pruner(propagation: Propagation) -> &'static str {
    match propagation {
        Propagation::ForwardChecking => "forward checking",
        Propagation::Ac3 | Propagation::Ac3Once => "arc consistency",
        _ => "the algorithm",
    }
}

/// The cell of a square that is not pruned. Except for forward checking, its reason names the row
/// in which it has least support, since that is where a student goes wrong.
fn expected_for_kept_square(
    square: Square,
    queen: Square,
    solver: &Solver,
    revisions: &[Revision],
    letters: Letters,
) -> ExpectedCell {
    let name = letters.square(square);
    let stays = |why: String| {
        ExpectedCell::new(
            AnswerCell::Square(square),
            false,
            format!("{name} stays: {why}."),
        )
    };
    let supports_now = |row: Row| supports(square, row, solver.domain(row));
    let others = solver.problem().free_rows().without(square.row);
    let least_supporting_row = others.iter().min_by_key(|&row| supports_now(row).len());
    let is_forward_checking =
        solver.strategy().algorithm.propagation() == Propagation::ForwardChecking;
    let Some(row) = least_supporting_row.filter(|_| !is_forward_checking) else {
        let unattacked = format!("{} does not attack it", letters.square(queen));
        return stays(unattacked + ", and forward checking tests nothing else");
    };
    if let Some(&support) = supports_now(row).first() {
        let why = format!(
            "{} supports it in row {}, and it has support in every other row too",
            letters.square(support),
            letters.row(row)
        );
        return stays(why).citing([support]);
    }
    let earlier_support = revisions
        .iter()
        .find(|revision| revision.row == square.row && revision.against == row)
        .and_then(|revision| supports(square, row, revision.support).pop());
    match earlier_support {
        Some(support) => stays(format!(
            "{} still supported it when its row was revised against row {}, which happens only once",
            letters.square(support),
            letters.row(row)
        ))
        .citing([support]),
        None => stays(format!(
            "it is unsupported by row {}, but is never tested against a row above it",
            letters.row(row)
        )),
    }
}
