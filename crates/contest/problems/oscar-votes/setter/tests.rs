//! Checks that the groups of "Oscar Votes" hold what their names say, and that the tests catch rare
//! mistakes.
//!
//! An input is a total and a string of digits. A *cut* divides the digits into five vote counts,
//! and a *split* is a cut that adds up to the total.

use contest_problem::Test;

use super::PROBLEM;
use crate::tests::tests;

const NOMINEES: usize = 5;

fn points_where(is_counted: impl Fn(&Test) -> bool) -> f64 {
    tests(&PROBLEM).iter().filter(|test| is_counted(test)).map(|test| test.points).sum()
}

#[test]
fn the_points_add_up_to_100() {
    assert_eq!(points_where(|_| true), 100.0);
}

#[test]
fn the_tests_with_six_votes_are_worth_10() {
    assert_eq!(points_where(|test| test.input.text().unwrap().starts_with("6\n")), 10.0);
}

#[test]
fn no_constant_answer_earns_over_20() {
    for constant in ["-1\n", "1\n", "2\n", "3\n", "4\n", "5\n"] {
        assert!(points_where(|test| test.answer.text().unwrap() == constant) <= 20.0, "{constant}");
    }
}

#[test]
fn groups_hold_what_their_names_say() {
    for test in tests(&PROBLEM) {
        let input = test.input.text().unwrap();
        let answer = oscar_votes::solve(&mut oscar_votes::Reader::new(input.as_bytes())).unwrap();
        let splits = answer.tally().splits();
        let has_winner = test.answer.text().unwrap() != "-1\n";
        let is_in = |group: &str| test.name["01-".len()..].starts_with(group);
        let has_tie = splits.iter().any(|split| split.leader().is_none());
        assert_eq!(has_tie, is_in("ties"), "{}", test.name);
        let fits_group = if is_in("one-split") {
            splits.len() == 1
        } else if is_in("agree") {
            splits.len() > 1 && has_winner
        } else {
            has_winner != (is_in("disagree") || is_in("ties"))
        };
        assert!(fits_group, "{}", test.name);
    }
}

/// A brute-force solution, with the settings that can make it wrong.
struct BruteForce<'a> {
    /// Given a nominee's 0-based index and a piece of the digits, whether the piece may be that
    /// nominee's count.
    allows: &'a dyn Fn(usize, &str) -> bool,
    /// The sum of the counts wraps round at this value.
    modulus: u64,
    /// The search stops after this many splits.
    max_splits: usize,
}

const RIGHT: BruteForce = BruteForce {
    allows: &|_, piece| !piece.starts_with('0'),
    modulus: u64::MAX,
    max_splits: usize::MAX,
};

impl BruteForce<'_> {
    /// Every way to finish `counts` with the remaining `digits`.
    fn cuts(&self, digits: &str, counts: Vec<u64>) -> Vec<Vec<u64>> {
        if counts.len() == NOMINEES {
            return if digits.is_empty() { vec![counts] } else { Vec::new() };
        }
        let mut cuts = Vec::new();
        for length in 1..=digits.len().min(10) {
            let (piece, rest) = digits.split_at(length);
            if (self.allows)(counts.len(), piece) {
                cuts.extend(self.cuts(rest, [&counts[..], &[piece.parse().unwrap()]].concat()));
            }
        }
        cuts
    }

    /// The nominee, from 1, who leads outright in every split that this solution finds.
    fn winner(&self, input: &str) -> Option<usize> {
        let (total, digits) = input.trim().split_once('\n').unwrap();
        let mut splits = self.cuts(digits, Vec::new());
        splits.retain(|counts| (counts.iter().sum::<u64>() % self.modulus).to_string() == total);
        splits.truncate(self.max_splits);
        let winner = leader(&splits[0])?;
        if splits.iter().all(|counts| leader(counts) == Some(winner)) {
            Some(winner)
        } else {
            None
        }
    }

    /// Whether this solution gives a wrong answer on some test.
    fn is_caught(&self) -> bool {
        tests(&PROBLEM).iter().any(|test| {
            let answer = test.answer.text().unwrap().trim().parse().ok();
            self.winner(&test.input.text().unwrap()) != answer
        })
    }
}

/// The nominee, from 1, who has more votes than every other.
fn leader(counts: &[u64]) -> Option<usize> {
    (1..=NOMINEES).find(|&i| (1..=NOMINEES).all(|j| i == j || counts[i - 1] > counts[j - 1]))
}

#[test]
fn the_right_brute_force_passes() {
    assert!(!RIGHT.is_caught());
}

#[test]
fn a_sum_in_32_bits_is_caught() {
    assert!(BruteForce { modulus: 1 << 32, ..RIGHT }.is_caught());
}

#[test]
fn a_search_that_stops_after_ten_splits_is_caught() {
    assert!(BruteForce { max_splits: 10, ..RIGHT }.is_caught());
}

#[test]
fn a_count_of_zero_for_just_one_nominee_is_caught() {
    for nominee in 1..NOMINEES {
        let allows = |i, piece: &str| !piece.starts_with('0') || (i == nominee && piece == "0");
        assert!(BruteForce { allows: &allows, ..RIGHT }.is_caught(), "{nominee}");
    }
}

#[test]
fn a_leading_zero_for_just_one_nominee_is_caught() {
    for nominee in 1..NOMINEES {
        let is_positive = |piece: &str| piece.bytes().any(|digit| digit != b'0');
        let allows =
            |i, piece: &str| !piece.starts_with('0') || (i == nominee && is_positive(piece));
        assert!(BruteForce { allows: &allows, ..RIGHT }.is_caught(), "{nominee}");
    }
}
