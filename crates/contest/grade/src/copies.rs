//! Finds the same program in the work of different pupils.

use std::collections::HashMap;

use contest_run::tokens::without_layout;

use crate::work::Work;

/// A source without its comments and spacing. It is empty for any other file.
pub fn code_of(work: &Work) -> String {
    let language = work.file.source().map(|(language, _)| language);
    language.map(|language| without_layout(language.syntax, &work.file.text())).unwrap_or_default()
}

/// Lists of files, from different pupils, that differ only in comments and spacing.
pub fn find(work: &[Work]) -> Vec<Vec<String>> {
    let mut alike: HashMap<String, Vec<&Work>> = HashMap::new();
    for work in work.iter().filter(|work| work.pupil().is_some() && work.is_to_be_judged()) {
        alike.entry(code_of(work)).or_default().push(work);
    }
    let mut copies = Vec::new();
    for (code, same) in alike {
        if !code.is_empty() && same.iter().any(|work| work.pupil() != same[0].pupil()) {
            let mut paths: Vec<String> = same.iter().map(|work| work.shown_path.clone()).collect();
            paths.sort();
            copies.push(paths);
        }
    }
    copies.sort();
    copies
}
