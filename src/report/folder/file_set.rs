//! Writing files whose names are all known beforehand, whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{MadeFolders, StagedFile, cannot_write, check_way_to, is_plain_file, refuse, shown};

/// A file's signature lies within this many bytes of its start.
const HEAD_BYTES: u64 = 512;

/// How the files of an earlier set are told from everybody else's: by name and by content.
#[derive(Clone, Copy)]
pub struct Kin<'a> {
    pub has_name: &'a dyn Fn(&str) -> bool,
    pub signature: &'a str,
}

/// Files are staged in a hidden folder, and moved into place once all of them are written.
pub struct FileSet<'a> {
    path: PathBuf,
    names: BTreeSet<String>,
    kin: Kin<'a>,
    force: bool,
    staging: TempDir,
    /// Declared after `staging`, which must go first.
    _made: MadeFolders,
}

impl<'a> FileSet<'a> {
    /// Fails if the folder cannot be written, or if anything is in the way.
    pub fn open(path: &Path, names: BTreeSet<String>, kin: Kin<'a>, force: bool) -> Result<Self> {
        let unwritable = || format!("cannot write to the folder {}", shown(path));
        check_way_to(path).with_context(unwritable)?;
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing = path.ancestors().take_while(is_missing);
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        let staging = fs::create_dir_all(path)
            .and_then(|()| TempDir::with_prefix_in(".queens-", path))
            .map_err(|error| io::Error::from(error.kind()))
            .with_context(unwritable)?;
        let set = Self {
            path: path.to_owned(),
            names,
            kin,
            force,
            staging,
            _made: made,
        };
        set.check()?;
        Ok(set)
    }

    pub fn stage(&self, name: &str) -> Result<StagedFile> {
        let destination = self.path.join(name);
        match File::create(self.staging.path().join(name)) {
            Ok(file) => Ok(StagedFile {
                out: BufWriter::new(file),
                destination,
            }),
            Err(error) => Err(error).context(cannot_write(&destination)),
        }
    }

    /// Moves the files into place. Returns the earlier set's files that it then removed.
    pub fn commit(self) -> Result<Vec<String>> {
        let outdated = self.check()?;
        for name in &self.names {
            let file = self.path.join(name);
            let staged = self.staging.path().join(name);
            fs::rename(staged, &file).with_context(|| cannot_write(&file))?;
        }
        for file in outdated.iter().map(|name| self.path.join(name)) {
            fs::remove_file(&file).with_context(|| format!("cannot remove {}", shown(&file)))?;
        }
        Ok(outdated)
    }

    /// Refuses unless the set may be written. Returns the files that it would leave outdated.
    fn check(&self) -> Result<Vec<String>> {
        let mut at_stake = self.earlier_files()?;
        let outdated = at_stake.difference(&self.names).cloned().collect();
        for name in &self.names {
            let file = self.path.join(name);
            match file.symlink_metadata() {
                Ok(metadata) if metadata.is_dir() => {
                    let file = shown(&file);
                    return refuse(format!(
                        "{file} is a folder: move it, or choose another `--out`"
                    ));
                }
                Ok(_) => at_stake.extend([name.clone()]),
                Err(_) => {}
            }
        }
        if self.force || at_stake.is_empty() {
            return Ok(outdated);
        }
        refuse(format!(
            "the folder {} already holds {}: choose another `--out`, or add `--force`, which \
             replaces or removes what is named here and nothing else",
            shown(&self.path),
            Vec::from_iter(at_stake).join(", "),
        ))
    }

    fn earlier_files(&self) -> Result<BTreeSet<String>> {
        let unreadable = || format!("cannot read the folder {}", shown(&self.path));
        let mut earlier = BTreeSet::new();
        for entry in fs::read_dir(&self.path).with_context(unreadable)? {
            let entry = entry.with_context(unreadable)?;
            if let Some(name) = entry.file_name().to_str()
                && (self.kin.has_name)(name)
                && self.is_signed(&entry.path())?
            {
                earlier.insert(name.to_owned());
            }
        }
        Ok(earlier)
    }

    fn is_signed(&self, file: &Path) -> Result<bool> {
        if !is_plain_file(file) {
            return Ok(false);
        }
        let mut head = Vec::new();
        File::open(file)
            .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
            .with_context(|| format!("cannot read {}", shown(file)))?;
        Ok(String::from_utf8_lossy(&head).contains(self.kin.signature))
    }
}
