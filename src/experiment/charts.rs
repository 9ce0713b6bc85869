//! The charts of an experiment: effort by size and by first queen, success rates and run lengths.

use std::ops::Range;

use super::results::{RunResults, RunSample};
use super::run::{RunResult, RunStatus};
use super::{AnyStrategy, Experiment, Metric, notes};
use crate::charts::{
    self, AnyAlgorithm, Chart, ChartKind, DataPoint, DataSeries, Measurement, Scale, SeriesStyle,
    XAxis,
};
use crate::document::text::narrow_name;
use crate::graphics::Drawing;
use crate::words::capitalised;

/// Run lengths are drawn for at most this many sizes.
const MAX_DISTRIBUTIONS: usize = 3;
/// With more bars than this, their names are broken into narrower lines.
const MAX_WIDE_NAMES: usize = 6;

const EFFORT: &str = "effort";
const FIRST_QUEENS: &str = "first-queens-";
const SUCCESS_RATES: &str = "success-rates";
const RUN_LENGTHS: &str = "run-lengths";

/// One of the chart files in the folder.
#[derive(Debug, Clone)]
pub enum ChartFile {
    Effort,
    /// The effort from each first queen, on these boards of one size.
    FirstQueens(Range<usize>),
    SuccessRates,
    RunLengths,
}

impl ChartFile {
    pub fn all_of(experiment: &Experiment) -> Vec<Self> {
        let mut files = vec![Self::Effort];
        if experiment.tries_each_first {
            files.extend(
                experiment
                    .boards_by_size()
                    .into_iter()
                    .map(Self::FirstQueens),
            );
        }
        if experiment.is_seeded() {
            files.extend([Self::SuccessRates, Self::RunLengths]);
        }
        files
    }

    /// The file's name, without its extension.
    pub fn stem(&self, experiment: &Experiment) -> String {
        match self {
            Self::Effort => EFFORT.into(),
            Self::FirstQueens(boards) => {
                format!("{FIRST_QUEENS}{}", experiment.boards[boards.start].side)
            }
            Self::SuccessRates => SUCCESS_RATES.into(),
            Self::RunLengths => RUN_LENGTHS.into(),
        }
    }

    /// Whether [`Self::stem`] could have given `text`.
    pub fn is_stem(text: &str) -> bool {
        let size = text.strip_prefix(FIRST_QUEENS);
        [EFFORT, SUCCESS_RATES, RUN_LENGTHS].contains(&text)
            || size.is_some_and(|size| size.parse::<u8>().is_ok())
    }

    /// None if none of its runs is finished.
    pub fn draw(&self, results: &RunResults<'_>) -> Option<Drawing> {
        let (mut charts, mut notes) = match self {
            Self::Effort => effort(results),
            Self::FirstQueens(boards) => first_queens(results, boards.clone()),
            Self::SuccessRates => success_rates(results),
            Self::RunLengths => run_lengths(results),
        };
        charts.retain(|chart| !chart.series.is_empty());
        let height = match charts.len() {
            0 => return None,
            1 => 340.0,
            2 => 280.0,
            _ => 200.0,
        };
        charts.iter_mut().for_each(|chart| chart.height = height);
        notes.extend(results.interruption_note());
        notes
            .iter_mut()
            .for_each(|note| note.retain(|character| character != '`'));
        Some(charts::draw(&charts, &notes))
    }
}

/// The charts of one file, and the notes under them.
type ChartsWithNotes = (Vec<Chart>, Vec<String>);

/// An x, and the boards whose runs make the point there.
type BoardsAtX = (u64, Range<usize>);

/// An empty line chart of the share solved, whose fields the other charts override.
fn blank_chart() -> Chart {
    Chart {
        kind: ChartKind::Lines,
        title: String::new(),
        subtitle: String::new(),
        x_label: String::new(),
        y_label: "Runs solved (%)".into(),
        x_axis: XAxis::Names(Vec::new()),
        y_scale: Scale::PERCENT,
        height: 0.0,
        series: Vec::new(),
    }
}

fn style(experiment: &Experiment, strategy: usize) -> SeriesStyle {
    let algorithm = |strategy: &AnyStrategy| match strategy {
        AnyStrategy::Systematic(strategy) => AnyAlgorithm::Systematic(strategy.algorithm),
        AnyStrategy::Local(strategy) => AnyAlgorithm::Local(strategy.algorithm()),
    };
    SeriesStyle::of_each(experiment.strategies.iter().map(algorithm))[strategy]
}

