//! The end of a round: the first tries by topic, and what can be done next.

use ratatui::layout::{Position, Rect};

use crate::teach::exercise::Topic;
use crate::tui::screens::practice::keys::PracticeAction;
use crate::tui::screens::practice::state::{Practice, score};
use crate::tui::widgets::margins;
use crate::tui::widgets::surface::Surface;
use crate::words::counted;

const WIDTH: u16 = 48;
const HEIGHT: u16 = 16;
const SCORE_END: u16 = 29;
const DOTS_X: u16 = 32;
/// The lines above the first topic.
const HEADING_HEIGHT: u16 = 2;

fn area(window: Rect) -> Rect {
    let body = margins::body(window);
    let x = body.width.saturating_sub(WIDTH) / 2;
    let y = body.y + body.height.saturating_sub(HEIGHT).div_ceil(2);
    Rect::new(x, y, body.width - x - 1, body.bottom() - y)
}

fn topics(practice: &Practice) -> impl Iterator<Item = Topic> {
    let was_asked = |&topic: &Topic| !practice.first_tries(Some(topic)).is_empty();
    Topic::ALL.into_iter().filter(was_asked)
}

struct Offer {
    y: u16,
    action: PracticeAction,
    key: &'static str,
    text: String,
}

fn offers(practice: &Practice) -> Vec<Offer> {
    let y = HEADING_HEIGHT + topics(practice).count() as u16 + 1;
    let retry = Offer {
        y,
        action: PracticeAction::Retry,
        key: " r ",
        text: format!(
            "retry the {} that you missed",
            counted(practice.missed.len(), "question")
        ),
    };
    let new_round = Offer {
        y: y + 1,
        action: PracticeAction::NewRound,
        key: " p ",
        text: "practise with new questions".into(),
    };
    match practice.missed.is_empty() {
        true => vec![new_round],
        false => vec![retry, new_round],
    }
}

pub fn offer_at(practice: &Practice, at: Position, window: Rect) -> Option<PracticeAction> {
    let area = area(window);
    let is_hit = |offer: &Offer| area.contains(at) && at.y == area.y + offer.y;
    offers(practice)
        .into_iter()
        .find(is_hit)
        .map(|offer| offer.action)
}

pub fn draw(surface: &mut Surface<'_>, practice: &Practice) {
    let theme = surface.theme;
    let surface = &mut surface.within(area(surface.whole()));
    let heading = format!(
        "{} right at the first try",
        score(&practice.first_tries(None))
    );
    surface.text(0, 0, &heading, theme.pane(0).bold());

    let mut y = HEADING_HEIGHT;
    for topic in topics(practice) {
        let tries = practice.first_tries(Some(topic));
        surface.text(0, y, topic.title(), theme.text());
        surface.text_to(SCORE_END, y, &score(&tries), theme.strong());
        for (x, is_right) in (DOTS_X..).zip(tries) {
            match is_right {
                true => surface.put(x, y, '●', theme.success()),
                false => surface.put(x, y, '×', theme.alarm()),
            }
        }
        y += 1;
    }
    if practice.missed.is_empty() {
        let praise = match practice.is_retrying {
            true => "You have now put every one right.",
            false => "Nothing was missed. Well done!",
        };
        surface.text(0, y + 1, praise, theme.success());
    }
    for offer in offers(practice) {
        let x = surface.text(0, offer.y, offer.key, theme.selected());
        surface.text(x + 1, offer.y, &offer.text, theme.text());
        y = offer.y;
    }
    if let Some(round) = &practice.round {
        surface.text(
            0,
            y + 2,
            "This command sets the same round again:",
            theme.quiet(),
        );
        surface.paragraph(y + 3, &round.command(), theme.strong());
    }
}
