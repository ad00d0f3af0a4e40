//! Runs one process within limits.
//!
//! Its streams are nameless files, not pipes. So nothing blocks on a program
//! that never reads, or on a child that keeps the output open.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use contest_problem::Verdict;

use crate::run::request::{Run, Sample, TICK};
use crate::run::{interrupt, os};

/// How much of an output is worth keeping for the report.
pub const KEPT_BYTES: usize = 4096;
const FULL: &str = "cannot write to the temporary folder\n  \
    help: free some space, or set TMPDIR to another folder";

pub struct Finished {
    pub status: ExitStatus,
    /// The limit that it broke, if any.
    pub broke: Option<Verdict>,
    /// Whether it ran out of time by waiting, and not by computing.
    pub waited: bool,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak bytes, where they can be measured.
    pub memory: Option<u64>,
    /// The largest stack that was seen.
    pub stack: u64,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

pub fn run(run: &Run) -> Result<Finished> {
    interrupt::check()?;
    // In its own folder, so that a confined program can open `/dev/stdin` too.
    let nameless = || tempfile::tempfile_in(run.temporary_folder).context(FULL);
    let (mut stdin, stdout, stderr) = (nameless()?, nameless()?, nameless()?);
    stdin.write_all(run.input).and_then(|()| stdin.rewind()).context(FULL)?;
    let (mut command, failure_mark) = os::command(run)?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    if run.confinement.is_some() {
        let tools = Path::new(&run.command[0]).parent().unwrap_or(Path::new("/bin"));
        let path = std::env::join_paths([
            tools,
            "/usr/local/bin".as_ref(),
            "/usr/bin".as_ref(),
            "/bin".as_ref(),
        ])?;
        command.env_clear().env("PATH", path).env("HOME", run.temporary_folder);
    }
    command.envs(run.environment.iter().cloned()).env("TMPDIR", run.temporary_folder);
    // Printing a backtrace would count against the limits.
    command.env_remove("RUST_BACKTRACE");
    // Java cannot open a path with letters beyond its locale, and we read compilers' messages.
    if cfg!(target_os = "linux") {
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    }
    run.folder.map(|folder| command.current_dir(folder));

    let broken_limit = |memory: u64, cpu: Duration| {
        let files = [stdout.metadata(), stderr.metadata()].into_iter();
        let mut files = files.chain(run.output_file.map(Path::metadata)).flatten();
        if files.any(|file| file.len() > run.output_limit) {
            Some(Verdict::OutputLimit)
        } else if memory > run.limits.memory {
            Some(Verdict::MemoryLimit)
        } else {
            (cpu > run.limits.time).then_some(Verdict::TimeLimit)
        }
    };
    let program = run.command[0].display();
    let start = Instant::now();
    let child = command.spawn().with_context(|| format!("cannot run {program}"))?;
    let (mut watch, mut broke) = (Watch::new(run.limits.time), None);
    let ended = os::wait(child, |sample| {
        watch.note(sample);
        broke = broken_limit(sample.memory, sample.cpu);
        broke.is_some() || watch.has_waited() || watch.is_stuck() || interrupt::check().is_err()
    })?;
    let wall = start.elapsed();
    interrupt::check()?;
    ensure!(!watch.is_stuck(), "the machine is too busy to run {program}");

    let stderr_text = String::from_utf8_lossy(&contents(&stderr, run.output_limit)?).into_owned();
    if let Some(reason) = stderr_text.strip_prefix(&failure_mark) {
        bail!("cannot run {program}: {reason}");
    }
    let cpu = ended.cpu.max(watch.most.cpu);
    // A peak that is no more than our own may be our own: a child starts from it.
    let peak =
        ended.peak_memory.filter(|&peak| peak > run.limits.memory && peak > os::memory_floor());
    let broke = broke.or_else(|| broken_limit(peak.unwrap_or(0), cpu));
    Ok(Finished {
        status: ended.status,
        waited: broke.is_none() && watch.has_waited(),
        broke: broke.or(watch.has_waited().then_some(Verdict::TimeLimit)),
        cpu,
        wall,
        memory: ended.peak_memory.map(|peak| peak.max(watch.most.memory)),
        stack: watch.most.stack,
        stdout: contents(&stdout, run.output_limit)?,
        stderr: stderr_text,
    })
}

/// Counts time in ticks and not by the clock, so that a pause of the judge or of the
/// whole machine is one tick.
struct Watch {
    limit: Duration,
    most: Sample,
    idle: Duration,
    total: Duration,
}

impl Watch {
    fn new(limit: Duration) -> Watch {
        Watch { limit, most: Sample::default(), idle: Duration::ZERO, total: Duration::ZERO }
    }

    fn note(&mut self, sample: Sample) {
        self.most.cpu = self.most.cpu.max(sample.cpu);
        self.most.memory = self.most.memory.max(sample.memory);
        self.most.stack = self.most.stack.max(sample.stack);
        self.idle += if sample.is_working { Duration::ZERO } else { TICK };
        self.total += TICK;
    }

    fn has_waited(&self) -> bool {
        self.idle > (2 * self.limit).max(Duration::from_millis(250))
    }

    /// It wants to run, and for minutes has been given next to no CPU, or no disk.
    fn is_stuck(&self) -> bool {
        self.total > 100 * self.limit + Duration::from_secs(120)
    }
}

pub fn contents(mut file: &File, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    // Of a flood, the start is enough.
    let wanted = if file.metadata()?.len() > limit { KEPT_BYTES as u64 } else { limit };
    file.take(wanted).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A program or a compiler that could not write is not to blame for failing.
pub fn check_room(bytes: u64) -> Result<()> {
    let mut file = tempfile::tempfile().context(FULL)?;
    io::copy(&mut io::repeat(b'x').take(bytes), &mut file).map(drop).context(FULL)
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
