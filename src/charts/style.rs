//! How each strategy looks in a chart. Each algorithm has its colour, and hatching, dashes and
//! markers keep it distinct when printed in grey.

use queens::local::LocalAlgorithm;
use queens::search::{Algorithm, Strategy};

use crate::graphics::{Area, Colour, Drawing, Outline, Paint, Point, Stroke};

pub const INK: Colour = Colour::hex(0x1b1b2f);

const HATCHINGS: [Hatching; 6] = [
    Hatching::Rising,
    Hatching::Horizontal,
    Hatching::Falling,
    Hatching::Crossed,
    Hatching::Vertical,
    Hatching::Squared,
];
const HATCH_SPACINGS: [f32; 2] = [7.0, 3.5];
/// Two greys that differ by less than this are hard to tell apart.
const MIN_CONTRAST: f32 = 30.0;
const HATCH_WIDTH: f32 = 1.0;
/// Darker fills are hatched in white.
const MIN_LIGHTNESS_FOR_INK: f32 = 125.0;
const BAR_EDGE: Stroke = Stroke::solid(INK, 1.0);

const MARKERS: [MarkerShape; 5] = [
    MarkerShape::Circle,
    MarkerShape::Square,
    MarkerShape::Triangle,
    MarkerShape::Diamond,
    MarkerShape::InvertedTriangle,
];
const MARKER_RADIUS: f32 = 3.6;
const MARKER_EDGE_WIDTH: f32 = 1.4;
const DASHES: [&[f32]; 3] = [&[], &[8.0, 4.0], &[2.0, 3.0]];
/// Dash patterns for lines that would otherwise look alike, the plainest first.
const VARIANT_DASHES: [&[f32]; 4] = [&[], &[8.0, 4.0], &[2.0, 3.0], &[10.0, 3.0, 2.0, 3.0]];
const LINE_WIDTH: f32 = 2.0;

/// An algorithm's two colours. A pale colour that suits a bar would vanish as a line.
#[derive(Clone, Copy, PartialEq)]
struct Hue {
    bar: Colour,
    line: Colour,
}

impl Hue {
    fn of_systematic(algorithm: Algorithm) -> Self {
        let [bar, line] = match algorithm {
            Algorithm::Backtracking => [0xf5a623, 0xf5a623],
            Algorithm::Backjumping => [0xfdf3b5, 0x9c8410],
            Algorithm::Ac3Once => [0xa82626, 0xc62f2f],
            Algorithm::ForwardChecking => [0x1f9e77, 0x17805f],
            Algorithm::Directional => [0xbcd9f0, 0x5fa8e0],
            Algorithm::LookAhead => [0x0b5c9c, 0x0b5c9c],
            Algorithm::FcCbj => [0xb5e6a2, 0x69b32d],
            Algorithm::PartialLookAhead => [0xe0589f, 0xe0589f],
            Algorithm::FullLookAhead => [0x2a1645, 0x2a1645],
            _ => [0x999999, 0x808080],
        }
        .map(Colour::hex);
        Self { bar, line }
    }

    fn of_local(algorithm: LocalAlgorithm) -> Self {
        let [bar, line] = match algorithm {
            LocalAlgorithm::MinConflicts => [0x9a68d6, 0x7a3cc2],
            LocalAlgorithm::HillClimbing => [0xb98a68, 0x86502c],
            LocalAlgorithm::Annealing => [0x6fd3dc, 0x10a3b5],
            _ => [0x999999, 0x808080],
        }
        .map(Colour::hex);
        Self { bar, line }
    }

    fn of(algorithm: AnyAlgorithm) -> Self {
        match algorithm {
            AnyAlgorithm::Systematic(algorithm) => Self::of_systematic(algorithm),
            AnyAlgorithm::Local(algorithm) => Self::of_local(algorithm),
        }
    }

    /// The unused hue that differs most from all those `taken`, if any is left.
    fn spare(taken: &[Self]) -> Option<Self> {
        let systematic = Algorithm::ALL.iter().copied().map(Self::of_systematic);
        let local = LocalAlgorithm::ALL.iter().copied().map(Self::of_local);
        let spare = systematic.chain(local).filter(|hue| !taken.contains(hue));
        spare.max_by_key(|&hue| taken.iter().map(|&other| hue.distance_to(other)).min())
    }

