//! Two local searches on the screen.

use queens::board::Square;
use queens::local::{LocalSearch, Turn};

use super::*;
use crate::teach::lesson::LessonFile;
use crate::tui::screens::local::{Local, LocalLayout};
use crate::tui::theme::to_ascii;

impl User {
    fn local(&self) -> &Local {
        self.app.local.as_ref().expect("no local search is open")
    }

    fn shown(&self, pane: usize) -> &LocalSearch {
        &self.local().race.runs[pane].shown
    }

    fn local_steps(&self) -> [u64; 2] {
        [0, 1].map(|pane| self.shown(pane).steps())
    }

    fn command(&self) -> String {
        self.app.moment().unwrap().command()
    }
}

fn running(flags: &str) -> User {
    User::running(&format!("queens {flags}"))
}

fn attack(columns: &[u32], upper: usize, lower: usize) -> bool {
    let across = columns[upper].abs_diff(columns[lower]) as usize;
    upper != lower && (across == 0 || across == upper.abs_diff(lower))
}

fn attackers(columns: &[u32], row: usize) -> usize {
    let rows = 0..columns.len();
    rows.filter(|&other| attack(columns, row, other)).count()
}

fn h(columns: &[u32]) -> usize {
    let rows = 0..columns.len();
    rows.map(|row| attackers(columns, row)).sum::<usize>() / 2
}

fn moved(columns: &[u32], square: Square) -> Vec<u32> {
    let mut columns = columns.to_vec();
    columns[square.row.index()] = square.column.index() as u32;
    columns
}

/// The pane is at the step of a fresh run, and every number on its board is a count by brute force.
/// Returns how many numbers there are.
fn assert_true(user: &User, pane: usize) -> usize {
    let local = user.local();
    let shown = user.shown(pane);
    let mut fresh = local.conditions.search(shown.strategy());
    fresh.run(shown.steps());
    assert_eq!(
        (shown.columns(), shown.last_turn(), shown.status()),
        (fresh.columns(), fresh.last_turn(), fresh.status()),
        "{}",
        user.command()
    );
    let screen = user.draw();
    let layout = LocalLayout::new(local, user.app.window);
    let Some(board) = layout.panes.iter().find(|own| own.index == pane) else {
        return 0;
    };
    let board = board.board;
    let rows = board.rows().filter(|_| board.tile.height > 0);
    let mut numbers = 0;
    for square in rows.flat_map(|row| Square::all_in(row, local.size().columns())) {
        let area = board.rect(square);
        let y = board.line_of(square.row);
        let cells = (area.left()..area.right()).map(|x| screen[(x, y)].symbol());
        let mut digits: String = cells.flat_map(str::chars).map(to_ascii).collect();
        digits.retain(|glyph| glyph.is_ascii_digit());
        let columns = moved(fresh.columns(), square);
        if let Ok(number) = digits.parse::<usize>() {
            let expected = match fresh.strategy().algorithm().name() {
                "min-conflicts" => attackers(&columns, square.row.index()),
                _ => h(&columns),
            };
            assert_eq!(number, expected, "{square:?} of {}", user.command());
            numbers += 1;
        }
    }
    numbers
}

#[test]
fn screens_look_as_they_did() {
    let mut user = running("-a mc,hc --seed 3 --step 2");
    insta::assert_snapshot!("local_80x24", user.snapshot());
    insta::assert_snapshot!("local_60x20", user.resize(60, 20).screen());
    insta::assert_snapshot!("local_120x40", user.resize(120, 40).screen());
    let mut user = running("-a hc+sideways,sa --seed 3 --step 9");
    user.app.theme = Theme {
        palette: Palette::Mono,
        ascii: true,
    };
    insta::assert_snapshot!("local_ascii", user.screen());
    insta::assert_snapshot!("local_32", running("-n 32 -a mc,hc --seed 3").screen());
}

#[test]
fn every_free_square_has_its_number_at_the_usual_sizes() {
    for (width, height) in [(60, 20), (80, 24), (120, 40)] {
        let mut user = running("-a hc,sa --seed 3");
        user.resize(width, height);
        assert_eq!([0, 1].map(|pane| assert_true(&user, pane)), [56, 56]);
        // The two attacked queens show their attackers too.
        assert_eq!(assert_true(user.press("1"), 0), 58);
    }
}

#[test]
fn attacked_queens_are_told_without_colours_on_small_and_large_squares() {
    for (width, height) in [(80, 24), (120, 40)] {
        let mut user = running("-a hc,hc --seed 3 --step 2");
        user.app.theme.palette = Palette::Mono;
        let screen = user.resize(width, height).draw();
        let board = LocalLayout::new(user.local(), user.app.window).panes[0].board;
        let columns = user.shown(0).columns();
        for (row, &column) in columns.iter().enumerate() {
            let queen = Square::at(row, column as usize);
            let edge = screen[(board.rect(queen).x, board.line_of(queen.row))].symbol();
            assert_eq!(edge == "!", attackers(columns, row) > 0);
        }
    }
}

