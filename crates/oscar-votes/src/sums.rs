//! Subtracts candidate vote counts, which are pieces of the digit string, from the total without
//! big-number arithmetic.
//!
//! The leading digits are nearly always enough to refute a wrong candidate. So only those are
//! subtracted, in one machine word, and more digits are brought down as the leading ones cancel. A
//! long candidate that survives all five counts is checked modulo a prime, and only then summed
//! exactly.

use std::ops::Range;

/// The modulus of the filter. It has 30 bits, so five products of two remainders add up within a
/// `u64`.
const PRIME: u64 = 1_000_000_007;
/// For a total of up to this many digits, the exact sum is as fast as the prime filter, so the
/// filter is skipped.
const SHORT_TOTAL: usize = 64;

/// The powers of ten modulo 2^64. The first 20 are exact, and from 10^64 on all are 0.
const POWERS: [u64; 64] = {
    let (mut powers, mut i) = ([1u64; 64], 1);
    while i < 64 {
        powers[i] = powers[i - 1].wrapping_mul(10);
        i += 1;
    }
    powers
};

/// Count `i` is the digits `cuts[i]..cuts[i + 1]`.
pub(crate) type Cuts = [u16; 6];

/// An approximation of the total minus the counts placed so far. `top` is that difference with the
/// last `scale` digits of every number dropped. In units of `top`, the dropped digits of the total
/// add less than 1, and those of each placed count subtract less than 1.
#[derive(Clone, Copy)]
pub(crate) struct Rest {
    top: i64,
    scale: usize,
}

impl Rest {
    /// Whether up to four counts of up to `length` digits might add up to this rest.
    #[inline]
    pub(crate) fn is_within(self, length: usize) -> bool {
        // Each count is under 10^length, and `top` is at most 4 too high. A negative `top` means
        // a negative rest, and wraps to a number that fails too. No `top` reaches 10^18.
        self.top as u64 <= 4 * POWERS[length.saturating_sub(self.scale).min(18)] + 4
    }
}

/// Prefix tables, from which any piece of the text is taken as a number in O(1).
pub(crate) struct Sums {
    /// The value of each prefix of the text, modulo 2^64.
    prefixes: Vec<u64>,
    /// The length of the digit string, after which the total starts.
    length: usize,
    /// The least digit of the digit string other than 0.
    least_digit: u64,
    largest_digit: u64,
    /// Entry `i` holds the value of the first `i` digits, and 10^i, both modulo `PRIME`. The list
    /// is empty if the total is short.
    residues: Vec<(u32, u32)>,
    total_residue: u32,
}

impl Sums {
    /// `text` is `length` digits and then the total.
    pub(crate) fn new(text: &[u8], length: usize) -> Sums {
        let mut prefixes = Vec::with_capacity(text.len() + 1);
        let mut value = 0u64;
        prefixes.push(0);
        prefixes.extend(text.iter().map(|&digit| {
            value = value.wrapping_mul(10).wrapping_add(u64::from(digit - b'0'));
            value
        }));
        let (mut residues, mut total_residue) = (Vec::new(), 0);
        if text.len() - length > SHORT_TOTAL {
            let append = |value: u32, digit: &u8| {
                ((10 * u64::from(value) + u64::from(digit - b'0')) % PRIME) as u32
            };
            residues.push((0, 1));
            for (i, digit) in text[..length].iter().enumerate() {
                residues.push((append(residues[i].0, digit), append(residues[i].1, &b'0')));
            }
            total_residue = text[length..].iter().fold(0, append);
        }
        let largest_digit = text[..length].iter().fold(0, |max, &d| max.max(d - b'0')).into();
        // Subtracting `b'1'` makes a 0 wrap to 255, so it is never the minimum.
        let least = text[..length].iter().fold(8, |least, &d| d.wrapping_sub(b'1').min(least));
        let least_digit = u64::from(least) + 1;
        Sums { prefixes, length, least_digit, largest_digit, residues, total_residue }
    }

    /// The rest before any count is subtracted.
    pub(crate) fn total(&self) -> Rest {
        // 18 digits are the most that always fit an `i64`.
        self.total_at((self.prefixes.len() - 1 - self.length).saturating_sub(18))
    }

    /// The total without its last `scale` digits.
    #[inline]
    fn total_at(&self, scale: usize) -> Rest {
        Rest { top: self.piece(self.length, self.prefixes.len() - 1 - scale), scale }
    }