    /// The squared distance between the bar colours or the line colours, whichever is smaller.
    fn distance_to(self, other: Self) -> u32 {
        squared_distance(self.bar, other.bar).min(squared_distance(self.line, other.line))
    }
}

/// The squared distance between two colours, weighted roughly as the eye weighs the channels.
fn squared_distance(one: Colour, other: Colour) -> u32 {
    let squared = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    3 * squared(one.red, other.red)
        + 4 * squared(one.green, other.green)
        + 2 * squared(one.blue, other.blue)
}

/// An algorithm of either kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AnyAlgorithm {
    Systematic(Algorithm),
    Local(LocalAlgorithm),
}

/// How a series is drawn, as bars or as a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SeriesStyle {
    pub(super) bar: BarStyle,
    pub(super) line: LineStyle,
}

impl SeriesStyle {
    /// The styles of an experiment's strategies. The first strategy of an algorithm gets its
    /// colour, and the others borrow unused ones while any are left. Lines that still share a
    /// colour or a marker get different dashes, as far as the four patterns go.
    pub fn of_each(algorithms: impl Iterator<Item = AnyAlgorithm>) -> Vec<Self> {
        let own_hues = Vec::from_iter(algorithms.map(Hue::of));
        let mut taken = own_hues.clone();
        let mut styles: Vec<Self> = Vec::new();
        for (index, &own) in own_hues.iter().enumerate() {
            let hue = match own_hues[..index].contains(&own) {
                true => Hue::spare(&taken).unwrap_or(own),
                false => own,
            };
            taken.push(hue);
            let line = LineStyle::new(hue.line, index);
            let earlier = styles.iter().map(|style| style.line);
            let alike =
                Vec::from_iter(earlier.filter(|&other| line.shares_colour_or_marker(other)));
            styles.push(Self {
                bar: BarStyle::plain(hue.bar),
                line: line.dashed_unlike(&alike),
            });
        }
        styles
    }

    /// The style of `strategy` in a hand-in that compares `all`. It always has its algorithm's
    /// colour, and is hatched if that alone would not tell it apart in grey.
    pub fn of(strategy: Strategy, all: &[Strategy]) -> Self {
        let mut by_priority = all.to_vec();
        by_priority.sort_by_key(|&strategy| style_priority(strategy));
        let mut taken = Vec::new();
        for &earlier in by_priority.iter().take_while(|&&other| other != strategy) {
            taken.push(free_bar_style(earlier, &taken));
        }
        Self {
            bar: free_bar_style(strategy, &taken),
            line: LineStyle::new(Hue::of_systematic(strategy.algorithm).line, taken.len()),
        }
    }
}

/// A sort key that gives the plainest styles to backtracking and look-ahead, and the least plain to
/// strategies with orders such as `+mrv`. The order on the command line plays no part.
fn style_priority(strategy: Strategy) -> impl Ord {
    let is_usual = matches!(
        strategy.algorithm,
        Algorithm::Backtracking | Algorithm::LookAhead
    );
    (strategy.orders(), !is_usual, strategy.algorithm as usize)
}

/// The plainest bar in the strategy's colour that differs in grey from those `taken`. Failing that,
/// one that differs at all, or else the plain one.
fn free_bar_style(strategy: Strategy, taken: &[BarStyle]) -> BarStyle {
    let colour = Hue::of_systematic(strategy.algorithm).bar;
    let differs_in_grey =
        |style: &BarStyle| taken.iter().all(|other| style.differs_in_grey(*other));
    BarStyle::all_in(colour)
        .find(differs_in_grey)
        .or_else(|| BarStyle::all_in(colour).find(|style| !taken.contains(style)))
        .unwrap_or(BarStyle::plain(colour))
}

/// The direction of a bar's hatching.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Hatching {
    Plain,
    Rising,
    Horizontal,
    Falling,
    Crossed,
    Vertical,
    Squared,
}

