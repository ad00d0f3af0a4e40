//! Creates the two pipes between a program and an interactor (called the jury here). Also holds the
//! *relays*: threads that copy data from one pipe to another and record it.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use contest_run::{Streams, named_pipe, open_named_pipe, wide_pipe};

use crate::dialogue::{Dialogue, Side};

const RELAY_BUFFER_BYTES: usize = 64 << 10;

/// Our own ends of the interactor's pipes. The program gets copies of them.
pub struct JuryPipes {
    /// The writing end of the interactor's input. While it is open, the interactor sees no
    /// end-of-file.
    pub to_jury: PipeWriter,
    /// The reading end of the interactor's input. While it is open, the program gets no broken-pipe
    /// error, even if the interactor has ended.
    pub jury_input: PipeReader,
    pub from_jury: FromJury,
}

/// The pipe that the interactor writes to.
pub enum FromJury {
    Anonymous(PipeReader),
    /// A named pipe that we have not opened yet, because opening it blocks until the interactor has
    /// opened the writing end.
    Named(PipePaths),
}

/// The paths of the two named pipes of one process.
#[derive(Clone)]
pub struct PipePaths {
    /// The pipe that the process reads.
    pub input: PathBuf,
    /// The pipe that the process writes.
    pub output: PathBuf,
}

/// The ends that one process reads and writes.
pub struct PipeEnds {
    pub input: PipeReader,
    pub output: PipeWriter,
}

impl JuryPipes {
    /// Creates pipes for an interactor that uses its standard input and output. Returns our ends,
    /// and the streams to start the interactor with.
    pub fn anonymous() -> Result<(JuryPipes, Streams<'static>)> {
        let (jury_input, to_jury) = wide_pipe()?;
        let (from_jury, jury_output) = wide_pipe()?;
        let streams =
            Streams::Joined { stdin: jury_input.try_clone()?.into(), stdout: jury_output.into() };
        Ok((JuryPipes { to_jury, jury_input, from_jury: FromJury::Anonymous(from_jury) }, streams))
    }

    /// Creates named pipes at these paths.
    pub fn named(paths: PipePaths) -> Result<JuryPipes> {
        let (jury_input, to_jury) = named_pipe(&paths.input)?;
        // This only creates the pipe. `FromJury::open` opens it later.
        named_pipe(&paths.output)?;
        Ok(JuryPipes { to_jury, jury_input, from_jury: FromJury::Named(paths) })
    }

    /// The paths of the pipes, if they are named.
    pub fn paths(&self) -> Option<PipePaths> {
        match &self.from_jury {
            FromJury::Anonymous(_) => None,
            FromJury::Named(paths) => Some(paths.clone()),
        }
    }
}

impl FromJury {
    /// Returns the reading end. For a named pipe, this blocks until some process opens it for
    /// writing.
    pub fn open(self) -> Result<PipeReader> {
        match self {
            FromJury::Anonymous(pipe) => Ok(pipe),
            FromJury::Named(paths) => open_named_pipe(&paths.output),
        }
    }
}

impl PipePaths {
    pub fn in_folder(folder: &Path) -> PipePaths {
        PipePaths { input: folder.join("to-read"), output: folder.join("to-write") }
    }

    /// The paths as the process gets them on its command line.
    pub fn arguments(&self) -> Vec<String> {
        vec![self.input.to_string_lossy().into(), self.output.to_string_lossy().into()]
    }
}

/// Wakes any process that is blocked opening the named pipe at `path` for reading, by briefly
/// opening it as a writer. If there is no other writer, the reader gets the buffered data and then
/// end-of-file.
pub fn unblock_readers(path: &Path) {
    drop(File::options().read(true).write(true).open(path));
}

/// Starts a thread that passes on all that `speaker` says, and records it in `dialogue`.
pub fn spawn_relay(
    speaker: Side,
    from: PipeReader,
    to: PipeWriter,
    dialogue: &Arc<Mutex<Dialogue>>,
) -> JoinHandle<()> {
    let dialogue = dialogue.clone();
    thread::spawn(move || relay(speaker, from, to, &dialogue))
}

/// Copies `from` to `to` until end-of-file, and records the data. If the listener closes its end,
/// the relay keeps reading and discards the data, so that `speaker` gets no broken-pipe error.
fn relay(speaker: Side, mut from: PipeReader, mut to: PipeWriter, dialogue: &Mutex<Dialogue>) {
    let mut buffer = vec![0; RELAY_BUFFER_BYTES];
    let mut has_listener = true;
    loop {
        let count = match from.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        if has_listener {
            dialogue.lock().expect("no worker panics").add(speaker, &buffer[..count]);
            has_listener = to.write_all(&buffer[..count]).is_ok();
        }
    }
}
