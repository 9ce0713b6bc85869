//! Each question's answer and reasons against the textbook search, and which questions a round has.

use std::collections::{HashSet, VecDeque};

use queens::board::{Letters, Problem, Row, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Event, Solver, Strategy, textbook};

use super::*;
use crate::scene::{Arc, Mark, Scene};

/// Some questions of every kind that there is.
fn samples() -> Vec<Question> {
    let plain = Algorithm::ALL
        .iter()
        .map(|&algorithm| Strategy::from(algorithm));
    let ordered = [
        "fc+mrv+lcv",
        "bt+right-left",
        "fc-cbj+mrv",
        "mac+middle-out",
    ];
    let mut questions = Vec::new();
    for (seed, strategy) in (0..).zip(plain.chain(ordered.map(|name| name.parse().unwrap()))) {
        for topic in Topic::ALL
            .into_iter()
            .filter(|topic| topic.fits(strategy.algorithm))
        {
            let before = questions.len();
            for side in 4..=9 {
                let kind = QuestionKind {
                    topic,
                    strategy,
                    size: Size::new(side).unwrap(),
                    rule: BacktrackRule::ALL[side % 3],
                };
                questions.extend(kind.questions(seed).take(6));
            }
            assert!(questions.len() > before, "no {topic} for {strategy}");
        }
    }
    questions
}

/// The textbook's events, with a list for each queen that it assigns or takes back.
fn textbook_steps(solver: &Solver) -> Vec<Vec<Event>> {
    let mut steps: Vec<Vec<Event>> = Vec::new();
    textbook::solve(
        *solver.problem(),
        solver.strategy(),
        &mut |event| match event {
            Event::Place { .. } | Event::Retract { .. } => steps.push(vec![event]),
            Event::Reject { .. } => {}
            _ => steps.last_mut().unwrap().push(event),
        },
    );
    steps
}

fn choosing(cells: impl IntoIterator<Item = AnswerCell>) -> Answer {
    let mut answer = Answer::default();
    cells.into_iter().for_each(|cell| answer.toggle(cell));
    answer
}

fn removed_by(event: &Event) -> Vec<AnswerCell> {
    match event {
        Event::Revise(revision) => Square::all_in(revision.row, revision.removed)
            .map(AnswerCell::Square)
            .collect(),
        _ => Vec::new(),
    }
}

fn textbook_answers(question: &Question) -> Vec<Answer> {
    let solver = question.solver();
    let steps = textbook_steps(solver);
    let (past, future) = steps.split_at(solver.counters().steps() as usize);
    let propagation = past.last().map_or(&[][..], Vec::as_slice);
    match question.topic {
        Topic::Next => {
            let (square, row) = match future.first().map(|step| step[0]) {
                Some(Event::Place { square, .. }) => {
                    (AnswerCell::Square(square), AnswerCell::Nothing)
                }
                Some(Event::Retract { square, outcome }) if question.rule.counts(outcome) => {
                    (AnswerCell::Square(square), AnswerCell::Row(square.row))
                }
                Some(Event::Retract { square, .. }) => {
                    (AnswerCell::Square(square), AnswerCell::Nothing)
                }
                _ => (AnswerCell::Nothing, AnswerCell::Nothing),
            };
            vec![choosing([square]), choosing([row])]
        }
        Topic::Prune => vec![choosing(propagation.iter().flat_map(removed_by))],
        Topic::Revise => {
            let revisions =
                (0..propagation.len()).filter(|&at| matches!(propagation[at], Event::Revise(_)));
            let at = revisions.into_iter().nth(question.revisions()).unwrap();
            let joining = match propagation.get(at + 1) {
                Some(&Event::Enqueue { rows, against }) => rows
                    .iter()
                    .map(|row| AnswerCell::Arc(Arc { row, against }))
                    .collect(),
                _ => Vec::new(),
            };
            vec![choosing(removed_by(&propagation[at])), choosing(joining)]
        }
        Topic::Jump => {
            // The search goes on in the row of the queen that it jumped to, or has to leave that too.
            let part = &question.parts(Letters::Rows)[0];
            let blamed = |queen: &Square| {
                !part
                    .expected(AnswerCell::Square(*queen))
                    .unwrap()
                    .evidence
                    .is_empty()
            };
            let latest = solver.path().filter(blamed).last().unwrap();
            let lifts_her = |step: &Vec<Event>| matches!(step[0], Event::Retract { square, .. } if square == latest);
            let on_the_way = &future[..future.iter().position(lifts_her).unwrap()];
            let is_in_dead_end = |step: &Vec<Event>| match step[0] {
                Event::Place { square, .. } => Some(square.row) == part.board.asked,
                _ => true,
            };
            assert!(on_the_way.iter().all(is_in_dead_end));
            vec![choosing([AnswerCell::Square(latest)])]
        }
        Topic::Count => {
            let mut answer = Answer::default();
            for event in future
                .iter()
                .flatten()
                .take_while(|event| !matches!(event, Event::Solution(_)))
            {
                if let Event::Retract { square, .. } = event {
                    let row = AnswerCell::Row(square.row);
                    answer.set(row, answer.value(row) + 1);
                }
            }
            vec![answer]
        }
    }
}

