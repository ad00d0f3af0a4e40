//! Reads the problem's input (a total of votes, and five vote counts concatenated) and solves it.

use std::fmt;
use std::io::Read;

use crate::error::{Error, ErrorKind, Field};
use crate::limits::{LEAST_DIGITS, MOST_DIGITS_POWER, TOTAL};
use crate::tally::{Outcome, Tally};
use crate::{InputError, Reader};

const LAYOUT_HELP: &str = "give the total first, then the five counts run together, with no spaces";

/// Reads the total and the digits, and finds the winner. It is an error if the digits cannot be cut
/// into five counts that add up to the total.
///
/// ```
/// let answer = oscar_votes::solve(&mut oscar_votes::Reader::new("81 2304432".as_bytes()))?;
/// assert_eq!(answer.to_string(), "-1");
/// # Ok::<(), oscar_votes::InputError>(())
/// ```
pub fn solve(input: &mut Reader<impl Read>) -> Result<Answer, InputError> {
    input.set_count_help(LAYOUT_HELP);
    let total = if input.is_strict() {
        input.number(Field::Total, TOTAL)?.to_string()
    } else {
        input.digits(Field::Total)?
    };
    let total_position = input.position();
    input.end_line()?;
    let digits = input.digits(Field::Digits)?;
    let digits_position = input.position();
    input.finish()?;

    // Attaches a position in the input, and advice, to an error from `Tally`.
    let locate = |error: Error| match error {
        Error(Field::Total, _) => InputError::new(total_position, error),
        // A total that is longer than the digits suggests that the two were swapped.
        _ if total.len() > digits.len() => {
            InputError::new(digits_position, error).with_help(LAYOUT_HELP)
        }
        Error(_, ErrorKind::NoSplit) => InputError::new(digits_position, error)
            .with_help("a count is at least 1 and has no leading zero; look for a mistyped digit"),
        _ => InputError::new(digits_position, error),
    };
    let tally = Tally::new(&total, &digits).map_err(locate)?;
    if input.is_strict() && !within_statement(&digits) {
        let range = format!("a number from {LEAST_DIGITS} to 10^{MOST_DIGITS_POWER}");
        return Err(InputError::new(
            digits_position,
            format!("{}: expected {range}", Field::Digits),
        ));
    }
    Ok(Answer { outcome: tally.winner().map_err(locate)?, tally })
}

/// Whether the digits, read as a number, are within the statement's limits.
fn within_statement(digits: &str) -> bool {
    let upper_bound = format!("1{}", "0".repeat(MOST_DIGITS_POWER));
    // Without leading zeros, numbers compare by length first and then as text.
    let limits = (LEAST_DIGITS.len(), LEAST_DIGITS)..=(upper_bound.len(), &*upper_bound);
    limits.contains(&(digits.len(), digits))
}

/// The answer to one input. It displays as the judge expects it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    outcome: Outcome,
    tally: Tally,
}

impl Answer {
    /// The winner, or why there is none.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The tally that was read.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outcome.fmt(f)
    }
}
