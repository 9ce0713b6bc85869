//! The words beside the board: the question, and then the marking.

use ratatui::layout::Size;
use ratatui::style::Style;

use crate::teach::exercise::{Cell, Form, Question};
use crate::tui::screens::practice::attempt::{Attempt, Stage};
use crate::tui::screens::practice::state::Practice;
use crate::tui::theme::Theme;
use crate::tui::widgets::surface::Surface;
use crate::words::{counted, spaced_orders, wrapped};

/// Beside the one under the cursor. More would be a wall of text.
const OTHER_MISTAKES_TOLD: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Voice {
    Title,
    Plain,
    Stressed,
    Aside,
    Right,
    Wrong,
}

impl Voice {
    fn style(self, theme: Theme) -> Style {
        match self {
            Voice::Title => theme.pane(0).bold(),
            Voice::Plain => theme.text(),
            Voice::Stressed => theme.strong(),
            Voice::Aside => theme.quiet(),
            Voice::Right => theme.success(),
            Voice::Wrong => theme.alarm(),
        }
    }
}

/// A paragraph, or a line of one.
type Passage = (Voice, String);

pub fn draw(surface: &mut Surface<'_>, practice: &Practice, attempt: &Attempt) {
    let theme = surface.theme;
    let size = surface.whole().as_size();
    let overflow = overflow(practice, attempt, size);
    let scroll = attempt.scroll.min(overflow);
    let mut lines = lines(practice, attempt, size).split_off(scroll);
    if scroll < overflow {
        lines.truncate(usize::from(size.height) - 1);
        lines.push((Voice::Title, "… j shows more".into()));
    }
    for (y, (voice, line)) in (0..).zip(lines) {
        surface.text(0, y, &line, voice.style(theme));
    }
}

pub fn overflow(practice: &Practice, attempt: &Attempt, size: Size) -> usize {
    let lines = lines(practice, attempt, size).len();
    lines.saturating_sub(size.height.into())
}

/// Paragraphs are set apart as far as there is room.
fn lines(practice: &Practice, attempt: &Attempt, size: Size) -> Vec<Passage> {
    let paragraphs: Vec<Vec<Passage>> = (paragraphs(practice, attempt).into_iter())
        .filter(|(_, text)| !text.is_empty())
        .map(|(voice, text)| {
            let lines = wrapped(&text, size.width.into()).into_iter();
            lines.map(|line| (voice, line)).collect()
        })
        .collect();
    let spaced = paragraphs.join(&(Voice::Plain, String::new()));
    match spaced.len() <= size.height.into() {
        true => spaced,
        false => paragraphs.concat(),
    }
}

fn paragraphs(practice: &Practice, attempt: &Attempt) -> Vec<Passage> {
    match attempt.stage {
        Stage::Answering => asking(practice, attempt),
        Stage::Mistaken => faulting(attempt),
        Stage::Solved => solving(attempt),
    }
}

fn asking(practice: &Practice, attempt: &Attempt) -> Vec<Passage> {
    let part = &attempt.part;
    let strategy = practice.question().map(|own| own.solver().strategy());
    let title = strategy.map(|own| own.algorithm.title().to_owned() + &spaced_orders(own));
    let setting: Vec<&str> = (part.recap.iter().chain(&part.setting))
        .map(String::as_str)
        .collect();
    let reminder = practice
        .question()
        .filter(|_| practice.part_number == 0)
        .map(Question::reminder);
    let advice = match part.form {
        Form::OneSquare | Form::OneRow => "Move there, and press Enter.",
        Form::Squares => "Space crosses out a square.",
        Form::Arcs => "Space marks an arc.",
        Form::Counts => "Type each row's count. Space does rough work on the board.",
    };
    vec![
        (Voice::Title, title.unwrap_or_default()),
        (Voice::Plain, setting.join(" ")),
        (Voice::Stressed, part.prompt.clone()),
        (Voice::Aside, advice.into()),
        (Voice::Aside, reminder.unwrap_or_default()),
    ]
}

fn reason(attempt: &Attempt, cell: Cell) -> String {
    let entry = attempt.part.entry(cell);
    match (entry, cell) {
        (Some(entry), _) => entry.reason.clone(),
        (None, Cell::Square(square)) if attempt.part.board.mark(square).is_ruled_out() => {
            "That square was pruned before this question.".into()
        }
        (None, _) => String::new(),
    }
}

fn faulting(attempt: &Attempt) -> Vec<Passage> {
    let heading = match attempt.part.form.takes_one() {
        true => "Not that one.".into(),
        false => format!("Not quite: {}.", counted(attempt.mistakes.len(), "mistake")),
    };
    let asked = attempt.asked_cell();
    let mut paragraphs = vec![
        (Voice::Wrong, heading),
        (Voice::Stressed, reason(attempt, asked)),
    ];
    let later = attempt.mistakes.iter().filter(|&&cell| cell > asked);
    let earlier = attempt.mistakes.iter().filter(|&&cell| cell < asked);
    let others: Vec<String> = later
        .chain(earlier)
        .map(|&cell| reason(attempt, cell))
        .collect();
    let untold = others.len().saturating_sub(OTHER_MISTAKES_TOLD);
    let told = others.into_iter().take(OTHER_MISTAKES_TOLD);
    paragraphs.extend(told.map(|text| (Voice::Plain, text)));
    if untold > 0 {
        paragraphs.push((Voice::Aside, format!("Tab explains {untold} more.")));
    }
    paragraphs
}

fn solving(attempt: &Attempt) -> Vec<Passage> {
    let heading = match attempt.mistakes.is_empty() {
        true => (Voice::Right, "Right!".into()),
        false => (Voice::Title, "The right answer".into()),
    };
    let mut working = attempt.part.working.clone();
    if attempt.is_explaining() {
        let reason = reason(attempt, attempt.asked_cell());
        working.retain(|sentence| *sentence != reason);
        working.insert(0, reason);
    }
    let voices = [Voice::Stressed]
        .into_iter()
        .chain(std::iter::repeat(Voice::Plain));
    let mut paragraphs = vec![heading];
    paragraphs.extend(voices.zip(working));
    if attempt.part.form != Form::OneRow && !attempt.is_explaining() {
        paragraphs.push((Voice::Aside, "Move the cursor to ask why.".into()));
    }
    paragraphs
}

pub fn draw_button(surface: &mut Surface<'_>, practice: &Practice, attempt: &Attempt) {
    let is_last_question = practice.number() == practice.pass_length();
    let label = match attempt.stage {
        Stage::Answering if attempt.part.form.takes_one() => "answer",
        Stage::Answering => "check",
        Stage::Mistaken => "put it right",
        Stage::Solved if !practice.is_at_last_part() => "second part",
        Stage::Solved if practice.round.is_none() => "back to the search",
        Stage::Solved if is_last_question => "your score",
        Stage::Solved => "next question",
    };
    surface.text(0, 0, &format!(" Enter: {label} "), surface.theme.selected());
}
