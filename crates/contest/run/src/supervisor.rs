//! Enforces the limits of a running process, and builds the result when the process ends.
//!
//! The process is measured at a fixed interval. One such check is a tick, and its result is a
//! sample. When the time runs out, we may first send a trace signal, which makes the program print
//! a stack trace, and only then kill the program.

use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use contest_files::MachineFault;

use crate::finished::Finished;
use crate::idle::IdleDetector;
use crate::request::{Limit, ProcessExit, ProcessRequest, Sample, TickAction};
use crate::scratch::DiskWatch;
use crate::trace::PendingTrace;
use crate::watch::UsageWatch;
use crate::{interrupt, os, printed};

/// The state of one run. Call `on_tick` while the process runs, and `finish` once it has ended.
pub struct Supervisor {
    pub request: ProcessRequest,
    pub stdout: File,
    pub stderr: File,
    /// If the standard error starts with this text, the program never ran: the launcher (the helper
    /// process that sets up the sandbox) failed.
    pub launch_failure_prefix: Option<String>,
    pub start_time: Instant,
    pub usage: UsageWatch,
    pub disk: DiskWatch,
    /// In an interactive problem, this tells idling apart from waiting for the other process.
    pub idle_detector: Option<Arc<IdleDetector>>,
    pub exceeded_limit: Option<Limit>,
    /// The trace that we wait for, once the time has run out and the trace signal has been sent.
    pub pending_trace: Option<PendingTrace>,
}

impl Supervisor {
    /// Records `sample`, and decides whether to let the process run, ask it for a trace, or kill
    /// it.
    pub fn on_tick(&mut self, sample: Sample) -> TickAction {
        if let Some(trace) = &mut self.pending_trace {
            let must_end = trace.is_complete(&self.stdout)
                || trace.has_timed_out(sample)
                || interrupt::check().is_err();
            return if must_end { TickAction::Kill } else { TickAction::Continue };
        }
        self.record(sample);
        if self.exceeded_limit == Some(Limit::Time)
            && let Some(signal) = self.request.trace_signal
        {
            let stdout_length = length_of(&self.stdout);
            let stderr_length = length_of(&self.stderr);
            self.pending_trace =
                Some(PendingTrace::start(signal, sample.cpu, stdout_length, stderr_length));
            return TickAction::Send(signal);
        }
        if self.must_end() { TickAction::Kill } else { TickAction::Continue }
    }

    /// Adds `sample` to the totals, and updates `exceeded_limit`.
    fn record(&mut self, sample: Sample) {
        let is_working = match &self.idle_detector {
            Some(detector) => detector.note_sample(sample),
            None => sample.is_working,
        };
        self.usage.note_sample(Sample { is_working, ..sample });
        self.disk.check_free_space(&self.request.temporary_folder);
        self.exceeded_limit = self.limit_exceeded_by(sample.memory, sample.cpu);
    }

    /// Whether to kill the process now. A starved process has had almost no CPU time for minutes.
    fn must_end(&self) -> bool {
        self.exceeded_limit.is_some()
            || self.usage.has_idled_too_long()
            || self.usage.is_starved()
            || self.idle_detector.as_ref().is_some_and(|detector| detector.must_end())
            || interrupt::check().is_err()
    }

    fn limit_exceeded_by(&self, memory: u64, cpu: Duration) -> Option<Limit> {
        if self.longest_output() > self.request.output_limit {
            Some(Limit::Output)
        } else if memory > self.request.limits.memory {
            Some(Limit::Memory)
        } else if cpu > self.request.limits.time {
            Some(Limit::Time)
        } else {
            None
        }
    }

    /// The greatest length among the standard output, the standard error and the output file.
    fn longest_output(&self) -> u64 {
        let output_file = self.request.output_file.as_ref().and_then(|path| path.metadata().ok());
        let file_length = output_file.map_or(0, |metadata| metadata.len());
        file_length.max(length_of(&self.stdout)).max(length_of(&self.stderr))
    }

    pub fn finish(self, exit: ProcessExit) -> Result<Finished> {
        let usage = &self.usage;
        // The program is not charged for the time that it took to print its trace.
        let (cpu, end_time) = match &self.pending_trace {
            Some(trace) => (usage.max_cpu, trace.signal_time),
            None => (exit.cpu.max(usage.max_cpu), Instant::now()),
        };
        // The process may have exceeded a limit between two ticks, or after the last one.
        let peak_memory = self.peak_over_limit(&exit).unwrap_or(0);
        let exceeded_limit =
            self.exceeded_limit.or_else(|| self.limit_exceeded_by(peak_memory, cpu));
        self.check_machine(exceeded_limit)?;
        let stderr = printed::both_ends(&self.stderr)?;
        self.check_launch(&stderr)?;

        let was_idle = exceeded_limit.is_none() && usage.has_idled_too_long();
        let trace = match &self.pending_trace {
            Some(trace) => Some(trace.read(&self.stdout, &self.stderr)?),
            None => None,
        };
        Ok(Finished {
            status: exit.status,
            exceeded_limit: if was_idle { Some(Limit::Time) } else { exceeded_limit },
            was_idle,
            cpu,
            wall: end_time - self.start_time,
            memory: exit.peak_memory.map(|peak| peak.max(usage.max_memory)),
            stack: usage.max_stack,
            stdout: self.stdout,
            stderr,
            trace,
        })
    }

    /// Returns the peak memory that the system reports, if it proves that the process exceeded the
    /// limit. On Linux a child's reported peak is at least the judge's own peak, so only a higher
    /// figure is proof.
    fn peak_over_limit(&self, exit: &ProcessExit) -> Option<u64> {
        let limit = self.request.limits.memory;
        exit.peak_memory.filter(|&peak| peak > limit && peak > os::judge_peak_memory())
    }

    /// Fails if an interrupt, a busy machine or a full disk makes the run meaningless.
    fn check_machine(&self, exceeded_limit: Option<Limit>) -> Result<()> {
        interrupt::check()?;
        if self.usage.is_starved() {
            bail!(MachineFault::TooBusy(self.request.command[0].display().to_string()));
        }
        self.disk.check_free_space(&self.request.temporary_folder);
        // A program that exceeded the output limit may have filled the disk itself.
        if self.disk.was_full() && exceeded_limit != Some(Limit::Output) {
            bail!(MachineFault::NoRoom);
        }
        Ok(())
    }

    /// Fails if the launcher could not start the program.
    fn check_launch(&self, stderr: &str) -> Result<()> {
        if let Some(prefix) = &self.launch_failure_prefix
            && let Some(reason) = stderr.strip_prefix(prefix)
        {
            bail!("{}: {reason}", self.request.cannot_run_message());
        }
        Ok(())
    }
}

fn length_of(file: &File) -> u64 {
    file.metadata().map_or(0, |metadata| metadata.len())
}
