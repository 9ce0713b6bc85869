//! The search screen's keys.

use crossterm::event::KeyCode::{
    BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{Table, bind};

/// A move through the searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Travel {
    Step(Direction),
    Event(Direction),
    /// To an event that is not an idle revision.
    Change(Direction),
    Solution(Direction),
    Backtrack(Direction),
    /// To the end, or to the start.
    Extreme(Direction),
    Difference,
    Restart,
    /// To what is selected or inspected.
    Selected,
}

/// A change to the focused pane's strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    Algorithm(Direction),
    AlgorithmAt(usize),
    RowOrder,
    ColumnOrder,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchAction {
    Go(Travel),
    Use(Switch),
    Play,
    Speed(Direction),
    Focus,
    Rule,
    Pairing,
    View(Direction),
    Zoom,
    Inspect,
    Across(Direction),
    Downward(Direction),
    Select(Direction),
    AskStep,
    WhatNext,
    Save,
    Export,
    Leave,
}

use SearchAction::*;
use Switch::*;
use Travel::*;

pub const SEARCH: Table<SearchAction> = Table {
    title: "Keys",
    bindings: &[
        bind(
            "→ ←",
            "one step forward, back",
            &[(Right, Go(Step(Forward))), (Left, Go(Step(Back)))],
        )
        .hint(2, "←→", "step"),
        bind(
            "PgDn PgUp",
            "the same, for clickers",
            &[(PageDown, Go(Step(Forward))), (PageUp, Go(Step(Back)))],
        ),
        bind(
            "Space p",
            "play or pause",
            &[(Char(' '), Play), (Char('p'), Play)],
        )
        .hint(2, "Space", "play")
        .when_on("pause"),
        bind(
            "↑ ↓ + -",
            "faster, slower",
            &[
                (Up, Speed(Forward)),
                (Down, Speed(Back)),
                (Char('+'), Speed(Forward)),
                (Char('='), Speed(Forward)),
                (Char('-'), Speed(Back)),
            ],
        )
        .hint(6, "↑↓", "speed"),
        bind(
            ". ,",
            "one event forward, back",
            &[
                (Char('.'), Go(Event(Forward))),
                (Char(','), Go(Event(Back))),
            ],
        )
        .hint(11, ",.", "event"),
        bind(
            "> <",
            "the same, past idle arcs",
            &[
                (Char('>'), Go(Change(Forward))),
                (Char('<'), Go(Change(Back))),
            ],
        ),
        bind(
            "] [",
            "next, previous solution",
            &[
                (Char(']'), Go(Solution(Forward))),
                (Char('['), Go(Solution(Back))),
            ],
        )
        .hint(9, "[]", "solution"),
        bind(
            "b B",
            "next, previous backtrack",
            &[
                (Char('b'), Go(Backtrack(Forward))),
                (Char('B'), Go(Backtrack(Back))),
            ],
        )
        .hint(14, "b", "backtrack"),
        bind("d", "next difference", &[(Char('d'), Go(Difference))]).hint(4, "d", "differ"),
        bind(
            "Home g",
            "to the start",
            &[(Home, Go(Extreme(Back))), (Char('g'), Go(Extreme(Back)))],
        ),
        bind(
            "End G",
            "to the end",
            &[
                (End, Go(Extreme(Forward))),
                (Char('G'), Go(Extreme(Forward))),
            ],
        )
        .hint(10, "End", "finish"),
        bind(":", "go to a step by its number", &[(Char(':'), AskStep)]),
        bind("r", "restart", &[(Char('r'), Go(Restart))]),
        bind(
            "Tab",
            "focus the other pane",
            &[(Tab, Focus), (BackTab, Focus)],
        )
        .hint(12, "Tab", "pane"),
        bind(
            "a A",
            "switch its algorithm",
            &[
                (Char('a'), Use(Algorithm(Forward))),
                (Char('A'), Use(Algorithm(Back))),
            ],
        )
        .hint(3, "a", "algorithm"),
        bind(
            "1-9",
            "choose its algorithm",
            &[
                (Char('1'), Use(AlgorithmAt(0))),
                (Char('2'), Use(AlgorithmAt(1))),
                (Char('3'), Use(AlgorithmAt(2))),
                (Char('4'), Use(AlgorithmAt(3))),
                (Char('5'), Use(AlgorithmAt(4))),
                (Char('6'), Use(AlgorithmAt(5))),
                (Char('7'), Use(AlgorithmAt(6))),
                (Char('8'), Use(AlgorithmAt(7))),
                (Char('9'), Use(AlgorithmAt(8))),
            ],
        ),
        bind(
            "o O",
            "its row, column order",
            &[(Char('o'), Use(RowOrder)), (Char('O'), Use(ColumnOrder))],
        ),
        bind("c", "the backtrack rule", &[(Char('c'), Rule)]).hint(16, "c", "rule"),
        bind("m", "race or aligned", &[(Char('m'), Pairing)])
            .hint(6, "m", "align")
            .when_on("race"),
        bind(
            "v V",
            "the lower panel's view",
            &[(Char('v'), View(Forward)), (Char('V'), View(Back))],
        )
        .hint(5, "v", "view"),
        bind("z", "zoom: pane, panel, all", &[(Char('z'), Zoom)]).hint(13, "z", "zoom"),
        bind("i", "ask why, square by square", &[(Char('i'), Inspect)]).hint(5, "i", "why"),
        bind("n", "quiz: what happens next?", &[(Char('n'), WhatNext)]).hint(6, "n", "quiz"),
        bind("e", "export report and charts", &[(Char('e'), Export)]).hint(7, "e", "export"),
        bind("s", "save this into a lesson", &[(Char('s'), Save)]),
        bind("Esc", "to the picker", &[(Esc, Leave)]).hint(15, "Esc", "picker"),
    ],
};

pub const INSPECTOR: Table<SearchAction> = Table {
    title: "In the inspector",
    bindings: &[
        bind(
            "arrows",
            "a square, or a counter",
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
            "scroll, or choose a lift",
            &[(Char('j'), Select(Forward)), (Char('k'), Select(Back))],
        ),
        bind("Enter", "go to that step", &[(Enter, Go(Selected))]).hint(1, "Enter", "go there"),
        bind("Esc i", "stop inspecting", &[(Esc, Inspect)]).hint(1, "Esc", "done"),
    ],
};

pub const LIST: Table<SearchAction> = Table {
    title: "In Solutions and Log",
    bindings: &[
        bind(
            "j k",
            "down, up a list",
            &[(Char('j'), Select(Forward)), (Char('k'), Select(Back))],
        )
        .hint(1, "jk", "select"),
        bind("Enter", "go to the selected one", &[(Enter, Go(Selected))])
            .hint(1, "Enter", "go there"),
    ],
};

pub const TREE: Table<SearchAction> = Table {
    title: "In the Tree",
    bindings: &[bind(
        "j k",
        "to newer, older branches",
        &[(Char('j'), Select(Forward)), (Char('k'), Select(Back))],
    )
    .hint(1, "jk", "scroll")],
};

pub const ZOOMED_LIST: Table<SearchAction> = Table {
    title: "In a zoomed list or tree",
    bindings: &[bind(
        "↓ ↑",
        "the same as j and k",
        &[(Down, Select(Forward)), (Up, Select(Back))],
    )],
};
