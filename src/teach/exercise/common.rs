//! What the topics share: random positions of real searches, and phrases for their explanations.

use std::ops::RangeInclusive;

use queens::board::{ColumnSet, Letters, Problem, Row, Size, Square};
use queens::random::Generator;
use queens::search::{ColumnOrder, Fate, Move, RowOrder, Solver, Strategy};

use crate::scene::last_move;
use crate::words::listed;
use crate::words::narrator::attacks_it;

/// A search that has just assigned random givens, whose number is drawn from `counts`. None if it
/// could not assign them all.
pub fn after_random_givens(
    size: Size,
    counts: RangeInclusive<usize>,
    strategy: Strategy,
    generator: &mut Generator,
) -> Option<Solver> {
    let count = generator.choose(counts)?;
    // Queens in the top rows look most like a search, and scattered ones give more variety.
    let is_scattered = generator.below(3) == 0;
    let mut open_rows = size.rows();
    let mut givens: Vec<Square> = Vec::new();
    for _ in 0..count {
        let row = match is_scattered {
            true => generator.choose(open_rows)?,
            false => open_rows.first()?,
        };
        open_rows = open_rows.without(row);
        let mut unattacked = size.columns();
        for given in &givens {
            unattacked -= given.attacks_in(row);
        }
        let column = generator.choose(unattacked)?;
        givens.push(Square { row, column });
    }
    let mut solver = Solver::new(Problem::with_givens(size, givens).ok()?, strategy);
    solver.run(count as u64);
    let placed = solver.path().len();
    (placed == count).then_some(solver)
}

/// A search from a random first queen, after a random number of steps. None if it is over by then.
pub fn random_search_state(
    size: Size,
    strategy: Strategy,
    generator: &mut Generator,
) -> Option<Solver> {
    let first = Square::at(0, generator.below(size.get()));
    let mut solver = Solver::new(Problem::with_givens(size, [first]).ok()?, strategy);
    // The limit grows with the board. It is halved up to three times, to favour early steps.
    let limit = 1 << (size.get() + 1).min(10);
    let max_steps = limit >> generator.below(4);
    solver.run(1 + generator.below(max_steps) as u64);
    (!solver.is_finished()).then_some(solver)
}

/// The row that the latest step's pruning left with no square, if any.
pub fn wipeout(solver: &Solver) -> Option<Row> {
    match last_move(solver)? {
        Move::Place { wipeout, .. } => wipeout,
        _ => None,
    }
}

/// Why a square is ruled out.
pub struct Justification {
    /// It follows the square's name and a colon, as in `1A attacks it along the column`.
    pub clause: String,
    /// The squares that the clause names.
    pub evidence: Vec<Square>,
}

impl Justification {
    /// Why `square` is ruled out. None if its `fate` says that it is not.
    pub fn against(square: Square, fate: Fate, letters: Letters) -> Option<Self> {
        match fate {
            Fate::Attacked { by, .. } | Fate::Rejected { by } => {
                Some(Self::attacked(square, by, letters))
            }
            Fate::Unsupported {
                against, support, ..
            } => Some(Self::unsupported(against, support, letters)),
            _ => None,
        }
    }

    pub fn attacked(square: Square, by: Square, letters: Letters) -> Self {
        Self {
            clause: attacks_it(by, square, letters),
            evidence: vec![by],
        }
    }

    fn unsupported(against: Row, left: ColumnSet, letters: Letters) -> Self {
        let evidence: Vec<Square> = Square::all_in(against, left).collect();
        Self {
            clause: format!(
                "it attacks all that row {} has left by then, {}, so it is unsupported",
                letters.row(against),
                names(evidence.iter().copied(), letters)
            ),
            evidence,
        }
    }
}

/// The squares of `row`, among `domain`, that `square` does not attack.
pub fn supports(square: Square, row: Row, domain: ColumnSet) -> Vec<Square> {
    Square::all_in(row, domain - square.attacks_in(row)).collect()
}

/// The order in which `strategy` fills rows and tries squares, as a sentence.
pub fn order_sentence(strategy: Strategy) -> String {
    let rows = match strategy.row_order {
        RowOrder::FewestValues if strategy.algorithm.prunes() => {
            "The row with the fewest squares left is filled next (the top one of equals)"
        }
        _ => "Rows are filled from the top",
    };
    format!("{rows}, and squares tried {}.", column_order(strategy))
}

/// The words that follow "squares are tried", such as "from the left".
pub fn column_order(strategy: Strategy) -> &'static str {
    match strategy.column_order {
        ColumnOrder::LeastConstraining => {
            "by how few open squares they attack (the left one of equals)"
        }
        ColumnOrder::MiddleOut => "from the middle out (the left one of equals)",
        order => order.description(),
    }
}

/// `3B, 5C and 2D`.
pub fn names(squares: impl IntoIterator<Item = Square>, letters: Letters) -> String {
    listed(squares.into_iter().map(|square| letters.square(square)))
}
