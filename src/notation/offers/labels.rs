//! What stands before a placement on its line.

use crate::notation::text::Token;

/// Whether `before` is nothing, a list's number or a label that ends in a colon, brackets aside.
pub fn is_label(before: &[Token<'_>]) -> bool {
    let last_word = before.iter().rposition(Token::is_word);
    last_word.is_none_or(|at| {
        before[at..]
            .iter()
            .any(|token| token.ends_label() || token.opens())
    })
}

/// Where the label ends in `Solution 1: …`, `Qs = …` or `3. …`; 0 if there is none.
pub fn label_length(tokens: &[Token<'_>]) -> usize {
    let numbered = match tokens {
        [number, mark, next, ..]
            if number.number().is_some() && mark.is_any(&['.', ')', ':']) && next.gap > 0 =>
        {
            2
        }
        _ => 0,
    };
    let head = tokens.iter().take_while(|token| !token.is('[')).count();
    let colon = tokens[..head].iter().position(Token::ends_label);
    let named = colon.filter(|&at| {
        tokens[..at]
            .iter()
            .any(|token| token.is_word() || token.is('#'))
    });
    named.map_or(numbered, |at| at + 1)
}
