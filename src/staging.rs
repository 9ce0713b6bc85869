//! Writes the files of an export all together or not at all.
//!
//! They go into a hidden folder first, and are moved into place at the end. `--force` replaces
//! files of the same names and removes the rest of an earlier export. It touches no other file.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::words::printable;

/// The names of some files in one folder.
pub type FileNames = BTreeSet<String>;

/// Lists the files that an earlier export of the same kind left in a folder.
pub type FindEarlier = fn(&Path) -> Result<FileNames>;

/// Where the files of an export go: a folder, or the web page's memory.
pub trait Destination {
    /// Announces files that will be written. Fails if anything is in their way.
    fn claim(&mut self, names: Vec<String>) -> Result<()>;

    /// Starts writing a file that was claimed.
    fn stage(&self, name: &str) -> Result<StagedFile>;
}

/// A folder that is being exported to. Its own files do not change before [`Self::commit`].
pub struct OutputFolder {
    path: PathBuf,
    /// Whether files that are there may be replaced.
    force: bool,
    claimed: FileNames,
    find_earlier: FindEarlier,
    hidden: TempDir,
    /// Declared after `hidden`, which must be dropped first.
    _made: MadeFolders,
}

/// What an export did to its folder.
pub struct Exported {
    /// The files written, as a phrase: `3 charts, report.md and runs.csv`.
    pub files: String,
    /// The files of an earlier export that were deleted, since no new file has their name.
    pub removed: Vec<String>,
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
    out: BufWriter<Box<dyn Write + Send>>,
    destination: PathBuf,
}

impl StagedFile {
    pub fn new(out: impl Write + Send + 'static, destination: PathBuf) -> Self {
        Self {
            out: BufWriter::new(Box::new(out)),
            destination,
        }
    }

    pub fn add(&mut self, text: &str) -> Result<()> {
        let written = self.out.write_all(text.as_bytes());
        written.with_context(|| cannot_write(&self.destination))
    }

    /// Calls `write_rest` for the end of the file, and flushes it.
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

impl Destination for OutputFolder {
    fn claim(&mut self, names: Vec<String>) -> Result<()> {
        self.claimed.extend(names);
        self.check(&(self.find_earlier)(&self.path)?)
    }

    fn stage(&self, name: &str) -> Result<StagedFile> {
        debug_assert!(self.claimed.contains(name));
        let destination = self.path.join(name);
        let file = File::create(self.hidden.path().join(name))
            .with_context(|| cannot_write(&destination))?;
        Ok(StagedFile::new(file, destination))
    }
}

impl OutputFolder {
    /// Makes the folder if it is missing. Fails if it cannot be written.
    pub fn open(path: &Path, force: bool, find_earlier: FindEarlier) -> Result<Self> {
        let unwritable = || format!("cannot write to the folder {}", printable_path(path));
        ensure_usable_path(path).with_context(unwritable)?;
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing = path.ancestors().take_while(is_missing);
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        fs::create_dir_all(path).with_context(unwritable)?;
        let hidden = TempDir::with_prefix_in(".queens-", path)
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(unwritable)?;
        Ok(Self {
            path: path.to_owned(),
            force,
            claimed: FileNames::new(),
            find_earlier,
            hidden,
            _made: made,
        })
    }

    /// Stages a whole file of text.
    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        self.stage(name)?
            .finish_with(|out| out.write_all(text.as_bytes()))
    }

    /// Fails unless the claimed files may be written, and the `earlier` ones replaced or removed.
    fn check(&self, earlier: &FileNames) -> Result<()> {
        let mut affected = earlier.clone();
        for name in &self.claimed {
            let path = self.path.join(name);
            let Ok(metadata) = path.symlink_metadata() else {
                continue;
            };
            if metadata.is_dir() {
                let path = printable_path(&path);
                return refuse(format!(
                    "{path} is a folder: move it, or choose another `--out`"
                ));
            }
            affected.insert(name.clone());
        }
        if self.force || affected.is_empty() {
            return Ok(());
        }
        let files = Vec::from_iter(affected);
        let those = if files.len() == 1 {
            "that file"
        } else {
            "those files"
        };
        refuse(format!(
            "the folder {} already holds {}: choose another `--out`, or add `--force`, \
             which replaces or removes {those} and nothing else",
            printable_path(&self.path),
            files.join(", "),
        ))
    }

    /// Moves the files into place, deletes the rest of an earlier export, and returns the deleted
    /// names. If any file cannot be moved, the moves so far are undone.
    pub fn commit(self) -> Result<Vec<String>> {
        self.commit_with(|from, to| fs::rename(from, to))
    }

    fn commit_with(
        mut self,
        mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
    ) -> Result<Vec<String>> {
        let earlier = &(self.find_earlier)(&self.path)?;
        let claimed = &self.claimed;
        self.check(earlier)?;
        // The old files are moved here, and are deleted with the hidden folder.
        let aside = self.hidden.path().join(".earlier");
        fs::create_dir(&aside).with_context(|| cannot_write(&self.path))?;
        let moves_out = claimed
            .union(earlier)
            .filter(|name| self.path.join(name).symlink_metadata().is_ok())
            .map(|name| (name, self.path.join(name), aside.join(name)));
        let moves_in = claimed
            .iter()
            .map(|name| (name, self.hidden.path().join(name), self.path.join(name)));

        let mut done = Vec::new();
        let moved = moves_out.chain(moves_in).try_for_each(|(name, from, to)| {
            rename(&from, &to).map_err(|error| (name, error))?;
            done.push((from, to));
            Ok(())
        });
        let Err((name, error)) = moved else {
            return Ok(earlier.difference(claimed).cloned().collect());
        };

        let mut is_restored = true;
        for (from, to) in done.iter().rev() {
            is_restored &= rename(to, from).is_ok();
        }
        let outcome = if is_restored {
            "Nothing was changed".to_owned()
        } else {
            self.hidden.disable_cleanup(true);
            format!(
                "The folder could not be restored: earlier files that it lacks are in {}",
                printable_path(&aside)
            )
        };
        let action = if claimed.contains(name) {
            "write"
        } else {
            "remove the earlier file"
        };
        refuse(format!(
            "cannot {action} {}: {error}. It may be open in another program, such as a \
             spreadsheet. {outcome}",
            printable_path(&self.path.join(name)),
        ))
    }
}

