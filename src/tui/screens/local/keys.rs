//! The keys of local searches. Where the search screen has the same action, it has the same key.

use crossterm::event::KeyCode::{
    BackTab, Char, Down, End, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{Table, bind};

/// A move through the searches.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Step(Direction),
    /// To a plateau, a local minimum or a restart of the focused pane.
    Landmark(Direction),
    /// To the end, or to the start.
    Extreme(Direction),
}

/// A change to the focused pane's strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Algorithm(Direction),
    AlgorithmAt(usize),
    Variations(Direction),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LocalAction {
    Go(Jump),
    Use(Change),
    Play,
    Speed(Direction),
    NewSeed,
    Focus,
    Zoom,
    Chart,
    Inspect,
    /// Move the cursor along its row.
    Across(Direction),
    Downward(Direction),
    NoExport,
    NoQuiz,
    AskStep,
    Save,
    Leave,
}

use Change::*;
use Jump::*;
use LocalAction::*;

pub const KEYS: Table<LocalAction> = Table {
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
        .hint(7, "↑↓", "speed"),
        bind(
            "] [",
            "plateaus, minima, restarts",
            &[
                (Char(']'), Go(Landmark(Forward))),
                (Char('['), Go(Landmark(Back))),
            ],
        )
        .hint(8, "[]", "plateau"),
        bind(
            "Home g r",
            "to the start",
            &[
                (Home, Go(Extreme(Back))),
                (Char('g'), Go(Extreme(Back))),
                (Char('r'), Go(Extreme(Back))),
            ],
        ),
        bind(
            "End G",
            "to the end",
            &[
                (End, Go(Extreme(Forward))),
                (Char('G'), Go(Extreme(Forward))),
            ],
        )
        .hint(9, "End", "finish"),
        bind(":", "go to a step by its number", &[(Char(':'), AskStep)]),
        bind("x", "a new seed: new boards", &[(Char('x'), NewSeed)]).hint(3, "x", "new seed"),
        bind(
            "Tab",
            "focus the other pane",
            &[(Tab, Focus), (BackTab, Focus)],
        )
        .hint(10, "Tab", "pane"),
        bind(
            "a A",
            "switch its algorithm",
            &[
                (Char('a'), Use(Algorithm(Forward))),
                (Char('A'), Use(Algorithm(Back))),
            ],
        )
        .hint(4, "a", "algorithm"),
        bind(
            "1-3",
            "choose its algorithm",
            &[
                (Char('1'), Use(AlgorithmAt(0))),
                (Char('2'), Use(AlgorithmAt(1))),
                (Char('3'), Use(AlgorithmAt(2))),
            ],
        ),
        bind(
            "o O",
            "switch its variations",
            &[
                (Char('o'), Use(Variations(Forward))),
                (Char('O'), Use(Variations(Back))),
            ],
        )
        .hint(5, "o", "vary"),
        bind("z", "zoom: pane, chart, all", &[(Char('z'), Zoom)]).hint(6, "z", "zoom"),
        bind("v", "the chart alone, and back", &[(Char('v'), Chart)]),
        bind("i", "explain, square by square", &[(Char('i'), Inspect)]).hint(5, "i", "why"),
        bind("s", "save this into a lesson", &[(Char('s'), Save)]),
        bind("Esc", "to the picker", &[(Esc, Leave)]).hint(15, "Esc", "picker"),
    ],
};

pub const INSPECTOR: Table<LocalAction> = Table {
    title: "In the inspector",
    bindings: &[
        bind(
            "arrows",
            "choose a square",
            &[
                (Left, Across(Back)),
                (Right, Across(Forward)),
                (Up, Downward(Back)),
                (Down, Downward(Forward)),
            ],
        )
        .hint(1, "←↑↓→", "move"),
        bind("Esc i", "stop inspecting", &[(Esc, Inspect)]).hint(1, "Esc", "done"),
    ],
};

/// Keys of the search screen that only say what to use instead, and so are not in the help.
pub const MISSING: Table<LocalAction> = Table {
    title: "Not for local searches",
    bindings: &[
        bind("e", "export", &[(Char('e'), NoExport)]),
        bind("n", "quiz", &[(Char('n'), NoQuiz)]),
    ],
};
