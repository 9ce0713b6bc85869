//! Reads the squares of a grid's row, each as one symbol: `| . | ♛ | . | . |` gives `.Q..`.

use std::collections::BTreeSet;

use super::MIN_BELIEVED_SIDE;
use crate::notation::lexer::tokens;
use crate::notation::runs::has_words;

/// Every way to draw a queen is turned into this symbol.
pub const QUEEN: char = 'Q';
/// A square that is drawn as spaces, or as nothing.
pub const BLANK: char = ' ';
/// A row may start with this many words, as in `Row 1:`.
const MAX_LABEL_WORDS: usize = 3;

/// The squares of one row, each as one symbol.
#[derive(Debug, Clone, Default)]
pub struct RowSymbols {
    pub symbols: Vec<char>,
    /// How many numbers, such as counts, stand to the right of the squares.
    pub numbers_beside: usize,
}

pub fn is_queen(symbol: char) -> bool {
    matches!(
        symbol,
        'Q' | 'q' | '♛' | '♕' | '♚' | '♔' | '♀' | '👑' | '👸'
    )
}

/// Whether `symbol` only surrounds a square, as brackets and quotes do.
fn is_wrapper(symbol: char) -> bool {
    matches!(
        symbol,
        '[' | ']' | '(' | ')' | '{' | '}' | '<' | '>' | '\'' | '"' | ' ' | '\t' | '\n'
    )
}

/// The symbol of a square that is drawn with one character. `1` and `x` may turn out to be queens.
fn symbol(drawn: char) -> Option<char> {
    match drawn {
        '.' | '0' | '1' | BLANK => Some(drawn),
        _ if is_queen(drawn) => Some(QUEEN),
        // Lines of a frame, and arrows.
        '\u{2500}'..='\u{257f}' | '\u{2190}'..='\u{21ff}' => None,
        _ if !drawn.is_ascii() => (!drawn.is_alphanumeric()).then_some(drawn),
        _ => "_-*#/+~=@$%&oOxXR".contains(drawn).then_some(drawn),
    }
}

/// The symbol of a square that is written as `text`.
fn square_symbol(text: &str) -> Option<char> {
    let text = text.trim_matches(is_wrapper);
    let is_any = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(text));
    let mut drawn = text.chars();
    match (drawn.next(), drawn.next()) {
        (None, _) => Some(BLANK),
        (Some(only), None) => symbol(only),
        _ if is_any(&["true"]) => Some('X'),
        _ if is_any(&["false", "none", "null"]) => Some('.'),
        _ if text == "-1" => Some('0'),
        (Some(digit @ ('0' | '1')), Some('.')) if drawn.all(|c| c == '0') => Some(digit),
        // `###` is shading, and `_Q_` a queen on it.
        (Some(first), _) => {
            let is_shading = text.chars().all(|c| c == first || is_queen(c));
            let is_square = is_shading && !first.is_alphanumeric() && text.chars().count() <= 3;
            symbol(if text.contains(is_queen) {
                QUEEN
            } else {
                first
            })
            .filter(|_| is_square)
        }
    }
}

/// `line` without a label or a prompt before its squares, such as `Board:`.
pub fn after_label(line: &str) -> &str {
    let Some(end) = line.bytes().rposition(|byte| byte == b':' || byte == b'?') else {
        return line;
    };
    let (label, row) = (&line[..end], &line[end + 1..]);
    // A prompt may go on after its colon, as in `Enter the size: N = Q . . .`.
    let row = row.trim_start().strip_prefix("N =").unwrap_or(row);
    let is_label = has_words(label) && !label.contains('|');
    match is_label && row.trim().len() >= MIN_BELIEVED_SIDE {
        true => row,
        false => line,
    }
}

