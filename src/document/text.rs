//! Writes blocks as plain text. Paragraphs and tables are fitted to a terminal of 80 columns.

use super::table::Table;
use super::{AnswerField, BLANK, Block, Exercise};
use crate::words::{PAGE_WIDTH, in_ascii, wrapped};

const INDENT: &str = "   ";

/// What the terminal or file that text goes to can show.
#[derive(Debug, Clone, Copy, Default)]
pub struct Styling {
    /// Whether to use chess and block characters. Without them, text lines up in any font.
    pub glyphs: bool,
    pub colour: bool,
    /// Whether even signs such as `×` must be replaced by ASCII.
    pub ascii: bool,
}

impl Styling {
    pub fn ascii_if_needed(self, text: &str) -> String {
        if self.ascii {
            in_ascii(text)
        } else {
            text.to_owned()
        }
    }

    pub fn paint(self, style: anstyle::Style, text: &str) -> String {
        if self.colour {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    pub fn bold(self, text: &str) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }
}

/// A block, after a blank line unless it is a title, a subtitle or a sheet.
pub fn write(block: &Block, styling: Styling) -> String {
    let text = content(block, styling, PAGE_WIDTH);
    match block {
        Block::Title(_) | Block::Subtitle(_) | Block::Sheet(_) => text,
        _ => format!("\n{text}"),
    }
}

pub fn write_all(blocks: &[Block], styling: Styling) -> String {
    blocks.iter().map(|block| write(block, styling)).collect()
}

/// The lines of a block, each with its newline.
fn content(block: &Block, styling: Styling, width: usize) -> String {
    let wrap = |text: &String| wrapped(&text.replace("**", ""), width).join("\n") + "\n";
    let bold = |text: &str| text.lines().map(|line| styling.bold(line) + "\n").collect();
    match block {
        // Headings are not wrapped, since `queens check` reads a solution from its heading.
        Block::Title(text) | Block::Heading(text) | Block::Subheading(text) => bold(text),
        Block::Paragraph(text) => wrap(text),
        Block::Strong(text) => bold(&wrap(text)),
        Block::Subtitle(lines) | Block::List(lines) | Block::Lines(lines) => {
            lines.iter().map(wrap).collect()
        }
        Block::Code(_, code) => code
            .lines()
            .flat_map(|line| [line.trim_end(), "\n"])
            .collect(),
        Block::Table(table) => {
            let parts = table.fitted_to(width);
            Vec::from_iter(parts.iter().map(Table::to_text)).join("\n")
        }
        Block::Figure(figure) => wrap(&figure.drawing.title),
        Block::Together(blocks) | Block::Beside(blocks) => blocks
            .iter()
            .map(|block| content(block, styling, width))
            .collect(),
        Block::Sheet(sheet) => {
            let mut text = format!("{}, variant {}\n", sheet.title, sheet.variant);
            if !sheet.is_key {
                text += &format!("\nName {}\n", BLANK.repeat(6));
            }
            text + &write_all(&sheet.blocks, styling)
        }
        Block::Exercise(exercise) => {
            let Exercise {
                number,
                topic,
                algorithm,
                board,
                blocks,
            } = exercise;
            let inner = |block: &Block| content(block, styling, width - INDENT.len());
            let body = inner(board) + "\n" + &String::from_iter(blocks.iter().map(inner));
            format!(
                "{number}. {topic}: {algorithm}\n\n{}",
                textwrap::indent(&body, INDENT)
            )
        }
        Block::Field(field) => answer_field(field),
    }
}

fn answer_field(field: &AnswerField) -> String {
    let entries: Vec<String> = match field {
        AnswerField::Choices(choices) => choices
            .iter()
            .map(|choice| format!("[ ] {choice}"))
            .collect(),
        AnswerField::Line(label) => vec![format!("{label} {}", BLANK.repeat(4))],
        AnswerField::Counts(rows) => rows.iter().map(|row| format!("{row}: ___")).collect(),
        AnswerField::Working(_) => return String::new(),
    };
    format!("{INDENT}{}\n", entries.join(INDENT))
}

/// A strategy's name in lines of `width`. Each suffix such as `+random` starts a line, and long
/// parts are broken after a hyphen.
pub fn narrow_name(name: &str, width: usize) -> String {
    let options = textwrap::Options::new(width).break_words(false);
    textwrap::fill(&name.replace('+', "\n+"), options)
}
