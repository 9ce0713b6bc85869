//! Telling large boards from small ones, by a text's first bytes.

use std::collections::HashSet;

use queens::board::{Letters, Size};

use super::names::{number, read_queen};
use super::tokens::{Token, Tokens};

type Word = Vec<u8>;

/// How a text of large boards is laid out.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub(super) has_squares: bool,
    /// Whether there is one board, with a row on each line.
    pub(super) is_upright: bool,
    /// Whether it is unlike any text of small boards.
    pub is_plainly_large: bool,
}

impl Shape {
    /// That of a text that starts with `head`.
    pub fn of(head: &[u8], is_whole: bool, letters: Letters) -> Self {
        let mut lists = lists_in(head);
        let is_upright = lists.iter().all(|list| list.len() == 1);
        if is_upright {
            lists = vec![lists.concat()];
        }
        let longest = lists.iter().max_by_key(|list| list.len());
        let words = longest.map_or(&[][..], Vec::as_slice);
        let rows: HashSet<usize> = (words.iter().filter_map(|word| read_queen(word, letters)))
            .map(|queen| queen.row)
            .collect();
        let columns: HashSet<u32> = words.iter().filter_map(|word| number(word)).collect();

        // Many small boards run together have few different numbers.
        let different = rows.len().max(columns.len());
        let is_varied = different > Size::MAX && 2 * different >= words.len();
        // A long list among many short ones holds their counts.
        let (long, short): (Vec<usize>, Vec<usize>) = lists
            .iter()
            .map(Vec::len)
            .partition(|&length| length > Size::MAX);
        let is_most_of_it = long.iter().sum::<usize>() >= short.iter().sum();
        // Lines such as `15863724` are small boards too.
        let is_digits = |&column: &u32| is_whole && column as usize > 2 * words.len();
        let has_squares = rows.len() > columns.len();
        Self {
            has_squares,
            is_upright,
            is_plainly_large: is_varied
                && is_most_of_it
                && (has_squares || !columns.iter().all(is_digits)),
        }
    }
}

fn lists_in(head: &[u8]) -> Vec<Vec<Word>> {
    let mut tokens = Tokens::new(head);
    let mut lists = vec![Vec::new()];
    while let Ok(Some(token)) = tokens.next() {
        match (token, lists.last_mut()) {
            (Token::Word(word), Some(list)) => list.push(word.to_owned()),
            _ => lists.push(Vec::new()),
        }
    }
    lists.retain(|list| !list.is_empty());
    lists
}
