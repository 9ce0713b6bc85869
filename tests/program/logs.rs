//! `mark --trace` on the logs of a small program of its own, right and with bugs.

use serde_json::Value;

use super::layouts::drawn;
use super::{json_lines, piped};

type Domains = Vec<Vec<usize>>;
/// Writes the columns of the queens so far, counted from a base.
type MoveStyle = fn(&[usize], usize) -> String;
/// Writes rows, each with its columns. The rows are to be counted from a base.
type DomainStyle = fn(&[(usize, Vec<usize>)], usize) -> String;

fn letter(row: usize) -> char {
    char::from(b'A' + row as u8)
}

fn shifted(columns: &[usize], base: usize) -> Vec<usize> {
    columns.iter().map(|column| column + base).collect()
}

fn names(queens: &[usize]) -> String {
    let name = |(row, column)| format!("{}{}", column + 1, letter(row));
    let names: Vec<String> = queens.iter().enumerate().map(name).collect();
    names.join(" ")
}

fn set(columns: &[usize]) -> String {
    match columns {
        [] => "set()".into(),
        _ => format!("{columns:?}").replace('[', "{").replace(']', "}"),
    }
}

fn each(rows: &[(usize, Vec<usize>)], write: impl Fn(usize, &[usize]) -> String) -> String {
    let parts: Vec<String> = rows.iter().map(|(row, it)| write(*row, it)).collect();
    parts.join(", ")
}

const MOVES: [MoveStyle; 4] = [
    |queens, _| format!("try {}", names(queens)),
    |queens, base| format!("{:?}", shifted(queens, base)),
    |queens, base| {
        format!(
            "place {:?}",
            (queens.len() - 1 + base, queens[queens.len() - 1] + base)
        )
    },
    |queens, base| {
        let (row, column) = (queens.len() - 1 + base, queens[queens.len() - 1] + base);
        format!("Placing queen at row {row}, col {column}")
    },
];

const DOMAINS: [DomainStyle; 7] = [
    |rows, _| format!(" domains: [{}]", each(rows, |_, it| format!("{it:?}"))),
    |rows, _| format!("\ndomains = [{}]", each(rows, |_, it| set(it))),
    |rows, base| {
        format!(
            "\n{{{}}}",
            each(rows, |row, it| format!("{}: {}", row + base, set(it)))
        )
    },
    |rows, _| {
        format!(
            " -> {{{}}}",
            each(rows, |row, it| format!("'{}': {it:?}", letter(row)))
        )
    },
    |rows, base| each(rows, |row, it| format!("\n  row {}: {it:?}", row + base)),
    |rows, base| {
        each(rows, |row, it| {
            format!("\n  D[{}] = {}", row + base, set(it))
        })
    },
    |rows, _| {
        each(rows, |row, it| format!("\n{}: {it:?}", letter(row))).replace(['[', ']', ','], "")
    },
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Bug {
    None,
    OneDiagonal,
    KnightsAttack,
    ArcsReversed,
}

/// When the domains are printed.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Time {
    Never,
    AfterPruning,
    BeforePruning,
    BeforeTheMove,
}

#[derive(Debug, Clone, Copy)]
struct Program {
    side: usize,
    first: Option<usize>,
    algorithm: &'static str,
    bug: Bug,
    moves: usize,
    base: usize,
    time: Time,
    domains: usize,
    domain_base: usize,
    shows_assigned_rows: bool,
}

const PLAIN: Program = Program {
    side: 8,
    first: Some(0),
    algorithm: "mac",
    bug: Bug::None,
    moves: 0,
    base: 0,
    time: Time::Never,
    domains: 0,
    domain_base: 1,
    shows_assigned_rows: true,
};

impl Program {
    fn seeded(seed: u64) -> Self {
        let mut state = seed;
        let mut roll = |bound: usize| {
            state = state
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            (state >> 33) as usize % bound
        };
        Self {
            first: Some(roll(8)),
            algorithm: ["fc", "mac"][roll(2)],
            moves: roll(MOVES.len()),
            base: roll(2),
            time: Time::AfterPruning,
            domains: seed as usize % DOMAINS.len(),
            domain_base: roll(2),
            shows_assigned_rows: roll(2) == 0,
            ..PLAIN
        }
    }

    fn attacks(self, (row, column): (usize, usize), (other_row, other): (usize, usize)) -> bool {
        let (down, across) = (row.abs_diff(other_row), column.abs_diff(other));
        match self.bug {
            Bug::OneDiagonal => across == 0 || row + other == other_row + column,
            Bug::KnightsAttack => across == 0 || across == down || (down, across) == (2, 1),
            _ => across == 0 || across == down,
        }
    }

