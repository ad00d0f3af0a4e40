//! Defines [`Problem`], which holds everything about one problem: limits, tests, checker, jury
//! programs and statements. A problem may come from a Rust crate, another judge's package or a
//! plain folder of tests.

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

/// Everything that is needed to judge a program. `T` is the type of a test. A [`Test`] has its
/// input and its answer, while the tests of a [`ProblemAsRead`] may still lack them.
#[derive(Clone, Debug, Default)]
pub struct Problem<T = Test> {
    /// The short name, such as that of the folder or the crate.
    pub name: String,
    /// The title for people, if the problem has one.
    pub title: Option<String>,
    /// What a program may use on one test.
    pub limits: Limits,
    /// Whether the author gave the time limit. Otherwise it is only our default.
    pub states_time_limit: bool,
    /// How the judge that the package was made for derives a time limit, if none is stated.
    pub time_rule: Option<TimeRule>,
    /// Where a program reads and writes.
    pub files: NamedFiles,
    /// The jury's interactor, if the problem is interactive.
    pub interactor: Option<Interactor>,
    /// Jury code to compile together with a solution, for each supported language. If the list is
    /// not empty, a solution can be judged only if its language has a grader.
    pub graders: Vec<Grader>,
    /// What decides whether an output is right.
    pub checker: Checker,
    /// Whether the author gave the maximum score. Otherwise it is what the jury's own answers earn.
    pub states_max_score: bool,
    /// The right and wrong solutions that come with the problem.
    pub examples: Vec<Example>,
    /// The samples and the test set.
    pub tests: TestGroup<T>,
    /// A program that computes the points of the groups whose rule is `Rule::Scorer`.
    pub scorer: Option<JuryProgram>,
    /// The main reference solution. It produces the answer of any test that has none.
    pub solution: Option<JuryProgram>,
    /// The input and output files of `solution`. A command-line flag can override `files` for the
    /// contestants, but `solution` keeps the names that it was written for.
    pub solution_files: NamedFiles,
    /// A description of the valid inputs, such as `n=1..100; a[n]=1..9`.
    pub shape: Option<Shape>,
    /// A program that reads an input, and exits with 0 if that is valid.
    pub validator: Option<JuryProgram>,
    /// A program that prints an input. Its one argument is a seed.
    pub generator: Option<JuryProgram>,
    /// The statement, in each language that it has.
    pub statements: Vec<StatementText>,
    /// For each sample of an interactive problem, what the jury and the solution print. The
    /// statement shows these transcripts.
    pub sample_dialogues: Vec<[String; 2]>,
    /// Warnings that the problem may be wrong, or that we have misread it. Some are false alarms.
    pub doubts: Vec<Doubt>,
    /// Source files that the problem's settings do not mention. Each may be a solution or a
    /// checker.
    pub unused_sources: Vec<Example>,
    /// Whether the problem is a plain folder of tests, which follows no other judge's rules.
    pub is_folder: bool,
    /// Whether the answers may be pictures made of characters, in which spaces matter. This is true
    /// if the author has not said whether spaces must match.
    pub may_be_pictures: bool,
    /// The error to allow in numbers. It applies only if some answer turns out to contain a
    /// non-integer number.
    pub tolerance_for_fractions: Option<f64>,
    /// The author's description, if the problem is a Rust crate. Only such a problem has its own
    /// translated messages, known mistakes and [`Trait`](crate::Trait)s.
    pub setter: Option<&'static Setter>,
}

/// A statement as its author wrote it.
#[derive(Clone, Debug)]
pub struct StatementText {
    /// The language that the statement is in.
    pub lang: Lang,
    /// The path of the statement, for messages and for finding its pictures.
    pub file: String,
    /// The whole text.
    pub markdown: String,
    /// The pictures in the problem's folder, by their paths.
    pub pictures: Vec<(String, Data)>,
}

impl StatementText {
    /// Finds the picture that a Markdown link's `address` refers to. The address is tried relative
    /// to the statement's folder, and then relative to the problem's folder.
    pub fn picture(&self, address: &str) -> Option<&(String, Data)> {
        let address = address.replace('\\', "/");
        let folder = self.file.trim_end_matches(|c| c != '/');
        let address = address.trim_start_matches("./");
        let from_problem = match address.strip_prefix("../") {
            Some(above) if !folder.is_empty() => above,
            _ => address,
        };
        let find = |wanted: &str| self.pictures.iter().find(|(path, _)| path == wanted);
        find(&format!("{folder}{address}")).or_else(|| find(from_problem))
    }

