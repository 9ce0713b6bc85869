//! The board of a local search: its numbers, its attacking pairs and its latest move.

use queens::board::Square;
use queens::local::{LocalAlgorithm, LocalSearch};

use super::board::BoardGrid;
use super::style::{
    AMBER, BLUE, DrawingWithLegend, INK, PALE_BLUE, PictureLegendEntry, RED, SAMPLE, circle,
};
use super::{CaptionedPicture, arranged, marks, panels_per_row};
use crate::graphics::{Anchor, Area, Colour, Drawing, Font, Outline, Paint, Point, Stroke, Text};
use crate::scene::Mark;
use crate::scene::local::{LocalScene, LocalSettings};
use crate::words::local_narrator::title;
use crate::words::{counted, grouped, problem_name};

const WIDTH: f32 = 352.0;
const MAX_SIDE: f32 = 48.0;
const PAIR_LINE: Stroke = Stroke::solid(RED, 1.5);
const BEST_FRAME: Stroke = Stroke::solid(BLUE, 1.5);
const MOVE_LINE: Stroke = Stroke::solid(AMBER, 2.0);
const REFUSED_FRAME: Stroke = Stroke {
    dashes: &[3.0, 2.0],
    ..MOVE_LINE
};
const FRAME_INSET: f32 = 2.0;
const MIN_FONT_SIZE: f32 = 10.0;
const MIN_BADGE_RADIUS: f32 = 5.5;

const SAMPLE_NUMBER: u64 = 2;

// As shares of a square's side.
const FONT_SIZE: f32 = 0.34;
const CLEARING_RADIUS: f32 = 0.27;
const ARROW_DROP: f32 = 0.36;
const ARROW_HEAD: f32 = 0.1;
const BADGE_SHIFT: f32 = 0.3;
const BADGE_RADIUS: f32 = 0.17;

/// A panel for each search, with one legend.
pub fn local_boards(
    searches: &[LocalSearch],
    settings: &LocalSettings,
    has_captions: bool,
) -> Drawing {
    let counts_attackers =
        |search: &LocalSearch| search.strategy().algorithm() == LocalAlgorithm::MinConflicts;
    let meanings_differ =
        searches.iter().any(counts_attackers) && !searches.iter().all(counts_attackers);
    let panel = |search: &LocalSearch| {
        let scene = LocalScene::new(search, settings);
        CaptionedPicture {
            title: title(search.strategy()),
            status: format!(
                "Step {} · h = {}",
                grouped(search.steps()),
                counted(search.h(), "attacking pair")
            ),
            picture: DrawingWithLegend {
                drawing: board(&scene),
                legend: legend(&scene, meanings_differ),
            },
            caption: scene.narrator().sentences().join(" "),
        }
    };
    let name = problem_name(&settings.problem, settings.letters);
    let name = format!("{name}, seed {}", settings.seed);
    let title = format!("Local search: {name}");
    let panels = searches.iter().map(panel).collect();
    arranged(
        panels,
        panels_per_row(searches.len()),
        has_captions.then_some(name),
    )
    .titled(title)
}

fn board(scene: &LocalScene<'_>) -> Drawing {
    let grid = BoardGrid::new(scene.size, scene.letters, WIDTH, MAX_SIDE);
    let mut drawing = grid.empty_board();
    for square in scene.size.squares().filter(|&square| scene.is_best(square)) {
        frame_best(&mut drawing, grid.square(square));
    }
    if let Some(square) = scene.moved_to() {
        marks::highlight(&mut drawing, grid.square(square));
    }
    if let Some(refused) = scene.refused() {
        frame_refused(&mut drawing, grid.square(refused));
    }
    if !scene.pairs.is_empty() {
        let ends = |pair: &[Square; 2]| pair.map(|queen| grid.square(queen).centre());
        let lines = Outline::Segments(scene.pairs.iter().map(ends).collect());
        drawing.draw(lines, Paint::stroked(PAIR_LINE));
    }
    if let (Some(from), Some(to)) = (scene.vacated(), scene.moved_to()) {
        let side = grid.square(to).width();
        let drop = side * ARROW_DROP;
        let [tail, target] = [from, to].map(|end| grid.square(end).centre().moved(0.0, drop));
        // The arrow stops at the near edge of the queen's square.
        let tip = target.moved((side / 2.0).copysign(tail.x - target.x), 0.0);
        arrow(&mut drawing, tail, tip, side);
    }
    for square in scene.size.squares() {
        draw_contents(&mut drawing, scene, square, grid.square(square));
    }
    drawing.trimmed()
}

fn draw_contents(drawing: &mut Drawing, scene: &LocalScene<'_>, square: Square, area: Area) {
    if scene.has_queen(square) {
        let mark = match scene.is_in_given_row(square) {
            true => Mark::Given,
            false => Mark::Queen,
        };
        marks::draw(drawing, area, mark);
    }
    let Some(number) = scene.number(square) else {
        return;
    };
    let side = area.width();
    let size = (side * FONT_SIZE).max(MIN_FONT_SIZE);
    if scene.has_queen(square) {
        let at = area.centre().moved(side * BADGE_SHIFT, side * BADGE_SHIFT);
        let radius = (side * BADGE_RADIUS).max(MIN_BADGE_RADIUS);
        return badge(drawing, at, radius, number);
    }
    let (background, font) = if scene.is_best(square) {
        (PALE_BLUE, Font::bold(size, BLUE))
    } else {
        (BoardGrid::colour_of(square), Font::regular(size, INK))
    };
    clear_line(drawing, scene, square, area, background);
    write_number(drawing, area.centre(), number, font);
}

