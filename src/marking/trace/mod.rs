//! Compares the log of a search with each algorithm, move by move, to find where it first differs.

mod agreement;
mod divergence;
mod domains;
#[cfg(test)]
mod tests;
mod wording;

use anyhow::{Context, Result, bail, ensure};
use queens::board::{Letters, Problem, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Strategy};

use self::agreement::{Agreement, LogEnding, LoggedMoves};
use self::divergence::{Divergence, DivergenceCause};
use super::strategies::every_strategy;
use crate::moment::{Comparison, Pairing, SearchMoment, Steps, Zoom};
use crate::notation::log::{self, DomainSnapshot, MoveLog};
use crate::scene::InspectTarget;
use crate::words::listed;

/// A strategy that was not asked for is named if it agrees to the end, or for this many more moves.
const CLEAR_LEAD: usize = 10;
/// A less likely coordinate system, or another problem, is preferred if it agrees to the end, or
/// for this many more moves.
const READING_LEAD: usize = 3;
/// A file with more searches is refused.
const MAX_SEARCHES: usize = 100;
/// The algorithms of more searches than this are not listed.
const MAX_NAMED: usize = 4;

/// The first placement, or square of a domain, in which a log and a search differ.
#[derive(Debug, Clone)]
pub struct FirstDifference {
    /// Its line, or if the log stops early, that of its last placement.
    pub line: usize,
    /// The log's square. None if the log stops early, or its domain lacks `expected`.
    pub got: Option<Square>,
    /// The search's square. None if the log goes on after the search is over, or its domain keeps
    /// `got`.
    pub expected: Option<Square>,
    divergence: Divergence,
}

/// How far a log follows the strategy that it follows best.
#[derive(Debug, Clone)]
pub struct MarkedLog {
    pub strategy: Strategy,
    /// How many queens the log places, without the given ones.
    pub moves: usize,
    pub difference: Option<FirstDifference>,
    /// The comparison with `strategy`, and then with the others that agree as far.
    agreements: Vec<Agreement>,
    /// The comparisons with strategies that were not asked for, but agree for longer.
    better_fits: Vec<Agreement>,
    was_asked: bool,
    /// The strategy of each search in the file.
    followed: Vec<Strategy>,
    /// The strategies that were asked for, but that no search in the file follows.
    unlogged: Vec<Strategy>,
    /// The strategy that its heading names, if it follows another.
    heading: Option<Strategy>,
    /// A line just before its first difference that says that moves are left out there.
    shortening_line: Option<usize>,
    log: MoveLog,
    /// Notes for the author on how the log was read, a paragraph each.
    notes: Vec<String>,
    problem: Problem,
    letters: Letters,
    rule: BacktrackRule,
}

/// A log, and the strategies that its first search agrees with best.
struct ComparedLog {
    log: MoveLog,
    /// There is at least one.
    agreements: Vec<Agreement>,
}

