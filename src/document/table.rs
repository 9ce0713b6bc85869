//! Tables of figures: how they are laid out in columns, and split to fit a page.

use std::iter;

/// The spaces between two columns of plain text.
const GAP: &str = "  ";

/// A table whose leading columns name each row, and whose others hold figures.
#[derive(Debug, Clone)]
pub struct Table {
    /// A heading may have several lines. A hyphen at the end of a line only marks the break.
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// How many leading columns are repeated in each part of a table that is split.
    pub name_columns: usize,
}

impl Table {
    /// A table with one column of names, which is headed `corner`.
    pub fn new(
        corner: &str,
        headings: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        Self {
            headings: Self::row(corner, headings),
            rows: rows.into_iter().collect(),
            name_columns: 1,
        }
    }

    /// A row of cells: a name, and then the others.
    pub fn row(
        name: impl ToString,
        others: impl IntoIterator<Item = impl Into<String>>,
    ) -> Vec<String> {
        iter::once(name.to_string())
            .chain(others.into_iter().map(Into::into))
            .collect()
    }

    pub fn add_column(&mut self, heading: &str, cells: impl IntoIterator<Item = String>) {
        self.headings.push(heading.into());
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.push(cell);
        }
    }

    pub fn has_figures(&self) -> bool {
        self.headings.len() > self.name_columns
    }

    /// Splits it into the fewest tables whose text is at most `width` wide. The last may have fewer
    /// columns. If no split is narrow enough, each table gets one column of figures.
    pub fn split_to(&self, width: usize) -> Vec<Self> {
        self.split_with(width, |part, _| part)
    }

    /// As [`Self::split_to`], but first breaks long headings and names. For plain text.
    pub fn fitted_to(&self, width: usize) -> Vec<Self> {
        self.split_with(width, Self::narrowed_to)
    }

    fn split_with(&self, width: usize, narrow: fn(Self, usize) -> Self) -> Vec<Self> {
        let figures = Vec::from_iter(self.name_columns..self.headings.len());
        let mut parts = Vec::new();
        for count in 1..=figures.len() {
            let chunks = figures.chunks(figures.len().div_ceil(count));
            parts = chunks
                .map(|columns| narrow(self.with_columns(columns), width))
                .collect();
            if parts.iter().all(|part: &Self| part.text_width() <= width) {
                break;
            }
        }
        parts
    }

    /// The names, and the columns at the indices `figures`.
    fn with_columns(&self, figures: &[usize]) -> Self {
        let select = |cells: &Vec<String>| {
            let columns = (0..self.name_columns).chain(figures.iter().copied());
            columns.map(|column| cells[column].clone()).collect()
        };
        Self {
            headings: select(&self.headings),
            rows: self.rows.iter().map(select).collect(),
            name_columns: self.name_columns,
        }
    }

    /// While the table is wider than `width`, hyphenates `backtracks` in headings, and then gives
    /// each suffix of a strategy's name, such as `+random`, a line of its own.
    fn narrowed_to(mut self, width: usize) -> Self {
        if self.text_width() > width {
            for heading in &mut self.headings {
                *heading = heading.replace("backtracks\n", "back-\ntracks\n");
            }
        }
        if self.text_width() > width {
            for mut row in std::mem::take(&mut self.rows) {
                let name = std::mem::take(&mut row[0]);
                let mut parts = name.split('+');
                row[0] = parts.next().unwrap_or_default().to_owned();
                self.rows.push(row);
                self.rows
                    .extend(parts.map(|order| vec![format!(" +{order}")]));
            }
        }
        self
    }

    /// Each heading on one line.
    pub fn unbroken_headings(&self) -> Vec<String> {
        let unbroken = |heading: &String| {
            heading
                .replace("-\n", "")
                .replace("\n+", "+")
                .replace('\n', " ")
        };
        self.headings.iter().map(unbroken).collect()
    }

    /// The width of each column, for the widest line of its heading and cells.
    fn widths(&self) -> Vec<usize> {
        let width = |(column, heading): (usize, &String)| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            let lines = heading.lines().chain(cells.map(String::as_str));
            lines.map(|line| line.chars().count()).max().unwrap_or(0)
        };
        self.headings.iter().enumerate().map(width).collect()
    }

    fn text_width(&self) -> usize {
        self.widths().iter().sum::<usize>() + GAP.len() * (self.headings.len() - 1)
    }

    pub fn to_text(&self) -> String {
        let widths = self.widths();
        let line =
            |cells: &Vec<String>| padded(cells, &widths).join(GAP).trim_end().to_owned() + "\n";
        let heading_line = |from_bottom: usize| {
            let parts = self
                .headings
                .iter()
                .map(|heading| heading.lines().nth_back(from_bottom));
            line(&parts.map(|part| part.unwrap_or_default().into()).collect())
        };
        let height = self
            .headings
            .iter()
            .map(|heading| heading.lines().count())
            .max();
        let mut text: String = (0..height.unwrap_or(0)).rev().map(heading_line).collect();
        text += &line(&widths.iter().map(|&width| "-".repeat(width)).collect());
        text.extend(self.rows.iter().map(line));
        text
    }

    pub fn to_markdown(&self) -> String {
        let escaped =
            |cells: &Vec<String>| cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        let table = Self {
            headings: self.unbroken_headings(),
            rows: self.rows.iter().map(escaped).collect(),
            ..*self
        };
        let widths = Vec::from_iter(table.widths().into_iter().map(|width| width.max(3)));
        let rule = |(column, width): (usize, &usize)| {
            "-".repeat(width - 1) + if column == 0 { "-" } else { ":" }
        };
        let rule = widths.iter().enumerate().map(rule).collect();
        let lines = [&table.headings, &rule].into_iter().chain(&table.rows);
        lines
            .map(|cells| format!("| {} |\n", padded(cells, &widths).join(" | ")))
            .collect()
    }
}

/// The first cell is aligned left, and the others right.
fn padded(cells: &[String], widths: &[usize]) -> Vec<String> {
    let pad = |(column, (cell, &width)): (usize, (&String, &usize))| {
        if column == 0 {
            format!("{cell:<width$}")
        } else {
            format!("{cell:>width$}")
        }
    };
    cells.iter().zip(widths).enumerate().map(pad).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_is_split_evenly_and_loses_no_column() {
        let split = |width| {
            let table = Table::new(
                "n",
                ["a", "b", "c", "d", "e"],
                [Table::row("x", ["1", "2", "3", "4", "5"])],
            );
            let parts = table.split_to(width).into_iter();
            Vec::from_iter(parts.map(|part| part.headings.concat() + &part.rows[0].concat()))
        };
        assert_eq!(split(16), ["nabcdex12345"]);
        assert_eq!(split(15), ["nabcx123", "ndex45"]);
    }
}
