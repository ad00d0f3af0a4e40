//! The one description of a problem that every format is written from.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use contest_problem::{
    Checker, DialogueStyle, Example, Expected, GroupName, JuryProgram, KnownLanguage, Mistake,
    PartialPoints, Problem, Protocol, Rule, Spacing, Test, TestGroup, Verdict,
};

use super::own_checker;
use crate::examples::{examples_of, file_of};
use crate::statement::Statement;

/// The contents of each file, by its path within the package.
pub type Entries = BTreeMap<String, Vec<u8>>;

/// A problem that is simple enough for other judges, in the form that their writers need.
pub struct Package<'a> {
    pub(crate) problem: &'a Problem,
    /// Whether it gives points, and is not just passed or failed.
    pub(crate) is_scored: bool,
    pub(crate) statements: Vec<Statement<'a>>,
    /// Why a statement was left out.
    pub(crate) left_out: Vec<String>,
    /// The right solutions come first, starting with C++ if there is one.
    pub(crate) programs: Vec<Solution>,
    /// The problem's checker, or ours if the problem compares words.
    pub(crate) checker: JuryProgram,
    pub(crate) protocol: Protocol,
    /// The names of all tests are fit for files, and for settings without quotes.
    pub(crate) samples: TestGroup,
    /// Each group holds only tests, and at least one. They score one by one, or all or nothing.
    pub(crate) groups: Vec<TestGroup>,
}

/// A right or wrong solution that goes into the package.
pub struct Solution {
    pub file_name: String,
    pub source: Vec<u8>,
    pub expected: Expected,
    pub mistake: Option<&'static Mistake>,
}

impl<'a> Package<'a> {
    /// Fails if the problem has a rule that only the format which it was read from can express.
    pub fn new(problem: &'a Problem, is_scored: bool) -> Result<Self> {
        ensure!(problem.graders.is_empty(), tr!("cannot-package-grader", problem = problem.name));
        let is_other_dialogue =
            problem.interactor.as_ref().is_some_and(|one| one.style != DialogueStyle::Testlib);
        ensure!(!is_other_dialogue, tr!("cannot-package-dialogue", problem = problem.name));
        ensure!(is_portable(problem), tr!("cannot-package", problem = problem.name));

        let mut root = problem.tests.clone();
        if problem.setter.is_none() {
            let width = problem.tests.all_tests().len().to_string().len().max(2);
            for (test, number) in root.all_tests_mut().into_iter().zip(1..) {
                test.name = format!("{number:0width$}");
            }
        }
        let mut samples = TestGroup::unscored(GroupName::Samples, Vec::new());
        let mut groups = Vec::new();
        for group in root.subgroups {
            if group.name == GroupName::Samples {
                samples.tests.extend(group.tests);
            } else if !group.tests.is_empty() {
                groups.push(group);
            }
        }

        let (checker, protocol) = match &problem.checker {
            Checker::Program(program, protocol) => (program.clone(), *protocol),
            Checker::Words(how) => {
                let own = own_checker::program(how, problem.interactor.is_some());
                (own, Protocol::Testlib(PartialPoints::Points))
            }
        };

        let mut statements = Vec::new();
        let mut left_out = Vec::new();
        for text in &problem.statements {
            match Statement::new(problem, text.lang, is_scored) {
                Ok(statement) => statements.push(statement),
                // A folder may hold a statement that was never meant for us.
                Err(error) if problem.setter.is_none() => {
                    left_out.push(tr!("package-statement-left-out", errors = format!("{error:#}")))
                }
                Err(error) => return Err(error),
            }
        }
        let programs = solutions_of(problem)?;
        Ok(Package {
            problem,
            is_scored,
            statements,
            left_out,
            programs,
            checker,
            protocol,
            samples,
            groups,
        })
    }

    pub(crate) fn title(&self) -> &str {
        match self.statements.first() {
            Some(statement) => &statement.title,
            None => self.problem.title.as_ref().unwrap_or(&self.problem.name),
        }
    }

