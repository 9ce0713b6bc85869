//! Saying where backjumping goes from a dead end.

use queens::board::{Letters, Row, Square};
use queens::random::Generator;
use queens::search::{Move, Solver};

use super::common::{names, random_search_state};
use super::part::{AnswerCell, AnswerForm, ExerciseBoard, ExpectedCell, QuestionPart};
use super::{Question, QuestionKind};
use crate::scene::{Mark, first_attacker, last_move};
use crate::words::{agreeing, listed};

/// How many steps past a random point of a search to look for a jump.
const STEPS_TO_LOOK: usize = 60;
/// One try in this many accepts a jump over a single queen.
const SHORT_JUMP_RARITY: usize = 4;

/// A backjump from a row whose squares all fail at once: each is attacked, or its pruning empties a
/// row. The board alone then shows which queens are to blame.
struct Backjump {
    /// The row that is a dead end.
    row: Row,
    /// Each square of that row that was tried, with the row that its pruning emptied.
    wipeouts: Vec<(Square, Row)>,
    jumped_over: Vec<Square>,
    /// The queen that the search jumps back to.
    target: Square,
}

impl Backjump {
    /// The jump that follows the queen just assigned, if there is one and it does not end the
    /// search.
    fn after(solver: &Solver) -> Option<Self> {
        if !matches!(last_move(solver)?, Move::Place { wipeout: None, .. }) {
            return None;
        }
        let depth = solver.path().len();
        let mut solver = solver.clone();
        let mut row = None;
        let mut wipeouts = Vec::new();
        let mut jumped_over = Vec::new();
        while solver.step(&mut ()) {
            let step = solver.last_step()?;
            row = Some(row.or(step.row)?);
            match step.change {
                Move::Place {
                    square, wipeout, ..
                } => wipeouts.push((square, wipeout?)),
                Move::Lift { .. } if solver.path().len() == depth => {}
                Move::Lift {
                    square,
                    jumped_over: true,
                    ..
                } => jumped_over.push(square),
                Move::Lift { square, .. } => {
                    return Some(Self {
                        row: row?,
                        wipeouts,
                        jumped_over,
                        target: square,
                    });
                }
                Move::End => break,
            }
        }
        None
    }

    /// The dead end, and the rows that its tried squares emptied.
    fn failed_rows(&self) -> Vec<Row> {
        let mut rows: Vec<Row> = self.wipeouts.iter().map(|&(_, row)| row).collect();
        rows.push(self.row);
        rows.sort();
        rows.dedup();
        rows
    }

    /// The squares of the failed rows whose oldest attacker is `queen`.
    fn blamed_on(&self, queen: Square, solver: &Solver) -> Vec<Square> {
        let columns = solver.problem().size().columns();
        (self.failed_rows().into_iter())
            .flat_map(|row| Square::all_in(row, columns))
            .filter(|&square| first_attacker(solver.path(), square) == Some(queen))
            .collect()
    }
}

/// None if the random position is not worth a question.
pub fn random_question(kind: QuestionKind, generator: &mut Generator) -> Option<Question> {
    let QuestionKind { size, strategy, .. } = kind;
    let mut solver = random_search_state(size, strategy, generator)?;
    // Most jumps are over one queen, which could be guessed.
    let min_jumped_over = if generator.below(SHORT_JUMP_RARITY) == 0 {
        1
    } else {
        2
    };
    for _ in 0..STEPS_TO_LOOK {
        if let Some(jump) =
            Backjump::after(&solver).filter(|jump| jump.jumped_over.len() >= min_jumped_over)
        {
            let effort = size.get() * jump.failed_rows().len();
            return Some(Question::new(kind, solver, effort));
        }
        solver.step(&mut ()).then_some(())?;
    }
    None
}

/// None unless a [`Backjump`] follows the newest queen.
pub fn part(solver: &Solver, letters: Letters) -> Option<QuestionPart> {
    let jump = Backjump::after(solver)?;
    let board = board(solver, &jump);
    let cells: Vec<ExpectedCell> = (solver.path())
        .map(|queen| expected(queen, &jump, solver, letters))
        .collect();

    let mut solved = board.clone();
    for &queen in &jump.jumped_over {
        solved.set(queen, Mark::JumpedOver);
    }
    solved.set(jump.target, Mark::JustTakenBack);
    solved.changed = vec![jump.target];

    let mut working = vec![format!(
        "It jumps back to {}, over {}.",
        letters.square(jump.target),
        names(jump.jumped_over.iter().copied(), letters)
    )];
    let blames: Vec<String> = (solver.path())
        .map(|queen| (queen, jump.blamed_on(queen, solver)))
        .filter(|(_, squares)| !squares.is_empty())
        .map(|(queen, squares)| {
            format!("{} for {}", letters.square(queen), names(squares, letters))
        })
        .collect();
    working.push(format!(
        "Each square is blamed on the oldest queen that attacks it: {}.",
        blames.join("; ")
    ));
    working.push(format!(
        "{} is the latest to blame.",
        letters.square(jump.target)
    ));
    Some(QuestionPart {
        recap: None,
        setting: setting(solver, &jump, letters),
        prompt: "Which queen does the search jump back to, to try it elsewhere?".into(),
        form: AnswerForm::OneSquare,
        board,
        solved,
        cells,
        working,
    })
}

fn board(solver: &Solver, jump: &Backjump) -> ExerciseBoard {
    let mut board = ExerciseBoard::without_highlight(solver);
    board.asked = Some(jump.row);
    board.set_row(jump.row, Mark::Attacked);
    for &(square, _) in &jump.wipeouts {
        board.set(square, Mark::TakenBack);
    }
    board
}

fn setting(solver: &Solver, jump: &Backjump, letters: Letters) -> Vec<String> {
    let wipeouts = jump.wipeouts.iter().map(|&(square, row)| {
        format!(
            "{} left row {} no square",
            letters.square(square),
            letters.row(row)
        )
    });
    let cause = match jump.wipeouts.is_empty() {
        true => "every square is attacked".into(),
        false => listed(wipeouts),
    };
    let order = match solver.path().is_sorted() {
        true => "from the top".into(),
        false => format!("in the order {}", letters.squares(solver.path())),
    };
    vec![
        format!("Row {} is a dead end: {cause}.", letters.row(jump.row)),
        format!(
            "The queens were assigned {order}, and each square is blamed on the oldest that attacks it."
        ),
    ]
}

fn expected(queen: Square, jump: &Backjump, solver: &Solver, letters: Letters) -> ExpectedCell {
    let name = letters.square(queen);
    let blamed = jump.blamed_on(queen, solver);
    let squares = names(blamed.iter().copied(), letters);
    let rows = jump.failed_rows();
    let reason = if queen == jump.target {
        format!("{name} is the latest to blame: no older queen attacks {squares}.")
    } else if blamed.is_empty() {
        format!(
            "{name} is not to blame: whatever it attacks in {} {}, an older queen attacks too. Moving it cannot help.",
            agreeing(rows.len(), "row", "rows"),
            listed(rows.iter().map(|&row| letters.row(row)))
        )
    } else {
        format!(
            "{name} rules out {squares}, but a later queen is to blame too. Jumping past that one could miss a solution."
        )
    };
    ExpectedCell::new(AnswerCell::Square(queen), queen == jump.target, reason).citing(blamed)
}
