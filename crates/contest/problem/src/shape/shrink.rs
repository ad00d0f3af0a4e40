//! Proposes smaller versions of an input that still fit its shape (the description of the input).
//!
//! An edit changes the values freely, and may break the shape. `fit` then repairs the result: it
//! cuts each list to its length, and clamps each value into its range.
//!
//! An *item* is a variable of the shape, and a *slot* is one occurrence of an item in the input. A
//! *size* is an item that says how many things there are, such as the `n` of `a[n]`.

use std::collections::BTreeSet;
use std::iter;

use anyhow::{Result, ensure};

use super::model::{ItemKind, Shape};
use super::remove::{InputValues, MAX_POSITION, Removal, SlotKey};
use super::walk::Slot;
use crate::shrink::{Edits, halvings, lazily};

/// A number of this magnitude or more is never lowered by just 1, which would take too many steps.
const LARGE_NUMBER: i128 = 100;

/// One change to an input's values. An `item` field is the index of the item to change, or `None`
/// for all the numbers and letters that are not sizes.
enum ValueEdit {
    Remove(Removal),
    Divide {
        item: Option<usize>,
        divisor: i128,
    },
    /// Coordinate compression: each value becomes its rank, and 0 stays 0.
    Compress {
        item: Option<usize>,
    },
    ReplaceAll {
        old: i128,
        new: i128,
    },
    Set {
        slot: SlotKey,
        position: usize,
        new: i128,
    },
}

impl Shape {
    /// Returns smaller versions of `input`, with the largest changes first. An edit that cannot be
    /// fitted to the shape yields an empty string. An invalid `input` yields nothing.
    pub fn smaller(&self, input: &str) -> Edits {
        let Ok(values) = self.values_of(input) else { return Box::new(iter::empty()) };
        // Removals come first. Once the values are tiny, a bug may need more elements to show, and
        // then fewer can be removed.
        let edits = self
            .removals(&values)
            .chain(self.whole_item_edits())
            .chain(self.replacements(&values))
            .chain(self.single_value_edits(&values));
        let shape = self.clone();
        lazily(edits, move |edit| shape.fit(&shape.apply_edit(values.clone(), edit)))
    }

    fn values_of(&self, input: &str) -> Result<InputValues> {
        let mut values = InputValues::new();
        self.read(input, |slot, slot_values| {
            // The graph's `Edges` slot already holds the ends of all its edges.
            if slot.item.kind != ItemKind::Vertex {
                values.insert(key_of(slot), slot_values.into());
            }
        })?;
        Ok(values)
    }

    /// The removals for each size, with the sizes of the outer blocks first.
    fn removals(&self, values: &InputValues) -> impl Iterator<Item = ValueEdit> + use<> {
        let mut sizes = Vec::new();
        for (key, slot_values) in values {
            if self.items[key.item].is_size {
                sizes.push((key.clone(), slot_values[0].clamp(0, MAX_POSITION) as usize));
            }
        }
        sizes.sort_by_key(|(key, _)| key.passes.len());
        sizes.into_iter().flat_map(|(key, count)| removals_of(key, count))
    }

    /// Edits that lower all the values at once, and then all the values of each item.
    fn whole_item_edits(&self) -> impl Iterator<Item = ValueEdit> + use<> {
        let items = iter::once(None).chain((0..self.items.len()).map(Some));
        items.flat_map(|item| {
            let divide = |divisor| ValueEdit::Divide { item, divisor };
            // The first divisor makes every value 0.
            [divide(i128::MAX), ValueEdit::Compress { item }, divide(1000), divide(2)]
        })
    }

    /// Edits that lower all equal values together, from the greatest value down.
    fn replacements(&self, values: &InputValues) -> impl Iterator<Item = ValueEdit> + use<> {
        let slots = values.iter().filter(|(key, _)| !self.items[key.item].is_size);
        let distinct: BTreeSet<i128> = slots.flat_map(|(_, values)| values).copied().collect();
        let replace = |old| nearer_to_zero(old).map(move |new| ValueEdit::ReplaceAll { old, new });
        distinct.into_iter().rev().flat_map(replace)
    }

    fn single_value_edits(&self, values: &InputValues) -> impl Iterator<Item = ValueEdit> + use<> {
        let mut slots = values.clone();
        slots.retain(|key, _| !self.items[key.item].is_part_of_graph());
        slots.into_iter().flat_map(|(slot, slot_values)| {
            let lower = |(position, old)| nearer_to_zero(old).map(move |new| (position, new));
            let changes = slot_values.into_iter().enumerate().flat_map(lower);
            changes.map(move |(position, new)| ValueEdit::Set { slot: slot.clone(), position, new })
        })
    }

