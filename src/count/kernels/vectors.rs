//! Choosing a kernel at run time.

use std::ops::Range;

use super::block::BlockTables;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// A set of vector instructions that this processor has. All give the same counts.
///
/// ```
/// let names: Vec<_> = queens::count::Vectors::available().map(|vectors| vectors.name()).collect();
/// assert_eq!(names.last(), Some(&"portable"));
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vectors(SimdLevel);

/// A level other than `Portable` is made only after its features were detected.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum SimdLevel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Vectors {
    /// Those that this processor has, the fastest first.
    pub fn available() -> impl Iterator<Item = Vectors> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            x86::has_avx512().then_some(SimdLevel::Avx512),
            #[cfg(target_arch = "x86_64")]
            x86::has_avx2().then_some(SimdLevel::Avx2),
            Some(SimdLevel::Portable),
        ];
        levels.into_iter().flatten().map(Vectors)
    }

    /// The fastest that this processor has.
    pub fn best() -> Self {
        Self::available()
            .next()
            .unwrap_or(Self(SimdLevel::Portable))
    }

    /// `avx512`, `avx2` or `portable`.
    pub const fn name(self) -> &'static str {
        match self.0 {
            SimdLevel::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512 => "avx512",
        }
    }

    /// XORs each of `keys` with `flip`, then writes `key | mask` to `out` for each of `masks` that
    /// shares no bit with it. Returns how many. `out` needs room for all pairs plus `SLACK`.
    #[inline]
    pub(super) fn disjoint_unions(
        self,
        masks: &[u64],
        keys: &[u64],
        flip: u64,
        out: &mut [u64],
    ) -> usize {
        match self.0 {
            SimdLevel::Portable => disjoint_unions_portable(masks, keys, flip, out),
            // SAFETY: this level exists only where its features were detected.
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2 => unsafe { x86::disjoint_unions_avx2(masks, keys, flip, out) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512 => unsafe { x86::disjoint_unions_avx512(masks, keys, flip, out) },
        }
    }

    /// Counts the pairs from `block` (at most `BLOCK_KEYS`) and `others` that share none of `bits`.
    pub(in crate::count) fn count_block(
        self,
        block: &[u64],
        others: &[u64],
        bits: Range<u32>,
        tables: &mut BlockTables,
    ) -> u64 {
        match self.0 {
            SimdLevel::Portable => tables.count(block, others, bits, 0),
            // SAFETY: this level exists only where its features were detected.
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx2 => unsafe { x86::count_block_avx2(block, others, bits, tables) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            SimdLevel::Avx512 => unsafe { x86::count_block_avx512(block, others, bits, tables) },
        }
    }
}

/// How many keys `disjoint_unions` may overwrite past its results: the widest vector's length.
pub const SLACK: usize = 8;

/// [`Vectors::disjoint_unions`] without vector instructions.
fn disjoint_unions_portable(masks: &[u64], keys: &[u64], flip: u64, out: &mut [u64]) -> usize {
    let mut len = 0;
    for mask in masks {
        for key in keys.iter().map(|key| key ^ flip) {
            // Writing always and keeping sometimes avoids a branch that cannot be predicted.
            out[len] = key | mask;
            len += usize::from(key & mask == 0);
        }
    }
    len
}
