//! What keys and clicks do in practice.

use std::time::Instant;

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect, Size};

use super::attempt::Stage;
use super::keys::{
    ALL, CHOOSING, COUNTING, LEAVING, MARKING, MISTAKEN, MOVING, PracticeAction, RETRYING, SCORED,
    SOLVED,
};
use super::layout::{self, PracticeLayout};
use super::state::{Practice, Warning, score};
use super::view;
use crate::teach::exercise::Form;
use crate::tui::keys::{self, Direction, HelpSection, Table};
use crate::tui::screens::screen::{Pointer, Request, Screen};
use crate::tui::widgets::margins::Margins;
use crate::tui::widgets::surface::Surface;

impl Screen for Practice {
    fn press(&mut self, key: KeyCode, window: Rect, _: Instant) -> Option<Request> {
        let action = keys::action(&tables(self), key)?;
        let is_hidden = self
            .attempt
            .as_ref()
            .is_some_and(|attempt| PracticeLayout::new(self, attempt, window).is_none());
        // Nobody should answer what they cannot see.
        if is_hidden && action != PracticeAction::Leave {
            return None;
        }
        act(self, action, window)
    }

    fn point(&mut self, pointer: Pointer, window: Rect, _: Instant) -> Option<Request> {
        let action = match pointer {
            Pointer::Click(at) => click(self, at, window)?,
            Pointer::Wheel(direction) => PracticeAction::Scroll(direction),
            Pointer::Drag(_) => return None,
        };
        act(self, action, window)
    }

    fn least_window(&self) -> Size {
        layout::least_window(self)
    }

    fn draw(&self, surface: &mut Surface<'_>) {
        view::draw(surface, self);
    }

    fn margins(&self, _: Rect) -> Margins {
        Margins {
            headers: view::headers(self),
            remark: view::remark(self),
            hints: keys::hints(&tables(self), |_| false),
        }
    }

    fn help(&self) -> Vec<HelpSection> {
        ALL.map(Table::help).into()
    }

    fn farewell(&self) -> Option<String> {
        let command = self.round.as_ref()?.command();
        let result = match &self.first_tries(None)[..] {
            [] => String::new(),
            tries => format!("Right at the first try: {}. ", score(tries)),
        };
        Some(format!("{result}To play that round again:\n{command}"))
    }
}

/// The tables in force, in order of precedence.
fn tables(practice: &Practice) -> Vec<&'static Table<PracticeAction>> {
    let mut tables = match &practice.attempt {
        None if practice.missed.is_empty() => vec![&SCORED],
        None => vec![&RETRYING, &SCORED],
        Some(attempt) => match (attempt.stage, attempt.part.form) {
            (Stage::Mistaken, _) => vec![&MOVING, &MISTAKEN],
            (Stage::Solved, _) => vec![&MOVING, &SOLVED],
            (_, Form::OneSquare | Form::OneRow) => vec![&MOVING, &CHOOSING],
            (_, Form::Squares | Form::Arcs) => vec![&MOVING, &MARKING],
            (_, Form::Counts) => vec![&MOVING, &COUNTING, &MARKING],
        },
    };
    tables.push(&LEAVING);
    tables
}

/// Moves the cursor, and returns what else the click is to do.
fn click(practice: &mut Practice, at: Position, window: Rect) -> Option<PracticeAction> {
    let Some(attempt) = &practice.attempt else {
        return view::offer_at(practice, at, window);
    };
    let layout = PracticeLayout::new(practice, attempt, window)?;
    if layout.button.contains(at) {
        return keys::action(&tables(practice), KeyCode::Enter);
    }
    let cell = layout.cell_at(attempt, at)?;
    let attempt = practice.attempt.as_mut()?;
    attempt.reachable().contains(&cell).then_some(())?;
    // A choice is marked at once, so a slip of the mouse must not be one.
    let is_second_click = attempt.has_moved && attempt.cursor == cell;
    attempt.point_at(cell);
    match attempt.stage {
        Stage::Answering if !attempt.part.form.takes_one() => Some(PracticeAction::Touch),
        Stage::Answering if is_second_click => Some(PracticeAction::HandIn),
        _ => None,
    }
}

fn act(practice: &mut Practice, action: PracticeAction, window: Rect) -> Option<Request> {
    let warned = practice.warning.take();
    if let Some(warning) = warning_for(practice, action).filter(|&own| Some(own) != warned) {
        practice.warning = Some(warning);
        return Some(Request::Say(view::warning(practice, warning).into()));
    }
    match action {
        PracticeAction::Across(direction) => practice.attempt.as_mut()?.move_across(direction),
        PracticeAction::Downward(direction) => practice.attempt.as_mut()?.move_down(direction),
        PracticeAction::Touch => {
            let refusal = practice.attempt.as_mut()?.touch().err()?;
            return Some(Request::Say(refusal.into()));
        }
        PracticeAction::Count(count) => practice.attempt.as_mut()?.set_count(count),
        PracticeAction::Nudge(direction) => practice.attempt.as_mut()?.nudge_count(direction),
        PracticeAction::HandIn => {
            let attempt = practice.attempt.as_mut()?;
            if attempt.part.form.takes_one() {
                attempt.answer.toggle(attempt.cursor);
            }
            practice.hand_in();
        }
        PracticeAction::NextMistake => practice.attempt.as_mut()?.point_at_next_mistake(),
        PracticeAction::Scroll(direction) => scroll(practice, direction, window)?,
        PracticeAction::GoOn => return go_on(practice),
        PracticeAction::Retry => practice.retry(),
        PracticeAction::NewRound => {
            return Some(Request::practice(&practice.round.as_ref()?.syllabus));
        }
        PracticeAction::Leave => return Some(Request::Leave),
    }
    None
}

fn warning_for(practice: &Practice, action: PracticeAction) -> Option<Warning> {
    let attempt = practice.attempt.as_ref()?;
    let is_untouched = match attempt.part.form.takes_one() {
        true => !attempt.has_moved,
        false => attempt.answer.is_empty(),
    };
    let has_progress = practice.round.is_some() && !practice.first_tries(None).is_empty();
    match action {
        PracticeAction::HandIn if is_untouched => Some(Warning::Unanswered),
        PracticeAction::Leave if has_progress => Some(Warning::Leaving),
        _ => None,
    }
}

fn go_on(practice: &mut Practice) -> Option<Request> {
    let attempt = practice.attempt.as_mut()?;
    if attempt.stage == Stage::Mistaken {
        attempt.enter(Stage::Solved);
    } else if practice.round.is_none() && practice.is_at_last_part() {
        return Some(Request::Leave);
    } else {
        practice.go_on();
    }
    None
}

fn scroll(practice: &mut Practice, direction: Direction, window: Rect) -> Option<()> {
    let overflow = view::overflow(practice, window)?;
    let attempt = practice.attempt.as_mut()?;
    attempt.scroll = direction.nudge(attempt.scroll.min(overflow), overflow + 1);
    Some(())
}
