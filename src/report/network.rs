//! The constraint network of a problem as text, Graphviz or JSON, with the domains that arc
//! consistency leaves.

use queens::board::{Letters, Problem, Row, Square};
use serde_json::{Value, json};

use super::json::{column_numbers, square_names};
use super::text_board::board_lines_with;
use crate::consistency::Consistency;
use crate::document::{Block, Styling, Table, text};
use crate::scene::Mark;
use crate::words::{as_set, counted, grouped, headline, variable};

const LEGEND: [(Mark, &str); 4] = [
    (Mark::Given, "given"),
    (Mark::Open, "open"),
    (Mark::Attacked, "attacked"),
    (Mark::Unsupported, "unsupported"),
];
/// Past this many rows, labels pile up where edges cross.
const MAX_ROWS_WITH_EDGE_LABELS: usize = 5;
/// A table of distances with more rows shows only the first `FIRST_DISTANCES` and the last.
const MAX_DISTANCES: usize = 9;
const FIRST_DISTANCES: usize = 3;
const VALUES_PER_NODE_LINE: usize = 8;

// The circle of nodes, in inches.
const RADIUS_PER_ROW: f64 = 0.36;
const MIN_RADIUS: f64 = 1.7;

/// The constraint network of a problem, after arc consistency.
pub struct NetworkReport {
    problem: Problem,
    letters: Letters,
    consistency: Consistency,
}

impl NetworkReport {
    pub fn new(problem: Problem, letters: Letters) -> Self {
        Self {
            problem,
            letters,
            consistency: Consistency::of(problem),
        }
    }

    fn rows(&self) -> impl Iterator<Item = Row> + use<> {
        self.problem.size().rows().iter()
    }

    fn edges(&self) -> impl Iterator<Item = (Row, Row)> {
        self.rows().flat_map(|upper| {
            self.rows()
                .filter(move |&lower| lower > upper)
                .map(move |lower| (upper, lower))
        })
    }

    fn name(&self, row: Row) -> String {
        variable(row, self.letters)
    }

    /// How many pairs of squares, one in each row, do not attack each other.
    fn allowed_pairs(&self, upper: Row, lower: Row) -> usize {
        let columns = self.problem.size().columns();
        Square::all_in(upper, columns)
            .map(|square| (columns - square.attacks_in(lower)).len())
            .sum()
    }

    pub(super) fn overview(&self) -> [String; 3] {
        let size = self.problem.size();
        let names: Vec<_> = self.rows().map(|row| self.name(row)).collect();
        [
            format!(
                "Variables: {}, one for each row. A value is the column of that row's queen.",
                names.join(", ")
            ),
            format!("Domains: {} each.", as_set(size.columns(), self.letters)),
            format!(
                "Constraints: {}, one between every two rows: no shared column, no shared diagonal.",
                counted(self.edges().count(), "edge")
            ),
        ]
    }

    fn edge_table(&self, styling: Styling) -> Table {
        let row = |(upper, lower)| {
            let edge = format!("{}-{}", self.name(upper), self.name(lower));
            vec![
                edge,
                styling.ascii_if_needed(&constraint(upper, lower, self.letters)),
                self.allowed_pairs(upper, lower).to_string(),
            ]
        };
        Table::new(
            "edge",
            ["constraint", "allowed pairs"],
            self.edges().map(row),
        )
    }

    /// What arc consistency did, with the board and its domains if anything is given or pruned.
    fn arc_consistency_blocks(&self) -> Vec<Block> {
        let givens = self.problem.givens();
        let checks = counted(self.consistency.checks, "check");
        let has_full_domain = |row| self.consistency.domain(row) == self.problem.size().columns();
        if givens.is_empty() && self.rows().all(has_full_domain) {
            let sentence =
                format!("With no queen given, arc consistency removes nothing ({checks}).");
            return vec![Block::Paragraph(sentence)];
        }
        let given = if givens.is_empty() {
            "no queen".into()
        } else {
            self.letters.squares(givens.queens())
        };
        let mut sentence = format!("Domains after arc consistency with {given} given.");
        if givens.is_empty() {
            sentence += &format!(" It made {checks}.");
        }
        if let Some(row) = self.consistency.wipeout {
            let row = self.letters.row(row);
            sentence += &format!(
                " Row {row} is a dead end, so there is no solution; propagation stopped there."
            );
        }
        let mut lines = board_lines_with(self.problem.size(), self.letters, |square| {
            self.mark(square).ascii()
        });
        for (line, row) in lines[1..].iter_mut().zip(self.rows()) {
            *line += &format!(
                "   {} ∈ {}",
                self.name(row),
                as_set(self.consistency.domain(row), self.letters)
            );
        }
        let legend = LEGEND.map(|(mark, name)| format!("{} {name}", mark.ascii()));
        vec![
            Block::Paragraph(sentence),
            Block::Code("text", lines.join("\n")),
            Block::Code("text", legend.join("   ")),
        ]
    }

    fn mark(&self, square: Square) -> Mark {
        if self.problem.givens().contains(square) {
            Mark::Given
        } else if self.consistency.is_attacked(square) {
            Mark::Attacked
        } else if self.consistency.is_unsupported(square) {
            Mark::Unsupported
        } else if self.consistency.domain(square.row).contains(square.column) {
            Mark::Open
        } else {
            Mark::Unused
        }
    }

    pub fn to_text(&self, styling: Styling) -> String {
        let mut blocks = vec![
            Block::Title(headline(&self.problem, self.letters)),
            Block::List(self.overview().into()),
            Block::Table(self.edge_table(styling)),
        ];
        blocks.extend(self.arc_consistency_blocks());
        text::write_all(&blocks, styling)
    }

