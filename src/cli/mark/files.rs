//! Finds the texts to mark: files, standard input, or students' folders.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::cli::input::{self, Opened};
use crate::notation::{MAX_BYTES, names_a_search, reports};
use crate::staging::printable_path;
use crate::words::{listed, paragraph};

const STANDARD_INPUT: &str = "-";
/// Starts the heading of each file in the text of a student's folder.
const HEADING_START: &str = "=== ./";

/// The hand-ins that were named on the command line.
pub struct Submissions {
    /// Each is a file, or one student's folder.
    pub paths: Vec<PathBuf>,
    /// Whether there is just one hand-in, named directly or piped in.
    pub is_single: bool,
    /// Pipes can be read only once, so they are read first.
    piped: Vec<(PathBuf, Result<String, String>)>,
}

impl Submissions {
    /// A folder in `named` stands for the files and folders in it, unless it looks like one
    /// student's work. With nothing named, standard input is marked.
    pub fn gather(named: &[PathBuf]) -> Result<Self> {
        let mut paths = Vec::new();
        for path in named {
            if path.is_dir() && !is_student_folder(path)? {
                paths.extend(hand_ins_in(path)?)
            } else {
                paths.push(path.clone())
            }
        }
        if named.is_empty() {
            ensure!(
                !io::stdin().is_terminal(),
                "name a file or a folder to mark, or pipe a program's output in"
            );
            paths.push(STANDARD_INPUT.into());
        }
        let pipes = paths.iter().filter(|path| {
            *path == Path::new(STANDARD_INPUT) || !(path.is_file() || path.is_dir())
        });
        let read = |path: &PathBuf| {
            (
                path.clone(),
                input::read_text(path).map_err(|error| format!("{error:#}")),
            )
        };
        Ok(Self {
            is_single: named.len() <= 1 && (named.is_empty() || paths == named),
            piped: pipes.map(read).collect(),
            paths,
        })
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        match self.piped.iter().find(|(piped, _)| piped == path) {
            Some((_, text)) => text.clone().map_err(|reason| anyhow!(reason)),
            None if path.is_dir() => folder_text(path),
            None if !self.is_single && is_source_code(path) => {
                bail!("it is source code, not output: run it, and mark what it prints")
            }
            None => input::read_text(path),
        }
    }
}

/// Says on which line each file starts in the text of [`folder_text`], since a diagnosis counts
/// lines in that text.
pub fn line_note(text: &str) -> Option<String> {
    let starts = text.lines().zip(2..).filter_map(|(line, next)| {
        let name = line.strip_prefix(HEADING_START)?.strip_suffix(" ===")?;
        Some(format!("{name} starts on line {next}"))
    });
    let starts = Vec::from_iter(starts);
    (!starts.is_empty()).then(|| {
        paragraph(&format!(
            "The folder is read as one text, in which {}.",
            listed(starts)
        ))
    })
}

/// Whether a folder holds one student's work: source code, and a few outputs that are named
/// after a search or a part of the task.
fn is_student_folder(folder: &Path) -> Result<bool> {
    const USUAL_NAMES: [&str; 6] = ["out", "output", "part", "result", "results", "task"];
    const MAX_OUTPUTS: usize = 3;
    let entries = visible_entries(folder)?;
    let is_named_like_output = |path: &PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let stem = name
            .split(|c: char| !c.is_alphabetic())
            .next()
            .unwrap_or_default();
        let is_usual = USUAL_NAMES.contains(&stem);
        path.is_file() && (is_usual || names_a_search(&name))
    };
    let outputs = Vec::from_iter(entries.iter().filter(|path| may_hold_output(path)));
    Ok(entries.iter().any(|path| is_source_code(path))
        && (1..=MAX_OUTPUTS).contains(&outputs.len())
        && outputs.into_iter().all(is_named_like_output))
}

/// Whether the name of a file or a folder allows it to hold a program's output.
fn may_hold_output(path: &Path) -> bool {
    let name = path.file_prefix().unwrap_or_default().to_ascii_lowercase();
    !(is_among(Some(&name), NON_OUTPUT_NAMES)
        || name.as_encoded_bytes().starts_with(b"readme")
        || path.is_file()
            && (is_source_code(path) || is_among(path.extension(), NON_OUTPUT_EXTENSIONS)))
}

/// The files of a folder, and the students' folders in it.
fn hand_ins_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let paths = visible_entries(folder)?;
    ensure!(
        !paths.is_empty(),
        "the folder {} has no files to mark",
        folder.display()
    );
    Ok(paths)
}

const SOURCE_EXTENSIONS: &str = "asm bash bat c cc cjs clj cmake cmd cpp cs css cxx dart ecl eprime \
    erl ex exs f f90 fs go gradle groovy h hh hpp hs hxx ino ipynb java jl js jsx kt kts lisp lp lua \
    m mjs mk ml mzn nim pas php pl pro prolog ps1 py pyw r rb rkt rs scala scm sh sql swift ts tsx \
    vb zig";
