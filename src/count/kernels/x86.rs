//! The inner loops for AVX2 and AVX-512.

use std::arch::x86_64::*;
use std::ops::Range;

use super::{BlockTables, SLACK};

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("popcnt")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx2,bmi2,popcnt")]
pub fn count_block_avx2(block: &[u64], others: &[u64], bits: Range<u32>, tables: &mut BlockTables) -> u64 {
    tables.count(block, others, bits)
}

#[target_feature(enable = "avx512f,avx512vpopcntdq,bmi2,popcnt")]
pub fn count_block_avx512(block: &[u64], others: &[u64], bits: Range<u32>, tables: &mut BlockTables) -> u64 {
    tables.count(block, others, bits)
}

#[target_feature(enable = "avx512f,bmi2,popcnt")]
pub fn sift_avx512(masks: &[u64], keys: &[u64], flip: u64, out: &mut [u64]) -> usize {
    assert!(out.len() >= masks.len() * keys.len() + SLACK);
    let mut len = 0;
    for chunk in keys.chunks(8) {
        let present = ((1u32 << chunk.len()) - 1) as u8;
        // SAFETY: only the lanes that `chunk` has are read.
        let keys = unsafe { _mm512_maskz_loadu_epi64(present, chunk.as_ptr().cast()) };
        let keys = _mm512_xor_si512(keys, _mm512_set1_epi64(flip as i64));
        for &mask in masks {
            let mask = _mm512_set1_epi64(mask as i64);
            let kept = _mm512_mask_testn_epi64_mask(present, keys, mask);
            let unions = _mm512_or_si512(keys, mask);
            // SAFETY: `len` is at most the pairs tested so far, so the assertion leaves room.
            unsafe {
                _mm512_storeu_si512(out.as_mut_ptr().add(len).cast(), _mm512_mask_compress_epi64(unions, kept, unions))
            };
            len += kept.count_ones() as usize;
        }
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
pub fn sift_avx2(masks: &[u64], keys: &[u64], flip: u64, out: &mut [u64]) -> usize {
    assert!(out.len() >= masks.len() * keys.len() + SLACK);
    let mut len = 0;
    for chunk in keys.chunks(4) {
        let present = _mm256_cmpgt_epi64(_mm256_set1_epi64x(chunk.len() as i64), _mm256_setr_epi64x(0, 1, 2, 3));
        // SAFETY: only the lanes that `chunk` has are read.
        let keys = unsafe { _mm256_maskload_epi64(chunk.as_ptr().cast(), present) };
        let keys = _mm256_xor_si256(keys, _mm256_set1_epi64x(flip as i64));
        let present = (1 << chunk.len()) - 1;
        for &mask in masks {
            let mask = _mm256_set1_epi64x(mask as i64);
            let clear = _mm256_cmpeq_epi64(_mm256_and_si256(keys, mask), _mm256_setzero_si256());
            let kept = _mm256_movemask_pd(_mm256_castsi256_pd(clear)) as usize & present;
            // SAFETY: a row of the table is one vector long.
            let order = unsafe { _mm256_loadu_si256(COMPRESS[kept % 16].as_ptr().cast()) };
            let unions = _mm256_permutevar8x32_epi32(_mm256_or_si256(keys, mask), order);
            // SAFETY: `len` is at most the pairs tested so far, so the assertion leaves room.
            unsafe { _mm256_storeu_si256(out.as_mut_ptr().add(len).cast(), unions) };
            len += kept.count_ones() as usize;
        }
    }
    len
}
