//! Solutions as text.

use queens::board::{Letters, Placement, Square};

/// The notations that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Squares,
    Grid,
    Prolog,
    List,
    Fen,
    Columns,
}

/// A solution in `format`, with no final newline.
pub fn write(solution: &Placement, format: Format, letters: Letters) -> String {
    match format {
        Format::Squares => letters.squares(solution.queens()),
        Format::Grid => grid(solution),
        Format::Prolog => prolog(solution),
        Format::List => list(solution),
        Format::Fen => fen(solution),
        Format::Columns => columns(solution),
    }
}

fn grid(solution: &Placement) -> String {
    let size = solution.size().get();
    let row = |queen: Square| {
        "_ ".repeat(queen.column.index()) + "Q" + &" _".repeat(size - 1 - queen.column.index())
    };
    solution.queens().map(row).collect::<Vec<_>>().join("\n")
}

fn prolog(solution: &Placement) -> String {
    let by_column = solution.transposed();
    let pairs: Vec<_> = by_column
        .queens()
        .map(|queen| format!("{}/{}", queen.row.index() + 1, queen.column.index() + 1))
        .collect();
    format!("[{}]", pairs.join(", "))
}

fn list(solution: &Placement) -> String {
    format!(
        "{:?}",
        solution
            .queens()
            .map(|queen| queen.column.index() + 1)
            .collect::<Vec<_>>()
    )
}

fn columns(solution: &Placement) -> String {
    let numbers = solution
        .queens()
        .map(|queen| (queen.column.index() + 1).to_string());
    Vec::from_iter(numbers).join(" ")
}

fn fen(solution: &Placement) -> String {
    let run = |squares: usize| {
        if squares == 0 {
            String::new()
        } else {
            squares.to_string()
        }
    };
    let rank = |queen: Square| {
        format!(
            "{}Q{}",
            run(queen.column.index()),
            run(solution.size().get() - 1 - queen.column.index())
        )
    };
    solution.queens().map(rank).collect::<Vec<_>>().join("/") + " w - - 0 1"
}
