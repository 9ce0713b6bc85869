//! What local searches put in the margins.

use ratatui::layout::Rect;

use crate::tui::screens::local::layout::LocalLayout;
use crate::tui::screens::local::state::Local;
use crate::tui::screens::player::Played;
use crate::tui::widgets::board::Tile;
use crate::tui::widgets::legend::{self, Legend};
use crate::tui::widgets::margins::{self, Header, Remark};
use crate::tui::widgets::surface::width_of;
use crate::words::local_narrator::{ending, short_name};

pub fn headers(local: &Local) -> Vec<Header> {
    let state = local.player.state(&local.race, local.race.is_moving());
    let size = local.size().to_string();
    let seed = format!("seed {}", local.conditions.seed);
    let remarks = [
        &["local search", "h counts the pairs of queens that attack"][..],
        &["h counts the pairs of queens that attack"],
        &["h counts attacking pairs"],
        &[],
    ];
    let header = |remarks: &[&str]| {
        let mut left = vec![size.clone(), seed.clone()];
        left.extend(remarks.iter().copied().map(String::from));
        Header {
            left,
            right: state.clone(),
        }
    };
    let mut headers = Vec::from(remarks.map(header));
    headers.push(Header {
        right: state[..1].to_vec(),
        ..header(&[])
    });
    headers
}

pub fn remark(local: &Local, window: Rect) -> Remark {
    if local.race.is_finished() {
        return Remark::Result(result(local, margins::text_width(window)));
    }
    let layout = LocalLayout::new(local, window);
    let Some(pane) = layout.panes.first() else {
        return Remark::None;
    };
    let is_miniature = pane.board.tile == Tile::MINIATURE;
    let mut entries = match is_miniature {
        true => vec![legend::QUEEN, legend::TINY_IN_A_PAIR, legend::TINY_BEST],
        false => vec![legend::IN_A_PAIR, legend::BEST],
    };
    entries.push(legend::LAST_MOVE);
    if !is_miniature {
        let has_givens = !local.conditions.problem.givens().is_empty();
        entries.extend(has_givens.then_some(legend::GIVEN));
        entries.push(legend::SAFE);
    }
    Remark::Legend(Legend {
        entries,
        is_miniature,
    })
}

/// How both have ended, in the fullest form that fits `width`.
fn result(local: &Local, width: u16) -> String {
    let searches = local.race.runs.each_ref().map(|run| &run.shown);
    let full = searches.map(|own| format!("{}: {}.", own.strategy(), ending(own)));
    let short = searches.map(|own| format!("{}: {}.", short_name(own.strategy()), ending(own)));
    let [left, right] = searches.map(|own| own.status().name());
    let mut forms = [full.join(" "), short.join(" ")].into_iter();
    let fitting = forms.find(|form| width_of(form) <= width);
    fitting.unwrap_or(format!("Left: {left}. Right: {right}."))
}
