//! Generates, validates and shrinks the trees and graphs in an input.
//!
//! Vertices are numbered from 1. A graph's edges are passed as `ends`, the flat list
//! `[u1, v1, u2, v2, ...]`.

use std::collections::HashSet;
use std::ops::Range;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::model::GraphKind;
use crate::inputs::Rng;

/// An input within the limit on bytes cannot use more vertices than this.
const MAX_VERTICES: i128 = 1 << 25;

/// The form of the spanning tree that a random graph is built around.
#[derive(Clone, Copy, PartialEq)]
pub enum GraphForm {
    Random,
    /// A path from the first vertex to the last. Other edges shorten it as little as they can.
    Path,
    Star,
    /// A path with a leaf at each vertex.
    Caterpillar,
    Binary,
}

impl GraphForm {
    pub const ALL: [GraphForm; 5] = [
        GraphForm::Random,
        GraphForm::Path,
        GraphForm::Star,
        GraphForm::Caterpillar,
        GraphForm::Binary,
    ];

    /// The parent of `child` in a tree of this form. Here vertices are numbered from 0, and a
    /// parent always has a smaller number than its child.
    fn parent(self, child: usize, rng: &mut Rng) -> usize {
        match self {
            GraphForm::Random => rng.random_range(0..child as u64) as usize,
            GraphForm::Path => child - 1,
            GraphForm::Star => 0,
            GraphForm::Caterpillar => (child - 1) / 2 * 2,
            GraphForm::Binary => (child - 1) / 2,
        }
    }
}

/// A way in which a graph breaks the rules of its [`GraphKind`].
#[derive(Clone, Copy)]
pub enum GraphDefect {
    LoopOrRepeatedEdge,
    NotConnected,
    Cycle,
}

impl GraphDefect {
    /// The key of the translated error message.
    pub fn key(self) -> &'static str {
        match self {
            GraphDefect::LoopOrRepeatedEdge => "input-edge-twice",
            GraphDefect::NotConnected => "input-not-connected",
            GraphDefect::Cycle => "input-has-cycle",
        }
    }
}

struct DisjointSets {
    parent: Vec<usize>,
}

impl DisjointSets {
    fn new(vertex_count: usize) -> DisjointSets {
        DisjointSets { parent: (0..=vertex_count).collect() }
    }

    fn find(&mut self, mut vertex: usize) -> usize {
        while self.parent[vertex] != vertex {
            self.parent[vertex] = self.parent[self.parent[vertex]];
            vertex = self.parent[vertex];
        }
        vertex
    }

    /// Joins two sets. The root of the set of `target` becomes the root of both.
    fn merge_into(&mut self, vertex: usize, target: usize) {
        let root = self.find(vertex);
        self.parent[root] = self.find(target);
    }
}

fn edges_of(ends: &[i128]) -> impl Iterator<Item = (usize, usize)> {
    ends.chunks_exact(2).map(|edge| (edge[0] as usize, edge[1] as usize))
}

impl GraphKind {
    fn must_be_connected(self) -> bool {
        matches!(self, GraphKind::Connected | GraphKind::Tree)
    }

    /// Whether a graph of this kind can have so many vertices and edges.
    pub fn can_have(self, vertex_count: i128, edge_count: i128) -> bool {
        (0..=MAX_VERTICES).contains(&vertex_count)
            && (0..=vertex_count * (vertex_count - 1) / 2).contains(&edge_count)
            && (!self.must_be_connected() || edge_count >= vertex_count - 1)
    }

    /// The first rule that the graph breaks, if any. Each of `ends` must be in `1..=vertex_count`.
    pub fn find_defect(self, vertex_count: usize, ends: &[i128]) -> Option<GraphDefect> {
        let mut seen = HashSet::new();
        if edges_of(ends).any(|(u, v)| u == v || !seen.insert((u.min(v), u.max(v)))) {
            Some(GraphDefect::LoopOrRepeatedEdge)
        } else if self.must_be_connected() && !is_connected(vertex_count, ends) {
            Some(GraphDefect::NotConnected)
        } else if self == GraphKind::Acyclic && has_cycle(vertex_count, ends) {
            Some(GraphDefect::Cycle)
        } else {
            None
        }
    }

