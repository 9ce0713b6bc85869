//! The keys that only systematic searches have, and their list of algorithms and settings.

use queens::search::{Algorithm, BacktrackRule, Strategy};

use crate::moment::USUAL_ALGORITHMS;
use crate::tui::keys::{HelpSection, KeyTable, bind, bind_numbered, bind_pair};
use crate::tui::screens::player::EventFilter;
use crate::tui::screens::player::keys::PlayerAction::*;
use crate::tui::screens::player::keys::StrategyChange::{ColumnOrder, RowOrder};
use crate::tui::screens::player::keys::{PlayerAction, choose_algorithm};
use crate::tui::widgets::MenuItem;
use crate::words::short_title;

/// The keys at the top of the help.
pub fn essentials() -> HelpSection {
    HelpSection {
        title: "Start with these",
        keys: vec![
            ("→ ←", "one step forward, back"),
            ("Space", "play or pause"),
            ("End", "go to the end, and see which did better"),
            ("a", "switch the underlined pane's algorithm"),
            ("Tab", "go to the other pane"),
            ("i", "ask why a square is ruled out"),
            ("v", "change the view under the boards"),
            ("e", "export a report and charts to hand in"),
        ],
    }
}

pub const JUMPS: KeyTable<PlayerAction> = KeyTable {
    title: "Going straight there",
    bindings: &[
        bind("d", &[NextDifference], "to where the two next differ").hint(8, "d", "differ"),
        bind_pair("] [", NextLandmark, "to the next, previous solution").hint(9, "[]", "solution"),
        bind_pair("b B", NextBacktrack, "to the next, previous backtrack"),
        bind_pair(
            ". ,",
            |direction| StepEvent(direction, EventFilter::All),
            "through a step, one event at a time",
        ),
        bind_pair(
            "> <",
            |direction| StepEvent(direction, EventFilter::Changes),
            "the same, past tests that prune nothing",
        ),
    ],
};

pub const SETTINGS: KeyTable<PlayerAction> = KeyTable {
    title: "Views and settings",
    bindings: &[
        bind_pair("v V", ChangeView, "the next, previous view").hint(2, "v", "view"),
        bind("e", &[Export], "export a report and charts").hint(5, "e", "export"),
        bind("n", &[Quiz], "quiz: what happens next?").hint(9, "n", "quiz"),
        bind(
            "m",
            &[TogglePairing],
            "keep the two aligned, or let them race",
        ),
        bind_numbered(
            "1 2 3 4 5 6 7 8 9",
            choose_algorithm,
            "an algorithm by its number in the list",
        )
        .label("1-9"),
        bind(
            "o O",
            &[Change(RowOrder), Change(ColumnOrder)],
            "the order of rows, of columns",
        ),
        bind("c", &[NextRule], "what counts as a backtrack"),
    ],
};

pub const LIST: KeyTable<PlayerAction> = KeyTable {
    title: "In a list",
    bindings: &[
        bind_pair("j k", Select, "down, up").hint(3, "j k", "choose"),
        bind("Enter", &[GoToSelected], "go to the step of what is chosen")
            .hint(5, "Enter", "go there"),
    ],
};

pub const TREE: KeyTable<PlayerAction> = KeyTable {
    title: "In the Tree",
    bindings: &[bind_pair("j k", Select, "to newer, older branches").hint(3, "j k", "scroll")],
};

pub const ASKED_SQUARE: KeyTable<PlayerAction> = KeyTable {
    title: "Asking about a square",
    bindings: &[
        bind("Enter", &[GoToSelected], "go to the step that changed it").hint(
            2,
            "Enter",
            "go to that step",
        ),
    ],
};

pub const ZOOMED_LIST: KeyTable<PlayerAction> = KeyTable {
    title: "In a zoomed list or tree",
    bindings: &[bind_pair("↓ ↑", Select, "the same as j and k")],
};

/// The algorithms in the order of the list, which is also the order that `a` goes through.
pub fn listed_algorithms() -> Vec<Algorithm> {
    let mut algorithms = Algorithm::ALL.to_vec();
    algorithms.sort_by_key(|algorithm| !USUAL_ALGORITHMS.contains(algorithm));
    algorithms
}

/// The algorithms, and then the settings that only the full menu shows.
pub fn menu_items(strategy: Strategy, rule: BacktrackRule) -> Vec<MenuItem> {
    let item = |algorithm: Algorithm| {
        let index = Algorithm::ALL.iter().position(|&other| other == algorithm);
        let digit = index.unwrap_or(0) + 1;
        MenuItem {
            is_current: algorithm == strategy.algorithm,
            ..MenuItem::new(digit, short_title(algorithm), algorithm.description())
        }
    };
    let (rows, columns) = (strategy.row_order, strategy.column_order);
    let rule_text = match rule {
        BacktrackRule::Failed => "Count the queens that led to no solution.",
        BacktrackRule::Classic => "Count all taken back but a solution's last.",
        _ => "Count every queen that is taken back.",
    };
    let row_text = format!("{}.", rows.description());
    let column_text = format!("Squares {}.", columns.description());
    let settings = [
        MenuItem::new("o", format!("Rows: {}", rows.name()), row_text),
        MenuItem::new("O", format!("Columns: {}", columns.name()), column_text),
        MenuItem::new("c", format!("Backtracks: {}", rule.name()), rule_text),
    ];
    listed_algorithms()
        .into_iter()
        .map(item)
        .chain(settings)
        .collect()
}
