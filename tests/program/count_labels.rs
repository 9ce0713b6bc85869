//! The ways in which students print and label their counts, and the search that each is held to.

use serde_json::json;

use crate::layouts::{FROM_ZERO, result_from_1a, told};
use crate::misread::right_records;
use crate::{json_lines, piped, queens, read};

#[test]
fn a_heading_that_only_denies_a_search_does_not_continue_the_one_before() {
    let text = "With look-ahead\n1 5 8 6 3 7 2 4\nbacktracks: 12\n\
                Without look-ahead\n1 5 8 6 3 7 2 4\nbacktracks: 105";
    let told = piped(text, "mark --first 1A --limit 1")
        .out
        .replace('\n', " ");
    assert!(
        told.contains("Its value, 105, matches backtracking"),
        "{told}"
    );
}

#[test]
fn rounded_numbers_and_the_size_of_the_search_space_are_no_counts() {
    for aside in [
        "Total possible placements: 40320",
        "Nodes for the next size: 7.24e+04",
    ] {
        let told = piped(&format!("{}\n{aside}\nNodes: 114", FROM_ZERO[0]), "mark").ok();
        assert!(
            told.contains("114") && !told.contains("ot recognised"),
            "{told}"
        );
    }
    let saved = "2.000e+00 4.000e+00 1.000e+00 3.000e+00";
    assert!(piped(saved, "check").ok().contains("A solution."));
}

#[test]
fn a_count_goes_with_the_search_and_the_heading_that_it_stands_under() {
    for (text, said) in [
        (
            "Choose (1: Forward Checking, 2: Arc Consistency): FORWARD CHECKING\nBacktracks: 1,002",
            "\"FORWARD CHECKING: Backtracks\"",
        ),
        (
            "Strategy: Backtracking\nBacktracks: 105\nStrategy: Branch and bound\nBacktracks: 868",
            "\"Strategy: Branch and bound: Backtracks\"",
        ),
        (
            "N = 7\nkind      found      nodes time\nfull       40        552     0.0001",
            "\"nodes\" (line 3) is 552",
        ),
    ] {
        let line = &json_lines(&piped(text, "mark --format json").out)[0];
        let series = line["series"].as_array().unwrap().iter();
        let told = String::from_iter(series.filter_map(|series| series["diagnosis"].as_str()));
        assert!(
            told.contains(said) && !told.contains("look-ahead"),
            "{text}\n{told}"
        );
    }
    let path = "Solution path:\n.Q..\n....\n....\n....\n\n.Q..\n...Q\nQ...\n..Q.\n";
    let beside = ". Q . .  2\n. . . Q  4\nQ . . .  1\n. . Q .  3\n";
    for text in [path, beside] {
        let marked = &json_lines(&piped(text, "mark --format json").out)[0];
        assert!(
            marked["result"] == "right" && marked["series"] == json!([]),
            "{marked}"
        );
    }
}

#[test]
fn totals_show_their_own_board_sizes() {
    for (text, size) in [
        ("Nodos: 35539", "10×10"),
        ("Estados [8, 113, 102, 261, 1359]", "15×15"),
        (
            "fallos para tamano 6: 742\nfallos para tamano 7: 3033",
            "7×7",
        ),
        (
            "n = 3\nCalls: 6\nNo solution\nn = 15\nCalls: 1360\nn = 18\nCalls: 41300",
            "18×18",
        ),
    ] {
        let told = told(text);
        assert_eq!(
            told.matches("which matches backtracking").count(),
            1,
            "{told}"
        );
        assert!(told.contains(&format!("That is for {size}")), "{told}");
        for doubt in ["ot recognised", "assumed", "no solution"] {
            assert!(!told.contains(doubt), "{told}");
        }
    }
}

#[test]
fn one_match_in_a_table_of_sizes_is_chance() {
    let told = told("N  Steps  Other\n6  1671  1\n7  96  1\n8  17208  1\n9  6038  1");
    assert!(
        told.contains("1,671 in `6 1671 1` (line 2), then "),
        "{told}"
    );
    assert!(!told.contains("matches"), "{told}");
}

#[test]
fn a_search_for_one_solution_may_be_followed_by_one_for_all() {
    let [first, second, ..] = FROM_ZERO;
    let told = told(&format!(
        "{first}\nTests: 876\nAll of them\n{first}\n{second}\n(90 more solutions)\nTests: 15720"
    ));
    assert_eq!(told.matches("(squares tried").count(), 2, "{told}");
    assert!(!told.contains("90"), "{told}");
}

