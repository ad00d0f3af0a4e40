use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use crate::checker::{Checker, Comparison, Helper};
use crate::group::TestGroup;
use crate::mistake::Mistake;
use crate::setter::{Setter, Trait};
use crate::shape::Shape;
use crate::source::TestSource;
use crate::test::{SAMPLES, Test};
use crate::texts::{Lang, Texts};
use crate::tr;

/// What one run may use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

impl Limits {
    /// For tests that name none.
    pub const DEFAULT: Limits = Limits::new(2, 256);

    pub const fn new(seconds: u64, megabytes: u64) -> Limits {
        Limits { time: Duration::from_secs(seconds), memory: megabytes << 20 }
    }

    pub fn megabytes(self) -> u64 {
        self.memory >> 20
    }
}

/// The files that a program reads and writes. `None` is the standard stream.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// An empty name, or `-`, is the standard stream.
    pub fn new(input: &str, output: &str) -> Result<NamedFiles> {
        let name = |name: &str| {
            // A path could lead out of the test's own folder, to a file of the user's.
            let is_plain = Path::new(name).file_name().is_some_and(|last| last == name);
            ensure!(is_plain || name.is_empty(), tr!("file-name-has-folder", name = name));
            Ok((!["", "-"].contains(&name)).then(|| name.to_string()))
        };
        let files = NamedFiles { input: name(input)?, output: name(output)? };
        ensure!(files.input.is_none() || files.input != files.output, tr!("file-names-equal"));
        Ok(files)
    }

    pub fn are_streams(&self) -> bool {
        *self == NamedFiles::default()
    }
}

/// Everything that is needed to judge, whether it came from a crate, a package or a folder.
#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub title: Option<String>,
    pub limits: Limits,
    /// If it is false, the time limit is only our default.
    pub names_its_time_limit: bool,
    pub files: NamedFiles,
    pub checker: Checker,
    /// The samples and the test set.
    pub tests: TestGroup,
    /// A program that works out the points of the groups whose rule asks for it.
    pub grader: Option<Helper>,
    /// A right program, which gives the answers that are missing.
    pub solution: Option<Helper>,
    /// The files that it uses. A flag changes `files`, but not these.
    pub solution_files: NamedFiles,
    /// Which inputs are valid. The judge joins it with `solution` to make `source`.
    pub shape: Option<Shape>,
    pub source: Option<Arc<dyn TestSource>>,
    /// Only a problem in a crate has texts, known mistakes and traits.
    pub setter: Option<&'static Setter>,
}

impl Problem {
    /// A problem with these tests, and the defaults for everything else.
    pub fn with_tests(tests: TestGroup) -> Problem {
        Problem {
            name: String::new(),
            title: None,
            limits: Limits::DEFAULT,
            names_its_time_limit: false,
            files: NamedFiles::default(),
            checker: Checker::Words(Comparison::default()),
            tests,
            grader: None,
            solution: None,
            solution_files: NamedFiles::default(),
            shape: None,
            source: None,
            setter: None,
        }
    }

    pub fn new(setter: &'static Setter) -> Result<Problem> {
        let mut groups = TestGroup::by_name(&[setter.samples()?, setter.tests()?].concat());
        for group in groups.iter_mut().filter(|group| group.tests[0].points > 0.0) {
            *group = TestGroup::test_by_test(&group.name, group.tests.clone());
        }
        Ok(Problem {
            name: setter.name.to_string(),
            limits: Limits::new(setter.seconds, setter.megabytes),
            names_its_time_limit: true,
            source: Some(Arc::new(setter)),
            setter: Some(setter),
            ..Problem::with_tests(TestGroup::sum_of(groups))
        })
    }

    pub fn samples(&self) -> Vec<&Test> {
        self.tests.all_tests().into_iter().filter(|test| test.group == SAMPLES).collect()
    }

    /// The tests that are not samples.
    pub fn test_set(&self) -> Vec<&Test> {
        self.tests.all_tests().into_iter().filter(|test| test.group != SAMPLES).collect()
    }

    /// The points of a right program. A problem that is only passed or failed has none.
    pub fn full_score(&self) -> Option<f64> {
        self.tests.points
    }

    pub fn texts(&self, lang: Lang) -> Result<Texts> {
        self.setter.map_or_else(|| Texts::new(lang), |setter| setter.texts(lang))
    }

    pub fn mistakes(&self) -> &'static [Mistake] {
        self.setter.map_or(&[], |setter| setter.mistakes)
    }

    pub fn traits(&self) -> &'static [Trait] {
        self.setter.map_or(&[], |setter| setter.traits)
    }

    /// Why the answer to `test` is right, if the problem can tell.
    pub fn explanation(&self, test: &Test, texts: &Texts) -> Result<Option<String>> {
        self.setter.map_or(Ok(None), |setter| setter.explanation(&test.input_text(), texts))
    }
}
