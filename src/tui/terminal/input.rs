//! The threads that bring keys and signals to the event loop, and turning crossterm's events into
//! its messages.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Size};

#[cfg(unix)]
use super::unix as keyboard;
#[cfg(not(unix))]
use super::windows as keyboard;
use crate::interrupt;
use crate::tui::app::Input;
use crate::tui::input::{Direction, Key, Pointer};

/// What a shell reports for a process whose terminal hung up.
pub const HANGUP_STATUS: u8 = 129;
const FAILURE_STATUS: u8 = 1;

/// A pause this long means that a burst of input is over.
const END_OF_BURST: Duration = Duration::from_millis(50);
/// How long to go on discarding input that never pauses.
const LONGEST_BURST: Duration = Duration::from_secs(5);

/// Whether what is typed is meant for this program, and not for the shell.
static LISTENING: AtomicBool = AtomicBool::new(false);
static FAILURE: OnceLock<io::Error> = OnceLock::new();

/// Starts the thread that sends keys, clicks and pastes until the terminal goes away. It is never
/// joined.
pub fn read_input(messages: Sender<LoopMessage>) {
    thread::spawn(move || {
        let ending = keyboard::read(&LISTENING, |message| {
            let _ = messages.send(message);
        });
        let status = match ending {
            Ok(()) => HANGUP_STATUS,
            Err(error) => {
                let _ = FAILURE.set(error);
                FAILURE_STATUS
            }
        };
        let _ = messages.send(LoopMessage::Exit(status));
    });
}

/// Why the keyboard could not be read, if that is what ended the program.
pub fn failure() -> Option<&'static io::Error> {
    FAILURE.get()
}

pub fn start_listening() {
    LISTENING.store(true, Ordering::SeqCst);
}

pub fn stop_listening() {
    LISTENING.store(false, Ordering::SeqCst);
}

/// Throws away input until it pauses. In a terminal that does not mark pastes, a pasted `q` quits
/// the program, and the shell would then run the rest of the paste.
pub fn discard_pending() {
    let deadline = Instant::now() + LONGEST_BURST;
    while keyboard::discard_within(END_OF_BURST) && Instant::now() < deadline {}
}

/// Sends a message for each signal that ends, stops or resizes the program.
#[cfg(unix)]
pub fn watch_signals(messages: Sender<LoopMessage>) -> io::Result<()> {
    use signal_hook::consts::{SIGTSTP, SIGWINCH};

    use crate::interrupt::signals;

    let suspend = Some(SIGTSTP).filter(|&signal| !signals::was_ignored(signal));
    let mut watched = signal_hook::iterator::Signals::new([SIGWINCH])?;
    for signal in signals::fatal().chain(suspend) {
        // A system may keep some signals for itself.
        let _ = watched.add_signal(signal);
    }
    thread::spawn(move || {
        for signal in watched.forever() {
            let message = match signal {
                SIGTSTP => LoopMessage::Suspend,
                SIGWINCH => match crossterm::terminal::size() {
                    Ok(size) => LoopMessage::Input(Input::Resize(size.into())),
                    Err(_) => continue,
                },
                _ => LoopMessage::Exit(interrupt::status_after(signal)),
            };
            let _ = messages.send(message);
        }
    });
    Ok(())
}

/// The Windows console reports Ctrl-C and a new size along with the keys.
#[cfg(not(unix))]
pub fn watch_signals(_: Sender<LoopMessage>) -> io::Result<()> {
    Ok(())
}

/// What another thread tells the event loop.
#[derive(Debug)]
pub enum LoopMessage {
    Input(Input),
    /// The program must end, with this status.
    Exit(u8),
    /// Ctrl-Z, or `SIGTSTP`.
    Suspend,
    /// Ctrl-L.
    Repaint,
}

