//! What a notation makes of a line.

use super::spread::Fragment;

pub enum Outcome {
    /// It has added candidates or a doubt.
    Offered,
    /// The line may hold a part of a placement.
    Fragment(Fragment),
    Nothing,
}
