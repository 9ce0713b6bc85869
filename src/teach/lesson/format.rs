//! The text of a lesson.
//!
//! ```text
//! queens-lesson 2
//! title: Week 3
//!
//! # A comment.
//! chapter: Dead ends
//! text: A heading
//!   A caption is indented, so that it may say anything.
//!
//! queens --first 1A --step 5,3
//! show: domains narration
//! ask: next
//!   What happens next?
//! ```
//!
//! Version 1 has only a title, commands and captions, and joins a caption's lines into one.

use anyhow::{Context, Result, bail, ensure};
use queens::search::Solver;

use super::{CommandReader, Lesson, Slide, SlideParts};
use crate::moment::command::PROGRAM;
use crate::moment::{Moment, Pairing, Steps};
use crate::scene::next_in_tree_order;
use crate::words::{printable, wrapped};

const FORMAT_NAME: &str = "queens-lesson";
const VERSION: u64 = 2;
const COMMENT_MARK: char = '#';
const BYTE_ORDER_MARK: char = '\u{feff}';
const CAPTION_INDENT: &str = "  ";
const CAPTION_WIDTH: usize = 76;
/// An `ask:` line is checked by running its search, for at most this many steps.
const MAX_STEPS_CHECKED: u64 = 10_000;

/// A lesson, as far as it has been parsed.
struct LessonParser {
    version: u64,
    read_command: CommandReader,
    lesson: Lesson,
    /// The title of a chapter that has no slide yet.
    chapter: Option<String>,
    /// The indent of the caption's first line.
    caption_indent: usize,
    /// Whether a blank line has come since the caption's last line.
    follows_blank_line: bool,
}

/// The lines of `text` with their numbers, without comments or leading blank lines.
fn lines_of(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = (1..).zip(text.trim_start_matches(BYTE_ORDER_MARK).lines());
    let lines = lines.filter(|(_, line)| !line.starts_with(COMMENT_MARK));
    lines.skip_while(|(_, line)| line.trim().is_empty())
}

/// Parses a lesson. An error names the first line that is at fault.
pub fn read(text: &str, read_command: CommandReader) -> Result<Lesson> {
    let mut lines = lines_of(text);
    let (mut number, first) = lines.next().unwrap_or((1, ""));
    let mut parser = LessonParser {
        version: version_of(first).with_context(|| format!("line {number}"))?,
        read_command,
        lesson: Lesson {
            title: None,
            slides: Vec::new(),
        },
        chapter: None,
        caption_indent: 0,
        follows_blank_line: false,
    };
    for (next_number, line) in lines {
        if line.trim().is_empty() {
            parser.follows_blank_line = true;
        } else {
            number = next_number;
            parser
                .read_line(line)
                .with_context(|| format!("line {number}"))?;
        }
    }
    ensure!(
        !parser.lesson.slides.is_empty(),
        "line {number}: the lesson ends before its first slide: add a line such as \
         `{PROGRAM} --first 1A`{}",
        if parser.version < 2 {
            ""
        } else {
            " or `text: A heading`"
        }
    );
    ensure!(
        parser.chapter.is_none(),
        "line {number}: the last chapter has no slide"
    );
    Ok(parser.lesson)
}

fn version_of(line: &str) -> Result<u64> {
    let version = match line.split_whitespace().collect::<Vec<_>>()[..] {
        [FORMAT_NAME, version] => version.parse().ok(),
        _ => None,
    };
    match version {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(newer) if newer > VERSION => bail!(
            "the lesson is of version {newer}, and this program reads up to version {VERSION}: use a newer {PROGRAM}"
        ),
        _ => bail!("this is not a lesson, which starts with `{FORMAT_NAME} {VERSION}`"),
    }
}

impl LessonParser {
    fn read_line(&mut self, line: &str) -> Result<()> {
        if line.starts_with(char::is_whitespace) {
            return self.add_to_caption(line);
        }
        if line.split_whitespace().next() == Some(PROGRAM) {
            let moment = (self.read_command)(&split_command(line)?)?;
            self.start_slide(Some(moment), None);
            return Ok(());
        }
        let (key, value) = line.split_once(':').unwrap_or_default();
        let value = as_one_line(value);
        match key {
            "title" => {
                ensure!(
                    self.lesson.title.is_none() && self.lesson.slides.is_empty(),
                    "a lesson has one title, before its first slide"
                );
                self.lesson.title = Some(value);
            }
            "chapter" | "text" | "show" | "ask" if self.version < 2 => {
                bail!("`{key}:` needs version 2: start the file with `{FORMAT_NAME} 2`")
            }
            "chapter" => {
                ensure!(
                    !value.is_empty(),
                    "a chapter needs a title, as in `chapter: Dead ends`"
                );
                ensure!(
                    self.chapter.is_none(),
                    "the chapter before this one has no slide"
                );
                self.chapter = Some(value);
            }
            "text" => self.start_slide(None, Some(value)),
            "show" => self.slide_with_moment(key)?.parts = read_parts(&value)?,
            "ask" => {
                ensure!(value == "next", "the one question is `ask: next`");
                let slide = self.slide_with_moment(key)?;
                slide.moment.iter().try_for_each(ensure_something_is_next)?;
                slide.asks = true;
            }
            _ if self.version < 2 => {
                bail!(
                    "this is not a `{PROGRAM}` command: if it is a caption, start it with a space"
                )
            }
            _ => bail!(
                "this is not a `{PROGRAM}` command, or a `title:`, `chapter:`, `text:`, `show:` or `ask:` line: if it is a caption, start it with a space"
            ),
        }
        Ok(())
    }

