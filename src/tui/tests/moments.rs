//! Opening a moment by its command, going to a step, and saving a moment.

use std::num::NonZeroU64;

use super::*;

/// The keys leave out what a moment does not hold: the speed, and places in lists.
#[test]
fn the_printed_command_opens_the_same_screen() {
    let keys =
        "Right Right Right Right Left . . . , > < ] [ b B d End Home Tab a A 4 6 o O O c m v V z i";
    let keys: Vec<&str> = keys.split(' ').collect();
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let starts = [
            (1, ""),
            (4, ""),
            (5, "2C"),
            (6, "2A"),
            (7, "2A 4B"),
            (8, "1A"),
            (8, "2D 4E"),
        ];
        let (side, givens) = random.choice(starts).unwrap();
        let mut settings = comparison(side, givens, "bt,mac");
        settings.limit = NonZeroU64::new(random.choice([0, 0, 2]).unwrap());
        settings.letters = random.choice([Letters::Rows, Letters::Columns]).unwrap();
        for strategy in &mut settings.strategies {
            strategy.seed = seed;
        }
        let mut user = User::comparing(settings);
        for _ in 0..30 {
            user.press(random.choice(&keys).unwrap());
            // A key that means nothing clears the notice, and the list of algorithms.
            user.press("x");
            let command = user.command();
            let mut again = User::running(&command);
            let screens = [user.screen(), again.screen()].join("\n");
            assert!(
                again.draw() == user.draw(),
                "seed {seed}: {command}\n{screens}"
            );
        }
    }
}

#[test]
fn the_command_says_only_what_differs() {
    for (keys, flags) in [
        ("", ""),
        ("Right*6", " --step 6,3"),
        ("m Right*6", " --step 6"),
        ("Tab 4", " -a fc --focus right"),
        ("6", " -a mac,mac"),
        (
            "Right . . v z c",
            " --backtracks classic --step 1,1 --event 2 --view tree --zoom pane",
        ),
    ] {
        let printed = User::from_1a().press(keys).command();
        assert_eq!(printed, format!("queens --first 1A{flags}"));
    }
    let widest = "queens -n 32 --given \"32A 27AF\" --inspect AB";
    assert_eq!(User::running(widest).command(), widest);
}

#[test]
fn one_step_alone_opens_the_race() {
    let steps = |flags| User::running(&format!("queens --first 1A {flags}")).steps();
    assert_eq!(steps("--step 7"), [7, 7]);
    assert_eq!(steps("--step 7 --pairing aligned"), [7, 3]);
    assert_eq!(steps("--step 30,4"), [30, 4]);
    assert_eq!(steps("--step 2,9 --pairing race"), [2, 9]);
}

#[test]
fn steps_that_aligned_panes_cannot_share_are_not_changed_in_silence() {
    let mut user = User::running("queens --first 1A --step 2,9");
    assert_eq!(user.sees("never meet at steps 2 and 9").steps(), [2, 2]);
}

#[test]
fn screen_flags_wait_for_the_picker_s_first_search() {
    let words = split_command("queens --step 5 --inspect 8H").unwrap();
    let Ok(Moment::Systematic(moment)) = read_moment(&words) else {
        panic!("it is no systematic search");
    };
    let mut user = User::with_config(AppConfig {
        search: moment,
        ..app_config(FirstScreen::Picker)
    });
    assert!(user.app.moment().is_none());
    user.press("- Enter Esc");
    assert_eq!(user.command(), "queens -n 7 --first 1A --step 5");
    assert_eq!(user.press("Enter").command(), "queens -n 7 --first 1A");
}

#[test]
fn a_prompt_takes_a_step_by_its_number() {
    let mut user = User::from_1a();
    assert_eq!(user.press(": 3 0 Enter").steps(), [30, 4]);
    user.press(": q Enter").sees("A step is a whole number");
    assert_eq!(user.press("Backspace 6 Enter").steps(), [6, 3]);
    assert_eq!(user.press(": 9 Esc").steps(), [6, 3]);
    assert!(user.app.dialog.is_none());
}

#[test]
fn a_caption_is_text_whether_typed_or_pasted_and_outlives_a_refusal() {
    let mut user = User::from_1a();
    user.press("Right s").types("qt?h ");
    user.send(Input::Paste("two\r\nlines".into()));
    user.sees("qt?h two lines")
        .press("Enter")
        .sees("lesson.txt");
    let Some(Effect::Save(request)) = user.tap("Enter") else {
        panic!("nothing is saved");
    };
    assert_eq!(request.path.to_str(), Some("lesson.txt"));

    let refusal = Input::Saved(request, Err("it is read-only".into()));
    user.send(refusal);
    user.sees("Not saved into lesson.txt: it is read-only");
    let Some(Effect::Save(request)) = user.types("other").tap("Enter") else {
        panic!("nothing is saved");
    };
    assert_eq!(request.path.to_str(), Some("other"));
    assert_eq!(request.slide.caption, "qt?h two lines");
    assert_eq!(
        request.slide.moment.unwrap().command(),
        "queens --first 1A --step 1,1"
    );
}

#[test]
fn a_full_board_asks_for_no_first_queen() {
    User::new(4, "2A 4B 1C 3D", "bt,mac")
        .press("Esc")
        .sees("This is a solution already.")
        .sees_no("first queen go");
}
