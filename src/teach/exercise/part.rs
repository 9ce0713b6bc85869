//! One part of a question, as plain data: its board, its words, and all that is needed to mark and
//! explain any answer to it.

use std::collections::BTreeMap;

use queens::board::{ColumnSet, Row, Size, Square};
use queens::search::Solver;

use crate::scene::{Arc, Mark};

/// A place in an answer: something that can be chosen, crossed out or given a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerCell {
    Square(Square),
    Row(Row),
    Arc(Arc),
    /// The choice "none of them", as in "no backtrack".
    Nothing,
}

/// How a part is answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnswerForm {
    /// One square is chosen.
    OneSquare,
    /// One row is chosen.
    OneRow,
    /// Any number of squares are crossed out.
    Squares,
    /// Any number of arcs are chosen.
    Arcs,
    /// Each row gets a number.
    Counts,
}

impl AnswerForm {
    /// Whether exactly one cell is chosen.
    pub fn takes_one(self) -> bool {
        matches!(self, AnswerForm::OneSquare | AnswerForm::OneRow)
    }
}

/// The right value of one cell, and why.
#[derive(Debug, Clone)]
pub struct ExpectedCell {
    pub cell: AnswerCell,
    /// A count, or 1 if the cell is to be chosen and 0 if not.
    pub value: u64,
    /// Whether choosing it is accepted too, though the solver does not choose it.
    pub is_optional: bool,
    pub reason: String,
    /// The squares that the reason mentions, for the board to highlight.
    pub evidence: Vec<Square>,
}

impl ExpectedCell {
    pub(super) fn new(cell: AnswerCell, value: impl Into<u64>, reason: String) -> Self {
        Self {
            cell,
            value: value.into(),
            is_optional: false,
            reason,
            evidence: Vec::new(),
        }
    }

    pub(super) fn citing(mut self, evidence: impl IntoIterator<Item = Square>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    fn accepts(&self, value: u64) -> bool {
        value == self.value || (self.is_optional && value == 1)
    }
}

/// A student's answer: a value for each cell. Those that are left out have 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Answer(BTreeMap<AnswerCell, u64>);

impl Answer {
    pub fn value(&self, cell: AnswerCell) -> u64 {
        self.0.get(&cell).copied().unwrap_or(0)
    }

    pub fn has(&self, cell: AnswerCell) -> bool {
        self.value(cell) > 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn set(&mut self, cell: AnswerCell, value: u64) {
        match value {
            0 => self.0.remove(&cell),
            _ => self.0.insert(cell, value),
        };
    }

    pub fn toggle(&mut self, cell: AnswerCell) {
        self.set(cell, u64::from(!self.has(cell)));
    }
}

/// One thing that a question asks.
#[derive(Debug, Clone)]
pub struct QuestionPart {
    /// In a second part, the answer to the first, which the screen shows and a worksheet must not.
    /// A second part has none if the first answer gives it away. Only a worksheet asks such a part.
    pub recap: Option<String>,
    /// What the student needs to know, in sentences.
    pub setting: Vec<String>,
    pub prompt: String,
    pub form: AnswerForm,
    /// The board to ask with. That of a second part gives the first answer away.
    pub board: ExerciseBoard,
    /// The board with the right answer on it.
    pub solved: ExerciseBoard,
    /// Every cell that can be part of an answer.
    pub cells: Vec<ExpectedCell>,
    /// The right answer in a sentence, and then how it is found.
    pub working: Vec<String>,
}

impl QuestionPart {
    pub fn expected(&self, cell: AnswerCell) -> Option<&ExpectedCell> {
        self.cells.iter().find(|expected| expected.cell == cell)
    }

    /// The solver's answer.
    #[cfg(test)]
    pub fn answer(&self) -> Answer {
        let mut answer = Answer::default();
        for expected in &self.cells {
            answer.set(expected.cell, expected.value);
        }
        answer
    }

    /// The cells that are wrong in `answer`. Where one cell is to be chosen, a wrong choice is one
    /// mistake, and the cell that was missed is not another.
    pub fn mistakes(&self, answer: &Answer) -> Vec<AnswerCell> {
        let is_judged =
            |cell: AnswerCell| !self.form.takes_one() || answer.has(cell) || answer.is_empty();
        self.cells
            .iter()
            .filter(|expected| {
                is_judged(expected.cell) && !expected.accepts(answer.value(expected.cell))
            })
            .map(|expected| expected.cell)
            .collect()
    }
}

/// The board of an exercise. It holds only what the student may see.
#[derive(Debug, Clone)]
pub struct ExerciseBoard {
    pub size: Size,
    marks: Vec<Mark>,
    /// The newest queen, if it is to stand out.
    pub newest: Option<Square>,
    /// The squares that the right answer changes.
    pub changed: Vec<Square>,
    /// A row with no square left.
    pub wipeout: Option<Row>,
    /// The row that the question is about.
    pub asked: Option<Row>,
    /// The row that the asked one is revised against.
    pub against: Option<Row>,
}

impl ExerciseBoard {
    /// The board of `solver`, with only the first `revisions` revisions after its newest queen.
    pub fn of(solver: &Solver, revisions: usize) -> Self {
        let size = solver.problem().size();
        let givens = solver.problem().givens();
        let queens = solver.placement();
        let explanation = solver.explain_up_to(revisions);
        let mark = |square| match Mark::of(explanation.fate(square), givens.contains(square)) {
            mark if mark.is_queen() => mark,
            _ if queens.column_in(square.row).is_some() => Mark::Unused,
            Mark::Unused => Mark::Open,
            mark => mark,
        };
        Self {
            size,
            marks: size.squares().map(mark).collect(),
            newest: solver.path().last(),
            changed: Vec::new(),
            wipeout: None,
            asked: None,
            against: None,
        }
    }

    /// The board of `solver`, with all of its pruning and no queen standing out.
    pub fn without_highlight(solver: &Solver) -> Self {
        Self {
            newest: None,
            ..Self::whole(solver)
        }
    }

    /// The board of `solver`, with all of its pruning.
    pub fn whole(solver: &Solver) -> Self {
        Self::of(solver, usize::MAX)
    }

    /// Shows the given queens like any other, for a question in which the difference does not
    /// matter.
    pub fn with_plain_queens(mut self) -> Self {
        for mark in self.marks.iter_mut().filter(|mark| mark.is_queen()) {
            *mark = Mark::Queen;
        }
        self
    }

    pub fn mark(&self, square: Square) -> Mark {
        self.marks[self.index(square)]
    }

    pub fn set(&mut self, square: Square, mark: Mark) {
        let index = self.index(square);
        self.marks[index] = mark;
    }

    /// Gives `mark` to every square of `row`.
    pub fn set_row(&mut self, row: Row, mark: Mark) {
        for square in Square::all_in(row, self.size.columns()) {
            self.set(square, mark);
        }
    }

    pub fn squares_marked(&self, mark: Mark) -> impl Iterator<Item = Square> {
        let squares = self.size.squares();
        squares.filter(move |&square| self.mark(square) == mark)
    }

    /// The open squares of `row`.
    pub fn domain(&self, row: Row) -> ColumnSet {
        Square::all_in(row, self.size.columns())
            .filter(|&square| self.mark(square) == Mark::Open)
            .map(|square| square.column)
            .collect()
    }

    fn index(&self, square: Square) -> usize {
        square.row.index() * self.size.get() + square.column.index()
    }
}
