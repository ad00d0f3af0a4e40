//! Runs a problem's checker on outputs that are known to be right or wrong, before any verdict rests
//! on it.

use std::collections::HashSet;
use std::fs::File;
use std::mem;

use anyhow::{Result, bail};
use contest_files::{Data, MachineFault};
use contest_problem::{Protocol, Test};
use contest_run::{Program, interrupt, parallel, printed, scratch};

use crate::checker::ReadyChecker;
use crate::decoder::Decoder;
use crate::outcome::{CheckerResult, Credit};
use crate::protocol;

/// The checker has to reject a corrupted output on one of this many tests.
const MAX_CORRUPTED_TESTS: usize = 6;

/// What running the checker on right outputs has shown.
pub enum CheckerEvidence {
    /// The checker accepts a right output on each test, and awards these credits.
    Sound(Vec<Credit>),
    /// The checker rejects an answer file, which may hold only hints, and no solution is at hand.
    Unproven {
        /// Whether the checker accepts some answer, or has different messages for different outputs.
        reads_outputs: bool,
    },
}

/// What came of one run of the checker.
enum CheckerRun {
    Finished(CheckerResult),
    /// The checker crashed, or broke its protocol.
    Failed(anyhow::Error),
}

impl CheckerRun {
    fn credit(&self) -> Option<Credit> {
        match self {
            CheckerRun::Finished(result) => Some(result.credit),
            CheckerRun::Failed(_) => None,
        }
    }

    /// The credit, if the checker awarded something.
    fn award(&self) -> Option<Credit> {
        self.credit().filter(|credit| credit.earns_something())
    }

    fn message(&self) -> String {
        match self {
            CheckerRun::Finished(result) => result.message.clone(),
            CheckerRun::Failed(error) => format!("{error:#}"),
        }
    }
}

/// How many of one test's corrupted outputs met each fate.
#[derive(Default)]
struct CorruptionCounts {
    /// The checker awarded less than for a right output.
    rejected: usize,
    accepted: usize,
    crashed: usize,
}

#[derive(Clone, Copy)]
pub struct CheckerProbe<'a> {
    pub checker: &'a Program,
    pub protocol: Protocol,
    pub decoder: Option<&'a Decoder>,
    pub jobs: usize,
}

/// Fails unless the checker accepts the answers of these tests and rejects corrupted ones. The
/// answers have to be the outputs of a right program, as they are in `stress`.
pub fn probe_checker(checker: &ReadyChecker, tests: &[&Test], jobs: usize) -> Result<()> {
    let ReadyChecker::Program(checker, protocol) = checker else { return Ok(()) };
    let probe = CheckerProbe { checker, protocol: *protocol, decoder: None, jobs };
    let evidence =
        probe.check_accepts_right_outputs(tests, |test| Ok(Some(test.answer.clone())))?;
    if let CheckerEvidence::Sound(credits) = evidence {
        probe.check_rejects_corrupted_outputs(tests, &credits)?;
    }
    Ok(())
}