    /// Whether every row has a square left.
    fn prune(self, domains: &mut Domains, row: usize) -> bool {
        let mut arcs: Vec<_> = (row + 1..self.side).map(|open| (open, row)).collect();
        while !arcs.is_empty() {
            let (from, to) = arcs.remove(0);
            let (supports, before) = (domains[to].clone(), domains[from].len());
            domains[from].retain(|&it| {
                supports
                    .iter()
                    .any(|&other| !self.attacks((from, it), (to, other)))
            });
            if domains[from].is_empty() {
                return false;
            }
            if self.algorithm == "mac" && domains[from].len() < before {
                let others = (row + 1..self.side).filter(|&it| it != from && it != to);
                arcs.extend(others.map(|other| match self.bug {
                    Bug::ArcsReversed => (from, other),
                    _ => (other, from),
                }));
            }
        }
        true
    }

    fn show(self, domains: &Domains, row: usize) -> String {
        let top = if self.shows_assigned_rows { 0 } else { row + 1 };
        let rows = (top..self.side).map(|row| (row, shifted(&domains[row], self.domain_base)));
        DOMAINS[self.domains](&rows.collect::<Vec<_>>(), self.domain_base)
    }

    fn search(self, queens: &[usize], domains: &Domains, log: &mut String) {
        let row = queens.len();
        let Some(columns) = domains.get(row) else {
            return *log += &format!(
                "Solution: {}\n  backtracks per row: [0, 2, 10]\n",
                names(queens)
            );
        };
        for &column in columns
            .iter()
            .filter(|&&it| row > 0 || self.first.is_none_or(|first| first == it))
        {
            let tests = self.algorithm == "bt";
            if tests && (0..row).any(|it| self.attacks((row, column), (it, queens[it]))) {
                continue;
            }
            let queens = [queens, &[column]].concat();
            let mut pruned = domains.clone();
            pruned[row] = vec![column];
            let goes_on = tests || self.prune(&mut pruned, row);
            let line = MOVES[self.moves](&queens, self.base);
            *log += &match self.time {
                Time::Never => line,
                Time::AfterPruning => line + &self.show(&pruned, row),
                Time::BeforePruning => line + &self.show(domains, row),
                Time::BeforeTheMove => self.show(&pruned, row) + "\n" + &line,
            };
            log.push('\n');
            if goes_on {
                self.search(&queens, &pruned, log);
            }
        }
    }

    fn log(self) -> String {
        let mut log = "Enter the column of the first queen (1-8): ".to_owned();
        self.search(&[], &vec![(0..self.side).collect(); self.side], &mut log);
        log + "Total backtracks: 67\n"
    }

    fn options(self) -> String {
        let first = self.first.map_or("any".into(), |column| names(&[column]));
        format!("-n {} --first {first} -a {}", self.side, self.algorithm)
    }
}

fn marked(log: &str, options: &str) -> Value {
    json_lines(&piped(log, &format!("mark --trace --format json {options}")).out).remove(0)
}

/// The diagnosis, on one line.
fn told(log: &str, options: &str) -> String {
    piped(log, &format!("mark --trace {options}"))
        .out
        .replace('\n', " ")
}

#[test]
fn a_right_program_is_right_whenever_it_prints_its_domains() {
    for seed in 0..21 {
        let program = Program::seeded(seed);
        let text = told(&program.log(), &program.options());
        assert!(
            text.contains("none differs") && text.contains("The domains agree"),
            "{program:?}\n{text}"
        );
        for time in [Time::BeforePruning, Time::BeforeTheMove] {
            let program = Program { time, ..program };
            assert_eq!(
                marked(&program.log(), &program.options())["result"],
                "right",
                "{program:?}"
            );
        }
    }
}

#[test]
fn a_bug_in_pruning_is_found_in_the_first_domains_that_it_changes() {
    for seed in 0..14 {
        let right = Program::seeded(seed);
        for (bug, reason) in [
            (Bug::OneDiagonal, "attacks along the diagonal"),
            (Bug::KnightsAttack, "which should stay"),
        ] {
            let log = Program { bug, ..right }.log();
            let same = log
                .lines()
                .zip(right.log().lines())
                .take_while(|it| it.0 == it.1)
                .count();
            assert_eq!(
                marked(&log, &right.options())["trace"]["line"],
                same + 1,
                "{bug:?} {right:?}"
            );
            let text = told(&log, &right.options());
            assert!(text.contains(reason), "{bug:?} {right:?}\n{text}");
        }
    }
}

#[test]
fn a_square_without_support_is_named_with_the_row() {
    let program = Program {
        bug: Bug::ArcsReversed,
        time: Time::AfterPruning,
        ..PLAIN
    };
    for options in ["--first 1A -a mac", "--first 1A"] {
        let text = told(&program.log(), options);
        assert!(
            text.contains("After 1A 3B 6C you keep 2E, which has no support in row G"),
            "{text}"
        );
    }
}

#[test]
fn one_wrong_domain_is_found_though_every_move_is_right() {
    let log = Program {
        time: Time::AfterPruning,
        ..PLAIN
    }
    .log();
    let log = log.replacen("[[1], [4], [2, 6, 7, 8]", "[[1], [4], [2, 6, 7]", 1);
    assert!(told(&log, "--first 1A").contains("After 1A 4B you have pruned 8C"));
}

