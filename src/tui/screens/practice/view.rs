//! Drawing practice: a question, its feedback, and the score at the end of a round. Until an answer
//! is handed in, nothing that is drawn depends on which answer is right.
//!
//! ```text
//! board  choices    text
//! [no backtrack]
//!            legend
//! ```

use queens::board::{Letters, Row, Square};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::style::Style;

use super::attempt::{AnswerAttempt, AttemptStage};
use super::{PracticeScreen, score};
use crate::scene::Mark;
use crate::teach::exercise::{AnswerCell, AnswerForm, ExerciseBoard, QuestionPart, Topic};
use crate::tui::input::{ClickTarget, Key};
use crate::tui::theme::{Theme, Tint};
use crate::tui::widgets::{
    BoardLayout, LegendEntry, MenuItem, SIDE_MARGIN, SquareStyle, Surface, TileSize, board,
    label_width, legend, menu, width_of,
};
use crate::words::{counted, spaced_orders};

const MISTAKE: LegendEntry =
    LegendEntry::tint(Tint::Alarm, "a mistake", "Your answer is wrong here.");
const YOURS: LegendEntry = LegendEntry::tint(Tint::Answer, "your answer", "What you have marked.");
const ANSWER: LegendEntry = LegendEntry::tint(Tint::Answer, "the answer", "What the search does.");
const NEWEST: LegendEntry =
    LegendEntry::mark(Mark::Queen, "newest", "The queen that was assigned last.").suffix('!');

pub const MARKS: &[LegendEntry] = &[
    legend::GIVEN,
    NEWEST,
    legend::ATTACKED,
    legend::UNSUPPORTED,
    legend::TAKEN_BACK,
    legend::JUMPED_OVER,
    legend::DEAD_END,
    legend::TESTED_AGAINST,
    legend::REASON,
    YOURS,
    ANSWER,
    MISTAKE,
];

const MIN_TEXT_WIDTH: u16 = 21;
/// The text gets this much, unless that leaves the board only its narrowest squares.
const GOOD_TEXT_WIDTH: u16 = 32;
const MAX_TEXT_WIDTH: u16 = 52;
const TEXT_LINES: u16 = 19;
const GAP: u16 = 2;
const COUNTS_HEADING: &str = "backtracks";

/// The width of one choice beside the board, with its brackets.
fn choice_width(part: &QuestionPart, letters: Letters) -> u16 {
    let label = label_width(part.board.size, letters);
    match part.form {
        AnswerForm::OneRow => label + width_of("[row ]"),
        AnswerForm::Arcs => 2 * label + width_of("[(,)]"),
        AnswerForm::Counts => width_of(COUNTS_HEADING),
        AnswerForm::OneSquare | AnswerForm::Squares => 1,
    }
}

