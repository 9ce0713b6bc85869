//! h against the step, for both panes.

use super::name::Name;
use crate::tui::screens::local::run::Run;
use crate::tui::screens::local::state::Local;
use crate::tui::widgets::curves::{self, Curves, Point};
use crate::tui::widgets::surface::{Spans, Surface, width_of, width_of_spans};
use crate::words::grouped;

const TITLE: &str = "h, the attacking pairs";
const SHORT_TITLE: &str = "h";
/// Before the title, the axis takes at most this.
const AXIS_WIDTH: u16 = 5;
/// The first steps are not stretched over the whole width.
const LEAST_STEPS: u64 = 10;
const DOTS_A_CELL: u64 = 2;

pub fn draw(surface: &mut Surface<'_>, local: &Local) {
    let theme = surface.theme;
    // The key calls each pane what its title calls it.
    let pane_width = surface.width() / 2;
    let entry = |pane: usize| {
        let name = Name::in_pane(local.strategies()[pane], pane_width).text;
        (format!("  {} {name}", theme.bar(pane)), theme.pane(pane))
    };
    let key: Spans = vec![entry(0), entry(1)];
    let surface = &mut surface.strip(1, surface.width().saturating_sub(2));
    let runs = local.race.runs.each_ref();
    let end = runs.map(Run::step).into_iter().fold(LEAST_STEPS, u64::max);
    let dots = DOTS_A_CELL * u64::from(surface.width().max(1));
    // A power of two keeps the points where they are as the run grows.
    let stride = end.div_ceil(dots).next_power_of_two();
    let key_x = surface.width().saturating_sub(width_of_spans(&key));
    let has_room = AXIS_WIDTH + width_of(TITLE) <= key_x;
    let curves = Curves {
        title: if has_room { TITLE } else { SHORT_TITLE }.into(),
        keeps_zero_apart: true,
        end_label: format!("step {}", grouped(end)),
        series: runs.map(|run| points(run, end, stride)),
    };
    curves::draw(surface, &curves);
    surface.spans(key_x, 0, &key);
}

fn points(run: &Run, end: u64, stride: u64) -> Vec<Point> {
    let point = |step: u64, value: u64| Point {
        along: step as f64 / end as f64,
        value,
        is_marked: false,
    };
    let earlier = (0..run.step().div_ceil(stride)).map(|index| index * stride);
    let earlier = earlier.map(|step| point(step, run.h_at(step)));
    earlier.chain([point(run.step(), run.shown.h())]).collect()
}
