//! Reads a whole text: its placements for `check`, or its results and counts for `mark`.

use std::borrow::Cow;
use std::collections::BTreeSet;

use anyhow::{Result, bail, ensure};
use queens::board::{Letters, Size};
use queens::search::Algorithm;

use super::boards::{self, FoundBoards, UnreadBoard, WantedBoards, uncovered_lines};
use super::counts::{self, CountSeries, PrintedCount, Subject};
use super::labels::CountClaim;
use super::large::StreamLayout;
use super::lexer::{Token, tokens};
use super::log::{SkippedLog, without_moves};
use super::reading::{Reading, excerpt};
use super::records::{self, Unfolded};
use super::text::{TextLine, lines, tidy};
use super::{csplib, reports};
use crate::words::printable;

/// The advice in a message about a text that could not be read.
const FORMS_THAT_WORK: &str =
    "write squares such as `1A 5B`, a list of columns such as `[2, 4, 1, 3]`, or a grid";

/// Ways to say that there is no solution. Each phrase has a space on both sides.
const DENIALS: &str = " no solution| 0 solution| no valid | no possible | no feasible | zero solutions \
    | no more solutions | does not exist | doesn t exist | solution not found | not find a solution \
    | solutions 0 | solutions found 0 | solutions none | models 0 | unsat| unsolvable | infeasible ";

/// What the command line says about a text.
#[derive(Debug, Clone, Copy)]
pub struct Hints {
    pub letters: Letters,
    /// The size that `-n` gave, if it did.
    pub size: Option<Size>,
}

/// The placements of a text, and what else was noticed in it.
#[derive(Debug, Default)]
pub struct ParsedText {
    pub readings: Vec<Reading>,
    /// The numbers of the lines that have letters or digits, but no part of a board. At most
    /// 100,000 are kept.
    pub skipped_lines: Vec<usize>,
    /// The first line of each board that is set aside, as a step or as another board shown again.
    pub echo_lines: Vec<usize>,
    /// Whether it has no placement, and says that there is no solution.
    pub says_none: bool,
    /// The first thing that looks like a board, but was not read.
    pub unread_board: Option<UnreadBoard>,
}

/// The results and the counts that a program printed.
#[derive(Debug, Default)]
pub struct ProgramOutput {
    pub parsed: ParsedText,
    pub series: Vec<CountSeries>,
    /// The algorithms that the headings of its lists of boards name.
    pub listed_algorithms: Vec<Algorithm>,
    pub subject: Subject,
    /// The lines of the boards that were left out of `parsed`, since they are on the way to a
    /// result.
    pub step_lines: Vec<usize>,
    pub log: Option<SkippedLog>,
    /// Whether it also has boards past 32×32, which are not read.
    pub has_large_boards: bool,
}

impl ProgramOutput {
    /// Whether it states the size of its board, or shows a board.
    pub fn shows_its_size(&self) -> bool {
        self.subject.size.is_some() || !self.parsed.readings.is_empty()
    }

    /// Whether some or all of it is from a search such as hill climbing.
    pub fn has_other_search(&self) -> bool {
        self.subject.is_other_search || self.series.iter().any(|series| series.is_of_other_search)
    }
}

/// Reads the placements of a text. Fails if there is none, unless the text says that there is no
/// solution or is one of this program's reports.
pub fn read_with(text: &str, hints: Hints) -> Result<ParsedText> {
    read_placements(text, hints, WantedBoards::All)
}

/// As `read_with`, but skips what is plainly no part of an answer, such as a starting position.
pub fn read_answer(text: &str, hints: Hints) -> Result<ParsedText> {
    read_placements(text, hints, WantedBoards::Answer)
}

fn read_placements(text: &str, hints: Hints, wanted: WantedBoards) -> Result<ParsedText> {
    let text = tidy(text);
    if let Some(output) = read_known_format(&text)? {
        return Ok(output.parsed);
    }
    let source = PreparedText::new(&text, hints, wanted);
    let boards = source.boards(hints, wanted);
    let says_none = source.says_none();
    let boards = if says_none {
        boards.unwrap_or_default()
    } else {
        boards?
    };
    ensure!(
        !text.trim().is_empty(),
        "there is no placement in it: {FORMS_THAT_WORK}"
    );
    ensure!(
        says_none || !boards.readings.is_empty(),
        "no placement was recognised in it{}",
        what_would_work(&text)
    );
    Ok(source.parsed(boards))
}

