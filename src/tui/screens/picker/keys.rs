//! The picker's keys.

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Up};

use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{Table, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PickerAction {
    Across(Direction),
    Downward(Direction),
    Resize(Direction),
    Pin,
    Start,
    WholeBoard,
    Lesson,
    FreePlay,
    Practice,
    LocalSearch,
    Leave,
}

use PickerAction::{Across, Downward, Leave, Lesson, Pin, Practice, Resize, Start, WholeBoard};

pub const KEYS: Table<PickerAction> = Table {
    title: "Keys",
    bindings: &[
        bind(
            "← →",
            "move the first queen",
            &[(Left, Across(Back)), (Right, Across(Forward))],
        )
        .hint(1, "←→", "move"),
        bind("Enter", "start the search", &[(Enter, Start)]).hint(1, "Enter", "start"),
        bind("L", "the lesson", &[(Char('l'), Lesson)]).hint(1, "L", "lesson"),
        bind("p", "practice", &[(Char('p'), Practice)]).hint(6, "p", "practice"),
        bind(
            "+ -",
            "board size",
            &[
                (Char('+'), Resize(Forward)),
                (Char('='), Resize(Forward)),
                (Char('-'), Resize(Back)),
            ],
        )
        .hint(2, "+-", "size"),
        bind("*", "search the whole board", &[(Char('*'), WholeBoard)]).hint(3, "*", "whole board"),
        bind(
            "↑ ↓",
            "go to another row",
            &[(Up, Downward(Back)), (Down, Downward(Forward))],
        )
        .hint(5, "↑↓", "row"),
        bind("Space", "pin or remove a queen", &[(Char(' '), Pin)]).hint(4, "Space", "pin"),
        bind(
            "f",
            "place the queens yourself",
            &[(Char('f'), PickerAction::FreePlay)],
        )
        .hint(3, "f", "free play"),
        bind(
            "s",
            "local search",
            &[(Char('s'), PickerAction::LocalSearch)],
        ),
        bind("Esc", "back to the search", &[(Esc, Leave)]),
    ],
};
