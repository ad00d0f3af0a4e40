//! Single-file solutions that are also compiled into the command, and the mistakes among them.

use crate::test::Test;
use crate::verdict::Verdict;

pub struct Solution {
    /// A whole Rust program.
    pub source: fn() -> String,
    /// What it prints, or `None` if it crashes.
    pub run: fn(&str) -> Option<String>,
}

impl Solution {
    pub fn solves(&self, test: &Test) -> bool {
        let output = (self.run)(&test.input_text());
        output.is_some_and(|text| text.split_whitespace().eq(test.answer_text().split_whitespace()))
    }
}

/// The program at a path below the calling crate's `solutions`. It has a `main`, and
/// `pub fn answer(input: &str) -> Result<impl Display, _>`, which must return and not panic.
#[macro_export]
macro_rules! solution {
    ($path:literal) => {{
        #[allow(dead_code)]
        mod program {
            include!(concat!(env!("CARGO_MANIFEST_DIR"), "/solutions/", $path));
        }
        $crate::Solution {
            source: || {
                include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/solutions/", $path)).into()
            },
            run: |input| program::answer(input).ok().map(|answer| answer.to_string()),
        }
    }};
}

/// A mistake that people make. Its reason is the text `mistake-NAME`.
pub struct Mistake {
    pub name: &'static str,
    /// What `solution` gets.
    pub verdict: Verdict,
    pub solution: Solution,
    /// For a slow solution: about how many steps it takes on an input.
    pub steps: Option<fn(&str) -> u128>,
}

impl Mistake {
    pub const fn wrong_answer(name: &'static str, solution: Solution) -> Mistake {
        Mistake { name, verdict: Verdict::WrongAnswer, solution, steps: None }
    }

    pub fn reason_key(&self) -> String {
        format!("mistake-{}", self.name)
    }
}