fn assert_marked_as_the_textbook(question: &Question) {
    let parts = question.parts(Letters::Rows);
    assert!(!parts.is_empty());
    for (part, right) in parts.iter().zip(textbook_answers(question)) {
        assert_eq!(part.answer(), right, "{part:?}");
        assert_eq!(part.mistakes(&right), []);
        for expected in part.cells.iter().filter(|expected| !expected.is_optional) {
            let mut wrong = right.clone();
            match part.form {
                AnswerForm::Counts => wrong.set(expected.cell, expected.value + 1),
                form if form.takes_one() && expected.value == 0 => {
                    wrong = choosing([expected.cell])
                }
                _ => wrong.toggle(expected.cell),
            }
            assert_eq!(part.mistakes(&wrong), [expected.cell], "{part:?}");
        }
    }
}

#[test]
fn the_textbooks_answer_is_right_and_any_one_cell_off_is_wrong() {
    samples().iter().for_each(assert_marked_as_the_textbook);
}

/// Every moment of some small searches, within steps too.
fn moments() -> Vec<Question> {
    let givens = ["2B", "4E"].map(|name| name.parse().unwrap());
    let problems = [
        Problem::new(Size::new(1).unwrap()),
        Problem::new(Size::new(4).unwrap()),
        Problem::with_givens(Size::new(6).unwrap(), givens).unwrap(),
        Problem::with_givens(Size::new(6).unwrap(), [Square::at(0, 1)]).unwrap(),
    ];
    let mut questions = Vec::new();
    for problem in problems {
        for &algorithm in Algorithm::ALL {
            let mut solver = Solver::new(problem, algorithm.into());
            while !solver.is_finished() {
                let scenes = [0, 1, 2, 7].map(|events| Scene::new(&solver, events));
                questions.extend(
                    scenes
                        .iter()
                        .filter_map(|scene| Question::what_next(scene, BacktrackRule::Classic)),
                );
                solver.step(&mut ());
            }
            assert!(Question::what_next(&Scene::new(&solver, 0), BacktrackRule::All).is_none());
        }
    }
    questions
}

#[test]
fn any_moment_of_a_search_can_be_asked_about() {
    moments().iter().for_each(assert_marked_as_the_textbook);
}

#[test]
fn every_reason_is_true_of_its_board() {
    let mut checked = HashSet::new();
    for question in samples().iter().chain(&moments()) {
        let solver = question.solver();
        for part in question.parts(Letters::Rows) {
            for expected in &part.cells {
                let AnswerCell::Square(square) = expected.cell else {
                    continue;
                };
                let reason = &expected.reason;
                assert!(reason.starts_with(&square.to_string()), "{reason}");
                assert!(
                    expected
                        .evidence
                        .iter()
                        .all(|square| reason.contains(&square.to_string())),
                    "{reason}"
                );
                let attacks = |other: &Square| other.attack_on(square).is_some();
                let mut says = |words: &'static str| {
                    checked.extend(reason.contains(words).then_some(words));
                    reason.contains(words)
                };
                if says("attacks it along") {
                    let by = expected.evidence[0];
                    assert!(solver.placement().contains(by), "{reason}");
                    assert!(reason.contains(&by.attack_on(square).unwrap().to_string()));
                } else if says("supports it") {
                    assert!(!attacks(&expected.evidence[0]), "{reason}");
                    assert!(matches!(
                        part.solved.mark(expected.evidence[0]),
                        Mark::Open | Mark::Queen
                    ));
                } else if says("has left") {
                    let row = expected.evidence[0].row;
                    assert!(expected.evidence.iter().all(attacks), "{reason}");
                    let mut left = Square::all_in(row, solver.domain(row));
                    assert!(
                        left.all(|square| expected.evidence.contains(&square)),
                        "{reason}"
                    );
                } else if says("does not attack it") || says("it is free") {
                    assert!(!solver.path().any(|queen| attacks(&queen)), "{reason}");
                } else if says("no older queen attacks") {
                    let older: Vec<Square> =
                        solver.path().take_while(|&queen| queen != square).collect();
                    assert!(expected.evidence.iter().all(attacks), "{reason}");
                    assert!(older.iter().all(|queen| {
                        expected
                            .evidence
                            .iter()
                            .all(|&square| queen.attack_on(square).is_none())
                    }));
                } else if says("is not to blame") {
                    let older: Vec<Square> =
                        solver.path().take_while(|&queen| queen != square).collect();
                    let row = Square::all_in(part.board.asked.unwrap(), part.board.size.columns());
                    assert!(
                        row.filter(attacks).all(|square| older
                            .iter()
                            .any(|queen| queen.attack_on(square).is_some()))
                    );
                }
            }
        }
    }
    assert_eq!(checked.len(), 7);
}

