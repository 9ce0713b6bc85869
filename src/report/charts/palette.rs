//! How each strategy looks: its algorithm's colour, and a pattern where grey would not tell.

use queens::local::LocalAlgorithm;
use queens::search::{Algorithm, Strategy};

use super::style::{BarStyle, LineStyle};
use crate::report::drawing::Colour;

/// An algorithm's colour as a bar and as a line, where a pale one would vanish.
#[derive(Clone, Copy, PartialEq)]
struct Hue {
    bar: Colour,
    line: Colour,
}

impl Hue {
    fn of(algorithm: Algorithm) -> Self {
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

    fn of_family(family: Family) -> Self {
        match family {
            Family::Systematic(algorithm) => Self::of(algorithm),
            Family::Local(algorithm) => Self::of_local(algorithm),
        }
    }

    /// The palette's hue that is least like any of those `taken`, while one is left.
    fn spare(taken: &[Self]) -> Option<Self> {
        let systematic = Algorithm::ALL.iter().copied().map(Self::of);
        let local = LocalAlgorithm::ALL.iter().copied().map(Self::of_local);
        let spare = systematic.chain(local).filter(|hue| !taken.contains(hue));
        spare.max_by_key(|&hue| taken.iter().map(|&other| hue.distance_to(other)).min())
    }

    /// As bars or as lines, whichever are more alike.
    fn distance_to(self, other: Self) -> u32 {
        distance(self.bar, other.bar).min(distance(self.line, other.line))
    }
}

/// Squared, and weighted roughly as the eye weighs the channels.
fn distance(one: Colour, other: Colour) -> u32 {
    let squared = |one: u8, other: u8| u32::from(one.abs_diff(other)).pow(2);
    3 * squared(one.red, other.red)
        + 4 * squared(one.green, other.green)
        + 2 * squared(one.blue, other.blue)
}

/// The strategies that share an algorithm.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Systematic(Algorithm),
    Local(LocalAlgorithm),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Look {
    pub(super) bar: BarStyle,
    pub(super) line: LineStyle,
}

impl Look {
    /// The looks of a graph's strategies. The first of a family has its colour, and the others borrow
    /// spare ones. Two that still share a colour, or a marker, differ in their dashes.
    pub fn of_each(families: impl Iterator<Item = Family>) -> Vec<Self> {
        let own_hues = Vec::from_iter(families.map(Hue::of_family));
        let mut taken = own_hues.clone();
        let mut looks: Vec<Self> = Vec::new();
        for (place, &own) in own_hues.iter().enumerate() {
            let hue = match own_hues[..place].contains(&own) {
                true => Hue::spare(&taken).unwrap_or(own),
                false => own,
            };
            taken.push(hue);
            let line = LineStyle::new(hue.line, looks.len());
            let earlier = looks.iter().map(|look| look.line);
            let alike =
                Vec::from_iter(earlier.filter(|&other| line.shares_colour_or_marker(other)));
            looks.push(Self {
                bar: BarStyle::plain(hue.bar),
                line: line.dashed_unlike(&alike),
            });
        }
        looks
    }

    /// The look of `strategy` in every chart of a run that compares `all`.
    pub fn of(strategy: Strategy, all: &[Strategy]) -> Self {
        let mut in_turn = all.to_vec();
        in_turn.sort_by_key(|&strategy| turn_to_choose(strategy));
        let mut taken = Vec::new();
        for &earlier in in_turn.iter().take_while(|&&other| other != strategy) {
            taken.push(free_style(earlier, &taken));
        }
        Self {
            bar: free_style(strategy, &taken),
            line: LineStyle::new(Hue::of(strategy.algorithm).line, taken.len()),
        }
    }
}

/// The coursework's two choose first, and strategies with orders last. The order in which they
/// were asked for plays no part.
fn turn_to_choose(strategy: Strategy) -> impl Ord {
    let is_usual = matches!(
        strategy.algorithm,
        Algorithm::Backtracking | Algorithm::LookAhead
    );
    (strategy.orders(), !is_usual, strategy.algorithm as usize)
}

/// The plainest bar in the strategy's colour that can be told from those `taken`.
fn free_style(strategy: Strategy, taken: &[BarStyle]) -> BarStyle {
    let colour = Hue::of(strategy.algorithm).bar;
    let differs_in_grey =
        |style: &BarStyle| taken.iter().all(|other| style.differs_in_grey(*other));
    BarStyle::all_in(colour)
        .find(differs_in_grey)
        .or_else(|| BarStyle::all_in(colour).find(|style| !taken.contains(style)))
        .unwrap_or(BarStyle::plain(colour))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variants_of_one_algorithm_borrow_colours_that_no_other_has() {
        let climbing = Family::Local(LocalAlgorithm::HillClimbing);
        let families = [
            climbing,
            climbing,
            climbing,
            Family::Local(LocalAlgorithm::Annealing),
        ];
        let looks = Look::of_each(families.into_iter());
        let bars = Vec::from_iter(looks.iter().map(|look| look.bar.colour));
        assert_eq!(bars[0], Hue::of_family(families[0]).bar);
        assert_eq!(bars[3], Hue::of_family(families[3]).bar);
        for (index, bar) in bars.iter().enumerate() {
            assert!(!bars[..index].contains(bar));
        }
    }

    #[test]
    fn in_a_graph_every_algorithm_has_its_own_colour_and_differs_in_grey() {
        let systematic = Algorithm::ALL.iter().copied().map(Family::Systematic);
        let local = LocalAlgorithm::ALL.iter().copied().map(Family::Local);
        let looks = Look::of_each(systematic.chain(local));
        let in_grey = |line: LineStyle| (line.marker, line.is_hollow, line.stroke.dashes);
        for (index, Look { line, .. }) in looks.iter().enumerate() {
            for earlier in &looks[..index] {
                assert_ne!(line.stroke.colour, earlier.line.stroke.colour);
                assert_ne!(in_grey(*line), in_grey(earlier.line));
            }
        }
    }
}
