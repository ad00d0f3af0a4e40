//! What the judge found.

use std::time::Duration;

use contest_problem::{Limits, Mistake, Test, Verdict};

use crate::diagnose::findings::Finding;
use crate::diagnose::patterns::Pattern;
use crate::languages::compile::CompileError;
use crate::program::NamedFiles;
use crate::verdict::outcome::Outcome;

pub struct Report {
    pub limits: Limits,
    /// That of the first test that failed.
    pub verdict: Verdict,
    pub failed_test: Option<String>,
    pub groups: Vec<GroupResult>,
    /// The most that one run took.
    pub cpu: Duration,
    pub wall: Duration,
    pub memory: Option<u64>,
    /// Whether `memory` may be ours or a runtime's, and so says only that it took no more.
    pub memory_is_bound: bool,
    /// Whether tests were left out after three runs that hit a limit.
    pub gave_up: bool,
    pub compile_error: Option<CompileError>,
    pub failure: Option<Failure>,
    /// The program failed for want of these.
    pub needs_files: Option<NamedFiles>,
    pub mistakes: Vec<&'static Mistake>,
    pub patterns: Vec<Pattern>,
    /// The number of tests, if it printed the same on all of them.
    pub one_output_on: Option<usize>,
    pub findings: Vec<Finding>,
    /// The language whose checks could not be run.
    pub checks_missing: Option<&'static str>,
}

pub struct GroupResult {
    pub name: String,
    pub tests: usize,
    pub run: usize,
    pub passed: usize,
    pub first_failure: Option<Verdict>,
    /// The points earned, and the most that could be.
    pub points: Option<(u32, u32)>,
}

/// The smallest failing input that was found.
pub struct Failure {
    pub test: Test,
    pub outcome: Outcome,
    /// Whether it gives different results from run to run.
    pub is_flaky: bool,
}

impl Report {
    /// `outcomes` are those of the first tests; the others were not run.
    pub(crate) fn new(limits: Limits, tests: &[&Test], outcomes: &[Outcome]) -> Report {
        let mut rest = outcomes;
        let groups = tests.chunk_by(|a, b| a.group == b.group).map(|tests| {
            let outcomes;
            (outcomes, rest) = rest.split_at(tests.len().min(rest.len()));
            let passed = || tests.iter().zip(outcomes).filter(|(_, outcome)| !outcome.failed());
            let most = tests.iter().filter_map(|test| test.points).reduce(|a, b| a + b);
            GroupResult {
                name: tests[0].group.clone(),
                tests: tests.len(),
                run: outcomes.len(),
                passed: passed().count(),
                first_failure: outcomes.iter().find(|o| o.failed()).map(|outcome| outcome.verdict),
                points: most.map(|most| (passed().filter_map(|(test, _)| test.points).sum(), most)),
            }
        });
        let first = tests.iter().zip(outcomes).find(|(_, outcome)| outcome.failed());
        let memory = outcomes.iter().filter_map(|outcome| outcome.memory).max();
        Report {
            limits,
            verdict: first.map_or(Verdict::Accepted, |(_, outcome)| outcome.verdict),
            failed_test: first.map(|(test, _)| test.full_name()),
            groups: groups.collect(),
            cpu: outcomes.iter().map(|outcome| outcome.cpu).max().unwrap_or_default(),
            wall: outcomes.iter().map(|outcome| outcome.wall).max().unwrap_or_default(),
            memory,
            memory_is_bound: memory.is_some_and(|bytes| bytes <= crate::run::os::memory_floor()),
            gave_up: false,
            compile_error: None,
            failure: None,
            needs_files: None,
            mistakes: Vec::new(),
            patterns: Vec::new(),
            one_output_on: None,
            findings: Vec::new(),
            checks_missing: None,
        }
    }

    pub fn not_compiled(limits: Limits, error: CompileError) -> Report {
        Report {
            verdict: Verdict::CompileError,
            compile_error: Some(error),
            ..Report::new(limits, &[], &[])
        }
    }

    /// The points earned, and the most that could be.
    pub fn score(&self) -> Option<(u32, u32)> {
        self.groups.iter().filter_map(|group| group.points).reduce(|a, b| (a.0 + b.0, a.1 + b.1))
    }
}
