//! Creates the pipes and pseudo-terminals that connect the processes of an interactive problem on
//! Unix.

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
    // Opening one end of a named pipe blocks until the other end is open. This read-write handle
    // counts as both ends, so the next two calls do not block.
    let _both_ends = File::options().read(true).write(true).open(path)?;
    let reader = OwnedFd::from(File::open(path)?);
    let writer = OwnedFd::from(File::options().write(true).open(path)?);
    Ok((reader.into(), writer.into()))
}

/// Opens a named pipe for reading. The call blocks until some process has it open for writing.
pub fn open_named_pipe(path: &Path) -> Result<PipeReader> {
    Ok(OwnedFd::from(File::open(path)?).into())
}

/// Creates a pipe with a 1 MiB buffer, like those of the Kattis judge, if the system allows that.
pub fn wide_pipe() -> Result<(PipeReader, PipeWriter)> {
    let (reader, writer) = std::io::pipe()?;
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&writer, 1 << 20);
    Ok((reader, writer))
}

/// Opens a pseudo-terminal, and returns the end that we read and the end that a program prints to.
/// Most programs flush each line when they print to a terminal. The terminal is in raw mode, so
/// bytes pass through unchanged.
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
