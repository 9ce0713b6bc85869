//! A game, the cursor, and the hint or the rivals that go with the position.

use queens::board::{Letters, Row, Square};

use crate::teach::free_play::{Advice, Adviser, Aid, Game, Rival, Setup, wording};
use crate::tui::keys::Direction;

/// Methods that can be refused fail with the reason, as a sentence.
#[derive(Debug, Clone)]
pub struct FreePlay {
    pub game: Game,
    pub letters: Letters,
    pub cursor: Square,
    /// The row that a large board scrolls to. A click leaves it, so that nothing moves under the mouse.
    pub followed: Row,
    /// From when a hint is asked for until the board changes.
    pub adviser: Option<Adviser>,
    pub hints_taken: u64,
    /// Empty unless the board is solved.
    pub rivals: Vec<Rival>,
    /// From 1. A restart clears the counts, so it is counted itself.
    pub attempt: u64,
}

impl FreePlay {
    pub fn new(setup: Setup) -> Self {
        let start = setup.start;
        let row = start.free_rows().first().unwrap_or_default();
        let mut free_play = Self {
            game: Game::new(start, setup.aid),
            letters: setup.letters,
            cursor: Square {
                row,
                ..Square::default()
            },
            followed: row,
            adviser: None,
            hints_taken: 0,
            rivals: Vec::new(),
            attempt: 1,
        };
        free_play.follow_board();
        free_play
    }

    fn follow_board(&mut self) {
        self.adviser = None;
        self.rivals = if self.game.is_solved() {
            Rival::both(&self.game, Rival::BUDGET)
        } else {
            Vec::new()
        };
    }

    fn go_to(&mut self, square: Square) {
        self.cursor = square;
        self.followed = square.row;
    }

    pub fn move_across(&mut self, direction: Direction) {
        let column = direction.nudge(self.cursor.column.index(), self.game.size().get());
        self.go_to(Square::at(self.cursor.row.index(), column));
    }

    pub fn move_down(&mut self, direction: Direction) {
        let row = direction.nudge(self.cursor.row.index(), self.game.size().get());
        self.go_to(Square::at(row, self.cursor.column.index()));
    }

    pub fn play(&mut self) -> Result<(), String> {
        self.game
            .play(self.cursor)
            .map_err(|refusal| wording::refusal(refusal, self.cursor, self.letters))?;
        self.follow_board();
        Ok(())
    }

    /// Undoes or redoes a move, and takes the cursor to where it was made.
    pub fn retrace(&mut self, direction: Direction) -> Result<(), String> {
        let before = self.game.own().to_vec();
        match direction {
            Direction::Back if !self.game.undo() => return Err("There is no move to undo.".into()),
            Direction::Forward if !self.game.redo() => {
                return Err("There is no move to redo.".into());
            }
            _ => {}
        }
        let after = self.game.own();
        let has_changed = |queen: &&Square| before.contains(queen) != after.contains(queen);
        if let Some(&changed) = after.iter().chain(&before).find(has_changed) {
            self.go_to(changed);
        }
        self.follow_board();
        Ok(())
    }

    pub fn switch_aid(&mut self, direction: Direction) {
        self.game
            .set_aid(direction.cycle(&Aid::ALL, self.game.aid()));
    }

    pub fn restart(&mut self) {
        let has_counts = self.game.has_begun() || self.hints_taken > 0;
        *self = Self {
            attempt: self.attempt + u64::from(has_counts),
            ..Self::new(Setup {
                start: *self.game.start(),
                letters: self.letters,
                aid: self.game.aid(),
            })
        };
    }

    pub fn ask_hint(&mut self) -> Result<(), String> {
        if self.game.is_solved() {
            return Err("The board is solved, so it needs no hint.".into());
        }
        match &mut self.adviser {
            Some(adviser) => _ = adviser.ask_more(),
            None => self.adviser = Some(Adviser::new(&self.game, Adviser::BUDGET)),
        }
        Ok(())
    }

    fn advice(&self) -> Option<&Advice> {
        self.adviser.as_ref()?.advice()
    }

    /// The squares that the hint names.
    pub fn hinted(&self) -> Vec<Square> {
        self.advice().map(Advice::squares).unwrap_or_default()
    }

    /// Does a slice of the hint's or the rivals' work. False if there is none to do.
    pub fn think(&mut self) -> bool {
        if !self.adviser.as_mut().is_some_and(Adviser::work) {
            // Each takes a turn, so that both columns grow.
            let busy = self.rivals.iter_mut().map(Rival::work);
            return busy.filter(|&is_busy| is_busy).count() > 0;
        }
        if self
            .advice()
            .is_some_and(|advice| *advice != Advice::Undecided)
        {
            self.hints_taken += 1;
        }
        if let Some(&square) = self.hinted().first() {
            self.go_to(square);
        }
        true
    }
}
