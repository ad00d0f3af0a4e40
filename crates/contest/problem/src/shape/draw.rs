//! Random inputs of a shape.
//!
//! Only whole numbers are used, so a seed gives the same inputs on every machine.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::graph::Form;
use super::model::{Item, Kind, Shape};
use super::style::Style;
use super::walk::{Slot, Stop};
use crate::inputs::Rng;

/// How many values may be drawn in vain, in search of one input that meets the shape.
const PATIENCE: usize = 20_000_000;
const MAX_ATTEMPTS: u32 = 400;

/// How the numbers are chosen that say how many things there are.
#[derive(Clone, Copy, Debug)]
pub enum Sizes {
    Least,
    /// At most this much above the least.
    UpTo(i128),
    /// If several cases share a size, there is one long case.
    Greatest,
    /// There are as many cases as can be, and they share evenly.
    Together,
    /// There are about as many cases as each has things.
    Middling,
    /// Each is at one end or the other.
    Mixed,
    /// This item is at its greatest, and the others at their least.
    Only(usize),
    /// The first is at its greatest, and the others half-way, as for a text and a pattern.
    FirstAndHalves,
    /// A graph has just enough vertices for all its edges.
    Densest,
    /// A graph has just enough edges for a path through all its vertices.
    Sparsest,
}

/// How to draw one input. What is `None` is left to chance.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub sizes: Sizes,
    pub style: Option<Style>,
    pub form: Option<Form>,
    /// The kind that nine lines in ten are of.
    pub usual_kind: Option<i128>,
}

impl Recipe {
    pub fn of(sizes: Sizes) -> Recipe {
        Recipe { sizes, style: None, form: None, usual_kind: None }
    }
}

/// The value nearest to `wanted` that leaves the later items possible, or else `wanted` itself.
pub fn mended(slot: &Slot, wanted: i128) -> i128 {
    let wanted = wanted.clamp(slot.low, slot.high);
    if slot.suits(wanted) {
        return wanted;
    }
    let steps = (0..=(slot.high - slot.low).max(1).ilog2() + 1)
        .flat_map(|bits| [-(1i128 << bits), 1 << bits]);
    let around = steps.map(|step| (wanted + step).clamp(slot.low, slot.high));
    // The values that suit may be a narrow band near the bottom, which those steps would jump over.
    let bottom = (0..64).map(|step| (slot.low + step).min(slot.high));
    let Some(mut good) = around.chain(bottom).find(|&value| slot.suits(value)) else {
        return wanted;
    };
    let mut bad = wanted;
    while good.abs_diff(bad) > 1 {
        let middle = good.midpoint(bad);
        *if slot.suits(middle) { &mut good } else { &mut bad } = middle;
    }
    good
}

impl Shape {
    /// `None` if this input could not be found: other sizes may still give one.
    pub fn draw(&self, rng: &mut Rng, sizes: Sizes) -> Option<String> {
        self.find(rng, Recipe::of(sizes)).ok()
    }

    /// Whether this size counts cases that have to share another size among them.
    pub(super) fn counts_shares(&self, size: usize) -> bool {
        let is_inside = |item: &Item| {
            item.counters.iter().any(|&counter| self.items[counter].high.mentions(size))
        };
        let shares = |(at, item): (usize, &Item)| {
            (item.is_size || item.sum.is_some())
                && !self.is_counter(at)
                && is_inside(item)
                && self.depends(at, size)
        };
        self.items.iter().enumerate().any(shares)
    }

    fn size(&self, slot: &Slot, sizes: Sizes, is_low: bool, rng: &mut Rng) -> i128 {
        let graph = self.items.iter().find(|item| matches!(item.kind, Kind::Edges(_)));
        let ends = graph.and_then(|graph| graph.length.as_ref());
        let is_vertices = graph.is_some_and(|graph| graph.high.mentions(slot.index));
        match sizes {
            Sizes::Least => slot.low,
            Sizes::UpTo(reach) => {
                let mut size = || rng.random_range(slot.low..=slot.even.min(slot.low + reach));
                size().max(size())
            }
            Sizes::Together => slot.even,
            Sizes::Mixed if !is_low => slot.high,
            Sizes::Only(only) if only == slot.index => slot.high,
            Sizes::Mixed | Sizes::Only(_) => slot.low,
            Sizes::Middling if self.counts_shares(slot.index) => slot.high.max(0).isqrt(),
            _ if self.counts_shares(slot.index) => slot.low.max(1),
            Sizes::FirstAndHalves => {
                let is_first = (0..slot.index).all(|at| {
                    !self.items[at].is_size || self.is_counter(at) || self.counts_shares(at)
                });
                if is_first { slot.even } else { slot.even / 2 }
            }
            Sizes::Densest if is_vertices => {
                ends.map_or(0, |ends| self.roughly_most(ends)).max(0).isqrt() + 2
            }
            Sizes::Sparsest
                if !is_vertices && ends.is_some_and(|ends| ends.mentions(slot.index)) =>
            {
                graph.map_or(0, |graph| self.roughly_most(&graph.high) - 1)
            }
            _ => slot.even,
        }
    }

