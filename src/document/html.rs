//! Writes blocks as a web page that needs no other file and no script.

use super::table::Table;
use super::{AnswerField, BLANK, Block, Exercise, Figure, Sheet, replace_spans};
use crate::graphics::svg::{self, escaped};

/// What follows the last block.
pub const CLOSING: &str = "</body>\n</html>\n";

/// What precedes the first block. `generator` names the command that made the page.
pub fn opening(title: &str, generator: &str, style: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"generator\" content=\"{generator}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n",
        escaped(title),
        // On Windows, Git may have given the included file CRLF line endings.
        style.replace('\r', "")
    )
}

pub fn write(block: &Block) -> String {
    match block {
        Block::Title(text) => heading("h1", text),
        Block::Heading(text) => heading("h2", text),
        Block::Subheading(text) => heading("h3", text),
        Block::Subtitle(sentences) => element("p", &sentences.join(" ")) + "\n",
        Block::Paragraph(text) => element("p", text) + "\n",
        Block::Strong(text) => format!("<p class=\"strong\">{}</p>\n", element("strong", text)),
        Block::List(items) => {
            let items = items.iter().map(|item| element("li", item) + "\n");
            format!("<ul>\n{}</ul>\n", String::from_iter(items))
        }
        Block::Lines(lines) => {
            let lines = Vec::from_iter(lines.iter().map(|line| inline(line)));
            format!("<p>{}</p>\n", lines.join("<br>"))
        }
        Block::Code(_, code) => format!("<pre>{}</pre>\n", escaped(code)),
        Block::Table(content) => table(content),
        Block::Figure(content) => figure(content),
        Block::Together(blocks) => group("together", blocks),
        Block::Beside(blocks) => group("beside", blocks),
        Block::Sheet(content) => sheet(content),
        Block::Exercise(Exercise {
            number,
            topic,
            algorithm,
            board,
            blocks,
        }) => format!(
            "<section>\n<h2><b>{number}</b> {} {}</h2>\n{}{}</section>\n",
            escaped(topic),
            element("small", algorithm),
            write(board),
            group("words", blocks)
        ),
        Block::Field(field) => answer_field(field),
    }
}

/// The text has a line to itself, where `queens check` looks for the title and the solutions.
fn heading(tag: &str, text: &str) -> String {
    format!("<{tag}>\n{}\n</{tag}>\n", inline(text))
}

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", inline(text))
}

fn elements(tag: &str, texts: &[impl AsRef<str>]) -> String {
    texts
        .iter()
        .map(|text| element(tag, text.as_ref()))
        .collect()
}

fn inline(text: &str) -> String {
    let text = replace_spans(&escaped(text), "**", |span| {
        format!("<strong>{span}</strong>")
    });
    replace_spans(&text, "`", |span| format!("<code>{span}</code>"))
}

fn group(class: &str, blocks: &[Block]) -> String {
    let inside: String = blocks.iter().map(write).collect();
    format!("<div class=\"{class}\">\n{inside}</div>\n")
}

fn table(table: &Table) -> String {
    let row = |tag, cells: &[String]| format!("<tr>{}</tr>\n", elements(tag, cells));
    let head = row("th", &table.unbroken_headings());
    let body: String = table.rows.iter().map(|cells| row("td", cells)).collect();
    format!("<table>\n<thead>{head}</thead>\n<tbody>\n{body}</tbody>\n</table>\n")
}

fn figure(figure: &Figure) -> String {
    let caption = figure
        .caption
        .as_ref()
        .map(|text| element("figcaption", text));
    format!(
        "<figure class=\"{}\">\n{}{}</figure>\n",
        figure.class,
        figure.drawing.encoded(svg::write),
        caption.unwrap_or_default()
    )
}

fn sheet(sheet: &Sheet) -> String {
    const NAME_LINE: &str =
        "<div class=\"name\"><p class=\"field\">Name <span></span> Date <span></span></p></div>\n";
    let (class, name_line) = if sheet.is_key {
        ("key", "")
    } else {
        ("sheet", NAME_LINE)
    };
    let variant = sheet.variant;
    format!(
        "<article class=\"{class}\" style=\"page: variant-{variant}\">\n\
         <header>{}<p class=\"variant\">Variant {variant}</p></header>\n\
         <div class=\"pages\">\n{name_line}{}</div>\n</article>\n",
        element("h1", &sheet.title),
        group("body", &sheet.blocks)
    )
}

fn answer_field(field: &AnswerField) -> String {
    match field {
        AnswerField::Choices(choices) => {
            let choices = elements("li", choices).replace(BLANK, "<span></span>");
            format!("<ul class=\"choices\">{choices}</ul>\n")
        }
        AnswerField::Line(label) => format!("<p class=\"field\">{label} <span></span></p>\n"),
        AnswerField::Counts(rows) => format!(
            "<table><tr><th>row</th>{}</tr><tr><th>backtracks</th>{}</tr></table>\n",
            elements("th", rows),
            "<td></td>".repeat(rows.len())
        ),
        AnswerField::Working(lines) => {
            format!("<div class=\"room\">{}</div>\n", "<hr>".repeat(*lines))
        }
    }
}
