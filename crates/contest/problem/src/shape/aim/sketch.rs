//! A small input whose values can be changed one by one.

use anyhow::{Result, ensure};
use rand::SeedableRng;

use crate::inputs::Rng;
use crate::shape::draw::mended;
use crate::shape::graph::Form;
use crate::shape::model::{Kind, Shape};
use crate::shape::walk::Slot;

/// A probe with more values than this would be slow to run, and hard for a pupil to read.
const MAX_VALUES: usize = 1200;

/// For each item of a shape, all its values in the order of the input.
pub type Columns = Vec<Vec<i128>>;

/// A valid input.
#[derive(Clone)]
pub struct Sketch {
    pub text: String,
    pub columns: Columns,
}

/// What an item of a shape is, for the purpose of aiming.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It says how many things there are.
    Size,
    /// A number that stands once.
    Single,
    /// A list, a word, or a value on each of several lines.
    Sequence,
    /// A counter, or the edges of a graph. A graph's column holds only the seed that it is drawn from.
    Other,
}

impl Shape {
    pub(super) fn role(&self, index: usize) -> Role {
        let item = &self.items[index];
        if item.is_structure() || self.is_counter(index) {
            Role::Other
        } else if item.is_size {
            Role::Size
        } else if item.length.is_none() && item.counters.is_empty() {
            Role::Single
        } else {
            Role::Sequence
        }
    }

    pub(super) fn items_with(&self, role: Role) -> Vec<usize> {
        (0..self.items.len()).filter(|&index| self.role(index) == role).collect()
    }

    /// The valid input that is nearest to these values. A column that is too short starts again.
    pub(super) fn sketch(&self, wishes: &Columns) -> Option<Sketch> {
        let mut columns: Columns = vec![Vec::new(); self.items.len()];
        let mut count = 0;
        let supply = |slot: &Slot| -> Result<Vec<i128>> {
            count += slot.length;
            ensure!(count <= MAX_VALUES, "it is too large for a probe");
            let column = &mut columns[slot.index];
            let mut wishes = wishes[slot.index].iter().copied().cycle().skip(column.len());
            if let Kind::Edges(graph) = slot.item.kind {
                ensure!(slot.high <= MAX_VALUES as i128, "it is too large for a probe");
                let seed = wishes.next().unwrap_or(0);
                column.push(seed);
                let form = Form::ALL.get(seed as usize % 8).unwrap_or(&Form::Random);
                let rng = &mut Rng::seed_from_u64(seed as u64);
                return Ok(graph.draw(slot.high as usize, slot.length / 2, *form, rng));
            }
            let values = fitted(slot, wishes);
            column.extend(&values);
            Ok(values)
        };
        let text = self.write(supply).ok()?;
        Some(Sketch { text, columns })
    }
}

fn fitted(slot: &Slot, mut wishes: impl Iterator<Item = i128>) -> Vec<i128> {
    let mut values: Vec<i128> = Vec::new();
    for _ in 0..slot.length {
        let mut value = reflected(wishes.next().unwrap_or(slot.low), slot.low, slot.high);
        while slot.item.is_distinct && values.contains(&value) {
            value = if value < slot.high { value + 1 } else { slot.low };
        }
        values.push(value);
    }
    if slot.item.length.is_none() {
        values[0] = mended(slot, values[0]);
    }
    if slot.item.is_sorted {
        values.sort_unstable();
    }
    values
}

/// If all that lies past a bound became that bound, half of the inputs of `a=1..9 b=a..9` would be ties.
fn reflected(value: i128, low: i128, high: i128) -> i128 {
    let width = high - low + 1;
    if value < low {
        low + (low - value - 1) % width
    } else if value > high {
        high - (value - high - 1) % width
    } else {
        value
    }
}
