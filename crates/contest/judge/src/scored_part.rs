//! The results from which a group's score is computed.

use contest_problem::{Test, Verdict};

use crate::outcome::Outcome;

/// The verdict and the points of a test, or of a whole group.
#[derive(Clone, Copy)]
pub struct VerdictAndPoints {
    pub verdict: Verdict,
    pub points: f64,
}

impl VerdictAndPoints {
    pub fn accepted(points: f64) -> Self {
        VerdictAndPoints { verdict: Verdict::Accepted, points }
    }

    /// A test that was not run counts as failed.
    pub fn of_test(outcome: Option<&Outcome>) -> Self {
        match outcome {
            Some(outcome) if outcome.passes_in_part => VerdictAndPoints::accepted(outcome.points),
            Some(outcome) => VerdictAndPoints { verdict: outcome.verdict, points: outcome.points },
            None => VerdictAndPoints { verdict: Verdict::TimeLimit, points: 0.0 },
        }
    }
}

/// A test or a subgroup, as the group above it sees it.
#[derive(Clone, Copy)]
pub struct ScoredPart {
    pub verdict: Verdict,
    pub points: f64,
    /// The points as a share of the part's maximum.
    pub share: f64,
    /// Whether the part adds to the score. A group with no points, such as the samples, does not,
    /// though its failure may stop the later parts.
    pub is_scored: bool,
}

impl ScoredPart {
    pub fn of_test(test: &Test, result: VerdictAndPoints) -> ScoredPart {
        let VerdictAndPoints { verdict, points } = result;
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
