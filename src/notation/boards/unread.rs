//! What looks like a board, but is not read as one.

/// The advice for a program whose solutions have lost their queens.
pub const STORE_COPIES: &str =
    "If the program stores its solutions to print them later, it must store copies";

/// Something that looks like a board, but is not read.
#[derive(Debug, Clone, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct UnreadBoard {
    pub line: usize,
    pub cause: String,
    pub kind: UnreadKind,
    /// Where it starts, in bytes.
    pub(super) start: usize,
    pub(super) report_when: ReportWhen,
    /// How many queens it has, if it is printed like the other boards.
    pub(super) queens: Option<usize>,
}

/// Why a board is not read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum UnreadKind {
    /// It might be read if it were printed in another way.
    Misprinted,
    /// It has lost its queens.
    Empty,
    /// It may be no part of the answer, or something may be missing there.
    Doubtful,
}

/// When the user is told of an unread board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ReportWhen {
    /// Even if another reader sees a board there.
    Always,
    /// Even beside boards that could be read.
    BesideBoards,
    /// Only if the text has no readable board.
    Alone,
}

impl UnreadBoard {
    pub(super) fn new(line: usize, start: usize, cause: impl Into<String>) -> Self {
        Self {
            line,
            cause: cause.into(),
            kind: UnreadKind::Misprinted,
            start,
            report_when: ReportWhen::BesideBoards,
            queens: None,
        }
    }

    pub fn of_kind(kind: UnreadKind, line: usize, cause: &str) -> Self {
        let cause = match kind {
            UnreadKind::Empty => format!("{cause}. {STORE_COPIES}"),
            _ => cause.into(),
        };
        Self {
            kind,
            ..Self::new(line, 0, cause)
        }
    }

    /// A board with so many `queens` that is printed like those with `side` rows, but is not one.
    pub(super) fn misshapen(line: u32, start: usize, queens: usize, side: usize) -> Self {
        let fault = match queens == side {
            true => format!("a queen off the {side}×{side} board"),
            false => format!("{queens} queens, not {side}"),
        };
        let cause = format!("it is printed like the boards around it, but has {fault}");
        Self {
            queens: Some(queens),
            ..Self::new(line as usize, start, cause)
        }
    }
}
