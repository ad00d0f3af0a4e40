//! Starts one process, and waits for it within its limits.

use std::fs::File;
use std::io::Seek;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use contest_files::{Data, MachineFault};

use crate::finished::Finished;
use crate::idle::IdleDetector;
use crate::request::{PreparedCommand, ProcessRequest};
use crate::scratch::DiskWatch;
use crate::supervisor::Supervisor;
use crate::watch::UsageWatch;
use crate::{interrupt, os};

/// The standard input and output of a process. The standard error is always kept in a file.
pub enum Streams<'a> {
    /// The process reads the given input, and we capture its output. Both streams are anonymous
    /// temporary files. With pipes, we could block on a program that never reads, or on a child
    /// process that keeps the output open.
    Files(Option<&'a Data>),
    /// The process talks to another process.
    Joined {
        /// The process's standard input, which carries the other process's output.
        stdin: Stdio,
        /// The process's standard output, which leads to the other process's input.
        stdout: Stdio,
    },
}

/// A process that has been started. Its limits are enforced only during [`RunningProcess::wait`].
pub struct RunningProcess {
    child: os::ChildProcess,
    supervisor: Supervisor,
}

/// Starts the process that `request` describes, and does not wait for it.
pub fn start(request: ProcessRequest, streams: Streams) -> Result<RunningProcess> {
    // Start nothing new after Ctrl-C.
    interrupt::check()?;
    let disk = DiskWatch::start();
    let stdout = anonymous_file(&request)?;
    let stderr = anonymous_file(&request)?;
    let PreparedCommand { mut command, launch_failure_prefix } = os::prepare_command(&request)?;
    match streams {
        Streams::Files(input) => {
            command.stdin(input_file(&request, input)?).stdout(stdout.try_clone()?)
        }
        Streams::Joined { stdin, stdout } => command.stdin(stdin).stdout(stdout),
    };
    command.stderr(stderr.try_clone()?);
    set_environment(&mut command, &request)?;

    let start_time = Instant::now();
    let child = os::spawn(command, &request).with_context(|| request.cannot_run_message())?;
    let supervisor = Supervisor {
        usage: UsageWatch::new(request.limits.time),
        request,
        stdout,
        stderr,
        launch_failure_prefix,
        start_time,
        disk,
        idle_detector: None,
        exceeded_limit: None,
        pending_trace: None,
    };
    Ok(RunningProcess { child, supervisor })
}

/// Creates an anonymous file for a standard stream. The file is in the process's temporary folder,
/// so that the sandbox also lets the program open the stream by a path such as `/dev/stdin`.
fn anonymous_file(request: &ProcessRequest) -> Result<File> {
    tempfile::tempfile_in(&request.temporary_folder).context(MachineFault::NoRoom)
}

fn input_file(request: &ProcessRequest, input: Option<&Data>) -> Result<File> {
    let mut file = anonymous_file(request)?;
    if let Some(input) = input {
        input.write_to(&mut file)?;
        file.rewind()?;
    }
    Ok(file)
}

/// Sets the environment variables and the working folder of `command`.
fn set_environment(command: &mut Command, request: &ProcessRequest) -> Result<()> {
    let folder = &request.temporary_folder;
    // A sandboxed process inherits none of the user's variables.
    if request.confinement.is_some() {
        let tool_folder = Path::new(&request.command[0]).parent().unwrap_or(Path::new("/bin"));
        let system_folders = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
        let search_path = std::env::join_paths([tool_folder].into_iter().chain(system_folders))?;
        command.env_clear().env("PATH", search_path).env("HOME", folder);
    }
    // Printing a backtrace would count against the limits.
    command.env_remove("RUST_BACKTRACE");
    // .NET maps its code through a huge file, which our limit on the size of files forbids.
    command.env("DOTNET_EnableWriteXorExecute", "0");
    command.envs(request.environment.iter().cloned()).env("TMPDIR", folder);
    // The locale must be UTF-8, or Java cannot open a path with non-ASCII letters. It must also be
    // English, because we search compilers' messages for English words.
    if cfg!(target_os = "linux") {
        command.env("LC_ALL", "C.UTF-8").env_remove("LANGUAGE");
    }
    if !request.runs_in_current_folder {
        command.current_dir(folder);
    }
    Ok(())
}

impl RunningProcess {
    /// Waits until the process ends or exceeds a limit, and then kills any processes that it
    /// started. A process that talks to another one needs an `idle_detector`.
    pub fn wait(self, idle_detector: Option<Arc<IdleDetector>>) -> Result<Finished> {
        let RunningProcess { child, mut supervisor } = self;
        supervisor.idle_detector = idle_detector;
        let memory_limit = supervisor.request.limits.memory;
        let exit = os::wait(child, memory_limit, |sample| supervisor.on_tick(sample));
        if let Some(detector) = &supervisor.idle_detector {
            detector.note_exit();
        }
        supervisor.finish(exit?)
    }
}
