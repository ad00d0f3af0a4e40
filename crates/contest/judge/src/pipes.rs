//! The two pipes of a dialogue, and the relays that record what goes through them.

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
    /// While we hold this end, the interactor does not meet the end of its input.
    pub to_jury: PipeWriter,
    /// The end that the interactor reads. While we hold it, the program does not meet a broken pipe.
    pub jury_input: PipeReader,
    pub from_jury: FromJury,
}

/// The pipe that the interactor writes to.
pub enum FromJury {
    Anonymous(PipeReader),
    /// A named pipe can be opened only once the interactor has opened its own end.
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
    /// Pipes for an interactor that talks on its standard streams, and those streams.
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
    /// For a named pipe, this waits until somebody has it open for writing.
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

/// Unblocks whoever waits to open this named pipe for reading. If nobody else writes to the pipe,
/// they get what it holds and then its end.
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

/// Reading goes on after the listener has gone, so that the speaker never meets a broken pipe.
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
