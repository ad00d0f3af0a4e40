//! Finds the faulty lines of a source: in tracebacks, in the compiler's warnings, and by running a
//! build with run-time checks.

mod checked_build;
mod sighting;

use anyhow::Result;
use contest_judge::Judge;
use contest_problem::{Fault, Test, TestName};
use contest_run::{Crash, Source};
use serde::{Deserialize, Serialize};

use self::sighting::Sighting;
use crate::test_run::TestAndOutcome;

const MAX_FINDINGS: usize = 5;

/// The result of the search for faulty lines.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inspection {
    /// At most one finding for each line. Side remarks come last.
    pub findings: Vec<Finding>,
    /// The name of the program's language, if its run-time checks could not be used.
    pub checks_missing: Option<String>,
}

/// A fault on one line of the source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// The number of the line, counted from 1.
    pub line: u32,
    /// The text of the line, without its indentation.
    pub code: String,
    /// What goes wrong on the line.
    pub fault: Fault,
    /// The first test on which the fault was seen, or `None` for a compiler's warning.
    pub test: Option<TestName>,
    /// Whether `test` is the failure that the report shows.
    pub is_on_failure_shown: bool,
    /// Whether the program fails, but probably for another reason: this fault also occurs on a test
    /// that passes.
    pub is_side_remark: bool,
}

impl Finding {
    /// Whether this finding explains the failure that the report shows.
    pub fn is_cause(&self) -> bool {
        self.is_on_failure_shown && !self.is_side_remark && self.fault != Fault::TimeRanOut
    }
}

/// Finds the faulty lines. If the program fails, the first of `runs` must be the failure that the
/// report shows. `extremes` are more inputs for the checked build.
pub(crate) fn find(
    judge: &Judge,
    source: &Source,
    runs: &[TestAndOutcome],
    extremes: &[Test],
    is_flaky: bool,
) -> Result<Inspection> {
    let checked = checked_build::run(judge, source.language.checks, runs, extremes)?;
    let checks_missing = if checked.is_none() { Some(source.language.name.into()) } else { None };
    let checked = checked.unwrap_or_default();

    let mut sightings = Vec::new();
    for &(test, outcome) in runs {
        if let Some(crash) = outcome.crash {
            sightings.push(Sighting {
                crash,
                test: Some(test),
                is_on_passed_test: !outcome.failed(),
            });
        }
    }
    sightings.extend(checked.sightings);
    // An unsure warning counts only if the program's results are unstable, which bears it out.
    let is_unstable = is_flaky || checked.outputs_differ;
    for warning in judge.program.warnings() {
        if warning.is_sure || is_unstable {
            let crash = Crash { line: Some(warning.line), fault: warning.fault };
            sightings.push(Sighting { crash, test: None, is_on_passed_test: false });
        }
    }
    let shown_test = match runs.first() {
        Some(&(test, outcome)) if outcome.failed() => Some(test),
        _ => None,
    };
    let findings = AllSightings { sightings, shown_test }.findings(&source.text);
    Ok(Inspection { findings, checks_missing })
}

/// All the evidence on a program's faulty lines.
struct AllSightings<'a> {
    sightings: Vec<Sighting<'a>>,
    /// The failed test that the report shows, or `None` if the program is accepted.
    shown_test: Option<&'a Test>,
}

impl AllSightings<'_> {
    /// The first few distinct findings, starting with those on the failure that the report shows.
    fn findings(&self, source_text: &str) -> Vec<Finding> {
        let on_shown_test =
            self.sightings.iter().filter(|sighting| self.is_on_shown_test(sighting));
        let mut findings: Vec<Finding> = Vec::new();
        for sighting in on_shown_test.chain(&self.sightings) {
            let Some(line @ 1..) = sighting.crash.line else { continue };
            let Some(code) = source_text.lines().nth(line as usize - 1) else { continue };
            // A warning names the cause, where a crash on the same line names only its consequence.
            let fault = self.warning_on(line).unwrap_or(sighting).crash.fault;
            if findings.len() < MAX_FINDINGS && !is_already_found(&findings, line, fault) {
                findings.push(Finding {
                    line,
                    code: code.trim().to_string(),
                    fault,
                    test: sighting.test.map(Test::full_name),
                    is_on_failure_shown: self.is_on_shown_test(sighting),
                    is_side_remark: self.is_side_remark(sighting, fault),
                });
            }
        }
        findings.sort_by_key(|finding| finding.is_side_remark);
        findings
    }

    fn is_on_shown_test(&self, sighting: &Sighting) -> bool {
        match (sighting.test, self.shown_test) {
            (Some(test), Some(shown_test)) => std::ptr::eq(test, shown_test),
            _ => false,
        }
    }

    fn warning_on(&self, line: u32) -> Option<&Sighting<'_>> {
        self.sightings
            .iter()
            .find(|sighting| sighting.test.is_none() && sighting.crash.line == Some(line))
    }

    fn is_side_remark(&self, sighting: &Sighting, fault: Fault) -> bool {
        if self.shown_test.is_none() {
            return false;
        }
        // An access out of bounds corrupts values by chance, so a passed test does not clear it.
        let is_out_of_bounds = matches!(fault, Fault::Index | Fault::Range | Fault::BadAddress);
        if is_out_of_bounds && self.is_on_shown_test(sighting) {
            return false;
        }
        self.sightings
            .iter()
            .any(|repeat| repeat.is_on_passed_test && repeat.crash == sighting.crash)
    }
}

/// Whether a finding on `line` would repeat one of `findings`. All timeouts count as one, since
/// each run may be stopped on another line of the same loop.
fn is_already_found(findings: &[Finding], line: u32, fault: Fault) -> bool {
    findings.iter().any(|finding| {
        finding.line == line || (fault == Fault::TimeRanOut && finding.fault == fault)
    })
}
