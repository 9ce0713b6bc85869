//! What a pane is called. The style depends on its width alone, so that both panes share it.

use queens::local::{LocalAlgorithm, LocalStrategy, Variation};

use crate::tui::widgets::surface::width_of;
use crate::words::local_narrator::title;

/// The corners, the focus mark and ` h = 12 `, so that the name stands still as they change.
const AROUND_NAME: u16 = 14;
/// That of `Hill climbing +…`. With less, algorithms are abbreviated.
const ROOM_FOR_WORDS: u16 = 16;

pub struct Name {
    pub text: String,
    /// The variations that `…` stands for, each as `+restarts`.
    pub left_out: Vec<String>,
}

impl Name {
    pub fn in_pane(strategy: LocalStrategy, pane_width: u16) -> Self {
        let room = pane_width.saturating_sub(AROUND_NAME);
        let is_abbreviated = room < ROOM_FOR_WORDS;
        let gap = if is_abbreviated { "" } else { " " };
        let algorithm = match strategy.algorithm() {
            algorithm if is_abbreviated => algorithm.abbreviation(),
            LocalAlgorithm::Annealing if width_of(&title(strategy)) > room => "Annealing",
            algorithm => algorithm.title(),
        };
        let own = Variation::ALL.iter().filter(|&&own| strategy.has(own));
        let mut variations: Vec<String> = own.map(|own| format!("+{}", own.name())).collect();
        let text = |kept: usize| {
            let mut parts = vec![algorithm];
            parts.extend(variations[..kept].iter().map(String::as_str));
            parts.extend((kept < variations.len()).then_some("+…"));
            parts.join(gap)
        };
        let fitting = (0..=variations.len()).rfind(|&kept| width_of(&text(kept)) <= room);
        let kept = fitting.unwrap_or(0);
        Self {
            text: text(kept),
            left_out: variations.split_off(kept),
        }
    }
}
