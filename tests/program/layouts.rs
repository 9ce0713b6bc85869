//! The ways in which students lay out their boards. None may change the verdict.

use serde_json::{Value, json};

use crate::misread::{Record, right_records};
use crate::{json_lines, piped, queens};

#[test]
fn a_right_answer_that_was_mangled_on_the_way_is_never_called_wrong() {
    let result = |text: &str| {
        let output = piped(text, "mark -n 8 --first 1A --format json");
        json_lines(&output.out)[0]["result"].clone()
    };
    let lists = queens("list --first 1A --format list").ok();
    let one_line = format!("[{}]", Vec::from_iter(lists.lines()).join(", "));
    for width in 20..60 {
        let lines = one_line
            .as_bytes()
            .chunks(width)
            .map(String::from_utf8_lossy);
        let wrapped = Vec::from_iter(lines).join("\n");
        assert_eq!(result(&wrapped), "right", "{wrapped}");
    }
    let two = Vec::from_iter(lists.lines().take(2)).join("\n");
    assert_eq!(result(&lists.repeat(2)), "right");
    for text in [
        "4752613\n5726314\n6357142\n6471352".into(),
        "1 5 8 6 3 7 2 4\n1 6 8 3 7 4 2 5\n1 7 4 6 8\n2 5 3\n1 7 5 8 2 4 6 3".into(),
        format!("{two}\n... 2 more items"),
        format!("{lists}Final board: [1, 8, 6, 4, 7, 7, 6, 3]"),
    ] {
        assert_eq!(result(&text), "undecided", "{text}");
    }
    for text in [
        format!("Backtracking\n{lists}Look-ahead\n{two}"),
        format!("Backtracking\n{lists}Look-ahead\n{lists}{lists}"),
        format!("{lists}{two}"),
        format!("{lists}Last solution: [1, 8, 6, 4, 7, 7, 6, 3]"),
        two,
    ] {
        assert_eq!(result(&text), "wrong", "{text}");
    }
}

pub const FROM_ZERO: [&str; 4] = [
    "[0, 4, 7, 5, 2, 6, 1, 3]",
    "[0, 5, 7, 2, 6, 3, 1, 4]",
    "[0, 6, 3, 5, 7, 1, 4, 2]",
    "[0, 6, 4, 7, 1, 3, 5, 2]",
];

pub fn result_from_1a(text: &str) -> Value {
    json_lines(&piped(text, "mark --first 1A --format json").out)[0]["result"].clone()
}

#[test]
fn a_search_may_print_all_its_solutions_on_one_line_or_one_queen_to_a_line() {
    let all = format!("[{}]", FROM_ZERO.join(", "));
    let mut table = String::from("algorithm,solution,row,column,backtracks\n");
    for record in right_records()
        .iter()
        .flat_map(|records| records.iter().zip(1..))
    {
        let (
            Record {
                algorithm,
                columns,
                backtracks,
            },
            number,
        ) = record;
        for row in 0..8 {
            table += &format!(
                "{algorithm},{number},{},{},{}\n",
                row + 1,
                columns[row],
                backtracks[row]
            );
        }
    }
    let log = "Q1 = 1\n  Q2 = 3\n    Q3 = 5\n      Q4 = 2\n  Q2 = 4\n";
    for text in [
        format!("Backtracking solutions: {all}\nLook-ahead solutions: {all}"),
        format!("Backtracking\nSolutions: {all}\nLook-ahead\nSolutions: {all}"),
        format!(
            r#"{{"backtracking": {{"solutions": {all}}}, "lookahead": {{"solutions": {all}}}}}"#
        ),
        FROM_ZERO
            .map(|board| format!("{log}Solution: {board}\n"))
            .concat(),
        table,
    ] {
        let line = &json_lines(&piped(&text, "mark --first 1A --format json").out)[0];
        assert_eq!(line["answer"]["correct"], true, "{text}");
        assert_ne!(line["result"], "wrong", "{text}");
    }
}

#[test]
fn one_search_s_solutions_do_not_hide_another_s_empty_boards() {
    let start = format!("Backtracking\n{}\nLook-ahead\n", FROM_ZERO.join("\n"));
    let empty_grid = ". . . . . . . .\n".repeat(8) + "\n";
    for boards in [
        "[]\n".repeat(4),
        "None\n".repeat(4),
        "[0, -1, -1, -1, -1, -1, -1, -1]\n".repeat(4),
        "Running look-ahead from row 0...".into(),
        "Solution 1: []\nSolution 2: []\n".into(),
        "Solutions: [[], [], [], []]".into(),
        "[0, 4, 7, 5, 2, 6, 1]\n[0, 5, 7, 2, 6, 3, 1]\n".into(),
        empty_grid.repeat(4),
    ] {
        assert_eq!(
            result_from_1a(&format!("{start}{boards}")),
            "undecided",
            "{boards}"
        );
    }
    assert_eq!(result_from_1a(&format!("{start}backtracks: 29")), "right");
}

#[test]
fn check_does_not_call_a_dead_end_wrong_or_a_table_of_counts_a_board() {
    let told = piped("1A 3B\n\n1A 4B\n", "check -n 4 --summary").out;
    assert!(told.contains("2 dead ends: lines 1 and 3"), "{told}");
    let table = "N | Total | Nodes | Solutions\n---\n4 | 341 | 61 | 2\n---\n5 | 3906 | 221 | 10\n";
    assert!(piped(table, "check").err.contains("`queens mark`"));
}

#[test]
fn a_summary_of_the_solutions_is_no_repeat() {
    let labelled = |label: &str| FROM_ZERO.map(|board| format!("{label} {board}\n")).concat();
    let found = labelled("Found solution:");
    for summary in [
        format!("All solutions: [{}]\n", FROM_ZERO.join(", ")),
        format!("Summary\n{}", labelled("-")),
    ] {
        let text = format!("Backtracking\n{found}{summary}Look-ahead\n{found}{summary}");
        assert_eq!(result_from_1a(&text), "right", "{text}");
        assert_eq!(piped(&text, "check --first 1A").status, 0, "{text}");
    }
}

#[test]
fn a_table_with_a_line_for_each_queen_is_cut_where_its_search_changes() {
    let table = |first: &str, second_search: &dyn Fn(usize) -> usize| {
        let lists = json_lines(&queens(&format!("list --first {first} --format json")).ok());
        let mut text = String::from("algorithm,solution,row,column,backtracks\n");
        for (search, name) in ["Backtracking", "Look-ahead"].iter().enumerate() {
            for (list, number) in lists.iter().zip(1..) {
                for row in 0..8 {
                    let column = &list[if search == 0 { row } else { second_search(row) }];
                    text += &format!("{name},{number},{},{column},{}\n", row + 1, 40 + row);
                }
            }
        }
        let output = piped(&text, &format!("mark --first {first} --format json"));
        json_lines(&output.out)[0]["answer"]["correct"].clone()
    };
    for first in ["1A", "4A", "5A"] {
        assert_eq!(table(first, &|row| row), true, "{first}");
        assert_eq!(table(first, &|row| row.min(6)), false, "{first}");
    }
}

#[test]
fn counts_are_named_by_their_title_and_headings_are_no_counts() {
    const ASKED: &str = "mark -n 6 --first 2A -a bt --backtracks failed --per-row";
    const BOARD: &str = "Assignment 2, first queen at (1, 2)\n2 4 6 1 3 5\n";
    for counts in [
        "Backtracks per row\nRow | Backtracking\nA | 0\nB | 2\nC | 5\nD | 8\nE | #\nF | 0",
        "Backtracks per row: defaultdict(<class 'int'>, {4: #, 3: 8, 2: 5, 1: 2})",
    ] {
        let right = piped(&format!("{BOARD}{}", counts.replace('#', "8")), ASKED).ok();
        assert!(
            right.contains("is right. All") && !right.contains("ot recognised"),
            "{right}"
        );
        let wrong = piped(&format!("{BOARD}{}", counts.replace('#', "31")), ASKED);
        assert!(wrong.status == 1 && wrong.out.contains("31"), "{wrong:?}");
    }
    let grid = "Backtracks [0 0 1 1]\n[[0 1 0 0]\n [0 0 0 1]\n [1 0 0 0]\n [0 0 1 0]]\n";
    assert_eq!(piped(grid, "check").status, 0);
}

#[test]
fn a_crash_or_a_board_stored_without_a_copy_is_named() {
    let crashed = format!(
        "{}\nTraceback (most recent call last):",
        FROM_ZERO.join("\n")
    );
    assert_eq!(result_from_1a(&crashed), "undecided");
    assert!(
        piped(&crashed, "mark")
            .out
            .contains("Line 5 shows that the program crashed.")
    );
    let cleared = "Solution 1: [0, -1, -1, -1, -1, -1, -1, -1]\nbacktracks: 105";
    assert!(
        piped(cleared, "mark")
            .out
            .replace('\n', " ")
            .contains("must store copies")
    );
}

#[test]
fn counts_in_common_layouts_are_right_or_wrong_by_their_values() {
    const ASKED: &str = "mark --first 1A -a bt,mac --backtracks failed --per-row --format json";
    type Layout = fn(usize, &[u64]) -> String;
    let layouts: [Layout; 4] = [
        |number, counts| format!("Solution {number}: {counts:?}"),
        |number, counts| format!("Sol {number}  {counts:?}").replace(['[', ']', ','], ""),
        |_, counts| {
            format!(
                "Backtracks per row: [\n  {:?},\n  {:?}\n]",
                &counts[..4],
                &counts[4..]
            )
            .replace("  [", "  ")
            .replace("],", ",")
            .replace("]\n", "\n")
        },
        |_, counts| format!("Backtracks: {counts:?}\nRow with most backtracks: 3 (13 backtracks)"),
    ];
    for (layout, slip) in layouts.iter().flat_map(|layout| [(layout, 0), (layout, 1)]) {
        let mut records = right_records();
        records[1][3].backtracks[2] += slip;
        let mut lines = Vec::new();
        for records in &records {
            lines.push(records[0].algorithm.to_owned());
            lines.extend(records.iter().map(|record| format!("{:?}", record.columns)));
            lines.push("Counted so far".into());
            lines.extend(
                (1..)
                    .zip(records)
                    .map(|(number, record)| layout(number, &record.backtracks)),
            );
        }
        let text = lines.join("\n");
        let result = &json_lines(&piped(&text, ASKED).out)[0]["result"];
        assert_eq!(result == "right", slip == 0, "{result}\n{text}");
    }
}

#[test]
fn small_answers_are_read_like_large_ones() {
    let parts = "Part A\nSolution 1: 2 4 6 1 3 5\nPart B\nSolution 1: 2 4 6 1 3 5\n";
    assert_eq!(piped(parts, "mark --first 2A").status, 0);
    let one_entry = "0 2 4 6 1 3 5\nBacktracks per row: Counter({4: 2})";
    let marked = &json_lines(&piped(one_entry, "mark --format json").out)[0];
    assert_eq!(marked["series"][0]["counts"], 1, "{marked}");
    assert_eq!(marked["series"].as_array().unwrap().len(), 1, "{marked}");
    let rows = "Enter the column (1-8): 2\nBacktracking\n2 4 6 1 3 5\n\
                Row C backtracked 1 time(s)\nRow D backtracked 1 time(s)\nRow E backtracked 1 time(s)";
    let told = piped(rows, "mark --first 2A -a bt,mac --backtracks failed").out;
    assert!(
        told.contains("All 3 counts") && !told.contains("(line 1)"),
        "{told}"
    );
    let empty = "Look-ahead\n2 4 6 1 3 5\nBacktracks per row: {}";
    assert_eq!(piped(empty, "mark --first 2A --per-row").status, 0);
    let solutions = FROM_ZERO.join("\n");
    let start = format!("Q.......\n{}", "........\n".repeat(7));
    let text = format!("Initial board\n{start}Backtracking\n{solutions}\nLook-ahead\n{solutions}");
    assert!(
        piped(&text, "check --first 1A --summary")
            .out
            .contains("with 4 of 4")
    );
}

#[test]
fn results_may_be_printed_as_one_list_or_by_numpy() {
    const ASKED: &str = "mark --first 1A -a bt --backtracks failed --per-row --format json";
    let [records, _] = right_records();
    let boards = Vec::from_iter(records.iter().map(|record| &record.columns));
    let counts = Vec::from_iter(records.iter().map(|record| &record.backtracks));
    let pairs = Vec::from_iter(boards.iter().zip(&counts));
    let numpy = |counts: &[u64]| {
        Vec::from_iter(counts.iter().map(|count| format!("np.int64({count})"))).join(", ")
    };
    let lines = pairs
        .iter()
        .map(|(board, counts)| format!("Solution: {board:?}\nBacktracks: [{}]\n", numpy(counts)));
    let by_numpy = String::from_iter(lines);
    for (text, result) in [
        (format!("{pairs:?}"), "right"),
        (
            format!("Solutions: {boards:?}\nBacktracks: {counts:?}"),
            "right",
        ),
        (format!("{by_numpy}The first was {:?}", boards[0]), "right"),
        (
            format!("Backtracking\n{by_numpy}Total backtracks: 216"),
            "wrong",
        ),
    ] {
        let output = piped(&text, ASKED);
        assert_eq!(
            json_lines(&output.out)[0]["result"],
            result,
            "{text}\n{output:?}"
        );
    }
    let bad_total = format!("Backtracking\n{by_numpy}Total backtracks: 216");
    assert_eq!(result_from_1a(&bad_total), "undecided");
}

