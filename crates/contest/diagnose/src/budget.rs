//! How much work a search may do. It counts the work and not the time that passes, so that a
//! slow or busy machine finds the same.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use contest_judge::Outcome;
use contest_run::{Language, interrupt};

/// The clock still ends a search that has taken this many times its budget.
const SLOWEST: u32 = 6;

pub struct Budget {
    most: Duration,
    spent_nanos: AtomicU64,
    start: Instant,
}

/// What a run counts for: about what it takes to start one, and its CPU time in steps of 10 ms.
/// So all runs of a quick program count the same.
pub fn cost(outcome: &Outcome) -> Duration {
    Duration::from_millis(3 + outcome.cpu.as_millis() as u64 / 10 * 10)
}

impl Budget {
    pub fn new(most: Duration) -> Budget {
        Budget { most, spent_nanos: AtomicU64::new(0), start: Instant::now() }
    }

    pub fn spend(&self, time: Duration) {
        self.spent_nanos.fetch_add(time.as_nanos() as u64, Ordering::Relaxed);
    }

    /// Making a text and reading it again takes up to 100 ns a byte, if it is all short numbers.
    pub fn spend_on_text(&self, text: &str) {
        self.spend(Duration::from_nanos(100 * text.len() as u64));
    }

    /// Compiling takes about 10 µs a byte, once the compiler has started.
    pub fn spend_on_build(&self, language: &Language, bytes: usize) {
        if language.draft_millis > 0 {
            self.spend(Duration::from_micros(1000 * language.draft_millis + 10 * bytes as u64));
        }
    }

    pub fn is_left(&self) -> bool {
        Duration::from_nanos(self.spent_nanos.load(Ordering::Relaxed)) < self.most
            && self.start.elapsed() < SLOWEST * self.most
            && interrupt::check().is_ok()
    }
}
