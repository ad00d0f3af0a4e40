//! Starts one process, and waits for it within its limits.

use std::fs::File;
use std::io::Seek;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use contest_files::{Data, MachineFault};

use crate::idle::IdleDetector;
use crate::request::{CRASH_CODE, Ended, Limit, Order, Request, Sample, TraceSignal};
use crate::scratch::RoomWatch;
use crate::trace::{Asked, Trace};
use crate::watch::Watch;
use crate::{interrupt, os, printed};

/// What a process reads and writes. Its standard error is always kept in a file.
pub enum Streams<'a> {
    /// It reads this, and what it prints is kept. Both are nameless files and not pipes, so
    /// nothing blocks on a program that never reads, or on a child that keeps the output open.
    Files(Option<&'a Data>),
    /// It reads and writes these, which lead to another process.
    Joined { stdin: Stdio, stdout: Stdio },
}

pub struct Finished {
    pub status: ExitStatus,
    /// The limit that it broke, if any.
    pub exceeded_limit: Option<Limit>,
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

impl Finished {
    pub fn ended_well(&self) -> bool {
        self.exceeded_limit.is_none() && self.status.success()
    }

    /// The name of the signal that ended it.
    pub fn signal(&self) -> Option<String> {
        os::signal_of(self.status)
    }

    /// In words, with the start of its standard error.
    pub fn how_it_ended(&self) -> String {
        let how = match (self.exceeded_limit, self.signal()) {
            (Some(limit), _) => tr!(limit.key()),
            (_, Some(signal)) => tr!("ended-by-signal", signal),
            _ if self.status.code() == Some(CRASH_CODE) => tr!("ended-by-crash"),
            _ => tr!("ended-with-code", code = self.status.code().unwrap_or_default()),
        };
        format!("{how}\n{}", printed::kept(self.stderr.as_bytes())).trim_end().into()
    }
}

/// A process that has been started. Its limits hold only while somebody waits for it.
pub struct Running {
    process: os::Process,
    supervisor: Supervisor,
}

/// Decides at each tick what to do with a process.
struct Supervisor {
    request: Request,
    stdout: File,
    stderr: File,
    /// If the standard error starts with it, the process never became the program.
    failure_mark: Option<String>,
    start: Instant,
    watch: Watch,
    room: RoomWatch,
    tie: Option<Arc<IdleDetector>>,
    exceeded_limit: Option<Limit>,
    asked: Option<Asked>,
}

pub fn start(request: Request, streams: Streams) -> Result<Running> {
    interrupt::check()?;
    let room = RoomWatch::start();
    // They lie in its own folder, so that a confined program can open `/dev/stdin` too.
    let nameless =
        || tempfile::tempfile_in(&request.temporary_folder).context(MachineFault::NoRoom);
    let stdout = nameless()?;
    let stderr = nameless()?;
    let (mut command, failure_mark) = os::command(&request)?;
    match streams {
        Streams::Files(input) => {
            let mut stdin = nameless()?;
            if let Some(input) = input {
                input.write_to(&mut stdin)?;
                stdin.rewind()?;
            }
            command.stdin(stdin).stdout(stdout.try_clone()?)
        }
        Streams::Joined { stdin, stdout } => command.stdin(stdin).stdout(stdout),
    };
    command.stderr(stderr.try_clone()?);
    set_environment(&mut command, &request)?;
    let start = Instant::now();
    let process = os::spawn(command, &request).with_context(|| cannot_run(&request))?;
    let watch = Watch::new(request.limits.time);
    let (tie, exceeded_limit, asked) = (None, None, None);
    let supervisor = Supervisor {
        request,
        stdout,
        stderr,
        failure_mark,
        start,
        watch,
        room,
        tie,
        exceeded_limit,
        asked,
    };
    Ok(Running { process, supervisor })
}

fn cannot_run(request: &Request) -> String {
    tr!("cannot-run", program = request.command[0].display())
}

fn set_environment(command: &mut Command, request: &Request) -> Result<()> {
    let folder = &request.temporary_folder;
    if request.confinement.is_some() {
        let tools = Path::new(&request.command[0]).parent().unwrap_or(Path::new("/bin"));
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
        let path = std::env::join_paths([tools].into_iter().chain(system))?;
        command.env_clear().env("PATH", path).env("HOME", folder);
    }
    // Printing a backtrace would count against the limits.
    command.env_remove("RUST_BACKTRACE");
    // .NET maps its code through a huge file, which our limit on the size of files forbids.
    command.env("DOTNET_EnableWriteXorExecute", "0");
    command.envs(request.environment.iter().cloned()).env("TMPDIR", folder);
    // Java cannot open a path with letters beyond its locale, and we read compilers' messages.
    if cfg!(target_os = "linux") {
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    }
    if !request.keeps_users_folder {
        command.current_dir(folder);
    }
    Ok(())
}

impl Running {
    /// Whatever the process started is ended too.
    pub fn wait(self, tie: Option<Arc<IdleDetector>>) -> Result<Finished> {
        let Running { process, mut supervisor } = self;
        supervisor.tie = tie;
        let memory_limit = supervisor.request.limits.memory;
        let ended = os::wait(process, memory_limit, |sample| supervisor.order(sample));
        if let Some(tie) = &supervisor.tie {
            tie.note_exit();
        }
        supervisor.finish(ended?)
    }
}

impl Supervisor {
    fn lengths(&self) -> [u64; 2] {
        [&self.stdout, &self.stderr].map(|file| file.metadata().map_or(0, |file| file.len()))
    }

