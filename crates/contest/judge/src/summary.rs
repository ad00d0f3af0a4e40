//! Condenses a program's runs on a problem into a [`Summary`]: the verdict, the score, the results
//! of each test group, and the peak time and memory. A summary can be serialised.

use std::time::Duration;

use contest_problem::{GroupName, Limits, NamedFiles, Test, TestGroup, TestName, Verdict};
use contest_run::{CompileError, Program, judge_peak_memory};
use serde::{Deserialize, Serialize};

use crate::outcome::Outcome;
use crate::score::Scores;

/// How a program did on a whole problem.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    /// The limits that the program was run under.
    pub limits: Limits,
    /// The names of the files that the program read and wrote, in place of its standard streams.
    pub files: NamedFiles,
    /// The verdict of the first test that failed, or accepted if none did.
    pub verdict: Verdict,
    /// The first test that failed.
    pub failed_test: Option<TestName>,
    /// The results by test group, one for each row of a report's table.
    pub groups: Vec<GroupResult>,
    /// The points earned and the maximum score, if the problem has points.
    pub score: Option<(f64, f64)>,
    /// The longest processor time of any run.
    pub cpu: Duration,
    /// The longest real time of any run.
    pub wall: Duration,
    /// The highest peak memory of any run, in bytes.
    pub memory: Option<u64>,
    /// Whether `memory` is only an upper bound. The measurement may include a runtime such as the
    /// JVM, and on Linux it is never below the judge's own peak memory.
    pub memory_is_upper_bound: bool,
    /// Whether some tests were skipped because the program had exceeded a limit on three tests.
    pub gave_up: bool,
    /// Why the program did not build. If there is such an error, no test was run.
    pub compile_error: Option<CompileError>,
}

/// How a program did on one group of tests.
#[derive(Clone, Serialize, Deserialize)]
pub struct GroupResult {
    /// The group's name, as a report shows it.
    pub name: GroupName,
    /// How many tests the group has.
    pub tests: usize,
    /// How many of the tests were run.
    pub run: usize,
    /// How many of the tests were accepted.
    pub passed: usize,
    /// The verdict of the group's first test that failed.
    pub first_failure: Option<Verdict>,
    /// The points earned and the group's maximum, if the group has points.
    pub points: Option<(f64, f64)>,
    /// The failed group that this group depends on, if that cost this group points.
    pub blocked_by: Option<GroupName>,
}

impl Summary {
    fn without_runs(limits: Limits, verdict: Verdict) -> Summary {
        Summary {
            limits,
            files: NamedFiles::default(),
            verdict,
            failed_test: None,
            groups: Vec::new(),
            score: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: None,
            memory_is_upper_bound: false,
            gave_up: false,
            compile_error: None,
        }
    }

    /// The summary of a program that did not build.
    pub fn not_compiled(limits: Limits, error: CompileError) -> Summary {
        let summary = Summary::without_runs(limits, Verdict::CompileError);
        Summary { compile_error: Some(error), ..summary }
    }

    /// Summarises the verdict and the peak time and memory, and leaves `groups` and `score` empty.
    /// `outcomes` is indexed like `tests`, with `None` for a test that was not run.
    pub fn of_runs(
        program: &Program,
        limits: Limits,
        tests: &[&Test],
        outcomes: &[Option<Outcome>],
    ) -> Summary {
        let mut summary = Summary::without_runs(limits, Verdict::Accepted);
        summary.files = program.files.clone();
        for (test, outcome) in tests.iter().zip(outcomes) {
            let Some(outcome) = outcome else { continue };
            if outcome.failed() && summary.failed_test.is_none() {
                summary.verdict = outcome.verdict;
                summary.failed_test = Some(test.full_name());
            }
            summary.cpu = summary.cpu.max(outcome.cpu);
            summary.wall = summary.wall.max(outcome.wall);
            summary.memory = summary.memory.max(outcome.memory);
        }
        summary.memory_is_upper_bound = summary
            .memory
            .is_some_and(|bytes| program.has_runtime() || bytes <= judge_peak_memory());
        summary
    }
}

impl GroupResult {
    /// Counts the runs and the passes in `outcomes`, where `None` is a test that was not run.
    /// Leaves `points` and `blocked_by` empty.
    pub fn new(name: GroupName, outcomes: &[Option<Outcome>]) -> GroupResult {
        let runs: Vec<&Outcome> = outcomes.iter().flatten().collect();
        GroupResult {
            name,
            tests: outcomes.len(),
            run: runs.len(),
            passed: runs.iter().filter(|run| !run.failed()).count(),
            first_failure: runs.iter().find(|run| run.failed()).map(|run| run.verdict),
            points: None,
            blocked_by: None,
        }
    }

    /// Returns a result for each row of the report, indexed like `root.rows()`. `outcomes` is
    /// indexed like `root.all_tests()`. `scores` is `None` if the problem has no points.
    pub(crate) fn of_each_row(
        root: &TestGroup,
        outcomes: &[Option<Outcome>],
        scores: Option<&Scores>,
    ) -> Vec<GroupResult> {
        let groups = root.all_groups();
        let mut results = Vec::new();
        let mut first_test = 0;
        for row in root.rows() {
            let row_outcomes = &outcomes[first_test..first_test + row.tests.len()];
            first_test += row.tests.len();
            let mut result = GroupResult::new(row.name.clone(), row_outcomes);
            // A row has points only if its tests are exactly one group. `index` is that group's
            // index in both `groups` and `scores.groups`.
            if let (Some(index), Some(scores)) = (row.group, scores) {
                let earned = &scores.groups[index];
                // A group that earns 0 of 0 shows no points.
                result.points = match groups[index].scoring.points {
                    Some(max_points) if max_points + earned.points > 0.0 => {
                        Some((earned.points, max_points))
                    }
                    _ => None,
                };
                result.blocked_by = earned.blocked_by.clone();
            }
            results.push(result);
        }
        results
    }
}
