//! A lesson, slide by slide.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use self::LessonAction::*;
use super::practice::PracticeScreen;
use super::{PlayerScreen, Request, Screen, ScreenContext, ScreenEvent, searches_at};
use crate::moment::Moment;
use crate::teach::lesson::{Lesson, Slide};
use crate::tui::dialogs::{HelpContent, Prompt};
use crate::tui::input::Direction::{self, Back, Forward};
use crate::tui::input::{ClickTarget, Key};
use crate::tui::keys::{self, KeyHint, KeyTable, bind, bind_pair};
use crate::tui::theme::Theme;
use crate::tui::widgets::{MenuItem, ScreenHeader, Surface, frame, menu, wrap};

const MAX_TEXT_WIDTH: u16 = 96;
const MAX_PROSE_WIDTH: u16 = 68;
const TEXT_MARGIN: Margin = Margin::new(2, 0);
/// A long caption leaves the searches this many lines, and continues on further pages.
const MIN_SEARCH_LINES: u16 = 13;
const MIN_CAPTION_LINES: u16 = 2;
/// Captions of up to this many lines all get the same height, so that the boards do not move from
/// slide to slide.
const MAX_SHARED_CAPTION_LINES: u16 = 5;
/// The shared height is worked out for each frame, so at most this many slides are measured.
const MAX_SLIDES_MEASURED: usize = 100;

/// What a key does in a lesson.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum LessonAction {
    /// Go to the next or the previous page or slide.
    Turn(Direction),
    /// Go forward without being asked the slide's question.
    Skip,
    First,
    Last,
    AskSlideNumber,
    Contents,
    /// Go to the chapter that is selected in the contents.
    Choose,
    Explore,
    Practise,
    Leave,
}

const KEYS: KeyTable<LessonAction> = KeyTable {
    title: "In a lesson",
    bindings: &[
        bind("→ ↓ Space", &[Turn(Forward)], "the next slide").hint(0, "→", "next"),
        bind("← ↑ PgUp Backspace", &[Turn(Back)], "the slide before")
            .label("← ↑ PgUp")
            .hint(3, "←", "back"),
        bind("PgDn", &[Skip], "the next slide, without its question"),
        bind("Home End", &[First, Last], "the first, the last"),
        bind("c", &[Contents], "the contents").hint(2, "c", "contents"),
        bind(":", &[AskSlideNumber], "go to a slide by its number"),
        bind(
            "Enter",
            &[Explore],
            "explore this search, with all its keys",
        )
        .hint(3, "Enter", "explore"),
        bind("p", &[Practise], "practice").hint(9, "p", "practice"),
        bind("Esc", &[Leave], "to the picker").hint(4, "Esc", "picker"),
    ],
};

const CONTENTS: KeyTable<LessonAction> = KeyTable {
    title: "In the contents",
    bindings: &[
        bind_pair("↓ ↑", Turn, "down, up").hint(1, "↑↓", "move"),
        bind("Enter", &[Choose], "go there").hint(1, "Enter", "go there"),
        bind("Esc c", &[Contents], "close them").hint(1, "Esc", "close"),
    ],
};

/// A lesson, and the place that has been reached in it.
pub struct LessonScreen {
    lesson: Lesson,
    pub index: usize,
    /// The page that is showing, if the caption is too long for the window.
    page: usize,
    /// The slide's searches. None on a slide of text alone.
    pub searches: Option<Box<dyn PlayerScreen>>,
    /// The selected chapter, while the contents are open.
    contents_cursor: Option<usize>,
}

/// Where the parts of a slide go in a window.
struct SlideLayout {
    /// The searches, or the heading of a slide of text.
    searches: Rect,
    /// The caption's background.
    card: Rect,
    text: Rect,
    /// The caption's lines, page by page.
    pages: Vec<Vec<String>>,
}

impl LessonScreen {
    pub fn new(lesson: Lesson) -> Self {
        let mut screen = Self {
            lesson,
            index: 0,
            page: 0,
            searches: None,
            contents_cursor: None,
        };
        screen.show_slide(0);
        screen
    }

    /// Replaces the lesson after its file has changed, and stays on the same slide.
    pub fn reload(&mut self, lesson: Lesson) {
        self.lesson = lesson;
        self.show_slide(self.index);
    }

    fn slide(&self) -> &Slide {
        &self.lesson.slides()[self.index]
    }

    fn last_index(&self) -> usize {
        self.lesson.slides().len() - 1
    }

    fn show_slide(&mut self, index: usize) {
        self.index = index.min(self.last_index());
        self.page = 0;
        self.contents_cursor = None;
        self.searches = self.slide().moment.as_ref().map(searches_at);
        let parts = self.slide().parts;
        if let Some(searches) = &mut self.searches {
            searches.set_slide(Some(parts));
        }
    }

