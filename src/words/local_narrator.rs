//! What a local search has just done and where that leaves it, in sentences.
//!
//! h is the number of pairs of queens that attack each other.

use queens::board::{Letters, Square};
use queens::local::{
    LocalAlgorithm, LocalSearch, LocalStrategy, MOST_SIDEWAYS, PATIENCE, Queen, Shift, Status,
    Turn, Variation,
};

use super::{counted, grouped, listed};

/// What the best move that an algorithm considers would do to h.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Terrain {
    /// Lower it.
    Slope,
    /// Keep it.
    Plateau,
    /// Raise it, or there is no move to consider.
    Minimum,
}

/// Puts the latest step of a local search into sentences.
#[derive(Clone, Copy)]
pub struct LocalNarrator<'a> {
    pub search: &'a LocalSearch,
    pub terrain: Terrain,
    pub letters: Letters,
    /// Whether the first board is the user's.
    pub has_own_start: bool,
}

impl LocalNarrator<'_> {
    /// The latest step, and then a remark, such as why the search is stuck. Together they fit three
    /// lines of 38 columns.
    pub fn sentences(self) -> Vec<String> {
        let latest = match self.search.last_turn() {
            None => self.start().into(),
            Some(Turn::Move(shift)) => self.moved(shift),
            Some(Turn::Refusal(shift)) => self.refused(shift),
            Some(_) => self.restarted(),
        };
        let remark = self.stopping_remark().or_else(|| self.running_remark());
        [latest].into_iter().chain(remark).collect()
    }

    /// Which queens attack `square`, and what h would be if its row's queen moved there.
    pub fn explain(self, square: Square) -> String {
        let name = self.letters.square(square);
        let row = square.row.index();
        let own = self.queen_in(row);
        let others = (0..self.search.columns().len()).filter(|&other| other != row);
        let attackers: Vec<String> = others
            .map(|other| self.queen_in(other))
            .filter(|queen| queen.attack_on(square).is_some())
            .map(|queen| self.letters.square(queen))
            .collect();
        let attack = match attackers.is_empty() {
            true => format!("No queen of another row attacks {name}."),
            false => format!("{name} is attacked by {}.", listed(attackers)),
        };
        let own_name = self.letters.square(own);
        if self.search.puzzle().is_given(row) {
            format!("{attack} {own_name} is given, and never moves.")
        } else if own == square {
            attack
        } else {
            let h = self.search.h_with(Queen::from(square));
            format!("{attack} Moving {own_name} there makes h {h}.")
        }
    }

    fn queen_in(self, row: usize) -> Square {
        Square::at(row, self.search.columns()[row] as usize)
    }

    fn algorithm(self) -> LocalAlgorithm {
        self.search.strategy().algorithm()
    }

    fn start(self) -> &'static str {
        match self.algorithm() {
            _ if self.has_own_start => "Your own board.",
            LocalAlgorithm::MinConflicts => "A greedy start.",
            _ => "A random start.",
        }
    }

    fn restarted(self) -> String {
        let kind = match self.algorithm() {
            LocalAlgorithm::MinConflicts => "greedy",
            _ => "random",
        };
        let count = grouped(self.search.restarts());
        format!("Restart {count}: a new {kind} board.")
    }

    /// `3C to 5C`.
    fn move_text(self, shift: Shift) -> String {
        let ends = [shift.from, shift.to].map(|column| Square::at(shift.row, column));
        ends.map(|end| self.letters.square(end)).join(" to ")
    }

    /// For a queen that min-conflicts chose and left where it was.
    fn stayed(self, row: usize) -> String {
        let name = self.letters.square(self.queen_in(row));
        let squares = (0..self.search.columns().len()).map(|column| Queen::at(row, column));
        let best_squares = squares.filter(|&square| self.search.h_with(square) == self.search.h());
        match best_squares.count() {
            1 => format!("{name} stayed: its square is the best."),
            ties => format!("{name} stayed: it won a {ties}-way tie."),
        }
    }

    fn moved(self, shift: Shift) -> String {
        if shift.from == shift.to {
            return self.stayed(shift.row);
        }
        let squares = self.move_text(shift);
        let h = self.search.h();
        let before = h.saturating_add_signed(-shift.rise);
        match shift.rise {
            ..0 => format!("Moved {squares}: h fell from {before} to {h}."),
            0 => format!("Moved {squares}: h stayed {h}."),
            1.. => format!("Accepted {squares}: h rose from {before} to {h}."),
        }
    }

    fn refused(self, shift: Shift) -> String {
        let squares = self.move_text(shift);
        let after = self.search.h().saturating_add_signed(shift.rise);
        format!("Refused {squares}: h would rise to {after}.")
    }

    /// The chance that annealing had of making a worse move.
    fn acceptance_chance(self, shift: Shift) -> String {
        // The search has cooled once since it drew this move.
        let side = self.search.puzzle().side();
        let factor = self.search.strategy().schedule_on(side).factor();
        let temperature = self.search.temperature().unwrap_or_default() / factor;
        let chance = match 100.0 * shift.chance {
            ..0.1 => "<0.1%".into(),
            percent @ ..9.95 => format!("{percent:.1}%"),
            99.5.. => ">99%".into(),
            percent => format!("{percent:.0}%"),
        };
        format!(
            "Chance {chance} at temperature {}.",
            format_temperature(temperature)
        )
    }

    /// Why the search ends here, or is about to restart. None if it just goes on.
    fn stopping_remark(self) -> Option<String> {
        let (place, reason) = self.why_stuck();
        Some(match self.search.status() {
            Status::Solved => "Solved: no two queens attack.".into(),
            Status::Budget => format!(
                "Stopped: its budget of {} is spent.",
                counted(self.search.steps(), "step")
            ),
            Status::Stuck => format!("Stuck {place}: {reason}."),
            Status::Running if self.search.next_turn() == Some(Turn::Restart) => {
                format!("Stuck {place}. It will restart.")
            }
            Status::Running => return None,
        })
    }

    /// Where the search is stuck and why, as in "on a plateau" and "no move lowers h".
    fn why_stuck(self) -> (String, &'static str) {
        let minimum = "in a local minimum".into();
        match (self.algorithm(), self.terrain) {
            (LocalAlgorithm::Annealing, _) => ("and frozen".into(), "it has cooled all the way"),
            (LocalAlgorithm::MinConflicts, Terrain::Minimum) => {
                (minimum, "no attacked queen can move")
            }
            (LocalAlgorithm::MinConflicts, _) => {
                (format!("for {PATIENCE} steps"), "h has no new low")
            }
            (_, Terrain::Minimum) => (minimum, "every move raises h"),
            _ if self.search.sideways() > 0 => {
                ("on a plateau".into(), "it has no sideways move left")
            }
            _ => ("on a plateau".into(), "no move lowers h"),
        }
    }

    /// A remark on a search that goes on: its method at the start, and later the chance of a worse
    /// move, its temperature, a plateau or a local minimum.
    fn running_remark(self) -> Option<String> {
        match self.search.last_turn() {
            None => return Some(method(self.search.strategy())),
            Some(Turn::Move(shift) | Turn::Refusal(shift)) if shift.rise > 0 => {
                return Some(self.acceptance_chance(shift));
            }
            Some(_) => {}
        }
        Some(match (self.algorithm(), self.terrain) {
            (_, Terrain::Slope) => {
                let temperature = format_temperature(self.search.temperature()?);
                format!("The temperature is {temperature}.")
            }
            (LocalAlgorithm::HillClimbing, _) => format!(
                "A plateau. Next is sideways move {} of {MOST_SIDEWAYS}.",
                self.search.sideways() + 1
            ),
            (_, Terrain::Plateau) => "A plateau: no move lowers h.".into(),
            (LocalAlgorithm::MinConflicts, Terrain::Minimum) => {
                "A local minimum: no attacked queen can move.".into()
            }
            (_, Terrain::Minimum) => "A local minimum: only a worse move leads out.".into(),
        })
    }
}