/// A quick test: at most a fifth of the start of `line` is text, or it has a `FALSE`, or a queen
/// and an empty square.
pub fn could_be_a_row(line: &str) -> bool {
    /// The characters of `0`, `1`, `Q`, `X`, `O`, `True`, `False` and `None`.
    const IN_SQUARES: &[u8] = b"01QqxXoOFalsefTruNn";
    let start = &line.as_bytes()[..line.len().min(64)];
    let is_text = |byte: &&u8| byte.is_ascii_alphanumeric() && !IN_SQUARES.contains(byte);
    5 * start.iter().filter(is_text).count() <= start.len() + 3
        || start.windows(5).any(|word| word == b"FALSE")
        || (line.contains(is_queen) && line.contains(['.', '_', '|']))
}

/// Splits a line into the text of each square. Labels and counts are among the pieces.
pub fn pieces(line: &str) -> Vec<&str> {
    // A comma after a row's bracket leads to the next row.
    let line = (line.trim_end().strip_suffix(','))
        .filter(|row| row.ends_with([']', ')', '}']))
        .unwrap_or(line);
    let count = |separator: char| {
        line.bytes()
            .filter(|&byte| char::from(byte) == separator)
            .count()
    };
    if let Some(walled) = (count('|') >= 3).then(|| between_walls(line)).flatten() {
        return walled;
    }
    // As in `[ ][Q][ ][ ]`.
    let cells = &line[line.find(['[', '(']).unwrap_or(0)..];
    if let Some(closer) = [']', ')']
        .into_iter()
        .find(|&sign| count(sign) >= 3 && !cells.contains(','))
    {
        return cells.trim_end().split_terminator(closer).collect();
    }
    match [',', ';', '\t'].into_iter().find(|&sign| count(sign) >= 2) {
        // A bracket parts a label from the first square, as in `List(Q, ., ., .)`.
        Some(separator) if !line[..line.len() - cells.len()].contains(separator) => {
            cells.split([separator]).collect()
        }
        Some(separator) => line.split([separator]).collect(),
        None => {
            let pieces = line.split([' ', '\t', '|', '[', ']', ',', '"']);
            pieces.filter(|piece| !piece.is_empty()).collect()
        }
    }
}

/// Splits a line at each `|`. None if those only frame the row.
fn between_walls(line: &str) -> Option<Vec<&str>> {
    let mut pieces: Vec<&str> = line.split('|').collect();
    let is_outside = |piece: &str| square_symbol(piece).is_none_or(|symbol| symbol == BLANK);
    let is_row = |piece: &&str| piece.split_whitespace().filter_map(square_symbol).count() > 2;
    let beside = pieces.pop_if(|last| is_outside(last));
    pieces.drain(..usize::from(is_outside(pieces[0])));
    let has_double_walls =
        (pieces.iter().enumerate()).all(|(at, piece)| piece.is_empty() == (at % 2 == 1));
    pieces.retain(|piece| !has_double_walls || !piece.is_empty());
    let is_framed = pieces.iter().any(is_row);
    pieces.extend(beside.filter(|text| text.contains(char::is_numeric) && has_words(text)));
    (!is_framed).then_some(pieces)
}

fn numbers_in(pieces: &[&str]) -> usize {
    let all = pieces.iter().flat_map(|piece| tokens(piece));
    all.filter(|token| token.number().is_some()).count()
}

/// The squares of a row that is drawn with just two characters, such as `. D . .` or `F T F F`.
fn in_other_letters(pieces: &[&str]) -> Option<Vec<char>> {
    let only = |piece: &&str| piece.trim_matches(is_wrapper).parse::<char>().ok();
    // Java prints a `?` for a symbol that the console lacks.
    let is_other = |c: char| (c.is_ascii_alphabetic() || c == '?') && symbol(c).is_none();
    pieces.iter().filter_map(only).find(|&c| is_other(c))?;
    let drawn: Vec<char> = pieces.iter().map(only).collect::<Option<_>>()?;
    let other = drawn.iter().find(|&&c| c != drawn[0]);
    let has_two = drawn.iter().all(|c| *c == drawn[0] || Some(c) == other);
    (drawn.len() >= MIN_BELIEVED_SIDE && has_two)
        .then(|| Vec::from_iter(drawn.iter().map(|&c| symbol(c).unwrap_or(c))))
}

