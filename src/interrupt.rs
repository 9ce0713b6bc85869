//! Signal handling. A signal ends the program at once, unless [`defer`] has asked to tidy up first.
//!
//! Either way the program dies by that signal where the system allows it, since a shell breaks out
//! of a loop only if it did.

use std::ffi::c_int;
use std::io;
use std::process::{self, ExitCode};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

/// The exit status after Ctrl-C.
pub const STATUS: u8 = status_after(SIGINT);

/// Whether Ctrl-C exits straight from its handler. Used only if the program cannot die by a signal.
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The deferred signal, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// What a shell reports for a program that `signal` ended.
pub const fn status_after(signal: c_int) -> u8 {
    128 + signal as u8
}

// If a handler cannot be set, the default one still ends the program, so errors are dropped.

/// Sets the handlers that the program starts with.
pub fn install() {
    if !can_die_by_signal() && !signals::was_ignored(SIGINT) {
        let at_once = Arc::clone(&EXIT_AT_ONCE);
        let _ = flag::register_conditional_shutdown(SIGINT, STATUS.into(), at_once);
    }
    // A write past the file size limit then fails like any other, instead of killing the program.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// From now on a fatal signal only makes [`check`] fail, so that the caller can unwind.
pub fn defer() {
    for signal in signals::fatal() {
        let _ = flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
    }
    EXIT_AT_ONCE.store(false, Ordering::SeqCst);
}

/// Fails if a deferred signal has come.
pub fn check() -> io::Result<()> {
    match received() {
        Some(_) => Err(io::ErrorKind::Interrupted.into()),
        None => Ok(()),
    }
}

/// Ends the program by the deferred signal, or by SIGINT if Ctrl-C was read as a key. If neither
/// came, or a signal cannot end it, returns the status to exit with. No destructor runs after this.
pub fn finish(status: ExitCode) -> ExitCode {
    let signal = match received() {
        Some(signal) => signal,
        None if status == ExitCode::from(STATUS) && !signals::was_ignored(SIGINT) => {
            #[cfg(unix)]
            job::pass_on_ctrl_c();
            SIGINT
        }
        None => return status,
    };
    if can_die_by_signal() {
        let _ = low_level::emulate_default_handler(signal);
    }
    ExitCode::from(status_after(signal))
}

fn received() -> Option<c_int> {
    let signal = RECEIVED.load(Ordering::SeqCst);
    (signal != 0).then_some(signal as c_int)
}

/// Windows has only exit statuses, and the first process of a container is immune to signals.
fn can_die_by_signal() -> bool {
    cfg!(unix) && process::id() != 1
}

/// Which signals the program handles.
pub mod signals {
    use std::ffi::c_int;
    use std::fs;
    use std::sync::LazyLock;

    use signal_hook::consts::signal::*;

    /// Signals that can be sent to end a program. Faults such as SIGSEGV are left alone.
    #[cfg(unix)]
    const FATAL: &[c_int] = &[
        SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU, SIGVTALRM,
        SIGPROF,
    ];
    #[cfg(not(unix))]
    const FATAL: &[c_int] = &[SIGINT, SIGTERM];

    /// The signals that would end the program if it did not catch them.
    pub fn fatal() -> impl Iterator<Item = c_int> {
        let signals = FATAL.iter().copied().chain(fatal_on_this_system());
        signals.filter(|&signal| !was_ignored(signal))
    }

    #[cfg(target_os = "linux")]
    fn fatal_on_this_system() -> impl Iterator<Item = c_int> {
        const REAL_TIME: std::ops::RangeInclusive<c_int> = 34..=64;
        let power_failure = rustix::process::Signal::POWER.as_raw();
        [SIGIO, power_failure].into_iter().chain(REAL_TIME)
    }

    #[cfg(not(target_os = "linux"))]
    fn fatal_on_this_system() -> impl Iterator<Item = c_int> {
        std::iter::empty()
    }

    /// Whether the program was started with `signal` ignored, as by `nohup`. The first call must
    /// come before a handler is set. Safe code can learn this only on Linux; elsewhere it is false.
    pub fn was_ignored(signal: c_int) -> bool {
        static IGNORED: LazyLock<u128> = LazyLock::new(|| ignored_signals().unwrap_or(0));
        *IGNORED & (1 << (signal - 1)) != 0
    }

    /// A mask whose lowest bit is signal 1.
    fn ignored_signals() -> Option<u128> {
        if !cfg!(target_os = "linux") {
            return None;
        }
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let mask = status
            .lines()
            .find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}

/// Job control: sharing the terminal with the shell that started the program.
#[cfg(unix)]
pub mod job {
    use std::io;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::thread;
    use std::time::Duration;

    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use rustix::termios::tcgetpgrp;
    use signal_hook::consts::{SIGCONT, SIGTTOU};
    use signal_hook::{flag, low_level};

    /// Time for another thread to take a signal that came while the program was stopped.
    const SIGNAL_DELIVERY: Duration = Duration::from_millis(200);

    /// Whether another job has the terminal. Reading it or changing its modes would stop this one.
    pub fn is_in_background() -> bool {
        tcgetpgrp(io::stdout()).is_ok_and(|group| group != getpgrp())
    }

    /// Whether a shell could continue this job. Under `ssh -t host queens` there is none.
    pub fn can_suspend() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    /// Stops the whole job, since a shell does not take over while a wrapper script still runs.
    pub fn suspend() -> io::Result<()> {
        Ok(kill_current_process_group(Signal::STOP)?)
    }

    /// Stays stopped until `fg`, and fails as soon as `may_go_on` does.
    ///
    /// If the waiting were left to the system, the job would stop again after `kill %1`, not exit.
    pub fn wait_for_foreground(may_go_on: impl Fn() -> io::Result<()>) -> io::Result<()> {
        if !is_in_background() {
            return Ok(());
        }
        let was_continued = Arc::new(AtomicBool::new(true));
        flag::register(SIGCONT, Arc::clone(&was_continued))?;
        while is_in_background() {
            thread::sleep(SIGNAL_DELIVERY);
            may_go_on()?;
            // SIGTTOU does not stop an orphaned job, so this loop would never end.
            if !was_continued.swap(false, Ordering::SeqCst) {
                return Err(io::Error::other(
                    "the visualizer was started in the background: start it without `&`",
                ));
            }
            if is_in_background() {
                low_level::raise(SIGTTOU)?;
            }
        }
        Ok(())
    }

    /// Interrupts the whole job, as the terminal does when Ctrl-C is not read as a key. A script
    /// that runs the program in a loop would go on otherwise.
    pub fn pass_on_ctrl_c() {
        if tcgetpgrp(io::stdout()) == Ok(getpgrp()) {
            let _ = kill_current_process_group(Signal::INT);
        }
    }
}
