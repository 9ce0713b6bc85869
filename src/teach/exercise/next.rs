//! Saying what the search does next, and whether that is a backtrack.

use std::collections::BTreeMap;

use queens::board::{ColumnSet, Letters, Row, Square};
use queens::random::Generator;
use queens::search::{BacktrackRule, ColumnOrder, Explanation, Fate, Move, Outcome, Solver, Step};

use super::common::{
    Justification, column_order, names, order_sentence, random_search_state, wipeout,
};
use super::part::{AnswerCell, AnswerForm, ExerciseBoard, ExpectedCell, QuestionPart};
use super::{Question, QuestionKind};
use crate::scene::{ArcRevisions, Mark, first_attacker, last_move};
use crate::words::{agreeing, rule_meaning};

/// A search, and the step that it is about to take.
struct NextStep<'a> {
    before: &'a Solver,
    after: Solver,
    step: Step,
    /// Why each square is as it is before the step.
    fates: Explanation,
    /// The board to ask with. The newest queen's pruning is left for the student to work out.
    board: ExerciseBoard,
    letters: Letters,
}

/// None if the random position is not worth a question.
pub fn random_question(kind: QuestionKind, generator: &mut Generator) -> Option<Question> {
    let QuestionKind { size, strategy, .. } = kind;
    let mut solver = random_search_state(size, strategy, generator)?;
    // Left to chance, few questions would have a backtrack in them.
    let wants_lift = generator.below(2) == 0;
    while matches!(next_move(&solver)?, Move::Lift { .. }) != wants_lift {
        solver.step(&mut ());
    }
    let next = NextStep::new(&solver, Letters::Rows)?;
    let passed_over = next.passed_over();
    let is_suitable = match next.step.change {
        Move::Place { .. } => passed_over > 0 && solver.path().len() > 1,
        Move::Lift { .. } => passed_over > 0 || next.step.row.is_none(),
        Move::End => false,
    };
    // Every question means checking one row of squares, so its effort is the row's length.
    // Worksheets match questions by effort: with a finer measure, a question would tend to be an
    // assignment on every sheet or a take-back on every sheet, and give its answer away.
    let effort = size.get();
    is_suitable.then(|| Question::new(kind, solver, effort))
}

fn next_move(solver: &Solver) -> Option<Move> {
    let mut solver = solver.clone();
    solver.step(&mut ()).then(|| last_move(&solver))?
}

pub fn parts(solver: &Solver, rule: BacktrackRule, letters: Letters) -> Vec<QuestionPart> {
    let Some(next) = NextStep::new(solver, letters) else {
        return Vec::new();
    };
    let move_part = next.move_part();
    let second = backtrack_part(solver, &next.after, move_part.solved.clone(), rule, letters);
    vec![move_part, second]
}

impl<'a> NextStep<'a> {
    fn new(before: &'a Solver, letters: Letters) -> Option<Self> {
        let mut after = before.clone();
        after.step(&mut ()).then_some(())?;
        Some(Self {
            step: after.last_step()?,
            after,
            fates: before.explain(),
            board: ExerciseBoard::of(before, 0),
            before,
            letters,
        })
    }

    /// How many open squares the student must pass over in the row that decides the step. These
    /// are the ones before the new queen if squares are tried from the left or the right, all the
    /// others in any other order, and all of them if no queen is assigned.
    fn passed_over(&self) -> usize {
        let Some(row) = self.step.row.or(wipeout(self.before)) else {
            return 0;
        };
        let open = self.board.domain(row);
        match (self.step.change, self.before.strategy().column_order) {
            (Move::Place { square, .. }, ColumnOrder::LeftRight) => {
                open.before(square.column).len()
            }
            (Move::Place { square, .. }, ColumnOrder::RightLeft) => {
                (open - open.before(square.column)).len() - 1
            }
            (Move::Place { .. }, _) => open.len() - 1,
            _ => open.len(),
        }
    }