/// The longest stretch of squares among `pieces`.
pub fn row_symbols(pieces: &[&str]) -> RowSymbols {
    if let Some(symbols) = in_other_letters(pieces) {
        return RowSymbols {
            symbols,
            numbers_beside: 0,
        };
    }
    let starts = 0..pieces.len().min(MAX_LABEL_WORDS + 1);
    let (mut symbols, mut end) = (Vec::new(), 0);
    for first in starts.clone() {
        if pieces.len() - first > symbols.len() {
            let stretch: Vec<char> = pieces[first..]
                .iter()
                .map_while(|piece| square_symbol(piece))
                .collect();
            if stretch.len() > symbols.len() {
                (end, symbols) = (first + stretch.len(), stretch);
            }
        }
    }
    // With no separators, one piece has them all. But `0.01` and `10.0` are numbers.
    let is_decimal = |piece: &str| {
        let number = piece.trim_matches(|c| is_wrapper(c) || c == '%');
        number.len() > 2 && number.contains('.') && number.parse::<f64>().is_ok()
    };
    let may_be_row = |&first: &usize| symbols.len() < 3 && !is_decimal(pieces[first]);
    for first in starts.filter(may_be_row) {
        let unseparated: Option<Vec<char>> = pieces[first]
            .trim_matches(is_wrapper)
            .chars()
            .map(symbol)
            .collect();
        if let Some(symbols) = unseparated.filter(|other| other.len() > symbols.len().max(1)) {
            let numbers_beside = numbers_in(&pieces[first + 1..]);
            return RowSymbols {
                symbols,
                numbers_beside,
            };
        }
    }

    // Among other symbols, digits at the ends are labels and counts, and empty cells are padding.
    let has_other_symbols = symbols
        .iter()
        .any(|c| !matches!(*c, '0' | '1' | QUEEN | BLANK));
    let digits = symbols.iter().filter(|c| c.is_ascii_digit()).count();
    let has_spaces = pieces
        .iter()
        .any(|piece| !piece.is_empty() && piece.trim().is_empty());
    // But in `1 . . .` the 1 is all that could be a queen.
    let is_queen_a_1 =
        digits == 1 && symbols.contains(&'1') && BTreeSet::from_iter(&symbols).len() == 2;
    let has_few_digits = 2 * digits < symbols.len() && !is_queen_a_1;
    let is_sparse = symbols.contains(&QUEEN) && symbols.contains(&BLANK);
    let is_extra = |symbol: char| match symbol {
        BLANK => (has_other_symbols || digits > 2) && !has_spaces,
        _ => (has_other_symbols || is_sparse) && has_few_digits && symbol.is_ascii_digit(),
    };
    while symbols.pop_if(|last| is_extra(*last)).is_some() {
        end -= 1;
    }
    symbols.drain(..symbols.iter().take_while(|&&c| is_extra(c)).count());
    let numbers_beside = numbers_in(&pieces[end..]);
    RowSymbols {
        symbols,
        numbers_beside,
    }
}

/// The squares of a row that is one string, such as `".Q.."`.
pub fn string_row(text: &str) -> Option<Vec<char>> {
    let unquoted = text.trim().trim_matches(['"', '\'']);
    unquoted.chars().map(symbol).collect()
}

/// The squares of a row that is the inside of a list, such as `0, 1, 0, 0` or `'Q' ' ' ' ' ' '`.
pub fn list_row(text: &str) -> Option<Vec<char>> {
    let text = text.trim_matches('|');
    if let Some((first, last)) = text.rsplit_once([',', ';']) {
        // A comma may follow the last item.
        let last = Some(last).filter(|it| !it.is_empty() && it.trim_matches(' ') != "\n");
        (first.split([',', ';']).chain(last))
            .map(square_symbol)
            .collect()
    } else if text.trim_start().starts_with('\'') && !text.contains("None") {
        let quoted = text.split('\'').skip(1).step_by(2);
        quoted.map(square_symbol).collect()
    } else {
        text.split_whitespace().map(square_symbol).collect()
    }
}