    /// In a large test, `l=1..n r=l..n` should give long stretches, and not many of length 1.
    fn style_of(&self, slot: &Slot, style: Style) -> Style {
        let is_left_end =
            slot.item.dependents.iter().any(|&other| self.items[other].low.mentions(slot.index));
        let is_right_end = slot.item.low.names().iter().any(|&name| !self.items[name].is_size);
        let is_repeated = slot.item.length.is_none() && !slot.passes.is_empty();
        match style {
            _ if !is_repeated || !is_left_end && !is_right_end => style,
            Style::High if is_left_end => Style::Low,
            Style::High | Style::Low => style,
            _ => Style::Anywhere,
        }
    }

    fn attempt(&self, rng: &mut Rng, recipe: Recipe, drawn: &mut usize) -> Result<String, Stop> {
        let choose = |_| (Style::random(rng), rng.random_bool(0.5));
        let choices: Vec<(Style, bool)> = self.items.iter().map(choose).collect();
        let form =
            recipe.form.or([&Form::ALL[..], &[Form::Random; 5]].concat().choose(rng).copied());
        let form = form.unwrap_or(Form::Random);
        self.write(|slot| {
            *drawn += slot.length;
            let (by_chance, is_low) = choices[slot.index];
            let style = recipe.style.map_or(by_chance, |style| self.style_of(slot, style));
            let mut values = match (&slot.item.kind, recipe.usual_kind) {
                (Kind::Edges(graph), _) => {
                    graph.draw(slot.high as usize, slot.length / 2, form, rng)
                }
                (Kind::Vertex, _) => vec![slot.low],
                (Kind::Words(_), Some(kind)) if rng.random_ratio(9, 10) => {
                    vec![kind.min(slot.high)]
                }
                (Kind::Words(_), _) => Style::Anywhere.values(slot, rng),
                _ if slot.item.is_size => vec![self.size(slot, recipe.sizes, is_low, rng)],
                _ => style.values(slot, rng),
            };
            if slot.item.length.is_none() {
                values[0] = mended(slot, values[0]);
            }
            Ok(values)
        })
    }

    /// A draw can still fail where a bound depends on several values. It is then drawn again with
    /// other values. Small sizes may grow for that, but large ones are never given up.
    pub(super) fn find(&self, rng: &mut Rng, mut recipe: Recipe) -> Result<String, Stop> {
        let mut drawn = 0;
        let mut attempts = 0;
        loop {
            let found = self.attempt(rng, recipe, &mut drawn);
            attempts += 1;
            let is_small = matches!(recipe.sizes, Sizes::Least | Sizes::UpTo(_));
            let is_hopeless = matches!(found, Err(Stop::TooLarge)) && !is_small;
            let most_attempts = if is_small { MAX_ATTEMPTS } else { 30 };
            if found.is_ok() || is_hopeless || attempts > most_attempts || drawn > PATIENCE {
                return found;
            }
            recipe.sizes = match recipe.sizes {
                Sizes::Least => Sizes::UpTo(2),
                Sizes::UpTo(_) if attempts >= 10 => {
                    Sizes::UpTo(1 << rng.random_range(0..(attempts / 4 + 2).min(24)))
                }
                sizes => sizes,
            };
            if attempts >= 10 {
                recipe.style = None;
            }
        }
    }

    pub(super) fn check(&self) -> Result<()> {
        let rng = &mut Rng::seed_from_u64(0);
        let mut is_met = false;
        for sizes in [Sizes::Together, Sizes::Greatest] {
            let largest =
                Recipe { style: Some(Style::High), form: Some(Form::Path), ..Recipe::of(sizes) };
            match self.attempt(rng, largest, &mut 0) {
                Err(stop @ Stop::TooLarge) => return Err(self.error(stop)),
                found => is_met |= found.is_ok(),
            }
            if !(0..self.items.len()).any(|at| self.items[at].is_size && self.counts_shares(at)) {
                break;
            }
        }
        if !is_met {
            self.find(rng, Recipe::of(Sizes::Least)).map_err(|stop| self.error(stop))?;
        }
        Ok(())
    }

    /// The sizes for one of `runs` random tests. Nine in ten are small enough to read, because
    /// most faults show there. The rest double towards the greatest, and the last are the greatest.
    pub fn sizes_for(&self, run: u32, runs: u32) -> Sizes {
        let run = i128::from(run);
        let runs = i128::from(runs);
        let small = runs - runs / 10 - 2;
        let greatest = runs / 60 + 2;
        if run < small.max(1) {
            return Sizes::UpTo((1 + run / 12).min(4 + run * 12 / small.max(1)));
        } else if run >= runs - greatest {
            return [Sizes::Mixed, Sizes::Greatest, Sizes::Together][((runs - run) % 3) as usize];
        }
        // With every name at 2^20, a bound that depends on others is at least of the right order.
        let sizes = self.items.iter().filter(|item| item.is_size);
        let sizes = sizes.filter_map(|item| item.high.value(&|_| 1 << 20));
        let bits = i128::from(sizes.max().unwrap_or(0).clamp(32, 1 << 20).ilog2());
        Sizes::UpTo(1 << (5 + (bits - 4) * (run - small) / (runs - greatest - small)))
    }
}
