//! Formats and parses fixed-point numbers. Such a number is stored as an integer, in *units* of its
//! last decimal place: with two places, -1.50 is -150 units.

/// Writes a number with exactly `decimals` places.
pub fn format_units(units: i128, decimals: u32) -> String {
    if decimals == 0 {
        return units.to_string();
    }
    let sign = if units < 0 { "-" } else { "" };
    let units_in_one = 10u128.pow(decimals);
    let whole = units.unsigned_abs() / units_in_one;
    let fraction = units.unsigned_abs() % units_in_one;
    let width = decimals as usize;
    format!("{sign}{whole}.{fraction:0width$}")
}

/// Parses a number with at most `decimals` places into units. Rejects `+1`, `.5` and `5.`.
pub fn parse_units(word: &str, decimals: u32) -> Option<i128> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let has_whole_part = whole.ends_with(|c: char| c.is_ascii_digit());
    if word.starts_with('+') || word.ends_with('.') || !has_whole_part {
        return None;
    }
    let missing_places = decimals.checked_sub(fraction.len().try_into().ok()?)?;
    let digits: i128 = if fraction.is_empty() {
        whole.parse().ok()?
    } else {
        format!("{whole}{fraction}").parse().ok()?
    };
    digits.checked_mul(10i128.pow(missing_places))
}
