//! Traverses ("walks") a shape in the order of the input, asks a callback for each value, and
//! writes the input's text. Generating, validating and shrinking all use this walk, with different
//! callbacks.
//!
//! A shape describes an input, as in `n=1..9; n times: x=1..n`. An *item* is a variable, such as
//! `x`. A *block* is a `times` loop, a *pass* is one iteration, and the *counter* is the loop
//! variable. A value is *feasible* if the later items that depend on it can still get valid values.

use anyhow::anyhow;

use super::decimal::format_units;
use super::expr::{Expr, MAX_MAGNITUDE};
use super::model::{ItemKind, Node, Shape, ShapeItem};

const MAX_INPUT_BYTES: usize = 64 << 20;
/// How many of a slot's lowest values are tried one by one, in search of a feasible value.
const LOWEST_VALUES_TRIED: i128 = 64;

/// One occurrence of an item in an input, with the bounds that apply there. The walk's callback
/// gets a slot, and returns its values.
pub struct Slot<'a> {
    /// The index of `item` in the shape.
    pub index: usize,
    pub item: &'a ShapeItem,
    /// The current pass of each block around the slot, from 0.
    pub passes: &'a [usize],
    /// How many passes each of those blocks has.
    pub pass_counts: &'a [usize],
    /// How many values the slot takes.
    pub length: usize,
    pub low: i128,
    /// The upper bound. If the item has a limit on its sum, as in `n=1..9 sum 20`, this is lowered
    /// to leave enough for the later passes.
    pub high: i128,
    /// The upper bound as the shape states it, ignoring any limit on the sum.
    pub stated_high: i128,
    /// What this pass would get if the remaining sum were split evenly among the remaining passes.
    /// Without a limit on the sum, this equals `high`.
    pub even_share: i128,
    shape: &'a Shape,
    latest_values: &'a [i128],
}

/// Why a walk gave no input.
pub enum WalkError {
    /// The input would be over the limit on size.
    TooLarge,
    /// Given the earlier values, the item with this index has no valid value.
    CannotBeMet(usize),
    /// A bound of the item with this index is too large, divides by zero, or contains a decimal.
    NoBound(usize),
    /// The function that supplies the values failed.
    Supply(anyhow::Error),
}

impl Slot<'_> {
    /// The feasible value that is nearest to `wanted`. If none is found, it is `wanted` itself,
    /// moved into the bounds.
    pub fn nearest_feasible(&self, wanted: i128) -> i128 {
        let wanted = wanted.clamp(self.low, self.high);
        if self.is_feasible(wanted) {
            return wanted;
        }
        // Find any feasible value by jumps of powers of two, and then bisect back towards `wanted`.
        let max_bits = (self.high - self.low).max(1).ilog2() + 1;
        let jumps = (0..=max_bits).flat_map(|bits| [-(1i128 << bits), 1 << bits]);
        let around = jumps.map(|jump| (wanted + jump).clamp(self.low, self.high));
        // The feasible values may be a narrow band near the bottom, which the jumps would miss.
        let lowest = (0..LOWEST_VALUES_TRIED).map(|step| (self.low + step).min(self.high));
        let Some(mut feasible) = around.chain(lowest).find(|&value| self.is_feasible(value)) else {
            return wanted;
        };
        let mut infeasible = wanted;
        while feasible.abs_diff(infeasible) > 1 {
            let middle = feasible.midpoint(infeasible);
            if self.is_feasible(middle) {
                feasible = middle;
            } else {
                infeasible = middle;
            }
        }
        feasible
    }

    /// Whether `value` in this slot leaves a possible value for each item that depends on it.
    fn is_feasible(&self, value: i128) -> bool {
        self.item.dependents.iter().all(|&later| self.leaves_room_for(later, value) == Some(true))
    }

    /// Whether the item with index `later` still has valid values if this slot gets `value`.
    /// Returns `None` if one of that item's expressions cannot be evaluated.
    fn leaves_room_for(&self, later: usize, value: i128) -> Option<bool> {
        let value_of =
            |operand| if operand == self.index { value } else { self.latest_values[operand] };
        let evaluate = |expr: &Expr| expr.value(&value_of);
        let item = &self.shape.items[later];
        // Count how often `later` will occur, as far as the values up to this slot determine it.
        let mut repeats: i128 = 1;
        for &counter in item.counters.iter().filter(|&&counter| counter > self.index) {
            let pass_count = &self.shape.items[counter].high;
            let is_known = pass_count.used_items().iter().all(|&operand| operand <= self.index);
            if is_known {
                repeats = repeats.saturating_mul(evaluate(pass_count)?);
            }
        }
        let length = item.length.as_ref().map_or(Some(1), evaluate)?;
        // A counter's range `1..=count` may be empty, so a `count` of 0 is allowed.
        let low = evaluate(&item.low)? - i128::from(self.shape.is_counter(later));
        if repeats == 0 {
            return Some(true);
        }
        let fits_sum = match &item.max_sum {
            Some(max_sum) => evaluate(max_sum)? >= repeats.saturating_mul(low),
            None => true,
        };
        Some(length >= 0 && fits_sum && has_room(item, length, low, evaluate(&item.high)?))
    }
}

