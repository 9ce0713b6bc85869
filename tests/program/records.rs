//! Results that a program prints as data: JSON, and the dictionaries and tuples of Python.

use serde_json::{Value, json};

use crate::layouts::{FROM_ZERO, result_from_1a};
use crate::misread::{Record, right_records};
use crate::{json_lines, piped};

const TOTALS: [u32; 4] = [105, 132, 151, 163];

fn boards() -> [Vec<usize>; 4] {
    FROM_ZERO.map(|board| serde_json::from_str(board).unwrap())
}

/// Each solution with its squares written by `square`, between `open` and `close`.
fn written(open: &str, square: fn(usize, usize) -> String, close: &str) -> [String; 4] {
    boards().map(|board| {
        let squares = board.iter().enumerate().map(|(row, &it)| square(row, it));
        format!("{open}{}{close}", Vec::from_iter(squares).join(", "))
    })
}

#[test]
fn the_row_of_a_pair_is_the_number_that_runs_in_order() {
    for lines in [
        written("[", |r, c| format!("{{'col': {c}, 'row': {r}}}"), "]"),
        written("[", |r, c| format!("{{'x': {c}, 'y': {r}}}"), "]"),
        written("[", |r, c| format!("Point[x={c},y={r}]"), "]"),
        written("", |r, c| format!("y {r} x {c}"), ""),
        written("", |r, c| format!("[{r}][{c}]"), "").map(|it| it.replace(',', "")),
    ] {
        assert_eq!(result_from_1a(&lines.join("\n")), "right", "{lines:?}");
    }
}

#[test]
fn a_dictionary_may_hold_tuples_and_have_numbers_for_keys() {
    for boards in [
        written("{", |r, c| format!("{r}: {c}"), "}"),
        written("[", |r, c| format!("({r}, {c})"), "]"),
    ] {
        let records = boards.iter().zip(TOTALS);
        let records = records.map(|(it, n)| format!("{{'board': {it}, 'backtracks': {n}}}"));
        let records = Vec::from_iter(records).join(", ");
        let text = format!("{{'backtracking': [{records}], 'done': True}}");
        assert_eq!(result_from_1a(&text), "right", "{text}");
        assert_eq!(result_from_1a(&text.replace("151", "150")), "wrong");
    }
}

#[test]
fn indented_json_reads_like_json_on_one_line() {
    let forms: [fn(&[usize]) -> Value; 3] = [
        |board| json!(Vec::from_iter(board.iter().enumerate())),
        |board| json!(Vec::from_iter(board.iter().map(|&it| matrix_row(it)))),
        |board| json!(String::from_iter(board.iter().map(|it| format!("{it} ")))),
    ];
    for form in forms {
        let record = |(board, n): (&Vec<_>, _)| json!({"backtracks": n, "board": form(board)});
        let records = Vec::from_iter(boards().iter().zip(TOTALS).map(record));
        let text = format!("{:#}", json!({"backtracking": records}));
        let marked = piped(&text, "mark --first 1A --backtracks failed --format json");
        let line = &json_lines(&marked.out)[0];
        assert_eq!(line["result"], "right", "{text}");
        assert_eq!(line["series"][0]["line"], 4, "{text}");
    }
    let matrix = json!(Vec::from_iter(boards()[0].iter().map(|&it| matrix_row(it))));
    let text = format!("{matrix:#}").replace("  ", "    ");
    assert!(piped(&text, "check").ok().contains("A solution."));
}

fn matrix_row(column: usize) -> Vec<u8> {
    (0..8).map(|it| u8::from(it == column)).collect()
}

#[test]
fn a_counter_keeps_its_label() {
    let rows = "'E': 35, 'F': 26, 'D': 21, 'G': 11, 'C': 10, 'B': 2";
    let text = format!("{}\nBacktracks: Counter({{{rows}}})", FROM_ZERO[0]);
    let told = piped(&text, "mark --first 1A --limit 1 --per-row").ok();
    assert!(told.contains("`right`"), "{told}");
}

#[test]
fn counts_may_be_in_a_wrapped_map_or_follow_a_matrix() {
    let result = |text: &str| {
        let command = "mark --first 1A -a bt --backtracks failed --format json";
        json_lines(&piped(text, command).out)[0]["result"].clone()
    };
    let matrix = |columns: &[u64]| {
        let row = |&column: &u64| {
            format!(
                "{:?}",
                [1, 2, 3, 4, 5, 6, 7, 8].map(|it| u8::from(it == column))
            )
        };
        format!(
            "array([{}])",
            Vec::from_iter(columns.iter().map(row)).join(",\n       ")
        )
    };
    let map = |counts: &[u64], joint: &str, between: &str| {
        let entry = |(row, count)| format!("{row}{joint}{count}");
        format!(
            "{{{}}}",
            Vec::from_iter(counts.iter().enumerate().map(entry)).join(between)
        )
    };
    let records = &right_records()[0];
    let styles: [&dyn Fn(&Record) -> String; 4] = [
        &|it| {
            format!(
                "{:?}\nBacktracks: {}\n",
                it.columns,
                map(&it.backtracks, ": ", ",\n ")
            )
        },
        &|it| {
            format!(
                "{:?}\nBacktracks: Map(8) {}\n",
                it.columns,
                map(&it.backtracks, " => ", ", ")
            )
        },
        &|it| {
            format!(
                "({}, {})\n",
                matrix(&it.columns),
                map(&it.backtracks, ": ", ", ")
            )
        },
        &|it| {
            format!(
                "({}, {})\n",
                matrix(&it.columns),
                it.backtracks.iter().sum::<u64>()
            )
        },
    ];
    for style in styles {
        let text = String::from_iter(records.iter().map(style));
        assert_eq!(result(&text), "right", "{text}");
    }
}
