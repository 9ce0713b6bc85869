//! What a local search has just done and where that leaves it, in sentences.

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
    /// Raise it.
    Minimum,
}

#[derive(Clone, Copy)]
pub struct LocalNarrator<'a> {
    pub search: &'a LocalSearch,
    pub terrain: Terrain,
    pub letters: Letters,
}

impl LocalNarrator<'_> {
    /// The latest step, and then what stands in the way, if anything does.
    pub fn sentences(self) -> Vec<String> {
        let outlook = self.outlook();
        let mut sentences = match self.search.last_turn() {
            None if outlook.is_some() => vec![self.start()],
            None => vec![self.start(), method(self.search.strategy())],
            Some(Turn::Move(shift)) => self.moved(shift),
            Some(Turn::Refusal(shift)) => self.refused(shift),
            Some(_) => vec![self.restarted()],
        };
        sentences.extend(outlook.or_else(|| self.passing_remark()));
        sentences
    }

    /// What the number on `square` means.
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

    fn start(self) -> String {
        match self.algorithm() {
            LocalAlgorithm::MinConflicts => "A greedy start.".into(),
            _ => "A random start.".into(),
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
    fn path(self, shift: Shift) -> String {
        let ends = [shift.from, shift.to].map(|column| Square::at(shift.row, column));
        ends.map(|end| self.letters.square(end)).join(" to ")
    }

    /// Of a queen whom min-conflicts chose, and left where she was.
    fn stayed(self, row: usize) -> String {
        let name = self.letters.square(self.queen_in(row));
        let squares = (0..self.search.columns().len()).map(|column| Queen::at(row, column));
        let equals = squares.filter(|&square| self.search.h_with(square) == self.search.h());
        match equals.count() {
            1 => format!("{name} stayed: hers is the only best square in her row."),
            ties => format!(
                "{name} stayed: {ties} squares of her row tied, and the draw picked her own."
            ),
        }
    }

    fn moved(self, shift: Shift) -> Vec<String> {
        if shift.from == shift.to {
            return vec![self.stayed(shift.row)];
        }
        let path = self.path(shift);
        let h = self.search.h();
        let before = h.saturating_add_signed(-shift.rise);
        match shift.rise {
            ..0 => vec![format!("Moved {path}: h fell from {before} to {h}.")],
            0 => vec![format!("Moved {path}: h stayed {h}.")],
            1.. => vec![
                format!("Accepted a worse move, {path}: h rose from {before} to {h}."),
                self.odds(shift),
            ],
        }
    }

    fn refused(self, shift: Shift) -> Vec<String> {
        let path = self.path(shift);
        let h = self.search.h();
        let after = h.saturating_add_signed(shift.rise);
        vec![
            format!("Refused a worse move, {path}: h would have risen from {h} to {after}."),
            self.odds(shift),
        ]
    }

    fn odds(self, shift: Shift) -> String {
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
        format!("Chance {chance} at temperature {}.", degrees(temperature))
    }

    /// Why the search ends here, or is about to start afresh.
    fn outlook(self) -> Option<String> {
        Some(match self.search.status() {
            Status::Solved => "Solved: no two queens attack.".into(),
            Status::Budget => format!(
                "Stopped: its budget of {} is spent.",
                counted(self.search.steps(), "step")
            ),
            Status::Stuck => format!("Stuck {}.", self.obstacle()),
            Status::Running if self.search.next_turn() == Some(Turn::Restart) => {
                format!("Stuck {}. It will restart.", self.obstacle())
            }
            Status::Running => return None,
        })
    }

    fn obstacle(self) -> String {
        match (self.algorithm(), self.terrain) {
            (LocalAlgorithm::Annealing, _) => "and frozen: it has cooled all the way".into(),
            (LocalAlgorithm::MinConflicts, Terrain::Minimum) => {
                "in a local minimum: no attacked queen has a square as good".into()
            }
            (LocalAlgorithm::MinConflicts, _) => {
                format!("for {PATIENCE} steps with no new lowest h")
            }
            (_, Terrain::Minimum) => "in a local minimum: every move raises h".into(),
            _ if self.search.sideways() > 0 => {
                format!("on a plateau after {MOST_SIDEWAYS} sideways moves")
            }
            _ => "on a plateau: the best moves only keep h".into(),
        }
    }

    /// Of a search that goes on.
    fn passing_remark(self) -> Option<String> {
        let has_told_odds = match self.search.last_turn()? {
            Turn::Move(shift) | Turn::Refusal(shift) => shift.rise > 0,
            _ => false,
        };
        Some(match (self.algorithm(), self.terrain) {
            _ if has_told_odds => return None,
            (_, Terrain::Slope) => {
                format!(
                    "The temperature is {}.",
                    degrees(self.search.temperature()?)
                )
            }
            (LocalAlgorithm::MinConflicts, Terrain::Plateau) => {
                "A plateau: no move lowers h, but an equal square may lead on.".into()
            }
            (LocalAlgorithm::MinConflicts, Terrain::Minimum) => {
                "A local minimum: no attacked queen has a square as good.".into()
            }
            (LocalAlgorithm::HillClimbing, _) => format!(
                "A plateau: no move lowers h. Next is sideways move {} of {MOST_SIDEWAYS}.",
                self.search.sideways() + 1
            ),
            (_, Terrain::Plateau) => "A plateau: no move lowers h.".into(),
            (_, Terrain::Minimum) => "A local minimum: only a worse move leads out.".into(),
        })
    }
}

fn degrees(temperature: f64) -> String {
    match temperature {
        ..1e4 => format!("{temperature:.2}"),
        _ => format!("{temperature:.1e}"),
    }
}

/// What the strategy does in a step, with each of its variations.
fn method(strategy: LocalStrategy) -> String {
    let takes_any = strategy.has(Variation::FirstChoice);
    let goes_sideways = strategy.has(Variation::Sideways);
    let step = match strategy.algorithm() {
        LocalAlgorithm::MinConflicts => {
            "Moves a random attacked queen to the lowest number in her row."
        }
        LocalAlgorithm::Annealing => "Tries random moves, and takes fewer worse ones as it cools.",
        _ if takes_any && goes_sideways => {
            "Makes any move that lowers h, or else one that keeps h."
        }
        _ if takes_any => "Makes any move that lowers h, not always the best.",
        _ if goes_sideways => "Makes the best move, even if it only keeps h the same.",
        _ => "Makes the best move, as long as that lowers h.",
    };
    match strategy.has(Variation::Restarts) {
        true => format!("{step} Restarts when stuck."),
        false => step.into(),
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

/// What a strategy's variations do.
pub fn variations(strategy: LocalStrategy) -> String {
    let own = Variation::ALL.iter().filter(|&&own| strategy.has(own));
    let effects: Vec<&str> = own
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
