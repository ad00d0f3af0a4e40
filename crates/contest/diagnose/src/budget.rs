//! Limits how much work a search may do. A budget counts the estimated cost of the work, and not
//! the time that passes, so that a slow or busy machine gets the same result.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use contest_judge::Outcome;
use contest_run::{Language, interrupt};

/// As a safety net, a search also ends once the real elapsed time is this many times its budget.
const MAX_SLOWDOWN: u32 = 6;
/// The estimated cost of starting a program.
const START_MILLIS: u64 = 3;
/// CPU time is rounded down to a multiple of this, so that all runs of a quick program cost the
/// same.
const CPU_STEP_MILLIS: u64 = 10;
/// The estimated cost of generating an input and parsing it again. This is the worst case, in which
/// the input consists of short numbers.
const TEXT_NANOS_PER_BYTE: u64 = 100;
/// The estimated cost of compiling, on top of starting the compiler.
const BUILD_MICROS_PER_BYTE: u64 = 10;

/// The amount of work that one search may do, shared by its threads.
pub(crate) struct Budget {
    limit: Duration,
    spent_nanos: AtomicU64,
    start: Instant,
}

/// Returns the estimated cost of the run that gave `outcome`.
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

    /// Charges for generating the input `text` and validating it.
    pub fn spend_on_text(&self, text: &str) {
        self.spend(Duration::from_nanos(TEXT_NANOS_PER_BYTE * text.len() as u64));
    }

    /// Charges for compiling `bytes` bytes of source. `language.draft_millis` is the fixed cost of
    /// a quick build, and is 0 for a language that needs no compiler.
    pub fn spend_on_build(&self, language: &Language, bytes: usize) {
        if language.draft_millis > 0 {
            let start_cost = Duration::from_millis(language.draft_millis);
            self.spend(start_cost + Duration::from_micros(BUILD_MICROS_PER_BYTE * bytes as u64));
        }
    }

    /// Whether the search may go on: the budget is not spent, the real time is within
    /// [`MAX_SLOWDOWN`], and the user has not interrupted the command.
    pub fn has_time_left(&self) -> bool {
        Duration::from_nanos(self.spent_nanos.load(Ordering::Relaxed)) < self.limit
            && self.start.elapsed() < MAX_SLOWDOWN * self.limit
            && interrupt::check().is_ok()
    }
}