fn format_temperature(temperature: f64) -> String {
    match temperature {
        ..1e4 => format!("{temperature:.2}"),
        _ => format!("{temperature:.1e}"),
    }
}

/// What the strategy does in a step, with each of its variations.
fn method(strategy: LocalStrategy) -> String {
    let is_first_choice = strategy.has(Variation::FirstChoice);
    let goes_sideways = strategy.has(Variation::Sideways);
    let step = match strategy.algorithm() {
        LocalAlgorithm::MinConflicts => "Moves an attacked queen to its least-attacked square.",
        LocalAlgorithm::Annealing => "Tries random moves, and takes fewer bad ones as it cools.",
        _ if is_first_choice && goes_sideways => {
            "Makes any move that lowers h, or else one that keeps h."
        }
        _ if is_first_choice => "Makes any move that lowers h, not always the best.",
        _ if goes_sideways => "Makes the best move, even if it only keeps h the same.",
        _ => "Makes the best move, as long as that lowers h.",
    };
    match strategy.has(Variation::Restarts) {
        true => format!("{step} Restarts when stuck."),
        false => step.into(),
    }
}

/// An algorithm in a few words, for a list.
pub fn short_description(algorithm: LocalAlgorithm) -> &'static str {
    match algorithm {
        LocalAlgorithm::MinConflicts => "Moves an attacked queen to its safest square.",
        LocalAlgorithm::Annealing => "Tries random moves; takes ever fewer bad ones.",
        _ => "Makes the best move of any queen, while one helps.",
    }
}

