//! `queens worksheet`: its answers, its variants and its files.

mod answers;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{json_lines, queens, queens_in};

const TOPICS: [&str; 5] = ["next", "prune", "revise", "jump", "count"];

/// The questions of each variant.
fn variants(flags: &str) -> Vec<Vec<Value>> {
    let lines = json_lines(&queens(&format!("worksheet {flags} --format json")).ok());
    let questions = |line: &Value| line["questions"].as_array().unwrap().clone();
    lines.iter().map(questions).collect()
}

/// The same for a question and its mirror image.
fn shape(question: &Value) -> String {
    let size = question["size"].as_u64().unwrap() as usize;
    let queens = answers::squares(question.get("queens").unwrap_or(&question["given"]));
    let image = |is_mirrored: bool| -> BTreeSet<_> {
        let column = |index: usize| if is_mirrored { size - 1 - index } else { index };
        let placed = queens
            .iter()
            .map(|queen| (queen.row.index(), column(queen.column.index())));
        placed.collect()
    };
    format!(
        "{} {size} {:?}",
        question["topic"],
        image(false).min(image(true))
    )
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let file = |entry: fs::DirEntry| {
        (
            entry.file_name().into_string().unwrap(),
            fs::read_to_string(entry.path()).unwrap(),
        )
    };
    entries.map(file).collect()
}

#[test]
fn thirty_variants_share_no_question_and_are_about_equally_hard() {
    let alone = TOPICS.map(|topic| format!("--topic {topic}"));
    for flags in alone.iter().map(String::as_str).chain(["", "-n 12"]) {
        let variants = variants(&format!("{flags} --variants 30 --seed 5"));
        let shapes: BTreeSet<String> = variants.iter().flatten().map(shape).collect();
        assert_eq!(shapes.len(), 30 * 5, "{flags}");
        for questions in &variants {
            for (own, first) in questions.iter().zip(&variants[0]) {
                for key in ["topic", "size", "algorithm"] {
                    assert_eq!(own[key], first[key], "{flags}");
                }
            }
        }
        let effort = |question: &Value| question["effort"].as_u64().unwrap();
        let totals = variants
            .iter()
            .map(|questions| questions.iter().map(effort).sum::<u64>());
        let easiest = totals.clone().min().unwrap();
        assert!(totals.max().unwrap() * 100 <= easiest * 120, "{flags}");
    }
}

#[test]
fn the_usual_sheet_has_every_topic() {
    let topics: Vec<Value> = variants("--seed 1")[0]
        .iter()
        .map(|question| question["topic"].clone())
        .collect();
    assert_eq!(topics, TOPICS);
}

#[test]
fn a_shortage_writes_nothing_and_names_what_works() {
    let home = tempfile::tempdir().unwrap();
    let asked = "--topic count -n 6 --seed 2";
    let refusal = queens_in(
        home.path(),
        &format!("worksheet {asked} --variants 30 --out a/b"),
        "",
    );
    refusal.fails(2, "there are only ");
    assert!(files(home.path()).is_empty());

    let most = refusal.err.split("`--variants ").nth(1).unwrap();
    let most: usize = most.split('`').next().unwrap().parse().unwrap();
    assert!(refusal.err.contains(&format!("only {most} variants")));
    queens(&format!("worksheet {asked} --variants {}", most + 1)).fails(2, "there are only ");
    let larger = refusal
        .err
        .split('`')
        .find(|flag| flag.starts_with("-n "))
        .unwrap();
    assert_eq!(
        variants(&format!("--topic count {larger} --seed 2 --variants 30")).len(),
        30
    );

    // So few questions have to be shared, but never under one number or on one sheet.
    let sheets: Vec<Vec<String>> = (variants(&format!("{asked} --variants {most}")).iter())
        .map(|questions| questions.iter().map(shape).collect())
        .collect();
    let as_sets: BTreeSet<BTreeSet<_>> = sheets.iter().map(BTreeSet::from_iter).collect();
    assert_eq!(as_sets.len(), most);
    assert!(as_sets.iter().all(|sheet| sheet.len() == 5));
    for number in 0..5 {
        let shapes: BTreeSet<_> = sheets.iter().map(|sheet| &sheet[number]).collect();
        assert_eq!(shapes.len(), most);
    }
}

