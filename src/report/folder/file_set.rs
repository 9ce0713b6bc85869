//! Writing files whose names are all known beforehand, whole or not at all.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::staging::{Names, StagedFile, Staging, is_plain_file, shown};

/// A file's signature lies within this many bytes of its start.
const HEAD_BYTES: u64 = 512;

/// Reads the start of a file.
type Head<'a> = &'a dyn Fn() -> Result<String>;
type IsKin = dyn Fn(&str, Head<'_>) -> Result<bool>;

pub struct FileSet {
    staging: Staging,
    names: Names,
    is_kin: Box<IsKin>,
}

impl FileSet {
    /// Fails if the folder cannot be written, or if anything is in the way.
    ///
    /// `is_kin` tells an earlier set's files from everybody else's: by name and, if it asks, by how they start.
    pub fn open(
        path: &Path,
        names: Names,
        is_kin: impl Fn(&str, Head<'_>) -> Result<bool> + 'static,
        force: bool,
    ) -> Result<Self> {
        let set = Self {
            staging: Staging::open(path, force)?,
            names,
            is_kin: Box::new(is_kin),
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
            let file = self.staging.path.join(&name);
            if is_plain_file(&file) && (self.is_kin)(&name, &|| head_of(&file))? {
                earlier.insert(name);
            }
        }
        Ok(earlier)
    }
}

fn head_of(file: &Path) -> Result<String> {
    let mut head = Vec::new();
    File::open(file)
        .and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head))
        .with_context(|| format!("cannot read {}", shown(file)))?;
    Ok(String::from_utf8_lossy(&head).into_owned())
}
