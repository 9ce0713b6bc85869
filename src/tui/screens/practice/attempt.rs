//! The student's answer to one part of a question, from the first key until it is checked.

use std::collections::BTreeMap;

use queens::board::{Row, Square};

use crate::scene::Mark;
use crate::teach::exercise::{Answer, AnswerCell, AnswerForm, QuestionPart};
use crate::tui::input::{Arrow, Direction};
use crate::tui::widgets::Scroll;

/// A count is typed as one digit.
const HIGHEST_COUNT: usize = 9;

/// How far an answer has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttemptStage {
    Answering,
    /// The student's answer is on show, with its mistakes marked.
    Mistaken,
    /// The right answer is on show.
    Solved,
}

/// The student's answer to one part, and the cursor that edits it.
pub struct AnswerAttempt {
    pub part: QuestionPart,
    pub answer: Answer,
    /// The student's rough work on the board, while counting backtracks. It is not checked.
    pub scratch: BTreeMap<Square, Mark>,
    pub stage: AttemptStage,
    pub mistakes: Vec<AnswerCell>,
    pub cursor: AnswerCell,
    /// Whether the student has moved the cursor in this stage.
    pub has_moved: bool,
    /// How far the text beside the board is scrolled.
    pub scroll: Scroll,
}

/// Where a cell is, for the arrow keys. Cells beside the board come after their row's last square.
#[derive(Clone, Copy)]
struct GridPosition {
    down: usize,
    across: usize,
}

impl AnswerAttempt {
    pub fn new(part: QuestionPart) -> Self {
        let mut attempt = Self {
            part,
            answer: Answer::default(),
            scratch: BTreeMap::new(),
            stage: AttemptStage::Answering,
            mistakes: Vec::new(),
            cursor: AnswerCell::Nothing,
            has_moved: false,
            scroll: Scroll::default(),
        };
        attempt.cursor = attempt.starting_cell();
        attempt
    }

    /// Where the cursor starts. That depends only on what the board shows, so it gives nothing
    /// away.
    fn starting_cell(&self) -> AnswerCell {
        let board = &self.part.board;
        let first_open = board.squares_marked(Mark::Open).next();
        match (
            self.part.form,
            board.asked.or(first_open.map(|square| square.row)),
        ) {
            (AnswerForm::Squares | AnswerForm::Counts, Some(row)) => {
                AnswerCell::Square(Square::at(row.index(), 0))
            }
            _ => self
                .reachable()
                .first()
                .copied()
                .unwrap_or(AnswerCell::Nothing),
        }
    }

    /// The cells that the cursor can be on.
    pub fn reachable(&self) -> Vec<AnswerCell> {
        let cells = self.part.cells.iter().map(|expected| expected.cell);
        let squares = self.part.board.size.squares().map(AnswerCell::Square);
        match self.part.form {
            AnswerForm::Squares => squares.collect(),
            AnswerForm::Counts => squares.chain(cells).collect(),
            _ => cells.collect(),
        }
    }

    /// The row that `cell` is in or beside.
    pub fn row_of(&self, cell: AnswerCell) -> Option<Row> {
        match cell {
            AnswerCell::Square(square) => Some(square.row),
            AnswerCell::Row(row) => Some(row),
            AnswerCell::Arc(arc) if self.is_reverse_arc(cell) => Some(arc.against),
            AnswerCell::Arc(arc) => Some(arc.row),
            AnswerCell::Nothing => None,
        }
    }

    /// In a question on the queue, two arcs stand beside each row. If row D was revised, row F has
    /// (F,D) and then its reverse, (D,F). This says whether `cell` is such a reverse.
    pub fn is_reverse_arc(&self, cell: AnswerCell) -> bool {
        matches!(cell, AnswerCell::Arc(arc) if Some(arc.row) == self.part.board.asked)
    }

    fn position_of(&self, cell: AnswerCell) -> GridPosition {
        let side = self.part.board.size.get();
        GridPosition {
            down: self.row_of(cell).map_or(side, Row::index),
            across: match cell {
                AnswerCell::Square(square) => square.column.index(),
                _ => side + usize::from(self.is_reverse_arc(cell)),
            },
        }
    }

    pub fn move_cursor(&mut self, arrow: Arrow) {
        self.move_to_nearest(|from, to| match arrow {
            Arrow::Horizontal(direction) => {
                let distance = ahead(direction, from.across, to.across)?;
                (from.down == to.down).then_some((0, distance))
            }
            Arrow::Vertical(direction) => {
                let distance = ahead(direction, from.down, to.down)?;
                Some((distance, from.across.abs_diff(to.across)))
            }
        });
    }

