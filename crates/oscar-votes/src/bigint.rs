//! Conversions between `BigUint` and the decimal text in which this crate keeps vote counts.

use num_bigint::BigUint;

use crate::error::{Error, ErrorKind, Field};
use crate::limits::ACCEPTED_LENGTH;
use crate::split::Split;
use crate::tally::Tally;

/// These methods need the `bigint` feature.
impl Tally {
    /// Like [`Tally::new`], with the total as a number.
    pub fn from_biguint(total: &BigUint, digits: &str) -> Result<Tally, Error> {
        Tally::new(&decimal(total, Field::Total)?, digits)
    }

    /// Builds a tally from five vote counts: the total is their sum, and the digits are their
    /// concatenation.
    ///
    /// ```
    /// use oscar_votes::BigUint;
    /// let counts = [123u32, 8, 57, 10, 102].map(BigUint::from);
    /// let tally = oscar_votes::Tally::from_counts(&counts)?;
    /// assert_eq!(tally.total_biguint(), BigUint::from(300u32));
    /// assert_eq!(tally.splits()[0].counts_biguint(), counts);
    /// # Ok::<(), oscar_votes::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a count is 0, or they have over 10 000 digits together.
    pub fn from_counts(counts: &[BigUint; 5]) -> Result<Tally, Error> {
        if counts.contains(&BigUint::ZERO) {
            return Err(Error(Field::Digits, ErrorKind::LeadingZero));
        }
        let digits = counts.iter().map(|count| decimal(count, Field::Digits));
        let digits = digits.collect::<Result<String, Error>>()?;
        Tally::from_biguint(&counts.iter().sum(), &digits)
    }

    /// The total as a number.
    ///
    /// Converting `L` digits takes O(L^2) time.
    pub fn total_biguint(&self) -> BigUint {
        number(self.total())
    }
}

/// This method needs the `bigint` feature.
impl Split<'_> {
    /// The counts as numbers, in the nominees' order.
    ///
    /// Converting `L` digits takes O(L^2) time.
    pub fn counts_biguint(&self) -> [BigUint; 5] {
        self.counts().map(number)
    }
}

fn decimal(number: &BigUint, field: Field) -> Result<String, Error> {
    // A decimal digit needs under four bits, so a number with more bits than this is surely too
    // long. It is rejected first, because formatting a huge number would take minutes.
    if number.bits() > 4 * ACCEPTED_LENGTH as u64 {
        return Err(Error(field, ErrorKind::TooLong));
    }
    Ok(number.to_string())
}

fn number(digits: &str) -> BigUint {
    digits.parse().expect("a tally holds only decimal digits")
}
