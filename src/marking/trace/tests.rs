use queens::board::{Letters, Problem, Size, Square};
use queens::search::{Algorithm, BacktrackRule, Event, Solver, Strategy};

use super::{MarkedLog, mark_log};
use crate::marking::strategies::every_strategy;
use crate::report::json::TraceLine;
use crate::words::PAGE_WIDTH;

/// The queens on the board after a placement, oldest first.
type Path = Vec<Square>;
/// Writes a placement on a board of some side.
type Style = fn(&[Square], usize) -> String;

fn newest(path: &[Square]) -> (usize, usize) {
    let queen = path[path.len() - 1];
    (queen.row.index(), queen.column.index())
}

fn padded(path: &[Square], side: usize, base: usize, blank: &str) -> String {
    let mut cells = vec![blank.to_owned(); side];
    for queen in path {
        cells[queen.row.index()] = (queen.column.index() + base).to_string();
    }
    cells.join(", ")
}

const STYLES: [Style; 8] = [
    |path, side| format!("[{}]", padded(path, side, 0, "-1")),
    |path, side| format!("board: {}", padded(path, side, 1, "_")),
    |path, side| format!("step ({})", padded(path, side, 0, "None")),
    |path, _| Letters::Rows.squares(path.iter().copied()),
    |path, _| format!("{}place {}", "  ".repeat(path.len()), path[path.len() - 1]),
    |path, _| format!("row {} col {}", newest(path).0, newest(path).1),
    |path, _| format!("Placing queen at {:?}", newest(path)),
    |path, _| format!("try {}, {}", newest(path).0 + 1, newest(path).1 + 1),
];

fn first_queen(side: usize, column: usize) -> Problem {
    Problem::with_givens(Size::new(side).unwrap(), [Square::at(0, column)]).unwrap()
}

/// A search's placements, with or without those that make a dead end by pruning.
fn paths(problem: &Problem, strategy: Strategy, with_wipeouts: bool) -> Vec<Path> {
    let mut solver = Solver::new(*problem, strategy);
    let mut paths = Vec::new();
    let mut events = Vec::new();
    while solver.step(&mut events) {
        let places = events
            .iter()
            .any(|event| matches!(event, Event::Place { .. }));
        let wipes_out = events
            .iter()
            .any(|event| matches!(event, Event::Wipeout(_)));
        if places && (with_wipeouts || !wipes_out) {
            paths.push(solver.path().collect());
        }
        events.clear();
    }
    paths
}

fn log(paths: &[Path], problem: &Problem, style: Style) -> String {
    let line = |path: &Path| style(path, problem.size().get()) + "\n";
    paths.iter().map(line).collect()
}

