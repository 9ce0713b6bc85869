//! A part of the screen to draw on, and measuring, wrapping and scrolling text for it.

use std::cell::Cell;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use crate::tui::input::{ClickTarget, Direction};
use crate::tui::theme::Theme;

/// Collects facts while a frame is drawn, so that they always match what the user sees.
#[derive(Debug, Default)]
pub struct DrawProbe {
    /// Where the mouse is, and what is under it.
    pub at: Position,
    pub found: Option<ClickTarget>,
    /// The paragraphs, for a screen reader. None unless they are wanted.
    pub paragraphs_drawn: Option<Vec<String>>,
}

/// A rectangle of the screen. Positions count from its own top left corner, and anything outside it
/// is clipped, so no view can panic in a small window.
pub struct Surface<'a> {
    buffer: &'a mut Buffer,
    probe: &'a mut DrawProbe,
    area: Rect,
    pub theme: Theme,
}

impl<'a> Surface<'a> {
    pub fn new(buffer: &'a mut Buffer, probe: &'a mut DrawProbe, theme: Theme) -> Self {
        Self {
            area: buffer.area,
            buffer,
            probe,
            theme,
        }
    }

    /// Where `part` is in the window.
    fn in_window(&self, part: Rect) -> Rect {
        let x = self.area.x.saturating_add(part.x);
        let y = self.area.y.saturating_add(part.y);
        Rect::new(x, y, part.width, part.height).intersection(self.area)
    }

    /// The surface of one part of this one.
    pub fn within(&mut self, part: Rect) -> Surface<'_> {
        Surface {
            area: self.in_window(part),
            buffer: self.buffer,
            probe: self.probe,
            theme: self.theme,
        }
    }

    /// The part from line `y` down.
    pub fn below(&mut self, y: u16) -> Surface<'_> {
        self.within(Rect { y, ..self.whole() })
    }

    /// All of the surface, in its own positions.
    pub fn whole(&self) -> Rect {
        self.area.as_size().into()
    }

    pub fn width(&self) -> u16 {
        self.area.width
    }

    pub fn height(&self) -> u16 {
        self.area.height
    }

    pub fn line(&self, y: u16) -> Rect {
        Rect::new(0, y, self.width(), 1)
    }

    /// Makes `part` clickable.
    pub fn clickable(&mut self, part: Rect, target: ClickTarget) {
        if self.in_window(part).contains(self.probe.at) {
            self.probe.found = Some(target);
        }
    }

    /// Blanks the surface. Nothing that was drawn there can be clicked any more.
    pub fn clear(&mut self) {
        self.fill(self.whole(), ' ', Style::reset().patch(self.theme.page()));
        if self.area.contains(self.probe.at) {
            self.probe.found = None;
        }
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if x < self.area.width && y < self.area.height {
            self.buffer[(self.area.x + x, self.area.y + y)]
                .set_char(glyph)
                .set_style(style);
        }
    }

    pub fn fill(&mut self, part: Rect, glyph: char, style: Style) {
        for Position { x, y } in part.positions() {
            self.put(x, y, glyph, style);
        }
    }

    /// Writes one line, and returns the x after it. Text that does not fit ends in an ellipsis.
    pub fn text(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        let end = x.saturating_add(width_of(text));
        if x < self.width() && y < self.height() {
            let room = usize::from(self.width() - x);
            (self.buffer).set_stringn(self.area.x + x, self.area.y + y, text, room, style);
            if end > self.width() {
                self.put(self.width() - 1, y, '…', style);
            }
        }
        end
    }

    /// Writes one line, so that it ends just before `right`.
    pub fn text_right(&mut self, right: u16, y: u16, text: &str, style: Style) {
        self.text(right.saturating_sub(width_of(text)), y, text, style);
    }

    /// Writes text in the middle of the first line of `part`.
    pub fn centred(&mut self, part: Rect, text: &str, style: Style) {
        let x = (2 * part.x + part.width).saturating_sub(width_of(text)) / 2;
        self.text(x, part.y, text, style);
    }

    /// Breaks `text` into lines of this width, with its keys written as the theme writes them.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        wrap(&self.theme.with_key_names(text), self.width())
    }

    /// Wraps `text` from line `y` on, and returns the line after it.
    pub fn paragraph(&mut self, mut y: u16, text: &str, style: Style) -> u16 {
        if let Some(paragraphs_drawn) = &mut self.probe.paragraphs_drawn {
            paragraphs_drawn.push(text.into());
        }
        let mut lines = self.wrap(text).into_iter().peekable();
        while let Some(mut line) = lines.next() {
            if y + 1 == self.height() && lines.peek().is_some() {
                line.push('…');
            }
            self.text(0, y, &line, style);
            y = y.saturating_add(1);
        }
        y
    }

    /// Wraps `text`, as a block in the middle.
    pub fn centred_paragraph(&mut self, text: &str, style: Style) {
        let lines = self.wrap(text);
        let width = lines.iter().map(|line| width_of(line)).max().unwrap_or(0);
        let block = self.whole().centered_horizontally(Length(width));
        self.within(block).paragraph(0, text, style);
    }

    /// Writes the inspector's explanation: centred, and in bold.
    pub fn note(&mut self, text: &str) {
        self.centred_paragraph(text, self.theme.strong());
    }

    /// Paragraphs, with a blank line between them if there is room. One that does not fit whole
    /// is left out, unless it is the first.
    pub fn paragraphs(&mut self, paragraphs: &[(String, Style)]) {
        let height_of = |text: &str| self.wrap(text).len() as u16;
        let heights: Vec<u16> = paragraphs.iter().map(|(text, _)| height_of(text)).collect();
        let spaced: u16 = heights.iter().map(|height| height + 1).sum();
        let gap = u16::from(spaced <= self.height() + 1);
        let mut y = 0;
        for ((text, style), height) in paragraphs.iter().zip(heights) {
            if y == 0 || y + height <= self.height() {
                y = self.paragraph(y, text, *style) + gap;
            }
        }
    }

    /// Writes each sentence on a line of its own if there is room, and else runs them together. If
    /// even that does not fit, the first sentences are left out.
    pub fn sentences(&mut self, sentences: &[String], style: Style) {
        let fits = |text: &String| self.wrap(text).len() <= self.height().into();
        let mut forms = (0..sentences.len())
            .flat_map(|first| ["\n", " "].map(|gap| sentences[first..].join(gap)));
        if let Some(text) = forms.find(fits).or(sentences.last().cloned()) {
            self.paragraph(0, &text, style);
        }
    }

    pub fn widget(&mut self, widget: impl Widget) {
        if !self.area.is_empty() {
            widget.render(self.area, self.buffer);
        }
    }
}

