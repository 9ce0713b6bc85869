//! Passing the script's requests to the app, and carrying out the app's effects. Downloads take
//! the place of files.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ratatui::layout::{Position, Size};

use super::messages::{Browser, FrameEncoder, NamedFiles, Reply, ScriptRequest, address_of};
use crate::cli::{self, read_moment};
use crate::notation::MAX_BYTES;
use crate::progress::ProgressSink;
use crate::report::HandIn;
use crate::staging::{Destination, StagedFile};
use crate::teach::lesson::{Lesson, LessonFile, play_command};
use crate::tui::app::{App, Bookmark, Effect, FRAME_TIME, Input, SaveRequest, Scheduler};
use crate::tui::input::{Direction, Key, Pointer};
use crate::tui::{AppConfig, Palette, Theme};
use crate::words::printable;

/// The app, and what stands in for a terminal and a disk.
pub struct WebHost<'a> {
    browser: &'a dyn Browser,
    app: App,
    scheduler: Scheduler<'a>,
    encoder: FrameEncoder,
    size: Size,
    theme: Theme,
    /// The lesson files that have been opened or saved in this page.
    lessons: NamedFiles<String>,
    /// The name of the lesson that was last opened or added to.
    latest_lesson: Option<String>,
}

impl<'a> WebHost<'a> {
    /// Opens on the picker, until the script sends an address.
    pub fn new(browser: &'a dyn Browser) -> Result<Self> {
        let theme = Theme {
            palette: Palette::Dark,
            ascii: false,
        };
        let config = cli::page::app_config("", theme, &|path| lesson_in(&NamedFiles::new(), path))?;
        Ok(Self {
            browser,
            app: App::new(config),
            scheduler: Scheduler::new(|| browser.now()),
            encoder: FrameEncoder::default(),
            size: Size::ZERO,
            theme,
            lessons: NamedFiles::new(),
            latest_lesson: None,
        })
    }

    /// Handles a request. If it fails, nothing changes, and the script is sent the error.
    pub fn handle(&mut self, request: ScriptRequest) {
        if let Err(error) = self.try_to_handle(request) {
            self.browser.reply(Reply::Error(error_text(&error)));
        }
    }

    /// Runs one slice of work. Returns how long may pass before the next.
    pub fn turn(&mut self) -> Duration {
        let slice = self.scheduler.run_slice(&mut self.app);
        if slice.needs_frame {
            self.draw();
        }
        slice.max_wait
    }

    fn draw(&mut self) {
        let frame = self.encoder.draw(&self.app, self.size);
        self.browser.reply(Reply::Frame(frame));
    }

    fn try_to_handle(&mut self, request: ScriptRequest) -> Result<()> {
        let input = match request {
            ScriptRequest::Open {
                address,
                seed,
                bookmark,
            } => {
                fastrand::seed(seed);
                self.app = self
                    .app_at(&address, bookmark)
                    .context("This address cannot be opened")?;
                if let Some(name) = &self.latest_lesson {
                    self.app.suggest_file(name.into());
                }
                Input::Resize(self.size)
            }
            ScriptRequest::Window {
                columns,
                rows,
                dark,
            } => {
                self.size = Size::new(columns, rows);
                self.theme.palette = if dark { Palette::Dark } else { Palette::Light };
                self.update(Input::Background(self.theme.palette));
                Input::Resize(self.size)
            }
            ScriptRequest::Key(name) => match Key::named(&name) {
                Some(key) => Input::Key(key),
                None => return Ok(()),
            },
            ScriptRequest::Click(x, y) => Input::Pointer(Pointer::Click(Position::new(x, y))),
            ScriptRequest::Drag(x, y) => Input::Pointer(Pointer::Drag(Position::new(x, y))),
            ScriptRequest::Wheel { down: true } => {
                Input::Pointer(Pointer::Wheel(Direction::Forward))
            }
            ScriptRequest::Wheel { down: false } => Input::Pointer(Pointer::Wheel(Direction::Back)),
            ScriptRequest::Paste(text) => Input::Paste(text),
            ScriptRequest::Lesson { name, bytes } => {
                let lesson = lesson_file(Path::new(&name)).parse(&bytes);
                lesson.context("This lesson cannot be opened")?;
                self.keep_lesson(name, String::from_utf8(bytes)?);
                return Ok(());
            }
            ScriptRequest::Mark { options, text } => {
                let feedback = feedback(&options, &text);
                let feedback = feedback
                    .unwrap_or_else(|error| format!("It is not marked: {}", error_text(&error)));
                self.browser.reply(Reply::Diagnosis(feedback));
                return Ok(());
            }
        };
        self.update(input);
        Ok(())
    }

    /// A new app on the screen of `address`. A bookmark brings its lesson along.
    fn app_at(&self, address: &str, bookmark: Option<Bookmark>) -> Result<App> {
        let read_lesson = |path: &Path| lesson_in(&self.lessons, path);
        let open = |address: &str| cli::page::app_config(address, self.theme, &read_lesson);
        let Some(bookmark) = bookmark else {
            return open(address).map(App::new);
        };
        let AppConfig {
            lesson,
            lesson_file,
            ..
        } = open(&bookmark.command)?;
        let mut app = App::new(AppConfig {
            lesson,
            lesson_file,
            ..open(address)?
        });
        app.resume_lesson(&bookmark);
        Ok(app)
    }

