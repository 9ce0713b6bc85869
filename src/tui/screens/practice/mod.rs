//! Practice: a round of questions and its score, or a single quiz question about a search.
//!
//! `attempt.rs` is the answer that is being given, and `view.rs` draws it.

mod attempt;
mod view;

use queens::board::Letters;
use ratatui::layout::Size;

use self::PracticeAction::*;
use self::attempt::{AnswerAttempt, AttemptStage};
use super::{Request, Screen, ScreenContext, ScreenEvent};
use crate::teach::exercise::{
    AnswerCell, AnswerForm, ExerciseOptions, Question, QuestionPart, Round, Topic,
};
use crate::tui::dialogs::HelpContent;
use crate::tui::input::{Arrow, ClickTarget, Direction};
use crate::tui::keys::{self, KeyHint, KeyTable, bind, bind_arrows, bind_numbered, bind_pair};
use crate::tui::widgets::{ScreenHeader, Surface};

/// Why a key must be pressed a second time before it acts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    /// It would hand in an answer that has not been touched.
    Unanswered,
    /// It would abandon a round that has been begun.
    Leaving,
}

/// The screen that asks questions. A *pass* goes through all of them, or on a retry through those
/// that were missed.
pub struct PracticeScreen {
    /// None for a single question about a search.
    pub round: Option<Round>,
    pub letters: Letters,
    questions: Vec<Question>,
    /// For each question that has been answered, whether its first try was right.
    first_tries: Vec<bool>,
    /// The indices of the questions in this pass.
    pass: Vec<usize>,
    /// The index into `pass` of the question that is showing.
    pass_index: usize,
    /// The indices of the questions that were missed in this pass.
    pub missed: Vec<usize>,
    pub is_retrying: bool,
    /// The parts of the question that is showing.
    pub parts: Vec<QuestionPart>,
    pub part_index: usize,
    /// The answer to the part that is showing. None once the pass is over.
    pub attempt: Option<AnswerAttempt>,
    /// Set if the last key was held back, so that pressing it again confirms it.
    confirmation: Option<Confirmation>,
}

impl PracticeScreen {
    /// Asks the app to open a round with the default topics and algorithms.
    pub fn default_round(letters: Letters, seed: u64) -> Request {
        let options = ExerciseOptions {
            letters,
            ..ExerciseOptions::default()
        };
        let practice = Self::from_seed(&options, seed);
        practice.map_or_else(Request::Say, |practice| Request::Push(Box::new(practice)))
    }

    /// The random round of `seed`, or a sentence that says why there is none.
    fn from_seed(options: &ExerciseOptions, seed: u64) -> Result<Self, String> {
        let round = options.round(seed).map(Self::of_round);
        round.map_err(|error| format!("No round could be made: {error}."))
    }

    pub fn of_round(round: Round) -> Self {
        Self {
            round: Some(round.clone()),
            ..Self::new(round.questions, round.options.letters)
        }
    }

    pub fn new(questions: Vec<Question>, letters: Letters) -> Self {
        let mut practice = Self {
            round: None,
            letters,
            pass: (0..questions.len()).collect(),
            questions,
            first_tries: Vec::new(),
            pass_index: 0,
            missed: Vec::new(),
            is_retrying: false,
            parts: Vec::new(),
            part_index: 0,
            attempt: None,
            confirmation: None,
        };
        practice.open_question();
        practice
    }

    pub fn question(&self) -> Option<&Question> {
        self.pass
            .get(self.pass_index)
            .map(|&index| &self.questions[index])
    }

    /// Which question of the pass is showing, from 1.
    pub fn number(&self) -> usize {
        self.pass_index + 1
    }

    pub fn pass_length(&self) -> usize {
        self.pass.len()
    }

    fn open_question(&mut self) {
        let parts = self
            .question()
            .map(|question| question.parts_in_turn(self.letters));
        self.parts = parts.unwrap_or_default();
        self.open_part(0);
    }

    fn open_part(&mut self, index: usize) {
        self.part_index = index;
        self.attempt = self.parts.get(index).cloned().map(AnswerAttempt::new);
    }

