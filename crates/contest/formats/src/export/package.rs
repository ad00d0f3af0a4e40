//! Defines [`Package`], which prepares a problem for export. The writers of all formats read it.
//!
//! A *built-in* problem is one that ships with this program, and only such a problem has a
//! `problem.setter`. Any other problem was read from a user's folder.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use contest_problem::{
    Checker, DialogueStyle, Example, Expected, GroupName, JuryProgram, KnownLanguage, Mistake,
    PartialPoints, Problem, Protocol, Rule, Spacing, Test, TestGroup, Verdict,
};

use super::word_checker;
use crate::examples::{examples_of, mistake_file_name};
use crate::statement::Statement;

/// The contents of each file, by its path within the package.
pub type Entries = BTreeMap<String, Vec<u8>>;

/// A problem that is simple enough for other judges, in the form that their writers need.
pub struct Package<'a> {
    pub(crate) problem: &'a Problem,
    /// Whether the problem gives points, and is not just passed or failed.
    pub(crate) is_scored: bool,
    pub(crate) statements: Vec<Statement<'a>>,
    /// One warning for each statement that we omitted because it has errors.
    pub(crate) statement_notes: Vec<String>,
    /// The accepted solutions come first, starting with C++ if there is one.
    pub(crate) solutions: Vec<PackagedSolution>,
    /// The problem's checker program. If the problem only compares words, this is our `check.cpp`.
    pub(crate) checker: JuryProgram,
    /// How `checker` is called, and how it reports its result.
    pub(crate) protocol: Protocol,
    /// The samples. The name of every test, here and in `groups`, is safe as a file name and needs
    /// no quotes.
    pub(crate) samples: TestGroup,
    /// The groups of secret tests. Each has at least one test and no subgroups. It is either a
    /// subtask, or a group whose tests score separately.
    pub(crate) groups: Vec<TestGroup>,
}

/// An accepted or wrong solution that goes into the package.
pub struct PackagedSolution {
    pub file_name: String,
    pub source: Vec<u8>,
    pub expected: Expected,
    /// The known mistake that this solution makes, in a built-in problem.
    pub mistake: Option<&'static Mistake>,
}

impl<'a> Package<'a> {
    /// Prepares `problem` for export. Without `is_scored`, the problem is exported as pass or fail.
    ///
    /// Fails if the problem uses a feature that we cannot carry over to other formats, such as a
    /// grader or nested groups.
    pub fn new(problem: &'a Problem, is_scored: bool) -> Result<Self> {
        require_portable(problem)?;
        let (checker, protocol) = checker_of(problem);
        let mut package = Package {
            problem,
            is_scored,
            statements: Vec::new(),
            statement_notes: Vec::new(),
            solutions: Vec::new(),
            checker,
            protocol,
            samples: TestGroup::unscored(GroupName::Samples, Vec::new()),
            groups: Vec::new(),
        };
        package.add_tests();
        package.add_statements()?;
        package.solutions = solutions_of(problem)?;
        Ok(package)
    }

    fn add_tests(&mut self) {
        let mut root = self.problem.tests.clone();
        // A user's test names may be unsafe on other judges, so we replace them with numbers.
        if self.problem.setter.is_none() {
            let width = root.all_tests().len().to_string().len().max(2);
            for (test, number) in root.all_tests_mut().into_iter().zip(1..) {
                test.name = format!("{number:0width$}");
            }
        }
        for group in root.subgroups {
            if group.name == GroupName::Samples {
                self.samples.tests.extend(group.tests);
            } else if !group.tests.is_empty() {
                self.groups.push(group);
            }
        }
    }

