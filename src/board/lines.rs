//! Rows, columns and sets of them. They are separate types so that they cannot be swapped.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

macro_rules! line_and_set {
    ($line:ident, $set:ident, $members:ident, $noun:literal, $origin:literal) => {
        #[doc = concat!("A ", $noun, ", counted from 0 at the ", $origin, ".")]
        ///
        /// ```
        #[doc = concat!("assert_eq!(queens::board::", stringify!($line), "::new(3).index(), 3);")]
        /// ```
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $line(u8);

        impl $line {
            /// # Panics
            /// If `index` is 32 or more.
            #[inline]
            pub const fn new(index: usize) -> Self {
                assert!(index < 32, "no board is larger than 32×32");
                Self(index as u8)
            }

            /// The 0-based index.
            #[inline]
            pub const fn index(self) -> usize {
                // The mask changes nothing, but lets the compiler drop bounds checks.
                (self.0 & 31) as usize
            }
        }

        #[doc = concat!("A set of ", $noun, "s, iterated from the ", $origin, ".")]
        ///
        /// ```
        #[doc = concat!("use queens::board::{", stringify!($line), " as Line, ", stringify!($set), " as Set};")]
        /// let set = Set::from_bits(0b110).without(Line::new(1));
        /// assert_eq!(set.first(), Some(Line::new(2)));
        /// ```
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $set(u32);

        impl $set {
            /// The set with no member.
            pub const EMPTY: Self = Self(0);

            /// The set whose member `i` is bit `i`.
            #[inline]
            pub const fn from_bits(bits: u32) -> Self {
                Self(bits)
            }

            /// Member `i` as bit `i`.
            #[inline]
            pub const fn bits(self) -> u32 {
                self.0
            }

            /// The set of `line` alone.
            #[inline]
            pub const fn only(line: $line) -> Self {
                Self(1 << line.index())
            }

            /// The number of members.
            #[inline]
            pub const fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether there is no member.
            #[inline]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether `line` is a member.
            #[inline]
            pub const fn contains(self, line: $line) -> bool {
                self.0 >> line.index() & 1 == 1
            }

            /// This set with `line` added.
            #[inline]
            #[must_use]
            pub const fn with(self, line: $line) -> Self {
                Self(self.0 | 1 << line.index())
            }

            /// This set with `line` removed.
            #[inline]
            #[must_use]
            pub const fn without(self, line: $line) -> Self {
                Self(self.0 & !(1 << line.index()))
            }

            /// The members with a lower index than `line`.
            #[inline]
            #[must_use]
            pub const fn before(self, line: $line) -> Self {
                Self(self.0 & ((1 << line.index()) - 1))
            }

            /// The member with the lowest index.
            #[inline]
            pub fn first(self) -> Option<$line> {
                (self.0 != 0).then(|| $line(self.0.trailing_zeros() as u8))
            }

            /// The member with the highest index.
            #[inline]
            pub fn last(self) -> Option<$line> {
                self.0.checked_ilog2().map(|index| $line(index as u8))
            }

            /// The members, lowest index first.
            #[inline]
            pub const fn iter(self) -> $members {
                $members(self)
            }
        }

        #[doc = concat!("The members of a [`", stringify!($set), "`], from the ", $origin, ".")]
        ///
        /// ```
        #[doc = concat!("let set = queens::board::", stringify!($set), "::from_bits(0b101);")]
        /// assert!(set.into_iter().map(|member| member.index()).eq([0, 2]));
        /// ```
        #[derive(Debug, Clone)]
        pub struct $members($set);

        impl Iterator for $members {
            type Item = $line;

            #[inline]
            fn next(&mut self) -> Option<$line> {
                let first = self.0.first()?;
                let bits = self.0.bits();
                self.0 = $set(bits & (bits - 1));
                Some(first)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }
        }

        impl ExactSizeIterator for $members {}

        impl FusedIterator for $members {}

        impl IntoIterator for $set {
            type Item = $line;
            type IntoIter = $members;

            #[inline]
            fn into_iter(self) -> $members {
                self.iter()
            }
        }

        impl IntoIterator for &$set {
            type Item = $line;
            type IntoIter = $members;

            #[inline]
            fn into_iter(self) -> $members {
                self.iter()
            }
        }

        impl BitAnd for $set {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl BitOr for $set {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl BitOrAssign for $set {
            #[inline]
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl Sub for $set {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl SubAssign for $set {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl FromIterator<$line> for $set {
            fn from_iter<I: IntoIterator<Item = $line>>(lines: I) -> Self {
                lines.into_iter().fold(Self::EMPTY, Self::with)
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter().map($line::index)).finish()
            }
        }
    };
}

line_and_set!(Row, RowSet, Rows, "row", "top");
line_and_set!(Column, ColumnSet, Columns, "column", "left");

impl Row {
    /// How many rows apart the two are.
    #[inline]
    pub const fn distance(self, other: Row) -> u32 {
        self.index().abs_diff(other.index()) as u32
    }
}

impl ColumnSet {
    /// Each member as a set of its own, from the left.
    #[inline]
    pub(crate) fn singletons(mut self) -> impl Iterator<Item = ColumnSet> {
        std::iter::from_fn(move || {
            let first = Self(self.0 & self.0.wrapping_neg());
            (!self.is_empty()).then(|| {
                self.0 &= self.0 - 1;
                first
            })
        })
    }

    /// The columns that queens on these columns attack in a row `distance` away, on a 32×32 board.
    /// For a smaller board, intersect the result with its [`columns`](super::Size::columns).
    #[inline]
    #[must_use]
    pub const fn attacks_at(self, distance: u32) -> Self {
        Self(self.0 | self.0.unbounded_shl(distance) | self.0.unbounded_shr(distance))
    }
}
