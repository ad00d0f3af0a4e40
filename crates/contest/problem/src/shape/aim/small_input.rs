//! Holds a small input as editable values, and turns edited values back into a valid input. The
//! search for tests that catch typical mistakes works on this form.
//!
//! The shape describes the input. An *item* is one of its variables, and a *slot* is one occurrence
//! of an item in the input, with the bounds that apply there.

use anyhow::{Result, ensure};
use rand::SeedableRng;

use crate::inputs::Rng;
use crate::shape::graph::GraphForm;
use crate::shape::model::{GraphKind, ItemKind, Shape};
use crate::shape::walk::Slot;

/// An input with more values than this would be slow to run, and hard for a pupil to read.
const MAX_VALUES: usize = 1200;
/// A graph's seed modulo this is an index into [`GraphForm::ALL`] (path, star and so on). An index
/// past the end means `Random`.
const FORM_MODULUS: usize = 8;

/// One *column* for each item, indexed like `shape.items`. A column lists all the item's values in
/// the order of the input. A graph's column holds only the seed that generates the graph.
pub type Columns = Vec<Vec<i128>>;

/// A valid input, both as text and as values.
#[derive(Clone)]
pub struct SmallInput {
    pub text: String,
    pub columns: Columns,
}

/// How the search for tests treats an item.
#[derive(Clone, Copy, PartialEq)]
pub enum ItemRole {
    /// A number that says how many things there are.
    Size,
    /// Any other number that occurs once in the input.
    Scalar,
    /// A list, a word, or a value on each of several lines.
    Sequence,
    /// A loop variable, or the edges of a graph. Its values cannot be changed one by one.
    Structure,
}

impl Shape {
    pub(super) fn role(&self, index: usize) -> ItemRole {
        let item = &self.items[index];
        if item.is_part_of_graph() || self.is_counter(index) {
            ItemRole::Structure
        } else if item.is_size {
            ItemRole::Size
        } else if item.length.is_none() && item.counters.is_empty() {
            ItemRole::Scalar
        } else {
            ItemRole::Sequence
        }
    }

    /// The indices of the items that have this `role`.
    pub(super) fn items_with(&self, role: ItemRole) -> Vec<usize> {
        (0..self.items.len()).filter(|&index| self.role(index) == role).collect()
    }

    /// Builds the valid input whose values are nearest to `wanted`. A column with too few values is
    /// repeated cyclically. Returns `None` if the input would be too large, or the shape cannot be
    /// met.
    pub(super) fn nearest_input(&self, wanted: &Columns) -> Option<SmallInput> {
        let mut columns: Columns = vec![Vec::new(); self.items.len()];
        let mut value_count = 0;
        let text = self.write_input(|slot| {
            value_count += slot.length;
            ensure!(value_count <= MAX_VALUES, "too many values for a small input");
            let column = &mut columns[slot.index];
            let mut wanted = wanted[slot.index].iter().copied().cycle().skip(column.len());
            if let ItemKind::Edges(graph) = slot.item.kind {
                let seed = wanted.next().unwrap_or(0);
                column.push(seed);
                return graph_from_seed(slot, graph, seed);
            }
            let values = nearest_values(slot, wanted);
            column.extend(&values);
            Ok(values)
        });
        Some(SmallInput { text: text.ok()?, columns })
    }
}

fn graph_from_seed(slot: &Slot, graph: GraphKind, seed: i128) -> Result<Vec<i128>> {
    ensure!(slot.high <= MAX_VALUES as i128, "too many vertices for a small input");
    let form = GraphForm::ALL.get(seed as usize % FORM_MODULUS).unwrap_or(&GraphForm::Random);
    let rng = &mut Rng::seed_from_u64(seed as u64);
    Ok(graph.draw(slot.high as usize, slot.length / 2, *form, rng))
}

/// Values that keep to the slot's rules, and are as near to the `wanted` ones as can be.
fn nearest_values(slot: &Slot, mut wanted: impl Iterator<Item = i128>) -> Vec<i128> {
    let mut values: Vec<i128> = Vec::new();
    for _ in 0..slot.length {
        let mut value = reflect_into(wanted.next().unwrap_or(slot.low), slot.low, slot.high);
        while slot.item.is_distinct && values.contains(&value) {
            value = if value < slot.high { value + 1 } else { slot.low };
        }
        values.push(value);
    }
    if slot.item.length.is_none() {
        // Adjust the value so that the later items that depend on it have valid values.
        values[0] = slot.nearest_feasible(values[0]);
    }
    if slot.item.is_sorted {
        values.sort_unstable();
    }
    values
}

/// Mirrors an out-of-range `value` back into `low..=high`. Clamping would cause too many ties: for
/// the shape `a=1..9 b=a..9`, half of the inputs would have `a = b`.
fn reflect_into(value: i128, low: i128, high: i128) -> i128 {
    let width = high - low + 1;
    if value < low {
        low + (low - value - 1) % width
    } else if value > high {
        high - (value - high - 1) % width
    } else {
        value
    }
}
