//! Two local searches on the screen: their numbers are true, and their words cannot be misread.

use std::collections::HashSet;
use std::ops::Range;

use queens::board::Row;
use queens::local::{LocalSearch, Turn};
use ratatui::style::Modifier;

use super::*;
use crate::moment::Zoom;

impl User {
    fn shown(&self, pane: usize) -> &LocalSearch {
        &self.local().player.pair.runs[pane].shown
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

/// The runs of letters and digits on a line of a pane, each with the x of its last cell.
fn labels_on(screen: &Buffer, across: Range<u16>, y: u16) -> Vec<(u16, String)> {
    let mut labels: Vec<(u16, String)> = Vec::new();
    for x in across {
        let symbol = screen[(x, y)].symbol();
        match labels.last_mut() {
            _ if !symbol.chars().all(|c| c.is_ascii_alphanumeric()) => {}
            Some((end, text)) if *end + 1 == x => (*end, *text) = (x, format!("{text}{symbol}")),
            _ => labels.push((x, symbol.into())),
        }
    }
    labels
}

/// The numbers on a pane's board, each with the square that the board's labels give it.
fn numbers_on_board(user: &User, pane: usize) -> Vec<(Position, Square, usize)> {
    let (local, screen) = (user.local(), user.draw());
    let (size, letters) = (local.settings.problem.size(), local.settings.letters);
    let (width, height) = (screen.area.width, screen.area.height);
    let across = match local.player.zoom {
        Zoom::All => [0..width / 2, width / 2..width][pane].clone(),
        Zoom::Pane if pane == local.player.focus => 0..width,
        _ => return Vec::new(),
    };
    let column = |name: &str| {
        size.columns()
            .iter()
            .find(|&column| letters.column(column) == name)
    };
    let row = |name: &str| {
        size.rows()
            .iter()
            .find(|&row: &Row| letters.row(row) == name)
    };
    let lines = (1..height).map(|y| (y, labels_on(&screen, across.clone(), y)));
    let mut lines = lines.filter(|(_, labels)| !labels.is_empty());
    let Some((_, heads)) =
        lines.find(|(_, words)| words.iter().all(|(_, name)| column(name).is_some()))
    else {
        return Vec::new();
    };
    // Where only every second column has a label, the others lie halfway between.
    let column_at = |x: u16| {
        let (end, name) = heads.iter().find(|(end, _)| *end >= x)?;
        column(name)?.index().checked_sub(usize::from(*end != x))
    };
    let mut numbers = Vec::new();
    for (y, labels) in lines {
        let Some(row) = row(&labels[0].1) else { break };
        numbers.extend(labels[1..].iter().filter_map(|(x, text)| {
            let square = Square::at(row.index(), column_at(*x)?);
            Some((Position::new(*x, y), square, text.parse().ok()?))
        }));
    }
    numbers
}

/// The pane is at the step of a fresh run, and every number on its board is a count by brute force.
/// Returns how many numbers there are.
fn assert_true(user: &User, pane: usize) -> usize {
    let local = user.local();
    let shown = user.shown(pane);
    let mut fresh = local.settings.search(shown.strategy());
    fresh.run(shown.steps());
    assert_eq!(
        (shown.columns(), shown.last_turn(), shown.status()),
        (fresh.columns(), fresh.last_turn(), fresh.status()),
        "{}",
        user.command()
    );
    let mut numbers = 0;
    for (at, square, number) in numbers_on_board(user, pane) {
        let columns = moved(fresh.columns(), square);
        let expected = match fresh.strategy().algorithm().name() {
            "min-conflicts" => attackers(&columns, square.row.index()),
            _ => h(&columns),
        };
        // A number that is not on the board may say anything.
        if number == expected || matches!(user.app.target_at(at), Some(ClickTarget::Square(..))) {
            assert_eq!(number, expected, "{square:?} in\n{}", text_of(&user.draw()));
            numbers += 1;
        }
    }
    numbers
}

#[test]
fn every_free_square_has_its_number_at_the_usual_sizes() {
    for (width, height) in [(60, 20), (80, 24), (120, 40)] {
        let mut user = running("-a hc,sa --seed 3");
        user.resize(width, height);
        assert_eq!([0, 1].map(|pane| assert_true(&user, pane)), [56, 56]);
        assert_eq!(assert_true(user.press("1"), 0), 56);
    }
}

#[test]
fn attacked_queens_are_told_without_colours_on_small_and_large_squares() {
    for (width, height) in [(80, 24), (120, 40)] {
        let mut user = running("-a hc,hc --seed 3 --step 2");
        user.app.theme.palette = Palette::Mono;
        let screen = user.resize(width, height).draw();
        let columns = user.shown(0).columns();
        for (row, &column) in columns.iter().enumerate() {
            let queen = Square::at(row, column as usize);
            let cell = &screen[user.place_of_square(0, queen)];
            let is_marked = cell.modifier.contains(Modifier::REVERSED);
            assert_eq!(is_marked, attackers(columns, row) > 0);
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
    let [left, right] = user.press("End Right Right").steps();
    assert_eq!(user.press("Left").steps(), [left, right - 1]);
}

#[test]
fn a_long_run_is_stopped_by_any_key_and_keeps_every_step() {
    // Three queens have no solution, and this schedule never cools.
    let mut user = running("-n 3 -a sa,sa --schedule 1,1 --budget 1e18 --seed 1");
    user.tap("End");
    (0..6000).for_each(|_| assert!(user.app.work()));
    user.tap("Space");
    user.sees("paused");
    assert!(user.steps()[0] > 300_000);
    assert_true(user.press("Left"), 0);
    assert_eq!(user.press(": 7 7 Enter").steps(), [77, 77]);
    assert_true(&user, 1);
}

#[test]
fn brackets_go_to_each_plateau_minimum_and_restart_and_back() {
    let mut user = running("-a hc+restarts,mc --seed 3");
    let mut stops = vec![0];
    while user.shown(0).next_turn().is_some() {
        stops.push(user.press("]").steps()[0]);
    }
    let mut search = user.local().settings.search(user.shown(0).strategy());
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
        assert_eq!(user.press("[").steps()[0], stop);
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
                let others = scene
                    .size
                    .squares()
                    .filter(|&square| !scene.has_queen(square));
                let min = others
                    .map(|square| h(&moved(columns, square)))
                    .min()
                    .unwrap();
                assert_eq!(scene.pairs.len(), h(columns));
                assert_eq!(text.contains("Solved"), h(columns) == 0, "{flags}: {text}");
                assert!(!text.contains("plateau") || min == h(columns), "{text}");
                assert!(!text.contains("minimum") || min >= h(columns), "{text}");
                assert!(!text.contains("every move raises") || min > h(columns));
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
        "its square is the best",
        "-way tie",
        "Next is sideways move 2 of 100",
        "it has no sideways move left",
        "Stuck on a plateau",
        "It will restart",
        "Restart 2",
        "h rose from",
        "h would rise to",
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
    let mut others = scene
        .size
        .squares()
        .filter(|&square| !scene.has_queen(square));
    assert!(others.all(|square| h(&moved(columns, square)) > h(columns) && !scene.is_best(square)));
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
    user.press("Tab").sees("Solved in 9 steps");
    assert_eq!(user.press("x").steps(), [0, 0]);
}

#[test]
fn play_and_the_mouse_move_both() {
    let mut user = running("-a sa,sa --seed 3");
    assert_eq!(user.press("Space").wait(1000).steps(), [4, 4]);
    user.press("Space Home");
    user.click_square(1, "2A")
        .sees("Moving 1A there makes h 7.");
    let end = user.place_on_timeline(1.0);
    user.click(end);
    user.sees("finished");
}

#[test]
fn the_picker_leads_to_local_search_and_back() {
    let mut user = User::picking();
    user.sees("Local search").press("- s").sees("Min-conflicts");
    assert!(user.command().starts_with("queens -n 7 -a mc,hc --seed "));
    user.press("? Right")
        .sees("Starting with a queen in every row");
    user.press("Esc Esc").sees("Where does the first queen go?");
    user.press("Esc").sees("Hill climbing");
    user.press("Esc Down Right*2 Space s");
    assert!(user.command().contains("--given \"1A 3B\" -a mc,hc"));
    user.press("Esc Enter").sees("Look-ahead");
}

#[test]
fn a_board_that_starts_solved_opens_only_if_its_seed_was_asked_for() {
    let is_solved = |user: &User| (0..2).any(|pane| user.shown(pane).h() == 0);
    let lucky = (0..200).find(|seed| is_solved(&running(&format!("-a mc --seed {seed}"))));
    let mut user = User::with_config(AppConfig {
        asked_seed: lucky,
        ..app_config(FirstScreen::Picker)
    });
    assert!(is_solved(user.press("s")));
    assert!((0..60).all(|_| !is_solved(user.press("x"))));
    for seed in 0..60 {
        let mut user = User::with_config(AppConfig {
            seed,
            ..app_config(FirstScreen::Picker)
        });
        assert!(!is_solved(user.press("s")), "{}", user.command());
    }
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
    let Some(Effect::Save(request)) = user.tap("Enter") else {
        panic!("nothing is saved");
    };
    let mut audience = User::with_config(AppConfig {
        lesson: file.add(&request.slide).unwrap(),
        ..app_config(FirstScreen::Lesson)
    });
    audience.sees("Downhill.").sees("Simulated annealing");
    assert_eq!(audience.press("Enter").command(), user.command());
    assert_eq!(audience.press("Right").steps(), [3, 3]);
    audience.press("l").sees("Downhill.");

    let unseeded = read_moment(&split_command("queens -a hc").unwrap());
    assert!(unseeded.unwrap_err().to_string().contains("needs a seed"));
}

#[test]
fn random_keys_clicks_and_sizes_show_true_boards_that_their_command_opens() {
    let keys =
        "Right Right Right Left PgDn ] [ End Home Tab a A 1 2 3 o O z v r x Space Up Down i e n";
    let keys: Vec<&str> = keys.split(' ').collect();
    let mut numbers = 0;
    for seed in 0..rounds(24) {
        let mut random = fastrand::Rng::with_seed(seed);
        let side = [1, 2, 3, 4, 8, 8, 9, 12, 16, 27, 32, 8][seed as usize % 12];
        let extra = random
            .choice(["", "--first 1", "--letters columns"])
            .unwrap();
        let mut user = running(&format!(
            "-n {side} -a mc --seed {seed} --budget 300 {extra}"
        ));
        for _ in 0..60 {
            match random.u8(..12) {
                0 => _ = user.resize(random.u16(..220), random.u16(..60)),
                1 => _ = user.resize(random.u16(40..100), random.u16(14..30)),
                2 => user.act_at_random(&mut random),
                3 => user.app.theme.palette = random.choice(Palette::ALL).unwrap(),
                _ => _ = user.tap(random.choice(&keys).unwrap()),
            }
            user.now += Duration::from_millis(random.u64(..400));
            user.app.tick(user.now);
            // Work is cut short at random, as the next key would cut it.
            for _ in 0..random.usize(..4) {
                let _ = user.app.work() | user.app.prepare();
            }
            // A click on a hint may have led elsewhere.
            if user.app.fits() && user.is_searching() {
                numbers += assert_true(&user, random.usize(..2));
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
    assert!(numbers > 0);
}

#[test]
fn only_a_solved_board_is_on_the_zero_line_of_the_chart() {
    let zero_line = |user: &mut User| {
        let screen = user.screen();
        let mut lines = screen.lines();
        let plot = lines.find_map(|line| line.trim_start().strip_prefix("0│"));
        plot.unwrap().replace(['⠀', ' '], "")
    };
    for side in [8, 32] {
        for height in 14..40 {
            let mut user = running(&format!(
                "-n {side} -a mc,hc --seed 3 --step 4 --zoom panel"
            ));
            assert_eq!(zero_line(user.resize(80, height)), "");
        }
    }
    let mut user = running("-a mc,hc --seed 3 --step 4");
    assert_eq!(zero_line(&mut user), "");
    assert_ne!(zero_line(user.press("End")), "");
}

#[test]
fn a_queen_that_stays_among_equal_squares_has_won_a_draw() {
    running("-a mc,hc --seed 3 --step 3").sees("1A stayed: it won a 5-way tie");
}

#[test]
fn each_variation_opens_with_its_own_text() {
    let mut user = running("-a hc,hc --seed 3");
    let mut openings = HashSet::new();
    for _ in 0..8 {
        assert!(openings.insert(user.local().scene(0).narrator().sentences()));
        user.press("o");
    }
}

#[test]
fn an_ending_is_green_only_if_it_is_a_solution() {
    for (flags, ending, is_green) in [
        ("-n 3 -a mc,sa", "Unsolved after", false),
        ("-a mc,hc", "Stuck after", false),
        ("-a mc,hc", "Solved in", true),
    ] {
        let mut user = running(&format!("{flags} --seed 3"));
        let at = user.press("End").place_of_text(ending);
        assert_eq!(Some(user.draw()[at].fg) == DARK.success().fg, is_green);
    }
}

#[test]
fn the_inspector_explains_squares_on_both_boards() {
    let mut user = running("-a sa,hc --seed 3");
    user.press("i Right")
        .sees("Moving 1A there makes h 7.")
        .sees("[7]");
    user.press("Right*7 Down").sees("1B is attacked by");
    assert_eq!(user.local().player.focus, 1);
    user.press("Esc Right").sees("step 1");
    user.press("i i").sees("Numbers:");
}

#[test]
fn keys_of_the_search_screen_say_what_to_use_instead() {
    let mut user = running("-a mc,hc --seed 3 --step 2");
    user.press("e")
        .sees("`queens draw board -a mc,hc --seed 3 --step 2`");
    user.press("n").sees("The quiz is for systematic searches");
}

#[test]
fn the_help_explains_the_marks_of_its_own_screen() {
    let mut user = running("-a mc --seed 3");
    user.press("? Left").sees("just left").sees_no("domain");
    User::picking()
        .press("p ? Left")
        .sees("What you have marked");
}

#[test]
fn no_number_touches_a_queen() {
    for side in [8, 12, 16, 24] {
        for seed in 0..4 {
            let mut user = running(&format!("-n {side} -a mc,hc --seed {seed}"));
            for _ in 0..8 {
                let screen = user.press("Right").screen();
                for digit in '0'..='9' {
                    let touches = [format!("♛{digit}"), format!("{digit}♛")];
                    assert!(
                        !touches.iter().any(|pair| screen.contains(pair)),
                        "{screen}"
                    );
                }
            }
        }
    }
}

#[test]
fn long_names_keep_their_variations_and_the_header_says_local_search() {
    let mut user =
        running("-a hc+sideways+first-choice+restarts,sa+restarts --seed 123456 --step 1");
    user.resize(140, 30)
        .sees("Hill climbing +sideways +first-choice +restarts")
        .sees("Simulated annealing +restarts");
    for (width, height) in [(80, 24), (60, 20)] {
        user.resize(width, height)
            .sees("+sideways")
            .sees("+restarts");
        user.sees("local search");
    }
}

#[test]
fn the_picker_keeps_a_first_queen_that_the_search_did_without() {
    for key in ["s", "*"] {
        let mut user = User::picking();
        user.press(&format!("Right Right {key} Esc"));
        user.sees("3A: 16 solutions");
    }
}
