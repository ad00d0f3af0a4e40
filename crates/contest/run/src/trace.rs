//! Finds out which line a program is on when its time runs out.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use crate::printed;
use crate::request::{Sample, TraceSignal};
use crate::watch::UsageWatch;

/// The CPU time that a program gets to print its trace. A checked C++ program takes about 0.2 s to
/// look up its line. On a busy machine that may last many seconds, so wall time does not count.
const TRACE_TIME_LIMIT: Duration = Duration::from_secs(1);

/// What a program printed in answer to its trace signal.
pub struct Trace {
    /// The standard error and then the standard output, from the signal on.
    pub text: String,
    /// The length of the standard output when the signal was sent.
    pub stdout_before: u64,
    /// The length of the standard error when the signal was sent.
    pub stderr_before: u64,
}

/// A trace that has been asked for, with the state of the process at that moment.
pub struct PendingTrace {
    pub signal_time: Instant,
    signal: TraceSignal,
    cpu_before: Duration,
    stdout_before: u64,
    stderr_before: u64,
    usage: UsageWatch,
}

impl PendingTrace {
    pub fn start(
        signal: TraceSignal,
        cpu_before: Duration,
        stdout_before: u64,
        stderr_before: u64,
    ) -> PendingTrace {
        PendingTrace {
            signal_time: Instant::now(),
            signal,
            cpu_before,
            stdout_before,
            stderr_before,
            usage: UsageWatch::new(TRACE_TIME_LIMIT),
        }
    }

    /// Records the sample of one tick, and returns whether the time for the trace is over.
    pub fn has_timed_out(&mut self, sample: Sample) -> bool {
        self.usage.note_sample(sample);
        sample.cpu > self.cpu_before + TRACE_TIME_LIMIT
            || self.usage.has_idled_too_long()
            || self.usage.is_starved()
    }

    /// Whether a runtime that survives the signal has printed its whole trace. Any other runtime
    /// shows that by exiting.
    pub fn is_complete(&self, stdout: &File) -> bool {
        let TraceSignal::QuitAndContinue { end_marker } = self.signal else { return false };
        printed::chunk_at(stdout, self.stdout_before).is_ok_and(|text| text.contains(end_marker))
    }

    pub fn read(&self, stdout: &File, stderr: &File) -> io::Result<Trace> {
        let PendingTrace { stdout_before, stderr_before, .. } = *self;
        let text =
            printed::chunk_at(stderr, stderr_before)? + &printed::chunk_at(stdout, stdout_before)?;
        Ok(Trace { text, stdout_before, stderr_before })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CPU: Duration = Duration::from_secs(5);

    fn ticks_in(seconds: u64) -> usize {
        Duration::from_secs(seconds).div_duration_f64(crate::TICK) as usize
    }

    #[test]
    fn waiting_for_a_core_does_not_use_up_the_time_for_a_trace() {
        let queued = Sample { cpu: CPU, is_working: true, ..Sample::default() };
        let mut trace = PendingTrace::start(TraceSignal::Abort, CPU, 0, 0);
        assert!(!(0..ticks_in(60)).any(|_| trace.has_timed_out(queued)));
        assert!(trace.has_timed_out(Sample { cpu: CPU + 2 * TRACE_TIME_LIMIT, ..queued }));
    }

    #[test]
    fn sleeping_uses_up_the_time_for_a_trace() {
        let asleep = Sample { cpu: CPU, is_working: false, ..Sample::default() };
        let mut trace = PendingTrace::start(TraceSignal::Abort, CPU, 0, 0);
        assert!((0..ticks_in(3)).any(|_| trace.has_timed_out(asleep)));
    }
}