#[test]
fn a_log_may_follow_the_solutions_of_a_search_without_one() {
    let other = "Backtracking\n[1, 5, 8, 6, 3, 7, 2, 4]\n[1, 6, 8, 3, 7, 4, 2, 5]\nRow 1: 0\nRow 2: 4\n226\n";
    for moves in 0..MOVES.len() {
        let log = other.to_owned() + &Program { moves, ..PLAIN }.log();
        assert_eq!(marked(&log, &PLAIN.options())["result"], "right", "{moves}");
    }
}

#[test]
fn each_search_of_a_file_is_compared() {
    let first = Program {
        algorithm: "bt",
        ..PLAIN
    }
    .log();
    let right = first.clone() + &PLAIN.log();
    for options in ["", "-a bt", "-a mac", "-a bt,mac"] {
        assert_eq!(
            marked(&right, &format!("--first 1A {options}"))["result"],
            "right",
            "{options}"
        );
    }
    for algorithm in ["bt", "fc"] {
        let other = first.clone() + &Program { algorithm, ..PLAIN }.log();
        let line = marked(&other, "--first 1A -a bt,mac");
        assert_eq!(
            [&line["result"], &line["algorithm"]],
            ["wrong", "look-ahead"]
        );
    }
    let wrong = first
        + &Program {
            bug: Bug::OneDiagonal,
            ..PLAIN
        }
        .log();
    assert_eq!(marked(&wrong, "--first 1A -a bt,mac")["result"], "wrong");
}

#[test]
fn a_log_that_could_count_from_0_or_1_is_told_both_ways() {
    let text = told(
        "row 1 col 1\nrow 2 col 3\nrow 3 col 4\nrow 4 col 2\n",
        "--first 1A",
    );
    for part in ["could count from 0 or from 1", "4C", "2B", "To settle it"] {
        assert!(text.contains(part), "{text}");
    }
    let with_a_0 = Program { moves: 3, ..PLAIN };
    assert!(!told(&with_a_0.log(), "--first 1A").contains("could count"));
}

#[test]
fn a_log_of_another_problem_is_not_called_wrong() {
    let problems = [
        (6, None, "add `-n 6`"),
        (7, None, "add `-n 7`"),
        (6, Some(1), "add `-n 6 --first 2A`"),
        (8, Some(0), "add `--first 1A`"),
        (9, Some(2), "add `-n`"),
    ];
    for (side, first, advice) in problems {
        for (moves, base) in [(0, 0), (1, 0), (1, 1), (2, 1), (3, 0)] {
            let program = Program {
                side,
                first,
                moves,
                base,
                ..PLAIN
            };
            let line = marked(&program.log(), "--first any");
            assert!(
                line["error"].as_str().is_some_and(|it| it.contains(advice)),
                "{program:?}\n{line}"
            );
        }
    }
}

#[test]
fn a_conflict_that_is_denied_is_no_rejection() {
    let tries = [
        (2, 1, false),
        (2, 2, false),
        (2, 3, false),
        (2, 4, true),
        (3, 1, true),
        (4, 1, false),
        (4, 2, false),
        (4, 3, true),
    ];
    for (safe, attacked) in [
        ("trying AT: not attacked", "trying AT: attacked"),
        ("trying AT: can place", "trying AT: can't place"),
        ("no conflict, placing queen at AT", "conflict at AT"),
    ] {
        let line = |(row, column, is_safe)| {
            let words = if is_safe { safe } else { attacked };
            words.replace("AT", &format!("({row},{column})")) + "\n"
        };
        let log = String::from_iter(tries.map(line));
        let feedback = piped(&log, "mark --trace -n 4 --first 2A").ok();
        assert!(feedback.contains("none differs"), "{log}{feedback}");
    }
}

#[test]
fn a_solution_may_stand_for_the_queens_that_are_left_no_choice() {
    let log = "assign 4B\nassign 1C\nassign 6C\nassign 1D\nassign 8D\n2A 4B 6C 8D 3E 1F 7G 5H\nassign 7C\n";
    let marked = &json_lines(&piped(log, "mark --trace --first 2A -a mac --format json").out)[0];
    // It only stops early.
    assert_eq!(marked["trace"]["got"], Value::Null, "{marked}");
}

#[test]
fn a_second_search_may_start_with_a_square_that_the_first_never_assigned() {
    let log = "assign 4B\nassign 1C\nassign 3D\nassign 1B\nassign 2B\n";
    let told = piped(log, "mark --trace -n 4 --first 2A").out;
    assert!(told.contains("The file has 2 searches"), "{told}");
}

#[test]
fn a_log_of_boards_may_be_followed_by_its_solution_as_pairs() {
    let log =
        "[1]\n[1, 3]\n[1, 3, 0]\n[1, 3, 0, 2]\nSolutions:\n[(0, 1), (1, 3), (2, 0), (3, 2)]\n";
    assert!(
        piped(log, "mark --trace -n 4 --first 2A")
            .ok()
            .contains("none differs")
    );
}

#[test]
fn a_search_that_was_asked_for_but_not_logged_is_named() {
    let log = "assign 3B\nassign 4B\nassign 2C\n";
    let grade = piped(log, "mark --trace -n 4 --first 1A -a bt,mac --format csv").ok();
    assert!(grade.contains("no moves of look-ahead"), "{grade}");
}

