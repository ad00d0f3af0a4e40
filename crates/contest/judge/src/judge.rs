//! Runs one program on tests, and gives the outcome of each.

use anyhow::{Result, bail};
use contest_files::MachineFault;
use contest_problem::{Fault, Limits, Test, Verdict};
use contest_run::{Program, check_toolchain, parallel, scratch, shell_limits};

use crate::batch;
use crate::checker::ReadyChecker;
use crate::decoder::Decoder;
use crate::interactive::ReadyInteractor;
use crate::launch::Wiring;
use crate::outcome::{Note, Outcome};

/// If the temporary folder has less free space than this, a full disk may have caused a failure.
const MIN_FREE_BYTES: u64 = 64 << 10;

/// A program, and all that is needed to judge it on a test.
#[derive(Clone, Copy)]
pub struct Judge<'a> {
    /// The program that is being judged.
    pub program: &'a Program,
    /// What decides whether an output is right.
    pub checker: &'a ReadyChecker,
    /// What the program talks to, in an interactive task.
    pub interactor: Option<&'a ReadyInteractor>,
    /// Converts outputs to UTF-8, if the problem allows other encodings.
    pub decoder: Option<&'a Decoder>,
    /// The limits on each run.
    pub limits: Limits,
    /// How many tests may run at once.
    pub jobs: usize,
}

impl Judge<'_> {
    /// Runs the program on one test. Returns an error instead of an outcome if a jury program (the
    /// checker or the interactor) or the machine may have caused the failure.
    pub fn test(&self, test: &Test) -> Result<Outcome> {
        let Judge { program, checker, limits, .. } = *self;
        let outcome = match self.interactor {
            Some(interactor) => interactor.evaluate(program, test, limits, checker)?.outcome,
            None => batch::evaluate(program, test, limits, checker, self.decoder)?,
        };
        self.rule_out_machine_fault(&outcome)?;
        Ok(outcome)
    }

    /// Fails if a full disk, a limit of the shell or a broken toolchain may explain this outcome.
    fn rule_out_machine_fault(&self, outcome: &Outcome) -> Result<()> {
        if matches!(outcome.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            scratch::check_disk_space(MIN_FREE_BYTES)?;
        }
        // These are the `ulimit` flags whose current values are lower than the problem's limits.
        for flag in shell_limits(self.limits) {
            if may_have_hit_shell_limit(flag, outcome) {
                bail!(MachineFault::ShellLimit(flag));
            }
        }
        // If the crash names no line of the program, the compiler or interpreter itself may be
        // broken, and `check_toolchain` tests that.
        if outcome.verdict == Verdict::RuntimeError
            && outcome.crash.is_some_and(|crash| crash.line.is_none())
        {
            let exited_without_output =
                outcome.output.is_empty() && matches!(outcome.note, Some(Note::ExitCode(_)));
            let complaint = if exited_without_output { outcome.stderr.trim() } else { "" };
            check_toolchain(self.program, complaint)?;
        }
        Ok(())
    }

    /// Reruns an interactive test and records what both sides send. `wiring` says how the two are
    /// connected, and must not be [`Wiring::Direct`], which records nothing. Returns `None` if the
    /// task is not interactive, or if the run gives an error.
    pub fn recorded(&self, test: &Test, wiring: Wiring) -> Option<Outcome> {
        let mut interactor = self.interactor?.clone();
        interactor.wiring = wiring;
        Judge { interactor: Some(&interactor), ..*self }.test(test).ok()
    }

    /// Runs `tests` and returns their outcomes in order. Stops after the first test for which
    /// `is_last(index, outcome)` returns true.
    pub fn until(
        &self,
        tests: &[&Test],
        is_last: impl FnMut(usize, &Outcome) -> bool + Send,
    ) -> Result<Vec<Outcome>> {
        parallel::until(self.jobs, tests.len(), |index| self.test(tests[index]), is_last)
    }
}

/// Whether `outcome` has the symptoms of exceeding the limit that `ulimit` sets with `flag`.
fn may_have_hit_shell_limit(flag: &str, outcome: &Outcome) -> bool {
    let signal = if let Some(Note::Signal(signal)) = &outcome.note { signal } else { "" };
    let may_be_stack = matches!(outcome.fault(), Some(Fault::StackOverflow | Fault::BadAddress));
    match flag {
        // The stack's size.
        "-s" => ["SIGSEGV", "SIGBUS"].contains(&signal) || may_be_stack,
        // Processor time.
        "-t" => ["SIGXCPU", "SIGKILL"].contains(&signal),
        // A file's size.
        "-f" => signal == "SIGXFSZ" || outcome.stderr.contains("File too large"),
        // The other flags limit memory.
        _ => matches!(outcome.fault(), Some(Fault::Memory | Fault::Crash)) || may_be_stack,
    }
}
