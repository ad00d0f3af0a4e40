//! Goes through a shape in the order of an input, and writes that input.

use super::bound::{Bound, written};
use super::model::{Item, Kind, Node, Shape};

pub const MAX_INPUT_BYTES: usize = 64 << 20;

/// A place in an input that is waiting for its values.
pub struct Slot<'a> {
    pub index: usize,
    pub item: &'a Item,
    /// Which pass it is of each block around it, from 0, and how many passes each has.
    pub passes: &'a [usize],
    pub counts: &'a [usize],
    pub length: usize,
    pub low: i128,
    /// It leaves the least that the later passes need of a sum.
    pub high: i128,
    /// Its own upper bound, whatever is left of a sum.
    pub stated_high: i128,
    /// What it gets if the rest of a sum is shared evenly.
    pub even: i128,
    shape: &'a Shape,
    values: &'a [i128],
}

pub enum Stop {
    TooLarge,
    /// With the values before it, no value can be given to this item.
    CannotBeMet(usize),
    /// A bound of this item is too large, divides by zero, or holds a fraction.
    NoBound(usize),
    Refused(anyhow::Error),
}

impl Slot<'_> {
    /// Whether this value leaves a possible value for each item that depends on it.
    pub fn suits(&self, value: i128) -> bool {
        let of = |bound: &Bound| {
            bound.value(&|name| if name == self.index { value } else { self.values[name] })
        };
        let is_possible = |index: usize| {
            let item = &self.shape.items[index];
            let mut repeats: i128 = 1;
            for &counter in item.counters.iter().filter(|&&counter| counter > self.index) {
                let count = &self.shape.items[counter].high;
                if count.names().iter().all(|&name| name <= self.index) {
                    repeats = repeats.saturating_mul(of(count)?);
                }
            }
            let length = item.length.as_ref().map_or(Some(1), of)?;
            let is_counter = self.shape.is_counter(index);
            let low = of(&item.low)? - i128::from(is_counter);
            let fits_sum =
                item.sum.as_ref().is_none_or(|sum| of(sum) >= Some(repeats.saturating_mul(low)));
            let fits =
                || Some(length >= 0 && fits_sum && has_room(item, length, low, of(&item.high)?));
            if repeats == 0 { Some(true) } else { fits() }
        };
        self.item.dependents.iter().all(|&index| is_possible(index) == Some(true))
    }
}

/// Whether so many values within these bounds can keep to the item's rules.
fn has_room(item: &Item, length: i128, low: i128, high: i128) -> bool {
    match item.kind {
        Kind::Edges(graph) => graph.can_have(high, length / 2),
        _ => length == 0 || high - low + 1 >= if item.is_distinct { length } else { 1 },
    }
}

struct Walk<'a, F> {
    shape: &'a Shape,
    supply: F,
    /// The latest value of each item, and the sum of all that it has had.
    values: Vec<i128>,
    sums: Vec<i128>,
    passes: Vec<usize>,
    counts: Vec<usize>,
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
        let zeros = vec![0; self.items.len()];
        let mut walk = Walk {
            shape: self,
            supply,
            values: zeros.clone(),
            sums: zeros,
            passes: Vec::new(),
            counts: Vec::new(),
            text: String::new(),
            steps: 0,
        };
        walk.nodes(&self.nodes).map(|()| walk.text)
    }

    pub(super) fn is_counter(&self, index: usize) -> bool {
        self.items.get(index + 1).is_some_and(|next| next.counters.last() == Some(&index))
    }
}

