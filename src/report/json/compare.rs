//! The lines of `queens compare --format json`, and the same as CSV.

use serde::{Deserialize, Serialize};

/// One run. What does not apply to it is null.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RunLine {
    pub size: usize,
    pub given: Vec<String>,
    pub algorithm: String,
    pub seed: Option<u64>,
    pub status: String,
    pub found: u64,
    pub steps: u64,
    pub backtracks: Option<u64>,
    pub assignments: Option<u64>,
    pub tried: Option<u64>,
    pub checks: Option<u64>,
    pub seconds: f64,
    pub restarts: Option<u64>,
}

impl RunLine {
    pub const CSV_HEADER: &str = "size,given,algorithm,seed,status,found,steps,backtracks,assignments,tried,checks,seconds,restarts\n";

    /// Every field is a name, a number or squares, so none needs quoting.
    pub fn to_csv(&self) -> String {
        let or_empty = |figure: Option<u64>| figure.map_or(String::new(), |it| it.to_string());
        let fields = [
            self.size.to_string(),
            self.given.join(" "),
            self.algorithm.clone(),
            or_empty(self.seed),
            self.status.clone(),
            self.found.to_string(),
            self.steps.to_string(),
            or_empty(self.backtracks),
            or_empty(self.assignments),
            or_empty(self.tried),
            or_empty(self.checks),
            format!("{:.6}", self.seconds),
            or_empty(self.restarts),
        ];
        fields.join(",") + "\n"
    }
}
