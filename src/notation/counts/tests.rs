use queens::board::{Letters, Size};

use super::{ClaimedFigure, CountSeries, PrintedAt, Printout};
use crate::notation::{self, CountClaim, Hints};

/// A series as `label | 1: A0 B2 | end: 7`.
fn shown(series: &CountSeries) -> String {
    let printout = |printout: &Printout| {
        let mut text = match printout.at {
            PrintedAt::Solution(number) => format!("{number}:"),
            PrintedAt::LastSolution => "last:".to_owned(),
            PrintedAt::End => "end:".to_owned(),
        };
        for count in &printout.counts {
            let row = count.row.map_or("", |row| Letters::Rows.row(row));
            text += &format!(" {row}{}", count.value);
        }
        text
    };
    let printouts: Vec<String> = series.printouts.iter().map(printout).collect();
    format!("{} | {}", series.label, printouts.join(" | "))
}

fn series_of(text: &str, side: usize) -> Vec<CountSeries> {
    let size = Size::new(side).unwrap();
    let hints = Hints {
        letters: Letters::Rows,
        size: Some(size),
    };
    let output = notation::read_output(text, hints).unwrap_or_default();
    let is_count = |series: &CountSeries| {
        series.claim != CountClaim::NoCount && series.named_figure != Some(ClaimedFigure::Solutions)
    };
    output.series.into_iter().filter(is_count).collect()
}

/// `text` is about a 4×4 board. `<1>` and `<2>` stand for its solutions.
#[track_caller]
fn assert_reads(text: &str, expected: &[&str]) {
    let text = text.replace("<1>", "2A 4B 1C 3D");
    let text = text.replace("<2>", "3A 1B 4C 2D");
    let text = text.replace("<none>", "No solutions");
    let read: Vec<String> = series_of(&text, 4).iter().map(shown).collect();
    assert_eq!(read, expected, "in\n{text}");
}

#[test]
fn counts_per_row_read_alike_in_every_style() {
    let styles = [
        "Backtracks: 0 12 7 0",
        "Backtracks: [0,12,7,0]",
        "Backtracks:\n0\n12\n7\n0",
        "\"Backtracks\": [\n  0,\n  12,\n  7,\n  0\n]",
        "Backtracks: {0: 0, 1: 12, 2: 7, 3: 0}",
        "Backtracks = {'A': 0, 'B': 12, 'C': 7, 'D': 0}",
        "Backtracks: [(1, 0), (2, 12), (3, 7), (4, 0)]",
        "Backtracks: 1:0 2:12 3:7 4:0",
        "Backtracks:\n row 0 = 0\n row 1 = 12\n row 2 = 7\n row 3 = 0",
        "Backtracks: row1=0, row2=12, row3=7, row4=0",
        "Backtracks[0] = 0\nBacktracks[1] = 12\nBacktracks[2] = 7\nBacktracks[3] = 0",
        "Row A: 0 Backtracks\nRow B: 12 Backtracks\nRow C: 7 Backtracks\nRow D: 0 Backtracks",
        "Backtracks:\nrow 0 | 0\nrow 1 |############ 12\nrow 2 |####### 7\nrow 3 | 0",
        "Backtracks:\n1:  (0)\n2: ██████ (12)\n3: ███ (7)\n4:  (0)",
        "Backtracks:\n1: 0\n2: 12 ************\n3: 7 *******\n4: 0",
        "row Backtracks\n0 0\n1 12\n2 7\n3 0",
        "| Row | Backtracks |\n|--|--|\n| row A | 0 |\n| row B | 12 |\n| row C | 7 |\n| row D | 0 |",
        "row,Backtracks,ms\n1,0,3\n2,12,4\n3,7,1\n4,0,2",
        "Backtracks: A(0) B(12) C(7) D(0)",
        "Backtracks: A 0, B 12, C 7, D 0",
        "Backtracks (1..4): 0, 12, 7, 0",
        "            A   B   C   D\nBacktracks  0  12   7   0",
    ];
    for style in styles {
        assert_reads(
            &format!("Solution 1: <1>\n{style}\nSolution 2: <2>\n{style}\n"),
            &["Backtracks | 1: A0 B12 C7 D0 | 2: A0 B12 C7 D0"],
        );
    }
}