/// Whether `length` values within these bounds can keep to the item's rules.
fn has_room(item: &ShapeItem, length: i128, low: i128, high: i128) -> bool {
    if let ItemKind::Edges(graph) = item.kind {
        return graph.can_have(high, length / 2);
    }
    let different_values = if item.is_distinct { length } else { 1 };
    length == 0 || high - low + 1 >= different_values
}

impl Shape {
    /// Writes the input whose values come from `supply`, which has to keep to each slot's bounds.
    pub(super) fn write_input(
        &self,
        supply: impl FnMut(&Slot) -> anyhow::Result<Vec<i128>>,
    ) -> Result<String, WalkError> {
        let mut writer = InputWriter {
            shape: self,
            supply,
            latest_values: vec![0; self.items.len()],
            sums: vec![0; self.items.len()],
            passes: Vec::new(),
            pass_counts: Vec::new(),
            text: String::new(),
            total_passes: 0,
        };
        writer.write_nodes(&self.nodes)?;
        Ok(writer.text)
    }

    /// Puts the failure of a walk into words for the user.
    pub(super) fn explain(&self, error: WalkError) -> anyhow::Error {
        let message = match error {
            WalkError::Supply(error) => return error,
            WalkError::TooLarge => tr!("shape-too-large", megabytes = MAX_INPUT_BYTES >> 20),
            WalkError::NoBound(index) => tr!("shape-has-no-bound", name = self.items[index].name),
            WalkError::CannotBeMet(index) => {
                let item = &self.items[index];
                match item.kind {
                    ItemKind::Edges(_) => tr!("shape-wrong-edge-count"),
                    _ if item.max_sum.is_some() => tr!("input-sum-too-large", name = item.name),
                    _ => tr!("shape-cannot-be-met", name = item.name),
                }
            }
        };
        anyhow!(message)
    }
}

/// The state of one walk.
struct InputWriter<'a, F> {
    shape: &'a Shape,
    supply: F,
    /// The latest value of each item, indexed like `shape.items`.
    latest_values: Vec<i128>,
    /// The sum so far of each item that has a limit on its sum, indexed like `shape.items`.
    sums: Vec<i128>,
    passes: Vec<usize>,
    pass_counts: Vec<usize>,
    text: String,
    /// The number of passes so far. It is capped like the number of bytes, because a pass may write
    /// nothing, and the walk must still end.
    total_passes: usize,
}

