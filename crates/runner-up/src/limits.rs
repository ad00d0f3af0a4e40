//! The statement's limits, and the other sizes that a bracket may have.

use std::ops::RangeInclusive;

/// The statement's number of teams.
pub const TEAMS: usize = 32;
/// The allowed strengths, which are enforced only with a strict [`Reader`](crate::Reader).
pub const STRENGTH: RangeInclusive<u64> = 1..=1000;

/// Whether `teams` is a power of two from 2 to 2^20.
///
/// ```
/// use runner_up::limits::is_bracket_size;
/// assert!(is_bracket_size(32) && !is_bracket_size(48));
/// ```
pub fn is_bracket_size(teams: usize) -> bool {
    teams.is_power_of_two() && (2..=1 << 20).contains(&teams)
}
