//! Starts, measures and kills processes on Windows, where a job object groups a program with its
//! children. `unix.rs` has the same functions.

mod unconfined;

use std::io::{PipeReader, PipeWriter};
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use wait4::Wait4;
use win32job::{ExtendedLimitInfo, Job};

pub use self::unconfined::check_confinement;
use crate::request::{PreparedCommand, ProcessExit, ProcessRequest, Sample, TICK, TickAction};

/// The key of a translated warning about what the judge cannot do on this system.
pub const CAVEAT: Option<&str> = Some("caveat-windows");

/// How often we check whether a process has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(1);

/// Does nothing. Only on Unix do we start copies of our executable as helper processes.
pub fn launch_if_asked() {}

pub fn termination_signals() -> Vec<i32> {
    vec![SIGINT, SIGTERM]
}

pub fn prepare_command(request: &ProcessRequest) -> Result<PreparedCommand> {
    // Windows fixes the stack size at link time, so this field is unused. There is no sandbox
    // either.
    let _ = request.stack_bytes;
    Ok(PreparedCommand::direct(request))
}

/// A process that has been started. Windows kills every process in the job when the job's handle
/// closes, even if we crash.
pub struct ChildProcess {
    child: Child,
    job: Job,
}

pub fn spawn(mut command: Command, _: &ProcessRequest) -> Result<ChildProcess> {
    let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
    let mut child = command.spawn()?;
    // A program that has already ended cannot join a job, and has no need to.
    if let Err(error) = job.assign_process(child.as_raw_handle() as isize)
        && child.try_wait()?.is_none()
    {
        child.kill()?;
        return Err(error.into());
    }
    Ok(ChildProcess { child, job })
}

/// Waits for the process to exit. Every `TICK` until then, `on_tick` gets a measurement of the job.
/// Windows has no signals, so any action other than `Continue` kills the process.
pub fn wait(
    process: ChildProcess,
    _memory_limit: u64,
    mut on_tick: impl FnMut(Sample) -> TickAction,
) -> Result<ProcessExit> {
    let ChildProcess { mut child, job } = process;
    let mut system = System::new()?;
    let mut last_sample = Sample::default();
    let mut last_tick = Instant::now();
    while child.try_wait()?.is_none() {
        std::thread::sleep(POLL_INTERVAL);
        if last_tick.elapsed() < TICK {
            continue;
        }
        last_sample = sample(&job, child.id(), &mut system, last_sample.cpu);
        last_tick = Instant::now();
        if !matches!(on_tick(last_sample), TickAction::Continue) {
            child.kill()?;
            break;
        }
    }
    let wait4::ResUse { status, rusage } = child.wait4()?;
    let cpu = cpu_of(&job).max(rusage.utime + rusage.stime);
    let peak_bytes = rusage.maxrss.max(last_sample.memory);
    let peak_memory = if peak_bytes > 0 { Some(peak_bytes) } else { None };
    Ok(ProcessExit { status, cpu, peak_memory })
}

/// The CPU time of all the job's processes, including those that have ended.
fn cpu_of(job: &Job) -> Duration {
    job.query_basic_and_io_accounting_info()
        .map_or(Duration::ZERO, |totals| totals.total_user_time + totals.total_kernel_time)
}

/// Measures all processes in `job`, where `root` is the id of the process that we started. The job
/// counts as working if its CPU time has grown beyond `previous_cpu`.
fn sample(job: &Job, root: u32, system: &mut System, previous_cpu: Duration) -> Sample {
    let members = job.query_process_id_list().unwrap_or(vec![root as usize]);
    let members: Vec<Pid> = members.into_iter().map(Pid::from).collect();
    let figures = ProcessRefreshKind::nothing().with_memory().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&members), true, figures);
    let processes: Vec<_> = members.iter().filter_map(|&pid| system.process(pid)).collect();
    let live_cpu_millis = processes.iter().map(|process| process.accumulated_cpu_time()).sum();
    let cpu = cpu_of(job).max(Duration::from_millis(live_cpu_millis)).max(previous_cpu);
    Sample {
        cpu,
        memory: processes.iter().map(|process| process.memory()).sum(),
        is_working: cpu > previous_cpu,
        ..Sample::default()
    }
}

/// Always `None`, as Windows does not end processes with signals.
pub fn signal_of(_: ExitStatus) -> Option<String> {
    None
}

/// Always 0, as a child on Windows does not inherit the judge's peak memory.
pub fn judge_peak_memory() -> u64 {
    0
}

/// Always `None`, as we measure free disk space only on Unix.
pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}

/// Does nothing, as a file on Windows needs no mode to be run.
pub fn make_executable(_: &Path) -> std::io::Result<()> {
    Ok(())
}

/// Always empty, as Windows has no `ulimit`.
pub fn shell_limits(_: contest_problem::Limits) -> Vec<&'static str> {
    Vec::new()
}

/// Always fails, as we support named pipes only on Unix.
pub fn named_pipe(_: &Path) -> Result<(PipeReader, PipeWriter)> {
    anyhow::bail!(tr!("needs-named-pipes"))
}

/// Always fails, as we support named pipes only on Unix.
pub fn open_named_pipe(_: &Path) -> Result<PipeReader> {
    anyhow::bail!(tr!("needs-named-pipes"))
}

/// A pipe of the system's usual size.
pub fn wide_pipe() -> Result<(PipeReader, PipeWriter)> {
    Ok(std::io::pipe()?)
}

/// Always `None`, as we open pseudo-terminals only on Unix.
pub fn terminal() -> Option<(PipeReader, PipeWriter)> {
    None
}