impl<F: FnMut(&Slot) -> anyhow::Result<Vec<i128>>> InputWriter<'_, F> {
    fn write_nodes(&mut self, nodes: &[Node]) -> Result<(), WalkError> {
        nodes.iter().try_for_each(|node| self.write_node(node))
    }

    fn write_node(&mut self, node: &Node) -> Result<(), WalkError> {
        match node {
            Node::Line(items) => self.write_line(items),
            Node::Times { counter, body } => {
                self.repeat(*counter, |writer, _| writer.write_nodes(body))
            }
            Node::Choice { first_word, lines } => {
                let chosen = self.write_item(*first_word, None)?[0];
                self.write_line(&lines[chosen as usize])
            }
            Node::Edges { edges, counter, line } => {
                let ends = self.write_item(*edges, None)?;
                self.repeat(*counter, |writer, pass| {
                    writer.write_item(line[0], Some(ends[2 * pass]))?;
                    writer.write_item(line[1], Some(ends[2 * pass + 1]))?;
                    writer.write_line(&line[2..])
                })
            }
        }
    }

    fn write_line(&mut self, items: &[usize]) -> Result<(), WalkError> {
        for &item in items {
            self.write_item(item, None)?;
        }
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        Ok(())
    }

    /// Calls `body` with the number of each pass of a block, from 0.
    fn repeat(
        &mut self,
        counter: usize,
        mut body: impl FnMut(&mut Self, usize) -> Result<(), WalkError>,
    ) -> Result<(), WalkError> {
        let count = self.evaluate_count(&self.shape.items[counter].high, counter)?;
        self.pass_counts.push(count);
        for pass in 0..count {
            self.latest_values[counter] = pass as i128 + 1;
            self.total_passes += 1;
            if self.text.len().max(self.total_passes) > MAX_INPUT_BYTES {
                return Err(WalkError::TooLarge);
            }
            self.passes.push(pass);
            body(self, pass)?;
            self.passes.pop();
        }
        self.pass_counts.pop();
        Ok(())
    }

    /// Evaluates `expr`. `item` is the index of the item to blame in an error.
    fn evaluate(&self, expr: &Expr, item: usize) -> Result<i128, WalkError> {
        expr.value(&|operand| self.latest_values[operand]).ok_or(WalkError::NoBound(item))
    }

    /// Evaluates a length or a number of passes. Most elements take two bytes or more, so a count
    /// above half of the remaining bytes is rejected at once.
    fn evaluate_count(&self, expr: &Expr, item: usize) -> Result<usize, WalkError> {
        let count = self.evaluate(expr, item)?;
        let bytes_left = MAX_INPUT_BYTES.saturating_sub(self.text.len());
        if count < 0 {
            Err(WalkError::CannotBeMet(item))
        } else if count > (bytes_left / 2) as i128 {
            Err(WalkError::TooLarge)
        } else {
            Ok(count as usize)
        }
    }

    /// Writes the item `index`, and returns its values. With `fixed`, both bounds of the slot are
    /// that value. This is how the ends of an edge get their values from the graph.
    fn write_item(&mut self, index: usize, fixed: Option<i128>) -> Result<Vec<i128>, WalkError> {
        let item = &self.shape.items[index];
        let length = match &item.length {
            Some(length) => self.evaluate_count(length, index)?,
            None => 1,
        };
        if length == 0 && !item.is_part_of_graph() {
            return Ok(Vec::new());
        }
        let values = self.ask_for_values(index, length, fixed)?;
        for &value in &values {
            self.latest_values[index] = value;
            self.write_value(&item.kind, value)?;
        }
        if item.max_sum.is_some() {
            let sum = self.sums[index].saturating_add(values[0]);
            self.sums[index] = sum.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
        }
        if let ItemKind::Letters(_) = item.kind {
            self.text.push(' ');
        }
        Ok(values)
    }

    /// Works out the bounds of an item's slot, and has `supply` fill it.
    fn ask_for_values(
        &mut self,
        index: usize,
        length: usize,
        fixed: Option<i128>,
    ) -> Result<Vec<i128>, WalkError> {
        let item = &self.shape.items[index];
        let (low, stated_high) = match fixed {
            Some(value) => (value, value),
            None => (self.evaluate(&item.low, index)?, self.evaluate(&item.high, index)?),
        };
        let mut high = stated_high;
        let mut even_share = stated_high;
        if let Some(max_sum) = &item.max_sum {
            let sum_left = self.evaluate(max_sum, index)? - self.sums[index];
            let passes_left = self.passes_left() as i128;
            let needed_later = low.saturating_mul(passes_left);
            high = high.min(sum_left.saturating_sub(needed_later)).max(low - 1);
            even_share = (sum_left / (passes_left + 1)).max(low).min(high);
        }
        if !has_room(item, length as i128, low, high) {
            return Err(WalkError::CannotBeMet(index));
        }
        let slot = Slot {
            index,
            item,
            passes: &self.passes,
            pass_counts: &self.pass_counts,
            length,
            low,
            high,
            stated_high,
            even_share,
            shape: self.shape,
            latest_values: &self.latest_values,
        };
        (self.supply)(&slot).map_err(WalkError::Supply)
    }

    /// How many passes follow the current one, over all the open blocks.
    fn passes_left(&self) -> usize {
        self.pass_counts.iter().zip(&self.passes).map(|(count, pass)| count - pass - 1).sum()
    }

    fn write_value(&mut self, kind: &ItemKind, value: i128) -> Result<(), WalkError> {
        match kind {
            ItemKind::Number { decimals } => self.text += &(format_units(value, *decimals) + " "),
            ItemKind::Vertex => self.text += &format!("{value} "),
            ItemKind::Words(words) => self.text += &format!("{} ", words[value as usize]),
            ItemKind::Letters(alphabet) => self.text.push(alphabet[value as usize]),
            ItemKind::Length | ItemKind::Edges(_) => {}
        }
        if self.text.len() > MAX_INPUT_BYTES { Err(WalkError::TooLarge) } else { Ok(()) }
    }
}