    fn start_slide(&mut self, moment: Option<Moment>, heading: Option<String>) {
        self.lesson.slides.push(Slide {
            chapter: self.chapter.take(),
            heading,
            ..Slide::of(moment, String::new())
        });
    }

    /// The slide that is being read. None at the start of a chapter.
    fn slide(&mut self) -> Option<&mut Slide> {
        self.lesson
            .slides
            .last_mut()
            .filter(|_| self.chapter.is_none())
    }

    fn slide_with_moment(&mut self, key: &str) -> Result<&mut Slide> {
        let slide = self.slide().filter(|slide| slide.moment.is_some());
        slide.with_context(|| format!("`{key}:` needs a `{PROGRAM}` command above it"))
    }

    fn add_to_caption(&mut self, line: &str) -> Result<()> {
        let line = line.replace('\t', "    ");
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        let (version, first_indent) = (self.version, self.caption_indent);
        let gap = if std::mem::take(&mut self.follows_blank_line) {
            "\n\n"
        } else {
            "\n"
        };
        let Some(Slide { caption, .. }) = self.slide() else {
            let or_text = if version < 2 {
                ""
            } else {
                " or a `text:` line"
            };
            bail!(
                "an indented line is a caption, and needs a `{PROGRAM}` command{or_text} above it"
            );
        };
        let is_first = caption.is_empty();
        let (separator, text) = match version {
            1 => (" ".into(), as_one_line(&line)),
            _ => (
                gap.to_owned() + &" ".repeat(indent.saturating_sub(first_indent)),
                printable(line.trim()),
            ),
        };
        *caption += if is_first { "" } else { &separator };
        *caption += &text;
        if is_first {
            self.caption_indent = indent;
        }
        Ok(())
    }
}

fn read_parts(text: &str) -> Result<SlideParts> {
    let mut parts = SlideParts::default();
    for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
        match word {
            "board" => {}
            "domains" => parts.domains = true,
            "backtracks" => parts.backtracks = true,
            "narration" => parts.narration = true,
            "panel" => parts.panel = true,
            _ => bail!("`{word}` is not one of board, domains, backtracks, narration and panel"),
        }
    }
    Ok(parts)
}

/// Fails if `moment` is of a local search, or of one found to be over within `MAX_STEPS_CHECKED`.
fn ensure_something_is_next(moment: &Moment) -> Result<()> {
    let Moment::Systematic(moment) = moment else {
        bail!("a local search is random, so there is no asking what happens next");
    };
    let mut solvers = (moment.strategies()).map(|strategy| moment.comparison.solver(strategy));
    let step = match (moment.steps, moment.pairing) {
        (Steps::Each(steps), _) => steps[moment.focus],
        (Steps::Together(presses), Pairing::Aligned) if moment.can_align() => {
            (0..presses.min(MAX_STEPS_CHECKED)).for_each(|_| take_aligned_step(&mut solvers));
            0
        }
        (Steps::Together(step), _) => step,
    };
    let solver = &mut solvers[moment.focus];
    solver.run(step.min(MAX_STEPS_CHECKED));
    ensure!(
        !solver.is_finished(),
        "this search is over, so nothing happens next"
    );
    Ok(())
}

/// Steps the search that is earlier in the tree, or both if they are level.
fn take_aligned_step(solvers: &mut [Solver; 2]) {
    let movers = next_in_tree_order(solvers.each_ref());
    for (solver, moves) in solvers.iter_mut().zip(movers) {
        solver.run(moves.into());
    }
}

fn as_one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Splits a command at spaces, except between quotes.
pub fn split_command(command: &str) -> Result<Vec<String>> {
    let mut words = Vec::new();
    let mut word: Option<String> = None;
    let mut open_quote = None;
    for character in command.chars() {
        match open_quote {
            Some(quote) if character == quote => open_quote = None,
            None if character.is_whitespace() => words.extend(word.take()),
            None if matches!(character, '"' | '\'') => {
                open_quote = Some(character);
                word.get_or_insert_default();
            }
            _ => word.get_or_insert_default().push(character),
        }
    }
    if let Some(quote) = open_quote {
        bail!("a {quote} is opened and never closed");
    }
    words.extend(word);
    Ok(words)
}

/// `text`, which may be empty, with the command and the caption of `slide` added at its end. The
/// slide's other fields are not written. The new lines end in CRLF if any line of `text` does.
pub fn with_slide(text: &str, slide: &Slide) -> String {
    let mut lines = Vec::new();
    if text.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() {
        lines.push(format!("{FORMAT_NAME} {VERSION}"));
    } else if !text.ends_with('\n') {
        // This ends the last line.
        lines.push(String::new());
    }
    lines.push(String::new());
    lines.extend(slide.moment.as_ref().map(Moment::command));
    let caption = as_one_line(&slide.caption);
    if !caption.is_empty() {
        // Only version 1 reads a wrapped caption back as one line.
        let is_version_1 = lines_of(text)
            .next()
            .is_some_and(|(_, line)| matches!(version_of(line), Ok(1)));
        let width = if is_version_1 {
            CAPTION_WIDTH
        } else {
            usize::MAX
        };
        let indented = |line| format!("{CAPTION_INDENT}{line}");
        lines.extend(wrapped(&caption, width).into_iter().map(indented));
    }
    let line_ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    format!("{text}{}{line_ending}", lines.join(line_ending))
}
