//! Defines [`Setter`], which an author fills in to describe a problem whose reference solution (the
//! "solver") is a Rust crate. Its methods produce the problem's samples, tests and answers.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use contest_io::cli::{Phrase, Say};
use contest_io::{Error, Reader};
use include_dir::Dir;
use rand::SeedableRng;

use crate::group::{GroupName, TestGroup};
use crate::inputs::Rng;
use crate::mistake::{Mistake, Solution};
use crate::shrink::{self, Edits};
use crate::source::TestSource;
use crate::test::{Input, PlannedTest, Test, TestKind};
use contest_texts::{Lang, Texts};

/// A problem may have `solutions/short.EXTENSION` with each of these extensions.
pub const SOLUTION_LANGUAGES: [&str; 5] = ["cpp", "py", "pas", "java", "rs"];

/// An answer or its explanation, or why the input could not be read.
type SolverResult = Result<String, Error>;
/// The type of [`Setter::explain`].
type Explain = fn(&mut Reader<&[u8]>, Say) -> SolverResult;

/// Everything that the `contest` command knows about a problem whose solver is a crate. Write
/// `..Setter::DEFAULT` for the fields that a problem does not need.
pub struct Setter {
    /// The name of the problem's crate and folder.
    pub name: &'static str,
    /// The id in exported packages. A judge treats a package with a known id as a new version of
    /// the same problem.
    pub uuid: &'static str,
    /// The time limit.
    pub seconds: u64,
    /// The memory limit.
    pub megabytes: u64,
    /// The problem's folder, which has `statement`, `solutions` and `validator.py`.
    pub files: Dir<'static>,
    /// A copy of the solver crate's `samples` folder. It has to be a copy, because a published
    /// crate cannot embed files from another crate.
    pub samples: Dir<'static>,
    /// Gives the statement's limits as formulas, from the crate's constants.
    pub limits: fn() -> Vec<String>,
    /// Reads an input and returns its answer. Called with `Reader::strict`, it also validates the
    /// input.
    pub solve: fn(&mut Reader<&[u8]>) -> SolverResult,
    /// Reads an input and explains its answer in words. The second argument is a function that
    /// translates each phrase of the explanation.
    pub explain: Option<Explain>,
    /// Generates the test set. The generator always has the same seed.
    pub groups: fn(&mut Rng) -> Vec<Group>,
    /// Generates a small random input for stress tests.
    pub random: Option<fn(&mut Rng) -> String>,
    /// Returns smaller versions of a valid input, with the largest changes first. The judge uses
    /// them to find a small failing test, and ignores any that are invalid or not smaller.
    pub shrink: fn(&str) -> Edits,
    /// A second solution, which must agree with `solve` on every test before anything is exported.
    pub independent: Option<Solution>,
    /// The mistakes that a report can name.
    pub mistakes: &'static [Mistake],
    /// The properties by which a report can describe the failing inputs.
    pub traits: &'static [Trait],
}

