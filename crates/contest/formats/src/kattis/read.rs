//! Puts a problem together from the settings, the tests and the programs of a Kattis package.

use anyhow::{Result, bail};
use contest_files::Folder;
use contest_problem::{
    Checker, Comparison, DialogueStyle, Interactor, PlannedTest, ProblemAsRead, Protocol, Rule,
    Spacing, TestGroup,
};

use super::config::KattisConfig;
use super::group_settings::GroupSettingsFiles;
use super::groups::TestDataReader;
use super::programs;
use crate::settings::{invalid, parse_amount, unsupported};

/// Reads the package whose `problem.yaml` or `domjudge-problem.ini` is at the root of `package`.
pub fn read(package: &Folder, notes: &mut Vec<String>) -> Result<ProblemAsRead> {
    let config = KattisConfig::read(package)?;
    let validator = programs::output_validator(package, notes)?;
    config.refuse_unsupported(package, validator.is_some())?;
    let gives_score = validator.is_some() && config.lets_validator_score();
    let data = package.below("data");
    let reader = TestDataReader {
        data: &data,
        settings: GroupSettingsFiles::detect(&data, config.version())?,
        checker_arguments: config.checker_arguments(),
        is_scored: config.has_mode("scoring"),
        validator_gives_score: gives_score,
    };
    let mut problem = ProblemAsRead::new(reader.read()?);
    let has_scorer = has_custom_grading(&problem.tests);
    problem.title = config.title().map(String::from);
    // A scorer's maximum is found by running it. A validator's has to be stated by the package.
    problem.states_max_score = if gives_score { reader.states_max_score()? } else { !has_scorer };
    problem.time_rule = Some(config.time_rule()?);
    problem.examples = programs::examples(package);
    if has_scorer {
        // What Kattis calls a grader is our scorer. Our graders are its included files.
        let scorer = programs::first_program_in(package, "graders", notes)?;
        problem.scorer = Some(scorer.ok_or_else(|| invalid("grading: custom"))?);
    }
    problem.graders = programs::graders(package)?;
    match validator {
        Some(program) if config.has_mode("interactive") => {
            let style = DialogueStyle::Kattis { gives_score };
            problem.interactor = Some(Interactor { program, style });
        }
        Some(program) => {
            problem.checker = Checker::Program(program, Protocol::Kattis { gives_score });
        }
        None => use_default_validator(&mut problem)?,
    }
    config.set_limits(&mut problem, package)?;
    Ok(problem)
}

fn has_custom_grading(root: &TestGroup<PlannedTest>) -> bool {
    root.all_groups().iter().any(|group| matches!(group.scoring.rule, Rule::Scorer(_)))
}

/// Turns each test's flags for Kattis's default validator into a comparison. The first test's
/// becomes the problem's, and a test that differs keeps its own.
fn use_default_validator(problem: &mut ProblemAsRead) -> Result<()> {
    let mut first = None;
    for test in problem.tests.all_tests_mut() {
        let flags = std::mem::take(&mut test.checker_arguments);
        let comparison = parse_validator_flags(&flags)?;
        if first.is_none() {
            first = Some(comparison);
        } else if first != Some(comparison) {
            test.comparison = Some(comparison);
        }
    }
    problem.checker = Checker::Words(first.unwrap_or_default());
    Ok(())
}

fn parse_validator_flags(flags: &[String]) -> Result<Comparison> {
    let mut comparison =
        Comparison { ignores_case: true, is_like_kattis: true, ..Comparison::default() };
    let mut flags = flags.iter().map(String::as_str);
    while let Some(flag) = flags.next() {
        let mut next_number = || parse_amount(flags.next().unwrap_or_default(), flag);
        match flag {
            "case_sensitive" => comparison.ignores_case = false,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_tolerance" => comparison = comparison.within(next_number()?),
            "float_absolute_tolerance" => comparison.absolute_error = Some(next_number()?),
            "float_relative_tolerance" => comparison.relative_error = Some(next_number()?),
            _ => bail!(unsupported(flag)),
        }
    }
    Ok(comparison)
}
