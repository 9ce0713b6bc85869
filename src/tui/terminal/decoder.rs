//! Decoding the bytes of a Unix terminal into events, however they were split on the way.
//!
//! It knows the sequences of xterm, rxvt and their imitators, for the keys and mouse reports that
//! the app uses. Others are read to their end and dropped. It also picks out the reply to the query
//! for the background colour: `ESC ] 11 ; rgb:ffff/ffff/dddd`, and then a bell or `ESC \`.

use std::mem;
use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use crate::tui::theme::Palette;

/// An escape byte is the Esc key if nothing follows within this time, which is too short to feel.
const ESCAPE_TIMEOUT: Duration = Duration::from_millis(50);
/// How long the rest of a sequence may take, once it is known to be one.
const SEQUENCE_TIMEOUT: Duration = Duration::from_secs(1);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const CTRL_C: u8 = 3;
const ESC_KEY: Event = Event::Key(KeyEvent::new(KeyCode::Esc, KeyModifiers::NONE));

/// Turns bytes into events, and holds those of an event that is incomplete.
#[derive(Default)]
pub struct Decoder {
    /// The bytes of an event that has not fully arrived.
    pending: Vec<u8>,
    /// Whether an extra escape byte came before them. Before a special key such as an arrow it
    /// means Alt, and before anything else it was the Esc key.
    has_extra_escape: bool,
    /// The palette that suits the terminal's reply, until the caller takes it.
    pub background: Option<Palette>,
}

impl Decoder {
    /// The events that `bytes` complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        // Ctrl-C on its own discards what is pending, such as a paste whose end marker was lost.
        if bytes == [CTRL_C] {
            self.time_out();
        }
        let mut events = Vec::new();
        for &byte in bytes {
            self.push(byte, &mut events);
        }
        events
    }

    /// How long to wait for more bytes before calling [`Self::time_out`]. None means for ever.
    pub fn timeout(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => None,
            [ESCAPE] => Some(ESCAPE_TIMEOUT),
            // Giving up on these would turn the rest of them into keys.
            _ if self.is_in_paste() || self.is_in_reply() => None,
            _ => Some(SEQUENCE_TIMEOUT),
        }
    }

    /// Stops waiting. Lone escape bytes were the Esc key, and half a sequence means nothing.
    pub fn time_out(&mut self) -> Vec<Event> {
        let presses = 1 + usize::from(mem::take(&mut self.has_extra_escape));
        match mem::take(&mut self.pending)[..] {
            [ESCAPE] => vec![ESC_KEY; presses],
            _ => Vec::new(),
        }
    }

    fn is_in_paste(&self) -> bool {
        self.pending.starts_with(PASTE_START)
    }

    fn is_in_reply(&self) -> bool {
        self.pending.starts_with(REPLY_START)
    }

    /// Takes a byte of the reply about the background. False if it is no part of it, which also
    /// ends the reply.
    fn push_in_reply(&mut self, byte: u8) -> bool {
        if self.pending.ends_with(&[ESCAPE]) {
            self.pending.clear();
            if byte != REPLY_END {
                self.pending.push(ESCAPE);
            }
            return byte == REPLY_END;
        }
        if matches!(byte, ESCAPE | BELL) {
            self.background = palette_of_reply(&self.pending);
        }
        if byte == ESCAPE || is_colour_byte(byte) {
            self.pending.push(byte);
            return true;
        }
        self.pending.clear();
        byte == BELL
    }

    fn push(&mut self, byte: u8, events: &mut Vec<Event>) {
        if self.is_in_reply() && self.push_in_reply(byte) {
            return;
        }
        // Alt-] starts as the reply does, and must not swallow the next key.
        if self.pending == [ESCAPE, b']'] && byte != REPLY_START[self.pending.len()] {
            self.pending.clear();
        }
        if byte == ESCAPE && !self.is_in_paste() {
            let follows_escape = self.pending == [ESCAPE];
            if follows_escape && self.has_extra_escape {
                events.push(ESC_KEY);
            }
            self.has_extra_escape = follows_escape;
            self.pending = vec![ESCAPE];
            return;
        }
        self.pending.push(byte);
        if self.has_extra_escape && (self.is_in_paste() || !can_be_special_key(&self.pending)) {
            self.has_extra_escape = false;
            events.push(ESC_KEY);
        }
        match self.decode() {
            Decoded::Unfinished => return,
            Decoded::Event(Event::Key(mut key)) if self.has_extra_escape => {
                key.modifiers |= KeyModifiers::ALT;
                events.push(Event::Key(key));
            }
            Decoded::Event(event) => events.push(event),
            Decoded::Unknown => {}
        }
        self.pending.clear();
        self.has_extra_escape = false;
    }

    fn decode(&self) -> Decoded {
        let Some(paste) = self.pending.strip_prefix(PASTE_START) else {
            return decode(&self.pending);
        };
        match paste.strip_suffix(PASTE_END) {
            Some(text) => Decoded::Event(Event::Paste(String::from_utf8_lossy(text).into_owned())),
            None => Decoded::Unfinished,
        }
    }
}

