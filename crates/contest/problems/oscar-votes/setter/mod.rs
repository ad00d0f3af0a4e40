//! Describes the problem "Oscar Votes" to the `contest` command: its limits, solver, tests and
//! known mistakes.

mod groups;
mod mistakes;
mod shrink;
#[cfg(test)]
mod tests;
mod traits;

use contest_problem::inputs::limit;
use contest_problem::{solution, Setter};
use include_dir::include_dir;

use oscar_votes::limits::{LEAST_DIGITS, MOST_DIGITS_POWER, TOTAL};

pub static PROBLEM: Setter = Setter {
    name: "oscar-votes",
    uuid: "bb83baa8-0d25-4704-b7a3-1d968c84d1bd",
    seconds: 1,
    megabytes: 256,
    files: include_dir!("$CARGO_MANIFEST_DIR/oscar-votes"),
    samples: include_dir!("$CARGO_MANIFEST_DIR/oscar-votes/samples"),
    limits: || {
        vec![limit("k", TOTAL), format!("{LEAST_DIGITS} \\le s \\le 10^{{{MOST_DIGITS_POWER}}}")]
    },
    solve: |input| Ok(oscar_votes::solve(input)?.to_string()),
    explain: Some(|input, say| Ok(oscar_votes::solve(input)?.explain_with(say))),
    groups: groups::groups,
    random: Some(groups::random),
    independent: Some(solution!("independent.rs")),
    shrink: shrink::shrink,
    mistakes: mistakes::MISTAKES,
    traits: traits::TRAITS,
};
