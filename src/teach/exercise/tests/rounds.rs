//! Which questions a syllabus sets.

use std::collections::HashSet;

use queens::board::{Letters, Size, Square};
use queens::search::Algorithm;

use crate::teach::exercise::*;

#[test]
fn a_round_has_ten_different_questions_and_its_seed_replays_it() {
    let lists = Topic::ALL.map(|topic| vec![topic]);
    for topics in lists.into_iter().chain([Vec::new()]) {
        let syllabus = Syllabus {
            topics,
            ..Syllabus::default()
        };
        let prints = |seed| -> Vec<_> {
            syllabus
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
                "{syllabus:?}"
            );
            assert_eq!(prints(seed), prints(seed));
            assert_ne!(prints(seed), prints(seed + 1));
        }
    }
    let mixed = Syllabus::default().round(1).unwrap();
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
                let mut syllabus = Syllabus {
                    topics: vec![topic],
                    strategies: vec![algorithm.into()],
                    size: Size::new(side).ok(),
                    ..Syllabus::default()
                };
                for tries in 0.. {
                    let Err(error) = syllabus.kinds(1, 1) else {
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
                        ("-n", side) => syllabus.size = Size::new(side.parse().unwrap()).ok(),
                        (_, name) => syllabus.strategies = vec![name.parse().unwrap()],
                    }
                }
            }
        }
    }
    assert!(refusals > 100);
}

#[test]
fn answers_cannot_be_guessed_from_their_usual_place() {
    let rounds = (0..40).map(|seed| Syllabus::default().round(seed).unwrap());
    let questions: Vec<Question> = rounds.flat_map(|round| round.questions).collect();
    let share = |topic: Topic, nth_newest: usize| {
        let own = questions.iter().filter(|question| question.topic == topic);
        let is_hit = |question: &&Question| {
            let path: Vec<Square> = question.solver().path().collect();
            let guess = Cell::Square(path[path.len() - nth_newest]);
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
        let kinds = Syllabus::default().kinds(count, 1).unwrap();
        let topics: HashSet<Topic> = kinds.iter().map(|kind| kind.topic).collect();
        assert_eq!((kinds.len(), topics.len()), (count, 5));
    }
}