/// What `mark` says with no task, on one line.
pub fn told(text: &str) -> String {
    piped(text, "mark").ok().replace('\n', " ")
}

#[test]
fn the_rows_of_another_puzzle_are_not_wrong_boards() {
    let sudoku = "5 3 4 6 7 8 9 1 2\n6 7 2 1 9 5 3 4 8\n1 9 8 3 4 2 5 6 7";
    assert!(!told(&format!("n=8: 92 solutions\nSudoku\n{sudoku}")).contains("attacks"));
    assert!(piped(sudoku, "mark").out.contains("attacks"));
}

#[test]
fn check_skips_a_starting_board_and_an_unused_slot() {
    let text = format!(
        "Initial board: [0, 0, 0, 3, 0, 5, 1, 1]\n{}",
        FROM_ZERO.join("\n")
    );
    let checked = piped(&text, "check --first 1A --summary").ok();
    assert!(
        checked.contains("line 1.") && checked.contains("4 of 4"),
        "{checked}"
    );
    let checked = piped("Solution: [0, 1, 5, 8, 6, 3, 7, 2, 4]", "check -n 8").ok();
    assert!(checked.contains("A solution."), "{checked}");
    for command in ["check", "check -n 8", "mark", "mark -n 8"] {
        let told = piped("Solution: [0, 2, 4, 6, 1, 3, 5, 7]", command).out;
        assert!(told.contains("1A attacks 8H"), "{told}");
    }
}

#[test]
fn a_grid_may_be_wrapped_as_node_prints_it() {
    let row = |column: usize| {
        let cells = (0..8).map(|at| u8::from(at == column).to_string());
        let cells = Vec::from_iter(cells);
        format!(
            "  [\n    {},\n    {}\n  ]",
            cells[..4].join(", "),
            cells[4..].join(", ")
        )
    };
    let text = format!("[\n{}\n]", [0, 4, 7, 5, 2, 6, 1, 3].map(row).join(",\n"));
    assert!(piped(&text, "check").ok().contains("A solution."));
}

#[test]
fn a_form_that_starts_late_in_a_long_text_is_still_learnt() {
    let text =
        "Searching the board, please wait\n".repeat(40_000) + "7) 1 5 8 6 3 7 2 4 took 113\n";
    assert!(piped(&text, "check").ok().contains("A solution."));
}