/// Compares the log in `text` with the strategies `asked`, or with all if none is.
pub fn mark_log(
    text: &str,
    problem: &Problem,
    letters: Letters,
    asked: &[Strategy],
    rule: BacktrackRule,
) -> Result<MarkedLog> {
    let mut readings = compare_readings(log::read(text, problem, letters)?, problem);
    let mut notes = Vec::from_iter(check_problem(&readings, problem, letters)?);
    notes.extend(other_base_note(&readings, problem, letters));

    let searches = split_searches(text, readings.swap_remove(0), problem)?;
    // Each search is compared with the asked strategies that no earlier search follows.
    let mut unmatched = asked.to_vec();
    let mut marked = Vec::new();
    let mut next_line = 1;
    for search in searches {
        let lines = search.log.placements.iter().map(|entry| entry.line);
        let above = next_line..lines.clone().min().unwrap_or(next_line);
        next_line = lines.max().unwrap_or(next_line);
        let heading = log::heading_in(text, above);
        let strategies = if unmatched.is_empty() {
            asked
        } else {
            &unmatched
        };
        let search = MarkedLog::new(search, heading, problem, letters, strategies, rule);
        unmatched.retain(|&strategy| !search.is_right() || strategy != search.strategy);
        marked.push(search);
    }
    // A search that is some other algorithm is no fault, if all that were asked for are there too.
    let severity = |marked: &MarkedLog| match marked.is_right() {
        true => 1 + u8::from(marked.heading.is_some()),
        false
            if !asked.is_empty()
                && unmatched.is_empty()
                && marked.better_fits.first().is_some_and(Agreement::is_right) =>
        {
            0
        }
        false => 3,
    };
    let followed = Vec::from_iter(marked.iter().map(|search| search.strategy));
    let are_all_right = marked.iter().all(MarkedLog::is_right);
    let worst = marked.into_iter().max_by_key(severity);
    let mut marked_log = worst.context("the log assigns no queen")?;
    if let count @ 2.. = followed.len() {
        let line = marked_log.log.placements[0].line;
        let outcome = match are_all_right && count <= MAX_NAMED {
            true => format!(
                "They follow {}.",
                listed(followed.iter().map(ToString::to_string))
            ),
            false => "Each was compared.".into(),
        };
        notes.push(format!(
            "The file has {count} searches. {outcome} This is about the one that starts on \
             line {line}."
        ));
    }
    (marked_log.notes, marked_log.followed) = (notes, followed);
    unmatched.retain(|&strategy| {
        marked_log
            .agreements
            .iter()
            .all(|it| it.strategy != strategy)
    });
    marked_log.unlogged = unmatched;
    marked_log.shortening_line = marked_log.find_shortening_line(text);
    Ok(marked_log)
}

impl ComparedLog {
    /// Compares `log` with every strategy that needs no seed. Of those that agree best, only the
    /// ones with the same row and column orders as the first are kept. Those that agree only if
    /// some placements are not logged come last.
    fn new(log: MoveLog, problem: &Problem) -> Self {
        let usual = Vec::from_iter(Algorithm::ALL.iter().copied().map(Strategy::from));
        let mut agreements = Agreement::best(&usual, &log, problem);
        if !agreements[0].is_right() {
            agreements = Agreement::best(&every_strategy(), &log, problem);
        }
        let orders = agreements[0].strategy.orders();
        agreements.retain(|agreement| agreement.strategy.orders() == orders);
        agreements.sort_by_key(|agreement| agreement.logged != LoggedMoves::Every);
        Self { log, agreements }
    }

    fn best(&self) -> Agreement {
        self.agreements[0]
    }

    /// Whether it is faulty, and is meant as `claimed`. "Backtracking" may be only a title, so it
    /// gives way to a search that the log follows for clearly longer.
    fn is_a_faulty(&self, claimed: Strategy, problem: &Problem) -> bool {
        let agreement = || Agreement::best(&[claimed], &self.log, problem)[0];
        !self.best().is_right()
            && (claimed.algorithm.prunes() || !self.best().beats(&agreement(), CLEAR_LEAD))
    }
}

/// Compares the readings of a log, which come with the likeliest first, and puts the best first.
fn compare_readings(logs: Vec<MoveLog>, problem: &Problem) -> Vec<ComparedLog> {
    let mut readings: Vec<ComparedLog> = Vec::new();
    for log in logs {
        // Once the likeliest is right, another matters only for `other_base_note`.
        let is_needed = |first: &ComparedLog| {
            !first.best().moves_are_right() || log.system.is_shift_of(first.log.system)
        };
        if readings.first().is_none_or(is_needed) {
            readings.push(ComparedLog::new(log, problem));
        }
    }
    let is_better = |&index: &usize| {
        let reading = &readings[index];
        let mut rows = reading.log.placements.iter().map(|entry| entry.square.row);
        reading.best().beats(&readings[0].best(), READING_LEAD)
            && rows.all(|row| problem.free_rows().contains(row))
    };
    let better = (0..readings.len()).filter(is_better);
    let best = better.max_by_key(|&index| readings[index].best().agreed);
    readings.swap(0, best.unwrap_or(0));
    readings
}