    fn apply_edit(&self, mut values: InputValues, edit: ValueEdit) -> InputValues {
        match edit {
            ValueEdit::Remove(removal) => return removal.apply(self, values),
            ValueEdit::Divide { item, divisor } => {
                for value in self.plain_values(&mut values, item) {
                    *value /= divisor;
                }
            }
            ValueEdit::Compress { item } => {
                compress(self.plain_values(&mut values, item).collect())
            }
            ValueEdit::ReplaceAll { old, new } => {
                for value in self.plain_values(&mut values, None).filter(|value| **value == old) {
                    *value = new;
                }
            }
            ValueEdit::Set { slot, position, new } => {
                if let Some(slot_values) = values.get_mut(&slot) {
                    slot_values[position] = new;
                }
            }
        }
        values
    }

    /// The numbers and letters that are not sizes, of `only_item` or else of every item.
    fn plain_values<'a>(
        &self,
        values: &'a mut InputValues,
        only_item: Option<usize>,
    ) -> impl Iterator<Item = &'a mut i128> {
        let slots = values.iter_mut().filter(move |(key, _)| {
            let item = &self.items[key.item];
            matches!(item.kind, ItemKind::Number { .. } | ItemKind::Letters(_))
                && !item.is_size
                && only_item.is_none_or(|only| only == key.item)
        });
        slots.flat_map(|(_, slot_values)| slot_values)
    }

    /// The valid input that is nearest to these values, if there is one.
    fn fit(&self, values: &InputValues) -> Option<String> {
        let wanted = |slot: &Slot| values.get(&key_of(slot)).cloned().unwrap_or_default();
        self.write_input(|slot| fit_slot(slot, wanted(slot))).ok()
    }
}

fn key_of(slot: &Slot) -> SlotKey {
    SlotKey { passes: slot.passes.into(), item: slot.index }
}

/// The removals for one `size` whose value is `count`: all the elements, then each half, each
/// quarter and so on. Ranges of one length are tried from the end backwards.
fn removals_of(size: SlotKey, count: usize) -> impl Iterator<Item = ValueEdit> {
    let ranges = halvings(count).flat_map(move |length| {
        (0..=count - length).rev().step_by(length).map(move |start| start..start + length)
    });
    ranges.flat_map(move |positions| {
        let removal = |keeps_references| Removal {
            size: size.clone(),
            positions: positions.clone(),
            keeps_references,
        };
        [removal(true), removal(false)].map(ValueEdit::Remove)
    })
}

/// Values that are nearer to 0 than `value`, with the largest changes first.
fn nearer_to_zero(value: i128) -> impl Iterator<Item = i128> {
    let magnitude = value.abs();
    let power_of_ten = 10i128.pow(magnitude.max(1).ilog10());
    let rounded_down = magnitude / power_of_ten * power_of_ten;
    let one_less = if magnitude < LARGE_NUMBER { magnitude - 1 } else { magnitude };
    let smaller =
        [0, 1, 2, 3, magnitude / 100, power_of_ten, magnitude / 2, rounded_down, one_less];
    smaller.into_iter().filter(move |&new| new < magnitude).map(move |new| new * value.signum())
}

/// Replaces each value by its signed rank: the positive values become 1, 2, ..., the negative
/// values become -1, -2, ..., and 0 stays 0.
fn compress(values: Vec<&mut i128>) {
    let mut sorted: Vec<i128> = values.iter().map(|value| **value).chain([0]).collect();
    sorted.sort_unstable();
    sorted.dedup();
    let rank = |value| sorted.partition_point(|&smaller| smaller < value) as i128;
    for value in values {
        *value = rank(*value) - rank(0);
    }
}

/// The values for a slot that are nearest to `wanted`. A graph that breaks its rules is an error.
fn fit_slot(slot: &Slot, mut wanted: Vec<i128>) -> Result<Vec<i128>> {
    wanted.resize(slot.length, 0);
    let mut fitted: Vec<i128> =
        wanted.iter().map(|&value| value.clamp(slot.low, slot.high)).collect();
    if let ItemKind::Edges(graph) = slot.item.kind {
        ensure!(graph.find_defect(slot.high as usize, &fitted).is_none());
    }
    if slot.item.is_distinct && fitted.iter().collect::<BTreeSet<_>>().len() < fitted.len() {
        // Remove the repeats: assign consecutive values in the same relative order, starting as
        // near to 0 as the bounds allow.
        let mut order: Vec<usize> = (0..slot.length).collect();
        order.sort_by_key(|&position| wanted[position]);
        let start = 0.clamp(slot.low, slot.high + 1 - slot.length as i128);
        for (position, value) in order.into_iter().zip(start..) {
            fitted[position] = value;
        }
    }
    if slot.item.is_sorted {
        fitted.sort_unstable();
    }
    Ok(fitted)
}