impl CheckerProbe<'_> {
    /// Fails if the checker rejects a right output. Each test's answer is tried first. If that is
    /// rejected, `solve` is asked for a solution's output, and gives `None` if there is no solution.
    pub fn check_accepts_right_outputs(
        &self,
        tests: &[&Test],
        solve: impl Fn(&Test) -> Result<Option<Data>> + Sync,
    ) -> Result<CheckerEvidence> {
        let answer_runs = parallel::map(self.jobs, tests, |test| self.run(test, &test.answer))?;
        let accepts_some_answer = answer_runs.iter().any(|run| run.award().is_some());
        let mut credits = Vec::new();
        for (test, answer_run) in tests.iter().zip(answer_runs) {
            if let Some(credit) = answer_run.award() {
                credits.push(credit);
                continue;
            }
            let Some(output) = solve(test)? else {
                return self.evidence_without_solution(test, &answer_run, accepts_some_answer);
            };
            let solution_run = self.run(test, &output)?;
            match solution_run.award() {
                Some(credit) => credits.push(credit),
                None => bail!(self.describe_rejection(test, &solution_run)?),
            }
        }
        Ok(CheckerEvidence::Sound(credits))
    }

    /// Fails if the checker accepts every corrupted output, or seems to be called in the wrong style.
    /// `right_credits` are its awards for right outputs. Returns whether it crashed on some output.
    pub fn check_rejects_corrupted_outputs(
        &self,
        tests: &[&Test],
        right_credits: &[Credit],
    ) -> Result<bool> {
        let mut first_fooled_test = None;
        for (test, &right_credit) in tests.iter().zip(right_credits).take(MAX_CORRUPTED_TESTS) {
            let counts = self.run_on_corrupted(test, right_credit)?;
            // A checker that is called in the wrong style may still reject an empty file.
            if counts.accepted > 0
                && let Some(advice) = self.suggest_style(test, counts.rejected)?
            {
                bail!("{}\n{advice}", tr!("checker-accepts-rubbish", test = test.full_name()));
            }
            // A checker that only crashes on corrupted outputs gives them no points either.
            if counts.rejected > 0 || counts.accepted == 0 {
                return Ok(counts.crashed > 0);
            }
            first_fooled_test.get_or_insert(test);
        }
        match first_fooled_test {
            Some(test) => bail!(tr!("checker-accepts-rubbish", test = test.full_name())),
            None => Ok(false),
        }
    }

    /// Whether the checker takes this output for right. A checker that crashes accepts nothing.
    pub fn accepts(&self, test: &Test, output: &Data) -> Result<bool> {
        Ok(self.run(test, output)?.credit().is_some_and(Credit::is_right))
    }

    /// Whether the checker awards this output at least `min_credit`.
    pub fn awards(&self, test: &Test, output: &Data, min_credit: Credit) -> Result<bool> {
        Ok(self.run(test, output)?.credit().is_some_and(|credit| credit >= min_credit))
    }

    /// Only a fault of the machine, or an interrupt, is an error here.
    fn run(&self, test: &Test, output: &Data) -> Result<CheckerRun> {
        let file = scratch::file_with(output)?;
        let check = |test: &Test, output: &File| {
            protocol::run_checker(self.checker, self.protocol, test, output, None)
        };
        let result = match self.decoder {
            Some(decoder) => decoder.best_result(test, &file, None, check),
            None => check(test, &file),
        };
        interrupt::check()?;
        match result {
            Ok(result) => Ok(CheckerRun::Finished(result)),
            Err(error) if error.is::<MachineFault>() => Err(error),
            Err(error) => Ok(CheckerRun::Failed(error)),
        }
    }

    /// The checker has rejected this test's answer, and no solution can show whether it is right to.
    /// Fails only if it crashes on everything, or works when it is called in another style.
    fn evidence_without_solution(
        &self,
        test: &Test,
        answer_run: &CheckerRun,
        accepts_some_answer: bool,
    ) -> Result<CheckerEvidence> {
        let mut messages = HashSet::new();
        for output in corrupted_outputs(test)?.iter().chain([&test.answer]) {
            if let CheckerRun::Finished(result) = self.run(test, output)? {
                messages.insert(result.message);
            }
        }
        if messages.is_empty() || self.suggest_style(test, 0)?.is_some() {
            bail!(self.describe_rejection(test, answer_run)?);
        }
        Ok(CheckerEvidence::Unproven { reads_outputs: accepts_some_answer || messages.len() > 1 })
    }

    /// The error message for a `run` in which the checker rejected a right output.
    fn describe_rejection(&self, test: &Test, run: &CheckerRun) -> Result<String> {
        let mut lines = vec![tr!("checker-rejects-answer", test = test.full_name()), run.message()];
        lines.extend(self.suggest_style(test, 0)?);
        lines.retain(|line| !line.is_empty());
        Ok(lines.join("\n"))
    }

    fn run_on_corrupted(&self, test: &Test, right_credit: Credit) -> Result<CorruptionCounts> {
        let outputs = corrupted_outputs(test)?;
        let mut counts = CorruptionCounts::default();
        for run in parallel::map(self.jobs, &outputs, |output| self.run(test, output))? {
            match run.credit() {
                Some(credit) if credit < right_credit => counts.rejected += 1,
                Some(_) => counts.accepted += 1,
                None => counts.crashed += 1,
            }
        }
        Ok(counts)
    }

    /// A sentence that names another style of calling the checker, in which it accepts the answer and
    /// rejects more corrupted outputs than `rejected_now`.
    fn suggest_style(&self, test: &Test, rejected_now: usize) -> Result<Option<String>> {
        for (style, protocol) in Protocol::STYLES {
            if mem::discriminant(&protocol) == mem::discriminant(&self.protocol) {
                continue;
            }
            let probe = CheckerProbe { protocol, ..*self };
            if let Some(credit) = probe.run(test, &test.answer)?.credit()
                && credit.is_right()
                && probe.run_on_corrupted(test, credit)?.rejected > rejected_now
            {
                return Ok(Some(tr!("checker-style-fits", style)));
            }
        }
        Ok(None)
    }
}

/// An empty output, a word, the start of the answer with other digits and letters, and a number.
fn corrupted_outputs(test: &Test) -> Result<Vec<Data>> {
    let shifted = shift_characters(&printed::kept(test.answer.start()?.as_bytes()));
    Ok(vec!["".into(), "rubbish\n".into(), shifted.into(), "-987654321\n".into()])
}

/// Replaces digits and Latin letters with the next ones. A 9 becomes 1, so no number gains a leading 0.
fn shift_characters(text: &str) -> String {
    let shifted = text.chars().map(|c| match c {
        '0'..='8' | 'a'..='y' | 'A'..='Y' => char::from(c as u8 + 1),
        '9' => '1',
        _ => c,
    });
    shifted.collect()
}

/// Wrong outputs with as many words as the answer, and with numbers where the answer has numbers.
pub fn with_other_values(answer: &str) -> Vec<String> {
    let replace_digits = |digits: &str| answer.replace(|c: char| c.is_ascii_digit(), digits);
    let mut outputs = vec![shift_characters(answer), replace_digits("1"), replace_digits("97")];
    outputs.retain(|output| output != answer);
    outputs
}