/// The colour and hatching of a bar.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct BarStyle {
    pub colour: Colour,
    hatching: Hatching,
    spacing: f32,
}

impl BarStyle {
    /// Every style of one colour, the plainest first.
    pub fn all_in(colour: Colour) -> impl Iterator<Item = Self> {
        let style = move |hatching, spacing| Self {
            colour,
            hatching,
            spacing,
        };
        let hatched = HATCH_SPACINGS
            .into_iter()
            .flat_map(move |spacing| HATCHINGS.map(|hatching| style(hatching, spacing)));
        [Self::plain(colour)].into_iter().chain(hatched)
    }

    pub fn plain(colour: Colour) -> Self {
        Self {
            colour,
            hatching: Hatching::Plain,
            spacing: 0.0,
        }
    }

    pub fn differs_in_grey(self, other: Self) -> bool {
        self.hatching != other.hatching
            || self.spacing != other.spacing
            || (self.lightness() - other.lightness()).abs() >= MIN_CONTRAST
    }

    /// The colour's grey, from 0 for black to 255 for white (ITU-R BT.601).
    fn lightness(self) -> f32 {
        let Colour { red, green, blue } = self.colour;
        0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue)
    }

    pub fn draw(self, drawing: &mut Drawing, bar: Area) {
        drawing.fill(bar, self.colour);
        let spacing = self.spacing;
        let hatches = match self.hatching {
            Hatching::Plain => Vec::new(),
            Hatching::Rising => rising(bar, spacing),
            Hatching::Horizontal => horizontal(bar, spacing),
            Hatching::Falling => falling(bar, spacing),
            Hatching::Crossed => [rising(bar, spacing), falling(bar, spacing)].concat(),
            Hatching::Vertical => vertical(bar, spacing),
            Hatching::Squared => [horizontal(bar, spacing), vertical(bar, spacing)].concat(),
        };
        if !hatches.is_empty() {
            let colour = if self.lightness() < MIN_LIGHTNESS_FOR_INK {
                Colour::WHITE
            } else {
                INK
            };
            let stroke = Stroke::solid(colour, HATCH_WIDTH);
            drawing.draw(Outline::Segments(hatches), Paint::stroked(stroke));
        }
        drawing.draw(Outline::Rectangle(bar), Paint::stroked(BAR_EDGE));
    }
}

/// Each hatch line's distance from the edge, across a bar of this `length`.
fn hatch_offsets(length: f32, spacing: f32) -> impl Iterator<Item = f32> {
    let offsets = (1..=u16::MAX).map(move |index| f32::from(index) * spacing);
    offsets.take_while(move |&offset| offset < length)
}

fn horizontal(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let across = |offset| [bar.left, bar.right].map(|x| Point::new(x, bar.bottom - offset));
    hatch_offsets(bar.height(), spacing).map(across).collect()
}

fn vertical(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let down = |offset| [bar.top, bar.bottom].map(|y| Point::new(bar.left + offset, y));
    hatch_offsets(bar.width(), spacing).map(down).collect()
}

fn falling(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let corner = Point::new(bar.left, bar.bottom);
    let diagonal = |offset: f32| {
        let up = offset.min(bar.height());
        let right = offset.min(bar.width());
        [
            corner.moved(offset - up, -up),
            corner.moved(right, right - offset),
        ]
    };
    hatch_offsets(bar.width() + bar.height(), spacing)
        .map(diagonal)
        .collect()
}

fn rising(bar: Area, spacing: f32) -> Vec<[Point; 2]> {
    let mirrored = |point: Point| Point::new(bar.left + bar.right - point.x, point.y);
    falling(bar, spacing)
        .into_iter()
        .map(|ends| ends.map(mirrored))
        .collect()
}

/// The shape that marks the points of a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MarkerShape {
    Circle,
    Square,
    Triangle,
    Diamond,
    InvertedTriangle,
}

/// The stroke and marker of a line.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LineStyle {
    pub stroke: Stroke,
    pub marker: MarkerShape,
    pub is_hollow: bool,
}

