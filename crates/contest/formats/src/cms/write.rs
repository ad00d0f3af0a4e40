//! Writes the two files that the CMS judge needs in a Polygon package: the checker, and the scoring
//! in `cms_conf.py`.

use anyhow::Result;
use contest_problem::{Protocol, Test};
use regex_lite::Regex;

use super::scoring::{MAX_DECIMALS, codename};
use crate::export::awards::{self, Award};
use crate::export::package::{Entries, Package};
use crate::export::sources::needed_files;

/// CMS looks for the checker only at this path, or at the root.
pub const CHECKER_PATH: &str = "files/check.cpp";
/// CMS looks for its own settings only at this path.
pub const SETTINGS_PATH: &str = "files/cms_conf.py";
/// `cms_conf.py` starts with this text if the problem is pass or fail, and so its points are only
/// dummies. Do not change the text, because we also recognise packages of earlier releases by it.
pub const UNSCORED_MARK: &str = "# For CMS. Each pair is the points";

/// Returns the checker's source for CMS. CMS compiles a single file, so we paste in the headers.
pub fn checker(package: &Package) -> Result<Vec<u8>> {
    let mut source = Vec::new();
    // The adapter lets CMS call a checker that was written for testlib's protocol.
    if package.protocol != Protocol::Cms {
        source.extend(include_bytes!("adapter.cpp"));
    }
    let mut files = needed_files(&package.checker)?;
    let include = Regex::new(r#"^\s*#\s*include\s*["<](?:[^">]*/)?([^">/]+)[">]"#)?;
    paste_with_headers(&package.checker.main, &mut files, &include, &mut source);
    Ok(source)
}

/// Appends the file `name` to `source`, and replaces each `#include` of one of `files` with that
/// file's text. A pasted file is emptied in `files`, so a second `#include` adds nothing, as with
/// an include guard.
fn paste_with_headers(name: &str, files: &mut Entries, include: &Regex, source: &mut Vec<u8>) {
    let bytes = files.insert(name.into(), Vec::new()).unwrap_or_default();
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    for line in bytes.split(|&byte| byte == b'\n') {
        match include.captures(&String::from_utf8_lossy(line)) {
            Some(found) if files.contains_key(&found[1]) => {
                paste_with_headers(&found[1], files, include, source)
            }
            _ => {
                source.extend(line);
                source.push(b'\n');
            }
        }
    }
}

/// Returns the text of `cms_conf.py`. CMS ignores the points in `problem.xml`, so without this file
/// it would divide 100 points evenly among all tests.
pub fn settings(package: &Package) -> String {
    let all_tests: Vec<&Test> = package.all_tests().collect();
    let mut subtasks = String::new();
    // By default CMS rounds a score to whole points, so we state how many decimals the points need.
    let mut decimals = 0;
    for award in &all_awards(package) {
        let points = award.points.to_string();
        let (_, fraction) = points.split_once('.').unwrap_or_default();
        decimals = decimals.max(fraction.len().min(MAX_DECIMALS));
        subtasks += &format!("    [{points}, \"{}\"],\n", pattern_of(award, &all_tests));
    }
    let start = if package.is_scored { "# Each pair is the points" } else { UNSCORED_MARK };
    format!(
        "{start} of a subtask, and the tests that must all pass to earn them.\n\
         general = {{\"score_precision\": {decimals}}}\n\
         datasets = {{\"tests\": {{\"score_type\": \"GroupMin\", \"score_type_parameters\": [\n\
         {subtasks}]}}}}\n"
    )
}

/// Returns the problem's awards. An award is some points with the tests that must all pass to earn
/// them, and becomes one subtask in CMS.
fn all_awards<'a>(package: &'a Package) -> Vec<Award<'a>> {
    if !package.is_scored {
        return vec![awards::pass_or_fail(package)];
    }
    let mut all = Vec::new();
    if !package.samples.tests.is_empty() {
        let tests = package.samples.tests.iter().collect();
        all.push(Award { points: 0.0, tests, needs: Vec::new() });
    }
    for group in &package.groups {
        all.extend(awards::of_group(package, group));
    }
    all
}

/// Returns a regular expression that matches CMS's names for the tests that `award` requires. CMS
/// names a test by its index in `all_tests`.
fn pattern_of(award: &Award, all_tests: &[&Test]) -> String {
    let required = award.required_tests();
    let mut names = Vec::new();
    for (index, test) in all_tests.iter().enumerate() {
        if required.iter().any(|required| std::ptr::eq(*required, *test)) {
            names.push(codename(index));
        }
    }
    format!("({})$", names.join("|"))
}
