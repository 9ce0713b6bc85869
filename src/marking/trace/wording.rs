//! Explains a marked log to its author.

use queens::search::Algorithm;

use super::agreement::{Agreement, LogEnding, LoggedMoves};
use super::divergence::DivergenceCause;
use super::domains::DomainAgreement;
use super::{FirstDifference, MarkedLog};
use crate::marking::strategies::is_common;
use crate::words::{counted, grouped, listed, paragraph};

const MAY_BE_MISREAD: &str = "If your program makes no such move, the log was misread: print \
    nothing but a line such as `assign 3B` for each queen.";

/// The strategies' names, such as `forward-checking and look-ahead`.
fn names(agreements: &[Agreement]) -> String {
    let is_plain = |&algorithm: &Algorithm| {
        agreements
            .iter()
            .any(|agreement| agreement.strategy == algorithm.into())
    };
    if Algorithm::ALL.iter().all(is_plain) {
        return "every algorithm".into();
    }
    listed(
        agreements
            .iter()
            .map(|agreement| agreement.strategy.to_string()),
    )
}

/// The strategies' names, saying which of them agree only if some assignments are not logged.
fn names_with_proviso(agreements: &[Agreement]) -> String {
    const PROVISO: &str = "leaving out the queens whose pruning makes a dead end";
    let (every, survivors): (Vec<Agreement>, Vec<Agreement>) = agreements
        .iter()
        .partition(|agreement| agreement.logged == LoggedMoves::Every);
    match (every.is_empty(), survivors.is_empty()) {
        (_, true) => names(&every),
        (true, _) => format!("{} ({PROVISO})", names(&survivors)),
        _ => format!("{} (and, {PROVISO}, {})", names(&every), names(&survivors)),
    }
}

impl MarkedLog {
    /// A few words for a line of a gradebook.
    pub fn summary(&self) -> String {
        let strategy = self.strategy;
        let Some(difference) = &self.difference else {
            let rest = match (self.unlogged_names(), self.heading) {
                (Some(names), _) => format!("; no moves of {names}"),
                (_, Some(heading)) => format!(", though it is headed {heading}"),
                _ => String::new(),
            };
            let strategy = match self.followed[..] {
                [first, second] if self.heading.is_none() => format!("{first}, then {second}"),
                _ => strategy.to_string(),
            };
            return match self.agreements[0].ending {
                LogEnding::AtSolution(number) => {
                    format!("follows {strategy} to solution {number}{rest}")
                }
                _ => format!("follows {strategy}{rest}"),
            };
        };
        let line = difference.line;
        match (
            self.better_fits.first(),
            difference.got,
            difference.expected,
        ) {
            (Some(better_fit), ..) if better_fit.is_right() => {
                format!("follows {}, not {strategy}", better_fit.strategy)
            }
            _ if difference.is_in_domains() => format!("prunes unlike {strategy} at line {line}"),
            (_, None, _) => format!("follows {strategy}, but stops early at line {line}"),
            (_, _, None) => format!("goes on after {strategy} ends, at line {line}"),
            _ => format!("leaves {strategy} at line {line}"),
        }
    }

    /// How the log was read, how far it agrees, and why it does not go further. It is wrapped,
    /// and does not end with a new line.
    pub fn diagnosis(&self) -> String {
        let mut parts = vec![paragraph(&self.log.reading())];
        parts.extend(self.notes.iter().map(|note| paragraph(note)));
        match &self.difference {
            None => {
                parts.push(paragraph(&self.agreement_sentences()));
                parts.extend(self.unlogged_names().map(|names| {
                    paragraph(&format!(
                        "It shows no moves of {names}, so that is not checked."
                    ))
                }));
            }
            Some(difference) => {
                parts.push(paragraph(&self.divergence_sentence(difference)));
                parts.push(difference.divergence.board(self.letters).join("\n"));
                parts.push(paragraph(&self.reason(difference)));
                parts.extend(self.better_fit_sentence().as_deref().map(paragraph));
                parts.extend(self.guess_sentence().as_deref().map(paragraph));
                parts.extend(self.may_be_misread().then(|| paragraph(MAY_BE_MISREAD)));
                parts.extend(self.shortening_line.map(|line| {
                    format!("But line {line} says that the log is shortened. Print all of it.")
                }));
            }
        }
        parts.extend(self.heading.map(|heading| {
            paragraph(&format!(
                "But its heading names {heading}. To see where it differs from that, add `-a {heading}`."
            ))
        }));
        parts.extend(self.domains_sentence().as_deref().map(paragraph));
        parts.join("\n\n")
    }

    fn unlogged_names(&self) -> Option<String> {
        (!self.unlogged.is_empty()).then(|| listed(self.unlogged.iter().map(ToString::to_string)))
    }

    /// Says how the log's domains compared, unless they are the first difference.
    fn domains_sentence(&self) -> Option<String> {
        let agreement = self.agreements[0];
        let DomainAgreement {
            equal,
            mistimed,
            first,
            ..
        } = agreement.domains;
        const ADVICE: &str = "To have them compared, print what each row has left once a queen's \
                              pruning is done, after the line of that queen.";
        match first {
            _ if agreement.domain_fault().is_some() => None,
            Some(first) => Some(format!(
                "Only the assignments are judged. Line {} may show domains, but they are not those \
                 of {} at that point. {ADVICE}",
                first.line, self.strategy
            )),
            None if mistimed > equal => Some(format!(
                "Only the assignments are judged: the domains seem to be printed at another time. {ADVICE}"
            )),
            None => (equal > 0).then(|| {
                format!(
                    "The domains agree with {} at {}. Those at a dead end are not compared.",
                    self.strategy,
                    counted(equal, "assignment")
                )
            }),
        }
    }

