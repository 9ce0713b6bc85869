use std::fs;

use serde_json::{Value, json};

use crate::{json_lines, piped, queens, queens_in, read};

fn has(actual: &Value, wanted: &Value) -> bool {
    wanted
        .as_object()
        .unwrap()
        .iter()
        .all(|(key, value)| actual[key] == *value)
}

#[test]
fn the_sample_hand_ins_get_their_diagnoses() {
    for case in json_lines(&read("hand-ins/cases.jsonl")) {
        let file = case["file"].as_str().unwrap();
        let words = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word.as_str().unwrap());
        let output = queens(&format!(
            "mark hand-ins/{file} {} --format json",
            words.collect::<Vec<_>>().join(" ")
        ));
        let [line] = &json_lines(&output.out)[..] else {
            panic!("{file}: {output:?}")
        };
        let series = line["series"].as_array().unwrap();
        assert_eq!(line["answer"]["correct"], case["correct"], "{file}");
        assert_eq!(line["trace"], case["trace"], "{file}");
        assert_eq!(line["faults"][0], case["fault"], "{file}");
        for way in case["matches"].as_array().into_iter().flatten() {
            let mut matches = series
                .iter()
                .flat_map(|series| series["matches"].as_array().unwrap());
            assert!(
                matches.any(|found| has(found, way)),
                "{file}: {way} in {line}"
            );
        }
        let difference = series
            .iter()
            .map(|series| &series["first_difference"])
            .find(|found| !found.is_null());
        assert_eq!(difference, case.get("first_difference"), "{file}");
    }
}

#[test]
fn our_own_text_is_read_in_its_earlier_words_too() {
    const PROBLEM: &str = "-n 6 --first 2A";
    for (file, command, readers) in [
        ("solve.txt", "solve", &["check", "mark"][..]),
        ("trace.txt", "trace -a fc-cbj", &["mark --trace"]),
        ("trace-full.txt", "trace -a mac --full", &["mark --trace"]),
    ] {
        let earlier = read(format!("earlier-words/{file}"));
        let present = queens(&format!("{command} {PROBLEM}")).ok();
        for reader in readers {
            let verdict = |text| piped(text, &format!("{reader} {PROBLEM}")).ok();
            assert_eq!(verdict(&earlier), verdict(&present), "{reader} {file}");
        }
    }
}

#[test]
fn the_status_says_whether_all_is_as_asked() {
    for (arguments, status) in [
        ("right.txt --first 1A", 0),
        ("right.txt --first 1A -a bt,mac --backtracks failed", 0),
        ("right.txt --first 1A --backtracks classic", 1),
        ("right.txt --first 1A -a bt,fc", 1),
        ("right.txt --first 2A", 1),
        ("one-count-wrong.txt --first 1A", 1),
        ("dead-ends.txt --first 1A", 1),
        ("counts-beside.txt --first 2A -a mac --backtracks all", 0),
        ("counts-beside.txt --first 2A -a bt", 1),
        ("nowhere.txt --first 1A", 1),
    ] {
        assert_eq!(
            queens(&format!("mark hand-ins/{arguments}")).status,
            status,
            "{arguments}"
        );
    }
    let classic = queens("solve --first 1A --backtracks classic --format csv").ok();
    assert_eq!(
        piped(&classic, "mark --first 1A --backtracks failed").status,
        1
    );
    let solutions = queens("list --first 1A").ok();
    assert!(
        piped(&solutions, "mark --first 1A")
            .ok()
            .contains("No counts were recognised")
    );
    assert_eq!(piped(&solutions, "mark --first 1A -a bt").status, 1);
    assert!(
        queens("mark hand-ins/right.txt")
            .ok()
            .starts_with("It shows 4 solutions")
    );
}