fn followed(text: &str, problem: &Problem, asked: &[Strategy]) -> MarkedLog {
    mark_log(text, problem, Letters::Rows, asked, BacktrackRule::Failed)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The diagnosis of a log of 8×8 from 1A, on one line.
fn told(paths: &[Path], asked: Algorithm) -> String {
    let problem = first_queen(8, 0);
    let text = log(paths, &problem, STYLES[4]);
    let diagnosis = followed(&text, &problem, &[asked.into()]).diagnosis();
    assert!(
        diagnosis
            .lines()
            .all(|line| line.chars().count() <= PAGE_WIDTH)
    );
    diagnosis.replace('\n', " ")
}

fn from_1a(algorithm: Algorithm) -> Vec<Path> {
    paths(&first_queen(8, 0), algorithm.into(), true)
}

/// A seeded stream of numbers below a bound.
fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

#[test]
fn every_strategy_is_followed_in_every_style_up_to_a_changed_move() {
    let mut roll = dice(10);
    for strategy in every_strategy() {
        for style in STYLES {
            let problem = first_queen(8, roll(8));
            let every_path = paths(&problem, strategy, true);
            let mut paths = paths(&problem, strategy, roll(2) == 0);
            paths.drain(..roll(2));
            let text = log(&paths, &problem, style);
            assert!(
                followed(&text, &problem, &[strategy]).is_right(),
                "{strategy}\n{text}"
            );

            // A square that the search tries before or after would move the departure.
            let index = 1 + roll(paths.len() - 1);
            let row = paths[index].pop().unwrap().row;
            let is_never_tried =
                |&square: &Square| !every_path.contains(&[&paths[index][..], &[square]].concat());
            let squares = Square::all_in(row, problem.size().columns());
            let others: Vec<Square> = squares.filter(is_never_tried).collect();
            let wrong = others[roll(others.len())];
            paths[index].push(wrong);
            let text = log(&paths, &problem, style);
            let marked_log = followed(&text, &problem, &[strategy]);
            assert!(marked_log.diagnosis().contains(&wrong.to_string()));
            let difference = marked_log.difference.unwrap();
            let found = (difference.line, difference.got);
            assert_eq!(found, (index + 1, Some(wrong)), "{strategy}\n{text}");
        }
    }
}

#[test]
fn unasked_it_names_the_algorithm() {
    let problem = first_queen(8, 1);
    for name in ["bt", "cbj", "fc", "mac", "fc+mrv", "bt+right-left"] {
        let strategy = name.parse().unwrap();
        let text = log(&paths(&problem, strategy, true), &problem, STYLES[0]);
        let marked_log = followed(&text, &problem, &[]);
        assert!(marked_log.is_right());
        assert!(
            marked_log
                .agreements
                .iter()
                .any(|agreement| agreement.strategy == strategy),
            "{name}"
        );
    }
}

#[test]
fn a_skipped_square_is_shown_on_the_board_and_in_the_visualizer() {
    let problem = first_queen(6, 1);
    let strategy = Algorithm::Backtracking.into();
    let mut paths = paths(&problem, strategy, true);
    paths.retain(|path| !Letters::Rows.squares(path.clone()).starts_with("2A 5B 1C"));
    let marked_log = followed(&log(&paths, &problem, STYLES[0]), &problem, &[strategy]);
    let diagnosis = "\
The log was read as the board so far, with columns counted from 0.

It follows backtracking for 12 assignments after the given queen. On line 14 it
assigns 3C, where backtracking assigns 1C.

     1 2 3 4 5 6
   A . Q . . . .
   B . . . . Q .
   C * . ! . . .
   D . . . . . .
   E . . . . . .
   F . . . . . .
  ! is your move and * is the next move of backtracking.

1C is free and comes first.";
    assert_eq!(marked_log.diagnosis(), diagnosis);
    assert_eq!(marked_log.summary(), "leaves backtracking at line 14");
    assert_eq!(
        marked_log.moment().unwrap().command(),
        "queens -n 6 --first 2A --step 24 --zoom pane --inspect 1C"
    );
}

#[test]
fn a_weaker_algorithm_is_told_what_it_misses_and_what_it_is() {
    let cases = [
        (
            Algorithm::Backtracking,
            Algorithm::ForwardChecking,
            "no square: a dead end",
        ),
        (
            Algorithm::Backtracking,
            Algorithm::Backjumping,
            "jumps back over it",
        ),
        (
            Algorithm::ForwardChecking,
            Algorithm::LookAhead,
            "look-ahead",
        ),
        (
            Algorithm::ForwardChecking,
            Algorithm::Backtracking,
            "is free and has not been tried",
        ),
    ];
    for (written, asked, reason) in cases {
        let told = told(&from_1a(written), asked);
        assert!(told.contains(reason), "{told}");
        assert!(
            told.contains(&format!("exactly that of {written}")),
            "{told}"
        );
    }
}

#[test]
fn stopping_at_a_solution_is_told_from_stopping_early_and_from_going_on() {
    let algorithm = Algorithm::Backtracking;
    let all = from_1a(algorithm);
    let first = all.iter().position(|path| path.len() == 8).unwrap();
    assert!(told(&all[..=first], algorithm).contains("as far as the first solution"));
    assert!(told(&all[..first], algorithm).contains("it stops, where backtracking goes on"));
    let beyond = [&all[..], &[vec![Square::at(0, 1)]]].concat();
    assert!(told(&beyond, algorithm).contains("The queen of row A is given"));
    let twice = [&all[..], &all[..]].concat();
    assert!(told(&twice, algorithm).contains("has 2 searches"));
}

#[test]
fn the_programs_own_events_are_followed() {
    let problem = Problem::with_givens(Size::EIGHT, [Square::at(3, 1)]).unwrap();
    for strategy in every_strategy() {
        let mut solver = Solver::new(problem, strategy);
        let mut events = Vec::new();
        while solver.step(&mut events) {}
        let lines = events
            .into_iter()
            .filter_map(|event| TraceLine::of(event, 1));
        let text: String = lines
            .map(|line| serde_json::to_string(&line).unwrap() + "\n")
            .collect();
        assert!(
            followed(&text, &problem, &[strategy]).is_right(),
            "{strategy}"
        );
    }
}

#[test]
fn any_text_gets_a_diagnosis_or_an_error() {
    let pieces: Vec<&str> =
        "\n|\n|\n|[|]|(|)|, | |0|1|2|3|4|99999999999|-1|_|place |try |lift |row |col |2A|3B|é|=|:"
            .split('|')
            .collect();
    let mut roll = dice(1);
    let mut read = 0;
    for _ in 0..3_000 {
        let text: String = (0..roll(60)).map(|_| pieces[roll(pieces.len())]).collect();
        let problem = first_queen(1 + roll(5), 0);
        if let Ok(marked_log) = mark_log(&text, &problem, Letters::Rows, &[], BacktrackRule::Failed)
        {
            assert!(marked_log.diagnosis().starts_with("The log was read"));
            read += 1;
        }
    }
    assert!(read > 100, "{read}");
}

#[test]
fn any_domains_get_a_diagnosis() {
    let pieces: Vec<&str> =
        "\n|\n|[|]|{|}|[1, 3]|[]|{0, 2}|set()|[[2], [4, 0]]|domains: |B: |3: |D[1] = |33|63 64|2"
            .split('|')
            .collect();
    let mut roll = dice(2);
    for _ in 0..300 {
        let problem = first_queen(4 + roll(2), 1);
        let mut text = String::new();
        for path in paths(&problem, Algorithm::ForwardChecking.into(), true) {
            text += &STYLES[4](&path, 0);
            text.extend(
                [" "]
                    .into_iter()
                    .chain((0..roll(8)).map(|_| pieces[roll(pieces.len())])),
            );
            text.push('\n');
        }
        if let Ok(marked_log) = mark_log(&text, &problem, Letters::Rows, &[], BacktrackRule::Failed)
        {
            assert!(marked_log.diagnosis().starts_with("The log was read"));
        }
    }
}
