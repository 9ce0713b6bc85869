//! Writing files whose names are all known beforehand, whole or not at all.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::staging::{Names, StagedFile, Staging, is_plain_file, shown};

/// A file's signature lies within this many bytes of its start.
const HEAD_BYTES: u64 = 512;

/// How the files of an earlier set are told from everybody else's: by name and by content.
#[derive(Clone, Copy)]
pub struct Kin<'a> {
    pub has_name: &'a dyn Fn(&str) -> bool,
    pub signature: &'a str,
}

pub struct FileSet<'a> {
    staging: Staging,
    names: Names,
    kin: Kin<'a>,
}

impl<'a> FileSet<'a> {
    /// Fails if the folder cannot be written, or if anything is in the way.
    pub fn open(path: &Path, names: Names, kin: Kin<'a>, force: bool) -> Result<Self> {
        let set = Self {
            staging: Staging::open(path, force)?,
            names,
            kin,
        };
        set.staging.check(&set.names, &set.earlier_files()?)?;
        Ok(set)
    }

    pub fn stage(&self, name: &str) -> Result<StagedFile> {
        self.staging.stage(name)
    }

    /// Moves the files into place. Returns the earlier set's files that it then removed.
    pub fn commit(self) -> Result<Vec<String>> {
        let earlier = self.earlier_files()?;
        self.staging.commit(&self.names, &earlier)
    }

    fn earlier_files(&self) -> Result<Names> {
        let mut earlier = Names::new();
        for name in self.staging.contents()? {
            if (self.kin.has_name)(&name) && self.is_signed(&self.staging.path.join(&name))? {
                earlier.insert(name);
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