/// A series for each of `strategies` that has runs with `metric`.
fn series(
    results: &RunResults<'_>,
    strategies: &[usize],
    boards_at_x: &[BoardsAtX],
    metric: Metric,
    point: fn(u64, &RunSample<'_>) -> DataPoint,
) -> Vec<DataSeries> {
    let of_strategy = |&strategy: &usize| {
        let point_at = |(x, boards): &BoardsAtX| {
            Some(point(
                *x,
                &results.sample(boards.clone(), strategy, metric)?,
            ))
        };
        DataSeries {
            name: results.experiment.strategies[strategy].to_string(),
            style: style(results.experiment, strategy),
            points: boards_at_x.iter().filter_map(point_at).collect(),
            end: None,
        }
    };
    strategies
        .iter()
        .map(of_strategy)
        .filter(|series| !series.points.is_empty())
        .collect()
}

fn median_point(x: u64, sample: &RunSample<'_>) -> DataPoint {
    DataPoint {
        x,
        y: sample.measurement(sample.median()),
        spread: (sample.len() > 1).then(|| sample.middle_half().map(|run| sample.measurement(run))),
        mark: sample.mark(),
        label: sample.median_text(),
    }
}

/// The percentage of the sample that `count` runs are.
fn share_point(x: u64, sample: &RunSample<'_>, count: usize) -> DataPoint {
    DataPoint {
        x,
        y: Measurement::Exact(sample.percent(count)),
        spread: None,
        mark: sample.partial_mark(),
        label: sample.percent_text(count) + sample.partial_mark(),
    }
}

/// A chart with a point for each size: lines, or a bar for each strategy if there is one size.
fn by_size(
    results: &RunResults<'_>,
    strategies: &[usize],
    metric: Metric,
    point: fn(u64, &RunSample<'_>) -> DataPoint,
) -> Chart {
    let experiment = results.experiment;
    let at_size = |boards: Range<usize>| (experiment.boards[boards.start].side as u64, boards);
    let boards_at_x = Vec::from_iter(experiment.boards_by_size().into_iter().map(at_size));
    let mut chart = Chart {
        series: series(results, strategies, &boards_at_x, metric, point),
        ..blank_chart()
    };
    if boards_at_x.len() == 1 {
        let name_width = if chart.series.len() > MAX_WIDE_NAMES {
            12
        } else {
            24
        };
        let mut names = Vec::new();
        for (x, series) in (0..).zip(&mut chart.series) {
            series.points[0].x = x;
            names.push(narrow_name(&std::mem::take(&mut series.name), name_width));
        }
        chart.kind = ChartKind::Bars;
        chart.x_axis = XAxis::Names(names);
        chart.subtitle = size_and_start(experiment, 0);
    } else {
        chart.x_axis = XAxis::Values(boards_at_x.iter().map(|(x, _)| *x).collect());
        chart.x_label = "Board size N".into();
        chart.subtitle = capitalised(&notes::starting_point(experiment));
    }
    if experiment.is_seeded() {
        chart.subtitle += &format!("; {}", notes::seeds(experiment));
    }
    chart
}

fn size_and_start(experiment: &Experiment, board: usize) -> String {
    format!(
        "{}, {}",
        notes::size(experiment, board),
        notes::starting_point(experiment)
    )
}

fn with_warning(subtitle: &str, experiment: &Experiment) -> String {
    match notes::unequal_goals(experiment) {
        Some(warning) => format!("{subtitle}; {warning}"),
        None => subtitle.into(),
    }
}

/// A chart for each metric.
fn effort(results: &RunResults<'_>) -> ChartsWithNotes {
    let experiment = results.experiment;
    let all = Vec::from_iter(0..experiment.strategies.len());
    let chart = |&metric: &Metric| {
        let chart = by_size(results, &all, metric, median_point);
        Chart {
            title: notes::title(experiment, &[metric]),
            subtitle: with_warning(&chart.subtitle, experiment),
            y_label: capitalised(metric.noun()),
            y_scale: Scale::logarithmic(
                chart.series.iter().map(DataSeries::peak).max().unwrap_or(0),
            ),
            ..chart
        }
    };
    let charts = Vec::from_iter(experiment.metrics.iter().map(chart));
    let over = match (experiment.tries_each_first, experiment.is_seeded()) {
        (true, false) => "the first queens",
        (true, true) => "the first queens and seeds",
        (false, _) => "the seeds",
    };
    let notes = notes::under_effort_chart(results, 0..experiment.boards.len(), &charts, over);
    (charts, notes)
}

/// A chart for each metric, with a category for each of `boards`.
fn first_queens(results: &RunResults<'_>, boards: Range<usize>) -> ChartsWithNotes {
    let experiment = results.experiment;
    let all = Vec::from_iter(0..experiment.strategies.len());
    let boards_at_x = Vec::from_iter((0..).zip(boards.clone().map(|board| board..board + 1)));
    let chart = |&metric: &Metric| {
        let series = series(results, &all, &boards_at_x, metric, median_point);
        let names = boards.clone().map(|board| experiment.first_queen(board));
        Chart {
            kind: ChartKind::Dots,
            title: format!("{}, by first queen", notes::title(experiment, &[metric])),
            subtitle: with_warning(&size_and_start(experiment, boards.start), experiment),
            x_label: "First queen".into(),
            y_label: capitalised(metric.noun()),
            x_axis: XAxis::Names(names.collect()),
            y_scale: scale_for(&Vec::from_iter(series.iter().map(DataSeries::peak))),
            series,
            ..blank_chart()
        }
    };
    let charts = Vec::from_iter(experiment.metrics.iter().map(chart));
    let notes = notes::under_effort_chart(results, boards, &charts, "the seeds");
    (charts, notes)
}

fn success_rates(results: &RunResults<'_>) -> ChartsWithNotes {
    let experiment = results.experiment;
    let solved = |x, sample: &RunSample<'_>| share_point(x, sample, sample.solved().len());
    let chart = Chart {
        title: "How often each seeded search finds a solution".into(),
        ..by_size(
            results,
            &experiment.seeded_strategies(),
            Metric::Steps,
            solved,
        )
    };
    (
        vec![chart],
        notes::under_share_chart(results, 0..experiment.boards.len()),
    )
}

/// A chart for each of a few sizes, all with one x axis.
fn run_lengths(results: &RunResults<'_>) -> ChartsWithNotes {
    let experiment = results.experiment;
    let seeded = experiment.seeded_strategies();
    let mut sizes = experiment.boards_by_size();
    sizes.retain(|boards| {
        seeded.iter().any(|&strategy| {
            results
                .sample(boards.clone(), strategy, Metric::Steps)
                .is_some()
        })
    });
    // Evenly through the sizes, ending with the largest.
    let count = sizes.len().min(MAX_DISTRIBUTIONS);
    let shown =
        Vec::from_iter((1..=count).map(|part| sizes[sizes.len() * part / count - 1].clone()));

    let start = capitalised(&notes::starting_point(experiment));
    let chart = |boards: &Range<usize>| Chart {
        kind: ChartKind::Stairs,
        title: format!("Run lengths at {}", notes::size(experiment, boards.start)),
        subtitle: format!("{start}; {}", notes::seeds(experiment)),
        x_label: "Steps".into(),
        series: seeded
            .iter()
            .filter_map(|&strategy| distribution(results, boards.clone(), strategy))
            .collect(),
        ..blank_chart()
    };
    let mut charts = Vec::from_iter(shown.iter().map(chart));
    let longest = charts
        .iter()
        .flat_map(Chart::points)
        .map(|point| point.x)
        .max();
    for chart in &mut charts {
        chart.x_axis = XAxis::Scale(Scale::logarithmic(longest.unwrap_or(0)));
    }

    let mut notes = vec![
        "Each curve is the share of all runs that were solved within so many steps, up to the budget.".into(),
        notes::step_meaning_and_caveat(&experiment.only_seeded()),
    ];
    notes.extend(notes::under_share_chart(
        results,
        shown.into_iter().flatten(),
    ));
    (charts, notes)
}

/// The share of runs that were solved within each number of steps. Its name in the legend accounts
/// for the other runs.
fn distribution(
    results: &RunResults<'_>,
    boards: Range<usize>,
    index: usize,
) -> Option<DataSeries> {
    let sample = results.sample(boards, index, Metric::Steps)?;
    let mut solved = 0;
    let point = |same_steps: &[&RunResult]| {
        solved += same_steps.len();
        share_point(same_steps[0].steps, &sample, solved)
    };
    let points = sample
        .solved()
        .chunk_by(|one, other| one.steps == other.steps)
        .map(point)
        .collect();
    let others = [
        (sample.ended(RunStatus::Stuck).len(), "stuck"),
        (sample.ended(RunStatus::Budget).len(), "out of budget"),
        (sample.count_unsolvable(), "no solution"),
    ];
    let failures = others.into_iter().filter(|&(count, _)| count > 0);
    let failures = Vec::from_iter(
        failures.map(|(count, words)| format!("{} {words}", sample.percent_text(count))),
    );
    let strategy = results.experiment.strategies[index];
    let mut name = strategy.to_string();
    if !failures.is_empty() {
        name += &format!(" ({})", failures.join(", "));
    }
    Some(DataSeries {
        name,
        style: style(results.experiment, index),
        points,
        end: Some(results.experiment.budgets.of(strategy)),
    })
}

/// A linear scale, unless that would flatten the lowest of the series with these `peaks`.
fn scale_for(peaks: &[u64]) -> Scale {
    const MIN_RATIO_FOR_LOG_SCALE: u64 = 20;
    let highest = peaks.iter().copied().max().unwrap_or(0);
    match peaks
        .iter()
        .any(|&peak| peak > 0 && highest / peak >= MIN_RATIO_FOR_LOG_SCALE)
    {
        true => Scale::logarithmic(highest),
        false => Scale::new(highest, &[]),
    }
}
