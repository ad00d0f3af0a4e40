//! The search against four nested loops in `BigUint`, and against its own method in plain form.

#[allow(dead_code)] // Its `main` is not called here.
#[path = "../examples/plain.rs"]
mod plain;

use std::collections::BTreeSet;

use num_bigint::BigUint;
use oscar_votes::{ErrorKind, Outcome, Tally};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

type Counts = [BigUint; 5];

fn number(digits: &str) -> BigUint {
    digits.parse().unwrap()
}

/// Every split, found by trying all four cuts.
fn four_loops(total: &BigUint, digits: &str) -> Vec<Counts> {
    let n = digits.len();
    let row = |start| (0..=n).map(move |end| digits.get(start..end).and_then(|s| s.parse().ok()));
    let pieces: Vec<Vec<Option<BigUint>>> = (0..n).map(|start| row(start).collect()).collect();
    let piece = |start: usize, end: usize| pieces[start][end].as_ref().unwrap();
    let cuts = |after: usize| (after + 1..n).filter(|&cut| &digits[cut..=cut] != "0");
    let mut splits = Vec::new();
    let mut try_cuts = |a, b, c, d| {
        let counts = [piece(0, a), piece(a, b), piece(b, c), piece(c, d), piece(d, n)];
        if counts.into_iter().sum::<BigUint>() == *total {
            splits.push(counts.map(BigUint::clone));
        }
    };
    for a in cuts(0) {
        for b in cuts(a) {
            for c in cuts(b) {
                for d in cuts(c) {
                    try_cuts(a, b, c, d);
                }
            }
        }
    }
    splits
}

/// Checks the crate's splits and its winner against `four_loops`.
fn assert_agrees(total: &BigUint, digits: &str) {
    let expected = four_loops(total, digits);
    let tally = Tally::new(&total.to_string(), digits).unwrap();
    let mut found: Vec<Counts> =
        tally.splits().iter().map(|split| split.counts().map(number)).collect();
    found.sort();
    assert_eq!(found, expected, "{total} / {digits}");

    let leaders = |counts: &Counts| -> Vec<usize> {
        (1..=5).filter(|&i| counts.iter().all(|other| counts[i - 1] >= *other)).collect()
    };
    let leaders: Vec<_> =
        expected.iter().map(leaders).collect::<BTreeSet<_>>().into_iter().collect();
    match (tally.winner(), &leaders[..]) {
        (Ok(Outcome::Winner(nominee)), [only]) => assert_eq!(*only, [nominee.number()]),
        (Ok(Outcome::Tie), [only]) => assert!(only.len() > 1),
        (Ok(Outcome::Disagreement), [_, _, ..]) | (Err(_), []) => {}
        (outcome, _) => panic!("{total} / {digits}: {outcome:?}, but the leaders are {leaders:?}"),
    }
}

/// Five counts. Few different digits make many splits, and nines make carries.
fn counts(lengths: impl Strategy<Value = Vec<usize>>) -> impl Strategy<Value = Vec<String>> {
    let alphabet = select(&["01", "9", "12", "1", "09", "89", "25", "0001", "0123456789"][..]);
    (lengths, alphabet).prop_flat_map(|(lengths, alphabet)| {
        let first = alphabet.replace('0', "");
        let pattern = |length: &usize| format!("[{first}][{alphabet}]{{{}}}", length - 1);
        lengths.iter().map(|n| prop::string::string_regex(&pattern(n)).unwrap()).collect::<Vec<_>>()
    })
}

fn total(counts: &[String]) -> BigUint {
    counts.iter().map(|count| number(count)).sum()
}

