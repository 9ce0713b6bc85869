//! The notes under a chart.

use std::ops::Range;

use super::results::Results;
use super::{notes, unsolvable};
use crate::report::charts::Scale;
use crate::report::charts::graph::{Dot, Graph, Level};

/// Explains the signs that `graph` has. It is of `boards`, and its medians are taken `over` something.
pub fn explain(
    results: &Results<'_>,
    boards: Range<usize>,
    graph: &Graph,
    over: &str,
) -> Vec<String> {
    let experiment = results.experiment;
    let any = |test: fn(&Dot) -> bool| graph.curves.iter().flat_map(|curve| &curve.dots).any(test);
    let mut sentences = vec![notes::steps(experiment)];
    sentences.extend(notes::left_out(experiment));
    sentences.extend(unsolvable::note_on_steps(results, boards));
    if any(|dot| dot.spread.is_some()) {
        sentences.push(format!("Where runs differ, the chart shows the median over {over}, and a whisker spans the middle half."));
    }
    if matches!(graph.scale, Scale::Logarithmic { .. }) && any(|dot| dot.level == Level::At(0.0)) {
        sentences.push(
            "0 has a place of its own below the log scale: the search ended before its first step."
                .into(),
        );
    }
    if any(|dot| dot.mark.contains('*')) {
        sentences.push(notes::SOME_FAILED.into());
    }
    if any(|dot| matches!(dot.level, Level::Above(_))) {
        let budget = notes::budget(experiment);
        sentences.push(format!(
            "↑ at the budget: the search needs more steps than that. The budget is {budget}."
        ));
    }
    if any(has_open_whisker) {
        sentences.push(
            "↑ ending a whisker: over a quarter of the runs failed, so it has no top.".into(),
        );
    }
    if any(|dot| dot.level == Level::Stuck) {
        sentences.push(
            "stuck: most runs ended with queens still attacked, so there is no median.".into(),
        );
    }
    if any(|dot| dot.mark.contains('?')) {
        sentences.push(notes::PARTIAL.into());
    }
    sentences
}

/// What keeps a share from 100% on `boards`, and which shares are missing.
pub fn explain_shares(results: &Results<'_>, boards: impl Iterator<Item = usize>) -> Vec<String> {
    let seeded = results.experiment.only_seeded();
    let budget = notes::budget(&seeded);
    let mut sentences = vec![format!(
        "A run that gets stuck or hits its budget is not solved. The budget is {budget}."
    )];
    sentences.extend(unsolvable::note_on_shares(results, boards));
    sentences.extend(notes::left_out(&seeded));
    sentences
}

fn has_open_whisker(dot: &Dot) -> bool {
    let is_open = matches!(dot.spread, Some([_, Level::Above(_) | Level::Stuck]));
    is_open && matches!(dot.level, Level::At(_))
}
