//! The vector kernel of the solver: a 16×16 board in one AVX2 register, a 16-bit lane to a row.

use std::arch::x86_64::*;
use std::mem::transmute;

use crate::board::{ColumnSet, Row, RowSet};

/// The largest board side that fits in the register.
pub const LANES: usize = 16;

/// Proof that this processor has AVX2, and the bit instructions that [`Avx2::enable`] uses.
#[derive(Debug, Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let is_available = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_available.then_some(Self(()))
    }

    /// Runs `work`. Only the code that is inlined into it is compiled for AVX2.
    #[inline(always)]
    pub fn enable<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        #[inline]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the features were detected, as `self` exists.
        unsafe { with_avx2(work) }
    }

    #[inline(always)]
    pub fn lanes(self, values: [u16; LANES]) -> Lanes {
        // SAFETY: both types are 32 plain bytes.
        Lanes(unsafe { transmute::<[u16; LANES], __m256i>(values) })
    }

    /// Packs `rows` into 16-bit lanes. No row may have a column past the 16th.
    #[inline(always)]
    pub fn pack(self, rows: &[ColumnSet; LANES]) -> Lanes {
        // SAFETY: `self` proves that AVX2 is available; a set is a plain `u32`.
        unsafe {
            let [top_rows, bottom_rows] = transmute::<[ColumnSet; LANES], [__m256i; 2]>(*rows);
            let interleaved = _mm256_packus_epi32(top_rows, bottom_rows);
            Lanes(_mm256_permute4x64_epi64::<0b11_01_10_00>(interleaved))
        }
    }
}

/// For each row, a set of columns or a count. It is made only by an [`Avx2`].
#[derive(Clone, Copy)]
pub struct Lanes(__m256i);

impl Lanes {
    #[inline(always)]
    pub fn unpack(self) -> [ColumnSet; LANES] {
        // SAFETY: `self` proves that AVX2 is available; any `u32` is a set.
        unsafe {
            let top_rows = _mm256_cvtepu16_epi32(_mm256_castsi256_si128(self.0));
            let bottom_rows = _mm256_cvtepu16_epi32(_mm256_extracti128_si256::<1>(self.0));
            transmute::<[__m256i; 2], [ColumnSet; LANES]>([top_rows, bottom_rows])
        }
    }

    #[inline(always)]
    pub fn get(self, row: Row) -> u16 {
        // SAFETY: both types are 32 plain bytes.
        let values = unsafe { transmute::<__m256i, [u16; LANES]>(self.0) };
        values[row.index() % LANES]
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        // SAFETY: `self` proves that AVX2 is available.
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        // SAFETY: `self` proves that AVX2 is available.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        // SAFETY: `self` proves that AVX2 is available.
        Self(unsafe { _mm256_add_epi16(self.0, other.0) })
    }

    /// The lanes of `rows`. The others are emptied.
    #[inline(always)]
    pub fn only(self, rows: RowSet) -> Self {
        // SAFETY: `self` proves that AVX2 is available.
        unsafe {
            #[rustfmt::skip]
            let own_bit = _mm256_setr_epi16(
                1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, i16::MIN,
            );
            let wanted = _mm256_and_si256(_mm256_set1_epi16(rows.bits() as i16), own_bit);
            self.and(Self(_mm256_cmpeq_epi16(wanted, own_bit)))
        }
    }

    #[inline(always)]
    pub fn empty_rows(self) -> RowSet {
        // SAFETY: `self` proves that AVX2 is available.
        unsafe {
            let is_empty = _mm256_cmpeq_epi16(self.0, _mm256_setzero_si256());
            let top_rows = _mm256_castsi256_si128(is_empty);
            let bottom_rows = _mm256_extracti128_si256::<1>(is_empty);
            RowSet::from_bits(_mm_movemask_epi8(_mm_packs_epi16(top_rows, bottom_rows)) as u32)
        }
    }

    /// The number of squares in each row.
    #[inline(always)]
    pub fn count_ones(self) -> Self {
        // SAFETY: `self` proves that AVX2 is available.
        unsafe {
            // AVX2 cannot count bits, but it can look up the count of each nibble.
            let nibble_counts = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let nibble_counts = _mm256_broadcastsi128_si256(nibble_counts);
            let nibble_mask = _mm256_set1_epi8(0x0f);
            let low = _mm256_and_si256(self.0, nibble_mask);
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble_mask);
            let bytes = _mm256_add_epi8(
                _mm256_shuffle_epi8(nibble_counts, low),
                _mm256_shuffle_epi8(nibble_counts, high),
            );
            Self(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)))
        }
    }

    /// The sum of the lanes, each of which must be below 32,768.
    #[inline(always)]
    pub fn sum(self) -> u32 {
        // SAFETY: `self` proves that AVX2 is available.
        unsafe {
            let eight = _mm256_madd_epi16(self.0, _mm256_set1_epi16(1));
            let high = _mm256_extracti128_si256::<1>(eight);
            let four = _mm_add_epi32(_mm256_castsi256_si128(eight), high);
            let two = _mm_add_epi32(four, _mm_srli_si128::<8>(four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_si128::<4>(two))) as u32
        }
    }
}
