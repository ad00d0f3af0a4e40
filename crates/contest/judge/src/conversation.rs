//! Runs a program and an interactor at once, and passes on what each says.
//!
//! Which of them is to blame must not depend on a race. So a side learns that the other has gone
//! only once that one has been reaped, and has nothing more to say.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use contest_run::{Execution, Started, Streams, TICK, Tie, named_pipe};

use crate::dialogue::{Dialogue, Side};

/// An interactor that is seen waiting so many times in a row has dealt with all that it was told.
const SETTLED_TICKS: u32 = 3;
/// It hangs if it waits this long after the end of its input.
const MOST_WAIT: Duration = Duration::from_secs(3);

/// Our ends of the two pipes of one process.
pub struct Pipes {
    from: PipeReader,
    to: PipeWriter,
    /// The other ends of named pipes. We hold them for the process, which opens them late.
    held: Option<(PipeReader, PipeWriter)>,
}

impl Pipes {
    /// With `on_terminal`, what the process prints goes to a terminal where the system has one.
    pub fn of_streams(on_terminal: bool) -> Result<(Pipes, Streams<'static>)> {
        let (stdin, to) = io::pipe()?;
        let terminal = if on_terminal { contest_run::terminal() } else { None };
        let (from, stdout) = terminal.map_or_else(io::pipe, Ok)?;
        let streams = Streams::Joined { stdin: stdin.into(), stdout: stdout.into() };
        Ok((Pipes { from, to, held: None }, streams))
    }

    /// It also gives their paths: the one that the process reads, and the one that it writes.
    pub fn named(folder: &Path) -> Result<(Pipes, Vec<String>)> {
        let paths = ["to-read", "to-write"].map(|name| folder.join(name));
        let (its_reader, to) = named_pipe(&paths[0])?;
        let (from, its_writer) = named_pipe(&paths[1])?;
        let pipes = Pipes { from, to, held: Some((its_reader, its_writer)) };
        Ok((pipes, paths.map(|path| path.to_string_lossy().into()).into()))
    }
}

pub struct Conversation<T> {
    pub program: Execution,
    pub jury: Execution,
    /// What `read_reply` made of the interactor's end.
    pub reply: T,
    /// Whether the interactor ended without having been told that the program had.
    pub jury_left_first: bool,
    /// Whether it would not end even then.
    pub jury_hung: bool,
    pub dialogue: Dialogue,
}

/// `read_reply` is called as soon as the interactor ends. It also says whether the program may go on.
pub fn hold<T: Send>(
    (program, program_pipes): (Started, Pipes),
    (jury, jury_pipes): (Started, Pipes),
    read_reply: impl FnOnce(&Execution) -> (T, bool) + Send,
) -> Result<Conversation<T>> {
    let [program_tie, jury_tie] = Tie::pair();
    let dialogue = Mutex::new(Dialogue::default());
    let has_jury_left = AtomicBool::new(false);
    // It returns whether the interactor has left.
    let wait_for_jury = |ticks: u32| {
        jury_tie.stir();
        while !has_jury_left.load(Ordering::SeqCst) && jury_tie.quiet_ticks() < ticks {
            thread::sleep(Duration::from_millis(1));
        }
        has_jury_left.load(Ordering::SeqCst)
    };
    thread::scope(|scope| {
        let forth = scope.spawn(|| {
            relay(Side::Program, program_pipes.from, jury_pipes.to, &jury_tie, &dialogue)
        });
        let back = scope.spawn(|| {
            relay(Side::Jury, jury_pipes.from, program_pipes.to, &program_tie, &dialogue)
        });
        let jury = scope.spawn(|| {
            let jury = jury.wait_tied(&jury_tie);
            has_jury_left.store(true, Ordering::SeqCst);
            drop(jury_pipes.held);
            let ended = jury.map(|jury| (read_reply(&jury), jury));
            if !matches!(ended, Ok(((_, true), _))) {
                program_tie.end();
            }
            drop(back.join());
            ended
        });
        let program = program.wait_tied(&program_tie);
        drop(program_pipes.held);
        let to_jury = forth.join();
        let jury_left_first = wait_for_jury(SETTLED_TICKS);
        drop(to_jury);
        let jury_hung = !wait_for_jury(MOST_WAIT.div_duration_f64(TICK) as u32);
        jury_tie.end();
        let ((reply, _), jury) = jury.join().expect("no worker panics")?;
        let dialogue = std::mem::take(&mut *dialogue.lock().expect("no worker panics"));
        Ok(Conversation { program: program?, jury, reply, jury_left_first, jury_hung, dialogue })
    })
}

/// It goes on reading after the listener has gone, so that the speaker never meets a broken pipe.
/// The listener's pipe is returned still open.
fn relay(
    speaker: Side,
    mut from: PipeReader,
    mut to: PipeWriter,
    listener: &Tie,
    dialogue: &Mutex<Dialogue>,
) -> PipeWriter {
    let mut buffer = vec![0; 1 << 16];
    let mut is_heard = true;
    let mut next_watch = Instant::now();
    loop {
        if Instant::now() >= next_watch {
            next_watch = watch_briefly(&from);
        }
        match from.read(&mut buffer) {
            Ok(count @ 1..) if is_heard => {
                dialogue.lock().expect("no worker panics").add(speaker, &buffer[..count]);
                is_heard = to.write_all(&buffer[..count]).is_ok();
                listener.stir();
            }
            Ok(1..) => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return to,
        }
    }
}

/// Waits for a quick reply without going to sleep. It gives the time at which to try that again.
///
/// Waking a sleeping core is most of the cost of a turn, and passing the words on would double the
/// number of wakings. This only delays our own `read`, so neither side can see any difference.
///
/// A turn over bare pipes takes up to 70 µs on a virtual machine, and we wait three times that. A
/// longer wait means that the speaker thinks, or that other work needs the core. We then pause for
/// 20 times as long, so that no more than a twentieth of the time is lost.
fn watch_briefly(pipe: &PipeReader) -> Instant {
    const QUICK: Duration = Duration::from_micros(200);
    let start = Instant::now();
    while start.elapsed() < QUICK && contest_run::is_pipe_empty(pipe) {
        thread::yield_now();
    }
    let waited = start.elapsed();
    if waited < QUICK { start } else { start + 20 * waited.min(TICK) }
}
