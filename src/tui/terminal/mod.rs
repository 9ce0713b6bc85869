//! Runs the app in a terminal: the event loop, and the writing of exports and lessons.
//!
//! Other threads read the keyboard and watch for signals (`input.rs`), and write an export. They
//! all send their messages down one channel to the loop.

#[cfg(unix)]
mod decoder;
mod full_screen;
mod input;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::full_screen::FullScreen;
use self::input::{HANGUP_STATUS, LoopMessage};
use super::app::{App, AppConfig, Effect, FRAME_TIME, Input, SaveRequest, Scheduler};
use crate::interrupt;
use crate::progress::ProgressSink;
use crate::report::HandIn;
use crate::teach::lesson::{CommandReader, LessonFile, play_command};
use crate::words::printable;

/// How often an idle program checks that its terminal is still there. A hang-up signal is not
/// sent to every process.
const HANGUP_CHECK: Duration = Duration::from_millis(400);

/// Runs the visualizer, and returns the exit status.
pub fn run(config: AppConfig, reader: CommandReader) -> Result<u8> {
    interrupt::defer();
    // The theme decides about colour, so that `--theme` and `t` can overrule NO_COLOR.
    crossterm::style::force_color_output(true);
    let (sender, messages) = mpsc::channel();
    input::watch_signals(sender.clone())?;
    let screen = FullScreen::enter().context("cannot take over the terminal")?;
    input::read_input(sender.clone());
    if config.follows_terminal {
        full_screen::query_background();
    }

    let mut event_loop = EventLoop {
        screen,
        app: App::new(config),
        started: Instant::now(),
        sender,
        export: None,
        export_results: Vec::new(),
        reader,
        saved_files: Vec::new(),
    };
    let status = event_loop.run(&messages);
    // This gives the terminal back, and then cancels an export that is still being written.
    drop((event_loop.screen, event_loop.export));
    if !io::stdout().is_terminal() {
        return Ok(HANGUP_STATUS);
    }
    // An export that was still being written has now said how it ended.
    for message in messages.try_iter() {
        if let LoopMessage::Input(Input::Exported(result)) = message {
            event_loop.export_results.push(result);
        }
    }
    for result in event_loop.export_results {
        let _ = match result {
            Ok(folder) => writeln!(io::stdout(), "Exported to {}", folder.display()),
            Err(error) => writeln!(io::stderr(), "Nothing was exported: {error}"),
        };
    }
    for command in event_loop.saved_files.iter().map(|path| play_command(path)) {
        let _ = writeln!(io::stdout(), "To play what you saved: {command}");
    }
    if let Some(exit_message) = event_loop.app.exit_message() {
        let _ = writeln!(io::stdout(), "{exit_message}");
    }
    status.context("cannot draw on the terminal")
}

/// The app, with its terminal, clock and files.
struct EventLoop {
    screen: FullScreen,
    app: App,
    started: Instant,
    sender: Sender<LoopMessage>,
    export: Option<ExportThread>,
    /// What became of each export, to be printed after quitting.
    export_results: Vec<Result<PathBuf, String>>,
    reader: CommandReader,
    /// The files that moments were saved into.
    saved_files: Vec<PathBuf>,
}

impl EventLoop {
    fn run(&mut self, messages: &Receiver<LoopMessage>) -> io::Result<u8> {
        let mut waiting = Some(LoopMessage::Input(resize_input()?));
        let started = self.started;
        let mut scheduler = Scheduler::new(|| started.elapsed());
        loop {
            // Input comes before the next frame, so that a held key leaves no backlog.
            let frame_due = Instant::now() + FRAME_TIME;
            for message in waiting.take().into_iter().chain(messages.try_iter()) {
                match self.handle(message)? {
                    Some(Effect::Exit(status)) => return Ok(status),
                    None => continue,
                    Some(_) => scheduler.after_input(&mut self.app),
                }
                if Instant::now() >= frame_due {
                    break;
                }
            }
            let slice = scheduler.run_slice(&mut self.app);
            if slice.needs_frame {
                (self.screen).draw(|frame| self.app.draw(frame.buffer_mut()))?;
            }
            if !slice.max_wait.is_zero() {
                waiting = messages.recv_timeout(slice.max_wait.min(HANGUP_CHECK)).ok();
            }
            if !io::stdout().is_terminal() {
                return Ok(HANGUP_STATUS);
            }
        }
    }

