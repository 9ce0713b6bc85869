//! The header, the legend and the warnings of practice.

use super::diagram::face;
use crate::scene::Mark;
use crate::teach::exercise::Form;
use crate::tui::screens::practice::attempt::Stage;
use crate::tui::screens::practice::state::{Practice, Warning, score};
use crate::tui::theme::Tone;
use crate::tui::widgets::board::Face;
use crate::tui::widgets::legend::{self, Legend};
use crate::tui::widgets::margins::{Header, Remark};

pub fn headers(practice: &Practice) -> Vec<Header> {
    let header = |left: &[&str], right: &str| Header {
        left: left.iter().map(|&part| part.into()).collect(),
        right: vec![right.into()],
    };
    let Some(question) = practice.question() else {
        return vec![header(&["Practice", "your score"], "")];
    };
    if practice.round.is_none() {
        return vec![header(&["What happens next?"], "")];
    }
    let title = if practice.is_retrying {
        "Retry"
    } else {
        "Practice"
    };
    let place = format!(
        "question {} of {}",
        practice.number(),
        practice.pass_length()
    );
    let so_far = match &practice.first_tries(None)[..] {
        tries if tries.is_empty() || practice.is_retrying => String::new(),
        tries => format!("{} right", score(tries)),
    };
    let topic = question.topic.title().to_lowercase();
    vec![
        header(&[title, &place, &topic], &so_far),
        header(&[title, &place], &so_far),
        header(&[title, &place], ""),
    ]
}

/// The legend names what is on the board, and nothing else.
pub fn remark(practice: &Practice) -> Remark {
    let Some(attempt) = &practice.attempt else {
        return Remark::None;
    };
    let squares = attempt.part.board.size.squares();
    let faces: Vec<Face> = squares.map(|square| face(attempt, square)).collect();
    let has_tone = |tone: Tone| faces.iter().any(|face| face.tone == tone);
    let has_mark = |mark: Mark| faces.iter().any(|face| face.mark == mark);
    let has = |mark: Mark, tone: Tone| {
        faces
            .iter()
            .any(|face| face.mark == mark && face.tone == tone)
    };
    let is_crossing = attempt.part.form == Form::Squares && attempt.stage != Stage::Solved;
    let is_mistaken = attempt.stage == Stage::Mistaken;
    let is_explaining = attempt.is_explaining();
    let candidates = [
        (legend::MISTAKE, is_mistaken && !is_crossing),
        (
            legend::MISSED,
            is_mistaken && is_crossing && has(Mark::Open, Tone::Wipeout),
        ),
        (
            legend::OVERDONE,
            is_mistaken && is_crossing && has(Mark::Attacked, Tone::Wipeout),
        ),
        (legend::WIPEOUT, !is_mistaken && has_tone(Tone::Wipeout)),
        (legend::REASON, is_explaining && has_tone(Tone::Reason)),
        (legend::SUPPORT, !is_explaining && has_tone(Tone::Reason)),
        (legend::NEWEST, faces.iter().any(|face| face.newest)),
        (
            legend::CROSSED,
            is_crossing && has(Mark::Attacked, Tone::Fresh),
        ),
        (legend::LIFTED, has_mark(Mark::JustLifted)),
        (legend::JUMPED, has_mark(Mark::JumpedOver)),
        (legend::TRIED, has_mark(Mark::TakenBack)),
        (
            legend::GIVEN,
            has_mark(Mark::Given) || has_mark(Mark::GivenLater),
        ),
        (legend::ATTACKED, has(Mark::Attacked, Tone::Closed)),
        (legend::UNSUPPORTED.in_short(), has_mark(Mark::Unsupported)),
    ];
    let shown = candidates.into_iter().filter(|&(_, is_shown)| is_shown);
    Remark::Legend(Legend {
        entries: shown.map(|(entry, _)| entry).collect(),
        is_miniature: false,
    })
}

pub fn warning(practice: &Practice, warning: Warning) -> &'static str {
    let form = practice.attempt.as_ref().map(|attempt| attempt.part.form);
    match (warning, form) {
        (Warning::Leaving, _) => "The round is not over. Esc again leaves it.",
        (_, Some(Form::OneSquare | Form::OneRow)) => {
            "Move the cursor first, or press again to answer with it."
        }
        (_, Some(Form::Counts)) => "Every count is still 0. Enter again checks that answer.",
        _ => "Nothing is marked yet. Enter again checks that answer.",
    }
}