    /// The first heading, `# Title`, without a comment that follows it.
    pub fn title(&self) -> Option<&str> {
        let heading = self.markdown.lines().find_map(|line| line.strip_prefix("# "))?;
        heading.split("<!--").next().map(str::trim)
    }
}

/// A problem whose tests may still have to be generated or answered.
pub type ProblemAsRead = Problem<PlannedTest>;

impl<T> Problem<T> {
    /// Replaces the tests as [`TestGroup::map`] does, and keeps all else.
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

    /// The maximum score, or `None` for a pass/fail problem.
    pub fn full_score(&self) -> Option<f64> {
        self.tests.scoring.points
    }

    /// The name and the program of each reference solution, with `self.solution` first.
    pub fn right_solutions(&self) -> Vec<(&str, &JuryProgram)> {
        let mut solutions = Vec::new();
        if let Some(solution) = &self.solution {
            solutions.push((solution.main.as_str(), solution));
        }
        let main_file = self.solution.as_ref().map(|solution| &solution.main);
        for example in &self.examples {
            if example.is_right() && main_file != Some(&example.program.main) {
                solutions.push((example.name.as_str(), &example.program));
            }
        }
        solutions
    }

    /// The statement in `lang`, or else in a language that the problem has.
    pub fn statement(&self, lang: Lang) -> Option<&StatementText> {
        lang.with_fallbacks().find_map(|lang| self.statements.iter().find(|text| text.lang == lang))
    }

    /// The translated messages in `lang`: those that all problems share, plus this problem's own.
    pub fn texts(&self, lang: Lang) -> Result<Texts> {
        match self.setter {
            Some(setter) => setter.texts(lang),
            None => Ok(Texts::shared(lang).clone()),
        }
    }
}

impl ProblemAsRead {
    /// A problem with these tests, and the defaults for everything else.
    pub fn new(tests: TestGroup<PlannedTest>) -> Self {
        // `Problem<T>: Default` requires `T: Default`, which `PlannedTest` lacks. So start from a
        // `Problem<()>`, and convert it with `map`.
        let empty: Problem<()> = Problem::default();
        Problem { tests, states_max_score: true, ..empty.map(|()| None) }
    }

    /// The problem that a crate describes, with its whole test set.
    pub fn of_crate(setter: &'static Setter) -> Result<Self> {
        Self::of_crate_with(setter, setter.test_groups()?)
    }

    /// Like [`Self::of_crate`], but uses `groups` as the test set. This saves the time that
    /// generating the whole test set takes.
    pub fn of_crate_with(
        setter: &'static Setter,
        mut groups: Vec<TestGroup<PlannedTest>>,
    ) -> Result<Self> {
        groups.insert(0, TestGroup::unscored(GroupName::Samples, setter.samples()?));
        let mut problem = Problem::new(TestGroup::sum_of(groups));
        for lang in Lang::ALL {
            let path = format!("statement/{}.md", lang.code());
            if setter.has(&path) {
                let file = format!("{}/{path}", setter.name);
                let markdown = setter.file(&path)?.into();
                problem.statements.push(StatementText {
                    lang,
                    file,
                    markdown,
                    pictures: Vec::new(),
                });
            }
        }
        problem.name = setter.name.into();
        problem.limits = Limits::new(setter.seconds, setter.megabytes);
        Ok(Problem { states_time_limit: true, setter: Some(setter), ..problem })
    }
}

impl Problem {
    /// The tests that the statement shows.
    pub fn samples(&self) -> Vec<&Test> {
        self.tests.all_tests().into_iter().filter(|test| test.is_sample()).collect()
    }

    /// A few tests that are enough to recognise a program as written for this problem. They are the
    /// samples, and then the first tests with new answers. Tests are added until there are two
    /// different answers (three if there are no samples), so that printing a constant cannot pass.
    pub fn distinguishing_tests(&self) -> Vec<&Test> {
        const ANSWERS_WITH_SAMPLES: usize = 2;
        const ANSWERS_WITHOUT_SAMPLES: usize = 3;
        let answer = |test: &Test| test.answer.start().unwrap_or_default().trim().to_string();
        let mut tests = self.samples();
        let mut answers: HashSet<String> = tests.iter().map(|test| answer(test)).collect();
        let wanted_answers =
            if tests.is_empty() { ANSWERS_WITHOUT_SAMPLES } else { ANSWERS_WITH_SAMPLES };
        for test in self.test_set() {
            if answers.len() >= wanted_answers {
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
