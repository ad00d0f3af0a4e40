//! Detects patterns in numbers and lists on which programs often go wrong, such as a palindrome or
//! a repeated maximum. Each function returns the names of the patterns that it finds. A test that
//! is chosen for a pattern gets the pattern's name.

/// The relations between two numbers.
pub fn in_pair(a: i128, b: i128) -> Vec<&'static str> {
    names_that_hold(&[
        ("one-apart", (a - b).abs() == 1),
        ("opposite", a == -b && a != 0),
        ("multiple", b.abs() > 1 && a.abs() > b.abs() && a % b == 0),
        ("divisor", a.abs() > 1 && b.abs() > a.abs() && b % a == 0),
        ("odd-sum", (a + b) % 2 != 0),
    ])
}

/// The patterns in a number, which must have at least two digits.
pub fn in_number(number: i128) -> Vec<&'static str> {
    let magnitude = number.unsigned_abs();
    let digits = magnitude.to_string().into_bytes();
    let inner = &digits[1..digits.len() - 1];
    names_that_hold(&[
        ("ends-in-zero", digits.ends_with(b"0")),
        ("zero-inside", inner.contains(&b'0')),
        ("mirrored-digits", is_palindrome(&digits)),
        ("equal-outer-digits", digits.first() == digits.last() && !is_palindrome(inner)),
        ("repeated-digit", digits.windows(2).any(is_constant)),
        ("many-digits", digits.len() > 3),
        ("negative", number < 0),
        ("square", magnitude.isqrt().pow(2) == magnitude),
        ("power-of-two", magnitude.is_power_of_two()),
    ])
}

/// The patterns in a list or a word, which must not be empty.
pub fn in_sequence(values: &[i128]) -> Vec<&'static str> {
    // The pattern needs two elements, so a single value takes the `else` branch.
    let [first, .., last] = *values else { return vec!["one-value"] };
    let length = values.len();
    let count = |wanted: i128| values.iter().filter(|&&value| value == wanted).count();
    let min = values.iter().copied().fold(first, i128::min);
    let max = values.iter().copied().fold(first, i128::max);
    let varies = min < max;
    let all_but_last = &values[..length - 1];
    names_that_hold(&[
        ("all-equal", !varies),
        ("all-negative", max < 0),
        ("all-positive", min > 0),
        ("both-signs", min < 0 && max > 0),
        ("has-zero", count(0) > 0),
        ("all-odd", values.iter().all(|value| value % 2 != 0)),
        ("all-even", values.iter().all(|value| value % 2 == 0)),
        ("greatest-first", first == max && count(max) == 1),
        ("greatest-last", last == max && count(max) == 1),
        ("greatest-twice", varies && count(max) > 1),
        ("least-first", first == min && count(min) == 1),
        ("least-last", last == min && count(min) == 1),
        ("least-twice", varies && count(min) > 1),
        ("equal-neighbours", varies && values.windows(2).any(is_constant)),
        ("equal-at-start", varies && is_constant(&values[..2])),
        ("equal-at-end", varies && is_constant(&values[length - 2..])),
        ("equal-ends", first == last && !is_palindrome(values)),
        ("mirrored", varies && is_palindrome(values)),
        ("rising", is_rising(values)),
        ("sorted-with-tie", varies && values.is_sorted() && !is_rising(values)),
        ("falling", values.is_sorted_by(|a, b| a > b)),
        ("flaw-in-last-place", length > 2 && is_rising(all_but_last) && !is_rising(values)),
        ("flaw-in-first-place", length > 2 && is_rising(&values[1..]) && !is_rising(values)),
        ("last-differs", length > 2 && varies && is_constant(all_but_last)),
        ("odd-length", length % 2 == 1),
        ("long", length > 5),
    ])
}

fn names_that_hold(patterns: &[(&'static str, bool)]) -> Vec<&'static str> {
    patterns.iter().filter(|(_, holds)| *holds).map(|(name, _)| *name).collect()
}

fn is_constant<T: PartialEq>(values: &[T]) -> bool {
    values.windows(2).all(|pair| pair[0] == pair[1])
}

fn is_palindrome<T: PartialEq>(values: &[T]) -> bool {
    values.iter().eq(values.iter().rev())
}

fn is_rising(values: &[i128]) -> bool {
    values.is_sorted_by(|a, b| a < b)
}
