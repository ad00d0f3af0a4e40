//! Tests a problem's checker before any verdict relies on it. The checker must accept right
//! outputs, and reject *corrupted* ones (deliberately wrong outputs, such as an empty file).
//!
//! A [`Credit`] is the checker's decision on one output, with the points. A [`Protocol`], which
//! users know as the checker's *style*, is the convention for calling it: testlib, CMS or Kattis.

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

/// Corrupted outputs are tried on at most this many tests. One rejection among them is enough.
const MAX_CORRUPTED_TESTS: usize = 6;

/// What running the checker on right outputs has shown.
pub enum CheckerEvidence {
    /// The checker accepted a right output on each test. The credits are indexed like those tests.
    Sound(Vec<Credit>),
    /// The checker rejected an answer file. That proves nothing, since an answer file may hold only
    /// hints for the checker, and there is no reference solution to give a real output.
    Unproven {
        /// Whether the checker seems to read the outputs at all: it accepted another test's answer,
        /// or gave different messages for different outputs.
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

    /// The credit, but only if the output passed or earned some points.
    fn earned_credit(&self) -> Option<Credit> {
        self.credit().filter(|credit| credit.earns_something())
    }

    fn message(&self) -> String {
        match self {
            CheckerRun::Finished(result) => result.message.clone(),
            CheckerRun::Failed(error) => format!("{error:#}"),
        }
    }
}

/// How the checker treated the corrupted outputs of one test.
#[derive(Default)]
struct CorruptionCounts {
    /// The checker awarded less than for a right output.
    rejected: usize,
    accepted: usize,
    crashed: usize,
}

/// Runs one checker on outputs that are known to be right or wrong.
#[derive(Clone, Copy)]
pub struct CheckerProbe<'a> {
    pub checker: &'a Program,
    pub protocol: Protocol,
    /// Converts outputs and answers to UTF-8, if the problem allows other encodings.
    pub decoder: Option<&'a Decoder>,
    pub jobs: usize,
}

/// Fails unless the checker accepts the answers of `tests` and rejects corrupted outputs. Each
/// answer must be the real output of a right program, as it is in the `stress` command.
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
    /// Fails if the checker rejects a right output. Each test's answer file is tried as the output
    /// first. If the checker rejects that, the output from `solve` is tried. `solve` runs a
    /// reference solution, or returns `None` if the problem has none.
    pub fn check_accepts_right_outputs(
        &self,
        tests: &[&Test],
        solve: impl Fn(&Test) -> Result<Option<Data>> + Sync,
    ) -> Result<CheckerEvidence> {
        let answer_runs = parallel::map(self.jobs, tests, |test| self.run(test, &test.answer))?;
        let accepts_some_answer = answer_runs.iter().any(|run| run.earned_credit().is_some());
        let mut credits = Vec::new();
        for (test, answer_run) in tests.iter().zip(answer_runs) {
            if let Some(credit) = answer_run.earned_credit() {
                credits.push(credit);
                continue;
            }
            let Some(output) = solve(test)? else {
                return self.evidence_without_solution(test, &answer_run, accepts_some_answer);
            };
            let solution_run = self.run(test, &output)?;
            match solution_run.earned_credit() {
                Some(credit) => credits.push(credit),
                None => bail!(self.describe_rejection(test, &solution_run)?),
            }
        }
        Ok(CheckerEvidence::Sound(credits))
    }

    /// Fails if the checker accepts every corrupted output, or seems to need another protocol.
    /// Otherwise returns whether the checker crashed on a corrupted output.
    ///
    /// `right_credits` holds what the checker awards for a right output, indexed like `tests`.
    pub fn check_rejects_corrupted_outputs(
        &self,
        tests: &[&Test],
        right_credits: &[Credit],
    ) -> Result<bool> {
        let mut first_fooled_test = None;
        for (test, &right_credit) in tests.iter().zip(right_credits).take(MAX_CORRUPTED_TESTS) {
            let counts = self.run_on_corrupted(test, right_credit)?;
            // A checker that is called with the wrong protocol may still reject an empty file, so
            // even one accepted output is a reason to try the other protocols.
            if counts.accepted > 0
                && let Some(advice) = self.suggest_style(test, counts.rejected)?
            {
                bail!("{}\n{advice}", tr!("checker-accepts-rubbish", test = test.full_name()));
            }
            // One rejection is enough. So is crashing on every corrupted output, since a crash
            // awards no points either.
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

    /// Whether the checker accepts `output` as fully right. A crash counts as a rejection.
    pub fn accepts(&self, test: &Test, output: &Data) -> Result<bool> {
        Ok(self.run(test, output)?.credit().is_some_and(Credit::is_right))
    }

    /// Whether the checker awards this output at least `min_credit`.
    pub fn awards(&self, test: &Test, output: &Data, min_credit: Credit) -> Result<bool> {
        Ok(self.run(test, output)?.credit().is_some_and(|credit| credit >= min_credit))
    }

    /// Runs the checker on `output`. A crash of the checker is returned as [`CheckerRun::Failed`].
    /// Only a fault of the machine or an interrupt gives an `Err`.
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

    /// Handles a checker that rejected the answer of `test` (in `answer_run`) when the problem has
    /// no reference solution. Fails only if the checker is clearly unusable: it crashes on every
    /// output, or it works with another protocol.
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

    /// Looks for another protocol with which the checker accepts the answer and rejects more than
    /// `rejected_count` corrupted outputs. Returns advice to the user that names that protocol.
    fn suggest_style(&self, test: &Test, rejected_count: usize) -> Result<Option<String>> {
        for (style, protocol) in Protocol::STYLES {
            if mem::discriminant(&protocol) == mem::discriminant(&self.protocol) {
                continue;
            }
            let probe = CheckerProbe { protocol, ..*self };
            if let Some(credit) = probe.run(test, &test.answer)?.credit()
                && credit.is_right()
                && probe.run_on_corrupted(test, credit)?.rejected > rejected_count
            {
                return Ok(Some(tr!("checker-style-fits", style)));
            }
        }
        Ok(None)
    }
}

/// Four outputs that should be wrong on any test: an empty file, a nonsense word, the start of the
/// answer with its digits and letters changed, and an unlikely number.
fn corrupted_outputs(test: &Test) -> Result<Vec<Data>> {
    let shifted = shift_characters(&printed::kept(test.answer.start()?.as_bytes()));
    Ok(vec!["".into(), "rubbish\n".into(), shifted.into(), "-987654321\n".into()])
}

/// Replaces each digit and Latin letter with its successor, but leaves `z` and `Z` alone. A 9
/// becomes 1, so that no number gains a leading 0.
fn shift_characters(text: &str) -> String {
    let shifted = text.chars().map(|c| match c {
        '0'..='8' | 'a'..='y' | 'A'..='Y' => char::from(c as u8 + 1),
        '9' => '1',
        _ => c,
    });
    shifted.collect()
}

/// Returns wrong outputs that have the format of `answer` but different values: the same number of
/// words, and numbers wherever the answer has numbers.
pub fn with_other_values(answer: &str) -> Vec<String> {
    let replace_digits = |digits: &str| answer.replace(|c: char| c.is_ascii_digit(), digits);
    let mut outputs = vec![shift_characters(answer), replace_digits("1"), replace_digits("97")];
    outputs.retain(|output| output != answer);
    outputs
}
