use std::fmt;

/// One of the five nominees. She displays as her number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nominee(pub(crate) u8);

impl Nominee {
    /// Her place counted from 1, as the statement does.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// Her place counted from 0, to index [`Split::counts`] with.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

impl fmt::Display for Nominee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// Five counts that add up to the total. They display with spaces between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Split<'a> {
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
        let leaders = self.leaders();
        leaders.is_power_of_two().then(|| Nominee(leaders.trailing_zeros() as u8))
    }

    /// One bit for each nominee whom nobody beats.
    pub(crate) fn leaders(&self) -> u8 {
        // Without leading zeros, the longer number is the larger.
        let sizes = self.counts().map(|count| (count.len(), count));
        let most = sizes.iter().max();
        (0..5).filter(|&i| Some(&sizes[i]) == most).map(|i| 1 << i).sum()
    }
}

impl fmt::Display for Split<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.counts().join(" "))
    }
}
