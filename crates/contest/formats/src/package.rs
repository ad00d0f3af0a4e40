//! The one description of a problem that every format is written from.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use contest_problem::{Lang, Mistake, Problem, Setter, Test, Verdict, say};

use crate::bundle;
use crate::statement::Statement;

/// Contents by path within the package.
pub type Entries = BTreeMap<String, Vec<u8>>;

pub struct Package<'a> {
    pub problem: &'a Problem,
    pub setter: &'static Setter,
    /// Whether each test scores on its own.
    pub is_scored: bool,
    pub statements: Vec<Statement<'a>>,
    /// The right ones first, starting with C++ if there is one.
    pub programs: Vec<Program>,
}

pub struct Program {
    pub file_name: String,
    pub source: String,
    pub mistake: Option<&'static Mistake>,
}

impl<'a> Package<'a> {
    pub fn new(problem: &'a Problem, is_scored: bool) -> Result<Self> {
        let setter = problem.setter.context("only a problem with a solver can be packaged")?;
        setter.confirm(&problem.tests)?;
        let right =
            |file_name: String, source: String| Program { file_name, source, mistake: None };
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
                source: format!(
                    "// {}: {reason}\n\n{}",
                    mistake.verdict,
                    (mistake.solution.source)()
                ),
                mistake: Some(mistake),
            }
        }));
        Ok(Package {
            problem,
            setter,
            is_scored,
            statements: Statement::all(problem, is_scored)?,
            programs,
        })
    }

    pub fn title(&self) -> &str {
        self.statements.first().map_or(self.setter.name, |first| &first.title)
    }

    pub fn points(&self, test: &Test) -> u32 {
        test.points.filter(|_| self.is_scored).unwrap_or(0)
    }

    pub fn points_of<'t>(&self, tests: impl IntoIterator<Item = &'t Test>) -> u32 {
        tests.into_iter().map(|test| self.points(test)).sum()
    }
}

impl Program {
    pub fn verdict(&self) -> Verdict {
        self.mistake.map_or(Verdict::Accepted, |mistake| mistake.verdict)
    }
}
