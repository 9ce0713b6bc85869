//! Cuts a stream into lists: the words between labels, brackets and the ends of lines.

use std::io::{self, Read};

use anyhow::{Error, Result, anyhow, ensure};
use encoding_rs::{Decoder, Encoding};
use queens::board::{Letters, Size};
use queens::local::Puzzle;

use super::{number, read_queen};
use crate::notation::MAX_BYTES;
use crate::notation::reading::excerpt;
use crate::words::{counted, grouped};

const WORDS_PER_PROGRESS_UPDATE: usize = 1 << 16;
/// Fewer numbers do not look like a board.
pub const MIN_ROWS: usize = 4;
/// The column of a row that no square has named yet.
pub const UNNAMED: u32 = u32::MAX;

/// The letters of the other words on a list's line, before it or among its first values. Digits are
/// left out, so `Run 1:` and `Run 2:` are the same.
pub type ListLabel = Vec<u8>;

/// A list, as far as it has been read.
#[derive(Default)]
pub struct StreamedList {
    pub line: usize,
    pub label: ListLabel,
    /// How many numbers it has, or squares if those are more. Counting stops once it is long.
    pub rows: usize,
    pub has_squares: bool,
    /// The bracket or the `\n` that closed it. None at the end of the stream.
    pub ending: Option<u8>,
    /// The column of each row as it is written. It is filled by `ListReader::finish`.
    pub columns: Vec<u32>,
    /// The first error in the list. `columns` stops there.
    pub error: Option<Error>,
}

impl StreamedList {
    /// Whether it has more rows than a small board can.
    pub fn is_long(&self) -> bool {
        self.rows > Size::MAX
    }

    #[inline]
    fn add(&mut self, word: &[u8], line: usize, letters: Letters) {
        if self.error.is_none() {
            let added = match self.has_squares {
                true => add_square(&mut self.columns, word, letters),
                false => add_column(&mut self.columns, word),
            };
            if let Err(error) = added {
                self.error = Some(error.context(format!("line {line}")));
            }
        }
    }
}

/// Reads lists one after another.
pub struct ListReader<R> {
    pub lexer: StreamLexer<R>,
    /// Whether the list has one value on each line.
    is_one_per_line: bool,
    letters: Letters,
    /// The label of the next list.
    label: ListLabel,
    /// The first words of the latest list, each followed by a space.
    words: Vec<u8>,
}

impl<R: Read> ListReader<R> {
    pub fn new(source: R, is_one_per_line: bool, letters: Letters) -> Self {
        Self {
            lexer: StreamLexer::new(source),
            is_one_per_line,
            letters,
            label: ListLabel::new(),
            words: Vec::new(),
        }
    }

