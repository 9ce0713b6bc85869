//! What passes between the app and its host, which is the terminal or the web page, and how a host
//! shares its time between the app's work and its frames.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Size;

use super::App;
use crate::moment::{LocalMoment, SearchMoment};
use crate::report::HandIn;
use crate::teach::exercise::Round;
use crate::teach::free_play::GameSetup;
use crate::teach::lesson::{Lesson, Slide};
use crate::tui::input::{Key, Pointer};
use crate::tui::theme::{Palette, Theme};

/// The settings that the app starts with.
#[derive(Debug, Clone)]
pub struct AppConfig {
    pub first: FirstScreen,
    /// The first systematic search. Its board is also the picker's.
    pub search: SearchMoment,
    /// Whether the first search plays at once.
    pub play: bool,
    pub lesson: Lesson,
    /// Where the lesson came from, unless it is the built-in one.
    pub lesson_file: Option<PathBuf>,
    pub theme: Theme,
    /// Whether the palette is only a guess, until the terminal says what its background is.
    pub follows_terminal: bool,
    /// Seeds the generator that all the app's other seeds come from.
    pub seed: u64,
    /// The seed of `--seed`, which a local search from the picker then uses.
    pub asked_seed: Option<u64>,
}

/// The user's place in a lesson.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Bookmark {
    /// The command that plays the lesson.
    pub command: String,
    /// The number of the slide, from 1.
    pub slide: u64,
    /// Whether the lesson is the main screen, perhaps under a quiz or practice.
    pub is_open: bool,
}

/// The screen that the app opens on. Esc leads from each of the others to the picker.
#[derive(Debug, Clone)]
pub enum FirstScreen {
    Picker,
    Search,
    Local(Box<LocalMoment>),
    Lesson,
    FreePlay(Box<GameSetup>),
    Practice(Box<Round>),
}

/// What the host tells the app.
#[derive(Debug)]
pub enum Input {
    Key(Key),
    Pointer(Pointer),
    Paste(String),
    Resize(Size),
    /// The palette that suits the terminal's own background, or the browser's setting.
    Background(Palette),
    /// The answer to [`Effect::FindFolder`].
    FolderFound(Box<HandIn>),
    /// The share of an export that is done.
    Exporting(f64),
    /// The answer to [`Effect::Export`]: where it was written, or why it failed.
    Exported(Result<PathBuf, String>),
    /// The answer to [`Effect::Save`], with the whole lesson as the file now holds it.
    Saved(SaveRequest, Result<Lesson, String>),
}

/// What the app asks the host to do. A new frame follows each of them but `Exit`.
#[derive(Debug)]
pub enum Effect {
    Draw,
    /// Give this export a folder name that is not taken, and answer with [`Input::FolderFound`].
    FindFolder(Box<HandIn>),
    Export(Box<HandIn>),
    Save(SaveRequest),
    Exit(u8),
}

/// A slide to add to a lesson file.
#[derive(Debug, Clone)]
pub struct SaveRequest {
    pub path: PathBuf,
    pub slide: Box<Slide>,
}

/// How long the searches may run before input is looked at again.
const SLICE: Duration = Duration::from_millis(8);
/// How long work may delay a frame that is due.
const SHORT_SLICE: Duration = Duration::from_millis(3);
/// The time between frames while the searches run unattended.
pub const FRAME_TIME: Duration = Duration::from_millis(33);

/// Runs the app in slices, by a clock that tells the time since the app started.
pub struct Scheduler<'a> {
    clock: Box<dyn Fn() -> Duration + 'a>,
    /// Whether an input has changed something since the last slice.
    has_new_input: bool,
    needs_redraw: bool,
    last_frame: Duration,
}

/// What the host must do after a slice.
#[derive(Debug, Clone, Copy)]
pub struct SliceResult {
    pub needs_frame: bool,
    /// How long it may wait for input before the next slice. Zero while there is work to do.
    pub max_wait: Duration,
}

impl<'a> Scheduler<'a> {
    pub fn new(clock: impl Fn() -> Duration + 'a) -> Self {
        Self {
            clock: Box::new(clock),
            has_new_input: false,
            needs_redraw: true,
            last_frame: Duration::ZERO,
        }
    }

    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    /// Starts at once on the work that an input has asked for. A short job, such as one step, is
    /// then done before the next key arrives.
    pub fn after_input(&mut self, app: &mut App) {
        self.has_new_input = true;
        self.repeat_for(SHORT_SLICE, || app.work());
    }

    /// Lets the app work for a moment, and says whether to draw. New input is drawn at once, and a
    /// long job every [`FRAME_TIME`].
    pub fn run_slice(&mut self, app: &mut App) -> SliceResult {
        let has_new_input = std::mem::take(&mut self.has_new_input);
        self.needs_redraw |= has_new_input | app.tick(self.now());
        let slice = if has_new_input { Duration::ZERO } else { SLICE };
        let mut is_busy = self.repeat_for(slice, || app.work());
        self.needs_redraw |= is_busy;

        let mut needs_frame = false;
        if has_new_input || !is_busy || self.now() >= self.last_frame + FRAME_TIME {
            is_busy |= self.repeat_for(SHORT_SLICE, || app.prepare());
            needs_frame = std::mem::take(&mut self.needs_redraw) || is_busy;
        }
        if needs_frame {
            self.last_frame = self.now();
        }
        let next_slice = match is_busy {
            true => Duration::ZERO,
            false => app.next_tick().unwrap_or(Duration::MAX),
        };
        SliceResult {
            needs_frame,
            max_wait: next_slice.saturating_sub(self.now()),
        }
    }

    /// Calls `work` at least once, and again until it has nothing to do or the time is up.
    /// Says whether it did anything.
    fn repeat_for(&self, time: Duration, mut work: impl FnMut() -> bool) -> bool {
        let deadline = self.now() + time;
        let did_some = work();
        while did_some && self.now() < deadline && work() {}
        did_some
    }
}
