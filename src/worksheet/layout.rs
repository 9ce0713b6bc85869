//! Lays a variant out as a document: a student's sheet, or its key.

use queens::board::{Letters, Row, Square};

use super::Worksheet;
use crate::document::{AnswerField, BLANK, Block, Exercise, Figure, Sheet};
use crate::pictures::{RowFrame, Sketch};
use crate::scene::Mark;
use crate::teach::exercise::{
    AnswerCell, AnswerForm, ExerciseBoard, Question, QuestionPart, Topic,
};
use crate::words::{as_set, variable};

pub const TITLE: &str = "N-Queens worksheet";

pub fn title(is_key: bool) -> String {
    if is_key {
        format!("{TITLE}: key")
    } else {
        TITLE.into()
    }
}

/// The sheet or the key of the variant at `index`, with its boards drawn or `as_text`.
pub fn sheet(worksheet: &Worksheet, index: usize, is_key: bool, as_text: bool) -> Block {
    let letters = worksheet.options.letters;
    let figure = |drawing, class| {
        Block::Figure(Figure {
            drawing,
            file: String::new(),
            class,
            caption: None,
        })
    };
    let mut sketches = Vec::new();
    let mut exercises = Vec::new();
    for (number, question) in (1..).zip(&worksheet.variants[index].questions) {
        let parts = question.parts(letters);
        // Only the first part's board is shown. The second's would give the first answer away.
        let (board, blocks) = match is_key {
            true => (&parts[0].solved, answer_blocks(question, &parts, letters)),
            false => (&parts[0].board, question_blocks(question, &parts, letters)),
        };
        let sketch = sketch(board, question.topic, letters);
        let board_block = match as_text {
            true => Block::Code("text", sketch.to_text()),
            false => figure(
                sketch
                    .draw()
                    .titled(format!("The board of question {number}")),
                "board",
            ),
        };
        exercises.push(Block::Exercise(Exercise {
            number,
            topic: question.topic.title(),
            algorithm: question.solver().strategy().algorithm.title(),
            board: Box::new(board_block),
            blocks,
        }));
        sketches.push(sketch);
    }
    let legend = match as_text {
        true => Block::Code("text", Sketch::text_key(&sketches)),
        false => figure(Sketch::legend(&sketches), "legend"),
    };
    Block::Sheet(Sheet {
        title: title(is_key),
        variant: index + 1,
        is_key,
        blocks: [introduction(worksheet, is_key), legend]
            .into_iter()
            .chain(exercises)
            .collect(),
    })
}

fn introduction(worksheet: &Worksheet, is_key: bool) -> Block {
    if is_key {
        // The command holds the seed, so only a key has it.
        let warning =
            "Keep this from the students, and the command too. It makes the same questions again:";
        return Block::Together(vec![
            Block::Paragraph(warning.into()),
            Block::Code("sh", worksheet.command()),
        ]);
    }
    let letters = worksheet.options.letters;
    let example = Square::at(1, 2);
    Block::Paragraph(format!(
        "One queen goes in each row, and no two share a column or a diagonal. \
         Square {} is in row {}, column {}.",
        letters.square(example),
        letters.row(example.row),
        letters.column(example.column)
    ))
}

fn sketch(board: &ExerciseBoard, topic: Topic, letters: Letters) -> Sketch {
    // The empty squares of a queen's row are marked only in the topics that ask for squares to be
    // crossed out, where they could be taken for open ones.
    let is_shown = |mark: Mark| match mark {
        Mark::Open => false,
        Mark::Unused => matches!(topic, Topic::Prune | Topic::Revise),
        _ => true,
    };
    let marks = board
        .size
        .squares()
        .map(|square| (square, board.mark(square)));
    let framed = |row: Option<Row>, frame: RowFrame| row.map(|row| (row, frame));
    let frames = [
        framed(board.against, RowFrame::Against),
        framed(board.asked, RowFrame::Asked),
        framed(board.wipeout, RowFrame::Wipeout),
    ];
    Sketch {
        size: board.size,
        letters,
        marks: marks.filter(|&(_, mark)| is_shown(mark)).collect(),
        newest: board.newest,
        highlighted: board.changed.clone(),
        frames: frames.into_iter().flatten().collect(),
    }
}

/// Each part with its label: `(a) ` and `(b) `, or an empty one if there is only one part.
fn labelled(parts: &[QuestionPart]) -> impl Iterator<Item = (&'static str, &QuestionPart)> {
    let labels = if parts.len() > 1 {
        ["(a) ", "(b) "]
    } else {
        [""; 2]
    };
    labels.into_iter().zip(parts)
}

fn question_blocks(question: &Question, parts: &[QuestionPart], letters: Letters) -> Vec<Block> {
    let topic = question.topic;
    let reminder = question.reminder();
    let setting: Vec<&str> = (parts.iter().flat_map(|part| &part.setting))
        .chain([&reminder])
        .map(String::as_str)
        .collect();
    let mut blocks = vec![Block::Paragraph(setting.join(" "))];
    for (label, part) in labelled(parts) {
        blocks.push(Block::Strong(format!("{label}{}", part.prompt)));
        blocks.extend(answer_field(topic, part, letters).map(Block::Field));
    }
    blocks.push(Block::Field(AnswerField::Working(match topic {
        Topic::Next => 1,
        Topic::Revise | Topic::Jump => 2,
        Topic::Prune => 4,
        Topic::Count => 8,
    })));
    blocks
}

/// None if the student answers by marking the board.
fn answer_field(topic: Topic, part: &QuestionPart, letters: Letters) -> Option<AnswerField> {
    Some(match part.form {
        AnswerForm::Squares => return None,
        AnswerForm::OneSquare if topic == Topic::Jump => AnswerField::Line("The queen on"),
        AnswerForm::OneSquare => AnswerField::Choices(vec![
            format!("a queen goes on {BLANK}"),
            format!("the queen on {BLANK} is taken back"),
        ]),
        AnswerForm::OneRow => {
            AnswerField::Choices(vec!["no".into(), format!("yes, in row {BLANK}")])
        }
        AnswerForm::Arcs => AnswerField::Line("Arcs:"),
        AnswerForm::Counts => {
            let rows = part
                .cells
                .iter()
                .filter_map(|expected| match expected.cell {
                    AnswerCell::Row(row) => Some(letters.row(row)),
                    _ => None,
                });
            AnswerField::Counts(rows.collect())
        }
    })
}

fn answer_blocks(question: &Question, parts: &[QuestionPart], letters: Letters) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (label, part) in labelled(parts) {
        let Some((answer, working)) = part.working.split_first() else {
            continue;
        };
        let mut working = working.to_vec();
        if question.topic == Topic::Prune {
            working.push(domains_left(question, letters));
        }
        blocks.push(Block::Strong(format!("{label}{answer}")));
        if !working.is_empty() {
            blocks.push(Block::Lines(working));
        }
    }
    blocks
}

/// `Domains left: C={1,4}, D={2}.`
fn domains_left(question: &Question, letters: Letters) -> String {
    let solver = question.solver();
    let domain = |row: Row| {
        let set = as_set(solver.domain(row), letters);
        format!("{}={set}", variable(row, letters))
    };
    let domains: Vec<String> = solver.problem().free_rows().iter().map(domain).collect();
    format!("Domains left: {}.", domains.join(", "))
}
