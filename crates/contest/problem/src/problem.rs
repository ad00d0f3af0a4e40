//! A whole problem, whether it came from a crate, a package or a folder.

use std::collections::HashSet;

use anyhow::Result;

use crate::checker::Checker;
use crate::doubt::Doubt;
use crate::example::Example;
use crate::group::{GroupName, TestGroup};
use crate::jury_program::{Grader, Interactor, JuryProgram};
use crate::limits::{Limits, NamedFiles, TimeRule};
use crate::setter::Setter;
use crate::shape::Shape;
use crate::test::{PlannedTest, Test};
use contest_files::Data;
use contest_texts::{Lang, Texts};

/// Every test of a `Problem` has its input and its answer. Those of a [`ProblemAsRead`] may not.
#[derive(Clone, Debug, Default)]
pub struct Problem<T = Test> {
    pub name: String,
    pub title: Option<String>,
    pub limits: Limits,
    /// If it is false, the time limit is only our default.
    pub states_time_limit: bool,
    pub time_rule: Option<TimeRule>,
    pub files: NamedFiles,
    pub interactor: Option<Interactor>,
    /// If there are any, a solution is judged only with the one for its language.
    pub graders: Vec<Grader>,
    pub checker: Checker,
    /// If it is false, the most that can be earned is what the jury's own answers earn.
    pub states_max_score: bool,
    pub examples: Vec<Example>,
    /// The samples and the test set.
    pub tests: TestGroup<T>,
    /// A program that works out the points of the groups whose rule asks for it.
    pub scorer: Option<JuryProgram>,
    /// A right program, which gives the answers that are missing.
    pub solution: Option<JuryProgram>,
    /// The files that it uses. A flag changes `files`, but not these.
    pub solution_files: NamedFiles,
    /// Which inputs are valid.
    pub shape: Option<Shape>,
    /// It reads an input, and exits with 0 if that is valid.
    pub validator: Option<JuryProgram>,
    /// It prints an input. Its one argument is a seed.
    pub generator: Option<JuryProgram>,
    pub statements: Vec<StatementText>,
    /// For the statement of an interactive problem: what the jury and the solution say on each sample.
    pub sample_dialogues: Vec<[String; 2]>,
    /// Reasons to suspect that we have misread it, which a sound problem may also give.
    pub doubts: Vec<Doubt>,
    /// Each of these may be a solution, or a checker that nothing names.
    pub unused_sources: Vec<Example>,
    /// Whether it is a plain folder of tests, which follows no other judge's rules.
    pub is_folder: bool,
    /// Whether its author has not said if spaces count.
    pub may_be_pictures: bool,
    /// The error that a number may have, provided that some answer holds a fraction.
    pub tolerance_for_fractions: Option<f64>,
    /// Only a problem in a crate has texts, known mistakes and traits.
    pub setter: Option<&'static Setter>,
}

/// A statement as its author wrote it.
#[derive(Clone, Debug)]
pub struct StatementText {
    pub lang: Lang,
    pub file: String,
    pub markdown: String,
    /// Those in the problem's folder, by their paths.
    pub pictures: Vec<(String, Data)>,
}

impl StatementText {
    /// The one that an address leads to, from the statement's folder or else from the problem's.
    pub fn picture(&self, address: &str) -> Option<&(String, Data)> {
        let address = address.replace('\\', "/");
        let folder = self.file.trim_end_matches(|c| c != '/');
        let address = address.trim_start_matches("./");
        let places = [
            format!("{folder}{address}"),
            address.strip_prefix("../").filter(|_| !folder.is_empty()).unwrap_or(address).into(),
        ];
        places.iter().find_map(|place| self.pictures.iter().find(|(path, _)| path == place))
    }

    /// The first heading, `# Title`, without a comment that follows it.
    pub fn title(&self) -> Option<&str> {
        let heading = self.markdown.lines().find_map(|line| line.strip_prefix("# "))?;
        heading.split("<!--").next().map(str::trim)
    }
}

pub type ProblemAsRead = Problem<PlannedTest>;