impl<F: FnMut(&Slot) -> anyhow::Result<Vec<i128>>> Walk<'_, F> {
    fn nodes(&mut self, nodes: &[Node]) -> Result<(), Stop> {
        for node in nodes {
            match node {
                Node::Line(items) => self.line(items)?,
                Node::Times { counter, body } => {
                    self.repeat(*counter, |walk, _| walk.nodes(body))?
                }
                Node::Choice { first_word, lines } => {
                    let kind = self.item(*first_word, None)?[0];
                    self.line(&lines[kind as usize])?;
                }
                Node::Edges { edges, counter, line } => {
                    let ends = self.item(*edges, None)?;
                    self.repeat(*counter, |walk, pass| {
                        walk.item(line[0], Some(ends[2 * pass]))?;
                        walk.item(line[1], Some(ends[2 * pass + 1]))?;
                        walk.line(&line[2..])
                    })?;
                }
            }
        }
        Ok(())
    }

    fn line(&mut self, items: &[usize]) -> Result<(), Stop> {
        for &item in items {
            self.item(item, None)?;
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        Ok(())
    }

    fn repeat(
        &mut self,
        counter: usize,
        mut body: impl FnMut(&mut Self, usize) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let count = self.count(&self.shape.items[counter].high, counter)?;
        self.counts.push(count);
        for pass in 0..count {
            self.values[counter] = pass as i128 + 1;
            self.steps += 1;
            if self.text.len().max(self.steps) > MAX_INPUT_BYTES {
                return Err(Stop::TooLarge);
            }
            self.passes.push(pass);
            body(self, pass)?;
            self.passes.pop();
        }
        self.counts.pop();
        Ok(())
    }

    fn value(&self, bound: &Bound, item: usize) -> Result<i128, Stop> {
        bound.value(&|name| self.values[name]).ok_or(Stop::NoBound(item))
    }

    /// Most things take two bytes or more, so a count that cannot fit is known at once.
    fn count(&self, bound: &Bound, item: usize) -> Result<usize, Stop> {
        match self.value(bound, item)? {
            ..0 => Err(Stop::CannotBeMet(item)),
            count if count > (MAX_INPUT_BYTES.saturating_sub(self.text.len()) / 2) as i128 => {
                Err(Stop::TooLarge)
            }
            count => Ok(count as usize),
        }
    }

    /// Writes the item, and returns its values. `fixed` is the only one that it may have.
    fn item(&mut self, index: usize, fixed: Option<i128>) -> Result<Vec<i128>, Stop> {
        let item = &self.shape.items[index];
        let length = item.length.as_ref().map_or(Ok(1), |length| self.count(length, index))?;
        if length == 0 && !item.is_structure() {
            return Ok(Vec::new());
        }
        let low = fixed.map_or_else(|| self.value(&item.low, index), Ok)?;
        let stated_high = fixed.map_or_else(|| self.value(&item.high, index), Ok)?;
        let mut high = stated_high;
        let mut even = high;
        if let Some(sum) = &item.sum {
            let left = self.value(sum, index)? - self.sums[index];
            let later: usize =
                self.counts.iter().zip(&self.passes).map(|(count, pass)| count - pass - 1).sum();
            high = high.min(left.saturating_sub(low.saturating_mul(later as i128))).max(low - 1);
            even = (left / (later as i128 + 1)).max(low).min(high);
        }
        if !has_room(item, length as i128, low, high) {
            return Err(Stop::CannotBeMet(index));
        }
        let Walk { shape, passes, counts, values, .. } = self;
        let slot = Slot {
            index,
            item,
            passes,
            counts,
            length,
            low,
            high,
            stated_high,
            even,
            shape,
            values,
        };
        let own = (self.supply)(&slot).map_err(Stop::Refused)?;
        for &value in &own {
            self.values[index] = value;
            match &item.kind {
                Kind::Number { decimals } => self.text += &(written(value, *decimals) + " "),
                Kind::Vertex => self.text += &format!("{value} "),
                Kind::Words(words) => self.text += &format!("{} ", words[value as usize]),
                Kind::Letters(letters) => self.text.push(letters[value as usize]),
                Kind::Length | Kind::Edges(_) => {}
            }
            if self.text.len() > MAX_INPUT_BYTES {
                return Err(Stop::TooLarge);
            }
        }
        if item.sum.is_some() {
            self.sums[index] =
                self.sums[index].saturating_add(own[0]).clamp(-(10i128.pow(37)), 10i128.pow(37));
        }
        if let Kind::Letters(_) = item.kind {
            self.text.push(' ');
        }
        Ok(own)
    }
}
