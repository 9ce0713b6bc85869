//! Cuts text into numbers, words and punctuation marks. Every reader works on these tokens.

/// What a token is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A whole number: `3`, `3.0` or `3.0e+00`. One too large for a `u64` is `u64::MAX`.
    Number(u64),
    /// A number with a fraction, such as `0.25`, or one that may be rounded, such as `7.24e+04`.
    Decimal,
    /// Letters. `1A` is a number and a word.
    Word,
    /// Any other character but a space.
    Mark(char),
    LineEnd,
}

/// A piece of a text, and where it stands.
#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Its offset in the text, in bytes.
    pub start: usize,
    /// Whether it follows a space, or starts its line.
    pub is_spaced: bool,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn number(&self) -> Option<u64> {
        match self.kind {
            TokenKind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_word(&self) -> bool {
        self.kind == TokenKind::Word
    }

    /// Whether it is one of `marks`.
    pub fn is_any(&self, marks: &str) -> bool {
        matches!(self.kind, TokenKind::Mark(mark) if marks.contains(mark))
    }

    /// Whether it is one of `words`, in any case.
    pub fn is_among(&self, words: &[&str]) -> bool {
        words
            .iter()
            .any(|known| known.eq_ignore_ascii_case(self.text))
    }

    /// The place in the alphabet, from 1, of a row's label: `C` is 3, and `AF` is 32.
    pub fn letter(&self) -> Option<u64> {
        let place = |letter: &u8| u64::from(letter.to_ascii_uppercase() - b'A') + 1;
        match self.text.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(place(letter)),
            [b'A' | b'a', letter @ (b'A'..=b'F' | b'a'..=b'f')] => Some(26 + place(letter)),
            _ => None,
        }
    }
}

/// The tokens of a text, in order.
#[derive(Debug, Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    at: usize,
}

pub fn tokens(text: &str) -> Lexer<'_> {
    Lexer { text, at: 0 }
}

impl Lexer<'_> {
    fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte if byte.is_ascii() => Some(byte.into()),
            _ => self.text[self.at..].chars().next(),
        }
    }

    fn skip_bytes(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while (self.text.as_bytes().get(self.at)).is_some_and(|&byte| is_skipped(byte)) {
            self.at += 1;
        }
    }

    /// Skips `prefix_length` bytes and the digits after them. Returns whether those are all 0.
    fn read_zeros(&mut self, prefix_length: usize) -> bool {
        self.at += prefix_length;
        self.skip_bytes(|byte| byte == b'0');
        let end_of_zeros = self.at;
        self.skip_bytes(|byte| byte.is_ascii_digit());
        self.at == end_of_zeros
    }

    fn read_number(&mut self) -> TokenKind {
        let bytes = self.text.as_bytes();
        let mut number = 0_u64;
        while let Some(digit @ b'0'..=b'9') = bytes.get(self.at) {
            number = (number.saturating_mul(10)).saturating_add(u64::from(digit - b'0'));
            self.at += 1;
        }
        let has_fraction = matches!(bytes[self.at..], [b'.', b'0'..=b'9', ..]);
        let mut is_whole = !has_fraction || self.read_zeros(1);
        // `5e-6f` is two squares, so with no fraction an exponent must start with 0.
        is_whole &= match bytes[self.at..] {
            [b'e' | b'E', b'+' | b'-', b'0', ..] => self.read_zeros(2),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] if has_fraction => self.read_zeros(2),
            [b'E', b'0'..=b'9', ..] if has_fraction => self.read_zeros(1),
            _ => true,
        };
        match is_whole {
            true => TokenKind::Number(number),
            false => TokenKind::Decimal,
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Token<'a>> {
        let before = self.at;
        self.skip_bytes(|byte| matches!(byte, b' ' | b'\t' | b'\r'));
        let start = self.at;
        let kind = match self.peek()? {
            '0'..='9' => self.read_number(),
            letter if letter.is_alphabetic() => {
                while let Some(letter) = self.peek().filter(|c| c.is_alphabetic()) {
                    self.at += letter.len_utf8();
                }
                TokenKind::Word
            }
            mark => {
                self.at += mark.len_utf8();
                match mark {
                    '\n' => TokenKind::LineEnd,
                    _ => TokenKind::Mark(mark),
                }
            }
        };
        Some(Token {
            kind,
            text: &self.text[start..self.at],
            start,
            is_spaced: start > before || start == 0 || self.text.as_bytes()[start - 1] == b'\n',
        })
    }
}