/// Pictures, documents, archives and the files of build tools.
const NON_OUTPUT_EXTENSIONS: &str = "7z bib bmp class csproj doc docx eps gif gz iml jar jpeg jpg lock odt \
    pdf png pptx properties pyc rar rtf sln svg tar tex toml vcxproj webp xlsx xml yaml yml zip";
/// Names up to the first dot, of files or folders that hold no output.
const NON_OUTPUT_NAMES: &str = "__pycache__ cmakecache cmakefiles cmakelists copying dockerfile \
    licence license makefile node_modules package package-lock requirements target tsconfig venv";
/// The reports of an export, the fullest first.
const EXPORTED_REPORTS: [&str; 3] = ["report.md", "report.html", "backtracks.csv"];

/// The entries of a folder in order of name, without hidden ones and those that the macOS archiver
/// adds.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<io::Result<Vec<_>>>)
        .with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let is_shown = |name: &OsStr| !name.as_encoded_bytes().starts_with(b".") && name != "__MACOSX";
    let shown = entries.iter().filter(|entry| is_shown(&entry.file_name()));
    let mut paths: Vec<_> = shown.map(fs::DirEntry::path).collect();
    paths.sort();
    Ok(paths)
}

fn is_source_code(path: &Path) -> bool {
    is_among(path.extension(), SOURCE_EXTENSIONS)
}

fn is_among(name: Option<&OsStr>, names: &str) -> bool {
    name.is_some_and(|name| {
        names
            .split(' ')
            .any(|known| name.eq_ignore_ascii_case(known))
    })
}

/// One student's folder as one text: an exported report if it holds one, or else all its outputs,
/// usually each under a heading with its file's name.
fn folder_text(folder: &Path) -> Result<String> {
    let mut files = Vec::new();
    add_files(folder, &mut files)?;
    for name in EXPORTED_REPORTS {
        let named = files.iter().filter(|file| file.ends_with(name));
        let mut texts = named.filter_map(|file| input::read_text(file).ok());
        if let Some(report) = texts.find(|text| is_queens_report(text)) {
            return Ok(report);
        }
    }
    let (mut outputs, mut bytes) = (Vec::new(), 0);
    for file in &files {
        let Some(text) = read_output(file)? else {
            continue;
        };
        bytes += text.len() as u64;
        ensure!(
            bytes <= MAX_BYTES,
            "the outputs in the folder are over the limit of 16 MiB: mark them one by one"
        );
        outputs.push((file.strip_prefix(folder).unwrap_or(file), text));
    }
    ensure!(
        outputs.iter().any(|(_, text)| !text.trim().is_empty()),
        match files.iter().any(|file| is_source_code(file)) {
            true => "the folder has source code, but no output: run it, and save what it prints",
            false => "the folder has no output: no file in it is a program's text",
        }
    );
    // A heading would make a lone JSON or CSV file invalid. This program's reports get none either.
    let is_data = matches!(outputs[..], [(name, _)] if is_among(name.extension(), "csv json"));
    let has_no_headings = is_data || outputs.iter().all(|(_, text)| is_queens_report(text));
    let section = |(name, text): &(&Path, String)| match has_no_headings {
        true => format!("{text}\n"),
        false => format!("{HEADING_START}{} ===\n{text}\n", printable_path(name)),
    };
    Ok(outputs.iter().map(section).collect())
}

fn is_queens_report(text: &str) -> bool {
    matches!(reports::read(text), Ok(Some(_)))
}

/// Adds the source files and possible outputs in `folder`, at any depth. A link to a folder is not
/// followed, since it may lead in a circle.
fn add_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for path in visible_entries(folder)? {
        if !may_hold_output(&path) && !is_source_code(&path) {
            continue;
        }
        if path.is_file() {
            files.push(path);
        } else if path.is_dir() && !path.is_symlink() {
            add_files(&path, files)?;
        }
    }
    Ok(())
}

/// The text of `file`, if a program may have printed it.
fn read_output(file: &Path) -> Result<Option<String>> {
    if is_source_code(file) {
        return Ok(None);
    }
    let opened = Opened::file(file)?;
    // Zero bytes alone do not make it binary: it may be UTF-16.
    let is_binary = encoding_rs::Encoding::for_bom(&opened.head).is_none()
        && opened.head.contains(&0)
        && opened.head.iter().any(|byte| (1..=6).contains(byte));
    if is_binary || opened.head.starts_with(b"#!") {
        return Ok(None);
    }
    // An empty file that is named after a search shows that the search printed nothing.
    let is_of_a_search = names_a_search(&file.file_name().unwrap_or_default().to_string_lossy());
    if opened.head.iter().all(|&byte| byte == 0) {
        return Ok(is_of_a_search.then(String::new));
    }
    Ok(Some(opened.into_text()?).filter(|text| is_of_a_search || !text.trim().is_empty()))
}
