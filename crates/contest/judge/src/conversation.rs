//! Runs a program and an interactor (called the jury here) at the same time, connected by two
//! pipes, and records how each of them ended.
//!
//! When both sides fail, the side that ended first is blamed, and that must not depend on a race.
//! So we keep the interactor's input open. The interactor sees end-of-file only after the program
//! has been reaped, and after the interactor has processed all that the program sent.

use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle, Scope};
use std::time::Duration;

use anyhow::Result;
use contest_run::{Execution, IdleDetector, RunningProgram, TICK};

use crate::outcome::CheckerResult;
use crate::pipes::{self, FromJury, JuryPipes, PipeEnds};

/// If the interactor is idle for this many ticks in a row, we take it to have processed all its
/// input. A tick ([`TICK`]) is the interval at which a running process is polled.
const SETTLED_TICKS: u32 = 3;
/// An interactor that waits this long after the end of its input has hung.
const MAX_WAIT: Duration = Duration::from_secs(3);

/// A running program that is connected to the interactor.
pub struct ConnectedProgram {
    pub process: RunningProgram,
    /// The program's ends of the pipes, if the pipes are named. The program opens named pipes some
    /// time after it starts, so we keep them open until it ends.
    pub held_ends: Option<PipeEnds>,
    /// The relay threads, which exist only if the run is recorded.
    pub relays: Option<Relays>,
}

/// The threads that pass on and record what each side says.
pub struct Relays {
    pub from_program: JoinHandle<()>,
    pub from_jury: JoinHandle<()>,
}

/// How the program and the interactor each ended.
pub struct Conversation {
    pub program: Execution,
    pub jury: Execution,
    /// The interactor's verdict, or the way in which the interactor failed.
    pub reply: Result<CheckerResult>,
    /// Whether the interactor ended before it was given the end of its input.
    pub jury_left_first: bool,
    /// Whether the interactor would not end even after the end of its input.
    pub jury_hung: bool,
}

/// Starts the program with `start_program`, and waits for both the program and the already running
/// `jury` to end. As soon as the interactor ends, `read_reply` reads its verdict. The program is
/// then killed, unless that verdict accepts it or awards points.
pub fn run_both(
    jury: RunningProgram,
    pipes: JuryPipes,
    start_program: impl FnOnce(PipeEnds) -> Result<ConnectedProgram>,
    read_reply: impl FnOnce(&Execution) -> Result<CheckerResult> + Send,
) -> Result<Conversation> {
    let paths = pipes.paths();
    let JuryPipes { to_jury, mut jury_input, from_jury } = pipes;
    let state = ConversationState::new();
    thread::scope(|scope| {
        let jury_thread = scope.spawn(|| state.watch_jury(jury, &mut jury_input, read_reply));
        if let Some(paths) = &paths {
            scope.spawn(|| state.keep_unblocking(&paths.output));
        }
        let program = state.run_program(scope, from_jury, &to_jury, start_program);
        state.has_program_ended.store(true, SeqCst);

        // The order matters. Let the interactor finish what it has received, then close its input,
        // and kill it only if it still does not end.
        let jury_left_first = state.jury_ends_within(SETTLED_TICKS);
        drop(to_jury);
        let jury_hung = !state.jury_ends_within(MAX_WAIT.div_duration_f64(TICK) as u32);
        state.jury_detector.end();
        let (jury, reply) = jury_thread.join().expect("no worker panics")?;
        Ok(Conversation { program: program?, jury, reply, jury_left_first, jury_hung })
    })
}

/// What the threads of one conversation share.
struct ConversationState {
    /// Each detector tracks whether its process is idle. Calling `end` on it kills the process.
    program_detector: Arc<IdleDetector>,
    jury_detector: Arc<IdleDetector>,
    has_program_ended: AtomicBool,
    has_jury_ended: AtomicBool,
    /// Whether we have opened the pipe that the interactor writes to.
    is_jury_output_open: AtomicBool,
}

impl ConversationState {
    fn new() -> Self {
        let [program_detector, jury_detector] = IdleDetector::pair();
        ConversationState {
            program_detector,
            jury_detector,
            has_program_ended: AtomicBool::new(false),
            has_jury_ended: AtomicBool::new(false),
            is_jury_output_open: AtomicBool::new(false),
        }
    }

    /// Waits for the interactor and reads its reply. Then discards whatever the program still says,
    /// so that the program does not block on a full pipe.
    fn watch_jury(
        &self,
        jury: RunningProgram,
        jury_input: &mut PipeReader,
        read_reply: impl FnOnce(&Execution) -> Result<CheckerResult>,
    ) -> Result<(Execution, Result<CheckerResult>)> {
        let execution = jury.wait(Some(&self.jury_detector));
        self.has_jury_ended.store(true, SeqCst);
        let ending = execution.map(|execution| {
            let reply = read_reply(&execution);
            (execution, reply)
        });
        let may_program_continue =
            matches!(&ending, Ok((_, Ok(result))) if result.credit.earns_something());
        if !may_program_continue {
            self.program_detector.end();
        }
        discard_all(jury_input);
        ending
    }

    /// Until the program ends, keeps waking any reader that is blocked opening the named pipe
    /// `jury_output`. Opening it blocks until there is a writer, and the interactor may already
    /// have ended or closed the pipe, so we or the program could otherwise wait for ever.
    fn keep_unblocking(&self, jury_output: &Path) {
        while !self.has_program_ended.load(SeqCst) {
            if self.has_jury_ended.load(SeqCst) || self.is_jury_output_open.load(SeqCst) {
                pipes::unblock_readers(jury_output);
            }
            thread::sleep(TICK / 3);
        }
    }

    /// Starts the program and waits for it. Then leaves a thread in `scope` that drains the
    /// interactor's remaining output, so that the interactor does not block on a full pipe.
    fn run_program<'scope>(
        &self,
        scope: &'scope Scope<'scope, '_>,
        from_jury: FromJury,
        to_jury: &PipeWriter,
        start_program: impl FnOnce(PipeEnds) -> Result<ConnectedProgram>,
    ) -> Result<Execution> {
        let mut from_jury = from_jury.open()?;
        self.is_jury_output_open.store(true, SeqCst);
        let ends = PipeEnds { input: from_jury.try_clone()?, output: to_jury.try_clone()? };
        let ConnectedProgram { process, held_ends, relays } = start_program(ends)?;
        let execution = process.wait(Some(&self.program_detector));
        drop(held_ends);
        if let Some(relays) = relays {
            // The relay must deliver all the program's output before the interactor's input is
            // closed.
            drop(relays.from_program.join());
            scope.spawn(|| drop(relays.from_jury.join()));
        } else {
            scope.spawn(move || discard_all(&mut from_jury));
        }
        execution
    }

    /// Waits until the interactor has ended, or has been idle for `idle_ticks` ticks in a row.
    /// Returns whether it has ended.
    fn jury_ends_within(&self, idle_ticks: u32) -> bool {
        // Restarts the count of idle ticks.
        self.jury_detector.note_activity();
        while !self.has_jury_ended.load(SeqCst) && self.jury_detector.quiet_ticks() < idle_ticks {
            thread::sleep(Duration::from_millis(1));
        }
        self.has_jury_ended.load(SeqCst)
    }
}

fn discard_all(pipe: &mut PipeReader) {
    let _ = io::copy(pipe, &mut io::sink());
}
