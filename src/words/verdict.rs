//! The results of searches, in words: for a report, for the screen, or for one search alone.

use queens::search::{BacktrackRule, Counters, Solver, Strategy};

use super::{counted, grouped, listed, short_title};

/// How a search came to stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StopReason {
    Complete,
    AtLimit,
    /// Cut short, as by Ctrl-C or by the export of a search under way.
    Unfinished,
}

/// The figures of one strategy's search.
#[derive(Debug, Clone)]
pub struct SearchResult {
    pub strategy: Strategy,
    /// The figures at the last solution. None if there was no solution, or if they were not kept.
    pub at_last_solution: Option<Counters>,
    pub at_end: Counters,
    pub stop_reason: StopReason,
}

impl SearchResult {
    /// The search as far as `solver` has got.
    pub fn of(solver: &Solver, at_last_solution: Option<Counters>) -> Self {
        let stop_reason = if solver.reached_limit() {
            StopReason::AtLimit
        } else if solver.is_finished() {
            StopReason::Complete
        } else {
            StopReason::Unfinished
        };
        Self {
            strategy: solver.strategy(),
            at_last_solution: at_last_solution.filter(|counters| counters.solutions() > 0),
            at_end: solver.counters().clone(),
            stop_reason,
        }
    }

    fn found(&self) -> String {
        counted(self.at_end.solutions(), "solution")
    }

    pub fn backtracks_to_last(&self, rule: BacktrackRule) -> Option<u64> {
        Some(self.at_last_solution.as_ref()?.backtracks(rule))
    }

    /// `Done: it found 4 solutions.`, for a pane whose search is over.
    pub fn conclusion(&self) -> String {
        match self.stop_reason {
            StopReason::AtLimit => format!("Stopped at {}.", self.found()),
            _ if self.at_end.solutions() == 0 => "Done: it found no solution.".into(),
            _ => format!("Done: it found {}.", self.found()),
        }
    }

    /// The sentence that ends a trace.
    pub fn closing_line(&self, rule: BacktrackRule) -> String {
        let state = match self.stop_reason {
            StopReason::Complete => "The search is over",
            StopReason::AtLimit => "Stopped at the limit",
            StopReason::Unfinished => "The search is unfinished",
        };
        let figures = [
            self.found(),
            counted(self.at_end.backtracks(rule), "backtrack"),
            counted(self.at_end.assignments(), "assignment"),
            counted(self.at_end.checks(), "check"),
        ];
        format!("{state}: {}.", listed(figures))
    }
}

/// Which of two searches did better, in two forms: naming its algorithm, and naming its side.
pub fn which_did_better(results: &[SearchResult; 2], rule: BacktrackRule) -> Vec<String> {
    let algorithms = results.each_ref().map(|result| result.strategy.algorithm);
    let sides = ["The left", "The right"];
    let names = match algorithms[0] == algorithms[1] {
        true => sides,
        false => algorithms.map(short_title),
    };
    let winner = |[left, right]: [u64; 2]| (left != right).then_some(usize::from(right < left));
    let by_backtracks = winner(
        results
            .each_ref()
            .map(|result| result.at_end.backtracks(rule)),
    );
    let by_checks = winner(results.each_ref().map(|result| result.at_end.checks()));
    let sentence = |names: [&str; 2]| match (by_backtracks, by_checks) {
        (None, None) => "A tie: the same backtracks and checks.".into(),
        (Some(one), Some(other)) if one != other => {
            format!("{} made fewer backtracks, but more checks.", names[one])
        }
        (Some(one), Some(_)) => format!("{} won: fewer backtracks and checks.", names[one]),
        (Some(one), None) => format!("{} won: fewer backtracks, equal checks.", names[one]),
        (None, Some(one)) => format!("{} won: fewer checks, equal backtracks.", names[one]),
    };
    vec![sentence(names), sentence(sides)]
}

/// The paragraph that ends a report. Only searches that are over are compared.
pub fn report_paragraph(results: &[SearchResult], rule: BacktrackRule) -> String {
    let (unfinished, finished): (Vec<&SearchResult>, Vec<&SearchResult>) = results
        .iter()
        .partition(|result| result.stop_reason == StopReason::Unfinished);
    let how_far = listed(unfinished.iter().map(|result| {
        let steps = counted(result.at_end.steps(), "step");
        format!(
            "{} had found {} in {steps}",
            result.strategy,
            result.found()
        )
    }));
    if finished.is_empty() {
        format!("The search is unfinished, so these are not final figures: {how_far}.")
    } else if unfinished.is_empty() {
        compared(&finished, rule)
    } else {
        let compared = compared(&finished, rule);
        format!("{compared} The rest is unfinished, so these are not final figures: {how_far}.")
    }
}

