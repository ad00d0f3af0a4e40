//! Helpers for writing inputs and their limits.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

/// The random number generator for tests. Unlike `StdRng`, it gives the same numbers in every
/// version of `rand`.
pub use rand::rngs::Xoshiro256PlusPlus as Rng;

/// Values as one line of an input.
pub fn line(values: &[impl Display]) -> String {
    let mut line = String::new();
    for value in values {
        let _ = write!(line, "{value} ");
    }
    line.pop();
    line + "\n"
}

/// The words of an input that are integers and not negative.
pub fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// A limit on `name`, as a formula for the statement.
pub fn limit(name: &str, range: RangeInclusive<impl Display>) -> String {
    let low = in_tex(range.start());
    let high = in_tex(range.end());
    format!("{low} \\le {name} \\le {high}")
}

/// A number in TeX, with a power of ten if it is large and round.
pub(crate) fn in_tex(number: impl Display) -> String {
    let text = number.to_string();
    let head = text.trim_end_matches('0');
    match (head, text.len() - head.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{head}0^{{{zeros}}}"),
        (_, zeros @ 5..) => format!(r"{head} \cdot 10^{{{zeros}}}"),
        _ => text,
    }
}

#[test]
fn large_powers_of_ten_are_written_as_such() {
    assert_eq!(limit("a", -100_000..=1000), r"-10^{5} \le a \le 1000");
    assert_eq!(limit("n", 0..=50_000), r"0 \le n \le 50000");
}
