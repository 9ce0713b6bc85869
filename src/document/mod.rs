//! A document as a list of blocks, with writers for plain text, Markdown, HTML and LaTeX.
//!
//! Reports and worksheets in these formats are built from [`Block`]s. A writer turns one block at a
//! time into a string, so a long report can be streamed. Text may hold `**bold**` and `` `code` ``,
//! as in Markdown, and no other markup.

pub mod html;
pub mod latex;
pub mod markdown;
mod table;
pub mod text;

use crate::graphics::Drawing;

pub use table::Table;
pub use text::Styling;

/// A gap for a student to fill in, inside the text of a choice.
pub const BLANK: &str = "______";

/// One piece of a document.
pub enum Block {
    Title(String),
    Heading(String),
    Subheading(String),
    /// Sentences that belong to the heading above. Plain text leaves no blank line before them.
    Subtitle(Vec<String>),
    Paragraph(String),
    /// A paragraph in bold.
    Strong(String),
    List(Vec<String>),
    /// A paragraph that keeps its line breaks.
    Lines(Vec<String>),
    /// A language for Markdown's fence, such as `sh`, and fixed-width text, such as a board.
    Code(&'static str, String),
    Table(Table),
    Figure(Figure),
    /// Blocks that HTML keeps on one page, where they fit.
    Together(Vec<Block>),
    /// Blocks that HTML sets side by side, where they fit.
    Beside(Vec<Block>),
    Sheet(Sheet),
    Exercise(Exercise),
    Field(AnswerField),
}

/// A picture or a chart. The drawing's title describes it.
pub struct Figure {
    pub drawing: Drawing,
    /// The file that Markdown links to. HTML and LaTeX embed the drawing.
    pub file: String,
    /// Sets its size. For example, `board` selects that CSS class, or `\boardfigure` in LaTeX.
    pub class: &'static str,
    pub caption: Option<String>,
}

/// One variant of a worksheet, or its key. It starts a new page, and may run over several.
pub struct Sheet {
    pub title: String,
    pub variant: usize,
    /// A key is set smaller, and has no line for the student's name.
    pub is_key: bool,
    pub blocks: Vec<Block>,
}

/// A numbered question or answer beside its board. It is never split between pages.
pub struct Exercise {
    pub number: usize,
    pub topic: &'static str,
    pub algorithm: &'static str,
    pub board: Box<Block>,
    pub blocks: Vec<Block>,
}

/// A place for a student to write in.
pub enum AnswerField {
    /// Boxes of which one is to be ticked. A choice may hold a [`BLANK`].
    Choices(Vec<String>),
    /// A label, and the rest of its line to write on.
    Line(&'static str),
    /// A box for the backtracks of each of these rows.
    Counts(Vec<&'static str>),
    /// This many dotted lines for rough work. Plain text leaves them out.
    Working(usize),
}

impl Block {
    /// The figures in this block, in order. Those inside a sheet or an exercise are left out.
    pub fn figures(&self) -> Vec<&Figure> {
        match self {
            Self::Figure(figure) => vec![figure],
            Self::Together(blocks) | Self::Beside(blocks) => {
                blocks.iter().flat_map(Self::figures).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Rewrites the text between each pair of `mark`s with `wrap`, and drops the marks.
fn replace_spans(text: &str, mark: &str, wrap: fn(&str) -> String) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => wrap(piece),
    };
    text.split(mark).enumerate().map(piece).collect()
}
