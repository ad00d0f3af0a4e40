//! Finds programs that different pupils may have copied from each other.

use std::collections::HashMap;

use contest_run::tokens::without_layout;

use crate::submission::Submission;

/// Returns the source without its comments and spacing, or an empty string if the file is not a
/// source.
pub fn bare_code(submission: &Submission) -> String {
    match submission.file.language() {
        Some(language) => without_layout(language.syntax, &submission.file.text()),
        None => String::new(),
    }
}

/// Returns groups of paths whose programs differ only in comments and spacing. Each group involves
/// at least two pupils.
pub fn find(submissions: &[Submission]) -> Vec<Vec<String>> {
    let mut by_code: HashMap<String, Vec<&Submission>> = HashMap::new();
    for submission in submissions {
        if submission.pupil().is_some() && submission.is_to_be_judged() {
            by_code.entry(bare_code(submission)).or_default().push(submission);
        }
    }
    let mut copies = Vec::new();
    for (code, programs) in by_code {
        let has_several_pupils =
            programs.iter().any(|program| program.pupil() != programs[0].pupil());
        if !code.is_empty() && has_several_pupils {
            let mut paths: Vec<String> =
                programs.iter().map(|program| program.shown_path.clone()).collect();
            paths.sort();
            copies.push(paths);
        }
    }
    copies.sort();
    copies
}