    fn broken_limit(&self, memory: u64, cpu: Duration) -> Option<Limit> {
        let Request { output_file, output_limit, limits, .. } = &self.request;
        let written = output_file.as_ref().and_then(|path| path.metadata().ok());
        let mut lengths = self.lengths().into_iter().chain(written.map(|file| file.len()));
        if lengths.any(|length| length > *output_limit) {
            Some(Limit::Output)
        } else if memory > limits.memory {
            Some(Limit::Memory)
        } else if cpu > limits.time {
            Some(Limit::Time)
        } else {
            None
        }
    }

    fn order(&mut self, sample: Sample) -> Order {
        if let Some(asked) = &mut self.asked {
            let has_answered = match self.request.trace_signal {
                Some(TraceSignal::Quit(Some(words))) => asked.has_printed(words, &self.stdout),
                _ => false,
            };
            let is_done =
                has_answered || asked.has_had_its_time(sample) || interrupt::check().is_err();
            return if is_done { Order::Kill } else { Order::GoOn };
        }
        let is_working = self.tie.as_ref().map_or(sample.is_working, |tie| tie.note(sample));
        self.watch.note(Sample { is_working, ..sample });
        self.room.look(&self.request.temporary_folder);
        self.exceeded_limit = self.broken_limit(sample.memory, sample.cpu);
        if let (Some(Limit::Time), Some(signal)) = (self.exceeded_limit, self.request.trace_signal)
        {
            self.asked = Some(Asked::now(sample.cpu, self.lengths()));
            return Order::Send(signal);
        }
        let must_end = self.exceeded_limit.is_some()
            || self.watch.has_waited()
            || self.watch.is_stuck()
            || self.tie.as_ref().is_some_and(|tie| tie.must_end())
            || interrupt::check().is_err();
        if must_end { Order::Kill } else { Order::GoOn }
    }

    fn finish(self, ended: Ended) -> Result<Finished> {
        let most = self.watch.most;
        // The time that it took to print its line is ours.
        let (cpu, end) = match &self.asked {
            Some(asked) => (most.cpu, asked.when),
            None => (ended.cpu.max(most.cpu), Instant::now()),
        };
        // A peak that is no more than our own may be our own: a child starts from it.
        let is_over = |&peak: &u64| peak > self.request.limits.memory && peak > os::memory_floor();
        let peak = ended.peak_memory.filter(is_over);
        let exceeded_limit =
            self.exceeded_limit.or_else(|| self.broken_limit(peak.unwrap_or(0), cpu));
        self.check_machine(exceeded_limit)?;
        let stderr = printed::both_ends(&self.stderr)?;
        if let Some(reason) = self.failure_mark.as_ref().and_then(|mark| stderr.strip_prefix(mark))
        {
            bail!("{}: {reason}", cannot_run(&self.request));
        }
        let waited = exceeded_limit.is_none() && self.watch.has_waited();
        let trace = self.asked.map(|asked| asked.answer(&self.stdout, &self.stderr));
        Ok(Finished {
            trace: trace.transpose()?,
            status: ended.status,
            waited,
            exceeded_limit: if waited { Some(Limit::Time) } else { exceeded_limit },
            cpu,
            wall: end - self.start,
            memory: ended.peak_memory.map(|peak| peak.max(most.memory)),
            stack: most.stack,
            stdout: self.stdout,
            stderr,
        })
    }

    /// Fails if the run says nothing of the program.
    fn check_machine(&self, exceeded_limit: Option<Limit>) -> Result<()> {
        interrupt::check()?;
        if self.watch.is_stuck() {
            bail!(MachineFault::TooBusy(self.request.command[0].display().to_string()));
        }
        self.room.look(&self.request.temporary_folder);
        if self.room.was_full() && exceeded_limit != Some(Limit::Output) {
            bail!(MachineFault::NoRoom);
        }
        Ok(())
    }
}
