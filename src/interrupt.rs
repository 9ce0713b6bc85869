//! Ctrl-C ends the program at once, except while something must be tidied up first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// The exit status after Ctrl-C.
pub const STATUS: u8 = 130;

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static PRESSED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

pub fn exit_on_ctrl_c() {
    // If a handler cannot be set, the default one still ends the program.
    let _ = flag::register_conditional_shutdown(SIGINT, STATUS.into(), Arc::clone(&EXIT_AT_ONCE));
    let _ = flag::register(SIGINT, Arc::clone(&PRESSED));
}

/// From now on Ctrl-C only makes [`check`] fail, so that the caller can unwind.
pub fn defer() {
    EXIT_AT_ONCE.store(false, Ordering::SeqCst);
}

pub fn check() -> io::Result<()> {
    if PRESSED.load(Ordering::SeqCst) { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
}
