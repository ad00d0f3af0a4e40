//! Checks that aimed tests (small inputs chosen to catch typical mistakes) do catch them. The right
//! and the wrong solutions here are closures.

use super::{Aim, Mentions};
use crate::Shape;

/// A solution, as a function of the numbers in the input.
type Solver = fn(&[i64]) -> i64;

fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

struct AimResult {
    tests: Vec<(String, String)>,
    /// How often the solution was run.
    runs: usize,
}

/// Generates aimed tests for `shape`. `right` is the jury's solution, and `mentioned` stands for
/// the numeric literals in its source.
fn aim_at(shape: &str, mentioned: &[&str], right: impl Fn(&str) -> String) -> AimResult {
    let numbers: Vec<String> = mentioned.iter().map(|number| number.to_string()).collect();
    let mentions = Mentions { divisors: numbers.clone(), numbers, texts: vec!["ab".into()] };
    let aim = Aim { mentions: &mentions, seed: 0, tests: 60, runs: 300 };
    let mut runs = 0;
    let mut solve = |inputs: &[String]| {
        runs += inputs.len();
        Ok(inputs.iter().map(|input| Some(right(input))).collect())
    };
    let tests = Shape::parse(shape).unwrap().aimed_tests(&aim, &mut solve).unwrap();
    AimResult { tests, runs }
}

/// Asserts that some aimed test tells `wrong` from `right`.
#[track_caller]
fn assert_catches(shape: &str, mentioned: &[&str], right: Solver, wrong: Solver) {
    let AimResult { tests, .. } =
        aim_at(shape, mentioned, |input| right(&numbers(input)).to_string());
    assert!(
        tests.iter().any(|(_, input)| right(&numbers(input)) != wrong(&numbers(input))),
        "{tests:?}"
    );
}

#[test]
fn a_mentioned_limit_is_hit() {
    assert_catches("n=1..10^9", &["8765"], |v| (v[0] >= 8765).into(), |v| (v[0] > 8765).into());
}

#[test]
fn a_period_of_two_divisors_is_passed() {
    assert_catches(
        "s=0..10^6",
        &["3600", "24"],
        |v| v[0] / 3600 % 24,
        |v| (v[0] - 1).max(0) / 3600 % 24,
    );
}

#[test]
fn a_boundary_that_no_number_mentions_is_found() {
    let shape = "a=1..1000 b=1..1000 c=1..1000";
    assert_catches(
        shape,
        &[],
        |v| (2 * v[0] + v[1] > v[2]).into(),
        |v| (2 * v[0] + v[1] >= v[2]).into(),
    );
}

#[test]
fn the_start_of_a_discount_is_found() {
    fn price(total: i64, is_large: bool) -> i64 {
        if is_large { total - 70 } else { total }
    }
    let right: Solver = |v| price(v[0] + v[1], v[0] + v[1] >= 777);
    assert_catches("a=1..5000 b=1..5000", &["777"], right, |v| {
        price(v[0] + v[1], v[0] + v[1] > 777)
    });
}

#[test]
fn a_list_gets_a_flaw_in_its_last_place() {
    let right: Solver = |v| v[1..].is_sorted().into();
    assert_catches("n=3..1000; a[n]=-10^9..10^9", &[], right, |v| {
        v[1..v.len() - 1].is_sorted().into()
    });
}

#[test]
fn a_test_is_named_for_what_it_aims_at() {
    let AimResult { tests, .. } =
        aim_at("p=0..1000", &["85"], |input| (numbers(input)[0] >= 85).to_string());
    let (name, _) = tests.iter().find(|(_, input)| input == "85\n").unwrap();
    assert!(name.ends_with("-85"), "{name}");
}

#[test]
fn every_kind_of_shape_gets_valid_tests_within_its_runs() {
    for shape in [
        "n=1..3",
        "x=-1.00..1.00 y=0.5..99.5",
        "a=-10^36..10^36 b=a..10^36",
        "n=1..100 k=1..n; a[n]=0..100 distinct sorted",
        "n=0..5; a[n]=1..9",
        "s[1..100]=\"a-zа-я(\"",
        "n=1..50 m=1..50; n times: s[m]=\".#\"",
        "n=2..100 m=n-1..200; graph(n, m) connected w=1..9",
        "n=1..99 q=1..99; q times: \"1\" p=1..n | \"2\" l=1..n r=l..n",
        "t=1..100\nt times:\n  n=1..50 sum 50\n  a[n]=1..10^9",
    ] {
        let mentioned = ["0.5", "7", "1000000007", "999999999999999999"];
        let AimResult { tests, runs } =
            aim_at(shape, &mentioned, |input| (input.len() % 3).to_string());
        assert!(!tests.is_empty() && tests.len() <= 60 && runs <= 300, "{shape}");
        for (name, input) in tests {
            Shape::parse(shape).unwrap().validate(&input).expect(shape);
            assert!(
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte)),
                "{name}"
            );
        }
    }
}
