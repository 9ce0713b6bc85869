//! Random numbers from a seed. Seeds are quoted in people's work, so a seed gives the same numbers
//! on every platform and in every release.

/// Steele, Lea and Flood's SplitMix64, with Vigna's constants.
///
/// ```
/// let mut generator = queens::random::Generator::new(0);
/// assert_eq!(generator.draw(), 0xE220_A839_7B1D_CDAF);
/// assert!(generator.below(6) < 6);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Generator(u64);

impl Generator {
    /// The generator of `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next 64 bits.
    #[inline]
    pub const fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed = self.0;
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    /// A number from 0 to `bound - 1`, or 0 if `bound` is 0. The bias is under `bound` in 2⁶⁴.
    #[inline]
    pub const fn below(&mut self, bound: usize) -> usize {
        ((self.draw() as u128 * bound as u128) >> u64::BITS) as usize
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub const fn fraction(&mut self) -> f64 {
        const BITS: u32 = f64::MANTISSA_DIGITS;
        (self.draw() >> (u64::BITS - BITS)) as f64 / (1_u64 << BITS) as f64
    }

    /// Puts `items` in a random order, by Fisher and Yates's method.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            let chosen = self.draw() % (last as u64 + 1);
            items.swap(last, chosen as usize);
        }
    }

    /// A random one of `items`, or `None` if there are none.
    pub fn choose<T>(&mut self, items: impl IntoIterator<Item = T> + Clone) -> Option<T> {
        let index = self.below(items.clone().into_iter().count());
        items.into_iter().nth(index)
    }
}
