//! `queens practice`.

use crate::pty::Terminal;
use crate::queens;

#[test]
fn quitting_gives_the_score_and_the_command_that_replays_the_round() {
    let mut terminal = Terminal::run("practice --topic JUMP -n 7 --seed 5");
    terminal.sees("question 1 of 10").types("  ");
    terminal.sees("Not that one.");
    assert_eq!(terminal.types("q").status(), Some(0));
    assert!(terminal.is_restored());
    terminal.sees("Right at the first try: 0 of 1.");
    terminal.sees("queens practice --topic jump -n 7 --seed 5");
}

#[test]
fn a_topic_that_does_not_fit_names_what_does() {
    queens("practice --topic prune -a bt").fails(2, "prunes nothing: try `-a forward-checking`");
    queens("practice --topic revise -a fc").fails(2, "try `-a look-ahead`");
    queens("practice --topic jump -n 4").fails(2, "on a 4×4 board: try `-n ");
    queens("practice -n 20").fails(2, "Try `-n 12`");
    queens("practice -a fc+random").fails(2, "try `-a fc`");
    queens("practice").fails(2, "needs a terminal");
}
