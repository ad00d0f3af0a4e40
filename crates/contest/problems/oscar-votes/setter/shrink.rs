//! Proposes smaller valid inputs of "Oscar Votes", to shrink a failing test.
//!
//! An input is a total, and five nominees' vote counts written without spaces. A *split* is a way
//! to cut those digits into five counts with that total.

use contest_problem::shrink::Edits;

use super::groups::input_text;
use oscar_votes::Tally;

/// Returns smaller versions of `input`. Each one edits the counts of a split and recomputes the
/// total, so the new input has a split too.
pub fn shrink(input: &str) -> Edits {
    let (total, digits) = input.trim_end().split_once('\n').unwrap_or_default();
    let Ok(tally) = Tally::new(total, digits) else { return Box::new(std::iter::empty()) };
    let mut edits = Vec::new();
    for split in tally.splits() {
        let counts = split.counts();
        edits.extend(with_a_digit_lowered_everywhere(counts));
        for nominee in 0..counts.len() {
            edits.extend(with_a_smaller_count(counts, nominee));
        }
    }
    // An edit may leave a count empty or 0, which then becomes 1.
    let values = |counts: [String; 5]| counts.map(|count| count.parse().unwrap_or(1).max(1));
    Box::new(edits.into_iter().map(move |counts| input_text(&values(counts))))
}

/// For each pair of digits, `counts` with every occurrence of the higher replaced by the lower.
fn with_a_digit_lowered_everywhere(counts: [&str; 5]) -> Vec<[String; 5]> {
    let mut edits = Vec::new();
    for old in '1'..='9' {
        for new in '0'..old {
            edits.push(counts.map(|count| count.replace(old, &new.to_string())));
        }
    }
    edits
}

/// Versions of `counts` in which `nominee` has a smaller count. Each count is tried for `nominee`
/// alone, and then for all the nominees with equally many votes, which preserves a tie.
fn with_a_smaller_count(counts: [&str; 5], nominee: usize) -> Vec<[String; 5]> {
    let old = counts[nominee];
    let mut edits = Vec::new();
    for new in smaller_counts(old) {
        let mut alone = counts.map(String::from);
        alone[nominee].clone_from(&new);
        edits.push(alone);
        edits.push(counts.map(|count| if count == old { new.clone() } else { count.into() }));
    }
    edits
}

/// The count 1, and then `count` with each digit in turn dropped, or made 0 or 1.
fn smaller_counts(count: &str) -> Vec<String> {
    let mut smaller = vec!["1".to_string()];
    for position in 0..count.len() {
        for digit in ["", "0", "1"] {
            smaller.push([&count[..position], digit, &count[position + 1..]].concat());
        }
    }
    smaller
}
