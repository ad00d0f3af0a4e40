//! Finds every split: every way to cut the digits into five counts that add up to the total. It
//! places the longest count first, subtracts it, and repeats, as the crate's docs explain.
//!
//! A stretch is a range of digits that is still to be cut. Placing a count divides its stretch into
//! a left and a right side. A side that holds one count is fully determined, and is subtracted at
//! once. Both sides hold several counts only when the middle one of five is placed. So what remains
//! is always either one stretch, or two stretches of two counts each.
//!
//! `N` (the counts in a stretch) and `BEFORE` (those left of the placed one) are const generics, so
//! that each of the 14 cases is compiled separately, with its bounds and its `match` resolved.

use std::ops::ControlFlow;

use crate::sums::{Cuts, Rest, Sums};

/// `Break` ends the search.
pub(crate) type Flow = ControlFlow<()>;

/// Digits that are still to be cut into counts of at most `cap` digits each.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    end: usize,
    /// The index, among the five counts, of the stretch's first count.
    first: usize,
    cap: usize,
}

/// A count that has just been placed: the digits `start..end` of `stretch`.
#[derive(Clone, Copy)]
struct PlacedCount {
    stretch: Stretch,
    start: usize,
    end: usize,
}

struct SplitSearch<'a> {
    text: &'a [u8],
    sums: Sums,
    /// The boundaries of the counts placed so far.
    cuts: Cuts,
    found: &'a mut dyn FnMut(Cuts) -> Flow,
}

/// Calls `found` with each split. `text` holds the `length` digits to cut, followed by the total.
pub(crate) fn search(text: &[u8], length: usize, found: &mut dyn FnMut(Cuts) -> Flow) {
    let sums = Sums::new(text, length);
    let total = sums.total();
    let all = Stretch { start: 0, end: length, first: 0, cap: length };
    let cuts = [0, 0, 0, 0, 0, length as u16];
    let _ = SplitSearch { text, sums, cuts, found }.cut::<5>(all, total);
}

impl SplitSearch<'_> {
    /// Cuts the only remaining stretch into `N` counts that add up to `rest`, the votes not yet
    /// accounted for. Tries each of those counts as the longest.
    fn cut<const N: usize>(&mut self, stretch: Stretch, rest: Rest) -> Flow {
        let is_placed = |i| i < stretch.first || i >= stretch.first + N;
        // `rest` holds only leading digits. `sharpen` restores the precision that subtraction has
        // lost.
        let rest = self.sums.sharpen(rest, &self.cuts, is_placed);
        for length in self.sums.longest(rest, N as u64, stretch.cap) {
            // These calls are not a loop, so that each case is compiled on its own.
            self.place::<N, 0>(stretch, length, None, rest)?;
            self.place::<N, 1>(stretch, length, None, rest)?;
            self.place::<N, 2>(stretch, length, None, rest)?;
            self.place::<N, 3>(stretch, length, None, rest)?;
            self.place::<N, 4>(stretch, length, None, rest)?;
        }
        Flow::Continue(())
    }

    /// Like `cut`, for when the middle count went first and left two counts on each side.
    fn cut_pairs(&mut self, left: Stretch, right: Stretch, rest: Rest) -> Flow {
        let rest = self.sums.sharpen(rest, &self.cuts, |i| i == 2);
        for length in self.sums.longest(rest, 4, right.cap) {
            if length <= left.cap {
                let later = Some(Stretch { cap: length, ..right });
                self.place::<2, 0>(left, length, later, rest)?;
                self.place::<2, 1>(left, length, later, rest)?;
            }
            let earlier = Some(Stretch { cap: length - 1, ..left });
            self.place::<2, 0>(right, length, earlier, rest)?;
            self.place::<2, 1>(right, length, earlier, rest)?;
        }
        Flow::Continue(())
    }

    /// Tries a longest count of `length` digits wherever it fits in `stretch`,
    /// with `BEFORE` of the stretch's `N` counts to its left. `other_pair` is a second
    /// stretch, of two counts, that is still to be cut.
    #[inline(always)]
    fn place<const N: usize, const BEFORE: usize>(
        &mut self,
        stretch: Stretch,
        length: usize,
        other_pair: Option<Stretch>,
        rest: Rest,
    ) -> Flow {
        if BEFORE >= N || stretch.end - stretch.start < length + N - 1 {
            return Flow::Continue(());
        }
        let after = N - 1 - BEFORE;
        // Of equally long counts the leftmost is placed first, so an earlier count has 1 to `length
        // - 1` digits, and a later one has 1 to `length`.
        let max_before = BEFORE * (length - 1);
        let max_after = after * length;
        let other_digits = stretch.end - stretch.start - length;
        if other_digits > max_before + max_after {
            return Flow::Continue(());
        }
        // Between `from` and `to` digits of the stretch precede this count. The first and the last
        // count have only one possible position.
        let (from, to) = match (BEFORE, after) {
            (0, _) => (0, 0),
            (_, 0) => (other_digits, other_digits),
            _ => (
                BEFORE.max(other_digits.saturating_sub(max_after)),
                max_before.min(other_digits - after),
            ),
        };
        // `room` bounds the length of the next count to be placed, which is longest when all the
        // others in its stretch have one digit.
        let room = other_digits - (N - 2);
        let next_longest = other_pair.map_or(room, |pair| room.max(pair.end - pair.start - 1));
        for start in stretch.start + from..=stretch.start + to {
            let end = start + length;
            if BEFORE > 0 && self.text[start] == b'0' || after > 0 && self.text[end] == b'0' {
                continue;
            }
            let rest = self.sums.subtract(rest, start, end);
            if rest.is_within(next_longest) {
                self.cut_around::<N, BEFORE>(
                    PlacedCount { stretch, start, end },
                    other_pair,
                    rest,
                )?;
            }
        }
        Flow::Continue(())
    }

    /// Records a count that `place` has subtracted, and cuts what is left on its two sides.
    #[inline(always)]
    fn cut_around<const N: usize, const BEFORE: usize>(
        &mut self,
        PlacedCount { stretch, start, end }: PlacedCount,
        other_pair: Option<Stretch>,
        mut rest: Rest,
    ) -> Flow {
        let index = stretch.first + BEFORE;
        let after = N - 1 - BEFORE;
        self.cuts[index] = start as u16;
        self.cuts[index + 1] = end as u16;
        // A side with a single count is fully determined, so that count is subtracted now.
        if BEFORE == 1 {
            rest = self.sums.subtract(rest, stretch.start, start);
        }
        if after == 1 {
            rest = self.sums.subtract(rest, end, stretch.end);
        }
        let length = end - start;
        let left = Stretch { end: start, cap: length - 1, ..stretch };
        let right = Stretch { start: end, first: index + 1, cap: length, ..stretch };
        match (BEFORE, after, other_pair) {
            (2, 2, _) => self.cut_pairs(left, right, rest),
            (4, _, _) => self.cut::<4>(left, rest),
            (3, _, _) => self.cut::<3>(left, rest),
            (2, _, _) => self.cut::<2>(left, rest),
            (_, 4, _) => self.cut::<4>(right, rest),
            (_, 3, _) => self.cut::<3>(right, rest),
            (_, 2, _) => self.cut::<2>(right, rest),
            (_, _, Some(pair)) => self.cut::<2>(pair, rest),
            _ if self.sums.is_zero(rest, &self.cuts) => (self.found)(self.cuts),
            _ => Flow::Continue(()),
        }
    }
}
