//! Output that is easily misread or wrongly marked, and seeded variations of a right hand-in.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::{json_lines, piped, queens, read};

fn has(actual: &Value, wanted: &Value) -> bool {
    let mut wanted = wanted.as_object().unwrap().iter();
    wanted.all(|(key, value)| actual[key] == *value)
}

#[test]
fn each_case_holds() {
    for case in json_lines(&read("misread/cases.jsonl")) {
        let words = case["args"].as_array().unwrap().iter();
        let words: Vec<&str> = words.map(|word| word.as_str().unwrap()).collect();
        let flag = if words[0] == "check" { "--file" } else { "" };
        let file = case["file"].as_str().unwrap();
        let output = queens(&format!(
            "{} {flag} misread/{file} --format json",
            words.join(" ")
        ));
        let lines = json_lines(&output.out);
        let boards = lines.iter().filter(|line| line["verdict"].is_string());
        let boards: BTreeMap<String, bool> = boards
            .map(|line| (line["queens"].to_string(), line["verdict"] == "solution"))
            .collect();
        let solutions = boards.values().filter(|&&is_solution| is_solution).count();
        let last = lines.last().cloned().unwrap_or_default();
        let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
        let series = list(&last["series"]);
        for (key, wanted) in case.as_object().unwrap() {
            let holds = match key.as_str() {
                "file" | "args" | "says" => true,
                "status" => *wanted == output.status,
                "status_not" => *wanted != output.status,
                "solutions" => *wanted == solutions,
                "wrong" => *wanted == boards.len() - solutions,
                "result" => list(wanted).contains(&last["result"]),
                "correct" => last["answer"]["correct"] == *wanted,
                "faults" => last["faults"] == *wanted,
                "not_faults" => last["faults"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|fault| !list(wanted).contains(fault)),
                "match" => series
                    .iter()
                    .flat_map(|series| list(&series["matches"]))
                    .any(|way| has(&way, wanted)),
                "first_difference" => series
                    .iter()
                    .any(|series| has(&series["first_difference"], wanted)),
                "trace_line" => last["trace"]["line"] == *wanted,
                other => panic!("{other}"),
            };
            assert!(holds, "{file}: {key}: {}\n{output:?}", case["says"]);
        }
    }
}

const TASK: &str = "mark --first 1A -a bt,mac --backtracks failed --per-row --format json";

/// One solution of one search, with its backtracks per row.
#[derive(Clone)]
pub struct Record {
    pub algorithm: &'static str,
    pub columns: Vec<u64>,
    pub backtracks: Vec<u64>,
}

pub fn right_records() -> [Vec<Record>; 2] {
    let report: Value =
        serde_json::from_str(&queens("solve --first 1A --format json").ok()).unwrap();
    let numbers = |list: &Value| serde_json::from_value(list.clone()).unwrap();
    [(0, "Backtracking"), (1, "Look-ahead")].map(|(run, algorithm)| {
        let solutions = report["runs"][run]["solutions"].as_array().unwrap().iter();
        let record = |json: &Value| Record {
            algorithm,
            columns: numbers(&json["columns"]),
            backtracks: numbers(&json["backtracks"]),
        };
        solutions.map(record).collect()
    })
}