fn answer(total: &str, digits: &str) -> String {
    Tally::new(total, digits).unwrap().winner().unwrap().to_string()
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn short_counts(counts in counts(vec(1..=4usize, 5))) {
        assert_agrees(&total(&counts), &counts.concat());
    }

    /// A multiple of 9 keeps the digit sum right, so some of these have splits.
    #[test]
    fn totals_that_are_a_little_off(counts in counts(vec(1..=3usize, 5)), off in 1..100u8) {
        assert_agrees(&(total(&counts) + off), &counts.concat());
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn counts_around_the_eighteen_digits_of_one_word(
        counts in counts((17..=20usize, 17..=20usize, 1..=4usize)
            .prop_map(|(a, b, c)| vec![a, b, c, 2, 1]).prop_shuffle()),
    ) {
        assert_agrees(&total(&counts), &counts.concat());
    }

    #[test]
    fn a_count_beyond_u128(
        counts in counts((39..=42usize).prop_map(|a| vec![a, 2, 2, 1, 1]).prop_shuffle()),
    ) {
        assert_agrees(&total(&counts), &counts.concat());
    }

    /// The counts are too long for the loops. The splits must be right, differ, and include the
    /// planted one.
    #[test]
    fn long_counts(counts in counts(vec(prop_oneof![1..4usize, 60..70usize, 1..300usize], 5))) {
        let total = total(&counts);
        let tally = Tally::new(&total.to_string(), &counts.concat()).unwrap();
        let splits: Vec<_> = tally.splits().iter().map(|split| split.counts().map(String::from)).collect();
        prop_assert!(splits.iter().any(|split| split[..] == counts));
        prop_assert!(splits.iter().all(|split| self::total(split) == total));
        prop_assert_eq!(splits.iter().collect::<BTreeSet<_>>().len(), splits.len());
    }
}

#[test]
fn totals_long_enough_for_the_prime_filter() {
    for digit in ["1", "9"] {
        let counts = [2, 1, 65, 3, 1].map(|length| digit.repeat(length));
        assert_agrees(&total(&counts), &counts.concat());
    }
}

#[test]
fn a_total_that_only_the_prime_cannot_tell_apart_has_no_split() {
    let counts = [3, 80, 2, 1, 1].map(|length| "7".repeat(length));
    let total = total(&counts) + 1_000_000_007u32;
    assert_eq!(Tally::new(&total.to_string(), &counts.concat()).unwrap().splits(), []);
}

#[test]
fn ten_thousand_ones_split_in_every_order_of_the_lengths() {
    let counts = [1000, 6000, 1500, 1001, 499].map(|length| "1".repeat(length));
    let tally = Tally::new(&total(&counts).to_string(), &counts.concat()).unwrap();
    assert_eq!(tally.splits().len(), 120);
    assert_eq!(tally.winner(), Ok(Outcome::Disagreement));
}

#[test]
fn splits_with_a_zero_count_or_a_leading_zero_do_not_count() {
    assert_eq!(answer("18", "212103"), "4");
    assert_eq!(answer("38", "3110123"), "5");
}

#[test]
fn a_tie_has_no_winner() {
    assert_eq!(answer("7", "22111"), "-1");
}

#[test]
fn the_total_may_have_leading_zeros() {
    assert_eq!(answer("005", "11111"), "-1");
}

#[test]
fn bad_text_is_an_error() {
    let long = "1".repeat(10_001);
    for (total, digits, reason) in [
        ("", "12111", "total of votes: expected"),
        ("6", "12é11", "digit string: expected"),
        ("4", "11111", "at least 5 votes"),
        ("000", "11111", "at least 5 votes"),
        ("6", "1211", "five digits"),
        ("6", "012111", "zero"),
        ("6", &long, "digit string: over the limit"),
        (&long, "12111", "total of votes: over the limit"),
    ] {
        let error = Tally::new(total, digits).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_total_of_ten_thousand_digits_is_searched() {
    let longest = Tally::new(&"1".repeat(10_000), "12111").unwrap();
    assert_eq!(longest.winner().unwrap_err().kind(), ErrorKind::NoSplit);
}

#[test]
#[cfg(feature = "bigint")]
fn big_numbers_go_in_and_out() {
    let counts = ["7", &"8".repeat(46), "1", "2", "3"].map(number);
    let tally = Tally::from_counts(&counts).unwrap();
    assert!(tally.splits().iter().any(|split| split.counts_biguint() == counts));
    assert_eq!(tally.total_biguint(), counts.iter().sum());
}

#[test]
#[cfg(feature = "bigint")]
fn a_count_of_zero_is_refused() {
    let zero = Tally::from_counts(&["1", "0", "2", "3", "4"].map(number));
    assert_eq!(zero.unwrap_err().kind(), ErrorKind::LeadingZero);
}

#[test]
#[cfg(feature = "bigint")]
fn a_huge_number_is_refused() {
    let huge = Tally::from_biguint(&(BigUint::from(1u8) << 100_000_000u32), "12111");
    assert_eq!(huge.unwrap_err().kind(), ErrorKind::TooLong);
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn the_plain_method_agrees_up_to_200_digits(
        counts in counts(prop_oneof![vec(1..=4usize, 5), vec(1..=40usize, 5), vec(38..=40usize, 5)]),
        off in select(&[0u8, 0, 0, 1, 9][..]),
    ) {
        let (total, digits) = (total(&counts) + off, counts.concat());
        let tally = Tally::new(&total.to_string(), &digits).unwrap();
        let mut found: Vec<_> = tally.splits().iter().map(|split| split.counts().map(str::len)).collect();
        found.sort();
        prop_assert_eq!(found, plain::splits(&total, &digits));
    }
}