/// The number of a queen's attackers, on a red disc.
fn badge(drawing: &mut Drawing, at: Point, radius: f32, number: u64) {
    drawing.draw(circle(at, radius), Paint::filled(RED));
    write_number(drawing, at, number, Font::bold(radius * 1.5, Colour::WHITE));
}

fn write_number(drawing: &mut Drawing, at: Point, number: u64, font: Font) {
    drawing.write(Text::level_with(
        number.to_string(),
        at,
        Anchor::Middle,
        font,
    ));
}

/// Hides the line between two attacking queens where it would strike through a number.
fn clear_line(
    drawing: &mut Drawing,
    scene: &LocalScene<'_>,
    square: Square,
    area: Area,
    background: Colour,
) {
    let crosses = |&[upper, lower]: &[Square; 2]| {
        let line = upper.attack_on(lower);
        (upper.row..lower.row).contains(&square.row)
            && upper.attack_on(square) == line
            && square.attack_on(lower) == line
    };
    if scene.pairs.iter().any(crosses) {
        let clearing = circle(area.centre(), area.width() * CLEARING_RADIUS);
        drawing.draw(clearing, Paint::filled(background));
    }
}

fn frame_best(drawing: &mut Drawing, square: Area) {
    let frame = Outline::Rectangle(square.grown(-FRAME_INSET));
    drawing.draw(frame, Paint::outlined(PALE_BLUE, BEST_FRAME));
}

fn frame_refused(drawing: &mut Drawing, square: Area) {
    let frame = Outline::Rectangle(square.grown(-FRAME_INSET));
    drawing.draw(frame, Paint::stroked(REFUSED_FRAME));
}

/// Draws a horizontal arrow, sized for squares of `side`.
fn arrow(drawing: &mut Drawing, tail: Point, tip: Point, side: f32) {
    let reach = side * ARROW_HEAD;
    let neck = tip.moved((2.0 * reach).copysign(tail.x - tip.x), 0.0);
    let head = vec![tip, neck.moved(0.0, -reach), neck.moved(0.0, reach)];
    let shaft = Outline::Segments(vec![[tail, neck]]);
    drawing.draw(shaft, Paint::stroked(MOVE_LINE));
    drawing.draw(Outline::Polygon(head), Paint::filled(AMBER));
}

/// The legend's entry for the numbers. It names the algorithm if another board's numbers mean
/// something else.
fn number_entry(scene: &LocalScene<'_>, meanings_differ: bool) -> PictureLegendEntry {
    let meaning = match scene.algorithm() {
        LocalAlgorithm::MinConflicts => "other queens that attack the square",
        _ => "attacking pairs (h) if the row's queen moved there",
    };
    let name = match meanings_differ {
        true => format!("{}: {meaning}", scene.algorithm().title()),
        false => meaning.into(),
    };
    let font = Font::regular(MAX_SIDE * FONT_SIZE, INK);
    PictureLegendEntry::new(&name, |sample| {
        write_number(sample, SAMPLE.centre(), SAMPLE_NUMBER, font)
    })
}

fn legend(scene: &LocalScene<'_>, meanings_differ: bool) -> Vec<PictureLegendEntry> {
    let reach = SAMPLE.width() / 2.0;
    let [left, right] = [-reach, reach].map(|shift| SAMPLE.centre().moved(shift, 0.0));
    let mut legend = Vec::new();
    let numbered = || {
        scene
            .size
            .squares()
            .filter(|&square| scene.number(square).is_some())
    };
    if numbered().next().is_some() {
        legend.push(number_entry(scene, meanings_differ));
    }
    if numbered().any(|square| scene.has_queen(square)) {
        legend.push(PictureLegendEntry::new("queens that attack it", |sample| {
            badge(
                sample,
                SAMPLE.centre(),
                MAX_SIDE * BADGE_RADIUS,
                SAMPLE_NUMBER,
            )
        }));
    }
    if !scene.search.puzzle().givens().is_empty() {
        legend.push(PictureLegendEntry::new("given queen", |sample| {
            marks::draw(sample, SAMPLE, Mark::Given)
        }));
    }
    if !scene.pairs.is_empty() {
        let line = Outline::Segments(vec![[left, right]]);
        legend.push(PictureLegendEntry::new("attacking pair", |sample| {
            sample.draw(line, Paint::stroked(PAIR_LINE))
        }));
    }
    if scene.size.squares().any(|square| scene.is_best(square)) {
        let name = match scene.takes_first_better_move() {
            true => "better move",
            false => "best next move",
        };
        legend.push(PictureLegendEntry::new(name, |sample| {
            frame_best(sample, SAMPLE)
        }));
    }
    if scene.vacated().is_some() {
        legend.push(PictureLegendEntry::new("last move", |sample| {
            arrow(sample, left, right, MAX_SIDE)
        }));
    } else if scene.moved_to().is_some() {
        legend.push(PictureLegendEntry::new("just chosen", |sample| {
            marks::highlight(sample, SAMPLE)
        }));
    }
    if scene.refused().is_some() {
        legend.push(PictureLegendEntry::new("refused move", |sample| {
            frame_refused(sample, SAMPLE)
        }));
    }
    legend
}