impl LineStyle {
    /// The style of the series at `index`. The first thirty all differ in grey.
    pub fn new(colour: Colour, index: usize) -> Self {
        Self {
            stroke: Stroke {
                colour,
                width: LINE_WIDTH,
                // Dashes change every second index, so that the usual two series are both solid.
                dashes: DASHES[index / 2 % DASHES.len()],
            },
            marker: MARKERS[index % MARKERS.len()],
            is_hollow: index / MARKERS.len() % 2 == 1,
        }
    }

    /// This style with the plainest dashes that none of `others` has. Unchanged if all are taken.
    pub fn dashed_unlike(mut self, others: &[Self]) -> Self {
        let is_free = |dashes: &&[f32]| others.iter().all(|other| other.stroke.dashes != *dashes);
        let free = VARIANT_DASHES.into_iter().find(is_free);
        self.stroke.dashes = free.unwrap_or(self.stroke.dashes);
        self
    }

    pub fn shares_colour_or_marker(self, other: Self) -> bool {
        self.stroke.colour == other.stroke.colour
            || (self.marker == other.marker && self.is_hollow == other.is_hollow)
    }

    pub fn draw_line(self, drawing: &mut Drawing, points: Vec<Point>) {
        drawing.draw(Outline::Polyline(points), Paint::stroked(self.stroke));
    }

    pub fn draw_marker(self, drawing: &mut Drawing, centre: Point) {
        let radius = MARKER_RADIUS;
        let polygon = |corners: &[[f32; 2]]| {
            let corner = |&[x, y]: &[f32; 2]| centre.moved(x * radius, y * radius);
            Outline::Polygon(corners.iter().map(corner).collect())
        };
        let outline = match self.marker {
            MarkerShape::Circle => Outline::Circle { centre, radius },
            MarkerShape::Square => polygon(&[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]]),
            MarkerShape::Triangle => polygon(&[[0.0, -1.2], [1.1, 0.8], [-1.1, 0.8]]),
            MarkerShape::Diamond => polygon(&[[0.0, -1.2], [1.2, 0.0], [0.0, 1.2], [-1.2, 0.0]]),
            MarkerShape::InvertedTriangle => polygon(&[[0.0, 1.2], [-1.1, -0.8], [1.1, -0.8]]),
        };
        let colour = self.stroke.colour;
        let inside = if self.is_hollow {
            Colour::WHITE
        } else {
            colour
        };
        let edge = Stroke::solid(colour, MARKER_EDGE_WIDTH);
        drawing.draw(outline, Paint::outlined(inside, edge));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_of_one_algorithm_borrow_colours_that_no_other_has() {
        let climbing = AnyAlgorithm::Local(LocalAlgorithm::HillClimbing);
        let algorithms = [
            climbing,
            climbing,
            climbing,
            AnyAlgorithm::Local(LocalAlgorithm::Annealing),
        ];
        let styles = SeriesStyle::of_each(algorithms.into_iter());
        let bars = Vec::from_iter(styles.iter().map(|style| style.bar.colour));
        assert_eq!(bars[0], Hue::of(algorithms[0]).bar);
        assert_eq!(bars[3], Hue::of(algorithms[3]).bar);
        for (index, bar) in bars.iter().enumerate() {
            assert!(!bars[..index].contains(bar));
        }
    }

    #[test]
    fn in_a_graph_every_algorithm_has_its_own_colour_and_differs_in_grey() {
        let systematic = Algorithm::ALL.iter().copied().map(AnyAlgorithm::Systematic);
        let local = LocalAlgorithm::ALL.iter().copied().map(AnyAlgorithm::Local);
        let styles = SeriesStyle::of_each(systematic.chain(local));
        let in_grey = |line: LineStyle| (line.marker, line.is_hollow, line.stroke.dashes);
        for (index, SeriesStyle { line, .. }) in styles.iter().enumerate() {
            for earlier in &styles[..index] {
                assert_ne!(line.stroke.colour, earlier.line.stroke.colour);
                assert_ne!(in_grey(*line), in_grey(earlier.line));
            }
        }
    }
}