pub fn draw_question(surface: &mut Surface, practice: &PracticeScreen, attempt: &AnswerAttempt) {
    let (size, letters) = (attempt.part.board.size, practice.letters);
    let area = surface.whole().inner(SIDE_MARGIN);
    let legend_lines = 1 + u16::from(area.height > 16);
    let [area, legend] = area.layout(&Layout::vertical([Fill(1), Length(legend_lines)]));
    // The widest part of the question decides, so that the board does not move between parts.
    let width_beside = |part: &QuestionPart| {
        1 + choice_width(part, letters) * (1 + u16::from(part.form == AnswerForm::Arcs))
    };
    let beside = practice.parts.iter().map(width_beside).max().unwrap_or(0);
    // The column labels take a line, and so do a margin and the choice under the board.
    let room = Rect {
        height: area.height.saturating_sub(2 + u16::from(area.height > 16)),
        ..area
    };
    let tile_beside = |text| BoardLayout::largest_tile(size, letters, room, beside + GAP + text);
    let mut tiles = (MIN_TEXT_WIDTH..=GOOD_TEXT_WIDTH).rev().map(tile_beside);
    let tile = tiles
        .find(|&tile| tile != TileSize::NARROW)
        .unwrap_or(TileSize::NARROW);
    let lines = tile.lines_for(size.get()).min(room.height);
    let whole_width = tile.labelled_width(size, letters) + beside;
    let width = whole_width.min(area.width.saturating_sub(GAP + MIN_TEXT_WIDTH));
    let text_width = area.width.saturating_sub(width + GAP).min(MAX_TEXT_WIDTH);

    let block = area.centered_vertically(Length((lines + 2).max(TEXT_LINES)));
    let columns = Layout::horizontal([width, text_width].map(Length)).spacing(GAP);
    let [left, text_area] = block.layout(&columns.flex(Flex::Center));
    let [_, squares, _] = left.layout(&Layout::vertical([Length(1), Length(lines), Fill(1)]));
    let followed = match (attempt.cursor, attempt.row_of(attempt.cursor)) {
        (AnswerCell::Square(square), _) => square,
        (_, row) => Square::at(row.map_or(size.get() - 1, Row::index), 0),
    };
    let layout = BoardLayout::centred(size, letters, tile, squares, beside, followed);

    let styles = Vec::from_iter(size.squares().map(|square| style_of(attempt, square)));
    board::draw(surface, &layout, &styles, 0);
    draw_choices(surface, attempt, &layout);
    draw_text(&mut surface.within(text_area), practice, attempt);
    let legend = Rect {
        y: block.bottom(),
        ..legend
    };
    let mut entries = legend_entries(attempt);
    // Narrow squares have no room for the `!` after the newest queen.
    entries.retain(|entry| tile.width >= TileSize::WIDE.width || *entry != NEWEST);
    legend::draw(&mut surface.within(legend), &entries, &styles, false);
}

/// The board to draw: the question's, or the answer's.
fn shown_board(attempt: &AnswerAttempt) -> &ExerciseBoard {
    match attempt.stage {
        AttemptStage::Solved => &attempt.part.solved,
        _ => &attempt.part.board,
    }
}

/// The legend. What a tint means depends on the stage.
fn legend_entries(attempt: &AnswerAttempt) -> Vec<LegendEntry> {
    let mut tints = match attempt.stage {
        AttemptStage::Answering => vec![legend::DEAD_END, YOURS],
        AttemptStage::Mistaken => vec![MISTAKE, YOURS],
        AttemptStage::Solved => vec![legend::DEAD_END, ANSWER],
    };
    tints.push(match attempt.is_explaining() {
        true => legend::REASON,
        false => legend::TESTED_AGAINST,
    });
    let marks = MARKS.iter().copied().filter(|entry| !entry.is_tint());
    tints.into_iter().chain(marks).collect()
}

fn style_of(attempt: &AnswerAttempt, square: Square) -> SquareStyle {
    let board = shown_board(attempt);
    let cell = AnswerCell::Square(square);
    let shows_own_answer = attempt.stage != AttemptStage::Solved;
    let is_crossed =
        shows_own_answer && attempt.part.form == AnswerForm::Squares && attempt.answer.has(cell);
    let mark = match attempt.scratch.get(&square) {
        Some(&mark) if shows_own_answer => mark,
        _ if is_crossed => Mark::Attacked,
        _ => board.mark(square),
    };
    let entry = attempt.part.expected(attempt.answer_cell());
    let is_evidence =
        attempt.is_explaining() && entry.is_some_and(|entry| entry.evidence.contains(&square));
    let is_tested_against = attempt.stage == AttemptStage::Answering
        && board.against == Some(square.row)
        && (mark == Mark::Open || mark.is_queen());
    let tint = if attempt.shows_mistake_in(cell) {
        Tint::Alarm
    } else if is_evidence || is_tested_against {
        Tint::Highlight
    } else if board.wipeout == Some(square.row) && attempt.stage != AttemptStage::Mistaken {
        Tint::Alarm
    } else if is_crossed || board.changed.contains(&square) {
        Tint::Answer
    } else {
        Tint::Plain
    };
    SquareStyle {
        has_cursor: attempt.has_cursor_on(cell),
        suffix: (board.newest == Some(square) && mark == Mark::Queen).then_some('!'),
        ..SquareStyle::of(mark).tinted(tint)
    }
}

