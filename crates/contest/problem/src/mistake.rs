//! Single-file solutions that are also compiled into the command, and the mistakes among them.

use crate::fault::Fault;
use crate::test::Test;
use crate::verdict::Verdict;

/// A solution in Rust that can be both exported and called in this process. See
/// [`solution!`](crate::solution).
pub struct Solution {
    /// Gives the source of the whole program.
    pub source: fn() -> String,
    /// Gives the output for an input, or `None` where the program would crash.
    pub run: fn(&str) -> Option<String>,
}

impl Solution {
    /// Whether the output has the same words as the test's answer.
    pub fn solves(&self, test: &Test) -> anyhow::Result<bool> {
        let output = (self.run)(&test.input.text()?);
        let answer = test.answer.text()?;
        Ok(output.is_some_and(|text| text.split_whitespace().eq(answer.split_whitespace())))
    }
}

/// The [`Solution`] at a path within the `solutions` folder of the calling setter's problem. The
/// file has a `main`, and `pub fn answer(input: &str) -> Result<impl Display, _>`, which must return
/// and not panic.
#[macro_export]
macro_rules! solution {
    ($path:literal) => {{
        #[allow(dead_code)]
        mod program {
            include!(concat!("../solutions/", $path));
        }
        $crate::Solution {
            source: || include_str!(concat!("../solutions/", $path)).into(),
            run: |input| program::answer(input).ok().map(|answer| answer.to_string()),
        }
    }};
}

/// A mistake that people make. The text `mistake-NAME` explains it.
pub struct Mistake {
    /// The `NAME` in the key of the text.
    pub name: &'static str,
    /// The verdict that `solution` gets.
    pub verdict: Verdict,
    /// A solution with this mistake and no other.
    pub solution: Solution,
    /// How to recognise the mistake from a program's results.
    pub sign: Sign,
    /// Gives the inputs that are run if the sign fits. The mistake is named only if the program
    /// does on each what the probe says.
    pub probes: fn() -> Vec<Probe>,
}

/// How the mistake shows in other people's programs.
#[derive(Clone, Copy)]
pub enum Sign {
    /// The program prints what our wrong solution does, on every test.
    SameOutput,
    /// What the program prints depends on its language, but it fails only on certain inputs.
    FailsOnlyWhen {
        /// Whether the mistake can show on an input.
        exposed: fn(&str) -> bool,
        /// The fault that the program crashes with, if the mistake implies one.
        crash: Option<Fault>,
    },
    /// The program runs out of time on the inputs that take many steps.
    Slow {
        /// How many steps the slow algorithm takes on an input.
        steps: fn(&str) -> u128,
    },
}

/// An input that tells a mistake from its look-alikes, and what the mistake does on it.
pub enum Probe {
    /// The program is right on this input.
    Passes(String),
    /// The program is wrong on this input.
    Fails(String),
    /// The program is slow on this input.
    TakesLong(String),
    /// On this input, which may break the statement's rules, the program prints this.
    Prints(String, &'static str),
    /// On this input, which may break the statement's rules, the program does not print this.
    DoesNotPrint(String, &'static str),
}

impl Mistake {
    /// A mistake that is recognised by its output alone.
    pub const fn wrong_answer(name: &'static str, solution: Solution) -> Mistake {
        Mistake {
            name,
            verdict: Verdict::WrongAnswer,
            solution,
            sign: Sign::SameOutput,
            probes: Vec::new,
        }
    }

    /// The key of the text that explains the mistake.
    pub fn reason_key(&self) -> String {
        format!("mistake-{}", self.name)
    }
}