#[test]
fn what_cannot_be_set_is_refused() {
    for (flags, cause) in [
        ("--topic jump -a fc", "never jumps"),
        ("-n 3", "no exercises on a 3×3 board"),
        (
            "-n 4 --topic prune --questions 9",
            "too few different questions",
        ),
        ("--variants 0", "--variants"),
        ("--questions 21", "--questions"),
        ("--key --out a", "--out"),
    ] {
        queens(&format!("worksheet {flags}")).fails(2, cause);
    }
}

#[test]
fn a_refusal_suggests_no_fewer_questions_than_topics() {
    let output = queens("worksheet -n 5 --topic next,count --questions 2 --variants 10 --seed 1");
    assert_eq!(output.status, 2);
    assert!(!output.err.contains("--questions 1"), "{output:?}");
}

#[test]
fn the_keys_command_makes_the_same_bytes_again() {
    for (format, key) in [
        ("html", "key.html"),
        ("latex", "key.tex"),
        ("text", "key.txt"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let flags = "--variants 3 --topic prune,count -a fc+mrv --letters columns --backtracks all";
        let run = |command: &str, folder: &str| {
            queens_in(
                home.path(),
                &format!("{command} --format {format} --out {folder}"),
                "",
            )
            .ok();
            files(&home.path().join(folder))
        };
        let first = run(&format!("worksheet {flags}"), "first");
        let command = first[key].split("queens worksheet --").nth(1).unwrap();
        let command = command.split(['<', '}', '\n']).next().unwrap();
        assert_eq!(first.len(), 5);
        assert!(
            first == run(&format!("worksheet --{command}"), "second"),
            "{command}"
        );
    }
}

#[test]
fn a_drawn_seed_is_shown_apart_from_the_sheets() {
    let output = queens("worksheet");
    let command = output
        .err
        .lines()
        .last()
        .unwrap()
        .strip_prefix("queens")
        .unwrap();
    assert_eq!(queens(command).ok(), output.out);
    assert_ne!(variants("--seed 1")[0], variants("--seed 2")[0]);
}

#[test]
fn a_sheet_gives_nothing_away() {
    let seed = "987654321";
    // What only answers say, and the colour that highlights them.
    let telltales = [
        seed,
        "the answer",
        " gets a queen:",
        " is taken back:",
        "pruned.",
        "Domains left",
        "removes ",
        "in any order",
        "It jumps back",
        "That is a solution",
        "It is a backtrack",
        "ffedb3",
    ];
    for format in ["html", "latex", "text"] {
        let command =
            format!("worksheet --variants 12 --questions 10 --seed {seed} --format {format}");
        let sheets = queens(&command).ok().to_lowercase();
        let key = queens(&format!("{command} --key")).ok().to_lowercase();
        for telltale in telltales.map(str::to_lowercase) {
            assert!(!sheets.contains(&telltale), "{format}: {telltale}");
            assert!(
                format == "text" || key.contains(&telltale),
                "{format}: {telltale}"
            );
        }
        assert_eq!(
            sheets.matches("://").count(),
            sheets.matches("xmlns=").count()
        );
    }
}

#[test]
fn a_sheets_board_is_the_one_before_the_answer() {
    for topic in ["prune", "revise"] {
        let flags = format!("--topic {topic} --questions 1 --variants 10 --seed 4");
        let sheets = queens(&format!("worksheet {flags}")).ok();
        for (sheet, questions) in sheets.split("====\n").zip(variants(&flags)) {
            let board = sheet
                .lines()
                .skip_while(|line| !line.contains(" 1  2  3 "))
                .skip(1);
            let board: Vec<&str> = board.collect();
            for square in answers::squares(&questions[0]["answer"]["removed"]) {
                let symbol = board[square.row.index()]
                    .chars()
                    .nth(7 + 3 * square.column.index());
                assert_eq!(symbol, Some('.'), "{sheet}");
            }
        }
    }
}

#[test]
fn only_force_replaces_a_set_and_it_spares_other_files() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("set");
    let run = |flags: &str| queens_in(home.path(), &format!("worksheet --out set {flags}"), "");
    run("--variants 3 --seed 1").ok();
    fs::write(folder.join("sheet-09.html"), "my own").unwrap();
    fs::copy(folder.join("sheet-01.html"), folder.join("kept.html")).unwrap();
    let before = files(&folder);
    run("--variants 2 --seed 2").fails(1, "key.html, sheet-01.html, sheet-02.html, sheet-03.html:");
    assert!(files(&folder) == before);

    let said = run("--variants 2 --seed 2 --force").ok();
    assert!(said.contains("Removed 1 sheet of the earlier set: sheet-03.html"));
    let after = files(&folder);
    assert_eq!(
        Vec::from_iter(after.keys()),
        [
            "all-sheets.html",
            "kept.html",
            "key.html",
            "sheet-01.html",
            "sheet-02.html",
            "sheet-09.html"
        ]
    );
    assert_eq!(after["sheet-09.html"], "my own");
    assert!(after["sheet-01.html"] != before["sheet-01.html"]);

    run("--seed 2 --format json").fails(1, "already holds all-sheets.html, key.html");
    run("--seed 2 --format json --force").ok();
    assert!(!folder.join("key.html").exists());
    assert_eq!(
        files(&folder)["key.jsonl"],
        queens("worksheet --seed 2 --format json").ok()
    );
    fs::create_dir(folder.join("key.tex")).unwrap();
    run("--format latex --force").fails(1, "is a folder");
    assert!(!folder.join("sheet-01.tex").exists());
    queens_in(&folder, "worksheet --out kept.html", "").fails(1, "it is a file");
}

