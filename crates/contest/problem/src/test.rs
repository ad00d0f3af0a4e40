use std::borrow::Cow;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::data::Data;

/// The group of the tests that the statement shows.
pub const SAMPLES: &str = "samples";
/// The group of random tests, which are no part of the test set and carry no points.
pub const STRESS: &str = "stress";
/// The group of tests that are in no other.
pub const TESTS: &str = "tests";

/// An input and its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Test {
    /// The row of the report that it counts in.
    pub group: String,
    pub name: String,
    pub input: Data,
    pub answer: Data,
    /// What a right output earns, before the rule of its group is applied.
    pub points: f64,
    /// More arguments for the checker.
    pub checker_options: Vec<String>,
}

impl Test {
    pub fn new(group: &str, name: &str, input: impl Into<Data>, answer: impl Into<Data>) -> Test {
        Test {
            group: group.into(),
            name: name.into(),
            input: input.into(),
            answer: answer.into(),
            points: 0.0,
            checker_options: Vec::new(),
        }
    }

    /// Of a test in a file, this is only the start.
    pub fn input_text(&self) -> Cow<'_, str> {
        self.input.text()
    }

    /// Of a test in a file, this is only the start.
    pub fn answer_text(&self) -> Cow<'_, str> {
        self.answer.text()
    }

    /// The same test, read whole into memory.
    pub fn loaded(&self) -> Result<Test> {
        let input = self.input.bytes()?.into();
        let answer = self.answer.bytes()?.into();
        Ok(Test { input, answer, ..self.clone() })
    }

    /// Samples and random tests are named by a number alone, so they get their group's name too.
    pub fn full_name(&self) -> String {
        match &*self.group {
            SAMPLES | STRESS => format!("{}-{}", self.group, self.name),
            _ => self.name.clone(),
        }
    }

    /// Its two files, as `stem.in` and `stem.ans`.
    pub fn files(&self, stem: &str) -> Result<[(String, Vec<u8>); 2]> {
        Ok([
            (format!("{stem}.in"), self.input.bytes()?),
            (format!("{stem}.ans"), self.answer.bytes()?),
        ])
    }
}
