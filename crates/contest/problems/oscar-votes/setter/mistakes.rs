//! The known mistakes on "Oscar Votes", where a program must cut a string of digits into five vote
//! counts ("pieces") with a given sum. Such a cut is a *split*.
//!
//! The wrong solutions share a base in `solutions/wrong/base`: a search that calls small functions,
//! the *steps*. Each wrong solution replaces a step with a faulty version. A *probe* is an extra
//! input that confirms that a contestant's program has the mistake.

use contest_problem::{Fault, Mistake, Probe, Sign, Solution, Verdict};

use super::groups::input_text;
use super::traits::{digits, has_a_wrapped_split};

const SEARCH: &str = include_str!("../solutions/wrong/base/search.rs");
const STEPS: &str = include_str!("../solutions/wrong/base/steps.rs");

#[allow(dead_code)]
mod steps {
    use std::num::ParseIntError;
    include!("../solutions/wrong/base/steps.rs");
}

/// Builds a [`Solution`] from the base, with the steps in `$file` replacing those of the same
/// names. This works because a module's own function shadows one from a `*` import.
macro_rules! base_with {
    ($file:literal) => {{
        #[allow(dead_code)]
        mod program {
            use super::steps::*;
            include!("../solutions/wrong/base/search.rs");
            include!(concat!("../solutions/wrong/", $file));
        }
        Solution {
            source: || whole_program(include_str!(concat!("../solutions/wrong/", $file))),
            run: |input| program::answer(input).ok().map(|answer| answer.to_string()),
        }
    }};
}

/// The source of the base solution, with `new_steps` replacing the steps of the same names. The
/// code is split at blank lines, so steps must be separated by one, and must contain none.
fn whole_program(new_steps: &str) -> String {
    let replaced: Vec<_> = new_steps.split("\n\n").map(function_name).collect();
    let mut parts = vec![SEARCH];
    parts.extend(STEPS.split("\n\n").filter(|step| !replaced.contains(&function_name(step))));
    parts.push(new_steps);
    let parts: Vec<&str> = parts.into_iter().map(str::trim_end).collect();
    parts.join("\n\n") + "\n"
}

fn function_name(step: &str) -> Option<&str> {
    step.split("fn ").nth(1)?.split('(').next()
}

/// An input with leading zeros, which is not valid. A program that reads the digits as one number
/// loses the zeros, and then prints 2.
fn zero_padded_input() -> String {
    format!("6\n{}12111\n", "0".repeat(25))
}

pub const MISTAKES: &[Mistake] = &[
    Mistake::wrong_answer("allows-zero-votes", base_with!("allows_zero_votes.rs")),
    Mistake::wrong_answer("allows-leading-zeros", base_with!("allows_leading_zeros.rs")),
    Mistake::wrong_answer("allows-any-zeros", base_with!("allows_any_zeros.rs")),
    Mistake::wrong_answer("first-of-tied-leaders", base_with!("first_of_tied_leaders.rs")),
    Mistake::wrong_answer("wants-a-single-split", base_with!("wants_a_single_split.rs")),
    Mistake::wrong_answer("stops-at-the-first-split", base_with!("stops_at_the_first_split.rs")),
    Mistake::wrong_answer("keeps-the-last-split", base_with!("keeps_the_last_split.rs")),
    Mistake::wrong_answer("leaves-digits-over", base_with!("leaves_digits_over.rs")),
    Mistake {
        verdict: Verdict::RuntimeError,
        // 2^63 has 19 digits.
        sign: Sign::FailsOnlyWhen { exposed: |input| digits(input).len() >= 19, crash: None },
        // The second probe has 22 digits. They overflow as one number, but each count fits.
        probes: || {
            vec![
                Probe::Prints(zero_padded_input(), "2"),
                Probe::Fails(input_text(&[4321, 98_765, 1234, 5678, 87_654])),
            ]
        },
        ..Mistake::wrong_answer("digits-in-64-bits", base_with!("digits_in_64_bits.rs"))
    },
    Mistake {
        verdict: Verdict::RuntimeError,
        // 2^31 has 10 digits.
        sign: Sign::FailsOnlyWhen {
            exposed: |input| digits(input).len() >= 10,
            crash: Some(Fault::Conversion),
        },
        probes: || vec![Probe::DoesNotPrint(zero_padded_input(), "2")],
        ..Mistake::wrong_answer("long-piece-throws", base_with!("long_piece_throws.rs"))
    },
    Mistake {
        sign: Sign::FailsOnlyWhen { exposed: has_a_wrapped_split, crash: None },
        ..Mistake::wrong_answer("long-piece-overflows", base_with!("long_piece_overflows.rs"))
    },
];
