//! Shrinks an input by lowering one size, and taking positions out of everything that it counts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::expr::Expr;
use super::graph::without_vertices;
use super::model::{ItemKind, Shape, ShapeItem};

/// No size or position within our limit on an input's size is larger.
pub const MAX_POSITION: i128 = 1 << 24;

/// Which slot of an input some values belong to.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SlotKey {
    /// The pass of each block around the slot.
    pub passes: Vec<usize>,
    pub item: usize,
}

/// All the values of an input. The ends of edges are kept only with the whole graph.
pub type InputValues = BTreeMap<SlotKey, Vec<i128>>;

/// Positions to take out of the lists, blocks and graphs that one size counts.
pub struct Removal {
    pub size: SlotKey,
    /// The positions that go, from 0.
    pub positions: Range<usize>,
    /// Whether values that point at later positions follow them, and a removed vertex is merged
    /// into a neighbour.
    pub keeps_links: bool,
}

impl Removal {
    /// The values after the removal. They may not fit the shape yet.
    pub fn apply(&self, shape: &Shape, mut values: InputValues) -> InputValues {
        let is_graph =
            |key: &&SlotKey| self.covers(key) && shape.items[key.item].is_part_of_graph();
        let graphs: Vec<SlotKey> = values.keys().filter(is_graph).cloned().collect();
        for graph in graphs {
            self.cut_graph(shape, &graph, &mut values);
        }
        let mut remaining = InputValues::new();
        for (mut key, mut slot_values) in values {
            let item = &shape.items[key.item];
            if self.covers(&key) && !item.is_part_of_graph() {
                let Some(passes) = self.new_passes(shape, item, key.passes) else { continue };
                key.passes = passes;
                self.edit_slot(shape, key.item, &mut slot_values);
            }
            remaining.insert(key, slot_values);
        }
        remaining
    }

    /// Whether a slot is in the same passes as the size, and so in the same test case.
    fn covers(&self, key: &SlotKey) -> bool {
        key.passes.starts_with(&self.size.passes)
    }

    /// Where a position is after the removal.
    fn new_position(&self, position: usize) -> usize {
        position - position.saturating_sub(self.positions.start).min(self.positions.len())
    }

    /// Whether the size counts the passes of a block. The lines of a graph are dealt with apart.
    fn counts_block(&self, shape: &Shape, counter: usize) -> bool {
        let is_graph = counter > 0 && matches!(shape.items[counter - 1].kind, ItemKind::Edges(_));
        shape.items[counter].high.mentions(self.size.item) && !is_graph
    }

    /// The passes of one of `item`'s slots after the removal, or `None` if the slot goes.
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

    /// Shortens a list, lowers the size itself, or moves values that point at positions.
    fn edit_slot(&self, shape: &Shape, index: usize, values: &mut Vec<i128>) {
        let item = &shape.items[index];
        if let Some(length) = &item.length
            && length.mentions(self.size.item)
        {
            let by_position = (first_position(length)..).zip(values.iter().copied());
            let kept = by_position.filter(|(position, _)| !self.positions.contains(position));
            *values = kept.map(|(_, value)| value).collect();
        }
        if index == self.size.item {
            values[0] -= self.positions.len() as i128;
        } else if self.keeps_links && self.holds_positions(shape, item) {
            let base = if matches!(item.low, Expr::Number(0)) { 0 } else { 1 };
            for value in values.iter_mut().filter(|value| (base..MAX_POSITION).contains(&**value)) {
                *value = self.new_position((*value - base) as usize) as i128 + base;
            }
        }
    }

    /// Whether the values of `item` look like positions: the size bounds them, or a counter does.
    fn holds_positions(&self, shape: &Shape, item: &ShapeItem) -> bool {
        let is_bounded_by_counter = (item.counters.iter())
            .any(|&counter| self.counts_block(shape, counter) && item.high.mentions(counter));
        let is_bounded = item.high.mentions(self.size.item) || is_bounded_by_counter;
        is_bounded && !item.is_distinct && !item.is_size
    }

    /// Takes vertices or edges out of a graph, if the size counts either.
    fn cut_graph(&self, shape: &Shape, graph: &SlotKey, values: &mut InputValues) {
        let ends = &values[graph];
        let vertex_count = &shape.items[graph.item].high;
        // The counter of a graph's lines comes straight after its edges.
        let edge_count = &shape.items[graph.item + 1].high;
        let edges = if vertex_count.mentions(self.size.item) {
            let vertices = self.positions.start + 1..self.positions.end + 1;
            without_vertices(ends, &vertices, self.keeps_links)
        } else if edge_count.mentions(self.size.item) {
            without_edges(ends, &self.positions)
        } else {
            return;
        };
        values.insert(graph.clone(), edges.iter().flatten().flatten().copied().collect());
        move_edge_lines(shape, graph, &edges, values);
        // The number of edges may be a name of its own, which has to follow.
        if let Expr::Name(item) = *edge_count
            && item != self.size.item
        {
            let passes = graph.passes[..shape.items[item].counters.len()].to_vec();
            values.insert(SlotKey { passes, item }, vec![edges.iter().flatten().count() as i128]);
        }
    }
}

/// The position that the first of `count` things belongs to. With `n-1 times`, the first pass
/// belongs to position 1, as the parent of the second vertex does.
fn first_position(count: &Expr) -> usize {
    const ANY_SIZE: i128 = 1000;
    let shortfall = ANY_SIZE - count.value(&|_| ANY_SIZE).unwrap_or(0);
    shortfall.clamp(0, 2) as usize
}

/// Each edge, or `None` for one that is `removed`.
fn without_edges(ends: &[i128], removed: &Range<usize>) -> Vec<Option<[i128; 2]>> {
    let mut edges = Vec::new();
    for (position, edge) in ends.chunks_exact(2).enumerate() {
        edges.push(if removed.contains(&position) { None } else { Some([edge[0], edge[1]]) });
    }
    edges
}

/// Keeps the rest of each edge's line, such as its weight, with that edge.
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