    /// The slides that start a chapter, or all if there are no chapters.
    fn chapters(&self) -> Vec<(usize, &Slide)> {
        let slides = self.lesson.slides().iter().enumerate();
        let has_chapters = slides.clone().any(|(_, slide)| slide.chapter.is_some());
        slides
            .filter(|(_, slide)| slide.chapter.is_some() || !has_chapters)
            .collect()
    }

    fn layout(&self, body: Rect, theme: Theme) -> SlideLayout {
        let is_text = self.searches.is_none();
        let max_width = if is_text {
            MAX_PROSE_WIDTH
        } else {
            MAX_TEXT_WIDTH
        };
        let column = body
            .inner(TEXT_MARGIN)
            .centered_horizontally(Length(max_width));
        let lines_of = |slide: &Slide| wrap(&theme.with_key_names(&slide.caption), column.width);
        let lines = lines_of(self.slide());
        let height_of = |lines: &[String]| u16::try_from(lines.len()).unwrap_or(u16::MAX);

        let (searches, card) = if is_text {
            // Its heading and a blank line go above.
            let block = body.centered_vertically(Length(height_of(&lines).saturating_add(2)));
            let [heading, text] = block.layout(&Layout::vertical([Length(2), Fill(1)]));
            (heading.intersection(column), text)
        } else {
            let measured = self.lesson.slides().iter().take(MAX_SLIDES_MEASURED);
            let heights = measured
                .filter(|slide| slide.moment.is_some())
                .map(|slide| height_of(&lines_of(slide)));
            let shared = heights.max().unwrap_or(0).min(MAX_SHARED_CAPTION_LINES);
            let max = body
                .height
                .saturating_sub(MIN_SEARCH_LINES)
                .max(MIN_CAPTION_LINES);
            let height = shared.max(height_of(&lines)).min(max);
            let [searches, card] = body.layout(&Layout::vertical([Fill(1), Length(height)]));
            (searches, card)
        };
        SlideLayout {
            searches,
            card,
            text: card.intersection(column),
            pages: lines
                .chunks(card.height.max(1).into())
                .map(<[String]>::to_vec)
                .collect(),
        }
    }

    /// Goes to the neighbouring page of the caption, or else to the neighbouring slide. If
    /// `may_ask` is set and the slide being left has a question, its quiz covers the new slide.
    fn turn(
        &mut self,
        direction: Direction,
        may_ask: bool,
        context: ScreenContext,
    ) -> Option<Request> {
        let pages = self.layout(context.body, context.theme).pages.len();
        // A larger window may have fewer pages than the one in which they were turned.
        let page = self.page.min(pages - 1);
        self.page = direction.move_index(page, pages);
        if self.page != page {
            return None;
        }
        let searches = self
            .searches
            .as_ref()
            .filter(|_| may_ask && self.slide().asks);
        let quiz = searches.and_then(|searches| searches.quiz().ok());
        let next = direction.move_index(self.index, self.lesson.slides().len());
        if next != self.index {
            self.show_slide(next);
        }
        quiz.map(Request::Push)
    }

    /// Hands the slide's searches to the user, and gives the slide a fresh copy.
    fn explore(&mut self) -> Option<Request> {
        let mut searches = self.searches.take()?;
        searches.set_slide(None);
        self.show_slide(self.index);
        Some(Request::Explore(searches))
    }

    fn draw_contents(&self, surface: &mut Surface, cursor: usize) {
        let item = |(index, slide): (usize, &Slide)| {
            let title = slide.chapter.as_deref().or(slide.heading.as_deref());
            let title = title.or(slide.caption.lines().next()).unwrap_or_default();
            let title: String = title.chars().take(MAX_PROSE_WIDTH.into()).collect();
            MenuItem::new("", format!("{:>3}  {title}", index + 1), "")
        };
        let items: Vec<MenuItem> = self.chapters().into_iter().map(item).collect();
        let area = frame::centred_box(surface, menu::width(&items), items.len() as u16);
        let inside = &mut frame::open_box(surface, area, "Contents");
        menu::draw(inside, &items, Some(cursor));
    }
}

