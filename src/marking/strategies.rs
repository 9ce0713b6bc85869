//! The strategies that hand-ins are compared with.

use queens::search::{Algorithm, ColumnOrder, RowOrder, Strategy};

use crate::moment::USUAL_ALGORITHMS;

/// Whether it is one of `USUAL_ALGORITHMS`, with the usual orders.
pub fn is_common(strategy: Strategy) -> bool {
    USUAL_ALGORITHMS.map(Strategy::from).contains(&strategy)
}

/// Every algorithm with every order that needs no seed, the usual orders first. An algorithm that
/// does not prune gets only the top-down row order.
pub fn every_strategy() -> Vec<Strategy> {
    let mut strategies = Vec::new();
    for &columns in ColumnOrder::ALL
        .iter()
        .filter(|&&order| order != ColumnOrder::Random)
    {
        for &rows in RowOrder::ALL {
            let algorithms = Algorithm::ALL
                .iter()
                .filter(|algorithm| algorithm.prunes() || rows == RowOrder::TopDown);
            strategies.extend(algorithms.map(|&algorithm| {
                Strategy::new(algorithm)
                    .with_row_order(rows)
                    .with_column_order(columns)
            }));
        }
    }
    strategies
}
