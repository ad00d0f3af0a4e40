//! What two processes that talk to each other know of one another.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::request::Sample;

/// One for each of the two. A process that waits while the other works is not idle.
#[derive(Default)]
pub struct IdleDetector {
    shared: Arc<Shared>,
    /// Which of the two this is: 0 or 1.
    side: usize,
    seen_activity: AtomicU64,
    seen_cpu_millis: AtomicU64,
    /// For how many ticks in a row this side has only waited.
    quiet_ticks: AtomicU32,
    must_end: AtomicBool,
}

#[derive(Default)]
struct Shared {
    /// It grows whenever either side works.
    activity: AtomicU64,
    /// How each side was when it was last looked at. On a busy machine that may be long ago, and
    /// the other side must not be taken for idle meanwhile.
    is_resting: [AtomicBool; 2],
    /// Whether it rests of its own accord, and not on a pipe.
    is_asleep: [AtomicBool; 2],
}

impl IdleDetector {
    pub fn pair() -> [Arc<IdleDetector>; 2] {
        let shared = Arc::<Shared>::default();
        [0, 1].map(|side| {
            Arc::new(IdleDetector { shared: shared.clone(), side, ..IdleDetector::default() })
        })
    }

    /// Call it after this side has been told something.
    pub fn note_activity(&self) {
        self.shared.activity.fetch_add(1, Relaxed);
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

    pub(crate) fn note_exit(&self) {
        self.shared.is_resting[self.side].store(true, Relaxed);
        self.shared.is_asleep[self.side].store(false, Relaxed);
    }

    /// Whether either side has done anything since the last sample, or this one only waits for the
    /// other to wake.
    pub(crate) fn note(&self, sample: Sample) -> bool {
        self.shared.is_resting[self.side].store(!sample.is_working, Relaxed);
        self.shared.is_asleep[self.side].store(!sample.is_working && !sample.is_on_pipe, Relaxed);
        // In a quick exchange both may be caught waiting, but their CPU time grows.
        let cpu = sample.cpu.as_millis() as u64;
        if (self.seen_cpu_millis.swap(cpu, Relaxed) != cpu) | sample.is_working {
            self.note_activity();
        } else if !sample.has_exited {
            self.quiet_ticks.fetch_add(1, Relaxed);
        }
        let activity = self.shared.activity.load(Relaxed);
        self.seen_activity.swap(activity, Relaxed) != activity
            || !self.shared.is_resting[1 - self.side].load(Relaxed)
            || sample.is_on_pipe && self.shared.is_asleep[1 - self.side].load(Relaxed)
    }
}

#[test]
fn a_side_is_not_idle_while_the_other_was_last_seen_working() {
    let [program, jury] = IdleDetector::pair();
    let waiting = Sample::default();
    jury.note(Sample { is_working: true, ..waiting });
    assert!((0..5).all(|_| program.note(waiting)));
    jury.note(waiting);
    assert!(!program.note(waiting));
    jury.note(Sample { is_working: true, ..waiting });
    jury.note_exit();
    assert_eq!([program.note(waiting), program.note(waiting)], [true, false]);
}
