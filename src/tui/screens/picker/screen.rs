//! What keys and clicks do in the picker, and its margins.

use std::time::Instant;

use crossterm::event::KeyCode;
use queens::board::Problem;
use ratatui::layout::{Rect, Size};

use super::keys::{KEYS, PickerAction};
use super::layout::{self, PickerLayout};
use super::state::Picker;
use super::view;
use crate::teach::exercise::Syllabus;
use crate::teach::free_play::{Aid, Setup};
use crate::tui::keys::{self, HelpSection};
use crate::tui::screens::screen::{Activity, Pointer, Request, Screen};
use crate::tui::widgets::margins::{Header, Margins, Remark};
use crate::tui::widgets::surface::Surface;

fn act(picker: &mut Picker, action: PickerAction) -> Option<Request> {
    match action {
        PickerAction::Across(direction) => picker.move_across(direction),
        PickerAction::Downward(direction) => picker.move_down(direction),
        PickerAction::Resize(direction) => return picker.resize(direction).err().map(Request::Say),
        PickerAction::Pin => return picker.toggle_pin().err().map(Request::Say),
        PickerAction::Start => {
            return Some(picker.problem().map_or_else(Request::Say, Request::Search));
        }
        PickerAction::WholeBoard => return Some(Request::Search(Problem::new(picker.size()))),
        PickerAction::Lesson => return Some(Request::Lesson),
        PickerAction::FreePlay => {
            return Some(free_play(picker).map_or_else(Request::Say, Request::Open));
        }
        PickerAction::Practice => {
            let letters = picker.letters;
            return Some(Request::practice(&Syllabus {
                letters,
                ..Syllabus::default()
            }));
        }
        PickerAction::LocalSearch => {
            return Some(local_problem(picker).map_or_else(Request::Say, Request::LocalSearch));
        }
        PickerAction::Leave => return picker.can_leave.then_some(Request::Leave),
    }
    None
}

/// The picker's queens are given, as they are for a search.
fn free_play(picker: &Picker) -> Result<Activity, String> {
    Ok(Activity::FreePlay(Box::new(Setup {
        start: picker.problem()?,
        letters: picker.letters,
        aid: Aid::ForwardChecking,
    })))
}

/// The picker always has a first queen, so she is given only beside queens that were pinned.
fn local_problem(picker: &Picker) -> Result<Problem, String> {
    match picker.queens().any(|queen| queen.row.index() > 0) {
        true => picker.problem(),
        false => Ok(Problem::new(picker.size())),
    }
}

impl Screen for Picker {
    fn press(&mut self, key: KeyCode, _: Rect, _: Instant) -> Option<Request> {
        act(self, keys::action(&[&KEYS], key)?)
    }

    fn point(&mut self, pointer: Pointer, window: Rect, _: Instant) -> Option<Request> {
        let Pointer::Click(at) = pointer else {
            return None;
        };
        let square = PickerLayout::new(self, window).board.square_at(at)?;
        if self.first() == Some(square) {
            return act(self, PickerAction::Start);
        }
        self.point_at(square);
        if square.row.index() > 0 {
            act(self, PickerAction::Pin)
        } else {
            None
        }
    }

    fn least_window(&self) -> Size {
        layout::least_window(self)
    }

    fn draw(&self, surface: &mut Surface<'_>) {
        let layout = PickerLayout::new(self, surface.whole());
        view::draw(surface, self, &layout);
    }

    fn margins(&self, window: Rect) -> Margins {
        let task = if self.is_full() {
            "every row has its queen"
        } else {
            "choose the first queen"
        };
        let left = vec![self.size().to_string(), task.into()];
        let has_text = PickerLayout::new(self, window).text.is_some();
        Margins {
            headers: vec![Header {
                left,
                right: Vec::new(),
            }],
            remark: if self.can_leave {
                Remark::Aside("Esc returns to the search.".into())
            } else if has_text {
                Remark::None
            } else {
                Remark::Aside(self.offer.wording().into())
            },
            hints: keys::hints(&[&KEYS], |_| false),
        }
    }

    fn help(&self) -> Vec<HelpSection> {
        vec![KEYS.help()]
    }
}