/// The names of the plain files in `folder`.
pub fn files_in(folder: &Path) -> Result<FileNames> {
    let unreadable = || format!("cannot read the folder {}", printable_path(folder));
    let mut names = FileNames::new();
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        if is_plain_file(&entry.path()) {
            names.insert(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// The first `most_bytes` of `file` as text. Empty if it is not a plain file.
pub fn read_start(file: &Path, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    if is_plain_file(file) {
        File::open(file)
            .and_then(|file| file.take(most_bytes).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", printable_path(file)))?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Fails if a file or a broken link is in the way of the folder `path`.
fn ensure_usable_path(path: &Path) -> Result<()> {
    // A trailing slash would hide a link.
    let path: PathBuf = path.components().collect();
    for ancestor in path.ancestors() {
        let subject = if ancestor == path {
            "it".to_owned()
        } else {
            printable_path(ancestor)
        };
        let obstacle = match (ancestor.metadata(), ancestor.read_link()) {
            (Ok(metadata), _) if !metadata.is_dir() => "a file".to_owned(),
            (Err(error), Ok(target)) if error.kind() == io::ErrorKind::NotFound => {
                format!(
                    "a link to {}, which does not exist",
                    printable_path(&target)
                )
            }
            (Err(error), Ok(target)) => {
                format!(
                    "a link to {}, which cannot be followed: {error}",
                    printable_path(&target)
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

/// Fails with an I/O error, and so with exit status 1: the fault is in the folder, not in the
/// arguments.
pub fn refuse<T>(reason: String) -> Result<T> {
    Err(io::Error::other(reason).into())
}

fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", printable_path(file))
}

/// A path as it is named in a message.
pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

#[cfg(test)]
mod tests {
    use super::*;

    const BEFORE: [&str; 4] = ["a.csv: old", "b.svg: old", "c.md: old", "notes.txt: old"];

    fn names(list: &[&str]) -> FileNames {
        list.iter().map(|name| name.to_string()).collect()
    }

    fn old_folder() -> TempDir {
        let folder = TempDir::new().unwrap();
        for name in ["a.csv", "b.svg", "c.md", "notes.txt"] {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        folder
    }

    /// Replaces two files, removes one and adds one, which takes six moves. Those whose numbers
    /// are `failing` fail.
    fn export(folder: &TempDir, failing: &[usize]) -> Result<Vec<String>> {
        let mut output = OutputFolder::open(folder.path(), true, |_| Ok(names(&["b.svg"])))?;
        let new = names(&["a.csv", "a.svg", "c.md"]);
        output.claim(new.iter().cloned().collect())?;
        for name in &new {
            output.write(name, "new")?;
        }
        let mut number = 0;
        output.commit_with(|from, to| {
            number += 1;
            if failing.contains(&number) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            fs::rename(from, to)
        })
    }

    fn listing(folder: &TempDir) -> Vec<String> {
        let describe = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.unwrap();
            let text = fs::read_to_string(entry.path()).unwrap_or_default();
            format!("{}: {text}", entry.file_name().display())
        };
        let mut lines = Vec::from_iter(fs::read_dir(folder).unwrap().map(describe));
        lines.sort();
        lines
    }

    #[test]
    fn a_commit_replaces_adds_and_removes_and_leaves_nothing_hidden() {
        let folder = old_folder();
        assert_eq!(export(&folder, &[]).unwrap(), ["b.svg"]);
        let after = ["a.csv: new", "a.svg: new", "c.md: new", "notes.txt: old"];
        assert_eq!(listing(&folder), after);
    }

    #[test]
    fn whichever_move_fails_the_folder_is_as_it_was() {
        for (number, name) in (1..).zip(["a.csv", "b.svg", "c.md", "a.csv", "a.svg", "c.md"]) {
            let folder = old_folder();
            let message = export(&folder, &[number]).unwrap_err().to_string();
            for part in [name, "such as a spreadsheet", "Nothing was changed"] {
                assert!(message.contains(part), "{message}");
            }
            assert_eq!(listing(&folder), BEFORE, "move {number}");
        }
    }

    #[test]
    fn a_file_that_cannot_be_put_back_is_kept_where_the_message_says() {
        let folder = old_folder();
        let message = export(&folder, &[3, 4]).unwrap_err().to_string();
        assert!(!message.contains("Nothing was changed"), "{message}");
        let (_, aside) = message.split_once(" are in ").unwrap();
        assert!(Path::new(aside).join("b.svg").exists());
        assert!(folder.path().join("a.csv").exists());
    }

    #[cfg(windows)]
    #[test]
    fn a_file_held_as_a_spreadsheet_holds_it_stops_the_commit() {
        use std::os::windows::fs::OpenOptionsExt;

        const FILE_SHARE_READ: u32 = 1;
        let folder = old_folder();
        let _held = File::options()
            .read(true)
            .share_mode(FILE_SHARE_READ)
            .open(folder.path().join("c.md"))
            .unwrap();
        let message = export(&folder, &[]).unwrap_err().to_string();
        assert!(message.contains("c.md"), "{message}");
        assert_eq!(listing(&folder), BEFORE);
    }
}