/// Splits a log into its searches. A new one starts after one whose moves are right, or under a
/// heading in `text`.
fn split_searches(
    text: &str,
    mut rest: ComparedLog,
    problem: &Problem,
) -> Result<Vec<ComparedLog>> {
    let starts_another = |rest: &ComparedLog| {
        let (log, next) = (&rest.log, rest.best().agreed);
        let has_heading = || {
            let between = log.placements[next - 1].line + 1..log.placements[next].line;
            log.starts_again(next, true) && log::heading_in(text, between).is_some()
        };
        (1..log.placements.len()).contains(&next)
            && (rest.best().moves_are_right() || has_heading())
    };
    let mut searches = Vec::new();
    while starts_another(&rest) {
        let later = rest.log.split_off_search(rest.best().agreed);
        searches.push(ComparedLog::new(rest.log, problem));
        ensure!(
            searches.len() < MAX_SEARCHES,
            "the log has over {MAX_SEARCHES} searches: give each a file of its own"
        );
        rest = ComparedLog::new(later, problem);
    }
    searches.push(rest);
    Ok(searches)
}

impl FirstDifference {
    fn of(agreement: &Agreement, log: &MoveLog, problem: &Problem) -> Option<Self> {
        let (line, got, expected) = match (agreement.domain_fault(), agreement.ending) {
            (Some(it), _) if it.cause == DivergenceCause::PrunesTooMuch => {
                (it.line, None, Some(it.square))
            }
            (Some(it), _) => (it.line, Some(it.square), None),
            (None, LogEnding::Apart { expected }) => {
                let entry = log.placements.get(agreement.agreed);
                let line = entry
                    .or(log.placements.last())
                    .map_or(1, |entry| entry.line);
                (line, entry.map(|entry| entry.square), expected)
            }
            (None, _) => return None,
        };
        Some(Self {
            line,
            got,
            expected,
            divergence: Divergence::of(agreement, problem, got, expected),
        })
    }

    /// Whether the squares are in a domain, and not moves.
    pub fn is_in_domains(&self) -> bool {
        self.divergence.is_in_domains
    }
}

impl MarkedLog {
    /// Marks one search against the strategies `asked`, or against all if none is. A faulty search is
    /// held to the one that its `heading` names.
    fn new(
        mut search: ComparedLog,
        heading: Option<Strategy>,
        problem: &Problem,
        letters: Letters,
        asked: &[Strategy],
        rule: BacktrackRule,
    ) -> Self {
        let claimed = heading.filter(|it| asked.is_empty() || asked.contains(it));
        (search.agreements).sort_by_key(|agreement| Some(agreement.strategy) != claimed);
        let held_to = match claimed.filter(|&it| search.is_a_faulty(it, problem)) {
            Some(claimed) => &[claimed],
            None => asked,
        };
        let log = search.log;
        let (agreements, mut better_fits) = match held_to {
            [] => (search.agreements, Vec::new()),
            _ => (Agreement::best(held_to, &log, problem), search.agreements),
        };
        let agreement = agreements[0];
        better_fits.retain(|other| {
            !agreement.is_right() && (other.is_right() || other.beats(&agreement, CLEAR_LEAD))
        });
        // "Backtracking" may be only a title.
        let heading = claimed.filter(|claimed| {
            let is_followed = |it: &Agreement| it.strategy.algorithm == claimed.algorithm;
            asked.is_empty() && claimed.algorithm.prunes() && !agreements.iter().any(is_followed)
        });
        Self {
            strategy: agreement.strategy,
            moves: log.placements.len(),
            difference: FirstDifference::of(&agreement, &log, problem),
            agreements,
            better_fits,
            was_asked: !held_to.is_empty(),
            followed: Vec::new(),
            unlogged: Vec::new(),
            heading,
            shortening_line: None,
            log,
            notes: Vec::new(),
            problem: *problem,
            letters,
            rule,
        }
    }

    /// None if it is right but of another algorithm than its heading says, or may be misread or cut.
    pub fn verdict(&self) -> Option<bool> {
        match self.is_right() {
            true => self.heading.is_none().then_some(true),
            false => (!self.may_be_misread() && self.shortening_line.is_none()).then_some(false),
        }
    }