/// The records in any interleaving, order of fields, style and label, among lines of prose.
fn printed(records: &[Vec<Record>; 2], seed: u64) -> String {
    const PROSE: [&str; 7] = [
        "Homework 3, by student 20261234",
        "Enter the first queen (1A, 2A and so on):",
        "This took 0.25 seconds on 2026-03-14.",
        "All done, thank you!",
        "Memory used: 2048 KB",
        "Note: we tested 3 versions of this program.",
        "-----",
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let style = random.usize(..3);
    let mut order = [0, 1, 2];
    random.shuffle(&mut order);
    let names = [
        random.choice(["algorithm", "method", "using"]).unwrap(),
        random
            .choice(["solution", "board", "q", "Ergebnis"])
            .unwrap(),
        random
            .choice(["backtracks", "bt", "undone", "zurück", "counts"])
            .unwrap(),
    ];
    let joined = |numbers: &[u64]| Vec::from_iter(numbers.iter().map(u64::to_string)).join(" ");
    let mut lines = Vec::from_iter((style == 2).then(|| order.map(|field| names[field]).join(",")));
    let mut rest = records.each_ref().map(|records| records.iter());
    while rest.iter().any(|records| records.len() > 0) {
        let Some(record) = rest[random.usize(..2)].next() else {
            continue;
        };
        let values = [
            json!(record.algorithm),
            json!(record.columns),
            json!(record.backtracks),
        ];
        let cells = [
            record.algorithm.into(),
            joined(&record.columns),
            joined(&record.backtracks),
        ];
        lines.push(match style {
            0 => Value::from_iter(order.map(|field| (names[field], values[field].clone())))
                .to_string(),
            1 => order
                .map(|field| format!("{}: {}", names[field], cells[field]))
                .join("; "),
            _ => order.map(|field| cells[field].clone()).join(","),
        });
    }
    for _ in 0..random.usize(..4) {
        // A table is not broken into.
        let at = if style == 2 {
            random.choice([0, lines.len()]).unwrap()
        } else {
            random.usize(..=lines.len())
        };
        lines.insert(at, random.choice(PROSE).unwrap().into());
    }
    lines.join(if random.bool() { "\n" } else { "\r\n" })
}

fn result_of(text: &str) -> Value {
    json_lines(&piped(text, TASK).out)[0]["result"].clone()
}

#[test]
fn a_right_hand_in_stays_right_however_it_is_printed() {
    let records = right_records();
    for seed in 0..150 {
        let text = printed(&records, seed);
        assert_eq!(result_of(&text), "right", "seed {seed}:\n{text}");
    }
}

#[test]
fn one_changed_queen_or_count_is_never_called_right() {
    let right = right_records();
    for seed in 0..150 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut records = right.clone();
        let record = &mut records[random.usize(..2)][random.usize(..4)];
        let row = random.usize(..8);
        match random.bool() {
            true => record.columns[row] = (record.columns[row] + random.u64(..7)) % 8 + 1,
            false => record.backtracks[row] += random.u64(1..30),
        }
        let text = printed(&records, seed);
        assert_ne!(result_of(&text), "right", "seed {seed}:\n{text}");
    }
}

