//! `queens free-play`.

use crate::pty::Terminal;
use crate::queens;

#[test]
fn a_student_follows_the_hints_to_a_solution() {
    let mut terminal = Terminal::run("free-play -n 4 --first 2A -a mac");
    terminal.sees("Free play · 4×4 · arc consistency");
    for square in ["4B", "1C", "3D"] {
        terminal.types("i").sees("This board can be completed");
        terminal.types("i").sees(&format!("{square} works"));
        terminal.types(" ");
    }
    terminal.sees("Solved after 0 backtracks, with arc consistency and 6 hints.");
    assert_eq!(terminal.types("q").status(), Some(0));
    assert!(terminal.is_restored());
}

#[test]
fn what_free_play_cannot_do_is_refused_with_the_cause() {
    for algorithm in ["backjumping", "fc+mrv", "bt,mac", "magic"] {
        queens(&format!("free-play -a {algorithm}")).fails(
            2,
            "`backtracking` (no pruning), `forward-checking` and `look-ahead`",
        );
    }
    queens("free-play --given '1A 2B'").fails(2, "1A and 2B attack each other");
    queens("free-play").fails(2, "needs a terminal");
}
