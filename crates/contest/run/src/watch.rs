//! Tracks the peak usage of a running process, and detects when the process idles or is starved of
//! CPU time.
//!
//! The input is one sample (a measurement of the process) for each tick (a periodic check).

use std::time::Duration;

use crate::request::{Sample, TICK};

/// A process may idle for `IDLE_FACTOR * cpu_limit` in total, or for `MIN_IDLE_LIMIT` if that is
/// longer.
const IDLE_FACTOR: u32 = 2;
const MIN_IDLE_LIMIT: Duration = Duration::from_millis(250);
/// A process counts as starved once it has existed for longer than
/// `STARVATION_FACTOR * cpu_limit + STARVATION_MARGIN`.
const STARVATION_FACTOR: u32 = 100;
const STARVATION_MARGIN: Duration = Duration::from_secs(120);

/// The peak usage of a process, and how long it has existed and idled.
///
/// We count ticks instead of reading the clock. So if the judge or the whole machine is suspended,
/// the pause adds only one tick.
#[derive(Default)]
pub struct UsageWatch {
    pub max_cpu: Duration,
    pub max_memory: u64,
    pub max_stack: u64,
    cpu_limit: Duration,
    idle_time: Duration,
    total_time: Duration,
}

impl UsageWatch {
    pub fn new(cpu_limit: Duration) -> UsageWatch {
        UsageWatch { cpu_limit, ..UsageWatch::default() }
    }

    /// Records the sample of one tick.
    pub fn note_sample(&mut self, sample: Sample) {
        self.max_cpu = self.max_cpu.max(sample.cpu);
        self.max_memory = self.max_memory.max(sample.memory);
        self.max_stack = self.max_stack.max(sample.stack);
        if !sample.is_working {
            self.idle_time += TICK;
        }
        self.total_time += TICK;
    }

    pub fn has_idled_too_long(&self) -> bool {
        self.idle_time > (IDLE_FACTOR * self.cpu_limit).max(MIN_IDLE_LIMIT)
    }

    /// Whether the machine is too busy to run the process. A process that lasts this long without
    /// reaching its CPU limit or its idle limit must be waiting for a core or for the disk.
    pub fn is_starved(&self) -> bool {
        self.total_time > STARVATION_FACTOR * self.cpu_limit + STARVATION_MARGIN
    }
}

#[test]
fn only_waiting_counts_as_idle_time() {
    fn spend(watch: &mut UsageWatch, seconds: u64, is_working: bool) {
        for _ in 0..Duration::from_secs(seconds).div_duration_f64(TICK) as usize {
            watch.note_sample(Sample { is_working, ..Sample::default() });
        }
    }
    let mut watch = UsageWatch::new(Duration::from_secs(1));
    spend(&mut watch, 60, true);
    spend(&mut watch, 1, false);
    assert!(!watch.has_idled_too_long() && !watch.is_starved());
    spend(&mut watch, 2, false);
    assert!(watch.has_idled_too_long());
}
