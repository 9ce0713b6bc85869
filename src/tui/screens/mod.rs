//! The screens, what the app asks of them, and what they may ask of the app.

pub mod free_play;
pub mod lesson;
pub mod local;
pub mod picker;
pub mod player;
pub mod practice;
pub mod search;

use std::time::Duration;

use queens::board::Problem;
use ratatui::layout::{Rect, Size};

use self::local::LocalScreen;
use self::player::PlayControl;
use self::search::SearchScreen;
use super::dialogs::{HelpContent, Prompt};
use super::input::{ClickTarget, Direction, Key};
use super::keys::KeyHint;
use super::theme::Theme;
use super::widgets::{ScreenHeader, Surface};
use crate::moment::Moment;
use crate::report::HandIn;
use crate::teach::lesson::SlideParts;

/// What the user did to a screen.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScreenEvent {
    Key(Key),
    Click(ClickTarget),
    Drag(ClickTarget),
    Wheel(Direction),
}

/// What the app tells a screen along with an event.
#[derive(Debug, Clone, Copy)]
pub struct ScreenContext {
    /// The area that the screen is drawn in, between the header and the footer.
    pub body: Rect,
    pub theme: Theme,
    /// The time since the app started.
    pub now: Duration,
    /// A new random seed for each event.
    pub seed: u64,
}

/// What a screen asks the app to do.
pub enum Request {
    /// Show this message over the footer.
    Say(String),
    /// Open this prompt.
    Ask(Prompt),
    /// Cover this screen with another.
    Push(Box<dyn Screen>),
    /// Close the screen that was pushed. If none was, go to the picker, or from the picker back to
    /// the searches.
    Leave,
    /// Start two systematic searches of this problem.
    Search(Problem),
    /// Start two local searches of this problem.
    LocalSearch(Problem),
    /// Go to the lesson.
    Lesson,
    /// Open a slide's searches as a screen of their own, on which every key works.
    Explore(Box<dyn PlayerScreen>),
    /// Ask for a caption, and save the present moment into a lesson.
    SaveMoment,
    /// Ask for confirmation, and write this report.
    Export(Box<HandIn>),
}

impl Request {
    pub fn say(text: impl Into<String>) -> Self {
        Request::Say(text.into())
    }
}

/// What fills the window between its header and its footer.
pub trait Screen {
    /// Reacts to a key or to the mouse. Anything slow must be left for [`Screen::work`].
    fn handle(&mut self, event: ScreenEvent, context: ScreenContext) -> Option<Request>;
    fn draw(&self, surface: &mut Surface);
    fn header(&self) -> ScreenHeader;
    /// The keys to show in the footer.
    fn hints(&self, context: ScreenContext) -> Vec<KeyHint>;
    fn help_content(&self) -> HelpContent;

    /// The smallest window that it can be drawn in.
    fn min_window(&self) -> Size {
        Size::new(40, 14)
    }

    /// Does a *slice* of slow work, such as a jump to a distant step: so little that keys are not
    /// kept waiting. False if there is none.
    fn work(&mut self) -> bool {
        false
    }

    /// Does a slice of the replaying that the next frame needs. False if there is none.
    fn prepare(&mut self, _context: ScreenContext) -> bool {
        false
    }

    /// Its playback controls, if it shows searches that can be played.
    fn play_control(&mut self) -> Option<&mut dyn PlayControl> {
        None
    }

    /// Takes a number that was typed at the screen's prompt.
    fn go_to(&mut self, _number: u64) {}

    /// The command that opens it, if it is pushed over another screen and has one. The app works
    /// out the commands of the picker, the lesson and the searches itself.
    fn command(&self) -> Option<String> {
        None
    }

    /// What to print once the program has quit from this screen.
    fn exit_message(&self) -> Option<String> {
        None
    }
}

/// A screen of two searches side by side, systematic or local.
pub trait PlayerScreen: Screen + std::any::Any {
    /// Its settings, steps and view, from which [`searches_at`] opens it again.
    fn moment(&self) -> Moment;

    /// Makes it a slide that shows only `parts`. `None` makes it an ordinary screen again.
    fn set_slide(&mut self, parts: Option<SlideParts>);

    /// The screen that asks what happens next. Fails with the reason why there is none.
    fn quiz(&self) -> Result<Box<dyn Screen>, &'static str>;
}

/// The screen of `moment`. Its searches get to their steps as [`Screen::work`] is called.
pub fn searches_at(moment: &Moment) -> Box<dyn PlayerScreen> {
    match moment {
        Moment::Systematic(moment) => Box::new(SearchScreen::at(moment)),
        Moment::Local(moment) => Box::new(LocalScreen::at(moment)),
    }
}
