//! Forsyth–Edwards notation, for any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use anyhow::{Result, bail, ensure};

use super::labels::label_length;
use crate::notation::candidate::{Candidate, Finds, Items, Shape, coordinate};
use crate::notation::limits::{quoted, stated_size};
use crate::notation::text::Token;
use crate::notation::vocabulary::Signature;

/// Whether the line holds a FEN board, which is then offered.
pub fn offer(tokens: &[Token<'_>], finds: &mut Finds) -> Result<bool> {
    let is_smallest = matches!(tokens, [queen, side, ..] if queen.text == "Q" && side.text == "w");
    if !is_smallest && !tokens.iter().any(|token| token.is('/')) {
        return Ok(false);
    }
    let is_inside = |token: &Token<'_>| !token.is_mark() || token.is('/');
    let mut start = 0;
    for board in tokens.chunk_by(|one, next| next.gap == 0 && is_inside(one) && is_inside(next)) {
        let end = start + board.len();
        let fields = fields(&tokens[end..]);
        let is_address = || {
            tokens[..start]
                .windows(3)
                .any(|marks| marks[0].is(':') && marks[1].is('/') && marks[2].is('/'))
        };
        if is_board(board, !fields.is_empty()) && !is_address() {
            let stray = &tokens[end + fields.len()..];
            ensure!(
                start > label_length(tokens)
                    || stray.iter().all(Token::is_mark)
                    || stray[0].opens(),
                "{} cannot follow a FEN board: only fields such as `w - - 0 1` can",
                quoted(stray)
            );
            let candidate = read(board)?.labelled(&tokens[..start], Signature::default().and("/"));
            finds.add_written_as(candidate, &tokens[start..end + fields.len()]);
            return Ok(true);
        }
        start = end;
    }
    Ok(false)
}

/// The side to move and what follows it.
fn fields<'t, 'a>(after: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_field = |token: &&Token<'_>| token.is('-') || !token.is_mark() && token.text.len() <= 4;
    match after.first() {
        Some(side) if matches!(side.text, "w" | "b") => {
            &after[..after.iter().take_while(is_field).count()]
        }
        _ => &[],
    }
}

fn ranks<'t, 'a>(board: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    board.split(|token| token.is('/'))
}

fn is_queens(token: &Token<'_>) -> bool {
    token.text.chars().all(|c| c.eq_ignore_ascii_case(&'q'))
}

fn is_board(board: &[Token<'_>], has_fields: bool) -> bool {
    let side = ranks(board).count();
    let is_empty = |rank: &[Token<'_>]| matches!(rank, [run] if run.number() == Some(side as u32));
    let is_rank = |rank: &[Token<'_>]| {
        rank.iter().any(is_queens)
            && rank
                .iter()
                .all(|token| is_queens(token) || token.number().is_some())
    };
    match side {
        1 => has_fields && matches!(board, [queen] if queen.text == "Q"),
        2 => {
            has_fields
                || ranks(board).all(|rank| is_rank(rank) || is_empty(rank))
                    && ranks(board).any(is_rank)
        }
        _ => has_fields || ranks(board).any(is_rank) || ranks(board).all(is_empty),
    }
}

fn read(board: &[Token<'_>]) -> Result<Candidate> {
    let size = stated_size(ranks(board).count())?;
    let mut items = Items::new();
    for (row, rank) in ranks(board).enumerate() {
        let mut width = 0usize;
        for token in rank {
            let squares = match token.number() {
                Some(empty) => empty as usize,
                None if is_queens(token) => {
                    let columns = (width..size.get()).take(token.text.len());
                    items.extend(columns.map(|column| [coordinate(row), coordinate(column)]));
                    token.text.len()
                }
                None => bail!(
                    "{} in the FEN is not a queen: only `Q`, digits and `/` may be there",
                    quoted(&[*token])
                ),
            };
            width = width.saturating_add(squares);
        }
        ensure!(
            width == size.get(),
            "row {} of the FEN, {}, has {width} squares, but there are {} rows",
            row + 1,
            quoted(rank),
            size.get()
        );
    }
    Ok(Candidate::new(Shape::Fen(size), items, board))
}