    /// Warns that a rare strategy was only guessed. A bug can make a common one look like it for a
    /// while.
    fn guess_sentence(&self) -> Option<String> {
        (!self.was_asked && !is_common(self.strategy)).then(|| {
            format!(
                "If you did not mean to write {}, name your algorithm, as in `-a backtracking`: \
                 the mistake may come earlier.",
                self.strategy
            )
        })
    }

    /// A number of moves in words, such as `12 assignments after the given queen`.
    fn assignments(&self, number: usize) -> String {
        let after = match self.problem.givens().len() {
            0 => "",
            1 => " after the given queen",
            _ => " after the given queens",
        };
        counted(number, "assignment") + after
    }

    /// Describes a log that is right.
    fn agreement_sentences(&self) -> String {
        let extent = match self.agreements[0].ending {
            LogEnding::AtSolution(1) => {
                "as far as the first solution, where its assignments end".into()
            }
            LogEnding::AtSolution(number) => {
                format!(
                    "as far as solution {}, where its assignments end",
                    grouped(number)
                )
            }
            _ => "to the end of the search".to_owned(),
        };
        let mut text = format!(
            "It follows {} {extent}: {}, and none differs.",
            names_with_proviso(&self.agreements),
            self.assignments(self.moves)
        );
        if self.agreements.len() > 1 {
            text += " This log cannot tell these algorithms apart.";
        }
        if let Some(lift) = self.log.stray_lift(&self.problem) {
            text += &format!(
                " But line {} takes back {}, where no queen stands.",
                lift.line,
                self.letters.square(lift.square)
            );
        }
        text
    }

    /// Says how far the log agrees, and what it does then.
    fn divergence_sentence(&self, difference: &FirstDifference) -> String {
        let strategy = self.strategy;
        let line = difference.line;
        let names = names_with_proviso(&self.agreements);
        if let Some(fault) = self.agreements[0].domain_fault() {
            return match fault.moves {
                0 => format!("On line {line}, its first domains differ from those of {strategy}."),
                moves => format!(
                    "It follows {strategy} for {}. On line {line} its domains differ.",
                    self.assignments(moves)
                ),
            };
        }
        let agreed = self.assignments(self.agreements[0].agreed);
        let so_far = match (self.agreements[0].agreed, self.was_asked) {
            (0, true) => format!("It differs from {names} from the start."),
            (0, false) => "It differs from every algorithm from the start.".into(),
            (_, true) => format!("It follows {names} for {agreed}."),
            (_, false) => {
                format!("It follows {names} for {agreed}, and no search for longer.")
            }
        };
        let name = |square| self.letters.square(square);
        let then = match (difference.got.map(name), difference.expected.map(name)) {
            (Some(got), Some(expected)) => {
                format!("On line {line} it assigns {got}, where {strategy} assigns {expected}.")
            }
            (Some(got), None) => {
                format!(
                    "On line {line} it assigns {got}, where {strategy} has nothing left to try."
                )
            }
            (None, expected) => format!(
                "After line {line} it stops, where {strategy} goes on to assign {}.",
                expected.unwrap_or_default()
            ),
        };
        format!("{so_far} {then}")
    }

    fn reason(&self, difference: &FirstDifference) -> String {
        let mut text = difference.divergence.reason(self.letters);
        if difference.is_in_domains() {
            return text;
        }
        let placements = &self.log.placements;
        let agreed = self.agreements[0].agreed;
        let since = placements[..agreed].last().map_or(0, |entry| entry.line);
        let until = difference.got.map_or(usize::MAX, |_| difference.line);
        let rejection = self.log.rejections.iter().find(|entry| {
            (since..until).contains(&entry.line) && Some(entry.square) == difference.expected
        });
        if let Some(entry) = rejection {
            let suspect = match self.strategy.algorithm.prunes() {
                true => {
                    "look at what you prune, and at what you put back when a queen is taken back"
                }
                false => "see whether a queen that was taken back still counts in your test",
            };
            text += &format!(
                " Line {} rejects {}, though no queen attacks it: {suspect}.",
                entry.line,
                self.letters.square(entry.square)
            );
        }
        let starts_again = difference.divergence.cause == DivergenceCause::TriedBefore
            && difference.got == placements.first().map(|entry| entry.square)
            && agreed > 1;
        if starts_again {
            text += " If a second search starts here, give each search a file of its own.";
        }
        text
    }

    /// Names a strategy that was not asked for, but that the log follows better.
    fn better_fit_sentence(&self) -> Option<String> {
        let better_fit = self.better_fits.first()?;
        let names = names_with_proviso(&self.better_fits);
        Some(match better_fit.is_right() {
            true => format!("As far as it goes, the log is exactly that of {names}."),
            false => format!(
                "The log follows {names} for longer: {}.",
                counted(better_fit.agreed, "assignment")
            ),
        })
    }
}