#[test]
fn the_move_that_is_made_was_highlighted() {
    for strategy in ["mc", "hc", "hc+sideways", "hc+first-choice+sideways"] {
        for seed in 0..10 {
            let mut user = running(&format!("-a {strategy} --seed {seed} --budget 30"));
            while let Some(Turn::Move(shift)) = user.shown(0).next_turn() {
                let is_best = user
                    .local()
                    .scene(0)
                    .is_best(Square::at(shift.row, shift.to));
                assert!(is_best || shift.from == shift.to, "{}", user.command());
                user.press("Right");
            }
        }
    }
}

#[test]
fn going_back_undoes_going_forward() {
    let mut user = running("-a hc,sa --seed 3");
    let screens: Vec<Buffer> = (0..70).map(|_| user.press("Right").draw()).collect();
    for screen in screens.iter().rev() {
        assert!(user.draw() == *screen, "{}", user.command());
        user.press("Left");
    }
    let [left, right] = user.press("End Right Right").local_steps();
    assert_eq!(user.press("Left").local_steps(), [left, right - 1]);
}

#[test]
fn a_long_run_is_stopped_by_any_key_and_keeps_every_step() {
    // Three queens have no solution, and this schedule never cools.
    let mut user = running("-n 3 -a sa,sa --schedule 1,1 --budget 1e18 --seed 1");
    user.tap("End");
    (0..6000).for_each(|_| assert!(user.app.work()));
    user.tap("Space");
    user.sees("paused");
    assert!(user.local_steps()[0] > 300_000);
    assert_true(user.press("Left"), 0);
    assert_eq!(user.press(": 7 7 Enter").local_steps(), [77, 77]);
    assert_true(&user, 1);
}

#[test]
fn brackets_go_to_each_plateau_minimum_and_restart_and_back() {
    let mut user = running("-a hc+restarts,mc --seed 3");
    let mut stops = vec![0];
    while user.shown(0).next_turn().is_some() {
        stops.push(user.press("]").local_steps()[0]);
    }
    let mut search = user.local().conditions.search(user.shown(0).strategy());
    let mut expected = vec![0];
    while search.step() {
        let is_restart = search.last_turn() == Some(Turn::Restart);
        if is_restart || !matches!(search.next_turn(), Some(Turn::Move(_))) {
            expected.push(search.steps());
        }
    }
    assert!(expected.len() > 3);
    assert_eq!(stops, expected);
    user.press("]").sees("This pane's search is over");
    for &stop in stops.iter().rev().skip(1) {
        assert_eq!(user.press("[").local_steps()[0], stop);
    }
}

#[test]
fn the_narration_says_what_is_so() {
    let mut told = String::new();
    for strategy in [
        "mc",
        "mc+restarts",
        "hc",
        "hc+sideways",
        "hc+restarts",
        "sa",
    ] {
        for seed in 0..20 {
            let flags = format!("-n 6 -a {strategy} --seed {seed} --schedule 2,0.97 --budget 150");
            let mut user = running(&flags);
            loop {
                let scene = user.local().scene(0);
                let text = scene.narrator().sentences().join(" ");
                let columns = scene.search.columns();
                let others = scene.size.squares().filter(|&own| !scene.has_queen(own));
                let least = others.map(|own| h(&moved(columns, own))).min().unwrap();
                assert_eq!(scene.pairs.len(), h(columns));
                assert_eq!(text.contains("Solved"), h(columns) == 0, "{flags}: {text}");
                assert!(!text.contains("plateau") || least == h(columns), "{text}");
                assert!(!text.contains("minimum") || least >= h(columns), "{text}");
                assert!(!text.contains("every move raises") || least > h(columns));
                told += &text;
                if scene.search.next_turn().is_none() {
                    break;
                }
                user.press("Right");
            }
        }
    }
    let phrases = [
        "h fell from",
        "hers is the only best square",
        "the draw picked her own",
        "Next is sideways move 2 of 100",
        "after 100 sideways moves",
        "Stuck on a plateau",
        "It will restart",
        "Restart 2",
        "Accepted a worse move",
        "Refused a worse move",
        // e^(−1/2), at the first step.
        "Chance 61% at temperature 2.00",
        "frozen",
        "its budget of 150 steps is spent",
    ];
    for phrase in phrases {
        assert!(told.contains(phrase), "{phrase}");
    }
    let mut user = running("-a hc --seed 67");
    user.press("End").sees("Stuck in a local minimum");
    let scene = user.local().scene(0);
    let columns = scene.search.columns();
    let mut others = scene.size.squares().filter(|&own| !scene.has_queen(own));
    assert!(others.all(|own| h(&moved(columns, own)) > h(columns) && !scene.is_best(own)));
}

