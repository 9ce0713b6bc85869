//! Judges a finding: whether its series is right, and how it bears on the rest of the hand-in.

use queens::search::{BacktrackRule, Strategy};

use super::finding::{ComparedCount, Evidence, SeriesFinding, is_as_asked};
use super::method::{CountedFigure, CountingMethod};
use super::reference::SearchPoint;
use crate::marking::strategies::is_common;
use crate::notation::CountClaim;
use crate::notation::counts::{ClaimedFigure, Printout};

/// Whether something is right, as far as the evidence shows. A later variant is worse.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Judgement {
    Right,
    Undecided,
    Wrong,
}

impl SeriesFinding {
    /// Whether the series is what the task or its label says that it should be.
    pub fn judgement(&self) -> Judgement {
        let is_meant_algorithm = |strategy: &Strategy| {
            self.meant.is_empty()
                || self
                    .meant
                    .iter()
                    .any(|meant| meant.algorithm == strategy.algorithm)
        };
        let is_claimed = self.series.named_strategy.is_some() || self.meant.len() == 1;
        if self.meant_matches().next().is_some() {
            let tells_nothing =
                self.bits() == 0.0 && self.evidence() == Evidence::None && !is_claimed;
            let is_far_fetched =
                |method| !self.is_as_labelled(method) && self.may_be_chance(method);
            return if tells_nothing
                || self.meant_matches().all(is_far_fetched)
                || self.missing_row.is_some()
                || self.rival().is_some()
                || self.unused_orders().is_some()
            {
                Judgement::Undecided
            } else {
                Judgement::Right
            };
        }
        // A list with an unknown name, such as `Times`, must at least be close to the backtracks.
        let is_like_backtracks =
            !self.series.has_own_name() || self.nearest.is_some_and(|nearest| nearest.is_close);
        let is_of_backtracks = self.series.named_figure == Some(ClaimedFigure::Backtracks)
            || (self.is_named_only_by_its_search() && self.rule.is_some() && is_like_backtracks);
        let is_wrong = if self.series.is_of_other_search
            || self.may_be_in_other_order
            || self.may_be_misnumbered
            || self.may_be_unwound()
            || self.matches.is_empty() && self.possible_match().is_some() && !self.is_explained()
            || self.left_out.iter().any(is_meant_algorithm) && !self.is_explained()
        {
            false
        } else if self.series.claim == CountClaim::Exact {
            self.nearest.is_some() || self.is_explained()
        } else if self.is_explained() || self.is_corroborated {
            self.has_problem
                || !self.meant.is_empty() && self.convincing_match().is_some()
                || self.rule.is_some()
        } else {
            // Unexplained counts are wrong only if a rule defines them, or there are enough to
            // leave no doubt.
            let is_never_raised = self.evidence() == Evidence::None && self.is_per_row();
            // One total of many may be that of another board.
            let is_one_of_many = self.total().is_some() && self.series.is_one_of_many();
            let is_strong = self.evidence() == Evidence::Strong && !is_one_of_many;
            let is_beyond_doubt = is_strong || is_never_raised || self.repeats_final_counts;
            let is_defined = self.rule.is_some() || self.has_problem && is_beyond_doubt;
            is_of_backtracks
                && is_defined
                && self.has_totals_or_enough_rows()
                && !self.series.skips_solutions()
                && !self.meant.is_empty()
                && self.nearest.is_some()
        };
        if is_wrong {
            Judgement::Wrong
        } else {
            Judgement::Undecided
        }
    }

    /// Whether each printout is a total, or has at least half the rows. Any other may be misread.
    fn has_totals_or_enough_rows(&self) -> bool {
        let has_enough = |printout: &Printout| 2 * printout.counts.len() >= self.series.size.get();
        !self.is_per_row() || self.series.printouts.iter().all(has_enough)
    }

    /// A plain way of counting another usual search that gives the same few digits, where the search
    /// that was meant gives them only in an unusual way.
    pub fn rival(&self) -> Option<&CountingMethod> {
        let is_plain = |method: &CountingMethod| self.unusual_details(method) == 0;
        let is_weak = self.has_problem
            && self.evidence() == Evidence::Weak
            && !self.is_corroborated
            && !self.meant_matches().any(is_plain);
        if !is_weak {
            return None;
        }
        self.all_matches().find(|method| {
            is_plain(method)
                && is_common(method.strategy)
                && !self.has_meant_algorithm(method)
                && self.has_meant_figure(method)
        })
    }

