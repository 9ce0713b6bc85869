//! What the environment says about the terminal and the memory, and random seeds.

use std::{env, io};

use anstream::{AutoStream, ColorChoice};

/// On Windows, any of these shows that the terminal is not the old console, which cannot take
/// missing glyphs from other fonts.
const MODERN_TERMINAL_VARIABLES: [&str; 5] = [
    "WT_SESSION",
    "TERM_PROGRAM",
    "TERMINAL_EMULATOR",
    "ALACRITTY_WINDOW_ID",
    "SSH_TTY",
];

/// From this build, Windows 11 22H2, programs open in Windows Terminal by default. It sets no
/// variable when it is started that way.
const FIRST_BUILD_WITH_TERMINAL: u32 = 22_621;

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

/// Whether standard output is to go without colour. As for `--help`, that follows `NO_COLOR`,
/// `CLICOLOR_FORCE`, `CLICOLOR`, `TERM`, and whether it is a terminal.
pub fn no_colour() -> bool {
    AutoStream::choice(&io::stdout()) == ColorChoice::Never
}

/// Whether the terminal says that it cannot move its cursor.
pub fn is_dumb() -> bool {
    variable("TERM").is_some_and(|term| term == "dumb")
}

/// Whether the terminal is one that may lack the chess, block and Braille glyphs.
pub fn needs_ascii() -> bool {
    lacks_glyphs(variable, windows_build())
}

#[cfg(windows)]
fn windows_build() -> Option<u32> {
    Some(windows_version::OsVersion::current().build)
}

#[cfg(not(windows))]
fn windows_build() -> Option<u32> {
    None
}

/// Whether a locale is set, and is not UTF-8. Then even text in a pipe should be ASCII.
pub fn locale_rules_out_unicode() -> bool {
    locale_is_utf8(&variable) == Some(false)
}

fn locale_is_utf8(variable: &impl Fn(&str) -> Option<String>) -> Option<bool> {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable)?;
    Some(locale.to_lowercase().replace('-', "").contains("utf8"))
}

fn lacks_glyphs(variable: impl Fn(&str) -> Option<String>, windows_build: Option<u32>) -> bool {
    if matches!(variable("TERM").as_deref(), Some("linux" | "dumb")) {
        return true;
    }
    let is_utf8 = locale_is_utf8(&variable);
    if let Some(build) = windows_build {
        let is_modern = build >= FIRST_BUILD_WITH_TERMINAL
            || MODERN_TERMINAL_VARIABLES
                .iter()
                .any(|name| variable(name).is_some());
        !is_modern || is_utf8 == Some(false)
    } else {
        is_utf8 != Some(true)
    }
}

/// Whether this many bytes can be allocated, as far as the system tells.
pub fn has_memory_for(bytes: u64) -> bool {
    // A file, the start of the line that holds the limit, and its unit in bytes.
    const LIMITS: [(&str, &str, u64); 3] = [
        ("/proc/meminfo", "MemAvailable:", 1024),
        ("/sys/fs/cgroup/memory.max", "", 1),
        ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1),
    ];
    // Linux overcommits memory, so an allocation can succeed and the program still be killed.
    let read_limit = |(file, label, unit): (&str, &str, u64)| {
        let text = std::fs::read_to_string(file).ok()?;
        let line = text.lines().find_map(|line| line.strip_prefix(label))?;
        line.split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()?
            .checked_mul(unit)
    };
    let can_be_reserved = |bytes: usize| {
        let mut trial = Vec::<u8>::new();
        std::hint::black_box(&mut trial)
            .try_reserve_exact(bytes)
            .is_ok()
    };
    LIMITS
        .into_iter()
        .filter_map(read_limit)
        .all(|limit| bytes <= limit)
        && usize::try_from(bytes).is_ok_and(can_be_reserved)
}

/// Seeds are drawn below this, so that they are short enough to type again.
pub const SEED_LIMIT: u64 = 1_000_000;

pub fn draw_seed() -> u64 {
    fastrand::u64(..SEED_LIMIT)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOWS_10: Option<u32> = Some(19_045);

    fn lacks_glyphs_with(settings: &str, windows_build: Option<u32>) -> bool {
        let variable = |name: &str| {
            let mut settings = settings
                .split(' ')
                .filter_map(|setting| setting.split_once('='));
            settings
                .find(|(setting, _)| *setting == name)
                .map(|(_, value)| value.to_owned())
        };
        lacks_glyphs(variable, windows_build)
    }

    #[test]
    fn windows_has_glyphs_only_in_a_modern_terminal() {
        for settings in ["WT_SESSION=1", "TERM_PROGRAM=vscode LANG=en_US.UTF-8"] {
            assert!(!lacks_glyphs_with(settings, WINDOWS_10), "{settings}");
        }
        for settings in ["", "LANG=en_US.UTF-8", "WT_SESSION=1 LC_ALL=C"] {
            assert!(lacks_glyphs_with(settings, WINDOWS_10), "{settings}");
        }
    }

    #[test]
    fn windows_11_has_glyphs_from_22h2_unless_the_environment_rules_them_out() {
        assert!(lacks_glyphs_with("", Some(22_000)));
        assert!(!lacks_glyphs_with("", Some(22_621)));
        assert!(!lacks_glyphs_with("", Some(26_100)));
        for settings in ["LC_ALL=C", "TERM=dumb"] {
            assert!(lacks_glyphs_with(settings, Some(26_100)), "{settings}");
        }
    }

    #[test]
    fn other_systems_have_glyphs_in_a_utf8_locale() {
        for settings in ["LANG=en_GB.utf8", "LANG=C LC_CTYPE=UTF-8"] {
            assert!(!lacks_glyphs_with(settings, None), "{settings}");
        }
        for settings in ["", "LANG=C.UTF-8 LC_ALL=C", "LANG=C.UTF-8 TERM=linux"] {
            assert!(lacks_glyphs_with(settings, None), "{settings}");
        }
    }
}
