//! Reads one line in a documented notation, for `strict` and `leftovers`.

use anyhow::{Result, bail, ensure};
use queens::board::{Letters, Size, Square};

use crate::notation::labels::Label;
use crate::notation::lexer::{Token, TokenKind, tokens};
use crate::notation::reading::{
    Notation, PAST_THE_LIMIT, PairConvention, QueenList, Reading, excerpt, index, stated_size,
};
use crate::notation::runs::has_words;
use crate::notation::text::{TextLine, after_item_number, around, tidy};

/// More tokens than even a queen on every square would take.
pub const MAX_TOKENS: usize = 1 << 13;
/// Words that may stand among the coordinates.
const JOINING: [&str; 9] = [
    "and", "row", "col", "column", "queen", "at", "in", "is", "on",
];

/// A word that does not belong in a placement, and what was expected in its place.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not {1}")]
pub struct UnexpectedWord(pub String, pub &'static str);

/// A negative column, such as the -1 that programs keep for a row with no queen. Holds its digits.
#[derive(Debug, thiserror::Error)]
#[error("-{0} is not a column: write `_` for an open row")]
pub struct NegativeColumn(String);

/// Two separators with nothing between them.
#[derive(Debug, thiserror::Error)]
#[error("the list has an empty cell: write `_` for an open row")]
pub struct EmptyCell;

/// What one line holds.
pub enum LineContent {
    Board(Reading),
    /// Squares that the next lines may add to.
    Squares(QueenList),
    /// The column of one row.
    Column(u64),
    /// Two bare numbers: one queen if other such lines follow, and else the first two rows.
    Numbers([u64; 2]),
    /// The two numbers of one queen, and whether the row comes first, if the text says.
    Pair([u64; 2], Option<bool>),
    Text,
    Blank,
}

/// One square, as in `3A` or `a3`, if `text` has that shape.
pub fn read_square(text: &str, letters: Letters) -> Result<Option<Square>> {
    let text = tidy(text);
    let items: Vec<Token<'_>> = tokens(&text).filter(is_item).take(3).collect();
    match items[..] {
        [one, other] => square(one, other, letters),
        _ => Ok(None),
    }
}

/// Whether a token is a number or a word, and not punctuation.
pub fn is_item(token: &Token<'_>) -> bool {
    !matches!(token.kind, TokenKind::Mark(_) | TokenKind::LineEnd)
}

fn square(one: Token<'_>, other: Token<'_>, letters: Letters) -> Result<Option<Square>> {
    let letter = |token: Token<'_>| {
        let after_piece = token
            .text
            .strip_prefix('Q')
            .and_then(|rest| tokens(rest).next());
        after_piece.unwrap_or(token).letter()
    };
    let Some((number, letter)) = one
        .number()
        .zip(letter(other))
        .or(other.number().zip(letter(one)))
    else {
        return Ok(None);
    };
    ensure!(
        (1..=Size::MAX as u64).contains(&number),
        "{}{} is off every board: numbers run from 1 to 32 at most. {PAST_THE_LIMIT}",
        excerpt(one.text),
        excerpt(other.text)
    );
    let square = Square::at(letter as usize - 1, number as usize - 1);
    Ok(Some(match letters {
        Letters::Rows => square,
        Letters::Columns => square.transposed(),
    }))
}

/// Whether `text` has a word that is no part of a placement.
fn has_name(text: &str) -> bool {
    tokens(text).any(|token| {
        token.is_word() && token.letter().is_none() && !token.is_among(&["row", "col", "column"])
    })
}

/// `line` without a remark after its board, such as `(backtracks: 12)` or `steps=40`.
pub fn without_remark(line: &str) -> &str {
    /// A remark follows at least this many coordinates. A label such as `8x8` has fewer.
    const MIN_COORDINATES: usize = 4;
    let last_separator = line.rfind([':', '=']);
    let mut coordinates = 0;
    for token in tokens(line).take(MAX_TOKENS).filter(is_item) {
        let before = &line[..token.start];
        let touches_number = || line[token.end()..].starts_with(char::is_numeric);
        if !token.is_word()
            || token.letter().is_some()
            || touches_number()
            || token.is_among(&JOINING)
        {
            coordinates += 1;
        } else if let Some(board) = before.strip_suffix(" (")
            && line.trim_end().ends_with(')')
        {
            return board;
        } else if coordinates >= MIN_COORDINATES && last_separator > Some(token.start) {
            return before.trim_end_matches([' ', '\t', ',', ';', '|', '-', '>']);
        } else {
            coordinates = 0;
        }
    }
    line
}

