//! A task in which the program talks to the jury's interactor.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use contest_problem::{
    Checker, DialogueStyle, Limits, MachineFault, PartialPoints, Protocol, Test, tr,
};
use contest_run::{Call, Execution, Program, Started, Streams, printed, scratch};

use crate::checker::ReadyChecker;
use crate::conversation::{self, Conversation, Pipes};
use crate::ending::outcome_of;
use crate::outcome::{Note, Outcome, Ruling};
use crate::protocol;

const OUTPUT_LIMIT: u64 = 128 << 20;

#[derive(Clone)]
pub struct ReadyInteractor {
    program: Program,
    style: DialogueStyle,
    /// How its reply is read.
    protocol: Protocol,
    /// Whether the judged program prints to a terminal, on which most languages flush each line.
    pub on_terminal: bool,
}

impl ReadyInteractor {
    pub(crate) fn new(program: Program, style: DialogueStyle, checker: &Checker) -> Self {
        let protocol = match (style, checker) {
            (DialogueStyle::Kattis { gives_score }, _) => Protocol::Kattis { gives_score },
            (DialogueStyle::Cms { .. }, _) => Protocol::Cms,
            (DialogueStyle::Testlib, Checker::Program(_, own @ Protocol::Testlib(_))) => *own,
            _ => Protocol::Testlib(PartialPoints::Points),
        };
        ReadyInteractor { program, style, protocol, on_terminal: false }
    }

    pub(crate) fn protocol(&self) -> Protocol {
        self.protocol
    }

    pub(crate) fn evaluate(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
        checker: &ReadyChecker,
    ) -> Result<Outcome> {
        Ok(self.evaluate_with_log(program, test, limits, checker)?.0)
    }

    /// It also gives the file that an interactor in testlib's style wrote for the checker.
    pub(crate) fn evaluate_with_log(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
        checker: &ReadyChecker,
    ) -> Result<(Outcome, Option<File>)> {
        let read_reply = |jury: &Execution| {
            let reply = protocol::reply(self.protocol, test, jury);
            let goes_on = reply.as_ref().is_ok_and(Ruling::pays);
            (reply, goes_on)
        };
        let jury = self.start_jury(test, limits)?;
        let program_side = match self.start_program(program, limits) {
            Ok(started) => started,
            Err(error) => {
                drop(jury.1);
                jury.0.end()?;
                return Err(error);
            }
        };
        let Conversation { program: execution, jury, reply, jury_left_first, jury_hung, dialogue } =
            conversation::hold(program_side, jury, read_reply)?;
        let failed = || tr!("interactor-failed", test = test.full_name());
        if jury_hung {
            return Err(anyhow!(tr!("interactor-hangs")).context(failed()));
        }
        let mut outcome =
            Outcome { output: String::new(), ..outcome_of(program, &execution, limits)? };
        let log = printed::open(&jury.folder.path().join("output"));
        match reply {
            // Whatever became of the program after that is the doing of its rejection.
            Ok(ruling) if jury_left_first && !ruling.pays() => {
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
        Ok((Outcome { dialogue: Some(dialogue), ..outcome }, log))
    }

    /// The last word on a dialogue that the interactor has ruled on.
    fn checked(
        &self,
        ruling: Ruling,
        test: &Test,
        log: Option<&File>,
        checker: &ReadyChecker,
    ) -> Result<Ruling> {
        if self.style != DialogueStyle::Testlib || !ruling.is_right {
            return Ok(ruling);
        }
        let empty = tempfile::tempfile().context(MachineFault::NoRoom)?;
        let log = log.unwrap_or(&empty);
        let has_nothing_to_compare =
            log.metadata()?.len() == 0 || test.answer.start()?.trim().is_empty();
        if matches!(checker, ReadyChecker::Words(_)) && has_nothing_to_compare {
            return Ok(ruling);
        }
        checker.rule(test, log, None)
    }

    fn start_jury(&self, test: &Test, limits: Limits) -> Result<(Started, Pipes)> {
        let folder = self.program.new_folder()?;
        let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
        let [input, answer, output, feedback] =
            ["input.txt", "answer", "output", "feedback/"].map(path);
        scratch::write(Path::new(&input), &test.input)?;
        scratch::write(Path::new(&answer), &test.answer)?;
        fs::create_dir(&feedback).context(MachineFault::NoRoom)?;
        let (pipes, streams, mut arguments) = if let DialogueStyle::Cms { .. } = self.style {
            let (pipes, paths) = Pipes::named(folder.path())?;
            (pipes, Streams::Files(Some(&test.input)), paths)
        } else {
            let (pipes, streams) = Pipes::of_streams(false)?;
            let paths = match self.style {
                DialogueStyle::Kattis { .. } => vec![input, answer, feedback],
                DialogueStyle::Dmoj { is_testlib: false } => vec![input, answer],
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

    fn start_program(&self, program: &Program, limits: Limits) -> Result<(Started, Pipes)> {
        let folder = program.new_folder()?;
        let (pipes, streams, arguments) =
            if self.style == (DialogueStyle::Cms { has_stub_pipes: true }) {
                let (pipes, paths) = Pipes::named(folder.path())?;
                (pipes, Streams::Files(None), paths)
            } else {
                let (pipes, streams) = Pipes::of_streams(self.on_terminal)?;
                (pipes, streams, Vec::new())
            };
        let call = Call { folder, streams, arguments, limits, output_limit: OUTPUT_LIMIT };
        Ok((program.start(call)?, pipes))
    }
}