/// The log of `algorithm` from 1A on 8×8, with `tag` before each line.
fn tagged(tag: &str, algorithm: &'static str, moves: usize) -> String {
    let program = Program {
        algorithm,
        moves,
        ..PLAIN
    };
    String::from_iter(program.log().lines().map(|line| format!("{tag} {line}\n")))
}

#[test]
fn each_search_of_a_log_may_tag_its_lines() {
    for (first, second) in [
        ("[BT] board =", "[AC] board ="),
        ("plain:", "smart:"),
        ("[Backtracking]", "[Look-ahead]"),
    ] {
        for (algorithm, moves, result) in
            [("mac", 1, "right"), ("fc", 1, "wrong"), ("mac", 3, "right")]
        {
            let log = tagged(first, "bt", moves) + &tagged(second, algorithm, moves);
            let grade = piped(&log, "mark --trace --first 1A -a bt,mac --format csv").out;
            assert!(
                grade.contains(result) && !grade.contains("no moves"),
                "{log}{grade}"
            );
        }
    }
}

#[test]
fn two_searches_from_a_first_queen_are_not_held_to_the_whole_board() {
    let log = tagged("", "bt", 3) + &tagged("", "mac", 3);
    assert!(piped(&log, "mark --trace").out.contains("add `--first 1A`"));
}

#[test]
fn a_faulty_search_is_held_to_the_algorithm_that_its_heading_names() {
    let log = "Look-ahead\nassign 3B\nassign 5C\n\
               domains: D={2,7,8} E={2,4,8} F={4} G={2,6} H={7}\nassign 2D\nassign 7D\n";
    let line = &json_lines(&piped(log, "mark --trace --first 1A --format json").out)[0];
    assert_eq!(line["algorithm"], "look-ahead");
}

#[test]
fn a_right_log_of_another_algorithm_than_its_heading_is_told_so() {
    let log = format!("Look-ahead\n{}", tagged("", "fc", 3));
    assert!(told(&log, "--first 1A").contains("But its heading names look-ahead"));
    assert!(told(&log, "--first 1A --format csv").contains("headed look-ahead"));
    assert_eq!(marked(&log, "--first 1A")["result"], "undecided");
    let both = tagged("", "bt", 3) + &tagged("", "mac", 3);
    assert!(told(&both, "--first 1A --format csv").contains("backtracking, then look-ahead"));
}

#[test]
fn a_log_that_goes_wrong_at_once_is_still_about_its_first_queen() {
    let log = "assign 2A\nassign 2B\nassign 3C\nassign 8D\n";
    assert!(told(log, "").contains("add `--first 2A`"));
}

#[test]
fn the_length_of_a_padded_board_or_a_solution_shows_the_size() {
    let program = Program {
        side: 7,
        algorithm: "bt",
        moves: 1,
        ..PLAIN
    };
    let pad = |line: &str| {
        let open = 6 - line.matches(',').count();
        line.replace(']', &format!("{}]\n", ", -1".repeat(open)))
    };
    let log = program.log();
    let padded = String::from_iter(log.lines().filter(|it| it.starts_with('[')).map(pad));
    let squares = Program {
        moves: 3,
        ..program
    }
    .log()
    .replace("Solution: ", "Found [");
    for log in [padded, squares] {
        assert!(told(&log, "--first 1A").contains("not marked"), "{log}");
    }
}

#[test]
fn a_faulty_search_headed_backtracking_is_not_held_to_a_rarer_one() {
    let log = "Backtracking\nassign 3B\nassign 5C\nassign 2D\nassign 4E\nassign 7D\nassign 2E\n\
               assign 4F\nassign 4E\nassign 6C\n";
    assert_eq!(marked(log, "--first 1A -n 8")["algorithm"], "backtracking");
}

#[test]
fn without_trace_a_log_does_not_change_the_result_of_its_solutions() {
    for seed in 0..21 {
        let right = Program::seeded(seed);
        let wrong = Program {
            bug: Bug::OneDiagonal,
            ..right
        };
        for (program, is_right) in [(right, true), (wrong, false)] {
            let log = program
                .log()
                .replace("  backtracks per row: [0, 2, 10]\n", "");
            let command = format!(
                "mark --first {} --format json",
                names(&[right.first.unwrap()])
            );
            let line = &json_lines(&piped(&log, &command).out)[0];
            assert_eq!(line["answer"]["correct"], is_right, "{program:?}");
        }
    }
}

#[test]
fn without_trace_a_log_alone_is_not_called_wrong() {
    let log = Program {
        side: 6,
        algorithm: "bt",
        moves: 3,
        ..PLAIN
    }
    .log();
    let told = piped(&log, "mark -n 6 --first 1A").ok();
    assert!(told.contains("Not marked: the log of moves"), "{told}");
}

