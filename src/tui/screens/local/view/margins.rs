//! What local searches put in the margins.

use queens::local::Status;
use ratatui::layout::Rect;

use crate::scene::Mark;
use crate::tui::screens::local::layout::{LocalLayout, LocalPane};
use crate::tui::screens::local::state::Local;
use crate::tui::screens::player::Played;
use crate::tui::widgets::board::Tile;
use crate::tui::widgets::legend::{self, Legend};
use crate::tui::widgets::margins::{self, Header, Outcome, Remark};
use crate::tui::widgets::surface::width_of;
use crate::words::local_narrator::{ending, title};

pub fn headers(local: &Local) -> Vec<Header> {
    let state = local.player.state(&local.race, local.race.is_moving());
    let size = local.size().to_string();
    let seed = format!("seed {}", local.conditions.seed);
    let remarks = [
        &["local search", "h counts the pairs of queens that attack"][..],
        &["local search", "h counts attacking pairs"],
        &["local search", "h: attacking pairs"],
        &["local search"],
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
    for remarks in [&["local search"][..], &[]] {
        headers.push(Header {
            right: state[..1].to_vec(),
            ..header(remarks)
        });
    }
    headers
}

pub fn remark(local: &Local, window: Rect) -> Remark {
    if let Some(square) = local.cursor {
        return Remark::Notice(local.scene(local.focus).narrator().explain(square));
    }
    if local.race.is_finished() {
        return Remark::Result(result(local, margins::text_width(window)), outcome(local));
    }
    let layout = LocalLayout::new(local, window);
    let Some(pane) = layout.panes.first() else {
        return Remark::None;
    };
    let is_miniature = pane.board.tile == Tile::MINIATURE;
    let likes_any = |pane: &LocalPane| local.scene(pane.index).likes_any_better_move();
    let lit = match layout.panes.iter().filter(|pane| likes_any(pane)).count() {
        0 => legend::BEST,
        all if all == layout.panes.len() => legend::BETTER,
        _ => legend::BEST_OR_BETTER,
    };
    let mut entries = match is_miniature {
        true => vec![
            legend::QUEEN,
            legend::TINY_IN_A_PAIR,
            lit.with_mark(Mark::Open),
        ],
        false => vec![legend::IN_A_PAIR, lit],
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

fn outcome(local: &Local) -> Outcome {
    let runs = local.race.runs.each_ref();
    match runs.map(|run| run.shown.status() == Status::Solved) {
        [true, true] => Outcome::Success,
        [false, false] => Outcome::Failure,
        _ => Outcome::Mixed,
    }
}

/// How both have ended, in the fullest form that fits `width`.
fn result(local: &Local, width: u16) -> String {
    let searches = local.race.runs.each_ref().map(|run| &run.shown);
    let named = searches.map(|own| format!("{}: {}.", title(own.strategy()), ending(own)));
    let by_side = |[left, right]: [String; 2]| format!("Left: {left}. Right: {right}.");
    let mut forms = [named.join(" "), by_side(searches.map(ending))].into_iter();
    let fitting = forms.find(|form| width_of(form) <= width);
    fitting.unwrap_or(by_side(searches.map(|own| own.status().name().into())))
}