    /// Moves to the cell at the least `distance`. Cells for which that is `None` are skipped.
    fn move_to_nearest(
        &mut self,
        distance: impl Fn(GridPosition, GridPosition) -> Option<(usize, usize)>,
    ) {
        let from = self.position_of(self.cursor);
        let measured = |cell: AnswerCell| Some((distance(from, self.position_of(cell))?, cell));
        let nearest = self.reachable().into_iter().filter_map(measured).min();
        self.point_at(nearest.map_or(self.cursor, |(_, cell)| cell));
    }

    pub fn point_at(&mut self, cell: AnswerCell) {
        self.cursor = cell;
        self.has_moved = true;
        self.scroll = Scroll::default();
    }

    pub fn point_at_next_mistake(&mut self) {
        if !self.mistakes.is_empty() {
            self.point_at(Direction::Forward.cycle(&self.mistakes, self.cursor));
        }
    }

    /// The cell of the answer that the cursor stands for. When counting, a square stands for its
    /// row.
    pub fn answer_cell(&self) -> AnswerCell {
        match (self.part.form, self.cursor) {
            (AnswerForm::Counts, AnswerCell::Square(square)) => AnswerCell::Row(square.row),
            (_, cell) => cell,
        }
    }

    /// Marks or unmarks the cell under the cursor, or when counting cycles its count or its rough
    /// mark. Fails with a message for the user if the cell can be no part of an answer.
    pub fn toggle(&mut self) -> Result<(), &'static str> {
        if self.part.expected(self.answer_cell()).is_none() {
            return Err(match self.cursor {
                AnswerCell::Square(square) if self.part.board.domain(square.row).is_empty() => {
                    "That row has its queen already."
                }
                _ => "That square is pruned already.",
            });
        }
        match (self.part.form, self.cursor) {
            (AnswerForm::Counts, AnswerCell::Square(square)) => self.cycle_scratch_mark(square),
            (AnswerForm::Counts, cell) => {
                self.set_count((self.answer.value(cell) as usize + 1) % (HIGHEST_COUNT + 1))
            }
            (_, cell) => self.answer.toggle(cell),
        }
        Ok(())
    }

    /// Changes the rough mark on a square: a queen, then a cross, then nothing.
    fn cycle_scratch_mark(&mut self, square: Square) {
        match self.scratch.remove(&square) {
            None => _ = self.scratch.insert(square, Mark::Queen),
            Some(Mark::Queen) => _ = self.scratch.insert(square, Mark::Attacked),
            Some(_) => {}
        }
    }

    /// Gives the cursor's row this count, if it has one.
    pub fn set_count(&mut self, count: usize) {
        let cell = self.answer_cell();
        if self.part.expected(cell).is_some() {
            self.answer.set(cell, count.min(HIGHEST_COUNT) as u64);
        }
    }

    pub fn adjust_count(&mut self, direction: Direction) {
        let count = self.answer.value(self.answer_cell()) as usize;
        self.set_count(direction.move_index(count, usize::MAX));
    }

    /// Checks the answer, and says whether it is right.
    pub fn hand_in(&mut self) -> bool {
        self.mistakes = self.part.mistakes(&self.answer);
        self.mistakes.sort();
        match self.mistakes.first() {
            Some(&first) => {
                self.cursor = first;
                self.enter(AttemptStage::Mistaken);
            }
            None => self.enter(AttemptStage::Solved),
        }
        self.mistakes.is_empty()
    }

    pub fn enter(&mut self, stage: AttemptStage) {
        self.stage = stage;
        self.has_moved = false;
        self.scroll = Scroll::default();
    }

    /// Whether the text and the board explain the cell under the cursor.
    pub fn is_explaining(&self) -> bool {
        match self.stage {
            AttemptStage::Answering => false,
            AttemptStage::Mistaken => true,
            AttemptStage::Solved => self.has_moved,
        }
    }

    /// A cursor would hide the colour of a mistake, so after the check it shows only once moved.
    pub fn has_cursor_on(&self, cell: AnswerCell) -> bool {
        self.cursor == cell && (self.stage == AttemptStage::Answering || self.has_moved)
    }

    /// The value to show in `cell`: the student's, until the right one is shown.
    pub fn shown_value(&self, cell: AnswerCell) -> u64 {
        match self.part.expected(cell) {
            Some(expected) if self.stage == AttemptStage::Solved => expected.value,
            _ => self.answer.value(cell),
        }
    }

    pub fn shows_mistake_in(&self, cell: AnswerCell) -> bool {
        self.stage == AttemptStage::Mistaken && self.mistakes.contains(&cell)
    }
}

/// How far `to` is from `from`, if it lies in `direction`.
fn ahead(direction: Direction, from: usize, to: usize) -> Option<usize> {
    let distance = match direction {
        Direction::Forward => to.checked_sub(from)?,
        Direction::Back => from.checked_sub(to)?,
    };
    (distance > 0).then_some(distance)
}