    /// Whether it matches assignments in a search that may have taken them all back: one that stops
    /// early and unwinds, or one that never puts down a queen whose pruning fails.
    pub fn may_be_unwound(&self) -> bool {
        let is_at_end = |number: &ComparedCount| number.point == SearchPoint::End;
        let has_stopped = self.has_limit && self.series.printouts.len() == 1;
        let is_assignments = |method: &CountingMethod| {
            method.definition.figure == CountedFigure::Assignments
                && self.has_meant_algorithm(method)
                && (has_stopped
                    || method.definition.variant.is_some() && self.numbers.iter().all(is_at_end))
        };
        self.rule.is_none_or(|rule| rule == BacktrackRule::All)
            && self.matches.iter().any(is_assignments)
    }

    /// Whether it could be the counts that were asked for, right or wrong.
    pub fn is_an_attempt(&self) -> bool {
        match (self.judgement(), self.asked_rule) {
            (Judgement::Right, Some(rule)) => self.counts_backtracks_by(rule),
            (Judgement::Undecided, Some(_)) => matches!(
                self.series.named_figure,
                None | Some(ClaimedFigure::Backtracks | ClaimedFigure::DeadEnds)
            ),
            _ => true,
        }
    }

    fn counts_backtracks_by(&self, rule: BacktrackRule) -> bool {
        self.meant_matches()
            .any(|method| method.counts_backtracks_by(rule))
    }

    /// Whether it serves as the counts of `strategy`. One that is not right may be meant for any
    /// strategy that its label allows.
    pub fn stands_for(&self, strategy: Strategy) -> bool {
        match self.judgement() {
            Judgement::Right => self.meant_matches().any(|method| {
                let is_by_rule = |rule| method.counts_backtracks_by(rule);
                is_as_asked(strategy, method.strategy) && self.asked_rule.is_none_or(is_by_rule)
            }),
            _ => self.meant.contains(&strategy) || self.series.named_strategy == Some(strategy),
        }
    }

    /// Whether this undecided series keeps the hand-in from being right, given its `right` series.
    pub fn leaves_doubt(&self, right: &[&SeriesFinding]) -> bool {
        let is_settled = |strategy: &Strategy| {
            right.iter().any(|finding| {
                finding.meant.contains(strategy)
                    && finding.series.size == self.series.size
                    && (!self.is_asked || finding.stands_for(*strategy) && finding.is_an_attempt())
            })
        };
        let is_checkable = self.is_per_row()
            || (self.numbers.len() > 1
                || self.series.named_strategy.is_some()
                || self.has_problem && self.possible_match().is_none())
                && self.series.named_figure == Some(ClaimedFigure::Backtracks);
        !self.series.is_of_other_search
            && (right.is_empty()
                || !self.meant.iter().all(is_settled)
                || is_checkable && self.series.claim >= CountClaim::Count
                || self.is_named_only_by_its_search()
                    && (self.has_task || self.evidence() == Evidence::Strong))
    }

    /// Whether to mention it. A series that is not called a count is skipped, unless some search
    /// gives it, or its length or label suggests counts.
    pub fn is_worth_reporting(&self) -> bool {
        let is_long = self.numbers.len() > 1
            && self.series.claim == CountClaim::Unclear
            && (self.has_task
                || self.is_named_only_by_its_search()
                    && self.has_totals_or_enough_rows()
                    && self.evidence() != Evidence::None
                || self.evidence() == Evidence::Strong && self.could_be_counts());
        let is_lone_zero = matches!(self.numbers[..], [number] if number.value == 0)
            && self.series.named_strategy.is_none()
            && !self.is_asked;
        let is_under_a_name = self.has_task
            && self.series.claim == CountClaim::Unclear
            && self.series.named_strategy.is_some()
            && self.series.label.split(": ").count() == 1;
        // A difference or a time that matches the wrong search does so by chance.
        let has_match = match self.series.claim {
            CountClaim::NoCount => self.meant_matches().next().is_some(),
            _ => !self.matches.is_empty(),
        };
        self.series.claim >= CountClaim::Count
            || (has_match && !is_lone_zero)
            || is_long
            || is_under_a_name
    }
}
