//! The symbols on the squares of a board: queens, crosses for pruned squares, and highlights.

use super::style::{
    AMBER, BLUE, GREEN, GREY, INK, LIGHT_GREY, PALE_AMBER, PALE_BLUE, RED, circle, cross, on_circle,
};
use crate::graphics::{Area, Colour, Drawing, Outline, Paint, PathStep, Point, Stroke};
use crate::scene::Mark;

// As shares of a square's side.
const MARK_RADIUS: f32 = 0.17;
const LINE_WIDTH: f32 = 0.06;
const GIVEN_LATER_INSET: f32 = 0.2;

const HIGHLIGHT_FRAME: Stroke = Stroke::solid(AMBER, 1.0);
const TINT_FRAME: Stroke = Stroke::solid(BLUE, 1.0);
const FRAME_INSET: f32 = 1.5;
/// The name of each mark, in the order of the legend.
pub const NAMES: [(Mark, &str); 9] = [
    (Mark::Given, "given"),
    (Mark::GivenLater, "given, not assigned yet"),
    (Mark::Queen, "queen"),
    (Mark::Attacked, "attacked"),
    (
        Mark::Unsupported,
        "unsupported: it would leave a row no square",
    ),
    (Mark::TakenBack, "taken back"),
    (Mark::JustTakenBack, "taken back"),
    (Mark::JumpedOver, "jumped over"),
    (Mark::Unused, "its row's queen is given"),
];

/// The queen is designed on a square of this side, and scaled to fit.
const DESIGN_SIDE: f32 = 100.0;
const PEARL_RADIUS: f32 = 4.6;
const QUEEN_LINE_WIDTH: f32 = 3.2;

/// The centres of the balls on the points of the crown.
const PEARLS: [Point; 5] = [
    at(14.0, 29.0),
    at(31.0, 19.5),
    at(50.0, 15.5),
    at(69.0, 19.5),
    at(86.0, 29.0),
];

/// The queen's outline, clockwise from the left of its waist.
const SILHOUETTE: &[PathStep] = &[
    PathStep::Start(at(28.0, 67.0)),
    PathStep::Curve([at(25.0, 55.0), at(21.0, 43.0), PEARLS[0]]),
    PathStep::Line(at(33.5, 53.0)),
    PathStep::Line(PEARLS[1]),
    PathStep::Line(at(44.0, 50.5)),
    PathStep::Line(PEARLS[2]),
    PathStep::Line(at(56.0, 50.5)),
    PathStep::Line(PEARLS[3]),
    PathStep::Line(at(66.5, 53.0)),
    PathStep::Line(PEARLS[4]),
    PathStep::Curve([at(79.0, 43.0), at(75.0, 55.0), at(72.0, 67.0)]),
    PathStep::Curve([at(69.0, 71.0), at(69.5, 74.0), at(72.0, 77.0)]),
    PathStep::Curve([at(76.0, 80.0), at(78.0, 82.0), at(77.0, 85.0)]),
    PathStep::Curve([at(65.0, 88.5), at(35.0, 88.5), at(23.0, 85.0)]),
    PathStep::Curve([at(22.0, 82.0), at(24.0, 80.0), at(28.0, 77.0)]),
    PathStep::Curve([at(30.5, 74.0), at(31.0, 71.0), at(28.0, 67.0)]),
    PathStep::Close,
];

/// The edges of the band around its waist.
const BAND: &[PathStep] = &[
    PathStep::Start(at(30.0, 66.5)),
    PathStep::Curve([at(41.0, 62.5), at(59.0, 62.5), at(70.0, 66.5)]),
    PathStep::Start(at(30.0, 76.5)),
    PathStep::Curve([at(41.0, 73.0), at(59.0, 73.0), at(70.0, 76.5)]),
];
const BLACK_QUEEN: QueenColours = QueenColours {
    body: INK,
    band: Colour::WHITE,
};
const WHITE_QUEEN: QueenColours = QueenColours {
    body: Colour::WHITE,
    band: INK,
};