#[test]
fn a_list_may_have_only_one_numbered_item() {
    let text =
        "Backtracking\n1. 1 5 8 6 3 7 2 4\nArc consistency\n1. 1 5 8 6 3 7 2 4\nbacktracks: 12";
    let told = piped(text, "mark --first 1A --limit 1").ok();
    assert!(
        told.contains(r#""Arc consistency: backtracks" (line 5) is right"#),
        "{told}"
    );
}

#[test]
fn a_log_of_the_growing_board_is_no_part_of_the_answer() {
    fn log(queens: &mut Vec<i32>, line: &dyn Fn(&[i32]) -> String) -> String {
        let mut text = line(queens);
        for column in 0..8 {
            let mut above = queens.iter().rev().zip(1..);
            if above.all(|(queen, apart)| ![0, apart].contains(&(queen - column).abs())) {
                queens.push(column);
                text += &log(queens, line);
                queens.pop();
            }
        }
        text
    }
    let padded = |queens: &[i32]| format!("{:?}\n", &[queens, &[-1; 8]].concat()[..8]);
    let short = |queens: &[i32]| format!("{queens:?}\n");
    let labelled = |queens: &[i32]| format!("current board: {queens:?}\n");
    let answer = queens("list --first 2A").ok();
    for line in [&padded as &dyn Fn(&[i32]) -> String, &short, &labelled] {
        let text = log(&mut vec![1], line) + &answer;
        let marked = json_lines(&piped(&text, "mark --first 2A --format json").out);
        assert_eq!(marked[0]["result"], "right", "{}", line(&[1, 3]));
    }
}

#[test]
fn a_wrong_board_that_starts_like_a_small_solution_keeps_its_size() {
    let text = "2A 4B 1C 3D 5E 7F 2G 6H\n2A 4B 1C 3D 8E 6F 2G 5H\n";
    let told = piped(text, "mark --first 2A").out;
    assert!(
        told.contains("8-queens") && told.contains("0 of 8"),
        "{told}"
    );
}

#[test]
fn a_search_that_says_it_found_none_is_not_hidden_by_another() {
    let text = format!(
        "Backtracking\n{}\nBacktracking found 4 solutions\nLook ahead found 0 solutions in 10 steps",
        FROM_ZERO.join("\n")
    );
    assert_eq!(result_from_1a(&text), "wrong");
}

#[test]
fn solutions_that_were_stored_without_a_copy_are_not_right_without_a_task() {
    for board in ["[-1, -1, -1, -1, -1, -1, -1, -1]", FROM_ZERO[3]] {
        let text = format!("{board}\n").repeat(92) + "Total solutions: 92";
        let told = piped(&text, "mark").out.replace('\n', " ");
        assert!(told.contains("must store copies"), "{told}");
        assert_ne!(
            json_lines(&piped(&text, "mark --format json").out)[0]["result"],
            "right"
        );
    }
}

#[test]
fn a_heading_with_nothing_under_it_leaves_a_doubt() {
    let text = format!(
        "Backtracking\n{}\n\n== Arc consistency ==\n",
        FROM_ZERO.join("\n")
    );
    assert_eq!(result_from_1a(&text), "undecided");
}

#[test]
fn a_wrong_board_is_found_beside_a_solution_of_another_size() {
    for text in [
        "Solution: [1, 3, 5, 7, 2, 4, 2, 7]\nSolution: [2, 4, 6, 1, 3, 5]",
        "Q1 = 1  Q2 = 3  Q3 = 5  Q4 = 3  Q5 = 4\n\nQ1 = 2  Q2 = 4  Q3 = 6  Q4 = 1  Q5 = 3  Q6 = 5",
    ] {
        let checked = piped(text, "check --summary").out;
        assert!(checked.contains("1 wrong board: line 1"), "{checked}");
    }
}

#[test]
fn counts_of_four_digits_are_no_small_boards() {
    let text = format!("1132\n{}\n1302\n{}", FROM_ZERO[0], FROM_ZERO[1]);
    assert!(
        piped(&text, "check")
            .ok()
            .contains("2 solutions in 2 placements")
    );
}

#[test]
fn as_many_copies_of_a_board_as_it_has_rows_are_no_grid_and_no_table() {
    for board in ["[2, 0, 0, 0, 0, 0, 0, 0]", "[2, 8, 6, 1, 3, 5, 7, 4]"] {
        let list = String::from_iter((1..=8).map(|number| format!("Solution {number}: {board}\n")));
        let text = format!("Backtracking\n{list}Look-ahead\n{list}");
        let line = &json_lines(&piped(&text, "mark --first 2A --format json").out)[0];
        assert_eq!(line["faults"], json!(["board-not-copied"]), "{board}");
    }
}

#[test]
fn a_table_of_counts_does_not_hide_whose_solutions_follow() {
    let counts = "method,row,backtracks\n".to_owned()
        + &"Backtracking,1,6\n".repeat(4)
        + &"Look-ahead,1,6\n".repeat(4);
    let rows = |name: &str, boards: &[&str]| {
        String::from_iter(boards.iter().map(|board| format!("{name},\"{board}\"\n")))
    };
    let text = counts + &rows("Backtracking", &FROM_ZERO) + &rows("Look-ahead", &FROM_ZERO[..3]);
    assert!(
        piped(&text, "mark --first 1A")
            .out
            .contains("missing from list 2")
    );
}

#[test]
fn a_search_with_counts_but_no_boards_is_pointed_out() {
    let text = format!(
        "Backtracking\n{}\nLook-ahead\nbacktracks: 29",
        FROM_ZERO.join("\n")
    );
    assert!(
        piped(&text, "mark --first 1A")
            .ok()
            .contains("No finished board was found")
    );
}

#[test]
fn domains_and_queens_taken_back_are_neither_counts_nor_boards() {
    let lifts = [2, 4, 6, 1, 3, 5, 0].into_iter().zip((0..7).rev());
    let lifts = lifts.map(|(column, row)| format!("Backtracking from row {row}, col {column}\n"));
    let text = format!(
        "Look-ahead\nrow 6: [0, 1, 3, 4, 5, 6, 7]\n{}{}\nBacktracks: [0, 3, 17, 9, 0, 0, 0, 0]",
        String::from_iter(lifts),
        FROM_ZERO.join("\n")
    );
    let marked = piped(
        &text,
        "mark --first 1A -a mac --backtracks failed --format json",
    );
    assert_eq!(json_lines(&marked.out)[0]["result"], "right", "{marked:?}");
    piped(&text, "check --first 1A").ok();
}

#[test]
fn empty_lists_beside_the_right_total_get_the_advice_on_copies() {
    let told = piped("[]\n[]\n[]\n[]\nSolutions: 4", "mark --first 1A").out;
    assert!(
        told.replace('\n', " ").contains("must store copies"),
        "{told}"
    );
}

#[test]
fn a_wrong_board_is_found_after_a_hash_sign_or_before_an_aside() {
    for text in [
        "#1 3 2 6 5 1 4\n#2 5 3 1 6 4 2",
        "Solution 1: 326514  (backtracks: 843)\nSolution 2: 531642  (backtracks: 174)",
    ] {
        let checked = piped(text, "check --summary").out;
        assert!(
            checked.contains("6×6") && checked.contains("1 solution in 2 placements"),
            "{checked}"
        );
    }
}

#[test]
fn a_part_of_a_wrong_board_of_pairs_is_no_solution() {
    let text =
        "1) [(0, 8), (1, 4), (2, 1), (3, 7), (4, 0), (5, 3), (6, 6), (7, 2), (8, 5)]\nNodes: 256";
    let checked = piped(text, "check").out;
    assert!(
        checked.contains("9×9") && checked.contains("Not a solution"),
        "{checked}"
    );
}

#[test]
fn chess_notation_is_no_bug() {
    let chess = queens("list --first b1 --letters columns").ok();
    let marked = piped(&chess, "mark --first 2A --format csv").ok();
    assert!(
        marked.contains("undecided") && marked.contains("--letters"),
        "{marked}"
    );
}

#[test]
fn any_one_solution_left_out_of_all_is_missed() {
    let lists = queens("list --format list").ok();
    let from_zero = |line: &str| {
        let columns = line.chars().filter_map(|digit| digit.to_digit(10));
        format!("{:?}\n", Vec::from_iter(columns.map(|column| column - 1)))
    };
    let all = Vec::from_iter(lists.lines().map(from_zero));
    for left_out in (0..all.len()).step_by(3) {
        let text = [&all[..left_out], &all[left_out + 1..]].concat().concat();
        let told = piped(&text, "mark --first any").out;
        assert!(told.contains("not correct, with 91 of 92"), "{told}");
    }
}

#[test]
fn a_count_may_follow_a_board_on_its_line() {
    let result = |text: &str| {
        let command = "mark -n 6 --first 2A -a bt,mac --format json";
        json_lines(&piped(text, command).out)[0]["result"].clone()
    };
    let both = |plain: &str, pruning: &str| {
        format!("BT:\n{plain} 3 backtracks\nLook-ahead:\n{pruning} 0 backtracks\n")
    };
    assert_eq!(result(&both("1 3 5 0 2 4", "1 3 5 0 2 4")), "right");
    assert_eq!(result(&both("BDFACE", "BDFACE")), "right");
    assert_eq!(result(&both("BDFACE", "BEFACD")), "wrong");
    let listed = "Solutions with backtracking\n1) 2 4 6 1 3 5\nBacktracks: 3\nSolutions with look ahead\n1) 2 4 6 1 3 5\nBacktracks: 0\n";
    assert_eq!(result(listed), "right");
    let beside =
        "BT:\nBoard 1: 1 3 5 0 2 4 | 0 0 1 1 1 0\nMAC:\nBoard 1: 1 3 5 0 2 4 | 0 0 0 0 0 0\n";
    assert_eq!(result(beside), "right");
    let by_row =
        "BT:\n2 4 6 1 3 5\nbt=[0, 0, 1, 1, 1, 0]\nAC-3:\n2 4 6 1 3 5\nbt=[0, 0, 0, 0, 0, 0]\n";
    assert_eq!(result(by_row), "right");
}

#[test]
fn numbers_that_may_be_no_board_are_not_surely_called_a_wrong_one() {
    let doubt = "only look like";
    let checked = |text: &str| piped(text, "check").out.replace('\n', " ");
    assert!(checked("Orders of 3 things\n[1, 2, 3]\n").contains(doubt));
    assert!(!checked("[1, 2, 3]\n").contains(doubt));
    let table = "Self-test\n| 0 | 0 | true |\n| 1 | 1 | true |\n| 2 | 2 | true |\n| 3 | 3 | true |\n| 4 | 4 | true |\n";
    assert_eq!(piped(table, "mark").status, 0);
    let column = "8\n8\n0\n2\n4\n1\n3\n3\n1\n6\n";
    let marked = json_lines(&piped(column, "mark --format json").out);
    assert_eq!(marked[0]["result"], "undecided");
}

#[test]
fn a_small_count_that_is_just_as_labelled_is_not_called_unexplained() {
    let feedback = piped("[1, 3, 0, 2]\nBacktracks: 4\n", "mark").out;
    assert!(feedback.contains("could be backtracking"), "{feedback}");
}

/// The solutions from 1A as squares, each with the backtracks that a search has made by then.
fn squares_with_counts(counts: [u32; 4]) -> Vec<String> {
    let solutions = queens("list --first 1A").ok();
    let lines = solutions.lines().zip(counts);
    Vec::from_iter(lines.map(|(squares, count)| format!("{squares} backtracks: {count}\n")))
}

#[test]
fn a_search_with_only_unfinished_boards_is_not_right() {
    let plain = squares_with_counts([105, 132, 151, 163]).concat();
    let pruning = squares_with_counts([12, 15, 18, 19]).concat();
    let both = |pruning: &str| format!("Backtracking\n{plain}Look-ahead\n{pruning}");
    assert_eq!(result_from_1a(&both(&pruning)), "right");
    let short = ["4H", "5H", "3H"]
        .iter()
        .fold(pruning, |text, last| text.replace(last, ""));
    assert_eq!(result_from_1a(&both(&short)), "undecided");
}

#[test]
fn solutions_may_be_printed_in_any_order_with_their_counts() {
    let mut lines = squares_with_counts([105, 132, 151, 163]);
    lines.reverse();
    let text = format!("Backtracking\n{}", lines.concat());
    assert_eq!(result_from_1a(&text), "right");
    assert_eq!(result_from_1a(&text.replace("151", "150")), "wrong");
}

#[test]
fn a_wrong_board_on_the_line_of_a_prompt_is_read() {
    let prompt = "Enter the column of the first queen (1-8): ";
    let right = FROM_ZERO.join("\n");
    assert_eq!(result_from_1a(&format!("{prompt}{right}")), "right");
    let text = format!("{prompt}[0, 2, 5, 7, 6, 3, 1, 4]\n{right}");
    assert_eq!(result_from_1a(&text), "wrong");
}

#[test]
fn grids_with_their_first_row_at_the_bottom_are_not_called_wrong() {
    let grids = queens("list --first 1A --format grid").ok();
    let flipped = Vec::from_iter(grids.lines().rev()).join("\n");
    assert_eq!(result_from_1a(&flipped), "undecided");
    assert!(
        piped(&flipped, "mark --first 1A")
            .out
            .contains("from the bottom")
    );
}

#[test]
fn one_label_may_serve_two_tables_of_sizes() {
    let table = |counts: [u32; 4]| {
        let lines = (5..)
            .zip(counts)
            .map(|(side, count)| format!("N = {side}\nTests: {count}\n"));
        String::from_iter(lines)
    };
    let text = table([15, 171, 42, 876]) + &table([220, 894, 3584, 15720]);
    let feedback = piped(&text, "mark").out;
    assert!(!feedback.contains("Not recognised"), "{feedback}");
    assert!(
        feedback.contains("876") && feedback.contains("15,720"),
        "{feedback}"
    );
}

#[test]
fn a_search_over_permutations_is_recognised() {
    let feedback = piped(&format!("{}\nTried: 336\n", FROM_ZERO[0]), "mark")
        .out
        .replace('\n', " ");
    assert!(
        feedback.contains("only in the columns that are free"),
        "{feedback}"
    );
}

#[test]
fn a_nameless_number_is_not_called_right_where_backtracks_were_asked_for() {
    let text = format!("{}\nLook-ahead needed only 58.\n", FROM_ZERO.join("\n"));
    let feedback = piped(&text, "mark --first 1A -a mac --backtracks failed").out;
    assert!(
        !feedback.replace('\n', " ").contains("(line 5) is right"),
        "{feedback}"
    );
    assert!(feedback.contains("58"), "{feedback}");
}

#[test]
fn two_searches_may_print_their_solutions_side_by_side() {
    let result = |text: &str| {
        let command = "mark --first 1A -a bt,mac --backtracks failed --format json";
        json_lines(&piped(text, command).out)[0]["result"].clone()
    };
    let counts = [(105, 12), (132, 15), (151, 18), (163, 19)];
    let heading = "Backtracking          Look-ahead\n";
    let (mut lines, mut grids) = (String::from(heading), String::from(heading));
    let drawn = queens("list --first 1A --format grid").ok();
    let listed = queens("list --first 1A").ok();
    for ((squares, grid), (plain, pruning)) in listed.lines().zip(drawn.split("\n\n")).zip(counts) {
        lines += &format!("{squares} (backtracks: {plain})    {squares} (backtracks: {pruning})\n");
        grids.extend(grid.lines().map(|row| format!("{row}       {row}\n")));
        grids += &format!("backtracks: {plain}       backtracks: {pruning}\n\n");
    }
    assert_eq!(result(&lines), "right");
    assert_eq!(result(&grids), "right");
}

#[test]
fn with_no_task_a_search_whose_figures_do_not_fit_is_not_called_right() {
    let solutions = FROM_ZERO.join("\n");
    let result = |pruning: &str| {
        let text = format!("Backtracking\n{solutions}\nBacktracks: 199\nLook-ahead\n{pruning}\n");
        json_lines(&piped(&text, "mark --format json").out)[0]["result"].clone()
    };
    assert_eq!(result("Backtracks: 29"), "right");
    assert_eq!(result("Backtracks: 58"), "undecided");
    assert_eq!(result("Found 0 solutions\nBacktracks: 29"), "undecided");
}

#[test]
fn a_stack_trace_has_no_counts() {
    let text = format!(
        "Look-ahead\n{}\nTraceback (most recent call last):\n  File \"/home/user-22/a.py\", line 9\n    steps = 58\nKeyError: 'calls 58'\n",
        FROM_ZERO.join("\n")
    );
    let marked = json_lines(&piped(&text, "mark --first 1A --format json").out);
    assert_eq!(marked[0]["series"], json!([]));
}

#[test]
fn chess_squares_from_the_top_left_corner_are_not_called_wrong() {
    let text = "a8 e7 h6 f5 c4 g3 b2 d1\na8 f7 h6 c5 g4 d3 b2 e1\na8 g7 d6 f5 h4 b3 e2 c1\na8 g7 e6 h5 b4 d3 f2 c1\n";
    assert_eq!(result_from_1a(text), "undecided");
}

#[test]
fn a_table_s_first_board_may_be_wrong_and_start_like_a_smaller_solution() {
    let text = "algorithm,solution,q1,q2,q3,q4,q5,q6,q7,q8,backtracks\n\
                bt,1,1,3,5,7,2,4,6,8,3\nbt,2,1,3,5,8,2,4,6,7,4\nbt,3,1,3,8,6,4,2,5,7,23\n\
                bt,4,1,5,8,6,3,7,2,4,75\nbt,5,1,6,8,3,7,4,2,5,96\n";
    let lines = json_lines(&piped(text, "check --format json").out);
    let verdicts = Vec::from_iter(lines.iter().map(|line| line["verdict"].as_str().unwrap()));
    assert_eq!(
        verdicts,
        ["attacks", "attacks", "attacks", "solution", "solution"]
    );
}

#[test]
fn the_first_solution_may_be_shown_before_all_of_them() {
    let all = Vec::from_iter(FROM_ZERO.into_iter().rev()).join("\n");
    let search = |name: &str| {
        format!(
            "{name} - first solution: {}\nAll solutions:\n{all}\n",
            FROM_ZERO[0]
        )
    };
    assert_eq!(
        result_from_1a(&(search("Backtracking") + &search("Look-ahead"))),
        "right"
    );
}

#[test]
fn two_counts_under_one_label_are_not_both_held_to_one_search() {
    let counts = [(105, 12), (132, 15), (151, 18), (163, 19)];
    let line = |(board, (plain, pruning))| {
        format!("{board}\nBacktracks (plain / look-ahead): {plain} / {pruning}\n")
    };
    let text = String::from_iter(FROM_ZERO.iter().zip(counts).map(line));
    let output = piped(
        &text,
        "mark --first 1A -a bt,mac --backtracks failed --format json",
    );
    assert_eq!(json_lines(&output.out)[0]["result"], "right");
}

#[test]
fn solutions_in_an_unknown_order_are_not_called_wrong_under_a_limit() {
    let result = |text: &str, limit: u32| {
        let asked = format!("mark -n 10 --first any --limit {limit} --format json");
        json_lines(&piped(text, &asked).out)[0]["result"].clone()
    };
    let all = queens("list -n 10").ok();
    let all = Vec::from_iter(all.lines());
    assert_eq!(result(all[0], 1), "right");
    assert_eq!(result(all[222], 1), "undecided");
    assert_eq!(result(all[222], 2), "wrong");
    assert_eq!(result(&[all[0], all[1], all[3]].join("\n"), 3), "wrong");
}

#[test]
fn marks_on_attacked_squares_and_a_key_to_the_symbols_are_no_board() {
    let solution = "| . | Q | . | . |\n| . | . | . | Q |\n| Q | . | . | . |\n| . | . | Q | . |\n";
    let attacked = "| Q | . | . | T |\n| T | T | T | Q |\n| . | . | T | T |\n| . | T | . | T |\n";
    let key = "Solution board (Q = queen, . = empty):\n.Q..\n...Q\nQ...\n..Q.\n";
    let threats = format!("{attacked}\nSolution:\n{solution}");
    assert!(!told(&threats).contains("attacks"), "{}", told(&threats));
    assert!(piped(key, "check").ok().contains("A solution."));
}

#[test]
fn an_unfinished_board_is_on_the_board_of_the_solution_beside_it() {
    let log = "{0: 1, 1: 3, 2: 0}\n{0: 1, 1: 3, 2: 0, 3: 2}\n";
    let lines = json_lines(&piped(log, "check --format json").ok());
    assert_eq!(lines[0]["size"], 4);
    assert_eq!(lines[0]["verdict"], "completable");
}

#[test]
fn solutions_under_a_title_that_says_trying_are_all_counted() {
    let list = |side: u32| {
        let all = queens(&format!("list -n {side}")).ok();
        format!("Trying to place {side} queens\n{all}")
    };
    assert!(told(&(list(6) + &list(7))).contains("4 solutions of the 6×6 board and 40"));
}

#[test]
fn rejected_tries_in_a_log_are_no_wrong_answer() {
    let log =
        "[1, -1, -1, -1]\n[1, 3, -1, -1]\n[1, 3, 0, -1]\n[1, 3, 0, 0]\n[1, 3, 0, 1]\n[1, 3, 0, 2]";
    let output = piped(log, "mark -n 4 --first 2A --format json");
    assert_eq!(json_lines(&output.out)[0]["result"], "undecided");
}

#[test]
fn a_second_search_that_draws_one_empty_board_is_not_right() {
    let empty = "[None, None, None, None]\n".repeat(4);
    let text = format!("Backtracking\n[2, 4, 1, 3]\nForward checking\n{empty}");
    let output = piped(&text, "mark -n 4 --limit 1 --format json");
    assert_eq!(json_lines(&output.out)[0]["result"], "undecided");
}

#[test]
fn a_part_of_a_wrong_grid_is_no_smaller_solution() {
    let drawn = "~~~~~~~~\n~~~~~Q~~\n~~~Q~~~~\n~~~~~~Q~\nQ~~~~~~~\n~~Q~~~~Q\n~~~~Q~~~\n~Q~~~~~~\n";
    let again = drawn.replace('~', "0,").replace('Q', "1,");
    let output = piped(&format!("{drawn}\n{again}"), "check --summary");
    assert!(
        output.out.contains("0 solutions in 2 placements") && output.out.matches('×').count() == 1,
        "{output:?}"
    );
}

#[test]
fn a_wrong_grid_is_read_in_any_usual_symbols_and_under_a_key() {
    let wrong = "Solution 1 (Q = queen):\n\n- - X -\nX - - -\n- - X -\n- X - -\n";
    for (queen, empty) in [
        ("X", "-"),
        ("D", "."),
        ("T", "F"),
        ("1", "0"),
        ("🔴", "🟩"),
        ("♚", "▯"),
    ] {
        let text = wrong.replace('X', queen).replace('-', empty);
        let output = piped(&text, "check");
        assert!(output.out.contains("3A attacks 3C"), "{text}{output:?}");
    }
}

#[test]
fn a_title_that_also_names_counts_hides_no_wrong_board() {
    let text = "Solutions and backtracks\n1. (2, 0, 3, 0)\n2. (1, 3, 0, 2)\n";
    let output = piped(text, "check --summary");
    assert!(
        output.out.contains("1 solution in 2 placements"),
        "{output:?}"
    );
}

#[test]
fn a_wrong_board_with_two_zeros_between_solutions_is_not_taken_for_counts() {
    let text = "[4, 1, 3, 0, 2]\n[2, 0, 3, 0, 4]\n[2, 4, 1, 3, 0]\n";
    let output = piped(text, "check --summary");
    assert!(
        output.out.contains("2 solutions in 3 placements"),
        "{output:?}"
    );
}

#[test]
fn a_solution_with_one_queen_more_is_never_a_solution() {
    let solution = queens("list -n 6 --first 2A --format grid").ok();
    let empty_squares = solution.match_indices('.').map(|(at, _)| at);
    for at in empty_squares {
        let drawn = format!("{}Q{}", &solution[..at], &solution[at + 1..]);
        for (queen, empty) in [
            ("Q", "."),
            ("1", "0"),
            ("True", "False"),
            ("D", "-"),
            ("⬛", "⬜"),
        ] {
            let text = drawn.replace('Q', queen).replace('.', empty);
            let output = piped(&text, "check");
            assert!(output.out.contains("Not a solution"), "{text}{output:?}");
        }
    }
}

#[test]
fn a_numbered_board_that_cannot_be_read_keeps_a_hand_in_from_being_right() {
    for label in ["Solution K: ", "Board K\n", "K. "] {
        for bad in ["1234567", "158637249", "[0, 4, 7, 5, 2, 6, 1, 8]"] {
            let boards = FROM_ZERO.iter().chain([&bad]).zip(1..);
            let numbered =
                boards.map(|(board, k)| format!("{}{board}\n", label.replace('K', &k.to_string())));
            let text = String::from_iter(numbered);
            assert_ne!(result_from_1a(&text), "right", "{text}");
        }
    }
}

#[test]
fn a_sample_an_empty_start_and_foreign_headings_leave_an_answer_right() {
    let all = queens("list").ok();
    let grid = queens("list --limit 1 --format grid").ok();
    let headed =
        (all.lines().zip(1..)).map(|(board, number)| format!("Solucion {number}:\n{board}\n"));
    for text in [
        format!("{all}Forward checking run time: 0.5 s\nOne solution:\n{grid}"),
        format!("Initial state:\n{}\n{all}", "0 0 0 0 0 0 0 0\n".repeat(8)),
        format!("Seleccion: {}", String::from_iter(headed)),
    ] {
        let feedback = piped(&text, "mark --first any").ok();
        assert!(
            feedback.starts_with("The solutions are right: all 92.")
                && feedback.contains("No counts were recognised"),
            "{feedback}"
        );
    }
}

#[test]
fn a_board_with_one_queen_too_many_or_off_the_board_is_never_passed_over() {
    let lists = FROM_ZERO.join("\n");
    let digits = "15863724\n16837425\n17468253\n17582463";
    let rows = |columns: &[u32]| {
        let lines = (1..).zip(columns);
        String::from_iter(lines.map(|(row, column)| format!("Row {row}: column {column}\n")))
    };
    for text in [
        format!("{lists}\n[0, 6, 3, 0, 5, 7, 1, 4, 2]"),
        format!("{lists}\n[0, 6, 4, 7, 8, 3, 5, 2]"),
        format!("{digits}\n175824633"),
        format!("{digits}\n17582469"),
        rows(&[2, 4, 6, 1, 3, 5]) + "\n" + &rows(&[2, 4, 6, 1, 3]),
    ] {
        let output = piped(&text, "check");
        assert!(
            output.err.contains("printed like the boards"),
            "{text}{output:?}"
        );
        let marked = json_lines(&piped(&text, "mark --format json").out);
        assert_eq!(marked[0]["result"], "undecided", "{text}");
    }
    assert!(told(&format!("{lists}\n[0, 6, 4, 7, 3, 5, 2]")).contains("Not marked: line 5"));
}

#[test]
fn a_list_may_start_with_an_unused_slot_or_end_with_open_rows() {
    assert!(told("Queens: [0, 1, 3, 6, 8, 10, 5, 9, 2, 4, 7]").contains("of the 10×10 board"));
    assert_eq!(queens("check 0 1 5 8 6 3 7 2 4").status, 1);
    assert!(
        queens("check 1 5 8 0 0 0 0 0")
            .ok()
            .contains("can be completed")
    );
}

#[test]
fn the_start_of_a_list_of_moves_is_no_smaller_solution() {
    let moves = [(0, 0), (1, 3), (2, 6), (3, 2), (5, 1), (4, 5), (6, 4)];
    let more = [(6, 4), (4, 5), (4, 7), (6, 4), (6, 4), (4, 7), (5, 1)];
    let text = format!(
        "{}\nMoves: {:?}",
        FROM_ZERO[0],
        [moves, more, more].concat()
    );
    assert!(told(&text).starts_with("It shows 1 solution of the 8×8 board."));
    let named = text.replace("Moves", "Forward checking");
    let feedback = piped(&named, "mark --first any --limit 1").ok();
    assert!(!feedback.contains("forward checking"), "{feedback}");
}

#[test]
fn a_list_may_end_with_and_in_another_language() {
    for and in ["and", "y", "et", "und"] {
        assert!(told(&format!("2, 4, 6, 1, 3 {and} 5.")).contains("of the 6×6 board"));
    }
}

#[test]
fn the_numbers_of_the_columns_may_stand_under_the_last_grid() {
    let grids = queens("list --first 1A --format grid").ok();
    for footer in ["1 2 3 4 5 6 7 8\n", "---------------\n0 1 2 3 4 5 6 7\n"] {
        let labelled = grids
            .trim()
            .split("\n\n")
            .take(4)
            .map(|grid| format!("\n{grid}\n{footer}"));
        assert_eq!(result_from_1a(&String::from_iter(labelled)), "right");
    }
}

#[test]
fn a_second_search_may_say_that_it_found_0_solution_s() {
    let text = format!("{}\nChoice: 2\nFound 0 solution(s).", FROM_ZERO.join("\n"));
    assert_eq!(result_from_1a(&text), "wrong");
}

#[test]
fn the_first_and_the_last_state_of_a_search_are_told_from_its_steps() {
    let start = format!("N = {}\n0 4 7 5 2 6 1 3\n", "-65 ".repeat(8));
    assert_eq!(piped(&start, "check").status, 0);
    let states = "Current state: 1A 1B 3C 2D\nCurrent state: 1A 4B 3C 2D\nSolution found!";
    assert!(piped(states, "mark").out.contains("line 2 is no solution"));
}

#[test]
fn a_log_that_names_a_square_twice_does_not_hide_the_solutions() {
    let log = String::from_iter(
        ["8D", "5C", "8D", "2E", "4F", "6G", "3H", "8B"]
            .map(|square| format!("Placing queen at {square}\n")),
    );
    let text = log + "\n" + &queens("list --first 1A").ok();
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_second_search_s_copies_of_one_board_are_named() {
    let copies = "[0, 7, 5, 6, 1, 3, 5, 2]\n".repeat(4);
    let text = format!(
        "Backtracking\n{}\nLook-ahead\n{copies}",
        FROM_ZERO.join("\n")
    );
    let line = &json_lines(&piped(&text, "mark --first 1A --format json").out)[0];
    assert_eq!(line["faults"], json!(["board-not-copied"]));
}

#[test]
fn a_list_of_all_solutions_may_start_with_the_one_that_was_just_shown() {
    let list = (FROM_ZERO.iter().zip(1..)).map(|(board, k)| format!("Solution {k}:\n{board}\n"));
    let text = format!(
        "First solution:\n{}\n{}",
        FROM_ZERO[0],
        String::from_iter(list)
    );
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_list_with_many_zeros_is_a_board_if_it_is_numbered_like_one() {
    for label in ["Solution K:\n", "Board K\n", "K. "] {
        let boards = (1..).zip([FROM_ZERO[0], "[3, 0, 4, 0, 5, 0, 2, 6]", FROM_ZERO[1]]);
        let lines =
            boards.map(|(k, board)| format!("{}{board}\n", label.replace('K', &k.to_string())));
        let told = piped(&String::from_iter(lines), "check --summary").out;
        assert!(told.contains("2 solutions in 3 placements"), "{told}");
    }
}

#[test]
fn the_heading_and_the_index_of_a_table_are_no_queens() {
    let none = "Backtracking\nRow: 1 2 3 4 5 6\nBacktracks: 0 4 7 7 3 0\nSolutions found: 0";
    let indexed = "| (index) | 0 | 1 | 2 | 3 | 4 | 5 |\n|---|\n| 0 | 1 | 3 | 5 | 0 | 2 | 4 |";
    for (text, first) in [(none, "1A"), (indexed, "2A")] {
        let grade = piped(text, &format!("mark -n 6 --first {first} --format csv")).ok();
        assert!(grade.contains(",right,"), "{text}{grade}");
    }
}

#[test]
fn with_no_task_the_boards_of_a_local_search_are_no_bug() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut population = String::new();
    for _ in 0..15 {
        let mut board = [0, 1, 2, 3, 4, 5, 6, 7];
        random.shuffle(&mut board);
        population += &format!("{board:?}\n");
    }
    for text in [
        format!("{population}{}", FROM_ZERO[0]),
        format!("Hill climbing\n{}\n{population}", FROM_ZERO[0]),
    ] {
        assert!(told(&text).contains("That is no fault if"), "{text}");
    }
}

#[test]
fn a_long_wrong_list_is_not_cut_down_to_the_solution_that_it_starts_with() {
    let text = format!("Answer\n[2, 5, 1, 4, 0, 3{}]", ", 1, 5, 2, 4".repeat(6));
    assert!(!piped(&text, "mark").out.contains("1 solution"));
}

#[test]
fn an_empty_grid_after_the_solutions_is_no_table_of_counts() {
    let grids = queens("list --first 1A --format grid").ok();
    let digits = grids.replace('Q', "1").replace('_', "0");
    let text = format!("{digits}\n{}", "0 0 0 0 0 0 0 0\n".repeat(8));
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn as_many_copies_of_a_board_as_it_has_rows_are_each_read() {
    let copies = "[1, 7, 5, 3, 6, 4, 6, 3]\n".repeat(8);
    let text = format!("Backtracking\n{copies}Look-ahead\n{copies}");
    let line = &json_lines(&piped(&text, "mark --first 2A --format json").out)[0];
    assert_eq!(line["faults"], json!(["board-not-copied"]));
}

#[test]
fn domains_and_rows_of_small_numbers_beside_a_solution_are_no_boards() {
    let domains = "Var 0: [0, 1, 2, 3, 4, 5]\nVar 1: [0, 1, 2, 3, 4, 5]\n".to_owned();
    let table = "| 2 | 5 | 0 | 0 | 0 | 0 |\n".repeat(20) + "| 1 | 3 | 4 | 5 | 2 | 0 |\n";
    for before in [domains, table] {
        let text = before + "Solution: (0,1) (1,3) (2,5) (3,0) (4,2) (5,4)";
        assert!(piped(&text, "check").ok().contains("A solution."), "{text}");
    }
}

#[test]
fn a_wrong_grid_is_read_with_no_solution_to_show_its_form() {
    for grid in [
        "Q Q Q Q\n- - - -\n- - - -\n- - - -",
        "0 X 0 X\nX 0 0 0\n0 0 0 0\n0 0 X 0",
        "? . . .\n? . . .\n. ? . .\n. . ? .",
        "[Q][ ][ ][ ]\n[Q][ ][ ][ ]\n[ ][Q][ ][ ]\n[ ][ ][Q][ ]",
        "1. \n[1, 0, 0, 0]\n[1, 0, 0, 0]\n[0, 1, 0, 0]\n[0, 0, 1, 0]",
    ] {
        let line = &json_lines(&piped(grid, "check --format json").out)[0];
        assert_eq!(line["queens"].as_array().map(Vec::len), Some(4), "{grid}");
    }
}

#[test]
fn a_solution_that_is_listed_and_drawn_turned_is_one_even_after_steps() {
    let text = "[1, 1, 4, 2, 3, 3]\n[2, 4, 6, 1, 3, 5]\n\n\
                ...Q..\nQ.....\n....Q.\n.Q....\n.....Q\n..Q...";
    assert!(told(text).contains("It shows 1 solution"));
}

#[test]
fn a_list_with_many_zeros_is_a_board_where_other_wrong_lists_are() {
    let [first, second, ..] = FROM_ZERO;
    let text = format!("{first}\n[7, 4, 0, 5, 2, 6, 1, 3]\n{second}\n[0, 0, 7, 0, 6, 3, 1, 4]");
    let told = piped(&text, "check --summary").out;
    assert!(told.contains("2 solutions in 4 placements"), "{told}");
}

#[test]
fn a_tag_before_each_heading_is_no_menu() {
    let search = |tag: &str| {
        let boards = FROM_ZERO.map(|board| format!("[{tag}] solution\n{board}\n"));
        format!("{}[{tag}] Backtracks\n0\n", boards.concat())
    };
    let told = piped(
        &(search("CBT") + &search("MAC")),
        "check --first 1A --summary",
    )
    .ok();
    assert!(told.contains("in 2 lists"), "{told}");
}

#[test]
fn a_list_that_a_heading_cuts_in_two_is_one() {
    let [first, rest @ ..] = FROM_ZERO;
    let (all, rest) = (FROM_ZERO.join("\n"), rest.join("\n"));
    let text = format!("Backtracking\n{all}\nForward checking\n{first}\nLook-ahead\n{rest}");
    assert_ne!(result_from_1a(&text), "wrong");
}

#[test]
fn the_minus_ones_of_a_log_are_no_grid() {
    let log = "board [3, -1, -1, -1, -1]\nboard [3, 0, -1, -1, -1]\n\
               board [3, 0, 2, -1, -1]\nboard [3, 0, 2, 4, -1]";
    assert!(!piped(log, "mark --first 4A").out.contains("4A 3B"));
}

#[test]
fn a_last_heading_with_nothing_under_it_leaves_a_doubt() {
    let all = FROM_ZERO.join("\n");
    let text = format!("Method 1: backtracking\n{all}\nMethod 2: arc consistency\n");
    assert_eq!(result_from_1a(&text), "undecided");
}

#[test]
fn wrong_boards_with_repeats_are_read_between_and_without_solutions() {
    let [first, second, ..] = FROM_ZERO;
    for (text, total) in [
        (
            format!("{first}\n[3, 0, 6, 0, 5, 7, 4, 0]\n{second}"),
            "in 3 placements",
        ),
        (
            "Found (1, 0, 0, 0)\nBacktracks:\n[0, 36, 20, 6]".into(),
            "in 1 placement",
        ),
        (
            "Solution 1:\n{0: 2, 1: 0, 2: 3, 3: 0}\nBacktracks:\n[0, 12, 40, 32]".into(),
            "in 1 placement",
        ),
    ] {
        let told = piped(&text, "check --summary").out;
        assert!(told.contains(total), "{text}{told}");
    }
}

#[test]
fn a_part_of_a_drawing_is_not_read_as_a_wrong_board() {
    let grid = queens("list --first 4A --limit 1 --format grid").ok();
    let cells = grid
        .replace(' ', "")
        .replace('_', "[ ]")
        .replace('Q', "[Q]");
    assert!(
        piped(&format!("18659,{cells}"), "check")
            .ok()
            .contains("8×8")
    );
    let steps = "Q...\nQ...\n.Q..\n..Q.\n\n".repeat(3);
    assert!(piped(&steps, "check").out.contains("in 3 placements"));
    for part in [
        "|Q| | | |Q| |\n| | |Q| | | |\n| |Q| | | | |\n| | | | | |Q|\n| | | |Q| | |",
        "..Q...\n...Q..\n.Q....\nQ.....\n...Q..",
    ] {
        let told = piped(&part.replace('|', "'|'"), "check").out;
        assert!(!told.contains("attack"), "{part}{told}");
    }
}

#[test]
fn many_solutions_of_one_word_each_may_be_followed_by_bare_counts() {
    let words = queens("list --first any --format columns")
        .ok()
        .replace(' ', "");
    let words = Vec::from_iter(words.lines().take(92)).join("\n");
    let told = piped(&format!("{words}\n92\n15720"), "check --summary").ok();
    assert!(told.contains("92 solutions"), "{told}");
}

#[test]
fn a_title_that_names_the_start_does_not_make_steps_of_the_solutions() {
    let all = FROM_ZERO.join("\n");
    let text = format!("BACKTRACK (start 1A)\n{all}\nLOOKAHEAD (start 1A)\n{all}");
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_board_may_follow_a_prompt_or_hold_one_numpy_number() {
    for text in [
        "Input NxN chess: N = - Q - -\n- - - Q\nQ - - -\n- - Q -",
        "[(0, 1), (1, 3), (2, np.int64(0)), (3, 2)]",
    ] {
        assert!(piped(text, "check").ok().contains("A solution."), "{text}");
    }
}

#[test]
fn a_summary_of_each_search_may_quote_its_first_solution() {
    let all = FROM_ZERO.join("\n");
    let summary = |name| format!("{name}: first solution 1A 5B 8C 6D 3E 7F 2G 4H\n");
    let text = format!("Backtracking\n{all}\nLook-ahead\n{all}\n");
    assert_eq!(
        result_from_1a(&(text + &summary("Backtracking") + &summary("Look-ahead"))),
        "right"
    );
}

#[test]
fn a_border_is_no_board_even_if_its_length_is_a_square() {
    let border = "+----".repeat(3) + "+\n";
    let text = format!("{border}2 4 1 3\n{border}");
    assert!(piped(&text, "check").ok().contains("A solution."));
}

#[test]
fn a_result_in_pairs_is_read_even_if_its_queens_share_rows_and_columns() {
    let text = "solution, h: ([(0, 0), (0, 3), (3, 3), (1, 0)], 7)\ncost: 1";
    assert!(piped(text, "check").out.contains("attacking"));
}

#[test]
fn a_coloured_heading_opens_no_list() {
    let all = queens("list --first any --format columns").ok();
    let told = piped(
        &format!("\x1b[1mSolutions\x1b[0m\n{all}"),
        "check --summary",
    )
    .ok();
    assert!(told.contains("92 solutions"), "{told}");
}

#[test]
fn the_given_queen_may_have_a_symbol_of_its_own() {
    let grid = ". U . .\n. . . Q\nQ . . .\n. . Q .";
    assert!(piped(grid, "check").ok().contains("A solution."));
}

#[test]
fn a_row_of_sixteen_squares_with_four_queens_is_no_board_of_its_own() {
    let row = |queens: usize| "Q ".repeat(queens) + &". ".repeat(16 - queens) + "\n";
    let grid =
        row(0) + ". Q Q . Q . . . . Q . . . . . .\n" + &row(1).repeat(12) + &row(0).repeat(2);
    assert!(piped(&grid, "check").out.contains("16×16"));
}

#[test]
fn the_rows_of_grids_in_zeros_are_no_log() {
    let steps = "0 0 0 0 0\n0 0 Q 0 Q\n0 Q 0 0 0\n0 0 0 0 0\nQ 0 0 Q 0\n\n".repeat(3);
    let solved = "0 0 Q 0 0\n0 0 0 0 Q\n0 Q 0 0 0\n0 0 0 Q 0\nQ 0 0 0 0";
    let told = told(&(steps + solved));
    assert!(
        told.contains("It shows 1 solution") && !told.contains("log of moves"),
        "{told}"
    );
}

#[test]
fn a_search_that_shows_only_its_time_leaves_a_doubt() {
    let all = FROM_ZERO.join("\n");
    let text = format!("* BACKTRACKING *\n{all}\nTime: 0.2 s\n* ARC CONSISTENCY *\nTime: 0.1 s");
    assert_eq!(result_from_1a(&text), "undecided");
}

#[test]
fn the_index_of_a_node_table_is_dropped_whatever_the_size() {
    let table = "│ (index) │ 0 │ 1 │ 2 │ 3 │ 4 │ 5 │\n│ 0       │ 1 │ 3 │ 5 │ 0 │ 2 │ 4 │";
    assert!(told(table).contains("1 solution of the 6×6 board"));
}

#[test]
fn with_no_task_two_searches_that_disagree_are_not_right() {
    let text = format!(
        "Backtracking\n{}\nLook-ahead\n{}",
        FROM_ZERO.join("\n"),
        FROM_ZERO[0]
    );
    assert!(told(&text).contains("different numbers of boards"));
}

#[test]
fn as_many_grids_side_by_side_as_fill_a_line_are_read_downwards() {
    let row = |row: usize| {
        let grid = |shift: usize| {
            let square = |column| {
                if column == (shift + 2 * row) % 5 {
                    '♛'
                } else {
                    '.'
                }
            };
            String::from_iter((0..5).map(square))
        };
        Vec::from_iter((0..5).map(grid)).join("  ")
    };
    let text = Vec::from_iter((0..5).map(row)).join("\n");
    let told = piped(&text, "check --summary").ok();
    assert!(told.contains("5 solutions in 5 placements"), "{told}");
}

#[test]
fn a_rule_under_the_smallest_board_is_no_row() {
    let told = piped("Q\n=\nDone.\n", "check --summary").ok();
    assert!(told.contains("1 solution in 1 placement"), "{told}");
}

#[test]
fn counts_under_the_end_of_a_search_are_that_searchs() {
    let boards = FROM_ZERO.join("\n");
    let text = format!(
        "{boards}\nBacktracking finished.\n\nBacktracks: 199\n\
         {boards}\nLook-ahead finished.\n\nBacktracks: 29"
    );
    let told = piped(&text, "mark -n 8 --first 1A").out;
    assert!(told.contains("\"Backtracking finished: "), "{told}");
    assert!(told.contains("\"Look-ahead finished: "), "{told}");
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn counts_beside_the_rows_of_a_boxed_grid_are_read() {
    let mut text = String::from("Backtracking\n");
    for record in &right_records()[0] {
        for (&column, count) in record.columns.iter().zip(&record.backtracks) {
            let cell = |other| if other == column { " Q |" } else { "   |" };
            let cells = String::from_iter((1..=8).map(cell));
            text += &format!("+{}\n|{cells}  {count} backtracks\n", "---+".repeat(8));
        }
        text += &format!("+{}\n\n", "---+".repeat(8));
    }
    let told = piped(&text, "mark --first 1A").ok().replace('\n', " ");
    assert!(told.contains("All 32 counts are those of"), "{told}");
}

#[test]
fn every_try_on_the_way_to_a_solution_names_no_bug() {
    let tries = [
        "0 0 0 0", "0 0 0 0", "0 1 0 0", "0 2 0 0", "1 0 0 0", "1 3 0 2",
    ];
    let step = |(number, board)| format!("Possibilidade: {number}\n{board}\nColisoes: (3)\n\n");
    let text = String::from_iter((1..).zip(tries).map(step));
    assert!(!told(&text).contains("never tests"));
    let output = piped(&text, "mark -n 4 --first any --limit 1 --format json");
    assert_eq!(json_lines(&output.out)[0]["result"], "undecided");
}

#[test]
fn a_time_may_be_all_the_heading_that_a_search_has() {
    let board = "\n. Q . .\n. . . Q\nQ . . .\n. . Q .\n";
    let text = format!("Time taken by mine: 0.25{board}Time taken by yours: 0.5{board}");
    let told = piped(&text, "mark -n 4 --first any --limit 1").ok();
    assert!(told.starts_with("The solution is right."), "{told}");
}

#[test]
fn the_first_rows_of_some_domains_are_no_smaller_board() {
    let block = |domains: [&str; 6]| {
        let row = |(row, domain)| format!("x {row} :  [{domain}]\n");
        format!("Next\n{}", String::from_iter((0..).zip(domains).map(row)))
    };
    let text = [
        ["0", "2", "4", "1", "3, 5", "3"],
        ["0", "3", "1", "4", "2, 5", "2"],
        ["0", "4", "1", "5", "2, 3", "2"],
        ["0", "5", "1", "4", "2, 3", "2"],
        ["0", "5", "3", "1", "2, 4", "2"],
        ["1", "3", "5", "0", "2", "4"],
    ];
    let told = told(&text.map(block).concat());
    assert!(told.contains("6×6") && !told.contains("5×5"), "{told}");
}

#[test]
fn a_first_search_that_prints_nothing_is_noticed() {
    let boards = FROM_ZERO.join("\n");
    for headings in [
        "Backtracking\n\nLook-ahead",
        "Method 1 (chronological)\nNo. Columns\nMethod 2 (look-ahead)\nNo. Columns",
    ] {
        let text = format!("{headings}\n{boards}");
        assert_eq!(result_from_1a(&text), "undecided", "{text}");
    }
    let titled = format!("8-Queens by backtracking\nLook-ahead\n{boards}");
    assert_eq!(result_from_1a(&titled), "right");
}

#[test]
fn tabs_part_a_small_board_from_its_counts() {
    let text = "No.\tColumns\tBacktracks\tTotal
1\t1 3 5 2 4 \t0 0 0 0 0 \t0
2\t1 4 2 5 3 \t0 1 1 1 1 \t4";
    let told = piped(text, "mark -n 5 --first 1A").ok();
    assert!(told.starts_with("The solutions are right: all 2"), "{told}");
}

#[test]
fn counts_in_the_next_cell_are_no_misshapen_board() {
    let text = "1\t2 4 1 7 5 3 6 \t0 0 0 1 1 0 0 \t2
2\t2 4 6 1 3 5 7 \t0 0 1 2 2 1 1 \t7
3\t2 5 1 4 7 3 6 \t0 1 3 6 6 4 2 \t22";
    let told = piped(text, "mark -n 7 --first 2A --limit 3").ok();
    assert!(told.starts_with("The solutions are right"), "{told}");
}

#[test]
fn counts_that_solve_a_small_board_by_chance_make_no_other_counts_boards() {
    let text = "Backtracking
{ queens: [ 0, 2, 4, 1, 3 ], backtracks: [ 0, 2, 4, 1, 3 ] }
{ queens: [ 0, 3, 1, 4, 2 ], backtracks: [ 0, 2, 5, 8, 6 ] }
Look-ahead
{ queens: [ 0, 2, 4, 1, 3 ], backtracks: [ 0, 0, 0, 0, 0 ] }
{ queens: [ 0, 3, 1, 4, 2 ], backtracks: [ 0, 0, 0, 0, 0 ] }";
    let told = piped(text, "mark -n 5 --first 1A").out;
    assert!(told.starts_with("The solutions are right: all 2"), "{told}");
}

#[test]
fn the_name_of_a_function_is_no_square() {
    let told = piped("C1(['X', 'Y']) C2(['W'])\n2 4 1 3", "check --summary").ok();
    assert!(told.contains("1 solution in 1 placement"), "{told}");
}

#[test]
fn a_drawing_that_is_not_read_is_not_denied() {
    let error = piped("Solution\n\u{fffd}\u{fffd} \u{fffd}", "check").err;
    assert!(error.contains("no placement was recognised"), "{error}");
    assert!(error.contains("not UTF-8"), "{error}");
}

#[test]
fn a_total_near_the_counts_beside_a_grid_is_none_of_them() {
    let mut text = String::from("Backtracking\n");
    for record in &right_records()[0] {
        text += &format!("\n{:?}\n1 2 3 4 5 6 7 8   Backtracks\n", record.columns);
        for (&column, count) in record.columns.iter().zip(&record.backtracks) {
            let square = |other| if other == column { "Q " } else { ". " };
            text += &format!("{}   {count}\n", String::from_iter((1..=8).map(square)));
        }
    }
    text += "\nFound 4 solutions with 199 backtracks in total.";
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_table_of_numbered_boards_and_their_counts_is_right() {
    let report = queens("solve --first 4A --backtracks all --format json").ok();
    let report: Value = serde_json::from_str(&report).unwrap();
    let mut text = String::new();
    for (run, name) in ["Backtracking", "Look-ahead"].iter().enumerate() {
        text += &format!("{name}\nNo  Solution   Backtracks per row\n");
        for (number, solution) in (1..).zip(report["runs"][run]["solutions"].as_array().unwrap()) {
            let (board, counts) = (&solution["columns"], &solution["backtracks"]);
            text += &format!("{number:<4}{board}   {counts}\n");
        }
    }
    let output = piped(&text, "mark --first 4A -a bt,mac --per-row --format json");
    assert_eq!(json_lines(&output.out)[0]["result"], "right", "{text}");

    let zeros = "Look-ahead\n1 : (1, 3, 5, 0, 2, 4) -> [0, 0, 0, 0, 0, 0]";
    piped(zeros, "mark --first 2A -a mac --per-row").ok();
}

#[test]
fn a_column_of_decimals_is_no_grid() {
    let line = |generation| format!("max fitness 8 in gen: {generation}  10.0\n");
    let text = String::from_iter((1..=4).map(line)) + "Solved [1, 3, 0, 2, 4]";
    let told = piped(&text, "check").ok();
    assert!(!told.contains("grid"), "{told}");
}

#[test]
fn mark_sends_a_large_board_to_check() {
    let board = queens("find -n 40").ok();
    let told = piped(&format!("Solution: {board}\nbacktracks: 1234"), "mark").out;
    assert!(told.contains("larger than 32×32"), "{told}");
    assert!(!told.contains("1,234"), "{told}");
}

#[test]
fn a_table_of_attacks_holds_no_smaller_board() {
    let attacks = "-11111111\n11000000\n10100000\n10010000\n10001000\n10000100\n10000010\n10000001";
    let solution = "0100\n0001\n1000\n0010";
    piped(&format!("{attacks}\n\n{solution}"), "check").ok();

    let row = |at: usize| format!("1 |{} 1 |{}\n", "   |".repeat(at), "   |".repeat(6 - at));
    let attacks = String::from_iter((0..7).map(row));
    piped(&format!("{attacks}\n{solution}"), "check").ok();
}

#[test]
fn grids_that_grow_are_steps_and_no_answer() {
    let empty = ". . . . . .\n";
    let (first, second) = ("Q . . . . .\n", ". . Q . . .\n");
    let [five, four] = [5, 4].map(|rows| empty.repeat(rows));
    let text = format!("{first}{five}\n{first}{second}{four}\nBacktracks: 23");
    let told = piped(&text, "mark -n 6 --first 1A").out;
    assert!(told.contains("steps on the way"), "{told}");
}

#[test]
fn full_domains_in_a_log_are_no_boards() {
    let mut text = String::new();
    for square in ["2A", "4B", "1C", "3D", "6C", "3D", "5B", "1C"] {
        text += &format!("assign {square}\nE={{1,2,3,4,5,6}} F={{1,2,3,4,5,6}}\n");
    }
    let told = piped(&(text + "Backtracks: 12"), "mark -n 6 --first 2A").out;
    assert!(told.starts_with("No board was recognised"), "{told}");
}

#[test]
fn no_copy_of_a_board_on_a_long_line_is_dropped() {
    let text = format!("AC3 solutions: [{}]", [FROM_ZERO[0]; 8].join(", "));
    let output = piped(&text, "check --format json");
    assert_eq!(json_lines(&output.out).len(), 8);
}

#[test]
fn the_first_column_of_each_domain_is_no_board() {
    let block = |domains: [&str; 6]| {
        let lines = (0..).zip(domains);
        String::from_iter(lines.map(|(row, domain)| format!("x {row} :  [{domain}]\n")))
    };
    let open = block(["0", "2", "5", "1", "1", "1, 3, 4"]);
    let solved = block(["1", "3", "5", "0", "2", "4"]);
    piped(&format!("Branch\n{open}Branch\n{solved}"), "check").ok();
}

#[test]
fn a_program_that_finds_one_solution_may_run_many_times() {
    piped(&[FROM_ZERO[0]; 5].join("\n"), "mark --first 1A --limit 1").ok();
}

#[test]
fn domains_that_are_down_to_one_square_are_still_domains() {
    let log = "Cleaned [[0], [3], [6], [2], [5], [1], [1, 4, 7], [4, 7]]\nnext\n\
               Cleaned [[0], [2], [5], [1], [6], [7], [3, -1], [3, 4, 7]]\nnext\n\
               Cleaned [[0], [2], [7], [5], [6], [1], [1], [5]]\n";
    let output = piped(&format!("{log}{}", FROM_ZERO[0]), "check --format json");
    assert_eq!(json_lines(&output.ok()).len(), 1);
}

#[test]
fn wrong_boards_from_the_corner_are_no_smaller_solutions() {
    let text = format!("[0, 2, 4, 6, 1, 3, 5, 7]\n{}", FROM_ZERO[..2].join("\n"));
    assert!(piped(&text, "check").out.contains("1A attacks 8H"));
}

#[test]
fn a_last_heading_with_a_number_may_have_no_result() {
    for heading in ["Part 2: AC-3", "=== AC-3 (8-Queens) ===", "AC-3, N=8"] {
        let text = format!("Backtracking\n{}\n{heading}", FROM_ZERO.join("\n"));
        assert_eq!(result_from_1a(&text), "undecided", "{heading}");
    }
}

#[test]
fn a_run_from_each_first_queen_does_not_ignore_the_given_one() {
    let run = |column| queens(&format!("list --first {column}A")).ok();
    let headed = (1..=8).map(|column| format!("Column {column}\n{}", run(column)));
    assert_eq!(result_from_1a(&String::from_iter(headed)), "undecided");
    assert_eq!(
        result_from_1a(&String::from_iter((1..=8).map(run))),
        "wrong"
    );
}

#[test]
fn a_few_wrong_boards_from_the_corner_are_no_smaller_solutions() {
    let told = piped("[0, 2, 4, 1, 3, 5]\n[0, 3, 1, 4, 2, 5]", "mark").out;
    assert!(told.contains("1A attacks 6F"), "{told}");
}

#[test]
fn a_fault_in_a_board_of_several_lines_names_them_all() {
    let error = piped("22\n69\n", "check").err;
    assert!(
        error.contains("lines 1 to 2, read as one board: column 69"),
        "{error}"
    );
}

#[test]
fn no_small_board_is_cut_out_of_a_grid_that_is_not_square() {
    let grids = queens("list --first any --format grid").ok();
    let row = |line: &str| match line.replace(' ', "").replace('_', "0").replace('Q', "X") {
        row if row.is_empty() => "\n".to_owned(),
        row => row + "0\n",
    };
    let error = piped(&String::from_iter(grids.lines().map(row)), "check").err;
    assert!(error.contains("8 rows of 9 squares"), "{error}");
}

#[test]
fn a_queen_drawn_as_1_is_told_from_the_number_of_its_row() {
    let grids = queens("list --first 4A --format grid").ok();
    let numbered = |grid: &str| {
        let rows = (1..)
            .zip(grid.lines())
            .map(|(n, row)| format!("Row {n}: {row}\n"));
        String::from_iter(rows).replace('_', ".").replace('Q', "1") + "\n"
    };
    let text = String::from_iter(grids.split("\n\n").map(numbered));
    assert!(piped(&text, "mark --first 4A").ok().contains("all 18"));
}

#[test]
fn neither_domains_above_a_short_heading_nor_a_number_hides_a_board() {
    let list = FROM_ZERO.join("\n");
    let domains = ["[0, 1, 2, 3, 4, 5, 6, 7]"; 8].join(", ");
    let text = format!("Initial domains: [{domains}]\nBT\n{list}\nMAC\n{list}");
    assert_eq!(result_from_1a(&text), "right");
    let numbered = "Solution no. 1 A=1 B=5 C=8 D=6 E=3 F=7 G=2 H=4";
    assert!(
        piped(numbered, "mark --first 1A --limit 1")
            .ok()
            .contains("`right`")
    );
}

#[test]
fn counts_after_an_unread_board_are_not_surely_wrong() {
    let [a, _, c, d] = FROM_ZERO;
    let text = format!(
        "Backtracking\nSolution 1: {a}\nbacktracks: 105\nSolution 2: [0, 5, 7, 2, 6, 3, 1, 44]\n\
         backtracks: 132\nSolution 3: {c}\nbacktracks: 151\nSolution 4: {d}\nbacktracks: 163"
    );
    let told = piped(&text, "mark --first 1A --backtracks failed").out;
    assert!(
        told.contains("Line 4 could not be marked") && told.contains("`undecided`"),
        "{told}"
    );
}

#[test]
fn the_items_of_a_menu_number_no_boards() {
    let said = told("1. 4-Queen\n2. 6-Queen\nYour board:\n[1, 3, 0, 2]");
    assert!(!said.contains("numbered like"), "{said}");
}

#[test]
fn a_local_search_may_end_at_any_solution_and_at_one_twice() {
    let [one, other] = ["[5, 3, 6, 0, 7, 1, 4, 2]", "[2, 5, 3, 0, 7, 4, 6, 1]"];
    for text in [
        format!("Hill climbing\n[4, 6, 3, 5, 7, 1, 0, 2]\n{one}"),
        format!("Random restarts\n{one}\n{other}\n{one}"),
    ] {
        let told = piped(&text, "mark --limit 1").out;
        assert!(told.contains("`undecided`"), "{told}");
    }
}

#[test]
fn pairs_need_no_punctuation() {
    let told = piped("1 1 2 5 3 8 4 6 5 3 6 7 7 2 8 4", "check").ok();
    assert!(told.contains("1A 5B 8C 6D 3E 7F 2G 4H"), "{told}");
}

#[test]
fn a_large_board_beside_small_ones_is_said_to_be_unmarked() {
    let large = queens("find -n 64 --format list").ok();
    assert!(told(&format!("{}\n{large}", FROM_ZERO[0])).contains("larger than 32×32"));
}

#[test]
fn a_second_search_whose_boards_are_all_broken_does_not_pass() {
    let squares = queens("list --first 1A").ok();
    let lists = FROM_ZERO.join(", ");
    let short = FROM_ZERO.map(|list| format!("{}]", &list[..list.len() - 4]));
    let short = short.join(", ");
    for text in [
        format!(
            "First run\n{squares}Second run\n{}",
            "1A 9B 0C 0D 0E 0F 0G 0H\n".repeat(4)
        ),
        format!("{{'bt': {{'solutions': [{lists}]}}, 'mac': {{'solutions': [{short}]}}}}"),
        format!("Run(method='bt', solutions=[{lists}])\nRun(method='mac', solutions=[], n=8)"),
    ] {
        assert_ne!(result_from_1a(&text), "right", "{text}");
    }
}

#[test]
fn a_step_that_is_drawn_below_a_solution_is_no_result() {
    let step = ". Q . .\n. . . .\n. . . .\n. . . .";
    let text = format!("{step}\n\nSolution found: [1, 3, 0, 2]\n{step}\n");
    let told = piped(&text, "mark -n 4 --first 2A").out;
    assert!(!told.contains("`wrong`"), "{told}");
}

#[test]
fn what_one_search_prints_in_the_place_of_the_other_s_boards_does_not_pass() {
    for broken in [
        "[0, -1, -1, -1, -1, -1, -1, -1]",
        "[0, 0, 0, 0, 0, 0, 0, 0]",
    ] {
        let line = |name, board, count| format!("{name}: {board} (backtracks: {count})\n");
        let plain = FROM_ZERO.iter().zip([105, 132, 151, 163]);
        let mut text = String::from_iter(plain.map(|(board, n)| line("Backtracking", *board, n)));
        text.extend([12, 15, 18, 19].map(|count| line("Look-ahead", broken, count)));
        let told = piped(&text, "mark --first 1A -a bt,mac --backtracks failed").out;
        assert!(
            !told.contains("`right`") && !told.contains("row B"),
            "{told}"
        );
    }
}

#[test]
fn a_wrong_grid_beside_a_right_one_does_not_vanish() {
    let text = ". Q . .    . Q . .\n. . . Q    . . . Q\nQ . . .    Q . . .\n. . Q .    . Q . .";
    assert_ne!(piped(text, "check").status, 0);
}

#[test]
fn the_board_of_a_self_test_is_no_answer() {
    let list = FROM_ZERO.join("\n");
    let text = format!(
        "is_valid({}) = True\nBacktracking\n{list}\nLook-ahead\n{list}",
        FROM_ZERO[0]
    );
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn the_label_of_an_empty_row_is_no_queen() {
    let grid = "  0 1 2 3\n0 Q . . .\n1 . . . .\n2 . . . .\n3 . . . .\n\n";
    let told = piped(&grid.repeat(3), "check --format json").out;
    let boards = json_lines(&told);
    assert_eq!(boards.len(), 3, "{told}");
    assert!(
        boards
            .iter()
            .all(|it| it["queens"] == serde_json::json!(["1A"]))
    );
}

#[test]
fn a_step_on_a_larger_board_is_no_small_solution() {
    let row =
        |column| Vec::from_iter((0..6).map(|it| if it == column { "Q" } else { " " })).join(", ");
    let lines = [0, 2, 4, 1, 3, 9].map(|it| format!("[{0}]   [{0}]\n", row(it)));
    let told = piped(&lines.concat(), "check").out;
    assert!(!told.contains("5×5"), "{told}");
}

#[test]
fn five_queens_are_no_solution_of_the_size_that_is_given() {
    let told = piped("[(0, 0), (1, 2), (2, 4), (3, 1), (4, 3)]", "mark -n 8").out;
    assert!(told.contains("None is of the 8×8 board"), "{told}");
}

#[test]
fn a_search_in_lower_case_keeps_its_boards_and_answers_for_broken_ones() {
    let line = |name, board| format!("[{name}] solution={board} backtracks=105\n");
    let right = line("bt", FROM_ZERO[0]) + &line("bt", FROM_ZERO[0]);
    assert!(!told(&right).contains("unfinished"), "{}", told(&right));
    let table = "bt,1,5,8,6,3,7,2,4\nmac,1,0,0,0,0,0,0,0";
    let told = piped(table, "mark --first 1A --limit 1").out;
    assert!(!told.contains("`right`"), "{told}");
}

#[test]
fn a_board_of_the_given_size_may_stand_between_its_number_and_a_count() {
    let table = "algorithm,solution,A,B,C,D,E,F,backtracks\nBacktracking,1,2,4,6,1,3,5,3\n";
    let told = piped(table, "mark -n 6 --first 2A").out;
    assert!(told.contains("The solution is right."), "{told}");
}

#[test]
fn an_empty_list_in_the_words_of_a_solution_does_not_pass() {
    let found = String::from_iter(FROM_ZERO.map(|board| format!("found {board}, ok\n")));
    let text = format!("Backtracking\n{found}Look-ahead\nfound [], ok\nBacktracks: 29");
    assert_eq!(result_from_1a(&text), "undecided");
}

#[test]
fn the_boards_of_a_genetic_search_show_no_untested_diagonal() {
    let turned = |by: usize| format!("{:?}\n", Vec::from_iter((0..8).map(|it| (it + by) % 8)));
    let boards = String::from_iter([3, 1, 6, 2, 7, 4, 0, 5].map(turned));
    let told = piped(&format!("Genetic algorithm\n{boards}"), "mark --limit 1").out;
    assert!(
        told.contains("attacks") && !told.contains("never tests"),
        "{told}"
    );
}

#[test]
fn the_numbers_of_the_solutions_are_no_board() {
    let text = FROM_ZERO.join("\n") + "\nSolution numbers: [1, 2, 3, 4, 5, 6, 7, 8]";
    assert_ne!(result_from_1a(&text), "wrong");
}

#[test]
fn a_search_that_finds_nothing_is_noticed_with_no_task() {
    let text = format!(
        "Backtracking\n{}\nAC-3\nNo solution found",
        FROM_ZERO.join("\n")
    );
    assert!(told(&text).contains("line 7 says that there is no solution"));
}

#[test]
fn solutions_that_are_shown_again_are_not_called_wrong() {
    let boards = FROM_ZERO.map(|board| serde_json::from_str::<Vec<u8>>(board).unwrap());
    let with_mirror = |board: &Vec<u8>| {
        let mirrored = Vec::from_iter(board.iter().map(|column| 7 - column));
        format!("Solution: {board:?}\nMirrored: {mirrored:?}\n")
    };
    let mirrored = String::from_iter(boards.iter().map(with_mirror));
    assert_eq!(result_from_1a(&mirrored), "undecided");
    let so_far = |length: usize| format!("solutions: {:?}\n", &boards[..length]);
    assert_eq!(
        result_from_1a(&[1, 2, 3, 4].map(so_far).concat()),
        "undecided"
    );

    let found = FROM_ZERO.join("\n");
    let [a, b, c, d] = FROM_ZERO;
    for recap in [
        format!("{{{c}, {a}, {d}, {b}}}"),
        format!("Fundamental solutions:\n{a}\n{b}"),
    ] {
        assert_eq!(
            result_from_1a(&format!("{found}\n{recap}")),
            "undecided",
            "{recap}"
        );
    }

    let three = String::from_iter(boards[..3].iter().map(with_mirror));
    assert_eq!(result_from_1a(&three), "wrong");
    assert_eq!(result_from_1a(&[1, 2, 3].map(so_far).concat()), "wrong");
}

#[test]
fn a_right_total_is_not_failed_by_a_small_trial_or_a_stuck_local_search() {
    let feedback = |text: &str| piped(text, "mark -n 8 --first any").out;
    for text in [
        "N = 4\nSolutions: 2\n[1, 3, 0, 2]\n[2, 0, 3, 1]\nN = 8\nSolutions: 92",
        "Hill climbing\nSolution: [1, 7, 2, 6, 3, 0, 4, 4]\nConflicts: 1\nBacktracking\nSolutions: 92\n\
         First solution: [0, 4, 7, 5, 2, 6, 1, 3]",
        "There are 40 solutions to the 7 Queens problem\n\
         There are 4 solutions to the 6 Queens problem\n\
         There are 92 solutions to the 8 Queens problem",
    ] {
        let feedback = feedback(text);
        assert!(feedback.contains("`undecided`"), "{feedback}");
        assert!(feedback.contains("92"), "{feedback}");
    }
}

#[test]
fn squares_on_lines_of_their_own_in_a_list_of_boards_are_no_log() {
    let board = |board: &str| {
        let columns = serde_json::from_str::<Vec<u8>>(board).unwrap().into_iter();
        let square = |(row, column)| format!("{{'row': {row}, 'col': {column}}}");
        format!(
            "[{}]",
            Vec::from_iter(columns.enumerate().map(square)).join(",\n ")
        )
    };
    let text = format!("[{}]", FROM_ZERO.map(board).join(", "));
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn the_solutions_of_another_board_are_called_that() {
    let text = queens("list -n 6 --first any --format list").ok() + "4 solutions";
    let feedback = piped(&text, "mark -n 8 --first 1A").out;
    assert!(
        feedback.starts_with("It shows 4 solutions of the 6×6 board. But the task is on 8×8."),
        "{feedback}"
    );
    assert!(feedback.contains("`wrong`"), "{feedback}");
}

#[test]
fn what_each_search_leaves_in_its_array_is_no_wrong_board() {
    let run = format!(
        "{}\nFinal board: [0, 7, 5, 3, 6, 4, 6, 3]",
        FROM_ZERO.join("\n")
    );
    let text = format!("Backtracking\n{run}\nForward checking\n{run}");
    assert_eq!(result_from_1a(&text), "undecided");
}

#[test]
fn as_many_cleared_lists_as_rows_are_not_joined_into_a_board() {
    let boards = queens("list --first 2A --format list").ok();
    let text = format!(
        "Backtracking\n{boards}Forward checking\n{}",
        "[2]\n".repeat(8)
    );
    let feedback = piped(&text, "mark --first 2A").out;
    assert!(feedback.contains("must store copies"), "{feedback}");
    assert!(!feedback.contains("attacks"), "{feedback}");
}

#[test]
fn what_is_about_other_sizes_is_left_out() {
    let firsts = [4, 7, 8, 9].map(|n| queens(&format!("list -n {n} --limit 1 --format list")).ok());
    let totals = "Board size: 4 x 4\nBacktracks: 16\n[2, 4, 1, 3]\n[3, 1, 4, 2]\n\
                  Board size: 6 x 6\nBacktracks: 152";
    let full = format!("Final board with 8 queens placed:\n{}", FROM_ZERO[0]);
    for (text, flags) in [
        (&firsts.concat()[..], "--limit 1"),
        (totals, "-n 4 --first any -a bt"),
        (&full, "--limit 1"),
    ] {
        let feedback = piped(text, &format!("mark {flags}")).out;
        assert!(
            feedback.contains("The result is `right`"),
            "{text}\n{feedback}"
        );
    }
}

#[test]
fn a_table_s_index_and_counts_are_no_queens_whatever_they_are() {
    let styles: [fn(usize, &str, u64) -> String; 4] = [
        |index, board, _| format!("{index}  {board}\n"),
        |index, board, count| format!("{index}  {board}  {count}\n"),
        |index, board, count| format!("{}  {board}  {count}\n", index + 1),
        |index, board, count| format!("{}: {board}  {count}\n", index + 1),
    ];
    for first in 1..=8 {
        let report = queens(&format!("solve --first {first} --format json")).ok();
        let report: Value = serde_json::from_str(&report).unwrap();
        let table = "Look-ahead\n  A B C D E F G H backtracks\n";
        for (run, heading) in [(0, "Backtracking\n"), (1, "Look-ahead\n"), (1, table)] {
            for style in styles {
                let mut text = String::from(heading);
                let solutions = report["runs"][run]["solutions"].as_array().unwrap();
                for (index, solution) in solutions.iter().enumerate() {
                    let list = |key| serde_json::from_value::<Vec<u64>>(solution[key].clone());
                    let columns =
                        Vec::from_iter(list("columns").unwrap().iter().map(u64::to_string));
                    let count = list("backtracks").unwrap().iter().sum();
                    text += &style(index, &columns.join(" "), count);
                }
                let told = piped(&text, &format!("mark --first {first}")).out;
                assert!(told.contains("The result is `right`"), "{text}{told}");
            }
        }
    }
}

#[test]
fn reports_of_progress_and_initials_for_backtracks_fail_no_program() {
    let boards = FROM_ZERO.join("\n");
    let progress = "... 50 backtracks\n... 100 backtracks\n... 150 backtracks";
    for text in [
        format!("Backtracking\n{progress}\n{boards}\n199 backtracks"),
        format!("Look-ahead\n{boards}\nBT count: 29"),
        format!("Look-ahead\n{boards}\nBacktracking happened 29 times"),
    ] {
        assert_eq!(result_from_1a(&text), "right", "{text}");
    }
}

#[test]
fn each_total_in_a_table_of_sizes_is_checked() {
    let text = "There are 11 solutions to the 5 queens problem.\n\
                There are 4 solutions to the 6 queens problem.";
    let told = piped(text, "mark").out;
    assert!(
        told.contains("Line 1 says 11 solutions, where 5-queens"),
        "{told}"
    );
}

#[test]
fn a_piece_of_a_drawing_is_no_board_of_one_square() {
    let text = "Q\n\n\n   Q\n      Q\n Q\n    Q";
    piped(text, "check").fails(2, "line");
    assert_eq!(piped(text, "check").out, "");
}

#[test]
fn the_number_of_a_board_is_not_its_size() {
    let numbered = (1..).zip(FROM_ZERO).zip([105, 132, 151, 163]);
    let text = String::from_iter(numbered.map(|((number, board), count)| {
        format!("Board {number}:\n{board}\nBacktracks: {count}\n")
    }));
    let told = piped(&text, "mark --first 1A -a bt").out;
    assert!(told.contains("The result is `right`"), "{told}");
}

/// An 8×8 board in which two queens share a column, so that no solution shows its layout.
const SHARED_COLUMN: [usize; 8] = [1, 3, 5, 5, 2, 0, 6, 4];

#[test]
fn a_wrong_board_is_read_whole_as_a_library_prints_it() {
    let grid = |[queen, empty, gap]: [&str; 3], line: &dyn Fn(usize, String) -> String| {
        String::from_iter((1..).zip(SHARED_COLUMN).map(|(row, column)| {
            let squares = (0..8).map(|at| if at == column { queen } else { empty });
            line(row, Vec::from_iter(squares).join(gap)) + "\n"
        }))
    };
    let r_labels = "     [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8]\n";
    let r_row = |row, squares| format!("[{row},] {squares}");
    let numbered = |row, squares| format!("{row}  {squares}");
    let dashes = "-  -  -  -  -  -  -  -\n";
    for text in [
        r_labels.to_owned() + &grid(["   1", "   0", " "], &r_row),
        r_labels.to_owned() + &grid([" TRUE", "FALSE", " "], &r_row),
        "   0  1  2  3  4  5  6 7\n".to_owned() + &grid(["Q", " ", "  "], &numbered),
        "   A  B  C  D  E  F  G  H\n-  -- -- -- -- -- -- -- --\n".to_owned()
            + &grid(["Q", " ", "  "], &numbered),
        "   0  1  2  3  4  5  6  7\n".to_owned() + &grid(["1", "0", "  "], &numbered),
        dashes.to_owned() + &grid(["Q", "-", "  "], &|_, squares| squares) + dashes,
        grid(["Q", " ", " | "], &|_, squares| format!(" {squares}")),
        grid(["'Q'", "''", ", "], &|row, squares| {
            format!("{row}: [{squares}]{}", if row < 8 { "," } else { "" })
        }),
        "[1] 2 4 6 6 3 1 7 5".into(),
        "array('i', [2, 4, 6, 6, 3, 1, 7, 5])".into(),
    ] {
        let boards = json_lines(&piped(&text, "check --format json").out);
        let queens = Vec::from_iter(boards.iter().map(|board| board["queens"].clone()));
        let expected = json!(["2A", "4B", "6C", "6D", "3E", "1F", "7G", "5H"]);
        assert_eq!(queens, [expected], "{text}");
    }
}

#[test]
fn a_list_may_have_a_letter_before_each_column_or_start_with_the_last_row() {
    let lettered = FROM_ZERO.map(|list| list.replace('[', "[c").replace(", ", ", c"));
    assert_eq!(result_from_1a(&lettered.join("\n")), "right");
    let reversed = FROM_ZERO.map(|list| String::from_iter(list[1..23].chars().rev()));
    assert_eq!(result_from_1a(&reversed.join("\n")), "undecided");
}

#[test]
fn one_wrong_board_does_not_hide_an_unused_slot() {
    let text = "[0, 2, 4, 6, 8, 3, 1, 7, 5]\n[0, 2, 5, 7, 1, 3, 8, 6, 4]\n\
                [0, 2, 5, 7, 4, 1, 8, 6, 3]\n[0, 2, 6, 1, 7, 4, 8, 5, 3]";
    let boards = json_lines(&piped(text, "check --format json").out);
    let verdicts = Vec::from_iter(boards.iter().map(|board| &board["verdict"]));
    assert_eq!(verdicts, ["solution", "solution", "solution", "attacks"]);
    assert_eq!(boards[3]["size"], 8);
}

#[test]
fn the_address_of_a_java_array_is_named_as_such() {
    let told = piped("Solution: [I@1b6d3586", "mark").out;
    assert!(told.contains("Arrays.toString"), "{told}");
}

#[test]
fn check_names_the_boards_that_it_does_not_count() {
    let told = piped("2 4 1 3\n. Q . .\n. . . Q\nQ . . .\n. . Q .", "check").out;
    let told = told.replace('\n', " ");
    assert!(
        told.contains("Not counted") && told.contains(": line 2."),
        "{told}"
    );
}

#[test]
fn a_piece_of_a_wrong_grid_is_no_smaller_board() {
    let blank = SHARED_COLUMN.map(|column| format!("{}Q\n", "   ".repeat(column)));
    let double_spaced = SHARED_COLUMN.map(|column| {
        format!(
            "⎢{}1{}⎥\n⎢⎥\n",
            "0 ".repeat(column),
            " 0".repeat(7 - column)
        )
    });
    for text in [blank.concat(), double_spaced.concat()] {
        let told = piped(&text, "check").out;
        assert!(!told.contains("4×4"), "{text}{told}");
    }
}

#[test]
fn a_long_list_is_not_taken_for_one_solution_upside_down() {
    let told = piped(
        &queens("list --first 4A --format list").ok(),
        "mark -n 8 --limit 1",
    )
    .out;
    assert!(
        told.contains("The result is") && !told.contains("bottom"),
        "{told}"
    );
}

#[test]
fn two_searches_may_each_have_a_column() {
    let columns = |right: [&str; 4], count: u32| {
        let left = ["Backtracking"].into_iter().chain(FROM_ZERO);
        let lines = left.zip(["Look-ahead"].into_iter().chain(right));
        let text = String::from_iter(lines.map(|(left, right)| format!("{left:30}{right}\n")));
        format!("{text}{:30}backtracks: {count}\n", "backtracks: 199")
    };
    assert_eq!(result_from_1a(&columns(FROM_ZERO, 29)), "right");
    assert_ne!(result_from_1a(&columns(FROM_ZERO, 199)), "right");
    let [first, second, third, _] = FROM_ZERO;
    assert_eq!(
        result_from_1a(&columns([first, second, third, "-"], 29)),
        "wrong"
    );
}

#[test]
fn swapped_letters_do_not_excuse_a_wrong_board() {
    let right = queens("list --first 2 --letters columns").ok();
    let result = |text: &str| {
        json_lines(&piped(text, "mark --first 2A --format json").out)[0]["result"].clone()
    };
    assert_eq!(result(&right), "undecided", "{right}");
    assert_eq!(result(&format!("{right}b1 a2 f3 h4 g5 c6 e7 d8")), "wrong");
}

#[test]
fn a_search_that_prints_none_by_turns_is_noticed() {
    let text = FROM_ZERO.map(|board| format!("backtracking  {board}\nlook-ahead    None\n"));
    assert_eq!(result_from_1a(&text.concat()), "undecided");
}

#[test]
fn a_line_of_counts_may_head_the_list_of_a_search() {
    let boards = FROM_ZERO.join("\n");
    let text =
        format!("[Backtracking] backtracks=199\n{boards}\n[Look-ahead] backtracks=29\n{boards}\n");
    let lines = json_lines(&piped(&text, "check --first 1A --format json").out);
    assert_eq!(lines.last().unwrap()["answer"]["correct"], true);
    let copies = format!("{}\nLook-ahead backtracks: 7\n", FROM_ZERO[0]).repeat(4);
    let lines = json_lines(&piped(&copies, "check --first 1A --format json").out);
    assert_eq!(
        lines.last().unwrap()["answer"]["repeated"],
        json!([2, 3, 4])
    );
}

#[test]
fn the_labels_above_an_unreadable_drawing_are_no_board() {
    let drawing = "    1   2   3   4\n  +---+---+---+---+\nA ?   ? ? ?   ?   ?\n\n".repeat(2);
    let told = piped(&drawing, "mark -n 4 --first any --format csv").out;
    assert!(
        !told.contains("wrong") && !told.contains("copied"),
        "{told}"
    );
}

#[test]
fn a_prompt_may_run_into_the_first_row_of_a_grid() {
    let grids = queens("list -n 6 --format grid").ok().replace('.', "X");
    for prompt in ["Enter size of chessboard", "On the 6 * 6 board:\nSize?"] {
        let told = piped(&format!("{prompt}{grids}"), "mark -n 6 --first any").out;
        assert!(told.contains("The result is `right`"), "{told}");
    }
}

#[test]
fn a_count_of_0_beside_a_spreadsheet_s_grid_is_no_square() {
    let row = |(label, column): (char, usize)| {
        format!(
            "{label},{}Q{},0\n",
            ",".repeat(column),
            ",".repeat(7 - column)
        )
    };
    let rows = String::from_iter(('A'..).zip([0, 4, 7, 5, 2, 6, 1, 3]).map(row));
    let text = format!("Solution 1,,,,,,,,,\n{rows},,,,,,,,,\n");
    let boards = json_lines(&piped(&text, "check --format json").out);
    assert_eq!(boards[0]["verdict"], "solution", "{text}");
}

#[test]
fn separate_runs_may_each_give_their_one_solution() {
    let [first, second, ..] = FROM_ZERO;
    let text = format!("Solution: {first}\nSolution: {second}\nSolution: {first}");
    let told = piped(&text, "mark -n 8 --limit 1").out;
    assert!(
        told.contains("The result is") && !told.contains("`wrong`"),
        "{told}"
    );
}

#[test]
fn searches_side_by_side_may_be_numbered_ruled_tabbed_or_named_on_each_line() {
    let numbered = |boards: [&str; 4], right: [&str; 4]| {
        let lines = (1..).zip(boards).zip(right);
        let body =
            String::from_iter(lines.map(|((at, one), other)| format!("{at}  {one:30}| {other}\n")));
        format!(
            "#  {:30}| Look-ahead\n{}\n{body}",
            "Backtracking",
            "-".repeat(60)
        )
    };
    let each_line = |line: &dyn Fn(&str) -> String| FROM_ZERO.map(line).join("\n");
    let compact = |board: &str| board.replace(|c: char| !c.is_numeric(), "");
    for text in [
        numbered(FROM_ZERO, FROM_ZERO),
        format!(
            "Backtracking\tLook-ahead\n{}",
            each_line(&|it| format!("{0}\t{0}", compact(it)))
        ),
        each_line(&|it| format!("BT: {it}    MAC: {it}")),
    ] {
        assert_eq!(result_from_1a(&text), "right", "{text}");
    }
    let stops = numbered(FROM_ZERO, [FROM_ZERO[0], "", "", ""]);
    assert_eq!(result_from_1a(&stops), "wrong");
    let table = format!(
        "No. | BT | AC\n{}",
        each_line(&|it| match it == FROM_ZERO[0] {
            true => format!("| {it} | {it} |"),
            false => format!("| {it} | |"),
        })
    );
    assert_ne!(result_from_1a(&table), "right");
}

/// A 4×4 grid with queens in these `columns` of its first rows, and a blank line.
pub fn drawn(columns: &[usize]) -> String {
    let row = |row| {
        let square = |at| match columns.get(row) == Some(&at) {
            true => "Q ",
            false => ". ",
        };
        String::from_iter((0..4).map(square)) + "\n"
    };
    String::from_iter((0..4).map(row)) + "\n"
}

#[test]
fn a_log_of_grids_may_draw_each_solution_again() {
    let search = |solution: [usize; 4]| {
        let moves = String::from_iter((1..=4).map(|length| drawn(&solution[..length])));
        format!("{moves}Solution:\n{}", drawn(&solution))
    };
    let text = search([1, 3, 0, 2]) + &search([2, 0, 3, 1]);
    let told = piped(&text, "mark -n 4 --first any").out;
    assert!(told.contains("The result is `right`"), "{told}");
}

#[test]
fn neither_a_dead_end_nor_the_input_is_an_answer() {
    let told = piped("[[0], [2], [4], [1], [3], []]\nnodes: 5", "mark").out;
    assert!(
        told.contains("nodes") && !told.contains("1 solution"),
        "{told}"
    );
    let start = "Q . . . . . . .\n".repeat(8);
    let text = format!("The input state:\n{start}Solution: {}", FROM_ZERO[0]);
    let told = piped(&text, "mark -n 8 --limit 1").out;
    assert!(told.contains("The result is `right`"), "{told}");
}
