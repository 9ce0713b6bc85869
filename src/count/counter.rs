//! A count, divided into parts that can be done in any order, on any thread or machine.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::halves::{Halves, Pending};
use super::join::Join;
use super::kernels::{BlockTables, KeyStack};
use super::keys::{BoardHalf, KeyLayout};
use super::solutions::is_first_of_class;
use super::units::{UnitFamily, families};
use super::{Order, Solutions, Vectors};
use crate::board::{ColumnSet, Problem, Square};

/// `queens count --journal` records finished parts by number, so changing this, `MIN_ROWS_TO_JOIN`
/// or `PREFIX_ROWS` changes the journal format.
const UNITS_PER_PART: u64 = 64;
/// With fewer free rows than this, enumerating is quicker than tabulating.
const MIN_ROWS_TO_JOIN: usize = 11;
/// An enumeration has one part for each way to fill this many of the first free rows.
const PREFIX_ROWS: usize = 3;

/// With more free rows than this, enumerating would not end in a lifetime.
const MAX_ROWS_TO_ENUMERATE: usize = 22;
/// Up to this many free columns, a family's units share one table of bands. Past it the table
/// would outgrow the caches, and each unit makes its own.
const MAX_COLUMNS_TO_SHARE: usize = 20;
/// Halves are joined in batches of about this many, which bounds memory at any size.
const BATCH_KEYS: usize = 1 << 21;

/// The problem has more free rows than can be counted.
///
/// ```
/// use queens::{board::{Problem, Size}, count::Counter};
/// assert!(Counter::new(Problem::new(Size::new(28)?)).is_err());
/// # Ok::<(), queens::board::BoardError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "boards are counted up to 27×27; on a larger one, give queens so that at most 22 rows are free"
)]
#[non_exhaustive]
pub struct TooLarge;

/// The plan for counting a problem's solutions. The [module](super) describes the method.
///
/// ```
/// use queens::{board::{Problem, Size}, count::{Counter, Workspace}};
/// let counter = Counter::new(Problem::new(Size::new(12)?))?;
/// let mut workspace = Workspace::default();
/// let parts = (0..counter.parts()).map(|part| counter.count_part(part, &mut workspace, |_| ()));
/// assert_eq!(parts.sum::<u64>(), 14_200);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Counter {
    problem: Problem,
    vectors: Vectors,
    method: CountMethod,
}

/// How a count is made: by joining halves, or by enumerating the solutions.
#[derive(Debug)]
enum CountMethod {
    Join {
        families: Vec<UnitFamily>,
        latest_tables: Mutex<Arc<SharedTables>>,
    },
    Enumerate {
        prefixes: Vec<Problem>,
        classes_only: bool,
    },
}

/// The tables of the family that is being counted, top and bottom.
#[derive(Debug, Default)]
struct SharedTables {
    family_index: usize,
    halves: [OnceLock<Halves>; 2],
}

/// One thread's buffers for [`Counter::count_part`]. It can go from one count to another.
///
/// ```
/// use queens::{board::{Problem, Size}, count::{Counter, Workspace}};
/// let mut workspace = Workspace::default();
/// for (side, solutions) in [(13, 73_712), (11, 2_680)] {
///     let counter = Counter::new(Problem::new(Size::new(side)?))?;
///     let count = |part| counter.count_part(part, &mut workspace, |_| ());
///     assert_eq!((0..counter.parts()).map(count).sum::<u64>(), solutions);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Workspace {
    keys: KeyStack,
    tables: Box<BlockTables>,
    pending: [Pending; 2],
    /// This and the next are fields so that tests can run the large-board code on small boards.
    batch_keys: usize,
    max_columns_to_share: usize,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            keys: KeyStack::default(),
            tables: BlockTables::new(),
            pending: Default::default(),
            batch_keys: BATCH_KEYS,
            max_columns_to_share: MAX_COLUMNS_TO_SHARE,
        }
    }
}

