//! Starts the two sides of a dialogue, with the arguments and the pipes that its style asks for.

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
/// The file in its folder where an interactor in testlib's style writes for the checker.
pub const LOG_FILE: &str = "output";

/// How a program is connected to the interactor.
#[derive(Clone, Copy, PartialEq)]
pub enum Wiring {
    /// The pipes join the two directly, as on the judges. Every verdict comes from such a run.
    Direct,
    /// We pass on and record what each side says.
    Recorded,
    /// The dialogue is recorded, and the program prints to a terminal, on which most languages flush
    /// each line.
    OnTerminal,
}

/// Starts the interactor on a test. `program_limits` are those of the program that it will talk to.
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
    let call = RunSettings { folder, streams, arguments, limits, output_limit: OUTPUT_LIMIT };
    Ok((interactor.start(call)?, pipes))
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
    /// `jury_ends` lead straight to the interactor.
    pub fn start(&self, jury_ends: PipeEnds) -> Result<ConnectedProgram> {
        let folder = self.program.new_folder()?;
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
            // A confined program can open only what lies in its own folder.
            fs::hard_link(&jury_paths.output, &paths.input)?;
            fs::hard_link(&jury_paths.input, &paths.output)?;
        }

        let mut held_ends = None;
        let mut arguments = Vec::new();
        let streams = if let Some(paths) = paths {
            held_ends = Some(ends);
            arguments = paths.arguments();
            Streams::Files(None)
        } else {
            Streams::Joined { stdin: ends.input.into(), stdout: ends.output.into() }
        };
        let call = RunSettings {
            folder,
            streams,
            arguments,
            limits: self.limits,
            output_limit: OUTPUT_LIMIT,
        };
        let process = match self.style {
            DialogueStyle::Dmoj { unbuffers_program: true, .. } => {
                self.program.clone().unbuffered().start(call)?
            }
            _ => self.program.start(call)?,
        };
        Ok(ConnectedProgram { process, held_ends, relays })
    }

    /// Makes new pipes for the program, named if it has `paths`, and relays between them and
    /// `jury_ends`. Returns the program's ends of the new pipes.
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
