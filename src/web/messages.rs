//! What passes between the page's script and the app, as JSON: requests, replies and frames.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier};
use ratatui::text::Span;
use serde::{Deserialize, Serialize};

use crate::moment::command::PROGRAM;
use crate::tui::app::{App, Bookmark};

/// The contents of files, by their names.
pub type NamedFiles<Contents> = BTreeMap<String, Contents>;

/// What the script tells the app.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScriptRequest {
    /// Start again, on the screen of an address.
    Open {
        address: String,
        seed: u64,
        bookmark: Option<Bookmark>,
    },
    /// The window's size in cells, and whether the browser is set to dark.
    Window {
        columns: u16,
        rows: u16,
        dark: bool,
    },
    /// A key, as the help calls it.
    Key(String),
    Click(u16, u16),
    Drag(u16, u16),
    Wheel {
        down: bool,
    },
    Paste(String),
    /// A lesson file, which an address can name from now on.
    Lesson {
        name: String,
        bytes: Vec<u8>,
    },
    /// Mark `text` as `queens mark` does with these options.
    Mark {
        options: String,
        text: String,
    },
}

/// What the app tells the script.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Frame(FrameUpdate),
    /// A lesson file as it now is, and the address that plays it.
    Lesson {
        name: String,
        text: String,
        address: String,
    },
    /// The answer to [`ScriptRequest::Mark`].
    Diagnosis(String),
    Error(String),
    /// The user has quit.
    Quit,
}

/// All that the app needs of the browser.
pub trait Browser {
    fn now(&self) -> Duration;
    fn reply(&self, reply: Reply);
    fn download(&self, name: &str, bytes: &[u8]);
    /// Downloads the files as one archive, and returns its name.
    fn download_folder(&self, folder: &str, files: NamedFiles<Vec<u8>>) -> Result<String>;
}

/// The changes since the frame before. After a change of size, every cell has changed.
#[derive(Debug, Serialize)]
pub struct FrameUpdate {
    pub columns: u16,
    pub rows: u16,
    pub cells: Vec<CellUpdate>,
    /// The address that opens this screen.
    pub address: String,
    pub bookmark: Option<Bookmark>,
    /// The paragraphs that are new, for a screen reader.
    pub narration: Vec<String>,
    /// The footer's hints: the keys, and what they do.
    pub hints: Vec<(&'static str, &'static str)>,
    /// Whether a prompt is open, so that the script must accept composed characters.
    prompts: bool,
}

/// A cell that has changed. `ink` is its foreground and `paper` its background: each an index among
/// the terminal's 256 colours, or none for the page's own.
#[derive(Debug, Serialize)]
pub struct CellUpdate {
    pub x: u16,
    pub y: u16,
    pub text: String,
    /// How many cells the text covers.
    pub width: usize,
    pub ink: Option<u8>,
    pub paper: Option<u8>,
    pub bold: bool,
    pub underlined: bool,
    pub reversed: bool,
}

/// Remembers the last frame, so that only changes are sent.
#[derive(Debug, Default)]
pub struct FrameEncoder {
    buffer: Buffer,
    paragraphs_drawn: Vec<String>,
}

impl FrameEncoder {
    pub fn draw(&mut self, app: &App, size: Size) -> FrameUpdate {
        let mut buffer = Buffer::empty(size.into());
        let paragraphs_drawn = app.draw_and_narrate(&mut buffer);
        if self.buffer.area != buffer.area {
            self.buffer = Buffer::filled(buffer.area, Cell::new(""));
        }
        let changes = self.buffer.diff(&buffer).into_iter().map(cell_update);
        let is_new = |text: &&String| !self.paragraphs_drawn.contains(text);
        let frame = FrameUpdate {
            columns: size.width,
            rows: size.height,
            cells: changes.collect(),
            address: address_of(&app.command()),
            bookmark: app.bookmark(),
            narration: paragraphs_drawn.iter().filter(is_new).cloned().collect(),
            hints: Vec::from_iter(app.hints().iter().map(|hint| (hint.label, hint.text))),
            prompts: app.is_prompting(),
        };
        *self = Self {
            buffer,
            paragraphs_drawn,
        };
        frame
    }
}

/// The page's address for a command, which is the command without `queens`.
pub fn address_of(command: &str) -> String {
    command.trim_start_matches(PROGRAM).trim_start().into()
}

fn cell_update((x, y, cell): (u16, u16, &Cell)) -> CellUpdate {
    let index = |colour: Color| match colour {
        Color::Indexed(index) => Some(index),
        _ => None,
    };
    CellUpdate {
        x,
        y,
        text: cell.symbol().into(),
        width: Span::raw(cell.symbol()).width(),
        ink: index(cell.fg),
        paper: index(cell.bg),
        bold: cell.modifier.contains(Modifier::BOLD),
        underlined: cell.modifier.contains(Modifier::UNDERLINED),
        reversed: cell.modifier.contains(Modifier::REVERSED),
    }
}