    /// The constraints, with a row for each distance between two board rows.
    pub(super) fn distance_table(&self) -> Table {
        let top = Row::new(0);
        let line = |lower: Row| {
            let distance = top.distance(lower);
            let same_distance = self
                .edges()
                .filter(|(upper, lower)| upper.distance(*lower) == distance);
            let cells = [
                format!("{}-{}", self.name(top), self.name(lower)),
                same_distance.count().to_string(),
                format!("X ≠ Y and |X − Y| ≠ {distance}"),
                self.allowed_pairs(top, lower).to_string(),
            ];
            Table::row(distance, cells)
        };
        let pairs = format!(
            "allowed pairs of {}",
            grouped(self.problem.size().get().pow(2) as u64)
        );
        let headings = ["example", "edges", "constraint", &pairs];
        let mut rows = Vec::from_iter(self.rows().skip(1).map(line));
        if rows.len() > MAX_DISTANCES {
            rows.splice(
                FIRST_DISTANCES..rows.len() - 1,
                [vec!["…".into(); 1 + headings.len()]],
            );
        }
        Table::new("distance", headings, rows)
    }

    /// What arc consistency achieves before any choice, in a sentence.
    pub(super) fn arc_consistency_sentence(&self) -> String {
        if let Some(row) = self.consistency.wipeout {
            return format!(
                "Here, removing unsupported squares leaves row {} with none before any choice is made, so \
                 there is no solution.",
                self.letters.row(row)
            );
        }
        let free_rows = self.problem.free_rows();
        if free_rows.is_empty() {
            return "Here every row has a given queen.".into();
        }
        let squares = free_rows.len() * self.problem.size().get();
        let left: usize = free_rows
            .iter()
            .map(|row| self.consistency.domain(row).len())
            .sum();
        if left == squares {
            return "Here that holds from the start, so nothing is removed.".into();
        }
        format!(
            "Here, that pruning leaves {left} of the {squares} squares in the rows without \
             a given queen."
        )
    }

    /// Graphviz source. The nodes are pinned on a circle, so that `dot` and `neato` draw the same.
    pub fn to_dot(&self) -> String {
        let size = self.problem.size().get();
        let radius = (size as f64 * RADIUS_PER_ROW).max(MIN_RADIUS);
        let mut dot = format!(
            "graph queens {{\n  layout=neato;\n  outputorder=edgesfirst;\n  pad=0.3;\n  fontname=\"Helvetica\";\n  labelloc=t;\n  \
             label=\"{}\\nEach edge X–Y says X ≠ Y and |X − Y| ≠ d, where d is the distance between the rows.\\n \";\n  \
             node [fontname=\"Helvetica\", shape=box, style=\"rounded,filled\", fillcolor=\"#eef4fa\", color=\"#0072b2\"];\n  \
             edge [fontname=\"Helvetica\", fontsize=10, color=\"#9aa5b1\"];\n",
            headline(&self.problem, self.letters)
        );
        for row in self.rows() {
            let angle = std::f64::consts::TAU * row.index() as f64 / size as f64;
            let set = as_set(self.consistency.domain(row), self.letters);
            let values: Vec<&str> = set.split_inclusive(',').collect();
            let lines = values.chunks(VALUES_PER_NODE_LINE).map(<[_]>::concat);
            let domain = Vec::from_iter(lines).join("\\n");
            let fill = if self.problem.givens().column_in(row).is_some() {
                ", fillcolor=\"#ffd98a\""
            } else {
                ""
            };
            let name = self.name(row);
            let x = radius * angle.sin();
            let y = radius * angle.cos();
            dot += &format!(
                "  \"{name}\" [label=\"{name}\\n{domain}\", pos=\"{x:.2},{y:.2}!\"{fill}];\n"
            );
        }
        for (upper, lower) in self.edges() {
            let label = if size <= MAX_ROWS_WITH_EDGE_LABELS {
                format!(", label=\"d={}\"", upper.distance(lower))
            } else {
                String::new()
            };
            let tooltip = constraint(upper, lower, self.letters);
            dot += &format!(
                "  \"{}\" -- \"{}\" [tooltip=\"{tooltip}\"{label}];\n",
                self.name(upper),
                self.name(lower)
            );
        }
        dot + "}\n"
    }

    pub fn to_json(&self) -> Value {
        let size = self.problem.size();
        let name = |row| Letters::Rows.row(row);
        let variable = |row| {
            json!({
                "name": name(row),
                "domain": column_numbers(size.columns().iter()),
                "remaining": column_numbers(self.consistency.domain(row).iter()),
            })
        };
        let edge = |(upper, lower): (Row, Row)| {
            json!({
                "between": [name(upper), name(lower)],
                "distance": upper.distance(lower),
                "constraint": constraint(upper, lower, Letters::Rows),
                "allowed_pairs": self.allowed_pairs(upper, lower),
            })
        };
        json!({
            "size": size.get(),
            "given": square_names(self.problem.givens()),
            "variables": Value::from_iter(self.rows().map(variable)),
            "edges": Value::from_iter(self.edges().map(edge)),
            "wipeout": self.consistency.wipeout.map(name),
            "checks": self.consistency.checks,
        })
    }
}

fn constraint(upper: Row, lower: Row, letters: Letters) -> String {
    let a = variable(upper, letters);
    let b = variable(lower, letters);
    format!("{a} ≠ {b} and |{a} − {b}| ≠ {}", upper.distance(lower))
}