    fn add_statements(&mut self) -> Result<()> {
        for text in &self.problem.statements {
            match Statement::new(self.problem, text.lang, self.is_scored) {
                Ok(statement) => self.statements.push(statement),
                // A user's folder may hold a statement that was written for another tool, so an
                // error in it is only a warning.
                Err(error) if self.problem.setter.is_none() => {
                    let errors = format!("{error:#}");
                    self.statement_notes.push(tr!("package-statement-left-out", errors));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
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

    /// Returns the input validators, which exit with 0 on a valid input. One is the problem's own.
    /// Another is generated from the problem's shape (its description of the valid inputs).
    pub(crate) fn validators(&self) -> Vec<JuryProgram> {
        let mut validators = Vec::new();
        validators.extend(self.problem.validator.clone());
        if let Some(shape) = &self.problem.shape {
            validators.push(JuryProgram::of_text("shape.py", &shape.validator()));
        }
        validators
    }

    /// Returns [`Self::validators`], plus the `validator.py` of a built-in problem. Only Kattis
    /// gets that file, because Kattis requires a validator.
    pub(crate) fn kattis_validators(&self) -> Vec<JuryProgram> {
        let built_in = self.problem.setter.and_then(|setter| setter.file("validator.py").ok());
        let mut validators = self.validators();
        validators.extend(built_in.map(|source| JuryProgram::of_text("validator.py", source)));
        validators
    }

    /// The group of samples, even if it is empty, and then the other groups.
    pub(crate) fn all_groups(&self) -> impl DoubleEndedIterator<Item = &TestGroup> {
        [&self.samples].into_iter().chain(&self.groups)
    }

    /// The samples, and then the other tests.
    pub(crate) fn all_tests(&self) -> impl Iterator<Item = &Test> {
        self.all_groups().flat_map(|group| &group.tests)
    }

    /// All the tests but the samples.
    pub(crate) fn secret_tests(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }
}

fn checker_of(problem: &Problem) -> (JuryProgram, Protocol) {
    match &problem.checker {
        Checker::Program(program, protocol) => (program.clone(), *protocol),
        Checker::Words(comparison) => {
            let program = word_checker::program(comparison, problem.interactor.is_some());
            (program, Protocol::Testlib(PartialPoints::Points))
        }
    }
}

fn require_portable(problem: &Problem) -> Result<()> {
    ensure!(problem.graders.is_empty(), tr!("cannot-package-grader", problem = problem.name));
    if let Some(interactor) = &problem.interactor {
        let is_testlib = interactor.style == DialogueStyle::Testlib;
        ensure!(is_testlib, tr!("cannot-package-dialogue", problem = problem.name));
    }
    ensure!(has_plain_rules(problem), tr!("cannot-package", problem = problem.name));
    Ok(())
}

/// Whether the problem uses only the checking and scoring rules that our own `problem.toml` can
/// express.
fn has_plain_rules(problem: &Problem) -> bool {
    let tests = problem.tests.all_tests();
    let is_checker_portable = match &problem.checker {
        Checker::Words(comparison) => {
            matches!(comparison.spacing, Spacing::Free | Spacing::TrimmedLines)
                && !comparison.any_order
                && !comparison.is_testlib_standard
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
        && [Rule::Sum, Rule::Min].contains(&group.scoring.rule)
        && !group.scoring.stops_at_failure
        && group.scoring.gates.is_empty()
}

fn solutions_of(problem: &Problem) -> Result<Vec<PackagedSolution>> {
    let mut examples = problem.examples.clone();
    let mut mistakes: &[Mistake] = &[];
    if let Some(setter) = problem.setter {
        // Check that the problem's second, independent solution agrees with every answer.
        setter.confirm(problem.test_set())?;
        examples = examples_of(setter)?;
        mistakes = setter.mistakes;
    }
    examples.sort_by_key(|example| !example.is_right());
    let mut solutions: Vec<PackagedSolution> = Vec::new();
    for Example { program, expected, .. } in examples {
        // Skip a solution in a language that the user has configured, because another judge would
        // not know how to run it.
        let (Some(source), Some(_)) = (program.source(), KnownLanguage::of(&program.main)) else {
            continue;
        };
        let mut file_name = program.main.clone();
        if solutions.iter().any(|earlier| earlier.file_name == file_name) {
            file_name = format!("{}_{file_name}", solutions.len());
        }
        let mistake = mistakes.iter().find(|mistake| mistake_file_name(mistake.name) == file_name);
        solutions.push(PackagedSolution { file_name, source: source.bytes()?, expected, mistake });
    }
    Ok(solutions)
}

impl PackagedSolution {
    /// The verdict that this solution should get. Returns `None` if the author allows several
    /// verdicts, or expects a score.
    pub fn verdict(&self) -> Option<Verdict> {
        match &self.expected {
            Expected::Verdicts(verdicts) if verdicts.len() == 1 => Some(verdicts[0]),
            _ => None,
        }
    }
}
