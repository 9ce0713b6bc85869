//! The Chart view: a scoreboard of the two searches' totals, and if there is room their curves.
//!
//! ```text
//! ━━━━━━━━━  199   backtracks: queens that failed   29  ━━
//! ```

use queens::search::{BacktrackRule, Counters, Sample};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::scene::Scene;
use crate::tui::screens::player::halves;
use crate::tui::screens::search::SearchScreen;
use crate::tui::screens::search::run::SearchRun;
use crate::tui::widgets::curves::{self, CurvePlot};
use crate::tui::widgets::{Surface, width_of};
use crate::words::{fitted, percentage};

/// Three totals, and the fourth that is added when the searches are over.
const SCORE_LINES: u16 = 4;
const MIN_CURVE_LINES: u16 = 6;

pub fn draw(surface: &mut Surface, screen: &SearchScreen, scenes: &[Scene; 2]) {
    let mut scores = scores(screen, scenes);
    if scores.len() > surface.height().into() {
        // The line after the backtracks is the least important.
        scores.remove(1);
    }
    draw_scoreboard(surface, &scores);
    let surface = &mut surface.below(SCORE_LINES + 1);
    if surface.height() < MIN_CURVE_LINES {
        return;
    }
    let [left, right] = halves(surface.whole());
    let backtracks = |sample: &Sample| sample.backtracks(screen.rule);
    draw_curves(&mut surface.within(left), screen, "backtracks", backtracks);
    draw_curves(&mut surface.within(right), screen, "checks", Sample::checks);
}

pub fn remarks(screen: &SearchScreen) -> &'static [&'static str] {
    match screen.player.pair.is_race() && !screen.player.pair.is_finished() {
        true => &["so far, at different points", "so far"],
        false => &["totals: fewer is better", "fewer is better"],
    }
}

fn scores(screen: &SearchScreen, scenes: &[Scene; 2]) -> Vec<ScoreLine> {
    let score = |name, detail, values| ScoreLine {
        name,
        detail,
        values,
    };
    let counters = scenes.each_ref().map(|scene| scene.solver.counters());
    let backtracks = counters.map(|counters| counters.backtracks(screen.rule));
    let assignments = counters.map(Counters::assignments);
    let checks = scenes.each_ref().map(|scene| scene.checks);
    let backtracks_detail = match screen.rule {
        BacktrackRule::Failed => ": queens that failed",
        _ => ": queens taken back",
    };
    let mut scores = vec![
        score("backtracks", backtracks_detail, backtracks),
        score("assignments", ": queens put down", assignments),
        score("checks", ": pairs of squares tested", checks),
    ];
    let to_last = [0, 1].map(|pane| screen.run(pane).result().backtracks_to_last(screen.rule));
    let is_complete = screen.player.pair.is_finished() && !screen.solver(0).reached_limit();
    if let ([Some(left), Some(right)], true) = (to_last, is_complete) {
        scores.insert(
            1,
            score("", "backtracks up to last solution", [left, right]),
        );
    }
    scores
}

/// Plots a total against the share of the tree that has been searched. Against steps, the two
/// curves would cover different parts of it.
fn draw_curves(
    surface: &mut Surface,
    screen: &SearchScreen,
    name: &str,
    figure: impl Fn(&Sample) -> u64,
) {
    let max_points = 2 * usize::from(surface.width().max(1));
    let samples = [0, 1].map(|pane| samples(screen.run(pane), max_points));
    let progress = samples.iter().flatten().map(Sample::progress);
    let furthest = progress.fold(f64::MIN_POSITIVE, f64::max);
    let point = |sample: &Sample| (sample.progress() / furthest, figure(sample));
    let plot = CurvePlot {
        title: format!("{name} so far"),
        end_label: format!("{} searched", percentage(furthest)),
        series: samples.map(|samples| samples.iter().map(point).collect()),
        keeps_zero_apart: false,
    };
    curves::draw(surface, &plot);
}

/// The search's figures up to the current step, thinned out to about `max_points`.
fn samples(run: &SearchRun, max_points: usize) -> Vec<Sample> {
    let all = run.timeline.samples();
    let now = Sample::at(run.solver());
    let past = &all[..all.partition_point(|sample| sample.steps() < now.steps())];
    let stride = past.len().div_ceil(max_points).max(1);
    past.iter().copied().step_by(stride).chain([now]).collect()
}

const MAX_BAR: u16 = 40;

/// One line of the scoreboard.
struct ScoreLine {
    name: &'static str,
    /// What the name means, in plain words.
    detail: &'static str,
    values: [u64; 2],
}

fn draw_scoreboard(surface: &mut Surface, scores: &[ScoreLine]) {
    let theme = surface.theme;
    let has_detail = surface.width() >= 56;
    let label_width = if has_detail { 33 } else { 12 };
    let digits = (surface.width() / 8).clamp(5, 13);
    let columns = [
        Fill(1),
        Length(digits),
        Length(label_width),
        Length(digits),
        Fill(1),
    ];
    let [left_bar, left, label, right, right_bar] =
        (surface.whole()).layout(&Layout::horizontal(columns).spacing(1));
    let room = left_bar.width.min(right_bar.width).min(MAX_BAR);
    for (score, y) in scores.iter().zip(0..) {
        let detail = match has_detail {
            true => score.detail,
            false if score.name.is_empty() => "to the last",
            false => "",
        };
        let indent = label
            .width
            .saturating_sub(width_of(score.name) + width_of(detail))
            / 2;
        let end = surface.text(label.x + indent, y, score.name, theme.text());
        surface.text(end, y, detail, theme.quiet());

        let [left_text, right_text] = score.values.map(|value| fitted(value, digits.into()));
        surface.text_right(left.right(), y, &left_text, theme.pane(0).bold());
        surface.text(right.x, y, &right_text, theme.pane(1).bold());

        let highest = score.values[0].max(score.values[1]).max(1) as f64;
        let [left_length, right_length] =
            (score.values).map(|value| (value as f64 / highest * f64::from(room)).ceil() as u16);
        let left_x = left_bar.right() - left_length;
        surface.fill(Rect::new(left_x, y, left_length, 1), '━', theme.pane(0));
        let right_area = Rect::new(right_bar.x, y, right_length, 1);
        surface.fill(right_area, '━', theme.pane(1));
    }
}
