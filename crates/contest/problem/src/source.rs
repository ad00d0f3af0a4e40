//! Defines [`TestSource`], through which the judge creates new tests for stress testing and for
//! shrinking a failing input.

use anyhow::Result;

use crate::shrink::Edits;
use crate::test::Test;

/// Creates tests beyond those that a problem lists. It is backed either by a problem's Rust crate,
/// or by a reference solution together with a [`Shape`](crate::Shape).
pub trait TestSource: Send + Sync {
    /// Fails, with the reason, if `input` breaks the problem's rules.
    fn validate(&self, input: &str) -> Result<()>;

    /// Returns the jury's answer to `input`. Fails if the input is not valid.
    fn answer(&self, input: &str) -> Result<String>;

    /// Returns edited copies of a valid `input`, with the largest changes first. Some copies may be
    /// invalid or no smaller, so the caller must check.
    fn smaller(&self, input: &str) -> Edits;

    /// Generates up to `count` small random tests. The list is empty if the problem cannot generate
    /// any.
    fn random_tests(&self, count: u32, seed: u64) -> Result<Vec<Test>>;
}
