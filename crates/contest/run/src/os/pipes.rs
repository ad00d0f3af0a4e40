//! The pipes and terminals that join two processes on Unix.

use std::fs::File;
use std::io::{PipeReader, PipeWriter};
use std::os::fd::OwnedFd;
use std::path::Path;

use anyhow::Result;
use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, OptionalActions};

/// Makes a named pipe, and opens its reading end and its writing end.
pub fn named_pipe(path: &Path) -> Result<(PipeReader, PipeWriter)> {
    #[cfg(target_os = "linux")]
    rustix::fs::mkfifoat(rustix::fs::CWD, path, Mode::RUSR | Mode::WUSR)?;
    #[cfg(not(target_os = "linux"))]
    std::process::Command::new("mkfifo").arg(path).status()?;
    // While this handle is open, opening one end does not wait for the other.
    let _both_ends = File::options().read(true).write(true).open(path)?;
    let reader = OwnedFd::from(File::open(path)?);
    let writer = OwnedFd::from(File::options().write(true).open(path)?);
    Ok((reader.into(), writer.into()))
}

/// Opens a named pipe for reading. The call blocks until some process has it open for writing.
pub fn open_named_pipe(path: &Path) -> Result<PipeReader> {
    Ok(OwnedFd::from(File::open(path)?).into())
}

/// A pipe that holds 1 MiB where the system allows that, as Kattis's pipes do.
pub fn wide_pipe() -> Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = std::io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    Ok((reader, writer))
}

/// Opens a pseudo-terminal: the end for us to read, and the end for a program to print to. The
/// terminal is raw, so it changes no byte.
pub fn terminal() -> Option<(PipeReader, PipeWriter)> {
    let our_end = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).ok()?;
    rustix::io::fcntl_setfd(&our_end, rustix::io::FdFlags::CLOEXEC).ok()?;
    pty::grantpt(&our_end).ok()?;
    pty::unlockpt(&our_end).ok()?;

    let path = pty::ptsname(&our_end, Vec::new()).ok()?;
    let flags = OFlags::WRONLY | OFlags::NOCTTY | OFlags::CLOEXEC;
    let program_end = rustix::fs::open(path, flags, Mode::empty()).ok()?;
    let mut settings = termios::tcgetattr(&program_end).ok()?;
    settings.make_raw();
    termios::tcsetattr(&program_end, OptionalActions::Now, &settings).ok()?;
    Some((our_end.into(), program_end.into()))
}
