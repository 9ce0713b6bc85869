//! The queens chosen so far, and the solutions that each first queen would have.

use queens::board::{Column, Letters, Problem, Row, Size, Square};

use crate::tui::keys::Direction;

/// With more free rows, counting a column's solutions takes seconds.
const MOST_ROWS_TO_COUNT: usize = 17;
const FIRST_ROW: Row = Row::new(0);

/// What the lesson's key does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Offer {
    Begin,
    Resume,
}

impl Offer {
    pub fn wording(self) -> &'static str {
        match self {
            Offer::Begin => "New here? Press L for a lesson.",
            Offer::Resume => "L returns to the lesson.",
        }
    }
}

/// Methods that can be refused fail with the reason, as a sentence.
#[derive(Debug, Clone)]
pub struct Picker {
    /// The given queens below the first row.
    pins: Problem,
    /// The first queen. She may stand on an attacked square on her way past it.
    first: Option<Column>,
    cursor: Square,
    /// The solutions for each first queen, as they become known.
    counts: [Option<u64>; Size::MAX],
    pub letters: Letters,
    /// Whether there is a search to go back to.
    pub can_leave: bool,
    pub offer: Offer,
}

impl Picker {
    pub fn new(problem: &Problem, letters: Letters, can_leave: bool) -> Self {
        let givens = problem.givens();
        let first = if givens.is_empty() {
            Some(Column::new(0))
        } else {
            givens.column_in(FIRST_ROW)
        };
        let mut picker = Self {
            pins: *problem,
            first,
            cursor: Square {
                row: FIRST_ROW,
                column: first.unwrap_or_default(),
            },
            counts: [None; Size::MAX],
            letters,
            can_leave,
            offer: Offer::Begin,
        };
        picker.set_pins(
            problem.size(),
            givens.queens().filter(|queen| queen.row != FIRST_ROW),
        );
        picker
    }

    pub fn size(&self) -> Size {
        self.pins.size()
    }

    pub fn cursor(&self) -> Square {
        self.cursor
    }

    pub fn first(&self) -> Option<Square> {
        self.first.map(|column| Square {
            row: FIRST_ROW,
            column,
        })
    }

    pub fn queens(&self) -> impl Iterator<Item = Square> + Clone {
        self.first().into_iter().chain(self.pins.givens().queens())
    }

    /// Whether every row has a queen, and none attacks another.
    pub fn is_full(&self) -> bool {
        self.problem()
            .is_ok_and(|problem| problem.free_rows().is_empty())
    }

    pub fn count(&self, column: Column) -> Option<u64> {
        self.counts[column.index()]
    }

    /// The pinned queens beside which each column's solutions are to be counted.
    pub fn columns_to_count(&self) -> Option<Problem> {
        (self.pins.free_rows().len() <= MOST_ROWS_TO_COUNT).then_some(self.pins)
    }

    pub fn learn_count(&mut self, pins: &Problem, column: Column, count: u64) {
        if *pins == self.pins {
            self.counts[column.index()] = Some(count);
        }
    }

    pub fn problem(&self) -> Result<Problem, String> {
        if let Some(first) = self.first() {
            self.ensure_free(first)?;
        }
        Problem::with_givens(self.size(), self.queens()).map_err(|error| error.to_string())
    }

    fn ensure_free(&self, square: Square) -> Result<(), String> {
        let mut others = self.queens().filter(|queen| queen.row != square.row);
        match others.find_map(|queen| Some((queen, queen.attack_on(square)?))) {
            Some((queen, line)) => Err(format!(
                "No queen can stand on {}: {} attacks it along the {line}.",
                self.letters.square(square),
                self.letters.square(queen)
            )),
            None => Ok(()),
        }
    }

    /// Moves the cursor, and in the first row the queen with it.
    pub fn point_at(&mut self, square: Square) {
        self.cursor = square;
        if square.row == FIRST_ROW {
            self.first = Some(square.column);
        }
    }

    pub fn move_across(&mut self, direction: Direction) {
        let column = direction.nudge(self.cursor.column.index(), self.size().get());
        self.point_at(Square::at(self.cursor.row.index(), column));
    }

    pub fn move_down(&mut self, direction: Direction) {
        self.cursor.row = Row::new(direction.nudge(self.cursor.row.index(), self.size().get()));
        if let Some(first) = self.first().filter(|first| first.row == self.cursor.row) {
            self.cursor = first;
        }
    }

    /// Puts a queen under the cursor, or takes her away.
    pub fn toggle_pin(&mut self) -> Result<(), String> {
        let cursor = self.cursor;
        if cursor.row == FIRST_ROW {
            self.first = self.first.is_none().then_some(cursor.column);
            return Ok(());
        }
        let pins = *self.pins.givens();
        let added = (!pins.contains(cursor)).then_some(cursor);
        if added.is_some() {
            self.ensure_free(cursor)?;
        }
        self.set_pins(
            self.size(),
            pins.queens()
                .filter(|pin| pin.row != cursor.row)
                .chain(added),
        );
        Ok(())
    }

    pub fn resize(&mut self, direction: Direction) -> Result<(), String> {
        let side = direction.nudge(self.size().get(), usize::MAX);
        let size = Size::new(side).map_err(|_| {
            format!(
                "Boards run from 1×1 to {0}×{0}. `queens find` goes higher.",
                Size::MAX
            )
        })?;
        let last = side - 1;
        self.cursor = Square::at(
            self.cursor.row.index().min(last),
            self.cursor.column.index().min(last),
        );
        self.first = self
            .first
            .map(|column| Column::new(column.index().min(last)));
        let pins = *self.pins.givens();
        self.set_pins(size, pins.queens().filter(|&pin| size.contains(pin)));
        Ok(())
    }

    fn set_pins(&mut self, size: Size, pins: impl Iterator<Item = Square>) {
        self.pins = Problem::with_givens(size, pins).unwrap_or(Problem::new(size));
        self.counts = [None; Size::MAX];
    }
}
