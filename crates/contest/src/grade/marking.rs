//! Judges one submission.

use std::fs;
use std::sync::Arc;

use anyhow::{Context, Result};
use contest_judge::{
    CompileError, Finding, Judge, NamedFiles, Plan, Program, Report, Sandbox, interrupt,
};
use contest_problem::{Lang, Limits, Mistake, Test, Verdict, say};

use super::tasks::Task;
use super::work::Submission;
use crate::judging::Judging;
use crate::wording::{self, Section, Wording};

/// These stand in for the samples of a problem that has none.
const FIRST_TESTS: usize = 3;

pub enum Mark {
    Judged(Box<Judged>),
    /// Nothing says which problem it is for.
    Unclear,
    /// The machine's fault, in words.
    NotJudged(Option<usize>, String),
}

pub struct Judged {
    pub task: usize,
    pub verdict: Verdict,
    pub failed_test: Option<String>,
    pub points: u32,
    pub mistakes: Vec<&'static Mistake>,
    pub findings: Vec<Finding>,
    /// The rest is already in words, so that large tests need not be kept.
    pub headline: String,
    pub remarks: Vec<String>,
    pub sections: Vec<Section>,
}

pub struct Marker<'a> {
    pub tasks: &'a [Task],
    pub judging: &'a Judging,
    pub sandbox: Option<Arc<Sandbox>>,
    pub lang: Lang,
}

impl Mark {
    pub fn task(&self) -> Option<usize> {
        match self {
            Mark::Judged(judged) => Some(judged.task),
            Mark::Unclear => None,
            Mark::NotJudged(task, _) => *task,
        }
    }
}

impl Marker<'_> {
    /// Only an interruption is an error: the rest of the class must go on.
    pub fn mark(&self, submission: &Submission) -> Result<Mark> {
        let error = match self.try_to_mark(submission) {
            Ok(mark) => return Ok(mark),
            Err(error) => error,
        };
        interrupt::check()?;
        Ok(Mark::NotJudged(named_task(submission), wording::error(&error, self.lang)))
    }

    fn limits(&self, task: usize) -> Limits {
        self.judging.limits(self.tasks[task].problem.limits)
    }

    fn try_to_mark(&self, submission: &Submission) -> Result<Mark> {
        // The pupil's own file name never reaches a command line.
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let path = folder.path().join("solution").with_extension(submission.language.extensions[0]);
        fs::write(&path, &submission.source).context("cannot write to the temporary folder")?;
        let compile = |task| {
            contest_judge::compile(
                &path,
                submission.language,
                self.limits(task),
                self.sandbox.clone(),
            )
        };

        let built_for = submission.named.first().copied().unwrap_or(0);
        let program = compile(built_for)?;
        let task = match (named_task(submission), &program) {
            (None, Ok(program)) => self.task_by_samples(submission, program)?,
            (task, _) => task,
        };
        let Some(task) = task else { return Ok(Mark::Unclear) };
        // Some runtimes are told the memory limit when they are built.
        let program = if self.limits(task).memory == self.limits(built_for).memory {
            program
        } else {
            compile(task)?
        };
        Ok(Mark::Judged(Box::new(self.judge(task, program)?)))
    }

    fn judge_for<'t>(
        &self,
        task: usize,
        tests: Vec<&'t Test>,
        program: Program,
    ) -> Result<Judge<'t>> {
        let problem = &self.tasks[task].problem;
        // Where each test scores, none can be left out.
        let past_limits = problem.full_score().is_some();
        let (limits, setter) = (self.limits(task), problem.setter);
        let plan = Plan {
            tests,
            limits,
            jobs: 1,
            setter,
            past_limits,
            always_stress: false,
            shows_progress: false,
        };
        let mut judge = Judge::new(plan, program)?;
        judge.program.files = judge.files_needed()?.unwrap_or_default();
        Ok(judge)
    }

    /// The only task whose samples it passes, among those that its name allows.
    fn task_by_samples(&self, submission: &Submission, program: &Program) -> Result<Option<usize>> {
        let mut passed = Vec::new();
        for task in (0..self.tasks.len())
            .filter(|task| submission.named.is_empty() || submission.named.contains(task))
        {
            let problem = &self.tasks[task].problem;
            let samples = match problem.samples.len() {
                0 => problem.tests.iter().take(FIRST_TESTS).collect(),
                _ => problem.samples.iter().collect(),
            };
            if self.judge_for(task, samples, program.clone())?.passes_all()? {
                passed.push(task);
            }
        }
        Ok((passed.len() == 1).then(|| passed[0]))
    }

    fn judge(&self, task: usize, program: Result<Program, CompileError>) -> Result<Judged> {
        let problem = &self.tasks[task].problem;
        let wording = Wording::new(problem, self.lang)?;
        let mut remarks = Vec::new();
        let report =
            match program {
                Err(error) => Report::not_compiled(self.limits(task), error),
                Ok(program) => {
                    let mut judge = self.judge_for(
                        task,
                        problem.samples.iter().chain(&problem.tests).collect(),
                        program,
                    )?;
                    let mut report = judge.test(|_, _| ())?;
                    judge.explain(&mut report)?;
                    judge.inspect(&mut report)?;
                    // Its advice is to pass an option, which a pupil cannot.
                    report.gave_up = false;
                    remarks = wording.figures(&report);
                    let NamedFiles { input, output } = &judge.program.files;
                    let files: Vec<&str> =
                        [input, output].into_iter().flatten().map(String::as_str).collect();
                    remarks.extend((!files.is_empty()).then(|| {
                        say!(wording.texts, "judged-with-files", files = files.join(", "))
                    }));
                    remarks.extend(wording.checks_missing(&report));
                    report
                }
            };
        let all_or_nothing =
            if report.verdict == Verdict::Accepted { self.tasks[task].most_points() } else { 0 };
        Ok(Judged {
            task,
            verdict: report.verdict,
            points: report.score().map_or(all_or_nothing, |(points, _)| points),
            headline: wording.verdict(report.verdict, report.failed_test.as_deref()),
            remarks,
            sections: wording.failure(&report)?,
            failed_test: report.failed_test,
            mistakes: report.mistakes,
            findings: report.findings,
        })
    }
}

fn named_task(submission: &Submission) -> Option<usize> {
    (submission.named.len() == 1).then(|| submission.named[0])
}
