//! Starts the interactor (called the jury here) and the program for one interactive test, and
//! connects them with pipes.
//!
//! The [`DialogueStyle`] names the judge whose conventions the interactor follows (testlib, Kattis,
//! CMS or DMOJ). It decides the command-line arguments, and whether the pipes are named.

use std::fs;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result};
use contest_files::MachineFault;
use contest_problem::{DialogueStyle, Limits, Test};
use contest_run::{Program, RunSettings, RunningProgram, Streams, named_pipe, scratch};

use crate::conversation::{ConnectedProgram, Relays};
use crate::dialogue::{Dialogue, Side};
use crate::pipes::{JuryPipes, PipeEnds, PipePaths, spawn_relay};
use crate::protocol;

const OUTPUT_LIMIT: u64 = 128 << 20;
/// The file to which a testlib interactor writes its log, which the checker reads afterwards.
pub const LOG_FILE: &str = "output";

/// How a program is connected to the interactor.
#[derive(Clone, Copy, PartialEq)]
pub enum Wiring {
    /// Pipes connect the two directly, as on real judges. Verdicts come only from such runs.
    Direct,
    /// Relay threads sit between the two, and record what each side sends.
    Recorded,
    /// Like `Recorded`, but the program prints to a terminal, which makes most languages flush
    /// after each line.
    OnTerminal,
}

/// Starts the interactor on `test`, and returns its process and our ends of its pipes.
/// `program_limits` are the judged program's limits, from which the interactor's time limit
/// follows.
pub fn start_jury(
    interactor: &Program,
    style: DialogueStyle,
    test: &Test,
    program_limits: Limits,
) -> Result<(RunningProgram, JuryPipes)> {
    let folder = interactor.new_folder()?;
    let path_of = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    let input = path_of("input.txt");
    let answer = path_of("answer");
    let log = path_of(LOG_FILE);
    let feedback = path_of("feedback/");
    scratch::write(Path::new(&input), &test.input)?;
    scratch::write(Path::new(&answer), &test.answer)?;
    fs::create_dir(&feedback).context(MachineFault::NoRoom)?;

    let paths = PipePaths::in_folder(folder.path());
    let arguments = match style {
        DialogueStyle::Cms { .. } => paths.arguments(),
        DialogueStyle::Kattis { .. } => {
            [&[input, answer, feedback], test.checker_arguments.as_slice()].concat()
        }
        DialogueStyle::Dmoj { is_testlib: false, .. } => vec![input, answer],
        DialogueStyle::Dmoj { .. } | DialogueStyle::Testlib => vec![input, log, answer],
    };
    let (pipes, streams) = match style {
        DialogueStyle::Cms { .. } => (JuryPipes::named(paths)?, Streams::Files(Some(&test.input))),
        _ => JuryPipes::anonymous()?,
    };
    // The interactor must not run out of time before the program does.
    let time = 2 * program_limits.time + Duration::from_secs(10);
    let limits = Limits { time, ..protocol::CHECKER_LIMITS };
    let settings = RunSettings { folder, streams, arguments, limits, output_limit: OUTPUT_LIMIT };
    Ok((interactor.start(settings)?, pipes))
}

/// All that is needed to start the program's side of a dialogue.
pub struct ProgramLaunch<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub style: DialogueStyle,
    pub wiring: Wiring,
    /// The paths of the interactor's pipes, if they are named.
    pub jury_paths: Option<PipePaths>,
    /// Where the turns are recorded, unless the wiring is direct.
    pub dialogue: &'a Arc<Mutex<Dialogue>>,
}

impl ProgramLaunch<'_> {
    /// Starts the program. `jury_ends.input` reads from the interactor, and `jury_ends.output`
    /// writes to the interactor.
    pub fn start(&self, jury_ends: PipeEnds) -> Result<ConnectedProgram> {
        let folder = self.program.new_folder()?;
        // A CMS program may be built with a stub (the jury's I/O code), which talks through named
        // pipes in place of the standard streams.
        let paths = match self.style {
            DialogueStyle::Cms { has_stub_pipes: true } => {
                Some(PipePaths::in_folder(folder.path()))
            }
            _ => None,
        };
        let mut ends = jury_ends;
        let mut relays = None;
        if self.wiring != Wiring::Direct {
            let (program_ends, started_relays) = self.insert_relays(ends, paths.as_ref())?;
            ends = program_ends;
            relays = Some(started_relays);
        } else if let (Some(paths), Some(jury_paths)) = (&paths, &self.jury_paths) {
            // A sandboxed program can open only files in its own folder, so the interactor's pipes
            // are linked there. The interactor's output is the program's input, and vice versa.
            fs::hard_link(&jury_paths.output, &paths.input)?;
            fs::hard_link(&jury_paths.input, &paths.output)?;
        }

        let mut held_ends = None;
        let mut arguments = Vec::new();
        let streams = if let Some(paths) = paths {
            // The program opens the named pipes itself, later. We keep them open in the meantime.
            held_ends = Some(ends);
            arguments = paths.arguments();
            Streams::Files(None)
        } else {
            Streams::Joined { stdin: ends.input.into(), stdout: ends.output.into() }
        };
        let settings = RunSettings {
            folder,
            streams,
            arguments,
            limits: self.limits,
            output_limit: OUTPUT_LIMIT,
        };
        let process = match self.style {
            DialogueStyle::Dmoj { unbuffers_program: true, .. } => {
                self.program.clone().unbuffered().start(settings)?
            }
            _ => self.program.start(settings)?,
        };
        Ok(ConnectedProgram { process, held_ends, relays })
    }

    /// Creates new pipes for the program, and starts two threads that copy and record the data
    /// between those pipes and `jury_ends`. The new pipes are named pipes at `paths`, if that is
    /// given. Returns the program's ends of the new pipes, and the threads.
    fn insert_relays(
        &self,
        jury_ends: PipeEnds,
        paths: Option<&PipePaths>,
    ) -> Result<(PipeEnds, Relays)> {
        let (input, to_program) = match paths {
            Some(paths) => named_pipe(&paths.input)?,
            None => io::pipe()?,
        };
        let (from_program, output) = if let Some(paths) = paths {
            named_pipe(&paths.output)?
        } else if self.wiring == Wiring::OnTerminal
            && let Some(terminal) = contest_run::terminal()
        {
            terminal
        } else {
            io::pipe()?
        };
        let relays = Relays {
            from_program: spawn_relay(Side::Program, from_program, jury_ends.output, self.dialogue),
            from_jury: spawn_relay(Side::Jury, jury_ends.input, to_program, self.dialogue),
        };
        Ok((PipeEnds { input, output }, relays))
    }
}
