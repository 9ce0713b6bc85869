//! Revising many rows against one at once, for boards up to 16×16 with no observer.

use super::lanes::{Avx2, LANES, Lanes};
use super::reviser::{ArcQueue, Domains, MAX_TESTS, Narrowing, Reviser, Wipeout};
use crate::board::{Row, RowSet, Square};

/// `ATTACKS[row][column]` is the set of columns that the square attacks in each row. The extra
/// column, 16, is used when a support set has run out: it attacks everything, so supports nothing.
static ATTACKS: [[[u16; LANES]; LANES + 1]; LANES] = {
    let mut table = [[[u16::MAX; LANES]; LANES + 1]; LANES];
    let mut index = 0;
    while index < LANES * LANES {
        let square = Square::at(index / LANES, index % LANES);
        let attacks = &mut table[square.row.index()][square.column.index()];
        let mut row = 0;
        while row < LANES {
            attacks[row] = square.attacks_in(Row::new(row)).bits() as u16;
            row += 1;
        }
        index += 1;
    }
    table
};

/// Masks for counting checks: index 0 counts none, once the support has run out; 1 counts all.
static CHECK_MASKS: [[u16; LANES]; 2] = [[0; LANES], [u16::MAX; LANES]];

/// The vectorised [`Reviser`]: it revises many rows against one at once, and reports nothing.
pub struct AllAtOnce {
    avx2: Avx2,
    queen: Square,
    at_start: Lanes,
    domains: Lanes,
    /// Checks by row. A row is revised at most once per square of the board, so 16 bits are enough.
    checks: Lanes,
    observer: (),
}

impl AllAtOnce {
    #[inline(always)]
    pub fn new(avx2: Avx2, queen: Square, domains: &Domains) -> Self {
        let domains = avx2.pack(&domains.as_chunks().0[0]);
        Self {
            avx2,
            queen,
            at_start: domains,
            domains,
            checks: avx2.lanes([0; LANES]),
            observer: (),
        }
    }

    /// Writes the narrowed domains to `domains`, and returns the totals.
    #[inline(always)]
    pub fn finish(self, result: Result<(), Wipeout>, domains: &mut Domains) -> Narrowing {
        domains.as_chunks_mut().0[0] = self.domains.unpack();
        Narrowing {
            checks: self.checks.sum().into(),
            pruned: self.at_start.without(self.domains).count_ones().sum() as u16,
            wipeout: result.err().map(|Wipeout(row)| row),
        }
    }

    /// Revises `rows` against the leftmost `TESTS` squares of `support`, which is in `against`.
    #[inline(always)]
    fn revise_rows<const TESTS: usize>(
        &mut self,
        rows: RowSet,
        against: Row,
        mut support: u16,
        queue: Option<&mut ArcQueue>,
    ) -> Result<(), Wipeout> {
        let attacks = &ATTACKS[against.index() % LANES];
        let mut unsupported = self.domains.only(rows);
        let mut checks = self.avx2.lanes([0; LANES]);
        for test in 0..TESTS {
            let is_tested = test == 0 || support != 0;
            let check_mask = self.avx2.lanes(CHECK_MASKS[usize::from(is_tested)]);
            let attacked = self.avx2.lanes(attacks[support.trailing_zeros() as usize]);
            checks = checks.plus(unsupported.and(check_mask).count_ones());
            unsupported = unsupported.and(attacked);
            support &= support.wrapping_sub(1);
        }

        let emptied = rows & self.domains.without(unsupported).empty_rows();
        if let Some(first) = emptied.first() {
            // The textbook stops at the first wipeout, so the rows below it must stay unrevised.
            let reached = rows.before(first).with(first);
            self.remove(unsupported.only(reached), checks.only(reached));
            return Err(Wipeout(first));
        }
        self.remove(unsupported, checks);
        if let Some(queue) = queue {
            for row in rows - unsupported.empty_rows() {
                queue.enqueue_neighbours(row, against, &mut ());
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn remove(&mut self, squares: Lanes, checks: Lanes) {
        self.domains = self.domains.without(squares);
        self.checks = self.checks.plus(checks);
    }
}

impl Reviser for AllAtOnce {
    type Observer = ();

    #[inline(always)]
    fn observer(&mut self) -> &mut () {
        &mut self.observer
    }

    #[inline(always)]
    fn revise(
        &mut self,
        rows: RowSet,
        against: Row,
        queue: Option<&mut ArcQueue>,
    ) -> Result<(), Wipeout> {
        self.revise_rows::<MAX_TESTS>(rows, against, self.domains.get(against), queue)
    }

    #[inline(always)]
    fn revise_against_queen(
        &mut self,
        rows: RowSet,
        queue: Option<&mut ArcQueue>,
    ) -> Result<(), Wipeout> {
        let support = 1 << (self.queen.column.index() % LANES);
        self.revise_rows::<1>(rows, self.queen.row, support, queue)
    }
}
