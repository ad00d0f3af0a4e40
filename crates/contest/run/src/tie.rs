//! What two processes that talk to each other know of one another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::request::Sample;

/// One for each of the two. A process that waits while the other works is not idle.
#[derive(Default)]
pub struct Tie {
    /// It grows whenever either side works, or says something.
    activity: Arc<AtomicU64>,
    seen_activity: AtomicU64,
    /// For how many ticks in a row this side has only waited.
    quiet_ticks: AtomicU32,
    must_end: AtomicBool,
}

impl Tie {
    pub fn pair() -> [Arc<Tie>; 2] {
        let activity = Arc::<AtomicU64>::default();
        [(); 2].map(|()| Arc::new(Tie { activity: activity.clone(), ..Tie::default() }))
    }

    /// Call it after this side has been told something.
    pub fn stir(&self) {
        self.activity.fetch_add(1, Relaxed);
        self.quiet_ticks.store(0, Relaxed);
    }

    pub fn quiet_ticks(&self) -> u32 {
        self.quiet_ticks.load(Relaxed)
    }

    /// The process is ended at its next tick.
    pub fn end(&self) {
        self.must_end.store(true, Relaxed);
    }

    pub(crate) fn must_end(&self) -> bool {
        self.must_end.load(Relaxed)
    }

    /// Whether either side has done anything since the last sample.
    pub(crate) fn note(&self, sample: Sample) -> bool {
        if sample.is_working {
            self.stir();
        } else if !sample.has_exited {
            self.quiet_ticks.fetch_add(1, Relaxed);
        }
        let activity = self.activity.load(Relaxed);
        self.seen_activity.swap(activity, Relaxed) != activity
    }
}
