//! Runs a program and an interactor at once, joined by two pipes as on the judges.
//!
//! Which of them is to blame must not depend on a race. So the interactor learns that the program
//! has gone only once that has been reaped, and the interactor has dealt with all that it said.

use std::io::{self, PipeReader, PipeWriter};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Result;
use contest_run::{Execution, IdleDetector, Started, TICK, open_named_pipe};

use crate::wires::{self, Wires};

/// An interactor that is seen waiting so many times in a row has dealt with all that it was told.
const SETTLED_TICKS: u32 = 3;
/// It hangs if it waits this long after the end of its input.
const MAX_WAIT: Duration = Duration::from_secs(3);

/// A program that has been joined to the interactor.
pub struct Joined {
    pub program: Started,
    /// The other ends of named pipes of its own. We hold them for it, since it opens them late.
    pub held: Option<(PipeReader, PipeWriter)>,
    /// What records its words, and what records the interactor's.
    pub taps: Option<[JoinHandle<()>; 2]>,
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
}

/// `join` starts the program, given what it is to read and to write. `read_reply` is called as
/// soon as the interactor ends, and also says whether the program may go on.
pub fn hold<T: Send>(
    jury: Started,
    Wires { to_jury, mut jury_input, from_jury, names }: Wires,
    join: impl FnOnce(PipeReader, PipeWriter) -> Result<Joined>,
    read_reply: impl FnOnce(&Execution) -> (T, bool) + Send,
) -> Result<Conversation<T>> {
    let [program_tie, jury_tie] = IdleDetector::pair();
    let [has_jury_left, is_open, is_over] = [(); 3].map(|()| AtomicBool::new(false));
    let name: Option<PathBuf> = names.map(|[_, from_jury]| from_jury);
    // It returns whether the interactor has left.
    let wait_for_jury = |ticks: u32| {
        jury_tie.note_activity();
        while !has_jury_left.load(SeqCst) && jury_tie.quiet_ticks() < ticks {
            thread::sleep(Duration::from_millis(1));
        }
        has_jury_left.load(SeqCst)
    };
    thread::scope(|scope| {
        let jury = scope.spawn(|| {
            let jury = jury.wait(Some(&jury_tie));
            has_jury_left.store(true, SeqCst);
            let ended = jury.map(|jury| (read_reply(&jury), jury));
            if !matches!(ended, Ok(((_, true), _))) {
                program_tie.end();
            }
            let _ = io::copy(&mut jury_input, &mut io::sink());
            ended
        });
        if let Some(name) = &name {
            // The interactor may leave, or close its end, before we or the program open ours.
            scope.spawn(|| {
                while !is_over.load(SeqCst) {
                    if has_jury_left.load(SeqCst) || is_open.load(SeqCst) {
                        wires::release(name);
                    }
                    thread::sleep(TICK / 3);
                }
            });
        }
        let run = || {
            let mut from_jury = match from_jury {
                Some(pipe) => pipe,
                None => open_named_pipe(&name.clone().unwrap_or_default())?,
            };
            is_open.store(true, SeqCst);
            let Joined { program, held, taps } =
                join(from_jury.try_clone()?, to_jury.try_clone()?)?;
            let program = program.wait(Some(&program_tie));
            drop(held);
            match taps {
                Some([forth, back]) => {
                    drop(forth.join());
                    scope.spawn(|| drop(back.join()))
                }
                None => scope.spawn(move || drop(io::copy(&mut from_jury, &mut io::sink()))),
            };
            program
        };
        let program = run();
        is_over.store(true, SeqCst);
        let jury_left_first = wait_for_jury(SETTLED_TICKS);
        drop(to_jury);
        let jury_hung = !wait_for_jury(MAX_WAIT.div_duration_f64(TICK) as u32);
        jury_tie.end();
        let ((reply, _), jury) = jury.join().expect("no worker panics")?;
        Ok(Conversation { program: program?, jury, reply, jury_left_first, jury_hung })
    })
}
