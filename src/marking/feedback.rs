//! Puts a marked hand-in in words: at length for its author, and in one line for a gradebook.

use std::collections::HashSet;

use queens::search::{Algorithm, Strategy};

use super::counts::{
    CountedUntil, CountingMethod, Diagnosis, Judgement, SeriesFinding, figure_name,
};
use super::{DiagnosedSeries, MarkedHandIn, MarkedOutput, MissingCounts, UnrecognisedNumbers};
use crate::moment::SearchMoment;
use crate::notation::CountClaim;
use crate::notation::counts::{ClaimedFigure, PrintedCount};
use crate::words::{counted, grouped, listed, paragraph, printable};

/// Only this many series, lines or remarks of one kind are listed. The rest are counted.
pub const MAX_LISTED: usize = 4;

const NO_COUNTS: &str = "No counts were recognised. Those of a backtracking search can be checked, if it \
prints them as in `backtracks: 12`.";

const MISSING_COUNTS: &str = "The counts that were asked for were not recognised. To mark the \
    boards alone, leave out `-a`, `--backtracks` and `--per-row`.";

const MISSING_ROWS: &str =
    "Counts for each row were asked for, but for some search only totals were found.";

const WHAT_LOOK_AHEAD_IS: &str =
    "Look-ahead here means arc consistency, which prunes more than forward checking.";

const ASSUMED_SIZE: &str = "The board is taken to be 8×8. For another size, add `-n`.";

const OTHER_SEARCH: &str = "It names a search that does not backtrack, such as a local search. \
    The counts of those are not checked.";

