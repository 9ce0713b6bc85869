//! The journal of a count: a line for each finished part, from which a stopped count can resume.
//!
//! A part is one of the numbered jobs whose counts add up to the total. Each line ends in a
//! checksum, so a last line torn by a crash is found and dropped. The journals of a count's shards
//! can be merged into its total. `docs/counting.md` describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use queens::board::{Letters, Problem, Size};

use crate::notation;
use crate::words::{listed, short_problem_name};

const MAGIC: &str = "queens-journal";
const VERSION: &str = "1";
/// No line of a journal is this long, so a file of another kind is never read whole.
const LONGEST_LINE: u64 = 4096;

/// An error names at most this many incomplete shards.
const MAX_SHARDS_NAMED: usize = 50;

/// A journal that is locked and open for writing.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// The count of each part that an earlier run finished.
    pub earlier_counts: BTreeMap<u64, u64>,
}

impl Journal {
    /// Opens or creates the journal. One that belongs to another count is refused and not changed.
    pub fn open(path: &Path, header: JournalHeader) -> Result<Self> {
        let open = || -> Result<Self> {
            let mut file = open_to_write(path)?;
            let earlier_counts = resume(&mut file, header)?;
            Ok(Self {
                file,
                path: path.to_owned(),
                earlier_counts,
            })
        };
        open().with_context(|| format!("cannot use the journal {}", path.display()))
    }

    pub fn record(&mut self, part: u64, count: u64) -> Result<()> {
        append(&mut self.file, &PartCount { part, count }.to_line())
            .with_context(|| format!("cannot write to the journal {}", self.path.display()))
    }
}

/// Makes `file` a journal of `header` that ends in a whole line, and returns the counts in it.
fn resume(file: &mut File, header: JournalHeader) -> Result<BTreeMap<u64, u64>> {
    let Some(contents) = read(&*file)? else {
        file.set_len(0)?;
        append(file, &header.to_line())?;
        return Ok(BTreeMap::new());
    };
    ensure!(
        contents.header == header,
        "it belongs to {}, not to {}: name another file",
        contents.header.describe(),
        header.describe()
    );
    file.set_len(contents.valid_bytes)?;
    Ok(contents.counts)
}

fn append(file: &mut File, line: &str) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(line.as_bytes())
}