#[test]
fn totals_are_named_by_the_words_before_or_after_them() {
    let expected = ["steps | 1: 12 | 2: 30", "checks | 1: 340 | 2: 1785"];
    for text in [
        "<1> steps=12 checks=340\n<2> steps=30 checks=1,785",
        "<1> (12 steps, 340 checks)\n<2> (30 steps, 1785 checks)",
        "1. <1> steps 12 checks 340\n2. <2> steps 30 checks 1_785",
        "<1>\nsteps: 12  time: 3 ms  checks: 340\n<2>\nsteps: 30  time: 7 ms  checks: 1785",
        "Solution 1 found after 12 steps and 340 checks\n<1>\n\
         Solution 2 found after 30 steps and 1785 checks\n<2>",
        "<1>\n<2>\n\nsolution  steps  checks\n1  12  340\n2  30  1,785",
        "<1>\n<2>\nid steps time in ms checks\n1  12    0.5        340\n2  30    0.7        1785",
        "n;solution;steps;checks\n4;<1>;12;340\n4;<2>;30;1785",
    ] {
        assert_reads(text, &expected);
    }
}

#[test]
fn final_counts_are_a_series_of_their_own() {
    assert_reads(
        "<1>\nbacktracks: 2\n<2>\nbacktracks: 5\nDone.\nbacktracks: 10",
        &["backtracks | 1: 2 | 2: 5", "backtracks | end: 10"],
    );
    assert_reads(
        "backtracks: 2\n<1>\nbacktracks: 5\n<2>\nbacktracks: 10",
        &["backtracks | 1: 2 | 2: 5", "backtracks | end: 10"],
    );
    assert_reads(
        "<1>\n<2>\nFound 2 solutions in 0.01 s with 10 backtracks",
        &["backtracks | end: 10"],
    );
    assert_reads("<none>\nbacktracks: 10", &["backtracks | end: 10"]);
}

#[test]
fn rows_may_be_left_out_or_one_too_many() {
    let twice = |counts: &str| format!("<1>\nbacktracks: {counts}\n<2>\nbacktracks: {counts}");
    let expect = |counts, rows: &str| {
        let series = format!("backtracks | 1: {rows} | 2: {rows}");
        assert_reads(&twice(counts), &[&series]);
    };
    expect("12 7 0", "B12 C7 D0");
    expect("B=12 C=7", "B12 C7");
    expect("{2: 12, 3: 7}", "B12 C7");
    expect("0 0 12 7 0", "A0 B12 C7 D0");
    expect("1 12 7 0 0", "A1 B12 C7 D0");
    expect("0 12 7 0 19", "A0 B12 C7 D0");
}

#[test]
fn columns_beside_a_board_go_by_their_headings() {
    assert_reads(
        "Row  Column  Backtracks\n1  2  0\n2  4  12\n3  1  7\n4  3  0",
        &["Backtracks | 1: A0 B12 C7 D0"],
    );
    assert_reads(
        "          backtracking  look-ahead\n\
         . Q . .              0           0\n\
         . . . Q             12           1\n\
         Q . . .              7           0\n\
         . . Q .              0           0\n",
        &[
            "backtracking | 1: A0 B12 C7 D0",
            "look-ahead | 1: A0 B1 C0 D0",
        ],
    );
    assert_reads(
        ". Q . .  0\n. . . Q  12\nQ . . .  7\n. . Q .  0\n",
        &["counts | 1: A0 B12 C7 D0"],
    );
}

#[test]
fn sections_name_their_algorithm_and_list() {
    let text = "Backtracking\n2A 4B 1C 3D\nbacktracks: 4\n3A 1B 4C 2D\nbacktracks: 6\n\n\
                Backtracking with forward checking\n\
                2A 4B 1C 3D\nbacktracks: 3\n3A 1B 4C 2D\nbacktracks: 5\n\n\
                Backtracking: 10 backtracks";
    let about = |series: &CountSeries| {
        let algorithm = series.named_strategy.unwrap().algorithm.name();
        (algorithm, series.list.unwrap(), series.printouts[0].at)
    };
    let read: Vec<_> = series_of(text, 4).iter().map(about).collect();
    let expected = [
        ("backtracking", 0, PrintedAt::Solution(1)),
        ("forward-checking", 1, PrintedAt::Solution(1)),
        ("backtracking", 0, PrintedAt::End),
    ];
    assert_eq!(read, expected);
}

