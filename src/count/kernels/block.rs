//! Testing one key against 512 at a time. This is portable code, all inlined so that the compiler
//! vectorises it with the instructions that the calling function enables.

use std::array::from_fn;
use std::ops::Range;

/// The most keys in a block.
pub const BLOCK_KEYS: usize = 512;
const LANES: usize = BLOCK_KEYS / 64;
/// Keys are looked up in slices of this many bits. A slice's table takes 4 KiB, so the five of a
/// typical key stay in the L1 cache.
const SLICE_BITS: usize = 6;
const MAX_SLICES: usize = 9;

/// One bit for each key of a block.
#[derive(Debug, Clone, Copy)]
#[repr(align(64))]
pub(super) struct KeySet(pub [u64; LANES]);

impl KeySet {
    #[inline(always)]
    fn zip(self, other: KeySet, combine: impl Fn(u64, u64) -> u64) -> KeySet {
        KeySet(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

/// For each slice of a key and each value of it, the block's keys that share no bit with the value.
#[derive(Debug)]
pub struct BlockTables([[KeySet; 1 << SLICE_BITS]; MAX_SLICES]);

impl BlockTables {
    pub fn new() -> Box<Self> {
        Box::new(Self([[KeySet([0; LANES]); 1 << SLICE_BITS]; MAX_SLICES]))
    }

    #[inline(always)]
    pub(super) fn count(
        &mut self,
        block: &[u64],
        others: &[u64],
        bits: Range<u32>,
        counter: impl MatchCounter,
    ) -> u64 {
        let slices = bits.len().div_ceil(SLICE_BITS).max(4);
        self.tabulate(block, bits.clone(), slices);
        match slices {
            4 => self.look_up::<4>(others, bits.start, counter),
            5 => self.look_up::<5>(others, bits.start, counter),
            6 => self.look_up::<6>(others, bits.start, counter),
            7 => self.look_up::<7>(others, bits.start, counter),
            8 => self.look_up::<8>(others, bits.start, counter),
            _ => self.look_up::<MAX_SLICES>(others, bits.start, counter),
        }
    }

    #[inline(always)]
    fn tabulate(&mut self, block: &[u64], bits: Range<u32>, slices: usize) {
        let holders = holders_of_each_bit(block, bits);
        // Key `i` is bit `i / LANES` of lane `i % LANES`.
        let keys_in = |lane: usize| (block.len() + LANES - 1 - lane) / LANES;
        let all_keys = KeySet(from_fn(|lane| {
            u64::MAX.unbounded_shr(64 - keys_in(lane) as u32)
        }));
        for (table, holders) in self.0[..slices]
            .iter_mut()
            .zip(holders.chunks_exact(SLICE_BITS))
        {
            // Each further bit doubles the table.
            table[0] = all_keys;
            for (bit, holder) in holders.iter().enumerate() {
                let (known, new) = table.split_at_mut(1 << bit);
                for (new, known) in new.iter_mut().zip(known) {
                    *new = known.zip(*holder, |clear, holder| clear & !holder);
                }
            }
        }
    }

    #[inline(always)]
    fn look_up<const SLICES: usize>(
        &self,
        others: &[u64],
        first_bit: u32,
        mut counter: impl MatchCounter,
    ) -> u64 {
        for key in others {
            let key = key >> first_bit;
            counter.add_common::<SLICES>(from_fn(|slice| {
                &self.0[slice][(key >> (slice * SLICE_BITS)) as usize % (1 << SLICE_BITS)]
            }));
        }
        counter.total()
    }
}

/// The innermost loop, which each instruction set does in its own way.
pub(super) trait MatchCounter {
    /// Adds the number of keys that are in all of `sets`.
    fn add_common<const SETS: usize>(&mut self, sets: [&KeySet; SETS]);
    fn total(self) -> u64;
}

impl MatchCounter for u64 {
    #[inline(always)]
    fn add_common<const SETS: usize>(&mut self, sets: [&KeySet; SETS]) {
        let common = sets[1..]
            .iter()
            .fold(*sets[0], |common, set| common.zip(**set, |a, b| a & b));
        *self += common
            .0
            .iter()
            .map(|lane| u64::from(lane.count_ones()))
            .sum::<u64>();
    }

    fn total(self) -> u64 {
        self
    }
}

/// For each of `bits`, the set of keys that hold it: a 64×64 bit transposition in every lane.
#[inline(always)]
fn holders_of_each_bit(block: &[u64], bits: Range<u32>) -> [KeySet; 64] {
    let mut matrix = [KeySet([0; LANES]); 64];
    let wanted = (1 << bits.len()) - 1;
    let (whole, rest) = block.as_chunks::<LANES>();
    for (row, keys) in matrix.iter_mut().zip(whole) {
        *row = KeySet(keys.map(|key| key >> bits.start & wanted));
    }
    for (lane, key) in rest.iter().enumerate() {
        matrix[whole.len()].0[lane] = key >> bits.start & wanted;
    }
    swap_quadrants::<32>(&mut matrix, 0x0000_0000_FFFF_FFFF);
    let rows = if bits.len() <= 32 {
        &mut matrix[..32]
    } else {
        &mut matrix[..]
    };
    swap_quadrants::<16>(rows, 0x0000_FFFF_0000_FFFF);
    swap_quadrants::<8>(rows, 0x00FF_00FF_00FF_00FF);
    swap_quadrants::<4>(rows, 0x0F0F_0F0F_0F0F_0F0F);
    swap_quadrants::<2>(rows, 0x3333_3333_3333_3333);
    swap_quadrants::<1>(rows, 0x5555_5555_5555_5555);
    matrix
}

/// In every tile of `2 * SIDE` rows and bits, swaps the two off-diagonal quadrants.
#[inline(always)]
fn swap_quadrants<const SIDE: usize>(rows: &mut [KeySet], low_bits: u64) {
    for tile in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = tile.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            (*upper, *lower) = (
                upper.zip(*lower, |upper, lower| {
                    upper & low_bits | lower << SIDE & !low_bits
                }),
                upper.zip(*lower, |upper, lower| {
                    upper >> SIDE & low_bits | lower & !low_bits
                }),
            );
        }
    }
}
