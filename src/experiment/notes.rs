//! The notes on an experiment's tables and charts: what was run, and how to read the figures.
//!
//! Most notes are given only if the results call for them.

use std::num::NonZeroU64;
use std::ops::Range;

use queens::local::{LocalAlgorithm, Variation};
use queens::search::{Solver, Strategy};

use super::results::{RunResults, RunSample};
use super::run::RunStatus;
use super::{AnyStrategy, Experiment, ExperimentBoard, Metric};
use crate::charts::{Chart, DataPoint, Measurement, Scale};
use crate::moment::rule_sentence;
use crate::words::{capitalised, counted, grouped, listed};

const UNEQUAL_WORK: &str = "The work in a step differs between algorithms.";
const PARTIAL: &str = "`?` marks a figure from only some of its runs: the others were interrupted.";
const SOME_FAILED: &str = "`*` marks a median where some runs got stuck or hit the budget. They count as longer than any other.";

const MAX_NAMED_SIZES: usize = 8;
/// If no run solved a board or proved it unsolvable, a short search with this strategy tries to.
const PROBE_STRATEGY: &str = "forward-checking+fewest-values";
const PROBE_STEPS: u64 = 20_000;

/// `Steps and checks to the first solution`.
pub fn title(experiment: &Experiment, metrics: &[Metric]) -> String {
    let goal = match experiment.limit.map(NonZeroU64::get) {
        _ if !experiment.has_systematic() => "a solution".into(),
        Some(1) => "the first solution".into(),
        _ if experiment.has_local() => "the end of the search".into(),
        Some(limit) => format!("the first {} solutions", grouped(limit)),
        None => "find every solution".into(),
    };
    let nouns = listed(metrics.iter().map(|metric| metric.noun()));
    format!("{} to {goal}", capitalised(&nouns))
}

/// What the metrics other than steps count, if there are any.
fn metric_meanings(experiment: &Experiment) -> Option<String> {
    let meaning = |metric: &Metric| {
        Some(match metric {
            Metric::Steps => return None,
            Metric::Backtracks => rule_sentence(experiment.rule),
            Metric::Assignments => "An assignment puts a queen on a square.".into(),
            Metric::Tried => {
                "A square is tried if it gets a queen, or is rejected as attacked.".into()
            }
            Metric::Checks => "A check tests whether two squares attack each other.".into(),
        })
    };
    let mut sentences = Vec::from_iter(experiment.metrics.iter().filter_map(meaning));
    if sentences.is_empty() {
        return None;
    }
    sentences.extend(
        experiment
            .has_local()
            .then(|| "A local search counts only steps.".into()),
    );
    Some(sentences.join(" "))
}

/// `whole board`, `first queen 1A`, `each first queen, given 2D`.
pub fn starting_point(experiment: &Experiment) -> String {
    let squares = |givens: &[_]| experiment.letters.squares(givens.iter().copied());
    match experiment.boards[0].givens.as_slice() {
        [] => "whole board".into(),
        [_] if experiment.tries_each_first => "each first queen".into(),
        [_, others @ ..] if experiment.tries_each_first => {
            format!("each first queen, given {}", squares(others))
        }
        [only] if only.row.index() == 0 => format!("first queen {}", squares(&[*only])),
        givens => format!("given {}", squares(givens)),
    }
}

/// `seeds 1 to 25`.
pub fn seeds(experiment: &Experiment) -> String {
    let first = experiment.first_seed;
    match experiment.seeds as u64 - 1 {
        0 => format!("seed {first}"),
        more => format!("seeds {first} to {}", first + more),
    }
}

/// `N = 8`.
pub fn size(experiment: &Experiment, board: usize) -> String {
    format!("N = {}", grouped(experiment.boards[board].side as u64))
}

