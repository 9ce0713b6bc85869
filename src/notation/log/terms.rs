//! The vocabulary of a log: tokens joined into terms, and the verbs that say what was done.

use smallvec::SmallVec;

use crate::notation::lexer::{Token, TokenKind, tokens};

/// A word, number, square or sign in a log. Numbers are capped at 255, which is off every board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LogTerm<'a> {
    Word(&'a str),
    /// A row's or a column's label, with A as 1.
    Letter(u8),
    Number(u8),
    /// `3B` or `B3`: the letter, then the number.
    Name(u8, u8),
    /// What a list has for a row with no queen: `-1`, `None`, `_`.
    Blank,
    /// `(`, `[` or `{`
    Open,
    /// `)`, `]` or `}`
    Close,
    Sign(char),
}

impl LogTerm<'_> {
    /// Whether it is one of `words`, which may be single letters.
    pub fn is_among(self, words: &[&str]) -> bool {
        match self {
            LogTerm::Word(word) => words.contains(&word),
            LogTerm::Letter(letter) => words
                .iter()
                .any(|word| word.as_bytes() == [b'a' + letter - 1]),
            _ => false,
        }
    }
}

/// The terms of `line`, which is in lower case. Commas, quotes and indenting bars are dropped.
pub fn terms(line: &str) -> Vec<LogTerm<'_>> {
    use LogTerm::{Blank, Close, Letter, Name, Number, Open, Sign, Word};
    let tokens: SmallVec<[Token; 64]> = tokens(line).collect();
    let is_mark = |token: &Token| matches!(token.kind, TokenKind::Mark(_));
    let joins = |left: &Token, right: &Token| {
        let is_one_sign = ["-1", "->"].contains(&&line[left.start..right.end()]);
        is_one_sign || !right.is_spaced && !is_mark(left) && !is_mark(right)
    };
    let mut terms = Vec::with_capacity(tokens.len());
    for run in tokens.chunk_by(joins) {
        let (text, after) = line[run[0].start..].split_at(run[run.len() - 1].end() - run[0].start);
        let is_in_a_list = matches!(terms.last(), Some(Open | Number(_) | Blank));
        // In `Q1 = 2`, `x3: 4` or `Q1 at 2A`, the first word is a variable, and not a square.
        let is_variable = || {
            text.starts_with(['q', 'x'])
                && (after
                    .trim_start_matches([' ', '\t', '\'', '"'])
                    .starts_with(['=', ':', '-', '<', '→', '←'])
                    || after.starts_with(" at "))
        };
        match (text, (term_of(&run[0]), &run[1..])) {
            (_, (Number(number), [])) => terms.push(Number(number)),
            ("-1" | "none" | "null" | "nil" | "undefined", _) => terms.push(Blank),
            ("_" | "?", _) if !after.starts_with(char::is_alphabetic) => terms.push(Blank),
            ("." | "-", _) if is_in_a_list && after.starts_with([',', ']']) => terms.push(Blank),
            // `solve(2, [0, 2])` is a call with a list, and not a list of lists.
            ("(", _)
                if !run[0].is_spaced
                    && matches!(terms.last(), Some(Word(word)) if !word.ends_with("set"))
                    && after
                        .split(')')
                        .next()
                        .is_some_and(|it| it.contains(['[', '{'])) =>
            {
                // This is the usual name of the function, and takes no queen back.
                terms.pop_if(|name| *name == Word("backtrack"));
            }
            ("(" | "[" | "{", _) => terms.push(Open),
            (")" | "]" | "}", _) => terms.push(Close),
            ("∅", _) => terms.extend([Open, Close]),
            ("=" | "->" | "→" | "←", _) => terms.push(Sign('=')),
            (":" | "+" | "-" | ".", _) => terms.extend(text.chars().map(Sign)),
            // The algorithm, and not a square in row AC.
            ("ac3", _) => terms.push(Word(text)),
            // Any other punctuation is dropped.
            (_, (Sign(_), [])) => {}
            (_, (first, [second]))
                if let (Letter(letter), Number(number)) | (Number(number), Letter(letter)) =
                    (first, term_of(second))
                    && !is_variable() =>
            {
                terms.push(Name(letter, number));
            }
            // `row2`, `r1c2`
            (_, (Word(_) | Letter(_) | Sign(_), _)) => {
                terms.extend(run.iter().map(term_of));
            }
            _ => terms.push(Word(text)),
        }
    }
    terms
}

/// The term for a token that stands alone.
fn term_of<'a>(token: &Token<'a>) -> LogTerm<'a> {
    match (token.kind, token.letter()) {
        (TokenKind::Number(number), _) => LogTerm::Number(number.try_into().unwrap_or(u8::MAX)),
        (TokenKind::Mark(mark), _) => LogTerm::Sign(mark),
        (_, Some(letter)) => LogTerm::Letter(letter as u8),
        _ => LogTerm::Word(token.text),
    }
}

