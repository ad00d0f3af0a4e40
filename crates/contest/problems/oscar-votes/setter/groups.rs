//! The test set and the random inputs of "Oscar Votes".
//!
//! An input is the total `k` of five nominees' votes, and their five counts written without spaces.
//! A *split* cuts those digits into five positive counts, with no leading zeros, that add up to
//! `k`. The answer is the nominee who leads outright in every split, or -1. A *false split* is a
//! cut that only a wrong program accepts.

use contest_problem::rand::RngExt;
use contest_problem::{Group, Rng};

use oscar_votes::limits::TOTAL;

/// A test's name, and the five counts that its input is built from.
type NamedSplit = (&'static str, [u64; 5]);

/// The name of each group, the points for each of its tests, and the tests.
///
/// Random counts hardly ever have a second split, so these were picked out by a search. Only the
/// group `ties` has a tie for first place in any split. The points are set so that printing one
/// constant earns at most 20.
#[rustfmt::skip]
const GROUPS: [(&str, u32, &[NamedSplit]); 7] = [
    ("six-votes", 2, &[
        ("first", [2, 1, 1, 1, 1]),
        ("second", [1, 2, 1, 1, 1]),
        ("third", [1, 1, 2, 1, 1]),
        ("fourth", [1, 1, 1, 2, 1]),
        ("fifth", [1, 1, 1, 1, 2]),
    ]),
    ("one-split", 3, &[
        ("ten-beats-nine", [9, 8, 7, 10, 6]),
        ("level-before-the-leader", [3, 3, 1, 2, 7]),
        ("level-after-the-leader", [8, 5, 5, 5, 5]),
        ("same-length", [517, 892, 893, 264, 735]),
        ("mixed-lengths", [4, 73_416, 85, 9_627, 358]),
    ]),
    ("zeros", 1, &[
        ("no-count-of-zero", [2, 1, 2, 10, 3]),
        ("no-leading-zero", [3, 1, 10, 1, 23]),
        ("zero-at-the-end", [12, 11, 2, 1, 20]),
        ("zero-near-the-start", [20, 10, 1, 12, 12]),
        ("many-false-splits", [1, 100, 11_010_010, 101_101, 101]),
        ("long-no-leading-zero", [1_111_000, 10_001_110, 1, 100, 10_001_010]),
        ("long-no-count-of-zero", [10_100_100, 11, 1, 100, 11_100]),
        ("round-counts", [1_000, 20_000_000, 300, 900_000_000, 50]),
        // In these tests, a false split has a leading zero or a count of 0 for just one nominee.
        ("no-leading-zero-in-2", [101, 1, 1, 1, 10]),
        ("no-leading-zero-in-3", [1, 201, 111, 22, 1]),
        ("no-leading-zero-in-4", [113, 11, 230, 203, 20]),
        ("no-leading-zero-in-5", [23, 231, 10, 3, 2]),
        ("no-zero-for-2", [1, 20, 23, 3, 2]),
        ("no-zero-for-3", [11, 3, 30, 33, 30]),
        ("no-zero-for-4", [2, 2, 3, 30, 31]),
        ("no-zero-for-5", [1, 1, 31, 1, 10]),
    ]),
    ("agree", 3, &[
        ("three-splits", [90, 19, 1, 9, 11]),
        ("six-splits", [32, 11, 1, 11, 2]),
        ("her-count-differs", [40, 5, 1, 47, 41]),
        ("twelve-splits", [9, 9_999_999, 99, 999_090, 90_099_999]),
        ("long-her-count-differs", [99_000, 90_009_900, 999, 9, 9]),
    ]),
    ("disagree", 1, &[
        ("two-splits", [41, 9, 34, 44, 3]),
        ("same-top-count", [9, 99, 90, 90, 9]),
        ("only-the-first", [22, 1, 2, 11, 11]),
        ("only-a-middle-one", [12, 21, 2, 11, 2]),
        ("only-the-last", [12, 31, 2, 33, 2]),
        ("long-same-top-count", [21, 2, 12_221_020, 12, 210]),
        ("long-only-a-middle-one", [90_990, 900, 999, 99_099_909, 9_999]),
        ("long-only-the-last", [21_112_121, 11_221_112, 21, 22, 21_222_121]),
        ("first-twelve-agree", [11_111, 2, 2, 2_222, 21]),
        ("last-twelve-agree", [99, 9, 999, 99_999, 999]),
        ("120-splits", [11_111, 111_111, 1_111_111, 11_111_111, 111_111_111]),
    ]),
    ("large", 2, &[
        ("first-has-nearly-all", [999_999_996, 1, 1, 1, 1]),
        ("last-has-nearly-all", [1, 1, 1, 1, 999_999_996]),
        ("middle-has-most", [23, 4_567, 999_994_512, 891, 7]),
        ("first-by-one-vote", [200_000_001, 200_000_000, 199_999_999, 200_000_000, 200_000_000]),
        ("last-by-one-vote", [200_000_000, 199_999_999, 200_000_000, 200_000_000, 200_000_001]),
        ("45-digits-without-zeros", [111_111_111, 111_111_111, 111_111_111, 111_111_112, 111_111_111]),
        ("45-digits-mixed", [187_654_321, 256_789_123, 145_678_912, 234_567_891, 167_891_234]),
        // A piece just over a multiple of 2^32 or 2^64 wraps round, and makes a false split.
        ("wraps-32-bits", [956, 977, 3_094, 1_354, 5_414]),
        ("wraps-32-bits-again", [1_377, 3_094, 1_153, 666, 584]),
        ("wraps-64-bits", [268_533, 2_041, 3_933, 267_726, 143_084]),
        ("wraps-64-bits-again", [166_408, 27_866, 53_544, 32_553, 187_127]),
        // Here each piece has at most ten digits, and only their sum wraps. The sums of all cuts
        // are equal modulo 9, so the false split's sum has to be `k + 9 * 2^32`.
        ("sum-wraps-32-bits", [1_999_994, 100_079_997, 100_348_916, 100_379_598, 18_732_542]),
        ("sum-wraps-32-bits-again", [99_998_538, 199_499_958, 43_797_584, 160_226_599, 80_399_003]),
    ]),
    ("ties", 1, &[
        ("first-two", [2, 2, 1, 1, 1]),
        ("last-two", [1, 2, 3, 9, 9]),
        ("first-and-last", [75, 3, 48, 6, 75]),
        ("in-the-first-split", [21, 12, 21, 1, 22]),
        ("in-the-last-split", [2, 21, 10, 1, 22]),
        ("long-in-the-last-split", [11, 11_222_211, 11_121_112, 22_221_111, 12]),
        ("all-five", [200_000_000; 5]),
    ]),
];

pub fn groups(_: &mut Rng) -> Vec<Group> {
    let test = |(name, counts): &NamedSplit| (*name, input_text(counts));
    GROUPS
        .map(|(name, points, tests)| {
            Group::new(name, tests.iter().map(test)).with_points_each(points)
        })
        .into()
}

/// The input with these counts of votes: their total, and then their digits with no spaces.
pub fn input_text(counts: &[u64; 5]) -> String {
    format!("{}\n{}\n", counts.iter().sum::<u64>(), counts.map(|count| count.to_string()).concat())
}

/// A small input. It has few different digits, so that second splits and zeros are common.
pub fn random(rng: &mut Rng) -> String {
    let alphabets: [&[u64]; 4] = [&[1, 2], &[0, 1, 2], &[0, 1, 9], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]];
    let alphabet = alphabets[rng.random_range(0..alphabets.len())];
    loop {
        let counts = [(); 5].map(|()| random_count(alphabet, rng));
        if !counts.contains(&0) && TOTAL.contains(&counts.iter().sum()) {
            return input_text(&counts);
        }
    }
}

/// A number of up to three digits from `alphabet`.
fn random_count(alphabet: &[u64], rng: &mut Rng) -> u64 {
    let length = rng.random_range(1..=3);
    (0..length).fold(0, |count, _| 10 * count + alphabet[rng.random_range(0..alphabet.len())])
}