/// What a step is, for each kind of search that takes part.
fn step_meaning(experiment: &Experiment) -> String {
    let mut sentences = vec![
        match (experiment.has_systematic(), experiment.has_local()) {
            (true, true) => {
                "A step assigns or takes back a queen; in a local search, it moves one or tries to."
            }
            (true, false) => "A step assigns or takes back a queen.",
            (false, _) => "A step moves a queen along its row, or tries to.",
        },
    ];
    let mut locals = experiment
        .strategies
        .iter()
        .filter_map(|strategy| strategy.local());
    if locals
        .clone()
        .any(|strategy| strategy.has(Variation::Restarts))
    {
        sentences.push("A restart is a step too.");
    }
    if locals.any(|strategy| strategy.algorithm() == LocalAlgorithm::MinConflicts) {
        sentences.push("The greedy start of min-conflicts is not counted.");
    }
    sentences.join(" ")
}

/// As [`step_meaning`], with a warning that steps differ in work if there are several strategies.
pub fn step_meaning_and_caveat(experiment: &Experiment) -> String {
    match experiment.strategies.len() {
        1 => step_meaning(experiment),
        _ => format!("{} {UNEQUAL_WORK}", step_meaning(experiment)),
    }
}

/// A warning, if local searches stop at one solution while systematic ones go on.
pub fn unequal_goals(experiment: &Experiment) -> Option<String> {
    let goal = match experiment.limit.map(NonZeroU64::get) {
        Some(1) => return None,
        Some(limit) => grouped(limit),
        None => "them all".into(),
    };
    (experiment.has_local() && experiment.has_systematic())
        .then(|| format!("a local search stops at one solution, while the others look for {goal}"))
}

/// A note, if some boards are too large for the systematic searches.
pub fn too_large_note(experiment: &Experiment) -> Option<String> {
    let too_large = experiment.boards.get(experiment.small_board_count())?;
    experiment.has_systematic().then(|| {
        format!(
            "Systematic searches are left out past N = 32. The command `queens find {}` gives one solution of such a board.",
            too_large.side
        )
    })
}

/// `1,000 steps`, or one budget for each kind of search.
fn budget(experiment: &Experiment) -> String {
    let systematic = counted(experiment.budgets.systematic, "step");
    let local = counted(experiment.budgets.local, "step");
    if !experiment.has_local() {
        systematic
    } else if !experiment.has_systematic() || systematic == local {
        local
    } else {
        format!("{systematic} for a systematic search, and {local} for a local one")
    }
}

