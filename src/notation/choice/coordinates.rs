//! From numbers to squares: which coordinate is the row, and where counting starts.

use anyhow::{Result, ensure};
use queens::board::{Size, Square};

use crate::notation::candidate::{Axes, Candidate, OPEN, Shape};
use crate::notation::limits::{index, stated_size};
use crate::notation::reading::{Notation, Pairing, Queens, Reading};

/// What the placements of a text show together, though one of them alone may not.
pub struct Customs {
    size: Option<Size>,
    are_lists_from_zero: bool,
    are_pairs_from_zero: bool,
    /// For each coordinate, whether it runs in order in all pairs that do not name their axes.
    is_in_order: [bool; 2],
}

impl Customs {
    pub fn of(candidates: &[Candidate], size: Option<Size>) -> Self {
        let lists = candidates
            .iter()
            .filter(|candidate| matches!(candidate.shape, Shape::List | Shape::Digits));
        let pairs = candidates
            .iter()
            .filter(|candidate| matches!(candidate.shape, Shape::Pairs(_)));
        let unsaid = || {
            pairs
                .clone()
                .filter(|candidate| candidate.shape == Shape::Pairs(Axes::Unsaid))
        };
        // Two pairs run down by chance too often.
        let is_in_order = |candidate: &Candidate, axis| {
            candidate.axis(axis).counts_up()
                || candidate.fills() && candidate.axis(axis).runs_in_order()
        };
        Self {
            size,
            are_lists_from_zero: are_from_zero(lists, size),
            are_pairs_from_zero: are_from_zero(pairs.clone(), size),
            is_in_order: [0, 1].map(|axis| unsaid().all(|candidate| is_in_order(candidate, axis))),
        }
    }

    pub fn read(&self, candidate: &Candidate) -> Result<Reading> {
        let has_open_rows = candidate.items.iter().any(|item| item.contains(&OPEN));
        let mut size = None;
        let notation = match candidate.shape {
            Shape::Squares => Notation::Squares,
            Shape::Grid(stated) => {
                size = Some(stated);
                Notation::Grid
            }
            Shape::Fen(stated) => {
                size = Some(stated);
                Notation::Fen
            }
            Shape::Letters => Notation::ColumnLetters,
            Shape::List | Shape::Digits
                if self.are_lists_from_zero || candidate.values().zeros() > 0 =>
            {
                Notation::ColumnsFromZero
            }
            Shape::List | Shape::Digits => Notation::ColumnsFromOne,
            Shape::Prolog => Notation::Prolog,
            Shape::Pairs(axes) => Notation::Pairs(self.pairing(candidate, axes)),
        };
        ensure!(
            !candidate.is_list() || candidate.len() <= Size::MAX,
            "the list has {0} rows, over the limit of {1}. If it is one large board, as `queens find` writes, use `queens check -n {0}`",
            candidate.len(),
            Size::MAX
        );
        if has_open_rows && candidate.shape == Shape::Prolog {
            size = Some(stated_size(
                candidate.len().max(candidate.axis(0).largest()),
            )?);
        } else if has_open_rows && candidate.values().fits() {
            size = Some(stated_size(candidate.len())?);
        }
        let mut reading =
            Reading::new(candidate.line, notation, queens(candidate, notation)?, size);
        reading.last_line = candidate.last_line as usize;
        Ok(reading)
    }

    fn pairing(&self, candidate: &Candidate, axes: Axes) -> Pairing {
        let is_row_first = match axes {
            Axes::Keyed | Axes::RowFirst => true,
            Axes::RowSecond => false,
            Axes::Unsaid => self.is_in_order != [false, true],
        };
        let has_zero = (0..2).any(|axis| candidate.axis(axis).zeros() > 0);
        let side = self
            .size
            .map(Size::get)
            .or(candidate.fills().then_some(candidate.len()));
        let is_from_zero = |axis: usize| {
            let numbers = candidate.axis(axis);
            numbers.zeros() > 0
                || (has_zero || self.are_pairs_from_zero) && Some(numbers.largest()) != side
        };
        let are_axes_clear = axes != Axes::Unsaid || self.is_in_order.contains(&true);
        Pairing {
            is_row_first,
            are_rows_from_zero: is_from_zero(usize::from(!is_row_first)),
            are_columns_from_zero: is_from_zero(usize::from(is_row_first)),
            is_by_custom: !(candidate.fills() || has_zero && are_axes_clear),
        }
    }
}

/// Whether some value is 0, and none is as large as the board.
fn are_from_zero<'a>(
    mut candidates: impl Iterator<Item = &'a Candidate> + Clone,
    size: Option<Size>,
) -> bool {
    let longest = candidates.clone().map(Candidate::len).max().unwrap_or(0);
    let side = size.map_or(longest, Size::get);
    let is_within = |candidate: &Candidate| {
        candidate.values().largest() < side
            && !(candidate.is_permutation() && candidate.values().zeros() == 0 && size.is_none())
    };
    candidates
        .clone()
        .any(|candidate| candidate.values().zeros() > 0)
        && candidates.all(is_within)
}

fn queens(candidate: &Candidate, notation: Notation) -> Result<Queens> {
    let [row_base, column_base] = match notation {
        Notation::ColumnsFromOne | Notation::ColumnLetters => [0, 1],
        Notation::Prolog => [1, 1],
        Notation::Pairs(pairing) => [pairing.are_rows_from_zero, pairing.are_columns_from_zero]
            .map(|from_zero| u8::from(!from_zero)),
        _ => [0, 0],
    };
    let is_row_first = match notation {
        Notation::Pairs(pairing) => pairing.is_row_first,
        _ => notation != Notation::Prolog,
    };
    let queen = |&[first, second]: &[u8; 2]| {
        let [row, column] = if is_row_first {
            [first, second]
        } else {
            [second, first]
        };
        Ok(Square::at(
            index(row, row_base, "row")?,
            index(column, column_base, "column")?,
        ))
    };
    candidate
        .items
        .iter()
        .filter(|item| !item.contains(&OPEN))
        .map(queen)
        .collect()
}