    /// Generates a random graph of this kind, and returns the ends of its edges.
    pub fn draw(
        self,
        vertex_count: usize,
        edge_count: usize,
        form: GraphForm,
        rng: &mut Rng,
    ) -> Vec<i128> {
        let mut edges = self.draw_forward_edges(vertex_count, edge_count, form, rng);
        let mut labels: Vec<i128> = (1..=vertex_count as i128).collect();
        // Renumber the vertices at random. Programs often search from vertex 1 to vertex `n`, so a
        // special form keeps those two in place.
        let kept_at_each_end = usize::from(form != GraphForm::Random && vertex_count >= 2);
        labels[kept_at_each_end..vertex_count - kept_at_each_end].shuffle(rng);
        edges.shuffle(rng);
        let mut ends = Vec::new();
        for (u, v) in edges {
            let is_reversed = self != GraphKind::Acyclic && rng.random_bool(0.5);
            ends.extend(if is_reversed { [labels[v], labels[u]] } else { [labels[u], labels[v]] });
        }
        ends
    }

    /// Generates `count` distinct edges, with vertices numbered from 0. Each edge leads to a higher
    /// vertex, so there is no directed cycle.
    fn draw_forward_edges(
        self,
        vertex_count: usize,
        count: usize,
        form: GraphForm,
        rng: &mut Rng,
    ) -> Vec<(usize, usize)> {
        let mut edges = Vec::new();
        if self.must_be_connected() || form != GraphForm::Random {
            edges.extend(
                (1..vertex_count).take(count).map(|child| (form.parent(child, rng), child)),
            );
        }
        let mut taken: HashSet<_> = edges.iter().copied().collect();
        let shortest_first =
            (1..vertex_count).flat_map(|span| (span..vertex_count).map(move |v| (v - span, v)));
        let unused = shortest_first.filter(|edge| !taken.contains(edge));
        if form == GraphForm::Path {
            edges.extend(unused.take(count - edges.len()));
        } else if 4 * count > vertex_count * vertex_count.saturating_sub(1) {
            // Over half of all pairs are edges, so most random pairs would be taken already.
            let mut unused: Vec<_> = unused.collect();
            unused.shuffle(rng);
            edges.extend(unused.into_iter().take(count - edges.len()));
        }
        while edges.len() < count {
            let u = rng.random_range(0..vertex_count as u64) as usize;
            let v = rng.random_range(0..vertex_count as u64) as usize;
            if u < v && taken.insert((u, v)) {
                edges.push((u, v));
            }
        }
        edges
    }
}

fn is_connected(vertex_count: usize, ends: &[i128]) -> bool {
    let mut components = DisjointSets::new(vertex_count);
    for (u, v) in edges_of(ends) {
        components.merge_into(u, v);
    }
    (2..=vertex_count).all(|vertex| components.find(vertex) == components.find(1))
}

/// Kahn's algorithm: repeatedly removes the vertices with no incoming edge. If any vertices remain,
/// there is a cycle.
fn has_cycle(vertex_count: usize, ends: &[i128]) -> bool {
    let mut in_degree = vec![0; vertex_count + 1];
    let mut successors = vec![Vec::new(); vertex_count + 1];
    for (u, v) in edges_of(ends) {
        in_degree[v] += 1;
        successors[u].push(v);
    }
    let mut sources: Vec<usize> = (1..=vertex_count).filter(|&u| in_degree[u] == 0).collect();
    while let Some(u) = sources.pop() {
        for &v in &successors[u] {
            in_degree[v] -= 1;
            if in_degree[v] == 0 {
                sources.push(v);
            }
        }
    }
    in_degree.iter().any(|&degree| degree > 0)
}

/// Deletes the `removed` vertices, and renumbers the later ones. Returns an entry for each old
/// edge: its new ends, or `None` if the edge disappears. With `merges_into_neighbour`, each removed
/// vertex is contracted into a neighbour, so that a tree stays a tree.
pub fn without_vertices(
    ends: &[i128],
    removed: &Range<usize>,
    merges_into_neighbour: bool,
) -> Vec<Option<[i128; 2]>> {
    let mut merged = DisjointSets::new(ends.iter().max().map_or(0, |&last| last as usize));
    if merges_into_neighbour {
        for (u, v) in edges_of(ends) {
            if removed.contains(&merged.find(u)) {
                merged.merge_into(u, v);
            } else if removed.contains(&merged.find(v)) {
                merged.merge_into(v, u);
            }
        }
    }
    let renumber = |vertex| if vertex >= removed.end { vertex - removed.len() } else { vertex };
    let mut seen = HashSet::new();
    let mut edges = Vec::new();
    for (u, v) in edges_of(ends) {
        let u = merged.find(u);
        let v = merged.find(v);
        let has_both_ends = !removed.contains(&u) && !removed.contains(&v);
        let is_kept = u != v && has_both_ends && seen.insert((u.min(v), u.max(v)));
        edges.push(if is_kept { Some([renumber(u) as i128, renumber(v) as i128]) } else { None });
    }
    edges
}