    /// The checker, and the interactor if there is one.
    pub(crate) fn judging_programs(&self) -> Vec<&JuryProgram> {
        let mut programs = vec![&self.checker];
        programs.extend(self.problem.interactor.iter().map(|interactor| &interactor.program));
        programs
    }

    /// The programs that exit with 0 on a valid input: a folder's own, and one for its shape.
    pub(crate) fn validators(&self) -> Vec<JuryProgram> {
        let mut validators = Vec::new();
        validators.extend(self.problem.validator.clone());
        if let Some(shape) = &self.problem.shape {
            validators.push(JuryProgram::of_text("shape.py", &shape.validator()));
        }
        validators
    }

    /// Kattis asks for a validator, so there a problem in a crate gives its own too.
    pub(crate) fn kattis_validators(&self) -> Vec<JuryProgram> {
        let own = self.problem.setter.and_then(|setter| setter.file("validator.py").ok());
        let mut validators = self.validators();
        validators.extend(own.map(|source| JuryProgram::of_text("validator.py", source)));
        validators
    }

    /// The samples, even if there are none, and then the other groups.
    pub(crate) fn all_groups(&self) -> impl DoubleEndedIterator<Item = &TestGroup> {
        [&self.samples].into_iter().chain(&self.groups)
    }

    /// The samples, and then the other tests.
    pub(crate) fn all_tests(&self) -> impl Iterator<Item = &Test> {
        self.all_groups().flat_map(|group| &group.tests)
    }

    /// All but the samples.
    pub(crate) fn secret_tests(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }
}

/// Whether the problem keeps to what a plain folder can say.
fn is_portable(problem: &Problem) -> bool {
    let tests = problem.tests.all_tests();
    let is_checker_portable = match &problem.checker {
        Checker::Words(how) => {
            matches!(how.spacing, Spacing::Free | Spacing::TrimmedLines)
                && !how.any_order
                && !how.is_testlib_standard
        }
        Checker::Program(_, protocol) => {
            Protocol::STYLES.iter().any(|(_, style)| style == protocol)
                && tests.iter().all(|test| test.checker_arguments.is_empty())
        }
    };
    is_checker_portable
        && tests.iter().all(|test| test.comparison.is_none())
        && problem.tests.subgroups.iter().all(is_plain_group)
}

fn is_plain_group(group: &TestGroup) -> bool {
    group.subgroups.is_empty()
        && [Rule::Sum, Rule::Least].contains(&group.scoring.rule)
        && !group.scoring.stops_at_failure
        && group.scoring.gates.is_empty()
}

fn solutions_of(problem: &Problem) -> Result<Vec<Solution>> {
    let mut examples = problem.examples.clone();
    let mut mistakes: &[Mistake] = &[];
    if let Some(setter) = problem.setter {
        setter.confirm(problem.test_set())?;
        examples = examples_of(setter)?;
        mistakes = setter.mistakes;
    }
    examples.sort_by_key(|example| !example.is_right());
    let mut solutions: Vec<Solution> = Vec::new();
    for Example { program, expected, .. } in examples {
        // Another judge would not know how to run a solution in a language of the user's own.
        let (Some(source), Some(_)) = (program.source(), KnownLanguage::of(&program.main)) else {
            continue;
        };
        let mut file_name = program.main.clone();
        if solutions.iter().any(|other| other.file_name == file_name) {
            file_name = format!("{}_{file_name}", solutions.len());
        }
        let mistake = mistakes.iter().find(|mistake| file_of(mistake.name) == file_name);
        solutions.push(Solution { file_name, source: source.bytes()?, expected, mistake });
    }
    Ok(solutions)
}

impl Solution {
    /// `None` if it fails, and its author does not say in just which way.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.expected {
            Expected::Verdicts(verdicts) if verdicts.len() == 1 => Some(verdicts[0]),
            _ => None,
        }
    }
}
