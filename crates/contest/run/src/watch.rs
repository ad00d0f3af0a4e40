//! What has been seen of a running process.

use std::time::Duration;

use crate::request::{Sample, TICK};

/// It counts time in ticks and not by the clock, so that a pause of the judge or of the whole
/// machine is one tick.
pub struct Watch {
    limit: Duration,
    pub most: Sample,
    idle: Duration,
    total: Duration,
}

impl Watch {
    /// `limit` is that on CPU time.
    pub fn new(limit: Duration) -> Watch {
        Watch { limit, most: Sample::default(), idle: Duration::ZERO, total: Duration::ZERO }
    }

    pub fn note(&mut self, sample: Sample) {
        self.most.cpu = self.most.cpu.max(sample.cpu);
        self.most.memory = self.most.memory.max(sample.memory);
        self.most.stack = self.most.stack.max(sample.stack);
        self.idle += if sample.is_working { Duration::ZERO } else { TICK };
        self.total += TICK;
    }

    pub fn has_waited(&self) -> bool {
        self.idle > (2 * self.limit).max(Duration::from_millis(250))
    }

    /// It wants to run, and for minutes has been given next to no CPU, or no disk.
    pub fn is_stuck(&self) -> bool {
        self.total > 100 * self.limit + Duration::from_secs(120)
    }
}

#[test]
fn only_waiting_counts_as_waiting() {
    let mut watch = Watch::new(Duration::from_secs(1));
    let ticks = |seconds| Duration::from_secs(seconds).div_duration_f64(TICK) as usize;
    (0..ticks(60)).for_each(|_| watch.note(Sample { is_working: true, ..Sample::default() }));
    (0..ticks(1)).for_each(|_| watch.note(Sample::default()));
    assert!(!watch.has_waited() && !watch.is_stuck());
    (0..ticks(2)).for_each(|_| watch.note(Sample::default()));
    assert!(watch.has_waited());
}
