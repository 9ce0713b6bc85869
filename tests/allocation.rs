//! A step allocates nothing. The counting allocator is global, so this is a test program of its own.

use queens::board::{Problem, Size};
use queens::search::{Algorithm, Solver};

#[test]
fn a_search_allocates_nothing() {
    for &algorithm in Algorithm::ALL {
        let allocations = allocation_counter::measure(|| {
            let mut solver = Solver::new(Problem::new(Size::new(32).unwrap()), algorithm.into());
            solver.run(20_000);
            assert_eq!(solver.clone().counters().steps(), 20_000);
        });
        assert_eq!(allocations.count_total, 0, "{algorithm:?}");
    }
}
