//! Small functions for a problem's author: writing and reading test inputs, and writing the
//! statement's limits in TeX.

use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

/// The random number generator for tests. Unlike `StdRng`, it gives the same numbers in every
/// version of `rand`.
pub use rand::rngs::Xoshiro256PlusPlus as Rng;

/// Joins `values` with spaces, and appends a newline.
pub fn line(values: &[impl Display]) -> String {
    let mut line = String::new();
    for value in values {
        let _ = write!(line, "{value} ");
    }
    line.pop();
    line + "\n"
}

/// Parses the non-negative integers in `input`, and skips every other token.
pub fn numbers(input: &str) -> Vec<u64> {
    input.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// The TeX formula `low \le name \le high` for the statement.
pub fn limit(name: &str, range: RangeInclusive<impl Display>) -> String {
    let low = in_tex(range.start());
    let high = in_tex(range.end());
    format!("{low} \\le {name} \\le {high}")
}

/// A number in TeX, with a power of ten if it is large and round.
pub(crate) fn in_tex(number: impl Display) -> String {
    let text = number.to_string();
    let leading_digits = text.trim_end_matches('0');
    match (leading_digits, text.len() - leading_digits.len()) {
        ("1" | "-1", zeros @ 4..) => format!("{leading_digits}0^{{{zeros}}}"),
        (_, zeros @ 5..) => format!(r"{leading_digits} \cdot 10^{{{zeros}}}"),
        _ => text,
    }
}

#[test]
fn large_powers_of_ten_are_written_as_such() {
    assert_eq!(limit("a", -100_000..=1000), r"-10^{5} \le a \le 1000");
    assert_eq!(limit("n", 0..=50_000), r"0 \le n \le 50000");
}
