//! Runs one process within limits.
//!
//! Its streams are nameless files, not pipes. So nothing blocks on a program
//! that never reads, or on a child that keeps the output open.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use contest_problem::{Verdict, tr};

use crate::run::request::{Order, Run, Sample, TICK, TraceSignal};
use crate::run::{interrupt, os, scratch};

/// How much of an output is worth keeping for the report.
pub const KEPT_BYTES: usize = 4096;
/// A traceback or a compiler's complaint lies within this much of one end of what was printed.
const END_BYTES: u64 = 256 << 10;
/// How long a program may take to print which line it is on.
const TIME_TO_TRACE: Duration = Duration::from_millis(600);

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
    pub stdout: File,
    /// The middle of a very long text is left out.
    pub stderr: String,
    pub trace: Option<Trace>,
}

/// What a program printed at the signal that came when its time ran out.
pub struct Trace {
    pub text: String,
    /// How many bytes it had printed until then.
    pub stdout_before: u64,
    pub stderr_before: u64,
}

fn set_environment(command: &mut Command, run: &Run) -> Result<()> {
    if run.confinement.is_some() {
        let tools = Path::new(&run.command[0]).parent().unwrap_or(Path::new("/bin"));
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
        let path = std::env::join_paths([tools].into_iter().chain(system))?;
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
    Ok(())
}

pub fn run(run: &Run) -> Result<Finished> {
    interrupt::check()?;
    // In its own folder, so that a confined program can open `/dev/stdin` too.
    let nameless = || tempfile::tempfile_in(run.temporary_folder).with_context(scratch::full);
    let mut stdin = nameless()?;
    let stdout = nameless()?;
    let stderr = nameless()?;
    run.input.map_or(Ok(()), |input| input.write_to(&mut stdin))?;
    stdin.rewind()?;
    let (mut command, failure_mark) = os::command(run)?;
    command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    set_environment(&mut command, run)?;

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
    let cannot_run = || tr!("cannot-run", program = program);
    let child = os::spawn(command, run).with_context(cannot_run)?;
    let mut watch = Watch::new(run.limits.time);
    let mut broke = None;
    let mut traced = None::<Instant>;
    let mut printed_before = [0; 2];
    let ended = os::wait(child, run.limits.memory, |sample| {
        if let Some(since) = traced {
            let has_told = matches!(run.trace_signal, Some(TraceSignal::Quit(Some(last_words)))
                if text_from(&stdout, printed_before[0]).is_ok_and(|text| text.contains(last_words)));
            return if has_told || since.elapsed() > TIME_TO_TRACE {
                Order::Kill
            } else {
                Order::GoOn
            };
        }
        watch.note(sample);
        scratch::note_if_full(run.temporary_folder);
        broke = broken_limit(sample.memory, sample.cpu);
        match (broke, run.trace_signal) {
            (Some(Verdict::TimeLimit), Some(signal)) => {
                traced = Some(Instant::now());
                printed_before =
                    [&stdout, &stderr].map(|file| file.metadata().map_or(0, |file| file.len()));
                Order::Send(signal)
            }
            (None, _) if !watch.has_waited() && !watch.is_stuck() && interrupt::check().is_ok() => {
                Order::GoOn
            }
            _ => Order::Kill,
        }
    })?;
    let wall = traced.unwrap_or_else(Instant::now) - start;
    scratch::note_if_full(run.temporary_folder);
    interrupt::check()?;
    ensure!(!watch.is_stuck(), tr!("machine-too-busy", program = program));

    let stderr_text = both_ends(&stderr)?;
    if let Some(reason) = failure_mark.and_then(|mark| stderr_text.strip_prefix(&mark)) {
        bail!("{}: {reason}", cannot_run());
    }
    // The time that it took to print its line is ours.
    let cpu = if traced.is_some() { watch.most.cpu } else { ended.cpu.max(watch.most.cpu) };
    // A peak that is no more than our own may be our own: a child starts from it.
    let peak =
        ended.peak_memory.filter(|&peak| peak > run.limits.memory && peak > os::memory_floor());
    let broke = broke.or_else(|| broken_limit(peak.unwrap_or(0), cpu));
    let [stdout_before, stderr_before] = printed_before;
    let trace = |_| {
        let text = text_from(&stderr, stderr_before)? + &text_from(&stdout, stdout_before)?;
        io::Result::Ok(Trace { text, stdout_before, stderr_before })
    };
    Ok(Finished {
        trace: traced.map(trace).transpose()?,
        status: ended.status,
        waited: broke.is_none() && watch.has_waited(),
        broke: broke.or(watch.has_waited().then_some(Verdict::TimeLimit)),
        cpu,
        wall,
        memory: ended.peak_memory.map(|peak| peak.max(watch.most.memory)),
        stack: watch.most.stack,
        stdout,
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

/// The text of a file, or its start and its end if it is long.
pub fn both_ends(file: &File) -> io::Result<String> {
    let end = END_BYTES.max(file.metadata()?.len().saturating_sub(END_BYTES));
    Ok(text_from(file, 0)? + &text_from(file, end)?)
}

/// It leaves the file's position at its end, where a running program expects it.
fn text_from(mut file: &File, start: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    if file.metadata()?.len() > start {
        file.seek(SeekFrom::Start(start))?;
        file.take(END_BYTES).read_to_end(&mut bytes)?;
        file.seek(SeekFrom::End(0))?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub fn start_of(mut file: &File, count: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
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