/// What was done with a square or a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Place,
    /// A placement, or only a test of the square: the rest of the log tells.
    Try,
    Reject,
    Lift,
    Solution,
    /// The line says how many solutions were found, and there are some.
    Total,
    /// The line is about domains, counts or the problem.
    Aside,
}

/// The words for each verb. A final `*` matches any ending, and a word takes the first verb that it
/// matches. `can` is there for `can't`, which is cut at its apostrophe.
#[rustfmt::skip]
const WORDS: [(Verb, &[&str]); 6] = [
    (Verb::Aside, &[
        "prun*", "domain*", "wipe*", "revis*", "propagat*", "candidate*", "available", "remaining",
        "options", "total*", "count*", "backtracks", "placements", "assignments", "checks",
        "solving", "dead", "eliminat*", "delet*",
    ]),
    (Verb::Solution, &["solution*", "solved"]),
    (Verb::Place, &[
        "plac*", "put*", "set", "setting", "assign*", "add", "added", "adding", "push*", "choos*",
        "chose*", "select*", "pick*", "accept*", "ok", "safe", "valid",
    ]),
    (Verb::Try, &["try*", "tried", "tries", "test*", "check*", "consider*", "attempt*", "visit*"]),
    (Verb::Reject, &[
        "reject*", "conflict*", "attack*", "unsafe", "not", "cannot", "can", "invalid", "skip*",
        "illegal", "fail*", "clash*", "blocked", "threat*", "no", "false", "bad", "inconsistent",
    ]),
    (Verb::Lift, &[
        "lift*", "remov*", "back*", "undo*", "unassign*", "unplac*", "unset*", "retract*", "pop*",
        "take", "taking", "took", "clear*", "revert*", "restor*", "exit*", "leav*",
    ]),
];

fn verb_of(word: &str) -> Option<Verb> {
    let fits = |pattern: &&str| match pattern.strip_suffix('*') {
        Some(stem) => word.starts_with(stem),
        None => word == *pattern,
    };
    let starts_alike = |pattern: &&&str| pattern.as_bytes().first() == word.as_bytes().first();
    let entry = (WORDS.iter()).find(|(_, patterns)| patterns.iter().filter(starts_alike).any(fits));
    entry.map(|&(verb, _)| verb)
}

impl Verb {
    /// The line's first verb, with some exceptions. A later word may say how a try went, as in
    /// `try 3B: conflict`. `restore domain` is an aside, and `[Backtracking] place` a placement. A
    /// line with no verb is a placement if it starts with `+`, and a solution if it is like
    /// `found [1, 3, 0, 2]`.
    pub fn of(terms: &[LogTerm]) -> Option<Self> {
        use LogTerm::{Close, Number, Open, Sign, Word};
        let starts_with_verb =
            |terms: &[LogTerm]| matches!(terms, [Word(word), ..] if verb_of(word).is_some());
        let terms = match terms {
            [Open, Word("backtracking"), Close, rest @ ..] => rest,
            [Word("backtracking"), Sign(':'), rest @ ..] if starts_with_verb(rest) => rest,
            all => all,
        };
        let words: Vec<&str> = terms
            .iter()
            .filter_map(|term| match term {
                Word(word) => Some(*word),
                _ => None,
            })
            .collect();
        let verbs: Vec<Verb> = words.iter().filter_map(|word| verb_of(word)).collect();
        let denies_conflict = words.windows(2).any(|pair| match pair {
            ["no" | "not", next] => verb_of(next) == Some(Verb::Reject),
            _ => pair == ["can", "place"],
        });
        let is_refused = !denies_conflict && verbs.contains(&Verb::Reject);
        let is_intended = words
            .windows(2)
            .any(|pair| matches!(pair, ["to", "place" | "assign"]));
        let has_list = terms.contains(&Open)
            || (terms.windows(2)).any(|two| matches!(two, [Number(_), Number(_)]));
        let is_a_total = words.contains(&"solutions") && !has_list;
        match verbs[..] {
            [Verb::Place, ..] if words.starts_with(&["picked", "up"]) => Some(Verb::Lift),
            [Verb::Try, ..] if is_refused => Some(Verb::Reject),
            // "Trying to place" is still a try.
            [Verb::Try, ..] if is_intended => Some(Verb::Try),
            [Verb::Try, ..] if denies_conflict || verbs.contains(&Verb::Place) => Some(Verb::Place),
            [Verb::Lift, Verb::Aside, ..] if words.contains(&"domain") => Some(Verb::Aside),
            [Verb::Reject, Verb::Reject, Verb::Place, ..] if denies_conflict => Some(Verb::Place),
            [Verb::Solution, ..] if is_a_total && terms.contains(&Number(0)) => Some(Verb::Aside),
            [Verb::Solution, ..] if is_a_total => Some(Verb::Total),
            [first, ..] => Some(first),
            [] => match terms {
                [Sign('+'), ..] => Some(Verb::Place),
                [Word("found"), Open, ..] => Some(Verb::Solution),
                _ => None,
            },
        }
    }
}
