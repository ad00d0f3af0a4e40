//! The one list of problems.

#[cfg(test)]
mod tests;

use contest_problem::Setter;

/// `cargo xtask` reads this list, and `new` adds to its end: keep one problem on each line.
#[rustfmt::skip]
pub static ALL: &[&Setter] = &[
    &::stepan_pens::setter::PROBLEM,
    &::runner_up::setter::PROBLEM,
    &::oscar_votes::setter::PROBLEM,
];

pub fn names(problems: &[&Setter]) -> String {
    problems.iter().map(|problem| problem.name).collect::<Vec<_>>().join(", ")
}

/// The problem of this name, or else the only one whose name holds it.
pub fn find(part: &str) -> Result<&'static Setter, String> {
    find_among(ALL, part)
}

fn find_among<'a>(problems: &[&'a Setter], part: &str) -> Result<&'a Setter, String> {
    let mut fitting = problems.to_vec();
    let is_whole = fitting.iter().any(|problem| problem.name == part);
    fitting.retain(
        |problem| if is_whole { problem.name == part } else { problem.name.contains(part) },
    );
    match fitting[..] {
        [problem] => Ok(problem),
        [] => Err(format!("the problems are {}", names(problems))),
        _ => Err(format!("it could be any of {}", names(&fitting))),
    }
}