/// The cells that `text` takes. Some letters take two.
pub fn width_of(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

/// The first of `forms` that fits `width`, or else the last.
pub fn first_fitting<T: AsRef<str> + Default>(forms: impl IntoIterator<Item = T>, width: u16) -> T {
    let mut chosen = T::default();
    for form in forms {
        chosen = form;
        if width_of(chosen.as_ref()) <= width {
            break;
        }
    }
    chosen
}

/// All of `text` in lines of at most `width` cells. Its own line breaks and indents stay.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let options =
        textwrap::Options::new(width.into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let lines = textwrap::wrap(text, options);
    lines.into_iter().map(String::from).collect()
}

/// A scroll offset. Only drawing knows how far it can go, so drawing clamps it, through a `Cell`.
#[derive(Debug, Clone, Default)]
pub struct Scroll(Cell<usize>);

impl Scroll {
    pub fn shift(&mut self, direction: Direction, lines: usize) {
        self.0.set(match direction {
            Direction::Forward => self.0.get().saturating_add(lines),
            Direction::Back => self.0.get().saturating_sub(lines),
        });
    }

    /// Clamps the offset to `max`, and returns it.
    pub fn clamp_to(&self, max: usize) -> usize {
        self.0.set(self.0.get().min(max));
        self.0.get()
    }
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn wide_letters_and_long_words_are_broken_and_not_cut() {
        assert_eq!(wrap("to be or not", 5), ["to be", "or", "not"]);
        assert_eq!(wrap("a backtrack", 5), ["a", "backt", "rack"]);
        assert_eq!(wrap("八皇后问题", 5), ["八皇", "后问", "题"]);
        assert_eq!(wrap("a\n\n  b  c", 9), ["a", "", "  b  c"]);
    }
}