/// Cuts a line into its label and the rest, without its number in a list or a remark.
pub fn label_and_body(line: &str) -> (&str, &str) {
    let unlisted = after_item_number(line).or(line.trim_start().strip_prefix("- "));
    let line = without_remark(unlisted.unwrap_or(line));
    let bracket = line
        .find(['[', '{', '('])
        .filter(|&at| !line[at..].contains(':') || line[at..].starts_with('{'));
    let head = &line[..bracket.unwrap_or(line.len())];
    let (mut label_end, mut end) = (0, 0);
    for part in head.split_inclusive([':', '=']) {
        end += part.len();
        let is_before_bracket = bracket.is_some() && head[end..].trim().is_empty();
        let is_label = match part.ends_with([':', '=']) {
            true => has_name(part) || is_before_bracket,
            false => is_before_bracket && has_name(part) && !part.contains(char::is_numeric),
        };
        if is_label {
            label_end = end;
        }
    }
    line.split_at(label_end)
}

/// The part of `line` that may be a placement. None if its label names something else.
fn placement_text(line: &str) -> Option<&str> {
    let (label, body) = label_and_body(line);
    let label = Label::new(label);
    let is_other = label.denies_a_board()
        || label.has("first given start")
        || label.has("solutions") && !body.contains(['[', ',']);
    (!is_other).then(|| body.trim_start_matches(' '))
}

/// Reads one line. Fails if it is nearly a placement.
pub fn read_line(line: TextLine<'_>, letters: Letters) -> Result<LineContent> {
    if line.text.trim().is_empty() {
        return Ok(LineContent::Blank);
    }
    let has_coordinates = line.text.contains(|c: char| c.is_ascii_digit() || c == '_');
    let Some(body) = has_coordinates.then(|| placement_text(line.text)).flatten() else {
        return Ok(LineContent::Text);
    };
    let items = items(body);
    let gap = |at: usize| &body[items[at - 1].end()..items[at].start];
    let numbers = items
        .iter()
        .filter(|value| value.number().is_some())
        .count();
    let [one, other, ..] = items[..] else {
        return items
            .first()
            .map_or(Ok(LineContent::Text), |&only| single(line, body, only));
    };
    // `N = 4`, `3 s`, `8 x 8` and `AC-3` are no squares.
    let is_measure = (!gap(1).is_empty() && (one.is_among(&["n"]) || other.is_among(&["s"])))
        || (other.is_among(&["x"]) && items.len() % 2 == 1);
    let is_ac3 = items.len() == 2 && one.text == "AC" && other.number() == Some(3);
    let could_be_square =
        gap(1).is_empty() || !gap(1).trim().is_empty() || 2 * numbers == items.len();
    let is_prolog = one.number().is_some()
        && gap(1).trim() == "/"
        && !body.contains(':')
        && (items.len() == 2 || gap(2).trim() != "/" && body.matches('/').count() > 1);
    let is_bare_pair = items.len() == 2 && line.number > 1 && !body.contains('[');
    if gap(1).matches('|').count() > 1 {
        // The labels on both sides of a drawing.
        return Ok(LineContent::Text);
    }
    let is_date = |at: usize| gap(at) == "-" && items[at - 1].text.len() > 2;

    if is_prolog {
        prolog(line.number, &items).map(LineContent::Board)
    } else if !is_measure && !is_ac3 && could_be_square && square(one, other, letters)?.is_some() {
        squares(body, &items, letters).map(LineContent::Squares)
    } else if items.len() == 2
        && gap(1).is_empty()
        && other.text.len() == 2
        && other.text.starts_with(char::is_uppercase)
    {
        Err(unexpected_word(body, one, "a square"))
    } else if one.is_word() || other.is_word() || numbers == 0 {
        Ok(LineContent::Text)
    } else if let [Some(one), Some(other)] = [one.number(), other.number()]
        && is_bare_pair
        && !are_pairs(body, &items)
    {
        Ok(LineContent::Numbers([one, other]))
    } else if numbers == items.len() && numbers.is_multiple_of(2) && are_pairs(body, &items) {
        pairs(line.number, &items, gap(1))
    } else if (1..items.len())
        .any(|at| gap(at).contains([':', '/', '=', '[', ']', '(']) || is_date(at))
    {
        Ok(LineContent::Text)
    } else {
        from_columns(line.number, &columns(body, &items)?).map(LineContent::Board)
    }
}

