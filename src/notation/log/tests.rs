use queens::board::{Letters, Problem, Size, Square};

use super::read;

fn from_2a() -> Problem {
    Problem::with_givens(Size::new(6).unwrap(), [Square::at(0, 1)]).unwrap()
}

/// The placements of a log whose lines are parted by `;`, or why it is refused.
fn moves(log: &str) -> String {
    match read(&log.replace(';', "\n"), &from_2a(), Letters::Rows) {
        Ok(logs) => Letters::Rows.squares(logs[0].placements.iter().map(|entry| entry.square)),
        Err(error) => error.to_string(),
    }
}

#[test]
fn one_search_reads_the_same_in_every_style() {
    let logs = [
        "[1];[1, 3];[1, 3, 0];[1, 3, 5]",
        "[];[2];[2,4];[2,4,1];[2,4];[2,4,6]",
        "1 3;1 3 0;1 3 5",
        "[1, 3];[[0, 5], [2]];[1, 3, 0];[];[1, 3, 5]",
        "[3];[3, 0];[3, 5]",
        "depth 1: [1, 3, None, None, None, None];depth 2: [1, 3, 0, None, None, None];\
         domains: [0, 5];depth 2: [1, 3, 5, None, None, None]",
        "2 0 0 0 0 0;2 4 0 0 0 0;2 4 1 0 0 0;2 4 6 0 0 0",
        "{0: 1};{0: 1, 1: 3};{0: 1, 1: 3, 2: 0};{0: 1, 1: 3, 2: 5}",
        "{'A': 2, 'B': 4};{'A': 2, 'B': 4, 'C': 1};{'A': 2, 'B': 4, 'C': 6}",
        "[(0, 1)];[(0, 1), (1, 3)];[(0, 1), (1, 3), (2, 0)];[(0, 1), (1, 3), (2, 5)]",
        "(0,1);(0,1) (1,3);(0,1) (1,3) (2,0);(0,1) (1,3) (2,5)",
        "2A;2A 4B;2A 4B 1C;2A 4B 6C",
        "First queen: 2A;place 4B;  place 1C;  remove 1C;  place 6C;Backtracks: 1",
        "row 1 col 3;row 2 col 0;backtrack row 2 col 0;row 2 col 5",
        "Placing queen at (2, 1);Placing queen at (4, 2);Placing queen at (1, 3);\
         Placing queen at (6, 3)",
        "Queen 1 -> column 1;Queen 2 -> column 3;Queen 3 -> column 0;Queen 3 -> column 5",
        "place 2A;used: {1};place 4B;used: {1, 3};place 1C;used: {0, 1, 3};place 6C;used: {1, 3, 5}",
        "try [1];try [1, 3];try [1, 3, 0];try [1, 3, 5]",
        "Q1 = 2;Q2 = 4;Q3 = 1;Q3 = 6",
        "board[1] = 3;board[2] = 0;board[2] = 5",
        "+ 4B;+ 1C;- 1C;+ 6C",
        "r1c3;r2c0;- r2c0;r2c5",
        "solve([1]);solve([1, 3]);solve([1, 3, 0]);solve([1, 3, 5])",
        "Enter a column (1-6): place 4B;place 1C;place 6C",
        "enter row 1 col 3: ok;enter row 2 col 0: ok;enter row 2 col 5: ok",
        "try r=1 c=2: not safe;try r=1 c=3: ok;try r=2 c=0: ok;try r=2 c=5: ok",
        "Trying to place 3B;Trying to place 4B;Placed 4B;Placed 1C;Cannot place 2C;Placed 6C",
        "Trying to assign 3B;Trying to assign 4B;Assigned 4B;Assigned 1C;Took back 1C;Assigned 6C",
        "try 1B;try 2B;try 3B;try 4B;try 1C;try 2C;try 3C;try 4C;try 5C;try 6C",
    ];
    for log in logs {
        assert_eq!(moves(log), "4B 1C 6C", "{log}");
    }
}

#[test]
fn the_base_is_not_chosen_to_make_a_log_right() {
    // From 1, this would be the right start. But it has a 0.
    assert_eq!(
        moves("[2];[2, 4];[2, 4, 1];[2, 4, 1, 3];[2, 4, 1, 3, 0];[2, 0]"),
        "3A 5B 2C 4D 1E 1B"
    );
}

#[test]
fn what_cannot_be_read_for_sure_is_refused() {
    let stale = "[1,3,-1,-1,-1,-1];[1,3,0,-1,-1,-1];[1,3,0,2,-1,-1];[1,3,0,2,4,-1];\
                 [1,3,5,2,4,-1];[1,3,5,0,4,-1];[1,4,5,0,4,-1]";
    let refusals = [
        ("", "no moves could be read"),
        ("\u{1b}[2J", r"`\u{1b}[2J`"),
        ("2 4 6 1 3 5;3 6 2 5 1 4", "no moves could be read"),
        (
            "2A 4B 6C 1D 3E 5F;3A 6B 2C 5D 1E 4F;4A 1B 5C 2D 6E 3F",
            "no moves could be read",
        ),
        ("place 4B;place 9C", "line 2 has a queen off the 6×6 board"),
        (stale, "keep queens that were taken back"),
    ];
    for (log, reason) in refusals {
        assert!(moves(log).contains(reason), "{log}: {}", moves(log));
    }
}