    /// Checks the answer. A question is missed if any of its parts is.
    pub fn hand_in(&mut self) {
        let Some(attempt) = &mut self.attempt else {
            return;
        };
        if attempt.part.form.takes_one() {
            attempt.answer.toggle(attempt.cursor);
        }
        let index = self.pass[self.pass_index];
        if !attempt.hand_in() && !self.missed.contains(&index) {
            self.missed.push(index);
        }
        if !self.is_retrying && self.is_at_last_part() {
            self.first_tries.push(!self.missed.contains(&index));
        }
    }

    pub fn is_at_last_part(&self) -> bool {
        self.part_index + 1 >= self.parts.len()
    }

    /// Goes to the next part, or the next question, or the score.
    fn go_on(&mut self) {
        if self.is_at_last_part() {
            self.pass_index += 1;
            self.open_question();
        } else {
            self.open_part(self.part_index + 1);
        }
    }

    /// Asks again what was missed. The score stays that of the first tries.
    pub fn retry(&mut self) {
        self.pass = std::mem::take(&mut self.missed);
        self.pass_index = 0;
        self.is_retrying = true;
        self.open_question();
    }

    /// Whether each first try was right, for one topic or for all.
    pub fn first_tries(&self, topic: Option<Topic>) -> Vec<bool> {
        (self.questions.iter().zip(&self.first_tries))
            .filter(|(question, _)| topic.is_none_or(|topic| question.topic == topic))
            .map(|(_, &is_right)| is_right)
            .collect()
    }
}

/// `7 of 10`: how many of `tries` were right.
pub fn score(tries: &[bool]) -> String {
    let right = tries.iter().filter(|&&is_right| is_right).count();
    format!("{right} of {}", tries.len())
}

const MIN_BODY: Size = Size::new(50, 14);

/// What a key does in practice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum PracticeAction {
    Move(Arrow),
    /// Mark or unmark what is under the cursor.
    Toggle,
    Count(usize),
    /// Add one to a row's count, or take one away.
    Adjust(Direction),
    HandIn,
    NextMistake,
    Scroll(Direction),
    GoOn,
    Retry,
    NewRound,
    Leave,
}

const MOVING: KeyTable<PracticeAction> = KeyTable {
    title: "In a question",
    bindings: &[
        bind_arrows(Move, 1, "move the cursor"),
        bind_pair("j k PgDn PgUp", Scroll, "scroll the text").label("j k"),
    ],
};

const CHOOSING: KeyTable<PracticeAction> = KeyTable {
    title: "Choosing one",
    bindings: &[bind("Enter Space", &[HandIn], "answer with it").hint(1, "Enter", "answer")],
};

const MARKING: KeyTable<PracticeAction> = KeyTable {
    title: "Marking several",
    bindings: &[
        bind("Space", &[Toggle], "mark it, or unmark it").hint(1, "Space", "mark"),
        bind("Enter", &[HandIn], "check the answer").hint(1, "Enter", "check"),
    ],
};

const COUNTING: KeyTable<PracticeAction> = KeyTable {
    title: "Counting",
    bindings: &[
        bind("Backspace", &[Count(0)], ""),
        bind_numbered("0 1 2 3 4 5 6 7 8 9", Count, "this row's count")
            .label("0-9")
            .hint(1, "0-9", "count"),
        bind_pair("+ - =", Adjust, "one more, one fewer")
            .label("+ -")
            .hint(4, "+-", "by one"),
    ],
};

const MISTAKEN: KeyTable<PracticeAction> = KeyTable {
    title: "After a mistake",
    bindings: &[
        bind("Tab", &[NextMistake], "explain the next mistake").hint(2, "Tab", "next mistake"),
        bind("Enter Space", &[GoOn], "put it right").hint(1, "Enter", "put it right"),
    ],
};

const SOLVED: KeyTable<PracticeAction> = KeyTable {
    title: "At the right answer",
    bindings: &[bind("Enter Space", &[GoOn], "go on").hint(1, "Enter", "go on")],
};

