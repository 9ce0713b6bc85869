//! The practice screen's keys.

use crossterm::event::KeyCode::{
    Backspace, Char, Down, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up,
};

use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{Table, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PracticeAction {
    Across(Direction),
    Downward(Direction),
    /// Cross out or choose what is under the cursor.
    Touch,
    Count(u64),
    Nudge(Direction),
    HandIn,
    NextMistake,
    Scroll(Direction),
    GoOn,
    Retry,
    NewRound,
    Leave,
}

use PracticeAction::*;

pub const MOVING: Table<PracticeAction> = Table {
    title: "Keys",
    bindings: &[
        bind(
            "arrows",
            "move the cursor",
            &[
                (Left, Across(Back)),
                (Right, Across(Forward)),
                (Up, Downward(Back)),
                (Down, Downward(Forward)),
            ],
        )
        .hint(1, "←↑↓→", "move"),
        bind(
            "j k",
            "scroll the text",
            &[
                (Char('j'), Scroll(Forward)),
                (Char('k'), Scroll(Back)),
                (PageDown, Scroll(Forward)),
                (PageUp, Scroll(Back)),
            ],
        ),
    ],
};

pub const LEAVING: Table<PracticeAction> = Table {
    title: "At any time",
    bindings: &[bind("Esc", "leave", &[(Esc, Leave)]).hint(3, "Esc", "leave")],
};

pub const CHOOSING: Table<PracticeAction> = Table {
    title: "Choosing one",
    bindings: &[bind(
        "Enter",
        "answer with it; Space too",
        &[(Char(' '), HandIn), (Enter, HandIn)],
    )
    .hint(1, "Enter", "answer")],
};

pub const MARKING: Table<PracticeAction> = Table {
    title: "Marking several",
    bindings: &[
        bind("Space", "mark it, or unmark it", &[(Char(' '), Touch)]).hint(1, "Space", "mark"),
        bind("Enter", "check the answer", &[(Enter, HandIn)]).hint(1, "Enter", "check"),
    ],
};

pub const COUNTING: Table<PracticeAction> = Table {
    title: "Counting",
    bindings: &[
        bind(
            "0-9",
            "this row's count",
            &[
                (Char('0'), Count(0)),
                (Char('1'), Count(1)),
                (Char('2'), Count(2)),
                (Char('3'), Count(3)),
                (Char('4'), Count(4)),
                (Char('5'), Count(5)),
                (Char('6'), Count(6)),
                (Char('7'), Count(7)),
                (Char('8'), Count(8)),
                (Char('9'), Count(9)),
                (Backspace, Count(0)),
            ],
        )
        .hint(1, "0-9", "count"),
        bind(
            "+ -",
            "one more, one fewer",
            &[
                (Char('+'), Nudge(Forward)),
                (Char('='), Nudge(Forward)),
                (Char('-'), Nudge(Back)),
            ],
        )
        .hint(4, "+-", "by one"),
    ],
};

pub const MISTAKEN: Table<PracticeAction> = Table {
    title: "After a mistake",
    bindings: &[
        bind("Tab", "explain the next mistake", &[(Tab, NextMistake)]).hint(2, "Tab", "mistake"),
        bind("Enter", "put it right", &[(Enter, GoOn), (Char(' '), GoOn)]).hint(
            1,
            "Enter",
            "put it right",
        ),
    ],
};

pub const SOLVED: Table<PracticeAction> = Table {
    title: "At the right answer",
    bindings: &[
        bind("Enter", "go on", &[(Enter, GoOn), (Char(' '), GoOn)]).hint(1, "Enter", "go on")
    ],
};

pub const RETRYING: Table<PracticeAction> = Table {
    title: "At a score with misses",
    bindings: &[bind("r", "retry what was missed", &[(Char('r'), Retry)]).hint(1, "r", "retry")],
};

pub const SCORED: Table<PracticeAction> = Table {
    title: "At the score",
    bindings: &[bind("p", "a new round", &[(Char('p'), NewRound)]).hint(1, "p", "new round")],
};

pub const ALL: [&Table<PracticeAction>; 9] = [
    &MOVING, &CHOOSING, &MARKING, &COUNTING, &MISTAKEN, &SOLVED, &SCORED, &RETRYING, &LEAVING,
];