    /// A line such as `... (89 more steps)` between the last move that agrees and the next.
    fn find_shortening_line(&self, text: &str) -> Option<usize> {
        self.difference.as_ref().filter(|it| !it.is_in_domains())?;
        let (agreed, rest) = self.log.placements.split_at(self.agreements[0].agreed);
        let between = agreed.last()?.line..rest.first().map_or(usize::MAX, |next| next.line - 1);
        let is_shortening = |line: &str| {
            let line = line.to_lowercase();
            let has_dots = line.trim_start_matches([' ', '(', '[']).starts_with("...");
            has_dots && (line.contains("more") || line.trim() == "...")
                || ["truncated", "omitted"]
                    .iter()
                    .any(|word| line.contains(word))
        };
        let mut lines = text.lines().take(between.end).skip(between.start);
        Some(between.start + 1 + lines.position(is_shortening)?)
    }

    /// Whether its first difference may be no move. Either no search makes even its first move,
    /// though that is safe, or it only draws an earlier grid again.
    fn may_be_misread(&self) -> bool {
        match self.difference.as_ref().map(|it| it.divergence.cause) {
            Some(DivergenceCause::OtherColumn | DivergenceCause::OtherRow) => {
                self.agreements[0].agreed == 0 && self.better_fits.is_empty()
            }
            Some(DivergenceCause::TriedBefore) => self.log.is_drawn,
            _ => false,
        }
    }

    /// Whether the log agrees to the end of the search, or to a solution at which it stops.
    fn is_right(&self) -> bool {
        self.difference.is_none()
    }

    /// The moment in the visualizer that shows the first difference.
    pub fn moment(&self) -> Option<SearchMoment> {
        let divergence = &self.difference.as_ref()?.divergence;
        let plain = self.strategy.with_algorithm(Algorithm::Backtracking);
        let is_plain = self.strategy == plain;
        let other = match is_plain {
            true => plain.with_algorithm(Algorithm::LookAhead),
            false => self.strategy,
        };
        let comparison = Comparison {
            problem: self.problem,
            strategies: vec![plain, other],
            rule: self.rule,
            limit: None,
            letters: self.letters,
            since_previous: false,
        };
        Some(SearchMoment {
            pairing: Pairing::Race,
            steps: Steps::Together(divergence.solver.counters().steps()),
            focus: usize::from(!is_plain),
            zoom: Zoom::Pane,
            inspected: divergence.subject().map(InspectTarget::Square),
            ..SearchMoment::start(comparison)
        })
    }
}

/// A note for a log that could count from 0 or from 1. The first of `readings` was taken.
fn other_base_note(
    readings: &[ComparedLog],
    problem: &Problem,
    letters: Letters,
) -> Option<String> {
    let system = readings[0].log.system;
    let other = (readings.iter()).find(|reading| reading.log.system.is_shift_of(system))?;
    let doubt = format!(
        "No column in it is 0 or {}, so it could count from 0 or from 1.",
        problem.size().get()
    );
    let outcome = match other.log.placements.get(other.best().agreed) {
        _ if other.best().moves_are_right() => "it would be a right search too".into(),
        Some(entry) => format!(
            "it would be wrong by line {}, where it would assign {}",
            entry.line,
            letters.square(entry.square)
        ),
        None => "it would stop early".into(),
    };
    let advice = match readings[0].best().moves_are_right() {
        true => "",
        false => " To settle it, print each square by name, as in `assign 3B`.",
    };
    Some(format!(
        "{doubt} If it counted from {}, {outcome}.{advice}",
        1 - system.column_base
    ))
}