/// `Hill climbing +sideways`.
pub fn title(strategy: LocalStrategy) -> String {
    let variations = strategy.variations().replace('+', " +");
    format!("{}{variations}", strategy.algorithm().title())
}

/// `hc+sideways`.
pub fn short_name(strategy: LocalStrategy) -> String {
    [strategy.algorithm().abbreviation(), &strategy.variations()].concat()
}

/// What the numbers on a board are, from the fullest form to the shortest.
pub fn number_meanings(algorithm: LocalAlgorithm) -> [&'static str; 3] {
    match algorithm {
        LocalAlgorithm::MinConflicts => [
            "Numbers: how many other queens attack the square",
            "Numbers: queens that attack there",
            "Numbers: attacking queens",
        ],
        _ => [
            "Numbers: h if the row's queen moved to the square",
            "Numbers: h after moving there",
            "Numbers: h after that move",
        ],
    }
}

/// The variations that `strategy` has.
pub fn variations_of(strategy: LocalStrategy) -> impl Iterator<Item = Variation> {
    let all = Variation::ALL.iter().copied();
    all.filter(move |&variation| strategy.has(variation))
}

/// What a strategy's variations do.
pub fn variations(strategy: LocalStrategy) -> String {
    let effects: Vec<&str> = variations_of(strategy)
        .map(|variation| match variation {
            Variation::Sideways => "also makes moves that keep h",
            Variation::FirstChoice => "takes any move that lowers h",
            _ => "starts afresh when it is stuck",
        })
        .collect();
    let name = strategy.algorithm().title();
    match effects.is_empty() {
        true => format!("{name} now has no variation."),
        false => format!("It now {}.", listed(effects)),
    }
}

/// How a search that is over has ended: `solved in 4 steps`.
pub fn ending(search: &LocalSearch) -> String {
    let steps = counted(search.steps(), "step");
    match search.status() {
        Status::Solved => format!("solved in {steps}"),
        Status::Stuck => format!("stuck after {steps}"),
        _ => format!("unsolved after {steps}"),
    }
}
