//! What the judge found. A report can be stored and read back.

use std::time::Duration;

use contest_problem::{Limits, NamedFiles, Test, TestGroup, Verdict};
use serde::{Deserialize, Serialize};

use crate::diagnose::findings::Finding;
use crate::diagnose::outputs::OutputPattern;
use crate::diagnose::patterns::Pattern;
use crate::diagnose::small_change::Fix;
use crate::languages::compile::CompileError;
use crate::verdict::outcome::Outcome;
use crate::verdict::score::Scores;

#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub limits: Limits,
    /// The files that the program was run with.
    pub files: NamedFiles,
    /// That of the first test that failed.
    pub verdict: Verdict,
    pub failed_test: Option<String>,
    pub groups: Vec<GroupResult>,
    /// The points earned, and the most that could be.
    pub score: Option<(f64, f64)>,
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
    /// The names of the problem's known mistakes that fit.
    pub mistakes: Vec<String>,
    pub patterns: Vec<Pattern>,
    pub output_pattern: Option<OutputPattern>,
    pub findings: Vec<Finding>,
    pub fix: Option<Fix>,
    /// The language whose checks could not be run.
    pub checks_missing: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub tests: usize,
    pub run: usize,
    pub passed: usize,
    pub first_failure: Option<Verdict>,
    /// The points earned, and the most that could be.
    pub points: Option<(f64, f64)>,
    /// A group that this one needs, and that was not passed.
    pub blocked_by: Option<String>,
}

/// The smallest failing input that was found.
#[derive(Clone, Serialize, Deserialize)]
pub struct Failure {
    pub test: Test,
    pub outcome: Outcome,
    /// Whether it gives different results from run to run.
    pub is_flaky: bool,
}

impl Report {
    /// A test that was not run has no outcome.
    pub(crate) fn new(limits: Limits, tests: &[&Test], outcomes: &[Option<Outcome>]) -> Report {
        let mut groups: Vec<GroupResult> = Vec::new();
        for (test, outcome) in tests.iter().zip(outcomes) {
            let at =
                groups.iter().rposition(|group| group.name == test.group).unwrap_or_else(|| {
                    let name = test.group.clone();
                    groups.push(GroupResult {
                        name,
                        tests: 0,
                        run: 0,
                        passed: 0,
                        first_failure: None,
                        points: None,
                        blocked_by: None,
                    });
                    groups.len() - 1
                });
            let group = &mut groups[at];
            let failure = outcome.as_ref().filter(|outcome| outcome.failed());
            group.tests += 1;
            group.run += usize::from(outcome.is_some());
            group.passed += usize::from(outcome.is_some() && failure.is_none());
            group.first_failure = group.first_failure.or(failure.map(|outcome| outcome.verdict));
        }
        let first = tests
            .iter()
            .zip(outcomes)
            .find_map(|(test, outcome)| Some((test, outcome.as_ref().filter(|one| one.failed())?)));
        let run = || outcomes.iter().flatten();
        let memory = run().filter_map(|outcome| outcome.memory).max();
        Report {
            limits,
            files: NamedFiles::default(),
            verdict: first.map_or(Verdict::Accepted, |(_, outcome)| outcome.verdict),
            failed_test: first.map(|(test, _)| test.full_name()),
            groups,
            score: None,
            cpu: run().map(|outcome| outcome.cpu).max().unwrap_or_default(),
            wall: run().map(|outcome| outcome.wall).max().unwrap_or_default(),
            memory,
            memory_is_bound: memory.is_some_and(|bytes| bytes <= crate::run::os::memory_floor()),
            gave_up: false,
            compile_error: None,
            failure: None,
            needs_files: None,
            mistakes: Vec::new(),
            patterns: Vec::new(),
            output_pattern: None,
            findings: Vec::new(),
            fix: None,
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

    pub(crate) fn add_scores(&mut self, root: &TestGroup, scores: &Scores) {
        self.score = root.points.map(|most| (scores.total, most));
        let groups = root.all_groups();
        for row in &mut self.groups {
            let most =
                groups.iter().find(|group| group.name == row.name).and_then(|group| group.points);
            row.points = scores
                .groups
                .get(&row.name)
                .copied()
                .zip(most)
                .filter(|&(points, most)| points + most > 0.0);
            row.blocked_by = scores.blocked.get(&row.name).cloned();
        }
    }

    /// The lines that the report points at.
    pub fn faulty_lines(&self) -> Vec<u32> {
        let mut lines: Vec<u32> = self.findings.iter().map(|finding| finding.line).collect();
        lines.extend(self.fix.as_ref().map(|fix| fix.line).filter(|line| !lines.contains(line)));
        lines
    }
}
