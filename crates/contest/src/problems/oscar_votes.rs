use oscar_votes::Tally;
use oscar_votes::limits::{LEAST_DIGITS, MOST_DIGITS_POWER, TOTAL};
use rand::RngExt;

use super::limit;
use crate::problem::{Mistake, Problem, Rng};

pub const PROBLEM: Problem = Problem {
    name: "oscar-votes",
    title: "Oscar Votes",
    uuid: "bb83baa8-0d25-4704-b7a3-1d968c84d1bd",
    statement: include_str!("../../../oscar-votes/statement/en.md"),
    limits: || {
        let digits = format!("{LEAST_DIGITS} \\le s \\le 10^{{{MOST_DIGITS_POWER}}}");
        limit("k", TOTAL)
            + &format!("- ${digits}$, read as a number\n- At least one split exists.\n")
    },
    seconds: 1,
    megabytes: 256,
    points_per_test: Some(2),
    solve: |input| Ok(oscar_votes::solve(input)?.to_string()),
    explain: |input| Ok(oscar_votes::solve(input)?.explain()),
    groups: |_| {
        let test = |(name, counts): &Named| (name.to_string(), text(counts));
        GROUPS.iter().map(|(group, tests)| (*group, tests.iter().map(test).collect())).collect()
    },
    random,
    shrink,
    independent: solution!("../../../oscar-votes/solutions/independent.rs"),
    mistakes: &[
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/allows_zero_votes.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/allows_leading_zeros.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/allows_any_zeros.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/first_of_tied_leaders.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/wants_a_single_split.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/stops_at_the_first_split.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/digits_in_64_bits.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/long_piece_throws.rs")),
        Mistake::new(solution!("../../../oscar-votes/solutions/wrong/long_piece_overflows.rs")),
    ],
};

/// A test's name, and one of its splits.
type Named = (&'static str, [u64; 5]);

/// Random counts hardly ever have a second split, so these were picked out by a search.
/// Only the group `ties` has a tie for first place in any split.
#[rustfmt::skip]
const GROUPS: [(&str, &[Named]); 7] = [
    ("six-votes", &[
        ("first", [2, 1, 1, 1, 1]),
        ("second", [1, 2, 1, 1, 1]),
        ("third", [1, 1, 2, 1, 1]),
        ("fourth", [1, 1, 1, 2, 1]),
        ("fifth", [1, 1, 1, 1, 2]),
    ]),
    ("one-split", &[
        ("ten-beats-nine", [9, 8, 7, 10, 6]),
        ("level-before-the-leader", [3, 3, 1, 2, 7]),
        ("level-after-the-leader", [8, 5, 5, 5, 5]),
        ("same-length", [517, 892, 893, 264, 735]),
        ("mixed-lengths", [4, 73_416, 85, 9_627, 358]),
    ]),
    ("zeros", &[
        ("no-count-of-zero", [2, 1, 2, 10, 3]),
        ("no-leading-zero", [3, 1, 10, 1, 23]),
        ("zero-at-the-end", [12, 11, 2, 1, 20]),
        ("zero-near-the-start", [20, 10, 1, 12, 12]),
        ("many-false-splits", [1, 100, 11_010_010, 101_101, 101]),
        ("long-no-leading-zero", [1_111_000, 10_001_110, 1, 100, 10_001_010]),
        ("long-no-count-of-zero", [10_100_100, 11, 1, 100, 11_100]),
        ("round-counts", [1_000, 20_000_000, 300, 900_000_000, 50]),
    ]),
    ("agree", &[
        ("three-splits", [90, 19, 1, 9, 11]),
        ("six-splits", [32, 11, 1, 11, 2]),
        ("her-count-differs", [40, 5, 1, 47, 41]),
        ("twelve-splits", [9, 9_999_999, 99, 999_090, 90_099_999]),
        ("long-her-count-differs", [99_000, 90_009_900, 999, 9, 9]),
    ]),
    ("disagree", &[
        ("two-splits", [41, 9, 34, 44, 3]),
        ("same-top-count", [9, 99, 90, 90, 9]),
        ("only-the-first", [22, 1, 2, 11, 11]),
        ("only-a-middle-one", [12, 21, 2, 11, 2]),
        ("only-the-last", [12, 31, 2, 33, 2]),
        ("long-same-top-count", [21, 2, 12_221_020, 12, 210]),
        ("long-only-a-middle-one", [90_990, 900, 999, 99_099_909, 9_999]),
        ("long-only-the-last", [21_112_121, 11_221_112, 21, 22, 21_222_121]),
        ("120-splits", [11_111, 111_111, 1_111_111, 11_111_111, 111_111_111]),
    ]),
    ("large", &[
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
    ]),
    ("ties", &[
        ("first-two", [2, 2, 1, 1, 1]),
        ("last-two", [1, 2, 3, 9, 9]),
        ("first-and-last", [75, 3, 48, 6, 75]),
        ("in-the-first-split", [21, 12, 21, 1, 22]),
        ("in-the-last-split", [2, 21, 10, 1, 22]),
        ("long-in-the-last-split", [11, 11_222_211, 11_121_112, 22_221_111, 12]),
        ("all-five", [200_000_000; 5]),
    ]),
];

fn text(counts: &[u64; 5]) -> String {
    format!("{}\n{}\n", counts.iter().sum::<u64>(), counts.map(|count| count.to_string()).concat())
}

/// Few different digits, so that second splits and zeros are common.
fn random(rng: &mut Rng) -> String {
    let alphabets: [&[u64]; 4] = [&[1, 2], &[0, 1, 2], &[0, 1, 9], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]];
    let alphabet = alphabets[rng.random_range(0..alphabets.len())];
    loop {
        let counts = [(); 5].map(|()| {
            let length = rng.random_range(1..=3);
            (0..length)
                .fold(0, |count, _| 10 * count + alphabet[rng.random_range(0..alphabet.len())])
        });
        if !counts.contains(&0) && TOTAL.contains(&counts.iter().sum()) {
            return text(&counts);
        }
    }
}

/// Edits the counts of each split, so that the total still fits the digits.
fn shrink(input: &str) -> Box<dyn Iterator<Item = String>> {
    let (total, digits) = input.trim_end().split_once('\n').unwrap_or_default();
    let Ok(tally) = Tally::new(total, digits) else { return Box::new(std::iter::empty()) };
    let mut edits: Vec<[String; 5]> = Vec::new();
    for split in tally.splits() {
        let counts = split.counts();
        for (high, low) in ('1'..='9').flat_map(|high| ('0'..high).map(move |low| (high, low))) {
            edits.push(counts.map(|count| count.replace(high, &low.to_string())));
        }
        for (i, count) in counts.iter().enumerate() {
            let places = (0..count.len()).flat_map(|at| ["", "0", "1"].map(|digit| (at, digit)));
            let smaller =
                places.map(|(at, digit)| [&count[..at], digit, &count[at + 1..]].concat());
            for smaller in ["1".to_string()].into_iter().chain(smaller) {
                // Once alone, and once with its equals, which keeps a tie.
                for all in [false, true] {
                    let is_edited = |j: usize| j == i || all && counts[j] == *count;
                    let pick =
                        |j: usize| if is_edited(j) { &smaller } else { counts[j] }.to_string();
                    edits.push(std::array::from_fn(pick));
                }
            }
        }
    }
    let values = |counts: [String; 5]| counts.map(|count| count.parse().unwrap_or(1).max(1));
    Box::new(edits.into_iter().map(move |counts| text(&values(counts))))
}
