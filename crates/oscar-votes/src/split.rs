//! `Split`, one way to cut the digit string into the five nominees' vote counts, and `Nominee`.

use std::fmt;

/// One of the five nominees. It displays as the nominee's number, from 1 to 5.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nominee(pub(crate) u8);

impl Nominee {
    /// The nominee's place counted from 1, as the statement does.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// The nominee's place counted from 0, to index [`Split::counts`] with.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Debug for Nominee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Nominee").field(&self.number()).finish()
    }
}

impl fmt::Display for Nominee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Five counts that add up to the total. They display with spaces between.
///
/// ```
/// let tally = oscar_votes::Tally::new("300", "12385710102")?;
/// let split = tally.splits()[0];
/// assert_eq!(format!("{split:?}"), r#"Split(["123", "8", "57", "10", "102"])"#);
/// let leader = split.leader().unwrap();
/// assert_eq!(format!("{leader:?}"), "Nominee(1)");
/// assert_eq!(split.counts()[leader.index()], "123");
/// # Ok::<(), oscar_votes::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Split<'a> {
    /// Count `i` is `digits[cuts[i]..cuts[i + 1]]`.
    pub(crate) cuts: [u16; 6],
    pub(crate) digits: &'a str,
}

impl<'a> Split<'a> {
    /// The counts in decimal, in the nominees' order.
    pub fn counts(&self) -> [&'a str; 5] {
        [0, 1, 2, 3, 4].map(|i| &self.digits[self.cuts[i].into()..self.cuts[i + 1].into()])
    }

    /// The nominee with strictly the most votes, or `None` after a tie.
    pub fn leader(&self) -> Option<Nominee> {
        let leaders = self.leader_bits();
        if leaders.is_power_of_two() {
            Some(Nominee(leaders.trailing_zeros() as u8))
        } else {
            None
        }
    }

    /// Each nominee whom nobody beats, in order. After a tie there are several.
    pub fn leaders(&self) -> impl Iterator<Item = Nominee> {
        let bits = self.leader_bits();
        (0..5).filter(move |i| bits >> i & 1 == 1).map(Nominee)
    }

    /// Returns a mask with bit `i` set if the nominee at index `i` has the most votes, alone or
    /// tied.
    pub(crate) fn leader_bits(&self) -> u8 {
        // Without leading zeros, the longer number is the larger.
        let sizes = self.counts().map(|count| (count.len(), count));
        let largest = sizes.iter().max();
        (0..5).filter(|&i| Some(&sizes[i]) == largest).map(|i| 1 << i).sum()
    }
}

impl fmt::Debug for Split<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Split").field(&self.counts()).finish()
    }
}

impl fmt::Display for Split<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.counts().join(" "))
    }
}