#[test]
fn the_first_moves_of_a_log_are_no_smaller_board() {
    let log = Program {
        algorithm: "bt",
        moves: 3,
        ..PLAIN
    }
    .log();
    let told = piped(log.split_once("8): ").unwrap().1, "check --summary").ok();
    assert!(told.contains("4 solutions in 4 placements"), "{told}");
}

#[test]
fn the_boards_of_a_log_are_no_answer_where_there_is_no_solution() {
    let log = Program {
        side: 6,
        algorithm: "bt",
        moves: 1,
        ..PLAIN
    }
    .log();
    let told = piped(log.split_once("8): ").unwrap().1, "mark -n 6 --first 1A").ok();
    assert!(!told.contains("5×5"), "{told}");
}

#[test]
fn a_table_of_small_counts_is_no_log() {
    let rows = (0..)
        .zip([0, 2, 5, 8, 8, 0])
        .map(|(row, count)| format!("{count} {row}\n"));
    let text = format!("2A 4B 6C 1D 3E 5F\n{}", String::from_iter(rows).repeat(2));
    assert!(!piped(&text, "mark").out.contains("the log of moves"));
}

#[test]
fn a_faulty_search_is_held_to_the_asked_algorithm_that_its_heading_names() {
    let log = "Algorithm: BT\nassign 4B\nassign 6C\nassign 3D\n";
    assert_eq!(
        marked(log, "--first 2A -a bt,mac")["algorithm"],
        "backtracking"
    );
}

#[test]
fn a_list_of_solutions_after_a_log_is_not_taken_for_domains() {
    let log = Program {
        algorithm: "bt",
        moves: 3,
        ..PLAIN
    }
    .log();
    let moves = String::from_iter(
        log.lines()
            .filter(|it| it.starts_with("Placing"))
            .map(|it| format!("{it}\n")),
    );
    assert!(piped(&moves, "mark").out.contains("only a log of moves"));
    let text = format!("{moves}[{}]", crate::layouts::FROM_ZERO.join(", "));
    assert_eq!(crate::layouts::result_from_1a(&text), "right");
}

#[test]
fn a_log_of_squares_does_not_excuse_a_wrong_solution() {
    let log = Program {
        algorithm: "bt",
        moves: 3,
        ..PLAIN
    }
    .log();
    let text = log + "Solution: 1A 2B 8C 6D 3E 7F 5G 4H";
    assert_eq!(crate::layouts::result_from_1a(&text), "wrong");
}

#[test]
fn a_log_too_long_to_read_at_once_leaves_all_its_solutions() {
    let program = Program {
        side: 10,
        first: None,
        algorithm: "bt",
        moves: 3,
        ..PLAIN
    };
    let told = piped(&program.log(), "check --summary").ok();
    assert!(told.contains("724 solutions in 724 placements"), "{told}");
}

#[test]
fn a_domain_that_is_wrongly_emptied_is_named_before_what_is_left_beside_it() {
    let log = "Arc consistency
board = [3, -1, -1, -1, -1, -1, -1]
domains = [[3], [0, 1, 5, 6], [0, 2, 4, 6], [1, 2, 4, 5], [0, 1, 2, 4, 5, 6], [0, 1, 2, 4, 5, 6], [0, 1, 2, 4, 5, 6]]
board = [3, 0, -1, -1, -1, -1, -1]
domains = [[3], [0], [2, 4, 6], [1, 4, 5], [1, 2, 5, 6], [1, 2, 5, 6], [1, 2, 4, 6]]
board = [3, 0, 2, -1, -1, -1, -1]
domains = [[3], [0], [2], [5], [], [1, 6], [1, 4]]
board = [3, 0, 4, -1, -1, -1, -1]
";
    let text = told(log, "-n 7 --first 4A -a mac");
    assert!(text.contains("you have pruned 2E"), "{text}");
}

#[test]
fn a_faulty_log_is_held_to_the_pruning_that_its_heading_names() {
    let forward = Program {
        algorithm: "fc",
        ..PLAIN
    }
    .log();
    let cut_short = Vec::from_iter(forward.lines().take(40)).join("\n");
    let text = told(&format!("Look-ahead\n{cut_short}"), "--first 1A");
    assert!(text.contains("It follows look-ahead for"), "{text}");
    assert!(text.contains("log follows forward-checking"), "{text}");
}

#[test]
fn a_heading_ends_a_search_that_gives_up() {
    let plain = Program {
        algorithm: "bt",
        ..PLAIN
    };
    let start = Vec::from_iter(PLAIN.log().lines().take(3).map(String::from)).join("\n");
    let log = format!("Look-ahead\n{start}\nBacktracking\n{}", plain.log());
    let text = told(&log, "--first 1A");
    assert!(text.contains("The file has 2 searches"), "{text}");
    assert!(text.contains("After line 4 it stops"), "{text}");

    let log = format!("Look-ahead\n{}Backtracking\n{}", PLAIN.log(), plain.log());
    let text = told(&log, "--first 1A");
    assert!(
        text.contains("follow look-ahead and backtracking"),
        "{text}"
    );
}

