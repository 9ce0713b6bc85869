//! Practice, and the quiz about a search.

use ratatui::layout::Rect;

use super::*;
use crate::teach::exercise::{AnswerCell, AnswerForm, ExerciseOptions, QuestionPart, Topic};
use crate::tui::screens::practice::PracticeScreen;
use crate::tui::screens::{Screen, ScreenContext};
use crate::tui::widgets::{DrawProbe, Surface};

const SIZES: [(u16, u16); 2] = [(80, 24), (60, 20)];

fn practising(options: &ExerciseOptions, seed: u64) -> (User, Vec<Vec<QuestionPart>>) {
    let round = options.round(seed).unwrap();
    let parts = round
        .questions
        .iter()
        .map(|question| question.parts_in_turn(options.letters))
        .collect();
    (User::on(FirstScreen::Practice(Box::new(round))), parts)
}

/// A question on what look-ahead prunes.
pub(super) fn pruning_question() -> User {
    let options = ExerciseOptions {
        topics: vec![Topic::Prune],
        strategies: vec!["mac".parse().unwrap()],
        ..ExerciseOptions::default()
    };
    practising(&options, 1).0
}

impl User {
    /// Walks the cursor to `cell` with the arrows alone.
    fn walk_to(&mut self, part: &QuestionPart, cell: AnswerCell) {
        let side = part.board.size.get();
        let asked = part.board.asked;
        let place = |cell: AnswerCell| match cell {
            AnswerCell::Square(square) => (square.row.index(), square.column.index()),
            AnswerCell::Row(row) => (
                row.index(),
                if part.form == AnswerForm::Counts {
                    side
                } else {
                    0
                },
            ),
            AnswerCell::Arc(arc) if Some(arc.row) == asked => (arc.against.index(), 1),
            AnswerCell::Arc(arc) => (arc.row.index(), 0),
            AnswerCell::Nothing => (side, 0),
        };
        let (row, across) = place(cell);
        let mut rows_above: Vec<usize> = match part.form {
            AnswerForm::Squares | AnswerForm::Counts => (0..row).collect(),
            _ => part
                .cells
                .iter()
                .map(|entry| place(entry.cell).0)
                .filter(|&other| other < row)
                .collect(),
        };
        rows_above.dedup();
        let down = rows_above.len();
        self.press(&format!("Up*{side} Down*{down} Left*{side} Right*{across}"));
    }

    pub(super) fn answer_rightly(&mut self, part: &QuestionPart) {
        for entry in part.cells.iter().filter(|entry| entry.value > 0) {
            self.walk_to(part, entry.cell);
            self.press(&format!("Space*{}", entry.value));
        }
        if !part.form.takes_one() {
            self.press("Enter");
        }
        self.sees("Right!").press("Enter");
    }

    fn answer_wrongly(&mut self, part: &QuestionPart) {
        let wrong = part
            .cells
            .iter()
            .find(|entry| entry.value == 0 && !entry.is_optional);
        self.walk_to(part, wrong.unwrap_or(&part.cells[0]).cell);
        self.press(if part.form.takes_one() {
            "Space"
        } else {
            "Space Enter"
        });
        self.sees("Not ")
            .press("Enter")
            .sees("The right answer")
            .press("Enter");
    }
}

#[test]
fn a_round_is_scored_by_first_tries_and_its_misses_are_retried() {
    for (seed, (width, height)) in (0..6).zip(SIZES.into_iter().cycle()) {
        let (mut user, questions) = practising(&ExerciseOptions::default(), seed);
        user.resize(width, height);
        for (index, parts) in questions.iter().enumerate() {
            user.sees(&format!("question {} of 10", index + 1));
            for part in parts {
                match index % 2 {
                    0 => user.answer_wrongly(part),
                    _ => user.answer_rightly(part),
                }
            }
        }
        let command = format!("queens practice --seed {seed}");
        user.sees("5 of 10 right at the first try").sees(&command);
        user.sees("Pruning 2 of 3").sees("Retry the 5 questions");
        user.press("r").sees("Retry · question 1 of 5");
        questions
            .iter()
            .step_by(2)
            .flatten()
            .for_each(|part| user.answer_rightly(part));
        user.sees("5 of 10 right at the first try")
            .sees("put every one right");
        assert!(
            user.app
                .exit_message()
                .unwrap()
                .ends_with(&format!("\n{command}"))
        );
    }
}

#[test]
fn a_question_can_be_read_without_scrolling() {
    let mut cut = Vec::new();
    for (seed, (width, height)) in (0..6).zip(SIZES.into_iter().cycle()) {
        let (mut user, questions) = practising(&ExerciseOptions::default(), seed);
        user.resize(width, height);
        for part in questions.iter().flatten() {
            cut.extend(user.shows("j shows more").then(|| user.screen()));
            user.answer_rightly(part);
        }
    }
    assert!(cut.is_empty(), "{} are cut, such as\n{}", cut.len(), cut[0]);
}

