//! Reads a DMOJ problem: its `init.yml`, and the archive of tests that the file names.

use anyhow::Result;
use contest_files::{Data, Entry, Folder};
use contest_problem::{Doubt, Input, NamedFiles, PlannedTest, ProblemAsRead, TestGroup};
use yaml_rust2::Yaml;

use super::cases::{CASE_KEYS, CaseReader};
use super::{archive, programs};
use crate::settings::{self, BYTES_PER_MEGABYTE, MAX_OUTPUT_MEGABYTES};
use crate::yaml::{self, is_set, number};

/// The keys allowed at the root of `init.yml`, besides the [`CASE_KEYS`] that a case (a test)
/// inherits from there.
const ROOT_KEYS: &str = "archive file_io hints interactive memory_limit pretest_test_cases signature_grader \
    test_cases time_limit unbuffered";

/// Reads the problem whose `init.yml` is at the root of `folder`.
pub fn read(folder: &Folder) -> Result<ProblemAsRead> {
    let init = yaml::read(folder, "init.yml")?;
    yaml::refuse_unknown_keys(&init, &format!("{CASE_KEYS} {ROOT_KEYS}"))?;
    let archive = match init["archive"].as_str() {
        Some(name) => Folder::open_archive(folder.file(name)?, |_| true)?,
        None => Folder::new(Vec::new()),
    };
    // If `test_cases` is not a list, DMOJ derives the list from the file names in the archive.
    let cases = match &init["test_cases"] {
        Yaml::Array(listed) => listed.clone(),
        settings => archive::discover_cases(&archive, settings)?,
    };
    let mut reader = CaseReader::new(folder, &archive, &init);
    reader.add_pretests()?;
    reader.add_cases(&cases)?;
    let checker_setting = reader.checker_setting();

    let mut problem = ProblemAsRead::new(reader.into_root_group());
    if let Some(file) = first_unlisted_input(folder.files().chain(archive.files()), &problem.tests)
    {
        problem.doubts.push(Doubt::UnlistedTest(file.path.clone()));
    }
    let file_name = |key: &str| init["file_io"][key].as_str().unwrap_or_default();
    problem.files = NamedFiles::new(file_name("input"), file_name("output"))?;
    problem.checker = programs::checker(folder, checker_setting, &mut problem.tests)?;
    if is_set(&init["interactive"]) {
        problem.interactor = Some(programs::interactor(folder, &init)?);
    }
    if is_set(&init["signature_grader"]) {
        problem.graders = programs::graders(folder, &init["signature_grader"])?;
    }
    set_limits(&mut problem, &init)?;
    Ok(problem)
}

/// Returns the first `.in` file among `files` that no test of `root` uses, comparing only names.
fn first_unlisted_input<'a>(
    files: impl Iterator<Item = &'a Entry>,
    root: &TestGroup<PlannedTest>,
) -> Option<&'a Entry> {
    let mut listed_names = Vec::new();
    for test in root.all_tests() {
        if let Input::Given(Data::WholeLines(input)) = &test.input {
            listed_names.push(input.name());
        }
    }
    files.filter(|file| file.extension() == "in").find(|file| !listed_names.contains(&file.name()))
}

fn set_limits(problem: &mut ProblemAsRead, init: &Yaml) -> Result<()> {
    problem.limits.output = number(init, "output_limit_length")?
        .map(|bytes| bytes.min(MAX_OUTPUT_MEGABYTES * BYTES_PER_MEGABYTE) as u64);
    let megabytes = number(init, "memory_limit")?.map(|kilobytes| kilobytes / 1024.0);
    settings::set_limits(problem, number(init, "time_limit")?, megabytes)
}