/// The message for one of crossterm's events. None if the program has no use for it.
pub fn message_for(event: Event) -> Option<LoopMessage> {
    Some(LoopMessage::Input(match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => return message_for_key(key),
        Event::Mouse(mouse) => Input::Pointer(pointer(mouse)?),
        Event::Paste(text) => Input::Paste(text),
        Event::Resize(width, height) => Input::Resize(Size::new(width, height)),
        _ => return None,
    }))
}

fn message_for_key(event: KeyEvent) -> Option<LoopMessage> {
    let is_letter = matches!(event.code, KeyCode::Char('a'..='z' | 'A'..='Z'));
    let held = match event.modifiers - KeyModifiers::SHIFT {
        // Windows reports AltGr, which types `[` on many keyboards, as Ctrl and Alt together. It
        // never types a plain letter.
        both if both == KeyModifiers::CONTROL | KeyModifiers::ALT => match is_letter {
            true => KeyModifiers::CONTROL,
            false => KeyModifiers::NONE,
        },
        held => held,
    };
    let key = match held {
        KeyModifiers::CONTROL => match event.code.as_char()?.to_ascii_lowercase() {
            'c' => return Some(LoopMessage::Exit(interrupt::STATUS)),
            'z' => return Some(LoopMessage::Suspend),
            'l' => return Some(LoopMessage::Repaint),
            // Some terminals send this for Backspace.
            'h' => Key::Backspace,
            _ => return None,
        },
        KeyModifiers::NONE => key_of_code(event.code)?,
        _ => return None,
    };
    Some(LoopMessage::Input(Input::Key(key)))
}

fn key_of_code(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Char(character) => Key::Char(character),
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn pointer(event: MouseEvent) -> Option<Pointer> {
    let at = Position::new(event.column, event.row);
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Pointer::Click(at)),
        MouseEventKind::Drag(MouseButton::Left) => Some(Pointer::Drag(at)),
        MouseEventKind::ScrollDown => Some(Pointer::Wheel(Direction::Forward)),
        MouseEventKind::ScrollUp => Some(Pointer::Wheel(Direction::Back)),
        _ => None,
    }
}