impl std::fmt::Debug for Setter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// A property of an input (not a Rust trait). A report uses it to say what a program's failing
/// inputs have in common. The first field is the `NAME` of the translated message `trait-NAME`.
pub enum Trait {
    /// A property that an input has or lacks.
    Holds(&'static str, fn(&str) -> bool),
    /// A number that measures an input. The message says that this number is more than `$size`.
    Size(&'static str, fn(&str) -> u128),
}

impl Trait {
    /// The key of the translated message that describes the trait.
    pub fn key(&self) -> String {
        let (Trait::Holds(name, _) | Trait::Size(name, _)) = self;
        format!("trait-{name}")
    }

    /// The measure of `input`, or 1 or 0 for whether the property holds.
    pub fn value(&self, input: &str) -> u128 {
        match self {
            Trait::Holds(_, holds) => holds(input).into(),
            Trait::Size(_, size) => size(input),
        }
    }
}

/// A named group of test inputs with one purpose, as [`Setter::groups`] returns it.
pub struct Group {
    name: &'static str,
    points_each: Option<u32>,
    /// The name and the input of each test.
    inputs: Vec<(String, String)>,
}

impl Group {
    /// A group with no points, from the name and the input of each test.
    pub fn new(
        name: &'static str,
        tests: impl IntoIterator<Item = (impl ToString, String)>,
    ) -> Group {
        let inputs = tests.into_iter().map(|(name, input)| (name.to_string(), input)).collect();
        Group { name, points_each: None, inputs }
    }

    /// Makes each test of the group worth `points`.
    pub fn with_points_each(self, points: u32) -> Group {
        Group { points_each: Some(points), ..self }
    }
}

impl Setter {
    /// The values for whatever a problem does not have, for use as `..Setter::DEFAULT`.
    pub const DEFAULT: Setter = Setter {
        name: "",
        uuid: "",
        seconds: 1,
        megabytes: 256,
        files: Dir::new("", &[]),
        samples: Dir::new("", &[]),
        limits: Vec::new,
        solve: |input| Err(Error::new(input.position(), "the problem has no `solve`")),
        explain: None,
        groups: |_| Vec::new(),
        random: None,
        shrink: shrink::general,
        independent: None,
        mistakes: &[],
        traits: &[],
    };

    /// The text of a file of the problem, such as `statement/en.md`.
    pub fn file(&self, path: &str) -> Result<&str> {
        let bytes = self.bytes(path).with_context(|| format!("{} has no {path}", self.name))?;
        let text = str::from_utf8(bytes);
        let text = text.with_context(|| format!("{}/{path}: save it as UTF-8", self.name))?;
        Ok(text.trim_start_matches('\u{feff}'))
    }

    /// Whether the problem has a file at `path`.
    pub(crate) fn has(&self, path: &str) -> bool {
        self.bytes(path).is_some()
    }

    fn bytes(&self, path: &str) -> Option<&[u8]> {
        match path.strip_prefix("samples/") {
            Some(name) => Some(self.samples.get_file(name)?.contents()),
            None => Some(self.files.get_file(path)?.contents()),
        }
    }

    /// The extension and the source of each short solution that the problem has.
    pub fn short_solutions(&self) -> impl Iterator<Item = (&'static str, &str)> {
        SOLUTION_LANGUAGES.into_iter().filter_map(|extension| {
            let source = self.file(&format!("solutions/short.{extension}")).ok()?;
            Some((extension, source))
        })
    }

    /// The translated messages that all problems share, plus this problem's own. A message that the
    /// problem lacks in `lang` comes from a fallback language.
    pub fn texts(&self, lang: Lang) -> Result<Texts> {
        let mut texts = Texts::shared(lang).clone();
        for lang in lang.with_fallbacks() {
            let path = format!("statement/{}.ftl", lang.code());
            if self.has(&path) {
                texts.add(lang, &format!("{}/{path}", self.name), self.file(&path)?)?;
            }
        }
        Ok(texts)
    }

    /// Makes a test by answering `input`. Fails unless the input is valid under `--strict`.
    pub fn test(&self, kind: TestKind, name: &str, input: String) -> Result<Test> {
        let answer = (self.solve)(&mut Reader::strict(input.as_bytes()));
        let answer =
            answer.with_context(|| format!("test {name} of {} is not valid", self.name))?;
        Ok(Test::new(kind, name, input, answer + "\n"))
    }

    /// The answer to `input` in words, if the problem can explain its answers.
    pub fn explanation(&self, input: &str, texts: &Texts) -> Result<Option<String>> {
        let Some(explain) = self.explain else { return Ok(None) };
        let say = |phrase: Phrase| {
            let key = format!("explain-{}", phrase.key());
            if texts.has(&key) { texts.say(&key, phrase.values()) } else { phrase.to_string() }
        };
        Ok(Some(explain(&mut Reader::lenient(input.as_bytes()), &say)?))
    }

    /// The samples, in the order of their numbers.
    pub fn samples(&self) -> Result<Vec<PlannedTest>> {
        let stem = |file| str::strip_suffix(file, ".in").or(file.strip_suffix(".ans"));
        let stems = self.samples.files().filter_map(|file| stem(file.path().to_str()?));
        // Sort by length first, so that 10 comes after 9.
        let stems: BTreeSet<_> = stems.map(|stem| (stem.len(), stem)).collect();
        ensure!(!stems.is_empty(), "{} has no samples", self.name);
        stems.into_iter().map(|(_, name)| self.sample(name)).collect()
    }

    fn sample(&self, name: &str) -> Result<PlannedTest> {
        check_name(name)?;
        let input = self.file(&format!("samples/{name}.in"))?;
        let answer = self.file(&format!("samples/{name}.ans"))?;
        Ok(Test::of(TestKind::Sample, name, Input::Given(input.into()), Some(answer.into())))
    }

    /// Generates the test set without its answers. The inputs are the same on every machine.
    pub fn test_groups(&self) -> Result<Vec<TestGroup<PlannedTest>>> {
        let groups = (self.groups)(&mut Rng::seed_from_u64(1));
        let count: usize = groups.iter().map(|group| group.inputs.len()).sum();
        ensure!(count > 0, "{} has no tests", self.name);
        let width = count.to_string().len().max(2);
        let mut number = 0;
        let mut test_groups = Vec::new();
        for Group { name: group_name, points_each, inputs } in groups {
            let points = f64::from(points_each.unwrap_or(0));
            let mut tests = Vec::new();
            for (name, input) in inputs {
                number += 1;
                let name = format!("{number:0width$}-{group_name}-{name}");
                check_name(&name)?;
                let input = Input::Given(input.into());
                tests.push(Test { points, ..Test::of(TestKind::Secret, &name, input, None) });
            }
            let name = GroupName::Named(group_name.into());
            test_groups.push(if points > 0.0 {
                TestGroup::test_by_test(name, tests)
            } else {
                TestGroup::unscored(name, tests)
            });
        }
        Ok(test_groups)
    }

    /// Turns `test` into a complete [`Test`], and runs the solver if the answer is missing.
    pub fn answered(&self, test: &PlannedTest) -> Result<Test> {
        let Input::Given(input) = &test.input else { bail!("{} has no input", test.name) };
        let answer = match &test.answer {
            Some(answer) => answer.clone(),
            None => self.test(test.kind, &test.name, input.text()?.into())?.answer,
        };
        Ok(test.with(input.clone(), answer))
    }

    /// Checks that the independent solution, if there is one, gives the same answers.
    pub fn confirm<'a>(&self, tests: impl IntoIterator<Item = &'a Test>) -> Result<()> {
        let Some(independent) = &self.independent else { return Ok(()) };
        for test in tests {
            let name = test.full_name();
            ensure!(independent.solves(test)?, "the solutions of {} differ on {name}", self.name);
        }
        Ok(())
    }
}

impl TestSource for &Setter {
    fn validate(&self, input: &str) -> Result<()> {
        self.answer(input).map(drop)
    }

    fn answer(&self, input: &str) -> Result<String> {
        Ok((self.solve)(&mut Reader::strict(input.as_bytes()))? + "\n")
    }

    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>> {
        let Some(random) = self.random else { return Ok(Vec::new()) };
        let rng = &mut Rng::seed_from_u64(seed);
        (1..=count)
            .map(|number| self.test(TestKind::Random, &number.to_string(), random(rng)))
            .collect()
    }

    fn smaller(&self, input: &str) -> Edits {
        (self.shrink)(input)
    }
}

/// Refuses a test's name that would need quotes in a file name or in a judge's settings.
fn check_name(name: &str) -> Result<()> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    ensure!(is_plain, "test {name:?}: use only Latin letters, digits, - and _");
    Ok(())
}
