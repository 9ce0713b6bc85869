//! Writing an export's files whole or not at all, and sparing everybody else's.

pub mod file_set;
pub mod names;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::ChartFormat;
use crate::words::printable;
use names::Image;

/// Files are staged in a hidden folder, and moved into place once all of them are written.
pub struct Folder {
    path: PathBuf,
    force: bool,
    /// Every file that this export writes, as far as is known.
    claimed: BTreeSet<String>,
    staging: TempDir,
    /// Declared after `staging`, which must go first.
    _made: MadeFolders,
}

/// Folders that the export made, innermost first. Those left empty are removed again.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        let mut made = self.0.iter().filter(|folder| folder.exists());
        let _ = made.try_for_each(fs::remove_dir);
    }
}

/// One of the export's files, while it is being written.
pub struct StagedFile {
    out: BufWriter<File>,
    destination: PathBuf,
}

impl StagedFile {
    pub fn add(&mut self, text: &str) -> Result<()> {
        let written = self.out.write_all(text.as_bytes());
        written.with_context(|| cannot_write(&self.destination))
    }

    /// Lets `write_rest` write the end of the file.
    pub fn finish_with(
        mut self,
        write_rest: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let written = write_rest(&mut self.out).and_then(|()| self.out.flush());
        written.with_context(|| cannot_write(&self.destination))
    }

    pub fn finish(self) -> Result<()> {
        self.finish_with(|_| Ok(()))
    }
}

impl Folder {
    /// Fails now, before any long search, if the folder cannot be written or is plainly taken.
    pub fn open(path: &Path, format: ChartFormat, force: bool) -> Result<Self> {
        let unwritable = || format!("cannot write to the folder {}", shown(path));
        check_way_to(path).with_context(unwritable)?;
        let missing = path
            .ancestors()
            .take_while(|folder| !folder.as_os_str().is_empty() && !folder.exists());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(path).with_context(unwritable)?;
        let staging = tempfile::Builder::new()
            .prefix(".queens-")
            .tempdir_in(path)
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(unwritable)?;
        let always_written = [
            names::REPORT,
            names::WEB_REPORT,
            names::TABLE,
            &Image::Overview.file_name(format),
        ];
        let folder = Self {
            path: path.to_owned(),
            force,
            claimed: always_written.map(str::to_owned).into(),
            staging,
            _made: made,
        };
        // A refusal names every file at stake, which for these only the search can tell.
        if !folder.holds_lookalikes()? {
            folder.check()?;
        }
        Ok(folder)
    }

    /// Announces the charts and pictures. Fails if anything is in the export's way.
    pub fn claim(&mut self, images: impl IntoIterator<Item = String>) -> Result<()> {
        self.claimed.extend(images);
        self.check().map(drop)
    }

    pub fn stage(&self, name: &str) -> Result<StagedFile> {
        debug_assert!(self.claimed.contains(name));
        let destination = self.path.join(name);
        let file = File::create(self.staging.path().join(name))
            .with_context(|| cannot_write(&destination))?;
        Ok(StagedFile {
            out: BufWriter::new(file),
            destination,
        })
    }

    /// Moves the files into place. Returns the earlier export's images that it then removed.
    pub fn commit(self) -> Result<Vec<String>> {
        let outdated = self.check()?;
        for name in &self.claimed {
            let path = self.path.join(name);
            fs::rename(self.staging.path().join(name), &path)
                .with_context(|| cannot_write(&path))?;
        }
        for name in &outdated {
            let path = self.path.join(name);
            fs::remove_file(&path)
                .with_context(|| format!("cannot remove the earlier image {}", shown(&path)))?;
        }
        Ok(outdated)
    }

    /// Refuses unless the export may go ahead. Returns the images that it would leave outdated.
    fn check(&self) -> Result<Vec<String>> {
        let mut at_stake = self.earlier_images()?;
        let outdated = at_stake.difference(&self.claimed).cloned().collect();
        for name in &self.claimed {
            let path = self.path.join(name);
            let Ok(metadata) = path.symlink_metadata() else {
                continue;
            };
            if metadata.is_dir() {
                let path = shown(&path);
                return refuse(format!(
                    "{path} is a folder: move it, or choose another `--out`"
                ));
            }
            at_stake.insert(name.clone());
        }
        if self.force || at_stake.is_empty() {
            return Ok(outdated);
        }
        let files = Vec::from_iter(at_stake);
        refuse(format!(
            "the folder {} already holds {}: choose another `--out`, or add `--force`, \
             which replaces or removes {} and nothing else",
            shown(&self.path),
            files.join(", "),
            if files.len() == 1 {
                "that file"
            } else {
                "those files"
            },
        ))
    }

    /// The images that an earlier export's report shows, and that are still there.
    fn earlier_images(&self) -> Result<BTreeSet<String>> {
        let report = self.path.join(names::REPORT);
        let mut images = BTreeSet::new();
        if !is_plain_file(&report) {
            return Ok(images);
        }
        let unreadable = || format!("cannot read {}", shown(&report));
        let file = File::open(&report).with_context(unreadable)?;
        for line in BufReader::new(file).split(b'\n') {
            let line = line.with_context(unreadable)?;
            if let Some(name) = names::linked_from(String::from_utf8_lossy(&line).trim_end())
                && is_plain_file(&self.path.join(name))
            {
                images.insert(name.to_owned());
            }
        }
        Ok(images)
    }

    /// Whether any file is named like an image without being an earlier export's.
    fn holds_lookalikes(&self) -> Result<bool> {
        let earlier = self.earlier_images()?;
        let unreadable = || format!("cannot read the folder {}", shown(&self.path));
        for entry in fs::read_dir(&self.path).with_context(unreadable)? {
            let name = entry.with_context(unreadable)?.file_name();
            let name = name.to_string_lossy();
            if names::depends_on_search(&name) && !earlier.contains(name.as_ref()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Names what keeps `path` from being a folder, where the system's own words would mislead.
fn check_way_to(path: &Path) -> Result<()> {
    // A trailing slash would hide a link.
    let path: PathBuf = path.components().collect();
    for step in path.ancestors() {
        let subject = if step == path {
            "it".to_owned()
        } else {
            shown(step)
        };
        let obstacle = match (step.metadata(), step.read_link()) {
            (Ok(metadata), _) if !metadata.is_dir() => "a file".to_owned(),
            (Err(error), Ok(target)) if error.kind() == io::ErrorKind::NotFound => {
                format!("a link to {}, which does not exist", shown(&target))
            }
            (Err(error), Ok(target)) => {
                format!(
                    "a link to {}, which cannot be followed: {error}",
                    shown(&target)
                )
            }
            _ => continue,
        };
        return refuse(format!("{subject} is {obstacle}; choose another `--out`"));
    }
    Ok(())
}

fn is_plain_file(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_file())
}

/// An I/O error, since the fault is in the folder and not in the arguments.
fn refuse<T>(reason: String) -> Result<T> {
    Err(io::Error::other(reason).into())
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", shown(file))
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
