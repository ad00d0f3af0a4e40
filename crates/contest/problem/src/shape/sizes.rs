//! Chooses the *sizes* of a random input: the numbers that say how many things there are, such as
//! the `n` of `a[n]`. A parameter called `size` is the index of such an item (variable) in the
//! shape.

use rand::RngExt;

use super::model::Shape;
use super::walk::Slot;
use crate::inputs::Rng;

/// The medium inputs of a stress test have sizes that grow from 2^5 to at most 2^20.
const FIRST_MEDIUM_BITS: i128 = 5;
const MAX_MEDIUM_BITS: i128 = 20;

/// A strategy for choosing the sizes of a random input, such as the `n` of `a[n]`.
#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    /// Each size is at its lower bound.
    Smallest,
    /// Each size is at most this much above its lower bound.
    UpTo(i128),
    /// Each size is at its upper bound. If test cases share a limit, such as a sum of `n`, there is
    /// one long case.
    Largest,
    /// The number of test cases is at its upper bound, and they split a shared limit evenly.
    ManyCases,
    /// The number of test cases is the square root of its upper bound.
    SomeCases,
    /// Each size is at one of its two bounds.
    Mixed,
    /// The item with this index is at its upper bound, and the other sizes at their lower bounds.
    OnlyLargest(usize),
    /// The first size is at its upper bound and the others half-way, as for a text and a pattern.
    FirstAndHalves,
    /// A graph has just enough vertices for all its edges.
    Densest,
    /// A graph has just enough edges for a path through all its vertices.
    Sparsest,
}

impl Shape {
    /// The sizes for the test with index `run` in a stress test of `runs` tests. The first nine
    /// tenths are small enough to read, because most bugs show there. Then the sizes keep doubling,
    /// and the last few tests are the largest.
    pub fn sizes_for(&self, run: u32, runs: u32) -> Sizes {
        let run = i128::from(run);
        let runs = i128::from(runs);
        let small_runs = runs - runs / 10 - 2;
        let largest_runs = runs / 60 + 2;
        if run < small_runs.max(1) {
            // `spread` is how far a size may exceed its lower bound. It grows by 1 every 12 runs,
            // under a cap that rises from 4 to 16 over all the small runs.
            let spread = (1 + run / 12).min(4 + run * 12 / small_runs.max(1));
            return Sizes::UpTo(spread);
        }
        if run >= runs - largest_runs {
            return [Sizes::Mixed, Sizes::Largest, Sizes::ManyCases][((runs - run) % 3) as usize];
        }
        let medium_runs = runs - largest_runs - small_runs;
        let doublings = self.bits_of_largest_size() - FIRST_MEDIUM_BITS + 1;
        Sizes::UpTo(1 << (FIRST_MEDIUM_BITS + doublings * (run - small_runs) / medium_runs))
    }

    /// The binary logarithm of the largest bound of a size, within the range of the medium inputs.
    fn bits_of_largest_size(&self) -> i128 {
        let sizes = self.items.iter().filter(|item| item.is_size);
        // A bound may use other items. Taking each as 2^20 gives a good enough estimate.
        let bounds = sizes.filter_map(|item| item.high.value(&|_| 1 << MAX_MEDIUM_BITS));
        let largest = bounds.max().unwrap_or(0);
        largest.clamp(1 << FIRST_MEDIUM_BITS, 1 << MAX_MEDIUM_BITS).ilog2().into()
    }

    /// Whether `size` is a number of test cases that share a limit, as `t` is in
    /// `t times: n=1..9 sum 9`.
    pub(super) fn counts_cases_sharing_limit(&self, size: usize) -> bool {
        self.items.iter().enumerate().any(|(index, item)| {
            (item.is_size || item.max_sum.is_some())
                && !self.is_counter(index)
                && self.is_repeated_by(item, size)
                && self.depends_on(index, size)
        })
    }

    /// Chooses the value of one size, whose bounds are in `slot`. `is_low` picks the bound for
    /// [`Sizes::Mixed`]. `slot.even_share` is the upper bound, or this test case's equal share if
    /// the cases have a limit on their sum.
    pub(super) fn draw_size(&self, slot: &Slot, sizes: Sizes, is_low: bool, rng: &mut Rng) -> i128 {
        match sizes {
            Sizes::Smallest => slot.low,
            Sizes::UpTo(spread) => {
                let range = slot.low..=slot.even_share.min(slot.low + spread);
                // The greater of two draws makes the smallest sizes rarer.
                rng.random_range(range.clone()).max(rng.random_range(range))
            }
            Sizes::ManyCases => slot.even_share,
            Sizes::Mixed if !is_low => slot.high,
            Sizes::OnlyLargest(index) if index == slot.index => slot.high,
            Sizes::Mixed | Sizes::OnlyLargest(_) => slot.low,
            Sizes::SomeCases if self.counts_cases_sharing_limit(slot.index) => {
                slot.high.max(0).isqrt()
            }
            _ if self.counts_cases_sharing_limit(slot.index) => slot.low.max(1),
            Sizes::FirstAndHalves if !self.is_first_size(slot.index) => slot.even_share / 2,
            Sizes::Densest => self.fewest_vertices(slot.index).unwrap_or(slot.even_share),
            Sizes::Sparsest => self.fewest_edges(slot.index).unwrap_or(slot.even_share),
            Sizes::Largest | Sizes::SomeCases | Sizes::FirstAndHalves => slot.even_share,
        }
    }

    /// Whether `size` is the shape's first size, not counting loop variables and numbers of cases.
    fn is_first_size(&self, size: usize) -> bool {
        (0..size).all(|earlier| {
            !self.items[earlier].is_size
                || self.is_counter(earlier)
                || self.counts_cases_sharing_limit(earlier)
        })
    }

    /// If `size` is a graph's number of vertices, returns roughly the fewest vertices that can hold
    /// the maximum number of edges.
    fn fewest_vertices(&self, size: usize) -> Option<i128> {
        let graph = self.first_graph().filter(|graph| graph.high.uses_item(size))?;
        let end_count = self.value_at_upper_bounds(graph.length.as_ref()?);
        Some(end_count.max(0).isqrt() + 2)
    }

    /// If `size` is a graph's number of edges and not of vertices, returns the number of edges in a
    /// path through the maximum number of vertices.
    fn fewest_edges(&self, size: usize) -> Option<i128> {
        let graph = self.first_graph()?;
        if graph.high.uses_item(size) || !graph.length_uses_item(size) {
            return None;
        }
        Some(self.value_at_upper_bounds(&graph.high) - 1)
    }
}