impl Counter {
    /// A count of the solutions that keep the problem's givens.
    ///
    /// # Errors
    /// If the board is over 27×27 and has over 22 free rows.
    pub fn new(problem: Problem) -> Result<Self, TooLarge> {
        let free_rows = problem.free_rows().len();
        let method = if problem.size().get() <= KeyLayout::LARGEST && free_rows >= MIN_ROWS_TO_JOIN
        {
            CountMethod::Join {
                families: families(&problem),
                latest_tables: Mutex::default(),
            }
        } else if free_rows <= MAX_ROWS_TO_ENUMERATE {
            CountMethod::Enumerate {
                prefixes: prefixes(problem),
                classes_only: false,
            }
        } else {
            return Err(TooLarge);
        };
        Ok(Self {
            problem,
            vectors: Vectors::best(),
            method,
        })
    }

    /// A count of what [`Solutions::unique`] lists. It enumerates, so for a whole board
    /// [`classes_from_total`](super::classes_from_total) is far quicker.
    pub fn of_classes(problem: Problem) -> Self {
        Self {
            problem,
            vectors: Vectors::best(),
            method: CountMethod::Enumerate {
                prefixes: prefixes(problem),
                classes_only: true,
            },
        }
    }

    /// Uses these vector instructions instead of the best.
    #[must_use]
    pub fn with_vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// How many parts there are. Their counts add up to the total.
    pub fn parts(&self) -> u64 {
        match &self.method {
            CountMethod::Join { families, .. } => families.iter().map(parts_of).sum(),
            CountMethod::Enumerate { prefixes, .. } => prefixes.len() as u64,
        }
    }

    /// Counts one part. As it goes, `progress` hears rough shares of the whole count, which over
    /// all parts add up to 1. Taking parts in rising order is the quickest.
    ///
    /// # Panics
    /// If `part` is not below [`Counter::parts`].
    pub fn count_part(
        &self,
        part: u64,
        workspace: &mut Workspace,
        mut progress: impl FnMut(f64),
    ) -> u64 {
        self.count_part_dyn(part, workspace, &mut progress)
    }

    /// Not generic, so that it is compiled here, with its loops, and not in each caller's crate.
    fn count_part_dyn(
        &self,
        part: u64,
        workspace: &mut Workspace,
        progress: &mut dyn FnMut(f64),
    ) -> u64 {
        match &self.method {
            CountMethod::Enumerate {
                prefixes,
                classes_only,
            } => {
                let order = Order::Lexicographic;
                let solutions = Solutions::new(prefixes[part as usize], order);
                let count = solutions
                    .filter(|solution| {
                        !classes_only || is_first_of_class(solution, &self.problem, order)
                    })
                    .count();
                progress(1.0 / prefixes.len() as f64);
                count as u64
            }
            CountMethod::Join {
                families,
                latest_tables,
            } => {
                let (index, units) = locate(families, part);
                let family = &families[index];
                let total_effort = families.iter().map(UnitFamily::effort).sum::<u64>() as f64;
                let is_shared = family.columns.len() <= workspace.max_columns_to_share;
                let shared = is_shared.then(|| tables_of(index, latest_tables));
                let shared = shared
                    .as_ref()
                    .map(|shared| self.shared_halves(shared, family, part));
                let mut count = 0;
                for unit in units.filter_map(|unit| family.unit(unit)) {
                    let columns = [unit.top, family.columns - unit.top];
                    let own_tables;
                    let halves = match shared {
                        Some(halves) => halves,
                        None => {
                            own_tables =
                                [0, 1].map(|half| self.tabulate(family, half, columns[half]));
                            own_tables.each_ref()
                        }
                    };
                    count += unit.weight * self.count_unit(halves, columns, workspace);
                    progress(unit.effort as f64 / total_effort);
                }
                count
            }
        }
    }

