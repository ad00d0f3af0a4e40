//! The statement's limits. The solver, the tests and the statement all read them here.

use std::ops::RangeInclusive;

/// The number of posts.
pub const POSTS: RangeInclusive<u64> = 2..=100_000;
/// A post's distance from the start of the road.
pub const PLACE: RangeInclusive<u64> = 0..=1_000_000_000;