#[test]
fn the_board_that_a_second_search_starts_from_is_no_answer() {
    let search = "board = [1, -1, -1, -1, -1, -1]
board = [1, 3, -1, -1, -1, -1]
board = [1, 3, 0, -1, -1, -1]
board = [1, 3, 0, 2, -1, -1]
board = [1, 3, 0, 2, 4, -1]
board = [1, 3, 0, 2, 5, -1]
board = [1, 3, 5, -1, -1, -1]
board = [1, 3, 5, 0, -1, -1]
board = [1, 3, 5, 0, 2, -1]
board = [1, 3, 5, 0, 2, 4]
board = [1, 4, -1, -1, -1, -1]
";
    let log = format!("Backtracking\n{search}Arc consistency\n{search}");
    let text = piped(&log, "check --first 2A --summary").ok();
    assert!(text.contains("2 solutions in 2 placements"), "{text}");
}

#[test]
fn a_list_of_counts_after_a_log_is_no_solution() {
    let log = "assign row 1 col 0\nassign row 1 col 4\nassign row 1 col 5\nBacktracks: [0, 3, 0, 0, 0, 0]";
    let text = told(log, "-n 6 --first 3A -a mac");
    assert!(text.contains("After line 3 it stops"), "{text}");
}

#[test]
fn a_second_search_may_start_with_the_same_board() {
    let search = "[2, 4]\n[2, 4, 1]\n[2, 4, 1, 3]\nSolution: [2, 4, 1, 3]\n";
    let log = format!("Backtracking:\n{search}Look-ahead:\n{search}");
    let text = told(&log, "-n 4 --first 2A");
    assert!(
        text.contains("follow backtracking and look-ahead"),
        "{text}"
    );
}

#[test]
fn one_move_does_not_show_that_a_log_leaves_out_dead_ends() {
    let squares = "1B 3C 6D 2E 7F 5G 5C 2D 6E 3F 7G 2B 5C 6B".split(' ');
    let log = String::from_iter(squares.map(|square| format!("Place queen at {square}\n")));
    let text = told(&log, "-n 7 --first 4A -a mac");
    assert!(text.contains("2B, where look-ahead assigns 7C"), "{text}");
}

#[test]
fn the_domain_of_the_last_row_is_no_count() {
    let log = "Place queen at 4B\n  C={1,6} D={1,3} E={3,5} F={3,5}
Place queen at 1C\n  D={3} E={3,5} F={3,5}
Place queen at 3D\n  E={5} F={5}
Place queen at 5E\n  F={}
Place queen at 6C\n  D={1,3} E={3,5} F={5}
Place queen at 1D\n  E={3} F={5}
Place queen at 3E\n  F={5}
Place queen at 5F
Solution: 2A 4B 6C 1D 3E 5F
Place queen at 5B\n  C={1,3} D={1,4,6} E={1,3,4} F={3,4,6}";
    let text = piped(log, "mark -n 6 --first 2A").ok();
    assert!(!text.contains("F={5}"), "{text}");
}

#[test]
fn the_boards_of_a_log_with_no_solution_solve_no_smaller_board() {
    let boards = "0, 2|0, 2, 4|0, 2, 4, 1|0, 2, 4, 1, 3|0, 2, 5|0, 2, 5, 1|0, 3|0, 3, 1|0, 3, 1, 4|0, 3, 1, 4, 2|0, 3, 5";
    let log = String::from_iter(boards.split('|').map(|it| format!("Trying [{it}]\n")));
    let text = piped(&(log + "Solutions: 0"), "mark --first 1A").out;
    assert!(text.contains("taken to be 8×8"), "{text}");
}

#[test]
fn a_closing_total_does_not_announce_a_solution() {
    let log = "assign 5A\nassign 1B\nassign 2B\nassign 3B\nSolutions: 0";
    let output = piped(log, "mark --trace -a mac -n 6 --first 5A");
    assert!(
        output.out.contains("The result is `wrong`"),
        "{}",
        output.out
    );
}

#[test]
fn a_closing_total_shows_that_a_log_is_of_a_smaller_board() {
    let log = "assign 1A\nassign 3B\nassign 5C\nassign 2D\nassign 4E\nSolutions: 1";
    let output = piped(log, "mark --trace -n 6");
    assert!((output.out + &output.err).contains("not marked"));
}

#[test]
fn the_short_log_of_four_queens_is_no_board() {
    let moves = [
        (1, 1),
        (2, 3),
        (2, 4),
        (3, 2),
        (1, 2),
        (2, 4),
        (3, 1),
        (4, 3),
    ];
    let log =
        String::from_iter(moves.map(|(row, column)| format!("Queen {row} -> column {column}\n")));
    piped(
        &(log + "Solution found: [1, 3, 0, 2]"),
        "mark -n 4 --limit 1",
    )
    .ok();
}

