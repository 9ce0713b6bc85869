//! The place that has been reached in a lesson.

use ratatui::layout::Rect;

use super::exhibit::Exhibit;
use super::layout::LessonLayout;
use crate::teach::lesson::{Lesson, Slide};
use crate::tui::keys::Direction;
use crate::tui::screens::stepper::Stepper;

pub struct Slideshow {
    lesson: Lesson,
    index: usize,
    /// Of a caption that is too long for the window.
    page: usize,
    exhibit: Exhibit,
}

impl Slideshow {
    pub fn new(lesson: Lesson) -> Self {
        Self {
            exhibit: Exhibit::of(&lesson.slides()[0].moment),
            lesson,
            index: 0,
            page: 0,
        }
    }

    pub fn title(&self) -> Option<&str> {
        self.lesson.title.as_deref()
    }

    /// `3/12`.
    pub fn place(&self) -> String {
        format!("{}/{}", self.index + 1, self.lesson.slides().len())
    }

    fn slide(&self) -> &Slide {
        &self.lesson.slides()[self.index]
    }

    fn last(&self) -> usize {
        self.lesson.slides().len() - 1
    }

    pub fn is_at_last(&self) -> bool {
        self.index == self.last()
    }

    pub(super) fn layout(&self, window: Rect) -> LessonLayout {
        LessonLayout::new(&self.slide().caption, self.search().least_window(), window)
    }

    /// A larger window may have fewer pages than the one in which they were turned.
    pub(super) fn page(&self, layout: &LessonLayout) -> usize {
        self.page.min(layout.pages.len() - 1)
    }

    fn show(&mut self, index: usize) {
        self.index = index;
        self.page = 0;
        self.exhibit = Exhibit::of(&self.slide().moment);
    }

    /// Goes to the neighbouring page of the caption, or else to the neighbouring slide.
    pub fn turn(&mut self, direction: Direction, window: Rect) {
        let layout = self.layout(window);
        let page = self.page(&layout);
        self.page = direction.nudge(page, layout.pages.len());
        let index = direction.nudge(self.index, self.lesson.slides().len());
        if self.page == page && index != self.index {
            self.show(index);
        }
    }

    pub fn go_to_extreme(&mut self, direction: Direction) {
        self.show(match direction {
            Direction::Forward => self.last(),
            Direction::Back => 0,
        });
    }

    /// Hands over the search on show, with the work that it has done, and sets it up afresh.
    pub fn take_exhibit(&mut self) -> Exhibit {
        let afresh = Exhibit::of(&self.slide().moment);
        std::mem::replace(&mut self.exhibit, afresh)
    }

    pub fn search(&self) -> &dyn Stepper {
        self.exhibit.stepper()
    }

    pub fn search_mut(&mut self) -> &mut dyn Stepper {
        self.exhibit.stepper_mut()
    }

    /// Keeps its place in a lesson whose file has changed.
    pub fn reload(&mut self, lesson: Lesson) {
        self.lesson = lesson;
        self.show(self.index.min(self.last()));
    }

    /// Does a little of the replaying that the screen needs. False if it has all of it.
    pub fn prepare(&mut self, window: Rect) -> bool {
        let for_search = self.layout(window).search;
        self.search_mut().prepare(for_search)
    }
}
