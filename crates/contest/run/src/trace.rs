//! Collects a stack trace from a program whose time has run out, to find the line it was on.
//!
//! The supervisor sends the trace signal, which makes the program's runtime print the trace. This
//! module decides how long to wait for the trace, and then reads it.

use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

use crate::printed;
use crate::request::{Sample, TraceSignal};
use crate::watch::UsageWatch;

/// The CPU time that a program gets to print its trace. A C++ program with sanitizers needs about
/// 0.2 s to look up its line. We limit CPU time instead of wall time, because on a busy machine
/// that work may take many seconds.
const TRACE_TIME_LIMIT: Duration = Duration::from_secs(1);

/// What a program printed in answer to its trace signal.
pub struct Trace {
    /// What the program printed after the signal: its standard error, then its standard output.
    pub text: String,
    /// The length of the standard output when the signal was sent.
    pub stdout_before: u64,
    /// The length of the standard error when the signal was sent.
    pub stderr_before: u64,
}

/// A trace that we are waiting for. The `_before` fields hold the process's CPU time and the
/// lengths of its outputs at the moment of the signal.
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

    /// Records the latest measurement of the process, and returns whether to stop waiting.
    pub fn has_timed_out(&mut self, sample: Sample) -> bool {
        self.usage.note_sample(sample);
        sample.cpu > self.cpu_before + TRACE_TIME_LIMIT
            || self.usage.has_idled_too_long()
            || self.usage.is_starved()
    }

    /// Whether the trace's end marker has been printed. Only a runtime that keeps running after the
    /// signal, such as the JVM, has a marker. Other runtimes simply exit after the trace.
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
