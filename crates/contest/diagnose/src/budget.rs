//! Limits how much work a search may do. A budget counts the estimated cost of the work, and not
//! the time that passes, so that a slow or busy machine gets the same result.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use contest_judge::Outcome;
use contest_run::{Language, interrupt};

/// The wall clock still ends a search that has taken this many times its budget.
const MAX_SLOWDOWN: u32 = 6;
/// About what it takes to start a program.
const START_MILLIS: u64 = 3;
/// CPU time is rounded down to a multiple of this, so that all runs of a quick program cost the
/// same.
const CPU_STEP_MILLIS: u64 = 10;
/// Writing a text and parsing it again takes up to this long, if it is all short numbers.
const TEXT_NANOS_PER_BYTE: u64 = 100;
/// Compiling takes about this long, once the compiler has started.
const BUILD_MICROS_PER_BYTE: u64 = 10;

/// An amount of work that the threads of one search share.
pub(crate) struct Budget {
    limit: Duration,
    spent_nanos: AtomicU64,
    start: Instant,
}

/// What a run is charged to a budget.
pub(crate) fn run_cost(outcome: &Outcome) -> Duration {
    let cpu_steps = outcome.cpu.as_millis() as u64 / CPU_STEP_MILLIS;
    Duration::from_millis(START_MILLIS + cpu_steps * CPU_STEP_MILLIS)
}

impl Budget {
    pub fn new(limit: Duration) -> Budget {
        Budget { limit, spent_nanos: AtomicU64::new(0), start: Instant::now() }
    }

    pub fn spend(&self, time: Duration) {
        self.spent_nanos.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// Charges for producing a text and validating it.
    pub fn spend_on_text(&self, text: &str) {
        self.spend(Duration::from_nanos(TEXT_NANOS_PER_BYTE * text.len() as u64));
    }

    /// Charges for building a source of this size, unless the language needs no compiler.
    pub fn spend_on_build(&self, language: &Language, bytes: usize) {
        if language.draft_millis > 0 {
            let start_cost = Duration::from_millis(language.draft_millis);
            self.spend(start_cost + Duration::from_micros(BUILD_MICROS_PER_BYTE * bytes as u64));
        }
    }

    /// Whether the search may go on. It may not once the user has interrupted the command.
    pub fn has_time_left(&self) -> bool {
        Duration::from_nanos(self.spent_nanos.load(Ordering::Relaxed)) < self.limit
            && self.start.elapsed() < MAX_SLOWDOWN * self.limit
            && interrupt::check().is_ok()
    }
}
