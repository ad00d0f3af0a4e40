//! One test, in two stages: a [`PlannedTest`] as it is read from the problem, and a [`Test`] with
//! its input and its answer ready.

use std::fmt;
use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::checker::Comparison;
use crate::jury_program::JuryProgram;
use contest_files::Data;

/// An input and its answer. `I` and `A` are their types, which differ for a [`PlannedTest`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test<I = Data, A = Data> {
    /// Whether the test is a sample, a secret test or a random one.
    pub kind: TestKind,
    /// The test's name, which is unique among the tests of its kind.
    pub name: String,
    /// What the program reads.
    pub input: I,
    /// The jury's output.
    pub answer: A,
    /// The points for a right output, before the group's scoring rule combines them.
    pub points: f64,
    /// The scores that a checker may award for this test. With `None` there is no limit.
    #[serde(skip)]
    pub allowed_points: Option<AllowedPoints>,
    /// The settings for comparing outputs on this test, if they differ from the problem's.
    #[serde(skip)]
    pub comparison: Option<Comparison>,
    /// More arguments for a checker that is a program.
    pub checker_arguments: Vec<String>,
    /// Whether we generated the input at random, from the problem's [`Shape`](crate::Shape) or with
    /// its generator.
    #[serde(skip)]
    pub is_generated: bool,
}

/// The scores that a checker may award, where the checker reports the score itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AllowedPoints {
    /// Anything from 0 to the test's points.
    UpToAll,
    /// Either 0 or the test's points.
    AllOrNothing,
}

/// A test as it was read from the problem. Its input may still have to be generated. If its answer
/// is `None`, the reference solution will produce it.
pub type PlannedTest = Test<Input, Option<Data>>;

/// The part that a test plays in its problem.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TestKind {
    /// A test that the statement shows.
    Sample,
    /// A test of the test set, which the statement does not show.
    Secret,
    /// A stress test. It is no part of the test set, and carries no points.
    Random,
}

/// Where the input of a [`PlannedTest`] comes from.
#[derive(Clone, Debug)]
pub enum Input {
    /// The problem contains the input itself.
    Given(Data),
    /// The input comes from one run of a generator.
    Generated {
        /// The program, which many tests may share.
        generator: Arc<JuryProgram>,
        /// The generator's command line.
        arguments: Vec<String>,
        /// The file that the generator writes the input to. With `None` it prints the input.
        file: Option<String>,
    },
    /// A placeholder that expands into many random tests, from the problem's
    /// [`Shape`](crate::Shape) or generator. The placeholder's name becomes the prefix of their
    /// names.
    Drawn {
        /// The same seed gives the same tests.
        seed: u64,
        /// How many tests are wanted, if the problem says.
        count: Option<usize>,
    },
}

/// The kind and the name of a test, which together identify it in a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestName {
    /// Tests of different kinds may have the same name.
    pub kind: TestKind,
    /// The name among the tests of that kind.
    pub name: String,
}

/// The name of a sample or a random test is only a number, so it is shown with a prefix.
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
    /// A test with no points and no settings of its own.
    pub fn of(kind: TestKind, name: &str, input: I, answer: A) -> Self {
        Test {
            kind,
            name: name.into(),
            input,
            answer,
            points: 0.0,
            allowed_points: None,
            comparison: None,
            checker_arguments: Vec::new(),
            is_generated: false,
        }
    }

    /// A copy of the test with another input and answer.
    pub fn with<J, B>(&self, input: J, answer: B) -> Test<J, B> {
        Test {
            points: self.points,
            allowed_points: self.allowed_points,
            comparison: self.comparison,
            checker_arguments: self.checker_arguments.clone(),
            is_generated: self.is_generated,
            ..Test::of(self.kind, &self.name, input, answer)
        }
    }

    /// The kind and the name, which together are unique in a problem.
    pub fn full_name(&self) -> TestName {
        TestName { kind: self.kind, name: self.name.clone() }
    }

    /// Whether the statement shows this test.
    pub fn is_sample(&self) -> bool {
        self.kind == TestKind::Sample
    }
}

impl Test {
    /// Like [`Test::of`], but converts `input` and `answer` into [`Data`].
    pub fn new(
        kind: TestKind,
        name: &str,
        input: impl Into<Data>,
        answer: impl Into<Data>,
    ) -> Test {
        Test::of(kind, name, input.into(), answer.into())
    }

    /// The names and the contents of the files `STEM.in` and `STEM.ans`.
    pub fn files(&self, stem: &str) -> Result<[(String, Vec<u8>); 2]> {
        let input = self.input.bytes()?;
        let answer = self.answer.bytes()?;
        Ok([(format!("{stem}.in"), input), (format!("{stem}.ans"), answer)])
    }
}
