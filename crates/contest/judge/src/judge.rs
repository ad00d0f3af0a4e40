//! Runs one program on tests, and gives the outcome of each.

use anyhow::{Result, bail};
use contest_files::MachineFault;
use contest_problem::{Fault, Limits, Test, Verdict};
use contest_run::{Program, check_toolchain, parallel, scratch, shell_limits};

use crate::batch;
use crate::checker::ReadyChecker;
use crate::interactive::{ReadyInteractor, Wiring};
use crate::outcome::{Note, Outcome};
use crate::text::Decoder;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub program: &'a Program,
    pub checker: &'a ReadyChecker,
    pub interactor: Option<&'a ReadyInteractor>,
    pub decoder: Option<&'a Decoder>,
    pub limits: Limits,
    pub jobs: usize,
}

impl Judge<'_> {
    /// It is an error, and no outcome, if the machine may be what failed.
    pub fn test(&self, test: &Test) -> Result<Outcome> {
        let outcome = match self.interactor {
            Some(jury) => jury.evaluate(self.program, test, self.limits, self.checker)?.0,
            None => batch::evaluate(self.program, test, self.limits, self.checker, self.decoder)?,
        };
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            scratch::check_room(64 << 10)?;
        }
        if let Some(flag) =
            shell_limits(self.limits).into_iter().find(|flag| may_have_met(flag, &outcome))
        {
            bail!(MachineFault::ShellLimit(flag));
        }
        // A traceback through the user's own line shows that the runtime works.
        if outcome.verdict == Verdict::RuntimeError
            && outcome.crash.is_some_and(|crash| crash.line.is_none())
        {
            let is_mute =
                outcome.output.is_empty() && matches!(outcome.note, Some(Note::ExitCode(_)));
            check_toolchain(self.program, if is_mute { outcome.stderr.trim() } else { "" })?;
        }
        Ok(outcome)
    }

    /// One more run of an interactive test, which records the turns.
    pub fn recorded(&self, test: &Test, wiring: Wiring) -> Option<Outcome> {
        let mut interactor = self.interactor?.clone();
        interactor.wiring = wiring;
        Judge { interactor: Some(&interactor), ..*self }.test(test).ok()
    }

    /// The outcomes of the first tests, up to the one of which `is_last` says so.
    pub fn until(
        &self,
        tests: &[&Test],
        is_last: impl FnMut(usize, &Outcome) -> bool + Send,
    ) -> Result<Vec<Outcome>> {
        parallel::until(self.jobs, tests.len(), |index| self.test(tests[index]), is_last)
    }
}

/// Whether a run ended as one does that meets the shell's limit with this flag.
fn may_have_met(flag: &str, outcome: &Outcome) -> bool {
    let signal = if let Some(Note::Signal(signal)) = &outcome.note { signal } else { "" };
    let is_of_stack = matches!(outcome.fault(), Some(Fault::StackOverflow | Fault::BadAddress));
    match flag {
        "-s" => ["SIGSEGV", "SIGBUS"].contains(&signal) || is_of_stack,
        "-t" => ["SIGXCPU", "SIGKILL"].contains(&signal),
        "-f" => signal == "SIGXFSZ" || outcome.stderr.contains("File too large"),
        _ => matches!(outcome.fault(), Some(Fault::Memory | Fault::Crash)) || is_of_stack,
    }
}