    /// Why no queen can go on `square`, if a queen or a row rules it out.
    fn why_ruled_out(&self, square: Square) -> Option<Justification> {
        Justification::against(square, self.fates.fate(square), self.letters).or_else(|| {
            let queens = self.before.path();
            let by = first_attacker(queens, square)?;
            Some(Justification::attacked(square, by, self.letters))
        })
    }

    /// The row that the previous step jumped over, if a backjump is under way.
    fn row_jumped_over(&self) -> Option<Row> {
        match last_move(self.before)? {
            Move::Lift {
                square,
                jumped_over,
                ..
            } => jumped_over.then_some(square.row),
            _ => None,
        }
    }

    /// Why the search takes the step, as a clause.
    fn cause(&self) -> String {
        let row = |row: Row| self.letters.row(row);
        let givens = self.before.problem().givens();
        match (self.step.change, self.step.row, wipeout(self.before)) {
            (Move::Place { square, .. }, ..) if givens.contains(square) => {
                "the given queens are assigned first, from the top".into()
            }
            (Move::Place { square, .. }, ..) => format!(
                "it is the first square of row {} that is neither tried nor ruled out",
                row(square.row)
            ),
            (.., Some(emptied)) => format!("its pruning leaves row {} no square", row(emptied)),
            _ if let Some(jumped_over) = self.row_jumped_over() => {
                format!(
                    "a backjump is under way, so the rest of row {} is not tried",
                    row(jumped_over)
                )
            }
            (_, Some(entered), _) => format!("row {} has no square left to try", row(entered)),
            _ => "the board is a solution, and the search goes on to the next".into(),
        }
    }

    fn setting(&self) -> Vec<String> {
        let mut setting = vec![order_sentence(self.before.strategy())];
        let waiting: Vec<Square> = self.board.squares_marked(Mark::GivenLater).collect();
        if !waiting.is_empty() {
            setting.push(format!(
                "Given queens are assigned first, a step each, and {} {} not assigned yet.",
                names(waiting.iter().copied(), self.letters),
                agreeing(waiting.len(), "is", "are")
            ));
        }
        let Some(newest) = self.board.newest else {
            return setting;
        };
        let newest = self.letters.square(newest);
        setting.push(match ArcRevisions::of(self.before, 0).total {
            0 => format!("The newest queen is {newest}."),
            _ => {
                format!("The newest queen is {newest}. Its pruning is not marked: work that out.")
            }
        });
        if self.before.is_at_solution() {
            setting.push("This is a solution, and the search goes on for all of them.".into());
        }
        let tried: Vec<Square> = self.board.squares_marked(Mark::TakenBack).collect();
        if !tried.is_empty() {
            setting.push(format!(
                "{} {} been tried, and taken back.",
                names(tried.iter().copied(), self.letters),
                agreeing(tried.len(), "has", "have")
            ));
        }
        if let Some(row) = self.row_jumped_over() {
            let row = self.letters.row(row);
            setting.push(format!("A backjump has just passed over row {row}."));
        }
        setting
    }

    fn solved(&self) -> ExerciseBoard {
        let mut solved = ExerciseBoard::without_highlight(self.before);
        solved.wipeout = wipeout(self.before);
        if let Some(row) = self.step.row {
            for square in Square::all_in(row, self.step.rejected) {
                solved.set(square, Mark::Attacked);
            }
        }
        match self.step.change {
            Move::Place { square, .. } => {
                solved.set(square, Mark::Queen);
                solved.newest = Some(square);
                solved.changed.push(square);
            }
            Move::Lift { square, .. } => {
                solved.set(square, Mark::JustTakenBack);
                solved.changed.push(square);
            }
            Move::End => {}
        }
        solved
    }

