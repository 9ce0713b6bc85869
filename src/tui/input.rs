//! Keys, clicks and directions, independent of the terminal and the browser.

use queens::board::{Row, Square};
use ratatui::layout::Position;

use crate::moment::View;

/// A key, with no modifier but Shift.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    Backspace,
    Home,
    End,
    PageUp,
    PageDown,
    /// Shift and Tab.
    BackTab,
}

impl Key {
    /// The key that the help calls `name`, such as `→`, `Space` or `q`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "←" => Key::Left,
            "→" => Key::Right,
            "↑" => Key::Up,
            "↓" => Key::Down,
            "Space" => Key::Char(' '),
            "Enter" => Key::Enter,
            "Esc" => Key::Esc,
            "Tab" => Key::Tab,
            "Shift-Tab" => Key::BackTab,
            "Backspace" => Key::Backspace,
            "Home" => Key::Home,
            "End" => Key::End,
            "PgUp" => Key::PageUp,
            "PgDn" => Key::PageDown,
            _ => Key::Char(name.parse().ok()?),
        })
    }
}

/// What the mouse does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Click(Position),
    Drag(Position),
    Wheel(Direction),
}

/// Something on the screen that can be clicked. Widgets mark these as they draw.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ClickTarget {
    /// A click here presses this key.
    Key(Key),
    /// A square of a pane's board. The left pane is 0.
    Square(usize, Square),
    /// A row's backtrack counter in a pane.
    Counter(usize, Row),
    /// A pane's title.
    Title(usize),
    /// A point on the timeline, from 0 to 1.
    Timeline(f64),
    /// The tab of a lower view.
    Tab(View),
    /// A numbered entry, such as a line of a list, a solution or a choice in practice.
    Item(u64),
}

/// Which way to go along a list, a row or a search.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    /// The item after or before `current` in `all`, wrapping around at the ends.
    pub fn cycle<T: Copy + PartialEq>(self, all: &[T], current: T) -> T {
        let index = all.iter().position(|&item| item == current).unwrap_or(0);
        let shift = match self {
            Direction::Forward => 1,
            Direction::Back => all.len() - 1,
        };
        all[(index + shift) % all.len()]
    }

    pub fn reversed(self) -> Self {
        match self {
            Direction::Forward => Direction::Back,
            Direction::Back => Direction::Forward,
        }
    }

    /// `index` plus or minus one, clamped to `0..len`.
    pub fn move_index(self, index: usize, len: usize) -> usize {
        match self {
            Direction::Forward => (index + 1).min(len.saturating_sub(1)),
            Direction::Back => index.saturating_sub(1),
        }
    }
}

/// A move of a cursor on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arrow {
    Horizontal(Direction),
    Vertical(Direction),
}

impl Arrow {
    pub const LEFT: Self = Arrow::Horizontal(Direction::Back);
    pub const RIGHT: Self = Arrow::Horizontal(Direction::Forward);
    pub const UP: Self = Arrow::Vertical(Direction::Back);
    pub const DOWN: Self = Arrow::Vertical(Direction::Forward);

    /// The square next to `square` on a board of `side` rows, or `square` itself at the edge.
    pub fn moved(self, square: Square, side: usize) -> Square {
        let (row, column) = (square.row.index(), square.column.index());
        match self {
            Arrow::Horizontal(direction) => Square::at(row, direction.move_index(column, side)),
            Arrow::Vertical(direction) => Square::at(direction.move_index(row, side), column),
        }
    }
}