#[test]
fn other_numbers_are_no_counts() {
    for noise in [
        "N = 4",
        "Solutions: 2",
        "Backtracking found 2 solutions",
        "Number of solutions found by look-ahead: 2",
        "Backtracking time: 12 ms",
        "Backtracking took 12 seconds",
        "Look-ahead: 12 ms",
        "Run on 2026-12-25 at 13:05, 25/12/2026",
        "Memory: 2048 KB",
        "Pruned: 45%",
        "Average backtracks: 5",
        "checks per second: 120000",
        "Domain sizes: 1 2 2 3",
        "step 1\nstep 2\nstep 3\nstep 4\nstep 5",
    ] {
        assert_reads(&format!("{noise}\nSolution 1: <1>\nSolution 2: <2>\n"), &[]);
        assert_reads(&format!("Solution 1: <1>\nSolution 2: <2>\n{noise}\n"), &[]);
    }
}

#[test]
fn a_number_of_any_label_is_looked_at() {
    assert_reads("<1>\n<2>\nspots: 32", &["spots | end: 32"]);
}

#[test]
fn scraps_of_counts_in_any_order_stay_on_the_board() {
    let scraps: Vec<&str> = "row~Row A~solution~backtracks~total~look-ahead~0~1~4~12~1,785~\
        99999999999999999999~18446744073709551615~:~=~,~|~[~]~(~)~#~ ~  ~\t~\n~\n~\n\n~---~█~é~\
        \u{1b}[~pruned~\n2A 4B 1C 3D\n~. Q . .~<tr>~<table>~(rows lettered, columns numbered)"
        .split('~')
        .collect();
    let mut state = 1_u64;
    let mut scrap = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        scraps[(state >> 33) as usize % scraps.len()]
    };
    for _ in 0..2000 {
        let text: String = (0..40).map(|_| scrap()).collect();
        for series in series_of(&text, 4) {
            let counts = || series.counts();
            let is_per_row = counts().next().unwrap().row.is_some();
            for count in counts() {
                assert_eq!(count.row.is_some(), is_per_row, "{text}");
                assert!(
                    count.row.is_none_or(|row| row.index() < series.size.get()),
                    "{text}"
                );
                assert!((1..=text.lines().count()).contains(&count.line), "{text}");
            }
        }
    }
}

#[test]
fn a_numbered_heading_names_its_algorithm() {
    for heading in ["Part 2: look-ahead", "Part 2 look-ahead", "2. look-ahead"] {
        assert_reads(
            &format!("{heading}\n<1>\nsteps: 4\n<2>\nsteps: 9"),
            &[&format!("{heading}: steps | 1: 4 | 2: 9")],
        );
    }
}

#[test]
fn algorithms_may_take_turns_under_each_solution() {
    for turn in [
        "Backtracking: 12 steps\nLook-ahead: 7 steps",
        "Backtracking\nsteps: 12\nLook-ahead\nsteps: 7",
    ] {
        assert_reads(
            &format!("<1>\n{turn}\n<2>\n{turn}"),
            &[
                "Backtracking: steps | 1: 12 | 2: 12",
                "Look-ahead: steps | 1: 7 | 2: 7",
            ],
        );
    }
}

#[test]
fn colours_and_windows_line_ends_change_nothing() {
    assert_reads(
        "\x1b[32m<1>\x1b[0m steps=\x1b[1m12\x1b[0m\r\n\x1b[32m<2>\x1b[0m steps=30\r\n",
        &["steps | 1: 12 | 2: 30"],
    );
}

