//! The tables of a summary.

use super::columns::Columns;
use super::results::Results;
use super::run::{Ending, Run, TreeFigures};
use super::sample::{Sample, figure_text, steps_text};
use crate::words::grouped;

fn on_each_board<'a>(results: &'a Results<'_>, contender: usize) -> Vec<Option<Sample<'a>>> {
    let boards = 0..results.experiment.boards.len();
    boards
        .map(|board| results.sample(board..board + 1, contender))
        .collect()
}

fn on_only_board<'a>(results: &'a Results<'_>, contenders: &[usize]) -> Vec<Option<Sample<'a>>> {
    contenders
        .iter()
        .map(|&contender| results.sample(0..1, contender))
        .collect()
}

fn heading(results: &Results<'_>, contender: usize) -> String {
    let name = results.experiment.contenders[contender].to_string();
    name.replace('+', "\n+")
}

fn median(sample: &Sample<'_>) -> Option<String> {
    Some(sample.median_text())
}

/// The median steps of each strategy on each board.
pub fn steps(results: &Results<'_>) -> Columns {
    let mut table = Columns::by_board(results);
    for place in 0..results.experiment.contenders.len() {
        table.add(
            &heading(results, place),
            &on_each_board(results, place),
            &median,
        );
    }
    table
}

/// The same, with the spread of each seeded strategy beside its median.
pub fn steps_with_spread(results: &Results<'_>) -> Columns {
    let mut table = Columns::by_board(results);
    for (place, contender) in results.experiment.contenders.iter().enumerate() {
        let samples = on_each_board(results, place);
        if contender.is_seeded() {
            let mut group = Columns::default();
            group.add("median", &samples, &median);
            table.add_group(&contender.to_string(), &with_brief_spread(group, &samples));
        } else {
            table.add(&heading(results, place), &samples, &median);
        }
    }
    table
}

/// The spread of every seeded strategy on each board, without the medians.
pub fn spreads(results: &Results<'_>) -> Columns {
    let mut table = Columns::by_board(results);
    for place in results.experiment.seeded() {
        let group = with_brief_spread(Columns::default(), &on_each_board(results, place));
        table.add_group(&heading(results, place), &group);
    }
    table
}

/// The figures of each strategy's median run, where there is only one board.
pub fn figures(results: &Results<'_>) -> Columns {
    let contenders = Vec::from_iter(0..results.experiment.contenders.len());
    let samples = on_only_board(results, &contenders);
    let mut table = Columns::by_strategy(results, &contenders);
    let of_tree = |sample: &Sample<'_>, figure: fn(TreeFigures) -> u64| {
        let run = sample.median();
        Some(figure_text(run, figure(run.tree?)))
    };
    table.add("steps", &samples, &median);
    table.add("found", &samples, &|sample| {
        Some(grouped(sample.median().found))
    });
    table.add("backtracks", &samples, &|sample| {
        of_tree(sample, |tree| tree.backtracks)
    });
    table.add("checks", &samples, &|sample| {
        of_tree(sample, |tree| tree.checks)
    });
    table
}

/// How one seeded strategy's runs differ, on each board.
pub fn spread_by_board(results: &Results<'_>, contender: usize) -> Columns {
    with_spread(
        Columns::by_board(results),
        &on_each_board(results, contender),
    )
}

/// How each seeded strategy's runs differ, where there is only one board.
pub fn spread_by_strategy(results: &Results<'_>) -> Columns {
    let seeded = results.experiment.seeded();
    with_spread(
        Columns::by_strategy(results, &seeded),
        &on_only_board(results, &seeded),
    )
}

fn with_brief_spread(mut table: Columns, samples: &[Option<Sample<'_>>]) -> Columns {
    table.add("middle half", samples, &middle_half);
    table.add("solved", samples, &share_solved);
    table.add("mean restarts", samples, &mean_restarts);
    table
}

fn with_spread(mut table: Columns, samples: &[Option<Sample<'_>>]) -> Columns {
    let share = |sample: &Sample<'_>, count| (count > 0).then(|| sample.percent_text(count));
    table.add("solved", samples, &share_solved);
    table.add("no\nsolution", samples, &|sample| {
        share(sample, sample.proofs())
    });
    for (heading, ending) in [("stuck", Ending::Stuck), ("out of\nbudget", Ending::Budget)] {
        table.add(heading, samples, &|sample| {
            share(sample, sample.ended(ending).len())
        });
    }
    table.add("median\nsteps", samples, &median);
    table.add("middle half", samples, &middle_half);
    table.add("mean if\nsolved", samples, &|sample| {
        mean_steps(&sample.solved())
    });
    table.add("mean if\nstuck", samples, &|sample| {
        mean_steps(&sample.ended(Ending::Stuck))
    });
    table.add("mean\nrestarts", samples, &mean_restarts);
    table
}

fn share_solved(sample: &Sample<'_>) -> Option<String> {
    Some(sample.percent_text(sample.solved().len()) + sample.partial_mark())
}

fn middle_half(sample: &Sample<'_>) -> Option<String> {
    let [low, high] = sample.middle_half().map(steps_text);
    Some(if low == high {
        low
    } else {
        format!("{low} to {high}")
    })
}

fn mean_steps(runs: &[&Run]) -> Option<String> {
    mean(&Vec::from_iter(runs.iter().map(|run| run.steps)))
}

/// Of the solved runs: one that was cut short would have restarted more.
fn mean_restarts(sample: &Sample<'_>) -> Option<String> {
    mean(&Vec::from_iter(
        sample.solved().iter().filter_map(|run| run.restarts),
    ))
}

fn mean(figures: &[u64]) -> Option<String> {
    let total: u128 = figures.iter().copied().map(u128::from).sum();
    let count = figures.len() as u128;
    let tenths = (10 * total + count / 2).checked_div(count)?;
    Some(format!("{}.{}", grouped((tenths / 10) as u64), tenths % 10))
}
