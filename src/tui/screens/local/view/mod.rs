//! Drawing two local searches. Every view reads the state and changes nothing.

mod board;
mod chart;
mod margins;
mod name;
mod pane;

pub use margins::{headers, remark};

use super::layout::LocalLayout;
use super::state::Local;
use crate::tui::widgets::surface::Surface;

pub fn draw(surface: &mut Surface<'_>, local: &Local, layout: &LocalLayout) {
    for pane in &layout.panes {
        pane::draw(surface, local, pane);
    }
    if let Some(area) = layout.chart {
        chart::draw(&mut surface.within(area), local);
    }
}