/// A share of a count's parts. Shard 2/3 (`index` 2, `of` 3) holds parts 1, 4, 7 and so on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    pub fn parts(self, all_parts: u64) -> impl Iterator<Item = u64> {
        (self.index - 1..all_parts).step_by(self.of as usize)
    }

    fn has(self, part: u64) -> bool {
        part % self.of == self.index - 1
    }
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, of)| Some((index.parse::<u32>().ok()?, of.parse::<u32>().ok()?)));
        let (index, of) = numbers.context("a shard is written I/K, as in `3/8`")?;
        ensure!((1..=of).contains(&index), "in I/K, I runs from 1 to K");
        Ok(Self {
            index: index.into(),
            of: of.into(),
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

/// Which count a journal belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct JournalHeader {
    pub problem: Problem,
    pub shard: Shard,
    /// How many parts the whole count has, in all its shards.
    pub parts: u64,
}

impl JournalHeader {
    fn to_line(self) -> String {
        let given = Letters::Rows
            .squares(self.problem.givens().queens())
            .replace(' ', ",");
        with_checksum(&format!(
            "{MAGIC} {VERSION} size={} given={given} shard={} parts={}",
            self.problem.size().get(),
            self.shard,
            self.parts
        ))
    }

    fn from_line(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        ensure!(
            words.next() == Some(MAGIC),
            "it is not a journal of `queens count`"
        );
        let version = words.next().unwrap_or_default();
        ensure!(
            version == VERSION,
            "it is a journal of format version {version}, and this program reads version {VERSION}"
        );
        let mut field = |name: &str| words.next()?.strip_prefix(name)?.strip_prefix('=');
        let mut fields = || {
            without_checksum(line)?;
            let size = Size::new(field("size")?.parse().ok()?).ok()?;
            let given = field("given")?
                .split_terminator(',')
                .map(|square| notation::read_square(square, Letters::Rows).ok()?);
            let problem = Problem::with_givens(size, given.collect::<Option<Vec<_>>>()?).ok()?;
            Some(Self {
                problem,
                shard: field("shard")?.parse().ok()?,
                parts: field("parts")?.parse().ok()?,
            })
        };
        fields().context("its first line is damaged")
    }

    fn describe(self) -> String {
        let shard = if self.shard == Shard::WHOLE {
            String::new()
        } else {
            format!(", shard {}", self.shard)
        };
        short_problem_name(&self.problem, Letters::Rows) + &shard
    }
}

/// `text` with its checksum and a newline.
fn with_checksum(text: &str) -> String {
    format!("{text} {:08x}\n", crc32fast::hash(text.as_bytes()))
}

/// The text of a whole line whose checksum is right.
fn without_checksum(line: &str) -> Option<&str> {
    let (text, checksum) = line.strip_suffix('\n')?.trim_end().rsplit_once(' ')?;
    (checksum == format!("{:08x}", crc32fast::hash(text.as_bytes()))).then_some(text)
}

/// A finished part, and the solutions in it.
struct PartCount {
    part: u64,
    count: u64,
}

impl PartCount {
    fn to_line(&self) -> String {
        with_checksum(&format!("{} {}", self.part, self.count))
    }

    fn from_line(line: &str) -> Option<Self> {
        let (part, count) = without_checksum(line)?.split_once(' ')?;
        Some(Self {
            part: part.parse().ok()?,
            count: count.parse().ok()?,
        })
    }

    /// Adds this part to `counts`. Fails if it is already there with another count.
    fn add_to(&self, counts: &mut BTreeMap<u64, u64>) -> Result<()> {
        let Self { part, count } = *self;
        let earlier = *counts.entry(part).or_insert(count);
        ensure!(
            earlier == count,
            "conflict: part {part} is counted as both {earlier} and {count}"
        );
        Ok(())
    }
}

/// What a journal holds.
struct JournalContents {
    header: JournalHeader,
    counts: BTreeMap<u64, u64>,
    /// The length without a torn last line.
    valid_bytes: u64,
}

/// Reads a journal. Returns `None` if the file is empty, or was torn within its first line.
fn read(source: impl Read) -> Result<Option<JournalContents>> {
    let mut reader = BufReader::new(source);
    let first = next_line(&mut reader)?;
    if is_torn_header(&first) {
        return Ok(None);
    }
    let header = JournalHeader::from_line(&first)?;
    let mut counts = BTreeMap::new();
    let mut valid_bytes = first.len() as u64;
    for number in 2.. {
        let line = next_line(&mut reader)?;
        let Some(record) = PartCount::from_line(&line) else {
            ensure!(
                next_line(&mut reader)?.is_empty(),
                "line {number} is damaged: delete that line, and its part will be counted again"
            );
            break;
        };
        let part = record.part;
        ensure!(
            part < header.parts && header.shard.has(part),
            "line {number} is from another count: it has no part {part}"
        );
        record
            .add_to(&mut counts)
            .with_context(|| format!("line {number}"))?;
        valid_bytes += line.len() as u64;
    }
    Ok(Some(JournalContents {
        header,
        counts,
        valid_bytes,
    }))
}

/// The next line with its newline, cut at `LONGEST_LINE` bytes. Empty at the end of the file.
fn next_line(reader: &mut impl BufRead) -> io::Result<String> {
    let mut line = Vec::new();
    reader.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
    Ok(String::from_utf8_lossy(&line).into_owned())
}

/// Whether the file holds only a beginning of a first line, so that nothing is lost with it.
fn is_torn_header(line: &str) -> bool {
    let start = format!("{MAGIC} {VERSION} ");
    let is_whole_file = !line.ends_with('\n') && (line.len() as u64) < LONGEST_LINE;
    is_whole_file && (start.starts_with(line) || line.starts_with(&start))
}

/// The problem and the total of journals that together hold every part of one count.
pub fn merge(paths: &[PathBuf]) -> Result<(Problem, u64)> {
    let mut merged = MergedJournals::default();
    for path in paths {
        merged
            .add(path)
            .with_context(|| format!("cannot merge {}", path.display()))?;
    }
    let first = merged
        .first
        .context("the journals are empty: nothing has been counted")?;
    ensure!(
        merged.counts.len() as u64 == first.header.parts,
        "there is no total yet: shard {}. Run `queens count` for each with its `--shard` and `--journal`",
        merged.incomplete_shards(first.header)
    );
    let total = merged
        .counts
        .values()
        .try_fold(0u64, |total, &count| total.checked_add(count))
        .context("the journals are damaged: their counts are too large")?;
    Ok((first.header.problem, total))
}

/// The journal that the others must agree with.
#[derive(Clone, Copy)]
struct FirstJournal<'a> {
    path: &'a Path,
    header: JournalHeader,
}