/// Refuses a log that is plainly of another board or first queen, or whose squares all seem to be
/// in one row. Returns a note for one that may be of a smaller board.
fn check_problem(
    readings: &[ComparedLog],
    problem: &Problem,
    letters: Letters,
) -> Result<Option<String>> {
    let agreement = readings[0].best();
    if agreement.moves_are_right() {
        return Ok(None);
    }
    let placements = &readings[0].log.placements;
    let keeps_to_a_row = placements
        .windows(2)
        .all(|two| two[0].square.row == two[1].square.row);
    ensure!(
        agreement.agreed > 0 || placements.len() < 2 || !keeps_to_a_row,
        "it is not clear how the log names its squares, since all seem to be in one row: print \
         each by name, as in `assign 3B`"
    );
    let size = problem.size();
    let candidates = readings.iter().flat_map(|ComparedLog { log, .. }| {
        let others = other_problems(log, problem).into_iter();
        others.map(move |other| {
            let mut moves = log.clone();
            moves.snapshots = Default::default();
            moves
                .placements
                .retain(|entry| !other.givens().contains(entry.square));
            let givens = log.placements.len() - moves.placements.len();
            let mut agreement = ComparedLog::new(moves, &other).best();
            agreement.agreed += givens;
            (log, other, agreement)
        })
    });
    let rank = |agreement: &Agreement| (agreement.moves_are_right(), agreement.agreed);
    let Some((log, other, best)) = candidates.rev().max_by_key(|candidate| rank(&candidate.2))
    else {
        return Ok(None);
    };
    let is_smaller = other.size() != size;
    let first = other
        .givens()
        .queens()
        .next()
        .filter(|_| problem.givens().is_empty());
    let options = [
        is_smaller.then(|| format!("-n {}", other.size().get())),
        first.map(|queen| format!("--first {}", letters.square(queen))),
    ];
    let options = Vec::from_iter(options.into_iter().flatten()).join(" ");
    // A loop that stops one short looks like a search of the next smaller board, but announces no
    // solution there.
    let fills_the_board = log.has_total
        || log.placements.iter().any(|entry| {
            entry.square.row.index() + 1 == other.size().get()
                && log.before_solutions.binary_search(&entry.line).is_ok()
        });
    let may_stop_short =
        other.size().get() + 1 == size.get() && !fills_the_board && log.padded_length.is_none();
    let is_first_shown = (log.placements.first()).is_some_and(|entry| first == Some(entry.square));
    // A log that never leaves one first queen is about that queen, however soon it goes wrong.
    let lead = if is_first_shown && agreement.agreed == 0 {
        1
    } else {
        READING_LEAD
    };
    let is_better = best.moves_are_right() || best.beats(&agreement, lead);
    if is_better && !may_stop_short {
        let is_sure = is_first_shown || best.moves_are_right();
        let from = if is_sure { " from" } else { ", perhaps from" };
        let from = first.map(|queen| format!("{from} {}", letters.square(queen)));
        bail!(
            "the log looks like a search of the {} board{}, which is not the problem that is \
             being marked: add `{options}`",
            other.size(),
            from.unwrap_or_default()
        );
    }
    let is_long =
        log.system == readings[0].log.system && log.placements.len() >= 2 * other.size().get();
    Ok((is_smaller && (is_better || is_long)).then(|| {
        format!(
            "It is marked on the {size} board, but its queens keep within {}. If that is its board, add \
             `{options}`.",
            other.size()
        )
    }))
}

/// The other problems that the log could be about: those on the smallest board that holds it, and
/// those with a given first queen.
fn other_problems(log: &MoveLog, problem: &Problem) -> Vec<Problem> {
    let givens = problem.givens();
    let queens = || {
        log.placements
            .iter()
            .map(|entry| entry.square)
            .chain(givens.queens())
    };
    let extent = queens()
        .map(|queen| queen.row.index().max(queen.column.index()) + 1)
        .max();
    let shown = log.snapshots.iter().map(DomainSnapshot::extent).max();
    let smaller = (log.padded_length.or(extent.max(shown)))
        .filter(|&side| (4..=problem.size().get()).contains(&side))
        .and_then(|side| Size::new(side).ok());
    let mut top = queens().filter(|queen| queen.row.index() == 0);
    let first = top.next();
    let has_one_first =
        givens.is_empty() && top.all(|other| Some(other) == first) && log.placements.len() > 1;
    let mut problems = Vec::new();
    for size in smaller
        .filter(|&size| size != problem.size())
        .into_iter()
        .chain([problem.size()])
    {
        problems.extend(Problem::with_givens(size, givens.queens()));
        let firsts = (0..size.get()).map(|column| Square::at(0, column));
        let firsts =
            firsts.filter(|&queen| has_one_first && first.is_none_or(|other| other == queen));
        problems.extend(firsts.flat_map(|queen| Problem::with_givens(size, [queen])));
    }
    problems.retain(|other| other != problem);
    problems
}
