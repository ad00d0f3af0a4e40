//! The longest-count-first search of the editorial.
//!
//! Placing a count parts its stretch in two. A side with one count has no choice,
//! and is subtracted at once. Only the middle of five leaves a choice on both sides,
//! so there is one stretch to go on with, or two pairs.
//!
//! `N` and `BEFORE` are constants so that each of the 14 cases is compiled on its
//! own, with its bounds worked out and its `match` gone.

use std::ops::ControlFlow;

use crate::sums::{Cuts, Rest, Sums};

/// `Break` ends the search.
pub(crate) type Flow = ControlFlow<()>;

/// Digits that are still to be cut into counts of at most `cap` digits each.
#[derive(Clone, Copy)]
struct Stretch {
    start: usize,
    end: usize,
    /// The index of its first count.
    first: usize,
    cap: usize,
}

struct Search<'a> {
    text: &'a [u8],
    sums: Sums,
    cuts: Cuts,
    found: &'a mut dyn FnMut(Cuts) -> Flow,
}

/// Calls `found` with each split. `text` is `length` digits and then the total.
pub(crate) fn search(text: &[u8], length: usize, found: &mut dyn FnMut(Cuts) -> Flow) {
    let sums = Sums::new(text, length);
    let total = sums.total();
    let all = Stretch { start: 0, end: length, first: 0, cap: length };
    let cuts = [0, 0, 0, 0, 0, length as u16];
    let _ = Search { text, sums, cuts, found }.cut::<5>(all, total);
}

impl Search<'_> {
    /// Cuts the only stretch left into `N` counts: tries each as the longest.
    fn cut<const N: usize>(&mut self, stretch: Stretch, rest: Rest) -> Flow {
        let is_placed = |i| i < stretch.first || i >= stretch.first + N;
        let rest = self.sums.sharpen(rest, &self.cuts, is_placed);
        for length in self.sums.longest(rest, N as u64, stretch.cap) {
            // Not a loop, so that each case is compiled on its own.
            self.place::<N, 0>(stretch, length, None, rest)?;
            self.place::<N, 1>(stretch, length, None, rest)?;
            self.place::<N, 2>(stretch, length, None, rest)?;
            self.place::<N, 3>(stretch, length, None, rest)?;
            self.place::<N, 4>(stretch, length, None, rest)?;
        }
        Flow::Continue(())
    }

    /// The same when the middle count went first, and left two on each side.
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
    /// with `BEFORE` of the stretch's `N` counts to its left.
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
        let (index, after) = (stretch.first + BEFORE, N - 1 - BEFORE);
        // Each count before it has 1 to `length - 1` digits, and each after it 1 to `length`.
        let (most_before, most_after) = (BEFORE * (length - 1), after * length);
        let others = stretch.end - stretch.start - length;
        if others > most_before + most_after {
            return Flow::Continue(());
        }
        // How many of the other digits may stand before it. The ends need no loop.
        let (from, to) = match (BEFORE, after) {
            (0, _) => (0, 0),
            (_, 0) => (others, others),
            _ => (BEFORE.max(others.saturating_sub(most_after)), most_before.min(others - after)),
        };
        // A later count is longest if all the others in its stretch have one digit.
        let room = others - (N - 2);
        let next_longest = other_pair.map_or(room, |pair| room.max(pair.end - pair.start - 1));
        for start in stretch.start + from..=stretch.start + to {
            let end = start + length;
            if BEFORE > 0 && self.text[start] == b'0' || after > 0 && self.text[end] == b'0' {
                continue;
            }
            let mut rest = self.sums.subtract(rest, start, end);
            if !rest.is_within(next_longest) {
                continue;
            }
            self.cuts[index] = start as u16;
            self.cuts[index + 1] = end as u16;
            // A lone neighbour has no choice left.
            if BEFORE == 1 {
                rest = self.sums.subtract(rest, stretch.start, start);
            }
            if after == 1 {
                rest = self.sums.subtract(rest, end, stretch.end);
            }
            let left = Stretch { end: start, cap: length - 1, ..stretch };
            let right = Stretch { start: end, first: index + 1, cap: length, ..stretch };
            match (BEFORE, after, other_pair) {
                (2, 2, _) => self.cut_pairs(left, right, rest)?,
                (4, _, _) => self.cut::<4>(left, rest)?,
                (3, _, _) => self.cut::<3>(left, rest)?,
                (2, _, _) => self.cut::<2>(left, rest)?,
                (_, 4, _) => self.cut::<4>(right, rest)?,
                (_, 3, _) => self.cut::<3>(right, rest)?,
                (_, 2, _) => self.cut::<2>(right, rest)?,
                (_, _, Some(pair)) => self.cut::<2>(pair, rest)?,
                _ if self.sums.is_zero(rest, &self.cuts) => (self.found)(self.cuts)?,
                _ => {}
            }
        }
        Flow::Continue(())
    }
}
