//! Decides whether a process in an interactive problem is idle, or is only waiting for its peer
//! (the process that it talks to).
//!
//! Each process is measured at a fixed interval. One such check is a tick, and its result is a
//! sample.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};

use crate::request::Sample;

/// Watches one of the two processes. A process that waits while its peer works is not idle.
#[derive(Default)]
pub struct IdleDetector {
    state: Arc<LastState>,
    peer_state: Arc<LastState>,
    /// A counter that both detectors share. Either one increments it when its process works.
    activity: Arc<AtomicU64>,
    activity_at_last_sample: AtomicU64,
    cpu_millis_at_last_sample: AtomicU64,
    /// The number of consecutive ticks in which this process has done nothing.
    quiet_ticks: AtomicU32,
    /// Whether [`IdleDetector::end`] has been called.
    must_end: AtomicBool,
}

/// What a process was doing at its latest sample. On a busy machine samples can be far apart, so we
/// assume that a working process keeps working until its next sample.
#[derive(Default)]
struct LastState {
    /// Whether the process is waiting for anything, or has exited.
    is_inactive: AtomicBool,
    /// Whether the process is waiting for something other than a pipe, as in `sleep`.
    is_asleep: AtomicBool,
}

impl IdleDetector {
    /// Returns two linked detectors, one for each process. Their order does not matter.
    pub fn pair() -> [Arc<IdleDetector>; 2] {
        let first = IdleDetector::default();
        let second = IdleDetector {
            state: first.peer_state.clone(),
            peer_state: first.state.clone(),
            activity: first.activity.clone(),
            ..IdleDetector::default()
        };
        [Arc::new(first), Arc::new(second)]
    }

    /// Counts the process as active. Call this after passing it some input.
    pub fn note_activity(&self) {
        self.activity.fetch_add(1, Relaxed);
        self.quiet_ticks.store(0, Relaxed);
    }

    /// Returns the number of consecutive ticks in which the process has done nothing.
    pub fn quiet_ticks(&self) -> u32 {
        self.quiet_ticks.load(Relaxed)
    }

    /// Asks for the process to be killed at its next tick.
    pub fn end(&self) {
        self.must_end.store(true, Relaxed);
    }

    pub(crate) fn must_end(&self) -> bool {
        self.must_end.load(Relaxed)
    }

    pub(crate) fn note_exit(&self) {
        self.state.is_inactive.store(true, Relaxed);
        self.state.is_asleep.store(false, Relaxed);
    }

    /// Records `sample`, and returns false if this tick counts as idle time. The tick is not idle
    /// if either process has worked since the previous sample, if the peer is still working, or if
    /// this process is blocked on a pipe while the peer sleeps.
    pub(crate) fn note_sample(&self, sample: Sample) -> bool {
        self.state.is_inactive.store(!sample.is_working, Relaxed);
        self.state.is_asleep.store(!sample.is_working && !sample.is_on_pipe, Relaxed);

        // In a quick exchange every sample may find both processes waiting, so check CPU time too.
        let cpu_millis = sample.cpu.as_millis() as u64;
        let has_used_cpu = self.cpu_millis_at_last_sample.swap(cpu_millis, Relaxed) != cpu_millis;
        if has_used_cpu || sample.is_working {
            self.note_activity();
        } else if !sample.has_exited {
            self.quiet_ticks.fetch_add(1, Relaxed);
        }

        let activity = self.activity.load(Relaxed);
        let has_new_activity = self.activity_at_last_sample.swap(activity, Relaxed) != activity;
        let peer_is_working = !self.peer_state.is_inactive.load(Relaxed);
        let waits_for_sleeping_peer = sample.is_on_pipe && self.peer_state.is_asleep.load(Relaxed);
        has_new_activity || peer_is_working || waits_for_sleeping_peer
    }
}

#[test]
fn a_process_is_not_idle_while_its_peer_was_last_seen_working() {
    let [program, jury] = IdleDetector::pair();
    let waiting = Sample::default();
    jury.note_sample(Sample { is_working: true, ..waiting });
    assert!((0..5).all(|_| program.note_sample(waiting)));
    jury.note_sample(waiting);
    assert!(!program.note_sample(waiting));
}

#[test]
fn a_peer_that_has_exited_no_longer_counts_as_working() {
    let [program, jury] = IdleDetector::pair();
    let waiting = Sample::default();
    jury.note_sample(Sample { is_working: true, ..waiting });
    jury.note_exit();
    assert_eq!([program.note_sample(waiting), program.note_sample(waiting)], [true, false]);
}
