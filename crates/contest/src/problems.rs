//! Finds a built-in problem, which a `Setter` describes, from the name or part of a name that the
//! user types.

use contest_grade::{problem_name_words, words};
use contest_problem::Setter;
pub use contest_problems::ALL;

/// The problems' names, separated by commas.
pub fn names(problems: &[&Setter]) -> String {
    problems.iter().map(|problem| problem.name).collect::<Vec<_>>().join(", ")
}

/// Returns the problem whose name is exactly `word`, or else the only problem that matches `word`
/// by [`is_called`].
pub fn by_word(word: &str) -> Option<&'static Setter> {
    if let Some(exact) = ALL.iter().find(|setter| setter.name == word) {
        return Some(exact);
    }
    let looks_like_a_path = word.contains(['/', '\\', '.']);
    if looks_like_a_path {
        return None;
    }
    let matching: Vec<_> = ALL.iter().filter(|setter| is_called(setter, word)).collect();
    if let [setter] = matching[..] { Some(setter) } else { None }
}

/// Whether `word` is one of the hyphen-separated parts of the problem's name, or one of its
/// translated names.
fn is_called(setter: &Setter, word: &str) -> bool {
    if setter.name.split('-').any(|part| part == word) {
        return true;
    }
    let names = problem_name_words(setter.name, |lang| setter.texts(lang));
    names.is_ok_and(|names| names.contains(&words(word)))
}

/// The problem that [`by_word`] finds, or else the only one whose name contains `fragment`.
pub fn find(fragment: &str) -> Result<&'static Setter, String> {
    match by_word(fragment) {
        Some(setter) => Ok(setter),
        None => find_among(ALL, fragment),
    }
}

/// Returns the problem named exactly `fragment`, or else the only one whose name contains it. The
/// error lists the candidates.
fn find_among<'a>(problems: &[&'a Setter], fragment: &str) -> Result<&'a Setter, String> {
    let mut matching = problems.to_vec();
    if problems.iter().any(|problem| problem.name == fragment) {
        matching.retain(|problem| problem.name == fragment);
    } else {
        matching.retain(|problem| problem.name.contains(fragment));
    }
    match matching[..] {
        [problem] => Ok(problem),
        [] => Err(tr!("problems-are", names = names(problems))),
        _ => Err(tr!("could-be-any-of", names = names(&matching))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn find_name(fragment: &str) -> Result<&'static str, String> {
        let problems = ["sum", "sum-two", "pens"].map(|name| Setter { name, ..Setter::DEFAULT });
        find_among(&problems.each_ref(), fragment).map(|problem| problem.name)
    }

    #[test]
    fn a_whole_name_wins_over_a_longer_name_that_contains_it() {
        assert_eq!(find_name("sum"), Ok("sum"));
    }

    #[test]
    fn a_fragment_must_fit_only_one_name() {
        assert_eq!(find_name("two"), Ok("sum-two"));
        assert_eq!(find_name("su").unwrap_err(), "it could be any of sum, sum-two");
    }

    #[test]
    fn an_unknown_name_gets_the_list_of_problems() {
        assert_eq!(find_name("chess").unwrap_err(), "the problems are sum, sum-two, pens");
    }
}
