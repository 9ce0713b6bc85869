//! Min-conflicts (Minton, Johnston, Philips and Laird, 1992).

use super::layout::QueenLayout;
use super::puzzle::{Puzzle, Queen};
use super::search::Shift;
use crate::random::Generator;

/// With `+restarts`, min-conflicts counts as stuck after this many steps without a new lowest h.
pub const PATIENCE: u32 = 100;

/// What min-conflicts remembers from one step to the next.
#[derive(Debug, Clone)]
pub struct MinConflicts {
    /// The rows whose queens are attacked and not given, from the top.
    attacked: Vec<usize>,
    /// The attacked rows whose queen was found, since the last move, to be on the only best square.
    pinned: Vec<usize>,
    lowest_h: u64,
    steps_since_lowest: u32,
}

impl MinConflicts {
    pub fn new(layout: &QueenLayout, puzzle: &Puzzle) -> Self {
        let is_attacked = |&row: &usize| layout.attackers(layout.queen_in(row)) > 0;
        Self {
            attacked: puzzle.free_rows().filter(is_attacked).collect(),
            pinned: Vec::new(),
            lowest_h: layout.h,
            steps_since_lowest: 0,
        }
    }

    pub fn is_out_of_patience(&self) -> bool {
        self.steps_since_lowest >= PATIENCE
    }

    /// The next move, or `None` if no attacked queen can ever move. `layout` is left as it was.
    pub fn choose(&mut self, layout: &mut QueenLayout, generator: &mut Generator) -> Option<Shift> {
        if self.pinned.len() == self.attacked.len() {
            return None;
        }
        let row = self.attacked[generator.below(self.attacked.len())];
        let queen = layout.lift(row);
        let (column, is_only_one) = layout.least_attacked(row, generator);
        layout.place(queen);
        if is_only_one && column == queen.column && !self.pinned.contains(&row) {
            self.pinned.push(row);
        }
        Some(layout.shift_to(Queen::at(row, column)))
    }

    /// Takes note of `shift`, which has just been made.
    pub fn record_move(&mut self, shift: Shift, layout: &QueenLayout, puzzle: &Puzzle) {
        self.steps_since_lowest = match layout.h < self.lowest_h {
            true => 0,
            false => self.steps_since_lowest.saturating_add(1),
        };
        self.lowest_h = self.lowest_h.min(layout.h);
        if shift.from == shift.to {
            return;
        }
        self.pinned.clear();
        let moved = layout.queen_in(shift.row);
        let is_attacked_by_moved = |&row: &usize| moved.attack_on(layout.queen_in(row)).is_some();
        self.attacked
            .extend(puzzle.free_rows().filter(is_attacked_by_moved));
        self.attacked.sort_unstable();
        self.attacked.dedup();
        self.attacked
            .retain(|&row| layout.attackers(layout.queen_in(row)) > 0);
    }
}