/// Compares one or more searches that found the same number of solutions, and ended in the same
/// way.
fn compared(results: &[&SearchResult], rule: BacktrackRule) -> String {
    let first = results[0];
    let found = first.at_end.solutions();
    let is_at_limit = first.stop_reason == StopReason::AtLimit;
    let opening = match found {
        0 => "No solutions. To prove it".into(),
        1 if is_at_limit => "Stopped at the limit of 1 solution. Up to that solution".into(),
        1 => "1 solution. Up to that solution".into(),
        _ if is_at_limit => format!(
            "Stopped at the limit of {}. Up to the last of them",
            first.found()
        ),
        _ => format!("{}. Up to the last of them", first.found()),
    };
    let to_end = |result: &SearchResult| result.at_end.backtracks(rule);
    let to_last = |result: &SearchResult| result.backtracks_to_last(rule).unwrap_or(to_end(result));
    let checks = |result: &SearchResult| result.at_end.checks();
    if results.len() > 2 {
        let span = if is_at_limit { "until then" } else { "in all" };
        return format!(
            "{opening}, the fewest backtracks are {}. The fewest checks {span} are {}.",
            fewest(results, to_last),
            fewest(results, checks)
        );
    }

    let mut backtracks = counted(to_last(first), "backtrack");
    let mut all_checks = counted(checks(first), "check");
    if let Some(other) = results.get(1) {
        backtracks += &format!(
            " against {} for {}",
            grouped(to_last(other)),
            other.strategy
        );
        all_checks += &format!(" against {}", grouped(checks(other)));
    }
    if found > 0 && !is_at_limit {
        let figures = results.iter().map(|result| grouped(to_end(result)));
        let figures = Vec::from_iter(figures).join(" against ");
        backtracks += &format!(" ({figures} to the end of the search)");
    }
    let span = if is_at_limit { "Until then" } else { "In all" };
    format!(
        "{opening}, {} makes {backtracks}. {span} it makes {all_checks}.",
        first.strategy
    )
}

/// `17, by directional and look-ahead`.
fn fewest(results: &[&SearchResult], figure: impl Fn(&SearchResult) -> u64) -> String {
    let min = results
        .iter()
        .map(|result| figure(result))
        .min()
        .unwrap_or_default();
    let winners = results.iter().filter(|result| figure(result) == min);
    let names = listed(winners.map(|result| result.strategy.to_string()));
    format!("{}, by {names}", grouped(min))
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;

    use queens::board::{Problem, Size, Square};
    use queens::search::Algorithm;

    use super::*;

    const RULE: BacktrackRule = BacktrackRule::Failed;

    /// A limit of 0 is none.
    fn result_of(problem: Problem, algorithm: Algorithm, limit: u64) -> SearchResult {
        let mut solver = Solver::new(problem, algorithm.into()).with_limit(NonZeroU64::new(limit));
        let mut at_last = None;
        while solver.run_to_solution(u64::MAX) {
            at_last = Some(solver.counters().clone());
        }
        SearchResult::of(&solver, at_last)
    }

    /// Backtracking and look-ahead on 8×8 from the corner.
    fn pair(limit: u64) -> [SearchResult; 2] {
        let problem = Problem::with_givens(Size::EIGHT, [Square::at(0, 0)]).unwrap();
        [Algorithm::Backtracking, Algorithm::LookAhead]
            .map(|algorithm| result_of(problem, algorithm, limit))
    }

    #[test]
    fn a_search_stopped_at_its_limit_is_never_called_complete() {
        let results = pair(2);
        let texts = [
            report_paragraph(&results, RULE),
            results[0].conclusion(),
            results[0].closing_line(RULE),
        ];
        for text in texts {
            assert!(text.starts_with("Stopped at"), "{text}");
            assert!(
                !text.to_lowercase().contains("in all") && !text.contains(" end"),
                "{text}"
            );
        }
    }

    #[test]
    fn a_winner_is_named_only_if_it_is_worse_by_neither_figure() {
        let verdict = |side, algorithms: [Algorithm; 2]| {
            let problem = Problem::new(Size::new(side).unwrap());
            which_did_better(
                &algorithms.map(|algorithm| result_of(problem, algorithm, 0)),
                RULE,
            )
            .remove(0)
        };
        let (plain, ahead) = (Algorithm::Backtracking, Algorithm::LookAhead);
        assert_eq!(
            verdict(4, [plain, ahead]),
            "Look-ahead made fewer backtracks, but more checks."
        );
        assert_eq!(
            verdict(8, [Algorithm::ForwardChecking, plain]),
            "Forward checking won: fewer backtracks and checks."
        );
        assert!(verdict(6, [ahead, ahead]).starts_with("A tie"));
    }
}