/// Draws the cells of the answer that are not squares, such as rows and arcs.
fn draw_choices(surface: &mut Surface, attempt: &AnswerAttempt, board: &BoardLayout) {
    let theme = surface.theme;
    let beside_x = board.area.right() + 1;
    if let Some(row) = board
        .rows()
        .find(|&row| Some(row) == shown_board(attempt).asked)
    {
        surface.put(beside_x, board.line_of(row), '←', theme.strong());
    }
    if attempt.part.form == AnswerForm::Counts {
        surface.text(beside_x, board.area.y - 1, COUNTS_HEADING, theme.quiet());
    }
    for (entry, index) in attempt.part.cells.iter().zip(0..) {
        let cell = entry.cell;
        let label = match (cell, attempt.part.form) {
            (AnswerCell::Square(_), _) => continue,
            (AnswerCell::Row(_), AnswerForm::Counts) => format!(" {} ", attempt.shown_value(cell)),
            (AnswerCell::Row(row), _) => format!("row {}", board.letters.row(row)),
            (AnswerCell::Arc(arc), _) => arc.name(board.letters),
            (AnswerCell::Nothing, AnswerForm::OneRow) => " no backtrack ".into(),
            (AnswerCell::Nothing, _) => " the search ends ".into(),
        };
        let width = width_of(&label) + width_of("[]");
        let (x, y) = match attempt.row_of(cell) {
            None => (board.area.x.saturating_sub(1), board.area.bottom()),
            Some(row) if board.rows().any(|shown| shown == row) => {
                let shift = width * u16::from(attempt.is_reverse_arc(cell));
                (beside_x + shift, board.line_of(row))
            }
            Some(_) => continue,
        };
        let area = Rect::new(x, y, width, 1);
        draw_choice(&mut surface.within(area), attempt, cell, &label);
        surface.clickable(area, ClickTarget::Item(index));
    }
}

fn draw_choice(surface: &mut Surface, attempt: &AnswerAttempt, cell: AnswerCell, label: &str) {
    let theme = surface.theme;
    let tint = match attempt.shown_value(cell) {
        _ if attempt.shows_mistake_in(cell) => Tint::Alarm,
        0 => Tint::Plain,
        _ => Tint::Answer,
    };
    let background = SquareStyle::EMPTY.tinted(tint).background(theme, false, 0);
    let end = surface.text(1, 0, label, theme.text().patch(background));
    if attempt.has_cursor_on(cell) {
        surface.put(0, 0, '[', theme.strong());
        surface.put(end, 0, ']', theme.strong());
    }
}

/// How many mistakes are explained besides the one under the cursor.
const OTHER_MISTAKES_TOLD: usize = 2;

/// A paragraph, or a line of one.
type StyledText = (Style, String);

/// The text beside the board: the question, or once it is answered the feedback.
fn draw_text(surface: &mut Surface, practice: &PracticeScreen, attempt: &AnswerAttempt) {
    let theme = surface.theme;
    let [area, button] = surface
        .whole()
        .layout(&Layout::vertical([Fill(1), Length(1)]));
    draw_button(&mut surface.within(button), practice, attempt);
    let paragraphs = match attempt.stage {
        AttemptStage::Answering => {
            // The reminder, which comes last, is not worth scrolling for.
            let mut paragraphs = question_text(practice, attempt, theme);
            if wrap_paragraphs(surface, paragraphs.clone()).len() > area.height.into() {
                paragraphs.pop();
            }
            paragraphs
        }
        AttemptStage::Mistaken => mistake_text(attempt, theme),
        AttemptStage::Solved => right_answer_text(attempt, theme),
    };
    let surface = &mut surface.within(area);
    let mut lines = wrap_paragraphs(surface, paragraphs);
    let overflow = lines.len().saturating_sub(area.height.into());
    let scroll = attempt.scroll.clamp_to(overflow);
    if scroll < overflow {
        lines.truncate((scroll + usize::from(area.height)).saturating_sub(1));
        lines.push((theme.pane(0), "… j shows more".into()));
    }
    for ((style, line), y) in lines.iter().skip(scroll).zip(0..) {
        surface.text(0, y, line, *style);
    }
}