/// Turns each run of pasted characters, among messages that arrived together, into one paste.
/// It is for the Windows console, which hands a paste over as keys.
#[cfg(any(not(unix), test))]
pub fn join_pastes(burst: Vec<LoopMessage>) -> Vec<LoopMessage> {
    /// Two characters may be just two keys that were struck together.
    const SHORTEST_PASTE: usize = 3;

    let character_of = |message: &LoopMessage| match message {
        LoopMessage::Input(Input::Key(Key::Char(character))) => Some(*character),
        LoopMessage::Input(Input::Key(Key::Enter)) => Some('\n'),
        LoopMessage::Input(Input::Key(Key::Tab)) => Some('\t'),
        _ => None,
    };
    let mut joined = Vec::new();
    let mut rest = burst.into_iter();
    while !rest.as_slice().is_empty() {
        let text: Vec<char> = rest.as_slice().iter().map_while(character_of).collect();
        let run = rest.by_ref().take(text.len().max(1));
        // One character many times over is a key that is held down.
        if text.len() >= SHORTEST_PASTE && text.iter().any(|&other| other != text[0]) {
            run.for_each(drop);
            joined.push(LoopMessage::Input(Input::Paste(String::from_iter(text))));
        } else {
            joined.extend(run);
        }
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What comes of keys that are each pressed and released, in one burst. `^` is Ctrl-C.
    fn burst(keys: &str) -> Vec<String> {
        let events = keys.chars().flat_map(|character| {
            let (code, modifiers) = match character {
                '\r' => (KeyCode::Enter, KeyModifiers::NONE),
                '\t' => (KeyCode::Tab, KeyModifiers::NONE),
                '^' => (KeyCode::Char('c'), KeyModifiers::CONTROL),
                _ => (KeyCode::Char(character), KeyModifiers::NONE),
            };
            [KeyEventKind::Press, KeyEventKind::Release]
                .map(|kind| Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
        });
        let describe = |message| match message {
            LoopMessage::Input(Input::Paste(text)) => format!("paste {text}"),
            LoopMessage::Input(Input::Key(key)) => format!("{key:?}"),
            other => format!("{other:?}"),
        };
        let messages = events.filter_map(message_for).collect();
        join_pastes(messages).into_iter().map(describe).collect()
    }

    #[test]
    fn a_burst_of_different_characters_is_one_paste() {
        assert_eq!(burst("queens\t1A\rq\r"), ["paste queens\t1A\nq\n"]);
    }

    #[test]
    fn a_held_key_and_two_keys_struck_together_stay_keys() {
        assert_eq!(burst("q"), ["Char('q')"]);
        assert_eq!(burst("llll"), ["Char('l')"; 4]);
        assert_eq!(burst("3\r"), ["Char('3')", "Enter"]);
    }

    #[test]
    fn control_c_is_not_lost_in_a_paste() {
        assert_eq!(burst("abc^def"), ["paste abc", "Exit(130)", "paste def"]);
    }

    fn typed(character: char, modifiers: KeyModifiers) -> Option<LoopMessage> {
        let event = KeyEvent::new(KeyCode::Char(character), modifiers);
        message_for(Event::Key(event))
    }

    fn key_of(message: Option<LoopMessage>) -> Option<Key> {
        match message? {
            LoopMessage::Input(Input::Key(key)) => Some(key),
            other => panic!("{other:?} is no key"),
        }
    }

    #[test]
    fn a_key_counts_when_it_is_pressed_or_held_but_not_when_it_is_released() {
        let right = |kind| {
            let event = KeyEvent::new_with_kind(KeyCode::Right, KeyModifiers::NONE, kind);
            key_of(message_for(Event::Key(event)))
        };
        assert_eq!(right(KeyEventKind::Press), Some(Key::Right));
        assert_eq!(right(KeyEventKind::Repeat), Some(Key::Right));
        assert_eq!(right(KeyEventKind::Release), None);
    }

    #[test]
    fn alt_q_and_ctrl_q_do_nothing_shift_and_alt_gr_type_and_ctrl_h_is_backspace() {
        let alt_gr = KeyModifiers::ALT | KeyModifiers::CONTROL;
        for (character, modifiers, key) in [
            ('q', KeyModifiers::ALT, None),
            ('q', KeyModifiers::CONTROL, None),
            ('B', KeyModifiers::SHIFT, Some(Key::Char('B'))),
            ('q', alt_gr, None),
            (']', alt_gr, Some(Key::Char(']'))),
            ('h', KeyModifiers::CONTROL, Some(Key::Backspace)),
        ] {
            assert_eq!(key_of(typed(character, modifiers)), key, "{character}");
        }
    }

    #[test]
    fn the_terminal_s_own_control_keys_work_with_caps_lock_too() {
        let held = |character| typed(character, KeyModifiers::CONTROL);
        assert!(matches!(held('c'), Some(LoopMessage::Exit(130))));
        assert!(matches!(held('C'), Some(LoopMessage::Exit(130))));
        assert!(matches!(held('z'), Some(LoopMessage::Suspend)));
        assert!(matches!(held('l'), Some(LoopMessage::Repaint)));
    }

    #[test]
    fn of_the_mouse_only_the_left_button_and_the_wheel_are_used() {
        use MouseButton::{Left, Right};
        use MouseEventKind::*;
        let at = Position::new(5, 7);
        for (kind, expected) in [
            (Down(Left), Some(Pointer::Click(at))),
            (Drag(Left), Some(Pointer::Drag(at))),
            (ScrollDown, Some(Pointer::Wheel(Direction::Forward))),
            (ScrollUp, Some(Pointer::Wheel(Direction::Back))),
            (Up(Left), None),
            (Down(Right), None),
            (Moved, None),
        ] {
            let event = MouseEvent {
                kind,
                column: at.x,
                row: at.y,
                modifiers: KeyModifiers::NONE,
            };
            assert_eq!(pointer(event), expected, "{kind:?}");
        }
    }
}
