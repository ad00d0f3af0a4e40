//! The three problems: their tests, shrink steps and known mistakes.

/// The single-file solution at a path. It has a `main`, and a function `answer`.
macro_rules! solution {
    ($path:literal) => {{
        #[allow(dead_code)]
        #[path = $path]
        mod program;
        $crate::problem::Solution {
            path: $path,
            source: include_str!($path),
            run: |input| program::answer(input).ok().map(|answer| answer.to_string()),
        }
    }};
}

mod oscar_votes;
mod runner_up;
mod stepan_pens;
#[cfg(test)]
mod tests;

use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::problem::Problem;

pub const ALL: [&Problem; 3] = [&stepan_pens::PROBLEM, &runner_up::PROBLEM, &oscar_votes::PROBLEM];

/// The one problem whose name holds `part`.
pub fn find(part: &str) -> Result<&'static Problem, String> {
    let names =
        |problems: &[&Problem]| problems.iter().map(|p| p.name).collect::<Vec<_>>().join(", ");
    let fitting: Vec<&Problem> =
        ALL.into_iter().filter(|problem| problem.name.contains(part)).collect();
    match fitting[..] {
        [problem] => Ok(problem),
        [] => Err(format!("the problems are {}", names(&ALL))),
        _ => Err(format!("it could be any of {}", names(&fitting))),
    }
}

/// Numbers as one line of an input.
fn line(numbers: &[u64]) -> String {
    let mut line = String::new();
    for number in numbers {
        let _ = write!(line, "{number} ");
    }
    line.pop();
    line + "\n"
}

/// The numbers of a valid input.
fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// `n`, `n / 2`, `n / 4` and so on down to 1: the step sizes of a shrink.
fn halves(n: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(n), |n| Some(n / 2)).take_while(|&n| n > 0)
}

/// A limit on `name`, as an item of the statement's list.
fn limit(name: &str, range: RangeInclusive<u64>) -> String {
    let end = match range.end().ilog10() {
        power @ 4.. if 10u64.pow(power) == *range.end() => format!("10^{{{power}}}"),
        _ => range.end().to_string(),
    };
    format!("- ${} \\le {name} \\le {end}$\n", range.start())
}
