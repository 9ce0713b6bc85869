//! Listing and counting solutions. No total is hard-coded, and no code is shared with
//! [`search`](crate::search) except the board's types.
//!
//! # How [`Counter`] counts
//!
//! It does not backtrack. It cuts the board in two, lists the ways to fill each half (the *tops*
//! and the *bottoms*), and counts the pairs that fit.
//!
//! 1. **Units** (`units.rs`). Fix the set of columns that the top half uses (and, for odd N, the
//!    queen of the middle row). The bottom half must use the other columns. Units are
//!    independent, so they are grouped into *parts*, which threads or machines can share out.
//!    Units that are images of each other under a symmetry are counted once and weighted.
//! 2. **Keys** (`keys.rs`). Within a unit, a top and a bottom can only clash on a diagonal that
//!    crosses the cut. A half is reduced to its *key*, one bit for each such diagonal that it
//!    holds. Two halves make a solution exactly when their keys share no bit.
//! 3. **Halves** (`halves.rs`). A half is two bands of rows. Bands are tabulated by column set,
//!    and each band on some of the half's columns is paired with each on the rest, by a vector
//!    test that has no branch.
//! 4. **Buckets** (`join.rs`). The tops are split on the most central diagonal: those that hold
//!    it need only be tested against the bottoms that do not. Splitting goes on, each time
//!    skipping about a quarter of the pairs, until a bucket has at most 512 tops.
//! 5. **Blocks** (`kernels/block.rs`). A bucket is turned into tables that give, for any six
//!    bits of a bottom's key, the 512-bit set of tops that share none of them. Testing one
//!    bottom against 512 tops then takes four to nine loads and ANDs, and a bit count.
//!
//! Boards with few free rows are enumerated by [`Solutions`] instead. So are boards over 27×27, if
//! at most 22 rows are free.

mod classes;
mod counter;
mod halves;
mod join;
#[allow(unsafe_code, reason = "vector instructions")]
mod kernels;
mod keys;
mod solutions;
mod units;

pub use classes::classes_from_total;
pub use counter::{Counter, TooLarge, Workspace};
pub use kernels::Vectors;
pub use solutions::{Order, Solutions};