impl Screen for LessonScreen {
    fn handle(&mut self, event: ScreenEvent, context: ScreenContext) -> Option<Request> {
        let table = self.contents_cursor.map_or(&KEYS, |_| &CONTENTS);
        let action = match event {
            ScreenEvent::Key(key) => match (keys::action(&[table], key), key) {
                (None, Key::Char(_))
                    if self.searches.is_some() && self.contents_cursor.is_none() =>
                {
                    return Some(Request::say(
                        "Press Enter first, to explore this search with all its keys.",
                    ));
                }
                (action, _) => action?,
            },
            ScreenEvent::Wheel(direction) => Turn(direction),
            ScreenEvent::Click(ClickTarget::Item(item)) if self.contents_cursor.is_some() => {
                self.contents_cursor = Some(item as usize);
                Choose
            }
            _ => return None,
        };
        match (action, self.contents_cursor) {
            (Turn(direction), Some(cursor)) => {
                self.contents_cursor = Some(direction.move_index(cursor, self.chapters().len()));
            }
            (Choose, cursor) => self.show_slide(self.chapters().get(cursor?)?.0),
            (Contents, Some(_)) => self.contents_cursor = None,
            (Contents, None) => {
                let chapters_begun = self
                    .chapters()
                    .partition_point(|&(index, _)| index <= self.index);
                self.contents_cursor = Some(chapters_begun.saturating_sub(1));
            }
            (Explore, _) if self.searches.is_some() => return self.explore(),
            (Turn(direction), _) => return self.turn(direction, direction == Forward, context),
            (Skip | Explore, _) => return self.turn(Forward, false, context),
            (Last, _) => self.show_slide(self.last_index()),
            (First, _) => self.show_slide(0),
            (AskSlideNumber, _) => {
                let slides = self.lesson.slides().len() as u64;
                return Some(Request::Ask(Prompt::slide(slides)));
            }
            (Practise, _) => {
                let mut slides = self.lesson.slides().iter();
                let moment = slides.find_map(|slide| slide.moment.as_ref());
                let letters = moment.map(Moment::letters).unwrap_or_default();
                return Some(PracticeScreen::default_round(letters, context.seed));
            }
            (Leave, _) => return Some(Request::Leave),
        }
        None
    }

    fn work(&mut self) -> bool {
        self.searches.as_mut().is_some_and(|screen| screen.work())
    }

    fn prepare(&mut self, context: ScreenContext) -> bool {
        let body = self.layout(context.body, context.theme).searches;
        (self.searches.as_mut())
            .is_some_and(|screen| screen.prepare(ScreenContext { body, ..context }))
    }

    fn draw(&self, surface: &mut Surface) {
        let theme = surface.theme;
        let layout = self.layout(surface.whole(), theme);
        let above = &mut surface.within(layout.searches);
        if let Some(searches) = &self.searches {
            searches.draw(above);
            surface.fill(layout.card, ' ', theme.card());
        } else {
            let heading = self.slide().heading.as_deref().unwrap_or_default();
            above.text(0, 0, heading, theme.pane(0).bold());
        }
        let text = &mut surface.within(layout.text);
        let page = &layout.pages[self.page.min(layout.pages.len() - 1)];
        for (line, y) in page.iter().zip(0..) {
            text.text(0, y, line, theme.strong().not_bold());
        }
        if let Some(cursor) = self.contents_cursor {
            self.draw_contents(surface, cursor);
        }
    }

    fn header(&self) -> ScreenHeader {
        let mut earlier = self.lesson.slides()[..=self.index].iter().rev();
        let chapter = earlier.find_map(|slide| slide.chapter.clone());
        let searches_header = self.searches.as_ref().map(|screen| screen.header());
        // The searches are "running" until they get to the slide's step.
        let state = match searches_header {
            None => Vec::new(),
            Some(header) if header.state.iter().any(|state| state == "running") => {
                vec!["searching…".into()]
            }
            Some(header) => [vec![header.title], header.details].concat(),
        };
        ScreenHeader {
            title: format!("Lesson {}/{}", self.index + 1, self.lesson.slides().len()),
            details: Vec::from_iter(chapter.or(self.lesson.title.clone())),
            state,
        }
    }

    /// The first hint says what `→` will do. On the last slide it offers practice instead.
    fn hints(&self, context: ScreenContext) -> Vec<KeyHint> {
        if self.contents_cursor.is_some() {
            return keys::hints(&[&CONTENTS]);
        }
        let mut hints = keys::hints(&[&KEYS]);
        hints.retain(|hint| hint.key != Key::Enter || self.searches.is_some());
        if self.page + 1 < self.layout(context.body, context.theme).pages.len() {
            hints[0].text = "the rest of the text";
        } else if self.slide().asks {
            hints[0].text = "answer a question";
        } else if self.index == self.last_index() {
            hints.retain(|hint| hint.key != Key::Char('p'));
            (hints[0].key, hints[0].label, hints[0].text) = (Key::Char('p'), "p", "practice");
        }
        hints
    }

    fn help_content(&self) -> HelpContent {
        let help_content = self.searches.as_ref().map(|screen| screen.help_content());
        let help_content = help_content.unwrap_or(HelpContent::new([], super::search::MARKS));
        help_content.with_sections([KEYS.section(), CONTENTS.section()])
    }

    fn go_to(&mut self, slide: u64) {
        self.show_slide(slide.saturating_sub(1) as usize);
    }
}
