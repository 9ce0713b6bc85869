use proptest::prelude::*;
use queens::board::Square;
use queens::search::{Event, Fate, Solver};

use crate::{problems, seeded, strategies};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_reason_is_true_of_the_position(problem in problems(4..=9), strategy in strategies(), stop in 0..120) {
        let (mut solver, mut steps) = (Solver::new(problem, strategy), Vec::new());
        for _ in 0..stop {
            let mut events = Vec::new();
            steps.extend(solver.step(&mut events).then_some(events));
        }
        let (explanation, board) = (solver.explain(), solver.placement());
        let pruned_in = |step: u64, square: Square| {
            steps[step as usize - 1].iter().any(|event| matches!(event, Event::Revise(r) if r.row == square.row && r.removed.contains(square.column)))
        };
        // What happened to a square since the queens older than its row's were placed.
        let older: Vec<Square> = solver.path().collect();
        let since_entered = |square: Square| {
            let parent = older.iter().take_while(|queen| queen.row != square.row).last();
            let entered = parent.map_or(0, |&queen| if let Fate::Queen { step } = explanation.fate(queen) { step } else { 0 });
            steps[entered as usize..].iter().flatten()
        };
        for square in problem.size().squares() {
            let attacks = |by: Square| board.contains(by) && by.row != square.row && by.attack_on(square).is_some();
            let was_lifted = since_entered(square).any(|event| matches!(event, Event::Retract { square: own, .. } if *own == square));
            let rejecter = since_entered(square).find_map(|event| match *event {
                Event::Reject { square: own, by, .. } if own == square => Some(by),
                _ => None,
            });
            let fate = explanation.fate(square);
            prop_assert_eq!(matches!(fate, Fate::Queen { .. }), board.contains(square));
            let is_true = match fate {
                Fate::Queen { step } => steps[step as usize - 1].iter().any(|event| matches!(event, Event::Place { square: own, .. } if *own == square)),
                Fate::Attacked { by, step } => attacks(by) && pruned_in(step, square),
                Fate::Rejected { by } => attacks(by) && rejecter == Some(by),
                Fate::Unsupported { against, support, step } => {
                    pruned_in(step, square)
                        && Square::all_in(against, support).all(|other| other.attack_on(square).is_some())
                        && explanation.lost_supports(square).all(|lost| matches!(explanation.fate(lost), Fate::Attacked { .. } | Fate::Unsupported { .. }))
                }
                Fate::TakenBack => was_lifted,
                Fate::JumpedOver => !was_lifted && rejecter.is_none(),
                Fate::NotGiven => problem.givens().column_in(square.row).is_some_and(|column| column != square.column),
                _ => board.column_in(square.row).is_some() || solver.domain(square.row).contains(square.column),
            };
            prop_assert!(is_true, "{square:?} is not {fate:?}");

            // The culprits alone leave no solution that has the square.
            if let Fate::Unsupported { .. } = fate {
                let culprits = explanation.culprits(square);
                prop_assert!(culprits.queens().all(|queen| board.contains(queen)));
                if let Ok(rest) = queens::board::Problem::with_givens(problem.size(), culprits.queens().chain([square])) {
                    prop_assert_eq!(queens::count::Solutions::new(rest, Default::default()).next(), None);
                }
            }
        }
    }
}
