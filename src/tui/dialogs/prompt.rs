//! A question whose answer is typed.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use ratatui::layout::Rect;

use crate::moment::Moment;
use crate::teach::lesson::Slide;
use crate::tui::input::Key;
use crate::tui::keys::{self, KeyTable, bind};
use crate::tui::widgets::{Surface, frame, wrap};
use crate::words::{grouped, printable};

const SAVING_TITLE: &str = "Save this moment into a lesson";
const NUMBER_WIDTH: u16 = 36;
const TEXT_WIDTH: u16 = 72;
const MAX_ANSWER_BYTES: usize = 16 * 1024;
const ANSWER_MARK: &str = "› ";
const ANSWER_INDENT: u16 = 2;

/// What a key does in a prompt, other than typing a character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PromptAction {
    Accept,
    Erase,
    Cancel,
}

pub const KEYS: KeyTable<PromptAction> = KeyTable {
    title: "In a prompt",
    bindings: &[
        bind("Enter", &[PromptAction::Accept], "accept").hint(1, "Enter", "accept"),
        bind("Backspace", &[PromptAction::Erase], "erase"),
        bind("Esc", &[PromptAction::Cancel], "cancel").hint(1, "Esc", "cancel"),
    ],
};

/// What kind of answer a prompt takes.
#[derive(Debug, Clone)]
enum PromptKind {
    /// A number in `range`. An empty answer cancels. Anything else is refused with `error`.
    Number {
        range: RangeInclusive<u64>,
        error: String,
    },
    /// The caption of a slide that shows this moment.
    Caption(Box<Moment>),
    /// The file to add a slide to. An empty answer means `default`.
    File { slide: Box<Slide>, default: PathBuf },
}

/// How a prompt ended.
#[derive(Debug)]
pub enum PromptResult {
    Cancelled,
    Number(u64),
    Caption(Box<Slide>),
    File { slide: Box<Slide>, path: PathBuf },
}

/// A question, and what has been typed so far.
#[derive(Debug)]
pub struct Prompt {
    title: &'static str,
    question: String,
    kind: PromptKind,
    typed: String,
    /// Why the last answer was refused.
    error: Option<String>,
}

impl Prompt {
    fn new(title: &'static str, question: String, kind: PromptKind) -> Self {
        Self {
            title,
            question,
            kind,
            typed: String::new(),
            error: None,
        }
    }

    /// Asks which step to take a pane to.
    pub fn step(pane: usize) -> Self {
        let question = format!("Which step of the {} pane?", ["left", "right"][pane]);
        let (range, error) = (0..=u64::MAX, "A step is a whole number, like 30.".into());
        Self::new("Go to step", question, PromptKind::Number { range, error })
    }

    /// Asks which of `count` slides to go to.
    pub fn slide(count: u64) -> Self {
        let question = format!("Which slide, from 1 to {count}?");
        let (range, error) = (1..=count, format!("The slides run from 1 to {count}."));
        Self::new("Go to slide", question, PromptKind::Number { range, error })
    }

    /// Asks for the caption under which to save `moment`.
    pub fn caption(moment: Moment) -> Self {
        let question = "What should its caption say?".into();
        Self::new(
            SAVING_TITLE,
            question,
            PromptKind::Caption(Box::new(moment)),
        )
    }

    /// Asks which lesson file to add `slide` to.
    pub fn file(slide: Box<Slide>, default: PathBuf) -> Self {
        let question = format!(
            "Into which file? Enter alone adds it to {}",
            printable_path(&default)
        );
        Self::new(SAVING_TITLE, question, PromptKind::File { slide, default })
    }

    pub fn with_error(self, error: String) -> Self {
        Self {
            error: Some(error),
            ..self
        }
    }

    /// Adds typed or pasted text. Line breaks and tabs become spaces.
    pub fn write(&mut self, text: &str) {
        self.error = None;
        let text = printable(&text.replace("\r\n", " ").replace(['\r', '\n', '\t'], " "));
        if self.typed.len() + text.len() > MAX_ANSWER_BYTES {
            self.error = Some("That is too long to add.".into());
        } else {
            self.typed += &text;
        }
    }

    /// Handles a key. Returns none while the prompt stays open.
    pub fn press(&mut self, key: Key) -> Option<PromptResult> {
        if let Key::Char(character) = key {
            self.write(&character.to_string());
            return None;
        }
        match keys::action(&[&KEYS], key)? {
            PromptAction::Accept => self.accept(),
            PromptAction::Cancel => Some(PromptResult::Cancelled),
            PromptAction::Erase => {
                self.error = None;
                self.typed.pop();
                None
            }
        }
    }

    fn accept(&mut self) -> Option<PromptResult> {
        let typed = self.typed.trim();
        Some(match self.kind.clone() {
            PromptKind::Number { .. } if typed.is_empty() => PromptResult::Cancelled,
            PromptKind::Number { range, error } => {
                // The error is seen only if the `?` below keeps the prompt open.
                self.error = Some(error);
                PromptResult::Number(read_number(typed).filter(|number| range.contains(number))?)
            }
            PromptKind::Caption(moment) => {
                PromptResult::Caption(Box::new(Slide::of(Some(*moment), typed.into())))
            }
            PromptKind::File { slide, default } => {
                let path = match typed {
                    "" => default,
                    _ => typed.into(),
                };
                PromptResult::File { slide, path }
            }
        })
    }

    pub fn draw(&self, surface: &mut Surface) {
        let theme = surface.theme;
        let room = frame::room_in_box(surface);
        let width = match self.kind {
            PromptKind::Number { .. } => NUMBER_WIDTH.min(room.width),
            _ => TEXT_WIDTH.min(room.width),
        };
        let mut question = wrap(&self.question, width);
        let mut error = match &self.error {
            Some(text) => wrap(text, width),
            None => Vec::new(),
        };
        // The cursor needs a cell after the last letter.
        let mut answer = wrap(&self.typed, width.saturating_sub(ANSWER_INDENT + 1));
        let max_lines = usize::from(room.height);
        error.truncate(max_lines.saturating_sub(2));
        question.truncate(max_lines.saturating_sub(error.len() + 1));
        let answer_room = max_lines.saturating_sub(question.len() + error.len());
        answer.drain(..answer.len().saturating_sub(answer_room));

        let answer_top = question.len() as u16;
        let answer_bottom = answer_top + answer.len() as u16;
        let area = frame::centred_box(surface, width, answer_bottom + error.len() as u16);
        let mut inside = frame::open_box(surface, area, self.title);
        for (line, y) in question.iter().zip(0..) {
            inside.text(0, y, line, theme.text());
        }
        for (line, y) in error.iter().zip(answer_bottom..) {
            inside.text(0, y, line, theme.alarm());
        }
        inside.text(0, answer_top, ANSWER_MARK, theme.strong());
        let mut field = inside.within(Rect::new(ANSWER_INDENT, 0, width, answer_bottom));
        for (line, y) in answer.iter().zip(answer_top..) {
            let end = field.text(0, y, line, theme.strong());
            if y + 1 == answer_bottom {
                let cursor = end + u16::from(self.typed.ends_with(' '));
                field.put(cursor, y, ' ', theme.text().reversed());
            }
        }
    }
}

/// A path, made safe to show.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Reads `1200`, or `1,200` as the screen writes it.
fn read_number(text: &str) -> Option<u64> {
    let number = text.replace(',', "").parse().ok()?;
    (!text.contains(',') || text == grouped(number)).then_some(number)
}