pub fn draw(drawing: &mut Drawing, square: Area, mark: Mark) {
    let side = square.width();
    let centre = square.centre();
    let reach = side * MARK_RADIUS;
    let pen = |colour| Paint::stroked(Stroke::solid(colour, side * LINE_WIDTH));
    match mark {
        Mark::Open => {}
        Mark::Queen => draw_queen(drawing, square, BLACK_QUEEN),
        Mark::Given => draw_queen(drawing, square, WHITE_QUEEN),
        Mark::GivenLater => draw_queen(
            drawing,
            square.grown(-side * GIVEN_LATER_INSET),
            WHITE_QUEEN,
        ),
        Mark::Attacked => drawing.draw(cross(centre, reach), pen(RED)),
        Mark::Unsupported => drawing.draw(triangle(centre, reach), pen(BLUE)),
        Mark::TakenBack | Mark::JustTakenBack => drawing.draw(u_turn(centre, reach), pen(GREY)),
        Mark::JumpedOver => drawing.draw(chevrons(centre, reach), pen(GREEN)),
        Mark::Unused => {
            let ends = [centre.moved(-reach, 0.0), centre.moved(reach, 0.0)];
            drawing.draw(Outline::Segments(vec![ends]), pen(LIGHT_GREY));
        }
    }
}

/// Colours a square amber: one that has just changed, or a worksheet's answer.
pub fn highlight(drawing: &mut Drawing, square: Area) {
    let frame = Outline::Rectangle(square.grown(-FRAME_INSET));
    drawing.draw(frame, Paint::outlined(PALE_AMBER, HIGHLIGHT_FRAME));
}

/// Colours a square blue: one that helps to explain the inspected one.
pub fn tint(drawing: &mut Drawing, square: Area) {
    let frame = Outline::Rectangle(square.grown(-FRAME_INSET));
    drawing.draw(frame, Paint::outlined(PALE_BLUE, TINT_FRAME));
}

fn triangle(centre: Point, reach: f32) -> Outline {
    // Lowered a little, so that it looks centred.
    let middle = centre.moved(0.0, reach * 0.25);
    let corner = |third: u8| on_circle(middle, reach * 1.25, f32::from(third) / 3.0);
    Outline::Polygon((0..3).map(corner).collect())
}

/// An arrow that goes right and comes back.
fn u_turn(centre: Point, reach: f32) -> Outline {
    let at = |x: f32, y: f32| centre.moved(x * reach, y * reach);
    Outline::Path(vec![
        PathStep::Start(at(-0.6, 1.1)),
        PathStep::Line(at(0.3, 1.1)),
        PathStep::Curve([at(1.45, 1.1), at(1.45, -0.5), at(0.3, -0.5)]),
        PathStep::Line(at(-1.1, -0.5)),
        PathStep::Start(at(-0.4, -1.2)),
        PathStep::Line(at(-1.1, -0.5)),
        PathStep::Line(at(-0.4, 0.2)),
    ])
}

/// Two chevrons, like `»`.
fn chevrons(centre: Point, reach: f32) -> Outline {
    let chevron = |left: f32| {
        let middle = centre.moved(left, 0.0);
        [
            PathStep::Start(middle.moved(0.0, -reach)),
            PathStep::Line(middle.moved(reach, 0.0)),
            PathStep::Line(middle.moved(0.0, reach)),
        ]
    };
    Outline::Path([chevron(-reach), chevron(0.0)].concat())
}

const fn at(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

#[derive(Debug, Clone, Copy)]
struct QueenColours {
    body: Colour,
    band: Colour,
}

fn draw_queen(drawing: &mut Drawing, square: Area, colours: QueenColours) {
    let scale = square.width() / DESIGN_SIDE;
    let place = |point: Point| at(square.left, square.top).moved(point.x * scale, point.y * scale);
    let path =
        |steps: &[PathStep]| Outline::Path(steps.iter().map(|step| step.mapped(place)).collect());
    let paint = Paint::outlined(colours.body, Stroke::solid(INK, QUEEN_LINE_WIDTH * scale));
    drawing.draw(path(SILHOUETTE), paint);
    let band = Stroke::solid(colours.band, QUEEN_LINE_WIDTH * scale);
    drawing.draw(path(BAND), Paint::stroked(band));
    for pearl in PEARLS {
        drawing.draw(circle(place(pearl), PEARL_RADIUS * scale), paint);
    }
}