const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;
/// The older mouse reports add this to their numbers, to make them printable.
const MOUSE_OFFSET: u16 = 32;

/// What some bytes turn out to be.
enum Decoded {
    Event(Event),
    /// More bytes must follow.
    Unfinished,
    Unknown,
}

impl From<Option<Event>> for Decoded {
    fn from(event: Option<Event>) -> Self {
        event.map_or(Self::Unknown, Self::Event)
    }
}

/// Decodes one event. `bytes` must grow a byte at a time, until the result is not `Unfinished`.
fn decode(bytes: &[u8]) -> Decoded {
    match bytes {
        [ESCAPE] | [ESCAPE, b'[' | b'O'] => Decoded::Unfinished,
        _ if REPLY_START.starts_with(bytes) => Decoded::Unfinished,
        // The Linux console's F1 to F5.
        [ESCAPE, b'[', b'['] => Decoded::Unfinished,
        // The oldest mouse report has a byte for each number.
        [ESCAPE, b'[', b'M', button, column, row] => {
            let numbers = [button, column, row].map(|&byte| u16::from(byte));
            let [button, column, row] = numbers.map(|number| number.saturating_sub(MOUSE_OFFSET));
            mouse_event(button, column, row).into()
        }
        [ESCAPE, b'[', b'M', ..] => Decoded::Unfinished,
        // rxvt ends a shifted key with `$`, which ends no other sequence.
        [ESCAPE, b'[', number @ .., b'$'] if number.iter().all(u8::is_ascii_digit) => {
            control_sequence(number, b'$').into()
        }
        [ESCAPE, b'[' | b'O', .., b' '..=b'?'] => Decoded::Unfinished,
        [ESCAPE, b'[' | b'O', parameters @ .., last] => control_sequence(parameters, *last).into(),
        [ESCAPE, rest @ ..] => character(rest, KeyModifiers::ALT),
        _ => character(bytes, KeyModifiers::NONE),
    }
}

/// Whether `bytes` can start the sequence of a key such as an arrow. Mouse reports cannot: they
/// are `ESC [ < …` or `ESC [ … M`.
fn can_be_special_key(bytes: &[u8]) -> bool {
    match bytes {
        [ESCAPE, b'[', b'<', ..] | [ESCAPE, b'[', .., b'M'] => false,
        _ => matches!(bytes, [ESCAPE, b'[' | b'O', ..]),
    }
}