const HOW_TO_LOG: &str = "\
To check the search itself, whatever it counts, add one line where a queen is
assigned, and mark the output again with `--trace` added:
  Python  print(\"assign row\", row, \"col\", col)
  Java    System.out.println(\"assign row \" + row + \" col \" + col);
  C       printf(\"assign row %d col %d\\n\", row, col);";

/// A line of a gradebook.
#[derive(Debug, Clone)]
pub struct Grade {
    pub result: &'static str,
    /// Such as `3 of 4`.
    pub solutions: String,
    pub remark: String,
}

impl MarkedHandIn {
    /// The feedback for the author, as paragraphs with blank lines between them.
    pub fn feedback(&self) -> String {
        let result = format!("The result is `{}`.", self.result());
        let paragraphs = match self {
            MarkedHandIn::Output(output) => {
                let mut paragraphs =
                    Vec::from_iter(output.boards.notes.iter().map(|note| note.text.clone()));
                paragraphs.extend(count_paragraphs(output));
                paragraphs.extend(output.boards.has_problem.then_some(result));
                paragraphs
            }
            MarkedHandIn::Log(marked_log) => {
                let (diagnosis, moment) = (marked_log.diagnosis(), marked_log.moment());
                vec![with_command(diagnosis.trim_end(), moment.as_ref()), result]
            }
            MarkedHandIn::Unreadable(reason) => vec![paragraph(&format!(
                "It is not marked: {}",
                printable(reason)
            ))],
        };
        paragraphs.join("\n\n")
    }

    /// The moment that shows the first thing that is wrong.
    pub fn moment(&self) -> Option<SearchMoment> {
        match self {
            MarkedHandIn::Output(output) => output
                .judged_as(Judgement::Wrong)
                .find_map(|diagnosed| diagnosed.diagnosis.moment.clone()),
            MarkedHandIn::Log(marked_log) => marked_log.moment(),
            MarkedHandIn::Unreadable(_) => None,
        }
    }

    /// `right`, `wrong`, `undecided` or `unreadable`.
    pub fn result(&self) -> &'static str {
        match (self, self.is_right()) {
            (MarkedHandIn::Unreadable(_), _) => "unreadable",
            (_, Some(true)) => "right",
            (_, Some(false)) => "wrong",
            (_, None) => "undecided",
        }
    }

    pub fn grade(&self) -> Grade {
        let (solutions, remark) = match self {
            MarkedHandIn::Output(output) => (output.boards.score(), remark(output)),
            MarkedHandIn::Log(marked_log) => (String::new(), marked_log.summary()),
            MarkedHandIn::Unreadable(reason) => (String::new(), reason.clone()),
        };
        Grade {
            result: self.result(),
            solutions,
            remark: printable(&remark),
        }
    }
}

/// Adds the command that shows `moment`, on a line of its own so that it can be copied.
fn with_command(text: &str, moment: Option<&SearchMoment>) -> String {
    match moment {
        Some(moment) => format!("{text}\nTo see it:\n  {}", moment.command()),
        None => text.into(),
    }
}

fn count_paragraphs(output: &MarkedOutput) -> Vec<String> {
    let [wrong, undecided, right] =
        [Judgement::Wrong, Judgement::Undecided, Judgement::Right].map(|judgement| {
            let all = output.judged_as(judgement);
            Vec::from_iter(all.filter(|diagnosed| !diagnosed.finding.is_reported_elsewhere()))
        });
    let mut paragraphs = Vec::from_iter(output.is_size_assumed.then(|| ASSUMED_SIZE.into()));
    paragraphs.extend(
        output.marked_size.map(|size| {
            format!("Only the counts for {size} are marked. `-n` chooses another size.")
        }),
    );
    paragraphs.extend(diagnoses(&wrong, "wrong"));
    match right.len() <= MAX_LISTED {
        true => paragraphs.extend(diagnoses(&right, "right")),
        false => paragraphs.push(paragraph(&many_right(
            &Vec::from_iter(output.judged_as(Judgement::Right)),
            match (wrong.is_empty(), undecided.is_empty()) {
                (false, _) => "Another ",
                (true, true) => "All ",
                (true, false) => "",
            },
        ))),
    }
    let (mut unrecognised, in_doubt): (Vec<&DiagnosedSeries>, Vec<_>) =
        (undecided.iter()).partition(|diagnosed| diagnosed.diagnosis.is_unrecognised);
    unrecognised.retain(|diagnosed| !diagnosed.finding.series.is_of_other_search);
    paragraphs.extend(diagnoses(&in_doubt, "undecided"));
    paragraphs.extend(unrecognised_paragraph(&output.unrecognised, &unrecognised));
    paragraphs.extend(output.has_other_search.then(|| paragraph(OTHER_SEARCH)));
    paragraphs.extend(missing_count_paragraphs(output, &right));
    let needs_a_log = |finding: &SeriesFinding| {
        !finding.is_explained()
            && !finding.is_corroborated
            && finding.nearest.is_some()
            && !finding.series.is_of_other_search
            && (finding.series.claim >= CountClaim::Count || finding.is_per_row())
            && finding.may_be_a_known_search()
    };
    if let Some(line) = output.log_line {
        paragraphs.push(format!(
            "Not marked: the log of moves from line {line} on. To check it, add `--trace`."
        ));
    } else if wrong
        .iter()
        .chain(&undecided)
        .any(|diagnosed| needs_a_log(&diagnosed.finding))
    {
        paragraphs.push(HOW_TO_LOG.into());
    }
    paragraphs
}

/// Says which counts were looked for and not found. `right` has the series that are right.
fn missing_count_paragraphs(output: &MarkedOutput, right: &[&DiagnosedSeries]) -> Vec<String> {
    let mut sentences: Vec<String> = Vec::new();
    let mut example = Algorithm::Backtracking.into();
    match &output.missing_counts {
        Some(MissingCounts::Counts) if output.boards.is_empty() => sentences.push(NO_COUNTS.into()),
        Some(MissingCounts::Counts) => sentences.push(MISSING_COUNTS.into()),
        Some(MissingCounts::Rows) => sentences.push(MISSING_ROWS.into()),
        Some(MissingCounts::Strategies(lacking)) => {
            example = lacking[0];
            let counts = match right.iter().any(|it| it.finding.meant == [example]) {
                true => "backtracks",
                false => "counts",
            };
            let names = listed(lacking.iter().map(ToString::to_string));
            let is_in_other_order = right.iter().any(|it| {
                let found = it.finding.matches[0].strategy;
                found != example && found.algorithm == example.algorithm
            });
            let orders = match is_in_other_order {
                true => ", with the rows and the columns in the order that was asked for",
                false => "",
            };
            sentences.push(format!("No {counts} were recognised for {names}{orders}."));
            let forward_checking = Algorithm::ForwardChecking.into();
            if lacking.contains(&Algorithm::LookAhead.into())
                && right
                    .iter()
                    .any(|it| it.finding.stands_for(forward_checking))
            {
                sentences.push(WHAT_LOOK_AHEAD_IS.into());
            }
        }
        None if output.has_other_search => {}
        None if output.counts.is_empty() && output.unrecognised.is_empty() => {
            sentences.push(NO_COUNTS.into());
        }
        None => {}
    }
    sentences.extend(output.unread_line.map(|line| {
        format!(
            "Line {line} speaks of backtracks, but no count was read there. Print each count on a \
             line of its own, after the name of its search, as in `{example}: 12 backtracks`."
        )
    }));
    sentences.iter().map(|text| paragraph(text)).collect()
}

/// Lists the numbers that no search gives, with what the diagnoses of `series` add.
fn unrecognised_paragraph(
    numbers: &[UnrecognisedNumbers],
    series: &[&DiagnosedSeries],
) -> Option<String> {
    let mut lines = vec!["Not recognised as the count of a search:".to_owned()];
    for numbers in numbers.iter().take(MAX_LISTED) {
        let PrintedCount { value, line, .. } = numbers.first;
        let more = match &numbers.later_values[..] {
            [] => String::new(),
            few if few.len() <= MAX_LISTED => {
                format!(", then {}", listed(few.iter().map(u64::to_string)))
            }
            many => format!(", and {} more", grouped(many.len() as u64)),
        };
        let (value, quote) = (grouped(value), &numbers.quote);
        lines.push(format!("  {value} in `{quote}` (line {line}){more}"));
    }
    if let Some(rest) = numbers.get(MAX_LISTED..).filter(|rest| !rest.is_empty()) {
        let rest: usize = rest
            .iter()
            .map(|numbers| 1 + numbers.later_values.len())
            .sum();
        lines.push(format!("  and {}", counted(rest, "other number")));
    }
    // Among many series, it would not be clear which one a remark is about.
    let is_clear = |remark: &&String| {
        let has_it = |other: &&DiagnosedSeries| other.diagnosis.sentences.contains(remark);
        series.len() <= 2 || series.iter().all(has_it)
    };
    let remarks = (series.iter().take(2)).flat_map(|diagnosed| &diagnosed.diagnosis.sentences[1..]);
    let remarks = distinct(remarks.filter(is_clear).cloned());
    lines.extend(remarks.iter().map(|remark| paragraph(remark)));
    (!numbers.is_empty()).then(|| lines.join("\n"))
}

/// A paragraph for each of the first few series, and one that counts the rest. No advice is given
/// twice.
fn diagnoses(series: &[&DiagnosedSeries], state: &str) -> Vec<String> {
    let mut paragraphs = Vec::new();
    let mut given = HashSet::new();
    for DiagnosedSeries { diagnosis, .. } in series.iter().take(MAX_LISTED) {
        let Diagnosis {
            sentences,
            advice,
            moment,
            ..
        } = diagnosis;
        paragraphs.push(match advice.is_empty() || given.insert(advice) {
            true => {
                let text = [&sentences[..], advice].concat().join(" ");
                with_command(&paragraph(&text), moment.as_ref())
            }
            false => paragraph(&sentences.join(" ")),
        });
    }
    let more = series.len().saturating_sub(MAX_LISTED);
    if more > 0 {
        paragraphs.push(paragraph(&format!(
            "Counts in {} are {state} too; `--format json` has them all.",
            counted(more, "more place")
        )));
    }
    paragraphs
}

/// One sentence for many series that are right.
fn many_right(series: &[&DiagnosedSeries], lead_in: &str) -> String {
    let numbers: usize = series
        .iter()
        .map(|diagnosed| diagnosed.finding.numbers.len())
        .sum();
    let methods = Vec::from_iter(
        series
            .iter()
            .filter_map(|diagnosed| diagnosed.finding.matches.first()),
    );
    let mut names = distinct(methods.iter().map(|&&method| {
        CountingMethod {
            counted_until: CountedUntil::AsPrinted,
            ..method
        }
        .to_string()
    }));
    if names.len() > 2 {
        names = distinct(methods.iter().map(|method| method.strategy.to_string()));
    }
    format!(
        "{lead_in}{} are those of {}.",
        counted(numbers, "count"),
        listed(names)
    )
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(&text) {
            seen.push(text);
        }
    }
    seen
}

fn search_of_unconfirmed_backtracks(finding: &SeriesFinding) -> Option<Strategy> {
    let is_unconfirmed = finding.series.named_figure == Some(ClaimedFigure::Backtracks)
        && finding.judgement() == Judgement::Undecided;
    finding.series.named_strategy.filter(|_| is_unconfirmed)
}

/// The gradebook's remark: what is wrong or undecided, or else which searches have right counts.
fn remark(output: &MarkedOutput) -> String {
    let summaries = |judgement: Judgement| {
        let all = output.judged_as(judgement);
        distinct(all.map(|diagnosed| diagnosed.diagnosis.summary.clone()))
    };
    let mut remarks = output.boards.remarks();
    remarks.extend(summaries(Judgement::Wrong));
    let no_counts = match output.may_have_missing_counts() {
        true => "no counts recognised",
        false => "no counts",
    };
    remarks.extend(output.missing_counts.as_ref().map(|missing| match missing {
        MissingCounts::Counts => no_counts.into(),
        MissingCounts::Strategies(lacking) => {
            format!(
                "{no_counts} for {}",
                listed(lacking.iter().map(ToString::to_string))
            )
        }
        MissingCounts::Rows => format!("{no_counts} per row"),
    }));
    remarks.extend(
        output
            .unread_line
            .map(|line| format!("line {line} was not read")),
    );
    if remarks.is_empty() {
        let findings = output.counts.iter().map(|it| &it.finding);
        let unconfirmed = Vec::from_iter(findings.filter_map(search_of_unconfirmed_backtracks));
        let right = (output.judged_as(Judgement::Right)).filter(|it| {
            !unconfirmed
                .iter()
                .any(|&search| it.finding.stands_for(search))
        });
        let right = distinct(right.map(|it| it.diagnosis.summary.clone()));
        remarks.extend((!right.is_empty()).then(|| format!("right counts for {}", listed(right))));
        let methods = (output.judged_as(Judgement::Right))
            .flat_map(|diagnosed| diagnosed.finding.meant_matches());
        let going_back: HashSet<_> = methods
            .filter(|method| method.definition.figure.counts_going_back())
            .map(|method| method.strategy)
            .chain(unconfirmed)
            .collect();
        let other = (output.judged_as(Judgement::Right))
            .filter_map(|diagnosed| diagnosed.finding.meant_matches().next())
            .find(|method| !going_back.contains(&method.strategy));
        remarks.extend(other.map(|method| {
            let figure = figure_name(method.definition.figure);
            format!("those of {} are {figure}, not backtracks", method.strategy)
        }));
        if output.judged_as(Judgement::Undecided).next().is_some()
            || !output.unrecognised.is_empty()
        {
            remarks.push("some numbers could not be confirmed".into());
        } else if output.counts.is_empty() {
            remarks.push("no counts".into());
        }
    }
    let unshown = output.boards.strategy_without_boards;
    remarks.extend(unshown.map(|strategy| format!("no board shown for {strategy}")));
    if remarks.len() > MAX_LISTED {
        let more = remarks.split_off(MAX_LISTED - 1).len();
        remarks.push(format!("{more} more"));
    }
    remarks.join("; ")
}
