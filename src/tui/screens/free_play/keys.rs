//! The keys of free play.

use crossterm::event::KeyCode::{Backspace, Char, Down, Enter, Esc, Left, Right, Up};

use crate::tui::keys::Direction::{self, Back, Forward};
use crate::tui::keys::{Table, bind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FreePlayAction {
    Across(Direction),
    Downward(Direction),
    Play,
    Undo,
    Redo,
    AskHint,
    SwitchAid(Direction),
    Restart,
    Leave,
}

use FreePlayAction::{Across, AskHint, Downward, Leave, Play, Redo, Restart, SwitchAid, Undo};

pub const KEYS: Table<FreePlayAction> = Table {
    title: "Keys",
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
        .hint(4, "←↑↓→", "move"),
        bind(
            "Space",
            "place or lift a queen",
            &[(Char(' '), Play), (Enter, Play)],
        )
        .hint(1, "Space", "place/lift"),
        bind(
            "u U",
            "undo, redo",
            &[(Char('u'), Undo), (Backspace, Undo), (Char('U'), Redo)],
        )
        .hint(2, "u", "undo"),
        bind("i", "a hint; again for more", &[(Char('i'), AskHint)]).hint(1, "i", "hint"),
        bind(
            "a A",
            "switch the pruning",
            &[
                (Char('a'), SwitchAid(Forward)),
                (Char('A'), SwitchAid(Back)),
            ],
        )
        .hint(2, "a", "pruning"),
        bind("r", "start again from zero", &[(Char('r'), Restart)]).hint(6, "r", "restart"),
        bind("Esc", "to the picker", &[(Esc, Leave)]).hint(5, "Esc", "back"),
    ],
};