#[test]
fn keys_switch_the_focused_pane_and_the_command_says_so() {
    for (keys, flags) in [
        ("", "-a mc,hc --seed 3"),
        (
            "Right*2 Tab o z",
            "-a mc,hc+sideways --seed 3 --step 2 --focus right --zoom pane",
        ),
        ("o a", "-a hc+restarts,hc --seed 3"),
        ("3 Right r v", "-a sa,hc --seed 3 --zoom panel"),
    ] {
        let command = running("-a mc --seed 3").press(keys).command();
        assert_eq!(command, format!("queens {flags}"));
    }
    let mut user = running("-a hc,hc --seed 3");
    assert_eq!(user.shown(0).columns(), user.shown(1).columns());
    user.press("End o")
        .sees("It now also makes moves that keep h.");
    user.press("Tab").sees("solved in 9 steps");
    assert_eq!(user.press("x").local_steps(), [0, 0]);
}

#[test]
fn play_and_the_mouse_move_both() {
    let mut user = running("-a sa,sa --seed 3");
    assert_eq!(user.press("Space").wait(1000).local_steps(), [4, 4]);
    user.press("Space Home");
    let layout = LocalLayout::new(user.local(), user.app.window);
    let right = &layout.panes[1];
    user.click(right.board.area.x + 3, right.board.area.y);
    user.sees("Moving 1A there makes h 7.");
    user.click(right.timeline.right() - 1, right.timeline.y);
    user.sees("finished");
}

#[test]
fn the_picker_leads_to_local_search_and_back() {
    let mut user = User::picking();
    user.sees("s is local search")
        .press("- s")
        .sees("Min-conflicts");
    assert_eq!(user.command(), "queens -n 7 -a mc,hc --seed 0");
    user.press("? Right")
        .sees("Starting with a queen in every row");
    user.press("Esc Esc").sees("Where does the first queen go?");
    user.press("Esc").sees("Hill climbing");
    user.press("Esc Down Right*2 Space s");
    assert!(user.command().contains("--given \"1A 3B\" -a mc,hc"));
    user.press("Esc Enter").sees("Look-ahead");
}

#[test]
fn a_saved_moment_plays_in_a_lesson_and_can_be_explored() {
    let folder = tempfile::tempdir().unwrap();
    let file = LessonFile {
        path: &folder.path().join("lesson.txt"),
        reader: read_moment,
    };
    let mut user = running("-a hc,sa --seed 3 --schedule 2,0.9 --budget 50 --first 2A");
    user.press("Right*2 s").types("Downhill.").press("Enter");
    let Some(Effect::Save(saving)) = user.tap("Enter") else {
        panic!("nothing is saved");
    };
    let opening = Opening {
        teach: true,
        lesson: Some(file.add(&saving.slide).unwrap()),
        ..Opening::default()
    };
    let mut audience = User::opening(comparison(8, "", "bt,mac"), opening);
    audience.sees("Downhill.").sees("Simulated annealing");
    assert_eq!(audience.press("Enter").command(), user.command());
    assert_eq!(audience.press("Right").local_steps(), [3, 3]);
    audience.press("l").sees("Downhill.");

    let unseeded = read_moment(&words_of("queens -a hc").unwrap());
    assert!(unseeded.unwrap_err().to_string().contains("needs a seed"));
}

/// `QUEENS_FUZZ_ROUNDS` makes a long run of it.
#[test]
fn random_keys_clicks_and_sizes_show_true_boards_that_their_command_opens() {
    let keys = "Right Right Right Left PageDown ] [ End Home Tab a A 1 2 3 o O z v r x Space Up Down i e n";
    let keys: Vec<&str> = keys.split(' ').collect();
    let rounds = std::env::var("QUEENS_FUZZ_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let side = [1, 2, 3, 4, 8, 8, 9, 12, 16, 27, 32, 8][seed as usize % 12];
        let extra = random
            .choice(["", "--first 1", "--letters columns"])
            .unwrap();
        let mut user = running(&format!(
            "-n {side} -a mc --seed {seed} --budget 300 {extra}"
        ));
        for _ in 0..60 {
            let window = user.app.window;
            match random.u8(..12) {
                0 => _ = user.resize(random.u16(..220), random.u16(..60)),
                1 => _ = user.resize(random.u16(40..100), random.u16(14..30)),
                2 => _ = user.click(random.u16(..=window.width), random.u16(..=window.height)),
                3 => user.app.theme.palette = random.choice(Palette::ALL).unwrap(),
                _ => _ = user.tap(random.choice(&keys).unwrap()),
            }
            user.now += Duration::from_millis(random.u64(..400));
            user.app.tick(user.now);
            // Work is cut short at random, as the next key would cut it.
            for _ in 0..random.usize(..4) {
                let _ = user.app.work() | user.app.prepare();
            }
            let least = user.app.screen().least_window();
            let window = user.app.window;
            if window.width >= least.width && window.height >= least.height {
                assert_true(&user, random.usize(..2));
            } else {
                user.draw();
            }
        }
        user.resize(80, 24).press(": Esc");
        if user.local().cursor.is_some() {
            user.press("i");
        }
        let mut again = User::running(&user.command());
        again.app.theme = user.app.theme;
        // The header tells the speed, which a moment does not hold.
        let body = |user: &mut User| user.screen().lines().skip(1).collect::<String>();
        assert_eq!(body(&mut again), body(&mut user), "{}", user.command());
    }
}