#[test]
fn with_no_task_it_says_what_the_boards_and_the_numbers_are() {
    let told = |text: &str, flags: &str| {
        piped(text, &format!("mark {flags}"))
            .ok()
            .replace('\n', " ")
    };
    assert!(told("114\n", "-n 8").contains("matches backtracking (calls of the search"));
    let first = told("0 4 7 5 2 6 1 3\nspots: 876\n", "");
    assert!(
        first.starts_with("It shows 1 solution of the 8×8 board."),
        "{first}"
    );
    assert!(first.contains("backtracking (squares tried)"), "{first}");
    // Some rare search visits 14 nodes too.
    let chance = told("0 4 7 5 2 6 1 3\nNodes: 14\n", "--format json");
    assert!(chance.contains(r#""result":"undecided""#) && chance.contains(r#""matches":[]"#));
    let local = "Initial board\n1 2 3 4 6 5\nHill climbing took 7 steps\nSolution\n2 4 6 1 3 5\n";
    assert!(told(local, "--format json").contains(r#""result":"right""#));
    assert_eq!(piped("2 4 6 1 3 5\n3 6 2 5 4 1\n", "mark").status, 1);
}

#[test]
fn a_limit_asks_for_the_first_solutions_of_some_search() {
    let first = |flags: &str| {
        let report = queens(&format!("solve --first any --limit 3 {flags}")).ok();
        let lines = report.lines().filter(|line| line.starts_with("Solution "));
        Vec::from_iter(lines).join("\n")
    };
    for algorithm in ["-a bt", "-a fc+mrv+middle-out"] {
        assert_eq!(
            piped(&first(algorithm), "mark --limit 3").status,
            0,
            "{algorithm}"
        );
        assert_eq!(
            piped(&first(algorithm), "mark --limit 4").status,
            1,
            "{algorithm}"
        );
    }
}

#[test]
fn small_slips_of_style_do_not_change_the_result() {
    const BOARD: &str = "2 4 6 1 3 5\n";
    const ASKED: &str = "-n 6 --first 2A -a bt --backtracks failed --per-row";
    let menu = format!("1. Backtracking\n2. Look-ahead\n{BOARD}");
    for (text, flags, result) in [
        (
            format!("{BOARD}backtracks: {{4: 8, 3: 8, 2: 5, 1: 2}}"),
            ASKED,
            "right",
        ),
        (
            format!("backtracks = [0, 0, 0, 0, 0, 0]\n{BOARD}backtracks = [0, 2, 5, 8, 8, 0]"),
            ASKED,
            "right",
        ),
        (menu.repeat(2), "--first 2A", "right"),
        ("lookahead=False: backtracks 105".into(), "-a bt", "right"),
        (
            "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]".into(),
            "",
            "right",
        ),
        (
            "id,a,b,c,d,e,f,backtracks,ms\n1,2,4,6,1,3,5,25,3\n2,3,6,2,5,1,4,59,4".into(),
            "--limit 2",
            "right",
        ),
        (
            "N = 8\nNo solution exists\nBacktracks: 105".into(),
            "",
            "undecided",
        ),
        (
            "Solution: [0, 2, 4, 1, 3, -1, -1, -1]\nBacktracks: 105".into(),
            "",
            "undecided",
        ),
        (
            "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 4, 1]".into(),
            "",
            "undecided",
        ),
        (
            "Solution 1: [1, 3, 0, 2]\nSolution 2: [2, 0, 3]".into(),
            "",
            "wrong",
        ),
        (
            format!("{BOARD}Found 5 solutions"),
            "--first 2A",
            "undecided",
        ),
    ] {
        let output = piped(&text, &format!("mark {flags} --format json"));
        assert_eq!(
            json_lines(&output.out)[0]["result"],
            result,
            "{text}\n{output:?}"
        );
    }
}

#[test]
fn a_board_that_cannot_be_read_never_passes_unseen() {
    let text = "Solution 1: 2 4 6 1 3 5\nSolution 2: 3 6 2 5 1 -1\n";
    let checked = piped(text, "check");
    assert!(
        checked.status == 2 && checked.err.contains("line 2"),
        "{checked:?}"
    );
    assert!(
        piped(text, "mark --first any --format json")
            .ok()
            .contains(r#""result":"undecided""#)
    );
}

#[test]
fn the_search_is_named_from_what_little_is_printed() {
    for (text, said) in [
        (
            "n=4: [1, 3, 0, 2], 4 backtracks\nn=5: [0, 2, 4, 1, 3], 0 backtracks\n\
             n=6: [1, 3, 5, 0, 2, 4], 25 backtracks\nn=7: [0, 2, 4, 6, 1, 3, 5], 2 backtracks\n\
             n=8: [0, 4, 7, 5, 2, 6, 1, 3], 105 backtracks",
            "(backtracks by rule `failed`). That is for 8×8, and the counts for 4×4, 5×5, 6×6 and 7×7 match",
        ),
        (
            &"([0, 2, 5, 7, 1, 3, 8, 6, 4], 333)\n".repeat(10),
            "is 333, which matches backtracking (squares tried",
        ),
        (
            "8 queens forward checking states [88]",
            "is 88, which matches forward checking (assignments",
        ),
        (
            "3 5 0 4 1 7 2 6\nNodes: 15",
            "matches backtracking+middle-out",
        ),
        ("4 0 7 5 2 6 1 3\nMoves: 10", "10 in `Moves: 10` (line 2)"),
        (
            "5번째 해: 1 3 5 7 2 0 6 4\n노드: 15721\n해: 92",
            "Line 3 says 92 solutions, which is right for 8-queens, whole board.  \"노드\" (line 2) is 15,721",
        ),
        (
            "{(2, 3), (0, 2), (0, 4), (2, 1)}\nnodes: 2057",
            "it is no solution, and may be other numbers",
        ),
        (
            "Solution:\n  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q .\nsteps: 26",
            "4×4 board.  \"steps\" (line 7) is 26",
        ),
        (
            "N=2: 0 solutions\nN=6: 4 solutions\nN=8: 0 solutions",
            "in it.  Line 3 says 0 solutions, where 8-queens, whole board has 92",
        ),
        (
            "N=1: 1 solution\nN=2: 0 solutions\nN=4: 2 solutions\nN=5: 11 solutions",
            "Line 4 says 11 solutions, where 5-queens, whole board has 10",
        ),
        (
            "recursive calls: 17\nNumber of solutions for 4-Queens: 2",
            "is 17, which matches backtracking (calls of the search",
        ),
        (
            "solutions found: 724\npromising nodes: 35539",
            "right for 10-queens, whole board.  \"promising nodes\" (line 2) is 35,539, which matches",
        ),
        (
            " 1. Solve\n 2. Count\n 3. Show\n 4. Help\n 0. Exit\n0 2 4 1 3\nsteps: 15",
            "5×5 board.  \"steps\" (line 7) is 15",
        ),
        (
            "N (>= 2):\n0 2 4 1 3\nOption 2: all solutions\nRemoving queen (3, 4)\nsteps: 15",
            "5×5 board.  \"steps\" (line 5) is 15",
        ),
    ] {
        let told = piped(text, "mark").out.replace('\n', " ");
        assert!(told.contains(said), "{text}\n{told}");
    }
}

#[test]
fn rows_may_come_in_any_order_and_a_prompt_names_none() {
    const ASKED: &str = "mark -n 6 --first 2A -a bt --backtracks failed --format json";
    let rows = |name: &str, order: [usize; 6]| {
        let line =
            |row: usize| format!("{name} {row}: {} backtracks\n", [0, 2, 5, 8, 8, 0][row - 1]);
        format!("2 4 6 1 3 5\n{}", order.map(line).concat())
    };
    for text in [
        rows("Row", [6, 5, 4, 3, 2, 1]),
        rows("Row", [4, 5, 3, 2, 1, 6]),
        rows("Queen", [1, 2, 3, 4, 5, 6]),
        "Enter the first queen (1-6): [2, 4, 6, 1, 3, 5] backtracks: 3".into(),
        "Solution 1 of 1: 2 4 6 1 3 5\nBacktracks for n=6: 23".into(),
    ] {
        let output = piped(&text, ASKED);
        assert_eq!(
            json_lines(&output.out)[0]["result"],
            "right",
            "{text}\n{output:?}"
        );
    }
}

#[test]
fn a_dead_end_that_is_called_a_solution_does_not_pass() {
    let lists = "Solution 1: [1, 3, 0, 2, 4, -1]\nSolution 2: [1, 3, 5, 0, 2, 4]\n";
    let grids = "Solution 1:\n.Q....\n...Q..\nQ.....\n..Q...\n......\n......\n\
                 Solution 2:\n.Q....\n...Q..\n.....Q\nQ.....\n..Q...\n....Q.\n";
    for (text, result) in [(lists, "undecided"), (grids, "wrong")] {
        let output = piped(text, "mark --first 2A --format json");
        assert_eq!(json_lines(&output.out)[0]["result"], result, "{output:?}");
    }
}

#[test]
fn a_table_reads_alike_after_a_spreadsheet_has_had_it() {
    let own = queens("solve --first 1A --format csv").ok();
    let reversed = "backtracks,q6,q5,q4,q3,q2,q1\n23,5,3,1,6,4,2\n";
    for (text, first) in [
        (
            format!("sep=,\nMy results\n{own}Total,,,843,,,640,,\n"),
            "1A",
        ),
        (own.replacen("backtrack_rule", "Backtrack Rule", 1), "1A"),
        (own.replace(",8,1A,", ",8.0,1A,"), "1A"),
        (own.replacen("backtrack_rule", "rule", 1), "1A"),
        (reversed.into(), "2A"),
    ] {
        let output = piped(&text, &format!("mark --first {first} --format json"));
        let line = &json_lines(&output.out)[0];
        assert_eq!(line["answer"]["correct"], true, "{text}\n{output:?}");
        assert_ne!(line["result"], "wrong", "{text}\n{output:?}");
    }
}

#[test]
fn summaries_titles_and_domains_neither_fail_a_right_program_nor_pass_a_wrong_one() {
    const BOARDS: &str = "[1, 5, 8, 6, 3, 7, 2, 4]\n[1, 6, 8, 3, 7, 4, 2, 5]\n[1, 7, 4, 6, 8, 2, 5, 3]\n[1, 7, 5, 8, 2, 4, 6, 3]";
    let result = |text: &str, algorithms: &str| {
        let asked = format!("mark --first 1A -a {algorithms} --backtracks failed --format json");
        let line = &json_lines(&piped(&text.replace("BOARDS", BOARDS), &asked).out)[0];
        line["result"].as_str().unwrap().to_owned()
    };
    for text in [
        "BOARDS\nBacktracking: 199 backtracks, forward checking: 157 backtracks",
        "BOARDS\nBacktracking used 199 backtracks and forward checking used 157 backtracks.",
        "BOARDS\n199 backtracks with backtracking, 157 with forward checking",
        "BOARDS\nBacktracks (BT / FC): 199 / 157",
        "BOARDS\nalgorithm,forward_checking,backtracks\nbacktracking,False,199\nbacktracking,True,157",
        "BOARDS\nBacktracking\nBacktracks: 199\nForward checking\nBacktracks: 157\nTotal backtracks (both runs): 356",
        "Initial domains:\nA: [1]\nB: [1, 2, 3, 4, 5, 6, 7, 8]\nBOARDS\nBT backtracks: 199\nFC backtracks: 157",
        "N = 4\n[2, 4, 1, 3]\n[3, 1, 4, 2]\nN = 8\nBOARDS\nBT backtracks: 199\nFC backtracks: 157",
        "Columns: [1, 2, 3, 4, 5, 6, 7, 8]\nBOARDS\nBT backtracks: 199\nFC backtracks: 157",
        "Variables: [0, 1, 2, 3, 4, 5, 6, 7]\nBOARDS\nBT backtracks: 199\nFC backtracks: 157",
    ] {
        assert_eq!(result(text, "bt,fc"), "right", "{text}");
        let swapped = text
            .replace("199", "#")
            .replace("157", "199")
            .replace('#', "157");
        assert_eq!(result(&swapped, "bt,fc"), "wrong", "{swapped}");
    }
    for text in [
        "BOARDS\nForward checking reduced backtracks from 199 to 157",
        "BOARDS\nBacktracking: 4 solutions, 199 backtracks\nForward checking: 3 solutions, 157 backtracks",
    ] {
        assert_eq!(result(text, "bt,fc"), "undecided", "{text}");
    }
    let padded = BOARDS.replace('[', "[0, ") + "\nBacktracks: 199";
    assert_eq!(result(&padded, "bt"), "right");
    let counted = "Starting search, backtracks = 0\nBOARDS\nBacktracks: 199";
    assert_eq!(result(counted, "bt"), "right");
    let blank = format!(
        "BOARDS\nSolution 5:\n{}Backtracks: 199",
        ". . . . . . . .\n".repeat(8)
    );
    assert_eq!(result(&blank, "bt"), "wrong");
    let titled = "N-Queens backtracking solver\nBOARDS\nBacktracks: 157";
    assert_eq!(result(titled, "fc"), "right");
    assert_eq!(result(&titled.replace("157", "199"), "fc"), "wrong");
}

#[test]
fn domains_count_from_zero_where_the_first_queen_stays_in_column_zero() {
    let log = "assign row 0 col 0\ndomains: [[0], [2, 3, 4], [1, 3, 4], [1, 2, 4], [1, 2, 3]]\n\
        assign row 1 col 2\ndomains: [[0], [2], [4], [1], [1, 3]]\n\
        assign row 2 col 4\nassign row 3 col 1\nassign row 4 col 3\n";
    let told = piped(log, "mark --trace -n 5 -a fc").out;
    assert!(told.contains("The domains agree"), "{told}");
}

#[test]
fn a_report_of_another_algorithm_lacks_the_counts_beyond_doubt() {
    let report = queens("solve --first 2A -a fc").ok();
    let marked = piped(&report, "mark --first 2A -a mac --format json");
    assert_eq!(json_lines(&marked.out)[0]["result"], "wrong");
}