#[test]
fn comparisons_are_no_counts() {
    for comparison in [
        "Look-ahead saved 17 backtracks (85.4% fewer)",
        "Look-ahead saves 17 backtracks, 30 checks",
        "Difference in backtracks: 17",
        "Difference: backtracks=17, checks=30",
        "Difference:\n  backtracks: 17\n  checks: 30",
        "Backtracks saved per row: [0, 12, 7, 0]",
        "Backtracks (difference): 17",
        "Look-ahead needs 17 backtracks less",
        "Backtracking made 17 more backtracks than look-ahead",
        "Backtracking makes 7 times as many backtracks",
        "Look-ahead reduced backtracks from 20 to 3",
        "Speed-up in steps: 7",
        "On average 5 backtracks",
        "Backtracks: 20 vs 3",
    ] {
        assert_reads(&format!("<1>\n<2>\n{comparison}\n"), &[]);
    }
}

#[test]
fn a_count_stands_beside_a_comparison() {
    for line in [
        "Look-ahead: 29 backtracks (85% fewer)",
        "Look-ahead: 29 backtracks 85% fewer",
        "Look-ahead: 29 backtracks, 170 fewer than before",
        "Look-ahead: 29 backtracks (saved 170 backtracks)",
        "Look-ahead: saved=170 backtracks=29",
    ] {
        let expected = ["Look-ahead: backtracks | end: 29"];
        assert_reads(&format!("<1>\n<2>\n{line}\n"), &expected);
    }
    for line in [
        "backtracks=29 saved=170",
        "No more solutions after 29 backtracks",
    ] {
        assert_reads(&format!("<1>\n<2>\n{line}"), &["backtracks | end: 29"]);
    }
}

#[test]
fn headings_may_join_a_name_to_each_row() {
    for (heading, name) in [
        ("bt_?", "bt"),
        ("bt?", "bt"),
        ("backtracks_?", "backtracks"),
        ("backtracks_row_?", "backtracks"),
        ("backtracks[?]", "backtracks"),
        ("Row ? backtracks", "backtracks"),
    ] {
        for rows in [
            ["A", "B", "C", "D"],
            ["0", "1", "2", "3"],
            ["1", "2", "3", "4"],
        ] {
            let header = rows.map(|row| heading.replace('?', row)).join(",");
            assert_reads(
                &format!("solution,{header}\n<1>,0,12,7,0\n<2>,0,15,9,0"),
                &[&format!("{name} | 1: A0 B12 C7 D0 | 2: A0 B15 C9 D0")],
            );
        }
    }
}

#[test]
fn one_header_may_go_through_the_rows_twice() {
    assert_reads(
        "solution,bt1,bt2,bt3,bt4,checks1,checks2,checks3,checks4\n<1>,0,12,7,0,0,30,41,9",
        &["bt | 1: A0 B12 C7 D0", "checks | 1: A0 B30 C41 D9"],
    );
}

#[test]
fn nested_records_have_a_list_and_a_series_for_each_algorithm() {
    let records = "[{'solution': [1, 3, 0, 2], 'backtracks': [0, 1, 1, 0]}, \
                   {'solution': [2, 0, 3, 1], 'backtracks': [0, 2, 1, 0]}]";
    let parallel = "{'solutions': [[1, 3, 0, 2], [2, 0, 3, 1]], \
                    'backtracks': [[0, 1, 1, 0], [0, 2, 1, 0]]}";
    for results in [records, parallel] {
        let one_line = format!("{{'Backtracking': {results}, 'Look-ahead': {results}}}");
        let indented = one_line.replace('\'', "\"").replace(", ", ",\n  ");
        for text in [one_line, indented] {
            assert_reads(
                &text,
                &[
                    "Backtracking: backtracks | 1: A0 B1 C1 D0 | 2: A0 B2 C1 D0",
                    "Look-ahead: backtracks | 1: A0 B1 C1 D0 | 2: A0 B2 C1 D0",
                ],
            );
            let series = series_of(&text, 4);
            assert_eq!((series[0].list, series[1].list), (Some(0), Some(1)));
            let line = series[1].printouts[1].counts[0].line;
            assert!(text.lines().nth(line - 1).unwrap().contains("[0,"));
            assert!(line + 3 >= text.lines().count());
        }
    }
}