/// Wraps paragraphs, with blank lines between them if there is room.
fn wrap_paragraphs(surface: &Surface, paragraphs: Vec<StyledText>) -> Vec<StyledText> {
    let wrap = |(style, text): StyledText| {
        let lines = surface.wrap(&text).into_iter();
        lines.map(|line| (style, line)).collect()
    };
    let paragraphs = paragraphs.into_iter().filter(|(_, text)| !text.is_empty());
    let paragraphs: Vec<Vec<StyledText>> = paragraphs.map(wrap).collect();
    let spaced = paragraphs.join(&StyledText::default());
    match spaced.len() <= surface.height().into() {
        true => spaced,
        false => paragraphs.concat(),
    }
}

fn question_text(
    practice: &PracticeScreen,
    attempt: &AnswerAttempt,
    theme: Theme,
) -> Vec<StyledText> {
    let part = &attempt.part;
    let Some(question) = practice.question() else {
        return Vec::new();
    };
    let strategy = question.solver().strategy();
    let title = strategy.algorithm.title().to_owned() + &spaced_orders(strategy);
    let setting = [part.recap.as_slice(), &part.setting].concat();
    let reminder = (practice.part_index == 0).then(|| question.reminder());
    let advice = match part.form {
        AnswerForm::OneSquare | AnswerForm::OneRow => "Move there, and press Enter.",
        AnswerForm::Squares => "Space crosses out a square.",
        AnswerForm::Arcs => "Space marks an arc.",
        AnswerForm::Counts => "Type each row's count. Space does rough work on the board.",
    };
    vec![
        (theme.pane(0).bold(), title),
        (theme.text(), setting.join(" ")),
        (theme.strong(), part.prompt.clone()),
        (theme.quiet(), advice.into()),
        (theme.quiet(), reminder.unwrap_or_default()),
    ]
}

/// Why `cell` is or is not a part of the answer.
fn reason(attempt: &AnswerAttempt, cell: AnswerCell) -> String {
    let entry = attempt.part.expected(cell);
    match (entry, cell) {
        (Some(entry), _) => entry.reason.clone(),
        (None, AnswerCell::Square(square)) if attempt.part.board.mark(square).is_ruled_out() => {
            "That square was pruned before this question.".into()
        }
        (None, _) => String::new(),
    }
}

fn mistake_text(attempt: &AnswerAttempt, theme: Theme) -> Vec<StyledText> {
    let heading = match attempt.part.form.takes_one() {
        true => "Not that one.".into(),
        false => format!("Not quite: {}.", counted(attempt.mistakes.len(), "mistake")),
    };
    let asked = attempt.answer_cell();
    let mut paragraphs = vec![
        (theme.alarm().bold(), heading),
        (theme.strong(), reason(attempt, asked)),
    ];
    let later = attempt.mistakes.iter().filter(|&&cell| cell > asked);
    let earlier = attempt.mistakes.iter().filter(|&&cell| cell < asked);
    let others: Vec<String> = later
        .chain(earlier)
        .map(|&cell| reason(attempt, cell))
        .collect();
    let untold = others.len().saturating_sub(OTHER_MISTAKES_TOLD);
    let told = others.into_iter().take(OTHER_MISTAKES_TOLD);
    paragraphs.extend(told.map(|text| (theme.text(), text)));
    if untold > 0 {
        paragraphs.push((theme.quiet(), format!("Tab explains {untold} more.")));
    }
    paragraphs
}

