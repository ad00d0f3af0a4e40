//! Shrinks an input by lowering one *size* (a number such as `n` that says how many things there
//! are), and removing the matching elements from every list, block and graph that the size counts.
//!
//! An *item* is a variable of the input's shape. A *block* is a loop such as `n times: ...`, a
//! *pass* is one iteration, and the *counter* is the loop variable. A *slot* is one occurrence of
//! an item in the input. A *position* is a 0-based index among the things that the size counts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::expr::Expr;
use super::graph::without_vertices;
use super::model::{ItemKind, Shape, ShapeItem};

/// An upper bound on the sizes and the positions that shrinking considers.
pub const MAX_POSITION: i128 = 1 << 24;

/// Identifies one slot of an input.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SlotKey {
    /// The 0-based pass of each enclosing block, outermost first.
    pub passes: Vec<usize>,
    /// An index into `shape.items`.
    pub item: usize,
}

/// The values of each slot of an input. A graph's edges are stored once, as a flat list of their
/// ends under the graph's `Edges` item. The `Vertex` slots have no entries.
pub type InputValues = BTreeMap<SlotKey, Vec<i128>>;

/// Positions to take out of the lists, blocks and graphs that one size counts.
pub struct Removal {
    /// The slot of the size to lower.
    pub size: SlotKey,
    /// The positions to remove.
    pub positions: Range<usize>,
    /// Whether to preserve references. If so, values that look like indices are renumbered to point
    /// at the same elements, and a removed vertex is merged into a neighbour.
    pub keeps_references: bool,
}

impl Removal {
    /// The values after the removal. They may not fit the shape yet.
    pub fn apply(&self, shape: &Shape, mut values: InputValues) -> InputValues {
        let is_graph =
            |key: &&SlotKey| self.is_in_same_case(key) && shape.items[key.item].is_part_of_graph();
        let graphs: Vec<SlotKey> = values.keys().filter(is_graph).cloned().collect();
        for graph in graphs {
            self.cut_graph(shape, &graph, &mut values);
        }
        let mut remaining = InputValues::new();
        for (mut key, mut slot_values) in values {
            let item = &shape.items[key.item];
            if self.is_in_same_case(&key) && !item.is_part_of_graph() {
                let Some(passes) = self.new_passes(shape, item, key.passes) else { continue };
                key.passes = passes;
                self.edit_slot(shape, key.item, &mut slot_values);
            }
            remaining.insert(key, slot_values);
        }
        remaining
    }

    /// Whether the slot `key` is within the same passes as the size, and so in the same test case.
    fn is_in_same_case(&self, key: &SlotKey) -> bool {
        key.passes.starts_with(&self.size.passes)
    }

    /// The new position of the element that was at `position` before the removal.
    fn new_position(&self, position: usize) -> usize {
        position - position.saturating_sub(self.positions.start).min(self.positions.len())
    }

    /// Whether the size gives the number of passes of the block with this `counter`. The block of a
    /// graph's edges is excluded, because `cut_graph` handles it.
    fn counts_block(&self, shape: &Shape, counter: usize) -> bool {
        let is_graph = counter > 0 && matches!(shape.items[counter - 1].kind, ItemKind::Edges(_));
        shape.items[counter].high.uses_item(self.size.item) && !is_graph
    }

    /// Renumbers the `passes` of a slot of `item`. Returns `None` if the slot is in a removed pass.
    fn new_passes(
        &self,
        shape: &Shape,
        item: &ShapeItem,
        mut passes: Vec<usize>,
    ) -> Option<Vec<usize>> {
        for (pass, &counter) in passes.iter_mut().zip(&item.counters) {
            if !self.counts_block(shape, counter) {
                continue;
            }
            let position = *pass + first_position(&shape.items[counter].high);
            if self.positions.contains(&position) {
                return None;
            }
            *pass = pass.saturating_sub(position - self.new_position(position));
        }
        Some(passes)
    }