/// The parts of the journals that have been read so far.
#[derive(Default)]
struct MergedJournals<'a> {
    first: Option<FirstJournal<'a>>,
    counts: BTreeMap<u64, u64>,
    /// The index of each shard that has a journal.
    begun: BTreeSet<u64>,
}

impl<'a> MergedJournals<'a> {
    fn add(&mut self, path: &'a Path) -> Result<()> {
        let Some(contents) = read(open_to_read(path)?)? else {
            return Ok(());
        };
        let header = contents.header;
        let first = *self.first.get_or_insert(FirstJournal { path, header });
        let is_same_count = header.problem == first.header.problem
            && header.parts == first.header.parts
            && header.shard.of == first.header.shard.of;
        ensure!(
            is_same_count,
            "conflict: it belongs to {}, but {} belongs to {}",
            header.describe(),
            first.path.display(),
            first.header.describe(),
        );
        self.begun.insert(header.shard.index);
        for (part, count) in contents.counts {
            PartCount { part, count }.add_to(&mut self.counts)?;
        }
        Ok(())
    }

    /// Names the shards that lack parts, as in "2/3 is missing and 3/3 is unfinished".
    fn incomplete_shards(&self, header: JournalHeader) -> String {
        let of = header.shard.of;
        let is_counted = |part| self.counts.contains_key(&part);
        let mut shards = (1..=of.min(header.parts))
            .map(|index| Shard { index, of })
            .filter(|shard| !shard.parts(header.parts).all(is_counted));
        let describe = |shard: Shard| {
            if self.begun.contains(&shard.index) {
                format!("{shard} is unfinished")
            } else {
                format!("{shard} is missing")
            }
        };
        let mut named: Vec<String> = shards
            .by_ref()
            .take(MAX_SHARDS_NAMED)
            .map(describe)
            .collect();
        if shards.next().is_some() {
            named.push("more are lacking".into());
        }
        listed(named)
    }
}

/// Opens or creates a journal that no other count is using.
fn open_to_write(path: &Path) -> Result<File> {
    refuse_unless_file(path)?;
    // Not for appending, since Windows would then refuse to cut off a torn line.
    let file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    refuse_if_busy(file.try_lock())?;
    Ok(file)
}

/// Opens a journal that no count is writing to.
fn open_to_read(path: &Path) -> Result<File> {
    if !is_open_stream(path) {
        refuse_unless_file(path)?;
    }
    let file = File::open(path)?;
    refuse_if_busy(file.try_lock_shared())?;
    Ok(file)
}

/// Whether `path` names a stream that the shell has opened, as in `--merge <(ssh host cat
/// 1.journal)`.
fn is_open_stream(path: &Path) -> bool {
    ["/dev/stdin", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|streams| path.starts_with(streams))
}

/// Call this before opening `path`, since opening a named pipe can wait for ever.
fn refuse_unless_file(path: &Path) -> io::Result<()> {
    let kind = match fs::metadata(path) {
        Ok(found) if found.is_dir() => "a folder",
        Ok(found) if !found.is_file() => "a pipe or a device",
        _ => return Ok(()),
    };
    Err(io::Error::other(format!(
        "it is {kind}: name an ordinary file"
    )))
}

fn refuse_if_busy(lock_result: Result<(), TryLockError>) -> Result<()> {
    match lock_result {
        Err(TryLockError::WouldBlock) => {
            bail!("it is in use by another count: wait for that one, or stop it")
        }
        // Some cluster file systems have no locks, and are where journals matter most. The error
        // differs by system, so all are ignored: a real fault shows again when the file is read.
        Err(TryLockError::Error(_)) | Ok(()) => Ok(()),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_file_system_without_locks_is_used_unlocked() {
        for errno in [Errno::NOLCK, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS] {
            assert!(
                refuse_if_busy(Err(TryLockError::Error(errno.into()))).is_ok(),
                "{errno}"
            );
        }
        assert!(refuse_if_busy(Err(TryLockError::WouldBlock)).is_err());
    }
}