/// Reads a program's boards and counts, either of which may be missing. Something that is nearly a
/// board does not make it fail.
pub fn read_output(text: &str, hints: Hints) -> Result<ProgramOutput> {
    let text = tidy(text);
    if let Some(output) = read_known_format(&text)? {
        return Ok(output);
    }
    let source = PreparedText::new(&text, hints, WantedBoards::Results);
    let (boards, error) = match source.boards(hints, WantedBoards::Results) {
        Ok(boards) => (boards, None),
        Err(error) => (FoundBoards::default(), Some(error)),
    };
    let step_lines = (boards.step_lines.iter()).map(|&line| source.original_line(line));
    let step_lines = Vec::from_iter(step_lines);
    let named = boards
        .searches
        .iter()
        .filter_map(|&search| search?.strategy());
    let listed_algorithms = named.map(|strategy| strategy.algorithm).collect();
    let (mut series, subject) = counts::read(source.text(), &boards, hints.size);
    for count in series
        .iter_mut()
        .flat_map(|series| &mut series.printouts)
        .flat_map(|printout| &mut printout.counts)
    {
        count.line = source.original_line(count.line);
    }
    let mut parsed = source.parsed(boards);
    // The numbers of a board that could not be read are no counts.
    let unread_line = parsed.unread_board.as_ref().map(|board| board.line);
    series.retain(|series| {
        let first = series.counts().next().filter(|count| count.row.is_some());
        series.claim >= CountClaim::Count || first.is_none_or(|it| Some(it.line) != unread_line)
    });
    let has_large_boards = StreamLayout::among_others(&text, hints.letters).is_some();
    if parsed.readings.is_empty() && !parsed.says_none {
        ensure!(
            !has_large_boards,
            "its board is larger than 32×32. To test such a board, use `queens check`"
        );
        match error {
            _ if series.is_empty() && source.log.is_some() => {
                bail!("it seems to be only a log of moves: add `--trace`")
            }
            Some(error) if series.is_empty() => bail!(
                "{error:#}. No count was found either. Print each board on a line, as in `[2, 4, 1, 3]`, and counts as in `backtracks: 12`"
            ),
            Some(error) => parsed.unread_board = error.downcast().ok(),
            None if subject.is_other_search => {}
            None if series.is_empty() && step_lines.is_empty() && parsed.unread_board.is_none() => {
                bail!(
                    "no board or count was recognised in it{}. If it is a log of moves, add `--trace`",
                    what_would_work(&text)
                )
            }
            None => {}
        }
    }
    Ok(ProgramOutput {
        parsed,
        series,
        listed_algorithms,
        subject,
        step_lines,
        log: source.log,
        has_large_boards,
    })
}

/// Reads this program's own reports and CSPLib files, and refuses files that are not text.
fn read_known_format(text: &str) -> Result<Option<ProgramOutput>> {
    let mut output = ProgramOutput::default();
    if let Some(report) = reports::read(text)? {
        output.parsed.says_none = report.readings.is_empty() && report.found == Some(0);
        output.parsed.readings = report.readings;
        (output.series, output.subject.size) = (report.series, report.size);
    } else if let Some(reading) = csplib::read(text)? {
        output.parsed.readings.push(reading);
    } else if text.starts_with("%PDF-") {
        bail!("it is a PDF: save the program's output as plain text");
    } else if text.starts_with("PK") && text.contains('\u{fffd}')
        || text.starts_with("\u{fffd}\u{fffd}\u{871}")
    {
        // This is how a ZIP file and an old Office file start, once they are decoded and tidied.
        bail!("it is a spreadsheet, a Word document or an archive: save it as CSV or plain text");
    } else {
        return Ok(None);
    }
    Ok(Some(output))
}

/// The end of a message about a text that could not be read: its first line, and what to do.
fn what_would_work(text: &str) -> String {
    let line = lines(text).find(|line| !line.text.trim().is_empty());
    let quote = line.map_or(String::new(), |line| {
        format!(" (line {} is `{}`)", line.number, excerpt(line.text))
    });
    match text.contains(char::REPLACEMENT_CHARACTER) {
        true => {
            format!("{quote}: some of it is not UTF-8, so save it as that, or {FORMS_THAT_WORK}")
        }
        false => format!("{quote}: {FORMS_THAT_WORK}"),
    }
}

/// The words of its line up to `count`, and a few after it, safe to print.
pub fn quote_count(text: &str, count: PrintedCount) -> String {
    const WIDTH: usize = 44;
    let text = tidy(text);
    let line = lines(&text).find(|line| line.number as usize == count.line);
    let words = Vec::from_iter(
        line.map_or("", |line| line.text)
            .split_whitespace()
            .take(1000),
    );
    let has_count = |word: &&str| tokens(word).any(|token| token.number() == Some(count.value));
    let at = words.iter().position(has_count).unwrap_or(0);
    let fits = |words: &[&str]| words.join(" ").chars().count() <= WIDTH;
    let start = (0..at)
        .find(|&start| fits(&words[start..=at]))
        .unwrap_or(at);
    let end = (at + 2..=words.len())
        .take_while(|&end| fits(&words[start..end]))
        .last();
    let end = end.unwrap_or(at + 1).min(words.len());
    let quote = String::from_iter(words[start..end].join(" ").chars().take(WIDTH));
    let [before, after] =
        [start > 0, end < words.len()].map(|is_cut| if is_cut { "…" } else { "" });
    format!("{before}{}{after}", printable(&quote))
}

