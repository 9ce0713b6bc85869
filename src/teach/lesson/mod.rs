//! A lesson is a list of slides, each a moment of a search or a heading, with a caption. This file
//! reads and extends a lesson's file, and `format.rs` has its syntax.

mod format;
#[cfg(test)]
mod tests;

use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::moment::Moment;
use crate::moment::command::{PROGRAM, shell_word};
use crate::words::printable;

pub use format::split_command;

const BUILT_IN: &str = include_str!("../../../assets/lesson.txt");

/// Parses the words of a `queens` command into a moment. The `cli` module supplies it.
pub type CommandReader = fn(&[String]) -> Result<Moment>;

/// One slide: a moment or a heading, and its caption.
#[derive(Debug, Clone)]
pub struct Slide {
    /// The title of the chapter that starts here.
    pub chapter: Option<String>,
    /// None on a slide of text alone, which has a heading instead.
    pub moment: Option<Moment>,
    pub heading: Option<String>,
    /// Lines of printable text. It may be empty.
    pub caption: String,
    pub parts: SlideParts,
    /// Whether the student is asked what happens next before the next slide.
    pub asks: bool,
}

impl Slide {
    pub fn of(moment: Option<Moment>, caption: String) -> Self {
        Self {
            chapter: None,
            moment,
            heading: None,
            caption,
            parts: SlideParts::ALL,
            asks: false,
        }
    }
}

/// Which parts of the screen a slide shows, besides the boards and their legend.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SlideParts {
    pub domains: bool,
    pub backtracks: bool,
    pub narration: bool,
    pub panel: bool,
}

impl SlideParts {
    pub const ALL: Self = Self {
        domains: true,
        backtracks: true,
        narration: true,
        panel: true,
    };
}

/// Slides in order.
#[derive(Debug, Clone)]
pub struct Lesson {
    pub title: Option<String>,
    /// At least one.
    slides: Vec<Slide>,
}

impl Lesson {
    /// The lesson that comes with the program. It is parsed only once.
    pub fn built_in(reader: CommandReader) -> Result<Self> {
        static PARSED: OnceLock<Lesson> = OnceLock::new();
        if let Some(lesson) = PARSED.get() {
            return Ok(lesson.clone());
        }
        let lesson = format::read(BUILT_IN, reader)?;
        Ok(PARSED.get_or_init(|| lesson).clone())
    }

    pub fn slides(&self) -> &[Slide] {
        &self.slides
    }
}

const MAX_BYTES: usize = 1 << 20;

/// A lesson's file, and the parser for the commands in it.
pub struct LessonFile<'a> {
    pub path: &'a Path,
    pub reader: CommandReader,
}

impl LessonFile<'_> {
    pub fn read(&self) -> Result<Lesson> {
        let name = self.path.display();
        self.parse(&read_bytes(self.path).with_context(|| format!("cannot read {name}"))?)
    }

    /// Parses `bytes` as the contents of this file, whose name goes into any error.
    pub fn parse(&self, bytes: &[u8]) -> Result<Lesson> {
        decode(bytes)
            .and_then(|text| format::read(text, self.reader))
            .with_context(|| self.path.display().to_string())
    }

    /// The contents `old` with the command and caption of `slide` added, as text and as a lesson.
    pub fn extended(&self, old: &[u8], slide: &Slide) -> Result<(String, Lesson)> {
        let text = format::with_slide(decode(old)?, slide);
        let lesson = format::read(decode(text.as_bytes())?, self.reader)?;
        Ok((text, lesson))
    }

    /// Adds a slide's command and caption at the end, starting the file if need be, and returns the
    /// whole lesson. The file is replaced atomically, and only if the new one can be read back.
    pub fn add(&self, slide: &Slide) -> Result<Lesson> {
        let path = self.target()?;
        let folder = path.parent().context("it is a folder")?;
        // Two programs that save at once take turns, where the system can lock a folder.
        let _lock = File::open(folder).and_then(|folder| folder.lock().map(|()| folder));

        let permissions = permissions_to_keep(&path)?;
        let old = match permissions {
            Some(_) => read_bytes(&path)?,
            None => Vec::new(),
        };
        let (text, lesson) = self.extended(&old, slide)?;

        let mut draft = tempfile::Builder::new()
            .make_in(folder, |path| File::create_new(path))
            .map_err(|error| anyhow!("cannot write in its folder: {}", error.kind()))?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        let persisted = match permissions {
            Some(permissions) => {
                draft.as_file().set_permissions(permissions)?;
                draft.persist(&path)
            }
            None => draft.persist_noclobber(&path),
        };
        persisted.map_err(|failure| failure.error)?;
        Ok(lesson)
    }

    /// The path with symbolic links resolved, so that replacing the file leaves them intact.
    fn target(&self) -> io::Result<PathBuf> {
        fs::canonicalize(self.path).or_else(|_| std::path::absolute(self.path))
    }
}

/// The permissions of the file that is to be replaced. None if there is no such file yet.
fn permissions_to_keep(path: &Path) -> Result<Option<Permissions>> {
    let metadata = match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        metadata => metadata?,
    };
    ensure!(!metadata.is_dir(), "it is a folder");
    ensure!(metadata.is_file(), "it is not an ordinary file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    Ok(Some(metadata.permissions()))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<&str> {
    if bytes.len() > MAX_BYTES {
        bail!("it is too long for a lesson, which holds 1 MiB at most");
    }
    str::from_utf8(bytes).map_err(|error| {
        let readable = &bytes[..error.valid_up_to()];
        let line = readable.split(|&byte| byte == b'\n').count();
        anyhow!("line {line}: this is not UTF-8 text, as a lesson must be: save it as UTF-8")
    })
}

/// The command that plays the lesson in a file.
pub fn play_command(path: &Path) -> String {
    let mut name = printable(&path.to_string_lossy());
    if name.starts_with(['-', '@']) {
        name.insert_str(0, "./");
    }
    format!("{PROGRAM} --lesson {}", shell_word(&name, "._-/"))
}