impl<T> Problem<T> {
    /// The same problem, with its tests replaced as by [`TestGroup::map`].
    pub fn map<U>(self, mut replace: impl FnMut(T) -> Option<U>) -> Problem<U> {
        Problem {
            name: self.name,
            title: self.title,
            limits: self.limits,
            states_time_limit: self.states_time_limit,
            time_rule: self.time_rule,
            files: self.files,
            interactor: self.interactor,
            graders: self.graders,
            states_max_score: self.states_max_score,
            examples: self.examples,
            checker: self.checker,
            tests: self.tests.map(&mut replace),
            scorer: self.scorer,
            solution: self.solution,
            solution_files: self.solution_files,
            shape: self.shape,
            validator: self.validator,
            generator: self.generator,
            statements: self.statements,
            sample_dialogues: self.sample_dialogues,
            doubts: self.doubts,
            unused_sources: self.unused_sources,
            is_folder: self.is_folder,
            may_be_pictures: self.may_be_pictures,
            tolerance_for_fractions: self.tolerance_for_fractions,
            setter: self.setter,
        }
    }

    /// The points of a right program. A problem that is only passed or failed has none.
    pub fn full_score(&self) -> Option<f64> {
        self.tests.scoring.points
    }

    /// Each by its name. The one that gives missing answers comes first.
    pub fn right_solutions(&self) -> Vec<(&str, &JuryProgram)> {
        let own = self.solution.as_ref().map(|one| (&*one.main, one));
        let is_other =
            |one: &&Example| one.is_right() && own.is_none_or(|(name, _)| name != one.program.main);
        own.into_iter()
            .chain(self.examples.iter().filter(is_other).map(|one| (&*one.name, &one.program)))
            .collect()
    }

    /// In `lang`, or else in a language that the problem has.
    pub fn statement(&self, lang: Lang) -> Option<&StatementText> {
        lang.or_any().find_map(|lang| self.statements.iter().find(|text| text.lang == lang))
    }

    pub fn texts(&self, lang: Lang) -> Result<Texts> {
        self.setter.map_or_else(|| Ok(Texts::shared(lang).clone()), |setter| setter.texts(lang))
    }
}

impl ProblemAsRead {
    /// A problem with these tests, and the defaults for everything else.
    pub fn new(tests: TestGroup<PlannedTest>) -> Self {
        // A test has no default, so the derived one is taken for a problem of no tests.
        Problem { tests, states_max_score: true, ..Problem::default().map(|()| None) }
    }

    pub fn of_crate(setter: &'static Setter) -> Result<Self> {
        Self::of_crate_with(setter, setter.test_groups()?)
    }

    /// With these groups in place of its test set, which takes a while to make.
    pub fn of_crate_with(
        setter: &'static Setter,
        mut groups: Vec<TestGroup<PlannedTest>>,
    ) -> Result<Self> {
        groups.insert(0, TestGroup::unscored(GroupName::Samples, setter.samples()?));
        let mut problem = Problem::new(TestGroup::sum_of(groups));
        for lang in Lang::ALL {
            let path = format!("statement/{}.md", lang.code());
            if setter.has(&path) {
                let (file, pictures) = (format!("{}/{path}", setter.name), Vec::new());
                let markdown = setter.file(&path)?.into();
                problem.statements.push(StatementText { lang, file, markdown, pictures });
            }
        }
        problem.name = setter.name.into();
        problem.limits = Limits::new(setter.seconds, setter.megabytes);
        Ok(Problem { states_time_limit: true, setter: Some(setter), ..problem })
    }
}

impl Problem {
    pub fn samples(&self) -> Vec<&Test> {
        self.tests.all_tests().into_iter().filter(|test| test.is_sample()).collect()
    }

    /// A few tests that tell a program for this problem from one for another: the samples, and then
    /// the first tests with other answers, until there are at least two answers.
    pub fn distinguishing_tests(&self) -> Vec<&Test> {
        const ENOUGH_ANSWERS: usize = 3;
        let answer = |test: &Test| test.answer.start().unwrap_or_default().trim().to_string();
        let mut tests = self.samples();
        let mut answers: HashSet<String> = tests.iter().map(|test| answer(test)).collect();
        let wanted = if tests.is_empty() { ENOUGH_ANSWERS } else { 2 };
        for test in self.test_set() {
            if answers.len() >= wanted {
                break;
            }
            if answers.insert(answer(test)) {
                tests.push(test);
            }
        }
        tests
    }

    /// The tests that are not samples.
    pub fn test_set(&self) -> Vec<&Test> {
        self.tests.all_tests().into_iter().filter(|test| !test.is_sample()).collect()
    }
}
