//! A list of choices, each with its key.

use super::surface::{Surface, width_of};
use crate::tui::input::{ClickTarget, Key};

const GAP: u16 = 2;

/// A line of a menu. A click on it presses its key, if it has one.
#[derive(Debug, Clone)]
pub struct MenuItem {
    /// The name of the key.
    pub key: String,
    pub name: String,
    /// A description. It is left out unless every item's fits.
    pub text: String,
    /// Whether it is the choice that is in force.
    pub is_current: bool,
}

impl MenuItem {
    pub fn new(key: impl ToString, name: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            key: key.to_string(),
            name: name.into(),
            text: text.into(),
            is_current: false,
        }
    }
}

/// The x where the names start, where the descriptions start, and where the descriptions end.
fn columns(items: &[MenuItem]) -> [u16; 3] {
    let widest = |part: fn(&MenuItem) -> &str| {
        let widths = items.iter().map(|item| width_of(part(item)));
        widths.max().unwrap_or(0)
    };
    let name_x = widest(|item| &item.key) + GAP;
    let text_x = name_x + widest(|item| &item.name) + GAP;
    [name_x, text_x, text_x + widest(|item| &item.text)]
}

/// The width that shows all of `items`.
pub fn width(items: &[MenuItem]) -> u16 {
    columns(items)[2]
}

/// Draws the items, scrolled to keep the one under the `cursor` in view.
pub fn draw(surface: &mut Surface, items: &[MenuItem], cursor: Option<usize>) {
    let theme = surface.theme;
    let [name_x, text_x, end] = columns(items);
    let first = (cursor.unwrap_or(0) + 1).saturating_sub(surface.height().into());
    for ((index, item), y) in items.iter().enumerate().skip(first).zip(0..) {
        let line = surface.line(y);
        if cursor == Some(index) {
            surface.fill(line, ' ', theme.selected());
        }
        surface.text(0, y, &item.key, theme.strong());
        let style = match item.is_current {
            true => theme.strong().underlined(),
            false => theme.text(),
        };
        surface.text(name_x, y, &item.name, style);
        if end <= surface.width() {
            surface.text(text_x, y, &item.text, theme.quiet());
        }
        let key = Key::named(&item.key);
        surface.clickable(
            line,
            key.map_or(ClickTarget::Item(index as u64), ClickTarget::Key),
        );
    }
}
