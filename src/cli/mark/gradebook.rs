//! The gradebook: a line for each hand-in, for a terminal or for a spreadsheet.

use crate::marking::Grade;
use crate::words::{counted, listed, printable};

const HEADINGS: [&str; 4] = ["file", "result", "solutions", "remark"];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// One hand-in's line in the gradebook.
pub struct GradebookLine {
    pub file: String,
    pub grade: Grade,
    pub command: Option<String>,
}

impl GradebookLine {
    fn cells(&self) -> [String; 4] {
        let Grade {
            result,
            solutions,
            remark,
        } = self.grade.clone();
        [printable(&self.file), result.into(), solutions, remark]
    }
}

pub fn to_text(entries: &[GradebookLine]) -> String {
    let mut lines = vec![HEADINGS.map(String::from)];
    lines.extend(entries.iter().map(GradebookLine::cells));
    let width = |column: usize| {
        lines
            .iter()
            .map(|cells| cells[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let [file_width, result_width, solutions_width] = [0, 1, 2].map(width);
    let mut text = String::new();
    for [file, result, solutions, remark] in &lines {
        text += format!(
            "{file:file_width$}  {result:result_width$}  {solutions:solutions_width$}  {remark}"
        )
        .trim_end();
        text.push('\n');
    }
    let tally = ["right", "wrong", "undecided", "unreadable"]
        .into_iter()
        .filter_map(|result| {
            let count = entries
                .iter()
                .filter(|entry| entry.grade.result == result)
                .count();
            (count > 0).then(|| format!("{count} {result}"))
        });
    let files = counted(entries.len(), "file");
    format!(
        "{text}\n{files}: {}. Mark one alone for its diagnosis.\n",
        listed(tally)
    )
}

pub fn to_csv(entries: &[GradebookLine]) -> String {
    to_csv_on(entries, cfg!(windows))
}

fn to_csv_on(entries: &[GradebookLine], is_windows: bool) -> String {
    // Some spreadsheets split at `;`. The writer quotes any cell that holds its comment character.
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.comment(Some(b';')).from_writer(Vec::new());
    // Writing to memory cannot fail, and the records are of one length.
    let _ = writer.write_record(HEADINGS.iter().chain(&["command"]));
    for entry in entries {
        let command = entry.command.clone().unwrap_or_default();
        let _ = writer.write_record(
            entry
                .cells()
                .into_iter()
                .chain([command])
                .map(escape_formula),
        );
    }
    let bytes = writer.into_inner().unwrap_or_default();
    let mut csv = String::from_utf8_lossy(&bytes).into_owned();
    // Excel needs a byte-order mark to read UTF-8. It can break scripts, so it is added only here.
    if is_windows && !csv.is_ascii() {
        csv.insert(0, BYTE_ORDER_MARK);
    }
    csv
}

/// Puts an apostrophe before a cell that starts like a formula, which a spreadsheet would run.
fn escape_formula(cell: String) -> String {
    match cell.trim_start().starts_with(['=', '+', '-', '@']) {
        true => format!("'{cell}"),
        false => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn csv_for(file: &str, is_windows: bool) -> String {
        let entry = GradebookLine {
            file: file.into(),
            grade: Grade {
                result: "right",
                solutions: "4".into(),
                remark: String::new(),
            },
            command: None,
        };
        to_csv_on(&[entry], is_windows)
    }

    #[test]
    fn only_windows_gets_a_byte_order_mark_and_only_beyond_ascii() {
        let unmarked = csv_for("Zoë.txt", false);
        assert!(unmarked.starts_with("file,"));
        assert_eq!(csv_for("Zoë.txt", true), format!("\u{feff}{unmarked}"));
        assert!(csv_for("Zoe.txt", true).starts_with("file,"));
    }
}
