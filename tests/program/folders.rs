//! `queens mark` on a class in which each student has a folder.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{json_lines, queens, queens_in, read};

fn class_of(files: &[(&str, &[u8])]) -> TempDir {
    let class = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = class.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    class
}

fn mark(class: &TempDir, options: &str) -> String {
    queens_in(class.path(), &format!("mark . --first 1A {options}"), "").out
}

fn results(class: &TempDir, options: &str) -> Vec<Value> {
    let lines = json_lines(&mark(class, &format!("{options} --format json")));
    lines.iter().map(|line| line["result"].clone()).collect()
}

const WRONG_BOARD: &[u8] = b"board = [1, 2, 3, 4, 5, 6, 7, 8]\n";

#[test]
fn a_student_s_outputs_are_one_hand_in_and_nothing_else_counts() {
    let right = read("hand-ins/right.txt");
    let (first, second) = right.split_at(right.find("Look-ahead").unwrap());
    let class = class_of(&[
        ("ann/first.txt", first.as_bytes()),
        ("ann/runs/later/second.log", second.as_bytes()),
        ("ann/src/Queens.JAVA", WRONG_BOARD),
        ("ann/README.md", WRONG_BOARD),
        ("ann/.git/config", WRONG_BOARD),
        ("ann/board.svg", WRONG_BOARD),
        ("ann/run", b"#!/bin/sh\necho 1 2 3 4 5 6 7 8\n"),
        ("ann/a.out", b"\x7fELF\x02\x01\x01\0\0"),
        ("bob/output.txt", WRONG_BOARD),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", class.path().join("ann/runs/up")).unwrap();
    assert_eq!(results(&class, "-a bt,mac"), ["right", "wrong"]);
}

#[test]
fn our_own_reports_are_read_in_a_student_s_folder() {
    let json = queens("solve --first 1A --format json").ok();
    let class = class_of(&[("ann/run.txt", json.as_bytes()), ("bob/a.py", WRONG_BOARD)]);
    queens_in(class.path(), "plot --first 1A --format svg --out bob/x", "").ok();
    assert_eq!(results(&class, "-a bt,mac"), ["right", "right"]);
}

#[test]
fn what_has_no_output_is_listed_with_the_reason() {
    let class = class_of(&[
        ("ann/queens.py", WRONG_BOARD),
        ("bob/board.png", b"\x89PNG"),
        ("cy;d.py", WRONG_BOARD),
    ]);
    let csv = mark(&class, "--format csv");
    let lines: Vec<_> = csv.lines().skip(1).collect();
    assert!(lines[0].contains("source code, but no output"), "{csv}");
    assert!(lines[1].contains("the folder has no output"), "{csv}");
    assert!(lines[2].contains("source code, not output"), "{csv}");
    assert!(lines[2].contains("cy;d.py\","), "{csv}");
    assert!(!results(&class, "").contains(&"wrong".into()));
}

#[test]
fn a_student_s_folder_can_be_marked_alone() {
    let right = read("hand-ins/right.txt");
    let (first, second) = right.split_at(right.find("Look-ahead").unwrap());
    let folder = class_of(&[
        ("out_bt.txt", first.as_bytes()),
        ("lookahead.txt", second.as_bytes()),
        ("queens.py", WRONG_BOARD),
        ("requirements.txt", b"numpy==2.1.3"),
    ]);
    assert_eq!(results(&folder, "-a bt,mac"), ["right"]);
    assert!(mark(&folder, "").starts_with("The solutions are right"));
    assert!(mark(&folder, "").contains("lookahead.txt starts on line 2"));
}

#[test]
fn an_empty_file_of_one_search_is_noticed() {
    let boards = queens("list --first 1A").ok();
    let class = class_of(&[
        ("ann/backtracking.txt", boards.as_bytes()),
        ("ann/lookahead.txt", b""),
        ("bob/backtracking.txt", boards.as_bytes()),
        ("bob/errors.txt", b""),
        ("cy/lookahead.txt", b""),
    ]);
    assert_eq!(results(&class, ""), ["undecided", "right", "unreadable"]);
}