    /// Reads the next list, which may be empty, up to its end or until it proves to be long. The
    /// words before a label such as `board:` are dropped, and give an empty list.
    pub fn next(&mut self) -> io::Result<Option<StreamedList>> {
        let mut list = StreamedList {
            line: self.lexer.line,
            ..StreamedList::default()
        };
        let (mut numbers, mut squares, mut others) = (0, 0, 0);
        self.words.clear();
        while !list.is_long() {
            let line = self.lexer.line;
            let word = match self.lexer.next()? {
                Some(StreamToken::Word(word)) => word,
                Some(StreamToken::LineEnd) if self.is_one_per_line => continue,
                None if self.words.is_empty() => return Ok(None),
                ending => {
                    list.ending = ending.map(ending_of);
                    break;
                }
            };
            if self.words.is_empty() {
                list.line = line;
            }
            let is_label = word.ends_with(b":") || word.ends_with(b"=");
            if number(word.strip_prefix(b"-").unwrap_or(word)).is_some() && word != b"-" {
                numbers += 1;
            } else if read_queen(word, self.letters).is_some() {
                squares += 1;
            } else {
                others += 1;
                let room = LONGEST_WORD.saturating_sub(self.label.len());
                let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic());
                self.label.extend(letters.take(room));
                if is_label {
                    return Ok(Some(StreamedList::default()));
                }
                // Only the first stray word is kept, for `finish` to report.
                if others > 1 {
                    continue;
                }
            }
            self.words.extend_from_slice(word);
            self.words.push(b' ');
            (list.rows, list.has_squares) = (numbers.max(squares), squares > numbers);
        }
        list.label.clone_from(&self.label);
        if list.rows >= MIN_ROWS || list.ending == Some(b'\n') {
            self.label.clear();
        }
        Ok(Some(list))
    }

    /// Reads the columns of the latest list. `progress` is told how many bytes have been read.
    pub fn finish(
        &mut self,
        list: &mut StreamedList,
        progress: &mut dyn FnMut(u64),
    ) -> io::Result<()> {
        let words = self.words.split(|&byte| byte == b' ');
        for word in words.filter(|word| !word.is_empty()) {
            list.add(word, list.line, self.letters);
        }
        if !list.is_long() {
            return Ok(());
        }
        for count in 0_usize.. {
            let line = self.lexer.line;
            match self.lexer.next()? {
                Some(StreamToken::Word(word)) => list.add(word, line, self.letters),
                Some(StreamToken::LineEnd) if self.is_one_per_line => {}
                ending => {
                    list.ending = ending.map(ending_of);
                    break;
                }
            }
            if count % WORDS_PER_PROGRESS_UPDATE == 0 {
                progress(self.lexer.bytes_read);
            }
        }
        Ok(())
    }
}

fn ending_of(token: StreamToken<'_>) -> u8 {
    match token {
        StreamToken::Bracket(bracket) => bracket,
        _ => b'\n',
    }
}

fn unreadable(word: &[u8], wanted: &str) -> Error {
    let advice = match word {
        [b'-', b'0'..=b'9', ..] => "Was a row left without a queen?",
        _ => "If it is a label, end it with a colon",
    };
    let word = excerpt(&String::from_utf8_lossy(word));
    anyhow!("`{word}` is not {wanted}. {advice}")
}

/// Grows `columns` by an eighth at a time, since doubling would waste too much at this size.
#[inline]
fn make_room(columns: &mut Vec<u32>, rows: usize) -> Result<()> {
    if rows > columns.capacity() {
        ensure!(
            rows <= Puzzle::MAX_SIDE,
            "the board is over the limit of {} rows",
            grouped(Puzzle::MAX_SIDE as u64)
        );
        let room = (rows + rows / 8).min(Puzzle::MAX_SIDE) - columns.len();
        ensure!(
            columns.try_reserve_exact(room).is_ok(),
            "there is not enough memory for a board of {}",
            counted(rows, "row")
        );
    }
    Ok(())
}

#[inline]
fn add_column(columns: &mut Vec<u32>, word: &[u8]) -> Result<()> {
    let column = number(word).ok_or_else(|| unreadable(word, "a column's number"))?;
    make_room(columns, columns.len() + 1)?;
    columns.push(column);
    Ok(())
}

fn add_square(columns: &mut Vec<u32>, word: &[u8], letters: Letters) -> Result<()> {
    let queen = read_queen(word, letters).ok_or_else(|| unreadable(word, "a square"))?;
    make_room(columns, queen.row + 1)?;
    columns.resize(columns.len().max(queen.row + 1), UNNAMED);
    let earlier = std::mem::replace(&mut columns[queen.row], queen.column as u32);
    ensure!(
        earlier == UNNAMED,
        "row {} has two queens: over {1}×{1}, each row must have exactly one",
        grouped(queen.row as u64 + 1),
        Size::MAX
    );
    Ok(())
}

const CHUNK_BYTES: usize = 1 << 16;
/// No number or square is longer. A longer word is cut into pieces.
const LONGEST_WORD: usize = 64;

/// A piece of the stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StreamToken<'a> {
    Word(&'a [u8]),
    Bracket(u8),
    /// The end of a line outside brackets. Inside them a list may go over several lines.
    LineEnd,
}

