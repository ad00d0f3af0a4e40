//! Goes through a shape in the order of an input, and writes that input.

use std::fmt::Write;

use super::bound::Bound;
use super::model::{Item, Node, Shape};

pub const MOST_INPUT_BYTES: usize = 64 << 20;

/// A place in an input that is waiting for its values.
pub struct Slot<'a> {
    pub index: usize,
    pub item: &'a Item,
    /// Which pass it is of each block around it, from 0.
    pub passes: &'a [usize],
    pub length: usize,
    pub low: i128,
    pub high: i128,
}

pub enum Stop {
    TooLarge,
    /// With the values before it, no value can be given to this item.
    CannotBeMet(usize),
    Refused(anyhow::Error),
}

struct Walk<'a, F> {
    shape: &'a Shape,
    supply: F,
    values: Vec<i128>,
    passes: Vec<usize>,
    text: String,
    /// Passes that may have written nothing. They count as bytes, so that every walk ends.
    steps: usize,
}

impl Shape {
    /// The input whose values come from `supply`, which has to keep to each slot.
    pub(super) fn write(
        &self,
        supply: impl FnMut(&Slot) -> anyhow::Result<Vec<i128>>,
    ) -> Result<String, Stop> {
        let values = vec![0; self.items.len()];
        let mut walk =
            Walk { shape: self, supply, values, passes: vec![], text: String::new(), steps: 0 };
        walk.nodes(&self.nodes).map(|()| walk.text)
    }
}

impl<F: FnMut(&Slot) -> anyhow::Result<Vec<i128>>> Walk<'_, F> {
    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Stop> {
        for node in nodes {
            match node {
                Node::Line(items) => {
                    items.iter().try_for_each(|&item| self.item(item))?;
                    self.text.truncate(self.text.trim_end_matches(' ').len());
                    self.text.push('\n');
                }
                Node::Times { counter, body } => {
                    for pass in 0..self.count(&self.shape.items[*counter].high, *counter)? {
                        self.values[*counter] = pass as i128 + 1;
                        self.passes.push(pass);
                        self.steps += 1;
                        self.nodes(body)?;
                        self.passes.pop();
                    }
                }
            }
            if self.text.len().max(self.steps) > MOST_INPUT_BYTES {
                return Err(Stop::TooLarge);
            }
        }
        Ok(())
    }

    fn value(&self, bound: &Bound, item: usize) -> Result<i128, Stop> {
        bound.value(&|name| self.values[name]).ok_or(Stop::CannotBeMet(item))
    }

    /// Most things take two bytes or more, so a count that cannot fit is known at once.
    fn count(&self, bound: &Bound, item: usize) -> Result<usize, Stop> {
        match self.value(bound, item)? {
            ..0 => Err(Stop::CannotBeMet(item)),
            count if count > (MOST_INPUT_BYTES.saturating_sub(self.text.len()) / 2) as i128 => {
                Err(Stop::TooLarge)
            }
            count => Ok(count as usize),
        }
    }

    fn item(&mut self, index: usize) -> Result<(), Stop> {
        let item = &self.shape.items[index];
        let length = item.length.as_ref().map_or(Ok(1), |length| self.count(length, index))?;
        if length == 0 {
            return Ok(());
        }
        let low = self.value(&item.low, index)?;
        let high = self.value(&item.high, index)?;
        if high - low + 1 < if item.is_distinct { length as i128 } else { 1 } {
            return Err(Stop::CannotBeMet(index));
        }
        let slot = Slot { index, item, passes: &self.passes, length, low, high };
        for value in (self.supply)(&slot).map_err(Stop::Refused)? {
            self.values[index] = value;
            match item.letters.get(value as usize) {
                Some(&letter) => self.text.push(letter),
                None => drop(write!(self.text, "{value} ")),
            }
            if self.text.len() > MOST_INPUT_BYTES {
                return Err(Stop::TooLarge);
            }
        }
        if !item.letters.is_empty() {
            self.text.push(' ');
        }
        Ok(())
    }
}
