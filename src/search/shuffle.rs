//! The shuffle behind `+random`. Seeds are quoted in people's work, so it must never change.

use crate::board::{Size, Square};
use crate::random::Generator;

/// Shuffles `items` in a way that depends only on `seed` and `queens`, oldest first.
pub(super) fn shuffle<T>(items: &mut [T], seed: u64, queens: impl Iterator<Item = Square>) {
    let mut generator = Generator::new(seed);
    for queen in queens {
        let number = queen.row.index() * Size::MAX + queen.column.index();
        generator = Generator::new(generator.draw() ^ number as u64);
    }
    generator.shuffle(items);
}