/// A text that is ready for the readers: tidied, with any log of moves blanked out, and with JSON
/// and CSV records laid out as lines.
struct PreparedText<'a> {
    original: Cow<'a, str>,
    unfolded: Option<Unfolded>,
    log: Option<SkippedLog>,
}

impl<'a> PreparedText<'a> {
    fn new(text: &'a str, hints: Hints, wanted: WantedBoards) -> Self {
        let (results, log) = without_moves(text, hints, wanted == WantedBoards::All).unzip();
        let original = results.map_or(Cow::Borrowed(text), Cow::Owned);
        Self {
            unfolded: records::unfold(&original),
            original,
            log,
        }
    }

    fn text(&self) -> &str {
        self.unfolded
            .as_ref()
            .map_or(&self.original, |unfolded| &unfolded.text)
    }

    /// The number that a line of `text()` has in the original text.
    fn original_line(&self, line: usize) -> usize {
        self.unfolded
            .as_ref()
            .map_or(line, |unfolded| unfolded.original_line(line))
    }

    fn boards(&self, hints: Hints, wanted: WantedBoards) -> Result<FoundBoards> {
        let boards = boards::read(self.text(), hints, wanted)?;
        for reading in &boards.readings {
            if let Some(square) = reading.repeated_square() {
                bail!(
                    "line {}: {} is there twice: a square holds one queen",
                    self.original_line(reading.line),
                    hints.letters.square(square)
                );
            }
        }
        Ok(boards)
    }

    /// Whether the text says that there is no solution. A table of sizes may say so of the small
    /// boards only, which does not count.
    fn says_none(&self) -> bool {
        let (mut denies, mut counts_solutions) = (false, false);
        let mut sizes = BTreeSet::new();
        for line in lines(self.text()).take(1000) {
            let words = tokens(line.text)
                .take(40)
                .filter(|token| token.text.contains(char::is_alphanumeric));
            let words: Vec<Token<'_>> = words.collect();
            let spaced = words.iter().fold(String::from(" "), |all, token| {
                all + &token.text.to_lowercase() + " "
            });
            let is_empty_list =
                line.text.trim().ends_with("[]") && words.iter().all(Token::is_word);
            let goes_on = (words.iter())
                .any(|word| word.is_among(&["again", "over", "restarting", "retrying"]));
            denies |= is_empty_list
                || !goes_on && DENIALS.split('|').any(|phrase| spaced.contains(phrase));
            for two in words.windows(2) {
                counts_solutions |= two[0].number() > Some(3) && two[1].is_among(&["solutions"]);
                counts_solutions |= two[1].number() > Some(3) && two[0].is_among(&["solutions"]);
                sizes.extend(
                    two[0]
                        .number()
                        .filter(|_| two[1].is_among(&["queens", "x"])),
                );
                sizes.extend(two[1].number().filter(|_| two[0].is_among(&["n", "size"])));
            }
        }
        denies && !counts_solutions && (sizes.len() < 2 || sizes.first() > Some(&3))
    }

    fn parsed(&self, boards: FoundBoards) -> ParsedText {
        const MAX_SKIPPED_LINES: usize = 100_000;
        let FoundBoards {
            mut readings,
            mut echoes,
            mut unread_board,
            ..
        } = boards;
        echoes.sort_by_key(|reading| reading.span.start);
        let mut outside_echoes = uncovered_lines(self.text(), echoes.iter())
            .map(|line| line.number)
            .peekable();
        let is_skipped = |line: &TextLine<'_>| {
            while outside_echoes
                .next_if(|&number| number < line.number)
                .is_some()
            {}
            line.text.contains(char::is_alphanumeric) && outside_echoes.peek() == Some(&line.number)
        };
        let skipped = uncovered_lines(self.text(), readings.iter()).filter(is_skipped);
        let mut skipped_lines: Vec<usize> = skipped
            .take(MAX_SKIPPED_LINES)
            .map(|line| self.original_line(line.number as usize))
            .collect();
        skipped_lines.sort_unstable();
        skipped_lines.dedup();
        let mut echo_lines = Vec::from_iter(echoes.iter().map(|it| self.original_line(it.line)));
        echo_lines.dedup();
        for reading in &mut readings {
            reading.line = self.original_line(reading.line);
        }
        if let Some(board) = &mut unread_board {
            board.line = self.original_line(board.line);
        }
        ParsedText {
            says_none: readings.is_empty() && self.says_none(),
            readings,
            skipped_lines,
            echo_lines,
            unread_board,
        }
    }
}
