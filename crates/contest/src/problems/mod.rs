//! The one list of problems.

#[cfg(test)]
mod tests;

use contest_grade::{names_of, words};
use contest_problem::{Setter, tr};

/// `cargo xtask new` adds to the end of this list: keep one problem on each line.
#[rustfmt::skip]
pub static ALL: &[&Setter] = &[
    &::stepan_pens::setter::PROBLEM,
    &::runner_up::setter::PROBLEM,
    &::oscar_votes::setter::PROBLEM,
];

pub fn names(problems: &[&Setter]) -> String {
    problems.iter().map(|problem| problem.name).collect::<Vec<_>>().join(", ")
}

/// The problem of this name, or else the only one that this word names in any language.
pub fn by_word(text: &str) -> Option<&'static Setter> {
    let is_named = |setter: &&'static Setter| {
        setter.name.split('-').any(|word| word == text)
            || names_of(setter.name, |lang| setter.texts(lang))
                .is_ok_and(|names| names.contains(&words(text)))
    };
    if let Some(exact) = ALL.iter().find(|setter| setter.name == text) {
        return Some(exact);
    }
    if text.contains(['/', '\\', '.']) {
        return None;
    }
    let named: Vec<_> = ALL.iter().copied().filter(is_named).collect();
    if let [setter] = named[..] { Some(setter) } else { None }
}

/// The same, or else the only problem whose name holds this fragment.
pub fn find(part: &str) -> Result<&'static Setter, String> {
    by_word(part).map_or_else(|| find_among(ALL, part), Ok)
}

fn find_among<'a>(problems: &[&'a Setter], part: &str) -> Result<&'a Setter, String> {
    let mut fitting = problems.to_vec();
    let is_whole = fitting.iter().any(|problem| problem.name == part);
    fitting.retain(
        |problem| if is_whole { problem.name == part } else { problem.name.contains(part) },
    );
    match fitting[..] {
        [problem] => Ok(problem),
        [] => Err(tr!("problems-are", names = names(problems))),
        _ => Err(tr!("could-be-any-of", names = names(&fitting))),
    }
}
