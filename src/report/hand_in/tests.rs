//! Tests of the hand-in's progress, its memory, and searches that were cut short.

use std::io;
use std::num::NonZeroU64;

use queens::board::{Letters, Problem, Size};
use queens::search::BacktrackRule;

use super::*;

/// Notes each share, and calls the work off at the first that is above `most`.
struct ShareRecorder {
    shares: Vec<f64>,
    most: f64,
}

impl ShareRecorder {
    fn up_to(most: f64) -> Self {
        let shares = Vec::new();
        Self { shares, most }
    }
}

impl ProgressSink for ShareRecorder {
    fn progress(&mut self, share: f64) -> io::Result<()> {
        self.shares.push(share);
        if share > self.most {
            return Err(io::ErrorKind::Interrupted.into());
        }
        Ok(())
    }
}

fn hand_in(home: &Path, size: usize, limit: u64) -> HandIn {
    let strategies = ["backtracking", "backjumping"].map(|name| name.parse().unwrap());
    HandIn {
        comparison: Comparison {
            problem: Problem::new(Size::new(size).unwrap()),
            strategies: strategies.into(),
            rule: BacktrackRule::default(),
            limit: NonZeroU64::new(limit),
            letters: Letters::default(),
            since_previous: false,
        },
        extent: ExportExtent::Whole,
        format: ImageFormat::Svg,
        separate: false,
        folder: home.join("export"),
        force: false,
    }
}

#[test]
fn one_share_rises_through_the_search_and_the_charts() {
    let home = tempfile::tempdir().unwrap();
    let mut recorder = ShareRecorder::up_to(1.0);
    let written = hand_in(home.path(), 20, 5).write(&mut recorder).unwrap();
    let shares = recorder.shares;
    assert_eq!(written.charts, 6);
    assert!(shares.is_sorted(), "{shares:?}");
    assert_eq!(shares.last(), Some(&1.0));
    let (searching, drawing) = shares.split_at(shares.len() - written.charts);
    assert!(searching.len() > 2 && searching[0] >= 0.0);
    assert!(
        drawing.is_sorted_by(|before, after| before < after),
        "{drawing:?}"
    );
}

#[test]
fn an_export_called_off_between_charts_leaves_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut recorder = ShareRecorder::up_to(0.5);
    assert!(hand_in(home.path(), 6, 4).write(&mut recorder).is_err());
    assert_eq!(recorder.shares.len(), 4, "0, and then three charts of five");
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn solutions_too_many_to_hold_are_found_again() {
    let titles_and_figures = |limit, is_held| {
        let hand_in = hand_in(Path::new(""), 11, limit);
        let mut recorder = ShareRecorder::up_to(1.0);
        let results = HandInResults::search(&hand_in, &mut recorder).unwrap();
        let mut solutions = results.groups[0].solutions(&hand_in.comparison);
        assert_eq!(
            matches!(solutions, results::ShownSolutions::Held(_)),
            is_held
        );
        let all = std::iter::from_fn(|| solutions.next(&mut recorder).unwrap());
        Vec::from_iter(all.map(|found| (found.title(Letters::default()), found.figures)))
    };
    let found_again = titles_and_figures(1501, false);
    assert_eq!(found_again.len(), 1501);
    assert!(found_again[..1500] == titles_and_figures(1500, true));
}

#[test]
fn searches_cut_short_name_no_winner_and_tell_only_what_they_reached() {
    let report = |steps| {
        let home = tempfile::tempdir().unwrap();
        let mut hand_in = hand_in(home.path(), 8, 0);
        hand_in.comparison.strategies[1] = "look-ahead".parse().unwrap();
        hand_in.extent = ExportExtent::Reached(vec![Some(steps); 2]);
        hand_in.write(&mut ShareRecorder::up_to(1.0)).unwrap();
        std::fs::read_to_string(hand_in.folder.join(images::MARKDOWN_REPORT)).unwrap()
    };
    for steps in [0, 3, 4, 50] {
        let report = report(steps);
        assert!(report.contains("they name no winner") && !report.contains("backtracks less"));
        assert_eq!(report.contains("At step 4,"), steps >= 4, "{report}");
        assert_eq!(report.contains("in vain"), steps == 50, "{report}");
    }
}
