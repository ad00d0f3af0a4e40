//! Generates ("draws") random inputs from a shape, which describes a problem's input.
//!
//! An *item* is a variable of the shape, and a *slot* is one occurrence of an item in the input. A
//! *size* is an item that says how many things there are, such as the `n` of `a[n]`. A [`Style`] is
//! a distribution for the other values.
//!
//! Only integer arithmetic is used, so a seed gives the same inputs on every machine.

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::graph::GraphForm;
use super::model::{ItemKind, Shape};
use super::sizes::Sizes;
use super::style::Style;
use super::walk::{Slot, WalkError};
use crate::inputs::Rng;

/// The search for one valid input gives up after drawing this many values in all.
const MAX_VALUES_DRAWN: usize = 20_000_000;
/// The number of retries for an input with small sizes.
const MAX_SMALL_ATTEMPTS: u32 = 400;
/// The number of retries for an input with large sizes, where each attempt is slow.
const MAX_LARGE_ATTEMPTS: u32 = 30;
/// After this many failed attempts, the style becomes random, and small sizes may grow.
const ATTEMPTS_BEFORE_RELAXING: u32 = 10;
/// When small sizes grow, they stay less than 2 to this power above their lower bounds.
const MAX_SPREAD_BITS: u32 = 24;

/// The settings for drawing one input. A field that is `None` is chosen at random.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub sizes: Sizes,
    pub style: Option<Style>,
    pub form: Option<GraphForm>,
    /// For a shape with alternative lines, such as types of query: the index of the alternative
    /// that is forced on nine lines in ten.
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

    /// Loosens the recipe, given that `attempts` attempts have failed.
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

/// The random choices for one item, which hold throughout one input.
struct ItemChoices {
    style: Style,
    /// Whether a size is at its lower bound under [`Sizes::Mixed`].
    is_low: bool,
}

impl Shape {
    /// Generates a random input. Returns `None` if no valid input was found with these `sizes`,
    /// though other sizes may still give one.
    pub fn draw(&self, rng: &mut Rng, sizes: Sizes) -> Option<String> {
        self.draw_with_retries(rng, Recipe::of(sizes)).ok()
    }

    /// Draws until an input fits the shape. An attempt can fail where a bound depends on several
    /// earlier values. Retries may raise small sizes, but never lower large ones.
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
        let draw_choices =
            |_| ItemChoices { style: Style::random(rng), is_low: rng.random_bool(0.5) };
        let choices: Vec<ItemChoices> = self.items.iter().map(draw_choices).collect();
        // The graph's form is drawn even if the recipe fixes it. Skipping the draw would shift the
        // random sequence, and so change the generated tests.
        let forms = [GraphForm::ALL, [GraphForm::Random; 5]].concat();
        let form = recipe.form.or(forms.choose(rng).copied());
        let recipe = Recipe { form, ..recipe };
        self.write_input(|slot| {
            *values_drawn += slot.length;
            let mut values = self.draw_slot(slot, recipe, &choices[slot.index], rng);
            if slot.item.length.is_none() {
                // Adjust the value so that the later items that depend on it have valid values.
                values[0] = slot.nearest_feasible(values[0]);
            }
            Ok(values)
        })
    }

    fn draw_slot(
        &self,
        slot: &Slot,
        recipe: Recipe,
        choices: &ItemChoices,
        rng: &mut Rng,
    ) -> Vec<i128> {
        match &slot.item.kind {
            ItemKind::Edges(graph) => {
                let form = recipe.form.unwrap_or(GraphForm::Random);
                graph.draw(slot.high as usize, slot.length / 2, form, rng)
            }
            // All the edges were drawn earlier, and both of the slot's bounds equal this vertex.
            ItemKind::Vertex => vec![slot.low],
            ItemKind::Words(_) => match recipe.usual_line_kind {
                Some(kind) if rng.random_ratio(9, 10) => vec![kind.min(slot.high)],
                _ => Style::Anywhere.values(slot, rng),
            },
            _ if slot.item.is_size => vec![self.draw_size(slot, recipe.sizes, choices.is_low, rng)],
            _ => match recipe.style {
                Some(style) => self.style_for_slot(slot, style).values(slot, rng),
                None => choices.style.values(slot, rng),
            },
        }
    }

    /// Returns `style`, adapted if the slot is an end of a segment, as in `q times: l=1..n r=l..n`.
    /// A large test should have long segments, but `Style::High` would make each `l = r = n`.
    fn style_for_slot(&self, slot: &Slot, style: Style) -> Style {
        let is_left_end =
            slot.item.dependents.iter().any(|&later| self.items[later].low.uses_item(slot.index));
        let is_right_end =
            slot.item.low.used_items().iter().any(|&operand| !self.items[operand].is_size);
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
        let cases_share_a_limit = (0..self.items.len())
            .any(|index| self.items[index].is_size && self.counts_cases_sharing_limit(index));
        let mut has_input = false;
        for sizes in [Sizes::ManyCases, Sizes::Largest] {
            let recipe =
                Recipe { form: Some(GraphForm::Path), ..Recipe::styled(sizes, Style::High) };
            match self.draw_once(rng, recipe, &mut 0) {
                Ok(_) => has_input = true,
                Err(WalkError::TooLarge) => return Err(self.explain(WalkError::TooLarge)),
                Err(_) => {}
            }
            // `ManyCases` and `Largest` differ only if test cases share a limit, such as a sum of
            // `n`.
            if !cases_share_a_limit {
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
