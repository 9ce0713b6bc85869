//! Reads boards past 32×32, and names their squares. Such a board is a list with a number or a
//! square for each row, and is streamed, since it may take gigabytes.

mod lists;
mod reading;

use queens::board::Letters;
use queens::local::Queen;

pub use self::reading::{LargeBoard, LargeBoardReader, LargeNotation, Remainder, StreamLayout};

const ALPHABET: usize = 26;
/// The most letters in a square's name. It is enough for the largest board.
const MAX_LETTERS: usize = 6;

/// The name of a square on any board, such as `5B` or `1000ALL`. Letters go on as a spreadsheet's
/// do: `Z`, `AA`, … `ZZ`, `AAA`.
pub fn name(queen: Queen, letters: Letters) -> String {
    let mut name = Vec::new();
    push_name(queen, letters, &mut name);
    String::from_utf8_lossy(&name).into_owned()
}

pub(super) fn push_name(queen: Queen, letters: Letters, text: &mut Vec<u8>) {
    let Queen {
        row: lettered,
        column: numbered,
    } = orient(queen, letters);
    text.extend_from_slice(itoa::Buffer::new().format(numbered as u32 + 1).as_bytes());
    let start = text.len();
    let mut rest = lettered + 1;
    while rest > 0 {
        text.push(b'A' + ((rest - 1) % ALPHABET) as u8);
        rest = (rest - 1) / ALPHABET;
    }
    text[start..].reverse();
}

/// Swaps row and column if the columns are lettered, so that `row` is the lettered axis.
fn orient(queen: Queen, letters: Letters) -> Queen {
    match letters {
        Letters::Rows => queen,
        Letters::Columns => Queen::at(queen.column, queen.row),
    }
}

/// Reads a square such as `500AB`, `ab500`, or `R28C500` for row 28 and column 500.
pub(super) fn read_queen(word: &[u8], letters: Letters) -> Option<Queen> {
    let mut runs = word.chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
    let runs = [
        runs.next(),
        runs.next(),
        runs.next(),
        runs.next(),
        runs.next(),
    ];
    match runs {
        [
            Some(b"R" | b"r"),
            Some(row),
            Some(b"C" | b"c"),
            Some(column),
            None,
        ] => Some(Queen::at(index(row)?, index(column)?)),
        [Some(first), Some(second), None, ..] => {
            let square = |number, label| Some(Queen::at(label_index(label)?, index(number)?));
            Some(orient(
                square(first, second).or(square(second, first))?,
                letters,
            ))
        }
        _ => None,
    }
}

/// Reads a text of squares. None if it has none, or has anything else.
pub fn read_queens(text: &str, letters: Letters) -> Option<Vec<Queen>> {
    let words = text.as_bytes().split(|byte| b" \t\r\n,;".contains(byte));
    let queens: Option<Vec<Queen>> = words
        .filter(|word| !word.is_empty())
        .map(|word| read_queen(word, letters))
        .collect();
    queens.filter(|queens| !queens.is_empty())
}

/// Reads digits. The number is capped at `u32::MAX`, which is off every board.
pub(super) fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0_u32, |number, digit| {
        let value = u32::from(digit.wrapping_sub(b'0'));
        (value < 10).then(|| number.saturating_mul(10).saturating_add(value))
    })
}

/// The 0-based index of a number that counts from 1.
fn index(digits: &[u8]) -> Option<usize> {
    (number(digits)? as usize).checked_sub(1)
}

/// The 0-based index of letters: `A` is 0, and `AA` is 26.
fn label_index(label: &[u8]) -> Option<usize> {
    let is_label = label.len() <= MAX_LETTERS && label.iter().all(u8::is_ascii_alphabetic);
    let digits = label
        .iter()
        .map(|letter| usize::from(letter.to_ascii_uppercase() - b'A') + 1);
    is_label.then(|| digits.fold(0, |number, digit| number * ALPHABET + digit) - 1)
}

#[cfg(test)]
mod tests {
    use queens::board::Size;

    use super::*;

    #[test]
    fn names_go_on_from_those_of_small_boards_and_are_read_back() {
        for letters in [Letters::Rows, Letters::Columns] {
            for square in Size::new(Size::MAX).unwrap().squares() {
                assert_eq!(name(square.into(), letters), letters.square(square));
            }
            for row in [0, 701, 702, 18_277, 99_999_999] {
                let queen = Queen::at(row, 99_999_999 - row);
                assert_eq!(
                    read_queens(&name(queen, letters), letters),
                    Some(vec![queen])
                );
            }
        }
        let read = |text| read_queens(text, Letters::Rows);
        assert_eq!(
            read("500AB, ab500;r28c500"),
            Some(vec![Queen::at(27, 499); 3])
        );
        for text in [
            "", "0A", "5", "A", "1A2", "R0C1", "1A (2,3)", "1ABCDEFG", "1é",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
