//! One test: as a package describes it, and as it is run.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::checker::Comparison;
use crate::jury_program::JuryProgram;
use contest_files::Data;

/// An input and its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test<I = Data, A = Data> {
    pub kind: TestKind,
    pub name: String,
    pub input: I,
    pub answer: A,
    /// What a right output earns, before the rule of its group is applied.
    pub points: f64,
    #[serde(skip)]
    pub bound: Option<Bound>,
    /// Its own way to compare words, if that differs from the problem's.
    #[serde(skip)]
    pub comparison: Option<Comparison>,
    /// More arguments for a checker that is a program.
    pub checker_arguments: Vec<String>,
    /// Whether we drew its input, from a shape or a generator.
    #[serde(skip)]
    pub is_generated: bool,
}

/// What a checker that names the points itself may pay for a test.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bound {
    UpToAll,
    AllOrNothing,
}

/// A test as it was read. Its input may still have to be made, and the problem's solution gives
/// an answer that is missing.
pub type PlannedTest = Test<Input, Option<Data>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TestKind {
    /// The statement shows it.
    Sample,
    Secret,
    /// It is no part of the test set, and carries no points.
    Random,
}

#[derive(Clone, Debug)]
pub enum Input {
    Given(Data),
    /// What a generator prints, or else the file of this name that it writes.
    Generated {
        generator: Arc<JuryProgram>,
        arguments: Vec<String>,
        file: Option<String>,
    },
    /// It stands for many tests, which come from the problem's shape or generator. Their names
    /// start with this test's.
    Drawn {
        seed: u64,
        count: Option<usize>,
    },
}

/// What tells one test from the others in a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestName {
    pub kind: TestKind,
    pub name: String,
}

/// Samples and random tests are called by a number alone, so their kind is written too.
impl fmt::Display for TestName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            TestKind::Sample => "samples-",
            TestKind::Secret => "",
            TestKind::Random => "stress-",
        };
        write!(f, "{prefix}{}", self.name)
    }
}

impl<I, A> Test<I, A> {
    pub fn of(kind: TestKind, name: &str, input: I, answer: A) -> Self {
        Test {
            kind,
            name: name.into(),
            input,
            answer,
            points: 0.0,
            bound: None,
            comparison: None,
            checker_arguments: Vec::new(),
            is_generated: false,
        }
    }

    /// The same test with other contents.
    pub fn with<J, B>(&self, input: J, answer: B) -> Test<J, B> {
        Test {
            points: self.points,
            bound: self.bound,
            comparison: self.comparison,
            checker_arguments: self.checker_arguments.clone(),
            is_generated: self.is_generated,
            ..Test::of(self.kind, &self.name, input, answer)
        }
    }

    pub fn full_name(&self) -> TestName {
        TestName { kind: self.kind, name: self.name.clone() }
    }

    pub fn is_sample(&self) -> bool {
        self.kind == TestKind::Sample
    }
}

impl Test {
    pub fn new(
        kind: TestKind,
        name: &str,
        input: impl Into<Data>,
        answer: impl Into<Data>,
    ) -> Test {
        Test::of(kind, name, input.into(), answer.into())
    }

    /// Its two files, as `stem.in` and `stem.ans`.
    pub fn files(&self, stem: &str) -> Result<[(String, Vec<u8>); 2]> {
        let (input, answer) = (self.input.bytes()?, self.answer.bytes()?);
        Ok([(format!("{stem}.in"), input), (format!("{stem}.ans"), answer)])
    }
}
