//! `queens compare`

use std::fs;
use std::path::Path;

use queens::local::{LocalSearch, Puzzle, Queen};
use serde_json::{Value, json};

use crate::{json_lines, queens, queens_in};

const MIXED: &str = "compare -n 3..7 -a bt,hc,fc+random,mc --first each --seeds 3 --budget 40";

fn runs(arguments: &str) -> Vec<Value> {
    json_lines(&queens(&format!("{arguments} --format json")).ok())
}

/// CSV without its last field.
fn untimed(csv: &str) -> Vec<&str> {
    csv.lines()
        .map(|line| line.rsplit_once(',').unwrap().0)
        .collect()
}

fn files_in(folder: &Path) -> Vec<String> {
    let name =
        |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names = Vec::from_iter(fs::read_dir(folder).unwrap().map(name));
    names.sort();
    names
}

#[test]
fn systematic_runs_have_the_figures_of_solve() {
    for options in [
        "--first any",
        "--first 2 --limit 2 --backtracks all",
        "--given 3C --letters columns",
    ] {
        let options = format!("-n 7 -a all,fc+mrv+random --seed 9 {options}");
        let report = queens(&format!("solve {options} --summary --format json")).ok();
        let report: Value = serde_json::from_str(&report).unwrap();
        let runs = runs(&format!("compare {options} --seeds 1"));
        assert_eq!(runs.len(), 10);
        for (run, solved) in runs.iter().zip(report["runs"].as_array().unwrap()) {
            for key in ["algorithm", "found", "tried", "assignments", "checks"] {
                assert_eq!(run[key], solved[key], "{options}: {key}");
            }
            let by_row = solved["backtracks"].as_array().unwrap();
            assert_eq!(
                run["backtracks"],
                by_row.iter().filter_map(Value::as_u64).sum::<u64>()
            );
            assert_eq!(run["given"], report["given"]);
            let status = if solved["complete"] == true {
                "complete"
            } else {
                "limit"
            };
            assert_eq!(run["status"], status);
        }
    }
}

#[test]
fn local_runs_are_those_of_the_library_with_their_seeds() {
    let runs =
        runs("compare -n 6,40 -a mc,hc+sideways,sa --first 2 --seed 5 --seeds 4 --budget 900");
    assert_eq!(runs.len(), 24);
    for (run, seed) in runs.iter().zip((5..9).cycle()) {
        let side = run["size"].as_u64().unwrap() as usize;
        let puzzle = Puzzle::with_givens(side, [Queen::at(0, 1)]).unwrap();
        let strategy = run["algorithm"].as_str().unwrap().parse().unwrap();
        let mut search = LocalSearch::new(puzzle, strategy, seed).with_budget(900);
        search.run(u64::MAX);
        assert_eq!(run["seed"], seed);
        assert_eq!(run["steps"], search.steps());
        assert_eq!(run["status"], search.status().name());
        assert_eq!(run["found"], u64::from(search.h() == 0));
        assert_eq!(run["checks"], Value::Null);
    }
}

#[test]
fn the_lines_do_not_depend_on_the_threads() {
    let [one, four] =
        [1, 4].map(|threads| queens(&format!("{MIXED} --format csv --threads {threads}")).ok());
    assert_eq!(untimed(&one), untimed(&four));
    assert_eq!(one.lines().count(), 1 + (3 + 4 + 5 + 6 + 7) * (1 + 3 * 3));
}

#[test]
fn csv_and_json_agree() {
    let csv = queens(&format!("{MIXED} --format csv")).ok();
    let runs = runs(MIXED);
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(squares) => squares[0].as_str().unwrap().to_owned(),
        number => number.to_string(),
    };
    let keys = runs[0].as_object().unwrap().keys().cloned();
    let mut from_json = Vec::from_iter(keys).join(",") + "\n";
    assert_eq!(
        from_json,
        "size,given,algorithm,seed,status,found,steps,backtracks,assignments,tried,checks,seconds\n"
    );
    for run in &runs {
        from_json +=
            &(Vec::from_iter(run.as_object().unwrap().values().map(field)).join(",") + "\n");
    }
    assert_eq!(untimed(&csv), untimed(&from_json));
}

#[test]
fn a_run_that_ends_on_its_last_step_is_within_its_budget() {
    let ending = |budget| {
        let run = &runs(&format!("compare -a bt --limit 1 --budget {budget}"))[0];
        json!([run["status"], run["steps"], run["seed"]])
    };
    assert_eq!(ending(217), json!(["budget", 217, null]));
    assert_eq!(ending(218), json!(["limit", 218, null]));
}

#[test]
fn failed_runs_are_marked_in_every_table_and_chart() {
    let home = tempfile::tempdir().unwrap();
    let command = "compare -n 3,8 -a bt,hc,mc --limit 1 --budget 100 --format svg --out here";
    let text = queens_in(home.path(), command, "").ok();
    insta::assert_snapshot!("compare-marks", text);
    let file = |name: &str| fs::read_to_string(home.path().join("here").join(name)).unwrap();
    for (name, signs) in [
        ("effort.svg", [">*<", ">stuck<", "The budget is 100 steps"]),
        (
            "run-lengths.svg",
            ["% stuck", "% out of budget", "The budget is 100 steps"],
        ),
        ("report.md", ["* |", "stuck |", "> 100 |"]),
    ] {
        for sign in signs {
            assert!(file(name).contains(sign), "{name}: {sign}");
        }
    }
}

