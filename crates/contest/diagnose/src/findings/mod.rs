//! Finds the faulty lines of a source from tracebacks, compiler warnings, and runs of the *checked
//! build* (the program compiled with run-time checks).
//!
//! Each crash or warning is a *sighting*. The sightings on one line are merged into one
//! [`Finding`].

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
    /// At most one finding for each line. Those with [`Finding::is_side_remark`] come last.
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
    /// The test on which the fault was first seen, or `None` for a compiler warning.
    pub test: Option<TestName>,
    /// Whether `test` is the one failing input that the report displays.
    pub is_on_failure_shown: bool,
    /// Whether this fault is probably not why the program fails, because the fault also occurs on a
    /// test that the program passes. Always false for an accepted program.
    pub is_side_remark: bool,
}

impl Finding {
    /// Whether this finding explains the failure that the report shows.
    pub fn is_cause(&self) -> bool {
        self.is_on_failure_shown && !self.is_side_remark && self.fault != Fault::TimeRanOut
    }
}

/// Finds the faulty lines of `source`. If the program fails, `runs[0]` must be the failure that the
/// report shows. `extremes` are extra large inputs for the checked build. `is_flaky` says whether
/// the program's results vary from run to run.
pub(crate) fn find(
    judge: &Judge,
    source: &Source,
    runs: &[TestAndOutcome],
    extremes: &[Test],
    is_flaky: bool,
) -> Result<Inspection> {
    let checked_results = checked_build::run(judge, source.language.checks, runs, extremes)?;
    let checks_missing =
        if checked_results.is_none() { Some(source.language.name.into()) } else { None };
    let checked_results = checked_results.unwrap_or_default();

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
    sightings.extend(checked_results.sightings);
    // Some warnings, such as one about an uninitialised variable, can be false alarms. They count
    // only if the program's results vary between runs or builds, which supports the warning.
    let is_unstable = is_flaky || checked_results.outputs_differ;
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

/// All the crashes and compiler warnings of one program.
struct AllSightings<'a> {
    sightings: Vec<Sighting<'a>>,
    /// The failed test that the report shows, or `None` if the program is accepted.
    shown_test: Option<&'a Test>,
}

impl AllSightings<'_> {
    /// Merges the sightings into at most [`MAX_FINDINGS`] findings. Sightings on `shown_test` take
    /// priority.
    fn findings(&self, source_text: &str) -> Vec<Finding> {
        let on_shown_test =
            self.sightings.iter().filter(|sighting| self.is_on_shown_test(sighting));
        let mut findings: Vec<Finding> = Vec::new();
        for sighting in on_shown_test.chain(&self.sightings) {
            // Skip a sighting that names no line of the source. Lines are counted from 1.
            let Some(line @ 1..) = sighting.crash.line else { continue };
            let Some(code) = source_text.lines().nth(line as usize - 1) else { continue };
            // Prefer a warning on the same line: it names the cause, and a crash only the
            // consequence.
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

    /// Returns the first compiler warning on `line`. A warning is a sighting with no test.
    fn warning_on(&self, line: u32) -> Option<&Sighting<'_>> {
        self.sightings
            .iter()
            .find(|sighting| sighting.test.is_none() && sighting.crash.line == Some(line))
    }

    /// Whether the program probably fails for another reason than `sighting`, because the same
    /// crash also occurs on a passed test. `fault` is what the finding will report for this
    /// sighting.
    fn is_side_remark(&self, sighting: &Sighting, fault: Fault) -> bool {
        if self.shown_test.is_none() {
            return false;
        }
        // An out-of-bounds access does harm only by chance, so it may cause the shown failure even
        // though it was harmless on a passed test.
        let is_out_of_bounds = matches!(fault, Fault::Index | Fault::Range | Fault::BadAddress);
        if is_out_of_bounds && self.is_on_shown_test(sighting) {
            return false;
        }
        self.sightings.iter().any(|other| other.is_on_passed_test && other.crash == sighting.crash)
    }
}

/// Whether a finding of `fault` on `line` would duplicate one of `findings`. All timeouts count as
/// duplicates, since each run may be stopped on a different line of the same loop.
fn is_already_found(findings: &[Finding], line: u32, fault: Fault) -> bool {
    findings.iter().any(|finding| {
        finding.line == line || (fault == Fault::TimeRanOut && finding.fault == fault)
    })
}
