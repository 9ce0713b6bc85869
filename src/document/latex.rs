//! Writes blocks as a document for plain pdflatex. `preamble.tex` defines the macros.

use super::{AnswerField, BLANK, Block, Exercise, replace_spans};
use crate::graphics::tikz::{self, escaped};

const PREAMBLE: &str = include_str!("preamble.tex");
/// What follows the last block.
pub const CLOSING: &str = "\\end{document}\n";

/// What precedes the first block. `generator` names the command that made the document.
pub fn opening(generator: &str) -> String {
    // On Windows, Git may have given the included file CRLF line endings.
    let preamble = PREAMBLE.replace('\r', "");
    format!("% Made by {generator}.\n{preamble}\\begin{{document}}\n")
}

pub fn write(block: &Block) -> String {
    match block {
        Block::Title(text) | Block::Heading(text) => call("section*", &[&inline(text)]),
        Block::Subheading(text) => call("subsection*", &[&inline(text)]),
        Block::Paragraph(text) => inline(text) + "\\par\n",
        Block::Strong(text) => call("strong", &[&inline(text)]),
        Block::Subtitle(lines) | Block::List(lines) | Block::Lines(lines) => {
            let lines = Vec::from_iter(lines.iter().map(|line| inline(line)));
            lines.join("\\\\\n") + "\\par\n"
        }
        Block::Code(_, code) => call("command", &[&escaped(code)]),
        Block::Table(table) => format!(
            "\\begin{{verbatim}}\n{}\\end{{verbatim}}\n",
            table.to_text()
        ),
        Block::Figure(figure) => call(
            &format!("{}figure", figure.class),
            &[&figure.drawing.encoded(tikz::write)],
        ),
        Block::Together(blocks) | Block::Beside(blocks) => write_all(blocks),
        Block::Sheet(sheet) => {
            let name = if sheet.is_key { "key" } else { "sheet" };
            call(name, &[&sheet.title, &sheet.variant.to_string()]) + &write_all(&sheet.blocks)
        }
        Block::Exercise(Exercise {
            number,
            topic,
            algorithm,
            board,
            blocks,
        }) => {
            let heading = call(
                "heading",
                &[&number.to_string(), topic, &escaped(algorithm)],
            );
            call(
                "exercise",
                &[
                    heading.trim_end(),
                    write(board).trim_end(),
                    &write_all(blocks),
                ],
            )
        }
        Block::Field(field) => answer_field(field),
    }
}

fn write_all(blocks: &[Block]) -> String {
    blocks.iter().map(write).collect()
}

/// `\name{argument}…`, on a line of its own.
fn call(name: &str, arguments: &[&str]) -> String {
    let arguments: String = arguments.iter().map(|text| format!("{{{text}}}")).collect();
    format!("\\{name}{arguments}\n")
}

fn inline(text: &str) -> String {
    let text = replace_spans(&escaped(text), "**", |span| format!("\\textbf{{{span}}}"));
    replace_spans(&text, "`", |span| format!("\\texttt{{{span}}}"))
}

fn answer_field(field: &AnswerField) -> String {
    match field {
        AnswerField::Choices(choices) => {
            let choice = |text: &String| {
                call(
                    "choice",
                    &[&escaped(text).replace(&escaped(BLANK), "\\blank{}")],
                )
            };
            call("choices", &[&String::from_iter(choices.iter().map(choice))])
        }
        AnswerField::Line(label) => call("field", &[label]),
        AnswerField::Counts(rows) => {
            let boxes = rows.iter().map(|row| format!("\\countbox{{{row}}}"));
            call("counts", &[&String::from_iter(boxes)])
        }
        AnswerField::Working(lines) => call("room", &[&lines.to_string()]),
    }
}