    /// Returns the possible lengths, at most `cap`, of the longest among `counts` numbers that add
    /// up to `rest`.
    #[inline]
    pub(crate) fn longest(&self, rest: Rest, counts: u64, cap: usize) -> Range<usize> {
        if rest.top < 1 {
            return 0..0;
        }
        let top = rest.top as u64;
        // 1233 / 4096 is just under log10(2), so `b` bits make this many digits or one more.
        let guess = ((64 - top.leading_zeros() as usize) * 1233) >> 12;
        let digits = guess + usize::from(top >= POWERS[guess]);
        // A count one digit shorter is under (largest digit + 1) * 10^(digits - 2). Often
        // `counts` of those cannot reach the rest, which is more than `top - 4`.
        let reach = counts * (self.largest_digit + 1);
        let shorter = digits > 1 && top - 4 < reach * POWERS[digits - 2];
        // A count of the full length may be too large already by its first digit.
        let too_long = top < self.least_digit * POWERS[digits - 1];
        let length = digits + rest.scale;
        length - usize::from(shorter)..(length - usize::from(too_long)).min(cap) + 1
    }

    /// Takes the count in the digits `start..end` from `rest`.
    #[inline]
    pub(crate) fn subtract(&self, rest: Rest, start: usize, end: usize) -> Rest {
        let kept = if end - start > rest.scale { self.piece(start, end - rest.scale) } else { 0 };
        Rest { top: rest.top.wrapping_sub(kept), ..rest }
    }

    /// Makes `rest` more precise: brings down 15 more digits, or all that are left, for as long as
    /// `top` stays within 18 digits. Doing so early saves repeating it for each candidate deeper in
    /// the search. `is_placed(i)` says whether count `i` has been subtracted.
    ///
    /// The new `top` is summed afresh modulo 2^64, which is exact because it is small.
    /// It ends exact or at 1000 and more, where being up to 4 too high cannot move the
    /// longest count by more than the one digit that `longest` allows.
    #[inline]
    pub(crate) fn sharpen(
        &self,
        mut rest: Rest,
        cuts: &Cuts,
        is_placed: impl Fn(usize) -> bool,
    ) -> Rest {
        while rest.scale > 0 && (rest.top as u64) < POWERS[18 - rest.scale.min(15)] {
            rest = self.total_at(rest.scale.saturating_sub(15));
            for i in (0..5).filter(|&i| is_placed(i)) {
                rest = self.subtract(rest, cuts[i].into(), cuts[i + 1].into());
            }
        }
        rest
    }

    /// Whether nothing is left after all five counts.
    #[inline]
    pub(crate) fn is_zero(&self, rest: Rest, cuts: &Cuts) -> bool {
        if rest.scale == 0 {
            return rest.top == 0;
        }
        // The ignored digits of five counts carry less than 5.
        (0..5).contains(&rest.top) && self.confirm(rest, cuts)
    }

    /// Whether the five counts add up to the total exactly. The prime filter goes first.
    fn confirm(&self, rest: Rest, cuts: &Cuts) -> bool {
        (self.residues.is_empty() || self.residues_agree(cuts))
            && self.sharpen(rest, cuts, |_| true).top == 0
    }

    /// Whether the five counts add up to the total modulo `PRIME`. The count in `start..end` equals
    /// `prefix[end] - prefix[start] * 10^(end - start)`.
    #[inline]
    fn residues_agree(&self, cuts: &Cuts) -> bool {
        // Five times the prime changes no remainder, and keeps five subtractions above 0.
        let mut difference = 5 * PRIME + u64::from(self.total_residue);
        for i in 0..5 {
            let (start, end) = (usize::from(cuts[i]), usize::from(cuts[i + 1]));
            difference +=
                u64::from(self.residues[start].0) * u64::from(self.residues[end - start].1);
            difference -= u64::from(self.residues[end].0);
        }
        difference % PRIME == 0
    }

    /// Returns the value of the digits `start..end` modulo 2^64, which is exact for up to 18
    /// digits. It is `prefixes[end] - prefixes[start] * 10^(end - start)`.
    #[inline]
    fn piece(&self, start: usize, end: usize) -> i64 {
        let power = POWERS.get(end - start).copied().unwrap_or(0);
        let above = self.prefixes[start].wrapping_mul(power);
        self.prefixes[end].wrapping_sub(above) as i64
    }
}