fn right_answer_text(attempt: &AnswerAttempt, theme: Theme) -> Vec<StyledText> {
    let heading = match attempt.mistakes.is_empty() {
        true => (theme.success(), "Right!".into()),
        false => (theme.pane(0).bold(), "The right answer".into()),
    };
    let mut working = attempt.part.working.clone();
    if attempt.is_explaining() {
        let reason = reason(attempt, attempt.answer_cell());
        working.retain(|sentence| *sentence != reason);
        working.insert(0, reason);
    }
    let styles = [theme.strong()]
        .into_iter()
        .chain(std::iter::repeat(theme.text()));
    let mut paragraphs = vec![heading];
    paragraphs.extend(styles.zip(working));
    if attempt.part.form != AnswerForm::OneRow && !attempt.is_explaining() {
        paragraphs.push((theme.quiet(), "Move the cursor to ask why.".into()));
    }
    paragraphs
}

fn draw_button(surface: &mut Surface, practice: &PracticeScreen, attempt: &AnswerAttempt) {
    let is_last_question = practice.number() == practice.pass_length();
    let label = match attempt.stage {
        AttemptStage::Answering if attempt.part.form.takes_one() => "answer",
        AttemptStage::Answering => "check",
        AttemptStage::Mistaken => "put it right",
        AttemptStage::Solved if !practice.is_at_last_part() => "second part",
        AttemptStage::Solved if practice.round.is_none() => "go on",
        AttemptStage::Solved if is_last_question => "your score",
        AttemptStage::Solved => "next question",
    };
    surface.text(0, 0, &format!(" Enter: {label} "), surface.theme.selected());
    surface.clickable(surface.whole(), ClickTarget::Key(Key::Enter));
}

const SUMMARY_WIDTH: u16 = 48;
const SUMMARY_HEIGHT: u16 = 14;
/// The x at which a topic's score ends.
const SCORE_END: u16 = 29;
/// The x at which a topic's row of `●` and `×` starts, one for each question.
const MARKS_X: u16 = 32;

/// The end of a round: the first tries by topic, and what can be done next.
pub fn draw_summary(surface: &mut Surface, practice: &PracticeScreen) {
    let theme = surface.theme;
    let area = surface
        .whole()
        .centered(Length(SUMMARY_WIDTH), Length(SUMMARY_HEIGHT));
    let surface = &mut surface.within(Rect {
        height: surface.height(),
        ..area
    });
    let total = score(&practice.first_tries(None));
    let heading = format!("{total} right at the first try");
    surface.text(0, 0, &heading, theme.pane(0).bold());

    let mut y = 2;
    let by_topic = Topic::ALL.map(|topic| (topic, practice.first_tries(Some(topic))));
    for (topic, tries) in by_topic.into_iter().filter(|(_, tries)| !tries.is_empty()) {
        surface.text(0, y, topic.title(), theme.text());
        surface.text_right(SCORE_END, y, &score(&tries), theme.strong());
        for (x, is_right) in (MARKS_X..).zip(tries) {
            match is_right {
                true => surface.put(x, y, '●', theme.success()),
                false => surface.put(x, y, '×', theme.alarm()),
            }
        }
        y += 1;
    }
    let mut items = vec![MenuItem::new("p", "Practise with new questions", "")];
    if practice.missed.is_empty() {
        let praise = match practice.is_retrying {
            true => "You have now put every one right.",
            false => "Nothing was missed. Well done!",
        };
        y = surface.paragraph(y + 1, praise, theme.success()) - 1;
    } else {
        let missed = counted(practice.missed.len(), "question");
        let retry = format!("Retry the {missed} that you missed");
        items.insert(0, MenuItem::new("r", retry, ""));
    }
    let list = Rect::new(0, y + 1, SUMMARY_WIDTH, items.len() as u16);
    menu::draw(&mut surface.within(list), &items, None);
    if let Some(round) = &practice.round {
        let y = list.bottom() + 1;
        let text = "This command sets the same round again:";
        surface.text(0, y, text, theme.quiet());
        surface.paragraph(y + 1, &round.command(), theme.strong());
    }
}