/// The strategies whose runs on some board, ranked by steps, pass `test`.
fn strategies_where(
    results: &RunResults<'_>,
    test: impl Fn(&RunSample<'_>) -> bool,
) -> Vec<AnyStrategy> {
    let experiment = results.experiment;
    let passes = |&strategy: &usize| {
        let boards = 0..experiment.boards.len();
        let mut samples =
            boards.filter_map(|board| results.sample(board..board + 1, strategy, Metric::Steps));
        samples.any(|sample| test(&sample))
    };
    let indices = (0..experiment.strategies.len()).filter(passes);
    indices
        .map(|strategy| experiment.strategies[strategy])
        .collect()
}

/// The notes under the tables. A terminal gets them in brief.
pub fn under_tables(results: &RunResults<'_>, is_brief: bool) -> Vec<String> {
    let experiment = results.experiment;
    let any = |test: fn(&RunSample<'_>) -> bool| !strategies_where(results, test).is_empty();
    let mut sentences = vec![if is_brief {
        step_meaning(experiment)
    } else {
        step_meaning_and_caveat(experiment)
    }];
    let is_one_board = experiment.boards.len() == 1;
    sentences.extend(metric_meanings(experiment));
    if is_one_board
        && experiment.has_systematic()
        && !experiment.metrics.contains(&Metric::Backtracks)
    {
        sentences.push(rule_sentence(experiment.rule));
    }
    sentences.extend(too_large_note(experiment));
    sentences.extend(no_solution_note(results, 0..experiment.boards.len()));
    if any(|sample| sample.hides_failures()) {
        sentences.push(SOME_FAILED.into());
    }
    // A brief table of several boards, seeds and strategies says `stuck` only for a quartile.
    let shows_stuck_runs =
        !is_brief || is_one_board || !experiment.is_repeated() || experiment.strategies.len() == 1;
    if shows_stuck_runs || any(|sample| sample.shows(RunStatus::Stuck)) {
        sentences.extend(stuck_meaning(results));
    }
    let out_of_budget = Experiment {
        strategies: strategies_where(results, |sample| {
            !sample.ended(RunStatus::Budget).is_empty()
        }),
        ..experiment.clone()
    };
    if !out_of_budget.strategies.is_empty() {
        let budget = budget(&out_of_budget);
        sentences.push(match any(|sample| sample.shows(RunStatus::Budget)) {
            true => format!("`>` marks a figure cut short at the `--budget` of {budget}."),
            false => format!("Some runs hit the `--budget` of {budget}."),
        });
    }
    let restarts_and_solves_only_some = |sample: &RunSample<'_>| {
        sample.median().restarts.is_some() && (1..sample.len()).contains(&sample.solved().len())
    };
    if any(restarts_and_solves_only_some) {
        sentences.push("The mean of restarts is over the solved runs.".into());
    }
    if any(|sample| !sample.partial_mark().is_empty()) {
        sentences.push(PARTIAL.into());
    }
    sentences
}

/// What `stuck` means, if any run was.
fn stuck_meaning(results: &RunResults<'_>) -> Option<String> {
    let stuck = strategies_where(results, |sample| !sample.ended(RunStatus::Stuck).is_empty());
    let is_annealing = |strategy: &AnyStrategy| {
        strategy
            .local()
            .is_some_and(|strategy| strategy.algorithm() == LocalAlgorithm::Annealing)
    };
    let cause = match (
        stuck.iter().any(is_annealing),
        stuck.iter().any(|strategy| !is_annealing(strategy)),
    ) {
        (false, false) => return None,
        (false, true) => "its rules allow no further move",
        (true, false) => "annealing has cooled",
        (true, true) => "its rules allow no further move, or annealing has cooled",
    };
    Some(format!(
        "A `stuck` run ends with queens still attacked: {cause}."
    ))
}

/// Explains the symbols in `charts`, which show `boards`. `over` says what the medians are taken
/// over, as in `the seeds`.
pub fn under_effort_chart(
    results: &RunResults<'_>,
    boards: Range<usize>,
    charts: &[Chart],
    over: &str,
) -> Vec<String> {
    let experiment = results.experiment;
    let any = |test: fn(&DataPoint) -> bool| charts.iter().flat_map(Chart::points).any(test);
    let is_logarithmic = |chart: &Chart| matches!(chart.y_scale, Scale::Logarithmic { .. });
    let mut sentences = vec![step_meaning_and_caveat(experiment)];
    sentences.extend(metric_meanings(experiment));
    sentences.extend(too_large_note(experiment));
    sentences.extend(no_solution_note(results, boards));
    if any(|point| point.spread.is_some()) {
        sentences.push(format!("Where runs differ, the chart shows the median over {over}, and a whisker spans the middle half."));
    }
    if charts.iter().any(is_logarithmic) && any(|point| point.y == Measurement::Exact(0.0)) {
        sentences.push(
            "0 has a place of its own below the log scale: the search ended without making any."
                .into(),
        );
    }
    if any(|point| point.mark.contains('*')) {
        sentences.push(SOME_FAILED.into());
    }
    if any(|point| matches!(point.y, Measurement::Above(_))) {
        let budget = budget(experiment);
        sentences.push(format!(
            "↑ at the budget: the search needs at least that. The budget is {budget}."
        ));
    }
    if any(has_open_whisker) {
        sentences.push(
            "↑ ending a whisker: over a quarter of the runs failed, so it has no top.".into(),
        );
    }
    if any(|point| point.y == Measurement::Stuck) {
        sentences.push(
            "stuck: most runs ended with queens still attacked, so there is no median.".into(),
        );
    }
    if any(|point| point.mark.contains('?')) {
        sentences.push(PARTIAL.into());
    }
    sentences
}

/// The notes under a chart of the share solved on `boards`: why it may be below 100%, and what is
/// left out.
pub fn under_share_chart(
    results: &RunResults<'_>,
    boards: impl Iterator<Item = usize>,
) -> Vec<String> {
    let seeded = results.experiment.only_seeded();
    let budget = budget(&seeded);
    let mut sentences = vec![format!(
        "A run that gets stuck or hits its budget is not solved. The budget is {budget}."
    )];
    if let Some(clause) = no_solution_clause(results, boards) {
        sentences.push(format!("{clause}: every run there counts as not solved."));
    }
    sentences.extend(too_large_note(&seeded));
    sentences
}

fn has_open_whisker(point: &DataPoint) -> bool {
    let is_open = matches!(
        point.spread,
        Some([_, Measurement::Above(_) | Measurement::Stuck])
    );
    is_open && matches!(point.y, Measurement::Exact(_))
}

/// Says which of `boards` have no solution, for a table or chart of the steps.
fn no_solution_note(results: &RunResults<'_>, boards: Range<usize>) -> Option<String> {
    let clause = no_solution_clause(results, boards.clone())?;
    let mut samples = boards.flat_map(|board| results.samples_on(board));
    Some(match samples.any(|sample| sample.count_unsolvable() > 0) {
        true => format!("{clause}: a systematic search's steps there go to proving it."),
        false => format!("{clause}."),
    })
}

/// `With 1A given, there is no solution for N = 4 and N = 6`.
fn no_solution_clause(
    results: &RunResults<'_>,
    boards: impl Iterator<Item = usize>,
) -> Option<String> {
    let experiment = results.experiment;
    let unsolvable = Vec::from_iter(boards.filter(|&board| is_unsolvable(results, board)));
    let givens = &experiment.boards[*unsolvable.first()?].givens;
    let side = |board: &usize| experiment.boards[*board].side;
    let sizes = unsolvable.chunk_by(|one, other| side(one) == side(other));
    let mut names = Vec::from_iter(sizes.map(|same_size| name_boards(experiment, same_size)));
    if names.len() > MAX_NAMED_SIZES {
        let others = names.split_off(MAX_NAMED_SIZES - 1);
        names.push(format!("{} more sizes", others.len()));
    }
    let names = listed(names);
    let shared = &givens[usize::from(experiment.tries_each_first)..];
    Some(match shared {
        [] => format!("There is no solution for {names}"),
        _ => format!(
            "With {} given, there is no solution for {names}",
            experiment.letters.squares(shared.iter().copied())
        ),
    })
}

/// Names `boards`, which are of one size.
fn name_boards(experiment: &Experiment, boards: &[usize]) -> String {
    let size = size(experiment, boards[0]);
    if !experiment.tries_each_first {
        return size;
    }
    let side = experiment.boards[boards[0]].side;
    let tried = experiment
        .boards
        .iter()
        .filter(|board| board.side == side)
        .count();
    let firsts = Vec::from_iter(boards.iter().map(|&board| experiment.first_queen(board)));
    match firsts.as_slice() {
        [only] => format!("{size} from first queen {only}"),
        _ => format!(
            "{size} from {} of its {tried} first queens ({})",
            firsts.len(),
            firsts.join(" ")
        ),
    }
}

/// Whether the board is proved to have no solution.
fn is_unsolvable(results: &RunResults<'_>, board: usize) -> bool {
    let samples = Vec::from_iter(results.samples_on(board));
    let mut runs = samples.iter().flat_map(|sample| sample.runs());
    if samples.is_empty() || runs.any(|run| run.found > 0) {
        return false;
    }
    samples.iter().any(|sample| sample.count_unsolvable() > 0)
        || probe(&results.experiment.boards[board])
            .is_some_and(|solver| solver.is_finished() && solver.counters().solutions() == 0)
}

/// A short systematic search of `board`, unless it is too large for one.
fn probe(board: &ExperimentBoard) -> Option<Solver> {
    let problem = board.problem().ok()?;
    let strategy: Strategy = PROBE_STRATEGY.parse().ok()?;
    let mut solver = Solver::new(problem, strategy).with_limit(Some(NonZeroU64::MIN));
    solver.run(PROBE_STEPS);
    Some(solver)
}
