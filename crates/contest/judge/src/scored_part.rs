//! The inputs to group scoring. A test group is scored from its *parts*, which are its tests and
//! its subgroups, and each part is reduced to a verdict and the points earned.

use contest_problem::{Test, Verdict};

use crate::outcome::Outcome;

/// The verdict of a test or of a whole group, and the points earned on it.
#[derive(Clone, Copy)]
pub struct VerdictAndPoints {
    pub verdict: Verdict,
    pub points: f64,
}

impl VerdictAndPoints {
    pub fn accepted(points: f64) -> Self {
        VerdictAndPoints { verdict: Verdict::Accepted, points }
    }

    /// The result of one test, as group scoring counts it. A test with `passes_in_part` counts as
    /// accepted. A skipped test (`outcome` is `None`) counts as having exceeded the time limit.
    pub fn of_test(outcome: Option<&Outcome>) -> Self {
        match outcome {
            Some(outcome) if outcome.passes_in_part => VerdictAndPoints::accepted(outcome.points),
            Some(outcome) => VerdictAndPoints { verdict: outcome.verdict, points: outcome.points },
            None => VerdictAndPoints { verdict: Verdict::TimeLimit, points: 0.0 },
        }
    }
}

/// The result of a test or a subgroup, as used to score its parent group.
#[derive(Clone, Copy)]
pub struct ScoredPart {
    pub verdict: Verdict,
    pub points: f64,
    /// The points earned, as a fraction of the part's maximum.
    pub share: f64,
    /// Whether the part counts towards the score. This is false for a group with no points, such as
    /// the samples. Its failure still matters if the parent group stops at the first failure.
    pub is_scored: bool,
}

impl ScoredPart {
    pub fn of_test(test: &Test, result: VerdictAndPoints) -> ScoredPart {
        let VerdictAndPoints { verdict, points } = result;
        // `test.points` is the test's maximum. Without one, the verdict alone gives the share.
        let share = if test.points > 0.0 {
            points / test.points
        } else if verdict == Verdict::Accepted {
            1.0
        } else {
            0.0
        };
        ScoredPart { verdict, points, share, is_scored: true }
    }

    pub fn failed(&self) -> bool {
        self.verdict != Verdict::Accepted
    }
}
