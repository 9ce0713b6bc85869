//! Explains a finding to the author of the program.

use queens::board::{Letters, Problem};
use queens::search::{Algorithm, ColumnOrder};

use super::finding::{ComparedCount, Evidence, NearestMethod, SeriesFinding};
use super::judgement::Judgement;
use super::method::{self, CountedFigure, CountedFrom, CountingMethod, DEFINITIONS};
use super::moments::{MomentFinder, rule_of};
use super::reference::{MAX_SOLUTIONS, ReferenceSearches};
use crate::moment::SearchMoment;
use crate::notation::CountClaim;
use crate::notation::counts::{ClaimedFigure, CountSeries, RowNumbering, UNLABELLED};
use crate::words::{capitalised, counted, grouped, listed, printable};

const OTHER_ORDER: &str = "The search may only be trying its squares in another order, as a \
    loop over a set does. Try them from the left, and mark it again.";

/// What to tell the author about a series of counts.
#[derive(Debug, Clone, Default)]
pub struct Diagnosis {
    /// What was found. Only the first names the series.
    pub sentences: Vec<String>,
    /// How to mend it. Several series may have the same advice.
    pub advice: Vec<String>,
    /// Whether nothing was found, so that it may not even be a count.
    pub is_unrecognised: bool,
    /// Whether it points at a number that is not what a search gives.
    pub names_a_difference: bool,
    /// A few words, for a gradebook.
    pub summary: String,
    /// The moment in the visualizer that shows the fault.
    pub moment: Option<SearchMoment>,
}

pub fn diagnose(
    finding: &SeriesFinding,
    references: &mut ReferenceSearches,
    letters: Letters,
) -> Diagnosis {
    let moments = MomentFinder {
        problem: *references.problem(),
        letters,
    };
    let mut diagnoser = Diagnoser {
        finding,
        moments,
        diagnosis: Diagnosis {
            summary: "no search gives some of its counts".into(),
            ..Diagnosis::default()
        },
    };
    match (finding.matches.first(), finding.nearest) {
        (Some(method), _)
            if let Some(rival) = finding.rival()
                && finding.is_meant(method) =>
        {
            diagnoser.ambiguous(method, rival)
        }
        (Some(method), _) if finding.is_meant(method) => diagnoser.right(method, references),
        (Some(method), _) if finding.may_be_unwound() => diagnoser.perhaps_unwound(method),
        (None, _) if finding.series.is_of_other_search => {
            diagnoser.unrecognised();
            diagnoser.say("Only the counts of backtracking searches can be checked.".into());
        }
        (Some(method), _) if finding.is_corroborated || finding.convincing_match().is_some() => {
            diagnoser.something_else(method)
        }
        (_, Some(nearest)) if nearest.is_close => diagnoser.nearly(nearest, references),
        (Some(method), nearest) => diagnoser.perhaps_something_else(method, nearest, references),
        (None, nearest) => diagnoser.unexplained(nearest, references),
    }
    if finding.may_be_in_other_order {
        diagnoser.advise(OTHER_ORDER.into());
    }
    diagnoser.name_the_problems();
    diagnoser.say_what_was_left_out();
    diagnoser.diagnosis
}

/// Names a series, as in `"Look-ahead" (lines 2 to 9)`.
fn series_name(series: &CountSeries) -> String {
    let counts = series.counts();
    let lines = counts.clone().map(|count| count.line);
    let lines = match (lines.clone().min(), lines.max()) {
        (Some(first), Some(last)) if first < last => format!("lines {first} to {last}"),
        (first, _) => format!("line {}", first.unwrap_or_default()),
    };
    let label = match series.label.split_once(": ") {
        Some((heading, name)) if heading.contains(name) => heading,
        _ => &series.label,
    };
    match label {
        "" | UNLABELLED if counts.clone().count() == 1 => format!("the number on {lines}"),
        "" | UNLABELLED => format!("the series on {lines}"),
        label => format!("\"{}\" ({lines})", printable(label)),
    }
}

/// Writes a diagnosis, sentence by sentence.
struct Diagnoser<'a> {
    finding: &'a SeriesFinding,
    moments: MomentFinder,
    diagnosis: Diagnosis,
}

