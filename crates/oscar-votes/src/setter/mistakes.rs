//! The known mistakes. Each is `solutions/wrong/base` with one of its steps replaced.

use contest_problem::{Mistake, Solution, Verdict};

const SEARCH: &str = include_str!("../../solutions/wrong/base/search.rs");
const STEPS: &str = include_str!("../../solutions/wrong/base/steps.rs");

#[allow(dead_code)]
mod steps {
    use std::num::ParseIntError;
    include!("../../solutions/wrong/base/steps.rs");
}

/// A function of one's own hides one of that name that came in by `*`.
macro_rules! changed {
    ($file:literal) => {{
        #[allow(dead_code)]
        mod program {
            use super::steps::*;
            include!("../../solutions/wrong/base/search.rs");
            include!(concat!("../../solutions/wrong/", $file));
        }
        Solution {
            source: || whole_program(include_str!(concat!("../../solutions/wrong/", $file))),
            run: |input| program::answer(input).ok().map(|answer| answer.to_string()),
        }
    }};
}

/// The steps are functions with a blank line between them, and none inside.
fn whole_program(changed: &str) -> String {
    let name = |step: &str| step.split("fn ").nth(1)?.split('(').next().map(String::from);
    let kept = STEPS
        .split("\n\n")
        .filter(|step| !changed.split("\n\n").any(|new| name(new) == name(step)));
    let parts: Vec<&str> =
        [SEARCH].into_iter().chain(kept).chain([changed]).map(str::trim_end).collect();
    parts.join("\n\n") + "\n"
}

const fn crash(name: &'static str, solution: Solution) -> Mistake {
    Mistake { verdict: Verdict::RuntimeError, ..Mistake::wrong_answer(name, solution) }
}

pub const MISTAKES: &[Mistake] = &[
    Mistake::wrong_answer("allows-zero-votes", changed!("allows_zero_votes.rs")),
    Mistake::wrong_answer("allows-leading-zeros", changed!("allows_leading_zeros.rs")),
    Mistake::wrong_answer("allows-any-zeros", changed!("allows_any_zeros.rs")),
    Mistake::wrong_answer("first-of-tied-leaders", changed!("first_of_tied_leaders.rs")),
    Mistake::wrong_answer("wants-a-single-split", changed!("wants_a_single_split.rs")),
    Mistake::wrong_answer("stops-at-the-first-split", changed!("stops_at_the_first_split.rs")),
    crash("digits-in-64-bits", changed!("digits_in_64_bits.rs")),
    crash("long-piece-throws", changed!("long_piece_throws.rs")),
    Mistake::wrong_answer("long-piece-overflows", changed!("long_piece_overflows.rs")),
];