#[test]
fn arc_consistency_has_one_answer_whatever_the_order_of_the_arcs() {
    let is_ac3 = |question: &&Question| {
        question.topic == Topic::Prune && question.solver().strategy().algorithm.uses_queue()
    };
    for question in samples().iter().filter(is_ac3) {
        let part = &question.parts(Letters::Rows)[0];
        let queen = part.board.newest.unwrap();
        let mut open: Vec<Square> = part.board.squares_marked(Mark::Open).collect();
        let rows: HashSet<Row> = open.iter().map(|square| square.row).collect();
        let mut struck = Answer::default();
        // From the bottom right, one square at a time: no queue's order.
        while let Some(at) = open.iter().rposition(|&square| {
            let has_support = |row: &Row| {
                open.iter()
                    .any(|&other| other.row == *row && other.attack_on(square).is_none())
            };
            queen.attack_on(square).is_some() || !rows.iter().all(has_support)
        }) {
            struck.toggle(AnswerCell::Square(open.remove(at)));
        }
        assert_eq!(part.mistakes(&struck), []);
    }
}

#[test]
fn any_arc_to_the_narrowed_row_may_join_the_queue() {
    let mut optional = 0;
    for question in samples()
        .iter()
        .filter(|question| question.topic == Topic::Revise)
    {
        let part = &question.parts(Letters::Rows)[1];
        let queue: VecDeque<Arc> =
            crate::scene::ArcRevisions::of(question.solver(), question.revisions())
                .queue
                .into();
        let revised = queue[0];
        let all_towards = part
            .cells
            .iter()
            .map(|expected| expected.cell)
            .filter(|cell| matches!(cell, AnswerCell::Arc(arc) if arc.against == revised.row));
        assert_eq!(part.mistakes(&choosing(all_towards)), []);
        optional += part
            .cells
            .iter()
            .filter(|expected| expected.is_optional)
            .count();
    }
    assert!(optional > 0);
}

#[test]
fn a_round_has_ten_different_questions_and_its_seed_replays_it() {
    let lists = Topic::ALL.map(|topic| vec![topic]);
    for topics in lists.into_iter().chain([Vec::new()]) {
        let options = ExerciseOptions {
            topics,
            ..ExerciseOptions::default()
        };
        let prints = |seed| -> Vec<_> {
            options
                .round(seed)
                .unwrap()
                .questions
                .iter()
                .map(Question::fingerprint)
                .collect()
        };
        for seed in 0..5 {
            assert_eq!(
                HashSet::<_>::from_iter(prints(seed)).len(),
                10,
                "{options:?}"
            );
            assert_eq!(prints(seed), prints(seed));
            assert_ne!(prints(seed), prints(seed + 1));
        }
    }
    let mixed = ExerciseOptions::default().round(1).unwrap();
    let topics: HashSet<Topic> = mixed
        .questions
        .iter()
        .map(|question| question.topic)
        .collect();
    assert_eq!(topics.len(), 5);
    assert_eq!(mixed.command(), "queens practice --seed 1");
}

#[test]
fn what_does_not_fit_is_refused_with_a_remedy_that_works() {
    let mut refusals = 0;
    for topic in Topic::ALL {
        for &algorithm in Algorithm::ALL {
            for side in [1, 4, 5, 13] {
                let mut options = ExerciseOptions {
                    topics: vec![topic],
                    strategies: vec![algorithm.into()],
                    size: Size::new(side).ok(),
                    ..ExerciseOptions::default()
                };
                for tries in 0.. {
                    let Err(error) = options.kinds(1) else {
                        break;
                    };
                    assert!(tries < 3, "{error}");
                    refusals += 1;
                    let message = error.to_string();
                    let remedy = message
                        .split_once("ry `")
                        .unwrap()
                        .1
                        .split('`')
                        .next()
                        .unwrap();
                    match remedy.split_once(' ').unwrap() {
                        ("-n", side) => options.size = Size::new(side.parse().unwrap()).ok(),
                        (_, name) => options.strategies = vec![name.parse().unwrap()],
                    }
                }
            }
        }
    }
    assert!(refusals > 100);
}

#[test]
fn answers_cannot_be_guessed_from_their_usual_place() {
    let rounds = (0..40).map(|seed| ExerciseOptions::default().round(seed).unwrap());
    let questions: Vec<Question> = rounds.flat_map(|round| round.questions).collect();
    let share = |topic: Topic, nth_newest: usize| {
        let own = questions.iter().filter(|question| question.topic == topic);
        let is_hit = |question: &&Question| {
            let path: Vec<Square> = question.solver().path().collect();
            let guess = AnswerCell::Square(path[path.len() - nth_newest]);
            question.parts(Letters::Rows)[0].answer().has(guess)
        };
        100 * own.clone().filter(is_hit).count() / own.count()
    };
    let shares = [share(Topic::Next, 1), share(Topic::Jump, 2)];
    assert!(
        shares.iter().all(|share| (25..=70).contains(share)),
        "{shares:?}"
    );
}

#[test]
fn five_questions_or_more_have_every_topic() {
    for count in 5..=12 {
        let kinds = ExerciseOptions::default().kinds(count).unwrap();
        let topics: HashSet<Topic> = kinds.iter().map(|kind| kind.topic).collect();
        assert_eq!((kinds.len(), topics.len()), (count, 5));
    }
}