#[test]
fn queens_taken_back_after_a_solution_are_no_second_list() {
    let mut log = String::new();
    for step in [2, 3] {
        for first in 0..5 {
            let board = Vec::from_iter((0..5).map(|row| (first + step * row) % 5));
            for (row, column) in board.iter().enumerate() {
                log += &format!("Placed queen at ({row}, {column})\n");
            }
            log += &format!("Solution found: {board:?}\n");
            for (row, column) in board.iter().enumerate().rev() {
                log += &format!("Backtracking from ({row}, {column})\n");
                if row == 1 {
                    log += &format!(
                        "Placed queen at (1, {})\nDomain wipeout!\n",
                        (column + 1) % 5
                    );
                }
            }
        }
    }
    let output = piped(&log, "mark -n 5 --first any").ok();
    assert!(output.contains("all 10"), "{output}");
}

#[test]
fn a_queen_taken_back_after_rejected_squares_belongs_to_the_log() {
    fn search(queens: &mut Vec<usize>, log: &mut String) -> bool {
        let row = queens.len();
        row == 6
            || (0..6).any(|column| {
                let square = format!("{}{}", column + 1, letter(row));
                let attacks = |(above, &other): (usize, &usize)| {
                    other == column || other.abs_diff(column) == row - above
                };
                if queens.iter().enumerate().any(attacks) {
                    *log += &format!("Conflict at {square}\n");
                    return false;
                }
                *log += &format!("Place {square}\n");
                queens.push(column);
                search(queens, log) || {
                    queens.pop();
                    *log += &format!("Remove {square}\n");
                    false
                }
            })
    }
    let mut log = String::new();
    search(&mut Vec::new(), &mut log);
    piped(
        &(log + "Solution: [2, 4, 6, 1, 3, 5]"),
        "mark -n 6 --limit 1",
    )
    .ok();
}

#[test]
fn the_domains_under_a_drawn_board_are_not_its_moves() {
    let log = "Row 0: [1]\nRow 1: [3, 4, 5]\nRow 2: [0, 2, 4, 5]\nRow 3: [0, 2, 3, 5]\n\
               Row 4: [0, 2, 3, 4]\nRow 5: [0, 2, 3, 4, 5]\n\n\
               Row 0: [1]\nRow 1: [3]\nRow 2: [0, 5]\nRow 3: [0, 2]\nRow 4: [2, 4]\nRow 5: [0, 2, 4, 5]";
    let output = piped(log, "mark --trace -n 6 --first 2A -a fc");
    assert!((output.out + &output.err).contains("not marked"));
}

#[test]
fn domains_that_are_down_to_a_solution_do_not_repeat_it() {
    let domains = "domains={0: [1], 1: [3], 2: [5], 3: [0], 4: [2], 5: [4]}";
    let boards = [
        "1, 3",
        "1, 3, 5",
        "1, 3, 5, 0",
        "1, 3, 5, 0, 2",
        "1, 3, 5, 0, 2, 4",
    ];
    let moves = String::from_iter(boards.map(|board| format!("[{board}] {domains}\n")));
    let log = moves + "[1, 4] FAIL\n[1, 5] FAIL\n";
    let told = piped(&log, "mark -n 6 --first 2A").out;
    assert!(told.contains("The solution is right."), "{told}");
}

#[test]
fn a_log_may_call_its_board_an_assignment() {
    let moves = ["1", "1 3", "1 4", "1 4 2", "2", "2 4", "2 4 1", "2 4 1 3"];
    for rows in [["A", "B", "C", "D"], ["Q1", "Q2", "Q3", "Q4"]] {
        let line = |board: &str| {
            let entries = rows.iter().zip(board.split(' '));
            let entries = entries.map(|(row, column)| format!("'{row}': {column}"));
            format!("assignment: {{{}}}\n", Vec::from_iter(entries).join(", "))
        };
        let told = piped(
            &String::from_iter(moves.map(line)),
            "mark -n 4 -a bt --trace",
        )
        .ok();
        assert!(told.contains("`right`"), "{told}");
    }
}

/// The log of backtracking on 6×6 from 2A, with each line written by `line` from the columns so far.
fn log_of_6(line: impl Fn(&[usize]) -> String) -> String {
    fn extend(board: &mut Vec<usize>, log: &mut String, line: &dyn Fn(&[usize]) -> String) {
        *log += &(line(board) + "\n");
        for column in 1..=6 {
            let attacks = |(row, &old): (usize, &usize)| {
                old == column || old.abs_diff(column) == board.len() - row
            };
            if board.len() < 6 && !board.iter().enumerate().any(attacks) {
                board.push(column);
                extend(board, log, line);
                board.pop();
            }
        }
    }
    let mut log = String::new();
    extend(&mut vec![2], &mut log, &line);
    log
}

#[test]
fn a_depth_or_a_board_beside_a_move_does_not_change_its_square() {
    type Style = fn(&[usize], usize, usize) -> String;
    let styles: [Style; 3] = [
        |_, row, column| format!("depth={row} assign {} = {column}", b"?ABCDEF"[row] as char),
        |_, row, column| format!("Set var {row} value {column}"),
        |board, row, column| format!("Place Q{row} = {column} -> {board:?}"),
    ];
    for style in styles {
        let log = log_of_6(|board| style(board, board.len(), board[board.len() - 1]));
        let told = piped(&log, "mark -n 6 --first 2A -a bt --trace").out;
        assert!(told.contains("`right`"), "{log}{told}");
    }
}

