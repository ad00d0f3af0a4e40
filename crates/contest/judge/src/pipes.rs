//! The two pipes of a dialogue, and the taps that record what goes through them.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use anyhow::Result;
use contest_run::{Streams, named_pipe, wide_pipe};

use crate::dialogue::{Dialogue, Side};

/// Our own ends of the interactor's pipes. The program gets copies of them.
pub struct Wires {
    /// While we hold it, the interactor does not meet the end of its input.
    pub to_jury: PipeWriter,
    /// While we hold it, the program does not meet a broken pipe.
    pub jury_input: PipeReader,
    /// A named one can be opened only once the interactor has opened its own end.
    pub from_jury: Option<PipeReader>,
    /// The paths of named pipes: the one that the interactor reads, and the one that it writes.
    pub names: Option<[PathBuf; 2]>,
}

impl Wires {
    pub fn of_streams() -> Result<(Wires, Streams<'static>)> {
        let ((jury_input, to_jury), (from_jury, stdout)) = (wide_pipe()?, wide_pipe()?);
        let streams =
            Streams::Joined { stdin: jury_input.try_clone()?.into(), stdout: stdout.into() };
        Ok((Wires { to_jury, jury_input, from_jury: Some(from_jury), names: None }, streams))
    }

    pub fn named(folder: &Path) -> Result<Wires> {
        let names = names_in(folder);
        let (jury_input, to_jury) = named_pipe(&names[0])?;
        named_pipe(&names[1])?;
        Ok(Wires { to_jury, jury_input, from_jury: None, names: Some(names) })
    }
}

pub fn names_in(folder: &Path) -> [PathBuf; 2] {
    ["to-read", "to-write"].map(|name| folder.join(name))
}

/// Lets go whoever waits to open this pipe for reading. If nobody else writes to it, they get
/// what it holds and then its end.
pub fn release(name: &Path) {
    drop(File::options().read(true).write(true).open(name));
}

/// Passes on and records all that `speaker` says. It goes on reading after the listener has gone,
/// so that the speaker never meets a broken pipe.
pub fn tap(
    speaker: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    record: &Arc<Mutex<Dialogue>>,
) -> JoinHandle<()> {
    let record = record.clone();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        let mut is_heard = true;
        loop {
            match from.read(&mut buffer) {
                Ok(count @ 1..) if is_heard => {
                    record.lock().expect("no worker panics").add(speaker, &buffer[..count]);
                    is_heard = to.write_all(&buffer[..count]).is_ok();
                }
                Ok(1..) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })
}
