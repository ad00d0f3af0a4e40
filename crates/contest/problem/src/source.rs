//! The trait for whatever can validate, answer, draw and shrink inputs.

use anyhow::Result;

use crate::shrink::Edits;
use crate::test::Test;

/// A source of more tests than a problem lists: a crate's solver, or a solution with a shape.
pub trait TestSource: Send + Sync {
    /// Fails, with the reason, if `input` breaks the problem's rules.
    fn validate(&self, input: &str) -> Result<()>;

    /// The right output. Fails if the input is not valid.
    fn answer(&self, input: &str) -> Result<String>;

    /// Edits of a valid input, with the largest changes first. Not all need be valid or smaller.
    fn smaller(&self, input: &str) -> Edits;

    /// Small random tests. A problem may have none to give.
    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>>;
}