    /// The shared tables of both halves, built on first use. Neighbouring parts start on different
    /// halves, so that two threads share the work instead of one waiting.
    fn shared_halves<'a>(
        &self,
        shared: &'a SharedTables,
        family: &UnitFamily,
        part: u64,
    ) -> [&'a Halves; 2] {
        let half = |half: usize| {
            shared.halves[half].get_or_init(|| self.tabulate(family, half, family.columns))
        };
        half((part % 2) as usize);
        [half(0), half(1)]
    }

    fn tabulate(&self, family: &UnitFamily, half: usize, columns: ColumnSet) -> Halves {
        Halves::tabulate(
            family,
            KeyLayout::new(self.problem.size()),
            [BoardHalf::Top, BoardHalf::Bottom][half],
            columns,
            self.vectors,
        )
    }

    fn count_unit(
        &self,
        [tops, bottoms]: [&Halves; 2],
        columns: [ColumnSet; 2],
        workspace: &mut Workspace,
    ) -> u64 {
        let Workspace {
            keys,
            tables,
            pending: [pending_tops, pending_bottoms],
            batch_keys,
            ..
        } = workspace;
        let vectors = self.vectors;
        let bits = KeyLayout::new(self.problem.size()).crossing_bits();
        let mut count = 0;
        tops.start(columns[0], pending_tops);
        while let Some(top_keys) = tops.next_batch(pending_tops, *batch_keys, keys, vectors) {
            bottoms.start(columns[1], pending_bottoms);
            while let Some(bottom_keys) =
                bottoms.next_batch(pending_bottoms, *batch_keys, keys, vectors)
            {
                count += Join {
                    keys,
                    tables,
                    vectors,
                }
                .count(top_keys.clone(), bottom_keys, 0..bits);
                keys.truncate(top_keys.end);
            }
            keys.truncate(0);
        }
        count
    }
}

fn parts_of(family: &UnitFamily) -> u64 {
    family.len().div_ceil(UNITS_PER_PART)
}

/// The family that `part` belongs to, and the part's units in it.
fn locate(families: &[UnitFamily], mut part: u64) -> (usize, Range<u64>) {
    for (index, family) in families.iter().enumerate() {
        match part.checked_sub(parts_of(family)) {
            Some(later) => part = later,
            None => {
                return (
                    index,
                    part * UNITS_PER_PART..family.len().min((part + 1) * UNITS_PER_PART),
                );
            }
        }
    }
    panic!("the count has no such part");
}

/// The shared tables of a family. Another family's are dropped once no thread is using them.
fn tables_of(family_index: usize, latest: &Mutex<Arc<SharedTables>>) -> Arc<SharedTables> {
    let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
    if latest.family_index != family_index {
        *latest = Arc::new(SharedTables {
            family_index,
            ..SharedTables::default()
        });
    }
    Arc::clone(&latest)
}

/// The problem with each way of filling its first few free rows.
fn prefixes(problem: Problem) -> Vec<Problem> {
    problem
        .free_rows()
        .iter()
        .take(PREFIX_ROWS)
        .fold(vec![problem], |problems, row| {
            let extend = |problem: Problem| {
                let with = move |queen| {
                    Problem::with_givens(problem.size(), problem.givens().queens().chain([queen]))
                        .ok()
                };
                Square::all_in(row, problem.allowed_in(row)).filter_map(with)
            };
            problems.into_iter().flat_map(extend).collect()
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    #[test]
    fn the_ways_of_large_boards_give_the_same_totals() {
        for (side, expected) in [(13, 73_712), (14, 365_596)] {
            let counter = Counter::new(Problem::new(Size::new(side).unwrap())).unwrap();
            let mut workspace = Workspace {
                batch_keys: 7,
                max_columns_to_share: 0,
                ..Workspace::default()
            };
            let total: u64 = (0..counter.parts())
                .map(|part| counter.count_part(part, &mut workspace, |_| ()))
                .sum();
            assert_eq!(total, expected);
        }
    }
}
