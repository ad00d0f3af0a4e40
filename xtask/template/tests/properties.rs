//! The solver against a brute force that shares no logic with it.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Tries every pair, and looks for a post between them.
fn brute_force(places: &[u64]) -> u64 {
    let pairs = places.iter().flat_map(|&a| places.iter().map(move |&b| (a, b)));
    let gaps = pairs.filter(|&(a, b)| a <= b && !places.iter().any(|&c| a < c && c < b));
    gaps.map(|(a, b)| b - a).max().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn agrees_with_the_brute_force(places in vec(0..30u64, 2..8)) {
        let words: Vec<String> = places.iter().map(u64::to_string).collect();
        let input = format!("{}\n{}\n", places.len(), words.join(" "));
        let answer = NEW_NAME::solve(&mut NEW_NAME::Reader::strict(input.as_bytes()));
        prop_assert_eq!(answer, Ok(brute_force(&places)));
    }
}