/// A lecturer reprints a key from its seed, so this snapshot must never change.
#[test]
fn a_seed_deals_the_same_questions_in_every_release() {
    let mut lines = Vec::new();
    for flags in [
        "--seed 7 --variants 3",
        "--seed 1 --topic prune,count -n 7 -a fc+mrv --variants 2",
    ] {
        lines.push(flags.to_owned());
        for question in variants(flags).iter().flatten() {
            let fields = ["topic", "size", "algorithm", "given", "step", "revisions"];
            lines.push(fields.map(|key| question[key].to_string()).join(" "));
        }
    }
    insta::assert_snapshot!("dealt", lines.join("\n"));
}

#[test]
fn no_board_shows_the_solution_that_another_question_asks_for() {
    // As first dealt, the last of these variants has such a board.
    for sheet in variants("--variants 10 --questions 10 --seed 11") {
        for count in sheet.iter().filter(|question| question["topic"] == "count") {
            let columns = count["answer"]["columns"].as_array().unwrap();
            for other in sheet.iter().filter(|other| other["size"] == count["size"]) {
                let shown = answers::squares(other.get("queens").unwrap_or(&other["given"]));
                let is_part = shown
                    .iter()
                    .all(|queen| columns[queen.row.index()] == queen.column.index() + 1);
                assert!(!is_part || shown.len() + 1 < columns.len(), "{other}");
            }
        }
    }
}

#[test]
fn a_hopeless_request_is_refused_without_dealing_on_larger_boards() {
    let refusal = queens("worksheet --variants 500 --questions 20 -n 4");
    refusal.fails(2, "leave out `-n`");
    assert!(!refusal.err.contains("`-n "));
}

#[test]
fn a_sheet_repeats_its_name_line_on_every_page() {
    let html = queens("worksheet --format html").ok();
    assert!(
        html.contains(".name { display: table-header-group;") && html.contains("class=\"name\"")
    );
    let latex = queens("worksheet --format latex").ok();
    assert!(
        latex.contains(r"\@oddhead{\ifnum\value{page}>1 \nameline") && latex.contains("\n\\sheet{")
    );
}
