//! The hand-in's charts: the backtracks in each row at a solution, and an overview of the totals.

use queens::search::{Counters, Strategy};

use super::results::{HandInResults, OverviewTotals};
use crate::charts::{self, Chart, ChartKind, DataPoint, DataSeries, Scale, SeriesStyle, XAxis};
use crate::graphics::Drawing;
use crate::moment::Comparison;
use crate::report::lockstep::FoundSolution;
use crate::report::summary;
use crate::words::grouped;
use crate::words::verdict::SearchResult;

/// In the overview, more bars than this could not each show a value, so they become lines.
const MAX_BARS: usize = 60;
const SOLUTION_HEIGHT: f32 = 210.0;
const OVERVIEW_HEIGHT: f32 = 160.0;

/// The y scale that the charts of all the solutions share.
pub fn solution_scale(results: &HandInResults) -> Scale {
    let peak = |result: &SearchResult| {
        let at_solutions = results.totals(result.strategy).iter();
        at_solutions.map(|totals| totals.backtracks).max()
    };
    let peaks = Vec::from_iter(results.per_strategy.iter().filter_map(peak));
    Scale::new(results.most_row_backtracks, &peaks)
}

/// The backtracks in each row at one solution, for the strategies in `figures`.
pub fn solution_chart(
    comparison: &Comparison,
    found: &FoundSolution,
    figures: &[(Strategy, Counters)],
    scale: Scale,
) -> Drawing {
    let letters = comparison.letters;
    let rows = comparison.problem.size().rows().iter();
    let by_row = |(strategy, counters): &(Strategy, Counters)| {
        series(
            comparison,
            *strategy,
            (0..).zip(comparison.backtracks_by_row(counters)),
        )
    };
    let chart = Chart {
        kind: ChartKind::Bars,
        title: found.title(letters),
        subtitle: subtitle(comparison, "backtracks"),
        x_label: "row".into(),
        y_label: "backtracks".into(),
        x_axis: XAxis::Names(rows.map(|row| letters.row(row).to_owned()).collect()),
        y_scale: scale,
        height: SOLUTION_HEIGHT,
        series: figures.iter().map(by_row).collect(),
    };
    charts::draw(&[chart], &[])
}

/// The total backtracks, assignments and checks, at each solution and at the end.
pub fn overview(comparison: &Comparison, results: &HandInResults) -> Drawing {
    let chart = |name, figure| totals_chart(comparison, results, name, figure);
    let charts = [
        chart("backtracks", |totals| totals.backtracks),
        chart("assignments", |totals| totals.assignments),
        chart("checks", |totals| totals.checks),
    ];
    charts::draw(&charts, &[])
}

/// A chart of one total at each solution. A bar chart shows the final value as a last group of
/// bars, and a line chart shows it in the legend.
fn totals_chart(
    comparison: &Comparison,
    results: &HandInResults,
    name: &str,
    figure: fn(&OverviewTotals) -> u64,
) -> Chart {
    let solutions = results.shown_count();
    let end = end_category(comparison, results);
    let bars = (solutions + usize::from(end.is_some())) * results.per_strategy.len();
    let as_bars = bars <= MAX_BARS || solutions < 2;

    let series_of = |result: &SearchResult| {
        let values = results.totals(result.strategy).iter().map(figure);
        // A bar's x is an index from 0. On a line, x is the solution's number, from 1.
        let mut series = series(
            comparison,
            result.strategy,
            (u64::from(!as_bars)..).zip(values),
        );
        let at_end = figure(&OverviewTotals::of(&result.at_end, comparison));
        match end {
            Some(_) if as_bars => series
                .points
                .push(DataPoint::count(solutions as u64, at_end)),
            Some(end) => series.name += &format!(" ({end}: {})", grouped(at_end)),
            None => {}
        }
        series
    };
    let series = Vec::from_iter(results.per_strategy.iter().map(series_of));
    let peaks = Vec::from_iter(series.iter().map(DataSeries::peak));
    let numbers = 1..=solutions as u64;
    let (kind, x_axis) = if as_bars {
        let names = numbers
            .map(|number| number.to_string())
            .chain(end.map(String::from));
        (ChartKind::Bars, XAxis::Names(names.collect()))
    } else {
        (ChartKind::Lines, XAxis::Values(numbers.collect()))
    };
    Chart {
        kind,
        title: format!("Total {name}"),
        subtitle: subtitle(comparison, "counted"),
        x_label: if solutions == 0 {
            "no solution found"
        } else {
            "solution"
        }
        .into(),
        y_label: name.into(),
        x_axis,
        y_scale: Scale::new(peaks.iter().copied().max().unwrap_or(0), &peaks),
        height: OVERVIEW_HEIGHT,
        series,
    }
}

/// The label of the final figures, or none if they only repeat those of the last solution.
fn end_category(comparison: &Comparison, results: &HandInResults) -> Option<&'static str> {
    let repeats = |result: &SearchResult| {
        results.totals(result.strategy).last()
            == Some(&OverviewTotals::of(&result.at_end, comparison))
    };

    if results.per_strategy.iter().all(repeats) {
        None
    } else if !summary::all_complete(&results.per_strategy) {
        Some("when stopped")
    } else if comparison.since_previous {
        Some("whole search")
    } else {
        Some("end")
    }
}

fn subtitle(comparison: &Comparison, what: &str) -> String {
    format!(
        "{} · {what} {} · rule: {}",
        comparison.name(),
        comparison.counted_from(),
        comparison.rule.name()
    )
}

/// The series of `strategy`. `counts` are its points, as `(x, y)`.
fn series(
    comparison: &Comparison,
    strategy: Strategy,
    counts: impl Iterator<Item = (u64, u64)>,
) -> DataSeries {
    DataSeries {
        name: strategy.to_string(),
        style: SeriesStyle::of(strategy, &comparison.strategies),
        points: counts
            .map(|(x, count)| DataPoint::count(x, count))
            .collect(),
        end: None,
    }
}
