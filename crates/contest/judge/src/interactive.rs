//! Judges one test of an interactive task. Runs a *dialogue* between the program and the interactor
//! (called the jury here), and derives the verdict from how the program ended and from the
//! interactor's *reply*: its verdict, points and message.

use std::fs::File;
use std::mem;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use contest_files::MachineFault;
use contest_problem::{
    Checker, DialogueStyle, Interactor, Limits, PartialPoints, ProblemAsRead, Protocol, Test,
};
use contest_run::{Program, RunContext, printed};

use crate::checker::ReadyChecker;
use crate::conversation::{self, Conversation};
use crate::ending::outcome_of;
use crate::launch::{self, ProgramLaunch, Wiring};
use crate::outcome::{CheckerResult, Note, Outcome};
use crate::{jury_program, protocol};

/// An interactor that has been built.
#[derive(Clone)]
pub struct ReadyInteractor {
    program: Program,
    /// Which judge's conventions the interactor follows for its arguments and pipes.
    style: DialogueStyle,
    /// How the interactor's reply is read.
    pub(crate) protocol: Protocol,
    /// Whether the two sides are connected directly, or through relays that record the dialogue.
    pub(crate) wiring: Wiring,
}

/// The result of one dialogue.
pub(crate) struct DialogueRun {
    pub outcome: Outcome,
    /// The file that an interactor in testlib's style wrote for the checker.
    pub log: Option<File>,
}

impl ReadyInteractor {
    /// Builds the problem's interactor, if it has one.
    pub(crate) fn build(problem: &ProblemAsRead, context: &RunContext) -> Result<Option<Self>> {
        let Some(Interactor { program, style }) = problem.interactor.clone() else {
            return Ok(None);
        };
        let mut program = jury_program::build(&program, context)?;
        let protocol = match (style, &problem.checker) {
            (DialogueStyle::Kattis { gives_score }, _) => Protocol::Kattis { gives_score },
            (DialogueStyle::Cms { .. }, _) => Protocol::Cms,
            (DialogueStyle::Testlib, Checker::Program(_, Protocol::Testlib(partial_points))) => {
                Protocol::Testlib(*partial_points)
            }
            _ => Protocol::Testlib(PartialPoints::Points),
        };
        if let DialogueStyle::Dmoj { unbuffers_jury: true, .. } = style {
            program = program.unbuffered();
        }
        Ok(Some(ReadyInteractor { program, style, protocol, wiring: Wiring::Direct }))
    }

    /// Fails if a deadlock on `test` happens because the interactor does not flush. The evidence is
    /// two reruns: the deadlock disappears with the interactor's output unbuffered, and returns
    /// with normal buffering.
    pub(crate) fn check_flushes(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
    ) -> Result<()> {
        let unbuffered = ReadyInteractor { program: self.program.clone().unbuffered(), ..*self };
        let is_at_fault = matches!(unbuffered.deadlocks(program, test, limits), Ok(false))
            && matches!(self.deadlocks(program, test, limits), Ok(true));
        ensure!(!is_at_fault, tr!("interactor-does-not-flush", test = test.full_name()));
        Ok(())
    }

    fn deadlocks(&self, program: &Program, test: &Test, limits: Limits) -> Result<bool> {
        let run = self.evaluate(program, test, limits, &ReadyChecker::Absent)?;
        Ok(run.outcome.note == Some(Note::BothWaited))
    }

    /// Runs one dialogue and gives the program's outcome. Returns an error if the interactor itself
    /// fails, so that the program is not blamed.
    pub(crate) fn evaluate(
        &self,
        program: &Program,
        test: &Test,
        limits: Limits,
        checker: &ReadyChecker,
    ) -> Result<DialogueRun> {
        let (jury, pipes) = launch::start_jury(&self.program, self.style, test, limits)?;
        let dialogue = Arc::default();
        let launch = ProgramLaunch {
            program,
            limits,
            style: self.style,
            wiring: self.wiring,
            jury_paths: pipes.paths(),
            dialogue: &dialogue,
        };
        let conversation = conversation::run_both(
            jury,
            pipes,
            |ends| launch.start(ends),
            |execution| protocol::read_reply(self.protocol, test, execution),
        )?;
        if conversation.jury_hung {
            return Err(anyhow!(tr!("interactor-hangs")).context(interactor_failed(test)));
        }
        let mut outcome = outcome_of(program, &conversation.program, limits)?;
        // The program's output went to the interactor, so there is none to show.
        outcome.output.clear();
        let mut run = self.apply_reply(outcome, conversation, test, checker)?;
        if self.wiring != Wiring::Direct {
            run.outcome.dialogue = Some(mem::take(&mut dialogue.lock().expect("no worker panics")));
        }
        Ok(run)
    }

    /// Combines `outcome`, which so far says only how the program ended, with the interactor's
    /// reply. If both show a failure, the side that ended first decides the verdict.
    fn apply_reply(
        &self,
        mut outcome: Outcome,
        conversation: Conversation,
        test: &Test,
        checker: &ReadyChecker,
    ) -> Result<DialogueRun> {
        let Conversation { jury, reply, jury_left_first, .. } = conversation;
        let log = printed::open(&jury.folder.path().join(launch::LOG_FILE));
        if outcome.failed() && !jury_left_first {
            // The program failed first. The reply is ignored, because an interactor may crash when
            // its input ends early. If the program timed out while idle, the two sides were
            // deadlocked.
            if outcome.note == Some(Note::Waited) {
                outcome.note = Some(Note::BothWaited);
            }
            return Ok(DialogueRun { outcome, log });
        }
        let result = reply.with_context(|| interactor_failed(test))?;
        if jury_left_first && !result.credit.earns_something() {
            // Any later crash of the program is only a consequence of its rejection.
            outcome = Outcome { crash: None, stderr: String::new(), ..outcome }.with_result(result);
        } else if !outcome.failed() {
            outcome = outcome.with_result(self.check_log(result, test, log.as_ref(), checker)?);
        }
        Ok(DialogueRun { outcome, log })
    }

    /// Returns the final result of a dialogue. When a testlib interactor accepts, the checker still
    /// has to check `log`, the file that the interactor wrote. In all other cases
    /// `interactor_result` is final.
    fn check_log(
        &self,
        interactor_result: CheckerResult,
        test: &Test,
        log: Option<&File>,
        checker: &ReadyChecker,
    ) -> Result<CheckerResult> {
        if self.style != DialogueStyle::Testlib || !interactor_result.credit.is_right() {
            return Ok(interactor_result);
        }
        let empty_log = tempfile::tempfile().context(MachineFault::NoRoom)?;
        let log = log.unwrap_or(&empty_log);
        if let ReadyChecker::Words(comparison) = checker {
            // The problem has no checker program, so the log would be compared with the answer
            // file. Skip that if the answer is blank, or if the log is empty and no standard
            // checker was requested: the answer file may then be data for the interactor alone.
            let is_log_unused = log.metadata()?.len() == 0 && !comparison.is_testlib_standard;
            if is_log_unused || test.answer.start()?.trim().is_empty() {
                return Ok(interactor_result);
            }
        }
        checker.check(test, log, None)
    }
}

fn interactor_failed(test: &Test) -> String {
    tr!("interactor-failed", test = test.full_name())
}
