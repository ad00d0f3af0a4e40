//! The limits in the problem's statement, which are enforced only with a strict
//! [`Reader`](crate::Reader). "The digits" are the five vote counts, concatenated.

use std::ops::RangeInclusive;

/// The total number of votes, `k`.
pub const TOTAL: RangeInclusive<u64> = 6..=1_000_000_000;
/// The digits, read as a number, are at least this.
pub const LEAST_DIGITS: &str = "11112";
/// The digits, read as a number, are at most 10 to this power.
pub const MOST_DIGITS_POWER: usize = 50;

/// How many digits the crate takes in the total, and in the digit string.
pub(crate) const ACCEPTED_LENGTH: usize = 10_000;