#[test]
fn tables_fit_the_page_however_many_strategies_there_are() {
    for boards in ["8", "7..9", "6 --first each"] {
        let strategies = "all+mrv+middle-out,hc+sideways+first-choice+restarts,sa";
        let text = queens(&format!(
            "compare -n {boards} -a {strategies} --budget 2000"
        ))
        .ok();
        assert!(text.contains("full-look-ahead") && text.contains("annealing"));
        assert!(text.lines().all(|line| line.len() <= 79), "{text}");
    }
}

#[test]
fn the_report_holds_the_command_that_makes_it_again() {
    let options = "-n 6..7,9 -a sa,fc+random --first each --given '3B' --letters columns --seeds 2 --seed 4 \
                   --limit 2 --budget 1e3 --schedule 2,0.9 --backtracks all --format csv,svg --out 'my runs'";
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let printed = queens_in(first.path(), &format!("compare {options}"), "").ok();
    let [one, other] = [&first, &second].map(|home| home.path().join("my runs"));
    let report = fs::read_to_string(one.join("report.md")).unwrap();
    let command = report
        .lines()
        .find_map(|line| line.strip_prefix("queens "))
        .unwrap();
    queens_in(second.path(), command, "").ok();

    assert_eq!(files_in(&one).len(), 8);
    for name in files_in(&one) {
        let [one, other] =
            [&one, &other].map(|folder| fs::read_to_string(folder.join(&name)).unwrap());
        if name == "runs.csv" {
            assert_eq!(one, printed);
            assert_eq!(untimed(&one), untimed(&other));
        } else {
            assert_eq!(one, other, "{name}");
            assert!(name == "report.md" || report.contains(&format!("]({name})")));
        }
    }
}

#[test]
fn only_force_replaces_an_earlier_experiment_and_it_spares_other_files() {
    let home = tempfile::tempdir().unwrap();
    let run =
        |options: &str| queens_in(home.path(), &format!("compare -n 5 --out . {options}"), "");
    run("-a mc --first each --format svg").ok();
    fs::write(home.path().join("mine.svg"), "").unwrap();
    run("").fails(1, "already holds effort.svg, first-queens-5.svg, report.md");
    assert!(run("--force").ok().contains("Removed"));
    assert_eq!(
        files_in(home.path()),
        ["effort.png", "mine.svg", "report.md", "runs.csv"]
    );
}

#[test]
fn what_cannot_be_run_is_refused_with_its_cause() {
    for (options, cause) in [
        ("-n 30..33 -a mc,bt", "`queens find -n 33`"),
        ("-n 1e7 -a mc", "up to a million queens"),
        ("-n 1..1e6 -a mc", "over 1,000 sizes"),
        ("-n 1,000 -a mc", "a comma separates two sizes"),
        ("-n 9..4", "`4..9`"),
        ("-n 0", "whole numbers from 1"),
        ("-n 4..", "whole numbers from 1"),
        ("-n 1..1000 -a mc,hc --seeds 1e6", "2,000,000,000 runs"),
        ("--seeds 0", "from 1 to 1,000,000"),
        ("-a mc --seed 18446744073709551615", "the last seed"),
        ("--budget 0", "1 or more"),
        ("-a magic", "full-look-ahead, min-conflicts"),
        ("-a mc+mrv", "min-conflicts has no `+"),
        ("-n 4..8 --first 5", "off a 4×4 board"),
        ("-n 40 -a mc --first each", "sizes up to 32"),
        ("-n 40 -a mc --first 35", "read as on a 32×32 board"),
        ("--first each --given 1A", "no square of the first row"),
        ("--format svg", "add `--out DIR`"),
        ("--format csv,json", "at most"),
    ] {
        queens(&format!("compare {options}")).fails(2, cause);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_runs() {
    use std::io::{BufRead, BufReader, Read};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let home = tempfile::tempdir().unwrap();
    // The last run would take longer than anybody has.
    let mut child = Command::new(crate::PROGRAM)
        .args("compare -n 5,6,32 -a bt --budget 1e18 --format csv,svg --out .".split(' '))
        .current_dir(home.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    let mut printed = String::new();
    for _ in 0..3 {
        out.read_line(&mut printed).unwrap();
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    out.read_to_string(&mut printed).unwrap();
    let ended = child.wait_with_output().unwrap();

    assert_eq!(ended.status.signal(), Some(Signal::INT.as_raw()));
    let file = |name| fs::read_to_string(home.path().join(name)).unwrap();
    assert_eq!(printed.lines().count(), 3);
    assert_eq!(file("runs.csv"), printed);
    let said = String::from_utf8(ended.stderr).unwrap().replace('\n', " ");
    for text in [said, file("report.md"), file("effort.svg")] {
        let missing = "2 of 3 runs finished. Runs are missing for backtracking at size 32.";
        assert!(text.contains(missing), "{text}");
    }
}