#[test]
fn a_log_s_full_board_is_not_a_second_copy_of_the_solution_below_it() {
    let log = log_of_6(|board| {
        let pairs = format!("{:?}", Vec::from_iter((1..).zip(board)));
        match board.len() {
            6 => format!("{pairs}\nSOLUTION FOUND\n{pairs}"),
            _ => pairs,
        }
    });
    let told = piped(&log, "mark -n 6 --first 2A").out;
    assert!(told.contains("`right`"), "{log}{told}");
}

#[test]
fn a_queen_may_be_taken_back_in_any_words() {
    let moves = "+1A +3B -3B +4B +2C -2C -4B -1A +2A +4B +1C +3D";
    for [put, lift] in [
        ["Colocar ", "Quitar "],
        ["→ ", "← "],
        ["enter ", "leave "],
        ["Trying ", "Failed: "],
        ["Trying ", "Picked up "],
    ] {
        let log = moves
            .replace(' ', "\n")
            .replace('+', put)
            .replace('-', lift);
        let told = piped(&log, "mark -n 4 -a bt --trace").out;
        assert!(told.contains("`right`"), "{log}{told}");
    }
}

#[test]
fn a_board_may_be_an_argument_of_a_call() {
    let styles: [fn(&[usize]) -> String; 4] = [
        |board| format!("solve({}, {board:?})", board.len()),
        |board| format!("enter solve(row={}, board={board:?})", board.len()),
        |board| format!("backtrack(row={}, queens={board:?})", board.len()),
        |board| format!("checking col 1 in row {}\nplaced {board:?}", board.len()),
    ];
    for style in styles {
        let log = log_of_6(style);
        let told = piped(&log, "mark -n 6 --first 2A -a bt --trace").out;
        assert!(told.contains("`right`"), "{log}{told}");
    }
}

#[test]
fn a_log_may_have_nothing_but_the_given_queen() {
    let log = "Placing queen at row 0, col 1\ndomains: [[1], [3], [0], [2]]\n\
               Removing queen from row 0, col 1\nSolutions: 0, backtracks: 1";
    let told = piped(log, "mark --first 2A --trace").out;
    assert!(told.contains("The result is `wrong`"), "{told}");
}

#[test]
fn a_log_whose_first_move_is_safe_but_of_no_search_may_be_misread() {
    let marked = |log: &str| piped(log, "mark --trace --first 1A").out;
    let safe = marked("assign 6B\nassign 2C\nassign 7D\nassign 4B");
    assert!(
        safe.contains("misread") && safe.contains("`undecided`"),
        "{safe}"
    );
    let attacked = marked("assign 2B\nassign 4C\nassign 6D\nassign 3B");
    assert!(attacked.contains("`wrong`"), "{attacked}");
}

#[test]
fn a_log_that_says_it_is_shortened_is_not_wrong() {
    let start = "assign 3B\nassign 5C\nassign 2D\nassign 4E\nassign 8E\n";
    let marked = |end: &str| piped(&format!("{start}{end}"), "mark --trace --first 1A").out;
    assert!(marked("").contains("`wrong`"));
    for end in ["... (189 more steps)", "...\nassign 8C\nassign 6D"] {
        let told = marked(end);
        assert!(
            told.contains("line 6 says") && told.contains("`undecided`"),
            "{told}"
        );
    }
}

#[test]
fn a_log_may_draw_the_board_at_each_assignment() {
    let grid = |columns: &[usize]| format!("Current board:\n{}", drawn(columns));
    let moves: [&[usize]; 8] = [
        &[0],
        &[0, 2],
        &[0, 3],
        &[0, 3, 1],
        &[1],
        &[1, 3],
        &[1, 3, 0],
        &[1, 3, 0, 2],
    ];
    let marked = |log: &str| piped(log, "mark --trace -n 4 -a bt").out;
    let right = moves.map(grid).concat();
    assert!(marked(&right).contains("`right`"), "{}", marked(&right));
    let skips_a_square = right.replacen(&grid(&[0, 2]), "", 1);
    assert!(marked(&skips_a_square).contains("On line 8 it assigns 4B"));
    let redraws = right.replacen(
        &grid(&[1]),
        &[&[0, 3][..], &[0, 3, 1], &[1]].map(grid).concat(),
        1,
    );
    assert!(
        marked(&redraws).contains("`undecided`"),
        "{}",
        marked(&redraws)
    );
    assert!(piped(&right, "mark --trace").out.contains("add `-n 4`"));
}

#[test]
fn a_variable_may_be_assigned_with_its_value() {
    let moves = [
        (0, 0),
        (1, 2),
        (1, 3),
        (2, 1),
        (0, 1),
        (1, 3),
        (2, 0),
        (3, 2),
    ];
    let log = moves.map(|(row, column)| format!("Assign Var{row} with {column}\n"));
    let told = piped(&log.concat(), "mark --trace -n 4 -a bt").out;
    assert!(told.contains("`right`"), "{told}");
}