    /// Passes a message to the app, and does any file work that it asks for. Returns none if
    /// nothing changed.
    fn handle(&mut self, message: LoopMessage) -> io::Result<Option<Effect>> {
        let input = match message {
            LoopMessage::Input(input) => input,
            LoopMessage::Exit(status) => return Ok(Some(Effect::Exit(status))),
            LoopMessage::Repaint => {
                self.screen.forget_contents()?;
                resize_input()?
            }
            LoopMessage::Suspend => {
                self.screen.suspend()?;
                resize_input()?
            }
        };
        if let Input::Exported(result) = &input {
            self.export_results.push(result.clone());
        }
        let answer = match self.app.update(input, self.started.elapsed()) {
            Some(Effect::FindFolder(mut hand_in)) => {
                hand_in.folder = HandIn::unused_folder(&hand_in.folder);
                Input::FolderFound(hand_in)
            }
            Some(Effect::Export(hand_in)) => {
                self.export = Some(ExportThread::start(*hand_in, self.sender.clone()));
                Input::Exporting(0.0)
            }
            Some(Effect::Save(request)) => self.save(request),
            effect => return Ok(effect),
        };
        self.handle(LoopMessage::Input(answer))
    }

    fn save(&mut self, mut request: SaveRequest) -> Input {
        // A path that was typed at a prompt has had no shell to expand its `~`.
        if let (Ok(rest), Some(home)) = (request.path.strip_prefix("~"), std::env::home_dir()) {
            request.path = home.join(rest);
        }
        let file = LessonFile {
            path: &request.path,
            reader: self.reader,
        };
        let result = (file.add(&request.slide)).map_err(|error| printable(&format!("{error:#}")));
        if result.is_ok() && !self.saved_files.contains(&request.path) {
            self.saved_files.push(request.path.clone());
        }
        Input::Saved(request, result)
    }
}

fn resize_input() -> io::Result<Input> {
    Ok(Input::Resize(crossterm::terminal::size()?.into()))
}

/// An export that is being written on another thread. Dropping this cancels it.
struct ExportThread {
    is_cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// Reports each further percent to the event loop, and stops the export if it is cancelled.
struct ExportProgress {
    is_cancelled: Arc<AtomicBool>,
    messages: Sender<LoopMessage>,
    share_reported: f64,
}

impl ProgressSink for ExportProgress {
    fn progress(&mut self, share: f64) -> io::Result<()> {
        if share >= self.share_reported + 0.01 {
            self.share_reported = share;
            let _ = self
                .messages
                .send(LoopMessage::Input(Input::Exporting(share)));
        }
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => Ok(()),
        }
    }
}

impl ExportThread {
    fn start(hand_in: HandIn, messages: Sender<LoopMessage>) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let mut progress = ExportProgress {
            is_cancelled: is_cancelled.clone(),
            messages,
            share_reported: 0.0,
        };
        let thread = thread::spawn(move || {
            let result = match hand_in.write(&mut progress) {
                Ok(_) => Ok(hand_in.folder),
                Err(_) if progress.is_cancelled.load(Ordering::Relaxed) => {
                    Err("the export was cancelled".into())
                }
                Err(error) => Err(printable(&format!("{error:#}"))),
            };
            let _ = (progress.messages).send(LoopMessage::Input(Input::Exported(result)));
        });
        Self {
            is_cancelled,
            thread: Some(thread),
        }
    }
}

impl Drop for ExportThread {
    /// Waits for the thread, so that it can remove its unfinished files.
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}