#[test]
fn diagnoses_read_well() {
    let arguments = [
        "look-ahead-is-only-forward-checking.txt --first 2A",
        "dead-ends.txt --first 1A",
        "one-count-wrong.txt --first 1A",
        "rejected-squares.txt --first 1A",
        "diagonal-unchecked.txt --first 2A",
        "trace-skips-a-square.txt -n 6 --first 2A --trace",
    ];
    let told = arguments.map(|arguments| {
        format!(
            "$ {arguments}\n{}",
            queens(&format!("mark hand-ins/{arguments}")).out
        )
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn the_program_s_own_reports_are_right_until_a_count_is_changed() {
    let home = tempfile::tempdir().unwrap();
    queens_in(home.path(), "plot --first 1A --format svg --out .", "").ok();
    let files =
        ["report.md", "report.html", "backtracks.csv"].map(|name| read(home.path().join(name)));
    let formats = [
        "",
        "--format markdown",
        "--format csv",
        "--format json",
        "--since-previous",
        "-a all --backtracks classic",
        "-a fc+mrv,bt+right-left,bt",
    ];
    let reports = formats.map(|format| queens(&format!("solve --first 1A {format}")).ok());
    for report in reports.iter().chain(&files) {
        piped(report, "mark --first 1A").ok();
        if files.contains(report) {
            piped(report, "mark --first 1A -a bt,mac --backtracks failed").ok();
        }
        // Backtracking's count in row E at the first solution.
        let at = ["  35 ", "  35\n", " 35 |", ",35,", ">35</td"]
            .iter()
            .find_map(|count| report.find(count))
            .unwrap();
        let changed = format!(
            "{}{}",
            &report[..at],
            report[at..].replacen("35", "9999", 1)
        );
        let output = piped(&changed, "mark --first 1A");
        assert!(
            output.status == 1 && output.out.contains("9,999"),
            "{changed}\n{output:?}"
        );
    }
}

#[test]
fn a_folder_gets_a_gradebook_whatever_is_in_it() {
    let home = tempfile::tempdir().unwrap();
    let right = read("hand-ins/right.txt");
    let mut files = vec![
        ("=SUM(A1).txt", right.clone().into_bytes()),
        ("a, b.txt", read("hand-ins/dead-ends.txt").into_bytes()),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0\xff".to_vec()),
        (".hidden", Vec::new()),
    ];
    if cfg!(unix) {
        files.push((
            "red\x1b[31m.txt",
            right
                .replace("Look-ahead", "Look-ahead \x1b[2J")
                .into_bytes(),
        ));
    }
    for (name, content) in &files {
        fs::write(home.path().join(name), content).unwrap();
    }
    let mark =
        |arguments: &str| queens_in(home.path(), &format!("mark {arguments} --first 1A"), "");
    let text = mark(".");
    assert!(
        text.status == 1 && text.out.contains(" right, 1 wrong and 1 unreadable"),
        "{text:?}"
    );
    assert!(!text.out.contains('\x1b'));
    let lines = json_lines(&mark(". --format json").out);
    assert_eq!(lines.len(), files.len() - 1);
    assert_eq!(
        (&lines[2]["result"], &lines[2]["answer"]),
        (&json!("unreadable"), &Value::Null)
    );

    let csv = mark("=SUM(A1).txt 'a, b.txt' --format csv").out;
    assert!(
        csv.contains("\n'=SUM(A1).txt,right,4 of 4,") && csv.contains("\n\"a, b.txt\",wrong,"),
        "{csv}"
    );
}

#[test]
fn on_a_large_board_it_says_what_it_left_out() {
    let solution = queens("solve -n 30 --first 1A -a fc+mrv --limit 1 --format csv").ok();
    let squares = solution.lines().nth(1).unwrap().rsplit(',').next().unwrap();
    let output = piped(
        &format!("{squares}\nTotal backtracks: 123456789\n"),
        "mark -n 30 --first 1A",
    );
    assert!(
        output
            .out
            .replace('\n', " ")
            .contains("takes too long on this board"),
        "{output:?}"
    );
}

#[test]
fn a_slip_beside_right_answers_gets_its_own_remark() {
    let right = read("hand-ins/right.txt");
    let (backtracking, _) = right.split_once("Look-ahead").unwrap();
    let copied = backtracking.replace("Chronological backtracking", "Look-ahead");
    let carried_over = right.replace(" 0 0 0 0\n", " 55 45 15 0\n");
    let ran_out = "Look-ahead\n\
        1A 5B 8C 6D 3E 7F 2G 4H backtracks: 0 0 2 0 0 0 0 0\n\
        1A 6B 8C 3D 7E 4F 2G 5H backtracks: 0 0 3 1 1 1 1 1\n\
        1A 7B 4C 6D 8E 2F 5G 3H backtracks: 0 0 4 2 2 2 2 2\n\
        1A 7B 5C 8D 2E 4F 6G 3H backtracks: 0 0 4 3 3 3 3 3\n";
    let headed = right.replace("Solution", "With the first queen on 1A:\nSolution");
    for (text, remark) in [
        (
            format!("{backtracking}Look-ahead\nFound 0 solutions\n"),
            "wrong,4 of 4,finds-none",
        ),
        (
            format!("{copied}Total backtracks: 199\n"),
            "wrong,4 of 4,counts meant for look-ahead are those of backtracking",
        ),
        (carried_over, "wrong,4 of 4,counts are 115 too high"),
        (
            ran_out.into(),
            "wrong,4 of 4,counts rows that ran out of squares",
        ),
        (
            headed,
            "right,4 of 4,right counts for backtracking and look-ahead",
        ),
    ] {
        let line = piped(&text, "mark --first 1A --format csv").out;
        assert!(line.contains(&format!("{remark},")), "{remark} in {line}");
    }
}