    /// The first part: which square gets a queen, or which queen is taken back.
    fn move_part(&self) -> QuestionPart {
        let squares = self.board.size.squares();
        let mut cells: Vec<ExpectedCell> = squares
            .map(|square| self.expected_for_square(square))
            .collect();
        // "The search ends" is offered as an answer only if there is no queen to take back.
        if self.board.squares_marked(Mark::Queen).next().is_none() {
            let ends = self.step.change == Move::End;
            let reason = match ends {
                true => format!(
                    "It ends: {}, and a given queen is never taken back.",
                    self.cause()
                ),
                false => "It does not end: there is still a square to try.".into(),
            };
            cells.push(ExpectedCell::new(AnswerCell::Nothing, ends, reason));
        }
        let right = cells.iter().filter(|expected| expected.value > 0);
        let mut working: Vec<String> = right.map(|expected| expected.reason.clone()).collect();
        working.extend(self.obstacles());
        QuestionPart {
            recap: None,
            setting: self.setting(),
            prompt: "What happens next? Choose the square that gets a queen, or the queen that is taken back."
                .into(),
            form: AnswerForm::OneSquare,
            board: self.board.clone(),
            solved: self.solved(),
            cells,
            working,
        }
    }

    /// What rules out the squares that looked open, in the row that decides the step.
    fn obstacles(&self) -> Option<String> {
        let row = self.step.row.or(wipeout(self.before))?;
        let pruned_by_newest: ColumnSet = self.board.domain(row) - self.before.domain(row);
        let ruled_out = Square::all_in(row, pruned_by_newest | self.step.rejected);
        let mut attacked = BTreeMap::<Square, Vec<Square>>::new();
        let mut unsupported = Vec::new();
        for square in ruled_out {
            if let Fate::Unsupported { against, .. } = self.fates.fate(square) {
                unsupported.push(format!(
                    "{} is unsupported by row {}",
                    self.letters.square(square),
                    self.letters.row(against)
                ));
            } else {
                let by = *self.why_ruled_out(square)?.evidence.first()?;
                attacked.entry(by).or_default().push(square);
            }
        }
        let attack = |(by, squares)| {
            format!(
                "{} attacks {}",
                self.letters.square(by),
                names(squares, self.letters)
            )
        };
        let clauses: Vec<String> = attacked
            .into_iter()
            .map(attack)
            .chain(unsupported)
            .collect();
        (!clauses.is_empty()).then(|| clauses.join("; ") + ".")
    }

    fn expected_for_square(&self, square: Square) -> ExpectedCell {
        let cell = AnswerCell::Square(square);
        let name = self.letters.square(square);
        let right =
            |what: &str| ExpectedCell::new(cell, true, format!("{name} {what}: {}.", self.cause()));
        match self.step.change {
            Move::Place { square: moved, .. } if moved == square => right("gets a queen"),
            Move::Lift { square: moved, .. } if moved == square => right("is taken back"),
            _ if self.board.mark(square).is_queen() => ExpectedCell::new(
                cell,
                false,
                format!("{name} stays: {}.", self.why_it_stays(square)),
            ),
            _ => self.expected_for_empty_square(square),
        }
    }

    fn why_it_stays(&self, queen: Square) -> String {
        match self.step.change {
            _ if self.board.mark(queen) == Mark::Given => {
                "a given queen is never taken back".into()
            }
            Move::Place { square, .. } => format!(
                "no queen is taken back while row {} has a square to try",
                self.letters.row(square.row)
            ),
            _ => "queens are taken back one at a time, the newest first".into(),
        }
    }

