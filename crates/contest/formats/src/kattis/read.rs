//! Reads a Kattis package: its settings, its tests and its programs.
//!
//! In this file, *validator* means Kattis's output validator, which is the checker or the
//! interactor. A *scorer* is a program that computes a group's score from the results of its tests.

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
    let validator_gives_score = validator.is_some() && config.lets_validator_score();
    let data = package.below("data");
    let reader = TestDataReader {
        data: &data,
        settings: GroupSettingsFiles::detect(&data, config.version())?,
        checker_arguments: config.checker_arguments(),
        is_scored: config.has_mode("scoring"),
        validator_gives_score,
    };
    let mut problem = ProblemAsRead::new(reader.read()?);
    let has_scorer = uses_scorer(&problem.tests);
    problem.title = config.title().map(String::from);
    // If the validator gives the scores, we know the maximum only if the package states it. If a
    // scorer gives them, we find the maximum later, by running the scorer.
    problem.states_max_score =
        if validator_gives_score { reader.states_max_score()? } else { !has_scorer };
    problem.time_rule = Some(config.time_rule()?);
    problem.examples = programs::examples(package);
    if has_scorer {
        // Kattis calls a scorer a "grader". What we call graders, Kattis calls "included files".
        let scorer = programs::first_program_in(package, "graders", notes)?;
        problem.scorer = Some(scorer.ok_or_else(|| invalid("grading: custom"))?);
    }
    problem.graders = programs::graders(package)?;
    match validator {
        Some(program) if config.has_mode("interactive") => {
            let style = DialogueStyle::Kattis { gives_score: validator_gives_score };
            problem.interactor = Some(Interactor { program, style });
        }
        Some(program) => {
            problem.checker =
                Checker::Program(program, Protocol::Kattis { gives_score: validator_gives_score });
        }
        None => use_default_validator(&mut problem)?,
    }
    config.set_limits(&mut problem, package)?;
    Ok(problem)
}

fn uses_scorer(root: &TestGroup<PlannedTest>) -> bool {
    root.all_groups().iter().any(|group| matches!(group.scoring.rule, Rule::Scorer(_)))
}

/// Replaces Kattis's default validator with our built-in comparison of words.
///
/// Each test has its own validator flags. The first test's flags set the problem's comparison, and
/// any test with a different comparison overrides it.
fn use_default_validator(problem: &mut ProblemAsRead) -> Result<()> {
    let mut first_comparison = None;
    for test in problem.tests.all_tests_mut() {
        let flags = std::mem::take(&mut test.checker_arguments);
        let comparison = parse_validator_flags(&flags)?;
        if first_comparison.is_none() {
            first_comparison = Some(comparison);
        } else if first_comparison != Some(comparison) {
            test.comparison = Some(comparison);
        }
    }
    problem.checker = Checker::Words(first_comparison.unwrap_or_default());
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
