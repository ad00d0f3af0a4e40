//! The one description of a problem that every format is written from.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use contest_problem::{
    Checker, GroupName, Lang, Mistake, PartialPoints, Problem, Protocol, Rule, Setter, Spacing,
    Test, TestGroup, Verdict, say, tr,
};

use crate::bundle;
use crate::statement::Statement;

/// Contents by path within the package.
pub type Entries = BTreeMap<String, Vec<u8>>;

pub struct Package<'a> {
    pub problem: &'a Problem,
    /// Whether it gives points, and is not just passed or failed.
    pub is_scored: bool,
    pub statements: Vec<Statement<'a>>,
    /// The right ones first, starting with C++ if there is one.
    pub programs: Vec<Program>,
    /// Their names are fit for files, and for settings without quotes.
    pub samples: Vec<Test>,
    /// Each holds only tests. They score one by one, or else all or nothing.
    pub groups: Vec<TestGroup>,
}

pub struct Program {
    pub file_name: String,
    pub source: Vec<u8>,
    pub mistake: Option<&'static Mistake>,
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, is_scored: bool) -> Result<Self> {
        let is_plain = |group: &TestGroup| {
            group.subgroups.is_empty()
                && [Rule::Sum, Rule::Least].contains(&group.scoring.rule)
                && !group.scoring.stops_at_failure
                && group.tests.iter().all(|test| test.comparison.is_none())
        };
        let can_check = match &problem.checker {
            Checker::Words(how) => {
                how.spacing == Spacing::Free && !how.any_order && !how.skips_byte_order_mark
            }
            Checker::Program(_, protocol) => *protocol == Protocol::Testlib(PartialPoints::Points),
        };
        ensure!(
            can_check && problem.tests.subgroups.iter().all(is_plain),
            tr!("cannot-package", problem = problem.name)
        );
        let mut root = problem.tests.clone();
        let width = problem.tests.all_tests().len().to_string().len().max(2);
        if problem.setter.is_none() {
            for (test, number) in root.all_tests_mut().into_iter().zip(1..) {
                test.name = format!("{number:0width$}");
            }
        }
        let (samples, groups): (Vec<_>, Vec<_>) =
            root.subgroups.into_iter().partition(|group| group.name == GroupName::Samples);
        let programs = match (problem.setter, &problem.solution) {
            (Some(setter), _) => programs_of(setter, problem)?,
            (_, Some(solution)) => vec![Program {
                file_name: solution.main.clone(),
                source: solution.files[0].1.bytes()?,
                mistake: None,
            }],
            _ => Vec::new(),
        };
        let samples = samples.into_iter().flat_map(|group| group.tests).collect();
        Ok(Package {
            problem,
            is_scored,
            statements: Statement::all(problem, is_scored)?,
            programs,
            samples,
            groups,
        })
    }

    pub fn title(&self) -> &str {
        let own = self.problem.title.as_ref().unwrap_or(&self.problem.name);
        self.statements.first().map_or(own, |first| &first.title)
    }

    /// All but the samples.
    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.groups.iter().flat_map(|group| &group.tests)
    }

    /// The group, and before it every group that it needs, directly or through others.
    pub fn with_needs<'g>(&'g self, group: &'g TestGroup) -> Vec<&'g TestGroup> {
        let mut needed = vec![group];
        for earlier in self.groups.iter().rev() {
            if needed.iter().any(|later| later.scoring.needs.contains(&earlier.name)) {
                needed.insert(0, earlier);
            }
        }
        needed
    }

    /// All of the samples if one of `groups` needs them, and else none.
    pub fn samples_needed_by(&self, groups: &[&TestGroup]) -> &[Test] {
        let are_needed = groups.iter().any(|one| one.scoring.needs.contains(&GroupName::Samples));
        if are_needed { &self.samples } else { &[] }
    }
}

pub fn is_subtask(group: &TestGroup) -> bool {
    group.scoring.rule == Rule::Least
}

fn programs_of(setter: &'static Setter, problem: &Problem) -> Result<Vec<Program>> {
    setter.confirm(problem.test_set())?;
    let right = |file_name: String, source: String| Program {
        file_name,
        source: source.into(),
        mistake: None,
    };
    // Some judges want the names to differ before the extension, and Java's is its class's.
    let name = |extension| {
        if extension == "java" {
            "Main.java".into()
        } else {
            format!("short_{extension}.{extension}")
        }
    };
    let mut programs: Vec<_> = setter
        .short_solutions()
        .map(|(extension, source)| right(name(extension), source.into()))
        .collect();
    programs.push(right("bundle.rs".into(), bundle::solution(setter)?));
    programs.extend(
        setter.independent.iter().map(|one| right("independent.rs".into(), (one.source)())),
    );

    let texts = setter.texts(Lang::En)?;
    programs.extend(setter.mistakes.iter().map(|mistake| {
        let reason = say!(texts, mistake.reason_key()).replace('\n', " ");
        Program {
            file_name: format!("{}.rs", mistake.name.replace('-', "_")),
            source: format!("// {}: {reason}\n\n{}", mistake.verdict, (mistake.solution.source)())
                .into(),
            mistake: Some(mistake),
        }
    }));
    Ok(programs)
}

impl Program {
    pub fn verdict(&self) -> Verdict {
        self.mistake.map_or(Verdict::Accepted, |mistake| mistake.verdict)
    }
}