    /// The cell of an empty square that gets no queen, with the reason why not.
    fn expected_for_empty_square(&self, square: Square) -> ExpectedCell {
        let name = self.letters.square(square);
        let wrong = |why: &str| {
            ExpectedCell::new(
                AnswerCell::Square(square),
                false,
                format!("{name} gets no queen: {why}."),
            )
        };
        let own_row = self.letters.row(square.row);
        if self.board.mark(square) == Mark::Unused {
            return wrong(&format!(
                "row {own_row} has one, which would have to be taken back first"
            ));
        }
        if let Some(row) = wipeout(self.before) {
            let row = self.letters.row(row);
            return wrong(&format!(
                "the newest queen's pruning leaves row {row} no square"
            ));
        }
        let row = self.step.row.unwrap_or(square.row);
        if row != square.row {
            return wrong(&format!("it is the turn of row {}", self.letters.row(row)));
        }
        if let Some(justification) = self.why_ruled_out(square) {
            return wrong(&justification.clause).citing(justification.evidence);
        }
        let order = self.before.strategy().column_order;
        match self.fates.fate(square) {
            _ if self.before.problem().givens().column_in(row).is_some() => {
                wrong(&format!("the queen of row {own_row} is given"))
            }
            Fate::TakenBack => wrong("it has been tried already"),
            Fate::JumpedOver => wrong("the backjump has given up its row"),
            // Nobody can know a shuffled order.
            _ if order == ColumnOrder::Random => ExpectedCell {
                is_optional: true,
                ..wrong("it could, but the shuffle puts another free square first")
            },
            _ => wrong(&format!(
                "it is free, but another comes first: squares are tried {}",
                column_order(self.before.strategy())
            )),
        }
    }
}

/// The second part: whether the step is a backtrack, and in which row. `board` shows the step from
/// `before` to `after`.
fn backtrack_part(
    before: &Solver,
    after: &Solver,
    board: ExerciseBoard,
    rule: BacktrackRule,
    letters: Letters,
) -> QuestionPart {
    let rows = board.size.rows();
    let counted_in = rows.iter().find(|&row| {
        after.counters().backtracks_in(row, rule) > before.counters().backtracks_in(row, rule)
    });
    let lift = match last_move(after) {
        Some(Move::Lift {
            square, outcome, ..
        }) => Some((square, outcome)),
        _ => None,
    };
    let verdict = match (lift, counted_in) {
        (Some((square, _)), Some(row)) => format!(
            "It is a backtrack in row {}: it counts where the queen taken back, {}, stood.",
            letters.row(row),
            letters.square(square)
        ),
        (Some((_, Outcome::Solved)), None) => {
            "It is no backtrack: it was the last queen of a solution, not a failure.".into()
        }
        (Some(_), None) => "It is no backtrack: it led to a solution, so it did not fail.".into(),
        (None, _) => {
            "It is no backtrack: no queen is taken back. Passing over a square does not count."
                .into()
        }
    };
    let expected_in_row = |row: Row| {
        let reason = match lift {
            Some((square, _)) if square.row == row => verdict.clone(),
            _ => format!(
                "Row {} gets no backtrack: no queen of that row is taken back. A dead end itself does not count.",
                letters.row(row)
            ),
        };
        ExpectedCell::new(AnswerCell::Row(row), counted_in == Some(row), reason)
    };
    let mut cells: Vec<ExpectedCell> = rows.iter().map(expected_in_row).collect();
    let reason = match counted_in {
        Some(_) => format!("It does count: a backtrack is {}.", rule_meaning(rule)),
        None => verdict.clone(),
    };
    cells.push(ExpectedCell::new(
        AnswerCell::Nothing,
        counted_in.is_none(),
        reason,
    ));
    QuestionPart {
        recap: lift.map(|(square, _)| format!("{} is taken back.", letters.square(square))),
        setting: vec![
            format!("A backtrack is {}.", rule_meaning(rule)),
            outcome_sentence(before, letters),
        ],
        prompt: "Is that step a backtrack? If so, in which row does it count?".into(),
        form: AnswerForm::OneRow,
        solved: board.clone(),
        board,
        cells,
        working: vec![verdict],
    }
}

/// What the board cannot show: whether the newest queen has led to a solution.
fn outcome_sentence(solver: &Solver, letters: Letters) -> String {
    let newest = letters.square(solver.path().last().unwrap_or_default());
    match solver.newest_outcome() {
        Some(Outcome::Solved) => "The newest queen completed a solution.".into(),
        Some(Outcome::Exhausted) => format!("While {newest} stood, a solution was found."),
        Some(Outcome::Failed) if solver.counters().solutions() > 0 => {
            format!("While {newest} stood, no solution was found.")
        }
        _ => "No solution has been found yet.".into(),
    }
}
