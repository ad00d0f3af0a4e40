use std::time::Duration;

use anyhow::Result;

use crate::setter::Setter;
use crate::test::Test;
use crate::texts::{Lang, Texts};

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

impl Limits {
    pub const fn new(seconds: u64, megabytes: u64) -> Limits {
        Limits { time: Duration::from_secs(seconds), memory: megabytes << 20 }
    }

    pub fn megabytes(self) -> u64 {
        self.memory >> 20
    }
}

/// Enough to judge by.
pub struct Problem {
    pub name: String,
    pub limits: Limits,
    pub samples: Vec<Test>,
    pub tests: Vec<Test>,
    /// A bare folder of tests has none.
    pub setter: Option<&'static Setter>,
}

impl Problem {
    pub fn new(setter: &'static Setter) -> Result<Problem> {
        Ok(Problem {
            name: setter.name.to_string(),
            limits: Limits::new(setter.seconds, setter.megabytes),
            samples: setter.samples()?,
            tests: setter.tests()?,
            setter: Some(setter),
        })
    }

    pub fn texts(&self, lang: Lang) -> Result<Texts> {
        self.setter.map_or_else(|| Texts::new(lang), |setter| setter.texts(lang))
    }

    /// The points of all tests, if they score on their own.
    pub fn full_score(&self) -> Option<u32> {
        self.tests.iter().filter_map(|test| test.points).reduce(|a, b| a + b)
    }
}