#[test]
fn a_number_that_no_search_gives_is_named_but_costs_nothing() {
    let text = format!("{}\nPasses: 9001", FROM_ZERO.join("\n"));
    assert!(told(&text).contains("9,001 in `Passes: 9001` (line 5)"));
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_spreadsheet_may_have_a_column_for_each_row_and_a_total() {
    let told = told(
        "Solution,Row 1,Row 2,Row 3,Row 4,Row 5,Row 6,Row 7,Row 8,Total\n\
         1,1,5,8,6,3,7,2,4,\nBacktracks,0,2,10,21,35,26,11,0,105",
    );
    assert!(
        told.contains("8 counts, which match backtracking"),
        "{told}"
    );
    assert!(told.contains("105, which matches backtracking"), "{told}");
}

#[test]
fn dead_ends_may_be_only_the_rows_with_no_safe_square() {
    fn dead_ends(queens: &mut Vec<i32>) -> u64 {
        let is_safe = |column: &i32| {
            let mut above = queens.iter().rev().zip(1..);
            above.all(|(queen, apart)| ![0, apart].contains(&(queen - column).abs()))
        };
        let safe = Vec::from_iter((0..9).filter(is_safe));
        let mut count = u64::from(safe.is_empty() && queens.len() < 9);
        for column in safe {
            queens.push(column);
            count += dead_ends(queens);
            queens.pop();
        }
        count
    }
    let told = told(&format!("N = 9\nDead ends: {}", dead_ends(&mut Vec::new())));
    assert!(told.contains("only where no square was safe"), "{told}");
}

#[test]
fn a_random_order_is_followed_by_the_seed_in_a_csv_report() {
    let report = queens("solve --first 1A -a fc+random --seed 7 --format csv").ok();
    let told = piped(&report, "mark --first 1A").ok();
    assert!(told.contains("is right. All"), "{told}");
}

#[test]
fn a_log_line_that_says_backtracking_is_no_heading() {
    let log = "Placing (4, 3)\nBacktracking from (4, 3)\n".repeat(3);
    let tries = String::from_iter((1..9).map(|column| format!("Conflict at (6, {column})\n")));
    let told = |counts: &str| {
        let boards = FROM_ZERO.join("\n");
        let text = format!(
            "Look-ahead\n{log}Backtracking from (6, 0)\n{tries}{boards}\nBacktracks: {counts}"
        );
        json_lines(&piped(&text, "mark --first 1A --format json").out)[0]["result"].clone()
    };
    let report = json_lines(
        &queens("solve --first 1A --format json")
            .ok()
            .replace('\n', ""),
    );
    let counts = |run: usize| report[0]["runs"][run]["backtracks"].to_string();
    assert_eq!([told(&counts(1)), told(&counts(0))], ["right", "wrong"]);
}

#[test]
fn a_search_that_is_named_for_one_number_of_a_line_is_not_that_of_the_others() {
    let told = piped(
        &format!("{}\nplain=105, LA=12", FROM_ZERO[0]),
        "mark --first 1A --limit 1",
    )
    .ok();
    assert!(told.contains("105, matches backtracking"), "{told}");
}

#[test]
fn the_first_queen_is_found_when_the_number_is_the_row() {
    let report = queens("solve --first 3A -a fc --format json")
        .ok()
        .replace('\n', "");
    let mut text = String::new();
    for solution in json_lines(&report)[0]["runs"][0]["solutions"]
        .as_array()
        .unwrap()
    {
        for (row, column) in (1..).zip(solution["columns"].as_array().unwrap()) {
            let letter = char::from(b'@' + column.as_u64().unwrap() as u8);
            text += &format!("Row {row}: {row}{letter}\n");
        }
        text += &format!("Forward checking: {}\n", solution["assignments"]);
    }
    assert!(
        told(&text).contains("16 counts, which match forward checking"),
        "{text}"
    );
}

#[test]
fn partial_look_ahead_may_be_called_directional() {
    let report = queens("solve --first 3A -a pla --format json")
        .ok()
        .replace('\n', "");
    let counts = &json_lines(&report)[0]["runs"][0]["backtracks"];
    let text = format!(
        "Directional look-ahead\n{}Backtracks: {counts}",
        queens("list --first 3A").ok()
    );
    assert!(
        told(&text).contains("which match partial-look-ahead"),
        "{}",
        told(&text)
    );
    assert_eq!(piped(&text, "mark --first 3A -a dac").status, 1);
}

#[test]
fn a_heading_that_may_be_about_something_else_does_not_fail_right_counts() {
    let report = json_lines(
        &queens("solve --first 1A --format json")
            .ok()
            .replace('\n', ""),
    );
    let [plain, look_ahead] = [0, 1].map(|run| {
        format!(
            "{}\nBacktracks per row: {}",
            FROM_ZERO.join("\n"),
            report[0]["runs"][run]["backtracks"]
        )
    });
    for layout in [
        "8-Queens: backtracking and look-ahead\nPart (a)\nONE\nPart (b)\nTWO",
        "Exercise 3: arc consistency\nFirst run\nONE\nSecond run\nTWO",
        "== Backtracking ==\nONE\n== Look-ahead ==\nStarting backtracking search...\nTWO",
        "CS 3600 Assignment 2\nN = 4\n[2, 4, 1, 3]\nBacktracks per row: [0, 0, 0, 0]\nN = 8\nBacktracking\nONE\nLook-ahead\nTWO",
        "ONE\nBacktracking finished in 0.01 s\nTWO\nLook-ahead finished in 0.01 s",
        "Use arc consistency? (y/n): n\nONE\nUse arc consistency? (y/n): y\nTWO",
        "Backtracking\nONE\nBacktracks per solution: 49\nLook-ahead\nTWO\nBacktracks per solution: 7",
    ] {
        for (second, result) in [(&look_ahead, "right"), (&plain, "wrong")] {
            let text = layout.replace("ONE", &plain).replace("TWO", second);
            let marked = piped(
                &text,
                "mark --first 1A -a bt,mac --backtracks failed --format json",
            );
            assert_eq!(json_lines(&marked.out)[0]["result"], result, "{text}");
        }
    }
}

#[test]
fn a_table_may_have_the_index_that_pandas_prints() {
    let rows = (0..).zip([0, 2, 10, 21, 35, 26, 11, 0]);
    let rows = rows.map(|(index, count)| format!("{index}    {}          {count:2}\n", index + 1));
    let text = format!(
        "{}\n   row  backtracks\n{}",
        FROM_ZERO[0],
        String::from_iter(rows)
    );
    assert!(
        told(&text).contains("8 counts, which match backtracking"),
        "{}",
        told(&text)
    );
}

#[test]
fn a_total_that_another_search_gives_more_plainly_is_not_right() {
    let text = format!(
        "Look-ahead\n{}Backtracks: 119",
        queens("list --first 5A").ok()
    );
    let line = &json_lines(&piped(&text, "mark --first 5A -a mac --format json").out)[0];
    assert_eq!(line["result"], "undecided");
    assert!(
        line["series"][0]["diagnosis"]
            .as_str()
            .unwrap()
            .contains("but also forward checking")
    );
}

#[test]
fn with_a_limit_a_wrong_count_is_compared_with_that_of_the_short_search() {
    let text = format!(
        "{}\nBacktracks: [0, 4, 20, 42, 70, 52, 22, 0]",
        FROM_ZERO[..2].join("\n")
    );
    let told = piped(&text, "mark --first 1A -a bt --limit 2")
        .out
        .replace('\n', " ");
    assert!(told.contains("counted up to solution 2"), "{told}");
}

#[test]
fn counts_may_stand_beside_the_rows_of_a_grid_with_no_label() {
    let rows = [0, 4, 7, 5, 2, 6, 1, 3]
        .into_iter()
        .zip([0, 2, 10, 21, 35, 26, 11, 0]);
    let row = |(column, count): (usize, u64)| {
        format!(
            "{}Q{}    {count}\n",
            ". ".repeat(column),
            " .".repeat(7 - column)
        )
    };
    let text = format!("Backtracking\n{}", String::from_iter(rows.map(row)));
    let told = piped(&text, "mark --first 1A --limit 1 -a bt --per-row").ok();
    assert!(told.contains("is right. All 8 counts"), "{told}");
}

#[test]
fn a_list_with_open_rows_is_no_counter() {
    let text = format!(
        "Backtracking\n{}Total: 4 solutions",
        "[0, -1, -1, -1, -1, -1, -1, -1]\n".repeat(4)
    );
    let told = piped(&text, "mark --first 1A -a bt").out.replace('\n', " ");
    assert!(
        told.contains("must store copies") && !told.contains("zeros"),
        "{told}"
    );
}

#[test]
fn wrong_counts_are_compared_by_the_rule_that_the_right_ones_follow() {
    let report = queens("solve --first 1A --backtracks classic --format json")
        .ok()
        .replace('\n', "");
    let counts = &json_lines(&report)[0]["runs"][0]["backtracks"];
    let text = format!(
        "{}\nBacktracking\nBacktracks: {counts}\nLook-ahead\nBacktracks: [0, 6, 40, 90, 70, 30, 9, 0]",
        FROM_ZERO.join("\n")
    );
    let told = piped(&text, "mark --first 1A").out.replace('\n', " ");
    assert!(
        told.contains("look-ahead (backtracks by rule `classic`)"),
        "{told}"
    );
}

#[test]
fn a_map_without_its_zeros_is_numbered_like_the_boards() {
    let result = |map: &str| {
        let text = format!("{}\nBacktracks: {map}", FROM_ZERO[0]);
        let marked = piped(
            &text,
            "mark --first 1A --limit 1 -a bt --backtracks failed --format json",
        );
        json_lines(&marked.out)[0]["result"].clone()
    };
    assert_eq!(result("{1: 2, 2: 10, 3: 21, 4: 35, 5: 26, 6: 11}"), "right");
    // These are right if the rows count from 1, and a common bug if they count from 0.
    let one_row_lower = "{2: 2, 3: 10, 4: 21, 5: 35, 6: 26, 7: 11}";
    assert_eq!(result(one_row_lower), "undecided");
    assert_eq!(
        result(&one_row_lower.replace('{', "{0: 0, 1: 0, ")),
        "wrong"
    );
}

#[test]
fn a_logger_s_timestamps_are_no_counts() {
    let plain = format!("starting backtracking\n{}\nbacktracks: 105\n", FROM_ZERO[0]);
    let stamped = plain
        .lines()
        .map(|line| format!("2026-01-31 07:54:08,139 INFO {line}\n"));
    assert_eq!(told(&String::from_iter(stamped)), told(&plain));
}

#[test]
fn a_label_that_only_names_or_denies_a_search_still_holds_its_counts_to_it() {
    let mark = |counts: &str| {
        let text = format!("{}\n{counts}", FROM_ZERO[0]);
        piped(
            &text,
            "mark --first 1A --limit 1 -a bt,mac --backtracks failed",
        )
        .out
        .replace('\n', " ")
    };
    let swapped = mark(
        "Without look-ahead\nBacktracks: [0, 2, 10, 0, 0, 0, 0, 0]\n\
         With look-ahead\nBacktracks: [0, 2, 10, 21, 35, 26, 11, 0]",
    );
    assert!(!swapped.contains(") is right"), "{swapped}");
    let assignments = mark("Backtracking: [1, 3, 11, 22, 36, 27, 12, 1]");
    assert!(
        assignments.contains("are defined. All 8 counts are those of backtracking (assignments)"),
        "{assignments}"
    );
}

#[test]
fn a_log_that_is_marked_as_output_has_no_counts() {
    let told = told(&read("hand-ins/trace-skips-a-square.txt"));
    assert!(told.contains("No counts were recognised"), "{told}");
}

#[test]
fn the_name_of_ac3_is_no_square() {
    let told = piped(
        "=== Look-ahead (AC-3) ===\nBacktracks: 29",
        "mark --first 1A",
    )
    .out;
    assert!(
        told.contains("(line 2) is right") && !told.contains("Not marked"),
        "{told}"
    );
}

#[test]
fn counts_that_may_or_may_not_be_as_asked_are_undecided() {
    let rows = |counts: &[u64]| {
        String::from_iter(
            (1..)
                .zip(counts)
                .map(|(row, count)| format!("Row {row}: {count} backtracks\n")),
        )
    };
    for (counts, rule, said) in [
        (rows(&[0, 2, 10, 21, 35, 26]), "failed", "leaves out row G"),
        (
            rows(&[1, 3, 11, 22, 36, 27, 12, 1]),
            "all",
            "only if the search takes back",
        ),
    ] {
        let text = format!("{}\n{counts}", FROM_ZERO[0]);
        let command =
            format!("mark --first 1A --limit 1 -a bt --per-row --backtracks {rule} --format json");
        let line = &json_lines(&piped(&text, &command).out)[0];
        assert_eq!(line["result"], "undecided", "{line}");
        assert!(
            line["series"][0]["diagnosis"]
                .as_str()
                .unwrap()
                .contains(said),
            "{line}"
        );
    }
}

#[test]
fn the_table_of_a_search_that_finds_nothing_has_no_boards_and_no_right_total() {
    let told = piped(
        "Backtracking 0 6 7 4 2 0 0 0\nLook-ahead 0 6 4 0 0 0 0 0\nLook-ahead: 10",
        "mark --first 1A -a bt,mac",
    )
    .out;
    assert!(
        !told.contains("Not a solution") && !told.contains("is right"),
        "{told}"
    );
}

#[test]
fn what_is_called_brute_force_may_be_backtracking() {
    let told = told(&format!("Brute force took 876 tries:\n{}", FROM_ZERO[0]));
    assert!(told.contains("876, which matches backtracking"), "{told}");
}

#[test]
fn a_title_says_what_the_lines_of_each_search_count() {
    for layout in [
        "Backtracks per row:\nBacktracking: [COUNTS]",
        "Backtracks in each row\nRow  1  2  3  4  5  6  7  8\nBacktracking  COUNTS",
    ] {
        for (counts, result) in [
            ("0  3  17  42  68  52  17  0", "right"),
            ("0  8  48  168  368  576  448  168", "wrong"),
        ] {
            let text = format!(
                "{}\n{}",
                FROM_ZERO.join("\n"),
                layout.replace("COUNTS", counts)
            );
            assert_eq!(result_from_1a(&text), result, "{text}");
        }
    }
}

#[test]
fn a_search_that_prunes_before_it_places_is_not_failed() {
    for counts in ["Look-ahead\nBacktracks:", "Comparison\nLook-ahead:"] {
        let text = format!(
            "{}\n{counts} [0, 6, 6, 4, 4, 4, 4, 4]",
            FROM_ZERO.join("\n")
        );
        let marked = piped(
            &text,
            "mark --first 1A -a mac --backtracks all --format json",
        );
        assert_eq!(
            json_lines(&marked.out)[0]["result"],
            "undecided",
            "{marked:?}"
        );
    }
}

#[test]
fn further_counts_beside_right_totals_never_fail_a_hand_in_and_are_never_skipped() {
    let solutions = crate::layouts::FROM_ZERO.join("\n");
    let result = |more: &str| {
        let text = format!("Backtracking\n{solutions}\n{more}\nTotal backtracks: 199\n");
        let output = piped(
            &text,
            "mark --first 1A -a bt --backtracks failed --format json",
        );
        json_lines(&output.out)[0]["result"].clone()
    };
    assert_eq!(result("First solution after 105 backtracks"), "right");
    assert_eq!(
        result("Backtracks per solution: [105, 132, 151, 163]"),
        "right"
    );
    assert_eq!(
        result("Backtracks per solution: [105, 132, 150, 163]"),
        "wrong"
    );
    assert_eq!(result("Backtracks after the last solution: 36"), "right");
    assert_eq!(
        result("Backtracks after the last solution: 37"),
        "undecided"
    );
    assert_eq!(result("Backtracks: [105, 132, 150, 163]"), "wrong");
    assert_eq!(result("Backtracks (first/last): 105/160"), "undecided");
}

#[test]
fn a_map_may_give_the_count_of_each_solution() {
    let entries = crate::layouts::FROM_ZERO.iter().zip([105, 132, 151, 163]);
    let entries = Vec::from_iter(entries.map(|(board, count)| format!("{board}: {count}")));
    let text = format!("Backtracking: {{{}}}", entries.join(", "))
        .replace('[', "(")
        .replace(']', ")");
    let feedback = piped(&text, "mark --first 1A -a bt --backtracks failed").ok();
    assert!(feedback.contains("is right. All 4 counts"), "{feedback}");
}

#[test]
fn a_counter_that_is_not_reset_between_searches_is_named() {
    let text = format!(
        "{}\nBacktracks: BT = 199, MAC = 228\n",
        crate::layouts::FROM_ZERO.join("\n")
    );
    let feedback = piped(&text, "mark --first 1A").out.replace('\n', " ");
    assert!(feedback.contains("too high by 199"), "{feedback}");
    assert!(!feedback.contains("is not look-ahead"), "{feedback}");
}

#[test]
fn counts_beside_empty_boards_are_not_called_wrong_totals() {
    let lines = [105, 132, 151, 163].map(|count| format!("solution: () backtracks={count}\n"));
    let text = format!("Backtracking\n{}backtracks=199\n", lines.concat());
    let output = piped(&text, "mark --first 1A -a bt --backtracks failed");
    assert!(output.ok().replace('\n', " ").contains("must store copies"));
}

#[test]
fn a_count_beside_a_preview_of_the_first_solution_is_no_total() {
    let all = crate::layouts::FROM_ZERO;
    let text = format!(
        "Backtracking - first solution: {} after 105 backtracks\nAll solutions:\n{}\nTotal backtracks: 199\n",
        all[0],
        all.join("\n")
    );
    let output = piped(
        &text,
        "mark --first 1A -a bt --backtracks failed --format json",
    );
    assert_eq!(json_lines(&output.out)[0]["result"], "right");
}

#[test]
fn a_lone_number_that_matches_nothing_is_only_quoted() {
    let text = "0-Forward Checking\n1-Backjumping\n1 5 8 6 3 7 2 4\n\
                Backtracking: Assignments: 113, Checks: 1617";
    assert_eq!(
        piped(text, "mark --first 1A --limit 1 -a bt")
            .out
            .split("\n\n")
            .nth(2),
        Some(
            "Not recognised as the count of a search:\n  \
             1,617 in `Backtracking: Assignments: 113, Checks: 1617` (line 4)\n\
             For comparison, backtracking (squares tried) gives 876."
        )
    );
    let unlabelled = "[[0 0 0 0]\n [0 0 0 0]]\nSolution: [2, 4, 1, 3]";
    let feedback = piped(unlabelled, "mark -n 4 --first any --limit 1").ok();
    assert!(!feedback.contains("counter"), "{feedback}");
}

#[test]
fn a_count_between_double_spaces_takes_the_word_after_it() {
    let told = told("1 5 8 6 3 7 2 4\nIt had to make  105  backtrackings");
    assert!(told.contains("\"backtrackings\" (line 2) is 105"), "{told}");
}

#[test]
fn the_textbooks_backtracking_with_fewest_values_is_as_asked() {
    let text = "Backtracking with MRV\n1 5 8 6 3 7 2 4\nAssignments: 75";
    let output = piped(text, "mark --first any --limit 1 -a bt+mrv --format json");
    assert_eq!(json_lines(&output.out)[0]["series"][0]["as_asked"], true);
}

#[test]
fn advice_is_given_once_and_never_left_out() {
    let one = "Forward checking\nNodes: 2056\n";
    for text in [one.to_owned(), format!("{one}Squares tried: 15720")] {
        let feedback = piped(&text, "mark --first any -a fc").out;
        assert_eq!(feedback.matches("To see it").count(), 1, "{feedback}");
    }
}

/// The backtracks in each row up to the first solution from 1A.
const PLAIN_ROWS: [u32; 8] = [0, 2, 10, 21, 35, 26, 11, 0];
const PRUNING_ROWS: [u32; 8] = [0, 2, 10, 0, 0, 0, 0, 0];

/// Checks that a layout of two searches' counts is right, and wrong once they are swapped.
fn assert_told_apart(layout: impl Fn([u32; 8], [u32; 8]) -> String) {
    let asked = "mark --first 1A --limit 1 -a bt,mac --format json";
    for (text, result) in [
        (layout(PLAIN_ROWS, PRUNING_ROWS), "right"),
        (layout(PRUNING_ROWS, PLAIN_ROWS), "wrong"),
    ] {
        let line = &json_lines(&piped(&text, asked).out)[0];
        assert_eq!(line["result"], result, "{text}\n{line}");
    }
}

#[test]
fn one_heading_may_name_the_searches_of_two_columns() {
    assert_told_apart(|plain, pruning| {
        let rows = ('A'..).zip(plain.iter().zip(pruning));
        let rows =
            String::from_iter(rows.map(|(row, (one, other))| format!("{row}: {one} / {other}\n")));
        format!(
            "{}\nBacktracks (chronological / look-ahead):\n{rows}",
            FROM_ZERO[0]
        )
    });
}

#[test]
fn a_search_may_be_named_after_its_results() {
    assert_told_apart(|plain, pruning| {
        let board = FROM_ZERO[0];
        format!(
            "sol {board} backtracks {plain:?}\nChronological backtracking found 1 solution\n\
             sol {board} backtracks {pruning:?}\nLook-ahead found 1 solution\n"
        )
    });
}

#[test]
fn small_counts_that_are_printed_like_boards_from_0_are_no_boards() {
    let [one, other] = ["[3, 0, 4, 7, 1, 6, 2, 5]", "[3, 0, 4, 7, 5, 2, 6, 1]"];
    let counts = "[0, 0, 1, 4, 6, 6, 2, 0]";
    let pairs = format!("[({one}, {counts}), ({other}, {counts})]");
    for text in [
        format!("{one}\n{other}\nBacktracks per row at each solution:\n{counts}\n{counts}"),
        format!("Part 1\n{pairs}\nPart 2\n{pairs}"),
    ] {
        let output = piped(&text, "mark --first 4A --limit 2 -a bt --format json");
        assert_eq!(json_lines(&output.out)[0]["result"], "right", "{text}");
    }
    let headed = format!("{one}\n  Sol1  Sol2  Sol3  Sol4  Sol5  Sol6  Sol7  Sol8\nRow 1  0  0");
    assert!(!told(&headed).contains("attacks"));
}

#[test]
fn only_the_word_backtracks_is_held_to_a_definition() {
    let solutions = queens("list").ok();
    for (name, result) in [("checks", "right"), ("backtracks", "wrong")] {
        let text = format!("{solutions}13664 {name}, 0 values pruned");
        let line = &json_lines(&piped(&text, "mark --first any -a bt --format json").out)[0];
        assert_eq!(line["result"], result, "{line}");
        assert_eq!(line["series"].as_array().unwrap().len(), 1, "{line}");
    }
}

#[test]
fn counts_that_match_nothing_are_not_missing() {
    let runs = [69, 1092, 7].map(|count| format!("Backtracking\nAssignments: {count}\n"));
    let text = format!("{}{}", runs.concat(), FROM_ZERO[0]);
    let line = &json_lines(&piped(&text, "mark --limit 1 -a bt --format json").out)[0];
    assert_eq!(line["no_counts_for"], json!([]));
}

#[test]
fn a_table_that_is_aligned_by_spaces_may_have_boards_in_brackets() {
    let table = |one: u32, other: u32| {
        format!(
            "No  Solution  Backtracking  Look-ahead\n1   {}  {one}  {other}",
            FROM_ZERO[0]
        )
    };
    let asked = "mark --first 1A --limit 1 -a bt,mac --backtracks failed";
    let feedback = piped(&table(105, 12), asked).ok();
    assert!(
        feedback.contains("\"Look-ahead\" (line 2) is right"),
        "{feedback}"
    );
    let swapped = piped(&table(12, 105), &format!("{asked} --format json"));
    assert_ne!(json_lines(&swapped.out)[0]["result"], "right");
}

#[test]
fn eight_counts_may_be_those_of_eight_solutions() {
    let solutions = queens("list --first 2A").ok();
    let text = format!("Backtracking\n{solutions}Backtracks: [20, 64, 69, 98, 123, 150, 165, 201]");
    let feedback = piped(&text, "mark --first 2A").ok();
    assert!(feedback.contains("(line 10) is right"), "{feedback}");
}

#[test]
fn nothing_untrue_is_said_of_one_line_with_two_counts_or_of_a_total_under_a_limit() {
    for rest in ["  BT: 105  AC: 12", "\n4 solutions"] {
        let text = format!("Solution 1: {}{rest}", FROM_ZERO[0]);
        let feedback = piped(&text, "mark --first 1A --limit 1").ok();
        assert!(feedback.starts_with("The solution is right."), "{feedback}");
        assert!(!feedback.contains("heading"), "{feedback}");
    }
    let cleared = piped(
        "Backtracking\nSolution 1 : [0] Backtracks: 105",
        "mark --first 1A",
    );
    assert!(!cleared.out.contains("row A"), "{cleared:?}");
}

#[test]
fn counts_by_row_may_come_before_their_row_or_in_brackets_beside_a_grid() {
    let grid = queens("list --first 1A --format grid").ok();
    let sentence = |counts: [u32; 8]| {
        let rows = (1..)
            .zip(counts)
            .map(|(row, count)| format!("{count} backtracks in row {row}"));
        format!("{}\n{}\n", FROM_ZERO[0], Vec::from_iter(rows).join(", "))
    };
    let beside = |counts: [u32; 8]| {
        let rows = grid.lines().filter(|line| line.contains('Q')).zip(counts);
        String::from_iter(rows.map(|(row, count)| format!("{} ({count})\n", row.replace('.', "□"))))
    };
    for block in [&sentence as &dyn Fn([u32; 8]) -> String, &beside] {
        assert_told_apart(|plain, pruning| {
            format!(
                "Backtracking\nSolution 1 of 4\n{}BACKTRACKING WITH ARC CONSISTENCY\nSolution 1 of 4\n{}",
                block(plain),
                block(pruning)
            )
        });
    }
}

#[test]
fn right_sums_and_a_few_right_rows_do_not_make_counts_by_row_right() {
    let shifted = ('A'..).zip([2, 10, 21, 35, 26, 11, 0, 0]);
    let rows = String::from_iter(shifted.map(|(row, count)| format!("{row}  {count}  {count}\n")));
    for counts in [
        format!("Row  Backtracking  Again\n{rows}Sum  105  105"),
        "Backtracking\nbacktracks: {'B': 2, 'C': 10}".into(),
    ] {
        let text = format!("{}\n{counts}", FROM_ZERO[0]);
        let output = piped(&text, "mark --first 1A --limit 1 -a bt --format json");
        assert_ne!(json_lines(&output.out)[0]["result"], "right", "{text}");
    }
}

#[test]
fn headings_with_no_boards_under_them_make_no_board() {
    let headings = String::from_iter((1..=4).map(|number| format!("Solution {number}\n")));
    let output = piped(
        &format!("Backtracking\n{headings}Look-ahead\n{headings}"),
        "mark --first 1A",
    );
    assert!(!output.out.contains("attacks"), "{output:?}");
}

/// The backtracks up to each solution from 1A.
const PLAIN_TOTALS: [u32; 4] = [105, 132, 151, 163];
const PRUNING_TOTALS: [u32; 4] = [12, 15, 18, 19];

#[test]
fn what_stands_around_a_board_on_its_line_is_not_misread() {
    let lines = |line: &dyn Fn(usize, &str) -> String| {
        String::from_iter((0..4).map(|index| line(index, FROM_ZERO[index]) + "\n"))
    };
    let block = |line: &str, totals: [u32; 4]| {
        lines(&|index, board| {
            let numbered = line.replace('K', &(index + 9).to_string());
            numbered
                .replace('B', board)
                .replace('C', &totals[index].to_string())
        })
    };
    let both = |one: &str, other: &str| {
        format!(
            "Backtracking\n{}Look-ahead\n{}",
            block(one, PLAIN_TOTALS),
            block(other, PRUNING_TOTALS)
        )
    };
    let side_by_side = lines(&|index, board| {
        format!(
            "{board} {} / {}",
            PLAIN_TOTALS[index], PRUNING_TOTALS[index]
        )
    });
    for (text, result) in [
        (
            both("[K] B (C backtracks)", "[K] B (C backtracks)"),
            "right",
        ),
        (
            both("board B, C backtracks", "board B, C backtracks"),
            "right",
        ),
        (
            format!("backtracks: chronological / look-ahead\n{side_by_side}"),
            "right",
        ),
        (both("[] backtracks: C", "B backtracks: C"), "undecided"),
        (
            both(
                "Solution K: [0] backtracks: C",
                "Solution K: B backtracks: C",
            ),
            "undecided",
        ),
    ] {
        let output = piped(
            &text,
            "mark --first 1A -a bt,mac --backtracks failed --format json",
        );
        assert_eq!(
            json_lines(&output.out)[0]["result"],
            result,
            "{text}{output:?}"
        );
    }
}

#[test]
fn a_search_whose_boards_all_end_in_0_is_wrong_in_json_too() {
    let entries = |end: fn(&str) -> String| {
        let entries = FROM_ZERO
            .iter()
            .map(|board| format!(r#"{{"solution": {}, "backtracks": 12}}"#, end(board)));
        Vec::from_iter(entries).join(", ")
    };
    let text = format!(
        r#"{{"backtracking": [{}], "look_ahead": [{}]}}"#,
        entries(str::to_owned),
        entries(|board| format!("{}0]", &board[..board.len() - 2]))
    );
    assert!(
        piped(&text, "check --summary")
            .out
            .contains("4 solutions in 8 placements")
    );
}

#[test]
fn advice_on_logging_is_only_for_a_search_that_could_be_followed() {
    let advises = |text: &str| piped(text, "mark").out.contains("--trace");
    assert!(advises("1 5 8 6 3 7 2 4\nNodes expanded: 61486"));
    assert!(advises(
        "Forward checking\n4 2 7 3 6 8 5 1\nNodes expanded: 61486"
    ));
    assert!(!advises("4 2 7 3 6 8 5 1\nNodes expanded: 61486"));
}

#[test]
fn a_large_total_is_recognised_among_others_under_its_label() {
    let run = |total| format!("Found a solution in {total} operations\n1 5 8 6 3 7 2 4\n");
    let told = piped(&[2057, 1361, 769].map(run).concat(), "mark").ok();
    assert!(told.contains("is 2,057, which matches"), "{told}");
}

#[test]
fn a_size_is_said_to_be_assumed_only_for_counts() {
    assert!(piped("Backtracks: 12345", "mark").out.contains("8×8"));
    assert!(!piped("Time: 3 ms", "mark").out.contains("8×8"));
}

#[test]
fn a_search_is_not_said_to_have_no_counts_while_some_numbers_are_unaccounted_for() {
    let grade = |text: &str| piped(text, "mark -n 6 --first 2A -a bt,mac --format csv").out;
    let plain = "Backtracking\n2 4 6 1 3 5\nassignments: 24\n";
    assert!(grade(plain).contains(",wrong,1 of 1,no counts for look-ahead"));
    let both = grade(&format!("{plain}FI\n2 4 6 1 3 5\nassignments: 987\n"));
    assert!(both.contains(",undecided,"), "{both}");
    let bare = grade("98765\n2 4 6 1 3 5\n");
    assert!(bare.contains(",undecided,"), "{bare}");
}

#[test]
fn steps_may_count_both_assignments_and_queens_taken_back() {
    let told = piped("1 5 8 6 3 7 2 4\nSteps: 218", "mark")
        .ok()
        .replace('\n', " ");
    assert!(told.contains("one for each queen taken back"), "{told}");
}

#[test]
fn boards_that_fit_neither_the_stated_size_nor_the_right_total_may_be_misread() {
    let text = "[1, 3, 5, 2, 4, 0]\n[1, 4, 2, 5, 3, 0]\nTotal solutions for 5 queens: 10";
    for command in ["mark --format json", "mark -n 5 --first any --format json"] {
        assert_eq!(
            json_lines(&piped(text, command).out)[0]["result"],
            "undecided"
        );
    }
}

#[test]
fn a_table_may_have_a_line_for_each_row_and_a_column_for_each_solution() {
    const ASKED: &str = "mark --first 1A -a bt --backtracks failed --per-row --format json";
    let [records, _] = crate::misread::right_records();
    for (heading, slip) in [("Sol", 0), ("#", 0), ("Solution ", 0), ("S", 1)] {
        let mut text = queens("list --first 1A").ok() + "Backtracks per row\nRow";
        text.extend((1..=4).map(|number| format!("   {heading}{number}")));
        for (row, letter) in ('A'..='H').enumerate() {
            text += &format!("\n{letter}");
            let slip = if letter == 'E' { slip } else { 0 };
            text.extend(
                records
                    .iter()
                    .map(|record| format!("   {}", record.backtracks[row] + slip)),
            );
        }
        let result = &json_lines(&piped(&text, ASKED).out)[0]["result"];
        assert_eq!(result, if slip == 0 { "right" } else { "wrong" }, "{text}");
    }
}

#[test]
fn a_right_total_does_not_hide_counts_that_differ() {
    let solutions = queens("list --first 1A").ok();
    let lines = solutions.lines().map(|board| format!("{board} : 199\n"));
    let text = format!(
        "Backtracking\n{}Total backtracks: 199",
        String::from_iter(lines)
    );
    let asked = "mark --first 1A -a bt --backtracks failed";
    assert!(
        piped(&text, asked)
            .out
            .replace('\n', " ")
            .contains("keep a copy")
    );
    assert!(
        piped(&text, &format!("{asked} --format csv"))
            .out
            .contains(",undecided,")
    );
}

#[test]
fn a_number_that_matches_nothing_is_quoted_with_the_words_before_it() {
    let text = "1 5 8 6 3 7 2 4\nThe number of moves that it made on its way to a solution: 77\n";
    assert!(
        told(text).contains("its way to a solution: 77`"),
        "{}",
        told(text)
    );
    let runs = "Nodes: 77\n1 5 8 6 3 7 2 4\nNodes: 5000\nNodes: 61";
    assert!(told(runs).contains("then 5000 and 61"), "{}", told(runs));
}

#[test]
fn a_search_one_off_another_algorithm_s_count_is_not_told_that_it_may_be_that() {
    let told = told("Forward checking\n1 5 8 6 3 7 2 4\nSearch made 114 variable assignments");
    assert!(!told.contains("matches backtracking"), "{told}");
}

#[test]
fn the_count_to_the_first_solution_may_come_before_that_of_all() {
    let text = format!("Tries: 171\nTries: 894\n{}", queens("list -n 6").ok());
    let told = piped(&text, "mark --first any -a bt").ok();
    assert!(!told.contains("Not recognised"), "{told}");
}

/// The result for both searches' backtracks, from a first queen such as `-n 6 --first 2A`.
fn result_for_both(text: &str, problem: &str) -> String {
    let solutions = queens(&format!("list {problem}")).ok();
    let command = format!("mark {problem} -a bt,mac --backtracks failed --format json");
    let marked = json_lines(&piped(&text.replace("BOARDS\n", &solutions), &command).out);
    marked[0]["result"].as_str().unwrap().into()
}

#[test]
fn each_search_needs_a_count_of_its_own_that_is_counted_as_far() {
    for (text, problem, right, wrong) in [
        (
            "BOARDS\nbacktracks1 = 44\nbacktracks2 = #",
            "-n 7 --first 2A",
            "3",
            "0",
        ),
        (
            "Backtracking\nBOARDS\nBacktracks: 23\nLook-ahead\nBOARDS\nBacktracks: #",
            "-n 6 --first 2A",
            "2",
            "0",
        ),
        (
            "BOARDS\nNumber of backtracks: 690 (backtracking) vs # (look-ahead)",
            "-n 9 --first 5A",
            "128",
            "129",
        ),
        (
            "BOARDS\nBacktracks: 46 (backtracking) vs # (look-ahead)",
            "-n 7 --first 3A",
            "5",
            "6",
        ),
        (
            "Backtracking\nBOARDS\nBacktracks: 46\nLook-ahead\nBOARDS\nBacktracks at each solution: [1, 1, 3, 3, 5, #]",
            "-n 7 --first 3A",
            "5",
            "6",
        ),
        (
            "BOARDS\nbacktracks1 = 2\nbacktracks2 = #",
            "-n 5 --first 1A",
            "1",
            "3",
        ),
        (
            "BOARDS\nBacktracks: 23 (backtracking) vs # (look-ahead)",
            "-n 6 --first 2A",
            "2",
            "0",
        ),
        (
            "BOARDS\n23 backtracks using backtracking\n\nBOARDS\n# backtracks using look-ahead",
            "-n 6 --first 2A",
            "2",
            "0",
        ),
        (
            "Total solutions = 0\nTotal backtracks = 21\nTotal backtracks = #",
            "-n 6 --first 1A",
            "4",
            "5",
        ),
        (
            "Method 1 - Backtracking\nBacktracks: 21\nMethod 2 - Look-ahead\nBacktracks: #",
            "-n 6 --first 1A",
            "4",
            "5",
        ),
    ] {
        let result = |count| result_for_both(&text.replace('#', count), problem);
        assert_eq!(result(right), "right", "{text}");
        assert_ne!(result(wrong), "right", "{text}");
    }
}

#[test]
fn a_wrong_total_is_not_taken_for_the_sum_of_one_other() {
    let search = |name| {
        format!("{name}\nBacktracks so far: 0\n{name} found 2 solutions with 2 backtracks\n")
    };
    let text = "BOARDS\n".to_owned() + &search("Backtracking") + &search("Arc consistency");
    assert_ne!(result_for_both(&text, "-n 5 --first 1A"), "right");
}

#[test]
fn an_unnamed_count_is_held_against_the_search_that_has_no_other() {
    let text = queens("list --first 2A").ok() + "Total backtracks: 212\nTotal backtracks: 178";
    let told = piped(&text, "mark --first 2A -a bt,mac --backtracks failed").out;
    assert!(told.contains("is 178, but look-ahead"), "{told}");
}

#[test]
fn a_list_of_counts_whose_numbers_touch_is_not_read_one_row_off() {
    let [records, _] = crate::misread::right_records();
    let line = |record: &crate::misread::Record| {
        format!(
            "{:?}\nBacktracks: {:?}\n",
            record.columns, record.backtracks
        )
    };
    let text = String::from_iter(records.iter().map(line)).replace("55, 45", "5545");
    let output = piped(&text, "mark --first 1A -a bt --backtracks failed");
    assert!(text.contains("5545") && output.status == 0, "{output:?}");
}

#[test]
fn a_column_headed_n_beside_the_boards_may_hold_counts() {
    let rows = [
        "1 | 5 | 8 | 6 | 3 | 7 | 2 | 4 | 876",
        "1 | 6 | 8 | 3 | 7 | 4 | 2 | 5 | 264",
    ];
    let text = format!(
        "x1 | x2 | x3 | x4 | x5 | x6 | x7 | x8 | N\n{}",
        rows.join("\n")
    );
    assert!(told(&text).contains("squares tried"), "{}", told(&text));
}

#[test]
fn the_heading_of_a_second_board_is_no_line_of_counts() {
    let [records, _] = crate::misread::right_records();
    let mut text = String::new();
    for record in &records {
        text += "   1   2   3   4   5   6   7   8   backtracks\n";
        for (letter, (column, count)) in ('A'..).zip(record.columns.iter().zip(&record.backtracks))
        {
            let squares = (1..=8).map(|at| if at == *column { " Q |" } else { "   |" });
            text += &format!("{letter}|{}  {count}\n", String::from_iter(squares));
        }
    }
    let told = piped(&text, "mark --first 1A -a bt --backtracks failed").ok();
    assert!(
        told.contains("All 32 counts") && told.contains("The result is `right`"),
        "{told}"
    );
}

#[test]
fn right_solutions_do_not_pass_for_the_whole_result() {
    let told = piped(&queens("list --first 1A").ok(), "mark --first 1A -a bt").out;
    assert!(told.ends_with("The result is `wrong`.\n"), "{told}");
}

#[test]
fn a_count_at_the_only_solution_may_stand_beside_a_total() {
    let search = |name, at_solution, total| {
        format!("{name}\nBOARDS\nBacktracks so far: {at_solution}\nTotal backtracks: {total}\n")
    };
    let text = search("Backtracking", 3, 23) + &search("Look-ahead", 0, 2);
    assert_eq!(result_for_both(&text, "-n 6 --first 2A"), "right");
}

#[test]
fn backtracks_may_be_every_square_that_was_given_up() {
    let lines = queens("list --first 1A").ok();
    let lines = lines.lines().zip([868, 264, 200, 136]);
    let text =
        String::from_iter(lines.map(|(board, count)| format!("{board} backtracks: {count}\n")));
    let told = told(&text);
    assert!(
        told.contains("squares rejected as attacked, and one for each queen"),
        "{told}"
    );
}

#[test]
fn counts_at_the_solutions_may_depend_on_the_order_of_a_set() {
    let solutions = queens("list -n 9 --first 2A").ok();
    let lines =
        (solutions.lines().zip(1..)).map(|(board, k)| format!("{board} (backtracks: {})\n", 3 * k));
    let text = format!(
        "Look-ahead\n{}Total backtracks: #",
        String::from_iter(lines)
    );
    let told = |total| {
        piped(
            &text.replace('#', total),
            "mark --first 2A -a mac --backtracks failed",
        )
        .out
    };
    assert!(
        told("102").contains("`undecided`") && told("102").contains("order"),
        "{}",
        told("102")
    );
    assert!(told("103").contains("`wrong`"));
}

#[test]
fn two_counts_may_be_joined_by_a_slash_as_their_searches_are() {
    let text = "BOARDS\nbacktracks (BT/LA): 199/29";
    assert_eq!(result_for_both(text, "--first 1A"), "right");
    assert_eq!(
        result_for_both(&text.replace("29", "31"), "--first 1A"),
        "wrong"
    );
}

#[test]
fn the_backtracks_after_the_last_solution_are_not_held_against_the_total() {
    let text = queens("list --first 1A").ok()
        + "Look-ahead\nBacktracks after the last solution: 10\nTotal backtracks: 60";
    let told = piped(&text, "mark --first 1A -a mac --backtracks failed").out;
    assert!(
        told.contains("is 60, but") && !told.contains("is 10, but"),
        "{told}"
    );
}

#[test]
fn a_task_does_not_turn_the_counts_of_other_sizes_into_its_own() {
    let text = "N = 4\n2 4 1 3\n3 1 4 2\nBacktracks = 16\nN = 6\nSolutions = 4\nBacktracks = 152";
    let told = piped(text, "mark --first any").ok();
    assert!(
        told.starts_with("The solutions are right") && !told.contains("152"),
        "{told}"
    );
    let lists = piped(
        "Backtracking\n[26, 876, 975, 3066, 20280]",
        "mark --limit 1",
    )
    .ok();
    assert!(lists.contains("20,280, which matches"), "{lists}");
    assert!(!lists.contains("Not recognised"), "{lists}");
}

#[test]
fn a_label_may_name_the_order_of_the_columns() {
    let told = told("Backtracking with LCV\n1 5 8 6 3 7 2 4\nValues tried: 991");
    assert!(
        told.contains("matches backtracking+least-constraining"),
        "{told}"
    );
}

#[test]
fn a_factorial_is_no_board_size() {
    let table = "N=4: solutions=0, N!=24\nN=5: solutions=2, N!=120";
    let text = queens("list --first 1A").ok() + table;
    assert_eq!(piped(&text, "mark --first 1A").status, 0);
}

#[test]
fn a_search_that_is_named_only_after_its_boards_has_a_list_of_its_own() {
    let all = queens("list --first 1A").ok();
    let text = |second: &str| {
        format!("{all}backtracking backtracks: 199\n{second}lookahead backtracks: 29")
    };
    assert_eq!(piped(&text(&all), "check --first 1A").status, 0);
    let stopped = text(&all[..=all.find('\n').unwrap()]);
    assert!(
        piped(&stopped, "mark --first 1A")
            .out
            .contains("missing from list 2")
    );
    let with_total = stopped.replace(": 199", ": 199, solutions: 4");
    assert_eq!(piped(&with_total, "mark --first 1A").status, 1);
}

#[test]
fn a_search_s_empty_list_or_unnamed_zero_leaves_a_doubt() {
    let lost = "backtrack -> ([[2, 5, 1, 4, 0, 3]], 19)\nlookahead -> ([], 3)";
    assert_eq!(result_for_both(lost, "-n 6 --first 3A"), "undecided");
    let zeros = "backtrack -> ([[1, 3, 0, 2]], 0)\nlookahead -> ([[1, 3, 0, 2]], 0)";
    assert_ne!(result_for_both(zeros, "-n 4 --first 2A"), "wrong");
}

#[test]
fn each_queen_may_have_its_row_s_count_beside_it() {
    let text = "1A(0) 5B(2) 8C(10) 6D(21) 3E(35) 7F(26) 2G(11) 4H(0) -> 105 backtracks";
    let asked = "mark --first 1A --limit 1 -a bt --backtracks failed --per-row";
    assert!(piped(text, asked).ok().contains("All 8 counts"));
}

#[test]
fn counts_that_are_all_too_high_by_the_same_are_told_so() {
    let solutions = queens("list --first 1A").ok();
    let lines = solutions.lines().zip([211, 214, 217, 218]);
    let text =
        String::from_iter(lines.map(|(board, count)| format!("{board} backtracks: {count}\n")));
    let told = piped(&text, "mark --first 1A -a mac")
        .out
        .replace('\n', " ");
    assert!(told.contains("199 too high"), "{told}");
}

#[test]
fn a_total_and_a_count_to_the_first_solution_support_each_other() {
    let text =
        "Found 92 in 1361 operations\nFirst one took 76 operations\nOne of them: 7 3 0 2 5 1 6 4";
    let told = told(text);
    assert_eq!(
        told.matches("forward-checking+fewest-values (calls")
            .count(),
        2,
        "{told}"
    );
}

#[test]
fn a_table_with_no_solution_in_it_still_has_two_searches_totals() {
    let text = "No  Solution      BT backtracks  MAC backtracks\nTotal                        21               4";
    assert_ne!(result_for_both(text, "-n 6 --first 1A"), "wrong");
}

#[test]
fn the_backtracks_after_the_last_solution_are_recognised() {
    let search = |name, rest, total| {
        format!(
            "{name}\nBOARDS\nBacktracks after the last solution: {rest}\nTotal backtracks: {total}\n"
        )
    };
    let text = search("Backtracking", 36, 199) + &search("Look-ahead", 10, 29);
    assert_eq!(result_for_both(&text, "--first 1A"), "right");
}

#[test]
fn a_total_under_the_last_grid_is_apart_from_the_counts_beside_it() {
    let mut text = String::from("Backtracking\n");
    for record in &crate::misread::right_records()[0] {
        for (&column, count) in record.columns.iter().zip(&record.backtracks) {
            let row = (1..=8).map(|at| if at == column { "Q " } else { ". " });
            text += &format!("{}  <- {count} backtracks\n", String::from_iter(row));
        }
        text += "\n";
    }
    text += "Found 4 solutions with 199 backtracks";
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn menus_prompts_and_the_squares_in_a_log_are_no_counts() {
    let pruned = (0..60).map(|k| format!("pruned = [(Q8, {}), (Q4, {})]\n", k % 7 + 1, k % 5 + 1));
    for before in [
        "1 - Run once\n2 - Run iteratively\n4 - A*\n".into(),
        "Give a value (between 8 and 512):\n".into(),
        String::from_iter(pruned),
    ] {
        let told = told(&format!("{before}Backtracking\n{}", FROM_ZERO[0]));
        assert!(
            told.contains("No counts were recognised") && !told.contains("Not marked"),
            "{told}"
        );
    }
}

#[test]
fn a_local_search_is_told_that_its_counts_are_not_checked() {
    for text in ["Restarts: 4", "Hill climbing\nAverage steps: 4.5"] {
        let told = told(text);
        assert!(
            told.contains("The counts of those are not checked"),
            "{told}"
        );
    }
}

#[test]
fn the_corner_of_a_table_may_name_what_it_counts() {
    let table = "2A 4B 6C 1D 3E 5F\n\
                 Backtracks     A  B  C  D  E  F\n\
                 Backtracking   2  5  8  8  0  0";
    let told = piped(table, "mark -n 6 --first 2A").out.replace('\n', " ");
    assert!(told.contains("has 2 for row A"), "{told}");
}

#[test]
fn rarer_ways_of_counting_are_named() {
    for (text, flags, figure) in [
        (
            "Forward checking
Backtracks: 302",
            "--first any --limit 16",
            "had a queen below them, and one for each solution",
        ),
        (
            "Tested: 3452",
            "-n 8",
            "rejected as attacked, only in the columns that are free",
        ),
    ] {
        let told = piped(text, &format!("mark {flags}")).out.replace('\n', " ");
        assert!(told.contains(figure), "{told}");
    }
}

#[test]
fn a_sum_counts_what_its_rows_do() {
    let table =
        "2A 4B 6C 1D 3E 5F\nRow | Look-ahead\nA | 0\nB | 3\nC | 1\nD | 1\nE | 1\nF | 0\nSum | 6";
    let told = piped(table, "mark -n 6 --first 2A -a mac --backtracks classic").ok();
    assert!(!told.contains("assignments"), "{told}");
}

#[test]
fn a_guess_at_the_numbers_of_the_rows_is_told() {
    let text = "Look-ahead\n2A 4B 6C 1D 3E 5F\nRow 1 had 2 backtracks";
    let told = piped(text, "mark -n 6 --first 2A").out.replace('\n', " ");
    assert!(told.contains("line 3 was read as row"), "{told}");
}

#[test]
fn counts_that_match_nothing_are_compared_by_the_rule_of_a_later_total() {
    let text =
        "Backtracking\nBacktracks by row: [4, 28, 62, 70, 46, 13, 0, 0]\nTotal backtracks: 222";
    let told = piped(text, "mark --first 1A").out.replace('\n', " ");
    assert!(
        told.contains("differs from backtracking (backtracks by rule `classic`)"),
        "{told}"
    );
}

#[test]
fn a_sum_of_two_figures_is_not_held_to_one_of_them() {
    let text = format!("{}\nQueens placed + backtracks: 218", FROM_ZERO[0]);
    let told = piped(&text, "mark --first any --limit 1 -a bt")
        .out
        .replace('\n', " ");
    assert!(
        told.contains("backtracking (assignments, and one for each queen taken back"),
        "{told}"
    );
}

#[test]
fn small_counts_that_only_a_search_names_are_backtracks() {
    let table = "2A 4B 6C 1D 3E 5F\nRow BT LA\nA 0 0\nB 0 0\nC 1 0\nD 1 0\nE 1 0\nF 0 0\n\
                 Total backtracks: BT = 23, LA = 2";
    let grade = piped(table, "mark --first 2A -a bt,mac --per-row --format csv").ok();
    assert!(
        grade.contains("right counts for backtracking and look-ahead,"),
        "{grade}"
    );
    let changed = table.replace("23, LA = 2", "27, LA = 4");
    assert_eq!(
        piped(&changed, "mark --first 2A -a bt,mac --backtracks classic").status,
        1
    );
    let tagged = "[Lookahead] backtracks: Counter({2: 4})";
    let told = piped(tagged, "mark -n 7 --first 4A").out.replace('\n', " ");
    assert!(
        told.contains("look-ahead (backtracks by rule `failed`)"),
        "{told}"
    );
}

#[test]
fn a_table_of_counts_under_a_rule_is_no_list_of_boards() {
    let table = "| Row | Backtracking |\n|---|---|\n| 1 | 0 |\n| 2 | 4 |\n| 3 | 7 |\n| 4 | 7 |\n| 5 | 3 |\n| 6 | 0 |";
    let grade = piped(table, "mark -n 6 --first 1A --format csv").ok();
    assert!(grade.contains("right counts"), "{grade}");
}

#[test]
fn a_count_keeps_its_name_after_a_prompt_or_an_ordinal() {
    for line in [
        "Enter the number of queens: Nodes: 124",
        "Nodes to reach solution #0 = 124",
    ] {
        let told = told(&format!("{line}\n{}", FROM_ZERO[1]));
        assert!(told.contains("124 in"), "{told}");
    }
}

#[test]
fn a_table_may_have_a_column_for_each_of_more_solutions_than_rows() {
    let report = &json_lines(
        &queens("solve --first 3A -a bt --format json")
            .ok()
            .replace('\n', ""),
    )[0];
    let solutions = report["runs"][0]["solutions"].as_array().unwrap();
    let mut text = String::from_iter(solutions.iter().map(|it| format!("{}\n", it["columns"])));
    text += "Backtracks\nRow";
    text.extend((1..=solutions.len()).map(|number| format!("  S{number}")));
    for (row, letter) in ('A'..='H').enumerate() {
        text += &format!("\n{letter}");
        text.extend(
            solutions
                .iter()
                .map(|it| format!("  {}", it["backtracks"][row])),
        );
    }
    let told = piped(&text, "mark --first 3A").ok().replace('\n', " ");
    assert!(
        told.contains("All 128 counts are those of backtracking"),
        "{told}"
    );
}

#[test]
fn two_unnamed_runs_may_have_the_same_counts_on_a_small_board() {
    let run = "Next run\n1 3 5 2 4\nBacktracks: [0, 0, 0, 0, 0]\n1 4 2 5 3\nBacktracks: [0, 1, 1, 1, 0]\n";
    piped(&run.repeat(2), "mark -n 5 --first 1A -a bt,mac").ok();
}

#[test]
fn a_remark_on_the_counts_is_not_held_to_the_search_that_it_names() {
    for (remark, first) in [
        (
            "Look-ahead reduced backtracks from 3251 to 474",
            "-n 10 --first 3A",
        ),
        (
            "Backtracking\nMost backtracks: row 6 (270)",
            "-n 9 --first 5A",
        ),
    ] {
        let told = piped(remark, &format!("mark {first}"))
            .out
            .replace('\n', " ");
        assert!(!told.contains(", but "), "{told}");
    }
}

#[test]
fn counts_are_not_missing_if_there_is_no_solution_to_print_them_at() {
    let grade = piped("No solution", "mark -n 6 --first 1A -a bt --format csv").ok();
    assert!(grade.contains("undecided"), "{grade}");
}

#[test]
fn per_row_with_a_capital_is_no_rate() {
    let text = "Backtracking\n2A 4B 6C 1D 3E 5F\nPer row: A: 0 | B: 0 | C: 1 | D: 1 | E: 1 | F: 0";
    let grade = piped(text, "mark --first 2A -a bt --per-row --format csv").ok();
    assert!(grade.contains("right counts"), "{grade}");
}

#[test]
fn a_saving_that_matches_some_figure_by_chance_is_no_fault() {
    let solutions = queens("list -n 9 --first 4A").ok();
    let text = format!("{solutions}Backtracking: 685 backtracks\nLook-ahead saved 590 backtracks");
    piped(&text, "mark --first 4A -a bt --backtracks failed").ok();
}

#[test]
fn a_right_total_does_not_vouch_for_rows_that_match_nothing() {
    let text =
        "Look-ahead:\n3-6-2-5-1-4 found after 2 backtracks\nPer row: A=2, B=1, C=0, D=0, E=0, F=0";
    let grade = piped(text, "mark --first 3A -a mac --per-row --format csv").out;
    assert!(!grade.contains(",right,"), "{grade}");
}

#[test]
fn a_saving_may_follow_the_totals_of_two_searches() {
    let all = FROM_ZERO.join("\n");
    let text =
        format!("{all}\nBacktracking: 199 backtracks, look-ahead: 42 backtracks (79% fewer)");
    let grade = piped(&text, "mark --first 1A --format csv").ok();
    assert!(grade.contains("right counts for backtracking"), "{grade}");
}

#[test]
fn counts_may_be_parted_by_slashes_or_stand_beside_their_board() {
    for text in [
        "2 4 6 8 3 1 7 5\nbacktracks: 0/0/1/5/7/4/3/0",
        "# solution | backtracks per row\n1: 2 4 6 8 3 1 7 5 | 0 0 1 5 7 4 3 0",
    ] {
        let grade = piped(text, "mark --first 2A --limit 1 --format csv").ok();
        assert!(
            grade.contains(",right,") && grade.contains("right counts"),
            "{grade}"
        );
    }
}

#[test]
fn rejected_squares_and_failed_queens_together_are_no_backtracks() {
    let text = "Backtracking
2 4 6 8 3 1 7 5 after 187 backtracks
  by row: B=3, C=5, D=15, E=42, F=56, G=38, H=28
2 5 7 1 3 8 6 4 after 393 backtracks
  by row: C=8, D=32, E=87, F=126, G=102, H=38
2 5 7 4 1 8 6 3 after 67 backtracks
  by row: D=2, E=5, F=15, G=31, H=14";
    let told = piped(text, "mark --first 2A --limit 3")
        .out
        .replace('\n', " ");
    assert!(
        told.contains("each queen that led to no solution"),
        "{told}"
    );
    assert!(
        !told.contains("too low") && !told.contains(") is right"),
        "{told}"
    );
}

#[test]
fn a_count_of_safe_queens_is_no_size() {
    let told = told("Safe queens 4\n2 7 3 6 8 5 1 4\nIterations: 26");
    assert!(told.contains("Not recognised"), "{told}");
}

#[test]
fn one_solution_from_a_guessed_start_shows_no_rare_order() {
    let told = told("8 4 1 3 6 2 7 5\n747 operations");
    assert!(!told.contains("right-left"), "{told}");
}

#[test]
fn a_column_beside_one_of_backtracks_is_meant_as_backtracks() {
    let rejected = [
        [0, 4, 23, 85, 170, 286, 209, 91],
        [0, 4, 30, 105, 221, 346, 296, 123],
        [0, 4, 33, 123, 261, 415, 346, 136],
        [0, 4, 33, 132, 286, 464, 386, 143],
    ];
    let mut text = String::new();
    for (record, rejected) in crate::misread::right_records()[1].iter().zip(rejected) {
        text += &format!("{:?}\nRow | Backtracking | Look-ahead\n", record.columns);
        for ((row, left), right) in ('A'..).zip(rejected).zip(&record.backtracks) {
            text += &format!("{row} | {left} | {right}\n");
        }
    }
    let told = piped(&text, "mark --first 1A").out.replace('\n', " ");
    assert!(told.contains("You count attacked squares"), "{told}");
}

#[test]
fn a_search_that_gives_up_does_not_pass_as_one_that_stops_at_its_solution() {
    let text = "Backtracking\n3A 6B 2C 5D 1E 4F\nBacktracks per row: [0, 2, 4, 6, 7, 0]
Look-ahead\nBacktracks per row: [0, 2, 0, 0, 0, 0]";
    let told = piped(text, "mark -n 6 --first 3A -a bt,mac --backtracks failed").ok();
    assert!(told.contains("The result is `undecided`"), "{told}");
}

#[test]
fn the_side_of_a_board_is_no_row() {
    let text = "Backtracking\nPapan: 4x4 Langkah: 1\n2 4 1 3";
    let told = piped(text, "mark -n 4 --first any --limit 1").ok();
    assert!(!told.contains("leaves out row"), "{told}");
}

#[test]
fn a_sample_of_solutions_does_not_hide_the_count_of_the_whole_board() {
    let text = "N=5: 10 solutions, 220 backtracks\n[0, 2, 4, 1, 3]\n[0, 3, 1, 4, 2]
N=7: 40 solutions, 3584 backtracks\nN=9: 352 solutions, 72378 backtracks";
    assert!(told(text).contains("counts for 5×5 and 7×7 match"));
}

#[test]
fn zeros_that_backtracking_gives_are_not_blamed_on_the_counter() {
    let text = "Solving without look-ahead\n2 4 1 3\nBacktracks: [0, 0, 0, 0]";
    let told = piped(text, "mark -n 4 --first 2A").ok();
    assert!(!told.contains("ever raised"), "{told}");
}

#[test]
fn one_time_is_a_count_and_no_duration() {
    let text = "Look-ahead\n2 4 6 1 3 5
Backtracked 3 times in row 2\nBacktracked 1 time in row 3\nBacktracked 1 time in row 4
Backtracked 1 time in row 5\nBacktracked 0 times in row 6";
    let told = piped(text, "mark --first 2A").ok().replace('\n', " ");
    assert!(!told.contains("leaves out row"), "{told}");
}

#[test]
fn counts_are_of_the_search_on_the_line_of_their_board() {
    let mut text = String::new();
    for record in &crate::misread::right_records()[0] {
        text += &format!("LA solution {:?}\n", record.columns);
        text += &format!("backtracks: {:?}\n", record.backtracks);
    }
    let told = piped(&text, "mark --first 1A").out;
    assert!(told.contains("is not look-ahead"), "{told}");
}

#[test]
fn wrong_counts_are_compared_by_the_rule_that_gives_most_of_them() {
    let text = "Look-ahead\nBacktracks per row: [0, 5, 18, 48, 21, 9, 8, 8]";
    let told = piped(text, "mark -n 8 --first 2A").out.replace('\n', " ");
    assert!(told.contains("48 for row D"), "{told}");
}

#[test]
fn with_no_solution_there_may_be_no_counts_by_row() {
    let text = "Backtracking\nFound 0 solutions with 21 backtracks in total.";
    let told = piped(text, "mark -n 6 --first 1A --per-row").ok();
    assert!(told.contains("`undecided`"), "{told}");
}

/// The four solutions from 1A, a line each.
fn solutions_from_1a() -> String {
    let records = &crate::misread::right_records()[0];
    String::from_iter(records.iter().map(|it| format!("{:?}\n", it.columns)))
}

fn result_of(text: &str, options: &str) -> String {
    let output = piped(text, &format!("mark --first 1A {options} --format csv"));
    let line = output.out.lines().nth(1).unwrap();
    line.split(',').nth(1).unwrap().into()
}

#[test]
fn a_second_search_need_not_have_a_known_name() {
    let boards = solutions_from_1a();
    for heading in ["Part 2", "Backtracking with inference", "Looking ahead"] {
        for (count, result) in [(29, "right"), (31, "wrong")] {
            let text = format!(
                "Backtracking\n{boards}Backtracks: 199\n{heading}\n{boards}Backtracks: {count}"
            );
            let got = result_of(&text, "-a bt,mac --backtracks failed");
            assert_eq!(got, result, "{text}");
        }
    }
}

#[test]
fn a_search_that_nothing_confirms_leaves_the_result_open() {
    let boards = solutions_from_1a();
    for text in [
        format!("{boards}Backtracks without look-ahead: 398\nBacktracks with look-ahead: 29"),
        format!("Part 1: backtracking\n{boards}Total: 199\nPart 2: arc consistency\nTotal: 9"),
    ] {
        assert_eq!(result_of(&text, ""), "undecided", "{text}");
    }
}

#[test]
fn a_list_that_says_it_is_shortened_is_not_wrong() {
    let two = "[1, 5, 8, 6, 3, 7, 2, 4]\n[1, 6, 8, 3, 7, 4, 2, 5]\n";
    assert_eq!(result_of(two, ""), "wrong");
    for text in [
        format!("{two}... and 2 more"),
        format!("First 2 solutions:\n{two}"),
    ] {
        assert_eq!(result_of(&text, ""), "undecided", "{text}");
    }
}

#[test]
fn a_summary_may_quote_the_first_and_the_last_solution() {
    let boards = solutions_from_1a();
    let (first, last) = (boards.lines().next(), boards.lines().last());
    let text = format!(
        "{boards}Backtracks: 199\nFirst solution: {}\nLast solution: {}",
        first.unwrap(),
        last.unwrap()
    );
    assert_eq!(result_of(&text, "-a bt --backtracks failed"), "right");
}

#[test]
fn a_heading_of_domains_does_not_reach_the_solutions_below_them() {
    let boards = solutions_from_1a();
    let domains =
        "Domains after initial AC-3:\nA: [1]\nB: [3, 4, 5, 6, 7, 8]\nC: [2, 4, 5, 6, 7, 8]";
    let text = format!("Backtracking\n{boards}Look-ahead\n{domains}\n\n{boards}Backtracks: 29");
    assert_eq!(result_of(&text, ""), "right");

    let denial = format!("Backtracking\n{boards}Look-ahead\nNo solution exists");
    assert_eq!(result_of(&denial, ""), "wrong");
}

#[test]
fn a_name_has_no_digits_of_a_decimal_or_item_of_a_menu() {
    let told = piped("czas: 2.0014E8 wezlow: 2057", "mark -n 8").ok();
    assert!(told.contains("\"wezlow\""), "{told}");
    let menu = "1) Backtracking\n2) Look-ahead\n3) Quit\nBacktracks: 199";
    let told = piped(menu, "mark --first 1A").ok();
    assert!(told.contains("199") && !told.contains("Quit"), "{told}");
}

#[test]
fn one_assignment_is_no_count() {
    let text = "Current Assignment\n0 (0, 0)\n\nSolution: [1, 3, 0, 2]";
    let told = piped(text, "mark").ok();
    assert!(told.contains("No counts were recognised"), "{told}");
}

#[test]
fn small_counts_under_a_vague_heading_are_of_the_search_that_is_left() {
    let run = |heading, first, total| {
        format!(
            "{heading}\n2 4 6 1 3 5\nbacktracks: {first}\nFound 1 solutions with {total} backtracks\n"
        )
    };
    let text = run("Backtracking", 3, 27) + &run("Part 2", 0, 6);
    let told = piped(&text, "mark --first 2A -a bt,mac --backtracks classic").ok();
    assert!(told.contains("The result is `right`"), "{told}");
}

#[test]
fn a_second_count_that_nothing_gives_is_told_and_leaves_doubt() {
    let boards = solutions_from_1a();
    let text = format!("Part 1\n{boards}Backtracks: 199\nPart 2\nBacktracks: 7");
    assert_eq!(result_of(&text, ""), "undecided");

    let list = boards.trim().replace('\n', ", ");
    let text = format!("([{list}], 199)\nAgain:\n([{list}], 1009)");
    let told = piped(&text, "mark --first 1A").ok();
    assert!(told.contains("1,009 in"), "{told}");
}

#[test]
fn the_words_of_a_heading_are_no_names_of_columns() {
    let mut text = String::from("Look-ahead (Arc Consistency)\n");
    for (number, record) in (1..).zip(&crate::misread::right_records()[0]) {
        let columns = format!("{:?}", record.columns).replace([',', '[', ']'], "");
        let total: u64 = record.backtracks.iter().sum();
        text += &format!("{number}\t{columns}\t{total}\n");
    }
    assert_eq!(result_of(&text, ""), "wrong");
}

#[test]
fn a_table_of_counts_under_bare_boards_has_no_boards() {
    let boards = solutions_from_1a().replace([',', '[', ']'], "");
    let rows = "1    0\n2    2\n3    10\n4    21\n5    35\n6    26\n7    11\n8    0";
    let text = format!("Backtracking\n{boards}Row  Backtracks\n{rows}");
    let told = piped(&text, "mark --first 1A").out;
    assert!(!told.contains("Not marked"), "{told}");
}

#[test]
fn counts_at_solutions_in_an_order_of_their_own_are_not_wrong() {
    let text = |order: [usize; 4]| {
        let boards = Vec::from_iter(solutions_from_1a().lines().map(String::from));
        let lines = order.iter().zip([13, 18, 22, 27]);
        let lines = lines.map(|(&at, count)| format!("{} backtracks: {count}\n", boards[at]));
        format!("Look-ahead\n{}", String::from_iter(lines))
    };
    let options = "-a mac --backtracks failed";
    assert_eq!(result_of(&text([0, 1, 2, 3]), options), "wrong");
    assert_eq!(result_of(&text([0, 3, 1, 2]), options), "undecided");
}

#[test]
fn two_lines_with_one_solution_and_a_count_each_are_two_searches() {
    let text = "([[1, 3, 5, 0, 2, 4]], 28)\n([[1, 3, 5, 0, 2, 4]], 7)";
    let told = piped(text, "mark --first 2A").ok();
    assert!(told.starts_with("The solution is right"), "{told}");
}

#[test]
fn one_of_many_numbers_is_no_total_and_a_random_order_has_no_figure() {
    let told = piped("4 solved\nat\n79\nat\n80\nat\n92\nat\n95", "mark -n 8").out;
    assert!(!told.contains("92 solutions"), "{told}");
    let told = piped("backtracks: 3", "mark -n 8 --limit 1 -a fc+mrv+random").ok();
    assert!(told.contains("only with its seed"), "{told}");
    assert!(!told.contains("For comparison"), "{told}");
}

#[test]
fn a_closing_comparison_may_repeat_both_totals() {
    let boards = solutions_from_1a();
    let text = |own: u64, ending: &str| {
        format!(
            "Backtracking\n{boards}Backtracks: 199\nLook-ahead\n{boards}Backtracks: {own}\n{ending}"
        )
    };
    for ending in [
        "Backtracks with look-ahead: 29, without: 199",
        "Look-ahead used 29 backtracks instead of 199",
        "Look-ahead is better (29 < 199 backtracks)",
    ] {
        assert_eq!(result_of(&text(29, ending), ""), "right", "{ending}");
    }
    let same = text(199, "Look-ahead used 199 backtracks instead of 199");
    assert_eq!(result_of(&same, ""), "wrong");
}

#[test]
fn the_solutions_on_one_line_are_one_list() {
    let list = solutions_from_1a().trim().replace('\n', ", ");
    let text = format!("BT solutions: [{list}]\nAC3 solutions: [{list}, {list}]");
    assert_eq!(result_of(&text, ""), "wrong");
}

#[test]
fn a_heading_with_ac3_in_it_needs_a_result_too() {
    let text = format!("Backtracking\n{}Look-ahead (AC-3)", solutions_from_1a());
    assert_eq!(result_of(&text, ""), "undecided");
}

#[test]
fn a_numbered_queen_in_a_log_is_no_square() {
    let log = "Place Q1 at (1,2)\nPlace Q2 at (2,4)\nPlace Q3 at (3,1)\nPlace Q4 at (4,3)";
    let told = piped(log, "mark --trace -n 4 --first 2A").ok();
    assert!(told.contains("The result is `right`"), "{told}");
}

#[test]
fn a_list_may_say_that_it_is_a_sample_beside_its_total() {
    let two = FROM_ZERO[..2].join("\n");
    for heading in [
        "Showing 2 of 4 solutions",
        "Found 4 solutions. Showing the first 2:",
        "4 solutions found. Here are the first two:",
    ] {
        assert_eq!(result_from_1a(&format!("{heading}\n{two}")), "undecided");
    }
    for heading in ["First queen 1A, run 4", "Showing the first 4 boards"] {
        assert_eq!(result_from_1a(&format!("{heading}\n{two}")), "wrong");
    }
}

#[test]
fn backtracks_after_the_last_solution_are_not_the_total() {
    let lines = FROM_ZERO.iter().zip([105, 132, 151, 163]);
    let list =
        String::from_iter(lines.map(|(board, count)| format!("{board} backtracks: {count}\n")));
    let text = format!("{list}Backtracks after last solution: 36\nTotal backtracks: 199");
    piped(&text, "mark --first 1A -a bt --backtracks failed").ok();
    assert_eq!(piped(&text, "mark --first 1A -a bt,mac").status, 1);
}

#[test]
fn a_search_that_only_states_too_few_solutions_is_not_right() {
    let text = |found: usize| {
        let list = FROM_ZERO.join("\n");
        format!(
            "Backtracking\n{list}\nBacktracks: 199\nLook-ahead\nFound {found} solutions\nBacktracks: 29"
        )
    };
    assert_eq!(result_from_1a(&text(4)), "right");
    assert_eq!(result_from_1a(&text(3)), "undecided");
}

#[test]
fn of_several_settings_in_a_heading_the_true_one_names_the_search() {
    let run = |forward: &str, arcs: &str, count: u32| {
        let list = FROM_ZERO.join("\n");
        format!("solve(n=8, forward_checking={forward}, ac3={arcs})\n{list}\nBacktracks: {count}\n")
    };
    let text = run("False", "False", 199) + &run("True", "False", 157) + &run("False", "True", 29);
    for flags in ["", " -a bt,mac --backtracks failed", " -a fc"] {
        let told = piped(&text, &format!("mark --first 1A{flags}")).ok();
        let told = told.replace('\n', " ");
        assert!(told.contains("157, matches forward checking"), "{told}");
    }
}

#[test]
fn two_usual_searches_are_likelier_than_one_in_a_rare_order() {
    let run = |count: u32| format!("Next run\n{}\nBacktracks: {count}\n", FROM_ZERO.join("\n"));
    let told = piped(&(run(199) + &run(157)), "mark --first 1A").ok();
    let told = told.replace('\n', " ");
    assert!(told.contains("157, matches forward checking"), "{told}");
}

#[test]
fn a_prompt_and_the_square_of_a_given_queen_are_no_counts() {
    for line in [
        "Enter the row index of the first queen (0 to n-1):",
        "Skipping pre-placed queen's row: 1",
    ] {
        let text = format!("{line}\n{}\nBacktracks: 105", FROM_ZERO[0]);
        let told = piped(&text, "mark --first 1A --limit 1 -a bt").ok();
        assert!(!told.contains("line 1"), "{told}");
    }
}

#[test]
fn a_report_of_progress_is_no_count_at_a_solution() {
    let [a, b, c, d] = FROM_ZERO;
    let text = format!(
        "{a}\n110 backtracks so far\n{b}\n{c}\n160 backtracks so far\n{d}\nTotal backtracks: 199"
    );
    let told = piped(&text, "mark --first 1A -a bt --backtracks failed").out;
    assert!(!told.contains("`wrong`"), "{told}");
}

#[test]
fn a_local_search_may_give_up_beside_a_right_answer() {
    let text = |other: &str| {
        format!(
            "Backtracking\n{}\n{other}\nNo solution found\nSteps: 1000",
            FROM_ZERO.join("\n")
        )
    };
    assert_ne!(result_from_1a(&text("Hill climbing")), "wrong");
    assert_eq!(
        result_from_1a(&text("Hill climbing\nSteps: 12\nLook-ahead")),
        "wrong"
    );
}

#[test]
fn the_figures_of_several_sizes_are_not_held_against_one() {
    let result = |text: String, flags: &str| {
        let command = format!("mark -n 8 --limit 1 --format json {flags}");
        json_lines(&piped(&text, &command).out)[0]["result"].clone()
    };
    let states = format!("{}\nBacktrack states [4, 250, 3646, 73155]", FROM_ZERO[0]);
    assert_eq!(result(states, "-a bt"), "undecided");
    let ten = "[0, 2, 5, 7, 9, 4, 8, 1, 3, 6]";
    let sizes = format!("{}\nBacktracks: 105\n{ten}", FROM_ZERO[0]);
    assert_eq!(result(sizes, "-a bt,fc"), "undecided");
}

#[test]
fn a_quoted_heading_keeps_the_word_that_switches_its_search_off() {
    let said = told(&format!(
        "Forward checking: off\n{}\nBacktracks: 105",
        FROM_ZERO[0]
    ));
    assert!(
        said.contains("\"Forward checking: off: Backtracks\""),
        "{said}"
    );
}

#[test]
fn a_counter_may_be_printed_before_the_search_starts() {
    let text = |counts: [u32; 4]| {
        let each = FROM_ZERO.iter().zip(counts);
        let each = each.map(|(board, count)| format!("{board}\nbacktracks: {count}\n"));
        format!("Backtracking\nbacktracks: 0\n{}", String::from_iter(each))
    };
    let right = text([105, 132, 151, 163]);
    assert_eq!(result_from_1a(&right), "right");
    assert_eq!(result_from_1a(&(right + "backtracks: 199")), "right");
    assert_eq!(result_from_1a(&text([105, 132, 150, 163])), "wrong");
}

#[test]
fn an_order_that_a_heading_names_must_show_in_the_counts() {
    let text = |heading: &str| format!("{heading}\n{}\nBacktracks: 157", FROM_ZERO.join("\n"));
    assert_eq!(result_from_1a(&text("Forward checking")), "right");
    let headed = text("Forward checking with MRV");
    assert_eq!(result_from_1a(&headed), "undecided");
    assert!(told(&headed).contains("see whether that order is ever used"));
}

#[test]
fn a_heading_may_name_its_search_and_its_size() {
    let run = |side: u32, count: u32| format!("Backtracking, {side} queens\nStates: {count}\n");
    let text = run(4, 26) + &run(8, 876) + &run(10, 975);
    let told = piped(&text, "mark -n 8 --limit 1 -a bt").out;
    assert!(told.contains("876") && !told.contains("975"), "{told}");
    assert!(told.contains("Only the counts for 8×8"), "{told}");
}

#[test]
fn a_named_algorithm_is_tried_with_fewest_values_on_large_boards_too() {
    let text = "n,fc_steps\n8,76\n10,36\n12,154\n15,35";
    let told = piped(text, "mark").ok().replace('\n', " ");
    assert!(
        told.contains("fewest-values") && !told.contains("ot recognised"),
        "{told}"
    );
}

#[test]
fn backtrack_may_be_the_name_of_the_function() {
    for calls in [
        "Calls to backtrack()",
        "Backtrack calls",
        "BACKTRACK called",
    ] {
        let text = format!("{}\n{calls}: 227\nBacktracks: 199", FROM_ZERO.join("\n"));
        let told = piped(&text, "mark --first 1A -a bt --backtracks failed").ok();
        assert!(told.contains("`right`"), "{told}");
    }
    let text = format!(
        "bt_solution = [0, 2, 4, 6, 1, 3, 5, 7]\nmac_solution = {}",
        FROM_ZERO[0]
    );
    let told = piped(&text, "mark --first 1A --limit 1").out;
    assert!(told.contains("1A attacks 8H"), "{told}");
}

#[test]
fn the_first_solutions_from_another_queen_are_none_of_those_asked_for() {
    let turned = "[5, 0, 4, 1, 7, 2, 6, 3]\n[3, 0, 4, 7, 1, 6, 2, 5]";
    let told = piped(turned, "mark --first 2A --limit 2").out;
    assert!(told.contains("0 of 2 solutions"), "{told}");
}

#[test]
fn a_summary_under_the_last_heading_is_not_all_about_that_search() {
    let list = FROM_ZERO.join("\n");
    let lists = format!("Backtracking\n{list}\nArc consistency\n{list}");
    for (summary, result) in [
        ("bt_backtracks: 199\nac_backtracks: 29", "right"),
        ("btCount = 199\nacCount = 29", "right"),
        ("Backtracks (no AC): 199\nBacktracks (AC): 29", "right"),
        ("Plain backtracks: 199\nAC backtracks: 199", "wrong"),
        (
            "Algorithm          Solutions Backtracks\nPlain Backtracking         4        199\n\
             Arc Consistency            4         29",
            "right",
        ),
    ] {
        let text = format!("{lists}\n{summary}");
        assert_eq!(result_from_1a(&text), result, "{summary}");
    }
}

#[test]
fn bt_under_every_heading_means_backtracks() {
    let run = |counts: [u32; 4]| {
        let each = FROM_ZERO.iter().zip(counts);
        String::from_iter(each.map(|(board, count)| format!("{board} | BT: {count}\n")))
    };
    let [plain, pruning] = [[105, 132, 151, 163], [12, 15, 18, 19]].map(run);
    let text = format!("Backtracking\n{plain}Look-ahead\n{pruning}");
    assert_eq!(result_from_1a(&text), "right");
}

#[test]
fn a_total_of_zero_may_be_a_counter_that_is_never_raised() {
    let text = format!("Look-ahead\n{}\nBacktracks: 0", FROM_ZERO.join("\n"));
    let told = piped(&text, "mark --first 1A").ok().replace('\n', " ");
    assert!(told.contains("is the counter ever raised?"), "{told}");
}

#[test]
fn a_menu_on_one_line_has_no_counts() {
    let text = format!(
        "1) Backtracking 2) Look-ahead 3) Quit\nChoice: Backtracking\n{}\nBacktracks: 199",
        FROM_ZERO.join("\n")
    );
    let told = piped(&text, "mark --first 1A -a bt --backtracks failed").ok();
    assert!(!told.contains("ot recognised"), "{told}");
}

#[test]
fn a_text_in_which_nothing_was_recognised_is_not_wrong() {
    let text = "The average number of iterations is 982.";
    let told = piped(text, "mark --limit 1 -a bt").ok();
    assert!(told.contains("`undecided`"), "{told}");
    let error = piped("92,15720,1282263", "check").err;
    assert!(error.contains("may be counts"), "{error}");
}

#[test]
fn a_search_that_is_named_on_the_line_of_its_boards_is_that_of_the_count_below() {
    let all = format!("[{}]", FROM_ZERO.join(", "));
    let text = |plain: u32, pruning: u32| {
        format!(
            "Backtracking solutions: {all}\nBacktracks: {plain}\n\
             Arc consistency solutions: {all}\nBacktracks: {pruning}"
        )
    };
    assert_eq!(result_from_1a(&text(199, 29)), "right");
    assert_ne!(result_from_1a(&text(29, 199)), "right");
    assert_ne!(result_from_1a(&text(199, 157)), "right");
}

#[test]
fn neither_a_grand_total_nor_the_number_of_a_solution_is_a_search_s_count() {
    let searches = [
        ("BT", [105, 132, 151, 163], 199),
        ("MAC", [12, 15, 18, 19], 29),
    ];
    let mut text = String::new();
    let mut table = String::from("algorithm,solution_no,board,backtracks\n");
    for (name, counts, total) in searches {
        text += &format!("{name}\n");
        for (number, (board, count)) in (1..).zip(FROM_ZERO.iter().zip(counts)) {
            text += &format!("{board} backtracks: {count}\n");
            table += &format!("{},{number},\"{board}\",{count}\n", name.to_lowercase());
        }
        text += &format!("Total backtracks: {total}\n");
    }
    for text in [text + "Grand total backtracks: 228", table] {
        let told = piped(&text, "mark --first 1A -a bt,mac --backtracks failed").out;
        assert!(told.contains("`right`"), "{told}");
    }
}

#[test]
fn a_loop_over_all_columns_tries_the_pruned_squares_too() {
    for (search, count) in [("Forward checking", 396), ("Arc consistency", 52)] {
        let text = format!("{search}\n{}\nSquares tried: {count}", FROM_ZERO[0]);
        assert!(
            told(&text).contains("counting the pruned ones too"),
            "{}",
            told(&text)
        );
    }
}

#[test]
fn a_summary_that_names_its_searches_is_held_to_them() {
    let list = FROM_ZERO.join("\n");
    let result = |plain: u32, pruning: u32| {
        result_from_1a(&format!(
            "Backtracking\n{list}\nTotal backtracks: 199\nLook-ahead\n{list}\nTotal backtracks: 29\n\
             Backtracking: {plain} backtracks\nLook-ahead: {pruning} backtracks"
        ))
    };
    assert_eq!(result(199, 29), "right");
    for (plain, pruning) in [(29, 199), (199, 199), (199, 228)] {
        assert_ne!(result(plain, pruning), "right", "{plain} {pruning}");
    }
}

#[test]
fn the_count_of_a_trial_problem_is_not_held_against_the_queens() {
    let text = format!(
        "Backtracking on equations\nAssignments: 20\nBacktracking on queens\n{}\nAssignments: 1092",
        FROM_ZERO[0]
    );
    let told = piped(&text, "mark --limit 1 -a bt").out;
    assert!(!told.contains("is 20, but"), "{told}");
}

#[test]
fn a_total_of_the_task_is_checked_on_a_large_board_too() {
    let first = queens("list -n 14 --first 1A --limit 1").ok();
    let total = queens("list -n 14 --first 1A").ok().lines().count();
    let told = piped(
        &format!("{first}Solutions: {total}"),
        "mark -n 14 --first 1A",
    )
    .out;
    assert!(told.contains("has the right number of solutions"), "{told}");
}

#[test]
fn the_eight_first_queens_of_a_table_are_not_the_eight_rows() {
    let totals = (1..).zip([199, 212, 180, 165, 165, 180, 212, 199]);
    let table = String::from_iter(totals.map(|(column, n)| format!("{column}A           {n}\n")));
    let text = format!(
        "Backtracking\n{}\nBacktracks: 199\nFirst queen  BT backtracks\n{table}",
        FROM_ZERO.join("\n")
    );
    assert_ne!(result_from_1a(&text), "wrong");
}

#[test]
fn backtracks_that_are_too_few_to_confirm_are_not_said_to_be_missing() {
    let boards = queens("list -n 7 --first 4A").ok();
    let text = format!("{boards}Look-ahead\nBacktracks: 4\nAssignments: 39");
    let told = piped(&text, "mark --format csv").out;
    assert!(!told.contains("not backtracks"), "{told}");
}

#[test]
fn no_verdict_rests_on_a_line_that_was_not_understood() {
    let boards = crate::layouts::FROM_ZERO.join("\n");
    let result = |ending: &str, flags: &str| {
        let text = format!("Backtracking\n{boards}\n{ending}");
        let output = piped(
            &text,
            format!("mark --first 1A --format json {flags}").trim_end(),
        );
        json_lines(&output.out)[0]["result"].clone()
    };
    let times = "Backtracks: 199\nTimes (ms): [3, 2, 2, 3, 4, 2, 2, 3]";
    assert_ne!(result(times, "-a bt --backtracks failed"), "wrong");
    assert_eq!(result("Backtracks: -199", ""), "undecided");
    assert_eq!(result("AC-3: None", ""), "undecided");
    let quoted = "Backtracks: 199\nExpected backtracks (from the lecture): 223";
    assert_eq!(result(quoted, "--backtracks failed"), "right");
    assert_eq!(
        result("Backtracks (BT vs MAC): 199 vs 29", "-a bt,mac"),
        "right"
    );
    for leftover in [
        "Solution 1: {0: 0}\nSolution 2: {0: 0}",
        "[I@1b6d3586\n[I@1b6d3586",
    ] {
        let ending = format!("Backtracks: 199\nLook-ahead\n{leftover}\nBacktracks: 29");
        assert_eq!(result(&ending, ""), "undecided", "{leftover}");
    }
}

#[test]
fn a_counter_that_is_carried_over_is_found_beside_other_counts() {
    let boards = crate::layouts::FROM_ZERO.join("\n");
    let text = format!(
        "Backtracking\n{boards}\nBacktracks: 199, Nodes: 227\n\
         Look-ahead\n{boards}\nBacktracks: 228, Nodes: 57"
    );
    let feedback = piped(&text, "mark --first 1A").out.replace('\n', " ");
    assert!(feedback.contains("too high by 199"), "{feedback}");
}

#[test]
fn the_gradebook_names_a_search_with_no_board_beside_a_wrong_count() {
    let boards = crate::layouts::FROM_ZERO.join("\n");
    let text = format!("Backtracking\n{boards}\nBacktracks: 199\nLook-ahead\nBacktracks: 31");
    let line = piped(&text, "mark --first 1A --backtracks failed --format csv").out;
    assert!(
        line.contains("31, not 29; no board shown for look-ahead"),
        "{line}"
    );
}

#[test]
fn an_index_or_a_leader_of_dots_is_no_count() {
    let counts = [0, 2, 10, 21, 35, 26, 11, 0];
    let spaced = counts.map(|count| format!("{count:4}")).concat();
    let dotted = (0..8).map(|row| format!("\n  {row} ..... {}", counts[row]));
    let grid = queens("list --first 1A --limit 1 --format grid").ok();
    for counts in [
        format!("[1] {spaced}"),
        format!("\n  row0 row1 row2 row3 row4 row5 row6 row7\n0  {spaced}"),
        String::from_iter(dotted),
    ] {
        let text = format!("{grid}Backtracks: {counts}");
        let options = "--limit 1 -a bt --backtracks failed";
        assert_eq!(result_of(&text, options), "right", "{text}");
    }
}

#[test]
fn a_function_called_backtracking_names_no_second_search() {
    let text = format!(
        "Forward checking\n{}\nBacktracking is called 53 times",
        FROM_ZERO[0]
    );
    let told = piped(&text, "mark -n 8 --limit 1").out.replace('\n', " ");
    assert!(!told.contains("heading of backtracking"), "{told}");
    assert!(told.contains("forward checking"), "{told}");
}

#[test]
fn neither_the_first_queen_nor_the_numbers_of_two_solutions_are_counts() {
    let text = "first_queen: [0, 1]\nSolución 1: [1, 3, 0, 2]\nSolución 2: [2, 0, 3, 1]";
    let told = piped(text.split_once('\n').unwrap().1, "mark -n 4 --first any").out;
    assert!(told.contains("The result is `right`"), "{told}");
    let told = piped(text, "mark -n 4 --first any -a bt").out;
    assert!(!told.contains("leaves out row"), "{told}");
}

#[test]
fn a_search_called_backtrack_may_state_its_solutions() {
    let boards = FROM_ZERO.join("\n");
    for line in [
        "Backtrack: 4 solutions, 199 backtracks",
        "[backtrack] done solutions=4 backtracks=199",
        "Backtrack search found 4 solutions with 199 backtracks",
        "backtrack_solutions = 4, backtracks = 199",
    ] {
        let text = format!("{boards}\n{line}");
        assert_eq!(
            result_of(&text, "-a bt --backtracks failed"),
            "right",
            "{line}"
        );
    }
}

#[test]
fn solutions_left_over_from_the_first_search_are_no_summary() {
    let listed = |search: &str, first: usize, counts: [u32; 4]| {
        let lines = (first..).zip(FROM_ZERO).zip(counts);
        String::from_iter(lines.map(|((number, board), count)| {
            format!("{search} solution {number}:\n{board}\nbacktracks = {count}\n")
        }))
    };
    let totals = right_records()
        .map(|records| std::array::from_fn(|at| records[at].backtracks.iter().sum::<u64>() as u32));
    let start = listed("Backtracking", 1, totals[0]);
    let options = "-a bt,mac --backtracks failed";
    let right = start.clone() + &listed("Look-ahead", 1, totals[1]);
    assert_eq!(result_of(&right, options), "right");
    let not_cleared =
        start + &listed("Look-ahead", 1, totals[0]) + &listed("Look-ahead", 5, totals[1]);
    assert_eq!(result_of(&not_cleared, options), "wrong");
}

#[test]
fn the_rows_of_wrong_counts_are_numbered_as_fits_best() {
    let text = "2A 4B 6C 8D 3E 1F 7G 5H\nbacktracks: {2: 1, 3: 5, 4: 70, 5: 4, 6: 3}";
    let told = piped(text, "mark --first 2A --limit 1 -a bt --backtracks failed").out;
    assert!(told.replace('\n', " ").contains("70 for row E"), "{told}");
}

#[test]
fn a_gradebook_does_not_praise_a_search_whose_backtracks_are_unconfirmed() {
    let text = format!(
        "Backtracking\n{}\nnodes: 226\nbacktracks: 0",
        FROM_ZERO.join("\n")
    );
    let csv = piped(&text, "mark --first 1A --format csv").out;
    assert!(
        csv.contains("undecided") && !csv.contains("right counts"),
        "{csv}"
    );
}

#[test]
fn one_line_may_pair_each_search_with_its_count() {
    let result = |line: &str| {
        let text = format!("{}\n{line}", FROM_ZERO.join("\n"));
        result_of(&text, "-a bt,mac --backtracks failed")
    };
    for line in [
        "[('backtracking', 199), ('lookahead', 29)]",
        "Backtracks: 199 (backtracking) vs 29 (AC-3)",
        "[backtrack] num_backtracks=199\n[mac] num_backtracks=29",
    ] {
        assert_eq!(result(line), "right", "{line}");
        assert_eq!(result(&line.replace("29", "199")), "wrong", "{line}");
    }
    let sentence =
        "Backtracking: 199 backtracks\nLook-ahead reduced the backtracks from 199 to 29.";
    assert_ne!(result(sentence), "wrong");
}

#[test]
fn a_line_of_a_table_of_counts_is_no_start_of_a_board() {
    let text = "4 1 5 8 2 7 3 6\n\nBacktracks per row\nRow\tBT\tLA\n\
                1\t0\t0\n2\t0\t0\n3\t1\t1\n4\t4\t3\n5\t6\t0\n6\t6\t0\n7\t2\t0\n8\t0\t0";
    let told = piped(
        text,
        "mark --first 4A --limit 1 -a bt,mac --backtracks failed",
    )
    .out;
    assert!(told.contains("The result is `right`"), "{told}");
}

#[test]
fn a_total_that_meets_the_limit_is_not_called_that_of_the_board() {
    let told = piped("Solutions: 1", "mark -n 10 --limit 1").out;
    assert!(told.contains("as many as were asked"), "{told}");
}

#[test]
fn a_spreadsheet_may_have_a_count_beside_each_row_of_a_grid() {
    let rows = ('A'..)
        .zip([0, 4, 7, 5, 2, 6, 1, 3])
        .zip([0, 2, 10, 21, 35, 26, 11, 0]);
    let rows = String::from_iter(rows.map(|((label, column), count)| {
        format!(
            "{label},{}Q{},{count}\n",
            ",".repeat(column),
            ",".repeat(7 - column)
        )
    }));
    for separator in [",", ";", "\t"] {
        let text = format!(",1,2,3,4,5,6,7,8,Backtracks\n{rows}").replace(',', separator);
        let options = "--limit 1 -a bt --backtracks failed --per-row";
        assert_eq!(result_of(&text, options), "right", "{text}");
    }
}