/// Cuts a stream into tokens, however long its lines are. It can also keep a copy of the text, so
/// that the text between large boards can be read afterwards.
pub struct StreamLexer<R> {
    source: R,
    /// There is one only after a byte-order mark, which PowerShell writes before UTF-16.
    decoder: Option<Decoder>,
    bytes: Vec<u8>,
    at: usize,
    is_at_eof: bool,
    /// The copied text. It stops growing once it is over `MAX_BYTES`.
    copy: Vec<u8>,
    /// Where in `bytes` the copy has got to. None while nothing is being copied.
    copied_to: Option<usize>,
    /// Whether the latest bracket was an opening one.
    pub is_in_brackets: bool,
    pub line: usize,
    pub bytes_read: u64,
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b',' | b';')
}

fn ends_word(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && (is_separator(byte) || b"\n[](){}\x1b".contains(&byte))
}

impl<R: Read> StreamLexer<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            decoder: None,
            bytes: Vec::new(),
            at: 0,
            is_at_eof: false,
            copy: Vec::new(),
            copied_to: None,
            is_in_brackets: false,
            line: 1,
            bytes_read: 0,
        }
    }

    /// The next token, or None at the end of the stream.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<StreamToken<'_>>> {
        loop {
            while self.bytes.len() - self.at < LONGEST_WORD && !self.is_at_eof {
                self.refill()?;
            }
            let start = self.at;
            let Some(&byte) = self.bytes.get(start) else {
                return Ok(None);
            };
            self.at += 1;
            return Ok(Some(match byte {
                _ if is_separator(byte) => continue,
                // The `[` of a colour code opens no list.
                b'\x1b' => {
                    let mut code = self.bytes[start..].iter().take(LONGEST_WORD);
                    self.at += code.position(u8::is_ascii_alphabetic).unwrap_or(0);
                    continue;
                }
                b'[' | b'(' | b'{' | b']' | b')' | b'}' => {
                    self.is_in_brackets = b"[({".contains(&byte);
                    StreamToken::Bracket(byte)
                }
                b'\n' => {
                    self.line += 1;
                    if self.is_in_brackets {
                        continue;
                    }
                    StreamToken::LineEnd
                }
                _ => {
                    let rest = self.bytes[start..].iter().take(LONGEST_WORD);
                    self.at = start + rest.take_while(|&&byte| !ends_word(byte)).count();
                    StreamToken::Word(&self.bytes[start..self.at])
                }
            }));
        }
    }

    /// The copy, up to the latest token.
    pub fn copy(&mut self) -> &mut Vec<u8> {
        if let Some(from) = &mut self.copied_to {
            if self.copy.len() as u64 <= MAX_BYTES {
                self.copy.extend_from_slice(&self.bytes[*from..self.at]);
            }
            *from = self.at;
        }
        &mut self.copy
    }

    /// Starts or stops copying, after the latest token.
    pub fn set_copying(&mut self, is_copying: bool) {
        self.copied_to = is_copying.then_some(self.at);
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.copy();
        self.bytes.drain(..self.at);
        self.at = 0;
        self.set_copying(self.copied_to.is_some());
        let start = self.bytes.len();
        let mut chunk = self.source.by_ref().take(CHUNK_BYTES as u64);
        let read = chunk.read_to_end(&mut self.bytes)?;
        if self.bytes_read == 0 {
            self.decoder =
                Encoding::for_bom(&self.bytes).map(|(encoding, _)| encoding.new_decoder());
        }
        self.bytes_read += read as u64;
        self.is_at_eof = read < CHUNK_BYTES;
        if let Some(decoder) = &mut self.decoder {
            let room = decoder.max_utf8_buffer_length(read);
            let mut text = String::with_capacity(room.unwrap_or_default());
            let _ = decoder.decode_to_string(&self.bytes[start..], &mut text, self.is_at_eof);
            self.bytes.truncate(start);
            // UTF-32 has the mark of UTF-16, and then a zero after each character.
            self.bytes.extend(text.bytes().filter(|&byte| byte != 0));
        }
        Ok(())
    }
}