impl Diagnoser<'_> {
    fn say(&mut self, sentence: String) {
        self.diagnosis.sentences.push(sentence);
    }

    fn advise(&mut self, sentence: String) {
        self.diagnosis.advice.push(sentence);
    }

    fn ask_for_more_counts(&mut self) {
        let series = &self.finding.series;
        self.advise(
            match self.finding.is_per_row() && series.printouts.len() > 1 {
                true => "A larger board would settle it.".into(),
                false => "Counts for each row, at each solution, would settle it.".into(),
            },
        );
    }

    fn subject(&self) -> String {
        capitalised(&series_name(&self.finding.series))
    }

    /// The start of a sentence, such as `All 8 counts are those of`.
    fn counts_are(&self) -> String {
        match self.finding.numbers.len() {
            1 => format!(
                "Its value, {}, matches",
                grouped(self.finding.numbers[0].value)
            ),
            2 => "Both counts are those of".into(),
            many => format!("All {} counts are those of", grouped(many as u64)),
        }
    }

    /// Says so if another usual algorithm gives the same numbers.
    fn name_other_algorithm(&mut self, method: &CountingMethod) {
        if let Some(other) = method::other_algorithm(method, &self.finding.matches) {
            self.say(format!("It could also be {other}."));
        }
    }

    /// Explains a series that is what it was meant to be.
    fn right(&mut self, method: &CountingMethod, references: &ReferenceSearches) {
        let finding = self.finding;
        self.diagnosis.summary = method::strategy_name(method.strategy);
        if finding.evidence() == Evidence::None {
            let remark = match finding.judgement() {
                Judgement::Right => {
                    format!(
                        "as it should be for {}.",
                        method::strategy_name(method.strategy)
                    )
                }
                _ => "which tells nothing: some searches give that, but so does a counter that is never raised.".into(),
            };
            return self.say(format!("{} is all zeros, {remark}", self.subject()));
        }
        let subject = self.subject();
        if let Some(row) = finding.missing_row {
            let row = self.moments.letters.row(row);
            self.diagnosis.summary = format!("no count for row {row}");
            return self.say(format!(
                "{subject} matches {method}, but leaves out row {row}, whose count is not 0."
            ));
        }
        if let Some(named) = finding.unused_orders() {
            let found = method.strategy;
            self.diagnosis.summary = format!("counts headed {named} are those of {found}");
            return self.say(format!(
                "{subject} matches {method}. But its label names {named}, which takes the rows or \
                 the columns in another order: see whether that order is ever used."
            ));
        }
        // It is called right if it counts what its name says or, with no such name, the backtracks
        // that were asked for. Anything else only matches.
        let is_of_backtracks = matches!(method.definition.figure, CountedFigure::Backtracks(_));
        let was_asked_for = finding.has_task
            && finding.series.claim != CountClaim::NoCount
            && match finding.series.named_figure {
                Some(_) => finding.is_as_labelled(method),
                None => is_of_backtracks && finding.is_an_attempt(),
            };
        self.say(match (was_asked_for, &finding.numbers[..]) {
            (true, _) => format!("{subject} is right. {} {}.", self.counts_are(), method),
            (_, [only]) => format!(
                "{subject} is {}, which matches {}.",
                grouped(only.value),
                method
            ),
            _ => format!(
                "{subject} has {}, which match {}.",
                counted(finding.numbers.len(), "count"),
                method
            ),
        });
        if finding.may_be_chance(method) && !was_asked_for {
            self.say("So small a number may match by chance.".into());
        }
        if finding.meant.is_empty() {
            self.name_other_algorithm(method);
        }
        if finding.rule.is_none() {
            self.compare_with_the_default_rule(method, references);
        }
    }

    fn compare_with_the_default_rule(
        &mut self,
        method: &CountingMethod,
        references: &ReferenceSearches,
    ) -> Option<()> {
        let usual = CountingMethod {
            definition: &DEFINITIONS[0],
            ..*method
        };
        let is_of_backtracks = matches!(method.definition.figure, CountedFigure::Backtracks(_))
            && self.finding.has_task
            || self.finding.series.named_figure == Some(ClaimedFigure::Backtracks);
        let point = self
            .finding
            .numbers
            .last()
            .filter(|_| is_of_backtracks)?
            .point;
        let [printed, usual] = [method, &usual]
            .map(|method| method.count(references.known(method.strategy), point, None));
        let (printed, usual) = printed
            .zip(usual)
            .filter(|(printed, usual)| printed != usual)?;
        let which = match (self.finding.total(), method.counted_from) {
            (Some(_), _) => "it",
            (None, CountedFrom::Start) => "the last total",
            (None, CountedFrom::PreviousSolution) => "the count for the last solution",
        };
        self.say(format!(
            "By the default rule for backtracks, `failed`, {which} would be {}, not {}.",
            grouped(usual),
            grouped(printed)
        ));
        Some(())
    }

    fn ambiguous(&mut self, method: &CountingMethod, rival: &CountingMethod) {
        self.say(format!(
            "{} could be {method}, but also {rival}.",
            self.subject()
        ));
        self.ask_for_more_counts();
    }

    fn perhaps_unwound(&mut self, method: &CountingMethod) {
        self.say(format!("{} matches {method}.", self.subject()));
        self.say(
            "Those are backtracks too only if the search takes back every one of those queens."
                .into(),
        );
    }

    fn unrecognised(&mut self) {
        self.diagnosis.is_unrecognised = true;
        self.say(format!(
            "{} is not recognised as the count of a search.",
            self.subject()
        ));
    }

    /// Explains a series that surely counts another algorithm or figure than was meant.
    fn something_else(&mut self, method: &CountingMethod) {
        let finding = self.finding;
        let is_other_algorithm = !finding.has_meant_algorithm(method);
        let asked_rule = finding.rule.unwrap_or_default();
        let should_be_backtracks = matches!(
            finding.series.named_figure,
            None | Some(ClaimedFigure::Backtracks)
        );
        let is_other_order =
            (finding.meant.iter()).any(|meant| meant.algorithm == method.strategy.algorithm);
        let verdict = match is_other_algorithm {
            true if is_other_order => "takes the rows or the columns in another order".into(),
            true => format!("is not {}", method::strategy_names(&finding.meant)),
            false if !should_be_backtracks => "counts something other than its name says".into(),
            false if matches!(method.definition.figure, CountedFigure::Backtracks(_)) => {
                "counts by another rule".into()
            }
            false => "does not count backtracks as they are defined".into(),
        };
        self.say(format!(
            "{} {verdict}. {} {}.",
            self.subject(),
            self.counts_are(),
            method
        ));

        self.diagnosis.summary =
            format!("counts {}", method::figure_name(method.definition.figure));
        if let Some(&meant) = finding.meant.last().filter(|_| is_other_algorithm) {
            self.diagnosis.summary =
                format!("counts meant for {meant} are those of {}", method.strategy);
            let strategies = match method.strategy.algorithm == meant.algorithm {
                true => [method.strategy, meant],
                false => {
                    let mistake =
                        method::wrong_algorithm(method.strategy.algorithm, meant.algorithm);
                    self.diagnosis.advice.extend(mistake.map(String::from));
                    [
                        method.strategy,
                        method.strategy.with_algorithm(meant.algorithm),
                    ]
                }
            };
            if let Some((moment, path)) = self.moments.first_divergence(strategies, rule_of(method))
            {
                if !path.is_empty() {
                    let path = self.moments.letters.squares(path);
                    self.advise(format!("The two searches first differ after {path}."));
                }
                self.diagnosis.moment = Some(moment);
            }
        }
        if should_be_backtracks && !finding.has_meant_figure(method) {
            self.advise(method::wrong_figure(method, asked_rule));
            if !is_other_algorithm {
                self.show_a_backtrack(method);
            }
        }
    }

    fn show_a_backtrack(&mut self, method: &CountingMethod) {
        if matches!(method.definition.figure, CountedFigure::Backtracks(_)) {
            return;
        }
        let rule = self.finding.rule.unwrap_or_default();
        let letters = self.moments.letters;
        let Some((moment, ran_out, lifted)) = self.moments.first_dead_end(method.strategy, rule)
        else {
            return;
        };
        self.advise(format!(
            "At the first dead end, in row {}, {} is taken back: one backtrack, in row {}.",
            letters.row(ran_out),
            letters.square(lifted),
            letters.row(lifted.row)
        ));
        self.diagnosis.moment = Some(moment);
    }

    /// Explains a series whose only match may be chance.
    fn perhaps_something_else(
        &mut self,
        method: &CountingMethod,
        nearest: Option<NearestMethod>,
        references: &mut ReferenceSearches,
    ) {
        match self.what_was_meant(nearest) {
            Some(nearest) => self.differs(nearest, references),
            None => {
                let meant = match &self.finding.meant[..] {
                    [] => "what its label says".into(),
                    meant => method::strategy_names(meant),
                };
                self.say(format!("{} does not match {meant}.", self.subject()));
            }
        }
        self.say(format!(
            "{} {method}, but with so few digits that may be chance.",
            self.counts_are()
        ));
        if let Some(nearest) = nearest.filter(|_| !self.finding.has_meant_algorithm(method)) {
            self.diagnosis.summary = format!(
                "{} (perhaps {})",
                difference_in_brief(&nearest),
                method.strategy
            );
        }
        self.ask_for_more_counts();
    }

    /// Explains a series that differs from some method in a few numbers, or by a constant.
    fn nearly(&mut self, nearest: NearestMethod, references: &mut ReferenceSearches) {
        self.differs(nearest, references);
        let all = self.finding.numbers.len();
        match nearest.offset {
            Some(carried) if all == 1 => {
                let carried = grouped(carried.unsigned_abs() as u64);
                self.say(format!("It is too high by {carried}, the total of the search before it: is the counter reset?"));
                self.diagnosis.summary = "counter not reset between searches".into();
            }
            Some(offset) => {
                let direction = if offset > 0 { "high" } else { "low" };
                let amount = grouped(offset.unsigned_abs() as u64);
                self.say(format!("At every solution your total is {amount} too {direction}: look at what the counters start from, and at what is counted before the first solution."));
                self.diagnosis.summary = format!("counts are {amount} too {direction}");
            }
            None => {
                let verb = if nearest.wrong == 1 {
                    "differs"
                } else {
                    "differ"
                };
                self.say(format!(
                    "Of {}, {} {verb}.",
                    counted(all, "count"),
                    grouped(nearest.wrong as u64)
                ));
                self.diagnosis.summary = difference_in_brief(&nearest);
            }
        }
    }

    fn unexplained(&mut self, nearest: Option<NearestMethod>, references: &mut ReferenceSearches) {
        let finding = self.finding;
        if let Some(method) = finding.possible_match() {
            return self.say(format!(
                "{} could be {method}, but has too few digits to be sure.",
                self.subject()
            ));
        }
        // A lone number that matches nothing may be anything, and so may a figure such as pruned
        // squares, which programs count in many ways. So little is made of those.
        let is_wrong = finding.judgement() == Judgement::Wrong;
        let figure = finding.series.named_figure;
        let is_of_backtracks = figure == Some(ClaimedFigure::Backtracks);
        let is_telling =
            is_wrong || finding.total().is_none() && (is_of_backtracks || figure.is_none());
        let is_plain_backtracking = |method: &CountingMethod| {
            method.strategy == Algorithm::Backtracking.into()
                && method.definition == &DEFINITIONS[0]
        };
        let is_never_raised = is_of_backtracks
            && (is_telling || self.what_was_meant(nearest).is_some())
            && finding.has_task
            && finding.evidence() == Evidence::None
            && !finding.all_matches().any(is_plain_backtracking);
        let hint = match is_never_raised {
            true => Some("It is all zeros: is the counter ever raised?"),
            false => finding.repeats_final_counts.then_some(
                "Every solution shows the counts of the whole search: if you keep them to print \
                 later, keep a copy.",
            ),
        };
        match self.what_was_meant(nearest) {
            Some(nearest) if is_telling => {
                self.differs(nearest, references);
                if !is_wrong && hint.is_none() && finding.rule.is_none() {
                    self.say(
                        "They may be counted in another way: `--backtracks` says which rule to expect."
                            .into(),
                    );
                }
            }
            nearest => {
                self.unrecognised();
                self.diagnosis.is_unrecognised = hint.is_none() && !is_wrong;
                if let Some(NearestMethod {
                    method, expected, ..
                }) = nearest.filter(|_| finding.has_task)
                {
                    self.say(format!(
                        "For comparison, {method} gives {}.",
                        grouped(expected)
                    ));
                }
            }
        }
        self.diagnosis.sentences.extend(hint.map(String::from));
        if finding.repeats_final_counts {
            self.diagnosis.summary = "every solution shows the final counts".into();
        }
    }

    /// The nearest method, if the task or the label says that the series should be that.
    fn what_was_meant(&self, nearest: Option<NearestMethod>) -> Option<NearestMethod> {
        let finding = self.finding;
        nearest.filter(|nearest| {
            let is_comparable = finding.series.named_figure.is_some()
                && finding.cost_of_counting(&nearest.method) == 0
                && (finding.has_task
                    || finding.series.printouts.len() > 1
                    || finding.evidence() == Evidence::Strong)
                || finding.rule.is_some() && finding.series.may_be_backtracks();
            !finding.meant.is_empty() && finding.is_meant(&nearest.method) && is_comparable
        })
    }

    /// Names the first number that differs from `nearest`, and finds the moment at which it is
    /// counted.
    fn differs(&mut self, nearest: NearestMethod, references: &mut ReferenceSearches) {
        let NearestMethod {
            method,
            first_wrong,
            ..
        } = nearest;
        let subject = self.subject();
        let [printed, expected] = [first_wrong.value, nearest.expected].map(grouped);
        self.say(match self.finding.total() {
            Some(_) if self.finding.is_of_whole_search(&method) => {
                format!("{subject} is {printed}, but {method} gives {expected}.")
            }
            Some(_) => format!(
                "{subject} is {printed}, but {method} gives {expected} for {}.",
                method::count_position(&first_wrong, method.counted_until, self.moments.letters)
            ),
            None => format!(
                "{subject} differs from {method}. Line {} has {printed} for {}, and that search has {expected}.",
                first_wrong.line,
                method::count_position(&first_wrong, method.counted_until, self.moments.letters)
            ),
        });
        self.diagnosis.names_a_difference = true;
        self.diagnosis.summary = format!("unexplained, {}", difference_in_brief(&nearest));
        let point = method.counted_until.point(first_wrong.point);
        let reference = references.reach(method.strategy, point).ok();
        // The screen has counters for backtracks alone, and never resets them.
        let is_on_screen = matches!(method.definition.figure, CountedFigure::Backtracks(_))
            && method.counted_from == CountedFrom::Start;
        let step = reference
            .and_then(|reference| reference.at(point))
            .map(|counts| counts.step);
        self.diagnosis.moment = step.map(|step| {
            self.moments
                .at_step(&method, step, first_wrong.row.filter(|_| is_on_screen))
        });
    }

    /// Says which problem the numbers are about, if its size was guessed or they stand for a table
    /// of problems.
    fn name_the_problems(&mut self) {
        let SeriesFinding {
            series,
            problem,
            other_problems: others,
            is_start_guessed,
            ..
        } = self.finding;
        let name = match problem.givens().is_empty() {
            true => problem.size().to_string(),
            false => format!(
                "first queen {}",
                self.moments.letters.squares(problem.givens().queens())
            ),
        };
        let sizes = others
            .iter()
            .map(Problem::size)
            .filter(|&size| size != problem.size());
        let sizes = Vec::from_iter(sizes.map(|size| size.to_string()));
        if !others.is_empty() {
            let others = match &sizes[..] {
                [] => "the other runs".into(),
                [first, _, _, _, .., last] => {
                    format!("{} sizes from {first} to {last}", sizes.len())
                }
                _ => listed(sizes),
            };
            self.say(format!(
                "That is for {name}, and the counts for {others} match in the same way."
            ));
        } else if series.is_size_guessed {
            self.say(format!("That is for {name}."));
        } else if *is_start_guessed && !self.diagnosis.is_unrecognised {
            self.say(format!("That is for a search that was given its {name}."));
        }
    }

    /// Says what was not tried, where that could have changed the diagnosis.
    fn say_what_was_left_out(&mut self) {
        let is_right = self.finding.judgement() == Judgement::Right;
        let left_out = if is_right || !self.finding.other_problems.is_empty() {
            &[][..]
        } else {
            &self.finding.left_out
        };
        let meant = left_out.iter().filter(|it| self.finding.meant.contains(it));
        let meant = Vec::from_iter(meant.copied());
        if left_out
            .iter()
            .any(|strategy| strategy.column_order == ColumnOrder::Random)
        {
            self.say("A random order can be followed only with its seed.".into());
        } else if !meant.is_empty() {
            let meant = method::strategy_names(&meant);
            self.say(format!(
                "Following {meant} to the end takes too long on this board."
            ));
        } else if !left_out.is_empty() && self.finding.meant.is_empty() {
            self.say("Following some searches to the end takes too long on this board.".into());
        }
        if let Some(ComparedCount {
            line,
            row: Some(row),
            ..
        }) = self.finding.numbers.first()
            && (self.finding.series.row_numbering == RowNumbering::Guessed
                || self.finding.may_be_misnumbered)
            && !self.diagnosis.is_unrecognised
        {
            let row = self.moments.letters.row(*row);
            self.say(format!(
                "It is not clear how the rows are numbered, and line {line} was read as row {row}: \
                 print every row, even with a count of 0."
            ));
        }
        if self.finding.is_cut_short {
            self.say(format!(
                "Only the counts of the first {} were compared.",
                counted(MAX_SOLUTIONS, "solution")
            ));
        }
    }
}

fn difference_in_brief(nearest: &NearestMethod) -> String {
    let got = nearest.first_wrong;
    format!(
        "line {}: {}, not {}",
        got.line,
        grouped(got.value),
        grouped(nearest.expected)
    )
}
