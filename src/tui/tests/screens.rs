use insta::assert_snapshot;
use queens::board::Column;
use ratatui::style::Color;

use super::*;
use crate::tui::app::EVERYWHERE;
use crate::tui::overlays::{export, help};

#[test]
fn picker() {
    let mut user = User::picking();
    let pins = user.app.columns_to_count().unwrap();
    for (column, count) in [4, 8, 16, 18, 18, 16, 8, 4].into_iter().enumerate() {
        user.app.update(
            Input::ColumnCount {
                pins,
                column: Column::new(column),
                count,
            },
            user.now,
        );
    }
    assert_snapshot!(user.press("Right Right").snapshot());
}

#[test]
fn searches() {
    let scenes = [
        ("start", (80, 24), ""),
        ("aligned", (80, 24), "d Right*12"),
        ("aligned_at_60", (60, 20), "d Right*12"),
        ("aligned_at_120", (120, 30), "d Right*12"),
        ("race", (80, 24), "m Right*7"),
        ("curves", (80, 24), "m Right*90 z z"),
        ("zoomed", (80, 24), "d Right*12 z"),
        ("solution", (80, 24), "]"),
        ("verdict", (80, 24), "End"),
        ("help", (80, 24), "?"),
        ("why", (80, 24), "Right*7 Tab i"),
        ("take_backs", (80, 24), "Right*20 i Right*8"),
        ("solutions", (80, 24), "End v v k"),
        ("arcs", (80, 24), "Right .*12 v v v"),
        ("code", (80, 24), "Right*2 Tab V >*8"),
        ("tree", (80, 24), "Right*47 v"),
        ("tree_zoomed", (80, 24), "] v z z"),
        ("one_pane", (44, 16), "Right*7"),
        ("too_small", (30, 8), ""),
    ];
    for (name, (width, height), keys) in scenes {
        assert_snapshot!(
            name,
            User::from_1a().resize(width, height).press(keys).snapshot()
        );
    }
    assert_snapshot!(
        "largest_board",
        User::new(32, "", "fc,mac").press("Right*300").snapshot()
    );
    assert_snapshot!(
        "deep_tree",
        User::new(32, "", "bt,mac").press("Right*300 v").snapshot()
    );
}

#[test]
fn ascii_is_ascii_and_mono_has_no_colour_in_any_view() {
    for (width, height) in [(80, 24), (200, 50)] {
        let mut user = User::from_1a();
        user.app.theme = Theme {
            palette: Palette::Mono,
            ascii: true,
        };
        user.resize(width, height).press("Right*7");
        if width == 80 {
            assert_snapshot!("ascii", user.snapshot());
        }
        for key in "Tab i Esc ] v v v v z z v v v v v ? Esc e Esc End Esc".split(' ') {
            assert!(user.press(key).screen().is_ascii(), "after {key}");
            assert!(
                user.draw()
                    .content
                    .iter()
                    .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
                "after {key}"
            );
        }
    }
}

#[test]
fn a_wipeout_is_told_from_a_prune_without_colour() {
    let mut user = User::from_1a();
    user.app.theme.palette = Palette::Mono;
    user.press("Right*3")
        .sees("G ×!~!×!~!×!~!×!×!")
        .sees("H × ~ × ~ × ~ · ×");
}

#[test]
fn every_window_size_draws() {
    let sizes = (0..=90).flat_map(|width| (0..=26).map(move |height| (width, height)));
    let scenes = [
        (8, "Right*7 ?"),
        (8, "End e"),
        (8, "End v v z z"),
        (8, "Right*7 Tab i"),
        (1, "End"),
        (13, "Right*9 v z z"),
        (32, "Right v v v z z"),
        (32, "Right*300 v v"),
        (32, "Esc"),
        (24, "Right*30 i Right*40"),
        (8, "Right*9 i z"),
        (12, "Right*9 z"),
        (6, "Right V V"),
        (4, "Esc ?"),
    ];
    for (side, keys) in scenes {
        let mut user = User::new(side, "1A", "bt,mac");
        user.press(keys);
        for (width, height) in sizes.clone().chain([(500, 200), (1000, 14), (40, 300)]) {
            let is_blank = user
                .resize(width, height)
                .draw()
                .content
                .iter()
                .all(|cell| cell.symbol() == " ");
            assert_eq!(
                is_blank,
                width == 0 || height == 0,
                "{keys} at {width}×{height}"
            );
        }
    }
}

#[test]
fn the_manual_lists_the_keys_as_they_are() {
    let manual = include_str!("../../../docs/keys.md").replace("\r\n", "\n");
    let users = [
        User::picking(),
        User::from_1a(),
        User::running("queens -a mc --seed 1"),
    ];
    let screens = users.map(|user| user.app.screen().help());
    let others = vec![help::KEYS.help(), export::KEYS.help(), EVERYWHERE.help()];
    for section in [screens.concat(), others].concat() {
        let rows = section
            .keys
            .iter()
            .map(|key| format!("| `{}` | {} |\n", key.label.replace(' ', "` `"), key.text));
        let table: String = rows.collect();
        assert!(
            manual.contains(&table),
            "docs/keys.md needs these rows:\n{table}"
        );
    }
}
