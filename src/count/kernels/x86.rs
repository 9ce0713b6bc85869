//! The inner loops for AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::ops::Range;

use super::block::{BlockTables, KeySet, MatchCounter};
use super::vectors::SLACK;

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub fn count_block_avx2(
    block: &[u64],
    others: &[u64],
    bits: Range<u32>,
    tables: &mut BlockTables,
) -> u64 {
    tables.count(block, others, bits, Avx2Counter(_mm256_setzero_si256()))
}

#[target_feature(enable = "avx512f,avx512vpopcntdq,bmi2,popcnt")]
pub fn count_block_avx512(
    block: &[u64],
    others: &[u64],
    bits: Range<u32>,
    tables: &mut BlockTables,
) -> u64 {
    tables.count(block, others, bits, Avx512Counter(_mm512_setzero_si512()))
}

/// Four running counts. It is made only where AVX2 is enabled.
struct Avx2Counter(__m256i);

impl MatchCounter for Avx2Counter {
    #[inline(always)]
    fn add_common<const SETS: usize>(&mut self, sets: [&KeySet; SETS]) {
        // SAFETY: `self` proves that AVX2 is available; a set is two aligned vectors long.
        unsafe {
            // AVX2 cannot count bits, but it can look up the count of each nibble.
            let nibble_counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
            ));
            let nibble_mask = _mm256_set1_epi8(0x0f);
            let mut bytes = _mm256_setzero_si256();
            for lanes in [0..4, 4..8] {
                let mut common = _mm256_set1_epi8(-1);
                for set in sets {
                    common = _mm256_and_si256(
                        common,
                        _mm256_load_si256(set.0[lanes.clone()].as_ptr().cast()),
                    );
                }
                for nibbles in [common, _mm256_srli_epi64::<4>(common)] {
                    bytes = _mm256_add_epi8(
                        bytes,
                        _mm256_shuffle_epi8(nibble_counts, _mm256_and_si256(nibbles, nibble_mask)),
                    );
                }
            }
            self.0 = _mm256_add_epi64(self.0, _mm256_sad_epu8(bytes, _mm256_setzero_si256()));
        }
    }

    #[inline(always)]
    fn total(self) -> u64 {
        // SAFETY: the vector is four plain integers.
        unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.0) }
            .iter()
            .sum()
    }
}

/// Eight running counts. It is made only where AVX-512 and its bit count are enabled.
struct Avx512Counter(__m512i);

impl MatchCounter for Avx512Counter {
    #[inline(always)]
    fn add_common<const SETS: usize>(&mut self, sets: [&KeySet; SETS]) {
        // SAFETY: `self` proves that AVX-512 is available; a set is one aligned vector long.
        unsafe {
            let mut common = _mm512_set1_epi8(-1);
            for set in sets {
                common = _mm512_and_si512(common, _mm512_load_si512(set.0.as_ptr().cast()));
            }
            self.0 = _mm512_add_epi64(self.0, _mm512_popcnt_epi64(common));
        }
    }

    #[inline(always)]
    fn total(self) -> u64 {
        // SAFETY: `self` proves that AVX-512 is available.
        unsafe { _mm512_reduce_add_epi64(self.0) as u64 }
    }
}

#[target_feature(enable = "avx512f,bmi2,popcnt")]
pub fn disjoint_unions_avx512(masks: &[u64], keys: &[u64], flip: u64, out: &mut [u64]) -> usize {
    assert!(out.len() >= masks.len() * keys.len() + SLACK);
    let mut len = 0;
    let mut write_unions = |keys: __m512i, present: u8, mask: u64| {
        let keys = _mm512_xor_si512(keys, _mm512_set1_epi64(flip as i64));
        let mask = _mm512_set1_epi64(mask as i64);
        let kept = _mm512_mask_testn_epi64_mask(present, keys, mask);
        let unions = _mm512_or_si512(keys, mask);
        let unions = _mm512_mask_compress_epi64(unions, kept, unions);
        // SAFETY: `len` is at most the pairs tested so far, so the assertion leaves room.
        unsafe { _mm512_storeu_si512(out.as_mut_ptr().add(len).cast(), unions) };
        len += kept.count_ones() as usize;
    };
    let (chunks, rest) = keys.as_chunks::<8>();
    let present = (1 << rest.len()) - 1;
    // SAFETY: only the lanes that `rest` has are read.
    let rest = unsafe { _mm512_maskz_loadu_epi64(present, rest.as_ptr().cast()) };
    for &mask in masks {
        for chunk in chunks {
            // SAFETY: a chunk is one vector long.
            let keys = unsafe { _mm512_loadu_si512(chunk.as_ptr().cast()) };
            write_unions(keys, u8::MAX, mask);
        }
        write_unions(rest, present, mask);
    }
    len
}

/// For each set of four 64-bit lanes, the 32-bit permutation that moves them to the front.
static COMPRESS: [[u32; 8]; 16] = {
    let mut table = [[0; 8]; 16];
    let mut set = 0;
    while set < 16 {
        let (mut lane, mut kept) = (0, 0);
        while lane < 4 {
            table[set][2 * kept] = 2 * lane;
            table[set][2 * kept + 1] = 2 * lane + 1;
            kept += set >> lane & 1;
            lane += 1;
        }
        set += 1;
    }
    table
};

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub fn disjoint_unions_avx2(masks: &[u64], keys: &[u64], flip: u64, out: &mut [u64]) -> usize {
    assert!(out.len() >= masks.len() * keys.len() + SLACK);
    let mut len = 0;
    let mut write_unions = |keys: __m256i, present: usize, mask: u64| {
        let keys = _mm256_xor_si256(keys, _mm256_set1_epi64x(flip as i64));
        let mask = _mm256_set1_epi64x(mask as i64);
        let clear = _mm256_cmpeq_epi64(_mm256_and_si256(keys, mask), _mm256_setzero_si256());
        let kept = _mm256_movemask_pd(_mm256_castsi256_pd(clear)) as usize & present;
        // SAFETY: a row of the table is one vector long.
        let order = unsafe { _mm256_loadu_si256(COMPRESS[kept].as_ptr().cast()) };
        let unions = _mm256_permutevar8x32_epi32(_mm256_or_si256(keys, mask), order);
        // SAFETY: `len` is at most the pairs tested so far, so the assertion leaves room.
        unsafe { _mm256_storeu_si256(out.as_mut_ptr().add(len).cast(), unions) };
        len += kept.count_ones() as usize;
    };
    let (chunks, rest) = keys.as_chunks::<4>();
    let lanes = _mm256_cmpgt_epi64(
        _mm256_set1_epi64x(rest.len() as i64),
        _mm256_setr_epi64x(0, 1, 2, 3),
    );
    let present = (1 << rest.len()) - 1;
    // SAFETY: only the lanes that `rest` has are read.
    let rest = unsafe { _mm256_maskload_epi64(rest.as_ptr().cast(), lanes) };
    for &mask in masks {
        for chunk in chunks {
            // SAFETY: a chunk is one vector long.
            let keys = unsafe { _mm256_loadu_si256(chunk.as_ptr().cast()) };
            write_unions(keys, 0b1111, mask);
        }
        write_unions(rest, present, mask);
    }
    len
}

/// Asks for the start of `keys` to be brought into the cache.
#[inline]
pub fn prefetch(keys: &[u64]) {
    for line in 0..6 {
        // SAFETY: every x86-64 has the instruction, and it is harmless at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(keys.as_ptr().wrapping_add(8 * line).cast()) };
    }
}
