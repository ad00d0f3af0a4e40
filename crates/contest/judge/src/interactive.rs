//! A task in which the program talks to the jury's interactor.

use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use contest_files::MachineFault;
use contest_problem::{
    Checker, DialogueStyle, Interactor, Limits, PartialPoints, ProblemAsRead, Protocol, Test,
};
use contest_run::{
    Call, Execution, Program, RunContext, Started, Streams, named_pipe, printed, scratch,
};

use crate::checker::ReadyChecker;
use crate::conversation::{self, Conversation, Joined};
use crate::dialogue::{Dialogue, Side};
use crate::ending::outcome_of;
use crate::outcome::{CheckerResult, Note, Outcome};
use crate::wires::{self, Wires, tap};
use crate::{jury_program, protocol};

const OUTPUT_LIMIT: u64 = 128 << 20;

#[derive(Clone)]
pub struct ReadyInteractor {
    program: Program,
    style: DialogueStyle,
    /// How its reply is read.
    pub protocol: Protocol,
    pub wiring: Wiring,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wiring {
    /// As on the judges. Every verdict comes from this.
    Direct,
    /// We pass on and record what each side says.
    Recorded,
    /// The same, and the program prints to a terminal, on which most languages flush each line.
    OnTerminal,
}

impl ReadyInteractor {
    pub(crate) fn of(problem: &ProblemAsRead, context: &RunContext) -> Result<Option<Self>> {
        let Some(Interactor { program, style }) = problem.interactor.clone() else {
            return Ok(None);
        };
        let mut program = jury_program::build(&program, context)?;
        let protocol = match (style, &problem.checker) {
            (DialogueStyle::Kattis { gives_score }, _) => Protocol::Kattis { gives_score },
            (DialogueStyle::Cms { .. }, _) => Protocol::Cms,
            (DialogueStyle::Testlib, Checker::Program(_, own @ Protocol::Testlib(_))) => *own,
            _ => Protocol::Testlib(PartialPoints::Points),
        };
        if let DialogueStyle::Dmoj { unbuffers_jury: true, .. } = style {
            program = program.unbuffered();
        }
        Ok(Some(ReadyInteractor { program, style, protocol, wiring: Wiring::Direct }))
    }