#[test]
fn a_question_looks_the_same_whatever_its_answer_is() {
    let look = |practice: &PracticeScreen| {
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        practice.draw(&mut Surface::new(
            &mut buffer,
            &mut DrawProbe::default(),
            DARK,
        ));
        let context = ScreenContext {
            body: buffer.area,
            theme: DARK,
            now: Duration::ZERO,
            seed: 0,
        };
        let margins = format!("{:?}", (practice.header(), practice.hints(context)));
        (buffer, margins)
    };
    for question in ExerciseOptions::default().round(3).unwrap().questions {
        let mut practice = PracticeScreen::new(vec![question], Letters::Rows);
        let before = look(&practice);
        let part = &mut practice.attempt.as_mut().unwrap().part;
        part.working.clear();
        part.solved = part.board.clone();
        for entry in &mut part.cells {
            entry.value += 1;
            entry.reason.clear();
            entry.evidence.clear();
        }
        assert_eq!(look(&practice), before);
    }
}

#[test]
fn a_mistake_is_shown_and_explained_and_then_put_right() {
    let mut user = pruning_question();
    user.resize(60, 20).press("Right Space Right Space Enter");
    user.sees("Not quite").sees("2B stays: 5C supports it");
    user.press("Tab").sees("4B goes: 4A attacks it");
    user.press("Enter")
        .sees("The right answer")
        .sees_no("Not quite");
}

#[test]
fn the_mouse_answers_too() {
    let mut user = User::running("queens --first 1A --step 5");
    user.press("n").click_square(0, "4E").sees("Enter: answer");
    user.click_square(0, "4E").sees("Right!");
    user.click_text("Enter: second part");
    user.click_text("no backtrack").sees("Enter: answer");
    user.click_text("no backtrack").sees("It does count");
}

#[test]
fn a_stray_key_neither_answers_nor_ends_a_round() {
    let (mut user, _) = practising(&ExerciseOptions::default(), 1);
    user.press("Enter")
        .sees("Move the cursor first")
        .sees("What happens next?");
    user.press("Enter*8")
        .press("Esc")
        .sees("The round is not over");
    user.press("Esc").sees("choose the first queen");
    user.press("p").sees("question 1 of 10");
}

#[test]
fn the_quiz_key_asks_about_the_moment_and_returns_to_it() {
    let mut user = User::running("queens --first 1A --step 5");
    let before = user.snapshot();
    user.press("n").sees("queen is 4E.");
    assert!(!user.screen().contains("domain") && !user.screen().contains("checks"));
    user.press("Down*4 Right*3 Space")
        .sees("Right!")
        .press("Enter");
    user.press("Down*5 Space")
        .sees("Row F gets no backtrack")
        .press("Enter")
        .sees("It is a backtrack in row E")
        .press("Enter");
    assert_eq!(user.snapshot(), before);

    let mut user = User::running("queens --first 1A --step 2 --event 3 --focus right");
    user.press("n")
        .sees("Revise (")
        .press("Esc End n")
        .sees("This search is over");
}

#[test]
fn the_footer_and_the_help_agree_on_what_esc_does_to_a_question() {
    let mut user = User::running("queens --first 1A --step 5");
    user.resize(120, 50).press("n").sees("Esc skip");
    user.press("?").sees("skip the question");
    user.sees_no("At the score");

    let (mut user, _) = practising(&ExerciseOptions::default(), 1);
    user.resize(120, 50).sees("Esc leave");
    user.press("?").sees("At any time");
    assert!(!user.shows("skip the question"));
}

#[test]
fn random_keys_clicks_and_sizes_in_practice_never_panic() {
    let keys = "Left Right Up Down Enter Enter Enter Tab PgDn Backspace Space Space Space Space \
        + - 0 3 9 j k r p n t";
    let keys: Vec<&str> = keys.split(' ').collect();
    let mut scores_seen = 0;
    for seed in 0..rounds(24) {
        let mut random = fastrand::Rng::with_seed(seed);
        let letters = random.choice([Letters::Rows, Letters::Columns]).unwrap();
        let mut user = if seed % 2 == 0 {
            let size = Size::new(random.usize(4..=12)).ok();
            practising(
                &ExerciseOptions {
                    size,
                    letters,
                    ..ExerciseOptions::default()
                },
                seed,
            )
            .0
        } else {
            let side = random.choice([1, 2, 5, 8, 13, 27, 32]).unwrap();
            let strategies = random
                .choice(["mac+random", "fc-cbj+mrv,bt", "fla,bt"])
                .unwrap();
            User::comparing(Comparison {
                letters,
                ..comparison(side, "", strategies)
            })
        };
        user.app.theme.ascii = random.bool();
        for _ in 0..600 {
            match random.u8(..30) {
                0 => _ = user.resize(random.u16(..160), random.u16(..50)),
                1 | 2 => _ = user.resize(80, 24),
                3..7 => user.act_at_random(&mut random),
                7 if user.is_searching() => _ = user.tap("."),
                _ => _ = user.tap(random.choice(&keys).unwrap()),
            }
            user.app.work();
            user.draw();
        }
        scores_seen += usize::from(
            user.app
                .exit_message()
                .is_some_and(|text| text.starts_with("Right")),
        );
    }
    assert!(scores_seen > 0);
}

#[test]
fn the_legend_explains_the_mark_of_the_newest_queen_only_where_the_board_has_it() {
    let mut user = User::running("queens --first 1A --step 3");
    user.resize(60, 20)
        .press("n")
        .sees("The newest queen is 5C")
        .sees_no("!");
    user.resize(120, 40).sees("♛! newest");
}
