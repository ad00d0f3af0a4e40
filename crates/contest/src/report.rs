//! What the judge found, and how it reads for a person.

use std::time::Duration;

use anyhow::Result;
use contest_judge::os;
use contest_judge::process::OUTPUT_LIMIT;
use contest_judge::program::Outcome;
use contest_problem::{Lang, Limits, Mistake, Setter, Test, Texts, Verdict, by_group, say};

use crate::terminal::{BAD, GOOD, block};

pub struct Report {
    pub problem: &'static Setter,
    pub texts: Texts,
    pub limits: Limits,
    /// That of the first test that failed.
    pub verdict: Verdict,
    pub failed_test: Option<String>,
    pub groups: Vec<GroupResult>,
    pub time: Duration,
    pub memory: Option<u64>,
    pub failure: Option<Failure>,
    pub mistakes: Vec<&'static Mistake>,
    pub compiler_messages: Option<String>,
}

pub struct GroupResult {
    pub name: String,
    pub tests: usize,
    pub run: usize,
    pub passed: usize,
    pub first_failure: Option<Verdict>,
    pub points_per_test: Option<u32>,
}

/// The smallest failing input that was found.
pub struct Failure {
    pub test: Test,
    pub outcome: Outcome,
    pub explanation: String,
}

impl Report {
    /// `outcomes` are those of the first tests; the others were not run.
    pub fn new(
        problem: &'static Setter,
        limits: Limits,
        tests: &[Test],
        outcomes: &[Outcome],
    ) -> Result<Report> {
        let failed = |outcome: &&Outcome| outcome.verdict != Verdict::Accepted;
        let mut rest = outcomes;
        let groups = by_group(tests).map(|tests| {
            let outcomes;
            (outcomes, rest) = rest.split_at(tests.len().min(rest.len()));
            let name = tests[0].group.clone();
            GroupResult {
                name,
                tests: tests.len(),
                run: outcomes.len(),
                passed: outcomes.len() - outcomes.iter().filter(failed).count(),
                first_failure: outcomes.iter().find(failed).map(|outcome| outcome.verdict),
                points_per_test: tests[0].points,
            }
        });
        let first = tests.iter().zip(outcomes).find(|(_, outcome)| failed(outcome));
        Ok(Report {
            problem,
            texts: problem.texts(Lang::En)?,
            limits,
            verdict: first.map_or(Verdict::Accepted, |(_, outcome)| outcome.verdict),
            failed_test: first.map(|(test, _)| test.full_name()),
            groups: groups.collect(),
            time: outcomes.iter().map(|outcome| outcome.time).max().unwrap_or_default(),
            memory: outcomes.iter().filter_map(|outcome| outcome.memory).max(),
            failure: None,
            mistakes: Vec::new(),
            compiler_messages: None,
        })
    }

    pub fn compile_error(
        problem: &'static Setter,
        limits: Limits,
        messages: String,
    ) -> Result<Report> {
        let empty = Report::new(problem, limits, &[], &[])?;
        Ok(Report { verdict: Verdict::CompileError, compiler_messages: Some(messages), ..empty })
    }

    pub fn score(&self) -> Option<u32> {
        self.groups.iter().filter_map(|group| group.points(group.passed)).reduce(|a, b| a + b)
    }

    /// Whether `memory` may be our own, and so says only that the program took no more.
    pub fn memory_is_bound(&self) -> bool {
        self.memory.is_some_and(|bytes| bytes <= os::memory_floor())
    }

    pub fn render(&self) -> String {
        if let Some(messages) = &self.compiler_messages {
            return format!("{}\n{}", self.headline(), block("The compiler says", messages, 40));
        }
        let (seconds, megabytes) = (self.limits.time.as_secs_f64(), self.limits.memory >> 20);
        let mut text = format!("{}, {seconds} s and {megabytes} MB a test\n\n", self.problem.name);
        text.extend(self.groups.iter().map(|group| group.row(self.score().is_some())));
        text += &format!("\n{}\n{}", self.headline(), self.figures());
        if let Some(failure) = &self.failure {
            text += &format!("\n{}", failure.render());
        }
        if !self.mistakes.is_empty() {
            let heading = match self.mistakes.len() {
                1 => "Likely mistake",
                _ => "Likely mistake (these give the same outputs)",
            };
            let lines = self
                .mistakes
                .iter()
                .map(|m| format!("{}\n{}\n", m.name, say!(self.texts, m.reason_key())));
            text += &block(heading, &lines.collect::<String>(), usize::MAX);
        }
        text
    }

    fn headline(&self) -> String {
        let place =
            self.failed_test.as_ref().map_or(String::new(), |test| format!(" on test {test}"));
        format!("{}: {}{place}", paint(self.verdict), say!(self.texts, self.verdict.key()))
    }

    fn figures(&self) -> String {
        let mut text = format!("Longest run {:.3} s", self.time.as_secs_f64());
        if let Some(bytes) = self.memory {
            let bound = if self.memory_is_bound() { "at most " } else { "" };
            text += &format!(", peak memory {bound}{} MB", bytes.div_ceil(1 << 20));
        }
        text += ".\n";
        if let Some(score) = self.score() {
            let most: u32 = self.groups.iter().filter_map(|group| group.points(group.tests)).sum();
            text += &format!("Score: {score} of {most}.\n");
        }
        if self.groups.iter().any(|group| group.run < group.tests) {
            text += "Stopped after three time-outs; --all runs every test.\n";
        }
        if self.verdict == Verdict::OutputLimit {
            text += &format!("Each output may hold {} MB.\n", OUTPUT_LIMIT >> 20);
        }
        text + &os::CAVEAT.map_or(String::new(), |caveat| format!("{caveat}\n"))
    }
}

impl GroupResult {
    pub fn points(&self, tests: usize) -> Option<u32> {
        self.points_per_test.map(|points| points * tests as u32)
    }

    fn row(&self, is_scored: bool) -> String {
        let verdict = match self.first_failure {
            Some(verdict) => paint(verdict),
            None if self.run == self.tests => paint(Verdict::Accepted),
            None => "stopped".to_string(),
        };
        let points = self.points(self.passed).map_or(String::new(), |n| format!("  {n:>2} points"));
        let width = if is_scored { "  10 points".len() } else { 0 };
        let passed = format!("{}/{}", self.passed, self.tests);
        format!("  {:<10}{passed:>8}{points:width$}  {verdict}\n", self.name)
    }
}

impl Failure {
    fn render(&self) -> String {
        let Failure { test, outcome, explanation } = self;
        let mut text = block("Smallest failing input found", &test.input_text(), 10);
        text += &block("Expected", &test.answer_text(), 10);
        text += &block("Actual", &outcome.output, 10);
        if !outcome.stderr.is_empty() {
            text += &block("Its standard error", outcome.stderr.trim(), 10);
        }
        if let Some(note) = &outcome.note {
            text += &block("Note", note, 10);
        }
        text + &block("Why the expected answer is right", explanation, usize::MAX)
    }
}

fn paint(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict}{style:#}")
}
