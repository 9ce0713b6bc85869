//! The progress of long work, as a bar on standard error.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use crate::environment;
use crate::words::grouped;

/// Work that ends sooner than this gets no progress bar.
const BAR_DELAY: Duration = Duration::from_millis(400);
/// For this long the time left comes from the forecast, since too little is done to extrapolate.
const FORECAST_SECONDS: f64 = 60.0;
const SECONDS_IN_A_YEAR: f64 = 365.25 * 24.0 * 3600.0;
const BAR_STEPS: u64 = 1000;
/// Work that is not over never shows 100%.
const FULLEST_BAR: u64 = 990;
const TEMPLATE: &str = "[{bar:24}] {percent:>2}%  {msg}  (Ctrl-C stops)";

/// Whether the share that is done grows evenly enough to tell the time left.
#[derive(Debug, Clone, Copy)]
pub enum Pace {
    Even,
    Uneven,
}

/// A progress bar, which appears only if the work is slow.
pub struct TerminalProgress {
    bar: Option<ProgressBar>,
    can_draw: bool,
    started: Instant,
    /// When results were last written to the terminal. The bar appears only after a pause.
    quiet_since: Instant,
    /// How long the work is expected to take.
    forecast: Option<Duration>,
}

impl TerminalProgress {
    /// Starts the clock from which the time left is worked out.
    pub fn begin(forecast: Option<Duration>) -> Self {
        Self {
            bar: None,
            can_draw: io::stderr().is_terminal() && !environment::is_dumb(),
            started: Instant::now(),
            quiet_since: Instant::now(),
            forecast,
        }
    }

    pub fn show(&mut self, share: f64, pace: Pace) {
        if !self.can_draw || self.quiet_since.elapsed() < BAR_DELAY {
            return;
        }
        let message = match pace {
            Pace::Even => self.time_left(share),
            Pace::Uneven => format!("{} so far", HumanDuration(self.started.elapsed())),
        };
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(TEMPLATE)
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            ProgressBar::new(BAR_STEPS).with_style(style.progress_chars("=> "))
        });
        bar.set_position(((share * BAR_STEPS as f64) as u64).min(FULLEST_BAR));
        bar.set_message(message);
    }

    /// Clears the bar, so that something else can be written. It returns after the next pause.
    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        self.quiet_since = Instant::now();
    }

    fn time_left(&self, share: f64) -> String {
        let elapsed = self.started.elapsed().as_secs_f64();
        let seconds = match self.forecast {
            Some(forecast) if share == 0.0 || elapsed < FORECAST_SECONDS => {
                forecast.as_secs_f64() - elapsed
            }
            _ if share > 0.0 => elapsed * (1.0 - share).max(0.0) / share,
            _ => return "too early to tell the time left".into(),
        };
        match seconds / SECONDS_IN_A_YEAR {
            1e6.. => "over a million years left".into(),
            years @ 2.0.. => format!("about {} years left", grouped(years.round() as u64)),
            _ => format!(
                "about {} left",
                HumanDuration(Duration::from_secs_f64(seconds.max(1.0)))
            ),
        }
    }
}

impl Drop for TerminalProgress {
    fn drop(&mut self) {
        self.clear();
    }
}
