//! The limits in the problem's statement, which are enforced only with a strict
//! [`Reader`](crate::Reader).

use std::ops::RangeInclusive;

/// The number of pens.
pub const PENS: RangeInclusive<u64> = 1..=50_000;
/// The ink in one pen, in millilitres.
pub const INK: RangeInclusive<u64> = 1..=1_000_000_000;

// Outside strict mode, the crate takes inputs far beyond the statement's limits.
pub(crate) const ACCEPTED_PENS: RangeInclusive<u64> = 1..=10u64.pow(8);
pub(crate) const ACCEPTED_INK: RangeInclusive<u64> = 1..=10u64.pow(18);
