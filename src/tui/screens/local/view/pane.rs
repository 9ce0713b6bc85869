//! One local search: its frame, board, attacking pairs and narration.

use queens::local::{LocalAlgorithm, Status, Turn};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::board::{self, Numbers};
use super::name::Name;
use crate::scene::local::LocalScene;
use crate::tui::screens::local::layout::LocalPane;
use crate::tui::screens::local::run::{Run, is_over};
use crate::tui::screens::local::state::Local;
use crate::tui::theme::Theme;
use crate::tui::widgets::surface::{Surface, width_of};
use crate::tui::widgets::timeline::{self, Track};
use crate::words::local_narrator::number_meanings;
use crate::words::{counted, fitted, wrapped};

const STEP_DIGITS: usize = 5;
const PAIR_GAP: u16 = 2;

pub fn draw(surface: &mut Surface<'_>, local: &Local, pane: &LocalPane) {
    let theme = surface.theme;
    let scene = local.scene(pane.index);
    let is_focused = local.focus == pane.index;
    let border = match is_focused {
        true => theme.pane(pane.index),
        false => theme.faint(),
    };
    surface.within(pane.frame).frame(border);
    let edges = pane.frame.inner(Margin::new(1, 0));
    let name = Name::in_pane(scene.search.strategy(), pane.frame.width);
    let pointer = if is_focused { "› " } else { "" };
    let title = format!(" {pointer}{} ", name.text);
    surface.text(edges.x, edges.y, &title, theme.pane(pane.index).bold());
    let h = format!(" h = {} ", scene.search.h());
    surface.text_to(edges.right(), edges.y, &h, theme.strong());
    draw_progress(surface, &local.race.runs[pane.index], pane, edges);

    let numbers = Numbers::on(&scene, pane.board.tile);
    let cursor = local.cursor.filter(|_| is_focused);
    board::draw(surface, &scene, pane, numbers, cursor);
    let pairs = pair_names(&scene);
    let has_listed = draw_pairs(&mut surface.within(pane.pairs), &pairs);
    let mut asides = Vec::new();
    if !name.left_out.is_empty() {
        asides.push(format!("With {}", name.left_out.join(" ")));
    }
    if !has_listed && !pairs.is_empty() {
        asides.push(format!("Pairs: {}", pairs.join(" ")));
    }
    draw_text(&mut surface.within(pane.text), &scene, numbers, &asides);
}

/// The bottom border: the step, the timeline, and how the search has ended.
fn draw_progress(surface: &mut Surface<'_>, run: &Run, pane: &LocalPane, edges: Rect) {
    let theme = surface.theme;
    let y = pane.timeline.y;
    let cleared = Rect::new(edges.x, y, pane.timeline.right() + 1 - edges.x, 1);
    surface.fill(cleared, ' ', theme.text());
    let step = format!(" step {}", fitted(run.step(), STEP_DIGITS));
    surface.text(edges.x, y, &step, theme.text());

    let frontier = run.frontier();
    let is_solvable = frontier.status() == Status::Solved;
    let track = Track {
        cursor: run.step() as f64 / frontier.steps().max(1) as f64,
        solutions: is_solvable.then_some(1.0).into_iter().collect(),
        is_open_ended: !is_over(frontier),
    };
    timeline::draw(&mut surface.within(pane.timeline), &track, pane.index);
    let status = run.shown.status();
    if status != Status::Running {
        let label = format!(" {:6} ", status.name());
        surface.text_to(edges.right(), y, &label, style_of(status, theme));
    }
}

fn style_of(status: Status, theme: Theme) -> Style {
    match status {
        Status::Running => theme.text(),
        Status::Solved => theme.success(),
        Status::Stuck | Status::Budget => theme.alarm(),
    }
}

fn pair_names(scene: &LocalScene<'_>) -> Vec<String> {
    let pairs = scene.pairs.iter();
    let names = pairs.map(|pair| pair.map(|queen| scene.letters.square(queen)));
    names.map(|pair| pair.join("–")).collect()
}

/// Lists them in columns. False if there is no room for a list.
fn draw_pairs(surface: &mut Surface<'_>, pairs: &[String]) -> bool {
    let theme = surface.theme;
    let widest = pairs.iter().map(|pair| width_of(pair)).max().unwrap_or(0);
    let lines = usize::from(surface.height().saturating_sub(1));
    let headings = [
        counted(pairs.len(), "attacking pair"),
        counted(pairs.len(), "pair"),
        "pairs".into(),
    ];
    let heading = headings.iter().find(|own| width_of(own) <= surface.width());
    let Some(heading) = heading.filter(|_| widest <= surface.width() && lines > 1) else {
        return false;
    };
    surface.text(0, 0, heading, theme.quiet());
    let columns = (surface.width() + PAIR_GAP) / (widest + PAIR_GAP);
    let room = lines * usize::from(columns);
    let mut entries = pairs.to_vec();
    if pairs.len() > room {
        entries.truncate(room - 1);
        entries.push(format!("+{}", pairs.len() - entries.len()));
    }
    for (column, x) in entries.chunks(lines).zip(0..) {
        for (entry, y) in column.iter().zip(1..) {
            surface.text(x * (widest + PAIR_GAP), y, entry, theme.alarm().not_bold());
        }
    }
    true
}

/// What the numbers mean and what has just happened; and then `asides`, if there is room.
fn draw_text(
    surface: &mut Surface<'_>,
    scene: &LocalScene<'_>,
    numbers: Numbers,
    asides: &[String],
) {
    let theme = surface.theme;
    let width = surface.width();
    let lines_of = |text: &str| wrapped(text, width.into()).len() as u16;
    let mut sentences = scene.narrator().sentences();
    // How a search ends matters more than its last move.
    while sentences.len() > 1 && lines_of(&sentences.join(" ")) > surface.height() {
        let is_ending = matches!(scene.search.next_turn(), None | Some(Turn::Restart));
        sentences.remove(if is_ending { 0 } else { sentences.len() - 1 });
    }
    let top = u16::from(lines_of(&sentences.join(" ")) < surface.height());
    if top > 0 && !scene.is_solved() {
        surface.text_cut(0, 0, caption(scene, numbers, width), theme.quiet());
    }
    let style = style_of(scene.search.status(), theme).not_bold();
    let height = surface.height();
    surface.band(top, height).sentences(&sentences, style);

    let mut below = top + sentences.iter().map(|own| lines_of(own)).sum::<u16>();
    for aside in asides {
        if below < height {
            below += surface.paragraph(below, aside, theme.quiet());
        }
    }
}

fn caption(scene: &LocalScene<'_>, numbers: Numbers, width: u16) -> &'static str {
    let forms = match (numbers, scene.algorithm()) {
        (Numbers::None, _) => return "No room for numbers.",
        (Numbers::Short, LocalAlgorithm::MinConflicts) | (Numbers::All | Numbers::Best, _) => {
            number_meanings(scene.algorithm())
        }
        (Numbers::Short, _) => [
            "Numbers: h after moving there (most from 10 up are hidden)",
            "h after moving there; some hidden",
            "h after a move; not all",
        ],
    };
    let fitting = forms.into_iter().find(|form| width_of(form) <= width);
    fitting.unwrap_or(forms[forms.len() - 1])
}
