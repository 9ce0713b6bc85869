//! Random input, on every screen and in windows of any size.

use std::num::NonZeroU64;

use queens::search::{Fate, Solver};

use super::*;
use crate::scene::Reason;
use crate::tui::widgets::TileSize;
use crate::words::fitted;

const SEARCH_KEYS: &str = "Left Right Right Right Up Down Enter Esc Tab Home End PgDn PgUp Space \
    + - * . , [ ] b B d g G r p a A 1 2 3 4 5 6 7 8 9 o O c m v V z i j k e t ? < >";
/// These lead to the other screens and to prompts, and out of them again.
const OTHER_KEYS: &str =
    "Esc Esc Esc Esc Esc Enter Enter l l f f s s p n : x u U Backspace Shift-Tab 皇";

#[test]
fn random_keys_clicks_and_sizes_never_panic_and_show_true_figures() {
    let counters_read: usize = (0..rounds(40)).map(|seed| play(seed, SEARCH_KEYS)).sum();
    assert!(counters_read > 0);
}

#[test]
fn random_input_never_panics_on_the_way_from_screen_to_screen() {
    let keys = format!("{SEARCH_KEYS} {OTHER_KEYS}");
    let counters_read: usize = (0..rounds(40)).map(|seed| play(seed, &keys)).sum();
    assert!(counters_read > 0);
}

/// Returns how many counters it read on the screen.
fn play(seed: u64, keys: &str) -> usize {
    let wanders = keys != SEARCH_KEYS;
    let keys: Vec<&str> = keys.split(' ').collect();
    let mut random = fastrand::Rng::with_seed(seed);
    let sides = [1, 2, 3, 4, 6, 8, 8, 8, 9, 12, 27, 32];
    let side = random.choice(sides).unwrap();
    let mut settings = comparison(side, random.choice(["", "1A"]).unwrap(), "bt,mac");
    settings.limit = NonZeroU64::new(random.choice([0, 0, 0, 2]).unwrap());
    settings.letters = random.choice([Letters::Rows, Letters::Columns]).unwrap();
    let mut user = User::comparing(settings);
    user.app.theme.ascii = random.bool();
    let mut fresh_solvers = [None, None];
    let mut counters_read = 0;
    for _ in 0..300 {
        match random.u8(..40) {
            0 | 1 => _ = user.resize(random.u16(..220), random.u16(..60)),
            2 => _ = user.resize(random.u16(..3), random.u16(..3)),
            3 => _ = user.resize(random.u16(39..62), random.u16(13..21)),
            4..7 => _ = user.resize(80, 24),
            7..13 => user.act_at_random(&mut random),
            13..17 if !user.is_searching() && !wanders => _ = user.tap("Enter"),
            _ => _ = user.tap(random.choice(&keys).unwrap()),
        }
        user.now += Duration::from_millis(random.u64(..400));
        user.app.tick(user.now);
        // Work is cut short at random, as the next key would cut it.
        for _ in 0..random.usize(1..5) {
            let _ = user.app.work() | user.app.prepare();
        }
        let screen = user.draw();
        assert!(
            !user.app.theme.ascii || text_of(&screen).is_ascii(),
            "seed {seed}"
        );
        if !user.is_searching() || user.searches::<SearchScreen>().is_none() {
            // The next search may have another limit.
            fresh_solvers = [None, None];
            continue;
        }
        for (pane, fresh_solver) in fresh_solvers.iter_mut().enumerate() {
            let fresh = follow(fresh_solver, user.search(), pane);
            assert_true_to(fresh, user.search(), pane, seed);
            counters_read += assert_counters_are_true(&user, pane, fresh, &screen, seed);
        }
    }
    counters_read
}

/// A solver at the pane's step that has only ever run forward from the start.
fn follow<'a>(
    fresh_solver: &'a mut Option<Solver>,
    search: &SearchScreen,
    pane: usize,
) -> &'a Solver {
    let (comparison, strategy) = (search.comparison(), search.run(pane).strategy());
    let steps = search.scene(pane).solver.counters().steps();
    fresh_solver.take_if(|solver| {
        (*solver.problem(), solver.strategy()) != (comparison.problem, strategy)
            || solver.counters().steps() > steps
    });
    let solver = fresh_solver.get_or_insert_with(|| comparison.solver(strategy));
    solver.run(steps - solver.counters().steps());
    solver
}

fn assert_true_to(fresh: &Solver, search: &SearchScreen, pane: usize, seed: u64) {
    let scene = search.scene(pane);
    assert_eq!(
        (scene.solver.counters(), scene.solver.placement()),
        (fresh.counters(), fresh.placement()),
        "seed {seed}"
    );
    if search.player.pair.waiting_pane().is_some() {
        let [left, right] = [0, 1].map(|pane| search.run(pane).solutions());
        assert_eq!(left, right, "seed {seed}");
    }

    for square in search.size().squares().take(100) {
        let reason = Reason::of(&scene, square, search.letters);
        let attacks = |attacker: &Square| attacker.attack_on(square).is_some();
        let stands =
            |queen: &Square| fresh.placement().contains(*queen) || scene.lifted == Some(*queen);
        assert!(reason.attackers.iter().all(attacks), "seed {seed}");
        assert!(reason.culprits.iter().all(stands), "seed {seed}");
        if let Fate::Attacked { .. } | Fate::Rejected { .. } = scene.fate(square) {
            assert_eq!(reason.culprits.len(), 1, "seed {seed}");
        }
    }
}

/// Returns how many it read.
fn assert_counters_are_true(
    user: &User,
    pane: usize,
    fresh: &Solver,
    screen: &Buffer,
    seed: u64,
) -> usize {
    let search = user.search();
    if !user.app.fits() || user.app.dialog.is_some() || search.inspected.is_some() {
        return 0;
    }
    let mut panes = user.layout().panes.into_iter();
    let Some(layout) =
        panes.find(|layout| layout.index == pane && layout.board.tile != TileSize::MINIATURE)
    else {
        return 0;
    };
    let (column, mut read) = (layout.counter, 0);
    for row in layout.board.rows() {
        let y = layout.board.line_of(row);
        let shown: String = (column.x..column.right())
            .map(|x| screen[(x, y)].symbol())
            .collect();
        let count = fresh.counters().backtracks_in(row, search.rule);
        if shown.trim() == fitted(count, column.width.into()) {
            read += 1;
            continue;
        }
        // Only a menu or a notice may hide it.
        let target = user.app.target_at(Position::new(column.x, y));
        assert!(
            !matches!(target, Some(ClickTarget::Counter(..))),
            "seed {seed}: `{shown}` is not {count} in\n{}",
            text_of(screen)
        );
    }
    read
}