    fn update(&mut self, input: Input) {
        match self.app.update(input, self.scheduler.now()) {
            None => {}
            Some(Effect::Draw) => self.scheduler.after_input(&mut self.app),
            Some(Effect::Exit(_)) => self.browser.reply(Reply::Quit),
            Some(Effect::FindFolder(hand_in)) => self.update(Input::FolderFound(hand_in)),
            Some(Effect::Export(hand_in)) => {
                let result = self.export(&hand_in).map_err(|error| error_text(&error));
                self.update(Input::Exported(result.map(Into::into)));
            }
            Some(Effect::Save(request)) => {
                let result = self.save(&request).map_err(|error| error_text(&error));
                let slide_count = result.as_ref().map(|lesson| lesson.slides().len()).ok();
                let name = file_name(&request.path);
                self.update(Input::Saved(request, result));
                if let Some(number) = slide_count {
                    self.app.show_notice(format!(
                        "Saved as slide {number}, and downloaded. To play it, open {name} as a lesson."
                    ));
                }
            }
        }
    }

    /// Downloads the report as an archive, and returns the archive's name.
    fn export(&mut self, hand_in: &HandIn) -> Result<String> {
        let (browser, started) = (self.browser, self.scheduler.now());
        let mut last_frame = started;
        let show_progress = |share: f64| {
            if browser.now() >= last_frame + FRAME_TIME {
                last_frame = browser.now();
                self.app.update(Input::Exporting(share), last_frame);
                self.draw();
            }
        };
        let files = files_of(hand_in, &|| browser.now() - started, show_progress)?;
        browser.download_folder(&hand_in.folder.to_string_lossy(), files)
    }

    fn save(&mut self, SaveRequest { path, slide }: &SaveRequest) -> Result<Lesson> {
        let name = file_name(path);
        let old = self.lessons.get(&name).map_or("", String::as_str);
        let (text, lesson) = lesson_file(path).extended(old.as_bytes(), slide)?;
        self.browser.download(&name, text.as_bytes());
        self.keep_lesson(name, text);
        Ok(lesson)
    }

    fn keep_lesson(&mut self, name: String, text: String) {
        self.lessons.insert(name.clone(), text.clone());
        self.latest_lesson = Some(name.clone());
        let address = address_of(&play_command(Path::new(&name)));
        self.browser.reply(Reply::Lesson {
            name,
            text,
            address,
        });
    }
}

/// The last part of `path`, since a page has no folders.
fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn lesson_file(path: &Path) -> LessonFile<'_> {
    LessonFile {
        path,
        reader: read_moment,
    }
}

fn lesson_in(lessons: &NamedFiles<String>, path: &Path) -> Result<Lesson> {
    let name = file_name(path);
    let text = lessons.get(&name).with_context(|| {
        format!("the page does not have {name}: choose \"Open a lesson\", or drop the file here")
    })?;
    lesson_file(path).parse(text.as_bytes())
}

fn feedback(options: &str, text: &str) -> Result<String> {
    ensure!(
        text.len() as u64 <= MAX_BYTES,
        "it is over the limit of 16 MiB"
    );
    cli::page::feedback(options, text)
}

fn error_text(error: &anyhow::Error) -> String {
    printable(&format!("{error:#}"))
}

/// Takes an export's files in place of a disk. The bytes of each wait in a channel.
#[derive(Default)]
struct MemoryFolder(RefCell<NamedFiles<Receiver<Vec<u8>>>>);

/// One file of a [`MemoryFolder`].
struct MemoryFile(Sender<Vec<u8>>);

/// Passes an export's progress to a function.
struct ProgressCallback<Callback>(Callback);

/// Writes an export to memory. `clock` tells the time since it began, and `on_progress` is given
/// the share that is done.
fn files_of(
    hand_in: &HandIn,
    clock: &dyn Fn() -> Duration,
    on_progress: impl FnMut(f64),
) -> Result<NamedFiles<Vec<u8>>> {
    let mut memory = MemoryFolder::default();
    hand_in.write_to(&mut memory, &mut ProgressCallback(on_progress), clock)?;
    let files = memory.0.into_inner().into_iter();
    Ok(NamedFiles::from_iter(files.map(|(name, pieces)| {
        (name, pieces.try_iter().flatten().collect())
    })))
}

impl Destination for MemoryFolder {
    fn claim(&mut self, _images: Vec<String>) -> Result<()> {
        Ok(())
    }

    fn stage(&self, name: &str) -> Result<StagedFile> {
        let (sender, pieces) = mpsc::channel();
        self.0.borrow_mut().insert(name.into(), pieces);
        Ok(StagedFile::new(MemoryFile(sender), name.into()))
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.into()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<Callback: FnMut(f64)> ProgressSink for ProgressCallback<Callback> {
    fn progress(&mut self, share: f64) -> io::Result<()> {
        (self.0)(share);
        Ok(())
    }
}
