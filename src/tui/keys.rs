//! Tables of key bindings. One table decides what a key does, and what the footer, the help and
//! `docs/keys.md` say about it.

use super::input::{Arrow, Direction, Key};

/// The letters of a Russian keyboard, and what the same keys type on a Latin one.
const CYRILLIC_KEYS: &str = "йцукенгшщзхъфывапролдячсмитьбюЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЯЧСМИТЬБЮ";
const LATIN_KEYS: &str = "qwertyuiop[]asdfghjklzxcvbnm,.QWERTYUIOP{}ASDFGHJKL:ZXCVBNM<>";

/// Keys that belong together, and what they do.
pub struct Binding<A: 'static> {
    /// The keys' names, as in `"Space Enter"`. See [`Key::named`].
    keys: &'static str,
    actions: KeyActions<A>,
    /// What the help calls the keys.
    label: &'static str,
    /// What the help says that they do. If it is empty, the help leaves them out.
    help: &'static str,
    /// The rank, the label and the text of a [`KeyHint`].
    hint: Option<(u8, &'static str, &'static str)>,
}

/// How a binding finds the action of each of its keys.
enum KeyActions<A: 'static> {
    Listed(&'static [A]),
    ByDirection(fn(Direction) -> A),
    ByIndex(fn(usize) -> A),
    ByArrow(fn(Arrow) -> A),
}

/// Binds each key to the action at the same index. If there are fewer actions, they repeat.
pub const fn bind<A>(keys: &'static str, actions: &'static [A], help: &'static str) -> Binding<A> {
    Binding::new(keys, KeyActions::Listed(actions), help)
}

/// Binds the first key to `action(Forward)` and the second to `action(Back)`, and so on in turn.
pub const fn bind_pair<A>(
    keys: &'static str,
    action: fn(Direction) -> A,
    help: &'static str,
) -> Binding<A> {
    Binding::new(keys, KeyActions::ByDirection(action), help)
}

/// Binds the first key to `action(0)`, the second to `action(1)`, and so on.
pub const fn bind_numbered<A>(
    keys: &'static str,
    action: fn(usize) -> A,
    help: &'static str,
) -> Binding<A> {
    Binding::new(keys, KeyActions::ByIndex(action), help)
}

/// Binds the four arrow keys, and offers them to the footer with this `rank`.
pub const fn bind_arrows<A>(action: fn(Arrow) -> A, rank: u8, help: &'static str) -> Binding<A> {
    Binding::new("← → ↑ ↓", KeyActions::ByArrow(action), help).hint(rank, "←↑↓→", "move")
}

impl<A> Binding<A> {
    const fn new(keys: &'static str, actions: KeyActions<A>, help: &'static str) -> Self {
        Self {
            keys,
            actions,
            label: keys,
            help,
            hint: None,
        }
    }

    /// Changes what the help calls the keys, as in `1-9`.
    pub const fn label(mut self, label: &'static str) -> Self {
        self.label = label;
        self
    }

    /// Offers the keys to the footer, as `label` and `text`. See [`KeyHint`] for `rank`.
    pub const fn hint(mut self, rank: u8, label: &'static str, text: &'static str) -> Self {
        self.hint = Some((rank, label, text));
        self
    }

    /// Each key with its action.
    fn pairs(&self) -> impl Iterator<Item = (Key, A)>
    where
        A: Copy,
    {
        let actions = (0..).map(|index| match self.actions {
            KeyActions::Listed(actions) => actions[index % actions.len()],
            KeyActions::ByDirection(action) => {
                action([Direction::Forward, Direction::Back][index % 2])
            }
            KeyActions::ByIndex(action) => action(index),
            KeyActions::ByArrow(action) => {
                action([Arrow::LEFT, Arrow::RIGHT, Arrow::UP, Arrow::DOWN][index])
            }
        });
        self.keys.split(' ').filter_map(Key::named).zip(actions)
    }
}

/// A group of bindings, under a heading of the help.
pub struct KeyTable<A: 'static> {
    pub title: &'static str,
    pub bindings: &'static [Binding<A>],
}

/// A table as the help shows it.
#[derive(Debug, Clone)]
pub struct HelpSection {
    pub title: &'static str,
    /// Each binding's label and help.
    pub keys: Vec<(&'static str, &'static str)>,
}

impl<A> KeyTable<A> {
    pub fn section(&self) -> HelpSection {
        let listed = self
            .bindings
            .iter()
            .filter(|binding| !binding.help.is_empty());
        HelpSection {
            title: self.title,
            keys: listed
                .map(|binding| (binding.label, binding.help))
                .collect(),
        }
    }
}

/// An entry in the footer, such as `Space play`.
#[derive(Debug, Clone, Copy)]
pub struct KeyHint {
    /// What a click on it presses.
    pub key: Key,
    pub label: &'static str,
    pub text: &'static str,
    /// Where not all hints fit, the one with the largest rank is dropped first.
    pub rank: u8,
}

/// The action for `key` in the first table that has it. A capital that is not bound counts as its
/// small letter, so that keys still work with Caps Lock.
pub fn action<A: Copy>(tables: &[&KeyTable<A>], key: Key) -> Option<A> {
    let exactly = |key: Key| {
        let bindings = tables.iter().flat_map(|table| table.bindings);
        let mut pairs = bindings.flat_map(Binding::pairs);
        pairs.find_map(|(known, action)| (known == key).then_some(action))
    };
    match key {
        Key::Char(letter) => exactly(key).or(exactly(Key::Char(letter.to_ascii_lowercase()))),
        _ => exactly(key),
    }
}

/// The footer's entries for `tables`, without those whose key an earlier table overrides.
pub fn hints<A: Copy + PartialEq>(tables: &[&KeyTable<A>]) -> Vec<KeyHint> {
    let hint_of = |binding: &Binding<A>| {
        let (rank, label, text) = binding.hint?;
        let (key, own_action) = binding.pairs().next()?;
        (action(tables, key) == Some(own_action)).then_some(KeyHint {
            key,
            label,
            text,
            rank,
        })
    };
    let bindings = tables.iter().flat_map(|table| table.bindings);
    bindings.filter_map(hint_of).collect()
}

/// The letter on the same key of a Latin keyboard, as `q` for `й`. ASCII and signs stay as they
/// are. None for a letter that is neither ASCII nor in [`CYRILLIC_KEYS`].
pub fn on_latin_layout(letter: char) -> Option<char> {
    if letter.is_ascii() || !letter.is_alphabetic() {
        return Some(letter);
    }
    let index = CYRILLIC_KEYS.chars().position(|known| known == letter)?;
    LATIN_KEYS.chars().nth(index)
}