fn key_event(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn character(bytes: &[u8], modifiers: KeyModifiers) -> Decoded {
    let with_control = |byte: u8| {
        key_event(
            KeyCode::Char(byte.into()),
            modifiers | KeyModifiers::CONTROL,
        )
    };
    Decoded::Event(match bytes {
        [b'\r'] => key_event(KeyCode::Enter, modifiers),
        [b'\t'] => key_event(KeyCode::Tab, modifiers),
        [DELETE] => key_event(KeyCode::Backspace, modifiers),
        // Ctrl clears the upper bits of a letter.
        [byte @ ..b' '] => with_control((byte | b'@').to_ascii_lowercase()),
        _ => match str::from_utf8(bytes).map(str::parse::<char>) {
            Ok(Ok(character)) => key_event(KeyCode::Char(character), modifiers),
            Err(error) if error.error_len().is_none() => return Decoded::Unfinished,
            _ => return Decoded::Unknown,
        },
    })
}

/// A sequence such as `ESC [ 1 ; 5 C`: numbers, and a last byte that says what they are.
fn control_sequence(parameters: &[u8], last: u8) -> Option<Event> {
    let parameters = str::from_utf8(parameters).ok()?;
    let (is_modern_mouse, parameters) = match parameters.strip_prefix('<') {
        Some(rest) => (true, rest),
        None => (false, parameters),
    };
    let numbers = parameters
        .split_terminator(';')
        .map(|number| number.parse().ok());
    let numbers: Vec<u16> = numbers.collect::<Option<_>>()?;
    match (last, numbers.as_slice()) {
        (b'M', &[button, column, row]) if is_modern_mouse => mouse_event(button, column, row),
        (b'M', &[button, column, row]) => {
            mouse_event(button.checked_sub(MOUSE_OFFSET)?, column, row)
        }
        // rxvt's Ctrl, and its Ctrl with Shift.
        (b'^' | b'@', &[number]) => Some(key_event(numbered_key(number)?, KeyModifiers::CONTROL)),
        _ => {
            let code = match last {
                b'~' | b'$' => numbered_key(*numbers.first()?)?,
                _ => lettered_key(last)?,
            };
            Some(key_event(code, modifiers(*numbers.get(1).unwrap_or(&1))?))
        }
    }
}

fn lettered_key(letter: u8) -> Option<KeyCode> {
    Some(match letter {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn numbered_key(number: u16) -> Option<KeyCode> {
    Some(match number {
        1 | 7 => KeyCode::Home,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => return None,
    })
}

/// The held keys that xterm's `number` stands for. An even one adds Shift, which is ignored.
fn modifiers(number: u16) -> Option<KeyModifiers> {
    Some(match number {
        0..=2 => KeyModifiers::NONE,
        3 | 4 => KeyModifiers::ALT,
        5 | 6 => KeyModifiers::CONTROL,
        7 | 8 => KeyModifiers::CONTROL | KeyModifiers::ALT,
        _ => return None,
    })
}

/// A mouse report. Its column and row count from 1.
fn mouse_event(button: u16, column: u16, row: u16) -> Option<Event> {
    const HELD_KEYS: u16 = 0b1_1100;

    let kind = match button & !HELD_KEYS {
        0 => MouseEventKind::Down(MouseButton::Left),
        32 => MouseEventKind::Drag(MouseButton::Left),
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    Some(Event::Mouse(MouseEvent {
        kind,
        column: column.checked_sub(1)?,
        row: row.checked_sub(1)?,
        modifiers: KeyModifiers::NONE,
    }))
}

const REPLY_START: &[u8] = b"\x1b]11;";
const BELL: u8 = 7;
/// The byte after `ESC` that ends a reply with no bell.
const REPLY_END: u8 = b'\\';

/// How much red, green and blue each add to the brightness that an eye sees.
const LUMA_WEIGHTS: [f32; 3] = [0.299, 0.587, 0.114];
const MID_GREY: f32 = 0.5;
const MAX_HEX_DIGITS: usize = 4;

/// Whether `byte` can be a part of the colour.
fn is_colour_byte(byte: u8) -> bool {
    byte.is_ascii_hexdigit() || b"rgi:/#.".contains(&byte)
}

/// The palette that suits the colour in a reply, which is given without its terminator.
fn palette_of_reply(reply: &[u8]) -> Option<Palette> {
    let colour = str::from_utf8(reply.strip_prefix(REPLY_START)?).ok()?;
    let channels = colour.strip_prefix("rgb:").or(colour.strip_prefix("rgba:"));
    let mut channels = channels?.split('/');
    let mut brightness = 0.0;
    for weight in LUMA_WEIGHTS {
        brightness += weight * intensity(channels.next()?)?;
    }
    Some(if brightness > MID_GREY {
        Palette::Light
    } else {
        Palette::Dark
    })
}

/// One colour channel, from 0 to 1. `f`, `ff` and `ffff` are all 1.
fn intensity(digits: &str) -> Option<f32> {
    let value = u16::from_str_radix(digits, 16).ok()?;
    let full = u16::MAX >> (4 * MAX_HEX_DIGITS.checked_sub(digits.len())?);
    Some(f32::from(value) / f32::from(full))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: KeyCode) -> Event {
        Event::Key(code.into())
    }

    fn held(modifiers: KeyModifiers, code: KeyCode) -> Event {
        Event::Key(KeyEvent::new(code, modifiers))
    }

    fn mouse(kind: MouseEventKind) -> Event {
        Event::Mouse(MouseEvent {
            kind,
            column: 9,
            row: 4,
            modifiers: KeyModifiers::NONE,
        })
    }

    #[test]
    fn a_sequence_split_anywhere_is_one_event() {
        let cases = [
            ("q", key(KeyCode::Char('q'))),
            ("♛", key(KeyCode::Char('♛'))),
            ("\r", key(KeyCode::Enter)),
            ("\t", key(KeyCode::Tab)),
            ("\x7f", key(KeyCode::Backspace)),
            ("G", key(KeyCode::Char('G'))),
            ("\x1a", held(KeyModifiers::CONTROL, KeyCode::Char('z'))),
            ("\x1bq", held(KeyModifiers::ALT, KeyCode::Char('q'))),
            ("\x1b[C", key(KeyCode::Right)),
            ("\x1bOD", key(KeyCode::Left)),
            ("\x1b[1;5A", held(KeyModifiers::CONTROL, KeyCode::Up)),
            ("\x1b[Z", key(KeyCode::BackTab)),
            ("\x1b[F", key(KeyCode::End)),
            ("\x1b[1~", key(KeyCode::Home)),
            ("\x1b[6~", key(KeyCode::PageDown)),
            ("\x1b[1;3C", held(KeyModifiers::ALT, KeyCode::Right)),
            ("\x1b\x1b[C", held(KeyModifiers::ALT, KeyCode::Right)),
            ("\x1b\x1bOD", held(KeyModifiers::ALT, KeyCode::Left)),
            ("\x1b\x1b[5~", held(KeyModifiers::ALT, KeyCode::PageUp)),
            ("\x1b[7$", key(KeyCode::Home)),
            ("\x1b[8^", held(KeyModifiers::CONTROL, KeyCode::End)),
            ("\x1b[6@", held(KeyModifiers::CONTROL, KeyCode::PageDown)),
            (
                "\x1b[<0;10;5M",
                mouse(MouseEventKind::Down(MouseButton::Left)),
            ),
            (
                "\x1b[<32;10;5M",
                mouse(MouseEventKind::Drag(MouseButton::Left)),
            ),
            ("\x1b[<65;10;5M", mouse(MouseEventKind::ScrollDown)),
            ("\x1b[96;10;5M", mouse(MouseEventKind::ScrollUp)),
            ("\x1b[M *%", mouse(MouseEventKind::Down(MouseButton::Left))),
            (
                "\x1b[200~q\x1b[C\r\x1b[201~",
                Event::Paste("q\x1b[C\r".into()),
            ),
        ];
        for (text, event) in cases {
            for cut in 0..text.len() {
                let (start, rest) = text.as_bytes().split_at(cut);
                let mut decoder = Decoder::default();
                assert_eq!(decoder.feed(start), [], "{text:?} cut at {cut}");
                assert_eq!(
                    decoder.feed(rest),
                    std::slice::from_ref(&event),
                    "{text:?} cut at {cut}"
                );
                assert_eq!(decoder.timeout(), None);
            }
        }
    }

    #[test]
    fn an_escape_byte_that_starts_nothing_is_the_esc_key() {
        let mut decoder = Decoder::default();
        for presses in 1..5 {
            let mut events = decoder.feed(&vec![ESCAPE; presses]);
            assert_eq!(decoder.timeout(), Some(ESCAPE_TIMEOUT));
            events.extend(decoder.time_out());
            assert_eq!(events, vec![ESC_KEY; presses]);
            assert_eq!(decoder.feed(b"["), [key(KeyCode::Char('['))]);
        }
    }

    #[test]
    fn esc_just_before_a_report_or_a_paste_is_still_esc() {
        for text in [
            "\x1b[<0;10;5M",
            "\x1b[<35;10;5M",
            "\x1b[96;10;5M",
            "\x1b[M *%",
            "\x1b[200~q\x1b[201~",
            "\x1b]11;rgb:f/f/f\x07",
        ] {
            let alone = Decoder::default().feed(text.as_bytes());
            let after_esc = Decoder::default().feed(format!("\x1b{text}").as_bytes());
            assert_eq!(after_esc, [vec![ESC_KEY], alone].concat(), "{text:?}");
        }
    }

    #[test]
    fn what_the_app_does_not_use_is_swallowed_whole() {
        for text in [
            "\x1b[24~",
            "\x1bOP",
            "\x1b[[A",
            "\x1b[3$",
            "\x1b[11^",
            "\x1b[1;9C",
            "\x1b\x1b[15~",
            "\x1b\x1b[23$",
            "\x1b[?1;2$y",
            "\x1b[<0;10;5m",
            "\x1b[<2;10;5M",
            "\x1b[<35;10;5M",
            "\x1b[M#*%",
        ] {
            let events = Decoder::default().feed(format!("{text}q").as_bytes());
            assert_eq!(events, [key(KeyCode::Char('q'))], "{text:?}");
        }
    }

    #[test]
    fn an_unknown_or_broken_sequence_presses_no_key() {
        let mut decoder = Decoder::default();
        assert_eq!(
            decoder.feed(b"\x1b[?1;2q\x1b[<0;0;0M\x1b[99999~\xff\x1b[1;"),
            []
        );
        assert_eq!(decoder.time_out(), []);
        assert_eq!(decoder.feed(b"q"), [key(KeyCode::Char('q'))]);
    }

    #[test]
    fn a_reply_split_anywhere_presses_no_key_and_loses_none() {
        for end in ["\x07", "\x1b\\"] {
            let text = format!("a\x1b]11;rgb:ffff/ffff/dddd{end}b");
            for cut in 0..text.len() {
                let (start, rest) = text.as_bytes().split_at(cut);
                let mut decoder = Decoder::default();
                let events = [decoder.feed(start), decoder.feed(rest)].concat();
                assert_eq!(
                    events,
                    ['a', 'b'].map(KeyCode::Char).map(key),
                    "cut at {cut}"
                );
                assert_eq!(decoder.background, Some(Palette::Light));
            }
        }
    }

    #[test]
    fn a_reply_is_waited_for_until_a_key_breaks_it_off() {
        for start in ["\x1b]", "\x1b]11;rgb:ff"] {
            for (text, code) in [("q", KeyCode::Char('q')), ("\x1b[C", KeyCode::Right)] {
                let mut decoder = Decoder::default();
                assert_eq!(decoder.feed(start.as_bytes()), []);
                assert_eq!(decoder.timeout().is_none(), start.contains("rgb"));
                assert_eq!(decoder.feed(text.as_bytes()), [key(code)]);
                assert_eq!(decoder.background, None);
            }
        }
    }

    #[test]
    fn only_ctrl_c_ends_a_paste_early() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.feed(b"\x1b[200~q\x03q"), []);
        assert_eq!(decoder.timeout(), None);
        let ctrl_c = held(KeyModifiers::CONTROL, KeyCode::Char('c'));
        assert_eq!(decoder.feed(&[CTRL_C]), [ctrl_c]);
    }

    #[test]
    fn a_colour_is_light_or_dark_as_the_eye_sees_it() {
        let cases = [
            ("rgb:ffff/ffff/ffff", Some(Palette::Light)),
            ("rgb:fd/f6/e3", Some(Palette::Light)),
            ("rgba:e/e/e/0", Some(Palette::Light)),
            ("rgb:00ff/00ff/00ff", Some(Palette::Dark)),
            ("rgb:3030/0a0a/2424", Some(Palette::Dark)),
            ("rgb:0000/0000/ffff", Some(Palette::Dark)),
            ("rgb:ffff/ffff", None),
            ("rgb://", None),
            ("rgb:00000f/f/f", None),
            ("", None),
        ];
        for (colour, expected) in cases {
            let reply = [REPLY_START, colour.as_bytes()].concat();
            assert_eq!(palette_of_reply(&reply), expected, "{colour}");
        }
    }
}
