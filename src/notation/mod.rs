//! Reads placements, counts and logs out of any text, and writes placements as text. No flag says
//! which notation a text is in.
//!
//! `lexer` cuts a text into tokens, and `runs` finds the lists, pairs and tables among them.
//! `boards` reads those that are placements, `counts` reads the numbers that are left, and
//! `document` puts the two together. `log` reads the log of a search, `reports` this program's own
//! reports, and `large` boards past 32×32.

mod boards;
pub mod counts;
pub mod csplib;
mod document;
mod headings;
mod labels;
pub mod large;
pub mod lexer;
pub mod log;
mod reading;
mod records;
pub mod reports;
mod runs;
mod side_by_side;
#[cfg(test)]
mod tests;
mod text;
mod writing;

pub use self::boards::{STORE_COPIES, UnreadBoard, UnreadKind, is_solution, read_square};
pub use self::document::{
    Hints, ParsedText, ProgramOutput, quote_count, read_answer, read_output, read_with,
};
pub use self::headings::HeadingTracker;
pub use self::labels::{
    CountClaim, algorithm_with_backtracks, announces_a_sample, may_be_counts, names_a_search,
};
pub use self::reading::{Notation, PAST_THE_LIMIT, Reading, ensure_on_board};
pub use self::text::{CRASH_SIGNS, decode};
pub use self::writing::SolutionFormat;

/// A board can be turned and mirrored into this many others.
pub const IMAGES: usize = 7;
/// Larger input is refused.
pub const MAX_BYTES: u64 = 16 << 20;

/// The placements of `text`, when no size is known.
#[cfg(test)]
pub fn read(text: &str, letters: queens::board::Letters) -> anyhow::Result<ParsedText> {
    read_with(
        text,
        Hints {
            letters,
            size: None,
        },
    )
}
