//! All that the commands know of a problem. `problems` fills it in for each.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use contest_io::Reader;
use rand::SeedableRng;
pub use rand::rngs::Xoshiro256PlusPlus as Rng;

use crate::judge::Verdict;
use crate::{samples, workspace};

/// The two groups that are not part of the test set, and carry no points.
pub const SAMPLES: &str = "samples";
pub const STRESS: &str = "stress";

type Solver = fn(&mut Reader<&[u8]>) -> Result<String>;

pub struct Problem {
    pub name: &'static str,
    pub title: &'static str,
    /// By this a judge knows a package as a new version of the same problem.
    pub uuid: &'static str,
    /// Markdown, with `{limits}` and perhaps `{scoring}` to fill in.
    pub statement: &'static str,
    /// The statement's limits as a Markdown list, from the crate's constants.
    pub limits: fn() -> String,
    pub seconds: u64,
    pub megabytes: u64,
    pub points_per_test: Option<u32>,
    pub solve: Solver,
    pub explain: Solver,
    pub groups: fn(&mut Rng) -> Vec<Group>,
    /// A small input for stress tests.
    pub random: fn(&mut Rng) -> String,
    /// Edits of a valid input, boldest first. The judge drops the invalid and the no smaller.
    pub shrink: fn(&str) -> Box<dyn Iterator<Item = String>>,
    pub independent: Solution,
    pub mistakes: &'static [Mistake],
}

/// A group's name, and the name and input of each of its tests.
pub type Group = (&'static str, Vec<(String, String)>);

#[derive(Clone)]
pub struct Test {
    pub group: &'static str,
    pub name: String,
    pub input: String,
    pub answer: String,
}

/// The tests of each group, which always stand together.
pub fn by_group(tests: &[Test]) -> impl Iterator<Item = &[Test]> {
    tests.chunk_by(|a, b| a.group == b.group)
}

/// A single-file solution from `xtask/problems`, which is also compiled into this program.
pub struct Solution {
    pub path: &'static str,
    pub source: &'static str,
    /// What it prints, or `None` if it crashes.
    pub run: fn(&str) -> Option<String>,
}

impl Solution {
    pub fn file_name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }
}

pub struct Mistake {
    /// Its source opens with `//! VERDICT: one sentence.`
    pub solution: Solution,
    /// For a slow solution: about how many steps it takes on an input.
    pub steps: Option<fn(&str) -> u128>,
}

impl Mistake {
    pub const fn new(solution: Solution) -> Mistake {
        Mistake { solution, steps: None }
    }

    pub fn name(&self) -> String {
        self.solution.file_name().trim_end_matches(".rs").replace('_', "-")
    }

    pub fn verdict(&self) -> Result<Verdict> {
        let declared = |verdict: &Verdict| self.header().starts_with(&format!("{verdict}: "));
        let verdicts = [Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError];
        verdicts
            .into_iter()
            .find(declared)
            .with_context(|| format!("{} has no verdict", self.name()))
    }

    pub fn reason(&self) -> String {
        self.header().split_once(": ").map_or_else(String::new, |(_, reason)| reason.to_string())
    }

    fn header(&self) -> String {
        let lines = self.solution.source.lines().map_while(|line| line.strip_prefix("//! "));
        lines.collect::<Vec<_>>().join(" ")
    }
}

impl Problem {
    /// Answers `input`. It is an error unless the input is valid under `--strict`.
    pub fn test(&self, group: &'static str, name: String, input: String) -> Result<Test> {
        let answer = (self.solve)(&mut Reader::strict(input.as_bytes()));
        let answer = answer.with_context(|| format!("test {name} is not valid"))? + "\n";
        Ok(Test { group, name, input, answer })
    }

    pub fn explanation(&self, input: &str) -> Result<String> {
        (self.explain)(&mut Reader::new(input.as_bytes()))
    }

    pub fn samples_folder(&self) -> PathBuf {
        workspace::crate_folder(self.name).join("samples")
    }

    pub fn samples(&self) -> Result<Vec<Test>> {
        samples::read(&self.samples_folder())?.into_iter().collect()
    }

    /// The test set, the same on every machine.
    pub fn tests(&self) -> Result<Vec<Test>> {
        let mut tests = Vec::new();
        for (group, inputs) in (self.groups)(&mut Rng::seed_from_u64(1)) {
            for (name, input) in inputs {
                let name = format!("{:02}-{group}-{name}", tests.len() + 1);
                tests.push(self.test(group, name, input)?);
            }
        }
        Ok(tests)
    }

    /// The test set, once the independent solution has given every answer too.
    pub fn confirmed_tests(&self) -> Result<Vec<Test>> {
        let tests = self.tests()?;
        for test in &tests {
            let second = (self.independent.run)(&test.input);
            ensure!(
                second.as_deref() == Some(test.answer.trim()),
                "our solutions differ on {}",
                test.name
            );
        }
        Ok(tests)
    }

    pub fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>> {
        let mut rng = Rng::seed_from_u64(seed);
        (1..=count).map(|n| self.test(STRESS, n.to_string(), (self.random)(&mut rng))).collect()
    }
}

impl Test {
    /// Tests of the set have their group in their name; the others have only a number.
    pub fn full_name(&self) -> String {
        match self.group {
            SAMPLES | STRESS => format!("{}-{}", self.group, self.name),
            _ => self.name.clone(),
        }
    }

    /// Its two files, as `stem.in` and `stem.ans`.
    pub fn files(&self, stem: PathBuf) -> [(PathBuf, Vec<u8>); 2] {
        [("in", &self.input), ("ans", &self.answer)].map(|(extension, text)| {
            (stem.with_added_extension(extension), text.clone().into_bytes())
        })
    }
}
