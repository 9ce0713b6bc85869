//! What the app asks of a screen, and what a screen may ask of the app.

use std::time::Instant;

use crossterm::event::KeyCode;
use queens::board::{Letters, Problem};
use ratatui::layout::{Position, Rect, Size};

use crate::environment::draw_seed;
use crate::report::HandIn;
use crate::teach::exercise::{Question, Round, Syllabus};
use crate::teach::free_play::Setup;
use crate::tui::keys::{Direction, HelpSection};
use crate::tui::widgets::margins::Margins;
use crate::tui::widgets::surface::Surface;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Click(Position),
    Drag(Position),
    Wheel(Direction),
}

/// A screen that covers the picker and the search until it is left, and what it starts from.
#[derive(Debug, Clone)]
pub enum Activity {
    FreePlay(Box<Setup>),
    Practice(Box<Round>),
    WhatNext(Box<Question>, Letters),
}

#[derive(Debug)]
pub enum Request {
    /// Tell the user this.
    Say(String),
    Search(Problem),
    /// Show two local searches.
    LocalSearch(Problem),
    /// Go to the screen that this one was reached from.
    Leave,
    Export(Box<HandIn>),
    /// Ask which step to go to.
    AskStep,
    /// Add the search's moment to a lesson.
    SaveMoment,
    /// Show the lesson.
    Lesson,
    /// Leave the lesson for its search.
    Explore,
    Open(Activity),
}

impl Request {
    /// For a round of new questions.
    pub fn practice(syllabus: &Syllabus) -> Self {
        match syllabus.round(draw_seed()) {
            Ok(round) => Request::Open(Activity::Practice(Box::new(round))),
            Err(error) => Request::Say(format!("No round could be made: {error}.")),
        }
    }
}

pub trait Screen {
    fn press(&mut self, key: KeyCode, window: Rect, now: Instant) -> Option<Request>;
    fn point(&mut self, pointer: Pointer, window: Rect, now: Instant) -> Option<Request>;

    /// In a smaller window, neither the screen nor its margins are drawn.
    fn least_window(&self) -> Size;
    /// Draws between the margins of the surface, which is the whole window.
    fn draw(&self, surface: &mut Surface<'_>);
    fn margins(&self, window: Rect) -> Margins;
    fn help(&self) -> Vec<HelpSection>;

    /// Does a millisecond's work at most. False if there is none to do.
    fn work(&mut self) -> bool {
        false
    }

    /// What to print once the program has quit from this screen.
    fn farewell(&self) -> Option<String> {
        None
    }
}
