//! Cutting a stream into words, however long its lines are.

use std::io::{self, Read};

const CHUNK_BYTES: usize = 1 << 16;
/// No number or square is longer. A longer word comes in pieces, and is no better for that.
const LONGEST_WORD: usize = 64;
const UTF_8_MARK: &[u8] = b"\xEF\xBB\xBF";
const UTF_16_MARKS: [&[u8]; 2] = [b"\xFF\xFE", b"\xFE\xFF"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a [u8]),
    Bracket,
    /// A list in brackets can go over several lines, so there is none of these in it.
    LineEnd,
}

pub struct Tokens<R> {
    source: R,
    bytes: Vec<u8>,
    at: usize,
    /// None until the first bytes are read. PowerShell redirects into UTF-16.
    is_utf_16: Option<bool>,
    is_drained: bool,
    /// Whether the latest bracket was an opening one.
    pub is_in_brackets: bool,
    pub line: usize,
    pub bytes_read: u64,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b',' | b';')
}

fn ends_word(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && (is_separator(byte) || b"\n[](){}".contains(&byte))
}

impl<R: Read> Tokens<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            bytes: Vec::new(),
            at: 0,
            is_utf_16: None,
            is_drained: false,
            is_in_brackets: false,
            line: 1,
            bytes_read: 0,
        }
    }

    /// None at the end.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<Token<'_>>> {
        loop {
            while self.bytes.len() - self.at < LONGEST_WORD && !self.is_drained {
                self.refill()?;
            }
            let start = self.at;
            let Some(&byte) = self.bytes.get(start) else {
                return Ok(None);
            };
            self.at += 1;
            return Ok(Some(match byte {
                _ if is_separator(byte) => continue,
                b'[' | b'(' | b'{' | b']' | b')' | b'}' => {
                    self.is_in_brackets = b"[({".contains(&byte);
                    Token::Bracket
                }
                b'\n' => {
                    self.line += 1;
                    if self.is_in_brackets {
                        continue;
                    }
                    Token::LineEnd
                }
                _ => {
                    let rest = self.bytes[start..].iter().take(LONGEST_WORD);
                    self.at = start + rest.take_while(|&&byte| !ends_word(byte)).count();
                    Token::Word(&self.bytes[start..self.at])
                }
            }));
        }
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.bytes.drain(..self.at);
        self.at = 0;
        let read = self
            .source
            .by_ref()
            .take(CHUNK_BYTES as u64)
            .read_to_end(&mut self.bytes)?;
        self.bytes_read += read as u64;
        self.is_drained = read < CHUNK_BYTES;
        if self.is_utf_16.is_none() {
            let utf_16_mark = UTF_16_MARKS
                .into_iter()
                .find(|mark| self.bytes.starts_with(mark));
            let mark = utf_16_mark.or(Some(UTF_8_MARK).filter(|mark| self.bytes.starts_with(mark)));
            self.bytes.drain(..mark.map_or(0, <[u8]>::len));
            self.is_utf_16 = Some(utf_16_mark.is_some());
        }
        if self.is_utf_16 == Some(true) {
            // All that can be read is ASCII, and anything else stays unreadable.
            self.bytes.retain(|&byte| byte != 0);
        }
        Ok(())
    }
}
