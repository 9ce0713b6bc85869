//! What keys can do on a screen of two searches, and the keys that both kinds share.

use self::PlayerAction::*;
use super::seek::EventFilter;
use crate::tui::input::{Arrow, Direction};
use crate::tui::keys::{KeyTable, bind, bind_arrows, bind_pair};

/// What a key asks for. [`Player::act`](super::Player::act) does those that are the same for both
/// kinds of search, and each screen does the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayerAction {
    Step(Direction),
    /// Go through a step one event at a time, such as one revision.
    StepEvent(Direction, EventFilter),
    GoToStart,
    GoToEnd,
    TogglePlay,
    Speed(Direction),
    SwitchPane,
    NextZoom,
    /// Ask for the number of a step to go to.
    AskStep,
    Leave,
    OpenMenu,
    MoveInMenu(Direction),
    ChooseInMenu,
    CloseMenu,

    Change(StrategyChange),
    Restart,
    /// Go to a solution, or to where a local search meets a plateau, a minimum or a restart.
    NextLandmark(Direction),
    NextBacktrack(Direction),
    /// Go to the next step that only one of the two searches takes.
    NextDifference,
    /// Change what counts as a backtrack.
    NextRule,
    TogglePairing,
    ChangeView(Direction),
    ToggleInspector,
    MoveCursor(Arrow),
    /// Move through the list or the tree in the lower panel.
    Select(Direction),
    GoToSelected,
    NewSeed,
    Quiz,
    Save,
    Export,
}

/// The tables that are in force on a screen. Of two that bind a key, the earlier wins.
pub type PlayerKeys = Vec<&'static KeyTable<PlayerAction>>;

/// A change to the focused pane's strategy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StrategyChange {
    Algorithm(Direction),
    /// The algorithm with this index in the library's list.
    AlgorithmAt(usize),
    RowOrder,
    ColumnOrder,
    Variation(Direction),
}

pub const fn choose_algorithm(index: usize) -> PlayerAction {
    Change(StrategyChange::AlgorithmAt(index))
}

pub const PLAYBACK: KeyTable<PlayerAction> = KeyTable {
    title: "Stepping and playing",
    bindings: &[
        bind_pair("→ ← PgDn PgUp", Step, "one step forward, back").hint(1, "←→", "step"),
        bind("Space p", &[TogglePlay], "play or pause").hint(1, "Space", "play"),
        bind_pair("↑ ↓ + - =", Speed, "faster, slower")
            .label("↑ ↓ + -")
            .hint(7, "↑↓", "speed"),
        bind("End G", &[GoToEnd], "to the end").hint(6, "End", "finish"),
        bind("Home g", &[GoToStart], "to the start"),
        bind("r", &[Restart], "restart"),
        bind(":", &[AskStep], "go to a step by its number"),
    ],
};

pub const PANES: KeyTable<PlayerAction> = KeyTable {
    title: "The two panes",
    bindings: &[
        bind_pair(
            "a A",
            |direction| Change(StrategyChange::Algorithm(direction)),
            "switch the underlined pane's algorithm",
        )
        .hint(2, "a", "algorithm"),
        bind("Tab Shift-Tab", &[SwitchPane], "go to the other pane")
            .label("Tab")
            .hint(4, "Tab", "pane"),
        bind("i", &[ToggleInspector], "ask why, square by square").hint(3, "i", "why"),
        bind("z", &[NextZoom], "zoom: one pane, the lower panel, all").hint(10, "z", "zoom"),
        bind("s", &[Save], "save this moment into a lesson"),
        bind("Esc", &[Leave], "to the picker").hint(11, "Esc", "picker"),
    ],
};

pub const INSPECTOR: KeyTable<PlayerAction> = KeyTable {
    title: "Asking why",
    bindings: &[
        bind_arrows(MoveCursor, 0, "choose what to ask about"),
        bind("Esc i", &[ToggleInspector], "stop asking").hint(0, "Esc", "done"),
    ],
};

/// In force while the list is [`Shown`](super::MenuState::Shown).
pub const ALGORITHM_LIST: KeyTable<PlayerAction> = KeyTable {
    title: "In the list of algorithms",
    bindings: &[
        bind("Enter", &[OpenMenu], "keep it open, as a menu").hint(0, "Enter", "full menu"),
        bind("Esc", &[CloseMenu], "close it").hint(0, "Esc", "close"),
    ],
};

pub const MENU: KeyTable<PlayerAction> = KeyTable {
    title: "In the menu",
    bindings: &[
        bind_pair("↓ ↑", MoveInMenu, "down, up").hint(0, "↑↓", "move"),
        bind("Enter", &[ChooseInMenu], "choose").hint(0, "Enter", "choose"),
        bind("Esc", &[CloseMenu], "close it").hint(0, "Esc", "close"),
    ],
};
