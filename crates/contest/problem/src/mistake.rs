//! Describes the typical mistakes on a problem, so that a report can tell a contestant which
//! mistake their program makes.
//!
//! Each [`Mistake`] has a wrong [`Solution`] that shows it, a [`Sign`] to look for in a program's
//! results, and [`Probe`]s: extra inputs that confirm the diagnosis.

use crate::fault::Fault;
use crate::test::Test;
use crate::verdict::Verdict;

/// A single-file Rust solution. It can be exported as source code, and also called as a function in
/// this process. [`solution!`](crate::solution) creates one.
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

/// Creates a [`Solution`] from the file `../solutions/PATH`, relative to the calling file. The
/// solution's file must define `main` and `pub fn answer(input: &str) -> Result<impl Display, _>`.
/// Since `answer` runs in this process, it must terminate and must not panic.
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

/// A mistake that contestants make. The translated message `mistake-NAME` explains it.
pub struct Mistake {
    /// The `NAME` in the message key `mistake-NAME`.
    pub name: &'static str,
    /// The verdict that `solution` gets.
    pub verdict: Verdict,
    /// A solution with this mistake and no other.
    pub solution: Solution,
    /// How to recognise the mistake from a program's results.
    pub sign: Sign,
    /// Returns the extra inputs to run a program on, once its results match `sign`. The mistake is
    /// reported only if the program behaves as every probe predicts.
    pub probes: fn() -> Vec<Probe>,
}

/// The pattern that a mistake leaves in the results of a contestant's program.
#[derive(Clone, Copy)]
pub enum Sign {
    /// The program prints what our wrong solution does, on every test.
    SameOutput,
    /// The wrong output depends on the programming language, as with an overflow. But the program
    /// fails only on inputs for which `exposed` is true.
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

/// An input that distinguishes a mistake from similar ones. The variant predicts how a program with
/// the mistake behaves on that input.
pub enum Probe {
    /// The program is right on this input.
    Passes(String),
    /// The program is wrong on this input.
    Fails(String),
    /// The program is slow on this input.
    TakesLong(String),
    /// On the input (the first field), the program prints the second field. The input may break the
    /// statement's rules.
    Prints(String, &'static str),
    /// The opposite of `Prints`: the program must not print the second field.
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

    /// The key of the translated message that explains the mistake.
    pub fn reason_key(&self) -> String {
        format!("mistake-{}", self.name)
    }
}
