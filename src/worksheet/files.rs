//! Writes a worksheet in one of its formats: as one document, or as a folder of sheets and a key.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use super::{Worksheet, json, layout};
use crate::document::{Styling, html, latex, text};
use crate::interrupt;
use crate::staging::{Destination, Exported, FileNames, OutputFolder, files_in, read_start};
use crate::words::{PAGE_WIDTH, counted};

const GENERATOR: &str = "queens worksheet";

const STYLE: &str = include_str!("style.css");

const SHEET_PREFIX: &str = "sheet-";
const ALL_SHEETS: &str = "all-sheets";
const KEY: &str = "key";
/// A file's signature lies within this many bytes of its start.
const SIGNATURE_BYTES: u64 = 512;

/// The format of a worksheet's files. JSON has the questions and answers together, as a key.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum WorksheetFormat {
    Html,
    #[value(alias = "tex")]
    Latex,
    Text,
    #[value(alias = "jsonl")]
    Json,
}

impl WorksheetFormat {
    fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Latex => "tex",
            Self::Text => "txt",
            Self::Json => "jsonl",
        }
    }

    /// What every file of this format has near its start, in every release.
    fn signature(self) -> &'static str {
        match self {
            Self::Html => r#"<meta name="generator" content="queens worksheet">"#,
            Self::Latex => "% Made by queens worksheet.",
            Self::Text => layout::TITLE,
            Self::Json => r#"{"variant":1,"#,
        }
    }

    /// The text of each variant, without what opens and closes a file.
    fn variant_texts(self, worksheet: &Worksheet, is_key: bool) -> Vec<String> {
        let sheet = |index| layout::sheet(worksheet, index, is_key, self == Self::Text);
        let variant = |index| match self {
            Self::Html => html::write(&sheet(index)),
            Self::Latex => latex::write(&sheet(index)),
            Self::Text => text::write(&sheet(index), Styling::default()),
            Self::Json => format!("{}\n", json::variant(worksheet, index)),
        };
        (0..worksheet.variants.len()).map(variant).collect()
    }

    /// A whole file of `variants`, which are numbered from `first`.
    fn file(self, variants: &[String], first: usize, is_key: bool) -> String {
        let (mut text, closing) = match self {
            Self::Html => (
                html_opening(first..first + variants.len(), is_key),
                html::CLOSING,
            ),
            Self::Latex => (latex::opening(GENERATOR), latex::CLOSING),
            Self::Text => return variants.join(&format!("\n{}\n\n", "=".repeat(PAGE_WIDTH))),
            Self::Json => return variants.concat(),
        };
        text.extend(variants.iter().map(String::as_str));
        text + closing
    }
}

/// The start of an HTML file. Its style gives each page a footer that names the variant.
fn html_opening(numbers: Range<usize>, is_key: bool) -> String {
    let title = layout::title(is_key);
    let footer = |number| format!("{title}, variant {number}");
    let mut style = STYLE.to_owned();
    for number in numbers.clone() {
        let footer = footer(number);
        style +=
            &format!("@page variant-{number} {{ @bottom-center {{ content: \"{footer}\"; }} }}\n");
    }
    let title = if numbers.len() == 1 {
        footer(numbers.start)
    } else {
        title
    };
    html::opening(&title, GENERATOR, &style)
}

impl Worksheet {
    /// All the sheets, or all the keys, as one document.
    pub fn document(&self, format: WorksheetFormat, is_key: bool) -> String {
        format.file(&format.variant_texts(self, is_key), 1, is_key)
    }

    /// Writes a file for each sheet, one with all the sheets, and the key. JSON has only the key.
    pub fn export(&self, path: &Path, format: WorksheetFormat, force: bool) -> Result<Exported> {
        let name = |stem: &str| format!("{stem}.{}", format.extension());
        let count = self.variants.len();
        let digits = count.to_string().len().max(2);
        let sheet_name = |number: usize| name(&format!("{SHEET_PREFIX}{number:0digits$}"));

        let mut folder = OutputFolder::open(path, force, earlier_files)?;
        let mut names = vec![name(KEY)];
        let mut files = name(KEY);
        if format == WorksheetFormat::Json {
            folder.claim(names)?;
        } else {
            names.extend((1..=count).map(sheet_name).chain([name(ALL_SHEETS)]));
            files = format!(
                "{}, {} and {files}",
                counted(count, "sheet"),
                name(ALL_SHEETS)
            );
            folder.claim(names)?;
            let sheets = format.variant_texts(self, false);
            for (number, sheet) in (1..).zip(sheets.chunks(1)) {
                interrupt::check()?;
                folder.write(&sheet_name(number), &format.file(sheet, number, false))?;
            }
            folder.write(&name(ALL_SHEETS), &format.file(&sheets, 1, false))?;
        }
        folder.write(&name(KEY), &self.document(format, true))?;
        interrupt::check()?;
        Ok(Exported {
            files,
            removed: folder.commit()?,
        })
    }
}

/// The files of an earlier worksheet in `folder`, in any format. A key left behind would mislead.
fn earlier_files(folder: &Path) -> Result<FileNames> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let mut earlier = FileNames::new();
    for name in files_in(folder)? {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let is_sheet = stem == ALL_SHEETS || stem.strip_prefix(SHEET_PREFIX).is_some_and(is_number);
        let mut formats = WorksheetFormat::value_variants().iter();
        if let Some(&format) = formats.find(|format| format.extension() == extension)
            && (stem == KEY || (is_sheet && format != WorksheetFormat::Json))
            && read_start(&folder.join(&name), SIGNATURE_BYTES)?.contains(format.signature())
        {
            earlier.insert(name);
        }
    }
    Ok(earlier)
}
