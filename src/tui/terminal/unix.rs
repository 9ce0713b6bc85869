//! Reading a Unix terminal, which sends bytes.
//!
//! crossterm's reader is not used. It takes an escape byte for the Esc key without waiting for the
//! rest of a sequence, and cannot be kept from reading while the shell has the terminal.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::{AsFd, OwnedFd};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, retry_on_intr};
use rustix::termios::{QueueSelector, tcflush, ttyname};

use super::decoder::Decoder;
use super::input::{LoopMessage, message_for};
use crate::interrupt::job;
use crate::tui::app::Input;

/// How often to check whether the shell has given the terminal back.
const RETRY: Duration = Duration::from_millis(20);
const READ_BYTES: usize = 4096;

/// Delivers input until the terminal hangs up. It reads only while `listening` is set.
pub fn read(listening: &AtomicBool, mut deliver: impl FnMut(LoopMessage)) -> io::Result<()> {
    let terminal = open()?;
    let mut decoder = Decoder::default();
    let mut bytes = [0; READ_BYTES];
    loop {
        if !has_input(&terminal, decoder.timeout())? {
            let events = decoder.time_out().into_iter();
            events.filter_map(message_for).for_each(&mut deliver);
            continue;
        }
        if !listening.load(Ordering::SeqCst) {
            decoder = Decoder::default();
            thread::sleep(RETRY);
            continue;
        }
        // A read from the background would stop the program while the terminal is still in
        // full-screen mode.
        if job::is_in_background() {
            return Err(io::Error::other("another job has taken the terminal"));
        }
        match rustix::io::read(&terminal, &mut bytes) {
            Ok(0) => return Ok(()),
            Ok(length) => {
                let events = decoder.feed(&bytes[..length]).into_iter();
                if let Some(palette) = decoder.background.take() {
                    deliver(LoopMessage::Input(Input::Background(palette)));
                }
                events.filter_map(message_for).for_each(&mut deliver);
            }
            Err(Errno::INTR | Errno::AGAIN) => {}
            // Linux says this while the other end is being closed.
            Err(Errno::IO) if has_hung_up(&terminal) => return Ok(()),
            Err(error) => return Err(error.into()),
        }
    }
}

/// Throws away the input that is there or comes within `timeout`, and says whether any did.
pub fn discard_within(timeout: Duration) -> bool {
    let Ok(terminal) = open() else {
        return false;
    };
    has_input(&terminal, Some(timeout)).unwrap_or(false)
        && tcflush(&terminal, QueueSelector::IFlush).is_ok()
}

/// Opens the terminal for reading. That is standard input unless it is redirected, as with
/// `--given @-`.
fn open() -> io::Result<OwnedFd> {
    if io::stdin().is_terminal() {
        return io::stdin().as_fd().try_clone_to_owned();
    }
    // By its own name if possible, since macOS cannot poll /dev/tty.
    let flags = OFlags::RDONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    ttyname(io::stdout(), Vec::new())
        .and_then(|name| rustix::fs::open(name, flags, Mode::empty()))
        .or_else(|_| File::open("/dev/tty").map(OwnedFd::from))
}

/// Waits until reading would not block, for ever if there is no `timeout`.
fn has_input(terminal: &OwnedFd, timeout: Option<Duration>) -> io::Result<bool> {
    Ok(!readiness(terminal, timeout)?.is_empty())
}

fn has_hung_up(terminal: &OwnedFd) -> bool {
    readiness(terminal, Some(Duration::ZERO)).is_ok_and(|flags| flags.contains(PollFlags::HUP))
}

fn readiness(terminal: &OwnedFd, timeout: Option<Duration>) -> io::Result<PollFlags> {
    let timeout = timeout.and_then(|timeout| Timespec::try_from(timeout).ok());
    let mut watched = [PollFd::new(terminal, PollFlags::IN)];
    retry_on_intr(|| poll(&mut watched, timeout.as_ref()))?;
    Ok(watched[0].revents())
}
