//! Random inputs of a shape.
//!
//! Only whole numbers are used, so a seed gives the same inputs on every machine.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::graph::GraphForm;
use super::model::{ItemKind, Shape};
use super::sizes::Sizes;
use super::style::Style;
use super::walk::{Slot, WalkError};
use crate::inputs::Rng;

/// How many values may be drawn in vain, in search of one input that meets the shape.
const MAX_VALUES_DRAWN: usize = 20_000_000;
const MAX_SMALL_ATTEMPTS: u32 = 400;
const MAX_LARGE_ATTEMPTS: u32 = 30;
/// After this many attempts the style is left to chance, and small sizes may grow.
const ATTEMPTS_BEFORE_RELAXING: u32 = 10;
/// A small size grows to a spread of less than 2 to this power.
const MAX_SPREAD_BITS: u32 = 24;

/// How to draw one input. A field that is `None` is left to chance.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub sizes: Sizes,
    pub style: Option<Style>,
    pub form: Option<GraphForm>,
    /// Where a line has several kinds, the index of the kind that nine lines in ten are of.
    pub usual_line_kind: Option<i128>,
}

impl Recipe {
    /// A recipe that fixes the sizes alone.
    pub fn of(sizes: Sizes) -> Recipe {
        Recipe { sizes, style: None, form: None, usual_line_kind: None }
    }

    /// A recipe that fixes the style too, and gives graphs no special form.
    pub fn styled(sizes: Sizes, style: Style) -> Recipe {
        Recipe { style: Some(style), form: Some(GraphForm::Random), ..Recipe::of(sizes) }
    }

    /// Loosens the recipe after so many failed attempts.
    fn relax(&mut self, attempts: u32, rng: &mut Rng) {
        let is_stuck = attempts >= ATTEMPTS_BEFORE_RELAXING;
        match self.sizes {
            Sizes::Smallest => self.sizes = Sizes::UpTo(2),
            Sizes::UpTo(_) if is_stuck => {
                let bits = rng.random_range(0..(attempts / 4 + 2).min(MAX_SPREAD_BITS));
                self.sizes = Sizes::UpTo(1 << bits);
            }
            _ => {}
        }
        if is_stuck {
            self.style = None;
        }
    }
}

/// What chance decides for one item, once for the whole input.
struct ItemChances {
    style: Style,
    /// Whether a size is at its lower bound under [`Sizes::Mixed`].
    is_low: bool,
}

impl Shape {
    /// A random input. It is `None` if none was found, though other sizes may still give one.
    pub fn draw(&self, rng: &mut Rng, sizes: Sizes) -> Option<String> {
        self.draw_with_retries(rng, Recipe::of(sizes)).ok()
    }

    /// Draws until an input meets the shape, since a draw can fail where a bound depends on
    /// several values. Small sizes may grow on the way, but large ones are never given up.
    pub(super) fn draw_with_retries(
        &self,
        rng: &mut Rng,
        mut recipe: Recipe,
    ) -> Result<String, WalkError> {
        let mut values_drawn = 0;
        let mut attempts = 0;
        loop {
            let result = self.draw_once(rng, recipe, &mut values_drawn);
            attempts += 1;
            let is_small = matches!(recipe.sizes, Sizes::Smallest | Sizes::UpTo(_));
            let is_hopeless = matches!(result, Err(WalkError::TooLarge)) && !is_small;
            let max_attempts = if is_small { MAX_SMALL_ATTEMPTS } else { MAX_LARGE_ATTEMPTS };
            let is_exhausted = attempts > max_attempts || values_drawn > MAX_VALUES_DRAWN;
            if result.is_ok() || is_hopeless || is_exhausted {
                return result;
            }
            recipe.relax(attempts, rng);
        }
    }

    /// Makes one attempt at an input, and adds the number of its values to `values_drawn`.
    fn draw_once(
        &self,
        rng: &mut Rng,
        recipe: Recipe,
        values_drawn: &mut usize,
    ) -> Result<String, WalkError> {
        let draw_chances =
            |_| ItemChances { style: Style::random(rng), is_low: rng.random_bool(0.5) };
        let chances: Vec<ItemChances> = self.items.iter().map(draw_chances).collect();
        // A form is drawn even if the recipe has one, since every later value depends on the draw.
        let forms = [GraphForm::ALL, [GraphForm::Random; 5]].concat();
        let form = recipe.form.or(forms.choose(rng).copied());
        let recipe = Recipe { form, ..recipe };
        self.write(|slot| {
            *values_drawn += slot.length;
            let mut values = self.draw_slot(slot, recipe, &chances[slot.index], rng);
            if slot.item.length.is_none() {
                values[0] = slot.nearest_feasible(values[0]);
            }
            Ok(values)
        })
    }

    fn draw_slot(
        &self,
        slot: &Slot,
        recipe: Recipe,
        chances: &ItemChances,
        rng: &mut Rng,
    ) -> Vec<i128> {
        match &slot.item.kind {
            ItemKind::Edges(graph) => {
                let form = recipe.form.unwrap_or(GraphForm::Random);
                graph.draw(slot.high as usize, slot.length / 2, form, rng)
            }
            // The edges were drawn as a whole, and the slot's bounds hold this end.
            ItemKind::Vertex => vec![slot.low],
            ItemKind::Words(_) => match recipe.usual_line_kind {
                Some(kind) if rng.random_ratio(9, 10) => vec![kind.min(slot.high)],
                _ => Style::Anywhere.values(slot, rng),
            },
            _ if slot.item.is_size => vec![self.draw_size(slot, recipe.sizes, chances.is_low, rng)],
            _ => match recipe.style {
                Some(style) => self.style_for_slot(slot, style).values(slot, rng),
                None => chances.style.values(slot, rng),
            },
        }
    }

    /// Adapts a style to the ends of a segment. In a large test, `l=1..n r=l..n` should give long
    /// segments, and not many of length 1.
    fn style_for_slot(&self, slot: &Slot, style: Style) -> Style {
        let is_left_end =
            slot.item.dependents.iter().any(|&later| self.items[later].low.mentions(slot.index));
        let is_right_end = slot.item.low.names().iter().any(|&name| !self.items[name].is_size);
        let is_repeated = slot.item.length.is_none() && !slot.passes.is_empty();
        let is_segment_end = is_repeated && (is_left_end || is_right_end);
        if !is_segment_end {
            return style;
        }
        match style {
            Style::High if is_left_end => Style::Low,
            Style::High | Style::Low => style,
            _ => Style::Anywhere,
        }
    }

    /// Fails if the largest input is too large, or if no input can be found.
    pub(super) fn check_can_be_drawn(&self) -> Result<()> {
        let rng = &mut Rng::seed_from_u64(0);
        let has_sharing_cases = (0..self.items.len())
            .any(|index| self.items[index].is_size && self.counts_sharing_cases(index));
        let mut has_input = false;
        for sizes in [Sizes::ManyCases, Sizes::Largest] {
            let recipe =
                Recipe { form: Some(GraphForm::Path), ..Recipe::styled(sizes, Style::High) };
            match self.draw_once(rng, recipe, &mut 0) {
                Ok(_) => has_input = true,
                Err(WalkError::TooLarge) => return Err(self.explain(WalkError::TooLarge)),
                Err(_) => {}
            }
            // The two kinds of sizes differ only where cases share a limit.
            if !has_sharing_cases {
                break;
            }
        }
        if !has_input {
            let smallest = self.draw_with_retries(rng, Recipe::of(Sizes::Smallest));
            smallest.map_err(|error| self.explain(error))?;
        }
        Ok(())
    }
}
