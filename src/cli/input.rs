//! Reading text from files and from standard input.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::notation::{self, MAX_BYTES};

/// How much is read at once on opening: enough to tell what kind of text it is.
const HEAD_BYTES: u64 = 1 << 16;

/// The decoded text of a file, or of standard input if `path` is `-`.
pub fn read_text(path: &Path) -> Result<String> {
    Opened::file(path)?.into_text()
}

/// Input whose first bytes have been read.
pub struct Opened {
    /// What messages call it.
    pub name: String,
    pub head: Vec<u8>,
    /// The size in bytes, if it is an ordinary file.
    pub length: Option<u64>,
    rest: Box<dyn Read>,
}

impl Opened {
    /// Opens a file, or standard input for `-`. A named pipe with no writer reads as empty, instead
    /// of blocking.
    pub fn file(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let mut head = Vec::new();
        let rest = open(path)
            .and_then(|mut source| {
                source.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
                Ok(source)
            })
            .with_context(|| format!("cannot read {name}"))?;
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file());
        let mut opened = Self {
            name,
            head,
            length: metadata.map(|metadata| metadata.len()),
            rest,
        };
        // A terminal would wait for a second end of input.
        if opened.is_all_in_head() {
            opened.rest = Box::new(io::empty());
        }
        Ok(opened)
    }

    pub fn from_text(name: &str, text: &str) -> Self {
        let (head, rest) = text
            .as_bytes()
            .split_at(text.len().min(HEAD_BYTES as usize));
        Self {
            name: name.into(),
            head: head.into(),
            length: None,
            rest: Box::new(Cursor::new(rest.to_owned())),
        }
    }

    pub fn is_all_in_head(&self) -> bool {
        (self.head.len() as u64) < HEAD_BYTES
    }

    pub fn into_reader(self) -> impl Read {
        Cursor::new(self.head).chain(self.rest)
    }

    pub fn into_text(self) -> Result<String> {
        let name = self.name.clone();
        let mut bytes = Vec::new();
        self.into_reader()
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(
            bytes.len() as u64 <= MAX_BYTES,
            "{name} is over the limit of 16 MiB: split it into smaller files"
        );
        Ok(notation::decode(bytes))
    }
}

/// What messages call `path`.
pub fn name_of(path: &Path) -> String {
    if path == "-" {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if path == "-" {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(open_without_waiting(path)?))
}

#[cfg(unix)]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags, fcntl_setfl};
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
    let file = rustix::fs::open(path, flags, Mode::empty())?;
    // Only the opening must not wait: a pipe with a slow writer is read to its end.
    fcntl_setfl(&file, OFlags::empty())?;
    Ok(file.into())
}

#[cfg(not(unix))]
fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}