    /// Updates the `values` of one slot of the item `index`: shortens a list that the size counts,
    /// lowers the size itself, or renumbers values that are indices.
    fn edit_slot(&self, shape: &Shape, index: usize, values: &mut Vec<i128>) {
        let item = &shape.items[index];
        if let Some(length) = &item.length
            && length.uses_item(self.size.item)
        {
            let by_position = (first_position(length)..).zip(values.iter().copied());
            let kept = by_position.filter(|(position, _)| !self.positions.contains(position));
            *values = kept.map(|(_, value)| value).collect();
        }
        if index == self.size.item {
            values[0] -= self.positions.len() as i128;
        } else if self.keeps_references && self.holds_positions(shape, item) {
            // Indices are 0-based if the item's lower bound is 0, and otherwise 1-based.
            let base = if matches!(item.low, Expr::Number(0)) { 0 } else { 1 };
            for value in values.iter_mut().filter(|value| (base..MAX_POSITION).contains(&**value)) {
                *value = self.new_position((*value - base) as usize) as i128 + base;
            }
        }
    }

    /// Whether the values of `item` look like indices. They do if their upper bound uses the size,
    /// or the counter of a block that the size counts.
    fn holds_positions(&self, shape: &Shape, item: &ShapeItem) -> bool {
        let is_bounded_by_counter = (item.counters.iter())
            .any(|&counter| self.counts_block(shape, counter) && item.high.uses_item(counter));
        let is_bounded = item.high.uses_item(self.size.item) || is_bounded_by_counter;
        is_bounded && !item.is_distinct && !item.is_size
    }

    /// Takes vertices or edges out of a graph, if the size counts either.
    fn cut_graph(&self, shape: &Shape, graph: &SlotKey, values: &mut InputValues) {
        let ends = &values[graph];
        let vertex_count = &shape.items[graph.item].high;
        // The item after a graph's `Edges` item is the counter of its edge lines.
        let edge_count = &shape.items[graph.item + 1].high;
        let edges = if vertex_count.uses_item(self.size.item) {
            let vertices = self.positions.start + 1..self.positions.end + 1;
            without_vertices(ends, &vertices, self.keeps_references)
        } else if edge_count.uses_item(self.size.item) {
            without_edges(ends, &self.positions)
        } else {
            return;
        };
        values.insert(graph.clone(), edges.iter().flatten().flatten().copied().collect());
        move_edge_lines(shape, graph, &edges, values);
        // If the number of edges is a separate variable, such as `m`, update it too.
        if let Expr::Item(item) = *edge_count
            && item != self.size.item
        {
            let passes = graph.passes[..shape.items[item].counters.len()].to_vec();
            values.insert(SlotKey { passes, item }, vec![edges.iter().flatten().count() as i128]);
        }
    }
}

/// The position of the first element of a list or a block whose length is `count`. A length of `n`
/// starts at 0, `n-1` at 1, and anything shorter at 2. For example, the first of `n-1` parents
/// belongs to the second vertex.
fn first_position(count: &Expr) -> usize {
    const ANY_SIZE: i128 = 1000;
    let shortfall = ANY_SIZE - count.value(&|_| ANY_SIZE).unwrap_or(0);
    shortfall.clamp(0, 2) as usize
}

/// Returns an entry for each edge: its two ends, or `None` if its position is in `removed`.
fn without_edges(ends: &[i128], removed: &Range<usize>) -> Vec<Option<[i128; 2]>> {
    let mut edges = Vec::new();
    for (position, edge) in ends.chunks_exact(2).enumerate() {
        edges.push(if removed.contains(&position) { None } else { Some([edge[0], edge[1]]) });
    }
    edges
}

/// Renumbers the other values on each edge's line, such as a weight, so that they stay with their
/// edge. `edges` is indexed by the old position, and has `None` for a removed edge.
fn move_edge_lines(
    shape: &Shape,
    graph: &SlotKey,
    edges: &[Option<[i128; 2]>],
    values: &mut InputValues,
) {
    let counter = graph.item + 1;
    let line_items: Vec<usize> = (counter + 1..shape.items.len())
        .take_while(|&item| shape.items[item].counters.contains(&counter))
        .collect();
    let key = |pass: usize, item| SlotKey { passes: [&graph.passes[..], &[pass]].concat(), item };
    let mut new_pass = 0;
    for (old_pass, edge) in edges.iter().enumerate() {
        for &item in &line_items {
            if let Some(slot_values) = values.remove(&key(old_pass, item))
                && edge.is_some()
            {
                values.insert(key(new_pass, item), slot_values);
            }
        }
        new_pass += usize::from(edge.is_some());
    }
}
