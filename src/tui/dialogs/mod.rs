//! The boxes that open over a screen: the help, a prompt, and the confirmation of an export.

pub mod help;
pub mod prompt;

use ratatui::layout::Rect;

use self::help::Help;
use super::keys::{self, KeyHint, KeyTable, bind};
use super::widgets::{Surface, frame, wrap};
use crate::report::{ExportExtent, HandIn};
use crate::words::{counted, listed, rule_meaning};

pub use help::HelpContent;
pub use prompt::Prompt;

/// A box that takes the keys until it is closed.
pub enum Dialog {
    Help(Help),
    Export(Box<HandIn>),
    Prompt(Prompt),
}

impl Dialog {
    pub fn draw(&self, surface: &mut Surface) {
        match self {
            Dialog::Help(help) => help.draw(surface),
            Dialog::Export(hand_in) => draw_export(surface, hand_in),
            Dialog::Prompt(prompt) => prompt.draw(surface),
        }
    }

    pub fn hints(&self) -> Vec<KeyHint> {
        match self {
            Dialog::Help(_) => keys::hints(&[&help::KEYS]),
            Dialog::Export(_) => keys::hints(&[&EXPORT_KEYS]),
            Dialog::Prompt(_) => keys::hints(&[&prompt::KEYS]),
        }
    }
}

const EXPORT_WIDTH: u16 = 66;
const NAME_WIDTH: u16 = 12;

/// What a key does in the confirmation of an export.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportAction {
    Write,
    Cancel,
}

pub const EXPORT_KEYS: KeyTable<ExportAction> = KeyTable {
    title: "Before an export",
    bindings: &[
        bind("Enter e", &[ExportAction::Write], "write the files").hint(1, "Enter", "export"),
        bind("Esc", &[ExportAction::Cancel], "cancel").hint(1, "Esc", "cancel"),
    ],
};

fn draw_export(surface: &mut Surface, hand_in: &HandIn) {
    let theme = surface.theme;
    let (strategies, rule) = (&hand_in.comparison.strategies, hand_in.comparison.rule);
    let algorithms = listed(strategies.iter().map(ToString::to_string));
    let backtrack = format!("{} (rule {})", rule_meaning(rule), rule.name());
    let folder = format!("{}/ (new)", hand_in.folder.display());
    let extent = how_far(&hand_in.extent);
    let fields = [
        (
            "Hand in",
            "report.html, which has the tables and the charts",
        ),
        ("Also", "report.md, backtracks.csv, each chart and picture"),
        ("Folder", &folder),
        ("Algorithms", &algorithms),
        ("Backtrack", &backtrack),
        ("Search", &extent),
    ];
    let width = frame::room_in_box(surface).width.min(EXPORT_WIDTH);
    let height_of = |value: &str| wrap(value, width.saturating_sub(NAME_WIDTH)).len() as u16;
    let height: u16 = fields.iter().map(|(_, value)| height_of(value)).sum();
    let area = frame::centred_box(surface, width, height + 2);
    let mut inside = frame::open_box(surface, area, "Export");
    let values = Rect::new(NAME_WIDTH, 0, width, height);
    let mut y = 0;
    for (name, value) in fields {
        inside.text(0, y, name, theme.quiet());
        y = inside.within(values).paragraph(y, value, theme.text());
    }
    inside.text(0, y + 1, "Enter writes them. Esc cancels.", theme.strong());
}

/// How much of the search the export will cover.
fn how_far(extent: &ExportExtent) -> String {
    match extent {
        ExportExtent::Reached(steps) if steps.iter().any(Option::is_some) => {
            let stops = listed(steps.iter().flatten().map(|&steps| counted(steps, "step")));
            format!("unfinished: as far as it has got ({stops}), and marked so")
        }
        _ => "all of it".into(),
    }
}
