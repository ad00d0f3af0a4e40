//! The two files that CMS takes from a Polygon package besides the tests: the checker and the scoring.

use anyhow::Result;
use contest_problem::{Protocol, Test};
use regex_lite::Regex;

use crate::export::awards::{self, Award};
use crate::export::package::{Entries, Package};
use crate::export::sources::needed_files;

/// The only names under which CMS looks for them.
pub const CHECKER_PATH: &str = "files/check.cpp";
pub const SETTINGS_PATH: &str = "files/cms_conf.py";
/// The settings start with these words if their points only stand in for a pass. Packages of
/// earlier releases start with them too.
pub const UNSCORED_MARK: &str = "# For CMS. Each pair is the points";
/// Our own points are kept to this many decimal places. By default CMS rounds to whole points.
const MAX_DECIMALS: usize = 6;

/// CMS builds one file alone, so the checker's headers are pasted into it.
pub fn checker(package: &Package) -> Result<Vec<u8>> {
    let mut source = Vec::new();
    if package.protocol != Protocol::Cms {
        source.extend(include_bytes!("adapter.cpp"));
    }
    let mut files = needed_files(&package.checker)?;
    let include = Regex::new(r#"^\s*#\s*include\s*["<](?:[^">]*/)?([^">/]+)[">]"#)?;
    paste(&package.checker.main, &mut files, &include, &mut source);
    Ok(source)
}

/// Adds a file to `source`, with the headers that it includes. A file that was pasted is left
/// empty, as its include guard would leave it.
fn paste(name: &str, files: &mut Entries, include: &Regex, source: &mut Vec<u8>) {
    let bytes = files.insert(name.into(), Vec::new()).unwrap_or_default();
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    for line in bytes.split(|&byte| byte == b'\n') {
        match include.captures(&String::from_utf8_lossy(line)) {
            Some(found) if files.contains_key(&found[1]) => {
                paste(&found[1], files, include, source)
            }
            _ => {
                source.extend(line);
                source.push(b'\n');
            }
        }
    }
}

/// CMS ignores the points in `problem.xml`, and would share 100 evenly among all tests.
pub fn settings(package: &Package) -> String {
    let mut all_awards = Vec::new();
    if package.is_scored {
        if !package.samples.tests.is_empty() {
            all_awards.push(Award {
                points: 0.0,
                tests: package.samples.tests.iter().collect(),
                needs: Vec::new(),
            });
        }
        for group in &package.groups {
            all_awards.extend(awards::of_group(package, group));
        }
    } else {
        all_awards.push(awards::pass_or_fail(package));
    }
    let all_tests: Vec<&Test> = package.all_tests().collect();
    let mut subtasks = String::new();
    let mut decimals = 0;
    for award in &all_awards {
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

/// CMS names the tests 000, 001 and so on, and picks those of a subtask by a regular expression.
fn pattern_of(award: &Award, all_tests: &[&Test]) -> String {
    let required = award.required_tests();
    let mut names = Vec::new();
    for (index, test) in all_tests.iter().enumerate() {
        if required.iter().any(|other| std::ptr::eq(*other, *test)) {
            names.push(format!("{index:03}"));
        }
    }
    format!("({})$", names.join("|"))
}