/// The tokens of a line that matter: coordinates, `_` for an open row, and unexpected words.
fn items(body: &str) -> Vec<Token<'_>> {
    // As in `q(1,2)` and `x[1] = 2`.
    let is_piece = |token: &Token<'_>| {
        token.is_among(&["q", "x"]) && body[token.end()..].starts_with(['(', '['])
    };
    let is_kept = |token: &Token<'_>| {
        token.is_any("_") || (is_item(token) && !token.is_among(&JOINING) && !is_piece(token))
    };
    tokens(body).take(MAX_TOKENS).filter(is_kept).collect()
}

/// Reads a line with one number. That is a column only if no word or symbol says otherwise.
fn single(line: TextLine<'_>, body: &str, only: Token<'_>) -> Result<LineContent> {
    let is_bare = !has_words(line.text)
        && body.trim_matches(|c: char| c.is_whitespace() || ",;\"|.".contains(c)) == only.text;
    Ok(match only.number() {
        Some(column @ ..100) if body.starts_with('(') || body.contains('[') => {
            LineContent::Board(from_columns(line.number, &[Some(column)])?)
        }
        Some(column @ ..100) if is_bare => LineContent::Column(column),
        _ => LineContent::Text,
    })
}

/// Reads pairs of numbers. `between` is the text between the two numbers of the first pair.
fn pairs(line: u32, items: &[Token<'_>], between: &str) -> Result<LineContent> {
    let pair = |two: &[Token<'_>]| [0, 1].map(|at| two[at].number().unwrap_or(0));
    let pairs: Vec<[u64; 2]> = items.chunks(2).map(pair).collect();
    let label = Label::new(between);
    let is_row_first = match label.ends_with("row") {
        true => Some(false),
        false => (label.ends_with("col column") || between.contains([':', '='])).then_some(true),
    };
    match pairs[..] {
        [pair] => Ok(LineContent::Pair(pair, is_row_first)),
        _ => from_pairs(line, &pairs, is_row_first).map(LineContent::Board),
    }
}

/// Whether the separators group the numbers in twos.
fn are_pairs(body: &str, items: &[Token<'_>]) -> bool {
    let gap = |at: usize| body[items[at - 1].end()..items[at].start].trim();
    match items.len() {
        2 => {
            has_words(gap(1))
                || gap(1).contains([':', '=', '>'])
                || body.trim_start().starts_with(['(', '{', 'q'])
                || body.contains("[[")
        }
        all => {
            (3..all).all(|at| gap(at) == gap(at - 2))
                && gap(1) != gap(2)
                && [gap(1), gap(2)] != [",", ";"]
        }
    }
}

/// The error for an unexpected token. It quotes the whole word that the token is part of.
fn unexpected_word(body: &str, token: Token<'_>, kind: &'static str) -> anyhow::Error {
    let is_end = |c: char| !c.is_alphanumeric();
    let (before, after) = around(body, token.start);
    let parts = [before.rsplit(is_end).next(), after.split(is_end).next()];
    UnexpectedWord(
        excerpt(&parts.map(Option::unwrap_or_default).concat()),
        kind,
    )
    .into()
}

/// Reads squares such as `1A 5B`.
fn squares(body: &str, items: &[Token<'_>], letters: Letters) -> Result<QueenList> {
    let mut queens = QueenList::new();
    for (two, first) in items.chunks(2).zip((0..).step_by(2)) {
        // An aside may follow.
        if first > 0
            && body[items[first - 1].end()..two[0].start].contains(['(', '[', '|', '<'])
            && !body.trim_start().starts_with(['(', '[', '<'])
        {
            break;
        }
        let found = square(two[0], two[two.len() - 1], letters)?;
        queens.push(found.ok_or_else(|| unexpected_word(body, two[0], "a square"))?);
    }
    Ok(queens)
}

/// Reads the column of each row. `_` leaves a row open.
fn columns(body: &str, items: &[Token<'_>]) -> Result<Vec<Option<u64>>> {
    let cells = body
        .trim_start_matches(['[', '(', ' '])
        .trim_end_matches([',', ';', ' ']);
    ensure!(
        !cells.contains(',') || !cells.contains(';'),
        "the list mixes commas and semicolons"
    );
    let has_empty_cell = cells
        .split([',', ';'])
        .any(|cell| cell.trim_matches([' ', '"']).is_empty());
    ensure!(!has_empty_cell, EmptyCell);
    let column = |&token: &Token<'_>| {
        let before = &body[..token.start];
        let is_negative = before
            .strip_suffix('-')
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_digit()));
        match token.kind {
            TokenKind::Number(_) if is_negative => bail!(NegativeColumn(excerpt(token.text))),
            TokenKind::Decimal => bail!("{} is not a column", excerpt(token.text)),
            TokenKind::Word => Err(unexpected_word(body, token, "a column number")),
            _ => Ok(token.number()),
        }
    };
    items.iter().map(column).collect()
}

/// The placement with these columns. They count from 0 if one of them is 0.
pub fn from_columns(line: u32, columns: &[Option<u64>]) -> Result<Reading> {
    let rows = columns.len();
    ensure!(
        rows <= Size::MAX,
        "the list has {rows} rows, over the limit of {}. If it is one large board, as `queens find` writes, use `queens check -n {rows}`",
        Size::MAX
    );
    let size = stated_size(rows)?;
    if let Some(&large) = columns.iter().flatten().max()
        && large > Size::MAX as u64
        && large < u64::MAX
    {
        bail!("column {large} is off every board of up to 32×32: these numbers may be counts");
    }
    // Columns from 0 never reach `rows`, so the 0s at the end of `1 4 0 0` are open rows.
    let open_rows = columns
        .iter()
        .rev()
        .take_while(|&&it| it == Some(0))
        .count();
    let filled = &columns[..rows - open_rows];
    if open_rows > 0 && filled.contains(&Some(rows as u64)) && !filled.contains(&Some(0)) {
        return from_columns(line, &[filled, &vec![None; open_rows]].concat());
    }
    let (base, notation) = match columns.contains(&Some(0)) {
        true => (0, Notation::ColumnsFromZero),
        false => (1, Notation::ColumnsFromOne),
    };
    let filled = columns
        .iter()
        .enumerate()
        .filter_map(|(row, &column)| Some((row, column?)));
    let queens = filled.map(|(row, column)| Ok(Square::at(row, index(column, base, "column")?)));
    Ok(Reading::new(
        line,
        notation,
        queens.collect::<Result<_>>()?,
        columns.contains(&None).then_some(size),
    ))
}

/// Reads pairs of column and row, such as `1/4, 2/Y2`. A variable leaves its column open.
fn prolog(line: u32, items: &[Token<'_>]) -> Result<Reading> {
    let mut queens = QueenList::new();
    let mut columns = 0;
    let mut rest = items.iter().peekable();
    while let Some(first) = rest.next() {
        let fault = || UnexpectedWord(excerpt(first.text), "a pair such as `1/4`");
        let (column, row) = first.number().zip(rest.next()).ok_or_else(fault)?;
        columns += 1;
        match row.number() {
            Some(row) => queens.push(Square::at(
                index(row, 1, "row")?,
                index(column, 1, "column")?,
            )),
            None => {
                let mut end = row.end();
                while let Some(more) = rest.next_if(|next| next.start == end) {
                    end = more.end();
                }
            }
        }
    }
    let size = (queens.len() < columns)
        .then(|| stated_size(columns))
        .transpose()?;
    Ok(Reading::new(line, Notation::Prolog, queens, size))
}

/// The placement with these pairs. Unless `is_row_first` says, the row comes first, except where
/// only the second numbers count up.
pub fn from_pairs(line: u32, pairs: &[[u64; 2]], is_row_first: Option<bool>) -> Result<Reading> {
    let is_in_order = |at: usize| {
        pairs.len() > 2
            && pairs
                .windows(2)
                .all(|two| two[0][at].checked_add(1) == Some(two[1][at]))
    };
    let is_row_first = is_row_first.unwrap_or(is_in_order(0) || !is_in_order(1));
    let is_from_zero = pairs.iter().flatten().any(|&number| number == 0);
    let base = u8::from(!is_from_zero);
    let queen = |&[first, second]: &[u64; 2]| {
        let (row, column) = if is_row_first {
            (first, second)
        } else {
            (second, first)
        };
        Ok(Square::at(
            index(row, base, "row")?,
            index(column, base, "column")?,
        ))
    };
    let convention = PairConvention {
        is_row_first,
        are_rows_from_zero: is_from_zero,
        are_columns_from_zero: is_from_zero,
        is_base_assumed: !is_from_zero,
    };
    Ok(Reading::new(
        line,
        Notation::Pairs(convention),
        pairs.iter().map(queen).collect::<Result<_>>()?,
        None,
    ))
}