const SCORED: KeyTable<PracticeAction> = KeyTable {
    title: "At the score",
    bindings: &[
        bind("r", &[Retry], "retry what was missed"),
        bind("p", &[NewRound], "a new round").hint(1, "p", "new round"),
    ],
};

const LEAVING: KeyTable<PracticeAction> = KeyTable {
    title: "At any time",
    bindings: &[bind("Esc", &[Leave], "leave").hint(3, "Esc", "leave")],
};

const SKIPPING: KeyTable<PracticeAction> = KeyTable {
    title: "At any time",
    bindings: &[bind("Esc", &[Leave], "skip the question").hint(3, "Esc", "skip")],
};

// What keys and clicks do.
impl PracticeScreen {
    /// The tables in force, in order of precedence.
    fn tables(&self) -> Vec<&'static KeyTable<PracticeAction>> {
        let Some(attempt) = &self.attempt else {
            return vec![&SCORED, &LEAVING];
        };
        let answering: &[_] = match (attempt.stage, attempt.part.form) {
            (AttemptStage::Mistaken, _) => &[&MISTAKEN],
            (AttemptStage::Solved, _) => &[&SOLVED],
            (_, AnswerForm::OneSquare | AnswerForm::OneRow) => &[&CHOOSING],
            (_, AnswerForm::Squares | AnswerForm::Arcs) => &[&MARKING],
            (_, AnswerForm::Counts) => &[&COUNTING, &MARKING],
        };
        [&[&MOVING], answering, &[self.leaving_keys()]].concat()
    }

    /// A question with no round is asked by a lesson or a search, which goes on after it.
    fn leaving_keys(&self) -> &'static KeyTable<PracticeAction> {
        if self.round.is_some() {
            &LEAVING
        } else {
            &SKIPPING
        }
    }

    /// Moves the cursor, and returns what else the click is to do.
    fn click(&mut self, target: ClickTarget) -> Option<PracticeAction> {
        let attempt = self.attempt.as_mut()?;
        let cell = match (target, attempt.part.form) {
            (ClickTarget::Square(_, square), AnswerForm::OneRow) => AnswerCell::Row(square.row),
            (ClickTarget::Square(_, square), _) => AnswerCell::Square(square),
            (ClickTarget::Item(entry), _) => attempt.part.cells.get(entry as usize)?.cell,
            _ => return None,
        };
        if !attempt.reachable().contains(&cell) {
            return None;
        }
        // Choosing hands the answer in, so it takes two clicks: a slip of the mouse must not count.
        let is_second_click = attempt.has_moved && attempt.cursor == cell;
        attempt.point_at(cell);
        match attempt.stage {
            AttemptStage::Answering if !attempt.part.form.takes_one() => Some(Toggle),
            AttemptStage::Answering if is_second_click => Some(HandIn),
            _ => None,
        }
    }

    fn act(&mut self, action: PracticeAction, context: ScreenContext) -> Option<Request> {
        let is_quiz_over = self.round.is_none() && self.is_at_last_part();
        match (action, &mut self.attempt) {
            (Move(arrow), Some(attempt)) => attempt.move_cursor(arrow),
            (Toggle, Some(attempt)) => return attempt.toggle().err().map(Request::say),
            (Count(count), Some(attempt)) => attempt.set_count(count),
            (Adjust(direction), Some(attempt)) => attempt.adjust_count(direction),
            (NextMistake, Some(attempt)) => attempt.point_at_next_mistake(),
            (Scroll(direction), Some(attempt)) => attempt.scroll.shift(direction, 1),
            (HandIn, _) => self.hand_in(),
            (GoOn, Some(attempt)) if attempt.stage == AttemptStage::Mistaken => {
                attempt.enter(AttemptStage::Solved)
            }
            (GoOn, _) if !is_quiz_over => self.go_on(),
            (GoOn | Leave, _) => return Some(Request::Leave),
            (Retry, _) if !self.missed.is_empty() => self.retry(),
            (NewRound, _) => match Self::from_seed(&self.round.as_ref()?.options, context.seed) {
                Ok(practice) => *self = practice,
                Err(reason) => return Some(Request::Say(reason)),
            },
            _ => {}
        }
        None
    }

    /// Why `action` must be confirmed, if it must, and the sentence that says so.
    fn confirmation_for(&self, action: PracticeAction) -> Option<(Confirmation, &'static str)> {
        let attempt = self.attempt.as_ref()?;
        let has_progress = self.round.is_some() && !self.first_tries(None).is_empty();
        if action == Leave && has_progress {
            let text = "The round is not over. Esc again leaves it.";
            return Some((Confirmation::Leaving, text));
        }
        let form = attempt.part.form;
        let is_untouched = match form.takes_one() {
            true => !attempt.has_moved,
            false => attempt.answer.is_empty(),
        };
        let text = match form {
            _ if form.takes_one() => "Move the cursor first, or press again to answer with it.",
            AnswerForm::Counts => "Every count is still 0. Enter again checks that answer.",
            _ => "Nothing is marked yet. Enter again checks that answer.",
        };
        (action == HandIn && is_untouched).then_some((Confirmation::Unanswered, text))
    }
}

