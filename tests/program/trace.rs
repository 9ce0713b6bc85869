//! `queens trace --full`, against the textbook search.

use std::collections::VecDeque;

use queens::board::{Column, ColumnSet, Letters, Problem, Row, Size, Square};
use queens::search::{Algorithm, Event, Strategy, textbook};
use serde_json::{Value, json};

use crate::{json_lines, queens};

const WORKING: [&str; 3] = ["queue", "revise", "domains"];

fn numbers(columns: ColumnSet) -> Vec<usize> {
    columns.iter().map(|column| column.index() + 1).collect()
}

fn arcs(event: Option<&Event>) -> Vec<[&'static str; 2]> {
    let name = |row| Letters::Rows.row(row);
    match event {
        Some(&Event::Enqueue { rows, against }) => {
            rows.iter().map(|row| [name(row), name(against)]).collect()
        }
        _ => Vec::new(),
    }
}

/// The lines that `--full` adds, without their steps, worked out from the textbook's events.
fn textbook_working(problem: Problem, strategy: Strategy) -> Vec<Value> {
    let mut events = Vec::new();
    textbook::solve(problem, strategy, &mut events);
    let size = problem.size();
    let mut domains = vec![size.columns(); size.get()];
    let mut saved = Vec::new();
    let mut queue = VecDeque::new();
    let mut lines = Vec::new();
    for (index, &event) in events.iter().enumerate() {
        let next = events.get(index + 1);
        match event {
            Event::Place { square, .. } => {
                saved.push(domains.clone());
                domains[square.row.index()] = ColumnSet::only(square.column);
                queue = arcs(next).into();
                if !queue.is_empty() {
                    lines.push(json!({"event": "queue", "queue": queue}));
                }
            }
            Event::Revise(revision) => {
                domains[revision.row.index()] -= revision.removed;
                let arc = [revision.row, revision.against].map(|row| Letters::Rows.row(row));
                let removed = Square::all_in(revision.row, revision.removed);
                let removed: Vec<_> = removed.map(|square| Letters::Rows.square(square)).collect();
                let mut line = json!({
                    "event": "revise", "row": arc[0], "against": arc[1], "removed": removed,
                    "domain": numbers(domains[revision.row.index()]),
                });
                if strategy.algorithm.uses_queue() {
                    assert_eq!(queue.pop_front(), Some(arc));
                    queue.extend(arcs(next));
                    line["joined"] = json!(arcs(next));
                    line["queue"] = json!(queue);
                }
                lines.push(line);
            }
            Event::Retract { .. } => domains = saved.pop().unwrap(),
            _ => {}
        }
        let step_goes_on = match next {
            None => false,
            Some(_) if matches!(event, Event::Reject { .. }) => true,
            Some(Event::Reject { .. } | Event::Place { .. } | Event::Retract { .. }) => false,
            Some(_) => true,
        };
        if !step_goes_on {
            let domains: Vec<_> = domains.iter().copied().map(numbers).collect();
            lines.push(json!({"event": "domains", "domains": domains}));
        }
    }
    lines
}

#[test]
fn a_full_trace_adds_the_textbooks_working_to_a_plain_one() {
    let size = Size::new(6).unwrap();
    let given = Square {
        row: Row::new(2),
        column: Column::new(1),
    };
    let problems = [
        ("", Problem::new(size)),
        ("--given 2C", Problem::with_givens(size, [given]).unwrap()),
    ];
    for algorithm in Algorithm::ALL {
        for orders in ["", "+fewest-values+middle-out"] {
            for (givens, problem) in problems {
                let strategy = format!("{algorithm}{orders}");
                let command = format!("trace -n 6 {givens} -a {strategy} --format jsonl");
                let (mut added, plain): (Vec<_>, Vec<_>) =
                    json_lines(&queens(&format!("{command} --full")).ok())
                        .into_iter()
                        .partition(|line| WORKING.contains(&line["event"].as_str().unwrap()));
                assert_eq!(plain, json_lines(&queens(&command).ok()), "{command}");
                for line in &mut added {
                    line.as_object_mut().unwrap().remove("step").unwrap();
                }
                let expected = textbook_working(problem, strategy.parse().unwrap());
                assert_eq!(added, expected, "{command}");
            }
        }
    }
}

#[test]
fn the_text_has_every_revision_and_fits_a_page() {
    for algorithm in Algorithm::ALL {
        for board in ["-n 6", "-n 13 --letters columns --limit 1"] {
            let command = format!("trace {board} -a {algorithm} --full");
            let text = queens(&command).ok();
            let json = queens(&format!("{command} --format jsonl")).ok();
            let steps = text.split_once("\nstep\n").unwrap().1;
            let steps = steps.rsplit_once("\n\n").unwrap().0;
            for (written, event) in [(" revise (", "revise"), (" domains: ", "domains")] {
                let events = json.matches(&format!("\"event\":\"{event}\"")).count();
                assert_eq!(steps.matches(written).count(), events, "{command}");
            }
            assert_eq!(
                steps.contains("queue:"),
                algorithm.uses_queue(),
                "{command}"
            );
            assert_eq!(text.lines().find(|line| line.len() > 79), None, "{command}");
        }
    }
}
