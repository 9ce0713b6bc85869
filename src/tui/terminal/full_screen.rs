//! Taking over the terminal, giving it back exactly once however the program ends, and asking
//! whether its background is dark or light.

use std::env;
use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, style};
use ratatui::backend::CrosstermBackend;
use ratatui::{Frame, Terminal};

use super::input;
use crate::environment;
#[cfg(unix)]
use crate::interrupt::{self, job};
use crate::tui::theme::Palette;

/// Enough for a frame to reach the terminal in one write.
const FRAME_BYTES: usize = 1 << 16;

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

/// The terminal in full-screen mode, until this is dropped or anything panics.
pub struct FullScreen {
    /// Never dropped: ratatui would show the cursor a second time. If the terminal has hung up,
    /// it would then panic while printing the error.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        if environment::is_dumb() {
            return Err(io::Error::other(
                "TERM=dumb says that it cannot move its cursor, which the visualizer needs. \
                 Use another terminal, or `queens solve`, which prints the same figures as text",
            ));
        }
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        // Made before taking over, so that its `drop` undoes a failure halfway through.
        let screen = Self {
            terminal: ManuallyDrop::new(Terminal::new(backend)?),
        };
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, render: impl FnOnce(&mut Frame<'_>)) -> io::Result<()> {
        // A panic on another thread has made the panic hook give the terminal back.
        if !IS_TAKEN_OVER.load(Ordering::SeqCst) {
            return Err(io::Error::other("a background thread failed"));
        }
        self.terminal.draw(render).map(drop)
    }

    /// Stops the job with the terminal restored, and takes it again after `fg`.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        if !job::can_suspend() {
            return Ok(());
        }
        restore();
        job::suspend()?;
        take_over()?;
        self.forget_contents()
    }

    #[cfg(not(unix))]
    pub fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Makes the next frame paint every cell.
    pub fn forget_contents(&mut self) -> io::Result<()> {
        let area = self.terminal.size()?.into();
        self.terminal.resize(area)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
        // Printed only now, since it would have vanished with the full screen.
        if let Some(error) = input::failure() {
            let _ = writeln!(io::stderr(), "error: cannot read the keyboard: {error}");
        }
    }
}

fn take_over() -> io::Result<()> {
    #[cfg(unix)]
    job::wait_for_foreground(interrupt::check)?;
    // In the background, `restore` leaves raw mode alone, so crossterm may believe that it is still
    // on.
    #[cfg(unix)]
    disable_raw_mode()?;
    enable_raw_mode()?;
    IS_TAKEN_OVER.store(true, Ordering::SeqCst);
    input::start_listening();
    execute!(
        io::stdout(),
        EnterAlternateScreen,
        cursor::Hide,
        EnableMouseCapture
    )?;
    // Pasted text then comes marked, and is not taken for keys. Old Windows consoles cannot do it.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Gives the terminal back. Errors are ignored: they mean that there is no terminal left.
fn restore() {
    if !IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        return;
    }
    let _ = execute!(
        io::stdout(),
        DisableBracketedPaste,
        DisableMouseCapture,
        style::SetAttribute(style::Attribute::Reset),
        LeaveAlternateScreen,
        cursor::Show
    );
    input::stop_listening();
    // In the background, the input and the modes are the shell's, and touching them would stop the
    // program.
    #[cfg(unix)]
    if job::is_in_background() {
        return;
    }
    input::discard_pending();
    let _ = disable_raw_mode();
}

const BACKGROUND_QUERY: &[u8] = b"\x1b]11;?\x07";

/// Asks the terminal for its background colour. It must be in raw mode, or it would echo the reply.
///
/// A terminal that does not understand says nothing, so the reply is never waited for. If it comes,
/// the decoder finds it among the keys.
pub fn query_background() {
    // Windows would hand the reply over as keys, and old Linux consoles print the query.
    if cfg!(windows) || env::var_os("TERM").is_some_and(|name| name == "linux") {
        return;
    }
    // If the terminal has gone, drawing the first frame says so.
    let mut terminal = io::stdout();
    let _ = terminal
        .write_all(BACKGROUND_QUERY)
        .and_then(|()| terminal.flush());
}

impl Palette {
    /// What the environment says of the terminal's background, before the terminal is asked.
    pub fn of_terminal() -> Option<Palette> {
        palette_of_colorfgbg(&env::var("COLORFGBG").ok()?)
    }
}

/// `COLORFGBG` ends in the background's number among the 16 standard colours, as in `0;15`.
fn palette_of_colorfgbg(colorfgbg: &str) -> Option<Palette> {
    match colorfgbg.rsplit(';').next()?.parse::<u8>().ok()? {
        0..=6 | 8 => Some(Palette::Dark),
        7 | 9..=15 => Some(Palette::Light),
        _ => None,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use pty_process::blocking::{Command, open};
    use rustix::termios::{LocalModes, tcgetattr};

    use super::{Palette, palette_of_colorfgbg};

    #[test]
    fn colorfgbg_is_read_from_its_end() {
        let cases = [
            ("0;15", Some(Palette::Light)),
            ("0;default;7", Some(Palette::Light)),
            ("15;0", Some(Palette::Dark)),
            ("7;8", Some(Palette::Dark)),
            ("15;default", None),
            ("0;231", None),
            ("", None),
        ];
        for (colorfgbg, palette) in cases {
            assert_eq!(palette_of_colorfgbg(colorfgbg), palette, "{colorfgbg}");
        }
    }

    /// No input makes the program panic, so this test runs itself in a terminal, and panics there.
    #[test]
    fn a_panic_restores_the_terminal_once_and_then_is_reported() {
        if std::env::var_os("QUEENS_TEST_PANIC").is_some() {
            let _screen = super::FullScreen::enter().unwrap();
            panic!("on purpose");
        }
        let (mut master, slave) = open().unwrap();
        let command = Command::new(std::env::current_exe().unwrap())
            .args(["a_panic_restores_the_terminal", "--nocapture"]);
        let variables = [("QUEENS_TEST_PANIC", "1"), ("TERM", "xterm")];
        let mut child = command.envs(variables).spawn(slave).unwrap();
        let mut output = Vec::new();
        // Reading ends in an error when the other side closes.
        let _ = master.read_to_end(&mut output);
        let output = String::from_utf8_lossy(&output);

        assert!(!child.wait().unwrap().success());
        assert_eq!(output.matches("\x1b[?1049l").count(), 1, "{output}");
        assert!(
            output.find("\x1b[?1049l") < output.find("on purpose"),
            "{output}"
        );
        assert!(
            tcgetattr(&master)
                .unwrap()
                .local_modes
                .contains(LocalModes::ICANON | LocalModes::ECHO)
        );
    }
}
