//! Results on standard output; notes and progress on standard error.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::time::{Duration, Instant};

use anstream::AutoStream;

use super::progress::{Pace, TerminalProgress};
use crate::document::Styling;
use crate::progress::ProgressSink;
use crate::words::{in_ascii, printable};
use crate::{environment, interrupt};

const REFRESH_INTERVAL: Duration = Duration::from_millis(100);
const BUFFER_BYTES: usize = 1 << 16;

/// Standard output for results, and standard error for notes and a progress bar.
pub struct Console {
    progress: TerminalProgress,
    out: BufWriter<AutoStream<StdoutLock<'static>>>,
    out_is_terminal: bool,
    styling: Styling,
    last_refresh: Instant,
    reader: PipeReader,
}

/// The program that reads standard output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PipeReader {
    /// A closed pipe is an error.
    Needed,
    /// A closed pipe is ignored.
    Optional,
    /// It was optional, and has closed the pipe.
    Gone,
}

impl Console {
    pub fn new() -> Self {
        let out = io::stdout().lock();
        let out_is_terminal = out.is_terminal();
        let styling = Styling {
            glyphs: out_is_terminal && !environment::needs_ascii(),
            colour: !environment::no_colour(),
            ascii: wants_ascii(&out),
        };
        // With colour, this turns on a Windows console's escape codes, or else translates them.
        // Without, none are written, so there is nothing to strip.
        let out = if styling.colour {
            AutoStream::always(out)
        } else {
            AutoStream::always_ansi(out)
        };
        Self {
            progress: TerminalProgress::begin(None),
            out: BufWriter::with_capacity(BUFFER_BYTES, out),
            out_is_terminal,
            styling,
            last_refresh: Instant::now(),
            reader: PipeReader::Needed,
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.out_is_terminal
    }

    pub fn styling(&self) -> Styling {
        self.styling
    }

    /// Clears any progress bar, and restarts the clock from which the time left is worked out.
    pub fn start_progress(&mut self, forecast: Option<Duration>) {
        self.progress = TerminalProgress::begin(forecast);
    }

    /// Writes text that is meant for people, in ASCII if the terminal needs that.
    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.write_all(self.styling.ascii_if_needed(text).as_bytes())
    }

    /// Writes a line to standard error, after the results so far.
    pub fn note(&mut self, text: &str) -> io::Result<()> {
        self.progress.clear();
        self.flush()?;
        note(text);
        Ok(())
    }

    /// From now on a closed pipe is not an error. For commands whose exit status or files still
    /// matter after `| head`.
    pub fn ignore_closed_pipe(&mut self) {
        self.reader = PipeReader::Optional;
    }

    pub fn reader_is_gone(&self) -> bool {
        self.reader == PipeReader::Gone
    }

    fn refresh(&mut self, share: f64, pace: Pace) -> io::Result<()> {
        interrupt::check()?;
        if self.last_refresh.elapsed() >= REFRESH_INTERVAL {
            self.last_refresh = Instant::now();
            self.flush()?;
            self.progress.show(share, pace);
        }
        Ok(())
    }

    fn handle_write_error(&mut self, error: io::Error) -> io::Result<()> {
        if error.kind() == io::ErrorKind::BrokenPipe && self.reader != PipeReader::Needed {
            self.reader = PipeReader::Gone;
            return Ok(());
        }
        let message = format!("cannot write to standard output: {error}");
        Err(io::Error::new(error.kind(), message))
    }
}

/// Writes a line to standard error, with control codes escaped. A failure is ignored, since there
/// is nowhere left to report it.
pub fn note(text: &str) {
    let _ = writeln!(io::stderr(), "{}", for_standard_error(text));
}

/// `text` with control codes escaped, and signs such as `×` in ASCII if standard error needs that.
pub fn for_standard_error(text: &str) -> String {
    let text = printable(text);
    if wants_ascii(&io::stderr()) {
        in_ascii(&text)
    } else {
        text
    }
}

fn wants_ascii(stream: &impl IsTerminal) -> bool {
    if stream.is_terminal() {
        environment::needs_ascii()
    } else {
        environment::locale_rules_out_unicode()
    }
}

impl ProgressSink for Console {
    fn progress(&mut self, share: f64) -> io::Result<()> {
        self.refresh(share, Pace::Even)
    }

    fn uneven_progress(&mut self, share: f64) -> io::Result<()> {
        self.refresh(share, Pace::Uneven)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.out_is_terminal {
            self.progress.clear();
        }
        self.out
            .write(bytes)
            .or_else(|error| self.handle_write_error(error).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out
            .flush()
            .or_else(|error| self.handle_write_error(error))
    }
}