    /// It is an error if a dialogue that has stalled goes on just when the interactor's output is
    /// flushed.
    pub(crate) fn try_flushing(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<()> {
        let stalls = |jury: &ReadyInteractor| {
            let outcome = jury.evaluate(program, test, limits, &ReadyChecker::Absent);
            outcome.ok().map(|(outcome, _)| outcome.note == Some(Note::BothWaited))
        };
        let flushed = ReadyInteractor { program: self.program.clone().unbuffered(), ..*self };
        let is_the_cause = stalls(&flushed) == Some(false) && stalls(self) == Some(true);
        ensure!(!is_the_cause, tr!("interactor-does-not-flush", test = test.full_name()));
        Ok(())
    }

    /// It also gives the file that an interactor in testlib's style wrote for the checker.
    pub(crate) fn evaluate(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
        checker: &ReadyChecker,
    ) -> Result<(Outcome, Option<File>)> {
        let read_reply = |jury: &Execution| {
            let reply = protocol::reply(self.protocol, test, jury);
            let goes_on = reply.as_ref().is_ok_and(|ruling| ruling.worth.pays());
            (reply, goes_on)
        };
        let (jury, wires) = self.start_jury(test, limits)?;
        let (names, record) = (wires.names.clone(), Arc::default());
        let join = |from, to| self.start_program(program, limits, (from, to), names, &record);
        let Conversation { program: execution, jury, reply, jury_left_first, jury_hung } =
            conversation::hold(jury, wires, join, read_reply)?;
        let failed = || tr!("interactor-failed", test = test.full_name());
        if jury_hung {
            return Err(anyhow!(tr!("interactor-hangs")).context(failed()));
        }
        let mut outcome =
            Outcome { output: String::new(), ..outcome_of(program, &execution, limits)? };
        let log = printed::open(&jury.folder.path().join("output"));
        match reply {
            // Whatever became of the program after that is the doing of its rejection.
            Ok(ruling) if jury_left_first && !ruling.worth.pays() => {
                outcome = Outcome { crash: None, stderr: String::new(), ..outcome }.ruled(ruling);
            }
            // An interactor may well trip over the silence of a program that has failed.
            _ if outcome.failed() && !jury_left_first => {
                if outcome.note == Some(Note::Waited) {
                    outcome.note = Some(Note::BothWaited);
                }
            }
            Err(error) => return Err(error.context(failed())),
            Ok(_) if outcome.failed() => {}
            Ok(ruling) => {
                outcome = outcome.ruled(self.checked(ruling, test, log.as_ref(), checker)?)
            }
        }
        let dialogue = std::mem::take(&mut *record.lock().expect("no worker panics"));
        outcome.dialogue = (self.wiring != Wiring::Direct).then_some(dialogue);
        Ok((outcome, log))
    }

    /// The last word on a dialogue that the interactor has ruled on.
    fn checked(
        &self,
        ruling: CheckerResult,
        test: &Test,
        log: Option<&File>,
        checker: &ReadyChecker,
    ) -> Result<CheckerResult> {
        if self.style != DialogueStyle::Testlib || !ruling.worth.is_right() {
            return Ok(ruling);
        }
        let empty = tempfile::tempfile().context(MachineFault::NoRoom)?;
        let log = log.unwrap_or(&empty);
        // Where no checker is named, an answer file may be meant for the interactor alone.
        if let ReadyChecker::Words(how) = checker
            && (log.metadata()?.len() == 0 && !how.is_testlib_standard
                || test.answer.start()?.trim().is_empty())
        {
            return Ok(ruling);
        }
        checker.rule(test, log, None)
    }

    fn start_jury(&self, test: &Test, limits: Limits) -> Result<(Started, Wires)> {
        let folder = self.program.new_folder()?;
        let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
        let [input, answer, output, feedback] =
            ["input.txt", "answer", "output", "feedback/"].map(path);
        scratch::write(Path::new(&input), &test.input)?;
        scratch::write(Path::new(&answer), &test.answer)?;
        fs::create_dir(&feedback).context(MachineFault::NoRoom)?;
        let (pipes, streams, mut arguments) = if let DialogueStyle::Cms { .. } = self.style {
            let streams = Streams::Files(Some(&test.input));
            (Wires::named(folder.path())?, streams, arguments_for(folder.path()))
        } else {
            let (pipes, streams) = Wires::of_streams()?;
            let paths = match self.style {
                DialogueStyle::Kattis { .. } => vec![input, answer, feedback],
                DialogueStyle::Dmoj { is_testlib: false, .. } => vec![input, answer],
                _ => vec![input, output, answer],
            };
            (pipes, streams, paths)
        };
        if let DialogueStyle::Kattis { .. } = self.style {
            arguments.extend_from_slice(&test.checker_arguments);
        }
        // It must not run out of patience before the program does.
        let limits = Limits { time: 2 * limits.time + Duration::from_secs(10), ..protocol::LIMITS };
        let call = Call { folder, streams, arguments, limits, output_limit: OUTPUT_LIMIT };
        Ok((self.program.start(call)?, pipes))
    }

    /// `names` are the paths of the interactor's pipes, if they are named ones.
    fn start_program(
        &self,
        program: &Program,
        limits: Limits,
        (mut input, mut output): (PipeReader, PipeWriter),
        names: Option<[PathBuf; 2]>,
        record: &Arc<Mutex<Dialogue>>,
    ) -> Result<Joined> {
        let folder = program.new_folder()?;
        let own = wires::names_in(folder.path());
        let names = names.filter(|_| self.style == DialogueStyle::Cms { has_stub_pipes: true });
        let mut taps = None;
        if self.wiring != Wiring::Direct {
            let terminal =
                (self.wiring == Wiring::OnTerminal).then(contest_run::terminal).flatten();
            let ((its_input, to), (from, its_output)) = match names {
                Some(_) => (named_pipe(&own[0])?, named_pipe(&own[1])?),
                None => (io::pipe()?, terminal.map_or_else(io::pipe, Ok)?),
            };
            let forth = tap(Side::Program, from, output, record);
            taps = Some([forth, tap(Side::Jury, input, to, record)]);
            (input, output) = (its_input, its_output);
        } else if let Some([to_jury, from_jury]) = &names {
            // A confined program can open only what lies in its own folder.
            fs::hard_link(from_jury, &own[0]).and_then(|()| fs::hard_link(to_jury, &own[1]))?;
        }
        let (streams, arguments, held) = match names {
            Some(_) => (Streams::Files(None), arguments_for(folder.path()), Some((input, output))),
            None => {
                (Streams::Joined { stdin: input.into(), stdout: output.into() }, Vec::new(), None)
            }
        };
        let call = Call { folder, streams, arguments, limits, output_limit: OUTPUT_LIMIT };
        let program = match self.style {
            DialogueStyle::Dmoj { unbuffers_program: true, .. } => {
                program.clone().unbuffered().start(call)?
            }
            _ => program.start(call)?,
        };
        Ok(Joined { program, held, taps })
    }
}

fn arguments_for(folder: &Path) -> Vec<String> {
    wires::names_in(folder).map(|path| path.to_string_lossy().into()).into()
}
