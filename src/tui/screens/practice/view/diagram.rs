//! The board of a question, and the cells beside it.

use queens::board::{Letters, Square};
use ratatui::layout::Rect;

use crate::scene::Mark;
use crate::teach::exercise::{Cell, Diagram, Form};
use crate::tui::screens::practice::attempt::{Attempt, Stage};
use crate::tui::screens::practice::layout::{COUNTS_HEADING, PracticeLayout, nothing_label};
use crate::tui::theme::Tone;
use crate::tui::widgets::board::{self, Face};
use crate::tui::widgets::surface::Surface;

pub fn draw(surface: &mut Surface<'_>, attempt: &Attempt, layout: &PracticeLayout) {
    let theme = surface.theme;
    let board = &layout.board;
    board::draw(surface, board, 0, |square| face(attempt, square));
    let margin = board.area.right() + 1;
    if let Some(row) = board.rows().find(|&row| Some(row) == shown(attempt).asked) {
        surface.put(margin, board.line_of(row), '←', theme.strong());
    }
    if attempt.part.form == Form::Counts {
        surface.text(margin, board.area.y - 1, COUNTS_HEADING, theme.quiet());
    }
    for &(cell, area) in &layout.chips {
        draw_chip(surface, attempt, cell, area, board.letters);
    }
}

fn shown(attempt: &Attempt) -> &Diagram {
    match attempt.stage {
        Stage::Solved => &attempt.part.solved,
        _ => &attempt.part.board,
    }
}

pub fn face(attempt: &Attempt, square: Square) -> Face {
    let diagram = shown(attempt);
    let cell = Cell::Square(square);
    let is_own = attempt.stage != Stage::Solved;
    let is_crossed = is_own && attempt.part.form == Form::Squares && attempt.answer.has(cell);
    let mark = match attempt.scratch.get(&square) {
        Some(&scribble) if is_own => scribble,
        _ if is_crossed => Mark::Attacked,
        _ => diagram.mark(square),
    };
    let is_evidence = attempt.is_explaining()
        && (attempt.part.entry(attempt.asked_cell()))
            .is_some_and(|entry| entry.evidence.contains(&square));
    let is_tested_against = attempt.stage == Stage::Answering
        && diagram.against == Some(square.row)
        && (mark == Mark::Open || mark.is_queen());
    let tone = if attempt.shows_mistake_in(cell) {
        Tone::Wipeout
    } else if is_evidence || is_tested_against {
        Tone::Reason
    } else if diagram.wipeout == Some(square.row) && attempt.stage != Stage::Mistaken {
        Tone::Wipeout
    } else if is_crossed || diagram.changed.contains(&square) {
        Tone::Fresh
    } else if mark == Mark::Open {
        Tone::Open
    } else {
        Tone::Closed
    };
    Face {
        newest: diagram.newest == Some(square),
        has_cursor: attempt.has_cursor_on(cell),
        ..Face::new(mark, tone)
    }
}

fn draw_chip(
    surface: &mut Surface<'_>,
    attempt: &Attempt,
    cell: Cell,
    area: Rect,
    letters: Letters,
) {
    let theme = surface.theme;
    let value = attempt.shown_value(cell);
    let label = match (cell, attempt.part.form) {
        (Cell::Row(_), Form::Counts) => format!(" {value} "),
        (Cell::Row(row), _) => format!("row {}", letters.row(row)),
        (Cell::Arc(arc), _) => arc.name(letters),
        (_, form) => nothing_label(form).into(),
    };
    let is_mistake = attempt.shows_mistake_in(cell);
    let style = if is_mistake {
        theme.square(Tone::Wipeout, false, 0)
    } else if value > 0 {
        theme.square(Tone::Fresh, false, 0)
    } else {
        theme.square(Tone::Open, true, 0)
    };
    let end = surface.text(area.x + 1, area.y, &label, style);
    if attempt.has_cursor_on(cell) {
        surface.put(area.x, area.y, '[', theme.inverse(theme.strong()));
        surface.put(end, area.y, ']', theme.inverse(theme.strong()));
    } else if is_mistake && theme.is_mono() {
        surface.put(end, area.y, '!', theme.strong());
    }
}