impl Screen for PracticeScreen {
    fn handle(&mut self, event: ScreenEvent, context: ScreenContext) -> Option<Request> {
        let action = match event {
            ScreenEvent::Key(key) => keys::action(&self.tables(), key)?,
            ScreenEvent::Click(target) => self.click(target)?,
            ScreenEvent::Wheel(direction) => Scroll(direction),
            ScreenEvent::Drag(_) => return None,
        };
        // While the window is too small to show the question, keys must not answer it.
        let is_hidden =
            context.body.width < MIN_BODY.width || context.body.height < MIN_BODY.height;
        if is_hidden && action != Leave {
            return None;
        }
        let confirmed = self.confirmation.take();
        match self.confirmation_for(action) {
            Some((confirmation, text)) if Some(confirmation) != confirmed => {
                self.confirmation = Some(confirmation);
                Some(Request::say(text))
            }
            _ => self.act(action, context),
        }
    }

    fn draw(&self, surface: &mut Surface) {
        match &self.attempt {
            Some(attempt) => view::draw_question(surface, self, attempt),
            None => view::draw_summary(surface, self),
        }
    }

    fn header(&self) -> ScreenHeader {
        let title = match (&self.round, self.is_retrying) {
            (None, _) => "What happens next?",
            (_, true) => "Retry",
            (_, false) => "Practice",
        };
        let details = match self.question() {
            None => vec!["your score".into()],
            Some(_) if self.round.is_none() => Vec::new(),
            Some(question) => vec![
                format!("question {} of {}", self.number(), self.pass_length()),
                question.topic.title().to_lowercase(),
            ],
        };
        let tries = self.first_tries(None);
        let is_scoring = self.round.is_some() && self.attempt.is_some() && !self.is_retrying;
        let so_far = (is_scoring && !tries.is_empty()).then(|| format!("{} right", score(&tries)));
        ScreenHeader {
            title: title.into(),
            details,
            state: Vec::from_iter(so_far),
        }
    }

    fn hints(&self, _: ScreenContext) -> Vec<KeyHint> {
        keys::hints(&self.tables())
    }

    fn help_content(&self) -> HelpContent {
        let mut tables = vec![&MOVING, &CHOOSING, &MARKING, &COUNTING, &MISTAKEN, &SOLVED];
        tables.extend(self.round.as_ref().map(|_| &SCORED));
        tables.push(self.leaving_keys());
        HelpContent::new(tables.into_iter().map(KeyTable::section), view::MARKS)
    }

    fn min_window(&self) -> Size {
        Size::new(MIN_BODY.width, MIN_BODY.height + 2)
    }

    fn command(&self) -> Option<String> {
        Some(self.round.as_ref()?.command())
    }

    fn exit_message(&self) -> Option<String> {
        let command = self.command()?;
        let result = match &self.first_tries(None)[..] {
            [] => String::new(),
            tries => format!("Right at the first try: {}. ", score(tries)),
        };
        Some(format!("{result}To play that round again:\n{command}"))
    }
}
